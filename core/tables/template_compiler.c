#include "tables/template_compiler.h"

#include "base/number.h"
#include "base/unicode.h"
#include "tables/coercion.h"
#include "tables/recall.h"
#include "tables/spacing.h"
#include <math.h>

typedef tw_template_compiler compiler;

void tw_complain_at_term(compiler *compile, const tw_term *term, const char *format, ...) {
  tw_context *context = compile->loader->context;
  va_list arguments;
  va_start(arguments, format);
  tw_error *error = tw_complain_list(context, "InvalidCatalog", TW_NOWHERE, format, arguments);
  va_end(arguments);
  tw_blame_template(context, error, compile->template, term);
}

tw_term *tw_new_term(compiler *compile, tw_term_kind kind, tw_value tree, uint32_t count) {
  tw_term *term = TW_NEW(compile->loader->arena, tw_term);
  term->kind = kind;
  term->offset = (uint32_t)tw_item_at(tree, 1).as.integer;
  term->length = (uint32_t)tw_item_at(tree, 2).as.integer;
  term->count = count;
  term->parts = TW_NEW_ARRAY(compile->loader->arena, const tw_term *, count);
  return term;
}

const tw_term *tw_lenient_term(compiler *compile, const tw_term *term) {
  if (!term || (term->kind != TW_TERM_VARIABLE && term->kind != TW_TERM_ACCESS)) return term;
  tw_term *lenient = tw_new_term(compile, TW_TERM_LENIENT, tw_null(), 1);
  lenient->offset = term->offset;
  lenient->length = term->length;
  lenient->parts[0] = term;
  lenient->evaluate = tw_evaluator_for(lenient);
  return lenient;
}

void tw_link_extension(tw_catalog *catalog, const tw_extension *extension) {
  if (extension && extension->plugin) catalog->calls_plugins = true;
  if (extension && !extension->plugin) catalog->calls_host = true;
}

/* ---- Statements and expressions ---- */

static tw_term *term_of_parts(compiler *compile, tw_term_kind kind, tw_value tree, uint32_t first) {
  tw_term *term = tw_new_term(compile, kind, tree, tree.length - 3 - first);
  for (uint32_t index = 0; index < term->count; index++) {
    tw_value part = tw_tree_part(tree, first + index);
    term->parts[index] = part.type == TW_SEQUENCE ? tw_compile_term(compile, part) : NULL;
  }
  return term;
}

static const tw_term *constant(compiler *compile, tw_value tree, tw_value value) {
  tw_term *term = tw_new_term(compile, TW_TERM_CONSTANT, tree, 0);
  term->value = value;
  return term;
}

static uint32_t slot_of(compiler *compile, tw_value name) {
  if (name.type != TW_STRING) return TW_NONE;
  return tw_names_intern(compile->loader->arena, &compile->generator->slots, tw_string_text(name));
}

static const tw_term *compile_text(compiler *compile, tw_value tree) {
  tw_text text = tw_string_text(tw_tree_part(tree, 0));
  tw_term *term = tw_new_term(compile, TW_TERM_TEXT, tree, 0);
  if (!compile->capturing) text = tw_collapse(&compile->loader->trees, text);
  term->value = tw_with_hints(tw_arena_copy(compile->loader->arena, text));
  return term;
}

static const tw_term *compile_body(compiler *compile, tw_value tree) {
  tw_term *body = term_of_parts(compile, TW_TERM_BODY, tree, 0);
  body->as.pieces = tw_cut_into_pieces(compile, body);
  return body;
}

static const tw_term *compile_if(compiler *compile, tw_value tree) {
  return term_of_parts(compile, TW_TERM_IF, tree, 0);
}

static const tw_term *compile_set(compiler *compile, tw_value tree) {
  const tw_term *term = term_of_parts(compile, TW_TERM_SET, tree, 0);
  for (uint32_t index = 0; index < term->count; index += 2)
    *TW_PUSH(compile->loader->arena, compile->template->assigned) = term->parts[index]->slot;
  return term;
}

static const tw_term *compile_for(compiler *compile, tw_value tree) {
  tw_arena *arena = compile->loader->arena;
  uint32_t assigned_before = compile->template->assigned.count;
  uint32_t mentions_before = compile->loop_mentions, escapes_before = compile->loop_escapes;
  tw_term *term = term_of_parts(compile, TW_TERM_FOR, tree, 2);
  tw_loop *loop = TW_NEW(arena, tw_loop);
  loop->key_slot = slot_of(compile, tw_tree_part(tree, 0));
  loop->value_slot = slot_of(compile, tw_tree_part(tree, 1));
  loop->loop_slot = compile->loop_mentions > mentions_before ? slot_of(compile, tw_word("loop")) : TW_NONE;
  const uint32_t own[] = {loop->key_slot, loop->value_slot, loop->loop_slot};
  for (size_t index = 0; index < TW_COUNT(own); index++)
    if (own[index] != TW_NONE) *TW_PUSH(arena, loop->own) = own[index];
  loop->needs_parent = compile->loop_escapes > escapes_before;
  for (uint32_t index = assigned_before; index < compile->template->assigned.count; index++)
    *TW_PUSH(arena, loop->assigned) = compile->template->assigned.items[index];
  term->as.loop = loop;
  loop->recall = tw_plan_recall(compile->loader, compile->generator, term);
  return term;
}

static const tw_term *compile_capture(compiler *compile, tw_value tree) {
  bool outside = compile->capturing;
  compile->capturing = true;
  const tw_term *term = term_of_parts(compile, TW_TERM_CAPTURE, tree, 0);
  compile->capturing = outside;
  return term;
}

static const tw_term *compile_constant(compiler *compile, tw_value tree) {
  tw_value value = tw_tree_part(tree, 0);
  if (value.type != TW_STRING) return constant(compile, tree, value);
  tw_text text = tw_string_text(value);
  compile->loader->mentions_tags |= tw_text_is(text, "tags");
  if (tw_utf8_first_invalid(text) == TW_ABSENT)
    return constant(compile, tree, tw_with_catalog_hints(tw_arena_copy(compile->loader->arena, text)));
  /* Null, so that no later message quotes it. */
  const tw_term *term = constant(compile, tree, tw_null());
  tw_complain_at_term(compile, term,
                      TW_FAULT("escape-invalid", "the escapes in this string do not make UTF-8 text",
                               "type the characters themselves"));
  return term;
}

static const tw_term *compile_number(compiler *compile, tw_value tree) {
  tw_value number = tw_null();
  tw_read_number(tw_string_text(tw_tree_part(tree, 0)), &number);
  return constant(compile, tree, number);
}

static const tw_term *compile_name(compiler *compile, tw_value tree) {
  tw_term *term = tw_new_term(compile, TW_TERM_VARIABLE, tree, 0);
  term->slot = slot_of(compile, tw_tree_part(tree, 0));
  if (tw_is_word(tw_tree_part(tree, 0), "loop")) compile->loop_mentions++, compile->loop_escapes++;
  return term;
}

static bool is_all_constant(const tw_term *term) {
  for (uint32_t index = 0; index < term->count; index++)
    if (!term->parts[index] || term->parts[index]->kind != TW_TERM_CONSTANT) return false;
  return true;
}

static const tw_term *compile_sequence(compiler *compile, tw_value tree) {
  const tw_term *term = term_of_parts(compile, TW_TERM_SEQUENCE, tree, 0);
  if (!is_all_constant(term)) return term;
  tw_value *items = TW_NEW_ARRAY(compile->loader->arena, tw_value, term->count);
  for (uint32_t index = 0; index < term->count; index++) items[index] = term->parts[index]->value;
  return constant(compile, tree, tw_sequence(items, term->count));
}

/* A hash with a constant that cannot be a key is not folded, so that the draw refuses it and can say where. */
static bool can_be_key(tw_value value) {
  return value.type == TW_NUMBER ? fabs(value.as.number) < 0x1p63 : !tw_is_collection(value);
}

static const tw_term *compile_hash(compiler *compile, tw_value tree) {
  tw_term *term = term_of_parts(compile, TW_TERM_HASH, tree, 0);
  if (!is_all_constant(term)) return term;
  tw_hash hash = {0};
  for (uint32_t index = 0; index < term->count; index += 2) {
    if (!can_be_key(term->parts[index]->value)) return term;
    tw_hash_set(compile->loader->arena, &hash, term->parts[index]->value, term->parts[index + 1]->value);
  }
  /* The parts stay, so that a fault in a key can be pointed at. */
  term->kind = TW_TERM_CONSTANT;
  term->value = tw_pairs_value(hash.pairs);
  return term;
}

static const tw_term *compile_spread(compiler *compile, tw_value tree) {
  return term_of_parts(compile, TW_TERM_SPREAD, tree, 0);
}

static const tw_term *compile_access(compiler *compile, tw_value tree) {
  tw_term *term = term_of_parts(compile, TW_TERM_ACCESS, tree, 1);
  term->dotted = tw_tree_part(tree, 0).as.boolean;
  const tw_term *subject = term->parts[0], *key = term->parts[1];
  static const char *const own_keys[] = {"text", "tags", "weight", NULL};
  term->names_field = key->kind == TW_TERM_CONSTANT && key->value.type == TW_STRING &&
                      tw_text_among(tw_string_text(key->value), own_keys) < 0;
  bool on_loop =
      subject->kind == TW_TERM_VARIABLE && tw_text_is(compile->generator->slots.items[subject->slot].text, "loop");
  for (uint8_t place = 0; on_loop && place < TW_LOOP_FIELDS; place++)
    if (tw_value_identical(key->value, tw_loop_fields[place].key)) term->likely_place = place;
  if (term->names_field && subject->kind == TW_TERM_VARIABLE && key->value.length && key->value.length <= 8) {
    term->slot = subject->slot;
    term->value = key->value;
    term->as.short_name = tw_short_bytes(tw_string_text(key->value));
  }
  if (on_loop && key->kind == TW_TERM_CONSTANT && !tw_is_word(key->value, "parent")) compile->loop_escapes--;
  return term;
}

static const tw_term *compile_conditional(compiler *compile, tw_value tree) {
  return term_of_parts(compile, TW_TERM_CONDITIONAL, tree, 0);
}

static const tw_term *compile_operator(compiler *compile, tw_value tree) {
  tw_text name = tw_string_text(tw_tree_part(tree, 0));
  tw_term *term = term_of_parts(compile, TW_TERM_BUILTIN, tree, 1);
  if (tw_text_is(name, "and")) term->kind = TW_TERM_AND;
  if (tw_text_is(name, "or")) term->kind = TW_TERM_OR;
  if (tw_text_is(name, "??")) {
    term->kind = TW_TERM_COALESCE;
    term->parts[0] = tw_lenient_term(compile, term->parts[0]);
  }
  if (term->kind != TW_TERM_BUILTIN) return term;
  term->as.builtin = tw_find_builtin(term->count == 1 ? tw_unary_operators : tw_binary_operators, name);
  if (term->count == 2) term->kind = TW_TERM_OPERATOR;
  if (!term->as.builtin)
    tw_complain_at_term(compile, term,
                        TW_FAULT("operator-unsupported", "the operator \"{operator:%.*s}\" is not supported",
                                 "use an operator that docs/templates.md lists"),
                        TW_SHOW(name));
  return term;
}

static const struct {
  const char *kind;
  const tw_term *(*compile)(compiler *compile, tw_value tree);
} forms[] = {
    {"text", compile_text},
    {"constant", compile_constant},
    {"call", tw_compile_function_call},
    {"name", compile_name},
    {"body", compile_body},
    {"filter", tw_compile_filter_call},
    {"access", compile_access},
    {"operator", compile_operator},
    {"number", compile_number},
    {"conditional", compile_conditional},
    {"hash", compile_hash},
    {"sequence", compile_sequence},
    {"set", compile_set},
    {"if", compile_if},
    {"for", compile_for},
    {"test", tw_compile_test_call},
    {"capture", compile_capture},
    {"spread", compile_spread},

};

const tw_term *tw_compile_term(compiler *compile, tw_value tree) {
  size_t form = 0;
  while (form + 1 < TW_COUNT(forms) && !tw_is_word(tree.as.items[0], forms[form].kind)) form++;
  if (++compile->depth > compile->template->height) compile->template->height = compile->depth;
  tw_term *term = (tw_term *)forms[form].compile(compile, tree);
  term->evaluate = tw_evaluator_for(term);
  compile->depth--;
  return term;
}

static tw_value make_tree(tw_arena *arena, const char *kind, tw_value first, tw_value second) {
  const tw_value items[] = {tw_word(kind), tw_integer(0), tw_integer(0), first, second};
  return tw_sequence(memcpy(tw_arena_take(arena, sizeof items), items, sizeof items), second.type == TW_NULL ? 4 : 5);
}

static void report_syntax_error(compiler *compile, tw_value tree) {
  tw_context *context = compile->loader->context;
  tw_text message = tw_string_text(tw_item_at(tree, 2));
  tw_error *error = tw_complain(context, "InvalidCatalog", TW_NOWHERE,
                                TW_FAULT("template-too-large", "%.*s", "split it into smaller templates"),
                                (int)message.length, message.bytes);
  /* The parser says more than the message, unless it ran out of room. */
  tw_value details = tw_item_at(tree, 3);
  tw_term culprit = {.offset = (uint32_t)tw_item_at(tree, 1).as.integer};
  if (details.type == TW_MAP) {
    tw_arena *memory = &context->error_memory;
    error->reason = tw_arena_copy(memory, tw_string_text(tw_value_get(details, "reason"))).bytes;
    error->fix = tw_arena_copy(memory, tw_string_text(tw_value_get(details, "fix"))).bytes;
    error->args = tw_value_copy(memory, tw_value_get(details, "args"));
    culprit.length = (uint32_t)tw_value_get(details, "length").as.integer;
  }
  tw_blame_template(context, error, compile->template, &culprit);
}

/* A template that does not parse is complained of, and compiled as an empty one. */
static tw_value parse(compiler *compile) {
  tw_loader *loader = compile->loader;
  tw_text text = compile->template->text;
  /* A YAML block ends with a line break that nobody means to print. */
  if (compile->template->keeps_lines && tw_text_ends(text, tw_text_of("\n"))) text.length--;
  /* Text with no brace needs no parser, and the parser's own state is then never made. */
  if (!memchr(text.bytes, '{', text.length)) return make_tree(&loader->trees, "text", tw_string(text), tw_null());
  tw_parser parser = loader->setting->parser;
  tw_value tree = parser.parse(parser.user, "template", text, &loader->trees);
  if (!tw_is_word(tree.as.items[0], "error")) return tree;
  report_syntax_error(compile, tree);
  loader->skipped_template = true;
  return make_tree(&loader->trees, "text", tw_word(""), tw_null());
}

/* A generator's `filters` act as an `apply` block around each of its templates. */
static tw_value wrap_in_filters(tw_arena *arena, tw_value tree, const tw_node *filters) {
  if (!tw_node_count(filters)) return tree;
  tree = make_tree(arena, "capture", tree, tw_null());
  TW_EACH_CHILD(name, filters) tree = make_tree(arena, "filter", name->value, tree);
  return tree;
}

const tw_template *tw_compile_template(tw_loader *loader, tw_generator *generator, const tw_node *node, const char *id,
                                       const tw_node *filters) {
  tw_template *template = TW_NEW(loader->arena, tw_template);
  *template = (tw_template){.id = id, .text = tw_string_text(node->value), .position = node->position};
  template->keeps_lines = generator->keeps_lines;
  tw_arena_reset(&loader->trees);
  if (generator->grammar) tw_link_extension(loader->catalog, tw_grammar_extension(generator->grammar));
  compiler compile = {
      .loader = loader, .generator = generator, .template = template, .capturing = generator->keeps_lines};
  template->body = tw_compile_term(&compile, wrap_in_filters(&loader->trees, parse(&compile), filters));
  const tw_piece *first =
      template->body->kind == TW_TERM_BODY && template->body->count == 1 ? template->body->as.pieces : NULL;
  if (first && first->kind == TW_PIECE_PICK) template->sole_pick = first;
  return template;
}
