/* Fibers and their frames. */
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/queue.h"
#include "machine/scenes.h"
#include "machine/steps.h"
#include <math.h>

tw_fiber *tw_spawn(tw_machine *machine, tw_fiber *parent) {
  tw_fiber **end = &machine->fibers;
  for (int count = 1; *end; end = &(*end)->next)
    if (!(*end)->script && ++count > TW_MOST_FIBERS)
      tw_raise(machine->context, "LimitExceeded", TW_NOWHERE,
               TW_FAULT("lists-too-many", "more than {most:%d} lists are running at once",
                        "make it smaller; docs/limits.md has the limits"),
               TW_MOST_FIBERS);
  tw_fiber *fiber = tw_journal_allocate(tw_journal_of(machine), sizeof *fiber);
  fiber->parent = parent;
  TW_SET(tw_journal_of(machine), *end, fiber);
  return fiber;
}

tw_fiber *tw_fiber_of_channel(const tw_machine *machine, tw_text channel) {
  tw_fiber *fiber = machine->fibers;
  while (fiber && !tw_text_equal(tw_string_text(fiber->channel), channel)) fiber = fiber->next;
  return fiber;
}

TW_INLINE void inherit(const tw_fiber *fiber, tw_frame *frame) {
  const tw_frame *owner = fiber->depth ? tw_top_frame(fiber) : fiber->parent ? tw_top_frame(fiber->parent) : NULL;
  const tw_block *block = frame->block;
  frame->skipped |= owner && owner->skipped;
  frame->busy = (owner ? owner->busy : !tw_runs_beside(fiber) && !(block && block->casual)) || (block && block->scene);
}

static void watch_entry(const tw_machine *machine, const tw_block *block) {
  if (machine->world.watcher && block) machine->world.watcher->enter(machine->world.watcher, block);
}

TW_NOINLINE static void make_room_for_frame(tw_machine *machine, tw_fiber *fiber) {
  if (fiber->depth == TW_MOST_FRAMES)
    tw_raise(machine->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("lists-too-deep", "lists nest more than {most:%d} deep; does {suspect:%s}?",
                      "give the recursion an end"),
             TW_MOST_FRAMES,
             tw_depth_below_story(fiber) < TW_MOST_FRAMES / 2
                 ? "a node detour to itself without end"
                 : "an event emit itself, or a room's onEnter go to that room");
  tw_journal_extend(tw_journal_of(machine), &fiber->frames, fiber->depth, &fiber->capacity, sizeof(tw_frame));
}

void tw_push_frame(tw_machine *machine, tw_fiber *fiber, tw_frame frame) {
  uint32_t depth = fiber->depth;
  if (TW_RARELY(depth == fiber->capacity || depth == TW_MOST_FRAMES)) make_room_for_frame(machine, fiber);
  inherit(fiber, &frame);
  watch_entry(machine, frame.block);
  tw_frame *pushed = &fiber->frames[depth];
  tw_journal_touch(tw_journal_of(machine), pushed, offsetof(tw_frame, steps));
  *pushed = frame;
  pushed->steps = tw_null();
  TW_SET(tw_journal_of(machine), fiber->depth, depth + 1);
  if (frame.steps.length) tw_journal_assign(tw_journal_of(machine), &pushed->steps, frame.steps);
}

TW_NOINLINE static void begin_list(tw_machine *machine, tw_fiber *fiber, tw_frame frame) {
  /* A script that begins a scene joins the foreground, which has had the time that scripts are still owed. */
  if (frame.block->scene && fiber->depth && tw_is_background(fiber))
    TW_SET(tw_journal_of(machine), fiber->time, fmax(fiber->time - machine->background_time, -TW_LONGEST_TIME));
  tw_push_frame(machine, fiber, frame);
  if (machine->traces && frame.block->trace.length)
    tw_post(machine, tw_trace_event(&machine->scratch, frame.block->trace));
  if (frame.block->scene) tw_begin_scene(machine, frame.block->scene);
}

void tw_interject(tw_machine *machine, tw_fiber *fiber, const tw_block *block) {
  begin_list(machine, fiber, (tw_frame){.block = block, .room = machine->world.room});
}

TW_NOINLINE static void enter_list(tw_machine *machine, tw_fiber *fiber, const tw_block *block, const tw_branch *branch,
                                   tw_role role) {
  tw_frame *current = tw_top_frame(fiber);
  TW_SET(tw_journal_of(machine), current->entered, !(branch && branch->repeats));
  begin_list(machine, fiber, (tw_frame){block, .branch = branch, .room = current->room, .role = (uint8_t)role});
}

TW_INLINE void enter_frame(tw_machine *machine, tw_fiber *fiber, const tw_block *block, const tw_branch *branch,
                           tw_role role) {
  if (tw_can_push_simply(fiber, block) && !machine->traces && !machine->world.watcher)
    tw_push_simply(machine, fiber, tw_top_frame(fiber), block, branch, role);
  else
    enter_list(machine, fiber, block, branch, role);
}

void tw_advance(tw_machine *machine, tw_fiber *fiber) { tw_pass_instruction(machine, tw_top_frame(fiber)); }

static tw_moment later(tw_moment one, tw_moment other) { return one > other ? one : other; }

void tw_note_node(tw_machine *machine, const tw_fiber *fiber) {
  if (machine->is_proving || tw_runs_beside(fiber)) return;
  tw_journal *journal = tw_journal_of(machine);
  tw_points *points = &machine->points;
  tw_moment now = tw_moment_at(tw_journal_mark(journal)), *at = points->at;
  tw_note_pair(journal, &at[TW_AT_NODE], now, later(at[TW_BEFORE_NODE], later(at[TW_AT_LINE], at[TW_AT_CHOICE])));
  if (machine->world.room != TW_NONE) return;
  if (!points->nodes) tw_note_pair(journal, &at[TW_FAR_BACK], now, at[TW_FAR_BACK]);
  TW_SET(journal, points->nodes, (points->nodes + 1) % TW_NODES_PER_FAR_POINT);
}

void tw_enter(tw_machine *machine, tw_fiber *fiber, const tw_block *block, tw_role role) {
  enter_frame(machine, fiber, block, NULL, role);
  if (role == TW_ROLE_STORY) tw_note_node(machine, fiber);
}

TW_NOINLINE static void hand_down_done(tw_machine *machine, tw_frame *frame) {
  const tw_frame *below = frame - 1;
  int64_t branch = frame->branch - tw_frame_instruction(below)->branches.items;
  tw_value done = tw_done_within(below->done, below->index, branch);
  if (done.length) tw_journal_assign(tw_journal_of(machine), &frame->done, done);
}

void tw_enter_branch(tw_machine *machine, tw_fiber *fiber, const tw_branch *branch) {
  enter_frame(machine, fiber, branch->block, branch, TW_ROLE_LIST);
  tw_frame *frame = tw_top_frame(fiber);
  if (TW_RARELY(machine->has_done_ahead) && frame[-1].block && frame[-1].done.length) hand_down_done(machine, frame);
}

TW_NOINLINE static void close_frame(tw_machine *machine, tw_fiber *fiber, tw_frame *frame) {
  if (frame->steps.length) tw_journal_assign(tw_journal_of(machine), &frame->steps, tw_null());
  const tw_scene *scene = frame->block ? frame->block->scene : NULL;
  if (scene && scene->is_action) tw_journal_assign(tw_journal_of(machine), &fiber->terms, tw_null());
  if (scene) tw_finish_scene(machine, frame);
  if (frame->block && frame->block->is_transient) tw_journal_release(tw_journal_of(machine), frame->block);
}

TW_INLINE void drop_frames(tw_machine *machine, tw_fiber *fiber, uint32_t depth) {
  for (uint32_t index = fiber->depth; index-- > depth;) {
    tw_frame *frame = &fiber->frames[index];
    if (tw_needs_closing(frame)) close_frame(machine, fiber, frame);
  }
  TW_SET(tw_journal_of(machine), fiber->depth, depth);
}

static tw_fiber *first_branch_of(const tw_machine *machine, const tw_fiber *parent) {
  tw_fiber *fiber = machine->fibers;
  while (fiber && fiber->parent != parent) fiber = fiber->next;
  return fiber;
}

static void kill_branches(tw_machine *machine, const tw_fiber *fiber) {
  for (tw_fiber *branch; (branch = first_branch_of(machine, fiber));) tw_kill(machine, branch);
}

void tw_withdraw(tw_machine *machine, tw_fiber *fiber) {
  if (tw_has_ticket(fiber) && fiber->delivery != TW_UNSENT)
    tw_post(machine, tw_withdrawn_event(&machine->scratch, fiber));
  tw_stop_waiting(machine, fiber);
}

void tw_abandon(tw_machine *machine, tw_fiber *fiber, uint32_t depth) {
  kill_branches(machine, fiber);
  tw_withdraw(machine, fiber);
  TW_SET(tw_journal_of(machine), fiber->time, 0);
  tw_unwind_frames(machine, fiber, depth);
}

void tw_kill(tw_machine *machine, tw_fiber *fiber) {
  tw_journal *journal = tw_journal_of(machine);
  kill_branches(machine, fiber);
  tw_withdraw(machine, fiber);
  drop_frames(machine, fiber, 0);
  tw_keep_captured(machine, fiber, tw_null());
  tw_journal_assign(journal, &fiber->terms, tw_null());
  if (TW_RARELY(fiber->had.length)) tw_journal_assign(journal, &fiber->had, tw_null());
  if (TW_RARELY(fiber->missed.length)) tw_journal_assign(journal, &fiber->missed, tw_null());
  if (TW_RARELY(fiber->channel.length)) tw_journal_assign(journal, &fiber->channel, tw_null());
  if (TW_RARELY(fiber->locals.length)) tw_journal_assign(journal, &fiber->locals, tw_null());
  tw_fiber **link = &machine->fibers;
  while (*link != fiber) link = &(*link)->next;
  TW_SET(journal, *link, fiber->next);
  tw_journal_release(journal, fiber->frames);
  tw_journal_release(journal, fiber);
}

TW_NOINLINE static void finish(tw_machine *machine, tw_fiber *fiber, bool was_busy) {
  tw_fiber *parent = fiber->parent;
  if (fiber->channel.length) tw_post(machine, tw_channel_end_event(&machine->scratch, fiber->channel));
  tw_kill(machine, fiber);
  if (!parent) {
    if (was_busy && machine->program->autosaves) tw_post(machine, tw_plain_event(&machine->scratch, "autosave"));
    return;
  }
  /* The branches are over when the slowest is, so the parent has the least time to spare of any of them. */
  if (fiber->time > parent->time) TW_SET(tw_journal_of(machine), parent->time, fiber->time);
  if (first_branch_of(machine, parent)) return;
  TW_SET(tw_journal_of(machine), parent->wait, TW_RUNNING);
  tw_advance(machine, parent);
}

TW_NOINLINE static void unwind(tw_machine *machine, tw_fiber *fiber, uint32_t depth) {
  bool was_busy = fiber->frames[0].busy, was_in_scene = tw_top_frame(fiber)->busy;
  tw_transaction ending = tw_transaction_on(machine);
  if (depth < fiber->depth) tw_note_story_end(&ending, &fiber->frames[depth]);
  drop_frames(machine, fiber, depth);
  if (depth && was_in_scene && (fiber->script || fiber->parent) && tw_is_background(fiber))
    TW_SET(tw_journal_of(machine), fiber->time, 0);
  if (depth && tw_top_frame(fiber)->entered) tw_advance(machine, fiber);
  if (ending.queue.count)
    tw_push_queue(machine, fiber, tw_items_value(ending.queue));
  else if (depth == 0)
    finish(machine, fiber, was_busy);
}

void tw_unwind_frames(tw_machine *machine, tw_fiber *fiber, uint32_t depth) {
  tw_frame *top = tw_top_frame(fiber);
  if (depth + 1 == fiber->depth && !fiber->script && !fiber->parent && tw_can_pop_simply(fiber, top))
    tw_pop_simply(machine, fiber, top);
  else
    unwind(machine, fiber, depth);
}

static uint32_t depth_below(const tw_fiber *fiber, tw_role one, tw_role other) {
  for (uint32_t depth = fiber->depth; depth-- > 0;)
    if (fiber->frames[depth].role == one || fiber->frames[depth].role == other) return depth;
  return TW_NONE;
}

uint32_t tw_depth_below_story(const tw_fiber *fiber) { return depth_below(fiber, TW_ROLE_STORY, TW_ROLE_STORY); }
uint32_t tw_depth_below_node(const tw_fiber *fiber) { return depth_below(fiber, TW_ROLE_STORY, TW_ROLE_CALL); }

void tw_jump(tw_machine *machine, tw_fiber *fiber, uint32_t depth, const tw_block *block) {
  tw_journal *journal = tw_journal_of(machine);
  if (fiber->depth > depth + 1) drop_frames(machine, fiber, depth + 1);
  tw_frame *frame = &fiber->frames[depth];
  watch_entry(machine, block);
  tw_forget_done(machine, frame);
  tw_journal_touch(journal, frame, offsetof(tw_frame, branch));
  frame->block = block;
  frame->index = 0;
  frame->entered = false;
  tw_note_node(machine, fiber);
}

TW_INLINE bool is_few_and_bare(tw_value captured) {
  bool is_bare = captured.type == TW_SEQUENCE && captured.length <= TW_FEW_CAPTURED;
  for (uint32_t index = 0; is_bare && index < captured.length; index++) is_bare = tw_is_bare(captured.as.items[index]);
  return is_bare;
}

TW_NOINLINE static void keep_in_block(tw_journal *journal, tw_fiber *fiber, tw_value captured) {
  if (fiber->captured.as.items == fiber->few_captured) TW_SET(journal, fiber->captured, tw_null());
  tw_journal_assign(journal, &fiber->captured, captured);
}

void tw_keep_captured(tw_machine *machine, tw_fiber *fiber, tw_value captured) {
  tw_journal *journal = tw_journal_of(machine);
  if (!is_few_and_bare(captured)) {
    keep_in_block(journal, fiber, captured);
    return;
  }
  if (TW_RARELY(fiber->captured.as.items != fiber->few_captured)) keep_in_block(journal, fiber, tw_null());
  for (uint32_t index = 0; index < captured.length; index++)
    TW_SET(journal, fiber->few_captured[index], captured.as.items[index]);
  TW_SET(journal, fiber->captured, tw_sequence(fiber->few_captured, captured.length));
}

void tw_open_ticket(tw_machine *machine, tw_fiber *fiber, tw_wait_kind wait, tw_value captured) {
  tw_issue_ticket(machine, fiber, wait);
  tw_keep_captured(machine, fiber, captured);
}

/* NULL unless a channel is running. */
static tw_fiber *running_channel(const tw_machine *machine) {
  tw_fiber *fiber = machine->running;
  while (fiber && fiber->parent) fiber = fiber->parent;
  return fiber && fiber->channel.length ? fiber : NULL;
}

tw_value tw_get_local(const tw_machine *machine, tw_space space, tw_text name) {
  const tw_fiber *channel = running_channel(machine);
  const tw_value *own = channel && channel->locals.length ? tw_map_find(channel->locals, name) : NULL;
  return own ? *own : tw_world_get_named(&machine->world, space, name);
}

void tw_set_local(tw_machine *machine, tw_space space, tw_text name, tw_value value) {
  tw_fiber *channel = running_channel(machine);
  if (!channel) {
    tw_world_set_named(&machine->world, space, name, value);
    return;
  }
  tw_pairs locals = {0};
  for (uint32_t index = 0; index < channel->locals.length; index++) {
    tw_pair pair = channel->locals.as.pairs[index];
    if (!tw_text_equal(tw_string_text(pair.key), name)) *TW_PUSH(&machine->scratch, locals) = pair;
  }
  tw_pairs_add(&machine->scratch, &locals, name, value);
  tw_journal_assign(tw_journal_of(machine), &channel->locals, tw_pairs_value(locals));
}
