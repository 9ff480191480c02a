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

/* `arguments` are those of pick(). */
tw_pick_request tw_read_pick(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);
uint64_t tw_count_to_pick(tw_arena *arena, tw_value count);

/* The smallest loaded pool that holds every entry which could pass. */
const tw_pool *tw_narrowest_pool(const tw_list *list, tw_value where);

/* A sequence of entries; or, if `single`, the one entry. */
tw_value tw_fulfil_pick(tw_drawer *drawer, const tw_pick_request *request, bool single);

/* A sequence of up to `count` entries with different texts. The pool is not empty. */
tw_value tw_draw_few(tw_drawer *drawer, const tw_pool *pool, uint64_t count);

/* markov.c: up to `count` invented words, as entries. The pool is not empty. */
tw_value tw_invent_words(tw_drawer *drawer, const tw_pick_request *request);

#endif
