/* The interpreter. Whatever is running is a fiber with explicit frames, so it is data like the rest of the state: it
 * goes through the journal, and can be saved at any moment. */
#ifndef TW_MACHINE_MACHINE_H
#define TW_MACHINE_MACHINE_H

#include "machine/program.h"
#include "tables/batch.h"
#include "world/world.h"

enum { TW_LONGEST_STRING = 1 << 20, TW_MOST_FRAMES = 10000, TW_MOST_FIBERS = 1000 };

/* In milliseconds: some thirty thousand years. */
#define TW_LONGEST_TIME 1e15

typedef enum tw_role {
  TW_ROLE_LIST,
  TW_ROLE_STORY, /* the current node of a conversation */
  TW_ROLE_CALL,  /* the current node of a story's call */
  TW_ROLE_QUEUE, /* what a handler queued; it has `steps` and no block */
} tw_role;

typedef struct tw_frame {
  const tw_block *block;
  const tw_branch *branch; /* that led here, if the block is one */
  tw_value steps;
  uint32_t index; /* of the instruction in progress */
  uint32_t room;  /* where the list began */
  tw_role role;
  bool entered; /* the instruction has pushed a frame, and is finished when that one is */
} tw_frame;

typedef enum tw_wait_kind { TW_RUNNING, TW_AWAITS_HOST, TW_FAILED, TW_AWAITS_TIME, TW_AWAITS_BRANCHES } tw_wait_kind;

typedef enum tw_delivery { TW_UNSENT, TW_SENT, TW_TO_RESEND } tw_delivery;

typedef struct tw_fiber {
  struct tw_fiber *next, *parent;
  tw_frame *frames;
  uint32_t depth, capacity;
  tw_wait_kind wait;
  tw_delivery delivery;
  int64_t ticket;
  tw_value captured; /* the operands of the open event, undefined where not yet known; or the fields of a failure */
  double time;       /* milliseconds left to wait; below 0, time that has passed and that the next wait may use */
  tw_value terms;    /* names from the player's action, for fallback lines */
} tw_fiber;

/* The tables of the current language, loaded when they are first needed. */
typedef struct tw_table_source {
  const tw_catalog *(*catalog)(void *user, tw_text language);
  void *user;
  tw_drawer *drawer;
} tw_table_source;

struct tw_machine {
  tw_context *context;
  const tw_program *program;
  tw_table_source tables;
  tw_world world;
  tw_fiber *fibers;
  tw_value outbox; /* events that need no answer, oldest first */
  int64_t tickets; /* the latest one given out */
  /* Not state: a rollback leaves these alone. */
  tw_text language;
  tw_arena scratch;  /* one step */
  tw_fiber *running; /* during a step */
  tw_mark step_mark;
  uint64_t steps; /* since the host last did anything */
};

static inline tw_journal *tw_journal_of(tw_machine *machine) { return &machine->world.journal; }
static inline tw_frame *tw_top_frame(const tw_fiber *fiber) { return &fiber->frames[fiber->depth - 1]; }

static inline uint32_t tw_frame_length(const tw_frame *frame) {
  return frame->block ? frame->block->instructions.count : frame->steps.length;
}

/* NULL at the end of a block, and in a queue. */
static inline const tw_instruction *tw_frame_instruction(const tw_frame *frame) {
  return frame->block && frame->index < tw_frame_length(frame) ? &frame->block->instructions.items[frame->index] : NULL;
}

static inline bool tw_has_ticket(const tw_fiber *fiber) {
  return fiber->wait == TW_AWAITS_HOST || fiber->wait == TW_FAILED;
}

/* ---- machine.c: what the host does ---- */

/* Cannot fail. */
void tw_machine_open(tw_machine *machine, tw_context *context);
void tw_machine_close(tw_machine *machine);

/* Starts `block` in the current room. */
void tw_machine_start(tw_machine *machine, const tw_block *block, tw_value terms);

/* Runs until there is an event, which is made in `arena`. Null when nothing can move. */
tw_value tw_machine_next(tw_machine *machine, tw_arena *arena);

void tw_machine_tick(tw_machine *machine, double milliseconds);

/* The time until the first wait ends, or null. */
tw_value tw_machine_next_wait(const tw_machine *machine);

/* Runs `work` as one step of `fiber`: a fault in it undoes the step, and leaves the fiber waiting on an error event. */
void tw_machine_attempt(tw_machine *machine, tw_fiber *fiber, void (*work)(tw_machine *, tw_fiber *, void *job),
                        void *job);

/* ---- answers.c ---- */

/* Whether answering this ticket is a decision of the player's, which `undo` can take back. */
bool tw_is_decision(const tw_machine *machine, int64_t ticket);
void tw_machine_answer(tw_machine *machine, int64_t ticket, tw_value answer, tw_value results);

/* The ticket of the oldest open failure; refused if there is none. */
int64_t tw_failure_ticket(const tw_machine *machine);

/* Goes back to `mark`. Tickets are never used twice, so the open ones are withdrawn and those of then are renewed. */
tw_value tw_withdrawals(const tw_machine *machine, tw_arena *arena);
void tw_machine_undo(tw_machine *machine, tw_mark mark, tw_value withdrawals);

/* Has the open lines and choices sent again. */
void tw_resend_wording(tw_machine *machine);

/* ---- fibers.c ---- */

tw_fiber *tw_spawn(tw_machine *machine, tw_fiber *parent);
void tw_push_frame(tw_machine *machine, tw_fiber *fiber, tw_frame frame);

/* Pushes a frame on which the current instruction waits. */
void tw_enter(tw_machine *machine, tw_fiber *fiber, const tw_block *block, tw_role role);
void tw_enter_branch(tw_machine *machine, tw_fiber *fiber, const tw_branch *branch);

/* Finishes the current instruction. */
void tw_advance(tw_machine *machine, tw_fiber *fiber);

/* Drops frames until `depth` are left, and goes on from there. With none left, the fiber ends. */
void tw_unwind_frames(tw_machine *machine, tw_fiber *fiber, uint32_t depth);

/* How many frames lie below the topmost one of a conversation, or of a call too; TW_NONE when there is none. */
uint32_t tw_depth_below_story(const tw_fiber *fiber);
uint32_t tw_depth_below_node(const tw_fiber *fiber);

/* Makes `block` the node of the frame at `depth`, and drops the frames above that. */
void tw_jump(tw_machine *machine, tw_fiber *fiber, uint32_t depth, const tw_block *block);

void tw_open_ticket(tw_machine *machine, tw_fiber *fiber, tw_wait_kind wait, tw_value captured);
void tw_stop_waiting(tw_machine *machine, tw_fiber *fiber);

/* Ends the fiber and the branches it waits on, withdrawing their open events. */
void tw_kill(tw_machine *machine, tw_fiber *fiber);
void tw_kill_branches(tw_machine *machine, const tw_fiber *fiber);

/* ---- instructions.c ---- */

void tw_step(tw_machine *machine, tw_fiber *fiber);

/* The instruction's operands. Those that `known` (null, or a sequence) already holds are not worked out again. */
tw_value tw_capture_operands(tw_machine *machine, const tw_instruction *instruction, tw_value known);

/* Completes the captured operands of an open event, which a save from before an edit may lack. False if that leaves a
 * choice with nothing to offer, which has then gone on by itself. */
bool tw_refresh_capture(tw_machine *machine, tw_fiber *fiber);

/* Sets a story's variable, or fails if the value is not of its type. */
void tw_assign_variable(tw_machine *machine, const tw_variable *variable, tw_value value);

#endif
