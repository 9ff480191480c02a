/* Commands on flags, the bag and the map. */
#include "adventure/commands/commands.h"
#include "machine/bag_changes.h"

static void set_flag(tw_command *command, const tw_node *name, tw_value value) {
  tw_index_entry *use = tw_note_name(command->compiler, "flag", value.type == TW_NULL ? "clears" : "sets", name);
  tw_entry_set(use, "value", value);
  tw_cell flag = tw_flag_cell(command->compiler, name->written);
  tw_add_assignment(command->program, command->block, command->node->position, flag,
                    tw_constant(command->program->arena, value));
}

void tw_compile_set(tw_command *command) {
  bool is_bare = tw_node_is(command->value, TW_STRING);
  const tw_node *name = is_bare ? command->value : command->value->children;
  set_flag(command, name, is_bare ? tw_boolean(true) : tw_node_to_value(command->program->arena, name + 1));
}

void tw_compile_unset(tw_command *command) { set_flag(command, command->value, tw_null()); }

void tw_compile_increase(tw_command *command) {
  const tw_node *by = tw_child(command->node, "by");
  tw_entry_mark(tw_note_name(command->compiler, "flag", "sets", command->value), "is_count", true);
  tw_note_numeric_flag(command->compiler, command->value->written);
  tw_expression *sum = tw_cell_expression(command->program->arena, TW_INCREASED,
                                          tw_flag_cell(command->compiler, command->value->written));
  sum->value = by ? tw_node_to_value(command->program->arena, by) : tw_integer(1);
  tw_add_assignment(command->program, command->block, command->node->position, sum->cell, sum);
}

void tw_compile_bag_change(tw_command *command) {
  static const char *const keys[] = {"gain", "lose", "used", NULL}, *const roles[] = {"gains", "loses", "spends"};
  static const tw_operation operations[] = {TW_OP_GAIN, TW_OP_LOSE, TW_OP_MARK_USED};
  int change = tw_text_among(command->value->key, keys);
  tw_node items = tw_one_or_many(command->value);
  TW_EACH_CHILD(item, &items) {
    uint32_t index = tw_expect_item(command->compiler, item, roles[change]);
    const tw_node *count = operations[change] == TW_OP_MARK_USED ? NULL : tw_child(command->node, "count");
    tw_instruction *instruction = tw_add_for(command, operations[change]);
    instruction->index = index;
    instruction->as.count = tw_expect_count(command->compiler, count, index);
  }
}

static bool transfer(tw_machine *machine, tw_fiber *fiber, const void *data) {
  tw_transaction transaction = tw_transaction_on(machine);
  tw_hand_over(&transaction, *(const tw_lot *)data);
  tw_advance(machine, fiber);
  tw_commit(&transaction, fiber);
  return false;
}

void tw_compile_transfer(tw_command *command) {
  static const tw_behaviour transferring = {"transfer", .perform = transfer};
  tw_lot made = {.item = tw_expect_item(command->compiler, &command->value->children[0], "hands")};
  made.player = tw_expect_player(command->compiler, &command->value->children[1])->player;
  made.count = tw_expect_count(command->compiler, tw_child(command->node, "count"), made.item);
  TW_PERFORM(command, transferring, made);
}

void tw_compile_unlock(tw_command *command) {
  tw_add_assignment(command->program, command->block, command->node->position,
                    tw_expect_place(command->compiler, command->value, "unlocks")->unlocked,
                    tw_constant(command->program->arena, tw_boolean(true)));
}

void tw_note_results(tw_command *command, const tw_extension *handler) {
  tw_adventure_compiler *compiler = command->compiler;
  const tw_node *into = tw_child(command->node, "into");
  if (!compiler->indexer || !into) return;
  tw_text prefix = TW_PATH(compiler, "%s.", into->written.bytes);
  tw_entry_mark(tw_note_named_use(compiler, "flag", prefix, "sets", into), "is_prefix", true);
  tw_index_entry *use = tw_note_name(compiler, "flag", "sets", into);
  if (handler && handler->outcomes.length)
    tw_entry_set(use, "outcomes", handler->outcomes);
  else
    tw_entry_mark(use, "is_possible", true);
}

void tw_compile_draw(tw_command *command) {
  tw_arena *arena = command->program->arena;
  tw_note_name(command->compiler, "generator", "names", command->value);
  tw_note_results(command, NULL);
  tw_note_generator(command->program, command->value->written, command->value->position);
  tw_expression *drawn = tw_operation_on(arena, TW_DRAW, tw_constant(arena, command->value->value), NULL);
  drawn->value = tw_node_to_value(arena, tw_child(command->node, "state"));
  tw_text flag = tw_get_text(command->node, "into");
  tw_add_operand(command->program, tw_add_for(command, TW_OP_DRAW_INTO), flag, drawn);
}
