/* The game behind the public handle. */
#ifndef TW_ENGINE_GAME_H
#define TW_ENGINE_GAME_H

#include "engine/engine.h"
#include "project/project.h"
#include "world/world_save.h"

enum { TW_MOST_UNDO_MARKS = 128 };

struct tw_game {
  tw_engine *engine;
  tw_project *project;
  const tw_content *content; /* the project's */
  tw_plugin_set *plugins;    /* the game's own state of the project's plugins */
  tw_arena settings;         /* holds the next */
  tw_names host_commands;
  /* A load replaces all the rest. */
  tw_machine machine;
  tw_value withdrawals; /* events that close what was open before a load; they come first, and are not saved */
  tw_names languages;   /* that it has been played in */
  tw_value absent_plugins, later_plugins; /* the versions in its save of those that are not loaded, or are older */
  tw_value absent_settings;               /* and the settings of the first of those */
  tw_value aside;                         /* what loads have set aside, as a save holds it */
  bool has_lost_place;                    /* the latest load did not go on from where its save was made */
  bool has_begun_again;                   /* and found nothing to go on from, so this is a new game */
  tw_mark call_mark;                      /* where the current call began */
  tw_mark undo_marks[TW_MOST_UNDO_MARKS];
  uint32_t undo_count;
  size_t compacted;    /* how many changes since the latest mark were left when they were last compacted */
  tw_mark upkeep_mark; /* before this, there is no history to compact or forget */
  size_t upkeep_bytes; /* history is also compacted once the journal's large blocks take more than this */
};

typedef struct tw_restored {
  tw_text language;
  tw_names plugins; /* the names of those that have joined the saved game */
} tw_restored;

/* saves.c. Restoring fills a game in which nothing has run. */
tw_value tw_write_save(tw_game *game, tw_arena *arena);
tw_restored tw_restore_save(tw_game *game, tw_arena *scratch, const char *name, tw_text bytes);

/* Null if there is no save, or it has none. A fault is left for the restoring to find. */
tw_value tw_settings_in_save(tw_arena *arena, const tw_play_options *options);

/* game.c. The whole body of a public function, which is one transaction: if it fails, the journal undoes it. */
#define TW_SERVE(game, work)                                                                                           \
  tw_guard guard;                                                                                                      \
  if (!tw_game_enter(game)) return TW_ERROR;                                                                           \
  TW_ATTEMPT(&(game)->engine->context, &guard) work;                                                                   \
  return tw_game_leave(game, &guard)

/* reading.c. The same for a function that changes nothing, which a host's handler may therefore call too. */
#define TW_SERVE_READING(game, work)                                                                                   \
  tw_guard guard;                                                                                                      \
  tw_reading reading;                                                                                                  \
  if (!tw_begin_reading(game, &reading)) return TW_ERROR;                                                              \
  TW_ATTEMPT(&(game)->engine->context, &guard) work;                                                                   \
  return tw_end_reading(game, &reading, &guard)

/* What is read may borrow from the state, which the host's next call can change while it still holds the answer. */
#define TW_GIVE(game, result, value) TW_SERVE_READING(game, *(result) = tw_value_copy((game)->engine->answer, value))

/* What a reading within a handler puts back. */
typedef struct tw_reading {
  tw_call *call; /* NULL outside a handler */
  tw_arena *answer;
  tw_fiber *running;
  const tw_plugin_set *plugins;
  tw_mark mark;
} tw_reading;

bool tw_begin_reading(tw_game *game, tw_reading *reading);
tw_status tw_end_reading(tw_game *game, const tw_reading *reading, tw_guard *guard);

/* history.c. Compacts and forgets what the journal holds, as far as undo and the way back allow. It cannot fail. */
void tw_keep_history(tw_game *game);

static inline bool tw_history_is_large(const tw_game *game) {
  return game->machine.world.journal.heap.large_bytes > game->upkeep_bytes;
}

/* conversations.c. What tw_game_start_on does, without its undo mark. `channel` is empty for the main conversation. */
void tw_start_conversation(tw_game *game, tw_text entry, tw_text channel);

/* views.c */
tw_value tw_state_event(tw_game *game, tw_arena *arena);

bool tw_game_enter(tw_game *game);
tw_status tw_game_leave(tw_game *game, tw_guard *guard);

/* Starts a new game in a machine in which nothing has run. */
void tw_begin_game(tw_game *game, tw_text seed, const tw_play_options *options);

/* Forces the next decisions of chance. `outcomes` is a sequence of integers. */
void tw_force_chance(tw_game *game, tw_value outcomes);

/* Lets `undo` come back to where the current call began. */
void tw_allow_undo(tw_game *game);

/* The machine of an adventure. Refused for a project of stories alone. */
tw_machine *tw_playing(tw_game *game);

/* A host's text, checked; empty for NULL. */
tw_text tw_argument(tw_game *game, const char *text);

#endif
