/* Runs plugin files and their handlers. lua/talewick/sandbox builds the environment that each one sees. */
#include "base/platform.h"
#include "plugin/lua_runtime.h"
#include "shared/lua_modules.h"
#include <lualib.h>

#define RUN_PLUGIN_KEY "talewick.run_plugin"

enum { COST_OF_METHOD = 100, LONGEST_COMPLAINT = 160 };

/* What a definition's `user` points at. */
typedef struct handler {
  tw_sandbox *sandbox;
  const tw_plugin_code *owner;
  int function; /* a reference in the registry */
} handler;

typedef struct handler_job {
  const handler *target;
  tw_lua_invocation invocation;
} handler_job;

/* Leaves the error, if there is one, on top of the stack. */
static int call_protected(tw_sandbox *sandbox, const tw_plugin_code *owner, lua_CFunction function, void *job) {
  lua_State *L = sandbox->L;
  sandbox->fault_file = NULL;
  sandbox->fault_line = 0;
  sandbox->traceback[0] = '\0';
  lua_pushcfunction(L, tw_locate_fault);
  lua_pushcfunction(L, function);
  lua_pushlightuserdata(L, job);
  tw_budget_begin(sandbox, owner);
  int status = lua_pcall(L, 1, 0, -3);
  tw_budget_end(sandbox);
  /* Unless the budget refused it, the memory was not there to be had. */
  if (status == LUA_ERRMEM && !sandbox->exhaustion) sandbox->context->out_of_memory = true;
  return status;
}

static int invoke_handler(lua_State *L) {
  handler_job *job = lua_touserdata(L, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, job->target->function);
  tw_lua_invoke(L, &job->invocation);
  return 0;
}

static void run_handler(void *user, tw_call *call, const tw_value *arguments, size_t count) {
  handler_job job = {user, {call, arguments, count, .takes_game = call->game_method != NULL}};
  tw_sandbox *sandbox = job.target->sandbox;
  tw_call *outer_call = sandbox->call;
  uint64_t outer_number = sandbox->call_number;
  int top = lua_gettop(sandbox->L);
  sandbox->call = call;
  sandbox->call_number = ++sandbox->calls_made;
  int status = call_protected(sandbox, job.target->owner, invoke_handler, &job);
  char complaint[LONGEST_COMPLAINT];
  if (sandbox->exhaustion || status != LUA_OK)
    tw_call_fail(
        call, sandbox->exhaustion ? tw_budget_complaint(sandbox, complaint, sizeof complaint) : tw_fault_cause(sandbox),
        sandbox->fault_file, (uint32_t)sandbox->fault_line);
  if (call->failure && sandbox->traceback[0]) tw_call_trace(call, sandbox->traceback);
  lua_settop(sandbox->L, top);
  tw_lua_end_invocation(sandbox->L, &job.invocation);
  sandbox->call = outer_call;
  sandbox->call_number = outer_number;
}

static const tw_source *source_at(const tw_plugin_code *code, const char *path) {
  TW_EACH(const tw_name, file, code->files) {
    if (path && strcmp(((const tw_source *)file->item)->path, path) == 0) return file->item;
  }
  return code->source;
}

/* define(kind, name, declaration, run) */
static int define(lua_State *L) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  tw_definition definition = {.kind = tw_lua_check_text(L, 1), .name = tw_lua_check_text(L, 2)};
  if (!sandbox->loading) return luaL_error(L, "tw.%s can be called only while the plugin loads", definition.kind);
  lua_Debug frame;
  bool is_placed = tw_find_plugin_frame(L, &frame);
  definition.position = (tw_position){source_at(sandbox->loading, is_placed ? frame.source + 1 : NULL),
                                      is_placed ? (uint32_t)frame.currentline : 1, 1};
  definition.declaration = tw_lua_read(L, 3);
  if (lua_isfunction(L, 4)) {
    handler *made = definition.user = lua_newuserdatauv(L, sizeof *made, 0);
    (void)luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushvalue(L, 4);
    *made = (handler){sandbox, sandbox->loading, luaL_ref(L, LUA_REGISTRYINDEX)};
    definition.run = run_handler;
  }
  tw_plugin_define(sandbox->loading, &definition);
  return 0;
}

static int charge(lua_State *L) {
  lua_Number amount = luaL_checknumber(L, 1);
  tw_budget_charge(L, amount > 0x1p62 ? UINT64_C(1) << 62 : amount > 0 ? (uint64_t)amount : 0);
  return 0;
}

static int charge_for_method(lua_State *L) {
  tw_budget_charge(L, COST_OF_METHOD);
  return 0;
}

static void draw_number(tw_call *call, void *job) {
  int64_t *bounds = job;
  bounds[0] = tw_chance_between(call->chance, bounds[0], bounds[1]);
}

/* random(low, high): from the draw's stream in a filter, and a decision of the game's in a handler. */
static int random_between(lua_State *L) {
  tw_call *call = tw_sandbox_of(L)->call;
  int64_t bounds[] = {luaL_checkinteger(L, 1), luaL_checkinteger(L, 2)};
  if (!call) return luaL_error(L, "math.random works only inside a handler: there is no seed while a plugin loads");
  if (bounds[0] > bounds[1]) return luaL_error(L, "math.random's interval is empty");
  tw_budget_charge(L, COST_OF_METHOD / 10);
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
                                     {"load_shipped", load_shipped},
                                     {"charge", charge},
                                     {"random", random_between},
                                     {"is_storage", tw_is_storage},
                                     {"next_in_storage", tw_next_in_storage},
                                     {"next_in_order", tw_next_in_order},
                                     {"sorted_keys", tw_sorted_keys},
                                     {NULL, NULL}};
  for (const luaL_Reg *library = libraries; library->name; library++) luaL_requiref(L, library->name, library->func, 1);
  tw_lua_open_game(L, tw_push_storage, charge_for_method);
  tw_open_storage(L);
  tw_lua_load_shipped(L, "talewick.sandbox.environment");
  luaL_newlib(L, natives);
  tw_lua_load_shipped(L, "talewick.sandbox.library");
  lua_pushvalue(L, -2);
  lua_call(L, 1, 1);
  lua_call(L, 2, 1);
  lua_setfield(L, LUA_REGISTRYINDEX, RUN_PLUGIN_KEY);
  return 0;
}

static tw_sandbox *open_sandbox(void **state, tw_context *context, const tw_limits *limits) {
  tw_sandbox *sandbox = *state = tw_allocate(context, sizeof *sandbox);
  *sandbox = (tw_sandbox){.context = context, .limits = *limits, .locale = tw_platform_locale_open()};
  sandbox->L = lua_newstate(tw_budget_allocate, sandbox);
  if (!sandbox->L || !sandbox->locale) tw_raise_no_memory(context);
  *(tw_sandbox **)lua_getextraspace(sandbox->L) = sandbox;
  lua_pushcfunction(sandbox->L, furnish);
  if (lua_pcall(sandbox->L, 0, 0, 0) != LUA_OK) tw_raise_no_memory(context);
  return sandbox;
}

static int run_file(lua_State *L) {
  const tw_plugin_code *code = tw_sandbox_of(L)->loading;
  lua_getfield(L, LUA_REGISTRYINDEX, RUN_PLUGIN_KEY);
  lua_pushlightuserdata(L, (void *)code);
  lua_pushboolean(L, code->files.count > 0);
  lua_pushboolean(L, code->is_audited);
  lua_call(L, 3, 0);
  return 0;
}

void tw_lua_run_plugin(void **state, tw_context *context, const tw_plugin_code *code, const tw_limits *limits) {
  tw_sandbox *sandbox = *state ? *state : open_sandbox(state, context, limits);
  lua_settop(sandbox->L, 0);
  sandbox->loading = code;
  int status = call_protected(sandbox, code, run_file, NULL);
  sandbox->loading = NULL;
  if (context->out_of_memory) tw_unwind(context);
  if (status == LUA_OK && !sandbox->exhaustion) return;
  char complaint[LONGEST_COMPLAINT];
  const char *cause =
      sandbox->exhaustion ? tw_budget_complaint(sandbox, complaint, sizeof complaint) : tw_fault_cause(sandbox);
  tw_position position = {source_at(code, sandbox->fault_file),
                          sandbox->fault_line > 0 ? (uint32_t)sandbox->fault_line : 1, 1};
  tw_error *error = tw_complain(context, "PluginError", position, "plugin \"%s\" did not load: %s", code->plugin,
                                tw_printable_copy(&context->error_memory, cause));
  if (sandbox->traceback[0]) error->traceback = tw_printable_copy(&context->error_memory, sandbox->traceback);
}

void tw_lua_close_plugins(void *state) {
  tw_sandbox *sandbox = state;
  if (sandbox->L) lua_close(sandbox->L);
  tw_platform_locale_close(sandbox->locale);
  tw_release(sandbox->context, sandbox, sizeof *sandbox);
}
