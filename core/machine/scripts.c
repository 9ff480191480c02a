#include "machine/scripts.h"

#include "machine/clock.h"
#include "machine/events.h"

enum { SCRIPT_BEAT = 250 };

/* What a script between steps would do. From REWIND on, that is something. */
typedef enum verdict { SLEEP, AWAIT_IDLE, STAY, REWIND, WRAP, BEGIN } verdict;

static void launch(tw_machine *machine, const tw_script *script) {
  tw_fiber *fiber = tw_spawn(machine, NULL);
  fiber->script = script;
  fiber->marks = script->is_manual ? TW_OFF : 0;
  fiber->wait = TW_ASLEEP;
  tw_push_frame(machine, fiber, (tw_frame){.block = script->block, .room = TW_NONE});
}

tw_fiber *tw_fiber_of_script(const tw_machine *machine, const tw_script *script) {
  tw_fiber *fiber = machine->fibers;
  while (fiber && fiber->script != script) fiber = fiber->next;
  return fiber;
}

void tw_launch_scripts(tw_machine *machine) {
  TW_EACH(const tw_name, name, machine->program->scripts) {
    if (!tw_fiber_of_script(machine, name->item)) launch(machine, name->item);
  }
}

double tw_script_beat(const tw_script *script) { return script->kind == TW_SCRIPT ? SCRIPT_BEAT : TW_ROUTE_BEAT; }

static const tw_instruction *current_step(const tw_fiber *fiber) { return tw_frame_instruction(fiber->frames); }

static void set_marks(tw_machine *machine, tw_fiber *fiber, unsigned marks) {
  TW_SET(tw_journal_of(machine), fiber->marks, marks);
}

/* A script's own conditions take bare ids from the current room, whoever is asking. */
static bool holds(tw_machine *machine, const tw_expression *condition) {
  tw_fiber *running = machine->running;
  machine->running = NULL;
  bool result = tw_holds(machine, condition);
  machine->running = running;
  return result;
}

static bool is_away(const tw_machine *machine, const tw_script *script) {
  return script->room != TW_NONE && script->room != machine->world.room;
}

static bool route_is_held(tw_machine *machine, const tw_fiber *route, tw_foreground foreground) {
  if (foreground.stops_routes || route->marks & (TW_OFF | TW_PAUSED) || !holds(machine, route->script->condition))
    return true;
  for (const tw_fiber *fiber = foreground.first_action; fiber; fiber = fiber->next)
    if (tw_text_equal(tw_term_of(fiber, TW_TERM_CHARACTER), route->script->character)) return true;
  return false;
}

bool tw_script_is_frozen(tw_machine *machine, const tw_fiber *fiber, tw_foreground foreground) {
  const tw_fiber *root = tw_root_of(fiber);
  const tw_script *script = root->script;
  if (root->depth == 1) return false;
  if (script->kind == TW_ROUTE)
    return route_is_held(machine, root, foreground) || !holds(machine, current_step(root)->as.step->in_place);
  /* A step that has itself led to another room goes on there. */
  return is_away(machine, script) && tw_top_frame(fiber)->room == script->room;
}

static verdict judge(tw_machine *machine, const tw_fiber *fiber, tw_foreground foreground) {
  const tw_script *script = fiber->script;
  if (fiber->marks & (TW_OFF | TW_DONE) || is_away(machine, script)) return SLEEP;
  if (script->kind == TW_SCRIPT && foreground.is_busy) return AWAIT_IDLE;
  if (fiber->marks & TW_PAUSED || (script->kind == TW_ROUTE && route_is_held(machine, fiber, foreground))) return STAY;
  if (!holds(machine, script->condition)) return fiber->frames->index ? REWIND : STAY;
  const tw_instruction *step = current_step(fiber);
  if (!step) return WRAP;
  if (step->as.step->needs_idle && foreground.is_busy) return AWAIT_IDLE;
  if (step->as.step->awaited_event.length || !holds(machine, step->as.step->in_place)) return STAY;
  return holds(machine, step->branches.items[0].condition) ? BEGIN : STAY;
}

bool tw_script_can_move(tw_machine *machine, const tw_fiber *fiber, tw_foreground foreground) {
  return judge(machine, fiber, foreground) >= REWIND;
}

bool tw_wake_scripts(tw_machine *machine) {
  bool woke = false;
  tw_foreground foreground = tw_survey_foreground(machine);
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (fiber->wait != TW_ASLEEP || judge(machine, fiber, foreground) <= AWAIT_IDLE) continue;
    tw_stop_waiting(machine, fiber);
    woke = true;
  }
  return woke;
}

static void rest(tw_machine *machine, tw_fiber *fiber, tw_wait_kind wait) {
  TW_SET(tw_journal_of(machine), fiber->wait, wait);
  TW_SET(tw_journal_of(machine), fiber->time, wait == TW_BLOCKED ? tw_script_beat(fiber->script) : 0);
  if (fiber->marks & TW_FORCED) set_marks(machine, fiber, fiber->marks & ~(unsigned)TW_FORCED);
}

static void rewind_script(tw_machine *machine, tw_fiber *fiber) {
  tw_forget_done(machine, fiber->frames);
  TW_SET(tw_journal_of(machine), fiber->frames->index, 0);
}

/* The pause keeps a script with no wait in it from spinning. An animation always has one. */
static void go_round(tw_machine *machine, tw_fiber *fiber, uint32_t step) {
  tw_forget_done(machine, fiber->frames);
  TW_SET(tw_journal_of(machine), fiber->frames->index, step);
  if (fiber->script->kind != TW_ANIMATION && !(fiber->marks & TW_FORCED)) rest(machine, fiber, TW_BLOCKED);
}

static void wrap(tw_machine *machine, tw_fiber *fiber) {
  if (fiber->script->loops)
    go_round(machine, fiber, 0);
  else
    set_marks(machine, fiber, fiber->marks | TW_DONE);
}

static void begin_step(tw_machine *machine, tw_fiber *fiber) {
  tw_journal *journal = tw_journal_of(machine);
  const tw_instruction *step = current_step(fiber);
  TW_SET(journal, fiber->time, fiber->marks & TW_FORCED ? -TW_LONGEST_TIME : 0);
  if (fiber->marks & TW_FORCED) set_marks(machine, fiber, fiber->marks & ~(unsigned)TW_FORCED);
  tw_enter_branch(machine, fiber, step->branches.items);
  TW_SET(journal, tw_top_frame(fiber)->room,
         step->as.step->room == TW_NONE ? machine->world.room : step->as.step->room);
}

void tw_step_script(tw_machine *machine, tw_fiber *fiber) {
  if (fiber->marks & TW_RESTARTED) {
    set_marks(machine, fiber, fiber->marks & ~(unsigned)TW_RESTARTED);
    go_round(machine, fiber, fiber->restart_step);
    return;
  }
  verdict next = judge(machine, fiber, tw_survey_foreground(machine));
  if (next == REWIND) rewind_script(machine, fiber);
  if (next == BEGIN)
    begin_step(machine, fiber);
  else if (next == WRAP)
    wrap(machine, fiber);
  else
    rest(machine, fiber, next == SLEEP ? TW_ASLEEP : TW_BLOCKED);
}

void tw_finish_step(tw_machine *machine, tw_fiber *fiber) {
  bool changes_state = current_step(fiber)->as.step->changes_state;
  tw_unwind_frames(machine, fiber, 1);
  if (changes_state && !tw_is_busy(machine)) tw_post(machine, tw_plain_event(&machine->scratch, "autosave"));
}

/* A step that only lets time pass is dropped. Any other is a list half run, which is left to finish. */
static bool drop_idle_step(tw_machine *machine, tw_fiber *fiber) {
  bool is_idle = fiber->depth == 1 ? fiber->wait != TW_FAILED
                 : fiber->script->kind == TW_ANIMATION
                     ? true
                     : fiber->depth == 2 && fiber->wait == TW_AWAITS_TIME && !tw_top_frame(fiber)->busy;
  if (!is_idle) return false;
  tw_abandon(machine, fiber, 1);
  rest(machine, fiber, TW_ASLEEP);
  return true;
}

static void start(tw_machine *machine, tw_fiber *fiber) {
  bool is_idle = drop_idle_step(machine, fiber);
  if (is_idle) rewind_script(machine, fiber);
  set_marks(machine, fiber, is_idle ? 0 : TW_RESTARTED);
  TW_SET(tw_journal_of(machine), fiber->restart_step, 0);
}

/* The room of the step that a route is at; empty if it is no route, or has no step left. */
static tw_text room_of_route(const tw_machine *machine, const tw_fiber *fiber) {
  const tw_instruction *step = fiber->script->kind == TW_ROUTE ? current_step(fiber) : NULL;
  return step ? machine->world.schema->rooms.items[step->as.step->room].text : (tw_text){0};
}

bool tw_is_on_route(const tw_machine *machine, const tw_fiber *fiber) {
  tw_text room = room_of_route(machine, fiber);
  return room.length && !(fiber->marks & (TW_OFF | TW_PAUSED | TW_RESTARTED)) &&
         tw_value_identical(tw_world_get_named(&machine->world, TW_WHERE, fiber->script->character), tw_string(room));
}

void tw_put_on_route(tw_machine *machine, tw_fiber *fiber) {
  tw_text room = room_of_route(machine, fiber);
  if (!room.length || tw_is_on_route(machine, fiber)) return;
  tw_world_set_named(&machine->world, TW_WHERE, fiber->script->character, tw_string(room));
  if (fiber->depth > 1) TW_SET(tw_journal_of(machine), fiber->frames[1].room, current_step(fiber)->as.step->room);
}

/* A character follows one route at a time, and only from the room where that route stands. */
static void take_route(tw_machine *machine, tw_fiber *route) {
  const tw_script *script = route->script;
  const tw_instruction *step = route->marks & TW_RESTARTED ? script->block->instructions.items : current_step(route);
  if (step && !holds(machine, step->as.step->in_place)) {
    set_marks(machine, route, route->marks | TW_PAUSED);
    tw_post(
        machine,
        tw_warning(
            &machine->scratch, step->position,
            TW_FAULT("route-resume-misplaced",
                     "route \"{id:%s}\" stays paused, since \"{who:%s}\" is not in its room [route-resume-misplaced]",
                     "first move \"{who}\" to the room where the route stands"),
            script->id.bytes, script->character.bytes));
    return;
  }
  for (tw_fiber *other = machine->fibers; other; other = other->next) {
    if (other == route || !other->script || !tw_text_equal(other->script->character, script->character)) continue;
    tw_watch_script(machine, other->script);
    set_marks(machine, other, other->marks | TW_PAUSED);
  }
}

void tw_order_script(tw_machine *machine, const tw_script *script, tw_script_order order) {
  tw_fiber *fiber = tw_fiber_of_script(machine, script);
  /* A proof leaves out the scripts that only show things. */
  if (!fiber) return;
  tw_watch_script(machine, script);
  switch (order) {
  case TW_START: start(machine, fiber); break;
  case TW_STOP: set_marks(machine, fiber, fiber->marks | TW_OFF); break;
  case TW_SUSPEND: set_marks(machine, fiber, fiber->marks | TW_PAUSED); break;
  case TW_RESUME: set_marks(machine, fiber, fiber->marks & ~(unsigned)TW_PAUSED); break;
  }
  if (order == TW_STOP && script->kind == TW_ANIMATION) drop_idle_step(machine, fiber);
  if (script->kind == TW_ROUTE && (order == TW_START || order == TW_RESUME)) take_route(machine, fiber);
}

static bool awaits_event(const tw_script *script, uint32_t step, tw_text event) {
  return step < script->block->instructions.count &&
         tw_text_equal(script->block->instructions.items[step].as.step->awaited_event, event);
}

static void watch_if_it_awaits(const tw_machine *machine, const tw_script *script, tw_text event) {
  for (uint32_t step = 0; step < script->block->instructions.count; step++)
    if (awaits_event(script, step, event)) tw_watch_script(machine, script);
}

void tw_release_scripts(tw_machine *machine, tw_text event) {
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (fiber->script && machine->world.watcher) watch_if_it_awaits(machine, fiber->script, event);
    if (!fiber->script || fiber->marks & (TW_OFF | TW_DONE)) continue;
    if (fiber->marks & TW_RESTARTED) {
      if (awaits_event(fiber->script, fiber->restart_step, event))
        TW_SET(tw_journal_of(machine), fiber->restart_step, fiber->restart_step + 1);
    } else if (fiber->depth == 1 && awaits_event(fiber->script, fiber->frames->index, event)) {
      tw_advance(machine, fiber);
    }
  }
}

static const char *obstacle_to(tw_machine *machine, const tw_fiber *fiber) {
  if (machine->world.done) return "the game is over";
  if (fiber->marks & TW_DONE) return "it has finished";
  if (fiber->marks & (TW_OFF | TW_PAUSED)) return fiber->marks & TW_OFF ? "it is stopped" : "it is suspended";
  if (is_away(machine, fiber->script)) return "it belongs to another room";
  tw_foreground foreground = tw_survey_foreground(machine);
  if (foreground.is_busy) return "the game is busy";
  if (fiber->wait == TW_AWAITS_TIME) return tw_script_is_frozen(machine, fiber, foreground) ? "it is held" : NULL;
  if (fiber->depth > 1 || fiber->wait == TW_FAILED) return "its step is still under way";
  return tw_script_can_move(machine, fiber, foreground) ? NULL : "it is waiting for a condition or an event";
}

const char *tw_try_forcing_step(tw_machine *machine, const tw_script *script) {
  tw_fiber *fiber = tw_fiber_of_script(machine, script);
  tw_watch_script(machine, script);
  const char *obstacle = obstacle_to(machine, fiber);
  if (obstacle) return obstacle;
  tw_begin_turn(machine);
  if (fiber->depth == 1) {
    set_marks(machine, fiber, fiber->marks | TW_FORCED);
    tw_stop_waiting(machine, fiber);
  } else {
    TW_SET(tw_journal_of(machine), fiber->time, -TW_LONGEST_TIME);
    tw_wake(machine, fiber);
  }
  return NULL;
}

static const tw_script *require_script(tw_machine *machine, tw_text id) {
  const tw_script *script = tw_names_get(&machine->program->scripts, id);
  if (!script || script->kind == TW_ANIMATION) {
    tw_suggestion nearest = tw_nearest_name(id, &machine->program->scripts);
    TW_REFUSE(machine, TW_FAULT("name-unknown", "there is no {kind:%s} \"{name:%.*s}\"{meant:%s}", ""), "script",
              TW_SHOW(id), nearest.name);
  }
  return script;
}

void tw_force_step(tw_machine *machine, tw_text id) {
  const tw_script *script = require_script(machine, id);
  const char *obstacle = tw_try_forcing_step(machine, script);
  if (obstacle)
    TW_REFUSE(machine, TW_FAULT("script-cannot-step", "\"{name:%s}\" cannot step: {obstacle:%s}", ""), script->id.bytes,
              obstacle);
}

/* For a script that time would not move. */
static const char *why_time_is_no_help(tw_machine *machine, const tw_fiber *fiber) {
  if (fiber->depth == 1 && fiber->wait != TW_RUNNING) {
    const char *obstacle = obstacle_to(machine, fiber);
    if (obstacle) return obstacle;
  }
  if (tw_script_is_frozen(machine, fiber, tw_survey_foreground(machine))) return "it is held";
  return tw_has_ticket(fiber) ? "it is waiting for an answer" : "it is not waiting for time";
}

const char *tw_try_hurrying_script(tw_machine *machine, const tw_script *script) {
  tw_watch_script(machine, script);
  const tw_fiber *fiber = tw_fiber_of_script(machine, script);
  if (tw_is_halted(machine)) return "the game is over";
  if (!fiber) return "it has not started";
  return tw_hurry_script_fiber(machine, fiber) ? NULL : why_time_is_no_help(machine, fiber);
}

void tw_hurry_script(tw_machine *machine, tw_text id) {
  const tw_script *script = require_script(machine, id);
  const char *obstacle = tw_try_hurrying_script(machine, script);
  if (obstacle)
    TW_REFUSE(machine, TW_FAULT("script-cannot-hurry", "\"{name:%s}\" cannot be hurried: {obstacle:%s}", ""),
              script->id.bytes, obstacle);
}
