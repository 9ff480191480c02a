#include "tables/result_parts.h"

#include "base/context.h"
#include "base/names.h"
#include "base/number.h"

tw_value tw_result_text(tw_value result) {
  while (tw_is_collection(result)) result = result.length ? tw_value_at(result, 0) : tw_word("");
  return result;
}

static _Noreturn void refuse_part(tw_arena *arena, tw_value whole, tw_text name, tw_position position) {
  tw_suggestion nearest = tw_suggestion_for(name);
  for (uint32_t index = 0; whole.type == TW_MAP && index < whole.length; index++)
    tw_suggestion_offer(&nearest, tw_string_text(whole.as.pairs[index].key));
  tw_raise(arena->context, "UnknownName", position,
           TW_FAULT("field-unknown", "this result has no field \"{name:%.*s}\"{meant:%s}",
                    "name a field that the generator has"),
           TW_SHOW(name), nearest.name);
}

static tw_value inner_part(tw_arena *arena, tw_value whole, tw_text name, tw_position position) {
  const tw_value *field = tw_map_find(whole, name);
  if (field) return *field;
  if (whole.type == TW_NULL) return whole;
  if (whole.type == TW_SEQUENCE && tw_text_is(name, "count")) return tw_integer(whole.length);
  tw_value number;
  bool is_index = whole.type == TW_SEQUENCE && name.length && tw_read_number(name, &number) == name.length;
  if (!is_index || number.type != TW_INTEGER || number.as.integer < 1) refuse_part(arena, whole, name, position);
  return tw_item_at(whole, (uint64_t)number.as.integer - 1);
}

tw_value tw_require_part(tw_arena *arena, tw_value result, tw_text path, tw_position position) {
  for (size_t dot; !tw_map_find(result, path) && (dot = tw_text_find(path, tw_text_of("."))) != TW_ABSENT;
       path = tw_text_from(path, dot + 1))
    result = inner_part(arena, result, tw_text_slice(path, 0, dot), position);
  return inner_part(arena, result, path, position);
}

tw_result_part *tw_whole_result(tw_arena *arena, const tw_result_reader *reader) {
  tw_result_part *part = TW_NEW(arena, tw_result_part);
  *part = (tw_result_part){reader, arena, tw_text_of(""), .reading = reader->reads(reader->user, tw_text_of(""))};
  return part;
}

static tw_result_part *new_part(const tw_result_part *outer, tw_text name) {
  const tw_result_reader *reader = outer->reader;
  tw_result_part *part = TW_NEW(outer->arena, tw_result_part);
  *part = (tw_result_part){reader, .arena = outer->arena};
  if (!(outer->reading & TW_READS_INSIDE)) return part;
  const char *dot = outer->path.length ? "." : "";
  part->path = tw_arena_print(outer->arena, "%.*s%s%.*s", TW_SHOW(outer->path), dot, TW_SHOW(name));
  part->reading = reader->reads(reader->user, part->path);
  return part;
}

tw_result_part *tw_field_part(tw_result_part *map, uint32_t place, tw_text name) {
  while (map->inner.count <= place) *TW_PUSH(map->arena, map->inner) = NULL;
  if (!map->inner.items[place]) map->inner.items[place] = new_part(map, name);
  return map->inner.items[place];
}

tw_result_part *tw_item_part(tw_result_part *list, uint32_t place) {
  tw_digits ordinal = tw_format_integer((int64_t)place + 1);
  return tw_field_part(list, place, tw_digits_text(&ordinal));
}

tw_result_part *tw_length_part(tw_result_part *list) {
  if (!list->length) list->length = new_part(list, tw_text_of("count"));
  return list->length;
}

static void add_size(tw_buffer *key, size_t size) { tw_buffer_add(key, (tw_text){(const char *)&size, sizeof size}); }

/* Each part that is read adds its address, since a short list lacks some; and a scalar's key is followed by its size.
 */
void tw_add_result_key(tw_buffer *key, tw_result_part *part, tw_value value) {
  if (!part->reading) return;
  add_size(key, (uintptr_t)part);
  size_t start = key->length;
  if (part->reading & TW_READS_TEXT) part->reader->add_key(part->reader->user, key, part->path, tw_result_text(value));
  add_size(key, key->length - start);
  if (!(part->reading & TW_READS_INSIDE) || !tw_is_collection(value)) return;
  if (value.type == TW_SEQUENCE) tw_add_result_key(key, tw_length_part(part), tw_integer(value.length));
  for (uint32_t place = 0; place < value.length; place++) {
    tw_result_part *inner = value.type == TW_MAP ? tw_field_part(part, place, tw_string_text(value.as.pairs[place].key))
                                                 : tw_item_part(part, place);
    tw_add_result_key(key, inner, tw_value_at(value, place));
  }
}
