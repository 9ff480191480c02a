/* A route moves its character a stride at each beat. Its path is found afresh for each, so it can be held at any point,
 * and goes on from wherever other commands have put the character. */
#include "adventure/play/stage.h"
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/scripts.h"

#define STRIDE (TW_WALKING_SPEED * TW_ROUTE_BEAT / 1000.0)

static tw_point end_of(tw_machine *machine, const tw_leg *leg) {
  return leg->exit ? tw_approach_point(machine, leg->exit) : leg->point;
}

/* Gives whether the figure has further to go. */
static bool take_strides(tw_machine *machine, const tw_leg *leg, double strides, tw_bearing *bearing) {
  tw_edge ends = {tw_resting_point(machine, leg->figure), end_of(machine, leg)};
  tw_walk_path path = tw_plan_walk(machine, leg->figure->room, ends, TW_AT_GOAL);
  bearing->point = ends.to.known ? ends.to : ends.from;
  tw_advance_along(&path, strides * STRIDE, bearing);
  return tw_length_of_walk(&path) > strides * STRIDE;
}

static bool set_off(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_leg *leg = data;
  /* A route that was suspended during a wait has left its pose. */
  if (tw_aspect_of(machine, leg->figure, TW_POSE).length) tw_pose(machine, fiber, leg->figure, tw_null());
  tw_walk walk = tw_prepare_walk(machine, leg->figure, end_of(machine, leg), TW_AT_GOAL);
  walk.target = leg->exit;
  tw_turn(machine, leg->figure, walk.facing);
  if (leg->figure->room == tw_current_room(machine)) tw_notify(machine, fiber, "walk", tw_describe_walk(machine, &walk));
  return tw_spend_time(machine, fiber, TW_ROUTE_BEAT);
}

static bool stride(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_leg *leg = data;
  tw_bearing reached = {.facing = tw_facing_of(machine, leg->figure)};
  bool goes_on = take_strides(machine, leg, 1, &reached);
  if (reached.point.known) tw_put_at(machine, leg->figure, reached.point);
  tw_turn(machine, leg->figure, reached.facing);
  if (goes_on) tw_spend_time(machine, fiber, TW_ROUTE_BEAT);
  return !goes_on;
}

const tw_behaviour tw_setting_off = {"set off", set_off, .wait = TW_AWAITS_TIME};
const tw_behaviour tw_striding = {"stride", stride, TW_AWAITS_TIME, .repeats = true};

const tw_leg *tw_leg_of(const tw_fiber *fiber) {
  const tw_behaviour *behaviour = fiber->script && fiber->wait == TW_AWAITS_TIME ? tw_behaviour_of(fiber) : NULL;
  if (behaviour != &tw_setting_off && behaviour != &tw_striding) return NULL;
  return tw_frame_instruction(tw_top_frame(fiber))->as.performance.data;
}

void tw_apply_stride(tw_machine *machine, const tw_fiber *route, tw_bearing *bearing) {
  take_strides(machine, tw_leg_of(route), fmax(0, 1 - route->time / TW_ROUTE_BEAT), bearing);
  bearing->moving = true;
  bearing->pose = tw_word("walk");
  if (!bearing->heading.length) bearing->heading = bearing->facing;
}
