/* Questions about points and straight lines, put to a contour. */
#include "adventure/walking/walk_map.h"

/* How much of a line may be off the ground, as rounding has it, for the line still to be clear. */
#define LEEWAY 1e-3

tw_point tw_nearest_on_edge(tw_edge edge, tw_point point) {
  double across = edge.to.x - edge.from.x, down = edge.to.y - edge.from.y;
  double along = (point.x - edge.from.x) * across + (point.y - edge.from.y) * down;
  double whole = across * across + down * down;
  if (along <= 0) return edge.from;
  if (along >= whole) return edge.to;
  /* Dividing last gives whole numbers for an upright or a level edge. */
  return (tw_point){edge.from.x + across * along / whole, edge.from.y + down * along / whole, true};
}

bool tw_encloses(const tw_contour *contour, tw_point point) {
  bool is_inside = false;
  TW_EACH(const tw_edge, edge, *contour) {
    bool starts_below = edge->from.y > point.y, ends_below = edge->to.y > point.y;
    if (starts_below == ends_below) continue;
    double side = tw_side_of(edge->from, edge->to, point);
    if (ends_below ? side > 0 : side < 0) is_inside = !is_inside;
  }
  return is_inside;
}

tw_point tw_nearest_within(const tw_contour *contour, tw_point point) {
  if (tw_encloses(contour, point)) return point;
  tw_point nearest = point;
  double least = INFINITY;
  TW_EACH(const tw_edge, edge, *contour) {
    tw_point near = tw_nearest_on_edge(*edge, point);
    double distance = tw_distance(near, point);
    if (distance >= least) continue;
    least = distance;
    nearest = near;
  }
  return tw_touches(nearest, point) ? point : nearest;
}

/* A wall that cuts through the line settles it. One that only touches it does not, so this measures how much of the
 * line has ground just to its left, and how much just to its right: going along the line, each wall that one meets
 * begins or ends a stretch of ground. A wall that lies along the line stands in for the side that has none. The line is
 * clear if the sum is twice its length. */
bool tw_is_clear(const tw_contour *walls, tw_point from, tw_point to) {
  double length = tw_distance(from, to), ground = 0;
  if (length <= TW_TOUCHING) return true;
  double across = (to.x - from.x) / length, down = (to.y - from.y) / length;
  TW_EACH(const tw_edge, wall, *walls) {
    double start_side = across * (wall->from.y - from.y) - down * (wall->from.x - from.x);
    double end_side = across * (wall->to.y - from.y) - down * (wall->to.x - from.x);
    int start = (start_side > TW_TOUCHING) - (start_side < -TW_TOUCHING);
    int end = (end_side > TW_TOUCHING) - (end_side < -TW_TOUCHING);
    if (start == end && start != 0) continue;
    double start_along = across * (wall->from.x - from.x) + down * (wall->from.y - from.y);
    double end_along = across * (wall->to.x - from.x) + down * (wall->to.y - from.y);
    if (start == end) {
      ground += fabs(fmax(0, fmin(length, end_along)) - fmax(0, fmin(length, start_along)));
      continue;
    }
    double met = start == 0 ? start_along : end_along;
    if (start != 0 && end != 0) {
      met = start_along + (end_along - start_along) * start_side / (start_side - end_side);
      if (met > LEEWAY && met < length - LEEWAY) return false;
    }
    if (met < length) ground += (start - end) * (met > 0 ? length - met : length);
  }
  return ground >= 2 * length - LEEWAY;
}
