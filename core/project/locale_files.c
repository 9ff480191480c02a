#include "project/locale_files.h"

#include "base/language.h"
#include "base/unicode.h"
#include "format/format.h"
#include "machine/translations.h"

/* ---- Finding them ---- */

static bool has_locale(const tw_project_files *files, tw_text language) {
  TW_EACH(const tw_locale_file, file, files->locales) {
    if (tw_same_locale(file->language, language)) return true;
  }
  return false;
}

/* A spreadsheet offers these before CSV, and the language would silently stay untranslated. */
static void warn_if_unread(tw_project_files *files, const char *path) {
  static const char *const extensions[] = {"xlsx", "xls", "ods", "numbers", "txt", "tsv"};
  tw_text name = tw_path_name(path), language = {name.bytes, strcspn(name.bytes, ".")};
  if (!tw_is_locale(language) || tw_language_of(language).length != 2 || has_locale(files, language)) return;
  for (size_t index = 0; index < TW_COUNT(extensions); index++) {
    if (!tw_path_has_extension(path, extensions[index])) continue;
    tw_source source = {.path = tw_arena_copy(&files->project->content.arena, tw_text_of(path)).bytes};
    tw_warn(
        &files->project->content.program, tw_place_at(&source, 0, 0),
        TW_FAULT("file-ignored", "this file is not read; save it as {language:%.*s}.csv", "save it as {language}.csv"),
        TW_SHOW(language));
  }
}

void tw_find_locales(tw_project_files *files, const char *folder) {
  tw_paths paths = {0};
  if (folder) tw_list_folder(&files->project->snapshot.reader, files->scratch, folder, &paths);
  TW_EACH(const char *, path, paths) {
    if (tw_is_document(*path) || tw_path_has_extension(*path, "csv"))
      *TW_PUSH(files->scratch, files->locales) = (tw_locale_file){.language = tw_path_stem(*path), .path = *path};
  }
  TW_EACH(const char *, path, paths) warn_if_unread(files, *path);
}

bool tw_is_same_name(tw_arena *scratch, tw_text left, tw_text right) {
  return tw_text_equal(tw_lower(scratch, tw_compose(scratch, left)), tw_lower(scratch, tw_compose(scratch, right)));
}

/* Of NAME.LANG.csv: the language, or nothing. */
static tw_text language_in_name(const char *path) {
  tw_text stem = tw_path_stem(path);
  size_t begin = stem.length;
  while (begin && stem.bytes[begin - 1] != '.') begin--;
  tw_text language = tw_text_from(stem, begin);
  return begin && tw_path_has_extension(path, "csv") && tw_is_locale(language) ? language : (tw_text){0};
}

/* Names that differ in case or in how accents are stored are one name on Windows and macOS. The exact name wins. */
void tw_find_locales_beside(tw_project_files *files, const char *path) {
  tw_paths paths = {0}, alike = {0};
  tw_text name = tw_path_stem(path);
  tw_list_folder(&files->project->snapshot.reader, files->scratch, tw_folder_of(files->scratch, path), &paths);
  TW_EACH(const char *, other, paths) {
    tw_text language = language_in_name(*other), stem = tw_path_stem(*other);
    if (!language.length) continue;
    tw_text owner = tw_text_slice(stem, 0, stem.length - language.length - 1);
    if (tw_text_equal(owner, name))
      *TW_PUSH(files->scratch, files->locales) = (tw_locale_file){.language = language, .path = *other};
    else if (tw_is_same_name(files->scratch, owner, name))
      *TW_PUSH(files->scratch, alike) = *other;
  }
  TW_EACH(const char *, other, alike) {
    tw_locale_file file = {.language = language_in_name(*other), .path = *other};
    if (!has_locale(files, file.language)) *TW_PUSH(files->scratch, files->locales) = file;
  }
}

/* ---- Reading them ---- */

/* `fault` is {"error", offset, message, {reason, fix, args}?}. */
static _Noreturn void refuse_spreadsheet(tw_context *context, const tw_source *source, tw_value fault) {
  tw_error *error =
      tw_complain(context, "InvalidDefinition", tw_position_at(source, (size_t)fault.as.items[1].as.integer),
                  TW_FAULT("sheet-invalid", "%.*s", "mend this row; docs/translations.md has the form of a table"),
                  TW_SHOW(tw_string_text(fault.as.items[2])));
  if (fault.length > 3) {
    tw_arena *memory = &context->error_memory;
    tw_value about = fault.as.items[3];
    error->reason = tw_arena_copy(memory, tw_string_text(tw_value_get(about, "reason"))).bytes;
    error->fix = tw_arena_copy(memory, tw_string_text(tw_value_get(about, "fix"))).bytes;
    error->args = tw_value_copy(memory, tw_value_get(about, "args"));
  }
  tw_unwind(context);
}

/* The parser gives {"rows", {id, text, lock?, source?, line}...}. This makes a map of them, each at its line. */
static const tw_node *rows_of_spreadsheet(tw_document_memory memory, const tw_source *source, tw_value parsed) {
  if (tw_is_word(parsed.as.items[0], "error")) refuse_spreadsheet(memory.scratch->context, source, parsed);
  tw_node *root = TW_NEW(memory.scratch, tw_node), *rows = TW_NEW_ARRAY(memory.scratch, tw_node, parsed.length);
  *root = (tw_node){tw_map(NULL, parsed.length - 1), .position = tw_place_at(source, 1, 1), .children = rows};
  for (uint32_t index = 1; index < parsed.length; index++) {
    tw_value row = parsed.as.items[index];
    rows[index - 1] =
        *tw_node_of_value(memory.scratch, row, tw_place_at(source, (uint32_t)tw_value_get(row, "line").as.integer, 1));
    rows[index - 1].key = tw_arena_copy(memory.keep, tw_string_text(tw_value_get(row, "id")));
  }
  return root;
}

/* A plugin's row may also take a translation away. */
static const tw_node *validated(tw_arena *scratch, const tw_node *root) {
  const tw_type_spec *type = root->position.source->plugin ? &tw_plugin_translation_type : &tw_translation_type;
  return tw_validate(&(tw_validator){.scratch = scratch}, root, type);
}

bool tw_is_locale_file(const char *path) { return tw_is_document(path) || tw_path_has_extension(path, "csv"); }

const tw_node *tw_read_locale(tw_project_files *files, const tw_locale_file *file) {
  tw_project *project = files->project;
  if (file->rows) return file->rows;
  const tw_source *source = file->source ? file->source : tw_snapshot_source(&project->snapshot, file->path);
  if (!tw_path_has_extension(file->path, "csv"))
    return validated(files->scratch, tw_snapshot_document(&project->snapshot, source, files->scratch));
  tw_value parsed =
      tw_snapshot_spreadsheet(&project->snapshot, source, (tw_parser){tw_run_parser, project->environment});
  return rows_of_spreadsheet((tw_document_memory){&project->content.arena, files->scratch}, source, parsed);
}

/* A row of a plugin's own texts is no translation of the game's, though the game may have a text of that id. */
static const tw_node *without_own_texts(tw_project_files *files, const tw_node *root) {
  const tw_registry *registry = files->project->content.program.registry;
  const tw_names *own = tw_source_texts(tw_names_get(&registry->texts, tw_text_of(root->position.source->plugin)));
  TW_VECTOR(tw_node) rows = {0};
  TW_EACH_CHILD(row, root) {
    if (!own || !tw_is_own_text_id(row->key) || !tw_names_get(own, row->key)) *TW_PUSH(files->scratch, rows) = *row;
  }
  tw_node *rest = TW_NEW(files->scratch, tw_node);
  *rest = (tw_node){tw_map(NULL, rows.count), .position = root->position, .children = rows.items};
  return rest;
}

static void note_rows(tw_project_files *files, tw_text language, const tw_node *root) {
  tw_changer changer = tw_changer_for(files);
  const tw_translation *table = tw_find_translation(&files->project->content.program, language);
  TW_EACH_CHILD(row, table ? root : NULL) {
    const tw_translated *earlier = tw_names_get(&table->texts, row->key);
    if (!earlier ||
        !(tw_child(row, "remove") || tw_node_is(row, TW_STRING) ? row->value.length : tw_get_text(row, "text").length))
      continue;
    tw_text path = tw_arena_print(files->scratch, "translations.%.*s.%s", TW_SHOW(language), row->key.bytes);
    if (earlier->node.position.source->plugin && !earlier->replaces)
      tw_note_change(&changer, path, tw_key_position(&earlier->node), false);
    tw_note_change(&changer, path, tw_key_position(row), tw_child(row, "remove") != NULL);
  }
}

/* A game's table in its own language is only a list of what there is to translate. A plugin's rewords the game, or
 * translates the plugin for it. */
static void load_locale(tw_project_files *files, const tw_locale_file *file) {
  tw_program *program = &files->project->content.program;
  bool is_plugins = file->source != NULL;
  if (!is_plugins && tw_same_locale(file->language, program->language)) return;
  bool is_listing = files->project->purpose == TW_TO_LIST_TEXTS;
  if (is_listing && (file->rows || !tw_is_listed_plugin(program, is_plugins ? file->source->plugin : NULL))) return;
  if (is_listing && is_plugins && tw_same_locale(file->language, program->listed_language)) return;
  const tw_node *root = tw_read_locale(files, file);
  if (is_plugins && !file->rows && !is_listing) root = without_own_texts(files, root);
  if (is_plugins && !file->rows) note_rows(files, file->language, root);
  if (!is_plugins || is_listing || tw_node_count(root))
    tw_load_translation(program, file->language, root, !file->rows && tw_path_has_extension(file->path, "csv"));
}

static void attempt_locale(tw_project_files *files, const tw_locale_file *file) {
  tw_guard guard;
  TW_ATTEMPT(files->context, &guard) load_locale(files, file);
  tw_recover(&guard);
}

void tw_load_locales(tw_project_files *files) {
  tw_content *content = &files->project->content;
  const char *name = content->program.listed_plugin;
  const tw_plugin *listed = name ? tw_names_get(&content->plugins.by_name, tw_text_of(name)) : NULL;
  content->program.listed_language =
      listed && listed->edition ? tw_language_of_plugin(listed->edition) : content->program.language;
  TW_EACH(const tw_locale_file, file, files->locales) attempt_locale(files, file);
}

/* ---- The texts of a plugin's Lua ---- */

static void read_rows(tw_environment *environment, tw_arena *arena, const tw_source *source, tw_locale_rows *locale) {
  tw_document_memory memory = {arena, arena};
  uint32_t errors_before = arena->context->error_count;
  const tw_node *root =
      tw_path_has_extension(source->path, "csv")
          ? rows_of_spreadsheet(memory, source, tw_run_parser(environment, "strings", source->text, arena))
          : validated(arena, tw_parse_document(source, memory));
  tw_stop_on_errors(arena->context, errors_before);
  TW_EACH_CHILD(row, root) {
    const tw_node *text = tw_node_is(row, TW_MAP) ? tw_child(row, "text") : row;
    if (tw_node_is(text, TW_STRING) && text->value.length && tw_is_text_id(row->key))
      tw_names_put(arena, &locale->rows, row->key, (void *)text);
  }
}

const tw_plugin_texts *tw_read_plugin_texts(tw_environment *environment, const tw_edition *edition) {
  tw_arena *arena = &edition->plugin->set->arena;
  tw_plugin_texts *texts = TW_NEW(arena, tw_plugin_texts);
  texts->language = tw_language_of_plugin(edition);
  TW_EACH(const tw_name, file, edition->code.files) {
    const tw_source *source = file->item;
    if (tw_part_holding(file->text.bytes) != TW_PART_LOCALES || !tw_is_locale_file(source->path)) continue;
    tw_locale_rows *locale = TW_PUSH(arena, texts->locales);
    locale->language = tw_arena_copy(arena, tw_path_stem(source->path));
    read_rows(environment, arena, source, locale);
  }
  return texts->locales.count ? texts : NULL;
}
