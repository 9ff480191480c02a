/* Makes one result of a generator: its state, then its vars, then its body. */
#include "base/unicode.h"
#include "tables/drawer.h"
#include "tables/state.h"
#include <stdlib.h>

/* ---- Square grids, hex grids and graphs ---- */

typedef struct edge {
  uint32_t low, high;
} edge;

typedef TW_VECTOR(edge) edges;

static void check_size(const tw_drawer *drawer, uint64_t cells) {
  if (cells > drawer->limits.cells) tw_over_limit(drawer, "cells", drawer->limits.cells, "cells or nodes");
}

static tw_value fill_cell(tw_drawer *drawer, const tw_map_plan *map, uint64_t place, const int64_t *coordinates,
                          size_t count) {
  for (size_t index = 0; index < count; index++)
    drawer->scope.slots[map->coordinate_slots[index]] = tw_integer(coordinates[index]);
  return tw_fill(drawer, map->cell_by_place ? &map->cell_by_place[place] : &map->cell);
}

static tw_value grid_cell(tw_drawer *drawer, const tw_map_plan *map, uint64_t place) {
  int64_t column = (int64_t)(place % map->width), row = (int64_t)(place / map->width);
  const int64_t coordinates[] = {column, row, column - row / 2, row};
  uint32_t count = map->layout == TW_HEX ? 4 : 2;
  tw_pair *pairs = TW_NEW_ARRAY(&drawer->scratch, tw_pair, count + 1);
  for (uint32_t index = 0; index < count; index++)
    pairs[index] = (tw_pair){tw_word(tw_coordinate_names[map->layout][index]), tw_integer(coordinates[index])};
  pairs[count] = (tw_pair){tw_word("value"), fill_cell(drawer, map, place, coordinates, count)};
  return tw_map(pairs, count + 1);
}

static void add_grid(tw_drawer *drawer, const tw_map_plan *map, tw_pairs *result) {
  tw_arena *arena = &drawer->scratch;
  uint64_t count = map->width * map->height;
  check_size(drawer, count);
  tw_value *cells = TW_NEW_ARRAY(arena, tw_value, count);
  for (uint64_t index = 0; index < count; index++) cells[index] = grid_cell(drawer, map, index);
  tw_put(arena, result, "width", tw_integer((int64_t)map->width));
  tw_put(arena, result, "height", tw_integer((int64_t)map->height));
  tw_put(arena, result, "cells", tw_sequence(cells, (uint32_t)count));
}

/* False if it would be a loop, or is there already. */
static bool link_once(tw_arena *arena, edges *links, tw_names *known, uint64_t one, uint64_t other) {
  edge link = {(uint32_t)(one < other ? one : other), (uint32_t)(one < other ? other : one)};
  if (one == other || tw_names_intern(arena, known, (tw_text){(const char *)&link, sizeof link}) != links->count)
    return false;
  *TW_PUSH(arena, *links) = link;
  return true;
}

static int compare_edges(const void *left, const void *right) {
  const edge *first = left, *second = right;
  if (first->low != second->low) return first->low < second->low ? -1 : 1;
  return (first->high > second->high) - (first->high < second->high);
}

static inline uint64_t draw_node(tw_drawer *drawer, uint64_t nodes) {
  return TW_RARELY(drawer->walk != NULL) ? tw_walk_among(drawer, nodes, NULL) : tw_random_below(&drawer->random, nodes);
}

/* A random tree, so that every node is reached, and then the extra edges. */
static edges draw_edges(tw_drawer *drawer, uint64_t nodes, uint64_t extra) {
  edges links = {0};
  if (nodes < 2) return links;
  tw_names known = {0};
  for (uint64_t node = 1; node < nodes; node++)
    link_once(&drawer->scratch, &links, &known, draw_node(drawer, node), node);
  uint64_t possible = nodes * (nodes - 1) / 2, wanted = links.count + extra;
  while (links.count < wanted && links.count < possible) {
    tw_spend_pick(drawer);
    uint64_t one = draw_node(drawer, nodes), other = draw_node(drawer, nodes);
    bool is_new = link_once(&drawer->scratch, &links, &known, one, other);
    if (!is_new && tw_is_forking(drawer->walk)) tw_abandon_run(drawer->walk);
  }
  if (links.count) qsort(links.items, links.count, sizeof(edge), compare_edges);
  return links;
}

static tw_value edge_values(tw_arena *arena, edges links) {
  tw_items values = {0};
  TW_EACH(const edge, link, links) {
    const tw_value ends[] = {tw_integer(link->low), tw_integer(link->high)};
    tw_items_add(arena, &values, tw_value_copy(arena, tw_sequence(ends, 2)));
  }
  return tw_items_value(values);
}

static uint64_t count_nodes(tw_drawer *drawer, const tw_map_plan *map) {
  if (!map->node_dice) return map->nodes;
  tw_spend_pick(drawer);
  int64_t rolled = tw_dice_roll(map->node_dice, &drawer->scratch, tw_drawer_chance(drawer));
  return rolled > 1 ? (uint64_t)rolled : 1;
}

static void add_graph(tw_drawer *drawer, const tw_map_plan *map, tw_pairs *result) {
  tw_arena *arena = &drawer->scratch;
  uint64_t count = count_nodes(drawer, map);
  check_size(drawer, count);
  tw_value *nodes = TW_NEW_ARRAY(arena, tw_value, count);
  for (uint64_t index = 0; index < count; index++) {
    const int64_t coordinates[] = {(int64_t)index, (int64_t)count};
    tw_pair *pairs = TW_NEW_ARRAY(arena, tw_pair, 2);
    pairs[0] = (tw_pair){tw_word("id"), tw_integer((int64_t)index)};
    pairs[1] = (tw_pair){tw_word("value"), fill_cell(drawer, map, index, coordinates, 2)};
    nodes[index] = tw_map(pairs, 2);
  }
  tw_put(arena, result, "nodes", tw_sequence(nodes, (uint32_t)count));
  if (!map->omits_edges)
    tw_put(arena, result, "edges", edge_values(arena, draw_edges(drawer, count, map->extra_edges)));
}

static tw_value generate_map(tw_drawer *drawer, const tw_map_plan *map) {
  tw_pairs pairs = {0};
  tw_put(&drawer->scratch, &pairs, "layout", tw_word(tw_layout_names[map->layout]));
  (map->layout == TW_GRAPH ? add_graph : add_grid)(drawer, map, &pairs);
  tw_value result = tw_pairs_value(pairs);
  result.hints = TW_HINT_LAYOUT;
  return result;
}

/* ---- Generators ---- */

TW_INLINE void count_entry(tw_drawer *drawer, const tw_generator *generator) {
  if (++drawer->depth > drawer->limits.depth)
    tw_over_limit(drawer, "depth", drawer->limits.depth, "generators inside one another");
  tw_spend_pick(drawer);
  tw_note_credit(drawer, generator->credit);
}

/* Gives the generator a scope of its own, and returns the caller's. */
TW_INLINE tw_scope enter(tw_drawer *drawer, const tw_generator *generator) {
  count_entry(drawer, generator);
  tw_scope outer = drawer->scope;
  uint32_t count = generator->slots.count;
  tw_value *slots = tw_arena_take(&drawer->scratch, count * sizeof *slots);
  for (uint32_t slot = 0; slot < count; slot++) slots[slot] = tw_undefined();
  drawer->scope = (tw_scope){generator, slots, tw_map(NULL, 0)};
  return outer;
}

static inline void leave(tw_drawer *drawer, tw_scope outer) {
  drawer->scope = outer;
  drawer->depth--;
}

static tw_value started_values(tw_drawer *drawer, const tw_value *values) {
  const tw_generator *generator = drawer->scope.generator;
  tw_pairs started = {0};
  for (uint32_t index = 0; index < generator->state.count; index++)
    if (values[index].type != TW_UNDEFINED)
      tw_pairs_add(&drawer->scratch, &started, generator->state.items[index].name, values[index]);
  return tw_pairs_value(started);
}

static tw_value render_state_value(tw_drawer *drawer, const tw_state_value *declared, const tw_template *template) {
  tw_value value = tw_render(drawer, template);
  if (value.length > TW_LONGEST_STATE_VALUE && tw_utf8_count(tw_string_text(value)) > TW_LONGEST_STATE_VALUE)
    tw_raise(drawer->context, "LimitExceeded", template->position,
             TW_FAULT("state-too-long", "state value \"{state:%.*s}\" is longer than {most:%d} characters",
                      "keep less in it"),
             TW_SHOW(declared->name), TW_LONGEST_STATE_VALUE);
  if (!declared->rule) return value;
  return tw_require_allowed(&drawer->scratch, declared, tw_string_text(value), "GenerationFailed", template->position);
}

TW_NOINLINE static tw_value advance_state(tw_drawer *drawer, tw_value incoming) {
  const tw_generator *generator = drawer->scope.generator;
  tw_value *slots = drawer->scope.slots;
  tw_value *values = TW_NEW_ARRAY(&drawer->scratch, tw_value, generator->state.count);
  slots[generator->previous_slot] = incoming;
  for (uint32_t index = 0; index < generator->state.count; index++) {
    const tw_value *given = tw_map_find(incoming, generator->state.items[index].name);
    values[index] = given ? *given : tw_undefined();
  }
  for (uint32_t index = 0; index < generator->state.count; index++) {
    const tw_state_value *declared = &generator->state.items[index];
    const tw_template *template = values[index].type == TW_UNDEFINED ? declared->start : declared->next;
    if (!template) continue;
    slots[generator->state_slot] = started_values(drawer, values);
    values[index] = render_state_value(drawer, declared, template);
  }
  return slots[generator->state_slot] = started_values(drawer, values);
}

/* `with` sets variables. One that is named after a state value, and is never read, was meant for the state. */
TW_NOINLINE static void receive(tw_drawer *drawer, tw_value with) {
  tw_scope *scope = &drawer->scope;
  scope->with = with;
  for (uint32_t index = 0; index < with.length; index++) {
    tw_text name = tw_string_text(with.as.pairs[index].key);
    uint32_t slot = tw_names_find(&scope->generator->slots, name);
    if (slot != TW_NONE)
      scope->slots[slot] = with.as.pairs[index].value;
    else if (tw_find_state_value(scope->generator, name))
      tw_generation_failed(
          &drawer->scratch,
          TW_FAULT("state-passed",
                   "\"with\" cannot set the state value \"{name:%.*s}\" of {generator:%.*s}: a generator that another "
                   "calls starts afresh, and this one reads no variable of that name",
                   "have {generator} read the variable \"{name}\""),
          TW_SHOW(name), TW_SHOW(scope->generator->name));
  }
}

static inline void prepare(tw_drawer *drawer, tw_value with, tw_value *state) {
  const tw_generator *generator = drawer->scope.generator;
  if (generator->state.count) {
    tw_value outgoing = advance_state(drawer, state ? *state : tw_map(NULL, 0));
    if (state) *state = outgoing;
  }
  if (with.length) receive(drawer, with);
  TW_EACH(const tw_filling, var, generator->vars) drawer->scope.slots[var->slot] = tw_render(drawer, var->template);
}

static uint64_t draw_template(tw_drawer *drawer, const tw_generator *generator) {
  const uint64_t *weights = generator->running_weights.items;
  if (TW_RARELY(drawer->walk != NULL)) return tw_walk_among(drawer, generator->templates.count, weights);
  return tw_draw_weighted(&drawer->random, weights, generator->templates.count);
}

TW_INLINE const tw_template *choose_template(tw_drawer *drawer, const tw_generator *generator) {
  return generator->templates.items[generator->templates.count == 1 ? 0 : draw_template(drawer, generator)];
}

tw_value tw_fill(tw_drawer *drawer, const tw_filling *filling) {
  if (filling->type) return tw_render_typed(drawer, filling);
  if (filling->template) return tw_render(drawer, filling->template);
  tw_pairs with = {0};
  TW_EACH(const tw_filling, passed, filling->with)
    tw_pairs_add(&drawer->scratch, &with, passed->name, tw_render(drawer, passed->template));
  if (filling->partial && tw_is_forking(drawer->walk))
    return tw_walk_distinct(drawer, filling->generator, tw_pairs_value(with), filling->count, filling->partial);
  if (filling->count) return tw_generate_distinct(drawer, filling->generator, tw_pairs_value(with), filling->count);
  return tw_generate(drawer, filling->generator, tw_pairs_value(with), NULL);
}

static tw_value fill_fields(tw_drawer *drawer, const tw_generator *generator) {
  tw_pair *pairs = tw_arena_take(&drawer->scratch, generator->fields.count * sizeof *pairs), *next = pairs;
  TW_EACH(const tw_filling, field, generator->fields) {
    tw_value value = field->template && !field->type ? tw_render(drawer, field->template) : tw_fill(drawer, field);
    drawer->scope.slots[field->slot] = value;
    *next++ = (tw_pair){field->key, value};
  }
  return tw_map(pairs, generator->fields.count);
}

tw_value tw_generate(tw_drawer *drawer, const tw_generator *generator, tw_value with, tw_value *state) {
  tw_scope outer = enter(drawer, generator);
  prepare(drawer, with, state);
  tw_value result = generator->templates.count ? tw_render(drawer, choose_template(drawer, generator))
                    : generator->map           ? generate_map(drawer, generator->map)
                    : generator->cast          ? tw_generate_cast(drawer, generator->cast)
                                               : fill_fields(drawer, generator);
  leave(drawer, outer);
  return result;
}

TW_NOINLINE static void print_with_variables(tw_drawer *drawer, const tw_generator *generator) {
  tw_scope outer = enter(drawer, generator);
  prepare(drawer, tw_map(NULL, 0), NULL);
  tw_print_template(drawer, choose_template(drawer, generator));
  leave(drawer, outer);
}

/* Most generators inside others mention no variable, and so can leave their caller's in place. */
void tw_print_generator(tw_drawer *drawer, const tw_generator *generator) {
  if (generator->slots.count) {
    print_with_variables(drawer, generator);
    return;
  }
  const tw_generator *outer = drawer->scope.generator;
  count_entry(drawer, generator);
  drawer->scope.generator = generator;
  tw_print_template(drawer, choose_template(drawer, generator));
  drawer->scope.generator = outer;
  drawer->depth--;
}

void tw_advance_state_only(tw_drawer *drawer, const tw_generator *generator, tw_value *state) {
  tw_scope outer = enter(drawer, generator);
  *state = advance_state(drawer, *state);
  leave(drawer, outer);
}

bool tw_is_new_result(tw_drawer *drawer, tw_arena *arena, tw_names *seen, tw_value result) {
  tw_buffer json = tw_buffer_make(&drawer->spelling);
  if (result.type != TW_STRING) {
    tw_arena_reset(&drawer->spelling);
    tw_buffer_add_json(&json, result);
  }
  uint32_t seen_before = seen->count;
  return tw_names_intern(arena, seen, result.type == TW_STRING ? tw_string_text(result) : tw_buffer_text(&json)) ==
         seen_before;
}

uint64_t tw_attempts_for(const tw_drawer *drawer, uint64_t count) {
  return count > UINT64_MAX / drawer->limits.attempts ? UINT64_MAX : count * drawer->limits.attempts;
}

tw_value tw_generate_distinct(tw_drawer *drawer, const tw_generator *generator, tw_value with, uint64_t count) {
  if (tw_is_forking(drawer->walk)) return tw_walk_distinct(drawer, generator, with, count, NULL);
  tw_names seen = {0};
  tw_items results = {0};
  for (uint64_t left = tw_attempts_for(drawer, count); left > 0 && results.count < count; left--) {
    tw_draw_changes before = tw_changes_so_far(drawer);
    tw_value result = tw_generate(drawer, generator, with, NULL);
    if (tw_is_new_result(drawer, &drawer->scratch, &seen, result))
      tw_items_add(&drawer->scratch, &results, result);
    else
      tw_undo_changes(drawer, before);
  }
  return tw_items_value(results);
}
