#include "tables/template_compiler.h"

#include "base/number.h"
#include "base/unicode.h"
#include "tables/coercion.h"
#include "tables/decks.h"
#include "tables/recall.h"
#include "tables/shipped_fit.h"
#include "tables/spacing.h"
#include "tables/table_index.h"
#include <math.h>

typedef tw_template_compiler compiler;

/* Part `index` of a tree, after its kind, offset and length. */
static inline tw_value tree_part(tw_value tree, uint32_t index) {
  return index + 3 < tree.length ? tree.as.items[index + 3] : tw_null();
}

static const tw_term *compile_term(compiler *compile, tw_value tree);

TW_PRINTF(3, 4) static void complain(compiler *compile, const tw_term *term, const char *format, ...) {
  tw_context *context = compile->loader->context;
  va_list arguments;
  va_start(arguments, format);
  tw_error *error = tw_complain_list(context, "InvalidCatalog", TW_NOWHERE, format, arguments);
  va_end(arguments);
  tw_blame_template(context, error, compile->template, term);
}

static tw_term *new_term(compiler *compile, tw_term_kind kind, tw_value tree, uint32_t count) {
  tw_term *term = TW_NEW(compile->loader->arena, tw_term);
  term->kind = kind;
  term->offset = (uint32_t)tw_item_at(tree, 1).as.integer;
  term->length = (uint32_t)tw_item_at(tree, 2).as.integer;
  term->count = count;
  term->parts = TW_NEW_ARRAY(compile->loader->arena, const tw_term *, count);
  return term;
}

static const tw_term *lenient_term(compiler *compile, const tw_term *term) {
  if (!term || (term->kind != TW_TERM_VARIABLE && term->kind != TW_TERM_ACCESS)) return term;
  tw_term *lenient = new_term(compile, TW_TERM_LENIENT, tw_null(), 1);
  lenient->offset = term->offset;
  lenient->length = term->length;
  lenient->parts[0] = term;
  lenient->evaluate = tw_evaluator_for(lenient);
  return lenient;
}

/* Records that a template may call this extension, which may be NULL. */
static void link_extension(tw_catalog *catalog, const tw_extension *extension) {
  if (extension && extension->plugin) catalog->calls_plugins = true;
  if (extension && !extension->plugin) catalog->calls_host = true;
}

/* ---- Calls of functions, filters and tests: what each name means, its arguments, and the literal names in them ----
 */

enum { MOST_GENERATOR_FILTERS = 64 };

static const tw_builtin *const filter_tables[] = {tw_text_filters,  tw_value_filters,    tw_grammar_filters,
                                                  tw_prose_filters, tw_counting_filters, NULL};

const tw_builtin *tw_find_builtin(const tw_builtin *table, tw_text name) {
  for (; table->name; table++)
    if (tw_text_is(name, table->name)) return table;
  return NULL;
}

const tw_builtin *tw_find_builtin_filter(tw_text name) {
  const tw_builtin *found = NULL;
  for (const tw_builtin *const *table = filter_tables; *table && !found; table++) found = tw_find_builtin(*table, name);
  return found;
}

static void offer_builtins(tw_suggestion *nearest, const tw_builtin *table) {
  for (; table->name; table++) tw_suggestion_offer(nearest, tw_text_of(table->name));
}

static tw_suggestion nearest_filter(const tw_loader *loader, tw_text name) {
  tw_suggestion nearest = tw_suggestion_for(name);
  for (const tw_builtin *const *table = filter_tables; *table; table++) offer_builtins(&nearest, *table);
  tw_registry_offer(loader->setting->registry, TW_FILTER, &nearest);
  return nearest;
}

#define UNKNOWN_CALLEE                                                                                                 \
  TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"{meant:%s}",                                              \
           "use a {kind} that docs/templates.md lists, or that a plugin defines")

bool tw_check_filter_names(tw_loader *loader, const tw_node *filters) {
  bool all_known = !tw_has_faulty_child(filters);
  if (tw_node_count(filters) > MOST_GENERATOR_FILTERS)
    tw_reject(loader->context, filters,
              TW_FAULT("items-too-many", "a generator has at most {most:%d} filters", "remove some"),
              MOST_GENERATOR_FILTERS);
  TW_EACH_SOUND(node, filters) {
    tw_text name = tw_string_text(node->value);
    tw_note_use(loader, "filter", name, "calls", node->position);
    if (tw_find_builtin_filter(name) || tw_registry_find(loader->setting->registry, TW_FILTER, name)) continue;
    tw_suggestion nearest = nearest_filter(loader, name);
    if (tw_is_identifier(name))
      tw_complain(loader->context, "InvalidCatalog", node->position, UNKNOWN_CALLEE, "filter", TW_SHOW(name),
                  nearest.name);
    else
      tw_complain(loader->context, "InvalidCatalog", node->position,
                  TW_FAULT("name-unknown",
                           "unknown {kind:%s} \"{name:%.*s}\"; \"filters\" takes bare names, with no arguments",
                           "call the filter in the template instead"),
                  "filter", TW_SHOW(name));
    all_known = false;
  }
  return all_known;
}

/* A call's tree holds its name, then its arguments. A named one is {"named", offset, length, name, value}. */
static uint32_t argument_count(tw_value tree) { return tree.length - 4; }
static tw_text callee_name(tw_value tree) { return tw_string_text(tree_part(tree, 0)); }
static bool is_named(tw_value argument) { return tw_is_word(argument.as.items[0], "named"); }

static const tw_term *compile_argument(compiler *compile, tw_value argument) {
  return compile_term(compile, is_named(argument) ? tree_part(argument, 1) : argument);
}

static uint32_t parameter_for(compiler *compile, const tw_term *call, tw_value argument, uint32_t index) {
  const tw_builtin *builtin = call->as.builtin;
  if (!is_named(argument)) {
    if (index < call->count) return index;
    complain(compile, call,
             TW_FAULT("arguments-too-many", "too many arguments for \"{name:%s}\"",
                      "remove those that docs/templates.md does not give it"),
             builtin->name);
    return TW_NONE;
  }
  tw_text name = tw_string_text(tree_part(argument, 0));

  int found = tw_text_among(name, builtin->parameters);
  if (found >= 0 && !call->parts[found]) return (uint32_t)found;
  tw_suggestion nearest = tw_nearest_word(name, builtin->parameters);
  const tw_term *label = new_term(compile, TW_TERM_CONSTANT, argument, 0);
  if (found >= 0)
    complain(
        compile, label,
        TW_FAULT("argument-duplicate", "\"{name:%s}\" is given \"{argument:%.*s}\" twice", "remove one of the two"),
        builtin->name, TW_SHOW(name));
  else
    complain(compile, label,
             TW_FAULT("argument-unknown", "\"{name:%s}\" has no argument \"{argument:%.*s}\"{meant:%s}",
                      "remove \"{argument}\""),
             builtin->name, TW_SHOW(name), nearest.name);
  return TW_NONE;
}

static tw_term *bind_builtin(compiler *compile, tw_value tree, const tw_builtin *builtin) {
  uint32_t count = 0;
  while (builtin->parameters[count]) count++;
  tw_term *call = new_term(compile, TW_TERM_BUILTIN, tree, count);
  call->as.builtin = builtin;
  for (uint32_t index = 0; index < argument_count(tree); index++) {
    tw_value argument = tree_part(tree, index + 1);
    const tw_term *value = compile_argument(compile, argument);
    uint32_t parameter = parameter_for(compile, call, argument, index);
    if (parameter != TW_NONE) call->parts[parameter] = value;
  }
  for (uint32_t index = 0; index < builtin->required; index++)
    if (!call->parts[index])
      complain(
          compile, call,
          TW_FAULT("argument-missing", "\"{name:%s}\" needs the argument \"{argument:%s}\"", "give it \"{argument}\""),
          builtin->name, builtin->parameters[index]);
  return call;
}

/* With no `extension` the term is never run, but its arguments are still checked. */
static const tw_term *bind_plugin(compiler *compile, tw_value tree, const tw_extension *extension) {
  tw_term *call = new_term(compile, TW_TERM_PLUGIN, tree, argument_count(tree));
  call->as.extension = extension;
  link_extension(compile->loader->catalog, extension);
  for (uint32_t index = 0; index < call->count; index++) {
    tw_value argument = tree_part(tree, index + 1);
    call->parts[index] = compile_argument(compile, argument);
    if (extension && is_named(argument))
      complain(compile, call,
               TW_FAULT("argument-named", "\"{name:%.*s}\" comes from a plugin, so its arguments have no names",
                        "give the arguments in order, without names"),
               TW_SHOW(extension->name));
  }
  return call;
}

static const tw_term *bind_unknown(compiler *compile, tw_value tree, const char *what, const tw_suggestion *nearest) {
  const tw_term *call = bind_plugin(compile, tree, NULL);
  complain(compile, call, UNKNOWN_CALLEE, what, TW_SHOW(callee_name(tree)), nearest->name);
  return call;
}

static bool is_literal_text(const tw_term *term) {
  return term && term->kind == TW_TERM_CONSTANT && term->value.type == TW_STRING;
}

static bool has_only_first_argument(const tw_term *call) {
  for (uint32_t index = 1; index < call->count; index++)
    if (call->parts[index]) return false;
  return true;
}

static tw_reference *add_reference(compiler *compile, const tw_term *call) {
  tw_reference *reference = TW_PUSH(compile->loader->arena, compile->generator->references);
  *reference = (tw_reference){.position = compile->template->position, .template = compile->template, .term = call};
  return reference;
}

/* What a shipped template misses in a list of the user's is only noted, since it may never be drawn. */
static void check_literal_tags(compiler *compile, tw_reference *pick, const tw_term *where) {
  tw_context *context = compile->loader->context;
  const tw_list *list = pick->list;
  if (!where || !list->complete || (where->kind != TW_TERM_HASH && where->kind != TW_TERM_CONSTANT)) return;
  for (uint32_t index = 0; index < where->count; index += 2) {
    const tw_term *key = where->parts[index];
    if (!is_literal_text(key) || tw_names_get(&list->tags, tw_string_text(key->value))) continue;
    if (tw_is_shipped(pick->position) && list->changed_at.source)
      pick->missing_tag = tw_string_text(key->value);
    else
      tw_blame_template(context, tw_complain_of_tag(context, "InvalidCatalog", list, tw_string_text(key->value)),
                        compile->template, key);
  }
}

static bool only_reads(const tw_term *term) {
  if (term->kind == TW_TERM_ACCESS) return only_reads(term->parts[0]) && only_reads(term->parts[1]);
  return term->kind == TW_TERM_VARIABLE || term->kind == TW_TERM_CONSTANT;
}

static bool gather_inputs(tw_arena *arena, tw_sieve *sieve, const tw_term *term) {
  if (!term) return false;
  if (term->kind != TW_TERM_HASH && term->kind != TW_TERM_SEQUENCE) {
    if (term->kind != TW_TERM_CONSTANT) *TW_PUSH(arena, sieve->inputs) = term;
    return only_reads(term);
  }
  for (uint32_t index = 0; index < term->count; index++)
    if (!gather_inputs(arena, sieve, term->parts[index])) return false;
  return true;
}

static void link_sieve(tw_loader *loader, tw_term *call) {
  tw_sieve *sieve = TW_NEW(loader->arena, tw_sieve);
  if (!gather_inputs(loader->arena, sieve, call->parts[2])) return;
  bool has_sole_variable = sieve->inputs.count == 1 && sieve->inputs.items[0]->kind == TW_TERM_VARIABLE;
  sieve->sole_slot = has_sole_variable ? sieve->inputs.items[0]->slot : TW_NONE;
  sieve->memo = loader->catalog->memo_count++;
  call->kind = TW_TERM_SIFTED_PICK;
  call->as.sieve = sieve;
}

static void link_pick(compiler *compile, tw_term *call, tw_text name) {
  tw_loader *loader = compile->loader;
  const tw_list *list = call->target.list = tw_catalog_list(loader->catalog, name);
  if (!list && !loader->missed_file)
    tw_blame_template(loader->context, tw_complain_of_list(loader->context, "InvalidCatalog", loader->catalog, name),
                      compile->template, call->parts[0]);
  if (!list) return;
  tw_reference *pick = add_reference(compile, call);
  pick->list = list;
  check_literal_tags(compile, pick, call->parts[2]);
  if (list->markov || list->is_deck) return;
  if (has_only_first_argument(call)) call->kind = TW_TERM_PICK;
  link_sieve(loader, call);
}

static void link_generate(compiler *compile, tw_term *call, tw_text name) {
  tw_loader *loader = compile->loader;
  call->target.generator = tw_catalog_generator(loader->catalog, name);
  if (!call->target.generator && !loader->missed_file)
    tw_blame_template(loader->context,
                      tw_complain_of_generator(loader->context, "InvalidCatalog", loader->catalog, name),
                      compile->template, call->parts[0]);
  if (call->target.generator) add_reference(compile, call)->generator = call->target.generator;
  if (has_only_first_argument(call)) call->kind = TW_TERM_GENERATE;
}

static void link_deck(compiler *compile, const tw_term *call, tw_text name) {
  tw_loader *loader = compile->loader;
  const tw_list *list = tw_catalog_list(loader->catalog, name);
  tw_note_term(loader, compile->template, call->parts[0], "list", name, "names");
  if (list && list->is_deck)
    add_reference(compile, call)->list = list;
  else if (list ? list->complete : !loader->missed_file)
    tw_blame_template(loader->context, tw_complain_of_deck(loader->context, "InvalidCatalog", loader->catalog, name),
                      compile->template, call->parts[0]);
}

/* The format blames a bad formula only when it is rolled, so one that does not parse is left for then. */
static void link_roll(compiler *compile, tw_term *call, tw_text formula) {
  tw_guard guard;
  TW_ATTEMPT(compile->loader->context, &guard) call->target.dice = tw_dice_parse(compile->loader->arena, formula);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
}

/* Nobody typed the name of the slice in `a[1:]`, and a generator's `filters` are noted where they are listed. */
static const tw_index_entry *note_callee(compiler *compile, tw_value tree, const char *kind) {
  tw_term callee = {.offset = (uint32_t)tree.as.items[1].as.integer, .length = (uint32_t)tree.as.items[2].as.integer};
  if (callee.length != callee_name(tree).length) return NULL;
  return tw_note_term(compile->loader, compile->template, &callee, kind, callee_name(tree), "calls");
}

static bool is_one_of(tw_text name, const char *first, const char *second) {
  return tw_text_is(name, first) || tw_text_is(name, second);
}

static void link_function(compiler *compile, tw_term *call, tw_text name) {
  tw_generator *generator = compile->generator;
  bool takes_deck = is_one_of(name, "reshuffle", "remaining");
  if (is_one_of(name, "push", "pop")) generator->uses_stacks = compile->loader->catalog->uses_stacks = true;
  if (!is_literal_text(call->parts[0])) {
    generator->computes_list |= takes_deck || tw_text_is(name, "pick");
    generator->computes_generator |= tw_text_is(name, "generate");
    return;
  }
  tw_text literal = tw_string_text(call->parts[0]->value);
  if (tw_text_is(name, "pick")) link_pick(compile, call, literal);
  if (tw_text_is(name, "generate")) link_generate(compile, call, literal);
  if (is_one_of(name, "roll", "dice")) link_roll(compile, call, literal);
  if (takes_deck) link_deck(compile, call, literal);
}

static const tw_term *compile_call(compiler *compile, tw_value tree) {
  tw_text name = callee_name(tree);
  const tw_index_entry *use = note_callee(compile, tree, "function");
  const tw_registry *registry = compile->loader->setting->registry;
  const tw_extension *extension = tw_registry_find(registry, TW_FUNCTION, name);
  if (extension) return bind_plugin(compile, tree, extension);
  const tw_builtin *builtin = tw_find_builtin(tw_functions, name);
  if (!builtin) {
    tw_suggestion nearest = tw_suggestion_for(name);
    offer_builtins(&nearest, tw_functions);
    tw_registry_offer(registry, TW_FUNCTION, &nearest);
    return bind_unknown(compile, tree, "function", &nearest);
  }
  tw_term *call = bind_builtin(compile, tree, builtin);
  if (tw_text_is(name, "pick")) tw_note_pick(compile->loader, compile->template, call, use);
  if (tw_text_is(name, "generate")) tw_note_generate(compile->loader, compile->template, call);
  link_function(compile, call, name);
  return call;
}

static const tw_term *compile_filter(compiler *compile, tw_value tree) {
  note_callee(compile, tree, "filter");
  tw_text name = callee_name(tree);
  const tw_extension *extension = tw_registry_find(compile->loader->setting->registry, TW_FILTER, name);
  if (extension) return bind_plugin(compile, tree, extension);
  const tw_builtin *builtin = tw_find_builtin_filter(name);
  if (!builtin) {
    tw_suggestion nearest = nearest_filter(compile->loader, name);
    return bind_unknown(compile, tree, "filter", &nearest);
  }
  tw_term *call = bind_builtin(compile, tree, builtin);
  if (!tw_text_is(name, "default")) return call;
  /* The fallback runs only when it is needed, so this is a conditional and not a call. */
  call->kind = TW_TERM_DEFAULT;
  call->parts[0] = lenient_term(compile, call->parts[0]);
  return call;
}

static const tw_term *compile_test(compiler *compile, tw_value tree) {
  tw_text name = callee_name(tree);
  const tw_builtin *builtin = tw_find_builtin(tw_tests, name);
  if (!builtin) {
    tw_suggestion nearest = tw_suggestion_for(name);
    offer_builtins(&nearest, tw_tests);
    return bind_unknown(compile, tree, "test", &nearest);
  }
  tw_term *call = bind_builtin(compile, tree, builtin);
  if (tw_text_is(name, "defined")) call->parts[0] = lenient_term(compile, call->parts[0]);
  return call;
}

/* ---- Statements and other expressions ---- */

static tw_term *term_of_parts(compiler *compile, tw_term_kind kind, tw_value tree, uint32_t first) {
  tw_term *term = new_term(compile, kind, tree, tree.length - 3 - first);
  for (uint32_t index = 0; index < term->count; index++) {
    tw_value part = tree_part(tree, first + index);
    term->parts[index] = part.type == TW_SEQUENCE ? compile_term(compile, part) : NULL;
  }
  return term;
}

static const tw_term *constant(compiler *compile, tw_value tree, tw_value value) {
  tw_term *term = new_term(compile, TW_TERM_CONSTANT, tree, 0);
  term->value = value;
  return term;
}

static uint32_t slot_of(compiler *compile, tw_value name) {
  if (name.type != TW_STRING) return TW_NONE;
  return tw_names_intern(compile->loader->arena, &compile->generator->slots, tw_string_text(name));
}

static const tw_term *compile_text(compiler *compile, tw_value tree) {
  tw_text text = tw_string_text(tree_part(tree, 0));
  tw_term *term = new_term(compile, TW_TERM_TEXT, tree, 0);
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
  loop->key_slot = slot_of(compile, tree_part(tree, 0));
  loop->value_slot = slot_of(compile, tree_part(tree, 1));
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
  tw_value value = tree_part(tree, 0);
  if (value.type != TW_STRING) return constant(compile, tree, value);
  tw_text text = tw_string_text(value);
  compile->loader->mentions_tags |= tw_text_is(text, "tags");
  if (tw_utf8_first_invalid(text) == TW_ABSENT)
    return constant(compile, tree, tw_with_catalog_hints(tw_arena_copy(compile->loader->arena, text)));
  /* Null, so that no later message quotes it. */
  const tw_term *term = constant(compile, tree, tw_null());
  complain(compile, term,
           TW_FAULT("escape-invalid", "the escapes in this string do not make UTF-8 text",
                    "type the characters themselves"));
  return term;
}

static const tw_term *compile_number(compiler *compile, tw_value tree) {
  tw_value number = tw_null();
  tw_read_number(tw_string_text(tree_part(tree, 0)), &number);
  return constant(compile, tree, number);
}

static const tw_term *compile_name(compiler *compile, tw_value tree) {
  tw_term *term = new_term(compile, TW_TERM_VARIABLE, tree, 0);
  term->slot = slot_of(compile, tree_part(tree, 0));
  if (tw_is_word(tree_part(tree, 0), "loop")) compile->loop_mentions++, compile->loop_escapes++;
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
  term->dotted = tree_part(tree, 0).as.boolean;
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
  tw_text name = tw_string_text(tree_part(tree, 0));
  tw_term *term = term_of_parts(compile, TW_TERM_BUILTIN, tree, 1);
  if (tw_text_is(name, "and")) term->kind = TW_TERM_AND;
  if (tw_text_is(name, "or")) term->kind = TW_TERM_OR;
  if (tw_text_is(name, "??")) {
    term->kind = TW_TERM_COALESCE;
    term->parts[0] = lenient_term(compile, term->parts[0]);
  }
  if (term->kind != TW_TERM_BUILTIN) return term;
  term->as.builtin = tw_find_builtin(term->count == 1 ? tw_unary_operators : tw_binary_operators, name);
  if (term->count == 2) term->kind = TW_TERM_OPERATOR;
  if (!term->as.builtin)
    complain(compile, term,
             TW_FAULT("operator-unsupported", "the operator \"{operator:%.*s}\" is not supported",
                      "use an operator that docs/templates.md lists"),
             TW_SHOW(name));
  return term;
}

static const struct {
  const char *kind;
  const tw_term *(*compile)(compiler *compile, tw_value tree);
} forms[] = {
    {"text", compile_text},       {"constant", compile_constant},
    {"call", compile_call},       {"name", compile_name},
    {"body", compile_body},       {"filter", compile_filter},
    {"access", compile_access},   {"operator", compile_operator},
    {"number", compile_number},   {"conditional", compile_conditional},
    {"hash", compile_hash},       {"sequence", compile_sequence},
    {"set", compile_set},         {"if", compile_if},
    {"for", compile_for},         {"test", compile_test},
    {"capture", compile_capture}, {"spread", compile_spread},

};

static const tw_term *compile_term(compiler *compile, tw_value tree) {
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
  if (generator->grammar) link_extension(loader->catalog, tw_grammar_extension(generator->grammar));
  compiler compile = {
      .loader = loader, .generator = generator, .template = template, .capturing = generator->keeps_lines};
  template->body = compile_term(&compile, wrap_in_filters(&loader->trees, parse(&compile), filters));
  const tw_piece *first =
      template->body->kind == TW_TERM_BODY && template->body->count == 1 ? template->body->as.pieces : NULL;
  if (first && first->kind == TW_PIECE_PICK) template->sole_pick = first;
  return template;
}
