/* The table of methods, from which a binding to another language gets all those that take and give plain values. */
#include "engine/game.h"

/* What a parameter accepts: a bit for each tw_type. */
enum {
  OPTIONAL = 1 << TW_NULL,
  BOOLEAN = 1 << TW_BOOLEAN,
  INTEGER = 1 << TW_INTEGER,
  NUMBER = INTEGER | 1 << TW_NUMBER,
  STRING = 1 << TW_STRING,
  TABLE = 1 << TW_SEQUENCE | 1 << TW_MAP,
  BYTES = STRING | 1 << (TW_MAP + 1), /* a string that may hold a NUL */
};

/* One call. Arguments that were left out are null. */
typedef struct invocation {
  tw_engine *engine;
  tw_game *game;
  tw_value arguments[TW_MOST_ARGUMENTS];
  tw_value *result;
} invocation;

typedef struct row {
  tw_method method;
  tw_status (*run)(invocation *call);
  int accepts[TW_MOST_ARGUMENTS];
} row;

static tw_status refuse(const invocation *call, size_t index, const char *expected) {
  TW_SERVE_ENGINE(call->engine,
                  tw_raise(&call->engine->context, "InvalidValue", TW_NOWHERE,
                           TW_FAULT("host-argument-invalid", "argument {position:%zu} must be {expected:%s}", ""),
                           index + 1, expected));
}

static const char *text(const invocation *call, size_t index) {
  return call->arguments[index].type == TW_STRING ? call->arguments[index].as.bytes : NULL;
}

static double number(const invocation *call, size_t index) { return tw_as_double(call->arguments[index]); }

static tw_status chance(const invocation *call) {
  tw_value outcomes = call->arguments[0].type == TW_INTEGER ? tw_sequence(call->arguments, 1) : call->arguments[0];
  for (uint32_t index = 0; index < outcomes.length; index++)
    if (outcomes.type == TW_MAP || outcomes.as.items[index].type != TW_INTEGER)
      return refuse(call, 0, "a whole number, or a list of them");
  TW_SERVE(call->game, tw_force_chance(call->game, outcomes));
}

static tw_status load(const invocation *call) {
  tw_load_options options = {.language = text(call, 1), .save_name = text(call, 2)};
  return tw_game_load(call->game, text(call, 0), call->arguments[0].length, &options);
}

static tw_status position(const invocation *call) {
  bool has_time = call->arguments[1].type != TW_NULL;
  if (has_time && !(number(call, 1) >= 0)) return refuse(call, 1, "0 or more milliseconds");
  return tw_game_position(call->game, text(call, 0), has_time ? number(call, 1) : -1, call->result);
}

static tw_status set_saliency(const invocation *call) {
  static const char *const names[] = {[TW_SALIENCY_RANDOM] = "random",
                                      [TW_SALIENCY_LEAST_SEEN] = "least_seen",
                                      [TW_SALIENCY_BEST] = "best",
                                      [TW_SALIENCY_FIRST] = "first",
                                      NULL};
  int saliency = tw_text_among(tw_string_text(call->arguments[0]), names);
  if (saliency < 0) return refuse(call, 0, "\"random\", \"least_seen\", \"best\" or \"first\"");
  return tw_game_set_saliency(call->game, (tw_saliency)saliency);
}

/* Each row has the owner, the name, what it does, and then what each parameter accepts, or 0 if it has none. */
// clang-format off
#define METHODS(ROW) \
  ROW(engine, commands, tw_engine_commands(call->engine, call->result), 0) \
  ROW(engine, compare, tw_engine_compare(call->engine, text(call, 0), text(call, 1), call->result), STRING, STRING) \
  ROW(engine, index, tw_engine_index(call->engine, text(call, 0), text(call, 1), call->result), \
      STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(engine, inspect, tw_engine_inspect(call->engine, text(call, 0), text(call, 1), call->result), \
      STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(engine, list, tw_engine_list(call->engine, call->result), 0) \
  ROW(engine, methods, tw_engine_methods(call->engine, call->result), 0) \
  ROW(engine, part, tw_engine_part(call->engine, text(call, 0), call->result), STRING) \
  ROW(engine, plugins, tw_engine_plugins(call->engine, text(call, 0), call->result), STRING | OPTIONAL) \
  ROW(engine, read, tw_engine_read(call->engine, text(call, 0), call->result), STRING) \
  ROW(engine, read_text, tw_engine_read_text(call->engine, text(call, 0), call->result), STRING) \
  ROW(engine, strings, tw_engine_strings(call->engine, text(call, 0), call->result), STRING) \
  ROW(game, act, tw_game_act(call->game, text(call, 0), text(call, 1), text(call, 2)), \
      STRING, STRING, STRING | OPTIONAL) \
  ROW(game, actions, tw_game_actions(call->game, call->result), 0) \
  ROW(game, answer, tw_game_answer(call->game, call->arguments[0].as.integer, call->arguments[1], call->arguments[2]), \
      INTEGER, NUMBER | STRING | OPTIONAL, TABLE | OPTIONAL) \
  ROW(game, cancel, tw_game_cancel(call->game), 0) \
  ROW(game, chance, chance(call), INTEGER | TABLE) \
  ROW(game, content, tw_game_content(call->game, call->result), 0) \
  ROW(game, default_verb, tw_game_default_verb(call->game, text(call, 0), text(call, 1), call->result), \
      STRING, STRING | OPTIONAL) \
  ROW(game, hint, tw_game_hint(call->game), 0) \
  ROW(game, holds, tw_game_holds(call->game, call->arguments[0], &call->result->as.boolean), \
      STRING | TABLE | OPTIONAL) \
  ROW(game, hurry, tw_game_hurry(call->game), 0) \
  ROW(game, load, load(call), BYTES, STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(game, mark, tw_game_mark(call->game), 0) \
  ROW(game, next, tw_game_next(call->game, call->result), 0) \
  ROW(game, play, tw_game_play(call->game, call->arguments[0]), TABLE) \
  ROW(game, position, position(call), STRING, NUMBER | OPTIONAL) \
  ROW(game, reload, tw_game_reload(&call->game), 0) \
  ROW(game, retry, tw_game_retry(call->game), 0) \
  ROW(game, save, tw_game_save(call->game, call->result), 0) \
  ROW(game, sentence, tw_game_sentence(call->game, text(call, 0), text(call, 1), text(call, 2), call->result), \
      STRING, STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(game, set_language, tw_game_set_language(call->game, text(call, 0)), STRING) \
  ROW(game, set_saliency, set_saliency(call), STRING) \
  ROW(game, set_variable, tw_game_set_variable(call->game, text(call, 0), call->arguments[1]), \
      STRING, BOOLEAN | NUMBER | STRING) \
  ROW(game, signal, tw_game_signal(call->game, text(call, 0)), STRING) \
  ROW(game, skip, tw_game_skip(call->game), 0) \
  ROW(game, start, tw_game_start(call->game, text(call, 0)), STRING) \
  ROW(game, state, tw_game_state(call->game, call->result), 0) \
  ROW(game, step, tw_game_step(call->game, text(call, 0)), STRING) \
  ROW(game, switch, tw_game_switch(call->game, text(call, 0)), STRING) \
  ROW(game, tick, tw_game_tick(call->game, number(call, 0)), NUMBER) \
  ROW(game, travel, tw_game_travel(call->game, text(call, 0)), STRING) \
  ROW(game, undo, tw_game_undo(call->game), 0) \
  ROW(game, view, tw_game_view(call->game, call->result), 0) \
  ROW(game, walk, tw_game_walk(call->game, number(call, 0), number(call, 1)), NUMBER, NUMBER)
// clang-format on

#define FUNCTION(owner, name, work, ...)                                                                               \
  static tw_status owner##_##name(invocation *call) { return work; }
METHODS(FUNCTION)

#define ARITY(first, second, third, ...) (((first) != 0) + ((second) != 0) + ((third) != 0))
#define ENTRY(owner, name, work, ...) {{#owner, #name, ARITY(__VA_ARGS__, 0, 0, 0)}, owner##_##name, {__VA_ARGS__}},
static const row rows[] = {METHODS(ENTRY)};

const tw_method *tw_method_at(size_t index) { return index < TW_COUNT(rows) ? &rows[index].method : NULL; }

static const char *describe(int accepts) {
  switch (accepts & ~OPTIONAL) {
  case INTEGER: return "a whole number";
  case NUMBER: return "a number";
  case TABLE: return "a table";
  case INTEGER | TABLE: return "a whole number, or a list of them";
  case NUMBER | STRING: return "a number or a string";
  case STRING | TABLE: return "a string or a table";
  case BOOLEAN | NUMBER | STRING: return "a boolean, a number or a string";
  default: return "a string";
  }
}

tw_status tw_invoke(const tw_method *method, void *handle, const tw_value *arguments, size_t count, tw_value *result) {
  const row *found = (const row *)method;
  invocation call = {.engine = handle, .result = result};
  if (strcmp(method->owner, "game") == 0) {
    call.game = handle;
    call.engine = call.game->engine;
  }
  for (size_t index = 0; index < method->parameter_count; index++) {
    tw_value given = call.arguments[index] = index < count ? arguments[index] : tw_null();
    int accepts = found->accepts[index];
    if (given.type > TW_MAP || !(accepts & 1 << given.type)) return refuse(&call, index, describe(accepts));
    bool is_text = given.type == TW_STRING && (accepts & ~OPTIONAL) == STRING;
    if (is_text && strlen(given.as.bytes) != given.length) return refuse(&call, index, "a string that holds no NUL");
  }
  *result = tw_boolean(true);
  return found->run(&call);
}
