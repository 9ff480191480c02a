/* Yarn's functions on numbers. */
#include "front/yarn/yarn_compiler.h"
#include "machine/chance.h"
#include "yarn/yarn_values.h"
#include <math.h>

/* A float has this many values between 0 and 1 that are evenly spaced. */
#define RANDOM_STEPS (UINT64_C(1) << 24)

enum { MOST_PLACES = 15 };

static float number_at(tw_machine *machine, const tw_expression *call, uint32_t index) {
  return tw_as_float(tw_operand_of(machine, call, index));
}

/* A whole result is an integer to Yarn, and so never -0. */
static tw_value whole(float number) { return tw_float(number + 0.0F); }

static tw_value nearest(tw_machine *machine, const tw_expression *call) {
  return whole(rintf(number_at(machine, call, 0)));
}
static tw_value downwards(tw_machine *machine, const tw_expression *call) {
  return whole(floorf(number_at(machine, call, 0)));
}
static tw_value upwards(tw_machine *machine, const tw_expression *call) {
  return whole(ceilf(number_at(machine, call, 0)));
}
static tw_value truncated(tw_machine *machine, const tw_expression *call) {
  return whole(truncf(number_at(machine, call, 0)));
}
static tw_value next_up(tw_machine *machine, const tw_expression *call) {
  return whole(floorf(number_at(machine, call, 0)) + 1);
}
static tw_value next_down(tw_machine *machine, const tw_expression *call) {
  return whole(ceilf(number_at(machine, call, 0)) - 1);
}

static tw_value fraction(tw_machine *machine, const tw_expression *call) {
  float number = number_at(machine, call, 0);
  return tw_float(number - truncf(number));
}

static tw_value smaller(tw_machine *machine, const tw_expression *call) {
  float left = number_at(machine, call, 0), right = number_at(machine, call, 1);
  return tw_float(left < right || isnan(left) ? left : right);
}

static tw_value larger(tw_machine *machine, const tw_expression *call) {
  float left = number_at(machine, call, 0), right = number_at(machine, call, 1);
  return tw_float(left > right || isnan(left) ? left : right);
}

static tw_value to_places(tw_machine *machine, const tw_expression *call) {
  double number = number_at(machine, call, 0), places = rintf(number_at(machine, call, 1)), scale = 1;
  if (!(places >= 0 && places <= MOST_PLACES))
    tw_raise(machine->context, "StoryError", call->position, "round_places takes 0 to %d places", MOST_PLACES);
  for (int place = 0; place < (int)places; place++) scale *= 10;
  return tw_float((float)(rint(number * scale) / scale));
}

static float below(tw_machine *machine, const tw_expression *call, double bound) {
  if (!(bound >= 1 && bound <= 0x1p32))
    tw_raise(machine->context, "StoryError", call->position,
             "this range has nothing to draw from, or more than 2^32 numbers");
  tw_chance chance = tw_logic_chance(machine);
  return (float)chance.below(chance.user, (uint64_t)bound);
}

static tw_value unit(tw_machine *machine, const tw_expression *call) {
  return tw_float(below(machine, call, RANDOM_STEPS) / RANDOM_STEPS);
}

static tw_value die(tw_machine *machine, const tw_expression *call) {
  return tw_float(below(machine, call, rintf(number_at(machine, call, 0))) + 1);
}

static tw_value in_steps(tw_machine *machine, const tw_expression *call) {
  float low = number_at(machine, call, 0), high = number_at(machine, call, 1);
  return tw_float(low + below(machine, call, (double)truncf(high) - truncf(low) + 1));
}

static tw_value in_range(tw_machine *machine, const tw_expression *call) {
  float low = number_at(machine, call, 0), high = number_at(machine, call, 1);
  return tw_float(low + (high - low) * tw_as_float(unit(machine, call)));
}

const tw_yarn_function tw_yarn_math[] = {{"round", "NN", nearest},
                                         {"floor", "NN", downwards},
                                         {"ceil", "NN", upwards},
                                         {"int", "NN", truncated},
                                         {"inc", "NN", next_up},
                                         {"dec", "NN", next_down},
                                         {"decimal", "NN", fraction},
                                         {"min", "NNN", smaller},
                                         {"max", "NNN", larger},
                                         {"round_places", "NNN", to_places},
                                         {"random", "N", unit},
                                         {"dice", "NN", die},
                                         {"random_range", "NNN", in_steps},
                                         {"random_range_float", "NNN", in_range},
                                         {0}};
