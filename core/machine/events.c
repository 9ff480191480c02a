#include "machine/events.h"

#include "base/unicode.h"
#include "machine/queue.h"
#include "machine/scenes.h"

enum { LEAST_READING_TIME = 2200, TIME_PER_CHARACTER = 70, USUAL_FIELDS = 8 };

/* Each leaves room for what a Yarn text and a ticket usually add. */
enum { MOST_FIELDS_OF_LINE = 14, MOST_FIELDS_OF_OPTION = 6, FIELDS_OF_CHOICE = 4 };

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

/* A copy of the event's fields, with room for `more`. */
static tw_pairs fields_of(tw_arena *arena, tw_value event, uint32_t more) {
  tw_pairs fields = {tw_arena_take(arena, (event.length + more) * sizeof(tw_pair)), event.length, event.length + more};
  if (event.length) memcpy(fields.items, event.as.pairs, event.length * sizeof(tw_pair));
  return fields;
}

tw_value tw_with_field(tw_arena *arena, tw_value event, const char *key, tw_value value) {
  if (value.type == TW_NULL) return event;
  tw_pairs fields = fields_of(arena, event, 1);
  tw_put(arena, &fields, key, value);
  return tw_pairs_value(fields);
}

static void add_new_fields(tw_arena *arena, tw_pairs *all, tw_value fields) {
  tw_value old = tw_pairs_value(*all);
  for (uint32_t index = 0; index < fields.length; index++)
    if (!tw_map_find(old, tw_string_text(fields.as.pairs[index].key))) *TW_PUSH(arena, *all) = fields.as.pairs[index];
}

tw_value tw_with_fields(tw_arena *arena, tw_value event, tw_value fields) {
  tw_pairs all = fields_of(arena, event, fields.length);
  add_new_fields(arena, &all, fields);
  return tw_pairs_value(all);
}

static tw_value with_channel(tw_arena *arena, const tw_fiber *fiber, tw_value event) {
  return tw_with_field(arena, event, "channel", tw_value_copy(arena, tw_channel_of(fiber)));
}

tw_value tw_from_fiber(tw_arena *arena, const tw_fiber *fiber, tw_value event) {
  return tw_is_background(fiber) ? tw_with_field(arena, event, "background", tw_boolean(true))
                                 : with_channel(arena, fiber, event);
}

tw_value tw_plain_event(tw_arena *arena, const char *kind) { return tw_pairs_value(begin_event(arena, kind)); }

tw_value tw_withdrawn_event(tw_arena *arena, const tw_fiber *fiber) {
  return with_channel(arena, fiber, event_with(arena, "withdrawn", "closes", tw_integer(fiber->ticket)));
}

tw_value tw_present_event(tw_arena *arena, tw_text name, tw_value arguments) {
  bool has_none = arguments.type == TW_NULL || (arguments.type == TW_SEQUENCE && arguments.length == 0);
  return tw_with_field(arena, event_with(arena, "present", "name", tw_string(name)), "args",
                       has_none ? tw_map(NULL, 0) : arguments);
}

tw_value tw_trace_event(tw_arena *arena, tw_text trace) {
  size_t colon = tw_text_find(trace, tw_text_of(":"));
  return tw_with_field(arena, event_with(arena, "ran", "source", tw_string(tw_text_slice(trace, 0, colon))), "id",
                       tw_string(tw_text_from(trace, colon + 1)));
}

tw_value tw_handler_trace_event(tw_arena *arena, const tw_extension *handler) {
  tw_pairs fields = begin_event(arena, "ran");
  tw_put(arena, &fields, "source", tw_word(tw_extension_kind_names[handler->kind]));
  tw_put(arena, &fields, "id", tw_string(handler->name));
  if (handler->plugin) tw_put(arena, &fields, "plugin", tw_word(handler->plugin));
  return tw_pairs_value(fields);
}

tw_value tw_objective_event(tw_arena *arena, tw_machine *machine, const tw_objective *objective) {
  return tw_with_field(arena, event_with(arena, "objective", "id", tw_string(objective->id)), "title",
                       tw_label_text(machine, arena, objective->title));
}

tw_value tw_end_event(tw_arena *arena, const tw_machine *machine) {
  return tw_with_fields(arena, tw_plain_event(arena, "end"), machine->world.ending);
}

tw_value tw_channel_end_event(tw_arena *arena, tw_value channel) {
  return event_with(arena, "end", "channel", channel);
}

/* Adds a field for which there is known to be room. */
TW_INLINE void add_field(tw_pairs *fields, const char *key, tw_value value) {
  fields->items[fields->count++] = (tw_pair){tw_word(key), value};
}

TW_INLINE void add_unless_null(tw_pairs *fields, const char *key, const tw_value *value) {
  if (value->type != TW_NULL) add_field(fields, key, *value);
}

static inline tw_pairs with_room(tw_arena *arena, uint32_t fields) {
  return (tw_pairs){tw_arena_take(arena, fields * sizeof(tw_pair)), 0, fields};
}

/* A line as it is shown. */
typedef struct speech {
  tw_text text;
  size_t characters;
  tw_text speaker;
  tw_value name;
  bool has_speaker, offscreen;
} speech;

TW_INLINE tw_pairs line_fields(tw_arena *arena, const tw_line *line, const speech *said) {
  tw_pairs fields = with_room(arena, MOST_FIELDS_OF_LINE);
  add_field(&fields, "kind", tw_word("line"));
  add_field(&fields, "text", tw_string(said->text));
  if (said->has_speaker) {
    add_field(&fields, "speaker", tw_string(said->speaker));
    add_unless_null(&fields, "name", &said->name);
    if (said->offscreen) add_field(&fields, "offscreen", tw_boolean(true));
  }
  add_unless_null(&fields, "id", &line->id);
  add_unless_null(&fields, "node", &line->node);
  int64_t reading_time = (int64_t)said->characters * TIME_PER_CHARACTER;
  add_field(&fields, "ms", tw_integer(reading_time > LEAST_READING_TIME ? reading_time : LEAST_READING_TIME));
  add_unless_null(&fields, "voice", &line->voice);
  if (line->shout) add_field(&fields, "shout", tw_boolean(true));
  add_unless_null(&fields, "tags", &line->tags);
  return fields;
}

TW_NOINLINE static tw_pairs said_by_speaker(tw_arena *arena, tw_machine *machine, const tw_line *line, tw_text text) {
  const tw_speaker *speaker = line->speaker;
  if (speaker == &tw_controlled_player) speaker = machine->world.schema->players.items[machine->world.player].item;
  speech said = {.text = text, .characters = tw_utf8_count(text)};
  if (speaker)
    said = (speech){text, said.characters,   speaker->id, tw_label_text(machine, arena, speaker->name),
                    true, speaker->offscreen};
  return line_fields(arena, line, &said);
}

tw_value tw_line_event(tw_arena *arena, tw_machine *machine, const tw_line *line, tw_text text) {
  return tw_pairs_value(said_by_speaker(arena, machine, line, text));
}

/* The speaker is shown as the text names them, unless it names a character by id. */
static void name_speaker(tw_arena *arena, tw_machine *machine, const tw_speaker *known, tw_text name, speech *said) {
  said->has_speaker = true;
  said->speaker = known ? known->id : name;
  said->name = known && tw_text_equal(name, known->id) ? tw_label_text(machine, arena, known->name) : tw_string(name);
  said->offscreen = known && known->offscreen;
}

/* `marked` is what tw_worded_fields gave. */
static speech speech_in(tw_arena *arena, tw_machine *machine, const tw_speaker *known, tw_value marked) {
  tw_text name = tw_string_text(tw_value_get(marked, "name")), text = tw_string_text(tw_value_get(marked, "text"));
  speech said = {.text = text, .characters = tw_utf8_count(text)};
  tw_text source_name = tw_string_text(tw_value_get(marked, "speaker"));
  if (name.length || source_name.length) name_speaker(arena, machine, known, name.length ? name : source_name, &said);
  if (source_name.length && !known) said.speaker = source_name;
  return said;
}

TW_NOINLINE static tw_pairs marked_option(tw_arena *arena, tw_machine *machine, const tw_option *option,
                                          const tw_value *values) {
  tw_value marked = tw_worded_fields(machine, arena, option->wording, values, TW_KEEP_NAME);
  speech said = speech_in(arena, machine, option->speaker, marked);
  tw_pairs fields = with_room(arena, marked.length + 2 + MOST_FIELDS_OF_OPTION);
  add_field(&fields, "text", tw_string(said.text));
  if (said.has_speaker) add_field(&fields, "speaker", tw_string(said.speaker));
  add_unless_null(&fields, "name", &said.name);
  add_new_fields(arena, &fields, marked);
  return fields;
}

static void add_option_fields(tw_pairs *fields, const tw_option *option, bool is_enabled) {
  add_field(fields, "enabled", tw_boolean(is_enabled));
  add_unless_null(fields, "id", &option->id);
  add_unless_null(fields, "img", &option->image);
  add_unless_null(fields, "tags", &option->tags);
}

void tw_describe_option_ahead(tw_arena *arena, tw_option *option) {
  const tw_message *only = option->wording->messages.items;
  if (option->wording->messages.count > 1 || !only->plainness.is_literal || only->plainness.name || option->seen)
    return;
  tw_pair pairs[MOST_FIELDS_OF_OPTION];
  tw_pairs fields = {pairs, 0, MOST_FIELDS_OF_OPTION};
  add_field(&fields, "text", tw_string(only->segments.items->text));
  add_option_fields(&fields, option, true);
  size_t size = fields.count * sizeof *pairs;
  option->enabled = tw_map(memcpy(tw_arena_take(arena, size), pairs, size), fields.count);
}

static tw_pairs option_fields(tw_arena *arena, tw_machine *machine, const tw_option *option, const tw_value *values,
                              bool is_enabled) {
  tw_text text;
  const tw_plainness *plain = tw_word_plainly(machine, arena, option->wording, values, &text);
  bool is_plain = plain && !plain->name;
  tw_pairs fields = is_plain ? with_room(arena, MOST_FIELDS_OF_OPTION) : marked_option(arena, machine, option, values);
  if (is_plain) add_field(&fields, "text", tw_string(text));
  add_option_fields(&fields, option, is_enabled);
  return fields;
}

tw_value tw_worded_option(tw_arena *arena, tw_machine *machine, const tw_option *option, const tw_value *values) {
  return tw_pairs_value(option_fields(arena, machine, option, values, true));
}

TW_NOINLINE static tw_value describe_option(tw_arena *arena, tw_machine *machine, const tw_option *option,
                                            const tw_value *captured) {
  const tw_value *offered = captured + option->offered;
  tw_pairs fields = option_fields(arena, machine, option, offered + 1, tw_flag_is_true(*offered));
  if (option->seen) add_field(&fields, "seen", tw_boolean(tw_holds(machine, option->seen)));
  return tw_pairs_value(fields);
}

TW_NOINLINE static tw_pairs choice_fields(tw_arena *arena, tw_machine *machine, const tw_instruction *choice,
                                          const tw_value *captured) {
  tw_value *options = tw_arena_take(arena, choice->branches.count * sizeof *options);
  uint32_t count = 0;
  const tw_branch *branch = choice->branches.items;
  for (uint32_t left = choice->branches.count; left; left--, branch++) {
    if (!tw_is_listed(branch, captured)) continue;
    const tw_option *option = branch->option;
    bool is_known = option->enabled.length && tw_flag_is_true(captured[option->offered]);
    options[count++] = is_known ? option->enabled : describe_option(arena, machine, option, captured);
  }
  tw_pairs fields = with_room(arena, FIELDS_OF_CHOICE);
  add_field(&fields, "kind", tw_word("choice"));
  add_field(&fields, "options", tw_sequence(options, count));
  if (choice->as.details.length) add_new_fields(arena, &fields, choice->as.details);
  return fields;
}

tw_value tw_named_operands(tw_arena *arena, const tw_instruction *instruction, tw_value captured) {
  tw_pairs named = {0};
  for (uint32_t index = 0; index < captured.length; index++) {
    tw_value value = captured.as.items[index];
    if (!tw_is_absent(value)) tw_pairs_add(arena, &named, instruction->operands.items[index].name, value);
  }
  return tw_pairs_value(named);
}

tw_value tw_action_event(tw_arena *arena, tw_text key, tw_value arguments, tw_value outcomes) {
  tw_pairs fields = begin_event(arena, "action");
  tw_put(arena, &fields, "key", tw_string(key));
  tw_put(arena, &fields, "args", arguments);
  tw_put(arena, &fields, "outcomes", outcomes);
  return tw_pairs_value(fields);
}

static tw_value invocation_event(tw_arena *arena, const tw_instruction *action, tw_value captured) {
  tw_items outcomes = {0};
  TW_EACH(const tw_branch, branch, action->branches) tw_items_add(arena, &outcomes, tw_string(branch->outcome));
  return tw_action_event(arena, action->as.invocation->key,
                         tw_named_operands(arena, action, tw_value_copy(arena, captured)), tw_items_value(outcomes));
}

TW_NOINLINE static tw_pairs marked_fields(tw_arena *arena, tw_machine *machine, const tw_line *line,
                                          const tw_value *captured) {
  tw_value marked = tw_worded_fields(machine, arena, line->wording, captured, TW_SPLIT_NAME);
  speech said = speech_in(arena, machine, line->speaker, marked);
  tw_pairs fields = line_fields(arena, line, &said);
  add_new_fields(arena, &fields, marked);
  return fields;
}

TW_NOINLINE static tw_pairs named_fields(tw_arena *arena, tw_machine *machine, const tw_line *line,
                                         const tw_plainness *plain, tw_text text) {
  speech said = {.text = tw_text_from(text, plain->prefix),
                 .characters = text.length - plain->prefix - plain->extra_bytes};
  tw_text name = tw_text_slice(text, 0, plain->name);
  name_speaker(arena, machine, line->speaker, name, &said);
  tw_pairs fields = line_fields(arena, line, &said);
  if (said.name.type == TW_NULL) add_field(&fields, "name", tw_string(name));
  add_field(&fields, "prefix", tw_string(tw_text_slice(text, 0, plain->prefix)));
  return fields;
}

TW_NOINLINE static tw_pairs voiced_fields(tw_arena *arena, tw_machine *machine, tw_line line,
                                          const tw_value *captured) {
  if (line.voice.type == TW_NULL && line.clips && line.id.length) {
    tw_text clip = tw_switched_clip(machine, arena, line.wording, captured, tw_string_text(line.id));
    if (tw_names_find(line.clips, clip) == TW_NONE) clip = tw_string_text(line.id);
    if (tw_names_find(line.clips, clip) != TW_NONE) line.voice = tw_string(clip);
  }
  return said_by_speaker(arena, machine, &line, tw_word_out(machine, arena, line.wording, captured));
}

TW_NOINLINE static const tw_line *with_recording(tw_arena *arena, const tw_machine *machine, const tw_line *line) {
  tw_line *voiced = memcpy(tw_arena_take(arena, sizeof *voiced), line, sizeof *line);
  voiced->voice = tw_in_language(line->recordings, machine->language, line->voice);
  return voiced;
}

TW_INLINE tw_pairs spoken_fields(tw_arena *arena, tw_machine *machine, const tw_line *line, const tw_value *captured) {
  if (!line->wording->mark_up) return voiced_fields(arena, machine, *line, captured);
  if (TW_RARELY(line->recordings.length)) line = with_recording(arena, machine, line);
  tw_text text;
  const tw_plainness *plain = tw_word_plainly(machine, arena, line->wording, captured, &text);
  if (!plain) return marked_fields(arena, machine, line, captured);
  /* These give the same fields as that, without reading the text. */
  if (plain->name) return named_fields(arena, machine, line, plain, text);
  return line_fields(arena, line, &(speech){.text = text, .characters = text.length - plain->extra_bytes});
}

TW_NOINLINE tw_value tw_worded_line(tw_arena *arena, tw_machine *machine, const tw_line *line, const tw_value *values) {
  return tw_pairs_value(spoken_fields(arena, machine, line, values));
}

/* The open event of a fiber that waits on anything but a line or a choice. */
TW_NOINLINE static tw_value awaited_event(tw_arena *arena, tw_machine *machine, const tw_fiber *fiber) {
  if (fiber->wait == TW_FAILED) return tw_value_copy(arena, fiber->captured);
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  if (!instruction) return tw_queued_event(arena, fiber);
  if (instruction->operation == TW_OP_HANDLER) return invocation_event(arena, instruction, fiber->captured);
  if (instruction->operation == TW_OP_PRESENT)
    return tw_present_event(arena, instruction->as.presentation->name, instruction->as.presentation->arguments);
  tw_performance performance = instruction->as.performance;
  const tw_behaviour *behaviour = performance.behaviour;
  tw_value event = tw_value_copy(arena, behaviour->question ? behaviour->question(arena, machine, performance.data)
                                                            : fiber->captured);
  bool is_part_done = fiber->delivery == TW_TO_RESEND && fiber->elapsed > 0 && behaviour->remainder;
  return is_part_done ? behaviour->remainder(arena, event, fiber->elapsed) : event;
}

static tw_pairs awaited_fields(tw_arena *arena, tw_machine *machine, const tw_fiber *fiber) {
  const tw_instruction *instruction = fiber->wait == TW_FAILED ? NULL : tw_frame_instruction(tw_top_frame(fiber));
  if (instruction && instruction->operation == TW_OP_LINE) {
    tw_pairs fields = spoken_fields(arena, machine, instruction->as.line, fiber->captured.as.items);
    if (fiber->was_seen) tw_put(arena, &fields, "seen", tw_boolean(true));
    return fields;
  }
  if (instruction && instruction->operation == TW_OP_CHOICE)
    return choice_fields(arena, machine, instruction, fiber->captured.as.items);
  return fields_of(arena, awaited_event(arena, machine, fiber), USUAL_FIELDS);
}

static tw_value resumed(tw_arena *arena, tw_value event) {
  return tw_with_field(arena, event, "resumed", tw_boolean(true));
}

tw_value tw_open_event(tw_arena *arena, tw_machine *machine, const tw_fiber *fiber) {
  tw_pairs fields = awaited_fields(arena, machine, fiber);
  if (tw_is_background(fiber) && !tw_awaits_reply(fiber)) tw_put(arena, &fields, "background", tw_boolean(true));
  if (TW_RARELY(tw_channel_of(fiber).length))
    tw_put(arena, &fields, "channel", tw_value_copy(arena, tw_channel_of(fiber)));
  tw_put(arena, &fields, "ticket", tw_integer(fiber->ticket));
  return fiber->delivery == TW_TO_RESEND ? resumed(arena, tw_pairs_value(fields)) : tw_pairs_value(fields);
}

tw_value tw_first_showing(tw_arena *arena, tw_machine *machine, const tw_fiber *fiber, const tw_instruction *opened) {
  tw_pairs fields = opened->operation == TW_OP_LINE
                        ? spoken_fields(arena, machine, opened->as.line, fiber->few_captured)
                        : choice_fields(arena, machine, opened, fiber->few_captured);
  if (TW_RARELY(fields.count + 2 > fields.capacity)) fields = fields_of(arena, tw_pairs_value(fields), 2);
  if (fiber->was_seen && opened->operation == TW_OP_LINE) add_field(&fields, "seen", tw_boolean(true));
  add_field(&fields, "ticket", tw_integer(fiber->ticket));
  return tw_pairs_value(fields);
}

void tw_post(tw_machine *machine, tw_value event) {
  tw_value outbox = machine->outbox;
  tw_value *events = tw_arena_take(&machine->scratch, (outbox.length + 1) * sizeof *events);
  if (outbox.length) memcpy(events, outbox.as.items, outbox.length * sizeof *events);
  events[outbox.length] = event;
  tw_journal_assign(tw_journal_of(machine), &machine->outbox, tw_sequence(events, outbox.length + 1));
}

bool tw_is_queued(const tw_machine *machine, const char *kind) {
  for (uint32_t index = 0; index < machine->outbox.length; index++) {
    tw_value event = machine->outbox.as.items[index];
    if (tw_is_word(tw_value_get(event, "kind"), kind) && !tw_value_get(event, "channel").length) return true;
  }
  return false;
}

void tw_notify(tw_machine *machine, const tw_fiber *fiber, const char *name, tw_pairs arguments) {
  tw_value event = tw_present_event(&machine->scratch, tw_text_of(name), tw_pairs_value(arguments));
  tw_post(machine, tw_from_fiber(&machine->scratch, fiber, event));
}

bool tw_present(tw_machine *machine, tw_fiber *fiber, const char *name, tw_pairs arguments) {
  if (tw_top_frame(fiber)->skipped) return true;
  tw_open_ticket(machine, fiber, TW_AWAITS_HOST,
                 tw_present_event(&machine->scratch, tw_text_of(name), tw_pairs_value(arguments)));
  return false;
}

bool tw_ask_host(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  tw_note_host_action(machine, tw_text_of(tw_behaviour_of(fiber)->name));
  tw_open_ticket(machine, fiber, TW_AWAITS_HOST, tw_null());
  return false;
}

static void add_events(tw_arena *arena, tw_items *events, tw_value more) {
  for (uint32_t index = 0; index < more.length; index++) tw_items_add(arena, events, more.as.items[index]);
}

static void add_resumed(tw_arena *arena, tw_items *events, tw_value more) {
  for (uint32_t index = 0; index < more.length; index++)
    tw_items_add(arena, events, resumed(arena, more.as.items[index]));
}

void tw_post_resumption(tw_machine *machine, tw_value withdrawals, tw_value setting) {
  tw_arena *scratch = &machine->scratch;
  tw_items events = {0};
  add_events(scratch, &events, withdrawals);
  add_resumed(scratch, &events, setting);
  add_resumed(scratch, &events, tw_scenes_begun(machine, scratch));
  add_events(scratch, &events, machine->outbox);
  if (machine->world.done && !tw_is_queued(machine, "end"))
    tw_items_add(scratch, &events, resumed(scratch, tw_end_event(scratch, machine)));
  tw_journal_assign(tw_journal_of(machine), &machine->outbox, tw_items_value(events));
}
