#include "yarn/markup.h"

#include "base/number.h"
#include "base/unicode.h"
#include <math.h>

enum { MOST_RANGES = 1000, NO_BREAK_SPACE = 0xA0, NARROW_NO_BREAK_SPACE = 0x202F };

typedef struct range {
  tw_marker marker;
  size_t start, end; /* bytes of the plain text; `end` is TW_ABSENT while it is open */
} range;

typedef struct reading {
  tw_arena *arena;
  tw_text text, language;
  size_t at;
  tw_buffer plain;
  TW_VECTOR(range) ranges;
  const tw_worded *worded;
  size_t counted, colons; /* how far `text` has been searched for colons, and how many were there */
  size_t colon,
      colon_end; /* the one in the plain text that ends a speaker's name; the first is TW_ABSENT if none does */
} reading;

static bool may_colon_end_name(reading *read) {
  for (; read->counted < read->at; read->counted++) read->colons += read->text.bytes[read->counted] == ':';
  return read->worded->colons[read->colons];
}

/* The bytes of the colon that is next, if it may end a speaker's name; else 0. */
static size_t length_of_name_end(reading *read) {
  tw_text rest = tw_text_from(read->text, read->at), wide = tw_text_of(TW_FULL_WIDTH_COLON);
  if (read->worded->name_end == TW_NO_COLON) return 0;
  if (rest.bytes[0] == ':') return may_colon_end_name(read);
  return read->worded->name_end == TW_EITHER_COLON && tw_text_starts(rest, wide) ? wide.length : 0;
}

static void take_character(reading *read) {
  const char *next = read->text.bytes + read->at;
  bool is_escape = next[0] == '\\' && read->at + 1 < read->text.length && strchr("[]:", next[1]);
  size_t name_end = read->colon == TW_ABSENT ? length_of_name_end(read) : 0;
  if (name_end) {
    read->colon = read->plain.length;
    read->colon_end = read->colon + name_end;
  }
  tw_buffer_add_byte(&read->plain, next[is_escape]);
  read->at += 1 + is_escape;
}

static const char *close_ranges(reading *read, const tw_marker *marker) {
  for (uint32_t index = read->ranges.count; index-- > 0;) {
    range *open = &read->ranges.items[index];
    if (open->end != TW_ABSENT || (marker->form == TW_CLOSES && !tw_text_equal(open->marker.name, marker->name)))
      continue;
    open->end = read->plain.length;
    if (marker->form == TW_CLOSES) return NULL;
  }
  return marker->form == TW_CLOSES ? tw_arena_print(read->arena, "[/%.*s] closes nothing", TW_SHOW(marker->name)).bytes
                                   : NULL;
}

/* Up to its closing marker, which is left for the caller. */
static void take_unparsed(reading *read) {
  size_t colon = read->colon;
  while (read->at < read->text.length) {
    tw_marker marker;
    size_t after = read->at + 1;
    bool is_bracket = read->text.bytes[read->at] == '[';
    while (is_bracket && after < read->text.length && tw_is_ascii_space(read->text.bytes[after])) after++;
    bool may_close = is_bracket && after < read->text.length && read->text.bytes[after] == '/';
    after = read->at;
    if (may_close && tw_read_marker(read->arena, read->text, &after, &marker) && tw_text_is(marker.name, "nomarkup"))
      break;
    take_character(read);
  }
  read->colon = colon;
}

static void trim_after(reading *read, const tw_marker *marker) {
  const tw_property *trims = tw_find_property(read->arena, marker, tw_text_of("trimwhitespace"));
  size_t after = read->at;
  if (trims && tw_value_identical(trims->value, tw_boolean(false))) return;
  if (after < read->text.length && tw_is_space(tw_utf8_next(read->text, &after))) read->at = after;
}

static const char *take_marker(reading *read) {
  tw_marker marker;
  if (!tw_read_marker(read->arena, read->text, &read->at, &marker))
    return "a marker is malformed; write \\[ for a bracket itself";
  if (tw_is_replacement(&marker)) return tw_add_replacement(&read->plain, &marker, read->language);
  if (marker.form == TW_CLOSES || marker.form == TW_CLOSES_ALL) return close_ranges(read, &marker);
  if (read->ranges.count == MOST_RANGES) return "it has more than 1000 markers";
  *TW_PUSH(read->arena, read->ranges) =
      (range){marker, read->plain.length, marker.form == TW_OPENS ? TW_ABSENT : read->plain.length};
  if (marker.form == TW_STANDS_ALONE)
    trim_after(read, &marker);
  else if (tw_text_is(marker.name, "nomarkup"))
    take_unparsed(read);
  return NULL;
}

static const char *read_all(reading *read) {
  while (read->at < read->text.length) {
    const char *fault = read->text.bytes[read->at] == '[' ? take_marker(read) : (take_character(read), NULL);
    if (fault) return fault;
  }
  TW_EACH(const range, each, read->ranges) {
    if (each->end == TW_ABSENT)
      return tw_arena_print(read->arena, "[%.*s] is never closed", TW_SHOW(each->marker.name)).bytes;
  }
  return NULL;
}

/* French sets a colon off with no-break spaces. */
static bool is_gap(int32_t character) {
  return tw_is_space(character) || character == NO_BREAK_SPACE || character == NARROW_NO_BREAK_SPACE;
}

tw_text tw_name_before_colon(tw_text before) {
  size_t end = 0;
  for (size_t at = 0; at < before.length;) {
    if (!is_gap(tw_utf8_next(before, &at))) end = at;
  }
  return tw_text_slice(before, 0, end);
}

/* Makes the range of the speaker's name the first, if there is one, and gives that name. */
static tw_value find_name(reading *read) {
  tw_text plain = tw_buffer_text(&read->plain);
  if (read->ranges.count && !read->ranges.items[0].start &&
      tw_text_is(read->ranges.items[0].marker.name, "character")) {
    const tw_property *name = tw_find_property(read->arena, &read->ranges.items[0].marker, tw_text_of("name"));
    return name ? tw_string(name->written) : tw_null();
  }
  tw_text name = tw_name_before_colon(tw_text_slice(plain, 0, read->colon == TW_ABSENT ? 0 : read->colon));
  if (!name.length) return tw_null();
  range character = {{.name = tw_text_of("character")}, .end = read->colon_end};
  for (size_t after = character.end; after < plain.length && is_gap(tw_utf8_next(plain, &after));)
    character.end = after;
  *TW_PUSH(read->arena, character.marker.properties) = (tw_property){tw_text_of("name"), name, tw_string(name)};
  (void)TW_PUSH(read->arena, read->ranges);
  memmove(read->ranges.items + 1, read->ranges.items, (read->ranges.count - 1) * sizeof(range));
  read->ranges.items[0] = character;
  return tw_string(name);
}

static int64_t utf16_length(tw_text text) {
  int64_t units = 0;
  for (size_t at = 0; at < text.length; at++) {
    /* One for each character's first byte, and one more if that begins four bytes. */
    unsigned char byte = (unsigned char)text.bytes[at];
    units += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
  }
  return units;
}

/* As in Yarn Spinner, [pause/] lasts a second, a whole number gives milliseconds, and one with a point seconds. */
static tw_value length_of_pause(tw_arena *arena, const tw_marker *marker) {
  if (!tw_text_is(marker->name, "pause")) return tw_null();
  const tw_property *given = tw_find_property(arena, marker, marker->name);
  if (!given || !tw_is_numeric(given->value)) return tw_integer(1000);
  double scale = memchr(given->written.bytes, '.', given->written.length) ? 1000 : 1;
  return tw_simplest_number(round(fmin(fmax(tw_as_double(given->value) * scale, 0), INT32_MAX)));
}

/* `text` is what is left once `skipped` bytes are taken off the start. */
static tw_value describe_range(tw_arena *arena, const range *each, tw_text text, size_t skipped) {
  size_t start = each->start > skipped ? each->start - skipped : 0, end = each->end > skipped ? each->end - skipped : 0;
  tw_pairs fields = {0}, properties = {0};
  TW_EACH(const tw_property, property, each->marker.properties) {
    if (!tw_map_find(tw_pairs_value(properties), property->name))
      tw_pairs_add(arena, &properties, property->name, property->value);
  }
  tw_put(arena, &fields, "name", tw_string(each->marker.name));
  tw_put(arena, &fields, "position", tw_integer(utf16_length(tw_text_slice(text, 0, start))));
  tw_put(arena, &fields, "length", tw_integer(utf16_length(tw_text_slice(text, start, end))));
  tw_put(arena, &fields, "first", tw_integer((int64_t)start + 1));
  tw_put(arena, &fields, "last", tw_integer((int64_t)end));
  tw_put(arena, &fields, "properties", tw_pairs_value(properties));
  tw_put(arena, &fields, "ms", length_of_pause(arena, &each->marker));
  return tw_pairs_value(fields);
}

static tw_value unparsed(tw_arena *arena, tw_text text, const char *fault) {
  tw_buffer shown = tw_buffer_make(arena);
  for (size_t at = 0; at < text.length; at++)
    if (!tw_text_starts(tw_text_from(text, at), tw_text_of("\\:"))) tw_buffer_add_byte(&shown, text.bytes[at]);
  tw_pairs fields = {0};
  tw_put(arena, &fields, "text", tw_string(tw_buffer_text(&shown)));
  tw_put(arena, &fields, "markup_error", tw_word(fault));
  return tw_pairs_value(fields);
}

tw_value tw_mark_up(tw_arena *arena, const tw_worded *worded, tw_naming naming) {
  reading read = {arena,
                  tw_compose(arena, worded->text),
                  worded->language,
                  .plain = tw_buffer_make(arena),
                  .worded = worded,
                  .colon = TW_ABSENT};
  const char *fault = read_all(&read);
  if (fault) return unparsed(arena, read.text, fault);
  tw_value name = find_name(&read);
  bool splits = naming == TW_SPLIT_NAME && name.type != TW_NULL;
  size_t skipped = splits ? read.ranges.items[0].end : 0;
  tw_text plain = tw_buffer_text(&read.plain), shown = tw_text_from(plain, skipped);
  tw_text prefix = tw_text_slice(plain, 0, name.type == TW_NULL ? 0 : read.ranges.items[0].end);
  tw_items ranges = {0}, name_ranges = {0};
  for (uint32_t index = splits; index < read.ranges.count; index++) {
    range each = read.ranges.items[index];
    if (each.start >= skipped || each.end > skipped || each.start == each.end)
      tw_items_add(arena, &ranges, describe_range(arena, &each, shown, skipped));
    if (each.start >= skipped || each.start == each.end) continue;
    if (each.end > skipped) each.end = skipped;
    tw_items_add(arena, &name_ranges, describe_range(arena, &each, prefix, 0));
  }
  tw_pairs fields = {0};
  tw_put(arena, &fields, "text", tw_string(shown));
  tw_put(arena, &fields, "name", name);
  if (name.type != TW_NULL) tw_put(arena, &fields, "prefix", tw_string(prefix));
  if (name_ranges.count) tw_put(arena, &fields, "name_markup", tw_items_value(name_ranges));
  if (ranges.count) tw_put(arena, &fields, "markup", tw_items_value(ranges));
  return tw_pairs_value(fields);
}

/* ---- Most lines have no markup. Loading finds those, and their speakers, so that showing one need not read it. ----
 */

/* A character whose first byte is below this never joins the one before it. */
enum { FIRST_COMBINING_BYTE = 0xCC };

static bool holds(tw_text text, char byte) { return text.length && memchr(text.bytes, byte, text.length); }

static bool stays_as_written(tw_text text, bool follows_another) {
  if (holds(text, '[') || holds(text, '\\')) return false;
  return !(follows_another && text.length && (unsigned char)text.bytes[0] >= FIRST_COMBINING_BYTE);
}

/* The name and the spaces after it must end within the first segment, or a value could be a part of them. */
static tw_plainness with_speaker(const tw_segments *segments) {
  tw_text start = segments->items[0].text;
  size_t colon = tw_text_find(start, tw_text_of(":"));
  if (colon == TW_ABSENT) return (tw_plainness){.is_plain = true};
  size_t prefix = colon + 1;
  for (size_t after = prefix; after < start.length && is_gap(tw_utf8_next(start, &after));) prefix = after;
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
    if (!stays_as_written(text, index > 0) || (may_name && !plainness.name && holds(text, ':')))
      return (tw_plainness){0};
    /* A Yarn file is composed as it is read, but a translation may have escapes. */
    if (source && !tw_text_equal(tw_compose(scratch, text), text)) return (tw_plainness){0};
    tw_text shown = tw_text_from(text, index ? 0 : plainness.prefix);
    plainness.extra_bytes += (uint32_t)(shown.length - tw_utf8_count(shown));
  }
  plainness.is_literal = plainness.is_plain && segments->count == 1 && segments->items->kind == TW_SEGMENT_TEXT;
  return plainness;
}
