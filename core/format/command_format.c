/* The fields of an adventure's commands and conditions. What each command does is in command_table.c. */
#include "format/notation.h"

// clang-format off
#define COMMANDS (&tw_command_list_type)
#define CONDITION (&tw_condition_type)
#define POINT (&tw_point_type)
#define SPOT(thing) EITHER(POINT, NAME_OF(thing))
#define FIGURE NAME_OF("figure") /* a character, or a thing in a room */
#define LABEL LENIENT(&tw_words_type, TEXT)
#define LINE_ID OPTIONAL("id", TEXT, "The line's id, for translations and voices.")
#define WHO OPTIONAL("who", FIGURE, "Who does it; default: the player.")
#define TARGET REQUIRED("target", FIGURE, "What moves.")
#define FADE WITH(OPTIONAL("fade", &milliseconds, "How long it fades for."))
#define COUNTER WITH(OPTIONAL("id", TEXT, "What its count is kept under."), OPTIONAL("key", TEXT, "The old spelling of id."))
#define COUNT(about) WITH(OPTIONAL("count", INTEGER(1, 0x1p53), about))
#define HOW_MANY COUNT("How many, of an item that stacks; default 1.")
#define AFTER WITH(OPTIONAL("after", COMMANDS, "Runs once the host has shown the ending."))

const tw_type_spec tw_words_type = {TW_TYPE_TEXT, "words", "A text that the player is shown. It cannot be empty.",
  .least = 1, .fault = TW_FAULT("text-empty", "this text is empty", "fill it in, or remove it")};

const tw_type_spec tw_point_type = {TW_TYPE_TUPLE, "point", "A place in a room, with y pointing down.",
  FIELDS(REQUIRED("x", COORDINATE), REQUIRED("y", COORDINATE)),
  .fault = TW_FAULT("tuple-wrong", "a point is [x, y]", "write two numbers, as in [320, 360]")};

const tw_type_spec tw_flag_value_type = {TW_TYPE_EITHER, CHOICES(TEXT, ANY_NUMBER, BOOLEAN),
  .fault = TW_FAULT("type-wrong", "a flag holds a boolean, a number or a string, not {found:%s}", "make it one of those")};

const tw_type_spec tw_keyed_condition_type = {TW_TYPE_MAP, .noun = "condition", .goes_by_written_order = true, CASES(
  CASE("flag", NAME_OF("flag"), "The flag to compare, by eq, gte or lt.", .is_closed_if_bare = true, WITH(
    OPTIONAL("eq", &tw_flag_value_type, "The flag has this type and value."),
    OPTIONAL("gte", DEFERRED(ANY_NUMBER), "The flag is a number, and at least this."),
    OPTIONAL("lt", DEFERRED(ANY_NUMBER), "The flag is anything but a number that is at least this."))),
  CASE("not", CONDITION, "This does not hold."),
  CASE("all", LIST_OF(CONDITION), "Each of these holds."),
  CASE("any", LIST_OF(CONDITION), "At least one of these holds."),
  CASE("has", NAME_OF("item"), "The controlled player holds this item.",
       COUNT("At least this many, of an item that stacks; default 1.")),
  CASE("room", NAME_OF("room"), "The controlled player is in this room."),
  CASE("visited", NAME_OF("room"), "This room has been entered."),
  CASE("seen", TEXT, "A topic (topic.ID), or an option (choice.ID) or a listener (event.ID) with once, has run."),
  CASE("prop", PAIR("prop", NAME_OF("prop"), "state", NAME_OF("state")),
       "The prop is in that state. room.prop reaches another room."),
  CASE("unlocked", NAME_OF("place"), "This place is on the map."),
  CASE("actorIn", PAIR("character", NAME_OF("character"), "room", NAME_OF("room")), "The character is in that room."),
  CASE("player", NAME_OF("player"), "This player is the controlled one."),
  CASE("custom", NAME_OF("condition"), "A plugin's condition holds.", WITH(OPTIONAL("args", ANY, "Its arguments.")))),
  .fault = TW_FAULT("condition-malformed", "a condition is a flag's name, or a map such as {\"has\": \"rope\"}",
                    "write a flag's name, or one of the tests that docs/reference/game.md lists"),
  .unknown_fix = "use one of the tests that docs/reference/game.md lists, or {custom: NAME} for a plugin's"};

const tw_type_spec tw_condition_type = {TW_TYPE_EITHER, "condition",
  "A test, or a flag: \"lit\" holds if it is set to anything but false, 0 and \"\", and \"!lit\" if it is not.",
  CHOICES(&tw_keyed_condition_type, TYPE(TW_TYPE_TEXT, .names = "flag", .least = 1,
    .fault = TW_FAULT("condition-empty", "this condition names no flag", "write a flag's name"))),
  .keeps_place = true};

const tw_type_spec tw_condition_list_type = {TW_TYPE_LIST, .item = CONDITION};

static const tw_type_spec milliseconds = {TW_TYPE_NUMBER, "time", "Milliseconds.", .most = 1e15,
  .fault = TW_FAULT("time-out-of-range", "\"{key:%s}\" takes 0 to 10^15 milliseconds", "write a time in that range")};

static const tw_type_spec duration = {TW_TYPE_NUMBER, "duration", "Milliseconds.", .excludes_least = true, .most = 1e15,
  .fault = TW_FAULT("time-out-of-range", "\"{key:%s}\" takes more than 0, up to 10^15 milliseconds",
                    "write a time in that range")};

const tw_type_spec tw_frame_lists_type = {TW_TYPE_MAP, "frameLists", "Commands by frame number, from 0.",
  .item = COMMANDS, .pattern = "^[0-9]+$"};

static const tw_type_spec lists = {TW_TYPE_LIST, .item = COMMANDS, .least = 1,
  .fault = TW_FAULT("list-too-short", "\"{key:%s}\" needs at least one list", "add a list, or remove it")};

static const tw_type_spec option = {TW_TYPE_MAP, "option", "One option of a choice.", FIELDS(
  OPTIONAL("id", TEXT, "Its stable id."),
  REQUIRED("text", &tw_words_type, "What is offered, and what the player says on taking it."),
  OPTIONAL("if", CONDITION, "It is offered only while this holds."),
  OPTIONAL("once", BOOLEAN, "Whether it goes once it has been taken."),
  OPTIONAL("img", PICTURE, "An image for the host to show with it."),
  REQUIRED("do", COMMANDS, "What taking it does."))};

#define MUSIC_FAULT TW_FAULT("fields-wrong", \
  "\"music\" takes a track, or a map with one of push, pop, stop, once and stinger", "write a track, or one of those")

static const tw_type_spec music = {TW_TYPE_MAP, "music", "A change of music.", .openness = TW_CLOSED, FIELDS(
  OPTIONAL("push", TRACK, "A track to play over the present one."),
  OPTIONAL("pop", ONLY_TRUE, "Goes back to the track before the last push."),
  OPTIONAL("stop", ONLY_TRUE, "Stops the music."),
  OPTIONAL("once", TRACK, "A track to play once."),
  OPTIONAL("stinger", TYPE(TW_TYPE_TEXT, .names = "track", .role = "stinger"), "A short piece that leaves the track as it is.")),
  .needs = WORDS("push", "pop", "stop", "once", "stinger"), .needs_only_one = true, .fault = MUSIC_FAULT};

static const tw_type_spec pan = {TW_TYPE_MAP, "pan", "A move of the camera.", .openness = TW_CLOSED, FIELDS(
  OPTIONAL("pan", COORDINATE, "The left edge to pan to."),
  OPTIONAL("to", FIGURE, "The thing to bring to the middle."),
  OPTIONAL("ms", NUMBER(0, 1e15), "How long it takes; default 600.")),
  .needs = WORDS("pan", "to"), .needs_only_one = true,
  .fault = TW_FAULT("fields-wrong", "\"camera\" takes either \"pan\" or \"to\"", "give exactly one of the two")};

static const tw_type_spec posing = {TW_TYPE_TUPLE, FIELDS(REQUIRED("who", FIGURE), REQUIRED("pose", TEXT)), .role = "pose"};

const tw_type_spec tw_keyed_command_type = {TW_TYPE_MAP, .noun = "command", CASES(
  CASE("say", PAIR("who", NAME_OF("character"), "text", &tw_words_type), WITH(LINE_ID,
    OPTIONAL("shout", BOOLEAN, "Whether it is shouted."),
    OPTIONAL("voice", TYPE(TW_TYPE_TEXT, .role = "voices"), "Its voice clip."))),
  CASE("set", EITHER(TYPE(TW_TYPE_TUPLE, FIELDS(REQUIRED("flag", NAME_OF("flag")), REQUIRED("value", &tw_flag_value_type)),
    .fault = TW_FAULT("tuple-wrong", "\"{key:%s}\" takes a flag's name, or [flag, value]", "write one of those")),
    NAME_OF("flag"))),
  CASE("unset", NAME_OF("flag")),
  CASE("inc", NAME_OF("flag"), WITH(OPTIONAL("by", ANY_NUMBER, "What is added; default 1."))),
  CASE("gain", ONE_OR_MANY(NAME_OF("item")), HOW_MANY),
  CASE("lose", ONE_OR_MANY(NAME_OF("item")), HOW_MANY),
  CASE("used", ONE_OR_MANY(NAME_OF("item"))),
  CASE("transfer", PAIR("item", NAME_OF("item"), "player", NAME_OF("player")), HOW_MANY),
  CASE("goto", NAME_OF("room"), WITH(OPTIONAL("at", SPOT("entrance"), "Where the player arrives."))),
  CASE("map", ONLY_TRUE),
  CASE("unlock", NAME_OF("place")),
  CASE("prop", PAIR("prop", NAME_OF("prop"), "state", NAME_OF("state"))),
  CASE("show", NAME_OF("thing"), FADE),
  CASE("hide", NAME_OF("thing"), FADE),
  CASE("moveActor", PAIR("character", NAME_OF("character"), "room", NAME_OF("room")),
       WITH(OPTIONAL("at", SPOT("entrance"), "Where it arrives."))),
  CASE("switchPlayer", NAME_OF("player")),
  CASE("emit", NAME_OF("event")),
  CASE("startScript", NAME_OF("script")),
  CASE("stopScript", NAME_OF("script")),
  CASE("suspendScript", NAME_OF("script")),
  CASE("resumeScript", NAME_OF("script")),
  CASE("waitUntil", CONDITION),
  CASE("waitEvent", NAME_OF("event")),
  CASE("custom", NAME_OF("command"), WITH(
    OPTIONAL("args", ANY, "Its arguments."),
    OPTIONAL("into", NAME_OF("flag"), "The flag that takes an action's outcome."))),
  CASE("story", NAME_OF("entry")),
  CASE("draw", NAME_OF("generator"), WITH(
    REQUIRED("into", NAME_OF("flag"), "The flag that takes the result."),
    OPTIONAL("state", ANY_MAP, "State values to hand to the generator."))),
  CASE("once", COMMANDS, COUNTER),
  CASE("nth", &lists, COUNTER),
  CASE("cycle", &lists, COUNTER),
  CASE("random", &lists, COUNTER),
  CASE("parallel", &lists),
  CASE("choice", LIST_OF(&option, .least = 1,
    .fault = TW_FAULT("list-too-short", "a choice needs at least one option", "add an option, or remove it"))),
  CASE("talk", NAME_OF("actor")),
  CASE("hint", ONLY_TRUE),
  CASE("guide", RECORD(
    REQUIRED("verb", NAME_OF("verb"), "The verb to wait for."),
    REQUIRED("target", NAME_OF("target"), "The item or thing that it must be used on."),
    REQUIRED("say", &tw_words_type, "What the player says meanwhile.")), WITH(LINE_ID)),
  CASE("wait", &milliseconds),
  CASE("sfx", SOUND, WITH(OPTIONAL("caption", TEXT, "Words to show for the sound."))),
  CASE("toast", LABEL, WITH(LINE_ID)),
  CASE("shake", ANY_NUMBER),
  CASE("music", TYPE(TW_TYPE_EITHER, CHOICES(TRACK, &music), .fault = MUSIC_FAULT)),
  CASE("cutscene", COMMANDS),
  CASE("phone", EITHER(NAME_OF("character"), LIST_OF(NAME_OF("character"), .least = 1,
    .fault = TW_FAULT("list-too-short", "a call needs at least one caller", "add a caller, or remove it"))),
    WITH(REQUIRED("do", COMMANDS, "The call."))),
  CASE("minigame", TEXT, WITH(
    OPTIONAL("params", FOR_PLAYER(EITHER(ANY, MAP_OF(ANY, FIELDS(
      OPTIONAL("title", TEXT, "Its heading."),
      OPTIONAL("help", TEXT, "How it is played."),
      OPTIONAL("img", PICTURE, "What lies under the cover."),
      OPTIONAL("cover", PICTURE, "What the player rubs off."))))), "What the host is given."),
    OPTIONAL("then", COMMANDS, "Runs afterwards, whatever the result."))),
  CASE("ending", ONLY_TRUE, AFTER),
  CASE("reveal", ONLY_TRUE, AFTER),
  CASE("end", ONLY_TRUE, WITH(
    OPTIONAL("credits", ANY, "Joins the end event."),
    OPTIONAL("title", ANY, "Joins the end event."),
    OPTIONAL("keepPlaying", BOOLEAN, "Whether a save of the end can be played on."))),
  CASE("walk", SPOT("figure"), WITH(WHO)),
  CASE("place", PAIR("who", FIGURE, "point", POINT), WITH(OPTIONAL("face", FIGURE, "left, right, or a thing to turn to."))),
  CASE("face", FIGURE, WITH(WHO)),
  CASE("pose", &posing),
  CASE("anim", &posing, WITH(
    OPTIONAL("ms", &milliseconds, "How long the pose is held; default 800."),
    OPTIONAL("at", &tw_frame_lists_type, "What runs at each frame."))),
  CASE("play", PAIR("prop", NAME_OF("prop"), "animation", NAME_OF("animation"))),
  CASE("stopAnim", NAME_OF("prop")),
  CASE("launch", RECORD(TARGET,
    REQUIRED("to", SPOT("figure"), "Where it lands."),
    OPTIONAL("from", SPOT("figure"), "Where it sets off; default: where it is."),
    OPTIONAL("height", COORDINATE, "How high it goes; default: a third of the way."),
    OPTIONAL("rotate", COORDINATE, "The degrees that it turns by."),
    OPTIONAL("ms", &duration, "How long it flies; default 900."))),
  CASE("spring", RECORD(TARGET,
    OPTIONAL("axis", ONE_OF("axis", "rot", "x", "y"), "What it shakes along; default rot."),
    OPTIONAL("amplitude", COORDINATE, "How far it goes; default 10."),
    OPTIONAL("frequency", NUMBER(0, FARTHEST), "Swings a second; default 3."),
    OPTIONAL("damping", NUMBER(0, 1), "How soon it settles; default 0.25."),
    OPTIONAL("ms", &duration, "How long it shakes; default 1200."))),
  CASE("path", RECORD(TARGET,
    REQUIRED("points", LIST_OF(POINT, .least = 2,
      .fault = TW_FAULT("list-too-short", "a path needs at least two points", "add a point")), "What it passes through."),
    OPTIONAL("orient", BOOLEAN, "Whether it turns with the curve."),
    OPTIONAL("ms", &duration, "How long it takes; default 1500."))),
  CASE("follow", RECORD(TARGET,
    REQUIRED("leader", FIGURE, "What it follows."),
    OPTIONAL("offset", POINT, "How far it keeps from the leader; default [0, -40]."),
    REQUIRED("ms", &duration, "How long it follows."))),
  CASE("camera", EITHER(&pan, ONE_OF("camera mode", "follow", "reset"))),
  CASE("if", CONDITION, WITH(
    REQUIRED("then", COMMANDS, "Runs if it holds."),
    OPTIONAL("else", COMMANDS, "Runs if it does not.")))),
  FIELDS(FOREIGN("id"), OPTIONAL("if", TYPE(TW_TYPE_REFUSED, .fault = TW_FAULT("condition-misplaced",
    "\"{command:%s}\" takes no \"if\"; put it inside {\"if\": ..., \"then\": [...]}",
    "put it inside {\"if\": ..., \"then\": [...]}")))),
  .fault = TW_FAULT("command-malformed", "a command is a line of text, or a map such as {\"set\": \"flag\"}",
                    "write a line in quotes, or a command that `talewick commands` lists"),
  .unknown_fix = "use a command that `talewick commands` lists, or {custom: NAME} for a plugin's"};

const tw_type_spec tw_command_type = {TW_TYPE_EITHER, "command", "A command, or a line of the player's.",
  CHOICES(&tw_keyed_command_type, &tw_words_type)};

const tw_type_spec tw_command_list_type = {TW_TYPE_LIST, "commands", "Commands, which run in order.",
  .item = &tw_command_type};
// clang-format on
