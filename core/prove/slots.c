/* The places of the state, and the values that they have had. */
#include "machine/scripts.h"
#include "prove/prover.h"
#include <math.h>

enum {
  MOST_VALUES = 2000,
  /* Work on a diagram recurses once for each bit. */
  MOST_BITS = 20000,
  /* After so many fresh starts, every slot is taken to matter. */
  MOST_FRESH_STARTS = 8,
  LONGEST_PERIOD = 1 << 16,
};

static const tw_precision exact = {INFINITY, 1};

static tw_value content_of(tw_prover *prover, const tw_slot *slot) {
  switch (slot->kind) {
  case TW_PLACE_ITEM: return tw_boolean(*(const bool *)slot->place);
  case TW_PLACE_ROOM: return tw_integer(*(const uint32_t *)slot->place);
  case TW_PLACE_STORE: return tw_store_save(&prover->scratch, slot->place);
  case TW_PLACE_SCRIPT: return tw_null();
  default: return *(const tw_value *)slot->place;
  }
}

/* The watcher hears of a place before it is first written, so it still holds what the opening gave it. */
static tw_slot *add_slot(tw_prover *prover, tw_place_kind kind, void *place, const tw_script *script) {
  tw_slot *slot = TW_NEW(&prover->lasting, tw_slot);
  *slot = (tw_slot){prover->slots.count, kind, place, script, .precision = tw_only_counted};
  tw_address_add(&prover->lasting, &prover->slots_by_place, place ? place : (const void *)script)->item = slot;
  slot->initial = tw_value_copy(&prover->lasting, content_of(prover, slot));
  *TW_PUSH(&prover->lasting, prover->slots) = slot;
  tw_forget_values(prover, slot);
  return slot;
}

tw_slot *tw_slot_for(tw_prover *prover, tw_place_kind kind, void *place) {
  tw_slot *slot = tw_address_get(&prover->slots_by_place, place);
  return slot ? slot : add_slot(prover, kind, place, NULL);
}

tw_slot *tw_slot_for_script(tw_prover *prover, const tw_script *script) {
  tw_slot *slot = tw_address_get(&prover->slots_by_place, script);
  return slot ? slot : add_slot(prover, TW_PLACE_SCRIPT, NULL, script);
}

void tw_forget_values(tw_prover *prover, tw_slot *slot) {
  slot->values = (tw_names){0};
  slot->value = 0;
  slot->was_rounded = slot->is_read = slot->is_written = false;
  if (prover->fresh_starts > MOST_FRESH_STARTS) tw_heed_slot(prover, slot, &tw_only_truth);
  tw_buffer key = tw_buffer_make(&prover->scratch);
  tw_add_value_key(&key, slot->initial);
  tw_names_put(&prover->arena, &slot->values, tw_buffer_text(&key), &slot->initial);
}

static uint64_t common_multiple(uint64_t one, uint64_t other) {
  uint64_t multiple = one;
  while (multiple % other) multiple += one;
  return multiple;
}

void tw_heed_slot(tw_prover *prover, tw_slot *slot, const tw_precision *precision) {
  if (!precision) precision = &exact;
  if (precision->ceiling <= slot->precision.ceiling && slot->precision.period % precision->period == 0) return;
  uint64_t period = common_multiple(slot->precision.period, precision->period);
  tw_precision finer = {fmax(precision->ceiling, slot->precision.ceiling), (uint32_t)period};
  slot->precision = period > LONGEST_PERIOD ? exact : finer;
  if (slot->was_rounded && !prover->stale_at) prover->stale_at = prover->diagrams.effort + 1;
}

void tw_note_read(tw_prover *prover, tw_slot *slot) {
  if (slot->is_read || slot->precision.ceiling == 0) return;
  slot->is_read = true;
  *TW_PUSH(&prover->lasting, prover->reads) = slot;
}

static tw_value rounded(const tw_slot *slot, tw_value value) {
  tw_precision precision = slot->precision;
  bool is_cell = slot->kind == TW_PLACE_CELL || slot->kind == TW_PLACE_COUNTER;
  if (!is_cell || !tw_is_numeric(value) || tw_as_double(value) <= precision.ceiling) return value;
  int64_t ceiling = (int64_t)precision.ceiling;
  return tw_integer(ceiling + (value.type == TW_INTEGER ? (value.as.integer - ceiling) % precision.period : 0));
}

static bool has_room_for_value(tw_prover *prover, const tw_slot *slot) {
  uint32_t count = slot->values.count, more = tw_bits_of_value(count) - (count > 1 ? tw_bits_of_value(count - 1) : 0);
  if (count >= MOST_VALUES && prover->request->options.max_states == 0) {
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "%s takes more than %d values",
                  tw_describe_slot(prover, slot, &prover->scratch), MOST_VALUES);
    return false;
  }
  if (prover->depth + more > MOST_BITS) {
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "a state needs more than %d bits", MOST_BITS);
    return false;
  }
  prover->depth += more;
  return true;
}

/* A script that is not resting is part of the situation, and its slot has the initial value. */
static uint32_t value_of_script(tw_prover *prover, tw_slot *slot) {
  const tw_fiber *fiber = tw_fiber_of_script(prover->machine, slot->script);
  if (!tw_is_resting(prover->machine, fiber)) return 0;
  tw_snapshot snapshot = tw_snapshot_of_one(fiber, &prover->scratch);
  tw_buffer key = tw_buffer_make(&prover->scratch);
  tw_add_snapshot_key(&key, &snapshot);
  uint32_t known = tw_names_find(&slot->values, tw_buffer_text(&key));
  if (known != TW_NONE || !has_room_for_value(prover, slot)) return known;
  tw_snapshot *kept = tw_names_item(&prover->arena, &slot->values, tw_buffer_text(&key), sizeof *kept);
  *kept = tw_copy_snapshot(&prover->arena, &snapshot);
  return slot->values.count - 1;
}

uint32_t tw_value_of_slot(tw_prover *prover, tw_slot *slot) {
  if (slot->kind == TW_PLACE_SCRIPT) return value_of_script(prover, slot);
  tw_value content = content_of(prover, slot), value = rounded(slot, content);
  slot->was_rounded |= !tw_value_identical(content, value);
  tw_buffer key = tw_buffer_make(&prover->scratch);
  tw_add_value_key(&key, value);
  uint32_t known = tw_names_find(&slot->values, tw_buffer_text(&key));
  if (known != TW_NONE || !has_room_for_value(prover, slot)) return known;
  tw_value *kept = tw_names_item(&prover->arena, &slot->values, tw_buffer_text(&key), sizeof *kept);
  *kept = tw_value_copy(&prover->arena, value);
  return slot->values.count - 1;
}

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
  const tw_value *value = slot->values.items[slot->value].item;
  switch (slot->kind) {
  case TW_PLACE_ITEM: load_item(world, slot->place, value->as.boolean); break;
  case TW_PLACE_STORE: tw_store_load(&world->journal, slot->place, *value); break;
  case TW_PLACE_ROOM: TW_SET(&world->journal, *(uint32_t *)slot->place, (uint32_t)value->as.integer); break;
  case TW_PLACE_SCRIPT: break;
  default: tw_journal_assign(&world->journal, slot->place, *value); break;
  }
}

static void load_fibers(tw_prover *prover, const tw_snapshot *active) {
  tw_machine *machine = prover->machine;
  tw_fiber **revived = TW_NEW_ARRAY(&prover->scratch, tw_fiber *, active->count), *first = NULL, **end = &first;
  for (uint32_t index = 0; index < active->count; index++) {
    revived[index] = tw_revive_fiber(machine, &active->items[index]);
    if (active->items[index].parent != TW_NONE) revived[index]->parent = revived[active->items[index].parent];
  }
  /* Scripts come first, in the order of the program. */
  uint32_t next = 0;
  TW_EACH(tw_slot *const, slot, prover->scripts) {
    bool is_active = next < active->count && revived[next]->script == (*slot)->script;
    const tw_snapshot *resting = (*slot)->values.items[(*slot)->value].item;
    *end = is_active ? revived[next++] : tw_revive_fiber(machine, resting->items);
    end = &(*end)->next;
  }
  for (; next < active->count; end = &(*end)->next) *end = revived[next++];
  TW_SET(tw_journal_of(machine), machine->fibers, first);
  TW_SET(tw_journal_of(machine), machine->tickets, active->count);
}

static void take_values(tw_prover *prover, tw_set state) {
  TW_EACH(const tw_binding, binding, prover->state) prover->slots.items[binding->slot]->value = 0;
  tw_spell_state(&prover->diagrams, state, &prover->lasting, &prover->state);
  TW_EACH(const tw_binding, binding, prover->state) prover->slots.items[binding->slot]->value = binding->value;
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
  take_values(prover, state);
  load_players(prover, situation);
  TW_EACH(const tw_binding, binding, prover->state) load_slot(world, prover->slots.items[binding->slot]);
  load_fibers(prover, &situation->fibers);
  TW_SET(&world->journal, world->done, situation->is_over);
  /* Only the opening has the warnings of the load to give. */
  if (situation->index) tw_journal_assign(&world->journal, &machine->outbox, tw_sequence(NULL, 0));
  prover->loaded = tw_journal_mark(&world->journal);
  tw_spend_effort(&prover->diagrams, prover->state.count + prover->scripts.count);
}

/* Counters and scripts are not compared, since a search does not track the changes that only wording makes to them. */
bool tw_is_in_state(tw_prover *prover, const tw_situation *situation, tw_set state) {
  const tw_world *world = &prover->machine->world;
  take_values(prover, state);
  TW_EACH(tw_slot *const, place, prover->slots) {
    const tw_slot *slot = *place;
    if (slot->precision.ceiling == 0 || slot->kind == TW_PLACE_COUNTER || slot->kind == TW_PLACE_SCRIPT) continue;
    const tw_value *expected = slot->values.items[slot->value].item;
    if (!tw_value_identical(rounded(slot, content_of(prover, slot)), rounded(slot, *expected))) return false;
  }
  return world->room == situation->room && world->player == situation->player && world->done == situation->is_over;
}

bool tw_slot_value_passes_for(const tw_slot *slot, uint32_t number, tw_value value) {
  tw_value held = *(const tw_value *)slot->values.items[number].item;
  if (held.type == TW_NULL || value.type == TW_NULL) return !tw_flag_is_true(held) && !tw_flag_is_true(value);
  return tw_value_identical(rounded(slot, held), rounded(slot, value));
}

static const char *name_among(const tw_names *names, const void *item) {
  TW_EACH(const tw_name, name, *names) {
    if (name->item == item) return name->text.bytes;
  }
  return NULL;
}

static const char *name_of_cell(const tw_world *world, tw_space space, const void *place) {
  const tw_names *cells = &world->schema->cells[space];
  for (uint32_t index = 0; index < world->furnished[space]; index++) {
    const tw_variable *variable = space == TW_VARIABLES ? cells->items[index].item : NULL;
    if (&world->declared[space][index] == place)
      return variable ? variable->name.bytes : cells->items[index].text.bytes;
  }
  return name_among(&world->undeclared[space], place);
}

const char *tw_describe_slot(const tw_prover *prover, const tw_slot *slot, tw_arena *arena) {
  static const char *const kinds[] = {"the flag", "the variable",           "the counter",
                                      "the mark", "the count of visits to", "the memory of the table"};
  const tw_world *world = &prover->machine->world;
  if (slot->kind == TW_PLACE_STORE)
    return tw_arena_print(arena, "the storage of the plugin \"%s\"", name_among(&world->stores, slot->place)).bytes;
  if (slot->kind == TW_PLACE_SCRIPT) return tw_arena_print(arena, "the script \"%s\"", slot->script->id.bytes).bytes;
  for (tw_space space = 0; space < TW_COUNT(kinds); space++) {
    const char *name = name_of_cell(world, space, slot->place);
    if (name) return tw_arena_print(arena, "%s \"%s\"", kinds[space], name).bytes;
  }
  for (uint32_t player = 0; player == 0 || player < world->schema->players.count; player++)
    for (uint32_t item = 0; item < tw_count_of_items(world); item++)
      if (slot->place == &tw_holding_of(world, tw_bag_of(world, player), item)->count)
        return tw_arena_print(arena, "the count of \"%s\"", tw_id_of_item(world, item).bytes).bytes;
  return "a part of the state";
}
