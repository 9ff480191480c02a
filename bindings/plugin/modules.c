/* Compiles a plugin's own files, which the core has read: `require` can reach no other. */
#include "plugin/lua_runtime.h"

/* Lua shows only the first byte of a character that it does not expect. */
static const char *likely_reason(const char *cause) {
  if (strstr(cause, "near '<\\226>'")) return "; Lua takes straight quotes and plain hyphens, not typographic ones";
  if (strstr(cause, "near '<\\194>'")) return "; is that a no-break space?";
  return "";
}

/* load_file(code, environment, path): the main file if there is no path; nothing if there is no such file. */
int tw_load_plugin_file(lua_State *L) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  const tw_plugin_code *code = lua_touserdata(L, 1);
  size_t length;
  const char *path = luaL_optlstring(L, 3, NULL, &length);
  const tw_source *source = path ? tw_names_get(&code->files, (tw_text){path, length}) : code->source;
  if (!source) return 0;
  tw_budget_charge(L, source->text.length / 4);
  int status =
      luaL_loadbufferx(L, source->text.bytes, source->text.length, lua_pushfstring(L, "@%s", source->path), "t");
  if (status == LUA_ERRMEM) return lua_error(L);
  if (status != LUA_OK) {
    sandbox->fault_file = source->path;
    const char *cause = tw_syntax_cause(sandbox);
    lua_pushfstring(L, "%s%s", cause, likely_reason(cause));
    return lua_error(L);
  }
  lua_pushvalue(L, 2);
  lua_setupvalue(L, -2, 1);
  /* Kept, so that its name outlives any error in it. */
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, source);
  return 1;
}

int tw_compile_typed_code(lua_State *L) {
  static const char latest; /* under its address the chunk is kept, so that its name outlives any error in it */
  size_t length;
  const char *source = luaL_checklstring(L, 1, &length);
  int status = luaL_loadbufferx(L, source, length, "@prompt", "t");
  if (status == LUA_ERRMEM) return lua_error(L);
  if (status != LUA_OK) {
    const char *cause = tw_syntax_cause(tw_sandbox_of(L));
    lua_pushnil(L);
    lua_pushfstring(L, "%s%s", cause, likely_reason(cause));
    return 2;
  }
  lua_pushvalue(L, 2);
  lua_setupvalue(L, -2, 1);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &latest);
  return 1;
}

bool tw_is_loading_file(lua_State *L) {
  lua_Debug frame;
  if (!lua_getstack(L, 1, &frame) || !lua_getinfo(L, "f", &frame)) return false;
  bool is_it = lua_tocfunction(L, -1) == tw_load_plugin_file;
  lua_pop(L, 1);
  return is_it;
}

/* upvalue(function, index): its name, its value, and whether the function is a plugin's own. */
int tw_get_upvalue(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  const char *name = lua_iscfunction(L, 1) ? NULL : lua_getupvalue(L, 1, (int)luaL_checkinteger(L, 2));
  if (!name) return 0;
  lua_pushstring(L, name);
  lua_insert(L, -2);
  lua_Debug about;
  lua_pushvalue(L, 1);
  lua_getinfo(L, ">S", &about);
  lua_pushboolean(L, about.source[0] == '@');
  return 3;
}
