/* Options arrive here as tables that lua/talewick/host has checked. */
#include "host/host.h"
#include <errno.h>
#include <string.h>

/* The string stays alive in the table. */
static const char *text_option(lua_State *L, int options, const char *key) {
  lua_getfield(L, options, key);
  const char *text = tw_lua_optional_text(L, lua_gettop(L));
  lua_pop(L, 1);
  return text;
}

static uint64_t count_option(lua_State *L, int options, const char *key) {
  lua_getfield(L, options, key);
  lua_Number count = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return count >= 0x1p62 ? UINT64_C(1) << 62 : count > 0 ? (uint64_t)count : 0;
}

static bool flag_option(lua_State *L, int options, const char *key) {
  lua_getfield(L, options, key);
  bool flag = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return flag;
}

/* The strings of the list on top of the stack, ended by NULL, in a userdata that is pushed. */
static const char *const *to_texts(lua_State *L) {
  int list = lua_gettop(L), count = (int)lua_rawlen(L, list);
  const char **texts = lua_newuserdata(L, ((size_t)count + 1) * sizeof *texts);
  for (int index = 0; index < count; index++) {
    lua_rawgeti(L, list, index + 1);
    texts[index] = tw_lua_check_text(L, lua_gettop(L));
    lua_pop(L, 1);
  }
  texts[count] = NULL;
  return texts;
}

static tw_limits to_limits(lua_State *L, int limits) {
  return (tw_limits){count_option(L, limits, "depth"),
                     count_option(L, limits, "picks"),
                     count_option(L, limits, "steps"),
                     count_option(L, limits, "bytes"),
                     count_option(L, limits, "megabytes"),
                     count_option(L, limits, "cells"),
                     count_option(L, limits, "attempts"),
                     count_option(L, limits, "plugin_instructions"),
                     count_option(L, limits, "plugin_megabytes"),
                     count_option(L, limits, "plugin_kept_megabytes")};
}

/* Puts a new engine at index 1, where callbacks look for it. */
static tw_host *insert_host(lua_State *L) {
  tw_host *host = lua_newuserdata(L, sizeof *host);
  *host = (tw_host){.engine = NULL};
  luaL_getmetatable(L, TW_ENGINE_TYPE);
  lua_setmetatable(L, -2);
  lua_newtable(L);
  lua_setuservalue(L, -2);
  lua_insert(L, 1);
  for (int slot = TW_SLOT_ENGINE; slot <= TW_SLOT_FAULT; slot++) {
    lua_pushvalue(L, 1);
    tw_host_keep(L, slot);
  }
  lua_pushcfunction(L, tw_host_trampoline);
  tw_host_keep(L, TW_SLOT_TRAMPOLINE);
  lua_pushcfunction(L, tw_host_copy);
  tw_host_keep(L, TW_SLOT_COPY);
  return host;
}

/* open(language, plugins, without, settings, read, list, stamp). The settings are the limits and the flags. */
static int open_engine(lua_State *L) {
  lua_settop(L, 7);
  tw_host *host = insert_host(L);
  tw_config config = {.language = tw_lua_optional_text(L, 2),
                      .limits = to_limits(L, 5),
                      .strict = flag_option(L, 5, "strict"),
                      .audit = flag_option(L, 5, "audit")};
  if (!lua_isnil(L, 6)) {
    config.reader = tw_host_reader(host);
    config.stamp = lua_isnil(L, 8) ? NULL : tw_host_stamp;
    tw_host_keep(L, TW_SLOT_STAMP);
    tw_host_keep(L, TW_SLOT_LIST);
    tw_host_keep(L, TW_SLOT_READ);
  }
  lua_pushvalue(L, 3);
  config.plugins = to_texts(L);
  lua_pushvalue(L, 4);
  config.without = to_texts(L);
  tw_host_begin(L, host);
  if (tw_host_finish(L, host, tw_engine_open(&config, &host->engine))) return 2;
  lua_settop(L, 1);
  return 1;
}

static int close_engine(lua_State *L) {
  tw_host *host = luaL_checkudata(L, 1, TW_ENGINE_TYPE);
  tw_check_closable(L, host);
  if (!host->closed) tw_engine_close(host->engine);
  host->closed = true;
  return 0;
}

static int load_tables(lua_State *L) {
  tw_host *host = tw_check_host(L);
  const char *const *paths = to_texts(L);
  tw_host_begin(L, host);
  return tw_host_return(L, host, tw_engine_load(host->engine, paths), NULL);
}

int tw_invoke_on_engine(lua_State *L) {
  tw_host *host = tw_check_host(L);
  tw_value arguments[TW_MOST_ARGUMENTS];
  tw_host_read_arguments(L, arguments);
  tw_host_begin(L, host);
  return tw_host_invoke(L, host, host->engine, arguments);
}

/* prove(engine, path, max_states, progress) */
static int prove(lua_State *L) {
  tw_host *host = tw_check_host(L);
  const char *path = tw_lua_check_text(L, 2);
  tw_prove_options options = {lua_tonumber(L, 3), tw_host_progress, host};
  lua_settop(L, 4);
  tw_host_keep(L, TW_SLOT_WRITE);
  tw_value report;
  tw_host_begin(L, host);
  return tw_host_return(L, host, tw_engine_prove(host->engine, path, &options, &report), &report);
}

static tw_draw_options to_draw_options(lua_State *L, int options) {
  tw_draw_options draw = {.seed = text_option(L, options, "seed"),
                          .count = count_option(L, options, "count"),
                          .start = count_option(L, options, "start"),
                          .unique = flag_option(L, options, "unique"),
                          .resume = flag_option(L, options, "resume")};
  lua_getfield(L, options, "state");
  draw.state = tw_lua_read(L, -1);
  lua_getfield(L, options, "earlier");
  draw.earlier = tw_lua_read(L, -1);
  return draw;
}

/* draw(engine, generator, options) */
static int draw(lua_State *L) {
  tw_host *host = tw_check_host(L);
  const char *generator = tw_lua_check_text(L, 2);
  tw_draw_options options = to_draw_options(L, 3);
  tw_value drawn;
  tw_host_begin(L, host);
  return tw_host_return(L, host, tw_engine_draw(host->engine, generator, &options, &drawn), &drawn);
}

enum { FILE_ARGUMENT = 6 };

typedef struct file_sink {
  lua_State *L;
  int fault; /* the errno of a write that failed */
} file_sink;

static bool write_to_file(void *user, const char *bytes, size_t length) {
  file_sink *file = user;
  FILE *stream = tw_lua_open_file(file->L, FILE_ARGUMENT);
  errno = EBADF;
  if (stream && fwrite(bytes, 1, length, stream) == length) return true;
  file->fault = errno;
  return false;
}

/* write(engine, generator, options, format, delimiter, file, sink): the sink gets bytes, and counts of results. If a
 * real file fails, it gives false and the reason. */
static int write_results(lua_State *L) {
  static const char *const formats[] = {"text", "json", "jsonl", "csv", NULL};
  tw_host *host = tw_check_host(L);
  const char *generator = tw_lua_check_text(L, 2);
  tw_output output = {tw_host_sink(host), (tw_format)luaL_checkoption(L, 4, NULL, formats), tw_lua_check_text(L, 5)[0]};
  tw_host_keep(L, TW_SLOT_WRITE);
  /* Making Lua strings of the bytes would keep this thread busy, and the drawing threads short of a core. */
  file_sink file = {L, 0};
  if (tw_lua_open_file(L, FILE_ARGUMENT)) output.sink = (tw_sink){write_to_file, &file};
  tw_draw_options options = to_draw_options(L, 3);
  uint64_t jobs = count_option(L, 3, "jobs");
  tw_batch_options batch = {jobs < UINT32_MAX ? (uint32_t)jobs : UINT32_MAX, count_option(L, 3, "total"),
                            tw_host_progress, host};
  tw_value drawn;
  tw_host_begin(L, host);
  tw_status status = tw_engine_write_batch(host->engine, generator, &options, &output, &batch, &drawn);
  if (file.fault) {
    tw_host_return(L, host, TW_OK, NULL);
    lua_pushboolean(L, false);
    lua_pushstring(L, strerror(file.fault));
    return 2;
  }
  return tw_host_return(L, host, status, &drawn);
}

/* The rest come from the table of methods. */
const luaL_Reg tw_engine_functions[] = {
    {"open", open_engine},    {"close", close_engine},    {"load", load_tables}, {"draw", draw},
    {"write", write_results}, {"define", tw_host_define}, {"prove", prove},      {NULL, NULL}};
