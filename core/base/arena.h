/* Memory that is freed all at once. Nearly everything lives in an arena, which is why an error can unwind freely. */
#ifndef TW_BASE_ARENA_H
#define TW_BASE_ARENA_H

#include "base/text.h"
#include <stdarg.h>

typedef struct tw_context tw_context;

/* TW_ARENA_SLACK bytes past any block may be read, which lets a short text be copied as one piece of a fixed size.
 * AddressSanitizer sees only whole chunks, so the fuzzers' build parts the blocks with gaps that it forbids. */
#ifdef TW_FENCED_ARENAS
#include <sanitizer/asan_interface.h>
enum { TW_ARENA_SLACK = 1, TW_ARENA_GAP = 8 };
#define TW_FORBID(bytes, size) __asan_poison_memory_region(bytes, size)
#define TW_ALLOW(bytes, size) __asan_unpoison_memory_region(bytes, size)
#else
enum { TW_ARENA_SLACK = 32, TW_ARENA_GAP = 0 };
#define TW_FORBID(bytes, size) ((void)0)
#define TW_ALLOW(bytes, size) ((void)0)
#endif

typedef struct tw_chunk {
  struct tw_chunk *older;
  size_t size;
} tw_chunk;

typedef struct tw_arena {
  tw_context *context;
  tw_chunk *chunk;
  char *cursor;
  size_t room;
  size_t spent, limit; /* bytes asked for since the last reset; past `limit` is a LimitExceeded */
} tw_arena;

static inline tw_arena tw_arena_make(tw_context *context) { return (tw_arena){.context = context, .limit = SIZE_MAX}; }

/* An arena in the caller's own memory, which has `size` bytes and TW_ARENA_SLACK more. Less than `size` must be taken
 * from it, and it is neither reset nor freed. */
static inline tw_arena tw_arena_over(tw_context *context, void *memory, size_t size) {
  return (tw_arena){context, .cursor = memory, .room = size, .limit = SIZE_MAX};
}

void tw_arena_free(tw_arena *arena);

void tw_arena_drop_older(tw_arena *arena);

/* Forgets every block but keeps the newest chunk, so that steady work stops allocating. */
static inline void tw_arena_reset(tw_arena *arena) {
  tw_chunk *chunk = arena->chunk;
  arena->spent = 0;
  if (!chunk) return;
  arena->cursor = (char *)(chunk + 1);
  arena->room = chunk->size;
  TW_FORBID(arena->cursor, arena->room);
  if (TW_RARELY(chunk->older)) tw_arena_drop_older(arena);
}

/* Gives back what was taken from the arena since `earlier` was copied from it, unless it has had to grow since. */
static inline void tw_arena_rewind(tw_arena *arena, const tw_arena *earlier) {
  if (arena->chunk == earlier->chunk) *arena = *earlier;
}

void tw_arena_make_room(tw_arena *arena, size_t size);

/* Uninitialised bytes. Like all that allocates, it raises rather than give NULL. */
TW_INLINE void *tw_arena_take(tw_arena *arena, size_t wanted) {
  size_t size = (wanted + TW_ARENA_GAP + 7) & ~(size_t)7;
  arena->spent += size;
  if (TW_RARELY(size >= arena->room || arena->spent > arena->limit)) tw_arena_make_room(arena, size);
  void *block = arena->cursor;
  arena->cursor += size;
  arena->room -= size;
  TW_ALLOW(block, wanted);
  return block;
}

static inline void *tw_arena_zeroed(tw_arena *arena, size_t size) {
  return memset(tw_arena_take(arena, size), 0, size);
}

/* The slack of one text may be where the other lies. In halves, since compilers make a call of a longer memmove. */
TW_INLINE void tw_put_block(char *to, const char *from) {
  enum { HALF = TW_ARENA_SLACK / 2 };
  memmove(to, from, TW_ARENA_SLACK - HALF);
  if (HALF != 0) memmove(to + HALF, from + HALF, HALF);
}

/* Copies a text that is in an arena to a place with TW_ARENA_SLACK bytes to spare, and gives the end of the copy. A
 * short one goes as one block, with no call and no branch on its length. */
TW_INLINE char *tw_put_blocks(char *cursor, tw_text text) {
  tw_put_block(cursor, text.bytes);
  for (size_t at = TW_ARENA_SLACK; TW_RARELY(at < text.length); at += TW_ARENA_SLACK)
    tw_put_block(cursor + at, text.bytes + at);
  return cursor + text.length;
}

#define TW_NEW(arena, type) ((type *)tw_arena_zeroed(arena, sizeof(type)))
#define TW_NEW_ARRAY(arena, type, count) ((type *)tw_arena_zeroed(arena, sizeof(type) * (size_t)(count)))

/* These three add a terminator, which `length` leaves out. */
tw_text tw_arena_copy(tw_arena *arena, tw_text text);
tw_text tw_arena_print(tw_arena *arena, const char *format, ...) TW_PRINTF(2, 3);
tw_text tw_arena_print_list(tw_arena *arena, const char *format, va_list arguments) TW_PRINTF(2, 0);

/* The same copy for a terminated text. NULL gives NULL. */
static inline const char *tw_arena_copy_string(tw_arena *arena, const char *text) {
  return text ? tw_arena_copy(arena, tw_text_of(text)).bytes : NULL;
}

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
/* Gives a vector that has no room yet just enough for `wanted` items. Touching fresh memory is much
 * of the time that opening takes. */
#define TW_RESERVE(arena, vector, wanted)                                                                              \
  do {                                                                                                                 \
    if ((vector).capacity || !(wanted)) break;                                                                         \
    (vector).capacity = (wanted);                                                                                      \
    (vector).items = tw_arena_take(arena, (vector).capacity * sizeof *(vector).items);                                 \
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
