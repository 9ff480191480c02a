#include "base/unicode.h"

#include <utf8proc.h>

enum { SHARP_S = 0xDF, CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2, RIGHT_QUOTE = 0x2019 };

static const utf8proc_uint8_t *unsigned_bytes(const char *bytes) { return (const utf8proc_uint8_t *)bytes; }

static bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/* The offset of the first byte from `offset` on that is a NUL or not ASCII, or the length. Most text is nearly all
 * ASCII, so this looks at eight bytes at a time: subtracting 1 from a NUL sets its high bit. */
static size_t skip_ascii(tw_text text, size_t offset) {
  const uint64_t ones = UINT64_MAX / 0xFF;
  for (uint64_t word; offset + sizeof word <= text.length; offset += sizeof word) {
    memcpy(&word, text.bytes + offset, sizeof word);
    if ((word | (word - ones)) & (ones << 7)) break;
  }
  while (offset < text.length && (signed char)text.bytes[offset] > 0) offset++;
  return offset;
}

size_t tw_utf8_first_invalid(tw_text text) {
  for (size_t offset = skip_ascii(text, 0); offset < text.length; offset = skip_ascii(text, offset)) {
    int32_t character;
    utf8proc_ssize_t size =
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
  const uint64_t low_bits = UINT64_C(0x0101010101010101);
  size_t count = 0, offset = 0;
  /* Eight bytes at a time. The product adds up a bit from each that is a continuation, in its top byte. */
  for (uint64_t bytes; offset + sizeof bytes <= text.length; offset += sizeof bytes) {
    memcpy(&bytes, text.bytes + offset, sizeof bytes);
    count += sizeof bytes - (size_t)(((bytes >> 7 & ~bytes >> 6 & low_bits) * low_bits) >> 56);
  }
  for (; offset < text.length; offset++) count += !is_continuation(text.bytes[offset]);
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

/* Whether NFC leaves a character as it is, and never joins it to the one before. utf8proc does not have this property
 * (NFC_Quick_Check), so these are the commonest blocks that do: Latin, Cyrillic, punctuation, Chinese and Korean. */
static bool is_stable(int32_t character) {
  return character < 0x300 || (character >= 0x2002 && character < 0x20D0) ||
         (character >= 0x400 && character < 0x483) || (character >= 0x4E00 && character < 0xA000) ||
         (character >= 0xAC00 && character < 0xD7A4);
}

/* The next stretch from `offset` on that NFC might change: characters that are not stable, with the one before them.
 * It is empty if there is none. */
static tw_text next_unstable_run(tw_text text, size_t offset) {
  size_t begin, first = offset;
  do {
    begin = offset = skip_ascii(text, offset);
    if (offset == text.length) return tw_text_from(text, offset);
  } while (is_stable(tw_utf8_next(text, &offset)));
  if (begin > first) begin--;
  while (begin > first && is_continuation(text.bytes[begin])) begin--;
  size_t end = offset;
  while (offset < text.length && !is_stable(tw_utf8_next(text, &offset))) end = offset;
  return tw_text_slice(text, begin, end);
}

static int combining_class(int32_t character) { return utf8proc_get_property(character)->combining_class; }

/* A stable counting sort by class, by way of `spare`. utf8proc's own takes quadratic time on a long run of marks. */
static void order_marks(int32_t *marks, size_t count, int32_t *spare) {
  size_t starts[UINT8_MAX + 2] = {0};
  const int32_t *unordered = memcpy(spare, marks, count * sizeof *marks);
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

/* The result lies in `work`, until that is used again. */
static tw_text compose_run(tw_buffer *work, tw_text run) {
  size_t count = decompose(run, NULL, 0);
  int32_t *characters = (int32_t *)tw_buffer_reserve(work, 2 * count * sizeof *characters);
  decompose(run, characters, count);
  for (size_t begin = 0, end = 0; end < count; begin = ++end) {
    while (end < count && combining_class(characters[end])) end++;
    if (end - begin > 1) order_marks(characters + begin, end - begin, characters + count);
  }
  utf8proc_ssize_t length = utf8proc_reencode(characters, (utf8proc_ssize_t)count, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  return length < 0 ? run : (tw_text){(const char *)characters, (size_t)length};
}

tw_text tw_compose(tw_arena *arena, tw_text text) {
  tw_buffer work = tw_buffer_make(arena), out = tw_buffer_make(arena);
  size_t copied = 0;
  for (size_t offset = 0; offset < text.length;) {
    tw_text run = next_unstable_run(text, offset);
    if (!run.length) break;
    size_t begin = (size_t)(run.bytes - text.bytes);
    offset = begin + run.length;
    tw_text composed = compose_run(&work, run);
    if (tw_text_equal(composed, run)) continue;
    if (!copied && tw_utf8_first_invalid(text) != TW_ABSENT) return text;
    if (!copied) tw_buffer_reserve(&out, text.length);
    tw_buffer_add(&out, tw_text_slice(text, copied, begin));
    tw_buffer_add(&out, composed);
    copied = offset;
  }
  if (!copied) return text;
  tw_buffer_add(&out, tw_text_from(text, copied));
  tw_buffer_terminate(&out);
  return tw_buffer_text(&out);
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

size_t tw_grapheme_length(tw_text text) {
  size_t length = 0;
  for (utf8proc_int32_t before = 0, after, state = 0; length < text.length; before = after) {
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.bytes + length,
                                             (utf8proc_ssize_t)(text.length - length), &after);
    if (size <= 0) return length ? length : 1;
    if (length && utf8proc_grapheme_break_stateful(before, after, &state)) break;
    length += (size_t)size;
  }
  return length;
}
