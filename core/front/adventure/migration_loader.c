/* Checks a game's migrations. play/migrations.c applies them as they are written. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

/* NULL for flags, counters and marks, which plugins may name too. */
static const tw_names *names_for(compiler *compile, tw_text key) {
  const tw_schema *schema = &compile->program->schema;
  const struct {
    const char *key;
    const tw_names *names;
  } kinds[] = {{"renameItem", &schema->items},
               {"renameRoom", &schema->rooms},
               {"renamePlayer", &schema->players},
               {"renameProp", &compile->adventure->props},
               {"renameActor", &schema->cells[TW_SHOWN]},
               {"renamePlace", &compile->adventure->places},
               {"renameScript", &compile->program->scripts},
               {"renameCharacter", &compile->adventure->characters}};
  for (size_t index = 0; index < TW_COUNT(kinds); index++)
    if (tw_text_is(key, kinds[index].key)) return kinds[index].names;
  return NULL;
}

/* A later migration may rename the name again, or drop it, or rename the room that it begins with. */
static bool is_changed_later(compiler *compile, int64_t version, const tw_node *renames, tw_text name) {
  const char *drop = TW_PATH(compile, "drop%s", renames->key.bytes + strlen("rename")).bytes;
  TW_EACH_CHILD(later, tw_child(compile->root, "migrations")) {
    if (tw_get_integer(later, "from", version) <= version) continue;
    if (tw_child(tw_child(later, renames->key.bytes), name.bytes)) return true;
    TW_EACH_CHILD(dropped, tw_child(later, drop)) {
      if (tw_text_equal(dropped->written, name)) return true;
    }
    TW_EACH_CHILD(room, tw_child(later, "renameRoom")) {
      if (tw_text_starts(name, TW_PATH(compile, "%s.", room->key.bytes))) return true;
    }
  }
  return false;
}

static void check_renames(compiler *compile, int64_t version, const tw_node *renames) {
  const tw_names *known = names_for(compile, renames->key);
  TW_EACH_SOUND(name, known ? renames : NULL) {
    if (!is_changed_later(compile, version, renames, name->written))
      tw_expect_name(compile->context, name, "new name", known);
  }
}

void tw_check_migration(void *user, const tw_node *migration) {
  compiler *compile = user;
  const tw_node *from = tw_child(migration, "from"), *all = tw_child(compile->root, "migrations");
  if (!from) return;
  int64_t version = tw_integer_of(from);
  tw_entry_set(tw_note_definition(compile, "migration", (tw_text){0}, from), "from", tw_integer(version));
  if (version >= compile->adventure->save_version)
    tw_reject(compile->context, from,
              TW_FAULT("migration-not-older", "a migration must be from a version below the game's saveVersion",
                       "raise \"saveVersion\", or lower this"));
  for (uint32_t earlier = 0; earlier < compile->at.member; earlier++) {
    const tw_node *other = tw_child(&all->children[earlier], "from");
    if (other && tw_integer_of(other) == version)
      tw_reject(compile->context, from,
                TW_FAULT("migration-duplicate", "the migration on line {first_line:%u} is already from this version",
                         "join the two"),
                other->position.line);
  }
  TW_EACH_CHILD(field, migration) check_renames(compile, version, field);
}
