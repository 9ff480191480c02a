#include "tables/batch.h"

enum { FEWEST_RESULTS_WITH_MEMOS = 16 };

typedef struct running {
  tw_drawer *drawer;
  const tw_batch *batch;
  tw_receiver *receiver;
  tw_batch_outcome outcome;
  /* The state is kept in these by turns, so that a long draw holds only two of them. */
  tw_arena states[2];
  unsigned turn;
} running;

static void keep_state(running *run, tw_value state) {
  if (tw_value_identical(state, run->outcome.state)) return;
  tw_arena *arena = &run->states[++run->turn % 2];
  tw_arena_reset(arena);
  run->outcome.state = tw_value_copy(arena, state);
}

/* The state is advanced before anything else draws, so the results before `start` need not be made. Without a memory,
 * only the first of them can change it. */
static void catch_up(running *run) {
  const tw_batch *batch = run->batch;
  if (batch->resume || !batch->generator->state.count) return;
  for (uint64_t index = 0; index < batch->start && (index == 0 || batch->generator->has_memory); index++) {
    tw_value state = run->outcome.state;
    tw_drawer_begin_result(run->drawer, tw_random_stream(batch->key, index));
    tw_advance_state_only(run->drawer, batch->generator, &state);
    keep_state(run, state);
  }
}

static uint64_t offer_rest(running *run) {
  tw_batch rest = *run->batch;
  rest.start = run->outcome.next_start;
  rest.count -= run->outcome.made;
  rest.state = run->outcome.state;
  run->receiver->wants_rest = false;
  uint64_t taken = rest.count ? run->receiver->take_over(run->receiver, &rest) : 0;
  run->outcome.made += taken;
  run->outcome.next_start += taken;
  return taken;
}

tw_value tw_draw_at(tw_drawer *drawer, const tw_batch *batch, uint64_t index) {
  tw_value state = batch->state;
  tw_drawer_begin_result(drawer, tw_random_stream(batch->key, index));
  return tw_generate(drawer, batch->generator, tw_map(NULL, 0), &state);
}

static void draw_results(running *run) {
  tw_drawer *drawer = run->drawer;
  const tw_batch *batch = run->batch;
  tw_batch_outcome *outcome = &run->outcome;
  tw_names seen = {0};
  uint64_t attempts = batch->unique ? tw_attempts_for(drawer, batch->count) : batch->count;
  for (; attempts > 0 && outcome->made < batch->count; attempts--) {
    tw_value state = outcome->state;
    tw_drawer_begin_result(drawer, tw_random_stream(batch->key, outcome->next_start++));
    tw_value result = tw_generate(drawer, batch->generator, tw_map(NULL, 0), &state);
    if (batch->unique && !tw_is_new_result(drawer, &drawer->lasting, &seen, result)) continue;
    outcome->made++;
    run->receiver->receive(run->receiver, result);
    if (batch->generator->state.count) keep_state(run, state);
    if (run->receiver->wants_rest) attempts -= offer_rest(run);
  }
}

static void run_batch(running *run) {
  tw_drawer *drawer = run->drawer;
  if (run->batch->count >= FEWEST_RESULTS_WITH_MEMOS) tw_drawer_keep_memos(drawer);
  catch_up(run);
  draw_results(run);
  tw_value state = run->batch->generator->state.count ? run->outcome.state : tw_null();
  run->outcome.state = tw_value_copy(&drawer->lasting, state);
  tw_items credits = {0};
  TW_EACH(const tw_value *, credit, drawer->credits) tw_items_add(&drawer->lasting, &credits, **credit);
  if (credits.count) run->outcome.attributions = tw_items_value(credits);
}

static void attempt_batch(running *run) {
  tw_guard guard;
  TW_ATTEMPT(run->drawer->context, &guard) run_batch(run);
  tw_arena_free(&run->states[0]);
  tw_arena_free(&run->states[1]);
  if (tw_succeeded(&guard)) return;
  tw_drawer_locate(run->drawer, &guard);
  tw_unwind(run->drawer->context);
}

tw_batch_outcome tw_draw_batch(tw_drawer *drawer, const tw_batch *batch, tw_receiver *receiver) {
  tw_drawer_begin_draw(drawer, batch->catalog);
  tw_value state = tw_accept_state(&drawer->lasting, batch->generator, batch->state);
  running run = {drawer, batch, receiver, .outcome = {.next_start = batch->start, .state = state}};
  run.states[0] = run.states[1] = tw_arena_make(drawer->context);
  attempt_batch(&run);
  return run.outcome;
}

typedef struct single_result {
  tw_receiver receiver;
  tw_arena *arena;
  tw_value value;
} single_result;

static void keep_single(tw_receiver *receiver, tw_value result) {
  single_result *single = (single_result *)receiver;
  single->value = tw_value_copy(single->arena, result);
}

tw_value tw_draw_one(tw_drawer *drawer, const tw_batch *batch, tw_arena *arena, tw_value *state) {
  single_result single = {{.receive = keep_single}, arena, tw_null()};
  tw_batch_outcome outcome = tw_draw_batch(drawer, batch, &single.receiver);
  if (state) *state = outcome.state;
  return single.value;
}
