#include "tables/writer.h"

enum { FLUSH_AT = 1 << 16 };

typedef struct writer {
  const tw_output *output;
  tw_drawer *drawer;
  tw_arena *arena;
  tw_buffer pending;
  tw_columns columns;
  uint64_t written;
} writer;

tw_value tw_summarise_draw(tw_arena *arena, const tw_batch *batch, tw_text seed, const tw_batch_outcome *outcome,
                           tw_value results) {
  tw_pairs summary = {0};
  tw_put(arena, &summary, "generator", tw_string(batch->generator->name));
  tw_put(arena, &summary, "results", results);
  tw_put(arena, &summary, "requested", tw_integer((int64_t)batch->count));
  tw_put(arena, &summary, "short", tw_boolean(outcome->made < batch->count));
  tw_put(arena, &summary, "state", tw_value_copy(arena, outcome->state));
  tw_put(arena, &summary, "attributions", tw_value_copy(arena, outcome->attributions));
  tw_put(arena, &summary, "seed", tw_string(seed));
  tw_put(arena, &summary, "next_start", tw_integer((int64_t)outcome->next_start));
  return tw_pairs_value(summary);
}

static void flush(writer *write) {
  tw_sink sink = write->output->sink;
  if (write->pending.length && !sink.write(sink.user, write->pending.bytes, write->pending.length))
    tw_raise(write->arena->context, "WriteFailed", TW_NOWHERE, "the results could not be written");
  write->pending.length = 0;
}

static void add_json(writer *write, const char *before, tw_value value) {
  tw_buffer_add_word(&write->pending, before);
  tw_buffer_add_json(&write->pending, value);
}

static void add_csv(writer *write, tw_value result) {
  char delimiter = (char)(write->output->delimiter ? write->output->delimiter : ',');
  if (write->written == 0) {
    tw_columns_include(write->arena, &write->columns, result);
    tw_write_csv_header(&write->pending, write->arena, &write->columns, delimiter);
  }
  tw_write_csv_row(&write->pending, &write->columns, result, delimiter);
}

static void add_result(void *user, tw_value result) {
  writer *write = user;
  switch (write->output->format) {
  case TW_FORMAT_JSON: add_json(write, write->written ? "," : "", result); break;
  case TW_FORMAT_JSONL:
    add_json(write, "", result);
    tw_buffer_add_byte(&write->pending, '\n');
    break;
  case TW_FORMAT_CSV: add_csv(write, result); break;
  default:
    if (write->written && result.type != TW_STRING) tw_buffer_add_byte(&write->pending, '\n');
    tw_arena_reset(&write->drawer->spelling);
    tw_write_readably(&write->pending, &write->drawer->spelling, result);
    break;
  }
  write->written++;
  if (write->pending.length >= FLUSH_AT) flush(write);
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

static void include_columns(void *user, tw_value result) {
  writer *write = user;
  tw_columns_include(write->arena, &write->columns, result);
}

static void finish_json(writer *write, tw_value summary) {
  tw_buffer_add_byte(&write->pending, ']');
  for (uint32_t index = 1; index < summary.length; index++) {
    add_json(write, ",", summary.as.pairs[index].key);
    add_json(write, ":", summary.as.pairs[index].value);
  }
  tw_buffer_add_word(&write->pending, "}\n");
}

tw_value tw_write_batch(tw_drawer *drawer, tw_arena *arena, const tw_batch *batch, tw_text seed,
                        const tw_output *output) {
  writer write = {.output = output, .drawer = drawer, .arena = arena, .pending = tw_buffer_make(arena)};
  /* The header comes first, so results of differing shapes are drawn twice rather than held in memory. */
  if (output->format == TW_FORMAT_CSV && batch->count > 1 && shape_varies(arena, &(tw_names){0}, batch->generator))
    tw_draw_batch(drawer, batch, (tw_receiver){include_columns, &write});
  if (output->format == TW_FORMAT_JSON) {
    add_json(&write, "{\"generator\":", tw_string(batch->generator->name));
    tw_buffer_add_word(&write.pending, ",\"results\":[");
  }
  tw_batch_outcome outcome = tw_draw_batch(drawer, batch, (tw_receiver){add_result, &write});
  tw_value summary = tw_summarise_draw(arena, batch, seed, &outcome, tw_null());
  if (output->format == TW_FORMAT_JSON) finish_json(&write, summary);
  flush(&write);
  return summary;
}
