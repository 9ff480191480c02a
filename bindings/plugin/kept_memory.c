/* What plugins keep between calls, and the collector. It runs only from here, with every weak table made strong for the
 * while, so that no plugin can tell when it ran. */
#include "plugin/lua_runtime.h"

enum { LEAST_GARBAGE_KILOBYTES = 1024, PARTS_OF_LIMIT = 16 };

tw_account *tw_account_open(tw_sandbox *sandbox) {
  tw_account *account = tw_allocate(sandbox->context, sizeof *account);
  *account = (tw_account){sandbox->accounts, .next_check = sandbox->limits.plugin_kept_megabytes << 20};
  return sandbox->accounts = account;
}

void tw_accounts_close(tw_sandbox *sandbox) {
  for (tw_account *account; (account = sandbox->accounts);) {
    sandbox->accounts = account->older;
    tw_release(sandbox->context, account, sizeof *account);
  }
}

/* The plugin's metatables, as the keys of a weak table. */
static void push_metatables(lua_State *L, const tw_account *account) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, account) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "k");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, account);
}

int tw_note_metatable(lua_State *L) {
  push_metatables(L, tw_sandbox_of(L)->account);
  lua_pushvalue(L, 1);
  lua_pushboolean(L, false);
  lua_rawset(L, -3);
  return 0;
}

/* With the set, a metatable and its entry on the stack, swaps the entry and `__mode` if either is a string. Both keys
 * exist by then, so nothing is allocated. */
static void swap_mode(lua_State *L) {
  lua_pushliteral(L, "__mode");
  if (lua_rawget(L, -3) == LUA_TSTRING || lua_type(L, -2) == LUA_TSTRING) {
    lua_pushliteral(L, "__mode");
    lua_pushvalue(L, -3);
    lua_rawset(L, -5);
    lua_pushvalue(L, -3);
    lua_pushvalue(L, -2);
    lua_rawset(L, -6);
  }
  lua_pop(L, 1);
}

static void swap_modes(tw_sandbox *sandbox) {
  lua_State *L = sandbox->L;
  for (const tw_account *account = sandbox->accounts; account; account = account->older, lua_pop(L, 1))
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, account) == LUA_TTABLE)
      for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) swap_mode(L);
}

static void collect(tw_sandbox *sandbox) {
  swap_modes(sandbox);
  lua_gc(sandbox->L, LUA_GCCOLLECT);
  swap_modes(sandbox);
  sandbox->live_kilobytes = lua_gc(sandbox->L, LUA_GCCOUNT);
}

static void check_account(tw_sandbox *sandbox, tw_account *account) {
  uint64_t limit = sandbox->limits.plugin_kept_megabytes << 20, before;
  /* Lua gives back the frames of a deep recursion by halves, so this goes on while it gets anywhere. */
  do {
    before = account->bytes;
    collect(sandbox);
  } while (account->bytes > limit && account->bytes + (account->bytes - limit) / 4 < before);
  account->is_stopped = account->bytes > limit;
  /* A plugin just under the limit must not cost a full collection at every call. */
  uint64_t next_check = account->bytes + limit / PARTS_OF_LIMIT;
  account->next_check = next_check > limit ? next_check : limit;
}

void tw_collect_if_due(tw_sandbox *sandbox) {
  if ((lua_gc(sandbox->L, LUA_GCCOUNT) - LEAST_GARBAGE_KILOBYTES) / 2 > sandbox->live_kilobytes) collect(sandbox);
}

void tw_account_settle(tw_sandbox *sandbox, tw_account *account) {
  if (!account->calls && !account->is_stopped && account->bytes > account->next_check)
    check_account(sandbox, account);
  else
    tw_collect_if_due(sandbox);
}
