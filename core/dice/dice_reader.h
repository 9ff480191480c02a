/* Reading a dice formula. Spaces may come between any two tokens, and letters are in either case. */
#ifndef TW_TABLES_DICE_READER_H
#define TW_TABLES_DICE_READER_H

#include "dice/dice_tree.h"

typedef struct tw_dice_reader {
  tw_dice_site at;
  unsigned depth;
  tw_dice_kind division; /* set by the nearest floor, ceil or round */
} tw_dice_reader;

/* The next byte after any spaces, in lower case; 0 at the end or at a comment. */
char tw_dice_peek(tw_dice_reader *reader);
bool tw_dice_sees(tw_dice_reader *reader, const char *word);
bool tw_dice_accept(tw_dice_reader *reader, const char *word);
void tw_dice_expect(tw_dice_reader *reader, const char *word);
_Noreturn void tw_dice_unexpected(tw_dice_reader *reader, const char *wanted);

int64_t tw_dice_read_literal(tw_dice_reader *reader);
int64_t tw_dice_read_signed(tw_dice_reader *reader);

/* Passes over a [label], if there is one. */
bool tw_dice_skip_label(tw_dice_reader *reader);

/* dice_tests.c. A test is a value, a comparison, or anything in brackets; the last reads the inside of those. */
bool tw_dice_sees_test(tw_dice_reader *reader);
tw_dice_test tw_dice_read_test(tw_dice_reader *reader);
tw_dice_test tw_dice_read_scoped_test(tw_dice_reader *reader);

/* dice_modifiers.c */
void tw_dice_read_modifiers(tw_dice_reader *reader, tw_dice_pool *pool);

#endif
