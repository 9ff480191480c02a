#include "machine/chance.h"

#include "machine/events.h"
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

static tw_batch plan_draw(tw_machine *machine, tw_text name, tw_value given) {
  const tw_catalog *catalog = machine->tables.catalog(machine->tables.user, machine->language);
  tw_batch batch = {catalog, tw_require_generator(machine->context, catalog, name), .count = 1, .is_in_game = true};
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
static tw_value draw(tw_machine *machine, const tw_batch *batch, tw_value *state) {
  tw_drawer *drawer = machine->tables.drawer;
  tw_value result = tw_draw_one(drawer, batch, &machine->scratch, state);
  machine->steps += (drawer->picks + drawer->steps) / PICKS_PER_STEP +
                    (drawer->scratch.spent + drawer->training.spent) / BYTES_PER_STEP;
  return result;
}

/* A draw is one decision, that of its seed, however many picks it makes: editing a table never shifts later chance. */
tw_value tw_draw_for_logic(tw_machine *machine, tw_text generator, tw_value state, tw_draw_use use) {
  tw_batch batch = plan_draw(machine, generator, state);
  tw_items warnings = {0};
  if (batch.generator->has_memory) batch.warnings = &warnings;
  tw_watcher *watcher = machine->world.watcher;
  batch.key = watcher ? watcher->draw(watcher, running_position(machine), &batch, &use) : decide(machine, 0);
  tw_value result = draw(machine, &batch, &state);
  TW_EACH(const tw_value, warning, warnings) tw_post(machine, *warning);
  if (batch.generator->has_memory) tw_world_set_named(&machine->world, TW_TABLE_STATES, generator, state);
  if (machine->program->remembers_draws) tw_set_local(machine, TW_DRAWN, generator, result);
  return result;
}

tw_value tw_draw_for_wording(tw_machine *machine, tw_text generator) {
  tw_batch batch = plan_draw(machine, generator, tw_null());
  batch.key = tw_vary_wording(&machine->world, 0, TW_NONE);
  return draw(machine, &batch, NULL);
}
