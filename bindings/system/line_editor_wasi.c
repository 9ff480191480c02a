/* WASI cannot put a terminal in raw mode, so a line has only the terminal's own editing. */
#include "system/process.h"

#include <lauxlib.h>

int tw_open_line_editor(lua_State *L) {
  static const char module[] = "local editor = {}\n"
                               "function editor:read(prompt) io.stderr:write(prompt) return io.read() end\n"
                               "return { open = function() return editor end }";
  return luaL_dostring(L, module) ? lua_error(L) : 1;
}
