/* The tables that a game sees. For a name, its folder for the language wins, then tables/ itself, then its plugins' in
 * the same way, then the shipped. */
#include "base/language.h"
#include "project/project.h"
#include "tables/decks.h"
#include "tables/side_effects.h"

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
  TW_EACH(tw_plugin *const, plugin, project->content.plugins.loaded) {
    if ((*plugin)->tables) return true;
  }
  return project->content.patched_tables.count > 0;
}

static void find_own_tables(tw_project *project, const tw_reader *reader, tw_text language, tw_paths *ranks) {
  if (project->content.tables_folder)
    rank_tables(reader, &project->content.arena, project->content.tables_folder,
                (tw_text[]){language, project->content.program.language}, ranks);
  TW_EACH(tw_plugin *const, plugin, project->content.plugins.loaded) {
    if ((*plugin)->tables)
      rank_tables(reader, &project->content.arena, (*plugin)->tables, (tw_text[]){language, tw_text_of("en")},
                  ranks + PLUGINS);
  }
}

void tw_find_shipped_tables(tw_project *project, tw_text language, tw_paths *found) {
  const tw_reader *reader = &project->snapshot.reader;
  tw_paths languages;
  tw_list_folder(reader, &project->content.arena, TW_SHIPPED "tables", &languages);
  const char *folder = tw_path_named(&languages, tw_find_language(tw_language_of(language))->code);
  tw_find_files(reader, &project->content.arena, folder ? folder : TW_SHIPPED "tables/en", tw_table_extensions, found);
}

/* ---- Loading them ---- */

typedef struct language_of_project {
  tw_project *project;
  tw_text language;
} language_of_project;

/* NULL if the file is not among a plugin's tables. */
static const tw_plugin *owner_of(const tw_content *content, tw_position position) {
  TW_EACH(tw_plugin *const, plugin, content->plugins.loaded) {
    if ((*plugin)->tables && tw_text_starts(tw_text_of(position.source->path), tw_text_of((*plugin)->tables)))
      return *plugin;
  }
  return NULL;
}

static void note_change(void *user, tw_text path, tw_position position, bool removes) {
  const language_of_project *tables = user;
  tw_content *content = &tables->project->content;
  const tw_plugin *owner = owner_of(content, position);
  if (!owner) return;
  position.source = &(tw_source){position.source->path, .plugin = owner->name};
  tw_note_change(&(tw_changer){&content->plugins.changes, &content->arena, NULL, false},
                 tw_arena_print(&content->arena, "tables.%.*s.%.*s", TW_SHOW(tables->language), TW_SHOW(path)),
                 position, removes);
}

/* One file may serve several languages. */
static bool is_warned_of(const tw_program *program, tw_position position) {
  TW_EACH(const tw_value, warning, program->warnings) {
    if (tw_is_word(tw_value_get(*warning, "file"), position.source->path) &&
        tw_value_get(*warning, "line").as.integer == position.line)
      return true;
  }
  return false;
}

static void note_hidden(void *user, tw_text name, tw_position position, tw_position winner) {
  tw_content *content = &((const language_of_project *)user)->project->content;
  const tw_plugin *owner = owner_of(content, position);
  if (!owner || owner_of(content, winner) || is_warned_of(&content->program, position)) return;
  position.source = &(tw_source){position.source->path, .plugin = owner->name};
  tw_warn(&content->program, position,
          TW_FAULT("table-hidden",
                   "\"{id:%.*s}\" is not used, since the game has its own at {first_file:%s}:{first_line:%u}",
                   "say override: true to replace the game's, or extend: true to add to a list"),
          TW_SHOW(name), winner.source->path, winner.line);
}

static tw_catalog_setting prepare(tw_project *project, const tw_reader *reader, tw_text language, tw_paths *ranks) {
  find_own_tables(project, reader, language, ranks);
  tw_find_shipped_tables(project, language, &ranks[SHIPPED]);
  const tw_registry *registry = &project->content.plugins.registry;
  /* A game may be played in a language that has no grammar; its tables then use the English one. */
  bool has_grammar = tw_find_grammar(&project->content.arena, registry, language) != NULL;
  return (tw_catalog_setting){.reader = reader,
                              .registry = registry,
                              .parser = {tw_run_parser, project->environment},
                              .language = has_grammar ? language : (tw_text){0},
                              .overlay = tw_patched_tables(project, language)};
}

const tw_node *tw_table_definitions(tw_project *project, tw_arena *arena, tw_text language) {
  tw_paths ranks[RANKS] = {{0}};
  tw_catalog_setting setting = prepare(project, &project->snapshot.reader, language, ranks);
  return tw_catalog_definitions(arena, &setting, ranks, RANKS);
}

static tw_catalog *load_catalog(tw_project *project, const tw_reader *reader, tw_text language) {
  tw_paths ranks[RANKS] = {{0}};
  tw_catalog_setting setting = prepare(project, reader, language, ranks);
  setting.note_change = note_change;
  setting.note_hidden = note_hidden;
  setting.user = &(language_of_project){project, language};
  return tw_catalog_load(project->environment->context, &setting, NULL, ranks, RANKS);
}

/* Tables that did not load may be mended while the game runs, so after a failure they are read past the snapshot. */
const tw_catalog *tw_project_catalog(void *user, tw_text language) {
  tw_project *project = user;
  tw_snapshot *snapshot = &project->snapshot;
  uint32_t index = tw_names_intern(&project->content.arena, &project->content.catalogs, language);
  tw_name *catalog = &project->content.catalogs.items[index];
  if (catalog->item) return catalog->item;
  bool had_gaps = snapshot->has_gaps, reads_afresh = had_gaps && project->purpose != TW_TO_INSPECT;
  snapshot->has_gaps = true; /* and stays so if this unwinds */
  catalog->item = load_catalog(project, reads_afresh ? snapshot->origin : &snapshot->reader, catalog->text);
  snapshot->has_gaps = had_gaps;
  return catalog->item;
}

static void check_use(tw_arena *arena, const tw_catalog *catalog, tw_text name, const tw_generator_use *use) {
  tw_context *context = arena->context;
  const tw_generator *generator = tw_catalog_drawable(catalog, name);
  if (!generator)
    tw_error_locate(context, tw_complain_of_generator(context, "UnknownGenerator", catalog, name), use->first);
  else if (use->in_wording.source && tw_side_effects_of(arena, catalog, generator).names_deck)
    tw_complain(context, "InvalidDefinition", use->in_wording, TW_DECK_IN_WORDING, TW_SHOW(name));
}

void tw_check_project_tables(tw_project *project, tw_text language) {
  if (!project->content.tables_folder && !project->content.program.generators.count && !tw_has_plugin_tables(project))
    return;
  tw_context *context = project->environment->context;
  const tw_catalog *catalog = tw_project_catalog(project, language);
  uint32_t errors_before = context->error_count;
  TW_EACH(const tw_name, name, project->content.program.generators)
    check_use(project->content.program.lasting, catalog, name->text, name->item);
  tw_stop_on_errors(context, errors_before);
}
