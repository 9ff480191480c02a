/* The game behind the public handle. */
#ifndef TW_ENGINE_GAME_H
#define TW_ENGINE_GAME_H

#include "engine/project.h"

enum { TW_MOST_UNDO_MARKS = 128 };

struct tw_game {
  tw_engine *engine;
  tw_project project;
  tw_machine machine;
  tw_mark call_mark; /* where the current call began */
  tw_mark undo_marks[TW_MOST_UNDO_MARKS];
  uint32_t undo_count;
};

/* saves.c. Restoring fills a game in which nothing has run, and returns the language that was saved. */
tw_value tw_write_save(const tw_game *game, tw_arena *arena);
tw_text tw_restore_save(tw_game *game, tw_arena *scratch, const char *name, tw_text bytes);

/* views.c */
tw_value tw_make_view(tw_game *game, tw_arena *arena);
tw_value tw_make_state(const tw_game *game, tw_arena *arena);

#endif
