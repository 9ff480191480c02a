#include "machine/events.h"

#include "base/unicode.h"

enum { LEAST_READING_TIME = 2200, TIME_PER_CHARACTER = 70, USUAL_FIELDS = 8 };

static tw_pairs begin_event(tw_arena *arena, const char *kind) {
  tw_pairs fields = {tw_arena_take(arena, USUAL_FIELDS * sizeof(tw_pair)), 0, USUAL_FIELDS};
  tw_put(arena, &fields, "kind", tw_word(kind));
  return fields;
}

static tw_value event_with(tw_arena *arena, const char *kind, const char *key, tw_value value) {
  tw_pairs fields = begin_event(arena, kind);
  tw_put(arena, &fields, key, value);
  return tw_pairs_value(fields);
}

static tw_value extended(tw_arena *arena, tw_value event, const char *key, tw_value value) {
  tw_pairs fields = {(tw_pair *)event.as.pairs, event.length, event.length};
  tw_put(arena, &fields, key, value);
  return tw_pairs_value(fields);
}

tw_value tw_plain_event(tw_arena *arena, const char *kind) { return tw_pairs_value(begin_event(arena, kind)); }

tw_value tw_room_event(tw_arena *arena, const tw_machine *machine) {
  tw_value room = tw_world_room(&machine->world);
  tw_text name = tw_shown_name(machine->program, arena, tw_text_of("room"), tw_string_text(room));
  return extended(arena, event_with(arena, "room", "room", room), "name", tw_string(name));
}

tw_value tw_withdrawn_event(tw_arena *arena, const tw_fiber *fiber) {
  return event_with(arena, "withdrawn", "closes", tw_integer(fiber->ticket));
}

tw_value tw_warning_event(tw_arena *arena, tw_text message) {
  return event_with(arena, "warning", "message", tw_string(message));
}

tw_value tw_present_event(tw_arena *arena, const tw_presentation *presentation) {
  tw_value arguments = presentation->arguments;
  bool has_none = arguments.type == TW_NULL || (arguments.type == TW_SEQUENCE && arguments.length == 0);
  return extended(arena, event_with(arena, "present", "name", tw_string(presentation->name)), "args",
                  has_none ? tw_map(NULL, 0) : arguments);
}

tw_value tw_line_event(tw_arena *arena, const tw_line *line, tw_text text) {
  tw_pairs fields = begin_event(arena, "line");
  tw_put(arena, &fields, "text", tw_string(text));
  if (line->speaker) {
    tw_put(arena, &fields, "speaker", tw_string(line->speaker->id));
    tw_put(arena, &fields, "name", tw_string(line->speaker->name));
    if (line->speaker->offscreen) tw_put(arena, &fields, "offscreen", tw_boolean(true));
  }
  tw_put(arena, &fields, "id", line->id);
  int64_t reading_time = (int64_t)tw_utf8_count(text) * TIME_PER_CHARACTER;
  tw_put(arena, &fields, "ms", tw_integer(reading_time > LEAST_READING_TIME ? reading_time : LEAST_READING_TIME));
  tw_put(arena, &fields, "voice", line->voice);
  if (line->shout) tw_put(arena, &fields, "shout", tw_boolean(true));
  return tw_pairs_value(fields);
}

tw_value tw_error_event(tw_arena *arena, const tw_error *error) {
  tw_pairs fields = begin_event(arena, "error");
  tw_put(arena, &fields, "message", tw_word(error->message));
  tw_put(arena, &fields, "code", tw_word(error->code));
  if (error->plugin) tw_put(arena, &fields, "plugin", tw_word(error->plugin));
  if (error->file) tw_put(arena, &fields, "file", tw_word(error->file));
  if (error->line) tw_put(arena, &fields, "line", tw_integer(error->line));
  if (error->column) tw_put(arena, &fields, "column", tw_integer(error->column));
  return tw_pairs_value(fields);
}

static tw_value choice_event(tw_arena *arena, const tw_machine *machine, const tw_instruction *choice,
                             const tw_value *captured) {
  tw_items options = {0};
  TW_EACH(const tw_branch, branch, choice->branches) {
    const tw_option *option = branch->option;
    if (!option || !tw_flag_is_true(captured[option->offered])) continue;
    tw_text text =
        tw_word_out(machine->program, arena, option->wording, machine->language, captured + option->offered + 1);
    tw_pairs fields = {0};
    tw_put(arena, &fields, "text", tw_string(text));
    tw_put(arena, &fields, "enabled", tw_boolean(true));
    tw_put(arena, &fields, "id", option->id);
    tw_put(arena, &fields, "img", option->image);
    tw_items_add(arena, &options, tw_pairs_value(fields));
  }
  return event_with(arena, "choice", "options", tw_items_value(options));
}

tw_value tw_named_operands(tw_arena *arena, const tw_instruction *instruction, tw_value captured) {
  tw_pairs named = {0};
  for (uint32_t index = 0; index < captured.length; index++) {
    tw_value value = captured.as.items[index];
    if (!tw_is_absent(value)) tw_pairs_add(arena, &named, instruction->operands.items[index].name, value);
  }
  return tw_pairs_value(named);
}

static tw_value action_event(tw_arena *arena, const tw_instruction *action, tw_value captured) {
  tw_items outcomes = {0};
  TW_EACH(const tw_branch, branch, action->branches) tw_items_add(arena, &outcomes, tw_string(branch->outcome));
  tw_pairs fields = begin_event(arena, "action");
  tw_put(arena, &fields, "key", tw_string(action->as.invocation->key));
  tw_put(arena, &fields, "args", tw_named_operands(arena, action, tw_value_copy(arena, captured)));
  tw_put(arena, &fields, "outcomes", tw_items_value(outcomes));
  return tw_pairs_value(fields);
}

static tw_value awaited_event(tw_arena *arena, const tw_machine *machine, const tw_fiber *fiber) {
  if (fiber->wait == TW_FAILED) return tw_value_copy(arena, fiber->captured);
  const tw_frame *frame = tw_top_frame(fiber);
  const tw_instruction *instruction = tw_frame_instruction(frame);
  if (!instruction) return tw_value_copy(arena, tw_value_get(frame->steps.as.items[frame->index], "await"));
  const tw_value *captured = fiber->captured.as.items;
  switch (instruction->operation) {
  case TW_OP_CHOICE: return choice_event(arena, machine, instruction, captured);
  case TW_OP_HANDLER: return action_event(arena, instruction, fiber->captured);
  case TW_OP_PRESENT: return tw_present_event(arena, instruction->as.presentation);
  default: break;
  }
  const tw_line *line = instruction->as.line;
  return tw_line_event(arena, line, tw_word_out(machine->program, arena, line->wording, machine->language, captured));
}

tw_value tw_resumed(tw_arena *arena, tw_value event) { return extended(arena, event, "resumed", tw_boolean(true)); }

tw_value tw_open_event(tw_arena *arena, const tw_machine *machine, const tw_fiber *fiber) {
  tw_value event = extended(arena, awaited_event(arena, machine, fiber), "ticket", tw_integer(fiber->ticket));
  return fiber->delivery == TW_TO_RESEND ? tw_resumed(arena, event) : event;
}

void tw_post(tw_machine *machine, tw_value event) {
  tw_value outbox = machine->outbox;
  tw_items events = {(tw_value *)outbox.as.items, outbox.length, outbox.length};
  tw_items_add(&machine->scratch, &events, event);
  tw_journal_assign(tw_journal_of(machine), &machine->outbox, tw_items_value(events));
}

static bool is_queued(const tw_machine *machine, const char *kind) {
  for (uint32_t index = 0; index < machine->outbox.length; index++)
    if (tw_is_word(tw_value_get(machine->outbox.as.items[index], "kind"), kind)) return true;
  return false;
}

void tw_post_resumption(tw_machine *machine) {
  tw_arena *scratch = &machine->scratch;
  tw_items events = {0};
  if (machine->world.room != TW_NONE && !is_queued(machine, "room"))
    tw_items_add(scratch, &events, tw_resumed(scratch, tw_room_event(scratch, machine)));
  for (uint32_t index = 0; index < machine->outbox.length; index++)
    tw_items_add(scratch, &events, machine->outbox.as.items[index]);
  if (machine->world.done && !is_queued(machine, "end"))
    tw_items_add(scratch, &events, tw_resumed(scratch, tw_plain_event(scratch, "end")));
  tw_journal_assign(tw_journal_of(machine), &machine->outbox, tw_items_value(events));
}
