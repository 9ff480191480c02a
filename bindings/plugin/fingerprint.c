/* A hash of all that some handlers can reach, to tell whether calling them has changed any of it. Tables and functions
 * count by their addresses, so it compares a state only with itself. */
#include "base/random.h"
#include "plugin/lua_runtime.h"

#define ROOTS_KEY "talewick.fingerprint_roots"

/* The stack holds a set of the objects that have been met, and a list of them in that order. */
enum { MET = 2, QUEUE, SUBJECT };

typedef struct walk {
  lua_Integer queued;
  uint64_t sum; /* so that the order of a table's keys plays no part */
} walk;

void tw_add_fingerprint_root(lua_State *L, int index) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, ROOTS_KEY);
  lua_pushvalue(L, index);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

static void meet(lua_State *L, walk *walk, int index) {
  const void *address = lua_topointer(L, index);
  bool is_new = lua_rawgetp(L, MET, address) == LUA_TNIL;
  lua_pop(L, 1);
  if (!is_new) return;
  lua_pushvalue(L, index);
  lua_rawseti(L, QUEUE, ++walk->queued);
  lua_pushboolean(L, true);
  lua_rawsetp(L, MET, address);
}

static uint64_t hash_of(lua_State *L, walk *walk, uint64_t hash, int index) {
  int type = lua_type(L, index);
  hash = tw_hash_number(hash, (uint64_t)type * 2 + (uint64_t)lua_isinteger(L, index));
  if (lua_isinteger(L, index)) return tw_hash_number(hash, (uint64_t)lua_tointeger(L, index));
  if (type == LUA_TNUMBER)
    return tw_hash_text(hash, (tw_text){(char *)&(lua_Number){lua_tonumber(L, index)}, sizeof(lua_Number)});
  if (type == LUA_TSTRING) return tw_hash_text(hash, (tw_text){lua_tostring(L, index), lua_rawlen(L, index)});
  if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA) meet(L, walk, index);
  return tw_hash_number(hash, (uintptr_t)lua_topointer(L, index) + (uintptr_t)lua_toboolean(L, index));
}

static void add_parts(lua_State *L, walk *walk) {
  uint64_t owner = (uintptr_t)lua_topointer(L, SUBJECT);
  if (lua_getmetatable(L, SUBJECT)) walk->sum += hash_of(L, walk, owner, -1);
  if (lua_istable(L, SUBJECT)) {
    for (lua_pushnil(L); lua_next(L, SUBJECT); lua_pop(L, 1))
      walk->sum += hash_of(L, walk, hash_of(L, walk, owner, -2), -1);
  } else if (lua_isfunction(L, SUBJECT)) {
    for (int number = 1; lua_getupvalue(L, SUBJECT, number); number++, lua_pop(L, 1))
      walk->sum += hash_of(L, walk, owner + (uint64_t)number, -1);
  } else {
    walk->sum += tw_hash_text(owner, (tw_text){lua_touserdata(L, SUBJECT), lua_rawlen(L, SUBJECT)});
  }
}

static int walk_from_roots(lua_State *L) {
  walk *walk = lua_touserdata(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, ROOTS_KEY);
  meet(L, walk, SUBJECT);
  for (lua_Integer next = 1; next <= walk->queued; next++) {
    lua_settop(L, QUEUE);
    lua_rawgeti(L, QUEUE, next);
    add_parts(L, walk);
  }
  return 0;
}

uint64_t tw_lua_fingerprint(void *state) {
  tw_sandbox *sandbox = state;
  lua_State *L = sandbox->L;
  walk walk = {0};
  lua_pushcfunction(L, walk_from_roots);
  lua_pushlightuserdata(L, &walk);
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
    lua_pop(L, 1);
    tw_raise_no_memory(sandbox->context);
  }
  tw_collect_if_due(sandbox);
  return walk.sum | 1;
}

static uint64_t identity_of(lua_State *L, int index) {
  uint64_t bits = (uintptr_t)lua_topointer(L, index) + (uintptr_t)lua_toboolean(L, index);
  if (lua_isinteger(L, index)) return tw_hash_number(1, (uint64_t)lua_tointeger(L, index));
  if (lua_type(L, index) == LUA_TNUMBER) memcpy(&bits, &(double){lua_tonumber(L, index)}, sizeof bits);
  return tw_scramble(bits + (uint64_t)lua_type(L, index));
}

int tw_fingerprint_of_list(lua_State *L) {
  enum { LIST = 1, LISTED };
  uint64_t sum = 0;
  luaL_checktype(L, LIST, LUA_TTABLE);
  for (lua_Integer index = 1; lua_settop(L, LIST), lua_rawgeti(L, LIST, index) != LUA_TNIL; index++) {
    uint64_t owner = identity_of(L, LISTED);
    if (lua_istable(L, LISTED)) {
      for (lua_pushnil(L); lua_next(L, LISTED); lua_pop(L, 1))
        sum += tw_scramble(tw_scramble(owner + identity_of(L, -2)) + identity_of(L, -1));
    }
    for (int number = 1; lua_isfunction(L, LISTED) && lua_getupvalue(L, LISTED, number); number++, lua_pop(L, 1))
      sum += tw_scramble(tw_scramble(owner + (uint64_t)number) + identity_of(L, -1));
  }
  lua_pushinteger(L, (lua_Integer)sum);
  return 1;
}
