/* Choosing the elements that a save carries, and writing them as one short string.
 *
 * The string is a run of records in the order of the outline, in the digits of base 64. Brackets enclose an element's
 * children. A record is four digits whose bits say which fields follow, and then those. A hash has a fixed number
 * of digits. Any other number has five bits in each digit, lowest first, and the sixth bit set in all but its last.
 * A plus sign after a record brings the two sums of an instruction in a long list, and a star the sides of a
 * graph story's node. */
#include "base/buffer.h"
#include "saves/flow.h"
#include "world/world_save.h"

/* How far to look for a sibling with no twin, and how many options tell one menu from another. */
enum { FARTHEST_SIBLING = 24, MOST_OPTIONS = 8 };

/* ---- Choosing ---- */

static bool has_bit(const uint64_t *bits, uint32_t number) { return bits[number / 64] >> number % 64 & 1; }
static void set_bit(uint64_t *bits, uint32_t number) { bits[number / 64] |= UINT64_C(1) << number % 64; }

tw_excerpt tw_new_excerpt(tw_arena *arena, const tw_outline *outline) {
  size_t words = outline->elements.count / 64 + 1;
  return (tw_excerpt){outline, TW_NEW_ARRAY(arena, uint64_t, words), TW_NEW_ARRAY(arena, uint64_t, words), NULL};
}

/* The next sibling before or after, or TW_NONE. */
static uint32_t beside(const tw_outline *outline, uint32_t number, bool is_before) {
  const tw_element *element = tw_element_at(outline, number);
  if (!is_before) return element->end < tw_element_at(outline, element->parent)->end ? element->end : TW_NONE;
  uint32_t earlier = number - 1;
  while (earlier != element->parent && tw_element_at(outline, earlier)->parent != element->parent)
    earlier = tw_element_at(outline, earlier)->parent;
  return earlier == element->parent ? TW_NONE : earlier;
}

/* Adds the siblings on each side until there are `landmarks` that have no twin among them. */
static void include_siblings(tw_excerpt *excerpt, uint32_t number, int landmarks, int farthest) {
  const tw_outline *outline = excerpt->outline;
  for (int side = 0; side < 2; side++) {
    int left = landmarks, distance = 0;
    for (uint32_t each = number; left && distance++ < farthest;) {
      if ((each = beside(outline, each, side)) == TW_NONE) break;
      set_bit(excerpt->included, each);
      if (tw_has_flag(tw_element_at(outline, each), TW_LONE_SIGNATURE | TW_UNIQUE_ID)) left--;
    }
  }
}

/* Adds the nearest effects on each side, however far they are. One that has a twin is found by its neighbours. */
static void include_effects(tw_excerpt *excerpt, uint32_t number) {
  const tw_outline *outline = excerpt->outline;
  for (int side = 0; side < 2; side++) {
    int left = TW_NEAR_EFFECTS;
    for (uint32_t each = number; left && (each = beside(outline, each, side)) != TW_NONE;) {
      const tw_element *element = tw_element_at(outline, each);
      if (!tw_has_flag(element, TW_HAS_EFFECT)) continue;
      left--;
      set_bit(excerpt->included, each);
      if (!tw_has_flag(element, TW_LONE_SIGNATURE | TW_UNIQUE_ID)) include_siblings(excerpt, each, 1, 1);
    }
  }
}

/* A script cannot go back, so it needs all its effects, at any depth. */
static void include_script(tw_excerpt *excerpt, uint32_t list) {
  const tw_element *script = tw_element_at(excerpt->outline, list);
  if (!script->keys || !tw_text_starts(script->keys->texts[TW_OWN_KEY], tw_text_of("script:"))) return;
  for (uint32_t each = list; each < script->end; each++)
    if (tw_has_flag(tw_element_at(excerpt->outline, each), TW_HAS_EFFECT)) set_bit(excerpt->included, each);
}

/* Whether no single edit can leave it to be found by its neighbours. An edit to what a save refers to may replace all
 * its body, but one within an ancestor leaves most of that. */
static bool stands_alone(const tw_element *element, bool is_ancestor) {
  return element->parent == TW_NONE || tw_has_flag(element, TW_UNIQUE_ID | TW_IMPLIED) ||
         (element->traits.id && tw_has_flag(element, TW_LOCAL_ID)) ||
         (is_ancestor && element->witnesses[TW_WITNESSES - 1] && tw_has_flag(element, TW_UNIQUE_SIGNATURE));
}

void tw_include_element(tw_excerpt *excerpt, uint32_t number) {
  for (bool is_ancestor = false; number != TW_NONE;) {
    const tw_element *element = tw_element_at(excerpt->outline, number);
    if (!stands_alone(element, is_ancestor)) include_siblings(excerpt, number, is_ancestor ? 1 : 2, FARTHEST_SIBLING);
    if (is_ancestor && has_bit(excerpt->detailed, number)) return;
    set_bit(excerpt->included, number);
    set_bit(excerpt->detailed, number);
    is_ancestor |= !tw_has_flag(element, TW_IMPLIED);
    number = element->parent;
  }
}

void tw_include_name(tw_excerpt *excerpt, uint32_t number) {
  uint32_t parent = tw_element_at(excerpt->outline, number)->parent;
  if (!has_bit(excerpt->detailed, parent)) tw_include_element(excerpt, parent);
  set_bit(excerpt->included, number);
}

void tw_include_entries(tw_excerpt *excerpt, uint32_t block) {
  tw_include_element(excerpt, block);
  TW_EACH_CHILD_ELEMENT(entry, excerpt->outline, block) {
    set_bit(excerpt->included, entry);
    set_bit(excerpt->detailed, entry);
  }
}

void tw_include_place(tw_excerpt *excerpt, uint32_t list, int64_t index) {
  const tw_outline *outline = excerpt->outline;
  uint32_t number = tw_child_element(outline, list, index);
  if (number == TW_NONE) number = tw_child_element(outline, list, index - 1);
  tw_include_element(excerpt, number == TW_NONE ? list : number);
  if (number == TW_NONE) return;
  include_siblings(excerpt, number, 1, FARTHEST_SIBLING);
  include_effects(excerpt, number);
  include_script(excerpt, list);
  /* A menu is the same one only while it has one of its options. */
  TW_EACH_CHILD_ELEMENT(child, outline, number) {
    const tw_element *option = tw_element_at(outline, child);
    if (option->traits.wording && option->index < MOST_OPTIONS) set_bit(excerpt->included, child);
  }
}

/* ---- The fields of a record ---- */

/* The flags of the traits have the bits above. */
enum {
  HAS_WORDING = 1 << 0,
  HAS_BODY = 1 << 1,
  HAS_ID = 1 << 2,
  HAS_CONDITION = 1 << 3,
  HAS_INDEX = 1 << 4, /* it does not just follow the record before it */
  HAS_KEY = 1 << 5,   /* and the next two bits, by tw_key_role */
  COUNTS_UNDER_OWN_KEY = 1 << 8,
  HAS_WITNESSES = 1 << 9,
  HAS_KEY_TEXT = 1 << 10,
  FLAGS_SHIFT = 11,
  FIELD_BITS = 24
};

enum { BITS_PER_DIGIT = 6, LONGEST_RECORD = 128, MORE_DIGITS = 32 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static bool has_targets(const tw_element *element) {
  return element->parent != TW_NONE && tw_has_flag(element, TW_HAS_EFFECT);
}

/* ---- Writing ---- */

static char *put_hash(char *cursor, uint64_t hash, int bits) {
  for (; bits > 0; bits -= BITS_PER_DIGIT, hash >>= BITS_PER_DIGIT) *cursor++ = digits[hash & 63];
  return cursor;
}

static char *put_number(char *cursor, uint32_t number) {
  for (; number >= MORE_DIGITS; number /= MORE_DIGITS) *cursor++ = digits[MORE_DIGITS + number % MORE_DIGITS];
  *cursor++ = digits[number];
  return cursor;
}

static char *put_trait(char *cursor, uint32_t trait) { return trait ? put_hash(cursor, trait, TW_TRAIT_BITS) : cursor; }

/* Migrations rename the roots of an adventure by their text. */
static uint32_t fields_of_keys(const tw_element *element) {
  const uint64_t *hashes = element->keys->hashes;
  uint32_t fields = 0;
  for (tw_key_role role = 0; role < TW_KEY_ROLES; role++) fields |= hashes[role] ? HAS_KEY << role : 0;
  if (hashes[TW_OWN_KEY] && hashes[TW_OWN_KEY] == hashes[TW_COUNT_KEY])
    fields ^= HAS_KEY << TW_COUNT_KEY | COUNTS_UNDER_OWN_KEY;
  if (element->traits.kind == TW_LIST_ELEMENT || element->traits.kind == TW_GROUP_ELEMENT)
    fields ^= HAS_KEY | HAS_KEY_TEXT;
  return fields;
}

static uint32_t fields_of(const tw_element *element, bool is_detailed) {
  tw_traits traits = element->traits;
  uint32_t fields = (traits.wording ? HAS_WORDING : 0) | (element->body ? HAS_BODY : 0) | (traits.id ? HAS_ID : 0) |
                    (traits.condition ? HAS_CONDITION : 0) | (uint32_t)(traits.flags & TW_ELEMENT_FLAGS) << FLAGS_SHIFT;
  bool goes_by_content = traits.kind != TW_LIST_ELEMENT && !tw_has_flag(element, TW_IMPLIED | TW_UNIQUE_ID);
  if (is_detailed && goes_by_content && element->witnesses[0]) fields |= HAS_WITNESSES;
  return is_detailed && element->keys ? fields | fields_of_keys(element) : fields;
}

static void write_record(tw_buffer *text, const tw_element *element, uint32_t fields) {
  char *start = tw_buffer_reserve(text, LONGEST_RECORD), *cursor = put_hash(start, fields, FIELD_BITS);
  cursor = put_number(cursor, element->traits.kind);
  if (fields & HAS_INDEX) cursor = put_number(cursor, element->index);
  cursor = put_trait(put_trait(cursor, element->traits.id), element->traits.wording);
  cursor = put_trait(put_trait(cursor, element->traits.condition), element->body);
  if (fields & HAS_WITNESSES) {
    uint32_t count = 1;
    while (count < TW_WITNESSES && element->witnesses[count]) count++;
    cursor = put_number(cursor, element->size * TW_WITNESSES + count - 1);
    for (uint32_t index = 0; index < count; index++) cursor = put_trait(cursor, element->witnesses[index]);
  }
  if (has_targets(element)) cursor = put_hash(cursor, element->targets, TW_TRAIT_BITS);
  cursor = put_trait(cursor, element->owner);
  for (tw_key_role role = 0; element->keys && role < TW_KEY_ROLES; role++)
    if (fields & HAS_KEY << role) cursor = put_hash(cursor, element->keys->hashes[role], TW_KEY_BITS);
  tw_text key = element->keys && fields & HAS_KEY_TEXT ? element->keys->texts[TW_OWN_KEY] : (tw_text){0};
  if (key.length) cursor = put_number(cursor, (uint32_t)key.length);
  text->length += (size_t)(cursor - start);
  tw_buffer_add(text, key);
}

static void write_sums(tw_buffer *text, const tw_element *element) {
  char *start = tw_buffer_reserve(text, LONGEST_RECORD);
  *start = '+';
  char *end = put_hash(put_hash(start + 1, element->upstream, TW_TRAIT_BITS), element->downstream, TW_TRAIT_BITS);
  text->length += (size_t)(end - start);
}

static void write_sides(tw_buffer *text, const tw_sides *sides) {
  char *start = tw_buffer_reserve(text, LONGEST_RECORD), *cursor = start;
  *cursor++ = '*';
  for (tw_view view = 0; view < TW_VIEWS; view++)
    cursor = put_number(put_number(cursor, (uint32_t)sides->past[view]), (uint32_t)sides->due[view]);
  text->length += (size_t)(cursor - start);
}

/* The first element from `number` on that is included, or `end`. */
static uint32_t next_included(const tw_excerpt *excerpt, uint32_t number, uint32_t end) {
  while (number < end) {
    uint64_t rest = excerpt->included[number / 64] >> number % 64;
    if (rest & 1) return number;
    number = !rest ? (number / 64 + 1) * 64 : rest & 0xFF ? number + 1 : number + 8;
  }
  return end;
}

/* Writes the siblings that lie from `number` up to `end`. */
static void write_siblings(tw_buffer *text, const tw_excerpt *excerpt, uint32_t number, uint32_t end) {
  for (uint32_t expected = 0; (number = next_included(excerpt, number, end)) < end;) {
    const tw_element *element = tw_element_at(excerpt->outline, number);
    bool is_detailed = has_bit(excerpt->detailed, number),
         skips = element->parent != TW_NONE && element->index != expected;
    write_record(text, element, fields_of(element, is_detailed) | (skips ? HAS_INDEX : 0));
    if (is_detailed && tw_is_instruction(element) && (element->upstream || element->downstream))
      write_sums(text, element);
    if (excerpt->sides && tw_is_graph_node(element) && tw_is_landmark(element))
      write_sides(text, &excerpt->sides[element->rank]);
    if (next_included(excerpt, number + 1, element->end) < element->end) {
      char *start = tw_buffer_reserve(text, LONGEST_RECORD);
      *start = '(';
      text->length += (size_t)(put_number(start + 1, element->count) - start);
      write_siblings(text, excerpt, number + 1, element->end);
      tw_buffer_add_byte(text, ')');
    }
    expected = element->index + 1;
    number = element->end;
  }
}

tw_value tw_write_excerpt(tw_arena *arena, const tw_excerpt *excerpt) {
  tw_buffer text = tw_buffer_make(arena);
  write_siblings(&text, excerpt, 0, excerpt->outline->elements.count);
  tw_buffer_terminate(&text);
  return tw_string(tw_buffer_text(&text));
}

/* ---- Reading ---- */

enum { DEEPEST_ELEMENT = 2000 };

typedef struct reader {
  tw_arena *arena;
  tw_text rest;
  tw_outline outline;
} reader;

static _Noreturn void refuse(const reader *read) {
  tw_raise(read->arena->context, "InvalidSave", TW_NOWHERE, TW_SAVE_DAMAGED, "its outline cannot be read");
}

static bool accept(reader *read, char byte) {
  bool is_there = read->rest.length && read->rest.bytes[0] == byte;
  if (is_there) read->rest = tw_text_from(read->rest, 1);
  return is_there;
}

static uint64_t read_digit(reader *read) {
  const char *digit = read->rest.length ? memchr(digits, read->rest.bytes[0], sizeof digits - 1) : NULL;
  if (!digit) refuse(read);
  read->rest = tw_text_from(read->rest, 1);
  return (uint64_t)(digit - digits);
}

static uint64_t read_hash(reader *read, int bits) {
  uint64_t hash = 0;
  for (int shift = 0; shift < bits; shift += BITS_PER_DIGIT) hash |= read_digit(read) << shift;
  return hash;
}

static uint32_t read_number(reader *read) {
  uint32_t number = 0;
  for (int shift = 0; shift < 30; shift += BITS_PER_DIGIT - 1) {
    uint32_t digit = (uint32_t)read_digit(read);
    number |= digit % MORE_DIGITS << shift;
    if (digit < MORE_DIGITS) return number;
  }
  refuse(read);
}

static uint32_t read_trait(reader *read, uint32_t is_there) {
  return is_there ? (uint32_t)read_hash(read, TW_TRAIT_BITS) : 0;
}

static tw_keys *read_keys(reader *read, uint32_t fields) {
  tw_keys keys = {0};
  for (tw_key_role role = 0; role < TW_KEY_ROLES; role++)
    if (fields & HAS_KEY << role) keys.hashes[role] = read_hash(read, TW_KEY_BITS);
  if (fields & HAS_KEY_TEXT) {
    size_t length = read_number(read);
    if (!length || length > read->rest.length) refuse(read);
    keys.texts[TW_OWN_KEY] = tw_arena_copy(read->arena, tw_text_slice(read->rest, 0, length));
    keys.hashes[TW_OWN_KEY] = tw_hash_key(keys.texts[TW_OWN_KEY]);
    read->rest = tw_text_from(read->rest, length);
  }
  if (fields & COUNTS_UNDER_OWN_KEY) keys.hashes[TW_COUNT_KEY] = keys.hashes[TW_OWN_KEY];
  bool has_any = keys.hashes[TW_OWN_KEY] || keys.hashes[TW_MARK_KEY] || keys.hashes[TW_COUNT_KEY];
  return has_any ? memcpy(TW_NEW(read->arena, tw_keys), &keys, sizeof keys) : NULL;
}

/* `element` comes with its parent, and the index that it has unless it says otherwise. */
static tw_element read_record(reader *read, tw_element element) {
  uint32_t fields = (uint32_t)read_hash(read, FIELD_BITS), least_index = element.index;
  element.traits.flags = fields >> FLAGS_SHIFT & TW_ELEMENT_FLAGS;
  element.traits.kind = (uint16_t)read_number(read);
  if (fields & HAS_INDEX && (element.index = read_number(read)) < least_index) refuse(read);
  element.traits.id = read_trait(read, fields & HAS_ID);
  element.traits.wording = read_trait(read, fields & HAS_WORDING);
  element.traits.condition = read_trait(read, fields & HAS_CONDITION);
  element.body = read_trait(read, fields & HAS_BODY);
  if (fields & HAS_WITNESSES) {
    uint32_t packed = read_number(read);
    element.size = packed / TW_WITNESSES;
    for (uint32_t index = 0; index <= packed % TW_WITNESSES; index++) element.witnesses[index] = read_trait(read, true);
  }
  element.targets = read_trait(read, has_targets(&element));
  element.owner = read_trait(read, tw_has_flag(&element, TW_OF_PLUGIN));
  element.keys = read_keys(read, fields);
  if (accept(read, '+')) {
    element.upstream = read_trait(read, true);
    element.downstream = read_trait(read, true);
  } else if (accept(read, '*')) {
    for (tw_view view = 0; view < TW_VIEWS; view++) {
      element.past[view] = (uint16_t)read_number(read);
      element.due[view] = (uint16_t)read_number(read);
    }
  }
  return element;
}

static void read_siblings(reader *read, uint32_t parent, int depth) {
  tw_outline *outline = &read->outline;
  if (depth > DEEPEST_ELEMENT) refuse(read);
  for (uint32_t index = 0; parent == TW_NONE ? read->rest.length > 0 : !accept(read, ')');) {
    uint32_t number = outline->elements.count;
    TW_APPEND(read->arena, outline->elements, tw_element, read_record(read, (tw_element){parent, .index = index}));
    if (accept(read, '(')) {
      tw_element_at(outline, number)->count = read_number(read);
      read_siblings(read, number, depth + 1);
    }
    tw_element_at(outline, number)->end = outline->elements.count;
    index = parent == TW_NONE ? 0 : tw_element_at(outline, number)->index + 1;
  }
}

tw_outline tw_read_excerpt(tw_arena *arena, tw_text text) {
  reader read = {arena, text, .outline = {.elements = {0}}};
  read_siblings(&read, TW_NONE, 0);
  tw_index_keys(arena, &read.outline);
  return read.outline;
}
