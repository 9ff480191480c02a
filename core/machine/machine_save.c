#include "machine/machine_save.h"

#include "base/number.h"
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/queue.h"
#include "machine/scripts.h"
#include <inttypes.h>
#include <math.h>

const char *const tw_role_names[] = {"list", "story", "call", "queue", NULL};
const char *const tw_wait_names[] = {"nothing",   "host",   "failure", "time",  "branches",
                                     "condition", "player", "beat",    "start", NULL};
const char *const tw_mark_names[] = {"off", "done", "paused", "restarted", "forced", NULL};

/* The plugin without which the frame cannot go on, or null. */
static tw_value plugin_needed_by(const tw_frame *frame) {
  uint32_t length = tw_frame_length(frame);
  for (uint32_t index = frame->index; !frame->block && index < length; index++)
    if (tw_value_get(frame->steps.as.items[index], "plugin").length)
      return tw_value_get(frame->steps.as.items[index], "plugin");
  if (!frame->block || !length) return tw_null();
  const tw_source *source =
      frame->block->instructions.items[frame->index < length ? frame->index : length - 1].position.source;
  return source && source->plugin ? tw_word(source->plugin) : tw_null();
}

tw_value tw_hash_of_block(tw_arena *arena, const tw_block *block) {
  uint64_t hash = TW_HASH_START;
  TW_EACH(const tw_instruction, instruction, block->instructions) hash = tw_hash_instruction(hash, instruction);
  /* As text, since JSON tools round integers this large. */
  return tw_string(tw_arena_print(arena, "%016" PRIx64, hash));
}

/* The instruction whose branch the frame at `depth` would be, or NULL. */
static const tw_instruction *instruction_below(const tw_fiber *fiber, uint32_t depth) {
  if (depth) return tw_frame_instruction(&fiber->frames[depth - 1]);
  return fiber->parent ? tw_frame_instruction(tw_top_frame(fiber->parent)) : NULL;
}

static tw_value save_frame(const tw_machine *machine, tw_arena *arena, const tw_fiber *fiber, uint32_t depth) {
  const tw_frame *frame = &fiber->frames[depth];
  tw_pairs saved = {0};
  if (frame->role != TW_ROLE_LIST) tw_put(arena, &saved, "role", tw_word(tw_role_names[frame->role]));
  if (!frame->block) {
    tw_put(arena, &saved, "steps", frame->steps);
  } else if (frame->branch) {
    const tw_instruction *owner = instruction_below(fiber, depth);
    tw_put(arena, &saved, "branch", tw_integer(owner ? frame->branch - owner->branches.items : 0));
  } else {
    tw_put(arena, &saved, "list", tw_string(frame->block->key));
    if (machine->additions && tw_names_get(&machine->program->blocks, frame->block->key) != frame->block)
      tw_put(arena, &saved, "hash", tw_hash_of_block(arena, frame->block));
  }
  tw_put(arena, &saved, "index", tw_integer(frame->index));
  if (frame->block) tw_put(arena, &saved, "done", frame->done);
  const tw_instruction *step = fiber->script && !depth ? tw_frame_instruction(frame) : NULL;
  if (step && step->id.length && fiber->script->kind != TW_ANIMATION)
    tw_put(arena, &saved, "step", tw_string(step->id));
  if (frame->room != TW_NONE)
    tw_put(arena, &saved, "room", tw_string(machine->world.schema->rooms.items[frame->room].text));
  tw_put(arena, &saved, "plugin", plugin_needed_by(frame));
  if (frame->entered) tw_put(arena, &saved, "entered", tw_boolean(true));
  if (frame->skipped) tw_put(arena, &saved, "skipped", tw_boolean(true));
  return tw_pairs_value(saved);
}

/* Unlike an action's arguments, these keep their nulls: an unset flag was captured too. */
static tw_value save_captured(tw_arena *arena, const tw_fiber *fiber) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  if (fiber->wait == TW_FAILED || !instruction || instruction->operation == TW_OP_PERFORM) return fiber->captured;
  tw_pairs named = {0};
  for (uint32_t index = 0; index < fiber->captured.length; index++) {
    tw_value value = fiber->captured.as.items[index];
    if (value.type != TW_UNDEFINED) tw_pairs_add(arena, &named, instruction->operands.items[index].name, value);
  }
  return tw_pairs_value(named);
}

static int64_t index_of(const tw_machine *machine, const tw_fiber *fiber) {
  int64_t index = 0;
  for (const tw_fiber *other = machine->fibers; other != fiber; other = other->next) index++;
  return index;
}

static bool shows_seen_line(const tw_fiber *fiber) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  return fiber->was_seen && fiber->wait == TW_AWAITS_HOST && fiber->delivery != TW_UNSENT && instruction &&
         instruction->operation == TW_OP_LINE;
}

static tw_value save_fiber(const tw_machine *machine, tw_arena *arena, const tw_fiber *fiber, tw_ticketing ticketing) {
  tw_items frames = {0};
  for (uint32_t depth = 0; depth < fiber->depth; depth++)
    tw_items_add(arena, &frames, save_frame(machine, arena, fiber, depth));
  tw_pairs saved = {0};
  if (fiber->parent) tw_put(arena, &saved, "parent", tw_integer(index_of(machine, fiber->parent)));
  if (fiber->script) tw_put(arena, &saved, "script", tw_string(fiber->script->id));
  tw_put(arena, &saved, "channel", fiber->channel);
  tw_put(arena, &saved, "locals", fiber->locals);
  for (int bit = 0; tw_mark_names[bit]; bit++)
    if (fiber->marks >> bit & 1) tw_put(arena, &saved, tw_mark_names[bit], tw_boolean(true));
  if (fiber->marks & TW_RESTARTED) tw_put(arena, &saved, "restartStep", tw_integer(fiber->restart_step));
  if (fiber->script && tw_is_on_route(machine, fiber)) tw_put(arena, &saved, "onRoute", tw_boolean(true));
  tw_put(arena, &saved, "frames", tw_items_value(frames));
  tw_put(arena, &saved, "terms", fiber->terms);
  if (fiber->had.length) tw_put(arena, &saved, "had", fiber->had);
  if (fiber->missed.length) tw_put(arena, &saved, "missed", fiber->missed);
  tw_put(arena, &saved, "awaits", tw_word(tw_wait_names[fiber->wait]));
  if (fiber->time != 0) tw_put(arena, &saved, "time", tw_simplest_number(fiber->time));
  if (!tw_has_ticket(fiber)) return tw_pairs_value(saved);
  if (ticketing == TW_WITH_TICKETS) tw_put(arena, &saved, "ticket", tw_integer(fiber->ticket));
  if (ticketing == TW_WITH_TICKETS) tw_put(arena, &saved, "sent", tw_boolean(fiber->delivery != TW_UNSENT));
  if (ticketing == TW_WITH_TICKETS && shows_seen_line(fiber)) tw_put(arena, &saved, "seen", tw_boolean(true));
  if (fiber->elapsed != 0) tw_put(arena, &saved, "elapsed", tw_simplest_number(fiber->elapsed));
  tw_put(arena, &saved, "captured", save_captured(arena, fiber));
  return tw_pairs_value(saved);
}

void tw_save_fibers(const tw_machine *machine, tw_arena *arena, tw_pairs *save, tw_ticketing ticketing) {
  tw_items fibers = {0};
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    tw_items_add(arena, &fibers, save_fiber(machine, arena, fiber, ticketing));
  if (machine->background_time > 0) tw_put(arena, save, "owed", tw_simplest_number(machine->background_time));
  tw_put(arena, save, "fibers", tw_items_value(fibers));
}

void tw_save_outbox(const tw_machine *machine, tw_arena *arena, tw_pairs *save) {
  tw_items outbox = {0};
  /* The next load makes its own resumed events. */
  for (uint32_t index = 0; index < machine->outbox.length; index++)
    if (tw_value_get(machine->outbox.as.items[index], "resumed").type == TW_NULL)
      tw_items_add(arena, &outbox, machine->outbox.as.items[index]);
  tw_put(arena, save, "tickets", tw_saved_count(arena->context, machine->tickets));
  tw_put(arena, save, "outbox", tw_items_value(outbox));
}

/* ---- Restoring. A save may be old, edited or damaged, so all of it is checked against the program. ---- */

typedef struct restorer {
  tw_machine *machine;
  tw_context *context;
  tw_restoring *restoring;
  tw_arena *scratch;
  TW_VECTOR(tw_fiber *) fibers; /* as numbered in the save; NULL for one whose branches were dropped */
  tw_text list_key;             /* the nearest named list, for messages */
  tw_items channel_ends;        /* an event for each channel that has nowhere to go on from */
  bool has_given_up;
  bool is_lost; /* the latest frame was refused because its place is gone */
} restorer;

static _Noreturn void reject_damaged(const restorer *restore, const tw_node *node, const char *what) {
  tw_reject(restore->context, node, TW_SAVE_DAMAGED, what);
}

/* No host sees this error: the load goes back to an earlier point instead. */
static _Noreturn void reject_lost_place(restorer *restore, const tw_node *frame) {
  restore->is_lost = true;
  restore->restoring->refused_list = restore->list_key;
  reject_damaged(restore, frame, "it stands nowhere");
}

/* The fields that hosts count on in each kind of event which a save holds ready-made. */
static tw_value restore_event(const restorer *restore, const tw_node *event, const char *const *kinds) {
  static const struct {
    const char *kind, *key;
    tw_type type;
  } fields[] = {
      {"line", "text", TW_STRING},       {"line", "ms", TW_INTEGER},        {"present", "name", TW_STRING},
      {"room", "room", TW_STRING},       {"room", "name", TW_STRING},       {"error", "message", TW_STRING},
      {"error", "code", TW_STRING},      {"warning", "message", TW_STRING}, {"withdrawn", "closes", TW_INTEGER},
      {"begin", "name", TW_STRING},      {"finish", "name", TW_STRING},     {"objective", "id", TW_STRING},
      {"objective", "title", TW_STRING}, {"ran", "source", TW_STRING},      {"ran", "id", TW_STRING}};
  const char *kind =
      kinds[tw_expect_word(restore->context, tw_required(restore->context, event, "kind"), "event", kinds)];
  for (size_t index = 0; index < TW_COUNT(fields); index++)
    if (strcmp(fields[index].kind, kind) == 0)
      tw_expect(restore->context, tw_required(restore->context, event, fields[index].key), fields[index].type);
  if (tw_child(event, "ticket")) reject_damaged(restore, event, "a queued event has a ticket");
  return tw_node_to_value(restore->scratch, event);
}

static void check_question(const restorer *restore, const tw_node *step, const tw_node *question) {
  tw_context *context = restore->context;
  tw_required_text(context, step, "handler");
  tw_expect_text(context, tw_required(context, question, "name"));
  if (tw_child(question, "data") && !tw_is_collection(tw_child(question, "data")->value))
    reject_damaged(restore, question, "the data of a question is no table");
  if (!tw_text_is(question->key, "ask")) return;
  TW_EACH_CHILD(outcome, tw_expect(context, tw_required(context, question, "outcomes"), TW_SEQUENCE))
    tw_expect_text(context, outcome);
}

static void check_step(const restorer *restore, const tw_node *step) {
  static const char *const kinds[] = {"line", "present", NULL};
  const tw_node *what = NULL;
  tw_step_kind kind = TW_STEP_KINDS;
  for (tw_step_kind each = 0; each < TW_STEP_KINDS; each++) {
    if (!tw_child(step, tw_step_keys[each])) continue;
    if (what) reject_damaged(restore, step, "a queued step must do one thing");
    what = tw_child(step, tw_step_keys[kind = each]);
  }
  if (!what) reject_damaged(restore, step, "a queued step must do one thing");
  tw_optional_text(restore->context, step, "plugin");
  if (tw_step_only_shows(kind)) restore_event(restore, what, kinds);
  if (kind == TW_STEP_EMIT || kind == TW_STEP_STORY || kind == TW_STEP_VERB) tw_expect_text(restore->context, what);
  if (kind == TW_STEP_PLAY) tw_expect(restore->context, what, TW_SEQUENCE);
  if (kind == TW_STEP_ASK || kind == TW_STEP_RESUME) check_question(restore, step, what);
}

static void place_in_queue(const restorer *restore, tw_frame *frame, const tw_node *node) {
  tw_context *context = restore->context;
  const tw_node *steps = tw_expect(context, tw_required(context, node, "steps"), TW_SEQUENCE);
  TW_EACH_CHILD(step, steps) check_step(restore, step);
  frame->steps = tw_node_to_value(restore->scratch, steps);
}

const tw_block *tw_block_of_frame(tw_machine *machine, tw_text key, tw_value step_below) {
  tw_value played = tw_value_get(step_below, "play");
  if (played.type != TW_SEQUENCE || !tw_text_starts(key, tw_text_of(TW_IMPROVISED_KEY)))
    return tw_find_block(machine->additions ? machine->additions : machine->program, key);
  const tw_block *volatile block = NULL;
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) block = tw_improvise(machine, played);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
  return block;
}

static void place_in_named_list(restorer *restore, tw_frame *frame, const tw_node *node, const tw_fiber *fiber) {
  restore->list_key = tw_required_text(restore->context, node, "list");
  frame->block = tw_block_of_frame(restore->machine, restore->list_key,
                                   fiber->depth ? tw_queued_step(tw_top_frame(fiber)) : tw_null());
  tw_value hash = tw_optional_text(restore->context, node, "hash");
  if (!frame->block || (hash.length && !tw_value_identical(hash, tw_hash_of_block(restore->scratch, frame->block))))
    reject_lost_place(restore, node);
}

static void place_in_branch(restorer *restore, tw_frame *frame, const tw_node *node, const tw_fiber *fiber) {
  const tw_instruction *instruction = instruction_below(fiber, fiber->depth);
  int64_t number = tw_expect_integer(restore->context, tw_child(node, "branch"), 0, UINT32_MAX);
  if (!instruction || frame->role != TW_ROLE_LIST || number >= instruction->branches.count)
    reject_damaged(restore, node, "a branch of nothing");
  frame->branch = &instruction->branches.items[number];
  frame->block = frame->branch->block;
  if (!frame->block) reject_lost_place(restore, node);
}

/* Steps run only as a script's first frame, and every other list of an adventure has a room. */
static void check_frame(const restorer *restore, const tw_fiber *fiber, const tw_frame *frame, const tw_node *node) {
  bool should_be_script = fiber->script && !fiber->depth;
  bool is_script = frame->block && tw_frame_length(frame) && frame->block->instructions.items->operation == TW_OP_STEP;
  if (should_be_script ? frame->block != fiber->script->block || frame->role != TW_ROLE_LIST : is_script)
    reject_damaged(restore, node, "a script is out of place");
  if (fiber->script && fiber->depth == 1 && (!frame->branch || !fiber->frames->entered))
    reject_damaged(restore, node, "a script runs something that is not its step");
  if (!should_be_script && frame->room == TW_NONE && restore->machine->world.schema->rooms.count)
    reject_damaged(restore, node, "a list has no room");
  if (frame->entered && frame->index == tw_frame_length(frame))
    reject_damaged(restore, node, "a finished list is busy");
}

/* A list of the game's may have begun in a room that the player has left, and that is gone. */
static uint32_t room_of_frame(const restorer *restore, const tw_node *node) {
  const tw_world *world = &restore->machine->world;
  const tw_node *name = tw_child(node, "room");
  uint32_t room = name ? tw_names_find(&world->schema->rooms, tw_expect_text(restore->context, name)) : TW_NONE;
  return name && room == TW_NONE ? world->room : room;
}

static void restore_done(const restorer *restore, tw_frame *frame, const tw_node *node) {
  const tw_node *done = tw_child_of_type(restore->context, node, "done", TW_SEQUENCE);
  if (!frame->block || !tw_node_count(done)) return;
  TW_EACH_CHILD(entry, done) {
    const tw_node *index = tw_node_is(entry, TW_SEQUENCE) && tw_node_count(entry) ? entry->children : entry;
    tw_expect_integer(restore->context, index, 0, (int64_t)tw_frame_length(frame) - 1);
  }
  frame->done = tw_node_to_value(restore->scratch, done);
  restore->machine->has_done_ahead = true;
}

static void restore_moved_nodes(const restorer *restore, tw_value *into, const tw_node *keys) {
  if (!tw_node_count(keys)) return;
  TW_EACH_CHILD(key, keys) {
    const tw_block *block =
        tw_names_get(&restore->machine->program->blocks, tw_expect(restore->context, key, TW_STRING)->written);
    if (!block || block->traits.kind != TW_NODE_ELEMENT || !(block->traits.flags & TW_NAMED))
      reject_damaged(restore, key, "it names a moved node that no story has");
  }
  tw_journal_assign(tw_journal_of(restore->machine), into, tw_node_to_value(restore->scratch, keys));
  restore->machine->has_done_ahead = true;
}

static void restore_frame(restorer *restore, tw_fiber *fiber, const tw_node *node) {
  tw_context *context = restore->context;
  const tw_node *role = tw_child(node, "role");
  tw_frame frame = {.role = role ? (tw_role)tw_expect_word(context, role, "role", tw_role_names) : TW_ROLE_LIST};
  if (tw_child(node, "gone")) {
    restore->list_key = tw_required_text(context, node, "gone");
    reject_lost_place(restore, node);
  }
  frame.room = room_of_frame(restore, node);
  frame.entered = tw_optional_boolean(context, node, "entered");
  frame.skipped = tw_optional_boolean(context, node, "skipped");
  if (frame.role == TW_ROLE_QUEUE) {
    place_in_queue(restore, &frame, node);
  } else if (tw_child(node, "branch")) {
    place_in_branch(restore, &frame, node, fiber);
  } else {
    place_in_named_list(restore, &frame, node, fiber);
  }
  frame.index = (uint32_t)tw_expect_integer(context, tw_required(context, node, "index"), 0, tw_frame_length(&frame));
  restore_done(restore, &frame, node);
  check_frame(restore, fiber, &frame, node);
  tw_push_frame(restore->machine, fiber, frame);
}

static bool can_wait_for(const tw_frame *frame, tw_wait_kind wait) {
  if (wait == TW_RUNNING || wait == TW_FAILED) return true;
  if (frame->index == tw_frame_length(frame)) return false;
  const tw_instruction *instruction = tw_frame_instruction(frame);
  tw_step_kind queued = tw_kind_of_step(tw_queued_step(frame));
  if (!instruction) return wait == TW_AWAITS_HOST && (queued == TW_STEP_AWAIT || queued == TW_STEP_ASK);
  switch (instruction->operation) {
  case TW_OP_PERFORM: return wait == instruction->as.performance.behaviour->wait;
  case TW_OP_WAIT: return wait == TW_AWAITS_TIME;
  case TW_OP_WAIT_FOR: return wait == TW_AWAITS_CONDITION;
  case TW_OP_PARALLEL: return wait == TW_AWAITS_BRANCHES;
  case TW_OP_LINE:
  case TW_OP_CHOICE:
  case TW_OP_HANDLER:
  case TW_OP_PRESENT: return wait == TW_AWAITS_HOST;
  default: return false;
  }
}

static tw_value restore_operands(const restorer *restore, const tw_instruction *instruction, const tw_node *captured) {
  if (!instruction) return tw_null();
  tw_names saved = {0};
  TW_EACH_CHILD(node, tw_expect(restore->context, captured, TW_MAP)) {
    if (tw_is_collection(node->value)) reject_damaged(restore, node, "a captured value is a list or a map");
    tw_value *value = tw_names_item(restore->scratch, &saved, node->key, sizeof *value);
    *value = tw_node_to_value(restore->scratch, node);
  }
  tw_items values = {0};
  TW_EACH(const tw_operand, operand, instruction->operands) {
    const tw_value *value = tw_names_get(&saved, operand->name);
    tw_items_add(restore->scratch, &values, value ? *value : tw_undefined());
  }
  return tw_items_value(values);
}

static double restore_time(const restorer *restore, const tw_node *time, double least, double most) {
  return time ? fmax(least, fmin(most, tw_as_double(tw_expect_numeric(restore->context, time)))) : 0;
}

static tw_value restore_captured(const restorer *restore, const tw_fiber *fiber, const tw_node *node) {
  static const char *const failures[] = {"error", NULL}, *const presentations[] = {"present", NULL};
  const tw_behaviour *behaviour = tw_behaviour_of(fiber);
  if (fiber->wait == TW_FAILED)
    return restore_event(restore, tw_required(restore->context, node, "captured"), failures);
  if (!behaviour)
    return restore_operands(restore, tw_frame_instruction(tw_top_frame(fiber)), tw_child(node, "captured"));
  return behaviour->question ? tw_null()
                             : restore_event(restore, tw_required(restore->context, node, "captured"), presentations);
}

static void restore_ticket(const restorer *restore, tw_fiber *fiber, const tw_node *node) {
  tw_context *context = restore->context;
  bool is_new = restore->restoring->is_earlier_point;
  fiber->ticket = is_new
                      ? ++restore->machine->tickets
                      : tw_expect_integer(context, tw_required(context, node, "ticket"), 1, restore->machine->tickets);
  fiber->delivery = is_new || tw_optional_boolean(context, node, "sent") ? TW_TO_RESEND : TW_UNSENT;
  fiber->was_seen = is_new || tw_optional_boolean(context, node, "seen");
  fiber->elapsed = restore_time(restore, tw_child(node, "elapsed"), 0, TW_LONGEST_TIME);
  tw_keep_captured(restore->machine, fiber, restore_captured(restore, fiber, node));
}

static tw_wait_kind saved_wait(const restorer *restore, const tw_node *node) {
  tw_context *context = restore->context;
  return (tw_wait_kind)tw_expect_word(context, tw_required(context, node, "awaits"), "wait", tw_wait_names);
}

static const tw_node *saved_frames(const restorer *restore, const tw_node *node) {
  const tw_node *frames = tw_expect(restore->context, tw_required(restore->context, node, "frames"), TW_SEQUENCE);
  if (!tw_node_count(frames)) reject_damaged(restore, frames, "a fiber has no frames");
  return frames;
}

static tw_text plugin_of(const restorer *restore, const tw_node *frame) {
  return tw_string_text(tw_optional_text(restore->context, frame, "plugin"));
}

static bool needs_absent_plugin(const restorer *restore, const tw_node *frame) {
  return tw_is_absent_plugin(restore->restoring, tw_optional_text(restore->context, frame, "plugin"));
}

static bool may_give_up(const restorer *restore, const tw_fiber *fiber) {
  return restore->restoring->is_last_resort || (restore->restoring->is_patched && tw_runs_beside(fiber));
}

static bool attempt_frame(restorer *restore, tw_fiber *fiber, const tw_node *node, tw_guard *guard) {
  TW_ATTEMPT(restore->context, guard) restore_frame(restore, fiber, node);
  return tw_recover(guard);
}

/* False if the frame is left out. Where it may give up, that is so of a place that is gone, and of any fault within
 * what a plugin was doing. */
static bool try_frame(restorer *restore, tw_fiber *fiber, const tw_node *node, tw_text plugin) {
  tw_restoring *restoring = restore->restoring;
  restore->is_lost = false;
  tw_guard guard;
  if (attempt_frame(restore, fiber, node, &guard)) return true;
  if (!may_give_up(restore, fiber) || (!plugin.length && !restore->is_lost)) tw_unwind(restore->context);
  tw_guard_dismiss(&guard);
  restoring->refused_list = (tw_text){0};
  if (plugin.length)
    tw_note_dropped(restoring, "places in plugins", plugin);
  else if (!restoring->lost_list.length && !tw_runs_beside(fiber))
    restoring->lost_list = restore->list_key;
  return false;
}

/* Ends what the frames above were doing. If they were answering a story's action, that action is asked again. If they
 * were the story that is the whole game, it begins again. */
static void go_on_below(restorer *restore, tw_fiber *fiber) {
  restore->has_given_up = true;
  if (!fiber->depth) {
    tw_value channel = tw_value_copy(restore->scratch, fiber->channel);
    if (channel.length)
      tw_items_add(restore->scratch, &restore->channel_ends, tw_channel_end_event(restore->scratch, channel));
    tw_kill(restore->machine, fiber);
    return;
  }
  tw_frame *frame = tw_top_frame(fiber);
  const tw_instruction *instruction = tw_frame_instruction(frame);
  if (instruction && instruction->operation == TW_OP_HANDLER && instruction->branches.count) frame->entered = false;
  if (instruction && instruction->operation == TW_OP_STORY && tw_text_is(frame->block->key, TW_START_KEY)) {
    restore->restoring->begins_again = true;
    frame->entered = false;
  }
  if (frame->entered) tw_advance(restore->machine, fiber);
}

/* NULL if its branches, should it have had any, are to be dropped. */
static tw_fiber *fill_fiber(restorer *restore, tw_fiber *fiber, const tw_node *node) {
  tw_context *context = restore->context;
  const tw_node *frames = saved_frames(restore, node), *terms = tw_child_of_type(context, node, "terms", TW_SEQUENCE);
  tw_text plugin = {0};
  TW_EACH_CHILD(frame, frames) {
    if (!plugin.length) plugin = plugin_of(restore, frame);
    if (!needs_absent_plugin(restore, frame) && try_frame(restore, fiber, frame, plugin)) continue;
    go_on_below(restore, fiber);
    return NULL;
  }
  fiber->wait = saved_wait(restore, node);
  if (fiber->wait == TW_AWAITS_PLAYER && fiber->depth == 1) reject_damaged(restore, node, "a guide is in no list");
  bool is_between_steps = fiber->wait == TW_BLOCKED || fiber->wait == TW_ASLEEP;
  if (is_between_steps ? !fiber->script || fiber->depth > 1 : !can_wait_for(tw_top_frame(fiber), fiber->wait)) {
    if (!may_give_up(restore, fiber)) reject_lost_place(restore, &frames->children[fiber->depth - 1]);
    fiber->wait = TW_RUNNING;
    return NULL;
  }
  fiber->time = restore_time(restore, tw_child(node, "time"), -TW_LONGEST_TIME, TW_LONGEST_TIME);
  TW_EACH_CHILD(term, terms) {
    if (!tw_is_numeric(term->value)) tw_expect_text(context, term);
  }
  tw_journal_assign(tw_journal_of(restore->machine), &fiber->terms, tw_node_to_value(restore->scratch, terms));
  restore_moved_nodes(restore, &fiber->had, tw_child_of_type(context, node, "had", TW_SEQUENCE));
  restore_moved_nodes(restore, &fiber->missed, tw_child_of_type(context, node, "missed", TW_SEQUENCE));
  if (tw_has_ticket(fiber)) restore_ticket(restore, fiber, node);
  return fiber;
}

static tw_fiber *restore_script(restorer *restore, const tw_node *node, const tw_node *id) {
  tw_machine *machine = restore->machine;
  const tw_script *script = tw_names_get(&machine->program->scripts, tw_expect_text(restore->context, id));
  if (!script) {
    /* A migration that drops a script blanks its id. */
    if (id->value.length && !tw_text_starts(id->written, tw_text_of("anim:")))
      tw_note_dropped(restore->restoring, "scripts", id->written);
    return NULL;
  }
  if (tw_fiber_of_script(machine, script)) reject_damaged(restore, id, "a script runs twice");
  tw_fiber *fiber = tw_spawn(machine, NULL);
  fiber->script = script;
  for (int bit = 0; tw_mark_names[bit]; bit++)
    fiber->marks |= (unsigned)tw_optional_boolean(restore->context, node, tw_mark_names[bit]) << bit;
  int64_t restart_step = tw_optional_integer(restore->context, node, "restartStep", 0, TW_LARGEST_COUNT, 0);
  fiber->restart_step = restart_step <= script->block->instructions.count ? (uint32_t)restart_step : 0;
  tw_fiber *filled = fill_fiber(restore, fiber, node);
  if (restore->restoring->is_patched && fiber->depth && tw_optional_boolean(restore->context, node, "onRoute"))
    tw_put_on_route(machine, fiber);
  return filled;
}

static tw_fiber *restore_channel(restorer *restore, const tw_node *node, const tw_node *name) {
  tw_machine *machine = restore->machine;
  if (!tw_expect_text(restore->context, name).length || tw_fiber_of_channel(machine, name->written))
    reject_damaged(restore, name, "a channel has no name of its own");
  tw_fiber *fiber = tw_spawn(machine, NULL);
  tw_journal_assign(tw_journal_of(machine), &fiber->channel, name->value);
  tw_journal_assign(tw_journal_of(machine), &fiber->locals,
                    tw_node_to_value(restore->scratch, tw_child_of_type(restore->context, node, "locals", TW_MAP)));
  return fill_fiber(restore, fiber, node);
}

static tw_fiber *restore_fiber(restorer *restore, const tw_node *node) {
  const tw_node *script = tw_child(node, "script"), *index = tw_child(node, "parent");
  if (script) return restore_script(restore, node, script);
  if (tw_child(node, "channel")) return restore_channel(restore, node, tw_child(node, "channel"));
  tw_fiber *parent = NULL;
  if (index) {
    if (!restore->fibers.count) reject_damaged(restore, index, "the first fiber has a parent");
    parent = restore->fibers.items[tw_expect_integer(restore->context, index, 0, (int64_t)restore->fibers.count - 1)];
    if (!parent) return NULL;
    if (parent->wait != TW_AWAITS_BRANCHES)
      reject_damaged(restore, index, "a branch whose parent does not wait for it");
  }
  return fill_fiber(restore, tw_spawn(restore->machine, parent), node);
}

static void check_branches_exist(const restorer *restore, const tw_node *fibers) {
  TW_EACH(tw_fiber *, parent, restore->fibers) {
    const tw_fiber *branch = *parent;
    while (branch && branch->parent != *parent) branch = branch->next;
    if (branch || !*parent || (*parent)->wait != TW_AWAITS_BRANCHES) continue;
    if (!restore->has_given_up) reject_damaged(restore, fibers, "a fiber waits for no branch");
    (*parent)->wait = TW_RUNNING;
    (*parent)->time = 0;
    tw_advance(restore->machine, *parent);
  }
}

void tw_machine_restore(tw_machine *machine, tw_restoring *restoring, const tw_node *save) {
  static const char *const posted[] = {"present", "room",   "autosave",  "end", "withdrawn", "warning",
                                       "begin",   "finish", "objective", "ran", NULL};
  tw_context *context = machine->context;
  restorer restore = {.machine = machine,
                      .context = context,
                      .restoring = restoring,
                      .scratch = restoring->scratch,
                      .list_key = tw_text_of(TW_START_KEY)};
  machine->tickets = tw_expect_integer(context, tw_required(context, save, "tickets"), 0, TW_LARGEST_COUNT);
  const tw_node *fibers = tw_expect(context, tw_required(context, save, "fibers"), TW_SEQUENCE);
  TW_EACH_CHILD(node, fibers) TW_APPEND(restore.scratch, restore.fibers, tw_fiber *, restore_fiber(&restore, node));
  check_branches_exist(&restore, fibers);
  tw_launch_scripts(machine);
  machine->background_time = restore_time(&restore, tw_child(save, "owed"), 0, TW_LONGEST_BACKGROUND_TIME);
  tw_items outbox = {0};
  TW_EACH_CHILD(event, tw_expect(context, tw_required(context, save, "outbox"), TW_SEQUENCE)) {
    tw_value queued = restore_event(&restore, event, posted);
    if (machine->world.done || tw_child(event, "channel") || !tw_is_word(tw_value_get(queued, "kind"), "end"))
      tw_items_add(restore.scratch, &outbox, queued);
  }
  TW_EACH(const tw_value, end, restore.channel_ends) tw_items_add(restore.scratch, &outbox, *end);
  tw_journal_assign(tw_journal_of(machine), &machine->outbox, tw_items_value(outbox));
}
