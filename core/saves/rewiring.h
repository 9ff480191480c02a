/* Whether a patch to a graph story has moved a place into or out of a call, or has put an effect or a menu on the other
 * side of it, however far away. A save holds the nodes with effects that play may have come through or may go on to,
 * and says which for each of its states. */
#ifndef TW_SAVES_REWIRING_H
#define TW_SAVES_REWIRING_H

#include "saves/crossing.h"

/* `fibers` has those of each state, the present first. */
void tw_include_sides(tw_arena *arena, tw_excerpt *excerpt, const tw_items *fibers);

typedef struct tw_rewiring {
  bool is_astray;  /* the calls in progress do not lead to the place */
  bool is_crossed; /* by an effect or a menu */
  /* The new elements of the nodes that were only past and are now only due, and whose effects can be passed over. */
  tw_element_numbers repeated;
  tw_element_numbers skipped; /* and of the effects that were only due and are now only past, in the order of play */
} tw_rewiring;

/* The bit of the sides that stands for a place in the save's state of that number. `channel` is as in a located fiber.
 */
uint32_t tw_bit_of_place(uint32_t state, uint32_t channel);

/* For the `place` with that bit, whose fiber has these `frames` in the new outline. */
tw_rewiring tw_find_rewiring(tw_arena *arena, const tw_matching *matching, uint32_t place, tw_spots frames);

/* Those of the nodes that every way to the place goes through, so that whoever is there would have had them. */
tw_element_numbers tw_unavoidable_nodes(tw_arena *arena, const tw_outline *outline, tw_element_numbers nodes,
                                        tw_spots frames);

/* Where both outlines are whole: for each old element, whether it is a node that is astray or crossed. */
const bool *tw_find_rewired_nodes(tw_arena *arena, const tw_matching *matching);

#endif
