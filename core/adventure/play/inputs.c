/* What the player can start, and when. */
#include "adventure/play/stage.h"
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/scenes.h"
#include <math.h>

static void *require(const tw_machine *machine, const tw_names *known, const char *what, tw_text id) {
  void *found = tw_names_get(known, id);
  if (found) return found;
  tw_suggestion nearest = tw_nearest_name(id, known);
  TW_REFUSE(machine, TW_FAULT("name-unknown", "there is no {kind:%s} \"{name:%.*s}\"{meant:%s}", ""), what, TW_SHOW(id),
            nearest.name);
}

/* The fiber of a guide, which takes actions and walks though the game is busy; NULL when the game is idle. */
static tw_fiber *claim_attention(tw_machine *machine) {
  if (machine->world.done) TW_REFUSE(machine, TW_FAULT("game-over", "the game is over", ""));
  tw_fiber *guiding = tw_guiding_fiber(machine);
  if (!guiding && tw_is_busy(machine))
    TW_REFUSE(machine,
              TW_FAULT("game-busy", "the game is busy: what is running must finish, or be answered, first", ""));
  tw_halt_player(machine, NULL);
  return guiding;
}

static const tw_guide *guide_of(const tw_fiber *fiber) {
  return tw_frame_instruction(tw_top_frame(fiber))->as.performance.data;
}

tw_value tw_describe_guide(tw_arena *arena, const tw_guide *guide) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "verb", tw_string(guide->verb->id));
  tw_put(arena, &fields, "target", tw_string(guide->target));
  return tw_pairs_value(fields);
}

const tw_guide *tw_pending_guide(const tw_machine *machine) {
  const tw_fiber *guiding = tw_guiding_fiber(machine);
  return guiding ? guide_of(guiding) : NULL;
}

void tw_claim_idle_game(tw_machine *machine) {
  const tw_fiber *guiding = claim_attention(machine);
  if (guiding)
    TW_REFUSE(machine, TW_FAULT("game-busy", "the game is busy: it waits for \"{verb:%s} {target:%s}\"", ""),
              guide_of(guiding)->verb->id.bytes, guide_of(guiding)->target.bytes);
}

static bool await_player(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  if (tw_top_frame(fiber)->skipped) return true;
  TW_SET(tw_journal_of(machine), fiber->time, 0);
  TW_SET(tw_journal_of(machine), fiber->wait, TW_AWAITS_PLAYER);
  return false;
}

const tw_behaviour tw_guiding = {"await player", await_player, .wait = TW_AWAITS_PLAYER};

static void remind(tw_machine *machine, tw_fiber *guiding) {
  tw_stop_waiting(machine, guiding);
  tw_enter_branch(machine, guiding, tw_frame_instruction(tw_top_frame(guiding))->branches.items);
  tw_begin_turn(machine);
}

static bool is_awaited(const tw_guide *guide, const tw_action *action) {
  bool is_named = tw_text_equal(guide->target, action->first.id) || tw_text_equal(guide->target, action->second.id);
  return action->verb == guide->verb && is_named;
}

static void interject_action(tw_machine *machine, tw_fiber *fiber, const tw_block *block, const tw_action *action) {
  tw_journal_assign(tw_journal_of(machine), &fiber->terms, tw_terms_of(&machine->scratch, action));
  tw_interject(machine, fiber, block);
}

/* The guide's scene ends, the action runs in its fiber, and its list goes on from there. */
static void pass_guide(tw_machine *machine, tw_fiber *guiding, const tw_action *action) {
  tw_unwind_frames(machine, guiding, guiding->depth - 1);
  interject_action(machine, guiding, tw_adventure_of(machine)->approach, action);
}

static void follow_guide(tw_machine *machine, tw_fiber *guiding, const tw_action *action) {
  if (!is_awaited(guide_of(guiding), action)) {
    remind(machine, guiding);
    return;
  }
  tw_stop_waiting(machine, guiding);
  if (tw_adventure_of(machine)->attempt)
    interject_action(machine, guiding, tw_adventure_of(machine)->attempt, action);
  else
    pass_guide(machine, guiding, action);
  tw_begin_turn(machine);
}

static void begin_action(tw_machine *machine, tw_fiber *guiding, const tw_action *action) {
  const tw_room *room = tw_current_room(machine);
  const tw_block *first = room->adventure->attempt ? room->adventure->attempt
                          : room->has_layout       ? room->adventure->approach
                                                   : NULL;
  if (guiding)
    follow_guide(machine, guiding, action);
  else
    tw_machine_start(machine, first ? first : tw_answer_to(machine, action), tw_terms_of(&machine->scratch, action));
}

static tw_text term_in(tw_value data, const char *key) {
  tw_value term = tw_value_get(data, key);
  return term.type == TW_STRING ? tw_string_text(term) : tw_text_of("");
}

static const char *read_changed_action(tw_machine *machine, tw_value data, void *action) {
  tw_text verb = term_in(data, "verb"), first = term_in(data, "a"), second = term_in(data, "b");
  if (tw_read_action(machine, verb, first, second, action)) return NULL;
  return tw_arena_print(&machine->scratch, "\"%.*s %.*s%s%.*s\" is not an action that the player could take now",
                        TW_SHOW(verb), TW_SHOW(first), second.length ? " " : "", TW_SHOW(second))
      .bytes;
}

static tw_value data_of_action(tw_machine *machine, const tw_action *action) {
  tw_pairs data = {0};
  tw_put(&machine->scratch, &data, "verb", tw_string(action->verb->id));
  tw_put(&machine->scratch, &data, "a", tw_string(action->first.id));
  if (action->has_second) tw_put(&machine->scratch, &data, "b", tw_string(action->second.id));
  return tw_value_copy(&machine->scratch, tw_pairs_value(data));
}

/* Under a guide, this runs above the guide's own frame, which waits again if the action is stopped. */
static bool attempt(tw_machine *machine, tw_fiber *fiber, const void *unused) {
  (void)unused;
  tw_action action;
  if (!tw_recall_action(machine, fiber, &action)) return true;
  tw_transaction transaction = tw_transaction_on(machine);
  tw_value data = data_of_action(machine, &action);
  bool goes_on = tw_run_hooks(&transaction, TW_ON_ACTION, &data, read_changed_action, &action);
  /* The hooks may have moved what it names. */
  if (!goes_on || read_changed_action(machine, data, &action)) {
    tw_advance(machine, fiber);
  } else if (fiber->depth > 1) {
    tw_notify_listeners(&transaction, TW_ON_ACTION, data);
    tw_unwind_frames(machine, fiber, fiber->depth - 1);
    pass_guide(machine, fiber, &action);
  } else {
    tw_notify_listeners(&transaction, TW_ON_ACTION, data);
    tw_journal_assign(tw_journal_of(machine), &fiber->terms, tw_terms_of(&machine->scratch, &action));
    /* It becomes the fiber's first list, as it is with no hooks, so that another input can still cancel the walk. */
    TW_SET(tw_journal_of(machine), fiber->frames->block, tw_adventure_of(machine)->approach);
  }
  tw_commit(&transaction, fiber);
  return false;
}

const tw_behaviour tw_attempting = {"attempt", .perform = attempt};

void tw_start_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second) {
  tw_fiber *guiding = claim_attention(machine);
  tw_action action = tw_require_action(machine, verb, first, second);
  begin_action(machine, guiding, &action);
}

bool tw_try_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second) {
  tw_action action;
  if (!tw_read_action(machine, verb, first, second, &action)) return false;
  begin_action(machine, claim_attention(machine), &action);
  return true;
}

void tw_start_hint(tw_machine *machine) {
  tw_fiber *guiding = claim_attention(machine);
  if (guiding)
    remind(machine, guiding);
  else
    tw_machine_start(machine, tw_current_room(machine)->hint, tw_null());
}

/* A stroll that a closed link stops is one that ends with the link's line. */
static const tw_block *stroll_to(tw_machine *machine, tw_point goal) {
  const tw_room *room = tw_current_room(machine);
  if (!room->walk_map || !room->walk_map->links.count) return room->adventure->stroll;
  const tw_walk_link *barrier = tw_prepare_walk(machine, tw_controlled_figure(machine), goal, TW_ON_GROUND).path.barrier;
  return barrier && barrier->refusal ? barrier->refusal : room->adventure->stroll;
}

void tw_start_stroll(tw_machine *machine, double x, double y) {
  tw_point goal = {x, y, true};
  if (!(fabs(x) <= TW_FARTHEST && fabs(y) <= TW_FARTHEST))
    TW_REFUSE(machine, TW_FAULT("point-outside", "that point is not in the room", ""));
  tw_halt_player(machine, NULL);
  tw_fiber *guiding = claim_attention(machine);
  if (guiding)
    remind(machine, guiding);
  else
    tw_machine_start(machine, stroll_to(machine, goal), tw_point_value(&machine->scratch, goal));
}

void tw_start_journey(tw_machine *machine, tw_text place) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (fiber->wait != TW_AWAITS_HOST || tw_behaviour_of(fiber) != &tw_asking_the_way) continue;
    tw_machine_answer(machine, fiber->ticket, tw_string(place), tw_null());
    return;
  }
  tw_claim_idle_game(machine);
  tw_machine_start(machine, tw_require_unlocked(machine, place)->journey, tw_null());
}

void tw_start_switch(tw_machine *machine, tw_text player) {
  tw_claim_idle_game(machine);
  tw_machine_start(machine, require(machine, &tw_adventure_of(machine)->switches, "player", player), tw_null());
}

void tw_start_signal(tw_machine *machine, tw_text signal) {
  tw_claim_idle_game(machine);
  tw_machine_start(machine, require(machine, &tw_adventure_of(machine)->signals, "signal", signal), tw_null());
}
