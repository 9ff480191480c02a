/* Background scripts. Each is a fiber that never ends, whose first frame stands on its next step. */
#ifndef TW_MACHINE_SCRIPTS_H
#define TW_MACHINE_SCRIPTS_H

#include "machine/scenes.h"

#define TW_SCRIPT_KEY "script:%.*s"

/* How often a route moves, in milliseconds. */
enum { TW_ROUTE_BEAT = 50 };

/* Comes before anything looks at a script that is resting, or changes it. */
static inline void tw_watch_script(const tw_machine *machine, const tw_script *script) {
  if (machine->world.watcher) machine->world.watcher->touch_script(machine->world.watcher, script);
}

/* Gives a fiber to each script that has none. */
void tw_launch_scripts(tw_machine *machine);

/* NULL before it is launched. */
tw_fiber *tw_fiber_of_script(const tw_machine *machine, const tw_script *script);

/* What a script does between two steps, and at the end of one. */
void tw_step_script(tw_machine *machine, tw_fiber *fiber);
void tw_finish_step(tw_machine *machine, tw_fiber *fiber);

/* For the clock: whether a script between steps would do anything now; how often it looks; whether it gets no time. */
bool tw_script_can_move(tw_machine *machine, const tw_fiber *fiber, tw_foreground foreground);
double tw_script_beat(const tw_script *script);
bool tw_script_is_frozen(tw_machine *machine, const tw_fiber *fiber, tw_foreground foreground);

/* Wakes those that were asleep and may now run. False if there were none. */
bool tw_wake_scripts(tw_machine *machine);

/* Whether a script is a route that is being followed, with its character in the room of its step. The second puts the
 * character there, for a route that a patch has laid through other rooms. */
bool tw_is_on_route(const tw_machine *machine, const tw_fiber *fiber);
void tw_put_on_route(tw_machine *machine, tw_fiber *fiber);

typedef enum tw_script_order { TW_START, TW_STOP, TW_SUSPEND, TW_RESUME } tw_script_order;
void tw_order_script(tw_machine *machine, const tw_script *script, tw_script_order order);

/* Moves on each script that stands on a wait for this event. */
void tw_release_scripts(tw_machine *machine, tw_text event);

/* Runs the script's current step, or else its next, with no regard for time. Refused if it cannot. */
void tw_force_step(tw_machine *machine, tw_text id);

/* The same, but where that would refuse, it gives what stands in the way. Otherwise NULL. */
const char *tw_try_forcing_step(tw_machine *machine, const tw_script *script);

/* Gives the script the time until its next wait or beat is over, as a tick would, and gives nothing else any. Refused
 * if a tick would not move it. */
void tw_hurry_script(tw_machine *machine, tw_text id);

/* The same, but where that would refuse, it changes nothing and gives what stands in the way. Otherwise NULL. */
const char *tw_try_hurrying_script(tw_machine *machine, const tw_script *script);

#endif
