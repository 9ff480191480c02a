/* Calls: Yarn's own functions and the plugins', and which of those or of the bridges a call reaches. */
#include "base/language.h"
#include "base/number.h"
#include "front/yarn/compiler.h"
#include "machine/chance.h"
#include "machine/handler.h"
#include "yarn/yarn_values.h"
#include <math.h>

/* ---- Functions on numbers ---- */

/* A float has this many values between 0 and 1 that are evenly spaced. */
#define RANDOM_STEPS (UINT64_C(1) << 24)

enum { MOST_PLACES = 15 };

static float number_at(tw_machine *machine, const tw_expression *call, uint32_t index) {
  return tw_as_float(tw_operand_of(machine, call, index));
}

/* A whole result is an integer to Yarn, and so never -0. */
static tw_value whole(float number) { return tw_float(number + 0.0F); }

static tw_value nearest(tw_machine *machine, const tw_expression *call) {
  return whole(rintf(number_at(machine, call, 0)));
}
static tw_value downwards(tw_machine *machine, const tw_expression *call) {
  return whole(floorf(number_at(machine, call, 0)));
}
static tw_value upwards(tw_machine *machine, const tw_expression *call) {
  return whole(ceilf(number_at(machine, call, 0)));
}
static tw_value truncated(tw_machine *machine, const tw_expression *call) {
  return whole(truncf(number_at(machine, call, 0)));
}
static tw_value next_up(tw_machine *machine, const tw_expression *call) {
  return whole(floorf(number_at(machine, call, 0)) + 1);
}
static tw_value next_down(tw_machine *machine, const tw_expression *call) {
  return whole(ceilf(number_at(machine, call, 0)) - 1);
}

static tw_value fraction(tw_machine *machine, const tw_expression *call) {
  float number = number_at(machine, call, 0);
  return tw_float(number - truncf(number));
}

static tw_value smaller(tw_machine *machine, const tw_expression *call) {
  float left = number_at(machine, call, 0), right = number_at(machine, call, 1);
  return tw_float(left < right || isnan(left) ? left : right);
}

static tw_value larger(tw_machine *machine, const tw_expression *call) {
  float left = number_at(machine, call, 0), right = number_at(machine, call, 1);
  return tw_float(left > right || isnan(left) ? left : right);
}

static tw_value to_places(tw_machine *machine, const tw_expression *call) {
  double number = number_at(machine, call, 0), places = rintf(number_at(machine, call, 1)), scale = 1;
  if (!(places >= 0 && places <= MOST_PLACES))
    tw_raise(machine->context, "StoryError", call->position,
             TW_FAULT("places-invalid", "round_places takes 0 to {most:%d} places", ""), MOST_PLACES);
  for (int place = 0; place < (int)places; place++) scale *= 10;
  return tw_float((float)(rint(number * scale) / scale));
}

/* The call's value is `least` plus `step` times this. */
static float below(tw_machine *machine, const tw_expression *call, double bound, double least, double step) {
  /* As in Yarn Spinner, a range with no width gives its lower end. */
  if (bound == 0) return 0;
  if (!(bound >= 1 && bound <= 0x1p32))
    tw_raise(machine->context, "StoryError", call->position,
             TW_FAULT("range-invalid", "this range has nothing to draw from, or more than 2^32 numbers", ""));
  tw_watcher *watcher = machine->world.watcher;
  if (watcher) return (float)watcher->decide_number(watcher, call, (uint64_t)bound, least, step);
  tw_chance chance = tw_logic_chance(machine);
  return (float)chance.below(chance.user, (uint64_t)bound);
}

static tw_value between(tw_machine *machine, const tw_expression *call, float low, float high) {
  float steps = below(machine, call, RANDOM_STEPS, low, ((double)high - low) / RANDOM_STEPS);
  return tw_float(low + (high - low) * (steps / RANDOM_STEPS));
}

static tw_value unit(tw_machine *machine, const tw_expression *call) { return between(machine, call, 0, 1); }

static tw_value die(tw_machine *machine, const tw_expression *call) {
  return tw_float(below(machine, call, rintf(number_at(machine, call, 0)), 1, 1) + 1);
}

static tw_value in_steps(tw_machine *machine, const tw_expression *call) {
  float low = number_at(machine, call, 0), high = number_at(machine, call, 1);
  return tw_float(low + below(machine, call, (double)truncf(high) - truncf(low) + 1, low, 1));
}

static tw_value in_range(tw_machine *machine, const tw_expression *call) {
  float low = number_at(machine, call, 0), high = number_at(machine, call, 1);
  return between(machine, call, low, high);
}

static const tw_yarn_function math[] = {{"round", "NN", nearest},
                                        {"floor", "NN", downwards},
                                        {"ceil", "NN", upwards},
                                        {"int", "NN", truncated},
                                        {"inc", "NN", next_up},
                                        {"dec", "NN", next_down},
                                        {"decimal", "NN", fraction},
                                        {"min", "NNN", smaller},
                                        {"max", "NNN", larger},
                                        {"round_places", "NNN", to_places},
                                        {"random", "N", unit},
                                        {"dice", "NN", die},
                                        {"random_range", "NNN", in_steps},
                                        {"random_range_float", "NNN", in_range},
                                        {0}};

/* ---- Conversions and visits ---- */

tw_text tw_text_operand(tw_machine *machine, const tw_expression *call, uint32_t index) {
  return tw_print_yarn_value(&machine->scratch, tw_operand_of(machine, call, index));
}

static _Noreturn void refuse_conversion(tw_machine *machine, const tw_expression *call, tw_value value,
                                        const char *type) {
  tw_raise(machine->context, "TypeMismatch", call->position,
           TW_FAULT("conversion-failed", "{value:%s} is not a {wanted:%s}", ""),
           tw_describe_value(&machine->scratch, value), type);
}

static tw_value to_string(tw_machine *machine, const tw_expression *call) {
  return tw_string(tw_text_operand(machine, call, 0));
}

/* As in .NET, a comma may come anywhere after the first digit of the whole part. */
static tw_text without_thousands_marks(tw_arena *arena, tw_text text) {
  tw_buffer digits = tw_buffer_make(arena);
  bool has_digit = false, is_past_whole_part = false;
  for (size_t at = 0; at < text.length; at++) {
    char byte = text.bytes[at];
    if (byte != ',' || !has_digit || is_past_whole_part) tw_buffer_add_byte(&digits, byte);
    has_digit |= tw_is_digit(byte);
    is_past_whole_part |= byte == '.' || tw_is_letter(byte);
  }
  return tw_buffer_text(&digits);
}

tw_value tw_as_yarn_number(tw_machine *machine, const tw_expression *call, tw_value value) {
  if (value.type == TW_BOOLEAN) return tw_integer(value.as.boolean);
  if (value.type != TW_STRING || tw_is_unsaveable_float(value)) return tw_float(tw_as_float(value));
  tw_text digits = without_thousands_marks(&machine->scratch, tw_text_trim(tw_string_text(value)));
  tw_value number;
  if (!digits.length || tw_read_number(digits, &number) != digits.length)
    refuse_conversion(machine, call, value, "number");
  return tw_float(tw_as_float(number));
}

static tw_value to_number(tw_machine *machine, const tw_expression *call) {
  return tw_as_yarn_number(machine, call, tw_operand_of(machine, call, 0));
}

static tw_value to_bool(tw_machine *machine, const tw_expression *call) {
  tw_value value = tw_operand_of(machine, call, 0);
  if (value.type == TW_BOOLEAN) return value;
  if (value.type != TW_STRING) return tw_boolean(tw_as_float(value) != 0);
  bool is_true = tw_text_is_any_case(tw_text_trim(tw_string_text(value)), "true");
  if (!is_true && !tw_text_is_any_case(tw_text_trim(tw_string_text(value)), "false"))
    refuse_conversion(machine, call, value, "bool");
  return tw_boolean(is_true);
}

static tw_value format(tw_machine *machine, const tw_expression *call) {
  tw_text pattern = tw_text_operand(machine, call, 0);
  return tw_string(tw_format_composite(&machine->scratch, pattern, tw_operand_of(machine, call, 1),
                                       tw_find_language(machine->language)->decimal_mark));
}

static const tw_yarn_node *node_named(tw_machine *machine, const tw_expression *call) {
  const tw_yarn_program *program = call->data;
  return tw_names_get(&program->nodes, tw_text_operand(machine, call, 0));
}

static int64_t count_visits(tw_machine *machine, const tw_expression *call, const tw_precision *precision) {
  const tw_yarn_node *node = node_named(machine, call);
  return node && node->is_tracked ? tw_count_in(&machine->world, node->visits, precision) : 0;
}

static tw_value visits(tw_machine *machine, const tw_expression *call) {
  return tw_integer(count_visits(machine, call, tw_precision_of(machine, call)));
}

static tw_value visited(tw_machine *machine, const tw_expression *call) {
  return tw_boolean(count_visits(machine, call, &tw_only_truth) > 0);
}

/* Whatever the conditions draw is given back. */
static tw_value has_content(tw_machine *machine, const tw_expression *call) {
  const tw_yarn_node *node = node_named(machine, call);
  if (!node || !node->members) return tw_boolean(node != NULL);
  tw_mark before = tw_journal_mark(tw_journal_of(machine));
  bool has_any = false;
  tw_nest(machine, call);
  TW_EACH(const tw_candidate, member, *node->members) has_any = has_any || tw_holds(machine, member->condition);
  tw_unnest(machine);
  tw_journal_rollback(tw_journal_of(machine), before);
  return tw_boolean(has_any);
}

static const tw_yarn_function own[] = {{"string", "AS", to_string},
                                       {"number", "AN", to_number},
                                       {"bool", "AB", to_bool},
                                       {"format_invariant", "NS", to_string},
                                       {"format", "SAS", format},
                                       {"visited", "SB", visited},
                                       {"visited_count", "SN", visits},
                                       {"has_any_content", "SB", has_content},
                                       {0}};

/* ---- Compiling a call ---- */

static tw_value call_plugin(tw_machine *machine, const tw_expression *call) {
  uint32_t count = call->operands.count;
  tw_value *arguments = TW_NEW_ARRAY(&machine->scratch, tw_value, count);
  for (uint32_t index = 0; index < count; index++)
    arguments[index] = tw_tidy_float(tw_operand_of(machine, call, index));
  tw_call running = tw_call_function(machine, call->function, arguments, count);
  tw_value value = running.value;
  const char *type = tw_is_numeric(value)       ? "number"
                     : value.type == TW_BOOLEAN ? "bool"
                     : value.type == TW_STRING  ? "string"
                                                : "";
  if (tw_is_word(call->value, "any") ? tw_is_collection(value) : !tw_is_word(call->value, type))
    tw_call_blame(&running,
                  TW_FAULT("result-mismatch", "this call needs %s{wanted:%.*s}, but it returned {found:%s}", ""),
                  tw_is_word(call->value, "any") ? "a plain value, of type " : "a ",
                  TW_SHOW(tw_string_text(call->value)), tw_describe_value(&machine->scratch, value));
  return tw_is_numeric(value) ? tw_float(tw_as_float(value)) : value.type == TW_NULL ? tw_word("") : value;
}

static tw_value as_real_number(tw_machine *machine, const tw_expression *expression) {
  tw_value number = tw_operand_of(machine, expression, 0);
  return number.type == TW_STRING ? tw_number(tw_as_float(number)) : number;
}

/* For a function that takes any type, and so could not tell the number Infinity from the word. */
static void pass_real_numbers(tw_yarn *yarn, tw_expression *call, const tw_yarn_expression *argument) {
  for (uint32_t index = 0; argument; argument = argument->next, index++) {
    if (tw_kind_of(&yarn->check, argument) != TW_YARN_NUMBER) continue;
    tw_expression *real = tw_operation_on(yarn->arena, TW_COMPUTED, call->operands.items[index], NULL);
    real->compute = as_real_number;
    call->operands.items[index] = real;
  }
}

/* A literal argument is looked up at load too, so that a slip in it is found then. */
static void link_visited_node(tw_yarn *yarn, tw_expression *call, const tw_yarn_expression *argument) {
  if (call->operands.items[0]->kind != TW_CONSTANT) return;
  tw_text title = tw_string_text(call->operands.items[0]->value);
  const tw_yarn_node *node = tw_names_get(&yarn->kept->nodes, title);
  if (!node) {
    tw_warn(yarn->program, argument->position, TW_UNKNOWN_NODE, TW_SHOW(title),
            tw_yarn_suggestion(&yarn->check, title, &yarn->kept->nodes));
    return;
  }
  call->nature = call->compute == visits ? TW_READS_CELL : TW_TESTS_CELL;
  call->cell = node->visits;
}

/* ---- Whose function a call reaches ---- */

static tw_value type_for(char letter) {
  return tw_word(letter == 'N' ? "number" : letter == 'S' ? "string" : letter == 'B' ? "bool" : "any");
}

static tw_value signature_of(tw_arena *arena, const tw_yarn_function *function) {
  tw_items parameters = {0};
  const char *letter = function->types;
  for (; letter[1]; letter++) tw_items_add(arena, &parameters, type_for(*letter));
  tw_pairs signature = {0};
  tw_put(arena, &signature, "parameters", tw_items_value(parameters));
  tw_put(arena, &signature, "result", type_for(*letter));
  return tw_pairs_value(signature);
}

/* As far as the number of arguments and those that are literals can tell. */
static bool fits(tw_value signature, const tw_yarn_expression *call) {
  tw_value parameters = tw_value_get(signature, "parameters");
  if (parameters.type == TW_NULL || tw_value_get(signature, "repeats").type != TW_NULL) return true;
  uint32_t given = 0;
  TW_EACH_LINKED(tw_yarn_expression, argument, call->operands) {
    tw_value wanted = tw_item_at(parameters, given++);
    if (argument->op == TW_YARN_LITERAL && !tw_is_word(wanted, "any") &&
        !tw_is_word(wanted, tw_yarn_kind_names[tw_kind_of_literal(argument->value)]))
      return false;
  }
  return given == parameters.length;
}

static const tw_yarn_function *find_in(const tw_yarn_function *functions, tw_text name) {
  while (functions->name && !tw_text_is(name, functions->name)) functions++;
  return functions->name ? functions : NULL;
}

/* Yarn's own come first, and then the plugins'. What Talewick merely supplies, a bridge or a shipped plugin's, gives
 * way to a function that the game declares, or that the call shows to be another. */
tw_yarn_callee tw_callee_of(const tw_program *program, tw_arena *arena, const tw_yarn_expression *call) {
  const tw_yarn_function *function = find_in(own, call->name);
  if (!function) function = find_in(math, call->name);
  if (function) return (tw_yarn_callee){function, NULL, signature_of(arena, function)};
  const tw_extension *plugin = tw_find_story_function(program->registry, call->name);
  const tw_value *declared = tw_names_get(&program->host.functions, call->name);
  if (plugin && (!plugin->shipped || (!declared && fits(plugin->signature, call))))
    return (tw_yarn_callee){NULL, plugin, plugin->signature};
  if (declared) return (tw_yarn_callee){.signature = *declared};
  for (function = tw_yarn_bridges; (function = find_in(function, call->name)); function++)
    if (fits(signature_of(arena, function), call))
      return (tw_yarn_callee){function, NULL, signature_of(arena, function)};
  return (tw_yarn_callee){0};
}

const tw_names *tw_yarn_function_names(tw_yarn *yarn) {
  const tw_yarn_function *const tables[] = {own, math, tw_yarn_bridges};
  if (yarn->functions.count) return &yarn->functions;
  for (size_t index = 0; index < TW_COUNT(tables); index++)
    for (const tw_yarn_function *function = tables[index]; function->name; function++)
      tw_names_intern(yarn->scratch, &yarn->functions, tw_text_of(function->name));
  for (const tw_registry *registry = yarn->program->registry; registry; registry = registry->host) {
    TW_EACH(const tw_name, name, registry->extensions[TW_FUNCTION])
      tw_names_intern(yarn->scratch, &yarn->functions, name->text);
    TW_EACH(const tw_name, name, registry->extensions[TW_CONDITION])
      tw_names_intern(yarn->scratch, &yarn->functions, name->text);
  }
  TW_EACH(const tw_name, name, yarn->program->host.functions)
    tw_names_intern(yarn->scratch, &yarn->functions, name->text);
  return &yarn->functions;
}

/* Whether the arguments are constants, each no less than the one before it, and a die's no less than 1. */
static bool has_sound_range(const tw_expression *call) {
  double least = call->compute == die ? 1 : -TW_LARGEST_EXACT;
  TW_EACH(const tw_expression *const, operand, call->operands) {
    if ((*operand)->kind != TW_CONSTANT || !tw_is_numeric((*operand)->value)) return false;
    double number = tw_as_double((*operand)->value);
    if (number < least || number > TW_LARGEST_EXACT) return false;
    least = number;
  }
  return true;
}

static tw_nature nature_of(const tw_expression *call) {
  static const tw_computation harmless[] = {nearest,   downwards, upwards,   truncated, next_up,
                                            next_down, fraction,  to_string, visited,   visits};
  tw_computation compute = call->compute;
  for (size_t index = 0; index < TW_COUNT(harmless); index++)
    if (compute == harmless[index]) return TW_HARMLESS;
  if (compute == smaller || compute == larger) return TW_CLAMPS;
  bool rolls = compute == unit || compute == die || compute == in_steps || compute == in_range;
  return rolls && has_sound_range(call) ? TW_ROLLS : TW_OPAQUE;
}

const tw_expression *tw_compile_yarn_call(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  tw_yarn_callee callee = tw_callee_of(yarn->program, yarn->scratch, syntax);
  if (!callee.function && !callee.plugin) return tw_compile_missing_call(yarn, syntax);
  tw_expression *call = tw_computed(yarn, syntax, callee.function ? callee.function->compute : call_plugin, yarn->kept);
  call->function = callee.plugin;
  call->value = tw_word(tw_yarn_kind_names[tw_kind_of(&yarn->check, syntax)]);
  call->nature = nature_of(call);
  tw_link_bridge(yarn, call);
  if (call->compute == visited || call->compute == visits) link_visited_node(yarn, call, syntax->operands);
  if (callee.plugin || call->compute == to_bool) pass_real_numbers(yarn, call, syntax->operands);
  return call;
}
