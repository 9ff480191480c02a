#include "tables/recall.h"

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
