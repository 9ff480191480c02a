/* What is loaded, and who defines what. */
#include "adventure/play/room_methods.h"
#include "engine/project.h"
#include "machine/events.h"

static tw_value describe_definition(tw_arena *arena, const tw_registry *registry, const tw_extension *extension) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "kind", tw_word(tw_extension_kind_names[extension->kind]));
  tw_put(arena, &fields, "name", tw_string(extension->name));
  tw_put(arena, &fields, "file", tw_word(extension->position.source->path));
  tw_put(arena, &fields, "line", tw_integer(extension->position.line));
  tw_put(arena, &fields, "declaration", extension->declaration);
  const tw_extension *winner =
      extension->kind < TW_LISTENER ? tw_registry_find(registry, extension->kind, extension->name) : extension;
  if (winner != extension)
    tw_put(arena, &fields, "replaced_by",
           tw_word(winner->plugin ? winner->plugin
                   : winner->run  ? "the host"
                                  : "commands.json"));
  return tw_pairs_value(fields);
}

static void describe_edition(tw_arena *arena, tw_pairs *fields, const tw_plugin *plugin) {
  const tw_edition *edition = plugin->edition;
  bool is_loaded = edition && plugin->stage == TW_PLUGIN_LOADED;
  tw_items requirements = {0}, definitions = {0}, content = {0};
  if (edition && edition->version.length) tw_put(arena, fields, "version", tw_string(edition->version));
  for (uint32_t index = 0; edition && index < edition->requirements.count; index++)
    tw_items_add(arena, &requirements, tw_string(edition->requirements.items[index].name));
  for (uint32_t index = 0; is_loaded && index < edition->definitions.count; index++)
    tw_items_add(arena, &definitions,
                 describe_definition(arena, &plugin->set->registry, edition->definitions.items[index]));
  for (uint32_t index = 0; is_loaded && index < edition->code.files.count; index++) {
    tw_text within = edition->code.files.items[index].text;
    if (!tw_path_has_extension(within.bytes, "lua") && !tw_text_is_any_case(within, "plugin.json"))
      tw_items_add(arena, &content, tw_string(within));
  }
  tw_put(arena, fields, "depends", tw_items_value(requirements));
  tw_put(arena, fields, "definitions", tw_items_value(definitions));
  tw_put(arena, fields, "content", tw_items_value(content));
}

static tw_value describe_plugin(tw_engine *engine, const tw_plugin *plugin) {
  tw_arena *arena = engine->answer;
  tw_pairs fields = {0};
  tw_put(arena, &fields, "name", tw_word(plugin->name));
  tw_put(arena, &fields, "path", tw_word(plugin->path));
  tw_put(arena, &fields, "shipped", tw_boolean(plugin->shipped));
  tw_put(arena, &fields, "status",
         tw_word(plugin->stage != TW_PLUGIN_LOADED ? "failed"
                 : plugin->is_stale                ? "stale"
                                                   : "loaded"));
  describe_edition(arena, &fields, plugin);
  tw_items tables = {0}, problems = {0};
  tw_paths paths = {0};
  if (plugin->tables && plugin->stage == TW_PLUGIN_LOADED)
    paths = tw_tables_for_language(&engine->reader, arena, plugin->tables,
                                   engine->language.length ? engine->language : tw_text_of("en"));
  TW_EACH(const char *, path, paths) tw_items_add(arena, &tables, tw_word(*path));
  TW_EACH(const tw_error, fault, plugin->faults) tw_items_add(arena, &problems, tw_error_event(arena, fault));
  tw_put(arena, &fields, "tables", tw_items_value(tables));
  tw_put(arena, &fields, "problems", tw_items_value(problems));
  return tw_value_copy(arena, tw_pairs_value(fields));
}

tw_value tw_describe_plugins(tw_engine *engine, const tw_plugin_set *set) {
  tw_items plugins = {0};
  TW_EACH(tw_plugin *const, plugin, set->loaded)
    tw_items_add(engine->answer, &plugins, describe_plugin(engine, *plugin));
  TW_EACH(tw_plugin *const, plugin, set->found) {
    if ((*plugin)->stage != TW_PLUGIN_LOADED) tw_items_add(engine->answer, &plugins, describe_plugin(engine, *plugin));
  }
  return tw_items_value(plugins);
}

tw_status tw_engine_plugins(tw_engine *engine, const char *path, tw_value *plugins) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  tw_project *volatile project = NULL;
  TW_ATTEMPT(&engine->context, &guard) {
    if (path) tw_load_project(engine, project = TW_NEW(engine->answer, tw_project), engine->answer, path);
    *plugins = tw_describe_plugins(engine, project ? &project->plugins : &engine->plugins);
  }
  if (project) tw_close_project(project);
  return tw_engine_leave(engine, &guard);
}

tw_status tw_engine_methods(tw_engine *engine, tw_value *methods) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  TW_ATTEMPT(&engine->context, &guard) *methods = tw_game_method_names(engine->answer, tw_room_methods);
  return tw_engine_leave(engine, &guard);
}

bool tw_is_game_method(const char *name) { return tw_find_game_method(tw_room_methods, tw_text_of(name)) != NULL; }
