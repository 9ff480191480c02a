#include "base/arena.h"

#include "base/context.h"
#include <stdio.h>

enum { FIRST_CHUNK = 4096, LARGEST_GROWTH = 4 << 20, LARGEST_SMALL_ITEM = 32 };

static void free_chunks(tw_context *context, tw_chunk *chunk) {
  while (chunk) {
    tw_chunk *older = chunk->older;
    tw_release(context, chunk, sizeof *chunk + chunk->size + TW_ARENA_SLACK);
    chunk = older;
  }
}

void tw_arena_free(tw_arena *arena) {
  free_chunks(arena->context, arena->chunk);
  *arena = tw_arena_make(arena->context);
}

TW_NOINLINE void tw_arena_drop_older(tw_arena *arena) {
  free_chunks(arena->context, arena->chunk->older);
  arena->chunk->older = NULL;
}

TW_NOINLINE void tw_arena_make_room(tw_arena *arena, size_t size) {
  if (arena->spent > arena->limit)
    tw_raise(arena->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("limit-exceeded", "this takes more than {most:%zu} MB of memory (limit \"{limit:%s}\")",
                      "make it smaller; docs/limits.md has the limits"),
             arena->limit >> 20, "megabytes");
  size_t growth = arena->chunk ? arena->chunk->size * 2 : FIRST_CHUNK;
  if (growth > LARGEST_GROWTH) growth = LARGEST_GROWTH;
  if (growth <= size) growth = size + 8;
  tw_chunk *chunk = tw_allocate(arena->context, sizeof *chunk + growth + TW_ARENA_SLACK);
  *chunk = (tw_chunk){arena->chunk, growth};
  arena->chunk = chunk;
  arena->cursor = (char *)(chunk + 1);
  arena->room = growth;
  TW_FORBID(arena->cursor, arena->room);
}

tw_text tw_arena_copy(tw_arena *arena, tw_text text) {
  char *bytes = tw_arena_take(arena, text.length + 1);
  if (text.length) memcpy(bytes, text.bytes, text.length);
  bytes[text.length] = '\0';
  return (tw_text){bytes, text.length};
}

tw_text tw_arena_print_list(tw_arena *arena, const char *format, va_list arguments) {
  char usual[256];
  va_list again;
  va_copy(again, arguments);
  int measured = vsnprintf(usual, sizeof usual, format, again);
  va_end(again);
  size_t length = measured > 0 ? (size_t)measured : 0;
  if (length < sizeof usual) return tw_arena_copy(arena, (tw_text){usual, length});
  char *bytes = tw_arena_zeroed(arena, length + 1);
  (void)vsnprintf(bytes, length + 1, format, arguments);
  return (tw_text){bytes, length};
}

tw_text tw_arena_print(tw_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_text text = tw_arena_print_list(arena, format, arguments);
  va_end(arguments);
  return text;
}

TW_NOINLINE void *tw_vector_grow(tw_arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
  uint32_t count = *capacity;
  if (count > UINT32_MAX / 2) tw_raise_no_memory(arena->context);
  /* Most vectors of large items, such as the operands of an instruction, never get a second. */
  uint32_t larger = count ? count * 2 : item_size > LARGEST_SMALL_ITEM ? 1 : 4;
  void *moved = tw_arena_take(arena, larger * item_size);
  if (count) memcpy(moved, items, count * item_size);
  *capacity = larger;
  return moved;
}
