#include "host/host.h"

typedef struct callback {
  int slot;
  /* Runs protected, with the host's function on top of the stack. */
  void (*work)(lua_State *L, struct callback *job);
  const char *path;
  tw_sink sink;
  tw_value bytes;
  tw_lua_invocation invocation;
  bool found;
} callback;

typedef struct host_handler {
  tw_host *host;
  int slot;
  bool takes_game;
} host_handler;

int tw_host_trampoline(lua_State *L) {
  callback *job = lua_touserdata(L, 1);
  lua_rawgeti(L, 2, job->slot);
  job->work(L, job);
  return 0;
}

/* Returns NULL, or the error's message, which lasts until the next callback. Nothing here allocates outside the
 * protected call, since a Lua error must not unwind through the core. */
static const char *call_back(const tw_host *host, callback *job) {
  lua_State *L = host->L;
  if (!L) return "the host cannot be called from here";
  int top = lua_gettop(L);
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, TW_SLOT_TRAMPOLINE);
  lua_pushlightuserdata(L, job);
  lua_pushvalue(L, top + 1);
  const char *fault = NULL;
  if (lua_pcall(L, 2, 0, 0) != 0) {
    fault = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "it raised an error that is not a string";
    lua_rawseti(L, top + 1, TW_SLOT_FAULT);
  }
  lua_settop(L, top);
  return fault;
}

static void send_string(lua_State *L, const callback *job) {
  size_t length;
  const char *bytes = lua_tolstring(L, -1, &length);
  job->sink.write(job->sink.user, bytes, length);
}

static void read_through_lua(lua_State *L, callback *job) {
  lua_pushstring(L, job->path);
  lua_call(L, 1, 2);
  if (lua_type(L, -2) != LUA_TSTRING) {
    if (lua_type(L, -1) != LUA_TSTRING) lua_pushstring(L, "the reader has no such file");
    lua_error(L);
  }
  lua_pop(L, 1);
  send_string(L, job);
}

static void list_through_lua(lua_State *L, callback *job) {
  lua_pushstring(L, job->path);
  lua_call(L, 1, 1);
  job->found = lua_istable(L, -1);
  for (int index = 1, count = job->found ? (int)lua_rawlen(L, -1) : 0; index <= count; index++) {
    lua_rawgeti(L, -1, index);
    if (lua_type(L, -1) == LUA_TSTRING) send_string(L, job);
    lua_pop(L, 1);
  }
}

static const char *read_file(void *host, const char *path, tw_sink sink) {
  return call_back(host, &(callback){TW_SLOT_READ, read_through_lua, path, .sink = sink});
}

/* A folder that cannot be listed is tried as a file, and that reports the fault. */
static bool list_folder(void *host, const char *path, tw_sink sink) {
  callback job = {TW_SLOT_LIST, list_through_lua, path, .sink = sink};
  return !call_back(host, &job) && job.found;
}

tw_reader tw_host_reader(tw_host *host) { return (tw_reader){read_file, list_folder, host}; }

/* A function that gives no string, or raises, has sent nothing. */
void tw_host_stamp(void *host, const char *path, tw_sink sink) {
  call_back(host, &(callback){TW_SLOT_STAMP, read_through_lua, path, .sink = sink});
}

static void write_through_lua(lua_State *L, callback *job) {
  tw_lua_push(L, job->bytes);
  lua_call(L, 1, 1);
  job->found = lua_toboolean(L, -1);
}

static bool write_bytes(void *host, const char *bytes, size_t length) {
  callback job = {TW_SLOT_WRITE, write_through_lua,
                  .bytes = {.type = TW_STRING, .length = (uint32_t)length, .as.bytes = bytes}};
  return !call_back(host, &job) && job.found;
}

tw_sink tw_host_sink(tw_host *host) { return (tw_sink){write_bytes, host}; }

bool tw_host_progress(void *host, double states) {
  callback job = {TW_SLOT_WRITE, write_through_lua, .bytes = {.type = TW_NUMBER, .as.number = states}};
  return !call_back(host, &job) && job.found;
}

static void invoke_through_lua(lua_State *L, callback *job) { tw_lua_invoke(L, &job->invocation); }

static void run_handler(void *user, tw_call *call, const tw_value *arguments, size_t count) {
  const host_handler *handler = user;
  callback job = {handler->slot, invoke_through_lua,
                  .invocation = {call, arguments, count, .takes_game = handler->takes_game}};
  const char *fault = call_back(handler->host, &job);
  if (fault) tw_lua_fail_invocation(&job.invocation, fault, NULL, 0);
  tw_lua_end_invocation(handler->host->L, &job.invocation);
}

tw_callbacks tw_host_handler(lua_State *L, tw_host *host, bool takes_game) {
  tw_handler run = lua_isfunction(L, -1) ? run_handler : NULL;
  lua_getuservalue(L, 1);
  int slot = (int)lua_rawlen(L, -1) + 1;
  lua_pop(L, 1);
  host_handler *handler = lua_newuserdata(L, sizeof *handler);
  *handler = (host_handler){host, slot + 1, takes_game};
  tw_host_keep(L, slot);
  tw_host_keep(L, handler->slot);
  host->calls_back = true;
  return (tw_callbacks){.handler = run, .user = handler};
}
