/* Turns the maps of options that bindings pass into the structures of the C API. */
#include "base/number.h"
#include "engine/methods.h"

typedef struct option {
  const char *name; /* NULL after the last */
  int accepts;
} option;

// clang-format off
#define LIMITS(ROW) ROW(depth) ROW(picks) ROW(steps) ROW(bytes) ROW(megabytes) ROW(cells) ROW(attempts) \
  ROW(plugin_instructions) ROW(plugin_megabytes) ROW(plugin_kept_megabytes)
#define LIMIT_OPTION(name) {#name, WHOLE},
#define DRAW_OPTIONS \
  {"seed", STRING | WHOLE}, {"count", WHOLE}, {"start", WHOLE}, {"unique", BOOLEAN}, {"state", TABLE}, {"resume", TABLE}, \
  {"unique_by", STRING}, {"reshuffle", BOOLEAN}
// clang-format on

static const option limit_options[] = {LIMITS(LIMIT_OPTION){0}};
static const option engine_options[] = {
    {"lang", STRING},    {"plugins", STRINGS}, {"without", STRINGS}, {"limits", TABLE},
    {"settings", TABLE}, {"strict", BOOLEAN},  {"audit", BOOLEAN},   {0}};
static const option draw_options[] = {DRAW_OPTIONS, {0}};
static const option write_options[] = {DRAW_OPTIONS,    {"format", STRING}, {"delimiter", STRING},
                                       {"jobs", WHOLE}, {"total", WHOLE},   {0}};
static const option prove_options[] = {
    {"max_states", WHOLE}, {"entries", STRINGS}, {"goals", STRINGS}, {"never", STRINGS}, {0}};
static const option play_options[] = {
    {"seed", STRING | WHOLE},    {"lang", STRING},  {"save_name", STRING}, {"checkpoint", STRING}, {"trace", BOOLEAN},
    {"reduced_motion", BOOLEAN}, {"idle", BOOLEAN}, {"history", WHOLE},    {"commands", STRINGS},  {0}};
static const option start_options[] = {{"channel", STRING}, {0}};
static const option game_draw_options[] = {{"state", TABLE}, {0}};
static const option load_options[] = {{"lang", STRING}, {"save_name", STRING}, {0}};

static _Noreturn void refuse_option(tw_engine *engine, const char *name, const char *expected) {
  tw_raise(&engine->context, "InvalidValue", TW_NOWHERE,
           TW_FAULT("host-option-invalid", "option \"{key:%s}\" must be {expected:%s}", ""), name, expected);
}

/* A misspelt option is refused like one of the wrong type: it must not pass for a default. */
static tw_value checked(tw_engine *engine, tw_value options, const option *known) {
  for (uint32_t index = 0; index < options.length; index++) {
    tw_value key = options.type == TW_MAP ? options.as.pairs[index].key : tw_integer(1);
    const option *found = known;
    while (found->name && !tw_is_word(key, found->name)) found++;
    if (!found->name)
      tw_raise(&engine->context, "InvalidValue", TW_NOWHERE,
               TW_FAULT("host-option-invalid", "unknown option \"{key:%s}\"", ""),
               key.type == TW_STRING ? key.as.bytes : tw_arena_print(engine->answer, "%.0f", tw_as_double(key)).bytes);
    const char *expected = tw_expectation_unmet(options.as.pairs[index].value, found->accepts | OPTIONAL);
    if (expected) refuse_option(engine, found->name, expected);
  }
  return options;
}

static const char *text_of(tw_value options, const char *name) { return tw_text_or_null(tw_value_get(options, name)); }

static bool flag_of(tw_value options, const char *name) {
  tw_value flag = tw_value_get(options, name);
  return flag.type == TW_BOOLEAN && flag.as.boolean;
}

/* 0 if it was left out. */
static uint64_t count_of(tw_engine *engine, tw_value options, const char *name, int least) {
  tw_value count = tw_value_get(options, name);
  if (count.type == TW_NULL) return 0;
  if (tw_as_double(count) < least)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("number-too-small", "{key:%s} must be at least {least:%d}", ""), name, least);
  if (tw_as_double(count) >= 0x1p62) return UINT64_C(1) << 62;
  return count.type == TW_INTEGER ? (uint64_t)count.as.integer : (uint64_t)count.as.number;
}

/* 7 and "7" are one seed, in every language. */
static const char *seed_of(tw_engine *engine, tw_value options) {
  tw_value seed = tw_value_get(options, "seed");
  if (seed.type == TW_NUMBER) return tw_arena_print(engine->answer, "%.0f", seed.as.number).bytes;
  if (seed.type != TW_INTEGER) return tw_text_or_null(seed);
  tw_digits digits = tw_format_integer(seed.as.integer);
  return tw_arena_copy(engine->answer, tw_digits_text(&digits)).bytes;
}

static const char *const *texts_of(tw_engine *engine, tw_value list) {
  const char **texts = TW_NEW_ARRAY(engine->answer, const char *, list.length + 1);
  for (uint32_t index = 0; index < list.length; index++) texts[index] = list.as.items[index].as.bytes;
  return texts;
}

/* Runs `work`, which may raise, as a call of its own, and returns if it fails. Its memory lasts through the next. */
#define PREPARE(engine, work)                                                                                          \
  do {                                                                                                                 \
    tw_guard guard;                                                                                                    \
    if (!tw_engine_enter(engine)) return TW_ERROR;                                                                     \
    TW_ATTEMPT(&(engine)->context, &guard) work;                                                                       \
    tw_status status = tw_engine_leave(engine, &guard);                                                                \
    if (status != TW_OK) return status;                                                                                \
  } while (0)

static void read_config(tw_engine *engine, tw_value options, tw_config *config) {
  tw_value limits = checked(engine, tw_value_get(checked(engine, options, engine_options), "limits"), limit_options);
#define READ_LIMIT(name) config->limits.name = count_of(engine, limits, #name, 1);
  LIMITS(READ_LIMIT)
  config->language = text_of(options, "lang");
  config->plugins = texts_of(engine, tw_value_get(options, "plugins"));
  config->without = texts_of(engine, tw_value_get(options, "without"));
  config->settings = tw_value_get(options, "settings");
  config->strict = flag_of(options, "strict");
  config->audit = flag_of(options, "audit");
}

tw_status tw_invoke_new(tw_host_call *call) {
  tw_config config = {.reader = call->callbacks->reader, .stamp = call->callbacks->stamp};
  PREPARE(call->engine, read_config(call->engine, call->arguments[0], &config));
  return tw_engine_configure(call->engine, &config);
}

static tw_status read_paths(tw_engine *engine, tw_value list, const char *const **paths) {
  TW_SERVE_ENGINE(engine, *paths = texts_of(engine, list));
}

tw_status tw_invoke_load_tables(tw_host_call *call) {
  const char *const *paths = NULL;
  tw_status status = read_paths(call->engine, call->arguments[0], &paths);
  return status == TW_OK ? tw_engine_load(call->engine, paths) : status;
}

static tw_value merged(tw_arena *arena, tw_value base, tw_value changes) {
  if (base.type != TW_MAP) return changes;
  if (changes.type != TW_MAP) return changes.length ? changes : base;
  tw_pairs pairs = {0};
  for (const tw_pair *pair = base.as.pairs; pair < base.as.pairs + base.length; pair++)
    if (pair->key.type != TW_STRING || !tw_map_find(changes, tw_string_text(pair->key))) *TW_PUSH(arena, pairs) = *pair;
  for (uint32_t index = 0; index < changes.length; index++) *TW_PUSH(arena, pairs) = changes.as.pairs[index];
  return tw_pairs_value(pairs);
}

static void read_resume(tw_engine *engine, tw_value options, tw_draw_options *draw) {
  tw_value earlier = draw->earlier, state = tw_value_get(earlier, "state");
  if (tw_expectation_unmet(tw_value_get(earlier, "seed"), STRING) ||
      tw_expectation_unmet(tw_value_get(earlier, "next_start"), WHOLE) || tw_expectation_unmet(state, TABLE | OPTIONAL))
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("resume-invalid", "to resume needs the seed and next_start of an earlier draw", ""));
  if (draw->seed || tw_value_get(options, "start").type != TW_NULL)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("resume-with-seed", "a resumed draw has its own seed and start", ""));
  draw->resume = true;
  draw->seed = text_of(earlier, "seed");
  draw->start = count_of(engine, earlier, "next_start", 0);
  draw->state = merged(engine->answer, state, draw->state);
}

static void read_draw(tw_engine *engine, tw_value options, tw_draw_options *draw) {
  *draw = (tw_draw_options){.seed = seed_of(engine, options),
                            .unique = flag_of(options, "unique"),
                            .state = tw_value_get(options, "state"),
                            .earlier = tw_value_get(options, "resume"),
                            .unique_by = text_of(options, "unique_by"),
                            .reshuffle = flag_of(options, "reshuffle")};
  draw->count = count_of(engine, options, "count", 1);
  draw->start = count_of(engine, options, "start", 0);
  if (draw->earlier.type != TW_NULL) read_resume(engine, options, draw);
}

tw_status tw_invoke_draw(tw_host_call *call) {
  tw_draw_options draw;
  PREPARE(call->engine, read_draw(call->engine, checked(call->engine, call->arguments[1], draw_options), &draw));
  return tw_engine_draw(call->engine, call->arguments[0].as.bytes, &draw, &call->result);
}

static void read_batch(tw_engine *engine, tw_value options, tw_draw_options *draw, tw_output *output,
                       tw_batch_options *batch) {
  static const char *const formats[] = {
      [TW_FORMAT_TEXT] = "text", [TW_FORMAT_JSON] = "json", [TW_FORMAT_JSONL] = "jsonl", [TW_FORMAT_CSV] = "csv", NULL};
  read_draw(engine, checked(engine, options, write_options), draw);
  const char *name = text_of(options, "format"), *delimiter = text_of(options, "delimiter");
  int format = name ? tw_text_among(tw_text_of(name), formats) : TW_FORMAT_TEXT;
  if (format < 0) refuse_option(engine, "format", "\"text\", \"json\", \"jsonl\" or \"csv\"");
  if (delimiter && strlen(delimiter) != 1)
    tw_raise(&engine->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("delimiter-invalid", "a delimiter is one ASCII character", ""));
  output->format = (tw_format)format;
  if (delimiter) output->delimiter = *delimiter;
  uint64_t jobs = count_of(engine, options, "jobs", 1);
  batch->jobs = jobs < UINT32_MAX ? (uint32_t)jobs : UINT32_MAX;
  batch->total = count_of(engine, options, "total", 1);
}

tw_status tw_invoke_write(tw_host_call *call) {
  tw_draw_options draw;
  tw_output output = {.sink = call->callbacks->sink};
  tw_batch_options batch = {.progress = call->callbacks->progress, .user = call->callbacks->user};
  PREPARE(call->engine, read_batch(call->engine, call->arguments[1], &draw, &output, &batch));
  return tw_engine_write_batch(call->engine, call->arguments[0].as.bytes, &draw, &output, &batch, &call->result);
}

/* NULL if it was left out, which is not the same as an empty list. */
static const char *const *texts_if_given(tw_engine *engine, tw_value options, const char *name) {
  tw_value list = tw_value_get(options, name);
  return list.type == TW_NULL ? NULL : texts_of(engine, list);
}

static void read_prove(tw_engine *engine, tw_value options, tw_prove_options *prove) {
  prove->max_states = (double)count_of(engine, checked(engine, options, prove_options), "max_states", 1);
  prove->entries = texts_if_given(engine, options, "entries");
  prove->goals = texts_if_given(engine, options, "goals");
  prove->never = texts_if_given(engine, options, "never");
}

tw_status tw_invoke_prove(tw_host_call *call) {
  tw_prove_options prove = {.progress = call->callbacks->progress, .user = call->callbacks->user};
  PREPARE(call->engine, read_prove(call->engine, call->arguments[1], &prove));
  return tw_engine_prove(call->engine, call->arguments[0].as.bytes, &prove, &call->result);
}

static void read_play(tw_engine *engine, tw_value options, tw_play_options *play) {
  play->seed = seed_of(engine, checked(engine, options, play_options));
  play->language = text_of(options, "lang");
  play->save_name = text_of(options, "save_name");
  play->checkpoint = text_of(options, "checkpoint");
  play->reduced_motion = flag_of(options, "reduced_motion");
  play->trace = flag_of(options, "trace");
  play->commands = texts_of(engine, tw_value_get(options, "commands"));
  play->idle = flag_of(options, "idle");
  uint64_t history = count_of(engine, options, "history", 0);
  if (tw_value_get(options, "history").type != TW_NULL)
    play->history = history > INT32_MAX ? INT32_MAX : history ? (int32_t)history : -1;
}

tw_status tw_invoke_play(tw_host_call *call) {
  tw_play_options play = {.save = tw_text_or_null(call->arguments[2]), .save_length = call->arguments[2].length};
  PREPARE(call->engine, read_play(call->engine, call->arguments[1], &play));
  return tw_game_open(call->engine, call->arguments[0].as.bytes, &play, &call->game);
}

tw_status tw_invoke_load_save(tw_host_call *call) {
  tw_value save = call->arguments[0], options = call->arguments[1];
  PREPARE(call->engine, checked(call->engine, options, load_options));
  tw_load_options load = {.language = text_of(options, "lang"), .save_name = text_of(options, "save_name")};
  return tw_game_load(call->game, save.as.bytes, save.length, &load);
}

tw_status tw_invoke_start(tw_host_call *call) {
  if (call->arguments[1].length) PREPARE(call->engine, checked(call->engine, call->arguments[1], start_options));
  return tw_game_start_on(call->game, call->arguments[0].as.bytes, text_of(call->arguments[1], "channel"));
}

tw_status tw_invoke_game_draw(tw_host_call *call) {
  if (call->arguments[1].length) PREPARE(call->engine, checked(call->engine, call->arguments[1], game_draw_options));
  return tw_game_draw(call->game, call->arguments[0].as.bytes, tw_value_get(call->arguments[1], "state"),
                      &call->result);
}
