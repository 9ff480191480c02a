/* Finding plugins, running them, and recording what they and the host define. */
#ifndef TW_PROJECT_PLUGINS_H
#define TW_PROJECT_PLUGINS_H

#include "document/files.h"
#include "document/shape.h"
#include "project/changes.h"
#include "project/environment.h"
#include "project/parts.h"

enum { TW_PLUGIN_API = 1 };

typedef struct tw_requirement {
  tw_text name, range;
  tw_position position;
  bool is_optional;
} tw_requirement;

typedef TW_VECTOR(tw_requirement) tw_requirements;
typedef TW_VECTOR(tw_error) tw_faults;

typedef struct tw_written_table {
  tw_value value;
  tw_position position;
} tw_written_table;

/* One version of a plugin: its files as they were read, and what they say. */
typedef struct tw_edition {
  tw_plugin_code code;
  struct tw_plugin *plugin;
  tw_text version;
  const tw_node *manifest; /* NULL if it has none */
  tw_items warnings;       /* about the manifest, and about files that nothing reads */
  tw_requirements requirements, conflicts;
  tw_registry own; /* joins the set's once the plugin has loaded */
  TW_VECTOR(tw_extension *) definitions;
  TW_VECTOR(tw_written_table) tables_to_play; /* those that its code spells out, and that have counted blocks */
} tw_edition;

/* Shipped; given to the engine, as a player's mods are; or in a project's own plugins/ folder. */
typedef enum tw_plugin_origin { TW_FROM_TALEWICK, TW_FROM_HOST, TW_FROM_PROJECT } tw_plugin_origin;

typedef struct tw_plugin {
  const char *name, *path;
  tw_plugin_origin origin;
  bool is_folder;
  bool is_named;      /* by the host, rather than found in a folder of plugins */
  const char *tables; /* its folder of them, or NULL */
  struct tw_plugin_set *set;
  tw_edition *edition; /* NULL if its files could not be read */
  enum { TW_PLUGIN_WAITING, TW_PLUGIN_LOADING, TW_PLUGIN_LOADED, TW_PLUGIN_FAILED } stage;
  bool is_stale;     /* its files are broken, so the last good ones stand in */
  bool is_entangled; /* another has counted on it, or it has reached another's modules, so its failure leaves a trace */
  tw_faults faults;  /* why it failed, or is stale */
} tw_plugin;

/* A plugin that loaded, but whose content did not fit the project. */
typedef struct tw_rejection {
  tw_faults faults;
  bool has_no_good_edition;
} tw_rejection;

typedef struct tw_plugin_handler {
  tw_handler run;
  void *user;
} tw_plugin_handler;

/* The plugins of one engine, project, game or thread, with a private state of their own. */
typedef struct tw_plugin_set {
  tw_arena arena;
  const tw_reader *reader;
  tw_registry registry;
  void *state;
  uint64_t at_rest;              /* the fingerprint of the state before any table called it, or 0 */
  TW_VECTOR(tw_plugin *) found;  /* in the order found */
  TW_VECTOR(tw_plugin *) loaded; /* in the order run */
  tw_names by_name;
  tw_items strays;                       /* a warning for each thing that was found or set, and is for no plugin */
  tw_value saved_settings;               /* null, or those of the save that the plugins are loaded for */
  tw_changes changes;                    /* that they have made to a project's content */
  TW_VECTOR(tw_plugin_handler) handlers; /* one for each definition of those, in order */
} tw_plugin_set;

/* ---- plugins.c ---- */

static inline tw_plugin_set tw_plugin_set_make(tw_environment *environment, const tw_reader *reader) {
  return (tw_plugin_set){tw_arena_make(environment->context), reader,
                         .registry = {.host = &environment->host_registry}};
}

/* Loads the shipped plugins, then the engine's, then those in `project_folder`. A broken one is left out, with its
 * faults. `rejections` are by path. It and the folder may be NULL. */
void tw_load_plugins(tw_environment *environment, tw_plugin_set *set, const char *project_folder,
                     const tw_names *rejections);
void tw_close_plugins(const tw_environment *environment, tw_plugin_set *set);

/* Runs the loaded plugins of `set` again into `copy`, which is empty, from the files as they were read. */
void tw_copy_plugins(const tw_environment *environment, const tw_plugin_set *set, tw_plugin_set *copy);

/* Games share a project's definitions, but not the globals of its plugins. The first of these makes each definition
 * call its counterpart among `running_plugins`, and the second fills an empty set with those for one game. */
void tw_share_plugins(tw_environment *environment, tw_plugin_set *set);
void tw_take_plugins(const tw_environment *environment, tw_plugin_set *shared, tw_plugin_set *own);

typedef struct tw_plugin_loader {
  tw_environment *environment;
  tw_plugin_set *set;
  int depth;            /* of dependencies */
  bool must_start_over; /* one that was entangled has failed */
} tw_plugin_loader;

/* Does nothing unless the plugin is waiting. */
void tw_load_plugin(tw_plugin_loader *load, tw_plugin *plugin);

void tw_add_fault(tw_arena *arena, tw_faults *faults, const tw_error *error, const char *plugin);

/* Moves the errors of a failed attempt out of the context. */
tw_faults tw_take_faults(tw_arena *arena, const tw_guard *failed, const char *plugin);

/* Puts the faults of the set's plugins before the errors of a call that has failed. It never unwinds. */
void tw_explain_by_plugins(const tw_guard *failed, const tw_plugin_set *set);

/* ---- dependencies.c ---- */

/* Loads the plugins that it names, and raises if one is lacking or if it conflicts with another. */
void tw_meet_requirements(tw_plugin_loader *load, const tw_edition *edition);
bool tw_depends_on(const tw_edition *edition, tw_text name);

/* If so, what its content names may be that plugin's. */
bool tw_lacks_optional_plugin(const tw_plugin *plugin);

/* ---- plugin_listing.c ---- */

/* As tw_engine_plugins gives them. */
tw_value tw_describe_plugins(const tw_environment *environment, const tw_plugin_set *set, tw_arena *arena);
tw_items tw_warnings_of_plugins(const tw_plugin_set *set, tw_arena *arena);

/* ---- manifest.c ---- */

void tw_read_manifest(tw_edition *edition, const tw_source *source);

/* `user` is the tw_edition. */
void tw_keep_plugin_warning(void *user, tw_value warning);

static inline tw_text tw_language_of_plugin(const tw_edition *edition) {
  return tw_child(edition->manifest, "lang") ? tw_get_text(edition->manifest, "lang") : tw_text_of("en");
}

/* ---- settings.c. `saved` is null, or a save's settings. ---- */

/* Keeps the host's. */
void tw_take_settings(tw_environment *environment, tw_value settings);

/* These raise: for a default that its setting cannot have; for a value of the host's that no plugin can take. */
void tw_check_declared_settings(tw_arena *arena, const tw_node *manifest);
void tw_check_given_settings(tw_environment *environment, tw_plugin_set *set);
void tw_warn_of_unused_settings(const tw_environment *environment, tw_plugin_set *set);

/* A map of the plugin's values, or null if it has none. `warnings` may be NULL. */
tw_value tw_resolve_settings(const tw_environment *environment, tw_arena *arena, const tw_plugin *plugin,
                             tw_value saved, tw_items *warnings);
bool tw_has_settings(const tw_plugin_set *set);

/* Whether the plugins were loaded with the values that they would get for that save. */
bool tw_settings_agree(const tw_environment *environment, const tw_plugin_set *set, tw_arena *scratch, tw_value saved);
tw_value tw_describe_settings(tw_arena *arena, const tw_edition *edition);

/* ---- plugin_search.c ---- */

/* Fills `found`, `by_name` and `strays`. */
void tw_find_plugins(tw_environment *environment, tw_plugin_set *set, const char *project_folder);

/* ---- plugin_files.c ---- */

/* Gives it an edition, or faults. */
void tw_read_plugin(tw_environment *environment, tw_plugin *plugin);

/* Whether these very files have loaded in this engine before. */
bool tw_has_loaded_before(const tw_environment *environment, const tw_plugin *plugin);

/* Stories, translations, layouts, patches or additions to the game; tables do not count. */
bool tw_has_content(const tw_plugin *plugin);

/* NULL if it has no .yarnproject. */
const tw_source *tw_yarn_project_of(const tw_plugin *plugin);

/* Its Lua files. */
tw_sources tw_code_of_plugin(tw_arena *arena, const tw_plugin *plugin);

/* Keeps the files with which each plugin has loaded, and frees all that were kept. */
void tw_remember_plugins(tw_environment *environment, const tw_plugin_set *set);
void tw_forget_plugins(tw_environment *environment);

/* Gives the plugin the remembered files. False if there are none, or if they are the ones that it has. */
bool tw_fall_back(tw_environment *environment, tw_plugin *plugin);

/* ---- definitions.c ---- */

/* `edition` is NULL for the host. */
void tw_define(tw_arena *arena, tw_registry *registry, tw_edition *edition, const tw_definition *definition);
void tw_register(tw_arena *arena, tw_registry *registry, const tw_edition *edition, tw_extension *extension);

/* Adds the commands of a commands.json that nothing defines. The nodes must last as long as the project. */
void tw_declare_commands(tw_arena *arena, tw_registry *registry, const tw_node *root);

#endif
