/* What a Yarn program declares (nodes and their groups, enums and variables), and the ids of its lines. */
#include "base/number.h"
#include "base/unicode.h"
#include "front/yarn/checker.h"
#include <math.h>
#include <stdlib.h>

/* Looking for a near name compares it with every other, so one load gets only so many comparisons. */
enum { MOST_COMPARISONS = 200000, VERSION_WITH_SALIENCY = 3 };

#define INVALID "InvalidDefinition"

/* ---- Problems ---- */

static void add_problem(tw_yarn_checker *check, const tw_source *source, tw_error diagnostic, bool is_warning) {
  uint32_t file = tw_names_find(&check->file_numbers, tw_address_key(&(const void *){source}));
  *TW_PUSH(check->arena, check->problems) = (tw_yarn_problem){file, is_warning, diagnostic};
  check->error_count += !is_warning;
}

void tw_yarn_error(tw_yarn_checker *check, const char *code, tw_position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_error diagnostic = tw_make_diagnostic(check->arena, code, position, format, arguments);
  va_end(arguments);
  add_problem(check, position.source, diagnostic, !code);
}

static int compare_problems(const void *left_problem, const void *right_problem) {
  const tw_yarn_problem *left = left_problem, *right = right_problem;
  if (left->file != right->file) return left->file < right->file ? -1 : 1;
  if (left->diagnostic.line != right->diagnostic.line) return left->diagnostic.line < right->diagnostic.line ? -1 : 1;
  if (left->diagnostic.column != right->diagnostic.column)
    return left->diagnostic.column < right->diagnostic.column ? -1 : 1;
  return strcmp(left->diagnostic.message, right->diagnostic.message);
}

const char *tw_yarn_suggestion(tw_yarn_checker *check, tw_text name, const tw_names *known) {
  check->comparisons += known->count;
  if (check->comparisons > MOST_COMPARISONS) return "";
  return tw_arena_copy(check->arena, tw_text_of(tw_nearest_name(name, known).name)).bytes;
}

/* The two arguments that name another place in a message. */
#define PLACE(position) (position).source->path, (position).line

/* ---- Statements ---- */

void tw_walk_statements(const tw_yarn_statement *first, tw_yarn_visitor visit, void *user) {
  TW_EACH_LINKED(tw_yarn_statement, statement, first) {
    visit(user, statement);
    if (statement->body) tw_walk_statements(statement->body, visit, user);
  }
}

void tw_walk_yarn(const tw_yarn_checker *check, tw_yarn_visitor visit, void *user) {
  TW_EACH(const tw_checked_node, node, check->nodes) tw_walk_statements(node->syntax->body, visit, user);
}

tw_text tw_written_target(const tw_yarn_statement *transfer) {
  if (!transfer->value) return transfer->name;
  return transfer->value->value.type == TW_STRING ? tw_string_text(transfer->value->value) : (tw_text){0};
}

tw_position tw_name_position(const tw_yarn_statement *statement) {
  if (!statement->name.length) return statement->value->position;
  tw_position position = statement->position;
  position.column = statement->name_column;
  position.end_column = position.column + (uint32_t)tw_utf8_count(statement->name);
  return position;
}

/* FNV-1a. Saves and translation tables hold these hashes, so none of them can ever change. */
#define HASH_START UINT32_C(0x811c9dc5)

static uint32_t hash_text(uint32_t hash, tw_text text) {
  for (size_t at = 0; at < text.length; at++) hash = (hash ^ (unsigned char)text.bytes[at]) * UINT32_C(0x01000193);
  return hash;
}

static uint32_t hash_word(uint32_t hash, const char *word) { return hash_text(hash, tw_text_of(word)); }

/* `prefix`, and then the hash in eight hexadecimal digits. */
static tw_text spell_hash(tw_arena *arena, const char *prefix, uint32_t hash) {
  size_t start = strlen(prefix), end = start + 8;
  char *bytes = memcpy(tw_arena_take(arena, end + 1), prefix, start + 1);
  for (size_t at = end; at-- > start; hash >>= 4) bytes[at] = "0123456789abcdef"[hash & 15];
  bytes[end] = '\0';
  return (tw_text){bytes, end};
}

tw_text tw_statement_key(tw_arena *arena, const tw_yarn_statement *statement) {
  bool has_arrows = statement->form == TW_STATEMENT_OPTIONS || statement->form == TW_STATEMENT_ITEMS;
  const tw_yarn_statement *first = has_arrows ? statement->body : statement;
  if (tw_has_own_id(first)) return first->id;
  /* All `once` blocks are written alike, so each goes by what it begins with. */
  const tw_yarn_statement *inner = statement->form == TW_STATEMENT_ONCE_BLOCK ? statement->body->body : NULL;
  uint32_t hash = hash_word(hash_word(HASH_START, tw_yarn_form_names[statement->form]), " ");
  return spell_hash(arena, "", hash_text(hash, inner ? tw_statement_key(arena, inner) : statement->source));
}

static bool begins_with_placeholder(tw_text text) {
  size_t end = 1;
  while (end < text.length && tw_is_digit(text.bytes[end])) end++;
  return text.bytes[0] == '{' && end > 1 && end < text.length && text.bytes[end] == '}';
}

tw_text tw_translatable_text(tw_arena *arena, const tw_yarn_statement *line) {
  const tw_yarn_part *only = line->parts && !line->parts->next ? line->parts : NULL;
  if (only && !only->value && !memchr(only->text.bytes, '{', only->text.length)) return only->text;
  tw_buffer text = tw_buffer_make(arena);
  unsigned values = 0;
  TW_EACH_LINKED(tw_yarn_part, part, line->parts) {
    if (part->value) tw_buffer_add(&text, tw_arena_print(arena, "{%u}", values++));
    for (size_t at = 0; !part->value && at < part->text.length; at++) {
      if (part->text.bytes[at] == '{' && begins_with_placeholder(tw_text_from(part->text, at)))
        tw_buffer_add_byte(&text, '\\');
      tw_buffer_add_byte(&text, part->text.bytes[at]);
    }
  }
  return tw_buffer_text(&text);
}

/* ---- Nodes ---- */

static void add_file(tw_yarn_checker *check, const tw_yarn_file *file) {
  tw_names_intern(check->arena, &check->file_numbers, tw_address_key(&(const void *){file->source}));
  TW_EACH(const tw_error, error, file->errors) add_problem(check, file->source, *error, false);
  TW_EACH(const tw_parsed_node, node, file->nodes) {
    if (node->is_broken) tw_names_intern(check->arena, &check->titles, node->title);
    if (!node->is_broken)
      *TW_PUSH(check->arena, check->nodes) =
          (tw_checked_node){node, node->title, TW_NEW_ARRAY(check->arena, tw_text, node->id_count), NULL, 0};
  }
}

/* `earlier` holds the first node with each title, and the latest with each "title.subtitle". */
static void refuse_namesake(tw_yarn_checker *check, tw_checked_node *node, tw_names *earlier) {
  const tw_parsed_node *syntax = node->syntax;
  tw_text full = syntax->subtitle.length
                     ? tw_arena_print(check->arena, "%.*s.%.*s", TW_SHOW(syntax->title), TW_SHOW(syntax->subtitle))
                     : (tw_text){0};
  const tw_checked_node *first = tw_names_get(earlier, syntax->title), *namesake = tw_names_get(earlier, full);
  if (first && !(first->syntax->whens && syntax->whens))
    tw_yarn_error(check, INVALID, syntax->position,
                  TW_FAULT("node-repeated",
                           "there is already a node \"{name:%.*s}\", at {other_file:%s}:{other_line:%u}; nodes share a "
                           "title only if each has a \"when:\" header",
                           "rename one of the two, or give each a \"when:\" header"),
                  TW_SHOW(syntax->title), PLACE(first->syntax->position));
  else if (namesake)
    tw_yarn_error(
        check, INVALID, syntax->position,
        TW_FAULT("subtitle-repeated",
                 "group \"{group:%.*s}\" already has the subtitle \"{name:%.*s}\", at {other_file:%s}:{other_line:%u}",
                 "rename or remove one of the two"),
        TW_SHOW(syntax->title), TW_SHOW(syntax->subtitle), PLACE(namesake->syntax->position));
  if (!first) tw_names_put(check->arena, earlier, syntax->title, node);
  if (full.length) tw_names_put(check->arena, earlier, full, node);
}

/* `key` the first time, and then "key-2", "key-3"... */
static tw_text numbered(tw_arena *arena, tw_names *counts, tw_text key) {
  uint32_t *count = tw_names_item(arena, counts, key, sizeof *count);
  return ++*count == 1 ? key : tw_arena_print(arena, "%.*s-%u", TW_SHOW(key), *count);
}

/* A member with no subtitle goes by its conditions. */
static void name_member(tw_yarn_checker *check, tw_checked_node *node) {
  const tw_parsed_node *syntax = node->syntax;
  uint32_t hash = HASH_START;
  TW_EACH_LINKED(tw_yarn_condition, when, syntax->whens)
    hash = hash_word(hash_text(hash, when->source), when->next ? "\n" : "");
  tw_text own = syntax->subtitle.length ? syntax->subtitle : spell_hash(check->arena, "", hash);
  node->name = numbered(check->arena, &check->members,
                        tw_arena_print(check->arena, "%.*s.%.*s", TW_SHOW(syntax->title), TW_SHOW(own)));
}

static void declare_nodes(tw_yarn_checker *check) {
  tw_names earlier = {0}, last_members = {0};
  TW_EACH(tw_checked_node, node, check->nodes) {
    tw_text title = node->syntax->title;
    refuse_namesake(check, node, &earlier);
    if (!node->syntax->body) continue;
    if (!tw_names_get(&check->titles, title)) tw_names_put(check->arena, &check->titles, title, node);
    if (!node->syntax->whens) continue;
    name_member(check, node);
    tw_checked_node *last = tw_names_get(&last_members, title);
    if (last) last->next = node;
    tw_names_put(check->arena, &last_members, title, node);
  }
}

const tw_checked_node *tw_yarn_start(const tw_yarn_checker *check) {
  const tw_checked_node *start = tw_names_get(&check->titles, tw_text_of("Start"));
  if (start && (!start->syntax->position.source->plugin || start->syntax->replaces_games)) return start;
  TW_EACH(const tw_checked_node, node, check->nodes) {
    if (node->syntax->body) return node;
  }
  return NULL;
}

/* ---- Enums and variables ---- */

/* The TW_FAULT of a case's raw value, or NULL. The first good one gives the enum its kind. */
static const char *raw_value_fault(tw_yarn_type *type, const tw_yarn_expression *given) {
  if (!given != !type->enumeration->body->value)
    return TW_FAULT("raw-value-missing", "either every case of an enum has a raw value, or none has",
                    "give each case one, or none");
  if (given && (given->op != TW_YARN_LITERAL || given->is_bracketed || given->value.type == TW_BOOLEAN))
    return TW_FAULT("raw-value-computed",
                    "a case's raw value must be a constant: a whole number, or a string in quotes",
                    "write a whole number, or a string in quotes");
  tw_yarn_kind kind = given && given->value.type == TW_STRING ? TW_YARN_STRING : TW_YARN_NUMBER;
  if (type->kind == TW_YARN_ANY) type->kind = kind;
  if (type->kind != kind)
    return TW_FAULT("raw-values-mixed", "an enum's raw values must be all numbers or all strings",
                    "make it like the first");
  if (given && given->value.type == TW_NUMBER && fmod(given->value.as.number, 1) != 0)
    return TW_FAULT("raw-value-fraction", "a case's raw value cannot be a fraction", "make it a whole number");
  return NULL;
}

/* `by_value` holds the name of each case so far, by its raw value. */
static void check_raw_value(tw_yarn_checker *check, tw_yarn_type *type, const tw_yarn_statement *entry, tw_value value,
                            tw_names *by_value) {
  const char *fault = raw_value_fault(type, entry->value);
  tw_text key = tw_text_of(fault ? "" : tw_describe_value(check->arena, value));
  tw_text *other = tw_names_item(check->arena, by_value, key, sizeof *other);
  if (!fault && other->length)
    fault = TW_FAULT("raw-value-repeated", "case \"{other:%.*s}\" has the same raw value", "give it another");
  if (fault)
    tw_yarn_error(check, INVALID, entry->position, fault, TW_SHOW(*other));
  else
    *other = entry->name;
}

static void declare_cases(tw_yarn_checker *check, tw_yarn_type *type) {
  tw_names by_value = {0};
  TW_EACH_LINKED(tw_yarn_statement, entry, type->enumeration->body) {
    if (tw_names_get(&type->cases, entry->name)) {
      tw_yarn_error(check, INVALID, entry->position,
                    TW_FAULT("case-repeated", "enum {enum:%.*s} already has the case \"{name:%.*s}\"",
                             "rename or remove one of the two"),
                    TW_SHOW(type->enumeration->name), TW_SHOW(entry->name));
      continue;
    }
    tw_value value = entry->value ? entry->value->value : tw_integer(type->cases.count);
    *(tw_value *)tw_names_item(check->arena, &type->cases, entry->name, sizeof value) = value;
    tw_yarn_types *owners = tw_names_item(check->arena, &check->enums_by_case, entry->name, sizeof *owners);
    *TW_PUSH(check->arena, *owners) = type;
    check_raw_value(check, type, entry, value, &by_value);
  }
}

static void declare_enum(tw_yarn_checker *check, const tw_yarn_statement *statement) {
  tw_yarn_type *type = tw_names_item(check->arena, &check->enums, statement->name, sizeof *type);
  if (type->enumeration) {
    tw_yarn_error(check, INVALID, statement->position,
                  TW_FAULT("enum-repeated", "enum {name:%.*s} is already defined at {other_file:%s}:{other_line:%u}",
                           "rename or remove one of the two"),
                  TW_SHOW(statement->name), PLACE(type->enumeration->position));
    return;
  }
  type->enumeration = statement;
  if (!statement->body)
    tw_yarn_error(check, INVALID, statement->position,
                  TW_FAULT("enum-empty", "enum {name:%.*s} has no cases", "add a <<case>>, or remove it"),
                  TW_SHOW(statement->name));
  declare_cases(check, type);
}

/* A variable whose first value is anything else is a smart variable. */
static bool is_constant(const tw_yarn_expression *value) {
  if (value->is_bracketed) return false;
  if (value->op == TW_YARN_NEGATE) return !value->operands->is_bracketed && tw_is_numeric(value->operands->value);
  return value->op == TW_YARN_LITERAL || value->op == TW_YARN_CASE;
}

static const tw_yarn_variable *declare_variable(tw_yarn_checker *check, const tw_yarn_statement *statement) {
  tw_text name = statement->variable->name;
  tw_yarn_variable *variable = tw_names_item(check->arena, &check->variables, name, sizeof *variable);
  if (variable->declaration) {
    tw_yarn_error(check, INVALID, statement->position,
                  TW_FAULT("variable-repeated", "${name:%.*s} is already declared at {other_file:%s}:{other_line:%u}",
                           "remove one of the two, or make this a <<set>>"),
                  TW_SHOW(name), PLACE(variable->position));
    return variable;
  }
  *TW_PUSH(check->arena, check->declarations) = variable->declaration = statement;
  variable->position = statement->position;
  variable->is_smart = !is_constant(statement->value);
  return variable;
}

static void declare_statement(tw_yarn_checker *check, const tw_yarn_statement *statement) {
  const char *feature = statement->condition && statement->condition->is_once ? "once" : NULL;
  if (statement->form == TW_STATEMENT_ITEMS) feature = "line groups";
  if (statement->form == TW_STATEMENT_DECLARE && declare_variable(check, statement)->is_smart)
    feature = "smart variables";
  if (statement->form == TW_STATEMENT_ENUM) {
    declare_enum(check, statement);
    feature = "enums";
  }
  if (feature && check->sources->version < VERSION_WITH_SALIENCY)
    tw_yarn_error(check, INVALID, statement->position,
                  TW_FAULT("version-too-low", "a project of version 2 cannot use {feature:%s}",
                           "set \"projectFileVersion\" to 3"),
                  feature);
}

static void share_variables(tw_yarn_checker *check) {
  TW_EACH(const tw_name, name, check->program->schema.variables_by_name) {
    enum tw_value_kind kind = ((const tw_variable *)name->item)->type.kind;
    bool is_number = kind == TW_KIND_INTEGER || kind == TW_KIND_NUMBER;
    tw_yarn_variable *variable = tw_names_item(check->arena, &check->variables, name->text, sizeof *variable);
    variable->is_shared = true;
    variable->type = &check->primitives[kind == TW_KIND_BOOLEAN ? TW_YARN_BOOL
                                        : is_number             ? TW_YARN_NUMBER
                                                                : TW_YARN_STRING];
  }
}

/* ---- Ids ---- */

typedef struct id_giver {
  tw_yarn_checker *check;
  tw_checked_node *node;
  tw_names repeats; /* how often each title and text has come, for those that have come twice */
  tw_names marks;   /* how often each key of a `once` block has */
} id_giver;

static void note_own_id(tw_yarn_checker *check, const tw_yarn_statement *line) {
  if (line->has_two_ids)
    tw_yarn_error(
        check, INVALID, line->position,
        TW_FAULT("line-ids-several", "a line can have only one #line: or #shadow: tag", "remove all but one"));
  if (!tw_has_own_id(line)) return;
  uint32_t index = tw_names_intern(check->arena, &check->lines, line->id);
  const tw_yarn_statement *earlier = check->lines.items[index].item;
  if (earlier)
    tw_yarn_error(check, INVALID, line->position,
                  TW_FAULT("line-id-repeated",
                           "the id \"{name:%s}\" is already used at {other_file:%s}:{other_line:%u}",
                           "change one of the two, or use #shadow: for the same line"),
                  line->id.bytes, PLACE(earlier->position));
  check->lines.items[index].item = (void *)line;
}

static bool has_values(const tw_yarn_statement *line) {
  TW_EACH_LINKED(tw_yarn_part, part, line->parts) {
    if (part->value) return true;
  }
  return false;
}

static void check_shadow(tw_yarn_checker *check, const tw_yarn_statement *shadow, const tw_yarn_statement *source) {
  const char *id = shadow->id.bytes;
  if (!source && check->has_syntax_errors) return;
  if (!source)
    tw_yarn_error(check, INVALID, shadow->position,
                  TW_FAULT("shadow-unknown", "there is no line with the id #{name:%s}", "tag its source with #{name}"),
                  id);
  else if (has_values(source) || has_values(shadow))
    tw_yarn_error(check, INVALID, shadow->position,
                  TW_FAULT("shadow-with-value", "neither a shadow nor its source, #{name:%s}, can hold an {expression}",
                           "remove the #shadow: tag"),
                  id);
  else if (!tw_text_equal(tw_translatable_text(check->arena, source), tw_translatable_text(check->arena, shadow)))
    tw_yarn_error(check, INVALID, shadow->position,
                  TW_FAULT("shadow-differs", "a shadow must have the same text as its source, #{name:%s}",
                           "copy its source's text, or remove the #shadow: tag"),
                  id);
}

/* A line with no id of its own goes by its node and its words, which outlast edits to the lines around it. */
static tw_text generate_id(id_giver *give, const tw_yarn_statement *line) {
  tw_arena *arena = give->check->arena;
  tw_text title = give->node->syntax->title, text = tw_translatable_text(arena, line);
  uint32_t hash = hash_word(hash_text(hash_word(hash_text(HASH_START, title), "\n"), text), "\n");
  tw_text id = spell_hash(arena, "line:", hash_word(hash, "1"));
  for (uint32_t *repeats = NULL;;) {
    uint32_t index = tw_names_intern(arena, &give->check->lines, id);
    if (!give->check->lines.items[index].item) {
      give->check->lines.items[index].item = (void *)line;
      return id;
    }
    if (!repeats)
      repeats = tw_names_item(arena, &give->repeats, tw_arena_print(arena, "%.*s\n%.*s", TW_SHOW(title), TW_SHOW(text)),
                              sizeof *repeats);
    tw_digits count = tw_format_integer(++*repeats + 1);
    id = spell_hash(arena, "line:", hash_text(hash, tw_digits_text(&count)));
  }
}

static void give_id(void *user, const tw_yarn_statement *statement) {
  id_giver *give = user;
  tw_arena *arena = give->check->arena;
  if (statement->form == TW_STATEMENT_ONCE) {
    const char *start = statement->body ? tw_statement_key(arena, statement->body).bytes : "";
    give->node->ids[statement->number] =
        numbered(arena, &give->marks, tw_arena_print(arena, "%.*s/once:%s", TW_SHOW(give->node->name), start));
  }
  if (!tw_is_spoken(statement) || tw_has_own_id(statement)) return;
  if (statement->is_shadow) check_shadow(give->check, statement, tw_names_get(&give->check->lines, statement->id));
  give->node->ids[statement->number] = generate_id(give, statement);
}

static void give_ids(tw_yarn_checker *check) {
  id_giver give = {check, .node = NULL};
  TW_EACH(tw_checked_node, node, check->nodes) {
    give.node = node;
    if (node->syntax->id_count) tw_walk_statements(node->syntax->body, give_id, &give);
  }
}

/* ---- Warnings ---- */

static void warn_of_empty_nodes(tw_yarn_checker *check) {
  TW_EACH(const tw_checked_node, node, check->nodes) {
    if (!node->syntax->body)
      tw_yarn_warning(
          check, node->syntax->position,
          TW_FAULT("node-empty", "node \"{id:%.*s}\" is empty, so it is left out", "write its lines, or remove it"),
          TW_SHOW(node->name));
  }
}

/* All that can be done in one pass, since a long program fits in no cache. */
static void survey_statement(void *user, const tw_yarn_statement *statement) {
  tw_yarn_checker *check = user;
  uint32_t errors_before = check->error_count;
  declare_statement(check, statement);
  check->has_wrong_declarations |= check->error_count > errors_before;
  if (tw_is_spoken(statement)) note_own_id(check, statement);
  tw_warn_of_slips(check, statement);
}

static void make_room_for_ids(tw_yarn_checker *check) {
  uint32_t count = 0;
  TW_EACH(const tw_checked_node, node, check->nodes) count += node->syntax->id_count + node->syntax->own_id_count;
  check->lines = tw_names_with_room(check->arena, count);
}

void tw_check_yarn(tw_yarn_checker *check) {
  for (tw_yarn_kind kind = 0; kind < TW_YARN_KINDS; kind++) check->primitives[kind].kind = kind;
  TW_EACH(const tw_yarn_file *const, file, check->sources->files) add_file(check, *file);
  uint32_t syntax_errors = check->error_count;
  check->has_syntax_errors = syntax_errors > 0;
  share_variables(check);
  declare_nodes(check);
  check->has_wrong_declarations = check->error_count > syntax_errors;
  make_room_for_ids(check);
  tw_walk_yarn(check, survey_statement, check);
  if (!check->has_wrong_declarations) tw_check_yarn_types(check);
  give_ids(check);
  warn_of_empty_nodes(check);
  if (check->problems.count)
    qsort(check->problems.items, check->problems.count, sizeof(tw_yarn_problem), compare_problems);
}
