/* The results that make several rows of CSV: a cast has one for each member, and a graph one for each node and edge. */
#include "batch/writer.h"

bool tw_has_several_rows(const tw_generator *generator) {
  return generator->cast || (generator->map && generator->map->layout == TW_GRAPH);
}

/* Null stands for an empty cell, and keeps its column in place. */
static tw_value graph_row(tw_arena *arena, const char *kind, tw_value node, tw_value edge) {
  const tw_pair cells[] = {{tw_word("kind"), tw_word(kind)},
                           {tw_word("id"), tw_value_get(node, "id")},
                           {tw_word("from"), tw_item_at(edge, 0)},
                           {tw_word("to"), tw_item_at(edge, 1)},
                           {tw_word("value"), tw_value_get(node, "value")}};
  return tw_map(memcpy(tw_arena_take(arena, sizeof cells), cells, sizeof cells), TW_COUNT(cells));
}

static tw_value graph_rows(tw_arena *arena, tw_value graph) {
  tw_value nodes = tw_value_get(graph, "nodes"), edges = tw_value_get(graph, "edges");
  tw_items rows = {0};
  for (uint32_t index = 0; index < nodes.length; index++)
    tw_items_add(arena, &rows, graph_row(arena, "node", nodes.as.items[index], tw_null()));
  for (uint32_t index = 0; index < edges.length; index++)
    tw_items_add(arena, &rows, graph_row(arena, "edge", tw_null(), edges.as.items[index]));
  return tw_items_value(rows);
}

static tw_value numbered(tw_arena *arena, tw_value row, uint64_t position) {
  tw_text column = tw_text_of("result");
  while (tw_map_find(row, column)) column = tw_arena_print(arena, "_%s", column.bytes);
  tw_pairs cells = {0};
  tw_pairs_add(arena, &cells, column, tw_integer((int64_t)position));
  for (uint32_t index = 0; index < row.length; index++) *TW_PUSH(arena, cells) = row.as.pairs[index];
  return tw_pairs_value(cells);
}

tw_value tw_rows_of(tw_drawer *drawer, tw_value result, bool numbers_rows) {
  tw_arena *arena = &drawer->spelling;
  tw_arena_reset(arena);
  tw_value rows = result.type == TW_MAP ? graph_rows(arena, result) : result;
  if (!numbers_rows) return rows;
  tw_items longer = {0};
  for (uint32_t index = 0; index < rows.length; index++)
    tw_items_add(arena, &longer, numbered(arena, rows.as.items[index], drawer->position));
  return tw_items_value(longer);
}
