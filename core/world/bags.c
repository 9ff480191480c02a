/* The players, and what they carry. */
#include "world/world.h"

#include <assert.h>

static tw_bag empty_bag(tw_world *world) {
  uint32_t items = world->schema->items.count;
  tw_bag bag = {.order = TW_NEW_ARRAY(&world->arena, uint32_t, items)};
  bag.held = TW_NEW_ARRAY(&world->arena, bool, items);
  bag.used = TW_NEW_ARRAY(&world->arena, bool, items);
  return bag;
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

static void set_used(tw_world *world, tw_bag *bag, uint32_t item, bool used) {
  tw_watch_write(world->watcher, TW_PLACE_ITEM, &bag->used[item]);
  TW_SET(&world->journal, bag->used[item], used);
}

static void gain(tw_world *world, tw_bag *bag, uint32_t item) {
  set_used(world, bag, item, false);
  tw_watch_write(world->watcher, TW_PLACE_ITEM, &bag->held[item]);
  if (bag->held[item]) return;
  TW_SET(&world->journal, bag->held[item], true);
  TW_SET(&world->journal, bag->order[bag->count], item);
  TW_SET(&world->journal, bag->count, bag->count + 1);
}

static void lose(tw_world *world, tw_bag *bag, uint32_t item) {
  tw_watch_write(world->watcher, TW_PLACE_ITEM, &bag->held[item]);
  if (!bag->held[item]) return;
  uint32_t *place = bag->order;
  while (*place != item) place++;
  size_t size_after = (size_t)(bag->order + bag->count - place - 1) * sizeof *place;
  tw_journal_shift(&world->journal, place + 1, size_after, -(ptrdiff_t)sizeof *place);
  TW_SET(&world->journal, bag->held[item], false);
  TW_SET(&world->journal, bag->count, bag->count - 1);
}

void tw_change_bag(tw_world *world, uint32_t player, tw_bag_change change, uint32_t item) {
  assert(item < world->schema->items.count);
  tw_bag *bag = bag_to_change(world, player);
  switch (change) {
  case TW_GAIN_ITEM: gain(world, bag, item); break;
  case TW_LOSE_ITEM: lose(world, bag, item); break;
  case TW_MARK_ITEM_USED: set_used(world, bag, item, true); break;
  case TW_MARK_ITEM_UNUSED: set_used(world, bag, item, false); break;
  }
}

void tw_set_absent_items(tw_world *world, uint32_t player, tw_value absent) {
  bag_to_change(world, player)->absent = tw_value_copy(&world->arena, absent);
}

void tw_bag_transfer(tw_world *world, uint32_t item, uint32_t player) {
  if (is_in_hand(world, player) || !tw_holds_item(world, item)) return;
  tw_change_bag(world, world->player, TW_LOSE_ITEM, item);
  tw_change_bag(world, player, TW_GAIN_ITEM, item);
  if (tw_has_used(world, item)) tw_change_bag(world, player, TW_MARK_ITEM_USED, item);
  tw_change_bag(world, world->player, TW_MARK_ITEM_UNUSED, item);
}

tw_value tw_bag_held(const tw_world *world, const tw_bag *bag, tw_arena *arena) {
  tw_items ids = {0};
  for (uint32_t index = 0; index < bag->count; index++)
    tw_items_add(arena, &ids, tw_string(world->schema->items.items[bag->order[index]].text));
  return tw_items_value(ids);
}

tw_value tw_bag_used(const tw_world *world, const tw_bag *bag, tw_arena *arena) {
  tw_pairs used = {0};
  for (uint32_t item = 0; item < world->schema->items.count; item++)
    if (bag->used[item]) tw_pairs_add(arena, &used, world->schema->items.items[item].text, tw_null());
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
      tw_put(arena, &fields, "absent", parked->bag.absent);
    }
    tw_pairs_add(arena, &players, schema->players.items[player].text, tw_pairs_value(fields));
  }
  return players.count ? tw_pairs_value(players) : tw_null();
}
