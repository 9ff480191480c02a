#include "engine/project_files.h"

#include "base/unicode.h"
#include "document/shape.h"
#include "front/story/story.h"

static const tw_reader *reader_of(const tw_project_files *files) { return &files->project->engine->reader; }

bool tw_try_part(tw_project_files *files, tw_project_work work, const void *subject) {
  tw_guard guard;
  TW_ATTEMPT(files->context, &guard) work(files, subject);
  if (files->is_inspected) return tw_recover(&guard);
  tw_propagate(&guard);
  return true;
}

static bool try_file(tw_project_files *files, tw_project_work read, const char *path) {
  if (tw_try_part(files, read, path)) return true;
  *TW_PUSH(files->scratch, files->unread) = path;
  return false;
}

const tw_node *tw_read_project_document(tw_project_files *files, const char *path) {
  tw_arena *arena = &files->project->arena;
  return tw_parse_document(tw_read_source(reader_of(files), arena, path), (tw_document_memory){arena, files->scratch});
}

static void read_yarn(tw_project_files *files, const void *path) {
  tw_arena *arena = &files->project->arena;
  TW_APPEND(files->scratch, files->yarn.files, const tw_yarn_file *,
            tw_parse_yarn(arena, tw_read_source(reader_of(files), arena, path)));
}

void tw_add_yarn_file(tw_project_files *files, const char *path) {
  /* A search of the whole folder also finds those of its plugins. */
  TW_EACH(tw_plugin *const, plugin, files->project->plugins.found) {
    tw_text folder = tw_arena_print(files->scratch, "%s/", (*plugin)->path);
    if (!tw_text_starts(tw_text_of(path), folder)) continue;
    const char *within = path + folder.length;
    if (tw_text_is_any_case((tw_text){within, strcspn(within, "/")}, "stories")) return;
  }
  try_file(files, read_yarn, path);
}

const char *tw_folder_of(tw_arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? tw_arena_copy(arena, (tw_text){path, (size_t)(slash - path) + (slash == path)}).bytes : ".";
}

static void read_single_file(tw_project_files *files, const char *path) {
  tw_load_plugins(files->project->engine, &files->project->plugins, NULL, files->rejections);
  if (tw_path_has_extension(path, "yarnproject")) {
    tw_read_yarn_project(files, path);
    return;
  }
  const tw_node *root = tw_path_has_extension(path, "yarn") ? NULL : tw_read_project_document(files, path);
  if (!root)
    tw_add_yarn_file(files, path);
  else if (tw_is_story(root))
    *TW_PUSH(files->scratch, files->stories) = root;
  else if (tw_child(root, "rooms") || tw_child(root, "start"))
    files->game.definition = root;
  else
    tw_reject(files->context, root,
              "this is neither a game, which has \"rooms\", nor a story, which has \"execution\"");
  tw_find_locales_beside(files, path);
}

static bool is_definition(const char *path) {
  tw_text name = tw_path_name(path);
  return tw_text_is_any_case(name, "game.json") || tw_text_is_any_case(name, "game.yaml") ||
         tw_text_is_any_case(name, "game.yml");
}

static bool is_yarn_project(const char *path) { return tw_path_has_extension(path, "yarnproject"); }

/* NULL if there is none. */
static const char *only_one(const tw_project_files *files, const tw_paths *inside, bool (*is_it)(const char *),
                            const char *what) {
  const char *found = NULL;
  TW_EACH(const char *, path, *inside) {
    if (!is_it(*path)) continue;
    if (found)
      tw_raise(files->context, "InvalidDefinition", files->whole, "there are two %s: %s and %s", what, found, *path);
    found = *path;
  }
  return found;
}

static void read_layout(tw_project_files *files, const void *path) {
  const tw_node *root = tw_read_project_document(files, path);
  tw_text name = tw_compose(files->scratch, tw_path_stem(path));
  const tw_node *first = tw_names_get(&files->game.layouts, name);
  if (first) tw_reject(files->context, root, "%s has the same name", first->position.source->path);
  tw_names_put(files->scratch, &files->game.layouts, name, (void *)root);
}

static void read_layouts(tw_project_files *files, const char *folder) {
  tw_paths paths = {0};
  if (folder) tw_list_folder(reader_of(files), files->scratch, folder, &paths);
  TW_EACH(const char *, path, paths) {
    if (tw_path_has_extension(*path, "json") || tw_path_has_extension(*path, "yaml") ||
        tw_path_has_extension(*path, "yml"))
      try_file(files, read_layout, *path);
  }
}

static void read_story(tw_project_files *files, const void *path) {
  TW_APPEND(files->scratch, files->stories, const tw_node *, tw_read_project_document(files, path));
}

static void read_yarn_project(tw_project_files *files, const void *path) { tw_read_yarn_project(files, path); }

static void read_definition(tw_project_files *files, const void *path) {
  files->game.definition = tw_read_project_document(files, path);
}

static void read_commands(tw_project_files *files, const void *path) {
  tw_arena *arena = &files->project->arena;
  files->commands = tw_parse_json(tw_read_source(reader_of(files), arena, path), (tw_document_memory){arena, arena});
  tw_declare_commands(arena, &files->project->plugins.registry, files->commands);
}

/* Yarn is in stories/; or wherever a .yarnproject says; or anywhere, in a folder that has nothing else to play. */
static void read_stories(tw_project_files *files, const char *path, const tw_paths *inside) {
  static const char *const extensions[] = {"json", "yaml", "yml", "yarn", NULL}, *const only_yarn[] = {"yarn", NULL};
  const char *folder = tw_path_named(inside, "stories"),
             *yarn_project = only_one(files, inside, is_yarn_project, "Yarn projects");
  tw_paths paths = {0};
  if (folder) tw_find_files(reader_of(files), files->scratch, folder, extensions, &paths);
  if (yarn_project)
    try_file(files, read_yarn_project, yarn_project);
  else if (!paths.count && !files->game.definition && !files->lacks_game)
    tw_find_files(reader_of(files), files->scratch, path, only_yarn, &paths);
  TW_EACH(const char *, story, paths) {
    if (!tw_path_has_extension(*story, "yarn"))
      try_file(files, read_story, *story);
    else if (!yarn_project)
      tw_add_yarn_file(files, *story);
  }
}

/* Notepad adds .txt to a name, and Windows then hides it. */
static _Noreturn void refuse_empty_project(const tw_project_files *files, const tw_paths *inside) {
  const char *advice = "";
  TW_EACH(const char *, path, *inside) {
    const char *stem = tw_arena_copy(files->scratch, tw_path_stem(*path)).bytes;
    if (tw_path_has_extension(*path, "txt") && (is_definition(stem) || tw_path_has_extension(stem, "yarn")))
      advice = tw_arena_print(files->scratch, "; rename %.*s to %s", TW_SHOW(tw_path_name(*path)), stem).bytes;
  }
  tw_raise(files->context, "InvalidDefinition", files->whole,
           "a project needs a game.json, a game.yaml, a story in stories/, or a .yarn file%s", advice);
}

static void read_folder(tw_project_files *files, const char *path, const tw_paths *inside) {
  tw_project *project = files->project;
  const char *definition = only_one(files, inside, is_definition, "game definitions");
  const char *commands = tw_path_named(inside, "commands.json"), *tables = tw_path_named(inside, "tables");
  tw_load_plugins(project->engine, &project->plugins, tw_path_named(inside, "plugins"), files->rejections);
  if (commands) try_file(files, read_commands, commands);
  if (tables) project->tables_folder = tw_arena_copy(&project->arena, tw_text_of(tables)).bytes;
  if (definition) files->lacks_game = !try_file(files, read_definition, definition);
  if (definition) read_layouts(files, tw_path_named(inside, "layout"));
  read_stories(files, path, inside);
  if (!definition && !files->stories.count && !files->yarn.files.count && !files->unread.count)
    refuse_empty_project(files, inside);
  tw_find_locales(files, tw_path_named(inside, "locales"));
}

void tw_read_project_files(tw_project_files *files, const char *path) {
  tw_paths inside;
  files->yarn.version = TW_USUAL_YARN_VERSION;
  if (tw_list_folder(reader_of(files), files->scratch, path, &inside))
    read_folder(files, path, &inside);
  else
    read_single_file(files, path);
  tw_add_plugin_content(files);
}
