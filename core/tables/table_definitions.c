#include "tables/table_definitions.h"

#include "base/unicode.h"
#include "tables/amendments.h"
#include "tables/shipped_fit.h"

const char *const tw_table_extensions[] = {"yaml", "yml", "json", NULL};

static void check_name(tw_context *context, tw_text name, tw_position position) {
  bool valid = name.length > 0;
  for (size_t index = 0; index < name.length; index++) {
    char byte = name.bytes[index];
    bool joins_parts = byte == '.' && index > 0 && index + 1 < name.length && name.bytes[index - 1] != '.';
    valid &= tw_is_letter(byte) || tw_is_digit(byte) || byte == '_' || byte == '-' || joins_parts;
  }
  if (!valid)
    tw_raise(context, "InvalidDefinition", position,
             TW_FAULT("name-invalid",
                      "\"{name:%.*s}\" is not a name: use the letters A to Z, digits, _ and -, in parts joined by dots",
                      "rename it"),
             TW_SHOW(name));
}

static void mark_changed(const tw_table_definition *definition, tw_position position) {
  if (tw_is_shipped(position)) return;
  if (definition->list) definition->list->changed_at = position;
  if (definition->generator) definition->generator->changed_at = position;
}

/* Queues a definition for loading, and says whether it is the one that its name stands for. `first` is the place of an
 * earlier one of that name, or NULL. It is no error if that one is from an earlier rank. */
static bool declare(tw_table_loading *load, tw_table_definition declared, tw_text name, tw_position position,
                    const tw_position *first) {
  tw_loader *loader = &load->loader;
  const char *kind = declared.list ? "list" : "generator";
  declared.noted = tw_note_table(loader, kind, name, position);
  check_name(loader->context, name, position);
  bool is_outranked = declared.list ? tw_names_find(&loader->catalog->lists, name) < load->outranking_lists
                                    : tw_names_find(&loader->catalog->generators, name) < load->outranking_generators;
  if (first && !is_outranked && loader->catalog->older && tw_is_shipped(*first) != tw_is_shipped(position))
    load->changes_older = true;
  else if (first && !is_outranked)
    tw_complain(loader->context, "InvalidDefinition", position,
                TW_FAULT("name-duplicate",
                         "{kind:%s} \"{name:%.*s}\" is already defined at {first_file:%s}:{first_line:%u}",
                         "rename or remove one of the two"),
                kind, TW_SHOW(name), first->source->path, first->line);
  if (first && is_outranked && loader->setting->note_hidden)
    loader->setting->note_hidden(loader->setting->user, name, position, *first);
  declared.is_hidden = first != NULL;
  mark_changed(&declared, position);
  if (!first || (declared.noted && !tw_is_shipped(position))) *TW_PUSH(&loader->scratch, load->definitions) = declared;
  return !first;
}

static void declare_list(tw_table_loading *load, tw_text name, tw_position position, const tw_node *node,
                         const tw_type_spec *type) {
  tw_loader *loader = &load->loader;
  if (tw_is_amendment(node)) {
    *TW_PUSH(&loader->scratch, load->amendments) = (tw_amendment){name, position, node, true};
    return;
  }
  const tw_list *first = tw_catalog_list(loader->catalog, name);
  tw_list *list = TW_NEW(loader->arena, tw_list);
  *list = (tw_list){.name = name, .position = position};
  if (declare(load, (tw_table_definition){.list = list, .node = node, .type = type}, name, position,
              first ? &first->position : NULL))
    tw_names_put(loader->arena, &loader->catalog->lists, name, list);
}

static void declare_generator(tw_table_loading *load, tw_text name, tw_position position, const tw_node *node,
                              const tw_type_spec *type) {
  tw_loader *loader = &load->loader;
  if (tw_is_amendment(node)) {
    *TW_PUSH(&loader->scratch, load->amendments) = (tw_amendment){name, position, node, false};
    return;
  }
  const tw_generator *first = tw_catalog_generator(loader->catalog, name);
  tw_generator *generator = TW_NEW(loader->arena, tw_generator);
  *generator = (tw_generator){.name = name, .position = position};
  if (declare(load, (tw_table_definition){.generator = generator, .node = node, .type = type}, name, position,
              first ? &first->position : NULL))
    tw_names_put(loader->arena, &loader->catalog->generators, name, generator);
}

static void declare_keyed_list(void *load, const tw_node *node) {
  declare_list(load, node->key, tw_key_position(node), node, &tw_list_type);
}

static void declare_keyed_generator(void *load, const tw_node *node) {
  declare_generator(load, node->key, tw_key_position(node), node, &tw_generator_type);
}

static bool is_name(const tw_node *node) { return tw_node_is(node, TW_STRING) || tw_node_is(node, TW_INTEGER); }

const tw_node *tw_validate_table(tw_loader *loader, const tw_node *node, const tw_type_spec *type) {
  tw_validator validator = {.scratch = &loader->scratch};
  return tw_validate(&validator, node, type);
}

/* A map under "list" or "generator" was meant for the plural key. */
static void refuse_singular(tw_loader *loader, const tw_node *node, const char *plural) {
  if (node && node->value.type == TW_MAP)
    tw_raise(loader->context, "InvalidDefinition", tw_key_position(node),
             TW_FAULT("type-wrong", "\"{key:%s}\" must be a string, not a map{meant:%s}", ""), node->key.bytes, plural);
}

/* A definition is validated only when it is loaded, since one that an earlier rank hides may be anything. */
static void declare_file(tw_table_loading *load, const char *path) {
  tw_loader *loader = &load->loader;
  const tw_source *source = tw_read_source(loader->setting->reader, loader->arena, path);
  const tw_node *root = tw_parse_document(source, (tw_document_memory){loader->arena, &loader->scratch});
  const tw_node *list = tw_child(root, "list"), *generator = tw_child(root, "generator");
  refuse_singular(loader, list, "lists");
  refuse_singular(loader, generator, "generators");
  if (list && is_name(list)) {
    declare_list(load, tw_table_name(list), list->position, root, &tw_table_file_type);
  } else if (!list && generator && is_name(generator)) {
    declare_generator(load, tw_table_name(generator), generator->position, root, &tw_table_file_type);
  } else {
    const tw_node *checked = tw_validate_table(loader, root, &tw_table_file_type);
    tw_check_children(loader->context, tw_child(checked, "lists"), declare_keyed_list, load);
    tw_check_children(loader->context, tw_child(checked, "generators"), declare_keyed_generator, load);
    if (checked != root) tw_unwind(loader->context);
  }
}

static void try_file(tw_table_loading *load, const char *path) {
  tw_guard guard;
  TW_ATTEMPT(load->loader.context, &guard) declare_file(load, path);
  if (tw_recover(&guard)) return;
  load->loader.missed_file = true;
  /* A generator with no name stands in the index for whatever the file would have defined. */
  tw_note_table(&load->loader, "generator", tw_text_of(""), tw_place_at(&(tw_source){.path = path}, 0, 0));
}

/* The one in force among those of this load, or NULL. */
static tw_table_definition *find_definition(tw_table_loading *load, tw_text name, bool is_list) {
  const tw_catalog *catalog = load->loader.catalog;
  const void *wanted = tw_names_get(is_list ? &catalog->lists : &catalog->generators, name);
  TW_EACH(tw_table_definition, each, load->definitions) {
    if (wanted && (wanted == each->list || wanted == each->generator)) return each;
  }
  return NULL;
}

static void apply_amendment(tw_table_loading *load, const tw_amendment *made) {
  tw_loader *loader = &load->loader;
  tw_table_definition *target = find_definition(load, made->name, made->is_list);
  if (target) mark_changed(target, made->position);
  if (target)
    target->node = tw_amend(loader, target->node, made->node, made->name, made->is_list);
  else if (made->is_list ? tw_catalog_list(loader->catalog, made->name) != NULL
                         : tw_catalog_generator(loader->catalog, made->name) != NULL)
    load->changes_older = true;
  else if (!loader->missed_file)
    tw_error_locate(loader->context,
                    (made->is_list ? tw_complain_of_list : tw_complain_of_generator)(loader->context, "InvalidCatalog",
                                                                                     loader->catalog, made->name),
                    made->position);
}

/* The parts of a shipped definition that a patch has left alone keep their places in the shipped file. */
static tw_position first_change(const tw_node *node) {
  if (!tw_is_shipped(node->position)) return node->position;
  TW_EACH_CHILD(child, node) {
    tw_position found = first_change(child);
    if (!tw_is_shipped(found)) return found;
  }
  return node->position;
}

static void apply_overlay(tw_table_loading *load, const tw_node *nodes, bool is_list) {
  TW_EACH_CHILD(node, nodes) {
    tw_table_definition *target = find_definition(load, node->key, is_list);
    if (!target) (is_list ? declare_keyed_list : declare_keyed_generator)(load, node);
    if (!target) continue;
    mark_changed(target, first_change(node));
    target->node = node;
    target->type = is_list ? &tw_list_type : &tw_generator_type;
  }
}

void tw_declare_tables(tw_table_loading *load, const tw_paths *ranks, size_t rank_count) {
  tw_loader *loader = &load->loader;
  for (size_t rank = 0; rank < rank_count; rank++) {
    load->outranking_lists = loader->catalog->lists.count;
    load->outranking_generators = loader->catalog->generators.count;
    TW_EACH(const char *, path, ranks[rank]) try_file(load, *path);
  }
  TW_EACH(const tw_amendment, made, load->amendments) {
    tw_guard guard;
    TW_ATTEMPT(loader->context, &guard) apply_amendment(load, made);
    tw_recover(&guard);
  }
  apply_overlay(load, tw_child(loader->setting->overlay, "lists"), true);
  apply_overlay(load, tw_child(loader->setting->overlay, "generators"), false);
}

/* ---- The definitions as a tree ---- */

/* A list is always a map here, and a file of one definition loses the keys that say so. */
static tw_value plain_definition(tw_arena *arena, const tw_table_definition *each) {
  tw_value written = tw_node_to_value(arena, each->node);
  tw_pairs fields = {0};
  if (written.type != TW_MAP) tw_put(arena, &fields, "entries", written);
  for (uint32_t index = 0; written.type == TW_MAP && index < written.length; index++) {
    tw_pair field = written.as.pairs[index];
    if (!tw_is_word(field.key, "list") && !tw_is_word(field.key, "generator") && !tw_is_word(field.key, "$schema"))
      *TW_PUSH(arena, fields) = field;
  }
  return tw_pairs_value(fields);
}

static tw_node tree_of_kind(tw_arena *arena, const tw_table_loading *load, const char *key, bool of_lists) {
  TW_VECTOR(tw_node) children = {0};
  TW_EACH(const tw_table_definition, each, load->definitions) {
    if (each->is_hidden || (each->list != NULL) != of_lists) continue;
    tw_node *child = TW_PUSH(arena, children);
    *child = *tw_node_of_value(arena, plain_definition(arena, each), each->node->position);
    child->key = of_lists ? each->list->name : each->generator->name;
  }
  return (tw_node){tw_map(NULL, children.count), .position = tw_place_at(TW_NEW(arena, tw_source), 0, 0),
                   .key = tw_text_of(key), .children = children.items};
}

static void gather_definitions(tw_table_loading *load, tw_node *root, const tw_paths *ranks, size_t rank_count) {
  tw_arena *arena = load->loader.arena;
  uint32_t errors_before = arena->context->error_count;
  tw_declare_tables(load, ranks, rank_count);
  tw_stop_on_errors(arena->context, errors_before);
  tw_node *kinds = TW_NEW_ARRAY(arena, tw_node, 2);
  kinds[0] = tree_of_kind(arena, load, "lists", true);
  kinds[1] = tree_of_kind(arena, load, "generators", false);
  *root = (tw_node){tw_map(NULL, 2), .position = kinds->position, .children = kinds};
}

const tw_node *tw_catalog_definitions(tw_arena *arena, const tw_catalog_setting *setting, const tw_paths *ranks,
                                      size_t rank_count) {
  tw_context *context = arena->context;
  tw_table_loading *load = TW_NEW(arena, tw_table_loading);
  load->loader = (tw_loader){context, setting, TW_NEW(arena, tw_catalog), arena, .scratch = tw_arena_make(context)};
  tw_node *root = TW_NEW(arena, tw_node);
  tw_guard guard;
  TW_ATTEMPT(context, &guard) gather_definitions(load, root, ranks, rank_count);
  tw_arena_free(&load->loader.scratch);
  tw_propagate(&guard);
  return root;
}
