/* What can be told from the program alone. Only inertness is taken on trust afterwards: a read that is missed here is
 * still seen by the watcher, at the cost of a fresh start. */
#include "prove/prover.h"
#include <math.h>

/* What a part of the program may do, from least to most: only show things; also take time; anything. */
typedef enum weight { INERT, TIMED, LIVE } weight;

typedef struct survey {
  tw_prover *prover;
  tw_address_map harmless, heeded; /* the expressions that others stand for, which are looked at once */
} survey;

static weight heavier(weight one, weight other) { return one > other ? one : other; }

static bool is_harmless(survey *survey, const tw_expression *expression);

static bool stands_for_harmless(survey *survey, const tw_expression *meaning) {
  if (!tw_address_has(&survey->harmless, meaning)) {
    void *verdict = is_harmless(survey, meaning) ? survey : NULL;
    tw_address_add(&survey->prover->lasting, &survey->harmless, meaning)->item = verdict;
  }
  return tw_address_get(&survey->harmless, meaning) != NULL;
}

/* What an expression does with its operands, and whether it is harmless provided that they are. */
typedef struct traits {
  enum { USES_VALUES, USES_TRUTH, COMPARES } use;
  bool is_harmless;
} traits;

/* These two have no default, so that the compiler asks for a decision on each new kind. */
static traits traits_of_nature(tw_nature nature) {
  switch (nature) {
  case TW_COMPARES: return (traits){COMPARES, true};
  case TW_HARMLESS:
  case TW_ADDS:
  case TW_KEEPS: return (traits){USES_VALUES, true};
  case TW_OPAQUE:
  case TW_STANDS_FOR: break;
  }
  return (traits){USES_VALUES, false};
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
  case TW_DRAW_WORDING:
  case TW_RESULT_TEXT: return (traits){USES_VALUES, true};
  case TW_READ_FLAG:
  case TW_HAS: return (traits){USES_VALUES, !expression->operands.count}; /* a name that is looked up may be wrong */
  case TW_NOT:
  case TW_ALL:
  case TW_ANY: return (traits){USES_TRUTH, true};
  case TW_EQUAL:
  case TW_UNEQUAL: return (traits){COMPARES, true};
  case TW_BELOW:
  case TW_AT_MOST:
  case TW_ABOVE:
  case TW_AT_LEAST: return (traits){COMPARES, false};
  case TW_INCREASED:
  case TW_ADD:
  case TW_SUBTRACT:
  case TW_MULTIPLY:
  case TW_DIVIDE:
  case TW_DIVIDE_DOWN:
  case TW_MODULO:
  case TW_ROLL:
  case TW_DRAW:
  case TW_PLUGIN_CALL:
  case TW_PLUGIN_TEST:
  case TW_COMPUTED: break;
  }
  return traits_of_nature(expression->nature);
}

/* It cannot fail, and leaves nothing to a plugin or to the chance of the game's logic. */
static bool is_harmless(survey *survey, const tw_expression *expression) {
  if (!expression) return true;
  if (expression->nature == TW_STANDS_FOR) return stands_for_harmless(survey, expression->data);
  if (!traits_of(expression).is_harmless) return false;
  TW_EACH(const tw_expression *const, operand, expression->operands) {
    if (!is_harmless(survey, *operand)) return false;
  }
  return true;
}

static weight weight_of_operation(const tw_instruction *instruction) {
  switch (instruction->operation) {
  case TW_OP_LINE:
  case TW_OP_PRESENT:
  case TW_OP_IF:
  case TW_OP_SELECT: return INERT;
  case TW_OP_PERFORM: return instruction->as.performance.behaviour->only_shows ? INERT : LIVE;
  case TW_OP_WAIT:
  case TW_OP_PARALLEL:
  case TW_OP_STEP: return TIMED;
  default: return LIVE;
  }
}

static weight weigh_block(survey *survey, const tw_block *block);

static weight weigh_instruction(survey *survey, const tw_instruction *instruction) {
  weight total = weight_of_operation(instruction);
  TW_EACH(const tw_operand, operand, instruction->operands) {
    if (!is_harmless(survey, operand->expression)) total = LIVE;
  }
  TW_EACH(const tw_branch, branch, instruction->branches) {
    /* Whether a listener ever runs is reported, so its condition matters. */
    bool is_reported = branch->block && tw_text_starts(branch->block->trace, tw_text_of("listener:"));
    if (is_reported || !is_harmless(survey, branch->condition)) total = LIVE;
    if (branch->block) total = heavier(total, weigh_block(survey, branch->block));
  }
  if (total == INERT) tw_address_add(&survey->prover->lasting, &survey->prover->inert, instruction);
  return total;
}

static weight weigh_block(survey *survey, const tw_block *block) {
  weight total = INERT;
  TW_EACH(const tw_instruction, instruction, block->instructions)
    total = heavier(total, weigh_instruction(survey, instruction));
  return total;
}

static tw_slot *slot_of_cell(tw_prover *prover, tw_cell cell) {
  return tw_slot_for(prover, tw_kind_of_space(cell.space), tw_place_of_cell(&prover->machine->world, cell));
}

static bool reads_cell(const tw_expression *expression) {
  tw_expression_kind kind = expression->kind;
  return kind == TW_READ || kind == TW_INCREASED || (kind == TW_READ_FLAG && !expression->operands.count);
}

/* All numbers above the constant give the same result when compared with it, so they need not be told apart. */
static const tw_precision *precision_against(tw_prover *prover, const tw_expression *compared, tw_value constant) {
  if (reads_cell(compared)) tw_items_add(&prover->lasting, &slot_of_cell(prover, compared->cell)->compared, constant);
  if (!tw_is_numeric(constant)) return &tw_only_truth;
  /* Yarn's numbers cannot tell neighbours apart beyond this. */
  if (tw_as_double(constant) >= 0x1p23) return NULL;
  tw_precision *precision = TW_NEW(&prover->lasting, tw_precision);
  *precision = (tw_precision){fmax(1, floor(tw_as_double(constant)) + 1), 1};
  return precision;
}

static const tw_precision *precision_of_operand(tw_prover *prover, const tw_expression *expression, uint32_t index) {
  const tw_expression *operand = expression->operands.items[index];
  if (traits_of(expression).use == USES_TRUTH) return &tw_only_truth;
  if (expression->kind == TW_FLAG_AT_LEAST) return precision_against(prover, operand, expression->value);
  if (traits_of(expression).use != COMPARES) return NULL;
  const tw_expression *other = expression->operands.items[1 - index];
  return other->kind == TW_CONSTANT ? precision_against(prover, operand, other->value) : NULL;
}

static void keep_precision(tw_prover *prover, const tw_expression *expression, const tw_precision *precision) {
  tw_precision *copy = precision ? TW_NEW(&prover->lasting, tw_precision) : NULL;
  if (copy) *copy = *precision;
  tw_address_add(&prover->lasting, &prover->precisions, expression)->item = copy;
}

/* Notes the slots that the expression reads. `precision` is how much of its value matters to whatever uses it. */
static void heed_expression(survey *survey, const tw_expression *expression, const tw_precision *precision) {
  tw_prover *prover = survey->prover;
  if (!expression) return;
  /* Where a character is, and a prop's state, are read by one expression with many users; they are never numbers. */
  if (expression->kind != TW_CONSTANT) keep_precision(prover, expression, precision);
  if (reads_cell(expression)) tw_heed_slot(prover, slot_of_cell(prover, expression->cell), precision);
  if (expression->nature == TW_STANDS_FOR && !tw_address_has(&survey->heeded, expression->data)) {
    tw_address_add(&prover->lasting, &survey->heeded, expression->data);
    heed_expression(survey, expression->data, NULL);
  }
  for (uint32_t index = 0; index < expression->operands.count; index++)
    heed_expression(survey, expression->operands.items[index], precision_of_operand(prover, expression, index));
}

static bool is_positive(tw_value value) { return tw_is_numeric(value) && tw_as_double(value) > 0; }

/* The read in `x = x + 1`, with any positive constant; else NULL. */
static const tw_expression *counting_read(const tw_operand *assignment) {
  const tw_expression *value = assignment->expression, *read = value;
  if (value->nature == TW_KEEPS) value = value->operands.items[0];
  bool adds = value->kind == TW_ADD || value->nature == TW_ADDS;
  const tw_expression *amount = adds ? value->operands.items[1] : value;
  if (adds) read = value->operands.items[0];
  bool counts = adds ? read->kind == TW_READ && amount->kind == TW_CONSTANT : value->kind == TW_INCREASED;
  bool is_own = read->cell.space == assignment->target.space && read->cell.index == assignment->target.index;
  return counts && is_own && is_positive(amount->value) ? read : NULL;
}

static void heed_item(tw_prover *prover, uint32_t item) {
  const tw_world *world = &prover->machine->world;
  for (uint32_t player = 0; player == 0 || player < world->schema->players.count; player++) {
    tw_heed_slot(prover, tw_slot_for(prover, TW_PLACE_ITEM, &tw_bag_of(world, player)->holdings[item].held), NULL);
    tw_heed_slot(prover, tw_slot_for(prover, TW_PLACE_ITEM, &tw_bag_of(world, player)->holdings[item].used), NULL);
  }
}

static void heed_block(survey *survey, const tw_block *block, bool is_in_script);

static void heed_instruction(survey *survey, const tw_instruction *instruction, bool is_in_script) {
  if (!is_in_script && tw_address_has(&survey->prover->inert, instruction)) return;
  tw_operation operation = instruction->operation;
  if (tw_changes_bag(operation)) heed_item(survey->prover, instruction->index);
  TW_EACH(const tw_operand, operand, instruction->operands) {
    const tw_expression *counted = operation == TW_OP_ASSIGN ? counting_read(operand) : NULL;
    if (operation == TW_OP_ASSIGN) slot_of_cell(survey->prover, operand->target);
    heed_expression(survey, counted ? counted : operand->expression, counted ? &tw_only_counted : NULL);
  }
  TW_EACH(const tw_branch, branch, instruction->branches) {
    heed_expression(survey, branch->condition, &tw_only_truth);
    if (branch->block) heed_block(survey, branch->block, is_in_script);
  }
}

static void heed_block(survey *survey, const tw_block *block, bool is_in_script) {
  TW_EACH(const tw_instruction, instruction, block->instructions) heed_instruction(survey, instruction, is_in_script);
}

static void heed_rules(survey *survey, const tw_rules *rules) {
  TW_EACH(const tw_rule, rule, *rules) heed_expression(survey, rule->condition, &tw_only_truth);
}

static void heed_room(survey *survey, const tw_room *room) {
  heed_rules(survey, &room->rules);
  for (int kind = 0; kind < TW_THING_KINDS; kind++)
    TW_EACH(const tw_name, name, room->things[kind]) {
      const tw_thing *thing = name->item;
      if (!thing->is_target) continue;
      heed_expression(survey, thing->visible, &tw_only_truth);
      tw_heed_slot(survey->prover, slot_of_cell(survey->prover, thing->shown), NULL);
      if (thing->character) heed_expression(survey, thing->character->where, NULL);
    }
}

static void heed_adventure(survey *survey, const tw_adventure *adventure) {
  tw_prover *prover = survey->prover;
  const tw_world *world = &prover->machine->world;
  TW_EACH(const tw_name, room, world->schema->rooms) heed_room(survey, room->item);
  heed_rules(survey, &adventure->rules);
  TW_EACH(const tw_claim, claim, adventure->invariants) heed_expression(survey, claim->condition, &tw_only_truth);
  TW_EACH(const tw_claim, claim, adventure->chapters) heed_expression(survey, claim->condition, &tw_only_truth);
  TW_EACH(const tw_name, place, adventure->places)
    tw_heed_slot(prover, slot_of_cell(prover, ((const tw_place *)place->item)->unlocked), NULL);
  for (uint32_t player = 0; player < world->schema->players.count; player++)
    tw_heed_slot(prover, tw_slot_for(prover, TW_PLACE_ROOM, &world->parked[player].room), NULL);
}

static void survey_script(survey *survey, const tw_script *script) {
  tw_prover *prover = survey->prover;
  if (script->kind == TW_ANIMATION) return;
  if (script->kind == TW_SCRIPT && is_harmless(survey, script->condition) && weigh_block(survey, script->block) != LIVE)
    return;
  tw_slot *slot = tw_slot_for_script(prover, script);
  tw_heed_slot(prover, slot, NULL);
  *TW_PUSH(&prover->lasting, prover->scripts) = slot;
  heed_expression(survey, script->condition, &tw_only_truth);
  heed_block(survey, script->block, true);
}

bool tw_script_matters(const tw_prover *prover, const tw_script *script) {
  return tw_address_has(&prover->slots_by_place, script);
}

void tw_survey_program(tw_prover *prover) {
  const tw_program *program = prover->machine->program;
  survey survey = {.prover = prover};
  TW_EACH(const tw_name, block, program->blocks) weigh_block(&survey, block->item);
  TW_EACH(const tw_name, block, program->blocks) {
    if (!tw_text_starts(block->text, tw_text_of("script:"))) heed_block(&survey, block->item, false);
  }
  for (uint32_t item = 0; item < program->schema.items.count; item++) heed_item(prover, item);
  if (prover->adventure) heed_adventure(&survey, prover->adventure);
  TW_EACH(const tw_name, script, program->scripts) survey_script(&survey, script->item);
}
