#include "machine/scenes.h"

#include "machine/events.h"

static const tw_scene *scene_of(const tw_frame *frame) { return frame->block ? frame->block->scene : NULL; }

static tw_value named_event(tw_arena *arena, const char *kind, tw_value name) {
  return tw_with_field(arena, tw_plain_event(arena, kind), "name", name);
}

static tw_value begin_event(tw_arena *arena, const tw_scene *scene) {
  return tw_with_fields(arena, named_event(arena, "begin", tw_word(scene->name)), scene->details);
}

void tw_begin_scene(tw_machine *machine, const tw_scene *scene) {
  if (scene->name) tw_post(machine, begin_event(&machine->scratch, scene));
}

void tw_finish_scene(tw_machine *machine, const tw_frame *frame) {
  if (!frame->block->scene->name) return;
  tw_value event = named_event(&machine->scratch, "finish", tw_word(frame->block->scene->name));
  tw_post(machine, tw_with_field(&machine->scratch, event, "skipped", frame->skipped ? tw_boolean(true) : tw_null()));
}

static void remove_latest(tw_items *events, tw_value name) {
  for (uint32_t index = events->count; index-- > 0;) {
    if (!tw_value_identical(tw_value_get(events->items[index], "name"), name)) continue;
    memmove(events->items + index, events->items + index + 1, (--events->count - index) * sizeof(tw_value));
    return;
  }
}

tw_value tw_scenes_begun(const tw_machine *machine, tw_arena *arena) {
  tw_items begun = {0};
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    for (uint32_t depth = 0; depth < fiber->depth; depth++) {
      const tw_scene *scene = scene_of(&fiber->frames[depth]);
      if (scene && scene->name) tw_items_add(arena, &begun, begin_event(arena, scene));
    }
  for (uint32_t index = machine->outbox.length; index-- > 0;) {
    tw_value event = machine->outbox.as.items[index], kind = tw_value_get(event, "kind");
    if (tw_is_word(kind, "begin")) remove_latest(&begun, tw_value_get(event, "name"));
    if (tw_is_word(kind, "finish"))
      tw_items_add(arena, &begun, named_event(arena, "begin", tw_value_get(event, "name")));
  }
  return tw_items_value(begun);
}

/* The question of a channel holds up nothing else. */
static bool holds_player(const tw_fiber *fiber) { return tw_awaits_reply(fiber) && !tw_channel_of(fiber).length; }

bool tw_is_busy(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_top_frame(fiber)->busy || holds_player(fiber)) return true;
  return false;
}

static bool routes_are_stopped(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (holds_player(fiber)) return true;
    for (uint32_t depth = fiber->depth; depth-- > 0 && fiber->frames[depth].busy;)
      if (scene_of(&fiber->frames[depth]) && scene_of(&fiber->frames[depth])->stops_routes) return true;
  }
  return false;
}

tw_foreground tw_survey_foreground(const tw_machine *machine) {
  tw_foreground foreground = {.is_busy = tw_is_busy(machine)};
  /* Every scene and every action keeps the game busy. */
  if (!foreground.is_busy) return foreground;
  foreground.stops_routes = routes_are_stopped(machine);
  foreground.first_action = machine->fibers;
  while (foreground.first_action && !foreground.first_action->terms.length)
    foreground.first_action = foreground.first_action->next;
  return foreground;
}

tw_fiber *tw_guiding_fiber(const tw_machine *machine) {
  tw_fiber *guiding = NULL;
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (holds_player(fiber)) return NULL;
    if (!guiding && fiber->wait == TW_AWAITS_PLAYER) guiding = fiber;
  }
  return guiding;
}

/* The depth of the fiber's innermost cutscene that is still playing, or TW_NONE. */
static uint32_t playing_cutscene(const tw_fiber *fiber) {
  for (uint32_t depth = fiber->depth; depth-- > 0;) {
    const tw_frame *frame = &fiber->frames[depth];
    if (!frame->skipped && scene_of(frame) && scene_of(frame)->skippable) return depth;
  }
  return TW_NONE;
}

bool tw_can_skip(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (playing_cutscene(fiber) != TW_NONE) return true;
  return false;
}

/* A fiber's branches come after it in the list. */
static bool has_cutscene_in_branch(const tw_fiber *fiber) {
  for (const tw_fiber *later = fiber->next; later; later = later->next) {
    const tw_fiber *ancestor = later->parent;
    while (ancestor && ancestor != fiber) ancestor = ancestor->parent;
    if (ancestor && playing_cutscene(later) != TW_NONE) return true;
  }
  return false;
}

void tw_cut_short(tw_machine *machine, tw_fiber *fiber) {
  if (fiber->wait != TW_AWAITS_PLAYER && (fiber->wait != TW_AWAITS_HOST || tw_awaits_reply(fiber))) return;
  tw_withdraw(machine, fiber);
  tw_advance(machine, fiber);
}

/* Only the innermost cutscene is skipped. Its waits stay, and end in their order: see tw_pass_owed_time. */
void tw_skip(tw_machine *machine) {
  if (!tw_can_skip(machine)) TW_REFUSE(machine, TW_FAULT("nothing-to-skip", "there is no cutscene to skip", ""));
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    uint32_t first = playing_cutscene(fiber);
    if (first != TW_NONE && has_cutscene_in_branch(fiber)) continue;
    if (fiber->parent && tw_top_frame(fiber->parent)->skipped) first = 0;
    if (first == TW_NONE) continue;
    for (uint32_t depth = first; depth < fiber->depth; depth++)
      TW_SET(tw_journal_of(machine), fiber->frames[depth].skipped, true);
    tw_cut_short(machine, fiber);
  }
  tw_begin_turn(machine);
}
