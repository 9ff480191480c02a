/* What counts as a fault, beside a crash, a hang and a sanitizer's report. */
#include "fuzz.h"
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

void fault(const char *what, const char *detail) {
  (void)fprintf(stderr, "fault: %s: %s\n", what, detail);
  abort();
}

static _Noreturn void fault_in(const char *what, text shown) {
  buffer copy = {0};
  append(&copy, shown);
  fault(what, copy.bytes);
}

static void check_encoding(text checked) {
  for (size_t at = 0; at < checked.length;) {
    utf8proc_int32_t character;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)checked.bytes + at, (utf8proc_ssize_t)(checked.length - at), &character);
    if (size < 0) fault_in("this is not UTF-8", checked);
    at += (size_t)size;
  }
}

/* Lua begins an error in one of our modules with its place, such as "talewick.template.lexer:12:". */
static bool is_raw_lua_error(text message) {
  static regex_t place;
  static bool is_compiled;
  if (!is_compiled && regcomp(&place, "talewick(\\.[a-z_]+)+:[0-9]+: ", REG_EXTENDED | REG_NOSUB) != 0)
    fault("the target ran out of memory", "");
  is_compiled = true;
  buffer copy = {0};
  append(&copy, message);
  bool is_raw = regexec(&place, copy.bytes, 0, NULL, 0) == 0;
  free(copy.bytes);
  return is_raw;
}

void check_message(text message) {
  if (!message.length) fault("a message is empty", "");
  check_encoding(message);
  if (is_raw_lua_error(message)) fault_in("a raw Lua error", message);
}

bool accepted(tw_status status) {
  if (status == TW_OK) return true;
  const tw_error *error = tw_engine_error(shared_engine());
  if (!error) fault("a call failed with no error", "");
  if (status == TW_NO_MEMORY) fault("memory ran out before any limit", "");
  for (; error; error = error->next) {
    if (strcmp(error->code, "InternalError") == 0) fault("an internal error", error->message);
    check_message(text_of(error->message));
  }
  return false;
}

bool accepted_file(tw_status status) {
  if (accepted(status)) return true;
  for (const tw_error *error = tw_engine_error(shared_engine()); error; error = error->next) {
    bool ends_a_long_list = strncmp(error->message, "too many errors", strlen("too many errors")) == 0;
    if (!error->file && !ends_a_long_list) fault("an error names no file", error->message);
  }
  return false;
}

void must_succeed(tw_status status, const char *what) {
  if (!accepted(status)) fault(what, tw_engine_error(shared_engine())->message);
}

void check_value(tw_value value) {
  buffer json = json_of(value);
  check_encoding(text_in(json));
  free(json.bytes);
}
