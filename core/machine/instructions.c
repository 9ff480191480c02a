/* One step of a fiber. */
#include "base/number.h"
#include "machine/bag_changes.h"
#include "machine/chance.h"
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/queue.h"
#include "machine/scripts.h"
#include "machine/steps.h"

tw_value tw_capture_operands(tw_machine *machine, const tw_instruction *instruction, tw_value known) {
  uint32_t count = instruction->operands.count;
  tw_value *values = tw_arena_take(&machine->scratch, count * sizeof *values);
  for (uint32_t index = 0; index < count; index++) {
    bool is_known = index < known.length && known.as.items[index].type != TW_UNDEFINED;
    values[index] =
        is_known ? known.as.items[index] : tw_work_out(machine, &instruction->operands.items[index], values);
  }
  return tw_sequence(values, count);
}

/* Goes on without the host when no option is offered. */
static bool passes_choice(tw_machine *machine, tw_fiber *fiber, const tw_instruction *choice, tw_value captured) {
  const tw_branch *fallback = NULL;
  TW_EACH(const tw_branch, branch, choice->branches) {
    if (tw_is_listed(branch, captured.as.items)) return false;
    if (!branch->option) fallback = branch;
  }
  if (!fallback)
    tw_raise(machine->context, "StoryError", TW_NOWHERE,
             TW_FAULT("choice-empty", "this choice has no option to offer, and no \"fallback\"",
                      "add a \"fallback\", or an option that is always offered"));
  tw_stop_waiting(machine, fiber);
  tw_enter_branch(machine, fiber, fallback);
  return true;
}

bool tw_refresh_capture(tw_machine *machine, tw_fiber *fiber) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  if (!instruction || instruction->operation == TW_OP_PERFORM) return true;
  tw_value captured = tw_capture_operands(machine, instruction, fiber->captured);
  tw_keep_captured(machine, fiber, captured);
  return instruction->operation != TW_OP_CHOICE || !passes_choice(machine, fiber, instruction, captured);
}

void tw_ask_with(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction, tw_value captured) {
  bool is_only_shown = instruction->operation == TW_OP_LINE || instruction->operation == TW_OP_PRESENT;
  if (is_only_shown && tw_top_frame(fiber)->skipped)
    tw_advance(machine, fiber);
  else if (instruction->operation != TW_OP_CHOICE || !passes_choice(machine, fiber, instruction, captured))
    tw_open_ticket(machine, fiber, TW_AWAITS_HOST, captured);
}

/* A skipped line still works its operands out, so that the wording's stream ends where it would have. */
static void ask_host(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  tw_ask_with(machine, fiber, instruction,
              instruction->operands.count ? tw_capture_operands(machine, instruction, tw_null())
                                          : tw_sequence(NULL, 0));
}

void tw_assign_variable(tw_machine *machine, const tw_variable *variable, tw_value value) {
  if (!tw_type_accepts(machine->world.schema, variable->type, value))
    tw_raise(machine->context, "TypeMismatch", TW_NOWHERE,
             TW_FAULT("variable-type-wrong",
                      "variable \"{name:%.*s}\" holds {expected:%s}, so it cannot be set to {found:%s}",
                      "set it to {expected}"),
             TW_SHOW(variable->name), tw_describe_type(&machine->scratch, variable->type),
             tw_describe_value(&machine->scratch, value));
  tw_world_set(&machine->world, variable->cell, value);
}

void tw_assign_cell(tw_machine *machine, tw_cell cell, tw_value value) {
  if (cell.space == TW_VARIABLES)
    tw_assign_variable(machine, machine->world.schema->cells[TW_VARIABLES].items[cell.index].item, value);
  else
    tw_world_set(&machine->world, cell, value);
}

static void assign(tw_machine *machine, const tw_instruction *instruction) {
  TW_EACH(const tw_operand, operand, instruction->operands)
    tw_assign_cell(machine, operand->target, tw_evaluate_expression(machine, operand->expression));
}

void tw_spread_into_flags(tw_machine *machine, tw_text flag, tw_value result) {
  tw_world_set_named(&machine->world, TW_FLAGS, flag, tw_is_collection(result) ? tw_result_text(result) : result);
  for (uint32_t index = 0; tw_is_collection(result) && index < result.length; index++) {
    tw_digits ordinal = tw_format_integer(index + 1);
    tw_text part = result.type == TW_MAP ? tw_string_text(result.as.pairs[index].key) : tw_digits_text(&ordinal);
    tw_spread_into_flags(machine, tw_arena_print(&machine->scratch, "%.*s.%.*s", TW_SHOW(flag), TW_SHOW(part)),
                         tw_value_at(result, index));
  }
}

/* The operand is a TW_DRAW of a constant name. */
static void draw_into_flags(tw_machine *machine, const tw_operand *into) {
  const tw_expression *draw = into->expression;
  tw_text generator = tw_string_text(draw->operands.items[0]->value);
  tw_spread_into_flags(machine, into->name,
                       tw_draw_for_logic(machine, generator, draw->value, tw_used_as_flags(into->name)));
}

/* The counter of a random block is the index of the branch it last took, which it never takes twice running. */
static const tw_branch *select_at_random(tw_machine *machine, const tw_instruction *instruction) {
  tw_selection selection = instruction->as.selection;
  tw_world *world = &machine->world;
  uint32_t count = instruction->branches.count;
  tw_value latest = *tw_world_read_rounded(world, selection.counter, &(tw_precision){count, .period = 1});
  bool bars = count > 1 && latest.type == TW_INTEGER && latest.as.integer < count;
  uint32_t barred = bars ? (uint32_t)latest.as.integer : TW_NONE;
  uint64_t index = selection.rule == TW_RANDOM ? tw_decide(world, instruction->position, count, barred)
                                               : tw_vary_wording(world, count, barred);
  tw_world_set(world, selection.counter, tw_integer((int64_t)index));
  return &instruction->branches.items[index];
}

TW_NOINLINE static const tw_branch *select_branch(tw_machine *machine, const tw_instruction *instruction) {
  tw_selection selection = instruction->as.selection;
  if (selection.rule == TW_RANDOM || selection.rule == TW_RANDOM_WORDING) return select_at_random(machine, instruction);
  int64_t count = instruction->branches.count;
  tw_precision precision = {selection.rule == TW_NTH && count > 1 ? (double)count - 1 : 1,
                            .period = selection.rule == TW_CYCLE ? (uint32_t)count : 1};
  int64_t times = tw_count_in(&machine->world, selection.counter, &precision);
  if (selection.rule == TW_ONCE && times > 0) return NULL;
  tw_world_set(&machine->world, selection.counter, tw_integer(times + 1));
  return &instruction->branches.items[selection.rule == TW_CYCLE ? times % count : times < count ? times : count - 1];
}

static void take_branch(tw_machine *machine, tw_fiber *fiber, const tw_branch *branch) {
  if (branch)
    tw_enter_branch(machine, fiber, branch);
  else
    tw_advance(machine, fiber);
}

TW_NOINLINE static void fork_branches(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  TW_EACH(const tw_branch, branch, instruction->branches) {
    tw_fiber *child = tw_spawn(machine, fiber);
    child->time = fiber->time;
    tw_push_frame(machine, child,
                  (tw_frame){.block = branch->block, .branch = branch, .room = tw_top_frame(fiber)->room});
  }
  TW_SET(tw_journal_of(machine), fiber->time, -TW_LONGEST_TIME);
  TW_SET(tw_journal_of(machine), fiber->wait, TW_AWAITS_BRANCHES);
}

TW_NOINLINE static void arrive(tw_machine *machine, tw_fiber *fiber) {
  tw_enter(machine, fiber, machine->program->entrances.items[machine->world.room], TW_ROLE_LIST);
  TW_SET(tw_journal_of(machine), tw_top_frame(fiber)->room, machine->world.room);
  if (tw_is_observed(machine, TW_ON_ENTER))
    tw_announce(machine, fiber, TW_ON_ENTER, tw_data_with(machine, "room", tw_world_room(&machine->world)));
}

static void call(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction, uint32_t story_depth) {
  uint32_t calls = 0;
  for (uint32_t depth = story_depth; depth < fiber->depth; depth++) calls += fiber->frames[depth].role == TW_ROLE_CALL;
  if (calls >= instruction->index)
    tw_raise(machine->context, "StoryError", TW_NOWHERE,
             TW_FAULT("calls-too-deep", "calls nest deeper than maxCallDepth, which is {most:%u}",
                      "raise maxCallDepth, or give the recursion an end"),
             instruction->index);
  tw_enter(machine, fiber, instruction->as.target, TW_ROLE_CALL);
}

TW_NOINLINE static void move_in_story(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  uint32_t node = tw_depth_below_node(fiber);
  uint32_t story = instruction->operation == TW_OP_JUMP ? node : tw_depth_below_story(fiber);
  /* Only a save that was tampered with can put a node outside a conversation. */
  if (story == TW_NONE)
    tw_raise(machine->context, "StoryError", TW_NOWHERE, TW_FAULT("no-conversation", "no conversation is running", ""));
  switch (instruction->operation) {
  case TW_OP_JUMP: tw_jump(machine, fiber, node, instruction->as.target); break;
  case TW_OP_CALL: call(machine, fiber, instruction, story); break;
  case TW_OP_LEAVE: tw_unwind_frames(machine, fiber, story); break;
  default:
    if (node == story)
      tw_raise(machine->context, "StoryError", TW_NOWHERE,
               TW_FAULT("return-without-call", "\"return\" with no call to return from",
                        "reach this node by a call, or end the conversation here"));
    tw_unwind_frames(machine, fiber, node);
    break;
  }
}

/* The instructions that are over at once. */
static void apply(tw_machine *machine, const tw_instruction *instruction) {
  tw_world *world = &machine->world;
  switch (instruction->operation) {
  case TW_OP_ASSIGN: assign(machine, instruction); break;
  case TW_OP_DRAW_INTO: draw_into_flags(machine, instruction->operands.items); break;
  case TW_OP_MARK_USED: tw_change_bag(world, world->player, TW_MARK_ITEM_USED, instruction->index); break;
  default: break;
  }
}

static void call_host(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction, tw_text name) {
  tw_note_host_action(machine, name);
  ask_host(machine, fiber, instruction);
}

static void execute(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  switch (instruction->operation) {
  case TW_OP_LINE:
  case TW_OP_CHOICE: ask_host(machine, fiber, instruction); break;
  case TW_OP_PRESENT: call_host(machine, fiber, instruction, instruction->as.presentation->name); break;
  case TW_OP_HANDLER:
    if (instruction->as.invocation->extension)
      tw_run_handler(machine, fiber, instruction);
    else
      call_host(machine, fiber, instruction, instruction->as.invocation->key);
    break;
  case TW_OP_FINISH: tw_finish_game(machine, instruction->as.details); break;
  case TW_OP_PERFORM:
    if (instruction->as.performance.behaviour->perform(machine, fiber, instruction->as.performance.data))
      tw_advance(machine, fiber);
    break;
  case TW_OP_IF: take_branch(machine, fiber, tw_first_that_holds(machine, instruction)); break;
  case TW_OP_SELECT: take_branch(machine, fiber, select_branch(machine, instruction)); break;
  case TW_OP_PARALLEL: fork_branches(machine, fiber, instruction); break;
  case TW_OP_WAIT:
    if (tw_spend_time(machine, fiber, instruction->as.milliseconds)) tw_advance(machine, fiber);
    break;
  case TW_OP_WAIT_FOR: tw_wait_for_condition(machine, fiber); break;
  case TW_OP_RUN: tw_enter(machine, fiber, instruction->as.target, TW_ROLE_LIST); break;
  case TW_OP_ARRIVE: arrive(machine, fiber); break;
  case TW_OP_STORY: tw_enter_story(machine, fiber, instruction->as.target); break;
  case TW_OP_GAIN:
  case TW_OP_LOSE: tw_run_bag_change(machine, fiber, instruction); break;
  case TW_OP_JUMP:
  case TW_OP_CALL:
  case TW_OP_RETURN:
  case TW_OP_LEAVE: move_in_story(machine, fiber, instruction); break;
  default:
    apply(machine, instruction);
    tw_advance(machine, fiber);
    break;
  }
}

void tw_step(tw_machine *machine, tw_fiber *fiber) {
  const tw_frame *frame = tw_top_frame(fiber);
  if (TW_RARELY(fiber->had.length || fiber->missed.length) && tw_step_for_moved_node(machine, fiber)) return;
  if (TW_RARELY(frame->block && frame->done.length && tw_is_done(frame->done, frame->index)))
    tw_advance(machine, fiber);
  else if (TW_RARELY(fiber->script && fiber->depth == 1))
    tw_step_script(machine, fiber);
  else if (frame->block && frame->index < frame->block->instructions.count)
    execute(machine, fiber, &frame->block->instructions.items[frame->index]);
  else if (!frame->block && frame->index < frame->steps.length)
    tw_run_queued(machine, fiber);
  else if (fiber->script && fiber->depth == 2)
    tw_finish_step(machine, fiber);
  else
    tw_unwind_frames(machine, fiber, fiber->depth - 1);
}
