/* Commands that move, turn and animate characters and props. */
#include "adventure/commands/commands.h"
#include "adventure/play/stage.h"
#include "base/number.h"
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/scripts.h"

enum { USUAL_ANIMATION_TIME = 800 };

typedef struct direction {
  tw_text who;
  tw_spot spot;
  tw_value word; /* a pose or an animation */
  double number;
} direction;

tw_spot tw_expect_spot(tw_command *command, const tw_node *node) {
  if (tw_node_is(node, TW_STRING)) return (tw_spot){.id = tw_expect_figure(command->compiler, node, "names")};
  return (tw_spot){.point = tw_point_of(node)};
}

void tw_warn_of_absence(tw_machine *machine, const tw_fiber *fiber, tw_text id) {
  tw_post(machine,
          tw_warning(&machine->scratch, tw_frame_instruction(tw_top_frame(fiber))->position,
                     TW_FAULT("thing-absent", "\"{name:%s}\" is not in room \"{room:%s}\", so this does nothing",
                              "run this only where \"{name}\" is"),
                     id.bytes, tw_list_room(machine)->id.bytes));
}

const tw_thing *tw_figure_or_warning(tw_machine *machine, const tw_fiber *fiber, tw_text id) {
  const tw_thing *figure = tw_find_figure(machine, id);
  if (!figure) tw_warn_of_absence(machine, fiber, id);
  return figure;
}

static tw_text expect_who(tw_command *command, const tw_node *who, const char *role) {
  return who ? tw_expect_figure(command->compiler, who, role) : tw_text_of("hero");
}

static bool walk_to(tw_machine *machine, tw_fiber *fiber, const tw_thing *figure, tw_point goal, const tw_thing *target) {
  tw_walk planned = tw_prepare_walk(machine, figure, goal, TW_AT_GOAL);
  planned.target = target;
  return tw_begin_walk(machine, fiber, &planned);
}

static bool walk(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const direction *given = data;
  const tw_thing *figure = tw_figure_or_warning(machine, fiber, given->who);
  if (!figure || given->spot.point.known) return !figure || walk_to(machine, fiber, figure, given->spot.point, NULL);
  const tw_thing *target = tw_figure_or_warning(machine, fiber, given->spot.id);
  if (!target) return true;
  tw_point to = tw_approach_point(machine, target);
  if (!to.known && target->room->has_layout)
    tw_raise(machine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("layout-incomplete",
                      "the layout of \"{room:%s}\" does not place \"{name:%s}\", so nobody can walk to it",
                      "add it to that layout"),
             target->room->id.bytes, target->id.bytes);
  return walk_to(machine, fiber, figure, to, target);
}

void tw_compile_walk(tw_command *command) {
  static const tw_behaviour walking = {"walk", walk, .wait = TW_AWAITS_HOST, .remainder = tw_rest_of_motion};
  direction given = {.who = expect_who(command, tw_child(command->node, "who"), "walks")};
  given.spot = tw_expect_spot(command, command->value);
  TW_PERFORM(command, walking, given);
}

static bool face(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const direction *given = data;
  const tw_thing *figure = tw_figure_or_warning(machine, fiber, given->who);
  const tw_thing *target = figure && !given->word.length ? tw_figure_or_warning(machine, fiber, given->spot.id) : NULL;
  if (target) tw_face(machine, fiber, figure, tw_facing_towards(machine, figure, tw_position_of(machine, target)));
  if (figure && given->word.length) tw_face(machine, fiber, figure, given->word);
  return true;
}

static void add_turn(tw_command *command, tw_text who, const tw_node *towards) {
  static const tw_behaviour facing = {"face", .perform = face, .only_shows = true};
  direction given = {.who = who};
  if (tw_is_word(towards->value, "left") || tw_is_word(towards->value, "right"))
    given.word = towards->value;
  else
    given.spot = tw_expect_spot(command, towards);
  TW_PERFORM(command, facing, given);
}

void tw_compile_face(tw_command *command) {
  add_turn(command, expect_who(command, tw_child(command->node, "who"), "names"), command->value);
}

static bool place(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const direction *given = data;
  const tw_thing *figure = tw_figure_or_warning(machine, fiber, given->who);
  if (!figure) return true;
  tw_move_figure(machine, fiber, figure, given->spot.point);
  tw_pairs arguments = tw_about(machine, "who", figure);
  tw_put(&machine->scratch, &arguments, "at", tw_point_value(&machine->scratch, given->spot.point));
  tw_notify(machine, fiber, "place", arguments);
  return true;
}

void tw_compile_place(tw_command *command) {
  static const tw_behaviour placing = {"place", .perform = place, .only_shows = true};
  const tw_node *pair = command->value->children;
  direction given = {.who = expect_who(command, &pair[0], "walks")};
  given.spot.point = tw_point_of(&pair[1]);
  TW_PERFORM(command, placing, given);
  if (tw_child(command->node, "face")) add_turn(command, given.who, tw_child(command->node, "face"));
}

static direction who_and_pose(tw_command *command) {
  const tw_node *pair = command->value->children;
  direction given = {.who = expect_who(command, &pair[0], "names")};
  given.word = tw_string(pair[1].written);
  return given;
}

static bool pose(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const direction *given = data;
  const tw_thing *figure = tw_figure_or_warning(machine, fiber, given->who);
  if (figure) tw_pose(machine, fiber, figure, given->word);
  return true;
}

void tw_compile_pose(tw_command *command) {
  static const tw_behaviour posing = {"pose", .perform = pose, .only_shows = true};
  direction given = who_and_pose(command);
  TW_PERFORM(command, posing, given);
}

static bool animate(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const direction *given = data;
  const tw_thing *figure = tw_figure_or_warning(machine, fiber, given->who);
  if (!figure) return true;
  tw_pairs arguments = tw_about(machine, "who", figure);
  tw_put(&machine->scratch, &arguments, "pose", given->word);
  tw_put(&machine->scratch, &arguments, "ms", tw_simplest_number(given->number));
  return tw_show(machine, fiber, figure, "anim", arguments);
}

static bool await_frames(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const direction *given = data;
  const tw_thing *figure = tw_find_figure(machine, given->who);
  double rate = figure && figure->character ? figure->character->frames_per_second : TW_USUAL_FRAME_RATE;
  return tw_spend_time(machine, fiber, given->number * 1000 / rate);
}

/* The child of `at` with the lowest frame after `previous`, which may be NULL. */
static const tw_node *next_frame(tw_context *context, const tw_node *lists, const tw_node *previous) {
  const tw_node *next = NULL;
  TW_EACH_CHILD(list, lists) {
    uint32_t frame = tw_expect_frame(context, list);
    if ((!previous || frame > tw_expect_frame(context, previous)) && (!next || frame < tw_expect_frame(context, next)))
      next = list;
  }
  return next;
}

static void add_frame_lists(tw_command *command, direction given, const tw_node *lists) {
  static const tw_behaviour awaiting = {"await frames", await_frames, .wait = TW_AWAITS_TIME};
  uint32_t reached = 0;
  for (const tw_node *list = NULL; (list = next_frame(command->context, lists, list));) {
    uint32_t frame = tw_expect_frame(command->context, list);
    given.number = frame - reached;
    reached = frame;
    tw_instruction *pause = TW_PERFORM(command, awaiting, given);
    pause->fingerprint = tw_hash_number(pause->fingerprint, frame);
    tw_compile_nested(command, command->block, list, TW_PATH(command->compiler, ".at%u", frame).bytes,
                      TW_TEXT_PATH(command->compiler, ".at[%u]", frame).bytes);
  }
}

/* With lists for its frames, it is two branches: the pose that the host shows, and those lists in their time. */
void tw_compile_anim(tw_command *command) {
  static const tw_behaviour animating = {"anim", animate, .wait = TW_AWAITS_HOST, .only_shows = true, .remainder = tw_rest_of_motion};
  const tw_node *lists = tw_child(command->node, "at");
  direction given = who_and_pose(command);
  given.number = tw_get_number(command->node, "ms", USUAL_ANIMATION_TIME);
  tw_command inner = *command;
  tw_instruction *both = tw_node_count(lists) ? tw_add_for(command, TW_OP_PARALLEL) : NULL;
  if (both) inner.block = tw_add_branch(command->program, both, tw_text_of("pose"))->block;
  TW_PERFORM(&inner, animating, given);
  if (!both) return;
  inner.block = tw_add_branch(command->program, both, tw_text_of("frames"))->block;
  add_frame_lists(&inner, given, lists);
}

static bool play(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const direction *given = data;
  tw_arena *scratch = &machine->scratch;
  const tw_thing *prop = tw_require_prop(machine, given->who);
  const tw_animation *animation = tw_names_get(&prop->animations, tw_string_text(given->word));
  if (!animation)
    tw_reject_unknown(machine->context, TW_NOWHERE, "animation", tw_string_text(given->word), &prop->animations);
  tw_stop_animation(machine, fiber, prop);
  tw_set_aspect(machine, prop, TW_POSE, given->word);
  tw_set_aspect(machine, prop, TW_IMAGE, animation->frames.as.items[0]);
  tw_pairs arguments = tw_about(machine, "prop", prop);
  tw_put(scratch, &arguments, "anim", given->word);
  tw_put(scratch, &arguments, "frames", animation->frames);
  tw_put(scratch, &arguments, "fps", tw_simplest_number(animation->frames_per_second));
  tw_put(scratch, &arguments, "loop", tw_boolean(animation->loop != NULL));
  tw_notify(machine, fiber, "play", arguments);
  if (animation->loop) {
    tw_order_script(machine, animation->loop, TW_START);
    return true;
  }
  tw_enter(machine, fiber, animation->block, TW_ROLE_LIST);
  TW_SET(tw_journal_of(machine), tw_top_frame(fiber)->room, prop->room->index);
  return false;
}

void tw_compile_play(tw_command *command) {
  static const tw_behaviour playing = {"play", .perform = play};
  const tw_node *pair = command->value->children;
  tw_expect_props_with(command->compiler, &pair[0], &pair[1], false, "names");
  direction given = {pair[0].written, .word = pair[1].value};
  TW_PERFORM(command, playing, given);
}

static bool stop(tw_machine *machine, tw_fiber *fiber, const void *data) {
  tw_stop_animation(machine, fiber, tw_require_prop(machine, *(const tw_text *)data));
  return true;
}

void tw_compile_stop_animation(tw_command *command) {
  static const tw_behaviour stopping = {"stop animation", .perform = stop};
  tw_expect_things(command->compiler, command->value, TW_PROP, "names");
  TW_PERFORM(command, stopping, command->value->written);
}
