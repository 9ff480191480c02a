/* The places of the state that a proof has come upon. */
#include "prove/prover.h"

tw_value tw_content_of_slot(tw_prover *prover, const tw_slot *slot) {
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
  *slot = (tw_slot){prover->slots.count, kind, place, script, .precision = tw_only_truth};
  tw_address_add(&prover->lasting, &prover->slots_by_place, place ? place : (const void *)script)->item = slot;
  slot->initial = tw_value_copy(&prover->lasting, tw_content_of_slot(prover, slot));
  *TW_PUSH(&prover->lasting, prover->slots) = slot;
  tw_note_assigned(prover, slot, slot->initial);
  tw_forget_values(prover, slot);
  return slot;
}

tw_slot *tw_slot_for(tw_prover *prover, tw_place_kind kind, void *place) {
  tw_slot *slot = tw_address_get(&prover->slots_by_place, place);
  return slot ? slot : add_slot(prover, kind, place, NULL);
}

tw_slot *tw_slot_of_cell(tw_prover *prover, tw_cell cell) {
  tw_slot *slot = tw_slot_for(prover, tw_kind_of_space(cell.space), tw_place_of_cell(&prover->machine->world, cell));
  slot->is_free_text = cell.space == TW_FLAGS || cell.space == TW_VARIABLES;
  return slot;
}

tw_slot *tw_slot_for_script(tw_prover *prover, const tw_script *script) {
  tw_slot *slot = tw_address_get(&prover->slots_by_place, script);
  return slot ? slot : add_slot(prover, TW_PLACE_SCRIPT, NULL, script);
}

static const char *name_among(const tw_names *names, const void *item) {
  TW_EACH(const tw_name, name, *names) {
    if (name->item == item) return name->text.bytes;
  }
  return NULL;
}

const tw_variable *tw_variable_of_slot(const tw_prover *prover, const tw_slot *slot) {
  const tw_world *world = &prover->machine->world;
  for (uint32_t index = 0; index < world->furnished[TW_VARIABLES]; index++)
    if (&world->declared[TW_VARIABLES][index] == slot->place)
      return world->schema->cells[TW_VARIABLES].items[index].item;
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
