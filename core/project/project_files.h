/* Finding and reading the files of a project, before any of them is compiled. */
#ifndef TW_PROJECT_PROJECT_FILES_H
#define TW_PROJECT_PROJECT_FILES_H

#include "project/project.h"

enum { TW_USUAL_YARN_VERSION = 3 };

typedef struct tw_locale_file {
  tw_text language;
  const char *path;
  const tw_source *source; /* NULL unless it is a plugin's */
  const tw_node *rows;     /* NULL unless a patch made it */
} tw_locale_file;

typedef struct tw_project_files {
  tw_project *project;
  tw_context *context;
  tw_arena *scratch;
  tw_adventure_files game;
  TW_VECTOR(const tw_node *) stories, plugin_stories;
  tw_yarn_sources yarn;
  bool has_own_yarn;
  const tw_names *rejections; /* tw_rejection, by a plugin's path */
  const tw_names *hidden;     /* NULL, or the plugins whose content is left out for a trial */
  TW_VECTOR(tw_locale_file) locales;
  const tw_node *commands, *migrations;
  const char *proof_file; /* NULL, or the path of its prove.yaml, which is read only once the rest is linked */
  tw_yarn *linked_yarn;   /* NULL unless it has Yarn, and that has been compiled */
  const tw_node *bag;     /* NULL, or {items} from plugins, where there is no game definition to hold them */
  const tw_node *data;    /* NULL, or what plugins' content has for each kind that tw.data declares */
  struct tw_declarations *declared; /* while it is linked */
  bool lacks_game;                  /* there is one, but its names are not known */
  tw_paths unread;                  /* the files that an inspection got nothing from */
} tw_project_files;

/* project_files.c. Runs `work`. In an inspection a fault does not unwind, but gives false. */
typedef void (*tw_project_work)(tw_project_files *files, const void *subject);
bool tw_try_part(tw_project_files *files, tw_project_work work, const void *subject);

/* The same for a file, which is noted as unread if it fails. */
bool tw_try_file(tw_project_files *files, tw_project_work read, const char *path);

/* NULL unless the path is within a plugin's folder. */
const tw_plugin *tw_plugin_holding(const tw_project_files *files, const char *path);
void tw_add_yarn_file(tw_project_files *files, const char *path);

/* Also loads the project's plugins. With a NULL `path`, there are only the engine's. */
void tw_read_project_files(tw_project_files *files, const char *path);

/* yarn_project.c. The subject of the first is a path, and of the second a plugin that has such a file. */
void tw_read_yarn_project(tw_project_files *files, const void *path);
void tw_read_yarn_project_of_plugin(tw_project_files *files, const void *plugin);

/* host_definitions.c: .ysls.json files. The subject is a path. The last reads those that lie directly in a folder. */
bool tw_is_definitions_file(const char *path);
void tw_read_definitions(tw_project_files *files, const void *path);
void tw_read_definitions_in(tw_project_files *files, const char *folder);

/* project.c */
void tw_link_content(tw_project_files *load);

/* proof_plan.c. Fills in the content's `proof_plan`, once the content has been linked with no errors. */
void tw_plan_proof(tw_project_files *files);

/* default_entries.c. Gives the plan the entries that nothing leads to, in a project of stories that has Yarn. */
void tw_find_default_entries(tw_project_files *files, tw_proof_plan *plan);

/* Whether a new game that is not idle begins with this entry. */
bool tw_is_opening_entry(const tw_content *content, tw_text name);

/* plugin_content.c */
void tw_add_plugin_content(tw_project_files *files);
tw_changer tw_changer_for(tw_project_files *files);

/* Whether its content is left out. A shipped plugin has only texts of its own. */
bool tw_is_hidden(const tw_project_files *files, const tw_plugin *plugin);

/* While linking: the first before the stories are declared, and the others once the translations are loaded. */
void tw_declare_plugin_items(tw_project_files *files);
void tw_name_plugin_items(tw_project_files *files);
void tw_compile_plugin_data(tw_project_files *files);

/* patches.c */
void tw_override_yarn_nodes(tw_project_files *files, const void *unused);
void tw_apply_patches(tw_project_files *files);

#endif
