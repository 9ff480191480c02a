/* Copies what a parser gave into the core's memory. */
#ifndef TW_PLUGIN_PARSER_TREE_H
#define TW_PLUGIN_PARSER_TREE_H

#include "base/value.h"
#include <lua.h>

/* Reads the top of the stack, whose tables are sequences or have strings for keys. A parser is trusted, so there is no
 * limit on size. It raises no Lua error, so it runs outside any call, where the arena may unwind. False if the tree
 * nests too deep. */
bool tw_copy_parser_tree(lua_State *L, tw_arena *arena, tw_value *tree);

#endif
