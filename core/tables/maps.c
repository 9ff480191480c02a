/* Square grids, hex grids and graphs. */
#include "tables/drawer.h"
#include <stdlib.h>

typedef struct edge {
  uint32_t low, high;
} edge;

typedef TW_VECTOR(edge) edges;

static void check_size(const tw_drawer *drawer, uint64_t cells) {
  if (cells > drawer->limits.cells) tw_over_limit(drawer, "cells", drawer->limits.cells, "cells or nodes");
}

static tw_value fill_cell(tw_drawer *drawer, const tw_map_plan *map, const int64_t *coordinates, size_t count) {
  for (size_t index = 0; index < count; index++)
    drawer->scope.slots[map->coordinate_slots[index]] = tw_integer(coordinates[index]);
  return tw_fill(drawer, &map->cell);
}

static tw_value grid_cell(tw_drawer *drawer, const tw_map_plan *map, int64_t column, int64_t row) {
  const int64_t coordinates[] = {column, row, column - row / 2, row};
  uint32_t count = map->layout == TW_HEX ? 4 : 2;
  tw_pair *pairs = TW_NEW_ARRAY(&drawer->scratch, tw_pair, count + 1);
  for (uint32_t index = 0; index < count; index++)
    pairs[index] = (tw_pair){tw_word(tw_coordinate_names[map->layout][index]), tw_integer(coordinates[index])};
  pairs[count] = (tw_pair){tw_word("value"), fill_cell(drawer, map, coordinates, count)};
  return tw_map(pairs, count + 1);
}

static void add_grid(tw_drawer *drawer, const tw_map_plan *map, tw_pairs *result) {
  tw_arena *arena = &drawer->scratch;
  uint64_t count = map->width * map->height;
  check_size(drawer, count);
  tw_value *cells = TW_NEW_ARRAY(arena, tw_value, count);
  for (uint64_t index = 0; index < count; index++)
    cells[index] = grid_cell(drawer, map, (int64_t)(index % map->width), (int64_t)(index / map->width));
  tw_put(arena, result, "width", tw_integer((int64_t)map->width));
  tw_put(arena, result, "height", tw_integer((int64_t)map->height));
  tw_put(arena, result, "cells", tw_sequence(cells, (uint32_t)count));
}

static void link_once(tw_arena *arena, edges *links, tw_names *known, uint64_t one, uint64_t other) {
  edge link = {(uint32_t)(one < other ? one : other), (uint32_t)(one < other ? other : one)};
  if (one != other && tw_names_intern(arena, known, (tw_text){(const char *)&link, sizeof link}) == links->count)
    *TW_PUSH(arena, *links) = link;
}

static int compare_edges(const void *left, const void *right) {
  const edge *first = left, *second = right;
  if (first->low != second->low) return first->low < second->low ? -1 : 1;
  return (first->high > second->high) - (first->high < second->high);
}

/* A random tree, so that every node is reached, and then the extra edges. */
static edges draw_edges(tw_drawer *drawer, uint64_t nodes, uint64_t extra) {
  edges links = {0};
  if (nodes < 2) return links;
  tw_names known = {0};
  for (uint64_t node = 1; node < nodes; node++)
    link_once(&drawer->scratch, &links, &known, tw_random_below(&drawer->random, node), node);
  uint64_t possible = nodes * (nodes - 1) / 2, wanted = links.count + extra;
  while (links.count < wanted && links.count < possible) {
    tw_spend_pick(drawer);
    uint64_t one = tw_random_below(&drawer->random, nodes), other = tw_random_below(&drawer->random, nodes);
    link_once(&drawer->scratch, &links, &known, one, other);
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
    pairs[1] = (tw_pair){tw_word("value"), fill_cell(drawer, map, coordinates, 2)};
    nodes[index] = tw_map(pairs, 2);
  }
  tw_put(arena, result, "nodes", tw_sequence(nodes, (uint32_t)count));
  tw_put(arena, result, "edges", edge_values(arena, draw_edges(drawer, count, map->extra_edges)));
}

tw_value tw_generate_map(tw_drawer *drawer, const tw_map_plan *map) {
  tw_pairs pairs = {0};
  tw_put(&drawer->scratch, &pairs, "layout", tw_word(tw_layout_names[map->layout]));
  (map->layout == TW_GRAPH ? add_graph : add_grid)(drawer, map, &pairs);
  tw_value result = tw_pairs_value(pairs);
  result.hints = TW_HINT_LAYOUT;
  return result;
}
