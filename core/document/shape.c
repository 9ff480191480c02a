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

/* A message begins with the node's key in quotes, or with "this" if it has none. */
#define SUBJECT "%s{key:%.*s}%s"
#define SUBJECT_OF(node) (node)->key.length ? "\"" : "this", TW_SHOW((node)->key), (node)->key.length ? "\"" : ""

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
    if (nearest.name[0] && child->key.length > 2)
      tw_raise(context, "InvalidDefinition", tw_key_position(child),
               TW_FAULT("key-missing", "\"{key:%s}\" is missing, but there is \"{found:%.*s}\"{meant:%s}", ""), key,
               TW_SHOW(child->key), nearest.name);
  }
  tw_reject(context, map, TW_FAULT("key-missing", "\"{key:%s}\" is missing", "add \"{key}\""), key);
}

const tw_node *tw_expect(tw_context *context, const tw_node *node, tw_type type) {
  if (!node || node->value.type == type) return node;
  if (type == TW_MAP && tw_passes_for_map(node->value)) return node;
  bool quotes_would_do = type == TW_STRING && !tw_is_collection(node->value) && node->value.type != TW_NULL;
  tw_reject(context, node,
            quotes_would_do
                ? TW_FAULT("type-wrong", SUBJECT " must be {expected:%s}, not {found:%s}; put it in quotes",
                           "put it in quotes")
                : TW_FAULT("type-wrong", SUBJECT " must be {expected:%s}, not {found:%s}", "make it {expected}"),
            SUBJECT_OF(node), tw_type_name(type), tw_type_name(node->value.type));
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
    tw_raise(context, "InvalidDefinition", tw_key_position(child),
             TW_FAULT("key-unknown", "unknown key \"{key:%.*s}\"{meant:%s}", "remove \"{key}\""), TW_SHOW(child->key),
             nearest.name);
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
  tw_reject(
      context, node,
      TW_FAULT("word-unknown", "unknown {kind:%s} \"{word:%.*s}\"{meant:%s}", "use a {kind} that docs/reference lists"),
      what, TW_SHOW(text), nearest.name);
}

int64_t tw_expect_integer(tw_context *context, const tw_node *node, int64_t least, int64_t most) {
  /* Some JSON writers give every number a decimal point. */
  tw_value whole = node->value.type == TW_NUMBER ? tw_simplest_number(node->value.as.number) : node->value;
  if (whole.type != TW_INTEGER) tw_expect(context, node, TW_INTEGER);
  int64_t integer = whole.as.integer;
  if (integer < least)
    tw_reject(context, node,
              TW_FAULT("number-too-small", SUBJECT " must be at least {least:%" PRId64 "}, not {found:%" PRId64 "}",
                       "make it at least {least}"),
              SUBJECT_OF(node), least, integer);
  if (integer > most)
    tw_reject(context, node,
              TW_FAULT("number-too-large", SUBJECT " must be at most {most:%" PRId64 "}, not {found:%" PRId64 "}",
                       "make it at most {most}"),
              SUBJECT_OF(node), most, integer);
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
  if (!isfinite(number))
    tw_reject(context, node,
              TW_FAULT("number-not-finite", SUBJECT " must be a finite number", "write an ordinary number"),
              SUBJECT_OF(node));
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
