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
  size_t name = tw_name_before_colon(tw_text_slice(start, 0, colon)).length;
  return (tw_plainness){name > 0 && (prefix < start.length || segments->count == 1), .name = (uint32_t)name,
                        .prefix = (uint32_t)prefix};
}

/* The source has a speaker, so the translation is plain only if it names them in the usual way. */
static bool names_plainly(const tw_segments *segments, tw_plainness plainness) {
  tw_text name = tw_text_slice(segments->items[0].text, 0, plainness.name);
  return name.length && tw_text_find(name, tw_text_of(TW_FULL_WIDTH_COLON)) == TW_ABSENT;
}

/* Whether loading can tell if the message has a speaker. A value at its start may bring one. */
static bool has_known_speaker(const tw_message *message) {
  return message->plainness.is_plain && message->segments.items->kind == TW_SEGMENT_TEXT;
}

tw_plainness tw_judge_plainness(tw_arena *scratch, const tw_segments *segments, const tw_message *source) {
  if (!segments->count || (source && !has_known_speaker(source))) return (tw_plainness){0};
  bool may_name = !source || source->plainness.name;
  tw_plainness plainness = may_name ? with_speaker(segments) : (tw_plainness){.is_plain = true};
  if (source && may_name && !names_plainly(segments, plainness)) return (tw_plainness){0};
  for (uint32_t index = 0; index < segments->count; index++) {
    tw_text text = segments->items[index].text;
    bool is_value = segments->items[index].kind != TW_SEGMENT_TEXT;
    plainness.room += is_value ? TW_LONGEST_INTEGER : (uint32_t)text.length;
    if (is_value) continue;
    if (!stays_as_written(scratch, text, index > 0) || (may_name && !plainness.name && holds(text, ':')))
      return (tw_plainness){0};
    tw_text shown = tw_text_from(text, index ? 0 : plainness.prefix);
    plainness.extra_bytes += (uint32_t)(shown.length - tw_utf8_count(shown));
  }
  plainness.is_literal = plainness.is_plain && segments->count == 1 && segments->items->kind == TW_SEGMENT_TEXT;
  return plainness;
}
