#include "engine/project.h"

#include "document/shape.h"
#include "engine/project_files.h"
#include "machine/handler.h"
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

// The project's own stories come first in the list; a plugin's story never starts a game.
static void choose_start(tw_project_files *load, tw_story *const *stories, uint32_t count, tw_yarn *yarn) {
  for (uint32_t index = 0; index < count && index < load->stories.count; index++)
    if (tw_start_with_story(stories[index])) return;
  if (!load->has_own_yarn)
    tw_reject(load->context, load->stories.items[0], "with no game definition, a story needs a \"start\"");
  tw_start_with_yarn(yarn);
}

void tw_link_content(tw_project_files *load) {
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
    choose_start(load, stories.items, stories.count, yarn);
  tw_link_listeners(program);
  tw_add_instruction(program, tw_program_block(program, TW_FINISH_KEY), TW_OP_FINISH, TW_NOWHERE);
  tw_warn_of_unclaimed_texts(program);
  tw_stop_on_errors(load->context, errors_before);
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
