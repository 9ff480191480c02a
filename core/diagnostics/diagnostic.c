#include "diagnostics/diagnostic.h"

#include "base/buffer.h"
#include "base/unicode.h"
#include <stdio.h>
#include <stdlib.h>

/* A path may be any bytes, but diagnostics go into JSON and into saves. */
static tw_value mended(tw_arena *arena, const char *text) {
  return text ? tw_string(tw_utf8_mended(arena, tw_text_of(text))) : tw_null();
}

/* The name in the "{name" that begins `text`, if `follower` comes straight after it. Otherwise it is empty. */
static tw_text name_in_braces(tw_text text, const char *follower) {
  size_t end = text.bytes[0] == '{' ? 1 + strspn(text.bytes + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
  bool is_name = end > 1 && tw_text_starts(tw_text_from(text, end), tw_text_of(follower));
  return is_name ? tw_text_slice(text, 1, end) : (tw_text){0};
}

/* What the format so far prints. printf ignores the arguments that are left over. */
static tw_text print_so_far(tw_buffer *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  tw_text printed = tw_arena_print_list(format->arena, tw_buffer_terminate(format), copy);
  va_end(copy);
  return printed;
}

static tw_value print_argument(tw_buffer *format, tw_text conversion, va_list arguments) {
  size_t start = print_so_far(format, arguments).length;
  tw_buffer_add(format, conversion);
  tw_text printed = tw_text_from(print_so_far(format, arguments), start);
  if (strchr("diu", conversion.bytes[conversion.length - 1])) return tw_integer(strtoll(printed.bytes, NULL, 10));
  return tw_string(tw_utf8_mended(format->arena, printed));
}

/* Puts the words of a suggestion around the conversion that ends the format. */
static void ask_if_meant(tw_buffer *format, tw_text conversion) {
  format->length -= conversion.length;
  tw_buffer_add_word(format, "; did you mean \"");
  tw_buffer_add(format, conversion);
  tw_buffer_add_word(format, "\"?");
}

static const char *print_message(tw_arena *arena, tw_text message, va_list arguments, tw_pairs *named) {
  tw_buffer format = tw_buffer_make(arena);
  for (size_t at = 0; at < message.length; at++) {
    tw_text name = name_in_braces(tw_text_from(message, at), ":%");
    if (!name.length) {
      tw_buffer_add_byte(&format, message.bytes[at]);
      continue;
    }
    size_t start = at + name.length + 2;
    at = start + strcspn(message.bytes + start, "}");
    tw_value value = print_argument(&format, tw_text_slice(message, start, at), arguments);
    bool is_suggestion = tw_text_is(name, "meant");
    if (is_suggestion && value.length) ask_if_meant(&format, tw_text_slice(message, start, at));
    if (!is_suggestion || value.length) tw_pairs_add(arena, named, name, value);
  }
  return print_so_far(&format, arguments).bytes;
}

static const char *print_fix(tw_arena *arena, tw_text fix, tw_value named) {
  if (tw_value_get(named, "meant").length) fix = tw_text_of("write \"{meant}\"");
  tw_buffer printed = tw_buffer_make(arena);
  for (size_t at = 0; at < fix.length; at++) {
    tw_text name = name_in_braces(tw_text_from(fix, at), "}");
    const tw_value *value = tw_map_find(named, name);
    if (!value)
      tw_buffer_add_byte(&printed, fix.bytes[at]);
    else if (value->type == TW_STRING)
      tw_buffer_add(&printed, tw_string_text(*value));
    else
      tw_buffer_add_json(&printed, *value);
    if (value) at += name.length + 1;
  }
  return printed.length ? tw_buffer_terminate(&printed) : NULL;
}

tw_error tw_make_diagnostic(tw_arena *arena, const char *code, tw_position position, const char *format,
                            va_list arguments) {
  const char *first = strchr(format, '\f'), *message = first ? first + 1 : format;
  size_t length = strcspn(message, "\f");
  tw_pairs named = {0};
  tw_error made = {code, .message = print_message(arena, (tw_text){message, length}, arguments, &named)};
  made.reason = first ? tw_arena_copy(arena, (tw_text){format, (size_t)(first - format)}).bytes : NULL;
  made.args = named.count ? tw_pairs_value(named) : tw_null();
  made.fix = print_fix(arena, tw_text_of(first ? message + length + 1 : ""), made.args);
  if (!code) made.code = made.reason;
  tw_locate_diagnostic(arena, &made, position);
  return made;
}

void tw_locate_diagnostic(tw_arena *arena, tw_error *diagnostic, tw_position position) {
  if (diagnostic->file || !position.source) return;
  diagnostic->file = tw_arena_copy_string(arena, position.source->path);
  if (!diagnostic->plugin) diagnostic->plugin = tw_arena_copy_string(arena, position.source->plugin);
  diagnostic->line = position.line;
  diagnostic->column = position.column;
  diagnostic->end_line = position.end_line;
  diagnostic->end_column = position.end_column;
}

tw_error tw_copy_diagnostic(tw_arena *arena, const tw_error *diagnostic) {
  tw_error copy = *diagnostic;
  const char **texts[] = {&copy.code, &copy.reason, &copy.message,  &copy.fix,
                          &copy.file, &copy.plugin, &copy.traceback};
  for (size_t index = 0; index < TW_COUNT(texts); index++) *texts[index] = tw_arena_copy_string(arena, *texts[index]);
  copy.args = tw_value_copy(arena, copy.args);
  copy.next = NULL;
  return copy;
}

void tw_put_span(tw_arena *arena, tw_pairs *fields, tw_position position) {
  if (position.source) tw_put(arena, fields, "file", mended(arena, position.source->path));
  if (position.line) tw_put(arena, fields, "line", tw_integer(position.line));
  if (position.column) tw_put(arena, fields, "column", tw_integer(position.column));
  if (position.end_line) tw_put(arena, fields, "end_line", tw_integer(position.end_line));
  if (position.end_column) tw_put(arena, fields, "end_column", tw_integer(position.end_column));
}

tw_value tw_diagnostic_event(tw_arena *arena, const char *severity, const tw_error *diagnostic) {
  const tw_source source = {.path = diagnostic->file};
  tw_pairs fields = {0};
  tw_put(arena, &fields, "kind", tw_word(severity));
  tw_put(arena, &fields, "message", mended(arena, diagnostic->message));
  tw_put(arena, &fields, "code", mended(arena, diagnostic->code));
  tw_put(arena, &fields, "reason", mended(arena, diagnostic->reason));
  tw_put(arena, &fields, "args", diagnostic->args);
  tw_put(arena, &fields, "fix", mended(arena, diagnostic->fix));
  tw_put(arena, &fields, "plugin", mended(arena, diagnostic->plugin));
  tw_put_span(
      arena, &fields,
      (tw_position){&source, diagnostic->line, diagnostic->column, diagnostic->end_line, diagnostic->end_column});
  tw_put(arena, &fields, "traceback", mended(arena, diagnostic->traceback));
  return tw_pairs_value(fields);
}

tw_value tw_warning(tw_arena *arena, tw_position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_error warning = tw_make_diagnostic(arena, NULL, position, format, arguments);
  va_end(arguments);
  return tw_diagnostic_event(arena, "warning", &warning);
}
