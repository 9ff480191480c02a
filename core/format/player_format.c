/* The fields of a game that say how the stock player shows it. The engine reads only `stage.links`. */
#include "format/notation.h"

// clang-format off
#define FRAMES (&tw_frames_type)
#define COLOUR (&tw_colour_type)
#define FONT TYPE(TW_TYPE_TEXT, .names = "font", .role = "font")
#define SIZE NUMBER(0.001, FARTHEST)
#define PLACED REQUIRED("id", TEXT, "What the layout places it by."), \
  OPTIONAL("visible", &tw_condition_type, "It is there only while this holds.")
#define COLOURED OPTIONAL("color", COLOUR, "Its colour.")
#define FILES(what) MAP_OF(TYPE(TW_TYPE_ANY, .role = (what))), "The file of each id."

const tw_type_spec tw_picture_type = {TW_TYPE_TEXT, .names = "picture", .role = "picture"};
const tw_type_spec tw_sound_type = {TW_TYPE_TEXT, .names = "sound", .role = "sfx"};
const tw_type_spec tw_track_type = {TW_TYPE_TEXT, .names = "track", .role = "music"};
const tw_type_spec tw_undrawn_type = {TW_TYPE_ANY, .role = "undrawn"};

const tw_type_spec tw_frames_type = {TW_TYPE_EITHER, "frames", "A picture, or several in turn.",
  CHOICES(PICTURE, LIST_OF(PICTURE, .least = 1))};

const tw_type_spec tw_colour_type = {TW_TYPE_TEXT, "colour", "\"#rrggbb\" or \"#rrggbbaa\", in quotes.",
  .role = "colour", .pattern = "^#([0-9a-fA-F]{2}){3,4}$"};

const tw_type_spec tw_origin_type = {TW_TYPE_TUPLE, FIELDS(REQUIRED("x", ANY_NUMBER), REQUIRED("y", ANY_NUMBER))};
const tw_type_spec tw_sprites_type = {TW_TYPE_MAP, .item = FRAMES, .names = "pose"};

static const tw_type_spec mouth = {TW_TYPE_MAP, "mouth", "Whole frames that replace a pose's.", FIELDS(
  OPTIONAL("closed", FRAMES, "In silence."),
  OPTIONAL("open", FRAMES, "In speech."),
  OPTIONAL("blink", FRAMES, "Now and then."))};

const tw_type_spec tw_mouths_type = {TW_TYPE_MAP, .item = &mouth, .names = "pose"};

const tw_type_spec tw_stage_type = {TW_TYPE_MAP, "stage", "What a room shows besides its things.", FIELDS(
  UNDRAWN("transition"),
  OPTIONAL("layers", LIST_OF(RECORD(PLACED,
    REQUIRED("image", FRAMES, "What it shows."),
    OPTIONAL("fps", NUMBER(0.001, 1000), "Frames a second."),
    OPTIONAL("role", ONE_OF("role", "backdrop", "scenery", "foreground"), "Under, among or over the things."),
    OPTIONAL("blend", ONE_OF("blend", "alpha", "add", "multiply"), "How it mixes with what is under it."),
    OPTIONAL("opacity", NUMBER(0, 1), "How solid it is."))), "Pictures over the decor."),
  OPTIONAL("lights", LIST_OF(RECORD(PLACED, COLOURED,
    OPTIONAL("kind", ONE_OF("light", "ambient", "radial"), "Everywhere, or round a point."),
    OPTIONAL("intensity", NUMBER(0, INFINITY), "Its strength."))), "Its lights."),
  OPTIONAL("emitters", LIST_OF(RECORD(PLACED, COLOURED,
    OPTIONAL("kind", ONE_OF("emitter", "dust", "sparks", "smoke", "rain", "snow"), "What it emits."))), "Its particles."),
  /* walk_areas.c checks these, as it compiles them. */
  OPTIONAL("links", MAP_OF(LENIENT(&tw_link_gate_type, ANY)), "When each of the layout's walkLinks is open, by id."))};

const tw_type_spec tw_theme_type = {TW_TYPE_MAP, "theme", "How the stock player looks.", FIELDS(
  OPTIONAL("font", FONT, "For text."),
  OPTIONAL("bold_font", FONT, "For bold text."),
  OPTIONAL("italic_font", FONT, "For italics."),
  OPTIONAL("title_font", FONT, "For titles."),
  OPTIONAL("density", SIZE, "Pixels of art to a unit; default 1."),
  OPTIONAL("smooth", BOOLEAN, "False for pixel art."),
  OPTIONAL("colors", TYPE(TW_TYPE_MAP, .openness = TW_CLOSED, FIELDS(
    OPTIONAL("background", COLOUR, "Behind everything."),
    OPTIONAL("panel", COLOUR, "Panels."),
    OPTIONAL("button", COLOUR, "Buttons."),
    OPTIONAL("edge", COLOUR, "Borders."),
    OPTIONAL("text", COLOUR, "Text."),
    OPTIONAL("muted", COLOUR, "Faint text."),
    OPTIONAL("accent", COLOUR, "Highlights."),
    OPTIONAL("paper", COLOUR, "Light surfaces."),
    OPTIONAL("ink", COLOUR, "Text on paper."),
    OPTIONAL("good", COLOUR, "Success."),
    OPTIONAL("bad", COLOUR, "Failure."))), "Its colours."))};

const tw_type_spec tw_screen_type = {TW_TYPE_MAP, "screen", "A page outside the rooms.", FIELDS(
  OPTIONAL("decor", PICTURE, "Its backdrop."),
  OPTIONAL("music", TRACK, "Its music."),
  OPTIONAL("footer", TEXT, "A line at the foot of the title page."))};

const tw_type_spec tw_skin_type = {TW_TYPE_MAP, FIELDS(
  OPTIONAL("icons", MAP_OF(ANY, FIELDS(OPTIONAL("phone", PICTURE, "For a call."))), "Its icons."),
  OPTIONAL("sounds", MAP_OF(ANY, FIELDS(OPTIONAL("phone", SOUND, "For a call."))), "Its sounds."),
  OPTIONAL("heights", RECORD(OPTIONAL("actor", SIZE, "An actor's."), OPTIONAL("hero", SIZE, "The player's.")),
           "Default heights."))};

const tw_type_spec tw_ending_type = {TW_TYPE_MAP, FIELDS(
  OPTIONAL("card", EITHER(TEXT, MAP_OF(ANY, .role = "undrawn")), "Its text."),
  OPTIONAL("image", PICTURE, "Its picture."),
  OPTIONAL("guess", RECORD(
    OPTIONAL("flag", NAME_OF("flag"), "The flag that holds it."),
    OPTIONAL("labels", MAP_OF(TEXT), "The words for each value."),
    OPTIONAL("answer", &tw_flag_value_type, "The right value."),
    OPTIONAL("right", TEXT, "Shown if it is right."),
    OPTIONAL("wrong", TEXT, "Shown if it is wrong."),
    OPTIONAL("none", TEXT, "Shown otherwise.")), "The player's guess."),
  UNDRAWN("file"), UNDRAWN("password"), UNDRAWN("scratch"))};

const tw_type_spec tw_audio_type = {TW_TYPE_MAP, FIELDS(
  OPTIONAL("sfx", FILES("lists_sfx")), OPTIONAL("music", FILES("lists_music")), OPTIONAL("voices", FILES("lists_voices")),
  UNDRAWN("scores"), UNDRAWN("transitions"))};
// clang-format on
