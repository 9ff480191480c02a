/* The two private Lua 5.4 states: a trusted one for the LPeg parsers, and one in which plugins run under a budget. */
#ifndef TW_PLUGIN_LUA_RUNTIME_H
#define TW_PLUGIN_LUA_RUNTIME_H

#include "engine/runtime.h"
#include "shared/lua_handler.h"

tw_value tw_lua_parse(void **state, const char *grammar, tw_value input, tw_arena *arena);
void tw_lua_close_parser(void *state);

void tw_lua_run_plugin(void **state, tw_context *context, const tw_plugin_code *code, const tw_limits *limits);
void tw_lua_close_plugins(void *state);

enum { TW_LONGEST_TRACEBACK = 2048 };

typedef struct tw_sandbox {
  lua_State *L;
  tw_context *context;
  tw_limits limits;
  void *locale, *outer_locale;
  /* The budget of the outermost call, which the calls inside it share. */
  int depth;
  uint64_t instructions, bytes;
  enum { TW_WITHIN_BUDGET, TW_OUT_OF_INSTRUCTIONS, TW_OUT_OF_BYTES } exhaustion;
  const tw_plugin_code *loading; /* whose file is running */
  tw_call *call;                 /* the innermost handler */
  uint64_t call_number, calls_made;
  /* Where the latest error arose, if in a plugin's code. */
  int fault_line;
  const char *fault_file;
  char traceback[TW_LONGEST_TRACEBACK]; /* empty if there is none */
} tw_sandbox;

static inline tw_sandbox *tw_sandbox_of(lua_State *L) { return *(tw_sandbox **)lua_getextraspace(L); }

/* budget.c */
void *tw_budget_allocate(void *user, void *block, size_t old_size, size_t new_size);
void tw_budget_begin(tw_sandbox *sandbox, const tw_plugin_code *owner);
void tw_budget_end(tw_sandbox *sandbox);

/* Counts work that the hook cannot see, and raises a Lua error once the budget is spent. */
void tw_budget_charge(lua_State *L, uint64_t instructions);
void tw_budget_charge_bytes(lua_State *L, size_t bytes);

/* Writes why the budget is spent. */
const char *tw_budget_complaint(const tw_sandbox *sandbox, char *text, size_t size);

/* faults.c */

/* A message handler. It finds the plugin's own file and line, and runs none of the plugin's code. */
int tw_locate_fault(lua_State *L);

/* The message of the error on top of the stack, less any "file:line:" that Lua put before it. */
const char *tw_fault_cause(tw_sandbox *sandbox);

/* The same for a chunk that did not compile; it also sets the line. */
const char *tw_syntax_cause(tw_sandbox *sandbox);

/* The nearest frame of a plugin's own code; false if there is none. */
bool tw_find_plugin_frame(lua_State *L, lua_Debug *frame);

/* modules.c: the natives by which a plugin runs its own files. */
int tw_load_plugin_file(lua_State *L);
int tw_get_upvalue(lua_State *L);

/* For a message handler: whether the error is that a file did not compile, which has its place already. */
bool tw_is_loading_file(lua_State *L);

/* key_order.c: a table's keys as a list, and Lua's `next`, both in one fixed order. */
int tw_sorted_keys(lua_State *L);
int tw_next_in_order(lua_State *L);

/* storage.c */
void tw_open_storage(lua_State *L);
int tw_push_storage(lua_State *L);
int tw_is_storage(lua_State *L);
int tw_next_in_storage(lua_State *L);

#endif
