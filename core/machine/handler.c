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
    tw_call_blame(call, TW_FAULT("outcome-unknown", "it returned {found:%s}, which is not among its outcomes", ""),
                  tw_describe_value(&machine->scratch, call->value));
  const char *fault =
      tw_check_parameters(&machine->scratch, machine->world.schema, &action->results, call->results, "result").cause;
  if (fault) tw_call_blame(call, "%s", fault);
}

/* For a caller with no outcomes of its own to hold it against. */
static void take_result(tw_machine *machine, const tw_instruction *instruction, const tw_call *call) {
  if (call->extension->kind != TW_ACTION) return;
  if (call->value.type != TW_STRING)
    tw_call_blame(call, TW_FAULT("result-mismatch", "it returned {found:%s}, not the name of an outcome", ""),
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
  if (!handler->plugin) tw_note_host_action(machine, handler->name);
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
  const char *fault =
      tw_check_parameters(scratch, machine->world.schema, &handler->arguments, arguments, "argument").cause;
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
  instruction->traits.kind = (uint16_t)tw_trait_of(tw_text_of(listener->plugin ? listener->plugin : ""));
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

/* ---- Functions, conditions and migrations, which may read the game but cannot wait ---- */

/* Functions, conditions and migrations: plugins' code that may read the game, but cannot wait. */

static uint64_t refuse_chance(void *context, uint64_t bound) {
  (void)bound;
  tw_raise(context, "PluginError", TW_NOWHERE,
           TW_FAULT("chance-forbidden", "chance cannot be used here: this may run any number of times",
                    "roll in a command, and keep the result in a flag or in storage"));
}

static tw_call call_with(tw_transaction transaction, const tw_extension *extension, const tw_value *arguments,
                         uint32_t count) {
  tw_machine *machine = transaction.machine;
  tw_call call = {.extension = extension, .arena = &machine->scratch, .transaction = &transaction};
  call.chance =
      transaction.rights & TW_MAY_ROLL ? tw_logic_chance(machine) : (tw_chance){refuse_chance, machine->context};
  call.game_method = extension->takes_game ? tw_run_game_method : NULL;
  tw_call_run(&call, arguments, count);
  call.transaction = NULL;
  return call;
}

static tw_call test(tw_machine *machine, const tw_extension *condition, tw_value arguments) {
  tw_call call = call_with((tw_transaction){.machine = machine}, condition, &arguments, 1);
  call.value = tw_boolean(call.value.type != TW_NULL && !tw_value_identical(call.value, tw_boolean(false)));
  return call;
}

static void warn_once(tw_machine *machine, const tw_extension *condition, const tw_guard *failed) {
  bool is_first = tw_names_find(&machine->failed_conditions, condition->name) == TW_NONE;
  tw_names_intern(&machine->world.arena, &machine->failed_conditions, condition->name);
  if (is_first) tw_post(machine, tw_diagnostic_event(&machine->scratch, "warning", tw_guard_error(failed)));
  tw_guard_dismiss(failed);
}

bool tw_call_condition(tw_machine *machine, const tw_expression *call) {
  const tw_extension *condition = call->function;
  tw_value arguments = call->value;
  bool is_a_plugins = call->position.source && call->position.source->plugin;
  if (machine->running && machine->running->wait == TW_RUNNING && !is_a_plugins)
    return test(machine, condition, arguments).value.as.boolean;
  volatile bool holds = false;
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) holds = test(machine, condition, arguments).value.as.boolean;
  if (!tw_recover(&guard)) warn_once(machine, condition, &guard);
  return holds;
}

const tw_extension *tw_find_story_function(const tw_registry *registry, tw_text name) {
  const tw_extension *function = tw_registry_find(registry, TW_FUNCTION, name);
  return function ? function : tw_registry_find(registry, TW_CONDITION, name);
}

static tw_value name_arguments(tw_machine *machine, const tw_extension *condition, tw_value given) {
  if (!condition->arguments.declared) return given;
  tw_arena *scratch = &machine->scratch;
  tw_pairs named = {0};
  const char *fault = NULL;
  for (uint32_t index = 0; index < given.length && !fault; index++) {
    const tw_parameter *parameter = tw_next_parameter(condition, named);
    if (!parameter)
      fault = "it was given too many arguments";
    else if (parameter->many)
      tw_pairs_add(scratch, &named, parameter->name, tw_sequence(given.as.items + index, given.length - index));
    else
      tw_pairs_add(scratch, &named, parameter->name, given.as.items[index]);
    if (parameter && parameter->many) break;
  }
  if (!fault)
    fault =
        tw_check_parameters(scratch, machine->world.schema, &condition->arguments, tw_pairs_value(named), "argument")
            .cause;
  if (fault) tw_call_blame(&(tw_call){.extension = condition, .arena = scratch}, "%s", fault);
  return tw_pairs_value(named);
}

tw_call tw_call_function(tw_machine *machine, const tw_extension *function, const tw_value *arguments, uint32_t count) {
  if (function->kind == TW_CONDITION)
    return test(machine, function, name_arguments(machine, function, tw_sequence(arguments, count)));
  return call_with((tw_transaction){machine, .rights = TW_MAY_ROLL}, function, arguments, count);
}

void tw_call_migration(tw_machine *machine, const tw_extension *migration) {
  tw_begin_turn(machine);
  call_with((tw_transaction){machine, .rights = TW_MAY_STORE}, migration, NULL, 0);
}

/* ---- The arguments and results that a handler declares ---- */

/* The arguments and results that a handler declares. */

const char *tw_describe_sort(tw_sort sort) {
  static const char *const sorts[] = {"a boolean", "an integer", "a number", "a string",
                                      "an item",   "a room",     "a value"};
  return sorts[sort];
}

bool tw_may_be_of_sort(tw_value_type type, tw_sort sort) {
  if (sort == TW_SORT_ANY || type.kind == TW_KIND_ANY) return true;
  if (type.kind == TW_KIND_BOOLEAN) return sort == TW_SORT_BOOLEAN;
  if (type.kind == TW_KIND_STRING || type.kind == TW_KIND_REFERENCE)
    return sort == TW_SORT_STRING || sort == TW_SORT_ITEM || sort == TW_SORT_ROOM;
  return sort == TW_SORT_INTEGER || sort == TW_SORT_NUMBER;
}

const tw_parameter *tw_parameter_named(const tw_parameters *declared, tw_text name) {
  TW_EACH(const tw_parameter, parameter, *declared) {
    if (tw_text_equal(parameter->name, name)) return parameter;
  }
  return NULL;
}

const tw_parameter *tw_next_parameter(const tw_extension *handler, tw_pairs given) {
  for (uint32_t round = 0; round < handler->positional.length + 2; round++)
    TW_EACH(const tw_parameter, parameter, handler->arguments) {
      bool is_its_turn = round < handler->positional.length
                             ? tw_is_word(handler->positional.as.items[round], parameter->name.bytes)
                             : parameter->optional == (round > handler->positional.length);
      if (is_its_turn && (parameter->many || !tw_map_find(tw_pairs_value(given), parameter->name))) return parameter;
    }
  return NULL;
}

static bool is_of_sort(const tw_schema *schema, tw_sort sort, tw_value value) {
  switch (sort) {
  case TW_SORT_BOOLEAN: return value.type == TW_BOOLEAN;
  case TW_SORT_INTEGER: return value.type == TW_INTEGER;
  case TW_SORT_NUMBER: return tw_is_numeric(value);
  case TW_SORT_STRING: return value.type == TW_STRING;
  case TW_SORT_ANY: return value.type != TW_NULL;
  default: break;
  }
  if (value.type != TW_STRING) return false;
  return sort == TW_SORT_ITEM ? tw_is_item(schema, tw_string_text(value))
                              : tw_names_find(&schema->rooms, tw_string_text(value)) != TW_NONE;
}

static bool meets(const tw_schema *schema, const tw_parameter *parameter, tw_value value) {
  if (value.type == TW_NULL) return parameter->optional;
  if (!parameter->many) return is_of_sort(schema, parameter->sort, value);
  for (uint32_t index = 0; value.type == TW_SEQUENCE && index < value.length; index++)
    if (!is_of_sort(schema, parameter->sort, value.as.items[index])) return false;
  return value.type == TW_SEQUENCE;
}

static tw_misfit check_declared(tw_arena *arena, const tw_parameters *declared, tw_text name, const char *what) {
  tw_suggestion nearest = tw_suggestion_for(name);
  TW_EACH(const tw_parameter, parameter, *declared) {
    if (tw_text_equal(parameter->name, name)) return (tw_misfit){0};
    tw_suggestion_offer(&nearest, parameter->name);
  }
  const char *cause = tw_arena_print(arena, "it declares no %s \"%.*s\"", what, TW_SHOW(name)).bytes;
  if (!nearest.name[0]) return (tw_misfit){cause, tw_arena_print(arena, "remove \"%.*s\"", TW_SHOW(name)).bytes};
  return (tw_misfit){tw_arena_print(arena, "%s; did you mean \"%s\"?", cause, nearest.name).bytes,
                     tw_arena_print(arena, "write \"%s\"", nearest.name).bytes};
}

tw_misfit tw_check_parameters(tw_arena *arena, const tw_schema *schema, const tw_parameters *declared, tw_value values,
                              const char *what) {
  if (!declared->declared) return (tw_misfit){0};
  if (values.type != TW_NULL && !tw_passes_for_map(values))
    return (tw_misfit){tw_arena_print(arena, "its %ss must be a map, not %s", what, tw_type_name(values.type)).bytes,
                       "make it a map"};
  for (uint32_t index = 0; index < values.length; index++) {
    tw_misfit misfit = check_declared(arena, declared, tw_string_text(values.as.pairs[index].key), what);
    if (misfit.cause) return misfit;
  }
  TW_EACH(const tw_parameter, parameter, *declared) {
    const char *name = parameter->name.bytes;
    tw_value value = tw_value_get(values, name);
    if (meets(schema, parameter, value)) continue;
    tw_text wanted =
        tw_arena_print(arena, "%s%s", parameter->many ? "a list, each item " : "", tw_describe_sort(parameter->sort));
    return (tw_misfit){
        tw_arena_print(arena, "%s \"%s\" must be %s, not %s", what, name, wanted.bytes, tw_describe_value(arena, value))
            .bytes,
        tw_arena_print(arena, "make \"%s\" %s", name, wanted.bytes).bytes};
  }
  return (tw_misfit){0};
}

void tw_refuse_misfit(tw_context *context, const char *code, tw_position position, tw_misfit misfit, const char *format,
                      ...) {
  if (!misfit.cause) return;
  va_list arguments;
  va_start(arguments, format);
  tw_error *error = tw_complain_list(context, code, position, format, arguments);
  va_end(arguments);
  error->fix = tw_arena_copy(&context->error_memory, tw_text_of(misfit.fix)).bytes;
  tw_unwind(context);
}
