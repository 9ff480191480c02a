/* Errors and warnings as data: a code, a reason, a span, named arguments and a fix, all given where the fault is found.
 * No code reads a message to learn any of them. */
#ifndef TW_DIAGNOSTICS_DIAGNOSTIC_H
#define TW_DIAGNOSTICS_DIAGNOSTIC_H

#include "base/value.h"

typedef struct tw_source {
  const char *path;
  tw_text text;
  const char *plugin; /* whose file it is, or NULL */
  bool rewords;       /* its texts stand in the place of others, whose translations they must not take */
} tw_source;

typedef TW_VECTOR(const tw_source *) tw_sources;

/* A span of a file. Lines and columns count from 1, and 0 is unknown. The end is just past its last character. */
typedef struct tw_position {
  const tw_source *source;
  uint32_t line, column, end_line, end_column;
} tw_position;

#define TW_NOWHERE ((tw_position){0})

static inline tw_position tw_place_at(const tw_source *source, uint32_t line, uint32_t column) {
  return (tw_position){source, line, column, line, column};
}

/* The printf format of every function that reports a fault:
 *
 *   tw_reject(context, node, TW_FAULT("key-unknown", "unknown key \"{key:%s}\"{meant:%s}", "remove \"{key}\""),
 *             key, nearest.name);
 *
 * `reason` is a stable name for this kind of fault. In `message`, {name:%s} prints its argument and also keeps it under
 * that name, as an integer if the conversion is one. In `fix`, which may be "", {name} stands for that argument.
 * {meant:%s} takes the nearest known name or "". It prints `; did you mean "x"?`, and makes the fix `write "x"`.
 * The argument called `id` is what `lint.ignore` knows a warning by. */
#define TW_FAULT(reason, message, fix) reason "\f" message "\f" fix

/* `code` is NULL for a warning, whose code is its reason. Everything is put in `arena`. */
tw_error tw_make_diagnostic(tw_arena *arena, const char *code, tw_position position, const char *format,
                            va_list arguments) TW_PRINTF(4, 0);

/* Gives a place to a diagnostic that has none. */
void tw_locate_diagnostic(tw_arena *arena, tw_error *diagnostic, tw_position position);

/* A deep copy of one diagnostic, without those that follow it. */
tw_error tw_copy_diagnostic(tw_arena *arena, const tw_error *diagnostic);

/* The event that tells a host of it. `severity` is "error" or "warning", and becomes the event's `kind`. */
tw_value tw_diagnostic_event(tw_arena *arena, const char *severity, const tw_error *diagnostic);

/* The event of a warning. */
tw_value tw_warning(tw_arena *arena, tw_position position, const char *format, ...) TW_PRINTF(3, 4);

/* Adds `file`, `line`, `column`, `end_line` and `end_column`, as far as they are known. */
void tw_put_span(tw_arena *arena, tw_pairs *fields, tw_position position);

#endif
