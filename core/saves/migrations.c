/* Applies the content's migrations to a parsed save. The save is not checked yet, so a part of the wrong shape is
 * passed over here, and refused when it is restored. */
#include "saves/migrations.h"

#include "base/buffer.h"
#include "document/shape.h"
#include "saves/carry.h"

typedef struct migrator {
  tw_arena *scratch;
  const tw_program *program;
  const tw_node *save;
  tw_value migration;
  bool is_format_1;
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
  static const char *const lists[] = {"inventory", "used", "otherItems"};
  drop(migrate, "dropItem", tw_child(player, "counts"));
  rename_keys_unless(migrate, field(migrate, "renameItem"), WHOLE, tw_child(player, "counts"), NULL);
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
  TW_EACH_CHILD(prop, tw_child(migrate->save, "props")) {
    const tw_value *states = tw_map_find(field(migrate, "renamePropState"), prop->key);
    if (states) rename_text(migrate, *states, WHOLE, prop);
  }
  rename_keys(migrate, "renameRoom", WHOLE, "visits");
  rename_texts(migrate, field(migrate, "renameRoom"), tw_child(migrate->save, "where"));
  rename_keys(migrate, "renameCharacter", WHOLE, "where");
  rename_keys(migrate, "renamePlace", WHOLE, "unlocked");
  rename_keys(migrate, "renameObjective", WHOLE, "objectives");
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
 * they are. In the present format these are only the counts of looks: the other marks follow their outline. */
static void migrate_marks(const migrator *migrate) {
  const tw_node *counters = tw_child(migrate->save, "counters");
  const tw_names *declared = &migrate->program->schema.cells[TW_COUNTERS];
  rename_keys(migrate, "renameCounter", WHOLE, "counters");
  drop(migrate, "dropCounter", counters);
  rename_keys(migrate, "renameSeen", WHOLE, "seen");
  drop(migrate, "dropSeen", tw_child(migrate->save, "seen"));
  rename_keys_unless(migrate, field(migrate, "renameRoom"), (pattern){"look.", "."}, counters, declared);
  rename_keys_unless(migrate, field(migrate, "renameItem"), (pattern){"look.item:", ""}, counters, declared);
  rename_keys_unless(migrate, field(migrate, "renameActor"), (pattern){"look.", ""}, counters, declared);
  rename_keys_unless(migrate, field(migrate, "renameProp"), (pattern){"look.", ""}, counters, declared);
}

/* ---- Nodes, variables and enums ---- */

/* Where the name of a node stands in its own key, and in those of its members and marks. */
static const pattern node_keys[] = {
    {TW_YARN_KEY, ""}, {TW_STORY_KEY, ""}, {TW_YARN_KEY, "."}, {TW_YARN_KEY, "/"}, {TW_STORY_KEY, "/"}};

/* Whether a key is that of the variable with this name in Yarn, or this id in a graph story. */
static bool is_key_of_variable(tw_text key, tw_text name) {
  bool is_variable =
      tw_text_starts(key, tw_text_of(TW_YARN_VARIABLE_KEY)) || tw_text_starts(key, tw_text_of(TW_STORY_KEY));
  return is_variable && tw_text_equal(tw_without_dollar(tw_name_of_variable(key)), tw_without_dollar(name));
}

/* A name that the program lacks is one that a later migration renames. */
static tw_value key_of_variable(const migrator *migrate, tw_text name) {
  const tw_schema *schema = &migrate->program->schema;
  const tw_variable *variable = tw_names_get(&schema->variables_by_name, name = tw_without_dollar(name));
  return tw_string(variable ? schema->cells[TW_VARIABLES].items[variable->cell.index].text
                            : tw_arena_print(migrate->scratch, TW_YARN_VARIABLE_KEY "%.*s", TW_SHOW(name)));
}

static void migrate_variables(const migrator *migrate) {
  const tw_node *variables = tw_child(migrate->save, "variables");
  tw_value renames = field(migrate, "renameVariable"), drops = field(migrate, "dropVariable");
  tw_pairs by_key = {0};
  for (uint32_t index = tw_node_count(variables); index-- > 0;) {
    const tw_node *variable = &variables->children[index];
    bool is_dropped = false;
    rename_text(migrate, field(migrate, "renameCase"), WHOLE, tw_child(variable, "case"));
    for (uint32_t each = 0; each < renames.length; each++)
      if (is_key_of_variable(variable->key, tw_string_text(renames.as.pairs[each].key)))
        tw_pairs_add(migrate->scratch, &by_key, variable->key,
                     key_of_variable(migrate, tw_string_text(renames.as.pairs[each].value)));
    for (uint32_t each = 0; each < drops.length; each++)
      is_dropped |= is_key_of_variable(variable->key, tw_string_text(drops.as.items[each]));
    if (is_dropped) remove_child(variables, variable);
  }
  rename_keys_unless(migrate, tw_pairs_value(by_key), WHOLE, variables, NULL);
}

/* ---- Format 1, whose marks and frames have only their keys ---- */

static void migrate_keys_of_marks(const migrator *migrate) {
  static const pattern counted[] = {{"hint.", "."}, {"", ":"}},
                       marked[] = {{"", "."}, {"choice.", "."}, {"event.", "."}};
  const tw_node *counters = tw_child(migrate->save, "counters"), *seen = tw_child(migrate->save, "seen");
  const tw_names *declared = migrate->program->schema.cells;
  for (size_t index = 0; index < TW_COUNT(counted); index++)
    rename_keys_unless(migrate, field(migrate, "renameRoom"), counted[index], counters, &declared[TW_COUNTERS]);
  for (size_t index = 0; index < TW_COUNT(marked); index++)
    rename_keys_unless(migrate, field(migrate, "renameRoom"), marked[index], seen, &declared[TW_SEEN]);
  rename_keys_unless(migrate, field(migrate, "renameActor"), (pattern){"", "."}, seen, &declared[TW_SEEN]);
  rename_keys_unless(migrate, joined_by(migrate, "renameActor", ":talk."), (pattern){"", "."}, counters,
                     &declared[TW_COUNTERS]);
  for (size_t index = 0; index < TW_COUNT(node_keys); index++) {
    rename_keys(migrate, "renameNode", node_keys[index], "counters");
    rename_keys(migrate, "renameNode", node_keys[index], "seen");
  }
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

/* The key of a named list, or of a root of an outline. */
static tw_text renamed_list(const migrator *migrate, tw_text key) {
  static const struct {
    const char *key;
    pattern within;
  } names[] = {
      {"renameRoom", {"enter:", ""}},    {"renameRoom", {"hint:", ""}},         {"renameRoom", {"look.", "."}},
      {"renameRoom", {"rule:", ":"}},    {"renameRoom", {"rule:exit.", "."}},   {"renameRoom", {"talk:", "."}},
      {"renameRoom", {"anim:", "."}},    {"renameRoom", {"script:anim:", "."}}, {"renameItem", {"look.item:", ""}},
      {"renameProp", {"anim:", "."}},    {"renameProp", {"script:anim:", "."}}, {"renameActor", {"talk:", ""}},
      {"renamePlace", {"travel:", ""}},  {"renamePlayer", {"switch:", ""}},     {"renameCharacter", {"refuse:", ""}},
      {"renameScript", {"script:", ""}}, {"renameProp", {"look.", ""}},         {"renameActor", {"look.", ""}},
      {"renameRoom", {TW_RULES_KEY, ""}}};
  for (size_t index = 0; index < TW_COUNT(names); index++)
    key = renamed(migrate, field(migrate, names[index].key), names[index].within, key);
  for (size_t index = 0; index < TW_COUNT(node_keys); index++)
    key = renamed(migrate, field(migrate, "renameNode"), node_keys[index], key);
  return key;
}

static void migrate_key_of_frame(const migrator *migrate, const tw_node *frame) {
  const tw_node *list = tw_child(frame, "list");
  if (tw_node_is(list, TW_STRING)) set_text(list, renamed_list(migrate, list->written));
  migrate_sentence(migrate, list, tw_child(frame, "room"));
}

void tw_rename_story(const tw_migrating *migrating, const tw_node *state, tw_text old_name, tw_text new_name) {
  migrator migrate = {migrating->scratch, migrating->program, state, .is_format_1 = true};
  tw_pair pair = {tw_string(old_name), tw_string(new_name)};
  pattern within = {TW_STORY_KEY, "/"};
  rename_keys_unless(&migrate, tw_map(&pair, 1), within, tw_child(state, "variables"), NULL);
  rename_keys_unless(&migrate, tw_map(&pair, 1), within, tw_child(state, "seen"), NULL);
  TW_EACH_CHILD(fiber, tw_child(state, "fibers")) {
    TW_EACH_CHILD(frame, tw_child(fiber, "frames"))
      rename_text(&migrate, tw_map(&pair, 1), within, tw_child(frame, "list"));
  }
}

/* ---- What is running ---- */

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
    if (migrate->is_format_1) migrate_key_of_frame(migrate, frame);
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
  if (migrate->is_format_1) migrate_keys_of_marks(migrate);
  migrate_variables(migrate);
  migrate_players(migrate);
  TW_EACH_CHILD(fiber, tw_child(migrate->save, "fibers")) migrate_fiber(migrate, fiber);
  TW_EACH_CHILD(event, tw_child(migrate->save, "outbox")) migrate_event(migrate, event);
}

void tw_migrate_state(const tw_migrating *migrating, const tw_node *state) {
  TW_EACH(const tw_value, migration, migrating->migrations)
    apply(&(migrator){migrating->scratch, migrating->program, state, *migration, migrating->is_format_1});
}

/* ---- An outline. Its keys keep their hashes, by which the states refer to it, and get the new text to be matched by.
 * ---- */

/* The new id of a step whose id had this trait. Some steps of a route have a suffix on the author's id. */
static uint32_t renamed_step(const migrator *migrate, tw_value steps, uint32_t id) {
  static const char *const suffixes[] = {"", "/pass", "/do"};
  for (uint32_t index = 0; index < steps.length * TW_COUNT(suffixes); index++) {
    tw_pair pair = steps.as.pairs[index / TW_COUNT(suffixes)];
    const char *suffix = suffixes[index % TW_COUNT(suffixes)];
    if (tw_trait_of(tw_arena_print(migrate->scratch, "%s%s", pair.key.as.bytes, suffix)) == id)
      return tw_trait_of(tw_arena_print(migrate->scratch, "%s%s", pair.value.as.bytes, suffix));
  }
  return id;
}

static void migrate_root(const migrator *migrate, const tw_outline *outline, uint32_t number) {
  tw_text *key = &tw_element_at(outline, number)->keys->texts[TW_OWN_KEY], prefix = tw_text_of("script:");
  *key = renamed_list(migrate, *key);
  const tw_value *steps = tw_text_starts(*key, prefix)
                              ? tw_map_find(field(migrate, "renameScriptStep"), tw_text_from(*key, prefix.length))
                              : NULL;
  TW_EACH_CHILD_ELEMENT(step, outline, number) {
    tw_traits *traits = &tw_element_at(outline, step)->traits;
    if (steps) traits->id = renamed_step(migrate, *steps, traits->id);
  }
}

/* A save has only the hash of a node's key. */
static void migrate_node(const migrator *migrate, tw_element *node) {
  tw_value renames = field(migrate, "renameNode");
  tw_text *key = &node->keys->texts[TW_OWN_KEY];
  const char *prefix = tw_has_flag(node, TW_NAMED) ? TW_STORY_KEY : TW_YARN_KEY;
  uint64_t hash = key->length ? tw_hash_key(*key) : node->keys->hashes[TW_OWN_KEY];
  for (uint32_t index = 0; index < renames.length; index++) {
    tw_pair pair = renames.as.pairs[index];
    if (tw_hash_key(tw_arena_print(migrate->scratch, "%s%s", prefix, pair.key.as.bytes)) != hash) continue;
    *key = tw_arena_print(migrate->scratch, "%s%s", prefix, pair.value.as.bytes);
    node->traits.flags |= TW_RENAMED;
  }
}

void tw_migrate_outline(const tw_migrating *migrating, tw_outline *outline) {
  TW_EACH(const tw_value, migration, migrating->migrations) {
    migrator migrate = {migrating->scratch, migrating->program, NULL, *migration, false};
    for (uint32_t number = 0; number < outline->elements.count; number++) {
      tw_element *element = tw_element_at(outline, number);
      if (element->keys && element->traits.kind == TW_NODE_ELEMENT)
        migrate_node(&migrate, element);
      else if (element->keys && element->parent == TW_NONE && element->keys->texts[TW_OWN_KEY].length)
        migrate_root(&migrate, outline, number);
    }
  }
}
