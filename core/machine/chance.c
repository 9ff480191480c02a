#include "machine/chance.h"

#include "machine/events.h"
#include "tables/side_effects.h"
#include "tables/state.h"

enum { PICKS_PER_STEP = 32, BYTES_PER_STEP = 2048 };

static tw_position running_position(const tw_machine *machine) {
  const tw_instruction *site = machine->running ? tw_frame_instruction(tw_top_frame(machine->running)) : NULL;
  return site ? site->position : TW_NOWHERE;
}

static uint64_t decide(void *machine, uint64_t bound) {
  tw_machine *running = machine;
  return tw_decide(&running->world, running_position(running), bound, TW_NONE);
}

tw_chance tw_logic_chance(tw_machine *machine) { return (tw_chance){decide, machine}; }

static const tw_catalog *catalog_of(tw_machine *machine) {
  return machine->tables.catalog(machine->tables.user, machine->language);
}

static tw_value read_decks(tw_machine *machine, const tw_names *decks) {
  tw_pairs records = {0};
  TW_EACH(const tw_name, deck, *decks) {
    tw_value record = tw_world_get_named(&machine->world, TW_DECKS, deck->text);
    if (record.type != TW_NULL) tw_pairs_add(&machine->scratch, &records, deck->text, record);
  }
  return records.count ? tw_pairs_value(records) : tw_null();
}

/* `before` and `after` may point into the world, so all that has changed is copied before any of it is written. */
static void write_decks(tw_machine *machine, const tw_names *decks, tw_value before, tw_value after) {
  tw_pairs changed = {0};
  TW_EACH(const tw_name, deck, *decks) {
    tw_value record = tw_value_get(after, deck->text.bytes);
    if (!tw_value_identical(record, tw_value_get(before, deck->text.bytes)))
      tw_pairs_add(&machine->scratch, &changed, deck->text, tw_value_copy(&machine->scratch, record));
  }
  TW_EACH(const tw_pair, deck, changed)
    tw_world_set_named(&machine->world, TW_DECKS, tw_string_text(deck->key), deck->value);
}

void tw_reshuffle(tw_machine *machine, tw_text deck) {
  tw_require_deck(machine->context, catalog_of(machine), deck);
  tw_world_set_named(&machine->world, TW_DECKS, deck, tw_null());
}

static tw_batch plan_draw(tw_machine *machine, tw_text name, tw_value given) {
  const tw_catalog *catalog = catalog_of(machine);
  tw_batch batch = {catalog, tw_require_drawable(machine->context, catalog, name), .count = 1, .is_in_game = true};
  tw_value remembered = tw_world_get_named(&machine->world, TW_TABLE_STATES, name);
  given = tw_read_draw_state(&machine->scratch, given);
  tw_hash state = {0};
  for (uint32_t index = 0; index < remembered.length; index++)
    *TW_PUSH(&machine->scratch, state.pairs) = remembered.as.pairs[index];
  for (uint32_t index = 0; index < given.length; index++)
    tw_hash_set(&machine->scratch, &state, given.as.pairs[index].key, given.as.pairs[index].value);
  batch.state = tw_pairs_value(state.pairs);
  return batch;
}

/* A large draw counts as many steps, so that an endless loop of them is stopped as soon as one of small steps. */
static tw_value draw(tw_machine *machine, const tw_batch *batch, tw_batch_outcome *outcome) {
  tw_drawer *drawer = machine->tables.drawer;
  tw_value result = tw_draw_one(drawer, batch, &machine->scratch, outcome);
  machine->steps += (drawer->picks + drawer->steps) / PICKS_PER_STEP +
                    (drawer->scratch.spent + drawer->training.spent + drawer->lasting.spent) / BYTES_PER_STEP;
  return result;
}

/* A draw is one decision, that of its seed, however many picks it makes: editing a table never shifts later chance. */
tw_value tw_draw_for_logic(tw_machine *machine, tw_text generator, tw_value state, tw_draw_use use) {
  tw_batch batch = plan_draw(machine, generator, state);
  tw_items warnings = {0};
  if (batch.generator->has_memory) batch.warnings = &warnings;
  tw_names decks = {0};
  if (batch.catalog->has_decks) decks = tw_side_effects_of(&machine->scratch, batch.catalog, batch.generator).decks;
  batch.decks = read_decks(machine, &decks);
  tw_watcher *watcher = machine->world.watcher;
  batch.key = watcher ? watcher->draw(watcher, running_position(machine), &batch, &use) : decide(machine, 0);
  tw_batch_outcome outcome;
  tw_value result = draw(machine, &batch, &outcome);
  write_decks(machine, &decks, batch.decks, outcome.decks);
  TW_EACH(const tw_value, warning, warnings) tw_post(machine, *warning);
  if (batch.generator->has_memory) tw_world_set_named(&machine->world, TW_TABLE_STATES, generator, outcome.state);
  if (machine->program->remembers_draws) tw_set_local(machine, TW_DRAWN, generator, result);
  return result;
}

tw_value tw_draw_for_wording(tw_machine *machine, tw_text generator) {
  tw_batch batch = plan_draw(machine, generator, tw_null());
  batch.key = tw_vary_wording(&machine->world, 0, TW_NONE);
  tw_batch_outcome outcome;
  tw_value result = draw(machine, &batch, &outcome);
  if (machine->tables.drawer->decks.opened.count)
    tw_raise(machine->context, "StoryError", running_position(machine), TW_DECK_IN_WORDING, TW_SHOW(generator));
  return result;
}
