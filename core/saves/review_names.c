/* The part of a review that deals with what saves hold by name. Each kind of name is put through the migrations as a
 * save would be, and is then looked for in the new version. */
#include "saves/carry.h"
#include "saves/patch.h"
#include "saves/review.h"

enum {
  DROPPABLE = 1,
  LOST_IF_REMOVED = 2,
  GAME_ONLY = 4 /* no plugin can add one */,
  ALREADY_PAIRED = 8 /* those that look renamed have been reported */
};

typedef struct name_kind {
  const char *noun, *word; /* for a message, and as in renameWord */
  unsigned facts;
} name_kind;

/* One of the new names that the old version lacks, if the old name is all that has gone or is spelt nearly so. */
static tw_text likely_rename(tw_arena *arena, name_kind kind, tw_text name, const tw_names *gone,
                             const tw_names *added) {
  if (gone->count == 1 && added->count == 1 && !(kind.facts & ALREADY_PAIRED)) return added->items->text;
  tw_suggestion nearest = tw_nearest_name(name, added);
  return tw_arena_copy(arena, tw_text_of(nearest.name));
}

static void report_removed(tw_reviewer *review, name_kind kind, tw_text name, tw_position position) {
  const char *severity = kind.facts & LOST_IF_REMOVED ? "error" : "warning";
  if (kind.facts & DROPPABLE)
    tw_add_finding(review, severity, position,
                   TW_FAULT("save-name-gone",
                            "the {kind:%s} \"{name:%s}\" is gone, so saves would lose what they hold of it; "
                            "{advice:%s} says that this is meant",
                            "add {advice} to a migration, or rename it there"),
                   kind.noun, name.bytes, tw_advise_drop(review, kind.word, name));
  else
    tw_add_finding(review, severity, position,
                   TW_FAULT("save-name-gone",
                            "the {kind:%s} \"{name:%s}\" is gone, so saves would lose what they hold of it",
                            "rename it in a migration, or put it back"),
                   kind.noun, name.bytes);
}

#define NAME_CHANGED                                                                                                   \
  TW_FAULT("save-name-changed",                                                                                        \
           "the {kind:%s} \"{name:%s}\" is gone and \"{new_name:%s}\" is new, so saves would lose what they hold of "  \
           "it without {advice:%s}",                                                                                   \
           "if it was renamed, add {advice} to a migration")

/* `now` is NULL if the new name has no position. */
static void report_renamed(tw_reviewer *review, name_kind kind, tw_text name, tw_text renamed, const tw_position *now) {
  tw_add_finding(review, "error", now ? *now : TW_NOWHERE, NAME_CHANGED, kind.noun, name.bytes, renamed.bytes,
                 tw_advise_rename(review, kind.word, name, renamed));
}

/* A drop that was pasted unread would destroy what a rename keeps, so none is advised while a new name is unexplained.
 */
static void report_unsure(tw_reviewer *review, name_kind kind, tw_text name, tw_position position,
                          const tw_names *added) {
  enum { MOST_CANDIDATES = 5 };
  tw_text names = added->items->text;
  for (uint32_t index = 1; index < added->count && index < MOST_CANDIDATES; index++)
    names = tw_arena_print(review->arena, "%s, %s", names.bytes, added->items[index].text.bytes);
  tw_add_finding(review, kind.facts & LOST_IF_REMOVED ? "error" : "warning", position,
                 TW_FAULT("save-name-gone",
                          "the {kind:%s} \"{name:%s}\" is gone, so saves would lose what they hold of it; it may have "
                          "become one of the new ones, such as {new_names:%s}",
                          "rename it in a migration, or drop it there if it is really gone"),
                 kind.noun, name.bytes, names.bytes);
}

/* The names in `names` that `others` lacks. */
static tw_names lacking(tw_arena *arena, const tw_names *names, const tw_names *others) {
  tw_names lacked = {0};
  TW_EACH(const tw_name, name, *names) {
    if (tw_names_find(others, name->text) == TW_NONE) tw_names_put(arena, &lacked, name->text, name->item);
  }
  return lacked;
}

/* The item of each of `gone` and `added` is NULL, or its tw_position. */
static void report_gone(tw_reviewer *review, name_kind kind, const tw_names *gone, const tw_names *added) {
  tw_names renamed = {0}, explained = {0};
  TW_EACH(const tw_name, name, *gone) {
    tw_text now = likely_rename(review->arena, kind, name->text, gone, added);
    if (!now.length || tw_names_find(&explained, now) != TW_NONE) continue;
    tw_names_intern(review->arena, &renamed, name->text);
    tw_names_intern(review->arena, &explained, now);
    report_renamed(review, kind, name->text, now, tw_names_get(added, now));
  }
  tw_names removed = lacking(review->arena, gone, &renamed), candidates = lacking(review->arena, added, &explained);
  TW_EACH(const tw_name, name, removed) {
    const tw_position *then = name->item;
    bool is_of_plugin = !then || (then->source && then->source->plugin);
    if (review->old->has_plugins_that_go && is_of_plugin && !(kind.facts & GAME_ONLY)) continue;
    if (candidates.count && kind.facts & DROPPABLE)
      report_unsure(review, kind, name->text, then ? *then : TW_NOWHERE, &candidates);
    else
      report_removed(review, kind, name->text, then ? *then : TW_NOWHERE);
  }
}

/* The same names, without their items. */
static tw_names bare_names(tw_arena *arena, tw_names names) {
  tw_names bare = {0};
  TW_EACH(const tw_name, name, names) tw_names_intern(arena, &bare, name->text);
  return bare;
}

/* ---- Names that are keys or members of one field ---- */

/* How a field holds its names. */
typedef enum holding { AS_KEYS, AS_ITEMS, AS_SCRIPTS } holding;

static tw_names after_migrations(const tw_reviewer *review, const char *key, holding held, const tw_names *names) {
  tw_arena *arena = review->arena;
  tw_pairs pairs = {0};
  tw_items items = {0};
  TW_EACH(const tw_name, name, *names) {
    tw_pairs_add(arena, &pairs, name->text, tw_boolean(true));
    tw_items_add(arena, &items,
                 held == AS_SCRIPTS ? tw_replace_field(arena, tw_null(), "script", tw_string(name->text))
                                    : tw_string(name->text));
  }
  tw_value field = tw_migrated_field(review, key, held == AS_KEYS ? tw_pairs_value(pairs) : tw_items_value(items));
  tw_names after = {0};
  for (uint32_t index = 0; index < field.length; index++) {
    tw_value each = held == AS_KEYS ? field.as.pairs[index].key : field.as.items[index];
    tw_text name = held == AS_SCRIPTS ? tw_text_in(each, "script") : tw_string_text(each);
    if (name.length && !tw_text_starts(name, tw_text_of("anim:"))) tw_names_intern(arena, &after, name);
  }
  return after;
}

static void review_field(tw_reviewer *review, name_kind kind, const char *key, holding held, const tw_names *old,
                         const tw_names *new) {
  tw_names then = after_migrations(review, key, held, old);
  tw_names gone = lacking(review->arena, &then, new),
           added = bare_names(review->arena, lacking(review->arena, new, &then));
  report_gone(review, kind, &gone, &added);
}

/* Those of the "room.id" keys that are in one of the rooms, and not among `others`. */
static tw_names in_rooms(tw_arena *arena, const tw_names *keys, const tw_names *rooms, const tw_names *others) {
  tw_names found = {0};
  TW_EACH(const tw_name, key, *keys) {
    size_t dot = tw_text_find(key->text, tw_text_of("."));
    if (dot != TW_ABSENT && tw_names_find(rooms, tw_text_slice(key->text, 0, dot)) != TW_NONE &&
        tw_names_find(others, key->text) == TW_NONE)
      tw_names_intern(arena, &found, key->text);
  }
  return found;
}

/* What is in a room that is gone, or new, goes with its room. A prop is reviewed as that, and not as a thing too. */
static void review_things_in_rooms(tw_reviewer *review, name_kind kind, tw_space space) {
  tw_arena *arena = review->arena;
  const tw_schema *old = &review->old->program->schema, *new = &review->new->program->schema;
  const tw_names none = {0}, *old_props = space == TW_PROPS ? &none : &old->cells[TW_PROPS],
                 *new_props = space == TW_PROPS ? &none : &new->cells[TW_PROPS];
  tw_names own = lacking(arena, &old->cells[space], old_props), own_now = lacking(arena, &new->cells[space], new_props);
  tw_names then = after_migrations(review, tw_key_of_space(space), AS_KEYS, &own),
           rooms = after_migrations(review, "visits", AS_KEYS, &old->rooms);
  tw_names gone = in_rooms(arena, &then, &new->rooms, &new->cells[space]),
           added = in_rooms(arena, &own_now, &rooms, &then);
  report_gone(review, kind, &gone, &added);
}

/* A flag that is still set but no longer tested has lost nothing. */
static void review_flags(tw_reviewer *review) {
  const tw_schema *old = &review->old->program->schema, *new = &review->new->program->schema;
  tw_names tested = after_migrations(review, "flags", AS_KEYS, &old->tested_flags),
           all = after_migrations(review, "flags", AS_KEYS, &old->cells[TW_FLAGS]);
  tw_names gone = {0};
  TW_EACH(const tw_name, flag, tested) {
    if (!tw_uses_flag(new, flag->text)) tw_names_intern(review->arena, &gone, flag->text);
  }
  tw_names added = bare_names(review->arena, lacking(review->arena, &new->tested_flags, &all));
  report_gone(review, (name_kind){"flag", "Flag", DROPPABLE}, &gone, &added);
}

/* The key and the state that the migrations make of a prop in one state. */
static tw_pair migrated_prop(const tw_reviewer *review, tw_text prop, tw_text state) {
  tw_value props = tw_replace_field(review->arena, tw_null(), prop.bytes, tw_string(state));
  return *tw_migrated_field(review, "props", props).as.pairs;
}

static void report_state(tw_reviewer *review, tw_text prop, tw_text state, tw_text renamed) {
  if (renamed.length)
    tw_add_finding(review, "error", TW_NOWHERE, NAME_CHANGED, "prop state", state.bytes, renamed.bytes,
                   tw_advise_state(review, prop, state, renamed));
  else
    tw_add_finding(review, "error", TW_NOWHERE,
                   TW_FAULT("save-value-lost",
                            "the prop \"{name:%s}\" has lost the state \"{value:%s}\", so a save that has it would "
                            "be back at the first",
                            "put that state back, or give it another under renamePropState in a migration"),
                   prop.bytes, state.bytes);
}

static void review_prop_states(tw_reviewer *review) {
  tw_arena *arena = review->arena;
  TW_EACH(const tw_name, prop, review->old->program->schema.cells[TW_PROPS]) {
    const tw_names *states = prop->item;
    tw_text key = tw_string_text(migrated_prop(review, prop->text, tw_text_of("")).key);
    const tw_value *advised = tw_map_find(tw_value_get(review->migration, "renameProp"), key);
    if (advised) key = tw_string_text(*advised);
    const tw_names *now = tw_names_get(&review->new->program->schema.cells[TW_PROPS], key);
    tw_names then = {0};
    if (!states || !now) continue;
    TW_EACH(const tw_name, state, *states)
      tw_names_intern(arena, &then, tw_string_text(migrated_prop(review, prop->text, state->text).value));
    tw_names gone = lacking(arena, &then, now), added = lacking(arena, now, &then);
    TW_EACH(const tw_name, state, gone)
      report_state(review, key, state->text, likely_rename(arena, (name_kind){0}, state->text, &gone, &added));
  }
}

/* ---- Variables ---- */

/* What a variable of the old version is in the new one, or NULL. `*is_dropped` says whether a migration drops it. */
static const tw_variable *successor_of(const tw_reviewer *review, const tw_variable *variable, bool *is_dropped) {
  const tw_schema *old = &review->old->program->schema, *new = &review->new->program->schema;
  tw_text key = old->cells[TW_VARIABLES].items[variable->cell.index].text;
  tw_value after =
      tw_migrated_field(review, "variables", tw_replace_field(review->arena, tw_null(), key.bytes, tw_boolean(true)));
  if ((*is_dropped = !after.length)) return NULL;
  tw_text new_key = tw_string_text(after.as.pairs->key);
  if (!tw_text_equal(new_key, key)) return tw_names_get(&new->variables_by_key, new_key);
  return tw_successor_of_variable(&review->matching, new, tw_element_of_variable(review->matching.old, old, variable),
                                  key);
}

/* The part of a case's name after its enum's. */
static tw_names bare_cases(const tw_reviewer *review, const tw_variable *variable, bool is_old) {
  tw_names bare = {0};
  TW_EACH(const tw_name, each, variable->cases) {
    tw_value value = tw_replace_field(review->arena, tw_null(), "case", tw_string(each->text));
    if (is_old)
      value = tw_value_get(
          tw_migrated_field(review, "variables", tw_replace_field(review->arena, tw_null(), "", value)), "");
    tw_text name = tw_text_in(value, "case");
    tw_names_put(review->arena, &bare, tw_text_from(name, tw_text_find(name, tw_text_of(".")) + 1), (void *)each);
  }
  return bare;
}

/* `told` holds the cases that have been reported, since several variables may be of one enum. */
static void review_cases(tw_reviewer *review, const tw_variable *old, const tw_variable *new, tw_names *told) {
  tw_arena *arena = review->arena;
  tw_names then = bare_cases(review, old, true), now = bare_cases(review, new, false), gone = {0}, added = {0};
  TW_EACH(const tw_name, each, then) {
    tw_text name = ((const tw_name *)each->item)->text;
    if (tw_names_find(&now, each->text) != TW_NONE || tw_names_find(told, name) != TW_NONE) continue;
    tw_names_put(arena, &gone, name, (void *)&old->position);
    tw_names_intern(arena, told, name);
  }
  TW_EACH(const tw_name, each, now) {
    if (tw_names_find(&then, each->text) == TW_NONE)
      tw_names_put(arena, &added, ((const tw_name *)each->item)->text, (void *)&new->position);
  }
  report_gone(review, (name_kind){"enum case", "Case", LOST_IF_REMOVED}, &gone, &added);
}

static bool holds_all_values(const tw_variable *old, const tw_variable *new) {
  enum tw_value_kind was = old->type.kind, is = new->type.kind;
  if (old->cases.count && !new->cases.count) return false;
  bool was_numeric = was == TW_KIND_INTEGER || was == TW_KIND_NUMBER || was == TW_KIND_FLOAT;
  return was == is || (was_numeric && (is == TW_KIND_NUMBER || is == TW_KIND_FLOAT)) ||
         (was == TW_KIND_REFERENCE && is == TW_KIND_STRING);
}

static tw_text shown_name(const tw_reviewer *review, const tw_schema *schema, const tw_variable *variable,
                          bool is_old) {
  tw_text name = tw_name_of_variable(schema->cells[TW_VARIABLES].items[variable->cell.index].text);
  return tw_arena_copy(review->arena, is_old || !variable->group ? name : variable->name);
}

/* How a message calls the variable that an element assigns to. It is empty if that is none. */
static tw_text assigned_name(const tw_reviewer *review, const tw_release_of_game *release, uint32_t number) {
  const tw_element *element = number == TW_NONE ? NULL : tw_element_at(release->outline, number);
  const tw_instruction *set = element && tw_is_instruction(element) ? element->instruction : NULL;
  if (!set || set->operation != TW_OP_ASSIGN || !set->operands.count ||
      set->operands.items->target.space != TW_VARIABLES)
    return tw_text_of("");
  const tw_schema *schema = &release->program->schema;
  const tw_variable *variable = tw_names_get(&schema->variables_by_key,
                                             schema->cells[TW_VARIABLES].items[set->operands.items->target.index].text);
  return variable ? shown_name(review, schema, variable, release == review->old) : tw_text_of("");
}

/* Reports each variable in whose place a new one is now set, and takes the two out of `gone` and `added`. */
static void pair_by_use(tw_reviewer *review, name_kind kind, tw_names *gone, tw_names *added) {
  tw_names renamed = {0}, explained = {0};
  for (uint32_t old = 0; gone->count && added->count && old < review->old->outline->elements.count; old++) {
    const tw_element *was = tw_element_at(review->old->outline, old);
    tw_text name = assigned_name(review, review->old, old);
    if (tw_names_find(gone, name) == TW_NONE || tw_names_find(&renamed, name) != TW_NONE) continue;
    uint32_t new = review->matching.matches[old];
    if (new == TW_NONE)
      new = tw_child_element(review->new->outline, tw_match_of(&review->matching, was->parent), was->index);
    tw_text now = assigned_name(review, review->new, new);
    if (tw_names_find(added, now) == TW_NONE || tw_names_find(&explained, now) != TW_NONE) continue;
    tw_names_intern(review->arena, &renamed, name);
    tw_names_intern(review->arena, &explained, now);
    report_renamed(review, kind, name, now, tw_names_get(added, now));
  }
  *gone = lacking(review->arena, gone, &renamed);
  *added = lacking(review->arena, added, &explained);
}

static void review_variables(tw_reviewer *review) {
  const tw_schema *old = &review->old->program->schema, *new = &review->new->program->schema;
  tw_names gone = {0}, added = {0}, kept = {0}, told = {0};
  TW_EACH(const tw_name, name, old->variables_by_name) {
    const tw_variable *variable = name->item;
    bool is_dropped;
    const tw_variable *successor = successor_of(review, variable, &is_dropped);
    if (!successor && !is_dropped)
      tw_names_put(review->arena, &gone, shown_name(review, old, variable, true), (void *)&variable->position);
    if (!successor) continue;
    tw_names_intern(review->arena, &kept, successor->name);
    if (holds_all_values(variable, successor))
      review_cases(review, variable, successor, &told);
    else
      tw_add_finding(review, "error", successor->position,
                     TW_FAULT("save-value-lost",
                              "the variable \"{name:%s}\" has another type, so it would start afresh; {advice:%s} says "
                              "that this is meant",
                              "give it its old type, or add {advice} to a migration"),
                     variable->name.bytes, tw_advise_drop(review, "Variable", shown_name(review, old, variable, true)));
  }
  TW_EACH(const tw_name, name, new->variables_by_name) {
    const tw_variable *variable = name->item;
    if (tw_names_find(&kept, name->text) == TW_NONE)
      tw_names_put(review->arena, &added, shown_name(review, new, variable, false), (void *)&variable->position);
  }
  name_kind kind = {"variable", "Variable", DROPPABLE | LOST_IF_REMOVED | ALREADY_PAIRED};
  pair_by_use(review, kind, &gone, &added);
  report_gone(review, kind, &gone, &added);
}

void tw_review_names(tw_reviewer *review) {
  const tw_schema *old = &review->old->program->schema, *new = &review->new->program->schema;
  review_variables(review);
  review_flags(review);
  review_field(review, (name_kind){"item", "Item", DROPPABLE | LOST_IF_REMOVED}, "inventory", AS_ITEMS, &old->items,
               &new->items);
  review_field(review, (name_kind){"room", "Room", LOST_IF_REMOVED | GAME_ONLY}, "visits", AS_KEYS, &old->rooms,
               &new->rooms);
  /* A save does not name the player of a game that has only one. */
  if (old->players.count > 1)
    review_field(review, (name_kind){"player", "Player", LOST_IF_REMOVED | GAME_ONLY}, "players", AS_KEYS,
                 &old->players, &new->players);
  review_things_in_rooms(review, (name_kind){"prop", "Prop", 0}, TW_PROPS);
  review_things_in_rooms(review, (name_kind){"thing", "Actor", 0}, TW_SHOWN);
  review_field(review, (name_kind){"character", "Character", 0}, "where", AS_KEYS, &old->cells[TW_WHERE],
               &new->cells[TW_WHERE]);
  review_field(review, (name_kind){"place", "Place", 0}, "unlocked", AS_KEYS, &old->cells[TW_UNLOCKED],
               &new->cells[TW_UNLOCKED]);
  review_field(review, (name_kind){"script", "Script", DROPPABLE}, "fibers", AS_SCRIPTS, &review->old->program->scripts,
               &review->new->program->scripts);
  review_field(review, (name_kind){"objective", "Objective", 0}, "objectives", AS_KEYS, &old->cells[TW_OBJECTIVES],
               &new->cells[TW_OBJECTIVES]);
  review_prop_states(review);
}
