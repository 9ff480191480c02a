/* The players, and what they carry. */
#include "world/world.h"
#include "world/world_save.h"

#include <assert.h>

static tw_bag empty_bag(tw_world *world) {
  return (tw_bag){.holdings = TW_NEW_ARRAY(&world->arena, tw_holding, world->schema->items.count)};
}

void tw_furnish_bags(tw_world *world) {
  uint32_t players = world->schema->players.count;
  world->bag = empty_bag(world);
  world->parked = TW_NEW_ARRAY(&world->arena, tw_parked_player, players);
  for (uint32_t player = 0; player < players; player++)
    world->parked[player] = (tw_parked_player){empty_bag(world), TW_NONE};
}

static bool is_in_hand(const tw_world *world, uint32_t player) {
  return player == world->player || world->schema->shares_bag;
}

const tw_bag *tw_bag_of(const tw_world *world, uint32_t player) {
  return is_in_hand(world, player) ? &world->bag : &world->parked[player].bag;
}

static tw_bag *bag_to_change(tw_world *world, uint32_t player) {
  return is_in_hand(world, player) ? &world->bag : &world->parked[player].bag;
}

uint32_t tw_index_of_item(tw_world *world, tw_text id, tw_position position) {
  const tw_schema *schema = world->schema;
  if (schema->lists_items || !id.length || tw_names_get(&schema->items, id))
    return tw_require_item(world->journal.context, schema, id, position)->index;
  tw_names_item(&world->arena, &world->other_items, id, sizeof(tw_holding));
  return schema->items.count + tw_names_find(&world->other_items, id);
}

tw_text tw_id_of_item(const tw_world *world, uint32_t item) {
  const tw_names *declared = &world->schema->items;
  return (item < declared->count ? &declared->items[item] : &world->other_items.items[item - declared->count])->text;
}

static void set_used(tw_world *world, tw_bag *bag, uint32_t item, bool used) {
  tw_holding *holding = tw_holding_of(world, bag, item);
  tw_watch_write(world->watcher, TW_PLACE_ITEM, &holding->used);
  TW_SET(&world->journal, holding->used, used);
}

static void gain(tw_world *world, tw_bag *bag, uint32_t item) {
  tw_holding *holding = tw_holding_of(world, bag, item);
  set_used(world, bag, item, false);
  tw_watch_write(world->watcher, TW_PLACE_ITEM, &holding->held);
  if (holding->held) return;
  tw_journal_extend(&world->journal, &bag->order, bag->count, &bag->capacity, sizeof *bag->order);
  TW_SET(&world->journal, holding->held, true);
  TW_SET(&world->journal, bag->order[bag->count], item);
  TW_SET(&world->journal, bag->count, bag->count + 1);
}

static void lose(tw_world *world, tw_bag *bag, uint32_t item) {
  tw_holding *holding = tw_holding_of(world, bag, item);
  tw_watch_write(world->watcher, TW_PLACE_ITEM, &holding->held);
  if (!holding->held) return;
  uint32_t *place = bag->order;
  while (*place != item) place++;
  size_t size_after = (size_t)(bag->order + bag->count - place - 1) * sizeof *place;
  tw_journal_shift(&world->journal, place + 1, size_after, -(ptrdiff_t)sizeof *place);
  TW_SET(&world->journal, holding->held, false);
  TW_SET(&world->journal, bag->count, bag->count - 1);
}

void tw_change_bag(tw_world *world, uint32_t player, tw_bag_change change, uint32_t item) {
  assert(item < tw_count_of_items(world));
  tw_bag *bag = bag_to_change(world, player);
  switch (change) {
  case TW_GAIN_ITEM: gain(world, bag, item); break;
  case TW_LOSE_ITEM: lose(world, bag, item); break;
  case TW_MARK_ITEM_USED: set_used(world, bag, item, true); break;
  case TW_MARK_ITEM_UNUSED: set_used(world, bag, item, false); break;
  }
}

/* ---- Counts ---- */

/* With no game definition, any item stacks once it has been given a count. */
static bool may_come_to_stack(const tw_world *world) { return !world->schema->rooms.count; }

static int64_t declared_limit(const tw_world *world, uint32_t item) {
  const tw_names *declared = &world->schema->items;
  return item < declared->count ? ((const tw_item *)declared->items[item].item)->stack_limit : 0;
}

static tw_value read_count(const tw_world *world, tw_holding *holding, const tw_precision *precision) {
  if (world->watcher) world->watcher->read(world->watcher, TW_PLACE_CELL, &holding->count, precision);
  return holding->count;
}

int64_t tw_stack_limit(const tw_world *world, uint32_t item) {
  int64_t limit = declared_limit(world, item);
  if (limit || !may_come_to_stack(world)) return limit;
  bool has_count = read_count(world, tw_holding_of(world, &world->bag, item), &tw_only_truth).type == TW_INTEGER;
  return has_count ? TW_UNLIMITED_STACK : 0;
}

static int64_t count_in_bag(const tw_world *world, uint32_t player, uint32_t item, const tw_precision *precision) {
  tw_holding *holding = tw_holding_of(world, tw_bag_of(world, player), item);
  tw_watch_read(world->watcher, TW_PLACE_ITEM, &holding->held);
  if (!holding->held || !tw_stack_limit(world, item)) return holding->held;
  tw_value count = read_count(world, holding, precision);
  return count.type == TW_INTEGER && count.as.integer ? count.as.integer : 1;
}

int64_t tw_count_held(const tw_world *world, uint32_t item, const tw_precision *precision) {
  return count_in_bag(world, world->player, item, precision);
}

static int64_t size_of_lot(tw_lot lot) { return lot.count == TW_NO_COUNT ? 1 : lot.count; }
static int64_t smaller(int64_t one, int64_t other) { return one < other ? one : other; }

static int64_t limit_for_gaining(const tw_world *world, tw_lot lot) {
  int64_t limit = tw_stack_limit(world, lot.item);
  return !limit && lot.count != TW_NO_COUNT && may_come_to_stack(world) ? TW_UNLIMITED_STACK : limit;
}

int64_t tw_count_to_gain(const tw_world *world, tw_lot lot) {
  int64_t limit = limit_for_gaining(world, lot);
  if (limit == TW_UNLIMITED_STACK) return size_of_lot(lot);
  tw_precision to_limit = {(double)limit + 1, .period = 1};
  int64_t room = (limit ? limit : 1) - count_in_bag(world, lot.player, lot.item, &to_limit);
  return room > 0 ? smaller(size_of_lot(lot), room) : 0;
}

int64_t tw_count_to_lose(const tw_world *world, tw_lot lot) {
  tw_precision to_lot = {(double)size_of_lot(lot) + 1, .period = 1};
  return smaller(size_of_lot(lot), count_in_bag(world, lot.player, lot.item, &to_lot));
}

/* An empty stack keeps its count only if nothing else says that the item stacks. */
static void set_count(tw_world *world, tw_lot lot, int64_t count) {
  tw_value *place = &tw_holding_of(world, tw_bag_of(world, lot.player), lot.item)->count;
  tw_value kept = count || may_come_to_stack(world) ? tw_saved_count(world->journal.context, count) : tw_null();
  tw_watch_write(world->watcher, TW_PLACE_CELL, place);
  TW_SET(&world->journal, *place, kept);
}

int64_t tw_gain_item(tw_world *world, tw_lot lot) {
  if (!lot.count) return 0;
  tw_saved_count(world->journal.context, lot.count);
  int64_t gained = tw_count_to_gain(world, lot);
  if (limit_for_gaining(world, lot))
    set_count(world, lot, count_in_bag(world, lot.player, lot.item, &tw_only_counted) + gained);
  tw_change_bag(world, lot.player, TW_GAIN_ITEM, lot.item);
  return gained;
}

int64_t tw_lose_item(tw_world *world, tw_lot lot) {
  int64_t lost = tw_count_to_lose(world, lot);
  if (!lost) return 0;
  int64_t left = count_in_bag(world, lot.player, lot.item, &tw_only_counted) - lost;
  if (tw_stack_limit(world, lot.item)) set_count(world, lot, left);
  if (!left) tw_change_bag(world, lot.player, TW_LOSE_ITEM, lot.item);
  return lost;
}

tw_value tw_shown_count(const tw_world *world, const tw_bag *bag, uint32_t item) {
  const tw_holding *holding = tw_holding_of(world, bag, item);
  return holding->count.type == TW_NULL && holding->held && declared_limit(world, item) ? tw_integer(1)
                                                                                        : holding->count;
}

tw_value tw_bag_counts(const tw_world *world, const tw_bag *bag, tw_arena *arena, bool is_for_save) {
  tw_pairs counts = {0};
  for (uint32_t item = 0; item < tw_count_of_items(world); item++) {
    tw_value count = tw_shown_count(world, bag, item);
    if (count.type == TW_INTEGER && (is_for_save || count.as.integer))
      tw_pairs_add(arena, &counts, tw_id_of_item(world, item), count);
  }
  tw_pairs_sort(&counts);
  return counts.count ? tw_pairs_value(counts) : tw_null();
}

/* ---- Players and their bags ---- */

void tw_set_absent_items(tw_world *world, uint32_t player, tw_value absent) {
  bag_to_change(world, player)->absent = tw_value_copy(&world->arena, absent);
}

tw_value tw_bag_held(const tw_world *world, const tw_bag *bag, tw_arena *arena) {
  tw_items ids = {0};
  for (uint32_t index = 0; index < bag->count; index++)
    tw_items_add(arena, &ids, tw_string(tw_id_of_item(world, bag->order[index])));
  return tw_items_value(ids);
}

tw_value tw_bag_used(const tw_world *world, const tw_bag *bag, tw_arena *arena) {
  tw_pairs used = {0};
  for (uint32_t item = 0; item < tw_count_of_items(world); item++)
    if (tw_holding_of(world, bag, item)->used) tw_pairs_add(arena, &used, tw_id_of_item(world, item), tw_null());
  tw_pairs_sort(&used);
  tw_items ids = {0};
  TW_EACH(const tw_pair, pair, used) tw_items_add(arena, &ids, pair->key);
  return tw_items_value(ids);
}

void tw_switch_player(tw_world *world, uint32_t player) {
  tw_journal *journal = &world->journal;
  tw_parked_player *leaving = &world->parked[world->player];
  tw_parked_player coming = {world->parked[player].bag, tw_room_of_player(world, player)};
  tw_watch_write(world->watcher, TW_PLACE_ROOM, &leaving->room);
  tw_watch_write(world->watcher, TW_PLACE_ROOM, &world->parked[player].room);
  if (!world->schema->shares_bag) {
    TW_SET(journal, leaving->bag, world->bag);
    TW_SET(journal, world->bag, coming.bag);
  }
  TW_SET(journal, leaving->room, world->room);
  TW_SET(journal, world->parked[player].room, TW_NONE);
  TW_SET(journal, world->room, coming.room);
  TW_SET(journal, world->player, player);
}

tw_value tw_other_players(const tw_world *world, tw_arena *arena) {
  const tw_schema *schema = world->schema;
  tw_pairs players = {0};
  for (uint32_t player = 0; player < schema->players.count; player++) {
    if (player == world->player) continue;
    const tw_parked_player *parked = &world->parked[player];
    tw_pairs fields = {0};
    tw_put(arena, &fields, "room", tw_string(schema->rooms.items[parked->room].text));
    if (!schema->shares_bag) {
      tw_put(arena, &fields, "inventory", tw_bag_held(world, &parked->bag, arena));
      tw_put(arena, &fields, "used", tw_bag_used(world, &parked->bag, arena));
      tw_put(arena, &fields, "counts", tw_bag_counts(world, &parked->bag, arena, false));
      tw_put(arena, &fields, "absent", parked->bag.absent);
    }
    tw_pairs_add(arena, &players, schema->players.items[player].text, tw_pairs_value(fields));
  }
  return players.count ? tw_pairs_value(players) : tw_null();
}
