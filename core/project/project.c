/* Compiling the files of a project into one program, and sharing that between games. */
#include "project/project.h"

#include "adventure/play/room_methods.h"
#include "base/language.h"
#include "document/shape.h"
#include "front/adventure/unplayed_parts.h"
#include "front/story/story.h"
#include "machine/hooks.h"
#include "machine/translations.h"
#include "machine/verbs.h"
#include "project/locale_files.h"
#include "saves/migrations.h"

/* ---- Linking: all content is declared before any is compiled, so that each part can name the others ---- */

/* What is declared, and waits to be compiled. */
struct tw_declarations {
  tw_adventure_compiler *adventure;
  TW_VECTOR(tw_story *) stories;
  uint32_t own_stories; /* these come first */
  tw_yarn *yarn;
};

static void declare_adventure(tw_project_files *load, const void *files) {
  load->project->content.program.schema.lists_items = true;
  load->declared->adventure = tw_declare_adventure(&load->project->content.program, load->scratch, files);
}

static void add_story(tw_project_files *load, const tw_node *root, tw_text name) {
  TW_APPEND(load->scratch, load->declared->stories, tw_story *,
            tw_declare_story(&load->project->content.program, load->scratch, root, name));
}

static void declare_story(tw_project_files *load, const void *subject) {
  const tw_node *root = subject;
  tw_project *project = load->project;
  tw_value name = tw_string(tw_stem_as_text(&project->content.arena, root->position.source));
  TW_EACH(const tw_value, earlier, project->content.story_names) {
    if (tw_value_identical(*earlier, name))
      tw_reject(load->context, root,
                TW_FAULT("story-name-duplicate",
                         "two story files are called \"{name:%s}\", and saves tell stories apart by name",
                         "rename or remove one of the two"),
                name.as.bytes);
  }
  tw_items_add(&project->content.arena, &project->content.story_names, name);
  add_story(load, root, tw_string_text(name));
  load->declared->own_stories++;
}

/* Its name holds the plugin's, so that it can meet no other. */
static void declare_plugin_story(tw_project_files *load, const void *subject) {
  const tw_node *root = subject;
  const tw_source *source = root->position.source;
  tw_text stem = tw_stem_as_text(load->scratch, source);
  add_story(load, root, tw_arena_print(&load->project->content.arena, "%s:%s", source->plugin, stem.bytes));
}

static void declare_yarn(tw_project_files *load, const void *sources) {
  load->declared->yarn = tw_declare_yarn(&load->project->content.program, load->scratch, sources);
}

static void declare_content(tw_project_files *load) {
  tw_program *program = &load->project->content.program;
  tw_declare_plugin_items(load);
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
  if (load->has_own_yarn) {
    if (declared->yarn) tw_start_with_yarn(declared->yarn);
    return;
  }
  tw_program *program = &load->project->content.program;
  program->missing_start = load->stories.items[0]->position;
  tw_program_block(program, TW_START_KEY);
  if (load->project->purpose == TW_TO_INSPECT) tw_warn(program, program->missing_start, TW_START_MISSING);
}

static void compile_adventure(tw_project_files *load) {
  load->project->content.adventure = tw_compile_adventure(load->declared->adventure);
  if (load->project->purpose == TW_TO_INSPECT) tw_check_unplayed_parts(load->declared->adventure);
}

static void check_migration(void *user, const tw_node *migration) {
  tw_project_files *load = user;
  tw_check_migration(&load->project->content.program, NULL, load->scratch, load->migrations, migration);
}

static void refuse_verbs_of_game(const tw_program *program, const tw_adventure *adventure) {
  TW_EACH(const tw_name, name, program->verbs) {
    if (!tw_names_get(&adventure->verbs, name->text)) continue;
    tw_complain(program->arena->context, "InvalidDefinition", ((const tw_extension *)name->item)->position,
                TW_FAULT("name-duplicate", "the game has a verb \"{name:%s}\" of its own",
                         "give yours another name, or change the game's with tw.before(\"action\")"),
                name->text.bytes);
  }
}

static void link_content(tw_project_files *load) {
  tw_program *program = &load->project->content.program;
  uint32_t errors_before = load->context->error_count;
  const struct tw_declarations *declared = load->declared = TW_NEW(load->scratch, struct tw_declarations);
  declare_content(load);
  tw_load_locales(load);
  tw_name_plugin_items(load);
  tw_compile_plugin_data(load);
  tw_claim_plugin_texts(program);
  TW_EACH(tw_story *const, story, declared->stories) tw_compile_story_nodes(*story);
  if (declared->yarn) tw_compile_yarn(declared->yarn);
  load->linked_yarn = declared->yarn;
  if (declared->adventure)
    compile_adventure(load);
  else
    choose_start(load);
  if (load->context->error_count == errors_before && !load->unread.count)
    tw_check_children(load->context, tw_child(load->migrations, "migrations"), check_migration, load);
  tw_link_listeners(program);
  tw_link_verbs(program);
  if (load->project->content.adventure) refuse_verbs_of_game(program, load->project->content.adventure);
  tw_add_instruction(program, tw_program_block(program, TW_FINISH_KEY), TW_OP_FINISH, TW_NOWHERE);
  tw_settle_moves(program);
  tw_warn_of_unclaimed_texts(program);
  tw_stop_on_errors(load->context, errors_before);
}

void tw_link_content(tw_project_files *load) {
  tw_guard guard;
  TW_ATTEMPT(load->context, &guard) link_content(load);
  tw_recover(&guard);
  tw_blame_removals(load->context, &load->project->content.plugins.changes, guard.last_error);
  if (guard.failed) tw_unwind(load->context);
}

static void open_content(tw_project *project) {
  tw_content *content = &project->content;
  *content = (tw_content){.arena = tw_arena_make(project->environment->context),
                          .plugins = tw_plugin_set_make(project->environment, &project->snapshot.reader)};
  content->plugins.saved_settings = project->saved_settings;
  content->program = (tw_program){.arena = &content->arena,
                                  .lasting = &content->arena,
                                  .registry = &content->plugins.registry,
                                  .saves.version = 1,
                                  .lists_texts = project->purpose == TW_TO_LIST_TEXTS,
                                  .listed_plugin = project->listed_plugin,
                                  .is_for_proof = project->purpose == TW_TO_PROVE,
                                  .room_methods = tw_room_methods};
}

static void close_content(tw_project *project) {
  TW_EACH(const tw_name, catalog, project->content.catalogs) tw_catalog_free(catalog->item);
  tw_close_plugins(project->environment, &project->content.plugins);
  tw_arena_free(&project->content.arena);
}

/* ---- Plugins that do not fit ----
 *
 * The one to blame is left out, and the load is tried again. A clash may show in the game's files or in an earlier
 * plugin's, so who is to blame is found by trying without their content. */

typedef struct suspect {
  const char *name, *path, *tables;
} suspect;

typedef struct loader {
  tw_context *context;
  tw_project *project;
  tw_arena *scratch;
  tw_names rejections;
  tw_project_files files; /* of the latest try */
  /* Of the load that failed. */
  TW_VECTOR(suspect) loaded, with_content;
  tw_faults faults;
} loader;

static bool is_fault_of(const suspect *plugin, const tw_error *error) {
  if (error->plugin) return strcmp(error->plugin, plugin->name) == 0;
  return plugin->tables && error->file && tw_text_starts(tw_text_of(error->file), tw_text_of(plugin->tables));
}

/* Only a plugin's faults count here: the game's own show when it is played in that language. */
static void check_tables(tw_project *project, tw_text language) {
  tw_guard guard;
  TW_ATTEMPT(project->environment->context, &guard) tw_check_project_tables(project, language);
  if (tw_recover(&guard)) return;
  for (const tw_error *error = tw_guard_error(&guard); error; error = error->next)
    TW_EACH(tw_plugin *const, plugin, project->content.plugins.loaded) {
      if (is_fault_of(&(suspect){(*plugin)->name, .tables = (*plugin)->tables}, error)) tw_unwind(guard.context);
    }
  tw_guard_dismiss(&guard);
}

static void check_tables_of_plugins(tw_project *project, tw_arena *scratch) {
  bool is_needed = tw_has_plugin_tables(project);
  TW_EACH(const tw_name, name, project->content.program.generators) {
    const tw_source *source = ((const tw_generator_use *)name->item)->first.source;
    is_needed |= source && source->plugin;
  }
  if (is_needed) check_tables(project, project->content.program.language);
  TW_EACH(const tw_name, language, project->content.patched_tables) check_tables(project, language->text);
  TW_EACH(tw_plugin *const, plugin, project->content.plugins.loaded) {
    tw_paths inside = {0};
    if ((*plugin)->tables) tw_list_folder(&project->snapshot.reader, scratch, (*plugin)->tables, &inside);
    TW_EACH(const char *, path, inside) {
      tw_text name = tw_path_name(*path);
      if (tw_is_locale(name) && tw_language_of(name).length == 2) check_tables(project, name);
    }
  }
}

static void load_once(loader *load, const tw_names *hidden) {
  tw_project *project = load->project;
  close_content(project);
  open_content(project);
  load->files =
      (tw_project_files){project, load->context, load->scratch, .rejections = &load->rejections, .hidden = hidden};
  tw_read_project_files(&load->files, project->whole.path);
  tw_link_content(&load->files);
  check_tables_of_plugins(project, load->scratch);
}

static bool attempt(loader *load, const tw_names *hidden, tw_guard *guard) {
  TW_ATTEMPT(load->context, guard) load_once(load, hidden);
  if (tw_succeeded(guard)) return true;
  if (guard->context->out_of_memory) tw_unwind(guard->context);
  return false;
}

static const char *kept(loader *load, const char *text) {
  return text ? tw_arena_copy(load->scratch, tw_text_of(text)).bytes : NULL;
}

static void note_failure(loader *load, const tw_guard *failed) {
  load->loaded.count = load->with_content.count = load->faults.count = 0;
  TW_EACH(tw_plugin *const, plugin, load->project->content.plugins.loaded) {
    suspect noted = {kept(load, (*plugin)->name), kept(load, (*plugin)->path), kept(load, (*plugin)->tables)};
    *TW_PUSH(load->scratch, load->loaded) = noted;
    if (tw_has_content(*plugin)) *TW_PUSH(load->scratch, load->with_content) = noted;
  }
  for (const tw_error *error = tw_guard_error(failed); error; error = error->next)
    tw_add_fault(load->scratch, &load->faults, error, error->plugin);
}

static const suspect *owner_of_a_fault(const loader *load) {
  TW_EACH(const tw_error, fault, load->faults) {
    TW_EACH(const suspect, plugin, load->loaded) {
      if (is_fault_of(plugin, fault)) return plugin;
    }
  }
  return NULL;
}

static bool loads_without(loader *load, uint32_t first, uint32_t end) {
  tw_names hidden = {0};
  for (uint32_t index = first; index < end; index++)
    tw_names_intern(load->scratch, &hidden, tw_text_of(load->with_content.items[index].name));
  tw_guard guard;
  if (attempt(load, &hidden, &guard)) return true;
  tw_guard_dismiss(&guard);
  return false;
}

/* The latest without which it loads, alone or with all that follow it; else the one whose file has a fault. */
static const suspect *find_culprit(loader *load) {
  const suspect *owner = owner_of_a_fault(load);
  uint32_t count = load->with_content.count;
  for (uint32_t index = count; index-- > 0;) {
    const suspect *plugin = &load->with_content.items[index];
    if (owner && strcmp(owner->name, plugin->name) == 0) return owner;
    if (loads_without(load, index, index + 1) || (index + 1 < count && loads_without(load, index, count)))
      return plugin;
  }
  return owner;
}

static void reject(loader *load, const suspect *plugin) {
  tw_rejection *rejection =
      tw_names_item(load->scratch, &load->rejections, tw_text_of(plugin->path), sizeof *rejection);
  rejection->has_no_good_edition = rejection->faults.count > 0;
  for (int round = 0; round < 2 && !rejection->faults.count; round++)
    TW_EACH(const tw_error, fault, load->faults) {
      if (round || is_fault_of(plugin, fault)) tw_add_fault(load->scratch, &rejection->faults, fault, plugin->name);
    }
}

static void compile(tw_project *project, tw_arena *scratch) {
  tw_environment *environment = project->environment;
  loader load = {.context = environment->context, .project = project, .scratch = scratch};
  bool may_blame = !environment->is_strict;
  tw_guard guard;
  while (!attempt(&load, NULL, &guard)) {
    if (may_blame) note_failure(&load, &guard);
    if (!may_blame || (!load.with_content.count && !owner_of_a_fault(&load))) {
      tw_explain_by_plugins(&guard, &project->content.plugins);
      tw_unwind(environment->context);
    }
    tw_guard_dismiss(&guard);
    const suspect *culprit = find_culprit(&load);
    if (culprit) reject(&load, culprit);
    may_blame = culprit != NULL;
  }
  tw_remember_plugins(environment, &project->content.plugins);
  /* This comes after the tries, so that no plugin is left out for a fault in a goal. */
  if (project->purpose == TW_TO_PROVE) tw_plan_proof(&load.files);
}

/* ---- Sharing ---- */

void tw_make_project(tw_environment *environment, const char *path, tw_purpose purpose, tw_project **held) {
  tw_project *project = *held = tw_allocate(environment->context, sizeof *project);
  *project = (tw_project){.environment = environment, .purpose = purpose, .holders = 1};
  project->outline_arena = tw_arena_make(environment->context);
  tw_snapshot_open(&project->snapshot, environment->context, &environment->reader, environment->stamp);
  open_content(project);
  if (!path) return;
  project->whole.path = tw_arena_copy(&project->snapshot.arena, tw_text_of(path)).bytes;
  tw_project *earlier = environment->projects;
  while (earlier && strcmp(earlier->whole.path, path) != 0) earlier = earlier->next;
  if (!earlier) return;
  /* It is held because the host's reader may close its games, as when Lua collects them. */
  earlier->holders++;
  project->earlier = earlier;
  project->snapshot.earlier = &earlier->snapshot;
}

void tw_open_project(tw_environment *environment, const char *path, tw_purpose purpose, tw_arena *scratch,
                     tw_project **held) {
  tw_make_project(environment, path, purpose, held);
  tw_finish_opening(scratch, held);
}

void tw_finish_opening(tw_arena *scratch, tw_project **held) {
  tw_project *project = *held, *earlier = project->earlier;
  tw_environment *environment = project->environment;
  tw_purpose purpose = project->purpose;
  bool may_share = purpose == TW_TO_PLAY && earlier && earlier->revision == environment->revision &&
                   tw_settings_agree(environment, &earlier->content.plugins, scratch, project->saved_settings);
  if (may_share && tw_snapshot_is_unchanged(&project->snapshot)) {
    earlier->holders++;
    *held = earlier;
    tw_release_project(project);
    return;
  }
  compile(project, scratch);
  tw_share_plugins(environment, &project->content.plugins);
  project->revision = environment->revision;
  if (purpose != TW_TO_PLAY) return;
  project->next = environment->projects;
  environment->projects = project;
}

uint64_t tw_project_digest(tw_project *project) {
  if (project->digest) return project->digest;
  project->digest = tw_digest_of(&project->content.program);
  TW_EACH(tw_plugin *const, plugin, project->content.plugins.loaded) {
    TW_EACH(const tw_written_table, table, (*plugin)->edition->tables_to_play)
      project->digest = tw_hash_value(project->digest, table->value);
  }
  return project->digest;
}

/* The program, as additions to it that hold the lists which plugins spell out. */
static const tw_program *with_written_lists(const tw_content *content, tw_arena *arena) {
  tw_program *additions = TW_NEW(arena, tw_program);
  *additions = tw_additions_to(&content->program, arena);
  TW_EACH(tw_plugin *const, plugin, content->plugins.loaded) {
    TW_EACH(const tw_written_table, table, (*plugin)->edition->tables_to_play) {
      if (content->adventure) tw_add_written_lists(additions, content->adventure, table->value, table->position);
    }
  }
  return additions;
}

const tw_outline *tw_project_outline(tw_project *project) {
  tw_arena *arena = &project->outline_arena;
  if (project->outline.elements.count) return &project->outline;
  /* An earlier try may have run out of memory. */
  tw_arena_reset(arena);
  project->outline = tw_outline_of(arena, with_written_lists(&project->content, arena));
  return &project->outline;
}

void tw_release_earlier_project(tw_project *project) {
  tw_release_project(project->earlier);
  project->earlier = NULL;
  project->snapshot.earlier = NULL;
}

void tw_release_project(tw_project *project) {
  if (!project || --project->holders > 0) return;
  tw_project **link = &project->environment->projects;
  while (*link && *link != project) link = &(*link)->next;
  if (*link) *link = project->next;
  close_content(project);
  tw_arena_free(&project->outline_arena);
  tw_snapshot_close(&project->snapshot);
  tw_release_project(project->earlier);
  tw_release(project->environment->context, project, sizeof *project);
}
