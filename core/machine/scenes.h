/* Scenes: when the game is busy, what the host is told of them, and skipping. */
#ifndef TW_MACHINE_SCENES_H
#define TW_MACHINE_SCENES_H

#include "machine/machine.h"

void tw_begin_scene(tw_machine *machine, const tw_scene *scene);
void tw_finish_scene(tw_machine *machine, const tw_frame *frame);

/* The `begin` events that the host has had no `finish` for, not counting what is still queued. */
tw_value tw_scenes_begun(const tw_machine *machine, tw_arena *arena);

/* Whether an action, a scene or a question is under way. */
bool tw_is_busy(const tw_machine *machine);

/* What scripts give way to. It is worked out once for all of them. */
typedef struct tw_foreground {
  bool is_busy;
  bool stops_routes;            /* a menu, a cutscene or a question holds the characters still */
  const tw_fiber *first_action; /* no earlier fiber has terms */
} tw_foreground;

tw_foreground tw_survey_foreground(const tw_machine *machine);

/* The fiber that waits for the player to act, if nothing else is being asked of them; else NULL. */
tw_fiber *tw_guiding_fiber(const tw_machine *machine);

bool tw_can_skip(const tw_machine *machine);
void tw_skip(tw_machine *machine);

/* Finishes the line, presentation or guide that the fiber waits on, if that is what it waits on. */
void tw_cut_short(tw_machine *machine, tw_fiber *fiber);

#endif
