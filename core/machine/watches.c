#include "machine/watches.h"

typedef struct watch {
  tw_found_variable variable;
  tw_value latest;
  void *block; /* NULL, or what holds its bytes */
  bool is_on;
  bool is_failing; /* it is a smart variable that cannot be worked out, and the host has been warned */
} watch;

static void remember(tw_watches *watches, watch *watched, tw_value value) {
  void *block = value.length ? tw_heap_take(&watches->values, tw_value_size(value)) : NULL;
  watched->latest = tw_value_pack(value, block);
  if (watched->block) tw_heap_give_back(&watches->values, watched->block);
  watched->block = block;
}

static tw_watches *open_watches(tw_context *context) {
  tw_watches *watches = tw_allocate(context, sizeof *watches);
  *watches = (tw_watches){tw_arena_make(context), tw_heap_make(context), .queued = tw_arena_make(context)};
  return watches;
}

void tw_close_watches(tw_watches *watches) {
  if (!watches) return;
  tw_context *context = watches->lasting.context;
  tw_arena_free(&watches->lasting);
  tw_arena_free(&watches->queued);
  tw_heap_close(&watches->values);
  tw_release(context, watches, sizeof *watches);
}

void tw_watch_variable(tw_machine *machine, tw_text name) {
  tw_found_variable variable = tw_require_variable(machine, name);
  tw_value value = tw_value_of_variable(machine, variable);
  if (!machine->watches) machine->watches = open_watches(machine->context);
  tw_watches *watches = machine->watches;
  watch *watched = tw_names_item(&watches->lasting, &watches->watches, variable.name, sizeof *watched);
  if (watched->is_on) return;
  remember(watches, watched, value);
  watched->variable = variable;
  watched->is_on = true;
}

void tw_unwatch_variable(tw_machine *machine, tw_text name) {
  tw_text declared = tw_require_variable(machine, name).name;
  watch *watched = machine->watches ? tw_names_get(&machine->watches->watches, declared) : NULL;
  if (watched) watched->is_on = false;
}

void tw_move_watches(tw_watches *watches, tw_machine *machine) {
  machine->watches = watches;
  if (!watches) return;
  TW_EACH(const tw_name, name, watches->watches) {
    if (name->item) ((watch *)name->item)->variable = tw_find_variable(machine->program, name->text);
  }
}

static void queue(tw_watches *watches, tw_value event) {
  tw_items_add(&watches->queued, &watches->events, tw_value_copy(&watches->queued, event));
}

static void compare(tw_machine *machine, tw_text name, watch *watched) {
  tw_value value = tw_value_of_variable(machine, watched->variable);
  watched->is_failing = false;
  if (tw_value_identical(value, watched->latest)) return;
  tw_pair fields[] = {
      {tw_word("kind"), tw_word("variable")}, {tw_word("name"), tw_string(name)}, {tw_word("value"), value}};
  queue(machine->watches, tw_map(fields, TW_COUNT(fields)));
  remember(machine->watches, watched, value);
}

/* Watching must not make a step fail that would otherwise have run. */
static void compare_smart(tw_machine *machine, tw_text name, watch *watched) {
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) compare(machine, name, watched);
  if (tw_recover(&guard)) return;
  if (!watched->is_failing)
    queue(machine->watches, tw_diagnostic_event(&machine->scratch, "warning", tw_guard_error(&guard)));
  watched->is_failing = true;
  tw_guard_dismiss(&guard);
}

bool tw_poll_watches(tw_machine *machine) {
  tw_fiber *running = machine->running;
  machine->running = NULL;
  TW_EACH(const tw_name, name, machine->watches->watches) {
    watch *watched = name->item;
    if (watched && watched->is_on && watched->variable.stored) compare(machine, name->text, watched);
    if (watched && watched->is_on && watched->variable.smart) compare_smart(machine, name->text, watched);
  }
  machine->running = running;
  return tw_has_changes_to_tell(machine->watches);
}

tw_value tw_take_change(tw_watches *watches, tw_arena *arena) {
  tw_value event = tw_value_copy(arena, watches->events.items[watches->told]);
  if (++watches->told < watches->events.count) return event;
  tw_arena_reset(&watches->queued);
  watches->events = (tw_items){0};
  watches->told = 0;
  return event;
}
