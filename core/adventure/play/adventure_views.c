/* What a host needs to draw a frame. */
#include "adventure/play/stage.h"
#include "base/number.h"
#include "machine/clock.h"

typedef struct viewer {
  tw_machine *machine;
  tw_arena *arena;
  const tw_motions *motions;
} viewer;

static tw_pairs begin_entry(const viewer *view, tw_text id, const tw_label *name) {
  tw_pairs fields = {0};
  tw_put(view->arena, &fields, "id", tw_string(id));
  tw_put(view->arena, &fields, "name", tw_label_text(view->machine, view->arena, name));
  return fields;
}

static void put_bearing(tw_arena *arena, tw_pairs *fields, tw_bearing bearing) {
  if (bearing.point.known) {
    tw_put(arena, fields, "x", tw_simplest_number(bearing.point.x));
    tw_put(arena, fields, "y", tw_simplest_number(bearing.point.y));
  }
  tw_put(arena, fields, "angle", tw_simplest_number(bearing.angle));
  tw_put(arena, fields, "moving", tw_boolean(bearing.moving));
}

/* What only a character has. */
static void put_gait(tw_arena *arena, tw_pairs *fields, const tw_thing *figure, tw_bearing bearing) {
  const tw_walk_map *map = figure->room->walk_map;
  tw_put(arena, fields, "facing", bearing.facing.length ? bearing.facing : tw_word("right"));
  tw_put(arena, fields, "scale", tw_simplest_number(map && bearing.point.known ? tw_scale_at(map, bearing.point) : 1));
  tw_put(arena, fields, "heading", bearing.heading);
  if (bearing.link.type == TW_STRING) tw_put(arena, fields, "link", bearing.link);
}

tw_value tw_view_position(tw_machine *machine, tw_arena *arena, tw_text id, double time) {
  const tw_thing *thing = tw_find_figure(machine, id);
  if (!thing) TW_REFUSE(machine, TW_FAULT("thing-absent", "there is no \"{name:%.*s}\" here", ""), TW_SHOW(id));
  const tw_thing *elsewhere =
      thing->character && thing->character->where ? tw_figure_of(machine, thing->character) : NULL;
  if (elsewhere && elsewhere->room != thing->room) thing = elsewhere;
  tw_pairs fields = {0};
  tw_bearing bearing = tw_bearing_of(machine, thing, time);
  put_bearing(arena, &fields, bearing);
  if (thing->character) put_gait(arena, &fields, thing, bearing);
  tw_put(arena, &fields, "room", tw_string(thing->room->id));
  return tw_pairs_value(fields);
}

static tw_value view_targets(const viewer *view) {
  tw_arena *arena = view->arena;
  tw_things targets = tw_list_targets(view->machine, arena);
  tw_items entries = {0};
  TW_EACH(const tw_thing *, each, targets) {
    const tw_thing *target = *each;
    tw_pairs fields = begin_entry(view, target->id, target->name);
    if (target->character) tw_put(arena, &fields, "character", tw_string(target->character->speaker->id));
    if (target->leads_to) tw_put(arena, &fields, "exit", tw_string(target->leads_to->id));
    if (target->kind == TW_PROP) tw_put(arena, &fields, "prop", tw_boolean(true));
    tw_put(arena, &fields, "rect", target->placing.rect);
    tw_put(arena, &fields, "poly", target->placing.polygon);
    tw_items_add(arena, &entries, tw_pairs_value(fields));
  }
  return tw_items_value(entries);
}

static tw_value view_props(const viewer *view) {
  tw_machine *machine = view->machine;
  tw_items entries = {0};
  TW_EACH(const tw_name, name, tw_current_room(machine)->things[TW_PROP]) {
    const tw_thing *prop = name->item;
    if (!tw_is_visible(machine, prop)) continue;
    const tw_prop_state *state = tw_state_of(machine, prop);
    tw_value frame = tw_aspect_of(machine, prop, TW_IMAGE);
    tw_pairs fields = begin_entry(view, prop->id, prop->is_target ? prop->name : NULL);
    if (state) tw_put(view->arena, &fields, "state", tw_evaluate_expression(machine, prop->state));
    tw_put(view->arena, &fields, "img", frame.length ? frame : state ? state->image : prop->image);
    tw_put(view->arena, &fields, "anim", tw_aspect_of(machine, prop, TW_POSE));
    put_bearing(view->arena, &fields, tw_bearing_among(view->motions, prop));
    tw_items_add(view->arena, &entries, tw_pairs_value(fields));
  }
  return tw_items_value(entries);
}

static tw_value variant_of(tw_machine *machine, const tw_character *character) {
  for (uint32_t index = 0; index < character->variants.count; index++)
    if (tw_holds(machine, character->variants.items[index])) return tw_integer(index + 1);
  return tw_null();
}

static tw_value view_figure(const viewer *view, const tw_thing *figure, bool is_controlled) {
  tw_machine *machine = view->machine;
  tw_bearing bearing = tw_bearing_among(view->motions, figure);
  tw_value pose = bearing.pose.length ? bearing.pose : tw_pose_of(machine, figure);
  tw_pairs fields = begin_entry(view, figure->id, figure->name);
  tw_put(view->arena, &fields, "character", tw_string(figure->character->speaker->id));
  tw_put(view->arena, &fields, "variant", variant_of(machine, figure->character));
  tw_put(view->arena, &fields, "pose", pose);
  put_gait(view->arena, &fields, figure, bearing);
  tw_put(view->arena, &fields, "controlled", tw_boolean(is_controlled));
  put_bearing(view->arena, &fields, bearing);
  return tw_pairs_value(fields);
}

/* The controlled player is drawn once, as the player, even in a room that has an actor for them. */
static tw_value view_actors(const viewer *view) {
  const tw_room *room = tw_current_room(view->machine);
  const tw_thing *player = tw_controlled_figure(view->machine);
  tw_items entries = {0};
  static const tw_thing_kind figures[] = {TW_ACTOR, TW_PLAYER};
  for (size_t index = 0; index < TW_COUNT(figures); index++)
    TW_EACH(const tw_name, name, room->things[figures[index]]) {
      const tw_thing *figure = name->item;
      bool is_drawn = figure == player ? !room->hides_player : figure != player->actor && !figure->actor;
      if (is_drawn && tw_is_visible(view->machine, figure))
        tw_items_add(view->arena, &entries, view_figure(view, figure, figure == player));
    }
  return tw_items_value(entries);
}

static tw_value view_verbs(const viewer *view) {
  tw_items entries = {0};
  TW_EACH(const tw_name, name, tw_adventure_of(view->machine)->verbs) {
    const tw_verb *verb = name->item;
    tw_pairs fields = begin_entry(view, verb->id, NULL);
    tw_put(view->arena, &fields, "label", tw_label_text(view->machine, view->arena, verb->label));
    tw_put(view->arena, &fields, "join", tw_label_text(view->machine, view->arena, verb->join));
    tw_items_add(view->arena, &entries, tw_pairs_value(fields));
  }
  return tw_items_value(entries);
}

static tw_value view_players(const viewer *view) {
  const tw_world *world = &view->machine->world;
  tw_items entries = {0};
  for (uint32_t index = 0; index < world->schema->players.count; index++) {
    const tw_speaker *player = world->schema->players.items[index].item;
    tw_pairs fields = begin_entry(view, player->id, player->name);
    tw_put(view->arena, &fields, "room", tw_string(tw_room_at(world->schema, tw_room_of_player(world, index))->id));
    tw_items_add(view->arena, &entries, tw_pairs_value(fields));
  }
  return tw_items_value(entries);
}

static tw_value view_objectives(const viewer *view) {
  tw_items entries = {0};
  TW_EACH(const tw_name, name, tw_adventure_of(view->machine)->objectives) {
    const tw_objective *objective = name->item;
    tw_pairs fields = begin_entry(view, objective->id, NULL);
    tw_put(view->arena, &fields, "title", tw_label_text(view->machine, view->arena, objective->title));
    tw_put(view->arena, &fields, "done",
           tw_boolean(tw_flag_is_true(*tw_world_cell(&view->machine->world, objective->completed))));
    tw_put(view->arena, &fields, "optional", tw_boolean(objective->optional));
    if (objective->parent) tw_put(view->arena, &fields, "parent", tw_string(objective->parent->id));
    tw_items_add(view->arena, &entries, tw_pairs_value(fields));
  }
  return tw_items_value(entries);
}

static tw_value view_camera(const viewer *view) {
  const tw_room *room = tw_current_room(view->machine);
  tw_pairs fields = {0};
  tw_put(view->arena, &fields, "x", tw_simplest_number(tw_camera_edge(view->machine)));
  tw_put(view->arena, &fields, "follow",
         tw_boolean(!tw_is_numeric(*tw_world_cell(&view->machine->world, room->adventure->camera))));
  return tw_pairs_value(fields);
}

static tw_value view_guide(const viewer *view) {
  const tw_guide *guide = tw_pending_guide(view->machine);
  return guide ? tw_describe_guide(view->arena, guide) : tw_null();
}

void tw_view_adventure(tw_machine *machine, tw_arena *arena, tw_pairs *fields) {
  const viewer view = {machine, arena, tw_read_motions(machine, TW_NOW)};
  const tw_room *room = tw_current_room(machine);
  tw_put(arena, fields, "room", tw_string(room->id));
  tw_put(arena, fields, "room_name", tw_label_text(machine, arena, room->name));
  tw_put(arena, fields, "decor", room->decor);
  tw_put(arena, fields, "targets", view_targets(&view));
  tw_put(arena, fields, "props", view_props(&view));
  tw_put(arena, fields, "actors", view_actors(&view));
  tw_put(arena, fields, "verbs", view_verbs(&view));
  tw_put(arena, fields, "player", tw_string(tw_controlled_figure(machine)->id));
  tw_put(arena, fields, "players", view_players(&view));
  tw_put(arena, fields, "places", tw_list_places(machine, arena));
  tw_put(arena, fields, "objectives", view_objectives(&view));
  tw_put(arena, fields, "camera", view_camera(&view));
  tw_put(arena, fields, "music", tw_current_track(machine));
  tw_put(arena, fields, "guide", view_guide(&view));
  tw_put(arena, fields, "background_wait", tw_background_wait(machine));
}

/* Null rather than an empty map, so that a game's state names only what the game has. */
static tw_value map_or_null(tw_pairs pairs) { return pairs.count ? tw_pairs_value(pairs) : tw_null(); }

static tw_value prop_states(tw_machine *machine, tw_arena *arena) {
  tw_pairs states = {0};
  TW_EACH(const tw_name, name, tw_adventure_of(machine)->props) {
    const tw_thing *prop = name->item;
    if (prop->state) tw_pairs_add(arena, &states, name->text, tw_evaluate_expression(machine, prop->state));
  }
  return map_or_null(states);
}

static tw_value whereabouts(tw_machine *machine, tw_arena *arena) {
  tw_pairs rooms = {0};
  TW_EACH(const tw_name, name, tw_adventure_of(machine)->characters) {
    const tw_character *character = name->item;
    if (character->where) tw_pairs_add(arena, &rooms, name->text, tw_evaluate_expression(machine, character->where));
  }
  return map_or_null(rooms);
}

static tw_value script_states(const tw_machine *machine, tw_arena *arena) {
  tw_pairs states = {0};
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (!fiber->script || fiber->script->kind == TW_ANIMATION) continue;
    const char *state = fiber->marks & TW_OFF      ? "off"
                        : fiber->marks & TW_DONE   ? "done"
                        : fiber->marks & TW_PAUSED ? "paused"
                                                   : "on";
    tw_pairs_add(arena, &states, fiber->script->id, tw_word(state));
  }
  return map_or_null(states);
}

void tw_state_of_adventure(tw_machine *machine, tw_arena *arena, tw_pairs *state) {
  const tw_world *world = &machine->world;
  if (world->schema->players.count > 1) tw_put(arena, state, "player", tw_string(tw_controlled_figure(machine)->id));
  tw_put(arena, state, "players", tw_other_players(world, arena));
  tw_put(arena, state, "props", prop_states(machine, arena));
  tw_put(arena, state, "where", whereabouts(machine, arena));
  tw_value places = tw_list_places(machine, arena);
  tw_items unlocked = {0};
  for (uint32_t index = 0; index < places.length; index++)
    tw_items_add(arena, &unlocked, tw_value_get(places.as.items[index], "id"));
  if (tw_adventure_of(machine)->places.count) tw_put(arena, state, "unlocked", tw_items_value(unlocked));
  tw_put(arena, state, "scripts", script_states(machine, arena));
}
