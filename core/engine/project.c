#include "engine/project.h"

#include "document/shape.h"
#include "engine/project_files.h"
#include "front/adventure/unplayed_parts.h"
#include "front/story/story.h"
#include "machine/handler.h"
#include "machine/translations.h"

/* What is declared, and waits to be compiled. */
struct tw_declarations {
  tw_adventure_compiler *adventure;
  TW_VECTOR(tw_story *) stories;
  uint32_t own_stories; /* these come first */
  tw_yarn *yarn;
};

static void declare_adventure(tw_project_files *load, const void *files) {
  load->declared->adventure = tw_declare_adventure(&load->project->program, load->scratch, files);
}

static void add_story(tw_project_files *load, const tw_node *root, tw_text name) {
  TW_APPEND(load->scratch, load->declared->stories, tw_story *,
            tw_declare_story(&load->project->program, load->scratch, root, name));
}

static void declare_story(tw_project_files *load, const void *subject) {
  const tw_node *root = subject;
  tw_project *project = load->project;
  tw_value name = tw_string(tw_stem_as_text(&project->arena, root->position.source));
  TW_EACH(const tw_value, earlier, project->story_names) {
    if (tw_value_identical(*earlier, name))
      tw_reject(load->context, root, "two story files are called \"%s\", and saves tell stories apart by name",
                name.as.bytes);
  }
  tw_items_add(&project->arena, &project->story_names, name);
  add_story(load, root, tw_string_text(name));
  load->declared->own_stories++;
}

/* Its name holds the plugin's, so that it can meet no other. */
static void declare_plugin_story(tw_project_files *load, const void *subject) {
  const tw_node *root = subject;
  const tw_source *source = root->position.source;
  tw_text stem = tw_stem_as_text(load->scratch, source);
  add_story(load, root, tw_arena_print(&load->project->arena, "%s:%s", source->plugin, stem.bytes));
}

static void declare_yarn(tw_project_files *load, const void *sources) {
  load->declared->yarn = tw_declare_yarn(&load->project->program, load->scratch, sources);
}

static void declare_content(tw_project_files *load) {
  tw_program *program = &load->project->program;
  if (load->game.definition && !tw_try_part(load, declare_adventure, &load->game)) load->lacks_game = true;
  TW_EACH(const tw_node *, root, load->stories) tw_try_part(load, declare_story, *root);
  if (!program->language.length)
    program->language = load->yarn.language.length ? load->yarn.language : tw_text_of("en");
  TW_EACH(const tw_node *, root, load->plugin_stories) tw_try_part(load, declare_plugin_story, *root);
  if (load->yarn.files.count) tw_try_part(load, declare_yarn, &load->yarn);
}

// A plugin's story never starts a game.
static void choose_start(tw_project_files *load) {
  const struct tw_declarations *declared = load->declared;
  for (uint32_t index = 0; index < declared->own_stories; index++)
    if (tw_start_with_story(declared->stories.items[index])) return;
  /* An inspection may have gone on without the very file that has the start. */
  if (load->lacks_game || load->unread.count || declared->own_stories < load->stories.count) return;
  if (!load->has_own_yarn)
    tw_reject(load->context, load->stories.items[0], "with no game definition, a story needs a \"start\"");
  if (declared->yarn) tw_start_with_yarn(declared->yarn);
}

static void compile_adventure(tw_project_files *load) {
  load->project->adventure = tw_compile_adventure(load->declared->adventure);
  if (load->is_inspected) tw_check_unplayed_parts(load->declared->adventure);
}

void tw_link_content(tw_project_files *load) {
  tw_program *program = &load->project->program;
  uint32_t errors_before = load->context->error_count;
  const struct tw_declarations *declared = load->declared = TW_NEW(load->scratch, struct tw_declarations);
  declare_content(load);
  tw_load_locales(load);
  TW_EACH(tw_story *const, story, declared->stories) tw_compile_story_nodes(*story);
  if (declared->yarn) tw_compile_yarn(declared->yarn);
  if (declared->adventure)
    compile_adventure(load);
  else
    choose_start(load);
  tw_link_listeners(program);
  tw_add_instruction(program, tw_program_block(program, TW_FINISH_KEY), TW_OP_FINISH, TW_NOWHERE);
  tw_settle_moves(program);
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
