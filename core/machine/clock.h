/* Time. The foreground gets a tick whole. Scripts get it in slices, each up to the next thing that one of them does, so
 * that they act in the same order however the host cuts time up. */
#ifndef TW_MACHINE_CLOCK_H
#define TW_MACHINE_CLOCK_H

#include "machine/machine.h"

/* The most that scripts catch up on, in milliseconds: a host that slept for a night does not replay the night. */
#define TW_LONGEST_BACKGROUND_TIME 3600000

void tw_machine_tick(tw_machine *machine, double milliseconds);

/* Ends the foreground's first wait, and gives scripts no time. */
void tw_machine_hurry(tw_machine *machine);

/* Gives one script's fiber and its branches the time until the first of them moves, and gives nothing else any. False,
 * with nothing changed, if no amount of time would move them. */
bool tw_hurry_script_fiber(tw_machine *machine, const tw_fiber *root);

/* The time until the first wait of the foreground ends, or until a script next moves; null if there is none. */
tw_value tw_foreground_wait(tw_machine *machine);
tw_value tw_background_wait(tw_machine *machine);

/* For when nothing can run: gives scripts a slice, or lets skipped waits end. False if there was nothing to do. */
bool tw_pass_owed_time(tw_machine *machine);

/* True if time that has already passed covers it. Otherwise the fiber waits. */
bool tw_spend_time(tw_machine *machine, tw_fiber *fiber, double milliseconds);

void tw_wait_for_condition(tw_machine *machine, tw_fiber *fiber);
void tw_end_met_waits(tw_machine *machine);

/* Ends the fiber's wait for time. */
void tw_wake(tw_machine *machine, tw_fiber *fiber);

#endif
