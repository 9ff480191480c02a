/* Yarn's operators. Their types were checked at load, and nothing short-circuits. */
#include "front/yarn/compiler.h"
#include "machine/steps.h"
#include "yarn/yarn_values.h"
#include <math.h>

enum { DEEPEST_NESTING = 100 };

tw_value tw_operand_of(tw_machine *machine, const tw_expression *expression, uint32_t index) {
  return tw_evaluate_expression(machine, expression->operands.items[index]);
}

/* Both sides are first rounded to whole numbers. */
static tw_value remainder_of(tw_machine *machine, const tw_expression *expression, float left, float right) {
  if (!(fabsf(left) < 0x1p31F && fabsf(right) < 0x1p31F))
    tw_raise(machine->context, "LimitExceeded", expression->position,
             TW_FAULT("number-too-large", "%% takes numbers within 32-bit integers", "use smaller numbers"));
  int64_t divisor = (int64_t)rintf(right);
  if (divisor == 0)
    tw_raise(machine->context, "DivisionByZero", expression->position,
             TW_FAULT("division-by-zero", "the right of %% rounds to zero", "test for that first"));
  return tw_float((float)((int64_t)rintf(left) % divisor));
}

TW_NOINLINE static tw_value on_floats(tw_machine *machine, const tw_expression *expression, float left, float right) {
  switch ((tw_yarn_op)expression->index) {
  case TW_YARN_ADD: return tw_float(left + right);
  case TW_YARN_SUBTRACT: return tw_float(left - right);
  case TW_YARN_MULTIPLY: return tw_float(left * right);
  case TW_YARN_DIVIDE: return tw_float(left / right);
  case TW_YARN_REMAINDER: return remainder_of(machine, expression, left, right);
  case TW_YARN_BELOW: return tw_boolean(left < right);
  case TW_YARN_AT_MOST: return tw_boolean(left <= right);
  case TW_YARN_ABOVE: return tw_boolean(left > right);
  case TW_YARN_AT_LEAST: return tw_boolean(left >= right);
  default: return tw_boolean((left == right) == (expression->index == TW_YARN_EQUAL));
  }
}

TW_INLINE tw_value if_exact(int64_t whole) {
  return tw_is_exact_in_float(tw_integer(whole)) ? tw_integer(whole) : tw_null();
}

/* Sums and comparisons of whole numbers need no floats while those would hold them exactly. Null for the rest. */
TW_INLINE tw_value on_whole_numbers(tw_yarn_op kind, tw_value left, tw_value right) {
  if (!tw_is_exact_in_float(left) || !tw_is_exact_in_float(right)) return tw_null();
  int64_t first = left.as.integer, second = right.as.integer;
  switch (kind) {
  case TW_YARN_ADD: return if_exact(first + second);
  case TW_YARN_SUBTRACT: return if_exact(first - second);
  case TW_YARN_BELOW: return tw_boolean(first < second);
  case TW_YARN_AT_MOST: return tw_boolean(first <= second);
  case TW_YARN_ABOVE: return tw_boolean(first > second);
  case TW_YARN_AT_LEAST: return tw_boolean(first >= second);
  case TW_YARN_EQUAL: return tw_boolean(first == second);
  case TW_YARN_UNEQUAL: return tw_boolean(first != second);
  default: return tw_null();
  }
}

TW_NOINLINE static tw_value on_numbers(tw_machine *machine, const tw_expression *expression) {
  tw_value left = tw_evaluate_expression(machine, expression->operands.items[0]);
  tw_value right = tw_evaluate_expression(machine, expression->operands.items[1]);
  tw_value whole = on_whole_numbers(expression->index, left, right);
  return whole.type != TW_NULL ? whole : on_floats(machine, expression, tw_as_float(left), tw_as_float(right));
}

/* Most arithmetic is like `$gold - 3`. Such an expression has its operands' cell and value as its own, and goes to the
 * operands only if this gives null. */
TW_INLINE tw_value on_own_fields(const tw_machine *machine, const tw_expression *expression) {
  return on_whole_numbers(expression->index, *tw_read_cell(machine, expression), expression->value);
}

static tw_value on_variable_and_constant(tw_machine *machine, const tw_expression *expression) {
  tw_value whole = on_own_fields(machine, expression);
  return whole.type != TW_NULL ? whole : on_numbers(machine, expression);
}

/* A proof passes over a right side that cannot matter, so that it need not try every value of what that reads. */
static bool is_settled_by(tw_machine *machine, const tw_expression *expression, tw_value left) {
  tw_watcher *watcher = machine->world.watcher;
  return expression->nature == TW_JOINS && tw_flag_is_true(left) == (expression->index == TW_YARN_OR) &&
         watcher->is_pure(watcher, expression->operands.items[1]);
}

static tw_value on_others(tw_machine *machine, const tw_expression *expression) {
  tw_value left = tw_operand_of(machine, expression, 0);
  if (TW_RARELY(machine->world.watcher) && is_settled_by(machine, expression, left)) return left;
  tw_value right = tw_operand_of(machine, expression, 1);
  switch ((tw_yarn_op)expression->index) {
  case TW_YARN_ADD:
    return tw_join_strings(machine, expression, tw_string(tw_print_yarn_value(&machine->scratch, left)),
                           tw_string(tw_print_yarn_value(&machine->scratch, right)));
  case TW_YARN_AND: return tw_boolean(tw_flag_is_true(left) && tw_flag_is_true(right));
  case TW_YARN_OR: return tw_boolean(tw_flag_is_true(left) || tw_flag_is_true(right));
  default: return tw_boolean(tw_value_identical(left, right) == (expression->index == TW_YARN_EQUAL));
  }
}

static tw_value negated(tw_machine *machine, const tw_expression *expression) {
  return tw_float(-tw_as_float(tw_operand_of(machine, expression, 0)));
}

static tw_value printed(tw_machine *machine, const tw_expression *expression) {
  return tw_string(tw_print_yarn_value(&machine->scratch, tw_operand_of(machine, expression, 0)));
}

/* A line spells a whole number as Yarn does, so that can wait until it is worded. */
TW_NOINLINE static tw_value shown(tw_machine *machine, const tw_expression *expression) {
  tw_value value = tw_operand_of(machine, expression, 0);
  return tw_is_exact_in_float(value) ? value : tw_string(tw_print_yarn_value(&machine->scratch, value));
}

static tw_value shown_variable(tw_machine *machine, const tw_expression *expression) {
  const tw_value *held = tw_read_cell(machine, expression);
  return tw_is_exact_in_float(*held) ? *held : shown(machine, expression);
}

TW_NOINLINE static tw_value stored(tw_machine *machine, const tw_expression *expression) {
  return tw_tidy_float(tw_operand_of(machine, expression, 0));
}

static tw_value stored_from_variable_and_constant(tw_machine *machine, const tw_expression *expression) {
  tw_value whole = on_own_fields(machine, expression->operands.items[0]);
  return whole.type != TW_NULL ? whole : stored(machine, expression);
}

void tw_nest(tw_machine *machine, const tw_expression *expression) {
  tw_count_step(machine);
  if (++machine->nesting > DEEPEST_NESTING)
    tw_raise(
        machine->context, "LimitExceeded", expression->position,
        TW_FAULT("nesting-too-deep",
                 "smart variables and has_any_content nest more than {most:%d} deep; does a group ask about itself?",
                 "shorten the chain, or break the cycle"),
        DEEPEST_NESTING);
}

static tw_value smart(tw_machine *machine, const tw_expression *expression) {
  tw_nest(machine, expression);
  tw_value value = tw_evaluate_expression(machine, expression->data);
  tw_unnest(machine);
  return value;
}

tw_expression *tw_computed(tw_yarn *yarn, const tw_yarn_expression *syntax, tw_computation compute, const void *data) {
  tw_expression *expression = tw_new_expression(yarn->arena, TW_COMPUTED, syntax ? syntax->position : TW_NOWHERE);
  expression->compute = compute;
  expression->data = data;
  if (syntax && syntax->operands) TW_RESERVE(yarn->arena, expression->operands, 2);
  TW_EACH_LINKED(tw_yarn_expression, operand, syntax ? syntax->operands : NULL)
    TW_APPEND(yarn->arena, expression->operands, const tw_expression *, tw_compile_yarn_expression(yarn, operand));
  return expression;
}

static tw_expression *of_nature(tw_expression *expression, tw_nature nature) {
  expression->nature = nature;
  return expression;
}

static tw_nature nature_of(const tw_expression *operation, bool takes_numbers) {
  const tw_expression *right = operation->operands.items[1];
  bool is_by_whole = right->kind == TW_CONSTANT && right->value.type == TW_INTEGER && right->value.as.integer > 0;
  switch ((tw_yarn_op)operation->index) {
  case TW_YARN_REMAINDER: return is_by_whole ? TW_WRAPS : TW_OPAQUE;
  case TW_YARN_ADD: return takes_numbers ? TW_ADDS : TW_OPAQUE;
  case TW_YARN_SUBTRACT: return TW_SUBTRACTS;
  case TW_YARN_AND:
  case TW_YARN_OR: return TW_JOINS;
  default: return tw_yarn_operators[operation->index].result == TW_YARN_BOOL ? TW_COMPARES : TW_HARMLESS;
  }
}

static tw_expression *through(tw_yarn *yarn, const tw_yarn_expression *syntax, tw_computation compute) {
  tw_expression *expression = tw_operation_on(yarn->arena, TW_COMPUTED, tw_compile_yarn_expression(yarn, syntax), NULL);
  expression->compute = compute;
  return expression;
}

tw_expression *tw_smart_value(tw_yarn *yarn, const tw_yarn_variable *variable) {
  tw_expression *definition = tw_computed(yarn, NULL, smart, variable->definition);
  definition->position = variable->position;
  tw_expression *value = tw_operation_on(yarn->arena, TW_COMPUTED, definition, NULL);
  value->compute = stored;
  return value;
}

const tw_expression *tw_compile_printed(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  return of_nature(through(yarn, syntax, printed), TW_HARMLESS);
}

const tw_expression *tw_compile_shown(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  tw_expression *expression = of_nature(through(yarn, syntax, shown), TW_HARMLESS);
  const tw_expression *value = expression->operands.items[0];
  tw_note_use_of_call(yarn, value, NULL);
  if (value->kind != TW_READ) return expression;
  expression->compute = shown_variable;
  expression->cell = value->cell;
  return expression;
}

const tw_expression *tw_compile_stored(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  tw_expression *expression = of_nature(through(yarn, syntax, stored), TW_KEEPS);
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

static const tw_expression *compile_variable(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  const tw_yarn_variable *checked = tw_names_get(&yarn->check.variables, syntax->name);
  if (checked->is_smart) return of_nature(tw_computed(yarn, syntax, smart, checked->definition), TW_STANDS_FOR);
  const tw_variable *variable = tw_names_get(&yarn->program->schema.variables_by_name, syntax->name);
  return tw_cell_expression(yarn->arena, TW_READ, variable->cell);
}

static const tw_expression *compile_constant(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  tw_value value = tw_constant_value(&yarn->check, syntax);
  return tw_constant(yarn->arena,
                     tw_is_numeric(value) ? tw_float(tw_as_float(value)) : tw_value_copy(yarn->arena, value));
}

static const tw_expression *compile_operation(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  bool takes_numbers = tw_kind_of(&yarn->check, syntax->operands) == TW_YARN_NUMBER;
  tw_expression *operation = tw_computed(yarn, syntax, takes_numbers ? on_numbers : on_others, NULL);
  operation->index = syntax->op;
  for (int side = 0; side < 2; side++)
    tw_note_use_of_call(yarn, operation->operands.items[side], operation->operands.items[!side]);
  if (takes_numbers) take_in_operands(operation);
  return of_nature(operation, nature_of(operation, takes_numbers));
}

static const tw_expression *compile_negation(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  tw_expression *negation = of_nature(tw_computed(yarn, syntax, negated, NULL), TW_HARMLESS);
  const tw_expression *number = negation->operands.items[0];
  return number->kind == TW_CONSTANT ? tw_constant(yarn->arena, tw_float(-tw_as_float(number->value))) : negation;
}

const tw_expression *tw_compile_yarn_expression(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  switch (syntax->op) {
  case TW_YARN_LITERAL:
  case TW_YARN_CASE: return compile_constant(yarn, syntax);
  case TW_YARN_VARIABLE: return compile_variable(yarn, syntax);
  case TW_YARN_CALL: return tw_compile_yarn_call(yarn, syntax);
  case TW_YARN_NEGATE: return compile_negation(yarn, syntax);
  case TW_YARN_NOT:
    return tw_operation_on(yarn->arena, TW_NOT, tw_compile_yarn_expression(yarn, syntax->operands), NULL);
  default: return compile_operation(yarn, syntax);
  }
}
