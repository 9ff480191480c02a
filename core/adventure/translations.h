/* A game's translations: for each language, a flat table from a text's path to its text. */
#ifndef TW_ADVENTURE_TRANSLATIONS_H
#define TW_ADVENTURE_TRANSLATIONS_H

#include "document/document.h"
#include "machine/program.h"

typedef struct tw_translation {
  tw_text language;
  tw_names texts; /* by path */
} tw_translation;

typedef TW_VECTOR(tw_translation) tw_translations;

void tw_load_translation(tw_program *program, tw_translations *translations, tw_text language, const tw_node *root);

/* The text at `path`, or NULL. While loading, this also notes that the game has such a text. */
const tw_node *tw_claim_translation(const tw_translation *translation, tw_text path);

/* Notes the same for the strings of data that is the host's to show. */
void tw_claim_translated_data(const tw_translations *translations, tw_arena *scratch, tw_text path, tw_value data);
void tw_claim_translated_definition(const tw_translations *translations, tw_arena *scratch, tw_value definition);
void tw_warn_of_unclaimed_texts(tw_program *program, const tw_translations *translations);

/* Such data, and the parts of the definition that are such data, in the machine's language. */
tw_value tw_translate_data(const tw_translations *translations, const tw_machine *machine, tw_arena *arena,
                           tw_text path, tw_value data);
tw_value tw_translate_definition(const tw_translations *translations, const tw_machine *machine, tw_arena *arena,
                                 tw_value definition);

#endif
