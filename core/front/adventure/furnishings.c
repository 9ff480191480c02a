/* The things of a room: hotspots, props, actors, and the players who may come by. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

static const char *const groups[TW_THING_KINDS] = {
    [TW_ACTOR] = "actors", [TW_PROP] = "props", [TW_HOTSPOT] = "hotspots"};

const char *tw_kind_of_thing(const tw_thing *thing) {
  static const char *const kinds[TW_THING_KINDS] = {
      [TW_ACTOR] = "actor", [TW_PLAYER] = "character", [TW_PROP] = "prop", [TW_HOTSPOT] = "hotspot"};
  if (!thing) return "thing";
  return thing->leads_to ? "exit" : kinds[thing->kind];
}

static tw_text key_of(compiler *compile, tw_text id) {
  return TW_PATH(compile, "%s.%s", compile->room->id.bytes, id.bytes);
}

/* Things that share an id share their cells. */
static void declare_cells(compiler *compile, tw_thing *thing) {
  static const char *const aspects[TW_ASPECTS] = {"x", "y", "pose", "facing", "image"};
  tw_schema *schema = &compile->program->schema;
  tw_text key = key_of(compile, thing->id);
  thing->shown = tw_declare_cell(compile->arena, schema, TW_SHOWN, key);
  for (int aspect = 0; aspect < TW_ASPECTS; aspect++) {
    tw_cell cell =
        tw_declare_cell(compile->arena, schema, TW_STAGE, TW_PATH(compile, "%s/%s", key.bytes, aspects[aspect]));
    if (!aspect) thing->first_aspect = cell.index;
  }
}

tw_thing *tw_declare_thing(compiler *compile, tw_thing_kind kind, tw_text id, tw_label *name) {
  tw_thing *thing = tw_names_item(compile->arena, &compile->room->things[kind], id, sizeof *thing);
  *thing = (tw_thing){kind, compile->room, id, .name = name, .is_target = name != NULL};
  declare_cells(compile, thing);
  tw_names_intern(compile->arena, &compile->adventure->terms, id);
  if (name)
    thing->reference =
        tw_declare_shown_name(compile->program, TW_PATH(compile, TW_TARGET_TYPE, compile->scope.bytes), id, name);
  return thing;
}

static void cast_as(tw_thing *thing, const tw_character *character) {
  thing->character = character;
  thing->kinds = character->kinds;
}

static void declare_actor(void *user, const tw_node *node) {
  compiler *compile = user;

  tw_note_within(compile, tw_note_key(compile, "actor", node));
  const tw_character *character =
      tw_resolve(compile, tw_child(node, "char"), "character", "plays", &compile->adventure->characters);
  tw_thing *actor = tw_declare_thing(compile, TW_ACTOR, node->key,
                                     tw_child(node, "name") ? tw_name_in(compile, node, node->key) : character->name);
  cast_as(actor, character);
  actor->is_target = !tw_child(node, "interactive") || tw_get_boolean(node, "interactive");
  tw_entry_mark(compile->at.within, "is_target", actor->is_target);
  actor->pose = tw_get_value(node, "pose");
  actor->facing = tw_get_value(node, "facing");
}

/* A player who has an actor here is that actor to others, and stands where it does. */
static void declare_player(compiler *compile, const tw_character *character) {
  tw_thing *player = tw_declare_thing(compile, TW_PLAYER, character->speaker->id, character->name);
  cast_as(player, character);
  player->actor = tw_actor_for(compile->room, character);
  player->is_target = !player->actor;
  if (player->actor) player->first_aspect = player->actor->first_aspect;
}

static void declare_states(compiler *compile, tw_thing *prop, const tw_node *node) {
  tw_schema *schema = &compile->program->schema;
  const tw_node *initial = tw_child(node, "initial");
  TW_EACH_CHILD(image, tw_child(node, "states")) {
    tw_note_key(compile, "state", image);
    tw_prop_state *state = tw_names_item(compile->arena, &prop->states, image->key, sizeof *state);
    state->image = tw_node_to_value(compile->arena, image);
  }
  if (prop->states.count) {
    tw_cell cell = tw_declare_cell(compile->arena, schema, TW_PROPS, key_of(compile, prop->id));
    schema->cells[TW_PROPS].items[cell.index].item = &prop->states;
    tw_expression *state = tw_cell_expression(compile->arena, TW_READ, cell);
    state->value = initial ? initial->value : tw_string(prop->states.items[0].text);
    prop->state = state;
  }
  if (initial) tw_resolve(compile, initial, "state", "names", &prop->states);
}

static void declare_prop(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_index_entry *entry = tw_note_key(compile, "prop", node);
  tw_entry_mark(entry, "is_target", tw_child(node, "name"));
  bool is_drawn = tw_child(node, "img") || tw_node_count(tw_child(node, "states"));
  if (tw_node_is(node, TW_MAP)) tw_entry_set(entry, "is_drawn", tw_boolean(is_drawn));
  tw_note_within(compile, entry);
  if (strchr(node->key.bytes, '.'))
    tw_complain(compile->context, "InvalidDefinition", tw_key_position(node),
                TW_FAULT("name-invalid", "the id of prop \"{name:%s}\" has a dot, which would read as \"room.prop\"",
                         "take the dot out"),
                node->key.bytes);
  tw_label *name = tw_name_in(compile, node, node->key);
  tw_thing *prop = tw_declare_thing(compile, TW_PROP, node->key, tw_child(node, "name") ? name : NULL);
  tw_names_put(compile->arena, &compile->adventure->props, key_of(compile, prop->id), prop);
  prop->image = tw_node_to_value(compile->arena, tw_child(node, "img"));
  declare_states(compile, prop, node);
  TW_EACH_CHILD(animation, tw_child(node, "anims")) tw_declare_animation(compile, prop, animation);
}

static void declare_hotspot(void *user, const tw_node *node) {
  tw_entry_mark(tw_note_key(user, "hotspot", node), "is_target", true);
  tw_declare_thing(user, TW_HOTSPOT, node->key, tw_name_in(user, node, node->key));
}

void tw_declare_things(void *user, const tw_node *room) {
  compiler *compile = user;

  tw_try_children(compile, tw_child(room, "actors"), declare_actor, compile);
  tw_try_children(compile, tw_child(room, "props"), declare_prop, compile);
  tw_try_children(compile, tw_child(room, "hotspots"), declare_hotspot, compile);
  tw_try_children(compile, tw_child(room, "exits"), tw_declare_exit, compile);
  TW_EACH(const tw_name, player, compile->program->schema.players)
    declare_player(compile, tw_names_get(&compile->adventure->characters, player->text));
}

void tw_describe_thing(compiler *compile, tw_thing *thing, const tw_node *node, const char *group) {
  const tw_node *verb = tw_child(node, "defaultVerb");
  tw_text path = TW_TEXT_PATH(compile, "%s%s.%s.name", compile->text_scope.bytes, group, thing->id.bytes);
  if (!thing->character || thing->name != thing->character->name)
    tw_complete_label(compile, thing->name, node, (tw_text_setting){path, .is_still = true});
  if (!thing->character) tw_read_kinds(compile, &thing->kinds, node);
  if (verb) thing->default_verb = tw_string(tw_expect_verb(compile, verb)->id);
  thing->visible = tw_try_condition(compile, tw_child(node, "visible"), "shown");
}

typedef struct group_compiler {
  compiler *compile;
  tw_thing_kind kind;
} group_compiler;

static void compile_thing(void *user, const tw_node *node) {
  const group_compiler *group = user;
  tw_thing *thing = tw_names_get(&group->compile->room->things[group->kind], node->key);
  /* Its fault was reported when it was declared. */
  if (!thing) return;
  const char *kind = group->kind == TW_HOTSPOT ? "hotspot" : tw_kind_of_thing(thing);
  tw_note_within(group->compile, tw_find_definition(group->compile, kind, node->key));
  tw_describe_thing(group->compile, thing, node, groups[group->kind]);
  if (thing->kind == TW_PROP)
    TW_EACH_SOUND(animation, tw_child(node, "anims")) tw_compile_animation(group->compile, thing, animation);
}

void tw_compile_things(void *user, const tw_node *room) {
  compiler *compile = user;
  for (tw_thing_kind kind = 0; kind < TW_THING_KINDS; kind++)
    if (groups[kind])
      tw_try_children(compile, tw_child(room, groups[kind]), compile_thing, &(group_compiler){compile, kind});
}
