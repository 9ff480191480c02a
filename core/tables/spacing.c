#include "tables/spacing.h"

#include "base/unicode.h"

static bool is_collapsed(tw_text text) {
  bool after_space = false;
  for (size_t offset = 0; offset < text.length;) {
    int32_t character = (unsigned char)text.bytes[offset];
    if (character > ' ' && character < 0x80) {
      offset++;
    } else if (tw_is_space(character = tw_utf8_next(text, &offset)) && (character != ' ' || after_space)) {
      return false;
    }
    after_space = character == ' ';
  }
  return true;
}

tw_text tw_collapse(tw_arena *arena, tw_text text) {
  if (is_collapsed(text)) return text;
  tw_buffer out = tw_buffer_make(arena);
  bool after_space = false;
  for (size_t offset = 0; offset < text.length;) {
    int32_t character = tw_utf8_next(text, &offset);
    bool is_space = tw_is_space(character);
    if (!is_space || !after_space) tw_utf8_add(&out, is_space ? ' ' : character);
    after_space = is_space;
  }
  return tw_buffer_text(&out);
}

tw_value tw_with_hints(tw_text text) {
  tw_value string = tw_string(text);
  if (is_collapsed(text)) string.hints = TW_HINT_COLLAPSED;
  return string;
}

tw_value tw_with_catalog_hints(tw_text text) {
  tw_value string = tw_with_hints(text);
  if (string.hints && text.length <= TW_LONGEST_TIDY_TEXT && (!text.length || text.bytes[0] != ' '))
    string.hints |= TW_HINT_READY;
  if (text.length) string.hints |= TW_HINT_LASTING;
  return string;
}

bool tw_is_blank(tw_text text) {
  for (size_t offset = 0; offset < text.length;)
    if (!tw_is_space(tw_utf8_next(text, &offset))) return false;
  return true;
}
