/* Every command. Dispatch, validation and docs/commands.md all come from this table. */
#include "adventure/commands/commands.h"
#include "base/buffer.h"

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
const tw_command_form tw_command_forms[] = {
  {"say", "[who, text]", TW_A_PAIR, TW_NO_CHANGE, tw_compile_say, SPEECH,
   "A character says a line. A bare string is a line of the player's.",
   {{"id?", TW_A_TEXT}, {"shout?", TW_A_BOOLEAN}, {"voice?", TW_A_TEXT}}},
  {"set", "flag or [flag, value]", TW_ANYTHING, TW_CHANGES_STATE, tw_compile_set, STATE,
   "Sets a flag to `true`, or to a boolean, a number or a string.", {{0}}},
  {"unset", "flag", TW_A_TEXT, TW_CHANGES_STATE, tw_compile_unset, STATE, "Removes a flag.", {{0}}},
  {"inc", "flag", TW_A_TEXT, TW_CHANGES_STATE, tw_compile_increase, STATE,
   "Adds `by`, or 1. A flag that is no number counts as 0.", {{"by?", TW_A_NUMBER}}},
  {"gain", "items", TW_ANYTHING, TW_CHANGES_STATE, tw_compile_bag_change, STATE,
   "Puts an item, or each of a list, in the bag unless it is there, and clears its used mark.", {{0}}},
  {"lose", "items", TW_ANYTHING, TW_CHANGES_STATE, tw_compile_bag_change, STATE, "Takes it out of the bag.", {{0}}},
  {"used", "items", TW_ANYTHING, TW_CHANGES_STATE, tw_compile_bag_change, STATE, "Marks it as used.", {{0}}},
  {"transfer", "[item, player]", TW_A_PAIR, TW_CHANGES_REACH, tw_compile_transfer, STATE,
   "Moves a held item, with its used mark, to that player's bag, wherever they are.", {{0}}},
  {"goto", "room", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_goto, WORLD,
   "Enters the room at an entry or a point and runs its `onEnter`. The list then goes on.", {{"at?", TW_A_SPOT}}},
  {"map", "true", TW_ONLY_TRUE, TW_CHANGES_REACH, tw_compile_map, WORLD,
   "Asks the host for an unlocked place, and travels there.", {{0}}},
  {"unlock", "place", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_unlock, WORLD, "Puts a place on the map.", {{0}}},
  {"prop", "[prop, state]", TW_A_PAIR, TW_CHANGES_STATE, tw_compile_prop, WORLD,
   "Sets a prop's state. `room.prop` reaches another room.", {{0}}},
  {"show", "id", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_visibility, WORLD,
   "Shows a thing from now on, whatever its `visible` says. The list waits for a `fade`, in milliseconds.",
   {{"fade?", TW_A_TIME}}},
  {"hide", "id", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_visibility, WORLD, "Hides it in the same way.", {{"fade?", TW_A_TIME}}},
  {"moveActor", "[character, room]", TW_A_PAIR, TW_CHANGES_REACH, tw_compile_move, WORLD,
   "Sends a character to its actor in that room, and clears that actor's position and `show` or `hide`.",
   {{"at?", TW_A_SPOT}}},
  {"switchPlayer", "player", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_switch, WORLD,
   "Takes control of another player, in their room, without its `onEnter`.", {{0}}},
  {"emit", "event", TW_A_TEXT, TW_CHANGES_STATE, tw_compile_emit, SCRIPTS,
   "Moves on the scripts that wait for the event, then runs the room's listeners, then the game's.", {{0}}},
  {"startScript", "script", TW_A_TEXT, TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS,
   "Runs a script or a route from its first step.", {{0}}},
  {"stopScript", "script", TW_A_TEXT, TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS, "Stops it until it is started again.", {{0}}},
  {"suspendScript", "script", TW_A_TEXT, TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS, "Holds it where it is.", {{0}}},
  {"resumeScript", "script", TW_A_TEXT, TW_CHANGES_STATE, tw_compile_script_order, SCRIPTS, "Lets it go on.", {{0}}},
  {"waitUntil", "condition", TW_ANYTHING, TW_WAITS, tw_compile_wait_until, SCRIPTS,
   "Waits until the condition holds. Anywhere but as a step of a script, it gives up after 25,000 seconds.", {{0}}},
  {"waitEvent", "event", TW_A_TEXT, TW_WAITS, tw_compile_wait_event, SCRIPTS,
   "As a step of a script, waits for the event. Anywhere else it does nothing, and loading warns of it.", {{0}}},
  {"custom", "name", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_custom, FLOW,
   "Runs a plugin's command or action, or a command of `commands.json`. The flag `into` takes an action's outcome, and "
   "`flag.name` each result.", {{"args?", TW_ANYTHING}, {"into?", TW_A_TEXT}}},
  {"story", "entry", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_story, FLOW,
   "Plays a story from the entry of that name, then goes on.", {{0}}},
  {"draw", "generator", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_draw, STATE,
   "Draws into the flag `into`. For a result with fields, the flag holds the first, and `flag.field` each one.",
   {{"into", TW_A_TEXT}, {"state?", TW_A_MAP}}},
  {"once", "commands", TW_A_LIST, TW_CHANGES_STATE, tw_compile_selection, FLOW,
   "Runs the first time only. Its count is kept under `id`; `key` is the old spelling.",
   {{"id?", TW_A_TEXT}, {"key?", TW_A_TEXT}}},
  {"nth", "lists", TW_A_LIST, TW_CHANGES_STATE, tw_compile_selection, FLOW, "Runs the next list each time, and stays on the last.",
   {{"id?", TW_A_TEXT}, {"key?", TW_A_TEXT}}},
  {"cycle", "lists", TW_A_LIST, TW_CHANGES_STATE, tw_compile_selection, FLOW, "Runs the next list each time, round and round.",
   {{"id?", TW_A_TEXT}, {"key?", TW_A_TEXT}}},
  {"random", "lists", TW_A_LIST, TW_CHANGES_STATE, tw_compile_selection, FLOW, "Runs one at random, never the same twice running.",
   {{"id?", TW_A_TEXT}, {"key?", TW_A_TEXT}}},
  {"parallel", "lists", TW_A_LIST, TW_NO_CHANGE, tw_compile_parallel, FLOW,
   "Runs the lists together, until all have finished.", {{0}}},
  {"choice", "options", TW_A_LIST, TW_CHANGES_STATE, tw_compile_choice, SPEECH,
   "Offers each `{id?, text, if?, once?, img?, do}` that holds. The player says the one taken. With none to offer, "
   "nothing happens.", {{0}}},
  {"talk", "actor", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_talk, SPEECH, "Opens the actor's menu of topics.", {{0}}},
  {"hint", "true", TW_ONLY_TRUE, TW_NO_CHANGE, tw_compile_hint, SPEECH, "Gives the room's current hint.", {{0}}},
  {"guide", NULL, TW_A_MAP, TW_CHANGES_REACH, tw_compile_guide, SPEECH,
   "Says the line, and waits for the player to do that action. Any other says the line again.",
   {{".verb", TW_A_TEXT}, {".target", TW_A_TEXT}, {".say", TW_A_TEXT}, {"id?", TW_A_TEXT}}},
  {"wait", "ms", TW_A_TIME, TW_WAITS, tw_compile_wait, FLOW, "Lets time pass.", {{0}}},
  {"sfx", "sound", TW_A_TEXT, TW_NO_CHANGE, tw_compile_sound, EFFECTS, "Plays a sound.", {{"caption?", TW_A_TEXT}}},
  {"toast", "text", TW_A_TEXT, TW_NO_CHANGE, tw_compile_toast, EFFECTS, "Shows a short notice.", {{"id?", TW_A_TEXT}}},
  {"shake", "ms", TW_A_NUMBER, TW_NO_CHANGE, tw_compile_shake, EFFECTS, "Shakes the screen.", {{0}}},
  {"music", "track or {push}, {pop}, {stop}, {once}, {stinger}", TW_ANYTHING, TW_NO_CHANGE, tw_compile_music, EFFECTS,
   "Changes the track; puts one over it until `{pop: true}`; stops it with `{stop: true}`; or plays a short one "
   "that leaves it as it is.", {{0}}},
  {"cutscene", "commands", TW_A_LIST, TW_NO_CHANGE, tw_compile_cutscene, SCENES, "Runs a list that the player can skip.", {{0}}},
  {"phone", "characters", TW_ANYTHING, TW_NO_CHANGE, tw_compile_phone, SCENES,
   "Rings for one caller or a list of them, and runs `do` once the host has picked up.", {{"do", TW_A_LIST}}},
  {"minigame", "id", TW_A_TEXT, TW_CHANGES_REACH, tw_compile_minigame, SCENES,
   "Has the host play it. Its result, if it gives one, goes in the flag `minigame.ID`. `then` always runs.",
   {{"params?", TW_ANYTHING}, {"then?", TW_A_LIST}}},
  {"ending", "true", TW_ONLY_TRUE, TW_ENDS_GAME, tw_compile_ending, SCENES,
   "Has the host open the game's `ending`, runs `after`, and ends the game.", {{"after?", TW_A_LIST}}},
  {"reveal", "true", TW_ONLY_TRUE, TW_ENDS_GAME, tw_compile_ending, SCENES, "The old spelling of `ending`.",
   {{"after?", TW_A_LIST}}},
  {"end", "true", TW_ONLY_TRUE, TW_ENDS_GAME, tw_compile_end, SCENES,
   "Ends the game. Its fields join the `end` event. With `keepPlaying`, a save of the end can be played on.",
   {{"credits?", TW_ANYTHING}, {"title?", TW_ANYTHING}, {"keepPlaying?", TW_A_BOOLEAN}}},
  {"walk", "id or point", TW_A_SPOT, TW_NO_CHANGE, tw_compile_walk, FIGURES,
   "The player, or `who`, walks to the point or up to the thing.", {{"who?", TW_A_TEXT}}},
  {"place", "[who, point]", TW_A_PAIR, TW_NO_CHANGE, tw_compile_place, FIGURES,
   "Puts a character there at once, then turns it.", {{"face?", TW_A_TEXT}}},
  {"face", "left, right or id", TW_A_TEXT, TW_NO_CHANGE, tw_compile_face, FIGURES, "Turns the player, or `who`.",
   {{"who?", TW_A_TEXT}}},
  {"pose", "[who, pose]", TW_A_PAIR, TW_NO_CHANGE, tw_compile_pose, FIGURES, "Sets a pose that lasts.", {{0}}},
  {"anim", "[who, pose]", TW_A_PAIR, TW_NO_CHANGE, tw_compile_anim, FIGURES,
   "Holds a pose for `ms` (800). `at` gives lists by frame number, which all run, at the character's `fps` (8).",
   {{"ms?", TW_A_TIME}, {"at?", TW_A_MAP}}},
  {"play", "[prop, animation]", TW_A_PAIR, TW_CHANGES_REACH, tw_compile_play, FIGURES,
   "Plays one of the prop's `anims`, and runs its frames' lists. The list waits unless it loops.", {{0}}},
  {"stopAnim", "prop", TW_A_TEXT, TW_NO_CHANGE, tw_compile_stop_animation, FIGURES, "Stops the prop's animation.", {{0}}},
  {"launch", NULL, TW_A_MAP, TW_NO_CHANGE, tw_compile_launch, MOTION,
   "Throws the target to a point or a thing, in `ms` (900), as high as `height` (a third of the way), turning by "
   "`rotate` degrees.",
   {{".target", TW_A_TEXT}, {".to", TW_A_SPOT}, {".from?", TW_A_SPOT}, {".height?", TW_A_NUMBER},
    {".rotate?", TW_A_NUMBER}, {".ms?", TW_A_DURATION}}},
  {"spring", NULL, TW_A_MAP, TW_NO_CHANGE, tw_compile_spring, MOTION,
   "Shakes it along `axis` (`x`, `y` or the default, `rot`), by `amplitude` (10), `frequency` times a second (3), "
   "with `damping` from 0 to 1 (0.25), for `ms` (1200).",
   {{".target", TW_A_TEXT}, {".axis?", TW_A_TEXT}, {".amplitude?", TW_A_NUMBER}, {".frequency?", TW_A_NUMBER},
    {".damping?", TW_A_NUMBER}, {".ms?", TW_A_DURATION}}},
  {"path", NULL, TW_A_MAP, TW_NO_CHANGE, tw_compile_path, MOTION,
   "Moves it along a smooth curve through two or more points, in `ms` (1500). With `orient` it turns with the curve.",
   {{".target", TW_A_TEXT}, {".points", TW_A_LIST}, {".orient?", TW_A_BOOLEAN}, {".ms?", TW_A_DURATION}}},
  {"follow", NULL, TW_A_MAP, TW_NO_CHANGE, tw_compile_follow, MOTION, "Keeps it at `offset` ([0, -40]) from the leader.",
   {{".target", TW_A_TEXT}, {".leader", TW_A_TEXT}, {".offset?", TW_A_POINT}, {".ms", TW_A_DURATION}}},
  {"camera", "follow, reset, {pan, ms?} or {to, ms?}", TW_ANYTHING, TW_NO_CHANGE, tw_compile_camera, MOTION,
   "Follows the player again; or pans, in `ms` (600), to a left edge or until a thing is in the middle.", {{0}}},
  {"if", "condition", TW_ANYTHING, TW_NO_CHANGE, tw_compile_if, FLOW, "Runs one list or the other.",
   {{"then", TW_A_LIST}, {"else?", TW_A_LIST}}},
  {0},
};
// clang-format on

tw_text tw_field_name(const tw_field *field) {
  tw_text key = tw_text_of(field->key);
  return tw_text_slice(key, key.bytes[0] == '.', key.length - tw_text_ends(key, tw_text_of("?")));
}

static void spell_fields(tw_buffer *spelt, const tw_command_form *form, bool inner) {
  for (const tw_field *field = form->fields; field->key; field++) {
    if ((field->key[0] == '.') != inner) continue;
    if (!tw_text_ends(tw_buffer_text(spelt), tw_text_of("{"))) tw_buffer_add_word(spelt, ", ");
    tw_buffer_add_word(spelt, field->key + inner);
  }
  tw_buffer_add_byte(spelt, '}');
}

static tw_text spell(tw_arena *arena, const tw_command_form *form) {
  tw_buffer spelt = tw_buffer_make(arena);
  tw_buffer_add(&spelt, tw_arena_print(arena, "{%s: %s", form->key, form->value ? form->value : "{"));
  if (!form->value) spell_fields(&spelt, form, true);
  spell_fields(&spelt, form, false);
  return tw_buffer_text(&spelt);
}

static const char *const shape_names[] = {
    [TW_ANYTHING] = "any",        [TW_A_TEXT] = "text",       [TW_A_NUMBER] = "number", [TW_A_TIME] = "time",
    [TW_A_DURATION] = "duration", [TW_A_BOOLEAN] = "boolean", [TW_ONLY_TRUE] = "true",  [TW_A_PAIR] = "pair",
    [TW_A_LIST] = "list",         [TW_A_MAP] = "map",         [TW_A_POINT] = "point",   [TW_A_SPOT] = "spot"};

static tw_value describe_parts(tw_arena *arena, const tw_command_form *form) {
  tw_items parts = {0};
  for (const tw_field *field = form->fields; field->key; field++) {
    tw_pairs part = {0};
    tw_put(arena, &part, "name", tw_string(tw_field_name(field)));
    tw_put(arena, &part, "shape", tw_word(shape_names[field->shape]));
    tw_put(arena, &part, "optional", tw_boolean(strchr(field->key, '?') != NULL));
    tw_put(arena, &part, "inner", tw_boolean(field->key[0] == '.'));
    tw_items_add(arena, &parts, tw_pairs_value(part));
  }
  return tw_items_value(parts);
}

tw_value tw_describe_commands(tw_arena *arena) {
  tw_items commands = {0};
  for (const tw_command_form *form = tw_command_forms; form->key; form++) {
    tw_items names = {0};
    for (const tw_field *field = form->fields; field->key; field++)
      tw_items_add(arena, &names, tw_string(tw_field_name(field)));
    tw_pairs fields = {0};
    tw_put(arena, &fields, "key", tw_word(form->key));
    tw_put(arena, &fields, "group", tw_word(form->group));
    tw_put(arena, &fields, "form", tw_string(spell(arena, form)));
    tw_put(arena, &fields, "fields", tw_items_value(names));
    tw_put(arena, &fields, "shape", tw_word(shape_names[form->shape]));
    tw_put(arena, &fields, "parts", describe_parts(arena, form));
    tw_put(arena, &fields, "changes_state", tw_boolean(tw_changes_state(form->effect)));
    tw_put(arena, &fields, "summary", tw_word(form->summary));
    tw_items_add(arena, &commands, tw_pairs_value(fields));
  }
  return tw_items_value(commands);
}
