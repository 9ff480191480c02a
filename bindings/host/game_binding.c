#include "host/hosted_game.h"

static tw_hosted_game *to_game(lua_State *L) {
  tw_hosted_game *hosted = lua_touserdata(L, 1);
  return hosted && lua_rawlen(L, 1) == sizeof *hosted && hosted->stamp == tw_game_functions ? hosted : NULL;
}

static tw_hosted_game *check_game(lua_State *L) {
  tw_hosted_game *hosted = to_game(L);
  if (!hosted) hosted = luaL_checkudata(L, 1, TW_GAME_TYPE);
  if (!hosted->game) luaL_error(L, "this game is closed");
  tw_refuse_reentry(L, hosted->host);
  return hosted;
}

/* A finalizer may have closed the game while the arguments were read. */
static tw_game *begin(lua_State *L, const tw_hosted_game *hosted) {
  if (!hosted->game) luaL_error(L, "this game is closed");
  tw_host_begin(L, hosted->host);
  return hosted->game;
}

static int64_t check_integer(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TNUMBER);
  tw_value number = tw_lua_read_number(L, index);
  luaL_argcheck(L, number.type == TW_INTEGER, index, "a whole number expected");
  return number.as.integer;
}

/* open(engine, path, seed, language, save, save_name, checkpoint, reduced_motion, trace) */
static int open_game(lua_State *L) {
  tw_host *host = tw_check_host(L);
  const char *path = tw_lua_check_text(L, 2);
  tw_play_options options = {tw_lua_optional_text(L, 3),
                             tw_lua_optional_text(L, 4),
                             .save_name = tw_lua_optional_text(L, 6),
                             .checkpoint = tw_lua_optional_text(L, 7),
                             .reduced_motion = lua_toboolean(L, 8),
                             .trace = lua_toboolean(L, 9)};
  options.save = luaL_optlstring(L, 5, NULL, &options.save_length);
  tw_hosted_game *hosted = lua_newuserdata(L, sizeof *hosted);
  *hosted = (tw_hosted_game){NULL, host, .stamp = tw_game_functions};
  luaL_getmetatable(L, TW_GAME_TYPE);
  lua_setmetatable(L, -2);
  lua_getuservalue(L, 1);
  lua_setuservalue(L, -2);
  tw_host_begin(L, host);
  return tw_host_finish(L, host, tw_game_open(host->engine, path, &options, &hosted->game)) ? 2 : 1;
}

/* The collector may take a game in the middle of another's callback, which is safe: that one is not this one. */
static int collect_game(lua_State *L) {
  tw_hosted_game *hosted = luaL_checkudata(L, 1, TW_GAME_TYPE);
  tw_game_close(hosted->game);
  hosted->game = NULL;
  return 0;
}

static int close_game(lua_State *L) {
  tw_check_closable(L, ((tw_hosted_game *)luaL_checkudata(L, 1, TW_GAME_TYPE))->host);
  return collect_game(L);
}

/* With "json", the event comes back as text too, in the same bytes on every host. */
static int return_event(lua_State *L, tw_status (*get)(tw_game *, tw_value *)) {
  static const char *const formats[] = {"table", "json", NULL};
  const tw_hosted_game *hosted = check_game(L);
  bool wants_json = lua_gettop(L) > 1 && luaL_checkoption(L, 2, "table", formats);
  tw_value event;
  tw_status status = get(begin(L, hosted), &event);
  return (wants_json ? tw_host_return_with_json : tw_host_return)(L, hosted->host, status, &event);
}

static int return_value(lua_State *L, tw_status (*get)(tw_game *, tw_value *)) {
  const tw_hosted_game *hosted = check_game(L);
  tw_value value;
  return tw_host_return(L, hosted->host, get(begin(L, hosted), &value), &value);
}

static int run_plain(lua_State *L, tw_status (*run)(tw_game *)) {
  const tw_hosted_game *hosted = check_game(L);
  return tw_host_return(L, hosted->host, run(begin(L, hosted)), NULL);
}

static int run_with_text(lua_State *L, tw_status (*run)(tw_game *, const char *)) {
  const tw_hosted_game *hosted = check_game(L);
  const char *text = tw_lua_check_text(L, 2);
  return tw_host_return(L, hosted->host, run(begin(L, hosted), text), NULL);
}

static int next_event(lua_State *L) { return return_event(L, tw_game_next); }
static int state(lua_State *L) { return return_event(L, tw_game_state); }
static int save(lua_State *L) { return return_value(L, tw_game_save); }
static int view(lua_State *L) { return return_value(L, tw_game_view); }
static int retry(lua_State *L) { return run_plain(L, tw_game_retry); }
static int cancel(lua_State *L) { return run_plain(L, tw_game_cancel); }
static int hint(lua_State *L) { return run_plain(L, tw_game_hint); }
static int undo(lua_State *L) { return run_plain(L, tw_game_undo); }
static int skip(lua_State *L) { return run_plain(L, tw_game_skip); }
static int hurry(lua_State *L) { return run_plain(L, tw_game_hurry); }
static int mark(lua_State *L) { return run_plain(L, tw_game_mark); }
static int actions(lua_State *L) { return return_value(L, tw_game_actions); }
static int content(lua_State *L) { return return_value(L, tw_game_content); }
static int travel(lua_State *L) { return run_with_text(L, tw_game_travel); }
static int switch_player(lua_State *L) { return run_with_text(L, tw_game_switch); }
static int send_signal(lua_State *L) { return run_with_text(L, tw_game_signal); }
static int step(lua_State *L) { return run_with_text(L, tw_game_step); }
static int start(lua_State *L) { return run_with_text(L, tw_game_start); }
static int set_language(lua_State *L) { return run_with_text(L, tw_game_set_language); }

static double check_number(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TNUMBER);
  return lua_tonumber(L, index);
}

static int answer(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  int64_t ticket = check_integer(L, 2);
  if (lua_gettop(L) == 2)
    return tw_host_return(L, hosted->host, tw_game_answer(begin(L, hosted), ticket, (tw_value){0}, (tw_value){0}),
                          NULL);
  lua_settop(L, 4);
  int type = lua_type(L, 3);
  luaL_argcheck(L, type == LUA_TNIL || type == LUA_TNUMBER || type == LUA_TSTRING, 3, "a number or a string expected");
  luaL_argcheck(L, lua_isnil(L, 4) || lua_istable(L, 4), 4, "a table of results expected");
  tw_value given = tw_lua_read(L, 3), results = tw_lua_read(L, 4);
  return tw_host_return(L, hosted->host, tw_game_answer(begin(L, hosted), ticket, given, results), NULL);
}

static int act(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  const char *verb = tw_lua_check_text(L, 2), *first = tw_lua_check_text(L, 3), *second = tw_lua_optional_text(L, 4);
  return tw_host_return(L, hosted->host, tw_game_act(begin(L, hosted), verb, first, second), NULL);
}

static int chance(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  lua_settop(L, 2);
  bool is_list = lua_istable(L, 2);
  int count = is_list ? (int)lua_rawlen(L, 2) : 1;
  int64_t *outcomes = lua_newuserdata(L, ((size_t)count + 1) * sizeof *outcomes);
  if (!is_list) outcomes[0] = check_integer(L, 2);
  for (int index = 0; is_list && index < count; index++) {
    lua_rawgeti(L, 2, index + 1);
    outcomes[index] = check_integer(L, lua_gettop(L));
    lua_pop(L, 1);
  }
  return tw_host_return(L, hosted->host, tw_game_chances(begin(L, hosted), outcomes, (size_t)count), NULL);
}

static int tick(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  double milliseconds = check_number(L, 2);
  return tw_host_return(L, hosted->host, tw_game_tick(begin(L, hosted), milliseconds), NULL);
}

static int walk(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  double x = check_number(L, 2), y = check_number(L, 3);
  return tw_host_return(L, hosted->host, tw_game_walk(begin(L, hosted), x, y), NULL);
}

static int default_verb(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  const char *target = tw_lua_check_text(L, 2), *item = tw_lua_optional_text(L, 3);
  tw_value verb;
  return tw_host_return(L, hosted->host, tw_game_default_verb(begin(L, hosted), target, item, &verb), &verb);
}

static int sentence(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  const char *verb = tw_lua_check_text(L, 2), *first = tw_lua_optional_text(L, 3), *second = tw_lua_optional_text(L, 4);
  tw_value line;
  return tw_host_return(L, hosted->host, tw_game_sentence(begin(L, hosted), verb, first, second, &line), &line);
}

static int position(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  const char *id = tw_lua_check_text(L, 2);
  double time = lua_isnoneornil(L, 3) ? -1 : check_number(L, 3);
  luaL_argcheck(L, lua_isnoneornil(L, 3) || time >= 0, 3, "0 or more milliseconds expected");
  tw_value found;
  return tw_host_return(L, hosted->host, tw_game_position(begin(L, hosted), id, time, &found), &found);
}

static int holds(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  lua_settop(L, 2);
  luaL_argcheck(L, lua_isnil(L, 2) || lua_istable(L, 2) || lua_type(L, 2) == LUA_TSTRING, 2,
                "a string or a table expected");
  tw_value condition = tw_lua_read(L, 2), verdict = {.type = TW_BOOLEAN};
  return tw_host_return(L, hosted->host, tw_game_holds(begin(L, hosted), condition, &verdict.as.boolean), &verdict);
}

static int play(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  tw_value commands = tw_lua_read(L, 2);
  return tw_host_return(L, hosted->host, tw_game_play(begin(L, hosted), commands), NULL);
}

static int reload(lua_State *L) {
  tw_hosted_game *hosted = check_game(L);
  tw_host_begin(L, hosted->host);
  return tw_host_return(L, hosted->host, tw_game_reload(&hosted->game), NULL);
}

static int set_variable(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L);
  const char *name = tw_lua_check_text(L, 2);
  luaL_argcheck(L, lua_isboolean(L, 3) || lua_isstring(L, 3), 3, "a boolean, a number or a string expected");
  tw_value value = tw_lua_read(L, 3);
  return tw_host_return(L, hosted->host, tw_game_set_variable(begin(L, hosted), name, value), NULL);
}

static int set_saliency(lua_State *L) {
  static const char *const names[] = {[TW_SALIENCY_RANDOM] = "random",
                                      [TW_SALIENCY_LEAST_SEEN] = "least_seen",
                                      [TW_SALIENCY_BEST] = "best",
                                      [TW_SALIENCY_FIRST] = "first",
                                      NULL};
  const tw_hosted_game *hosted = check_game(L);
  tw_saliency saliency = (tw_saliency)luaL_checkoption(L, 2, NULL, names);
  return tw_host_return(L, hosted->host, tw_game_set_saliency(begin(L, hosted), saliency), NULL);
}

const luaL_Reg tw_game_functions[] = {{"start", start},
                                      {"set_variable", set_variable},
                                      {"set_saliency", set_saliency},
                                      {"open", open_game},
                                      {"collect", collect_game},
                                      {"close", close_game},
                                      {"next", next_event},
                                      {"direct_calls", tw_host_direct_calls},
                                      {"answer", answer},
                                      {"act", act},
                                      {"hint", hint},
                                      {"travel", travel},
                                      {"switch", switch_player},
                                      {"walk", walk},
                                      {"skip", skip},
                                      {"signal", send_signal},
                                      {"step", step},
                                      {"chance", chance},
                                      {"tick", tick},
                                      {"hurry", hurry},
                                      {"retry", retry},
                                      {"cancel", cancel},
                                      {"mark", mark},
                                      {"undo", undo},
                                      {"save", save},
                                      {"view", view},
                                      {"state", state},
                                      {"actions", actions},
                                      {"default_verb", default_verb},
                                      {"sentence", sentence},
                                      {"position", position},
                                      {"holds", holds},
                                      {"play", play},
                                      {"reload", reload},
                                      {"content", content},
                                      {"set_language", set_language},
                                      {NULL, NULL}};
