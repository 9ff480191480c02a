/* Compiles the definitions of table files: the lists, and then the generators, whose templates may name any of them.
 * format/table_format.c gives the shape of a file, and only the rules that it cannot express are checked here. */
#include "tables/loader.h"

#include "base/unicode.h"
#include "format/format.h"
#include "tables/list_loader.h"
#include "tables/shipped_fit.h"
#include "tables/state.h"
#include "tables/table_definitions.h"
#include "tables/template_compiler.h"

/* ---- Generators ---- */

const char *const tw_layout_names[] = {"square", "hex", "graph", NULL};
const char *const tw_coordinate_names[][5] = {{"x", "y"}, {"col", "row", "q", "r"}, {"index", "count"}};

typedef struct generator_loading {
  tw_loader *loader;
  tw_generator *generator;
  const tw_node *filters;
  bool stateful;
  const tw_node *first_template;
  uint64_t total_weight; /* of the templates so far */
} generator_loading;

static uint32_t slot_of(generator_loading *load, tw_text name) {
  return tw_names_intern(load->loader->arena, &load->generator->slots, name);
}

static bool is_previous(const tw_generator *generator, const tw_term *term) {
  return term->kind == TW_TERM_VARIABLE && term->slot == generator->previous_slot;
}

static void note_previous_names(generator_loading *load, const tw_term *term) {
  tw_generator *generator = load->generator;
  if (!term) return;
  if (term->kind == TW_TERM_ACCESS && is_previous(generator, term->parts[0]) &&
      term->parts[1]->kind == TW_TERM_CONSTANT && term->parts[1]->value.type == TW_STRING) {
    tw_names_intern(load->loader->arena, &generator->previous_names, tw_string_text(term->parts[1]->value));
    return;
  }
  generator->reads_any_previous |= is_previous(generator, term);
  for (uint32_t index = 0; index < term->count; index++) note_previous_names(load, term->parts[index]);
}

static const tw_template *compile_with_id(generator_loading *load, const tw_node *node, tw_text id,
                                          const tw_node *filters) {
  const tw_template *template = tw_compile_template(load->loader, load->generator, node, id.bytes, filters);
  if (load->stateful) note_previous_names(load, template->body);
  return template;
}

/* `role` and `name` make the template's id, such as "shop:field:sign". */
static const tw_template *compile(generator_loading *load, const tw_node *node, const char *role, tw_text name) {
  tw_text id = tw_arena_print(load->loader->arena, "%.*s:%s%s%.*s", TW_SHOW(load->generator->name), role,
                              name.length ? ":" : "", TW_SHOW(name));
  return compile_with_id(load, node, id, NULL);
}

static void load_with(generator_loading *load, tw_filling *filling, const tw_node *with, const char *role) {
  tw_loader *loader = load->loader;
  TW_EACH_SOUND(child, with) {
    if (!tw_can_be_passed(child->key))
      tw_raise(loader->context, "InvalidDefinition", tw_key_position(child), TW_CANNOT_BE_PASSED, TW_SHOW(child->key));
    tw_filling passed = {.name = child->key, .template = compile(load, child, role, filling->name)};
    *TW_PUSH(loader->arena, filling->with) = passed;
  }
}

/* `node` has "generate", and perhaps "with". A cast may also be of a list. */
static tw_filling load_call(generator_loading *load, const tw_node *node, const char *role, tw_text name,
                            bool takes_list) {
  tw_loader *loader = load->loader;
  const tw_node *target = tw_child(node, "generate");
  tw_text target_name = tw_table_name(target);
  tw_note_use(loader, "generator", target_name, "calls", target->position);
  tw_filling filling = {.name = name};
  filling.generator = (takes_list ? tw_catalog_drawable : tw_catalog_generator)(loader->catalog, target_name);
  if (filling.generator)
    *TW_PUSH(loader->arena, load->generator->references) =
        (tw_reference){.generator = filling.generator, .position = target->position};
  else if (!loader->missed_file)
    tw_error_locate(loader->context,
                    tw_complain_of_generator(loader->context, "InvalidCatalog", loader->catalog, target_name),
                    target->position);
  load_with(load, &filling, tw_child(node, "with"), role);
  return filling;
}

/* An empty filling for NULL. */
static tw_filling load_typed(generator_loading *load, const tw_node *node, const char *role, tw_text name,
                             tw_field_type type) {
  return (tw_filling){.name = name, .template = node ? compile(load, node, role, name) : NULL, .type = type};
}

static tw_filling load_filling(generator_loading *load, const tw_node *node, const char *role, tw_text name) {
  if (!tw_node_is(node, TW_MAP)) return load_typed(load, node, role, name, TW_TEXT_FIELD);
  if (!tw_child(node, "generate"))
    return load_typed(load, tw_child(node, "template"), role, name,
                      (tw_field_type)tw_text_among(tw_get_text(node, "type"), tw_field_type_names));
  tw_filling filling = load_call(load, node, role, name, false);
  filling.count = (uint64_t)tw_get_integer(node, "count", 0);
  return filling;
}

static uint32_t claim_slot(generator_loading *load, const tw_node *node) {
  if (load->stateful && (tw_text_is(node->key, "state") || tw_text_is(node->key, "previous")))
    tw_raise(load->loader->context, "InvalidDefinition", tw_key_position(node),
             TW_FAULT("name-reserved", "a generator with state cannot have a var or field named \"{name:%.*s}\"",
                      "rename it"),
             TW_SHOW(node->key));
  return slot_of(load, node->key);
}

static void load_var(void *user, const tw_node *node) {
  generator_loading *load = user;
  tw_filling var = {.name = node->key, .slot = claim_slot(load, node)};
  var.template = compile(load, node, "var", node->key);
  *TW_PUSH(load->loader->arena, load->generator->vars) = var;
}

static void load_field(void *user, const tw_node *node) {
  generator_loading *load = user;
  tw_filling field = load_filling(load, node, "field", node->key);
  field.slot = claim_slot(load, node);
  field.key = tw_string(tw_arena_copy(load->loader->arena, node->key));
  if (tw_is_identifier(node->key)) field.key.hints = TW_HINT_IDENTIFIER;
  *TW_PUSH(load->loader->arena, load->generator->fields) = field;
}

static bool is_plain_text(tw_text template) {
  static const char *const openings[] = {"{{", "{%", "{#"};
  for (size_t index = 0; index < TW_COUNT(openings); index++)
    if (tw_text_find(template, tw_text_of(openings[index])) != TW_ABSENT) return false;
  return true;
}

/* Plain text is held against the value's rule here; what a template gives is checked when it is drawn. */
static const tw_template *compile_state(generator_loading *load, const tw_state_value *value, const tw_node *node,
                                        const char *step) {
  if (!node) return NULL;
  tw_arena *scratch = &load->loader->scratch;
  const tw_template *template =
      compile(load, node, "state", tw_arena_print(scratch, "%.*s:%s", TW_SHOW(value->name), step));
  if (value->rule && is_plain_text(template->text))
    tw_require_allowed(scratch, value, template->text, "InvalidDefinition", node->position);
  return template;
}

static void load_state_value(void *user, const tw_node *node) {
  generator_loading *load = user;
  tw_context *context = load->loader->context;
  if (!tw_is_identifier(node->key))
    tw_raise(context, "InvalidDefinition", tw_key_position(node),
             TW_FAULT("name-invalid", "\"{name:%.*s}\" cannot name a state value: use the letters A to Z, digits and _",
                      "rename it"),
             TW_SHOW(node->key));

  tw_state_value value = {.name = node->key, .rule = tw_load_state_rule(load->loader, node)};
  value.start = compile_state(load, &value, tw_node_is(node, TW_MAP) ? tw_child(node, "start") : node, "start");
  value.next = compile_state(load, &value, tw_child(node, "next"), "next");
  load->generator->has_memory |= value.next != NULL;
  *TW_PUSH(load->loader->arena, load->generator->state) = value;
}

static void load_weighted_template(void *user, const tw_node *node) {
  generator_loading *load = user;
  tw_loader *loader = load->loader;
  tw_generator *generator = load->generator;
  tw_text id = tw_arena_print(loader->arena, "%.*s:template:%u", TW_SHOW(generator->name),
                              (unsigned)(node - load->first_template));
  tw_add_weight(loader->context, node, tw_load_weight(loader->context, tw_child(node, "weight")), &load->total_weight);
  const tw_node *text = tw_node_is(node, TW_MAP) ? tw_child(node, "template") : node;
  const tw_template *template = compile_with_id(load, text, id, load->filters);
  *TW_PUSH(loader->arena, generator->templates) = template;
  *TW_PUSH(loader->arena, generator->running_weights) = load->total_weight;
}

static void load_templates(generator_loading *load, const tw_node *node) {
  tw_node templates = tw_one_or_many(node);
  load->first_template = templates.children;
  if (!tw_check_filter_names(load->loader, load->filters)) load->filters = NULL;
  tw_check_children(load->loader->context, &templates, load_weighted_template, load);
}

static void load_node_count(tw_loader *loader, tw_map_plan *map, const tw_node *nodes) {
  if (!tw_node_is(nodes, TW_STRING)) {
    map->nodes = (uint64_t)tw_integer_of(nodes);
    return;
  }
  tw_guard guard;
  TW_ATTEMPT(loader->context, &guard) map->node_dice = tw_dice_parse(loader->arena, nodes->written);
  if (tw_recover(&guard)) return;
  tw_guard_error(&guard)->code = "InvalidCatalog";
  tw_error_locate(loader->context, tw_guard_error(&guard), nodes->position);
}

static void load_map(generator_loading *load, const tw_node *node) {
  tw_map_plan *map = TW_NEW(load->loader->arena, tw_map_plan);
  map->layout = (tw_layout)tw_text_among(tw_get_text(node, "layout"), tw_layout_names);
  if (map->layout == TW_GRAPH) {
    load_node_count(load->loader, map, tw_child(node, "nodes"));
    map->extra_edges = (uint64_t)tw_get_integer(node, "extra_edges", 0);
  } else {
    map->width = (uint64_t)tw_get_integer(node, "width", 0);
    map->height = (uint64_t)tw_get_integer(node, "height", 0);
  }
  for (int index = 0; tw_coordinate_names[map->layout][index]; index++)
    map->coordinate_slots[index] = slot_of(load, tw_text_of(tw_coordinate_names[map->layout][index]));
  map->cell = load_filling(load, tw_child(node, "cell"), "cell", (tw_text){0});
  load->generator->map = map;
}

static tw_relation load_relation(generator_loading *load, const tw_node *node) {
  static const char *const taken[] = {"index", "member", "other", "cast", "loop", NULL};
  if (tw_text_among(node->key, taken) >= 0)
    tw_raise(load->loader->context, "InvalidDefinition", tw_key_position(node),
             TW_FAULT("name-reserved", "a relation cannot be named \"{name:%.*s}\"", "rename it"), TW_SHOW(node->key));
  return (tw_relation){
      node->key, claim_slot(load, node), load_typed(load, tw_child(node, "if"), "if", node->key, TW_BOOLEAN_FIELD),
      load_typed(load, tw_child(node, "where"), "where", node->key, TW_BOOLEAN_FIELD), tw_get_boolean(node, "mutual")};
}

static void load_cast(generator_loading *load, const tw_node *node) {
  tw_arena *arena = load->loader->arena;
  const tw_node *count = tw_child(node, "count");
  tw_cast_plan *cast = TW_NEW(arena, tw_cast_plan);
  cast->member = load_call(load, node, "cast", (tw_text){0}, true);
  cast->size = tw_node_is(count, TW_STRING) ? load_typed(load, count, "count", (tw_text){0}, TW_NUMBER_FIELD)
                                            : (tw_filling){.count = (uint64_t)tw_integer_of(count)};
  cast->unique_by = tw_get_text(node, "unique_by");
  cast->index_slot = slot_of(load, tw_text_of("index"));
  cast->member_slot = slot_of(load, tw_text_of("member"));
  cast->other_slot = slot_of(load, tw_text_of("other"));
  cast->cast_slot = slot_of(load, tw_text_of("cast"));
  TW_EACH_SOUND(child, tw_child(node, "relations")) {
    tw_relation relation = load_relation(load, child);
    *TW_PUSH(arena, cast->relations) = relation;
  }
  TW_EACH_SOUND(child, tw_child(node, "fields")) {
    tw_filling field = load_filling(load, child, "field", child->key);
    *TW_PUSH(arena, cast->fields) = field;
  }
  load->generator->cast = cast;
}

static void load_body(generator_loading *load, const tw_node *node) {
  tw_context *context = load->loader->context;
  const tw_node *templates = tw_child(node, "templates"), *map = tw_child(node, "map");
  const tw_node *fields = tw_child(node, "fields"), *cast = tw_child(node, "cast");
  load->filters = tw_child(node, "filters");
  if (load->filters && !templates && (fields || map || cast))
    tw_reject(context, load->filters,
              TW_FAULT("key-misplaced", "\"{key:%s}\" goes only beside \"templates\"",
                       "remove it, and call the filters in each template"),
              "filters");
  if (fields && !tw_node_count(fields))
    tw_reject(context, fields, TW_FAULT("list-too-short", "\"{key:%s}\" is empty", "fill it in, or remove it"),
              "fields");
  if (templates) load_templates(load, templates);
  if (map) load_map(load, map);
  if (cast) load_cast(load, cast);
  tw_check_children(context, fields, load_field, load);
}

static const tw_grammar *load_grammar(tw_loader *loader, const tw_generator *generator, const tw_node *locale) {
  tw_text name = locale ? tw_string_text(locale->value) : loader->setting->language;
  if (!locale && !name.length) name = tw_text_of("en");
  const tw_grammar *grammar = tw_find_grammar(loader->arena, loader->setting->registry, name);
  if (!grammar)
    tw_complain(loader->context, "InvalidCatalog", locale ? locale->position : generator->position,
                TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"%s",
                         "give \"locale\" a language that docs/grammar.md lists, or that a plugin defines"),
                "locale", TW_SHOW(name),
                locale ? "" : ", which this generator takes from the engine since it has no \"locale\"");
  return grammar;
}

/* Runs once every list is loaded and every generator is named. */
static void load_generator(tw_loader *loader, tw_generator *generator, const tw_node *node) {
  tw_context *context = loader->context;
  const tw_node *state = tw_child(node, "state");
  if (tw_node_count(state) > TW_MOST_STATE_VALUES)
    tw_reject(context, state,
              TW_FAULT("items-too-many", "a generator has at most {most:%d} state values", "remove some"),
              TW_MOST_STATE_VALUES);
  generator_loading load = {.loader = loader, .generator = generator, .stateful = tw_node_count(state) > 0};
  generator->credit = tw_load_credit(loader, node);
  generator->keeps_lines = tw_get_boolean(node, "lines");
  generator->grammar = load_grammar(loader, generator, tw_child(node, "locale"));
  if (load.stateful) {
    generator->state_slot = slot_of(&load, tw_text_of("state"));
    generator->previous_slot = slot_of(&load, tw_text_of("previous"));
  }
  tw_check_children(context, state, load_state_value, &load);
  tw_check_children(context, tw_child(node, "vars"), load_var, &load);
  load_body(&load, node);
}

/* ---- A whole load ---- */

static void load_current(tw_loader *loader, const tw_table_definition *current) {
  const tw_node *sound = tw_remains(tw_validate_table(loader, current->node, current->type));
  if (sound && current->list) tw_load_list(loader, current->list, sound);
  if (sound && current->generator) load_generator(loader, current->generator, sound);
}

/* Loading skips a part that has the wrong shape, but goes on past a name that is unknown. */
static bool has_shape_error(const tw_error *error) {
  while (error && strcmp(error->code, "InvalidDefinition") != 0) error = error->next;
  return error != NULL;
}

static void load_definition(tw_loader *loader, const tw_table_definition *next) {
  loader->noted_generator = next->generator && tw_wants_uses(loader, next->noted) ? next->noted : NULL;
  loader->skipped_template = loader->mentions_tags = false;
  tw_guard guard;
  TW_ATTEMPT(loader->context, &guard) load_current(loader, next);
  tw_recover(&guard);
  if (next->list && !tw_guard_error(&guard)) tw_complete_list(loader->arena, next->list);
  bool is_partial = loader->skipped_template || has_shape_error(tw_guard_error(&guard));
  tw_entry_mark(loader->noted_generator, is_partial ? "partial" : "complete", true);
  tw_entry_mark(loader->noted_generator, "reads_tags", loader->mentions_tags);
  if (next->is_hidden) tw_guard_dismiss(&guard);
}

static void load_all(tw_table_loading *load, const tw_paths *ranks, size_t rank_count) {
  uint32_t errors_before = load->loader.context->error_count;
  tw_begin_table_index(&load->loader);
  tw_declare_tables(load, ranks, rank_count);
  if (load->changes_older) load->definitions.count = 0;
  TW_EACH(const tw_table_definition, next, load->definitions) {
    if (next->list) load_definition(&load->loader, next);
  }
  TW_EACH(const tw_table_definition, next, load->definitions) {
    if (next->generator) load_definition(&load->loader, next);
  }
  TW_EACH(const tw_table_definition, next, load->definitions) {
    if (next->list) tw_note_list(&load->loader, next->noted, next->list, tw_entries_of(next->node));
  }
  tw_check_fit_of_calls(&load->loader.scratch, load->loader.catalog);
  tw_stop_on_errors(load->loader.context, errors_before);
}

static void attempt_loading(tw_table_loading *load, const tw_paths *ranks, size_t rank_count) {
  tw_loader *loader = &load->loader;
  tw_guard guard;
  TW_ATTEMPT(loader->context, &guard) load_all(load, ranks, rank_count);
  tw_arena_free(&loader->scratch);
  tw_arena_free(&loader->trees);
  if (guard.failed || load->changes_older) {
    loader->catalog->older = NULL;
    tw_catalog_free(loader->catalog);
  }
  tw_propagate(&guard);
}

tw_catalog *tw_catalog_load(tw_context *context, const tw_catalog_setting *setting, tw_catalog *older,
                            const tw_paths *ranks, size_t rank_count) {
  tw_catalog *catalog = tw_allocate(context, sizeof *catalog);
  *catalog = (tw_catalog){.arena = tw_arena_make(context), .older = older};
  if (older) {
    catalog->memo_count = older->memo_count;
    catalog->calls_plugins = older->calls_plugins;
    catalog->calls_host = older->calls_host;
    catalog->has_decks = older->has_decks;
    catalog->uses_stacks = older->uses_stacks;
  }
  tw_table_loading load = {
      .loader = {context, setting, catalog, &catalog->arena, tw_arena_make(context), .trees = tw_arena_make(context)}};
  attempt_loading(&load, ranks, rank_count);
  return load.changes_older ? NULL : catalog;
}
