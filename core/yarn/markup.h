/* Yarn's markup, read when a line is shown, since values and translations may bring their own. */
#ifndef TW_YARN_MARKUP_H
#define TW_YARN_MARKUP_H

#include "base/buffer.h"
#include "machine/wording.h"

/* Gives {text, name?, prefix?, name_markup?, markup?}, or for faulty markup {text, markup_error} with the text
 * unparsed. */
tw_value tw_mark_up(tw_arena *arena, const tw_worded *worded, tw_naming naming);

/* The name in what comes before a speaker's colon, which French sets off with a space. */
tw_text tw_name_before_colon(tw_text before);

#define TW_FULL_WIDTH_COLON "\xEF\xBC\x9A"

/* Whether tw_mark_up can be done without, for segments that are texts and values. `source` is the message
 * that they translate, or NULL. */
tw_plainness tw_judge_plainness(tw_arena *scratch, const tw_segments *segments, const tw_message *source);

/* ---- markup_markers.c: one [marker] ---- */

typedef struct tw_property {
  tw_text name, written;
  tw_value value;
} tw_property;

typedef struct tw_marker {
  enum { TW_OPENS, TW_CLOSES, TW_CLOSES_ALL, TW_STANDS_ALONE } form;
  tw_text name;
  TW_VECTOR(tw_property) properties;
} tw_marker;

/* Reads the marker at `*at`, and moves past it. False if it is malformed. */
bool tw_read_marker(tw_arena *arena, tw_text text, size_t *at, tw_marker *marker);

/* Case aside. NULL if there is none. */
const tw_property *tw_find_property(tw_arena *arena, const tw_marker *marker, tw_text name);

bool tw_is_replacement(const tw_marker *marker);

/* Adds the words that select, plural or ordinal stands for. Returns NULL, or what is wrong. */
const char *tw_add_replacement(tw_buffer *out, const tw_marker *marker, tw_text language);

#endif
