/* The order in which plugins visit a table: numbers, strings, then booleans. Lua's own order changes from run to run,
 * and so would the instructions spent sorting it in Lua, so this is done here for a fixed charge. */
#include "plugin/lua_runtime.h"
#include <stdlib.h>

enum { COST_TO_SORT_A_KEY = 10 };

static tw_value key_at(lua_State *L, int index) {
  size_t length;
  switch (lua_type(L, index)) {
  case LUA_TNUMBER:
    return lua_isinteger(L, index) ? tw_integer(lua_tointeger(L, index)) : tw_number(lua_tonumber(L, index));
  case LUA_TBOOLEAN: return tw_boolean(lua_toboolean(L, index));
  case LUA_TSTRING: break;
  default: luaL_error(L, "a table keyed by tables or functions has no fixed order to visit it in");
  }
  const char *bytes = lua_tolstring(L, index, &length);
  return tw_string((tw_text){bytes, length});
}

static int rank_of(tw_value key) { return tw_is_numeric(key) ? 0 : key.type == TW_STRING ? 1 : 2; }

static int compare_keys(const void *left_key, const void *right_key) {
  tw_value left = *(const tw_value *)left_key, right = *(const tw_value *)right_key;
  if (rank_of(left) != rank_of(right)) return rank_of(left) - rank_of(right);
  if (left.type == TW_STRING) return tw_text_compare(tw_string_text(left), tw_string_text(right));
  if (left.type == TW_BOOLEAN) return left.as.boolean - right.as.boolean;
  int order = tw_compare_numbers(left, right);
  return order ? order : left.type - right.type;
}

int tw_sorted_keys(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t count = 0, filled = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) count++;
  tw_budget_charge(L, count * COST_TO_SORT_A_KEY);
  tw_value *keys = lua_newuserdatauv(L, count * sizeof *keys, 0);
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) keys[filled++] = key_at(L, -2);
  qsort(keys, count, sizeof *keys, compare_keys);
  tw_lua_push(L, tw_sequence(keys, (uint32_t)count));
  return 1;
}

int tw_next_in_order(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  tw_value after = lua_isnoneornil(L, 2) ? tw_null() : key_at(L, 2), least = tw_null();
  size_t count = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1), count++) {
    tw_value key = key_at(L, -2);
    if (after.type != TW_NULL && compare_keys(&key, &after) <= 0) continue;
    if (least.type == TW_NULL || compare_keys(&key, &least) < 0) least = key;
  }
  tw_budget_charge(L, count);
  tw_lua_push(L, least);
  if (least.type == TW_NULL) return 1;
  lua_pushvalue(L, -1);
  lua_rawget(L, 1);
  return 2;
}
