#include "batch/writer.h"

enum { FLUSH_AT = 1 << 16, BYTES_PER_CHUNK = 1 << 17, FEWEST_CHUNKS = 8 };

typedef struct writer {
  tw_receiver receiver;
  const tw_write_request *request;
  tw_drawer *drawer;
  tw_arena *arena;
  tw_columns columns;
  tw_buffer pending;
  size_t whole;  /* the pending bytes that are of finished results */
  uint64_t made; /* results, the pending ones among them */
  size_t bytes_per_result;
  bool has_sent;
  bool writes_rows, numbers_rows; /* see tw_rows_of */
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
  tw_put(arena, &summary, "dealt", tw_value_copy(arena, outcome->dealt));
  if (batch->unique_by.length) tw_put(arena, &summary, "unique_by", tw_string(batch->unique_by));
  tw_put(arena, &summary, "decks", tw_value_copy(arena, outcome->decks));
  return tw_pairs_value(summary);
}

tw_text tw_scalar_text(tw_value value, tw_digits *digits) {
  if (value.type == TW_STRING) return tw_string_text(value);
  if (value.type == TW_BOOLEAN) return tw_text_of(value.as.boolean ? "true" : "false");
  if (!tw_is_numeric(value)) return tw_text_of("");
  *digits = value.type == TW_INTEGER ? tw_format_integer(value.as.integer) : tw_format_exact(value.as.number);
  return tw_digits_text(digits);
}

static void send(writer *write, tw_text bytes) {
  const tw_batch_options *options = &write->request->options;
  tw_sink sink = write->request->output.sink;
  write->pending.length = write->whole = 0;
  write->has_sent = true;
  if (bytes.length && !sink.write(sink.user, bytes.bytes, bytes.length))
    tw_raise(write->arena->context, "WriteFailed", TW_NOWHERE,
             TW_FAULT("write-failed", "the results could not be written", "check that there is room where they go"));
  if (options->progress && !options->progress(options->user, (double)write->made))
    tw_raise(write->arena->context, "Refused", TW_NOWHERE, TW_FAULT("draw-cancelled", "the draw was called off", ""));
}

static char delimiter_of(const writer *write) {
  return (char)(write->request->output.delimiter ? write->request->output.delimiter : ',');
}

TW_NOINLINE static void format_rows(const writer *write, tw_buffer *out, tw_drawer *drawer, tw_value result) {
  tw_value rows = tw_rows_of(drawer, result, write->numbers_rows);
  for (uint32_t index = 0; index < rows.length; index++)
    tw_write_csv_row(out, &write->columns, rows.as.items[index], delimiter_of(write));
}

TW_INLINE void format_result(const writer *write, tw_buffer *out, tw_drawer *drawer, tw_value result,
                             bool follows_another) {
  tw_format format = write->request->output.format;
  if (write->writes_rows) {
    format_rows(write, out, drawer, result);
  } else if (format == TW_FORMAT_CSV) {
    tw_write_csv_row(out, &write->columns, result, delimiter_of(write));
  } else if (format == TW_FORMAT_JSON || format == TW_FORMAT_JSONL) {
    if (format == TW_FORMAT_JSON && follows_another) tw_buffer_add_byte(out, ',');
    tw_buffer_add_json(out, result);
    if (format == TW_FORMAT_JSONL) tw_buffer_add_byte(out, '\n');
  } else {
    if (follows_another && tw_takes_several_lines(result)) tw_buffer_add_byte(out, '\n');
    tw_write_readably(out, &drawer->spelling, result);
  }
}

/* A slice of text goes on from the slice before it, and so does one of CSV that knows the whole. */
TW_NOINLINE static void add_first_result(writer *write, tw_value result) {
  const tw_write_request *request = write->request;
  bool is_later_slice = request->batch.start > 0 && !request->batch.resume;
  if (request->output.format == TW_FORMAT_CSV) {
    tw_columns_include(write->arena, &write->columns, write->drawer, request->batch.generator, result,
                       write->numbers_rows);
    bool has_columns = !write->writes_rows || write->columns.children.count;
    if (has_columns && (!is_later_slice || !request->options.total))
      tw_write_csv_header(&write->pending, write->arena, &write->columns, delimiter_of(write));
  }
  format_result(write, &write->pending, write->drawer, result,
                is_later_slice && request->output.format == TW_FORMAT_TEXT);
}

static void add_result(tw_receiver *receiver, tw_value result) {
  writer *write = (writer *)receiver;
  if (write->made++)
    format_result(write, &write->pending, write->drawer, result, true);
  else
    add_first_result(write, result);
  write->whole = write->pending.length;
  if (write->whole < FLUSH_AT) return;
  receiver->wants_rest = !write->has_sent;
  write->bytes_per_result = write->whole / write->made + 1;
  send(write, tw_buffer_text(&write->pending));
}

static void format_for_pool(const void *user, tw_buffer *out, tw_drawer *drawer, tw_value result) {
  format_result(user, out, drawer, result, true);
}

static void deliver_for_pool(void *user, tw_text bytes, uint64_t results) {
  writer *write = user;
  write->made += results;
  send(write, bytes);
}

/* By now the state has its starting values, and the size of a result is known. */
static uint64_t share_out(tw_receiver *receiver, const tw_batch *rest) {
  writer *write = (writer *)receiver;
  const tw_plugin_copier *copier = rest->catalog->calls_plugins ? &write->request->copier : NULL;
  uint64_t chunk = BYTES_PER_CHUNK / write->bytes_per_result + 1, chunks = rest->count / chunk;
  uint32_t jobs = write->request->options.jobs;
  if (jobs < 2 || chunks < FEWEST_CHUNKS || rest->unique || rest->generator->has_memory) return 0;
  if (tw_may_deal(write->arena, rest)) return 0;
  if (rest->catalog->calls_host || (copier && !copier->is_unchanged(copier->user, NULL))) return 0;
  tw_worker_pool_job job = {
      rest, chunks < jobs ? (uint32_t)chunks : jobs, chunk, copier, format_for_pool, deliver_for_pool, write};
  return tw_worker_pool_run(write->drawer, &job);
}

static void add_json(writer *write, const char *before, tw_value value) {
  tw_buffer_add_word(&write->pending, before);
  tw_buffer_add_json(&write->pending, value);
}

static void finish_json(writer *write, tw_value summary) {
  tw_buffer_add_byte(&write->pending, ']');
  for (uint32_t index = 1; index < summary.length; index++) {
    add_json(write, ",", summary.as.pairs[index].key);
    add_json(write, ":", summary.as.pairs[index].value);
  }
  tw_buffer_add_word(&write->pending, "}\n");
}

static void find_columns(writer *write) {
  tw_batch whole = write->request->batch;
  if (write->request->options.total) {
    whole.start = 0;
    whole.count = write->request->options.total;
  }
  write->writes_rows = tw_has_several_rows(whole.generator);
  write->numbers_rows = whole.count > 1 || whole.start > 0;
  if (whole.count > 1 && tw_shape_varies(write->arena, whole.generator))
    write->columns = tw_find_columns(write->drawer, write->arena, &whole, write->numbers_rows);
}

/* Once anything has been sent, every result before a fault is, so that the bytes do not depend on the threads. */
static void draw_and_send(writer *write, tw_batch_outcome *outcome) {
  tw_sink sink = write->request->output.sink;
  tw_guard guard;
  TW_ATTEMPT(write->arena->context, &guard)
    *outcome = tw_draw_batch(write->drawer, &write->request->batch, &write->receiver);
  if (guard.failed && write->has_sent && write->whole) sink.write(sink.user, write->pending.bytes, write->whole);
  tw_propagate(&guard);
}

tw_value tw_write_batch(tw_drawer *drawer, tw_arena *arena, const tw_write_request *request) {
  writer write = {{add_result, .take_over = share_out}, request, drawer, arena, .pending = tw_buffer_make(arena)};
  tw_format format = request->output.format;
  if (format == TW_FORMAT_CSV) find_columns(&write);
  if (format == TW_FORMAT_JSON) {
    add_json(&write, "{\"generator\":", tw_string(request->batch.generator->name));
    tw_buffer_add_word(&write.pending, ",\"results\":[");
  }
  tw_batch_outcome outcome = {0};
  draw_and_send(&write, &outcome);
  tw_value summary = tw_summarise_draw(arena, &request->batch, request->seed, &outcome, tw_null());
  if (format == TW_FORMAT_JSON) finish_json(&write, summary);
  send(&write, tw_buffer_text(&write.pending));
  return summary;
}
