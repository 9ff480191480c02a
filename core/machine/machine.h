/* The interpreter. Whatever is running is a fiber with explicit frames, so it is data like the rest of the state: it
 * goes through the journal, and can be saved at any moment. */
#ifndef TW_MACHINE_MACHINE_H
#define TW_MACHINE_MACHINE_H

#include "batch/batch.h"
#include "machine/backlog.h"
#include "machine/points.h"
#include "machine/program.h"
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

/* The journal records it in pieces: from `block` or from `index` up to `branch`, and from there up to `steps`. */
typedef struct tw_frame {
  const tw_block *block;
  uint32_t index;          /* of the instruction in progress */
  bool entered;            /* the instruction has pushed a frame, and is finished when that one is */
  bool skipped;            /* it is inside a cutscene that was skipped */
  bool busy;               /* it keeps the player from acting */
  uint8_t role;            /* a tw_role */
  const tw_branch *branch; /* that led here, if the block is one */
  uint32_t room;           /* where the list began */
  union {                  /* null in a frame that was dropped */
    tw_value steps;        /* of a queue */
    tw_value done;         /* null, or the indexes of instructions that had run before a patch put them ahead */
  };
} tw_frame;

typedef enum tw_delivery { TW_UNSENT, TW_SENT, TW_TO_RESEND } tw_delivery;

/* What a fiber knows of the player's action. The first three are references to names, the others ids. */
enum {
  TW_FIRST_NAME,
  TW_SECOND_NAME,
  TW_LAST_NAME,
  TW_TERM_VERB,
  TW_TERM_FIRST,
  TW_TERM_SECOND,
  TW_TERM_CHARACTER,
  TW_TERMS
};

/* The marks of a script. */
enum { TW_OFF = 1, TW_DONE = 2, TW_PAUSED = 4, TW_RESTARTED = 8, TW_FORCED = 16 };

enum { TW_FEW_CAPTURED = 8, TW_FEW_CAPTURED_BYTES = 64 };

struct tw_fiber {
  struct tw_fiber *next, *parent;
  tw_frame *frames;
  uint32_t depth, capacity;
  int64_t ticket; /* these three are recorded as one change */
  tw_wait_kind wait;
  tw_delivery delivery;
  /* The operands of the open event, undefined where not yet known; the event itself for a failure or a performance. */
  tw_value captured;
  tw_value few_captured[TW_FEW_CAPTURED]; /* its items, if they are few and own no memory */
  char few_bytes[TW_FEW_CAPTURED_BYTES];  /* the strings among those */
  double time;    /* milliseconds left to wait; below 0, time that has passed and that the next wait may use */
  double elapsed; /* milliseconds since a performance opened its event */
  double resumed_at; /* how many of those had passed when the event was last sent again */
  tw_value terms;
  tw_value had, missed;    /* each null, or keys of nodes, as moved_nodes.c explains */
  const tw_script *script; /* NULL unless this is one; its branches have none */
  tw_value channel;        /* null, or the name of the channel whose conversation this is; its branches have none */
  tw_value locals;         /* of a channel: null, or a map, as tw_set_local explains */
  bool was_seen;           /* its open line had been shown before it was first sent */
  unsigned marks;
  uint32_t restart_step; /* where a restarted script will go on: past the events that it has had since */
};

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
  tw_value outbox;         /* events that need no answer, oldest first */
  int64_t tickets;         /* the latest one given out */
  double background_time;  /* milliseconds that have passed, and that scripts have yet to be given */
  bool ignores_objectives; /* during a proof's search, since no condition reads whether one is completed */
  tw_points points;
  tw_backlog backlog;
  /* Not state: a rollback leaves these alone. */
  tw_program *additions; /* what played lists have added to the program, for this game alone; NULL before the first */
  bool is_proving;
  bool has_done_ahead; /* a frame was restored with some that are `done`, or a fiber with moved nodes */
  tw_text language;
  bool reduces_motion, traces;
  tw_saliency saliency;
  const tw_names *host_commands; /* that the host has said it handles */
  struct tw_watches *watches;    /* NULL until the host watches a variable */
  tw_names failed_conditions;    /* that the host has been warned of */
  uint32_t nesting;              /* of expressions that stand for others, during a step */
  uint32_t peeks;                /* that are under way */
  tw_arena scratch;              /* one step */
  tw_fiber *running;             /* during a step, else NULL */
  tw_fiber *unguarded;           /* while its steps run under the guard of the caller */
  tw_mark step_mark;
  uint64_t steps; /* since the latest input, or the end of a wait; a heavy step counts as several */
};

/* Turns down an input of the host's, with a TW_FAULT and its arguments. */
#define TW_REFUSE(machine, ...) tw_raise((machine)->context, "Refused", TW_NOWHERE, __VA_ARGS__)

/* The host has given an input, so the limits on steps and on plugins' work start afresh. */
static inline void tw_begin_turn(tw_machine *machine) {
  machine->steps = 0;
  machine->context->turn++;
}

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

/* Whether a branch of a choice is among its options, given the captured operands. */
static inline bool tw_is_listed(const tw_branch *branch, const tw_value *captured) {
  return branch->option && (branch->option->is_always_listed || tw_flag_is_true(captured[branch->option->offered]));
}

/* NULL unless the fiber stands on a performance. */
static inline const tw_behaviour *tw_behaviour_of(const tw_fiber *fiber) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  return instruction && instruction->operation == TW_OP_PERFORM ? instruction->as.performance.behaviour : NULL;
}

/* The room that bare ids refer to: where the running list began, or else where the player is. */
static inline uint32_t tw_context_room(const tw_machine *machine) {
  return machine->running && machine->running->depth ? tw_top_frame(machine->running)->room : machine->world.room;
}

/* Empty if the fiber has no such term. */
static inline tw_text tw_term_of(const tw_fiber *fiber, uint32_t index) {
  bool has_it = fiber && index < fiber->terms.length && fiber->terms.as.items[index].type == TW_STRING;
  return has_it ? tw_string_text(fiber->terms.as.items[index]) : tw_text_of("");
}

static inline const tw_fiber *tw_root_of(const tw_fiber *fiber) {
  while (fiber->parent) fiber = fiber->parent;
  return fiber;
}

/* The name of the channel that the fiber is a part of, or null. */
static inline tw_value tw_channel_of(const tw_fiber *fiber) { return tw_root_of(fiber)->channel; }

/* Whether it is part of a script or of a channel. Those run beside what the player does, and never take a save back to
 * an earlier point. */
static inline bool tw_runs_beside(const tw_fiber *fiber) {
  fiber = tw_root_of(fiber);
  return fiber->script || fiber->channel.length;
}

/* An adventure that has ended stands still. The end of a story leaves its channels running. */
static inline bool tw_is_halted(const tw_machine *machine) {
  return machine->world.done && machine->world.room != TW_NONE;
}

/* Whether it is part of a script, outside any scene. */
static inline bool tw_is_background(const tw_fiber *fiber) {
  return !tw_top_frame(fiber)->busy && tw_root_of(fiber)->script;
}

/* How much of the expression's value a proof has found to be used. NULL means all of it, as it does outside a proof. */
static inline const tw_precision *tw_precision_of(const tw_machine *machine, const tw_expression *expression) {
  tw_watcher *watcher = machine->world.watcher;
  return watcher ? watcher->precision_of(watcher, expression) : NULL;
}

const tw_value *tw_read_watched_cell(const tw_machine *machine, const tw_expression *reader);

/* The one way for an expression to read its `cell`, which is null if unset. It tells the prover's watcher. A
 * TW_COMPUTED expression may read in place of its first operand, if that is a TW_READ of the same cell. */
TW_INLINE const tw_value *tw_read_cell(const tw_machine *machine, const tw_expression *reader) {
  if (TW_RARELY(machine->world.watcher)) return tw_read_watched_cell(machine, reader);
  return tw_place_of_cell(&machine->world, reader->cell);
}

/* The value may borrow from the world, the program or the machine's scratch memory. */
TW_INLINE tw_value tw_evaluate_expression(tw_machine *machine, const tw_expression *expression) {
  if (expression->kind == TW_COMPUTED) return expression->compute(machine, expression);
  if (expression->kind == TW_CONSTANT) return expression->value;
  if (expression->kind != TW_READ) return tw_evaluate_further(machine, expression);
  const tw_value *held = tw_read_cell(machine, expression);
  return held->type == TW_NULL ? expression->value : *held;
}

/* ---- machine.c: what the host does ---- */

/* Cannot fail. */
void tw_machine_open(tw_machine *machine, tw_context *context);
void tw_machine_close(tw_machine *machine);

/* Throws the state away, and furnishes a new one. What the host has set stays. */
void tw_machine_reset(tw_machine *machine);

/* Counts a call for something that the host does, and that going back cannot undo. */
void tw_note_host_action(tw_machine *machine, tw_text name);

/* Starts `block` in the current room. */
void tw_machine_start(tw_machine *machine, const tw_block *block, tw_value terms);

/* The block of a list of an adventure's commands. It must be entered within the step. Raises if it is faulty. */
const tw_block *tw_improvise(tw_machine *machine, tw_value commands);

/* Runs until there is an event, which is made in `arena`. Null when nothing can move. */
tw_value tw_machine_next(tw_machine *machine, tw_arena *arena);

/* The same, but its first steps run under the caller's guard, which saves a setjmp. If it unwinds with `unguarded` set,
 * one of those steps has failed. The caller then ends its attempt, and calls tw_machine_recover under a new one. */
tw_value tw_machine_next_unguarded(tw_machine *machine, tw_arena *arena);
tw_value tw_machine_recover(tw_machine *machine, const tw_guard *failed, tw_arena *arena);

/* Completes the objectives that hold. They are announced unless the game is only beginning, or being loaded. */
void tw_note_objectives(tw_machine *machine);
void tw_announce_objectives(tw_machine *machine);

/* Ends the game. `details` is null, or a map that joins the `end` event. */
void tw_finish_game(tw_machine *machine, tw_value details);

/* Runs `work` as one step of `fiber`: a fault in it undoes the step, and leaves the fiber waiting on an error event. */
void tw_machine_attempt(tw_machine *machine, tw_fiber *fiber, void (*work)(tw_machine *, tw_fiber *, void *job),
                        void *job);

/* ---- answers.c ---- */

/* The fiber that waits on this ticket, or NULL. */
tw_fiber *tw_holder_of(const tw_machine *machine, int64_t ticket);

/* Whether answering this ticket is a decision of the player's, which `undo` can take back. */
bool tw_is_decision(const tw_machine *machine, int64_t ticket);
void tw_machine_answer(tw_machine *machine, int64_t ticket, tw_value answer, tw_value results);

/* These give the usual answers, to a line and to a choice, in a way that cannot fail. They are false, with nothing
 * done, if the answer is wrong or would need memory, or if it sets more in motion. */
bool tw_try_closing_line(tw_machine *machine, int64_t ticket);
bool tw_try_choosing(tw_machine *machine, int64_t ticket, int64_t number);

/* The ticket of the oldest open failure; refused if there is none. */
int64_t tw_failure_ticket(const tw_machine *machine);

/* Whether the fiber waits on a choice, an action or a question, rather than on something that need only be shown. */
bool tw_awaits_reply(const tw_fiber *fiber);

/* Goes back to `mark`. Tickets are never used twice, so the open ones are withdrawn and those of then are renewed. */
tw_value tw_withdrawals(const tw_machine *machine, tw_arena *arena);
void tw_machine_undo(tw_machine *machine, tw_mark mark);

/* Has the open lines and choices sent again. */
void tw_resend_wording(tw_machine *machine);

/* ---- fibers.c ---- */

tw_fiber *tw_spawn(tw_machine *machine, tw_fiber *parent);

/* NULL if no conversation is running on it. */
tw_fiber *tw_fiber_of_channel(const tw_machine *machine, tw_text channel);

void tw_push_frame(tw_machine *machine, tw_fiber *fiber, tw_frame frame);

/* Pushes a list that runs in the current room, after which the fiber goes on from where it stands. */
void tw_interject(tw_machine *machine, tw_fiber *fiber, const tw_block *block);

/* Pushes a frame on which the current instruction waits. */
void tw_enter(tw_machine *machine, tw_fiber *fiber, const tw_block *block, tw_role role);
void tw_enter_branch(tw_machine *machine, tw_fiber *fiber, const tw_branch *branch);

/* Finishes the current instruction. */
void tw_advance(tw_machine *machine, tw_fiber *fiber);

static inline bool tw_is_done(tw_value done, int64_t index) {
  for (uint32_t each = 0; done.type == TW_SEQUENCE && each < done.length; each++)
    if (tw_value_identical(done.as.items[each], tw_integer(index))) return true;
  return false;
}

/* What is done in one branch of an instruction that is done only in part. Its entry is [index, branch, done]. */
static inline tw_value tw_done_within(tw_value done, int64_t index, int64_t branch) {
  for (uint32_t each = 0; done.type == TW_SEQUENCE && each < done.length; each++) {
    tw_value entry = done.as.items[each];
    if (entry.type == TW_SEQUENCE && tw_value_identical(tw_item_at(entry, 0), tw_integer(index)) &&
        tw_value_identical(tw_item_at(entry, 1), tw_integer(branch)) && tw_item_at(entry, 2).type == TW_SEQUENCE)
      return tw_item_at(entry, 2);
  }
  return tw_null();
}

/* For a frame whose list begins anew. */
static inline void tw_forget_done(tw_machine *machine, tw_frame *frame) {
  if (TW_RARELY(frame->done.length)) tw_journal_assign(tw_journal_of(machine), &frame->done, tw_null());
}

/* Drops frames until `depth` are left, and goes on from there. With none left, the fiber ends. */
void tw_unwind_frames(tw_machine *machine, tw_fiber *fiber, uint32_t depth);

/* How many frames lie below the topmost one of a conversation, or of a call too; TW_NONE when there is none. */
uint32_t tw_depth_below_story(const tw_fiber *fiber);
uint32_t tw_depth_below_node(const tw_fiber *fiber);

/* Makes `block` the node of the frame at `depth`, and drops the frames above that. */
void tw_jump(tw_machine *machine, tw_fiber *fiber, uint32_t depth, const tw_block *block);

/* Comes last in a step that has brought the fiber to the start of a node. */
void tw_note_node(tw_machine *machine, const tw_fiber *fiber);

void tw_keep_captured(tw_machine *machine, tw_fiber *fiber, tw_value captured);
void tw_open_ticket(tw_machine *machine, tw_fiber *fiber, tw_wait_kind wait, tw_value captured);

static inline void tw_stop_waiting(tw_machine *machine, tw_fiber *fiber) {
  TW_SET(tw_journal_of(machine), fiber->wait, TW_RUNNING);
}

/* Stops waiting, and tells the host if it had an open event from the fiber. */
void tw_withdraw(tw_machine *machine, tw_fiber *fiber);

/* Gives up what the fiber is doing, branches included, until `depth` frames are left. */
void tw_abandon(tw_machine *machine, tw_fiber *fiber, uint32_t depth);

/* Ends the fiber and the branches it waits on, withdrawing their open events. */
void tw_kill(tw_machine *machine, tw_fiber *fiber);

/* For what one step leaves for the next ones to read, such as the outcome of a command. A channel keeps its own, so
 * that it neither disturbs another conversation nor is disturbed. What it has not set, it reads from the world. */
tw_value tw_get_local(const tw_machine *machine, tw_space space, tw_text name);
void tw_set_local(tw_machine *machine, tw_space space, tw_text name, tw_value value);

/* ---- moved_nodes.c ---- */

/* For a fiber with nodes that it has `had` or `missed`. False if its next step is an ordinary one. */
bool tw_step_for_moved_node(tw_machine *machine, tw_fiber *fiber);

/* ---- solo.c ---- */

/* Whether there is one fiber, which is running, and nothing to look at between its steps. */
static inline bool tw_is_solo(const tw_machine *machine) {
  const tw_fiber *fiber = machine->fibers;
  return fiber && !fiber->next && fiber->wait == TW_RUNNING && !fiber->script && !fiber->channel.length &&
         !machine->outbox.length && !machine->watches && !machine->world.done && !machine->traces &&
         !machine->has_done_ahead && !machine->program->objectives.count;
}

/* Takes the same steps as tw_step for as long as that is so. Gives the line or the choice that the fiber has opened, if
 * that is the next event; else NULL. A proof never comes this way, so no watcher is told. */
const tw_instruction *tw_run_solo(tw_machine *machine, tw_fiber *fiber);

/* ---- instructions.c ---- */

void tw_step(tw_machine *machine, tw_fiber *fiber);

/* Opens the event of a line, a choice or the like, given its operands; or goes on, if there is nothing to show. */
void tw_ask_with(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction, tw_value captured);

/* Sets a cell, or fails if it is a variable of another type. */
void tw_assign_cell(tw_machine *machine, tw_cell cell, tw_value value);

/* The instruction's operands. Those that `known` (null, or a sequence) already holds are not worked out again. */
tw_value tw_capture_operands(tw_machine *machine, const tw_instruction *instruction, tw_value known);

/* Completes the captured operands of an open event, which a save from before an edit may lack. False if that leaves a
 * choice with nothing to offer, which has then gone on by itself. */
bool tw_refresh_capture(tw_machine *machine, tw_fiber *fiber);

/* Sets a flag to a result's text, and `flag.field` to each of its fields. */
void tw_spread_into_flags(tw_machine *machine, tw_text flag, tw_value result);

/* Sets a story's variable, or fails if the value is not of its type. */
void tw_assign_variable(tw_machine *machine, const tw_variable *variable, tw_value value);

#endif
