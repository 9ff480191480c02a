/* Turns the zones and links of a layout into islands and a graph, once, at load. */
#include "adventure/walking/walk_map.h"

/* How far to each side of an edge one looks for ground. */
#define PROBE (2 * TW_TOUCHING)

/* Zones that touch are one floor, unless a link joins them: then the link is the only way. The islands of two floors
 * may overlap, as a stage does the square that it stands on. */
typedef struct builder {
  tw_walk_map *map;
  tw_arena *arena, *scratch;
  uint32_t *floors;         /* disjoint sets of zones */
  tw_indexes island_floors; /* the floor of each island */
  uint32_t points;          /* counted so far towards the limit */
} builder;

/* ---- Disjoint sets. Each member names another of its set, and the first of a set names itself. ---- */

static uint32_t *separate_sets(tw_arena *scratch, uint32_t count) {
  uint32_t *sets = TW_NEW_ARRAY(scratch, uint32_t, count + 1);
  for (uint32_t member = 0; member < count; member++) sets[member] = member;
  return sets;
}

static uint32_t set_of(uint32_t *sets, uint32_t member) {
  while (sets[member] != member) member = sets[member] = sets[sets[member]];
  return member;
}

static void unite(uint32_t *sets, uint32_t one, uint32_t other) {
  one = set_of(sets, one);
  other = set_of(sets, other);
  sets[one > other ? one : other] = one > other ? other : one;
}

/* ---- Floors ---- */

static bool lies_on(tw_edge edge, tw_point point) { return tw_touches(tw_nearest_on_edge(edge, point), point); }

static bool straddles(tw_edge edge, tw_edge line) {
  return tw_side_of(line.from, line.to, edge.from) * tw_side_of(line.from, line.to, edge.to) < 0;
}

/* Unknown unless each passes through the other, away from their ends. */
static tw_point crossing_of(tw_edge one, tw_edge other) {
  if (!straddles(one, other) || !straddles(other, one) || lies_on(one, other.from) || lies_on(one, other.to) ||
      lies_on(other, one.from) || lies_on(other, one.to))
    return (tw_point){0};
  double start = tw_side_of(other.from, other.to, one.from), end = tw_side_of(other.from, other.to, one.to);
  return (tw_point){one.from.x + (one.to.x - one.from.x) * start / (start - end),
                    one.from.y + (one.to.y - one.from.y) * start / (start - end), true};
}

static bool reaches_into(const tw_contour *area, const tw_contour *other) {
  TW_EACH(const tw_edge, edge, *area) {
    if (tw_touches(tw_nearest_within(other, edge->from), edge->from)) return true;
    TW_EACH(const tw_edge, met, *other) {
      if (crossing_of(*edge, *met).known) return true;
    }
  }
  return false;
}

static bool are_linked(const builder *build, uint32_t one, uint32_t other) {
  TW_EACH(const tw_walk_link, link, build->map->links) {
    uint32_t from = set_of(build->floors, link->ends[0].zone), to = set_of(build->floors, link->ends[1].zone);
    if ((from == one && to == other) || (from == other && to == one)) return true;
  }
  return false;
}

static void find_floors(builder *build) {
  const tw_walk_zone *zones = build->map->zones.items;
  build->floors = separate_sets(build->scratch, build->map->zones.count);
  for (uint32_t later = 1; later < build->map->zones.count; later++)
    for (uint32_t earlier = 0; earlier < later; earlier++) {
      const tw_contour *one = &zones[earlier].area, *other = &zones[later].area;
      if ((reaches_into(one, other) || reaches_into(other, one)) &&
          !are_linked(build, set_of(build->floors, earlier), set_of(build->floors, later)))
        unite(build->floors, earlier, later);
    }
}

/* ---- Walls: the pieces of the outlines that have ground on just one side ---- */

static bool is_in_zone(const tw_walk_zone *zone, tw_point point) {
  if (!tw_encloses(&zone->area, point)) return false;
  TW_EACH(const tw_contour, hole, zone->holes) {
    if (tw_encloses(hole, point)) return false;
  }
  return true;
}

/* Also notes the zones that have ground there. */
static bool is_ground(const builder *build, uint32_t level, tw_point point) {
  bool is_found = false;
  for (uint32_t index = 0; index < build->map->zones.count; index++) {
    tw_walk_zone *zone = &build->map->zones.items[index];
    if (set_of(build->floors, index) == level && is_in_zone(zone, point)) is_found = zone->has_ground = true;
  }
  return is_found;
}

static void add_edges(tw_arena *arena, tw_contour *edges, const tw_contour *more) {
  TW_EACH(const tw_edge, edge, *more) *TW_PUSH(arena, *edges) = *edge;
}

static tw_contour edges_of_floor(const builder *build, uint32_t level) {
  tw_contour edges = {0};
  for (uint32_t index = 0; index < build->map->zones.count; index++) {
    if (set_of(build->floors, index) != level) continue;
    const tw_walk_zone *zone = &build->map->zones.items[index];
    add_edges(build->scratch, &edges, &zone->area);
    TW_EACH(const tw_contour, hole, zone->holes) add_edges(build->scratch, &edges, hole);
  }
  return edges;
}

typedef TW_VECTOR(tw_point) point_list;

static void add_once(tw_arena *arena, point_list *points, tw_point point) {
  TW_EACH(const tw_point, known, *points) {
    if (tw_touches(*known, point)) return;
  }
  *TW_PUSH(arena, *points) = point;
}

/* Every place where an edge ends or two cross. It stops early once the map has too many points. */
static point_list find_junctions(builder *build, const tw_contour *edges) {
  point_list junctions = {0};
  TW_EACH(const tw_edge, edge, *edges) add_once(build->scratch, &junctions, edge->from);
  TW_EACH(const tw_edge, edge, *edges) {
    for (const tw_edge *other = edges->items; other < edge && build->points <= TW_MOST_WALK_POINTS; other++) {
      tw_point crossing = crossing_of(*edge, *other);
      if (!crossing.known) continue;
      build->points++;
      add_once(build->scratch, &junctions, crossing);
    }
  }
  return junctions;
}

/* The junctions on an edge, in order from its start. */
static void list_cuts(tw_arena *arena, point_list *cuts, const point_list *junctions, tw_edge edge) {
  cuts->count = 0;
  TW_EACH(const tw_point, junction, *junctions) {
    if (!lies_on(edge, *junction)) continue;
    tw_point *place = TW_PUSH(arena, *cuts);
    for (; place > cuts->items && tw_distance(edge.from, place[-1]) > tw_distance(edge.from, *junction); place--)
      *place = place[-1];
    *place = *junction;
  }
}

/* Outlines may run along each other, so a piece may come more than once, and either way round. */
static bool is_new_piece(tw_arena *scratch, tw_names *seen, tw_edge piece) {
  bool is_in_order = piece.from.x < piece.to.x || (piece.from.x == piece.to.x && piece.from.y < piece.to.y);
  tw_point first = is_in_order ? piece.from : piece.to, second = is_in_order ? piece.to : piece.from;
  double key[] = {first.x, first.y, second.x, second.y};
  uint32_t count = seen->count;
  return tw_names_intern(scratch, seen, (tw_text){(const char *)key, sizeof key}) == count;
}

static void add_if_wall(const builder *build, uint32_t level, tw_contour *walls, tw_edge piece) {
  double share = PROBE / tw_distance(piece.from, piece.to);
  double across = (piece.from.y - piece.to.y) * share, down = (piece.to.x - piece.from.x) * share;
  tw_point middle = tw_between(piece.from, piece.to, 0.5);
  bool on_right = is_ground(build, level, (tw_point){middle.x + across, middle.y + down, true});
  bool on_left = is_ground(build, level, (tw_point){middle.x - across, middle.y - down, true});
  if (on_right != on_left) *TW_PUSH(build->scratch, *walls) = on_right ? piece : (tw_edge){piece.to, piece.from};
}

static tw_contour find_walls(builder *build, uint32_t level) {
  tw_contour edges = edges_of_floor(build, level), walls = {0};
  point_list junctions = find_junctions(build, &edges), cuts = {0};
  if (build->points > TW_MOST_WALK_POINTS) return walls;
  tw_names seen = {0};
  TW_EACH(const tw_edge, edge, edges) {
    list_cuts(build->scratch, &cuts, &junctions, *edge);
    for (uint32_t index = 1; index < cuts.count; index++) {
      tw_edge piece = {cuts.items[index - 1], cuts.items[index]};
      if (is_new_piece(build->scratch, &seen, piece)) add_if_wall(build, level, &walls, piece);
    }
  }
  return walls;
}

/* ---- Islands ---- */

/* The wall that one sees on looking left from a point of another, over the ground; or TW_NONE. */
static uint32_t wall_to_left(const tw_contour *walls, tw_point point) {
  uint32_t nearest = TW_NONE;
  tw_point seen = {-INFINITY, point.y, true};
  for (uint32_t index = 0; index < walls->count; index++) {
    tw_point from = walls->items[index].from, to = walls->items[index].to;
    if (from.y == to.y || fmin(from.y, to.y) > point.y || fmax(from.y, to.y) < point.y) continue;
    double x = from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
    if (x >= point.x - TW_TOUCHING || x <= seen.x) continue;
    nearest = index;
    seen.x = x;
  }
  return nearest != TW_NONE && tw_is_clear(walls, point, seen) ? nearest : TW_NONE;
}

/* Walls that meet are of one island. So is the loop round a hole with what lies to its left. */
static void add_islands(builder *build, uint32_t level, const tw_contour *walls) {
  uint32_t *sets = separate_sets(build->scratch, walls->count);
  for (uint32_t index = 0; index < walls->count; index++) {
    for (uint32_t next = 0; next < walls->count; next++)
      if (tw_touches(walls->items[index].to, walls->items[next].from)) unite(sets, index, next);
    uint32_t seen = wall_to_left(walls, walls->items[index].from);
    if (seen != TW_NONE) unite(sets, index, seen);
  }
  for (uint32_t first = 0; first < walls->count; first++) {
    if (set_of(sets, first) != first) continue;
    tw_contour *island = TW_PUSH(build->arena, build->map->islands);
    *TW_PUSH(build->scratch, build->island_floors) = level;
    for (uint32_t index = first; index < walls->count; index++)
      if (set_of(sets, index) == first) *TW_PUSH(build->arena, *island) = walls->items[index];
  }
}

/* ---- The graph ---- */

/* Where the ground narrows to a point, more than one wall leaves it, and a path may turn any way there. */
static void add_corner(const builder *build, uint32_t island, const tw_edge *leaving) {
  tw_walk_node corner = {leaving->from, leaving->from, leaving->to, .island = island};
  bool is_pinch = false;
  TW_EACH(const tw_edge, wall, build->map->islands.items[island]) {
    if (tw_touches(wall->to, corner.at)) corner.before = wall->from;
    if (wall == leaving || !tw_touches(wall->from, corner.at)) continue;
    if (wall < leaving) return;
    is_pinch = true;
  }
  if (is_pinch) corner.before = corner.after = corner.at;
  if (is_pinch || tw_side_of(corner.before, corner.at, corner.after) < 0)
    *TW_PUSH(build->arena, build->map->nodes) = corner;
}

/* A node at the nearest ground of its zone. Its island is TW_NONE if there is none. */
static tw_walk_node node_for(const builder *build, const struct tw_link_end *end) {
  tw_point wanted = tw_nearest_within(&build->map->zones.items[end->zone].area, end->at);
  tw_walk_node node = {.island = TW_NONE};
  for (uint32_t island = 0; island < build->map->islands.count; island++) {
    if (build->island_floors.items[island] != set_of(build->floors, end->zone)) continue;
    tw_point near = tw_nearest_within(&build->map->islands.items[island], wanted);
    if (node.island == TW_NONE || tw_distance(near, wanted) < tw_distance(node.at, wanted))
      node = (tw_walk_node){near, near, near, .island = island};
  }
  return node;
}

static void join_nodes(const builder *build, uint32_t one, uint32_t other, uint32_t link) {
  tw_walk_node *nodes = build->map->nodes.items;
  double length = tw_distance(nodes[one].at, nodes[other].at);
  *TW_PUSH(build->arena, nodes[one].steps) = (tw_walk_step){other, link, length};
  *TW_PUSH(build->arena, nodes[other].steps) = (tw_walk_step){one, link, length};
}

static void add_link(const builder *build, uint32_t index) {
  struct tw_link_end *ends = build->map->links.items[index].ends;
  tw_walk_node nodes[] = {node_for(build, &ends[0]), node_for(build, &ends[1])};
  ends[0].node = ends[1].node = TW_NONE;
  if (nodes[0].island == TW_NONE || nodes[1].island == TW_NONE) return;
  for (int end = 0; end < 2; end++) {
    ends[end].at = nodes[end].at;
    ends[end].node = build->map->nodes.count;
    *TW_PUSH(build->arena, build->map->nodes) = nodes[end];
  }
  join_nodes(build, ends[0].node, ends[1].node, index);
}

static void make_graph(const builder *build) {
  const tw_walk_map *map = build->map;
  for (uint32_t island = 0; island < map->islands.count; island++)
    TW_EACH(const tw_edge, wall, map->islands.items[island]) add_corner(build, island, wall);
  for (uint32_t link = 0; link < map->links.count; link++) add_link(build, link);
  for (uint32_t later = 1; later < map->nodes.count; later++)
    for (uint32_t earlier = 0; earlier < later; earlier++) {
      const tw_walk_node *one = &map->nodes.items[earlier], *other = &map->nodes.items[later];
      if (one->island == other->island && tw_grazes(one, other->at) && tw_grazes(other, one->at) &&
          tw_is_clear(&map->islands.items[one->island], one->at, other->at))
        join_nodes(build, earlier, later, TW_NONE);
    }
}

static uint32_t count_points(const tw_walk_map *map) {
  uint32_t count = 2 * map->links.count;
  TW_EACH(const tw_walk_zone, zone, map->zones) {
    count += zone->area.count;
    TW_EACH(const tw_contour, hole, zone->holes) count += hole->count;
  }
  return count;
}

bool tw_build_walk_map(tw_walk_map *map, tw_arena *arena, tw_arena *scratch) {
  builder build = {map, arena, scratch, .points = count_points(map)};
  if (build.points > TW_MOST_WALK_POINTS) return false;
  find_floors(&build);
  for (uint32_t level = 0; level < map->zones.count; level++) {
    if (set_of(build.floors, level) != level) continue;
    tw_contour walls = find_walls(&build, level);
    add_islands(&build, level, &walls);
  }
  if (build.points > TW_MOST_WALK_POINTS) {
    map->islands.count = 0;
    return false;
  }
  make_graph(&build);
  return true;
}

/* ---- Depth ---- */

static double factor_at(const tw_depth_scale *scale, double y) {
  const tw_point *above = NULL, *below = NULL;
  TW_EACH(const tw_point, mark, *scale) {
    if (mark->x <= y && (!above || mark->x > above->x)) above = mark;
    if (mark->x > y && (!below || mark->x < below->x)) below = mark;
  }
  if (above && below) return above->y + (below->y - above->y) * (y - above->x) / (below->x - above->x);
  return above ? above->y : below ? below->y : 1;
}

static double scale_in_zone(const tw_walk_map *map, uint32_t zone, tw_point point) {
  const tw_depth_scale *own = &map->zones.items[zone].scale;
  return factor_at(own->count ? own : &map->scale, point.y);
}

static double scale_on_link(const tw_walk_map *map, const struct tw_link_end *ends, tw_point point) {
  double from = scale_in_zone(map, ends[0].zone, ends[0].at), to = scale_in_zone(map, ends[1].zone, ends[1].at);
  return from + (to - from) * fmin(1, tw_distance(ends[0].at, point) / tw_distance(ends[0].at, ends[1].at));
}

double tw_scale_at(const tw_walk_map *map, tw_point point) {
  if (!map->zones.count) return factor_at(&map->scale, point.y);
  uint32_t nearest = 0;
  double least = INFINITY;
  for (uint32_t zone = 0; map->zones.count > 1 && zone < map->zones.count && least > 0; zone++) {
    double distance = tw_distance(tw_nearest_within(&map->zones.items[zone].area, point), point);
    if (distance >= least) continue;
    least = distance;
    nearest = zone;
  }
  TW_EACH(const tw_walk_link, link, map->links) {
    tw_edge span = {link->ends[0].at, link->ends[1].at};
    if (least > 0 && !tw_touches(span.from, span.to) && lies_on(span, point))
      return scale_on_link(map, link->ends, point);
  }
  return scale_in_zone(map, nearest, point);
}
