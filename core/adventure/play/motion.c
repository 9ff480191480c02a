/* Where a moving thing is. A motion is a formula of time, never a simulation, so it is the same on every host. */
#include "adventure/play/stage.h"
#include "base/musl.h"
#include "base/number.h"
#include "machine/events.h"
#include "machine/scripts.h"
#include <math.h>

/* Two things may follow each other. */
enum { MOST_LEADERS = 4 };

#define HALF_TURN 3.14159265358979323846

typedef struct motion {
  tw_value name, arguments;
  double elapsed, share; /* milliseconds, and the same from 0 to 1 */
  const tw_thing *subject;
} motion;

typedef struct strider {
  const tw_fiber *route;
  const tw_thing *figure;
} strider;

struct tw_motions {
  tw_machine *machine;
  TW_VECTOR(motion) moves;
  TW_VECTOR(strider) striders;
  tw_foreground foreground; /* known only if there are striders */
};

static double number_in(const motion *move, const char *key) {
  return tw_bounded(tw_value_get(move->arguments, key), 0);
}
static tw_point point_in(const motion *move, const char *key) {
  return tw_point_in(tw_value_get(move->arguments, key));
}

static double share_of(double duration, double elapsed) { return elapsed < duration ? elapsed / duration : 1; }

/* False unless the fiber waits on a presentation. */
static bool read_motion(const tw_fiber *fiber, double time, motion *move) {
  if (fiber->wait != TW_AWAITS_HOST || !tw_behaviour_of(fiber) || fiber->captured.type != TW_MAP) return false;
  *move = (motion){tw_value_get(fiber->captured, "name"), tw_value_get(fiber->captured, "args"),
                   .elapsed = time < 0 ? fiber->elapsed : fiber->resumed_at + time};
  move->share = share_of(number_in(move, "ms"), move->elapsed);
  return true;
}

static const tw_thing *thing_named(const tw_machine *machine, const motion *move, const char *key) {
  tw_value room_id = tw_value_get(move->arguments, "room"), id = tw_value_get(move->arguments, key);
  if (room_id.type != TW_STRING || id.type != TW_STRING) return NULL;
  const tw_room *room = tw_names_get(&machine->world.schema->rooms, tw_string_text(room_id));
  return room ? tw_find_thing(room, tw_string_text(id)) : NULL;
}

const tw_motions *tw_read_motions(tw_machine *machine, double time) {
  tw_motions *motions = TW_NEW(&machine->scratch, tw_motions);
  motions->machine = machine;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    const tw_leg *leg = tw_leg_of(fiber);
    if (leg) *TW_PUSH(&machine->scratch, motions->striders) = (strider){fiber, leg->figure};
    motion move;
    if (!read_motion(fiber, time, &move)) continue;
    move.subject = thing_named(machine, &move, tw_value_get(move.arguments, "who").type != TW_NULL ? "who" : "target");
    if (move.subject) *TW_PUSH(&machine->scratch, motions->moves) = move;
  }
  if (motions->striders.count) motions->foreground = tw_survey_foreground(machine);
  return motions;
}

static void fly(const motion *move, tw_bearing *bearing) {
  bearing->point = tw_between(point_in(move, "from"), point_in(move, "to"), move->share);
  bearing->point.y -= 4 * number_in(move, "height") * move->share * (1 - move->share);
  bearing->angle = number_in(move, "rotate") * move->share;
}

static void swing(const motion *move, tw_bearing *bearing) {
  if (move->share >= 1) return;
  double seconds = move->elapsed / 1000, pace = 2 * HALF_TURN * fabs(number_in(move, "frequency"));
  double damping = fmax(0, fmin(0.999, number_in(move, "damping")));
  double offset = number_in(move, "amplitude") * tw_exp(-damping * pace * seconds) *
                  tw_cos(pace * seconds * sqrt(1 - damping * damping));
  tw_value axis = tw_value_get(move->arguments, "axis");
  *(tw_is_word(axis, "x") ? &bearing->point.x : tw_is_word(axis, "y") ? &bearing->point.y : &bearing->angle) += offset;
}

/* Catmull-Rom, between `b` and `c`. */
static double spline(double a, double b, double c, double d, double u) {
  return (2 * b + (c - a) * u + (2 * a - 5 * b + 4 * c - d) * u * u + (3 * b - a - 3 * c + d) * u * u * u) / 2;
}

static tw_point along(tw_value points, double share) {
  double last = points.length - 1, reached = fmin(last - 1e-9, share * last), first = floor(reached);
  if (share >= 1) return tw_point_in(points.as.items[points.length - 1]);
  tw_point near[4];
  for (int index = 0; index < 4; index++)
    near[index] = tw_point_in(points.as.items[(uint32_t)fmax(0, fmin(last, first + index - 1))]);
  return (tw_point){spline(near[0].x, near[1].x, near[2].x, near[3].x, reached - first),
                    spline(near[0].y, near[1].y, near[2].y, near[3].y, reached - first), true};
}

static void glide(const motion *move, tw_bearing *bearing) {
  tw_value points = tw_value_get(move->arguments, "points");
  if (points.type != TW_SEQUENCE || points.length < 2) return;
  double share = move->share, eased = share < 0.5 ? 2 * share * share : 1 - 2 * (1 - share) * (1 - share);
  bearing->point = along(points, eased);
  if (!tw_flag_is_true(tw_value_get(move->arguments, "orient"))) return;
  tw_point ahead = along(points, fmin(1, eased + 0.01)), behind = along(points, fmax(0, eased - 0.01));
  bearing->angle = tw_atan2(ahead.y - behind.y, ahead.x - behind.x) * 180 / HALF_TURN;
}

typedef struct query {
  const tw_motions *motions;
  int leaders; /* how many more may be looked up */
} query;

static tw_bearing bearing_of(query *ask, const tw_thing *thing);

static void trail(query *ask, const motion *move, tw_bearing *bearing) {
  const tw_thing *leader = thing_named(ask->motions->machine, move, "leader");
  if (!leader || ask->leaders-- <= 0) return;
  tw_point lead = bearing_of(ask, leader).point, offset = point_in(move, "offset");
  if (lead.known) bearing->point = (tw_point){lead.x + offset.x, lead.y + offset.y, true};
}

static void apply(query *ask, const motion *move, tw_bearing *bearing) {
  if (tw_is_word(move->name, "anim")) {
    if (move->share < 1) bearing->pose = tw_value_get(move->arguments, "pose");
    return;
  }
  if (tw_is_word(move->name, "walk")) tw_apply_walk(&ask->motions->machine->scratch, move->arguments, move->share, bearing);
  if (tw_is_word(move->name, "launch")) fly(move, bearing);
  if (tw_is_word(move->name, "path")) glide(move, bearing);
  if (tw_is_word(move->name, "follow")) trail(ask, move, bearing);
  if (tw_is_word(move->name, "spring")) swing(move, bearing);
  bearing->moving |= move->share < 1;
}

static void apply_motions(query *ask, const tw_thing *thing, bool springs, tw_bearing *bearing) {
  TW_EACH(const motion, move, ask->motions->moves) {
    if (move->subject->first_aspect == thing->first_aspect && tw_is_word(move->name, "spring") == springs)
      apply(ask, move, bearing);
  }
}

static void apply_strides(const tw_motions *motions, const tw_thing *figure, tw_bearing *bearing) {
  TW_EACH(const strider, each, motions->striders) {
    if (each->figure == figure && !tw_script_is_frozen(motions->machine, each->route, motions->foreground))
      tw_apply_stride(motions->machine, each->route, bearing);
  }
}

/* A spring shakes a thing about wherever the other motions have it, so it comes last. */
static tw_bearing bearing_of(query *ask, const tw_thing *thing) {
  tw_machine *machine = ask->motions->machine;
  tw_bearing bearing = {.point = tw_resting_point(machine, thing), .facing = tw_facing_of(machine, thing)};
  if (thing->character) apply_strides(ask->motions, thing, &bearing);
  apply_motions(ask, thing, false, &bearing);
  apply_motions(ask, thing, true, &bearing);
  return bearing;
}

tw_bearing tw_bearing_among(const tw_motions *motions, const tw_thing *thing) {
  return bearing_of(&(query){motions, MOST_LEADERS}, thing);
}

tw_bearing tw_bearing_of(tw_machine *machine, const tw_thing *thing, double time) {
  return tw_bearing_among(tw_read_motions(machine, time), thing);
}

/* A walk is cut down to what is left of it. The other motions are curves of their whole time, so they keep their
 * arguments, and say how much of that time has passed. */
tw_value tw_rest_of_motion(tw_arena *arena, tw_value event, double elapsed) {
  tw_value name = tw_value_get(event, "name"), arguments = tw_value_get(event, "args");
  if (arguments.type != TW_MAP) return event;
  double duration = tw_bounded(tw_value_get(arguments, "ms"), 0);
  bool walks = tw_is_word(name, "walk");
  tw_pairs rest = walks ? tw_rest_of_walk(arena, arguments, share_of(duration, elapsed)) : (tw_pairs){0};
  tw_put(arena, &rest, "ms", tw_simplest_number(fmax(0, duration - elapsed)));
  if (!walks) tw_put(arena, &rest, "elapsed", tw_simplest_number(fmin(duration, elapsed)));
  for (uint32_t index = 0; index < arguments.length; index++) {
    tw_pair kept = arguments.as.pairs[index];
    if (!tw_is_word(kept.key, "links") && !tw_map_find(tw_pairs_value(rest), tw_string_text(kept.key)))
      *TW_PUSH(arena, rest) = kept;
  }
  return tw_present_event(arena, tw_string_text(name), tw_pairs_value(rest));
}

double tw_clamp_camera(const tw_machine *machine, double edge) {
  return fmax(0, fmin(tw_current_room(machine)->width - TW_SCREEN_WIDTH, edge));
}

double tw_camera_edge(tw_machine *machine) {
  double following = tw_position_of(machine, tw_controlled_figure(machine)).x - TW_SCREEN_WIDTH / 2.0;
  double edge = tw_bounded(*tw_world_cell(&machine->world, tw_adventure_of(machine)->camera), following);
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    motion pan;
    if (read_motion(fiber, TW_NOW, &pan) && tw_is_word(pan.name, "camera"))
      edge += (number_in(&pan, "from") - edge) * (1 - pan.share);
  }
  return tw_clamp_camera(machine, edge);
}
