/* Putting the machine into a state of the search. */
#include "prove/prover.h"

/* The item whose `held` is at `place` in the bag, or TW_NONE. */
static uint32_t item_held_at(const tw_world *world, const tw_bag *bag, const bool *place) {
  size_t item = (size_t)((uintptr_t)place - (uintptr_t)bag->holdings) / sizeof(tw_holding);
  if (item < world->schema->items.count) return place == &bag->holdings[item].held ? (uint32_t)item : TW_NONE;
  for (uint32_t other = world->schema->items.count; other < tw_count_of_items(world); other++)
    if (place == &tw_holding_of(world, bag, other)->held) return other;
  return TW_NONE;
}

static void load_item(tw_world *world, bool *place, bool value) {
  for (uint32_t player = 0; player == 0 || player < world->schema->players.count; player++) {
    const tw_bag *bag = tw_bag_of(world, player);
    uint32_t item = item_held_at(world, bag, place);
    if (item == TW_NONE) continue;
    /* Gaining clears the mark of use, which is a slot of its own. */
    bool is_used = tw_holding_of(world, bag, item)->used;
    tw_change_bag(world, player, value ? TW_GAIN_ITEM : TW_LOSE_ITEM, item);
    if (value && is_used) tw_change_bag(world, player, TW_MARK_ITEM_USED, item);
    return;
  }
  TW_SET(&world->journal, *place, value);
}

static void load_slot(tw_world *world, const tw_slot *slot) {
  if (slot->kind == TW_PLACE_SCRIPT) return;
  tw_value value = tw_value_of_code(slot, slot->code);
  switch (slot->kind) {
  case TW_PLACE_ITEM: load_item(world, slot->place, value.as.boolean); break;
  case TW_PLACE_STORE: tw_store_load(&world->journal, slot->place, value); break;
  case TW_PLACE_ROOM: TW_SET(&world->journal, *(uint32_t *)slot->place, (uint32_t)value.as.integer); break;
  default: tw_journal_assign(&world->journal, slot->place, value); break;
  }
}

/* The tickets of resting scripts come after those of the rest. */
static tw_fiber *revive_resting(tw_machine *machine, const tw_slot *slot) {
  const tw_snapshot *resting = slot->values.items[slot->code].item;
  tw_fiber *fiber = tw_revive_fiber(machine, resting->items);
  if (!tw_has_ticket(fiber)) return fiber;
  TW_SET(tw_journal_of(machine), machine->tickets, machine->tickets + 1);
  fiber->ticket = machine->tickets;
  return fiber;
}

static void load_fibers(tw_prover *prover, const tw_snapshot *active) {
  tw_machine *machine = prover->machine;
  tw_fiber **revived = TW_NEW_ARRAY(&prover->scratch, tw_fiber *, active->count), *first = NULL, **end = &first;
  for (uint32_t index = 0; index < active->count; index++) {
    revived[index] = tw_revive_fiber(machine, &active->items[index]);
    if (active->items[index].parent != TW_NONE) revived[index]->parent = revived[active->items[index].parent];
  }
  TW_SET(tw_journal_of(machine), machine->tickets, active->count);
  /* Scripts come first, in the order of the program. */
  uint32_t next = 0;
  TW_EACH(tw_slot *const, slot, prover->scripts) {
    bool is_active = next < active->count && revived[next]->script == (*slot)->script;
    *end = is_active ? revived[next++] : revive_resting(machine, *slot);
    end = &(*end)->next;
  }
  for (; next < active->count; end = &(*end)->next) *end = revived[next++];
  TW_SET(tw_journal_of(machine), machine->fibers, first);
}

static void take_codes(tw_prover *prover, tw_set state) {
  TW_EACH(const tw_binding, binding, prover->state) prover->slots.items[binding->slot]->code = 0;
  tw_spell_state(&prover->diagrams, state, &prover->lasting, &prover->state);
  TW_EACH(const tw_binding, binding, prover->state) prover->slots.items[binding->slot]->code = binding->from;
}

static void load_players(tw_prover *prover, const tw_situation *situation) {
  tw_world *world = &prover->machine->world;
  if (situation->player != world->player) tw_switch_player(world, situation->player);
  TW_SET(&world->journal, world->room, situation->room);
  for (uint32_t player = 0; player < world->schema->players.count; player++)
    load_slot(world, tw_slot_for(prover, TW_PLACE_ROOM, &world->parked[player].room));
}

void tw_load_state(tw_prover *prover, const tw_situation *situation, tw_set state) {
  tw_machine *machine = prover->machine;
  tw_world *world = &machine->world;
  tw_journal_rollback(&world->journal, prover->opening);
  tw_arena_reset(&prover->scratch);
  world->watcher = NULL;
  take_codes(prover, state);
  load_players(prover, situation);
  TW_EACH(const tw_binding, binding, prover->state) load_slot(world, prover->slots.items[binding->slot]);
  load_fibers(prover, &situation->fibers);
  TW_SET(&world->journal, world->done, situation->is_done);
  /* Only the opening has the warnings of the load to give. */
  if (situation->index) tw_journal_assign(&world->journal, &machine->outbox, tw_sequence(NULL, 0));
  prover->loaded = tw_journal_mark(&world->journal);
  tw_spend_effort(&prover->diagrams, prover->state.count + prover->scripts.count);
}

/* Counters and scripts are not compared, since a search does not track the changes that only wording makes to them. */
bool tw_is_in_state(tw_prover *prover, const tw_situation *situation, tw_set state) {
  const tw_world *world = &prover->machine->world;
  take_codes(prover, state);
  TW_EACH(tw_slot *const, place, prover->slots) {
    tw_slot *slot = *place;
    if (!slot->is_heeded || slot->kind == TW_PLACE_COUNTER || slot->kind == TW_PLACE_SCRIPT) continue;
    tw_value expected = tw_rounded(prover, slot, tw_value_of_code(slot, slot->code));
    if (!tw_value_identical(tw_rounded(prover, slot, tw_content_of_slot(prover, slot)), expected)) return false;
  }
  return world->room == situation->room && world->player == situation->player && world->done == situation->is_done;
}
