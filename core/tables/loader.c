/* Compiles the definitions of table files: the lists, and then the generators, whose templates may name any of them.
 * format/table_format.c gives the shape of a file, and only the rules that it cannot express are checked here. */
#include "tables/loader.h"

#include "base/unicode.h"
#include "format/format.h"
#include "tables/coercion.h"
#include "tables/spacing.h"
#include "tables/state.h"
#include "tables/table_definitions.h"
#include "tables/template_compiler.h"

/* ---- Lists ---- */

enum { LONGEST_CREDIT = 1024 };

static const char *const credit_keys[] = {"source", "licence", "attribution", NULL};

/* The map of credit keys that `node` has, or NULL. */
static const tw_value *load_credit(tw_loader *loader, const tw_node *node) {
  tw_pairs credit = {0};
  for (const char *const *key = credit_keys; *key; key++) {
    const tw_node *child = tw_child(node, *key);
    if (!child) continue;
    tw_text text = tw_string_text(child->value);
    if (tw_is_blank(text) || tw_utf8_count(text) > LONGEST_CREDIT)
      tw_complain(loader->context, "InvalidDefinition", child->position,
                  TW_FAULT("credit-invalid", "\"{key:%s}\" must be 1 to {most:%d} characters, and not blank",
                           "fill it in or shorten it, or remove it"),
                  *key, LONGEST_CREDIT);
    tw_put(loader->arena, &credit, *key, child->value);
  }
  if (!credit.count) return NULL;
  tw_value *kept = TW_NEW(loader->arena, tw_value);
  *kept = tw_pairs_value(credit);
  return kept;
}

/* 1 for NULL. The validator takes 2.0 for an integer, but this format does not. */
static uint64_t load_weight(tw_context *context, const tw_node *weight) {
  if (tw_node_is(weight, TW_NUMBER))
    tw_complain(context, "InvalidDefinition", weight->position, TW_TYPE_FAULT(weight, TW_INTEGER));
  return tw_node_is(weight, TW_INTEGER) ? (uint64_t)weight->value.as.integer : 1;
}

/* Adds the weight of `node` to `*total`, or complains if the sum would not fit. */
static void add_weight(tw_context *context, const tw_node *node, uint64_t weight, uint64_t *total) {
  if (weight <= INT64_MAX - *total)
    *total += weight;
  else
    tw_complain(context, "InvalidDefinition", node->position,
                TW_FAULT("weights-too-large", "with this one, the weights add up to more than 2^63 - 1",
                         "divide them all by the same number"));
}

static tw_value load_strings(tw_arena *arena, const tw_node *node) {
  tw_node many = tw_one_or_many(node);
  tw_value *strings = TW_NEW_ARRAY(arena, tw_value, many.value.length), *next = strings;
  TW_EACH_CHILD(item, &many) *next++ = tw_with_hints(tw_to_text(arena, item->value));
  return tw_sequence(strings, many.value.length);
}

static tw_value load_tags(tw_arena *arena, const tw_node *node) {
  tw_pair *tags = TW_NEW_ARRAY(arena, tw_pair, tw_node_count(node)), *next = tags;
  TW_EACH_CHILD(tag, node) *next++ = (tw_pair){tw_string(tag->key), load_strings(arena, tag)};
  return tw_map(tags, tw_node_count(node));
}

static tw_value load_entry_field(tw_arena *arena, const tw_node *field) {
  if (tw_node_is(field, TW_SEQUENCE)) return load_strings(arena, field);
  return tw_node_is(field, TW_STRING) ? tw_with_catalog_hints(field->written) : field->value;
}

static void load_entry_map(tw_loader *loader, tw_entry *entry, const tw_node *node) {
  tw_pairs fields = {0};
  bool has_credit_key = false;
  TW_EACH_CHILD(child, node) {
    if (tw_text_is(child->key, "text"))
      entry->text = tw_with_catalog_hints(child->written);
    else if (tw_text_is(child->key, "weight"))
      entry->weight = load_weight(loader->context, child);
    else if (tw_text_is(child->key, "tags"))
      entry->tags = load_tags(loader->arena, child);
    else if (tw_text_among(child->key, credit_keys) >= 0)
      has_credit_key = true;
    else
      tw_pairs_add(loader->arena, &fields, child->key, load_entry_field(loader->arena, child));
  }
  entry->fields = tw_pairs_value(fields);
  const tw_value *credit = has_credit_key ? load_credit(loader, node) : NULL;
  if (credit) entry->credit = credit;
}

static void index_tags(tw_arena *arena, tw_list *list, const tw_entry *entry) {
  for (uint32_t tag = 0; tag < entry->tags.length; tag++) {
    tw_pair pair = entry->tags.as.pairs[tag];
    tw_names *pools = tw_names_item(arena, &list->tags, tw_string_text(pair.key), sizeof(tw_names));
    for (uint32_t index = 0; index < pair.value.length; index++) {
      tw_pool *pool = tw_names_item(arena, pools, tw_string_text(pair.value.as.items[index]), sizeof(tw_pool));
      if (!pool->entries.count || pool->entries.items[pool->entries.count - 1] != entry)
        *TW_PUSH(arena, pool->entries) = entry;
    }
  }
}

static const tw_entry *load_entry(tw_loader *loader, const tw_list *list, const tw_node *node) {
  tw_entry *entry = TW_NEW(loader->arena, tw_entry);
  *entry = (tw_entry){.weight = 1, .fields = tw_map(NULL, 0), .tags = tw_map(NULL, 0), .credit = list->credit};
  entry->place = list->all.entries.count;
  if (tw_node_is(node, TW_MAP))
    load_entry_map(loader, entry, node);
  else
    entry->text = tw_with_catalog_hints(node->written);
  entry->text_bit = (uint8_t)(tw_scramble(tw_hash_text(TW_HASH_START, tw_string_text(entry->text))) % 64);
  return entry;
}

static const tw_markov_settings *load_markov(tw_loader *loader, const tw_node *node) {
  if (!node) return NULL;
  tw_markov_settings *markov = TW_NEW(loader->arena, tw_markov_settings);
  markov->order = (uint32_t)tw_get_integer(node, "order", 2);
  markov->least_length = (uint32_t)tw_get_integer(node, "min_length", 3);
  markov->most_length = (uint32_t)tw_get_integer(node, "max_length", 16);
  markov->allow_entries = tw_get_boolean(node, "allow_entries");
  if (markov->least_length > markov->most_length && !tw_has_faulty_child(node))
    tw_complain(loader->context, "InvalidDefinition", node->position,
                TW_FAULT("range-reversed", "min_length ({low:%u}) is above max_length ({high:%u})",
                         "lower min_length, or raise max_length"),
                markov->least_length, markov->most_length);
  return markov;
}

static const tw_text *tidy_texts_of(tw_arena *arena, const tw_pool *pool) {
  tw_text *texts = TW_NEW_ARRAY(arena, tw_text, pool->entries.count), *next = texts;
  TW_EACH(const tw_entry *const, entry, pool->entries) {
    if ((*entry)->credit || !tw_is_tidy((*entry)->text) || (*entry)->text.length > TW_LONGEST_TIDY_TEXT) return NULL;
    *next++ = tw_string_text((*entry)->text);
  }
  return texts;
}

/* Makes a list that loaded with no fault ready to draw from. */
static void complete_list(tw_arena *arena, tw_list *list) {
  tw_pool_weigh(arena, &list->all);
  TW_EACH(const tw_name, tag, list->tags) {
    TW_EACH(const tw_name, value, *(const tw_names *)tag->item) tw_pool_weigh(arena, value->item);
  }
  list->tidy_texts = tidy_texts_of(arena, &list->all);
  list->generator = tw_generator_of_list(arena, list);
  list->complete = true;
}

/* `node` is the sequence of a list's entries, or the map that holds it. */
static const tw_node *entries_of(const tw_node *node) {
  return tw_node_is(node, TW_MAP) ? tw_child(node, "entries") : node;
}

static void load_deck(tw_loader *loader, tw_list *list, const tw_node *node) {
  list->is_deck = tw_node_is(node, TW_MAP) || (tw_node_is(node, TW_BOOLEAN) && node->value.as.boolean);
  if (!list->is_deck) return;
  if (list->markov)
    tw_complain(
        loader->context, "InvalidDefinition", tw_key_position(node),
        TW_FAULT("fields-wrong", "a list has either \"markov\" or \"deck\", not both", "keep only one of the two"));
  list->refills = tw_get_boolean(node, "refill");
  bool is_hidden = tw_catalog_list(loader->catalog, list->name) != list;
  if (!is_hidden) tw_names_put(loader->arena, &loader->catalog->decks, list->name, list);
  loader->catalog->has_decks |= !is_hidden;
}

static void load_list(tw_loader *loader, tw_list *list, const tw_node *node) {
  list->markov = load_markov(loader, tw_child(node, "markov"));
  list->credit = load_credit(loader, node);
  load_deck(loader, list, tw_child(node, "deck"));
  uint64_t total_weight = 0;
  TW_EACH_SOUND(child, entries_of(node)) {
    const tw_entry *entry = load_entry(loader, list, child);
    add_weight(loader->context, child, entry->weight, &total_weight);
    *TW_PUSH(loader->arena, list->all.entries) = entry;
    index_tags(loader->arena, list, entry);
  }
}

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
    tw_names_put(loader->arena, &load->generator->mentions.generators, target_name, (void *)filling.generator);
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
  add_weight(loader->context, node, load_weight(loader->context, tw_child(node, "weight")), &load->total_weight);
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
  generator->credit = load_credit(loader, node);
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
  if (sound && current->list) load_list(loader, current->list, sound);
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
  if (next->list && !tw_guard_error(&guard)) complete_list(loader->arena, next->list);
  bool is_partial = loader->skipped_template || has_shape_error(tw_guard_error(&guard));
  tw_entry_mark(loader->noted_generator, is_partial ? "partial" : "complete", true);
  tw_entry_mark(loader->noted_generator, "reads_tags", loader->mentions_tags);
  if (next->is_hidden) tw_guard_dismiss(&guard);
}

static void load_all(tw_table_loading *load, const tw_paths *ranks, size_t rank_count) {
  uint32_t errors_before = load->loader.context->error_count;
  tw_begin_table_index(&load->loader);
  tw_declare_tables(load, ranks, rank_count);
  if (load->amends_older) load->definitions.count = 0;
  TW_EACH(const tw_table_definition, next, load->definitions) {
    if (next->list) load_definition(&load->loader, next);
  }
  TW_EACH(const tw_table_definition, next, load->definitions) {
    if (next->generator) load_definition(&load->loader, next);
  }
  TW_EACH(const tw_table_definition, next, load->definitions) {
    if (next->list) tw_note_list(&load->loader, next->noted, next->list, entries_of(next->node));
  }
  tw_stop_on_errors(load->loader.context, errors_before);
}

static void attempt_loading(tw_table_loading *load, const tw_paths *ranks, size_t rank_count) {
  tw_loader *loader = &load->loader;
  tw_guard guard;
  TW_ATTEMPT(loader->context, &guard) load_all(load, ranks, rank_count);
  tw_arena_free(&loader->scratch);
  tw_arena_free(&loader->trees);
  if (guard.failed || load->amends_older) {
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
  return load.amends_older ? NULL : catalog;
}
