/* A route moves its character a stride at each beat. Nothing is planned ahead, so it can be held at any point, and
 * goes on from wherever other commands have put the character. */
#include "adventure/play/stage.h"
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/scripts.h"
#include <math.h>

#define STRIDE (TW_WALKING_SPEED * TW_ROUTE_BEAT / 1000.0)

static tw_point end_of(tw_machine *machine, const tw_leg *leg) {
  return leg->exit ? tw_approach_point(machine, leg->exit) : leg->point;
}

static tw_point after_strides(tw_machine *machine, const tw_leg *leg, double strides) {
  tw_point from = tw_resting_point(machine, leg->figure), to = end_of(machine, leg);
  if (!to.known) return from;
  double distance = tw_distance(from, to);
  return tw_between(from, to, distance > strides * STRIDE ? strides * STRIDE / distance : 1);
}

static bool set_off(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_leg *leg = data;
  /* A route that was suspended during a wait has left its pose. */
  if (tw_aspect_of(machine, leg->figure, TW_POSE).length) tw_pose(machine, fiber, leg->figure, tw_null());
  tw_pairs arguments = tw_describe_walk(machine, leg->figure, end_of(machine, leg), leg->exit);
  if (leg->figure->room == tw_current_room(machine)) tw_notify(machine, fiber, "walk", arguments);
  return tw_spend_time(machine, fiber, TW_ROUTE_BEAT);
}

static bool stride(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_leg *leg = data;
  tw_point reached = after_strides(machine, leg, 1), to = end_of(machine, leg);
  if (reached.known) tw_put_at(machine, leg->figure, reached);
  if (!to.known || tw_distance(reached, to) == 0) return true;
  tw_spend_time(machine, fiber, TW_ROUTE_BEAT);
  return false;
}

const tw_behaviour tw_setting_off = {"set off", set_off, .wait = TW_AWAITS_TIME};
const tw_behaviour tw_striding = {"stride", stride, TW_AWAITS_TIME, .repeats = true};

const tw_leg *tw_leg_of(const tw_fiber *fiber) {
  const tw_behaviour *behaviour = fiber->script && fiber->wait == TW_AWAITS_TIME ? tw_behaviour_of(fiber) : NULL;
  if (behaviour != &tw_setting_off && behaviour != &tw_striding) return NULL;
  return tw_frame_instruction(tw_top_frame(fiber))->as.performance.data;
}

void tw_apply_stride(tw_machine *machine, const tw_fiber *route, tw_bearing *bearing) {
  bearing->point = after_strides(machine, tw_leg_of(route), fmax(0, 1 - route->time / TW_ROUTE_BEAT));
  bearing->moving = true;
  bearing->pose = tw_word("walk");
}
