/* Every write to a game's state goes through here, and so does the memory that holds it. Going back to a mark is
 * then the whole of rollback and of undo. */
#ifndef TW_WORLD_JOURNAL_H
#define TW_WORLD_JOURNAL_H

#include "base/value.h"
#include "world/heap.h"

/* The most bytes that one change records, and the largest item of an array that can be shifted. */
enum { TW_PIECE = 16, TW_LARGEST_SHIFT = 64 };

typedef struct tw_change {
  enum { TW_WRITTEN, TW_SHIFTED, TW_ALLOCATED, TW_RELEASED } kind;
  uint32_t size;
  void *place;
  union {
    char before[TW_PIECE];
    ptrdiff_t shift;
  };
} tw_change;

/* `next` is where the next change goes, and `end` is past the room for them. */
typedef struct tw_volume {
  tw_change *changes, *next, *end;
} tw_volume;

/* History is in two volumes, which are used by turns, so that forgetting its older part moves nothing. */
typedef struct tw_journal {
  tw_context *context;
  tw_volume open, older;
  uint64_t earlier;      /* how many changes came before the open volume */
  uint64_t releases_end; /* no block is released from this mark on */
  tw_heap heap;
} tw_journal;

static inline tw_journal tw_journal_make(tw_context *context) {
  return (tw_journal){.context = context, .heap = tw_heap_make(context)};
}

typedef uint64_t tw_mark;

static inline tw_mark tw_journal_mark(const tw_journal *journal) {
  return journal->earlier + (size_t)(journal->open.next - journal->open.changes);
}

/* Neither can fail. After forgetting, no earlier mark can be gone back to. */
void tw_journal_rollback(tw_journal *journal, tw_mark mark);
void tw_journal_forget(tw_journal *journal, tw_mark mark);
void tw_journal_close(tw_journal *journal);

/* Keeps only the first write to each place since `mark`, and no block that has both come and gone since. After that, no
 * later mark can be gone back to. */
void tw_journal_compact(tw_journal *journal, tw_mark mark);

/* The earliest mark that can still be gone back to. */
static inline tw_mark tw_journal_start(const tw_journal *journal) {
  return journal->earlier - (size_t)(journal->older.next - journal->older.changes);
}

/* The change that was made at a mark. */
static inline tw_change *tw_journal_change(const tw_journal *journal, tw_mark mark) {
  return mark >= journal->earlier ? journal->open.changes + (mark - journal->earlier)
                                  : journal->older.next - (journal->earlier - mark);
}

/* Takes the state from how it was at one mark to how it was at another, earlier or later, and loses no history. Until
 * it is back at the latest mark, the state may only be read. This cannot fail. */
void tw_journal_visit(tw_journal *journal, tw_mark from, tw_mark to);

TW_NOINLINE void tw_journal_grow(tw_journal *journal);

/* Whether that many changes can be recorded without asking for memory. */
static inline bool tw_journal_has_room(const tw_journal *journal, size_t changes) {
  return changes <= (size_t)(journal->open.end - journal->open.next);
}

/* Room for a few changes at the price of one. Each must be filled by TW_RECORD before anything can fail. */
TW_INLINE tw_change *tw_journal_take(tw_journal *journal, size_t changes) {
  if (TW_RARELY(changes == 1 ? journal->open.next == journal->open.end : !tw_journal_has_room(journal, changes)))
    tw_journal_grow(journal);
  tw_change *first = journal->open.next;
  journal->open.next += changes;
  return first;
}

/* `size` is at most TW_PIECE. Outside this file, call it through TW_RECORD. */
TW_INLINE void tw_record_piece(tw_change *change, void *place, size_t size) {
  change->kind = TW_WRITTEN;
  change->size = (uint32_t)size;
  change->place = place;
  memcpy(change->before, place, size);
}

/* Fills a change from a constant number of bytes. A struct that outgrows the change then fails to compile. */
#define TW_RECORD(change, place, size)                                                                                 \
  do {                                                                                                                 \
    _Static_assert((size) <= TW_PIECE, "one change of the journal holds at most TW_PIECE bytes");                      \
    tw_record_piece(change, place, size);                                                                              \
  } while (0)

/* Records bytes that are about to be written. It is inline so that a known size becomes a few moves. */
TW_INLINE void tw_journal_touch(tw_journal *journal, void *place, size_t size) {
  char *bytes = place;
  for (; size > TW_PIECE; size -= TW_PIECE, bytes += TW_PIECE)
    tw_record_piece(tw_journal_take(journal, 1), bytes, TW_PIECE);
  if (size) tw_record_piece(tw_journal_take(journal, 1), bytes, size);
}

#define TW_SET(journal, place, value) (tw_journal_touch(journal, &(place), sizeof(place)), (place) = (value))

/* Moves `size` bytes of an array by one item, up or down. Only the item that they cover needs recording. */
void tw_journal_shift(tw_journal *journal, void *first, size_t size, ptrdiff_t by);

/* A zeroed block, which needs no touching until the next mark. A released one stays readable until it is forgotten. */
void *tw_journal_allocate(tw_journal *journal, size_t size);
void tw_journal_release(tw_journal *journal, const void *block);

/* Makes room for one more item in an array of the journal's; `items` is the address of its pointer. */
void tw_journal_extend(tw_journal *journal, void *items, uint32_t count, uint32_t *capacity, size_t item_size);

void tw_journal_assign_block(tw_journal *journal, tw_value *place, tw_value value);

/* Puts a deep copy of `value` in `place`, and releases the copy that was there. */
static inline void tw_journal_assign(tw_journal *journal, tw_value *place, tw_value value) {
  if (value.length || place->length || value.type == TW_STRING)
    tw_journal_assign_block(journal, place, value);
  else
    TW_SET(journal, *place, value);
}

#endif
