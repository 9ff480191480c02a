#include "shared/lua_values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One table may be named many times, so a small one in Lua can be vast when laid out. */
enum { DEEPEST_VALUE = 64, LARGEST_VALUE = 64 << 20 };

static char meter_key;

void tw_lua_set_meter(lua_State *L, const tw_lua_meter *meter) {
  lua_pushlightuserdata(L, &meter_key);
  lua_pushlightuserdata(L, (void *)meter);
  lua_rawset(L, LUA_REGISTRYINDEX);
}

const tw_lua_meter *tw_lua_meter_of(lua_State *L) {
  lua_pushlightuserdata(L, &meter_key);
  lua_rawget(L, LUA_REGISTRYINDEX);
  const tw_lua_meter *meter = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return meter;
}

static void push_collection(lua_State *L, tw_value value);

static inline void push(lua_State *L, const tw_value *value) {
  if (value->type == TW_STRING)
    lua_pushlstring(L, value->as.bytes, value->length);
  else if (value->type == TW_INTEGER)
    lua_pushinteger(L, value->as.integer);
  else if (value->type == TW_BOOLEAN)
    lua_pushboolean(L, value->as.boolean);
  else if (value->type == TW_NUMBER)
    lua_pushnumber(L, value->as.number);
  else if (value->type == TW_SEQUENCE || value->type == TW_MAP)
    push_collection(L, *value);
  else
    lua_pushnil(L);
}

static void push_collection(lua_State *L, tw_value value) {
  luaL_checkstack(L, 3, "a value nests too deep");
  bool is_map = value.type == TW_MAP;
  lua_createtable(L, is_map ? 0 : (int)value.length, is_map ? (int)value.length : 0);
  for (uint32_t index = 0; index < value.length; index++) {
    if (is_map) {
      push(L, &value.as.pairs[index].key);
      push(L, &value.as.pairs[index].value);
      lua_rawset(L, -3);
    } else {
      push(L, &value.as.items[index]);
      lua_rawseti(L, -2, (int)index + 1);
    }
  }
}

void tw_lua_push(lua_State *L, tw_value value) { push(L, &value); }

typedef struct reading {
  lua_State *L;
  const tw_lua_meter *meter;
  tw_lua_stand_in push_contents;
  int anchor, anchored;
  int depth_left;
  size_t size;
} reading;

static tw_value read_value(reading *read, int index);

static void spend(reading *read, size_t size) {
  if (size > LARGEST_VALUE || (read->size += size) > LARGEST_VALUE)
    luaL_error(read->L, "a value is larger than %d MB", LARGEST_VALUE >> 20);
}

/* Pops the top of the stack into the anchor, which keeps it from the collector. */
static void keep(reading *read) {
  if (read->anchored == 0) {
    lua_newtable(read->L);
    lua_replace(read->L, read->anchor);
  }
  lua_rawseti(read->L, read->anchor, ++read->anchored);
}

static void *allocate(reading *read, size_t size) {
  spend(read, size);
  void *block = lua_newuserdata(read->L, size);
  keep(read);
  return block;
}

tw_value tw_lua_read_number(lua_State *L, int index) {
  if (lua_isinteger(L, index)) return (tw_value){.type = TW_INTEGER, .as.integer = lua_tointeger(L, index)};
  double number = lua_tonumber(L, index);
  if (fabs(number) <= 0x1p53 && floor(number) == number)
    return (tw_value){.type = TW_INTEGER, .as.integer = (int64_t)number};
  return (tw_value){.type = TW_NUMBER, .as.number = number};
}

static int compare_keys(const void *left_pair, const void *right_pair) {
  tw_value left = ((const tw_pair *)left_pair)->key, right = ((const tw_pair *)right_pair)->key;
  if (left.type != right.type) return left.type - right.type;
  if (left.type == TW_INTEGER) return (left.as.integer > right.as.integer) - (left.as.integer < right.as.integer);
  int order = memcmp(left.as.bytes, right.as.bytes, left.length < right.length ? left.length : right.length);
  return order ? order : (left.length > right.length) - (left.length < right.length);
}

static bool is_scalar(lua_State *L, int index) {
  int type = lua_type(L, index);
  return type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING;
}

/* Leaves the value on top of the stack in the anchor, and gives a null that holds its place there. */
static tw_value put_off(reading *read) {
  lua_pushvalue(read->L, -1);
  keep(read);
  return (tw_value){.type = TW_NULL, .as.integer = read->anchored};
}

/* Lua's order differs from run to run. What may be at fault is read in the keys' order, so that the error does not. */
static tw_value read_map(reading *read, int index, uint32_t count) {
  lua_State *L = read->L;
  tw_pair *pairs = allocate(read, count * sizeof *pairs);
  uint32_t filled = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING &&
        !(lua_type(L, -2) == LUA_TNUMBER && tw_lua_read_number(L, -2).type == TW_INTEGER))
      luaL_error(L, "a table's keys must be strings or integers");
    if (filled == count) luaL_error(L, "a table changed while it was being read");
    pairs[filled].key = read_value(read, lua_gettop(L) - 1);
    pairs[filled++].value = is_scalar(L, -1) ? read_value(read, lua_gettop(L)) : put_off(read);
  }
  qsort(pairs, filled, sizeof *pairs, compare_keys);
  for (uint32_t at = 0; at < filled; at++) {
    if (pairs[at].value.type != TW_NULL) continue;
    lua_rawgeti(L, read->anchor, (int)pairs[at].value.as.integer);
    pairs[at].value = read_value(read, lua_gettop(L));
    lua_pop(L, 1);
  }
  return (tw_value){.type = TW_MAP, .length = filled, .as.pairs = pairs};
}

static tw_value read_sequence(reading *read, int index, uint32_t count) {
  tw_value *items = count ? allocate(read, count * sizeof *items) : NULL;
  for (uint32_t at = 0; at < count; at++) {
    lua_rawgeti(read->L, index, (int)at + 1);
    items[at] = read_value(read, lua_gettop(read->L));
    lua_pop(read->L, 1);
  }
  return (tw_value){.type = TW_SEQUENCE, .length = count, .as.items = items};
}

static tw_value read_table(reading *read, int index) {
  lua_State *L = read->L;
  if (--read->depth_left < 0) luaL_error(L, "a table nests too deep, or holds itself");
  uint32_t count = 0;
  int64_t highest = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), count++) {
    tw_value key = lua_type(L, -2) == LUA_TNUMBER ? tw_lua_read_number(L, -2) : (tw_value){0};
    int64_t place = key.type == TW_INTEGER && key.as.integer >= 1 ? key.as.integer : INT64_MAX;
    if (place > highest) highest = place;
  }
  if (read->meter) read->meter->read_entries(L, count, highest != count);
  tw_value value = highest == count ? read_sequence(read, index, count) : read_map(read, index, count);
  read->depth_left++;
  return value;
}

static tw_value read_table_or_stand_in(reading *read, int index) {
  luaL_checkstack(read->L, 8, "a table nests too deep");
  if (!read->push_contents || !read->push_contents(read->L, index)) return read_table(read, index);
  tw_value value = read_table(read, lua_gettop(read->L));
  keep(read);
  return value;
}

static tw_value read_value(reading *read, int index) {
  lua_State *L = read->L;
  switch (lua_type(L, index)) {
  case LUA_TNONE:
  case LUA_TNIL: return (tw_value){0};
  case LUA_TBOOLEAN: return (tw_value){.type = TW_BOOLEAN, .as.boolean = lua_toboolean(L, index)};
  case LUA_TNUMBER: return tw_lua_read_number(L, index);
  case LUA_TTABLE: return read_table_or_stand_in(read, index);
  case LUA_TSTRING: break;
  default:
    luaL_error(L, "a %s is not plain data: use nil, booleans, numbers, strings and tables", luaL_typename(L, index));
  }
  size_t length;
  const char *bytes = lua_tolstring(L, index, &length);
  spend(read, length);
  if (read->meter) read->meter->read_text(L, bytes, length);
  return (tw_value){.type = TW_STRING, .length = (uint32_t)length, .as.bytes = bytes};
}

tw_value tw_lua_read(lua_State *L, int index) { return tw_lua_read_through(L, index, NULL); }

tw_value tw_lua_read_through(lua_State *L, int index, tw_lua_stand_in push_contents) {
  index = lua_absindex(L, index);
  bool absent = lua_isnone(L, index);
  luaL_checkstack(L, 4, "too many values");
  lua_pushnil(L);
  if (absent || lua_isnil(L, index)) return (tw_value){0};
  if (lua_type(L, index) == LUA_TNUMBER) return tw_lua_read_number(L, index);
  const tw_lua_meter *meter = tw_lua_meter_of(L);
  if (!push_contents && meter) push_contents = meter->push_contents;
  return read_value(&(reading){L, meter, push_contents, .anchor = lua_gettop(L), .depth_left = DEEPEST_VALUE}, index);
}

const char *tw_lua_check_text(lua_State *L, int index) {
  size_t length;
  luaL_checktype(L, index, LUA_TSTRING);
  const char *text = lua_tolstring(L, index, &length);
  luaL_argcheck(L, strlen(text) == length, index, "the text holds a NUL");
  return text;
}

const char *tw_lua_optional_text(lua_State *L, int index) {
  return lua_isnoneornil(L, index) ? NULL : tw_lua_check_text(L, index);
}
