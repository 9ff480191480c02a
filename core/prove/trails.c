/* The way to a state. It is traced back through the first arrivals, and then retold: played from the beginning in the
 * whole game, with no slot rounded and no script left out, while its inputs are written down. */
#include "machine/events.h"
#include "prove/prover.h"

tw_whereabouts tw_first_reached(tw_prover *prover, tw_situation *situation, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  uint32_t low = 0, high = situation->arrivals.count - 1;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (tw_intersection(diagrams, states, situation->arrivals.items[middle].so_far))
      high = middle;
    else
      low = middle + 1;
  }
  tw_set first = tw_intersection(diagrams, states, situation->arrivals.items[low].so_far);
  return (tw_whereabouts){situation, tw_plainest_state(diagrams, first), low};
}

typedef struct leg {
  tw_whereabouts from;
  const tw_effect *effect;
  const tw_move *move;
  tw_outcomes outcomes;
} leg;

typedef TW_VECTOR(leg) legs;

static tw_whereabouts origin_of(tw_prover *prover, const tw_effect *effect, tw_set state) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set able = tw_matching(diagrams, effect->source->reached, effect->when);
  return tw_first_reached(prover, effect->source, tw_before_change(diagrams, able, effect->change, state));
}

static uint64_t order_of(tw_whereabouts place) { return place.situation->arrivals.items[place.arrival].order; }

static bool leads_as(tw_prover *prover, const leg *leg, tw_upshot upshot) {
  tw_diagrams *diagrams = &prover->diagrams;
  const tw_effect *effect = leg->effect;
  return upshot.target == effect->target && upshot.fault == effect->fault &&
         tw_after_change(diagrams, leg->from.state, upshot.change) ==
             tw_after_change(diagrams, leg->from.state, effect->change);
}

static bool find_way(tw_prover *prover, leg *leg, const tw_move *move) {
  tw_trial *trial = &prover->trial;
  trial->forks.count = 0;
  do {
    tw_journal_rollback(tw_journal_of(prover->machine), prover->loaded);
    tw_arena_reset(&prover->scratch);
    tw_try_move(prover, move);
    if (trial->is_refused) return false;
    if (!leads_as(prover, leg, tw_upshot_of_trial(prover, leg->from.situation))) continue;
    TW_EACH(const uint64_t, outcome, trial->outcomes) *TW_PUSH(&prover->arena, leg->outcomes) = *outcome;
    leg->move = move;
    return true;
  } while (tw_next_fork(trial));
  return false;
}

/* An effect does not keep the moves that it was learnt from. */
static bool find_move(tw_prover *prover, leg *leg) {
  tw_load_state(prover, leg->from.situation, leg->from.state);
  TW_EACH(const tw_move, move, leg->from.situation->moves) {
    if (find_way(prover, leg, move)) return true;
  }
  return false;
}

/* Last leg first. */
static legs trace_back(tw_prover *prover, tw_whereabouts place, const tw_effect *last) {
  legs trail = {0};
  if (last) *TW_PUSH(&prover->arena, trail) = (leg){place, .effect = last};
  while (order_of(place)) {
    const tw_effect *effect = place.situation->arrivals.items[place.arrival].effect;
    place = origin_of(prover, effect, place.state);
    *TW_PUSH(&prover->arena, trail) = (leg){place, .effect = effect};
  }
  return trail;
}

static tw_text text_of_option(tw_prover *prover, const tw_move *move) {
  tw_machine *machine = prover->machine;
  const tw_fiber *fiber = move->kind == TW_CHOOSE ? tw_open_question(machine, true) : NULL;
  tw_value options = fiber ? tw_value_get(tw_open_event(&prover->scratch, machine, fiber), "options") : tw_null();
  if (!fiber || move->option > options.length) return (tw_text){0};
  tw_text text = tw_string_text(tw_value_get(tw_item_at(options, move->option - 1), "text"));
  tw_buffer line = tw_buffer_make(prover->answer);
  for (size_t at = 0; at < text.length; at++)
    tw_buffer_add_byte(&line, (char)((unsigned char)text.bytes[at] < ' ' ? ' ' : text.bytes[at]));
  return tw_buffer_text(&line);
}

static tw_position position_of_input(const tw_prover *prover, const tw_move *move) {
  const tw_fiber *fiber = tw_open_question(prover->machine, move->kind == TW_CHOOSE);
  const tw_instruction *asking = fiber ? tw_frame_instruction(tw_top_frame(fiber)) : NULL;
  uint32_t number = 0;
  for (uint32_t index = 0; asking && move->kind == TW_CHOOSE && index < asking->branches.count; index++) {
    const tw_branch *branch = &asking->branches.items[index];
    if (tw_is_listed(branch, fiber->captured.as.items) && ++number == move->option && branch->block->instructions.count)
      return branch->block->instructions.items->position;
  }
  return asking ? asking->position : TW_NOWHERE;
}

static void add_line(tw_buffer *script, const char *start, tw_text rest) {
  if (!rest.length) return;
  tw_buffer_add_word(script, start);
  tw_buffer_add(script, rest);
  tw_buffer_add_byte(script, '\n');
}

/* The opening has no input of its own, so chance in it is forced by beginning again. */
static void write_input(const tw_trial *trial, const tw_move *move, const tw_trail *trail, tw_buffer *script) {
  tw_text chances = tw_buffer_text(&trial->chances), minigames = tw_buffer_text(&trial->minigames);
  add_line(script, "minigame", minigames);
  if (move->kind == TW_GO_ON) {
    if (chances.length || minigames.length) add_line(script, "restart", chances.length ? chances : tw_text_of(" "));
    return;
  }
  add_line(script, "chance", chances);
  if (move->kind == TW_CHOOSE) add_line(script, "# ", trail->action);
  add_line(script, "", trail->input);
}

static void retell_input(tw_prover *prover, const tw_move *move, tw_trail *trail, tw_buffer *script) {
  tw_trial *trial = &prover->trial;
  tw_arena_reset(&prover->scratch);
  trial->chances = trial->minigames = tw_buffer_make(&prover->scratch);
  trial->next_given = 0;
  trail->input = tw_spell_move(prover->answer, move);
  trail->action = move->kind == TW_CHOOSE ? text_of_option(prover, move) : trail->input;
  trail->room = tw_arena_copy(prover->answer, tw_string_text(tw_world_room(&prover->machine->world)));
  trail->position = position_of_input(prover, move);
  tw_try_move(prover, move);
  TW_EACH(const tw_block *const, block, trial->traced) {
    if (!trail->position.source && (*block)->instructions.count)
      trail->position = (*block)->instructions.items->position;
  }
  /* Past what it was given, the chance of an endless loop can be left to itself. */
  if (trial->is_endless && trial->chances.length > (size_t)TW_LONGEST_STRING / 1024) trial->chances.length = 0;
  write_input(trial, move, trail, script);
}

static bool retell(tw_prover *prover, const legs *legs, tw_trail *trail, tw_buffer *script) {
  tw_trial *trial = &prover->trial;
  tw_journal_rollback(tw_journal_of(prover->machine), prover->whole_game);
  for (uint32_t left = legs->count; left > 0;) {
    const tw_move *move = legs->items[left - 1].move;
    trial->retold.count = 0;
    do {
      TW_EACH(const uint64_t, outcome, legs->items[left - 1].outcomes)
        *TW_PUSH(&prover->lasting, trial->retold) = *outcome;
    } while (--left > 0 && legs->items[left - 1].move->kind == TW_GO_ON);
    trial->given = &trial->retold;
    retell_input(prover, move, trail, script);
    trial->given = NULL;
    if (trial->is_refused || (left && trial->fault.type != TW_NULL)) return false;
  }
  return true;
}

static bool ends_as_foreseen(tw_prover *prover, tw_whereabouts end, const tw_effect *last) {
  const tw_trial *trial = &prover->trial;
  if (last && !last->target) return trial->fault.type != TW_NULL;
  const tw_situation *situation = last ? last->target : end.situation;
  if (situation->is_running) return trial->is_endless || trial->fault.type == TW_NULL;
  tw_set state = last ? tw_after_change(&prover->diagrams, end.state, last->change) : end.state;
  return trial->fault.type == TW_NULL && tw_is_in_state(prover, situation, state);
}

tw_trail tw_trail_to(tw_prover *prover, tw_whereabouts end, const tw_effect *last) {
  tw_arena *answer = prover->answer;
  tw_trail trail = {0};
  tw_buffer script = tw_buffer_make(answer);
  legs legs = trace_back(prover, end, last);
  TW_EACH(leg, leg, legs) {
    if (!find_move(prover, leg)) return trail;
  }
  trail.is_sound = retell(prover, &legs, &trail, &script) && ends_as_foreseen(prover, end, last);
  trail.fault = tw_value_copy(answer, prover->trial.fault);
  tw_put(answer, &trail.fields, "script", tw_string(tw_buffer_text(&script)));
  if (prover->trial.is_endless) tw_put(answer, &trail.fields, "endless", tw_boolean(true));
  if (trail.fault.type == TW_NULL)
    tw_put(answer, &trail.fields, "state",
           tw_value_copy(answer, prover->request->describe(prover->request->game, &prover->scratch)));
  tw_enter_search(prover);
  return trail;
}
