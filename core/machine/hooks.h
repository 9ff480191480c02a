/* The engine's own events. A plugin's `before` hook runs at once, within the step that is about to make something
 * happen, and may stop it or change it. Its `on` listeners are queued once that has happened, and run as steps of their
 * own.
 *
 *   tw_transaction transaction = tw_transaction_on(machine);
 *   if (tw_run_hooks(&transaction, TW_ON_CHOICE, &data, check, job)) {
 *     ...make it happen...
 *     tw_notify_listeners(&transaction, TW_ON_CHOICE, data);
 *   }
 *   tw_commit(&transaction, fiber);
 */
#ifndef TW_MACHINE_HOOKS_H
#define TW_MACHINE_HOOKS_H

#include "machine/handler.h"

/* Whether the event has a hook or a listener. One that has neither costs no more than this test. */
static inline bool tw_is_observed(const tw_machine *machine, tw_engine_event event) {
  return machine->program->observed >> event & 1;
}

/* Reads the data as a hook has changed it. It gives NULL, or why the change cannot be made. */
typedef const char *(*tw_change_reader)(tw_machine *machine, tw_value data, void *job);

/* Runs the hooks in load order, and is false if one stopped the event. `*data` ends as they left it. `read` is NULL for
 * an event that can only be stopped. */
bool tw_run_hooks(tw_transaction *transaction, tw_engine_event event, tw_value *data, tw_change_reader read, void *job);

/* Queues the event's listeners, if it has any. */
void tw_notify_listeners(tw_transaction *transaction, tw_engine_event event, tw_value data);

/* The same, for an event that has no transaction. `fiber` is as for tw_commit. */
void tw_announce(tw_machine *machine, tw_fiber *fiber, tw_engine_event event, tw_value data);

/* Runs one plugin's listeners of "plugin:init" or "game:load" now, so that nothing can read the game before they have.
 * If one fails or asks, they are undone and queued instead. `plugin` is NULL for the host. False if it has none. */
bool tw_run_listeners_now(tw_transaction *transaction, tw_engine_event event, const char *plugin);

/* Asks the hooks whether a story may start, and tells the listeners. Gives the block to start, or NULL. */
const tw_block *tw_clear_story(tw_transaction *transaction, const tw_block *entry);

/* For a frame that is about to be dropped. If it is a story's, this queues the listeners of "story:end". */
void tw_note_story_end(tw_transaction *transaction, const tw_frame *frame);

/* Enters a story for the fiber's instruction or queued step, or passes that if a hook stops the story. */
void tw_enter_story(tw_machine *machine, tw_fiber *fiber, const tw_block *entry);

/* A map of one field, in scratch memory. */
tw_value tw_data_with(tw_machine *machine, const char *key, tw_value value);

/* Puts each plugin's listeners after those that the content has, and finds the hooks. */
void tw_link_listeners(tw_program *program);

/* The depth of the fiber's topmost frame that stands on a plugin's listener, or TW_NONE. If that listener has led to
 * itself, it is the depth of its first turn. */
uint32_t tw_depth_of_listener(const tw_fiber *fiber);

#endif
