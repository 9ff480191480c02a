/* Throws, springs, curves and the camera. Each puts the thing where it will end, and opens an event with all that
 * play/motion.c needs to place it meanwhile. */
#include "adventure/commands/commands.h"
#include "adventure/play/stage.h"
#include "base/number.h"
#include "machine/events.h"

typedef struct movement {
  const char *name;
  tw_text target;
  tw_spot from, to;   /* `to` is also a leader */
  tw_value arguments; /* those that are known at load */
  double duration;
  /* Adds the others. False if something that it names is not about. */
  bool (*resolve)(tw_machine *machine, tw_fiber *fiber, const struct movement *move, const tw_thing *thing,
                  tw_pairs *arguments);
} movement;

static bool begin_movement(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const movement *move = data;
  const tw_thing *thing = tw_figure_or_warning(machine, fiber, move->target);
  if (!thing) return true;
  tw_pairs arguments = tw_about(machine, "target", thing);
  if (move->resolve && !move->resolve(machine, fiber, move, thing, &arguments)) return true;
  for (uint32_t index = 0; index < move->arguments.length; index++)
    *TW_PUSH(&machine->scratch, arguments) = move->arguments.as.pairs[index];
  tw_put(&machine->scratch, &arguments, "ms", tw_simplest_number(machine->reduces_motion ? 0 : move->duration));
  if (!machine->reduces_motion || tw_top_frame(fiber)->skipped)
    return tw_show(machine, fiber, thing, move->name, arguments);
  tw_notify(machine, fiber, move->name, arguments);
  return true;
}

static void add_movement(tw_command *command, movement move, tw_pairs arguments) {
  static const tw_behaviour moving = {"motion", begin_movement, .wait = TW_AWAITS_HOST, .only_shows = true, .remainder = tw_rest_of_motion};
  move.name = command->value->key.bytes;
  move.target = tw_expect_figure(command->compiler, tw_child(command->value, "target"), "names");
  move.arguments = tw_pairs_value(arguments);
  move.duration = tw_get_number(command->value, "ms", move.duration);
  TW_PERFORM(command, moving, move);
}

static void put_number(tw_command *command, tw_pairs *arguments, const char *key, double usual) {
  double number = tw_get_number(command->value, key, usual);
  tw_put(command->program->arena, arguments, key, tw_simplest_number(number));
}

/* What no layout places is taken to be where a player would come in. */
static tw_point find_spot(tw_machine *machine, const tw_fiber *fiber, tw_spot spot, const tw_thing *usual) {
  if (spot.point.known) return spot.point;
  const tw_thing *thing = spot.id.length ? tw_figure_or_warning(machine, fiber, spot.id) : usual;
  if (!thing) return spot.point;
  tw_point point = tw_spot_of(machine, thing);
  return point.known ? point : thing->room->default_entry;
}

static bool aim(tw_machine *machine, tw_fiber *fiber, const movement *move, const tw_thing *thing,
                tw_pairs *arguments) {
  tw_arena *scratch = &machine->scratch;
  tw_point from = find_spot(machine, fiber, move->from, thing), to = find_spot(machine, fiber, move->to, thing);
  if (!from.known || !to.known) return false;
  tw_put(scratch, arguments, "from", tw_point_value(scratch, from));
  tw_put(scratch, arguments, "to", tw_point_value(scratch, to));
  if (tw_value_get(move->arguments, "height").type == TW_NULL)
    tw_put(scratch, arguments, "height", tw_simplest_number(tw_distance(from, to) / 3));
  tw_move_figure(machine, fiber, thing, to);
  return true;
}

void tw_compile_launch(tw_command *command) {
  tw_pairs arguments = {0};
  if (tw_child(command->value, "height")) put_number(command, &arguments, "height", 0);
  put_number(command, &arguments, "rotate", 0);
  movement move = {.from = tw_expect_spot(command, tw_child(command->value, "from")), .duration = 900, .resolve = aim};
  move.to = tw_expect_spot(command, tw_child(command->value, "to"));
  add_movement(command, move, arguments);
}

void tw_compile_spring(tw_command *command) {

  const tw_node *axis = tw_child(command->value, "axis");
  tw_pairs arguments = {0};
  tw_put(command->program->arena, &arguments, "axis", axis ? axis->value : tw_word("rot"));
  put_number(command, &arguments, "amplitude", 10);
  put_number(command, &arguments, "frequency", 3);
  put_number(command, &arguments, "damping", 0.25);
  add_movement(command, (movement){.duration = 1200}, arguments);
}

static bool reach_end(tw_machine *machine, tw_fiber *fiber, const movement *move, const tw_thing *thing,
                      tw_pairs *arguments) {
  (void)arguments;
  tw_move_figure(machine, fiber, thing, move->to.point);
  return true;
}

void tw_compile_path(tw_command *command) {
  tw_arena *arena = command->program->arena;
  const tw_node *points = tw_child(command->value, "points");
  movement move = {.duration = 1500, .resolve = reach_end};

  TW_EACH_CHILD(point, points) move.to.point = tw_point_of(point);
  tw_pairs arguments = {0};
  tw_put(arena, &arguments, "points", tw_node_to_value(arena, points));
  tw_put(arena, &arguments, "orient", tw_boolean(tw_get_boolean(command->value, "orient")));
  add_movement(command, move, arguments);
}

static bool find_leader(tw_machine *machine, tw_fiber *fiber, const movement *move, const tw_thing *thing,
                        tw_pairs *arguments) {
  (void)thing;
  const tw_thing *leader = tw_figure_or_warning(machine, fiber, move->to.id);
  if (leader) tw_put(&machine->scratch, arguments, "leader", tw_string(leader->id));
  return leader != NULL;
}

void tw_compile_follow(tw_command *command) {
  tw_arena *arena = command->program->arena;
  const tw_node *offset = tw_child(command->value, "offset");
  tw_pairs arguments = {0};
  tw_put(arena, &arguments, "offset", tw_point_value(arena, offset ? tw_point_of(offset) : (tw_point){0, -40, true}));
  add_movement(command,
               (movement){.to = tw_expect_spot(command, tw_child(command->value, "leader")), .resolve = find_leader},
               arguments);
}

typedef struct shot {
  tw_text mode; /* "follow", "reset", "pan" or "to" */
  tw_spot spot;
  double duration;
} shot;

static bool move_camera(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const shot *made = data;
  tw_arena *scratch = &machine->scratch;
  double from = tw_camera_edge(machine);
  tw_value edge = made->spot.point.known ? tw_number(made->spot.point.x) : tw_null();
  if (made->spot.id.length) {
    const tw_thing *target = tw_figure_or_warning(machine, fiber, made->spot.id);
    if (!target) return true;
    tw_point centre = tw_position_of(machine, target);
    edge = tw_number(centre.known ? centre.x - TW_SCREEN_WIDTH / 2.0 : from);
  }
  if (edge.type != TW_NULL) edge = tw_simplest_number(tw_clamp_camera(machine, edge.as.number));
  tw_world_set(&machine->world, tw_adventure_of(machine)->camera, edge);
  double duration = machine->reduces_motion || tw_top_frame(fiber)->skipped ? 0 : made->duration;
  tw_pairs arguments = {0};
  tw_put(scratch, &arguments, "mode", tw_string(made->mode));
  tw_put(scratch, &arguments, "from", tw_simplest_number(from));
  tw_put(scratch, &arguments, "x", edge.type == TW_NULL ? tw_simplest_number(tw_camera_edge(machine)) : edge);
  tw_put(scratch, &arguments, "ms", tw_simplest_number(duration));
  if (duration > 0) return tw_present(machine, fiber, "camera", arguments);
  tw_notify(machine, fiber, "camera", arguments);
  return true;
}

void tw_compile_camera(tw_command *command) {
  static const tw_behaviour filming = {"camera", move_camera, .wait = TW_AWAITS_HOST, .only_shows = true, .remainder = tw_rest_of_motion};

  const tw_node *value = command->value, *pan = tw_child(value, "pan"), *to = tw_child(value, "to");
  shot made = {0};
  if (tw_node_is(value, TW_STRING)) {
    made.mode = value->written;
  } else {

    made.mode = (pan ? pan : to)->key;
    made.duration = tw_get_number(value, "ms", 600);
    if (pan) made.spot.point = (tw_point){tw_as_double(pan->value), 0, true};
    if (to) made.spot.id = tw_expect_figure(command->compiler, to, "names");
  }
  TW_PERFORM(command, filming, made);
}
