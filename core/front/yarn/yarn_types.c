/* The type checker. Most of what a program says is that two types are the same, which unification settles at once.
 * An assignment or an argument also lets an enum pass for its raw type. Those are conversions, which are settled last.
 */
#include "base/number.h"
#include "front/yarn/checker.h"
#include <stdlib.h>

enum { RANKS = 4, LONGEST_TRAIL = 200 };

#define MISMATCH "TypeMismatch"

/* What a message says must have a type. It is worded only if there is a message. */
typedef struct subject {
  enum { CONDITION, OPERAND, RIGHT_OPERAND, ARGUMENT, VARIABLE_VALUE, JUMP_TARGET } role;
  tw_text name; /* of the operator, the function or the variable */
  uint32_t number;
} subject;

typedef struct tw_conversion {
  tw_position position;
  tw_yarn_type *from, *to;
  subject subject;
  bool is_settled;
} conversion;

typedef struct signature {
  tw_yarn_types parameters; /* NULL for one that takes any type */
  bool has_parameters;      /* a function that declares none gets them from its first call */
  bool repeats, exists;
  uint32_t optional;    /* how many parameters may be left out, besides one that repeats */
  tw_yarn_type *result; /* NULL if each call may give another type */
  const tw_yarn_expression *first_call;
} signature;

typedef struct inference {
  tw_yarn_checker *check;
  tw_arena *arena;
  tw_names defined, missing; /* the signatures of functions, by their addresses and by their names */
  TW_VECTOR(conversion) conversions;
  TW_VECTOR(const tw_yarn_expression *) pending; /* sums, cases and calls, to be judged once the types are solved */
  /* False if a node could not be read. What seems undeclared may be declared there, so only clashes are reported. */
  bool is_whole;
} inference;

/* ---- Unification ---- */

static tw_yarn_type *resolve(tw_yarn_type *type) {
  tw_yarn_type *found = type;
  while (found->link) found = found->link;
  for (tw_yarn_type *next; type != found; type = next) {
    next = type->link;
    type->link = found;
  }
  return found;
}

static bool is_known(tw_yarn_type *type) { return resolve(type)->kind != TW_YARN_ANY; }

static tw_yarn_type *new_unknown(inference *infer, tw_text result_of) {
  tw_yarn_type *type = TW_NEW(infer->arena, tw_yarn_type);
  type->result_of = result_of;
  return type;
}

static tw_yarn_type *primitive(inference *infer, tw_yarn_kind kind) { return &infer->check->primitives[kind]; }

static const char *describe_type(tw_arena *arena, const tw_yarn_type *type) {
  if (type->enumeration) return tw_arena_print(arena, "enum %.*s", TW_SHOW(type->enumeration->name)).bytes;
  return tw_arena_print(arena, "a %s", tw_yarn_kind_names[type->kind]).bytes;
}

static tw_text describe_subject(tw_arena *arena, subject about) {
  switch (about.role) {
  case CONDITION: return tw_text_of("a condition");
  case OPERAND: return tw_arena_print(arena, "an operand of \"%.*s\"", TW_SHOW(about.name));
  case RIGHT_OPERAND: return tw_arena_print(arena, "the right of \"%.*s\", like its left,", TW_SHOW(about.name));
  case ARGUMENT: return tw_arena_print(arena, "argument %u of %.*s", about.number, TW_SHOW(about.name));
  case VARIABLE_VALUE: return tw_arena_print(arena, "the value of $%.*s", TW_SHOW(about.name));
  case JUMP_TARGET: break;
  }
  return tw_text_of("the target of a jump");
}

static void unify(inference *infer, tw_position position, tw_yarn_type *found, tw_yarn_type *wanted, subject about) {
  tw_arena *arena = infer->arena;
  tw_text called = found->result_of.length ? found->result_of : wanted->result_of;
  found = resolve(found);
  wanted = resolve(wanted);
  if (found == wanted) return;
  if (!is_known(found))
    found->link = wanted;
  else if (!is_known(wanted))
    wanted->link = found;
  else
    tw_yarn_error(infer->check, MISMATCH, position,
                  TW_FAULT("type-mismatch", "{subject:%s} must be {wanted:%s}, not {found:%s}%s", "make it {wanted}"),
                  describe_subject(arena, about).bytes, describe_type(arena, wanted), describe_type(arena, found),
                  called.length ? tw_arena_print(arena, "; %.*s is used with two result types, but can have only one",
                                                 TW_SHOW(called))
                                      .bytes
                                : "");
}

static void convert(inference *infer, tw_position position, tw_yarn_type *from, tw_yarn_type *to, subject about) {
  if (resolve(from) != resolve(to))
    *TW_PUSH(infer->arena, infer->conversions) = (conversion){position, from, to, about, false};
}

typedef struct queue {
  TW_VECTOR(conversion *) entries;
  uint32_t done;
} queue;

/* Lower ranks are settled first, so that the order of statements does not matter. What is known flows forwards before
 * it flows back from a use. A raw type is given before an enum is, since it can hold both. An enum is asked for before
 * a raw type is, since it passes for both. A conversion with neither end known has no rank yet. */
static void enqueue(inference *infer, queue queues[RANKS], conversion *entry) {
  tw_yarn_type *from = resolve(entry->from), *to = resolve(entry->to);
  if (!is_known(from) && !is_known(to)) return;
  int rank = is_known(from) ? (from->enumeration ? 1 : 0) : (to->enumeration ? 2 : 3);
  *TW_PUSH(infer->arena, queues[rank].entries) = entry;
}

/* A parameter is an enum only because another call gave it one, so it is really of that enum's raw type. */
static bool passes_as_raw(inference *infer, const tw_yarn_type *from, const tw_yarn_type *to, subject about) {
  if (!from->enumeration) return false;
  return to == primitive(infer, from->kind) || (about.role == ARGUMENT && to->enumeration && to->kind == from->kind);
}

static void settle(inference *infer, queue queues[RANKS], conversion *entry) {
  tw_yarn_type *from = resolve(entry->from), *to = resolve(entry->to);
  const tw_yarn_type *learnt = !is_known(from) ? from : !is_known(to) ? to : NULL;
  entry->is_settled = true;
  if (!passes_as_raw(infer, from, to, entry->subject))
    unify(infer, entry->position, entry->from, entry->to, entry->subject);
  if (learnt)
    TW_EACH(conversion *const, other, learnt->waiting) enqueue(infer, queues, *other);
}

static void settle_conversions(inference *infer) {
  queue queues[RANKS] = {0};
  TW_EACH(conversion, entry, infer->conversions) {
    if (!is_known(entry->from)) *TW_PUSH(infer->arena, resolve(entry->from)->waiting) = entry;
    if (!is_known(entry->to)) *TW_PUSH(infer->arena, resolve(entry->to)->waiting) = entry;
    enqueue(infer, queues, entry);
  }
  for (queue *first = queues; first < queues + RANKS;) {
    if (first->done == first->entries.count) {
      first++;
      continue;
    }
    conversion *entry = first->entries.items[first->done++];
    if (!entry->is_settled) settle(infer, queues, entry);
    first = queues;
  }
}

/* ---- Expressions ---- */

static tw_yarn_type *infer_type(inference *infer, const tw_yarn_expression *expression);

/* For an expression whose type cannot be told from its syntax. */
static tw_yarn_type *remember(inference *infer, const tw_yarn_expression *expression, tw_yarn_type *type) {
  tw_names_put(infer->arena, &infer->check->types, tw_address_key(&(const void *){expression}), type);
  return type;
}

static tw_yarn_type *remembered(const tw_yarn_checker *check, const tw_yarn_expression *expression) {
  return resolve(tw_names_get(&check->types, tw_address_key(&(const void *){expression})));
}

static tw_yarn_variable *variable_of(inference *infer, const tw_yarn_expression *use) {
  tw_yarn_variable *variable = tw_names_item(infer->arena, &infer->check->variables, use->name, sizeof *variable);
  if (!variable->declaration && !variable->type) variable->position = use->position;
  if (!variable->type) variable->type = new_unknown(infer, (tw_text){0});
  return variable;
}

static void report_unknown_case(tw_yarn_checker *check, const tw_yarn_expression *use, const tw_yarn_type *named) {
  if (named)
    tw_yarn_error(check, "UnknownName", use->position,
                  TW_FAULT("case-unknown", "enum {enum:%.*s} has no case \"{name:%.*s}\"{meant:%s}",
                           "add that case, or name another"),
                  TW_SHOW(use->enum_name), TW_SHOW(use->name), tw_yarn_suggestion(check, use->name, &named->cases));
  else if (use->enum_name.length)
    tw_yarn_error(
        check, "UnknownName", use->position,
        TW_FAULT("enum-unknown", "unknown enum \"{name:%.*s}\"{meant:%s}", "define that enum, or name another"),
        TW_SHOW(use->enum_name), tw_yarn_suggestion(check, use->enum_name, &check->enums));
  else
    tw_yarn_error(
        check, "UnknownName", use->position,
        TW_FAULT("case-unknown", "no enum has a case \"{name:%.*s}\"{meant:%s}", "add that case, or name another"),
        TW_SHOW(use->name), tw_yarn_suggestion(check, use->name, &check->enums_by_case));
}

static tw_yarn_type *infer_case(inference *infer, const tw_yarn_expression *use) {
  tw_yarn_type *named = tw_names_get(&infer->check->enums, use->enum_name);
  const tw_yarn_types *owners = use->enum_name.length ? NULL : tw_names_get(&infer->check->enums_by_case, use->name);
  if (named && tw_names_get(&named->cases, use->name)) return named;
  if (owners && owners->count == 1) return owners->items[0];
  if (owners)
    *TW_PUSH(infer->arena, infer->pending) = use;
  else if (infer->is_whole)
    report_unknown_case(infer->check, use, named);
  return new_unknown(infer, (tw_text){0});
}

/* NULL for "any". */
static tw_yarn_type *type_named(inference *infer, tw_value name) {
  int kind = tw_text_among(tw_string_text(name), tw_yarn_kind_names);
  return kind == TW_YARN_ANY ? NULL : primitive(infer, (tw_yarn_kind)kind);
}

static signature *signature_of(inference *infer, const tw_yarn_expression *call) {
  tw_yarn_callee callee = tw_callee_of(infer->check->program, infer->arena, call);
  const void *defined = callee.function ? (const void *)callee.function : callee.plugin;
  signature *found = tw_names_item(infer->arena, defined ? &infer->defined : &infer->missing,
                                   defined ? tw_address_key(&defined) : call->name, sizeof *found);
  if (found->has_parameters) return found;
  tw_value declared = callee.signature;
  tw_value parameters = tw_value_get(declared, "parameters"), result = tw_value_get(declared, "result");
  found->has_parameters = true;
  found->exists = defined != NULL;
  found->optional = (uint32_t)tw_value_get(declared, "optional").as.integer;
  found->repeats = tw_value_get(declared, "repeats").type != TW_NULL;
  found->result = result.type == TW_NULL ? new_unknown(infer, call->name) : type_named(infer, result);
  for (uint32_t index = 0; index < parameters.length; index++)
    *TW_PUSH(infer->arena, found->parameters) = type_named(infer, parameters.as.items[index]);
  if (parameters.type != TW_NULL) return found;
  found->first_call = call;
  TW_EACH_LINKED(tw_yarn_expression, argument, call->operands)
    TW_APPEND(infer->arena, found->parameters, tw_yarn_type *, new_unknown(infer, (tw_text){0}));
  return found;
}

static void check_arity(inference *infer, const tw_yarn_expression *call, const signature *function, uint32_t given) {
  uint32_t least = function->parameters.count - function->repeats - function->optional;
  if (!infer->is_whole || (given >= least && (function->repeats || given <= function->parameters.count))) return;
  bool is_short_of_some = given < least && least < function->parameters.count;
  if (given > least) least = function->parameters.count;
  const tw_yarn_expression *first = function->first_call;
  tw_yarn_error(
      infer->check, MISMATCH, call->position,
      TW_FAULT("arity-mismatch", "{name:%.*s} takes %s{wanted:%u} argument%s%s, not {found:%u}",
               "give it as many as it takes"),
      TW_SHOW(call->name), is_short_of_some ? "at least " : "", least, least == 1 ? "" : "s",
      first ? tw_arena_print(infer->arena, " as at %s:%u", first->position.source->path, first->position.line).bytes
            : "",
      given);
}

static tw_yarn_type *infer_call(inference *infer, const tw_yarn_expression *call, bool is_value_used) {
  const signature *function = signature_of(infer, call);
  uint32_t given = 0, count = function->parameters.count;
  TW_EACH_LINKED(tw_yarn_expression, argument, call->operands) {
    tw_yarn_type *found = infer_type(infer, argument);
    tw_yarn_type *wanted = count ? function->parameters.items[given < count ? given : count - 1] : NULL;
    given++;
    if (wanted) convert(infer, argument->position, found, wanted, (subject){ARGUMENT, call->name, given});
  }
  check_arity(infer, call, function, given);
  if (!function->exists && is_value_used) *TW_PUSH(infer->arena, infer->pending) = call;
  return function->result ? function->result : new_unknown(infer, (tw_text){0});
}

static tw_yarn_type *infer_operation(inference *infer, const tw_yarn_expression *operation) {
  const tw_yarn_operator *rule = &tw_yarn_operators[operation->op];
  tw_text spelling = tw_text_of(rule->spellings[0]);
  if (rule->operands != TW_YARN_ANY) {
    TW_EACH_LINKED(tw_yarn_expression, operand, operation->operands)
      unify(infer, operand->position, infer_type(infer, operand), primitive(infer, rule->operands),
            (subject){OPERAND, spelling, 0});
    return primitive(infer, rule->result);
  }
  tw_yarn_type *left = infer_type(infer, operation->operands);
  unify(infer, operation->position, infer_type(infer, operation->operands->next), left,
        (subject){RIGHT_OPERAND, spelling, 0});
  if (rule->result != TW_YARN_ANY) return primitive(infer, rule->result);
  if (resolve(left) == primitive(infer, TW_YARN_NUMBER)) return left;
  *TW_PUSH(infer->arena, infer->pending) = operation;
  return remember(infer, operation, left);
}

static tw_yarn_type *infer_type(inference *infer, const tw_yarn_expression *expression) {
  switch (expression->op) {
  case TW_YARN_LITERAL: return primitive(infer, tw_kind_of_literal(expression->value));
  case TW_YARN_VARIABLE: return variable_of(infer, expression)->type;
  case TW_YARN_CASE: return remember(infer, expression, infer_case(infer, expression));
  case TW_YARN_CALL: return remember(infer, expression, infer_call(infer, expression, true));
  default: return infer_operation(infer, expression);
  }
}

/* ---- Statements ---- */

static void infer_condition(inference *infer, const tw_yarn_condition *condition) {
  const tw_yarn_expression *test = condition ? condition->test : NULL;
  if (test)
    unify(infer, test->position, infer_type(infer, test), primitive(infer, TW_YARN_BOOL), (subject){.role = CONDITION});
}

static tw_yarn_type *stated_type(inference *infer, const tw_yarn_statement *declaration) {
  tw_yarn_type *type = tw_names_get(&infer->check->enums, declaration->name);
  for (tw_yarn_kind kind = 0; kind < TW_YARN_KINDS && !type; kind++)
    if (kind != TW_YARN_ANY && tw_text_is_any_case(declaration->name, tw_yarn_kind_names[kind]))
      type = primitive(infer, kind);
  if (!type && infer->is_whole)
    tw_yarn_error(infer->check, "UnknownName", declaration->position,
                  TW_FAULT("type-unknown", "unknown type \"{name:%.*s}\": it is number, string, bool or an enum",
                           "name one of those, or leave out the \"as\""),
                  TW_SHOW(declaration->name));
  return type ? type : new_unknown(infer, (tw_text){0});
}

static void infer_declaration(inference *infer, const tw_yarn_statement *declaration) {
  tw_yarn_type *type = variable_of(infer, declaration->variable)->type;
  const tw_yarn_expression *value = declaration->value;
  subject about = {VARIABLE_VALUE, declaration->variable->name, 0};
  if (declaration->name.length) unify(infer, declaration->position, stated_type(infer, declaration), type, about);
  (declaration->name.length ? convert : unify)(infer, value->position, infer_type(infer, value), type, about);
}

static void infer_assignment(inference *infer, const tw_yarn_statement *set) {
  tw_yarn_type *found = infer_type(infer, set->value);
  const tw_yarn_variable *variable = variable_of(infer, set->variable);
  convert(infer, set->value->position, found, variable->type, (subject){VARIABLE_VALUE, set->variable->name, 0});
  if (variable->is_smart && infer->is_whole)
    tw_yarn_error(infer->check, "InvalidDefinition", set->position,
                  TW_FAULT("smart-variable-set", "${name:%.*s} is a smart variable, so it cannot be set",
                           "set what it is worked out from, or declare it with a constant"),
                  TW_SHOW(set->variable->name));
}

static void infer_statement(void *user, const tw_yarn_statement *statement) {
  inference *infer = user;
  tw_yarn_form form = statement->form;
  if (tw_has_text(statement)) {
    infer_condition(infer, statement->condition);
    TW_EACH_LINKED(tw_yarn_part, part, statement->parts) {
      if (part->value) infer_type(infer, part->value);
    }
  } else if (form == TW_STATEMENT_IF_BLOCK || form == TW_STATEMENT_ONCE_BLOCK) {
    TW_EACH_LINKED(tw_yarn_statement, clause, statement->body) infer_condition(infer, clause->condition);
  } else if (form == TW_STATEMENT_SET) {
    infer_assignment(infer, statement);
  } else if (form == TW_STATEMENT_CALL) {
    remember(infer, statement->value, infer_call(infer, statement->value, false));
  } else if (form == TW_STATEMENT_JUMP && statement->value) {
    convert(infer, statement->value->position, infer_type(infer, statement->value), primitive(infer, TW_YARN_STRING),
            (subject){.role = JUMP_TARGET});
  } else if (form == TW_STATEMENT_DETOUR && statement->value) {
    infer_type(infer, statement->value);
  }
}

/* ---- Cycles. Smart variables are worked out from one another at every read, so a cycle would never end. ---- */

/* A smart variable to enter, with the way that led to it; or, with no name, one to leave. */
typedef struct visit {
  tw_yarn_variable *variable;
  tw_text name;
  const char *trail;
} visit;

typedef TW_VECTOR(visit) visits;

static void add_visit(const inference *infer, visits *stack, tw_text name, const char *trail) {
  tw_yarn_variable *variable = tw_names_get(&infer->check->variables, name);
  if (variable->is_smart) *TW_PUSH(infer->arena, *stack) = (visit){variable, name, trail};
}

static void add_visits(const inference *infer, visits *stack, const tw_yarn_expression *expression, const char *trail) {
  if (expression->op == TW_YARN_VARIABLE) add_visit(infer, stack, expression->name, trail);
  TW_EACH_LINKED(tw_yarn_expression, operand, expression->operands) add_visits(infer, stack, operand, trail);
}

/* A depth-first search with a stack of its own, since a chain of smart variables can be of any length. */
static void search_for_cycles(inference *infer, tw_text root) {
  visits stack = {0};
  for (add_visit(infer, &stack, root, ""); stack.count;) {
    visit next = stack.items[--stack.count];
    tw_yarn_variable *variable = next.variable;
    if (!next.name.length) variable->cycle_search = TW_SEARCHED;
    if (variable->cycle_search == TW_SEARCHED) continue;
    tw_text trail =
        tw_arena_print(infer->arena, "%s%s$%.*s", next.trail, *next.trail ? " -> " : "", TW_SHOW(next.name));
    if (variable->cycle_search == TW_SEARCHING) {
      tw_yarn_error(infer->check, "InvalidDefinition", variable->position,
                    TW_FAULT("smart-variable-cycle", "smart variables form a cycle: {trail:%s}",
                             "declare one of them with a constant"),
                    trail.bytes);
      continue;
    }
    variable->cycle_search = TW_SEARCHING;
    *TW_PUSH(infer->arena, stack) = (visit){.variable = variable};
    add_visits(infer, &stack, variable->declaration->value, trail.length < LONGEST_TRAIL ? trail.bytes : "...");
  }
}

/* ---- What is left once the types are solved ---- */

static void judge_expression(inference *infer, const tw_yarn_expression *expression) {
  tw_yarn_checker *check = infer->check;
  tw_yarn_type *type = remembered(check, expression);
  tw_position position = expression->position;
  if (expression->op == TW_YARN_ADD && (type->enumeration || type->kind == TW_YARN_BOOL))
    tw_yarn_error(check, MISMATCH, position,
                  TW_FAULT("sum-invalid", "\"+\" takes numbers or strings, not {found:%s}",
                           "use number() or string() on each side"),
                  describe_type(infer->arena, type));
  else if (expression->op == TW_YARN_CASE && !type->enumeration)
    tw_yarn_error(check, MISMATCH, position,
                  TW_FAULT("case-ambiguous", "several enums have the case .{name:%.*s}; write its enum before it",
                           "write its enum before it"),
                  TW_SHOW(expression->name));
  else if (expression->op == TW_YARN_CASE && !tw_names_get(&type->cases, expression->name))
    tw_yarn_error(
        check, MISMATCH, position,
        TW_FAULT("case-unknown", "enum {enum:%.*s} has no case \"{name:%.*s}\"", "add that case, or name another"),
        TW_SHOW(type->enumeration->name), TW_SHOW(expression->name));
}

/* Nothing defines these functions, so no result of theirs will ever be used. What is only shown passes for a string. */
static void assume_strings(inference *infer) {
  bool has_assumed = false;
  TW_EACH(const tw_yarn_expression *const, expression, infer->pending) {
    tw_yarn_type *type = remembered(infer->check, *expression);
    if ((*expression)->op != TW_YARN_CALL || is_known(type)) continue;
    type->link = primitive(infer, TW_YARN_STRING);
    has_assumed = true;
  }
  if (has_assumed) settle_conversions(infer);
}

static void judge_variables(inference *infer) {
  tw_yarn_checker *check = infer->check;
  tw_names declared = {0};
  TW_EACH(const tw_name, name, check->variables) {
    const tw_yarn_variable *variable = name->item;
    if (variable->declaration || variable->is_shared) tw_names_intern(infer->arena, &declared, name->text);
  }
  TW_EACH(const tw_name, name, check->variables) {
    const tw_yarn_variable *variable = name->item;
    bool is_declared = variable->declaration || variable->is_shared;
    const char *nearest = is_declared ? "" : tw_yarn_suggestion(check, name->text, &declared);
    if (*nearest) nearest = tw_arena_print(infer->arena, "$%s", nearest).bytes;
    if (!is_known(variable->type) && !variable->is_smart)
      tw_yarn_error(check, MISMATCH, variable->position,
                    TW_FAULT("variable-type-unknown", "nothing tells the type of ${name:%s}{meant:%s}%s", "declare it"),
                    name->text.bytes, nearest, *nearest ? "" : "; declare it");
    else if (!is_declared)
      tw_yarn_warning(check, variable->position,
                      TW_FAULT("variable-undeclared", "${id:%s} is not declared{meant:%s}", "add a <<declare>> for it"),
                      name->text.bytes, nearest);
  }
}

/* Two plugin functions that declare no result leave it open whether their "+" adds or joins. */
static void judge_sum(tw_yarn_checker *check, const tw_yarn_expression *sum) {
  if (sum->op == TW_YARN_ADD && !is_known(remembered(check, sum)))
    tw_yarn_error(check, MISMATCH, sum->position,
                  TW_FAULT("sum-ambiguous", "nothing tells whether this \"+\" adds or joins; use number() or string()",
                           "use number() or string()"));
}

static int compare_names(const void *left, const void *right) {
  return tw_text_compare(((const tw_name *)left)->text, ((const tw_name *)right)->text);
}

/* A save lists its variables in this order. */
static void sort_variables(tw_yarn_checker *check) {
  tw_names unsorted = check->variables;
  check->variables = (tw_names){0};
  if (unsorted.count) qsort(unsorted.items, unsorted.count, sizeof(tw_name), compare_names);
  TW_EACH(const tw_name, name, unsorted) tw_names_put(check->arena, &check->variables, name->text, name->item);
}

void tw_check_yarn_types(tw_yarn_checker *check) {
  inference infer = {check, check->arena, .is_whole = !check->has_syntax_errors};
  uint32_t errors_before = check->error_count;
  /* Declarations come first, so that a mismatch is blamed on a use. */
  TW_EACH(const tw_yarn_statement *const, declaration, check->declarations) infer_declaration(&infer, *declaration);
  TW_EACH(const tw_checked_node, node, check->nodes) {
    TW_EACH_LINKED(tw_yarn_condition, when, node->syntax->whens) infer_condition(&infer, when);
  }
  tw_walk_yarn(check, infer_statement, &infer);
  settle_conversions(&infer);
  sort_variables(check);
  if (infer.is_whole)
    TW_EACH(const tw_name, name, check->variables) search_for_cycles(&infer, name->text);
  /* What is still unknown after an error may be only its echo. */
  if (!infer.is_whole || check->error_count > errors_before) return;
  TW_EACH(const tw_yarn_expression *const, expression, infer.pending) judge_expression(&infer, *expression);
  if (check->error_count > errors_before) return;
  judge_variables(&infer);
  /* A variable's type is kept in saves, so it never rests on this guess. */
  assume_strings(&infer);
  if (check->error_count) return;
  TW_EACH(const tw_yarn_expression *const, expression, infer.pending) judge_sum(check, *expression);
}

void tw_check_lone_condition(tw_yarn_checker *check, const tw_yarn_expression *test) {
  inference infer = {check, check->arena, .is_whole = true};
  uint32_t errors_before = check->error_count;
  infer_condition(&infer, &(tw_yarn_condition){.test = test});
  settle_conversions(&infer);
  if (check->error_count > errors_before) return;
  TW_EACH(const tw_yarn_expression *const, expression, infer.pending) {
    judge_expression(&infer, *expression);
    judge_sum(check, *expression);
  }
}

/* ---- For the compiler ---- */

tw_yarn_kind tw_kind_of_variable(const tw_yarn_variable *variable) { return resolve(variable->type)->kind; }

tw_yarn_kind tw_kind_of(const tw_yarn_checker *check, const tw_yarn_expression *expression) {
  if (expression->op == TW_YARN_LITERAL) return tw_kind_of_literal(expression->value);
  if (expression->op == TW_YARN_VARIABLE) return tw_kind_of_variable(tw_names_get(&check->variables, expression->name));
  if (expression->op == TW_YARN_ADD) return tw_kind_of(check, expression->operands);
  tw_yarn_kind result = tw_yarn_operators[expression->op].result;
  return result == TW_YARN_ANY ? remembered(check, expression)->kind : result;
}

tw_value tw_constant_value(const tw_yarn_checker *check, const tw_yarn_expression *constant) {
  if (constant->op == TW_YARN_CASE)
    return *(const tw_value *)tw_names_get(&remembered(check, constant)->cases, constant->name);
  if (constant->op != TW_YARN_NEGATE) return constant->value;
  /* Yarn tells -0 from 0. */
  double negated = -tw_as_double(constant->operands->value);
  return negated == 0 ? tw_number(negated) : tw_simplest_number(negated);
}

tw_value tw_initial_value(const tw_yarn_checker *check, const tw_yarn_variable *variable) {
  if (variable->declaration) return tw_constant_value(check, variable->declaration->value);
  const tw_yarn_type *type = resolve(variable->type);
  if (type->enumeration) return *(const tw_value *)type->cases.items[0].item;
  return type->kind == TW_YARN_BOOL ? tw_boolean(false) : type->kind == TW_YARN_STRING ? tw_word("") : tw_integer(0);
}
