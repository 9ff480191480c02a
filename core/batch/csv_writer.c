/* Results flattened into rows. A column is named by its path: stock.1.price. */
#include "base/number.h"
#include "base/plain_copy.h"
#include "batch/writer.h"

/* A spreadsheet runs a cell that begins like a formula. An apostrophe keeps it text, and a number needs none. */
static bool looks_like_formula(tw_text text) {
  tw_value number;
  return text.length && strchr("=+-@\t\r", text.bytes[0]) && tw_read_number(text, &number) != text.length;
}

static void add_cell(tw_buffer *out, tw_text text, char delimiter) {
  bool quoted = false;
  if (tw_copy_unless_special(tw_buffer_reserve(out, text.length), text, '"', delimiter) && !looks_like_formula(text)) {
    out->length += text.length;
    tw_buffer_add_byte(out, delimiter);
    return;
  }
  for (size_t index = 0; index < text.length; index++) {
    char byte = text.bytes[index];
    quoted |= byte == delimiter || byte == '"' || byte == '\n' || byte == '\r';
  }
  if (quoted) tw_buffer_add_byte(out, '"');
  if (looks_like_formula(text)) tw_buffer_add_byte(out, '\'');
  for (const char *quote; text.length && (quote = memchr(text.bytes, '"', text.length));) {
    size_t through = (size_t)(quote - text.bytes) + 1;
    tw_buffer_add(out, tw_text_slice(text, 0, through));
    tw_buffer_add_byte(out, '"');
    text = tw_text_from(text, through);
  }
  tw_buffer_add(out, text);
  if (quoted) tw_buffer_add_byte(out, '"');
  tw_buffer_add_byte(out, delimiter);
}

/* Every cell ends with the delimiter, and the last one's becomes the line's end. */
static void end_row(tw_buffer *out, size_t row_start) {
  out->length--;
  /* Readers skip a blank line. */
  if (out->length == row_start) tw_buffer_add_word(out, "\"\"");
  tw_buffer_add_byte(out, '\n');
}

static void add_names(tw_buffer *out, tw_arena *scratch, const tw_columns *columns, tw_text path, char delimiter) {
  if (!columns->children.count) add_cell(out, path.length ? path : tw_text_of("text"), delimiter);
  TW_EACH(const tw_name, child, columns->children) {
    tw_text longer = tw_arena_print(scratch, "%.*s%s%s", TW_SHOW(path), path.length ? "." : "", child->text.bytes);
    add_names(out, scratch, child->item, longer, delimiter);
  }
}

void tw_write_csv_header(tw_buffer *out, tw_arena *scratch, const tw_columns *columns, char delimiter) {
  size_t row_start = out->length;
  add_names(out, scratch, columns, (tw_text){0}, delimiter);
  end_row(out, row_start);
}

/* One generator always gives its fields in one order, so a value's parts line up with the columns by index. */
static void add_values(tw_buffer *out, const tw_columns *columns, tw_value value, char delimiter) {
  if (!columns->children.count) {
    tw_digits digits = value.type == TW_INTEGER ? tw_format_integer(value.as.integer) : (tw_digits){.length = 0};
    add_cell(out, value.type == TW_STRING ? tw_string_text(value) : tw_digits_text(&digits), delimiter);
  }
  for (uint32_t index = 0; index < columns->children.count; index++) {
    bool filled = tw_is_collection(value) && index < value.length;
    add_values(out, columns->children.items[index].item, filled ? tw_value_at(value, index) : tw_null(), delimiter);
  }
}

void tw_write_csv_row(tw_buffer *out, const tw_columns *columns, tw_value result, char delimiter) {
  size_t row_start = out->length;
  add_values(out, columns, result, delimiter);
  end_row(out, row_start);
}
