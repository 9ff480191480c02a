/* Compiles the lists of table files, and the credits and weights that generators have too. */
#ifndef TW_TABLES_LIST_LOADER_H
#define TW_TABLES_LIST_LOADER_H

#include "tables/loader.h"

/* The map of credit keys that `node` has, or NULL. */
const tw_value *tw_load_credit(tw_loader *loader, const tw_node *node);

/* 1 for NULL. The validator takes 2.0 for an integer, but this format does not. */
uint64_t tw_load_weight(tw_context *context, const tw_node *weight);

/* Adds the weight of `node` to `*total`, or complains if the sum would not fit. */
void tw_add_weight(tw_context *context, const tw_node *node, uint64_t weight, uint64_t *total);

void tw_load_list(tw_loader *loader, tw_list *list, const tw_node *node);

/* Makes a list that loaded with no fault ready to draw from. */
void tw_complete_list(tw_arena *arena, tw_list *list);

/* `node` is the sequence of a list's entries, or the map that holds it. */
const tw_node *tw_entries_of(const tw_node *node);

#endif
