/* A room's layout: the part that places things. Walk areas, layers and the like are the host's. */
#include "front/adventure/adventure_compiler.h"
#include <math.h>

typedef tw_adventure_compiler compiler;

tw_point tw_point_of(const tw_node *node) {
  if (!tw_node_count(node)) return (tw_point){0};
  return (tw_point){tw_as_double(node->children[0].value), tw_as_double(node->children[1].value), true};
}

tw_point tw_expect_entry(compiler *compile, const tw_room *room, const tw_node *node) {

  if (!tw_node_is(node, TW_STRING)) return tw_point_of(node);
  tw_entry_set_text(tw_note_name(compile, "entrance", "names", node), "room", room->id);
  const tw_point *entry = tw_names_get(&room->entries, node->written);
  if (!entry && room->has_layout && !tw_is_word(node->value, "default")) {
    tw_suggestion nearest = tw_nearest_name(node->written, &room->entries);
    tw_warn(compile->program, node->position,
            TW_FAULT("layout-entry-unknown",
                     "the layout of \"{room:%s}\" has no entry \"{id:%s}\", so its default is used{meant:%s}",
                     "add it to the layout's \"entries\", or name one that is there"),
            room->id.bytes, node->written.bytes, nearest.name);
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

  tw_try_children(read.compile, tw_child(layout, read.key), work, &read);
}

static void read_point(void *user, const tw_node *node) {
  const group *points = user;
  tw_note_key(points->compile, points->kind, node);
  tw_point *point = tw_names_item(points->compile->arena, points->names, node->key, sizeof *point);
  *point = tw_point_of(node);
}

static void read_rect(compiler *compile, tw_placing *placing, const tw_node *rect) {
  double sides[4];
  for (int index = 0; index < 4; index++) sides[index] = tw_as_double(rect->children[index].value);
  placing->centre = (tw_point){sides[0] + sides[2] / 2, sides[1] + sides[3] / 2, true};
  placing->bottom = sides[1] + sides[3];
  placing->rect = tw_node_to_value(compile->arena, rect);
}

static void read_polygon(compiler *compile, tw_placing *placing, const tw_node *polygon) {
  double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;

  TW_EACH_CHILD(node, polygon) {
    tw_point point = tw_point_of(node);
    left = fmin(left, point.x), right = fmax(right, point.x);
    top = fmin(top, point.y), bottom = fmax(bottom, point.y);
  }
  placing->centre = (tw_point){(left + right) / 2, (top + bottom) / 2, true};
  placing->bottom = bottom;
  placing->polygon = tw_node_to_value(compile->arena, polygon);
}

/* What `node` does not give stays, which is how a prop's state overrides the prop. */
static void read_placing(compiler *compile, tw_placing *placing, const tw_node *node) {
  if (tw_child(node, "approach")) placing->approach = tw_point_of(tw_child(node, "approach"));
  if (tw_child(node, "poly")) read_polygon(compile, placing, tw_child(node, "poly"));
  if (tw_child(node, "rect")) read_rect(compile, placing, tw_child(node, "rect"));
  if (!tw_child(node, "x") && !tw_child(node, "y")) return;
  if (!placing->home.known && !tw_is_faulty(tw_any_child(node, "x"))) tw_required(compile->context, node, "x");
  if (!placing->home.known && !tw_is_faulty(tw_any_child(node, "y"))) tw_required(compile->context, node, "y");
  placing->home =
      (tw_point){tw_get_number(node, "x", placing->home.x), tw_get_number(node, "y", placing->home.y), true};
}

static void place_thing(void *user, const tw_node *node) {
  const group *things = user;
  compiler *compile = things->compile;
  tw_thing *thing = tw_names_get(things->names, node->key);
  if (compile->indexer && node->value.type != TW_NULL)
    tw_note_name(compile, things->kind, "places", tw_key_node(compile, node));
  if (!thing) {
    tw_suggestion nearest = tw_nearest_name(node->key, things->names);
    tw_warn(compile->program, tw_key_position(node),
            TW_FAULT("layout-unused", "room \"{room:%s}\" has no \"{name:%s}\" among its {group:%s}{meant:%s}",
                     "correct the name, or remove it from the layout"),
            compile->scope.bytes, node->key.bytes, things->key, nearest.name);
    return;
  }
  node = tw_validate_part(compile, node, &tw_placing_type);
  read_placing(compile, &thing->placing, node);
  const tw_node *overrides = tw_child(node, "states");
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
  layout = tw_validate_part(compile, layout, &tw_layout_type);
  if (!layout || tw_is_faulty(layout)) return;
  room->has_layout = true;
  room->floor = tw_get_number(layout, "floor", room->floor);
  room->width = tw_get_number(layout, "width", room->width);
  read_group((group){compile, "entries", "entrance", &room->entries}, layout, read_point);
  read_group((group){compile, "points", "point", &room->points}, layout, read_point);
  const tw_point *entry = tw_names_get(&room->entries, tw_text_of("default"));
  if (entry) room->default_entry = *entry;
  read_group((group){compile, "hotspots", "hotspot", &room->things[TW_HOTSPOT]}, layout, place_thing);
  read_group((group){compile, "props", "prop", &room->things[TW_PROP]}, layout, place_thing);
  read_group((group){compile, "actors", "actor", &room->things[TW_ACTOR]}, layout, place_thing);
}
