/* The words, expressions and statements of one line.
 *
 * Saves hold hashes of each statement's `source`. So which spaces fall inside it can never change, and that depends on
 * where the functions here leave the cursor. */
#include "base/number.h"
#include "base/unicode.h"
#include "front/yarn/lexer.h"

enum { DEEPEST_EXPRESSION = 100, MOST_ERRORS_KEPT = 256 };

const char *const tw_yarn_kind_names[] = {"any", "number", "string", "bool", NULL};

const tw_yarn_operator tw_yarn_operators[TW_YARN_OPS] = {
    [TW_YARN_LITERAL] = {.spellings = {"literal"}},
    [TW_YARN_VARIABLE] = {.spellings = {"variable"}},
    [TW_YARN_CASE] = {.spellings = {"case"}},
    [TW_YARN_CALL] = {.spellings = {"call"}},
    [TW_YARN_NEGATE] = {{"-"}, 0, TW_YARN_NUMBER, TW_YARN_NUMBER},
    [TW_YARN_NOT] = {{"not"}, 0, TW_YARN_BOOL, TW_YARN_BOOL},
    [TW_YARN_MULTIPLY] = {{"*"}, 5, TW_YARN_NUMBER, TW_YARN_NUMBER},
    [TW_YARN_DIVIDE] = {{"/"}, 5, TW_YARN_NUMBER, TW_YARN_NUMBER},
    [TW_YARN_REMAINDER] = {{"%"}, 5, TW_YARN_NUMBER, TW_YARN_NUMBER},
    [TW_YARN_ADD] = {{"+"}, 4, TW_YARN_ANY, TW_YARN_ANY},
    [TW_YARN_SUBTRACT] = {{"-"}, 4, TW_YARN_NUMBER, TW_YARN_NUMBER},
    [TW_YARN_BELOW] = {{"<", "lt"}, 3, TW_YARN_NUMBER, TW_YARN_BOOL},
    [TW_YARN_AT_MOST] = {{"<=", "lte"}, 3, TW_YARN_NUMBER, TW_YARN_BOOL},
    [TW_YARN_ABOVE] = {{">", "gt"}, 3, TW_YARN_NUMBER, TW_YARN_BOOL},
    [TW_YARN_AT_LEAST] = {{">=", "gte"}, 3, TW_YARN_NUMBER, TW_YARN_BOOL},
    [TW_YARN_EQUAL] = {{"==", "is", "eq"}, 2, TW_YARN_ANY, TW_YARN_BOOL},
    [TW_YARN_UNEQUAL] = {{"!=", "neq"}, 2, TW_YARN_ANY, TW_YARN_BOOL},
    [TW_YARN_AND] = {{"and", "&&"}, 1, TW_YARN_BOOL, TW_YARN_BOOL},
    [TW_YARN_OR] = {{"or", "||"}, 1, TW_YARN_BOOL, TW_YARN_BOOL},
    [TW_YARN_XOR] = {{"xor", "^"}, 1, TW_YARN_BOOL, TW_YARN_BOOL},
};

const char *const tw_yarn_form_names[TW_STATEMENT_FORMS] = {
    [TW_STATEMENT_LINE] = "line",       [TW_STATEMENT_OPTION] = "option",   [TW_STATEMENT_ITEM] = "item",
    [TW_STATEMENT_COMMAND] = "command", [TW_STATEMENT_STOP] = "stop",       [TW_STATEMENT_SET] = "set",
    [TW_STATEMENT_DECLARE] = "declare", [TW_STATEMENT_CALL] = "call",       [TW_STATEMENT_JUMP] = "jump",
    [TW_STATEMENT_DETOUR] = "detour",   [TW_STATEMENT_RETURN] = "return",   [TW_STATEMENT_ENUM] = "enum",
    [TW_STATEMENT_CASE] = "case",       [TW_STATEMENT_IF] = "if",           [TW_STATEMENT_ELSEIF] = "elseif",
    [TW_STATEMENT_ELSE] = "else",       [TW_STATEMENT_ONCE] = "once",       [TW_STATEMENT_OPTIONS] = "options",
    [TW_STATEMENT_ITEMS] = "items",     [TW_STATEMENT_IF_BLOCK] = "if",     [TW_STATEMENT_ONCE_BLOCK] = "once",
    [TW_STATEMENT_ENDIF] = "endif",     [TW_STATEMENT_ENDONCE] = "endonce", [TW_STATEMENT_ENDENUM] = "endenum",
};

/* ---- Positions and errors ---- */

static uint32_t column_of(tw_cursor *cursor, const char *byte) {
  if (byte < cursor->counted)
    cursor->column -= (uint32_t)tw_utf8_count((tw_text){byte, (size_t)(cursor->counted - byte)});
  else
    cursor->column += (uint32_t)tw_utf8_count((tw_text){cursor->counted, (size_t)(byte - cursor->counted)});
  cursor->counted = byte;
  return cursor->column;
}

tw_position tw_span_from(tw_cursor *cursor, const char *start) {
  uint32_t column = column_of(cursor, start);
  return (tw_position){cursor->reader->file->source, cursor->line, column, cursor->line, column_of(cursor, cursor->at)};
}

static tw_text text_from(const tw_cursor *cursor, const char *start) {
  return (tw_text){start, (size_t)(cursor->at - start)};
}

/* Passes every byte up to one of `stops`, which must hold "\n". The source ends with a NUL. */
static tw_text take_until(tw_cursor *cursor, const char *stops) {
  const char *start = cursor->at;
  cursor->at += strcspn(start, stops);
  if (cursor->at > cursor->end) cursor->at = cursor->end;
  return text_from(cursor, start);
}

tw_position tw_next_word_span(tw_cursor *cursor) {
  tw_cursor ahead = *cursor;
  return tw_span_from(&ahead, take_until(&ahead, " \t\n").bytes);
}

void tw_syntax_error(tw_yarn_reader *reader, tw_position position, const char *format, ...) {
  if (!reader->node->is_broken && reader->file->errors.count < MOST_ERRORS_KEPT) {
    va_list arguments;
    va_start(arguments, format);
    tw_error error = tw_make_diagnostic(reader->arena, "InvalidDefinition", position, format, arguments);
    va_end(arguments);
    *TW_PUSH(reader->arena, reader->file->errors) = error;
  }
  reader->node->is_broken = true;
  tw_unwind(reader->arena->context);
}

#define FAIL(cursor, ...) tw_syntax_error((cursor)->reader, tw_next_word_span(cursor), __VA_ARGS__)

void tw_expected(tw_cursor *cursor, const char *wanted) {
  tw_skip_spaces(cursor);
  tw_cursor ahead = *cursor;
  tw_text found = take_until(&ahead, " \t\n");
  if (!found.length)
    FAIL(cursor, TW_FAULT("syntax-expected", "expected {wanted:%s}, but the line ends", "write {wanted} here"), wanted);
  FAIL(cursor, TW_FAULT("syntax-expected", "expected {wanted:%s}, found \"{found:%.*s}\"", "write {wanted} here"),
       wanted, TW_SHOW(found));
}

/* For where an expression has ended. */
static void refuse_lone_equals(tw_cursor *cursor) {
  tw_skip_spaces(cursor);
  if (tw_sees(cursor, "=") && !tw_sees(cursor, "=="))
    FAIL(cursor, TW_FAULT("comparison-mistyped", "a condition compares with \"==\", not \"=\"", "write \"==\""));
}

static void expect(tw_cursor *cursor, const char *word) {
  if (strchr(")}", *word)) refuse_lone_equals(cursor);
  if (!tw_take(cursor, word)) tw_expected(cursor, tw_arena_print(cursor->reader->arena, "\"%s\"", word).bytes);
}

/* ---- Words ---- */

static bool is_white(int32_t character) {
  return character == ' ' || (character >= '\t' && character <= '\f') || character == 0x85 || character == 0xA0 ||
         character == 0x1680 || (character >= 0x2000 && character <= 0x200A) || character == 0x2028 ||
         character == 0x2029 || character == 0x202F || character == 0x205F || character == 0x3000;
}

/* What a word processor puts for a quote or a dash would otherwise pass unseen as part of a name. */
static bool is_punctuation(int32_t character) {
  return (character >= 0x2010 && character <= 0x2027) || (character >= 0x3001 && character <= 0x3003) ||
         character == 0xAB || character == 0xBB || character == 0xA1 || character == 0xBF;
}

static bool is_in_names(int32_t character) {
  if (character < 0x80) return tw_is_letter((char)character) || tw_is_digit((char)character) || character == '_';
  return !is_white(character) && !is_punctuation(character);
}

TW_INLINE tw_text take_while(tw_cursor *cursor, bool (*belongs)(int32_t)) {
  const char *start = cursor->at;
  while (cursor->at < cursor->end) {
    size_t length = 1;
    int32_t character = (unsigned char)*cursor->at;
    if (character >= 0x80) character = tw_utf8_next(tw_rest_of_line(cursor), (length = 0, &length));
    if (!belongs(character)) break;
    cursor->at += length;
  }
  return text_from(cursor, start);
}

static bool is_not_white(int32_t character) { return !is_white(character); }
static bool is_digit(int32_t character) { return character >= '0' && character <= '9'; }
static bool is_lower_case(int32_t character) { return character >= 'a' && character <= 'z'; }

bool tw_has_white_space(tw_text text) {
  return take_while(&(tw_cursor){.at = text.bytes, .end = text.bytes + text.length}, is_not_white).length < text.length;
}

static tw_text without_white_end(tw_text text) {
  while (text.length) {
    size_t last = text.length - 1;
    while (last && (text.bytes[last] & 0xC0) == 0x80) last--;
    if (!is_white(tw_utf8_next(text, &(size_t){last}))) break;
    text.length = last;
  }
  return text;
}

static tw_text without_end_spaces(tw_text text) {
  while (text.length && (text.bytes[text.length - 1] == ' ' || text.bytes[text.length - 1] == '\t')) text.length--;
  return text;
}

tw_text tw_header_value(tw_cursor *cursor) {
  tw_skip_spaces(cursor);
  tw_text value = tw_rest_of_line(cursor);
  size_t comment = tw_text_find(value, tw_text_of("//"));
  return without_white_end(comment == TW_ABSENT ? value : tw_text_slice(value, 0, comment));
}

static tw_text name_here(tw_cursor *cursor) {
  bool begins_with_digit = cursor->at < cursor->end && tw_is_digit(*cursor->at);
  return begins_with_digit ? (tw_text){cursor->at, 0} : take_while(cursor, is_in_names);
}

tw_text tw_take_name(tw_cursor *cursor) {
  tw_skip_spaces(cursor);
  return name_here(cursor);
}

static tw_text expect_name(tw_cursor *cursor, const char *wanted) {
  tw_text name = tw_take_name(cursor);
  if (!name.length) tw_expected(cursor, wanted);
  return name;
}

/* Like tw_take, for a word that must not be the start of a longer name. */
static bool take_word(tw_cursor *cursor, const char *word) {
  const char *start = tw_skip_spaces(cursor);
  if (tw_sees(cursor, word) && tw_text_is(name_here(cursor), word)) return true;
  cursor->at = start;
  return false;
}

/* The word after "<<", if it could be a keyword. The cursor does not move. */
static tw_text keyword_here(const tw_cursor *cursor) {
  tw_cursor ahead = *cursor;
  tw_text word = take_while(&ahead, is_lower_case);
  return ahead.at == ahead.end || strchr(" \t>", *ahead.at) ? word : (tw_text){word.bytes, 0};
}

/* ---- Expressions ---- */

/* TW_YARN_LITERAL if there is none. */
static tw_yarn_op binary_operator(tw_text spelling) {
  for (tw_yarn_op op = 0; spelling.length && op < TW_YARN_OPS; op++)
    if (tw_yarn_operators[op].precedence && tw_text_among(spelling, tw_yarn_operators[op].spellings) >= 0) return op;
  return TW_YARN_LITERAL;
}

static tw_text take_operator(tw_cursor *cursor) {
  static const char *const pairs[] = {"<=", ">=", "==", "!=", "&&", "||", NULL};
  const char *start = cursor->at;
  if (start == cursor->end || tw_sees(cursor, ">>") || tw_sees(cursor, "//")) return (tw_text){start, 0};
  if (!strchr("<>=!&|*/%+-^", *start)) return name_here(cursor);
  cursor->at += cursor->end - start > 1 && tw_text_among((tw_text){start, 2}, pairs) >= 0 ? 2 : 1;
  return text_from(cursor, start);
}

static bool is_reserved(tw_text name) {
  static const char *const words[] = {"to", "as", "true", "false", "null", "not", NULL};
  return tw_text_among(name, words) >= 0 || binary_operator(name) != TW_YARN_LITERAL;
}

static tw_text expect_free_name(tw_cursor *cursor, const char *wanted) {
  tw_text name = expect_name(cursor, wanted);
  if (is_reserved(name))
    tw_syntax_error(cursor->reader, tw_span_from(cursor, name.bytes),
                    TW_FAULT("word-reserved", "\"{name:%.*s}\" is a reserved word, so it cannot be {wanted:%s}",
                             "choose another name"),
                    TW_SHOW(name), wanted);
  return name;
}

static void check_depth(tw_cursor *cursor, int depth) {
  if (depth > DEEPEST_EXPRESSION)
    FAIL(cursor,
         TW_FAULT("nesting-too-deep", "this expression nests more than {most:%d} deep",
                  "work a part of it out first, in a variable"),
         DEEPEST_EXPRESSION);
}

static tw_yarn_expression *new_expression(tw_cursor *cursor, tw_yarn_op op, const char *start) {
  tw_yarn_expression *expression = TW_NEW(cursor->reader->arena, tw_yarn_expression);
  *expression = (tw_yarn_expression){op, .depth = 1, .position = tw_span_from(cursor, start)};
  return expression;
}

static tw_yarn_expression *with_operands(tw_cursor *cursor, tw_yarn_expression *expression,
                                         const tw_yarn_expression *first) {
  expression->operands = first;
  TW_EACH_LINKED(tw_yarn_expression, operand, first) {
    if (operand->depth >= expression->depth) expression->depth = operand->depth + 1;
  }
  check_depth(cursor, expression->depth);
  return expression;
}

static tw_yarn_expression *new_literal(tw_cursor *cursor, const char *start, tw_value value) {
  tw_yarn_expression *literal = new_expression(cursor, TW_YARN_LITERAL, start);
  literal->value = value;
  return literal;
}

static tw_yarn_expression *read_number(tw_cursor *cursor) {
  const char *start = take_while(cursor, is_digit).bytes;
  if (cursor->end - cursor->at > 1 && *cursor->at == '.' && tw_is_digit(cursor->at[1])) {
    cursor->at++;
    take_while(cursor, is_digit);
  }
  tw_value number;
  tw_read_number(text_from(cursor, start), &number);
  return new_literal(cursor, start, number.type == TW_NUMBER ? tw_simplest_number(number.as.number) : number);
}

/* Yarn accepts the escapes of a string, but does not decode them, and it drops every quote at the end. */
static tw_yarn_expression *read_string(tw_cursor *cursor) {
  const char *start = cursor->at++;
  for (take_until(cursor, "\"\\\n"); tw_sees(cursor, "\\\"") || tw_sees(cursor, "\\\\"); take_until(cursor, "\"\\\n"))
    cursor->at += 2;
  tw_text text = text_from(cursor, start + 1);
  if (!tw_take(cursor, "\""))
    tw_syntax_error(cursor->reader, tw_span_from(cursor, start),
                    TW_FAULT("string-unclosed", "this string is not closed, or has an escape other than \\\" and \\\\",
                             "end it with \", and write \\\\ for a backslash"));
  if (tw_text_ends(text, tw_text_of("\""))) text.length--;
  return new_literal(cursor, start, tw_string(text));
}

/* NULL if none is next. */
static tw_yarn_expression *take_variable(tw_cursor *cursor) {
  const char *start = tw_skip_spaces(cursor);
  tw_text name = tw_take(cursor, "$") ? name_here(cursor) : (tw_text){0};
  if (!name.length) {
    cursor->at = start;
    return NULL;
  }
  tw_yarn_expression *variable = new_expression(cursor, TW_YARN_VARIABLE, start);
  variable->name = name;
  return variable;
}

static tw_yarn_expression *read_above(tw_cursor *cursor, int precedence, int nesting);

static const tw_yarn_expression *read_arguments(tw_cursor *cursor, int nesting) {
  if (tw_take(cursor, ")")) return NULL;
  tw_yarn_expression *first = read_above(cursor, 0, nesting + 1);
  for (tw_yarn_expression *last = first; tw_take(cursor, ",");) {
    tw_yarn_expression *next = read_above(cursor, 0, nesting + 1);
    last->next = next;
    last = next;
  }
  expect(cursor, ")");
  return first;
}

static _Noreturn void refuse_value(tw_cursor *cursor, tw_text name) {
  cursor->at = name.bytes;
  if (tw_sees(cursor, "“") || tw_sees(cursor, "”"))
    FAIL(cursor, TW_FAULT("quotes-curly", "expected a value; a string takes straight quotes", "write \" for each"));
  if (tw_text_is(name, "null")) FAIL(cursor, TW_FAULT("null-unsupported", "Yarn has no null", "use false, 0 or \"\""));
  tw_position position = tw_next_word_span(cursor);
  position.end_column = position.column + (uint32_t)tw_utf8_count(name);
  if (name.length && !is_reserved(name))
    tw_syntax_error(cursor->reader, position,
                    TW_FAULT("word-bare", "\"{name:%.*s}\" is no value: a variable is $%.*s, and a string is in quotes",
                             "write ${name} or \"{name}\""),
                    TW_SHOW(name), TW_SHOW(name));
  tw_expected(cursor, "a value");
}

/* A boolean, an enum's case or a call. */
static tw_yarn_expression *read_named(tw_cursor *cursor, int nesting) {
  tw_text name = name_here(cursor);
  if (tw_text_is(name, "true") || tw_text_is(name, "false"))
    return new_literal(cursor, name.bytes, tw_boolean(tw_text_is(name, "true")));
  if (is_reserved(name)) refuse_value(cursor, name);
  tw_yarn_expression *named = new_expression(cursor, TW_YARN_CALL, name.bytes);
  if (tw_take(cursor, ".")) {
    named->op = TW_YARN_CASE;
    named->enum_name = name;
    named->name = expect_free_name(cursor, "the name of a case");
    named->position = tw_span_from(cursor, name.bytes);
    return named;
  }
  if (!name.length || !tw_take(cursor, "(")) refuse_value(cursor, name);
  named->name = name;
  return with_operands(cursor, named, read_arguments(cursor, nesting));
}

static tw_yarn_expression *read_value(tw_cursor *cursor, int nesting) {
  check_depth(cursor, nesting);
  const char *start = tw_skip_spaces(cursor);
  if (tw_take(cursor, "-") || tw_take(cursor, "!") || take_word(cursor, "not")) {
    tw_yarn_expression *prefix = new_expression(cursor, *start == '-' ? TW_YARN_NEGATE : TW_YARN_NOT, start);
    return with_operands(cursor, prefix, read_value(cursor, nesting + 1));
  }
  if (tw_take(cursor, "(")) {
    tw_yarn_expression *inner = read_above(cursor, 0, nesting + 1);
    expect(cursor, ")");
    inner->is_bracketed = true;
    return inner;
  }
  if (start < cursor->end && tw_is_digit(*start)) return read_number(cursor);
  if (tw_sees(cursor, "\"")) return read_string(cursor);
  tw_yarn_expression *variable = take_variable(cursor);
  return variable ? variable : read_named(cursor, nesting);
}

/* Precedence climbing: it reads only operators that bind more tightly than `precedence`. */
static tw_yarn_expression *read_above(tw_cursor *cursor, int precedence, int nesting) {
  tw_yarn_expression *left = read_value(cursor, nesting);
  for (;;) {
    const char *start = tw_skip_spaces(cursor);
    tw_yarn_op op = binary_operator(take_operator(cursor));
    if (tw_yarn_operators[op].precedence <= precedence) {
      cursor->at = start;
      return left;
    }
    tw_yarn_expression *operation = new_expression(cursor, op, start);
    left->next = read_above(cursor, tw_yarn_operators[op].precedence, nesting);
    left = with_operands(cursor, operation, left);
  }
}

static tw_yarn_expression *read_expression(tw_cursor *cursor) { return read_above(cursor, 0, 0); }

tw_yarn_expression *tw_read_lone_expression(tw_cursor *cursor) {
  tw_yarn_expression *expression = read_expression(cursor);
  refuse_lone_equals(cursor);
  if (cursor->at < cursor->end) tw_expected(cursor, "an operator, or the end of the expression");
  return expression;
}

/* ---- Conditions ---- */

static tw_yarn_condition *new_condition(tw_cursor *cursor) {
  tw_yarn_condition *condition = TW_NEW(cursor->reader->arena, tw_yarn_condition);
  condition->position = tw_span_from(cursor, cursor->at);
  return condition;
}

/* Each reads what follows its word. */
static tw_yarn_condition *read_if(tw_cursor *cursor) {
  tw_yarn_condition *condition = new_condition(cursor);
  condition->test = read_expression(cursor);
  refuse_lone_equals(cursor);
  return condition;
}

static tw_yarn_condition *read_once(tw_cursor *cursor) {
  tw_yarn_condition *condition = new_condition(cursor);
  condition->is_once = true;
  if (take_word(cursor, "if")) condition->test = read_expression(cursor);
  return condition;
}

tw_yarn_condition *tw_read_when(tw_cursor *cursor) {
  tw_text source = tw_header_value(cursor);
  if (tw_is_spent(cursor)) tw_expected(cursor, "\"always\", \"once\" or a condition");
  bool is_once = take_word(cursor, "once");
  TW_EACH_LINKED(tw_yarn_condition, earlier, is_once ? cursor->reader->node->whens : NULL) {
    if (earlier->is_once) FAIL(cursor, TW_FAULT("once-repeated", "a node can be `once` only once", "remove one"));
  }
  tw_yarn_condition *when = is_once                       ? read_once(cursor)
                            : take_word(cursor, "always") ? new_condition(cursor)
                                                          : read_if(cursor);
  if (!tw_is_spent(cursor)) tw_expected(cursor, "the end of the line");
  when->source = source;
  return when;
}

/* What follows a "<<" after the text of a line. */
static const tw_yarn_condition *read_line_condition(tw_cursor *cursor) {
  tw_skip_spaces(cursor);
  tw_text word = keyword_here(cursor);
  if (!tw_text_is(word, "once") && !tw_text_is(word, "if")) {
    if (take_word(cursor, "if")) tw_expected(cursor, "a space after \"if\"");
    FAIL(cursor, TW_FAULT("command-after-text",
                          "after a line's text, only <<if ...>> or <<once>> can follow; put this on a line of its own",
                          "put this on a line of its own"));
  }
  cursor->at += word.length;
  const tw_yarn_condition *condition = tw_text_is(word, "once") ? read_once(cursor) : read_if(cursor);
  expect(cursor, ">>");
  return condition;
}

/* ---- Lines and commands ---- */

/* `*link` is where the list goes on. */
static void add_part(tw_cursor *cursor, const tw_yarn_part ***link, tw_text text, const tw_yarn_expression *value) {
  if (!text.length) return;
  tw_yarn_part *part = tw_arena_take(cursor->reader->arena, sizeof *part);
  *part = (tw_yarn_part){text, value, NULL};
  **link = part;
  *link = &part->next;
}

static void add_braced(tw_cursor *cursor, const tw_yarn_part ***link) {
  expect(cursor, "{");
  const char *start = tw_skip_spaces(cursor);
  const tw_yarn_expression *value = read_expression(cursor);
  add_part(cursor, link, without_end_spaces(text_from(cursor, start)), value);
  expect(cursor, "}");
}

/* The escapes of [ ] and : are left for the markup to decode. */
static tw_text unescaped(tw_arena *arena, tw_text text) {
  tw_buffer plain = tw_buffer_make(arena);
  for (size_t at = 0; at < text.length; at++) {
    if (text.bytes[at] == '\\' && !strchr("[]:", text.bytes[at + 1])) at++;
    tw_buffer_add_byte(&plain, text.bytes[at]);
  }
  return tw_buffer_text(&plain);
}

/* The words of a line, up to an expression, a condition, a tag or a comment. */
static tw_text read_text(tw_cursor *cursor) {
  const char *start = cursor->at;
  bool has_escape = false;
  for (;; cursor->at++) {
    take_until(cursor, "\\#{</\n");
    if (tw_sees(cursor, "\\")) {
      if (cursor->at + 1 == cursor->end || !strchr("\\<>{}#/[]:", cursor->at[1]))
        FAIL(cursor, TW_FAULT("escape-unknown",
                              "a backslash escapes only one of \\ < > { } # / [ ] :", "write \\\\ for a backslash"));
      has_escape = true;
      cursor->at++;
    } else if (!(tw_sees(cursor, "<") || tw_sees(cursor, "/")) || tw_sees(cursor, "<<") || tw_sees(cursor, "//")) {
      return has_escape ? unescaped(cursor->reader->arena, text_from(cursor, start)) : text_from(cursor, start);
    }
  }
}

/* Returns whether there were any. */
static bool read_tags(tw_cursor *cursor, tw_yarn_statement *line) {
  tw_arena *arena = cursor->reader->arena;
  tw_items others = {0};
  while (tw_take(cursor, "#")) {
    tw_skip_spaces(cursor);
    tw_text tag = take_until(cursor, " \t#$<\n");
    if (!tag.length) tw_expected(cursor, "a tag after #");
    bool is_shadow = tw_text_starts(tag, tw_text_of("shadow:"));
    if (!is_shadow && !tw_text_starts(tag, tw_text_of("line:"))) {
      tw_items_add(arena, &others, tw_string(tw_arena_copy(arena, tag)));
      continue;
    }
    line->has_two_ids = line->id.length > 0;
    line->is_shadow = is_shadow;
    line->id = is_shadow ? tw_arena_print(arena, "line:%.*s", TW_SHOW(tw_text_from(tag, strlen("shadow:"))))
                         : tw_arena_copy(arena, tag);
  }
  tw_value *tags = others.count ? TW_NEW(arena, tw_value) : NULL;
  if (tags) *tags = tw_items_value(others);
  line->tags = tags;
  return others.count || line->id.length;
}

static void read_line(tw_cursor *cursor, tw_yarn_statement *line) {
  const char *start = tw_skip_spaces(cursor);
  const tw_yarn_part **link = &line->parts;
  take_while(cursor, is_white);
  tw_text text = read_text(cursor);
  for (; tw_sees(cursor, "{"); text = read_text(cursor)) {
    add_part(cursor, &link, text, NULL);
    add_braced(cursor, &link);
  }
  add_part(cursor, &link, without_white_end(text), NULL);
  if (cursor->at == start && line->form == TW_STATEMENT_LINE)
    FAIL(cursor, TW_FAULT("tag-without-line", "a tag needs a line before it", "write \\# to begin a line with #"));
  if (cursor->at == start) FAIL(cursor, TW_FAULT("arrow-empty", "an arrow needs text after it", "give it its text"));
  line->source = without_end_spaces(text_from(cursor, start));
  if (tw_take(cursor, "<<")) line->condition = read_line_condition(cursor);
  bool has_tags = read_tags(cursor, line);
  if (tw_is_spent(cursor)) return;
  if (has_tags)
    FAIL(cursor,
         TW_FAULT("text-after-tag", "only tags or a comment can follow a line's tag; write \\# for a # in its text",
                  "write \\# for a # in its text"));
  FAIL(cursor, TW_FAULT("text-after-condition", "only tags or a comment can follow a line's condition",
                        "put the condition after all the text"));
}

static void read_command(tw_cursor *cursor, tw_yarn_statement *command) {
  const tw_yarn_part **link = &command->parts;
  while (!tw_sees(cursor, ">>")) {
    if (cursor->at == cursor->end)
      FAIL(cursor, TW_FAULT("command-unclosed", "this command has no >> before the end of its line", "end it with >>"));
    if (tw_sees(cursor, ">"))
      FAIL(cursor, TW_FAULT("command-bracket", "in a command, write > as {\">\"}", "write {\">\"}, or >> to end it"));
    if (tw_sees(cursor, "{"))
      add_braced(cursor, &link);
    else
      add_part(cursor, &link, take_until(cursor, ">{\n"), NULL);
  }
  const tw_yarn_part *first = command->parts;
  if (!first) FAIL(cursor, TW_FAULT("command-empty", "this command is empty", "fill it in, or remove it"));
  command->form =
      !first->next && !first->value && tw_text_is(first->text, "stop") ? TW_STATEMENT_STOP : TW_STATEMENT_COMMAND;
}

/* ---- Statements that begin with a keyword. Each function reads from there up to the ">>". ---- */

static void set_name(tw_cursor *cursor, tw_yarn_statement *statement, tw_text name) {
  statement->name = name;
  statement->name_column = column_of(cursor, name.bytes);
}

static tw_yarn_expression *expect_variable(tw_cursor *cursor) {
  tw_yarn_expression *variable = take_variable(cursor);
  if (!variable) tw_expected(cursor, "a variable such as $gold");
  return variable;
}

/* `$gold += 1` is read as `$gold = $gold + 1`. */
static void read_set(tw_cursor *cursor, tw_yarn_statement *set) {
  tw_yarn_expression *variable = expect_variable(cursor);
  set->variable = variable;
  const char *start = tw_skip_spaces(cursor);
  if (cursor->end - start > 1 && strchr("+-*/%", start[0]) && start[1] == '=') {
    cursor->at += 2;
    tw_yarn_expression *change = new_expression(cursor, binary_operator((tw_text){start, 1}), start);
    variable->next = read_expression(cursor);
    change->operands = variable;
    set->value = change;
    return;
  }
  if (!tw_take(cursor, "=") && !take_word(cursor, "to")) tw_expected(cursor, "\"=\" or \"to\"");
  set->value = read_expression(cursor);
}

static void read_declare(tw_cursor *cursor, tw_yarn_statement *declare) {
  declare->variable = expect_variable(cursor);
  if (!tw_take(cursor, "=") && !take_word(cursor, "to")) tw_expected(cursor, "\"=\" and the variable's first value");
  declare->value = read_expression(cursor);
  if (take_word(cursor, "as")) set_name(cursor, declare, expect_name(cursor, "a type"));
}

static void read_call(tw_cursor *cursor, tw_yarn_statement *call) {
  const char *start = tw_skip_spaces(cursor);
  call->value = read_expression(cursor);
  if (call->value->op != TW_YARN_CALL || call->value->is_bracketed)
    tw_syntax_error(
        cursor->reader, tw_span_from(cursor, start),
        TW_FAULT("call-invalid", "<<call>> takes one call of a function", "write it as <<call name(...)>>"));
}

static void read_target(tw_cursor *cursor, tw_yarn_statement *transfer) {
  if (tw_take(cursor, "{")) {
    transfer->value = read_expression(cursor);
    expect(cursor, "}");
  } else {
    set_name(cursor, transfer, expect_name(cursor, "a node's title"));
  }
}

static void read_enum(tw_cursor *cursor, tw_yarn_statement *statement) {
  set_name(cursor, statement, expect_name(cursor, "the enum's name"));
}

static void read_case(tw_cursor *cursor, tw_yarn_statement *statement) {
  set_name(cursor, statement, expect_free_name(cursor, "the case's name"));
  if (tw_take(cursor, "=")) statement->value = read_expression(cursor);
}

static void read_clause(tw_cursor *cursor, tw_yarn_statement *clause) {
  clause->condition = clause->form == TW_STATEMENT_ONCE ? read_once(cursor) : read_if(cursor);
}

static void read_else(tw_cursor *cursor, tw_yarn_statement *clause) {
  (void)clause;
  tw_cursor ahead = *cursor;
  if (take_word(&ahead, "if"))
    tw_syntax_error(cursor->reader, tw_span_from(&ahead, cursor->at - strlen("else")),
                    TW_FAULT("elseif-split", "\"elseif\" is one word", "write \"elseif\""));
}

static const struct keyword {
  tw_yarn_form form;
  void (*read)(tw_cursor *cursor, tw_yarn_statement *statement);
} keywords[] = {
    {TW_STATEMENT_SET, read_set},       {TW_STATEMENT_JUMP, read_target}, {TW_STATEMENT_IF, read_clause},
    {TW_STATEMENT_ELSE, read_else},     {TW_STATEMENT_ENDIF, NULL},       {TW_STATEMENT_ELSEIF, read_clause},
    {TW_STATEMENT_ONCE, read_clause},   {TW_STATEMENT_ENDONCE, NULL},     {TW_STATEMENT_DECLARE, read_declare},
    {TW_STATEMENT_DETOUR, read_target}, {TW_STATEMENT_RETURN, NULL},      {TW_STATEMENT_CALL, read_call},
    {TW_STATEMENT_ENUM, read_enum},     {TW_STATEMENT_CASE, read_case},   {TW_STATEMENT_ENDENUM, NULL},
};

/* False if no keyword is next. */
static bool read_keyword_statement(tw_cursor *cursor, tw_yarn_statement *statement) {
  tw_text word = keyword_here(cursor);
  if (tw_text_is(word, "local")) {
    cursor->at += word.length;
    FAIL(cursor,
         TW_FAULT("local-reserved", "<<local>> is reserved, and does nothing; use <<declare>>", "use <<declare>>"));
  }
  for (const struct keyword *keyword = keywords; keyword < keywords + TW_COUNT(keywords); keyword++) {
    if (!tw_text_is(word, tw_yarn_form_names[keyword->form])) continue;
    statement->form = keyword->form;
    cursor->at += word.length;
    if (keyword->read) keyword->read(cursor, statement);
    return true;
  }
  return false;
}

static void read_bracketed(tw_cursor *cursor, tw_yarn_statement *statement, const char *opening) {
  const char *start = tw_skip_spaces(cursor);
  bool has_keyword = read_keyword_statement(cursor, statement);
  if (!has_keyword) read_command(cursor, statement);
  statement->source = text_from(cursor, start);
  expect(cursor, ">>");
  statement->position = tw_span_from(cursor, opening);
  if (has_keyword) return;
  /* Tags may follow a command, but they mean nothing. */
  read_tags(cursor, &(tw_yarn_statement){0});
  statement->has_text_after = !tw_is_spent(cursor) && !tw_sees(cursor, "<<");
}

tw_yarn_statement *tw_read_statement(tw_cursor *cursor) {
  tw_yarn_statement *statement = TW_NEW(cursor->reader->arena, tw_yarn_statement);
  const char *start = tw_skip_spaces(cursor);
  if (tw_take(cursor, "<<")) {
    read_bracketed(cursor, statement, start);
  } else {
    statement->form = tw_take(cursor, "->")   ? TW_STATEMENT_OPTION
                      : tw_take(cursor, "=>") ? TW_STATEMENT_ITEM
                                              : TW_STATEMENT_LINE;
    read_line(cursor, statement);
    tw_cursor after_text = *cursor;
    after_text.at = statement->source.bytes + statement->source.length;
    statement->position = tw_span_from(&after_text, start);
  }
  if (tw_has_own_id(statement))
    cursor->reader->node->own_id_count++;
  else if (tw_is_spoken(statement) || statement->form == TW_STATEMENT_ONCE)
    statement->number = cursor->reader->node->id_count++;
  return statement;
}
