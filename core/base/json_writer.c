/* cJSON's printer loses digits and builds a tree first, so JSON is written here. */
#include "base/buffer.h"
#include "base/number.h"
#include "base/plain_copy.h"
#include "base/value.h"
#include <math.h>
#include <stdio.h>

enum { STAGED_BYTES = 512, LONGEST_ESCAPE = 6 };

/* Writes straight into a buffer that grows; or, for a sink, into one that is emptied whenever it is full. */
typedef struct json_writer {
  tw_buffer *out;
  tw_sink sink;
  bool has_failed;
} json_writer;

static void send(json_writer *writer, tw_text text) {
  if (text.length && !writer->has_failed)
    writer->has_failed = !writer->sink.write(writer->sink.user, text.bytes, text.length);
}

TW_NOINLINE static void add_overflow(json_writer *writer, tw_text text) {
  if (!writer->sink.write) {
    tw_buffer_add(writer->out, text);
    return;
  }
  send(writer, tw_buffer_text(writer->out));
  send(writer, text);
  writer->out->length = 0;
}

static inline void add_text(json_writer *writer, tw_text text) {
  if (text.length > writer->out->capacity - writer->out->length)
    add_overflow(writer, text);
  else
    tw_buffer_add(writer->out, text);
}

static inline void add_word(json_writer *writer, const char *word) { add_text(writer, tw_text_of(word)); }

TW_NOINLINE static void add_escaped(json_writer *writer, tw_text text) {
  size_t plain = 0;
  for (size_t index = 0; index < text.length; index++) {
    unsigned char byte = (unsigned char)text.bytes[index];
    if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F) continue;
    char escape[LONGEST_ESCAPE + 1] = {'\\', (char)(byte == '\n' ? 'n' : byte == '\t' ? 't' : byte)};
    if (byte != '\n' && byte != '\t' && byte != '"' && byte != '\\')
      (void)snprintf(escape, sizeof escape, "\\u%04x", byte);
    add_text(writer, tw_text_slice(text, plain, index));
    add_word(writer, escape);
    plain = index + 1;
  }
  add_text(writer, tw_text_from(text, plain));
}

TW_NOINLINE static void add_string(json_writer *writer, tw_text text) {
  tw_buffer *out = writer->out;
  if (text.length + 2 <= out->capacity - out->length) {
    char *quote = out->bytes + out->length;
    if (tw_copy_unless_special(quote + 1, text, '"', '\\')) {
      quote[0] = quote[text.length + 1] = '"';
      out->length += text.length + 2;
      return;
    }
  }
  add_word(writer, "\"");
  add_escaped(writer, text);
  add_word(writer, "\"");
}

TW_NOINLINE static void add_scalar(json_writer *writer, tw_value value) {
  if (value.type == TW_INTEGER || (value.type == TW_NUMBER && isfinite(value.as.number))) {
    tw_digits digits =
        value.type == TW_INTEGER ? tw_format_integer(value.as.integer) : tw_format_exact(value.as.number);
    add_text(writer, tw_digits_text(&digits));
  } else {
    add_word(writer, value.type != TW_BOOLEAN ? "null" : value.as.boolean ? "true" : "false");
  }
}

static void add_key(json_writer *writer, tw_value key) {
  if (key.type == TW_STRING) {
    add_string(writer, tw_string_text(key));
  } else {
    add_word(writer, "\"");
    add_scalar(writer, tw_integer(key.type == TW_INTEGER ? key.as.integer : 0));
    add_word(writer, "\"");
  }
  add_word(writer, ":");
}

static void add_map(json_writer *writer, tw_value map);
static void add_sequence(json_writer *writer, tw_value sequence);

static inline void add_value(json_writer *writer, tw_value value) {
  if (value.type == TW_STRING)
    add_string(writer, tw_string_text(value));
  else if (tw_is_collection(value))
    (value.type == TW_MAP ? add_map : add_sequence)(writer, value);
  else
    add_scalar(writer, value);
}

/* Adds `before` and a pair of a key and a text that need no escape, if there is room. */
static inline bool add_plain_pair(tw_buffer *out, char before, const tw_pair *pair) {
  tw_text key = tw_string_text(pair->key), text = tw_string_text(pair->value);
  if (!(pair->key.hints & TW_HINT_IDENTIFIER) || pair->value.type != TW_STRING ||
      key.length + text.length + TW_ARENA_SLACK + sizeof ",\"\":\"\"" > out->capacity - out->length)
    return false;
  char *cursor = out->bytes + out->length;
  cursor[0] = before;
  cursor[1] = '"';
  cursor = tw_put_blocks(cursor + 2, key);
  cursor[0] = cursor[2] = '"';
  cursor[1] = ':';
  if (!tw_copy_unless_special(cursor + 3, text, '"', '\\')) return false;
  cursor[3 + text.length] = '"';
  out->length = (size_t)(cursor + 4 + text.length - out->bytes);
  return true;
}

static void add_map(json_writer *writer, tw_value map) {
  for (uint32_t index = 0; index < map.length; index++) {
    char before = index ? ',' : '{';
    if (add_plain_pair(writer->out, before, &map.as.pairs[index])) continue;
    add_text(writer, (tw_text){&before, 1});
    add_key(writer, map.as.pairs[index].key);
    add_value(writer, map.as.pairs[index].value);
  }
  if (!map.length) add_word(writer, "{");
  add_word(writer, "}");
}

static void add_sequence(json_writer *writer, tw_value sequence) {
  add_word(writer, "[");
  for (uint32_t index = 0; index < sequence.length; index++) {
    if (index) add_word(writer, ",");
    add_value(writer, sequence.as.items[index]);
  }
  add_word(writer, "]");
}

void tw_buffer_add_json(tw_buffer *buffer, tw_value value) { add_value(&(json_writer){.out = buffer}, value); }

bool tw_value_write_json(tw_value value, tw_sink sink) {
  char staged[STAGED_BYTES];
  json_writer writer = {&(tw_buffer){.bytes = staged, .capacity = sizeof staged}, .sink = sink};
  add_value(&writer, value);
  send(&writer, tw_buffer_text(writer.out));
  return !writer.has_failed;
}
