/* What a handler has queued. It is plain data, so that it can be saved. Each step is a map with one of these keys:
 *
 *   await, post   an event, which the first waits on
 *   emit          an event's name, with `data` for the plugins that listen
 *   story         an entry's name
 *   play          a list of an adventure's commands, and perhaps the key of a `list` that is the same, compiled
 *   verb          the name of a plugin's verb, with its arguments as `data`; alone in its queue
 *   ask           {name, data, outcomes}, with the `handler` that asks and its `args`, and its `kind` if another
 *                 handler called it; last in its queue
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
  TW_STEP_VERB,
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

/* The fiber may have no frames yet. */
void tw_push_queue(tw_machine *machine, tw_fiber *fiber, tw_value steps);
void tw_run_queued(tw_machine *machine, tw_fiber *fiber);

/* The event on which the fiber's queue waits. */
tw_value tw_queued_event(tw_arena *arena, const tw_fiber *fiber);

/* Takes the host's answer to a question. The handler resumes at the next step. */
void tw_answer_question(tw_machine *machine, tw_fiber *fiber, tw_value outcome, tw_value results);

/* NULL if the event has none. */
const tw_block *tw_listeners_of(tw_machine *machine, tw_text event);

/* What was emitted with the event whose listeners the fiber is running, or the arguments of its verb. */
tw_value tw_event_data(const tw_fiber *fiber);

#endif
