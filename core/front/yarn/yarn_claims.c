/* Compiles the goals of a proof, and what it must never meet. These are held to more than a story's own conditions are,
 * since a slip in one would not show in play: it would only make the proof say nothing. */
#include "front/yarn/yarn_claims.h"

#include "base/unicode.h"
#include "document/document.h"
#include "front/yarn/compiler.h"
#include "front/yarn/lexer.h"

/* ---- Parsing ---- */

static size_t offset_of_column(tw_text text, uint32_t column) {
  size_t at = 0;
  for (; column > 1 && at < text.length; column--) tw_utf8_next(text, &at);
  return at;
}

/* The text is read as a line of its own. This gives the place in the file of a span of that line. */
static tw_position place_in_file(const tw_lone_text *written, uint32_t column, uint32_t end_column) {
  return tw_span_within(written->position, written->text, offset_of_column(written->text, column),
                        offset_of_column(written->text, end_column), &(tw_span_search){0});
}

static void move_into_file(const tw_lone_text *written, tw_yarn_expression *syntax) {
  syntax->position = place_in_file(written, syntax->position.column, syntax->position.end_column);
  TW_EACH_LINKED(tw_yarn_expression, operand, syntax->operands) move_into_file(written, (tw_yarn_expression *)operand);
}

static _Noreturn void report_syntax_error(tw_arena *scratch, const tw_lone_text *written, tw_error error) {
  if (written->is_in_file) {
    error.file = NULL;
    tw_locate_diagnostic(scratch, &error, place_in_file(written, error.column, error.end_column));
  }
  tw_report(scratch->context, &error);
  tw_unwind(scratch->context);
}

static tw_text on_one_line(tw_arena *arena, tw_text text) {
  char *bytes = (char *)tw_arena_copy(arena, text).bytes;
  for (size_t at = 0; at < text.length; at++)
    if (bytes[at] == '\n' || bytes[at] == '\r') bytes[at] = ' ';
  return (tw_text){bytes, text.length};
}

static const tw_yarn_expression *parse(tw_arena *scratch, const tw_lone_text *written) {
  tw_yarn_file *file = TW_NEW(scratch, tw_yarn_file);
  file->source = written->position.source;
  tw_yarn_reader reader = {scratch, file, TW_NEW(scratch, tw_parsed_node)};
  tw_text line = on_one_line(scratch, written->text);
  tw_cursor cursor = {&reader, line.bytes, line.bytes + line.length, .counted = line.bytes, .line = 1, .column = 1};
  tw_yarn_expression *volatile syntax = NULL;
  tw_guard guard;
  TW_ATTEMPT(scratch->context, &guard) syntax = tw_read_lone_expression(&cursor);
  tw_recover(&guard);
  if (!syntax) report_syntax_error(scratch, written, file->errors.items[0]);
  if (written->is_in_file) move_into_file(written, syntax);
  return syntax;
}

/* ---- Names ---- */

static void check_variable(tw_yarn_checker *check, const tw_yarn_expression *use) {
  if (tw_names_get(&check->variables, use->name)) return;
  const char *nearest = tw_yarn_suggestion(check, use->name, &check->variables);
  tw_yarn_error(check, "UnknownName", use->position,
                TW_FAULT("variable-unknown", "no story has a variable ${name:%.*s}{meant:%s}",
                         "declare it in a story, or name another"),
                TW_SHOW(use->name), *nearest ? tw_arena_print(check->arena, "$%s", nearest).bytes : "");
}

static void check_node(tw_yarn *yarn, const tw_yarn_expression *title, bool counts_visits) {
  tw_text name = tw_string_text(title->value);
  const tw_yarn_node *node = tw_names_get(&yarn->kept->nodes, name);
  if (!node)
    tw_yarn_error(&yarn->check, "UnknownName", title->position, TW_UNKNOWN_NODE, TW_SHOW(name),
                  tw_yarn_suggestion(&yarn->check, name, &yarn->kept->nodes));
  else if (counts_visits && !node->is_tracked)
    tw_yarn_error(&yarn->check, "InvalidDefinition", title->position,
                  TW_FAULT("node-untracked",
                           "visits to \"{name:%.*s}\" are not counted, since it has \"tracking: never\"",
                           "remove that header, or test a variable that the node sets"),
                  TW_SHOW(name));
}

static bool is_word_byte(char byte) { return byte == '_' || tw_is_letter(byte) || tw_is_digit(byte); }

static bool has_word(tw_text text, tw_text word) {
  for (size_t at = 0; at + word.length <= text.length; at++) {
    size_t end = at + word.length;
    if (!tw_text_starts(tw_text_from(text, at), word)) continue;
    if ((!at || !is_word_byte(text.bytes[at - 1])) && (end == text.length || !is_word_byte(text.bytes[end])))
      return true;
  }
  return false;
}

/* Play can make up flags, and items too unless the game lists them. So such a name is refused only if it is written
 * nowhere else, and is nearly one that is known. */
static void check_open_name(const tw_claim_compiler *compiler, const char *kind, const tw_yarn_expression *literal,
                            const tw_names *known) {
  tw_text name = tw_string_text(literal->value);
  if (tw_names_find(known, name) != TW_NONE) return;
  TW_EACH(const tw_source *const, source, compiler->sources) {
    if (has_word((*source)->text, name)) return;
  }
  tw_yarn_checker *check = &compiler->yarn->check;
  const char *nearest = tw_yarn_suggestion(check, name, known);
  if (*nearest)
    tw_yarn_error(check, "UnknownName", literal->position,
                  TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"{meant:%s}", ""), kind, TW_SHOW(name),
                  nearest);
}

/* Empty unless the expression calls a function of Yarn's own, or a bridge. */
static tw_text built_in_called(const tw_yarn *yarn, const tw_yarn_expression *syntax) {
  bool is_built_in = syntax->op == TW_YARN_CALL && tw_callee_of(yarn->program, yarn->scratch, syntax).function;
  return is_built_in ? syntax->name : tw_text_of("");
}

static void check_argument(const tw_claim_compiler *compiler, const tw_yarn_expression *call) {
  const tw_yarn_expression *first = call->operands;
  const tw_schema *schema = &compiler->program->schema;
  if (!first || first->op != TW_YARN_LITERAL || first->value.type != TW_STRING) return;
  tw_text name = built_in_called(compiler->yarn, call);
  if (tw_text_is(name, "visited") || tw_text_is(name, "visited_count")) check_node(compiler->yarn, first, true);
  if (tw_text_is(name, "has_any_content")) check_node(compiler->yarn, first, false);
  if (tw_text_is(name, "flag")) check_open_name(compiler, "flag", first, &schema->cells[TW_FLAGS]);
  if (tw_text_is(name, "has") || tw_text_is(name, "count")) check_open_name(compiler, "item", first, &schema->items);
}

static bool is_undefined_call(const tw_yarn *yarn, const tw_yarn_expression *syntax) {
  if (syntax->op != TW_YARN_CALL) return false;
  tw_yarn_callee callee = tw_callee_of(yarn->program, yarn->scratch, syntax);
  return !callee.function && !callee.plugin;
}

static void refuse_undefined_call(tw_yarn *yarn, const tw_yarn_expression *call) {
  const tw_names *known = tw_yarn_function_names(yarn);
  bool has_namesake = tw_names_find(known, call->name) != TW_NONE;
  tw_yarn_error(&yarn->check, "UnknownName", call->position,
                TW_FAULT("function-unknown", "neither Yarn nor a plugin defines a function \"{name:%.*s}\"%s{meant:%s}",
                         "mend the call, or define the function in a plugin"),
                TW_SHOW(call->name), has_namesake ? " with these arguments" : "",
                has_namesake ? "" : tw_yarn_suggestion(&yarn->check, call->name, known));
}

static void check_names(const tw_claim_compiler *compiler, const tw_yarn_expression *syntax) {
  if (syntax->op == TW_YARN_VARIABLE) check_variable(&compiler->yarn->check, syntax);
  if (syntax->op == TW_YARN_CALL) check_argument(compiler, syntax);
  if (is_undefined_call(compiler->yarn, syntax)) refuse_undefined_call(compiler->yarn, syntax);
  TW_EACH_LINKED(tw_yarn_expression, operand, syntax->operands) check_names(compiler, operand);
}

/* ---- Chance ---- */

/* Goes through all that an expression stands for. It keeps a list of its own, since a chain of smart variables can be
 * of any length. */
typedef struct chance_search {
  const tw_yarn *yarn;
  tw_names seen; /* by address */
  TW_VECTOR(const tw_yarn_expression *) pending;
} chance_search;

static void search_later(chance_search *search, const tw_yarn_expression *syntax) {
  tw_text key = tw_address_key(&(const void *){syntax});
  if (!syntax || tw_names_find(&search->seen, key) != TW_NONE) return;
  tw_names_intern(search->yarn->scratch, &search->seen, key);
  *TW_PUSH(search->yarn->scratch, search->pending) = syntax;
}

/* A title that is computed may be that of any group. */
static void search_group_later(chance_search *search, const tw_yarn_expression *title) {
  TW_EACH(const tw_checked_node, node, search->yarn->check.nodes) {
    if (title->op == TW_YARN_LITERAL && !tw_text_equal(tw_string_text(title->value), node->syntax->title)) continue;
    TW_EACH_LINKED(tw_yarn_condition, when, node->syntax->whens) search_later(search, when->test);
  }
}

/* The first call whose result the game's state does not settle, or NULL. */
static const tw_yarn_expression *find_unsettled_call(const tw_yarn *yarn, const tw_yarn_expression *claim) {
  static const char *const of_chance[] = {"random", "random_range", "random_range_float", "dice", "roll", "draw", NULL};
  chance_search search = {.yarn = yarn};
  search_later(&search, claim);
  for (uint32_t index = 0; index < search.pending.count; index++) {
    const tw_yarn_expression *syntax = search.pending.items[index];
    tw_text called = built_in_called(yarn, syntax);
    if (tw_text_among(called, of_chance) >= 0 || is_undefined_call(yarn, syntax)) return syntax;
    if (tw_text_is(called, "has_any_content")) search_group_later(&search, syntax->operands);
    const tw_yarn_variable *variable =
        syntax->op == TW_YARN_VARIABLE ? tw_names_get(&yarn->check.variables, syntax->name) : NULL;
    if (variable && variable->is_smart) search_later(&search, variable->declaration->value);
    TW_EACH_LINKED(tw_yarn_expression, operand, syntax->operands) search_later(&search, operand);
  }
  return NULL;
}

static void refuse_chance(const tw_yarn *yarn, const tw_yarn_expression *claim) {
  const tw_yarn_expression *call = find_unsettled_call(yarn, claim);
  if (!call) return;
  bool is_own = call->position.source == claim->position.source;
  tw_raise(yarn->context, "InvalidDefinition", is_own ? call->position : claim->position,
           TW_FAULT("claim-unsettled", "a proof cannot test this, since {name:%.*s}()%s %s",
                    "keep the result in a variable, and test that"),
           TW_SHOW(call->name),
           is_own ? ""
                  : tw_arena_print(yarn->scratch, " at %s:%u", call->position.source->path, call->position.line).bytes,
           is_undefined_call(yarn, call) ? "is left to the host" : "leaves its result to chance");
}

/* ---- The whole ---- */

const tw_expression *tw_compile_claim(tw_claim_compiler *compiler, const tw_lone_text *written) {
  if (!compiler->yarn) compiler->yarn = tw_empty_yarn(compiler->program, compiler->scratch);
  tw_yarn *yarn = compiler->yarn;
  const tw_yarn_expression *syntax = parse(compiler->scratch, written);
  /* What was found before has been reported. */
  yarn->check.problems.count = yarn->check.error_count = 0;
  yarn->check.comparisons = 0;
  /* Names come first, since the type checker would declare a variable that it does not know. */
  check_names(compiler, syntax);
  if (!yarn->check.error_count) tw_check_lone_condition(&yarn->check, syntax);
  tw_report_yarn_problems(yarn);
  refuse_chance(yarn, syntax);
  return tw_compile_yarn_expression(yarn, syntax);
}
