/* Charges a plugin for what the core does on its behalf: taking in a value, and running a method of `game`. The core's
 * own counts stand for its time. */
#include "base/unicode.h"
#include "machine/handler.h"
#include "plugin/storage.h"
#include "tables/drawer.h"
#include <utf8proc.h>

enum {
  COST_OF_METHOD = 100,
  COST_OF_REFUSAL = 1000, /* the core looks through every name for the one that was meant */
  COST_TO_COMPOSE = 2,
  COST_OF_PICK = 4,
  COST_OF_STEP = 2,
  COST_OF_CHANGE = 3,
  BYTES_READ_PER_INSTRUCTION = 16,
  BYTES_MADE_PER_INSTRUCTION = 16,
  BYTES_DRAWN_PER_INSTRUCTION = 32
};

static bool is_accent(int32_t character) {
  const utf8proc_property_t *property = utf8proc_get_property(character);
  return property->combining_class || property->category == UTF8PROC_CATEGORY_MN;
}

/* The core composes text beyond ASCII, which sorts the accents on one letter in quadratic time. */
static void charge_for_text(lua_State *L, const char *bytes, size_t length) {
  tw_budget_charge(L, length / BYTES_READ_PER_INSTRUCTION);
  for (size_t offset = 0, accents = 0; offset < length;) {
    if ((unsigned char)bytes[offset] < 0x80) {
      accents = 0;
      offset++;
    } else {
      accents = is_accent(tw_utf8_next((tw_text){bytes, length}, &offset)) ? accents + 1 : 0;
      tw_budget_charge(L, COST_TO_COMPOSE + accents);
    }
  }
}

static void charge_for_entries(lua_State *L, size_t count, bool are_sorted) {
  tw_budget_charge(L, are_sorted ? tw_cost_to_sort(count) : count);
}

static uint64_t work_so_far(const tw_call *call) {
  tw_machine *machine = call->transaction->machine;
  return call->arena->spent / BYTES_MADE_PER_INSTRUCTION + tw_journal_mark(tw_journal_of(machine)) * COST_OF_CHANGE;
}

static uint64_t begin_method(lua_State *L, const tw_call *call, size_t name_length) {
  tw_budget_charge(L, COST_OF_METHOD + name_length / BYTES_READ_PER_INSTRUCTION);
  /* No draw is under way, as a table cannot call what takes `game`. Any pick after this is the method's. */
  call->transaction->machine->tables.drawer->picks = 0;
  return work_so_far(call);
}

static void end_method(lua_State *L, const tw_call *call, uint64_t work_before, bool was_refused) {
  const tw_drawer *drawer = call->transaction->machine->tables.drawer;
  uint64_t work = work_so_far(call), cost = work > work_before ? work - work_before : 0;
  if (drawer->picks)
    cost += drawer->picks * COST_OF_PICK + drawer->steps * COST_OF_STEP +
            drawer->scratch.spent / BYTES_DRAWN_PER_INSTRUCTION;
  tw_budget_charge(L, cost + (was_refused ? COST_OF_REFUSAL : 0));
}

const tw_lua_meter tw_core_meter = {tw_push_stored_contents, charge_for_text, charge_for_entries, begin_method,
                                    end_method};
