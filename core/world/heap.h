/* The memory of a game's state. Small blocks are used again, so that steady play never calls the host's allocator. */
#ifndef TW_WORLD_HEAP_H
#define TW_WORLD_HEAP_H

#include "base/attributes.h"
#include "base/context.h"

/* AddressSanitizer is told which bytes are spare, so that it still sees a block used after it was given back. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define TW_FORBID_BYTES(bytes, size) ASAN_POISON_MEMORY_REGION(bytes, size)
#define TW_ALLOW_BYTES(bytes, size) ASAN_UNPOISON_MEMORY_REGION(bytes, size)
#else
#define TW_FORBID_BYTES(bytes, size) ((void)0)
#define TW_ALLOW_BYTES(bytes, size) ((void)0)
#endif

/* Each grade of block is twice as large as the one before. A block too large for any has the grade TW_GRADES. */
enum { TW_SMALLEST_GRADE = 32, TW_GRADES = 9 };

/* What lies just before a block's bytes. */
typedef struct tw_heap_header {
  struct tw_heap_header *next_spare;
  uint32_t grade;
  uint32_t note; /* the user's own; 0 in a new block, and to be 0 again when it is given back */
} tw_heap_header;

typedef struct tw_heap {
  tw_arena small;
  tw_heap_header *spare[TW_GRADES + 1]; /* the last is always NULL */
  struct tw_large_block *large;
  size_t large_bytes; /* the size of all those */
} tw_heap;

static inline tw_heap tw_heap_make(tw_context *context) { return (tw_heap){.small = tw_arena_make(context)}; }

/* Frees every block, whether or not it was given back. */
void tw_heap_close(tw_heap *heap);

static inline tw_heap_header *tw_heap_header_of(void *block) { return (tw_heap_header *)block - 1; }

/* A small block's bytes stay the heap's until it closes. */
static inline bool tw_is_small_block(void *block) { return tw_heap_header_of(block)->grade < TW_GRADES; }

TW_NOINLINE void *tw_heap_take_new(tw_heap *heap, uint32_t grade, size_t size);
size_t tw_size_of_large_block(const void *block);
void tw_heap_free_large(tw_heap *heap, void *block);

/* Uninitialised bytes. */
static inline void *tw_heap_take(tw_heap *heap, size_t size) {
  uint32_t grade = 0;
  while (size > (size_t)TW_SMALLEST_GRADE << grade && grade < TW_GRADES) grade++;
  tw_heap_header *header = heap->spare[grade];
  if (!header) return tw_heap_take_new(heap, grade, size);
  heap->spare[grade] = header->next_spare;
  TW_ALLOW_BYTES(header + 1, size);
  return header + 1;
}

static inline void tw_heap_give_back(tw_heap *heap, void *block) {
  if (!tw_is_small_block(block)) {
    tw_heap_free_large(heap, block);
    return;
  }
  tw_heap_header *header = tw_heap_header_of(block);
  header->next_spare = heap->spare[header->grade];
  heap->spare[header->grade] = header;
  TW_FORBID_BYTES(block, (size_t)TW_SMALLEST_GRADE << header->grade);
}

#endif
