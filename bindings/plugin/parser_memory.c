#include "plugin/parser_memory.h"

#include <string.h>

enum { SLAB_BYTES = 64 << 10, LARGEST_SMALL = TW_SIZE_STEP * TW_SIZES };

typedef struct tw_slab {
  struct tw_slab *older;
  char bytes[SLAB_BYTES];
} tw_slab;

typedef struct tw_spare_block {
  struct tw_spare_block *next;
} tw_spare_block;

static size_t steps_in(size_t size) { return (size + TW_SIZE_STEP - 1) / TW_SIZE_STEP; }

static void *resize_on_host(const tw_parser_memory *memory, void *block, size_t old_size, size_t new_size) {
  return memory->allocator.resize(memory->allocator.user, block, old_size, new_size);
}

static void add_spare(tw_parser_memory *memory, size_t steps, void *block) {
  *(tw_spare_block *)block = (tw_spare_block){memory->spare[steps]};
  memory->spare[steps] = block;
}

static void add_slab(tw_parser_memory *memory, size_t steps) {
  tw_slab *slab = resize_on_host(memory, NULL, 0, sizeof *slab);
  if (!slab) return;
  slab->older = memory->slabs;
  memory->slabs = slab;
  size_t size = steps * TW_SIZE_STEP;
  for (size_t index = SLAB_BYTES / size; index-- > 0;) add_spare(memory, steps, slab->bytes + index * size);
}

static void *take(tw_parser_memory *memory, size_t size) {
  if (size > LARGEST_SMALL) return resize_on_host(memory, NULL, 0, size);
  size_t steps = steps_in(size);
  if (!memory->spare[steps]) add_slab(memory, steps);
  tw_spare_block *block = memory->spare[steps];
  if (block) memory->spare[steps] = block->next;
  return block;
}

static void give_back(tw_parser_memory *memory, void *block, size_t size) {
  if (size > LARGEST_SMALL)
    resize_on_host(memory, block, size, 0);
  else
    add_spare(memory, steps_in(size), block);
}

void *tw_parser_resize(void *memory, void *block, size_t old_size, size_t new_size) {
  if (!block) return new_size ? take(memory, new_size) : NULL;
  if (old_size > LARGEST_SMALL && new_size > LARGEST_SMALL) return resize_on_host(memory, block, old_size, new_size);
  void *moved = new_size ? take(memory, new_size) : NULL;
  if (new_size && !moved) return NULL;
  if (moved) memcpy(moved, block, old_size < new_size ? old_size : new_size);
  give_back(memory, block, old_size);
  return moved;
}

void tw_free_parser_memory(tw_parser_memory *memory) {
  while (memory->slabs) {
    tw_slab *slab = memory->slabs;
    memory->slabs = slab->older;
    resize_on_host(memory, slab, sizeof *slab, 0);
  }
}
