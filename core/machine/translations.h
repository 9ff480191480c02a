/* A project's translations: for each language, a flat table from a text's id to its words. */
#ifndef TW_MACHINE_TRANSLATIONS_H
#define TW_MACHINE_TRANSLATIONS_H

#include "document/document.h"
#include "machine/program.h"

typedef struct tw_translated {
  tw_node node;           /* its `key` is the id */
  tw_value lock;          /* a hash of the source that it was made from, or null */
  tw_value source;        /* the text that it stood beside when the table was exported, or null */
  bool claimed, replaces; /* the second: a plugin has put it in the place of another row */
  /* For an id with an index in it. */
  tw_text owner;                   /* the id of the text that it translates now; empty if there is none */
  struct tw_translated *next_twin; /* a later row of its list that has the same source */
} tw_translated;

struct tw_translation {
  tw_text language;
  const tw_source *source;
  tw_names texts;         /* tw_translated */
  struct tw_moves *moves; /* NULL unless some row has an index in its id, and a source */
};

/* Keys that begin with "_" are notes, and "$schema" is an editor's. */
bool tw_is_text_id(tw_text key);

/* NULL if there is none. */
const tw_translation *tw_find_translation(const tw_program *program, tw_text language);

/* `root` maps each id to its words, or to {text, lock, source}. A plugin's rows replace those that came before, and
 * {remove: true} takes one away. */
void tw_load_translation(tw_program *program, tw_text language, const tw_node *root, bool has_locks);

/* The text with that id, or NULL. While loading, this also notes that the project has such a text. */
const tw_node *tw_claim_translation(const tw_translation *translation, tw_text id);
void tw_warn_of_unclaimed_texts(tw_program *program);

/* The plugin that put this text in the place of another, or NULL. */
static inline const char *tw_reworder_of(const tw_node *text) {
  return text->position.source && text->position.source->rewords ? text->position.source->plugin : NULL;
}

/* Whether the row was made for the words that `reworder`, which may be NULL, has replaced: it comes from the game, or
 * from an earlier plugin. */
bool tw_is_outdated(const tw_program *program, const tw_node *row, const char *reworder);

/* ---- An adventure's texts, whose ids may change when others are added or removed ---- */

/* As tw_claim_translation, for a text that now reads `text`. If the result goes into a wording, as its next message,
 * that must be given: the message is taken out again if the row turns out to be another text's. */
const tw_node *tw_claim_moved_translation(tw_program *program, const tw_translation *translation, tw_text id,
                                          tw_text text, tw_wording *wording);

/* The same for a text of the definition, which a plugin may have reworded. */
const tw_node *tw_translation_for(tw_program *program, const tw_translation *translation, tw_text id,
                                  const tw_node *text, tw_wording *wording);

/* Once every text has claimed its row. */
void tw_settle_moves(tw_program *program);

/* During play. NULL if there is none. */
const tw_translated *tw_translation_of(const tw_translation *translation, tw_text id);

typedef struct tw_listed_text {
  tw_text id, text;
  tw_position position;
  tw_text node;     /* what it is part of, for a translator's sake */
  tw_pairs written; /* the translations that its own file has, by language */
  tw_text speaker;  /* empty if it has none */
} tw_listed_text;

/* Whether that plugin's texts are the ones to list. NULL stands for the game. */
static inline bool tw_is_listed_plugin(const tw_program *program, const char *plugin) {
  return plugin && program->listed_plugin ? strcmp(plugin, program->listed_plugin) == 0
                                          : plugin == program->listed_plugin;
}

/* Does nothing unless the program lists its texts. */
void tw_list_text(tw_program *program, tw_listed_text text);

/* {language, texts, tables, warnings}, as tw_engine_strings gives it. */
tw_value tw_describe_texts(const tw_program *program, tw_arena *arena);

#endif
