#include "fuzz.h"
#include <stdlib.h>
#include <string.h>

void append(buffer *to, text more) {
  char *larger = realloc(to->bytes, to->length + more.length + 1);
  if (!larger) fault("the target ran out of memory", "");
  if (more.length) memcpy(larger + to->length, more.bytes, more.length);
  *to = (buffer){larger, to->length + more.length};
  larger[to->length] = '\0';
}

static bool count_bytes(void *user, const char *bytes, size_t length) {
  (void)bytes;
  *(size_t *)user += length;
  return true;
}

static bool copy_bytes(void *user, const char *bytes, size_t length) {
  buffer *to = user;
  if (length) memcpy(to->bytes + to->length, bytes, length);
  to->length += length;
  return true;
}

buffer json_of(tw_value value) {
  size_t length = 0;
  tw_value_write_json(value, (tw_sink){count_bytes, &length});
  buffer json = {calloc(length + 1, 1), 0};
  if (!json.bytes) fault("the target ran out of memory", "");
  tw_value_write_json(value, (tw_sink){copy_bytes, &json});
  return json;
}

text text_of(const char *terminated) { return (text){terminated, strlen(terminated)}; }

text text_in(buffer held) { return (text){held.bytes, held.length}; }

text string_at(tw_value map, const char *key) {
  tw_value value = tw_value_get(map, key);
  return value.type == TW_STRING ? (text){value.as.bytes, value.length} : text_of("");
}

tw_value string_value(text content) {
  return (tw_value){.type = TW_STRING, .length = (uint32_t)content.length, .as.bytes = content.bytes};
}

bool same_text(text one, text other) {
  return one.length == other.length && (!one.length || memcmp(one.bytes, other.bytes, one.length) == 0);
}

size_t find_text(text whole, const char *part) {
  const char *found = whole.length ? memmem(whole.bytes, whole.length, part, strlen(part)) : NULL;
  return found ? (size_t)(found - whole.bytes) : whole.length;
}

text text_after(text whole, size_t offset) {
  if (offset > whole.length) offset = whole.length;
  return (text){whole.bytes + offset, whole.length - offset};
}
