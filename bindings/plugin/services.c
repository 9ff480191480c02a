/* What a plugin can ask the core outside `game`: about other plugins, its own texts, and the content that it patches.
 */
#include "machine/plugin_texts.h"
#include "plugin/lua_runtime.h"

/* has_plugin(code, name) */
static int has_plugin(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) return luaL_error(L, "tw.has_plugin takes a plugin's name");
  tw_budget_charge(L, lua_rawlen(L, 2) / TW_BYTES_COMPARED_PER_INSTRUCTION);
  lua_pushboolean(L, tw_plugin_is_present(lua_touserdata(L, 1), (tw_text){lua_tostring(L, 2), lua_rawlen(L, 2)}));
  return 1;
}

/* find_dependency(code, name) */
static int find_dependency(lua_State *L) {
  lua_pushstring(L, tw_plugin_standing(lua_touserdata(L, 1), (tw_text){luaL_checkstring(L, 2), lua_rawlen(L, 2)}));
  return 1;
}

typedef struct request {
  const tw_plugin_code *code;
  tw_value arguments[3], result;
} request;

/* Does `work` for the running handler, with the arguments from `first` on. It is paid for by the memory that it takes.
 */
static int serve(lua_State *L, const char *name, int first, void (*work)(tw_call *call, void *job)) {
  enum { COST_OF_SERVICE = 100, BYTES_PER_INSTRUCTION = 16 };
  tw_call *call = tw_sandbox_of(L)->call;
  if (!call) return luaL_error(L, "%s works only inside a handler", name);
  request asked = {.code = lua_touserdata(L, 1)};
  lua_settop(L, first + (int)TW_COUNT(asked.arguments) - 1);
  for (int index = 0; index < (int)TW_COUNT(asked.arguments); index++)
    asked.arguments[index] = tw_lua_read(L, first + index);
  size_t spent = call->arena->spent;
  const char *refusal = tw_call_attempt(call, work, &asked);
  tw_budget_charge(L, COST_OF_SERVICE + (call->arena->spent - spent) / BYTES_PER_INSTRUCTION);
  if (refusal) return luaL_error(L, "%s", refusal);
  tw_lua_push(L, asked.result);
  return 1;
}

static void word_text(tw_call *call, void *job) {
  request *asked = job;
  tw_value id = asked->arguments[0], language = asked->arguments[2];
  tw_text_request text = {asked->code->plugin, asked->code->texts, tw_string_text(id), tw_string_text(language),
                          .values = tw_value_import(call->arena, asked->arguments[1])};
  asked->result = tw_string(tw_word_plugin_text(call->arena, text));
}

/* text(code, id, values, language) */
static int text(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING || !(lua_isnoneornil(L, 3) || lua_istable(L, 3)) || lua_type(L, 4) != LUA_TSTRING)
    return luaL_error(L, "tw.text takes an id, a table of values or nil, and a language");
  return serve(L, "tw.text", 2, word_text);
}

static void fetch_part(tw_call *call, void *job) {
  request *asked = job;
  asked->result = tw_content_part(call, asked->arguments[0], asked->arguments[1]);
}

/* content_part(name, language) */
static int content_part(lua_State *L) { return serve(L, "the content of a patch", 1, fetch_part); }

const luaL_Reg tw_service_natives[] = {{"has_plugin", has_plugin},
                                       {"find_dependency", find_dependency},
                                       {"text", text},
                                       {"content_part", content_part},
                                       {NULL, NULL}};
