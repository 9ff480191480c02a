/* Every write to a game's state goes through here, and so does the memory that holds it. Going back to a mark is
 * then the whole of rollback and of undo. */
#ifndef TW_WORLD_JOURNAL_H
#define TW_WORLD_JOURNAL_H

#include "base/context.h"
#include "base/value.h"

typedef struct tw_journal {
  tw_context *context;
  struct tw_change *changes;
  size_t count, capacity;
  uint64_t forgotten;          /* changes before `changes[0]` */
  struct tw_allocation *owned; /* every block not yet freed */
} tw_journal;

typedef uint64_t tw_mark;

static inline tw_mark tw_journal_mark(const tw_journal *journal) { return journal->forgotten + journal->count; }

/* Neither can fail. After forgetting, no earlier mark can be gone back to. */
void tw_journal_rollback(tw_journal *journal, tw_mark mark);
void tw_journal_forget(tw_journal *journal, tw_mark mark);
void tw_journal_close(tw_journal *journal);

/* Keeps only the first write to each place since `mark`, after which no later mark can be gone back to. */
void tw_journal_compact(tw_journal *journal, tw_mark mark);

/* Records bytes that are about to be written. */
void tw_journal_touch(tw_journal *journal, void *place, size_t size);
#define TW_SET(journal, place, value) (tw_journal_touch(journal, &(place), sizeof(place)), (place) = (value))

/* Moves `size` bytes of an array by one item, up or down. Only the item that they cover needs recording. */
void tw_journal_shift(tw_journal *journal, void *first, size_t size, ptrdiff_t by);

/* A zeroed block, which needs no touching until the next mark. A released one stays readable until it is forgotten. */
void *tw_journal_allocate(tw_journal *journal, size_t size);
void tw_journal_release(tw_journal *journal, void *block);

/* Makes room for one more item in an array of the journal's; `items` is the address of its pointer. */
void tw_journal_extend(tw_journal *journal, void *items, uint32_t count, uint32_t *capacity, size_t item_size);

/* Puts a deep copy of `value` in `place`, and releases the copy that was there. */
void tw_journal_assign(tw_journal *journal, tw_value *place, tw_value value);

#endif
