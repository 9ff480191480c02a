/* What a host may answer to a story's action, or to a plugin's question. Every outcome is tried; results that have no
 * bounds are sampled. */
#include "base/number.h"
#include "machine/queue.h"
#include "prove/prover.h"
#include <math.h>

enum { MOST_ANSWERS = 256, LARGE_SAMPLE = 1000, MOST_ROWS = 32 };

static void add_sample(tw_prover *prover, tw_items *samples, const tw_result *result, tw_value value) {
  if (!tw_type_accepts(prover->machine->world.schema, result->type, value)) return;
  /* A script could not spell these. */
  if (value.type == TW_STRING && strchr(tw_describe_value(&prover->scratch, value), '\\')) return;
  TW_EACH(const tw_value, known, *samples) {
    if (tw_value_identical(*known, value)) return;
  }
  tw_items_add(&prover->scratch, samples, value);
}

/* Either side of each constant that the story compares the result with. */
static void add_borders(tw_prover *prover, tw_items *samples, const tw_result *result, const tw_slot *slot) {
  TW_EACH(const tw_value, constant, slot->precision.constants) {
    add_sample(prover, samples, result, *constant);
    for (int by = -1; tw_is_numeric(*constant) && by <= 1; by++)
      add_sample(prover, samples, result, tw_simplest_number(floor(tw_as_double(*constant)) + by));
  }
}

static tw_items samples_for(tw_prover *prover, const tw_instruction *action, const tw_result *result) {
  const tw_world *world = &prover->machine->world;
  tw_items samples = {0};
  bool is_item = result->type.kind == TW_KIND_REFERENCE && tw_text_is(result->type.entity_type, "item");
  tw_value usual[] = {tw_boolean(false), tw_boolean(true),         tw_integer(0),
                      tw_integer(1),     tw_integer(LARGE_SAMPLE), tw_word("sample")};
  for (size_t index = 0; index < TW_COUNT(usual); index++) add_sample(prover, &samples, result, usual[index]);
  for (uint32_t item = 0; is_item && item < world->schema->items.count; item++)
    add_sample(prover, &samples, result, tw_string(world->schema->items.items[item].text));
  if (!result->variable) samples.count = samples.count > 0;
  if (!result->variable || is_item || result->type.kind == TW_KIND_BOOLEAN) return samples;
  add_borders(prover, &samples, result,
              tw_slot_for(prover, TW_PLACE_CELL, tw_place_of_cell(world, result->variable->cell)));
  tw_add_caveat(prover, &prover->sampled, action->position,
                "the result \"%s\" of \"%s\" has no bounds; %u values were tried", result->name.bytes,
                action->as.invocation->key.bytes, samples.count);
  return samples;
}

static void add_answer(tw_prover *prover, tw_moves *moves, tw_text outcome, tw_pairs results) {
  *TW_PUSH(&prover->arena, *moves) = (tw_move){TW_ANSWER, tw_arena_copy(&prover->arena, outcome),
                                               .results = tw_value_copy(&prover->arena, tw_pairs_value(results))};
}

static void add_outcome(tw_prover *prover, const tw_instruction *action, const tw_branch *branch, tw_moves *moves) {
  tw_items *samples = TW_NEW_ARRAY(&prover->scratch, tw_items, branch->results.count);
  double combinations = 1;
  for (uint32_t index = 0; index < branch->results.count; index++) {
    samples[index] = samples_for(prover, action, &branch->results.items[index]);
    combinations *= samples[index].count;
  }
  bool are_all_tried = combinations <= MOST_ANSWERS;
  if (!are_all_tried)
    tw_add_caveat(prover, &prover->sampled, action->position,
                  "only %d combinations of the results of \"%s\" were tried", MOST_ANSWERS,
                  action->as.invocation->key.bytes);
  for (uint32_t number = 0; number < fmin(combinations, MOST_ANSWERS); number++) {
    tw_pairs results = {0};
    uint64_t rest = number;
    for (uint32_t index = 0; index < branch->results.count && samples[index].count; index++) {
      if (!are_all_tried) rest = tw_scramble(rest + TW_RANDOM_STRIDE);
      tw_pairs_add(&prover->scratch, &results, branch->results.items[index].name,
                   samples[index].items[rest % samples[index].count]);
      rest /= samples[index].count;
    }
    add_answer(prover, moves, branch->outcome, results);
  }
}

static uint32_t longest_list(tw_value data) {
  uint32_t longest = data.type == TW_SEQUENCE ? data.length : 0;
  for (uint32_t index = 0; tw_is_collection(data) && index < data.length; index++) {
    uint32_t inner = longest_list(tw_value_at(data, index));
    if (inner > longest) longest = inner;
  }
  return longest;
}

/* Whether the question's `answers` tell a host how to offer each outcome, and ask for no result with any. */
static bool wants_no_results(tw_value outcomes, tw_value data) {
  for (uint32_t index = 0; index < outcomes.length; index++) {
    const tw_value *answer = tw_map_find(tw_value_get(data, "answers"), tw_string_text(outcomes.as.items[index]));
    if (!answer || tw_value_get(*answer, "result").type != TW_NULL) return false;
  }
  return true;
}

/* A question declares no results, but its `answers` may name one that picks a row of its data. */
static void add_replies(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves) {
  tw_value question = tw_value_get(tw_queued_step(tw_top_frame(fiber)), "ask");
  tw_value outcomes = tw_value_get(question, "outcomes"), data = tw_value_get(question, "data");
  const tw_instruction *asker = tw_frame_instruction(tw_top_frame(fiber) - 1);
  if (!wants_no_results(outcomes, data))
    tw_add_caveat(
        prover, &prover->sampled, asker ? asker->position : TW_NOWHERE,
        "every outcome of the question \"%.*s\" was tried, but not every result that a host could send with it",
        TW_SHOW(tw_string_text(tw_value_get(question, "name"))));
  for (uint32_t index = 0; index < outcomes.length; index++) {
    tw_text outcome = tw_string_text(outcomes.as.items[index]);
    const tw_value *answer = tw_map_find(tw_value_get(data, "answers"), outcome);
    tw_value result = answer ? tw_value_get(*answer, "result") : tw_null();
    add_answer(prover, moves, outcome, (tw_pairs){0});
    for (uint32_t row = 1; result.type == TW_STRING && row <= longest_list(data) && row <= MOST_ROWS; row++) {
      tw_pair picked = {result, tw_integer(row)};
      add_answer(prover, moves, outcome, (tw_pairs){&picked, 1, 1});
    }
  }
}

void tw_add_answers(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves) {
  const tw_instruction *action = tw_frame_instruction(tw_top_frame(fiber));
  uint32_t first = moves->count;
  uint64_t caveats = prover->caveats;
  if (!action) add_replies(prover, fiber, moves);
  for (uint32_t index = 0; action && index < action->branches.count; index++)
    add_outcome(prover, action, &action->branches.items[index], moves);
  if (prover->caveats != caveats) tw_mark_as_samples(moves, first);
}
