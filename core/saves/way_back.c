#include "saves/way_back.h"

#include "machine/machine_save.h"
#include "saves/patch.h"

static bool is_marked(tw_moment moment) { return moment >= TW_FIRST_MARKED; }
static tw_mark mark_of(tw_moment moment) { return moment - TW_FIRST_MARKED; }
static tw_moment moment_of_kept(uint32_t index) { return TW_FIRST_MARKED - 1 - index; }

bool tw_has_foreground(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (!fiber->script && !fiber->parent && tw_top_frame(fiber)->busy) return true;
  return false;
}

void tw_note_input(tw_machine *machine) {
  tw_journal *journal = tw_journal_of(machine);
  tw_moment now = tw_moment_at(tw_journal_mark(journal));
  if (!tw_has_foreground(machine)) TW_SET(journal, machine->points.at[TW_AT_QUIET], now);
}

void tw_clear_points(tw_machine *machine) {
  tw_points *points = &machine->points;
  tw_journal_assign(tw_journal_of(machine), &points->kept, tw_null());
  tw_journal_touch(tw_journal_of(machine), points->at, sizeof points->at);
  memset(points->at, 0, sizeof points->at);
  TW_SET(tw_journal_of(machine), points->nodes, 0);
}

/* ---- Which points are still of use ---- */

typedef struct moments {
  tw_moment at[TW_POINT_KINDS];
} moments;

/* The earliest moment that a point of this kind can be of use at. A later point that exists whenever it does, such as
 * the quiet moment, makes it useless. */
static tw_moment useful_from(const tw_machine *machine, tw_point_kind kind, bool has_foreground) {
  const tw_moment *at = machine->points.at;
  bool has_rooms = machine->world.room != TW_NONE;
  if (kind == TW_FAR_BACK && has_rooms) return 1;
  if (!has_foreground) return UINT64_MAX;
  bool is_line = kind == TW_AT_LINE || kind == TW_AT_EARLIER_LINE;
  return is_line && at[TW_AT_NODE] > at[TW_AT_QUIET] ? at[TW_AT_NODE] : at[TW_AT_QUIET];
}

/* After many undos, the journal may have forgotten what a point needs. */
static moments useful_points(const tw_machine *machine) {
  const tw_points *points = &machine->points;
  tw_mark start = tw_journal_start(&machine->world.journal);
  bool has_foreground = tw_has_foreground(machine);
  moments useful = {{0}};
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++) {
    tw_moment moment = points->at[kind];
    bool is_reachable = (is_marked(moment) ? mark_of(moment) : points->base) >= start;
    if (is_reachable && moment >= useful_from(machine, kind, has_foreground)) useful.at[kind] = moment;
  }
  return useful;
}

static tw_mark earliest_of(const tw_machine *machine, const moments *useful) {
  tw_mark earliest = tw_journal_mark(&machine->world.journal);
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++) {
    tw_mark mark = is_marked(useful->at[kind]) ? mark_of(useful->at[kind]) : machine->points.base;
    if (useful->at[kind] && mark < earliest) earliest = mark;
  }
  return earliest;
}

tw_mark tw_earliest_point(const tw_machine *machine) {
  moments useful = useful_points(machine);
  return earliest_of(machine, &useful);
}

bool tw_has_point_after(const tw_machine *machine, tw_mark mark) {
  const tw_points *points = &machine->points;
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++)
    if (points->at[kind] && (is_marked(points->at[kind]) ? mark_of(points->at[kind]) : points->base) > mark)
      return true;
  return false;
}

/* ---- What may differ between the points ---- */

typedef struct survey {
  tw_arena *arena;
  const tw_world *world;
  tw_world_part part;
  uint8_t *is_noted; /* a bit for each declared cell */
} survey;

static size_t count_cells(const tw_world *world) {
  return (size_t)(world->declared[TW_SPACES - 1] - world->declared[0]) + world->furnished[TW_SPACES - 1];
}

/* `number` counts through all the spaces. */
static void note_cell(survey *seen, size_t number) {
  if (seen->is_noted[number / 8] >> number % 8 & 1) return;
  seen->is_noted[number / 8] |= 1 << number % 8;
  tw_space space = 0;
  for (; number >= seen->world->furnished[space]; space++) number -= seen->world->furnished[space];
  *TW_PUSH(seen->arena, seen->part.cells[space]) = (uint32_t)number;
}

static void note_changes(survey *seen, tw_mark from) {
  const tw_world *world = seen->world;
  size_t size = count_cells(world) * sizeof(tw_value);
  for (tw_mark end = tw_journal_mark(&world->journal); from < end; from++) {
    const void *place = tw_journal_change(&world->journal, from)->place;
    uintptr_t offset = (uintptr_t)place - (uintptr_t)world->declared[0];
    if (offset < size) note_cell(seen, offset / sizeof(tw_value));
    seen->part.has_storage |= place == &world->storage_writes;
  }
}

static void note_patch(survey *seen, tw_value patch) {
  const tw_world *world = seen->world;
  seen->part.has_storage |= tw_value_get(patch, "storage").type != TW_NULL;
  for (tw_space space = 0; space < TW_SPACES; space++) {
    tw_value cells = world->furnished[space] ? tw_value_get(patch, tw_key_of_space(space)) : tw_null();
    for (uint32_t index = 0; cells.type == TW_MAP && index < cells.length; index++) {
      uint32_t cell = tw_names_find(&world->schema->cells[space], tw_string_text(cells.as.pairs[index].key));
      if (cell != TW_NONE) note_cell(seen, (size_t)(world->declared[space] - world->declared[0]) + cell);
    }
  }
}

/* ---- Working out their states ---- */

static tw_value state_of(const tw_machine *machine, tw_arena *arena, const tw_world_part *only) {
  tw_pairs state = {0};
  TW_RESERVE(arena, state, 32);
  tw_world_save(&machine->world, arena, &state, only);
  tw_save_fibers(machine, arena, &state, TW_WITHOUT_TICKETS);
  return tw_pairs_value(state);
}

tw_value tw_whole_state(const tw_machine *machine, tw_arena *arena) { return state_of(machine, arena, NULL); }

static tw_value part_of(tw_value point, uint32_t index) {
  return point.type == TW_SEQUENCE ? tw_item_at(point, index) : tw_null();
}

typedef struct visitor {
  tw_machine *machine;
  tw_arena *arena;
  moments useful;
  tw_points points; /* as they are at present, since a visit takes the machine's own back too */
  const tw_world_part *only;
  tw_mark mark; /* that the state is at */
  tw_point_states found;
} visitor;

/* The strings in a state may lie in the fiber, where the next visit changes them. */
static tw_value visit(visitor *going, tw_mark mark) {
  tw_journal_visit(tw_journal_of(going->machine), going->mark, mark);
  going->mark = mark;
  return tw_value_copy(going->arena, state_of(going->machine, going->arena, going->only));
}

static unsigned kinds_at(const moments *useful, tw_moment moment) {
  unsigned kinds = 0;
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++) kinds |= (unsigned)(useful->at[kind] == moment) << kind;
  return kinds;
}

/* The latest of the moments that come before `moment`, or 0. */
static tw_moment latest_before(const moments *useful, tw_moment moment) {
  tw_moment latest = 0;
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++)
    if (useful->at[kind] < moment && useful->at[kind] > latest) latest = useful->at[kind];
  return latest;
}

static void visit_points(visitor *going) {
  tw_moment moment = latest_before(&going->useful, UINT64_MAX);
  for (; is_marked(moment); moment = latest_before(&going->useful, moment))
    TW_APPEND(going->arena, going->found, tw_point_state,
              ((tw_point_state){kinds_at(&going->useful, moment), visit(going, mark_of(moment))}));
  if (!moment) return;
  tw_value state = visit(going, going->points.base), kept = going->points.kept;
  for (uint32_t index = 0; index < kept.length && latest_before(&going->useful, moment_of_kept(index) + 1); index++) {
    state = tw_patch(going->arena, state, part_of(kept.as.items[index], 1));
    unsigned kinds = kinds_at(&going->useful, moment_of_kept(index));
    if (kinds) *TW_PUSH(going->arena, going->found) = (tw_point_state){kinds, state};
  }
}

static void try_visiting(visitor *going) {
  tw_journal *journal = tw_journal_of(going->machine);
  tw_guard guard;
  TW_ATTEMPT(going->machine->context, &guard) visit_points(going);
  tw_journal_visit(journal, going->mark, tw_journal_mark(journal));
  tw_propagate(&guard);
}

/* `kept` is as a save holds it. */
static void keep(tw_machine *machine, tw_value kept) {
  tw_journal *journal = tw_journal_of(machine);
  tw_points *points = &machine->points;
  tw_journal_assign(journal, &points->kept, kept);
  tw_journal_touch(journal, points->at, sizeof points->at);
  memset(points->at, 0, sizeof points->at);
  for (uint32_t index = 0; index < kept.length; index++) {
    tw_value kinds = part_of(kept.as.items[index], 0);
    for (tw_point_kind kind = 0; kinds.type == TW_INTEGER && kind < TW_POINT_KINDS; kind++)
      if ((uint64_t)kinds.as.integer >> kind & 1) points->at[kind] = moment_of_kept(index);
  }
  tw_journal_touch(journal, &points->base, sizeof points->base);
  points->base = tw_journal_mark(journal);
}

void tw_set_points(tw_machine *machine, tw_arena *scratch, tw_value state, tw_point_states points) {
  tw_items kept = {0};
  TW_EACH(const tw_point_state, point, points) {
    tw_items pair = {0};
    tw_items_add(scratch, &pair, tw_integer(point->kinds));
    tw_items_add(scratch, &pair, tw_diff(scratch, state, point->state));
    tw_items_add(scratch, &kept, tw_items_value(pair));
    state = point->state;
  }
  keep(machine, tw_items_value(kept));
}

void tw_keep_points(tw_machine *machine, tw_arena *scratch) {
  const tw_points *points = &machine->points;
  tw_mark now = tw_journal_mark(tw_journal_of(machine));
  bool has_marked = false;
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++) has_marked |= is_marked(points->at[kind]);
  if (!has_marked && (points->base == now || !points->kept.length)) return;
  survey seen = {scratch, &machine->world, .is_noted = tw_arena_zeroed(scratch, count_cells(&machine->world) / 8 + 1)};
  visitor going = {machine, scratch, useful_points(machine), *points, &seen.part, now, .found = {0}};
  note_changes(&seen, earliest_of(machine, &going.useful));
  for (uint32_t index = 0; latest_before(&going.useful, TW_FIRST_MARKED) && index < points->kept.length; index++)
    note_patch(&seen, part_of(points->kept.as.items[index], 1));
  try_visiting(&going);
  tw_set_points(machine, scratch, going.found.count ? state_of(machine, scratch, &seen.part) : tw_null(), going.found);
}

/* ---- In a save ---- */

tw_value tw_save_points(tw_machine *machine, tw_arena *arena) {
  tw_keep_points(machine, arena);
  tw_pairs back = {0};
  if (machine->points.nodes) tw_put(arena, &back, "nodes", tw_integer(machine->points.nodes));
  if (machine->points.kept.length) tw_put(arena, &back, "points", machine->points.kept);
  return back.count ? tw_pairs_value(back) : tw_null();
}

static tw_value points_in(tw_value back) {
  tw_value points = tw_value_get(back, "points");
  return points.type == TW_SEQUENCE && points.length <= TW_POINT_KINDS ? points : tw_sequence(NULL, 0);
}

void tw_restore_points(tw_machine *machine, tw_value back) {
  tw_value nodes = tw_value_get(back, "nodes");
  machine->points.nodes = nodes.type == TW_INTEGER ? (uint64_t)nodes.as.integer % TW_NODES_PER_FAR_POINT : 0;
  keep(machine, points_in(back));
}

tw_point_states tw_states_of(tw_arena *arena, tw_value state, tw_value back, const char *key) {
  tw_value points = points_in(back);
  tw_point_states states = {0};
  *TW_PUSH(arena, states) = (tw_point_state){0, state = key ? tw_value_get(state, key) : state};
  for (uint32_t index = 0; index < points.length; index++) {
    tw_value kinds = part_of(points.as.items[index], 0), patch = part_of(points.as.items[index], 1);
    state = tw_patch(arena, state, key ? tw_value_get(patch, key) : patch);
    *TW_PUSH(arena, states) = (tw_point_state){kinds.type == TW_INTEGER ? (unsigned)kinds.as.integer : 0, state};
  }
  return states;
}
