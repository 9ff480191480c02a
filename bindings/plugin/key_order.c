/* The order in which plugins visit a table: numbers, strings, then booleans. Lua's own order changes from run to run,
 * and so would the instructions spent sorting it in Lua, so this is done here for a fixed charge. */
#include "plugin/lua_runtime.h"
#include <stdlib.h>

/* A large table does not fit the processor's cache, so its further keys cost more. */
enum { FEW_KEYS = 4096, COST_TO_SORT_A_KEY = 10, COST_TO_SORT_A_FURTHER_KEY = 30, COST_TO_PASS_A_FURTHER_KEY = 8 };

uint64_t tw_cost_to_sort(size_t key_count) {
  size_t further = key_count > FEW_KEYS ? key_count - FEW_KEYS : 0;
  return (key_count - further) * COST_TO_SORT_A_KEY + further * COST_TO_SORT_A_FURTHER_KEY;
}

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

static size_t length_of(tw_value key) { return key.type == TW_STRING ? key.length : 0; }

/* Each key takes part in as many comparisons as the count has bits. */
static void charge_for_long_keys(lua_State *L, const tw_value *keys, size_t count) {
  size_t bytes = 0;
  for (size_t index = 0; index < count; index++) bytes += length_of(keys[index]);
  for (size_t rest = count; rest > 1; rest /= 2) tw_budget_charge(L, bytes / TW_BYTES_COMPARED_PER_INSTRUCTION);
}

int tw_sorted_keys(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t count = 0, filled = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) count++;
  tw_budget_charge(L, tw_cost_to_sort(count));
  tw_value *keys = lua_newuserdatauv(L, count * sizeof *keys, 0);
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) keys[filled++] = key_at(L, -2);
  charge_for_long_keys(L, keys, count);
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
    tw_budget_charge(L, (count < FEW_KEYS ? 1 : COST_TO_PASS_A_FURTHER_KEY) +
                            2 * length_of(key) / TW_BYTES_COMPARED_PER_INSTRUCTION);
    if (after.type != TW_NULL && compare_keys(&key, &after) <= 0) continue;
    if (least.type == TW_NULL || compare_keys(&key, &least) < 0) least = key;
  }
  tw_lua_push(L, least);
  if (least.type == TW_NULL) return 1;
  lua_pushvalue(L, -1);
  lua_rawget(L, 1);
  return 2;
}

int tw_is_less(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING || lua_type(L, 2) != LUA_TSTRING) {
    lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
    return 1;
  }
  tw_value left = key_at(L, 1), right = key_at(L, 2);
  tw_budget_charge(L, (left.length < right.length ? left.length : right.length) / TW_BYTES_COMPARED_PER_INSTRUCTION);
  lua_pushboolean(L, compare_keys(&left, &right) < 0);
  return 1;
}
