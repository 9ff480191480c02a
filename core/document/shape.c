#include "document/shape.h"

#include "base/number.h"
#include <math.h>

void tw_reject(tw_context *context, const tw_node *node, const char *format, ...) {
  if (tw_is_reported(node)) tw_unwind(context);
  va_list arguments;
  va_start(arguments, format);
  tw_complain_list(context, "InvalidDefinition", node->position, format, arguments);
  va_end(arguments);
  tw_unwind(context);
}

/* The words around a name in the fix that says where to define it. */
static const struct {
  const char *kind, *before, *after;
} homes[] = {
    {"item", "add", " under \"items\", or name an item that is there"},
    {"room", "add a room with the id", ", or name one that is there"},
    {"character", "add", " under \"characters\", or name one that is there"},
    {"verb", "add", " to \"verbs\", or use one that the game has"},
};

void tw_reject_unknown(tw_context *context, tw_position position, const char *what, tw_text name,
                       const tw_names *known) {
  tw_suggestion nearest = tw_nearest_name(name, known);
  tw_error *error = tw_complain(context, "UnknownName", position,
                                TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"{meant:%s}",
                                         "define the {kind} \"{name}\", or name one that exists"),
                                what, TW_SHOW(name), nearest.name);
  for (size_t index = 0; index < TW_COUNT(homes) && !nearest.name[0]; index++)
    if (strcmp(what, homes[index].kind) == 0)
      error->fix = tw_arena_print(&context->error_memory, "%s \"%.*s\"%s", homes[index].before, TW_SHOW(name),
                                  homes[index].after)
                       .bytes;
  tw_unwind(context);
}

const tw_node *tw_any_child(const tw_node *map, const char *key) {
  if (!tw_node_is(map, TW_MAP) || !map->value.length) return NULL;
  tw_text wanted = tw_text_of(key);
  for (const tw_node *child = map->children, *end = child + map->value.length; child < end; child++)
    if (tw_text_equal(child->key, wanted)) return child;
  return NULL;
}

const tw_node *tw_child(const tw_node *map, const char *key) {
  const tw_node *child = tw_any_child(map, key);
  return child && tw_is_present(child) ? child : NULL;
}

const tw_node *tw_misspelt_child(const tw_node *map, const char *key) {
  const char *const keys[] = {key, NULL};
  TW_EACH_CHILD(child, map) {
    tw_suggestion nearest = tw_nearest_word(child->key, keys);
    if (nearest.name[0] && child->key.length > 2) return child;
  }
  return NULL;
}

static tw_value simplest(tw_value value) {
  return value.type == TW_NUMBER ? tw_simplest_number(value.as.number) : value;
}

tw_value tw_get_value(const tw_node *map, const char *key) {
  const tw_node *child = tw_any_child(map, key);
  return child && child->value.type != TW_NULL ? simplest(child->value) : tw_null();
}

tw_text tw_get_text(const tw_node *map, const char *key) {
  tw_value value = tw_get_value(map, key);
  return value.type == TW_STRING ? tw_string_text(value) : tw_text_of("");
}

bool tw_get_boolean(const tw_node *map, const char *key) {
  tw_value value = tw_get_value(map, key);
  return value.type == TW_BOOLEAN && value.as.boolean;
}

int64_t tw_get_integer(const tw_node *map, const char *key, int64_t fallback) {
  tw_value value = tw_get_value(map, key);
  return value.type == TW_INTEGER ? value.as.integer : fallback;
}

double tw_get_number(const tw_node *map, const char *key, double fallback) {
  tw_value value = tw_get_value(map, key);
  return tw_is_numeric(value) ? tw_as_double(value) : fallback;
}

int64_t tw_integer_of(const tw_node *node) { return simplest(node->value).as.integer; }

const tw_node *tw_required(tw_context *context, const tw_node *map, const char *key) {
  const tw_node *found = tw_child(tw_expect(context, map, TW_MAP), key);
  if (found) return found;
  if (tw_is_reported(map) || tw_is_faulty(tw_any_child(map, key))) tw_unwind(context);
  const tw_node *misspelt = tw_misspelt_child(map, key);
  if (misspelt) tw_raise(context, "InvalidDefinition", tw_key_position(misspelt), TW_MISSPELT_FAULT(key, misspelt));
  tw_reject(context, map, TW_MISSING_FAULT(key));
}

const tw_node *tw_expect(tw_context *context, const tw_node *node, tw_type type) {
  if (!node || node->value.type == type) return node;
  if (type == TW_MAP && tw_passes_for_map(node->value)) return node;
  tw_reject(context, node, TW_TYPE_FAULT(node, type));
}

void tw_allow_keys(tw_context *context, const tw_node *map, const char *const *known) {
  TW_EACH_CHILD(child, tw_expect(context, map, TW_MAP)) {
    if (tw_text_among(child->key, known) >= 0 || tw_is_faulty(child)) continue;
    tw_suggestion nearest = tw_nearest_word(child->key, known);
    tw_raise(context, "InvalidDefinition", tw_key_position(child), TW_KEY_FAULT(child->key, nearest.name));
  }
}

tw_text tw_expect_text(tw_context *context, const tw_node *node) {
  return tw_string_text(tw_expect(context, node, TW_STRING)->value);
}

tw_text tw_required_text(tw_context *context, const tw_node *map, const char *key) {
  return tw_expect_text(context, tw_required(context, map, key));
}

tw_value tw_optional_text(tw_context *context, const tw_node *map, const char *key) {
  const tw_node *child = tw_child_of_type(context, map, key, TW_STRING);
  return child ? child->value : tw_null();
}

int tw_expect_word(tw_context *context, const tw_node *node, const char *what, const char *const *words) {
  tw_text text = tw_expect_text(context, node);
  int index = tw_text_among(text, words);
  if (index >= 0) return index;
  tw_suggestion nearest = tw_nearest_word(text, words);
  tw_reject(context, node, TW_WORD_FAULT(what, text, nearest.name));
}

int64_t tw_expect_integer(tw_context *context, const tw_node *node, int64_t least, int64_t most) {
  /* Some JSON writers give every number a decimal point. */
  tw_value whole = simplest(node->value);
  if (whole.type != TW_INTEGER) tw_expect(context, node, TW_INTEGER);
  int64_t integer = whole.as.integer;
  if (integer < least) tw_reject(context, node, TW_SMALL_FAULT(node, least, integer));
  if (integer > most) tw_reject(context, node, TW_LARGE_FAULT(node, most, integer));
  return integer;
}

int64_t tw_optional_integer(tw_context *context, const tw_node *map, const char *key, int64_t least, int64_t most,
                            int64_t fallback) {
  const tw_node *child = tw_child(map, key);
  return child ? tw_expect_integer(context, child, least, most) : fallback;
}

tw_value tw_expect_numeric(tw_context *context, const tw_node *node) {
  if (node->value.type == TW_INTEGER) return node->value;
  double number = tw_expect(context, node, TW_NUMBER)->value.as.number;
  if (!isfinite(number)) tw_reject(context, node, TW_FINITE_FAULT(node));
  return tw_simplest_number(number);
}

bool tw_optional_boolean(tw_context *context, const tw_node *map, const char *key) {
  const tw_node *child = tw_child_of_type(context, map, key, TW_BOOLEAN);
  return child && child->value.as.boolean;
}

tw_node tw_one_or_many(const tw_node *node) {
  if (tw_node_is(node, TW_SEQUENCE)) return *node;
  return (tw_node){.value = tw_sequence(NULL, node != NULL), .children = node};
}

void *tw_expect_name(tw_context *context, const tw_node *node, const char *what, const tw_names *known) {
  tw_text name = tw_expect_text(context, node);
  uint32_t index = tw_names_find(known, name);
  if (index == TW_NONE) tw_reject_unknown(context, node->position, what, name, known);
  return known->items[index].item;
}

bool tw_check_node(tw_context *context, const tw_node *node, tw_node_work work, void *user) {
  tw_guard guard;
  TW_ATTEMPT(context, &guard) work(user, node);
  return tw_recover(&guard);
}

void tw_check_children(tw_context *context, const tw_node *parent, tw_node_work work, void *user) {
  TW_EACH_SOUND(child, parent) tw_check_node(context, child, work, user);
}
