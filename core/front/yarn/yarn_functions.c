/* Calls: Yarn's own functions, those that reach the rest of the game, and the plugins'. */
#include "base/language.h"
#include "base/number.h"
#include "front/yarn/compiler.h"
#include "machine/chance.h"
#include "machine/handler.h"
#include "yarn/yarn_values.h"
#include <math.h>

typedef struct tw_yarn_function {
  const char *name;
  const char *types; /* a letter for each parameter and then for the result: Number, String, Bool or Any */
  tw_computation compute;
} tw_yarn_function;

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

static float below(tw_machine *machine, const tw_expression *call, double bound) {
  if (!(bound >= 1 && bound <= 0x1p32))
    tw_raise(machine->context, "StoryError", call->position,
             TW_FAULT("range-invalid", "this range has nothing to draw from, or more than 2^32 numbers", ""));
  tw_chance chance = tw_logic_chance(machine);
  return (float)chance.below(chance.user, (uint64_t)bound);
}

static tw_value unit(tw_machine *machine, const tw_expression *call) {
  return tw_float(below(machine, call, RANDOM_STEPS) / RANDOM_STEPS);
}

static tw_value die(tw_machine *machine, const tw_expression *call) {
  return tw_float(below(machine, call, rintf(number_at(machine, call, 0))) + 1);
}

static tw_value in_steps(tw_machine *machine, const tw_expression *call) {
  float low = number_at(machine, call, 0), high = number_at(machine, call, 1);
  return tw_float(low + below(machine, call, (double)truncf(high) - truncf(low) + 1));
}

static tw_value in_range(tw_machine *machine, const tw_expression *call) {
  float low = number_at(machine, call, 0), high = number_at(machine, call, 1);
  return tw_float(low + (high - low) * tw_as_float(unit(machine, call)));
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

/* ---- Conversions, visits, and the rest of the game ---- */

static tw_text text_at(tw_machine *machine, const tw_expression *call, uint32_t index) {
  return tw_print_yarn_value(&machine->scratch, tw_operand_of(machine, call, index));
}

static _Noreturn void refuse_conversion(tw_machine *machine, const tw_expression *call, tw_value value,
                                        const char *type) {
  tw_raise(machine->context, "TypeMismatch", call->position,
           TW_FAULT("conversion-failed", "{value:%s} is not a {wanted:%s}", ""),
           tw_describe_value(&machine->scratch, value), type);
}

static tw_value to_string(tw_machine *machine, const tw_expression *call) {
  return tw_string(text_at(machine, call, 0));
}

static tw_value as_number(tw_machine *machine, const tw_expression *call, tw_value value) {
  if (value.type == TW_BOOLEAN) return tw_integer(value.as.boolean);
  if (value.type != TW_STRING || tw_is_unsaveable_float(value)) return tw_float(tw_as_float(value));
  tw_text digits = tw_text_trim(tw_string_text(value));
  tw_value number;
  if (!digits.length || tw_read_number(digits, &number) != digits.length)
    refuse_conversion(machine, call, value, "number");
  return tw_float(tw_as_float(number));
}

static tw_value to_number(tw_machine *machine, const tw_expression *call) {
  return as_number(machine, call, tw_operand_of(machine, call, 0));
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
  tw_text pattern = text_at(machine, call, 0);
  return tw_string(tw_format_composite(&machine->scratch, pattern, tw_operand_of(machine, call, 1),
                                       tw_find_language(machine->language)->decimal_mark));
}

static const tw_yarn_node *node_named(tw_machine *machine, const tw_expression *call) {
  const tw_yarn_program *program = call->data;
  return tw_names_get(&program->nodes, text_at(machine, call, 0));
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

/* What the game holds has no type that could be checked at load, so it takes the one that its use needs. */
static tw_value as_wanted(tw_machine *machine, const tw_expression *call, tw_value value) {
  if (tw_is_word(call->value, "bool")) return tw_boolean(tw_flag_is_true(value));
  if (tw_is_word(call->value, "number")) return value.type == TW_NULL ? tw_integer(0) : as_number(machine, call, value);
  if (value.type == TW_NULL) return tw_word("");
  return tw_is_word(call->value, "string") ? tw_string(tw_print_yarn_value(&machine->scratch, value)) : value;
}

static tw_value has(tw_machine *machine, const tw_expression *call) {
  const tw_item *item =
      tw_require_item(machine->context, machine->world.schema, text_at(machine, call, 0), call->position);
  return tw_boolean(tw_holds_item(&machine->world, item->index));
}

static tw_value flag(tw_machine *machine, const tw_expression *call) {
  return as_wanted(machine, call, tw_world_get_named(&machine->world, TW_FLAGS, text_at(machine, call, 0)));
}

static tw_value roll(tw_machine *machine, const tw_expression *call) {
  const tw_dice *dice = tw_dice_parse(&machine->scratch, text_at(machine, call, 0));
  return tw_float((float)tw_dice_roll(dice, &machine->scratch, tw_logic_chance(machine)));
}

static tw_value draw(tw_machine *machine, const tw_expression *call) {
  return as_wanted(machine, call, tw_result_text(tw_draw_for_logic(machine, text_at(machine, call, 0), tw_null())));
}

static tw_value outcome(tw_machine *machine, const tw_expression *call) {
  const tw_yarn_program *program = call->data;
  return as_wanted(machine, call, *tw_world_cell(&machine->world, program->outcome));
}

static tw_value result(tw_machine *machine, const tw_expression *call) {
  tw_text name = text_at(machine, call, 0);
  return as_wanted(machine, call,
                   tw_world_get_named(&machine->world, TW_VARIABLES,
                                      tw_arena_print(&machine->scratch, TW_YARN_RESULT_KEY, TW_SHOW(name))));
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

/* These are not Yarn's, so a plugin's function of the same name comes first. */
static const tw_yarn_function bridges[] = {{"has", "SB", has},
                                           {"flag", "SA", flag},
                                           {"roll", "SN", roll},
                                           {"draw", "SS", draw},
                                           {"outcome", "S", outcome},
                                           {"result", "SA", result},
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

#define UNKNOWN_FUNCTION                                                                                               \
  TW_FAULT("function-unknown", "no plugin defines the function \"{id:%s}\"{meant:%s}",                                 \
           "define it in a plugin; if the host defines it, ignore this code")

static tw_value call_nothing(tw_machine *machine, const tw_expression *call) {
  tw_raise(machine->context, "UnknownName", call->position, UNKNOWN_FUNCTION, (const char *)call->data, "");
}

static const tw_yarn_function *find_in(const tw_yarn_function *functions, tw_text name) {
  while (functions->name && !tw_text_is(name, functions->name)) functions++;
  return functions->name ? functions : NULL;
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
static void check_literal(tw_yarn *yarn, const tw_expression *call, const tw_yarn_expression *argument) {
  if (!call->operands.count || call->operands.items[0]->kind != TW_CONSTANT) return;
  tw_value literal = call->operands.items[0]->value;
  if (call->compute == has) tw_mention_item(yarn, tw_string_text(literal), call->position);
  if (call->compute == draw) tw_note_generator(yarn->program, tw_string_text(literal), call->position);
  if ((call->compute == visited || call->compute == visits) &&
      !tw_names_get(&yarn->kept->nodes, tw_string_text(literal)))
    tw_warn(yarn->program, argument->position, TW_UNKNOWN_NODE, TW_SHOW(tw_string_text(literal)),
            tw_yarn_suggestion(&yarn->check, tw_string_text(literal), &yarn->kept->nodes));
}

/* NULL if the call is a plugin's, or nobody's. */
static const tw_yarn_function *find_function(tw_text name, const tw_extension *plugin) {
  const tw_yarn_function *function = find_in(own, name);
  if (!function) function = find_in(math, name);
  return function || plugin ? function : find_in(bridges, name);
}

static void list_functions(tw_yarn *yarn) {
  const tw_yarn_function *const tables[] = {own, math, bridges};
  for (size_t index = 0; index < TW_COUNT(tables); index++)
    for (const tw_yarn_function *function = tables[index]; function->name; function++)
      tw_names_intern(yarn->scratch, &yarn->functions, tw_text_of(function->name));
  for (const tw_registry *registry = yarn->program->registry; registry; registry = registry->host) {
    TW_EACH(const tw_name, name, registry->extensions[TW_FUNCTION])
      tw_names_intern(yarn->scratch, &yarn->functions, name->text);
    TW_EACH(const tw_name, name, registry->extensions[TW_CONDITION])
      tw_names_intern(yarn->scratch, &yarn->functions, name->text);
  }
}

static const tw_expression *compile_missing(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  tw_text name = tw_arena_copy(yarn->arena, syntax->name);
  if (!yarn->functions.count) list_functions(yarn);
  tw_warn(yarn->program, syntax->position, UNKNOWN_FUNCTION, name.bytes,
          tw_yarn_suggestion(&yarn->check, name, &yarn->functions));
  return tw_computed(yarn, syntax, call_nothing, name.bytes);
}

const tw_expression *tw_compile_yarn_call(tw_yarn *yarn, const tw_yarn_expression *syntax) {
  const tw_extension *plugin = tw_find_story_function(yarn->program->registry, syntax->name);
  const tw_yarn_function *function = find_function(syntax->name, plugin);
  if (!function && !plugin) return compile_missing(yarn, syntax);
  tw_expression *call = tw_computed(yarn, syntax, function ? function->compute : call_plugin, yarn->kept);
  call->function = plugin;
  call->value = tw_word(tw_yarn_kind_names[tw_kind_of(&yarn->check, syntax)]);
  check_literal(yarn, call, syntax->operands);
  if (call->compute == visited || call->compute == visits) call->nature = TW_HARMLESS;
  if (!function || function->compute == to_bool) pass_real_numbers(yarn, call, syntax->operands);
  return call;
}

static tw_value type_for(char letter) {
  return tw_word(letter == 'N' ? "number" : letter == 'S' ? "string" : letter == 'B' ? "bool" : "any");
}

tw_value tw_yarn_signature(const tw_program *program, tw_arena *arena, tw_text name) {
  const tw_extension *plugin = tw_find_story_function(program->registry, name);
  const tw_yarn_function *function = find_function(name, plugin);
  if (!function) return plugin ? plugin->signature : tw_null();
  tw_items parameters = {0};
  const char *letter = function->types;
  for (; letter[1]; letter++) tw_items_add(arena, &parameters, type_for(*letter));
  tw_pairs signature = {0};
  tw_put(arena, &signature, "parameters", tw_items_value(parameters));
  tw_put(arena, &signature, "result", type_for(*letter));
  return tw_pairs_value(signature);
}
