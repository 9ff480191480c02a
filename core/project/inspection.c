/* One load that goes on past its faults, and a description of all that it read. Unlike a load for play, it blames no
 * plugin and leaves none out, so each fault is given where it shows. */
#include "document/positioned_tree.h"
#include "document/shape.h"
#include "index/index.h"
#include "machine/events.h"
#include "machine/translations.h"
#include "project/project_files.h"

typedef struct table_file {
  tw_source source; /* with no text */
  tw_text language;
} table_file;

typedef struct inspector {
  tw_arena *arena;
  tw_project *project;
  tw_project_files files;
  const char *tables;
  tw_names languages; /* in which the tables may be drawn */
  TW_VECTOR(table_file) table_files;
  tw_items problems, listed;
  tw_paths art;
  tw_index index;
} inspector;

static void take_problems(inspector *inspect, tw_guard *guard, tw_text language) {
  tw_succeeded(guard);
  if (guard->context->out_of_memory) tw_unwind(guard->context);
  for (const tw_error *error = tw_guard_error(guard); error; error = error->next) {
    tw_value problem = tw_diagnostic_event(inspect->arena, "error", error);
    if (language.length) problem = tw_with_field(inspect->arena, problem, "language", tw_string(language));
    tw_items_add(inspect->arena, &inspect->problems, tw_value_copy(inspect->arena, problem));
  }
  tw_guard_dismiss(guard);
}

static void load(inspector *inspect) {
  tw_project_files *files = &inspect->files;
  tw_read_project_files(files, inspect->project->whole.path);
  inspect->project->content.program.lists_texts =
      inspect->index.has_documents || files->locales.count || files->stories.count;
  tw_link_content(files);
  /* A goal may name anything, so it is judged only when all the rest is sound. */
  if (files->proof_file && !files->context->error_count) tw_plan_proof(files);
}

static void attempt_load(inspector *inspect) {
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard) load(inspect);
  take_problems(inspect, &guard, (tw_text){0});
}

static void list_file(inspector *inspect, const char *kind, tw_source source, const tw_node *root, tw_text language) {
  tw_arena *arena = inspect->arena;
  tw_pairs fields = {0};
  tw_put(arena, &fields, "kind", tw_word(kind));
  tw_put(arena, &fields, "path", tw_value_copy(arena, tw_word(source.path)));
  if (source.plugin) tw_put(arena, &fields, "plugin", tw_value_copy(arena, tw_word(source.plugin)));
  if (language.length) tw_put(arena, &fields, "language", tw_value_copy(arena, tw_string(language)));
  if (root && inspect->index.has_documents) tw_put(arena, &fields, "tree", tw_positioned_tree(arena, root));
  tw_items_add(arena, &inspect->listed, tw_pairs_value(fields));
}

static void list_tree(inspector *inspect, const char *kind, const tw_node *root) {
  if (root) list_file(inspect, kind, *root->position.source, root, (tw_text){0});
}

static bool has_problem(const inspector *inspect, const char *path) {
  TW_EACH(const tw_value, problem, inspect->problems) {
    if (tw_is_word(tw_value_get(*problem, "file"), path)) return true;
  }
  return false;
}

static const tw_node *parse_table(inspector *inspect, const char *path) {
  tw_snapshot *snapshot = &inspect->project->snapshot;
  return tw_snapshot_document(snapshot, tw_snapshot_source(snapshot, path), inspect->arena);
}

/* Loading the tables has reported any fault. A file that had none need not be parsed to learn that it can be. */
static void list_table(inspector *inspect, const table_file *file) {
  bool parses = inspect->index.has_documents || has_problem(inspect, file->source.path);
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard)
    list_file(inspect, "table", file->source, parses ? parse_table(inspect, file->source.path) : NULL, file->language);
  if (tw_recover(&guard)) return;
  tw_guard_dismiss(&guard);
  list_file(inspect, "unread", file->source, NULL, file->language);
}

static void list_tables(inspector *inspect, const char *plugin) {
  TW_EACH(const table_file, file, inspect->table_files) {
    if (file->source.plugin == plugin) list_table(inspect, file);
  }
}

static void index_manifest(tw_context *context, const tw_edition *edition) {
  const tw_node *name = tw_child(edition->manifest, "name");
  if (tw_node_is(name, TW_STRING)) tw_index_definition(context, "plugin", name->written, name->position);
  TW_EACH(const tw_requirement, needed, edition->requirements)
    tw_entry_mark(tw_index_use(context, "plugin", needed->name, "needs", needed->position), "optional",
                  needed->is_optional);
  tw_index_ignored(context, edition->manifest, NULL);
}

static void list_plugin(inspector *inspect, const tw_plugin *plugin) {
  if (!plugin->edition) return;
  const tw_plugin_code *code = &plugin->edition->code;
  if (!plugin->is_folder) list_file(inspect, "code", *code->source, NULL, (tw_text){0});
  TW_EACH(const tw_name, name, code->files) {
    const tw_source *source = name->item;
    if (tw_path_has_extension(source->path, "lua")) list_file(inspect, "code", *source, NULL, (tw_text){0});
    if (tw_part_holding(name->text.bytes) == TW_PART_MANIFEST)
      list_tree(inspect, "manifest", plugin->edition->manifest);
  }
  index_manifest(inspect->files.context, plugin->edition);
  list_tables(inspect, plugin->name);
}

static void list_files(inspector *inspect) {
  const tw_project_files *files = &inspect->files;
  tw_project *project = inspect->project;
  list_tree(inspect, "game", files->game.definition);
  list_tree(inspect, "commands", files->commands);
  TW_EACH(const tw_name, layout, files->game.layouts) list_tree(inspect, "layout", layout->item);
  TW_EACH(const tw_node *const, root, files->stories) list_tree(inspect, "story", *root);
  TW_EACH(const tw_node *const, root, files->plugin_stories) list_tree(inspect, "story", *root);
  TW_EACH(const tw_yarn_file *const, file, files->yarn.files)
    list_file(inspect, "yarn", *tw_yarn_source(*file), NULL, (tw_text){0});
  TW_EACH(const char *const, path, files->unread)
    list_file(inspect, "unread", (tw_source){.path = *path}, NULL, (tw_text){0});
  list_tables(inspect, NULL);
  TW_EACH(tw_plugin *const, plugin, project->content.plugins.found) list_plugin(inspect, *plugin);
  tw_paths shipped = {0};
  if (inspect->index.has_documents && (project->content.tables_folder || tw_has_plugin_tables(project)))
    tw_find_shipped_tables(project, project->content.program.language, &shipped);
  TW_EACH(const char *, path, shipped) list_table(inspect, &(table_file){.source = {.path = *path}});
}

static void search_tables(inspector *inspect, const char *folder, const char *plugin) {
  tw_paths paths = {0};
  tw_find_files(&inspect->project->snapshot.reader, inspect->arena, folder, tw_table_extensions, &paths);
  TW_EACH(const char *, path, paths) {
    tw_text language = tw_language_of_table(*path, folder, inspect->project->content.program.language);
    if (language.length) tw_names_intern(inspect->arena, &inspect->languages, language);
    *TW_PUSH(inspect->arena, inspect->table_files) = (table_file){{*path, .plugin = plugin}, language};
  }
}

static void find_tables(inspector *inspect, const char *folder, const char *plugin) {
  if (!folder) return;
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard) search_tables(inspect, folder, plugin);
  take_problems(inspect, &guard, (tw_text){0});
}

static void attempt_tables(inspector *inspect, tw_text language) {
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard) tw_check_project_tables(inspect->project, language);
  take_problems(inspect, &guard, language);
}

/* The folders of art in one folder, and every file below them. */
static void find_art(inspector *inspect, const char *folder) {
  const tw_reader *reader = &inspect->project->snapshot.reader;
  tw_paths inside = {0}, below;
  tw_list_folder(reader, inspect->arena, folder, &inside);
  TW_EACH(const char *, path, inside) {
    if (!tw_is_art_folder(*path) || !tw_list_folder(reader, inspect->arena, *path, &below)) continue;
    *TW_PUSH(inspect->arena, inspect->art) = tw_arena_print(inspect->arena, "%s/", *path).bytes;
    tw_find_files(reader, inspect->arena, *path, NULL, &inspect->art);
  }
}

/* The engine needs none of it, so a folder that cannot be searched to its end is no problem. */
static void attempt_art(inspector *inspect, const char *folder) {
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard) find_art(inspect, folder);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
}

static tw_value describe_art(inspector *inspect) {
  const char *path = inspect->project->whole.path;
  tw_paths inside;
  if (path) {
    bool is_folder = tw_list_folder(&inspect->project->snapshot.reader, inspect->arena, path, &inside);
    attempt_art(inspect, is_folder ? path : tw_folder_of(inspect->arena, path));
  }
  TW_EACH(tw_plugin *const, plugin, inspect->project->content.plugins.loaded) {
    if ((*plugin)->is_folder && (*plugin)->origin != TW_FROM_TALEWICK) attempt_art(inspect, (*plugin)->path);
  }
  tw_items paths = {0};
  TW_EACH(const char *, found, inspect->art) tw_items_add(inspect->arena, &paths, tw_word(*found));
  return tw_items_value(paths);
}

static tw_value describe_draws(tw_arena *arena, const tw_program *program) {
  tw_items draws = {0};
  TW_EACH(const tw_name, name, program->generators) {
    const tw_position *position = &((const tw_generator_use *)name->item)->first;
    tw_pairs fields = {0};
    tw_put(arena, &fields, "name", tw_string(name->text));
    if (position->source) tw_put(arena, &fields, "file", tw_word(position->source->path));
    tw_put(arena, &fields, "line", tw_integer(position->line));
    tw_put(arena, &fields, "column", tw_integer(position->column));
    tw_items_add(arena, &draws, tw_pairs_value(fields));
  }
  return tw_value_copy(arena, tw_items_value(draws));
}

static tw_value describe_warnings(tw_arena *arena, const tw_content *content) {
  tw_items warnings = tw_warnings_of_plugins(&content->plugins, arena);
  TW_EACH(const tw_value, warning, content->program.warnings) tw_items_add(arena, &warnings, *warning);
  return tw_value_copy(arena, tw_items_value(warnings));
}

static tw_value describe(inspector *inspect) {
  tw_arena *arena = inspect->arena;
  tw_project *project = inspect->project;
  tw_pairs fields = {0};
  tw_put(arena, &fields, "problems", tw_items_value(inspect->problems));
  tw_put(arena, &fields, "files", tw_items_value(inspect->listed));
  tw_put(arena, &fields, "art", describe_art(inspect));
  tw_put(arena, &fields, "plugins", tw_describe_plugins(project->environment, &project->content.plugins, arena));
  tw_put(arena, &fields, "warnings", describe_warnings(arena, &project->content));
  tw_put(arena, &fields, "language", tw_value_copy(arena, tw_string(project->content.program.language)));
  tw_put(arena, &fields, "strings", tw_describe_texts(&project->content.program, arena));
  tw_put(arena, &fields, "draws", describe_draws(arena, &project->content.program));
  tw_put_index(&inspect->index, &fields);
  tw_put(arena, &fields, "lacks_game", tw_boolean(inspect->files.lacks_game));
  return tw_pairs_value(fields);
}

static tw_value run(inspector *inspect) {
  tw_project *project = inspect->project;
  tw_program *program = &project->content.program;
  attempt_load(inspect);
  if (inspect->tables) project->content.tables_folder = inspect->tables;
  if (!program->language.length) program->language = tw_text_of("en");
  tw_names_intern(inspect->arena, &inspect->languages, program->language);
  TW_EACH(const tw_translation, translation, program->translations)
    tw_names_intern(inspect->arena, &inspect->languages, translation->language);
  find_tables(inspect, project->content.tables_folder, NULL);
  TW_EACH(tw_plugin *const, plugin, project->content.plugins.found) {
    if ((*plugin)->stage == TW_PLUGIN_LOADED) find_tables(inspect, (*plugin)->tables, (*plugin)->name);
  }
  TW_EACH(const tw_name, language, inspect->languages) attempt_tables(inspect, language->text);
  list_files(inspect);
  return describe(inspect);
}

tw_value tw_inspect_project(tw_project *project, const char *tables, bool has_documents, tw_arena *arena) {
  tw_context *context = project->environment->context;
  inspector *inspect = TW_NEW(arena, inspector);
  *inspect = (inspector){.arena = arena,
                         .project = project,
                         .files = {.project = project, .context = context, .scratch = arena},
                         .tables = tables,
                         .index = {.arena = arena, .has_documents = has_documents}};
  tw_value *inspection = TW_NEW(arena, tw_value);
  tw_guard guard;
  context->index = &inspect->index;
  TW_ATTEMPT(context, &guard) *inspection = run(inspect);
  context->index = NULL;
  tw_propagate(&guard);
  return *inspection;
}
