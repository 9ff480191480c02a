#include "tables/recall.h"

/* ---- At load: finding the variables that a turn reads ---- */

enum { MOST_SET = 8 };

typedef struct planning {
  const tw_loop *loop;
  tw_recall recall;
  uint32_t set[MOST_SET], set_count; /* the slots that every turn has set by this point */
} planning;

static bool add_input(planning *plan, uint32_t slot, uint32_t field) {
  tw_recall *recall = &plan->recall;
  for (uint32_t index = 0; index < plan->set_count; index++)
    if (plan->set[index] == slot) return true;
  for (uint32_t index = 0; index < recall->input_count; index++)
    if (recall->inputs[index].slot == slot && recall->inputs[index].field == field) return true;
  if (recall->input_count == TW_MOST_RECALL_INPUTS) return false;
  recall->inputs[recall->input_count++] = (struct tw_recall_input){slot, field};
  return true;
}

static bool reads_loop_field(const tw_loop *loop, const tw_term *term) {
  bool is_hidden = loop->loop_slot == loop->value_slot || loop->loop_slot == loop->key_slot;
  return term->kind == TW_TERM_ACCESS && term->slot == loop->loop_slot && !is_hidden &&
         tw_value_identical(term->value, tw_loop_fields[term->likely_place].key);
}

static bool gather_reads(planning *plan, const tw_term *term) {
  if (term->kind == TW_TERM_SET || term->kind == TW_TERM_FOR || tw_may_draw(term)) return false;
  if (term->kind == TW_TERM_VARIABLE) return add_input(plan, term->slot, TW_NONE);
  if (reads_loop_field(plan->loop, term)) return add_input(plan, term->slot, term->likely_place);
  for (uint32_t index = 0; index < term->count; index++)
    if (term->parts[index] && !gather_reads(plan, term->parts[index])) return false;
  return true;
}

/* A variable that is read before it is set carries a value from one turn to the next. */
static bool gather_set(planning *plan, const tw_term *set) {
  if (!gather_reads(plan, set->parts[1]) || plan->set_count == MOST_SET) return false;
  for (uint32_t index = 0; index < plan->recall.input_count; index++)
    if (plan->recall.inputs[index].slot == set->parts[0]->slot) return false;
  plan->set[plan->set_count++] = set->parts[0]->slot;
  return true;
}

const tw_recall *tw_plan_recall(tw_loader *loader, const tw_generator *generator, const tw_term *loop) {
  const tw_term *body = loop->parts[1];
  planning plan = {.loop = loop->as.loop};
  bool has_work = false;
  if (!generator->grammar || tw_grammar_extension(generator->grammar) || plan.loop->needs_parent) return NULL;
  for (const tw_piece *piece = body->as.pieces; piece->statement; piece++) {
    if (!(piece->kind == TW_PIECE_SET ? gather_set : gather_reads)(&plan, piece->statement)) return NULL;
    has_work |= piece->kind != TW_PIECE_VARIABLE;
  }
  if (!has_work) return NULL;
  plan.recall.memo = loader->catalog->memo_count++;
  return memcpy(TW_NEW(loader->arena, tw_recall), &plan.recall, sizeof plan.recall);
}

/* ---- While drawing ---- */

enum { BUCKET_BITS = 13, MOST_TURNS = 1 << BUCKET_BITS, LONGEST_KEY_TEXT = 8 };

/* Most turns print no more than this. Copying exactly this much is quicker than copying a length that varies. */
enum { USUAL_TEXT = 64 };

/* The inputs of a turn. `kinds` has the type and length of each, and whether the text so far ends with a space. */
typedef struct turn_key {
  uint64_t kinds, contents[TW_MOST_RECALL_INPUTS];
} turn_key;

typedef struct turn {
  turn_key key;
  const struct turn *next;
  uint32_t steps, length;
  char text[];
} turn;

typedef struct tw_turns {
  uint32_t count;
  const turn *buckets[MOST_TURNS];
} tw_turns;

/* Packs a value into eight bytes. False if it is too large, keeps its spacing, or is an invented entry, whose address
 * may be reused. */
static inline bool content_of(const tw_value *value, uint64_t *content) {
  *content = (uint64_t)value->as.integer;
  if (value->type == TW_ENTRY) return !tw_as_entry(*value)->is_invented;
  if (tw_is_numeric(*value)) return true;
  *content = value->type == TW_BOOLEAN && value->as.boolean;
  if (value->type != TW_STRING || value->length > LONGEST_KEY_TEXT) return value->length == 0;
  if (value->hints & TW_HINT_SPACED) return false;
  if (value->length) *content = tw_short_bytes(tw_string_text(*value));
  return true;
}

TW_NOINLINE static void run_and_remember(tw_drawer *drawer, const tw_term *loop, const turn_key *key, uint64_t bucket) {
  size_t start = drawer->out.length;
  uint64_t steps = drawer->steps;
  tw_run_pieces(drawer, loop->parts[1]->as.pieces);
  tw_text text = tw_text_from(tw_buffer_text(&drawer->out), start);
  tw_turns **turns = &drawer->memos[loop->as.loop->recall->memo].turns;
  if (text.length > TW_LONGEST_TIDY_TEXT || drawer->remembered.spent > TW_MOST_REMEMBERED_BYTES) return;
  if (!*turns) *turns = TW_NEW(&drawer->remembered, tw_turns);
  if ((*turns)->count == MOST_TURNS) return;
  turn *kept =
      tw_arena_zeroed(&drawer->remembered, sizeof *kept + (text.length > USUAL_TEXT ? text.length : USUAL_TEXT));
  *kept = (turn){*key, (*turns)->buckets[bucket], (uint32_t)(drawer->steps - steps), (uint32_t)text.length};
  memcpy(kept->text, text.bytes, text.length);
  (*turns)->buckets[bucket] = kept;
  (*turns)->count++;
}

static inline bool is_same_key(const turn_key *one, const turn_key *other, uint32_t count) {
  uint64_t difference = one->kinds ^ other->kinds;
  for (uint32_t index = 0; index < count; index++) difference |= one->contents[index] ^ other->contents[index];
  return !difference;
}

void tw_recall_turn(tw_drawer *drawer, const tw_term *loop, const tw_pair *fields) {
  const tw_recall *recall = loop->as.loop->recall;
  turn_key key = {.kinds = tw_is_after_space(drawer)};
  uint64_t hash = 0;
  for (uint32_t index = 0; index < recall->input_count; index++) {
    struct tw_recall_input input = recall->inputs[index];
    const tw_value *value = input.field == TW_NONE ? &drawer->scope.slots[input.slot] : &fields[input.field].value;
    if (!content_of(value, &key.contents[index])) {
      tw_run_pieces(drawer, loop->parts[1]->as.pieces);
      return;
    }
    key.kinds = key.kinds << 8 | value->length << 4 | value->type;
    hash = (hash ^ key.contents[index]) * TW_RANDOM_STRIDE;
  }
  uint64_t bucket = hash >> (64 - BUCKET_BITS);
  const tw_turns *turns = drawer->memos[recall->memo].turns;
  const turn *known = turns ? turns->buckets[bucket] : NULL;
  while (known && !is_same_key(&known->key, &key, recall->input_count)) known = known->next;
  if (!known || drawer->steps + known->steps > drawer->limits.steps) {
    run_and_remember(drawer, loop, &key, bucket);
    return;
  }
  drawer->steps += known->steps;
  char *end = memcpy(tw_buffer_reserve(&drawer->out, known->length + USUAL_TEXT), known->text, USUAL_TEXT);
  if (known->length > USUAL_TEXT) memcpy(end, known->text, known->length);
  drawer->out.length += known->length;
}
