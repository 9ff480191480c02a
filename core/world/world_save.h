/* The world's part of a save. Everything is named by its id, never by its index, so saves outlive edits. */
#ifndef TW_WORLD_WORLD_SAVE_H
#define TW_WORLD_WORLD_SAVE_H

#include "document/shape.h"
#include "world/world.h"

/* Keys of stories begin with their file's name. When one file has a new name, this carries its keys over. */
typedef struct tw_renaming {
  tw_text old_prefix, new_prefix;
} tw_renaming;

typedef struct tw_restoring {
  tw_arena *scratch;
  tw_renaming renaming;
  bool is_migrated; /* names in the content have changed, and with them the fingerprints of its commands */
  tw_names plugins; /* those that are loaded */
  bool lacks_plugins;
  tw_names dropped; /* what the content does not have: for each plural noun, the tw_names of them */
} tw_restoring;

void tw_note_dropped(tw_restoring *restoring, const char *what, tw_text name);

tw_text tw_renamed(const tw_restoring *restoring, tw_text key);

void tw_world_save(const tw_world *world, tw_arena *arena, tw_pairs *save);

/* Fills a world that is freshly furnished. A player whom the save does not place is left with no room. */
void tw_world_restore(tw_world *world, tw_restoring *restoring, const tw_node *save);

/* The largest count that a save may hold: one that every JSON tool keeps exactly. */
#define TW_LARGEST_COUNT (INT64_C(1) << 53)

/* Refuses a larger one, rather than write a save that would not load. */
tw_value tw_saved_count(tw_context *context, int64_t count);

#endif
