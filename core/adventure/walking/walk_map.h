/* Where one may walk in a room, and the shortest way between two points of it.
 *
 * At load, the polygons of the layout are reduced to islands: connected pieces of ground, each bounded by closed loops
 * of walls. A shortest path turns only at corners that jut into the ground and at the ends of links, so those are the
 * nodes of a graph, joined wherever one can see another. A search then has only to add its two ends to that graph.
 *
 * All of it uses only + - * / and sqrt, which round the same way on every platform. */
#ifndef TW_WALKING_WALK_MAP_H
#define TW_WALKING_WALK_MAP_H

#include "adventure/adventure.h"
#include <math.h>

/* In one room, the points of all areas, holes and links, and the places where two outlines cross. */
enum { TW_MOST_WALK_POINTS = 1000 };

/* Points that are closer than this are the same point. It is far above the rounding error of any coordinate. */
#define TW_TOUCHING 1e-6

/* Unlike hypot, a square root is rounded the same way everywhere. */
static inline double tw_distance(tw_point from, tw_point to) {
  double across = to.x - from.x, down = to.y - from.y;
  return sqrt(across * across + down * down);
}

static inline bool tw_touches(tw_point one, tw_point other) {
  return fabs(one.x - other.x) <= TW_TOUCHING && fabs(one.y - other.y) <= TW_TOUCHING;
}

/* The point `share` of the way from one to the other. */
static inline tw_point tw_between(tw_point from, tw_point to, double share) {
  if (share >= 1 || !from.known || !to.known) return to;
  return (tw_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, true};
}

/* Above 0 if `point` is to the right of the line through the other two, as y points down; below 0 if to the left. */
static inline double tw_side_of(tw_point from, tw_point to, tw_point point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/* ---- contours.c ---- */

typedef struct tw_edge {
  tw_point from, to;
} tw_edge;

/* One or more closed loops. As the walls of an island, each edge has the ground on its right. */
typedef TW_VECTOR(tw_edge) tw_contour;

tw_point tw_nearest_on_edge(tw_edge edge, tw_point point);

/* Whether a ray from the point crosses the contour an odd number of times. On the contour it may say either. */
bool tw_encloses(const tw_contour *contour, tw_point point);

/* The point itself if the contour encloses or touches it; else the nearest point of the contour. */
tw_point tw_nearest_within(const tw_contour *contour, tw_point point);

/* Whether the straight line between two points of an island stays on it. It may run along a wall. */
bool tw_is_clear(const tw_contour *walls, tw_point from, tw_point to);

/* ---- walk_map.c ---- */

/* How large a character is drawn: each point is a `y` of the room in its x, and the factor there in its y. */
typedef TW_VECTOR(tw_point) tw_depth_scale;

typedef struct tw_walk_zone {
  tw_contour area;
  TW_VECTOR(tw_contour) holes;
  tw_depth_scale scale;
  bool has_ground; /* set by tw_build_walk_map */
} tw_walk_zone;

typedef struct tw_walk_link {
  struct tw_link_end {
    tw_point at;
    uint32_t zone, node;
  } ends[2];
  tw_value details;             /* {id, mode, facing?} */
  const tw_expression *is_open; /* NULL if it always is */
  const tw_block *refusal;      /* NULL, or a stroll that ends with its `locked` line */
} tw_walk_link;

typedef struct tw_walk_step {
  uint32_t node, link; /* `link` is TW_NONE for a step over the ground */
  double length;
} tw_walk_step;

typedef struct tw_walk_node {
  tw_point at;
  tw_point before, after; /* the far ends of a corner's two walls; else `at` */
  uint32_t island;
  TW_VECTOR(tw_walk_step) steps;
} tw_walk_node;

struct tw_walk_map {
  /* As the layout has them. */
  TW_VECTOR(tw_walk_zone) zones;
  TW_VECTOR(tw_walk_link) links;
  tw_depth_scale scale;
  /* What tw_build_walk_map makes of them. With no island, every walk is straight. */
  TW_VECTOR(tw_contour) islands;
  TW_VECTOR(tw_walk_node) nodes;
};

/* Moves the ends of links onto the ground of their zones. A link whose zone has no ground is left with TW_NONE for its
 * nodes. False, with no island made, if the map has more than TW_MOST_WALK_POINTS. */
bool tw_build_walk_map(tw_walk_map *map, tw_arena *arena, tw_arena *scratch);

/* A shortest path that turns at a corner only grazes it, so both of its walls are on one side of each leg. */
static inline bool tw_grazes(const tw_walk_node *node, tw_point from) {
  double before = tw_side_of(from, node->at, node->before), after = tw_side_of(from, node->at, node->after);
  return (before < 0) == (after < 0) || fmin(fabs(before), fabs(after)) <= TW_TOUCHING * tw_distance(from, node->at);
}

double tw_scale_at(const tw_walk_map *map, tw_point point);

/* ---- walk_search.c ---- */

typedef struct tw_waypoint {
  tw_point at;
  tw_value link; /* null, or the details of the link by which one comes to it */
} tw_waypoint;

typedef struct tw_walk_path {
  TW_VECTOR(tw_waypoint) points; /* at least two, which may be the same; none if an end is unknown */
  const tw_walk_link *barrier;   /* NULL, or the closed link at which it stops short */
} tw_walk_path;

/* What becomes of a goal that is off the ground, or on ground that nothing leads to. */
typedef enum tw_walk_ending {
  TW_AT_GOAL,  /* the last leg leaves the ground for it */
  TW_ON_GROUND /* the nearest point that can be reached takes its place */
} tw_walk_ending;

/* `is_closed` has an entry for each link. The map must have an island. */
tw_walk_path tw_find_walk_path(const tw_walk_map *map, tw_arena *scratch, const bool *is_closed, tw_edge ends,
                               tw_walk_ending ending);

#endif
