/* Reads where one may walk: a layout's `walk`, `walkZones`, `walkLinks` and `scale`, and a room's `stage.links`. None of
 * it decides anything in a game, so a fault in it is a warning, and the game plays without the faulty part. */
#include "adventure/walking/walk_map.h"
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

/* How far the end of a link may be from its zone before that is taken for a mistake. */
enum { LINK_END_LEEWAY = 1 };

/* ---- Faults as warnings ---- */

static void warn_instead(compiler *compile, const tw_error *error) {
  tw_error warning = *error;
  warning.code = warning.reason = "layout-fault";
  warning.next = NULL;
  tw_keep_warning(compile->program, tw_diagnostic_event(compile->scratch, "warning", &warning));
}

static void try_leniently(compiler *compile, const tw_node *node, tw_node_work work, void *user) {
  if (!node) return;
  tw_guard guard;
  TW_ATTEMPT(compile->context, &guard) tw_try_node(compile, node, work, user);
  tw_recover(&guard);
  for (const tw_error *error = tw_guard_error(&guard); error; error = error->next) warn_instead(compile, error);
  tw_guard_dismiss(&guard);
}

typedef struct field_check {
  compiler *compile;
  const tw_type_spec *type;
  const tw_node *sound;
} field_check;

static void check_field(void *user, const tw_node *node) {
  field_check *check = user;
  check->sound = tw_validate_part(check->compile, node, check->type);
}

/* What is sound of the node, or NULL. */
static const tw_node *sound_part(compiler *compile, const tw_node *node, const tw_type_spec *type) {
  field_check check = {compile, type, NULL};
  try_leniently(compile, node, check_field, &check);
  return tw_is_faulty(check.sound) ? NULL : check.sound;
}

void tw_check_advised_fields(compiler *compile, const tw_node *map, const tw_type_spec *type) {
  for (const tw_field_spec *field = type->fields; compile->indexer && field->key.length; field++)
    if (field->type && field->type->kind == TW_TYPE_LENIENT && field->key.bytes[0] != '$')
      sound_part(compile, tw_child(map, field->key.bytes), field->type->item);
}

/* ---- The layout ---- */

typedef struct map_reader {
  compiler *compile;
  tw_walk_map *map;
  tw_names zones;  /* the index of each in the map, or TW_NONE if it is faulty */
  TW_VECTOR(const tw_node *) areas, links;
} map_reader;

/* Empty if any of its points is faulty. */
static tw_contour read_contour(tw_arena *arena, const tw_node *polygon) {
  tw_contour contour = {0};
  uint32_t count = tw_node_count(polygon);
  TW_RESERVE(arena, contour, count);
  for (uint32_t index = 0; index < count; index++) {
    tw_edge edge = {tw_point_of(&polygon->children[index]), tw_point_of(&polygon->children[(index + 1) % count])};
    if (!edge.from.known) return (tw_contour){0};
    *TW_PUSH(arena, contour) = edge;
  }
  return contour;
}

static tw_depth_scale read_scale(tw_arena *arena, const tw_node *marks) {
  tw_depth_scale scale = {0};
  TW_EACH_SOUND(mark, marks) *TW_PUSH(arena, scale) = tw_point_of(mark);
  return scale;
}

static void read_zone(map_reader *read, const tw_node *node) {
  tw_arena *arena = read->compile->arena, *scratch = read->compile->scratch;
  tw_walk_zone zone = {.area = read_contour(arena, tw_child(node, "area"))};
  uint32_t *index = tw_names_item(scratch, &read->zones, node->key, sizeof *index);
  *index = zone.area.count ? read->map->zones.count : TW_NONE;
  if (!zone.area.count) return;
  TW_EACH_SOUND(hole, tw_child(node, "holes")) *TW_PUSH(arena, zone.holes) = read_contour(arena, hole);
  zone.scale = read_scale(arena, tw_child(node, "scale"));
  *TW_PUSH(arena, read->map->zones) = zone;
  *TW_PUSH(scratch, read->areas) = tw_child(node, "area");
}

static void read_link(void *user, const tw_node *node) {
  map_reader *read = user;
  tw_arena *arena = read->compile->arena;
  tw_walk_link link = {0};
  for (int index = 0; index < 2; index++) {
    const tw_node *end = tw_child(node, index ? "to" : "from");
    const uint32_t *zone = tw_expect_name(read->compile->context, tw_child(end, "zone"), "zone", &read->zones);
    if (*zone == TW_NONE) return;
    link.ends[index] = (struct tw_link_end){tw_point_of(tw_child(end, "at")), *zone, TW_NONE};
  }
  tw_pairs details = {0};
  tw_put(arena, &details, "id", tw_string(node->key));
  tw_put(arena, &details, "mode", tw_child(node, "mode") ? tw_get_value(node, "mode") : tw_word("walk"));
  tw_put(arena, &details, "facing", tw_get_value(node, "facing"));
  link.details = tw_value_copy(arena, tw_pairs_value(details));
  *TW_PUSH(arena, read->map->links) = link;
  *TW_PUSH(read->compile->scratch, read->links) = node;
}

static void warn_of_stray_ends(const map_reader *read, const tw_walk_link *link, const tw_node *node) {
  for (int index = 0; index < 2; index++) {
    const tw_node *end = tw_child(node, index ? "to" : "from"), *at = tw_child(end, "at");
    if (link->ends[index].node != TW_NONE && tw_distance(link->ends[index].at, tw_point_of(at)) > LINK_END_LEEWAY)
      tw_warn(read->compile->program, at->position,
              TW_FAULT("layout-fault",
                       "this end of link \"{id:%s}\" is outside zone \"{zone:%s}\", so the nearest point of it is used",
                       "move the point into the zone"),
              node->key.bytes, tw_get_text(end, "zone").bytes);
  }
}

static void build_map(const map_reader *read, const tw_node *blamed) {
  compiler *compile = read->compile;
  if (!tw_build_walk_map(read->map, compile->arena, compile->scratch))
    tw_raise(compile->context, "LimitExceeded", tw_key_position(blamed),
             TW_FAULT("walk-too-detailed",
                      "the walk areas of \"{room:%s}\" have more than {limit:%d} points, counting those of holes and "
                      "links, and those where two outlines cross",
                      "draw them with fewer points"),
             compile->scope.bytes, TW_MOST_WALK_POINTS);
  for (uint32_t index = 0; index < read->areas.count; index++)
    if (!read->map->zones.items[index].has_ground)
      tw_warn(compile->program, read->areas.items[index]->position,
              TW_FAULT("layout-fault", "this area leaves no room to walk, so it is not used",
                       "give it a width and a height, and keep its holes smaller than it"));
  for (uint32_t index = 0; index < read->links.count; index++)
    warn_of_stray_ends(read, &read->map->links.items[index], read->links.items[index]);
}

void tw_read_walk_map(compiler *compile, const tw_node *layout) {
  const tw_node *only = sound_part(compile, tw_child(layout, "walk"), &tw_walk_zone_type);
  const tw_node *zones = sound_part(compile, tw_child(layout, "walkZones"), &tw_walk_zones_type);
  const tw_node *links = sound_part(compile, tw_child(layout, "walkLinks"), &tw_walk_links_type);
  const tw_node *scale = sound_part(compile, tw_child(layout, "scale"), &tw_depth_scale_type);
  if (!only && !zones && !links && !scale) return;
  map_reader read = {compile, .map = TW_NEW(compile->arena, tw_walk_map)};
  compile->room->walk_map = read.map;
  read.map->scale = read_scale(compile->arena, scale);
  TW_EACH_CHILD(zone, zones) read_zone(&read, zone);
  if (only && tw_node_count(zones))
    tw_warn(compile->program, tw_key_position(only),
            TW_FAULT("layout-fault", "\"walk\" is not used, since the layout has \"walkZones\"",
                     "make it one of the zones, or remove it"));
  else if (only)
    read_zone(&read, only);
  TW_EACH_SOUND(link, links) try_leniently(compile, link, read_link, &read);
  if (read.map->zones.count) build_map(&read, tw_node_count(zones) ? zones : only);
}

/* ---- The room's `stage.links` ---- */

static tw_walk_link *link_named(const tw_walk_map *map, tw_text id) {
  TW_EACH(tw_walk_link, link, map->links) {
    if (tw_text_equal(tw_string_text(tw_value_get(link->details, "id")), id)) return link;
  }
  return NULL;
}

static const tw_block *compile_refusal(compiler *compile, tw_text id, const tw_node *line) {
  tw_block *block = tw_program_block(compile->program, "stroll:%s.%s", compile->scope.bytes, id.bytes);
  block->casual = true;
  tw_add_performance(compile->program, block, line->position, &tw_strolling, NULL);
  tw_text path = TW_TEXT_PATH(compile, "%sstage.links.%s.locked", compile->text_scope.bytes, id.bytes);
  tw_add_line(compile, block, line, &tw_controlled_player, (tw_text_setting){.path = path});
  return block;
}

static void compile_gate(void *user, const tw_node *node) {
  compiler *compile = user;
  const tw_node *layout = tw_names_get(&compile->layouts, compile->scope);
  tw_walk_link *link = compile->room->walk_map ? link_named(compile->room->walk_map, node->key) : NULL;
  if (!link && compile->room->has_layout && !tw_child(tw_child(layout, "walkLinks"), node->key.bytes))
    tw_warn(compile->program, tw_key_position(node),
            TW_FAULT("layout-fault", "the layout of \"{room:%s}\" has no link \"{id:%s}\"",
                     "add it to the layout's \"walkLinks\", or name one that is there"),
            compile->scope.bytes, node->key.bytes);
  if (!link) return;
  const tw_node *gate = tw_validate_part(compile, node, &tw_link_gate_type), *line = tw_child(gate, "locked");
  link->is_open = tw_try_condition(compile, tw_child(gate, "if"), "shown");
  if (line) link->refusal = compile_refusal(compile, node->key, line);
}

void tw_compile_link_gates(compiler *compile, const tw_node *room) {
  const tw_node *gates = tw_child(tw_child(room, "stage"), "links");
  TW_EACH_CHILD(gate, tw_node_is(gates, TW_MAP) ? gates : NULL) {
    if (gate->value.type != TW_NULL) try_leniently(compile, gate, compile_gate, compile);
  }
}
