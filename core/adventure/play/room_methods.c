#include "adventure/play/room_methods.h"

#include "adventure/play/play.h"
#include "document/shape.h"

static tw_machine *in_adventure(const tw_method_call *method) {
  if (method->world->room == TW_NONE)
    tw_raise(method->machine->context, "PluginError", TW_NOWHERE,
             TW_FAULT("adventure-needed", "game:{method:%s} needs an adventure; this is a story alone", ""),
             method->name);
  return method->machine;
}

static void *named(const tw_method_call *method, int index, const char *what, const tw_names *known) {
  void *found = tw_names_get(known, tw_text_argument(method, index));
  if (!found) tw_reject_unknown(method->machine->context, TW_NOWHERE, what, tw_text_argument(method, index), known);
  return found;
}

static tw_value change(const tw_method_call *method, tw_cell cell, tw_value value) {
  if (!method->call->extension->writes.world) tw_refuse_write(method, "to the world", "world = true");
  tw_world_set(method->world, cell, value);
  return tw_null();
}

static tw_value room(const tw_method_call *method) { return tw_world_room(method->world); }

static tw_value player(const tw_method_call *method) {
  const tw_names *players = &method->world->schema->players;
  return players->count ? tw_string(players->items[method->world->player].text) : tw_null();
}

static tw_value visits(const tw_method_call *method) {
  const tw_room *visited = named(method, 0, "room", &method->world->schema->rooms);
  return tw_integer(tw_count_in(method->world, (tw_cell){TW_VISITS, visited->index}, NULL));
}

static tw_value where(const tw_method_call *method) {
  const tw_character *character = named(method, 0, "character", &tw_adventure_of(in_adventure(method))->characters);
  if (character->player != TW_NONE)
    return tw_string(tw_room_at(method->world->schema, tw_room_of_player(method->world, character->player))->id);
  return character->where ? tw_evaluate_expression(method->machine, character->where) : tw_null();
}

static tw_value holds(const tw_method_call *method) {
  return tw_boolean(tw_test_condition(in_adventure(method), method->arguments[0]));
}

static const tw_thing *prop_of(const tw_method_call *method) {
  return tw_require_prop(in_adventure(method), tw_text_argument(method, 0));
}

static tw_value prop(const tw_method_call *method) {
  return tw_evaluate_expression(method->machine, prop_of(method)->state);
}

static tw_value set_prop(const tw_method_call *method) {
  named(method, 1, "state", &prop_of(method)->states);
  return change(method, prop_of(method)->state->cell, method->arguments[1]);
}

static const tw_thing *thing_of(const tw_method_call *method) {
  const tw_room *here = tw_list_room(in_adventure(method));
  tw_text id = tw_text_argument(method, 0);
  const tw_thing *thing = tw_find_thing(here, id);
  if (thing) return thing;
  tw_suggestion nearest = tw_suggestion_for(id);
  for (int kind = 0; kind < TW_THING_KINDS; kind++) tw_suggestion_offer_names(&nearest, &here->things[kind]);
  tw_raise(
      method->machine->context, "UnknownName", TW_NOWHERE,
      TW_FAULT("thing-unknown", "room \"{room:%s}\" has no \"{name:%.*s}\"{meant:%s}", "name a thing of that room"),
      here->id.bytes, TW_SHOW(id), nearest.name);
}

static tw_value is_visible(const tw_method_call *method) {
  return tw_boolean(tw_is_visible(method->machine, thing_of(method)));
}

static tw_value show(const tw_method_call *method) { return change(method, thing_of(method)->shown, tw_boolean(true)); }
static tw_value hide(const tw_method_call *method) {
  return change(method, thing_of(method)->shown, tw_boolean(false));
}

static tw_value unlock(const tw_method_call *method) {
  const tw_place *place = named(method, 0, "place", &tw_adventure_of(in_adventure(method))->places);
  return change(method, place->unlocked, tw_boolean(true));
}

/* The list is checked now, so that a fault in it is the handler's. */
static tw_value play_list(const tw_method_call *method, tw_value list) {
  tw_check_improvised(in_adventure(method), list);
  return tw_enqueue(method, TW_STEP_PLAY, list);
}

static tw_value play(const tw_method_call *method) {
  if (method->arguments[0].type != TW_SEQUENCE) tw_refuse_argument(method, 0, "a list of commands");
  return play_list(method, method->arguments[0]);
}

static tw_value go(const tw_method_call *method) {
  tw_arena *arena = method->call->arena;
  tw_pairs command = {0};
  tw_put(arena, &command, "goto", tw_string(tw_text_argument(method, 0)));
  tw_put(arena, &command, "at", method->arguments[1]);
  tw_items list = {0};
  tw_items_add(arena, &list, tw_pairs_value(command));
  return play_list(method, tw_items_value(list));
}

const tw_game_method tw_room_methods[] = {
    {"room", room, 0, 0},
    {"player", player, 0, 0},
    {"visits", visits, 1, 0},
    {"where", where, 1, 0},
    {"holds", holds, 1, 0},
    {"prop", prop, 1, 0},
    {"is_visible", is_visible, 1, 0},
    {"set_prop", set_prop, 2, TW_MAY_ACT},
    {"show", show, 1, TW_MAY_ACT},
    {"hide", hide, 1, TW_MAY_ACT},
    {"unlock", unlock, 1, TW_MAY_ACT},
    {"go", go, 2, TW_MAY_ACT},
    {"play", play, 1, TW_MAY_ACT},
    {0},
};
