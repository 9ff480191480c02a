/* The fields of a layout. Loading demands only those that place things. A fault in where one may walk is a warning, and
 * the fields that only a host draws by are looked at only when a project is checked. */
#include "format/notation.h"

// clang-format off
#define POINT (&tw_point_type)
#define LENGTH NUMBER(0, FARTHEST)
#define PAIR_OF_NUMBERS(first, second) PAIR(first, COORDINATE, second, COORDINATE)
#define RECTANGLE TYPE(TW_TYPE_TUPLE, FIELDS(REQUIRED("x", COORDINATE), REQUIRED("y", COORDINATE), \
  REQUIRED("width", COORDINATE), REQUIRED("height", COORDINATE)))

static const tw_type_spec polygon = {TW_TYPE_LIST, "polygon", "Three or more points, in order round a shape.",
  .item = POINT, .least = 3,
  .fault = TW_FAULT("list-too-short", "a polygon needs at least three points", "add its points, or remove it")};

/* Where things stand. */

#define PLACING \
  OPTIONAL("x", COORDINATE, "How far it is from the left."), \
  OPTIONAL("y", COORDINATE, "How far it is from the top."), \
  OPTIONAL("approach", POINT, "Where the player stands to act on it."), \
  OPTIONAL("rect", RECTANGLE, "Its outline, as a rectangle."), \
  OPTIONAL("poly", LIST_OF(POINT, .least = 1, \
    .fault = TW_FAULT("list-too-short", "\"poly\" has no points", "add its points, or remove it")), "Its outline."), \
  OPTIONAL("h", ADVISED(LENGTH), "How tall its whole picture is drawn."), \
  OPTIONAL("w", ADVISED(LENGTH), "How wide a prop's picture is drawn, if it has no h."), \
  OPTIONAL("z", ADVISED(COORDINATE), "Its depth: a larger one is drawn in front. The default is its y."), \
  OPTIONAL("flip", ADVISED(BOOLEAN), "Whether its picture is mirrored."), \
  OPTIONAL("on", ADVISED(BOOLEAN), "Whether a prop is drawn in front of the furniture that it stands on."), \
  OPTIONAL("origin", ADVISED(PAIR_OF_NUMBERS("across", "down")), \
           "The point of its picture that is put at x and y, in fractions; default [0.5, 1].")

const tw_type_spec tw_state_placing_type = {TW_TYPE_MAP, FIELDS(PLACING)};
const tw_type_spec tw_placing_type = {TW_TYPE_MAP, "placing", "Where one thing stands.", FIELDS(PLACING,
  OPTIONAL("states", MAP_OF(DEFERRED(&tw_state_placing_type), .names = "state", .skips_null = true),
           "For a prop, what differs in each of its states."))};

/* A placing of something that the room lacks is only warned of. */
#define PLACINGS(thing) MAP_OF(DEFERRED(&tw_placing_type), .names = (thing))

/* Where one may walk. */

const tw_type_spec tw_depth_scale_type = {TW_TYPE_LIST, "depthScale", "How large characters are drawn at each y.",
  .item = PAIR("y", COORDINATE, "factor", NUMBER(0, 1000))};

const tw_type_spec tw_walk_zone_type = {TW_TYPE_MAP, "walkZone", "A piece of ground.", FIELDS(
  REQUIRED("area", &polygon, "Its outline."),
  OPTIONAL("holes", LIST_OF(&polygon), "The parts of it that are walked round."),
  OPTIONAL("scale", &tw_depth_scale_type, "Takes the place of the layout's scale within it."),
  FOREIGN("zoom"))};

static const tw_type_spec link_end = {TW_TYPE_MAP, "linkEnd", "One end of a link.", FIELDS(
  REQUIRED("zone", TEXT, "The id of a zone."),
  REQUIRED("at", POINT, "A point of that zone."))};

static const tw_type_spec walk_link = {TW_TYPE_MAP, "walkLink", "A way between two zones, in both directions.", FIELDS(
  REQUIRED("from", &link_end, "One end."),
  REQUIRED("to", &link_end, "The other end."),
  OPTIONAL("mode", TEXT, "How it is crossed, such as stairs or ladder; default walk."),
  OPTIONAL("facing", ONE_OF("direction", "left", "right"), "The way that a character faces while crossing it."))};

const tw_type_spec tw_walk_zones_type = {TW_TYPE_MAP, .item = &tw_walk_zone_type};
const tw_type_spec tw_walk_links_type = {TW_TYPE_MAP, .item = &walk_link};

/* A member of a room's `stage.links`. */
const tw_type_spec tw_link_gate_type = {TW_TYPE_MAP, "linkGate", "When one of the layout's links can be crossed.", FIELDS(
  OPTIONAL("if", &tw_condition_type, "The link is open only while this holds."),
  OPTIONAL("locked", &tw_words_type, "What the player says when the closed link stops a plain walk."))};

/* What only a host draws. */

static const tw_type_spec layer = {TW_TYPE_MAP, "layerPlacing", "Where one of the room's layers is drawn.", FIELDS(
  OPTIONAL("x", COORDINATE, "Its left edge."),
  OPTIONAL("y", COORDINATE, "Its top edge."),
  OPTIONAL("h", LENGTH, "How tall it is drawn."),
  OPTIONAL("w", LENGTH, "How wide it is drawn, if it has no h."),
  OPTIONAL("z", COORDINATE, "The depth of a scenery layer. The default is its bottom edge."),
  OPTIONAL("parallax", PAIR_OF_NUMBERS("across", "down"), "How far it moves with the camera, where the room is 1."),
  OPTIONAL("spin", COORDINATE, "The degrees a second that it turns about its middle."),
  OPTIONAL("drift", COORDINATE, "The units a second that it moves to the right, wrapping round the room."))};

static const tw_type_spec light = {TW_TYPE_MAP, "lightPlacing", "Where one of the room's radial lights shines.", FIELDS(
  OPTIONAL("at", POINT, "Its middle."),
  OPTIONAL("radius", LENGTH, "How far it reaches."))};

static const tw_type_spec emitter = {TW_TYPE_MAP, "emitterPlacing", "Where one of the room's emitters works.", FIELDS(
  OPTIONAL("area", RECTANGLE, "The rectangle that its particles appear in."))};

static const tw_type_spec occluder = {TW_TYPE_MAP, "occluder", "A part of the decor that things can pass behind.", FIELDS(
  OPTIONAL("polygon", &polygon, "Its outline."),
  OPTIONAL("z", COORDINATE, "The depth at which it is drawn again."),
  FOREIGN("layer"), FOREIGN("feather"))};

const tw_type_spec tw_layout_type = {TW_TYPE_MAP,
  .about = "Where the things of one room stand and where one may walk, on a screen of 640 by 400.", FIELDS(
  OPTIONAL("entries", MAP_OF(POINT), "Where goto and exits arrive, by name; default is for when none is named."),
  OPTIONAL("points", MAP_OF(POINT), "Where routes walk, by name."),
  OPTIONAL("hotspots", PLACINGS("hotspot"), "The shape of each hotspot and exit."),
  OPTIONAL("props", PLACINGS("prop"), "Where each prop stands."),
  OPTIONAL("actors", PLACINGS("actor"), "Where each actor stands."),
  OPTIONAL("width", LENGTH, "The room's width; default 640."),
  OPTIONAL("floor", COORDINATE, "The lowest that anyone stands; default 395."),
  OPTIONAL("walk", DEFERRED(&tw_walk_zone_type), "Where one may walk. Without it or walkZones, walks are straight."),
  OPTIONAL("walkZones", DEFERRED(&tw_walk_zones_type), "Several pieces of ground by id, in place of walk."),
  OPTIONAL("walkLinks", DEFERRED(&tw_walk_links_type), "The ways between zones, by id."),
  OPTIONAL("scale", DEFERRED(&tw_depth_scale_type), "How large characters are drawn at each depth; default 1."),
  OPTIONAL("layers", ADVISED(MAP_OF(&layer)), "Where each of the room's stage.layers is drawn, by id."),
  OPTIONAL("lights", ADVISED(MAP_OF(&light)), "Where each of the room's stage.lights shines, by id."),
  OPTIONAL("emitters", ADVISED(MAP_OF(&emitter)), "Where each of the room's stage.emitters works, by id."),
  OPTIONAL("occluders", ADVISED(MAP_OF(&occluder)), "The parts of the decor that things can pass behind, by id."),
  SCHEMA_FIELD)};
// clang-format on
