/* Merging a plugin's content into a game's definition or a layout. An entry whose id is new is added. One whose id is
 * taken must say `override: true`, and then replaces the fields that it gives, or `remove: true`. */
#ifndef TW_PROJECT_CONTENT_MERGE_H
#define TW_PROJECT_CONTENT_MERGE_H

#include "machine/program.h"
#include "project/changes.h"

/* All plugins add before any changes, so that a mod can change what a later one, such as the game's own, has added. */
typedef enum tw_merge_pass { TW_ADDING, TW_CHANGING } tw_merge_pass;

/* What a tree is. TW_ITEMS_ALONE is a game of which only `items` counts; TW_DATA_TREE has entries by kind. */
typedef enum tw_tree_kind { TW_GAME_TREE, TW_ITEMS_ALONE, TW_LAYOUT_TREE, TW_DATA_TREE } tw_tree_kind;

typedef struct tw_merger {
  tw_changer changer;
  tw_program *program; /* takes the warnings */
  tw_merge_pass pass;
  /* What happens to a change whose target is not there. */
  enum { TW_REFUSE_ORPHANS, TW_WARN_OF_ORPHANS, TW_ADD_ORPHANS } orphans;
} tw_merger;

/* Changes `*tree` without writing to any node that it has now. It complains of each fault, and goes on. */
void tw_merge(const tw_merger *merger, tw_tree_kind kind, tw_node *tree, const tw_node *added, tw_text path);

/* Once all have merged: takes out the entries that were removed. The others keep their numbers in their lists. */
void tw_prune(tw_arena *scratch, tw_node *tree);

#endif
