/* Carries the marks, counts and variables of a state to the things that their own have become. */
#include "saves/carry.h"

#include "saves/patch.h"
#include "saves/rewiring.h"

static tw_value map_in(tw_value state, tw_space space) {
  tw_value map = tw_value_get(state, tw_key_of_space(space));
  return map.type == TW_MAP ? map : tw_map(NULL, 0);
}

/* The spaces whose cells have elements, and which of an element's keys names its cell there. */
static const struct {
  tw_space space;
  tw_key_role role;
} owned[] = {{TW_SEEN, TW_MARK_KEY}, {TW_COUNTERS, TW_COUNT_KEY}, {TW_VARIABLES, TW_OWN_KEY}, {TW_FLAGS, TW_OWN_KEY}};

static uint32_t owner_of(tw_arena *arena, const tw_outline *outline, size_t which, tw_text key) {
  return tw_find_key(outline, owned[which].role, owned[which].space == TW_FLAGS ? tw_key_of_flag(arena, key) : key);
}

/* The block that counts under this key, if it is one of several entries; else TW_NONE. What a thing says when it is
 * looked at is counted under the key of its list. */
static uint32_t block_of_entries(const tw_outline *outline, tw_text key) {
  uint32_t block = tw_find_key(outline, TW_COUNT_KEY, key);
  if (block == TW_NONE) block = tw_child_element(outline, tw_find_key(outline, TW_OWN_KEY, key), 0);
  const tw_element *element = block == TW_NONE ? NULL : tw_element_at(outline, block);
  if (!element || !tw_is_instruction(element) || element->count < 2) return TW_NONE;
  return element->traits.kind == tw_kind_of_instruction(&(tw_instruction){.operation = TW_OP_SELECT}) ? block : TW_NONE;
}

tw_value tw_outline_for(tw_arena *arena, const tw_outline *outline, tw_value state, const tw_items *fibers) {
  tw_excerpt excerpt = tw_new_excerpt(arena, outline);
  for (size_t which = 0; which < TW_COUNT(owned); which++) {
    tw_value cells = map_in(state, owned[which].space);
    for (uint32_t index = 0; index < cells.length; index++) {
      uint32_t block = owned[which].space == TW_COUNTERS ? block_of_entries(outline, tw_key_at(cells, index)) : TW_NONE;
      if (block != TW_NONE)
        tw_include_entries(&excerpt, block);
      else
        tw_include_element(&excerpt, owner_of(arena, outline, which, tw_key_at(cells, index)));
    }
  }
  TW_EACH(const tw_value, each, *fibers) tw_include_fibers(arena, &excerpt, *each);
  tw_include_sides(arena, &excerpt, fibers);
  return tw_write_excerpt(arena, &excerpt);
}

tw_text tw_name_of_variable(tw_text key) {
  if (tw_text_starts(key, tw_text_of(TW_YARN_VARIABLE_KEY))) return tw_text_from(key, strlen(TW_YARN_KEY));
  return tw_text_from(key, tw_text_find(key, tw_text_of("/")) + 1);
}

/* ---- How far a block has got through its entries ---- */

static bool has_shifted(const tw_matching *matching, uint32_t old, uint32_t new) {
  bool keeps_entry = false, has_moved = false;
  TW_EACH_CHILD_ELEMENT(entry, matching->old, old) {
    uint32_t now = matching->matches[entry];
    if (now == TW_NONE || tw_element_at(matching->new, now)->parent != new) continue;
    keeps_entry = true;
    has_moved |= tw_element_at(matching->new, now)->index != tw_element_at(matching->old, entry)->index;
  }
  return has_moved ||
         (keeps_entry && tw_element_at(matching->old, old)->count != tw_element_at(matching->new, new)->count);
}

static bool shares_counter(const tw_outline *outline, const tw_element *block) {
  TW_EACH(const tw_element, other, outline->elements) {
    if (block->keys && other != block && other->keys &&
        other->keys->hashes[TW_COUNT_KEY] == block->keys->hashes[TW_COUNT_KEY])
      return true;
  }
  return false;
}

/* A random block holds the index of the entry that it took last. One past the end bars none. */
static tw_value latest_entry(const tw_matching *matching, uint32_t old, uint32_t new, int64_t index) {
  uint32_t entry = tw_match_of(matching, tw_child_element(matching->old, old, index));
  bool is_there = entry != TW_NONE && tw_element_at(matching->new, entry)->parent == new;
  return tw_integer(is_there ? tw_element_at(matching->new, entry)->index : tw_element_at(matching->new, new)->count);
}

/* The count that leads to the entry after those that the player has had, wherever that is now. */
static tw_value count_for_entries(const tw_matching *matching, tw_pair cell) {
  uint32_t old = block_of_entries(matching->old, tw_string_text(cell.key)), new = tw_match_of(matching, old);
  int64_t times = tw_index_from(cell.value);
  if (new == TW_NONE || times < 0 || !has_shifted(matching, old, new)) return cell.value;
  const tw_element *block = tw_element_at(matching->new, new);
  if (block->instruction->operation != TW_OP_SELECT) return cell.value;
  enum tw_selection_rule rule = block->instruction->as.selection.rule;
  int64_t count = tw_element_at(matching->old, old)->count;
  if (shares_counter(matching->new, block)) return cell.value;
  if (rule == TW_RANDOM || rule == TW_RANDOM_WORDING) return latest_entry(matching, old, new, times);
  if (rule == TW_ONCE || !times) return cell.value;
  if (rule == TW_CYCLE)
    return tw_integer(times / count * block->count + tw_index_to_resume(matching, tw_spot_at(old, times % count)));
  /* The last entry of an nth comes again and again, so it is never done while it is still the last. */
  int64_t next = tw_index_to_resume(matching, tw_spot_at(old, times));
  if (times >= count && next == block->count) next = tw_index_to_resume(matching, tw_spot_at(old, count - 1));
  return tw_integer(times >= count && next + 1 >= block->count ? next + (times - count) + 1 : next);
}

/* ---- Cells ---- */

typedef struct sorting {
  tw_pairs moved; /* under the keys that their things have now */
  tw_pairs named; /* under the keys that they had; these come last, since a migration may have put them there */
  tw_pairs aside;
} sorting;

/* The cells of a state, while they are carried. */
typedef struct sortings {
  sorting spaces[TW_SPACES];
  tw_spots reached; /* by its fibers, in the new outline */
} sortings;

static bool is_yet_to_come(const tw_outline *outline, const sortings *all, uint32_t once) {
  const tw_element *element = tw_element_at(outline, once);
  if (!tw_is_instruction(element)) element = tw_element_at(outline, element->parent);
  TW_EACH(const tw_spot, at, all->reached) {
    if (at->list == element->parent && at->index <= element->index) return true;
  }
  return false;
}

/* A mark that an option hands down is not spent while the player is still on the way to its heir. */
static bool pass_to_heir(const tw_carrier *carrier, sortings *all, uint32_t old, tw_value value) {
  const tw_matching *matching = carrier->matching;
  uint32_t heir = tw_flag_is_true(value) ? tw_heir_of_once(matching, old) : TW_NONE;
  if (heir == TW_NONE) return false;
  if (matching->matches[old] != TW_NONE && is_yet_to_come(matching->new, all, heir)) return true;
  const tw_element *element = tw_element_at(carrier->matching->new, heir);
  tw_key_role role = tw_role_of_once(element);
  tw_pairs_add(carrier->restoring->scratch, &all->spaces[tw_space_of_key(role)].moved, element->keys->texts[role],
               role == TW_MARK_KEY ? tw_boolean(true) : tw_integer(1));
  return true;
}

static bool is_of_absent_plugin(const tw_carrier *carrier, const tw_element *old) {
  return carrier->restoring->lacks_plugins && (tw_has_flag(old, TW_OF_PLUGIN) || old->traits.kind == TW_FLAG_ELEMENT);
}

/* How a warning calls a mark or a count whose thing is gone. How often a line was seen does not call for one. */
static const char *noun_for(const tw_element *old, tw_key_role role) {
  if (role == TW_MARK_KEY || tw_is_instruction(old)) return "marks";
  return old->traits.kind == TW_NODE_ELEMENT ? "visits" : NULL;
}

static void sort_mark(const tw_carrier *carrier, sortings *all, size_t which, uint32_t old, tw_pair cell) {
  sorting *sorted = &all->spaces[owned[which].space];
  tw_arena *arena = carrier->restoring->scratch;
  const tw_element *was = tw_element_at(carrier->matching->old, old);
  tw_key_role role = owned[which].role;
  uint32_t new = tw_match_of(carrier->matching, old);
  const tw_keys *keys = new == TW_NONE ? NULL : tw_element_at(carrier->matching->new, new)->keys;
  bool has_key = keys && keys->hashes[role];
  /* A key that is made from an id is the author's own, and several blocks may share it. */
  if (was->traits.id && !tw_has_flag(was, TW_IMPLIED | TW_LOCAL_ID) &&
      tw_find_key(carrier->matching->new, role, tw_string_text(cell.key)) != TW_NONE) {
    *TW_PUSH(arena, sorted->named) = cell;
    if (has_key) tw_pairs_add(arena, &sorted->moved, keys->texts[role], cell.value);
  } else if (has_key) {
    tw_pairs_add(arena, &sorted->moved, keys->texts[role], cell.value);
  } else if (role != tw_role_of_once(was) || !pass_to_heir(carrier, all, old, cell.value)) {
    *TW_PUSH(arena, sorted->aside) = cell;
    if (new == TW_NONE && noun_for(was, role) && !is_of_absent_plugin(carrier, was))
      tw_note_dropped(carrier->restoring, noun_for(was, role), tw_string_text(cell.key));
  }
}

const tw_variable *tw_successor_of_variable(const tw_matching *matching, const tw_schema *schema, uint32_t old,
                                            tw_text key) {
  uint32_t new = tw_match_of(matching, old);
  const tw_element *match = new == TW_NONE ? NULL : tw_element_at(matching->new, new);
  if (match && match->traits.kind == TW_VARIABLE_ELEMENT) return match->variable;
  /* Stories and Yarn share a variable by its name, so it may have passed from one to the other. */
  tw_text name = tw_name_of_variable(key);
  const tw_variable *namesake = tw_names_get(&schema->variables_by_name, tw_without_dollar(name));
  return namesake && !matching->taken[tw_element_of_variable(matching->new, schema, namesake)] ? namesake : NULL;
}

/* A variable or a flag that is gone keeps its value under its name, in case that comes back. */
static void sort_variable(const tw_carrier *carrier, sorting *sorted, tw_space space, uint32_t old, tw_pair cell) {
  tw_arena *arena = carrier->restoring->scratch;
  const tw_schema *schema = &carrier->program->schema;
  tw_text key = tw_string_text(cell.key);
  const tw_variable *variable =
      space == TW_FLAGS ? NULL : tw_successor_of_variable(carrier->matching, schema, old, key);
  if (variable) {
    tw_pairs_add(arena, &sorted->moved, schema->cells[space].items[variable->cell.index].text, cell.value);
    return;
  }
  *TW_PUSH(arena, sorted->named) = cell;
  bool is_gone = space == TW_FLAGS ? !tw_uses_flag(schema, key) : !tw_names_get(&schema->variables_by_key, key);
  if (is_gone && !is_of_absent_plugin(carrier, tw_element_at(carrier->matching->old, old)))
    tw_note_dropped(carrier->restoring, tw_key_of_space(space), space == TW_FLAGS ? key : tw_name_of_variable(key));
}

/* Where both have a key, the second wins. */
static tw_value join_maps(tw_arena *arena, tw_value first, tw_value second) {
  tw_names overridden = {0};
  tw_pairs all = {0};
  for (uint32_t index = second.length + first.length; index-- > 0;) {
    tw_pair pair = index >= first.length ? second.as.pairs[index - first.length] : first.as.pairs[index];
    if (tw_names_intern(arena, &overridden, tw_string_text(pair.key)) == all.count) *TW_PUSH(arena, all) = pair;
  }
  tw_pairs_sort(&all);
  return tw_pairs_value(all);
}

static void sort_space(const tw_carrier *carrier, size_t which, tw_value state, sortings *all) {
  tw_arena *arena = carrier->restoring->scratch;
  tw_space space = owned[which].space;
  tw_value cells = map_in(state, space);
  for (uint32_t index = 0; index < cells.length; index++) {
    uint32_t old = owner_of(arena, carrier->matching->old, which, tw_key_at(cells, index));
    tw_pair cell = cells.as.pairs[index];
    if (space == TW_COUNTERS) cell.value = count_for_entries(carrier->matching, cell);
    if (old == TW_NONE)
      *TW_PUSH(arena, all->spaces[space].named) = cell;
    else if (owned[which].role == TW_OWN_KEY)
      sort_variable(carrier, &all->spaces[space], space, old, cell);
    else
      sort_mark(carrier, all, which, old, cell);
  }
}

static void put_space(tw_arena *arena, tw_space space, sorting *sorted, tw_carried *carried) {
  tw_value joined = join_maps(arena, tw_pairs_value(sorted->moved), tw_pairs_value(sorted->named));
  if (joined.length || map_in(carried->state, space).length)
    carried->state = tw_replace_field(arena, carried->state, tw_key_of_space(space), joined);
  tw_pairs_sort(&sorted->aside);
  if (sorted->aside.count)
    carried->aside = tw_replace_field(arena, carried->aside, tw_key_of_space(space), tw_pairs_value(sorted->aside));
}

/* A player who is in an option that has just become a `once` is spending it. */
static void spend_what_is_open(const tw_carrier *carrier, sortings *all) {
  const tw_matching *matching = carrier->matching;
  for (uint32_t old = 0; all->reached.count && old < matching->old->elements.count; old++) {
    TW_EACH(const tw_spot, at, all->reached) {
      if (at->list == TW_NONE || at->list != matching->matches[old] || !at->index) continue;
      const tw_element *list = tw_element_at(matching->new, at->list);
      if (tw_has_key(list, TW_MARK_KEY) && !tw_has_key(tw_element_at(matching->old, old), TW_MARK_KEY))
        tw_pairs_add(carrier->restoring->scratch, &all->spaces[TW_SEEN].moved, list->keys->texts[TW_MARK_KEY],
                     tw_boolean(true));
    }
  }
}

/* Its fibers have been carried already. */
static void carry_cells(const tw_carrier *carrier, tw_carried *carried) {
  tw_arena *arena = carrier->restoring->scratch;
  sortings all = {.reached = tw_places_reached(arena, carrier->matching->new, tw_list_in(carried->state, "fibers"))};
  for (size_t which = 0; which < TW_COUNT(owned); which++) sort_space(carrier, which, carried->state, &all);
  spend_what_is_open(carrier, &all);
  for (size_t which = 0; which < TW_COUNT(owned); which++)
    put_space(arena, owned[which].space, &all.spaces[owned[which].space], carried);
}

/* ---- The whole state ---- */

static bool is_gone(const tw_carrier *carrier, tw_value state, const char *key, const tw_names *known) {
  tw_text name = tw_text_in(state, key);
  if (!name.length || !known->count || tw_names_find(known, name) != TW_NONE) return false;
  if (!carrier->restoring->is_last_resort) carrier->restoring->lost_list = name;
  return !carrier->restoring->is_last_resort;
}

tw_carried tw_carry_state(const tw_carrier *carrier, tw_value state) {
  tw_arena *arena = carrier->restoring->scratch;
  const tw_schema *schema = &carrier->program->schema;
  tw_carried carried = {state, tw_null()};
  if (is_gone(carrier, state, "room", &schema->rooms) || is_gone(carrier, state, "player", &schema->players))
    return (tw_carried){tw_null(), tw_null()};
  tw_value fibers = tw_value_get(state, "fibers"), absent = tw_sequence(NULL, 0);
  if (fibers.type == TW_SEQUENCE) {
    absent = tw_take_absent_scripts(carrier->program, carrier->restoring, &fibers);
    if ((fibers = tw_carry_fibers(carrier, fibers)).type == TW_NULL) return (tw_carried){tw_null(), tw_null()};
    carried.state = tw_replace_field(arena, state, "fibers", fibers);
  }
  carry_cells(carrier, &carried);
  if (absent.length) carried.aside = tw_replace_field(arena, carried.aside, "fibers", absent);
  if (carried.aside.length)
    carried.aside =
        tw_replace_field(arena, carried.aside, "outline",
                         tw_outline_for(arena, carrier->matching->old, carried.aside, &(tw_items){&absent, 1, 1}));
  return carried;
}

tw_value tw_join_states(tw_arena *arena, tw_value state, tw_value returning) {
  static const tw_space spaces[] = {TW_SEEN, TW_COUNTERS};
  for (size_t which = 0; which < TW_COUNT(spaces); which++) {
    tw_value more = map_in(returning, spaces[which]);
    if (more.length)
      state = tw_replace_field(arena, state, tw_key_of_space(spaces[which]),
                               join_maps(arena, more, map_in(state, spaces[which])));
  }
  tw_value scripts = tw_list_in(returning, "fibers");
  if (!scripts.length) return state;
  return tw_replace_field(arena, state, "fibers", tw_join_fibers(arena, tw_list_in(state, "fibers"), scripts));
}
