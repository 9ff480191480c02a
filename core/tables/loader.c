/* Reads table files: first every name, then the lists, then the generators, whose templates may name any of them. */
#include "tables/loader.h"

#include "tables/table_index.h"

const char *const tw_table_extensions[] = {"yaml", "yml", "json", NULL};

typedef struct definition {
  tw_list *list; /* one of these two */
  tw_generator *generator;
  const tw_node *node;
  bool is_root;
  bool is_hidden; /* by another of its name, so it is loaded only for the index */
  tw_index_entry *noted;
} definition;

typedef struct loading {
  tw_loader loader;
  TW_VECTOR(definition) definitions;
  uint32_t outranking_lists, outranking_generators; /* how many names came from earlier ranks */
} loading;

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

/* Queues a definition for loading, and says whether it is the one that its name stands for. `first` is the place of an
 * earlier one of that name, or NULL. It is no error if that one is from an earlier rank. */
static bool declare(loading *load, definition declared, tw_text name, tw_position position, const tw_position *first) {
  tw_loader *loader = &load->loader;
  const char *kind = declared.list ? "list" : "generator";
  declared.noted = tw_note_table(loader, kind, name, position);
  check_name(loader->context, name, position);
  bool is_outranked = declared.list ? tw_names_find(&loader->catalog->lists, name) < load->outranking_lists
                                    : tw_names_find(&loader->catalog->generators, name) < load->outranking_generators;
  if (first && !is_outranked)
    tw_complain(loader->context, "InvalidDefinition", position,
                TW_FAULT("name-duplicate",
                         "{kind:%s} \"{name:%.*s}\" is already defined at {first_file:%s}:{first_line:%u}",
                         "rename or remove one of the two"),
                kind, TW_SHOW(name), first->source->path, first->line);
  declared.is_hidden = first != NULL;
  bool is_shipped = tw_text_starts(tw_text_of(position.source->path), tw_text_of(TW_SHIPPED));
  if (!first || (declared.noted && !is_shipped)) *TW_PUSH(&loader->scratch, load->definitions) = declared;
  return !first;
}

static void declare_list(loading *load, tw_text name, tw_position position, const tw_node *node, bool is_root) {
  tw_loader *loader = &load->loader;
  const tw_list *first = tw_catalog_list(loader->catalog, name);
  tw_list *list = TW_NEW(loader->arena, tw_list);
  *list = (tw_list){.name = name, .position = position};
  if (declare(load, (definition){.list = list, .node = node, .is_root = is_root}, name, position,
              first ? &first->position : NULL))
    tw_names_put(loader->arena, &loader->catalog->lists, name, list);
}

static void declare_generator(loading *load, tw_text name, tw_position position, const tw_node *node, bool is_root) {
  tw_loader *loader = &load->loader;
  const tw_generator *first = tw_catalog_generator(loader->catalog, name);
  tw_generator *generator = TW_NEW(loader->arena, tw_generator);
  *generator = (tw_generator){.name = name, .position = position};
  if (declare(load, (definition){.generator = generator, .node = node, .is_root = is_root}, name, position,
              first ? &first->position : NULL))
    tw_names_put(loader->arena, &loader->catalog->generators, name, generator);
}

static void declare_keyed_list(void *load, const tw_node *node) {
  declare_list(load, node->key, tw_key_position(node), node, false);
}

static void declare_keyed_generator(void *load, const tw_node *node) {
  declare_generator(load, node->key, tw_key_position(node), node, false);
}

static tw_text root_name(tw_context *context, const tw_node *name) {
  return name->value.type == TW_INTEGER ? name->written : tw_expect_text(context, name);
}

static void declare_file(loading *load, const char *path) {
  static const char *const root_keys[] = {"lists", "generators", "list", "generator", "$schema", NULL};
  tw_loader *loader = &load->loader;
  tw_context *context = loader->context;
  const tw_source *source = tw_read_source(loader->setting->reader, loader->arena, path);
  const tw_node *root = tw_parse_document(source, (tw_document_memory){loader->arena, &loader->scratch});
  if (!tw_node_is(root, TW_MAP))
    tw_reject(context, root,
              TW_FAULT("type-wrong",
                       "a table file must be {expected:%s} with \"lists\" or \"generators\", not {found:%s}",
                       "make it a map with \"lists\" or \"generators\""),
              tw_type_name(TW_MAP), tw_type_name(root->value.type));
  const tw_node *list = tw_child(root, "list"), *generator = tw_child(root, "generator");
  if (list) {
    declare_list(load, root_name(context, list), list->position, root, true);
  } else if (generator) {
    declare_generator(load, root_name(context, generator), generator->position, root, true);
  } else {
    tw_check_children(context, tw_child_of_type(context, root, "lists", TW_MAP), declare_keyed_list, load);
    tw_check_children(context, tw_child_of_type(context, root, "generators", TW_MAP), declare_keyed_generator, load);
    tw_allow_keys(context, root, root_keys);
  }
}

static void try_file(loading *load, const char *path) {
  tw_guard guard;
  TW_ATTEMPT(load->loader.context, &guard) declare_file(load, path);
  if (tw_recover(&guard)) return;
  load->loader.missed_file = true;
  /* A generator with no name stands in the index for whatever the file would have defined. */
  tw_note_table(&load->loader, "generator", tw_text_of(""), tw_place_at(&(tw_source){.path = path}, 0, 0));
}

static void load_current(tw_loader *loader, const definition *current) {
  if (current->list)
    tw_load_list(loader, current->list, current->node, current->is_root);
  else
    tw_load_generator(loader, current->generator, current->node, current->is_root);
}

/* Loading skips a part that has the wrong shape, but goes on past a name that is unknown. */
static bool has_shape_error(const tw_error *error) {
  while (error && strcmp(error->code, "InvalidDefinition") != 0) error = error->next;
  return error != NULL;
}

static void load_definition(tw_loader *loader, const definition *next) {

  loader->noted_generator = next->generator && tw_wants_uses(loader, next->noted) ? next->noted : NULL;
  loader->skipped_template = loader->mentions_tags = false;
  tw_guard guard;
  TW_ATTEMPT(loader->context, &guard) load_current(loader, next);
  tw_recover(&guard);
  bool is_partial = loader->skipped_template || has_shape_error(tw_guard_error(&guard));
  tw_entry_mark(loader->noted_generator, is_partial ? "partial" : "complete", true);
  tw_entry_mark(loader->noted_generator, "reads_tags", loader->mentions_tags);
  if (next->is_hidden) tw_guard_dismiss(&guard);
}

static void load_all(loading *load, const tw_paths *ranks, size_t rank_count) {
  uint32_t errors_before = load->loader.context->error_count;
  tw_begin_table_index(&load->loader);
  for (size_t rank = 0; rank < rank_count; rank++) {
    load->outranking_lists = load->loader.catalog->lists.count;
    load->outranking_generators = load->loader.catalog->generators.count;
    TW_EACH(const char *, path, ranks[rank]) try_file(load, *path);
  }
  TW_EACH(const definition, next, load->definitions) {
    if (next->list) load_definition(&load->loader, next);
  }
  TW_EACH(const definition, next, load->definitions) {
    if (next->generator) load_definition(&load->loader, next);
  }
  TW_EACH(const definition, next, load->definitions) {
    const tw_node *entries = tw_child(next->node, "entries");
    if (next->list) tw_note_list(&load->loader, next->noted, next->list, entries ? entries : next->node);
  }
  tw_stop_on_errors(load->loader.context, errors_before);
}

static void attempt_loading(loading *load, const tw_paths *ranks, size_t rank_count) {
  tw_loader *loader = &load->loader;
  tw_guard guard;
  TW_ATTEMPT(loader->context, &guard) load_all(load, ranks, rank_count);
  tw_arena_free(&loader->scratch);
  tw_arena_free(&loader->trees);
  if (guard.failed) {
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
  }
  loading load = {
      .loader = {context, setting, catalog, &catalog->arena, tw_arena_make(context), .trees = tw_arena_make(context)}};
  attempt_loading(&load, ranks, rank_count);
  return catalog;
}

void tw_link_extension(tw_loader *loader, const tw_extension *extension) {
  if (extension) *(extension->plugin ? &loader->catalog->calls_plugins : &loader->catalog->calls_host) = true;
}
