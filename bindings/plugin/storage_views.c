/* Which Lua table stands for which stored one. storage.h explains views. */
#include "plugin/storage.h"

/* The tables in the registry, each under the address of its element of `keys`. All but the metatable last for a call.
 */
enum {
  METATABLE,
  TABLES,     /* by view: its stored table; the latest copy, for an alias */
  PROXIES,    /* by stored table */
  SUCCESSORS, /* by stored table: its latest copy */
  OWN_FIELDS, /* by alias */
  EARLIER,    /* by alias: a list of its other copies */
  REGISTERS
};

enum { USUAL_VIEWS = 4 };

static const char keys[REGISTERS];

/* The metatable of a view has this key, which no plugin can make. */
#define VIEW_MARK (&keys[METATABLE])

static void push_register(lua_State *L, int which) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[which]) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_createtable(L, 0, USUAL_VIEWS);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[which]);
  tw_sandbox_of(L)->has_views = true;
}

/* Replaces the key on top of the stack by its entry, and gives the entry's type. */
static int look_up(lua_State *L, int which) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[which]) == LUA_TTABLE) {
    lua_insert(L, -2);
    lua_rawget(L, -2);
  }
  lua_remove(L, -2);
  return lua_type(L, -1);
}

/* Pops a key and a value. */
static void enter(lua_State *L, int which) {
  push_register(L, which);
  lua_insert(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

static tw_store *pop_table(lua_State *L) {
  tw_store *table = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return table;
}

static void point_view(lua_State *L, int index, tw_store *table) {
  lua_pushvalue(L, index);
  lua_pushlightuserdata(L, table);
  enter(L, TABLES);
}

void tw_open_views(lua_State *L, const luaL_Reg *metamethods) {
  lua_newtable(L);
  luaL_setfuncs(L, metamethods, 0);
  lua_pushliteral(L, "storage");
  lua_setfield(L, -2, "__metatable");
  lua_pushboolean(L, true);
  lua_rawsetp(L, -2, VIEW_MARK);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[METATABLE]);
}

bool tw_is_view(lua_State *L, int index) {
  if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return false;
  bool is_marked = lua_rawgetp(L, -1, VIEW_MARK) != LUA_TNIL;
  lua_pop(L, 2);
  return is_marked;
}

void tw_push_proxy(lua_State *L, tw_store *table) {
  lua_pushlightuserdata(L, table);
  if (look_up(L, PROXIES) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_newtable(L);
  push_register(L, METATABLE);
  lua_setmetatable(L, -2);
  point_view(L, lua_gettop(L), table);
  lua_pushlightuserdata(L, table);
  lua_pushvalue(L, -2);
  enter(L, PROXIES);
}

bool tw_push_own_fields(lua_State *L, int index) {
  lua_pushvalue(L, index);
  if (look_up(L, OWN_FIELDS) == LUA_TTABLE) return true;
  lua_pop(L, 1);
  return false;
}

bool tw_is_alias(lua_State *L, int index) {
  if (!tw_push_own_fields(L, index)) return false;
  lua_pop(L, 1);
  return true;
}

/* Moving a table in storage, as table.insert and table.sort do, copies it and removes the original. Views follow it. */
static tw_store *follow_moves(lua_State *L, tw_store *table) {
  while (table->removed) {
    lua_pushlightuserdata(L, table);
    look_up(L, SUCCESSORS);
    tw_store *successor = pop_table(L);
    if (!successor) break;
    tw_budget_charge(L, 1);
    table = successor;
  }
  return table;
}

const tw_store *tw_peek_at_view(lua_State *L, int index) {
  lua_pushvalue(L, index);
  look_up(L, TABLES);
  return pop_table(L);
}

tw_store *tw_copy_of_view(lua_State *L, int index, lua_Integer number) {
  lua_pushvalue(L, index);
  if (look_up(L, number ? EARLIER : TABLES) == LUA_TTABLE) {
    lua_rawgeti(L, -1, number);
    lua_remove(L, -2);
  }
  tw_store *table = pop_table(L);
  /* A stored table may be freed between calls. */
  if (!table && !number) luaL_error(L, "this part of storage belongs to another call; read it from game.storage again");
  if (number) tw_budget_charge(L, 1);
  return table ? follow_moves(L, table) : NULL;
}

lua_Integer tw_count_copies(lua_State *L, int index) {
  lua_pushvalue(L, index);
  lua_Integer count = look_up(L, EARLIER) == LUA_TTABLE ? (lua_Integer)lua_rawlen(L, -1) : 0;
  for (lua_Integer number = count; number > 0; number--) {
    const tw_store *copy = tw_copy_of_view(L, index, number);
    if (!copy->removed && copy != tw_copy_of_view(L, index, 0)) continue;
    lua_rawgeti(L, -1, count);
    lua_rawseti(L, -2, number);
    lua_pushnil(L);
    lua_rawseti(L, -2, count--);
  }
  lua_pop(L, 1);
  return count + 1;
}

bool tw_is_view_of(lua_State *L, int index, const tw_store *table) {
  if (!tw_is_view(L, index)) return false;
  const tw_store *copy;
  for (lua_Integer number = 0; (copy = tw_copy_of_view(L, index, number)) && copy != table;) number++;
  return copy != NULL;
}

static void copy_fields(lua_State *L, int from, int to) {
  for (lua_pushnil(L); lua_next(L, from); lua_rawset(L, to)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
}

/* A __gc that was added to the metatable after its first use must not take effect now. */
static void pass_metatable(lua_State *L, int from, int to) {
  if (lua_getmetatable(L, from)) {
    lua_pushliteral(L, "__gc");
    lua_pushnil(L);
    lua_rawset(L, -3);
  } else {
    lua_pushnil(L);
  }
  lua_setmetatable(L, to);
}

void tw_release_alias(lua_State *L, int index, int fields) {
  static const int registers[] = {TABLES, OWN_FIELDS, EARLIER};
  copy_fields(L, fields, index);
  tw_push_own_fields(L, index);
  pass_metatable(L, lua_gettop(L), index);
  lua_pop(L, 1);
  for (size_t at = 0; at < TW_COUNT(registers); at++) {
    lua_pushvalue(L, index);
    lua_pushnil(L);
    enter(L, registers[at]);
  }
}

tw_store *tw_table_of_view(lua_State *L, int index) {
  tw_store *latest = tw_copy_of_view(L, index, 0), *table = latest;
  for (lua_Integer number = 1; table && table->removed; number++) table = tw_copy_of_view(L, index, number);
  return table ? table : latest;
}

void tw_dress_alias(lua_State *L, int index) {
  static const char *const overruled[] = {"__index", "__newindex", "__metatable", "__gc", "__mode"};
  int top = lua_gettop(L), own = top + 1, shared = top + 2, original = top + 3, merged = top + 4;
  tw_push_own_fields(L, index);
  push_register(L, METATABLE);
  if (lua_getmetatable(L, own)) {
    lua_newtable(L);
    copy_fields(L, shared, merged);
    copy_fields(L, original, merged);
    for (size_t at = 0; at < TW_COUNT(overruled); at++) {
      lua_getfield(L, shared, overruled[at]);
      lua_setfield(L, merged, overruled[at]);
    }
  }
  lua_setmetatable(L, index);
  lua_settop(L, top);
}

/* The table is emptied last, so that a lack of memory on the way loses none of its fields. */
static void make_alias(lua_State *L, int index, tw_store *copy) {
  lua_createtable(L, (int)lua_rawlen(L, index), 0);
  int own = lua_gettop(L);
  copy_fields(L, index, own);
  pass_metatable(L, index, own);
  point_view(L, index, copy);
  lua_pushvalue(L, index);
  lua_pushvalue(L, own);
  enter(L, OWN_FIELDS);
  tw_dress_alias(L, index);
  for (lua_pushnil(L); lua_next(L, own); lua_rawset(L, index)) {
    lua_copy(L, -2, -1);
    lua_pushnil(L);
  }
  lua_pop(L, 1);
}

static void add_earlier_copy(lua_State *L, int index, tw_store *copy) {
  lua_pushvalue(L, index);
  if (look_up(L, EARLIER) != LUA_TTABLE) {
    lua_newtable(L);
    lua_replace(L, -2);
    lua_pushvalue(L, index);
    lua_pushvalue(L, -2);
    enter(L, EARLIER);
  }
  lua_pushlightuserdata(L, copy);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

static void note_successors(lua_State *L, tw_store *original, tw_store *copy) {
  lua_pushlightuserdata(L, original);
  lua_pushlightuserdata(L, copy);
  enter(L, SUCCESSORS);
  for (uint32_t at = 0; at < copy->count; at++) {
    const tw_store_slot *slot = copy->slots[at].table ? tw_store_find(original, copy->slots[at].key) : NULL;
    if (slot && slot->table) note_successors(L, slot->table, copy->slots[at].table);
  }
}

static bool lies_within(const tw_store *table, const tw_store *outer) {
  while (table && table != outer) table = table->parent;
  return table != NULL;
}

/* Whether the alias's own field, on top of the stack, is what the stored table still has under that key. */
static bool is_still_held(lua_State *L, const tw_store *table, tw_value key) {
  const tw_store_slot *slot = tw_store_find(table, key);
  return slot && slot->table && tw_is_view_of(L, lua_gettop(L), slot->table);
}

/* `original` is NULL if the copy was made from the alias's own fields. */
static void note_copies_inside(lua_State *L, int alias, const tw_store *original, tw_store *copy,
                               tw_copy_source source) {
  tw_push_own_fields(L, alias);
  for (uint32_t at = 0; at < copy->count; at++) {
    const tw_store_slot *slot = &copy->slots[at];
    if (!slot->table) continue;
    tw_lua_push(L, slot->key);
    if (lua_rawget(L, -2) == LUA_TTABLE && (!original || is_still_held(L, original, slot->key)))
      tw_note_copy(L, lua_gettop(L), slot->table, source);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

void tw_note_copy(lua_State *L, int index, tw_store *copy, tw_copy_source source) {
  luaL_checkstack(L, LUA_MINSTACK, "a table nests too deep");
  tw_store *latest = tw_is_view(L, index) ? tw_table_of_view(L, index) : NULL;
  /* Storage cannot hold a cycle, so a table that is put inside itself is only copied. */
  if (latest && lies_within(copy, latest)) return;
  bool is_proxy = latest && !tw_is_alias(L, index);
  tw_store *original = is_proxy || source == TW_FROM_STORAGE ? latest : NULL;
  if (original) note_successors(L, original, copy);
  if (is_proxy) return;
  if (latest && !latest->removed) add_earlier_copy(L, index, latest);
  if (latest)
    point_view(L, index, copy);
  else
    make_alias(L, index, copy);
  note_copies_inside(L, index, original, copy, source);
}

int tw_close_views(lua_State *L) {
  enum { ALIASES = 1, ALIAS, OWN };
  bool has_aliases = lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[OWN_FIELDS]) == LUA_TTABLE;
  for (lua_pushnil(L); has_aliases && lua_next(L, ALIASES); lua_pop(L, 1)) {
    copy_fields(L, OWN, ALIAS);
    pass_metatable(L, OWN, ALIAS);
  }
  for (int which = TABLES; which < REGISTERS; which++) {
    /* Not nil, or the registry would be rehashed to take the key again. */
    lua_pushboolean(L, false);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[which]);
  }
  tw_sandbox_of(L)->has_views = false;
  return 0;
}
