#include "world/schema.h"

#include "base/buffer.h"
#include "document/shape.h"

const char *const tw_value_kind_names[] = {"boolean", "integer", "number", "string", "reference", NULL};

tw_cell tw_declare_cell(tw_arena *arena, tw_schema *schema, tw_space space, tw_text name) {
  if (!schema->base && space == TW_FLAGS && tw_names_get(&schema->translated_flags, name))
    tw_names_put(arena, &schema->translated_flags, name, NULL);
  if (!schema->base) return (tw_cell){space, tw_names_intern(arena, &schema->cells[space], name)};
  const tw_names *shared = &schema->base->cells[space];
  uint32_t index = tw_names_find(shared, name);
  if (index == TW_NONE) index = shared->count + tw_names_intern(arena, &schema->cells[space], name);
  return (tw_cell){space, index};
}

tw_cell tw_declare_tested_flag(tw_arena *arena, tw_schema *schema, tw_text name) {
  if (!schema->base) tw_names_intern(arena, &schema->tested_flags, name);
  return tw_declare_cell(arena, schema, TW_FLAGS, name);
}

bool tw_uses_flag(const tw_schema *schema, tw_text name) {
  return tw_names_find(&schema->cells[TW_FLAGS], name) != TW_NONE && !tw_names_get(&schema->translated_flags, name);
}

tw_cell tw_declare_translated_flag(tw_arena *arena, tw_schema *schema, tw_text name) {
  bool is_used = schema->base || tw_uses_flag(schema, name);
  tw_cell cell = tw_declare_cell(arena, schema, TW_FLAGS, name);
  if (!is_used) tw_names_put(arena, &schema->translated_flags, name, schema);
  return cell;
}

tw_item *tw_declare_item(tw_arena *arena, tw_schema *schema, tw_text id) {
  tw_item *item = tw_names_get(&schema->items, id);
  if (item) return item;
  item = TW_NEW(arena, tw_item);
  *item = (tw_item){.index = schema->items.count, .id = id};
  tw_names_put(arena, &schema->items, id, item);
  return item;
}

const tw_item *tw_require_item(tw_context *context, const tw_schema *schema, tw_text id, tw_position position) {
  const tw_item *item = tw_names_get(&schema->items, id);
  if (!item) tw_reject_unknown(context, position, "item", id, &schema->items);
  return item;
}

bool tw_is_unsaveable_float(tw_value value) {
  static const char *const words[] = {"NaN", "Infinity", "-Infinity", "-0", NULL};
  return value.type == TW_STRING && tw_text_among(tw_string_text(value), words) >= 0;
}

bool tw_type_accepts(const tw_schema *schema, tw_value_type type, tw_value value) {
  switch (type.kind) {
  case TW_KIND_BOOLEAN: return value.type == TW_BOOLEAN;
  case TW_KIND_INTEGER: return value.type == TW_INTEGER;
  case TW_KIND_NUMBER: return tw_is_numeric(value);
  case TW_KIND_FLOAT: return tw_is_numeric(value) || tw_is_unsaveable_float(value);
  case TW_KIND_STRING: return value.type == TW_STRING;
  case TW_KIND_REFERENCE:
    return value.type == TW_STRING &&
           (!tw_text_is(type.entity_type, "item") || tw_is_item(schema, tw_string_text(value)));
  default: return value.type != TW_NULL && !tw_is_collection(value);
  }
}

const char *tw_describe_type(tw_arena *arena, tw_value_type type) {
  static const char *const phrases[] = {"a boolean", "an integer", "a number", "a string", NULL, "a value", "a number"};
  return type.kind == TW_KIND_REFERENCE ? tw_arena_print(arena, "a known %.*s", TW_SHOW(type.entity_type)).bytes
                                        : phrases[type.kind];
}

const char *tw_describe_value(tw_arena *arena, tw_value value) {
  if (value.type == TW_NULL) return "nothing";
  if (tw_is_collection(value)) return tw_type_name(value.type);
  tw_buffer json = tw_buffer_make(arena);
  tw_value_write_json(value, tw_buffer_sink(&json));
  return tw_buffer_terminate(&json);
}
