/* What a patch would do to the saves of the version before it. */
#ifndef TW_SAVES_REVIEW_H
#define TW_SAVES_REVIEW_H

#include "saves/migrations.h"

typedef struct tw_release_of_game {
  const tw_program *program;
  const tw_outline *outline;
  const tw_source *whole;   /* for a finding that is in no one file */
  bool has_plugins_that_go; /* of the old one: saves keep what is theirs for their return */
} tw_release_of_game;

/* Gives {findings, things?, migration?}. docs/hosts.md has the fields. */
tw_value tw_review_patch(tw_arena *arena, const tw_release_of_game *old, const tw_release_of_game *new);

/* ---- What the files of a review share ---- */

typedef struct tw_reviewer {
  tw_arena *arena;
  const tw_release_of_game *old, *new;
  tw_migrating migrating;
  tw_matching matching;
  const bool *is_rewired; /* as from tw_find_rewired_nodes */
  tw_items findings;
  tw_value migration; /* null, or the fields of the one to write */
} tw_reviewer;

/* `severity` is "error" where players would lose something, else "warning" or "info". */
void tw_add_finding(tw_reviewer *review, const char *severity, tw_position position, const char *format, ...)
    TW_PRINTF(4, 5);

/* Each adds to the migration to write, and gives its part as YAML. */
const char *tw_advise_rename(tw_reviewer *review, const char *kind, tw_text old_name, tw_text new_name);
const char *tw_advise_state(tw_reviewer *review, tw_text prop, tw_text old_name, tw_text new_name);
const char *tw_advise_drop(tw_reviewer *review, const char *kind, tw_text name);

static inline bool tw_has_mark(const tw_element *element) {
  return tw_has_key(element, TW_MARK_KEY) ||
         (tw_has_key(element, TW_COUNT_KEY) && element->traits.kind != TW_BRANCH_ELEMENT);
}

/* Whether an old element has gone with its plugin, for whose return saves keep it. */
static inline bool tw_is_kept_aside(const tw_reviewer *review, uint32_t old) {
  return review->matching.matches[old] == TW_NONE && review->old->has_plugins_that_go &&
         tw_has_flag(tw_element_at(review->matching.old, old), TW_OF_PLUGIN);
}

/* Whether a save that stands on this old element would go back, although it is found again. */
bool tw_is_place_in_doubt(const tw_reviewer *review, uint32_t old);

/* Finds the marks and counts that saves would not follow, or might follow too far. */
void tw_review_marks(tw_reviewer *review);

/* Finds the items, rooms, variables and so on that the new version lacks. */
void tw_review_names(tw_reviewer *review);

/* What the migrations make of a field of a save. */
tw_value tw_migrated_field(const tw_reviewer *review, const char *key, tw_value value);

#endif
