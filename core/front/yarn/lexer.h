/* Reading one line of a Yarn file. Nothing in the language continues past the end of a line. */
#ifndef TW_FRONT_YARN_LEXER_H
#define TW_FRONT_YARN_LEXER_H

#include "front/yarn/syntax.h"

/* What the lines of one file share. */
typedef struct tw_yarn_reader {
  tw_arena *arena;
  tw_yarn_file *file;
  tw_parsed_node *node; /* the one being read */
} tw_yarn_reader;

typedef struct tw_cursor {
  tw_yarn_reader *reader;
  const char *at, *end;
  const char *counted; /* a byte whose column is known */
  uint32_t line, column;
  size_t indent; /* of the line, where a tab counts as 8 */
} tw_cursor;

/* Breaks the node, keeps the error if it is the node's first, and unwinds. The context's errors stay as they were. */
_Noreturn void tw_syntax_error(tw_yarn_reader *reader, tw_position position, const char *format, ...) TW_PRINTF(3, 4);
_Noreturn void tw_expected(tw_cursor *cursor, const char *wanted);

static inline tw_text tw_rest_of_line(const tw_cursor *cursor) {
  return (tw_text){cursor->at, (size_t)(cursor->end - cursor->at)};
}

TW_INLINE bool tw_sees(const tw_cursor *cursor, const char *word) {
  return tw_text_starts(tw_rest_of_line(cursor), tw_text_of(word));
}

/* Returns where the cursor then is. */
static inline const char *tw_skip_spaces(tw_cursor *cursor) {
  while (cursor->at < cursor->end && (*cursor->at == ' ' || *cursor->at == '\t')) cursor->at++;
  return cursor->at;
}

/* Passes spaces, and then `word` if that is next. */
TW_INLINE bool tw_take(tw_cursor *cursor, const char *word) {
  tw_skip_spaces(cursor);
  if (!tw_sees(cursor, word)) return false;
  cursor->at += strlen(word);
  return true;
}

/* Whether only spaces and a comment are left. */
static inline bool tw_is_spent(tw_cursor *cursor) {
  return tw_skip_spaces(cursor) == cursor->end || tw_sees(cursor, "//");
}

/* Empty if no name is next. */
tw_text tw_take_name(tw_cursor *cursor);

/* The span from `start` to the cursor, and that of what is next, up to a space. */
tw_position tw_span_from(tw_cursor *cursor, const char *start);
tw_position tw_next_word_span(tw_cursor *cursor);

/* The rest of the line, without its comment or the white space around it. The cursor stops at its start. */
tw_text tw_header_value(tw_cursor *cursor);
bool tw_has_white_space(tw_text text);

/* An expression that is all the rest of the line. */
tw_yarn_expression *tw_read_lone_expression(tw_cursor *cursor);

/* What follows "when:". */
tw_yarn_condition *tw_read_when(tw_cursor *cursor);

/* One statement. A block comes out as its separate parts, such as <<if>> and <<endif>>. */
tw_yarn_statement *tw_read_statement(tw_cursor *cursor);

#endif
