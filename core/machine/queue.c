#include "machine/queue.h"

#include "base/buffer.h"
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/verbs.h"

const char *const tw_step_keys[TW_STEP_KINDS] = {"await", "post", "emit", "story", "play", "verb", "ask", "resume"};

tw_step_kind tw_kind_of_step(tw_value step) {
  tw_step_kind kind = 0;
  while (kind < TW_STEP_KINDS && tw_value_get(step, tw_step_keys[kind]).type == TW_NULL) kind++;
  return kind;
}

tw_value tw_queued_step(const tw_frame *frame) {
  return !frame->block && frame->index < frame->steps.length ? frame->steps.as.items[frame->index] : tw_null();
}

void tw_push_queue(tw_machine *machine, tw_fiber *fiber, tw_value steps) {
  uint32_t room = fiber->depth ? tw_top_frame(fiber)->room : machine->world.room;
  tw_push_frame(machine, fiber, (tw_frame){.role = TW_ROLE_QUEUE, .steps = steps, .room = room});
}

const tw_block *tw_listeners_of(tw_machine *machine, tw_text event) {
  return tw_names_get(&machine->program->blocks, tw_arena_print(&machine->scratch, TW_EVENT_KEY, TW_SHOW(event)));
}

tw_value tw_event_data(const tw_fiber *fiber) {
  tw_value data = fiber->depth > 1 ? tw_value_get(tw_queued_step(tw_top_frame(fiber) - 1), "data") : tw_null();
  return data.type == TW_NULL ? tw_map(NULL, 0) : data;
}

/* The definition that `plugin`, or the host, has under that name, though an override may have replaced it. */
static const tw_extension *callee_that_asked(const tw_registry *registry, tw_value step) {
  int kind = tw_text_among(tw_string_text(tw_value_get(step, "kind")), tw_extension_kind_names);
  tw_value plugin = tw_value_get(step, "plugin");
  tw_text name = tw_string_text(tw_value_get(step, "handler"));
  const tw_extension *callee = kind == TW_VERB
                                   ? tw_registry_find(registry, TW_VERB, name)
                                   : tw_find_handler(registry, name, kind == TW_COMMAND ? TW_COMMAND : TW_ACTION);
  while (callee && (callee->plugin ? !tw_is_word(plugin, callee->plugin) : plugin.length))
    callee = tw_replaced_by(registry, callee);
  return callee;
}

/* The content or the plugins may have changed since the question was asked. */
static const tw_extension *asker(const tw_machine *machine, const tw_fiber *fiber, tw_text name) {
  const tw_instruction *instruction = fiber->depth > 1 ? tw_frame_instruction(tw_top_frame(fiber) - 1) : NULL;
  if (instruction && instruction->operation == TW_OP_HANDLER) return instruction->as.invocation->extension;
  if (!instruction || instruction->operation != TW_OP_PERFORM || !instruction->as.performance.behaviour->conclude)
    return NULL;
  return tw_find_handler(machine->program->registry, name, TW_ACTION);
}

static void resume(tw_machine *machine, tw_fiber *fiber, tw_value step) {
  tw_text name = tw_string_text(tw_value_get(step, "handler"));
  const tw_extension *handler = asker(machine, fiber, name);
  if (handler && tw_value_get(step, "kind").type == TW_STRING)
    handler = callee_that_asked(machine->program->registry, step);
  /* An override that was installed since the question was asked leaves it to the one that it replaced. */
  while (handler && !handler->resumes) handler = tw_replaced_by(machine->program->registry, handler);
  if (!handler)
    tw_raise(machine->context, "PluginError", TW_NOWHERE,
             TW_FAULT("resume-missing", "\"{name:%.*s}\" asked this, but no longer has a \"resume\"", "add a `resume`"),
             TW_SHOW(name));
  TW_SET(tw_journal_of(machine), (tw_top_frame(fiber) - 1)->entered, false);
  tw_unwind_frames(machine, fiber, fiber->depth - 1);
  tw_invoke_handler(machine, fiber, handler, tw_value_get(step, "args"), tw_value_get(step, "resume"));
}

static void enter_or_pass(tw_machine *machine, tw_fiber *fiber, const tw_block *block) {
  if (block)
    tw_enter(machine, fiber, block, TW_ROLE_LIST);
  else
    tw_advance(machine, fiber);
}

static const tw_block *list_to_play(tw_machine *machine, tw_value step) {
  tw_value key = tw_value_get(step, "list");
  const tw_block *compiled = key.type == TW_STRING && tw_text_starts(tw_string_text(key), tw_text_of(TW_ORIGINAL_KEY))
                                 ? tw_names_get(&machine->program->blocks, tw_string_text(key))
                                 : NULL;
  return compiled ? compiled : tw_improvise(machine, tw_value_get(step, tw_step_keys[TW_STEP_PLAY]));
}

void tw_run_queued(tw_machine *machine, tw_fiber *fiber) {
  tw_value step = tw_queued_step(tw_top_frame(fiber));
  tw_step_kind kind = tw_kind_of_step(step);
  tw_value what = tw_value_get(step, tw_step_keys[kind]);
  if (tw_step_only_shows(kind) && tw_top_frame(fiber)->skipped) {
    tw_advance(machine, fiber);
    return;
  }
  if (kind == TW_STEP_ASK || tw_is_word(tw_value_get(what, "kind"), "present"))
    tw_note_host_action(machine, tw_string_text(tw_value_get(what, "name")));
  switch (kind) {
  case TW_STEP_POST:
    tw_post(machine, tw_from_fiber(&machine->scratch, fiber, what));
    tw_advance(machine, fiber);
    break;
  case TW_STEP_EMIT: enter_or_pass(machine, fiber, tw_listeners_of(machine, tw_string_text(what))); break;
  case TW_STEP_STORY:
    tw_enter_story(machine, fiber, tw_require_entry(machine->context, machine->program, tw_string_text(what)));
    break;
  case TW_STEP_PLAY: tw_enter(machine, fiber, list_to_play(machine, step), TW_ROLE_LIST); break;
  case TW_STEP_VERB: tw_run_verb(machine, fiber, step); break;
  case TW_STEP_RESUME: resume(machine, fiber, step); break;
  default: tw_open_ticket(machine, fiber, TW_AWAITS_HOST, tw_null()); break;
  }
}

tw_value tw_queued_event(tw_arena *arena, const tw_fiber *fiber) {
  tw_value step = tw_queued_step(tw_top_frame(fiber));
  if (tw_kind_of_step(step) != TW_STEP_ASK) return tw_value_copy(arena, tw_value_get(step, "await"));
  tw_value question = tw_value_copy(arena, tw_value_get(step, "ask")), data = tw_value_get(question, "data");
  tw_value event = tw_action_event(arena, tw_string_text(tw_value_get(question, "name")),
                                   data.length ? data : tw_map(NULL, 0), tw_value_get(question, "outcomes"));
  return tw_with_field(arena, event, "plugin", tw_value_copy(arena, tw_value_get(step, "plugin")));
}

static void check_answer(tw_machine *machine, tw_value outcomes, tw_value outcome, tw_value results) {
  if (results.type != TW_NULL && !tw_passes_for_map(results))
    TW_REFUSE(machine, TW_FAULT("results-not-map", "results go by name, in a map", ""));
  tw_buffer names = tw_buffer_make(&machine->scratch);
  for (uint32_t index = 0; index < outcomes.length; index++) {
    if (tw_value_identical(outcomes.as.items[index], outcome)) return;
    if (index) tw_buffer_add_word(&names, ", ");
    tw_buffer_add(&names, tw_string_text(outcomes.as.items[index]));
  }
  TW_REFUSE(machine,
            TW_FAULT("answer-not-outcome", "an action is open: it takes one of {outcomes:%s}, not {found:%s}", ""),
            tw_buffer_terminate(&names), tw_describe_value(&machine->scratch, outcome));
}

void tw_answer_question(tw_machine *machine, tw_fiber *fiber, tw_value outcome, tw_value results) {
  static const char *const kept[] = {"handler", "args", "plugin", "kind"};
  tw_arena *scratch = &machine->scratch;
  tw_frame *frame = tw_top_frame(fiber);
  tw_value asked = tw_queued_step(frame), question = tw_value_get(asked, "ask");
  check_answer(machine, tw_value_get(question, "outcomes"), outcome, results);
  tw_pairs reply = {0}, fields = {0};
  tw_put(scratch, &reply, "name", tw_value_get(question, "name"));
  tw_put(scratch, &reply, "data", tw_value_get(question, "data"));
  tw_put(scratch, &reply, "outcome", outcome);
  tw_put(scratch, &reply, "results", results.length ? results : tw_map(NULL, 0));
  tw_put(scratch, &fields, "resume", tw_pairs_value(reply));
  for (size_t index = 0; index < TW_COUNT(kept); index++)
    tw_put(scratch, &fields, kept[index], tw_value_get(asked, kept[index]));
  tw_value step = tw_pairs_value(fields);
  tw_journal_assign(tw_journal_of(machine), &frame->steps, tw_sequence(&step, 1));
  TW_SET(tw_journal_of(machine), frame->index, 0);
  tw_stop_waiting(machine, fiber);
}
