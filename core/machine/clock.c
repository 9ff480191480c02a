#include "machine/clock.h"

#include "base/number.h"
#include "machine/scripts.h"
#include <math.h>

/* How long a list waits for a condition before it goes on without: about seven hours. */
#define PATIENCE 25e6

#define STEPS_PER_MILLISECOND 0x1p20

typedef enum audience { FOREGROUND, SKIPPED, BACKGROUND } audience;

static bool gets_time(tw_machine *machine, const tw_fiber *fiber, audience given_to, tw_foreground foreground) {
  if (given_to == SKIPPED) return tw_top_frame(fiber)->skipped;
  if (given_to == FOREGROUND) return !tw_is_background(fiber);
  return tw_is_background(fiber) && !tw_script_is_frozen(machine, fiber, foreground);
}

/* The foreground, which has had the whole tick, goes on only once scripts have caught up with the end of its wait. */
static bool is_due(const tw_machine *machine, const tw_fiber *fiber) {
  return fiber->time <= (tw_is_background(fiber) ? 0 : -machine->background_time);
}

/* Sums of these are exact, so that scripts which are due together stay together however time is cut up. */
static double on_grid(const tw_machine *machine, double milliseconds, double (*to_whole)(double)) {
  return machine->program->scripts.count ? to_whole(milliseconds * STEPS_PER_MILLISECOND) / STEPS_PER_MILLISECOND
                                         : milliseconds;
}

bool tw_spend_time(tw_machine *machine, tw_fiber *fiber, double milliseconds) {
  TW_SET(tw_journal_of(machine), fiber->time, fiber->time + on_grid(machine, milliseconds, floor));
  if (is_due(machine, fiber)) return true;
  TW_SET(tw_journal_of(machine), fiber->wait, TW_AWAITS_TIME);
  return false;
}

static bool is_timed(const tw_fiber *fiber) {
  return fiber->wait == TW_AWAITS_TIME || fiber->wait == TW_AWAITS_CONDITION;
}

void tw_wake(tw_machine *machine, tw_fiber *fiber) {
  const tw_behaviour *behaviour = tw_behaviour_of(fiber);
  tw_stop_waiting(machine, fiber);
  if (!behaviour || !behaviour->repeats) tw_advance(machine, fiber);
  /* A skipped wait takes none of the host's time, so a loop around one would never give the host its turn. */
  if (!tw_top_frame(fiber)->skipped) machine->steps = 0;
}

static bool is_met(tw_machine *machine, tw_fiber *fiber) {
  tw_fiber *running = machine->running;
  machine->running = fiber;
  bool holds = tw_holds(machine, tw_frame_instruction(tw_top_frame(fiber))->operands.items[0].expression);
  machine->running = running;
  return holds;
}

void tw_wait_for_condition(tw_machine *machine, tw_fiber *fiber) {
  if (is_met(machine, fiber)) {
    tw_advance(machine, fiber);
    return;
  }
  TW_SET(tw_journal_of(machine), fiber->time, PATIENCE);
  TW_SET(tw_journal_of(machine), fiber->wait, TW_AWAITS_CONDITION);
}

TW_NOINLINE static void end_wait_if_met(tw_machine *machine, tw_fiber *fiber) {
  if (!is_met(machine, fiber)) return;
  TW_SET(tw_journal_of(machine), fiber->time, tw_is_background(fiber) ? 0 : -machine->background_time);
  tw_stop_waiting(machine, fiber);
  tw_advance(machine, fiber);
}

void tw_end_met_waits(tw_machine *machine) {
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait == TW_AWAITS_CONDITION) end_wait_if_met(machine, fiber);
}

/* A blocked script looks again at a steady beat. The looks that would find nothing are not run, only counted off. */
static void pass_blocked(tw_machine *machine, tw_fiber *fiber, tw_foreground foreground) {
  if (fiber->time > 0) return;
  double beat = tw_script_beat(fiber->script);
  bool moves = tw_script_can_move(machine, fiber, foreground);
  TW_SET(tw_journal_of(machine), fiber->time, moves ? 0 : beat - fmod(-fiber->time, beat));
  if (!moves) return;
  tw_stop_waiting(machine, fiber);
  machine->steps = 0;
}

static void pass_for(tw_machine *machine, tw_fiber *fiber, double milliseconds, tw_foreground foreground) {
  tw_journal *journal = tw_journal_of(machine);
  if (fiber->wait == TW_AWAITS_HOST && tw_behaviour_of(fiber))
    TW_SET(journal, fiber->elapsed, fmin(fiber->elapsed + milliseconds, TW_LONGEST_TIME));
  /* A parent's time is that left over by the branches which have finished, and it grows while the others run. */
  if (!is_timed(fiber) && fiber->wait != TW_AWAITS_BRANCHES && fiber->wait != TW_BLOCKED) return;
  TW_SET(journal, fiber->time, fmax(fiber->time - milliseconds, -TW_LONGEST_TIME));
  if (fiber->wait == TW_BLOCKED)
    pass_blocked(machine, fiber, foreground);
  else if (is_timed(fiber) && is_due(machine, fiber))
    tw_wake(machine, fiber);
}

static void pass(tw_machine *machine, audience given_to, double milliseconds) {
  tw_foreground foreground = tw_survey_foreground(machine);
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait != TW_ASLEEP && gets_time(machine, fiber, given_to, foreground))
      pass_for(machine, fiber, milliseconds, foreground);
}

/* Infinite when no fiber waits like that. */
static double first_due(tw_machine *machine, audience among, tw_wait_kind wait) {
  double least = INFINITY;
  tw_foreground foreground = tw_survey_foreground(machine);
  for (const tw_fiber *fiber = machine->fibers; fiber && !tw_is_halted(machine); fiber = fiber->next)
    if (fiber->wait == wait && fiber->time < least && gets_time(machine, fiber, among, foreground) &&
        (wait != TW_BLOCKED || tw_script_can_move(machine, fiber, foreground)))
      least = fiber->time;
  return fmax(least, 0);
}

static double background_due(tw_machine *machine) {
  return fmin(first_due(machine, BACKGROUND, TW_AWAITS_TIME),
              fmin(first_due(machine, BACKGROUND, TW_BLOCKED), first_due(machine, BACKGROUND, TW_AWAITS_CONDITION)));
}

static void give_slice(tw_machine *machine) {
  double owed = machine->background_time, slice = fmin(owed, background_due(machine)), left = owed - slice;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (!is_timed(fiber) || tw_is_background(fiber) || -fiber->time <= left) continue;
    left = fmin(owed, -fiber->time);
    slice = owed - left;
  }
  TW_SET(tw_journal_of(machine), machine->background_time, left);
  pass(machine, BACKGROUND, slice);
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (is_timed(fiber) && !tw_is_background(fiber) && is_due(machine, fiber)) tw_wake(machine, fiber);
}

static bool any_fiber(const tw_machine *machine, tw_wait_kind wait) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait == wait) return true;
  return false;
}

void tw_machine_tick(tw_machine *machine, double milliseconds) {
  if (!(milliseconds >= 0 && milliseconds <= TW_LONGEST_TIME))
    TW_REFUSE(machine, TW_FAULT("time-invalid", "time moves forward, by 0 to 10^15 milliseconds", ""));
  if (tw_is_halted(machine)) return;
  machine->context->turn++;
  milliseconds = on_grid(machine, milliseconds, ceil);
  if (machine->program->scripts.count)
    TW_SET(tw_journal_of(machine), machine->background_time,
           fmin(machine->background_time + milliseconds, TW_LONGEST_BACKGROUND_TIME));
  pass(machine, FOREGROUND, milliseconds);
  /* The first slice need not wait for the next event, so that positions are up to date. */
  if (machine->background_time > 0 && !any_fiber(machine, TW_RUNNING) && !tw_wake_scripts(machine)) give_slice(machine);
}

void tw_machine_hurry(tw_machine *machine) {
  double due = first_due(machine, FOREGROUND, TW_AWAITS_TIME);
  if (!isfinite(due)) TW_REFUSE(machine, TW_FAULT("nothing-to-hurry", "nothing is waiting for time", ""));
  pass(machine, FOREGROUND, due);
}

/* Whether the fiber is a part of that script which a tick would give time to. Inside a scene, it gets the foreground's.
 */
static bool gets_time_of_script(tw_machine *machine, const tw_fiber *fiber, const tw_fiber *root,
                                tw_foreground foreground) {
  return tw_root_of(fiber) == root && fiber->wait != TW_ASLEEP &&
         gets_time(machine, fiber, tw_is_background(fiber) ? BACKGROUND : FOREGROUND, foreground);
}

/* Infinite when time would not move the script. */
static double script_due(tw_machine *machine, const tw_fiber *root, tw_foreground foreground) {
  double least = INFINITY;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (!gets_time_of_script(machine, fiber, root, foreground)) continue;
    if (is_timed(fiber) || (fiber->wait == TW_BLOCKED && tw_script_can_move(machine, fiber, foreground)))
      least = fmin(least, fiber->time);
  }
  return fmax(least, 0);
}

bool tw_hurry_script_fiber(tw_machine *machine, const tw_fiber *root) {
  tw_foreground foreground = tw_survey_foreground(machine);
  double due = script_due(machine, root, foreground);
  if (!isfinite(due)) return false;
  /* A route's walk counts as one wait, however many strides it has. */
  if (root->script->kind == TW_ROUTE && root->wait == TW_AWAITS_TIME && tw_is_background(root) && tw_behaviour_of(root))
    due = TW_LONGEST_TIME;
  tw_begin_turn(machine);
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (gets_time_of_script(machine, fiber, root, foreground)) pass_for(machine, fiber, due, foreground);
  return true;
}

static tw_value time_or_null(double time) { return isfinite(time) ? tw_simplest_number(time) : tw_null(); }

tw_value tw_foreground_wait(tw_machine *machine) {
  return time_or_null(first_due(machine, FOREGROUND, TW_AWAITS_TIME));
}
tw_value tw_background_wait(tw_machine *machine) { return time_or_null(background_due(machine)); }

bool tw_pass_owed_time(tw_machine *machine) {
  if (machine->background_time > 0) {
    give_slice(machine);
    return true;
  }
  double due = first_due(machine, SKIPPED, TW_AWAITS_TIME);
  /* An answer that is still to come may meet a condition. */
  if (!isfinite(due) && !any_fiber(machine, TW_AWAITS_HOST)) due = first_due(machine, SKIPPED, TW_AWAITS_CONDITION);
  if (isfinite(due)) pass(machine, SKIPPED, due);
  return isfinite(due);
}
