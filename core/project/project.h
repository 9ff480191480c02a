/* A game's content: its definition, stories, tables and plugins, compiled into one program that games share. */
#ifndef TW_PROJECT_PROJECT_H
#define TW_PROJECT_PROJECT_H

#include "adventure/adventure.h"
#include "project/plugins.h"
#include "project/snapshot.h"
#include "prove/prove.h"
#include "saves/outline.h"

/* For each but the first, more is compiled than play needs. Only a project to play is shared. */
typedef enum tw_purpose { TW_TO_PLAY, TW_TO_PROVE, TW_TO_LIST_TEXTS, TW_TO_INSPECT } tw_purpose;

/* What a proof is asked, by its options or by the project's prove.yaml. tw_proof_request explains the fields. */
typedef struct tw_proof_plan {
  tw_proof_entries entries;
  tw_claims goals, never;
  tw_position computed_jump;
} tw_proof_plan;

/* What is compiled. It is thrown away and made again when a plugin has to be left out. */
typedef struct tw_content {
  tw_arena arena;
  tw_plugin_set plugins;
  tw_program program;
  const tw_adventure *adventure; /* NULL in a project of stories alone */
  tw_proof_plan proof_plan;      /* empty unless the project is to be proved or inspected */
  tw_items story_names;
  const char *tables_folder; /* NULL when it has none */
  tw_names patched_tables;   /* by language: a tw_node of the definitions that patches have changed */
  tw_names catalogs;         /* by language. This alone grows during play: each is loaded when it is first needed. */
} tw_content;

typedef struct tw_project {
  tw_environment *environment;
  tw_source whole; /* has its path, for faults that are in no one file */
  tw_purpose purpose;
  const char *listed_plugin;             /* NULL, or the one whose texts are listed in place of the game's */
  tw_value saved_settings;               /* null, or those of the save that it is compiled for */
  const tw_prove_options *proof_options; /* NULL unless it is to be proved */
  uint32_t holders;
  uint64_t revision;          /* of the environment, when it was compiled */
  struct tw_project *next;    /* among the environment's */
  struct tw_project *earlier; /* while it loads: NULL, or the latest of the same path, whose files it takes over */
  tw_snapshot snapshot;
  tw_content content;
  /* Each is made when a save first needs it. */
  uint64_t digest;
  tw_outline outline;
  tw_arena outline_arena;
} tw_project;

/* ---- project.c ---- */

/* Gives a project that a game is already playing, if nothing that it was compiled from has changed; else compiles one.
 * `*held` starts NULL, and is to be released whether or not this unwinds. `scratch` holds the documents meanwhile. */
void tw_open_project(tw_environment *environment, const char *path, tw_purpose purpose, tw_arena *scratch,
                     tw_project **held);

/* The same for one that has been made, and given its `saved_settings` or its `listed_plugin`. */
void tw_finish_opening(tw_arena *scratch, tw_project **held);

/* The same, but nothing is read or compiled yet. `path` may be NULL. */
void tw_make_project(tw_environment *environment, const char *path, tw_purpose purpose, tw_project **held);

uint64_t tw_project_digest(tw_project *project);
const tw_outline *tw_project_outline(tw_project *project);

/* For a project that is kept, once the tables of its first game have loaded too. */
void tw_release_earlier_project(tw_project *project);

/* Accepts NULL. */
void tw_release_project(tw_project *project);

/* ---- project_tables.c ---- */

/* The shipped tables and the project's own, in one language. `user` is the project. */
const tw_catalog *tw_project_catalog(void *user, tw_text language);

/* For a patch: those tables as a tree in `arena`; and the way to keep what it has made of that. */
const tw_node *tw_table_definitions(tw_project *project, tw_arena *arena, tw_text language);
void tw_keep_patched_tables(tw_project *project, tw_text language, const tw_node *old, const tw_node *patched);

/* The definitions that patches have changed in that language, as {lists, generators}; or NULL. */
const tw_node *tw_patched_tables(const tw_project *project, tw_text language);

/* The files of a folder of tables that count in one language. */
tw_paths tw_tables_for_language(const tw_reader *reader, tw_arena *arena, const char *folder, tw_text language);
bool tw_has_plugin_tables(const tw_project *project);
void tw_find_shipped_tables(tw_project *project, tw_text language, tw_paths *found);

/* The language folder that a table file is in, below `folder`, for a game in `language`. Empty if there is none. */
tw_text tw_language_of_table(const char *path, const char *folder, tw_text language);

/* Loads the tables if the project has or uses any, and checks that every generator it names is there. */
void tw_check_project_tables(tw_project *project, tw_text language);

/* ---- inspection.c ---- */

/* Loads a project that was made to be inspected, and gives what tw_engine_inspect does, or without `has_documents` what
 * tw_engine_index does. `tables` is NULL, or takes the place of the project's own. */
tw_value tw_inspect_project(tw_project *project, const char *tables, bool has_documents, tw_arena *arena);

#endif
