/* Results laid out for a terminal: fields as an outline, grids as grids, graphs as nodes with their links. */
#include "base/number.h"
#include "base/plain_copy.h"
#include "base/unicode.h"
#include "batch/writer.h"

enum { INDENT = 2, WIDEST_CELL = 24, GAP = 2 };

typedef struct page {
  tw_buffer *out;
  tw_arena *scratch;
} page;

static void add_spaces(page *sheet, size_t count) {
  while (count--) tw_buffer_add_byte(sheet->out, ' ');
}

static void add_integer(page *sheet, int64_t integer) {
  tw_digits digits = tw_format_integer(integer);
  tw_buffer_add(sheet->out, tw_digits_text(&digits));
}

static size_t control_length(tw_text text, size_t at) {
  unsigned char byte = (unsigned char)text.bytes[at];
  if (byte == 0xC2) return (unsigned char)text.bytes[at + 1] < 0xA0 ? 2 : 0;
  if (byte == '\r') return at + 1 == text.length || text.bytes[at + 1] != '\n';
  return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
}

/* Content must not be able to drive the terminal, so control characters other than line ends and tabs are replaced. */
static void add_text(page *sheet, tw_text text) {
  if (tw_copy_unless_special(tw_buffer_reserve(sheet->out, text.length), text, '\xC2', '\xC2')) {
    sheet->out->length += text.length;
    return;
  }
  size_t plain = 0;
  for (size_t at = 0; at < text.length; at++) {
    size_t length = control_length(text, at);
    if (!length) continue;
    tw_buffer_add(sheet->out, tw_text_slice(text, plain, at));
    tw_buffer_add_word(sheet->out, "\uFFFD");
    plain = at + length;
  }
  tw_buffer_add(sheet->out, tw_text_from(text, plain));
}

static void end_line(page *sheet) {
  tw_buffer *out = sheet->out;
  while (out->length && out->bytes[out->length - 1] == ' ') out->length--;
  tw_buffer_add_byte(out, '\n');
}

static void add_block(page *sheet, tw_value value, size_t indent);

static void add_lines(page *sheet, tw_text text, size_t indent) {
  while (text.length) {
    const char *end = memchr(text.bytes, '\n', text.length);
    size_t length = end ? (size_t)(end - text.bytes) + 1 : text.length;
    if (text.bytes[0] != '\n') add_spaces(sheet, indent);
    add_text(sheet, tw_text_slice(text, 0, length));
    if (!end) tw_buffer_add_byte(sheet->out, '\n');
    text = tw_text_from(text, length);
  }
}

/* Goes on from a label that is already on the line. What takes several lines goes below it. */
static void add_labelled(page *sheet, tw_value value, size_t indent) {
  tw_digits digits;
  if (!tw_takes_several_lines(value)) {
    tw_buffer_add_byte(sheet->out, ' ');
    add_text(sheet, tw_scalar_text(value, &digits));
  }
  end_line(sheet);
  if (tw_is_collection(value))
    add_block(sheet, value, indent + INDENT);
  else if (tw_takes_several_lines(value))
    add_lines(sheet, tw_string_text(value), indent + INDENT);
}

static void add_outline(page *sheet, tw_value collection, size_t indent) {
  for (uint32_t index = 0; index < collection.length; index++) {
    add_spaces(sheet, indent);
    if (collection.type == TW_MAP)
      add_text(sheet, tw_string_text(collection.as.pairs[index].key));
    else
      add_integer(sheet, index + 1);
    tw_buffer_add_byte(sheet->out, collection.type == TW_MAP ? ':' : '.');
    add_labelled(sheet, tw_value_at(collection, index), indent);
  }
}

/* The width of the widest cell, or 0 when the cells are too rich to set side by side. */
static size_t cell_width(tw_value cells) {
  size_t widest = 1;
  for (uint32_t index = 0; index < cells.length; index++) {
    tw_value value = tw_value_get(cells.as.items[index], "value");
    tw_digits digits;
    size_t width = tw_takes_several_lines(value) ? SIZE_MAX : tw_display_width(tw_scalar_text(value, &digits));
    if (width > WIDEST_CELL) return 0;
    if (width > widest) widest = width;
  }
  return widest;
}

static void add_listed_cells(page *sheet, tw_value cells, uint32_t columns, size_t indent) {
  for (uint32_t index = 0; index < cells.length; index++) {
    add_spaces(sheet, indent);
    tw_buffer_add(sheet->out, tw_arena_print(sheet->scratch, "(%u, %u)", index % columns, index / columns));
    add_labelled(sheet, tw_value_get(cells.as.items[index], "value"), indent);
  }
}

static void add_grid(page *sheet, tw_value map, size_t indent) {
  tw_value cells = tw_value_get(map, "cells");
  uint32_t columns = (uint32_t)tw_value_get(map, "width").as.integer;
  bool is_hex = tw_is_word(tw_value_get(map, "layout"), "hex");
  size_t width = cell_width(cells);
  if (!width) {
    add_listed_cells(sheet, cells, columns, indent);
    return;
  }
  /* An even pitch lets odd hex rows sit exactly half a cell to the right. */
  size_t pitch = width == 1 ? 2 : width + GAP + (is_hex ? width % 2 : 0);
  for (uint32_t index = 0; index < cells.length; index++) {
    if (index % columns == 0) add_spaces(sheet, indent + (is_hex && index / columns % 2 ? pitch / 2 : 0));
    tw_digits digits;
    tw_text text = tw_scalar_text(tw_value_get(cells.as.items[index], "value"), &digits);
    add_text(sheet, text);
    add_spaces(sheet, pitch - tw_display_width(text));
    if ((index + 1) % columns == 0) end_line(sheet);
  }
}

static tw_items *find_neighbours(tw_arena *scratch, uint32_t node_count, tw_value edges) {
  tw_items *neighbours = TW_NEW_ARRAY(scratch, tw_items, node_count);
  for (uint32_t index = 0; index < edges.length; index++) {
    const tw_value *ends = edges.as.items[index].as.items;
    tw_items_add(scratch, &neighbours[ends[0].as.integer], ends[1]);
    tw_items_add(scratch, &neighbours[ends[1].as.integer], ends[0]);
  }
  return neighbours;
}

static void add_graph(page *sheet, tw_value map, size_t indent) {
  tw_value nodes = tw_value_get(map, "nodes");
  const tw_items *neighbours = find_neighbours(sheet->scratch, nodes.length, tw_value_get(map, "edges"));
  for (uint32_t node = 0; node < nodes.length; node++) {
    add_spaces(sheet, indent);
    add_integer(sheet, node);
    for (uint32_t index = 0; index < neighbours[node].count; index++) {
      tw_buffer_add_word(sheet->out, index ? ", " : " (to ");
      add_integer(sheet, neighbours[node].items[index].as.integer);
    }
    tw_buffer_add_word(sheet->out, neighbours[node].count ? "):" : ":");
    add_labelled(sheet, tw_value_get(nodes.as.items[node], "value"), indent);
  }
}

static void add_block(page *sheet, tw_value value, size_t indent) {
  if (!(value.hints & TW_HINT_LAYOUT))
    add_outline(sheet, value, indent);
  else if (tw_is_word(tw_value_get(value, "layout"), "graph"))
    add_graph(sheet, value, indent);
  else
    add_grid(sheet, value, indent);
}

void tw_write_readably(tw_buffer *out, tw_arena *scratch, tw_value result) {
  page sheet = {out, scratch};
  if (result.type != TW_STRING) {
    tw_arena_reset(scratch);
    add_block(&sheet, result, 0);
    return;
  }
  add_text(&sheet, tw_string_text(result));
  tw_buffer_add_byte(out, '\n');
}
