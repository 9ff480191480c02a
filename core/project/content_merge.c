#include "project/content_merge.h"

#include "front/adventure/adventure_compiler.h"

/* A removed entry stays until the end, with this among its value's hints, so that a later plugin can still name it. */
enum { REMOVED = 32 };

/* The fields of a map that hold entries, which are merged one by one. Any other field is a single value. */
typedef struct part {
  const char *key; /* NULL after the last */
  enum { FIELDS, BY_KEY, BY_ID, LISTS_BY_KEY, APPENDED } form;
  const struct part *within; /* of FIELDS; or of each entry, if a plugin may add to one without `override` */
} part;

// clang-format off
#define PARTS(...) (const part[]){__VA_ARGS__, {0}}
#define KEYED(key) {key, BY_KEY, NULL}
#define LISTED(key) {key, BY_ID, NULL}
#define JOINED(key) {key, APPENDED, NULL}
#define OPENING JOINED("inventory"), JOINED("used"), JOINED("unlocked"), KEYED("counts"), KEYED("flags")

static const part room_parts[] = {KEYED("hotspots"), KEYED("props"), KEYED("actors"), KEYED("exits"), KEYED("look"),
  {"talk", LISTS_BY_KEY, NULL}, LISTED("on"), LISTED("events"), LISTED("scripts"), LISTED("hints"), {0}};

static const part *const parts_of_tree[] = {
  [TW_GAME_TREE] = PARTS(KEYED("items"), KEYED("characters"), LISTED("verbs"), {"rooms", BY_ID, room_parts},
    {"rules", FIELDS, PARTS(LISTED("on"), LISTED("kinds"), KEYED("fallbacks"))}, LISTED("events"), LISTED("scripts"),
    {"map", FIELDS, PARTS(KEYED("places"), KEYED("regions"))}, KEYED("objectives"), KEYED("checkpoints"),
    JOINED("invariants"), {"start", FIELDS, PARTS(OPENING)}, {"players", FIELDS, PARTS(JOINED("ids"), KEYED("start"))},
    {"audio", FIELDS, PARTS(KEYED("sfx"), KEYED("music"), KEYED("voices"), KEYED("scores"))},
    {"reality", FIELDS, PARTS(LISTED("signals"))}, {"globalTalk", FIELDS, (const part[]){{0}}}),
  [TW_ITEMS_ALONE] = PARTS(KEYED("items")),
  [TW_LAYOUT_TREE] = PARTS(KEYED("entries"), KEYED("points"), KEYED("hotspots"), KEYED("props"), KEYED("actors")),
};
// clang-format on

typedef struct merge {
  const tw_merger *merger;
  tw_arena *scratch;
  tw_context *context;
  tw_text path;
  bool adds, changes;
  bool overrides; /* within an entry that says so */
} merge;

static merge at(const merge *outer, tw_text key) {
  merge inner = *outer;
  inner.path = tw_path_to(outer->scratch, outer->path, key, 0);
  return inner;
}

static bool is_directive(const tw_node *entry) {
  return tw_get_boolean(entry, "override") || tw_get_boolean(entry, "remove");
}

static bool is_own_key(tw_text key) {
  return tw_text_is(key, "override") || tw_text_is(key, "remove") || tw_text_is(key, "$schema");
}

/* ---- Editing a tree that may be shared ---- */

/* Gives the node children of its own, with room for `more`. Those below them are still shared. */
static tw_node *widen(tw_arena *scratch, tw_node *node, uint32_t more) {
  uint32_t count = tw_node_count(node);
  tw_node *children = TW_NEW_ARRAY(scratch, tw_node, count + more);
  if (count) memcpy(children, node->children, count * sizeof *children);
  node->children = children;
  return children;
}

/* The parent must have room. */
static tw_node *append(tw_node *parent, tw_node child) {
  tw_node *last = (tw_node *)&parent->children[parent->value.length++];
  *last = child;
  return last;
}

static tw_node emptied(tw_node node, tw_type type) {
  node.value = (tw_value){.type = (uint8_t)type};
  node.children = NULL;
  return node;
}

/* The field of that key, made empty if the map lacks it. The map must have room. */
static tw_node *field_like(tw_node *map, const tw_node *model, tw_type type) {
  tw_node *field = (tw_node *)tw_any_child(map, model->key.bytes);
  if (!field) return append(map, emptied(*model, type));
  if (field->value.type == TW_NULL || field->value.hints & REMOVED) *field = emptied(*model, type);
  if (tw_is_collection(field->value) && !field->value.length) field->value.type = (uint8_t)type;
  return field;
}

void tw_prune(tw_arena *scratch, tw_node *tree) {
  uint32_t count = tw_node_count(tree);
  tw_node *children = count ? widen(scratch, tree, 0) : NULL;
  if (count) tree->value.length = 0;
  for (uint32_t index = 0; index < count; index++) {
    if (children[index].value.hints & REMOVED) continue;
    if (tree->value.length != index && !children[index].member) children[index].member = index + 1;
    tw_prune(scratch, append(tree, children[index]));
  }
}

/* ---- One entry ---- */

static _Noreturn void refuse_clash(const merge *work, const tw_node *added, tw_text name, const tw_node *own) {
  tw_raise(work->context, "InvalidDefinition",
           added->key.length ? tw_key_position(added) : tw_child(added, "id")->position,
           TW_FAULT("name-duplicate",
                    "\"{name:%s}\" is already defined at {first_file:%s}:{first_line:%u}; say "
                    "override: true to change it",
                    "rename it, or say override: true"),
           name.bytes, own->position.source->path, own->position.line);
}

static void remove_entry(const merge *work, tw_node *own, const tw_node *directive) {
  own->value.hints |= REMOVED;
  tw_note_change(&work->merger->changer, work->path, directive->position, true);
}

/* A directive without its own words. Where the entry is no map, as with a line, the directive gives it as `text`. */
static tw_node payload_of(const merge *work, const tw_node *added, const tw_node *own) {
  tw_node payload = *added;
  if (!is_directive(added)) return payload;
  const tw_node *text = tw_child(added, "text");
  if (text && own && !tw_node_is(own, TW_MAP)) return *text;
  payload.value.length = 0;
  widen(work->scratch, &payload, tw_node_count(added));
  TW_EACH_CHILD(field, added) {
    if (!is_own_key(field->key)) append(&payload, *field);
  }
  return payload;
}

static void replace(const merge *work, tw_node *own, const tw_node *added) {
  tw_node payload = payload_of(work, added, own);
  own->value.hints &= (uint8_t)~REMOVED;
  *own = tw_graft(&work->merger->changer, own, &payload, NULL);
  tw_note_change(&work->merger->changer, work->path, tw_key_position(added), false);
}

static void merge_fields(const merge *work, tw_node *own, const tw_node *added, const part *parts);

/* An entry that a plugin before this one has removed comes back, since the later plugin decides. */
static void change_entry(merge work, tw_node *own, const tw_node *added, const part *parts) {
  work.adds = work.changes = work.overrides = true;
  if (tw_get_boolean(added, "remove") && tw_get_boolean(added, "override"))
    tw_reject(
        work.context, added,
        TW_FAULT("fields-wrong", "an entry says \"override\" or \"remove\", not both", "keep only one of the two"));
  if (tw_get_boolean(added, "remove")) {
    remove_entry(&work, own, added);
  } else if (tw_node_is(own, TW_MAP) && tw_node_is(added, TW_MAP)) {
    own->value.hints &= (uint8_t)~REMOVED;
    merge_fields(&work, own, added, parts);
  } else {
    replace(&work, own, added);
  }
}

#define ORPHAN(code)                                                                                                   \
  TW_FAULT(code, "there is no \"{name:%s}\" in {place:%.*s} to {verb:%s}{meant:%s}",                                   \
           "correct the id, or move the entry to where that one is")

/* True if the entry is to be added instead. */
static bool settle_orphan(const merge *work, const tw_node *added, tw_text name, const tw_names *known) {
  const tw_merger *merger = work->merger;
  if (merger->orphans == TW_ADD_ORPHANS) return !tw_get_boolean(added, "remove");
  tw_suggestion nearest = tw_nearest_name(name, known);
  const char *verb = tw_get_boolean(added, "remove") ? "remove" : "override";
  tw_text place = work->path.length ? work->path : tw_text_of("the game");
  if (merger->orphans == TW_REFUSE_ORPHANS)
    tw_raise(work->context, "UnknownName", tw_key_position(added), ORPHAN("name-unknown"), name.bytes, TW_SHOW(place),
             verb, nearest.name);
  tw_warn(merger->program, tw_key_position(added), ORPHAN("change-skipped"), name.bytes, TW_SHOW(place), verb,
          nearest.name);
  return false;
}

/* ---- Collections of entries ---- */

typedef struct collection {
  const merge *work;
  tw_node *own;
  const part *shape;
  tw_names by_name;
} collection;

static tw_text name_of(const tw_node *entry) {
  return entry->key.length                              ? entry->key
         : tw_node_is(tw_child(entry, "id"), TW_STRING) ? tw_get_text(entry, "id")
                                                        : (tw_text){0};
}

static void merge_collection(const merge *work, tw_node *own, const tw_node *added, const part *shape);

/* An entry that others may add to begins empty, so that the changes among its own fields wait for their pass. */
static tw_node *add_entry(collection *into, const tw_node *added, bool is_open) {
  tw_node entry = is_open ? emptied(*added, added->value.type) : payload_of(into->work, added, NULL);
  if (is_open && !added->key.length) {
    widen(into->work->scratch, &entry, 1);
    append(&entry, *tw_child(added, "id"));
  }
  tw_node *placed = append(into->own, entry);
  tw_names_put(into->work->scratch, &into->by_name, name_of(added), placed);
  return placed;
}

static void merge_entry(void *user, const tw_node *added) {
  collection *into = user;
  const part *shape = into->shape;
  tw_text name = name_of(added);
  if (!name.length) tw_reject(into->work->context, added, TW_ID_MISSING_IN_PLUGIN);
  merge work = at(into->work, name);
  tw_node *own = tw_names_get(&into->by_name, name);
  bool is_list = shape->form == LISTS_BY_KEY && !is_directive(added), is_open = is_list || shape->within;
  if (is_directive(added) || (own && work.overrides && !is_list)) {
    if (work.changes && own) change_entry(work, own, added, shape->within);
    if (work.changes && !own && settle_orphan(into->work, added, name, &into->by_name)) add_entry(into, added, false);
    return;
  }
  if (own && work.adds && !is_open) refuse_clash(&work, added, name, own);
  if (!own && work.adds) own = add_entry(into, added, is_open);
  if (own && is_list) merge_collection(&work, own, added, &(part){.form = BY_ID});
  if (own && shape->within) merge_fields(&work, own, added, shape->within);
}

static tw_type type_of(const part *shape) {
  return shape->form == BY_ID || shape->form == APPENDED ? TW_SEQUENCE : TW_MAP;
}

static void merge_collection(const merge *work, tw_node *own, const tw_node *added, const part *shape) {
  tw_expect(work->context, added, type_of(shape));
  tw_expect(work->context, own, type_of(shape));
  collection into = {work, own, shape, {0}};
  widen(work->scratch, own, tw_node_count(added));
  TW_EACH_CHILD(entry, own) {
    if (name_of(entry).length) tw_names_put(work->scratch, &into.by_name, name_of(entry), (void *)entry);
  }
  tw_check_children(work->context, added, merge_entry, &into);
}

/* A list of plain values, such as the opening inventory. Under `override` it is replaced, and otherwise added to. */
static void merge_values(const merge *work, tw_node *own, const tw_node *added) {
  tw_expect(work->context, added, TW_SEQUENCE);
  if (work->overrides) replace(work, own, added);
  if (work->overrides || !work->adds) return;
  tw_expect(work->context, own, TW_SEQUENCE);
  widen(work->scratch, own, tw_node_count(added));
  TW_EACH_CHILD(value, added) append(own, *value);
}

/* ---- Fields ---- */

typedef struct record {
  const merge *work;
  tw_node *own;
  const part *parts;
} record;

static void merge_part(const merge *work, tw_node *map, const tw_node *added, const part *shape) {
  tw_node *own = field_like(map, added, type_of(shape));
  if (shape->form == APPENDED)
    merge_values(work, own, added);
  else if (shape->form != FIELDS)
    merge_collection(work, own, added, shape);
  else if (!is_directive(tw_expect(work->context, added, TW_MAP)))
    merge_fields(work, (tw_node *)tw_expect(work->context, own, TW_MAP), added, shape->within);
  else if (work->changes)
    change_entry(*work, own, added, shape->within);
}

/* Validation takes a key for a slip only if the field that it is like is absent, and here that one is the game's. */
static void warn_if_misspelt(const merge *work, const tw_node *map, const tw_node *added) {
  tw_suggestion nearest = tw_suggestion_for(added->key);
  TW_EACH_CHILD(field, map) {
    if (!field->position.source->plugin) tw_suggestion_offer(&nearest, field->key);
  }
  if (nearest.name[0] && added->key.length > 3)
    tw_warn(work->merger->program, tw_key_position(added),
            TW_FAULT("field-ignored", "\"{id:%s}\" replaces nothing{meant:%s}", "correct the name"), added->key.bytes,
            nearest.name);
}

/* Under `override`, a null takes the field away. */
static void merge_value(const merge *work, tw_node *map, const tw_node *added) {
  tw_node *own = (tw_node *)tw_any_child(map, added->key.bytes);
  bool is_taken = own && own->value.type != TW_NULL;
  if (!own && work->overrides) warn_if_misspelt(work, map, added);
  if (work->overrides && added->value.type == TW_NULL) {
    if (is_taken) remove_entry(work, own, added);
  } else if (is_directive(added) && is_taken) {
    if (work->changes) change_entry(*work, own, added, NULL);
  } else if (work->overrides || (is_directive(added) && work->changes)) {
    if (!tw_get_boolean(added, "remove")) replace(work, own ? own : append(map, emptied(*added, TW_NULL)), added);
  } else if (work->adds && added->value.type != TW_NULL && !is_directive(added)) {
    if (is_taken) refuse_clash(work, added, added->key, own);
    *(own ? own : append(map, *added)) = *added;
  }
}

static void merge_field(void *user, const tw_node *added) {
  const record *into = user;
  if (is_own_key(added->key) || (tw_text_is(added->key, "id") && into->work->path.length)) return;
  const part *shape = into->parts;
  while (shape && shape->key && !tw_text_is(added->key, shape->key)) shape++;
  merge work = at(into->work, added->key);
  if (shape && shape->key && added->value.type != TW_NULL)
    merge_part(&work, into->own, added, shape);
  else
    merge_value(&work, into->own, added);
}

/* A prop may share its id with a hotspot, but would then hide the game's. */
static void refuse_namesakes(const merge *work, const tw_node *room, const tw_node *added) {
  static const char *const kinds[] = {"hotspots", "props", "actors", "exits"};
  for (size_t own = 0; own < TW_COUNT(kinds); own++) {
    tw_names taken = {0};
    TW_EACH_CHILD(thing, tw_child(room, kinds[own])) tw_names_put(work->scratch, &taken, thing->key, (void *)thing);
    for (size_t other = 0; other < TW_COUNT(kinds) && taken.count; other++)
      TW_EACH_CHILD(thing, other == own ? NULL : tw_child(added, kinds[other])) {
        const tw_node *same = thing->key.length ? tw_names_get(&taken, thing->key) : NULL;
        bool is_removed_too = tw_get_boolean(tw_child(tw_child(added, kinds[own]), thing->key.bytes), "remove");
        if (same && !is_directive(thing) && !is_removed_too) refuse_clash(work, thing, thing->key, same);
      }
  }
}

static void merge_fields(const merge *work, tw_node *own, const tw_node *added, const part *parts) {
  if (parts == room_parts && work->adds && !work->overrides) refuse_namesakes(work, own, added);
  widen(work->scratch, own, tw_node_count(added));
  tw_check_children(work->context, added, merge_field, &(record){work, own, parts});
}

/* ---- Lines, which a plugin names by their ids alone ---- */

/* The words of a command or an entry that is a line with this id, or NULL. */
static const tw_node *words_of_line(const tw_node *node, tw_text id) {
  if (!tw_node_is(node, TW_MAP) || !tw_text_equal(name_of(&(tw_node){node->value, .children = node->children}), id))
    return NULL;
  const tw_node *said = tw_child(node, "say");
  if (tw_node_count(said) == 2) return said->children + 1;
  return said ? said : tw_child(node, "toast") ? tw_child(node, "toast") : tw_child(node, "text");
}

/* Gives `node` children of its own on the way down to `sought`, and gives that as it then is. */
static tw_node *own_path_to(tw_arena *scratch, tw_node *node, const tw_node *sought) {
  for (uint32_t index = 0; index < tw_node_count(node); index++) {
    tw_node child = node->children[index],
            *found = &node->children[index] == sought ? &child : own_path_to(scratch, &child, sought);
    if (!found) continue;
    tw_node *own = &widen(scratch, node, 0)[index];
    *own = child;
    return found == &child ? own : found;
  }
  return NULL;
}

static const tw_node *find_line(const tw_node *node, tw_text id) {
  if (words_of_line(node, id)) return node;
  TW_EACH_CHILD(child, node) {
    const tw_node *found = find_line(child, id);
    if (found) return found;
  }
  return NULL;
}

static void change_line(void *user, const tw_node *added) {
  const record *game = user;
  merge lines = at(game->work, tw_text_of("lines")), work = at(&lines, added->key);
  const tw_node *line = find_line(game->own, added->key);
  if (!is_directive(added))
    tw_reject(work.context, added,
              TW_FAULT("fields-wrong", "a line is changed by \"override\" and \"text\", or by \"remove\"",
                       "write { override: true, text: ... } or { remove: true }"));
  if (!line) {
    settle_orphan(&lines, added, added->key, &(tw_names){0});
    return;
  }
  tw_node *own = own_path_to(work.scratch, game->own, line);
  own->value.hints &= (uint8_t)~REMOVED;
  if (tw_get_boolean(added, "remove"))
    remove_entry(&work, own, added);
  else
    replace(&work, own_path_to(work.scratch, own, words_of_line(own, added->key)),
            tw_required(work.context, added, "text"));
}

/* ---- A whole tree ---- */

/* The usual verbs are there only while a game lists none, so they must be spelt out before a plugin adds to them. */
static void spell_out_verbs(tw_arena *scratch, tw_node *game, const tw_node *added) {
  if (!tw_child(added, "verbs") || tw_node_count(tw_child(game, "verbs"))) return;
  widen(scratch, game, 1);
  tw_node *verbs = field_like(game, tw_child(added, "verbs"), TW_SEQUENCE);
  *verbs = *tw_node_of_value(scratch, tw_usual_verbs(scratch), game->position);
  verbs->key = tw_text_of("verbs");
}

static const part *kinds_of_data(tw_arena *scratch, const tw_node *added) {
  part *parts = TW_NEW_ARRAY(scratch, part, tw_node_count(added) + 1);
  for (uint32_t index = 0; index < tw_node_count(added); index++)
    parts[index] = (part)KEYED(added->children[index].key.bytes);
  return parts;
}

static tw_node without_lines(tw_arena *scratch, const tw_node *added) {
  tw_node rest = emptied(*added, TW_MAP);
  widen(scratch, &rest, tw_node_count(added));
  TW_EACH_CHILD(field, added) {
    if (!tw_text_is(field->key, "lines")) append(&rest, *field);
  }
  return rest;
}

void tw_merge(const tw_merger *merger, tw_tree_kind kind, tw_node *tree, const tw_node *added, tw_text path) {
  tw_arena *scratch = merger->changer.scratch;
  merge work = {merger, scratch, scratch->context, path, merger->pass == TW_ADDING, merger->pass == TW_CHANGING, false};
  const part *parts = kind == TW_DATA_TREE ? kinds_of_data(scratch, added) : parts_of_tree[kind];
  const tw_node *lines = kind == TW_GAME_TREE ? tw_child(added, "lines") : NULL;
  tw_node rest = lines ? without_lines(scratch, added) : *added;
  if (kind == TW_GAME_TREE) spell_out_verbs(scratch, tree, added);
  if (!tw_get_boolean(added, "override"))
    merge_fields(&work, tree, &rest, parts);
  else if (work.changes)
    change_entry(work, tree, &rest, parts);
  if (work.changes)
    tw_check_children(work.context, tw_expect(work.context, lines, TW_MAP), change_line, &(record){&work, tree, parts});
}
