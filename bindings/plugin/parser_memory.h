/* The memory of a Lua state that parses one long text. Its millions of small tables would scatter malloc's heap, and
 * make each collection slower than the last. Here blocks of one size lie together, and all go at once. */
#ifndef TW_PLUGIN_PARSER_MEMORY_H
#define TW_PLUGIN_PARSER_MEMORY_H

#include "talewick.h"

enum { TW_SIZE_STEP = 8, TW_SIZES = 64 };

/* Zeroed but for `allocator`, it is empty. */
typedef struct tw_parser_memory {
  tw_allocator allocator;
  struct tw_slab *slabs;
  struct tw_spare_block *spare[TW_SIZES + 1];
} tw_parser_memory;

/* A lua_Alloc. */
void *tw_parser_resize(void *memory, void *block, size_t old_size, size_t new_size);

/* Once its state is closed. */
void tw_free_parser_memory(tw_parser_memory *memory);

#endif
