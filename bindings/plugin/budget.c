/* A call of a plugin may run so many instructions and allocate so many bytes. Neither depends on time, or on what the
 * collector has freed, so a plugin that passes on one machine passes on all. */
#include "base/platform.h"
#include "plugin/lua_runtime.h"
#include <inttypes.h>
#include <stdio.h>

enum { HOOK_INTERVAL = 1000 };

static void on_instructions(lua_State *L, lua_Debug *frame) {
  (void)frame;
  tw_budget_charge(L, HOOK_INTERVAL);
}

/* From now on every instruction raises, so a pcall in a loop cannot swallow the error. */
static void arm_fully(tw_sandbox *sandbox) { lua_sethook(sandbox->L, on_instructions, LUA_MASKCOUNT, 1); }

const char *tw_budget_complaint(const tw_sandbox *sandbox, char *text, size_t size) {
  if (sandbox->exhaustion == TW_OUT_OF_BYTES)
    (void)snprintf(text, size, "it went over its memory budget of %" PRIu64 " MB for one call",
                   sandbox->limits.plugin_megabytes);
  else
    (void)snprintf(text, size,
                   "it went over its budget of %" PRIu64 " instructions for one call; is this an endless loop?",
                   sandbox->limits.plugin_instructions);
  return text;
}

void tw_budget_charge(lua_State *L, uint64_t instructions) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  if (!sandbox->exhaustion && instructions <= sandbox->limits.plugin_instructions - sandbox->instructions) {
    sandbox->instructions += instructions;
    return;
  }
  if (!sandbox->exhaustion) sandbox->exhaustion = TW_OUT_OF_INSTRUCTIONS;
  arm_fully(sandbox);
  lua_pushliteral(L, "over budget");
  lua_error(L);
}

/* Lua gives no line for a refused allocation. So one that goes a little over is let through, and the next instruction
 * raises; only past twice the budget is it refused. */
static bool spend_bytes(tw_sandbox *sandbox, size_t bytes) {
  uint64_t budget = sandbox->limits.plugin_megabytes << 20;
  bool granted = bytes <= 2 * budget - sandbox->bytes;
  if (granted) sandbox->bytes += bytes;
  if (granted && sandbox->bytes <= budget) return true;
  if (!sandbox->exhaustion) sandbox->exhaustion = TW_OUT_OF_BYTES;
  arm_fully(sandbox);
  return granted;
}

void tw_budget_charge_bytes(lua_State *L, size_t bytes) {
  spend_bytes(tw_sandbox_of(L), bytes);
  tw_budget_charge(L, 0);
}

void *tw_budget_allocate(void *user, void *block, size_t old_size, size_t new_size) {
  tw_sandbox *sandbox = user;
  /* For a new block, Lua passes a type where the old size would be. */
  if (!block) old_size = 0;
  if (!block && new_size == 0) return NULL;
  if (sandbox->depth && new_size > old_size && !spend_bytes(sandbox, new_size - old_size)) return NULL;
  tw_allocator allocator = sandbox->context->allocator;
  return allocator.resize(allocator.user, block, old_size, new_size);
}

void tw_budget_begin(tw_sandbox *sandbox, const tw_plugin_code *owner) {
  (void)owner;
  if (sandbox->depth++) return;
  sandbox->instructions = sandbox->bytes = 0;
  sandbox->exhaustion = TW_WITHIN_BUDGET;
  sandbox->outer_locale = tw_platform_locale_use(sandbox->locale);
  lua_sethook(sandbox->L, on_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
}

void tw_budget_end(tw_sandbox *sandbox) {
  if (--sandbox->depth == 0) tw_platform_locale_use(sandbox->outer_locale);
}
