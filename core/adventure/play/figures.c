/* Changes to how things look, and the events that tell of them. */
#include "adventure/play/stage.h"
#include "base/number.h"
#include "machine/events.h"
#include "machine/scripts.h"

static tw_cell cell_of(const tw_thing *thing, tw_aspect aspect) {
  return (tw_cell){TW_STAGE, thing->first_aspect + aspect};
}

tw_value tw_aspect_of(const tw_machine *machine, const tw_thing *thing, tw_aspect aspect) {
  tw_value value = *tw_world_cell(&machine->world, cell_of(thing, aspect));
  return value.type == TW_STRING ? value : tw_null();
}

void tw_set_aspect(tw_machine *machine, const tw_thing *thing, tw_aspect aspect, tw_value value) {
  if (!tw_value_identical(value, *tw_world_cell(&machine->world, cell_of(thing, aspect))))
    tw_world_set(&machine->world, cell_of(thing, aspect), value);
}

void tw_put_at(tw_machine *machine, const tw_thing *thing, tw_point point) {
  tw_set_aspect(machine, thing, TW_X, point.known ? tw_simplest_number(point.x) : tw_null());
  tw_set_aspect(machine, thing, TW_Y, point.known ? tw_simplest_number(point.y) : tw_null());
}

tw_value tw_pose_of(const tw_machine *machine, const tw_thing *figure) {
  tw_value pose = tw_aspect_of(machine, figure, TW_POSE);
  return pose.length ? pose : figure->pose.length ? figure->pose : tw_word("idle");
}

tw_value tw_facing_of(const tw_machine *machine, const tw_thing *figure) {
  tw_value facing = tw_aspect_of(machine, figure, TW_FACING);
  return facing.length ? facing : figure->facing.length ? figure->facing : tw_word("right");
}

tw_value tw_facing_towards(tw_machine *machine, const tw_thing *figure, tw_point point) {
  tw_point from = tw_position_of(machine, figure);
  return from.known && point.known ? tw_word(point.x < from.x ? "left" : "right") : tw_facing_of(machine, figure);
}

tw_pairs tw_about(tw_machine *machine, const char *key, const tw_thing *thing) {
  tw_pairs arguments = {0};
  tw_put(&machine->scratch, &arguments, key, tw_string(thing->id));
  tw_put(&machine->scratch, &arguments, "room", tw_string(thing->room->id));
  return arguments;
}

void tw_face(tw_machine *machine, const tw_fiber *fiber, const tw_thing *figure, tw_value facing) {
  tw_pairs arguments = tw_about(machine, "who", figure);
  tw_put(&machine->scratch, &arguments, "facing", facing);
  tw_set_aspect(machine, figure, TW_FACING, facing);
  tw_notify(machine, fiber, "face", arguments);
}

void tw_turn(tw_machine *machine, const tw_thing *figure, tw_value facing) {
  if (facing.length && !tw_value_identical(facing, tw_facing_of(machine, figure)))
    tw_set_aspect(machine, figure, TW_FACING, facing);
}

void tw_pose(tw_machine *machine, const tw_fiber *fiber, const tw_thing *figure, tw_value pose) {
  tw_set_aspect(machine, figure, TW_POSE, pose);
  tw_pairs arguments = tw_about(machine, "who", figure);
  tw_put(&machine->scratch, &arguments, "pose", tw_pose_of(machine, figure));
  tw_notify(machine, fiber, "pose", arguments);
}

void tw_stop_animation(tw_machine *machine, const tw_fiber *fiber, const tw_thing *prop) {
  tw_value name = tw_aspect_of(machine, prop, TW_POSE);
  if (name.type == TW_NULL) return;
  const tw_animation *animation = tw_names_get(&prop->animations, tw_string_text(name));
  if (animation && animation->loop) tw_order_script(machine, animation->loop, TW_STOP);
  tw_set_aspect(machine, prop, TW_POSE, tw_null());
  tw_set_aspect(machine, prop, TW_IMAGE, tw_null());
  tw_notify(machine, fiber, "stopAnim", tw_about(machine, "prop", prop));
}

bool tw_show(tw_machine *machine, tw_fiber *fiber, const tw_thing *thing, const char *name, tw_pairs arguments) {
  if (thing->room == tw_current_room(machine) || tw_top_frame(fiber)->skipped)
    return tw_present(machine, fiber, name, arguments);
  tw_notify(machine, fiber, name, arguments);
  return true;
}

void tw_halt_player(tw_machine *machine, const tw_fiber *spared) {
  const tw_adventure *adventure = tw_adventure_of(machine);
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    const tw_frame *first = fiber->frames;
    /* Only a stroll is casual. It may have come to the line of a closed link, which is then withdrawn too. */
    bool is_own_walk = first->block == adventure->approach ? !first->index : first->block && first->block->casual;
    if (fiber == spared || !is_own_walk) continue;
    const tw_thing *player = tw_controlled_figure(machine);
    tw_bearing reached = tw_bearing_of(machine, player, TW_NOW);
    tw_put_at(machine, player, reached.point);
    tw_turn(machine, player, reached.facing);
    tw_kill(machine, fiber);
  }
}

void tw_move_figure(tw_machine *machine, const tw_fiber *fiber, const tw_thing *figure, tw_point point) {
  if (figure->first_aspect == tw_controlled_figure(machine)->first_aspect) tw_halt_player(machine, fiber);
  tw_put_at(machine, figure, point);
}
