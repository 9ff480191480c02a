/* A story's types, values and expressions. What can be known of their types is checked here, at load. */
#include "front/story/story_compiler.h"
#include "machine/handler.h"

enum { MOST_OPERANDS = 32 };

static const tw_value_type any = {.kind = TW_KIND_ANY}, boolean = {.kind = TW_KIND_BOOLEAN},
                           integer = {.kind = TW_KIND_INTEGER}, number = {.kind = TW_KIND_NUMBER},
                           string = {.kind = TW_KIND_STRING};

typedef struct typed {
  const tw_expression *expression;
  tw_value_type type;
} typed;

static tw_value_type type_named(const tw_node *node, const char *key) {
  tw_value_type type = {.kind = (enum tw_value_kind)tw_text_among(tw_get_text(node, key), tw_value_kind_names)};
  if (type.kind == TW_KIND_REFERENCE) type.entity_type = tw_get_text(node, "entityType");
  return type;
}

tw_value_type tw_read_type(const tw_node *node) { return node ? type_named(node, "kind") : any; }

static bool fits(tw_value_type found, tw_value_type wanted) {
  if (found.kind == TW_KIND_ANY || wanted.kind == TW_KIND_ANY) return true;
  if (found.kind == TW_KIND_INTEGER && wanted.kind == TW_KIND_NUMBER) return true;
  return found.kind == wanted.kind && tw_text_equal(found.entity_type, wanted.entity_type);
}

void tw_require_fit(tw_story *story, const tw_node *node, tw_value_type found, tw_value_type wanted) {
  if (fits(found, wanted)) return;
  tw_raise(story->context, "TypeMismatch", node->position,
           TW_FAULT("type-mismatch", "this is {found:%s}, where {expected:%s} is needed", "give {expected} here"),
           tw_describe_type(story->scratch, found), tw_describe_type(story->scratch, wanted));
}

static tw_value read_value(tw_story *story, const tw_node *node, tw_value_type *type) {
  *type = type_named(node, "type");
  const tw_node *value = tw_child(node, "value");
  if (type->kind == TW_KIND_REFERENCE) return tw_string(tw_entity_key(story, type->entity_type, value));
  tw_value read = tw_is_numeric(value->value) ? tw_expect_numeric(story->context, value) : value->value;
  if (!tw_type_accepts(&story->program->schema, *type, read))
    tw_raise(
        story->context, "TypeMismatch", value->position,
        TW_FAULT("type-mismatch", "{found:%s} is not {expected:%s}", "give {expected} here, or change the \"type\""),
        tw_describe_value(story->scratch, read), tw_describe_type(story->scratch, *type));
  return read;
}

tw_value tw_read_value_as(tw_story *story, const tw_node *node, tw_value_type wanted) {
  tw_value_type type;
  tw_value value = read_value(story, node, &type);
  tw_require_fit(story, node, type, wanted);
  return value;
}

static typed compile_expression(tw_story *story, const tw_node *node);

static const tw_expression *compile_as(tw_story *story, const tw_node *node, tw_value_type wanted) {
  typed compiled = compile_expression(story, node);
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

const tw_story_operator *tw_find_story_operator(tw_text word) {
  // clang-format off
  static const tw_story_operator operators[] = {
    {"or", TW_ANY, TW_ON_BOOLEANS, 2, MOST_OPERANDS, 1},     {"and", TW_ALL, TW_ON_BOOLEANS, 2, MOST_OPERANDS, 2},
    {"==", TW_EQUAL, TW_ON_EQUALS, 2, 2, 3},                 {"!=", TW_UNEQUAL, TW_ON_EQUALS, 2, 2, 3},
    {"<", TW_BELOW, TW_ON_ORDERED, 2, 2, 3},                 {"<=", TW_AT_MOST, TW_ON_ORDERED, 2, 2, 3},
    {">", TW_ABOVE, TW_ON_ORDERED, 2, 2, 3},                 {">=", TW_AT_LEAST, TW_ON_ORDERED, 2, 2, 3},
    {"+", TW_ADD, TW_ON_NUMBERS, 2, MOST_OPERANDS, 4},       {"-", TW_SUBTRACT, TW_ON_NUMBERS, 1, MOST_OPERANDS, 4},
    {"*", TW_MULTIPLY, TW_ON_NUMBERS, 2, MOST_OPERANDS, 5},  {"/", TW_DIVIDE, TW_ON_NUMBERS, 2, MOST_OPERANDS, 5},
    {"//", TW_DIVIDE_DOWN, TW_ON_NUMBERS, 2, MOST_OPERANDS, 5}, {"%", TW_MODULO, TW_ON_NUMBERS, 2, MOST_OPERANDS, 5},
    {"not", TW_NOT, TW_ON_BOOLEANS, 1, 1, 6}};
  // clang-format on
  for (size_t index = 0; index < TW_COUNT(operators); index++)
    if (tw_text_is(word, operators[index].word)) return &operators[index];
  return NULL;
}

static tw_value_type result_type(tw_story *story, const tw_node *node, const tw_story_operator *operation,
                                 tw_value_type left, tw_value_type right) {
  if (operation->sort == TW_ON_EQUALS) {
    if (!fits(left, right)) tw_require_fit(story, node, right, left);
    return boolean;
  }
  bool joins = operation->kind == TW_ADD && (left.kind == TW_KIND_STRING || right.kind == TW_KIND_STRING);
  tw_value_type wanted = operation->sort == TW_ON_BOOLEANS ? boolean : joins ? string : number;
  tw_require_fit(story, node, left, wanted);
  tw_require_fit(story, node, right, wanted);
  if (operation->sort != TW_ON_NUMBERS) return boolean;
  return joins ? string : arithmetic_type(operation->kind, left, right);
}

static typed combine(tw_story *story, const tw_node *node, const tw_story_operator *operation, typed left,
                     typed right) {
  tw_expression *combined = tw_operation_on(story->arena, operation->kind, left.expression, right.expression);
  combined->position = node->position;
  return (typed){combined, result_type(story, node, operation, left.type, right.type)};
}

static typed compile_operation(tw_story *story, const tw_node *node) {
  const tw_story_operator *operation = tw_find_story_operator(tw_get_text(node, "operator"));
  const tw_node *operands = tw_child(node, "operands");
  uint32_t count = tw_node_count(operands);
  if (count < operation->least || count > operation->most)
    tw_reject(story->context, operands,
              TW_FAULT("arity-mismatch", "\"{name:%s}\" cannot take {found:%u} operands; it takes %s{expected:%u}",
                       "add or remove operands"),
              operation->word, count,
              operation->least == operation->most ? ""
              : count < operation->least          ? "at least "
                                                  : "at most ",
              count < operation->least ? operation->least : operation->most);
  if (operation->kind == TW_NOT)
    return (typed){tw_operation_on(story->arena, TW_NOT, tw_compile_as(story, operands->children, boolean), NULL),
                   boolean};
  typed result = compile_expression(story, operands->children);
  if (count == 1)
    return combine(story, node, operation, (typed){tw_constant(story->arena, tw_integer(0)), integer}, result);
  for (uint32_t index = 1; index < count; index++)
    result = combine(story, node, operation, result, compile_expression(story, &operands->children[index]));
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
  if (call->kind == TW_READ_FLAG) call->cell = tw_declare_tested_flag(story->arena, schema, literal);
  if (call->kind == TW_ROLL) parse_dice(story, call, literal);
  call->operands.count = 0;
}

const char *const tw_story_functions[] = {"has", "flag", "roll", "draw", NULL};

static typed compile_builtin(tw_story *story, const tw_node *node, int function, const tw_node *arguments) {
  static const tw_expression_kind kinds[] = {TW_HAS, TW_READ_FLAG, TW_ROLL, TW_DRAW};
  const tw_value_type types[] = {boolean, any, integer, string};
  if (tw_node_count(arguments) != 1)
    tw_reject(story->context, node,
              TW_FAULT("arity-mismatch", "\"{name:%s}\" takes one argument", "give it exactly one"),
              tw_story_functions[function]);
  typed argument = compile_expression(story, arguments->children);
  if (kinds[function] != TW_HAS || argument.type.kind != TW_KIND_REFERENCE)
    tw_require_fit(story, arguments->children, argument.type, string);
  tw_expression *call = tw_operation_on(story->arena, kinds[function], argument.expression, NULL);
  call->position = arguments->children->position;
  if (argument.expression->kind == TW_CONSTANT) link_literal(story, call, tw_string_text(argument.expression->value));
  return (typed){call->kind == TW_DRAW ? tw_operation_on(story->arena, TW_RESULT_TEXT, call, NULL) : call,
                 types[function]};
}

static tw_value_type declared_type(tw_value name) {
  if (tw_is_word(name, "any")) return any;
  return (tw_value_type){.kind = tw_is_word(name, "bool")     ? TW_KIND_BOOLEAN
                                 : tw_is_word(name, "number") ? TW_KIND_NUMBER
                                                              : TW_KIND_STRING};
}

static typed compile_function(tw_story *story, const tw_node *node) {
  tw_text name = tw_get_text(node, "name");
  const tw_node *arguments = tw_sound_child(story, node, "arguments");
  tw_expression *call = tw_new_expression(story->arena, TW_PLUGIN_CALL, node->position);
  call->function = tw_find_story_function(story->program->registry, name);
  int builtin = tw_text_among(name, tw_story_functions);
  if (!call->function && builtin >= 0) return compile_builtin(story, node, builtin, arguments);
  if (!call->function) {
    tw_suggestion nearest = tw_nearest_word(name, tw_story_functions);
    tw_registry_offer(story->program->registry, TW_FUNCTION, &nearest);
    tw_raise(story->context, "UnknownName", tw_child(node, "name")->position,
             TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%s}\"{meant:%s}",
                      "define the function \"{name}\" in a plugin, or name one that exists"),
             "function", name.bytes, nearest.name);
  }
  tw_value signature = call->function->signature, parameters = tw_value_get(signature, "parameters");
  bool repeats = tw_flag_is_true(tw_value_get(signature, "repeats"));
  uint32_t count = tw_node_count(arguments);
  if (parameters.type != TW_NULL && (repeats ? count + 1 < parameters.length : count != parameters.length))
    tw_raise(story->context, "TypeMismatch", node->position,
             TW_FAULT("arity-mismatch", "{name:%s} takes %s{expected:%u} argument%s, not {found:%u}",
                      "give it the arguments that its plugin declares"),
             name.bytes, repeats ? "at least " : "", parameters.length - repeats,
             parameters.length - repeats == 1 ? "" : "s", count);
  TW_EACH_CHILD(argument, arguments) {
    uint32_t index = call->operands.count < parameters.length ? call->operands.count : parameters.length - 1;
    typed given = compile_expression(story, argument);
    if (parameters.length && given.type.kind != TW_KIND_REFERENCE)
      tw_require_fit(story, argument, given.type, declared_type(parameters.as.items[index]));
    *TW_PUSH(story->arena, call->operands) = given.expression;
  }
  return (typed){call, any};
}

static typed compile_expression(tw_story *story, const tw_node *node) {
  if (tw_is_faulty(node)) tw_unwind(story->context);
  tw_text kind = tw_get_text(node, "kind");
  if (tw_text_is(kind, "operation")) return compile_operation(story, node);
  if (tw_text_is(kind, "function")) return compile_function(story, node);
  if (tw_text_is(kind, "variable")) {
    const tw_variable *variable = tw_expect_variable(story, tw_child(node, "variableRef"));
    return (typed){tw_cell_expression(story->arena, TW_READ, variable->cell), variable->type};
  }
  tw_value_type type;
  tw_value value = read_value(story, tw_child(node, "value"), &type);
  return (typed){tw_constant(story->arena, value), type};
}
