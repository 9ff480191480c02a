/* The variables that the host watches. They are a setting of the host's, and no part of the state: a change that an
 * undo or a load makes is told like any other. */
#ifndef TW_MACHINE_WATCHES_H
#define TW_MACHINE_WATCHES_H

#include "machine/variables.h"

typedef struct tw_watches {
  tw_arena lasting;
  tw_heap values;   /* the latest that each variable had */
  tw_names watches; /* by the variable's name */
  tw_arena queued;  /* emptied whenever all the events are told */
  tw_items events;
  uint32_t told;
} tw_watches;

void tw_watch_variable(tw_machine *machine, tw_text name);
void tw_unwatch_variable(tw_machine *machine, tw_text name);

/* Queues an event for each watched variable that has changed. True if there is something to tell. */
bool tw_poll_watches(tw_machine *machine);

static inline bool tw_has_changes_to_tell(const tw_watches *watches) {
  return watches && watches->told < watches->events.count;
}

tw_value tw_take_change(tw_watches *watches, tw_arena *arena);

/* Gives them to a machine that may have another program. These two accept NULL, and cannot fail. */
void tw_move_watches(tw_watches *watches, tw_machine *machine);
void tw_close_watches(tw_watches *watches);

#endif
