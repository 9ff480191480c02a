/* Compiles checked Yarn to one block of instructions for each node. */
#include "front/yarn/compiler.h"
#include "machine/events.h"
#include "yarn/yarn_values.h"

/* ---- Statements ---- */

static tw_cell cell_for(tw_yarn *yarn, tw_space space, tw_text key, const char *suffix) {
  return tw_declare_cell(yarn->arena, &yarn->program->schema, space,
                         tw_arena_print(yarn->scratch, TW_YARN_KEY "%.*s%s", TW_SHOW(key), suffix));
}

/* Names the instructions of the block from `first` on, as saves of format 1 do: by the key of their statement, and by
 * that of what comes before it. */
static void identify(tw_block *block, uint32_t first, tw_text key, tw_text after) {
  for (uint32_t index = first; index < block->instructions.count; index++) {
    tw_instruction *instruction = &block->instructions.items[index];
    instruction->id = key;
    instruction->fingerprint = tw_hash_text(instruction->fingerprint, after);
  }
}

static tw_value all_hold(tw_machine *machine, const tw_expression *tests) {
  bool all = true;
  TW_EACH(const tw_expression *, test, tests->operands) all &= tw_holds(machine, *test);
  return tw_boolean(all);
}

static const tw_yarn_condition *once_among(const tw_yarn_condition *conditions) {
  while (conditions && !conditions->is_once) conditions = conditions->next;
  return conditions;
}

/* `key` names the mark that a `once` spends. The value of an option's condition is saved, so it is always a boolean. */
static const tw_expression *compile_conditions(tw_yarn *yarn, const tw_yarn_condition *conditions, tw_text key) {
  TW_VECTOR(const tw_expression *) tests = {0};
  if (once_among(conditions)) {
    const tw_expression *spent = tw_cell_expression(yarn->arena, TW_READ, cell_for(yarn, TW_SEEN, key, ""));
    *TW_PUSH(yarn->scratch, tests) = tw_operation_on(yarn->arena, TW_NOT, spent, NULL);
  }
  TW_EACH_LINKED(tw_yarn_condition, condition, conditions) {
    if (condition->test)
      TW_APPEND(yarn->scratch, tests, const tw_expression *, tw_compile_yarn_expression(yarn, condition->test));
  }
  if (!tests.count) return yarn->always;
  if (tests.count == 1 && tests.items[0]->nature == TW_COMPARES) return tests.items[0];
  tw_expression *all = tw_computed(yarn, NULL, all_hold, NULL);
  all->nature = TW_JOINS;
  TW_EACH(const tw_expression *const, test, tests) *TW_PUSH(yarn->arena, all->operands) = *test;
  return all;
}

static uint32_t count_statements(const tw_yarn_statement *first) {
  uint32_t count = 0;
  TW_EACH_LINKED(tw_yarn_statement, statement, first) count++;
  return count;
}

/* Adds a branch with room for `size` statements, which begins by spending its `once` if it has one. */
static tw_branch *add_branch(tw_yarn *yarn, tw_instruction *instruction, const tw_yarn_condition *conditions,
                             tw_text key, uint32_t size) {
  const tw_yarn_condition *once = once_among(conditions);
  tw_branch *branch = tw_add_branch(yarn->program, instruction, (tw_text){0});
  branch->block->traits.condition = tw_trait_of_conditions(conditions);
  TW_RESERVE(yarn->arena, branch->block->instructions, size + (once != NULL));
  if (!once) return branch;
  tw_add_assignment(yarn->program, branch->block, once->position, cell_for(yarn, TW_SEEN, key, ""),
                    tw_constant(yarn->arena, tw_boolean(true)));
  identify(branch->block, 0, tw_text_of("once"), key);
  return branch;
}

static tw_block *add_guarded(tw_yarn *yarn, tw_instruction *instruction, const tw_yarn_condition *conditions,
                             tw_text key, uint32_t size) {
  const tw_expression *condition = compile_conditions(yarn, conditions, key);
  tw_branch *branch = add_branch(yarn, instruction, conditions, key, size);
  branch->condition = condition;
  return branch->block;
}

static void compile_list(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *first, tw_text after);

static void add_line(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *line) {
  tw_instruction *instruction = tw_add_instruction(yarn->program, block, TW_OP_LINE, line->position);
  instruction->as.line = tw_compile_yarn_line(yarn, instruction, line);
}

/* For a line that begins a branch of its own. Returns its key. */
static tw_text add_guarded_line(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *line) {
  tw_text key = tw_statement_key(yarn->arena, line);
  add_line(yarn, block, line);
  tw_imply_last(block);
  identify(block, block->instructions.count - 1, key, tw_text_of(""));
  return key;
}

static void compile_line(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *line) {
  if (!line->condition) {
    add_line(yarn, block, line);
    tw_last_instruction(block)->traits = tw_traits_of_spoken(line);
    return;
  }
  tw_instruction *test = tw_add_instruction(yarn->program, block, TW_OP_IF, line->position);
  TW_RESERVE(yarn->arena, test->branches, 1);
  test->traits = tw_traits_of_spoken(line);
  test->traits.flags = TW_WRAPS_LINE;
  tw_block *guarded = add_guarded(yarn, test, line->condition, tw_id_of(yarn->node, line), 1);
  guarded->traits = (tw_traits){.flags = TW_IMPLIED};
  add_guarded_line(yarn, guarded, line);
}

static void compile_clauses(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *statement) {
  tw_instruction *test = tw_add_instruction(yarn->program, block, TW_OP_IF, statement->position);
  TW_RESERVE(yarn->arena, test->branches, count_statements(statement->body));
  TW_EACH_LINKED(tw_yarn_statement, clause, statement->body) {
    bool is_once = clause->form == TW_STATEMENT_ONCE;
    tw_text after = is_once || clause->form == TW_STATEMENT_ELSE
                        ? tw_text_of(tw_yarn_form_names[clause->form])
                        : tw_arena_print(yarn->scratch, "clause %u", test->branches.count + 1);
    tw_block *body = add_guarded(yarn, test, clause->condition, is_once ? tw_id_of(yarn->node, clause) : (tw_text){0},
                                 count_statements(clause->body));
    compile_list(yarn, body, clause->body, after);
  }
}

static void compile_options(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *group) {
  tw_instruction *choice = tw_add_instruction(yarn->program, block, TW_OP_CHOICE, group->position);
  TW_RESERVE(yarn->arena, choice->branches, count_statements(group->body) + 1);
  TW_RESERVE(yarn->arena, choice->operands, count_statements(group->body));
  TW_EACH_LINKED(tw_yarn_statement, arrow, group->body) {
    tw_text id = tw_id_of(yarn->node, arrow);
    const tw_option *option =
        tw_compile_yarn_option(yarn, choice, arrow, compile_conditions(yarn, arrow->condition, id));
    tw_branch *branch = add_branch(yarn, choice, arrow->condition, id, count_statements(arrow->body));
    branch->option = option;
    branch->block->traits = tw_traits_of_spoken(arrow);
    branch->block->position = arrow->position;
    compile_list(yarn, branch->block, arrow->body, tw_statement_key(yarn->scratch, arrow));
  }
  tw_add_branch(yarn->program, choice, tw_text_of("no option"));
}

static int64_t count_connectives(const tw_yarn_expression *expression) {
  int64_t count = expression->op == TW_YARN_AND || expression->op == TW_YARN_OR || expression->op == TW_YARN_XOR;
  TW_EACH_LINKED(tw_yarn_expression, operand, expression->operands) count += count_connectives(operand);
  return count;
}

/* One more branch of a pick by saliency. Returns its block, which has room for `size` statements. */
static tw_block *add_candidate(tw_yarn *yarn, tw_instruction *pick, tw_candidates *candidates,
                               const tw_yarn_condition *conditions, tw_text key, uint32_t size) {
  tw_block *block = add_guarded(yarn, pick, conditions, key, size);
  tw_cell *views = TW_NEW(yarn->arena, tw_cell);
  *views = cell_for(yarn, TW_COUNTERS, key, "/views");
  block->count = views;
  tw_candidate candidate = {pick->branches.items[candidates->count].condition, 0, *views};
  TW_EACH_LINKED(tw_yarn_condition, condition, conditions)
    candidate.complexity += condition->is_once + (condition->test ? 1 + count_connectives(condition->test) : 0);
  *TW_PUSH(yarn->arena, *candidates) = candidate;
  return block;
}

static void compile_items(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *group) {
  tw_candidates *candidates = TW_NEW(yarn->arena, tw_candidates);
  tw_instruction *pick = tw_add_performance(yarn->program, block, group->position, &tw_picking, candidates);
  TW_EACH_LINKED(tw_yarn_statement, item, group->body) {
    tw_block *body = add_candidate(yarn, pick, candidates, item->condition, tw_id_of(yarn->node, item),
                                   count_statements(item->body) + 1);
    body->traits = tw_traits_of_spoken(item);
    compile_list(yarn, body, item->body, add_guarded_line(yarn, body, item));
  }
}

static void compile_set(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *set) {
  const tw_variable *variable = tw_names_get(&yarn->program->schema.variables_by_name, set->variable->name);
  tw_add_assignment(yarn->program, block, set->position, variable->cell, tw_compile_stored(yarn, set->value));
  tw_last_instruction(block)->traits = tw_traits_of_statement(set, TW_HAS_EFFECT);
}

static bool evaluate(tw_machine *machine, tw_fiber *fiber, const void *call) {
  (void)fiber;
  tw_evaluate_expression(machine, call);
  return true;
}

static void compile_call(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *call) {
  static const tw_behaviour calling = {"yarn call", .perform = evaluate};
  const tw_expression *called = tw_compile_yarn_expression(yarn, call->value);
  tw_note_use_of_call(yarn, called, NULL);
  tw_add_performance(yarn->program, block, call->position, &calling, called);
  tw_last_instruction(block)->traits = tw_traits_of_statement(call, TW_HAS_EFFECT);
}

/* To the node of that name, or else to the one that `computed` names. */
static const tw_transfer *transfer_to(tw_yarn *yarn, tw_text name, const tw_yarn_expression *computed) {
  tw_transfer *transfer = TW_NEW(yarn->arena, tw_transfer);
  transfer->program = yarn->kept;
  transfer->node = tw_names_get(&yarn->kept->nodes, name);
  if (!transfer->node)
    transfer->name = computed ? tw_compile_printed(yarn, computed)
                              : tw_constant(yarn->arena, tw_string(tw_arena_copy(yarn->arena, name)));
  return transfer;
}

static void compile_transfer(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *statement) {
  tw_add_performance(yarn->program, block, statement->position,
                     statement->form == TW_STATEMENT_JUMP ? &tw_jumping : &tw_detouring,
                     transfer_to(yarn, statement->name, statement->value));
  tw_last_instruction(block)->traits =
      tw_traits_of_statement(statement, TW_LEADS_ON | (statement->form == TW_STATEMENT_DETOUR ? TW_HAS_EFFECT : 0));
}

static void compile_leave(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *statement) {
  tw_add_performance(yarn->program, block, statement->position,
                     statement->form == TW_STATEMENT_STOP ? &tw_stopping : &tw_returning, NULL);
}

/* `after` is the key of what the list belongs to. */
static void compile_list(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *first, tw_text after) {
  /* A declaration has none, since it does nothing during play. */
  static void (*const compilers[TW_STATEMENT_FORMS])(tw_yarn *, tw_block *, const tw_yarn_statement *) = {
      [TW_STATEMENT_LINE] = compile_line,        [TW_STATEMENT_COMMAND] = tw_compile_yarn_command,
      [TW_STATEMENT_IF_BLOCK] = compile_clauses, [TW_STATEMENT_ONCE_BLOCK] = compile_clauses,
      [TW_STATEMENT_OPTIONS] = compile_options,  [TW_STATEMENT_ITEMS] = compile_items,
      [TW_STATEMENT_SET] = compile_set,          [TW_STATEMENT_CALL] = compile_call,
      [TW_STATEMENT_JUMP] = compile_transfer,    [TW_STATEMENT_DETOUR] = compile_transfer,
      [TW_STATEMENT_RETURN] = compile_leave,     [TW_STATEMENT_STOP] = compile_leave,
  };
  TW_EACH_LINKED(tw_yarn_statement, statement, first) {
    if (!compilers[statement->form]) continue;
    uint32_t start = block->instructions.count;
    tw_text key = tw_statement_key(yarn->arena, statement);
    compilers[statement->form](yarn, block, statement);
    identify(block, start, key, after);
    after = key;
  }
}

/* ---- Nodes ---- */

static void end_node(tw_yarn *yarn, tw_block *block) {
  tw_add_performance(yarn->program, block, yarn->node->syntax->position, &tw_returning, NULL)->id = tw_text_of("===");
  tw_imply_last(block);
}

static void compile_node(tw_yarn *yarn, const void *subject) {
  const tw_checked_node *node = yarn->node = subject;
  tw_block *block = ((const tw_yarn_node *)tw_names_get(&yarn->kept->nodes, node->name))->block;
  TW_RESERVE(yarn->arena, block->instructions, count_statements(node->syntax->body) + 1);
  compile_list(yarn, block, node->syntax->body, node->name);
  end_node(yarn, block);
}

/* A group is a node of its own, which picks a member and detours into it. */
static void compile_group(tw_yarn *yarn, const void *subject) {
  const tw_checked_node *first = yarn->node = subject;
  tw_yarn_node *group = tw_names_get(&yarn->kept->nodes, first->syntax->title);
  tw_candidates *members = TW_NEW(yarn->arena, tw_candidates);
  tw_instruction *pick = tw_add_performance(yarn->program, group->block, first->syntax->position, &tw_picking, members);
  tw_imply_last(group->block);
  TW_EACH_LINKED(tw_checked_node, member, first) {
    tw_text name = tw_arena_copy(yarn->arena, member->name);
    tw_block *block = add_candidate(yarn, pick, members, member->syntax->whens, name, 1);
    yarn->program->nodes.items[member->listing].condition = members->items[members->count - 1].condition;
    const tw_transfer *detour = transfer_to(yarn, name, NULL);
    tw_add_performance(yarn->program, block, member->syntax->position, &tw_detouring, detour);
    tw_imply_last(block);
    block->traits.id = tw_trait_of(member->syntax->subtitle);
    block->traits.flags = TW_LOCAL_ID;
    block->sequel = detour->node->block;
    identify(block, block->instructions.count - 1, name, name);
  }
  group->members = members;
  identify(group->block, 0, tw_text_of("members"), tw_text_of(""));
  end_node(yarn, group->block);
}

static bool begins_group(const tw_yarn *yarn, const tw_checked_node *node) {
  return node->syntax->whens && tw_names_get(&yarn->check.titles, node->syntax->title) == node;
}

/* `entry` is its position, or NULL for a member of a group, at which no conversation can begin. */
static tw_yarn_node *declare_node(tw_yarn *yarn, tw_text name, const tw_position *entry) {
  tw_program *program = yarn->program;
  tw_yarn_node *node = tw_names_item(yarn->arena, &yarn->kept->nodes, name, sizeof *node);
  node->block = tw_program_block(program, TW_YARN_KEY "%.*s", TW_SHOW(name));
  node->block->owner = node;
  node->visits = tw_declare_cell(yarn->arena, &program->schema, TW_COUNTERS, node->block->key);
  node->block->count = &node->visits;
  node->block->traits = (tw_traits){.kind = TW_NODE_ELEMENT, .flags = entry ? 0 : TW_IMPLIED};
  if (!entry) return node;
  tw_story_entry *made = TW_NEW(yarn->arena, tw_story_entry);
  *made = (tw_story_entry){node->block, *entry, tw_names_get(&program->entries, name)};
  tw_names_put(yarn->arena, &program->entries, name, made);
  return node;
}

static void declare_nodes(tw_yarn *yarn) {
  TW_EACH(const tw_checked_node, first, yarn->check.nodes) {
    if (!begins_group(yarn, first)) continue;
    tw_yarn_node *group = declare_node(yarn, first->syntax->title, &first->syntax->position);
    TW_EACH_LINKED(tw_checked_node, member, first) group->is_tracked |= member->syntax->is_tracked;
  }
  TW_RESERVE(yarn->arena, yarn->program->nodes, yarn->check.nodes.count);
  TW_EACH(tw_checked_node, node, yarn->check.nodes) {
    const tw_parsed_node *syntax = node->syntax;
    if (!syntax->body) continue;
    declare_node(yarn, node->name, syntax->whens ? NULL : &syntax->position)->is_tracked = syntax->is_tracked;
    node->listing = yarn->program->nodes.count;
    *TW_PUSH(yarn->arena, yarn->program->nodes) =
        (tw_listed_node){syntax->title, tw_pairs_value(syntax->headers), NULL};
  }
}

/* ---- Variables and items ---- */

/* A case's value, or a variable's first, as a variable holds it. */
static tw_value as_stored(tw_yarn *yarn, tw_value value) {
  return tw_is_numeric(value) ? tw_tidy_float(tw_float(tw_as_float(value))) : tw_value_copy(yarn->arena, value);
}

/* Empty unless the variable holds an enum. */
static tw_names cases_of(tw_yarn *yarn, const tw_yarn_variable *variable) {
  const tw_yarn_type *type = variable->type;
  while (type && type->link) type = type->link;
  if (!type || !type->enumeration) return (tw_names){0};
  tw_names *cases = tw_names_item(yarn->scratch, &yarn->cases, type->enumeration->name, sizeof *cases);
  for (uint32_t index = cases->count; index < type->cases.count; index++) {
    const tw_name *each = &type->cases.items[index];
    tw_text name = tw_arena_print(yarn->scratch, "%.*s.%s", TW_SHOW(type->enumeration->name), each->text.bytes);
    *(tw_value *)tw_names_item(yarn->arena, cases, name, sizeof(tw_value)) = as_stored(yarn, *(tw_value *)each->item);
  }
  return *cases;
}

static void declare_variable(tw_yarn *yarn, tw_text name, tw_yarn_variable *checked) {
  static const enum tw_value_kind kinds[TW_YARN_KINDS] = {
      [TW_YARN_NUMBER] = TW_KIND_FLOAT, [TW_YARN_STRING] = TW_KIND_STRING, [TW_YARN_BOOL] = TW_KIND_BOOLEAN};
  tw_schema *schema = &yarn->program->schema;
  if (checked->is_shared && !checked->declaration) return;
  const tw_variable *shared = tw_names_get(&schema->variables_by_name, name);
  tw_value initial = checked->is_smart ? tw_null() : as_stored(yarn, tw_initial_value(&yarn->check, checked));
  if (shared && !tw_value_identical(shared->initial, initial))
    tw_complain(yarn->context, "InvalidDefinition", checked->position,
                TW_FAULT("variable-conflict",
                         "variable \"{name:%s}\" is already declared at {other_file:%s}:{other_line:%u}; two stories "
                         "share one only if its type and initial value agree",
                         "give both the same type and initial value, or rename one"),
                name.bytes, shared->position.source->path, shared->position.line);
  if (checked->is_smart) checked->definition = tw_new_expression(yarn->arena, TW_CONSTANT, TW_NOWHERE);
  if (shared || checked->is_smart) return;
  tw_text key = tw_arena_print(yarn->scratch, TW_YARN_VARIABLE_KEY "%s", name.bytes);
  tw_variable *variable = TW_NEW(yarn->arena, tw_variable);
  *variable = (tw_variable){tw_arena_copy(yarn->arena, name),
                            tw_declare_cell(yarn->arena, schema, TW_VARIABLES, key),
                            {.kind = kinds[tw_kind_of_variable(checked)]},
                            initial,
                            checked->position,
                            .cases = cases_of(yarn, checked)};
  schema->has_enums |= variable->cases.count > 0;
  schema->cells[TW_VARIABLES].items[variable->cell.index].item = variable;
  tw_names_put(yarn->arena, &schema->variables_by_name, name, variable);
  tw_names_put(yarn->arena, &schema->variables_by_key, key, variable);
}

static void compile_smart_variable(tw_yarn *yarn, const void *subject) {
  const tw_yarn_variable *variable = subject;
  *variable->definition = *tw_compile_yarn_expression(yarn, variable->declaration->value);
  tw_names_put(yarn->arena, &yarn->program->smart_variables, variable->declaration->variable->name,
               tw_smart_value(yarn, variable));
}

tw_item *tw_mention_item(tw_yarn *yarn, tw_text id, tw_position position) {
  tw_schema *schema = &yarn->program->schema;
  if (schema->rooms.count) tw_require_item(yarn->context, schema, id, position);
  if (tw_names_get(&schema->items, id)) return tw_names_get(&schema->items, id);
  tw_text kept = tw_arena_copy(yarn->arena, id);
  tw_declare_shown_name(yarn->program, tw_text_of("item"), kept, tw_plain_label(yarn->arena, kept));
  return tw_declare_item(yarn->arena, schema, kept);
}

/* ---- The whole program ---- */

void tw_report_yarn_problems(tw_yarn *yarn) {
  uint32_t errors_before = yarn->context->error_count;
  TW_EACH(const tw_yarn_problem, problem, yarn->check.problems) {
    if (problem->is_warning)
      tw_keep_warning(yarn->program, tw_diagnostic_event(yarn->scratch, "warning", &problem->diagnostic));
    else
      tw_report(yarn->context, &problem->diagnostic);
  }
  tw_stop_on_errors(yarn->context, errors_before);
}

static tw_yarn *checked_yarn(tw_program *program, tw_arena *scratch, const tw_yarn_sources *sources) {
  tw_yarn *yarn = TW_NEW(scratch, tw_yarn);
  *yarn = (tw_yarn){scratch->context,
                    program,
                    program->arena,
                    scratch,
                    {scratch, program, .sources = sources},
                    .kept = TW_NEW(program->arena, tw_yarn_program)};
  yarn->always = tw_constant(yarn->arena, tw_boolean(true));
  tw_check_yarn(&yarn->check);
  return yarn;
}

tw_yarn *tw_empty_yarn(tw_program *program, tw_arena *scratch) {
  return checked_yarn(program, scratch, TW_NEW(scratch, tw_yarn_sources));
}

tw_yarn *tw_declare_yarn(tw_program *program, tw_arena *scratch, const tw_yarn_sources *sources) {
  tw_yarn *yarn = checked_yarn(program, scratch, sources);
  if (yarn->context->index) tw_index_yarn(&yarn->check);
  tw_report_yarn_problems(yarn);
  tw_declare_cell(yarn->arena, &program->schema, TW_VARIABLES, tw_text_of(TW_YARN_OUTCOME_KEY));
  tw_declare_cell(yarn->arena, &program->schema, TW_VARIABLES, tw_text_of(TW_YARN_RESULTS_KEY));
  declare_nodes(yarn);
  TW_EACH(const tw_name, name, yarn->check.variables) declare_variable(yarn, name->text, name->item);
  return yarn;
}

/* A fault costs only its own node or variable, so that one load reports them all. */
static void attempt(tw_yarn *yarn, void (*compile)(tw_yarn *, const void *), const void *subject) {
  tw_guard guard;
  TW_ATTEMPT(yarn->context, &guard) compile(yarn, subject);
  tw_recover(&guard);
}

void tw_compile_yarn(tw_yarn *yarn) {
  const tw_yarn_checker *check = &yarn->check;
  yarn->language = check->sources->language.length ? check->sources->language : yarn->program->language;
  TW_EACH(const tw_name, name, check->variables) {
    if (((const tw_yarn_variable *)name->item)->is_smart) attempt(yarn, compile_smart_variable, name->item);
  }
  TW_EACH(const tw_checked_node, node, check->nodes) {
    if (begins_group(yarn, node)) attempt(yarn, compile_group, node);
  }
  TW_EACH(const tw_checked_node, node, check->nodes) {
    if (node->syntax->body) attempt(yarn, compile_node, node);
  }
}

void tw_start_with_yarn(tw_yarn *yarn) {
  const tw_checked_node *start = tw_yarn_start(&yarn->check);
  const tw_yarn_node *first = start ? tw_names_get(&yarn->kept->nodes, start->syntax->title) : NULL;
  tw_position position = tw_place_at(yarn->check.sources->files.items[0]->source, 1, 1);
  tw_block *block = tw_program_block(yarn->program, TW_START_KEY);
  if (first) tw_add_instruction(yarn->program, block, TW_OP_STORY, position)->as.target = first->block;
  if (first) tw_imply_last(block);
  tw_add_instruction(yarn->program, block, TW_OP_FINISH, position);
}
