/* The two private Lua 5.4 states: a trusted one for the LPeg parsers, and one in which plugins run under a budget. */
#ifndef TW_PLUGIN_LUA_RUNTIME_H
#define TW_PLUGIN_LUA_RUNTIME_H

#include "base/platform.h"
#include "engine/runtime.h"
#include "shared/lua_handler.h"

tw_value tw_lua_parse(void **state, const char *grammar, tw_text input, tw_arena *arena);
void tw_lua_close_parser(void *state);

void tw_lua_run_plugin(void **state, tw_context *context, const tw_plugin_code *code, const tw_limits *limits);
void tw_lua_evaluate(void *state, tw_call *call, const tw_value *arguments, size_t count);
void tw_lua_close_plugins(void *state);
uint64_t tw_lua_fingerprint(void *state);

/* fingerprint.c. The value at `index` is where a fingerprint begins, with all others that were given here. */
void tw_add_fingerprint_root(lua_State *L, int index);

/* A native: the hash of the fields and upvalues of the listed tables and functions, and of nothing below those. Strings
 * count by their addresses too, so the caller must keep alive whatever it has hashed. */
int tw_fingerprint_of_list(lua_State *L);

enum { TW_LONGEST_TRACEBACK = 2048, TW_LONGEST_CAUSE = 4096 };

enum { TW_BYTES_COMPARED_PER_INSTRUCTION = 256 };

/* The memory that one plugin has allocated and that is not yet freed. */
typedef struct tw_account {
  struct tw_account *older;
  const char *plugin;
  uint64_t bytes, next_check;
  uint64_t turn, work; /* the latest turn in which it ran, and the instructions that it has spent in that turn */
  int calls;           /* of its own that are running */
  bool is_stopped;     /* it kept too much, and runs no more */
} tw_account;

typedef enum tw_exhaustion {
  TW_WITHIN_BUDGET,
  TW_OUT_OF_INSTRUCTIONS,
  TW_OUT_OF_TURN,
  TW_OUT_OF_BYTES,
  TW_OUT_OF_STORAGE
} tw_exhaustion;

typedef struct tw_sandbox {
  lua_State *L;
  tw_context *context;
  tw_limits limits;
  tw_locale locale;
  /* The budget of the outermost call, which the calls inside it share. */
  int depth;
  uint64_t instructions, bytes;
  uint64_t allowance;     /* of instructions: those of one call, or fewer if the plugin's turn has no more left */
  uint64_t owed_on_error; /* by the library function that is running */
  tw_exhaustion exhaustion;
  bool is_starved;                /* the host's allocator has refused a block */
  tw_account *accounts, *account; /* all, newest first; and that of the innermost call */
  int live_kilobytes;             /* after the latest collection */
  const tw_plugin_code *loading;  /* whose file is running */
  tw_call *call;                  /* the innermost handler */
  int evaluator;                  /* a reference to the function that runs typed code */
  bool has_views;                 /* of storage, which are to be closed; see storage.h */
  /* Where the latest error arose, if in a plugin's code. */
  int fault_line;
  const char *fault_file;
  char traceback[TW_LONGEST_TRACEBACK]; /* empty if there is none */
  char cause[TW_LONGEST_CAUSE];
} tw_sandbox;

static inline tw_sandbox *tw_sandbox_of(lua_State *L) { return *(tw_sandbox **)lua_getextraspace(L); }

/* budget.c */
void *tw_budget_allocate(void *user, void *block, size_t old_size, size_t new_size);

/* The first gives the account of the call outside this one, which the second takes back. */
tw_account *tw_budget_begin(tw_sandbox *sandbox, tw_account *account);
void tw_budget_end(tw_sandbox *sandbox, tw_account *outer);

/* The instructions that one plugin may spend in one turn, over all its calls. */
uint64_t tw_turn_budget(const tw_limits *limits);

/* Counts work that the hook cannot see, and raises a Lua error once the budget is spent. */
void tw_budget_charge(lua_State *L, uint64_t instructions);
void tw_budget_charge_bytes(lua_State *L, size_t bytes);

/* Ends the call with an error that pcall cannot swallow. */
void tw_budget_exhaust(lua_State *L, tw_exhaustion reason);

/* Tells of a list of values on the stack. Once there is a long one, passing values costs by their number. */
void tw_budget_note_values(lua_State *L, int count);

/* kept_memory.c */
tw_account *tw_account_open(tw_sandbox *sandbox);
void tw_accounts_close(tw_sandbox *sandbox);

void tw_collect_if_due(tw_sandbox *sandbox);

/* After a call: collects garbage if it is time to, and stops the plugin if it keeps too much. It never raises. */
void tw_account_settle(tw_sandbox *sandbox, tw_account *account);

/* note_metatable(metatable), before any table gets it. */
int tw_note_metatable(lua_State *L);

/* lua_pattern_functions.c and library_costs.c: both change the state's own libraries, in this order. */
void tw_replace_pattern_functions(lua_State *L);
void tw_meter_library(lua_State *L);

/* The price of turning a value into text. */
uint64_t tw_cost_to_write(lua_State *L, int index);

/* core_costs.c */
extern const tw_lua_meter tw_core_meter;

/* faults.c */

/* A message handler. It finds the plugin's own file and line, and runs none of the plugin's code. */
int tw_locate_fault(lua_State *L);

/* Why a call failed: the budget that it spent, or else the error on top of the stack, less any "file:line:" that Lua
 * put before it. The text is good until the next fault. */
const char *tw_failure_cause(tw_sandbox *sandbox);

/* Why a stopped plugin does not run. */
const char *tw_stop_cause(tw_sandbox *sandbox);

/* The message for a chunk that did not compile; it also sets the line. */
const char *tw_syntax_cause(tw_sandbox *sandbox);

/* The nearest frame of a plugin's own code; false if there is none. */
bool tw_find_plugin_frame(lua_State *L, lua_Debug *frame);

/* modules.c: the natives by which a plugin runs its own files. */
int tw_load_plugin_file(lua_State *L);
int tw_get_upvalue(lua_State *L);

/* compile(source, environment): a chunk of typed code, or nil and the fault. */
int tw_compile_typed_code(lua_State *L);

/* printing.c: make_print(plugin) gives its `print`, and describe(...) the text that this would log. */
int tw_make_print(lua_State *L);
int tw_describe_values(lua_State *L);

/* services.c. lua/talewick/sandbox describes them. */
extern const luaL_Reg tw_service_natives[];

/* list_scanner.c: for the plugin that is loading. It looks at each Lua file, since a handler may require one later. */
void tw_find_written_lists(lua_State *L, const tw_plugin_code *code);

/* For a message handler: whether the error is that a file did not compile, which has its place already. */
bool tw_is_loading_file(lua_State *L);

/* key_order.c: a table's keys as a list, and Lua's `next`, both in one fixed order. */
int tw_sorted_keys(lua_State *L);
int tw_next_in_order(lua_State *L);
uint64_t tw_cost_to_sort(size_t key_count);

/* is_less(left, right): `<`, with a charge for long strings. */
int tw_is_less(lua_State *L);

#endif
