/* A call of a plugin may run so many instructions and allocate so many bytes, and all its calls in one turn share a
 * larger budget. None of these depends on time, so a plugin that passes on one machine passes on all. */
#include "plugin/lua_runtime.h"

enum { HOOK_INTERVAL = 1000, MANY_VALUES = 64, VALUES_PASSED_PER_INSTRUCTION = 16 };

/* Short strings are the smallest things, and the slowest to make for their size, so what the heap adds to each counts.
 */
enum { OVERHEAD_OF_STRING = 32 };

enum { LEAST_TURN_BUDGET = 50000000, FULL_CALLS_PER_TURN = 5, COST_OF_CALL = 50, BYTES_PER_INSTRUCTION = 32 };

enum { CALLS_AND_RETURNS = LUA_MASKCALL | LUA_MASKRET };

/* Comes before each block, and keeps the alignment that Lua needs. */
typedef union block_header {
  tw_account *owner; /* NULL for the sandbox's own */
  LUAI_MAXALIGN;
} block_header;

static void on_event(lua_State *L, lua_Debug *frame);

/* From now on every instruction raises, so a pcall in a loop cannot swallow the error. */
static void mark_exhausted(tw_sandbox *sandbox, tw_exhaustion reason) {
  if (sandbox->exhaustion) return;
  sandbox->exhaustion = reason;
  lua_sethook(sandbox->L, on_event, LUA_MASKCOUNT, 1);
}

static void spend_instructions(tw_sandbox *sandbox, uint64_t instructions) {
  if (instructions <= sandbox->allowance - sandbox->instructions) {
    sandbox->instructions += instructions;
    return;
  }
  sandbox->instructions = sandbox->allowance;
  mark_exhausted(sandbox,
                 sandbox->allowance < sandbox->limits.plugin_instructions ? TW_OUT_OF_TURN : TW_OUT_OF_INSTRUCTIONS);
}

void tw_budget_charge(lua_State *L, uint64_t instructions) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  spend_instructions(sandbox, instructions);
  if (!sandbox->exhaustion) return;
  lua_pushliteral(L, "over budget");
  lua_error(L);
}

void tw_budget_exhaust(lua_State *L, tw_exhaustion reason) {
  mark_exhausted(tw_sandbox_of(L), reason);
  tw_budget_charge(L, 0);
}

/* One instruction copies all of `...`, and then a call or a return takes it. Watching those slows every call, so it
 * begins only when there is a long list to copy. */
void tw_budget_note_values(lua_State *L, int count) {
  if (count >= MANY_VALUES && !tw_sandbox_of(L)->exhaustion && !(lua_gethookmask(L) & CALLS_AND_RETURNS))
    lua_sethook(L, on_event, LUA_MASKCOUNT | CALLS_AND_RETURNS, HOOK_INTERVAL);
}

/* To within a half; 0 if they are few. */
static int count_varargs(lua_State *L, const lua_Debug *frame) {
  int count = 0;
  for (int probe = MANY_VALUES; lua_getlocal(L, frame, -probe); probe *= 2, lua_pop(L, 1)) count = probe;
  return count;
}

static void on_event(lua_State *L, lua_Debug *frame) {
  if (frame->event == LUA_HOOKCOUNT) {
    tw_budget_charge(L, HOOK_INTERVAL);
    tw_budget_note_values(L, count_varargs(L, frame));
    tw_collect_if_due(tw_sandbox_of(L));
    return;
  }
  /* This may be the call of the message handler, so the raising is left to the next instruction. */
  int values = lua_gettop(L) + (frame->event == LUA_HOOKRET ? 0 : count_varargs(L, frame));
  spend_instructions(tw_sandbox_of(L), 1 + (uint64_t)values / VALUES_PASSED_PER_INSTRUCTION);
}

/* Lua gives no line for a refused allocation. So one that goes a little over is let through, and the next instruction
 * raises; only past twice the budget is it refused. */
static bool spend_bytes(tw_sandbox *sandbox, size_t bytes) {
  uint64_t budget = sandbox->limits.plugin_megabytes << 20;
  bool granted = bytes <= 2 * budget - sandbox->bytes;
  if (granted) sandbox->bytes += bytes;
  if (!granted || sandbox->bytes > budget) mark_exhausted(sandbox, TW_OUT_OF_BYTES);
  return granted;
}

void tw_budget_charge_bytes(lua_State *L, size_t bytes) {
  spend_bytes(tw_sandbox_of(L), bytes);
  tw_budget_charge(L, 0);
}

void *tw_budget_allocate(void *user, void *block, size_t old_size, size_t new_size) {
  tw_sandbox *sandbox = user;
  /* For a new block, Lua passes a type where the old size would be. */
  size_t overhead = !block && old_size == LUA_TSTRING ? OVERHEAD_OF_STRING : 0;
  if (!block) old_size = 0;
  if (!block && new_size == 0) return NULL;
  if (new_size > old_size && sandbox->depth && !spend_bytes(sandbox, new_size - old_size + overhead)) return NULL;
  block_header *header = block ? (block_header *)block - 1 : NULL;
  tw_account *owner = header ? header->owner : sandbox->account;
  size_t old_total = header ? sizeof *header + old_size : 0, new_total = new_size ? sizeof *header + new_size : 0;
  tw_allocator allocator = sandbox->context->allocator;
  header = allocator.resize(allocator.user, header, old_total, new_total);
  if (new_size && !header) {
    sandbox->is_starved = true;
    return NULL;
  }
  if (owner) owner->bytes = owner->bytes - old_total + new_total;
  if (!new_size) return NULL;
  header->owner = owner;
  return header + 1;
}

uint64_t tw_turn_budget(const tw_limits *limits) {
  if (limits->plugin_instructions > UINT64_MAX / FULL_CALLS_PER_TURN) return UINT64_MAX;
  uint64_t budget = FULL_CALLS_PER_TURN * limits->plugin_instructions;
  return budget > LEAST_TURN_BUDGET ? budget : LEAST_TURN_BUDGET;
}

static uint64_t allowance_of(const tw_sandbox *sandbox, tw_account *account) {
  if (account->turn != sandbox->context->turn) account->work = 0;
  account->turn = sandbox->context->turn;
  uint64_t budget = tw_turn_budget(&sandbox->limits), left = account->work < budget ? budget - account->work : 0;
  return left < sandbox->limits.plugin_instructions ? left : sandbox->limits.plugin_instructions;
}

tw_account *tw_budget_begin(tw_sandbox *sandbox, tw_account *account) {
  tw_account *outer = sandbox->account;
  sandbox->account = account;
  account->calls++;
  if (sandbox->depth++) return outer;
  sandbox->instructions = sandbox->bytes = sandbox->owed_on_error = 0;
  sandbox->allowance = allowance_of(sandbox, account);
  sandbox->exhaustion = TW_WITHIN_BUDGET;
  sandbox->is_starved = false;
  tw_locale_enter(&sandbox->locale);
  lua_sethook(sandbox->L, on_event, LUA_MASKCOUNT, HOOK_INTERVAL);
  if (!sandbox->allowance) mark_exhausted(sandbox, TW_OUT_OF_TURN);
  return outer;
}

void tw_budget_end(tw_sandbox *sandbox, tw_account *outer) {
  tw_account *account = sandbox->account;
  account->calls--;
  sandbox->account = outer;
  if (--sandbox->depth) return;
  account->work += COST_OF_CALL + sandbox->instructions + sandbox->bytes / BYTES_PER_INSTRUCTION;
  tw_locale_leave(&sandbox->locale);
}
