#include "document/positioned_tree.h"

#include <math.h>

static tw_value copy_of(tw_arena *arena, tw_text text) { return tw_string(tw_arena_copy(arena, text)); }

/* YAML can spell a number that plain data cannot hold. */
static tw_value scalar_of(tw_arena *arena, const tw_node *node) {
  if (node->value.type == TW_STRING) return copy_of(arena, tw_string_text(node->value));
  if (node->value.type == TW_NUMBER && !isfinite(node->value.as.number)) return copy_of(arena, node->written);
  return tw_node_to_value(arena, node);
}

static tw_value describe(tw_arena *arena, const tw_node *node, const tw_node *parent) {
  const tw_source *source = node->position.source;
  tw_pairs fields = {0};
  if (source && (!parent || parent->position.source != source))
    tw_put(arena, &fields, "file", copy_of(arena, tw_text_of(source->path)));
  tw_put(arena, &fields, "line", tw_integer(node->position.line));
  tw_put(arena, &fields, "column", tw_integer(node->position.column));
  if (tw_node_is(parent, TW_MAP)) {
    tw_put(arena, &fields, "key", copy_of(arena, node->key));
    tw_put(arena, &fields, "key_line", tw_integer(tw_key_position(node).line));
    tw_put(arena, &fields, "key_column", tw_integer(tw_key_position(node).column));
  }
  if (!tw_is_collection(node->value)) {
    tw_put(arena, &fields, "value", scalar_of(arena, node));
    return tw_pairs_value(fields);
  }
  tw_value *children = TW_NEW_ARRAY(arena, tw_value, node->value.length), *next = children;
  TW_EACH_CHILD(child, node) *next++ = describe(arena, child, node);
  tw_put(arena, &fields, "type", tw_word(tw_node_is(node, TW_MAP) ? "map" : "sequence"));
  tw_put(arena, &fields, "children", tw_sequence(children, node->value.length));
  return tw_pairs_value(fields);
}

tw_value tw_positioned_tree(tw_arena *arena, const tw_node *root) { return describe(arena, root, NULL); }
