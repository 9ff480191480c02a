/* UTF-8, through utf8proc. All text inside the core has been checked, so only tw_utf8_first_invalid expects faults. */
#ifndef TW_BASE_UNICODE_H
#define TW_BASE_UNICODE_H

#include "base/buffer.h"

/* The offset of the first byte that is a NUL or not UTF-8, or TW_ABSENT. */
size_t tw_utf8_first_invalid(tw_text text);

/* For a path, or a message that holds one: the text with U+FFFD for each byte that is not UTF-8. */
tw_text tw_utf8_mended(tw_arena *arena, tw_text text);

/* The character at `*offset`, which moves past it. */
int32_t tw_utf8_next(tw_text text, size_t *offset);
void tw_utf8_add(tw_buffer *buffer, int32_t character);
size_t tw_utf8_count(tw_text text);

/* The offset of character number `index`, or the length if there are fewer. */
size_t tw_utf8_offset(tw_text text, size_t index);

/* The bytes of the first thing that a reader sees as one character: a grapheme cluster, or a byte that is not UTF-8. */
size_t tw_grapheme_length(tw_text text);

/* Columns taken in a terminal. */
size_t tw_display_width(tw_text text);

/* NFC: `text` itself when nothing changes, else a terminated copy. */
tw_text tw_compose(tw_arena *arena, tw_text text);

tw_text tw_upper(tw_arena *arena, tw_text text);
tw_text tw_lower(tw_arena *arena, tw_text text);
tw_text tw_upper_first(tw_arena *arena, tw_text text);
tw_text tw_title(tw_arena *arena, tw_text text);
bool tw_starts_with_capital(tw_text text);

/* White space that may be collapsed. No-break spaces are not: French typography needs them. */
bool tw_is_space(int32_t character);

bool tw_is_alphanumeric(int32_t character);

/* Unicode's category C: controls, format marks and unassigned code points. */
bool tw_is_control(int32_t character);

#endif
