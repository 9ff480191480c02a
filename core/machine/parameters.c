/* The arguments and results that a handler declares. */
#include "machine/handler.h"

const char *tw_describe_sort(tw_sort sort) {
  static const char *const sorts[] = {"a boolean", "an integer", "a number", "a string",
                                      "an item",   "a room",     "a value"};
  return sorts[sort];
}

bool tw_may_be_of_sort(tw_value_type type, tw_sort sort) {
  if (sort == TW_SORT_ANY || type.kind == TW_KIND_ANY) return true;
  if (type.kind == TW_KIND_BOOLEAN) return sort == TW_SORT_BOOLEAN;
  if (type.kind == TW_KIND_STRING || type.kind == TW_KIND_REFERENCE)
    return sort == TW_SORT_STRING || sort == TW_SORT_ITEM || sort == TW_SORT_ROOM;
  return sort == TW_SORT_INTEGER || sort == TW_SORT_NUMBER;
}

const tw_parameter *tw_parameter_named(const tw_parameters *declared, tw_text name) {
  TW_EACH(const tw_parameter, parameter, *declared) {
    if (tw_text_equal(parameter->name, name)) return parameter;
  }
  return NULL;
}

const tw_parameter *tw_next_parameter(const tw_extension *handler, tw_pairs given) {
  for (uint32_t round = 0; round < handler->positional.length + 2; round++)
    TW_EACH(const tw_parameter, parameter, handler->arguments) {
      bool is_its_turn = round < handler->positional.length
                             ? tw_is_word(handler->positional.as.items[round], parameter->name.bytes)
                             : parameter->optional == (round > handler->positional.length);
      if (is_its_turn && (parameter->many || !tw_map_find(tw_pairs_value(given), parameter->name))) return parameter;
    }
  return NULL;
}

static bool is_of_sort(const tw_schema *schema, tw_sort sort, tw_value value) {
  switch (sort) {
  case TW_SORT_BOOLEAN: return value.type == TW_BOOLEAN;
  case TW_SORT_INTEGER: return value.type == TW_INTEGER;
  case TW_SORT_NUMBER: return tw_is_numeric(value);
  case TW_SORT_STRING: return value.type == TW_STRING;
  case TW_SORT_ANY: return value.type != TW_NULL;
  default: break;
  }
  const tw_names *known = sort == TW_SORT_ITEM ? &schema->items : &schema->rooms;
  return value.type == TW_STRING && tw_names_find(known, tw_string_text(value)) != TW_NONE;
}

static bool meets(const tw_schema *schema, const tw_parameter *parameter, tw_value value) {
  if (value.type == TW_NULL) return parameter->optional;
  if (!parameter->many) return is_of_sort(schema, parameter->sort, value);
  for (uint32_t index = 0; value.type == TW_SEQUENCE && index < value.length; index++)
    if (!is_of_sort(schema, parameter->sort, value.as.items[index])) return false;
  return value.type == TW_SEQUENCE;
}

static const char *check_declared(tw_arena *arena, const tw_parameters *declared, tw_text name, const char *what) {
  tw_suggestion nearest = tw_suggestion_for(name);
  TW_EACH(const tw_parameter, parameter, *declared) {
    if (tw_text_equal(parameter->name, name)) return NULL;
    tw_suggestion_offer(&nearest, parameter->name);
  }
  return tw_arena_print(arena, "it declares no %s \"%.*s\"%s", what, TW_SHOW(name), nearest.advice).bytes;
}

const char *tw_check_parameters(tw_arena *arena, const tw_schema *schema, const tw_parameters *declared,
                                tw_value values, const char *what) {
  if (!declared->declared) return NULL;
  if (values.type != TW_NULL && !tw_passes_for_map(values))
    return tw_arena_print(arena, "its %ss must be a map, not %s", what, tw_type_name(values.type)).bytes;
  for (uint32_t index = 0; index < values.length; index++) {
    const char *fault = check_declared(arena, declared, tw_string_text(values.as.pairs[index].key), what);
    if (fault) return fault;
  }
  TW_EACH(const tw_parameter, parameter, *declared) {
    tw_value value = tw_value_get(values, parameter->name.bytes);
    if (!meets(schema, parameter, value))
      return tw_arena_print(arena, "%s \"%s\" must be %s%s, not %s", what, parameter->name.bytes,
                            parameter->many ? "a list, each item " : "", tw_describe_sort(parameter->sort),
                            tw_describe_value(arena, value))
          .bytes;
  }
  return NULL;
}
