/* Walks: planning one, telling the host of it, and placing a figure part of the way along it. */
#include "adventure/play/stage.h"
#include "base/number.h"
#include "machine/events.h"

/* ---- Planning ---- */

/* They are tested as if outside any step, where a plugin's condition that fails is only false. So no link can fail the
 * action that a walk leads to. */
static const bool *closed_links(tw_machine *machine, const tw_walk_map *map) {
  bool *is_closed = TW_NEW_ARRAY(&machine->scratch, bool, map->links.count + 1);
  tw_fiber *running = machine->running;
  machine->running = NULL;
  for (uint32_t index = 0; index < map->links.count; index++)
    is_closed[index] = !tw_holds(machine, map->links.items[index].is_open);
  machine->running = running;
  return is_closed;
}

static tw_walk_path straight_path(tw_arena *scratch, tw_point from, tw_point to) {
  tw_walk_path path = {0};
  if (!from.known || !to.known) return path;
  TW_PUSH(scratch, path.points)->at = from;
  TW_PUSH(scratch, path.points)->at = to;
  return path;
}

/* A proof leaves positions out, so it has no use for paths, and must not see the conditions of links being read. */
tw_walk_path tw_plan_walk(tw_machine *machine, const tw_room *room, tw_edge ends, tw_walk_ending ending) {
  const tw_walk_map *map = room->walk_map;
  if (!map || !map->islands.count || machine->is_proving || !ends.from.known || !ends.to.known)
    return straight_path(&machine->scratch, ends.from, ends.to);
  return tw_find_walk_path(map, &machine->scratch, closed_links(machine, map), ends, ending);
}

/* ---- Along a path. A leg has the index of the point that it ends at. ---- */

static double leg_length(const tw_walk_path *path, uint32_t leg) {
  return tw_distance(path->points.items[leg - 1].at, path->points.items[leg].at);
}

double tw_length_of_walk(const tw_walk_path *path) {
  double length = 0;
  for (uint32_t leg = 1; leg < path->points.count; leg++) length += leg_length(path, leg);
  return length;
}

/* Going straight up or down, one keeps the way that one faced. */
static tw_value facing_on_leg(const tw_walk_path *path, uint32_t leg, tw_value before) {
  const tw_waypoint *end = &path->points.items[leg];
  tw_value fixed = tw_value_get(end->link, "facing");
  double across = end->at.x - end[-1].at.x;
  if (fixed.type == TW_STRING) return fixed;
  return fabs(across) <= TW_TOUCHING ? before : tw_word(across < 0 ? "left" : "right");
}

static tw_value heading_on_leg(const tw_walk_path *path, uint32_t leg) {
  const tw_waypoint *end = &path->points.items[leg];
  double across = end->at.x - end[-1].at.x, down = end->at.y - end[-1].at.y;
  if (fabs(down) > fabs(across)) return tw_word(down < 0 ? "back" : "front");
  return tw_word(across < 0 ? "left" : "right");
}

typedef struct progress {
  uint32_t leg;
  tw_point point;
  tw_value facing;
} progress;

static progress progress_after(const tw_walk_path *path, double distance, tw_value facing) {
  uint32_t leg = 1;
  for (; leg + 1 < path->points.count && distance >= leg_length(path, leg); leg++) {
    distance -= leg_length(path, leg);
    facing = facing_on_leg(path, leg, facing);
  }
  double length = leg_length(path, leg);
  const tw_waypoint *end = &path->points.items[leg];
  return (progress){leg, tw_between(end[-1].at, end->at, distance < length ? distance / length : 1),
                    facing_on_leg(path, leg, facing)};
}

static void take_bearing(const tw_walk_path *path, progress made, bool is_moving, tw_bearing *bearing) {
  bearing->point = made.point;
  bearing->facing = made.facing;
  if (!is_moving) return;
  bearing->heading = heading_on_leg(path, made.leg);
  bearing->link = tw_value_get(path->points.items[made.leg].link, "mode");
}

void tw_advance_along(const tw_walk_path *path, double distance, tw_bearing *bearing) {
  if (!path->points.count) return;
  bool is_moving = distance < tw_length_of_walk(path);
  take_bearing(path, progress_after(path, is_moving ? distance : INFINITY, bearing->facing), is_moving, bearing);
}

/* ---- The `walk` event ---- */

static void put_path(tw_arena *arena, tw_pairs *arguments, const tw_walk_path *path) {
  tw_items points = {0}, links = {0};
  TW_EACH(const tw_waypoint, point, path->points) {
    if (point->link.type == TW_MAP)
      tw_items_add(arena, &links, tw_with_fields(arena, tw_with_field(arena, tw_map(NULL, 0), "leg",
                                                                      tw_integer(points.count)), point->link));
    tw_items_add(arena, &points, tw_point_value(arena, point->at));
  }
  if (points.count) tw_put(arena, arguments, "points", tw_items_value(points));
  if (links.count) tw_put(arena, arguments, "links", tw_items_value(links));
}

/* The arguments may come from a save: an old one with no `points`, or one that was edited. */
static tw_walk_path path_in(tw_arena *arena, tw_value arguments) {
  tw_value points = tw_value_get(arguments, "points"), links = tw_value_get(arguments, "links");
  tw_point from = tw_point_in(tw_value_get(arguments, "from")), to = tw_point_in(tw_value_get(arguments, "to"));
  if (points.type != TW_SEQUENCE || points.length < 2) return straight_path(arena, from.known ? from : to, to);
  tw_walk_path path = {0};
  TW_RESERVE(arena, path.points, points.length);
  for (uint32_t index = 0; index < points.length; index++)
    TW_PUSH(arena, path.points)->at = tw_point_in(points.as.items[index]);
  for (uint32_t index = 0; links.type == TW_SEQUENCE && index < links.length; index++) {
    double leg = tw_bounded(tw_value_get(links.as.items[index], "leg"), 0);
    if (leg >= 1 && leg < points.length) path.points.items[(uint32_t)leg].link = links.as.items[index];
  }
  return path;
}

/* A straight walk goes by its share alone, which spares it the rounding of a length. */
static progress progress_at_share(const tw_walk_path *path, tw_value arguments, double share) {
  tw_value facing = tw_value_get(arguments, "facing");
  progress made = progress_after(path, share < 1 ? share * tw_length_of_walk(path) : INFINITY,
                                 facing.type == TW_STRING ? facing : tw_null());
  if (path->points.count == 2) made.point = tw_between(path->points.items[0].at, path->points.items[1].at, share);
  return made;
}

void tw_apply_walk(tw_arena *scratch, tw_value arguments, double share, tw_bearing *bearing) {
  tw_walk_path path = path_in(scratch, arguments);
  if (path.points.count) take_bearing(&path, progress_at_share(&path, arguments, share), share < 1, bearing);
  if (share < 1) bearing->pose = tw_word("walk");
}

tw_pairs tw_rest_of_walk(tw_arena *arena, tw_value arguments, double share) {
  tw_walk_path path = path_in(arena, arguments);
  tw_pairs rest = {0};
  if (!path.points.count) return rest;
  progress made = progress_at_share(&path, arguments, share);
  path.points.items += made.leg - 1;
  path.points.count -= made.leg - 1;
  path.points.items[0] = (tw_waypoint){.at = made.point};
  tw_put(arena, &rest, "from", tw_point_value(arena, made.point));
  tw_put(arena, &rest, "facing", made.facing);
  put_path(arena, &rest, &path);
  return rest;
}

tw_pairs tw_describe_walk(tw_machine *machine, const tw_walk *walk) {
  tw_arena *scratch = &machine->scratch;
  tw_pairs arguments = tw_about(machine, "who", walk->figure);
  if (walk->target) tw_put(scratch, &arguments, "target", tw_string(walk->target->id));
  tw_put(scratch, &arguments, "from", tw_point_value(scratch, walk->from));
  tw_put(scratch, &arguments, "to", tw_point_value(scratch, walk->to));
  tw_put(scratch, &arguments, "facing", walk->facing);
  tw_put(scratch, &arguments, "ms", tw_simplest_number(round(tw_length_of_walk(&walk->path) * 1000 / TW_WALKING_SPEED)));
  put_path(scratch, &arguments, &walk->path);
  return arguments;
}

/* ---- Setting off ---- */

tw_walk tw_prepare_walk(tw_machine *machine, const tw_thing *figure, tw_point goal, tw_walk_ending ending) {
  tw_bearing now = tw_bearing_of(machine, figure, TW_NOW);
  tw_walk walk = {figure, .from = now.point, .to = goal, .facing = tw_value_copy(&machine->scratch, now.facing)};
  walk.path = tw_plan_walk(machine, figure->room, (tw_edge){now.point, goal}, ending);
  if (!walk.path.points.count) return walk;
  walk.to = walk.path.points.items[walk.path.points.count - 1].at;
  walk.facing = facing_on_leg(&walk.path, 1, walk.facing);
  return walk;
}

bool tw_begin_walk(tw_machine *machine, tw_fiber *fiber, const tw_walk *walk) {
  tw_pairs arguments = tw_describe_walk(machine, walk);
  if (walk->to.known) tw_move_figure(machine, fiber, walk->figure, walk->to);
  tw_bearing end = {.facing = walk->facing};
  tw_advance_along(&walk->path, INFINITY, &end);
  tw_turn(machine, walk->figure, end.facing);
  return tw_show(machine, fiber, walk->figure, "walk", arguments);
}
