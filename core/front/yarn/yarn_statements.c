#include "front/yarn/yarn_compiler.h"
#include "machine/events.h"

static tw_instruction *add(tw_yarn *yarn, tw_block *block, tw_operation operation, tw_value form) {
  return tw_add_instruction(yarn->program, block, operation, tw_place_of(yarn, form));
}

static tw_cell cell_for(tw_yarn *yarn, tw_space space, tw_text key) {
  return tw_declare_cell(yarn->arena, &yarn->program->schema, space,
                         tw_arena_print(yarn->scratch, TW_YARN_KEY, TW_SHOW(key)));
}

static tw_value all_hold(tw_machine *machine, const tw_expression *tests) {
  bool all = true;
  TW_EACH(const tw_expression *, test, tests->operands) all &= tw_holds(machine, *test);
  return tw_boolean(all);
}

/* The value of an option's condition is saved, so it is always a boolean. */
static const tw_expression *condition_of(tw_yarn *yarn, tw_value branch) {
  tw_expression *all = tw_computed(yarn, tw_map(NULL, 0), all_hold, NULL);
  all->nature = TW_HARMLESS;
  tw_value tests = tw_value_get(branch, "tests");
  if (tw_is_set(branch, "once")) {
    const tw_expression *spent =
        tw_cell_expression(yarn->arena, TW_READ, cell_for(yarn, TW_SEEN, tw_text_in(branch, "once")));
    *TW_PUSH(yarn->arena, all->operands) = tw_operation_on(yarn->arena, TW_NOT, spent, NULL);
  }
  TW_EACH_ITEM(test, tests)
  TW_APPEND(yarn->arena, all->operands, const tw_expression *, tw_compile_yarn_expression(yarn, *test));
  if (!all->operands.count) return tw_constant(yarn->arena, tw_boolean(true));
  return all->operands.count == 1 && all->operands.items[0]->nature == TW_COMPARES ? all->operands.items[0] : all;
}

/* Branches go by number, so that a save finds its own by what is in it, whatever is put above or reworded. */
static tw_branch *add_branch(tw_yarn *yarn, tw_instruction *instruction, tw_value form) {
  tw_branch *branch = tw_add_branch(yarn->program, instruction, (tw_text){0});
  tw_compile_statements(yarn, branch->block, tw_value_get(form, "body"));
  return branch;
}

static void compile_if(tw_yarn *yarn, tw_block *block, tw_value form) {
  tw_instruction *instruction = add(yarn, block, TW_OP_IF, form);
  tw_value branches = tw_value_get(form, "branches");
  TW_EACH_ITEM(branch, branches) {
    const tw_expression *condition = condition_of(yarn, *branch);
    add_branch(yarn, instruction, *branch)->condition = condition;
  }
}

static void compile_options(tw_yarn *yarn, tw_block *block, tw_value form) {
  tw_instruction *choice = add(yarn, block, TW_OP_CHOICE, form);
  tw_value branches = tw_value_get(form, "branches");
  TW_EACH_ITEM(branch, branches) {
    tw_value line = tw_value_get(*branch, "option");
    tw_text id = tw_arena_copy(yarn->arena, tw_text_in(line, "id"));
    tw_option *option = TW_NEW(yarn->arena, tw_option);
    *option = (tw_option){.offered = choice->operands.count,
                          .id = tw_string(id),
                          .is_always_listed = true,
                          .tags = tw_value_copy(yarn->arena, tw_value_get(line, "tags"))};
    tw_add_operand(yarn->program, choice, id, condition_of(yarn, *branch));
    option->wording = tw_compile_yarn_text(yarn, choice, line, tw_arena_print(yarn->scratch, "%s/", id.bytes));
    tw_describe_option_ahead(yarn->arena, option);
    add_branch(yarn, choice, *branch)->option = option;
  }
  tw_add_branch(yarn->program, choice, tw_text_of("no option"));
}

static void compile_pick(tw_yarn *yarn, tw_block *block, tw_value form) {
  tw_candidates *candidates = TW_NEW(yarn->arena, tw_candidates);
  tw_instruction *pick = tw_add_performance(yarn->program, block, tw_place_of(yarn, form), &tw_picking, candidates);
  tw_value branches = tw_value_get(form, "branches");
  TW_EACH_ITEM(branch, branches) {
    tw_text key = tw_text_in(*branch, "key");
    tw_candidate candidate = {condition_of(yarn, *branch), tw_value_get(*branch, "complexity").as.integer,
                              cell_for(yarn, TW_COUNTERS, tw_arena_print(yarn->scratch, "%.*s/views", TW_SHOW(key)))};
    *TW_PUSH(yarn->arena, *candidates) = candidate;
    add_branch(yarn, pick, *branch)->condition = candidate.condition;
  }
  if (tw_is_word(tw_value_get(form, "key"), "members")) ((tw_yarn_node *)block->owner)->members = candidates;
}

static void compile_mark(tw_yarn *yarn, tw_block *block, tw_value form) {
  tw_add_assignment(yarn->program, block, tw_place_of(yarn, form), cell_for(yarn, TW_SEEN, tw_text_in(form, "once")),
                    tw_constant(yarn->arena, tw_boolean(true)));
}

static void compile_set(tw_yarn *yarn, tw_block *block, tw_value form) {
  const tw_variable *variable = tw_names_get(&yarn->program->schema.variables_by_name, tw_text_in(form, "name"));
  tw_add_assignment(yarn->program, block, tw_place_of(yarn, form), variable->cell,
                    tw_compile_stored(yarn, tw_value_get(form, "value")));
}

static bool evaluate(tw_machine *machine, tw_fiber *fiber, const void *call) {
  (void)fiber;
  tw_evaluate_expression(machine, call);
  return true;
}

static void compile_call(tw_yarn *yarn, tw_block *block, tw_value form) {
  static const tw_behaviour calling = {"yarn call", .perform = evaluate};
  tw_add_performance(yarn->program, block, tw_place_of(yarn, form), &calling,
                     tw_compile_yarn_expression(yarn, tw_value_get(form, "value")));
}

static void compile_transfer(tw_yarn *yarn, tw_block *block, tw_value form) {
  tw_transfer *transfer = TW_NEW(yarn->arena, tw_transfer);
  tw_value target = tw_value_get(form, "target");
  transfer->program = yarn->kept;
  transfer->node = target.length ? tw_names_get(&yarn->kept->nodes, tw_string_text(target)) : NULL;
  if (!transfer->node)
    transfer->name = target.length ? tw_constant(yarn->arena, tw_value_copy(yarn->arena, target))
                                   : tw_compile_printed(yarn, tw_value_get(form, "value"));
  bool jumps = tw_is_word(tw_value_get(form, "kind"), "jump");
  tw_add_performance(yarn->program, block, tw_place_of(yarn, form), jumps ? &tw_jumping : &tw_detouring, transfer);
}

static void compile_leave(tw_yarn *yarn, tw_block *block, tw_value form) {
  bool stops = tw_is_word(tw_value_get(form, "kind"), "stop");
  tw_add_performance(yarn->program, block, tw_place_of(yarn, form), stops ? &tw_stopping : &tw_returning, NULL);
}

void tw_compile_statements(tw_yarn *yarn, tw_block *block, tw_value statements) {
  static const char *const kinds[] = {"line", "command", "if",     "options", "pick", "mark", "set",
                                      "call", "jump",    "detour", "return",  "stop", NULL};
  static void (*const compilers[])(tw_yarn *, tw_block *, tw_value) = {tw_compile_yarn_line, tw_compile_yarn_command,
                                                                       compile_if,           compile_options,
                                                                       compile_pick,         compile_mark,
                                                                       compile_set,          compile_call,
                                                                       compile_transfer,     compile_transfer,
                                                                       compile_leave,        compile_leave};
  TW_EACH_ITEM(form, statements) {
    uint32_t first = block->instructions.count;
    compilers[tw_text_among(tw_text_in(*form, "kind"), kinds)](yarn, block, *form);
    for (uint32_t index = first; index < block->instructions.count; index++) {
      tw_instruction *instruction = &block->instructions.items[index];
      instruction->id = tw_arena_copy(yarn->arena, tw_text_in(*form, "key"));
      instruction->fingerprint = tw_hash_text(instruction->fingerprint, tw_text_in(*form, "after"));
    }
  }
}
