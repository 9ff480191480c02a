/* Brings a save of format 1 to the present format. It has no outline and no way back, so its marks stay under their
 * keys, and its frames are found by the anchors that they carry. */
#ifndef TW_SAVES_FORMAT_1_H
#define TW_SAVES_FORMAT_1_H

#include "saves/carry.h"
#include "saves/migrations.h"

/* `save` is migrated in place. The machine is used to compile played lists, and is to be reset afterwards. `stories`
 * are the names of the game's graph stories. */
tw_carried tw_carry_format_1(tw_machine *machine, tw_restoring *restoring, tw_items migrations, tw_value stories,
                             const tw_node *save);

#endif
