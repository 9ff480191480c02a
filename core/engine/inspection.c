/* One load that goes on past its faults, and a description of all that it read. Unlike a load for play, it blames no
 * plugin and leaves none out, so each fault is given where it shows. */
#include "adventure/play/room_methods.h"
#include "document/positioned_tree.h"
#include "engine/project_files.h"
#include "index/index.h"
#include "machine/events.h"
#include "machine/translations.h"

typedef struct inspector {
  tw_arena *arena;
  tw_project project;
  tw_project_files files;
  tw_source whole;
  const char *tables;
  tw_names languages; /* in which the tables may be drawn */
  tw_items problems, listed;
  tw_index index;
  bool has_documents; /* it gives the trees, and the texts even if nothing translates them */
} inspector;

static void take_problems(inspector *inspect, tw_guard *guard, tw_text language) {
  tw_succeeded(guard);
  if (guard->context->out_of_memory) tw_unwind(guard->context);
  for (const tw_error *error = tw_guard_error(guard); error; error = error->next) {
    tw_value problem = tw_error_event(inspect->arena, error);
    if (language.length) problem = tw_with_field(inspect->arena, problem, "language", tw_string(language));
    tw_items_add(inspect->arena, &inspect->problems, tw_value_copy(inspect->arena, problem));
  }
  tw_guard_dismiss(guard);
}

static void load(inspector *inspect) {
  tw_project_files *files = &inspect->files;
  tw_engine *engine = inspect->project.engine;
  if (inspect->whole.path) {
    tw_read_project_files(files, inspect->whole.path);
  } else {
    files->lacks_game = true;
    files->yarn.version = TW_USUAL_YARN_VERSION;
    files->yarn.language = engine->language;
    tw_load_plugins(engine, &inspect->project.plugins, NULL, NULL);
    tw_add_plugin_content(files);
  }
  inspect->project.program.lists_texts = inspect->has_documents || files->locales.count;
  files->context->is_inspecting = true;
  tw_link_content(files);
}

static void attempt_load(inspector *inspect) {
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard) load(inspect);
  inspect->files.context->is_inspecting = false;
  take_problems(inspect, &guard, (tw_text){0});
}

static void list_file(inspector *inspect, const char *kind, tw_source source, const tw_node *root, tw_text language) {
  tw_arena *arena = inspect->arena;
  tw_pairs fields = {0};
  tw_put(arena, &fields, "kind", tw_word(kind));
  tw_put(arena, &fields, "path", tw_value_copy(arena, tw_word(source.path)));
  if (source.plugin) tw_put(arena, &fields, "plugin", tw_value_copy(arena, tw_word(source.plugin)));
  if (language.length) tw_put(arena, &fields, "language", tw_value_copy(arena, tw_string(language)));
  if (root && inspect->has_documents) tw_put(arena, &fields, "tree", tw_positioned_tree(arena, root));
  tw_items_add(arena, &inspect->listed, tw_pairs_value(fields));
}

static void list_tree(inspector *inspect, const char *kind, const tw_node *root) {
  if (root) list_file(inspect, kind, *root->position.source, root, (tw_text){0});
}

/* The fault of a file that cannot be read is reported by whatever loads it. */
static void list_document(inspector *inspect, const char *kind, tw_source source, tw_text language) {
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard)
    list_file(inspect, kind, source, tw_read_project_document(&inspect->files, source.path), language);
  if (tw_recover(&guard)) return;
  tw_guard_dismiss(&guard);
  list_file(inspect, "unread", source, NULL, language);
}

static void find_tables(inspector *inspect, const char *folder, tw_paths *paths) {
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard)
    tw_find_files(&inspect->project.engine->reader, inspect->arena, folder, tw_table_extensions, paths);
  take_problems(inspect, &guard, (tw_text){0});
}

static void list_tables(inspector *inspect, const char *folder, const char *plugin) {
  tw_paths paths = {0};
  if (folder) find_tables(inspect, folder, &paths);
  TW_EACH(const char *, path, paths) {
    tw_text language = tw_language_of_table(*path, folder, inspect->project.program.language);
    if (language.length) tw_names_intern(inspect->arena, &inspect->languages, language);
    list_document(inspect, "table", (tw_source){*path, .plugin = plugin}, language);
  }
}

static void list_plugin(inspector *inspect, const tw_plugin *plugin) {
  if (!plugin->edition) return;
  const tw_plugin_code *code = &plugin->edition->code;
  if (!plugin->is_folder) list_file(inspect, "code", *code->source, NULL, (tw_text){0});
  TW_EACH(const tw_name, name, code->files) {
    const tw_source *source = name->item;
    if (tw_path_has_extension(source->path, "lua")) list_file(inspect, "code", *source, NULL, (tw_text){0});
    if (tw_text_is_any_case(name->text, "plugin.json")) list_document(inspect, "manifest", *source, (tw_text){0});
  }
  if (plugin->stage == TW_PLUGIN_LOADED) list_tables(inspect, plugin->tables, plugin->name);
}

static void list_files(inspector *inspect) {
  const tw_project_files *files = &inspect->files;
  tw_project *project = &inspect->project;
  list_tree(inspect, "game", files->game.definition);
  list_tree(inspect, "commands", files->commands);
  TW_EACH(const tw_name, layout, files->game.layouts) list_tree(inspect, "layout", layout->item);
  TW_EACH(const tw_node *const, root, files->stories) list_tree(inspect, "story", *root);
  TW_EACH(const tw_node *const, root, files->plugin_stories) list_tree(inspect, "story", *root);
  TW_EACH(const tw_yarn_file *const, file, files->yarn.files)
    list_file(inspect, "yarn", *tw_yarn_source(*file), NULL, (tw_text){0});
  TW_EACH(const char *const, path, files->unread)
    list_file(inspect, "unread", (tw_source){.path = *path}, NULL, (tw_text){0});
  list_tables(inspect, project->tables_folder, NULL);
  TW_EACH(tw_plugin *const, plugin, project->plugins.found) list_plugin(inspect, *plugin);
  tw_paths shipped = {0};
  if (project->tables_folder || tw_has_plugin_tables(project))
    tw_find_shipped_tables(project, project->program.language, &shipped);
  TW_EACH(const char *, path, shipped) list_document(inspect, "table", (tw_source){.path = *path}, (tw_text){0});
}

static void attempt_tables(inspector *inspect, tw_text language) {
  tw_guard guard;
  TW_ATTEMPT(inspect->files.context, &guard) tw_check_project_tables(&inspect->project, language);
  take_problems(inspect, &guard, language);
}

static tw_value describe_draws(tw_arena *arena, const tw_program *program) {
  tw_items draws = {0};
  TW_EACH(const tw_name, name, program->generators) {
    const tw_position *position = name->item;
    tw_pairs fields = {0};
    tw_put(arena, &fields, "name", tw_string(name->text));
    if (position->source) tw_put(arena, &fields, "file", tw_word(position->source->path));
    tw_put(arena, &fields, "line", tw_integer(position->line));
    tw_put(arena, &fields, "column", tw_integer(position->column));
    tw_items_add(arena, &draws, tw_pairs_value(fields));
  }
  return tw_value_copy(arena, tw_items_value(draws));
}

static tw_value describe(inspector *inspect) {
  tw_arena *arena = inspect->arena;
  tw_project *project = &inspect->project;
  tw_pairs fields = {0};
  tw_put(arena, &fields, "problems", tw_items_value(inspect->problems));
  tw_put(arena, &fields, "files", tw_items_value(inspect->listed));
  tw_put(arena, &fields, "plugins", tw_describe_plugins(project->engine, &project->plugins));
  tw_put(arena, &fields, "strings", tw_describe_texts(&project->program, arena));
  tw_put(arena, &fields, "draws", describe_draws(arena, &project->program));
  tw_put_index(&inspect->index, &fields);
  tw_put(arena, &fields, "lacks_game", tw_boolean(inspect->files.lacks_game));
  return tw_pairs_value(fields);
}

static tw_value run(inspector *inspect) {
  tw_project *project = &inspect->project;
  tw_program *program = &project->program;
  attempt_load(inspect);
  if (inspect->tables) project->tables_folder = inspect->tables;
  if (!program->language.length) program->language = tw_text_of("en");
  tw_names_intern(inspect->arena, &inspect->languages, program->language);
  TW_EACH(const tw_translation, translation, program->translations)
    tw_names_intern(inspect->arena, &inspect->languages, translation->language);
  list_files(inspect);
  TW_EACH(const tw_name, language, inspect->languages) attempt_tables(inspect, language->text);
  return describe(inspect);
}

static inspector *make_inspector(tw_engine *engine, const char *path, const char *tables) {
  inspector *inspect = TW_NEW(engine->answer, inspector);
  tw_project *project = &inspect->project;
  *inspect = (inspector){
      engine->answer, {engine, .arena = tw_arena_make(&engine->context)}, .whole = {.path = path}, .tables = tables};
  project->program = (tw_program){.arena = &project->arena,
                                  .lasting = &project->arena,
                                  .registry = &project->plugins.registry,
                                  .lists_texts = true,
                                  .room_methods = tw_room_methods};
  inspect->files =
      (tw_project_files){project, &engine->context, engine->answer, {.source = &inspect->whole}, .is_inspected = true};
  return inspect;
}

static tw_status serve(tw_engine *engine, const char *project, const char *tables, bool has_documents,
                       tw_value *inspection) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  inspector *volatile inspect = NULL;
  TW_ATTEMPT(&engine->context, &guard) {
    inspect = make_inspector(engine, project, tables);
    inspect->has_documents = has_documents;
    inspect->index.arena = inspect->arena;
    engine->context.index = &inspect->index;
    *inspection = run(inspect);
  }
  engine->context.index = NULL;
  if (inspect) tw_close_project(&inspect->project);
  return tw_engine_leave(engine, &guard);
}

tw_status tw_engine_inspect(tw_engine *engine, const char *project, const char *tables, tw_value *inspection) {
  return serve(engine, project, tables, true, inspection);
}

tw_status tw_engine_index(tw_engine *engine, const char *project, const char *tables, tw_value *index) {
  return serve(engine, project, tables, false, index);
}
