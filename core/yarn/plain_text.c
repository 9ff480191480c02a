/* Most lines have no markup. Loading finds those, and their speakers, so that showing one need not read it. */
#include "base/number.h"
#include "base/unicode.h"
#include "yarn/markup.h"

/* A character whose first byte is below this never joins the one before it. */
enum { FIRST_COMBINING_BYTE = 0xCC };

static bool holds(tw_text text, char byte) { return text.length && memchr(text.bytes, byte, text.length); }

static bool stays_as_written(tw_arena *scratch, tw_text text, bool follows_another) {
  if (holds(text, '[') || holds(text, '\\')) return false;
  if (follows_another && text.length && (unsigned char)text.bytes[0] >= FIRST_COMBINING_BYTE) return false;
  return tw_text_equal(tw_compose(scratch, text), text);
}

/* The name and the spaces after it must end within the first segment, or a value could be a part of them. */
static tw_plainness with_speaker(const tw_segments *segments) {
  tw_text start = segments->items[0].text;
  size_t colon = tw_text_find(start, tw_text_of(":"));
  if (colon == TW_ABSENT) return (tw_plainness){.is_plain = true};
  size_t prefix = colon + 1;
  for (size_t after = prefix; after < start.length && tw_is_space(tw_utf8_next(start, &after));) prefix = after;
  return (tw_plainness){colon > 0 && (prefix < start.length || segments->count == 1), .name = (uint32_t)colon,
                        .prefix = (uint32_t)prefix};
}

tw_plainness tw_judge_plainness(tw_arena *scratch, const tw_segments *segments) {
  if (!segments->count) return (tw_plainness){0};
  tw_plainness plainness = with_speaker(segments);
  for (uint32_t index = 0; index < segments->count; index++) {
    tw_text text = segments->items[index].text;
    bool is_value = segments->items[index].kind != TW_SEGMENT_TEXT;
    plainness.room += is_value ? TW_LONGEST_INTEGER : (uint32_t)text.length;
    if (is_value) continue;
    if (!stays_as_written(scratch, text, index > 0) || (!plainness.name && holds(text, ':'))) return (tw_plainness){0};
    tw_text shown = tw_text_from(text, index ? 0 : plainness.prefix);
    plainness.extra_bytes += (uint32_t)(shown.length - tw_utf8_count(shown));
  }
  plainness.is_literal = plainness.is_plain && segments->count == 1 && segments->items->kind == TW_SEGMENT_TEXT;
  return plainness;
}
