/* What can be told from the program alone: which of its instructions bear on the game's logic, and which slots those
 * read. An assignment matters only if its target is read, so the two are worked out in turn until nothing is added. */
#include "machine/hooks.h"
#include "prove/prover.h"

/* What a part of the program may do, from least to most: only show things; also take time; anything. */
typedef enum weight { INERT, TIMED, LIVE } weight;

static weight heavier(weight one, weight other) { return one > other ? one : other; }

static void add_to(tw_prover *prover, tw_address_map *map, const tw_instruction *instruction) {
  tw_address_add(&prover->survey.arena, map, instruction);
}

/* What a performance works out in order to show it. */
static tw_expressions shown_by(const tw_instruction *instruction) {
  const tw_performance *performance = instruction->operation == TW_OP_PERFORM ? &instruction->as.performance : NULL;
  return performance && performance->behaviour->shown ? *performance->behaviour->shown(performance->data)
                                                      : (tw_expressions){0};
}

static weight weight_of_assignments(tw_prover *prover, const tw_instruction *instruction) {
  TW_EACH(const tw_operand, assignment, instruction->operands) {
    if (!tw_is_idle_assignment(prover, assignment)) return LIVE;
  }
  TW_EACH(const tw_operand, assignment, instruction->operands)
    tw_slot_of_cell(prover, assignment->target)->was_dropped = true;
  return INERT;
}

static weight weight_of_operation(tw_prover *prover, const tw_instruction *instruction) {
  switch (instruction->operation) {
  case TW_OP_LINE:
  case TW_OP_PRESENT:
  case TW_OP_IF:
  case TW_OP_SELECT: return INERT;
  case TW_OP_ASSIGN: return weight_of_assignments(prover, instruction);
  case TW_OP_PERFORM: return instruction->as.performance.behaviour->only_shows ? INERT : LIVE;
  case TW_OP_WAIT:
  case TW_OP_PARALLEL:
  case TW_OP_STEP: return TIMED;
  default: return LIVE;
  }
}

static weight weight_of_expression(tw_prover *prover, const tw_expression *expression) {
  return tw_purity_of(prover, expression) == TW_IMPURE ? LIVE : INERT;
}

static weight weigh_block(tw_prover *prover, const tw_block *block);

/* The way to a gap at which a move may be held matters, even if what is shown there does not. */
static weight weigh_instruction(tw_prover *prover, const tw_instruction *instruction) {
  bool is_held = prover->gaps.are_all_held || tw_address_has(&prover->gaps.turning_points, instruction);
  weight total = weight_of_operation(prover, instruction);
  tw_expressions shown = shown_by(instruction);
  TW_EACH(const tw_expression *const, part, shown) total = heavier(total, weight_of_expression(prover, *part));
  TW_EACH(const tw_operand, operand, instruction->operands)
    total = heavier(total, weight_of_expression(prover, operand->expression));
  TW_EACH(const tw_branch, branch, instruction->branches) {
    /* Whether a listener ever runs is reported, so its condition matters. */
    if (branch->block && tw_text_starts(branch->block->trace, tw_text_of("listener:"))) total = LIVE;
    total = heavier(total, weight_of_expression(prover, branch->condition));
    if (branch->block) total = heavier(total, weigh_block(prover, branch->block));
  }
  if (total == INERT && !(is_held && instruction->branches.count)) add_to(prover, &prover->survey.inert, instruction);
  return is_held && instruction->operation != TW_OP_ASSIGN ? heavier(total, TIMED) : total;
}

static weight weigh_block(tw_prover *prover, const tw_block *block) {
  weight total = INERT;
  TW_EACH(const tw_instruction, instruction, block->instructions)
    total = heavier(total, weigh_instruction(prover, instruction));
  return total;
}

/* Whether the operand decides if an option is offered, or if a later operand is worked out. */
static bool is_condition(const tw_instruction *instruction, uint32_t index) {
  TW_EACH(const tw_operand, operand, instruction->operands) {
    if (operand->guard == index) return true;
  }
  TW_EACH(const tw_branch, branch, instruction->branches) {
    if (branch->option && branch->option->offered == index) return true;
  }
  return false;
}

static bool can_be_deferred(tw_prover *prover, const tw_instruction *choice) {
  if (tw_is_observed(prover->machine, TW_ON_CHOICE) || tw_address_has(&prover->undeferred, choice)) return false;
  for (uint32_t index = 0; index < choice->operands.count; index++)
    if (tw_purity_of(prover, choice->operands.items[index].expression) >
        (is_condition(choice, index) ? TW_PURE : TW_CHANCY))
      return false;
  return true;
}

static bool is_junction(const tw_instruction *instruction) {
  TW_EACH(const tw_operand, operand, instruction->operands) {
    if (tw_kept_by(operand->expression)->kind != TW_CONSTANT) return true;
  }
  tw_operation operation = instruction->operation;
  if (operation == TW_OP_PERFORM) return instruction->branches.count || instruction->as.performance.behaviour->conclude;
  return operation == TW_OP_IF || operation == TW_OP_SELECT || operation == TW_OP_HANDLER;
}

static void heed_operands(tw_prover *prover, const tw_instruction *instruction) {
  tw_operation operation = instruction->operation;
  bool shows = operation == TW_OP_LINE || operation == TW_OP_PRESENT ||
               (operation == TW_OP_CHOICE && !tw_is_observed(prover->machine, TW_ON_CHOICE));
  for (uint32_t index = 0; index < instruction->operands.count; index++) {
    const tw_operand *operand = &instruction->operands.items[index];
    if (operation == TW_OP_ASSIGN)
      tw_heed_assignment(prover, operand);
    else if (operation == TW_OP_WAIT_FOR || is_condition(instruction, index))
      tw_heed_expression(prover, operand->expression, &tw_only_truth);
    else if (shows)
      tw_heed_shown(prover, operand->expression);
    else
      tw_heed_expression(prover, operand->expression, NULL);
  }
}

/* A checkpoint says which items are used, so that matters in a game with chapters. */
static void heed_item(tw_prover *prover, uint32_t item) {
  const tw_world *world = &prover->machine->world;
  for (uint32_t player = 0; player == 0 || player < world->schema->players.count; player++) {
    tw_holding *holding = &tw_bag_of(world, player)->holdings[item];
    tw_heed_slot(prover, tw_slot_for(prover, TW_PLACE_ITEM, &holding->held), NULL);
    if (tw_count_chapters(prover)) tw_heed_slot(prover, tw_slot_for(prover, TW_PLACE_ITEM, &holding->used), NULL);
  }
}

static void heed_block(tw_prover *prover, const tw_block *block, bool is_in_script);

static void heed_instruction(tw_prover *prover, const tw_instruction *instruction, bool is_in_script) {
  tw_survey *survey = &prover->survey;
  if ((!is_in_script || !instruction->branches.count) && tw_address_has(&survey->inert, instruction)) return;
  if (tw_changes_bag(instruction->operation)) heed_item(prover, instruction->index);
  if (instruction->operation == TW_OP_CHOICE && can_be_deferred(prover, instruction))
    add_to(prover, &survey->deferred, instruction);
  else if (is_junction(instruction))
    add_to(prover, &survey->junctions, instruction);
  heed_operands(prover, instruction);
  tw_expressions shown = shown_by(instruction);
  TW_EACH(const tw_expression *const, part, shown) tw_heed_shown(prover, *part);
  TW_EACH(const tw_branch, branch, instruction->branches) {
    tw_heed_expression(prover, branch->condition, &tw_only_truth);
    if (branch->block) heed_block(prover, branch->block, is_in_script);
  }
}

static void heed_block(tw_prover *prover, const tw_block *block, bool is_in_script) {
  TW_EACH(const tw_instruction, instruction, block->instructions) heed_instruction(prover, instruction, is_in_script);
}

static void heed_rules(tw_prover *prover, const tw_rules *rules) {
  TW_EACH(const tw_rule, rule, *rules) tw_heed_expression(prover, rule->condition, &tw_only_truth);
}

static void heed_room(tw_prover *prover, const tw_room *room) {
  heed_rules(prover, &room->rules);
  for (int kind = 0; kind < TW_THING_KINDS; kind++)
    TW_EACH(const tw_name, name, room->things[kind]) {
      const tw_thing *thing = name->item;
      if (!thing->is_target) continue;
      tw_heed_expression(prover, thing->visible, &tw_only_truth);
      tw_heed_slot(prover, tw_slot_of_cell(prover, thing->shown), NULL);
      if (thing->character) tw_heed_expression(prover, thing->character->where, NULL);
    }
}

static void heed_adventure(tw_prover *prover, const tw_adventure *adventure) {
  const tw_world *world = &prover->machine->world;
  TW_EACH(const tw_name, room, world->schema->rooms) heed_room(prover, room->item);
  heed_rules(prover, &adventure->rules);
  TW_EACH(const tw_name, place, adventure->places)
    tw_heed_slot(prover, tw_slot_of_cell(prover, ((const tw_place *)place->item)->unlocked), NULL);
  for (uint32_t player = 0; player < world->schema->players.count; player++)
    tw_heed_slot(prover, tw_slot_for(prover, TW_PLACE_ROOM, &world->parked[player].room), NULL);
}

static void survey_script(tw_prover *prover, const tw_script *script) {
  if (script->kind == TW_ANIMATION) return;
  if (script->kind == TW_SCRIPT && weight_of_expression(prover, script->condition) != LIVE &&
      weigh_block(prover, script->block) != LIVE)
    return;
  tw_slot *slot = tw_slot_for_script(prover, script);
  tw_heed_slot(prover, slot, NULL);
  *TW_PUSH(&prover->lasting, prover->scripts) = slot;
  tw_heed_expression(prover, script->condition, &tw_only_truth);
  heed_block(prover, script->block, true);
}

bool tw_script_matters(const tw_prover *prover, const tw_script *script) {
  return tw_address_has(&prover->slots_by_place, script);
}

static void survey_once(tw_prover *prover) {
  const tw_program *program = prover->machine->program;
  tw_arena_reset(&prover->survey.arena);
  prover->survey = (tw_survey){.arena = prover->survey.arena};
  prover->scripts.count = 0;
  TW_EACH(const tw_name, block, program->blocks) weigh_block(prover, block->item);
  TW_EACH(const tw_name, block, program->blocks) {
    if (!tw_text_starts(block->text, tw_text_of("script:"))) heed_block(prover, block->item, false);
  }
  for (uint32_t item = 0; item < program->schema.items.count; item++) heed_item(prover, item);
  if (prover->adventure) heed_adventure(prover, prover->adventure);
  TW_EACH(const tw_claim, claim, prover->claims) tw_heed_expression(prover, claim->condition, &tw_only_truth);
  TW_EACH(const tw_name, script, program->scripts) survey_script(prover, script->item);
}

void tw_survey_program(tw_prover *prover) {
  uint64_t refinements;
  do {
    refinements = prover->refinements;
    survey_once(prover);
  } while (prover->refinements != refinements);
}
