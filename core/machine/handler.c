#include "machine/handler.h"

#include "machine/chance.h"
#include "machine/events.h"
#include "machine/queue.h"

const tw_extension *tw_find_handler(const tw_registry *registry, tw_text name, tw_extension_kind preferred) {
  const tw_extension *first = tw_registry_find(registry, preferred, name);
  const tw_extension *second = tw_registry_find(registry, preferred == TW_ACTION ? TW_COMMAND : TW_ACTION, name);
  return !first || (first->shipped && second) ? second : first;
}

static _Noreturn void blame(tw_machine *machine, const tw_instruction *action, const tw_call *call, tw_text cause) {
  if (call) tw_call_blame(call, "%s", cause.bytes);
  tw_raise(machine->context, "StoryError", TW_NOWHERE,
           TW_FAULT("answer-invalid", "the answer to action \"{name:%.*s}\": {cause:%s}",
                    "answer with an outcome and results that the story knows"),
           TW_SHOW(action->as.invocation->key), cause.bytes);
}

static const tw_branch *find_outcome(tw_machine *machine, const tw_instruction *action, const tw_call *call,
                                     tw_value outcome) {
  tw_buffer names = tw_buffer_make(&machine->scratch);
  TW_EACH(const tw_branch, branch, action->branches) {
    if (tw_value_identical(outcome, tw_string(branch->outcome))) return branch;
    if (names.length) tw_buffer_add_word(&names, ", ");
    tw_buffer_add(&names, branch->outcome);
  }
  blame(machine, action, call,
        tw_arena_print(&machine->scratch, "%s is not an outcome that the story knows; it knows %s",
                       tw_describe_value(&machine->scratch, outcome), tw_buffer_terminate(&names)));
}

void tw_follow_outcome(tw_machine *machine, tw_fiber *fiber, const tw_call *call, tw_value outcome, tw_value results) {
  tw_arena *scratch = &machine->scratch;
  const tw_instruction *action = tw_frame_instruction(tw_top_frame(fiber));
  const tw_branch *branch = find_outcome(machine, action, call, outcome);
  if (!branch->block)
    tw_raise(machine->context, "StoryError", TW_NOWHERE,
             TW_FAULT("outcome-unhandled", "this node has no continuation for the outcome \"{outcome:%.*s}\"",
                      "give the outcome \"{outcome}\" a node to go to"),
             TW_SHOW(branch->outcome));
  TW_EACH(const tw_result, result, branch->results) {
    tw_value value = tw_value_get(results, result->name.bytes);
    if (!tw_type_accepts(machine->world.schema, result->type, value))
      blame(machine, action, call,
            tw_arena_print(scratch, "result \"%s\" must be %s, not %s", result->name.bytes,
                           tw_describe_type(scratch, result->type), tw_describe_value(scratch, value)));
    if (result->variable) tw_assign_variable(machine, result->variable, value);
  }
  tw_enter_branch(machine, fiber, branch);
}

static void check_own_declaration(tw_machine *machine, const tw_call *call) {
  const tw_extension *action = call->extension;
  bool declared = action->outcomes.type == TW_NULL;
  for (uint32_t index = 0; index < action->outcomes.length; index++)
    declared |= tw_value_identical(action->outcomes.as.items[index], call->value);
  if (!declared)
    tw_call_blame(call, "it returned %s, which is not among its outcomes",
                  tw_describe_value(&machine->scratch, call->value));
  const char *fault =
      tw_check_parameters(&machine->scratch, machine->world.schema, &action->results, call->results, "result");
  if (fault) tw_call_blame(call, "%s", fault);
}

/* For a caller with no outcomes of its own to hold it against. */
static void take_result(tw_machine *machine, const tw_instruction *instruction, const tw_call *call) {
  if (call->extension->kind != TW_ACTION) return;
  if (call->value.type != TW_STRING)
    tw_call_blame(call, "it returned %s, not the name of an outcome",
                  tw_describe_value(&machine->scratch, call->value));
  if (instruction->operation == TW_OP_PERFORM) {
    instruction->as.performance.behaviour->conclude(machine, instruction->as.performance.data, call);
  } else if (instruction->as.invocation->into.length) {
    if (call->results.length) tw_spread_into_flags(machine, instruction->as.invocation->into, call->results);
    tw_world_set_named(&machine->world, TW_FLAGS, instruction->as.invocation->into, call->value);
  }
}

static void queue_question(tw_transaction *transaction, const tw_extension *handler, tw_value arguments) {
  tw_arena *scratch = &transaction->machine->scratch;
  tw_pairs step = {0};
  tw_put(scratch, &step, "ask", transaction->question);
  tw_put(scratch, &step, "handler", tw_string(handler->name));
  tw_put(scratch, &step, "args", arguments);
  if (handler->plugin) tw_put(scratch, &step, "plugin", tw_word(handler->plugin));
  tw_items_add(scratch, &transaction->queue, tw_pairs_value(step));
}

void tw_invoke_handler(tw_machine *machine, tw_fiber *fiber, const tw_extension *handler, tw_value arguments,
                       tw_value reply) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  tw_transaction transaction = {machine, .rights = TW_MAY_ROLL | TW_MAY_STORE | TW_MAY_ACT};
  tw_call call = {handler, &machine->scratch, tw_logic_chance(machine), tw_run_game_method,
                  .transaction = &transaction};
  tw_call_run(&call, (tw_value[]){arguments, reply}, reply.type == TW_NULL ? 1 : 2);
  bool asks = transaction.question.type != TW_NULL, branches = !asks && instruction->branches.count;
  if (!asks && handler->kind == TW_ACTION) check_own_declaration(machine, &call);
  if (asks)
    queue_question(&transaction, handler, arguments);
  else if (branches)
    tw_follow_outcome(machine, fiber, &call, call.value, call.results);
  else
    take_result(machine, instruction, &call);
  if (!branches && !transaction.queue.count) tw_advance(machine, fiber);
  if (!transaction.queue.count) return;
  if (!branches) TW_SET(tw_journal_of(machine), tw_top_frame(fiber)->entered, true);
  tw_push_queue(machine, fiber, tw_items_value(transaction.queue));
}

static tw_value arguments_for(tw_machine *machine, const tw_fiber *fiber, const tw_instruction *instruction) {
  const tw_extension *handler = instruction->as.invocation->extension;
  if (handler->kind == TW_LISTENER) return tw_event_data(fiber);
  if (!instruction->branches.count) return instruction->as.invocation->arguments;
  tw_arena *scratch = &machine->scratch;
  tw_value captured = tw_value_copy(scratch, tw_capture_operands(machine, instruction, tw_null()));
  tw_value arguments = tw_named_operands(scratch, instruction, captured);
  const char *fault = tw_check_parameters(scratch, machine->world.schema, &handler->arguments, arguments, "argument");
  if (fault) tw_call_blame(&(tw_call){.extension = handler, .arena = scratch}, "%s", fault);
  return arguments;
}

void tw_run_handler(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  tw_invoke_handler(machine, fiber, instruction->as.invocation->extension, arguments_for(machine, fiber, instruction),
                    tw_null());
}

static void link_listener(tw_program *program, const tw_extension *listener) {
  tw_block *block = tw_program_block(program, TW_EVENT_KEY, TW_SHOW(listener->name));
  tw_invocation *invocation = TW_NEW(program->arena, tw_invocation);
  *invocation = (tw_invocation){listener->name, .extension = listener};
  tw_instruction *instruction = tw_add_instruction(program, block, TW_OP_HANDLER, listener->position);
  instruction->as.invocation = invocation;
  instruction->fingerprint =
      tw_hash_text(instruction->fingerprint, tw_text_of(listener->plugin ? listener->plugin : ""));
}

void tw_link_listeners(tw_program *program) {
  for (const tw_registry *registry = program->registry; registry; registry = registry->host)
    TW_EACH(const tw_extension *const, listener, registry->listeners) link_listener(program, *listener);
}

static bool is_plugins_listener(const tw_frame *frame) {
  const tw_instruction *instruction = tw_frame_instruction(frame);
  if (!instruction || !tw_text_starts(frame->block->key, tw_text_of("event:"))) return false;
  return instruction->operation == TW_OP_HANDLER ||
         (instruction->position.source && instruction->position.source->plugin);
}

uint32_t tw_depth_of_listener(const tw_fiber *fiber) {
  uint32_t found = TW_NONE;
  for (uint32_t depth = fiber->depth; depth-- > 0;) {
    const tw_frame *frame = &fiber->frames[depth];
    if (found == TW_NONE ? is_plugins_listener(frame)
                         : tw_frame_instruction(frame) == tw_frame_instruction(&fiber->frames[found]))
      found = depth;
  }
  return found;
}
