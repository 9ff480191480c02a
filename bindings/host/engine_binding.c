/* The methods of the module and of an engine. Those that call the host back take its functions after their arguments.
 */
#include "host/host.h"
#include <errno.h>
#include <string.h>

/* Puts a new engine at index 1, where callbacks look for it. */
static tw_host *insert_host(lua_State *L) {
  tw_host *host = lua_newuserdata(L, sizeof *host);
  *host = (tw_host){.engine = NULL};
  luaL_getmetatable(L, TW_ENGINE_TYPE);
  lua_setmetatable(L, -2);
  lua_createtable(L, TW_SLOT_FAULT, 0);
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

static void close_host(tw_host *host) {
  if (!host->closed) tw_engine_close(host->engine);
  host->closed = true;
}

static int invoke(lua_State *L, tw_host *host, const tw_callbacks *callbacks) {
  tw_host_call call = {.engine = host->engine, .callbacks = callbacks};
  tw_host_read_arguments(L, &call);
  tw_host_begin(L, host);
  return tw_host_invoke(L, host, &call);
}

int tw_invoke_on_engine(lua_State *L) { return invoke(L, tw_check_host(L), NULL); }

int tw_invoke_on_module(lua_State *L) {
  tw_host *host = insert_host(L);
  int count = invoke(L, host, NULL);
  close_host(host);
  return count;
}

/* new(options, read, list, stamp) */
static int open_engine(lua_State *L) {
  lua_settop(L, 4);
  tw_host *host = insert_host(L);
  tw_callbacks callbacks = {.stamp = lua_isnil(L, 5) ? NULL : tw_host_stamp};
  if (!lua_isnil(L, 3)) {
    callbacks.reader = tw_host_reader(host);
    tw_host_keep(L, TW_SLOT_STAMP);
    tw_host_keep(L, TW_SLOT_LIST);
    tw_host_keep(L, TW_SLOT_READ);
  }
  if (invoke(L, host, &callbacks) == 2) return 2;
  lua_settop(L, 1);
  return 1;
}

static int close_engine(lua_State *L) {
  tw_host *host = luaL_checkudata(L, 1, TW_ENGINE_TYPE);
  tw_check_closable(L, host);
  close_host(host);
  return 0;
}

/* define(engine, kind, name, declaration, run, takes_game) */
static int define(lua_State *L) {
  tw_host *host = tw_check_host(L);
  bool takes_game = lua_toboolean(L, 6);
  lua_settop(L, 5);
  tw_callbacks callbacks = tw_host_handler(L, host, takes_game);
  return invoke(L, host, &callbacks);
}

/* prove(engine, path, options, progress) */
static int prove(lua_State *L) {
  tw_host *host = tw_check_host(L);
  lua_settop(L, 4);
  tw_host_keep(L, TW_SLOT_WRITE);
  return invoke(L, host, &(tw_callbacks){.progress = tw_host_progress, .user = host});
}

enum { FILE_ARGUMENT = 4 };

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

/* write(engine, generator, options, file, sink): the sink gets bytes, and counts of results. If a real file fails, it
 * gives false and the reason. */
static int write_results(lua_State *L) {
  tw_host *host = tw_check_host(L);
  lua_settop(L, 5);
  tw_host_keep(L, TW_SLOT_WRITE);
  tw_callbacks callbacks = {.sink = tw_host_sink(host), .progress = tw_host_progress, .user = host};
  /* Making Lua strings of the bytes would keep this thread busy, and the drawing threads short of a core. */
  file_sink file = {L, 0};
  if (tw_lua_open_file(L, FILE_ARGUMENT)) callbacks.sink = (tw_sink){write_to_file, &file};
  int count = invoke(L, host, &callbacks);
  if (!file.fault) return count;
  lua_pushboolean(L, false);
  lua_pushstring(L, strerror(file.fault));
  return 2;
}

const luaL_Reg tw_module_functions[] = {{"new", open_engine}, {NULL, NULL}};

const luaL_Reg tw_engine_functions[] = {
    {"close", close_engine}, {"collect", close_engine}, {"define", define}, {"play", tw_open_game},
    {"prove", prove},        {"write", write_results},  {NULL, NULL}};
