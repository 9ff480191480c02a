/* Rooms, the things in them, their exits and their layouts. */
#include "front/adventure/adventure_compiler.h"
#include <math.h>

typedef tw_adventure_compiler compiler;

/* ---- Hotspots, props, actors, and the players who may come by ---- */

static const char *const groups[TW_THING_KINDS] = {
    [TW_ACTOR] = "actors", [TW_PROP] = "props", [TW_HOTSPOT] = "hotspots"};

const char *tw_kind_of_thing(const tw_thing *thing) {
  static const char *const kinds[TW_THING_KINDS] = {
      [TW_ACTOR] = "actor", [TW_PLAYER] = "character", [TW_PROP] = "prop", [TW_HOTSPOT] = "hotspot"};
  if (!thing) return "thing";
  return thing->leads_to ? "exit" : kinds[thing->kind];
}

static tw_text key_of(compiler *compile, tw_text id) {
  return TW_JOIN(compile, compile->room->id.bytes, ".", id.bytes);
}

/* Things that share an id share their cells. */
static void declare_cells(compiler *compile, tw_thing *thing) {
  static const char *const aspects[TW_ASPECTS] = {"/x", "/y", "/pose", "/facing", "/image"};
  tw_schema *schema = &compile->program->schema;
  tw_text key = key_of(compile, thing->id);
  thing->shown = tw_declare_cell(compile->arena, schema, TW_SHOWN, key);
  for (int aspect = 0; aspect < TW_ASPECTS; aspect++) {
    tw_cell cell = tw_declare_cell(compile->arena, schema, TW_STAGE, TW_JOIN(compile, key.bytes, aspects[aspect]));
    if (!aspect) thing->first_aspect = cell.index;
  }
}

static tw_thing *declare_thing(compiler *compile, tw_thing_kind kind, tw_text id, tw_label *name) {
  tw_thing *thing = tw_names_item(compile->arena, &compile->room->things[kind], id, sizeof *thing);
  *thing = (tw_thing){kind, compile->room, id, .name = name, .is_target = name != NULL};
  declare_cells(compile, thing);
  tw_names_intern(compile->arena, &compile->adventure->terms, id);
  if (name) thing->reference = tw_declare_shown_name(compile->program, compile->target_type, id, name);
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
  tw_thing *actor = declare_thing(compile, TW_ACTOR, node->key,
                                  tw_child(node, "name") ? tw_name_in(compile, node, node->key) : character->name);
  cast_as(actor, character);
  actor->is_target = !tw_child(node, "interactive") || tw_get_boolean(node, "interactive");
  tw_entry_mark(compile->at.within, "is_target", actor->is_target);
  actor->pose = tw_get_value(node, "pose");
  actor->facing = tw_get_value(node, "facing");
}

/* A player who has an actor here is that actor to others, and stands where it does. */
static void declare_player(compiler *compile, const tw_character *character) {
  tw_thing *player = declare_thing(compile, TW_PLAYER, character->speaker->id, character->name);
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
  tw_thing *prop = declare_thing(compile, TW_PROP, node->key, tw_child(node, "name") ? name : NULL);
  tw_names_put(compile->arena, &compile->adventure->props, key_of(compile, prop->id), prop);
  prop->image = tw_node_to_value(compile->arena, tw_child(node, "img"));
  declare_states(compile, prop, node);
  TW_EACH_CHILD(animation, tw_child(node, "anims")) tw_declare_animation(compile, prop, animation);
}

static void declare_hotspot(void *user, const tw_node *node) {
  tw_entry_mark(tw_note_key(user, "hotspot", node), "is_target", true);
  declare_thing(user, TW_HOTSPOT, node->key, tw_name_in(user, node, node->key));
}

static void describe_thing(compiler *compile, tw_thing *thing, const tw_node *node, const char *group) {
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
  describe_thing(group->compile, thing, node, groups[group->kind]);
  if (thing->kind == TW_PROP)
    TW_EACH_SOUND(animation, tw_child(node, "anims")) tw_compile_animation(group->compile, thing, animation);
}

static void compile_things(void *user, const tw_node *room) {
  compiler *compile = user;
  for (tw_thing_kind kind = 0; kind < TW_THING_KINDS; kind++)
    if (groups[kind])
      tw_try_children(compile, tw_child(room, groups[kind]), compile_thing, &(group_compiler){compile, kind});
}

/* ---- Exits. An exit is a hotspot and its rules: one that goes through, and perhaps one that says why not. ---- */

void tw_add_journey(compiler *compile, tw_block *block, tw_position position, tw_entrance entrance) {
  entrance.is_journey = true;
  tw_add_entry(compile, block, position, entrance);
  tw_add_instruction(compile->program, block, TW_OP_ARRIVE, position);
}

void tw_add_entry(compiler *compile, tw_block *block, tw_position position, tw_entrance entrance) {
  tw_entrance *kept = TW_NEW(compile->arena, tw_entrance);
  *kept = entrance;
  tw_add_performance(compile->program, block, position, &tw_entering, kept);
}

/* A definition that was dumped after loading has both its exits and the rules that they stand for. */
static bool is_expanded(compiler *compile, tw_text id) {
  TW_EACH_CHILD(rule, tw_child(tw_names_get(&compile->room_nodes, compile->scope), "on")) {
    const tw_node *exit = tw_child(tw_remains(rule), "exit");
    if (exit && tw_text_equal(exit->written, id)) return true;
  }
  return false;
}

static void declare_exit(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_index_entry *entry = tw_note_key(compile, "exit", node);
  const tw_node *one_way = tw_child(node, "oneWay");
  tw_entry_mark(entry, "is_one_way", one_way && tw_flag_is_true(one_way->value));
  tw_entry_mark(entry, "has_locked_line", tw_child(node, "locked"));
  tw_note_within(compile, entry);
  tw_thing *exit = tw_names_get(&compile->room->things[TW_HOTSPOT], node->key);
  if (exit && !is_expanded(compile, node->key))
    tw_raise(
        compile->context, "InvalidDefinition", tw_key_position(node),
        TW_FAULT("exit-is-hotspot", "\"{name:%s}\" is both an exit and a hotspot", "rename or remove one of the two"),
        node->key.bytes);
  if (!exit) exit = declare_thing(compile, TW_HOTSPOT, node->key, tw_name_in(compile, node, node->key));
  tw_names_intern(compile->arena, &exit->kinds, tw_text_of("exit"));
  exit->leads_to = tw_expect_room(compile, tw_child(node, "to"), "leads");
}

static tw_indexes verbs_of_exit(compiler *compile, const tw_node *node) {
  static const char *const usual[] = {"use", "open", "walk", "go", "enter", "push", "pull", NULL};
  static const char *const unfit[] = {"look", "talk", "give", "take", NULL};
  const tw_names *known = &compile->adventure->verbs;
  tw_indexes verbs = {0};
  tw_node listed = tw_one_or_many(tw_child(node, "verbs"));
  TW_EACH_CHILD(verb, &listed) TW_APPEND(compile->arena, verbs, uint32_t, tw_expect_verb(compile, verb)->index);
  for (const char *const *id = usual; !listed.value.length && *id; id++)
    if (tw_names_get(known, tw_text_of(*id))) *TW_PUSH(compile->arena, verbs) = tw_names_find(known, tw_text_of(*id));
  for (uint32_t index = 0, found = verbs.count; !found && index < known->count; index++)
    if (tw_text_among(known->items[index].text, unfit) < 0) *TW_PUSH(compile->arena, verbs) = index;
  if (!verbs.count)
    tw_reject(compile->context, node,
              TW_FAULT("exit-without-verb", "none of the game's verbs suits an exit; list some in \"verbs\"",
                       "list some in \"verbs\""));
  return verbs;
}

static tw_block *add_rule(compiler *compile, const tw_node *node, tw_rule rule, const char *ending) {
  tw_block *block =
      tw_program_block(compile->program, "rule:exit.%s.%s.%s", compile->scope.bytes, node->key.bytes, ending);
  if (block->trace.length)
    tw_reject(compile->context, node,
              TW_FAULT("name-duplicate", "a rule already has the id \"{name:%s}\"", "rename or remove one of the two"),
              block->key.bytes + strlen("rule:"));
  block->trace = block->key;
  block->position = node->position;
  rule.block = block;
  *TW_PUSH(compile->arena, compile->room->rules) = rule;
  return block;
}

/* Someone on a route arrives at the exit's entry, else at the one named after the room that they left. */
static tw_point arrival_of(compiler *compile, const tw_room *room, tw_point entry) {
  const tw_point *named = tw_names_get(&room->entries, compile->scope);
  return entry.known ? entry : named ? *named : room->default_entry;
}

static void compile_exit(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_thing *exit = tw_names_get(&compile->room->things[TW_HOTSPOT], node->key);
  tw_note_within(compile, tw_find_definition(compile, "exit", node->key));
  const tw_expression *is_open = tw_try_condition(compile, tw_child(node, "if"), "exit");
  if (!exit || !exit->leads_to) return;
  tw_rule rule = {.verbs = verbs_of_exit(compile, node)};
  *TW_PUSH(compile->arena, rule.firsts) = tw_names_find(&compile->adventure->terms, exit->id);
  if (!exit->default_verb.length)
    exit->default_verb = tw_string(compile->adventure->verbs.items[rule.verbs.items[0]].text);
  describe_thing(compile, exit, node, "exits");
  tw_entrance entrance = {.room = exit->leads_to,
                          .at = tw_expect_entry(compile, exit->leads_to, tw_child(node, "entry"))};
  exit->arrival = arrival_of(compile, exit->leads_to, entrance.at);
  exit->is_open = rule.condition = is_open;
  if (is_expanded(compile, node->key)) return;
  tw_block *block = add_rule(compile, node, rule, "go");
  if (tw_child(node, "sfx")) tw_add_sound(compile, block, tw_child(node, "sfx"), NULL);
  tw_add_journey(compile, block, node->position, entrance);
  if (!tw_child(node, "locked")) return;
  rule.condition = NULL;
  tw_add_line(
      compile, add_rule(compile, node, rule, "locked"), tw_child(node, "locked"), &tw_controlled_player,
      (tw_text_setting){.path = TW_TEXT_PATH(compile, "%sexits.%s.locked", compile->text_scope.bytes, exit->id.bytes)});
}

/* ---- Layouts: the part that places things. walk_areas.c reads where one may walk. ---- */

tw_point tw_point_of(const tw_node *node) {
  if (!tw_node_count(node)) return (tw_point){0};
  return (tw_point){tw_as_double(node->children[0].value), tw_as_double(node->children[1].value), true};
}

tw_point tw_expect_entry(compiler *compile, const tw_room *room, const tw_node *node) {

  if (!tw_node_is(node, TW_STRING)) return tw_point_of(node);
  tw_entry_set_text(tw_note_name(compile, "entrance", "names", node), "room", room->id);
  const tw_point *entry = tw_names_get(&room->entries, node->written);
  if (!entry && room->has_layout && !tw_is_word(node->value, "default")) {
    tw_suggestion nearest = tw_nearest_name(node->written, &room->entries);
    tw_warn(compile->program, node->position,
            TW_FAULT("layout-entry-unknown",
                     "the layout of \"{room:%s}\" has no entry \"{id:%s}\", so its default is used{meant:%s}",
                     "add it to the layout's \"entries\", or name one that is there"),
            room->id.bytes, node->written.bytes, nearest.name);
  }
  return entry ? *entry : room->default_entry;
}

/* One of a layout's maps, and the names that it fills. */
typedef struct group {
  compiler *compile;
  const char *key, *kind; /* of the map, and of its members in the index */
  tw_names *names;
} group;

static void read_group(group read, const tw_node *layout, tw_node_work work) {

  tw_try_children(read.compile, tw_child(layout, read.key), work, &read);
}

static void read_point(void *user, const tw_node *node) {
  const group *points = user;
  tw_note_key(points->compile, points->kind, node);
  tw_point *point = tw_names_item(points->compile->arena, points->names, node->key, sizeof *point);
  *point = tw_point_of(node);
}

static void read_rect(compiler *compile, tw_placing *placing, const tw_node *rect) {
  double sides[4];
  for (int index = 0; index < 4; index++) sides[index] = tw_as_double(rect->children[index].value);
  placing->centre = (tw_point){sides[0] + sides[2] / 2, sides[1] + sides[3] / 2, true};
  placing->bottom = sides[1] + sides[3];
  placing->rect = tw_node_to_value(compile->arena, rect);
}

static void read_polygon(compiler *compile, tw_placing *placing, const tw_node *polygon) {
  double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;

  TW_EACH_CHILD(node, polygon) {
    tw_point point = tw_point_of(node);
    left = fmin(left, point.x), right = fmax(right, point.x);
    top = fmin(top, point.y), bottom = fmax(bottom, point.y);
  }
  placing->centre = (tw_point){(left + right) / 2, (top + bottom) / 2, true};
  placing->bottom = bottom;
  placing->polygon = tw_node_to_value(compile->arena, polygon);
}

/* What `node` does not give stays, which is how a prop's state overrides the prop. */
static void read_placing(compiler *compile, tw_placing *placing, const tw_node *node) {
  if (tw_child(node, "approach")) placing->approach = tw_point_of(tw_child(node, "approach"));
  if (tw_child(node, "poly")) read_polygon(compile, placing, tw_child(node, "poly"));
  if (tw_child(node, "rect")) read_rect(compile, placing, tw_child(node, "rect"));
  if (!tw_child(node, "x") && !tw_child(node, "y")) return;
  if (!placing->home.known && !tw_is_faulty(tw_any_child(node, "x"))) tw_required(compile->context, node, "x");
  if (!placing->home.known && !tw_is_faulty(tw_any_child(node, "y"))) tw_required(compile->context, node, "y");
  placing->home =
      (tw_point){tw_get_number(node, "x", placing->home.x), tw_get_number(node, "y", placing->home.y), true};
}

static void place_thing(void *user, const tw_node *node) {
  const group *things = user;
  compiler *compile = things->compile;
  tw_thing *thing = tw_names_get(things->names, node->key);
  if (compile->indexer && node->value.type != TW_NULL)
    tw_note_name(compile, things->kind, "places", tw_key_node(compile, node));
  if (!thing) {
    tw_suggestion nearest = tw_nearest_name(node->key, things->names);
    tw_warn(compile->program, tw_key_position(node),
            TW_FAULT("layout-unused", "room \"{room:%s}\" has no \"{name:%s}\" among its {group:%s}{meant:%s}",
                     "correct the name, or remove it from the layout"),
            compile->scope.bytes, node->key.bytes, things->key, nearest.name);
    return;
  }
  node = tw_validate_part(compile, node, &tw_placing_type);
  tw_check_advised_fields(compile, node, &tw_placing_type);
  read_placing(compile, &thing->placing, node);
  const tw_node *overrides = tw_child(node, "states");
  TW_EACH(const tw_name, name, thing->states) {
    tw_prop_state *state = name->item;
    state->placing = thing->placing;
    tw_check_advised_fields(compile, tw_child(overrides, name->text.bytes), &tw_state_placing_type);
    read_placing(compile, &state->placing,
                 tw_validate_part(compile, tw_child(overrides, name->text.bytes), &tw_state_placing_type));
  }
  TW_EACH_CHILD(stray, overrides) {
    if (!tw_names_get(&thing->states, stray->key))
      tw_warn(compile->program, tw_key_position(stray),
              TW_FAULT("layout-unused", "\"{thing:%s}\" has no state \"{name:%s}\"{meant:%s}",
                       "correct the name, or remove it from the layout"),
              thing->id.bytes, stray->key.bytes, tw_nearest_name(stray->key, &thing->states).name);
  }
}

static void note_layout(compiler *compile, const tw_node *layout) {
  if (!compile->indexer || !layout) return;
  const tw_node *entries = tw_child(layout, "entries");
  tw_index_tree(compile, layout, tw_text_of("game/"));
  tw_index_entry *entry =
      tw_note_definition(compile, "layout", compile->scope, entries ? tw_key_node(compile, entries) : layout);
  tw_entry_mark(entry, "is_faulty", !tw_node_is(layout, TW_MAP));
  tw_note_within(compile, entry);
}

void tw_read_layout(void *user, const tw_node *node) {
  (void)node;
  compiler *compile = user;
  tw_room *room = compile->room;
  const tw_node *layout = tw_names_get(&compile->layouts, room->id);
  note_layout(compile, layout);
  layout = tw_validate_part(compile, layout, &tw_layout_type);
  if (!layout || tw_is_faulty(layout)) return;
  room->has_layout = true;
  room->floor = tw_get_number(layout, "floor", room->floor);
  room->width = tw_get_number(layout, "width", room->width);
  read_group((group){compile, "entries", "entrance", &room->entries}, layout, read_point);
  read_group((group){compile, "points", "point", &room->points}, layout, read_point);
  const tw_point *entry = tw_names_get(&room->entries, tw_text_of("default"));
  if (entry) room->default_entry = *entry;
  read_group((group){compile, "hotspots", "hotspot", &room->things[TW_HOTSPOT]}, layout, place_thing);
  read_group((group){compile, "props", "prop", &room->things[TW_PROP]}, layout, place_thing);
  read_group((group){compile, "actors", "actor", &room->things[TW_ACTOR]}, layout, place_thing);
  tw_check_advised_fields(compile, layout, &tw_layout_type);
  tw_read_walk_map(compile, layout);
}

/* ---- The room itself ---- */

enum { USUAL_FLOOR = 395, USUAL_ENTRY_HEIGHT = 360 };

void tw_declare_room(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_program *program = compile->program;
  tw_text id = tw_expect_string(compile, tw_child(node, "id"));
  if (tw_names_get(&program->schema.rooms, id)) tw_reject_duplicate(compile, "room", tw_child(node, "id"));
  tw_index_tree(compile, node, TW_PATH(compile, "%s/", id.bytes));
  tw_note_within(compile, tw_note_id(compile, "room", node));
  tw_note_text_field(compile->at.within, "label", tw_child(node, "name"));
  tw_note_name(compile, "music", "plays", tw_child(node, "music"));
  const tw_node *hero = tw_child(node, "hero"), *music = tw_child(node, "music");
  tw_room *room = TW_NEW(compile->arena, tw_room);
  *room = (tw_room){compile->adventure,
                    program->schema.rooms.count,
                    id,
                    tw_name_in(compile, node, id),
                    .decor = tw_node_to_value(compile->arena, tw_child(node, "decor")),
                    .music = tw_node_is(music, TW_STRING) ? music->value : tw_null(),
                    .hides_player = tw_node_is(hero, TW_BOOLEAN) && !hero->value.as.boolean,
                    .floor = USUAL_FLOOR,
                    .width = TW_SCREEN_WIDTH,
                    .default_entry = {TW_SCREEN_WIDTH / 2.0, USUAL_ENTRY_HEIGHT, true}};
  compile->adventure->has_music |= room->music.length > 0;
  tw_names_put(compile->arena, &program->schema.rooms, id, room);
  tw_names_put(compile->scratch, &compile->room_nodes, id, (void *)node);
  /* Declared in step with the rooms, so that a room's index is also that of its count of visits. */
  tw_declare_cell(compile->arena, &program->schema, TW_VISITS, id);
  TW_APPEND(compile->arena, program->entrances, const tw_block *, tw_program_block(program, "enter:%s", id.bytes));
  tw_declare_shown_name(program, tw_text_of("room"), id, room->name);
}

void tw_for_each_room(compiler *compile, tw_node_work work) {
  TW_EACH(const tw_name, name, compile->room_nodes) {
    compile->room = tw_names_get(&compile->program->schema.rooms, name->text);
    compile->scope = compile->room->id;
    compile->target_type = TW_PATH(compile, TW_TARGET_TYPE, compile->scope.bytes);
    compile->text_scope = TW_TEXT_PATH(compile, "room:%s/", compile->scope.bytes);
    tw_note_within(compile, tw_find_definition(compile, "room", name->text));
    tw_try_node(compile, name->item, work, compile);
    tw_note_within(compile, compile->game);
  }
  compile->room = NULL;
  compile->scope = tw_text_of("game");
  compile->text_scope = tw_text_of("");
}

void tw_declare_things(void *user, const tw_node *room) {
  compiler *compile = user;

  tw_try_children(compile, tw_child(room, "actors"), declare_actor, compile);
  tw_try_children(compile, tw_child(room, "props"), declare_prop, compile);
  tw_try_children(compile, tw_child(room, "hotspots"), declare_hotspot, compile);
  tw_try_children(compile, tw_child(room, "exits"), declare_exit, compile);
  TW_EACH(const tw_name, player, compile->program->schema.players)
    declare_player(compile, tw_names_get(&compile->adventure->characters, player->text));
}

static void compile_look(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_room *room = compile->room;
  tw_expect_term(compile, tw_key_node(compile, node), "describes");
  tw_block *look = tw_compile_look(compile, TW_JOIN(compile, "look.", room->id.bytes, ".", node->key.bytes), node,
                                   TW_TEXT_PATH(compile, "%slook.%s", compile->text_scope.bytes, node->key.bytes));
  tw_names_put(compile->arena, &room->looks, node->key, look);
}

typedef struct hint_compiler {
  compiler *compile;
  tw_instruction *hints;
} hint_compiler;

static void compile_hint(void *user, const tw_node *node) {
  const hint_compiler *owner = user;
  compiler *compile = owner->compile;
  tw_instruction *hints = owner->hints;
  tw_note_within(compile, tw_note_id(compile, "hint", node));
  const tw_expression *until = tw_try_condition(compile, tw_child(node, "until"), "hint");
  const char *room = compile->scope.bytes;
  uint32_t index = hints->branches.count;
  tw_text path = tw_element_path(compile, TW_TEXT_PATH(compile, "%shints", compile->text_scope.bytes), node);
  tw_branch *branch = tw_add_branch(compile->program, hints, tw_string_text(tw_get_value(node, "id")));
  branch->condition = until ? tw_operation_on(compile->arena, TW_NOT, until, NULL) : NULL;
  branch->block->traits = (tw_traits){tw_trait_of(tw_get_text(node, "id")), .flags = TW_LOCAL_ID,
                                      .condition = tw_trait_of_node(tw_child(node, "until"))};
  branch->block->trace = tw_arena_print(compile->arena, "hint:%s/%u", room, index);
  tw_add_line_list(compile, branch->block, tw_child(node, "lines"),
                   (tw_line_list){compile->hint_voice,
                                  {.path = TW_TEXT_PATH(compile, "%s.lines", path.bytes)},
                                  TW_CYCLE,
                                  TW_PATH(compile, "hint.%s.%u", room, index)});
}

static void compile_hints(void *user, const tw_node *node) {
  compiler *compile = user;
  const tw_node *list = tw_child(node, "hints");
  tw_block *block = tw_program_block(compile->program, "hint:%s", compile->room->id.bytes);
  tw_instruction *hints = tw_add_instruction(compile->program, block, TW_OP_IF, node->position);
  tw_imply_last(block);
  tw_try_children(compile, list, compile_hint, &(hint_compiler){compile, hints});
  tw_block *none = tw_add_branch(compile->program, hints, tw_text_of("no hint"))->block;
  tw_add_instruction(compile->program, none, TW_OP_RUN, node->position)->as.target = compile->no_hint;
  compile->room->hint = block;
}

static void compile_entrance(void *user, const tw_node *commands) {
  compiler *compile = user;
  const char *id = compile->scope.bytes;
  tw_block *block = tw_program_block(compile->program, "enter:%s", id);
  if (!commands) return;
  block->trace = tw_arena_print(compile->arena, "rule:%s/enter", id);
  tw_note_within(compile, tw_note_key(compile, "arrival", commands));
  tw_compile_list(compile, block, commands,
                  (tw_list_path){TW_PATH(compile, "%s:enter", id), TW_TEXT_PATH(compile, "room:%s/onEnter", id)});
}

void tw_compile_room(void *user, const tw_node *node) {
  compiler *compile = user;

  tw_complete_label(compile, compile->room->name, node,
                    (tw_text_setting){TW_TEXT_PATH(compile, "%sname", compile->text_scope.bytes), .is_still = true});
  tw_try_node(compile, node, compile_hints, compile);
  tw_try_node(compile, node, compile_things, compile);
  tw_try_children(compile, tw_child(node, "look"), compile_look, compile);
  tw_try_children(compile, tw_child(node, "on"), tw_compile_rule, compile);
  tw_try_children(compile, tw_child(node, "exits"), compile_exit, compile);
  tw_compile_link_gates(compile, node);
  tw_try_children(compile, tw_child(node, "talk"), tw_compile_talk_menu, compile);
  tw_try_children(compile, tw_child(node, "events"), tw_compile_listener, compile);
  tw_try_node(compile, tw_child(node, "onEnter"), compile_entrance, compile);
  tw_try_children(compile, tw_child(node, "scripts"), tw_compile_script, compile);
}
