/* The state as a host reads it. */
#include "engine/game.h"

static tw_value view_bag(tw_game *game, tw_arena *arena) {
  const tw_world *world = &game->machine.world;
  const tw_adventure *adventure = game->project.adventure;
  tw_items bag = {0};
  for (uint32_t index = 0; index < world->bag.count; index++) {
    const tw_item *item = world->schema->items.items[world->bag.order[index]].item;
    tw_pairs fields = {0};
    tw_put(arena, &fields, "id", tw_string(item->id));
    tw_put(arena, &fields, "name", tw_string(item->name));
    tw_put(arena, &fields, "icon", item->icon);
    tw_put(arena, &fields, "locked", tw_boolean(adventure && tw_is_locked(adventure, &game->machine, item)));
    tw_items_add(arena, &bag, tw_pairs_value(fields));
  }
  return tw_items_value(bag);
}

static tw_value view_targets(tw_machine *machine, tw_arena *arena, const tw_room *room) {
  tw_items targets = {0};
  TW_EACH(const tw_name, name, room->targets) {
    const tw_target *target = name->item;
    if (!tw_holds(machine, target->visible)) continue;
    tw_pairs fields = {0};
    tw_put(arena, &fields, "id", tw_string(target->id));
    tw_put(arena, &fields, "name", tw_string(target->name));
    tw_items_add(arena, &targets, tw_pairs_value(fields));
  }
  return tw_items_value(targets);
}

static tw_value view_verbs(tw_arena *arena, const tw_adventure *adventure) {
  tw_items verbs = {0};
  TW_EACH(const tw_name, name, adventure->verbs) {
    const tw_verb *verb = name->item;
    tw_pairs fields = {0};
    tw_put(arena, &fields, "id", tw_string(verb->id));
    tw_put(arena, &fields, "label", tw_string(verb->label));
    tw_put(arena, &fields, "join", verb->join);
    tw_items_add(arena, &verbs, tw_pairs_value(fields));
  }
  return tw_items_value(verbs);
}

tw_value tw_make_view(tw_game *game, tw_arena *arena) {
  tw_machine *machine = &game->machine;
  const tw_adventure *adventure = game->project.adventure;
  const tw_room *room = adventure ? tw_room_at(machine->world.schema, machine->world.room) : NULL;
  tw_pairs view = {0};
  if (room) tw_put(arena, &view, "room", tw_string(room->id));
  if (room) tw_put(arena, &view, "room_name", tw_string(room->name));
  tw_put(arena, &view, "bag", view_bag(game, arena));
  tw_put(arena, &view, "targets", room ? view_targets(machine, arena, room) : tw_sequence(NULL, 0));
  tw_put(arena, &view, "verbs", room ? view_verbs(arena, adventure) : tw_sequence(NULL, 0));
  tw_put(arena, &view, "busy", tw_boolean(machine->fibers != NULL));
  tw_put(arena, &view, "skippable", tw_boolean(false));
  tw_put(arena, &view, "wait", tw_machine_next_wait(machine));
  return tw_pairs_value(view);
}

static tw_value variables_by_name(const tw_world *world, tw_arena *arena) {
  tw_pairs variables = {0};
  TW_EACH(const tw_name, name, world->schema->variables_by_name)
    tw_pairs_add(arena, &variables, name->text, *tw_world_cell(world, ((const tw_variable *)name->item)->cell));
  tw_pairs_sort(&variables);
  return tw_pairs_value(variables);
}

tw_value tw_make_state(const tw_game *game, tw_arena *arena) {
  const tw_world *world = &game->machine.world;
  tw_pairs state = {0};
  tw_put(arena, &state, "kind", tw_word("state"));
  tw_put(arena, &state, "room", tw_world_room(world));
  tw_put(arena, &state, "inventory", tw_bag_held(world, arena));
  tw_put(arena, &state, "used", tw_bag_used(world, arena));
  tw_put(arena, &state, "flags", tw_world_space(world, arena, TW_FLAGS));
  tw_put(arena, &state, "variables", variables_by_name(world, arena));
  tw_put(arena, &state, "done", tw_boolean(world->done));
  return tw_value_copy(arena, tw_pairs_value(state));
}
