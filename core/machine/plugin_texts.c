#include "machine/plugin_texts.h"

#include "base/buffer.h"
#include "base/language.h"
#include "machine/translations.h"

const tw_names *tw_source_texts(const tw_plugin_texts *texts) {
  if (!texts) return NULL;
  TW_EACH(const tw_locale_rows, locale, texts->locales) {
    if (tw_same_locale(locale->language, texts->language)) return &locale->rows;
  }
  return NULL;
}

void tw_claim_plugin_texts(tw_program *program) {
  TW_EACH(const tw_name, plugin, program->registry->texts) {
    const tw_names *texts = tw_source_texts(plugin->item);
    bool is_listed = tw_is_listed_plugin(program, plugin->text.bytes);
    for (uint32_t index = 0; texts && (is_listed || program->translations.count) && index < texts->count; index++) {
      const tw_node *row = texts->items[index].item;
      tw_text id = texts->items[index].text;
      if (!tw_is_own_text_id(id)) continue;
      if (is_listed)
        tw_list_text(program, (tw_listed_text){id, tw_string_text(row->value), row->position, .node = tw_text_of("")});
      if (!is_listed) id = tw_arena_print(program->arena, TW_PLUGIN_TEXT_ID, plugin->text.bytes, TW_SHOW(id));
      TW_EACH(const tw_translation, table, program->translations) tw_claim_translation(table, id);
    }
  }
}

/* How well a table suits the request, from worst to best. */
enum { ANY_LANGUAGE = 1, OWN_LANGUAGE, OTHER_REGION, EXACT_LANGUAGE };

static int fitness(const tw_text_request *request, tw_text language) {
  if (tw_same_locale(language, request->language)) return EXACT_LANGUAGE;
  if (tw_same_locale(tw_language_of(language), tw_language_of(request->language))) return OTHER_REGION;
  return request->texts && tw_same_locale(language, request->texts->language) ? OWN_LANGUAGE : ANY_LANGUAGE;
}

typedef struct finding {
  const tw_node *row;
  tw_text language;
  int fitness;
} finding;

/* The ids to try in a table of this language, best first. */
static void spell_ids(tw_arena *arena, const tw_text_request *request, tw_text language, tw_text ids[3]) {
  tw_value count = tw_value_get(request->values, "count");
  ids[0] = ids[1] = ids[2] = request->id;
  if (!tw_is_numeric(count)) return;
  ids[0] = tw_arena_print(arena, "%.*s.%s", TW_SHOW(request->id), tw_plural_category(language, tw_as_double(count)));
  ids[1] = tw_arena_print(arena, "%.*s.other", TW_SHOW(request->id));
}

static void search_own(tw_arena *arena, const tw_text_request *request, const tw_locale_rows *locale, finding *best) {
  int fit = fitness(request, locale->language);
  tw_text ids[3];
  spell_ids(arena, request, locale->language, ids);
  for (size_t index = 0; index < TW_COUNT(ids) && fit > best->fitness; index++) {
    const tw_node *row = tw_names_get(&locale->rows, ids[index]);
    if (row) *best = (finding){row, locale->language, fit};
  }
}

static void search_games(tw_arena *arena, const tw_text_request *request, const tw_translation *table, finding *best) {
  int fit = fitness(request, table->language);
  tw_text ids[3];
  spell_ids(arena, request, table->language, ids);
  for (size_t index = 0; index < TW_COUNT(ids) && fit > best->fitness && fit > ANY_LANGUAGE; index++) {
    const tw_translated *row =
        tw_names_get(&table->texts, tw_arena_print(arena, TW_PLUGIN_TEXT_ID, request->plugin, TW_SHOW(ids[index])));
    if (row && row->node.value.length) *best = (finding){&row->node, table->language, fit};
  }
}

/* A row of the game's, or of another plugin's, wins over the plugin's own in the same language. */
static finding find(tw_arena *arena, const tw_text_request *request) {
  finding best = {0};
  if (request->program && request->plugin)
    TW_EACH(const tw_translation, table, request->program->translations) search_games(arena, request, table, &best);
  if (request->texts)
    TW_EACH(const tw_locale_rows, locale, request->texts->locales) search_own(arena, request, locale, &best);
  return best;
}

tw_value tw_find_plugin_text(tw_machine *machine, const char *plugin, tw_text id) {
  const tw_plugin_texts *texts = plugin ? tw_names_get(&machine->program->registry->texts, tw_text_of(plugin)) : NULL;
  const tw_node *row =
      find(&machine->scratch, &(tw_text_request){plugin, texts, id, machine->language, .program = machine->program})
          .row;
  return row ? row->value : tw_null();
}

static _Noreturn void refuse_id(tw_context *context, const tw_text_request *request) {
  const tw_names *known = tw_source_texts(request->texts);
  tw_suggestion nearest = tw_nearest_name(request->id, known ? known : &(tw_names){0});
  tw_raise(context, "UnknownName", TW_NOWHERE,
           TW_FAULT("text-unknown", "no file in the plugin's locales/ has the text \"{id:%.*s}\"{meant:%s}",
                    "add it to the plugin's locales/"),
           TW_SHOW(request->id), nearest.name);
}

/* Braces that name no value are shown as written. */
static tw_text fill_in(tw_arena *arena, tw_text text, tw_text language, tw_value values) {
  tw_buffer out = tw_buffer_make(arena);
  for (size_t at = 0; at < text.length; at++) {
    size_t length = text.bytes[at] == '{' ? strcspn(text.bytes + at + 1, "{}") : 0;
    bool is_closed = length && at + 1 + length < text.length && text.bytes[at + 1 + length] == '}';
    const tw_value *value =
        is_closed && values.type == TW_MAP ? tw_map_find(values, tw_text_slice(text, at + 1, at + 1 + length)) : NULL;
    if (!value) {
      tw_buffer_add_byte(&out, text.bytes[at]);
      continue;
    }
    if (tw_is_collection(*value))
      tw_raise(arena->context, "TypeMismatch", TW_NOWHERE,
               TW_FAULT("type-wrong", "a text shows a string, a number or a boolean, but {key:%.*s} is a table", ""),
               (int)length + 2, text.bytes + at);
    tw_add_shown_value(&out, language, *value);
    at += length + 1;
  }
  return tw_buffer_text(&out);
}

/* A library's module runs with its caller's `game`, so it names its own texts in full. */
static void resolve_full_id(tw_arena *arena, tw_text_request *request) {
  size_t slash = tw_text_find(request->id, tw_text_of("/"));
  if (!request->program || slash == TW_ABSENT || !tw_text_starts(request->id, tw_text_of(TW_PLUGIN_TEXT_PREFIX)))
    return;
  tw_text plugin = tw_arena_copy(arena, tw_text_slice(request->id, strlen(TW_PLUGIN_TEXT_PREFIX), slash));
  request->plugin = plugin.bytes;
  request->texts = tw_names_get(&request->program->registry->texts, plugin);
  request->id = tw_text_from(request->id, slash + 1);
}

tw_text tw_word_plugin_text(tw_arena *arena, tw_text_request request) {
  resolve_full_id(arena, &request);
  finding found = find(arena, &request);
  if (!found.row) refuse_id(arena->context, &request);
  return fill_in(arena, tw_string_text(found.row->value), found.language, request.values);
}
