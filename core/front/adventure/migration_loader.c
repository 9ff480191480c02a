/* Checks a game's migrations. play/migrations.c applies them as they are written. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

static const char *const keys[] = {
    "from",        "renameFlag",       "dropFlag",        "dropItem",     "renameItem", "renameRoom", "renameProp",
    "renameActor", "renamePlace",      "renameCounter",   "dropCounter",  "renameSeen", "dropSeen",   "renameScript",
    "dropScript",  "renameScriptStep", "renameCharacter", "renamePlayer", NULL};

static int64_t version_of(compiler *compile, const tw_node *migration) {
  return tw_expect_integer(compile->context, tw_required(compile->context, migration, "from"), 0, INT32_MAX);
}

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
    const tw_node *from = tw_child(later, "from");
    if (!from || !tw_is_numeric(from->value) || tw_as_double(from->value) <= (double)version) continue;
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
  TW_EACH_CHILD(name, tw_expect(compile->context, renames, TW_MAP)) {
    tw_text new_name = tw_expect_text(compile->context, name);
    if (known && !is_changed_later(compile, version, renames, new_name))
      tw_expect_name(compile->context, name, "new name", known);
  }
}

static void check_steps(tw_context *context, const tw_node *steps) {
  TW_EACH_CHILD(step, tw_expect(context, steps, TW_MAP)) tw_expect_text(context, step);
}

static void check_migration(void *user, const tw_node *migration) {
  compiler *compile = user;
  tw_context *context = compile->context;
  int64_t version = version_of(compile, migration);
  tw_entry_set(tw_note_definition(compile, "migration", (tw_text){0}, tw_child(migration, "from")), "from",
               tw_integer(version));
  tw_allow_keys(context, migration, keys);
  if (version >= compile->adventure->save_version)
    tw_reject(context, tw_child(migration, "from"), "a migration must be from a version below the game's saveVersion");
  for (const tw_node *earlier = tw_child(compile->root, "migrations")->children; earlier < migration; earlier++) {
    const tw_node *from = tw_child(earlier, "from");
    if (from && tw_is_numeric(from->value) && tw_as_double(from->value) == (double)version)
      tw_reject(context, tw_child(migration, "from"), "the migration on line %u is already from this version",
                from->position.line);
  }
  TW_EACH_CHILD(field, migration) {
    if (field->value.type == TW_NULL) continue;
    if (tw_text_starts(field->key, tw_text_of("drop")))
      TW_EACH_CHILD(name, tw_expect(context, field, TW_SEQUENCE)) tw_expect_text(context, name);
    else if (tw_text_is(field->key, "renameScriptStep"))
      TW_EACH_CHILD(steps, tw_expect(context, field, TW_MAP)) check_steps(context, steps);
    else if (!tw_text_is(field->key, "from"))
      check_renames(compile, version, field);
  }
}

void tw_read_migrations(void *user, const tw_node *root) {
  compiler *compile = user;
  tw_try_children(compile, tw_child_of_type(compile->context, root, "migrations", TW_SEQUENCE), check_migration,
                  compile);
}
