/* Finds a shortest path over a walk map, by A*. From any point of a path, a new search gives the rest of it or another
 * that is no longer. That lets a route find its way afresh at each stride. */
#include "adventure/walking/walk_map.h"

/* What a closed link adds to a path's cost, so that a path goes by one only if no open way is left. */
#define CLOSED_COST 1e10

typedef enum reach { UNREACHABLE, PAST_CLOSED_LINK, REACHABLE } reach;

/* A way of coming to a node. */
typedef struct arrival {
  double estimate, cost; /* of a whole path through it; of the path up to it */
  uint32_t node;
  uint32_t previous; /* a node, or TW_NONE for the start */
  uint32_t link;     /* or TW_NONE */
} arrival;

typedef struct island_notes {
  tw_point entry;   /* where the start steps onto it; unknown if the start is nearer to another */
  tw_point landing; /* its point nearest to the goal */
  reach reach;
  bool has_target;
} island_notes;

typedef struct search {
  const tw_walk_map *map;
  tw_arena *scratch;
  const bool *is_closed;
  tw_point start, target; /* `target` is the goal, moved onto the ground */
  double off_ground;      /* how far the start is from ground or a link */
  island_notes *islands;
  arrival *best; /* by node */
  bool *is_settled;
  TW_VECTOR(arrival) queue; /* a binary heap */
} search;

/* ---- The queue ---- */

static void enqueue(search *find, arrival added) {
  TW_PUSH(find->scratch, find->queue);
  arrival *heap = find->queue.items;
  uint32_t place = find->queue.count - 1;
  for (; place && heap[(place - 1) / 2].estimate > added.estimate; place = (place - 1) / 2)
    heap[place] = heap[(place - 1) / 2];
  heap[place] = added;
}

static arrival dequeue(search *find) {
  arrival *heap = find->queue.items, first = heap[0], last = heap[--find->queue.count];
  uint32_t place = 0;
  for (uint32_t child = 1; child < find->queue.count; child = 2 * place + 1) {
    if (child + 1 < find->queue.count && heap[child + 1].estimate < heap[child].estimate) child++;
    if (heap[child].estimate >= last.estimate) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = last;
  return first;
}

static arrival arrival_at(const search *find, uint32_t node, double cost, uint32_t previous, uint32_t link) {
  return (arrival){cost + tw_distance(find->map->nodes.items[node].at, find->target), cost, node, previous, link};
}

/* ---- The two ends ---- */

static island_notes *island_at_end(const search *find, const tw_walk_link *link, int end) {
  return &find->islands[find->map->nodes.items[link->ends[end].node].island];
}

/* Someone who has stopped in mid-air on a link may get off it at either end, even if it has closed since. */
static bool starts_on_link(const search *find, uint32_t index, bool is_on_ground) {
  const struct tw_link_end *ends = find->map->links.items[index].ends;
  return ends[0].node != TW_NONE && !(is_on_ground && find->is_closed[index]) &&
         tw_touches(tw_nearest_on_edge((tw_edge){ends[0].at, ends[1].at}, find->start), find->start);
}

/* Gives whether the start is on the ground. */
static bool place_start(search *find) {
  const tw_walk_map *map = find->map;
  find->off_ground = INFINITY;
  for (uint32_t index = 0; index < map->islands.count; index++) {
    find->islands[index].entry = tw_nearest_within(&map->islands.items[index], find->start);
    find->off_ground = fmin(find->off_ground, tw_distance(find->start, find->islands[index].entry));
  }
  bool is_on_ground = find->off_ground == 0;
  for (uint32_t index = 0; index < map->links.count; index++) {
    if (!starts_on_link(find, index, is_on_ground)) continue;
    find->off_ground = 0;
    for (int end = 0; end < 2; end++) island_at_end(find, &map->links.items[index], end)->reach = REACHABLE;
  }
  for (island_notes *island = find->islands; island < find->islands + map->islands.count; island++) {
    island->entry.known = tw_distance(find->start, island->entry) <= find->off_ground + TW_TOUCHING;
    if (island->entry.known) island->reach = REACHABLE;
  }
  return is_on_ground;
}

static void spread_reach(const search *find) {
  for (bool has_spread = true; has_spread;) {
    has_spread = false;
    for (uint32_t index = 0; index < find->map->links.count; index++) {
      const tw_walk_link *link = &find->map->links.items[index];
      for (int end = 0; end < 2 && link->ends[0].node != TW_NONE; end++) {
        reach given = island_at_end(find, link, end)->reach, *far = &island_at_end(find, link, 1 - end)->reach;
        if (find->is_closed[index] && given == REACHABLE) given = PAST_CLOSED_LINK;
        if (given <= *far) continue;
        *far = given;
        has_spread = true;
      }
    }
  }
}

/* A goal that is on the ground past a closed link is still made for, so that the walk stops at that link. */
static void place_target(search *find, tw_point goal, tw_walk_ending ending) {
  island_notes *end = find->islands + find->map->islands.count;
  double least = INFINITY;
  for (island_notes *island = find->islands; island < end; island++) {
    if (island->reach == UNREACHABLE) continue;
    island->landing = tw_nearest_within(&find->map->islands.items[island - find->islands], goal);
    double distance = tw_distance(island->landing, goal);
    if (distance >= least || (ending == TW_ON_GROUND && island->reach != REACHABLE && distance > 0)) continue;
    least = distance;
    find->target = island->landing;
  }
  for (island_notes *island = find->islands; island < end; island++)
    island->has_target = island->landing.known && tw_touches(island->landing, find->target);
}

/* ---- The search ---- */

static bool sees_target(const search *find, uint32_t island, tw_point from) {
  return find->islands[island].has_target && tw_is_clear(&find->map->islands.items[island], from, find->target);
}

/* Whether the start can see a node is asked only when that node's turn comes, which for most is never. */
static void enqueue_first_legs(search *find, bool is_on_ground) {
  const tw_walk_map *map = find->map;
  for (uint32_t index = 0; index < map->nodes.count; index++) {
    const tw_walk_node *node = &map->nodes.items[index];
    tw_point entry = find->islands[node->island].entry;
    find->best[index].cost = INFINITY;
    if (entry.known && tw_grazes(node, entry))
      enqueue(find, arrival_at(find, index, tw_distance(entry, node->at), TW_NONE, TW_NONE));
  }
  for (uint32_t index = 0; index < map->links.count; index++)
    for (int end = 0; end < 2 && starts_on_link(find, index, is_on_ground); end++) {
      const struct tw_link_end *reached = &map->links.items[index].ends[end];
      enqueue(find, arrival_at(find, reached->node, tw_distance(find->start, reached->at), TW_NONE, index));
    }
}

static void enqueue_steps(search *find, arrival from) {
  TW_EACH(const tw_walk_step, step, find->map->nodes.items[from.node].steps) {
    double cost = from.cost + step->length + (step->link != TW_NONE && find->is_closed[step->link] ? CLOSED_COST : 0);
    if (find->is_settled[step->node] || cost >= find->best[step->node].cost) continue;
    find->best[step->node] = arrival_at(find, step->node, cost, from.node, step->link);
    enqueue(find, find->best[step->node]);
  }
}

/* The first node to see the target is the last of a shortest path, since its estimate is then exact. */
static uint32_t find_last_node(search *find) {
  while (find->queue.count) {
    arrival next = dequeue(find);
    const tw_walk_node *node = &find->map->nodes.items[next.node];
    bool is_first_leg = next.previous == TW_NONE && next.link == TW_NONE;
    if (find->is_settled[next.node] || (is_first_leg && !tw_is_clear(&find->map->islands.items[node->island],
                                                                     find->islands[node->island].entry, node->at)))
      continue;
    find->is_settled[next.node] = true;
    find->best[next.node] = next;
    if (tw_grazes(node, find->target) && sees_target(find, node->island, node->at)) return next.node;
    enqueue_steps(find, next);
  }
  return TW_NONE;
}

/* ---- The path ---- */

/* Leaves out a leg with no length, and joins two that go on in one straight line. */
static void extend(tw_arena *scratch, tw_walk_path *path, tw_point to, tw_value link) {
  tw_waypoint *last = &path->points.items[path->points.count - 1];
  bool has_leg = path->points.count > 1, is_plain = link.type == TW_NULL && last->link.type == TW_NULL;
  if (tw_touches(last->at, to) ||
      (has_leg && is_plain && tw_touches(tw_nearest_on_edge((tw_edge){last[-1].at, to}, last->at), last->at))) {
    if (has_leg) last->at = to;
    return;
  }
  *TW_PUSH(scratch, path->points) = (tw_waypoint){to, link};
}

static void trace_nodes(const search *find, tw_walk_path *path, uint32_t last) {
  tw_indexes backwards = {0};
  for (uint32_t node = last; node != TW_NONE; node = find->best[node].previous)
    *TW_PUSH(find->scratch, backwards) = node;
  while (backwards.count && !path->barrier) {
    const arrival *made = &find->best[backwards.items[--backwards.count]];
    const tw_walk_node *node = &find->map->nodes.items[made->node];
    const tw_walk_link *link = made->link == TW_NONE ? NULL : &find->map->links.items[made->link];
    if (made->previous == TW_NONE && !link) extend(find->scratch, path, find->islands[node->island].entry, tw_null());
    if (made->previous != TW_NONE && link && find->is_closed[made->link])
      path->barrier = link;
    else
      extend(find->scratch, path, node->at, link ? link->details : tw_null());
  }
}

/* Adds all but the last legs, to the target and the goal. False if there is no way, which only rounding could cause. */
static bool trace_way(search *find, tw_walk_path *path, bool is_on_ground) {
  for (uint32_t island = 0; island < find->map->islands.count; island++) {
    tw_point entry = find->islands[island].entry;
    if (!entry.known || !sees_target(find, island, entry)) continue;
    extend(find->scratch, path, entry, tw_null());
    return true;
  }
  find->best = TW_NEW_ARRAY(find->scratch, arrival, find->map->nodes.count);
  find->is_settled = TW_NEW_ARRAY(find->scratch, bool, find->map->nodes.count);
  enqueue_first_legs(find, is_on_ground);
  uint32_t last = find_last_node(find);
  trace_nodes(find, path, last);
  return last != TW_NONE;
}

tw_walk_path tw_find_walk_path(const tw_walk_map *map, tw_arena *scratch, const bool *is_closed, tw_edge ends,
                               tw_walk_ending ending) {
  search find = {map, scratch, is_closed, ends.from,
                 .islands = TW_NEW_ARRAY(scratch, island_notes, map->islands.count)};
  bool is_on_ground = place_start(&find);
  spread_reach(&find);
  place_target(&find, ends.to, ending);
  tw_point goal = ending == TW_AT_GOAL ? ends.to : find.target;
  tw_walk_path path = {0};
  TW_PUSH(scratch, path.points)->at = ends.from;
  /* Between two points off the ground, a straight line that is no longer than the way to the ground and back is taken. */
  double detour = find.off_ground + tw_distance(find.target, goal);
  bool is_direct = tw_distance(ends.from, goal) <= detour + TW_TOUCHING;
  if (!is_direct && trace_way(&find, &path, is_on_ground) && !path.barrier)
    extend(scratch, &path, find.target, tw_null());
  if (!path.barrier) extend(scratch, &path, goal, tw_null());
  if (path.points.count == 1) TW_PUSH(scratch, path.points)->at = path.barrier ? ends.from : goal;
  return path;
}
