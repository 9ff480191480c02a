/* game:call, by which one handler runs another within its own transaction. */
#include "document/document.h"
#include "machine/events.h"
#include "machine/game_methods.h"

static bool is_own_name(const tw_extension *caller, tw_text name) {
  bool is_callable = caller->kind == TW_COMMAND || caller->kind == TW_ACTION || caller->kind == TW_VERB;
  return is_callable && tw_text_equal(caller->name, name);
}

/* In an override, its own name is what it replaced. NULL stands for a built-in command. */
static const tw_extension *find_callee(const tw_method_call *method, tw_text name) {
  const tw_registry *registry = method->machine->program->registry;
  const tw_extension *caller = method->call->extension;
  const tw_extension *callee = is_own_name(caller, name) ? tw_replaced_by(registry, caller) : NULL;
  if (callee || (is_own_name(caller, name) && tw_replaces_built_in(registry, caller))) return callee;
  callee = tw_find_handler(registry, name, TW_ACTION);
  if (!callee) callee = tw_registry_find(registry, TW_VERB, name);
  if (callee == caller && caller->overrides)
    tw_raise(method->machine->context, "UnknownName", TW_NOWHERE,
             TW_FAULT("override-alone", "there is no earlier \"{name:%.*s}\" for this override to call",
                      "depend on the plugin that defines it"),
             TW_SHOW(name));
  if (callee) return callee;
  tw_suggestion nearest = tw_suggestion_for(name);
  tw_registry_offer(registry, TW_ACTION, &nearest);
  tw_registry_offer(registry, TW_COMMAND, &nearest);
  tw_raise(method->machine->context, "UnknownName", TW_NOWHERE,
           TW_FAULT("handler-missing", "no plugin defines an action or a command \"{name:%.*s}\"{meant:%s}",
                    "depend on the plugin that defines it"),
           TW_SHOW(name), nearest.name);
}

static uint64_t hash_of(tw_arena *arena, tw_value value) {
  return tw_hash_node(tw_node_of_value(arena, value, TW_NOWHERE));
}

static void play(const tw_method_call *method, tw_value list) {
  tw_method_call playing = *method;
  playing.arguments[0] = list;
  tw_find_game_method(method->machine->program->room_methods, tw_text_of("play"))->run(&playing);
}

/* A built-in command may wait, so it is queued. Unless its fields were changed, it runs as the content compiled it,
 * with its translations and its counts. */
static void call_built_in(const tw_method_call *method, tw_text name, tw_value command) {
  tw_arena *arena = method->call->arena;
  tw_transaction *transaction = method->call->transaction;
  if (command.type != TW_MAP || !tw_map_find(command, name))
    tw_refuse_argument(method, 1,
                       tw_arena_print(arena, "the whole command, as in { %.*s = ... }", TW_SHOW(name)).bytes);
  tw_value marked = tw_with_field(arena, command, TW_BUILT_IN_MARK, tw_boolean(true));
  play(method, tw_value_copy(arena, tw_sequence(&marked, 1)));
  const tw_invocation *invocation = transaction->invocation;
  if (!invocation || !invocation->original || hash_of(arena, command) != hash_of(arena, invocation->arguments)) return;
  tw_value *step = &transaction->queue.items[transaction->queue.count - 1];
  *step = tw_with_field(arena, *step, "list", tw_string(invocation->original->key));
}

static tw_value run_callee(const tw_method_call *method, const tw_extension *callee, tw_value arguments) {
  tw_transaction *transaction = method->call->transaction;
  tw_value reply = method->arguments[2];
  if (reply.type != TW_NULL && (reply.type != TW_MAP || !callee->resumes))
    tw_refuse_argument(method, 2, "left out, or the reply to a question that the callee asked");
  bool had_asked = transaction->question.type != TW_NULL;
  tw_call call =
      tw_begin_inner_call(transaction, callee, (tw_value[]){arguments, reply}, reply.type == TW_NULL ? 1 : 2);
  bool has_outcome = callee->kind == TW_ACTION && (had_asked || transaction->question.type == TW_NULL);
  if (has_outcome) tw_check_outcome(&call);
  tw_end_inner_call(transaction);
  if (!has_outcome) return tw_null();
  return tw_with_field(call.arena, tw_with_field(call.arena, tw_map(NULL, 0), "outcome", call.value), "results",
                       call.results);
}

tw_value tw_call_method(const tw_method_call *method) {
  tw_arena *arena = method->call->arena;
  tw_text name = tw_text_argument(method, 0);
  tw_value arguments = method->arguments[1].type == TW_NULL ? tw_map(NULL, 0) : method->arguments[1];
  const tw_extension *callee = find_callee(method, name);
  if (!callee) {
    call_built_in(method, name, arguments);
    return tw_null();
  }
  tw_misfit misfit = tw_check_parameters(arena, method->world->schema, &callee->arguments, arguments, "argument");
  tw_refuse_misfit(arena->context, "TypeMismatch", TW_NOWHERE, misfit,
                   TW_FAULT("arguments-invalid", "game:call of \"{name:%s}\": {cause:%s}", ""), callee->name.bytes,
                   misfit.cause);
  if (callee->effects && method->arguments[2].type == TW_NULL) play(method, tw_node_to_value(arena, callee->effects));
  if (callee->run) return run_callee(method, callee, arguments);
  return callee->plugin ? tw_null() : tw_enqueue(method, TW_STEP_AWAIT, tw_present_event(arena, name, arguments));
}
