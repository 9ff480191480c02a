/* The moves of a situation: every input that the engine might take there. */
#include "adventure/play/play.h"
#include "machine/scenes.h"
#include "prove/prover.h"

void tw_list_move(tw_prover *prover, tw_moves *moves, tw_move move) { *TW_PUSH(&prover->arena, *moves) = move; }

void tw_mark_as_samples(tw_moves *moves, uint32_t first) {
  for (uint32_t index = first; index < moves->count; index++) moves->items[index].is_sample = true;
}

static void add_named(tw_prover *prover, tw_moves *moves, tw_move_kind kind, const tw_names *names) {
  TW_EACH(const tw_name, name, *names) tw_list_move(prover, moves, (tw_move){kind, .word = name->text});
}

/* Those on a channel, or else the others. */
static void add_entries(tw_prover *prover, tw_moves *moves, bool on_channel) {
  TW_EACH(const tw_proof_entry, entry, prover->request->entries) {
    if (on_channel ? entry->channel.length && !tw_fiber_of_channel(prover->machine, entry->channel)
                   : !entry->channel.length)
      tw_list_move(prover, moves, (tw_move){TW_START_ENTRY, .entry = entry});
  }
}

static tw_moves list_idle_moves(tw_prover *prover) {
  const tw_adventure *adventure = prover->adventure;
  tw_moves moves = {0};
  tw_add_actions(prover, &moves);
  tw_add_verb_moves(prover, &moves);
  add_named(prover, &moves, TW_TRAVEL, &adventure->places);
  if (adventure->switches.count > 1) add_named(prover, &moves, TW_SWITCH, &adventure->switches);
  add_named(prover, &moves, TW_SIGNAL, &adventure->signals);
  add_entries(prover, &moves, false);
  tw_list_move(prover, &moves, (tw_move){.kind = TW_ASK_HINT});
  return moves;
}

static void add_idle_moves(tw_prover *prover, tw_moves *moves) {
  const tw_room *room = tw_current_room(prover->machine);
  tw_moves *listed = tw_names_item(&prover->arena, &prover->room_moves, room->id, sizeof *listed);
  if (!listed->count) *listed = list_idle_moves(prover);
  TW_EACH(const tw_move, move, *listed) tw_list_move(prover, moves, *move);
}

static tw_text channel_of(tw_prover *prover, const tw_fiber *fiber) {
  return tw_arena_copy(&prover->arena, tw_string_text(tw_channel_of(fiber)));
}

static void add_replies(tw_prover *prover, tw_moves *moves, tw_text channel) {
  const tw_fiber *choice = tw_open_question(prover->machine, true, channel);
  const tw_fiber *action = tw_open_question(prover->machine, false, channel);
  uint32_t first = moves->count;
  if (choice) tw_add_options(prover, choice, moves);
  if (action && tw_behaviour_of(action) == &tw_asking_the_way) {
    add_named(prover, moves, TW_TRAVEL, &prover->adventure->places);
    tw_list_move(prover, moves, (tw_move){.kind = TW_CLOSE_MAP});
  } else if (action) {
    tw_add_answers(prover, action, moves);
  }
  for (uint32_t index = first; index < moves->count; index++) moves->items[index].channel = channel;
}

/* The first open line of each script is listed with its waits, since a script that rests is no part of a situation. */
static void add_release(tw_prover *prover, const tw_fiber *showing, tw_moves *moves) {
  const tw_fiber *root = tw_root_of(showing);
  tw_move move = {TW_RELEASE, .script = root->script, .channel = channel_of(prover, showing)};
  for (const tw_fiber *fiber = prover->machine->fibers; fiber != showing; fiber = fiber->next)
    move.index += tw_is_showing(fiber) && tw_is_fiber_of_move(fiber, &move);
  if (!move.script || move.index) tw_list_move(prover, moves, move);
}

/* What lets each fiber go on. */
static void add_continuations(tw_prover *prover, tw_moves *moves) {
  const tw_machine *machine = prover->machine;
  bool waits_for_time = false, waits_for_condition = false;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (tw_is_showing(fiber)) add_release(prover, fiber, moves);
    if (fiber->channel.length) add_replies(prover, moves, channel_of(prover, fiber));
    waits_for_time |= fiber->wait == TW_AWAITS_TIME && !tw_is_background(fiber);
    waits_for_condition |= fiber->wait == TW_AWAITS_CONDITION && tw_top_frame(fiber)->busy;
  }
  if (waits_for_time) tw_list_move(prover, moves, (tw_move){.kind = TW_HURRY});
  if (waits_for_condition) tw_list_move(prover, moves, (tw_move){.kind = TW_LET_TIME_PASS});
  /* Elsewhere a skip comes to the same as playing on. */
  if ((waits_for_condition || tw_guiding_fiber(machine)) && tw_can_skip(machine))
    tw_list_move(prover, moves, (tw_move){.kind = TW_SKIP});
}

static void add_script_moves(tw_prover *prover, tw_moves *moves) {
  TW_EACH(tw_slot *const, slot, prover->scripts) {
    tw_list_move(prover, moves, (tw_move){TW_HURRY, .script = (*slot)->script});
    tw_list_move(prover, moves, (tw_move){TW_RELEASE, .script = (*slot)->script});
  }
}

static bool has_main_conversation(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (!tw_runs_beside(fiber)) return true;
  return false;
}

tw_moves tw_list_moves(tw_prover *prover) {
  const tw_machine *machine = prover->machine;
  tw_moves moves = {0};
  add_replies(prover, &moves, (tw_text){0});
  add_continuations(prover, &moves);
  if (!prover->adventure) {
    if (!has_main_conversation(machine)) add_entries(prover, &moves, false);
    tw_add_verb_moves(prover, &moves);
  } else if (tw_is_busy(machine)) {
    tw_add_guided_actions(prover, &moves);
  } else {
    add_idle_moves(prover, &moves);
  }
  add_script_moves(prover, &moves);
  add_entries(prover, &moves, true);
  return moves;
}
