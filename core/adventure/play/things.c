/* Finding the things of a room, and which of them can be seen. */
#include "adventure/play/play.h"

const tw_thing *tw_find_thing(const tw_room *room, tw_text id) {
  const tw_thing *thing = NULL;
  for (int kind = 0; kind < TW_THING_KINDS && !thing; kind++) thing = tw_names_get(&room->things[kind], id);
  return thing;
}

const tw_thing *tw_actor_for(const tw_room *room, const tw_character *character) {
  TW_EACH(const tw_name, name, room->things[TW_ACTOR]) {
    const tw_thing *actor = name->item;
    if (actor->character == character) return actor;
  }
  return NULL;
}

const tw_thing *tw_controlled_figure(const tw_machine *machine) {
  return tw_current_room(machine)->things[TW_PLAYER].items[machine->world.player].item;
}

static const tw_thing *figure_in(const tw_room *room, tw_text id, const tw_character *character) {
  const tw_thing *thing = tw_find_thing(room, id);
  return thing || !character ? thing : tw_actor_for(room, character);
}

const tw_thing *tw_figure_of(tw_machine *machine, const tw_character *character) {
  const tw_schema *schema = machine->world.schema;
  if (character->where) {
    tw_text room = tw_string_text(tw_evaluate_expression(machine, character->where));
    return tw_actor_for(tw_names_get(&schema->rooms, room), character);
  }
  if (character->player == TW_NONE) return NULL;
  const tw_room *room = tw_room_at(schema, tw_room_of_player(&machine->world, character->player));
  return room->things[TW_PLAYER].items[character->player].item;
}

const tw_thing *tw_find_figure(tw_machine *machine, tw_text id) {
  if (tw_text_is(id, "hero")) return tw_controlled_figure(machine);
  const tw_character *character = tw_names_get(&tw_adventure_of(machine)->characters, id);
  const tw_thing *figure = figure_in(tw_list_room(machine), id, character);
  if (!figure) figure = figure_in(tw_current_room(machine), id, character);
  if (figure && figure->kind == TW_PLAYER && !figure->actor) return tw_figure_of(machine, figure->character);
  return figure || !character ? figure : tw_figure_of(machine, character);
}

const tw_thing *tw_require_prop(tw_machine *machine, tw_text id) {
  const tw_room *room = tw_list_room(machine);
  const tw_thing *prop = tw_names_get(&room->things[TW_PROP], id);
  if (!prop) prop = tw_names_get(&room->adventure->props, id);
  if (!prop)
    tw_raise(
        machine->context, "UnknownName", TW_NOWHERE,
        TW_FAULT("prop-unknown",
                 "room \"{room:%s}\" has no prop \"{name:%.*s}\"; write \"room.prop\" to reach one in another room",
                 "write \"room.prop\" to reach one in another room"),
        room->id.bytes, TW_SHOW(id));
  return prop;
}

static bool is_present(tw_machine *machine, const tw_thing *thing) {
  const tw_character *character = thing->character;
  if (thing->kind == TW_PLAYER) return tw_room_of_player(&machine->world, character->player) == thing->room->index;
  return !character || !character->where ||
         tw_text_equal(tw_string_text(tw_evaluate_expression(machine, character->where)), thing->room->id);
}

bool tw_is_visible(tw_machine *machine, const tw_thing *thing) {
  if (!is_present(machine, thing)) return false;
  tw_value shown = *tw_world_cell(&machine->world, thing->shown);
  return shown.type == TW_BOOLEAN ? shown.as.boolean : tw_holds(machine, thing->visible);
}

const tw_prop_state *tw_state_of(tw_machine *machine, const tw_thing *prop) {
  if (!prop->state) return NULL;
  return tw_names_get(&prop->states, tw_string_text(tw_evaluate_expression(machine, prop->state)));
}

const tw_thing *tw_find_target(tw_machine *machine, tw_text id) {
  for (int kind = 0; kind < TW_THING_KINDS; kind++) {
    const tw_thing *thing = tw_names_get(&tw_current_room(machine)->things[kind], id);
    if (thing && thing->is_target && thing != tw_controlled_figure(machine) && tw_is_visible(machine, thing))
      return thing;
  }
  return NULL;
}

tw_things tw_list_targets(tw_machine *machine, tw_arena *arena) {
  static const tw_thing_kind order[] = {TW_HOTSPOT, TW_PROP, TW_ACTOR, TW_PLAYER};
  tw_things targets = {0};
  for (size_t index = 0; index < TW_COUNT(order); index++)
    TW_EACH(const tw_name, name, tw_current_room(machine)->things[order[index]]) {
      if (tw_find_target(machine, name->text) == name->item) *TW_PUSH(arena, targets) = name->item;
    }
  return targets;
}
