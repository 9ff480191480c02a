/* Plugins' changes to Yarn nodes. They are made to copies of the parsed files, before those are checked. */
#ifndef TW_FRONT_YARN_YARN_OVERRIDES_H
#define TW_FRONT_YARN_YARN_OVERRIDES_H

#include "front/yarn/yarn.h"

typedef struct tw_override_observer {
  void (*note)(void *user, tw_text name, tw_position position, bool removes);
  bool (*may_lack_target)(void *user, const char *plugin); /* a node that it replaces may be absent */
  void *user;
} tw_override_observer;

/* Puts each plugin's node that has the header `override: true` in the place of the nodes of its title, or with a
 * subtitle, of that member of the group. The header `remove: true` only takes those away. */
void tw_apply_yarn_overrides(tw_program *program, tw_arena *scratch, tw_yarn_sources *sources,
                             const tw_override_observer *observer);

/* A map from each node's name to its text, from its first header to its "===". The name is its title, and for a member
 * of a group, "Title.subtitle" or "Title.2". */
tw_value tw_texts_of_yarn_nodes(tw_arena *arena, const tw_yarn_sources *sources);

/* `replacements` has a tw_yarn_file, or NULL for none, by such a name. One under a new name is added. */
void tw_replace_yarn_nodes(tw_program *program, tw_arena *scratch, tw_yarn_sources *sources,
                           const tw_names *replacements);

#endif
