/* What a host's module offers beside its engines. */
#include "base/unicode.h"
#include "engine/methods.h"

static const char *const table_names[] = {"encounter",  "magic-item", "loot",    "shop", "hook",
                                          "rumour",     "oracle",     "fortune", "npc",  "name",
                                          "settlement", "weather",    NULL};
static const char *const table_languages[] = {"en", "fr", NULL};

static tw_text skip_spaces(tw_text text) {
  while (text.length && tw_is_ascii_space(text.bytes[0])) text = tw_text_from(text, 1);
  return text;
}

static bool starts_with_save_format(tw_text text) {
  static const char *const tokens[] = {"\"format\"", ":", "\"talewick-save\""};
  for (size_t index = 0; index < TW_COUNT(tokens); index++) {
    text = skip_spaces(text);
    if (!tw_text_starts(text, tw_text_of(tokens[index]))) return false;
    text = tw_text_from(text, strlen(tokens[index]));
  }
  return true;
}

static bool is_save(tw_text text) {
  size_t at = 0;
  for (; at < text.length && text.bytes[at] != '{'; at++)
    if (tw_is_letter(text.bytes[at]) || tw_is_digit(text.bytes[at])) return false;
  for (; at < text.length; at++)
    if ((text.bytes[at] == '{' || text.bytes[at] == ',') && starts_with_save_format(tw_text_from(text, at + 1)))
      return true;
  return false;
}

/* NULs are dropped, which makes UTF-16 readable, and what a crash leaves of a file too. */
tw_value tw_recognise_save(tw_arena *arena, tw_text bytes) {
  tw_buffer kept = tw_buffer_make(arena);
  for (size_t at = 0; at < bytes.length; at++)
    if (bytes.bytes[at]) tw_buffer_add_byte(&kept, bytes.bytes[at]);
  tw_text text = tw_buffer_text(&kept);
  bool is_whole = is_save(text);
  tw_pairs verdict = {0};
  tw_put(arena, &verdict, "is_save", tw_boolean(is_whole));
  tw_put(arena, &verdict, "is_cut_short",
         tw_boolean(!is_whole && tw_text_starts(tw_text_of("{\"format\":\"talewick-save\""), text)));
  return tw_pairs_value(verdict);
}

tw_value tw_split_characters(tw_arena *arena, tw_text text) {
  tw_items characters = {0};
  for (size_t length; text.length; text = tw_text_from(text, length)) {
    length = tw_grapheme_length(text);
    tw_items_add(arena, &characters, tw_string(tw_text_slice(text, 0, length)));
  }
  return tw_items_value(characters);
}

static tw_value list_of(tw_arena *arena, const char *const *words) {
  tw_items items = {0};
  for (; *words; words++) tw_items_add(arena, &items, tw_word(*words));
  return tw_items_value(items);
}

tw_value tw_describe_shipped_tables(tw_arena *arena) {
  tw_pairs about = {0};
  tw_put(arena, &about, "NAMES", list_of(arena, table_names));
  tw_put(arena, &about, "LOCALES", list_of(arena, table_languages));
  return tw_pairs_value(about);
}

static const char *shipped(tw_arena *arena, const char *kind, const char *name, const char *const *known) {
  if (tw_text_among(tw_text_of(name), known) >= 0) return name;
  const char *listed = *known;
  while (*++known) listed = tw_arena_print(arena, "%s, %s", listed, *known).bytes;
  tw_raise(arena->context, "InvalidDefinition", TW_NOWHERE,
           TW_FAULT("tables-not-shipped", "no tables ship for the {kind:%s} \"{name:%s}\"; there are {known:%s}", ""),
           kind, name, listed);
}

const char *tw_shipped_tables_folder(tw_arena *arena, const char *language) {
  language = shipped(arena, "language", language ? language : "en", table_languages);
  return tw_arena_print(arena, TW_SHIPPED "tables/%s", language).bytes;
}

const char *tw_shipped_table_path(tw_arena *arena, const char *name, const char *language) {
  const char *folder = tw_shipped_tables_folder(arena, language);
  return tw_arena_print(arena, "%s/%s.yaml", folder, shipped(arena, "name", name, table_names)).bytes;
}
