/* Functions, conditions and migrations: plugins' code that may read the game, but cannot wait. */
#include "machine/chance.h"
#include "machine/events.h"
#include "machine/handler.h"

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
  if (is_first) tw_post(machine, tw_fault_warning(&machine->scratch, tw_guard_error(failed)));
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
        tw_check_parameters(scratch, machine->world.schema, &condition->arguments, tw_pairs_value(named), "argument");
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
