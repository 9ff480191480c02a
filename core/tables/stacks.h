/* Named stacks of values, which all the generators of one result share. */
#ifndef TW_TABLES_STACKS_H
#define TW_TABLES_STACKS_H

#include "tables/template.h"

typedef struct tw_stacks {
  tw_names by_name;
  TW_VECTOR(struct tw_stack_change) changes; /* oldest first */
} tw_stacks;

/* The template functions push, pop and stack. */
tw_value tw_push_on_stack(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);
tw_value tw_pop_from_stack(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);
tw_value tw_read_stack(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);

/* Undoes all but the first `kept` changes. */
void tw_rewind_stacks(tw_stacks *stacks, uint32_t kept);

#endif
