#include "base/buffer.h"

TW_NOINLINE void tw_buffer_grow(tw_buffer *buffer, size_t extra) {
  size_t capacity = buffer->capacity ? buffer->capacity * 2 : 64;
  if (capacity < buffer->length + extra) capacity = buffer->length + extra;
  char *bytes = tw_arena_take(buffer->arena, capacity);
  if (buffer->length) memcpy(bytes, buffer->bytes, buffer->length);
  buffer->bytes = bytes;
  buffer->capacity = capacity;
}

const char *tw_buffer_terminate(tw_buffer *buffer) {
  tw_buffer_add_byte(buffer, '\0');
  buffer->length--;
  return buffer->bytes;
}

static bool write_to_buffer(void *buffer, const char *bytes, size_t length) {
  tw_buffer_add(buffer, (tw_text){bytes, length});
  return true;
}

tw_sink tw_buffer_sink(tw_buffer *buffer) { return (tw_sink){write_to_buffer, buffer}; }
