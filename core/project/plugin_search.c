/* Finding the plugins in a path. Whatever else lies in a folder of plugins gets a warning, unless it is plainly no
 * part of one. */
#include "base/unicode.h"
#include "document/shape.h"
#include "project/plugins.h"

typedef struct finder {
  tw_environment *environment;
  tw_plugin_set *set;
  tw_arena *arena;
  tw_plugin_origin origin; /* of what is being searched */
} finder;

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
  if (first && first->origin != TW_FROM_TALEWICK && !is_same_code(first, plugin)) {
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

/* A name goes into saves, which must be UTF-8. One that is not, as from an old archive, is taken for Latin-1. */
static const char *name_from_path(tw_arena *arena, tw_text stored) {
  if (tw_utf8_first_invalid(stored) == TW_ABSENT) return tw_compose(arena, tw_arena_copy(arena, stored)).bytes;
  tw_buffer name = tw_buffer_make(arena);
  for (size_t offset = 0; offset < stored.length; offset++) tw_utf8_add(&name, (unsigned char)stored.bytes[offset]);
  return tw_arena_copy(arena, tw_buffer_text(&name)).bytes;
}

static bool is_zip(const char *path) { return tw_path_has_extension(path, "zip"); }

/* `inside` is NULL for a file. */
static void take_plugin(finder *find, const char *path, const tw_paths *inside, bool is_named) {
  tw_plugin *plugin = TW_NEW(find->arena, tw_plugin);
  *plugin = (tw_plugin){
      .name = name_from_path(find->arena, inside && !is_zip(path) ? tw_path_name(path) : tw_path_stem(path)),
      .path = tw_arena_copy_string(find->arena, path),
      .origin = find->origin,
      .is_folder = inside != NULL,
      .is_named = is_named,
      .tables = inside ? tw_find_part(inside, TW_PART_TABLES) : NULL,
      .set = find->set};
  tw_read_plugin(find->environment, plugin);
  add_plugin(find->set, plugin);
}

static bool has_plugin_file(const tw_paths *inside) {
  return tw_find_part(inside, TW_PART_MANIFEST) || tw_find_part(inside, TW_PART_CODE);
}

static bool has_content_folder(const tw_paths *inside) {
  return tw_find_part(inside, TW_PART_STORIES) || tw_find_part(inside, TW_PART_TABLES) ||
         tw_find_part(inside, TW_PART_LOCALES) || tw_find_part(inside, TW_PART_LAYOUTS) ||
         tw_find_part(inside, TW_PART_YARN_PROJECT);
}

static bool looks_like_plugin(const tw_paths *inside) {
  return has_plugin_file(inside) || tw_find_part(inside, TW_PART_CONTENT) || has_content_folder(inside);
}

static bool holds_plugins(finder *find, const tw_paths *inside) {
  TW_EACH(const char *const, child, *inside) {
    tw_paths below;
    if (tw_path_has_extension(*child, "lua") || is_zip(*child)) return true;
    if (tw_list_folder(find->set->reader, find->arena, *child, &below) && looks_like_plugin(&below)) return true;
  }
  return false;
}

/* A folder that was named may instead hold plugins, and one of those may be called "stories" or "tables". */
static bool is_named_plugin(finder *find, const char *path, const tw_paths *inside) {
  if (has_plugin_file(inside)) return true;
  if (tw_part_at(path) == TW_PART_PLUGINS) return false;
  return tw_find_part(inside, TW_PART_CONTENT) || (has_content_folder(inside) && !holds_plugins(find, inside));
}

/* Notes for people, what a system leaves in a folder, and what its owner has set aside with a "_". */
static bool is_no_plugin(const char *path) {
  static const char *const notes[] = {"md", "txt", "rtf", "pdf", "html", "url", "png", "jpg", "ini", "db", NULL};
  tw_text name = tw_path_name(path), stem = tw_path_stem(path);
  bool hides_extension = stem.length > 4 && (tw_text_is_any_case(tw_text_from(stem, stem.length - 4), ".lua") ||
                                             tw_text_is_any_case(tw_text_from(stem, stem.length - 4), ".zip"));
  return name.bytes[0] == '_' || (tw_path_has_any_extension(path, notes) && !hides_extension) ||
         tw_text_is_any_case(name, "readme") || tw_text_is_any_case(name, "license") ||
         tw_text_is_any_case(name, "licence");
}

static void warn_of_stray(finder *find, const char *path, const char *cause) {
  tw_items_add(find->arena, &find->set->strays,
               tw_warning(find->arena, tw_place_at(&(tw_source){.path = path}, 0, 0),
                          TW_FAULT("file-ignored", "this is not loaded, since {cause:%s}",
                                   "make it a plugin, move it, or begin its name with _"),
                          cause));
}

static bool has_name_of(finder *find, const char *outer, const char *inner) {
  tw_text longer = tw_lower(find->arena, tw_text_of(name_from_path(find->arena, tw_path_name(outer))));
  tw_text shorter = tw_lower(find->arena, tw_text_of(name_from_path(find->arena, tw_path_name(inner))));
  return tw_text_find(longer, shorter) != TW_ABSENT;
}

/* Unpacking "fishing-1.0.zip" often gives fishing-1.0/fishing/. NULL unless the folder is such a wrapper. */
static const char *wrapped_in(finder *find, const char *path, const tw_paths *inside) {
  const char *only = NULL;
  TW_EACH(const char *const, child, *inside) {
    if (is_no_plugin(*child)) continue;
    if (only) return NULL;
    only = *child;
  }
  return only && (strstr(path, ".zip/") || has_name_of(find, path, only)) ? only : NULL;
}

static void search_named(finder *find, const char *path, const tw_paths *inside, bool is_named);

/* For something that lies in a folder of plugins. */
static void search_member(finder *find, const char *path, int depth) {
  enum { DEEPEST_WRAPPER = 3 };
  tw_paths inside;
  bool is_folder = tw_list_folder(find->set->reader, find->arena, path, &inside);
  const char *wrapped = is_folder && depth < DEEPEST_WRAPPER ? wrapped_in(find, path, &inside) : NULL;
  if (is_folder ? looks_like_plugin(&inside) : tw_path_has_extension(path, "lua"))
    take_plugin(find, path, is_folder ? &inside : NULL, false);
  else if (is_no_plugin(path))
    return;
  else if (is_zip(path) && !is_folder)
    take_plugin(find, path, NULL, false);
  else if (is_zip(path))
    search_named(find, path, &inside, false);
  else if (wrapped)
    search_member(find, wrapped, depth + 1);
  else if (is_folder && holds_plugins(find, &inside))
    warn_of_stray(find, path, "what it holds lies one folder too deep; move that up beside it");
  else if (is_folder)
    warn_of_stray(find, path, "it has no plugin.json, init.lua or content");
  else
    warn_of_stray(find, path, "a plugin is a .lua file, a .zip file or a folder");
}

static void search_named(finder *find, const char *path, const tw_paths *inside, bool is_named) {
  if (is_named_plugin(find, path, inside)) {
    take_plugin(find, path, inside, is_named);
    return;
  }
  uint32_t noticed = find->set->found.count + find->set->strays.count;
  TW_EACH(const char *const, child, *inside) search_member(find, *child, 0);
  if (is_zip(path) && noticed == find->set->found.count + find->set->strays.count && !holds_plugins(find, inside))
    warn_of_stray(find, path, "it has no plugin.json, init.lua or content");
}

static void search(finder *find, const char *path) {
  tw_paths inside;
  if (tw_list_folder(find->set->reader, find->arena, path, &inside))
    search_named(find, path, &inside, true);
  else
    take_plugin(find, path, NULL, true);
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
  finder find = {environment, set, &set->arena, TW_FROM_TALEWICK};
  search(&find, TW_SHIPPED "plugins");
  TW_EACH(const char *, name, environment->without) leave_out(set, *name);
  find.origin = TW_FROM_HOST;
  TW_EACH(const char *, path, environment->plugin_paths) search(&find, *path);
  find.origin = TW_FROM_PROJECT;
  if (project_folder) search(&find, project_folder);
}
