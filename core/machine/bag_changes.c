#include "machine/bag_changes.h"

#include "machine/hooks.h"
#include "world/world_save.h"

static int64_t count_to_move(const tw_world *world, tw_engine_event event, tw_lot lot) {
  return event == TW_ON_GAIN ? tw_count_to_gain(world, lot) : tw_count_to_lose(world, lot);
}

static tw_value data_of(tw_machine *machine, tw_lot lot, int64_t count) {
  const tw_names *players = &machine->world.schema->players;
  tw_pairs data = {0};
  tw_put(&machine->scratch, &data, "item", tw_string(tw_id_of_item(&machine->world, lot.item)));
  tw_put(&machine->scratch, &data, "count", tw_integer(count));
  if (players->count) tw_put(&machine->scratch, &data, "player", tw_string(players->items[lot.player].text));
  return tw_pairs_value(data);
}

static const char *read_lot(tw_machine *machine, tw_value data, void *job) {
  tw_world *world = &machine->world;
  tw_arena *scratch = &machine->scratch;
  tw_lot *lot = job;
  tw_value item = tw_value_get(data, "item"), count = tw_value_get(data, "count");
  tw_value player = tw_value_get(data, "player");
  if (item.type != TW_STRING || !tw_is_item(world->schema, tw_string_text(item)))
    return tw_arena_print(scratch, "%s is not an item", tw_describe_value(scratch, item)).bytes;
  if (count.type != TW_INTEGER || count.as.integer < 0 || count.as.integer > TW_LARGEST_COUNT)
    return tw_arena_print(scratch, "the count must be a whole number, 0 or more, not %s",
                          tw_describe_value(scratch, count))
        .bytes;
  if (player.type != TW_NULL)
    lot->player = player.type == TW_STRING ? tw_names_find(&world->schema->players, tw_string_text(player)) : TW_NONE;
  if (lot->player == TW_NONE)
    return tw_arena_print(scratch, "%s is not a player", tw_describe_value(scratch, player)).bytes;
  lot->item = tw_index_of_item(world, tw_string_text(item), TW_NOWHERE);
  if (lot->count != TW_NO_COUNT || count.as.integer != 1) lot->count = count.as.integer;
  return NULL;
}

/* The hooks are told how many would really move, and are not asked if that is none. */
static bool ask_hooks(tw_transaction *transaction, tw_engine_event event, tw_lot *lot) {
  tw_machine *machine = transaction->machine;
  int64_t count = machine->program->hooks[event].count ? count_to_move(&machine->world, event, *lot) : 0;
  if (!count) return true;
  tw_value data = data_of(machine, *lot, count);
  return tw_run_hooks(transaction, event, &data, read_lot, lot);
}

static int64_t move(tw_transaction *transaction, tw_engine_event event, tw_lot lot) {
  tw_machine *machine = transaction->machine;
  int64_t moved = event == TW_ON_GAIN ? tw_gain_item(&machine->world, lot) : tw_lose_item(&machine->world, lot);
  if (moved && tw_is_observed(machine, event)) tw_notify_listeners(transaction, event, data_of(machine, lot, moved));
  return moved;
}

static bool change(tw_transaction *transaction, tw_engine_event event, uint32_t item, int64_t count) {
  tw_lot lot = {transaction->machine->world.player, item, count};
  return ask_hooks(transaction, event, &lot) && move(transaction, event, lot);
}

bool tw_gain(tw_transaction *transaction, uint32_t item, int64_t count) {
  return change(transaction, TW_ON_GAIN, item, count);
}

bool tw_lose(tw_transaction *transaction, uint32_t item, int64_t count) {
  return change(transaction, TW_ON_LOSE, item, count);
}

static bool is_used_by(const tw_world *world, tw_lot lot) {
  tw_holding *holding = tw_holding_of(world, tw_bag_of(world, lot.player), lot.item);
  tw_watch_read(world->watcher, TW_PLACE_ITEM, &holding->used);
  return holding->used;
}

/* Of a stack, the giver loses only what the taker has room for. An item that is held once goes in any case. */
bool tw_hand_over(tw_transaction *transaction, tw_lot lot) {
  tw_world *world = &transaction->machine->world;
  tw_lot given = {world->player, lot.item, lot.count};
  if (tw_bag_of(world, lot.player) == &world->bag || !ask_hooks(transaction, TW_ON_LOSE, &given)) return false;
  tw_lot taken = {lot.player, given.item, tw_count_to_lose(world, given)};
  if (!taken.count || !ask_hooks(transaction, TW_ON_GAIN, &taken)) return false;
  if (tw_stack_limit(world, taken.item)) taken.count = tw_count_to_gain(world, taken);
  if (taken.count < tw_count_to_lose(world, given)) given.count = taken.count;
  bool was_used = is_used_by(world, given);
  if (!move(transaction, TW_ON_LOSE, given)) return false;
  move(transaction, TW_ON_GAIN, taken);
  if (was_used) tw_change_bag(world, taken.player, TW_MARK_ITEM_USED, taken.item);
  if (!tw_count_to_lose(world, given)) tw_change_bag(world, given.player, TW_MARK_ITEM_UNUSED, given.item);
  return true;
}

/* An item that is held once is written without being read, so that a proof learns one effect for every state. */
void tw_run_bag_change(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  tw_world *world = &machine->world;
  tw_engine_event event = instruction->operation == TW_OP_GAIN ? TW_ON_GAIN : TW_ON_LOSE;
  const tw_item *item = world->schema->items.items[instruction->index].item;
  tw_transaction transaction = tw_transaction_on(machine);
  if (item->stack_limit || tw_is_observed(machine, event))
    change(&transaction, event, item->index, instruction->as.count);
  else
    tw_change_bag(world, world->player, event == TW_ON_GAIN ? TW_GAIN_ITEM : TW_LOSE_ITEM, item->index);
  tw_advance(machine, fiber);
  tw_commit(&transaction, fiber);
}
