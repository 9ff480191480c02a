#include "document/shape.h"
#include "engine/engine.h"

enum { PLUGIN_API = 1 };

typedef struct finder {
  tw_engine *engine;
  tw_plugin_set *set;
  bool shipped; /* of what is being searched */
  tw_names found;
} finder;

static void add_plugin(finder *find, tw_text name, const char *path) {
  tw_arena *arena = &find->set->arena;
  tw_plugin *plugin = TW_NEW(arena, tw_plugin);
  *plugin = (tw_plugin){tw_arena_copy(arena, name).bytes, tw_read_source(&find->engine->reader, arena, path),
                        find->shipped, find->set};
  const tw_plugin *first = tw_names_get(&find->found, name);
  if (first && !first->shipped && !tw_text_equal(first->source->text, plugin->source->text))
    tw_raise(arena->context, "PluginError", (tw_position){plugin->source, 1, 1},
             "there is already a plugin called \"%s\", in %s", plugin->name, first->source->path);
  tw_names_put(arena, &find->found, name, plugin);
}

static tw_text read_manifest(finder *find, const char *path) {
  tw_arena *arena = &find->set->arena;
  tw_context *context = arena->context;
  const tw_node *manifest =
      tw_parse_json(tw_read_source(&find->engine->reader, arena, path), (tw_document_memory){arena, arena});
  tw_text name = tw_required_text(context, manifest, "name");
  tw_optional_text(context, manifest, "version");
  if (tw_optional_integer(context, manifest, "api", 1, INT64_MAX, PLUGIN_API) != PLUGIN_API)
    tw_raise(context, "Unsupported", tw_child(manifest, "api")->position,
             "this plugin needs a later Talewick: this one has plugin API %d", PLUGIN_API);
  const tw_node *depends = tw_child(manifest, "depends");
  if (depends && depends->value.length)
    tw_raise(context, "Unsupported", depends->position, "\"depends\" is not supported by Talewick " TW_VERSION);
  return name;
}

/* False when the folder is no plugin itself. */
static bool add_plugin_folder(finder *find, const char *path, const tw_paths *inside) {
  const char *manifest = tw_path_named(inside, "plugin.json"), *code = tw_path_named(inside, "init.lua");
  if (!manifest && !code) return false;
  if (!code) code = tw_arena_print(&find->set->arena, "%s/init.lua", path).bytes;
  add_plugin(find, manifest ? read_manifest(find, manifest) : tw_path_name(path), code);
  return true;
}

static void search(finder *find, const char *path, bool is_given) {
  tw_paths inside;
  if (!tw_list_folder(&find->engine->reader, &find->set->arena, path, &inside)) {
    if (is_given || tw_path_has_extension(path, "lua")) add_plugin(find, tw_path_stem(path), path);
  } else if (!add_plugin_folder(find, path, &inside) && is_given) {
    TW_EACH(const char *, child, inside) search(find, *child, false);
  }
}

static void leave_out(finder *find, const char *name) {
  if (tw_names_find(&find->found, tw_text_of(name)) == TW_NONE)
    tw_reject_unknown(&find->engine->context, TW_NOWHERE, "shipped plugin", tw_text_of(name), &find->found);
  tw_names_put(&find->set->arena, &find->found, tw_text_of(name), NULL);
}

static void run_plugin(tw_engine *engine, const tw_plugin *plugin) {
  tw_guard guard;
  TW_ATTEMPT(&engine->context, &guard)
    engine->runtime.run_plugin(&plugin->set->state, &engine->context, plugin, &engine->limits);
  tw_recover(&guard);
}

void tw_load_plugins(tw_engine *engine, tw_plugin_set *set, const char *project_folder) {
  *set = (tw_plugin_set){.arena = tw_arena_make(&engine->context), .registry = {.host = &engine->host_registry}};
  finder find = {.engine = engine, .set = set, .shipped = true};
  search(&find, TW_SHIPPED "plugins", true);
  TW_EACH(const char *, name, engine->without) leave_out(&find, *name);
  find.shipped = false;
  TW_EACH(const char *, path, engine->plugin_paths) search(&find, *path, true);
  if (project_folder) search(&find, project_folder, true);
  uint32_t errors_before = engine->context.error_count;
  TW_EACH(const tw_name, name, find.found) {
    if (name->item) run_plugin(engine, name->item);
  }
  tw_stop_on_errors(&engine->context, errors_before);
}

void tw_close_plugins(tw_engine *engine, tw_plugin_set *set) {
  if (set->state) engine->runtime.close_plugins(set->state);
  tw_arena_free(&set->arena);
}

void tw_plugin_define(const tw_plugin *plugin, const tw_definition *definition) {
  tw_arena *arena = &plugin->set->arena;
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard) tw_define(arena, &plugin->set->registry, plugin, definition);
  if (tw_succeeded(&guard) || arena->context->out_of_memory) return;
  tw_error *error = tw_guard_error(&guard);
  TW_ATTEMPT(arena->context, &guard) {
    tw_arena *memory = &arena->context->error_memory;
    error->code = "PluginError";
    error->plugin = tw_arena_copy(memory, tw_text_of(plugin->name)).bytes;
    error->message =
        tw_arena_print(memory, "tw.%s in plugin \"%s\": %s", definition->kind, plugin->name, error->message).bytes;
    tw_error_locate(arena->context, error, definition->position);
  }
  tw_succeeded(&guard);
}
