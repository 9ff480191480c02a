/* The index of a Yarn program. It is made from the syntax trees, so nodes with errors are in it too. */
#include "front/yarn/checker.h"
#include "index/index.h"
#include <math.h>

typedef struct indexer {
  const tw_yarn_checker *check;
  tw_context *context;
  tw_arena *arena;
  const tw_index_entry *within; /* the definition of the node */
  tw_text first_line;           /* of that node */
  bool is_broken;               /* whether it has a syntax error */
  tw_text option;               /* the innermost that is open */
  bool is_dead;                 /* nothing leads to this place */
  tw_names steps;               /* a title_step for each title */
} indexer;

/* ---- Definitions and uses ---- */

static tw_index_entry *add_use(const indexer *index, const char *kind, tw_text name, const char *role,
                               tw_position position) {
  tw_index_entry *use = tw_index_use(index->context, kind, name, role, position);
  tw_entry_link(use, "within", index->within);
  return use;
}

static tw_text string_in(const tw_yarn_expression *expression) {
  return expression && expression->value.type == TW_STRING ? tw_string_text(expression->value) : (tw_text){0};
}

static void index_call(const indexer *index, const tw_yarn_expression *call) {
  /* The functions whose argument names something. */
  static const struct {
    const char *function, *kind, *role;
  } namers[] = {{"has", "item", "needs"},       {"flag", "flag", "reads"},
                {"visited", "node", "names"},   {"visited_count", "node", "names"},
                {"draw", "generator", "calls"}, {"has_any_content", "node", "names"}};
  tw_items words = {0};
  bool is_computed = false;
  TW_EACH_LINKED(tw_yarn_expression, argument, call->operands) {
    if (argument->value.type == TW_STRING) tw_items_add(index->arena, &words, argument->value);
    is_computed |= argument->op != TW_YARN_LITERAL;
  }
  tw_index_entry *use = add_use(index, "function", call->name, "calls", call->position);
  tw_entry_set(use, "words", tw_items_value(words));
  tw_entry_mark(use, "is_computed", is_computed);
  for (size_t at = 0; call->operands && at < TW_COUNT(namers); at++)
    if (tw_text_is(call->name, namers[at].function))
      add_use(index, namers[at].kind, string_in(call->operands), namers[at].role, call->operands->position);
}

static void index_outcome(const indexer *index, const tw_yarn_expression *call, const tw_yarn_expression *other) {
  if (call->op == TW_YARN_CALL && tw_text_is(call->name, "outcome") && string_in(other).length)
    add_use(index, "outcome", string_in(other), "reads", other->position);
}

static void index_expression(const indexer *index, const tw_yarn_expression *expression) {
  if (!expression) return;
  const tw_yarn_expression *first = expression->operands;
  if (expression->op == TW_YARN_VARIABLE) add_use(index, "variable", expression->name, "reads", expression->position);
  if (expression->op == TW_YARN_CALL) index_call(index, expression);
  if (expression->op == TW_YARN_CASE)
    tw_entry_set_text(add_use(index, "case", expression->name, "names", expression->position), "enum",
                      expression->enum_name);
  if (expression->op == TW_YARN_EQUAL || expression->op == TW_YARN_UNEQUAL) {
    index_outcome(index, first, first->next);
    index_outcome(index, first->next, first);
  }
  TW_EACH_LINKED(tw_yarn_expression, operand, first) index_expression(index, operand);
}

/* Its `words` are those that are written out, and the value of each NAME=VALUE among them. */
static void index_command(const indexer *index, const tw_yarn_statement *command) {
  tw_items words = {0}, leading = tw_leading_words(index->arena, command);
  TW_EACH_LINKED(tw_yarn_part, part, command->parts) {
    tw_items written = part->value ? (tw_items){0} : tw_split_command(index->arena, part->text);
    TW_EACH(const tw_value, word, written) {
      size_t equals = tw_text_find(tw_string_text(*word), tw_text_of("="));
      tw_items_add(index->arena, &words, *word);
      if (equals != TW_ABSENT)
        tw_items_add(index->arena, &words, tw_string(tw_text_from(tw_string_text(*word), equals + 1)));
    }
  }
  tw_index_entry *use = add_use(index, "command", leading.count ? tw_string_text(leading.items[0]) : (tw_text){0},
                                "calls", command->position);
  tw_entry_set(use, "words", tw_items_value(words));
  tw_entry_mark(use, "is_computed", command->parts->next || command->parts->value);
}

static void index_transfer(const indexer *index, const tw_yarn_statement *transfer) {
  tw_index_entry *use = add_use(index, "node", tw_written_target(transfer),
                                transfer->form == TW_STATEMENT_JUMP ? "jumps" : "detours", tw_name_position(transfer));
  tw_entry_set_text(use, "option", index->option);
  tw_entry_mark(use, "is_dead", index->is_dead);
  if (transfer->value) tw_entry_set_text(use, "source", transfer->source);
}

static void index_voice(const indexer *index, const tw_yarn_statement *line) {
  tw_value voice = line->tags ? tw_voice_in_tags(*line->tags) : tw_null();
  if (voice.length) add_use(index, "art", tw_string_text(voice), "voices", line->position);
}

static void index_header(const indexer *index, const tw_parsed_node *node, const char *header) {
  tw_value value = tw_value_get(tw_pairs_value(node->headers), header);
  if (value.length)
    tw_entry_set_text(add_use(index, "art", tw_string_text(value), "header", node->position), "key",
                      tw_text_of(header));
}

static void index_statement(indexer *index, const tw_yarn_statement *statement) {
  tw_yarn_form form = statement->form;
  if (statement->condition) index_expression(index, statement->condition->test);
  if (form == TW_STATEMENT_COMMAND) index_command(index, statement);
  if (tw_has_text(statement)) {
    index_voice(index, statement);
    TW_EACH_LINKED(tw_yarn_part, part, statement->parts) index_expression(index, part->value);
    if ((form == TW_STATEMENT_LINE || form == TW_STATEMENT_ITEM) && !index->first_line.length)
      index->first_line = statement->source;
    return;
  }
  if (form == TW_STATEMENT_SET)
    add_use(index, "variable", statement->variable->name, "sets", statement->variable->position);
  if (form == TW_STATEMENT_JUMP || form == TW_STATEMENT_DETOUR) index_transfer(index, statement);
  /* The checker knows the variables of every other node. */
  if (form == TW_STATEMENT_DECLARE && index->is_broken)
    tw_index_definition(index->context, "variable", statement->variable->name, statement->variable->position);
  if (form == TW_STATEMENT_UNPARSED) add_use(index, "unparsed", statement->source, "names", statement->position);
  if (form == TW_STATEMENT_ENUM || form == TW_STATEMENT_CASE)
    tw_index_definition(index->context, tw_yarn_form_names[form], statement->name, tw_name_position(statement));
  index_expression(index, statement->value);
}

/* Whether a block may do nothing, as when no clause of it holds. */
static bool may_be_passed(const tw_yarn_statement *block) {
  TW_EACH_LINKED(tw_yarn_statement, clause, block->body) {
    if (clause->form == TW_STATEMENT_ELSE) return false;
  }
  return true;
}

static void index_list(indexer *index, const tw_yarn_statement *first) {
  TW_EACH_LINKED(tw_yarn_statement, statement, first) {
    tw_yarn_form form = statement->form;
    tw_text option = index->option;
    bool was_dead = index->is_dead, goes_on = may_be_passed(statement);
    index_statement(index, statement);
    TW_EACH_LINKED(tw_yarn_statement, branch, statement->body) {
      index->is_dead = was_dead;
      index_statement(index, branch);
      if (branch->form == TW_STATEMENT_OPTION) index->option = branch->source;
      index_list(index, branch->body);
      goes_on |= !index->is_dead;
    }
    index->option = option;
    index->is_dead =
        was_dead || !goes_on || form == TW_STATEMENT_JUMP || form == TW_STATEMENT_STOP || form == TW_STATEMENT_RETURN;
  }
}

static tw_index_entry *index_node(indexer *index, const tw_parsed_node *node) {
  tw_index_entry *definition = tw_index_definition(index->context, "node", node->title, node->position);
  tw_items whens = {0};
  index->within = definition;
  index->first_line = (tw_text){0};
  index->is_dead = false;
  index->is_broken = node->is_broken;
  TW_EACH_LINKED(tw_yarn_condition, when, node->whens) {
    tw_items_add(index->arena, &whens, tw_string(when->source));
    index_expression(index, when->test);
  }
  index_header(index, node, "backdrop");
  index_header(index, node, "music");
  index_list(index, node->body);
  if (whens.count) tw_entry_set(definition, "whens", tw_items_value(whens));
  tw_entry_set_text(definition, "subtitle", node->subtitle);
  tw_entry_set_text(definition, "first_line", index->first_line);
  tw_entry_mark(definition, "is_broken", node->is_broken);
  tw_entry_mark(definition, "is_empty", !node->body && !node->is_broken);
  tw_entry_mark(definition, "is_untracked", !node->is_tracked);
  return definition;
}

/* ---- Steps. Only those that can follow the start of a node with no line, choice or command between are given, since
 * any loop passes the start of a node, and only a loop that never waits is a fault. ---- */

typedef struct title_step {
  tw_index_entry *entry;
  tw_items onward;
} title_step;

/* Whether its value can change with no `set`. */
static bool varies(const indexer *index, const tw_yarn_expression *expression) {
  const tw_yarn_variable *variable =
      expression->op == TW_YARN_VARIABLE ? tw_names_get(&index->check->variables, expression->name) : NULL;
  bool does = expression->op == TW_YARN_CALL || (variable && variable->is_smart);
  TW_EACH_LINKED(tw_yarn_expression, operand, expression->operands) does = does || varies(index, operand);
  return does;
}

static bool condition_varies(const indexer *index, const tw_yarn_condition *condition) {
  return condition && (condition->is_once || (condition->test && varies(index, condition->test)));
}

static tw_value marked_step(const indexer *index, tw_position position, const char *mark) {
  tw_index_entry *step = tw_index_step(index->context, position);
  tw_entry_mark(step, mark, true);
  return tw_integer(step->number);
}

/* The mark of a step that nothing follows before it waits, or leaves the node. NULL for the others. */
static const char *final_mark(const tw_yarn_statement *statement) {
  static const char *const marks[TW_STATEMENT_FORMS] = {
      [TW_STATEMENT_OPTIONS] = "waits", [TW_STATEMENT_ITEMS] = "waits",    [TW_STATEMENT_COMMAND] = "waits",
      [TW_STATEMENT_STOP] = "ends",     [TW_STATEMENT_RETURN] = "returns", [TW_STATEMENT_JUMP] = "forgets"};
  return statement->form == TW_STATEMENT_LINE && !statement->condition ? "waits" : marks[statement->form];
}

static tw_value steps_of_list(indexer *index, const tw_yarn_statement *first, tw_value after);

/* Each of these takes the number of the step that follows, and gives that of the first that it makes. */
static tw_value step_of(indexer *index, const tw_yarn_statement *statement, tw_value after) {
  tw_yarn_form form = statement->form;
  if (form == TW_STATEMENT_DECLARE || form == TW_STATEMENT_ENUM) return after;
  tw_index_entry *step = tw_index_step(index->context, statement->position);
  bool is_transfer = form == TW_STATEMENT_JUMP || form == TW_STATEMENT_DETOUR;
  const title_step *target = is_transfer ? tw_names_get(&index->steps, tw_written_target(statement)) : NULL;
  const char *mark = final_mark(statement);
  bool changes = form == TW_STATEMENT_SET || form == TW_STATEMENT_CALL || condition_varies(index, statement->condition);
  tw_items onward = {0};
  if (mark) tw_entry_mark(step, mark, true);
  if (is_transfer && !target) tw_entry_mark(step, mark ? "ends" : "waits", true);
  if (target && form == TW_STATEMENT_DETOUR) tw_entry_link(step, "callee", target->entry);
  if (target && form == TW_STATEMENT_JUMP) tw_items_add(index->arena, &onward, tw_integer(target->entry->number));
  if (!mark && form == TW_STATEMENT_LINE)
    tw_items_add(index->arena, &onward, marked_step(index, statement->position, "waits"));
  TW_EACH_LINKED(tw_yarn_statement, clause, mark ? NULL : statement->body) {
    tw_items_add(index->arena, &onward, steps_of_list(index, clause->body, after));
    changes |= condition_varies(index, clause->condition);
  }
  if (!mark && may_be_passed(statement)) tw_items_add(index->arena, &onward, after);
  tw_entry_mark(step, "changes", changes);
  if (onward.count) tw_entry_set(step, "onward", tw_items_value(onward));
  return tw_integer(step->number);
}

static tw_value steps_of_list(indexer *index, const tw_yarn_statement *first, tw_value after) {
  TW_VECTOR(const tw_yarn_statement *) silent = {0};
  TW_EACH_LINKED(tw_yarn_statement, statement, first) {
    *TW_PUSH(index->arena, silent) = statement;
    if (final_mark(statement)) break;
  }
  while (silent.count) after = step_of(index, silent.items[--silent.count], after);
  return after;
}

static void index_steps(indexer *index) {
  TW_EACH(const tw_name, title, index->check->titles) {
    const tw_checked_node *first = title->item;
    /* Such a node can be no part of a loop that never waits. */
    if (!first || (!first->syntax->whens && tw_is_spoken(first->syntax->body) && !first->syntax->body->condition))
      continue;
    title_step *step = tw_names_item(index->arena, &index->steps, title->text, sizeof *step);
    step->entry = tw_index_step(index->context, first->syntax->position);
    tw_entry_set_text(step->entry, "name", title->text);
    /* A group may pick another member each time, or none. */
    tw_entry_mark(step->entry, "changes", first->syntax->whens);
    tw_entry_mark(step->entry, "returns", first->syntax->whens);
  }
  TW_EACH(const tw_checked_node, node, index->check->nodes) {
    title_step *step = node->syntax->body ? tw_names_get(&index->steps, node->syntax->title) : NULL;
    if (step)
      tw_items_add(index->arena, &step->onward,
                   steps_of_list(index, node->syntax->body, marked_step(index, node->syntax->position, "returns")));
  }
  TW_EACH(const tw_name, name, index->steps) {
    const title_step *step = name->item;
    tw_entry_set(step->entry, "onward", tw_items_value(step->onward));
  }
}

/* ---- Syntax as plain data, for a program that has no errors ---- */

static tw_pairs begin_description(const indexer *index, const char *key, const char *value, tw_position position) {
  tw_pairs fields = {0};
  tw_put(index->arena, &fields, key, tw_word(value));
  tw_put(index->arena, &fields, "line", tw_integer(position.line));
  tw_put(index->arena, &fields, "column", tw_integer(position.column));
  return fields;
}

/* Yarn can spell a number that plain data cannot hold. */
static tw_value made_finite(tw_value value) {
  return value.type == TW_NUMBER && !isfinite(value.as.number) ? tw_number(copysign(1e300, value.as.number)) : value;
}

static tw_value describe_expression(const indexer *index, const tw_yarn_expression *expression) {
  if (!expression) return tw_null();
  tw_yarn_op op = expression->op == TW_YARN_CASE ? TW_YARN_LITERAL : expression->op;
  tw_pairs fields = begin_description(index, "op", tw_yarn_operators[op].spellings[0], expression->position);
  tw_items operands = {0};
  TW_EACH_LINKED(tw_yarn_expression, operand, expression->operands)
    tw_items_add(index->arena, &operands, describe_expression(index, operand));
  tw_put(index->arena, &fields, "type", tw_word(tw_yarn_kind_names[tw_kind_of(index->check, expression)]));
  tw_put(index->arena, &fields, "operands", tw_items_value(operands));
  if (op == TW_YARN_LITERAL)
    tw_put(index->arena, &fields, "value", made_finite(tw_constant_value(index->check, expression)));
  if (op == TW_YARN_VARIABLE || op == TW_YARN_CALL) tw_put(index->arena, &fields, "name", tw_string(expression->name));
  return tw_pairs_value(fields);
}

static tw_value describe_list(const indexer *index, const tw_checked_node *node, const tw_yarn_statement *first) {
  tw_arena *arena = index->arena;
  tw_items list = {0};
  TW_EACH_LINKED(tw_yarn_statement, statement, first) {
    const tw_yarn_condition *condition = statement->condition;
    if (statement->form == TW_STATEMENT_DECLARE || statement->form == TW_STATEMENT_ENUM) continue;
    tw_pairs fields = begin_description(index, "kind", tw_yarn_form_names[statement->form], statement->position);
    tw_put(arena, &fields, "body", describe_list(index, node, statement->body));
    if (condition) tw_put(arena, &fields, "test", describe_expression(index, condition->test));
    if (condition && condition->is_once) tw_put(arena, &fields, "once", tw_string(tw_id_of(node, statement)));
    if (tw_is_spoken(statement)) tw_put(arena, &fields, "id", tw_string(tw_id_of(node, statement)));
    if (tw_has_text(statement)) {
      tw_items parts = {0};
      TW_EACH_LINKED(tw_yarn_part, part, statement->parts)
        tw_items_add(arena, &parts, part->value ? describe_expression(index, part->value) : tw_string(part->text));
      tw_put(arena, &fields, "parts", tw_items_value(parts));
      if (statement->is_shadow) tw_put(arena, &fields, "shadows", tw_string(statement->id));
    } else {
      tw_put(arena, &fields, "name", tw_string(statement->variable ? statement->variable->name : statement->name));
      tw_put(arena, &fields, "value", describe_expression(index, statement->value));
    }
    tw_items_add(arena, &list, tw_pairs_value(fields));
  }
  return tw_items_value(list);
}

static void index_variable(const indexer *index, tw_text name, const tw_yarn_variable *variable, bool gives_syntax) {
  const tw_yarn_statement *declaration = variable->declaration;
  if (variable->is_shared && !declaration) return;
  tw_index_entry *definition = tw_index_definition(index->context, "variable", name,
                                                   declaration ? declaration->variable->position : variable->position);
  tw_entry_mark(definition, "is_inferred", !declaration);
  tw_entry_mark(definition, "is_smart", variable->is_smart);
  if (gives_syntax)
    tw_entry_set(definition, "value",
                 variable->is_smart ? describe_expression(index, declaration->value)
                                    : made_finite(tw_initial_value(index->check, variable)));
}

void tw_index_yarn(const tw_yarn_checker *check) {
  indexer index = {check, check->arena->context, .arena = check->arena};
  bool gives_syntax = index.context->index->has_documents && !check->error_count;
  const tw_checked_node *start = tw_yarn_start(check), *checked = check->nodes.items;
  TW_EACH(const tw_yarn_file *const, file, check->sources->files) {
    TW_EACH(const tw_parsed_node, node, (*file)->nodes) {
      tw_index_entry *definition = index_node(&index, node);
      if (node->is_broken) continue;
      tw_entry_mark(definition, "is_start", checked == start);
      if (gives_syntax) tw_entry_set(definition, "body", describe_list(&index, checked, node->body));
      checked++;
    }
  }
  TW_EACH(const tw_name, name, check->variables) index_variable(&index, name->text, name->item, gives_syntax);
  index_steps(&index);
}
