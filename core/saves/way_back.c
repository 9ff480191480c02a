#include "saves/way_back.h"

#include "base/buffer.h"
#include "machine/machine_save.h"
#include "saves/carry.h"
#include "saves/patch.h"

static bool is_marked(tw_moment moment) { return moment >= TW_FIRST_MARKED; }
static tw_mark mark_of(tw_moment moment) { return moment - TW_FIRST_MARKED; }
static tw_moment moment_of_kept(uint32_t index) { return TW_FIRST_MARKED - 1 - index; }

bool tw_has_foreground(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (!tw_runs_beside(fiber) && !fiber->parent && tw_top_frame(fiber)->busy) return true;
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

/* ---- Patches as text ----
 *
 * A save holds them as one string, so that a load with no patch need not parse them. It is JSON with its two kinds of
 * quote exchanged, which spares it most escapes. */

static tw_value exchange_quotes(tw_arena *arena, tw_text text) {
  char *bytes = tw_arena_take(arena, text.length + 1);
  for (size_t at = 0; at < text.length; at++) {
    char byte = text.bytes[at];
    bytes[at] = (char)(byte == '"' || byte == '\'' ? byte ^ '"' ^ '\'' : byte);
  }
  bytes[text.length] = '\0';
  return tw_string((tw_text){bytes, text.length});
}

static tw_value text_of_patches(tw_arena *arena, tw_value patches) {
  if (patches.type == TW_STRING) return patches;
  tw_buffer json = tw_buffer_make(arena);
  tw_buffer_reserve(&json, 2048);
  tw_buffer_add_json(&json, patches);
  return exchange_quotes(arena, tw_buffer_text(&json));
}

static void parse_patches(tw_arena *arena, tw_value *patches) {
  tw_source source = {.path = "the way back", .text = tw_string_text(exchange_quotes(arena, tw_string_text(*patches)))};
  *patches = tw_node_to_value(arena, tw_parse_json(&source, (tw_document_memory){arena, arena}));
}

/* If their text is damaged there are none, which costs nothing until a patch needs them. */
static tw_value patches_of(tw_arena *arena, tw_value kept) {
  tw_value *patches = memcpy(TW_NEW(arena, tw_value), &kept, sizeof kept);
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard)
    if (patches->type == TW_STRING && patches->length) parse_patches(arena, patches);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
  return patches->type == TW_SEQUENCE && patches->length <= TW_POINT_KINDS ? *patches : tw_sequence(NULL, 0);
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

typedef struct visitor {
  tw_machine *machine;
  tw_arena *arena;
  moments useful;
  tw_mark base;     /* as it is at present, since a visit takes the machine's own back too */
  tw_value patches; /* those of the kept points whose states are needed */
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
  tw_value state = going->patches.length ? visit(going, going->base) : tw_null();
  for (uint32_t index = 0; index < going->patches.length; index++) {
    state = tw_patch(going->arena, state, going->patches.as.items[index]);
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

/* Patches, and the kinds of the point that each leads to. */
typedef struct way {
  tw_items patches;
  unsigned kinds[TW_POINT_KINDS];
} way;

static void add_to_way(tw_arena *arena, way *made, unsigned kinds, tw_value patch) {
  made->kinds[made->patches.count] = kinds;
  tw_items_add(arena, &made->patches, patch);
}

static way way_through(tw_arena *arena, tw_value state, tw_point_states points) {
  way made = {.patches = {0}};
  TW_EACH(const tw_point_state, point, points) {
    add_to_way(arena, &made, point->kinds, tw_diff(arena, state, point->state));
    state = point->state;
  }
  return made;
}

static void keep(tw_machine *machine, tw_value kept, const unsigned *kinds) {
  tw_journal *journal = tw_journal_of(machine);
  tw_points *points = &machine->points;
  tw_journal_assign(journal, &points->kept, kept);
  tw_journal_touch(journal, points->at, sizeof points->at);
  memset(points->at, 0, sizeof points->at);
  for (uint32_t index = 0; index < TW_POINT_KINDS; index++)
    for (tw_point_kind kind = 0; kinds[index] && kind < TW_POINT_KINDS; kind++)
      if (kinds[index] >> kind & 1) points->at[kind] = moment_of_kept(index);
  tw_journal_touch(journal, &points->base, sizeof points->base);
  points->base = tw_journal_mark(journal);
}

void tw_set_points(tw_machine *machine, tw_arena *scratch, tw_value state, tw_point_states points) {
  way made = way_through(scratch, state, points);
  keep(machine, tw_items_value(made.patches), made.kinds);
}

static bool needs_journal(const tw_machine *machine) {
  const tw_points *points = &machine->points;
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++)
    if (is_marked(points->at[kind])) return true;
  return points->kept.length && points->base != tw_journal_mark(&machine->world.journal);
}

void tw_keep_points(tw_machine *machine, tw_arena *scratch) {
  if (!needs_journal(machine)) return;
  moments useful = useful_points(machine);
  tw_value patches = patches_of(scratch, latest_before(&useful, TW_FIRST_MARKED) ? machine->points.kept : tw_null());
  /* A patch between two points that both stay is still right. Such are the last ones, which are the largest. */
  uint32_t end = patches.length, unchanged;
  while (end && !kinds_at(&useful, moment_of_kept(end - 1))) end--;
  for (unchanged = end; unchanged > 1 && kinds_at(&useful, moment_of_kept(unchanged - 2));) unchanged--;
  survey seen = {scratch, &machine->world, .is_noted = tw_arena_zeroed(scratch, count_cells(&machine->world) / 8 + 1)};
  note_changes(&seen, earliest_of(machine, &useful));
  for (uint32_t index = 0; index < unchanged; index++) note_patch(&seen, patches.as.items[index]);
  visitor going = {machine,
                   scratch,
                   useful,
                   machine->points.base,
                   tw_sequence(patches.as.items, unchanged),
                   &seen.part,
                   tw_journal_mark(tw_journal_of(machine)),
                   .found = {0}};
  try_visiting(&going);
  way made = way_through(scratch, going.found.count ? state_of(machine, scratch, &seen.part) : tw_null(), going.found);
  for (uint32_t index = unchanged; index < end; index++)
    add_to_way(scratch, &made, kinds_at(&useful, moment_of_kept(index)), patches.as.items[index]);
  keep(machine, tw_items_value(made.patches), made.kinds);
}

/* ---- In a save ---- */

tw_value tw_save_points(tw_machine *machine, tw_arena *arena) {
  tw_keep_points(machine, arena);
  const tw_points *points = &machine->points;
  moments all;
  memcpy(all.at, points->at, sizeof all.at);
  tw_items kinds = {0};
  while (kinds_at(&all, moment_of_kept(kinds.count)))
    tw_items_add(arena, &kinds, tw_integer(kinds_at(&all, moment_of_kept(kinds.count))));
  tw_pairs back = {0};
  if (points->nodes) tw_put(arena, &back, "nodes", tw_integer(points->nodes));
  if (kinds.count) tw_put(arena, &back, "kinds", tw_items_value(kinds));
  if (kinds.count) tw_put(arena, &back, "patches", text_of_patches(arena, points->kept));
  return back.count ? tw_pairs_value(back) : tw_null();
}

tw_items tw_fibers_of_points(const tw_machine *machine, tw_arena *arena, tw_value fibers) {
  tw_value patches = patches_of(arena, machine->points.kept);
  tw_items all = {0};
  tw_items_add(arena, &all, fibers);
  for (uint32_t index = 0; index < patches.length; index++)
    tw_items_add(arena, &all, fibers = tw_patch(arena, fibers, tw_value_get(patches.as.items[index], "fibers")));
  return all;
}

/* No two points are of one kind, so there are never more than there are kinds. */
static way read_kinds(tw_value back) {
  way read = {.patches = {0}};
  tw_value kinds = tw_list_in(back, "kinds");
  unsigned left = (1U << TW_POINT_KINDS) - 1;
  for (uint32_t index = 0; index < kinds.length && index < TW_POINT_KINDS; index++) {
    read.kinds[index] = (unsigned)tw_index_from(kinds.as.items[index]) & left;
    left ^= read.kinds[index];
  }
  return read;
}

void tw_restore_points(tw_machine *machine, tw_value back) {
  int64_t nodes = tw_number_in(back, "nodes");
  machine->points.nodes = nodes > 0 ? (uint32_t)(nodes % TW_NODES_PER_FAR_POINT) : 0;
  way read = read_kinds(tw_text_in(back, "patches").length ? back : tw_null());
  keep(machine, tw_string(tw_text_in(back, "patches")), read.kinds);
}

tw_point_states tw_states_of(tw_arena *arena, tw_value state, tw_value back) {
  tw_value patches = patches_of(arena, tw_string(tw_text_in(back, "patches")));
  way read = read_kinds(back);
  tw_point_states states = {0};
  *TW_PUSH(arena, states) = (tw_point_state){0, state};
  for (uint32_t index = 0; index < patches.length && read.kinds[index]; index++)
    *TW_PUSH(arena, states) =
        (tw_point_state){read.kinds[index], state = tw_patch(arena, state, patches.as.items[index])};
  return states;
}
