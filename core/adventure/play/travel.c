/* Entering rooms: as a game begins, by a command, by the map, and as another player. */
#include "adventure/play/stage.h"
#include "document/shape.h"
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/scripts.h"

static void place_player(tw_world *world, uint32_t player, const tw_player_opening *opening) {
  *(player == world->player ? &world->room : &world->parked[player].room) = opening->room;
  TW_EACH(const tw_lot, lot, opening->items) tw_gain_item(world, (tw_lot){player, lot->item, lot->count});
  TW_EACH(const uint32_t, item, opening->used) tw_change_bag(world, player, TW_MARK_ITEM_USED, *item);
}

void tw_begin_adventure(tw_machine *machine, const tw_opening *opening) {
  tw_world *world = &machine->world;
  world->player = opening->player;
  place_player(world, world->player, &opening->players[world->player]);
  for (uint32_t player = 0; player < world->schema->players.count; player++)
    if (player != world->player) place_player(world, player, &opening->players[player]);
  TW_EACH(const tw_setting, setting, opening->settings)
    tw_world_set_named(world, setting->space, setting->name, setting->value);
  /* The first room's visit is counted when it is entered, but it is no achievement. */
  tw_world_set(world, (tw_cell){TW_VISITS, world->room}, tw_integer(1));
  tw_note_objectives(machine);
  tw_world_set(world, (tw_cell){TW_VISITS, world->room}, tw_null());
  tw_launch_scripts(machine);
  tw_machine_start(machine, opening->block, tw_null());
}

void tw_pass_over_intro(tw_machine *machine, tw_fiber *opening) {
  tw_frame *frame = opening->frames;
  tw_items done = {0};
  TW_EACH(const tw_instruction, instruction, frame->block->instructions) {
    if (instruction->operation == TW_OP_RUN)
      tw_items_add(&machine->scratch, &done, tw_integer(instruction - frame->block->instructions.items));
  }
  tw_journal_assign(tw_journal_of(machine), &frame->done, tw_items_value(done));
  machine->has_done_ahead = true;
}

void tw_complete_restored(const tw_adventure *adventure, tw_world *world, const tw_node *save) {
  const tw_opening *start = &adventure->start;
  for (uint32_t player = 0; player < world->schema->players.count; player++) {
    if (tw_room_of_player(world, player) != TW_NONE) continue;
    if (player == world->player)
      world->room = start->players[player].room;
    else if (tw_child(tw_child(save, "players"), world->schema->players.items[player].text.bytes))
      world->parked[player].room = start->players[player].room;
    else
      place_player(world, player, &start->players[player]);
  }
  TW_EACH(const tw_setting, setting, start->settings) {
    if (setting->space == TW_UNLOCKED && !tw_child(save, "unlocked"))
      tw_world_set_named(world, setting->space, setting->name, setting->value);
  }
}

static tw_value room_event(tw_machine *machine, tw_arena *arena) {
  const tw_room *room = tw_current_room(machine);
  tw_pairs fields = {0};
  tw_put(arena, &fields, "room", tw_string(room->id));
  tw_put(arena, &fields, "name", tw_label_text(machine, arena, room->name));
  if (machine->world.schema->players.count > 1)
    tw_put(arena, &fields, "player", tw_string(tw_controlled_figure(machine)->id));
  return tw_with_fields(arena, tw_plain_event(arena, "room"), tw_pairs_value(fields));
}

tw_value tw_setting_events(tw_machine *machine, tw_arena *arena) {
  tw_items events = {0};
  if (!tw_is_queued(machine, "room")) tw_items_add(arena, &events, room_event(machine, arena));
  const tw_adventure *adventure =
      machine->additions ? &tw_played_lists_of(machine)->adventure : tw_adventure_of(machine);
  if (adventure->has_music) tw_items_add(arena, &events, tw_current_music_event(machine, arena));
  return tw_items_value(events);
}

static void arrive(tw_machine *machine, const tw_fiber *fiber, bool resets_camera) {
  tw_world *world = &machine->world;
  const tw_room *room = tw_current_room(machine);
  tw_count_up(world, (tw_cell){TW_VISITS, room->index});
  if (resets_camera) tw_world_set(world, room->adventure->camera, tw_null());
  TW_EACH(const tw_name, prop, room->things[TW_PROP]) tw_put_at(machine, prop->item, (tw_point){0});
  tw_post(machine, room_event(machine, &machine->scratch));
  if (room->music.length && !tw_value_identical(room->music, tw_current_track(machine)))
    tw_change_music(machine, fiber, (tw_music_change){TW_PLAY, room->music});
}

/* Comes before the player goes to another room, or becomes someone else. */
static void note_departure(tw_machine *machine, const tw_fiber *fiber) {
  tw_moment *at = machine->points.at;
  tw_moment before = tw_runs_beside(fiber) ? tw_moment_at(machine->step_mark) : at[TW_AT_QUIET];
  if (before) TW_SET(tw_journal_of(machine), at[TW_FAR_BACK], before);
}

static void move_player(tw_machine *machine, tw_fiber *fiber, const tw_entrance *entrance) {
  bool is_other = entrance->room->index != machine->world.room;
  if (is_other) note_departure(machine, fiber);
  tw_halt_player(machine, fiber);
  TW_SET(tw_journal_of(machine), machine->world.room, entrance->room->index);
  if (entrance->at.known) tw_put_at(machine, tw_controlled_figure(machine), entrance->at);
  arrive(machine, fiber, is_other || entrance->at.known);
}

static const char *read_destination(tw_machine *machine, tw_value data, void *entrance) {
  tw_value id = tw_value_get(data, "room");
  const tw_room *room = id.type == TW_STRING ? tw_names_get(&machine->world.schema->rooms, tw_string_text(id)) : NULL;
  if (!room)
    return tw_arena_print(&machine->scratch, "%s is not a room", tw_describe_value(&machine->scratch, id)).bytes;
  *(tw_entrance *)entrance = (tw_entrance){room, room->default_entry, true};
  return NULL;
}

/* A journey that is stopped does not run the room's onEnter either, which is the next instruction. */
static void enter_observed(tw_machine *machine, tw_fiber *fiber, tw_entrance entrance) {
  tw_transaction transaction = tw_transaction_on(machine);
  const tw_room *origin = tw_current_room(machine);
  tw_value left = tw_data_with(machine, "room", tw_string(origin->id));
  tw_value entered = tw_data_with(machine, "room", tw_string(entrance.room->id));
  bool goes_on = (entrance.room == origin || tw_run_hooks(&transaction, TW_ON_LEAVE, &left, NULL, NULL)) &&
                 tw_run_hooks(&transaction, TW_ON_ENTER, &entered, read_destination, &entrance);
  if (goes_on) move_player(machine, fiber, &entrance);
  if (goes_on && entrance.room != origin) tw_notify_listeners(&transaction, TW_ON_LEAVE, left);
  if (!goes_on) tw_advance(machine, fiber);
  tw_advance(machine, fiber);
  tw_commit(&transaction, fiber);
}

/* A game's first room is where it begins, so no hook is asked about it. */
static bool enter(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_entrance *entrance = data;
  if (entrance->is_journey && (tw_is_observed(machine, TW_ON_LEAVE) || tw_is_observed(machine, TW_ON_ENTER))) {
    enter_observed(machine, fiber, *entrance);
    return false;
  }
  move_player(machine, fiber, entrance);
  return true;
}

static bool switch_player(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_character *character = data;
  uint32_t room = machine->world.room;
  if (character->player == machine->world.player) return true;
  tw_halt_player(machine, fiber);
  note_departure(machine, fiber);
  tw_switch_player(&machine->world, character->player);
  arrive(machine, fiber, room != machine->world.room);
  return true;
}

const tw_behaviour tw_entering = {"enter", .perform = enter};
const tw_behaviour tw_switching = {"switch", .perform = switch_player};

bool tw_is_unlocked(const tw_machine *machine, const tw_place *place) {
  return tw_flag_is_true(*tw_world_cell(&machine->world, place->unlocked));
}

tw_value tw_list_places(tw_machine *machine, tw_arena *arena) {
  tw_items places = {0};
  TW_EACH(const tw_name, name, tw_adventure_of(machine)->places) {
    const tw_place *place = name->item;
    if (!tw_is_unlocked(machine, place)) continue;
    tw_pairs fields = {0};
    tw_put(arena, &fields, "id", tw_string(place->id));
    tw_put(arena, &fields, "name", tw_label_text(machine, arena, place->name));
    tw_put(arena, &fields, "room", tw_string(place->room->id));
    tw_put(arena, &fields, "region", place->region);
    tw_put(arena, &fields, "news", tw_boolean(place->news && tw_holds(machine, place->news)));
    tw_put(arena, &fields, "here", tw_boolean(place->room == tw_current_room(machine)));
    tw_items_add(arena, &places, tw_pairs_value(fields));
  }
  return tw_items_value(places);
}

/* A locked place is not on the map, so it is not offered as a spelling either. */
const tw_place *tw_require_unlocked(tw_machine *machine, tw_text id) {
  const tw_names *places = &tw_adventure_of(machine)->places;
  const tw_place *place = tw_names_get(places, id);
  if (place && tw_is_unlocked(machine, place)) return place;
  if (place) TW_REFUSE(machine, TW_FAULT("place-locked", "\"{name:%.*s}\" is still locked", ""), TW_SHOW(id));
  tw_suggestion nearest = tw_suggestion_for(id);
  TW_EACH(const tw_name, name, *places) {
    if (tw_is_unlocked(machine, name->item)) tw_suggestion_offer(&nearest, name->text);
  }
  TW_REFUSE(machine, TW_FAULT("name-unknown", "there is no {kind:%s} \"{name:%.*s}\"{meant:%s}", ""), "place",
            TW_SHOW(id), nearest.name);
}

static tw_value map_event(tw_arena *arena, tw_machine *machine, const void *data) {
  (void)data;
  tw_value places = tw_list_places(machine, arena);
  tw_items outcomes = {0};
  for (uint32_t index = 0; index < places.length; index++)
    tw_items_add(arena, &outcomes, tw_value_get(places.as.items[index], "id"));
  tw_items_add(arena, &outcomes, tw_word("cancel"));
  tw_pairs arguments = {0};
  tw_put(arena, &arguments, "places", places);
  return tw_action_event(arena, tw_text_of("map"), tw_pairs_value(arguments), tw_items_value(outcomes));
}

static void take_place(tw_machine *machine, tw_fiber *fiber, const void *data, tw_value answer) {
  (void)data;
  bool is_named = answer.type == TW_STRING;
  if (!is_named && answer.type != TW_NULL)
    TW_REFUSE(machine, TW_FAULT("answer-not-place", "the map is open: it takes a place, or \"cancel\"", ""));
  if (!is_named ||
      (tw_is_word(answer, "cancel") && !tw_names_get(&tw_adventure_of(machine)->places, tw_string_text(answer))))
    tw_advance(machine, fiber);
  else
    tw_enter(machine, fiber, tw_require_unlocked(machine, tw_string_text(answer))->journey, TW_ROLE_LIST);
}

const tw_behaviour tw_asking_the_way = {
    "map", tw_ask_host, TW_AWAITS_HOST, .question = map_event, .answer = take_place, .is_decision = true};
