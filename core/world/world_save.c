#include "world/world_save.h"

#include "base/unicode.h"

/* Only the content can name the cells of a `closed` space, and a save leaves that out if the content names none. `noun`
 * is how a warning calls its cells that are gone; without one they go in silence. */
static const struct {
  const char *key;
  bool is_closed;
  const char *noun;
} spaces[] = {
    [TW_FLAGS] = {.key = "flags"},
    [TW_VARIABLES] = {.key = "variables"},
    [TW_COUNTERS] = {.key = "counters"},
    [TW_SEEN] = {.key = "seen"},
    [TW_VISITS] = {.key = "visits"},
    [TW_TABLE_STATES] = {.key = "tables"},
    [TW_PROPS] = {"props", true, "props"},
    [TW_SHOWN] = {"shown", true, "things"},
    [TW_WHERE] = {"where", true, "characters"},
    [TW_UNLOCKED] = {"unlocked", true, "places"},
    [TW_OBJECTIVES] = {"objectives", true, NULL},
    [TW_STAGE] = {"stage", true, NULL},
};

_Static_assert(TW_COUNT(spaces) == TW_SPACES, "every space needs its key in saves");

void tw_note_dropped(tw_restoring *restoring, const char *what, tw_text name) {
  tw_arena *scratch = restoring->scratch;
  tw_names_intern(scratch, tw_names_item(scratch, &restoring->dropped, tw_text_of(what), sizeof(tw_names)), name);
}

tw_text tw_renamed(const tw_restoring *restoring, tw_text key) {
  tw_renaming renaming = restoring->renaming;
  if (!renaming.old_prefix.length || !tw_text_starts(key, renaming.old_prefix)) return key;
  return tw_arena_print(restoring->scratch, "%.*s%.*s", TW_SHOW(renaming.new_prefix),
                        TW_SHOW(tw_text_from(key, renaming.old_prefix.length)));
}

static tw_value save_stores(const tw_world *world, tw_arena *arena) {
  tw_pairs stores = {0};
  TW_EACH(const tw_name, plugin, world->stores) {
    const tw_store *store = plugin->item;
    if (store->count) tw_pairs_add(arena, &stores, plugin->text, tw_store_save(arena, store));
  }
  tw_pairs_sort(&stores);
  return tw_pairs_value(stores);
}

tw_value tw_saved_count(tw_context *context, int64_t count) {
  if (count > TW_LARGEST_COUNT)
    tw_raise(context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("count-too-large", "a count has passed 2^53, which a save cannot hold", ""));
  return tw_integer(count);
}

static tw_value save_space(const tw_world *world, tw_arena *arena, tw_space space) {
  tw_value cells = tw_world_space(world, arena, space);
  for (uint32_t index = 0; (space == TW_COUNTERS || space == TW_VISITS) && index < cells.length; index++)
    tw_saved_count(arena->context, cells.as.pairs[index].value.as.integer);
  return cells;
}

void tw_world_save(const tw_world *world, tw_arena *arena, tw_pairs *save) {
  tw_put(arena, save, "seed", tw_string(world->seed));
  tw_put(arena, save, "decisions", tw_saved_count(arena->context, world->decisions));
  tw_put(arena, save, "wordings", tw_saved_count(arena->context, world->wordings));
  if (world->forced) tw_put(arena, save, "forced", tw_integer(world->forced));
  tw_put(arena, save, "forcedLater", world->forced_later);
  tw_put(arena, save, "room", tw_world_room(world));
  tw_put(arena, save, "done", tw_boolean(world->done));
  tw_put(arena, save, "ending", world->ending);
  tw_put(arena, save, "inventory", tw_bag_held(world, &world->bag, arena));
  tw_put(arena, save, "used", tw_bag_used(world, &world->bag, arena));
  tw_put(arena, save, "absent", world->bag.absent);
  const tw_names *players = &world->schema->players;
  if (players->count > 1) tw_put(arena, save, "player", tw_string(players->items[world->player].text));
  tw_put(arena, save, "players", tw_other_players(world, arena));
  for (int space = 0; space < TW_SPACES; space++)
    if (!spaces[space].is_closed || world->schema->cells[space].count)
      tw_put(arena, save, spaces[space].key, save_space(world, arena, (tw_space)space));
  tw_put(arena, save, "storage", save_stores(world, arena));
}

static uint32_t restore_room(const tw_world *world, const tw_node *node) {
  if (!node) return TW_NONE;
  tw_context *context = world->journal.context;
  uint32_t room = tw_names_find(&world->schema->rooms, tw_expect_text(context, node));
  if (room == TW_NONE)
    tw_reject(context, node,
              TW_FAULT("save-room-gone", "the game has no room \"{name:%.*s}\"", "add a migration that renames it"),
              TW_SHOW(node->written));
  return room;
}

/* Gives the ids that the game lacks. `lists` are the bag's own, and those set aside at an earlier load. */
static tw_value restore_items(tw_world *world, tw_restoring *restoring, uint32_t player, const tw_node *holder,
                              const char *key) {
  tw_context *context = world->journal.context;
  const tw_node *lists[] = {tw_child(holder, key), tw_child(tw_child_of_type(context, holder, "absent", TW_MAP), key)};
  bool is_held = strcmp(key, "inventory") == 0;
  tw_items unknown = {0};
  for (size_t index = 0; index < TW_COUNT(lists); index++)
    TW_EACH_CHILD(id, tw_expect(context, lists[index], TW_SEQUENCE)) {
      uint32_t item = tw_names_find(&world->schema->items, tw_expect_text(context, id));
      if (item != TW_NONE)
        tw_change_bag(world, player, is_held ? TW_GAIN_ITEM : TW_MARK_ITEM_USED, item);
      else if (restoring->lacks_plugins)
        tw_items_add(restoring->scratch, &unknown, id->value);
      else if (is_held)
        tw_note_dropped(restoring, "items", id->written);
    }
  return unknown.count ? tw_items_value(unknown) : tw_null();
}

/* While a plugin is away, an item that the game lacks may be one of its own, so it is set aside. */
static void restore_bag(tw_world *world, tw_restoring *restoring, uint32_t player, const tw_node *holder) {
  tw_pairs absent = {0};
  tw_put(restoring->scratch, &absent, "inventory", restore_items(world, restoring, player, holder, "inventory"));
  tw_put(restoring->scratch, &absent, "used", restore_items(world, restoring, player, holder, "used"));
  if (absent.count) tw_set_absent_items(world, player, tw_pairs_value(absent));
}

static void restore_parked(tw_world *world, tw_restoring *restoring, const tw_node *node) {
  tw_text room = tw_required_text(world->journal.context, node, "room");
  uint32_t player = tw_names_find(&world->schema->players, node->key);
  if (player == TW_NONE || player == world->player) {
    tw_note_dropped(restoring, "players", node->key);
    return;
  }
  world->parked[player].room = tw_names_find(&world->schema->rooms, room);
  if (world->parked[player].room == TW_NONE) tw_note_dropped(restoring, "rooms", room);
  restore_bag(world, restoring, player, node);
}

static void restore_players(tw_world *world, tw_restoring *restoring, const tw_node *save) {
  tw_context *context = world->journal.context;
  const tw_node *controlled = tw_child_of_type(context, save, "player", TW_STRING);
  if (controlled) world->player = tw_names_find(&world->schema->players, controlled->written);
  if (controlled && world->player == TW_NONE)
    tw_reject(context, controlled,
              TW_FAULT("save-player-gone", "the game has no player \"{name:%.*s}\"", "put that player back"),
              TW_SHOW(controlled->written));
  tw_required(context, save, "inventory");
  restore_bag(world, restoring, world->player, save);
  TW_EACH_CHILD(node, tw_child_of_type(context, save, "players", TW_MAP)) restore_parked(world, restoring, node);
}

/* A cell that only the content can name. What it has lost goes, unless it is a mere position or pose. */
static void restore_declared_cell(tw_world *world, tw_restoring *restoring, tw_space space, const tw_node *node) {
  const tw_names *cells = &world->schema->cells[space];
  if (space != TW_STAGE)
    tw_expect(world->journal.context, node, space == TW_PROPS || space == TW_WHERE ? TW_STRING : TW_BOOLEAN);
  uint32_t index = tw_names_find(cells, node->key);
  if (index == TW_NONE) {
    if (spaces[space].noun) tw_note_dropped(restoring, spaces[space].noun, node->key);
  } else if (cells->items[index].item && tw_names_find(cells->items[index].item, node->written) == TW_NONE) {
    tw_note_dropped(restoring, space == TW_PROPS ? "prop states" : "rooms", node->written);
  } else {
    tw_world_set(world, (tw_cell){space, index}, tw_node_to_value(restoring->scratch, node));
  }
}

static void check_cell(tw_context *context, tw_space space, const tw_node *node) {
  if (space == TW_COUNTERS || space == TW_VISITS) {
    tw_expect_integer(context, node, 0, TW_LARGEST_COUNT);
  } else if (space == TW_TABLE_STATES) {
    TW_EACH_CHILD(value, tw_expect(context, node, TW_MAP)) tw_expect_text(context, value);
  } else if (tw_is_collection(node->value)) {
    tw_reject(context, node,
              TW_FAULT("type-wrong", "\"{key:%.*s}\" must be a boolean, a number or a string",
                       "make it a boolean, a number or a string"),
              TW_SHOW(node->key));
  }
}

/* What the content does not declare is kept, so that it is still there if the content comes back. */
static void restore_cell(tw_world *world, tw_restoring *restoring, tw_space space, const tw_node *node) {
  tw_context *context = world->journal.context;
  check_cell(context, space, node);
  tw_text key = space == TW_FLAGS ? node->key : tw_renamed(restoring, node->key);
  tw_value value = tw_node_to_value(restoring->scratch, node);
  const tw_variable *variable = space == TW_VARIABLES ? tw_names_get(&world->schema->variables_by_key, key) : NULL;
  if (!variable) {
    tw_world_set_named(world, space, key, value);
    return;
  }
  bool fits = tw_type_accepts(world->schema, variable->type, value);
  if (!fits && variable->position.source->plugin) {
    tw_note_dropped(restoring, "values of variables", variable->name);
    return;
  }
  if (!fits)
    tw_reject(context, node,
              TW_FAULT("save-variable-wrong",
                       "variable \"{name:%.*s}\" was saved as {found:%s}, but must be {expected:%s}",
                       "give the variable its old type, or a new name"),
              TW_SHOW(variable->name), tw_describe_value(restoring->scratch, value),
              tw_describe_type(restoring->scratch, variable->type));
  tw_world_set(world, variable->cell, value);
}

static void restore_space(tw_world *world, tw_restoring *restoring, tw_space space, const tw_node *save) {
  tw_context *context = world->journal.context;
  if (!spaces[space].is_closed) tw_required(context, save, spaces[space].key);
  TW_EACH_CHILD(node, tw_child_of_type(context, save, spaces[space].key, TW_MAP)) {
    if (spaces[space].is_closed)
      restore_declared_cell(world, restoring, space, node);
    else
      restore_cell(world, restoring, space, node);
  }
}

void tw_world_restore(tw_world *world, tw_restoring *restoring, const tw_node *save) {
  tw_journal *journal = &world->journal;
  tw_context *context = journal->context;
  tw_world_seed(world, tw_required_text(context, save, "seed"));
  world->decisions = tw_expect_integer(context, tw_required(context, save, "decisions"), 0, TW_LARGEST_COUNT);
  world->wordings = tw_expect_integer(context, tw_required(context, save, "wordings"), 0, TW_LARGEST_COUNT);
  world->forced = tw_optional_integer(context, save, "forced", 0, INT64_MAX, 0);
  const tw_node *later = tw_child_of_type(context, save, "forcedLater", TW_SEQUENCE);
  TW_EACH_CHILD(outcome, later) tw_expect_integer(context, outcome, 1, INT64_MAX);
  tw_journal_assign(&world->journal, &world->forced_later, tw_node_to_value(restoring->scratch, later));
  world->room = restore_room(world, world->schema->rooms.count ? tw_required(context, save, "room") : NULL);
  world->done = tw_optional_boolean(context, save, "done");
  tw_journal_assign(journal, &world->ending,
                    tw_node_to_value(restoring->scratch, tw_child_of_type(context, save, "ending", TW_MAP)));
  restore_players(world, restoring, save);
  for (tw_space space = 0; space < TW_SPACES; space++) restore_space(world, restoring, space, save);
  TW_EACH_CHILD(node, tw_expect(context, tw_required(context, save, "storage"), TW_MAP)) {
    if (!tw_is_collection(node->value)) tw_expect(context, node, TW_MAP);
    /* A plugin may have had its name from a disk that keeps accents apart. */
    tw_text plugin = tw_compose(restoring->scratch, node->key);
    tw_store_load(journal, tw_world_store(world, plugin), tw_node_to_value(restoring->scratch, node));
  }
}
