/* How much of each expression's value is used, and so how much of each slot that it reads. A read that is missed here
 * is still seen by the watcher, as an exact one, at the cost of a fresh start. */
#include "prove/prover.h"
#include <math.h>

const tw_precision tw_only_shown = {.period = 1};

/* What an expression does with its operands, and how pure it is provided that they are. */
typedef struct traits {
  enum { USES_VALUES, USES_TRUTH, COMPARES, PASSES_ON, CLAMPS, WRAPS, ADDS, SUBTRACTS } use;
  tw_purity purity;
} traits;

/* These two have no default, so that the compiler asks for a decision on each new kind. */
static traits traits_of_nature(tw_nature nature) {
  switch (nature) {
  case TW_COMPARES: return (traits){COMPARES, TW_PURE};
  case TW_JOINS: return (traits){USES_TRUTH, TW_PURE};
  case TW_ADDS: return (traits){ADDS, TW_PURE};
  case TW_SUBTRACTS: return (traits){SUBTRACTS, TW_PURE};
  case TW_CLAMPS: return (traits){CLAMPS, TW_PURE};
  case TW_WRAPS: return (traits){WRAPS, TW_IMPURE};
  case TW_KEEPS: return (traits){PASSES_ON, TW_PURE};
  case TW_ROLLS: return (traits){USES_VALUES, TW_CHANCY};
  case TW_HARMLESS:
  case TW_READS_CELL:
  case TW_TESTS_CELL: return (traits){USES_VALUES, TW_PURE};
  case TW_OPAQUE:
  case TW_STANDS_FOR: break;
  }
  return (traits){USES_VALUES, TW_IMPURE};
}

static traits traits_of(const tw_expression *expression) {
  switch (expression->kind) {
  case TW_CONSTANT:
  case TW_READ:
  case TW_HAS_SEVERAL:
  case TW_COUNT_HELD:
  case TW_IN_ROOM:
  case TW_RUNS_IN_ROOM:
  case TW_IS_PLAYER:
  case TW_PLAYER_NAME:
  case TW_TERM_NAME:
  case TW_FLAG_AT_LEAST:
  case TW_INCREASED:
  case TW_DRAW_WORDING:
  case TW_RESULT_TEXT: return (traits){USES_VALUES, TW_PURE};
  case TW_READ_FLAG:
  case TW_HAS: /* a name that is looked up may be wrong */
    return (traits){USES_VALUES, expression->operands.count ? TW_IMPURE : TW_PURE};
  case TW_NOT:
  case TW_ALL:
  case TW_ANY: return (traits){USES_TRUTH, TW_PURE};
  case TW_EQUAL:
  case TW_UNEQUAL: return (traits){COMPARES, TW_PURE};
  case TW_BELOW:
  case TW_AT_MOST:
  case TW_ABOVE:
  case TW_AT_LEAST: return (traits){COMPARES, TW_IMPURE};
  case TW_ADD: return (traits){ADDS, TW_IMPURE};
  case TW_SUBTRACT: return (traits){SUBTRACTS, TW_IMPURE};
  case TW_MODULO: return (traits){WRAPS, TW_IMPURE};
  case TW_MULTIPLY:
  case TW_DIVIDE:
  case TW_DIVIDE_DOWN:
  case TW_ROLL:
  case TW_DRAW:
  case TW_PLUGIN_CALL:
  case TW_PLUGIN_TEST:
  case TW_COMPUTED: break;
  }
  return traits_of_nature(expression->nature);
}

static tw_purity purity_of_meaning(tw_prover *prover, const tw_expression *meaning) {
  static tw_purity purities[] = {TW_PURE, TW_CHANCY, TW_IMPURE};
  if (!tw_address_has(&prover->purities, meaning)) {
    tw_purity purity = tw_purity_of(prover, meaning);
    tw_address_add(&prover->lasting, &prover->purities, meaning)->item = &purities[purity];
  }
  return *(const tw_purity *)tw_address_get(&prover->purities, meaning);
}

tw_purity tw_purity_of(tw_prover *prover, const tw_expression *expression) {
  if (!expression) return TW_PURE;
  if (expression->nature == TW_STANDS_FOR) return purity_of_meaning(prover, expression->data);
  tw_purity purity = traits_of(expression).purity;
  TW_EACH(const tw_expression *const, operand, expression->operands) {
    tw_purity its = tw_purity_of(prover, *operand);
    if (its > purity) purity = its;
  }
  return purity;
}

static bool reads_cell(const tw_expression *expression) {
  tw_expression_kind kind = expression->kind;
  return kind == TW_READ || kind == TW_INCREASED || (kind == TW_READ_FLAG && !expression->operands.count);
}

const tw_expression *tw_kept_by(const tw_expression *expression) {
  return expression->nature == TW_KEEPS ? expression->operands.items[0] : expression;
}

/* Adds every value that the expression can have. False, with nothing added, unless those are a few constants. */
static bool add_possible_values(tw_prover *prover, const tw_expression *expression, tw_items *values) {
  tw_arena *arena = &prover->survey.arena;
  if (expression->kind == TW_CONSTANT) tw_items_add(arena, values, expression->value);
  if (expression->kind != TW_READ || expression->cell.space != TW_VARIABLES) return expression->kind == TW_CONSTANT;
  tw_slot *slot = tw_slot_of_cell(prover, expression->cell);
  if (slot->is_unpredictable) return false;
  slot->is_predicted = true;
  TW_EACH(const tw_value, value, slot->assigned) tw_items_add(arena, values, *value);
  return true;
}

static tw_precision *new_precision(tw_prover *prover, const tw_precision *like) {
  tw_precision *precision = TW_NEW(&prover->survey.arena, tw_precision);
  *precision = (tw_precision){like->ceiling, like->period, .only_adds = like->only_adds};
  TW_EACH(const tw_value, constant, like->constants)
    tw_items_add(&prover->survey.arena, &precision->constants, *constant);
  return precision;
}

/* `like`, and also the side of `other` that a value lies on; NULL if `other` is no constant. */
static const tw_precision *beside(tw_prover *prover, const tw_precision *like, const tw_expression *other) {
  tw_precision *precision = like ? new_precision(prover, like) : NULL;
  return precision && add_possible_values(prover, other, &precision->constants) ? precision : NULL;
}

/* Of two that could each pass for a constant, the right one does, and is then read exactly. */
static const tw_precision *precision_of_compared(tw_prover *prover, const tw_expression *comparison, uint32_t index,
                                                 const tw_precision *like) {
  const tw_expression *left = comparison->operands.items[0], *right = comparison->operands.items[1];
  const tw_precision *of_left = beside(prover, like, right);
  if (index == 0) return of_left;
  return of_left ? NULL : beside(prover, like, left);
}

static const tw_precision *precision_of_wrapped(tw_prover *prover, const tw_expression *divisor) {
  tw_value by = divisor->kind == TW_CONSTANT ? divisor->value : tw_null();
  if (by.type != TW_INTEGER || by.as.integer < 1 || by.as.integer > UINT16_MAX) return NULL;
  /* With a period of 1 a fraction would be rounded away, and a remainder by 1 can tell it. */
  return new_precision(prover, &(tw_precision){.period = by.as.integer == 1 ? 2 : (uint32_t)by.as.integer});
}

static const tw_precision *precision_of_operand(tw_prover *prover, const tw_expression *expression, uint32_t index,
                                                const tw_precision *precision) {
  if (expression->kind == TW_FLAG_AT_LEAST)
    return beside(prover, &tw_only_truth, &(tw_expression){TW_CONSTANT, .value = expression->value});
  switch (traits_of(expression).use) {
  case USES_TRUTH: return &tw_only_truth;
  case PASSES_ON: return precision;
  case COMPARES: return precision_of_compared(prover, expression, index, &tw_only_truth);
  case CLAMPS: return precision_of_compared(prover, expression, index, precision);
  case WRAPS: return index ? NULL : precision_of_wrapped(prover, expression->operands.items[1]);
  default: return NULL;
  }
}

static void keep_precision(tw_prover *prover, const tw_expression *expression, const tw_precision *precision) {
  tw_address_add(&prover->survey.arena, &prover->survey.precisions, expression)->item = (void *)precision;
}

/* An expression that others stand for has many users, so all of its value matters. */
static void heed_meaning(tw_prover *prover, const tw_expression *expression) {
  if (expression->nature != TW_STANDS_FOR || tw_address_has(&prover->survey.heeded, expression->data)) return;
  tw_address_add(&prover->survey.arena, &prover->survey.heeded, expression->data);
  tw_heed_expression(prover, expression->data, NULL);
}

void tw_heed_expression(tw_prover *prover, const tw_expression *expression, const tw_precision *precision) {
  if (!expression || expression->kind == TW_CONSTANT) return;
  if (expression->kind == TW_INCREASED && !(precision && precision->only_adds)) precision = NULL;
  /* Where a character is, and a prop's state, are read by one expression with many users; they are never rounded. */
  keep_precision(prover, expression, precision);
  if (reads_cell(expression) || expression->nature == TW_READS_CELL)
    tw_heed_slot(prover, tw_slot_of_cell(prover, expression->cell), precision);
  if (expression->nature == TW_TESTS_CELL)
    tw_heed_slot(prover, tw_slot_of_cell(prover, expression->cell), &tw_only_truth);
  heed_meaning(prover, expression);
  for (uint32_t index = 0; index < expression->operands.count; index++)
    tw_heed_expression(prover, expression->operands.items[index],
                       precision_of_operand(prover, expression, index, precision));
}

void tw_heed_shown(tw_prover *prover, const tw_expression *expression) {
  if (!expression) return;
  if (traits_of(expression).purity == TW_IMPURE || tw_purity_of(prover, expression) == TW_IMPURE) {
    tw_heed_expression(prover, expression, NULL);
    return;
  }
  keep_precision(prover, expression, &tw_only_shown);
  TW_EACH(const tw_expression *const, operand, expression->operands) tw_heed_shown(prover, *operand);
}

/* ---- Assignments ---- */

static bool is_read_of(const tw_expression *expression, tw_cell cell) {
  return (expression->kind == TW_READ || expression->kind == TW_INCREASED) && expression->cell.space == cell.space &&
         expression->cell.index == cell.index;
}

/* The operand of a sum that holds the cell's own value, or TW_NONE. */
static uint32_t own_term(const tw_expression *sum, tw_cell cell) {
  unsigned use = traits_of(sum).use;
  for (uint32_t index = 0; index < (use == ADDS ? 2U : use == SUBTRACTS); index++) {
    const tw_expression *term = sum->operands.items[index];
    if (is_read_of(term, cell) || own_term(term, cell) != TW_NONE) return index;
  }
  return TW_NONE;
}

static void note_term(tw_prover *prover, tw_slot *slot, tw_value term, double sign) {
  if (tw_is_numeric(term) && tw_as_double(term) != 0) tw_note_direction(prover, slot, tw_as_double(term) * sign > 0);
}

static void heed_sum(tw_prover *prover, const tw_expression *sum, tw_cell cell, const tw_precision *adding) {
  tw_slot *slot = tw_slot_of_cell(prover, cell);
  if (is_read_of(sum, cell)) {
    if (sum->kind == TW_INCREASED) note_term(prover, slot, sum->value, 1);
    tw_heed_expression(prover, sum, adding);
    return;
  }
  uint32_t own = own_term(sum, cell);
  const tw_expression *term = sum->operands.items[!own];
  if (term->kind == TW_CONSTANT) note_term(prover, slot, term->value, traits_of(sum).use == ADDS ? 1 : -1);
  tw_heed_expression(prover, term, NULL);
  heed_sum(prover, sum->operands.items[own], cell, adding);
}

/* Goes inside each `min` or `max` with a constant, and notes those constants. */
static const tw_expression *within_clamps(tw_prover *prover, const tw_expression *value, tw_precision *adding) {
  while (traits_of(value).use == CLAMPS) {
    uint32_t fixed = value->operands.items[1]->kind == TW_CONSTANT;
    if (value->operands.items[fixed]->kind != TW_CONSTANT) break;
    tw_items_add(&prover->survey.arena, &adding->constants, value->operands.items[fixed]->value);
    value = value->operands.items[!fixed];
  }
  return value;
}

/* A variable that takes only whole numbers, or only the game's items, can refuse a value. */
static bool takes_any_value(const tw_prover *prover, const tw_operand *assignment) {
  if (assignment->target.space != TW_VARIABLES) return true;
  const tw_schema *schema = prover->machine->world.schema;
  const tw_variable *variable = schema->cells[TW_VARIABLES].items[assignment->target.index].item;
  const tw_expression *value = assignment->expression;
  if (value->kind == TW_CONSTANT) return tw_type_accepts(schema, variable->type, value->value);
  return value->nature == TW_KEEPS && variable->type.kind != TW_KIND_INTEGER &&
         variable->type.kind != TW_KIND_REFERENCE;
}

bool tw_is_idle_assignment(tw_prover *prover, const tw_operand *assignment) {
  return !tw_slot_of_cell(prover, assignment->target)->is_heeded && takes_any_value(prover, assignment) &&
         tw_purity_of(prover, assignment->expression) != TW_IMPURE;
}

void tw_heed_assignment(tw_prover *prover, const tw_operand *assignment) {
  tw_slot *slot = tw_slot_of_cell(prover, assignment->target);
  tw_precision *adding = new_precision(prover, &tw_only_counted);
  const tw_expression *value = assignment->expression, *sum = within_clamps(prover, tw_kept_by(value), adding);
  if (is_read_of(sum, assignment->target) || own_term(sum, assignment->target) != TW_NONE) {
    heed_sum(prover, sum, assignment->target, adding);
    return;
  }
  if (tw_kept_by(value)->kind == TW_CONSTANT) return;
  slot->feeds_survey = true;
  bool is_rounded = slot->is_free_text && !slot->is_counter && isfinite(slot->precision.ceiling);
  tw_heed_expression(prover, value, is_rounded && takes_any_value(prover, assignment) ? &slot->precision : NULL);
}

static void list_assignments_of(tw_prover *prover, const tw_block *block) {
  TW_EACH(const tw_instruction, instruction, block->instructions) {
    for (uint32_t index = 0; instruction->operation == TW_OP_ASSIGN && index < instruction->operands.count; index++) {
      const tw_operand *assignment = &instruction->operands.items[index];
      const tw_expression *value = tw_kept_by(assignment->expression);
      tw_slot *slot = tw_slot_of_cell(prover, assignment->target);
      if (value->kind == TW_CONSTANT) tw_note_assigned(prover, slot, value->value);
      slot->is_unpredictable |= value->kind != TW_CONSTANT;
    }
    TW_EACH(const tw_branch, branch, instruction->branches) {
      if (branch->block) list_assignments_of(prover, branch->block);
    }
  }
}

void tw_list_assignments(tw_prover *prover) {
  TW_EACH(const tw_name, block, prover->machine->program->blocks) list_assignments_of(prover, block->item);
}
