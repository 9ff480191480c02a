/* Tells libFuzzer which lines of Lua follow one another, since the compiler cannot see into the parsers and importers.
 */
#include <dlfcn.h>
#include <lua.h>
#include <lualib.h>
#include <stdint.h>

__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t counters[1 << 15];

__attribute__((no_sanitize("coverage"))) static void count_line(lua_State *L, lua_Debug *event) {
  static unsigned previous;
  (void)L;
  unsigned line = (unsigned)event->currentline;
  counters[(previous * 331 + line) % sizeof counters] = 1;
  previous = line;
}

/* Takes the place of Lua's own, which is how it reaches the states that the engine keeps to itself. */
void luaL_openlibs(lua_State *L) {
  void (*open_libraries)(lua_State *) = (void (*)(lua_State *))dlsym(RTLD_NEXT, "luaL_openlibs");
  open_libraries(L);
  lua_sethook(L, count_line, LUA_MASKLINE, 0);
}
