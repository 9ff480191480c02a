/* How far a game has come: where it begins, its map and objectives, and how older saves are brought up to date. */
#include "front/adventure/adventure_compiler.h"
#include "saves/migrations.h"

typedef tw_adventure_compiler compiler;

/* ---- The start, and checkpoints ---- */

static void add_setting(compiler *compile, tw_opening *opening, tw_space space, tw_text name, tw_value value) {
  *TW_PUSH(compile->arena, opening->settings) = (tw_setting){space, name, value};
}

static tw_indexes read_items(compiler *compile, const tw_node *owner, const char *key, const char *role) {
  tw_indexes items = {0};
  TW_EACH_CHILD(item, tw_child(owner, key))
    TW_APPEND(compile->arena, items, uint32_t, tw_expect_item(compile, item, role));
  return items;
}

/* An item that has a count need not be in the inventory too. */
static void read_bag(compiler *compile, tw_player_opening *player, const tw_node *node) {
  const tw_node *counts = tw_child(node, "counts");
  TW_EACH_CHILD(id, tw_child(node, "inventory")) {
    uint32_t item = tw_expect_item(compile, id, "gains");
    int64_t count = tw_is_faulty(id) ? TW_NO_COUNT : tw_get_integer(counts, id->written.bytes, TW_NO_COUNT);
    *TW_PUSH(compile->arena, player->items) = (tw_lot){.item = item, .count = count};
  }
  TW_EACH_SOUND(count, counts) {
    tw_lot lot = {.item = tw_expect_item(compile, tw_key_node(compile, count), "gains")};
    lot.count = tw_expect_count(compile, count, lot.item);
    bool is_listed = false;
    TW_EACH(tw_lot, listed, player->items) {
      if (listed->item == lot.item && is_listed) listed->count = 0;
      is_listed |= listed->item == lot.item;
    }
    if (!is_listed) *TW_PUSH(compile->arena, player->items) = lot;
  }
}

static tw_player_opening read_player(compiler *compile, const tw_node *node, uint32_t usual_room) {
  const tw_node *room = tw_child(node, "room");
  tw_player_opening player = {.room = room || usual_room == TW_NONE ? tw_try_room(compile, room, "begins")->index
                                                                    : usual_room};
  read_bag(compile, &player, node);
  player.used = read_items(compile, node, "used", "names");
  return player;
}

typedef void (*part_reader)(compiler *compile, tw_opening *opening, const tw_node *node);

typedef struct part {
  compiler *compile;
  tw_opening *opening;
  part_reader read;
} part;

static void read_part(void *user, const tw_node *node) {
  const part *each = user;
  each->read(each->compile, each->opening, node);
}

static void read_each(compiler *compile, tw_opening *opening, const tw_node *nodes, part_reader read) {
  tw_try_children(compile, nodes, read_part, &(part){compile, opening, read});
}

static void read_other_player(compiler *compile, tw_opening *opening, const tw_node *node) {
  tw_note_within(compile, tw_note_definition(compile, "player_start", node->key, node));
  uint32_t player = tw_expect_player(compile, tw_key_node(compile, node))->player;
  if (player == opening->player) return;
  node = tw_validate_part(compile, node, &tw_other_player_type);
  opening->players[player] = read_player(compile, node, opening->players[player].room);
}

static void read_flag(compiler *compile, tw_opening *opening, const tw_node *flag) {
  tw_index_entry *use = tw_note_name(compile, "flag", "sets", tw_key_node(compile, flag));
  tw_entry_set(use, "value", flag->value);
  add_setting(compile, opening, TW_FLAGS, flag->key, tw_node_to_value(compile->arena, flag));
}

static void read_place(compiler *compile, tw_opening *opening, const tw_node *place) {
  add_setting(compile, opening, TW_UNLOCKED, tw_expect_place(compile, place, "unlocks")->id, tw_boolean(true));
}

static void read_flags_and_places(compiler *compile, tw_opening *opening, const tw_node *node) {

  read_each(compile, opening, tw_child(node, "flags"), read_flag);
  read_each(compile, opening, tw_child(node, "unlocked"), read_place);
}

static tw_block *begin_block(compiler *compile, tw_opening *opening, const tw_node *node, tw_text key) {
  tw_block *block = tw_program_block(compile->program, "%s", key.bytes);
  const tw_room *room = tw_room_at(&compile->program->schema, opening->players[opening->player].room);
  tw_add_entry(compile, block, node->position, (tw_entrance){.room = room});
  opening->block = block;
  return block;
}

void tw_compile_start(void *user, const tw_node *start) {
  static const tw_scene before_scripts = {.stops_routes = true};
  compiler *compile = user;
  tw_program *program = compile->program;
  tw_opening *opening = &compile->adventure->start;
  if (!start) return;
  tw_note_within(compile, tw_note_key(compile, "start", start));
  tw_player_opening hero = read_player(compile, start, TW_NONE);
  opening->players = TW_NEW_ARRAY(compile->arena, tw_player_opening, program->schema.players.count);
  for (uint32_t player = 0; player < program->schema.players.count; player++) opening->players[player].room = hero.room;
  opening->players[0] = hero;
  read_each(compile, opening, tw_child(tw_child(compile->root, "players"), "start"), read_other_player);
  read_flags_and_places(compile, opening, start);
  tw_block *intro = tw_program_block(program, "intro"),
           *block = begin_block(compile, opening, start, tw_text_of(TW_START_KEY));
  intro->scene = &before_scripts;
  if (tw_child(start, "intro")) {
    intro->trace = tw_text_of("rule:game/start");
    tw_note_within(compile, tw_note_key(compile, "intro", tw_child(start, "intro")));
  }
  tw_add_instruction(program, block, TW_OP_RUN, start->position)->as.target = intro;
  tw_add_instruction(program, block, TW_OP_ARRIVE, start->position);
  tw_compile_list(compile, intro, tw_child(start, "intro"),
                  (tw_list_path){tw_text_of("game:intro"), tw_text_of("start/intro")});
}

static void read_prop(compiler *compile, tw_opening *opening, const tw_node *state) {
  const tw_thing *prop = tw_resolve(compile, tw_key_node(compile, state), "prop", "names", &compile->adventure->props);
  tw_resolve(compile, state, "state", "names", &prop->states);
  add_setting(compile, opening, TW_PROPS, state->key, state->value);
}

static void read_whereabouts(compiler *compile, tw_opening *opening, const tw_node *room) {
  tw_expect_mover(compile, tw_key_node(compile, room), "names");
  add_setting(compile, opening, TW_WHERE, room->key, tw_string(tw_expect_room(compile, room, "names")->id));
}

static void read_mark(compiler *compile, tw_opening *opening, const tw_node *mark) {
  if (tw_flag_is_true(mark->value)) add_setting(compile, opening, TW_SEEN, mark->key, tw_boolean(true));
}

static void read_world(compiler *compile, tw_opening *opening, const tw_node *node) {
  read_each(compile, opening, tw_child(node, "props"), read_prop);
  read_each(compile, opening, tw_child(node, "where"), read_whereabouts);
  read_each(compile, opening, tw_child(node, "seen"), read_mark);
}

void tw_compile_checkpoint(void *user, const tw_node *node) {
  compiler *compile = user;
  const tw_opening *start = &compile->adventure->start;
  tw_note_within(compile, tw_note_key(compile, "checkpoint", node));
  /* The start's fault has been reported. */
  if (!start->players) tw_unwind(compile->context);
  uint32_t players = compile->program->schema.players.count;
  tw_opening *opening = tw_names_item(compile->arena, &compile->adventure->checkpoints, node->key, sizeof *opening);
  const tw_node *active = tw_child(node, "active");
  opening->player = active ? tw_expect_player(compile, active)->player : 0;
  opening->players = TW_NEW_ARRAY(compile->arena, tw_player_opening, players);
  for (uint32_t player = 0; player < players; player++) {
    opening->players[player].room = start->players[player].room;
    /* The checkpoint's inventory replaces a shared bag whole. */
    if (!compile->program->schema.shares_bag) opening->players[player] = start->players[player];
  }
  opening->players[opening->player] = read_player(compile, node, TW_NONE);
  read_each(compile, opening, tw_child(node, "players"), read_other_player);
  read_flags_and_places(compile, opening, node);
  TW_EACH(const tw_setting, setting, start->settings) {
    if (setting->space == TW_UNLOCKED && !tw_child(node, "unlocked"))
      *TW_PUSH(compile->arena, opening->settings) = *setting;
  }
  read_world(compile, opening, node);
  begin_block(compile, opening, node, TW_PATH(compile, "checkpoint:%s", node->key.bytes));
}

/* ---- The map, objectives, and signals from outside the game ---- */

void tw_declare_place(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_note_within(compile, tw_note_key(compile, "place", node));
  tw_note_name(compile, "region", "names", tw_child(node, "region"));
  tw_place made = {node->key, tw_name_in(compile, node, node->key),
                   tw_try_room(compile, tw_child(node, "room"), "leads"), tw_get_value(node, "region"),
                   .unlocked = tw_declare_cell(compile->arena, &compile->program->schema, TW_UNLOCKED, node->key)};
  *(tw_place *)tw_names_item(compile->arena, &compile->adventure->places, node->key, sizeof made) = made;
}

static void compile_place(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_place *place = tw_names_get(&compile->adventure->places, node->key);
  if (!place) return;
  tw_complete_label(compile, place->name, node,
                    (tw_text_setting){TW_TEXT_PATH(compile, "map/places.%s.name", node->key.bytes), .is_still = true});
  tw_block *journey = tw_program_block(compile->program, "travel:%s", node->key.bytes);
  tw_add_journey(compile, journey, node->position, (tw_entrance){.room = place->room});
  place->journey = journey;
  place->news = tw_try_condition(compile, tw_child(node, "news"), "shown");
}

static void compile_objective(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_names *objectives = &compile->adventure->objectives;
  tw_objective *objective = tw_names_get(objectives, node->key);
  tw_text path = TW_TEXT_PATH(compile, "objectives/%s.title", node->key.bytes);
  tw_note_within(compile, tw_note_key(compile, "objective", node));
  objective->condition = tw_try_condition(compile, tw_child(node, "done"), "objective");
  objective->title = tw_compile_label(compile, tw_child(node, "title"), (tw_text_setting){path, .is_still = true});
  objective->optional = tw_get_boolean(node, "optional");
  const tw_node *name = tw_child(node, "parent");
  const tw_objective *parent = name ? tw_resolve(compile, name, "objective", "names", objectives) : NULL;
  for (const tw_objective *above = parent; above; above = above->parent)
    if (above == objective)
      tw_reject(compile->context, name,
                TW_FAULT("objective-cycle", "objective \"{name:%s}\" would be a part of itself",
                         "give it another \"parent\", or none"),
                node->key.bytes);
  objective->parent = parent;
}

static uint32_t depth_of(const tw_objective *objective) {
  uint32_t depth = 0;
  while ((objective = objective->parent)) depth++;
  return depth;
}

/* Those that complete together are announced deepest first. */
static void compile_objectives(compiler *compile, const tw_node *nodes) {
  tw_names *objectives = &compile->adventure->objectives;
  TW_EACH_CHILD(node, nodes) {
    tw_objective *objective = tw_names_item(compile->arena, objectives, node->key, sizeof *objective);
    objective->id = node->key;
    objective->completed = tw_declare_cell(compile->arena, &compile->program->schema, TW_OBJECTIVES, node->key);
  }
  tw_try_children(compile, nodes, compile_objective, compile);
  uint32_t deepest = 0, *depths = TW_NEW_ARRAY(compile->scratch, uint32_t, objectives->count);
  for (uint32_t index = 0; index < objectives->count; index++)
    if ((depths[index] = depth_of(objectives->items[index].item)) > deepest) deepest = depths[index];
  for (uint32_t depth = deepest + 1; depth-- > 0;)
    for (uint32_t index = 0; index < objectives->count; index++)
      if (depths[index] == depth)
        *TW_PUSH(compile->arena, compile->program->objectives) = objectives->items[index].item;
}

static void compile_signal(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_program *program = compile->program;
  tw_text id = tw_expect_string(compile, tw_child(node, "id")), seen = TW_PATH(compile, "reality.%s", id.bytes);
  tw_entry_mark(tw_note_name(compile, "event", "emits", tw_child(node, "id")), "is_possible", true);
  if (tw_names_get(&compile->adventure->signals, id)) tw_reject_duplicate(compile, "signal", tw_child(node, "id"));
  tw_block *block = tw_program_block(program, "signal:%s", id.bytes);
  tw_names_put(compile->arena, &compile->adventure->signals, id, block);
  tw_branch *branch =
      tw_add_branch(program, tw_add_instruction(program, block, TW_OP_IF, node->position), tw_text_of("do"));
  if (!tw_child(node, "once") || tw_get_boolean(node, "once")) {
    branch->condition = tw_not_seen(compile, seen);
    tw_add_seen_mark(compile, branch->block, seen, node);
  }
  const tw_block *listeners = tw_program_block(program, TW_EVENT_KEY, TW_SHOW(id));
  tw_add_instruction(program, branch->block, TW_OP_RUN, node->position)->as.target = listeners;
}

void tw_compile_progress(void *user, const tw_node *root) {
  compiler *compile = user;
  tw_try_children(compile, tw_child(tw_child(root, "map"), "places"), compile_place, compile);
  compile_objectives(compile, tw_child(root, "objectives"));
  tw_try_children(compile, tw_child(tw_child(root, "reality"), "signals"), compile_signal, compile);
}

/* It is only checked here. A load applies it as it is written. */
void tw_compile_migration(void *user, const tw_node *migration) {
  compiler *compile = user;
  const tw_node *from = tw_child(migration, "from");
  if (from)
    tw_entry_set(tw_note_definition(compile, "migration", (tw_text){0}, from), "from", tw_integer(tw_integer_of(from)));
  tw_check_migration(compile->program, compile->adventure, compile->scratch, compile->root, migration);
}
