/* The tables that a game sees. For a name, its folder for the language wins, then tables/ itself, then its plugins' in
 * the same way, then the shipped. */
#include "base/language.h"
#include "engine/project.h"

enum { EXACT_LANGUAGE, SAME_LANGUAGE, ANY_LANGUAGE, PLUGINS, SHIPPED = 2 * PLUGINS, RANKS };

/* Three-letter codes would take folders such as npc/ for languages, so only the game's current one counts as one. */
static bool is_language_folder(tw_text name, tw_text language) {
  return tw_is_locale(name) &&
         (tw_language_of(name).length == 2 || tw_same_locale(tw_language_of(name), tw_language_of(language)));
}

tw_text tw_language_of_table(const char *path, const char *folder, tw_text language) {
  const char *below = tw_path_within(path, folder);
  tw_text first = {below, strcspn(below, "/")};
  return below[first.length] && is_language_folder(first, language) ? first : (tw_text){0};
}

static void rank_tables(const tw_reader *reader, tw_arena *arena, const char *folder, const tw_text languages[2],
                        tw_paths *ranks) {
  tw_text language = languages[0];
  tw_paths all = {0}, own_language = {0};
  tw_find_files(reader, arena, folder, tw_table_extensions, &all);
  uint32_t found_before = ranks[EXACT_LANGUAGE].count + ranks[SAME_LANGUAGE].count;
  TW_EACH(const char *, path, all) {
    tw_text first = tw_language_of_table(*path, folder, language);
    tw_paths *rank = !first.length                                     ? &ranks[ANY_LANGUAGE]
                     : tw_same_locale(first, language)                 ? &ranks[EXACT_LANGUAGE]
                     : tw_same_locale(first, tw_language_of(language)) ? &ranks[SAME_LANGUAGE]
                     : tw_same_locale(first, languages[1])             ? &own_language
                                                                       : NULL;
    if (rank) *TW_PUSH(arena, *rank) = *path;
  }
  /* Like its texts, a game's tables fall back on its own language. A plugin's fall back on English. */
  if (ranks[EXACT_LANGUAGE].count + ranks[SAME_LANGUAGE].count > found_before) return;
  TW_EACH(const char *, path, own_language) *TW_PUSH(arena, ranks[SAME_LANGUAGE]) = *path;
}

tw_paths tw_tables_for_language(const tw_reader *reader, tw_arena *arena, const char *folder, tw_text language) {
  tw_paths ranks[PLUGINS] = {{0}};
  rank_tables(reader, arena, folder, (tw_text[]){language, tw_text_of("en")}, ranks);
  tw_paths *nearest = &ranks[ranks[EXACT_LANGUAGE].count ? EXACT_LANGUAGE : SAME_LANGUAGE];
  TW_EACH(const char *, path, *nearest) *TW_PUSH(arena, ranks[ANY_LANGUAGE]) = *path;
  return ranks[ANY_LANGUAGE];
}

bool tw_has_plugin_tables(const tw_project *project) {
  TW_EACH(tw_plugin *const, plugin, project->plugins.loaded) {
    if ((*plugin)->tables) return true;
  }
  return false;
}

static void find_own_tables(tw_project *project, tw_text language, tw_paths *ranks) {
  const tw_reader *reader = &project->engine->reader;
  if (project->tables_folder)
    rank_tables(reader, &project->arena, project->tables_folder, (tw_text[]){language, project->program.language},
                ranks);
  TW_EACH(tw_plugin *const, plugin, project->plugins.loaded) {
    if ((*plugin)->tables)
      rank_tables(reader, &project->arena, (*plugin)->tables, (tw_text[]){language, tw_text_of("en")}, ranks + PLUGINS);
  }
}

void tw_find_shipped_tables(tw_project *project, tw_text language, tw_paths *found) {
  const tw_reader *reader = &project->engine->reader;
  tw_paths languages;
  tw_list_folder(reader, &project->arena, TW_SHIPPED "tables", &languages);
  const char *folder = tw_path_named(&languages, tw_find_language(tw_language_of(language))->code);
  tw_find_files(reader, &project->arena, folder ? folder : TW_SHIPPED "tables/en", tw_table_extensions, found);
}

const tw_catalog *tw_project_catalog(void *user, tw_text language) {
  tw_project *project = user;
  uint32_t index = tw_names_intern(&project->arena, &project->catalogs, language);
  if (project->catalogs.items[index].item) return project->catalogs.items[index].item;
  tw_paths ranks[RANKS] = {{0}};
  find_own_tables(project, language, ranks);
  tw_find_shipped_tables(project, language, &ranks[SHIPPED]);
  const tw_registry *registry = &project->plugins.registry;
  /* A game may be played in a language that has no grammar; its tables then use the English one. */
  bool has_grammar = tw_find_grammar(&project->arena, registry, language) != NULL;
  tw_catalog_setting setting = tw_catalog_setting_for(project->engine, registry,
                                                      has_grammar ? project->catalogs.items[index].text : (tw_text){0});
  return project->catalogs.items[index].item = tw_catalog_load(&project->engine->context, &setting, NULL, ranks, RANKS);
}

void tw_check_project_tables(tw_project *project, tw_text language) {
  if (!project->tables_folder && !project->program.generators.count && !tw_has_plugin_tables(project)) return;
  tw_context *context = &project->engine->context;
  const tw_catalog *catalog = tw_project_catalog(project, language);
  uint32_t errors_before = context->error_count;
  TW_EACH(const tw_name, name, project->program.generators) {
    if (!tw_catalog_generator(catalog, name->text))
      tw_complain(context, "UnknownGenerator", *(const tw_position *)name->item, "%s",
                  tw_no_such_generator(&context->error_memory, catalog, name->text));
  }
  tw_stop_on_errors(context, errors_before);
}
