/* The functions by which Yarn reaches the rest of the game: its bag, flags, dice, tables and actions. */
#include "front/yarn/compiler.h"
#include "machine/chance.h"
#include "yarn/yarn_values.h"

/* What the game holds has no type that could be checked at load, so it takes the one that its use needs. */
static tw_value as_wanted(tw_machine *machine, const tw_expression *call, tw_value value) {
  if (tw_is_word(call->value, "bool")) return tw_boolean(tw_flag_is_true(value));
  if (tw_is_word(call->value, "number"))
    return value.type == TW_NULL ? tw_integer(0) : tw_as_yarn_number(machine, call, value);
  if (value.type == TW_NULL) return tw_word("");
  return tw_is_word(call->value, "string") ? tw_string(tw_print_yarn_value(&machine->scratch, value)) : value;
}

static uint32_t item_of(tw_machine *machine, const tw_expression *call) {
  return tw_index_of_item(&machine->world, tw_text_operand(machine, call, 0), call->position);
}

static tw_value has(tw_machine *machine, const tw_expression *call) {
  return tw_boolean(tw_holds_item(&machine->world, item_of(machine, call)));
}

static tw_value count(tw_machine *machine, const tw_expression *call) {
  return tw_float((float)tw_count_held(&machine->world, item_of(machine, call), tw_precision_of(machine, call)));
}

static tw_value flag(tw_machine *machine, const tw_expression *call) {
  return as_wanted(machine, call, tw_world_get_named(&machine->world, TW_FLAGS, tw_text_operand(machine, call, 0)));
}

static tw_value roll(tw_machine *machine, const tw_expression *call) {
  const tw_dice *dice = tw_dice_parse(&machine->scratch, tw_text_operand(machine, call, 0));
  return tw_float((float)tw_dice_roll(dice, &machine->scratch, tw_logic_chance(machine)));
}

static tw_value outcome(tw_machine *machine, const tw_expression *call) {
  return as_wanted(machine, call, tw_get_local(machine, TW_VARIABLES, tw_text_of(TW_YARN_OUTCOME_KEY)));
}

static tw_value result(tw_machine *machine, const tw_expression *call) {
  tw_text name = tw_text_operand(machine, call, 0);
  tw_text key = tw_arena_print(&machine->scratch, TW_YARN_RESULT_KEY, TW_SHOW(name));
  return as_wanted(machine, call, tw_get_local(machine, TW_VARIABLES, key));
}

/* ---- Draws, and their fields ---- */

/* A whole list reads as its items, with commas between them. */
static tw_value as_scalar(tw_arena *arena, tw_value value) {
  if (value.type != TW_SEQUENCE) return tw_result_text(value);
  tw_buffer joined = tw_buffer_make(arena);
  for (uint32_t index = 0; index < value.length; index++) {
    if (index) tw_buffer_add_word(&joined, ", ");
    tw_buffer_add(&joined, tw_print_yarn_value(arena, tw_result_text(value.as.items[index])));
  }
  return tw_string(tw_buffer_text(&joined));
}

/* With a second argument, the part that it names, such as "stock.2.price". */
static tw_value read_result(tw_machine *machine, const tw_expression *call, tw_value value, tw_text path) {
  if (call->operands.count == 1) return as_wanted(machine, call, tw_result_text(value));
  value = as_scalar(&machine->scratch, tw_require_part(&machine->scratch, value, path, call->position));
  return as_wanted(machine, call, tw_value_copy(&machine->scratch, value));
}

static tw_text path_of(tw_machine *machine, const tw_expression *call) {
  return call->operands.count > 1 ? tw_text_operand(machine, call, 1) : tw_text_of("");
}

static tw_value draw(tw_machine *machine, const tw_expression *call) {
  tw_text generator = tw_text_operand(machine, call, 0), path = path_of(machine, call);
  return read_result(machine, call, tw_draw_for_logic(machine, generator, tw_null(), tw_used_at(path)), path);
}

static tw_value drawn(tw_machine *machine, const tw_expression *call) {
  tw_text generator = tw_text_operand(machine, call, 0), path = path_of(machine, call);
  tw_value latest = tw_get_local(machine, TW_DRAWN, generator);
  if (latest.type == TW_NULL)
    tw_raise(machine->context, "StoryError", call->position,
             TW_FAULT("nothing-drawn", "\"{name:%.*s}\" has not been drawn yet", "call draw(\"{name}\") first"),
             TW_SHOW(generator));
  return read_result(machine, call, latest, path);
}

const tw_yarn_function tw_yarn_bridges[] = {{"has", "SB", has},
                                            {"count", "SN", count},
                                            {"flag", "SA", flag},
                                            {"roll", "SN", roll},
                                            {"draw", "SS", draw},
                                            {"draw", "SSA", draw},
                                            {"drawn", "SS", drawn},
                                            {"drawn", "SSA", drawn},
                                            {"result", "SA", result},
                                            {"outcome", "S", outcome},
                                            {0}};

static tw_value literal_operand(const tw_expression *call, uint32_t index) {
  if (index >= call->operands.count) return tw_word("");
  const tw_expression *operand = call->operands.items[index];
  return operand->kind == TW_CONSTANT ? operand->value : tw_null();
}

/* The additions to a program share its list of calls, and may not change it. */
static void note_drawn_call(tw_program *program, const tw_expression *call) {
  program->remembers_draws = true;
  if (program->base) return;
  *TW_PUSH(program->lasting, program->drawn_calls) =
      (tw_drawn_call){literal_operand(call, 0), literal_operand(call, 1)};
}

void tw_link_bridge(tw_yarn *yarn, tw_expression *call) {
  if (call->compute == drawn) note_drawn_call(yarn->program, call);
  if (!call->operands.count || call->operands.items[0]->kind != TW_CONSTANT) return;
  tw_text literal = tw_string_text(call->operands.items[0]->value);
  bool is_converted = tw_is_word(call->value, "number");
  if (call->compute == has || call->compute == count || (call->compute == flag && !is_converted))
    call->nature = TW_HARMLESS;
  if (call->compute == has || call->compute == count) tw_mention_item(yarn, literal, call->position);
  if (call->compute == draw || call->compute == drawn) tw_note_generator(yarn->program, literal, call->position);
}
