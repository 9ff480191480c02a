#include "tables/stacks.h"

#include "tables/drawer.h"

/* A stack is the first `count` of `values`. A value is never overwritten, so a list that stack() has given stays as it
 * was, and an earlier stack can be put back. */
typedef struct stack {
  tw_items *values;
  uint32_t count;
} stack;

typedef struct tw_stack_change {
  stack *changed;
  stack before;
} tw_stack_change;

static stack *find_stack(tw_drawer *drawer, const tw_term *term, tw_value name) {
  tw_text text = tw_require_text(&drawer->scratch, name, term->as.builtin->name);
  return tw_names_item(&drawer->scratch, &drawer->stacks.by_name, text, sizeof(stack));
}

static stack *stack_to_change(tw_drawer *drawer, const tw_term *term, tw_value name) {
  tw_spend_step(drawer);
  stack *found = find_stack(drawer, term, name);
  *TW_PUSH(&drawer->scratch, drawer->stacks.changes) = (tw_stack_change){found, *found};
  return found;
}

tw_value tw_push_on_stack(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  tw_arena *arena = &drawer->scratch;
  stack *target = stack_to_change(drawer, term, arguments[0]);
  if (!target->values || target->values->count > target->count) {
    tw_items *copy = TW_NEW(arena, tw_items);
    for (uint32_t index = 0; target->values && index < target->count; index++)
      tw_items_add(arena, copy, target->values->items[index]);
    target->values = copy;
  }
  tw_items_add(arena, target->values, arguments[1]);
  target->count++;
  return tw_word("");
}

tw_value tw_pop_from_stack(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  stack *target = stack_to_change(drawer, term, arguments[0]);
  if (target->count) target->count--;
  return tw_word("");
}

tw_value tw_read_stack(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  const stack *found = find_stack(drawer, term, arguments[0]);
  return tw_sequence(found->count ? found->values->items : NULL, found->count);
}

void tw_rewind_stacks(tw_stacks *stacks, uint32_t kept) {
  while (stacks->changes.count > kept) {
    const tw_stack_change *last = &stacks->changes.items[--stacks->changes.count];
    *last->changed = last->before;
  }
}
