/* Definitions that change another of their name: a list with `extend: true`, and a list or a generator with
 * `override: true`. */
#ifndef TW_TABLES_AMENDMENTS_H
#define TW_TABLES_AMENDMENTS_H

#include "tables/loader.h"

bool tw_is_amendment(const tw_node *node);

/* The definition `node` as the amendment leaves it. It writes to neither, and complains of each fault. `name` is
 * theirs. */
const tw_node *tw_amend(tw_loader *loader, const tw_node *node, const tw_node *amendment, tw_text name, bool is_list);

#endif
