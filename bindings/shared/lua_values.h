/* Plain values between Lua and the core. Both directions may raise a Lua error, and hold nothing that would leak. */
#ifndef TW_SHARED_LUA_VALUES_H
#define TW_SHARED_LUA_VALUES_H

#include "shared/lua_compat.h"
#include "talewick.h"

/* If the table at `index` stands for other data, pushes that as a table and gives true. It may raise. */
typedef bool (*tw_lua_stand_in)(lua_State *L, int index);

/* Charges the code in a state for the work that it causes outside Lua. Each function may raise. */
typedef struct tw_lua_meter {
  tw_lua_stand_in push_contents;
  void (*read_text)(lua_State *L, const char *bytes, size_t length);
  void (*read_entries)(lua_State *L, size_t count, bool are_sorted);
  /* Around a method of `game`. The second gets what the first gave. */
  uint64_t (*begin_method)(lua_State *L, const tw_call *call, size_t name_length);
  void (*end_method)(lua_State *L, const tw_call *call, uint64_t begun, bool was_refused);
} tw_lua_meter;

/* A state has none until it is set. */
void tw_lua_set_meter(lua_State *L, const tw_lua_meter *meter);
const tw_lua_meter *tw_lua_meter_of(lua_State *L);

void tw_lua_push(lua_State *L, tw_value value);

/* Reads without running any metamethod, with keys sorted and whole numbers as integers, so that every Lua gives the
 * same value. It pushes one anchor, and the value is good while that and the original stay on the stack. */
tw_value tw_lua_read(lua_State *L, int index);

/* The same, with `push_contents` in place of the meter's. */
tw_value tw_lua_read_through(lua_State *L, int index, tw_lua_stand_in push_contents);

/* The same for what is known to be a number. It pushes nothing. */
tw_value tw_lua_read_number(lua_State *L, int index);

/* A string argument with no NUL in it, and one that may be nil. */
const char *tw_lua_check_text(lua_State *L, int index);
const char *tw_lua_optional_text(lua_State *L, int index);

#endif
