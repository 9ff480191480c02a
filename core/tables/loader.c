/* Reads table files: first every name, then the lists, then the generators, whose templates may name any of them. */
#include "tables/loader.h"

const char *const tw_table_extensions[] = {"yaml", "yml", "json", NULL};

typedef struct definition {
  tw_list *list; /* one of these two */
  tw_generator *generator;
  const tw_node *node;
  bool is_root;
} definition;

typedef struct loading {
  tw_loader loader;
  TW_VECTOR(definition) definitions;
  uint32_t outranking_lists, outranking_generators; /* how many names came from earlier ranks */
  const definition *current;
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
             "\"%.*s\" is not a name: use the letters A to Z, digits, _ and -, in parts joined by dots", TW_SHOW(name));
}

static _Noreturn void reject_duplicate(tw_context *context, const char *what, tw_text name, tw_position again,
                                       tw_position first) {
  tw_raise(context, "InvalidDefinition", again, "%s \"%.*s\" is already defined at %s:%u", what, TW_SHOW(name),
           first.source->path, first.line);
}

static void declare_list(loading *load, tw_text name, tw_position position, const tw_node *node, bool is_root) {
  tw_loader *loader = &load->loader;
  check_name(loader->context, name, position);
  if (tw_names_find(&loader->catalog->lists, name) < load->outranking_lists) return;
  const tw_list *first = tw_catalog_list(loader->catalog, name);
  if (first) reject_duplicate(loader->context, "list", name, position, first->position);
  tw_list *list = TW_NEW(loader->arena, tw_list);
  *list = (tw_list){.name = name, .position = position};
  tw_names_put(loader->arena, &loader->catalog->lists, name, list);
  *TW_PUSH(&loader->scratch, load->definitions) = (definition){list, NULL, node, is_root};
}

static void declare_generator(loading *load, tw_text name, tw_position position, const tw_node *node, bool is_root) {
  tw_loader *loader = &load->loader;
  check_name(loader->context, name, position);
  if (tw_names_find(&loader->catalog->generators, name) < load->outranking_generators) return;
  const tw_generator *first = tw_catalog_generator(loader->catalog, name);
  if (first) reject_duplicate(loader->context, "generator", name, position, first->position);
  tw_generator *generator = TW_NEW(loader->arena, tw_generator);
  *generator = (tw_generator){.name = name, .position = position};
  tw_names_put(loader->arena, &loader->catalog->generators, name, generator);
  *TW_PUSH(&loader->scratch, load->definitions) = (definition){NULL, generator, node, is_root};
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
    tw_reject(context, root, "a table file must be a map with \"lists\" or \"generators\", not %s",
              tw_type_name(root->value.type));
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
  if (!tw_recover(&guard)) load->loader.missed_file = true;
}

static void load_current(void *user, const tw_node *node) {
  loading *load = user;
  const definition *current = load->current;
  if (current->list)
    tw_load_list(&load->loader, current->list, node, current->is_root);
  else
    tw_load_generator(&load->loader, current->generator, node, current->is_root);
}

static void load_definition(loading *load, const definition *next) {
  load->current = next;
  tw_check_node(load->loader.context, next->node, load_current, load);
}

static void load_all(loading *load, const tw_paths *ranks, size_t rank_count) {
  uint32_t errors_before = load->loader.context->error_count;
  for (size_t rank = 0; rank < rank_count; rank++) {
    load->outranking_lists = load->loader.catalog->lists.count;
    load->outranking_generators = load->loader.catalog->generators.count;
    TW_EACH(const char *, path, ranks[rank]) try_file(load, *path);
  }
  TW_EACH(const definition, next, load->definitions) {
    if (next->list) load_definition(load, next);
  }
  TW_EACH(const definition, next, load->definitions) {
    if (next->generator) load_definition(load, next);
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
      .loader = {context, setting, catalog, &catalog->arena, tw_arena_make(context), tw_arena_make(context), false}};
  attempt_loading(&load, ranks, rank_count);
  return catalog;
}

void tw_link_extension(tw_loader *loader, const tw_extension *extension) {
  if (extension) *(extension->plugin ? &loader->catalog->calls_plugins : &loader->catalog->calls_host) = true;
}

const tw_generator *tw_link_generator(tw_loader *loader, tw_text name, tw_position position) {
  const tw_generator *generator = tw_catalog_generator(loader->catalog, name);
  if (!generator && !loader->missed_file)
    tw_complain(loader->context, "InvalidCatalog", position, "%s",
                tw_no_such_generator(&loader->scratch, loader->catalog, name));
  return generator;
}
