#include "engine/project.h"

#include "adventure/play/room_methods.h"
#include "document/shape.h"
#include "engine/project_files.h"
#include "machine/translations.h"
#include "story/story.h"

static tw_story *declare_story(tw_project_files *load, const tw_node *root) {
  tw_project *project = load->project;
  tw_value name = tw_value_import(&project->arena, tw_string(tw_path_stem(root->position.source->path)));
  TW_EACH(const tw_value, earlier, project->story_names) {
    if (tw_value_identical(*earlier, name))
      tw_reject(load->context, root, "two story files are called \"%s\", and saves tell stories apart by name",
                name.as.bytes);
  }
  tw_items_add(&project->arena, &project->story_names, name);
  return tw_declare_story(&project->program, load->scratch, root, tw_string_text(name));
}

/* Its name holds the plugin's, so that it can meet no other. */
static tw_story *declare_plugin_story(tw_project_files *load, const tw_node *root) {
  const tw_source *source = root->position.source;
  tw_text name = tw_arena_print(&load->project->arena, "%s:%.*s", source->plugin, TW_SHOW(tw_path_stem(source->path)));
  return tw_declare_story(&load->project->program, load->scratch, root,
                          tw_text_import(&load->project->arena, name.bytes));
}

static tw_yarn *declare_yarn(tw_project_files *load) {
  tw_program *program = &load->project->program;
  tw_value request = tw_yarn_request(program, load->scratch, &load->yarn);
  return tw_declare_yarn(program, load->scratch, &load->yarn,
                         tw_engine_parse(load->project->engine, "yarn", request, load->scratch));
}

static void choose_start(tw_project_files *load, tw_story *const *stories, tw_yarn *yarn) {
  for (uint32_t index = 0; index < load->stories.count; index++)
    if (tw_start_with_story(stories[index])) return;
  if (!load->has_own_yarn)
    tw_reject(load->context, load->stories.items[0], "with no game definition, a story needs a \"start\"");
  tw_start_with_yarn(yarn);
}

static void link_content(tw_project_files *load) {
  tw_program *program = &load->project->program;
  uint32_t errors_before = load->context->error_count;
  tw_adventure_compiler *adventure =
      load->game.definition ? tw_declare_adventure(program, load->scratch, &load->game) : NULL;
  TW_VECTOR(tw_story *) stories = {0};
  TW_EACH(const tw_node *, root, load->stories)
    TW_APPEND(load->scratch, stories, tw_story *, declare_story(load, *root));
  if (!program->language.length)
    program->language = load->yarn.language.length ? load->yarn.language : tw_text_of("en");
  TW_EACH(const tw_node *, root, load->plugin_stories)
    TW_APPEND(load->scratch, stories, tw_story *, declare_plugin_story(load, *root));
  tw_yarn *yarn = load->yarn.files.count ? declare_yarn(load) : NULL;
  tw_load_locales(load);
  TW_EACH(tw_story *, story, stories) tw_compile_story_nodes(*story);
  if (yarn) tw_compile_yarn(yarn);
  if (adventure)
    load->project->adventure = tw_compile_adventure(adventure);
  else
    choose_start(load, stories.items, yarn);
  tw_link_listeners(program);
  tw_add_instruction(program, tw_program_block(program, TW_FINISH_KEY), TW_OP_FINISH, TW_NOWHERE);
  tw_warn_of_unclaimed_texts(program);
  tw_stop_on_errors(load->context, errors_before);
}

static void load_once(tw_project_files *load, const char *path, bool lists_texts) {
  tw_project *project = load->project;
  project->program = (tw_program){.arena = &project->arena,
                                  .registry = &project->plugins.registry,
                                  .lists_texts = lists_texts,
                                  .room_methods = tw_room_methods};
  tw_read_project_files(load, path);
  link_content(load);
  if (tw_has_plugin_tables(project)) tw_check_project_tables(project, project->program.language);
  tw_remember_plugins(project->engine, &project->plugins);
}

static bool is_fault_of(const tw_plugin *plugin, const tw_error *error) {
  if (error->plugin) return strcmp(error->plugin, plugin->name) == 0;
  return plugin->tables && error->file && tw_text_starts(tw_text_of(error->file), tw_text_of(plugin->tables));
}

/* The first plugin in whose files the load found a fault, or NULL. */
static const tw_plugin *plugin_to_blame(const tw_project *project, const tw_guard *failed) {
  if (failed->context->out_of_memory || project->engine->is_strict) return NULL;
  for (const tw_error *error = tw_guard_error(failed); error; error = error->next)
    TW_EACH(tw_plugin *const, plugin, project->plugins.loaded) {
      if (is_fault_of(*plugin, error)) return *plugin;
    }
  return NULL;
}

static void reject_plugin(tw_arena *scratch, tw_names *rejections, const tw_plugin *plugin, const tw_guard *failed) {
  tw_rejection *rejection = tw_names_item(scratch, rejections, tw_text_of(plugin->path), sizeof *rejection);
  rejection->has_no_good_edition = rejection->faults.count > 0;
  for (const tw_error *error = tw_guard_error(failed); error && !rejection->has_no_good_edition; error = error->next)
    if (is_fault_of(plugin, error)) tw_add_fault(scratch, &rejection->faults, error, plugin->name);
  tw_guard_dismiss(failed);
}

/* False if it must be tried again, without a plugin whose content does not fit. */
static bool attempt_load(tw_project_files *load, const char *path, tw_names *rejections) {
  tw_project *project = load->project;
  tw_engine *engine = project->engine;
  bool lists_texts = project->program.lists_texts;
  tw_guard guard;
  TW_ATTEMPT(load->context, &guard) load_once(load, path, lists_texts);
  if (tw_succeeded(&guard)) return true;
  const tw_plugin *blamed = plugin_to_blame(project, &guard);
  if (!blamed) tw_explain_by_plugins(&guard, &project->plugins);
  if (!blamed) tw_unwind(load->context);
  reject_plugin(load->scratch, rejections, blamed, &guard);
  tw_close_project(project);
  *project = (tw_project){engine, tw_arena_make(&engine->context), .program = {.lists_texts = lists_texts}};
  return false;
}

void tw_load_project(tw_engine *engine, tw_project *project, tw_arena *scratch, const char *path) {
  tw_names rejections = {0};
  tw_source whole = {.path = path};
  project->engine = engine;
  project->arena = tw_arena_make(&engine->context);
  tw_project_files load;
  do {
    load = (tw_project_files){project, &engine->context, scratch, {&whole, 0, 0}, .rejections = &rejections};
  } while (!attempt_load(&load, path, &rejections));
}

tw_status tw_engine_strings(tw_engine *engine, const char *path, tw_value *strings) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  tw_project *volatile project = NULL;
  TW_ATTEMPT(&engine->context, &guard) {
    project = TW_NEW(engine->answer, tw_project);
    project->program.lists_texts = true;
    tw_load_project(engine, project, engine->answer, path);
    *strings = tw_describe_texts(&project->program, engine->answer);
  }
  if (project) tw_close_project(project);
  return tw_engine_leave(engine, &guard);
}

void tw_close_project(tw_project *project) {
  TW_EACH(const tw_name, catalog, project->catalogs) tw_catalog_free(catalog->item);
  if (project->engine) tw_close_plugins(project->engine, &project->plugins);
  tw_arena_free(&project->arena);
}
