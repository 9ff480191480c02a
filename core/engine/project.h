/* A game's content: its definition, stories, tables and plugins, linked into one program. */
#ifndef TW_ENGINE_PROJECT_H
#define TW_ENGINE_PROJECT_H

#include "adventure/adventure.h"
#include "engine/engine.h"

typedef struct tw_project {
  tw_engine *engine;
  tw_arena arena;
  tw_plugin_set plugins;
  tw_program program;
  const tw_adventure *adventure; /* NULL in a project of stories alone */
  tw_items story_names;
  const char *tables_folder; /* NULL when it has none */
  tw_names catalogs;         /* by language */
} tw_project;

/* `scratch` holds the documents while they are compiled. `project` is zeroed, but for
 * `program.lists_texts`. Close it whether or not this unwinds. */
void tw_load_project(tw_engine *engine, tw_project *project, tw_arena *scratch, const char *path);
void tw_close_project(tw_project *project);

/* The shipped tables and the project's own, in one language. `user` is the project. */
const tw_catalog *tw_project_catalog(void *user, tw_text language);

/* The files of a folder of tables that count in one language. */
tw_paths tw_tables_for_language(const tw_reader *reader, tw_arena *arena, const char *folder, tw_text language);
bool tw_has_plugin_tables(const tw_project *project);
void tw_find_shipped_tables(tw_project *project, tw_text language, tw_paths *found);

/* The language folder that a table file is in, below `folder`, for a game in `language`. Empty if there is none. */
tw_text tw_language_of_table(const char *path, const char *folder, tw_text language);

/* Loads the tables if the project has or uses any, and checks that every generator it names is there. */
void tw_check_project_tables(tw_project *project, tw_text language);

#endif
