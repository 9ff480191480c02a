#include "world/world_save.h"

#include "base/unicode.h"

/* Only the content can name the cells of a `closed` space, and a save leaves that out if there are none. `noun` is
 * how a warning calls its cells that are gone. The stage has none, since it holds only positions and poses. */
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
    [TW_CALLED] = {.key = "called"},
    [TW_DRAWN] = {.key = "drawn"},
    [TW_DECKS] = {.key = "decks"},
    [TW_PROPS] = {"props", true, "props"},
    [TW_SHOWN] = {"shown", true, "things"},
    [TW_WHERE] = {"where", true, "characters"},
    [TW_UNLOCKED] = {"unlocked", true, "places"},
    [TW_OBJECTIVES] = {"objectives", true, "objectives"},
    [TW_STAGE] = {"stage", true, NULL},
};

_Static_assert(TW_COUNT(spaces) == TW_SPACES, "every space needs its key in saves");

void tw_note_dropped(tw_restoring *restoring, const char *what, tw_text name) {
  tw_arena *scratch = restoring->scratch;
  tw_names_intern(scratch, tw_names_item(scratch, &restoring->dropped, tw_text_of(what), sizeof(tw_names)), name);
}

const char *tw_key_of_space(tw_space space) { return spaces[space].key; }

tw_value tw_world_storage(const tw_world *world, tw_arena *arena) {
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

/* A variable that holds an enum is saved as {"case": "Enum.Case"}, since the numbers of cases shift. */
static tw_value save_variable(const tw_variable *variable, tw_arena *arena, tw_value value) {
  TW_EACH(const tw_name, name, variable->cases) {
    tw_value raw = *(const tw_value *)name->item;
    bool are_numbers = tw_is_numeric(raw) && tw_is_numeric(value);
    if (are_numbers ? tw_compare_numbers(raw, value) != 0 : !tw_value_identical(raw, value)) continue;
    tw_pairs fields = {0};
    tw_put(arena, &fields, "case", tw_string(name->text));
    return tw_pairs_value(fields);
  }
  return value;
}

static bool counts(tw_space space) { return space == TW_COUNTERS || space == TW_VISITS || space == TW_CALLED; }

static tw_value save_space(const tw_world *world, tw_arena *arena, tw_space space, const tw_world_part *only) {
  tw_value cells =
      only ? tw_part_of_space(world, arena, space, &only->cells[space]) : tw_world_space(world, arena, space);
  bool has_enums = space == TW_VARIABLES && world->schema->has_enums;
  for (uint32_t index = 0; (counts(space) || has_enums) && index < cells.length; index++) {
    tw_pair *cell = (tw_pair *)&cells.as.pairs[index];
    const tw_variable *variable =
        has_enums ? tw_names_get(&world->schema->cells[space], tw_string_text(cell->key)) : NULL;
    if (variable) cell->value = save_variable(variable, arena, cell->value);
    if (!has_enums) tw_saved_count(arena->context, cell->value.as.integer);
  }
  return cells;
}

static bool is_optional(tw_space space) {
  return spaces[space].is_closed || space == TW_CALLED || space == TW_DRAWN || space == TW_DECKS;
}

/* The items in the bag that the content does not name, or null. A later load does not take them for lost. */
static tw_value other_items_held(const tw_world *world, tw_arena *arena) {
  tw_items ids = {0};
  for (uint32_t index = 0; index < world->bag.count; index++)
    if (world->bag.order[index] >= world->schema->items.count)
      tw_items_add(arena, &ids, tw_string(tw_id_of_item(world, world->bag.order[index])));
  return ids.count ? tw_items_value(ids) : tw_null();
}

void tw_world_save(const tw_world *world, tw_arena *arena, tw_pairs *save, const tw_world_part *only) {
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
  tw_put(arena, save, "counts", tw_bag_counts(world, &world->bag, arena, true));
  tw_put(arena, save, "otherItems", other_items_held(world, arena));
  tw_put(arena, save, "absent", world->bag.absent);
  const tw_names *players = &world->schema->players;
  if (players->count > 1) tw_put(arena, save, "player", tw_string(players->items[world->player].text));
  tw_put(arena, save, "players", tw_other_players(world, arena));
  for (tw_space space = 0; space < TW_SPACES; space++) {
    tw_value cells = save_space(world, arena, space, only);
    if (cells.length || !is_optional(space) || world->schema->cells[space].count)
      tw_put(arena, save, spaces[space].key, cells);
  }
  if (!only || only->has_storage) tw_put(arena, save, "storage", tw_world_storage(world, arena));
}

/* TW_NONE for one that is gone. */
static uint32_t restore_room(const tw_world *world, tw_restoring *restoring, const tw_node *holder) {
  tw_text name = tw_required_text(world->journal.context, holder, "room");
  uint32_t room = tw_names_find(&world->schema->rooms, name);
  if (room == TW_NONE) tw_note_dropped(restoring, "rooms", name);
  return room;
}

/* Where the content lists no items, one that it has ceased to mention still stays, since the host may use it. */
static void note_unmentioned_items(const tw_world *world, tw_restoring *restoring, const tw_node *holder) {
  tw_context *context = world->journal.context;
  tw_names others = {0};
  TW_EACH_CHILD(id, tw_child_of_type(context, holder, "otherItems", TW_SEQUENCE))
    tw_names_intern(restoring->scratch, &others, tw_expect_text(context, id));
  TW_EACH_CHILD(id, tw_child(holder, "inventory")) {
    bool is_known = tw_names_get(&world->schema->items, id->written) || tw_names_find(&others, id->written) != TW_NONE;
    if (!is_known && !restoring->lacks_plugins) tw_note_dropped(restoring, "items", id->written);
  }
}

/* Gives the ids that the game lacks. `lists` are the bag's own, and those set aside at an earlier load. */
static tw_value restore_items(tw_world *world, tw_restoring *restoring, uint32_t player, const tw_node *holder,
                              const char *key) {
  tw_context *context = world->journal.context;
  const tw_node *lists[] = {tw_child(holder, key), tw_child(tw_child_of_type(context, holder, "absent", TW_MAP), key)};
  tw_bag_change change = strcmp(key, "inventory") == 0 ? TW_GAIN_ITEM : TW_MARK_ITEM_USED;
  tw_items unknown = {0};
  for (size_t index = 0; index < TW_COUNT(lists); index++)
    TW_EACH_CHILD(id, tw_expect(context, lists[index], TW_SEQUENCE)) {
      if (tw_is_item(world->schema, tw_expect_text(context, id)))
        tw_change_bag(world, player, change, tw_index_of_item(world, id->written, id->position));
      else if (restoring->lacks_plugins)
        tw_items_add(restoring->scratch, &unknown, id->value);
    }
  return unknown.count ? tw_items_value(unknown) : tw_null();
}

static bool can_have_count(const tw_schema *schema, tw_text id) {
  const tw_item *item = tw_names_get(&schema->items, id);
  return schema->rooms.count ? item && item->stack_limit : tw_is_item(schema, id);
}

/* The same for counts, once the items are in the bag. It may be a plugin that made an item stack. */
static tw_value restore_counts(tw_world *world, tw_restoring *restoring, uint32_t player, const tw_node *holder) {
  tw_context *context = world->journal.context;
  const tw_node *holders[] = {holder, tw_child(holder, "absent")};
  tw_pairs unknown = {0};
  for (size_t index = 0; index < TW_COUNT(holders); index++)
    TW_EACH_CHILD(node, tw_child_of_type(context, holders[index], "counts", TW_MAP)) {
      tw_value count = tw_integer(tw_expect_integer(context, node, 0, TW_LARGEST_COUNT));
      if (can_have_count(world->schema, node->key)) {
        uint32_t item = tw_index_of_item(world, node->key, node->position);
        tw_holding *holding = tw_holding_of(world, tw_bag_of(world, player), item);
        if (holding->held == (count.as.integer > 0)) holding->count = count;
      } else if (restoring->lacks_plugins) {
        tw_pairs_add(restoring->scratch, &unknown, node->key, count);
      } else if (count.as.integer > 1 && tw_is_item(world->schema, node->key)) {
        tw_note_dropped(restoring, "stacks", node->key);
      }
    }
  return unknown.count ? tw_pairs_value(unknown) : tw_null();
}

/* While a plugin is away, an item that the game lacks may be one of its own, so it is set aside. */
static void restore_bag(tw_world *world, tw_restoring *restoring, uint32_t player, const tw_node *holder) {
  tw_pairs absent = {0};
  tw_put(restoring->scratch, &absent, "inventory", restore_items(world, restoring, player, holder, "inventory"));
  tw_put(restoring->scratch, &absent, "used", restore_items(world, restoring, player, holder, "used"));
  tw_put(restoring->scratch, &absent, "counts", restore_counts(world, restoring, player, holder));
  note_unmentioned_items(world, restoring, holder);
  if (absent.count) tw_set_absent_items(world, player, tw_pairs_value(absent));
}

static void restore_parked(tw_world *world, tw_restoring *restoring, const tw_node *node) {
  uint32_t player = tw_names_find(&world->schema->players, node->key);
  if (player == TW_NONE || player == world->player) {
    tw_note_dropped(restoring, "players", node->key);
    return;
  }
  world->parked[player].room = restore_room(world, restoring, node);
  restore_bag(world, restoring, player, node);
}

/* If the controlled player is gone, the first is controlled instead. They keep their own room and bag if they had any.
 */
static void restore_players(tw_world *world, tw_restoring *restoring, const tw_node *save) {
  tw_context *context = world->journal.context;
  const tw_names *players = &world->schema->players;
  const tw_node *name = tw_child_of_type(context, save, "player", TW_STRING), *controlled = save;
  const tw_node *others = tw_child_of_type(context, save, "players", TW_MAP);
  if (name && (world->player = tw_names_find(players, name->written)) == TW_NONE) {
    tw_note_dropped(restoring, "players", name->written);
    world->player = 0;
    if (players->count && tw_child(others, players->items->text.bytes))
      controlled = tw_child(others, players->items->text.bytes);
  }
  tw_required(context, save, "inventory");
  if (world->schema->rooms.count) world->room = restore_room(world, restoring, controlled);
  restore_bag(world, restoring, world->player, world->schema->shares_bag ? save : controlled);
  TW_EACH_CHILD(node, others) {
    if (node != controlled) restore_parked(world, restoring, node);
  }
}

/* A cell that only the content can name. One that it lacks goes, unless it may be that of a plugin which is away. */
static void restore_declared_cell(tw_world *world, tw_restoring *restoring, tw_space space, const tw_node *node) {
  const tw_names *cells = &world->schema->cells[space];
  if (space != TW_STAGE)
    tw_expect(world->journal.context, node, space == TW_PROPS || space == TW_WHERE ? TW_STRING : TW_BOOLEAN);
  uint32_t index = tw_names_find(cells, node->key);
  if (index == TW_NONE && !restoring->lacks_plugins) {
    if (spaces[space].noun) tw_note_dropped(restoring, spaces[space].noun, node->key);
  } else if (index != TW_NONE && cells->items[index].item &&
             tw_names_find(cells->items[index].item, node->written) == TW_NONE) {
    tw_note_dropped(restoring, space == TW_PROPS ? "prop states" : "rooms", node->written);
  } else {
    tw_world_set_named(world, space, node->key, tw_node_to_value(restoring->scratch, node));
  }
}

static void check_deck(tw_context *context, const tw_node *record) {
  tw_expect_integer(context, tw_required(context, tw_expect(context, record, TW_MAP), "size"), 0, TW_LARGEST_COUNT);
  TW_EACH_CHILD(card, tw_expect(context, tw_required(context, record, "dealt"), TW_SEQUENCE)) {
    tw_expect_text(context, tw_required(context, tw_expect(context, card, TW_MAP), "text"));
    tw_expect_integer(context, tw_required(context, card, "place"), 0, TW_LARGEST_COUNT);
    tw_expect_integer(context, tw_required(context, card, "copies"), 0, TW_LARGEST_COUNT);
  }
}

static void check_cell(tw_context *context, tw_space space, const tw_node *node) {
  if (counts(space)) {
    tw_expect_integer(context, node, 0, TW_LARGEST_COUNT);
  } else if (space == TW_VARIABLES && tw_child(node, "case")) {
    tw_expect_text(context, tw_child(node, "case"));
  } else if (space == TW_TABLE_STATES) {
    TW_EACH_CHILD(value, tw_expect(context, node, TW_MAP)) tw_expect_text(context, value);
  } else if (space == TW_DECKS) {
    check_deck(context, node);
  } else if (space != TW_DRAWN && tw_is_collection(node->value)) {
    tw_reject(context, node,
              TW_FAULT("type-wrong", "\"{key:%.*s}\" must be a boolean, a number or a string",
                       "make it a boolean, a number or a string"),
              TW_SHOW(node->key));
  }
}

static tw_text after_dot(tw_text name) { return tw_text_from(name, tw_text_find(name, tw_text_of(".")) + 1); }

/* Null if the variable has no such case. The enum itself may have been renamed. */
static tw_value value_of_case(const tw_variable *variable, tw_text saved) {
  TW_EACH(const tw_name, name, variable->cases) {
    if (tw_text_equal(after_dot(name->text), after_dot(saved))) return *(const tw_value *)name->item;
  }
  return tw_null();
}

/* What the content does not declare is kept, so that it is still there if the content comes back. A variable that can
 * no longer hold its value starts afresh. */
static void restore_cell(tw_world *world, tw_restoring *restoring, tw_space space, const tw_node *node) {
  check_cell(world->journal.context, space, node);
  tw_value value = tw_node_to_value(restoring->scratch, node);
  const tw_variable *variable =
      space == TW_VARIABLES ? tw_names_get(&world->schema->variables_by_key, node->key) : NULL;
  if (!variable) {
    tw_world_set_named(world, space, node->key, value);
    return;
  }
  if (value.type == TW_MAP) value = value_of_case(variable, tw_get_text(node, "case"));
  if (tw_type_accepts(world->schema, variable->type, value))
    tw_world_set(world, variable->cell, value);
  else
    tw_note_dropped(restoring, "values of variables", variable->name);
}

static void restore_space(tw_world *world, tw_restoring *restoring, tw_space space, const tw_node *save) {
  tw_context *context = world->journal.context;
  if (!is_optional(space)) tw_required(context, save, spaces[space].key);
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
