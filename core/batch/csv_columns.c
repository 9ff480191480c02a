/* The header of CSV comes first, so results of differing shapes are drawn twice rather than held in memory. */
#include "base/number.h"
#include "batch/writer.h"

void tw_columns_include(tw_arena *arena, tw_columns *columns, tw_value result) {
  for (uint32_t index = 0; tw_is_collection(result) && index < result.length; index++) {
    tw_digits ordinal = tw_format_integer(index + 1);
    tw_text name = result.type == TW_MAP ? tw_string_text(result.as.pairs[index].key) : tw_digits_text(&ordinal);
    tw_columns *child = tw_names_item(arena, &columns->children, name, sizeof *child);
    tw_columns_include(arena, child, tw_value_at(result, index));
  }
}

static bool shape_varies(tw_arena *arena, tw_names *visited, const tw_generator *generator);

static bool filling_varies(tw_arena *arena, tw_names *visited, const tw_filling *filling) {
  return filling->generator && (filling->count > 1 || shape_varies(arena, visited, filling->generator));
}

static bool shape_varies(tw_arena *arena, tw_names *visited, const tw_generator *generator) {
  uint32_t visited_before = visited->count;
  if (visited_before > TW_DEEPEST) return true;
  if (tw_names_intern(arena, visited, generator->name) < visited_before) return false;
  if (generator->map) return generator->map->node_dice || filling_varies(arena, visited, &generator->map->cell);
  TW_EACH(const tw_filling, field, generator->fields) {
    if (filling_varies(arena, visited, field)) return true;
  }
  return false;
}

bool tw_shape_varies(tw_arena *arena, const tw_generator *generator) {
  return shape_varies(arena, &(tw_names){0}, generator);
}

/* Whether no other result of the generator could have a column that this one lacks. */
static bool is_widest(tw_arena *scratch, const tw_generator *generator, tw_value result) {
  if (generator->map) return !tw_shape_varies(scratch, generator);
  for (uint32_t index = 0; index < generator->fields.count; index++) {
    const tw_filling *field = &generator->fields.items[index];
    tw_value value = tw_value_at(result, index), results = field->count ? value : tw_sequence(&value, 1);
    if (results.length < field->count) return false;
    for (uint32_t at = 0; field->generator && at < results.length; at++)
      if (!is_widest(scratch, field->generator, results.as.items[at])) return false;
  }
  return true;
}

typedef struct column_finder {
  tw_receiver receiver;
  tw_drawer *drawer;
  tw_arena *arena;
  const tw_generator *generator;
  tw_columns columns;
} column_finder;

static void include_result(tw_receiver *receiver, tw_value result) {
  column_finder *finder = (column_finder *)receiver;
  tw_columns_include(finder->arena, &finder->columns, result);
  tw_arena_reset(&finder->drawer->spelling);
  receiver->wants_rest = is_widest(&finder->drawer->spelling, finder->generator, result);
}

static uint64_t pass_over(tw_receiver *receiver, const tw_batch *rest) {
  (void)receiver;
  return rest->count;
}

tw_columns tw_find_columns(tw_drawer *drawer, tw_arena *arena, const tw_batch *batch) {
  column_finder finder = {{include_result, .take_over = pass_over}, drawer, arena, .generator = batch->generator};
  tw_draw_batch(drawer, batch, &finder.receiver);
  return finder.columns;
}
