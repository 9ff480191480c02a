/* A document as plain data that keeps its positions and the order of its keys, for tools outside the core. */
#ifndef TW_DOCUMENT_POSITIONED_TREE_H
#define TW_DOCUMENT_POSITIONED_TREE_H

#include "document/document.h"

/* docs/hosts.md has the fields. The result shares nothing with `root`. */
tw_value tw_positioned_tree(tw_arena *arena, const tw_node *root);

#endif
