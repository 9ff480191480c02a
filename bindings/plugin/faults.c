/* Finds the file, the line and the cause in an error from a plugin. */
#include "plugin/lua_runtime.h"
#include <stdlib.h>

/* The chunks of plugins are named "@path"; the sandbox's own begin with "=". */
bool tw_find_plugin_frame(lua_State *L, lua_Debug *frame) {
  for (int level = 0; lua_getstack(L, level, frame); level++)
    if (lua_getinfo(L, "Sl", frame) && frame->source[0] == '@' && frame->currentline > 0) return true;
  return false;
}

/* The line in a message that begins "chunk:line: ", and the text after that; NULL when it does not begin so. */
static const char *after_place(const char *message, const char *chunk, int *line) {
  size_t length = strlen(chunk);
  if (strncmp(message, chunk, length) != 0 || message[length] != ':' || !tw_is_digit(message[length + 1])) return NULL;
  char *end;
  long number = strtol(message + length + 1, &end, 10);
  if (end[0] != ':' || end[1] != ' ' || number > INT32_MAX) return NULL;
  *line = (int)number;
  return end + 2;
}

int tw_locate_fault(lua_State *L) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  lua_Debug frame;
  if (!tw_find_plugin_frame(L, &frame)) return 1;
  sandbox->fault_line = frame.currentline;
  /* The sandbox keeps every plugin's chunk, so this name outlives the error. */
  sandbox->fault_file = frame.source + 1;
  if (lua_type(L, 1) != LUA_TSTRING) return 1;
  const char *cause = after_place(lua_tostring(L, 1), frame.short_src, &sandbox->fault_line);
  if (cause) lua_pushstring(L, cause);
  return 1;
}

const char *tw_fault_cause(tw_sandbox *sandbox) {
  if (lua_type(sandbox->L, -1) != LUA_TSTRING) return "it raised an error that is not a string";
  const char *message = lua_tostring(sandbox->L, -1);
  int line;
  const char *cause = after_place(message, "talewick.sandbox.library", &line);
  return cause ? cause : message;
}

const char *tw_syntax_cause(tw_sandbox *sandbox) {
  const char *message = tw_fault_cause(sandbox);
  /* Lua shortens a long path, so the line is sought by its shape. */
  for (const char *colon = message; (colon = strchr(colon, ':')); colon++) {
    const char *cause = after_place(colon, "", &sandbox->fault_line);
    if (cause) return cause;
  }
  return message;
}
