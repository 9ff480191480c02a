/* Translation tables, which are JSON or YAML maps, or CSV: finding a project's, and reading those and its plugins'. */
#ifndef TW_PROJECT_LOCALE_FILES_H
#define TW_PROJECT_LOCALE_FILES_H

#include "machine/plugin_texts.h"
#include "project/project_files.h"

bool tw_is_locale_file(const char *path);

/* Those in a folder, which may be NULL; and those called NAME.LANG.csv beside a file. */
void tw_find_locales(tw_project_files *files, const char *folder);
void tw_find_locales_beside(tw_project_files *files, const char *path);

/* Whether two files' names are one on Windows and macOS. */
bool tw_is_same_name(tw_arena *scratch, tw_text left, tw_text right);

/* A map by id. A spreadsheet's rows are maps with a `text`. */
const tw_node *tw_read_locale(tw_project_files *files, const tw_locale_file *file);

/* Compiles the tables that were found. */
void tw_load_locales(tw_project_files *files);

/* NULL if it has no locales/. */
const tw_plugin_texts *tw_read_plugin_texts(tw_environment *environment, const tw_edition *edition);

#endif
