/* The strings of data that the engine only passes on, such as a title or a minigame's parameters. They are translated
 * by their paths when the host asks for them. */
#ifndef TW_ADVENTURE_HOST_TEXTS_H
#define TW_ADVENTURE_HOST_TEXTS_H

#include "machine/machine.h"
#include "machine/translations.h"

/* While loading: notes that the game has these texts. */
struct tw_adventure_compiler;
void tw_claim_translated_data(struct tw_adventure_compiler *compiler, tw_text path, const tw_node *data);
void tw_claim_translated_definition(struct tw_adventure_compiler *compiler, const tw_node *definition);

/* Such data, and the parts of the definition that are such data, in the machine's language. */
tw_value tw_translate_data(const tw_machine *machine, tw_arena *arena, tw_text path, tw_value data);
tw_value tw_translate_definition(const tw_machine *machine, tw_arena *arena, tw_value definition);

#endif
