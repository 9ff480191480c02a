/* Results flattened into rows. A column is named by its path: stock.1.price. */
#include "base/number.h"
#include "base/plain_copy.h"
#include "batch/writer.h"

/* ---- Columns. The header comes first, so results whose shapes differ are drawn twice, not held in memory. ---- */

static void include_parts(tw_arena *arena, tw_columns *columns, tw_value value) {
  for (uint32_t index = 0; tw_is_collection(value) && index < value.length; index++) {
    tw_digits ordinal = tw_format_integer(index + 1);
    tw_text name = value.type == TW_MAP ? tw_string_text(value.as.pairs[index].key) : tw_digits_text(&ordinal);
    tw_columns *child = tw_names_item(arena, &columns->children, name, sizeof *child);
    include_parts(arena, child, tw_value_at(value, index));
  }
}

void tw_columns_include(tw_arena *arena, tw_columns *columns, tw_drawer *drawer, const tw_generator *generator,
                        tw_value result, bool numbers_rows) {
  tw_value rows = tw_has_several_rows(generator) ? tw_rows_of(drawer, result, numbers_rows) : tw_sequence(&result, 1);
  for (uint32_t index = 0; index < rows.length; index++) include_parts(arena, columns, rows.as.items[index]);
}

static bool shape_varies(tw_arena *arena, tw_names *visited, const tw_generator *generator);

static bool filling_varies(tw_arena *arena, tw_names *visited, const tw_filling *filling) {
  return filling->generator && (filling->count > 1 || shape_varies(arena, visited, filling->generator));
}

static bool shape_varies(tw_arena *arena, tw_names *visited, const tw_generator *generator) {
  uint32_t visited_before = visited->count;
  if (visited_before > TW_DEEPEST) return true;
  if (tw_names_intern(arena, visited, generator->name) < visited_before) return false;
  if (generator->cast) return true;
  if (generator->map) return generator->map->node_dice || filling_varies(arena, visited, &generator->map->cell);
  TW_EACH(const tw_filling, field, generator->fields) {
    if (filling_varies(arena, visited, field)) return true;
  }
  return false;
}

/* A cast or a graph has as many rows as it needs, so only the shape of a member or a node counts. */
bool tw_shape_varies(tw_arena *arena, const tw_generator *generator) {
  tw_names visited = {0};
  if (!tw_has_several_rows(generator)) return shape_varies(arena, &visited, generator);
  if (!generator->cast) return filling_varies(arena, &visited, &generator->map->cell);
  TW_EACH(const tw_filling, field, generator->cast->fields) {
    if (filling_varies(arena, &visited, field)) return true;
  }
  return generator->cast->size.template || filling_varies(arena, &visited, &generator->cast->member);
}

/* Whether no other result of the generator could have a column that this one lacks. */
static bool is_widest(tw_arena *scratch, const tw_generator *generator, tw_value result) {
  if (generator->map || generator->cast) return !shape_varies(scratch, &(tw_names){0}, generator);
  for (uint32_t index = 0; index < generator->fields.count; index++) {
    const tw_filling *field = &generator->fields.items[index];
    tw_value value = tw_value_at(result, index), results = field->count ? value : tw_sequence(&value, 1);
    if (results.length < field->count) return false;
    for (uint32_t at = 0; field->generator && at < results.length; at++)
      if (!is_widest(scratch, field->generator, results.as.items[at])) return false;
  }
  return true;
}

typedef struct column_finder {
  tw_receiver receiver;
  tw_drawer *drawer;
  tw_arena *arena;
  const tw_generator *generator;
  bool numbers_rows;
  tw_columns columns;
} column_finder;

static void include_result(tw_receiver *receiver, tw_value result) {
  column_finder *finder = (column_finder *)receiver;
  tw_columns_include(finder->arena, &finder->columns, finder->drawer, finder->generator, result, finder->numbers_rows);
  tw_arena_reset(&finder->drawer->spelling);
  receiver->wants_rest = is_widest(&finder->drawer->spelling, finder->generator, result);
}

static uint64_t pass_over(tw_receiver *receiver, const tw_batch *rest) {
  (void)receiver;
  return rest->count;
}

tw_columns tw_find_columns(tw_drawer *drawer, tw_arena *arena, const tw_batch *batch, bool numbers_rows) {
  column_finder finder = {
      {include_result, .take_over = pass_over}, drawer, arena, batch->generator, .numbers_rows = numbers_rows};
  tw_draw_batch(drawer, batch, &finder.receiver);
  return finder.columns;
}

/* ---- Rows ---- */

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
    tw_digits digits;
    add_cell(out, tw_scalar_text(value, &digits), delimiter);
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
