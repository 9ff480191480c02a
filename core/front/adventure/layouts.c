/* A room's layout: the part that places things. Walk areas, layers and the like are the host's. */
#include "front/adventure/adventure_compiler.h"
#include <math.h>

typedef tw_adventure_compiler compiler;

static double expect_coordinate(tw_context *context, const tw_node *node) {
  return tw_expect_between(context, node, -TW_FARTHEST, TW_FARTHEST);
}

tw_point tw_expect_point(tw_context *context, const tw_node *node) {
  if (!tw_node_is(node, TW_SEQUENCE) || tw_node_count(node) != 2) tw_reject(context, node, "a point is [x, y]");
  double x = expect_coordinate(context, &node->children[0]);
  return (tw_point){x, expect_coordinate(context, &node->children[1]), true};
}

tw_point tw_expect_entry(compiler *compile, const tw_room *room, const tw_node *node) {
  if (!node) return (tw_point){0};
  if (!tw_node_is(node, TW_STRING)) return tw_expect_point(compile->context, node);
  tw_entry_set_text(tw_note_name(compile, "entrance", "names", node), "room", room->id);
  const tw_point *entry = tw_names_get(&room->entries, node->written);
  if (!entry && room->has_layout && !tw_is_word(node->value, "default")) {
    tw_suggestion nearest = tw_nearest_name(node->written, &room->entries);
    tw_warn(compile->program, node->position, "the layout of \"%s\" has no entry \"%s\", so its default is used%s",
            room->id.bytes, node->written.bytes, nearest.advice);
  }
  return entry ? *entry : room->default_entry;
}

/* One of a layout's maps, and the names that it fills. */
typedef struct group {
  compiler *compile;
  const char *key, *kind; /* of the map, and of its members in the index */
  tw_names *names;
} group;

static void read_group(group read, const tw_node *layout, tw_node_work work) {
  tw_context *context = read.compile->context;
  tw_try_children(read.compile, tw_try_child(context, layout, read.key, TW_MAP), work, &read);
}

static void read_point(void *user, const tw_node *node) {
  const group *points = user;
  tw_note_key(points->compile, points->kind, node);
  tw_point *point = tw_names_item(points->compile->arena, points->names, node->key, sizeof *point);
  *point = tw_expect_point(points->compile->context, node);
}

static void read_rect(compiler *compile, tw_placing *placing, const tw_node *rect) {
  if (tw_node_count(rect) != 4) tw_reject(compile->context, rect, "\"rect\" takes [x, y, width, height]");
  double sides[4];
  for (int index = 0; index < 4; index++) sides[index] = expect_coordinate(compile->context, &rect->children[index]);
  placing->centre = (tw_point){sides[0] + sides[2] / 2, sides[1] + sides[3] / 2, true};
  placing->bottom = sides[1] + sides[3];
  placing->rect = tw_node_to_value(compile->arena, rect);
}

static void read_polygon(compiler *compile, tw_placing *placing, const tw_node *polygon) {
  double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;
  if (!tw_node_count(polygon)) tw_reject(compile->context, polygon, "\"poly\" has no points");
  TW_EACH_CHILD(node, polygon) {
    tw_point point = tw_expect_point(compile->context, node);
    left = fmin(left, point.x), right = fmax(right, point.x);
    top = fmin(top, point.y), bottom = fmax(bottom, point.y);
  }
  placing->centre = (tw_point){(left + right) / 2, (top + bottom) / 2, true};
  placing->bottom = bottom;
  placing->polygon = tw_node_to_value(compile->arena, polygon);
}

/* What `node` does not give stays, which is how a prop's state overrides the prop. */
static void read_placing(compiler *compile, tw_placing *placing, const tw_node *node) {
  tw_context *context = compile->context;
  tw_expect(context, node, TW_MAP);
  if (tw_child(node, "approach")) placing->approach = tw_expect_point(context, tw_child(node, "approach"));
  if (tw_child(node, "poly")) read_polygon(compile, placing, tw_child_of_type(context, node, "poly", TW_SEQUENCE));
  if (tw_child(node, "rect")) read_rect(compile, placing, tw_child_of_type(context, node, "rect", TW_SEQUENCE));
  if (!tw_child(node, "x") && !tw_child(node, "y")) return;
  if (!placing->home.known || tw_child(node, "x"))
    placing->home.x = expect_coordinate(context, tw_required(context, node, "x"));
  if (!placing->home.known || tw_child(node, "y"))
    placing->home.y = expect_coordinate(context, tw_required(context, node, "y"));
  placing->home.known = true;
}

static void place_thing(void *user, const tw_node *node) {
  const group *things = user;
  compiler *compile = things->compile;
  tw_thing *thing = tw_names_get(things->names, node->key);
  if (compile->indexer && node->value.type != TW_NULL)
    tw_note_name(compile, things->kind, "places", tw_key_node(compile, node));
  if (!thing) {
    tw_suggestion nearest = tw_nearest_name(node->key, things->names);
    tw_warn(compile->program, tw_key_position(node), "room \"%s\" has no \"%s\" among its %s%s", compile->scope.bytes,
            node->key.bytes, things->key, nearest.advice);
    return;
  }
  read_placing(compile, &thing->placing, node);
  const tw_node *overrides = tw_child_of_type(compile->context, node, "states", TW_MAP);
  TW_EACH(const tw_name, name, thing->states) {
    tw_prop_state *state = name->item;
    state->placing = thing->placing;
    read_placing(compile, &state->placing, tw_child(overrides, name->text.bytes));
  }
}

static void note_layout(compiler *compile, const tw_node *layout) {
  if (!compile->indexer || !layout) return;
  const tw_node *entries = tw_child(layout, "entries");
  tw_index_tree(compile, layout, tw_text_of("game/"));
  tw_index_entry *entry =
      tw_note_definition(compile, "layout", compile->scope, entries ? tw_key_node(compile, entries) : layout);
  tw_entry_mark(entry, "is_faulty", !tw_node_is(layout, TW_MAP));
  tw_note_within(compile, entry);
}

void tw_read_layout(void *user, const tw_node *node) {
  (void)node;
  compiler *compile = user;
  tw_room *room = compile->room;
  const tw_node *layout = tw_names_get(&compile->layouts, room->id);
  note_layout(compile, layout);
  if (!tw_expect(compile->context, layout, TW_MAP)) return;
  room->has_layout = true;
  room->floor = tw_optional_between(compile->context, layout, "floor", -TW_FARTHEST, TW_FARTHEST, room->floor);
  room->width = tw_optional_between(compile->context, layout, "width", 0, TW_FARTHEST, room->width);
  read_group((group){compile, "entries", "entrance", &room->entries}, layout, read_point);
  read_group((group){compile, "points", "point", &room->points}, layout, read_point);
  const tw_point *entry = tw_names_get(&room->entries, tw_text_of("default"));
  if (entry) room->default_entry = *entry;
  read_group((group){compile, "hotspots", "hotspot", &room->things[TW_HOTSPOT]}, layout, place_thing);
  read_group((group){compile, "props", "prop", &room->things[TW_PROP]}, layout, place_thing);
  read_group((group){compile, "actors", "actor", &room->things[TW_ACTOR]}, layout, place_thing);
}
