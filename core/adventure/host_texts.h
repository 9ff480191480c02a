/* The strings of data that the engine only passes on, such as a title or a minigame's parameters. They are translated
 * by their paths when the host asks for them. */
#ifndef TW_ADVENTURE_HOST_TEXTS_H
#define TW_ADVENTURE_HOST_TEXTS_H

#include "machine/machine.h"
#include "machine/translations.h"

/* While loading: notes that the game has these texts. */
void tw_claim_translated_data(tw_program *program, tw_arena *scratch, tw_text path, tw_value data,
                              tw_position position);
void tw_claim_translated_definition(tw_program *program, tw_arena *scratch, tw_value definition, tw_position position);

/* Such data, and the parts of the definition that are such data, in the machine's language. */
tw_value tw_translate_data(const tw_machine *machine, tw_arena *arena, tw_text path, tw_value data);
tw_value tw_translate_definition(const tw_machine *machine, tw_arena *arena, tw_value definition);

#endif
