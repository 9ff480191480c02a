/* Translation tables: JSON or YAML maps, and CSV. */
#include "base/language.h"
#include "base/unicode.h"
#include "document/shape.h"
#include "engine/project_files.h"
#include "machine/translations.h"

static bool is_table(const char *path) {
  return tw_path_has_extension(path, "csv") || tw_path_has_extension(path, "json") ||
         tw_path_has_extension(path, "yaml") || tw_path_has_extension(path, "yml");
}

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
    tw_source source = {.path = tw_arena_copy(&files->project->arena, tw_text_of(path)).bytes};
    tw_warn(&files->project->program, tw_place_at(&source, 0, 0), "this file is not read; save it as %.*s.csv",
            TW_SHOW(language));
  }
}

void tw_find_locales(tw_project_files *files, const char *folder) {
  tw_paths paths = {0};
  if (folder) tw_list_folder(&files->project->engine->reader, files->scratch, folder, &paths);
  TW_EACH(const char *, path, paths) {
    if (is_table(*path)) *TW_PUSH(files->scratch, files->locales) = (tw_locale_file){tw_path_stem(*path), *path, NULL};
  }
  TW_EACH(const char *, path, paths) warn_if_unread(files, *path);
}

static bool is_same_name(tw_arena *scratch, tw_text left, tw_text right) {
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
  tw_list_folder(&files->project->engine->reader, files->scratch, tw_folder_of(files->scratch, path), &paths);
  TW_EACH(const char *, other, paths) {
    tw_text language = language_in_name(*other), stem = tw_path_stem(*other);
    if (!language.length) continue;
    tw_text owner = tw_text_slice(stem, 0, stem.length - language.length - 1);
    if (tw_text_equal(owner, name))
      *TW_PUSH(files->scratch, files->locales) = (tw_locale_file){language, *other, NULL};
    else if (is_same_name(files->scratch, owner, name))
      *TW_PUSH(files->scratch, alike) = *other;
  }
  TW_EACH(const char *, other, alike) {
    tw_locale_file file = {language_in_name(*other), *other, NULL};
    if (!has_locale(files, file.language)) *TW_PUSH(files->scratch, files->locales) = file;
  }
}

/* The parser gives {"rows", {id, text, lock?, source?, line}...}. This makes a map of them, each at its line. */
static const tw_node *read_spreadsheet(tw_project_files *files, const tw_source *source) {
  tw_project *project = files->project;
  tw_value parsed = tw_engine_parse(project->engine, "strings", tw_string(source->text), &project->arena);
  if (tw_is_word(parsed.as.items[0], "error"))
    tw_raise(files->context, "InvalidDefinition", tw_position_at(source, (size_t)parsed.as.items[1].as.integer), "%.*s",
             TW_SHOW(tw_string_text(parsed.as.items[2])));
  tw_node *root = TW_NEW(files->scratch, tw_node), *rows = TW_NEW_ARRAY(files->scratch, tw_node, parsed.length);
  *root = (tw_node){tw_map(NULL, parsed.length - 1), .position = {source, 1, 1}, .children = rows};
  for (uint32_t index = 1; index < parsed.length; index++) {
    tw_value row = parsed.as.items[index];
    rows[index - 1] =
        *tw_node_of_value(files->scratch, row, tw_place_at(source, (uint32_t)tw_value_get(row, "line").as.integer, 1));
    rows[index - 1].key = tw_arena_copy(&project->arena, tw_string_text(tw_value_get(row, "id")));
  }
  return root;
}

static void load_locale(tw_project_files *files, const tw_locale_file *file) {
  tw_arena *arena = &files->project->arena;
  if (file->source && files->project->program.lists_texts && !files->is_inspected) return;
  const tw_source *source =
      file->source ? file->source : tw_read_source(&files->project->engine->reader, arena, file->path);
  bool is_spreadsheet = tw_path_has_extension(file->path, "csv");
  const tw_node *root = is_spreadsheet ? read_spreadsheet(files, source)
                                       : tw_parse_document(source, (tw_document_memory){arena, files->scratch});
  tw_load_translation(&files->project->program, file->language, root, is_spreadsheet);
}

static void attempt_locale(tw_project_files *files, const tw_locale_file *file) {
  tw_guard guard;
  TW_ATTEMPT(files->context, &guard) load_locale(files, file);
  tw_recover(&guard);
}

void tw_load_locales(tw_project_files *files) {
  TW_EACH(const tw_locale_file, file, files->locales) {
    /* A table in the project's own language is only a list of what there is to translate. */
    if (!tw_same_locale(file->language, files->project->program.language)) attempt_locale(files, file);
  }
}
