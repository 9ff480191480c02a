/* What each command does, and how it is compiled. Its fields are in format/command_format.c, in the same order. */
#include "adventure/commands/commands.h"
#include "base/buffer.h"
#include <assert.h>

#define SPEECH "Speech"
#define STATE "Flags and the bag"
#define WORLD "The world"
#define FLOW "Flow"
#define SCRIPTS "Events and scripts"
#define SCENES "Scenes"
#define FIGURES "Characters and props"
#define MOTION "Motion"
#define EFFECTS "Sound and effects"

// clang-format off
static const tw_command_form forms[] = {
  {"say", "[who, text]", TW_NO_CHANGE, tw_compile_say, SPEECH,
   "A character says a line. A bare string is a line of the player's."},
  {"set", "flag or [flag, value]", TW_CHANGES_STATE, tw_compile_set, STATE,
   "Sets a flag to `true`, or to a boolean, a number or a string."},
  {"unset", "flag", TW_CHANGES_STATE, tw_compile_unset, STATE, "Removes a flag."},
  {"inc", "flag", TW_CHANGES_STATE, tw_compile_increase, STATE,
   "Adds `by`, or 1. A flag that is no number counts as 0."},
  {"gain", "items", TW_CHANGES_STATE, tw_compile_bag_change, STATE,
   "Puts an item, or each of a list, in the bag if there is room for it, and clears its used mark."},
  {"lose", "items", TW_CHANGES_STATE, tw_compile_bag_change, STATE, "Takes it out of the bag, or as many as there are."},
  {"used", "items", TW_CHANGES_STATE, tw_compile_bag_change, STATE, "Marks it as used."},
  {"transfer", "[item, player]", TW_CHANGES_REACH, tw_compile_transfer, STATE,
   "Moves a held item, with its used mark, to that player's bag, wherever they are."},
  {"goto", "room", TW_CHANGES_REACH, tw_compile_goto, WORLD,
   "Enters the room at an entry or a point and runs its `onEnter`. The list then goes on."},
  {"map", "true", TW_CHANGES_REACH, tw_compile_map, WORLD,
   "Asks the host for an unlocked place, and travels there."},
  {"unlock", "place", TW_CHANGES_REACH, tw_compile_unlock, WORLD, "Puts a place on the map."},
  {"prop", "[prop, state]", TW_CHANGES_STATE, tw_compile_prop, WORLD,
   "Sets a prop's state. `room.prop` reaches another room."},
  {"show", "id", TW_CHANGES_REACH, tw_compile_visibility, WORLD,
   "Shows a thing from now on, whatever its `visible` says. The list waits for a `fade`, in milliseconds."},
  {"hide", "id", TW_CHANGES_REACH, tw_compile_visibility, WORLD, "Hides it in the same way."},
  {"moveActor", "[character, room]", TW_CHANGES_REACH, tw_compile_move, WORLD,
   "Sends a character to its actor in that room, and clears that actor's position and `show` or `hide`."},
  {"switchPlayer", "player", TW_CHANGES_REACH, tw_compile_switch, WORLD,
   "Takes control of another player, in their room, without its `onEnter`."},
  {"emit", "event", TW_CHANGES_STATE, tw_compile_emit, SCRIPTS,
   "Moves on the scripts that wait for the event, then runs the room's listeners, then the game's."},
  {"startScript", "script", TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS,
   "Runs a script or a route from its first step."},
  {"stopScript", "script", TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS,
   "Stops it until it is started again."},
  {"suspendScript", "script", TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS, "Holds it where it is."},
  {"resumeScript", "script", TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS, "Lets it go on."},
  {"waitUntil", "condition", TW_WAITS, tw_compile_wait_until, SCRIPTS,
   "Waits until the condition holds. Anywhere but as a step of a script, it gives up after 25,000 seconds."},
  {"waitEvent", "event", TW_WAITS, tw_compile_wait_event, SCRIPTS,
   "As a step of a script, waits for the event. Anywhere else it does nothing, and loading warns of it."},
  {"custom", "name", TW_CHANGES_REACH, tw_compile_custom, FLOW,
   "Runs a plugin's command or action, or a command of `commands.json`. The flag `into` takes an action's outcome, and "
   "`flag.name` each result."},
  {"story", "entry", TW_CHANGES_REACH, tw_compile_story, FLOW,
   "Plays a story from the entry of that name, then goes on."},
  {"draw", "generator", TW_CHANGES_REACH, tw_compile_draw, STATE,
   "Draws into the flag `into`. For a result with fields, the flag holds the first, and `flag.field` each one."},
  {"once", "commands", TW_CHANGES_STATE, tw_compile_selection, FLOW,
   "Runs the first time only. Its count is kept under `id`; `key` is the old spelling."},
  {"nth", "lists", TW_CHANGES_STATE, tw_compile_selection, FLOW,
   "Runs the next list each time, and stays on the last."},
  {"cycle", "lists", TW_CHANGES_STATE, tw_compile_selection, FLOW, "Runs the next list each time, round and round."},
  {"random", "lists", TW_CHANGES_STATE, tw_compile_selection, FLOW,
   "Runs one at random, never the same twice running."},
  {"parallel", "lists", TW_NO_CHANGE, tw_compile_parallel, FLOW,
   "Runs the lists together, until all have finished."},
  {"choice", "options", TW_CHANGES_STATE, tw_compile_choice, SPEECH,
   "Offers each `{id?, text, if?, once?, img?, do}` that holds. The player says the one taken. With none to offer, "
   "nothing happens."},
  {"talk", "actor", TW_CHANGES_REACH, tw_compile_talk, SPEECH, "Opens the actor's menu of topics."},
  {"hint", "true", TW_NO_CHANGE, tw_compile_hint, SPEECH, "Gives the room's current hint."},
  {"guide", NULL, TW_CHANGES_REACH, tw_compile_guide, SPEECH,
   "Says the line, and waits for the player to do that action. Any other says the line again."},
  {"wait", "ms", TW_WAITS, tw_compile_wait, FLOW, "Lets time pass."},
  {"sfx", "sound", TW_NO_CHANGE, tw_compile_sound, EFFECTS, "Plays a sound."},
  {"toast", "text", TW_NO_CHANGE, tw_compile_toast, EFFECTS, "Shows a short notice."},
  {"shake", "ms", TW_NO_CHANGE, tw_compile_shake, EFFECTS, "Shakes the screen."},
  {"music", "track or {push}, {pop}, {stop}, {once}, {stinger}", TW_NO_CHANGE, tw_compile_music, EFFECTS,
   "Changes the track; puts one over it until `{pop: true}`; stops it with `{stop: true}`; or plays a short one "
   "that leaves it as it is."},
  {"cutscene", "commands", TW_NO_CHANGE, tw_compile_cutscene, SCENES, "Runs a list that the player can skip."},
  {"phone", "characters", TW_NO_CHANGE, tw_compile_phone, SCENES,
   "Rings for one caller or a list of them, and runs `do` once the host has picked up."},
  {"minigame", "id", TW_CHANGES_REACH, tw_compile_minigame, SCENES,
   "Has the host play it. Its result, if it gives one, goes in the flag `minigame.ID`. `then` always runs."},
  {"ending", "true", TW_ENDS_GAME, tw_compile_ending, SCENES,
   "Has the host open the game's `ending`, runs `after`, and ends the game."},
  {"reveal", "true", TW_ENDS_GAME, tw_compile_ending, SCENES, "The old spelling of `ending`."},
  {"end", "true", TW_ENDS_GAME, tw_compile_end, SCENES,
   "Ends the game. Its fields join the `end` event. With `keepPlaying`, a save of the end can be played on."},
  {"walk", "id or point", TW_NO_CHANGE, tw_compile_walk, FIGURES,
   "The player, or `who`, walks to the point or up to the thing."},
  {"place", "[who, point]", TW_NO_CHANGE, tw_compile_place, FIGURES,
   "Puts a character there at once, then turns it."},
  {"face", "left, right or id", TW_NO_CHANGE, tw_compile_face, FIGURES, "Turns the player, or `who`."},
  {"pose", "[who, pose]", TW_NO_CHANGE, tw_compile_pose, FIGURES, "Sets a pose that lasts."},
  {"anim", "[who, pose]", TW_NO_CHANGE, tw_compile_anim, FIGURES,
   "Holds a pose for `ms` (800). `at` gives lists by frame number, which all run, at the character's `fps` (8)."},
  {"play", "[prop, animation]", TW_CHANGES_REACH, tw_compile_play, FIGURES,
   "Plays one of the prop's `anims`, and runs its frames' lists. The list waits unless it loops."},
  {"stopAnim", "prop", TW_NO_CHANGE, tw_compile_stop_animation, FIGURES, "Stops the prop's animation."},
  {"launch", NULL, TW_NO_CHANGE, tw_compile_launch, MOTION,
   "Throws the target to a point or a thing, in `ms` (900), as high as `height` (a third of the way), turning by "
   "`rotate` degrees."},
  {"spring", NULL, TW_NO_CHANGE, tw_compile_spring, MOTION,
   "Shakes it along `axis` (`x`, `y` or the default, `rot`), by `amplitude` (10), `frequency` times a second (3), "
   "with `damping` from 0 to 1 (0.25), for `ms` (1200)."},
  {"path", NULL, TW_NO_CHANGE, tw_compile_path, MOTION,
   "Moves it along a smooth curve through two or more points, in `ms` (1500). With `orient` it turns with the curve."},
  {"follow", NULL, TW_NO_CHANGE, tw_compile_follow, MOTION, "Keeps it at `offset` ([0, -40]) from the leader."},
  {"camera", "follow, reset, {pan, ms?} or {to, ms?}", TW_NO_CHANGE, tw_compile_camera, MOTION,
   "Follows the player again; or pans, in `ms` (600), to a left edge or until a thing is in the middle."},
  {"if", "condition", TW_NO_CHANGE, tw_compile_if, FLOW, "Runs one list or the other."},
  };
// clang-format on

const tw_command_form *tw_form_of(const tw_field_spec *command) {
  const tw_command_form *form = &forms[command - tw_keyed_command_type.cases];
  assert(form < forms + TW_COUNT(forms) && tw_text_is(command->key, form->key));
  return form;
}

static const char *shape_of(const tw_type_spec *type) {
  switch (type->kind) {
  case TW_TYPE_TEXT: return "text";
  case TW_TYPE_BOOLEAN: return "boolean";
  case TW_TYPE_TRUE: return "true";
  case TW_TYPE_NUMBER: return type->name ? type->name : "number";
  case TW_TYPE_LIST: return "list";
  case TW_TYPE_TUPLE: return type == &tw_point_type ? "point" : "pair";
  case TW_TYPE_MAP: return "map";
  case TW_TYPE_EITHER: return type->choices[0] == &tw_point_type ? "spot" : "any";
  case TW_TYPE_LENIENT: return shape_of(type->item);
  default: return "any";
  }
}

typedef struct description {
  tw_arena *arena;
  tw_buffer form;
  tw_items names, parts;
} description;

/* `map` is the command's value if `is_inner`, and otherwise the command itself. It may be NULL. */
static void describe_fields(description *made, const tw_type_spec *map, bool is_inner) {
  for (const tw_field_spec *field = map ? map->fields : NULL; field && field->key.length; field++) {
    if (!is_inner || field != map->fields) tw_buffer_add_word(&made->form, ", ");
    tw_buffer_add(&made->form, field->key);
    if (!field->is_required) tw_buffer_add_byte(&made->form, '?');
    tw_pairs part = {0};
    tw_put(made->arena, &part, "name", tw_string(field->key));
    tw_put(made->arena, &part, "shape", tw_word(shape_of(field->type)));
    tw_put(made->arena, &part, "optional", tw_boolean(!field->is_required));
    tw_put(made->arena, &part, "inner", tw_boolean(is_inner));
    tw_items_add(made->arena, &made->names, tw_string(field->key));
    tw_items_add(made->arena, &made->parts, tw_pairs_value(part));
  }
  tw_buffer_add_byte(&made->form, '}');
}

tw_value tw_describe_commands(tw_arena *arena) {
  tw_items commands = {0};
  for (const tw_field_spec *command = tw_keyed_command_type.cases; command->key.length; command++) {
    const tw_command_form *form = tw_form_of(command);
    description made = {.arena = arena, .form = tw_buffer_make(arena)};
    tw_buffer_add(&made.form, tw_arena_print(arena, "{%s: %s", form->key, form->value ? form->value : "{"));
    if (!form->value) describe_fields(&made, command->type, true);
    describe_fields(&made, command->with, false);
    tw_pairs fields = {0};
    tw_put(arena, &fields, "key", tw_word(form->key));
    tw_put(arena, &fields, "group", tw_word(form->group));
    tw_put(arena, &fields, "form", tw_string(tw_buffer_text(&made.form)));
    tw_put(arena, &fields, "fields", tw_items_value(made.names));
    tw_put(arena, &fields, "shape", tw_word(shape_of(command->type)));
    tw_put(arena, &fields, "parts", tw_items_value(made.parts));
    tw_put(arena, &fields, "changes_state", tw_boolean(tw_changes_state(form->effect)));
    tw_put(arena, &fields, "summary", tw_word(form->summary));
    tw_items_add(arena, &commands, tw_pairs_value(fields));
  }
  return tw_items_value(commands);
}
