/* The fuzzer and the engine each have a Lua of their own. Both are linked with this, and with --wrap=luaL_openlibs. */
#include <lua.h>

void fuzz_count_line(unsigned line);

__attribute__((no_sanitize("coverage"))) static void count_line(lua_State *L, lua_Debug *event) {
  (void)L;
  fuzz_count_line((unsigned)event->currentline);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void __real_luaL_openlibs(lua_State *L);

void __wrap_luaL_openlibs(lua_State *L) {
  __real_luaL_openlibs(L);
  lua_sethook(L, count_line, LUA_MASKLINE, 0);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
