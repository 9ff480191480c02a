/* Finds the file, the line and the cause in an error from a plugin. */
#include "plugin/lua_runtime.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_FRAMES_SHOWN = 12 };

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

static void write_traceback(lua_State *L, char *text, size_t size) {
  lua_Debug frame;
  size_t length = 0;
  for (int level = 0, shown = 0; shown < MOST_FRAMES_SHOWN && length < size && lua_getstack(L, level, &frame);
       level++) {
    if (!lua_getinfo(L, "Sln", &frame) || frame.source[0] != '@' || frame.currentline <= 0) continue;
    const char *joint = shown++ ? "\n" : "", *file = frame.source + 1;
    int written =
        frame.name
            ? snprintf(text + length, size - length, "%s%s:%d: in %s", joint, file, frame.currentline, frame.name)
        : frame.linedefined
            ? snprintf(text + length, size - length, "%s%s:%d: in the function of line %d", joint, file,
                       frame.currentline, frame.linedefined)
            : snprintf(text + length, size - length, "%s%s:%d: in the file's own code", joint, file, frame.currentline);
    length += written > 0 ? (size_t)written : 0;
  }
}

int tw_locate_fault(lua_State *L) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  lua_Debug frame;
  if (!tw_find_plugin_frame(L, &frame)) return 1;
  if (tw_is_loading_file(L)) return 1;
  write_traceback(L, sandbox->traceback, sizeof sandbox->traceback);
  sandbox->fault_line = frame.currentline;
  /* The sandbox keeps every plugin's chunk, so this name outlives the error. */
  sandbox->fault_file = frame.source + 1;
  if (lua_type(L, 1) != LUA_TSTRING) return 1;
  const char *cause = after_place(lua_tostring(L, 1), frame.short_src, &sandbox->fault_line);
  if (cause) lua_pushlstring(L, cause, strnlen(cause, TW_LONGEST_CAUSE));
  return 1;
}

static const char *error_message(tw_sandbox *sandbox) {
  if (lua_type(sandbox->L, -1) != LUA_TSTRING) return "it raised an error that is not a string";
  const char *message = lua_tostring(sandbox->L, -1);
  int line;
  const char *colon = strchr(message, ':');
  const char *cause = colon && strncmp(message, "talewick.sandbox.", strlen("talewick.sandbox.")) == 0
                          ? after_place(colon, "", &line)
                          : NULL;
  return cause ? cause : message;
}

static const char *write_cause(tw_sandbox *sandbox, const char *before, uint64_t limit, const char *after) {
  (void)snprintf(sandbox->cause, sizeof sandbox->cause, "%s %" PRIu64 " %s", before, limit, after);
  return sandbox->cause;
}

const char *tw_failure_cause(tw_sandbox *sandbox) {
  const tw_limits *limits = &sandbox->limits;
  switch (sandbox->exhaustion) {
  case TW_OUT_OF_INSTRUCTIONS:
    return write_cause(sandbox, "it went over its budget of", limits->plugin_instructions,
                       "instructions for one call; is this an endless loop?");
  case TW_OUT_OF_TURN:
    return write_cause(sandbox, "its calls together went over their budget of", tw_turn_budget(limits),
                       "instructions for one input or one result; does an event emit itself, or a loop never end?");
  case TW_OUT_OF_BYTES:
    return write_cause(sandbox, "it went over its memory budget of", limits->plugin_megabytes, "MB for one call");
  case TW_OUT_OF_STORAGE:
    return write_cause(sandbox, "its storage would hold more than", limits->plugin_kept_megabytes,
                       "MB (limit \"plugin_kept_megabytes\")");
  default: break;
  }
  /* A message goes into events and saves, so a vast one is cut short. */
  (void)snprintf(sandbox->cause, sizeof sandbox->cause, "%.*s", TW_LONGEST_CAUSE - 1, error_message(sandbox));
  return sandbox->cause;
}

const char *tw_stop_cause(tw_sandbox *sandbox) {
  return write_cause(sandbox, "it keeps more than", sandbox->limits.plugin_kept_megabytes,
                     "MB between calls (limit \"plugin_kept_megabytes\"), and is stopped until it is loaded again");
}

const char *tw_syntax_cause(tw_sandbox *sandbox) {
  const char *message = error_message(sandbox);
  /* Lua shortens a long path, so the line is sought by its shape. */
  for (const char *colon = message; (colon = strchr(colon, ':')); colon++) {
    const char *cause = after_place(colon, "", &sandbox->fault_line);
    if (cause) return cause;
  }
  return message;
}
