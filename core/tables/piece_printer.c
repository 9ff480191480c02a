/* The loop in which most text is made: literals, and picks whose text is known. What it works on stays in registers. */
#include "tables/drawer.h"

enum { LONGEST_MEMO = 256 };

/* Both texts are in arenas, so a short one is copied as a whole block. */
static inline char *put(char *cursor, tw_text text) {
  memcpy(cursor, text.bytes, TW_ARENA_SLACK);
  if (text.length > TW_ARENA_SLACK) memcpy(cursor, text.bytes, text.length);
  return cursor + text.length;
}

static inline char *make_room(tw_buffer *out, char *cursor, size_t length) {
  if (length + TW_ARENA_SLACK <= (size_t)(out->bytes + out->capacity - cursor)) return cursor;
  out->length = (size_t)(cursor - out->bytes);
  return tw_buffer_reserve(out, length + TW_ARENA_SLACK);
}

/* Empty if it is not known yet. */
static inline tw_text text_of_entry(const tw_drawer *drawer, const tw_piece *piece, uint32_t place) {
  if (piece->memo == TW_NONE) return tw_string_text(piece->pool->entries.items[place]->text);
  const tw_text *texts = drawer->memos ? drawer->memos[piece->memo].texts : NULL;
  return texts ? texts[place] : (tw_text){0};
}

const tw_piece *tw_print_simple_pieces(tw_drawer *drawer, const tw_piece *piece) {
  tw_buffer *out = &drawer->out;
  char *cursor = out->bytes + out->length;
  tw_random random = drawer->random;
  uint64_t picks = drawer->picks;
  for (;; piece++) {
    bool is_repeated = piece->may_repeat_space && (cursor == out->bytes + drawer->render_start || cursor[-1] == ' ');
    cursor = put(make_room(out, cursor, piece->lead.length), tw_text_from(piece->lead, is_repeated));
    if (!piece->pool || picks >= drawer->limits.picks) break;
    tw_random after = random;
    tw_text text = text_of_entry(drawer, piece, tw_draw_place(&after, piece->pool));
    if (!text.length) break;
    cursor = put(make_room(out, cursor, text.length), text);
    random = after;
    picks++;
  }
  out->length = (size_t)(cursor - out->bytes);
  drawer->random = random;
  drawer->picks = picks;
  return piece;
}

void tw_remember_text(tw_drawer *drawer, const tw_piece *piece, tw_random random, tw_value value) {
  if (value.type != TW_STRING || value.length > LONGEST_MEMO || !tw_is_tidy(tw_with_hints(tw_string_text(value))))
    return;
  tw_memo *memo = &drawer->memos[piece->memo];
  if (!memo->texts) memo->texts = TW_NEW_ARRAY(&drawer->remembered, tw_text, piece->pool->entries.count);
  memo->texts[tw_draw_place(&random, piece->pool)] = tw_arena_copy(&drawer->remembered, tw_string_text(value));
}
