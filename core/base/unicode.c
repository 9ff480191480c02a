#include "base/unicode.h"

#include <utf8proc.h>

enum { SHARP_S = 0xDF, CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2, RIGHT_QUOTE = 0x2019 };

static const utf8proc_uint8_t *unsigned_bytes(const char *bytes) { return (const utf8proc_uint8_t *)bytes; }

static bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

size_t tw_utf8_first_invalid(tw_text text) {
  for (size_t offset = 0; offset < text.length;) {
    int32_t character = (unsigned char)text.bytes[offset];
    utf8proc_ssize_t size = 1;
    if (character >= 0x80)
      size =
          utf8proc_iterate(unsigned_bytes(text.bytes + offset), (utf8proc_ssize_t)(text.length - offset), &character);
    if (size < 0 || character == 0) return offset;
    offset += (size_t)size;
  }
  return TW_ABSENT;
}

int32_t tw_utf8_next(tw_text text, size_t *offset) {
  int32_t character = (unsigned char)text.bytes[*offset];
  utf8proc_ssize_t size = 1;
  if (character >= 0x80)
    size =
        utf8proc_iterate(unsigned_bytes(text.bytes + *offset), (utf8proc_ssize_t)(text.length - *offset), &character);
  *offset += size > 0 ? (size_t)size : 1;
  return size > 0 ? character : 0xFFFD;
}

void tw_utf8_add(tw_buffer *buffer, int32_t character) {
  utf8proc_uint8_t bytes[4];
  size_t size = (size_t)utf8proc_encode_char(character, bytes);
  tw_buffer_add(buffer, (tw_text){(const char *)bytes, size});
}

tw_text tw_utf8_mended(tw_arena *arena, tw_text text) {
  if (tw_utf8_first_invalid(text) == TW_ABSENT) return text;
  tw_buffer mended = tw_buffer_make(arena);
  for (size_t offset = 0; offset < text.length;) tw_utf8_add(&mended, tw_utf8_next(text, &offset));
  return tw_buffer_text(&mended);
}

size_t tw_utf8_count(tw_text text) {
  size_t count = 0;
  for (size_t offset = 0; offset < text.length; offset++) count += !is_continuation(text.bytes[offset]);
  return count;
}

size_t tw_utf8_offset(tw_text text, size_t index) {
  for (size_t offset = 0; offset < text.length; offset++)
    if (!is_continuation(text.bytes[offset]) && index-- == 0) return offset;
  return text.length;
}

size_t tw_display_width(tw_text text) {
  size_t width = 0;
  for (size_t offset = 0; offset < text.length;) width += (size_t)utf8proc_charwidth(tw_utf8_next(text, &offset));
  return width;
}

/* Combining marks begin at U+0300, whose first byte is 0xCC; text below that is already composed. */
static bool may_compose(tw_text text) {
  for (size_t offset = 0; offset < text.length; offset++)
    if ((unsigned char)text.bytes[offset] >= 0xCC) return true;
  return false;
}

static int combining_class(int32_t character) { return utf8proc_get_property(character)->combining_class; }

/* A stable counting sort by class. utf8proc's own takes quadratic time on a long run of marks. */
static void order_marks(tw_arena *arena, int32_t *marks, size_t count) {
  size_t starts[UINT8_MAX + 2] = {0};
  int32_t *unordered = memcpy(TW_NEW_ARRAY(arena, int32_t, count), marks, count * sizeof *marks);
  for (size_t index = 0; index < count; index++) starts[combining_class(marks[index]) + 1]++;
  for (size_t index = 1; index < TW_COUNT(starts); index++) starts[index] += starts[index - 1];
  for (size_t index = 0; index < count; index++) marks[starts[combining_class(unordered[index])]++] = unordered[index];
}

/* Gives how many characters there are, and writes them if there is room. */
static size_t decompose(tw_text text, int32_t *characters, size_t room) {
  size_t count = 0;
  for (size_t offset = 0; offset < text.length;)
    count += (size_t)utf8proc_decompose_char(tw_utf8_next(text, &offset), room ? characters + count : NULL,
                                             room ? (utf8proc_ssize_t)(room - count) : 0, UTF8PROC_COMPOSE, NULL);
  return count;
}

tw_text tw_compose(tw_arena *arena, tw_text text) {
  if (!may_compose(text) || tw_utf8_first_invalid(text) != TW_ABSENT) return text;
  size_t count = decompose(text, NULL, 0);
  int32_t *characters = TW_NEW_ARRAY(arena, int32_t, count + 1);
  decompose(text, characters, count);
  for (size_t begin = 0, end = 0; end < count; begin = ++end) {
    while (end < count && combining_class(characters[end])) end++;
    if (end - begin > 1) order_marks(arena, characters + begin, end - begin);
  }
  utf8proc_ssize_t length = utf8proc_reencode(characters, (utf8proc_ssize_t)count, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  return length < 0 ? text : (tw_text){(const char *)characters, (size_t)length};
}

static bool is_cased(int32_t character) {
  utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LT;
}

/* An apostrophe or an accent neither starts nor ends a word. */
static bool is_within_word(int32_t character) {
  return character == '\'' || character == RIGHT_QUOTE || utf8proc_category(character) == UTF8PROC_CATEGORY_MN;
}

static void add_title(tw_buffer *out, int32_t character) {
  if (character == SHARP_S)
    tw_buffer_add_word(out, "Ss");
  else
    tw_utf8_add(out, utf8proc_totitle(character));
}

/* `rest` follows the character: a sigma that ends a word has a form of its own. */
static void add_lower(tw_buffer *out, int32_t character, bool in_word, tw_text rest) {
  size_t offset = 0;
  bool final_sigma = character == CAPITAL_SIGMA && in_word && !(rest.length && is_cased(tw_utf8_next(rest, &offset)));
  tw_utf8_add(out, final_sigma ? FINAL_SIGMA : utf8proc_tolower(character));
}

tw_text tw_upper(tw_arena *arena, tw_text text) {
  tw_buffer out = tw_buffer_make(arena);
  for (size_t offset = 0; offset < text.length;) {
    int32_t character = tw_utf8_next(text, &offset);
    if (character == SHARP_S)
      tw_buffer_add_word(&out, "SS");
    else
      tw_utf8_add(&out, utf8proc_toupper(character));
  }
  return tw_buffer_text(&out);
}

static tw_text recase_words(tw_arena *arena, tw_text text, void (*add_first)(tw_buffer *, int32_t)) {
  tw_buffer out = tw_buffer_make(arena);
  bool in_word = false;
  for (size_t offset = 0; offset < text.length;) {
    int32_t character = tw_utf8_next(text, &offset);
    if (add_first && !in_word)
      add_first(&out, character);
    else
      add_lower(&out, character, in_word, tw_text_from(text, offset));
    if (!is_within_word(character)) in_word = is_cased(character);
  }
  return tw_buffer_text(&out);
}

tw_text tw_lower(tw_arena *arena, tw_text text) { return recase_words(arena, text, NULL); }

tw_text tw_title(tw_arena *arena, tw_text text) { return recase_words(arena, text, add_title); }

tw_text tw_upper_first(tw_arena *arena, tw_text text) {
  if (text.length == 0) return text;
  tw_buffer out = tw_buffer_make(arena);
  size_t offset = 0;
  add_title(&out, tw_utf8_next(text, &offset));
  tw_buffer_add(&out, tw_text_from(text, offset));
  return tw_buffer_text(&out);
}

bool tw_starts_with_capital(tw_text text) {
  size_t offset = 0;
  if (text.length == 0) return false;
  int32_t first = tw_utf8_next(text, &offset);
  return utf8proc_tolower(first) != first;
}

bool tw_is_space(int32_t character) {
  if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
  if (character >= 0x2000 && character <= 0x200A) return character != 0x2007;
  return character == 0x85 || character == 0x1680 || character == 0x2028 || character == 0x2029 ||
         character == 0x205F || character == 0x3000;
}

bool tw_is_control(int32_t character) {
  utf8proc_category_t category = utf8proc_category(character);
  return category == UTF8PROC_CATEGORY_CN || category >= UTF8PROC_CATEGORY_CC;
}

bool tw_is_alphanumeric(int32_t character) {
  utf8proc_category_t category = utf8proc_category(character);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || category == UTF8PROC_CATEGORY_ND;
}
