#include "machine/hooks.h"

#include "machine/events.h"
#include "machine/queue.h"

/* ---- Linking ---- */

static bool is_for_one_plugin(int event) { return event == TW_ON_PLUGIN_INIT || event == TW_ON_GAME_LOAD; }

/* The name under which the engine emits an event. Content may have events of its own called "action" or "choice", so
 * the engine's go by another name, which only plugins hear. */
static tw_text emitted_name(tw_arena *arena, tw_engine_event event, const char *plugin) {
  const char *name = tw_engine_event_names[event];
  if (is_for_one_plugin(event)) return tw_arena_print(arena, "%s:%s", name, plugin ? plugin : "");
  return strchr(name, ':') ? tw_text_of(name) : tw_arena_print(arena, "engine:%s", name);
}

static void link_listener(tw_program *program, const tw_extension *listener) {
  tw_add_handler(program, tw_program_block(program, TW_EVENT_KEY, TW_SHOW(listener->name)), listener);
  int event = tw_text_among(listener->name, tw_engine_event_names);
  if (event < 0) return;
  tw_text emitted = emitted_name(program->arena, (tw_engine_event)event, listener->plugin);
  program->heard |= 1U << event;
  if (!tw_text_equal(emitted, listener->name))
    tw_add_handler(program, tw_program_block(program, TW_EVENT_KEY, TW_SHOW(emitted)), listener);
}

static void note_listeners_in_content(tw_program *program) {
  for (tw_engine_event event = 0; tw_engine_event_names[event]; event++) {
    if (is_for_one_plugin(event) || !strchr(tw_engine_event_names[event], ':')) continue;
    tw_text name = tw_text_of(tw_engine_event_names[event]);
    tw_text key = tw_arena_print(program->arena, TW_EVENT_KEY, TW_SHOW(name));
    const tw_block *listeners = tw_names_get(&program->blocks, key);
    if (listeners && listeners->instructions.count) program->heard |= 1U << event;
  }
}

void tw_link_listeners(tw_program *program) {
  note_listeners_in_content(program);
  for (const tw_registry *registry = program->registry; registry; registry = registry->host) {
    TW_EACH(const tw_extension *const, listener, registry->listeners) link_listener(program, *listener);
    TW_EACH(const tw_extension *const, hook, registry->hooks) {
      int event = tw_text_among((*hook)->name, tw_engine_event_names);
      *TW_PUSH(program->arena, program->hooks[event]) = *hook;
      program->observed |= 1U << event;
    }
  }
  program->observed |= program->heard;
}

static bool is_plugins_listener(const tw_frame *frame) {
  const tw_instruction *instruction = tw_frame_instruction(frame);
  if (!instruction || !tw_text_starts(frame->block->key, tw_text_of("event:"))) return false;
  return instruction->operation == TW_OP_HANDLER ||
         (instruction->position.source && instruction->position.source->plugin);
}

uint32_t tw_depth_of_listener(const tw_fiber *fiber) {
  uint32_t found = TW_NONE;
  for (uint32_t depth = fiber->depth; depth-- > 0;) {
    const tw_frame *frame = &fiber->frames[depth];
    if (found == TW_NONE ? is_plugins_listener(frame)
                         : tw_frame_instruction(frame) == tw_frame_instruction(&fiber->frames[found]))
      found = depth;
  }
  return found;
}

/* ---- Hooks ---- */

tw_value tw_data_with(tw_machine *machine, const char *key, tw_value value) {
  return tw_with_field(&machine->scratch, tw_map(NULL, 0), key, value);
}

static bool has_same_fields(tw_value one, tw_value other) {
  for (uint32_t index = 0; index < one.length; index++) {
    const tw_value *twin = tw_map_find(other, tw_string_text(one.as.pairs[index].key));
    if (!twin || !tw_value_identical(*twin, one.as.pairs[index].value)) return false;
  }
  return one.length == other.length;
}

static void refuse_unknown_fields(const tw_call *call, tw_engine_event event) {
  static const char *const fields[TW_HOOKED_EVENTS][4] = {[TW_ON_ACTION] = {"verb", "a", "b"},
                                                          [TW_ON_GAIN] = {"item", "count", "player"},
                                                          [TW_ON_LOSE] = {"item", "count", "player"},
                                                          [TW_ON_LEAVE] = {"room"},
                                                          [TW_ON_ENTER] = {"room"},
                                                          [TW_ON_STORY_START] = {"node"},
                                                          [TW_ON_CHOICE] = {"id", "text"}};
  for (uint32_t index = 0; index < call->value.length; index++) {
    tw_text key = tw_string_text(call->value.as.pairs[index].key);
    if (tw_text_among(key, fields[event]) >= 0) continue;
    tw_suggestion nearest = tw_nearest_word(key, fields[event]);
    tw_call_blame(call, TW_FAULT("hook-field-unknown", "this event has no field \"{key:%.*s}\"{meant:%s}", ""),
                  TW_SHOW(key), nearest.name);
  }
}

/* Takes what a hook gave, which is not false, into `*data`. */
static void take_change(const tw_call *call, tw_engine_event event, tw_value *data, tw_change_reader read, void *job) {
  if (call->value.type == TW_NULL || call->value.type == TW_BOOLEAN) return;
  if (!tw_passes_for_map(call->value))
    tw_call_blame(
        call,
        TW_FAULT("result-mismatch", "it returned {found:%s}, where false stops the event and a table changes it", ""),
        tw_describe_value(call->arena, call->value));
  if (has_same_fields(call->value, *data)) return;
  refuse_unknown_fields(call, event);
  const char *fault = read ? read(call->transaction->machine, call->value, job) : "it can only be stopped";
  if (fault)
    tw_call_blame(call, TW_FAULT("hook-change-invalid", "its change to the event cannot be made: {cause:%s}", ""),
                  fault);
  *data = call->value;
}

bool tw_run_hooks(tw_transaction *transaction, tw_engine_event event, tw_value *data, tw_change_reader read,
                  void *job) {
  bool was_hooking = transaction->is_hooking, goes_on = true;
  transaction->is_hooking = true;
  TW_EACH(const tw_extension *const, hook, transaction->machine->program->hooks[event]) {
    tw_call call = tw_begin_inner_call(transaction, *hook, data, 1);
    goes_on = !tw_value_identical(call.value, tw_boolean(false));
    if (goes_on) take_change(&call, event, data, read, job);
    tw_end_inner_call(transaction);
    if (!goes_on) break;
  }
  transaction->is_hooking = was_hooking;
  return goes_on;
}

/* ---- Listeners ---- */

static void queue_listeners(tw_transaction *transaction, tw_engine_event event, const char *plugin, tw_value data) {
  tw_arena *scratch = &transaction->machine->scratch;
  tw_pairs step = {0};
  tw_put(scratch, &step, tw_step_keys[TW_STEP_EMIT], tw_string(emitted_name(scratch, event, plugin)));
  tw_put(scratch, &step, "data", data);
  tw_queue_step(transaction, tw_pairs_value(step));
}

void tw_notify_listeners(tw_transaction *transaction, tw_engine_event event, tw_value data) {
  if (transaction->machine->program->heard >> event & 1) queue_listeners(transaction, event, NULL, data);
}

void tw_announce(tw_machine *machine, tw_fiber *fiber, tw_engine_event event, tw_value data) {
  tw_transaction transaction = tw_transaction_on(machine);
  tw_notify_listeners(&transaction, event, data);
  tw_commit(&transaction, fiber);
}

static void call_each(tw_transaction *transaction, const tw_block *listeners) {
  TW_EACH(const tw_instruction, instruction, listeners->instructions) {
    tw_begin_inner_call(transaction, instruction->as.invocation->extension, &(tw_value){.type = TW_MAP}, 1);
    tw_end_inner_call(transaction);
  }
}

static bool try_calling_each(tw_transaction *transaction, const tw_block *listeners) {
  tw_journal *journal = tw_journal_of(transaction->machine);
  tw_transaction before = *transaction;
  tw_mark mark = tw_journal_mark(journal);
  tw_guard guard;
  TW_ATTEMPT(transaction->machine->context, &guard) call_each(transaction, listeners);
  if (tw_recover(&guard) && transaction->question.type == TW_NULL) return true;
  tw_guard_dismiss(&guard);
  tw_journal_rollback(journal, mark);
  *transaction = before;
  return false;
}

bool tw_run_listeners_now(tw_transaction *transaction, tw_engine_event event, const char *plugin) {
  tw_machine *machine = transaction->machine;
  if (!tw_is_observed(machine, event)) return false;
  const tw_block *listeners = tw_listeners_of(machine, emitted_name(&machine->scratch, event, plugin));
  /* A proof must see their chance, and it has not begun yet. */
  if (listeners && (machine->program->is_for_proof || !try_calling_each(transaction, listeners)))
    queue_listeners(transaction, event, plugin, tw_null());
  return listeners != NULL;
}

/* ---- Stories ---- */

static tw_value story_data(tw_machine *machine, const tw_block *node) {
  if (tw_text_starts(node->key, tw_text_of(TW_YARN_KEY)))
    return tw_data_with(machine, "node", tw_string(tw_text_from(node->key, strlen(TW_YARN_KEY))));
  TW_EACH(const tw_name, entry, machine->program->entries) {
    if (((const tw_story_entry *)entry->item)->block == node)
      return tw_data_with(machine, "node", tw_string(entry->text));
  }
  size_t slash = tw_text_find(node->key, tw_text_of("/"));
  return tw_data_with(machine, "node", tw_string(tw_text_from(node->key, slash + 1)));
}

static const char *read_story(tw_machine *machine, tw_value data, void *job) {
  tw_value node = tw_value_get(data, "node");
  const tw_story_entry *entry =
      node.type == TW_STRING ? tw_names_get(&machine->program->entries, tw_string_text(node)) : NULL;
  if (!entry)
    return tw_arena_print(&machine->scratch, "no story begins at %s", tw_describe_value(&machine->scratch, node)).bytes;
  *(const tw_block **)job = entry->block;
  return NULL;
}

const tw_block *tw_clear_story(tw_transaction *transaction, const tw_block *entry) {
  if (!tw_is_observed(transaction->machine, TW_ON_STORY_START)) return entry;
  tw_value data = story_data(transaction->machine, entry);
  if (!tw_run_hooks(transaction, TW_ON_STORY_START, &data, read_story, &entry)) return NULL;
  tw_notify_listeners(transaction, TW_ON_STORY_START, data);
  return entry;
}

void tw_note_story_end(tw_transaction *transaction, const tw_frame *frame) {
  if (frame->role == TW_ROLE_STORY && tw_is_observed(transaction->machine, TW_ON_STORY_END))
    tw_notify_listeners(transaction, TW_ON_STORY_END, story_data(transaction->machine, frame->block));
}

void tw_enter_story(tw_machine *machine, tw_fiber *fiber, const tw_block *entry) {
  tw_transaction transaction = tw_transaction_on(machine);
  entry = tw_clear_story(&transaction, entry);
  if (entry)
    tw_enter(machine, fiber, entry, TW_ROLE_STORY);
  else
    tw_advance(machine, fiber);
  tw_commit(&transaction, fiber);
}
