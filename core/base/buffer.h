/* Text under construction. */
#ifndef TW_BASE_BUFFER_H
#define TW_BASE_BUFFER_H

#include "base/arena.h"
#include "talewick.h"

typedef struct tw_buffer {
  tw_arena *arena;
  char *bytes;
  size_t length, capacity;
} tw_buffer;

static inline tw_buffer tw_buffer_make(tw_arena *arena) { return (tw_buffer){.arena = arena}; }

void tw_buffer_grow(tw_buffer *buffer, size_t extra);

/* Where the next `extra` bytes will go. */
static inline char *tw_buffer_reserve(tw_buffer *buffer, size_t extra) {
  if (extra >= buffer->capacity - buffer->length) tw_buffer_grow(buffer, extra + 1);
  return buffer->bytes + buffer->length;
}

/* `text` may lie in the buffer itself: growing leaves the old bytes where they were. */
static inline void tw_buffer_add(tw_buffer *buffer, tw_text text) {
  if (text.length == 0) return;
  if (text.length > buffer->capacity - buffer->length) tw_buffer_grow(buffer, text.length);
  memcpy(buffer->bytes + buffer->length, text.bytes, text.length);
  buffer->length += text.length;
}

static inline void tw_buffer_add_byte(tw_buffer *buffer, char byte) {
  if (buffer->length == buffer->capacity) tw_buffer_grow(buffer, 1);
  buffer->bytes[buffer->length++] = byte;
}

static inline void tw_buffer_add_word(tw_buffer *buffer, const char *word) { tw_buffer_add(buffer, tw_text_of(word)); }

static inline tw_text tw_buffer_text(const tw_buffer *buffer) {
  return (tw_text){buffer->bytes ? buffer->bytes : "", buffer->length};
}

void tw_buffer_add_json(tw_buffer *buffer, tw_value value);

/* The text so far, with a terminator. */
const char *tw_buffer_terminate(tw_buffer *buffer);

/* A sink that raises when memory runs out, so never one to hand to a host. */
tw_sink tw_buffer_sink(tw_buffer *buffer);

#endif
