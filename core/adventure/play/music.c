/* The music is a stack of tracks, in which `false` is silence. */
#include "adventure/play/play.h"
#include "machine/events.h"

enum { MOST_TRACKS = 64 };

const char *const tw_music_action_names[] = {"play", "push", "pop", "stop", "once", "stinger", NULL};

static tw_value stack_of(const tw_machine *machine) {
  tw_value stack = *tw_world_cell(&machine->world, tw_adventure_of(machine)->music);
  return stack.type == TW_SEQUENCE ? stack : tw_sequence(NULL, 0);
}

tw_value tw_current_track(const tw_machine *machine) {
  tw_value stack = stack_of(machine);
  return stack.length && stack.as.items[stack.length - 1].type == TW_STRING ? stack.as.items[stack.length - 1]
                                                                            : tw_null();
}

static tw_pairs arguments_of(tw_arena *arena, tw_music_change change) {
  tw_pairs arguments = {0};
  tw_put(arena, &arguments, "action", tw_word(tw_music_action_names[change.action]));
  tw_put(arena, &arguments, "id", change.track);
  return arguments;
}

tw_value tw_current_music_event(const tw_machine *machine, tw_arena *arena) {
  tw_value track = tw_current_track(machine);
  tw_pairs arguments = arguments_of(arena, (tw_music_change){track.type == TW_NULL ? TW_SILENCE : TW_PLAY, track});
  return tw_present_event(arena, tw_text_of("music"), tw_pairs_value(arguments));
}

/* Content that pushes and never pops loses its oldest tracks. A pop with nothing pushed leaves the track playing. */
static void change_stack(tw_machine *machine, tw_music_change change) {
  tw_value old = stack_of(machine);
  tw_items stack = {0};
  for (uint32_t index = old.length >= MOST_TRACKS; index < old.length; index++)
    tw_items_add(&machine->scratch, &stack, old.as.items[index]);
  if (!stack.count) tw_items_add(&machine->scratch, &stack, tw_boolean(false));
  if (change.action == TW_POP_MUSIC)
    stack.count -= stack.count > 1;
  else if (change.action == TW_PUSH_MUSIC)
    tw_items_add(&machine->scratch, &stack, change.track);
  else
    stack.items[stack.count - 1] = change.action == TW_PLAY ? change.track : tw_boolean(false);
  tw_world_set(&machine->world, tw_adventure_of(machine)->music, tw_items_value(stack));
}

void tw_change_music(tw_machine *machine, const tw_fiber *fiber, tw_music_change change) {
  if (change.action != TW_PLAY_ONCE && change.action != TW_STINGER) {
    change_stack(machine, change);
    change.track = tw_current_track(machine);
  }
  tw_notify(machine, fiber, "music", arguments_of(&machine->scratch, change));
}
