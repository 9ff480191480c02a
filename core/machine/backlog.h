/* What the player has been shown: which lines, and the latest lines and choices in order. It is written through the
 * journal, so undo takes it back. A save that goes back to an earlier point keeps it as it was. */
#ifndef TW_MACHINE_BACKLOG_H
#define TW_MACHINE_BACKLOG_H

#include "document/document.h"
#include "machine/program.h"

/* A line or a choice. Most are never read, so one of a story's is not worded until it is. */
typedef struct tw_log_entry {
  const tw_instruction *source; /* NULL once it is worded */
  /* Of a choice that is not worded, its branch. Beside the main conversation, how many entries of that came before. */
  int64_t number;
  tw_value held; /* the entry once it is worded; before that its one value, or a sequence of them, or null */
} tw_log_entry;

/* A ring: the entry at `next` is the oldest once it has gone round. */
typedef struct tw_line_log {
  tw_log_entry *entries;
  int64_t count; /* of all that it has ever had; this and `next` are recorded as one change */
  uint32_t next;
} tw_line_log;

typedef struct tw_seen_lines {
  uint64_t *keys; /* in the order that they came */
  uint32_t count, capacity;
  uint64_t *table; /* the same by their hashes, with 0 in the free slots */
  uint32_t mask;
} tw_seen_lines;

typedef struct tw_backlog {
  uint32_t capacity; /* of each log: a setting of the host's */
  /* Channels and background scripts have a log of their own, so that barks never push a conversation out. */
  tw_line_log main, beside;
  tw_seen_lines seen;
} tw_backlog;

/* ---- seen_lines.c ---- */

/* What a line is remembered by, from a hash of whatever names it. Its eight bytes are what a save holds. */
uint64_t tw_seen_key(uint64_t hash);

/* Comes before a line is first sent, and sets the fiber's `was_seen`. */
void tw_note_seen(tw_machine *machine, tw_fiber *fiber, const tw_line *line);

tw_value tw_save_seen_lines(const tw_machine *machine);
void tw_restore_seen_lines(tw_machine *machine, const tw_node *saved);

/* ---- backlog.c ---- */

/* `wanted` is as the `history` of tw_play_options. */
void tw_set_backlog_capacity(tw_machine *machine, int32_t wanted);

/* Logs the event that the fiber has just opened, if it is a line. */
void tw_log_event(tw_machine *machine, const tw_fiber *fiber, tw_value event);

/* Does that and tw_note_seen for the line of a fiber that has the game to itself, before the event is made. */
void tw_note_line(tw_machine *machine, tw_fiber *fiber, const tw_instruction *line);

/* For an option of the fiber's open choice. If it can be logged simply, that needs no memory but the journal's. */
void tw_log_choice(tw_machine *machine, const tw_fiber *fiber, const tw_branch *branch);
bool tw_can_log_simply(const tw_machine *machine, const tw_fiber *fiber, const tw_branch *branch);

/* Words every entry, since the language is about to change. */
void tw_settle_backlog(tw_machine *machine);

/* The entries, oldest first. They borrow from the state. */
tw_value tw_read_backlog(tw_machine *machine, tw_arena *arena);

void tw_save_backlog(tw_machine *machine, tw_arena *arena, tw_pairs *save);
void tw_restore_backlog(tw_machine *machine, tw_arena *scratch, const tw_node *save);

#endif
