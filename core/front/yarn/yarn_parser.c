/* Splits a Yarn file into nodes, reads their headers, and turns the lines of each body into a tree: first indentation
 * into tokens, then tokens into blocks. A syntax error costs only its own node. */
#include "front/yarn/lexer.h"

enum { DEEPEST_BLOCK = 50, MOST_HEADERS = 1000, TAB_WIDTH = 8 };

#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct token {
  tw_yarn_form form;
  tw_yarn_statement *statement; /* NULL for those that come from indentation */
  tw_cursor *line;              /* NULL at the end of the node */
} token;

typedef TW_VECTOR(tw_cursor) cursors;

/* The vectors hold the node that is being read, and are used again for the next. */
typedef struct parser {
  tw_yarn_reader reader;
  tw_context *context;
  cursors head, body;
  bool has_body;
  tw_position ending; /* of its "===", if that has come */
  TW_VECTOR(token) tokens;
  TW_VECTOR(size_t) indents; /* of the arrows' bodies that are open */
  bool follows_arrow;
  const token *next;
  int depth;
} parser;

/* ---- Headers ---- */

static void read_title(parser *parse, tw_cursor *cursor) {
  tw_parsed_node *node = parse->reader.node;
  tw_position after_colon = tw_span_from(cursor, cursor->at);
  tw_text title = tw_take_name(cursor);
  tw_position position = tw_span_from(cursor, title.bytes);
  if (node->title.length) {
    /* Other nodes can still name this one without an error of their own. */
    *TW_PUSH(parse->reader.arena, parse->reader.file->nodes) = (tw_parsed_node){position, title, .is_broken = true};
    after_colon.end_column = position.end_column;
    tw_syntax_error(&parse->reader, after_colon,
                    TW_FAULT("title-repeated",
                             "this node already has the title \"{title:%.*s}\"; is a \"---\" missing?",
                             "give the node above its \"---\" and \"===\", or remove one title"),
                    TW_SHOW(node->title));
  }
  node->position = position;
  node->title = title;
  if (title.length && tw_is_spent(cursor)) return;
  cursor->at = cursor->end;
  tw_syntax_error(&parse->reader, tw_span_from(cursor, title.bytes),
                  TW_FAULT("title-invalid", "a title is letters, digits and _, and does not begin with a digit",
                           "rename the node, with _ for a space"));
}

static void read_subtitle(parser *parse, tw_cursor *cursor) {
  tw_text subtitle = parse->reader.node->subtitle = tw_header_value(cursor);
  bool is_valid = !tw_has_white_space(subtitle) && !(subtitle.length && tw_is_digit(subtitle.bytes[0]));
  for (size_t at = 0; at < subtitle.length; at++) is_valid &= !strchr(".[]<>{}|:#$", subtitle.bytes[at]);
  cursor->at += subtitle.length;
  if (!is_valid)
    tw_syntax_error(&parse->reader, tw_span_from(cursor, subtitle.bytes),
                    TW_FAULT("subtitle-invalid",
                             "a subtitle cannot begin with a digit, or hold a space or any of . [ ] < > { } | : # $",
                             "use letters, digits and _"));
}

static tw_text header_text(tw_cursor cursor) { return tw_header_value(&cursor); }

static void keep_header(parser *parse, tw_text key, tw_text value) {
  tw_arena *arena = parse->reader.arena;
  tw_pairs *headers = &parse->reader.node->headers;
  TW_RESERVE(arena, *headers, parse->head.count);
  tw_value *earlier = (tw_value *)tw_map_find(tw_pairs_value(*headers), key);
  if (earlier)
    *earlier = tw_string(tw_arena_print(arena, "%.*s\n%.*s", TW_SHOW(tw_string_text(*earlier)), TW_SHOW(value)));
  else
    tw_pairs_add(arena, headers, key, tw_string(value));
}

/* Each `when:` is put first, and the list is turned round once the headers are read. */
static void read_header(parser *parse, tw_cursor *cursor) {
  tw_parsed_node *node = parse->reader.node;
  const char *start = cursor->at;
  if (tw_sees(cursor, "---")) return;
  tw_text key = tw_take_name(cursor);
  if (!key.length || !tw_take(cursor, ":")) {
    cursor->at = start;
    tw_expected(cursor, "a header such as \"title: Start\", or the \"---\" that begins the body");
  }
  if (parse->head.count > MOST_HEADERS)
    tw_syntax_error(&parse->reader, node->position,
                    TW_FAULT("headers-too-many", "this node has more than {most:%d} lines of headers",
                             "add the \"---\" that begins its body"),
                    MOST_HEADERS);
  keep_header(parse, key, header_text(*cursor));
  if (tw_text_is(key, "title")) read_title(parse, cursor);
  if (tw_text_is(key, "subtitle")) read_subtitle(parse, cursor);
  if (tw_text_is(key, "tracking")) node->is_tracked = !tw_text_is(tw_header_value(cursor), "never");
  if (!tw_text_is(key, "when")) return;
  tw_yarn_condition *when = tw_read_when(cursor);
  when->next = node->whens;
  node->whens = when;
}

static const tw_yarn_condition *reversed(tw_arena *arena, const tw_yarn_condition *whens) {
  const tw_yarn_condition *first = NULL;
  TW_EACH_LINKED(tw_yarn_condition, when, whens) {
    tw_yarn_condition *copy = TW_NEW(arena, tw_yarn_condition);
    *copy = *when;
    copy->next = first;
    first = copy;
  }
  return first;
}

static void check_parts(parser *parse, tw_cursor *first_line) {
  tw_yarn_reader *reader = &parse->reader;
  (void)first_line;
  if (!reader->node->title.length)
    tw_syntax_error(
        reader, reader->node->position,
        TW_FAULT("title-missing", "this node has no \"title:\" header", "add one, such as \"title: Start\""));
  if (!parse->has_body)
    tw_syntax_error(
        reader, reader->node->position,
        TW_FAULT("body-missing", "this node has no \"---\" to begin its body", "add \"---\" after its headers"));
  if (!parse->ending.line)
    tw_syntax_error(reader, reader->node->position,
                    TW_FAULT("node-unclosed", "this node has no \"===\" to end it", "add \"===\" after its last line"));
}

/* ---- From lines to tokens ---- */

static void add_token(parser *parse, tw_yarn_form form, tw_yarn_statement *statement, tw_cursor *line) {
  *TW_PUSH(parse->reader.arena, parse->tokens) = (token){form, statement, line};
}

/* Indentation counts only for the bodies of arrows, but there it counts on every line, blank or not. */
static void add_indentation(parser *parse, tw_cursor *line) {
  bool is_blank = line->at == line->end, follows_arrow = parse->follows_arrow, was_open = parse->indents.count > 0;
  parse->follows_arrow = false;
  if (follows_arrow && line->indent > line[-1].indent) {
    if (is_blank)
      tw_syntax_error(&parse->reader, tw_next_word_span(line),
                      TW_FAULT("indent-empty", "this line is indented under an arrow, but has nothing on it",
                               "remove its spaces, or the line"));
    *TW_PUSH(parse->reader.arena, parse->indents) = line->indent;
    add_token(parse, TW_STATEMENT_INDENT, NULL, line);
  }
  for (; parse->indents.count && line->indent < parse->indents.items[parse->indents.count - 1]; parse->indents.count--)
    add_token(parse, TW_STATEMENT_DEDENT, NULL, line);
  if (is_blank && (follows_arrow || (was_open && !parse->indents.count)))
    add_token(parse, TW_STATEMENT_BLANK, NULL, line);
}

static void add_tokens(parser *parse, tw_cursor *line) {
  add_indentation(parse, line);
  for (tw_cursor cursor = *line; !tw_is_spent(&cursor);) {
    tw_yarn_statement *statement = tw_read_statement(&cursor);
    add_token(parse, statement->form, statement, line);
    parse->follows_arrow = statement->form == TW_STATEMENT_OPTION || statement->form == TW_STATEMENT_ITEM;
  }
}

/* ---- From tokens to blocks ---- */

static tw_position position_of(const parser *parse, const token *found) {
  if (found->statement) return found->statement->position;
  return found->line ? tw_next_word_span(found->line) : parse->ending;
}

static const token *take(parser *parse, tw_yarn_form form) { return parse->next->form == form ? parse->next++ : NULL; }

static void close_block(parser *parse, const tw_yarn_statement *opening, tw_yarn_form closing) {
  if (take(parse, closing)) return;
  tw_yarn_reader *reader = &parse->reader;
  const token *found = parse->next;
  const char *opener = tw_yarn_form_names[opening->form], *closer = tw_yarn_form_names[closing];
  if (found->form == TW_STATEMENT_END)
    tw_syntax_error(reader, opening->position,
                    TW_FAULT("block-unclosed", "this <<{opener:%s}>> has no <<{closer:%s}>>",
                             "add <<{closer}>> where the block ends"),
                    opener, closer);
  if (found->form == TW_STATEMENT_DEDENT)
    tw_syntax_error(reader, position_of(parse, found),
                    TW_FAULT("body-ends-in-block",
                             "{cause:%s} ends the arrow's body here, inside the <<{opener:%s}>> of line {line:%u}",
                             "keep the whole block indented under the arrow, with no blank line"),
                    found->line && found->line->at == found->line->end ? "a blank line" : "less indentation", opener,
                    opening->position.line);
  if (opening->form == TW_STATEMENT_ENUM)
    tw_syntax_error(
        reader, position_of(parse, found),
        TW_FAULT("enum-invalid", "an enum holds only <<case>>s, and then <<endenum>>", "put <<endenum>> before this"));
  tw_syntax_error(
      reader, position_of(parse, found),
      TW_FAULT("block-misnested",
               "<<{found:%s}>> cannot come here: the <<{opener:%s}>> of line {line:%u} needs <<{closer:%s}>>",
               "put <<{closer}>> before this"),
      tw_yarn_form_names[found->form], opener, opening->position.line, closer);
}

static const tw_yarn_statement *read_list(parser *parse);

/* Makes the next token follow `last`, if it has that form. */
static tw_yarn_statement *take_after(parser *parse, tw_yarn_statement *last, tw_yarn_form form) {
  const token *found = take(parse, form);
  if (found) last->next = found->statement;
  return found ? found->statement : NULL;
}

static void read_arrows(parser *parse, tw_yarn_statement *first) {
  for (tw_yarn_statement *arrow = first; arrow; arrow = take_after(parse, arrow, first->form)) {
    if (!take(parse, TW_STATEMENT_INDENT)) continue;
    arrow->body = read_list(parse);
    if (!take(parse, TW_STATEMENT_DEDENT))
      tw_syntax_error(&parse->reader, position_of(parse, parse->next),
                      TW_FAULT("closer-stray",
                               "<<{found:%s}>> belongs to nothing in the body of the arrow on line {line:%u}",
                               "indent it as much as the block that it belongs to"),
                      tw_yarn_form_names[parse->next->form], arrow->position.line);
  }
}

static void read_clauses(parser *parse, tw_yarn_statement *first) {
  bool is_if = first->form == TW_STATEMENT_IF;
  for (tw_yarn_statement *clause = first, *next; clause; clause = next) {
    clause->body = read_list(parse);
    if (clause->form == TW_STATEMENT_ELSE) break;
    next = is_if ? take_after(parse, clause, TW_STATEMENT_ELSEIF) : NULL;
    if (!next) next = take_after(parse, clause, TW_STATEMENT_ELSE);
  }
  close_block(parse, first, is_if ? TW_STATEMENT_ENDIF : TW_STATEMENT_ENDONCE);
}

static void read_cases(parser *parse, tw_yarn_statement *declaration) {
  const token *first = take(parse, TW_STATEMENT_CASE);
  if (first) declaration->body = first->statement;
  for (tw_yarn_statement *last = first ? first->statement : NULL; last;)
    last = take_after(parse, last, TW_STATEMENT_CASE);
  close_block(parse, declaration, TW_STATEMENT_ENDENUM);
}

/* What each token does in a list of statements. Any other stands for itself. */
static const struct {
  void (*read)(parser *parse, tw_yarn_statement *first);
  tw_yarn_form block; /* the statement that holds what is read */
  bool ends_list;
} roles[TW_STATEMENT_FORMS] = {
    [TW_STATEMENT_OPTION] = {read_arrows, TW_STATEMENT_OPTIONS, false},
    [TW_STATEMENT_ITEM] = {read_arrows, TW_STATEMENT_ITEMS, false},
    [TW_STATEMENT_IF] = {read_clauses, TW_STATEMENT_IF_BLOCK, false},
    [TW_STATEMENT_ONCE] = {read_clauses, TW_STATEMENT_ONCE_BLOCK, false},
    [TW_STATEMENT_ENUM] = {read_cases, TW_STATEMENT_ENUM, false},
    [TW_STATEMENT_ELSEIF] = {.ends_list = true},
    [TW_STATEMENT_ELSE] = {.ends_list = true},
    [TW_STATEMENT_ENDIF] = {.ends_list = true},
    [TW_STATEMENT_ENDONCE] = {.ends_list = true},
    [TW_STATEMENT_CASE] = {.ends_list = true},
    [TW_STATEMENT_ENDENUM] = {.ends_list = true},
    [TW_STATEMENT_DEDENT] = {.ends_list = true},
    [TW_STATEMENT_END] = {.ends_list = true},
};

static tw_yarn_statement *read_block(parser *parse, tw_yarn_statement *first) {
  if (parse->depth > DEEPEST_BLOCK)
    tw_syntax_error(&parse->reader, first->position,
                    TW_FAULT("nesting-too-deep", "blocks nest more than {most:%d} deep here",
                             "move the inner part to a node of its own"),
                    DEEPEST_BLOCK);
  roles[first->form].read(parse, first);
  if (roles[first->form].block == first->form) return first;
  tw_yarn_statement *block = TW_NEW(parse->reader.arena, tw_yarn_statement);
  *block =
      (tw_yarn_statement){.form = roles[first->form].block, .position = first->position, first->source, .body = first};
  return block;
}

static const tw_yarn_statement *read_list(parser *parse) {
  const tw_yarn_statement *first = NULL, **link = &first;
  parse->depth++;
  while (!roles[parse->next->form].ends_list) {
    tw_yarn_statement *statement = parse->next++->statement;
    if (!statement) continue;
    if (roles[statement->form].read) statement = read_block(parse, statement);
    *link = statement;
    link = &statement->next;
  }
  parse->depth--;
  return first;
}

static void read_body(parser *parse, tw_cursor *first_line) {
  (void)first_line;
  for (; parse->indents.count; parse->indents.count--) add_token(parse, TW_STATEMENT_DEDENT, NULL, NULL);
  add_token(parse, TW_STATEMENT_END, NULL, NULL);
  parse->next = parse->tokens.items;
  parse->depth = 0;
  parse->reader.node->body = read_list(parse);
  if (parse->next->form != TW_STATEMENT_END)
    tw_syntax_error(&parse->reader, position_of(parse, parse->next),
                    TW_FAULT("closer-stray", "this <<{found:%s}>> has no block to belong to",
                             "remove it, or begin its block above"),
                    tw_yarn_form_names[parse->next->form]);
}

/* ---- Nodes ---- */

/* After a syntax error the other lines are still read, for the index. `line` may be NULL. */
static void attempt(parser *parse, void (*read)(parser *, tw_cursor *), tw_cursor *line) {
  tw_text text = line ? tw_rest_of_line(line) : (tw_text){0};
  tw_guard guard;
  TW_ATTEMPT(parse->context, &guard) read(parse, line);
  if (tw_recover(&guard) || !line) return;
  tw_yarn_statement *unparsed = TW_NEW(parse->reader.arena, tw_yarn_statement);
  line->at = line->end;
  *unparsed = (tw_yarn_statement){TW_STATEMENT_UNPARSED, .position = tw_span_from(line, text.bytes), text};
  add_token(parse, TW_STATEMENT_UNPARSED, unparsed, line);
}

static const tw_yarn_statement *flat_list(const parser *parse) {
  const tw_yarn_statement *first = NULL;
  for (uint32_t index = parse->tokens.count; index-- > 0;) {
    tw_yarn_statement *statement = parse->tokens.items[index].statement;
    if (!statement) continue;
    statement->body = NULL;
    statement->next = first;
    first = statement;
  }
  return first;
}

static void finish_node(parser *parse) {
  tw_parsed_node node = {tw_next_word_span(parse->head.items), .is_tracked = true};
  parse->reader.node = &node;
  TW_EACH(tw_cursor, line, parse->head) attempt(parse, read_header, line);
  node.whens = reversed(parse->reader.arena, node.whens);
  attempt(parse, check_parts, NULL);
  TW_EACH(tw_cursor, line, parse->body) attempt(parse, add_tokens, line);
  if (!node.is_broken) attempt(parse, read_body, NULL);
  if (node.is_broken) node.body = flat_list(parse);
  *TW_PUSH(parse->reader.arena, parse->reader.file->nodes) = node;
  parse->head.count = parse->body.count = parse->tokens.count = parse->indents.count = 0;
  parse->has_body = parse->follows_arrow = false;
  parse->ending = TW_NOWHERE;
  parse->reader.node = NULL;
}

/* Passes a string in quotes, if one begins here and is closed. */
static bool skip_quoted(tw_cursor *cursor) {
  const char *at = cursor->at;
  if (*at != '"') return false;
  for (at++; at < cursor->end && *at != '"'; at++) at += *at == '\\' && at + 1 < cursor->end;
  if (at < cursor->end) cursor->at = at + 1;
  return at < cursor->end;
}

/* "===" ends a node wherever a statement could begin, which is also after one in brackets. NULL if none does. */
static const char *find_ending(tw_cursor cursor) {
  while (tw_take(&cursor, "<<")) {
    while (cursor.at < cursor.end && !tw_sees(&cursor, ">>"))
      if (!skip_quoted(&cursor)) cursor.at += tw_sees(&cursor, "\\\"") || tw_sees(&cursor, "\\\\") ? 2 : 1;
    if (!tw_take(&cursor, ">>")) return NULL;
  }
  return tw_sees(&cursor, "===") ? cursor.at : NULL;
}

static void add_line(parser *parse, cursors *lines, tw_cursor line, const char *end) {
  line.end = end;
  *TW_PUSH(parse->reader.arena, *lines) = line;
}

/* Gives the line to the node's head or body. True if it has passed a "---" or a "===", since more may follow those. */
static bool take_line(parser *parse, tw_cursor *line) {
  const char *ending = parse->head.count ? find_ending(*line) : NULL;
  if (ending) {
    if (parse->has_body && ending > line->at) add_line(parse, &parse->body, *line, ending);
    line->at = ending + strlen("===");
    parse->ending = tw_span_from(line, ending);
    finish_node(parse);
    return true;
  }
  if (parse->has_body) {
    add_line(parse, &parse->body, *line, line->end);
    return false;
  }
  bool is_file_tag = !parse->reader.file->nodes.count && !parse->head.count && tw_sees(line, "#");
  if (!is_file_tag) add_line(parse, &parse->head, *line, line->end);
  return parse->has_body = tw_take(line, "---");
}

/* Text copied from a web page is indented with no-break spaces. A line of nothing else is text, and stays. */
static void skip_indent(tw_cursor *line) {
  const char *start = line->at;
  tw_cursor past = *line;
  while (tw_take(&past, NO_BREAK_SPACE)) continue;
  line->at = past.at < past.end ? past.at : tw_skip_spaces(line);
  for (const char *at = start; at < line->at; at++) line->indent += *at == '\t' ? TAB_WIDTH : (*at & 0xC0) != 0x80;
}

static void refuse_empty_file(parser *parse, tw_cursor *first_line) {
  (void)first_line;
  tw_syntax_error(
      &parse->reader, tw_place_at(parse->reader.file->source, 1, 1),
      TW_FAULT("file-empty", "this file has no node", "write one: \"title: Start\", \"---\", lines, \"===\""));
}

const tw_yarn_file *tw_parse_yarn(tw_arena *arena, const tw_source *source) {
  tw_yarn_file *file = TW_NEW(arena, tw_yarn_file);
  file->source = source;
  parser parse = {{arena, file, NULL}, .context = arena->context};
  const char *at = source->text.bytes, *last = at + source->text.length;
  for (uint32_t number = 1; at < last; number++) {
    const char *end = memchr(at, '\n', (size_t)(last - at));
    tw_cursor line = {&parse.reader, at, end ? end : last, .counted = at, .line = number, .column = 1};
    at = end ? end + 1 : last;
    skip_indent(&line);
    for (bool has_more = parse.has_body || !tw_is_spent(&line); has_more;)
      has_more = take_line(&parse, &line) && !tw_is_spent(&line);
  }
  if (parse.head.count) finish_node(&parse);
  parse.reader.node = &(tw_parsed_node){0};
  if (!file->nodes.count) attempt(&parse, refuse_empty_file, NULL);
  return file;
}

const tw_source *tw_yarn_source(const tw_yarn_file *file) { return file->source; }
