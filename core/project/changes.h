/* What plugins have replaced or removed in a project's content, so that a fault or a clash can name the plugin. */
#ifndef TW_PROJECT_CHANGES_H
#define TW_PROJECT_CHANGES_H

#include "document/document.h"

typedef struct tw_content_change {
  tw_text path;         /* such as "items.rope.name" */
  tw_position position; /* in the plugin */
  bool removes;
} tw_content_change;

typedef TW_VECTOR(tw_content_change) tw_changes;

/* One plugin at work on the content. */
typedef struct tw_changer {
  tw_changes *changes;
  tw_arena *lasting, *scratch;
  bool keeps_key_order; /* its maps come from Lua, where keys have no order */
} tw_changer;

/* `position` has the plugin's source. */
void tw_note_change(const tw_changer *changer, tw_text path, tw_position position, bool removes);

/* "path.key", or "path[index]" for an empty key. */
tw_text tw_path_to(tw_arena *arena, tw_text path, tw_text key, uint32_t index);

/* The tree `fresh`, made of the nodes of `old` wherever the two agree. What is unchanged so keeps its place in the
 * game's files, its translations and its number in its list. With a `path`, each difference is noted as a change. */
tw_node tw_graft(const tw_changer *changer, const tw_node *old, const tw_node *fresh, const tw_text *path);

/* A sequence of {path, file, line, removes, replaced_by?}. */
tw_value tw_describe_changes(tw_arena *arena, const tw_changes *changes, const char *plugin);

/* Moves each error after `before` that is about a name which a plugin removed to the place where it did. */
void tw_blame_removals(tw_context *context, const tw_changes *changes, const tw_error *before);

#endif
