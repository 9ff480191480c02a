/* Making a move in the machine, and spelling it as an input of `talewick play`. */
#include "adventure/play/play.h"
#include "machine/clock.h"
#include "machine/scripts.h"
#include "machine/verbs.h"
#include "prove/prover.h"

bool tw_is_playing_minigame(const tw_fiber *fiber) {
  return tw_behaviour_of(fiber) && strcmp(tw_behaviour_of(fiber)->name, "minigame") == 0;
}

bool tw_is_asking(const tw_fiber *fiber) {
  const tw_behaviour *behaviour = tw_awaits_reply(fiber) ? tw_behaviour_of(fiber) : NULL;
  return behaviour ? behaviour->is_decision || tw_is_playing_minigame(fiber) : tw_awaits_reply(fiber);
}

bool tw_is_showing(const tw_fiber *fiber) { return fiber->wait == TW_AWAITS_HOST && !tw_is_asking(fiber); }

static bool is_on_channel(const tw_fiber *fiber, tw_text channel) {
  tw_value own = tw_channel_of(fiber);
  return own.length == channel.length && (!own.length || tw_text_equal(tw_string_text(own), channel));
}

bool tw_is_fiber_of_move(const tw_fiber *fiber, const tw_move *move) {
  return tw_root_of(fiber)->script == move->script && is_on_channel(fiber, move->channel);
}

static bool awaits_choice(const tw_fiber *fiber) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  return instruction && instruction->operation == TW_OP_CHOICE;
}

tw_fiber *tw_open_question(const tw_machine *machine, bool is_choice, tw_text channel) {
  tw_fiber *oldest = NULL;
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_is_asking(fiber) && awaits_choice(fiber) == is_choice && is_on_channel(fiber, channel) &&
        (!oldest || fiber->ticket < oldest->ticket))
      oldest = fiber;
  return oldest;
}

static const tw_fiber *fiber_to_release(const tw_machine *machine, const tw_move *move) {
  uint32_t passed = 0;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_is_showing(fiber) && tw_is_fiber_of_move(fiber, move) && passed++ == move->index) return fiber;
  return NULL;
}

static bool release(tw_machine *machine, const tw_move *move) {
  if (move->script) tw_watch_script(machine, move->script);
  const tw_fiber *fiber = fiber_to_release(machine, move);
  if (fiber) tw_machine_answer(machine, fiber->ticket, tw_null(), tw_null());
  return fiber != NULL;
}

static bool hurry(tw_machine *machine, const tw_script *script) {
  if (script) return !tw_try_hurrying_script(machine, script);
  tw_machine_hurry(machine);
  return true;
}

static void let_time_pass(tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->script) tw_watch_script(machine, fiber->script);
  tw_machine_tick(machine, TW_LONGEST_BACKGROUND_TIME);
}

static bool answer(tw_prover *prover, const tw_move *move) {
  bool is_choice = move->kind == TW_CHOOSE || move->kind == TW_PASS_CHOICE;
  tw_fiber *fiber = tw_open_question(prover->machine, is_choice, move->channel);
  if (!fiber) return false;
  if (move->kind == TW_PASS_CHOICE) return tw_pass_choice(prover, fiber);
  if (move->kind == TW_CHOOSE) return tw_take_option(prover, fiber, move->index);
  tw_value given = move->kind == TW_ANSWER ? tw_string(move->word) : tw_word("cancel");
  tw_machine_answer(prover->machine, fiber->ticket, given, move->results);
  return true;
}

static bool type_verb(tw_machine *machine, const tw_move *move) {
  if (!tw_is_verb_available(machine, move->verb)) return false;
  if (machine->world.room != TW_NONE) tw_claim_idle_game(machine);
  tw_start_verb(machine, move->word, move->results);
  return true;
}

bool tw_begin_move(tw_prover *prover, const tw_move *move) {
  tw_machine *machine = prover->machine;
  switch (move->kind) {
  case TW_GO_ON: break;
  case TW_ACT: return tw_try_action(machine, move->word, move->first, move->second);
  case TW_ASK_HINT: tw_start_hint(machine); break;
  case TW_TRAVEL:
    if (!tw_is_unlocked(machine, tw_names_get(&tw_adventure_of(machine)->places, move->word))) return false;
    tw_start_journey(machine, move->word);
    break;
  case TW_SWITCH: tw_start_switch(machine, move->word); break;
  case TW_SIGNAL: tw_start_signal(machine, move->word); break;
  case TW_START_ENTRY: prover->request->start(prover->request->game, move->entry); break;
  case TW_HURRY: return hurry(machine, move->script);
  case TW_RELEASE: return release(machine, move);
  case TW_SKIP: tw_skip(machine); break;
  case TW_LET_TIME_PASS: let_time_pass(machine); break;
  case TW_CHOOSE:
  case TW_PASS_CHOICE:
  case TW_ANSWER:
  case TW_CLOSE_MAP: return answer(prover, move);
  case TW_TYPE_VERB: return type_verb(machine, move);
  case TW_COMPLETE: tw_learn_completions(prover, move->word); return false;
  }
  return true;
}

/* ---- Spelling ---- */

tw_text tw_spell_input(const tw_prover *prover, tw_arena *arena, const char *word, tw_text rest) {
  bool is_taken = tw_find_verb(prover->machine, tw_text_of(word)) ||
                  (prover->adventure && tw_names_get(&prover->adventure->verbs, tw_text_of(word)));
  return tw_arena_print(arena, "%s%s%s%.*s", is_taken ? "/" : "", word, rest.length ? " " : "", TW_SHOW(rest));
}

static tw_text on_channel(tw_arena *arena, tw_text input, tw_text channel) {
  return channel.length ? tw_arena_print(arena, "%.*s on %.*s", TW_SHOW(input), TW_SHOW(channel)) : input;
}

static tw_text spell_answer(tw_arena *arena, const tw_move *move) {
  tw_text line = tw_arena_print(arena, "outcome %.*s", TW_SHOW(move->word));
  for (uint32_t index = 0; index < move->results.length; index++) {
    tw_pair result = move->results.as.pairs[index];
    line = tw_arena_print(arena, "%s %.*s=%s", line.bytes, TW_SHOW(tw_string_text(result.key)),
                          tw_describe_value(arena, result.value));
  }
  return on_channel(arena, line, move->channel);
}

static tw_text spell_choice(const tw_machine *machine, tw_arena *arena, const tw_move *move) {
  const tw_fiber *fiber = tw_open_question(machine, true, move->channel);
  return on_channel(arena, tw_arena_print(arena, "%u", fiber ? tw_number_of_option(fiber, move->index) : 0),
                    move->channel);
}

/* What is held is counted from the oldest, which needs no number. */
static tw_text number_to_release(const tw_machine *machine, tw_arena *arena, const tw_move *move) {
  const tw_fiber *released =
      move->kind == TW_RELEASE ? fiber_to_release(machine, move) : tw_open_question(machine, true, move->channel);
  uint32_t older = 0;
  for (const tw_fiber *fiber = machine->fibers; released && fiber; fiber = fiber->next)
    older += (tw_is_showing(fiber) || tw_offers_nothing(fiber)) && fiber->ticket < released->ticket;
  return older ? tw_arena_print(arena, "%u", older + 1) : (tw_text){0};
}

tw_text tw_spell_move(const tw_prover *prover, tw_arena *arena, const tw_move *move) {
  const char *join = !move->second.length ? "" : tw_text_is(move->word, "give") ? " to " : " with ";
  switch (move->kind) {
  case TW_ACT:
    return tw_arena_print(arena, "%.*s %.*s%s%.*s", TW_SHOW(move->word), TW_SHOW(move->first), join,
                          TW_SHOW(move->second));
  case TW_GO_ON: return tw_text_of("restart");
  case TW_ASK_HINT: return tw_text_of("hint");
  case TW_CLOSE_MAP: return tw_text_of("cancel");
  case TW_SKIP: return tw_text_of("skip");
  case TW_TRAVEL: return tw_spell_input(prover, arena, "travel", move->word);
  case TW_SWITCH: return tw_spell_input(prover, arena, "switch", move->word);
  case TW_SIGNAL: return tw_spell_input(prover, arena, "signal", move->word);
  case TW_START_ENTRY:
    return tw_spell_input(prover, arena, "start", on_channel(arena, move->entry->name, move->entry->channel));
  case TW_HURRY: return tw_spell_input(prover, arena, "hurry", move->script ? move->script->id : (tw_text){0});
  case TW_PASS_CHOICE:
  case TW_RELEASE: return tw_spell_input(prover, arena, "release", number_to_release(prover->machine, arena, move));
  case TW_LET_TIME_PASS: return tw_arena_print(arena, "wait %d", TW_LONGEST_BACKGROUND_TIME);
  case TW_CHOOSE: return spell_choice(prover->machine, arena, move);
  case TW_ANSWER: return spell_answer(arena, move);
  case TW_TYPE_VERB: return tw_spell_verb(arena, move);
  case TW_COMPLETE: break;
  }
  return move->word;
}
