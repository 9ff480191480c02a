/* A C host that fails one allocation after another in a batch on three threads. Each run must give the whole batch, or
 * TW_NO_MEMORY after a beginning of it, and leak nothing. */
#include "talewick.h"
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { RESULTS = 4000, MOST_BYTES = 4 << 20 };

typedef struct heap {
  atomic_long made, live;
  long fail_at;
} heap;

typedef struct output {
  char bytes[MOST_BYTES];
  size_t length;
} output;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  heap *memory = user;
  if (new_size > old_size && ++memory->made == memory->fail_at) return NULL;
  memory->live += (long)new_size - (long)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static bool record(void *user, const char *bytes, size_t length) {
  output *written = user;
  if (written->length + length > sizeof written->bytes) abort();
  memcpy(written->bytes + written->length, bytes, length);
  written->length += length;
  return true;
}

static void stop(const heap *memory, const char *why) {
  printf("failing allocation %ld: %s\n", memory->fail_at, why);
  exit(1);
}

/* Allocations count from the start of the batch. */
static tw_status write_shops(heap *memory, long fail_at, output *written) {
  tw_engine *engine;
  tw_value drawn;
  memory->fail_at = 0;
  if (tw_engine_open(&(tw_config){.allocator = {resize, memory}}, &engine) != TW_OK ||
      tw_engine_load(engine, (const char *[]){"tables/en/shop.yaml", NULL}) != TW_OK)
    stop(memory, "the table did not load");
  memory->made = 0;
  memory->fail_at = fail_at;
  written->length = 0;
  tw_status status = tw_engine_write_batch(engine, "table.shop", &(tw_draw_options){.seed = "1", .count = RESULTS},
                                           &(tw_output){.sink = {record, written}, .format = TW_FORMAT_JSONL},
                                           &(tw_batch_options){.jobs = 3}, &drawn);
  if (status == TW_ERROR) stop(memory, tw_engine_error(engine)->message);
  tw_engine_close(engine);
  if (memory->live) stop(memory, "memory was not given back");
  return status;
}

int main(void) {
  static output expected, written;
  static heap memory;
  long whole = 0, refused = 0;
  write_shops(&memory, 0, &expected);
  for (long fail_at = 1, last = memory.made; fail_at <= last; fail_at++) {
    bool is_whole = write_shops(&memory, fail_at, &written) == TW_OK;
    if ((is_whole && written.length != expected.length) || memcmp(written.bytes, expected.bytes, written.length) != 0)
      stop(&memory, "the bytes differ");
    whole += is_whole;
    refused += !is_whole;
  }
  printf("%ld whole, %ld refused\n", whole, refused);
  return 0;
}
