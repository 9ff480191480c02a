/* Finding plugins, and reading their files and manifests. A plugin's files are all read before any of it runs, so
 * `require` can reach nothing else, and a later edit cannot get half-way into a running game. */
#include "base/unicode.h"
#include "base/version.h"
#include "format/format.h"
#include "project/plugins.h"

typedef struct finder {
  tw_environment *environment;
  tw_plugin_set *set;
  bool shipped; /* of what is being searched */
} finder;

/* ---- Manifests ---- */

static void add_requirement(tw_edition *edition, const tw_node *node, tw_text name, tw_text range, bool is_optional) {
  tw_arena *arena = &edition->plugin->set->arena;
  if (!name.length || !tw_is_version_range(range))
    tw_reject(arena->context, node,
              TW_FAULT("dependency-invalid",
                       "a dependency is a plugin's name and a range of versions, such as \">=1.2\"",
                       "write a name and a range, such as \"quests\": \">=1.2\""));
  *TW_PUSH(arena, edition->requirements) = (tw_requirement){name, range, node->position, is_optional};
}

/* Either {"name": "range"} or ["name", "name >= 1.2"]. */
static void read_requirements(tw_edition *edition, const tw_node *listed, bool is_optional) {
  TW_EACH_CHILD(node, listed) {
    tw_text text = tw_string_text(node->value);
    size_t end = strcspn(text.bytes, " <>=^");
    if (listed->value.type == TW_MAP)
      add_requirement(edition, node, node->key, text, is_optional);
    else
      add_requirement(edition, node, tw_text_slice(text, 0, end), tw_text_from(text, end), is_optional);
  }
}

static void keep_warning(void *user, tw_value warning) {
  tw_edition *edition = user;
  tw_items_add(&edition->plugin->set->arena, &edition->warnings, warning);
}

static void read_manifest(tw_edition *edition, const tw_source *source) {
  tw_arena *arena = &edition->plugin->set->arena;
  tw_context *context = arena->context;
  uint32_t errors_before = context->error_count;
  edition->manifest = tw_parse_json(source, (tw_document_memory){arena, arena});
  tw_validator validator = {.scratch = arena, .warn = keep_warning, .user = edition};
  const tw_node *manifest = tw_remains(tw_validate(&validator, edition->manifest, &tw_manifest_type));
  if (tw_child(manifest, "name")) edition->plugin->name = tw_get_text(manifest, "name").bytes;
  edition->version = tw_get_text(manifest, "version");
  if (tw_get_integer(manifest, "api", TW_PLUGIN_API) != TW_PLUGIN_API)
    tw_raise(context, "Unsupported", tw_child(manifest, "api")->position,
             TW_FAULT("plugin-api-unsupported", "this plugin needs a later Talewick: this one has plugin API {api:%d}",
                      "use a later Talewick, or do without this plugin"),
             TW_PLUGIN_API);
  tw_stop_on_errors(context, errors_before);
  read_requirements(edition, tw_child(manifest, "depends"), false);
  read_requirements(edition, tw_child(manifest, "optional"), true);
}

static const tw_source *file_that_is(const tw_plugin_code *code, tw_part part) {
  TW_EACH(const tw_name, file, code->files) {
    if (tw_part_holding(file->text.bytes) == part) return file->item;
  }
  return NULL;
}

/* Gives the plugin an edition from these files, which are in the set's memory. Raises if its manifest is faulty. */
static void open_edition(tw_plugin *plugin, tw_plugin_code code) {
  tw_edition *edition = plugin->edition = TW_NEW(&plugin->set->arena, tw_edition);
  *edition = (tw_edition){code, .plugin = plugin};
  const tw_source *manifest = file_that_is(&code, TW_PART_MANIFEST);
  if (manifest) read_manifest(edition, manifest);
  if (plugin->is_folder) edition->code.source = file_that_is(&code, TW_PART_CODE);
  edition->code.plugin = plugin->name;
  if (edition->code.source) ((tw_source *)edition->code.source)->plugin = plugin->name;
  TW_EACH(const tw_name, file, code.files) ((tw_source *)file->item)->plugin = plugin->name;
}

/* ---- The last good files ----
 *
 * They stand in for broken ones, so that a slip in an edit does not take a plugin out of a game that is being reloaded.
 * Tables are not among them. */

typedef struct memory {
  tw_arena arena;
  tw_plugin_code code;
} memory;

static tw_source *copy_source(tw_arena *arena, const tw_source *source) {
  tw_source *copy = TW_NEW(arena, tw_source);
  *copy = (tw_source){tw_arena_copy(arena, tw_text_of(source->path)).bytes, .text = tw_arena_copy(arena, source->text)};
  return copy;
}

static tw_plugin_code copy_code(tw_arena *arena, const tw_plugin_code *code) {
  tw_plugin_code copy = {.source = code->files.count ? NULL : copy_source(arena, code->source)};
  TW_EACH(const tw_name, file, code->files)
    tw_names_put(arena, &copy.files, file->text, copy_source(arena, file->item));
  return copy;
}

static bool is_same(const tw_plugin_code *one, const tw_plugin_code *other) {
  if (one->files.count != other->files.count) return false;
  TW_EACH(const tw_name, file, one->files) {
    const tw_source *twin = tw_names_get(&other->files, file->text);
    if (!twin || !tw_text_equal(twin->text, ((const tw_source *)file->item)->text)) return false;
  }
  return one->files.count || tw_text_equal(one->source->text, other->source->text);
}

static const tw_plugin_code *remembered(const tw_environment *environment, const tw_plugin *plugin) {
  const memory *kept = tw_names_get(&environment->good_plugins, tw_text_of(plugin->path));
  return kept && (kept->code.source || kept->code.files.count) ? &kept->code : NULL;
}

static void remember(tw_environment *environment, const tw_plugin *plugin) {
  const tw_plugin_code *earlier = remembered(environment, plugin);
  if (earlier && is_same(earlier, &plugin->edition->code)) return;
  environment->revision++;
  memory *kept = tw_names_item(&environment->arena, &environment->good_plugins, tw_text_of(plugin->path), sizeof *kept);
  if (kept->arena.context) tw_arena_free(&kept->arena);
  *kept = (memory){.arena = tw_arena_make(environment->context)};
  kept->code = copy_code(&kept->arena, &plugin->edition->code);
}

void tw_remember_plugins(tw_environment *environment, const tw_plugin_set *set) {
  TW_EACH(tw_plugin *const, plugin, set->loaded) {
    if (!(*plugin)->shipped && !(*plugin)->is_stale) remember(environment, *plugin);
  }
}

bool tw_fall_back(tw_environment *environment, tw_plugin *plugin) {
  const tw_plugin_code *good = remembered(environment, plugin);
  if (!good || plugin->is_stale || (plugin->edition && is_same(good, &plugin->edition->code))) return false;
  open_edition(plugin, copy_code(&plugin->set->arena, good));
  return plugin->is_stale = true;
}

void tw_forget_plugins(tw_environment *environment) {
  TW_EACH(const tw_name, name, environment->good_plugins) {
    memory *kept = name->item;
    if (kept && kept->arena.context) tw_arena_free(&kept->arena);
  }
}

/* ---- Finding and reading ---- */

/* One that lies elsewhere belongs to something that the plugin carries, such as a game for its tests. */
static bool is_own_yarn_project(const char *within) {
  return tw_part_at(within) == TW_PART_YARN_PROJECT &&
         (!strchr(within, '/') || tw_part_holding(within) == TW_PART_STORIES);
}

const tw_source *tw_yarn_project_of(const tw_plugin *plugin) {
  if (!plugin->edition) return NULL;
  TW_EACH(const tw_name, file, plugin->edition->code.files) {
    if (is_own_yarn_project(file->text.bytes)) return file->item;
  }
  return NULL;
}

bool tw_has_content(const tw_plugin *plugin) {
  const tw_plugin_code *code = &plugin->edition->code;
  return tw_yarn_project_of(plugin) || file_that_is(code, TW_PART_STORIES) || file_that_is(code, TW_PART_LOCALES) ||
         file_that_is(code, TW_PART_CONTENT);
}

/* A folder that cannot be searched to its end, as with a link to itself, still has the files at its top. */
static void find_files(finder *find, const char *folder, tw_paths *paths) {
  static const char *const extensions[] = {"lua", "json", "yaml", "yml", "yarn", "yarnproject", "csv", NULL};
  tw_guard guard;
  TW_ATTEMPT(find->environment->context, &guard)
    tw_find_files(find->set->reader, &find->set->arena, folder, extensions, paths);
  if (tw_recover(&guard)) return;
  tw_guard_dismiss(&guard);
  tw_list_folder(find->set->reader, &find->set->arena, folder, paths);
}

/* A module that cannot be read is as if it were not there: the plugin may never require it. */
static void read_module(finder *find, tw_plugin_code *code, const char *path, tw_text within) {
  tw_arena *arena = &find->set->arena;
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard)
    tw_names_put(arena, &code->files, within, (void *)tw_read_source(find->set->reader, arena, path));
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
}

/* The name under which a file is sought: composed, and in lower case where Talewick chooses the name. That is a
 * module's extension, and the first word in the path of content. */
static tw_text key_of(tw_arena *arena, const char *within) {
  tw_text key = tw_arena_copy(arena, tw_compose(arena, tw_text_of(within)));
  bool is_module = tw_path_has_extension(within, "lua");
  size_t end = is_module ? key.length : strcspn(key.bytes, "/.");
  for (size_t at = is_module ? end - strlen("lua") : 0; at < end; at++)
    ((char *)key.bytes)[at] = tw_ascii_lower(key.bytes[at]);
  return key;
}

static bool has_own_yarn_project(const tw_plugin *plugin, const tw_paths *paths) {
  TW_EACH(const char *const, path, *paths) {
    if (is_own_yarn_project(tw_path_within(*path, plugin->path))) return true;
  }
  return false;
}

static void read_files(finder *find, tw_plugin *plugin) {
  static const char *const of_yarn_project[] = {"yarnproject", "yarn", "csv", NULL};
  const tw_reader *reader = find->set->reader;
  tw_arena *arena = &find->set->arena;
  tw_plugin_code code = {.source = plugin->is_folder ? NULL : tw_read_source(reader, arena, plugin->path)};
  tw_paths paths = {0};
  if (plugin->is_folder) find_files(find, plugin->path, &paths);
  bool has_yarn_project = has_own_yarn_project(plugin, &paths);
  TW_EACH(const char *, path, paths) {
    tw_text within = key_of(arena, tw_path_within(*path, plugin->path));
    tw_part part = tw_part_holding(within.bytes);
    bool is_content = part == TW_PART_STORIES || part == TW_PART_LOCALES || part == TW_PART_CONTENT ||
                      (has_yarn_project && tw_path_has_any_extension(*path, of_yarn_project));
    if (is_content || part == TW_PART_MANIFEST || part == TW_PART_CODE)
      tw_names_put(arena, &code.files, within, (void *)tw_read_source(reader, arena, *path));
    else if (tw_path_has_extension(*path, "lua"))
      read_module(find, &code, *path, within);
  }
  open_edition(plugin, code);
  const tw_source *manifest = file_that_is(&code, TW_PART_MANIFEST), folder = {.path = plugin->path};
  if (!plugin->edition->code.source && !plugin->tables && !tw_has_content(plugin))
    tw_raise(arena->context, "InvalidDefinition", manifest ? tw_place_at(manifest, 1, 1) : tw_place_at(&folder, 0, 0),
             TW_FAULT("plugin-empty", "this plugin has no init.lua, and no content",
                      "add an init.lua or some content, or remove the plugin"));
}

static bool is_same_code(const tw_plugin *one, const tw_plugin *other) {
  const tw_source *first = one->edition ? one->edition->code.source : NULL;
  const tw_source *second = other->edition ? other->edition->code.source : NULL;
  return first && second ? tw_text_equal(first->text, second->text) : strcmp(one->path, other->path) == 0;
}

static void refuse_namesake(tw_plugin_set *set, tw_plugin *plugin, const tw_plugin *first) {
  const tw_source *code = plugin->edition ? plugin->edition->code.source : NULL;
  tw_guard guard;
  TW_ATTEMPT(set->arena.context, &guard)
    tw_raise(set->arena.context, "PluginError", tw_place_at(code ? code : &(tw_source){.path = plugin->path}, 1, 1),
             TW_FAULT("plugin-duplicate", "there is already a plugin called \"{name:%s}\", in {first_file:%s}",
                      "rename or remove one of the two"),
             plugin->name, first->path);
  tw_recover(&guard);
  tw_add_fault(&set->arena, &plugin->faults, tw_guard_error(&guard), plugin->name);
  tw_guard_dismiss(&guard);
  plugin->stage = TW_PLUGIN_FAILED;
}

/* It takes the place of a shipped plugin of its name, or of a copy of itself. */
static void add_plugin(tw_plugin_set *set, tw_plugin *plugin) {
  tw_plugin *first = tw_names_get(&set->by_name, tw_text_of(plugin->name));
  if (first && !first->shipped && !is_same_code(first, plugin)) {
    refuse_namesake(set, plugin, first);
    *TW_PUSH(&set->arena, set->found) = plugin;
    return;
  }
  tw_names_put(&set->arena, &set->by_name, tw_text_of(plugin->name), plugin);
  if (!first) *TW_PUSH(&set->arena, set->found) = plugin;
  TW_EACH(tw_plugin *, place, set->found) {
    if (*place == first) *place = plugin;
  }
}

/* A broken manifest has no name to give, so the last good one does. */
static void attempt_reading(finder *find, tw_plugin *plugin) {
  tw_guard guard;
  TW_ATTEMPT(find->environment->context, &guard) read_files(find, plugin);
  if (tw_recover(&guard)) return;
  const tw_error *error = tw_guard_error(&guard);
  if (plugin->is_named && !plugin->is_folder && !error->line && !remembered(find->environment, plugin))
    tw_unwind(find->environment->context);
  plugin->faults = tw_take_faults(&find->set->arena, &guard, plugin->name);
  plugin->edition = NULL;
  tw_fall_back(find->environment, plugin);
}

/* A name goes into saves, which must be UTF-8. One that is not, as from an old archive, is taken for Latin-1. */
static const char *name_from_path(tw_arena *arena, tw_text stored) {
  if (tw_utf8_first_invalid(stored) == TW_ABSENT) return tw_compose(arena, tw_arena_copy(arena, stored)).bytes;
  tw_buffer name = tw_buffer_make(arena);
  for (size_t offset = 0; offset < stored.length; offset++) tw_utf8_add(&name, (unsigned char)stored.bytes[offset]);
  return tw_arena_copy(arena, tw_buffer_text(&name)).bytes;
}

/* A folder that was named may instead hold plugins, and one of those may be called "stories" or "tables". */
static bool is_plugin_folder(const char *path, const tw_paths *inside, bool is_named) {
  if (tw_find_part(inside, TW_PART_MANIFEST) || tw_find_part(inside, TW_PART_CODE)) return true;
  if (is_named) return tw_find_part(inside, TW_PART_CONTENT) && tw_part_at(path) != TW_PART_PLUGINS;
  return tw_find_part(inside, TW_PART_CONTENT) || tw_find_part(inside, TW_PART_STORIES) ||
         tw_find_part(inside, TW_PART_TABLES) || tw_find_part(inside, TW_PART_LOCALES) ||
         tw_find_part(inside, TW_PART_YARN_PROJECT);
}

static void search(finder *find, const char *path, bool is_named) {
  tw_arena *arena = &find->set->arena;
  tw_paths inside;
  bool is_folder = tw_list_folder(find->set->reader, arena, path, &inside);
  if (is_folder ? is_plugin_folder(path, &inside, is_named) : is_named || tw_path_has_extension(path, "lua")) {
    tw_plugin *plugin = TW_NEW(arena, tw_plugin);
    *plugin = (tw_plugin){name_from_path(arena, is_folder ? tw_path_name(path) : tw_path_stem(path)),
                          tw_arena_copy(arena, tw_text_of(path)).bytes,
                          find->shipped,
                          is_folder,
                          is_named,
                          is_folder ? tw_find_part(&inside, TW_PART_TABLES) : NULL,
                          .set = find->set};
    attempt_reading(find, plugin);
    add_plugin(find->set, plugin);
  } else if (is_folder && is_named) {
    TW_EACH(const char *, child, inside) search(find, *child, false);
  }
}

static void leave_out(tw_plugin_set *set, const char *name) {
  if (tw_names_find(&set->by_name, tw_text_of(name)) == TW_NONE)
    tw_reject_unknown(set->arena.context, TW_NOWHERE, "shipped plugin", tw_text_of(name), &set->by_name);
  uint32_t kept = 0;
  TW_EACH(tw_plugin *, plugin, set->found) {
    if (strcmp((*plugin)->name, name) != 0) set->found.items[kept++] = *plugin;
  }
  set->found.count = kept;
  tw_names_put(&set->arena, &set->by_name, tw_text_of(name), NULL);
}

void tw_find_plugins(tw_environment *environment, tw_plugin_set *set, const char *project_folder) {
  finder find = {environment, set, .shipped = true};
  search(&find, TW_SHIPPED "plugins", true);
  TW_EACH(const char *, name, environment->without) leave_out(set, *name);
  find.shipped = false;
  TW_EACH(const char *, path, environment->plugin_paths) search(&find, *path, true);
  if (project_folder) search(&find, project_folder, true);
}
