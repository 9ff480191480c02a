/* The plugins that a save was made with: their versions, their migrations, and those that are no longer there. */
#include "base/unicode.h"
#include "base/version.h"
#include "engine/game.h"
#include "machine/events.h"
#include "machine/handler.h"

static tw_value version_of(const tw_plugin *plugin) {
  return plugin->edition->version.length ? tw_string(plugin->edition->version) : tw_word("0");
}

static bool has_storage(const tw_game *game, tw_text plugin) {
  const tw_store *store = tw_names_get(&game->machine.world.stores, plugin);
  return store && store->count;
}

void tw_save_plugins(const tw_game *game, tw_arena *arena, tw_pairs *save) {
  tw_pairs versions = {0};
  TW_EACH(tw_plugin *const, plugin, game->project.plugins.loaded) {
    tw_value later = tw_value_get(game->later_plugins, (*plugin)->name);
    if (!(*plugin)->shipped || has_storage(game, tw_text_of((*plugin)->name)))
      tw_put(arena, &versions, (*plugin)->name, later.length ? later : version_of(*plugin));
  }
  tw_pairs_sort(&versions);
  if (versions.count) tw_put(arena, save, "plugins", tw_pairs_value(versions));
  if (game->absent_plugins.length) tw_put(arena, save, "absentPlugins", game->absent_plugins);
}

/* By name. Storage with no version is from before its plugin had one. */
static tw_names saved_versions(tw_arena *scratch, const tw_node *save) {
  static const char *const keys[] = {"storage", "absentPlugins", "plugins"};
  static const tw_text none = {"0", 1};
  tw_names versions = {0};
  for (size_t index = 0; index < TW_COUNT(keys); index++)
    TW_EACH_CHILD(node, tw_child_of_type(scratch->context, save, keys[index], TW_MAP))
      *(tw_text *)tw_names_item(scratch, &versions, tw_compose(scratch, node->key), sizeof none) =
          index ? tw_expect_text(scratch->context, node) : none;
  return versions;
}

void tw_note_plugins(const tw_game *game, tw_restoring *restoring, const tw_node *save) {
  TW_EACH(tw_plugin *const, plugin, game->project.plugins.loaded)
    tw_names_put(restoring->scratch, &restoring->plugins, tw_text_of((*plugin)->name), *plugin);
  tw_names versions = saved_versions(restoring->scratch, save);
  TW_EACH(const tw_name, saved, versions) restoring->lacks_plugins |= !tw_names_get(&restoring->plugins, saved->text);
}

/* NULL when there is none left. */
static const tw_extension *next_migration(const tw_plugin *plugin, tw_text after) {
  const tw_extension *next = NULL;
  TW_EACH(const tw_name, name, plugin->edition->own.extensions[TW_MIGRATION]) {
    if (tw_compare_versions(name->text, after) > 0 && (!next || tw_compare_versions(name->text, next->name) < 0))
      next = name->item;
  }
  return next;
}

static void warn(tw_game *game, tw_text plugin, tw_text message) {
  tw_arena *scratch = &game->machine.scratch;
  tw_post(&game->machine,
          tw_with_field(scratch, tw_warning_event(scratch, message, TW_NOWHERE), "plugin", tw_string(plugin)));
}

void tw_restore_plugins(tw_game *game, const tw_restoring *restoring, const tw_node *save) {
  tw_arena *scratch = restoring->scratch;
  tw_names versions = saved_versions(scratch, save);
  tw_pairs absent = {0}, later = {0};
  TW_EACH(const tw_name, saved, versions) {
    const tw_plugin *plugin = tw_names_get(&restoring->plugins, saved->text);
    tw_text version = *(const tw_text *)saved->item;
    bool is_later = plugin && tw_compare_versions(version, plugin->edition->version) > 0;
    if (!plugin || is_later) tw_pairs_add(scratch, plugin ? &later : &absent, saved->text, tw_string(version));
    if (!plugin && !tw_child(tw_child(save, "absentPlugins"), saved->text.bytes))
      warn(game, saved->text,
           tw_arena_print(
               scratch,
               "the save was made with the plugin \"%s\", which is not loaded; its data is kept for its return",
               saved->text.bytes));
    if (is_later)
      warn(game, saved->text,
           tw_arena_print(scratch,
                          "the save was made with version %s of the plugin \"%s\", which is later than the one loaded",
                          version.bytes, saved->text.bytes));
    for (const tw_extension *migration; plugin && (migration = next_migration(plugin, version));
         version = migration->name)
      tw_call_migration(&game->machine, migration);
  }
  tw_pairs_sort(&absent);
  game->absent_plugins = tw_value_copy(&game->machine.world.arena, tw_pairs_value(absent));
  game->later_plugins = tw_value_copy(&game->machine.world.arena, tw_pairs_value(later));
}

void tw_warn_of_broken_plugins(tw_game *game) {
  tw_arena *scratch = &game->machine.scratch;
  TW_EACH(tw_plugin *const, plugin, game->project.plugins.found) {
    TW_EACH(const tw_error, fault, (*plugin)->faults) {
      tw_error told = *fault;
      told.message = tw_arena_print(scratch, "%s; the game goes on %s \"%s\"", fault->message,
                                    (*plugin)->stage == TW_PLUGIN_LOADED ? "with the last good version of" : "without",
                                    (*plugin)->name)
                         .bytes;
      tw_post(&game->machine, tw_fault_warning(scratch, &told));
    }
  }
}
