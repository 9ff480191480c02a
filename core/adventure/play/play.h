/* An adventure during play: the player's inputs, and what a host reads. */
#ifndef TW_ADVENTURE_PLAY_H
#define TW_ADVENTURE_PLAY_H

#include "adventure/adventure.h"

static inline const tw_room *tw_current_room(const tw_machine *machine) {
  return tw_room_at(machine->world.schema, machine->world.room);
}

/* The room that the running list takes bare ids from. */
static inline const tw_room *tw_list_room(const tw_machine *machine) {
  return tw_room_at(machine->world.schema, tw_context_room(machine));
}

static inline const tw_adventure *tw_adventure_of(const tw_machine *machine) {
  return tw_current_room(machine)->adventure;
}

/* ---- front/adventure/improvisation.c ---- */

enum { TW_SIZES_REMEMBERED = 32 };

/* What one game keeps for the lists that are played in it. */
typedef struct tw_played_lists {
  tw_program additions;   /* first, since the machine points to it */
  tw_adventure adventure; /* a copy for the compiler, which notes there that a list has music */
  uint32_t sent_warnings;
  size_t kept_bytes; /* of the lists that a proof keeps */
  struct tw_list_size {
    uint64_t hash;
    size_t bytes;
  } sizes[TW_SIZES_REMEMBERED]; /* of some lists that are known to compile */
} tw_played_lists;

/* NULL until something is compiled during play. */
static inline tw_played_lists *tw_played_lists_of(const tw_machine *machine) {
  return (tw_played_lists *)machine->additions;
}

/* A compiler that puts code in `arena`, and names in the game's additions. It never writes to the program. */
tw_adventure_compiler tw_compiler_for_play(tw_machine *machine, tw_arena *arena);

/* ---- things.c ---- */

/* Whatever has this id, seen or not; NULL if nothing does. */
const tw_thing *tw_find_thing(const tw_room *room, tw_text id);
const tw_thing *tw_actor_for(const tw_room *room, const tw_character *character);
const tw_thing *tw_controlled_figure(const tw_machine *machine);

/* A player, or the actor of a character who moves about, in the room where they are. NULL for anyone else. */
const tw_thing *tw_figure_of(tw_machine *machine, const tw_character *character);

/* The thing that a command moves or points at: also "hero", or a character. NULL if it is not about. */
const tw_thing *tw_find_figure(tw_machine *machine, tw_text id);

/* A prop of the list's room, or "room.prop". Raises if there is none. */
const tw_thing *tw_require_prop(tw_machine *machine, tw_text id);

bool tw_is_visible(tw_machine *machine, const tw_thing *thing);
const tw_prop_state *tw_state_of(tw_machine *machine, const tw_thing *prop);

/* What can be acted on in the current room. */
typedef TW_VECTOR(const tw_thing *) tw_things;
const tw_thing *tw_find_target(tw_machine *machine, tw_text id);
tw_things tw_list_targets(tw_machine *machine, tw_arena *arena);

/* ---- actions.c: which actions are valid ---- */

typedef struct tw_noun {
  tw_text id, reference;
  uint32_t index;         /* among the adventure's terms, or TW_NONE */
  const tw_item *item;    /* set when it is in the bag */
  const tw_thing *target; /* set when it is not */
} tw_noun;

typedef struct tw_action {
  const tw_verb *verb;
  tw_noun first, second;
  bool has_second;
} tw_action;

static inline const tw_noun *tw_last_noun(const tw_action *action) {
  return action->has_second ? &action->second : &action->first;
}

bool tw_lists(const tw_indexes *indexes, uint32_t wanted);

/* A used item is locked unless a rule that could run here names it. */
bool tw_is_locked(tw_machine *machine, const tw_item *item);

/* Fills `action`, and is false if it is not valid now. `second` is empty for one term. */
bool tw_read_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second, tw_action *action);

/* The same, but raises a Refused that says what is wrong. */
tw_action tw_require_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second);

/* A sequence of {verb, a, b?}. */
tw_value tw_list_actions(tw_machine *machine, tw_arena *arena);

/* For a tap on `target`, with `item` in hand or empty. */
tw_value tw_default_verb(tw_machine *machine, tw_text target, tw_text item);

/* The sentence line, as far as it goes: the terms may be empty. */
tw_value tw_sentence(tw_machine *machine, tw_arena *arena, tw_text verb, tw_text first, tw_text second);

/* ---- resolution.c: what answers an action ---- */

const tw_block *tw_answer_to(tw_machine *machine, const tw_action *action);

/* What the fiber that runs the action knows of it. */
tw_value tw_terms_of(tw_arena *arena, const tw_action *action);

/* The action that the fiber's terms hold. False when it has lapsed: its target may have left while the player walked.
 */
bool tw_recall_action(tw_machine *machine, const tw_fiber *fiber, tw_action *action);

/* These read the fiber's terms. */
extern const tw_behaviour tw_approaching, tw_resolving, tw_handing_over, tw_strolling;

/* ---- inputs.c: each starts what answers the player, or raises a Refused ---- */

/* Only refuses, unless the game is idle; and stops the player if they are walking. */
void tw_claim_idle_game(tw_machine *machine);

void tw_start_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second);

/* Like tw_start_action, but an invalid action only gives false, which spares the cost of wording a refusal. */
bool tw_try_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second);

/* Puts the action in the fiber's terms to the hooks, and goes on with what they leave of it. */
extern const tw_behaviour tw_attempting;

void tw_start_hint(tw_machine *machine);
void tw_start_journey(tw_machine *machine, tw_text place);
void tw_start_switch(tw_machine *machine, tw_text player);
void tw_start_stroll(tw_machine *machine, double x, double y);
void tw_start_signal(tw_machine *machine, tw_text signal);

/* A guide waits for the player as this behaviour, whose one branch says its line again. */
typedef struct tw_guide {
  const tw_verb *verb;
  tw_text target;
} tw_guide;
extern const tw_behaviour tw_guiding;

/* {verb, target} */
tw_value tw_describe_guide(tw_arena *arena, const tw_guide *guide);

/* NULL unless a guide waits. */
const tw_guide *tw_pending_guide(const tw_machine *machine);

/* ---- travel.c ---- */

typedef struct tw_entrance {
  const tw_room *room;
  tw_point at;
  bool is_journey; /* a TW_OP_ARRIVE comes next */
} tw_entrance;

/* Their data: a tw_entrance; a tw_character; nothing. */
extern const tw_behaviour tw_entering, tw_switching, tw_asking_the_way;

void tw_begin_adventure(tw_machine *machine, const tw_opening *opening);

/* For the fiber that has just been started on the game's start. It still enters the first room. */
void tw_pass_over_intro(tw_machine *machine, tw_fiber *opening);

/* After a load, gives what the save did not know of the state that it has in a new game. */
void tw_complete_restored(const tw_adventure *adventure, tw_world *world, const tw_node *save);

/* The room and the music, as events to send again. */
tw_value tw_setting_events(tw_machine *machine, tw_arena *arena);

/* The unlocked places: a sequence of {id, name, room, region?, news, here}. */
tw_value tw_list_places(tw_machine *machine, tw_arena *arena);

bool tw_is_unlocked(const tw_machine *machine, const tw_place *place);
const tw_place *tw_require_unlocked(tw_machine *machine, tw_text id);

/* ---- music.c ---- */

typedef struct tw_music_change {
  enum tw_music_action { TW_PLAY, TW_PUSH_MUSIC, TW_POP_MUSIC, TW_SILENCE, TW_PLAY_ONCE, TW_STINGER } action;
  tw_value track;
} tw_music_change;

/* By action, and ended by NULL. */
extern const char *const tw_music_action_names[];

void tw_change_music(tw_machine *machine, const tw_fiber *fiber, tw_music_change change);

/* Null in silence. */
tw_value tw_current_track(const tw_machine *machine);
tw_value tw_current_music_event(const tw_machine *machine, tw_arena *arena);

/* ---- adventure_views.c ---- */

/* Adds the adventure's part of the view, and of the `state` event. */
void tw_view_adventure(tw_machine *machine, tw_arena *arena, tw_pairs *fields);
void tw_state_of_adventure(tw_machine *machine, tw_arena *arena, tw_pairs *state);

/* {x?, y?, angle, moving}. `time` is how far into its motion to look, or below 0 for now. */
tw_value tw_view_position(tw_machine *machine, tw_arena *arena, tw_text id, double time);

#endif
