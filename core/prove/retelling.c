/* Retelling a trail: playing it from the beginning in the whole game, with no slot rounded and no script left out,
 * while its inputs are written down. */
#include "machine/events.h"
#include "prove/prover.h"

void tw_extend_way(tw_arena *arena, tw_way *way, const tw_way *more) {
  TW_EACH(const uint64_t, outcome, more->outcomes) *TW_PUSH(arena, way->outcomes) = *outcome;
  TW_EACH(const tw_gap, gap, more->gaps) *TW_PUSH(arena, way->gaps) = *gap;
}

static tw_text text_of_option(tw_prover *prover, const tw_fiber *fiber, uint32_t branch) {
  tw_value options = tw_value_get(tw_open_event(&prover->scratch, prover->machine, fiber), "options");
  tw_text text = tw_string_text(tw_value_get(tw_item_at(options, tw_number_of_option(fiber, branch) - 1), "text"));
  tw_buffer line = tw_buffer_make(prover->answer);
  for (size_t at = 0; at < text.length; at++)
    tw_buffer_add_byte(&line, (char)((unsigned char)text.bytes[at] < ' ' ? ' ' : text.bytes[at]));
  return tw_buffer_text(&line);
}

/* Comes before the move is made. False if it is for a choice that is not open. */
static bool describe_input(tw_prover *prover, const tw_move *move, tw_trail *trail) {
  bool is_reply = move->kind == TW_CHOOSE || move->kind == TW_ANSWER;
  const tw_fiber *fiber = is_reply ? tw_open_question(prover->machine, move->kind == TW_CHOOSE, move->channel) : NULL;
  const tw_instruction *asking = fiber ? tw_frame_instruction(tw_top_frame(fiber)) : NULL;
  if (move->kind == TW_CHOOSE && (!asking || move->index >= asking->branches.count)) return false;
  trail->input = tw_spell_move(prover, prover->answer, move);
  /* What follows a line that was held is still the doing of the input before it. */
  if (tw_closes_gap(move)) return true;
  trail->action = trail->input;
  trail->room = tw_arena_copy(prover->answer, tw_string_text(tw_world_room(&prover->machine->world)));
  trail->position = asking ? asking->position : TW_NOWHERE;
  if (move->kind != TW_CHOOSE) return true;
  const tw_block *taken = asking->branches.items[move->index].block;
  trail->action = text_of_option(prover, fiber, move->index);
  if (taken->instructions.count) trail->position = taken->instructions.items->position;
  return true;
}

static void add_line(tw_buffer *script, const char *start, tw_text rest) {
  if (!rest.length) return;
  tw_buffer_add_word(script, start);
  tw_buffer_add(script, rest);
  tw_buffer_add_byte(script, '\n');
}

/* What a new game does with no input. */
static bool is_opening(const tw_move *move) {
  return move->kind == TW_GO_ON ||
         (move->kind == TW_START_ENTRY && move->entry->is_opening && !move->entry->channel.length);
}

/* The opening has no input of its own, so what must be forced in it is forced by beginning again. */
static void write_input(tw_prover *prover, const tw_move *move, bool is_first, tw_trail *trail, tw_buffer *script) {
  const tw_trial *trial = &prover->trial;
  tw_text chances = tw_buffer_text(&trial->chances), minigames = tw_buffer_text(&trial->minigames);
  tw_text holds = tw_buffer_text(&trial->holds);
  add_line(script, "minigame", minigames);
  if (holds.length) add_line(script, "", tw_spell_input(prover, &prover->scratch, "hold", tw_text_from(holds, 1)));
  if (is_first && is_opening(move)) {
    trail->action = trail->input = tw_text_of("restart");
    if (chances.length || minigames.length || holds.length)
      add_line(script, "restart", chances.length ? chances : tw_text_of(" "));
    return;
  }
  add_line(script, "chance", chances);
  if (move->kind == TW_CHOOSE) add_line(script, "# ", trail->action);
  add_line(script, "", trail->input);
}

static bool retell_input(tw_prover *prover, const tw_move *move, tw_trail *trail) {
  tw_trial *trial = &prover->trial;
  tw_arena_reset(&prover->scratch);
  trial->chances = trial->minigames = trial->holds = tw_buffer_make(&prover->scratch);
  trial->next_given = trial->completed = 0;
  if (!describe_input(prover, move, trail)) return false;
  trial->is_retelling = true;
  tw_try_move(prover, move);
  trial->is_retelling = false;
  TW_EACH(const tw_block *const, block, trial->traced) {
    if (!trail->position.source && (*block)->instructions.count)
      trail->position = (*block)->instructions.items->position;
  }
  /* Past what it was given, the chance of an endless loop can be left to itself. */
  if (trial->fault.type != TW_NULL && trial->chances.length > (size_t)TW_LONGEST_STRING / 1024)
    trial->chances.length = 0;
  return !trial->is_refused;
}

bool tw_retell(tw_prover *prover, const tw_trail_steps *steps, tw_trail *trail, tw_buffer *script) {
  tw_trial *trial = &prover->trial;
  tw_enter_game(prover);
  trial->fault = tw_null();
  trial->is_endless = false;
  if (tw_opens_idle(prover) && !(steps->count && is_opening(steps->items[steps->count - 1].move)))
    tw_buffer_add_word(script, "restart idle\n");
  for (uint32_t left = steps->count; left > 0;) {
    const tw_move *move = steps->items[left - 1].move;
    bool is_first = left == steps->count;
    trial->given.outcomes.count = trial->given.gaps.count = 0;
    do tw_extend_way(&prover->lasting, &trial->given, &steps->items[left - 1].way);
    while (--left > 0 && steps->items[left - 1].move->kind == TW_GO_ON);
    while (trial->given.gaps.count && !trial->given.gaps.items[trial->given.gaps.count - 1].is_held)
      trial->given.gaps.count--;
    if (!retell_input(prover, move, trail) || (left && trial->fault.type != TW_NULL)) return false;
    write_input(prover, move, is_first, trail, script);
  }
  return true;
}
