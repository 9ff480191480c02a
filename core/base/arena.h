/* Memory that is freed all at once. Nearly everything lives in an arena, which is why an error can unwind freely. */
#ifndef TW_BASE_ARENA_H
#define TW_BASE_ARENA_H

#include "base/text.h"
#include <stdarg.h>

typedef struct tw_context tw_context;

/* So many bytes past any block may be read, which lets a short text be copied as one piece of a fixed size. */
enum { TW_ARENA_SLACK = 32 };

typedef struct tw_arena {
  tw_context *context;
  struct tw_chunk *chunk;
  char *cursor;
  size_t room;
  size_t spent, limit; /* bytes asked for since the last reset; past `limit` is a LimitExceeded */
} tw_arena;

static inline tw_arena tw_arena_make(tw_context *context) { return (tw_arena){.context = context, .limit = SIZE_MAX}; }

void tw_arena_free(tw_arena *arena);

/* Forgets every block but keeps the newest chunk, so that steady work stops allocating. */
void tw_arena_reset(tw_arena *arena);

void tw_arena_make_room(tw_arena *arena, size_t size);

/* Uninitialised bytes. Like all that allocates, it raises rather than give NULL. */
TW_IN_PLACE void *tw_arena_take(tw_arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  arena->spent += size;
  if (TW_RARELY(size >= arena->room || arena->spent > arena->limit)) tw_arena_make_room(arena, size);
  void *block = arena->cursor;
  arena->cursor += size;
  arena->room -= size;
  return block;
}

static inline void *tw_arena_zeroed(tw_arena *arena, size_t size) {
  return memset(tw_arena_take(arena, size), 0, size);
}

#define TW_NEW(arena, type) ((type *)tw_arena_zeroed(arena, sizeof(type)))
#define TW_NEW_ARRAY(arena, type, count) ((type *)tw_arena_zeroed(arena, sizeof(type) * (size_t)(count)))

/* These three add a terminator, which `length` leaves out. */
tw_text tw_arena_copy(tw_arena *arena, tw_text text);
tw_text tw_arena_print(tw_arena *arena, const char *format, ...) TW_PRINTF(2, 3);
tw_text tw_arena_print_list(tw_arena *arena, const char *format, va_list arguments) TW_PRINTF(2, 0);

/* A growing array, empty when zeroed. TW_PUSH gives a zeroed new last item, and may move the others. */
#define TW_VECTOR(type)                                                                                                \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    uint32_t count, capacity;                                                                                          \
  }
#define TW_PUSH(arena, vector)                                                                                         \
  ((vector).items =                                                                                                    \
       tw_vector_extend(arena, (vector).items, (vector).count, &(vector).capacity, sizeof *(vector).items),            \
   &(vector).items[(vector).count++])
/* Pushes an item whose making may itself push on the same vector. */
#define TW_APPEND(arena, vector, type, item)                                                                           \
  do {                                                                                                                 \
    type appended_item = item;                                                                                         \
    *TW_PUSH(arena, vector) = appended_item;                                                                           \
  } while (0)
#define TW_EACH(type, item, vector)                                                                                    \
  for (type *item = (vector).items; item && item < (vector).items + (vector).count; item++)

void *tw_vector_grow(tw_arena *arena, const void *items, uint32_t *capacity, size_t item_size);

static inline void *tw_vector_extend(tw_arena *arena, void *items, uint32_t count, uint32_t *capacity,
                                     size_t item_size) {
  if (count == *capacity) items = tw_vector_grow(arena, items, capacity, item_size);
  memset((char *)items + count * item_size, 0, item_size);
  return items;
}

#endif
