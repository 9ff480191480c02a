/* What the command line needs from the operating system that Lua's own libraries lack. */
#ifndef TW_SYSTEM_H
#define TW_SYSTEM_H

#include <lua.h>

int tw_open_system(lua_State *L);

#endif
