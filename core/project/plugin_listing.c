/* What is loaded, and who defines and changes what. */
#include "machine/events.h"
#include "project/changes.h"
#include "project/project.h"

static const char *owner_of(const tw_extension *extension) {
  return extension->plugin ? extension->plugin : extension->run ? "the host" : "commands.json";
}

static tw_value describe_definition(tw_arena *arena, const tw_registry *registry, const tw_extension *extension) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "kind", tw_word(tw_extension_kind_names[extension->kind]));
  tw_put(arena, &fields, "name", tw_string(extension->name));
  tw_put(arena, &fields, "file", tw_word(extension->position.source->path));
  tw_put(arena, &fields, "line", tw_integer(extension->position.line));
  tw_put(arena, &fields, "declaration", extension->declaration);
  const tw_extension *winner =
      tw_has_one_definition(extension->kind) ? tw_registry_find(registry, extension->kind, extension->name) : extension;
  if (winner != extension) tw_put(arena, &fields, "replaced_by", tw_word(owner_of(winner)));
  return tw_pairs_value(fields);
}

static tw_value names_in(tw_arena *arena, const tw_requirements *requirements) {
  tw_items names = {0};
  TW_EACH(const tw_requirement, requirement, *requirements) tw_items_add(arena, &names, tw_string(requirement->name));
  return tw_items_value(names);
}

static void describe_edition(tw_arena *arena, tw_pairs *fields, const tw_plugin *plugin) {
  static const tw_edition none;
  const tw_edition *edition = plugin->edition ? plugin->edition : &none;
  const tw_edition *loaded = plugin->stage == TW_PLUGIN_LOADED ? edition : &none;
  tw_items definitions = {0}, content = {0};
  if (edition->version.length) tw_put(arena, fields, "version", tw_string(edition->version));
  tw_put(arena, fields, "description", tw_get_value(edition->manifest, "description"));
  TW_EACH(tw_extension *const, definition, loaded->definitions)
    tw_items_add(arena, &definitions, describe_definition(arena, &plugin->set->registry, *definition));
  TW_EACH(const tw_name, file, loaded->code.files) {
    if (!tw_path_has_extension(file->text.bytes, "lua") && tw_part_holding(file->text.bytes) != TW_PART_MANIFEST)
      tw_items_add(arena, &content, tw_string(file->text));
  }
  tw_put(arena, fields, "depends", names_in(arena, &edition->requirements));
  tw_put(arena, fields, "conflicts", names_in(arena, &edition->conflicts));
  tw_put(arena, fields, "settings", tw_describe_settings(arena, edition));
  tw_put(arena, fields, "definitions", tw_items_value(definitions));
  tw_put(arena, fields, "content", tw_items_value(content));
  tw_put(arena, fields, "warnings", tw_items_value(edition->warnings));
}

static tw_value describe_plugin(const tw_environment *environment, const tw_plugin *plugin, tw_arena *arena) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "name", tw_word(plugin->name));
  tw_put(arena, &fields, "path", tw_word(plugin->path));
  tw_put(arena, &fields, "shipped", tw_boolean(plugin->origin == TW_FROM_TALEWICK));
  tw_put(arena, &fields, "status",
         tw_word(plugin->stage != TW_PLUGIN_LOADED ? "failed"
                 : plugin->is_stale                ? "stale"
                                                   : "loaded"));
  describe_edition(arena, &fields, plugin);
  tw_items tables = {0}, problems = {0};
  tw_paths paths = {0};
  if (plugin->tables && plugin->stage == TW_PLUGIN_LOADED)
    paths = tw_tables_for_language(plugin->set->reader, arena, plugin->tables,
                                   environment->language.length ? environment->language : tw_text_of("en"));
  TW_EACH(const char *, path, paths) tw_items_add(arena, &tables, tw_word(*path));
  TW_EACH(const tw_error, fault, plugin->faults)
    tw_items_add(arena, &problems, tw_diagnostic_event(arena, "error", fault));
  tw_put(arena, &fields, "tables", tw_items_value(tables));
  tw_put(arena, &fields, "changes", tw_describe_changes(arena, &plugin->set->changes, plugin->name));
  tw_put(arena, &fields, "problems", tw_items_value(problems));
  return tw_value_copy(arena, tw_pairs_value(fields));
}

/* Something in a folder of plugins that is none is listed like one with nothing in it. */
static tw_value describe_stray(tw_arena *arena, const tw_value *warning) {
  static const char *const lists[] = {"depends", "conflicts", "settings", "definitions",
                                      "content", "tables",    "changes",  "problems"};
  tw_value path = tw_value_get(*warning, "file");
  tw_pairs fields = {0};
  tw_put(arena, &fields, "name", tw_string(tw_path_name(path.as.bytes)));
  tw_put(arena, &fields, "path", path);
  tw_put(arena, &fields, "shipped", tw_boolean(false));
  tw_put(arena, &fields, "status", tw_word("ignored"));
  tw_put(arena, &fields, "warnings", tw_sequence(warning, 1));
  for (size_t index = 0; index < TW_COUNT(lists); index++) tw_put(arena, &fields, lists[index], tw_sequence(NULL, 0));
  return tw_value_copy(arena, tw_pairs_value(fields));
}

tw_value tw_describe_plugins(const tw_environment *environment, const tw_plugin_set *set, tw_arena *arena) {
  tw_items plugins = {0};
  TW_EACH(tw_plugin *const, plugin, set->loaded)
    tw_items_add(arena, &plugins, describe_plugin(environment, *plugin, arena));
  TW_EACH(tw_plugin *const, plugin, set->found) {
    if ((*plugin)->stage != TW_PLUGIN_LOADED)
      tw_items_add(arena, &plugins, describe_plugin(environment, *plugin, arena));
  }
  TW_EACH(const tw_value, warning, set->strays) {
    if (tw_value_get(*warning, "file").length) tw_items_add(arena, &plugins, describe_stray(arena, warning));
  }
  return tw_items_value(plugins);
}

tw_items tw_warnings_of_plugins(const tw_plugin_set *set, tw_arena *arena) {
  tw_items warnings = {0};
  TW_EACH(const tw_value, warning, set->strays) tw_items_add(arena, &warnings, *warning);
  TW_EACH(tw_plugin *const, plugin, set->found) {
    if (!(*plugin)->edition) continue;
    TW_EACH(const tw_value, warning, (*plugin)->edition->warnings) tw_items_add(arena, &warnings, *warning);
  }
  return warnings;
}
