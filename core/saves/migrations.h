/* The author's migrations, which rename what a save cannot follow by itself. */
#ifndef TW_SAVES_MIGRATIONS_H
#define TW_SAVES_MIGRATIONS_H

#include "adventure/adventure.h"
#include "saves/outline.h"

/* ---- save_rules.c ---- */

/* Takes the id, the saveVersion and the migrations from a game definition or a migrations file that is validated. */
void tw_read_save_rules(tw_program *program, const tw_node *root);

/* Raises if one of `root`'s migrations is faulty. All the content must be declared. `adventure` may be NULL. */
void tw_check_migration(const tw_program *program, const tw_adventure *adventure, tw_arena *scratch,
                        const tw_node *root, const tw_node *migration);

/* Whether a save with this id, or null, is one of the program's. A project of stories alone need not have an id, and
 * may gain one. */
bool tw_is_same_game(const tw_program *program, tw_value id, bool is_of_adventure);

/* The migrations that lead from a saveVersion to the program's, in order. Raises at `position` if none do. */
tw_items tw_migrations_from(const tw_program *program, tw_arena *arena, int64_t version, tw_position position);

/* ---- migrations.c ---- */

typedef struct tw_migrating {
  tw_arena *scratch;
  const tw_program *program;
  tw_items migrations;
  bool is_format_1; /* it has no outline, so the keys of its lists and marks are renamed too */
} tw_migrating;

/* Each works in place. A state's tree must be in scratch memory. */
void tw_migrate_state(const tw_migrating *migrating, const tw_node *state);
void tw_migrate_outline(const tw_migrating *migrating, tw_outline *outline);

/* For a state of format 1: gives the keys of one graph story the name of another. */
void tw_rename_story(const tw_migrating *migrating, const tw_node *state, tw_text old_name, tw_text new_name);

#endif
