/* Commands that change rooms, and what is in them. */
#include "adventure/commands/commands.h"
#include "adventure/play/stage.h"
#include "base/number.h"
#include "machine/events.h"

void tw_compile_goto(tw_command *command) {
  const tw_room *room = tw_expect_room(command->compiler, command->value, "enters");
  tw_entrance entrance = {.room = room, .at = tw_expect_entry(command->compiler, room, tw_child(command->node, "at"))};
  tw_add_journey(command->compiler, command->block, command->node->position, entrance);
}

void tw_compile_map(tw_command *command) {
  if (!command->compiler->adventure->places.count)
    tw_reject(command->context, command->node,
              TW_FAULT("map-missing", "the game has no \"map\" with \"places\" to open",
                       "add a place under map.places, or remove this command"));
  tw_perform(command, &tw_asking_the_way, NULL, 0);
}

void tw_compile_switch(tw_command *command) {
  tw_add_performance(command->program, command->block, command->node->position, &tw_switching,
                     tw_expect_player(command->compiler, command->value));
}

typedef struct change {
  tw_text id;
  tw_value value;
  double fade;
} change;

static bool set_state(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const change *made = data;
  const tw_thing *prop = tw_require_prop(machine, made->id);
  const tw_prop_state *state = tw_names_get(&prop->states, tw_string_text(made->value));
  if (!state) tw_reject_unknown(machine->context, TW_NOWHERE, "state", tw_string_text(made->value), &prop->states);
  tw_world_set(&machine->world, prop->state->cell, made->value);
  tw_pairs arguments = tw_about(machine, "id", prop);
  tw_put(&machine->scratch, &arguments, "state", made->value);
  tw_put(&machine->scratch, &arguments, "img", state->image);
  tw_notify(machine, fiber, "prop", arguments);
  return true;
}

void tw_compile_prop(tw_command *command) {
  static const tw_behaviour setting = {"prop", .perform = set_state};
  const tw_node *pair = command->value->children;
  tw_expect_props_with(command->compiler, &pair[0], &pair[1], true, "sets");
  change made = {pair[0].written, .value = pair[1].value};
  TW_PERFORM(command, setting, made);
}

static bool set_visibility(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const change *made = data;
  const tw_thing *thing = tw_find_thing(tw_list_room(machine), made->id);
  if (!thing && tw_text_is(made->id, "hero")) thing = tw_controlled_figure(machine);
  if (!thing) {
    tw_warn_of_absence(machine, fiber, made->id);
    return true;
  }
  const char *name = made->value.as.boolean ? "show" : "hide";
  tw_world_set(&machine->world, thing->shown, made->value);
  tw_pairs arguments = tw_about(machine, "id", thing);
  if (made->fade > 0 && !tw_top_frame(fiber)->skipped) {
    tw_put(&machine->scratch, &arguments, "fade", tw_simplest_number(made->fade));
    tw_put(&machine->scratch, &arguments, "ms", tw_simplest_number(made->fade));
    return tw_show(machine, fiber, thing, name, arguments);
  }
  tw_notify(machine, fiber, name, arguments);
  return true;
}

void tw_compile_visibility(tw_command *command) {
  static const tw_behaviour setting = {"visibility", set_visibility, .wait = TW_AWAITS_HOST, .remainder = tw_rest_of_motion};
  if (!tw_is_word(command->value->value, "hero"))
    tw_expect_things(command->compiler, command->value, TW_THING_KINDS, "names");
  change made = {command->value->written, tw_boolean(tw_text_is(command->value->key, "show")),
                 tw_get_number(command->node, "fade", 0)};
  TW_PERFORM(command, setting, made);
}

typedef struct move {
  const tw_thing *actor;
  tw_point at;
} move;

static bool move_actor(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const move *made = data;
  const tw_thing *actor = made->actor;
  const tw_expression *where = actor->character->where;
  tw_pairs arguments = tw_about(machine, "who", actor);
  tw_put(&machine->scratch, &arguments, "character", tw_string(actor->character->speaker->id));
  tw_put(&machine->scratch, &arguments, "name", tw_label_text(machine, &machine->scratch, actor->name));
  tw_put(&machine->scratch, &arguments, "left", tw_evaluate_expression(machine, where));
  tw_world_set(&machine->world, where->cell, tw_string(actor->room->id));
  tw_world_set(&machine->world, actor->shown, tw_null());
  tw_put_at(machine, actor, made->at);
  tw_put(&machine->scratch, &arguments, "at", tw_point_value(&machine->scratch, tw_resting_point(machine, actor)));
  tw_notify(machine, fiber, "moveActor", arguments);
  return true;
}

void tw_add_move(tw_adventure_compiler *compiler, tw_block *block, tw_position position, const tw_thing *actor,
                 tw_point at) {
  static const tw_behaviour moving = {"move actor", .perform = move_actor};
  move *made = TW_NEW(compiler->arena, move);
  *made = (move){actor, at};
  tw_add_performance(compiler->program, block, position, &moving, made);
}

void tw_compile_move(tw_command *command) {
  tw_adventure_compiler *compiler = command->compiler;
  const tw_node *pair = command->value->children;
  const tw_character *mover = tw_expect_mover(compiler, &pair[0], "moves");
  const tw_thing *actor = tw_expect_actor_for(compiler, &pair[1], tw_expect_room(compiler, &pair[1], "names"), mover);
  tw_add_move(compiler, command->block, command->node->position, actor,
              tw_expect_entry(compiler, actor->room, tw_child(command->node, "at")));
}
