#include "machine/machine_save.h"

#include "base/number.h"
#include "machine/anchor.h"

const char *const tw_role_names[] = {"list", "story", "call", "queue", NULL};
const char *const tw_wait_names[] = {"nothing",   "host",   "failure", "time",  "branches",
                                     "condition", "player", "beat",    "start", NULL};
const char *const tw_mark_names[] = {"off", "done", "paused", "restarted", "forced", NULL};

/* The plugin without which the frame cannot go on, or null. */
static tw_value plugin_of(const tw_frame *frame) {
  uint32_t length = tw_frame_length(frame);
  for (uint32_t index = frame->index; !frame->block && index < length; index++)
    if (tw_value_get(frame->steps.as.items[index], "plugin").length)
      return tw_value_get(frame->steps.as.items[index], "plugin");
  if (!frame->block || !length) return tw_null();
  const tw_source *source =
      frame->block->instructions.items[frame->index < length ? frame->index : length - 1].position.source;
  return source && source->plugin ? tw_word(source->plugin) : tw_null();
}

static tw_value save_frame(const tw_machine *machine, tw_arena *arena, const tw_frame *frame) {
  tw_pairs saved = {0};
  tw_put(arena, &saved, "role", tw_word(tw_role_names[frame->role]));
  if (frame->block) {
    tw_put(arena, &saved, frame->branch ? "branch" : "list",
           tw_string(frame->branch ? frame->branch->name : frame->block->key));
    tw_save_anchor(arena, &saved, frame->block, frame->index);
  } else {
    tw_put(arena, &saved, "steps", frame->steps);
    tw_put(arena, &saved, "index", tw_integer(frame->index));
  }
  if (frame->room != TW_NONE)
    tw_put(arena, &saved, "room", tw_string(machine->world.schema->rooms.items[frame->room].text));
  tw_put(arena, &saved, "plugin", plugin_of(frame));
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

static tw_value save_fiber(const tw_machine *machine, tw_arena *arena, const tw_fiber *fiber) {
  tw_items frames = {0};
  for (uint32_t depth = 0; depth < fiber->depth; depth++)
    tw_items_add(arena, &frames, save_frame(machine, arena, &fiber->frames[depth]));
  tw_pairs saved = {0};
  if (fiber->parent) tw_put(arena, &saved, "parent", tw_integer(index_of(machine, fiber->parent)));
  if (fiber->script) tw_put(arena, &saved, "script", tw_string(fiber->script->id));
  for (int bit = 0; tw_mark_names[bit]; bit++)
    if (fiber->marks >> bit & 1) tw_put(arena, &saved, tw_mark_names[bit], tw_boolean(true));
  if (fiber->marks & TW_RESTARTED) tw_put(arena, &saved, "restartStep", tw_integer(fiber->restart_step));
  tw_put(arena, &saved, "frames", tw_items_value(frames));
  tw_put(arena, &saved, "terms", fiber->terms);
  tw_put(arena, &saved, "awaits", tw_word(tw_wait_names[fiber->wait]));
  if (fiber->time != 0) tw_put(arena, &saved, "time", tw_simplest_number(fiber->time));
  if (!tw_has_ticket(fiber)) return tw_pairs_value(saved);
  tw_put(arena, &saved, "ticket", tw_integer(fiber->ticket));
  tw_put(arena, &saved, "sent", tw_boolean(fiber->delivery != TW_UNSENT));
  if (fiber->elapsed != 0) tw_put(arena, &saved, "elapsed", tw_simplest_number(fiber->elapsed));
  tw_put(arena, &saved, "captured", save_captured(arena, fiber));
  return tw_pairs_value(saved);
}

void tw_machine_save(const tw_machine *machine, tw_arena *arena, tw_pairs *save) {
  tw_items fibers = {0}, outbox = {0};
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    tw_items_add(arena, &fibers, save_fiber(machine, arena, fiber));
  /* The next load makes its own resumed events. */
  for (uint32_t index = 0; index < machine->outbox.length; index++)
    if (tw_value_get(machine->outbox.as.items[index], "resumed").type == TW_NULL)
      tw_items_add(arena, &outbox, machine->outbox.as.items[index]);
  tw_put(arena, save, "tickets", tw_saved_count(arena->context, machine->tickets));
  if (machine->background_time > 0) tw_put(arena, save, "owed", tw_simplest_number(machine->background_time));
  tw_put(arena, save, "fibers", tw_items_value(fibers));
  tw_put(arena, save, "outbox", tw_items_value(outbox));
}
