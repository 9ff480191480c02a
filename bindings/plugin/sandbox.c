/* Runs plugin files and their handlers. lua/talewick/sandbox builds the environment that each one sees. */
#include "plugin/storage.h"
#include "shared/lua_modules.h"
#include <lualib.h>

#define RUN_PLUGIN_KEY "talewick.run_plugin"

enum { COST_OF_CHANCE = 10, COST_OF_DEFINITION = 200, COST_OF_NESTED_CALL = 20, STACK_FOR_A_CALL = 10 };

/* What a definition's `user` points at. */
typedef struct handler {
  tw_sandbox *sandbox;
  tw_account *owner;
  int function; /* a reference in the registry */
} handler;

typedef struct handler_job {
  const handler *target;
  tw_lua_invocation invocation;
} handler_job;

static void forget_fault(tw_sandbox *sandbox) {
  sandbox->fault_file = NULL;
  sandbox->fault_line = 0;
  sandbox->traceback[0] = '\0';
}

/* Does so once no call is running. It fails only for lack of memory, and is then tried again before the next call. */
static bool close_views(tw_sandbox *sandbox) {
  if (!sandbox->has_views || sandbox->depth) return true;
  lua_pushcfunction(sandbox->L, tw_close_views);
  if (lua_pcall(sandbox->L, 0, 0, 0) == LUA_OK) return true;
  lua_pop(sandbox->L, 1);
  sandbox->context->out_of_memory = true;
  return false;
}

/* Gives NULL, or why the call failed. */
static const char *call_protected(tw_sandbox *sandbox, tw_account *owner, lua_CFunction function, void *job) {
  lua_State *L = sandbox->L;
  forget_fault(sandbox);
  if (owner->is_stopped) return tw_stop_cause(sandbox);
  if (!lua_checkstack(L, STACK_FOR_A_CALL)) return "stack overflow";
  if (!close_views(sandbox)) return "out of memory";
  int top = lua_gettop(L);
  lua_pushcfunction(L, tw_locate_fault);
  lua_pushcfunction(L, function);
  lua_pushlightuserdata(L, job);
  tw_account *outer = tw_budget_begin(sandbox, owner);
  int status = lua_pcall(L, 1, 0, -3);
  tw_budget_end(sandbox, outer);
  /* The status alone proves nothing: Lua gives it to any error whose text is "not enough memory". */
  if (status == LUA_ERRMEM && sandbox->is_starved && !sandbox->exhaustion) sandbox->context->out_of_memory = true;
  const char *cause = status != LUA_OK || sandbox->exhaustion ? tw_failure_cause(sandbox) : NULL;
  lua_settop(L, top);
  close_views(sandbox);
  tw_account_settle(sandbox, owner);
  return owner->is_stopped ? tw_stop_cause(sandbox) : cause;
}

static int invoke_handler(lua_State *L) {
  handler_job *job = lua_touserdata(L, 1);
  if (tw_sandbox_of(L)->depth > 1) tw_budget_charge(L, COST_OF_NESTED_CALL);
  lua_rawgeti(L, LUA_REGISTRYINDEX, job->target->function);
  tw_lua_invoke(L, &job->invocation);
  return 0;
}

/* NULL unless a limit is why the latest call failed. */
static const char *reason_of_limit(const tw_sandbox *sandbox, const tw_account *owner) {
  static const char *const reasons[] = {[TW_OUT_OF_INSTRUCTIONS] = "budget-instructions",
                                        [TW_OUT_OF_TURN] = "budget-turn",

                                        [TW_OUT_OF_BYTES] = "budget-memory",
                                        [TW_OUT_OF_STORAGE] = "budget-storage"};
  return owner->is_stopped ? "budget-kept" : reasons[sandbox->exhaustion];
}

static void run_handler(void *user, tw_call *call, const tw_value *arguments, size_t count) {
  handler_job job = {user, {call, arguments, count, .takes_game = call->game_method != NULL}};
  tw_sandbox *sandbox = job.target->sandbox;
  tw_call *outer_call = sandbox->call;
  sandbox->call = call;
  const char *cause = call_protected(sandbox, job.target->owner, invoke_handler, &job);
  if (cause) tw_lua_fail_invocation(&job.invocation, cause, sandbox->fault_file, (uint32_t)sandbox->fault_line);
  const char *limit = call->failure ? reason_of_limit(sandbox, job.target->owner) : NULL;
  if (limit) call->cause = (tw_error){.message = call->failure, .reason = limit};
  if (call->failure && sandbox->traceback[0]) tw_call_trace(call, sandbox->traceback);
  /* The call outside this one must not take its place for its own. */
  forget_fault(sandbox);
  tw_lua_end_invocation(sandbox->L, &job.invocation);
  sandbox->call = outer_call;
}

void tw_lua_evaluate(void *state, tw_call *call, const tw_value *arguments, size_t count) {
  tw_sandbox *sandbox = state;
  handler evaluator = {sandbox, sandbox->accounts, sandbox->evaluator};
  while (strcmp(evaluator.owner->plugin, call->extension->plugin) != 0) evaluator.owner = evaluator.owner->older;
  run_handler(&evaluator, call, arguments, count);
}

static const tw_source *source_at(const tw_plugin_code *code, const char *path) {
  TW_EACH(const tw_name, file, code->files) {
    if (path && strcmp(((const tw_source *)file->item)->path, path) == 0) return file->item;
  }
  return code->source;
}

static bool is_for_tables(const char *kind) {
  return strcmp(kind, "filter") == 0 || strcmp(kind, "func") == 0 || strcmp(kind, "grammar") == 0;
}

/* define(kind, name, declaration, run) */
static int define(lua_State *L) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  tw_definition definition = {.kind = tw_lua_check_text(L, 1), .name = tw_lua_check_text(L, 2)};
  if (!sandbox->loading) return luaL_error(L, "tw.%s can be called only while the plugin loads", definition.kind);
  tw_budget_charge(L, COST_OF_DEFINITION);
  lua_Debug frame;
  bool is_placed = tw_find_plugin_frame(L, &frame);
  definition.position = tw_place_at(source_at(sandbox->loading, is_placed ? frame.source + 1 : NULL),
                                    is_placed ? (uint32_t)frame.currentline : 1, 1);
  definition.declaration = tw_lua_read(L, 3);
  if (lua_isfunction(L, 4)) {
    handler *made = definition.user = lua_newuserdatauv(L, sizeof *made, 0);
    (void)luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushvalue(L, 4);
    *made = (handler){sandbox, sandbox->account, luaL_ref(L, LUA_REGISTRYINDEX)};
    definition.run = run_handler;
    if (is_for_tables(definition.kind)) tw_add_fingerprint_root(L, 4);
  }
  tw_plugin_define(sandbox->loading, &definition);
  return 0;
}

/* has_metafield(value, name): of the true metatable, whatever __metatable shows. */
static int has_metafield(lua_State *L) {
  lua_pushboolean(L, luaL_getmetafield(L, 1, luaL_checkstring(L, 2)) != LUA_TNIL);
  return 1;
}

static void draw_number(tw_call *call, void *job) {
  int64_t *bounds = job;
  bounds[0] = tw_chance_between(call->chance, bounds[0], bounds[1]);
}

/* random(low, high): from the draw's stream in a filter, and a decision of the game's in a handler. */
static int random_between(lua_State *L) {
  tw_call *call = tw_sandbox_of(L)->call;
  /* A bound may be a string, which is read whole. */
  tw_budget_charge(L, COST_OF_CHANCE +
                          (lua_isstring(L, 1) * lua_rawlen(L, 1) + lua_isstring(L, 2) * lua_rawlen(L, 2)) / 4);
  int64_t bounds[] = {luaL_checkinteger(L, 1), luaL_checkinteger(L, 2)};
  if (!call) return luaL_error(L, "math.random works only inside a handler: there is no seed while a plugin loads");
  if (bounds[0] > bounds[1]) return luaL_error(L, "math.random's interval is empty");
  const char *refusal = tw_call_attempt(call, draw_number, bounds);
  if (refusal) return luaL_error(L, "%s", refusal);
  lua_pushinteger(L, bounds[0]);
  return 1;
}

static int load_shipped(lua_State *L) {
  tw_lua_load_shipped(L, luaL_checkstring(L, 1));
  return 1;
}

static int furnish(lua_State *L) {
  static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},       {LUA_STRLIBNAME, luaopen_string},
                                       {LUA_TABLIBNAME, luaopen_table}, {LUA_MATHLIBNAME, luaopen_math},
                                       {LUA_UTF8LIBNAME, luaopen_utf8}, {NULL, NULL}};
  static const luaL_Reg natives[] = {{"define", define},
                                     {"load_file", tw_load_plugin_file},
                                     {"upvalue", tw_get_upvalue},
                                     {"fingerprint", tw_fingerprint_of_list},
                                     {"compile", tw_compile_typed_code},
                                     {"make_print", tw_make_print},
                                     {"describe", tw_describe_values},
                                     {"load_shipped", load_shipped},
                                     {"has_metafield", has_metafield},
                                     {"note_metatable", tw_note_metatable},
                                     {"is_less", tw_is_less},
                                     {"random", random_between},
                                     {"sorted_keys", tw_sorted_keys},
                                     {NULL, NULL}};
  for (const luaL_Reg *library = libraries; library->name; library++) luaL_requiref(L, library->name, library->func, 1);
  tw_replace_pattern_functions(L);
  tw_meter_library(L);
  tw_lua_open_game(L, tw_push_storage, &tw_core_meter);
  tw_open_storage(L);
  tw_lua_load_shipped(L, "talewick.sandbox.environment");
  luaL_newlib(L, natives);
  luaL_setfuncs(L, tw_storage_natives, 0);
  luaL_setfuncs(L, tw_service_natives, 0);
  tw_lua_load_shipped(L, "talewick.sandbox.library");
  lua_pushvalue(L, -2);
  lua_call(L, 1, 1);
  lua_call(L, 2, 2);
  tw_sandbox_of(L)->evaluator = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_setfield(L, LUA_REGISTRYINDEX, RUN_PLUGIN_KEY);
  return 0;
}

static tw_sandbox *open_sandbox(void **state, tw_context *context, const tw_limits *limits) {
  tw_sandbox *sandbox = *state = tw_allocate(context, sizeof *sandbox);
  *sandbox = (tw_sandbox){.context = context, .limits = *limits};
  sandbox->allowance = UINT64_MAX; /* for the sandbox's own code */
  sandbox->L = lua_newstate(tw_budget_allocate, sandbox);
  if (!sandbox->L || !tw_locale_open(&sandbox->locale)) tw_raise_no_memory(context);
  *(tw_sandbox **)lua_getextraspace(sandbox->L) = sandbox;
  lua_gc(sandbox->L, LUA_GCSTOP);
  lua_pushcfunction(sandbox->L, furnish);
  if (lua_pcall(sandbox->L, 0, 0, 0) != LUA_OK) tw_raise_no_memory(context);
  return sandbox;
}

static int run_file(lua_State *L) {
  const tw_plugin_code *code = tw_sandbox_of(L)->loading;
  lua_getfield(L, LUA_REGISTRYINDEX, RUN_PLUGIN_KEY);
  lua_pushlightuserdata(L, (void *)code);
  lua_pushstring(L, code->plugin);
  lua_pushboolean(L, code->files.count > 0);
  lua_pushboolean(L, code->is_audited);
  tw_lua_push(L, code->settings.length ? code->settings : tw_map(NULL, 0));
  lua_call(L, 5, 0);
  if (!code->is_copy) tw_find_written_lists(L, code);
  return 0;
}

void tw_lua_run_plugin(void **state, tw_context *context, const tw_plugin_code *code, const tw_limits *limits) {
  tw_sandbox *sandbox = *state ? *state : open_sandbox(state, context, limits);
  tw_account *account = tw_account_open(sandbox);
  account->plugin = code->plugin;
  sandbox->loading = code;
  const char *cause = call_protected(sandbox, account, run_file, NULL);
  sandbox->loading = NULL;
  if (context->out_of_memory) tw_unwind(context);
  if (!cause) return;
  tw_position position =
      tw_place_at(source_at(code, sandbox->fault_file), sandbox->fault_line > 0 ? (uint32_t)sandbox->fault_line : 1, 1);
  tw_error *error = tw_complain(context, "PluginError", position,
                                TW_FAULT("plugin-failed", "plugin \"{plugin:%s}\" did not load: {cause:%s}",
                                         "mend the plugin at this line, or leave it out"),
                                code->plugin, tw_printable_copy(&context->error_memory, cause));
  if (sandbox->traceback[0]) error->traceback = tw_printable_copy(&context->error_memory, sandbox->traceback);
}

void tw_lua_close_plugins(void *state) {
  tw_sandbox *sandbox = state;
  if (sandbox->L) lua_close(sandbox->L);
  tw_accounts_close(sandbox);
  tw_locale_close(&sandbox->locale);
  tw_release(sandbox->context, sandbox, sizeof *sandbox);
}
