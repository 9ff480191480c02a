/* The state as a host reads it. */
#include "adventure/play/play.h"
#include "base/language.h"
#include "engine/game.h"
#include "machine/clock.h"
#include "machine/scenes.h"
#include "machine/verbs.h"

static tw_value view_bag(tw_game *game, tw_arena *arena) {
  tw_machine *machine = &game->machine;
  const tw_world *world = &machine->world;
  tw_items bag = {0};
  for (uint32_t index = 0; index < world->bag.count; index++) {
    tw_text id = tw_id_of_item(world, world->bag.order[index]);
    const tw_item *item = tw_names_get(&world->schema->items, id);
    tw_pairs fields = {0};
    tw_put(arena, &fields, "id", tw_string(id));
    tw_put(arena, &fields, "name", tw_string(tw_shown_name(machine, arena, tw_text_of("item"), id)));
    if (item) tw_put(arena, &fields, "icon", item->icon);
    tw_put(arena, &fields, "count", tw_shown_count(world, &world->bag, world->bag.order[index]));
    tw_put(arena, &fields, "locked", tw_boolean(game->content->adventure && tw_is_locked(machine, item)));
    tw_items_add(arena, &bag, tw_pairs_value(fields));
  }
  return tw_items_value(bag);
}

static bool refuses_actions(const tw_machine *machine) { return tw_is_busy(machine) && !tw_guiding_fiber(machine); }

static tw_value make_view(tw_game *game, tw_arena *arena) {
  tw_machine *machine = &game->machine;
  tw_pairs view = {0};
  if (game->content->adventure) {
    tw_view_adventure(machine, arena, &view);
  } else {
    tw_put(arena, &view, "targets", tw_sequence(NULL, 0));
    tw_put(arena, &view, "verbs", tw_sequence(NULL, 0));
  }
  tw_put(arena, &view, "bag", view_bag(game, arena));
  tw_put(arena, &view, "busy", tw_boolean(refuses_actions(machine)));
  tw_put(arena, &view, "skippable", tw_boolean(tw_can_skip(machine)));
  tw_put(arena, &view, "wait", tw_foreground_wait(machine));
  tw_put(arena, &view, "language", tw_string(machine->language));
  return tw_pairs_value(view);
}

static tw_value variables_by_name(const tw_world *world, tw_arena *arena) {
  tw_pairs variables = {0};
  TW_EACH(const tw_name, name, world->schema->variables_by_name)
    tw_pairs_add(arena, &variables, name->text, *tw_world_cell(world, ((const tw_variable *)name->item)->cell));
  tw_pairs_sort(&variables);
  return tw_pairs_value(variables);
}

tw_value tw_state_event(tw_game *game, tw_arena *arena) {
  const tw_world *world = &game->machine.world;
  tw_pairs state = {0};
  tw_put(arena, &state, "kind", tw_word("state"));
  tw_put(arena, &state, "room", tw_world_room(world));
  tw_put(arena, &state, "inventory", tw_bag_held(world, &world->bag, arena));
  tw_put(arena, &state, "counts", tw_bag_counts(world, &world->bag, arena, false));
  tw_put(arena, &state, "used", tw_bag_used(world, &world->bag, arena));
  tw_put(arena, &state, "flags", tw_world_space(world, arena, TW_FLAGS));
  tw_put(arena, &state, "variables", variables_by_name(world, arena));
  if (game->content->adventure) tw_state_of_adventure(&game->machine, arena, &state);
  tw_value storage = tw_world_storage(world, arena);
  if (storage.length) tw_put(arena, &state, "storage", storage);
  tw_put(arena, &state, "done", tw_boolean(world->done));
  return tw_pairs_value(state);
}

tw_status tw_game_view(tw_game *game, tw_value *view) { TW_GIVE(game, view, make_view(game, &game->machine.scratch)); }

tw_status tw_game_state(tw_game *game, tw_value *state) {
  TW_GIVE(game, state, tw_state_event(game, &game->machine.scratch));
}

static tw_value list_actions(tw_game *game) {
  tw_machine *machine = &game->machine;
  bool has_none = !game->content->adventure || machine->world.done || refuses_actions(machine);
  return has_none ? tw_sequence(NULL, 0) : tw_list_actions(machine, &machine->scratch);
}

tw_status tw_game_actions(tw_game *game, tw_value *actions) { TW_GIVE(game, actions, list_actions(game)); }

static tw_value list_verbs(tw_game *game) {
  tw_machine *machine = &game->machine;
  bool is_busy = game->content->adventure ? machine->world.done || tw_is_busy(machine) : tw_has_verb_running(machine);
  return tw_list_verbs(machine, is_busy);
}

tw_status tw_game_verbs(tw_game *game, tw_value *verbs) { TW_GIVE(game, verbs, list_verbs(game)); }

tw_status tw_game_default_verb(tw_game *game, const char *target, const char *item, tw_value *verb) {
  TW_GIVE(game, verb, tw_default_verb(tw_playing(game), tw_argument(game, target), tw_argument(game, item)));
}

tw_status tw_game_sentence(tw_game *game, const char *verb, const char *first, const char *second, tw_value *sentence) {
  TW_GIVE(game, sentence,
          tw_sentence(tw_playing(game), &game->machine.scratch, tw_argument(game, verb), tw_argument(game, first),
                      tw_argument(game, second)));
}

tw_status tw_game_position(tw_game *game, const char *id, double milliseconds, tw_value *position) {
  TW_GIVE(game, position,
          tw_view_position(tw_playing(game), &game->machine.scratch, tw_argument(game, id), milliseconds));
}

tw_status tw_game_holds(tw_game *game, tw_value condition, bool *holds) {
  TW_SERVE_READING(game,
                   *holds = tw_test_condition(tw_playing(game), tw_value_import(game->engine->answer, condition)));
}

static tw_value make_content(tw_game *game, tw_arena *arena) {
  const tw_machine *machine = tw_playing(game);
  const tw_adventure *adventure = game->content->adventure;
  tw_items languages = {0};
  tw_items_add(arena, &languages, tw_string(machine->program->language));
  TW_EACH(const tw_translation, translation, machine->program->translations) {
    if (!tw_same_locale(translation->language, machine->program->language))
      tw_items_add(arena, &languages, tw_string(translation->language));
  }
  tw_pairs parts = {0};
  tw_put(arena, &parts, "game", tw_translate_definition(machine, arena, adventure->definition));
  tw_put(arena, &parts, "layouts", adventure->layouts);
  tw_put(arena, &parts, "languages", tw_items_value(languages));
  return tw_pairs_value(parts);
}

tw_status tw_game_content(tw_game *game, tw_value *content) {
  TW_GIVE(game, content, make_content(game, &game->machine.scratch));
}
