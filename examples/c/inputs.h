/* The player's inputs, in the words of `talewick play`. Things go by id only.
 *
 *   N   outcome NAME   VERB A   VERB A with B   VERB A to B   travel PLACE   switch PLAYER   wait [MS]   hint   state
 */
#ifndef INPUTS_H
#define INPUTS_H

#include "session.h"

/* Cuts `line` into words, and gives the input to the game. A blank line or a comment does nothing. */
bool take_input(session *playing, char *line);

#endif
