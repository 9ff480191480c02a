#include "tables/state.h"
#include "tables/table_index.h"
#include "tables/template_compiler.h"

const char *const tw_layout_names[] = {"square", "hex", "graph", NULL};
const char *const tw_coordinate_names[][5] = {{"x", "y"}, {"col", "row", "q", "r"}, {"index", "count"}};

typedef struct generator_loading {
  tw_loader *loader;
  tw_generator *generator;
  const tw_node *filters;
  bool stateful;
  uint32_t templates_seen;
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
  TW_EACH_CHILD(child, with) {
    if (!tw_can_be_passed(child->key))
      tw_raise(loader->context, "InvalidDefinition", tw_key_position(child), TW_CANNOT_BE_PASSED, TW_SHOW(child->key));
    tw_filling passed = {.name = child->key, .template = compile(load, child, role, filling->name)};
    *TW_PUSH(loader->arena, filling->with) = passed;
  }
}

static tw_filling load_filling(generator_loading *load, const tw_node *node, const char *role, tw_text name) {
  tw_context *context = load->loader->context;
  tw_filling filling = {.name = name};
  if (!tw_node_is(node, TW_MAP)) {
    filling.template = compile(load, node, role, name);
    return filling;
  }
  const tw_node *target = tw_required(context, node, "generate");
  tw_text target_name = tw_node_is(target, TW_INTEGER) ? target->written : tw_expect_text(context, target);
  tw_note_use(load->loader, "generator", target_name, "calls", target->position);
  filling.generator = tw_catalog_generator(load->loader->catalog, target_name);
  if (!filling.generator && !load->loader->missed_file)
    tw_error_locate(context, tw_complain_of_generator(context, "InvalidCatalog", load->loader->catalog, target_name),
                    target->position);
  filling.count = (uint64_t)tw_optional_integer(context, node, "count", 1, INT32_MAX, 0);
  load_with(load, &filling, tw_child_of_type(context, node, "with", TW_MAP), role);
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
  static const char *const keys[] = {"start", "next", "values", "min", "max", NULL};
  generator_loading *load = user;
  tw_context *context = load->loader->context;
  if (!tw_is_identifier(node->key))
    tw_raise(context, "InvalidDefinition", tw_key_position(node),
             TW_FAULT("name-invalid", "\"{name:%.*s}\" cannot name a state value: use the letters A to Z, digits and _",
                      "rename it"),
             TW_SHOW(node->key));
  bool has_steps = tw_node_is(node, TW_MAP);
  if (has_steps) tw_allow_keys(context, node, keys);
  tw_state_value value = {.name = node->key, .rule = tw_load_state_rule(load->loader, node)};
  value.start = compile_state(load, &value, has_steps ? tw_required(context, node, "start") : node, "start");
  value.next = compile_state(load, &value, tw_child(node, "next"), "next");
  load->generator->has_memory |= value.next != NULL;
  *TW_PUSH(load->loader->arena, load->generator->state) = value;
}

static void load_weighted_template(void *user, const tw_node *node) {
  generator_loading *load = user;
  tw_loader *loader = load->loader;
  tw_generator *generator = load->generator;
  tw_text id = tw_arena_print(loader->arena, "%.*s:template:%u", TW_SHOW(generator->name), load->templates_seen++);
  uint32_t count = generator->templates.count;
  uint64_t before = count ? generator->running_weights.items[count - 1] : 0;
  uint64_t weight = tw_load_weight(loader->context, node);
  if (weight > INT64_MAX - before)
    tw_reject(loader->context, node,
              TW_FAULT("weights-too-large", "the weights of these templates add up to more than 2^63 - 1",
                       "divide them all by the same number"));
  const tw_node *text = tw_node_is(node, TW_MAP) ? tw_required(loader->context, node, "template") : node;
  const tw_template *template = compile_with_id(load, text, id, load->filters);
  *TW_PUSH(loader->arena, generator->templates) = template;
  *TW_PUSH(loader->arena, generator->running_weights) = before + weight;
}

static void load_templates(generator_loading *load, const tw_node *node) {
  tw_node templates = tw_one_or_many(node);
  if (!templates.value.length)
    tw_reject(load->loader->context, node, TW_FAULT("value-empty", "\"{key:%s}\" is empty", "fill it in, or remove it"),
              "templates");
  if (!tw_check_filter_names(load->loader, load->filters)) load->filters = NULL;
  tw_check_children(load->loader->context, &templates, load_weighted_template, load);
}

static void load_node_count(tw_loader *loader, tw_map_plan *map, const tw_node *nodes) {
  if (!tw_node_is(nodes, TW_STRING)) {
    map->nodes = (uint64_t)tw_expect_integer(loader->context, nodes, 1, INT64_MAX);
    return;
  }
  tw_guard guard;
  TW_ATTEMPT(loader->context, &guard) map->node_dice = tw_dice_parse(loader->arena, nodes->written);
  if (tw_recover(&guard)) return;
  tw_guard_error(&guard)->code = "InvalidCatalog";
  tw_error_locate(loader->context, tw_guard_error(&guard), nodes->position);
}

static void load_map(generator_loading *load, const tw_node *node) {
  tw_context *context = load->loader->context;
  tw_map_plan *map = TW_NEW(load->loader->arena, tw_map_plan);
  map->layout = (tw_layout)tw_expect_word(context, tw_required(context, node, "layout"), "layout", tw_layout_names);
  if (map->layout == TW_GRAPH) {
    load_node_count(load->loader, map, tw_required(context, node, "nodes"));
    map->extra_edges = (uint64_t)tw_optional_integer(context, node, "extra_edges", 0, INT64_MAX, 0);
  } else {
    map->width = (uint64_t)tw_expect_integer(context, tw_required(context, node, "width"), 1, INT32_MAX);
    map->height = (uint64_t)tw_expect_integer(context, tw_required(context, node, "height"), 1, INT32_MAX);
  }
  for (int index = 0; tw_coordinate_names[map->layout][index]; index++)
    map->coordinate_slots[index] = slot_of(load, tw_text_of(tw_coordinate_names[map->layout][index]));
  map->cell = load_filling(load, tw_required(context, node, "cell"), "cell", (tw_text){0});
  load->generator->map = map;
}

static void load_body(generator_loading *load, const tw_node *node) {
  tw_context *context = load->loader->context;
  const tw_node *templates = tw_child(node, "templates"), *map = tw_child(node, "map");
  const tw_node *fields = tw_child_of_type(context, node, "fields", TW_MAP);
  if ((templates != NULL) + (fields != NULL) + (map != NULL) != 1)
    tw_raise(context, "InvalidDefinition", load->generator->position,
             TW_FAULT("body-not-one",
                      "generator \"{name:%.*s}\" needs exactly one of \"templates\", \"fields\" and \"map\"",
                      "give it one of the three, and remove the others"),
             TW_SHOW(load->generator->name));
  load->filters = tw_child_of_type(context, node, "filters", TW_SEQUENCE);
  if (load->filters && !templates)
    tw_reject(context, load->filters,
              TW_FAULT("key-misplaced", "\"{key:%s}\" goes only beside \"templates\"",
                       "remove it, and call the filters in each template"),
              "filters");
  if (fields && !tw_node_count(fields))
    tw_reject(context, fields, TW_FAULT("value-empty", "\"{key:%s}\" is empty", "fill it in, or remove it"), "fields");
  if (templates) load_templates(load, templates);
  if (map) load_map(load, map);
  tw_check_children(context, fields, load_field, load);
}

static const tw_grammar *load_grammar(tw_loader *loader, const tw_generator *generator, const tw_node *locale) {
  tw_text name = locale ? tw_expect_text(loader->context, locale) : loader->setting->language;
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

void tw_load_generator(tw_loader *loader, tw_generator *generator, const tw_node *node, bool is_root) {
  static const char *const root_keys[] = {"generator", "$schema", "templates", "filters", "fields",      "map", "vars",
                                          "state",     "locale",  "source",    "licence", "attribution", NULL};
  tw_context *context = loader->context;
  tw_allow_keys(context, node, is_root ? root_keys : root_keys + 2);
  const tw_node *state = tw_child_of_type(context, node, "state", TW_MAP);
  if (tw_node_count(state) > TW_MOST_STATE_VALUES)
    tw_reject(context, state,
              TW_FAULT("items-too-many", "a generator has at most {most:%d} state values", "remove some"),
              TW_MOST_STATE_VALUES);
  generator_loading load = {.loader = loader, .generator = generator, .stateful = tw_node_count(state) > 0};
  generator->credit = tw_load_credit(loader, node);
  generator->grammar = load_grammar(loader, generator, tw_child(node, "locale"));
  if (load.stateful) {
    generator->state_slot = slot_of(&load, tw_text_of("state"));
    generator->previous_slot = slot_of(&load, tw_text_of("previous"));
  }
  tw_check_children(context, state, load_state_value, &load);
  tw_check_children(context, tw_child_of_type(context, node, "vars", TW_MAP), load_var, &load);
  load_body(&load, node);
}
