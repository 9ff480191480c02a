/* Yarn's operators. Their types were checked at load, and nothing short-circuits. */
#include "front/yarn/yarn_compiler.h"
#include "machine/steps.h"
#include "yarn/yarn_values.h"
#include <math.h>

enum { DEEPEST_NESTING = 100 };

typedef enum yarn_operator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  BELOW,
  AT_MOST,
  ABOVE,
  AT_LEAST,
  EQUAL,
  UNEQUAL,
  AND,
  OR,
  XOR
} yarn_operator;

static const char *const operators[] = {"+",  "-",  "*",  "/",   "%",  "<",   "<=", ">",
                                        ">=", "==", "!=", "and", "or", "xor", NULL};

tw_value tw_operand_of(tw_machine *machine, const tw_expression *expression, uint32_t index) {
  return tw_evaluate_expression(machine, expression->operands.items[index]);
}

/* Both sides are first rounded to whole numbers. */
static tw_value remainder_of(tw_machine *machine, const tw_expression *expression, float left, float right) {
  if (!(fabsf(left) < 0x1p31F && fabsf(right) < 0x1p31F))
    tw_raise(machine->context, "LimitExceeded", expression->position, "%% takes numbers within 32-bit integers");
  int64_t divisor = (int64_t)rintf(right);
  if (divisor == 0)
    tw_raise(machine->context, "DivisionByZero", expression->position, "the right of %% rounds to zero");
  return tw_float((float)((int64_t)rintf(left) % divisor));
}

TW_APART static tw_value on_floats(tw_machine *machine, const tw_expression *expression, float left, float right) {
  switch ((yarn_operator)expression->index) {
  case ADD: return tw_float(left + right);
  case SUBTRACT: return tw_float(left - right);
  case MULTIPLY: return tw_float(left * right);
  case DIVIDE: return tw_float(left / right);
  case REMAINDER: return remainder_of(machine, expression, left, right);
  case BELOW: return tw_boolean(left < right);
  case AT_MOST: return tw_boolean(left <= right);
  case ABOVE: return tw_boolean(left > right);
  case AT_LEAST: return tw_boolean(left >= right);
  default: return tw_boolean((left == right) == (expression->index == EQUAL));
  }
}

/* Sums and comparisons of whole numbers need no floats while those would hold them exactly. Null for the rest. */
TW_IN_PLACE tw_value on_whole_numbers(yarn_operator kind, tw_value left, tw_value right) {
  if (!tw_is_exact_in_float(left) || !tw_is_exact_in_float(right)) return tw_null();
  int64_t first = left.as.integer, second = right.as.integer;
  if (kind <= SUBTRACT) {
    tw_value sum = tw_integer(kind == ADD ? first + second : first - second);
    return tw_is_exact_in_float(sum) ? sum : tw_null();
  }
  if (kind < BELOW) return tw_null();
  if (kind >= EQUAL) return tw_boolean((first == second) == (kind == EQUAL));
  if (kind == BELOW || kind == AT_LEAST) return tw_boolean((first < second) == (kind == BELOW));
  return tw_boolean((first > second) == (kind == ABOVE));
}

TW_APART static tw_value on_numbers(tw_machine *machine, const tw_expression *expression) {
  tw_value left = tw_evaluate_expression(machine, expression->operands.items[0]);
  tw_value right = tw_evaluate_expression(machine, expression->operands.items[1]);
  tw_value whole = on_whole_numbers(expression->index, left, right);
  return whole.type != TW_NULL ? whole : on_floats(machine, expression, tw_as_float(left), tw_as_float(right));
}

/* Most arithmetic is like `$gold - 3`. Such an expression has its operands' cell and value as its own, and goes to the
 * operands only if this gives null. */
TW_IN_PLACE tw_value on_own_fields(const tw_machine *machine, const tw_expression *expression) {
  if (TW_RARELY(machine->world.watcher)) return tw_null();
  return on_whole_numbers(expression->index, *tw_place_of_cell(&machine->world, expression->cell), expression->value);
}

static tw_value on_variable_and_constant(tw_machine *machine, const tw_expression *expression) {
  tw_value whole = on_own_fields(machine, expression);
  return whole.type != TW_NULL ? whole : on_numbers(machine, expression);
}

static tw_value on_others(tw_machine *machine, const tw_expression *expression) {
  tw_value left = tw_operand_of(machine, expression, 0), right = tw_operand_of(machine, expression, 1);
  switch ((yarn_operator)expression->index) {
  case ADD:
    return tw_join_strings(machine, expression, tw_string(tw_print_yarn_value(&machine->scratch, left)),
                           tw_string(tw_print_yarn_value(&machine->scratch, right)));
  case AND: return tw_boolean(tw_flag_is_true(left) && tw_flag_is_true(right));
  case OR: return tw_boolean(tw_flag_is_true(left) || tw_flag_is_true(right));
  default: return tw_boolean(tw_value_identical(left, right) == (expression->index == EQUAL));
  }
}

static tw_value negated(tw_machine *machine, const tw_expression *expression) {
  return tw_float(-tw_as_float(tw_operand_of(machine, expression, 0)));
}

static tw_value printed(tw_machine *machine, const tw_expression *expression) {
  return tw_string(tw_print_yarn_value(&machine->scratch, tw_operand_of(machine, expression, 0)));
}

/* A line spells a whole number as Yarn does, so that can wait until it is worded. */
TW_APART static tw_value shown(tw_machine *machine, const tw_expression *expression) {
  tw_value value = tw_operand_of(machine, expression, 0);
  return tw_is_exact_in_float(value) ? value : tw_string(tw_print_yarn_value(&machine->scratch, value));
}

static tw_value shown_variable(tw_machine *machine, const tw_expression *expression) {
  const tw_value *held = tw_place_of_cell(&machine->world, expression->cell);
  return tw_is_exact_in_float(*held) && !machine->world.watcher ? *held : shown(machine, expression);
}

TW_APART static tw_value stored(tw_machine *machine, const tw_expression *expression) {
  return tw_tidy_float(tw_operand_of(machine, expression, 0));
}

static tw_value stored_from_variable_and_constant(tw_machine *machine, const tw_expression *expression) {
  tw_value whole = on_own_fields(machine, expression->operands.items[0]);
  return whole.type != TW_NULL ? whole : stored(machine, expression);
}

void tw_nest(tw_machine *machine, const tw_expression *expression) {
  tw_count_step(machine);
  if (++machine->nesting > DEEPEST_NESTING)
    tw_raise(machine->context, "LimitExceeded", expression->position,
             "smart variables and has_any_content nest more than %d deep; does a group ask about itself?",
             DEEPEST_NESTING);
}

static tw_value smart(tw_machine *machine, const tw_expression *expression) {
  tw_nest(machine, expression);
  tw_value value = tw_evaluate_expression(machine, expression->data);
  tw_unnest(machine);
  return value;
}

tw_expression *tw_computed(tw_yarn *yarn, tw_value form, tw_computation compute, const void *data) {
  tw_expression *expression = tw_new_expression(yarn->arena, TW_COMPUTED, tw_place_of(yarn, form));
  expression->compute = compute;
  expression->data = data;
  tw_value operands = tw_value_get(form, "operands");
  TW_EACH_ITEM(operand, operands)
  TW_APPEND(yarn->arena, expression->operands, const tw_expression *, tw_compile_yarn_expression(yarn, *operand));
  return expression;
}

static tw_expression *of_nature(tw_expression *expression, tw_nature nature) {
  expression->nature = nature;
  return expression;
}

static tw_nature nature_of(yarn_operator kind, bool takes_numbers) {
  if (kind == REMAINDER || (kind == ADD && !takes_numbers)) return TW_OPAQUE;
  if (kind == ADD) return TW_ADDS;
  return takes_numbers && kind >= BELOW ? TW_COMPARES : TW_HARMLESS;
}

static tw_expression *through(tw_yarn *yarn, tw_value form, tw_computation compute) {
  tw_expression *expression = tw_operation_on(yarn->arena, TW_COMPUTED, tw_compile_yarn_expression(yarn, form), NULL);
  expression->compute = compute;
  return expression;
}

const tw_expression *tw_compile_printed(tw_yarn *yarn, tw_value form) {
  return of_nature(through(yarn, form, printed), TW_HARMLESS);
}

const tw_expression *tw_compile_shown(tw_yarn *yarn, tw_value form) {
  tw_expression *expression = of_nature(through(yarn, form, shown), TW_HARMLESS);
  const tw_expression *value = expression->operands.items[0];
  if (value->kind != TW_READ) return expression;
  expression->compute = shown_variable;
  expression->cell = value->cell;
  return expression;
}

const tw_expression *tw_compile_stored(tw_yarn *yarn, tw_value form) {
  tw_expression *expression = of_nature(through(yarn, form, stored), TW_KEEPS);
  if (expression->operands.items[0]->compute == on_variable_and_constant)
    expression->compute = stored_from_variable_and_constant;
  return expression;
}

static void take_in_operands(tw_expression *operation) {
  const tw_expression *left = operation->operands.items[0], *right = operation->operands.items[1];
  if (left->kind != TW_READ || right->kind != TW_CONSTANT) return;
  operation->compute = on_variable_and_constant;
  operation->cell = left->cell;
  operation->value = right->value;
}

static const tw_expression *compile_variable(tw_yarn *yarn, tw_value form) {
  const tw_expression *definition = tw_names_get(&yarn->smart_variables, tw_text_in(form, "name"));
  if (definition) return of_nature(tw_computed(yarn, form, smart, definition), TW_STANDS_FOR);
  const tw_variable *variable = tw_names_get(&yarn->program->schema.variables_by_name, tw_text_in(form, "name"));
  return tw_cell_expression(yarn->arena, TW_READ, variable->cell);
}

const tw_expression *tw_compile_yarn_expression(tw_yarn *yarn, tw_value form) {
  tw_text op = tw_text_in(form, "op");
  tw_value value = tw_value_get(form, "value"), operands = tw_value_get(form, "operands");
  if (tw_text_is(op, "literal"))
    return tw_constant(yarn->arena,
                       tw_is_numeric(value) ? tw_float(tw_as_float(value)) : tw_value_copy(yarn->arena, value));
  if (tw_text_is(op, "variable")) return compile_variable(yarn, form);
  if (tw_text_is(op, "call")) return tw_compile_yarn_call(yarn, form);
  if (tw_text_is(op, "negate")) return of_nature(tw_computed(yarn, form, negated, NULL), TW_HARMLESS);
  if (tw_text_is(op, "not"))
    return tw_operation_on(yarn->arena, TW_NOT, tw_compile_yarn_expression(yarn, tw_item_at(operands, 0)), NULL);
  bool takes_numbers = tw_is_word(tw_value_get(tw_item_at(operands, 0), "type"), "number");
  tw_expression *operation = tw_computed(yarn, form, takes_numbers ? on_numbers : on_others, NULL);
  operation->index = (uint32_t)tw_text_among(op, operators);
  if (takes_numbers) take_in_operands(operation);
  return of_nature(operation, nature_of((yarn_operator)operation->index, takes_numbers));
}
