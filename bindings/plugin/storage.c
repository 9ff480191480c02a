/* Reading and writing `game.storage`, through the views that storage.h explains. */
#include "plugin/storage.h"

#include "machine/handler.h"

enum { COST_OF_ACCESS = 10, COST_OF_ENTRY = 12, SLOTS_MOVED_PER_INSTRUCTION = 16, BYTES_PER_WRITE = 256 };

/* The arguments of the functions that Lua calls. */
enum { VIEW = 1, KEY, VALUE };

static tw_store *check_table(lua_State *L, int index) {
  tw_store *table = tw_table_of_view(L, index);
  tw_budget_charge(L, COST_OF_ACCESS);
  return table;
}

/* A table inside an alias is given as the plugin's own, if it still has that. */
static void push_slot(lua_State *L, int view, const tw_store_slot *slot) {
  if (!slot || !slot->table) {
    tw_lua_push(L, slot ? slot->value : tw_null());
    return;
  }
  if (tw_push_own_fields(L, view)) {
    tw_lua_push(L, slot->key);
    lua_rawget(L, -2);
    lua_remove(L, -2);
    if (tw_is_view_of(L, lua_gettop(L), slot->table)) return;
    lua_pop(L, 1);
  }
  tw_push_proxy(L, slot->table);
}

/* Any key may be looked for, as in any table. */
static const tw_store_slot *find_slot(lua_State *L, const tw_store *table) {
  return lua_isstring(L, KEY) ? tw_store_find(table, tw_lua_read(L, KEY)) : NULL;
}

/* Pushes a metamethod that the plugin gave to an alias, or else gives LUA_TNIL. */
static int push_own_metamethod(lua_State *L, const char *name) {
  return tw_push_own_fields(L, VIEW) ? luaL_getmetafield(L, -1, name) : LUA_TNIL;
}

/* Runs the __index or __newindex on top of the stack, as Lua does for a key that a table lacks. */
static int run_metamethod(lua_State *L, int argument_count) {
  bool is_function = lua_isfunction(L, -1), is_read = argument_count == KEY;
  for (int index = is_function ? VIEW : KEY; index <= argument_count; index++) lua_pushvalue(L, index);
  if (is_function)
    lua_call(L, argument_count, is_read);
  else if (is_read)
    lua_gettable(L, -2);
  else
    lua_settable(L, -3);
  return is_read;
}

static int raw_get(lua_State *L) {
  push_slot(L, VIEW, find_slot(L, check_table(L, VIEW)));
  return 1;
}

static int get(lua_State *L) {
  const tw_store_slot *slot = find_slot(L, check_table(L, VIEW));
  if (!slot && push_own_metamethod(L, "__index") != LUA_TNIL) return run_metamethod(L, KEY);
  push_slot(L, VIEW, slot);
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

static bool push_own_or_stored(lua_State *L, int index) {
  return tw_is_view(L, index) && (tw_push_own_fields(L, index) || tw_push_stored_contents(L, index));
}

/* Gives the table that was made, if the value is one. */
static tw_store *write_to(lua_State *L, tw_store *table, tw_value key, tw_value value) {
  tw_call *call = tw_sandbox_of(L)->call;
  if (!call->transaction) luaL_error(L, "this part of storage belongs to another call, so it cannot be written here");
  charge_for_write(L, table, key, value);
  check_room(L, table, key, value);
  const char *refusal = tw_call_store(call, table, key, value);
  if (refusal) luaL_error(L, "%s", refusal);
  return tw_is_collection(value) ? tw_store_find(table, key)->table : NULL;
}

/* `storage.list = storage.list or {}` must not replace the list that others have in hand. But
 * `storage.list = DEFAULTS` starts afresh each time. */
static bool is_put_back(lua_State *L, const tw_store *held) {
  return (tw_is_alias(L, VIEW) || !tw_is_alias(L, VALUE)) && tw_is_view_of(L, VALUE, held);
}

/* Writes to each copy of the view that is still in storage, and then to an alias's own fields. */
static void write_through(lua_State *L, tw_store *table) {
  tw_value key = tw_lua_read(L, KEY);
  const tw_store_slot *slot = tw_store_find(table, key);
  if (slot && slot->table && is_put_back(L, slot->table)) return;
  tw_copy_source source = tw_is_alias(L, VIEW) ? TW_FROM_STORAGE : TW_FROM_OWN_FIELDS;
  tw_value value =
      tw_lua_read_through(L, VALUE, source == TW_FROM_STORAGE ? tw_push_stored_contents : push_own_or_stored);
  for (lua_Integer number = tw_count_copies(L, VIEW); number-- > 0;) {
    tw_store *target = tw_copy_of_view(L, VIEW, number);
    tw_store *made = target == table || !target->removed ? write_to(L, target, key, value) : NULL;
    if (made) tw_note_copy(L, VALUE, made, source);
  }
  if (!tw_push_own_fields(L, VIEW)) return;
  lua_pushvalue(L, KEY);
  lua_pushvalue(L, VALUE);
  lua_rawset(L, -3);
}

/* The table to write to. An alias that has left storage is the plugin's own table again, and this gives NULL. */
static tw_store *check_writable(lua_State *L) {
  tw_store *table = check_table(L, VIEW);
  if (!table->removed || !tw_is_alias(L, VIEW)) return table;
  tw_push_stored_contents(L, VIEW);
  tw_release_alias(L, VIEW, lua_gettop(L));
  lua_pop(L, 1);
  return NULL;
}

static int raw_set(lua_State *L) {
  lua_settop(L, VALUE);
  tw_store *table = check_writable(L);
  if (table)
    write_through(L, table);
  else
    lua_rawset(L, VIEW);
  lua_settop(L, VIEW);
  return 1;
}

static int set(lua_State *L) {
  tw_store *table = check_writable(L);
  if (!table) {
    lua_settable(L, VIEW);
    return 0;
  }
  if (!find_slot(L, table) && push_own_metamethod(L, "__newindex") != LUA_TNIL) return run_metamethod(L, VALUE);
  write_through(L, table);
  return 0;
}

static int length(lua_State *L) {
  lua_pushinteger(L, tw_store_length(check_table(L, VIEW)));
  return 1;
}

static bool shares_latest_copy(lua_State *L, int view, int other) {
  return tw_is_view(L, view) && tw_is_view_of(L, other, tw_copy_of_view(L, view, 0));
}

static int is_same(lua_State *L) {
  tw_budget_charge(L, COST_OF_ACCESS);
  lua_pushboolean(L, shares_latest_copy(L, 1, 2) || shares_latest_copy(L, 2, 1));
  return 1;
}

bool tw_push_stored_contents(lua_State *L, int index) {
  const tw_store *table = tw_is_view(L, index) ? check_table(L, index) : NULL;
  if (!table) return false;
  tw_budget_charge(L, table->count);
  lua_newtable(L);
  for (uint32_t at = 0; at < table->count; at++) {
    tw_lua_push(L, table->slots[at].key);
    push_slot(L, index, &table->slots[at]);
    lua_rawset(L, -3);
  }
  return true;
}

/* Lua's `next`, for any table: one may become a view, or stop being one, in the middle of a loop over it. */
static int next_entry(lua_State *L) {
  const tw_store *table = tw_is_view(L, VIEW) ? check_table(L, VIEW) : NULL;
  if (!table) return tw_next_in_order(L);
  const tw_store_slot *slot = tw_store_after(table, tw_lua_read(L, KEY));
  tw_lua_push(L, slot ? slot->key : tw_null());
  push_slot(L, VIEW, slot);
  return 2;
}

static int is_view(lua_State *L) {
  lua_pushboolean(L, tw_is_view(L, 1));
  return 1;
}

static int own_fields(lua_State *L) {
  lua_settop(L, 1);
  if (tw_is_view(L, 1)) tw_push_own_fields(L, 1);
  return 1;
}

static int dress_alias(lua_State *L) {
  tw_dress_alias(L, 1);
  return 0;
}

const luaL_Reg tw_storage_natives[] = {
    {"is_storage", is_view}, {"get_in_storage", raw_get}, {"set_in_storage", raw_set},  {"length_in_storage", length},
    {"next", next_entry},    {"own_fields", own_fields},  {"dress_alias", dress_alias}, {NULL, NULL}};

int tw_push_storage(lua_State *L) {
  if (strcmp(lua_tostring(L, 2), "storage") != 0) return 0;
  const tw_lua_game *game = lua_touserdata(L, 1);
  if (!game->call || game->call != tw_sandbox_of(L)->call)
    return luaL_error(L, "this game object belongs to another call; do not keep it");
  tw_store *storage = NULL;
  const char *refusal = tw_call_storage(game->call, &storage);
  if (refusal) return luaL_error(L, "%s", refusal);
  tw_push_proxy(L, storage);
  return 1;
}

void tw_open_storage(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__index", get}, {"__newindex", set}, {"__len", length}, {"__eq", is_same}, {NULL, NULL}};
  tw_open_views(L, metamethods);
}
