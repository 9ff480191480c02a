#include "adventure/host_texts.h"

#include "base/language.h"
#include "front/adventure/adventure_compiler.h"

typedef struct translator {
  tw_arena *arena;
  const tw_translation *translation; /* during play */
  tw_adventure_compiler *compiler;   /* or, before that */
  const tw_node *node;               /* while loading, where the data was written */
} translator;

/* For the member at `index` of the data. */
static translator translator_of_member(const translator *translate, uint32_t index) {
  translator member = *translate;
  if (member.node) member.node = &member.node->children[index];
  return member;
}

/* A path has a slash after its first word, and dots from then on. */
static tw_text path_below(const translator *translate, tw_text path, tw_value data, uint32_t index) {
  if (data.type == TW_SEQUENCE) return tw_arena_print(translate->arena, "%.*s[%u]", TW_SHOW(path), index);
  bool is_word = tw_is_identifier(path);
  return tw_arena_print(translate->arena, "%.*s%c%.*s", TW_SHOW(path), is_word ? '/' : '.',
                        TW_SHOW(tw_string_text(data.as.pairs[index].key)));
}

/* The ids that stand among the host's texts. */
static bool is_id(tw_text path) {
  bool names_place = tw_text_starts(path, tw_text_of("map/places.")) &&
                     (tw_text_ends(path, tw_text_of(".room")) || tw_text_ends(path, tw_text_of(".region")));
  bool is_of_guess = tw_text_is(path, "ending/guess.flag") || tw_text_is(path, "ending/guess.answer");
  return names_place || is_of_guess || tw_text_is(path, "map/start");
}

/* Art is named among them too, so only what is known to be shown, or reads as words, is listed for translators. */
static bool is_for_reading(tw_text path, tw_text text) {
  static const char *const starts[] = {"ui/", "credits[", "ending/guess.", "verb:"};
  static const char *const ends[] = {".name", "/footer", "/card", ".prompt", ".locked"};
  bool is_shown = tw_text_is(path, "title") || tw_text_find(text, tw_text_of(" ")) != TW_ABSENT;
  for (size_t index = 0; index < TW_COUNT(starts); index++) is_shown |= tw_text_starts(path, tw_text_of(starts[index]));
  for (size_t index = 0; index < TW_COUNT(ends); index++) is_shown |= tw_text_ends(path, tw_text_of(ends[index]));
  return is_shown && text.length;
}

static tw_value translate_text(const translator *translate, tw_text path, tw_value text) {
  if (!translate->compiler) {
    const tw_translated *translated = tw_translation_of(translate->translation, path);
    return translated && translated->node.value.length ? translated->node.value : text;
  }
  tw_program *program = translate->compiler->program;
  bool is_listed = is_for_reading(path, tw_string_text(text));
  TW_EACH(const tw_translation, translation, program->translations)
    is_listed |= tw_claim_moved_translation(program, translation, path, tw_string_text(text), NULL) != NULL;
  if (!is_listed) return text;
  tw_list_text(program, (tw_listed_text){path, tw_string_text(text), .position = translate->node->position});
  if (translate->compiler->indexer) tw_index_leftovers(translate->compiler, translate->node);
  tw_note_text(translate->compiler, path, translate->node);
  return text;
}

static tw_value translate_data(const translator *translate, tw_text path, tw_value data) {
  if (data.type == TW_STRING && !is_id(path)) return translate_text(translate, path, data);
  if (!tw_is_collection(data)) return data;
  tw_items items = {0};
  tw_pairs pairs = {0};
  for (uint32_t index = 0; index < data.length; index++) {
    translator member = translator_of_member(translate, index);
    tw_value part = translate_data(&member, path_below(translate, path, data, index), tw_value_at(data, index));
    if (data.type == TW_MAP)
      tw_pairs_add(translate->arena, &pairs, tw_string_text(data.as.pairs[index].key), part);
    else
      tw_items_add(translate->arena, &items, part);
  }
  return data.type == TW_MAP ? tw_pairs_value(pairs) : tw_items_value(items);
}

/* One field of a verb or a room, whose path begins with the `noun` and the id. */
static tw_value translate_member(const translator *translate, tw_value member, const char *noun, const char *field) {
  if (member.type != TW_MAP) return member;
  tw_text id = tw_string_text(tw_value_get(member, "id"));
  tw_pairs fields = {0};
  for (uint32_t at = 0; at < member.length; at++) {
    tw_pair pair = member.as.pairs[at];
    translator inner = translator_of_member(translate, at);
    if (tw_is_word(pair.key, field))
      pair.value =
          translate_data(&inner, tw_arena_print(translate->arena, "%s:%.*s/%s", noun, TW_SHOW(id), field), pair.value);
    *TW_PUSH(translate->arena, fields) = pair;
  }
  return tw_pairs_value(fields);
}

/* This runs on a definition that has faults too, so that one load reports them all. */
static tw_value translate_members(const translator *translate, tw_value members, const char *noun, const char *field) {
  if (members.type != TW_SEQUENCE) return members;
  tw_items translated = {0};
  for (uint32_t index = 0; index < members.length; index++) {
    translator member = translator_of_member(translate, index);
    tw_items_add(translate->arena, &translated, translate_member(&member, members.as.items[index], noun, field));
  }
  return tw_items_value(translated);
}

static tw_value translate_definition(const translator *translate, tw_value definition) {
  static const char *const shown[] = {"title", "ui", "credits", "titleScreen", "creditsScreen", "ending", "map", NULL};
  tw_pairs fields = {0};
  for (uint32_t index = 0; index < definition.length; index++) {
    tw_pair pair = definition.as.pairs[index];
    tw_text key = tw_string_text(pair.key);
    translator field = translator_of_member(translate, index);
    if (tw_text_among(key, shown) >= 0) pair.value = translate_data(&field, key, pair.value);
    if (tw_text_is(key, "rooms")) pair.value = translate_members(&field, pair.value, "room", "stage");
    if (tw_text_is(key, "verbs")) pair.value = translate_members(&field, pair.value, "verb", "key");
    *TW_PUSH(translate->arena, fields) = pair;
  }
  return tw_pairs_value(fields);
}

void tw_claim_translated_data(tw_adventure_compiler *compiler, tw_text path, const tw_node *data) {
  if (compiler->program->translations.count || compiler->program->lists_texts)
    translate_data(&(translator){compiler->scratch, NULL, compiler, data}, path,
                   tw_node_to_value(compiler->scratch, data));
}

void tw_claim_translated_definition(tw_adventure_compiler *compiler, const tw_node *definition) {
  if (compiler->program->translations.count || compiler->program->lists_texts)
    translate_definition(&(translator){compiler->scratch, NULL, compiler, definition}, compiler->adventure->definition);
}

/* Chosen as the messages of a line are. NULL for the game's own language. */
static const tw_translation *current(const tw_machine *machine) {
  tw_text wanted = machine->language, own = machine->program->language;
  const tw_translation *nearest = NULL;
  TW_EACH(const tw_translation, translation, machine->program->translations) {
    if (tw_same_locale(translation->language, wanted)) return translation;
    if (!nearest && tw_same_locale(tw_language_of(translation->language), tw_language_of(wanted)))
      nearest = translation;
  }
  return tw_same_locale(tw_language_of(own), tw_language_of(wanted)) ? NULL : nearest;
}

tw_value tw_translate_data(const tw_machine *machine, tw_arena *arena, tw_text path, tw_value data) {
  translator translate = {arena, .translation = current(machine)};
  return translate.translation ? translate_data(&translate, path, data) : data;
}

tw_value tw_translate_definition(const tw_machine *machine, tw_arena *arena, tw_value definition) {
  translator translate = {arena, .translation = current(machine)};
  return translate.translation ? translate_definition(&translate, definition) : definition;
}
