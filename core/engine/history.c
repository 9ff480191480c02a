/* The upkeep of a game's journal. Undo needs the state at each of its marks, and saves need it at each of the points
 * that play can go back to. */
#include "engine/game.h"
#include "saves/way_back.h"

/* Undo gives up its oldest marks rather than hold more changes than MOST_CHANGES_KEPT. With no undo, the points may
 * hold MOST_CHANGES_FOR_POINTS before their states are worked out. */
enum {
  MOST_CHANGES_KEPT = 1 << 18,
  MOST_CHANGES_FOR_POINTS = 1 << 14,
  FEWEST_CHANGES_COMPACTED = 4096,
  FEWEST_CHANGES_FORGOTTEN = 256,
  FEWEST_BYTES_COMPACTED = 1 << 20
};

static tw_journal *journal_of(tw_game *game) { return tw_journal_of(&game->machine); }
static tw_mark now(tw_game *game) { return tw_journal_mark(journal_of(game)); }

/* Frees the journal of the points. Should that fail, they are lost, which costs nothing until a patch needs them. */
static void release_points(tw_game *game) {
  tw_machine *machine = &game->machine;
  bool was_out_of_memory = machine->context->out_of_memory;
  tw_mark before = now(game);
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) tw_keep_points(machine, &machine->scratch);
  if (tw_succeeded(&guard)) return;
  machine->context->out_of_memory = was_out_of_memory;
  tw_guard_dismiss(&guard);
  tw_journal_rollback(journal_of(game), before);
  memset(machine->points.at, 0, sizeof machine->points.at);
}

/* Every frame writes the same clocks, and undo needs only what they held at the mark. */
static tw_mark next_compaction(const tw_game *game) {
  return game->undo_marks[game->undo_count - 1] + 2 * game->compacted + FEWEST_CHANGES_COMPACTED;
}

static void compact(tw_game *game) {
  tw_mark latest = game->undo_marks[game->undo_count - 1];
  bool has_later_points = tw_has_point_after(&game->machine, latest);
  if (has_later_points) release_points(game);
  tw_journal_compact(journal_of(game), latest);
  /* Releasing them has recorded this field. */
  if (has_later_points) game->machine.points.base = now(game);
  game->compacted = (size_t)(now(game) - latest);
}

/* Marks go by halves, which are then the journal's two volumes. */
static void drop_older_marks(tw_game *game) {
  uint32_t count = (game->undo_count + 1) / 2;
  game->undo_count -= count;
  memmove(game->undo_marks, game->undo_marks + count, game->undo_count * sizeof(tw_mark));
  if (tw_earliest_point(&game->machine) < (game->undo_count ? game->undo_marks[0] : now(game))) release_points(game);
  tw_journal_forget(journal_of(game), game->undo_count ? game->undo_marks[0] : now(game));
}

static void keep_for_undo(tw_game *game, bool is_large) {
  if (is_large || now(game) >= next_compaction(game)) compact(game);
  if (game->undo_count == TW_MOST_UNDO_MARKS || now(game) - game->undo_marks[0] > MOST_CHANGES_KEPT)
    drop_older_marks(game);
  game->upkeep_mark = game->undo_count ? next_compaction(game) : 0;
  if (game->upkeep_mark > game->undo_marks[0] + MOST_CHANGES_KEPT)
    game->upkeep_mark = game->undo_marks[0] + MOST_CHANGES_KEPT;
}

static void keep_for_points(tw_game *game, bool is_large) {
  if (is_large || now(game) - tw_earliest_point(&game->machine) > MOST_CHANGES_FOR_POINTS) release_points(game);
  tw_journal_forget(journal_of(game), tw_earliest_point(&game->machine));
  game->upkeep_mark = now(game) + FEWEST_CHANGES_FORGOTTEN;
}

void tw_keep_history(tw_game *game) {
  bool is_large = tw_history_is_large(game);
  (game->undo_count ? keep_for_undo : keep_for_points)(game, is_large);
  size_t upkeep_bytes = journal_of(game)->heap.large_bytes / 4 * 5 + FEWEST_BYTES_COMPACTED;
  if (is_large || upkeep_bytes < game->upkeep_bytes) game->upkeep_bytes = upkeep_bytes;
}
