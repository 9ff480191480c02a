/* The world's part of a save. Everything is named by its id, never by its index, so saves outlive edits. */
#ifndef TW_WORLD_WORLD_SAVE_H
#define TW_WORLD_WORLD_SAVE_H

#include "document/shape.h"
#include "world/world.h"

#define TW_SAVE_DAMAGED TW_FAULT("save-damaged", "the save is damaged: {what:%s}", "load another save")

typedef struct tw_restoring {
  tw_arena *scratch;
  tw_names plugins; /* those that are loaded */
  bool lacks_plugins;
  bool is_patched;       /* the content may not be what the save was made with */
  bool is_earlier_point; /* its open events get new tickets, since none is ever used twice */
  bool is_last_resort;   /* there is no earlier point to go back to, so whatever is gone is left out */
  /* What was found. */
  tw_names dropped;     /* what the content does not have: for each plural noun, the tw_names of them */
  tw_text lost_list;    /* the key of a list in which the player's place is gone, or the id of a room or a player */
  tw_text refused_list; /* the same, if restoring has raised because of it */
  bool begins_again;    /* a game that is one story has lost the whole of its place */
} tw_restoring;

void tw_note_dropped(tw_restoring *restoring, const char *what, tw_text name);

static inline bool tw_is_absent_plugin(const tw_restoring *restoring, tw_value plugin) {
  return plugin.type == TW_STRING && plugin.length &&
         tw_names_find(&restoring->plugins, tw_string_text(plugin)) == TW_NONE;
}

/* The key under which a save holds a space's cells. */
const char *tw_key_of_space(tw_space space);

/* The parts of a world that may differ between two moments, among those that can be large. */
typedef struct tw_world_part {
  tw_cell_indexes cells[TW_SPACES];
  bool has_storage;
} tw_world_part;

/* The storage of each plugin that has any, by name. */
tw_value tw_world_storage(const tw_world *world, tw_arena *arena);

/* `only` is NULL for the whole. */
void tw_world_save(const tw_world *world, tw_arena *arena, tw_pairs *save, const tw_world_part *only);

/* Fills a world that is freshly furnished. A player whom the save does not place in a room that exists is left with
 * none. */
void tw_world_restore(tw_world *world, tw_restoring *restoring, const tw_node *save);

/* The largest count that a save may hold: one that every JSON tool keeps exactly. */
#define TW_LARGEST_COUNT (INT64_C(1) << 53)

/* Refuses a larger one, rather than write a save that would not load. */
tw_value tw_saved_count(tw_context *context, int64_t count);

#endif
