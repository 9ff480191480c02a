/* `game.storage`. The data is in the core, and so in the journal and the save. Lua reaches it through views: empty
 * tables whose metamethods read and write a stored table. Views last until the outermost call ends. There are two
 * kinds.
 *
 * A proxy is made when a plugin reads a table from storage.
 *
 * An alias is a plugin's own table that it has assigned to storage. Its fields are set aside, and it becomes a view of
 * the copy, so that a later write to it is not lost. Such a write also goes to the fields that were set aside, and the
 * table gets those back when the call ends. A write through a proxy does not, so a table of defaults stays as it is. */
#ifndef TW_PLUGIN_STORAGE_H
#define TW_PLUGIN_STORAGE_H

#include "plugin/lua_runtime.h"
#include "world/store.h"

/* ---- storage.c: what a plugin can do with a view ---- */

void tw_open_storage(lua_State *L);

/* The field `storage` of `game`. */
int tw_push_storage(lua_State *L);

/* A tw_lua_stand_in, which gives what is stored. */
bool tw_push_stored_contents(lua_State *L, int index);

/* For lua/talewick/sandbox, where they are described. */
extern const luaL_Reg tw_storage_natives[];

/* ---- storage_views.c: which Lua table stands for which stored one ---- */

void tw_open_views(lua_State *L, const luaL_Reg *metamethods);

/* Whether the value is a view, or was one in an earlier call. */
bool tw_is_view(lua_State *L, int index);

void tw_push_proxy(lua_State *L, tw_store *table);

/* The table that a view reads. It is a removed one only if no copy is left in storage. */
tw_store *tw_table_of_view(lua_State *L, int index);

/* The same, at no cost, or NULL for a view of an earlier call. It does not follow a table that was moved. */
const tw_store *tw_peek_at_view(lua_State *L, int index);

/* An alias that was assigned several times has as many copies. This gives them for a `number` from 0, then NULL. Some
 * may have been removed. */
tw_store *tw_copy_of_view(lua_State *L, int index, lua_Integer number);

/* How many there are, once the earlier ones that were removed, or moved to the latest, are forgotten. */
lua_Integer tw_count_copies(lua_State *L, int index);

bool tw_is_view_of(lua_State *L, int index, const tw_store *table);

bool tw_is_alias(lua_State *L, int index);

/* If the value is an alias, pushes the fields that were set aside, with its own metatable, and gives true. */
bool tw_push_own_fields(lua_State *L, int index);

/* Gives an alias the metamethods of its own fields' metatable, beside those of a view. */
void tw_dress_alias(lua_State *L, int index);

/* Makes an alias a plain table again, with the entries of the table at `fields`. */
void tw_release_alias(lua_State *L, int index, int fields);

/* What an alias gives when it is assigned again. Assigned through a proxy, it gives its own fields, so that each copy
 * of a table of defaults starts alike. Assigned into another alias, as when a list is sorted, it gives what is stored.
 */
typedef enum tw_copy_source { TW_FROM_OWN_FIELDS, TW_FROM_STORAGE } tw_copy_source;

/* Tells that the table at `index`, with those inside it, has just been copied to `copy`. */
void tw_note_copy(lua_State *L, int index, tw_store *copy, tw_copy_source source);

/* A function for lua_pcall. Every alias becomes a plain table again, and every proxy stale. */
int tw_close_views(lua_State *L);

#endif
