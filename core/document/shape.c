#include "document/shape.h"

#include "base/number.h"
#include <inttypes.h>
#include <math.h>

void tw_reject(tw_context *context, const tw_node *node, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_complain_list(context, "InvalidDefinition", node->position, format, arguments);
  va_end(arguments);
  tw_unwind(context);
}

void tw_reject_unknown(tw_context *context, tw_position position, const char *what, tw_text name,
                       const tw_names *known) {
  tw_suggestion nearest = tw_nearest_name(name, known);
  tw_raise(context, "UnknownName", position, "unknown %s \"%.*s\"%s", what, TW_SHOW(name), nearest.advice);
}

static const char *subject(tw_context *context, const tw_node *node) {
  return node->key.length ? tw_arena_print(&context->error_memory, "\"%.*s\"", TW_SHOW(node->key)).bytes : "this";
}

const tw_node *tw_child(const tw_node *map, const char *key) {
  if (!tw_node_is(map, TW_MAP)) return NULL;
  tw_text wanted = tw_text_of(key);
  TW_EACH_CHILD(child, map) {
    if (tw_text_equal(child->key, wanted)) return child->value.type == TW_NULL ? NULL : child;
  }
  return NULL;
}

const tw_node *tw_required(tw_context *context, const tw_node *map, const char *key) {
  const tw_node *found = tw_child(tw_expect(context, map, TW_MAP), key);
  if (found) return found;
  const char *const keys[] = {key, NULL};
  TW_EACH_CHILD(child, map) {
    tw_suggestion nearest = tw_nearest_word(child->key, keys);
    if (nearest.advice[0] && child->key.length > 2)
      tw_raise(context, "InvalidDefinition", tw_key_position(child), "\"%s\" is missing, but there is \"%.*s\"%s", key,
               TW_SHOW(child->key), nearest.advice);
  }
  tw_reject(context, map, "\"%s\" is missing", key);
}

const tw_node *tw_expect(tw_context *context, const tw_node *node, tw_type type) {
  if (!node || node->value.type == type) return node;
  if (type == TW_MAP && tw_passes_for_map(node->value)) return node;
  bool quotes_would_do = type == TW_STRING && !tw_is_collection(node->value) && node->value.type != TW_NULL;
  tw_reject(context, node, "%s must be %s, not %s%s", subject(context, node), tw_type_name(type),
            tw_type_name(node->value.type), quotes_would_do ? "; put it in quotes" : "");
}

const tw_node *tw_try_child(tw_context *context, const tw_node *map, const char *key, tw_type type) {
  tw_guard guard;
  TW_ATTEMPT(context, &guard) tw_child_of_type(context, map, key, type);
  return tw_recover(&guard) ? tw_child(map, key) : NULL;
}

static const tw_node *optional_child(tw_context *context, const tw_node *map, const char *key, tw_type type) {
  return (context->is_inspecting ? tw_try_child : tw_child_of_type)(context, map, key, type);
}

void tw_allow_keys(tw_context *context, const tw_node *map, const char *const *known) {
  TW_EACH_CHILD(child, tw_expect(context, map, TW_MAP)) {
    if (tw_text_among(child->key, known) >= 0) continue;
    tw_suggestion nearest = tw_nearest_word(child->key, known);
    tw_raise(context, "InvalidDefinition", tw_key_position(child), "unknown key \"%.*s\"%s", TW_SHOW(child->key),
             nearest.advice);
  }
}

tw_text tw_expect_text(tw_context *context, const tw_node *node) {
  return tw_string_text(tw_expect(context, node, TW_STRING)->value);
}

tw_text tw_required_text(tw_context *context, const tw_node *map, const char *key) {
  return tw_expect_text(context, tw_required(context, map, key));
}

tw_value tw_optional_text(tw_context *context, const tw_node *map, const char *key) {
  const tw_node *child = optional_child(context, map, key, TW_STRING);
  return child ? child->value : tw_null();
}

int tw_expect_word(tw_context *context, const tw_node *node, const char *what, const char *const *words) {
  tw_text text = tw_expect_text(context, node);
  int index = tw_text_among(text, words);
  if (index >= 0) return index;
  tw_suggestion nearest = tw_nearest_word(text, words);
  tw_reject(context, node, "unknown %s \"%.*s\"%s", what, TW_SHOW(text), nearest.advice);
}

int64_t tw_expect_integer(tw_context *context, const tw_node *node, int64_t least, int64_t most) {
  /* Some JSON writers give every number a decimal point. */
  tw_value whole = node->value.type == TW_NUMBER ? tw_simplest_number(node->value.as.number) : node->value;
  if (whole.type != TW_INTEGER) tw_expect(context, node, TW_INTEGER);
  int64_t integer = whole.as.integer;
  if (integer < least)
    tw_reject(context, node, "%s must be at least %" PRId64 ", not %" PRId64, subject(context, node), least, integer);
  if (integer > most)
    tw_reject(context, node, "%s must be at most %" PRId64 ", not %" PRId64, subject(context, node), most, integer);
  return integer;
}

static bool passes_for_integer(tw_context *context, const tw_node *node, int64_t least, int64_t most) {
  tw_guard guard;
  TW_ATTEMPT(context, &guard) tw_expect_integer(context, node, least, most);
  return tw_recover(&guard);
}

int64_t tw_optional_integer(tw_context *context, const tw_node *map, const char *key, int64_t least, int64_t most,
                            int64_t fallback) {
  const tw_node *child = tw_child(map, key);
  if (child && context->is_inspecting && !passes_for_integer(context, child, least, most)) return fallback;
  return child ? tw_expect_integer(context, child, least, most) : fallback;
}

tw_value tw_expect_numeric(tw_context *context, const tw_node *node) {
  if (node->value.type == TW_INTEGER) return node->value;
  double number = tw_expect(context, node, TW_NUMBER)->value.as.number;
  if (!isfinite(number)) tw_reject(context, node, "%s must be a finite number", subject(context, node));
  return tw_simplest_number(number);
}

bool tw_optional_boolean(tw_context *context, const tw_node *map, const char *key) {
  const tw_node *child = optional_child(context, map, key, TW_BOOLEAN);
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
  TW_EACH_CHILD(child, parent) tw_check_node(context, child, work, user);
}
