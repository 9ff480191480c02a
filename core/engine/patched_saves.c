/* Loading a save whose content may have changed: each of its states is migrated and carried over to the program, and
 * the latest whose place still exists is restored. */
#include "adventure/play/play.h"
#include "base/buffer.h"
#include "engine/saves.h"
#include "machine/events.h"
#include "saves/format_1.h"
#include "saves/patch.h"
#include "saves/way_back.h"

/* One state of the save, carried over. */
typedef struct candidate {
  tw_point_state saved;
  tw_carried carried;
  tw_restoring restoring;
} candidate;

typedef struct loader {
  tw_game *game;
  tw_arena *scratch;
  const tw_node *save;
  tw_restoring blank; /* before anything is found */
  tw_migrating migrating;
  tw_matching matching;
  tw_value returning; /* what was set aside by earlier loads, and has its things back */
  tw_items aside;
  tw_text absent_room;             /* that the player has been taken out of */
  TW_VECTOR(candidate) candidates; /* the present, and then the points */
} loader;

static const tw_node *tree_of(const loader *load, tw_value value) {
  return tw_node_of_value(load->scratch, value, load->save->position);
}

static tw_value migrated(const loader *load, tw_value state) {
  if (!load->migrating.migrations.count) return state;
  const tw_node *tree = tree_of(load, state);
  tw_migrate_state(&load->migrating, tree);
  return tw_node_to_value(load->scratch, tree);
}

/* `matching` comes with its program's side. */
static void match_outline_of(const loader *load, const tw_node *holder, tw_matching *matching) {
  tw_outline *old = TW_NEW(load->scratch, tw_outline);
  *old = tw_read_excerpt(load->scratch, tw_required_text(load->scratch->context, holder, "outline"));
  tw_migrate_outline(&load->migrating, old);
  matching->old = old;
  tw_match_outlines(load->scratch, matching);
}

/* The host has been warned of its marks already. One with no outline is from a save of format 1. */
static void bring_back(loader *load, const tw_node *aside) {
  tw_machine *machine = &load->game->machine;
  tw_restoring unheard = load->blank;
  tw_carried carried;
  unheard.is_last_resort = true;
  if (tw_child(tw_expect(machine->context, aside, TW_MAP), "outline")) {
    tw_matching matching = load->matching;
    matching.is_strict = true;
    match_outline_of(load, aside, &matching);
    tw_value state = tw_replace_field(load->scratch, tw_node_to_value(load->scratch, aside), "outline", tw_null());
    carried =
        tw_carry_state(&(tw_carrier){machine->program, &matching, &unheard, .state = TW_NONE}, migrated(load, state));
  } else {
    carried = tw_carry_format_1(machine, &unheard, load->migrating.migrations, tw_null(), aside);
  }
  load->returning = tw_join_states(load->scratch, load->returning, carried.state);
  if (carried.aside.length) tw_items_add(load->scratch, &load->aside, carried.aside);
}

/* What to do about a place that is gone or in doubt. */
typedef enum leniency { STRICT, ALLOWS_CROSSING, LAST_RESORT } leniency;

/* `number` is as a carrier's `state`. `earlier` is null, or the migrated fibers of the last line or choice before its
 * node. */
static candidate carry(const loader *load, tw_point_state saved, uint32_t number, tw_value earlier, leniency level) {
  candidate made = {saved, .restoring = load->blank};
  made.restoring.is_last_resort = level == LAST_RESORT;
  made.restoring.is_earlier_point = saved.kinds != 0;
  tw_carrier carrier = {load->game->machine.program, &load->matching, &made.restoring, earlier,
                        level == ALLOWS_CROSSING,    number};
  made.carried = tw_carry_state(&carrier, migrated(load, saved.state));
  if (made.carried.state.length)
    made.carried.state = tw_join_states(load->scratch, made.carried.state, load->returning);
  return made;
}

static bool has_its_room(const loader *load, tw_value state) {
  return tw_names_get(&load->game->machine.program->schema.rooms, tw_text_in(migrated(load, state), "room")) != NULL;
}

/* The room may be that of a mod which is away. Going back would undo all that was done there, so the player instead
 * keeps it, and is put in the room before. */
static void leave_absent_room(loader *load, const tw_point_states *states) {
  if (!load->blank.lacks_plugins || !load->game->content->adventure) return;
  tw_point_state *before = states->items, *end = states->items + states->count;
  while (before < end && !has_its_room(load, before->state)) before++;
  if (before == states->items || before == end) return;
  load->absent_room = tw_text_in(states->items->state, "room");
  for (tw_point_state *each = states->items; each < before; each++)
    each->state = tw_replace_field(load->scratch, each->state, "room", tw_value_get(before->state, "room"));
}

static void carry_all(loader *load) {
  static const char *const others[] = {"format",   "version",   "game",          "saveVersion", "content",
                                       "language", "plugins",   "absentPlugins", "outline",     "back",
                                       "aside",    "linesSeen", "history",       NULL};
  tw_arena *scratch = load->scratch;
  const tw_outline *outline = tw_project_outline(load->game->project);
  load->matching = (tw_matching){.new = outline,
                                 .taken = TW_NEW_ARRAY(scratch, bool, outline->elements.count),
                                 .is_migrated = load->migrating.migrations.count > 0};
  match_outline_of(load, load->save, &load->matching);
  TW_EACH_CHILD(aside, tw_child_of_type(scratch->context, load->save, "aside", TW_SEQUENCE)) bring_back(load, aside);
  tw_value whole = tw_node_to_value(scratch, load->save);
  tw_point_states states =
      tw_states_of(scratch, tw_without_fields(scratch, whole, others), tw_value_get(whole, "back"));
  leave_absent_room(load, &states);
  tw_value earlier = tw_null();
  TW_EACH(const tw_point_state, each, states) {
    if (each->kinds >> TW_BEFORE_NODE & 1) earlier = tw_list_in(migrated(load, each->state), "fibers");
  }
  TW_EACH(tw_point_state, each, states) {
    if (each->kinds >> TW_BEFORE_NODE & 1) earlier = tw_null();
    if (each != states.items) each->state = tw_replace_field(scratch, each->state, "outbox", tw_sequence(NULL, 0));
    TW_APPEND(scratch, load->candidates, candidate, carry(load, *each, load->candidates.count, earlier, STRICT));
  }
}

static bool try_restoring(const loader *load, candidate *tried) {
  if (!tried->carried.state.length) return false;
  tw_machine_reset(&load->game->machine);
  return tw_try_restoring(load->game, &tried->restoring, tree_of(load, tried->carried.state));
}

/* ---- When no place is left ---- */

static bool has_foreground(tw_value state) {
  tw_value fibers = tw_list_in(state, "fibers");
  for (uint32_t index = 0; index < fibers.length; index++)
    if (tw_is_foreground_fiber(fibers.as.items[index])) return true;
  return false;
}

/* The state in which the least is half done: the present if nothing is under way, else the quiet moment or the
 * earliest. */
static candidate *last_resort(const loader *load) {
  if (!has_foreground(load->candidates.items->saved.state)) return load->candidates.items;
  TW_EACH(candidate, each, load->candidates) {
    if (each->saved.kinds >> TW_AT_QUIET & 1) return each;
  }
  return load->game->content->adventure ? load->candidates.items : &load->candidates.items[load->candidates.count - 1];
}

/* To lose a long game would be worse than one effect that has moved across every point. */
static candidate *restore_leniently(const loader *load, tw_text lost) {
  candidate *chosen = load->candidates.items;
  *chosen = carry(load, chosen->saved, 0, tw_null(), ALLOWS_CROSSING);
  if (try_restoring(load, chosen)) {
    chosen->restoring.lost_list = lost;
    return chosen;
  }
  chosen = last_resort(load);
  *chosen = carry(load, chosen->saved, (uint32_t)(chosen - load->candidates.items), tw_null(), LAST_RESORT);
  try_restoring(load, chosen);
  return chosen;
}

/* The beginning of a story is a point that always exists. */
static void begin_again(const loader *load) {
  tw_machine *machine = &load->game->machine;
  int64_t tickets = machine->tickets;
  tw_text seed = tw_arena_copy(load->scratch, machine->world.seed);
  tw_machine_reset(machine);
  machine->tickets = tickets;
  load->game->has_begun_again = true;
  tw_begin_game(load->game, seed, &(tw_play_options){0});
}

/* ---- Telling the host ---- */

static tw_value actions_since(const loader *load, tw_value present) {
  const tw_world *world = &load->game->machine.world;
  tw_value called = tw_value_get(present, tw_key_of_space(TW_CALLED));
  tw_items names = {0};
  for (uint32_t index = 0; called.type == TW_MAP && index < called.length; index++) {
    tw_pair pair = called.as.pairs[index];
    if (!tw_value_identical(pair.value, tw_world_get_named(world, TW_CALLED, tw_string_text(pair.key))))
      tw_items_add(load->scratch, &names, pair.key);
  }
  return tw_items_value(names);
}

static const char *describe_point(const candidate *chosen) {
  static const char *const words[] = {[TW_AT_LINE] = "line",     [TW_AT_EARLIER_LINE] = "line",
                                      [TW_AT_CHOICE] = "choice", [TW_AT_EARLIER_CHOICE] = "choice",
                                      [TW_AT_NODE] = "node",     [TW_BEFORE_NODE] = "node",
                                      [TW_FAR_BACK] = "moment",  [TW_FARTHER_BACK] = "moment",
                                      [TW_AT_QUIET] = "moment"};
  for (tw_point_kind kind = 0; kind < TW_POINT_KINDS; kind++)
    if (chosen->saved.kinds >> kind & 1) return words[kind];
  return "moment";
}

/* `to` is NULL if there was no earlier state to go back to. */
static void warn_of_lost_place(const loader *load, tw_text list, const char *to, tw_value present) {
  tw_arena *scratch = load->scratch;
  tw_value actions = to ? actions_since(load, present) : tw_sequence(NULL, 0);
  tw_buffer again = tw_buffer_make(scratch);
  if (actions.length) tw_buffer_add_word(&again, "; these actions of the host may come again: ");
  if (actions.length) tw_value_write_json(actions, tw_buffer_sink(&again));
  tw_value warning =
      to ? tw_warning(
               scratch, TW_NOWHERE,
               TW_FAULT("save-went-back",
                        "the save's place in \"%.*s\" is gone or in doubt, so play has gone back to an earlier %s%s",
                        ""),
               TW_SHOW(list), to, tw_buffer_terminate(&again))
         : tw_warning(
               scratch, TW_NOWHERE,
               TW_FAULT(
                   "save-place-gone",
                   "the save's place in \"%.*s\" is gone or in doubt, and no earlier state will do; play goes on from "
                   "the nearest place, so a part may come again or be missed",
                   ""),
               TW_SHOW(list));
  tw_pairs arguments = {0};
  tw_put(scratch, &arguments, "list", tw_string(list));
  if (to) tw_put(scratch, &arguments, "actions", actions);
  tw_post(&load->game->machine, tw_with_field(scratch, warning, "args", tw_pairs_value(arguments)));
  load->game->has_lost_place = true;
}

/* ---- Keeping the way back ---- */

static bool has_same_marks_aside(const candidate *one, const candidate *other) {
  tw_value first = one->carried.aside, second = other->carried.aside;
  return tw_value_identical(tw_value_get(first, "seen"), tw_value_get(second, "seen")) &&
         tw_value_identical(tw_value_get(first, "counters"), tw_value_get(second, "counters"));
}

/* The points from the chosen one back are kept for the next patch. What is set aside, and storage that plugins have
 * migrated, are as they were at the chosen one, so a point at which they differed is lost. */
static void keep_way_back(const loader *load, const candidate *chosen, bool has_migrated_storage) {
  static const char *const others[] = {"tickets", "outbox", NULL};
  tw_arena *scratch = load->scratch;
  tw_machine *machine = &load->game->machine;
  tw_value present = tw_whole_state(machine, scratch), storage = tw_value_get(chosen->saved.state, "storage");
  tw_point_states points = {0};
  for (const candidate *each = chosen; each < load->candidates.items + load->candidates.count; each++) {
    if (!each->saved.kinds || !each->carried.state.length || !has_same_marks_aside(each, chosen)) continue;
    tw_value state = tw_without_fields(scratch, each->carried.state, others);
    bool has_same_storage = tw_value_identical(tw_value_get(state, "storage"), storage);
    if (has_same_storage) state = tw_replace_field(scratch, state, "storage", tw_value_get(present, "storage"));
    if (has_same_storage || !has_migrated_storage)
      *TW_PUSH(scratch, points) = (tw_point_state){each->saved.kinds, state};
  }
  tw_restore_points(machine, tw_node_to_value(scratch, tw_child(load->save, "back")));
  tw_set_points(machine, scratch, present, points);
}

static void keep_aside(loader *load, tw_value more) {
  if (more.length) tw_items_add(load->scratch, &load->aside, more);
  load->game->aside = tw_value_copy(&load->game->machine.world.arena, tw_items_value(load->aside));
}

/* ---- The two formats ---- */

static void load_format_1(loader *load) {
  tw_machine *machine = &load->game->machine;
  candidate only = {.restoring = load->blank};
  only.restoring.is_last_resort = true;
  only.carried = tw_carry_format_1(machine, &only.restoring, load->migrating.migrations,
                                   tw_items_value(load->game->content->story_names), load->save);
  try_restoring(load, &only);
  keep_aside(load, only.carried.aside);
  tw_finish_restoring(load->game, &only.restoring, load->save);
  if (only.restoring.lost_list.length) warn_of_lost_place(load, only.restoring.lost_list, NULL, tw_null());
}

static void load_format_2(loader *load) {
  carry_all(load);
  candidate *present = load->candidates.items, *chosen = present, *end = present + load->candidates.count;
  while (chosen < end && !try_restoring(load, chosen)) chosen++;
  tw_text lost = present->restoring.lost_list.length ? present->restoring.lost_list : present->restoring.refused_list;
  if (chosen == end) chosen = restore_leniently(load, lost);
  /* With no far point, it has come from format 1 since it last changed nodes, and its state may be all that a long game
   * has. */
  if (chosen->restoring.begins_again && chosen->saved.kinds & (1 << TW_FAR_BACK | 1 << TW_FARTHER_BACK)) {
    begin_again(load);
    warn_of_lost_place(load, lost, "moment, the start of the game", present->saved.state);
    return;
  }
  keep_aside(load, chosen->carried.aside);
  if (load->absent_room.length) tw_note_dropped(&chosen->restoring, "rooms", load->absent_room);
  bool has_migrated_storage = tw_finish_restoring(load->game, &chosen->restoring, load->save);
  if (chosen != present || chosen->restoring.lost_list.length)
    warn_of_lost_place(load, lost, chosen != present ? describe_point(chosen) : NULL, present->saved.state);
  load->game->has_lost_place |= tw_names_get(&chosen->restoring.dropped, tw_text_of(TW_LOST_CHANNELS)) != NULL;
  keep_way_back(load, chosen, has_migrated_storage);
}

void tw_restore_patched(tw_game *game, const tw_restoring *blank, tw_items migrations, const tw_node *save,
                        bool is_format_1) {
  loader load = {game,
                 blank->scratch,
                 save,
                 *blank,
                 {blank->scratch, game->machine.program, migrations, false},
                 .returning = tw_map(NULL, 0)};
  load.blank.is_patched = true;
  (is_format_1 ? load_format_1 : load_format_2)(&load);
}
