#include "machine/expression.h"

#include "base/arithmetic.h"
#include "base/number.h"
#include "machine/chance.h"
#include "machine/handler.h"
#include <assert.h>
#include <math.h>

tw_expression *tw_new_expression(tw_arena *arena, tw_expression_kind kind, tw_position position) {
  tw_expression *expression = TW_NEW(arena, tw_expression);
  expression->kind = kind;
  expression->position = position;
  return expression;
}

tw_expression *tw_constant(tw_arena *arena, tw_value value) {
  tw_expression *expression = tw_new_expression(arena, TW_CONSTANT, TW_NOWHERE);
  expression->value = value;
  return expression;
}

tw_expression *tw_cell_expression(tw_arena *arena, tw_expression_kind kind, tw_cell cell) {
  tw_expression *expression = tw_new_expression(arena, kind, TW_NOWHERE);
  expression->cell = cell;
  return expression;
}

tw_expression *tw_operation_on(tw_arena *arena, tw_expression_kind kind, const tw_expression *first,
                               const tw_expression *second) {
  tw_expression *expression = tw_new_expression(arena, kind, first->position);
  *TW_PUSH(arena, expression->operands) = first;
  if (second) *TW_PUSH(arena, expression->operands) = second;
  return expression;
}

const tw_expression *tw_both(tw_arena *arena, const tw_expression *first, const tw_expression *second) {
  return first && second ? tw_operation_on(arena, TW_ALL, first, second) : first ? first : second;
}

bool tw_holds(tw_machine *machine, const tw_expression *condition) {
  return !condition || tw_flag_is_true(tw_evaluate_expression(machine, condition));
}

static tw_value operand(tw_machine *machine, const tw_expression *expression, uint32_t index) {
  return tw_evaluate_expression(machine, expression->operands.items[index]);
}

static _Noreturn void fail_on_type(tw_machine *machine, const tw_expression *expression, const char *wanted,
                                   tw_value found) {
  tw_raise(machine->context, "TypeMismatch", expression->position,
           TW_FAULT("type-wrong", "this needs {expected:%s}, but got {found:%s}", "give {expected} here"), wanted,
           tw_describe_value(&machine->scratch, found));
}

static tw_text text_operand(tw_machine *machine, const tw_expression *expression) {
  tw_value value = operand(machine, expression, 0);
  if (value.type != TW_STRING) fail_on_type(machine, expression, "a string", value);
  return tw_string_text(value);
}

static bool are_equal(tw_value left, tw_value right) {
  return tw_is_numeric(left) && tw_is_numeric(right) ? tw_compare_numbers(left, right) == 0
                                                     : tw_value_identical(left, right);
}

/* The remainder that goes with `//`, so it has the divisor's sign. */
static tw_value modulo(tw_value left, tw_value right) {
  if (left.type == TW_INTEGER && right.type == TW_INTEGER) {
    int64_t rest = right.as.integer == -1 ? 0 : left.as.integer % right.as.integer;
    return tw_integer(rest != 0 && (rest < 0) != (right.as.integer < 0) ? rest + right.as.integer : rest);
  }
  double rest = fmod(tw_as_double(left), tw_as_double(right));
  return tw_number(rest != 0 && (rest < 0) != (tw_as_double(right) < 0) ? rest + tw_as_double(right) : rest);
}

static tw_value settle(tw_machine *machine, const tw_expression *expression, tw_value number) {
  if (number.type == TW_INTEGER) return number;
  if (!isfinite(number.as.number))
    tw_raise(machine->context, "LimitExceeded", expression->position,
             TW_FAULT("number-too-large", "this number has grown too large",
                      "make it smaller; docs/limits.md has the limits"));
  return tw_simplest_number(number.as.number);
}

tw_value tw_join_strings(tw_machine *machine, const tw_expression *expression, tw_value left, tw_value right) {
  if (left.length + right.length > TW_LONGEST_STRING)
    tw_raise(machine->context, "LimitExceeded", expression->position,
             TW_FAULT("string-too-long", "this string has grown past {most:%d} bytes",
                      "make it smaller; docs/limits.md has the limits"),
             TW_LONGEST_STRING);
  return tw_string(
      tw_arena_print(&machine->scratch, "%.*s%.*s", TW_SHOW(tw_string_text(left)), TW_SHOW(tw_string_text(right))));
}

static tw_value divide(tw_machine *machine, const tw_expression *expression, tw_value left, tw_value right) {
  if (tw_as_double(right) == 0)
    tw_raise(machine->context, "DivisionByZero", expression->position,
             TW_FAULT("division-by-zero", "division by zero", "test the divisor first"));
  if (expression->kind == TW_MODULO) return modulo(left, right);
  return expression->kind == TW_DIVIDE ? tw_divide(left, right) : tw_divide_down(left, right);
}

static tw_value evaluate_binary(tw_machine *machine, const tw_expression *expression) {
  tw_value left = operand(machine, expression, 0), right = operand(machine, expression, 1);
  tw_expression_kind kind = expression->kind;
  if (kind == TW_EQUAL) return tw_boolean(are_equal(left, right));
  if (kind == TW_UNEQUAL) return tw_boolean(!are_equal(left, right));
  if (kind == TW_ADD && left.type == TW_STRING && right.type == TW_STRING)
    return tw_join_strings(machine, expression, left, right);
  if (!tw_is_numeric(left) || !tw_is_numeric(right))
    fail_on_type(machine, expression, "a number", tw_is_numeric(left) ? right : left);
  switch (kind) {
  case TW_BELOW: return tw_boolean(tw_compare_numbers(left, right) < 0);
  case TW_AT_MOST: return tw_boolean(tw_compare_numbers(left, right) <= 0);
  case TW_ABOVE: return tw_boolean(tw_compare_numbers(left, right) > 0);
  case TW_AT_LEAST: return tw_boolean(tw_compare_numbers(left, right) >= 0);
  case TW_ADD: return settle(machine, expression, tw_add(left, right));
  case TW_SUBTRACT: return settle(machine, expression, tw_subtract(left, right));
  case TW_MULTIPLY: return settle(machine, expression, tw_multiply(left, right));
  default: return settle(machine, expression, divide(machine, expression, left, right));
  }
}

static bool any_is(tw_machine *machine, const tw_expression *expression, bool sought) {
  TW_EACH(const tw_expression *, part, expression->operands) {
    if (tw_holds(machine, *part) == sought) return true;
  }
  return false;
}

TW_NOINLINE const tw_value *tw_read_watched_cell(const tw_machine *machine, const tw_expression *reader) {
  const tw_expression *read = reader->kind == TW_COMPUTED ? reader->operands.items[0] : reader;
  assert(read->cell.space == reader->cell.space && read->cell.index == reader->cell.index);
  return tw_world_read_rounded(&machine->world, read->cell, tw_precision_of(machine, read));
}

static tw_value read_flag(tw_machine *machine, const tw_expression *expression) {
  tw_value value = expression->operands.count
                       ? tw_world_get_named(&machine->world, TW_FLAGS, text_operand(machine, expression))
                       : *tw_read_cell(machine, expression);
  return value.type == TW_NULL ? tw_boolean(false) : value;
}

static bool has_item(tw_machine *machine, const tw_expression *expression) {
  if (!expression->operands.count) return tw_holds_item(&machine->world, expression->index);
  tw_text id = text_operand(machine, expression);
  return tw_holds_item(&machine->world, tw_index_of_item(&machine->world, id, expression->position));
}

static bool has_several(tw_machine *machine, const tw_expression *expression) {
  int64_t least = expression->value.as.integer;
  return tw_count_held(&machine->world, expression->index, &(tw_precision){(double)least, .period = 1}) >= least;
}

static bool is_at_least(tw_value held, tw_value least) {
  return tw_is_numeric(held) && tw_compare_numbers(held, least) >= 0;
}

static tw_value increased(tw_machine *machine, const tw_expression *expression) {
  tw_value held = *tw_read_cell(machine, expression);
  return settle(machine, expression, tw_add(tw_is_numeric(held) ? held : tw_integer(0), expression->value));
}

static tw_value roll(tw_machine *machine, const tw_expression *expression) {
  const tw_dice *dice = expression->dice;
  if (!dice) dice = tw_dice_parse(&machine->scratch, text_operand(machine, expression));
  return tw_integer(tw_dice_roll(dice, &machine->scratch, tw_logic_chance(machine)));
}

static tw_value call_function(tw_machine *machine, const tw_expression *expression) {
  uint32_t count = expression->operands.count;
  tw_value *arguments = TW_NEW_ARRAY(&machine->scratch, tw_value, count);
  for (uint32_t index = 0; index < count; index++) arguments[index] = operand(machine, expression, index);
  tw_call call = tw_call_function(machine, expression->function, arguments, count);
  if (call.value.type == TW_NULL || tw_is_collection(call.value))
    tw_call_blame(
        &call,
        TW_FAULT("result-mismatch", "a story needs a boolean, a number or a string, but it returned {found:%s}", ""),
        tw_describe_value(&machine->scratch, call.value));
  return call.value;
}

static tw_value player_name(tw_machine *machine) {
  tw_text id = machine->world.schema->players.items[machine->world.player].text;
  return tw_string(tw_entity_reference(&machine->scratch, tw_text_of("character"), id));
}

TW_NOINLINE tw_value tw_evaluate_further(tw_machine *machine, const tw_expression *expression) {
  switch (expression->kind) {

  case TW_READ_FLAG: return read_flag(machine, expression);
  case TW_HAS: return tw_boolean(has_item(machine, expression));
  case TW_HAS_SEVERAL: return tw_boolean(has_several(machine, expression));
  case TW_COUNT_HELD:
    return tw_integer(tw_count_held(&machine->world, expression->index, tw_precision_of(machine, expression)));
  case TW_IN_ROOM: return tw_boolean(machine->world.room == expression->index);
  case TW_RUNS_IN_ROOM: return tw_boolean(tw_context_room(machine) == expression->index);
  case TW_IS_PLAYER: return tw_boolean(machine->world.player == expression->index);
  case TW_PLAYER_NAME: return player_name(machine);
  case TW_TERM_NAME: return tw_string(tw_term_of(machine->running, expression->index));
  case TW_INCREASED: return increased(machine, expression);
  case TW_FLAG_AT_LEAST: return tw_boolean(is_at_least(operand(machine, expression, 0), expression->value));
  case TW_NOT: return tw_boolean(any_is(machine, expression, false));
  case TW_ANY: return tw_boolean(any_is(machine, expression, true));
  case TW_ALL: return tw_boolean(!any_is(machine, expression, false));
  case TW_ROLL: return roll(machine, expression);
  case TW_DRAW:
    return tw_draw_for_logic(machine, text_operand(machine, expression), expression->value, tw_used_at(tw_text_of("")));
  case TW_DRAW_WORDING: return tw_draw_for_wording(machine, text_operand(machine, expression));
  case TW_RESULT_TEXT: return tw_result_text(operand(machine, expression, 0));
  case TW_PLUGIN_TEST: return tw_boolean(tw_call_condition(machine, expression));
  case TW_PLUGIN_CALL: return call_function(machine, expression);
  default: return evaluate_binary(machine, expression);
  }
}
