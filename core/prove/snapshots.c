/* Fibers, apart from a machine. Blocks are kept by address, so a snapshot is only good for the program that it came
 * from. */
#include "machine/scenes.h"
#include "prove/prover.h"

void tw_add_value_key(tw_buffer *key, tw_value value) {
  tw_buffer_add_byte(key, (char)value.type);
  if (value.type == TW_BOOLEAN) tw_buffer_add_byte(key, (char)value.as.boolean);
  if (tw_is_numeric(value)) tw_buffer_add(key, TW_BYTES(value.as.integer));
  if (value.type == TW_STRING || tw_is_collection(value)) tw_buffer_add(key, TW_BYTES(value.length));
  if (value.type == TW_STRING) tw_buffer_add(key, tw_string_text(value));
  for (uint32_t index = 0; tw_is_collection(value) && index < value.length; index++) {
    if (value.type == TW_MAP) tw_add_value_key(key, value.as.pairs[index].key);
    tw_add_value_key(key, tw_value_at(value, index));
  }
}

static void add_frame_key(tw_buffer *key, const tw_frame *frame) {
  uintptr_t parts[] = {(uintptr_t)frame->block, (uintptr_t)frame->branch, frame->index, frame->room,
                       frame->role * 8U + frame->entered * 4U + frame->skipped * 2U + frame->busy};
  tw_buffer_add(key, TW_BYTES(parts));
  tw_add_value_key(key, frame->steps);
}

void tw_add_snapshot_key(tw_buffer *key, const tw_snapshot *snapshot) {
  TW_EACH(const tw_kept_fiber, kept, *snapshot) {
    const tw_fiber *fiber = &kept->fiber;
    uintptr_t parts[] = {(uintptr_t)fiber->script, kept->parent, fiber->depth,       fiber->wait, fiber->delivery,
                         (uintptr_t)fiber->ticket, fiber->marks, fiber->restart_step};
    tw_buffer_add(key, TW_BYTES(parts));
    tw_buffer_add(key, TW_BYTES(fiber->time));
    tw_add_value_key(key, fiber->captured);
    tw_add_value_key(key, fiber->terms);
    tw_add_value_key(key, fiber->channel);
    tw_add_value_key(key, fiber->locals);
    for (uint32_t depth = 0; depth < fiber->depth; depth++) add_frame_key(key, &fiber->frames[depth]);
  }
}

bool tw_is_resting(const tw_machine *machine, const tw_fiber *fiber) {
  const tw_script *script = fiber->script;
  if (!script || tw_top_frame(fiber)->busy) return false;
  if (fiber->wait != TW_ASLEEP)
    return fiber->wait == TW_BLOCKED || fiber->wait == TW_AWAITS_TIME ||
           (fiber->wait == TW_AWAITS_HOST && !tw_awaits_reply(fiber));
  return fiber->marks & (TW_OFF | TW_DONE) || (script->room != TW_NONE && script->room != machine->world.room);
}

/* Of what an open event has captured, the part that bears on what comes of it. */
static tw_value essence_of(tw_prover *prover, const tw_fiber *fiber) {
  if (!tw_has_ticket(fiber) || tw_is_showing(fiber)) return tw_null();
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  bool is_choice = fiber->wait == TW_AWAITS_HOST && instruction && instruction->operation == TW_OP_CHOICE;
  return is_choice ? tw_essence_of_choice(prover, fiber) : fiber->captured;
}

/* Clears the fields that only earlier waits used, so that fibers which will play alike compare equal. */
static tw_kept_fiber keep(tw_prover *prover, const tw_fiber *fiber) {
  tw_kept_fiber kept = {*fiber, TW_NONE};
  kept.fiber.elapsed = kept.fiber.resumed_at = 0;
  kept.fiber.ticket = 0;
  kept.fiber.captured = essence_of(prover, fiber);
  if (!(fiber->marks & TW_RESTARTED)) kept.fiber.restart_step = 0;
  if (!tw_has_ticket(fiber)) kept.fiber.delivery = TW_UNSENT;
  return kept;
}

/* Only the order of questions matters: the oldest is answered first. */
static int64_t rank_of_ticket(const tw_machine *machine, const tw_fiber *holder) {
  int64_t rank = 0;
  bool asks = tw_is_asking(holder), is_past = false;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (tw_is_asking(fiber))
      rank += !asks || fiber->ticket <= holder->ticket;
    else
      rank += !asks && !is_past && tw_has_ticket(fiber) && !tw_is_resting(machine, fiber);
    is_past |= fiber == holder;
  }
  return rank;
}

static uint32_t index_among_active(const tw_machine *machine, const tw_fiber *sought) {
  uint32_t index = 0;
  for (const tw_fiber *fiber = machine->fibers; fiber && fiber != sought; fiber = fiber->next)
    index += !tw_is_resting(machine, fiber);
  return index;
}

tw_snapshot tw_snapshot_of_active(tw_prover *prover) {
  const tw_machine *machine = prover->machine;
  tw_snapshot snapshot = {0};
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (tw_is_resting(machine, fiber)) continue;
    tw_kept_fiber kept = keep(prover, fiber);
    if (tw_has_ticket(fiber)) kept.fiber.ticket = rank_of_ticket(machine, fiber);
    if (fiber->parent) kept.parent = index_among_active(machine, fiber->parent);
    if (!snapshot.count) TW_RESERVE(&prover->scratch, snapshot, 1);
    *TW_PUSH(&prover->scratch, snapshot) = kept;
  }
  return snapshot;
}

tw_snapshot tw_snapshot_of_one(tw_prover *prover, const tw_fiber *fiber) {
  tw_kept_fiber *kept = TW_NEW(&prover->scratch, tw_kept_fiber);
  *kept = keep(prover, fiber);
  return (tw_snapshot){kept, 1, 1};
}

tw_snapshot tw_copy_snapshot(tw_arena *arena, const tw_snapshot *snapshot) {
  tw_snapshot copy = {TW_NEW_ARRAY(arena, tw_kept_fiber, snapshot->count), snapshot->count, snapshot->count};
  for (uint32_t index = 0; index < copy.count; index++) {
    const tw_fiber *from = &snapshot->items[index].fiber;
    copy.items[index] = snapshot->items[index];
    tw_fiber *fiber = &copy.items[index].fiber;
    tw_value *owned[] = {&fiber->captured, &fiber->terms, &fiber->channel, &fiber->locals};
    for (size_t each = 0; each < TW_COUNT(owned); each++) *owned[each] = tw_value_copy(arena, *owned[each]);
    fiber->frames = TW_NEW_ARRAY(arena, tw_frame, from->depth);
    for (uint32_t depth = 0; depth < from->depth; depth++) {
      fiber->frames[depth] = from->frames[depth];
      fiber->frames[depth].steps = tw_value_copy(arena, from->frames[depth].steps);
    }
  }
  return copy;
}

static void take_own_copy(tw_journal *journal, tw_value *place) {
  if (place->type == TW_NULL) return;
  tw_value borrowed = *place;
  *place = tw_null();
  tw_journal_assign(journal, place, borrowed);
}

tw_fiber *tw_revive_fiber(tw_machine *machine, const tw_kept_fiber *kept) {
  tw_journal *journal = tw_journal_of(machine);
  tw_fiber *fiber = tw_journal_allocate(journal, sizeof *fiber);
  *fiber = kept->fiber;
  fiber->next = fiber->parent = NULL;
  fiber->capacity = fiber->depth;
  fiber->frames = tw_journal_allocate(journal, fiber->depth * sizeof(tw_frame));
  memcpy(fiber->frames, kept->fiber.frames, fiber->depth * sizeof(tw_frame));
  for (uint32_t depth = 0; depth < fiber->depth; depth++) take_own_copy(journal, &fiber->frames[depth].steps);
  tw_value *owned[] = {&fiber->captured, &fiber->terms, &fiber->channel, &fiber->locals};
  for (size_t each = 0; each < TW_COUNT(owned); each++) take_own_copy(journal, owned[each]);
  return fiber;
}
