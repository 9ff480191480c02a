/* Calls: Yarn's own functions, those that reach the rest of the game, and the plugins'. */
#include "base/language.h"
#include "base/number.h"
#include "front/yarn/yarn_compiler.h"
#include "machine/chance.h"
#include "machine/handler.h"
#include "yarn/yarn_values.h"

/* Each costs a search through all the names. */
enum { MOST_SUGGESTIONS = 50 };

static tw_text text_at(tw_machine *machine, const tw_expression *call, uint32_t index) {
  return tw_print_yarn_value(&machine->scratch, tw_operand_of(machine, call, index));
}

static _Noreturn void refuse_conversion(tw_machine *machine, const tw_expression *call, tw_value value,
                                        const char *type) {
  tw_raise(machine->context, "TypeMismatch", call->position, "%s is not a %s",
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
  return tw_integer(count_visits(machine, call, call->precision));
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
    tw_call_blame(&running, "this call needs %s%.*s, but it returned %s",
                  tw_is_word(call->value, "any") ? "a plain value, of type " : "a ",
                  TW_SHOW(tw_string_text(call->value)), tw_describe_value(&machine->scratch, value));
  return tw_is_numeric(value) ? tw_float(tw_as_float(value)) : value.type == TW_NULL ? tw_word("") : value;
}

static tw_value call_nothing(tw_machine *machine, const tw_expression *call) {
  tw_raise(machine->context, "UnknownName", call->position, "no plugin defines the function \"%s\"",
           (const char *)call->data);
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
static void pass_real_numbers(tw_yarn *yarn, tw_expression *call, tw_value operands) {
  for (uint32_t index = 0; index < operands.length; index++) {
    if (!tw_is_word(tw_value_get(operands.as.items[index], "type"), "number")) continue;
    tw_expression *real = tw_operation_on(yarn->arena, TW_COMPUTED, call->operands.items[index], NULL);
    real->compute = as_real_number;
    call->operands.items[index] = real;
  }
}

/* A literal argument is looked up at load too, so that a slip in it is found then. */
static void check_literal(tw_yarn *yarn, const tw_expression *call) {
  if (!call->operands.count || call->operands.items[0]->kind != TW_CONSTANT) return;
  tw_value literal = call->operands.items[0]->value;
  if (call->compute == has) tw_mention_item(yarn, tw_string_text(literal), call->position);
  if (call->compute == draw) tw_note_generator(yarn->program, tw_string_text(literal), call->position);
  if ((call->compute == visited || call->compute == visits) &&
      !tw_names_get(&yarn->kept->nodes, tw_string_text(literal))) {
    tw_suggestion nearest = tw_suggestion_for(tw_string_text(literal));
    if (yarn->suggestions++ < MOST_SUGGESTIONS) tw_suggestion_offer_names(&nearest, &yarn->kept->nodes);
    tw_warn(yarn->program, call->position, "there is no node \"%.*s\"%s", TW_SHOW(tw_string_text(literal)),
            nearest.advice);
  }
}

static const tw_expression *compile_missing(tw_yarn *yarn, tw_value form) {
  tw_text name = tw_arena_copy(yarn->arena, tw_text_in(form, "name"));
  tw_suggestion nearest = tw_suggestion_for(name);
  tw_value known =
      yarn->suggestions++ < MOST_SUGGESTIONS ? tw_yarn_signatures(yarn->program, yarn->scratch) : tw_map(NULL, 0);
  for (uint32_t index = 0; index < known.length; index++)
    tw_suggestion_offer(&nearest, tw_string_text(known.as.pairs[index].key));
  tw_warn(yarn->program, tw_place_of(yarn, form), "no plugin defines the function \"%s\"%s", name.bytes,
          nearest.advice);
  return tw_computed(yarn, form, call_nothing, name.bytes);
}

const tw_expression *tw_compile_yarn_call(tw_yarn *yarn, tw_value form) {
  tw_text name = tw_text_in(form, "name");
  const tw_extension *plugin = tw_find_story_function(yarn->program->registry, name);
  const tw_yarn_function *function = find_in(own, name);
  if (!function) function = find_in(tw_yarn_math, name);
  if (!function && !plugin) function = find_in(bridges, name);
  if (!function && !plugin) return compile_missing(yarn, form);
  tw_expression *call = tw_computed(yarn, form, function ? function->compute : call_plugin, yarn->kept);
  call->function = plugin;
  call->value = tw_value_copy(yarn->arena, tw_value_get(form, "type"));
  check_literal(yarn, call);
  if (call->compute == visited || call->compute == visits) call->nature = TW_HARMLESS;
  if (!function || function->compute == to_bool) pass_real_numbers(yarn, call, tw_value_get(form, "operands"));
  return call;
}

static tw_value type_for(char letter) {
  return tw_word(letter == 'N' ? "number" : letter == 'S' ? "string" : letter == 'B' ? "bool" : "any");
}

static void add_signatures(tw_arena *scratch, tw_names *signatures, const tw_yarn_function *functions) {
  for (; functions->name; functions++) {
    tw_items parameters = {0};
    const char *letter = functions->types;
    for (; letter[1]; letter++) tw_items_add(scratch, &parameters, type_for(*letter));
    tw_pairs signature = {0};
    tw_put(scratch, &signature, "parameters", tw_items_value(parameters));
    tw_put(scratch, &signature, "result", type_for(*letter));
    *(tw_value *)tw_names_item(scratch, signatures, tw_text_of(functions->name), sizeof(tw_value)) =
        tw_pairs_value(signature);
  }
}

static void add_plugin_signatures(tw_arena *scratch, tw_names *signatures, const tw_registry *registry,
                                  tw_extension_kind kind) {
  TW_EACH(const tw_name, name, registry->extensions[kind])
    *(tw_value *)tw_names_item(scratch, signatures, name->text, sizeof(tw_value)) =
        ((const tw_extension *)name->item)->signature;
  if (registry->host) add_plugin_signatures(scratch, signatures, registry->host, kind);
}

tw_value tw_yarn_signatures(const tw_program *program, tw_arena *scratch) {
  tw_names signatures = {0};
  add_signatures(scratch, &signatures, bridges);
  add_plugin_signatures(scratch, &signatures, program->registry, TW_CONDITION);
  add_plugin_signatures(scratch, &signatures, program->registry, TW_FUNCTION);
  add_signatures(scratch, &signatures, own);
  add_signatures(scratch, &signatures, tw_yarn_math);
  tw_pairs pairs = {0};
  TW_EACH(const tw_name, name, signatures) tw_pairs_add(scratch, &pairs, name->text, *(const tw_value *)name->item);
  return tw_pairs_value(pairs);
}
