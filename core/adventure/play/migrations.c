/* Applies the content's migrations to a parsed save. The save is not checked yet, so a part of the wrong shape is
 * passed over here, and refused when it is restored. */
#include "adventure/adventure.h"
#include "base/buffer.h"
#include "document/shape.h"
#include "machine/anchor.h"
#include <inttypes.h>

typedef struct migrator {
  tw_arena *scratch;
  const tw_program *program;
  const tw_node *save;
  tw_value migration;
} migrator;

/* Where a name stands within a text: between `before` and `after`. With no `after`, it ends the text. */
typedef struct pattern {
  const char *before, *after;
} pattern;

#define WHOLE ((pattern){"", ""})

static tw_text renamed(const migrator *migrate, tw_value renames, pattern within, tw_text text) {
  for (uint32_t index = 0; index < renames.length; index++) {
    tw_pair pair = renames.as.pairs[index];
    tw_text old =
        tw_arena_print(migrate->scratch, "%s%.*s%s", within.before, TW_SHOW(tw_string_text(pair.key)), within.after);
    if (within.after[0] ? tw_text_starts(text, old) : tw_text_equal(text, old))
      return tw_arena_print(migrate->scratch, "%s%.*s%s%.*s", within.before, TW_SHOW(tw_string_text(pair.value)),
                            within.after, TW_SHOW(tw_text_from(text, old.length)));
  }
  return text;
}

/* The nodes are the save's own, in scratch memory. */
static tw_node *editable(const tw_node *node) { return (tw_node *)node; }

static void remove_child(const tw_node *parent, const tw_node *child) {
  size_t after = (size_t)(parent->children + --editable(parent)->value.length - child);
  memmove(editable(child), child + 1, after * sizeof *child);
}

static void set_text(const tw_node *node, tw_text text) {
  editable(node)->written = text;
  editable(node)->value = tw_string(text);
}

static void rename_text(const migrator *migrate, tw_value renames, pattern within, const tw_node *node) {
  if (tw_node_is(node, TW_STRING)) set_text(node, renamed(migrate, renames, within, tw_string_text(node->value)));
}

static void rename_texts(const migrator *migrate, tw_value renames, const tw_node *parent) {
  TW_EACH_CHILD(node, parent) rename_text(migrate, renames, WHOLE, node);
}

/* What is renamed goes last, so that it replaces whatever had the new name. Keys in `kept` stay as they are. */
static void rename_keys_unless(const migrator *migrate, tw_value renames, pattern within, const tw_node *map,
                               const tw_names *kept) {
  if (!tw_node_is(map, TW_MAP) || !renames.length) return;
  tw_node *children = editable(map->children), *moved = TW_NEW_ARRAY(migrate->scratch, tw_node, map->value.length);
  uint32_t staying = 0, moving = 0;
  TW_EACH_CHILD(node, map) {
    tw_text key =
        kept && tw_names_find(kept, node->key) != TW_NONE ? node->key : renamed(migrate, renames, within, node->key);
    tw_node *place = key.bytes == node->key.bytes ? &children[staying++] : &moved[moving++];
    *place = *node;
    place->key = key;
  }
  if (moving) memcpy(children + staying, moved, moving * sizeof *moved);
}

static tw_value field(const migrator *migrate, const char *key) { return tw_value_get(migrate->migration, key); }

static void rename_keys(const migrator *migrate, const char *key, pattern within, const char *part) {
  rename_keys_unless(migrate, field(migrate, key), within, tw_child(migrate->save, part), NULL);
}

static bool is_among(tw_value names, tw_text name) {
  for (uint32_t index = 0; index < names.length; index++)
    if (tw_text_equal(tw_string_text(names.as.items[index]), name)) return true;
  return false;
}

/* From a map by key, or from a list by value. */
static void drop(const migrator *migrate, const char *key, const tw_node *parent) {
  for (uint32_t index = tw_node_count(parent); index-- > 0;) {
    const tw_node *child = &parent->children[index];
    if (is_among(field(migrate, key), parent->value.type == TW_MAP ? child->key : child->written))
      remove_child(parent, child);
  }
}

static void migrate_player(const migrator *migrate, const tw_node *player) {
  static const char *const lists[] = {"inventory", "used"};
  for (size_t index = 0; index < TW_COUNT(lists); index++) {
    drop(migrate, "dropItem", tw_child(player, lists[index]));
    rename_texts(migrate, field(migrate, "renameItem"), tw_child(player, lists[index]));
  }
  rename_text(migrate, field(migrate, "renameRoom"), WHOLE, tw_child(player, "room"));
}

static void migrate_things(const migrator *migrate) {
  static const char *const parts[] = {"props", "shown", "stage"};
  for (size_t index = 0; index < TW_COUNT(parts); index++) {
    pattern thing = {"", tw_text_is(tw_text_of(parts[index]), "stage") ? "/" : ""};
    rename_keys(migrate, "renameRoom", (pattern){"", "."}, parts[index]);
    rename_keys(migrate, "renameProp", thing, parts[index]);
    if (index) rename_keys(migrate, "renameActor", thing, parts[index]);
  }
  rename_keys(migrate, "renameRoom", WHOLE, "visits");
  rename_texts(migrate, field(migrate, "renameRoom"), tw_child(migrate->save, "where"));
  rename_keys(migrate, "renameCharacter", WHOLE, "where");
  rename_keys(migrate, "renamePlace", WHOLE, "unlocked");
}

static tw_text with_joint(const migrator *migrate, tw_value name, const char *joint) {
  tw_text whole = tw_string_text(name);
  size_t dot = tw_text_find(whole, tw_text_of("."));
  if (dot == TW_ABSENT) return whole;
  return tw_arena_print(migrate->scratch, "%.*s%s%.*s", (int)dot, whole.bytes, joint,
                        TW_SHOW(tw_text_from(whole, dot + 1)));
}

/* Renames of "room.id", with something else in place of the dot. */
static tw_value joined_by(const migrator *migrate, const char *key, const char *joint) {
  tw_value renames = field(migrate, key);
  tw_pairs joined = {0};
  for (uint32_t index = 0; index < renames.length; index++) {
    tw_pair pair = renames.as.pairs[index];
    tw_pairs_add(migrate->scratch, &joined, with_joint(migrate, pair.key, joint),
                 tw_string(with_joint(migrate, pair.value, joint)));
  }
  return tw_pairs_value(joined);
}

/* Keys that the engine made from the id of a room, an item or a thing follow it, unless the content still has them as
 * they are. */
static void migrate_marks(const migrator *migrate) {
  static const pattern counted[] = {{"look.", "."}, {"hint.", "."}, {"", ":"}},
                       marked[] = {{"", "."}, {"choice.", "."}, {"event.", "."}};
  const tw_node *counters = tw_child(migrate->save, "counters"), *seen = tw_child(migrate->save, "seen");
  const tw_names *declared = migrate->program->schema.cells;
  rename_keys(migrate, "renameCounter", WHOLE, "counters");
  drop(migrate, "dropCounter", counters);
  rename_keys(migrate, "renameSeen", WHOLE, "seen");
  drop(migrate, "dropSeen", seen);
  for (size_t index = 0; index < TW_COUNT(counted); index++) {
    rename_keys_unless(migrate, field(migrate, "renameRoom"), counted[index], counters, &declared[TW_COUNTERS]);
    rename_keys_unless(migrate, field(migrate, "renameRoom"), marked[index], seen, &declared[TW_SEEN]);
  }
  rename_keys_unless(migrate, field(migrate, "renameItem"), (pattern){"look.item:", ""}, counters,
                     &declared[TW_COUNTERS]);
  rename_keys_unless(migrate, field(migrate, "renameActor"), (pattern){"", "."}, seen, &declared[TW_SEEN]);
  rename_keys_unless(migrate, joined_by(migrate, "renameActor", ":talk."), (pattern){"", "."}, counters,
                     &declared[TW_COUNTERS]);
  rename_keys_unless(migrate, field(migrate, "renameActor"), (pattern){"look.", ""}, counters, &declared[TW_COUNTERS]);
  rename_keys_unless(migrate, field(migrate, "renameProp"), (pattern){"look.", ""}, counters, &declared[TW_COUNTERS]);
}

/* A rule with no id is "rule:ROOM: VERBS TERMS TERMS #HASH", with commas between several, and a kind rule likewise. */
static bool is_spelt_out(const tw_node *list) {
  return tw_node_is(list, TW_STRING) && strchr(list->written.bytes, ' ') &&
         (tw_text_starts(list->written, tw_text_of("rule:")) || tw_text_starts(list->written, tw_text_of("kind:")));
}

/* A prop's or an actor's new id, without its room. */
static tw_text renamed_thing(const migrator *migrate, const char *key, tw_text room, tw_text id) {
  tw_text whole = tw_arena_print(migrate->scratch, "%.*s.%.*s", TW_SHOW(room), TW_SHOW(id));
  const tw_value *name = tw_map_find(field(migrate, key), whole);
  return name ? tw_text_from(tw_string_text(*name), tw_text_find(tw_string_text(*name), tw_text_of(".")) + 1) : id;
}

static void migrate_sentence(const migrator *migrate, const tw_node *list, const tw_node *room) {
  if (!is_spelt_out(list) || !tw_node_is(room, TW_STRING)) return;
  tw_buffer key = tw_buffer_make(migrate->scratch);
  for (const char *rest = list->written.bytes; *rest;) {
    tw_text word = {rest, strcspn(rest, " ,")};
    rest += word.length;
    word = renamed(migrate, field(migrate, "renameItem"), WHOLE, word);
    word = renamed_thing(migrate, "renameProp", room->written, word);
    tw_buffer_add(&key, renamed_thing(migrate, "renameActor", room->written, word));
    if (*rest) tw_buffer_add_byte(&key, *rest++);
  }
  tw_buffer_terminate(&key);
  set_text(list, tw_buffer_text(&key));
}

/* The hash is of the rule's condition, in which names may have changed too. */
static void find_rule_again(const tw_restoring *restoring, const tw_program *program, const tw_node *frame) {
  const tw_node *list = tw_child(frame, "list");
  size_t end = is_spelt_out(list) ? tw_text_find(list->written, tw_text_of(" #")) : TW_ABSENT;
  if (end == TW_ABSENT || tw_names_get(&program->blocks, list->written)) return;
  const tw_block *rule = tw_find_list(restoring, frame, &program->blocks, tw_text_slice(list->written, 0, end + 2));
  if (rule) set_text(list, rule->key);
}

static void migrate_list_name(const migrator *migrate, const tw_node *list) {
  static const struct {
    const char *key;
    pattern within;
  } names[] = {
      {"renameRoom", {"enter:", ""}},    {"renameRoom", {"hint:", ""}},         {"renameRoom", {"look.", "."}},
      {"renameRoom", {"rule:", ":"}},    {"renameRoom", {"rule:exit.", "."}},   {"renameRoom", {"talk:", "."}},
      {"renameRoom", {"anim:", "."}},    {"renameRoom", {"script:anim:", "."}}, {"renameItem", {"look.item:", ""}},
      {"renameProp", {"anim:", "."}},    {"renameProp", {"script:anim:", "."}}, {"renameActor", {"talk:", ""}},
      {"renamePlace", {"travel:", ""}},  {"renamePlayer", {"switch:", ""}},     {"renameCharacter", {"refuse:", ""}},
      {"renameScript", {"script:", ""}}, {"renameProp", {"look.", ""}},         {"renameActor", {"look.", ""}}};
  for (size_t index = 0; index < TW_COUNT(names); index++)
    rename_text(migrate, field(migrate, names[index].key), names[index].within, list);
}

static void migrate_script(const migrator *migrate, const tw_node *fiber, const tw_node *script) {
  rename_text(migrate, field(migrate, "renameScript"), WHOLE, script);
  rename_text(migrate, field(migrate, "renameRoom"), (pattern){"anim:", "."}, script);
  rename_text(migrate, field(migrate, "renameProp"), (pattern){"anim:", "."}, script);
  if (is_among(field(migrate, "dropScript"), script->written))
    *editable(script) = (tw_node){tw_word(""), {"", 0}, script->position, .key = script->key};
  const tw_node *step = tw_child(tw_node_next(tw_child(fiber, "frames"), NULL), "id");
  const tw_value *steps = tw_map_find(field(migrate, "renameScriptStep"), script->written);
  if (!steps) return;
  rename_text(migrate, *steps, WHOLE, step);
  rename_text(migrate, *steps, (pattern){"", "/"}, step);
}

static void migrate_event(const migrator *migrate, const tw_node *event) {
  rename_text(migrate, field(migrate, "renameRoom"), WHOLE, tw_child(event, "room"));
  rename_text(migrate, field(migrate, "renameRoom"), WHOLE, tw_child(tw_child(event, "args"), "room"));
}

static void migrate_fiber(const migrator *migrate, const tw_node *fiber) {
  TW_EACH_CHILD(frame, tw_child(fiber, "frames")) {
    rename_text(migrate, field(migrate, "renameRoom"), WHOLE, tw_child(frame, "room"));
    migrate_list_name(migrate, tw_child(frame, "list"));
    migrate_sentence(migrate, tw_child(frame, "list"), tw_child(frame, "room"));
  }
  if (tw_node_is(tw_child(fiber, "script"), TW_STRING)) migrate_script(migrate, fiber, tw_child(fiber, "script"));
  const tw_node *terms = tw_child(fiber, "terms");
  TW_EACH_CHILD(term, terms) {
    bool is_id = term - terms->children == TW_TERM_FIRST || term - terms->children == TW_TERM_SECOND;
    rename_text(migrate, field(migrate, "renameItem"), is_id ? WHOLE : (pattern){"item/", ""}, term);
    rename_text(migrate, field(migrate, "renameRoom"), (pattern){"target:", "/"}, term);
  }
  TW_EACH_CHILD(value, tw_child(fiber, "captured")) {
    rename_text(migrate, field(migrate, "renameItem"), (pattern){"item/", ""}, value);
    rename_text(migrate, field(migrate, "renameRoom"), (pattern){"target:", "/"}, value);
    rename_text(migrate, field(migrate, "renamePlayer"), (pattern){"character/", ""}, value);
  }
  migrate_event(migrate, tw_child(fiber, "captured"));
}

/* A player's position in each room is kept under "room.player/". */
static void migrate_players(const migrator *migrate) {
  rename_text(migrate, field(migrate, "renamePlayer"), WHOLE, tw_child(migrate->save, "player"));
  rename_keys(migrate, "renamePlayer", WHOLE, "players");
  TW_EACH(const tw_name, room, migrate->program->schema.rooms)
    rename_keys_unless(migrate, field(migrate, "renamePlayer"),
                       (pattern){tw_arena_print(migrate->scratch, "%s.", room->text.bytes).bytes, "/"},
                       tw_child(migrate->save, "stage"), &migrate->program->schema.cells[TW_STAGE]);
}

static void apply(const migrator *migrate) {
  rename_keys(migrate, "renameFlag", WHOLE, "flags");
  drop(migrate, "dropFlag", tw_child(migrate->save, "flags"));
  migrate_player(migrate, migrate->save);
  TW_EACH_CHILD(player, tw_child(migrate->save, "players")) migrate_player(migrate, player);
  migrate_things(migrate);
  migrate_marks(migrate);
  migrate_players(migrate);
  TW_EACH_CHILD(fiber, tw_child(migrate->save, "fibers")) migrate_fiber(migrate, fiber);
  TW_EACH_CHILD(event, tw_child(migrate->save, "outbox")) migrate_event(migrate, event);
}

static tw_value migration_from(const tw_adventure *adventure, int64_t version) {
  tw_value migrations = tw_value_get(adventure->definition, "migrations");
  for (uint32_t index = 0; index < migrations.length; index++)
    if (tw_value_identical(tw_value_get(migrations.as.items[index], "from"), tw_integer(version)))
      return migrations.as.items[index];
  return tw_null();
}

void tw_migrate_save(const tw_adventure *adventure, const tw_program *program, tw_restoring *restoring,
                     const tw_node *save) {
  tw_arena *scratch = restoring->scratch;
  const tw_node *node = tw_child(save, "saveVersion");
  int64_t saved = tw_expect_integer(scratch->context, node, 0, INT64_MAX);
  for (int64_t version = saved; version != adventure->save_version; version++) {
    migrator migrate = {scratch, program, save, migration_from(adventure, version)};
    if (migrate.migration.type == TW_NULL && version > adventure->save_version)
      tw_reject(scratch->context, node,
                TW_FAULT("save-version-newer",
                         "this save has saveVersion {saved:%" PRId64 "}, and the game has {current:%" PRId64 "}",
                         "load it with a later version of the game"),
                saved, adventure->save_version);
    if (migrate.migration.type == TW_NULL)
      tw_reject(scratch->context, node,
                TW_FAULT("migration-missing",
                         "this save has saveVersion {saved:%" PRId64 "}, and the game has {current:%" PRId64
                         "} and no migration from {from:%" PRId64 "}",
                         "add a migration with \"from\": {from}"),
                saved, adventure->save_version, version);
    apply(&migrate);
    restoring->is_migrated = true;
  }
  if (restoring->is_migrated)
    TW_EACH_CHILD(fiber, tw_child(save, "fibers")) {
      TW_EACH_CHILD(frame, tw_child(fiber, "frames")) find_rule_again(restoring, program, frame);
    }
}
