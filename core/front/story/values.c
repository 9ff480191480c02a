/* A story's types, values and expressions. What can be known of their types is checked here, at load. */
#include "front/story/story_compiler.h"
#include "machine/handler.h"

enum { MOST_OPERANDS = 32 };

static const tw_value_type any = {.kind = TW_KIND_ANY}, boolean = {.kind = TW_KIND_BOOLEAN},
                           integer = {.kind = TW_KIND_INTEGER}, number = {.kind = TW_KIND_NUMBER},
                           string = {.kind = TW_KIND_STRING};

static tw_value_type type_named(tw_story *story, const tw_node *node, const char *key) {
  const tw_node *name = tw_required(story->context, node, key);
  tw_value_type type = {.kind = (enum tw_value_kind)tw_expect_word(story->context, name, "type", tw_value_kind_names)};
  if (type.kind == TW_KIND_REFERENCE) type.entity_type = tw_required_text(story->context, node, "entityType");
  return type;
}

tw_value_type tw_read_type(tw_story *story, const tw_node *node) {
  return node ? type_named(story, node, "kind") : any;
}

static bool fits(tw_value_type found, tw_value_type wanted) {
  if (found.kind == TW_KIND_ANY || wanted.kind == TW_KIND_ANY) return true;
  if (found.kind == TW_KIND_INTEGER && wanted.kind == TW_KIND_NUMBER) return true;
  return found.kind == wanted.kind && tw_text_equal(found.entity_type, wanted.entity_type);
}

void tw_require_fit(tw_story *story, const tw_node *node, tw_value_type found, tw_value_type wanted) {
  if (fits(found, wanted)) return;
  tw_raise(story->context, "TypeMismatch", node->position, "this is %s, where %s is needed",
           tw_describe_type(story->scratch, found), tw_describe_type(story->scratch, wanted));
}

static tw_value read_value(tw_story *story, const tw_node *node, tw_value_type *type) {
  *type = type_named(story, node, "type");
  const tw_node *value = tw_required(story->context, node, "value");
  if (type->kind == TW_KIND_REFERENCE) return tw_string(tw_entity_key(story, type->entity_type, value));
  tw_value read = tw_is_numeric(value->value) ? tw_expect_numeric(story->context, value) : value->value;
  if (!tw_type_accepts(&story->program->schema, *type, read))
    tw_raise(story->context, "TypeMismatch", value->position, "%s is not %s", tw_describe_value(story->scratch, read),
             tw_describe_type(story->scratch, *type));
  return read;
}

tw_value tw_read_value_as(tw_story *story, const tw_node *node, tw_value_type wanted) {
  tw_value_type type;
  tw_value value = read_value(story, node, &type);
  tw_require_fit(story, node, type, wanted);
  return value;
}

static tw_typed compile_expression(tw_story *story, const tw_node *node);

static const tw_expression *compile_as(tw_story *story, const tw_node *node, tw_value_type wanted) {
  tw_typed compiled = compile_expression(story, node);
  tw_require_fit(story, node, compiled.type, wanted);
  return compiled.expression;
}

const tw_expression *tw_compile_as(tw_story *story, const tw_node *node, tw_value_type wanted) {
  const tw_expression *volatile expression = NULL;
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) expression = compile_as(story, node, wanted);
  return tw_recover(&guard) ? expression : tw_new_expression(story->arena, TW_READ, node->position);
}

static tw_value_type arithmetic_type(tw_expression_kind kind, tw_value_type left, tw_value_type right) {
  if (kind == TW_DIVIDE_DOWN) return integer;
  if (kind == TW_DIVIDE || left.kind == TW_KIND_NUMBER || right.kind == TW_KIND_NUMBER) return number;
  return left.kind == TW_KIND_ANY || right.kind == TW_KIND_ANY ? any : integer;
}

static tw_value_type result_type(tw_story *story, const tw_node *node, tw_expression_kind kind, tw_value_type left,
                                 tw_value_type right) {
  if (kind == TW_EQUAL || kind == TW_UNEQUAL) {
    if (!fits(left, right)) tw_require_fit(story, node, right, left);
    return boolean;
  }
  bool joins = kind == TW_ADD && (left.kind == TW_KIND_STRING || right.kind == TW_KIND_STRING);
  tw_value_type wanted = kind == TW_ALL || kind == TW_ANY ? boolean : joins ? string : number;
  tw_require_fit(story, node, left, wanted);
  tw_require_fit(story, node, right, wanted);
  return kind < TW_ADD ? boolean : joins ? string : arithmetic_type(kind, left, right);
}

static tw_typed combine(tw_story *story, const tw_node *node, tw_expression_kind kind, tw_typed left, tw_typed right) {
  tw_expression *combined = tw_operation_on(story->arena, kind, left.expression, right.expression);
  combined->position = node->position;
  return (tw_typed){combined, result_type(story, node, kind, left.type, right.type)};
}

static tw_typed compile_operation(tw_story *story, const tw_node *node) {
  /* In the order of their expression kinds. */
  static const char *const operators[] = {"not", "and", "or", "==", "!=", "<",  "<=", ">",
                                          ">=",  "+",   "-",  "*",  "/",  "//", "%",  NULL};
  const tw_node *name = tw_required(story->context, node, "operator");
  tw_expression_kind kind = (tw_expression_kind)(TW_NOT + tw_expect_word(story->context, name, "operator", operators));
  const tw_node *operands = tw_expect(story->context, tw_required(story->context, node, "operands"), TW_SEQUENCE);
  uint32_t least = kind == TW_NOT || kind == TW_SUBTRACT ? 1 : 2;
  uint32_t most = kind == TW_NOT ? 1 : kind >= TW_EQUAL && kind <= TW_AT_LEAST ? 2 : MOST_OPERANDS;
  if (operands->value.length < least || operands->value.length > most)
    tw_reject(story->context, operands, "\"%s\" cannot take %u operands", name->written.bytes, operands->value.length);
  if (kind == TW_NOT)
    return (tw_typed){tw_operation_on(story->arena, kind, tw_compile_as(story, operands->children, boolean), NULL),
                      boolean};
  tw_typed result = compile_expression(story, operands->children);
  if (operands->value.length == 1)
    return combine(story, node, kind, (tw_typed){tw_constant(story->arena, tw_integer(0)), integer}, result);
  for (uint32_t index = 1; index < operands->value.length; index++)
    result = combine(story, node, kind, result, compile_expression(story, &operands->children[index]));
  return result;
}

static void parse_dice(tw_story *story, tw_expression *call, tw_text formula) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) call->dice = tw_dice_parse(story->arena, formula);
  if (!tw_recover(&guard)) tw_error_locate(story->context, tw_guard_error(&guard), call->position);
}

/* A literal argument is looked up once, here. */
static void link_literal(tw_story *story, tw_expression *call, tw_text literal) {
  tw_schema *schema = &story->program->schema;
  if (call->kind == TW_DRAW) {
    tw_note_generator(story->program, literal, call->position);
    return;
  }
  if (call->kind == TW_HAS) call->index = tw_require_item(story->context, schema, literal, call->position)->index;
  if (call->kind == TW_READ_FLAG) call->cell = tw_declare_cell(story->arena, schema, TW_FLAGS, literal);
  if (call->kind == TW_ROLL) parse_dice(story, call, literal);
  call->operands.count = 0;
}

const char *const tw_story_functions[] = {"has", "flag", "roll", "draw", NULL};

static tw_typed compile_builtin(tw_story *story, const tw_node *node, int function, const tw_node *arguments) {
  static const tw_expression_kind kinds[] = {TW_HAS, TW_READ_FLAG, TW_ROLL, TW_DRAW};
  const tw_value_type types[] = {boolean, any, integer, string};
  if (tw_node_count(arguments) != 1)
    tw_reject(story->context, node, "\"%s\" takes one argument", tw_story_functions[function]);
  tw_typed argument = compile_expression(story, arguments->children);
  if (kinds[function] != TW_HAS || argument.type.kind != TW_KIND_REFERENCE)
    tw_require_fit(story, arguments->children, argument.type, string);
  tw_expression *call = tw_operation_on(story->arena, kinds[function], argument.expression, NULL);
  call->position = arguments->children->position;
  if (argument.expression->kind == TW_CONSTANT) link_literal(story, call, tw_string_text(argument.expression->value));
  return (tw_typed){call->kind == TW_DRAW ? tw_operation_on(story->arena, TW_RESULT_TEXT, call, NULL) : call,
                    types[function]};
}

static tw_value_type declared_type(tw_value name) {
  if (tw_is_word(name, "any")) return any;
  return (tw_value_type){.kind = tw_is_word(name, "bool")     ? TW_KIND_BOOLEAN
                                 : tw_is_word(name, "number") ? TW_KIND_NUMBER
                                                              : TW_KIND_STRING};
}

static tw_typed compile_function(tw_story *story, const tw_node *node) {
  tw_text name = tw_required_text(story->context, node, "name");
  const tw_node *arguments = tw_child_of_type(story->context, node, "arguments", TW_SEQUENCE);
  tw_expression *call = tw_new_expression(story->arena, TW_PLUGIN_CALL, node->position);
  call->function = tw_find_story_function(story->program->registry, name);
  int builtin = tw_text_among(name, tw_story_functions);
  if (!call->function && builtin >= 0) return compile_builtin(story, node, builtin, arguments);
  if (!call->function) {
    tw_suggestion nearest = tw_nearest_word(name, tw_story_functions);
    tw_registry_offer(story->program->registry, TW_FUNCTION, &nearest);
    tw_raise(story->context, "UnknownName", tw_child(node, "name")->position, "unknown function \"%s\"%s", name.bytes,
             nearest.advice);
  }
  tw_value signature = call->function->signature, parameters = tw_value_get(signature, "parameters");
  bool repeats = tw_flag_is_true(tw_value_get(signature, "repeats"));
  uint32_t count = tw_node_count(arguments);
  if (parameters.type != TW_NULL && (repeats ? count + 1 < parameters.length : count != parameters.length))
    tw_raise(story->context, "TypeMismatch", node->position, "%s takes %s%u argument%s, not %u", name.bytes,
             repeats ? "at least " : "", parameters.length - repeats, parameters.length - repeats == 1 ? "" : "s",
             count);
  TW_EACH_CHILD(argument, arguments) {
    uint32_t index = call->operands.count < parameters.length ? call->operands.count : parameters.length - 1;
    tw_typed given = compile_expression(story, argument);
    if (parameters.length && given.type.kind != TW_KIND_REFERENCE)
      tw_require_fit(story, argument, given.type, declared_type(parameters.as.items[index]));
    *TW_PUSH(story->arena, call->operands) = given.expression;
  }
  return (tw_typed){call, any};
}

static tw_typed compile_expression(tw_story *story, const tw_node *node) {
  static const char *const kinds[] = {"literal", "variable", "operation", "function", NULL};
  const char *kind =
      kinds[tw_expect_word(story->context, tw_required(story->context, node, "kind"), "expression kind", kinds)];
  if (strcmp(kind, "operation") == 0) return compile_operation(story, node);
  if (strcmp(kind, "function") == 0) return compile_function(story, node);
  if (strcmp(kind, "variable") == 0) {
    const tw_variable *variable = tw_expect_variable(story, tw_required(story->context, node, "variableRef"));
    return (tw_typed){tw_cell_expression(story->arena, TW_READ, variable->cell), variable->type};
  }
  tw_value_type type;
  tw_value value = read_value(story, tw_required(story->context, node, "value"), &type);
  return (tw_typed){tw_constant(story->arena, value), type};
}
