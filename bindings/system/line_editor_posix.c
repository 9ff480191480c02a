#include "system/process.h"

#include <histedit.h>
#include <langinfo.h>
#include <lauxlib.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#define EDITOR_TYPE "talewick.editor"

enum { REMEMBERED_LINES = 1000, PROMPT = 2, COMPLETER = 3 };

typedef struct editor {
  EditLine *line;
  History *history;
  lua_State *L; /* while a line is read: its stack has the prompt and the completer */
} editor;

static editor *editor_of(EditLine *line) {
  editor *found = NULL;
  el_get(line, EL_CLIENTDATA, &found);
  return found;
}

static const char *prompt(EditLine *line) { return lua_tostring(editor_of(line)->L, PROMPT); }

/* The completer gets the text before the cursor, and gives what replaces it, and perhaps a list to show. */
static int run_completer(lua_State *L) {
  const LineInfo *typed = lua_touserdata(L, 2);
  lua_pop(L, 1);
  lua_pushlstring(L, typed->buffer, (size_t)(typed->cursor - typed->buffer));
  lua_call(L, 1, 2);
  return 2;
}

static unsigned char complete(EditLine *line, int key) {
  (void)key;
  lua_State *L = editor_of(line)->L;
  lua_settop(L, COMPLETER);
  lua_pushcfunction(L, run_completer);
  lua_pushvalue(L, COMPLETER);
  lua_pushlightuserdata(L, (void *)el_line(line));
  if (lua_pcall(L, 2, 2, 0) != LUA_OK || lua_type(L, -2) != LUA_TSTRING) return CC_ERROR;
  const LineInfoW *typed = el_wline(line);
  el_deletestr(line, (int)(typed->cursor - typed->buffer));
  el_insertstr(line, lua_tostring(L, -2));
  if (lua_type(L, -1) != LUA_TSTRING) return CC_REFRESH;
  (void)fprintf(stderr, "\n%s\n", lua_tostring(L, -1));
  return CC_REDISPLAY;
}

static int close_editor(lua_State *L) {
  editor *closing = luaL_checkudata(L, 1, EDITOR_TYPE);
  if (closing->line) el_end(closing->line);
  if (closing->history) history_end(closing->history);
  *closing = (editor){0};
  return 0;
}

/* editor:read(prompt, completer) gives the line, or nothing at the end of the input. */
static int read_line(lua_State *L) {
  editor *reading = luaL_checkudata(L, 1, EDITOR_TYPE);
  luaL_checkstring(L, PROMPT);
  luaL_checktype(L, COMPLETER, LUA_TFUNCTION);
  reading->L = L;
  int count;
  const char *line = el_gets(reading->line, &count);
  if (!line || count <= 0) return 0;
  const char *text = lua_pushlstring(L, line, strcspn(line, "\r\n"));
  HistEvent event;
  if (text[strspn(text, " \t")]) history(reading->history, &event, H_ENTER, text);
  return 1;
}

/* All of a game's text is UTF-8, and under any other locale libedit would drop what is typed with accents. */
static void use_unicode(void) {
  if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0) (void)setlocale(LC_CTYPE, "C.UTF-8");
}

/* It echoes to stderr, so that stdout holds the game alone. */
static int open_editor(lua_State *L) {
  editor *made = lua_newuserdata(L, sizeof *made);
  *made = (editor){0};
  luaL_setmetatable(L, EDITOR_TYPE);
  use_unicode();
  made->history = history_init();
  made->line = el_init("talewick", stdin, stderr, stderr);
  if (!made->history || !made->line) return luaL_error(L, "not enough memory");
  HistEvent event;
  history(made->history, &event, H_SETSIZE, REMEMBERED_LINES);
  history(made->history, &event, H_SETUNIQUE, 1);
  el_set(made->line, EL_CLIENTDATA, made);
  el_set(made->line, EL_EDITOR, "emacs");
  el_set(made->line, EL_SIGNAL, 1);
  el_set(made->line, EL_PROMPT, prompt);
  el_set(made->line, EL_HIST, history, made->history);
  el_set(made->line, EL_ADDFN, "complete", "Complete an input", complete);
  el_set(made->line, EL_BIND, "^I", "complete", NULL);
  el_set(made->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
  el_set(made->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
  el_source(made->line, NULL);
  return 1;
}

int tw_open_line_editor(lua_State *L) {
  static const luaL_Reg methods[] = {{"read", read_line}, {"__gc", close_editor}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"open", open_editor}, {NULL, NULL}};
  luaL_newmetatable(L, EDITOR_TYPE);
  luaL_setfuncs(L, methods, 0);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  luaL_newlib(L, functions);
  return 1;
}
