#include "world/world.h"

#include <assert.h>
#include <inttypes.h>

void tw_world_open(tw_world *world, tw_context *context) {
  *world = (tw_world){.journal = tw_journal_make(context), .arena = tw_arena_make(context), .room = TW_NONE};
}

void tw_world_furnish(tw_world *world, const tw_schema *schema) {
  world->schema = schema;
  size_t count = 0;
  for (int space = 0; space < TW_SPACES; space++) count += world->furnished[space] = schema->cells[space].count;
  tw_value *cells = TW_NEW_ARRAY(&world->arena, tw_value, count);
  for (int space = 0; space < TW_SPACES; cells += world->furnished[space++]) world->declared[space] = cells;
  tw_furnish_bags(world);
  TW_EACH(const tw_name, name, schema->variables_by_name) {
    const tw_variable *variable = name->item;
    tw_world_set(world, variable->cell, variable->initial);
  }
}

void tw_world_close(tw_world *world) {
  tw_journal_close(&world->journal);
  tw_arena_free(&world->arena);
}

void tw_world_seed(tw_world *world, tw_text seed) {
  world->seed = tw_arena_copy(&world->arena, seed);
  world->logic_key = tw_hash_text(tw_hash_text(TW_HASH_START, seed), tw_text_of("logic"));
  world->wording_key = tw_hash_text(tw_hash_text(TW_HASH_START, seed), tw_text_of("wording"));
}

static tw_value *find_named(const tw_world *world, tw_space space, tw_text name) {
  uint32_t index = tw_names_find(&world->schema->cells[space], name);
  return index == TW_NONE ? tw_names_get(&world->undeclared[space], name) : &world->declared[space][index];
}

/* A new name outlives a rollback, but its cell is then null again, which is the same as having no cell. */
tw_value *tw_place_of_name(tw_world *world, tw_space space, tw_text name) {
  tw_value *place = find_named(world, space, name);
  return place ? place : tw_names_item(&world->arena, &world->undeclared[space], name, sizeof *place);
}

tw_value tw_world_get_named(const tw_world *world, tw_space space, tw_text name) {
  if (world->watcher) world->watcher->read_named(world->watcher, space, name);
  const tw_value *place = find_named(world, space, name);
  return place ? *place : tw_null();
}

void tw_world_set_named(tw_world *world, tw_space space, tw_text name, tw_value value) {
  tw_value *place = tw_place_of_name(world, space, name);
  tw_watch_write(world->watcher, tw_kind_of_space(space), place);
  tw_journal_assign(&world->journal, place, value);
}

void tw_world_adopt_cells(tw_world *world, const tw_schema *additions) {
  assert(additions->base == world->schema);
  for (tw_space space = 0; space < TW_SPACES; space++) {
    const tw_names *cells = &additions->cells[space];
    for (uint32_t index = world->adopted[space].count; index < cells->count; index++)
      TW_APPEND(&world->arena, world->adopted[space], tw_value *,
                tw_place_of_name(world, space, cells->items[index].text));
  }
}

static void add_if_set(tw_arena *arena, tw_pairs *pairs, const tw_name *name, tw_value value) {
  if (value.type != TW_NULL) tw_pairs_add(arena, pairs, name->text, value);
}

static tw_pairs undeclared_cells(const tw_world *world, tw_arena *arena, tw_space space) {
  tw_pairs pairs = {0};
  TW_EACH(const tw_name, name, world->undeclared[space]) add_if_set(arena, &pairs, name, *(tw_value *)name->item);
  return pairs;
}

tw_value tw_world_space(const tw_world *world, tw_arena *arena, tw_space space) {
  tw_pairs pairs = undeclared_cells(world, arena, space);
  for (uint32_t index = 0; index < world->furnished[space]; index++)
    add_if_set(arena, &pairs, &world->schema->cells[space].items[index], world->declared[space][index]);
  tw_pairs_sort(&pairs);
  return tw_pairs_value(pairs);
}

tw_value tw_part_of_space(const tw_world *world, tw_arena *arena, tw_space space, const tw_cell_indexes *only) {
  tw_pairs pairs = undeclared_cells(world, arena, space);
  TW_EACH(const uint32_t, index, *only)
    add_if_set(arena, &pairs, &world->schema->cells[space].items[*index], world->declared[space][*index]);
  return tw_pairs_value(pairs);
}

tw_value tw_world_room(const tw_world *world) {
  return world->room == TW_NONE ? tw_null() : tw_string(world->schema->rooms.items[world->room].text);
}

tw_store *tw_world_store(tw_world *world, tw_text plugin) {
  tw_store *store = tw_names_item(&world->arena, &world->stores, plugin, sizeof *store);
  tw_watch_read(world->watcher, TW_PLACE_STORE, store);
  tw_watch_write(world->watcher, TW_PLACE_STORE, store);
  return store;
}

/* Each decision has a stream of its own, so the whole of chance is the seed and a count. */
static uint64_t draw(tw_world *world, uint64_t key, int64_t *position, uint64_t bound, uint32_t barred) {
  tw_random random = tw_random_stream(key, (uint64_t)*position);
  TW_SET(&world->journal, *position, *position + 1);
  if (barred == TW_NONE) return tw_random_below(&random, bound);
  uint64_t drawn = tw_random_below(&random, bound - 1);
  return drawn + (drawn >= barred);
}

void tw_force_decisions(tw_world *world, tw_value outcomes) {
  TW_SET(&world->journal, world->forced, outcomes.length ? outcomes.as.items[0].as.integer : 0);
  tw_journal_assign(&world->journal, &world->forced_later,
                    outcomes.length > 1 ? tw_sequence(outcomes.as.items + 1, outcomes.length - 1) : tw_null());
}

uint64_t tw_decide(tw_world *world, tw_position site, uint64_t bound, uint32_t barred) {
  if (world->watcher) return world->watcher->decide(world->watcher, site, bound, barred);
  uint64_t drawn = draw(world, world->logic_key, &world->decisions, bound, barred);
  if (!world->forced) return drawn;
  uint64_t forced = (uint64_t)world->forced - 1;
  if (forced > bound - 1 || (barred != TW_NONE && forced == barred))
    tw_raise(world->journal.context, "Refused", site,
             TW_FAULT("forced-impossible", "chance was forced to {outcome:%" PRId64 "}, which cannot come up here", ""),
             world->forced);
  tw_force_decisions(world, world->forced_later);
  return forced;
}

uint64_t tw_vary_wording(tw_world *world, uint64_t bound, uint32_t barred) {
  return draw(world, world->wording_key, &world->wordings, bound, barred);
}
