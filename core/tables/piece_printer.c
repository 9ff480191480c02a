/* The loop in which most text is made: literals, and picks whose text is known. */
#include "tables/drawer.h"

/* Both texts are in arenas, so a short one is copied as one block, with no call and no branch on its length. */
TW_IN_PLACE char *put(char *cursor, tw_text text) {
  memcpy(cursor, text.bytes, TW_ARENA_SLACK);
  for (size_t at = TW_ARENA_SLACK; TW_RARELY(at < text.length); at += TW_ARENA_SLACK)
    memcpy(cursor + at, text.bytes + at, TW_ARENA_SLACK);
  return cursor + text.length;
}

TW_IN_PLACE const tw_text *texts_of(const tw_drawer *drawer, const tw_piece *piece) {
  if (piece->texts) return piece->texts;
  return piece->memo != TW_NONE && drawer->memos ? drawer->memos[piece->memo].texts : NULL;
}

const tw_piece *tw_print_simple_pieces(tw_drawer *drawer, const tw_piece *piece) {
  tw_buffer *out = &drawer->out;
  char *cursor = out->bytes + out->length, *end = out->bytes + out->capacity;
  for (;; piece++) {
    if (TW_RARELY(piece->room > (size_t)(end - cursor))) {
      out->length = (size_t)(cursor - out->bytes);
      cursor = tw_buffer_reserve(out, piece->room);
      end = out->bytes + out->capacity;
    }
    if (piece->may_repeat_space && (cursor == out->bytes + drawer->render_start || cursor[-1] == ' '))
      cursor = put(cursor, tw_text_from(piece->lead, 1));
    else
      cursor = put(cursor, piece->lead);
    const tw_text *texts = texts_of(drawer, piece);
    if (!texts || TW_RARELY(drawer->picks >= drawer->limits.picks)) break;
    tw_random random = drawer->random;
    tw_text text = texts[tw_draw_place(&random, &piece->pool)];
    if (TW_RARELY(!text.length)) break;
    drawer->random = random;
    drawer->picks++;
    cursor = put(cursor, text);
  }
  out->length = (size_t)(cursor - out->bytes);
  return piece;
}

void tw_remember_text(tw_drawer *drawer, const tw_piece *piece, tw_random random, tw_value value) {
  if (value.type != TW_STRING || value.length > TW_LONGEST_TIDY_TEXT ||
      !tw_is_tidy(tw_with_hints(tw_string_text(value))))
    return;
  tw_memo *memo = &drawer->memos[piece->memo];
  if (!memo->texts) memo->texts = TW_NEW_ARRAY(&drawer->remembered, tw_text, piece->pool.entries.count);
  memo->texts[tw_draw_place(&random, &piece->pool)] = tw_arena_copy(&drawer->remembered, tw_string_text(value));
}
