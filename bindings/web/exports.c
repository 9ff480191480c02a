/* What library.js calls, and how the engine calls it back. Structures cross as addresses in the module's memory. */
#include "talewick.h"
#include <stdlib.h>

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

_Static_assert(sizeof(tw_value) == 16 && offsetof(tw_value, as) == 8, "values.js knows this layout");
_Static_assert(offsetof(tw_host_call, result) == 48 && offsetof(tw_host_call, engine) == 64 &&
                   sizeof(tw_host_call) == 80,
               "library.js knows this layout");

IMPORT(read) const char *host_read(const char *path, const tw_sink *sink);
IMPORT(list) bool host_list(const char *path, const tw_sink *sink);
IMPORT(stamp) void host_stamp(const char *path, const tw_sink *sink);
IMPORT(write) bool host_write(void *user, const char *bytes, size_t length);
IMPORT(progress) bool host_progress(void *user, double count);
IMPORT(handle) void host_handle(void *user, tw_call *call, const tw_value *arguments, size_t count);

static const char *read_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  return host_read(path, &sink);
}

static bool list_folder(void *user, const char *path, tw_sink sink) {
  (void)user;
  return host_list(path, &sink);
}

static void stamp_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  host_stamp(path, &sink);
}

/* `handler` is the number by which library.js knows the function that "define" is given, or 0 for none. */
EXPORT(invoke) tw_status web_invoke(const tw_method *method, tw_host_call *call, void *handler) {
  call->callbacks = &(tw_callbacks){{read_file, list_folder, NULL}, stamp_file, {host_write, NULL}, host_progress,
                                    handler ? host_handle : NULL,   handler};
  tw_status status = tw_invoke(method, call);
  call->callbacks = NULL;
  return status;
}

static tw_value text(const char *terminated) {
  if (!terminated) return (tw_value){0};
  return (tw_value){.type = TW_STRING, .length = (uint32_t)strlen(terminated), .as.bytes = terminated};
}

static tw_value count(uint32_t number) {
  return (tw_value){.type = number ? TW_INTEGER : TW_NULL, .as.integer = number};
}

/* Lays an error out as a map, which lasts until the next call, and gives the next error. */
EXPORT(describe) const tw_error *web_describe(const tw_error *error, tw_value *map) {
  static tw_pair pairs[12];
  uint32_t filled = 0;
#define FIELD(name, value_of)                                                                                          \
  if (value_of(error->name).type != TW_NULL) pairs[filled++] = (tw_pair){text(#name), value_of(error->name)};
  // clang-format off
  FIELD(code, text) FIELD(reason, text) FIELD(message, text) FIELD(fix, text) FIELD(args, )
  FIELD(file, text) FIELD(line, count) FIELD(column, count) FIELD(end_line, count) FIELD(end_column, count)
  FIELD(plugin, text) FIELD(traceback, text)
  *map = (tw_value){.type = TW_MAP, .length = filled, .as.pairs = pairs};
  // clang-format on
  return error->next;
}

EXPORT(write_json) bool web_write_json(const tw_value *value) {
  return tw_value_write_json(*value, (tw_sink){host_write, NULL});
}

EXPORT(send) bool web_send(const tw_sink *sink, const char *bytes, size_t length) {
  return sink->write(sink->user, bytes, length);
}

EXPORT(call_return) void web_call_return(tw_call *call, const tw_value *two) { tw_call_return(call, two[0], two[1]); }
EXPORT(call_fail) void web_call_fail(tw_call *call, const char *message) { tw_call_fail(call, message, NULL, 0); }

EXPORT(call_game)
const char *web_call_game(tw_call *call, const char *method, const tw_value *arguments, tw_value *result) {
  return tw_call_game(call, method, arguments->as.items, arguments->length, result);
}

EXPORT(allocate) void *web_allocate(size_t size) { return malloc(size); }
EXPORT(release) void web_release(void *block) { free(block); }
EXPORT(version) const char *web_version(void) { return TW_VERSION; }
EXPORT(method_at) const tw_method *web_method_at(size_t index) { return tw_method_at(index); }
EXPORT(is_game_method) bool web_is_game_method(const char *name) { return tw_is_game_method(name); }
EXPORT(shipped_file) const char *web_shipped_file(const char *path) { return tw_shipped_file(path); }
EXPORT(error_of) const tw_error *web_error_of(const tw_engine *engine) { return tw_engine_error(engine); }
EXPORT(close_engine) void web_close_engine(tw_engine *engine) { tw_engine_close(engine); }
EXPORT(close_game) void web_close_game(tw_game *game) { tw_game_close(game); }
