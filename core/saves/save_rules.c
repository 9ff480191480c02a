/* Reading and checking what content says about its saves. */
#include "document/shape.h"
#include "saves/migrations.h"

void tw_read_save_rules(tw_program *program, const tw_node *root) {
  const tw_node *migrations = tw_child(root, "migrations");
  program->saves = (tw_save_rules){tw_get_value(root, "id"), tw_get_integer(root, "saveVersion", 1),
                                   migrations ? tw_node_to_value(program->arena, migrations) : tw_null()};
}

bool tw_is_same_game(const tw_program *program, tw_value id, bool is_of_adventure) {
  if (is_of_adventure != (program->schema.rooms.count > 0)) return false;
  return tw_value_identical(id, program->saves.id) || (!is_of_adventure && (!id.length || !program->saves.id.length));
}

typedef struct checker {
  const tw_program *program;
  const tw_adventure *adventure;
  tw_arena *scratch;
  const tw_node *all;
} checker;

/* A Yarn node goes by its title, and a graph story's by "file/node". */
static void add_nodes(const checker *check, tw_names *names) {
  TW_EACH(const tw_name, name, check->program->blocks) {
    tw_traits traits = ((const tw_block *)name->item)->traits;
    if (traits.kind == TW_NODE_ELEMENT && !(traits.flags & TW_IMPLIED))
      tw_names_put(check->scratch, names, tw_text_from(name->text, tw_text_find(name->text, tw_text_of(":")) + 1),
                   name->item);
  }
}

static void add_variables(const checker *check, tw_names *names, bool for_cases) {
  TW_EACH(const tw_name, name, check->program->schema.variables_by_name) {
    if (!for_cases) tw_names_put(check->scratch, names, name->text, name->item);
    if (!for_cases)
      tw_names_put(check->scratch, names, tw_arena_print(check->scratch, "$%s", name->text.bytes), name->item);
    TW_EACH(const tw_name, each, ((const tw_variable *)name->item)->cases) {
      if (for_cases) tw_names_put(check->scratch, names, each->text, each->item);
    }
  }
}

/* NULL for flags, counters and marks, which plugins may name too. */
static const tw_names *names_for(const checker *check, tw_text key) {
  const tw_schema *schema = &check->program->schema;
  const tw_adventure *adventure = check->adventure;
  tw_names *made = TW_NEW(check->scratch, tw_names);
  if (tw_text_is(key, "renameNode")) add_nodes(check, made);
  if (tw_text_is(key, "renameVariable") || tw_text_is(key, "renameCase"))
    add_variables(check, made, tw_text_is(key, "renameCase"));
  const struct {
    const char *key;
    const tw_names *names;
  } kinds[] = {{"renameNode", made},
               {"renameVariable", made},
               {"renameCase", made},
               {"renameItem", &schema->items},
               {"renameRoom", &schema->rooms},
               {"renamePlayer", &schema->players},
               {"renameActor", &schema->cells[TW_SHOWN]},
               {"renameObjective", &schema->cells[TW_OBJECTIVES]},
               {"renameScript", &check->program->scripts},
               {"renameProp", adventure ? &adventure->props : NULL},
               {"renamePlace", adventure ? &adventure->places : NULL},
               {"renameCharacter", adventure ? &adventure->characters : NULL}};
  for (size_t index = 0; index < TW_COUNT(kinds); index++)
    if (tw_text_is(key, kinds[index].key)) return kinds[index].names;
  return NULL;
}

/* A later migration may rename the name again, or drop it, or rename the room that it begins with. */
static bool is_changed_later(const checker *check, int64_t version, const tw_node *renames, tw_text name) {
  const char *drop = tw_arena_print(check->scratch, "drop%s", renames->key.bytes + strlen("rename")).bytes;
  TW_EACH_CHILD(later, check->all) {
    if (tw_get_integer(later, "from", version) <= version) continue;
    TW_EACH_CHILD(renamed, tw_child(later, renames->key.bytes)) {
      if (tw_text_equal(tw_without_dollar(renamed->key), tw_without_dollar(name))) return true;
    }
    TW_EACH_CHILD(dropped, tw_child(later, drop)) {
      if (tw_text_equal(tw_without_dollar(dropped->written), tw_without_dollar(name))) return true;
    }
    TW_EACH_CHILD(room, tw_child(later, "renameRoom")) {
      if (tw_text_starts(name, tw_arena_print(check->scratch, "%s.", room->key.bytes))) return true;
    }
  }
  return false;
}

static void check_renames(const checker *check, int64_t version, const tw_node *renames) {
  const tw_names *known = names_for(check, renames->key);
  TW_EACH_SOUND(name, known ? renames : NULL) {
    if (!is_changed_later(check, version, renames, name->written))
      tw_expect_name(check->scratch->context, name, "new name", known);
  }
}

/* What a later migration may rename again is left to that one. */
static void check_prop_states(const checker *check, int64_t version, const tw_node *props) {
  tw_context *context = check->scratch->context;
  const tw_names *known = &check->program->schema.cells[TW_PROPS];
  TW_EACH_CHILD(later, check->all) {
    if (tw_get_integer(later, "from", version) > version &&
        (tw_child(later, "renamePropState") || tw_child(later, "renameProp") || tw_child(later, "renameRoom")))
      return;
  }
  TW_EACH_SOUND(prop, props) {
    tw_node key = {tw_string(prop->key), prop->key, tw_key_position(prop), .key = prop->key};
    const tw_names *states = tw_expect_name(context, &key, "prop", known);
    TW_EACH_SOUND(state, prop) tw_expect_name(context, state, "new name", states);
  }
}

void tw_check_migration(const tw_program *program, const tw_adventure *adventure, tw_arena *scratch,
                        const tw_node *root, const tw_node *migration) {
  checker check = {program, adventure, scratch, tw_child(root, "migrations")};
  const tw_node *from = tw_child(migration, "from");
  if (!from) return;
  int64_t version = tw_integer_of(from);
  if (version >= program->saves.version)
    tw_reject(scratch->context, from,
              TW_FAULT("migration-not-older", "a migration must be from a version below the game's saveVersion",
                       "raise \"saveVersion\", or lower this"));
  TW_EACH_CHILD(earlier, check.all) {
    const tw_node *other = tw_child(tw_remains(earlier), "from");
    if (other == from) break;
    if (other && tw_integer_of(other) == version)
      tw_reject(scratch->context, from,
                TW_FAULT("migration-duplicate", "the migration on line {first_line:%u} is already from this version",
                         "join the two"),
                other->position.line);
  }
  TW_EACH_CHILD(field, migration) check_renames(&check, version, field);
  check_prop_states(&check, version, tw_child(migration, "renamePropState"));
}

static tw_value migration_from(const tw_program *program, int64_t version) {
  tw_value migrations = program->saves.migrations;
  for (uint32_t index = 0; index < migrations.length; index++) {
    tw_value from = tw_value_get(migrations.as.items[index], "from");
    if (tw_is_numeric(from) && tw_compare_numbers(from, tw_integer(version)) == 0) return migrations.as.items[index];
  }
  return tw_null();
}

tw_items tw_migrations_from(const tw_program *program, tw_arena *arena, int64_t version, tw_position position) {
  int64_t current = program->saves.version;
  tw_items migrations = {0};
  if (version > current)
    tw_raise(arena->context, "InvalidSave", position,
             TW_FAULT("save-version-newer",
                      "this save has saveVersion {saved:%" PRId64 "}, and the game has {current:%" PRId64 "}",
                      "load it with a later version of the game"),
             version, current);
  for (int64_t from = version; from < current; from++) {
    tw_items_add(arena, &migrations, migration_from(program, from));
    if (migrations.items[migrations.count - 1].type == TW_NULL)
      tw_raise(arena->context, "InvalidSave", position,
               TW_FAULT("migration-missing",
                        "this save has saveVersion {saved:%" PRId64 "}, and the game has {current:%" PRId64
                        "} and no migration from {from:%" PRId64 "}",
                        "add a migration with \"from\": {from}"),
               version, current, from);
  }
  return migrations;
}
