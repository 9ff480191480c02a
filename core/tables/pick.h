/* What one call of pick() asks for. */
#ifndef TW_TABLES_PICK_H
#define TW_TABLES_PICK_H

#include "tables/drawer.h"

typedef struct tw_pick_request {
  const tw_list *list;
  tw_value where;      /* a map of sequences of strings */
  const tw_pool *pool; /* the entries that pass `where` */
  tw_items excluded;   /* strings */
  uint64_t count;
} tw_pick_request;

/* markov.c: up to `count` invented words, as entries. The pool is not empty. */
tw_value tw_invent_words(tw_drawer *drawer, const tw_pick_request *request);

#endif
