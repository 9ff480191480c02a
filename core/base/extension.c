#include "base/extension.h"

#include "base/unicode.h"

const char *const tw_extension_kind_names[] = {"filter", "func", "command", "action",  "grammar", "condition", "verb",
                                               "data",   "on",   "before",  "migrate", "patch",   NULL};
const char *const tw_engine_event_names[] = {"action",      "item:gain", "item:lose",  "room:leave", "room:enter",
                                             "story:start", "choice",    "game:start", "game:load",  "plugin:init",
                                             "story:end",   "objective", NULL};
const char *const tw_sort_names[] = {"boolean", "integer", "number", "string", "item", "room", "any", NULL};
const char *const tw_language_rule_names[] = {"plural", "feminine", "article", "elide", "is_singular"};

const tw_extension *tw_registry_find(const tw_registry *registry, tw_extension_kind kind, tw_text name) {
  const tw_extension *hosted = registry->host ? tw_registry_find(registry->host, kind, name) : NULL;
  return hosted ? hosted : tw_names_get(&registry->extensions[kind], name);
}

void tw_registry_offer(const tw_registry *registry, tw_extension_kind kind, tw_suggestion *suggestion) {
  for (; registry; registry = registry->host) tw_suggestion_offer_names(suggestion, &registry->extensions[kind]);
}

/* A handler that fails with the very message that the engine gave it has passed that fault on. */
static void add_cause(tw_arena *memory, tw_error *error, const tw_error *cause, const char *message) {
  if (!cause->reason || !tw_text_ends(tw_text_of(message), tw_text_of(cause->message))) return;
  tw_pairs arguments = {0};
  for (uint32_t index = 0; index < error->args.length; index++)
    *TW_PUSH(memory, arguments) = error->args.as.pairs[index];
  tw_put(memory, &arguments, "cause_reason", tw_value_copy(memory, tw_word(cause->reason)));
  tw_put(memory, &arguments, "cause_args", tw_value_copy(memory, cause->args));
  error->args = tw_pairs_value(arguments);
}

static _Noreturn void raise_for(const tw_call *call, tw_position position, const char *cause) {
  const tw_extension *extension = call->extension;
  tw_context *context = call->arena->context;
  tw_arena *memory = &context->error_memory;
  const char *owner = extension->plugin ? tw_arena_print(memory, "plugin \"%s\"", extension->plugin).bytes : "the host";
  const char *noun = extension->kind == TW_LISTENER    ? "listener"
                     : extension->kind == TW_HOOK      ? "hook"
                     : extension->kind == TW_MIGRATION ? "migration"
                                                       : tw_extension_kind_names[extension->kind];
  tw_error *error = tw_complain(context, "PluginError", position,
                                TW_FAULT("handler-failed", "{kind:%s} \"{name:%.*s}\" of %s: {cause:%s}",
                                         "mend the plugin at this line, or leave it out"),
                                noun, TW_SHOW(extension->name), owner, cause);
  add_cause(memory, error, &call->cause, cause);
  if (call->traceback) error->traceback = tw_arena_copy(memory, tw_text_of(call->traceback)).bytes;
  if (extension->plugin) error->plugin = tw_arena_copy(memory, tw_text_of(extension->plugin)).bytes;
  tw_unwind(context);
}

void tw_call_blame(const tw_call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_error cause = tw_make_diagnostic(&call->arena->context->error_memory, NULL, TW_NOWHERE, format, arguments);
  va_end(arguments);
  tw_call blamed = *call;
  if (cause.reason) blamed.cause = cause;
  raise_for(&blamed, call->extension->position, cause.message);
}

void tw_call_run(tw_call *call, const tw_value *arguments, size_t count) {
  if (call->extension->takes_game && !call->game_method)
    tw_call_blame(call, TW_FAULT("game-missing", "it needs a game, so a table cannot use it", ""));
  tw_context *context = call->arena->context;
  tw_call *outer = context->call;
  context->call = call;
  call->extension->run(call->extension->user, call, arguments, count);
  context->call = outer;
  context->refusal = NULL;
  if (context->out_of_memory) tw_unwind(context);
  if (call->inner_fault) {
    tw_report(context, call->inner_fault);
    tw_unwind(context);
  }
  if (call->failure && call->failure_source.path)
    raise_for(call, tw_place_at(&call->failure_source, call->failure_line, 1), call->failure);
  if (call->failure || call->refusal) tw_call_blame(call, "%s", call->failure ? call->failure : call->refusal);
}

/* A plugin pays for what its call takes from the arena, but not for this. The arguments of another handler's failure
 * are left out, since they would nest as deep as the calls did. */
static const char *keep_cause(tw_call *call, const tw_error *error) {
  const char *message = tw_arena_copy(call->arena, tw_text_of(error->message)).bytes;
  size_t spent = call->arena->spent;
  bool is_nested = tw_value_get(error->args, "cause_reason").type != TW_NULL;
  call->cause = tw_copy_diagnostic(call->arena,
                                   &(tw_error){.reason = error->reason, .args = is_nested ? tw_null() : error->args});
  call->cause.message = message;
  call->arena->spent = spent;
  return message;
}

static void keep_inner_fault(tw_call *call, const tw_error *error) {
  tw_error *kept = TW_NEW(call->arena, tw_error);
  *kept = tw_copy_diagnostic(call->arena, error);
  call->inner_fault = kept;
}

/* Moves the message out of the context, so that a fault which the handler catches leaves no trace there. */
static const char *take_message(tw_call *call, const tw_guard *failed) {
  const tw_error *error = tw_guard_error(failed);
  const char *volatile message = "out of memory";
  tw_guard guard;
  TW_ATTEMPT(failed->context, &guard) {
    if (error && call->is_calling && !call->inner_fault) keep_inner_fault(call, error);
    if (error) message = keep_cause(call, error);
  }
  tw_succeeded(&guard);
  tw_guard_dismiss(failed);
  return message;
}

const char *tw_call_attempt(tw_call *call, void (*work)(tw_call *call, void *job), void *job) {
  tw_guard guard;
  TW_ATTEMPT(call->arena->context, &guard) work(call, job);
  return tw_succeeded(&guard) ? NULL : take_message(call, &guard);
}

static void keep_returned(tw_call *call, void *job) {
  const tw_value *returned = job;
  call->value = tw_value_import(call->arena, returned[0]);
  call->results = tw_value_import(call->arena, returned[1]);
}

void tw_call_return(tw_call *call, tw_value value, tw_value results) {
  tw_value returned[] = {value, results};
  const char *fault = tw_call_attempt(call, keep_returned, returned);
  if (fault) call->refusal = fault;
}

const char *tw_printable_copy(tw_arena *arena, const char *message) {
  tw_text copy = tw_arena_copy(arena, tw_text_of(message));
  for (size_t at = 0, bad; (bad = tw_utf8_first_invalid(tw_text_from(copy, at))) != TW_ABSENT; at += bad)
    ((char *)copy.bytes)[at + bad] = '?';
  return copy.bytes;
}

static void keep_failure(tw_call *call, void *job) {
  const char *const *texts = job;
  call->failure = tw_printable_copy(call->arena, texts[0]);
  if (texts[1]) call->failure_source.path = tw_printable_copy(call->arena, texts[1]);
}

void tw_call_fail(tw_call *call, const char *message, const char *file, uint32_t line) {
  const char *texts[] = {message, file};
  const char *fault = tw_call_attempt(call, keep_failure, texts);
  if (fault) call->failure = fault;
  call->failure_line = line;
}

static void keep_traceback(tw_call *call, void *job) { call->traceback = tw_printable_copy(call->arena, job); }

void tw_call_trace(tw_call *call, const char *traceback) { tw_call_attempt(call, keep_traceback, (void *)traceback); }

typedef struct method_job {
  const char *method;
  tw_value arguments, result;
} method_job;

static void run_method(tw_call *call, void *argument) {
  method_job *job = argument;
  if (!call->game_method)
    tw_raise(call->arena->context, "PluginError", TW_NOWHERE,
             TW_FAULT("game-unreachable", "this kind of handler cannot reach the game", ""));
  job->result = call->game_method(call, tw_text_of(job->method), tw_value_import(call->arena, job->arguments));
}

const char *tw_call_game(tw_call *call, const char *method, const tw_value *arguments, size_t count, tw_value *result) {
  method_job job = {method, tw_sequence(arguments, (uint32_t)count), tw_null()};
  const char *fault = tw_call_attempt(call, run_method, &job);
  if (result) *result = job.result;
  return fault;
}
