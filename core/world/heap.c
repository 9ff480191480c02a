#include "world/heap.h"

typedef struct tw_large_block {
  struct tw_large_block *newer, *older;
  size_t size;
  tw_heap_header header;
} tw_large_block;

static void *take_large(tw_heap *heap, size_t size) {
  tw_large_block *large = tw_allocate(heap->small.context, sizeof *large + size);
  *large = (tw_large_block){NULL, heap->large, sizeof *large + size, {.grade = TW_GRADES}};
  if (heap->large) heap->large->newer = large;
  heap->large = large;
  heap->large_bytes += large->size;
  return large + 1;
}

void *tw_heap_take_new(tw_heap *heap, uint32_t grade, size_t size) {
  if (grade == TW_GRADES) return take_large(heap, size);
  size_t room = (size_t)TW_SMALLEST_GRADE << grade;
  tw_heap_header *header = tw_arena_take(&heap->small, sizeof *header + room);
  *header = (tw_heap_header){.grade = grade};
  TW_FORBID_BYTES((char *)(header + 1) + size, room - size);
  return header + 1;
}

size_t tw_size_of_large_block(const void *block) {
  return ((const tw_large_block *)block - 1)->size - sizeof(tw_large_block);
}

void tw_heap_free_large(tw_heap *heap, void *block) {
  tw_large_block *large = (tw_large_block *)block - 1;
  if (large->older) large->older->newer = large->newer;
  if (large->newer) large->newer->older = large->older;
  if (heap->large == large) heap->large = large->older;
  heap->large_bytes -= large->size;
  tw_release(heap->small.context, large, large->size);
}

void tw_heap_close(tw_heap *heap) {
  while (heap->large) tw_heap_free_large(heap, heap->large + 1);
  tw_arena_free(&heap->small);
}
