/* A project's translations: for each language, a flat table from a text's id to its words. */
#ifndef TW_MACHINE_TRANSLATIONS_H
#define TW_MACHINE_TRANSLATIONS_H

#include "document/document.h"
#include "machine/program.h"

typedef struct tw_translated {
  tw_node node;  /* its `key` is the id */
  tw_value lock; /* a hash of the source that it was made from, or null */
  bool claimed;
} tw_translated;

struct tw_translation {
  tw_text language;
  const tw_source *source;
  tw_names texts; /* tw_translated */
};

/* `root` maps each id to its words, or to {text, lock}. */
void tw_load_translation(tw_program *program, tw_text language, const tw_node *root, bool has_locks);

/* The text with that id, or NULL. While loading, this also notes that the project has such a text. */
const tw_node *tw_claim_translation(const tw_translation *translation, tw_text id);
void tw_warn_of_unclaimed_texts(tw_program *program);

typedef struct tw_listed_text {
  tw_text id, text;
  tw_position position;
  tw_text node;     /* what it is part of, for a translator's sake */
  tw_pairs written; /* the translations that its own file has, by language */
} tw_listed_text;

/* Does nothing unless the program lists its texts. */
void tw_list_text(tw_program *program, tw_listed_text text);

/* {language, texts, tables, warnings}, as tw_engine_strings gives it. */
tw_value tw_describe_texts(const tw_program *program, tw_arena *arena);

#endif
