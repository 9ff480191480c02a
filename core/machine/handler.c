#include "machine/handler.h"

#include "machine/chance.h"
#include "machine/events.h"

static bool is_of_sort(const tw_schema *schema, tw_sort sort, tw_value value) {
  switch (sort) {
  case TW_SORT_BOOLEAN: return value.type == TW_BOOLEAN;
  case TW_SORT_INTEGER: return value.type == TW_INTEGER;
  case TW_SORT_NUMBER: return tw_is_numeric(value);
  case TW_SORT_STRING: return value.type == TW_STRING;
  case TW_SORT_ANY: return value.type != TW_NULL;
  default: break;
  }
  const tw_names *known = sort == TW_SORT_ITEM ? &schema->items : &schema->rooms;
  return value.type == TW_STRING && tw_names_find(known, tw_string_text(value)) != TW_NONE;
}

static bool meets(const tw_schema *schema, const tw_parameter *parameter, tw_value value) {
  if (value.type == TW_NULL) return parameter->optional;
  if (!parameter->many) return is_of_sort(schema, parameter->sort, value);
  for (uint32_t index = 0; value.type == TW_SEQUENCE && index < value.length; index++)
    if (!is_of_sort(schema, parameter->sort, value.as.items[index])) return false;
  return value.type == TW_SEQUENCE;
}

static const char *check_declared(tw_arena *arena, const tw_parameters *declared, tw_text name, const char *what) {
  tw_suggestion nearest = tw_suggestion_for(name);
  TW_EACH(const tw_parameter, parameter, *declared) {
    if (tw_text_equal(parameter->name, name)) return NULL;
    tw_suggestion_offer(&nearest, parameter->name);
  }
  return tw_arena_print(arena, "it declares no %s \"%.*s\"%s", what, TW_SHOW(name), nearest.advice).bytes;
}

const char *tw_check_parameters(tw_arena *arena, const tw_schema *schema, const tw_parameters *declared,
                                tw_value values, const char *what) {
  static const char *const sorts[] = {"a boolean", "an integer", "a number", "a string",
                                      "an item",   "a room",     "a value"};
  if (!declared->declared) return NULL;
  if (values.type != TW_NULL && !tw_passes_for_map(values))
    return tw_arena_print(arena, "its %ss must be a map, not %s", what, tw_type_name(values.type)).bytes;
  for (uint32_t index = 0; index < values.length; index++) {
    const char *fault = check_declared(arena, declared, tw_string_text(values.as.pairs[index].key), what);
    if (fault) return fault;
  }
  TW_EACH(const tw_parameter, parameter, *declared) {
    tw_value value = tw_value_get(values, parameter->name.bytes);
    if (!meets(schema, parameter, value))
      return tw_arena_print(arena, "%s \"%s\" must be %s%s, not %s", what, parameter->name.bytes,
                            parameter->many ? "a list, each item " : "", sorts[parameter->sort],
                            tw_describe_value(arena, value))
          .bytes;
  }
  return NULL;
}

static _Noreturn void blame(tw_machine *machine, const tw_instruction *action, const tw_call *call, tw_text cause) {
  if (call) tw_call_blame(call, "%s", cause.bytes);
  tw_raise(machine->context, "StoryError", TW_NOWHERE, "the answer to action \"%.*s\": %s",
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
    tw_raise(machine->context, "StoryError", TW_NOWHERE, "this node has no continuation for the outcome \"%.*s\"",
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

static tw_value arguments_for(tw_machine *machine, const tw_instruction *instruction) {
  const tw_extension *handler = instruction->as.invocation->extension;
  if (handler->kind == TW_COMMAND) return instruction->as.invocation->arguments;
  tw_arena *scratch = &machine->scratch;
  tw_value captured = tw_value_copy(scratch, tw_capture_operands(machine, instruction, tw_null()));
  tw_value arguments = tw_named_operands(scratch, instruction, captured);
  const char *fault = tw_check_parameters(scratch, machine->world.schema, &handler->arguments, arguments, "argument");
  if (fault) tw_call_blame(&(tw_call){.extension = handler, .arena = scratch}, "%s", fault);
  return arguments;
}

tw_call tw_call_handler(tw_transaction *transaction, const tw_extension *handler, tw_value arguments) {
  tw_machine *machine = transaction->machine;
  tw_call call = {.extension = handler,
                  .arena = &machine->scratch,
                  .chance = tw_logic_chance(machine),
                  .game_method = tw_run_game_method,
                  .transaction = transaction};
  tw_call_run(&call, &arguments, 1);
  if (handler->kind == TW_ACTION) check_own_declaration(machine, &call);
  return call;
}

static void push_queue(const tw_transaction *transaction, tw_fiber *fiber) {
  tw_frame queue = {
      .role = TW_ROLE_QUEUE, .steps = tw_items_value(transaction->queue), .room = tw_top_frame(fiber)->room};
  if (queue.steps.length) tw_push_frame(transaction->machine, fiber, queue);
}

bool tw_await_queue(const tw_transaction *transaction, tw_fiber *fiber) {
  if (!transaction->queue.count) return true;
  TW_SET(tw_journal_of(transaction->machine), tw_top_frame(fiber)->entered, true);
  push_queue(transaction, fiber);
  return false;
}

void tw_run_handler(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  tw_transaction transaction = {.machine = machine};
  tw_call call =
      tw_call_handler(&transaction, instruction->as.invocation->extension, arguments_for(machine, instruction));
  if (call.extension->kind == TW_ACTION) {
    tw_follow_outcome(machine, fiber, &call, call.value, call.results);
    push_queue(&transaction, fiber);
  } else if (tw_await_queue(&transaction, fiber)) {
    tw_advance(machine, fiber);
  }
}

void tw_run_queued(tw_machine *machine, tw_fiber *fiber, tw_value step) {
  tw_pair what = step.as.pairs[0];
  if (tw_top_frame(fiber)->skipped && !tw_is_word(what.key, "emit")) {
    tw_advance(machine, fiber);
    return;
  }
  if (tw_is_word(what.key, "await")) {
    tw_open_ticket(machine, fiber, TW_AWAITS_HOST, tw_null());
    return;
  }
  const tw_block *listeners = NULL;
  if (tw_is_word(what.key, "post"))
    tw_post(machine, tw_from_fiber(&machine->scratch, fiber, what.value));
  else
    listeners = tw_names_get(&machine->program->blocks,
                             tw_arena_print(&machine->scratch, TW_EVENT_KEY, TW_SHOW(tw_string_text(what.value))));
  if (listeners)
    tw_enter(machine, fiber, listeners, TW_ROLE_LIST);
  else
    tw_advance(machine, fiber);
}
