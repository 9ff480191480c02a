/* Choices. A menu of twenty options can be offered in a million ways, and each would be a situation of its own. So
 * where nothing can change while it is open, the choice is *deferred*: its conditions are not part of the situation,
 * and each is tested when its option is tried. */
#include "machine/hooks.h"
#include "prove/prover.h"

static const tw_instruction *choice_of(const tw_fiber *fiber) { return tw_frame_instruction(tw_top_frame(fiber)); }

bool tw_is_deferred(const tw_prover *prover, const tw_fiber *fiber) {
  return fiber->depth && tw_address_has(&prover->survey.deferred, choice_of(fiber));
}

static const tw_expression *condition_of(const tw_instruction *choice, const tw_branch *branch) {
  return choice->operands.items[branch->option->offered].expression;
}

static bool is_offered(tw_prover *prover, const tw_instruction *choice, const tw_branch *branch) {
  prover->trial.is_probing = true;
  bool holds = tw_holds(prover->machine, condition_of(choice, branch));
  prover->trial.is_probing = false;
  return holds;
}

void tw_probe_choice(tw_prover *prover, const tw_fiber *fiber) {
  if (!tw_is_deferred(prover, fiber)) return;
  const tw_instruction *choice = choice_of(fiber);
  TW_EACH(const tw_branch, branch, choice->branches) {
    const tw_expression *condition = branch->option ? condition_of(choice, branch) : NULL;
    if (condition && condition->kind == TW_CONSTANT && tw_flag_is_true(condition->value)) return;
  }
  TW_EACH(const tw_branch, branch, choice->branches) {
    if (branch->option && is_offered(prover, choice, branch)) return;
  }
}

void tw_undefer_open_choices(tw_prover *prover) {
  for (const tw_fiber *fiber = prover->machine->fibers; fiber; fiber = fiber->next) {
    if (fiber->wait != TW_AWAITS_HOST || !tw_is_deferred(prover, fiber)) continue;
    tw_address_add(&prover->lasting, &prover->undeferred, choice_of(fiber));
    tw_go_stale(prover);
  }
}

void tw_add_options(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves) {
  const tw_instruction *choice = choice_of(fiber);
  for (uint32_t index = 0; index < choice->branches.count; index++) {
    const tw_option *option = choice->branches.items[index].option;
    if (option && (tw_is_deferred(prover, fiber) || tw_flag_is_true(fiber->captured.as.items[option->offered])))
      tw_list_move(prover, moves, (tw_move){TW_CHOOSE, .index = index});
  }
  if (prover->gaps.are_all_held || prover->gaps.lets_others_in)
    tw_list_move(prover, moves, (tw_move){.kind = TW_PASS_CHOICE});
}

uint32_t tw_number_of_option(const tw_fiber *fiber, uint32_t branch) {
  uint32_t number = 0;
  for (uint32_t index = 0; index <= branch; index++)
    number += tw_is_listed(&choice_of(fiber)->branches.items[index], fiber->captured.as.items);
  return number;
}

static tw_value *blank_operands(tw_prover *prover, const tw_instruction *choice) {
  tw_value *operands = TW_NEW_ARRAY(&prover->scratch, tw_value, choice->operands.count);
  for (uint32_t index = 0; index < choice->operands.count; index++) operands[index] = tw_boolean(false);
  return operands;
}

bool tw_offers_nothing(const tw_fiber *fiber) {
  const tw_instruction *choice = fiber->wait == TW_AWAITS_HOST ? choice_of(fiber) : NULL;
  if (!choice || choice->operation != TW_OP_CHOICE) return false;
  TW_EACH(const tw_branch, branch, choice->branches) {
    if (branch->option && tw_flag_is_true(fiber->captured.as.items[branch->option->offered])) return false;
  }
  return true;
}

/* A deferred choice comes to life with no operands. It is given them as far as the first option from `first` up to
 * `end` that is offered. */
static void test_options(tw_prover *prover, tw_fiber *fiber, uint32_t first, uint32_t end) {
  const tw_instruction *choice = choice_of(fiber);
  prover->machine->running = fiber;
  if (!tw_is_deferred(prover, fiber) || prover->trial.is_retelling) return;
  tw_value *operands = blank_operands(prover, choice);
  for (const tw_branch *branch = &choice->branches.items[first]; branch < choice->branches.items + end; branch++) {
    if (!branch->option || !is_offered(prover, choice, branch)) continue;
    operands[branch->option->offered] = tw_boolean(true);
    break;
  }
  tw_keep_captured(prover->machine, fiber, tw_sequence(operands, choice->operands.count));
}

bool tw_pass_choice(tw_prover *prover, tw_fiber *fiber) {
  test_options(prover, fiber, 0, choice_of(fiber)->branches.count);
  if (!tw_offers_nothing(fiber)) return false;
  tw_machine_answer(prover->machine, fiber->ticket, tw_null(), tw_null());
  return true;
}

bool tw_take_option(tw_prover *prover, tw_fiber *fiber, uint32_t branch) {
  tw_machine *machine = prover->machine;
  const tw_instruction *choice = choice_of(fiber);
  if (branch >= choice->branches.count || !choice->branches.items[branch].option) return false;
  uint32_t offered = choice->branches.items[branch].option->offered;
  test_options(prover, fiber, branch, branch + 1);
  if (!tw_flag_is_true(fiber->captured.as.items[offered])) return false;
  tw_machine_answer(machine, fiber->ticket, tw_integer(tw_number_of_option(fiber, branch)), tw_null());
  return true;
}

tw_value tw_essence_of_choice(tw_prover *prover, const tw_fiber *fiber) {
  const tw_instruction *choice = choice_of(fiber);
  if (tw_is_deferred(prover, fiber)) return tw_null();
  if (tw_is_observed(prover->machine, TW_ON_CHOICE)) return fiber->captured;
  tw_value *operands = blank_operands(prover, choice);
  TW_EACH(const tw_branch, branch, choice->branches) {
    uint32_t offered = branch->option ? branch->option->offered : TW_NONE;
    if (branch->option) operands[offered] = tw_boolean(tw_flag_is_true(fiber->captured.as.items[offered]));
  }
  return tw_sequence(operands, choice->operands.count);
}
