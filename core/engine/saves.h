/* What the two ways of loading a save share. */
#ifndef TW_ENGINE_SAVES_H
#define TW_ENGINE_SAVES_H

#include "engine/game.h"

/* ---- saves.c ---- */

/* Fills a machine in which nothing has run, from a state that is named and numbered as its program is. False if a place
 * in that state is gone; the machine is then to be reset. */
bool tw_try_restoring(tw_game *game, tw_restoring *restoring, const tw_node *state);

/* Comes after that: runs the plugins' migrations, and warns of what was left out. True if any migration ran. */
bool tw_finish_restoring(tw_game *game, const tw_restoring *restoring, const tw_node *save);

/* ---- patched_saves.c ---- */

void tw_restore_patched(tw_game *game, const tw_restoring *blank, tw_items migrations, const tw_node *save,
                        bool is_format_1);

#endif
