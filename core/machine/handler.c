#include "machine/handler.h"

#include "machine/chance.h"
#include "machine/events.h"
#include "machine/queue.h"

const tw_extension *tw_find_handler(const tw_registry *registry, tw_text name, tw_extension_kind preferred) {
  const tw_extension *first = tw_registry_find(registry, preferred, name);
  const tw_extension *second = tw_registry_find(registry, preferred == TW_ACTION ? TW_COMMAND : TW_ACTION, name);
  if (!first || !second) return first ? first : second;
  return first->shipped || second->replaced == first ? second : first;
}

const tw_extension *tw_replaced_by(const tw_registry *registry, const tw_extension *extension) {
  if (extension->replaced || extension->plugin) return extension->replaced;
  /* The host's definitions lie over those of the plugins. */
  tw_registry plugins = *registry;
  plugins.host = NULL;
  const tw_extension *below = extension->kind == TW_VERB ? tw_registry_find(&plugins, TW_VERB, extension->name)
                                                         : tw_find_handler(&plugins, extension->name, extension->kind);
  return below == extension ? NULL : below;
}

bool tw_replaces_built_in(const tw_registry *registry, const tw_extension *extension) {
  while (extension->overrides && tw_replaced_by(registry, extension)) extension = tw_replaced_by(registry, extension);
  return extension->overrides && extension->has_built_in_name;
}

/* ---- Transactions ---- */

enum { MOST_QUEUED = 10000, DEEPEST_CALL = 24 };

void tw_queue_step(tw_transaction *transaction, tw_value step) {
  if (transaction->queue.count == MOST_QUEUED)
    tw_raise(transaction->machine->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("queue-too-long", "one call queues more than {most:%d} things",
                      "make it smaller; docs/limits.md has the limits"),
             MOST_QUEUED);
  tw_items_add(&transaction->machine->scratch, &transaction->queue, step);
}

void tw_commit_queue(tw_transaction *transaction, tw_fiber *fiber) {
  tw_machine *machine = transaction->machine;
  bool is_between_steps = fiber && fiber->script && fiber->depth == 1;
  if (!fiber || !fiber->depth || fiber->wait != TW_RUNNING || is_between_steps) fiber = tw_spawn(machine, NULL);
  tw_push_queue(machine, fiber, tw_items_value(transaction->queue));
}

static tw_call run_in(tw_transaction *transaction, const tw_extension *handler, const tw_value *arguments,
                      size_t count) {
  tw_machine *machine = transaction->machine;
  tw_call call = {handler, &machine->scratch, tw_logic_chance(machine), tw_run_game_method, .transaction = transaction};
  if (!handler->plugin && handler->kind != TW_HOOK) tw_note_host_action(machine, handler->name);
  if (TW_RARELY(machine->traces)) tw_post(machine, tw_handler_trace_event(&machine->scratch, handler));
  tw_call_run(&call, arguments, count);
  if (transaction->asker == handler) transaction->asker_arguments = arguments[0];
  return call;
}

tw_call tw_begin_inner_call(tw_transaction *transaction, const tw_extension *handler, const tw_value *arguments,
                            size_t count) {
  tw_call *outer = transaction->machine->context->call;
  if (outer) outer->is_calling = true;
  if (++transaction->depth > DEEPEST_CALL)
    tw_call_blame(
        &(tw_call){.extension = handler, .arena = &transaction->machine->scratch},
        TW_FAULT("calls-too-deep", "calls and hooks nest more than {most:%d} deep; does it set itself off?", ""),
        DEEPEST_CALL);
  return run_in(transaction, handler, arguments, count);
}

void tw_end_inner_call(tw_transaction *transaction) {
  tw_call *outer = transaction->machine->context->call;
  if (outer) outer->is_calling = false;
  transaction->depth--;
}

/* ---- Outcomes ---- */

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

void tw_check_outcome(const tw_call *call) {
  tw_machine *machine = call->transaction->machine;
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

/* A handler with no `resume` leaves the answer to the one that it called, whose outcome is then its own. */
static void queue_question(tw_transaction *transaction, const tw_call *call, tw_value arguments) {
  tw_arena *scratch = &transaction->machine->scratch;
  const tw_extension *handler = call->extension->resumes ? call->extension : transaction->asker;
  bool is_callees = handler != call->extension;
  if (is_callees && call->value.type != TW_NULL)
    tw_call_blame(call,
                  TW_FAULT("resume-missing",
                           "it called \"{name:%s}\", which waits for the player; return at once, or add a `resume`",
                           "return at once, or add a `resume`"),
                  handler->name.bytes);
  tw_pairs step = {0};
  tw_put(scratch, &step, "ask", transaction->question);
  tw_put(scratch, &step, "handler", tw_string(handler->name));
  tw_put(scratch, &step, "args", is_callees ? transaction->asker_arguments : arguments);
  if (handler->plugin) tw_put(scratch, &step, "plugin", tw_word(handler->plugin));
  if (is_callees) tw_put(scratch, &step, "kind", tw_word(tw_extension_kind_names[handler->kind]));
  tw_items_add(scratch, &transaction->queue, tw_pairs_value(step));
}

void tw_invoke_handler(tw_machine *machine, tw_fiber *fiber, const tw_extension *handler, tw_value arguments,
                       tw_value reply) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  tw_transaction transaction = tw_transaction_on(machine);
  if (instruction->operation == TW_OP_HANDLER) transaction.invocation = instruction->as.invocation;
  tw_call call = run_in(&transaction, handler, (tw_value[]){arguments, reply}, reply.type == TW_NULL ? 1 : 2);
  bool asks = transaction.question.type != TW_NULL, branches = !asks && instruction->branches.count;
  if (!asks && handler->kind == TW_ACTION) tw_check_outcome(&call);
  if (asks)
    queue_question(&transaction, &call, arguments);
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
  if (handler->kind == TW_LISTENER || handler->kind == TW_VERB) return tw_event_data(fiber);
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

/* ---- Functions, conditions and migrations, which may read the game but cannot wait ---- */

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

tw_call tw_call_query(tw_machine *machine, const tw_extension *extension, const tw_value *arguments, uint32_t count) {
  return call_with((tw_transaction){.machine = machine}, extension, arguments, count);
}

static tw_call test(tw_machine *machine, const tw_extension *condition, tw_value arguments) {
  tw_call call = tw_call_query(machine, condition, &arguments, 1);
  call.value = tw_boolean(call.value.type != TW_NULL && !tw_value_identical(call.value, tw_boolean(false)));
  return call;
}

static void warn_once(tw_machine *machine, const tw_extension *condition, const tw_guard *failed) {
  bool is_first = tw_names_find(&machine->failed_conditions, condition->name) == TW_NONE;
  tw_names_intern(&machine->world.arena, &machine->failed_conditions, condition->name);
  if (is_first) tw_post(machine, tw_diagnostic_event(&machine->scratch, "warning", tw_guard_error(failed)));
  tw_guard_dismiss(failed);
}

void tw_try_query(tw_machine *machine, const tw_extension *extension, void (*work)(void *job), void *job) {
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) work(job);
  if (!tw_recover(&guard)) warn_once(machine, extension, &guard);
}

typedef struct trial {
  tw_machine *machine;
  const tw_expression *call;
  bool holds;
} trial;

static void run_trial(void *job) {
  trial *tried = job;
  tried->holds = test(tried->machine, tried->call->function, tried->call->value).value.as.boolean;
}

bool tw_call_condition(tw_machine *machine, const tw_expression *call) {
  trial tried = {machine, call, false};
  bool is_a_plugins = call->position.source && call->position.source->plugin;
  if (machine->running && machine->running->wait == TW_RUNNING && !is_a_plugins)
    run_trial(&tried);
  else
    tw_try_query(machine, call->function, run_trial, &tried);
  return tried.holds;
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
