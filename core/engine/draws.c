/* The public functions on random tables. */
#include "base/platform.h"
#include "batch/writer.h"
#include "engine/engine.h"

/* Positions in a sequence pass through JSON and LuaJIT, which keep integers exactly only this far. */
#define LONGEST_SEQUENCE (UINT64_C(1) << 53)

enum { MOST_JOBS = 1024 };

/* As in a game, a user's definition takes the place of a shipped one of its name. */
static tw_catalog *load_ranked(tw_engine *engine, const tw_catalog_setting *setting, tw_catalog *older,
                               tw_paths files) {
  tw_paths ranks[2] = {{0}};
  for (uint32_t index = 0; index < files.count; index++) {
    const char *path = files.items[index];
    tw_paths *rank = &ranks[tw_is_shipped_path(tw_text_of(path))];
    *TW_PUSH(engine->answer, *rank) = path;
  }
  return tw_catalog_load(&engine->context, setting, older, ranks, TW_COUNT(ranks));
}

static void load(tw_engine *engine, const char *const *paths) {
  tw_paths files = {0};
  for (; *paths; paths++) {
    uint32_t found_before = files.count;
    tw_find_files(&engine->environment.reader, engine->answer, *paths, tw_table_extensions, &files);
    if (files.count == found_before)
      tw_raise(&engine->context, "InvalidDefinition", tw_place_at(&(tw_source){.path = *paths}, 0, 0),
               TW_FAULT("tables-missing", "this folder holds no .yaml, .yml or .json file",
                        "put table files in it, or name another folder"));
  }
  tw_catalog_setting setting = {.reader = &engine->environment.reader,
                                .registry = &engine->plugins.registry,
                                .parser = {tw_run_parser, &engine->environment},
                                .language = engine->environment.language};
  /* The files join the list only once they have loaded. */
  tw_arena *lasting = &engine->environment.arena;
  tw_paths all = engine->table_files;
  TW_EACH(const char *, path, files) TW_APPEND(lasting, all, const char *, tw_arena_copy_string(lasting, *path));
  tw_catalog *catalog = load_ranked(engine, &setting, engine->catalog, files);
  if (!catalog) {
    catalog = load_ranked(engine, &setting, NULL, all);
    tw_catalog_free(engine->catalog);
  }
  engine->catalog = catalog;
  engine->table_files = all;
}

tw_status tw_engine_load(tw_engine *engine, const char *const *paths) { TW_SERVE_ENGINE(engine, load(engine, paths)); }

tw_status tw_engine_list(tw_engine *engine, tw_value *generators) {
  TW_SERVE_ENGINE(engine, *generators = tw_catalog_describe(engine->answer, engine->catalog));
}

static uint64_t fingerprint_of(const tw_engine *engine, const tw_plugin_set *set) {
  return engine->environment.runtime.fingerprint(set->state);
}

/* Each thread that draws has a copy of the engine's plugins. */
static const tw_registry *open_copy(void *user, tw_context *context, void **copy) {
  const tw_engine *engine = user;
  tw_plugin_set *set = *copy = tw_allocate(context, sizeof *set);
  *set = (tw_plugin_set){.arena = tw_arena_make(context)};
  tw_copy_plugins(&engine->environment, &engine->plugins, set);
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
  tw_close_plugins(&((const tw_engine *)user)->environment, set);
  tw_release(context, set, sizeof *set);
}

/* What a chain has dealt is recorded by one field, so the chain keeps to it. */
static void inherit_unique_by(tw_context *context, tw_batch *batch, tw_value earlier) {
  if (earlier.type != TW_NULL && earlier.type != TW_STRING) tw_refuse_earlier(context, "unique_by");
  tw_text field = earlier.type == TW_STRING ? tw_string_text(earlier) : tw_text_of("");
  if (!batch->unique_by.length) batch->unique_by = field;
  if (batch->dealt.length && !tw_text_equal(batch->unique_by, field))
    tw_raise(context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("resume-unique-by", "the earlier draws were not unique by \"{field:%.*s}\"",
                      "keep to the field of the earlier draws, or start a new draw"),
             TW_SHOW(batch->unique_by));
}

static void read_earlier_draw(tw_engine *engine, tw_batch *batch, tw_value earlier) {
  earlier = tw_value_import(engine->answer, earlier);
  tw_value results = earlier.type == TW_MAP ? tw_value_get(earlier, "results") : tw_null();
  if (!tw_passes_for_map(earlier) || (results.type != TW_NULL && results.type != TW_SEQUENCE))
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("resume-invalid", "the earlier draw must be a map, and its \"{resume_field:%s}\" a list", ""),
             "results");
  batch->earlier_results = results;
  if (earlier.type != TW_MAP) return;
  batch->dealt = tw_value_get(earlier, "dealt");
  batch->decks = tw_value_get(earlier, "decks");
  if (batch->decks.type != TW_NULL && !tw_passes_for_map(batch->decks)) tw_refuse_earlier(&engine->context, "decks");
  inherit_unique_by(&engine->context, batch, tw_value_get(earlier, "unique_by"));
}

static void reshuffle(tw_batch *batch) {
  batch->decks = tw_null();
  if (batch->resume && (batch->unique || batch->dealt.type != TW_NULL)) batch->dealt = tw_word("");
}

static tw_batch plan(tw_engine *engine, const char *generator, const tw_draw_options *options, tw_text *seed) {
  static const tw_draw_options defaults;
  if (!options) options = &defaults;
  if (options->count > LONGEST_SEQUENCE || options->start > LONGEST_SEQUENCE - options->count)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("start-too-late", "a seed's sequence has 2^53 results", ""));
  *seed = tw_settle_seed(engine, options->seed);
  tw_batch batch = {
      .catalog = engine->catalog, .start = options->start, .unique = options->unique, .resume = options->resume};
  if (options->unique_by && !options->unique_by[0])
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("value-missing", "\"{key:%s}\" must name a field", ""), "unique_by");
  if (options->unique_by) batch.unique_by = tw_text_import(engine->answer, options->unique_by);
  batch.unique |= options->unique_by != NULL;
  batch.generator = tw_require_drawable(&engine->context, engine->catalog, tw_text_import(engine->answer, generator));
  batch.key = tw_hash_text(TW_HASH_START, *seed);
  batch.count = options->count ? options->count : 1;
  batch.state = tw_read_draw_state(engine->answer, tw_value_import(engine->answer, options->state));
  if (options->resume && options->earlier.type != TW_NULL) read_earlier_draw(engine, &batch, options->earlier);
  if (options->reshuffle) reshuffle(&batch);
  if (engine->catalog->calls_plugins && !engine->plugins.at_rest)
    engine->plugins.at_rest = fingerprint_of(engine, &engine->plugins);
  return batch;
}

typedef struct collector {
  tw_receiver receiver;
  tw_arena *arena;
  tw_items results;
} collector;

static void collect(tw_receiver *receiver, tw_value result) {
  collector *collected = (collector *)receiver;
  tw_items_add(collected->arena, &collected->results, tw_value_copy(collected->arena, result));
}

static tw_value draw(tw_engine *engine, const char *generator, const tw_draw_options *options) {
  tw_text seed;
  tw_batch batch = plan(engine, generator, options, &seed);
  collector collected = {{.receive = collect}, .arena = engine->answer};
  tw_batch_outcome outcome = tw_draw_batch(&engine->drawer, &batch, &collected.receiver);
  return tw_summarise_draw(engine->answer, &batch, seed, &outcome, tw_items_value(collected.results));
}

tw_status tw_engine_draw(tw_engine *engine, const char *generator, const tw_draw_options *options, tw_value *drawn) {
  TW_SERVE_ENGINE(engine, *drawn = draw(engine, generator, options));
}

static void fit_slice(tw_context *context, tw_batch *slice, uint64_t total) {
  if (slice->resume)
    tw_raise(context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("resume-with-total", "a resumed draw cannot be a slice of a total", ""));
  if (total > LONGEST_SEQUENCE || slice->start >= total)
    tw_raise(context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("total-invalid", "a total must be above the start, and at most 2^53", ""));
  if (slice->count > total - slice->start) slice->count = total - slice->start;
}

static tw_value write_out(tw_engine *engine, const char *generator, const tw_draw_options *options,
                          tw_write_request request) {
  char delimiter = request.output.delimiter;
  if (delimiter == '"' || delimiter == '\n' || delimiter == '\r' || (unsigned char)delimiter > 0x7F)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("delimiter-invalid", "a delimiter is one ASCII character, and not a quote or a line end", ""));
  if (request.options.jobs > MOST_JOBS)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("jobs-too-many", "jobs can be at most {most:%d}", ""), MOST_JOBS);
  if (!request.options.jobs) request.options.jobs = tw_platform_cores();
  request.batch = plan(engine, generator, options, &request.seed);
  if (request.options.total) fit_slice(&engine->context, &request.batch, request.options.total);
  return tw_write_batch(&engine->drawer, engine->answer, &request);
}

tw_status tw_engine_write_batch(tw_engine *engine, const char *generator, const tw_draw_options *options,
                                const tw_output *output, const tw_batch_options *batch, tw_value *drawn) {
  tw_write_request request = {.output = *output, .copier = {open_copy, is_unchanged, close_copy, engine}};
  if (batch) request.options = *batch;
  TW_SERVE_ENGINE(engine, *drawn = write_out(engine, generator, options, request));
}

tw_status tw_engine_write(tw_engine *engine, const char *generator, const tw_draw_options *options,
                          const tw_output *output, tw_value *drawn) {
  return tw_engine_write_batch(engine, generator, options, output, &(tw_batch_options){.jobs = 1}, drawn);
}
