/* Finding plugins, and recording what they and the host define. */
#ifndef TW_ENGINE_PLUGINS_H
#define TW_ENGINE_PLUGINS_H

#include "document/files.h"
#include "engine/runtime.h"

/* The plugins of one engine, or of one game, with a private state of their own. */
typedef struct tw_plugin_set {
  tw_arena arena;
  tw_registry registry;
  void *state;
} tw_plugin_set;

/* Loads the shipped plugins, then the engine's, then those in `project_folder` (which may be NULL). Close the set
 * whether or not this unwinds. */
void tw_load_plugins(tw_engine *engine, tw_plugin_set *set, const char *project_folder);
void tw_close_plugins(tw_engine *engine, tw_plugin_set *set);

/* `plugin` is NULL for the host. */
void tw_define(tw_arena *arena, tw_registry *registry, const tw_plugin *plugin, const tw_definition *definition);

/* Adds the commands of a commands.json that nothing defines. The nodes must last as long as the project is loading. */
struct tw_node;
void tw_declare_commands(tw_arena *arena, tw_registry *registry, const struct tw_node *root);

#endif
