#include "batch/batch.h"

#include "base/unicode.h"
#include "tables/coercion.h"
#include "tables/result_parts.h"
#include "tables/side_effects.h"
#include <inttypes.h>

/* ---- The results that a chain of unique draws has given so far ---- */

enum { FINGERPRINT_LENGTH = 16 };

static const char hex_digits[] = "0123456789abcdef";

/* A hash of a result that survives a trip through JSON and Lua, so it ignores the order of a map, nulls, the type of an
 * empty collection and how accents are composed. Users' files hold these hashes, so the function can never change. */
static uint64_t fingerprint_of(tw_arena *scratch, tw_value result) {
  if (!tw_is_collection(result)) return tw_hash_text(TW_HASH_START, tw_compose(scratch, tw_to_text(scratch, result)));
  uint64_t sum = 0, count = 0;
  for (uint32_t index = 0; index < result.length; index++) {
    if (tw_value_at(result, index).type == TW_NULL) continue;
    count++;
    uint64_t key = result.type == TW_MAP ? fingerprint_of(scratch, result.as.pairs[index].key) : index;
    sum += tw_hash_number(key, fingerprint_of(scratch, tw_value_at(result, index)));
  }
  return tw_hash_number(sum, count);
}

/* `dealt` holds fingerprints in hexadecimal. False if this one was there already. */
static bool add_dealt(tw_arena *arena, tw_names *dealt, uint64_t fingerprint) {
  char digits[FINGERPRINT_LENGTH];
  for (size_t index = 0; index < sizeof digits; index++, fingerprint >>= 4)
    digits[index] = hex_digits[fingerprint % 16];
  uint32_t count_before = dealt->count;
  return tw_names_intern(arena, dealt, (tw_text){digits, sizeof digits}) == count_before;
}

/* The `dealt` of a draw's summary. With it, the draw that resumes this one can leave out these results, even if the
 * table or the state has changed in between. */
static tw_value write_dealt(tw_arena *arena, const tw_names *dealt) {
  tw_buffer out = tw_buffer_make(arena);
  TW_EACH(const tw_name, fingerprint, *dealt) tw_buffer_add(&out, fingerprint->text);
  return tw_string(tw_buffer_text(&out));
}

/* The reverse of write_dealt. It raises if that could not have given `text`. */
static tw_names read_dealt(tw_arena *arena, tw_value text) {
  bool is_sound = text.type == TW_STRING && text.length % FINGERPRINT_LENGTH == 0;
  for (size_t index = 0; is_sound && index < text.length; index++)
    is_sound = memchr(hex_digits, text.as.bytes[index], sizeof hex_digits - 1) != NULL;
  if (!is_sound) tw_refuse_earlier(arena->context, "dealt");
  tw_names dealt = {0};
  for (size_t from = 0; from < text.length; from += FINGERPRINT_LENGTH)
    tw_names_intern(arena, &dealt, tw_text_slice(tw_string_text(text), from, from + FINGERPRINT_LENGTH));
  return dealt;
}

/* ---- Drawing ---- */

enum { FEWEST_RESULTS_WITH_MEMOS = 16 };

/* How many earlier results a unique draw will make again to learn what they were. It has to remember them all. */
enum { MOST_RESULTS_REMADE = 10000000 };

/* How long a unique draw looks for the last results, in multiples of the limit "attempts". Finding all of N equally
 * likely results takes about N ln N tries, so the tries grow with the results known. The work, in picks and steps,
 * gives a small table enough tries for its rare entries, and is soon used up by a slow one. */
enum { TRIES_PER_KNOWN_RESULT = 4, LEAST_WORK = 20000 };

typedef struct running {
  tw_drawer *drawer;
  const tw_batch *batch;
  tw_receiver *receiver;
  tw_batch_outcome outcome;
  /* Each new state is copied to the arena that the last one is not in, so a long draw holds only two states. */
  tw_arena states[2];
  unsigned turn;
  /* A unique draw from the start of a seed notes its results in `seen`. One that follows other draws notes their
   * results and its own in `dealt`, which it reports. */
  bool follows_others;
  tw_names seen;
  tw_names dealt;
  uint64_t tries, work;
} running;

static void keep_state(running *run, tw_value state) {
  if (tw_value_identical(state, run->outcome.state)) return;
  tw_arena *arena = &run->states[++run->turn % 2];
  tw_arena_reset(arena);
  run->outcome.state = tw_value_copy(arena, state);
}

TW_INLINE void begin_result(tw_drawer *drawer, const tw_batch *batch, uint64_t position) {
  tw_drawer_begin_result(drawer, tw_random_stream(batch->key, position));
  drawer->position = position;
  drawer->limits_each_member = !batch->is_in_game;
}

bool tw_may_deal(tw_arena *arena, const tw_batch *batch) {
  return batch->catalog->has_decks && tw_side_effects_of(arena, batch->catalog, batch->generator).decks.count;
}

/* Brings the state and the decks to where they would be after the results before `start`. A result advances its state
 * before it draws anything else, so only decks need those results made. If no state value has a `next`, only the first
 * one matters to the state. */
static void catch_up(running *run) {
  const tw_batch *batch = run->batch;
  if (batch->resume || !batch->start) return;
  bool deals = tw_may_deal(&run->drawer->lasting, batch);
  uint64_t needed = deals || batch->generator->has_memory ? batch->start : batch->generator->state.count > 0;
  for (uint64_t index = 0; index < needed; index++) {
    tw_value state = run->outcome.state;
    begin_result(run->drawer, batch, index);
    if (deals)
      tw_generate(run->drawer, batch->generator, tw_map(NULL, 0), &state);
    else
      tw_advance_state_only(run->drawer, batch->generator, &state);
    keep_state(run, state);
  }
  if (deals) tw_forget_credits(run->drawer, 0);
}

static void offer_rest(running *run) {
  tw_batch rest = *run->batch;
  rest.start = run->outcome.next_start;
  rest.count -= run->outcome.made;
  rest.state = run->outcome.state;
  run->receiver->wants_rest = false;
  uint64_t taken = rest.count ? run->receiver->take_over(run->receiver, &rest) : 0;
  run->outcome.made += taken;
  run->outcome.next_start += taken;
}

tw_value tw_draw_at(tw_drawer *drawer, const tw_batch *batch, uint64_t index) {
  tw_value state = batch->state;
  begin_result(drawer, batch, index);
  return tw_generate(drawer, batch->generator, tw_map(NULL, 0), &state);
}

/* False if the result has been dealt before. */
static bool note_result(running *run, tw_value result) {
  tw_drawer *drawer = run->drawer;
  const tw_batch *batch = run->batch;
  if (batch->unique_by.length && (tw_is_collection(result) || !tw_text_is(batch->unique_by, "text")))
    result = tw_require_part(&drawer->scratch, result, batch->unique_by, batch->generator->position);
  if (!run->follows_others) return tw_is_new_result(drawer, &drawer->lasting, &run->seen, result);
  return add_dealt(&drawer->lasting, &run->dealt, fingerprint_of(&drawer->scratch, result));
}

/* The result at the next position. `state` gets the state that it leaves. */
TW_INLINE tw_value draw_next(running *run, tw_value *state) {
  *state = run->outcome.state;
  begin_result(run->drawer, run->batch, run->outcome.next_start++);
  return tw_generate(run->drawer, run->batch->generator, tw_map(NULL, 0), state);
}

static void draw_in_order(running *run) {
  catch_up(run);
  while (run->outcome.made < run->batch->count) {
    tw_value state, result = draw_next(run, &state);
    if (run->follows_others) note_result(run, result);
    run->outcome.made++;
    run->receiver->receive(run->receiver, result);
    if (run->batch->generator->state.count) keep_state(run, state);
    if (run->receiver->wants_rest && !run->follows_others) offer_rest(run);
  }
}

static bool may_try_again(const running *run, uint64_t least_tries) {
  uint64_t known = (uint64_t)run->seen.count + run->dealt.count;
  return run->tries < least_tries || run->tries < tw_attempts_for(run->drawer, known * TRIES_PER_KNOWN_RESULT) ||
         run->work < tw_attempts_for(run->drawer, LEAST_WORK);
}

/* The next result that has not been dealt, or null if none turns up. A repeat leaves the state and the decks alone. The
 * first `least_tries` tries always count towards `next_start` and the credits, since seeds depend on that. Later tries
 * count only if they lead to a new result. */
static tw_value draw_new(running *run, uint64_t least_tries) {
  uint64_t next_start = run->outcome.next_start;
  while (may_try_again(run, least_tries)) {
    uint32_t credit_count = run->drawer->credits.count;
    tw_value state, result = draw_next(run, &state);
    run->work += run->drawer->picks + run->drawer->steps;
    if (++run->tries <= least_tries) next_start = run->outcome.next_start;
    if (note_result(run, result)) {
      if (run->batch->generator->state.count) keep_state(run, state);
      return result;
    }
    tw_undo_changes(run->drawer, (tw_draw_changes){0});
    if (run->tries > least_tries) tw_forget_credits(run->drawer, credit_count);
  }
  run->outcome.next_start = next_start;
  return tw_null();
}

/* The `start` of a unique draw counts distinct results, so that its slices join up. False if there are fewer. */
static bool skip_earlier_slices(running *run) {
  uint64_t left = run->batch->start;
  run->outcome.next_start = 0;
  while (left > 0 && draw_new(run, 0).type != TW_NULL) left--;
  tw_forget_credits(run->drawer, 0);
  return left == 0;
}

/* The state that the first draw of a chain was most likely given: those values of its last state that never change,
 * and that differ from what the table would have started with. */
static tw_value likely_first_state(running *run) {
  const tw_generator *generator = run->batch->generator;
  tw_value usual = tw_map(NULL, 0);
  tw_drawer_begin_result(run->drawer, tw_random_stream(run->batch->key, 0));
  if (generator->state.count) tw_advance_state_only(run->drawer, generator, &usual);
  tw_pairs first = {0};
  TW_EACH(const tw_state_value, declared, generator->state) {
    const tw_value *last = tw_map_find(run->outcome.state, declared->name);
    if (last && !declared->next && !tw_value_identical(*last, *tw_map_find(usual, declared->name)))
      tw_pairs_add(&run->drawer->lasting, &first, declared->name, *last);
  }
  return tw_pairs_value(first);
}

/* Makes and notes every result before `start`. True if the results of the earlier draw are among them, in order. */
static bool replay(running *run) {
  tw_arena *scratch = &run->drawer->scratch;
  tw_value expected = run->batch->earlier_results;
  uint32_t matched = 0;
  run->outcome.state = likely_first_state(run);
  for (run->outcome.next_start = 0; run->outcome.next_start < run->batch->start;) {
    tw_value state, result = draw_next(run, &state);
    if (matched < expected.length)
      matched += fingerprint_of(scratch, result) == fingerprint_of(scratch, expected.as.items[matched]);
    if (note_result(run, result) && run->batch->generator->state.count) keep_state(run, state);
  }
  tw_forget_credits(run->drawer, 0);
  return matched == expected.length;
}

static bool has_values_of(tw_value state, tw_value other) {
  for (uint32_t index = 0; index < other.length; index++) {
    const tw_value *value = tw_map_find(state, tw_string_text(other.as.pairs[index].key));
    if (!value || !tw_value_identical(*value, other.as.pairs[index].value)) return false;
  }
  return true;
}

static void attempt_replay(running *run, bool *is_faithful) {
  tw_guard guard;
  TW_ATTEMPT(run->drawer->context, &guard) *is_faithful = replay(run);
  /* A deck runs out if the chain has reshuffled it. */
  if (!guard.failed || !run->drawer->decks.opened.count) {
    tw_propagate(&guard);
  } else if (!tw_recover(&guard)) {
    tw_guard_dismiss(&guard);
    tw_drawer_recover(run->drawer);
    tw_forget_credits(run->drawer, 0);
    run->outcome.next_start = run->batch->start;
  }
}

/* Works out what has been dealt when the earlier draw does not say. That draw may itself have followed others, so all
 * the results before `start` are made again, from whole decks. If they do not include the earlier draw's results, then
 * the table, the state or a deck has changed, and only the earlier draw's own results are left out. */
static void recall_dealt(running *run) {
  tw_drawer *drawer = run->drawer;
  tw_value state = run->outcome.state, results = run->batch->earlier_results;
  bool is_faithful = false;
  drawer->decks = (tw_decks){0};
  attempt_replay(run, &is_faithful);
  drawer->decks = (tw_decks){.records = run->batch->decks};
  if (results.type == TW_NULL &&
      (!is_faithful || (run->batch->generator->has_memory && !has_values_of(run->outcome.state, state))))
    tw_raise(
        drawer->context, "InvalidDefinition", TW_NOWHERE,
        TW_FAULT("resume-lacks-results",
                 "a unique draw needs the results of the earlier draw, since its state does not follow from the seed",
                 "keep the results in the draw that is resumed"));
  run->outcome.state = state;
  if (is_faithful) return;
  run->dealt = (tw_names){0};
  for (uint32_t index = 0; index < results.length; index++) {
    tw_arena_reset(&drawer->scratch);
    note_result(run, results.as.items[index]);
  }
}

static void draw_unique(running *run) {
  const tw_batch *batch = run->batch;
  tw_context *context = run->drawer->context;
  if (batch->dealt.type == TW_NULL && batch->start > MOST_RESULTS_REMADE)
    tw_raise(context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("start-too-late",
                      "a unique draw makes the results before it again, so it cannot start after result {most:%d}",
                      "start sooner, or draw without \"unique\""),
             MOST_RESULTS_REMADE);
  if (batch->resume && batch->dealt.type == TW_NULL) recall_dealt(run);
  if (!batch->resume && !skip_earlier_slices(run)) return;
  uint64_t least_tries = run->follows_others ? 0 : tw_attempts_for(run->drawer, batch->count);
  uint32_t dealt_before = run->dealt.count;
  while (run->outcome.made < batch->count) {
    tw_value result = draw_new(run, least_tries);
    if (result.type == TW_NULL) break;
    run->outcome.made++;
    run->receiver->receive(run->receiver, result);
    if (run->receiver->wants_rest) offer_rest(run);
  }
  if (batch->resume && run->outcome.made < batch->count)
    tw_raise(context, "ExhaustedList", TW_NOWHERE,
             TW_FAULT("results-exhausted",
                      "{generator:%.*s} has {left:%" PRIu64
                      "} left after the {dealt:%u} already dealt, and this draw asks for {count:%" PRIu64 "}",
                      "ask for at most {left}, or start a new draw"),
             TW_SHOW(batch->generator->name), run->outcome.made, dealt_before, batch->count);
}

static void run_batch(running *run) {
  tw_drawer *drawer = run->drawer;
  const tw_batch *batch = run->batch;
  if (batch->count >= FEWEST_RESULTS_WITH_MEMOS || batch->unique) tw_drawer_keep_memos(drawer);
  run->follows_others = batch->dealt.type != TW_NULL || (batch->unique && (batch->resume || batch->start > 0));
  drawer->decks.records = batch->decks;
  if (batch->dealt.type != TW_NULL) run->dealt = read_dealt(&drawer->lasting, batch->dealt);
  if (batch->unique)
    draw_unique(run);
  else
    draw_in_order(run);
  if (run->follows_others) run->outcome.dealt = write_dealt(&drawer->lasting, &run->dealt);
  tw_value state = run->batch->generator->state.count ? run->outcome.state : tw_null();
  run->outcome.state = tw_value_copy(&drawer->lasting, state);
  run->outcome.decks = drawer->decks.opened.count ? tw_record_decks(&drawer->lasting, &drawer->decks) : batch->decks;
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
  drawer->is_in_game = batch->is_in_game;
  tw_value state = tw_starting_state(&drawer->lasting, batch->generator, batch->state, batch->warnings);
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

tw_value tw_draw_one(tw_drawer *drawer, const tw_batch *batch, tw_arena *arena, tw_batch_outcome *outcome) {
  single_result single = {{.receive = keep_single}, arena, tw_null()};
  *outcome = tw_draw_batch(drawer, batch, &single.receiver);
  return single.value;
}
