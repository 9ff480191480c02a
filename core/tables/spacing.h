/* Every render ends with its runs of white space made one space, and its ends trimmed. Doing that byte by byte would
 * double the cost of a draw, so text that is known at load is collapsed then, and marked. */
#ifndef TW_TABLES_SPACING_H
#define TW_TABLES_SPACING_H

#include "base/value.h"

enum { TW_LONGEST_TIDY_TEXT = 256 };

/* `text` itself if it is collapsed already. The ends are not trimmed. */
tw_text tw_collapse(tw_arena *arena, tw_text text);

/* A string, marked if it is collapsed. */
tw_value tw_with_hints(tw_text text);

/* The same for a text in a catalog's arena. */
tw_value tw_with_catalog_hints(tw_text text);

/* Whether a value is a string that prints as it is, wherever it comes. */
static inline bool tw_is_tidy(tw_value value) {
  return value.type == TW_STRING && value.hints & TW_HINT_COLLAPSED && value.length && value.as.bytes[0] != ' ' &&
         value.as.bytes[value.length - 1] != ' ';
}

bool tw_is_blank(tw_text text);

#endif
