/* Compiles calls of functions, filters and tests: what each name means, its arguments, and the literal names in them.
 */
#include "tables/decks.h"
#include "tables/shipped_fit.h"
#include "tables/table_index.h"
#include "tables/template_compiler.h"

typedef tw_template_compiler compiler;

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
static tw_text callee_name(tw_value tree) { return tw_string_text(tw_tree_part(tree, 0)); }
static bool is_named(tw_value argument) { return tw_is_word(argument.as.items[0], "named"); }

static const tw_term *compile_argument(compiler *compile, tw_value argument) {
  return tw_compile_term(compile, is_named(argument) ? tw_tree_part(argument, 1) : argument);
}

static uint32_t parameter_for(compiler *compile, const tw_term *call, tw_value argument, uint32_t index) {
  const tw_builtin *builtin = call->as.builtin;
  if (!is_named(argument)) {
    if (index < call->count) return index;
    tw_complain_at_term(compile, call,
                        TW_FAULT("arguments-too-many", "too many arguments for \"{name:%s}\"",
                                 "remove those that docs/templates.md does not give it"),
                        builtin->name);
    return TW_NONE;
  }
  tw_text name = tw_string_text(tw_tree_part(argument, 0));

  int found = tw_text_among(name, builtin->parameters);
  if (found >= 0 && !call->parts[found]) return (uint32_t)found;
  tw_suggestion nearest = tw_nearest_word(name, builtin->parameters);
  const tw_term *label = tw_new_term(compile, TW_TERM_CONSTANT, argument, 0);
  if (found >= 0)
    tw_complain_at_term(
        compile, label,
        TW_FAULT("argument-duplicate", "\"{name:%s}\" is given \"{argument:%.*s}\" twice", "remove one of the two"),
        builtin->name, TW_SHOW(name));
  else
    tw_complain_at_term(compile, label,
                        TW_FAULT("argument-unknown", "\"{name:%s}\" has no argument \"{argument:%.*s}\"{meant:%s}",
                                 "remove \"{argument}\""),
                        builtin->name, TW_SHOW(name), nearest.name);
  return TW_NONE;
}

static tw_term *bind_builtin(compiler *compile, tw_value tree, const tw_builtin *builtin) {
  uint32_t count = 0;
  while (builtin->parameters[count]) count++;
  tw_term *call = tw_new_term(compile, TW_TERM_BUILTIN, tree, count);
  call->as.builtin = builtin;
  for (uint32_t index = 0; index < argument_count(tree); index++) {
    tw_value argument = tw_tree_part(tree, index + 1);
    const tw_term *value = compile_argument(compile, argument);
    uint32_t parameter = parameter_for(compile, call, argument, index);
    if (parameter != TW_NONE) call->parts[parameter] = value;
  }
  for (uint32_t index = 0; index < builtin->required; index++)
    if (!call->parts[index])
      tw_complain_at_term(
          compile, call,
          TW_FAULT("argument-missing", "\"{name:%s}\" needs the argument \"{argument:%s}\"", "give it \"{argument}\""),
          builtin->name, builtin->parameters[index]);
  return call;
}

/* With no `extension` the term is never run, but its arguments are still checked. */
static const tw_term *bind_plugin(compiler *compile, tw_value tree, const tw_extension *extension) {
  tw_term *call = tw_new_term(compile, TW_TERM_PLUGIN, tree, argument_count(tree));
  call->as.extension = extension;
  tw_link_extension(compile->loader->catalog, extension);
  for (uint32_t index = 0; index < call->count; index++) {
    tw_value argument = tw_tree_part(tree, index + 1);
    call->parts[index] = compile_argument(compile, argument);
    if (extension && is_named(argument))
      tw_complain_at_term(compile, call,
                          TW_FAULT("argument-named",
                                   "\"{name:%.*s}\" comes from a plugin, so its arguments have no names",
                                   "give the arguments in order, without names"),
                          TW_SHOW(extension->name));
  }
  return call;
}

static const tw_term *bind_unknown(compiler *compile, tw_value tree, const char *what, const tw_suggestion *nearest) {
  const tw_term *call = bind_plugin(compile, tree, NULL);
  tw_complain_at_term(compile, call, UNKNOWN_CALLEE, what, TW_SHOW(callee_name(tree)), nearest->name);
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
  if (!call->count || !is_literal_text(call->parts[0])) {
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

const tw_term *tw_compile_function_call(compiler *compile, tw_value tree) {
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

const tw_term *tw_compile_filter_call(compiler *compile, tw_value tree) {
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
  call->parts[0] = tw_lenient_term(compile, call->parts[0]);
  return call;
}

const tw_term *tw_compile_test_call(compiler *compile, tw_value tree) {
  tw_text name = callee_name(tree);
  const tw_builtin *builtin = tw_find_builtin(tw_tests, name);
  if (!builtin) {
    tw_suggestion nearest = tw_suggestion_for(name);
    offer_builtins(&nearest, tw_tests);
    return bind_unknown(compile, tree, "test", &nearest);
  }
  tw_term *call = bind_builtin(compile, tree, builtin);
  if (tw_text_is(name, "defined")) call->parts[0] = tw_lenient_term(compile, call->parts[0]);
  return call;
}
