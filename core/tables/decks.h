/* Lists whose entries are dealt without replacement. An entry's weight is its number of copies.
 *
 * Between draws, what has been dealt is kept in *records*: a map from each deck's name to {size, dealt}, where `size`
 * is the number of its entries, and `dealt` is a sequence of {text, place, copies}. Users' files and saves hold these.
 */
#ifndef TW_TABLES_DECKS_H
#define TW_TABLES_DECKS_H

#include "tables/template.h"

/* The decks of one draw. */
typedef struct tw_decks {
  tw_value records; /* as the draw was given them, or null */
  tw_names opened;
  TW_VECTOR(struct tw_deck_change) changes; /* made by this result, oldest first */
} tw_decks;

/* Up to `count` entries of the deck that are in `pool`, as a sequence. */
tw_value tw_deal(tw_drawer *drawer, const tw_list *list, const tw_pool *pool, uint64_t count);

/* The template functions reshuffle and remaining. */
tw_value tw_reshuffle_deck(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);
tw_value tw_count_remaining(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);

/* Undoes all but the first `kept` changes. */
void tw_rewind_decks(tw_decks *decks, uint32_t kept);

/* The records as they now stand; null if every deck is whole. */
tw_value tw_record_decks(tw_arena *arena, const tw_decks *decks);

/* Raises, for a field of a draw's summary that has been damaged. */
_Noreturn void tw_refuse_earlier(tw_context *context, const char *field);

/* Complains that no deck has this name. The caller gives the error a place. */
tw_error *tw_complain_of_deck(tw_context *context, const char *code, const tw_catalog *catalog, tw_text name);

/* The deck of this name, or an UnknownList. */
const tw_list *tw_require_deck(tw_context *context, const tw_catalog *catalog, tw_text name);

/* Wording changes nothing that a game's logic reads, and a deck is such a thing. */
#define TW_DECK_IN_WORDING                                                                                             \
  TW_FAULT("deck-in-wording", "\"{name:%.*s}\" uses a deck, so it cannot be drawn inside a text",                      \
           "draw it into a flag first, and show that flag")

#endif
