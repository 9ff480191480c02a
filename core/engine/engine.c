#include "engine/engine.h"

#include "base/language.h"
#include "base/platform.h"
#include "base/unicode.h"
#include "document/document.h"
#include <inttypes.h>

enum { LONGEST_SEED = 256 };

static const tw_error reentered = {.code = "Refused", .message = "a callback cannot call back into its engine"};

const tw_error *tw_engine_error(const tw_engine *engine) {
  if (engine && engine->busy) return &reentered;
  return tw_context_error(engine ? &engine->context : NULL);
}

static uint64_t limit_or(tw_engine *engine, const char *name, uint64_t given, uint64_t usual, uint64_t most) {
  if (given > most)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE, "limit \"%s\" can be at most %" PRIu64, name, most);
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
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE, "a reader needs both \"read\" and \"list\"");
  engine->reader = config->reader.read ? config->reader : tw_platform_reader();
  engine->limits = settle_limits(engine, config->limits);
  tw_drawer_open(&engine->drawer, &engine->context, &engine->limits);
  if (config->language) {
    engine->language = tw_text_import(&engine->arena, config->language);
    tw_check_locale(&engine->context, engine->language, TW_NOWHERE);
  }
  copy_texts(&engine->arena, &engine->plugin_paths, config->plugins);
  copy_texts(&engine->arena, &engine->without, config->without);
  engine->is_strict = config->strict;
  engine->audits = config->audit;
  tw_load_plugins(engine, &engine->plugins, NULL, NULL);
  tw_remember_plugins(engine, &engine->plugins);
}

static tw_status attempt_configuring(tw_engine *engine, const tw_config *config) {
  tw_guard guard;
  tw_engine_enter(engine);
  TW_ATTEMPT(&engine->context, &guard) configure(engine, config);
  if (guard.failed) tw_explain_by_plugins(&guard, &engine->plugins);
  return tw_engine_leave(engine, &guard);
}

tw_status tw_engine_open_with(const tw_runtime *runtime, const tw_config *config, tw_engine **opened) {
  static const tw_config defaults;
  if (!config) config = &defaults;
  tw_allocator allocator = tw_allocator_or_default(config->allocator);
  tw_engine *engine = *opened = allocator.resize(allocator.user, NULL, 0, sizeof *engine);
  if (!engine) return TW_NO_MEMORY;
  *engine = (tw_engine){.runtime = *runtime, .holders = 1};
  tw_context_open(&engine->context, allocator);
  engine->arena = engine->answers[0] = engine->answers[1] = tw_arena_make(&engine->context);
  return attempt_configuring(engine, config);
}

void tw_engine_close(tw_engine *engine) {
  if (!engine || --engine->holders > 0) return;
  tw_catalog_free(engine->catalog);
  tw_close_plugins(engine, &engine->plugins);
  tw_forget_plugins(engine);
  if (engine->parser_state) engine->runtime.close_parser(engine->parser_state);
  tw_drawer_close(&engine->drawer);
  tw_arena_free(&engine->answers[0]);
  tw_arena_free(&engine->answers[1]);
  tw_arena_free(&engine->arena);
  tw_context_close(&engine->context);
  tw_release(&engine->context, engine, sizeof *engine);
}

tw_status tw_engine_define(tw_engine *engine, const char *kind, const char *name, tw_value declaration,
                           tw_handler handler, void *user) {
  tw_definition definition = {kind, name, declaration, TW_NOWHERE, handler, user};
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  TW_ATTEMPT(&engine->context, &guard) tw_define(&engine->arena, &engine->host_registry, NULL, &definition);
  return tw_engine_leave(engine, &guard);
}

static tw_value read_document(tw_engine *engine, const char *path) {
  tw_arena *arena = engine->answer;
  const tw_source *source = tw_read_source(&engine->reader, arena, path);
  return tw_node_to_value(arena, tw_parse_document(source, (tw_document_memory){arena, arena}));
}

tw_status tw_engine_read(tw_engine *engine, const char *path, tw_value *document) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  TW_ATTEMPT(&engine->context, &guard) *document = read_document(engine, path);
  return tw_engine_leave(engine, &guard);
}

tw_status tw_engine_read_text(tw_engine *engine, const char *path, tw_value *text) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  TW_ATTEMPT(&engine->context, &guard) *text = tw_string(tw_read_source(&engine->reader, engine->answer, path)->text);
  return tw_engine_leave(engine, &guard);
}

tw_value tw_engine_parse(tw_engine *engine, const char *grammar, tw_value input, tw_arena *arena) {
  return engine->runtime.parse(&engine->parser_state, grammar, input, arena);
}

static tw_value parse(void *engine, const char *grammar, tw_text text, tw_arena *arena) {
  return tw_engine_parse(engine, grammar, tw_string(text), arena);
}

tw_catalog_setting tw_catalog_setting_for(tw_engine *engine, const tw_registry *registry, tw_text language) {
  return (tw_catalog_setting){&engine->reader, registry, {parse, engine}, language};
}

tw_text tw_settle_seed(tw_engine *engine, const char *seed) {
  if (!seed) return tw_arena_print(engine->answer, "%012" PRIx64, tw_platform_entropy() >> 16);
  tw_text text = tw_text_import(engine->answer, seed);
  if (!text.length || tw_utf8_count(text) > LONGEST_SEED)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE, "a seed has 1 to %d characters", LONGEST_SEED);
  return text;
}
