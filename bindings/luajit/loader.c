/* What `require "talewick"` finds under LuaJIT.
 *
 * The engine holds a Lua 5.4 of its own. Opened the usual way, its calls to lua_* would bind to the host's LuaJIT,
 * which exports the same names. So this opens the engine first, with its own libraries ahead of the process's, and then
 * the binding, whose calls must go to LuaJIT. No memory is freed across that boundary. */
#include "host/version_check.h"
#include "talewick.h"
#include <dlfcn.h>
#include <lauxlib.h>
#include <string.h>

TW_API int luaopen_talewick(lua_State *L);

static void *open_beside_this(lua_State *L, const char *relative_path, int mode) {
  static const char marker = 0;
  Dl_info self;
  if (!dladdr(&marker, &self)) luaL_error(L, "talewick cannot tell where it was loaded from");
  const char *slash = strrchr(self.dli_fname, '/');
  lua_pushlstring(L, self.dli_fname, slash ? (size_t)(slash + 1 - self.dli_fname) : 0);
  lua_pushstring(L, relative_path);
  lua_concat(L, 2);
  void *library = dlopen(lua_tostring(L, -1), RTLD_NOW | RTLD_LOCAL | mode);
  if (!library) luaL_error(L, "talewick cannot load a part of itself: %s", dlerror());
  lua_pop(L, 1);
  return library;
}

int luaopen_talewick(lua_State *L) {
  tw_check_lua_version(L);
  open_beside_this(L, "../../libtalewick.so", RTLD_DEEPBIND);
  void *symbol = dlsym(open_beside_this(L, "talewick-binding.so", 0), "luaopen_talewick");
  if (!symbol) return luaL_error(L, "talewick's binding has no entry point");
  lua_CFunction open_binding;
  memcpy(&open_binding, &symbol, sizeof open_binding);
  return open_binding(L);
}
