/* The console edits the line and keeps the history itself. It hands the line over at Enter, and also at Tab. */
#include "system/process.h"

#include "base/wide_windows.h"
#include <lauxlib.h>
#include <wchar.h>

enum { PROMPT = 2, COMPLETER = 3, TYPED = 4, CONTROL_D = 4, CONTROL_Z = 26 };

/* Shows the prompt and the text at TYPED, and replaces that with the whole line. Gives the key that ended it. */
static wchar_t edit(lua_State *L) {
  static const wchar_t endings[] = {'\r', '\t', CONTROL_D, CONTROL_Z, 0};
  (void)fputs(lua_pushfstring(L, "\r%s%s", lua_tostring(L, PROMPT), lua_tostring(L, TYPED)), stderr);
  (void)fflush(stderr);
  tw_wide_path line = {{0}};
  DWORD count = 0, kept = (DWORD)wcslen(tw_widen(lua_tostring(L, TYPED), &line));
  CONSOLE_READCONSOLE_CONTROL control = {sizeof control, kept, 1 << '\t' | 1 << CONTROL_D, 0};
  if (!ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), line.letters, TW_LONGEST_WIDE_PATH - 1, &count, &control)) return 0;
  line.letters[count] = 0;
  wchar_t *end = line.letters + wcscspn(line.letters, endings), key = *end;
  *end = 0;
  char text[3 * TW_LONGEST_WIDE_PATH];
  lua_settop(L, COMPLETER);
  lua_pushstring(L, tw_narrow(line.letters, text, sizeof text) ? text : "");
  return key;
}

static void complete(lua_State *L) {
  lua_pushvalue(L, COMPLETER);
  lua_pushvalue(L, TYPED);
  lua_call(L, 1, 2);
  if (lua_isstring(L, -1)) (void)fputs(lua_pushfstring(L, "\n%s\n", lua_tostring(L, -1)), stderr);
  if (lua_isstring(L, TYPED + 1)) lua_copy(L, TYPED + 1, TYPED);
  lua_settop(L, TYPED);
}

static int read_line(lua_State *L) {
  luaL_checkstring(L, PROMPT);
  luaL_checktype(L, COMPLETER, LUA_TFUNCTION);
  lua_settop(L, COMPLETER);
  lua_pushliteral(L, "");
  wchar_t key;
  while ((key = edit(L)) == '\t') complete(L);
  return key == '\r';
}

static int open_editor(lua_State *L) {
  static const luaL_Reg methods[] = {{"read", read_line}, {NULL, NULL}};
  luaL_newlib(L, methods);
  return 1;
}

int tw_open_line_editor(lua_State *L) {
  static const luaL_Reg functions[] = {{"open", open_editor}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
