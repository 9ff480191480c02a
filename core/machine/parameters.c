#include "machine/parameters.h"

#include "base/buffer.h"
#include "base/number.h"
#include <math.h>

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

bool tw_is_of_sort(const tw_schema *schema, tw_sort sort, tw_value value) {
  switch (sort) {
  case TW_SORT_BOOLEAN: return value.type == TW_BOOLEAN;
  case TW_SORT_INTEGER: return value.type == TW_INTEGER;
  case TW_SORT_NUMBER: return tw_is_numeric(value);
  case TW_SORT_STRING: return value.type == TW_STRING;
  case TW_SORT_ANY: return value.type != TW_NULL;
  default: break;
  }
  if (value.type != TW_STRING) return false;
  return sort == TW_SORT_ITEM ? tw_is_item(schema, tw_string_text(value))
                              : tw_names_find(&schema->rooms, tw_string_text(value)) != TW_NONE;
}

static bool meets(const tw_schema *schema, const tw_parameter *parameter, tw_value value) {
  if (value.type == TW_NULL) return parameter->optional;
  if (!parameter->many) return tw_is_of_sort(schema, parameter->sort, value);
  for (uint32_t index = 0; value.type == TW_SEQUENCE && index < value.length; index++)
    if (!tw_is_of_sort(schema, parameter->sort, value.as.items[index])) return false;
  return value.type == TW_SEQUENCE;
}

static tw_misfit check_declared(tw_arena *arena, const tw_parameters *declared, tw_text name, const char *what) {
  tw_suggestion nearest = tw_suggestion_for(name);
  TW_EACH(const tw_parameter, parameter, *declared) {
    if (tw_text_equal(parameter->name, name)) return (tw_misfit){0};
    tw_suggestion_offer(&nearest, parameter->name);
  }
  const char *cause = tw_arena_print(arena, "it declares no %s \"%.*s\"", what, TW_SHOW(name)).bytes;
  if (!nearest.name[0]) return (tw_misfit){cause, tw_arena_print(arena, "remove \"%.*s\"", TW_SHOW(name)).bytes};
  return (tw_misfit){tw_arena_print(arena, "%s; did you mean \"%s\"?", cause, nearest.name).bytes,
                     tw_arena_print(arena, "write \"%s\"", nearest.name).bytes};
}

tw_misfit tw_check_parameters(tw_arena *arena, const tw_schema *schema, const tw_parameters *declared, tw_value values,
                              const char *what) {
  if (!declared->declared) return (tw_misfit){0};
  if (values.type != TW_NULL && !tw_passes_for_map(values))
    return (tw_misfit){tw_arena_print(arena, "its %ss must be a map, not %s", what, tw_type_name(values.type)).bytes,
                       "make it a map"};
  for (uint32_t index = 0; index < values.length; index++) {
    tw_misfit misfit = check_declared(arena, declared, tw_string_text(values.as.pairs[index].key), what);
    if (misfit.cause) return misfit;
  }
  TW_EACH(const tw_parameter, parameter, *declared) {
    const char *name = parameter->name.bytes;
    tw_value value = tw_value_get(values, name);
    if (meets(schema, parameter, value)) continue;
    tw_text wanted =
        tw_arena_print(arena, "%s%s", parameter->many ? "a list, each item " : "", tw_describe_sort(parameter->sort));
    return (tw_misfit){
        tw_arena_print(arena, "%s \"%s\" must be %s, not %s", what, name, wanted.bytes, tw_describe_value(arena, value))
            .bytes,
        tw_arena_print(arena, "make \"%s\" %s", name, wanted.bytes).bytes};
  }
  return (tw_misfit){0};
}

void tw_refuse_misfit(tw_context *context, const char *code, tw_position position, tw_misfit misfit, const char *format,
                      ...) {
  if (!misfit.cause) return;
  va_list arguments;
  va_start(arguments, format);
  tw_error *error = tw_complain_list(context, code, position, format, arguments);
  va_end(arguments);
  error->fix = tw_arena_copy(&context->error_memory, tw_text_of(misfit.fix)).bytes;
  tw_unwind(context);
}

/* ---- Arguments that come as words ---- */

tw_value tw_read_word(tw_text word, tw_sort sort) {
  tw_value number;
  bool may_be_boolean = sort == TW_SORT_BOOLEAN || sort == TW_SORT_ANY;
  if (may_be_boolean && tw_text_is_any_case(word, "true")) return tw_boolean(true);
  if (may_be_boolean && tw_text_is_any_case(word, "false")) return tw_boolean(false);
  bool may_be_number = sort == TW_SORT_INTEGER || sort == TW_SORT_NUMBER || sort == TW_SORT_ANY;
  if (!may_be_number || !word.length || tw_read_number(word, &number) != word.length) return tw_string(word);
  if (number.type == TW_INTEGER) return number;
  return isfinite(number.as.number) ? tw_simplest_number(number.as.number) : tw_string(word);
}

static void give(tw_arena *arena, tw_pairs *arguments, const tw_parameter *parameter, tw_text word) {
  tw_value value = tw_read_word(word, parameter->sort);
  tw_value *earlier = (tw_value *)tw_map_find(tw_pairs_value(*arguments), parameter->name);
  if (parameter->many) {
    tw_items items =
        earlier ? (tw_items){(tw_value *)earlier->as.items, earlier->length, earlier->length} : (tw_items){0};
    tw_items_add(arena, &items, value);
    value = tw_items_value(items);
  }
  if (earlier)
    *earlier = value;
  else
    tw_pairs_add(arena, arguments, parameter->name, value);
}

tw_value tw_bind_words(tw_arena *arena, const tw_extension *handler, tw_value words, const char **fault) {
  tw_pairs arguments = {0};
  tw_items others = {0};
  for (uint32_t index = 0; index < words.length; index++) {
    tw_text word = tw_string_text(words.as.items[index]);
    size_t equals = tw_text_find(word, tw_text_of("="));
    tw_parameter loose = {tw_text_slice(word, 0, equals == TW_ABSENT ? 0 : equals), .sort = TW_SORT_ANY};
    const tw_parameter *named = handler->arguments.declared    ? tw_parameter_named(&handler->arguments, loose.name)
                                : tw_is_identifier(loose.name) ? &loose
                                                               : NULL;
    if (named)
      give(arena, &arguments, named, tw_text_from(word, equals + 1));
    else
      tw_items_add(arena, &others,
                   handler->arguments.declared ? words.as.items[index] : tw_read_word(word, TW_SORT_ANY));
  }
  if (!handler->arguments.declared && !arguments.count) return tw_items_value(others);
  for (uint32_t index = 0; index < others.count && !*fault; index++) {
    const tw_parameter *parameter = tw_next_parameter(handler, arguments);
    if (parameter)
      give(arena, &arguments, parameter, tw_string_text(others.items[index]));
    else if (!handler->arguments.declared)
      tw_pairs_add(arena, &arguments, tw_arena_print(arena, "%u", index + 1), others.items[index]);
    else
      *fault = tw_arena_print(arena, "it has no argument left for \"%s\"", others.items[index].as.bytes).bytes;
  }
  return tw_pairs_value(arguments);
}
