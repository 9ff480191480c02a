/* Lua's ldo.c, with a limit on a chain of __call tables. Lua follows one within a single instruction, where no hook can
 * stop it, so a table that is its own __call would hang. ldo.c looks a metamethod up in that one place. */
#define LUA_CORE
#include "lua.h"

#include "ldebug.h"
#include "ltm.h"

enum { LONGEST_CHAIN = 100 };

static const TValue *look_up_call(lua_State *L, const TValue *called, TMS event) {
  const TValue *first = luaT_gettmbyobj(L, called, event), *link = first;
  for (int length = 1; !ttisfunction(link) && !notm(link); length++) {
    if (length == LONGEST_CHAIN)
      luaG_runerror(L, "a chain of '__call' tables is longer than %d; is a table its own '__call'?", LONGEST_CHAIN);
    link = luaT_gettmbyobj(L, link, event);
  }
  return first;
}

#define luaT_gettmbyobj look_up_call
#include "ldo.c" // NOLINT(bugprone-suspicious-include)
