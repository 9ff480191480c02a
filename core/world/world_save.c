#include "world/world_save.h"

static const char *const space_keys[TW_SPACES] = {"flags", "variables", "counters", "seen", "visits", "tables"};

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

void tw_world_save(const tw_world *world, tw_arena *arena, tw_pairs *save) {
  tw_put(arena, save, "seed", tw_string(world->seed));
  tw_put(arena, save, "decisions", tw_integer(world->decisions));
  tw_put(arena, save, "wordings", tw_integer(world->wordings));
  if (world->forced) tw_put(arena, save, "forced", tw_integer(world->forced));
  tw_put(arena, save, "room", tw_world_room(world));
  tw_put(arena, save, "done", tw_boolean(world->done));
  tw_put(arena, save, "inventory", tw_bag_held(world, arena));
  tw_put(arena, save, "used", tw_bag_used(world, arena));
  for (int space = 0; space < TW_SPACES; space++)
    tw_put(arena, save, space_keys[space], tw_world_space(world, arena, (tw_space)space));
  tw_put(arena, save, "storage", save_stores(world, arena));
}

uint32_t tw_restore_room(const tw_world *world, const tw_node *node) {
  if (!node) return TW_NONE;
  tw_context *context = world->journal.context;
  uint32_t room = tw_names_find(&world->schema->rooms, tw_expect_text(context, node));
  if (room == TW_NONE) tw_reject(context, node, "the game has no room \"%.*s\"", TW_SHOW(node->written));
  return room;
}

static void restore_items(tw_world *world, tw_restoring *restoring, const tw_node *ids,
                          void (*apply)(tw_world *, uint32_t)) {
  tw_context *context = world->journal.context;
  TW_EACH_CHILD(id, tw_expect(context, ids, TW_SEQUENCE)) {
    uint32_t item = tw_names_find(&world->schema->items, tw_expect_text(context, id));
    if (item != TW_NONE)
      apply(world, item);
    else if (apply == tw_bag_gain)
      tw_items_add(restoring->scratch, &restoring->dropped_items, id->value);
  }
}

static void check_cell(tw_context *context, tw_space space, const tw_node *node) {
  if (space == TW_COUNTERS || space == TW_VISITS) {
    tw_expect_integer(context, node, 0, TW_LARGEST_COUNT);
  } else if (space == TW_TABLE_STATES) {
    TW_EACH_CHILD(value, tw_expect(context, node, TW_MAP)) tw_expect_text(context, value);
  } else if (tw_is_collection(node->value)) {
    tw_reject(context, node, "\"%.*s\" must be a boolean, a number or a string", TW_SHOW(node->key));
  }
}

/* What the content does not declare is kept, so that it is still there if the content comes back. */
static void restore_cell(tw_world *world, const tw_restoring *restoring, tw_space space, const tw_node *node) {
  tw_context *context = world->journal.context;
  check_cell(context, space, node);
  tw_text key = space == TW_FLAGS ? node->key : tw_renamed(restoring, node->key);
  tw_value value = tw_node_to_value(restoring->scratch, node);
  const tw_variable *variable = space == TW_VARIABLES ? tw_names_get(&world->schema->variables_by_key, key) : NULL;
  if (!variable) {
    tw_world_set_named(world, space, key, value);
    return;
  }
  if (!tw_type_accepts(world->schema, variable->type, value))
    tw_reject(context, node, "variable \"%.*s\" was saved as %s, but must be %s", TW_SHOW(variable->name),
              tw_describe_value(restoring->scratch, value), tw_describe_type(restoring->scratch, variable->type));
  tw_world_set(world, variable->cell, value);
}

void tw_world_restore(tw_world *world, tw_restoring *restoring, const tw_node *save) {
  tw_journal *journal = &world->journal;
  tw_context *context = journal->context;
  tw_world_seed(world, tw_required_text(context, save, "seed"));
  world->decisions = tw_expect_integer(context, tw_required(context, save, "decisions"), 0, TW_LARGEST_COUNT);
  world->wordings = tw_expect_integer(context, tw_required(context, save, "wordings"), 0, TW_LARGEST_COUNT);
  world->forced = tw_optional_integer(context, save, "forced", 0, INT64_MAX, 0);
  world->room = tw_restore_room(world, world->schema->rooms.count ? tw_required(context, save, "room") : NULL);
  world->done = tw_optional_boolean(context, save, "done");
  restore_items(world, restoring, tw_required(context, save, "inventory"), tw_bag_gain);
  restore_items(world, restoring, tw_child(save, "used"), tw_bag_mark_used);
  for (int space = 0; space < TW_SPACES; space++)
    TW_EACH_CHILD(node, tw_expect(context, tw_required(context, save, space_keys[space]), TW_MAP))
      restore_cell(world, restoring, (tw_space)space, node);
  TW_EACH_CHILD(node, tw_expect(context, tw_required(context, save, "storage"), TW_MAP)) {
    if (!tw_is_collection(node->value)) tw_expect(context, node, TW_MAP);
    tw_store_load(journal, tw_world_store(world, node->key), tw_node_to_value(restoring->scratch, node));
  }
}
