/* The engine's plugins, run again for another thread from the files as they were read. */
#include "engine/engine.h"

static uint64_t fingerprint_of(const tw_engine *engine, const tw_plugin_set *set) {
  return engine->runtime.fingerprint(set->state);
}

void tw_note_plugins_at_rest(tw_engine *engine) {
  if (!engine->plugins.at_rest) engine->plugins.at_rest = fingerprint_of(engine, &engine->plugins);
}

static void run_again(const tw_engine *engine, tw_plugin_set *set, const tw_plugin *original) {
  tw_context *context = set->arena.context;
  tw_plugin *plugin = TW_NEW(&set->arena, tw_plugin);
  tw_edition *edition = TW_NEW(&set->arena, tw_edition);
  *plugin = *original;
  *edition = (tw_edition){original->edition->code, plugin, .version = original->edition->version};
  plugin->set = set;
  plugin->edition = edition;
  if (edition->code.source) engine->runtime.run_plugin(&set->state, context, &edition->code, &engine->limits);
  tw_stop_on_errors(context, 0);
  TW_EACH(const tw_extension *, definition, edition->definitions) tw_register(&set->arena, &set->registry, *definition);
}

static const tw_registry *open_copy(void *user, tw_context *context, void **copy) {
  const tw_engine *engine = user;
  tw_plugin_set *set = *copy = tw_allocate(context, sizeof *set);
  *set = (tw_plugin_set){.arena = tw_arena_make(context)};
  TW_EACH(tw_plugin *const, plugin, engine->plugins.loaded) run_again(engine, set, *plugin);
  set->at_rest = fingerprint_of(engine, set);
  return &set->registry;
}

static bool is_unchanged(void *user, void *copy) {
  const tw_engine *engine = user;
  const tw_plugin_set *set = copy ? copy : &engine->plugins;
  return set->at_rest == fingerprint_of(engine, set);
}

static void close_copy(void *user, void *copy) {
  tw_plugin_set *set = copy;
  tw_context *context = set->arena.context;
  tw_close_plugins(user, set);
  tw_release(context, set, sizeof *set);
}

tw_plugin_copier tw_copier_for(tw_engine *engine) {
  return (tw_plugin_copier){open_copy, is_unchanged, close_copy, engine};
}
