/* The logs of the latest lines and choices. */
#include "machine/events.h"
#include "world/world_save.h"

enum { USUAL_ENTRIES = 100, MOST_ENTRIES = 10000 };

void tw_set_backlog_capacity(tw_machine *machine, int32_t wanted) {
  if (wanted > MOST_ENTRIES)
    TW_REFUSE(machine, TW_FAULT("history-too-long", "a history holds at most {most:%d} entries", ""), MOST_ENTRIES);
  machine->backlog.capacity = wanted < 0 ? 0 : wanted ? (uint32_t)wanted : USUAL_ENTRIES;
}

/* ---- Writing ---- */

TW_INLINE void append(tw_machine *machine, tw_line_log *log, tw_log_entry entry) {
  tw_journal *journal = tw_journal_of(machine);
  uint32_t capacity = machine->backlog.capacity;
  if (TW_RARELY(!log->entries)) log->entries = TW_NEW_ARRAY(&machine->world.arena, tw_log_entry, capacity);
  tw_log_entry *slot = &log->entries[log->next];
  if (entry.held.type != TW_NULL || slot->held.type != TW_NULL) tw_journal_assign(journal, &slot->held, entry.held);
  tw_change *changes = tw_journal_take(journal, 2);
  TW_RECORD(changes, slot, offsetof(tw_log_entry, held));
  TW_RECORD(changes + 1, (char *)log + offsetof(tw_line_log, count), sizeof *log - offsetof(tw_line_log, count));
  slot->source = entry.source;
  slot->number = entry.number;
  log->count++;
  log->next = log->next + 1 == capacity ? 0 : log->next + 1;
}

static bool is_beside(tw_value entry) {
  return tw_value_get(entry, "channel").length || tw_value_get(entry, "background").type != TW_NULL;
}

static void append_worded(tw_machine *machine, tw_value entry) {
  tw_backlog *backlog = &machine->backlog;
  append(machine, is_beside(entry) ? &backlog->beside : &backlog->main,
         (tw_log_entry){NULL, backlog->main.count, entry});
}

/* An entry has the fields of its line or option, less those that matter only while that is open. */
static tw_value entry_for(tw_arena *arena, const char *kind, tw_value shown) {
  static const char *const left_out[] = {"kind", "ms", "ticket", "seen", "enabled", "prefix", NULL};
  tw_pairs fields = {0};
  TW_RESERVE(arena, fields, shown.length + 1);
  tw_put(arena, &fields, "kind", tw_word(kind));
  for (const tw_pair *pair = shown.as.pairs; pair < shown.as.pairs + shown.length; pair++)
    if (tw_text_among(tw_string_text(pair->key), left_out) < 0) fields.items[fields.count++] = *pair;
  return tw_pairs_value(fields);
}

/* In an adventure, who says a line and what they are called may change. */
TW_INLINE bool may_word_later(const tw_machine *machine, const tw_fiber *fiber) {
  return machine->world.room == TW_NONE && !fiber->channel.length;
}

TW_INLINE tw_value held_for(tw_value values) {
  return !values.length ? tw_null() : values.length == 1 ? values.as.items[0] : values;
}

void tw_log_event(tw_machine *machine, const tw_fiber *fiber, tw_value event) {
  if (!machine->backlog.capacity || !tw_is_word(tw_value_get(event, "kind"), "line")) return;
  const tw_instruction *line = tw_frame_instruction(tw_top_frame(fiber));
  if (line && may_word_later(machine, fiber))
    append(machine, &machine->backlog.main, (tw_log_entry){line, 0, held_for(fiber->captured)});
  else
    append_worded(machine, entry_for(&machine->scratch, "line", event));
}

TW_NOINLINE static void log_worded_line(tw_machine *machine, const tw_fiber *fiber, const tw_line *line) {
  tw_log_event(machine, fiber, tw_worded_line(&machine->scratch, machine, line, fiber->captured.as.items));
}

void tw_note_line(tw_machine *machine, tw_fiber *fiber, const tw_instruction *line) {
  tw_note_seen(machine, fiber, line->as.line);
  if (!machine->backlog.capacity) return;
  if (may_word_later(machine, fiber))
    append(machine, &machine->backlog.main, (tw_log_entry){line, 0, held_for(fiber->captured)});
  else
    log_worded_line(machine, fiber, line->as.line);
}

/* They lie between the operand that offers it and the one that offers the next option. */
static tw_value values_of_option(const tw_fiber *fiber, const tw_instruction *choice, const tw_branch *branch) {
  bool is_last = branch + 1 == choice->branches.items + choice->branches.count || !branch[1].option;
  uint32_t first = branch->option->offered + 1, end = is_last ? choice->operands.count : branch[1].option->offered;
  return tw_sequence(fiber->captured.as.items + first, end - first);
}

bool tw_can_log_simply(const tw_machine *machine, const tw_fiber *fiber, const tw_branch *branch) {
  if (!machine->backlog.capacity) return true;
  return machine->backlog.main.entries && may_word_later(machine, fiber) &&
         tw_is_bare(held_for(values_of_option(fiber, tw_frame_instruction(tw_top_frame(fiber)), branch)));
}

void tw_log_choice(tw_machine *machine, const tw_fiber *fiber, const tw_branch *branch) {
  if (!machine->backlog.capacity) return;
  const tw_instruction *choice = tw_frame_instruction(tw_top_frame(fiber));
  tw_value values = values_of_option(fiber, choice, branch);
  if (may_word_later(machine, fiber)) {
    append(machine, &machine->backlog.main, (tw_log_entry){choice, branch - choice->branches.items, held_for(values)});
    return;
  }
  tw_arena *scratch = &machine->scratch;
  tw_value entry = entry_for(scratch, "choice", tw_worded_option(scratch, machine, branch->option, values.as.items));
  append_worded(machine, tw_with_field(scratch, entry, "channel", tw_channel_of(fiber)));
}

/* ---- Reading ---- */

static tw_value worded(tw_machine *machine, tw_arena *arena, const tw_log_entry *entry) {
  const tw_instruction *source = entry->source;
  if (!source) return entry->held;
  const tw_value *values = entry->held.type == TW_SEQUENCE ? entry->held.as.items : &entry->held;
  if (source->operation == TW_OP_LINE)
    return entry_for(arena, "line", tw_worded_line(arena, machine, source->as.line, values));
  return entry_for(arena, "choice",
                   tw_worded_option(arena, machine, source->branches.items[entry->number].option, values));
}

/* The number of its oldest entry, among all that it has had. */
static int64_t first_of(const tw_machine *machine, const tw_line_log *log) {
  return log->count > machine->backlog.capacity ? log->count - machine->backlog.capacity : 0;
}

static tw_log_entry *entry_at(const tw_machine *machine, const tw_line_log *log, int64_t number) {
  return &log->entries[number % machine->backlog.capacity];
}

void tw_settle_backlog(tw_machine *machine) {
  const tw_line_log *log = &machine->backlog.main;
  for (int64_t number = first_of(machine, log); number < log->count; number++) {
    tw_log_entry *entry = entry_at(machine, log, number);
    if (!entry->source) continue;
    tw_journal_assign(tw_journal_of(machine), &entry->held, worded(machine, &machine->scratch, entry));
    tw_journal_touch(tw_journal_of(machine), entry, offsetof(tw_log_entry, held));
    entry->source = NULL;
  }
}

tw_value tw_read_backlog(tw_machine *machine, tw_arena *arena) {
  const tw_line_log *own = &machine->backlog.main, *beside = &machine->backlog.beside;
  int64_t in_main = first_of(machine, own), in_beside = first_of(machine, beside);
  tw_items entries = {0};
  while (in_main < own->count || in_beside < beside->count) {
    bool is_beside_next = in_beside < beside->count && entry_at(machine, beside, in_beside)->number <= in_main;
    const tw_log_entry *entry =
        is_beside_next ? entry_at(machine, beside, in_beside++) : entry_at(machine, own, in_main++);
    tw_items_add(arena, &entries, worded(machine, arena, entry));
  }
  return tw_items_value(entries);
}

/* ---- In a save ---- */

void tw_save_backlog(tw_machine *machine, tw_arena *arena, tw_pairs *save) {
  tw_value history = tw_read_backlog(machine, arena);
  tw_put(arena, save, "linesSeen", tw_save_seen_lines(machine));
  if (history.length) tw_put(arena, save, "history", history);
}

void tw_restore_backlog(tw_machine *machine, tw_arena *scratch, const tw_node *save) {
  static const char *const kinds[] = {"line", "choice", NULL};
  tw_context *context = machine->context;
  tw_restore_seen_lines(machine, tw_child(save, "linesSeen"));
  TW_EACH_CHILD(entry, tw_child_of_type(context, save, "history", TW_SEQUENCE)) {
    tw_expect_word(context, tw_required(context, entry, "kind"), "entry", kinds);
    tw_expect(context, tw_required(context, entry, "text"), TW_STRING);
    if (machine->backlog.capacity) append_worded(machine, tw_node_to_value(scratch, entry));
  }
}
