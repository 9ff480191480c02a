/* The id of an adventure's text may hold its index in a list, which changes when a command is added above it. A row of
 * an exported table also has the source that it was made from, and by that it follows its text within the list. Here a
 * list is all that comes before an id's first bracket, so it includes the lists inside it. */
#include "machine/translations.h"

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

void tw_index_sources(tw_program *program, tw_translation *translation) {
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
    const tw_translated *found = tw_names_get(&translation->texts, id);
    return found ? &found->node : NULL;
  }
  tw_arena *arena = program->arena;
  tw_moves *moves = translation->moves;
  if (!moves || moves->is_settled || !list_of(id).length) return tw_claim_translation(translation, id);
  tw_translated *row = tw_names_get(&moves->claims, id);
  if (row) return &row->node;
  row = row_made_from(arena, translation, id, text);
  give_row(arena, moves, id, row);
  if (row) return &row->node;
  row = tw_names_get(&translation->texts, id);
  if (!row) return NULL;
  *TW_PUSH(arena, moves->doubts) = (doubt){tw_arena_copy(arena, id), row, wording};
  return &row->node;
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
