/* The table of methods, from which a binding to another language gets them all. */
#include "engine/methods.h"

#include "engine/game.h"
#include <math.h>

typedef struct row {
  tw_method method;
  tw_status (*run)(tw_host_call *call);
  int accepts[TW_MOST_ARGUMENTS];
} row;

static _Noreturn void raise_refusal(const tw_host_call *call, size_t index, const char *expected) {
  tw_raise(&call->engine->context, "InvalidValue", TW_NOWHERE,
           TW_FAULT("host-argument-invalid", "argument {position:%zu} must be {expected:%s}", ""), index + 1, expected);
}

static tw_status refuse_for_game(const tw_host_call *call, size_t index, const char *expected) {
  TW_SERVE_READING(call->game, raise_refusal(call, index, expected));
}

static tw_status refuse(const tw_host_call *call, size_t index, const char *expected) {
  if (call->engine->busy && call->game) return refuse_for_game(call, index, expected);
  TW_SERVE_ENGINE(call->engine, raise_refusal(call, index, expected));
}

static const char *text(const tw_host_call *call, size_t index) { return tw_text_or_null(call->arguments[index]); }

static double number(const tw_host_call *call, size_t index) { return tw_as_double(call->arguments[index]); }

static tw_status chance(const tw_host_call *call) {
  tw_value outcomes = call->arguments[0].type == TW_INTEGER ? tw_sequence(call->arguments, 1) : call->arguments[0];
  for (uint32_t index = 0; index < outcomes.length; index++)
    if (outcomes.type == TW_MAP || outcomes.as.items[index].type != TW_INTEGER)
      return refuse(call, 0, "a whole number, or a list of them");
  TW_SERVE(call->game, tw_force_chance(call->game, outcomes));
}

static tw_status hurry(const tw_host_call *call) {
  return text(call, 0) ? tw_game_hurry_script(call->game, text(call, 0)) : tw_game_hurry(call->game);
}

static tw_status position(tw_host_call *call) {
  bool has_time = call->arguments[1].type != TW_NULL;
  if (has_time && !(number(call, 1) >= 0)) return refuse(call, 1, "0 or more milliseconds");
  return tw_game_position(call->game, text(call, 0), has_time ? number(call, 1) : -1, &call->result);
}

static tw_status move_item(const tw_host_call *call, tw_status (*move)(tw_game *, const char *, int64_t)) {
  tw_value count = call->arguments[1];
  if (count.type != TW_NULL && count.as.integer < 0) return refuse(call, 1, "a whole number, 0 or more");
  return move(call->game, text(call, 0), count.type == TW_NULL ? TW_NO_COUNT : count.as.integer);
}

static tw_status count(tw_host_call *call) {
  call->result = tw_integer(0);
  return tw_game_count(call->game, text(call, 0), &call->result.as.integer);
}

static tw_status set_saliency(const tw_host_call *call) {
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
  ROW(talewick, new, tw_invoke_new(call), TABLE | OPTIONAL) \
  ROW(engine, commands, tw_engine_commands(call->engine, &call->result), 0) \
  ROW(engine, compare, tw_engine_compare(call->engine, text(call, 0), text(call, 1), &call->result), STRING, STRING) \
  ROW(engine, define, tw_engine_define(call->engine, text(call, 0), text(call, 1), call->arguments[2], \
      call->callbacks->handler, call->callbacks->user), STRING, STRING, TABLE | OPTIONAL) \
  ROW(engine, draw, tw_invoke_draw(call), STRING, TABLE | OPTIONAL) \
  ROW(engine, index, tw_engine_index(call->engine, text(call, 0), text(call, 1), &call->result), \
      STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(engine, inspect, tw_engine_inspect(call->engine, text(call, 0), text(call, 1), &call->result), \
      STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(engine, list, tw_engine_list(call->engine, &call->result), 0) \
  ROW(engine, load, tw_invoke_load_tables(call), STRINGS) \
  ROW(engine, log, tw_engine_log(call->engine, &call->result), 0) \
  ROW(engine, methods, tw_engine_methods(call->engine, &call->result), 0) \
  ROW(engine, part, tw_engine_part(call->engine, text(call, 0), &call->result), STRING) \
  ROW(engine, play, tw_invoke_play(call), STRING, TABLE | OPTIONAL, BYTES | OPTIONAL) \
  ROW(engine, plugins, tw_engine_plugins(call->engine, text(call, 0), &call->result), STRING | OPTIONAL) \
  ROW(engine, prove, tw_invoke_prove(call), STRING, TABLE | OPTIONAL) \
  ROW(engine, read, tw_engine_read(call->engine, text(call, 0), &call->result), STRING) \
  ROW(engine, read_text, tw_engine_read_text(call->engine, text(call, 0), &call->result), STRING) \
  ROW(engine, strings, tw_engine_plugin_strings(call->engine, text(call, 0), text(call, 1), &call->result), \
      STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(engine, write, tw_invoke_write(call), STRING, TABLE | OPTIONAL) \
  ROW(game, act, tw_game_act(call->game, text(call, 0), text(call, 1), text(call, 2)), \
      STRING, STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(game, answer, tw_game_answer(call->game, call->arguments[0].as.integer, call->arguments[1], call->arguments[2]), \
      INTEGER, NUMBER | BYTES | OPTIONAL, TABLE | OPTIONAL) \
  ROW(game, cancel, tw_game_cancel(call->game), 0) \
  ROW(game, chance, chance(call), INTEGER | TABLE) \
  ROW(game, draw, tw_invoke_game_draw(call), STRING, TABLE | OPTIONAL) \
  ROW(game, evaluate, tw_game_evaluate(call->game, text(call, 0), text(call, 1), &call->result), \
      STRING, STRING | OPTIONAL) \
  ROW(game, gain, move_item(call, tw_game_gain), STRING, INTEGER | OPTIONAL) \
  ROW(game, hint, tw_game_hint(call->game), 0) \
  ROW(game, hurry, hurry(call), STRING | OPTIONAL) \
  ROW(game, load, tw_invoke_load_save(call), BYTES, TABLE | OPTIONAL) \
  ROW(game, lose, move_item(call, tw_game_lose), STRING, INTEGER | OPTIONAL) \
  ROW(game, mark, tw_game_mark(call->game), 0) \
  ROW(game, next, tw_game_next(call->game, &call->result), 0) \
  ROW(game, play, tw_game_play(call->game, call->arguments[0]), TABLE) \
  ROW(game, reload, tw_game_reload(&call->game), 0) \
  ROW(game, reshuffle, tw_game_reshuffle(call->game, text(call, 0)), STRING) \
  ROW(game, retry, tw_game_retry(call->game), 0) \
  ROW(game, save, tw_game_save(call->game, &call->result), 0) \
  ROW(game, set, tw_game_set(call->game, text(call, 0), call->arguments[1]), \
      STRING, BOOLEAN | NUMBER | BYTES | OPTIONAL) \
  ROW(game, set_language, tw_game_set_language(call->game, text(call, 0)), STRING) \
  ROW(game, set_saliency, set_saliency(call), STRING) \
  ROW(game, set_variable, tw_game_set_variable(call->game, text(call, 0), call->arguments[1]), \
      STRING, BOOLEAN | NUMBER | BYTES) \
  ROW(game, signal, tw_game_signal(call->game, text(call, 0)), STRING) \
  ROW(game, skip, tw_game_skip(call->game), 0) \
  ROW(game, start, tw_invoke_start(call), STRING, TABLE | OPTIONAL) \
  ROW(game, step, tw_game_step(call->game, text(call, 0)), STRING) \
  ROW(game, stop, tw_game_stop(call->game, text(call, 0)), STRING | OPTIONAL) \
  ROW(game, switch, tw_game_switch(call->game, text(call, 0)), STRING) \
  ROW(game, tick, tw_game_tick(call->game, number(call, 0)), NUMBER) \
  ROW(game, travel, tw_game_travel(call->game, text(call, 0)), STRING) \
  ROW(game, undo, tw_game_undo(call->game), 0) \
  ROW(game, unwatch, tw_game_unwatch(call->game, text(call, 0)), STRING) \
  ROW(game, verb, tw_game_verb(call->game, text(call, 0), call->arguments[1]), STRING, TABLE | OPTIONAL) \
  ROW(game, walk, tw_game_walk(call->game, number(call, 0), number(call, 1)), NUMBER, NUMBER) \
  ROW(game, watch, tw_game_watch(call->game, text(call, 0)), STRING)

/* These change nothing. */
#define READING_METHODS(ROW) \
  ROW(game, actions, tw_game_actions(call->game, &call->result), 0) \
  ROW(game, available, tw_game_available(call->game, text(call, 0), &call->result), STRING) \
  ROW(game, content, tw_game_content(call->game, &call->result), 0) \
  ROW(game, count, count(call), STRING) \
  ROW(game, default_verb, tw_game_default_verb(call->game, text(call, 0), text(call, 1), &call->result), \
      STRING, STRING | OPTIONAL) \
  ROW(game, get, tw_game_get(call->game, text(call, 0), &call->result), STRING) \
  ROW(game, has, tw_game_has(call->game, text(call, 0), &call->result.as.boolean), STRING) \
  ROW(game, history, tw_game_history(call->game, &call->result), 0) \
  ROW(game, holds, tw_game_holds(call->game, call->arguments[0], &call->result.as.boolean), \
      BYTES | TABLE | OPTIONAL) \
  ROW(game, is_running, tw_game_is_running(call->game, text(call, 0), &call->result.as.boolean), STRING | OPTIONAL) \
  ROW(game, nodes, tw_game_nodes(call->game, text(call, 0), &call->result), STRING | OPTIONAL) \
  ROW(game, position, position(call), STRING, NUMBER | OPTIONAL) \
  ROW(game, sentence, tw_game_sentence(call->game, text(call, 0), text(call, 1), text(call, 2), &call->result), \
      STRING, STRING | OPTIONAL, STRING | OPTIONAL) \
  ROW(game, state, tw_game_state(call->game, &call->result), 0) \
  ROW(game, variable, tw_game_variable(call->game, text(call, 0), &call->result), STRING) \
  ROW(game, verbs, tw_game_verbs(call->game, &call->result), 0) \
  ROW(game, view, tw_game_view(call->game, &call->result), 0)

/* These rows have the result in place of what they do. */
#define MODULE_METHODS(ROW) \
  ROW(talewick, characters, tw_split_characters(arena, tw_string_text(call->arguments[0])), BYTES) \
  ROW(talewick, is_save, tw_recognise_save(arena, tw_string_text(call->arguments[0])), BYTES) \
  ROW(talewick, tables, tw_describe_shipped_tables(arena), 0) \
  ROW(talewick, tables_directory, tw_word(tw_shipped_tables_folder(arena, text(call, 0))), STRING | OPTIONAL) \
  ROW(talewick, tables_file, tw_word(tw_shipped_table_path(arena, text(call, 0), text(call, 1))), \
      STRING, STRING | OPTIONAL) \
  ROW(talewick, tables_source, tw_word(tw_shipped_file(tw_shipped_table_path(arena, text(call, 0), text(call, 1)))), \
      STRING, STRING | OPTIONAL)
// clang-format on

#define FUNCTION(owner, name, work, ...)                                                                               \
  static tw_status owner##_##name(tw_host_call *call) { return work; }
METHODS(FUNCTION)
READING_METHODS(FUNCTION)

#define MODULE_FUNCTION(owner, name, value, ...)                                                                       \
  static tw_value value_of_##name(tw_arena *arena, TW_MAYBE_UNUSED const tw_host_call *call) { return value; }         \
  static tw_status owner##_##name(tw_host_call *call) {                                                                \
    TW_SERVE_ENGINE(call->engine, call->result = value_of_##name(call->engine->answer, call));                         \
  }
MODULE_METHODS(MODULE_FUNCTION)

#define ARITY(first, second, third, ...) (((first) != 0) + ((second) != 0) + ((third) != 0))
#define ROW_OF(only_reads, owner, name, ...)                                                                           \
  {{#owner, #name, ARITY(__VA_ARGS__, 0, 0, 0), only_reads}, owner##_##name, {__VA_ARGS__}},
#define ENTRY(owner, name, work, ...) ROW_OF(false, owner, name, __VA_ARGS__)
#define READING_ENTRY(owner, name, work, ...) ROW_OF(true, owner, name, __VA_ARGS__)
static const row rows[] = {METHODS(ENTRY) READING_METHODS(READING_ENTRY) MODULE_METHODS(ENTRY)};

const tw_method *tw_method_at(size_t index) { return index < TW_COUNT(rows) ? &rows[index].method : NULL; }

static const char *describe(int accepts) {
  switch (accepts & ~OPTIONAL) {
  case BOOLEAN: return "a boolean";
  case INTEGER:
  case WHOLE: return "a whole number";
  case STRING | WHOLE: return "a string or a whole number";
  case STRINGS: return "a list of strings";
  case NUMBER: return "a number";
  case TABLE: return "a table";
  case INTEGER | TABLE: return "a whole number, or a list of them";
  case NUMBER | BYTES: return "a number or a string";
  case BYTES | TABLE: return "a string or a table";
  case BOOLEAN | NUMBER | BYTES: return "a boolean, a number or a string";
  default: return "a string";
  }
}

static bool includes(int accepts, int kind) { return (accepts & kind) == kind; }

const char *tw_expectation_unmet(tw_value given, int accepts) {
  if (given.type > TW_MAP || !(accepts & 1 << given.type)) return describe(accepts);
  if (given.type == TW_STRING && !includes(accepts, BYTES) && strlen(given.as.bytes) != given.length)
    return "a string that holds no NUL";
  if (given.type == TW_NUMBER && includes(accepts, WHOLE) && fmod(given.as.number, 1) != 0) return describe(accepts);
  for (uint32_t index = 0; includes(accepts, STRINGS) && index < given.length; index++)
    if (given.type == TW_MAP || tw_expectation_unmet(given.as.items[index], STRING)) return describe(accepts);
  return NULL;
}

tw_status tw_invoke(const tw_method *method, tw_host_call *call) {
  static const tw_callbacks none;
  const row *found = (const row *)method;
  if (!call->callbacks) call->callbacks = &none;
  if (strcmp(method->owner, "game") == 0)
    call->engine = call->game->engine;
  else if (strcmp(method->owner, "talewick") == 0)
    call->engine = tw_engine_make((tw_allocator){0});
  if (!call->engine) return TW_NO_MEMORY;
  for (size_t index = 0; index < method->parameter_count; index++) {
    const char *expected = tw_expectation_unmet(call->arguments[index], found->accepts[index]);
    if (expected) return refuse(call, index, expected);
  }
  call->result = tw_boolean(true);
  return found->run(call);
}
