/* Loading a project whose plugins may not fit it. The one to blame is left out, and the load is tried again. A clash
 * may show in the game's files or in an earlier plugin's, so who is to blame is found by trying without their content.
 */
#include "adventure/play/room_methods.h"
#include "base/language.h"
#include "engine/project_files.h"

typedef struct suspect {
  const char *name, *path, *tables;
} suspect;

typedef struct loader {
  tw_engine *engine;
  tw_project *project;
  tw_arena *scratch;
  tw_source whole;
  bool lists_texts, is_for_proof;
  tw_names rejections;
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
  TW_ATTEMPT(&project->engine->context, &guard) tw_check_project_tables(project, language);
  if (tw_recover(&guard)) return;
  for (const tw_error *error = tw_guard_error(&guard); error; error = error->next)
    TW_EACH(tw_plugin *const, plugin, project->plugins.loaded) {
      if (is_fault_of(&(suspect){(*plugin)->name, .tables = (*plugin)->tables}, error)) tw_unwind(guard.context);
    }
  tw_guard_dismiss(&guard);
}

static void check_tables_of_plugins(tw_project *project, tw_arena *scratch) {
  bool is_needed = tw_has_plugin_tables(project);
  TW_EACH(const tw_name, name, project->program.generators) {
    const tw_source *source = ((const tw_position *)name->item)->source;
    is_needed |= source && source->plugin;
  }
  if (is_needed) check_tables(project, project->program.language);
  TW_EACH(tw_plugin *const, plugin, project->plugins.loaded) {
    tw_paths inside = {0};
    if ((*plugin)->tables) tw_list_folder(&project->engine->reader, scratch, (*plugin)->tables, &inside);
    TW_EACH(const char *, path, inside) {
      tw_text name = tw_path_name(*path);
      if (tw_is_locale(name) && tw_language_of(name).length == 2) check_tables(project, name);
    }
  }
}

static void load_once(loader *load, const tw_names *hidden) {
  tw_project *project = load->project;
  tw_close_project(project);
  *project = (tw_project){load->engine, .arena = tw_arena_make(&load->engine->context)};
  project->program = (tw_program){.arena = &project->arena,
                                  .lasting = &project->arena,
                                  .registry = &project->plugins.registry,
                                  .lists_texts = load->lists_texts,
                                  .is_for_proof = load->is_for_proof,
                                  .room_methods = tw_room_methods};
  tw_project_files files = {
      project,         &load->engine->context, load->scratch, {.source = &load->whole}, .rejections = &load->rejections,
      .hidden = hidden};
  tw_read_project_files(&files, load->whole.path);
  tw_link_content(&files);
  check_tables_of_plugins(project, load->scratch);
}

static bool attempt(loader *load, const tw_names *hidden, tw_guard *guard) {
  TW_ATTEMPT(&load->engine->context, guard) load_once(load, hidden);
  if (tw_succeeded(guard)) return true;
  if (guard->context->out_of_memory) tw_unwind(guard->context);
  return false;
}

static const char *kept(loader *load, const char *text) {
  return text ? tw_arena_copy(load->scratch, tw_text_of(text)).bytes : NULL;
}

static void note_failure(loader *load, const tw_guard *failed) {
  load->loaded.count = load->with_content.count = load->faults.count = 0;
  TW_EACH(tw_plugin *const, plugin, load->project->plugins.loaded) {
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

void tw_load_project(tw_engine *engine, tw_project *project, tw_arena *scratch, const char *path) {
  loader load = {engine,
                 project,
                 scratch,
                 {.path = path},
                 .lists_texts = project->program.lists_texts,
                 .is_for_proof = project->program.is_for_proof};
  bool may_blame = !engine->is_strict;
  tw_guard guard;
  while (!attempt(&load, NULL, &guard)) {
    if (may_blame) note_failure(&load, &guard);
    if (!may_blame || (!load.with_content.count && !owner_of_a_fault(&load))) {
      tw_explain_by_plugins(&guard, &project->plugins);
      tw_unwind(&engine->context);
    }
    tw_guard_dismiss(&guard);
    const suspect *culprit = find_culprit(&load);
    if (culprit) reject(&load, culprit);
    may_blame = culprit != NULL;
  }
  tw_remember_plugins(engine, &project->plugins);
}
