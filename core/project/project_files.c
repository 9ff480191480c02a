/* Finding the files of a project, and reading them. */
#include "project/project_files.h"

#include "base/unicode.h"
#include "document/shape.h"
#include "format/format.h"
#include "front/story/story.h"
#include "project/locale_files.h"
#include "saves/migrations.h"

static const tw_reader *reader_of(const tw_project_files *files) { return &files->project->snapshot.reader; }

bool tw_try_part(tw_project_files *files, tw_project_work work, const void *subject) {
  tw_guard guard;
  TW_ATTEMPT(files->context, &guard) work(files, subject);
  if (files->project->purpose == TW_TO_INSPECT) return tw_recover(&guard);
  tw_propagate(&guard);
  return true;
}

bool tw_try_file(tw_project_files *files, tw_project_work read, const char *path) {
  if (tw_try_part(files, read, path)) return true;
  *TW_PUSH(files->scratch, files->unread) = path;
  return false;
}

static const tw_source *read_source(tw_project_files *files, const char *path) {
  return tw_snapshot_source(&files->project->snapshot, path);
}

static const tw_node *read_document(tw_project_files *files, const char *path) {
  return tw_snapshot_document(&files->project->snapshot, read_source(files, path), files->scratch);
}

static void read_yarn(tw_project_files *files, const void *path) {
  TW_APPEND(files->scratch, files->yarn.files, const tw_yarn_file *,
            tw_snapshot_yarn(&files->project->snapshot, read_source(files, path)));
}

const tw_plugin *tw_plugin_holding(const tw_project_files *files, const char *path) {
  TW_EACH(tw_plugin *const, plugin, files->project->content.plugins.found) {
    size_t length = strlen((*plugin)->path);
    if (strncmp(path, (*plugin)->path, length) == 0 && path[length] == '/') return *plugin;
  }
  return NULL;
}

/* A search of the whole folder also finds those of its plugins. */
void tw_add_yarn_file(tw_project_files *files, const char *path) {
  const tw_plugin *plugin = tw_plugin_holding(files, path);
  if (!plugin ||
      (tw_part_holding(tw_path_within(path, plugin->path)) != TW_PART_STORIES && !tw_yarn_project_of(plugin)))
    tw_try_file(files, read_yarn, path);
}

/* ---- The migrations of a project that has no game definition to hold them ---- */

static void read_migrations(tw_project_files *files, const void *path) {
  const tw_node *root = read_document(files, path);
  if (files->game.definition || files->lacks_game) {
    tw_warn(&files->project->content.program, root->position,
            TW_FAULT("file-ignored", "this file is not read, since a game's migrations are in its definition",
                     "move \"saveVersion\" and \"migrations\" there"));
    return;
  }
  uint32_t errors_before = files->context->error_count;
  root = tw_validate(&(tw_validator){.scratch = files->scratch}, root, &tw_migrations_type);
  tw_stop_on_errors(files->context, errors_before);
  tw_read_save_rules(&files->project->content.program, files->migrations = root);
}

/* One story has NAME.migrations.yaml or NAME.prove.yaml beside it. A .yarnproject stands for its folder, so it may have
 * that folder's. NULL if there is none. */
static const char *part_beside(const tw_project_files *files, const char *path, tw_part part) {
  tw_paths paths = {0};
  tw_text own = tw_arena_print(files->scratch, "%.*s.%s", TW_SHOW(tw_path_stem(path)), tw_part_names[part]);
  tw_list_folder(reader_of(files), files->scratch, tw_folder_of(files->scratch, path), &paths);
  const char *found = tw_path_has_extension(path, "yarnproject") ? tw_find_part(&paths, part) : NULL;
  TW_EACH(const char *, other, paths) {
    if (tw_is_document(*other) && tw_is_same_name(files->scratch, tw_path_stem(*other), own)) found = *other;
  }
  return found;
}

static void find_migrations_beside(tw_project_files *files, const char *path) {
  const char *found = part_beside(files, path, TW_PART_MIGRATIONS);
  if (found) tw_try_file(files, read_migrations, found);
}

static bool needs_proof_file(const tw_project_files *files) {
  return files->project->purpose == TW_TO_PROVE || files->project->purpose == TW_TO_INSPECT;
}

/* ---- The whole project ---- */

static void read_single_file(tw_project_files *files, const char *path) {
  tw_load_plugins(files->project->environment, &files->project->content.plugins, NULL, files->rejections);
  if (needs_proof_file(files)) files->proof_file = part_beside(files, path, TW_PART_PROVE);
  if (tw_path_has_extension(path, "yarnproject")) {
    tw_read_yarn_project(files, path);
    find_migrations_beside(files, path);
    return;
  }
  const tw_node *root = tw_path_has_extension(path, "yarn") ? NULL : read_document(files, path);
  if (!root)
    tw_add_yarn_file(files, path);
  else if (tw_is_story(root))
    *TW_PUSH(files->scratch, files->stories) = root;
  else if (tw_child(root, "rooms") || tw_child(root, "start"))
    files->game.definition = root;
  else
    tw_reject(files->context, root,
              TW_FAULT("document-unrecognised",
                       "this is neither a game, which has \"rooms\", nor a story, which has \"execution\"",
                       "give a game its \"rooms\", or a story its \"execution\""));
  if (!files->game.definition) tw_read_definitions_in(files, tw_folder_of(files->scratch, path));
  tw_find_locales_beside(files, path);
  find_migrations_beside(files, path);
}

/* NULL if there is none. */
static const char *only_one(const tw_project_files *files, const tw_paths *inside, tw_part part, const char *what) {
  const char *found = NULL;
  TW_EACH(const char *, path, *inside) {
    if (tw_part_at(*path) != part) continue;
    if (found)
      tw_raise(
          files->context, "InvalidDefinition", tw_place_at(&files->project->whole, 0, 0),
          TW_FAULT("file-duplicate", "there are two {kind:%s}: {first:%s} and {second:%s}", "remove one of the two"),
          what, found, *path);
    found = *path;
  }
  return found;
}

static void read_layout(tw_project_files *files, const void *path) {
  const tw_node *root = read_document(files, path);
  tw_text name = tw_compose(files->scratch, tw_path_stem(path));
  const tw_node *first = tw_names_get(&files->game.layouts, name);
  if (first)
    tw_reject(files->context, root,
              TW_FAULT("layout-duplicate", "{first_file:%s} has the same name", "rename or remove one of the two"),
              first->position.source->path);
  tw_names_put(files->scratch, &files->game.layouts, name, (void *)root);
}

static void read_layouts(tw_project_files *files, const char *folder) {
  tw_paths paths = {0};
  if (folder) tw_list_folder(reader_of(files), files->scratch, folder, &paths);
  TW_EACH(const char *, path, paths) {
    if (tw_is_document(*path)) tw_try_file(files, read_layout, *path);
  }
}

static void read_story(tw_project_files *files, const void *path) {
  TW_APPEND(files->scratch, files->stories, const tw_node *, read_document(files, path));
}

static void read_definition(tw_project_files *files, const void *path) {
  files->game.definition = read_document(files, path);
}

static void read_commands(tw_project_files *files, const void *path) {
  tw_arena *arena = &files->project->content.arena;
  files->commands = tw_parse_json(read_source(files, path), (tw_document_memory){arena, arena});
  tw_declare_commands(arena, &files->project->content.plugins.registry, files->commands);
}

/* A Unity or Godot game keeps its Yarn project deep among its files. With several, none can stand for the folder. */
static const char *only_yarn_project(tw_project_files *files, const tw_paths *paths) {
  tw_paths found = {0};
  TW_EACH(const char *, path, *paths) {
    if (tw_part_at(*path) == TW_PART_YARN_PROJECT && !tw_plugin_holding(files, *path))
      *TW_PUSH(files->scratch, found) = *path;
  }
  for (uint32_t index = 0; found.count > 1 && index < found.count; index++)
    tw_warn(&files->project->content.program, tw_place_at(&(tw_source){.path = found.items[index]}, 0, 0),
            TW_FAULT("file-ignored", "this file is not read, since the folder holds several Yarn projects",
                     "open this file itself, rather than the folder"));
  return found.count == 1 ? found.items[0] : NULL;
}

/* Yarn is in stories/; or wherever a .yarnproject says; or anywhere, in a folder that has nothing else to play. */
static void read_stories(tw_project_files *files, const char *path, const tw_paths *inside) {
  static const char *const extensions[] = {"json", "yaml", "yml", "yarn", "yarnproject", NULL};
  static const char *const of_yarn[] = {"yarn", "yarnproject", "json", NULL};
  const char *folder = tw_find_part(inside, TW_PART_STORIES),
             *yarn_project = only_one(files, inside, TW_PART_YARN_PROJECT, "Yarn projects");
  tw_paths paths = {0};
  if (folder) tw_find_files(reader_of(files), files->scratch, folder, extensions, &paths);
  bool is_anywhere = !yarn_project && !paths.count && !files->game.definition && !files->lacks_game;
  if (is_anywhere) tw_find_files(reader_of(files), files->scratch, path, of_yarn, &paths);
  if (!yarn_project) yarn_project = only_yarn_project(files, &paths);
  if (yarn_project) tw_try_file(files, tw_read_yarn_project, yarn_project);
  if (!yarn_project) tw_read_definitions_in(files, path);
  TW_EACH(const char *, story, paths) {
    if (tw_is_definitions_file(*story)) {
      if (!yarn_project) tw_try_file(files, tw_read_definitions, *story);
    } else if (tw_path_has_extension(*story, "yarn")) {
      if (!yarn_project) tw_add_yarn_file(files, *story);
    } else if (!is_anywhere && tw_is_document(*story)) {
      tw_try_file(files, read_story, *story);
    }
  }
}

#define NOTHING_TO_PLAY "a project needs a game.json, a game.yaml, a story in stories/, or a .yarn file"

/* Notepad adds .txt to a name, and Windows then hides it. */
static _Noreturn void refuse_empty_project(const tw_project_files *files, const tw_paths *inside) {
  tw_position whole = tw_place_at(&files->project->whole, 0, 0);
  TW_EACH(const char *, path, *inside) {
    const char *stem = tw_arena_copy(files->scratch, tw_path_stem(*path)).bytes;
    if (tw_path_has_extension(*path, "txt") &&
        (tw_part_at(stem) == TW_PART_GAME || tw_path_has_extension(stem, "yarn")))
      tw_raise(files->context, "InvalidDefinition", whole,
               TW_FAULT("project-empty", NOTHING_TO_PLAY "; rename {found:%.*s} to {wanted:%s}",
                        "rename {found} to {wanted}"),
               TW_SHOW(tw_path_name(*path)), stem);
  }
  tw_raise(files->context, "InvalidDefinition", whole,
           TW_FAULT("project-empty", NOTHING_TO_PLAY, "add one of those, or name another folder"));
}

/* A folder of one story is proved as that story is. */
static const char *find_proof_file(const tw_project_files *files, const tw_paths *inside) {
  const char *found = only_one(files, inside, TW_PART_PROVE, "files that say what to prove");
  if (found || files->yarn.files.count != 1 || files->stories.count) return found;
  return part_beside(files, tw_yarn_source(files->yarn.files.items[0])->path, TW_PART_PROVE);
}

static void read_folder(tw_project_files *files, const char *path, const tw_paths *inside) {
  tw_project *project = files->project;
  const char *definition = only_one(files, inside, TW_PART_GAME, "game definitions");
  const char *commands = tw_find_part(inside, TW_PART_COMMANDS), *tables = tw_find_part(inside, TW_PART_TABLES);
  tw_load_plugins(project->environment, &project->content.plugins, tw_find_part(inside, TW_PART_PLUGINS),
                  files->rejections);
  if (commands) tw_try_file(files, read_commands, commands);
  if (tables) project->content.tables_folder = tw_arena_copy(&project->content.arena, tw_text_of(tables)).bytes;
  if (definition) files->lacks_game = !tw_try_file(files, read_definition, definition);
  if (definition) read_layouts(files, tw_find_part(inside, TW_PART_LAYOUTS));
  read_stories(files, path, inside);
  if (!definition && !files->stories.count && !files->yarn.files.count && !files->unread.count)
    refuse_empty_project(files, inside);
  tw_find_locales(files, tw_find_part(inside, TW_PART_LOCALES));
  if (needs_proof_file(files)) files->proof_file = find_proof_file(files, inside);
  const char *migrations = only_one(files, inside, TW_PART_MIGRATIONS, "migrations files");
  if (migrations) tw_try_file(files, read_migrations, migrations);
  /* A folder of one story plays as that story does. */
  if (!migrations && files->yarn.files.count == 1 && !files->stories.count)
    find_migrations_beside(files, tw_yarn_source(files->yarn.files.items[0])->path);
}

static void read_plugins_alone(tw_project_files *files) {
  tw_environment *environment = files->project->environment;
  files->lacks_game = true;
  files->yarn.language = environment->language;
  tw_load_plugins(environment, &files->project->content.plugins, NULL, files->rejections);
}

void tw_read_project_files(tw_project_files *files, const char *path) {
  tw_paths inside;
  files->yarn.version = TW_USUAL_YARN_VERSION;
  if (!path)
    read_plugins_alone(files);
  else if (tw_list_folder(reader_of(files), files->scratch, path, &inside))
    read_folder(files, path, &inside);
  else
    read_single_file(files, path);
  if (path) tw_warn_of_unused_settings(files->project->environment, &files->project->content.plugins);
  tw_add_plugin_content(files);
}
