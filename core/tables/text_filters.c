/* Filters from text to text. */
#include "base/unicode.h"
#include "tables/drawer.h"

static tw_text text_of(tw_drawer *drawer, tw_value value) { return tw_to_text(&drawer->scratch, value); }

/* A change of case leaves the spacing as it was, so the hint carries over. */
static tw_value recased(tw_value subject, tw_text text) {
  tw_value string = tw_string(text);
  string.hints = (subject.type == TW_ENTRY ? tw_as_entry(subject)->text : subject).hints & TW_HINT_COLLAPSED;
  return string;
}

TW_BUILTIN(upper) { return recased(arguments[0], tw_upper(&drawer->scratch, text_of(drawer, arguments[0]))); }
TW_BUILTIN(lower) { return recased(arguments[0], tw_lower(&drawer->scratch, text_of(drawer, arguments[0]))); }
TW_BUILTIN(title) { return recased(arguments[0], tw_title(&drawer->scratch, text_of(drawer, arguments[0]))); }

TW_BUILTIN(capitalize) {
  tw_text lowered = tw_lower(&drawer->scratch, text_of(drawer, arguments[0]));
  return recased(arguments[0], tw_upper_first(&drawer->scratch, lowered));
}

TW_BUILTIN(upper_first) {
  tw_text text = tw_require_text(&drawer->scratch, arguments[0], "upper_first");
  return recased(arguments[0], tw_upper_first(&drawer->scratch, text));
}

TW_BUILTIN(trim) {
  static const char *const sides[] = {"both", "left", "right", NULL};
  tw_text text = text_of(drawer, arguments[0]);
  tw_text mask = tw_is_absent(arguments[1]) ? tw_text_of(" \t\n\r\v") : text_of(drawer, arguments[1]);
  tw_text side = tw_is_absent(arguments[2]) ? tw_text_of("both") : text_of(drawer, arguments[2]);
  if (tw_text_among(side, sides) < 0)
    tw_generation_failed(&drawer->scratch,
                         TW_FAULT("word-unknown", "trim's {kind:%s} is both, left or right, not \"{word:%.*s}\"",
                                  "write both, left or right"),
                         "side", TW_SHOW(side));
  size_t first_kept = TW_ABSENT, end_of_kept = 0;
  for (size_t offset = 0, begin = 0; offset < text.length; begin = offset) {
    tw_utf8_next(text, &offset);
    tw_charge_walk(&drawer->scratch, mask.length);
    if (tw_text_find(mask, tw_text_slice(text, begin, offset)) != TW_ABSENT) continue;
    if (first_kept == TW_ABSENT) first_kept = begin;
    end_of_kept = offset;
  }
  if (first_kept == TW_ABSENT) return tw_word("");
  return tw_string(tw_text_slice(text, tw_text_is(side, "right") ? 0 : first_kept,
                                 tw_text_is(side, "left") ? text.length : end_of_kept));
}

static const tw_pair *longest_match(tw_arena *arena, tw_value replacements, tw_text rest) {
  const tw_pair *longest = NULL;
  for (uint32_t index = 0; index < replacements.length; index++) {
    tw_text key = tw_string_text(replacements.as.pairs[index].key);
    if (key.length <= (longest ? longest->key.length : 0) || key.bytes[0] != rest.bytes[0]) continue;
    if (key.length <= rest.length) tw_charge_walk(arena, key.length);
    if (tw_text_starts(rest, key)) longest = &replacements.as.pairs[index];
  }
  return longest;
}

static void add_within_limit(tw_drawer *drawer, tw_buffer *out, tw_text text) {
  if (out->length + text.length > drawer->limits.bytes)
    tw_over_limit(drawer, "bytes", drawer->limits.bytes, "bytes in one join or replace");
  tw_buffer_add(out, text);
}

TW_BUILTIN(replace) {
  tw_text text = tw_require_text(&drawer->scratch, arguments[0], "replace");
  tw_value replacements = arguments[1];
  if (!tw_passes_for_map(replacements))
    tw_generation_failed(
        &drawer->scratch,
        TW_FAULT("type-wrong", "replace needs a map such as {'old': 'new'}, not {found:%s}", "make it a map"),
        tw_type_name(replacements.type));
  tw_charge_walk(&drawer->scratch, text.length * replacements.length);
  tw_buffer out = tw_buffer_make(&drawer->scratch);
  while (text.length) {
    const tw_pair *match = longest_match(&drawer->scratch, replacements, text);
    add_within_limit(drawer, &out, match ? text_of(drawer, match->value) : tw_text_slice(text, 0, 1));
    text = tw_text_from(text, match ? match->key.length : 1);
  }
  return tw_string(tw_buffer_text(&out));
}

TW_BUILTIN(join) {
  tw_value items = tw_is_collection(arguments[0]) ? arguments[0] : tw_sequence(arguments, 1);
  tw_text glue = text_of(drawer, arguments[1]);
  tw_text last_glue = tw_is_absent(arguments[2]) ? glue : text_of(drawer, arguments[2]);
  tw_buffer out = tw_buffer_make(&drawer->scratch);
  for (uint32_t index = 0; index < items.length; index++) {
    if (index) add_within_limit(drawer, &out, index + 1 == items.length ? last_glue : glue);
    add_within_limit(drawer, &out, tw_require_text(&drawer->scratch, tw_value_at(items, index), "join"));
  }
  return tw_string(tw_buffer_text(&out));
}

const tw_builtin tw_text_filters[] = {
    {"upper", upper, 1, {""}},
    {"lower", lower, 1, {""}},
    {"title", title, 1, {""}},
    {"capitalize", capitalize, 1, {""}},
    {"upper_first", upper_first, 1, {""}},
    {"trim", trim, 1, {"", "character_mask", "side"}},
    {"replace", replace, 2, {"", "from"}},
    {"join", join, 1, {"", "glue", "and"}},
    {0},
};
