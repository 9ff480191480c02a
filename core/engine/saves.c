/* A save as a whole: what it is, which game it belongs to, and its parts. docs/saves.md describes the format. */
#include "engine/saves.h"

#include "adventure/play/play.h"
#include "base/language.h"
#include "base/unicode.h"
#include "base/version.h"
#include "machine/events.h"
#include "machine/handler.h"
#include "machine/machine_save.h"
#include "saves/carry.h"
#include "saves/migrations.h"
#include "saves/way_back.h"

#define SAVE_FORMAT "talewick-save"
enum { SAVE_LAYOUT = 2 };

/* ---- The plugins that a save was made with: their versions, their migrations, and those no longer there ---- */

static tw_value version_of(const tw_plugin *plugin) {
  return plugin->edition->version.length ? tw_string(plugin->edition->version) : tw_word("0");
}

static bool has_storage(const tw_game *game, tw_text plugin) {
  const tw_store *store = tw_names_get(&game->machine.world.stores, plugin);
  return store && store->count;
}

static void save_plugins(const tw_game *game, tw_arena *arena, tw_pairs *save) {
  tw_pairs versions = {0};
  TW_EACH(tw_plugin *const, plugin, game->content->plugins.loaded) {
    tw_value later = tw_value_get(game->later_plugins, (*plugin)->name);
    if ((*plugin)->origin != TW_FROM_TALEWICK || has_storage(game, tw_text_of((*plugin)->name)))
      tw_put(arena, &versions, (*plugin)->name, later.length ? later : version_of(*plugin));
  }
  tw_pairs_sort(&versions);
  if (versions.count) tw_put(arena, save, "plugins", tw_pairs_value(versions));
  if (game->absent_plugins.length) tw_put(arena, save, "absentPlugins", game->absent_plugins);
}

static void save_settings(const tw_game *game, tw_arena *arena, tw_pairs *save) {
  tw_pairs settings = {0};
  for (uint32_t index = 0; index < game->absent_settings.length; index++)
    *TW_PUSH(arena, settings) = game->absent_settings.as.pairs[index];
  TW_EACH(tw_plugin *const, plugin, game->content->plugins.loaded)
    tw_put(arena, &settings, (*plugin)->name, (*plugin)->edition->code.settings);
  tw_pairs_sort(&settings);
  if (settings.count) tw_put(arena, save, "settings", tw_pairs_value(settings));
}

static void restore_settings(tw_game *game, const tw_restoring *restoring, const tw_node *save) {
  tw_arena *scratch = restoring->scratch;
  const tw_node *settings = tw_child_of_type(scratch->context, save, "settings", TW_MAP);
  tw_pairs absent = {0};
  tw_items warnings = {0};
  TW_EACH_CHILD(values, settings) {
    const tw_plugin *plugin = tw_names_get(&restoring->plugins, tw_expect(scratch->context, values, TW_MAP)->key);
    if (plugin)
      tw_resolve_settings(&game->engine->environment, scratch, plugin, tw_node_to_value(scratch, settings), &warnings);
    else
      tw_pairs_add(scratch, &absent, values->key, tw_node_to_value(scratch, values));
  }
  TW_EACH(const tw_value, warning, warnings) tw_post(&game->machine, *warning);
  game->absent_settings = tw_value_copy(&game->machine.world.arena, tw_pairs_value(absent));
}

static tw_value read_settings(tw_arena *arena, const tw_play_options *options) {
  if (!options->save) return tw_null();
  tw_text bytes = {options->save, options->save_length};
  const tw_source *source = tw_decode_source(arena, "save", bytes);
  /* Most saves have none, and need not be parsed twice. */
  if (tw_text_find(source->text, tw_text_of("\"settings\"")) == TW_ABSENT) return tw_null();
  return tw_node_to_value(arena, tw_child(tw_parse_json(source, (tw_document_memory){arena, arena}), "settings"));
}

tw_value tw_settings_in_save(tw_arena *arena, const tw_play_options *options) {
  tw_value *settings = TW_NEW(arena, tw_value);
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard) *settings = read_settings(arena, options);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
  return *settings;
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

/* NULL when there is none left. */
static const tw_extension *next_migration(const tw_plugin *plugin, tw_text after) {
  const tw_extension *next = NULL;
  TW_EACH(const tw_name, name, plugin->edition->own.extensions[TW_MIGRATION]) {
    if (tw_compare_versions(name->text, after) > 0 && (!next || tw_compare_versions(name->text, next->name) < 0))
      next = name->item;
  }
  return next;
}

/* True if a plugin has gone since the save was made, or has a migration to run. */
static bool note_plugins(const tw_game *game, tw_restoring *restoring, const tw_node *save) {
  TW_EACH(tw_plugin *const, plugin, game->content->plugins.loaded)
    tw_names_put(restoring->scratch, &restoring->plugins, tw_text_of((*plugin)->name), *plugin);
  tw_names versions = saved_versions(restoring->scratch, save);
  bool has_changed = false;
  TW_EACH(const tw_name, saved, versions) {
    const tw_plugin *plugin = tw_names_get(&restoring->plugins, saved->text);
    restoring->lacks_plugins |= !plugin;
    has_changed |= plugin ? next_migration(plugin, *(const tw_text *)saved->item) != NULL
                          : !tw_child(tw_child(save, "absentPlugins"), saved->text.bytes);
  }
  return has_changed;
}

#define ABSENT_PLUGIN                                                                                                  \
  TW_FAULT("save-plugin-absent",                                                                                       \
           "the save was made with the plugin \"{plugin:%s}\", which is not loaded; its data is kept for its return",  \
           "")
#define LATER_PLUGIN                                                                                                   \
  TW_FAULT(                                                                                                            \
      "save-plugin-later",                                                                                             \
      "the save was made with version {version:%s} of the plugin \"{plugin:%s}\", which is later than the one loaded", \
      "")

/* True if a migration has run. */
static bool restore_plugins(tw_game *game, const tw_restoring *restoring, const tw_node *save) {
  tw_arena *scratch = restoring->scratch;
  tw_names versions = saved_versions(scratch, save);
  tw_pairs absent = {0}, later = {0};
  bool has_migrated = false;
  TW_EACH(const tw_name, saved, versions) {
    const tw_plugin *plugin = tw_names_get(&restoring->plugins, saved->text);
    tw_text version = *(const tw_text *)saved->item;
    bool is_later = plugin && tw_compare_versions(version, plugin->edition->version) > 0;
    if (!plugin || is_later) tw_pairs_add(scratch, plugin ? &later : &absent, saved->text, tw_string(version));
    tw_position blamed = {.source = &(tw_source){.plugin = saved->text.bytes}};
    if (!plugin && !tw_child(tw_child(save, "absentPlugins"), saved->text.bytes))
      tw_post(&game->machine, tw_warning(scratch, blamed, ABSENT_PLUGIN, saved->text.bytes));
    if (is_later) tw_post(&game->machine, tw_warning(scratch, blamed, LATER_PLUGIN, version.bytes, saved->text.bytes));
    for (const tw_extension *migration; plugin && (migration = next_migration(plugin, version));
         version = migration->name) {
      tw_call_migration(&game->machine, migration);
      has_migrated = true;
    }
  }
  tw_pairs_sort(&absent);
  game->absent_plugins = tw_value_copy(&game->machine.world.arena, tw_pairs_value(absent));
  game->later_plugins = tw_value_copy(&game->machine.world.arena, tw_pairs_value(later));
  return has_migrated;
}

/* ---- The whole save ---- */

/* As text, since JSON tools round integers this large. */
static tw_value digest_of(const tw_game *game, tw_arena *arena) {
  return tw_string(tw_arena_print(arena, "%016" PRIx64, tw_project_digest(game->project)));
}

static tw_value outline_for(const tw_game *game, tw_arena *arena, tw_value state) {
  tw_items fibers = tw_fibers_of_points(&game->machine, arena, tw_value_get(state, "fibers"));
  return tw_outline_for(arena, tw_project_outline(game->project), state, &fibers);
}

tw_value tw_write_save(tw_game *game, tw_arena *arena) {
  tw_machine *machine = &game->machine;
  const tw_save_rules *rules = &machine->program->saves;
  tw_value back = tw_save_points(machine, arena);
  tw_pairs save = {0};
  tw_put(arena, &save, "format", tw_word(SAVE_FORMAT));
  tw_put(arena, &save, "version", tw_integer(SAVE_LAYOUT));
  tw_put(arena, &save, "game", rules->id);
  tw_put(arena, &save, "saveVersion", tw_integer(rules->version));
  tw_put(arena, &save, "content", digest_of(game, arena));
  tw_put(arena, &save, "language", tw_string(machine->language));
  save_plugins(game, arena, &save);
  save_settings(game, arena, &save);
  tw_world_save(&machine->world, arena, &save, NULL);
  tw_save_fibers(machine, arena, &save, TW_WITH_TICKETS);
  tw_save_outbox(machine, arena, &save);
  tw_value outline = outline_for(game, arena, tw_pairs_value(save));
  tw_put(arena, &save, "outline", outline);
  tw_put(arena, &save, "back", back);
  if (game->aside.length) tw_put(arena, &save, "aside", game->aside);
  tw_save_backlog(machine, arena, &save);
  tw_buffer json = tw_buffer_make(arena);
  /* A long string is copied far faster into room that is there already. */
  tw_buffer_reserve(&json, 2 * ((size_t)outline.length + tw_text_in(back, "patches").length) + 1024);
  tw_buffer_add_json(&json, tw_pairs_value(save));
  tw_buffer_add_byte(&json, '\n');
  return tw_string(tw_buffer_text(&json));
}

/* Gives the version of the format. */
static int64_t check_format(tw_context *context, const tw_node *save) {
  const tw_node *format = tw_child(save, "format");
  if (!format || !tw_is_word(format->value, SAVE_FORMAT))
    tw_reject(context, save, TW_FAULT("save-unrecognised", "this is not a Talewick save", ""));
  const tw_node *version = tw_required(context, save, "version");
  if (tw_expect_integer(context, version, 1, INT64_MAX) > SAVE_LAYOUT)
    tw_reject(context, version,
              TW_FAULT("save-too-new", "this save was made by a later Talewick than " TW_VERSION,
                       "load it with a later Talewick"));
  return tw_expect_integer(context, version, 1, SAVE_LAYOUT);
}

static void check_owner(tw_context *context, const tw_content *content, const tw_node *save, int64_t format) {
  bool is_of_adventure = tw_child(save, format == 1 ? "saveVersion" : "room") != NULL;
  tw_value owner = tw_optional_text(context, save, "game");
  if (tw_is_same_game(&content->program, owner, is_of_adventure)) return;
  const char *whose = is_of_adventure || !content->adventure ? "another game" : "a story, not to this game";
  if (!owner.length) tw_reject(context, save, TW_FAULT("save-foreign", "this save belongs to %s", ""), whose);
  tw_reject(context, save, TW_FAULT("save-foreign", "this save belongs to %s, \"{game:%s}\"", ""), whose,
            owner.as.bytes);
}

/* The warning has one argument for each kind of thing, such as `items`, which holds their ids. */
static void warn_of_what_was_dropped(tw_machine *machine, tw_arena *scratch, const tw_names *dropped) {
  tw_buffer list = tw_buffer_make(scratch);
  tw_pairs arguments = {0};
  TW_EACH(const tw_name, kind, *dropped) {
    tw_items ids = {0};
    TW_EACH(const tw_name, id, *(const tw_names *)kind->item) tw_items_add(scratch, &ids, tw_string(id->text));
    if (list.length) tw_buffer_add(&list, tw_arena_print(scratch, "; also %s: ", kind->text.bytes));
    tw_value_write_json(tw_items_value(ids), tw_buffer_sink(&list));
    tw_pairs_add(scratch, &arguments, kind->text, tw_items_value(ids));
  }
  if (!dropped->count) return;
  tw_value warning = tw_warning(scratch, TW_NOWHERE,
                                TW_FAULT("save-names-dropped", "the save holds %s that the game no longer has: %s", ""),
                                dropped->items[0].text.bytes, tw_buffer_terminate(&list));
  tw_post(machine, tw_with_field(scratch, warning, "args", tw_pairs_value(arguments)));
}

static void restore_state(tw_game *game, tw_restoring *restoring, const tw_node *save) {
  const tw_adventure *adventure = game->content->adventure;
  tw_world *world = &game->machine.world;
  tw_world_restore(world, restoring, save);
  if (adventure) tw_complete_restored(adventure, world, save);
  if (tw_flag_is_true(tw_value_get(world->ending, "keepPlaying"))) {
    world->done = false;
    tw_journal_assign(&world->journal, &world->ending, tw_null());
  }
  tw_machine_restore(&game->machine, restoring, save);
}

bool tw_try_restoring(tw_game *game, tw_restoring *restoring, const tw_node *state) {
  tw_guard guard;
  TW_ATTEMPT(game->machine.context, &guard) restore_state(game, restoring, state);
  if (tw_recover(&guard)) return true;
  if (!restoring->refused_list.length || restoring->is_last_resort) tw_unwind(guard.context);
  tw_guard_dismiss(&guard);
  return false;
}

bool tw_finish_restoring(tw_game *game, const tw_restoring *restoring, const tw_node *save) {
  restore_settings(game, restoring, save);
  bool has_migrated = restore_plugins(game, restoring, save);
  tw_note_objectives(&game->machine);
  warn_of_what_was_dropped(&game->machine, restoring->scratch, &restoring->dropped);
  return has_migrated;
}

/* With the content as it was, nothing has to be matched, and the outline is not even read. False if a played list has
 * changed all the same. */
static bool restore_unpatched(tw_game *game, tw_restoring restoring, const tw_node *save) {
  tw_arena *scratch = restoring.scratch;
  if (!tw_try_restoring(game, &restoring, save)) return false;
  tw_finish_restoring(game, &restoring, save);
  tw_restore_points(&game->machine, tw_node_to_value(scratch, tw_child(save, "back")));
  const tw_node *aside = tw_child_of_type(scratch->context, save, "aside", TW_SEQUENCE);
  if (aside) game->aside = tw_value_copy(&game->machine.world.arena, tw_node_to_value(scratch, aside));
  return true;
}

static void restore(tw_game *game, tw_arena *scratch, const char *name, tw_text bytes, tw_restored *restored) {
  tw_context *context = scratch->context;
  const tw_node *save = tw_parse_json(tw_decode_source(scratch, name, bytes), (tw_document_memory){scratch, scratch});
  int64_t format = check_format(context, save);
  check_owner(context, game->content, save, format);
  game->machine.language = restored->language = tw_required_text(context, save, "language");
  tw_check_locale(context, restored->language, tw_child(save, "language")->position);
  restored->plugins = saved_versions(scratch, save);
  const tw_node *version = format == 1 ? tw_child(save, "saveVersion") : tw_required(context, save, "saveVersion");
  tw_items migrations = tw_migrations_from(game->machine.program, scratch,
                                           version ? tw_expect_integer(context, version, 0, INT64_MAX) : 1,
                                           (version ? version : save)->position);
  tw_restoring restoring = {.scratch = scratch};
  bool has_same_plugins = !note_plugins(game, &restoring, save);
  bool is_unpatched =
      format > 1 && has_same_plugins && !migrations.count &&
      tw_value_identical(tw_string(tw_required_text(context, save, "content")), digest_of(game, scratch));
  if (!is_unpatched || !restore_unpatched(game, restoring, save))
    tw_restore_patched(game, &restoring, migrations, save, format == 1);
  tw_restore_backlog(&game->machine, scratch, save);
}

/* Whatever part found the fault, to the host it is the save that is invalid. */
static _Noreturn void blame_save(const tw_guard *failed, const char *name) {
  tw_context *context = failed->context;
  if (!context->out_of_memory) {
    tw_guard_error(failed)->code = "InvalidSave";
    tw_error_locate(context, tw_guard_error(failed), tw_place_at(&(tw_source){.path = name}, 1, 1));
  }
  tw_unwind(context);
}

tw_restored tw_restore_save(tw_game *game, tw_arena *scratch, const char *name, tw_text bytes) {
  tw_restored restored = {0};
  tw_guard guard;
  TW_ATTEMPT(scratch->context, &guard) restore(game, scratch, name, bytes, &restored);
  if (!tw_succeeded(&guard)) blame_save(&guard, name);
  return restored;
}
