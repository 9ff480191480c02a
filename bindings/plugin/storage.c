/* `game.storage`: userdata that read and write tables held in the core, and so in the journal and the save. */
#include "machine/handler.h"
#include "plugin/lua_runtime.h"

#define STORAGE_TYPE "talewick.storage"

enum { COST_OF_ACCESS = 10, COST_OF_ENTRY = 12, SLOTS_MOVED_PER_INSTRUCTION = 16, BYTES_PER_WRITE = 256 };

typedef struct proxy {
  tw_store *table;
  uint64_t call_number;
} proxy;

/* A table may be freed between calls, so a proxy is good only in the one that made it. */
static tw_store *check_table(lua_State *L, int index) {
  const proxy *held = luaL_checkudata(L, index, STORAGE_TYPE);
  if (held->call_number != tw_sandbox_of(L)->call_number)
    luaL_error(L, "this part of storage belongs to another call; read it from game.storage again");
  tw_budget_charge(L, COST_OF_ACCESS);
  return held->table;
}

static void push_table(lua_State *L, tw_store *table) {
  *(proxy *)lua_newuserdatauv(L, sizeof(proxy), 0) = (proxy){table, tw_sandbox_of(L)->call_number};
  luaL_setmetatable(L, STORAGE_TYPE);
}

static void push_slot(lua_State *L, const tw_store_slot *slot) {
  if (slot && slot->table)
    push_table(L, slot->table);
  else
    tw_lua_push(L, slot ? slot->value : tw_null());
}

static int get(lua_State *L) {
  const tw_store *table = check_table(L, 1);
  push_slot(L, tw_store_find(table, tw_lua_read(L, 2)));
  return 1;
}

static size_t count_entries(tw_value value) {
  if (!tw_is_collection(value)) return 0;
  size_t count = 1 + (size_t)value.length;
  for (uint32_t index = 0; index < value.length; index++) count += count_entries(tw_value_at(value, index));
  return count;
}

/* The core's work is the plugin's to pay for too: the copy, and the slots that move to keep the keys in order. */
static void charge_for_write(lua_State *L, const tw_store *table, tw_value key, tw_value value) {
  const tw_store_slot *after = tw_store_after(table, key);
  bool shifts = after && (value.type == TW_NULL || !tw_store_find(table, key));
  size_t moved = shifts ? (size_t)(table->slots + table->count - after) : 0;
  tw_budget_charge(L, moved / SLOTS_MOVED_PER_INSTRUCTION + table->depth + count_entries(value) * COST_OF_ENTRY);
  tw_budget_charge_bytes(L, tw_value_size(key) + tw_value_size(value) + BYTES_PER_WRITE);
}

/* Storage that is over the limit, as it may be in a save, can still shrink, and the save can still be migrated. */
static void check_room(lua_State *L, const tw_store *table, tw_value key, tw_value value) {
  const tw_sandbox *sandbox = tw_sandbox_of(L);
  int64_t growth = tw_store_growth(table, key, value), limit = (int64_t)sandbox->limits.plugin_kept_megabytes << 20;
  if (growth > 0 && tw_store_total(table) + growth > limit && sandbox->call->extension->kind != TW_MIGRATION)
    tw_budget_exhaust(L, TW_OUT_OF_STORAGE);
}

static int set(lua_State *L) {
  tw_store *table = check_table(L, 1);
  tw_value key = tw_lua_read(L, 2);
  const tw_store_slot *slot = tw_store_find(table, key);
  /* `storage.list = storage.list or {}` must not replace the list that others have in hand. */
  if (slot && luaL_testudata(L, 3, STORAGE_TYPE) && check_table(L, 3) == slot->table) return 0;
  tw_value value = tw_lua_read(L, 3);
  charge_for_write(L, table, key, value);
  check_room(L, table, key, value);
  const char *refusal = tw_call_store(tw_sandbox_of(L)->call, table, key, value);
  return refusal ? luaL_error(L, "%s", refusal) : 0;
}

static int length(lua_State *L) {
  lua_pushinteger(L, tw_store_length(check_table(L, 1)));
  return 1;
}

static int is_same(lua_State *L) {
  lua_pushboolean(L, luaL_testudata(L, 1, STORAGE_TYPE) && luaL_testudata(L, 2, STORAGE_TYPE) &&
                         check_table(L, 1) == check_table(L, 2));
  return 1;
}

static int as_table(lua_State *L) {
  const tw_store *table = check_table(L, 1);
  tw_budget_charge(L, table->count);
  lua_newtable(L);
  for (uint32_t index = 0; index < table->count; index++) {
    tw_lua_push(L, table->slots[index].key);
    push_slot(L, &table->slots[index]);
    lua_rawset(L, -3);
  }
  return 1;
}

int tw_next_in_storage(lua_State *L) {
  const tw_store *table = check_table(L, 1);
  const tw_store_slot *slot = tw_store_after(table, tw_lua_read(L, 2));
  tw_lua_push(L, slot ? slot->key : tw_null());
  push_slot(L, slot);
  return 2;
}

int tw_is_storage(lua_State *L) {
  lua_pushboolean(L, luaL_testudata(L, 1, STORAGE_TYPE) != NULL);
  return 1;
}

int tw_push_storage(lua_State *L) {
  if (strcmp(lua_tostring(L, 2), "storage") != 0) return 0;
  const tw_lua_game *game = lua_touserdata(L, 1);
  if (!game->call || game->call != tw_sandbox_of(L)->call)
    return luaL_error(L, "this game object belongs to another call; do not keep it");
  tw_store *storage = NULL;
  const char *refusal = tw_call_storage(game->call, &storage);
  if (refusal) return luaL_error(L, "%s", refusal);
  push_table(L, storage);
  return 1;
}

void tw_open_storage(lua_State *L) {
  static const luaL_Reg methods[] = {{"__index", get},  {"__newindex", set},         {"__len", length},
                                     {"__eq", is_same}, {TW_LUA_AS_TABLE, as_table}, {NULL, NULL}};
  luaL_newmetatable(L, STORAGE_TYPE);
  luaL_setfuncs(L, methods, 0);
  lua_pushliteral(L, "storage");
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 1);
}
