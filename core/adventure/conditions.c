#include "adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

tw_cell tw_flag_cell(compiler *compile, tw_text name) {
  return tw_declare_cell(compile->arena, &compile->program->schema, TW_FLAGS, name);
}

tw_value tw_expect_flag_value(compiler *compile, const tw_node *node) {
  if (tw_is_numeric(node->value)) return tw_expect_numeric(compile->context, node);
  if (!tw_node_is(node, TW_BOOLEAN) && !tw_node_is(node, TW_STRING))
    tw_reject(compile->context, node, "a flag holds a boolean, a number or a string, not %s",
              tw_type_name(node->value.type));
  return node->value;
}

uint32_t tw_expect_item(compiler *compile, const tw_node *node) {
  return ((const tw_item *)tw_expect_name(compile->context, node, "item", &compile->program->schema.items))->index;
}

uint32_t tw_expect_room(compiler *compile, const tw_node *node) {
  return ((const tw_room *)tw_expect_name(compile->context, node, "room", &compile->program->schema.rooms))->index;
}

static const tw_expression *negation(compiler *compile, const tw_expression *condition) {
  return tw_operation_on(compile->arena, TW_NOT, condition, NULL);
}

static tw_cell seen_cell(compiler *compile, tw_text key) {
  return tw_declare_cell(compile->arena, &compile->program->schema, TW_SEEN, key);
}

const tw_expression *tw_not_seen(compiler *compile, tw_text key) {
  return negation(compile, tw_cell_expression(compile->arena, TW_READ, seen_cell(compile, key)));
}

void tw_add_seen_mark(compiler *compile, tw_block *block, tw_text key, tw_position position) {
  tw_add_assignment(compile->program, block, position, seen_cell(compile, key),
                    tw_constant(compile->arena, tw_boolean(true)));
}

static const tw_expression *compile_flag_name(compiler *compile, const tw_node *node) {
  bool negated = tw_text_starts(node->written, tw_text_of("!"));
  tw_text name = tw_text_from(node->written, negated);
  if (!name.length) tw_reject(compile->context, node, "this condition names no flag");
  const tw_expression *flag = tw_cell_expression(compile->arena, TW_READ, tw_flag_cell(compile, name));
  return negated ? negation(compile, flag) : flag;
}

static const tw_expression *compile_flag_test(compiler *compile, const tw_node *node, const tw_node *name) {
  tw_expression *flag =
      tw_cell_expression(compile->arena, TW_READ, tw_flag_cell(compile, tw_expect_text(compile->context, name)));
  const tw_node *equal = tw_child(node, "eq"), *least = tw_child(node, "gte"), *below = tw_child(node, "lt");
  if (equal)
    return tw_operation_on(compile->arena, TW_EQUAL, flag,
                           tw_constant(compile->arena, tw_expect_flag_value(compile, equal)));
  if (!least && !below) {
    static const char *const keys[] = {"flag", "eq", "gte", "lt", NULL};
    tw_allow_keys(compile->context, node, keys);
    return flag;
  }
  flag->kind = TW_FLAG_AT_LEAST;
  flag->value = tw_expect_numeric(compile->context, least ? least : below);
  return least ? flag : negation(compile, flag);
}

static const tw_expression *compile_group(compiler *compile, tw_expression_kind kind, const tw_node *parts) {
  tw_expression *group = tw_new_expression(compile->arena, kind, parts->position);
  TW_EACH_CHILD(part, tw_expect(compile->context, parts, TW_SEQUENCE))
    TW_APPEND(compile->arena, group->operands, const tw_expression *, tw_compile_condition(compile, part));
  return group;
}

static const tw_expression *with_index(compiler *compile, tw_expression_kind kind, uint32_t index) {
  tw_expression *test = tw_new_expression(compile->arena, kind, TW_NOWHERE);
  test->index = index;
  return test;
}

/* NULL when the key names no kind of condition. */
static const tw_expression *compile_form(compiler *compile, const tw_node *node, const tw_node *child) {
  tw_text key = child->key;
  if (tw_text_is(key, "flag")) return compile_flag_test(compile, node, child);
  if (tw_text_is(key, "not")) return negation(compile, tw_compile_condition(compile, child));
  if (tw_text_is(key, "all")) return compile_group(compile, TW_ALL, child);
  if (tw_text_is(key, "any")) return compile_group(compile, TW_ANY, child);
  if (tw_text_is(key, "has")) return with_index(compile, TW_HAS, tw_expect_item(compile, child));
  if (tw_text_is(key, "room")) return with_index(compile, TW_IN_ROOM, tw_expect_room(compile, child));
  if (tw_text_is(key, "visited"))
    return tw_cell_expression(compile->arena, TW_READ, (tw_cell){TW_VISITS, tw_expect_room(compile, child)});
  if (tw_text_is(key, "seen"))
    return tw_cell_expression(compile->arena, TW_READ, seen_cell(compile, tw_expect_text(compile->context, child)));
  return NULL;
}

const tw_expression *tw_compile_condition(compiler *compile, const tw_node *node) {
  static const char *const forms[] = {"flag", "not", "all", "any", "has", "room", "visited", "seen", NULL};
  static const char *const unsupported[] = {"prop", "unlocked", "actorIn", "player", NULL};
  if (!node) return NULL;
  if (tw_node_is(node, TW_STRING)) return compile_flag_name(compile, node);
  if (!tw_node_is(node, TW_MAP) || !tw_node_count(node))
    tw_reject(compile->context, node, "a condition is a flag's name, or a map such as {\"has\": \"rope\"}");
  if (tw_refuse_unsupported(compile->context, node, unsupported)) tw_unwind(compile->context);
  TW_EACH_CHILD(child, node) {
    const tw_expression *condition = compile_form(compile, node, child);
    if (condition) return condition;
  }
  tw_suggestion nearest = tw_nearest_word(node->children->key, forms);
  tw_raise(compile->context, "UnknownName", tw_key_position(node->children), "unknown condition \"%.*s\"%s",
           TW_SHOW(node->children->key), nearest.advice);
}
