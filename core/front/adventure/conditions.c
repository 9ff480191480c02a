#include "front/adventure/adventure_compiler.h"
#include "machine/handler.h"

typedef tw_adventure_compiler compiler;

tw_cell tw_flag_cell(compiler *compile, tw_text name) {
  return tw_declare_cell(compile->program->lasting, &compile->program->schema, TW_FLAGS, name);
}

void tw_note_numeric_flag(compiler *compile, tw_text name) {
  if (!compile->program->base) tw_names_intern(compile->arena, &compile->adventure->numeric_flags, name);
}

static const tw_expression *negation(compiler *compile, const tw_expression *condition) {
  return tw_operation_on(compile->arena, TW_NOT, condition, NULL);
}

static const tw_expression *equality(compiler *compile, const tw_expression *read, tw_value value) {
  return tw_operation_on(compile->arena, TW_EQUAL, read, tw_constant(compile->arena, value));
}

static const tw_expression *reading(compiler *compile, tw_space space, tw_text name) {
  if (compile->live) return tw_constant(compile->arena, tw_world_get_named(compile->live, space, name));
  tw_program *program = compile->program;
  tw_cell cell = space == TW_FLAGS ? tw_declare_tested_flag(program->lasting, &program->schema, name)
                                   : tw_declare_cell(program->lasting, &program->schema, space, name);
  return tw_cell_expression(compile->arena, TW_READ, cell);
}

const tw_expression *tw_seen(compiler *compile, tw_text key) { return reading(compile, TW_SEEN, key); }

const tw_expression *tw_not_seen(compiler *compile, tw_text key) { return negation(compile, tw_seen(compile, key)); }

void tw_add_seen_mark(compiler *compile, tw_block *block, tw_text key, const tw_node *owner) {
  tw_note_definition(compile, "mark", key, owner);
  tw_add_assignment(compile->program, block, owner->position, tw_seen(compile, key)->cell,
                    tw_constant(compile->arena, tw_boolean(true)));
}

const tw_expression *tw_is_in_room(compiler *compile, const tw_character *mover, const tw_room *room) {
  return equality(compile, mover->where, tw_string(room->id));
}

static const tw_expression *try_test(compiler *compile, const tw_node *node);

static void note_test(compiler *compile, const char *form, const tw_node *node) {
  const tw_index_entry *whole = compile->at.step;
  tw_entry_link(tw_note_step(compile, "test", form, node), "part_of", whole);
}

static const tw_expression *compile_flag_name(compiler *compile, const tw_node *node) {
  bool negated = tw_text_starts(node->written, tw_text_of("!"));
  tw_text name = tw_text_from(node->written, negated);
  if (!name.length)
    tw_reject(compile->context, node,
              TW_FAULT("condition-empty", "this condition names no flag", "write a flag's name"));
  if (negated) note_test(compile, "not", node);
  note_test(compile, "flag", node);
  tw_note_named_use(compile, "flag", name, "reads", node);
  const tw_expression *flag = reading(compile, TW_FLAGS, name);
  return negated ? negation(compile, flag) : flag;
}

static const tw_expression *compile_flag_test(compiler *compile, const tw_node *node, const tw_node *name) {
  tw_note_name(compile, "flag", "reads", name);
  const tw_expression *flag = reading(compile, TW_FLAGS, name->written);
  if (tw_is_faulty(tw_any_child(node, "eq"))) tw_unwind(compile->context);
  const tw_node *equal = tw_child(node, "eq"), *least = tw_child(node, "gte"), *below = tw_child(node, "lt");
  if (equal) {
    tw_value value = tw_node_to_value(compile->arena, equal);
    tw_entry_set(compile->at.step, "equals", value);
    return equality(compile, flag, value);
  }
  if (!least && !below) return flag;
  tw_note_numeric_flag(compile, name->written);
  tw_expression *test = tw_operation_on(compile->arena, TW_FLAG_AT_LEAST, flag, NULL);
  test->value = tw_expect_numeric(compile->context, least ? least : below);
  tw_entry_set(compile->at.step, least ? "at_least" : "below", test->value);
  return least ? test : negation(compile, test);
}

static const tw_expression *compile_group(compiler *compile, tw_expression_kind kind, const tw_node *parts) {
  tw_expression *group = tw_new_expression(compile->arena, kind, parts->position);
  TW_EACH_CHILD(part, parts) TW_APPEND(compile->arena, group->operands, const tw_expression *, try_test(compile, part));
  return group;
}

static const tw_expression *with_index(compiler *compile, tw_expression_kind kind, uint32_t index) {
  tw_expression *test = tw_new_expression(compile->arena, kind, TW_NOWHERE);
  test->index = index;
  return test;
}

static const tw_expression *compile_has(compiler *compile, const tw_node *node, const tw_node *name) {
  uint32_t item = tw_expect_item(compile, name, "needs");
  int64_t count = tw_expect_count(compile, tw_child(node, "count"), item);
  if (count <= 1) return with_index(compile, TW_HAS, item);
  tw_expression *test = tw_new_expression(compile->arena, TW_HAS_SEVERAL, TW_NOWHERE);
  test->index = item;
  test->value = tw_integer(count);
  tw_entry_set(compile->at.step, "at_least", test->value);
  return test;
}

/* Outside a room, a bare prop is that of whichever room the list runs in. */
static const tw_expression *compile_prop_test(compiler *compile, const tw_node *node) {
  const tw_node *pair = node->children;
  tw_things props = tw_expect_props_with(compile, &pair[0], &pair[1], true, "reads");
  tw_expression *any = tw_new_expression(compile->arena, TW_ANY, node->position);
  TW_EACH(const tw_thing *, prop, props) {
    const tw_expression *test = equality(compile, (*prop)->state, pair[1].value);
    if (compile->room || !tw_text_equal((*prop)->id, pair[0].written)) return test;
    TW_APPEND(compile->arena, any->operands, const tw_expression *,
              tw_both(compile->arena, with_index(compile, TW_RUNS_IN_ROOM, (*prop)->room->index), test));
  }
  return any;
}

static const tw_expression *compile_whereabouts(compiler *compile, const tw_node *node) {
  const tw_node *pair = node->children;
  const tw_character *mover = tw_expect_mover(compile, &pair[0], "reads");
  return tw_is_in_room(compile, mover, tw_expect_room(compile, &pair[1], "names"));
}

static const tw_expression *compile_custom(compiler *compile, const tw_node *node, const tw_node *name) {
  const tw_registry *registry = compile->program->registry;
  tw_expression *test = tw_new_expression(compile->arena, TW_PLUGIN_TEST, node->position);
  tw_note_words(compile, tw_note_name(compile, "condition", "calls", name), tw_child(node, "args"));
  test->function = tw_registry_find(registry, TW_CONDITION, name->written);
  if (!test->function) {
    tw_suggestion nearest = tw_suggestion_for(name->written);
    tw_registry_offer(registry, TW_CONDITION, &nearest);
    tw_raise(compile->context, "UnknownName", name->position,
             TW_FAULT("condition-unknown", "no plugin defines the condition \"{name:%s}\"{meant:%s}",
                      "define it in a plugin, or name one that exists"),
             name->written.bytes, nearest.name);
  }
  const tw_node *given = tw_child(node, "args");
  test->value = given ? tw_node_to_value(compile->arena, given) : tw_map(NULL, 0);
  tw_misfit misfit = tw_check_parameters(compile->scratch, &compile->program->schema, &test->function->arguments,
                                         test->value, "argument");
  tw_refuse_misfit(compile->context, "InvalidDefinition", (given ? given : node)->position, misfit,
                   TW_FAULT("arguments-invalid", "condition \"{name:%s}\": {cause:%s}", ""), name->written.bytes,
                   misfit.cause);
  return test;
}

static const tw_expression *compile_mark_test(compiler *compile, const tw_node *name) {
  tw_note_name(compile, "mark", "reads", name);
  return tw_seen(compile, name->written);
}

/* `child` is the field that says what is tested. */
static const tw_expression *compile_form(compiler *compile, const tw_node *node, const tw_node *child) {
  tw_text key = child->key;
  note_test(compile, key.bytes, child);
  if (tw_text_is(key, "flag")) return compile_flag_test(compile, node, child);
  if (tw_text_is(key, "not")) return negation(compile, try_test(compile, child));
  if (tw_text_is(key, "all")) return compile_group(compile, TW_ALL, child);
  if (tw_text_is(key, "any")) return compile_group(compile, TW_ANY, child);
  if (tw_text_is(key, "has")) return compile_has(compile, node, child);
  if (tw_text_is(key, "room")) return with_index(compile, TW_IN_ROOM, tw_expect_room(compile, child, "reads")->index);
  if (tw_text_is(key, "visited")) return reading(compile, TW_VISITS, tw_expect_room(compile, child, "reads")->id);
  if (tw_text_is(key, "seen")) return compile_mark_test(compile, child);
  if (tw_text_is(key, "prop")) return compile_prop_test(compile, child);
  if (tw_text_is(key, "unlocked")) return reading(compile, TW_UNLOCKED, tw_expect_place(compile, child, "reads")->id);
  if (tw_text_is(key, "actorIn")) return compile_whereabouts(compile, child);
  if (tw_text_is(key, "custom")) return compile_custom(compile, node, child);
  return with_index(compile, TW_IS_PLAYER, tw_expect_player(compile, child)->player);
}

static const tw_expression *compile_test(compiler *compile, const tw_node *node) {
  if (tw_node_is(node, TW_STRING)) return compile_flag_name(compile, node);
  if (tw_is_reported(node)) tw_unwind(compile->context);
  return compile_form(compile, node, tw_child(node, tw_case_of(&tw_keyed_condition_type, node)->key.bytes));
}

typedef struct attempt {
  compiler *compile;
  const tw_expression *test;
} attempt;

static void attempt_test(void *user, const tw_node *node) {
  attempt *made = user;
  made->test = compile_test(made->compile, node);
}

static const tw_expression *try_test(compiler *compile, const tw_node *node) {
  attempt made = {compile, NULL};
  if (tw_try_node(compile, node, attempt_test, &made)) return made.test;
  tw_entry_mark(compile->at.step, "has_faulty_part", true);
  return tw_constant(compile->arena, tw_boolean(false));
}

const tw_expression *tw_try_guard(compiler *compile, const tw_node *node, const char *purpose) {
  if (!node) return NULL;
  tw_index_entry *outer = compile->at.step, *condition = tw_note_step(compile, "condition", purpose, node);
  tw_note_guard(compile, condition);
  /* Few enough bits for a double to hold them. */
  if (condition) tw_entry_set(condition, "fingerprint", tw_integer((int64_t)(tw_hash_node(node) >> 12)));
  const tw_expression *test = try_test(compile, node);
  compile->at.step = outer;
  compile->at.guard = condition;
  compile->at.guard_fails = false;
  return test;
}

const tw_expression *tw_try_condition(compiler *compile, const tw_node *node, const char *purpose) {
  tw_compiler_position before = compile->at;
  const tw_expression *test = tw_try_guard(compile, node, purpose);
  compile->at = before;
  return test;
}

/* The compiler only reads the program and the adventure here: see `live`. */
bool tw_test_condition(tw_machine *machine, tw_value condition) {
  tw_arena *scratch = &machine->scratch;
  if (condition.type == TW_NULL) return true;
  compiler compile = tw_compiler_for_play(machine, scratch);
  compile.live = &machine->world;
  uint32_t errors_before = machine->context->error_count;
  const tw_expression *test = compile_test(
      &compile, tw_validate_part(&compile, tw_node_of_value(scratch, condition, TW_NOWHERE), &tw_condition_type));
  tw_stop_on_errors(machine->context, errors_before);
  return tw_holds(machine, test);
}
