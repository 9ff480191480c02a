/* Opening an engine, and the public functions that read or describe content without playing it. */
#include "engine/engine.h"

#include "adventure/play/room_methods.h"
#include "base/language.h"
#include "base/platform.h"
#include "base/unicode.h"
#include "machine/translations.h"
#include "project/project.h"
#include "saves/review.h"
#include <inttypes.h>

enum { LONGEST_SEED = 256 };

static const tw_error reentered = {
    .code = "Refused", .reason = "engine-reentered", .message = "a callback cannot call back into its engine"};

const tw_error *tw_engine_error(const tw_engine *engine) {
  if (engine && engine->busy && !engine->context.out_of_memory)
    return engine->context.refusal ? engine->context.refusal : &reentered;
  return tw_context_error(engine ? &engine->context : NULL);
}

static uint64_t limit_or(tw_engine *engine, const char *name, uint64_t given, uint64_t usual, uint64_t most) {
  if (given > most)
    tw_raise(
        &engine->context, "InvalidDefinition", TW_NOWHERE,
        TW_FAULT("limit-too-large", "limit \"{limit:%s}\" can be at most {most:%" PRIu64 "}", "make it at most {most}"),
        name, most);
  return given ? given : usual;
}

/* Strings and collections count their length in 32 bits, which bounds the limits on size. */
static tw_limits settle_limits(tw_engine *engine, tw_limits given) {
  return (tw_limits){
      .depth = limit_or(engine, "depth", given.depth, 64, 1000),
      .picks = limit_or(engine, "picks", given.picks, 100000, INT64_MAX),
      .steps = limit_or(engine, "steps", given.steps, 1000000, INT64_MAX),
      .bytes = limit_or(engine, "bytes", given.bytes, 16 << 20, INT32_MAX),
      .megabytes = limit_or(engine, "megabytes", given.megabytes, 256, 4000),
      .cells = limit_or(engine, "cells", given.cells, 1000000, INT32_MAX),
      .attempts = limit_or(engine, "attempts", given.attempts, 10, INT64_MAX),
      .plugin_instructions = limit_or(engine, "plugin_instructions", given.plugin_instructions, 10000000, INT64_MAX),
      .plugin_megabytes = limit_or(engine, "plugin_megabytes", given.plugin_megabytes, 64, 2000),
      .plugin_kept_megabytes = limit_or(engine, "plugin_kept_megabytes", given.plugin_kept_megabytes, 256, 4000),
  };
}

static void copy_texts(tw_arena *arena, tw_paths *copies, const char *const *texts) {
  for (; texts && *texts; texts++)
    TW_APPEND(arena, *copies, const char *, tw_arena_copy(arena, tw_text_of(*texts)).bytes);
}

static void configure(tw_engine *engine, const tw_config *config) {
  if (!config->reader.read != !config->reader.list)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("reader-incomplete", "a reader needs both \"read\" and \"list\"", ""));
  tw_environment *environment = &engine->environment;
  tw_archives *archives = &environment->archives;
  archives->origin = config->reader.read ? config->reader : tw_disk_reader();
  archives->stamp = config->reader.read ? config->stamp : tw_stamp_disk_file;
  environment->reader = tw_archive_reader(archives);
  environment->stamp = archives->stamp ? tw_stamp_through_archives : NULL;
  tw_take_settings(environment, config->settings);
  environment->limits = settle_limits(engine, config->limits);
  tw_drawer_open(&engine->drawer, &engine->context, &environment->limits);
  if (config->language) {
    environment->language = tw_text_import(&environment->arena, config->language);
    tw_check_locale(&engine->context, environment->language, TW_NOWHERE);
  }
  copy_texts(&environment->arena, &environment->plugin_paths, config->plugins);
  copy_texts(&environment->arena, &environment->without, config->without);
  environment->is_strict = config->strict;
  environment->audits = config->audit;
  tw_load_plugins(environment, &engine->plugins, NULL, NULL);
  tw_remember_plugins(environment, &engine->plugins);
}

tw_status tw_engine_configure(tw_engine *engine, const tw_config *config) {
  tw_guard guard;
  tw_engine_enter(engine);
  TW_ATTEMPT(&engine->context, &guard) configure(engine, config);
  if (guard.failed) tw_explain_by_plugins(&guard, &engine->plugins);
  return tw_engine_leave(engine, &guard);
}

tw_engine *tw_engine_make(tw_allocator allocator) {
  allocator = tw_allocator_or_default(allocator);
  tw_engine *engine = allocator.resize(allocator.user, NULL, 0, sizeof *engine);
  if (!engine) return NULL;
  *engine = (tw_engine){.environment = {.context = &engine->context, .runtime = tw_linked_runtime}, .holders = 1};
  tw_context_open(&engine->context, allocator);
  engine->environment.archives.context = &engine->context;
  engine->environment.arena = engine->answers[0] = engine->answers[1] = tw_arena_make(&engine->context);
  engine->plugins = tw_plugin_set_make(&engine->environment, &engine->environment.reader);
  return engine;
}

tw_status tw_engine_open(const tw_config *config, tw_engine **engine) {
  static const tw_config defaults;
  if (!config) config = &defaults;
  *engine = tw_engine_make(config->allocator);
  return *engine ? tw_engine_configure(*engine, config) : TW_NO_MEMORY;
}

void tw_engine_close(tw_engine *engine) {
  if (!engine || --engine->holders > 0) return;
  tw_close_archives(&engine->environment.archives);
  tw_catalog_free(engine->catalog);
  tw_close_plugins(&engine->environment, &engine->plugins);
  tw_forget_plugins(&engine->environment);
  if (engine->environment.parser_state) engine->environment.runtime.close_parser(engine->environment.parser_state);
  tw_drawer_close(&engine->drawer);
  tw_arena_free(&engine->answers[0]);
  tw_arena_free(&engine->answers[1]);
  tw_arena_free(&engine->environment.arena);
  tw_context_close(&engine->context);
  tw_release(&engine->context, engine, sizeof *engine);
}

tw_status tw_engine_define(tw_engine *engine, const char *kind, const char *name, tw_value declaration,
                           tw_handler handler, void *user) {
  tw_definition definition = {kind, name, declaration, TW_NOWHERE, handler, user};
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  engine->environment.revision++;
  TW_ATTEMPT(&engine->context, &guard)
    tw_define(&engine->environment.arena, &engine->environment.host_registry, NULL, &definition);
  return tw_engine_leave(engine, &guard);
}

static tw_value read_document(tw_engine *engine, const char *path) {
  tw_arena *arena = engine->answer;
  const tw_source *source = tw_read_source(&engine->environment.reader, arena, path);
  return tw_node_to_value(arena, tw_parse_document(source, (tw_document_memory){arena, arena}));
}

tw_status tw_engine_read(tw_engine *engine, const char *path, tw_value *document) {
  TW_SERVE_ENGINE(engine, *document = read_document(engine, path));
}

tw_status tw_engine_read_text(tw_engine *engine, const char *path, tw_value *text) {
  TW_SERVE_ENGINE(engine, *text = tw_string(tw_read_source(&engine->environment.reader, engine->answer, path)->text));
}

tw_status tw_engine_commands(tw_engine *engine, tw_value *commands) {
  TW_SERVE_ENGINE(engine, *commands = tw_describe_commands(engine->answer));
}

tw_status tw_engine_methods(tw_engine *engine, tw_value *methods) {
  TW_SERVE_ENGINE(engine, *methods = tw_game_method_names(engine->answer, tw_room_methods));
}

static tw_value take_log(tw_engine *engine) {
  tw_items entries = {0};
  while (engine->context.log.entries.count)
    TW_APPEND(engine->answer, entries, tw_value, tw_take_from_log(&engine->context.log, engine->answer));
  return tw_items_value(entries);
}

tw_status tw_engine_log(tw_engine *engine, tw_value *entries) { TW_SERVE_ENGINE(engine, *entries = take_log(engine)); }

tw_status tw_engine_part(tw_engine *engine, const char *name, tw_value *part) {
  const char *word = tw_part_names[tw_part_at(name)];
  TW_SERVE_ENGINE(engine, *part = word ? tw_word(word) : tw_null());
}

bool tw_is_game_method(const char *name) { return tw_find_game_method(tw_room_methods, tw_text_of(name)) != NULL; }

/* The same as TW_SERVE_ENGINE, for work that opens `project`. */
#define SERVE_PROJECT(engine, work)                                                                                    \
  tw_guard guard;                                                                                                      \
  if (!tw_engine_enter(engine)) return TW_ERROR;                                                                       \
  tw_project **project = (tw_project **)&(tw_project *volatile){NULL};                                                 \
  TW_ATTEMPT(&(engine)->context, &guard) work;                                                                         \
  tw_release_project(*project);                                                                                        \
  return tw_engine_leave(engine, &guard)

static void require_loaded_plugin(tw_engine *engine, const tw_plugin_set *set, const char *name) {
  const tw_plugin *plugin = tw_names_get(&set->by_name, tw_text_of(name));
  if (!plugin) tw_reject_unknown(&engine->context, TW_NOWHERE, "plugin", tw_text_of(name), &set->by_name);
  if (plugin->stage == TW_PLUGIN_LOADED) return;
  TW_EACH(const tw_error, fault, plugin->faults) tw_report(&engine->context, fault);
  tw_unwind(&engine->context);
}

static tw_value list_texts(tw_engine *engine, const char *path, const char *plugin, tw_project **project) {
  if (!path && !plugin)
    tw_raise(&engine->context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("host-argument-invalid", "argument {position:%d} must be {expected:%s}", ""), 1, "a string");
  tw_make_project(&engine->environment, path, TW_TO_LIST_TEXTS, project);
  (*project)->listed_plugin = plugin;
  tw_finish_opening(engine->answer, project);
  if (plugin) require_loaded_plugin(engine, &(*project)->content.plugins, plugin);
  return tw_describe_texts(&(*project)->content.program, engine->answer);
}

tw_status tw_engine_strings(tw_engine *engine, const char *path, tw_value *strings) {
  return tw_engine_plugin_strings(engine, path, NULL, strings);
}

tw_status tw_engine_plugin_strings(tw_engine *engine, const char *path, const char *plugin, tw_value *strings) {
  SERVE_PROJECT(engine, *strings = list_texts(engine, path, plugin, project));
}

static tw_value list_plugins(tw_engine *engine, const char *path, tw_project **project) {
  if (path) tw_open_project(&engine->environment, path, TW_TO_PLAY, engine->answer, project);
  return tw_describe_plugins(&engine->environment, path ? &(*project)->content.plugins : &engine->plugins,
                             engine->answer);
}

tw_status tw_engine_plugins(tw_engine *engine, const char *path, tw_value *plugins) {
  SERVE_PROJECT(engine, *plugins = list_plugins(engine, path, project));
}

static tw_value inspect(tw_engine *engine, const char *path, const char *tables, bool has_documents,
                        tw_project **project) {
  tw_make_project(&engine->environment, path, TW_TO_INSPECT, project);
  return tw_inspect_project(*project, tables, has_documents, engine->answer);
}

tw_status tw_engine_inspect(tw_engine *engine, const char *path, const char *tables, tw_value *inspection) {
  SERVE_PROJECT(engine, *inspection = inspect(engine, path, tables, true, project));
}

tw_status tw_engine_index(tw_engine *engine, const char *path, const char *tables, tw_value *index) {
  SERVE_PROJECT(engine, *index = inspect(engine, path, tables, false, project));
}

static tw_release_of_game open_release(tw_engine *engine, const char *path, tw_project **project) {
  tw_open_project(&engine->environment, path, TW_TO_PLAY, engine->answer, project);
  tw_release_earlier_project(*project);
  return (tw_release_of_game){&(*project)->content.program, tw_project_outline(*project), .whole = &(*project)->whole};
}

static tw_value compare(tw_engine *engine, const char *path, const char *old_path, tw_project **projects) {
  tw_release_of_game new = open_release(engine, path, &projects[0]), old = open_release(engine, old_path, &projects[1]);
  tw_names staying = {0};
  TW_EACH(tw_plugin *const, plugin, projects[0]->content.plugins.loaded)
    tw_names_intern(engine->answer, &staying, tw_text_of((*plugin)->name));
  TW_EACH(tw_plugin *const, plugin, projects[1]->content.plugins.loaded)
    old.has_plugins_that_go |= tw_names_find(&staying, tw_text_of((*plugin)->name)) == TW_NONE;
  return tw_review_patch(engine->answer, &old, &new);
}

tw_status tw_engine_compare(tw_engine *engine, const char *path, const char *old_path, tw_value *review) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  tw_project *volatile projects[2] = {NULL, NULL};
  TW_ATTEMPT(&engine->context, &guard) *review = compare(engine, path, old_path, (tw_project **)projects);
  tw_release_project(projects[0]);
  tw_release_project(projects[1]);
  return tw_engine_leave(engine, &guard);
}

tw_text tw_settle_seed(tw_engine *engine, const char *seed) {
  if (!seed) return tw_arena_print(engine->answer, "%012" PRIx64, tw_platform_entropy() >> 16);
  tw_text text = tw_text_import(engine->answer, seed);
  if (!text.length || tw_utf8_count(text) > LONGEST_SEED)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("seed-invalid", "a seed has 1 to {most:%d} characters", ""), LONGEST_SEED);
  return text;
}
