/* The loop of every host: take events until the engine has none, and answer those that carry a ticket. */
#ifndef SESSION_H
#define SESSION_H

#include <talewick.h>

typedef struct session {
  tw_engine *engine;
  tw_game *game;
  int64_t question; /* the ticket of the choice or the action that waits for the player; 0 when none does */
} session;

/* Whether a call on the engine worked. If not, prints why. */
bool succeeded(const session *playing, tw_status status);

/* Prints an event as a line of JSON. */
bool print_event(tw_value event);

/* Runs the game until it needs the player. Lines, presentations, minigames and waits complete by themselves. */
bool advance(session *playing);

#endif
