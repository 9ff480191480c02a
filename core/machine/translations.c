#include "machine/translations.h"

#include "base/language.h"
#include "document/shape.h"

static void index_sources(tw_program *program, tw_translation *translation);

/* A plugin's table adds to the one that the language has. */
static tw_translation *translation_for(tw_program *program, tw_text language, const tw_node *root) {
  TW_EACH(tw_translation, other, program->translations) {
    if (!tw_same_locale(other->language, language)) continue;
    if (root->position.source->plugin) return other;
    tw_reject(program->arena->context, root,
              TW_FAULT("translation-duplicate",
                       "{first_file:%s} is already the table for \"{language:%s}\"; keep only one", "keep only one"),
              other->source->path, other->language.bytes);
  }
  TW_APPEND(program->arena, program->translations, tw_translation,
            ((tw_translation){tw_arena_copy(program->arena, language), .source = root->position.source}));
  return &program->translations.items[program->translations.count - 1];
}

const tw_translation *tw_find_translation(const tw_program *program, tw_text language) {
  TW_EACH(const tw_translation, translation, program->translations) {
    if (tw_same_locale(translation->language, language)) return translation;
  }
  return NULL;
}

bool tw_is_text_id(tw_text key) { return !tw_text_starts(key, tw_text_of("_")) && !tw_text_is(key, "$schema"); }

void tw_load_translation(tw_program *program, tw_text language, const tw_node *root, bool has_locks) {
  tw_context *context = program->arena->context;
  tw_check_locale(context, language, root->position);
  tw_translation *translation = translation_for(program, language, root);
  TW_EACH_CHILD(node, root) {
    const tw_node *words = has_locks ? tw_child(node, "text") : node;
    if (!tw_is_text_id(node->key) || !words || words->value.type == TW_NULL || !words->value.length) continue;
    bool replaces = tw_names_get(&translation->texts, node->key) != NULL;
    if (replaces && !root->position.source->plugin) continue;
    tw_translated *text = tw_names_item(program->arena, &translation->texts, node->key, sizeof *text);
    *text = (tw_translated){*node, .lock = has_locks ? tw_optional_text(context, node, "lock") : tw_null(),
                            .replaces = replaces};
    if (has_locks) text->source = tw_optional_text(context, node, "source");
    /* A row that is removed stays, with no words. */
    text->node.value = words->value.type == TW_MAP ? tw_word("") : words->value;
  }
  index_sources(program, translation);
}

static const tw_node *words_of(const tw_translated *row) { return row && row->node.value.length ? &row->node : NULL; }

bool tw_is_outdated(const tw_program *program, const tw_node *row, const char *reworder) {
  if (!reworder) return false;
  const char *translator = row->position.source->plugin;
  const tw_names *in_load_order = &program->registry->texts;
  return !translator ||
         tw_names_find(in_load_order, tw_text_of(translator)) < tw_names_find(in_load_order, tw_text_of(reworder));
}

const tw_node *tw_claim_translation(const tw_translation *translation, tw_text id) {
  tw_translated *text = tw_names_get(&translation->texts, id);
  if (text) text->claimed = true;
  return words_of(text);
}

void tw_warn_of_unclaimed_texts(tw_program *program) {
  TW_EACH(const tw_translation, translation, program->translations) {
    const tw_translated *first = NULL;
    uint32_t count = 0;
    TW_EACH(const tw_name, name, translation->texts) {
      const tw_translated *text = name->item;
      if (!text->claimed && !text->node.position.source->plugin && !count++) first = text;
    }
    if (first && !program->lists_texts && !program->is_changed_by_plugins)
      tw_warn(
          program, tw_key_position(&first->node),
          TW_FAULT("translation-unused", "the game has no text at \"{id:%s}\"%s", "correct the id, or remove the row"),
          first->node.key.bytes,
          count > 1 ? tw_arena_print(program->arena, ", nor at %u more of this file's ids", count - 1).bytes : "");
  }
}

static void put_place(tw_arena *arena, tw_pairs *fields, tw_position position) {
  if (position.source) tw_put(arena, fields, "file", tw_word(position.source->path));
  if (position.line) tw_put(arena, fields, "line", tw_integer(position.line));
}

void tw_list_text(tw_program *program, tw_listed_text text) {
  tw_arena *arena = program->arena;
  const char *owner = text.position.source ? text.position.source->plugin : NULL;
  if (!program->lists_texts || !tw_is_listed_plugin(program, owner) || tw_names_get(&program->texts, text.id)) return;
  tw_pairs fields = {0};
  tw_put(arena, &fields, "id", tw_string(text.id));
  tw_put(arena, &fields, "text", tw_string(text.text));
  put_place(arena, &fields, text.position);
  tw_put(arena, &fields, "node", tw_string(text.node));
  if (text.speaker.length) tw_put(arena, &fields, "speaker", tw_string(text.speaker));
  tw_put(arena, &fields, "written", tw_pairs_value(text.written));
  *(tw_value *)tw_names_item(arena, &program->texts, text.id, sizeof(tw_value)) =
      tw_value_copy(arena, tw_pairs_value(fields));
}

/* A row whose id has passed to another text, and that translates none, gets an id that nothing else has. */
static tw_text present_id(tw_arena *arena, const tw_translation *translation, const tw_translated *row) {
  if (row->owner.length) return row->owner;
  tw_text id = row->node.key;
  if (tw_translation_of(translation, id) == row) return id;
  while (tw_names_get(&translation->texts, id)) id = tw_arena_print(arena, "%.*s~", (int)id.length, id.bytes);
  return id;
}

static tw_value describe_table(tw_arena *arena, const tw_translation *translation) {
  tw_items rows = {0};
  TW_EACH(const tw_name, name, translation->texts) {
    const tw_translated *text = name->item;
    tw_pairs row = {0};
    tw_text id = present_id(arena, translation, text);
    tw_put(arena, &row, "id", tw_string(id));
    if (!tw_text_equal(id, name->text)) tw_put(arena, &row, "written_id", tw_string(name->text));
    tw_put(arena, &row, "source", text->source);
    tw_put(arena, &row, "text", text->node.value);
    tw_put(arena, &row, "lock", text->lock);
    put_place(arena, &row, tw_key_position(&text->node));
    tw_put(arena, &row, "used", tw_boolean(text->claimed));
    tw_items_add(arena, &rows, tw_pairs_value(row));
  }
  tw_pairs fields = {0};
  tw_put(arena, &fields, "language", tw_string(translation->language));
  tw_put(arena, &fields, "file", tw_word(translation->source->path));
  tw_put(arena, &fields, "rows", tw_items_value(rows));
  return tw_pairs_value(fields);
}

tw_value tw_describe_texts(const tw_program *program, tw_arena *arena) {
  tw_items texts = {0}, tables = {0};
  TW_EACH(const tw_name, name, program->texts) tw_items_add(arena, &texts, *(const tw_value *)name->item);
  TW_EACH(const tw_translation, translation, program->translations)
    tw_items_add(arena, &tables, describe_table(arena, translation));
  tw_pairs fields = {0};
  tw_put(arena, &fields, "language", tw_string(program->listed_plugin ? program->listed_language : program->language));
  tw_put(arena, &fields, "texts", tw_items_value(texts));
  tw_put(arena, &fields, "tables", tw_items_value(tables));
  tw_put(arena, &fields, "warnings", tw_items_value(program->warnings));
  return tw_value_copy(arena, tw_pairs_value(fields));
}

/* ---- Texts whose ids have moved ---- */

/* The id of an adventure's text may hold its index in a list, which changes when a command is added above it. A row of
 * an exported table also has the source that it was made from, and by that it follows its text within the list. Here a
 * list is all that comes before an id's first bracket, so it includes the lists inside it. */

/* A row that has a text's id but another source: the text was reworded, unless the rows of its list have moved. */
typedef struct doubt {
  tw_text id;
  tw_translated *row;
  tw_wording *wording; /* NULL for a text of the host's */
} doubt;

typedef struct tw_moves {
  tw_names by_source; /* the first tw_translated, by list and source */
  tw_names claims;    /* tw_translated or NULL, by the id that a text has now */
  tw_names moved;     /* the lists in which a row has moved */
  TW_VECTOR(doubt) doubts;
  bool is_settled;
} tw_moves;

/* Empty if the id has no index. */
static tw_text list_of(tw_text id) {
  size_t bracket = tw_text_find(id, tw_text_of("["));
  return tw_text_slice(id, 0, bracket == TW_ABSENT ? 0 : bracket);
}

static tw_text source_key(tw_arena *arena, tw_text id, tw_text source) {
  return tw_arena_print(arena, "%.*s[%.*s", TW_SHOW(list_of(id)), (int)source.length, source.bytes);
}

static void index_sources(tw_program *program, tw_translation *translation) {
  tw_arena *arena = program->arena;
  if (translation->moves) translation->moves->by_source = (tw_names){0};
  for (uint32_t index = translation->texts.count; index-- > 0;) {
    tw_translated *row = translation->texts.items[index].item;
    if (!row->source.length || !list_of(row->node.key).length) continue;
    if (!translation->moves) translation->moves = TW_NEW(arena, tw_moves);
    tw_text key = source_key(arena, row->node.key, tw_string_text(row->source));
    row->next_twin = tw_names_get(&translation->moves->by_source, key);
    tw_names_put(arena, &translation->moves->by_source, key, row);
  }
}

/* A free row that was made from this text: the one with its id, or else the first in its list. */
static tw_translated *row_made_from(tw_arena *arena, const tw_translation *translation, tw_text id, tw_text text) {
  tw_translated *row = tw_names_get(&translation->texts, id);
  if (row && !row->claimed && (!row->source.length || tw_text_equal(tw_string_text(row->source), text))) return row;
  row = tw_names_get(&translation->moves->by_source, source_key(arena, id, text));
  while (row && row->claimed) row = row->next_twin;
  return row;
}

static void give_row(tw_arena *arena, tw_moves *moves, tw_text id, tw_translated *row) {
  uint32_t index = tw_names_intern(arena, &moves->claims, id);
  moves->claims.items[index].item = row;
  if (!row) return;
  row->claimed = true;
  row->owner = moves->claims.items[index].text;
  if (!tw_text_equal(id, row->node.key)) tw_names_intern(arena, &moves->moved, list_of(id));
}

const tw_node *tw_claim_moved_translation(tw_program *program, const tw_translation *translation, tw_text id,
                                          tw_text text, tw_wording *wording) {
  if (program->base) {
    /* A played list may use a row, but the table is shared, so the row is not marked. */
    return words_of(tw_names_get(&translation->texts, id));
  }
  tw_arena *arena = program->arena;
  tw_moves *moves = translation->moves;
  if (!moves || moves->is_settled || !list_of(id).length) return tw_claim_translation(translation, id);
  tw_translated *row = tw_names_get(&moves->claims, id);
  if (row) return words_of(row);
  row = row_made_from(arena, translation, id, text);
  give_row(arena, moves, id, row);
  if (row) return words_of(row);
  row = tw_names_get(&translation->texts, id);
  if (!row) return NULL;
  *TW_PUSH(arena, moves->doubts) = (doubt){tw_arena_copy(arena, id), row, wording};
  return &row->node;
}

const tw_node *tw_translation_for(tw_program *program, const tw_translation *translation, tw_text id,
                                  const tw_node *text, tw_wording *wording) {
  if (!tw_reworder_of(text))
    return tw_claim_moved_translation(program, translation, id, tw_string_text(text->value), wording);
  const tw_node *row = tw_claim_translation(translation, id);
  return row && !tw_is_outdated(program, row, tw_reworder_of(text)) ? row : NULL;
}

static void drop_message(tw_wording *wording, tw_text language) {
  for (uint32_t index = 1; wording && index < wording->messages.count; index++) {
    tw_message *message = &wording->messages.items[index];
    if (!tw_text_equal(message->language, language)) continue;
    memmove(message, message + 1, (--wording->messages.count - index) * sizeof *message);
    return;
  }
}

void tw_settle_moves(tw_program *program) {
  TW_EACH(const tw_translation, translation, program->translations) {
    tw_moves *moves = translation->moves;
    if (!moves) continue;
    TW_EACH(const doubt, each, moves->doubts) {
      if (tw_names_find(&moves->moved, list_of(each->id)) == TW_NONE)
        give_row(program->arena, moves, each->id, each->row);
      else
        drop_message(each->wording, translation->language);
    }
    moves->is_settled = true;
  }
}

const tw_translated *tw_translation_of(const tw_translation *translation, tw_text id) {
  uint32_t index = translation->moves ? tw_names_find(&translation->moves->claims, id) : TW_NONE;
  return index == TW_NONE ? tw_names_get(&translation->texts, id) : translation->moves->claims.items[index].item;
}
