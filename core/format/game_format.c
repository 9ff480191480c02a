/* The fields of a game, a plugin's content and commands.json. Most maps are open, since a host may keep
 * fields of its own in them. */
#include "format/notation.h"

// clang-format off
#define COMMANDS (&tw_command_list_type)
#define CONDITION (&tw_condition_type)
#define POINT (&tw_point_type)
#define SAID (&tw_words_type)
#define FRAME_RATE NUMBER(0.001, 1000)
#define STABLE_ID OPTIONAL("id", TEXT, "Its stable id, by which saves and translations know it. Schema 3 demands one.")
#define SHOWN_NAME OPTIONAL("name", TEXT, "What the player sees it called.")
#define KIND OPTIONAL("kind", ONE_OR_MANY(TEXT), "What kind rules know it as.")
#define VERBS REQUIRED("verb", ONE_OR_MANY(NAME_OF("verb")), "The verbs that it answers.")
#define THING FOREIGN("onTap"), \
  OPTIONAL("visible", CONDITION, "It is there only while this holds, unless show or hide says otherwise."), \
  OPTIONAL("defaultVerb", NAME_OF("verb"), "The verb that a plain click means.")

static const tw_type_spec line = {TW_TYPE_MAP, "line", "A line with an id.", FIELDS(
  OPTIONAL("id", TEXT, "The line's id, for translations and voices."),
  REQUIRED("text", SAID, "What is said."))};

static const tw_type_spec lines = {TW_TYPE_EITHER, "lines", "A line, or a list of them.",
  CHOICES(SAID, &line, LIST_OF(EITHER(SAID, &line), .least = 1,
    .fault = TW_FAULT("list-too-short", "this list of lines is empty", "fill it in, or remove it")))};

/* The things in a room. */

static const tw_type_spec hotspot = {TW_TYPE_MAP, "hotspot", "A part of the scenery that can be acted on.",
  FIELDS(SHOWN_NAME, THING, KIND)};

static const tw_type_spec animation = {TW_TYPE_MAP, "animation", "One of a prop's animations.", FIELDS(
  REQUIRED("frames", LIST_OF(PICTURE, .least = 1, .fault = TW_FAULT("list-too-short",
    "an animation needs at least one frame", "add a frame, or remove it")), "Its images, in order."),
  OPTIONAL("fps", FRAME_RATE, "Frames a second; default 8."),
  OPTIONAL("loop", BOOLEAN, "Whether it plays until it is stopped."),
  OPTIONAL("at", &tw_frame_lists_type, "What runs at each frame."))};

static const tw_type_spec prop = {TW_TYPE_MAP, "prop", "A thing with an image or states.", FIELDS(SHOWN_NAME, THING, KIND,
  OPTIONAL("img", FOR_PLAYER(PICTURE), "Its image."),
  OPTIONAL("states", MAP_OF(FOR_PLAYER(PICTURE), .skips_null = true), "The image of each state."),
  OPTIONAL("initial", NAME_OF("state"), "The state that it begins in; default: the first."),
  OPTIONAL("anims", MAP_OF(&animation), "Its animations, by name."))};

static const tw_type_spec actor = {TW_TYPE_MAP, "actor", "A character as it appears in one room.", FIELDS(
  REQUIRED("char", NAME_OF("character"), "The character that it shows."),
  SHOWN_NAME, THING, FOREIGN("kind"), FOREIGN("turnBack"),
  OPTIONAL("interactive", BOOLEAN, "Whether the player can act on it; default true."),
  OPTIONAL("pose", TEXT, "The pose that it begins in."),
  OPTIONAL("facing", TEXT, "The side that it begins facing: left or right.")), .role = "actor"};

static const tw_type_spec way_out = {TW_TYPE_MAP, "exit", "A way to another room.", FIELDS(
  REQUIRED("to", NAME_OF("room"), "The room that it leads to."),
  OPTIONAL("name", DEFERRED(TEXT), "What the player sees it called."),
  THING, KIND,
  OPTIONAL("entry", EITHER(POINT, NAME_OF("entrance")), "Where the player arrives: an entry of its layout, or a point."),
  OPTIONAL("if", CONDITION, "It is open only while this holds."),
  OPTIONAL("locked", DEFERRED(SAID), "What the player says while it is shut."),
  OPTIONAL("verbs", ONE_OR_MANY(NAME_OF("verb")), "The verbs that go through it."),
  OPTIONAL("sfx", DEFERRED(SOUND), "A sound for going through."),
  OPTIONAL("oneWay", ADVISED(BOOLEAN), "Tells talewick check that there is meant to be no way back."))};

/* What answers the player, and what runs by itself. */

static const tw_type_spec rule = {TW_TYPE_MAP, "rule", "An answer to one of the player's actions.", FIELDS(
  STABLE_ID, VERBS, FOREIGN("exit"),
  REQUIRED("a", ONE_OR_MANY(NAME_OF("target")), "The first item or thing named."),
  OPTIONAL("b", ONE_OR_MANY(NAME_OF("target")), "The second, as in: use A with B."),
  OPTIONAL("if", CONDITION, "It answers only while this holds."),
  REQUIRED("do", COMMANDS, "What it does."))};

static const tw_type_spec kind_rule = {TW_TYPE_MAP, "kindRule",
  "A one-line answer for a thing or a kind of thing, when no rule answers.", FIELDS(
  OPTIONAL("id", TEXT, "Its line's id."),
  VERBS,
  OPTIONAL("kind", DEFERRED(NAME_OF("kind")), "The kind of thing that it answers for."),
  OPTIONAL("target", NAME_OF("target"), "The thing that it answers for."),
  OPTIONAL("item", ONE_OR_MANY(NAME_OF("item")), "The items that must be the first of two things."),
  REQUIRED("say", SAID, "The player's line; it can hold {item}, {target} and {name}.")),
  .needs = WORDS("kind", "target"),
  .fault = TW_FAULT("fields-wrong", "a kind rule needs a \"kind\" or a \"target\"", "add one of the two")};

static const tw_type_spec topic = {TW_TYPE_MAP, "topic", "Something to talk about with an actor.", FIELDS(
  STABLE_ID,
  REQUIRED("topic", SAID, "What is offered, and what the player says on taking it."),
  OPTIONAL("if", CONDITION, "It is offered only while this holds."),
  REQUIRED("do", COMMANDS, "What follows."))};

static const tw_type_spec hint = {TW_TYPE_MAP, "hint", "What the hint item says at one stage of a room.", FIELDS(
  OPTIONAL("id", TEXT, "Its id, for translations."),
  REQUIRED("until", CONDITION, "The first hint for which this is false is given."),
  REQUIRED("lines", &lines, "One is given each time, in turn."))};

static const tw_type_spec listener = {TW_TYPE_MAP, "listener", "What runs when an event is emitted.", FIELDS(
  STABLE_ID,
  REQUIRED("on", NAME_OF("event"), "The event."),
  OPTIONAL("if", CONDITION, "It runs only if this holds."),
  OPTIONAL("once", BOOLEAN, "Whether it runs only the first time."),
  REQUIRED("do", COMMANDS, "What it does."))};

static const tw_type_spec step = {TW_TYPE_MAP, "step", "One step of a route.", FIELDS(
  REQUIRED("id", TEXT, "The step's stable id."),
  OPTIONAL("do", COMMANDS, "Runs on arrival.")), CASES(
  CASE("walk", EITHER(POINT, NAME_OF("point")), "Walks to one of the layout's points, or to [x, y]."),
  CASE("wait", NUMBER(0, 1e15), "Stands for this many milliseconds.", WITH(
    OPTIONAL("face", ONE_OF("side", "left", "right"), "The side to face meanwhile."),
    OPTIONAL("pose", TEXT, "The pose to hold meanwhile."))),
  CASE("exit", NAME_OF("exit"), "Goes through this exit, once it is open.")),
  .needs = WORDS("walk", "wait", "exit"), .needs_only_one = true,
  .fault = TW_FAULT("fields-wrong", "a step of a route has one of \"walk\", \"wait\" and \"exit\"",
                    "give it exactly one of those")};

static const tw_type_spec route = {TW_TYPE_MAP, "route", "The way that one character walks from room to room.", FIELDS(
  REQUIRED("who", NAME_OF("character"), "A character that has a room."),
  REQUIRED("from", NAME_OF("room"), "The room where it begins, and where a loop ends."),
  REQUIRED("steps", LIST_OF(&step, .least = 1, .fault = TW_FAULT("list-too-short",
    "a route needs at least one step", "add a step, or remove it")), "Each walks, waits or leaves.")), .role = "route"};

static const tw_type_spec script = {TW_TYPE_MAP, "script", "What runs in the background.", FIELDS(
  REQUIRED("id", TEXT, "Its id, unique in the game."),
  OPTIONAL("loop", BOOLEAN, "Whether it begins again at its end."),
  OPTIONAL("manual", BOOLEAN, "Whether it waits for startScript, instead of starting by itself."),
  OPTIONAL("while", CONDITION, "It runs only while this holds.")), CASES(
  CASE("route", &route, "Walks one character about, in place of do."),
  CASE("do", LIST_OF(DEFERRED(&tw_command_type), .least = 1, .fault = TW_FAULT("list-too-short",
    "a script needs at least one command", "add a command, or remove it")), "Its steps.",
    WITH(OPTIONAL("stepIds", LIST_OF(TEXT), "A stable id for each step. Schema 3 demands them.")))),
  .needs = WORDS("do", "route")};

/* A game and a plugin's content share these. AS is OWN for the first and GIVEN for the second. */
#define OWN(type) (type)
#define OWN_LIST(type) LIST_OF(type)
#define RULES(AS) OPTIONAL("on", AS##_LIST(&rule), "Answers to actions. The first that matches runs.")
#define ALL_RULES(AS) RULES(AS), OPTIONAL("kinds", AS##_LIST(&kind_rule), "Answers for kinds of thing."), \
  OPTIONAL("fallbacks", MAP_OF(AS(&lines), .names = "verb"), \
           "Lines for each verb when nothing else answers; use2 is use with two things.")
#define BACKGROUND(AS) \
  OPTIONAL("events", AS##_LIST(&listener), "What runs when events are emitted."), \
  OPTIONAL("scripts", AS##_LIST(&script), "What runs in the background.")
#define ROOM(AS) SHOWN_NAME, \
  OPTIONAL("hotspots", MAP_OF(AS(&hotspot)), "Parts of the scenery that can be acted on, by id."), \
  OPTIONAL("props", MAP_OF(AS(&prop)), "Things with an image or states, by id."), \
  OPTIONAL("actors", MAP_OF(AS(&actor)), "Characters as they appear here, by id."), \
  OPTIONAL("look", MAP_OF(AS(&lines), .names = "target"), "What the player says on looking at each thing."), \
  OPTIONAL("talk", MAP_OF(AS(AS##_LIST(&topic)), .names = "actor"), "The topics of each actor."), \
  RULES(AS), BACKGROUND(AS), \
  OPTIONAL("exits", MAP_OF(AS(&way_out)), "Ways to other rooms, by id."), \
  OPTIONAL("hints", AS##_LIST(&hint), "What the hint item says here."), \
  OPTIONAL("onEnter", COMMANDS, "Runs at each goto or journey here."), \
  OPTIONAL("decor", FOR_PLAYER(PICTURE), "Its backdrop."), \
  OPTIONAL("music", FOR_PLAYER(TRACK), "The track that starts on entering."), \
  OPTIONAL("hero", ANY, "With false, the player is not drawn here."), \
  OPTIONAL("stage", FOR_PLAYER(&tw_stage_type), "Its layers, lights, particles and links."), \
  FOREIGN("anchors"), FOREIGN("renderer")
#define CAST(AS) \
  OPTIONAL("items", MAP_OF(AS(&tw_item_type)), "Everything that can be in a bag, by id."), \
  OPTIONAL("characters", MAP_OF(AS(&character)), "Everyone who speaks or appears, by id."), \
  OPTIONAL("verbs", AS##_LIST(&verb), "Default: give, open, close, take, look, talk, use, push and pull.")

static const tw_type_spec room = {TW_TYPE_MAP, "room", "One place where the player can be.", FIELDS(
  REQUIRED("id", TEXT, "Its id, unique in the game."), ROOM(OWN))};

/* The cast, and the map. */

const tw_type_spec tw_item_type = {TW_TYPE_MAP, "item", "Something that can be in a bag.", FIELDS(SHOWN_NAME, KIND,
  OPTIONAL("look", &lines, "What the player says on looking at it."),
  OPTIONAL("icon", PICTURE, "Its image."),
  OPTIONAL("stack", EITHER(BOOLEAN, INTEGER(1, 0x1p53)),
           "With true, a bag can hold any number of it; with a number, at most that many. Otherwise it is held once."))};

#define LOOKS \
  PLAYERS("sprites", &tw_sprites_type, "Each pose, facing right."), \
  PLAYERS("mouths", &tw_mouths_type, "The mouths of each pose."), \
  PLAYERS("portrait", PICTURE, "Its face."), \
  PLAYERS("height", NUMBER(0.001, FARTHEST), "How tall its first idle picture is drawn."), \
  PLAYERS("origin", &tw_origin_type, "Its foot, in fractions of the picture."), \
  UNDRAWN("palette")

static const tw_type_spec character = {TW_TYPE_MAP, "character", "Someone who speaks or appears.", FIELDS(SHOWN_NAME, KIND,
  OPTIONAL("room", DEFERRED(NAME_OF("room")),
           "Where it starts. A character with a room is in one room at a time, and can be moved."),
  OPTIONAL("offscreen", BOOLEAN, "Whether it is only a voice."),
  OPTIONAL("refuse", SAID, "What it says on being given something that no rule answers."),
  OPTIONAL("hug", TEXT, "Its answer to a hug."),
  OPTIONAL("fps", FRAME_RATE, "Frames a second of its poses; default 8."),
  OPTIONAL("variants", LIST_OF(RECORD(
    REQUIRED("if", CONDITION, "When it applies."),
    OPTIONAL("name", TEXT, "The character's name meanwhile."),
    LOOKS, PLAYERS("color", &tw_colour_type, "The colour of its words."), UNDRAWN("glow"))),
    "Other appearances. The first that holds applies."),
  LOOKS, OPTIONAL("color", FOR_PLAYER(&tw_colour_type), "The colour of its words."),
  OPTIONAL("glow", &tw_undrawn_type, "For other hosts.")), .role = "character"};

static const tw_type_spec verb = {TW_TYPE_MAP, "verb", "Something that the player can do.", FIELDS(
  REQUIRED("id", TEXT, "What rules call it."),
  OPTIONAL("label", TEXT, "What the player sees it called."),
  OPTIONAL("join", TEXT, "The word before a second thing, such as \"with\"."),
  UNDRAWN("color"), UNDRAWN("key"))};

static const tw_type_spec place = {TW_TYPE_MAP, "place", "Somewhere on the map that the player can travel to.", FIELDS(
  REQUIRED("room", NAME_OF("room"), "The room that travelling there enters."),
  SHOWN_NAME,
  OPTIONAL("region", NAME_OF("region"), "The part of the map that it is on."),
  OPTIONAL("news", CONDITION, "It is marked while this holds."),
  PLAYERS("pos", &tw_origin_type, "Where it is, in percent of the map."),
  PLAYERS("portrait", PICTURE, "Its picture."))};

/* Where a game begins, how far it has come, and how old saves are brought up to date. */

#define BAG \
  OPTIONAL("inventory", LIST_OF(NAME_OF("item")), "The items in the bag."), \
  OPTIONAL("counts", MAP_OF(INTEGER(1, 0x1p53), .names = "item"), "How many there are of items that stack."), \
  OPTIONAL("used", LIST_OF(NAME_OF("item")), "Those of them that are marked as used.")
#define OPENING REQUIRED("room", NAME_OF("room"), "The room to begin in."), BAG, \
  OPTIONAL("flags", MAP_OF(&tw_flag_value_type, .names = "flag"), "The flags that are set, with their values."), \
  OPTIONAL("unlocked", LIST_OF(NAME_OF("place")), "The places that are on the map.")
#define OTHER_PLAYERS MAP_OF(DEFERRED(&tw_other_player_type), .names = "player"), "Where each other player begins, and with what."

const tw_type_spec tw_other_player_type = {TW_TYPE_MAP, "player", "How a player who is not controlled begins.",
  FIELDS(OPTIONAL("room", NAME_OF("room"), "The room that this player is in."), BAG)};

static const tw_type_spec start = {TW_TYPE_MAP, "start", "How a new game begins.",
  FIELDS(OPENING, OPTIONAL("intro", COMMANDS, "Runs first, before the room's onEnter."))};

static const tw_type_spec checkpoint = {TW_TYPE_MAP, "checkpoint", "Another place to begin.", FIELDS(OPENING,
  OPTIONAL("props", MAP_OF(NAME_OF("state"), .names = "prop"), "The state of each room.prop."),
  OPTIONAL("where", MAP_OF(NAME_OF("room"), .names = "character"), "The room of each character that moves."),
  OPTIONAL("seen", MAP_OF(&tw_flag_value_type), "The topics, options and listeners that count as seen."),
  OPTIONAL("active", NAME_OF("player"), "The controlled player, whose room and bag these are."),
  OPTIONAL("players", OTHER_PLAYERS),
  OPTIONAL("goals", DEFERRED(&tw_condition_list_type), "What ends the chapter that begins here, for talewick prove."))};

static const tw_type_spec objective = {TW_TYPE_MAP, "objective", "Something that the player has to do.", FIELDS(
  REQUIRED("title", LENIENT(SAID, TEXT), "What the player is shown."),
  REQUIRED("done", CONDITION, "It is complete for good when this first holds."),
  OPTIONAL("optional", BOOLEAN, "Whether the game can be finished without it."),
  OPTIONAL("parent", NAME_OF("objective"), "The objective that it is a part of."))};

#define RENAME(word, thing) OPTIONAL("rename" word, MAP_OF(NAME_OF(thing)), "{old: new}.")
#define DROP(word) OPTIONAL("drop" word, LIST_OF(TEXT), "Names that a save loses without a warning.")
#define MIGRATION_FROM REQUIRED("from", INTEGER(0, INT32_MAX), "The saveVersion that it brings up by one.")
#define STORY_RENAMES \
  OPTIONAL("renameNode", MAP_OF(NAME_OF("node")), "{old: new}: titles in Yarn, and file/node in a graph story."), \
  OPTIONAL("renameVariable", MAP_OF(NAME_OF("variable")), "{old: new}, with or without the $."), \
  OPTIONAL("renameCase", MAP_OF(TEXT), "{old: new}, each as Enum.Case.")

static const tw_type_spec migration = {TW_TYPE_MAP, "migration", "What brings a save up by one version.",
  .openness = TW_CLOSED, FIELDS(
  MIGRATION_FROM,
  RENAME("Flag", "flag"), RENAME("Item", "item"), RENAME("Room", "room"), RENAME("Place", "place"),
  RENAME("Character", "character"), RENAME("Player", "player"), RENAME("Script", "script"),
  RENAME("Objective", "objective"), RENAME("Counter", NULL), RENAME("Seen", NULL),
  OPTIONAL("renameProp", MAP_OF(NAME_OF("prop")), "{old: new}, as whole room.id keys."),
  OPTIONAL("renamePropState", MAP_OF(MAP_OF(TEXT), .names = "prop"), "{room.id: {old: new}}, by the prop's new key."),
  OPTIONAL("renameActor", MAP_OF(NAME_OF("actor")), "{old: new}, as whole room.id keys, for a hotspot or an exit too."),
  OPTIONAL("renameScriptStep", MAP_OF(MAP_OF(TEXT), .names = "script"), "{script: {old: new}}, by the script's new id."),
  STORY_RENAMES,
  DROP("Flag"), DROP("Item"), DROP("Script"), DROP("Counter"), DROP("Seen"), DROP("Variable"))};

static const tw_type_spec story_migration = {TW_TYPE_MAP, "migration", "What brings a save up by one version.",
  .openness = TW_CLOSED, FIELDS(
  MIGRATION_FROM,
  STORY_RENAMES, RENAME("Flag", "flag"), RENAME("Item", "item"), RENAME("Counter", NULL), RENAME("Seen", NULL),
  DROP("Variable"), DROP("Flag"), DROP("Item"), DROP("Counter"), DROP("Seen"))};

const tw_type_spec tw_migrations_type = {TW_TYPE_MAP, .openness = TW_CLOSED,
  .about = "Which saves a project with no game definition loads.", FIELDS(
  OPTIONAL("id", TEXT, "The game's id. A save that has another is refused."),
  OPTIONAL("saveVersion", INTEGER(0, INT32_MAX), "The version of its saves; default 1."),
  OPTIONAL("migrations", LIST_OF(&story_migration), "What brings older saves up to date."),
  SCHEMA_FIELD)};

const tw_type_spec tw_global_talk_type = {TW_TYPE_MAP, FIELDS(
  OPTIONAL("hug", TEXT, "The option to hug."),
  OPTIONAL("bye", TEXT, "The option that leaves."),
  OPTIONAL("byeLine", TEXT, "What the player says on leaving."))};

static const tw_type_spec reality = {TW_TYPE_MAP, FIELDS(OPTIONAL("signals", LIST_OF(RECORD(
  REQUIRED("id", NAME_OF("event"), "Its event."),
  OPTIONAL("once", BOOLEAN, "Whether it counts only once; default true."))), "Each signal."))};

const tw_type_spec tw_game_type = {TW_TYPE_MAP,
  .about = "An adventure: rooms, items, and rules that answer the player's actions.", FIELDS(
  OPTIONAL("id", TEXT, "The game's id. A save loads only in the game that made it."),
  OPTIONAL("title", ANY, "The game's title, for the host."),
  OPTIONAL("schemaVersion", INTEGER(2, 3), "3 demands stable ids on rules, topics, listeners, options and steps."),
  OPTIONAL("saveVersion", INTEGER(0, INT32_MAX), "The version of its saves; default 1."),
  OPTIONAL("lang", TEXT, "The language that it is written in; default en."),
  REQUIRED("rooms", LENIENT(LIST_OF(&room, .least = 1), LIST_OF(&room)), "Every room."),
  REQUIRED("start", &start, "How a new game begins."),
  OPTIONAL("hero", NAME_OF("character"), "The character who is controlled first."),
  CAST(OWN),
  OPTIONAL("players", RECORD(
    OPTIONAL("ids", LIST_OF(TYPE(TW_TYPE_TEXT, .names = "character", .role = "player")),
             "Every character that can be controlled, the hero among them."),
    OPTIONAL("start", OTHER_PLAYERS),
    OPTIONAL("sharedInventory", BOOLEAN, "Whether they all have one bag."),
    OPTIONAL("give", SAID, "Said on handing something over; it can hold {item} and {target}.")),
    "For a game with several players."),
  OPTIONAL("rules", RECORD(ALL_RULES(OWN)), "What answers an action in any room."),
  BACKGROUND(OWN),
  OPTIONAL("hintItem", NAME_OF("item"), "The item that gives a hint when it is talked to."),
  OPTIONAL("hintVoice", NAME_OF("character"), "The character who says hints."),
  OPTIONAL("globalTalk", DEFERRED(&tw_global_talk_type), "What every menu of topics has."),
  OPTIONAL("map", RECORD(
    OPTIONAL("places", MAP_OF(&place), "Where the player can travel, by id."),
    OPTIONAL("regions", FOR_PLAYER(MAP_OF(RECORD(SHOWN_NAME, OPTIONAL("image", PICTURE, "Its picture.")))),
             "The parts of the map, by id."),
    UNDRAWN("music"), UNDRAWN("vehicles"), UNDRAWN("pins"),
    OPTIONAL("start", ADVISED(NAME_OF("region")), "The region that is shown first.")), "The map."),
  OPTIONAL("objectives", MAP_OF(&objective), "What the player has to do, by id."),
  OPTIONAL("checkpoints", MAP_OF(&checkpoint), "Other places to begin, by name."),
  OPTIONAL("invariants", DEFERRED(&tw_condition_list_type),
           "What must never be true. talewick prove looks for a way to make each hold."),
  OPTIONAL("migrations", LIST_OF(&migration), "What brings older saves up to date."),
  OPTIONAL("ending", FOR_PLAYER(&tw_ending_type), "What the ending command hands to the host."),
  OPTIONAL("reality", LENIENT(&reality, EITHER(ANY, &reality)), "Events that the host brings in with game:signal."),
  OPTIONAL("audio", FOR_PLAYER(&tw_audio_type),
           "The host's sounds. talewick check holds sfx and music to those that it lists."),
  OPTIONAL("actorGap", ADVISED(ANY_NUMBER), "How far from a character the player stands; default 44."),
  OPTIONAL("lint", &tw_lint_type, "Settings for talewick check."),
  PLAYERS("theme", &tw_theme_type, "Fonts and colours."),
  PLAYERS("titleScreen", &tw_screen_type, "The title page."),
  PLAYERS("creditsScreen", &tw_screen_type, "The page of credits."),
  OPTIONAL("credits", FOR_PLAYER(ONE_OR_MANY(TEXT)), "Its lines."),
  OPTIONAL("skin", FOR_PLAYER(&tw_skin_type), "Icons, sounds and sizes."),
  OPTIONAL("ui", FOR_PLAYER(ANY_MAP), "The texts of menus and buttons."),
  OPTIONAL("saves", FOR_PLAYER(RECORD(OPTIONAL("slots", INTEGER(0, INT32_MAX), "How many."))), "Its save slots."),
  SCHEMA_FIELD, FOREIGN("input"), FOREIGN("variant"), FOREIGN("remix"))};

/* An entry of a plugin's may be only a part of one, so it is validated once it has been merged into the game. */
static const tw_type_spec change = {TW_TYPE_MAP, "change",
  "A change to the entry that has this id. Its other keys are the fields that it replaces, and null takes one away.", FIELDS(
  OPTIONAL("override", ONLY_TRUE, "Replaces the fields that it gives. For lines, those go under text."),
  OPTIONAL("remove", ONLY_TRUE, "Deletes the entry.")),
  .needs = WORDS("override", "remove"), .needs_only_one = true};

#define GIVEN(type) DEFERRED(EITHER(type, &change))
/* Counts and translations of what has no id go by position, which other plugins would shift. */
#define GIVEN_LIST(type) LIST_OF(GIVEN(type), .id_fault = TW_ID_MISSING_IN_PLUGIN)
#define AS_IN_GAME(key) OPTIONAL(key, ANY, "As in a game. It needs override if the game has it.")
#define SECTION(key, about) OPTIONAL(key, ANY_MAP, about)

const tw_type_spec tw_content_type = {TW_TYPE_MAP,
  .about = "What a plugin adds to a game, and what it changes. Whatever it adds to a list needs an id. Any other key is "
           "a kind of data that a plugin declares.", FIELDS(
  CAST(GIVEN),
  OPTIONAL("rules", TYPE(TW_TYPE_MAP, .openness = TW_CLOSED, FIELDS(ALL_RULES(GIVEN), FOREIGN("override"))), "Answers in any room."),
  BACKGROUND(GIVEN),
  OPTIONAL("rooms", LIST_OF(TYPE(TW_TYPE_MAP, .openness = TW_CLOSED, FIELDS(
    REQUIRED("id", NAME_OF("room"), "One of the game's rooms, or a new one."),
    OPTIONAL("override", BOOLEAN, "Whether what it gives replaces what the room has under the same keys and ids."),
    OPTIONAL("remove", BOOLEAN, "Whether the room is deleted."), ROOM(GIVEN)))),
    "New rooms, and what it does to those that the game has."),
  OPTIONAL("objectives", MAP_OF(GIVEN(&objective)), "What the player has to do, by id."),
  OPTIONAL("checkpoints", MAP_OF(GIVEN(&checkpoint)), "Other places to begin, by name."),
  OPTIONAL("invariants", DEFERRED(&tw_condition_list_type), "More that must never be true."),
  OPTIONAL("lines", MAP_OF(DEFERRED(&change)), "Changes to lines, by their ids, wherever in the game they are."),
  SECTION("map", "Its places and regions are entries."),
  SECTION("start", "Its inventory, used and unlocked are added to, and its flags and counts are entries."),
  SECTION("players", "Its ids are added to, and those of its start are entries."),
  OPTIONAL("audio", FOR_PLAYER(&tw_audio_type, .demanded = ANY_MAP), "Its sfx, music, voices and scores are entries."),
  SECTION("reality", "Its signals are entries."),
  SECTION("globalTalk", "What every menu of topics has."),
  AS_IN_GAME("title"), AS_IN_GAME("hero"), AS_IN_GAME("hintItem"), AS_IN_GAME("hintVoice"), AS_IN_GAME("ending"),
  AS_IN_GAME("actorGap"), AS_IN_GAME("skin"), AS_IN_GAME("ui"), AS_IN_GAME("credits"),
  OPTIONAL("override", BOOLEAN, "Whether all that the file gives replaces what the game has under the same keys and ids."),
  SCHEMA_FIELD)};

static const tw_type_spec custom_command = {TW_TYPE_MAP, "customCommand", "A command that the host shows.",
  .openness = TW_CLOSED, FIELDS(
  OPTIONAL("effects", LIST_OF(DEFERRED(&tw_command_type)), "What it does to the state, before it reaches the host."),
  OPTIONAL("pure", BOOLEAN, "Whether it changes nothing.")),
  .needs = WORDS("effects", "pure"), .needs_only_one = true,
  .fault = TW_FAULT("fields-wrong", "command \"{command:%s}\" needs either \"effects\" or \"pure\": true",
                    "give it exactly one of the two")};

const tw_type_spec tw_custom_commands_type = {TW_TYPE_MAP, .about = "Custom commands that no plugin defines, by name.",
  .item = &custom_command, FIELDS(SCHEMA_FIELD)};
// clang-format on
