/* Every gain and loss during play passes through here, whoever causes it, so that plugins' hooks see them all. Each
 * function gives whether anything moved. */
#ifndef TW_MACHINE_BAG_CHANGES_H
#define TW_MACHINE_BAG_CHANGES_H

#include "machine/handler.h"

/* For the controlled player. `count` may be TW_NO_COUNT. */
bool tw_gain(tw_transaction *transaction, uint32_t item, int64_t count);
bool tw_lose(tw_transaction *transaction, uint32_t item, int64_t count);

/* From the controlled player to the lot's, with the item's mark of use. It is a loss and a gain, so a hook of either
 * can stop it. Nothing moves between players who have one bag. */
bool tw_hand_over(tw_transaction *transaction, tw_lot lot);

/* Runs a TW_OP_GAIN or a TW_OP_LOSE. */
void tw_run_bag_change(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction);

#endif
