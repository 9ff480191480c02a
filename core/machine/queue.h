/* What a handler has queued. It is plain data, so that it can be saved. Each step is a map with one of these keys:
 *
 *   await, post   an event, which the first waits on
 *   emit          an event's name, with `data` for the plugins that listen
 *   story, play   an entry's name; a list of an adventure's commands
 *   ask           {name, data, outcomes}, with the `handler` that asks and its `args`; last in its queue
 *   resume        the same once it is answered: {name, data, outcome, results}
 *
 * Those from `story` on name their `plugin`, without which they cannot run. */
#ifndef TW_MACHINE_QUEUE_H
#define TW_MACHINE_QUEUE_H

#include "machine/machine.h"

typedef enum tw_step_kind {
  TW_STEP_AWAIT,
  TW_STEP_POST,
  TW_STEP_EMIT,
  TW_STEP_STORY,
  TW_STEP_PLAY,
  TW_STEP_ASK,
  TW_STEP_RESUME,
  TW_STEP_KINDS
} tw_step_kind;

extern const char *const tw_step_keys[TW_STEP_KINDS];

static inline bool tw_step_only_shows(tw_step_kind kind) { return kind == TW_STEP_AWAIT || kind == TW_STEP_POST; }

/* TW_STEP_KINDS if it is no step. */
tw_step_kind tw_kind_of_step(tw_value step);

/* Null unless the frame is a queue with a step in progress. */
tw_value tw_queued_step(const tw_frame *frame);

void tw_push_queue(tw_machine *machine, tw_fiber *fiber, tw_value steps);
void tw_run_queued(tw_machine *machine, tw_fiber *fiber);

/* The event on which the fiber's queue waits. */
tw_value tw_queued_event(tw_arena *arena, const tw_fiber *fiber);

/* Takes the host's answer to a question. The handler resumes at the next step. */
void tw_answer_question(tw_machine *machine, tw_fiber *fiber, tw_value outcome, tw_value results);

/* Runs the listeners of one of the engine's own events, if it has any, before the fiber goes on. */
void tw_announce(tw_machine *machine, tw_fiber *fiber, const char *event, tw_value data);

/* What was emitted with the event whose listeners the fiber is running. */
tw_value tw_event_data(const tw_fiber *fiber);

#define TW_GAME_STARTS "game:start"
#define TW_ROOM_ENTERED "room:enter"

#endif
