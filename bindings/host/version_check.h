/* Tells which Lua has loaded a module, before the module makes any call that differs between Luas. */
#ifndef TW_HOST_VERSION_CHECK_H
#define TW_HOST_VERSION_CHECK_H

#include "shared/lua_compat.h"

/* Raises an error that names the right module, unless `L` belongs to the Lua that this module was compiled for. */
void tw_check_lua_version(lua_State *L);

#endif
