/* What the player can start, and when. */
#include "adventure/play/stage.h"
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

/* The guide's scene ends, the action runs in its fiber, and its list goes on from there. */
static void follow_guide(tw_machine *machine, tw_fiber *guiding, const tw_action *action) {
  const tw_guide *guide = guide_of(guiding);
  bool is_named = tw_text_equal(guide->target, action->first.id) || tw_text_equal(guide->target, action->second.id);
  if (action->verb != guide->verb || !is_named) {
    remind(machine, guiding);
    return;
  }
  tw_stop_waiting(machine, guiding);
  tw_unwind_frames(machine, guiding, guiding->depth - 1);
  tw_journal_assign(tw_journal_of(machine), &guiding->terms, tw_terms_of(&machine->scratch, action));
  tw_interject(machine, guiding, tw_adventure_of(machine)->approach);
  tw_begin_turn(machine);
}

static void begin_action(tw_machine *machine, tw_fiber *guiding, const tw_action *action) {
  const tw_room *room = tw_current_room(machine);
  if (guiding)
    follow_guide(machine, guiding, action);
  else
    tw_machine_start(machine, room->has_layout ? room->adventure->approach : tw_answer_to(machine, action),
                     tw_terms_of(&machine->scratch, action));
}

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

void tw_start_stroll(tw_machine *machine, double x, double y) {
  const tw_adventure *adventure = tw_adventure_of(machine);
  if (!(fabs(x) <= TW_FARTHEST && fabs(y) <= TW_FARTHEST))
    TW_REFUSE(machine, TW_FAULT("point-outside", "that point is not in the room", ""));
  tw_halt_player(machine, NULL);
  tw_fiber *guiding = claim_attention(machine);
  if (guiding)
    remind(machine, guiding);
  else
    tw_machine_start(machine, adventure->stroll, tw_point_value(&machine->scratch, (tw_point){x, y, true}));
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
