/* Reading a plugin's files. They are all read before any of it runs, so
 * `require` can reach nothing else, and a later edit cannot get half-way into a running game. */
#include "base/unicode.h"
#include "project/locale_files.h"
#include "project/plugins.h"

static const tw_source *file_that_is(const tw_plugin_code *code, tw_part part) {
  TW_EACH(const tw_name, file, code->files) {
    if (tw_part_holding(file->text.bytes) == part) return file->item;
  }
  return NULL;
}

/* Gives the plugin an edition from these files, which are in the set's memory. Raises if its manifest is faulty. */
static void open_edition(tw_environment *environment, tw_plugin *plugin, tw_plugin_code code) {
  tw_edition *edition = plugin->edition = TW_NEW(&plugin->set->arena, tw_edition);
  *edition = (tw_edition){code, .plugin = plugin};
  const tw_source *manifest = file_that_is(&code, TW_PART_MANIFEST);
  if (manifest) tw_read_manifest(edition, manifest);
  edition->code.plugin = plugin->name;
  if (code.source) ((tw_source *)code.source)->plugin = plugin->name;
  TW_EACH(const tw_name, file, code.files) {
    if (file->item) ((tw_source *)file->item)->plugin = plugin->name;
  }
  if (plugin->is_folder) edition->code.source = file_that_is(&code, TW_PART_CODE);
  if (edition->code.source) edition->code.texts = tw_read_plugin_texts(environment, edition);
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
  tw_plugin_code copy = {.source = code->files.count || !code->source ? NULL : copy_source(arena, code->source)};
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
  return one->files.count || (one->source && other->source && tw_text_equal(one->source->text, other->source->text));
}

static const tw_plugin_code *remembered(const tw_environment *environment, const tw_plugin *plugin) {
  const memory *kept = tw_names_get(&environment->good_plugins, tw_text_of(plugin->path));
  return kept && (kept->code.source || kept->code.files.count) ? &kept->code : NULL;
}

bool tw_has_loaded_before(const tw_environment *environment, const tw_plugin *plugin) {
  const tw_plugin_code *earlier = remembered(environment, plugin);
  return earlier && is_same(earlier, &plugin->edition->code);
}

static void remember(tw_environment *environment, const tw_plugin *plugin) {
  if (tw_has_loaded_before(environment, plugin)) return;
  environment->revision++;
  memory *kept = tw_names_item(&environment->arena, &environment->good_plugins, tw_text_of(plugin->path), sizeof *kept);
  if (kept->arena.context) tw_arena_free(&kept->arena);
  *kept = (memory){.arena = tw_arena_make(environment->context)};
  kept->code = copy_code(&kept->arena, &plugin->edition->code);
}

void tw_remember_plugins(tw_environment *environment, const tw_plugin_set *set) {
  TW_EACH(tw_plugin *const, plugin, set->loaded) {
    if ((*plugin)->origin != TW_FROM_TALEWICK && !(*plugin)->is_stale) remember(environment, *plugin);
  }
}

bool tw_fall_back(tw_environment *environment, tw_plugin *plugin) {
  const tw_plugin_code *good = remembered(environment, plugin);
  if (!good || plugin->is_stale || (plugin->edition && is_same(good, &plugin->edition->code))) return false;
  open_edition(environment, plugin, copy_code(&plugin->set->arena, good));
  return plugin->is_stale = true;
}

void tw_forget_plugins(tw_environment *environment) {
  TW_EACH(const tw_name, name, environment->good_plugins) {
    memory *kept = name->item;
    if (kept && kept->arena.context) tw_arena_free(&kept->arena);
  }
}

/* ---- Reading ---- */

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

tw_sources tw_code_of_plugin(tw_arena *arena, const tw_plugin *plugin) {
  const tw_plugin_code *code = &plugin->edition->code;
  tw_sources sources = {0};
  if (!plugin->is_folder) *TW_PUSH(arena, sources) = code->source;
  TW_EACH(const tw_name, file, code->files) {
    if (file->item && tw_path_has_extension(file->text.bytes, "lua")) *TW_PUSH(arena, sources) = file->item;
  }
  return sources;
}

bool tw_has_content(const tw_plugin *plugin) {
  const tw_plugin_code *code = &plugin->edition->code;
  if (plugin->origin == TW_FROM_TALEWICK) return false;
  return tw_yarn_project_of(plugin) || file_that_is(code, TW_PART_STORIES) || file_that_is(code, TW_PART_LOCALES) ||
         file_that_is(code, TW_PART_CONTENT) || file_that_is(code, TW_PART_LAYOUTS) ||
         plugin->edition->own.extensions[TW_PATCH].count;
}

/* A folder that cannot be searched to its end, as with a link to itself, still has the files at its top. */
static void find_files(tw_plugin_set *set, const char *folder, tw_paths *paths) {
  static const char *const extensions[] = {"lua", "json", "yaml", "yml", "yarn", "yarnproject", "csv", NULL};
  tw_guard guard;
  TW_ATTEMPT(set->arena.context, &guard) tw_find_files(set->reader, &set->arena, folder, extensions, paths);
  if (tw_recover(&guard)) return;
  tw_guard_dismiss(&guard);
  tw_list_folder(set->reader, &set->arena, folder, paths);
}

/* A module that cannot be read is as if it were not there: the plugin may never require it. */
static void read_module(tw_plugin_set *set, tw_plugin_code *code, const char *path, tw_text within) {
  tw_arena *arena = &set->arena;
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard)
    tw_names_put(arena, &code->files, within, (void *)tw_read_source(set->reader, arena, path));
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

/* Content at the top of the folder that is under no name which Talewick reads there. try.yarn is a story to try the
 * plugin in, which is played by its own path. */
static bool is_misplaced(tw_text within) {
  const char *path = within.bytes;
  return !strchr(path, '/') && (tw_is_document(path) || tw_path_has_extension(path, "yarn")) &&
         !tw_text_ends(within, tw_text_of(TW_DEFINITIONS_ENDING)) && !tw_text_is(within, "try.yarn");
}

static void warn_of_unread(tw_edition *edition, const tw_paths *paths) {
  TW_EACH(const char *const, path, *paths) {
    tw_source source = {*path, .plugin = edition->plugin->name};
    tw_keep_plugin_warning(edition,
                           tw_warning(&edition->plugin->set->arena, tw_place_at(&source, 0, 0),
                                      TW_FAULT("file-ignored", "this file is not read; {advice:%s}", "{advice}"),
                                      tw_path_has_extension(*path, "yarn")
                                          ? "move it into stories/"
                                          : "a plugin's additions to the game go in content.yaml"));
  }
}

static bool has_art(const tw_plugin *plugin) {
  tw_paths inside = {0};
  tw_list_folder(plugin->set->reader, &plugin->set->arena, plugin->path, &inside);
  TW_EACH(const char *, path, inside) {
    if (tw_is_art_folder(*path)) return true;
  }
  return false;
}

static void read_files(tw_environment *environment, tw_plugin *plugin) {
  static const char *const of_yarn_project[] = {"yarnproject", "yarn", "csv", NULL};
  const tw_reader *reader = plugin->set->reader;
  tw_arena *arena = &plugin->set->arena;
  tw_plugin_code code = {.source = plugin->is_folder ? NULL : tw_read_source(reader, arena, plugin->path)};
  tw_paths paths = {0}, unread = {0};
  if (plugin->is_folder) find_files(plugin->set, plugin->path, &paths);
  bool has_yarn_project = has_own_yarn_project(plugin, &paths);
  TW_EACH(const char *, path, paths) {
    tw_text within = key_of(arena, tw_path_within(*path, plugin->path));
    tw_part part = tw_part_holding(within.bytes);
    bool is_content = part == TW_PART_STORIES || part == TW_PART_LOCALES || part == TW_PART_CONTENT ||
                      (part == TW_PART_LAYOUTS && tw_is_document(*path)) ||
                      (has_yarn_project && tw_path_has_any_extension(*path, of_yarn_project));
    if (is_content || part == TW_PART_MANIFEST || part == TW_PART_CODE)
      tw_names_put(arena, &code.files, within, (void *)tw_read_source(reader, arena, *path));
    else if (tw_path_has_extension(*path, "lua"))
      read_module(plugin->set, &code, *path, within);
    else if (is_misplaced(within) && tw_path_name(*path).bytes[0] != '_')
      *TW_PUSH(arena, unread) = *path;
  }
  open_edition(environment, plugin, code);
  warn_of_unread(plugin->edition, &unread);
  const tw_source *manifest = file_that_is(&code, TW_PART_MANIFEST), folder = {.path = plugin->path};
  if (!plugin->edition->code.source && !plugin->tables && !tw_has_content(plugin) && !has_art(plugin))
    tw_raise(arena->context, "InvalidDefinition", manifest ? tw_place_at(manifest, 1, 1) : tw_place_at(&folder, 0, 0),
             TW_FAULT("plugin-empty", "this plugin has no init.lua, and no content",
                      "add an init.lua or some content, or remove the plugin"));
}

/* A broken manifest has no name to give, so the last good one does. */
void tw_read_plugin(tw_environment *environment, tw_plugin *plugin) {
  tw_guard guard;
  TW_ATTEMPT(environment->context, &guard) read_files(environment, plugin);
  if (tw_recover(&guard)) return;
  const tw_error *error = tw_guard_error(&guard);
  if (plugin->is_named && !plugin->is_folder && !error->line && !remembered(environment, plugin))
    tw_unwind(environment->context);
  plugin->faults = tw_take_faults(&plugin->set->arena, &guard, plugin->name);
  plugin->edition = NULL;
  tw_fall_back(environment, plugin);
}
