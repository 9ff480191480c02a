/* Line editing at a terminal, with history and completion, through libedit. */
#ifndef TW_LINE_EDITOR_H
#define TW_LINE_EDITOR_H

#include <lua.h>

int tw_open_line_editor(lua_State *L);

#endif
