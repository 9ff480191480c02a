/* The points that play can go back to, should a patch remove the place where a save was made. Play notes each as a mark
 * of the journal, which costs one write. saves/way_back.c works out their states when a save needs them. */
#ifndef TW_MACHINE_POINTS_H
#define TW_MACHINE_POINTS_H

#include "world/journal.h"

/* Saves hold these numbers. They are in pairs that are written together. */
typedef enum tw_point_kind {
  TW_AT_LINE, /* the latest line that the player has read */
  TW_AT_EARLIER_LINE,
  TW_AT_CHOICE,
  TW_AT_EARLIER_CHOICE,
  TW_AT_NODE,     /* the start of the current node */
  TW_BEFORE_NODE, /* the last line or choice before that */
  TW_FAR_BACK,    /* in an adventure, the last quiet moment in the room before; else the start of an earlier node */
  TW_FARTHER_BACK,
  TW_AT_QUIET, /* just before the player's latest action; in stories alone, the start of what the host began */
  TW_POINT_KINDS
} tw_point_kind;

/* In a story, one node in this many becomes the far point. */
enum { TW_NODES_PER_FAR_POINT = 16 };

/* A later moment is a larger number. 0 is none, those below TW_FIRST_MARKED are points of `kept`, counted down from its
 * first, and the rest are marks of the journal. */
typedef uint64_t tw_moment;
enum { TW_FIRST_MARKED = 16 };

/* All of it is written through the journal. */
typedef struct tw_points {
  tw_moment at[TW_POINT_KINDS];
  uint32_t nodes; /* entered since the far point */
  /* The points whose states are worked out already: a sequence of patches, latest first, of which the first is for the
   * state at the mark `base`. After a load it is their text, until something needs them. */
  tw_value kept;
  tw_mark base;
} tw_points;

static inline tw_moment tw_moment_at(tw_mark mark) { return mark + TW_FIRST_MARKED; }

/* Makes `moment` the first of a pair of points, and `other` the second. */
TW_INLINE void tw_note_pair(tw_journal *journal, tw_moment *pair, tw_moment moment, tw_moment other) {
  TW_RECORD(tw_journal_take(journal, 1), pair, 2 * sizeof *pair);
  pair[0] = moment;
  pair[1] = other;
}

/* Comes first in the answer to a line or a choice. The point of that kind before it becomes the earlier one. */
TW_INLINE void tw_note_answer(tw_journal *journal, tw_points *points, tw_point_kind kind) {
  tw_note_pair(journal, &points->at[kind], tw_moment_at(tw_journal_mark(journal)), points->at[kind]);
}

#endif
