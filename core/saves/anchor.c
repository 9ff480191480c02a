#include "saves/anchor.h"

#include "machine/machine_save.h"
#include "saves/outline.h"
#include <inttypes.h>
#include <stdlib.h>

/* As text, since JSON tools round integers this large. */
static tw_value spell_hash(tw_arena *arena, uint64_t hash) {
  return tw_string(tw_arena_print(arena, "%016" PRIx64, hash));
}

/* The instructions from `middle` up to `end` stood before those from `first` up to `middle`. In a swap, only the first
 * and the last of them all have changed places. */
typedef struct rotation {
  uint32_t first, middle, end;
  bool is_swap;
} rotation;

static const tw_instruction *as_it_stood(const tw_block *block, rotation turn, uint32_t index) {
  if (turn.is_swap && (index == turn.first || index + 1 == turn.end))
    index = turn.first + turn.end - 1 - index;
  else if (!turn.is_swap && index >= turn.first && index < turn.end)
    index = turn.first + (index - turn.first + turn.middle - turn.first) % (turn.end - turn.first);
  return &block->instructions.items[index];
}

/* A hash of the block's operations alone, which renaming what they act on leaves as it is. */
static uint64_t shape_before(const tw_block *block, rotation turn) {
  uint64_t hash = TW_HASH_START;
  for (uint32_t index = 0; index < block->instructions.count; index++)
    hash = tw_hash_text(hash, tw_text_of(tw_operation_name(as_it_stood(block, turn, index))));
  return hash;
}

static uint64_t saved_hash(const tw_anchoring *anchoring, const tw_node *frame, const char *key) {
  tw_value hash = tw_optional_text(anchoring->scratch->context, frame, key);
  return hash.length ? strtoull(hash.as.bytes, NULL, 16) : 0;
}

static bool has_same_shape(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block) {
  return saved_hash(anchoring, frame, "shape") == shape_before(block, (rotation){0});
}

typedef TW_VECTOR(uint32_t) places;

static places places_with(tw_arena *arena, const tw_block *block, const char *mark, tw_value wanted) {
  places found = {0};
  if (!wanted.length) return found;
  bool by_id = strcmp(mark, "id") == 0;
  uint64_t fingerprint = by_id ? 0 : strtoull(tw_arena_copy(arena, tw_string_text(wanted)).bytes, NULL, 16);
  if (!by_id && !tw_value_identical(wanted, spell_hash(arena, fingerprint))) return found;
  for (uint32_t index = 0; index < block->instructions.count; index++) {
    const tw_instruction *instruction = &block->instructions.items[index];
    if (by_id ? tw_text_equal(tw_string_text(wanted), instruction->id) : instruction->fingerprint == fingerprint)
      *TW_PUSH(arena, found) = index;
  }
  return found;
}

static uint32_t only_with(tw_arena *arena, const tw_block *block, const char *mark, tw_value wanted) {
  places found = places_with(arena, block, mark, wanted);
  return found.count == 1 ? found.items[0] : TW_NONE;
}

int64_t tw_count_saved_steps(const tw_anchoring *anchoring, const tw_node *frame) {
  enum { MOST_STEPS = 100000 };
  uint64_t wanted = saved_hash(anchoring, frame, "shape"), hash = TW_HASH_START;
  for (int64_t count = 0; wanted && count < MOST_STEPS; count++, hash = tw_hash_text(hash, tw_text_of("step")))
    if (hash == wanted) return count;
  return 0;
}

static uint32_t saved_index(tw_context *context, const tw_node *frame, const tw_block *block) {
  return (uint32_t)tw_expect_integer(context, tw_required(context, frame, "index"), 0, block->instructions.count);
}

static uint32_t find_if_unedited(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block) {
  tw_context *context = anchoring->scratch->context;
  bool is_same = tw_value_identical(tw_string(tw_required_text(context, frame, "hash")),
                                    tw_hash_of_block(anchoring->scratch, block));
  return is_same ? saved_index(context, frame, block) : TW_NONE;
}

static places twins_of(tw_arena *scratch, const tw_node *frame, const tw_block *block) {
  const tw_node *twin = tw_child_of_type(scratch->context, frame, "twin", TW_MAP);
  const char *mark = tw_child(twin, "id") ? "id" : "fingerprint";
  return places_with(scratch, block, mark, tw_optional_text(scratch->context, twin, mark));
}

/* Among identical instructions, the saved rank is trusted only if there are still as many of them. */
static uint32_t find_twin(tw_arena *scratch, const tw_node *frame, const tw_block *block) {
  tw_context *context = scratch->context;
  const tw_node *twin = tw_child(frame, "twin");
  places twins = twins_of(scratch, frame, block);
  if (!twins.count || twins.count != tw_optional_integer(context, twin, "of", 0, TW_LARGEST_COUNT, 0)) return TW_NONE;
  return twins.items[tw_optional_integer(context, twin, "rank", 0, twins.count - 1, 0)];
}

static uint32_t find_by_id(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block) {
  return only_with(anchoring->scratch, block, "id", tw_optional_text(anchoring->scratch->context, frame, "id"));
}

static uint32_t find_by_fingerprint(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block) {
  tw_arena *scratch = anchoring->scratch;
  if (tw_optional_boolean(scratch->context, frame, "finished")) return block->instructions.count;
  /* Its id is now that of several, and a fingerprint may not tell them apart. */
  if (places_with(scratch, block, "id", tw_optional_text(scratch->context, frame, "id")).count > 1) return TW_NONE;
  uint32_t index = only_with(scratch, block, "fingerprint", tw_optional_text(scratch->context, frame, "fingerprint"));
  return index != TW_NONE ? index : find_twin(scratch, frame, block);
}

static uint32_t find_if_renamed(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block) {
  tw_context *context = anchoring->scratch->context;
  bool is_same = anchoring->is_migrated && has_same_shape(anchoring, frame, block);
  return is_same ? saved_index(context, frame, block) : TW_NONE;
}

typedef uint32_t (*finder)(const tw_anchoring *, const tw_node *, const tw_block *);

/* The surest first. */
static const finder finders[] = {find_if_unedited, find_by_id, find_by_fingerprint, find_if_renamed};

uint32_t tw_find_anchor(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block) {
  uint32_t index = TW_NONE;
  for (size_t way = 0; way < TW_COUNT(finders) && index == TW_NONE; way++)
    index = finders[way](anchoring, frame, block);
  return index;
}

const tw_block *tw_find_list(const tw_anchoring *anchoring, const tw_node *frame, const tw_names *blocks,
                             tw_text prefix) {
  for (size_t way = 0; way < TW_COUNT(finders); way++) {
    const tw_block *found = NULL;
    TW_EACH(const tw_name, name, *blocks) {
      if (!tw_text_starts(name->text, prefix) || finders[way](anchoring, frame, name->item) == TW_NONE) continue;
      if (found) return NULL;
      found = name->item;
    }
    if (found) return found;
  }
  return NULL;
}

typedef struct branch_search {
  const tw_anchoring *anchoring;
  const tw_node *frame;
  const tw_instruction *instruction;
  tw_text name;
} branch_search;

/* Looks in the branch that has the saved name or, if that was only a number, in each of the others. */
static uint32_t search_branches(const branch_search *search, bool others, finder find, const tw_branch **found) {
  uint32_t index = TW_NONE;
  TW_EACH(const tw_branch, branch, search->instruction->branches) {
    bool named = tw_text_equal(branch->name, search->name);
    if (!branch->block || (others ? named || !branch->positional || search->name.bytes[0] != '#' : !named)) continue;
    uint32_t here = find(search->anchoring, search->frame, branch->block);
    if (here == TW_NONE) continue;
    if (index != TW_NONE) return TW_NONE;
    index = here;
    *found = branch;
  }
  return index;
}

uint32_t tw_find_anchor_in_branch(const tw_anchoring *anchoring, const tw_node *frame,
                                  const tw_instruction *instruction, const tw_branch **branch) {
  branch_search search = {anchoring, frame, instruction,
                          tw_required_text(anchoring->scratch->context, frame, "branch")};
  uint32_t index = TW_NONE;
  for (size_t round = 0; round < 2 * TW_COUNT(finders) && index == TW_NONE; round++)
    index = search_branches(&search, round % 2, finders[round / 2], branch);
  return index;
}

/* ---- Effects that have moved across a place ---- */

/* In Yarn, a fingerprint is made of an operation and the id of the statement before, or else the name of the node. */
static uint64_t fingerprint_at(const tw_block *block, rotation turn, uint32_t index) {
  tw_text name = tw_text_from(block->key, tw_text_find(block->key, tw_text_of(":")) + 1);
  uint64_t hash = tw_hash_text(TW_HASH_START, tw_text_of(tw_operation_name(as_it_stood(block, turn, index))));
  return tw_hash_text(hash, index ? as_it_stood(block, turn, index - 1)->id : name);
}

static bool was_whole_block(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block, rotation turn) {
  uint64_t hash = TW_HASH_START;
  for (uint32_t index = 0; index < block->instructions.count; index++) {
    const tw_instruction *now = as_it_stood(block, turn, index);
    tw_instruction then = *now;
    if (now->fingerprint == fingerprint_at(block, (rotation){0}, (uint32_t)(now - block->instructions.items)))
      then.fingerprint = fingerprint_at(block, turn, index);
    hash = tw_hash_instruction(hash, &then);
  }
  return hash == saved_hash(anchoring, frame, "hash");
}

static bool has_effect_among(const tw_block *block, uint32_t first, uint32_t count) {
  for (uint32_t index = first; index < first + count; index++)
    if (tw_has_effect(&block->instructions.items[index])) return true;
  return false;
}

enum { FARTHEST = 24 };

/* For a place that has not shifted: two instructions near it, one on each side, may have changed places. */
static tw_crossed_run find_swap(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block,
                                uint32_t index) {
  if (was_whole_block(anchoring, frame, block, (rotation){0})) return (tw_crossed_run){0};
  for (uint32_t first = index > FARTHEST ? index - FARTHEST : 0; first < index; first++)
    for (uint32_t last = index + 1; last <= index + FARTHEST && last < block->instructions.count; last++)
      if ((has_effect_among(block, first, 1) || has_effect_among(block, last, 1)) &&
          was_whole_block(anchoring, frame, block, (rotation){first, index, last + 1, .is_swap = true}))
        return (tw_crossed_run){first, 1, last, .is_in_doubt = false};
  return (tw_crossed_run){0};
}

/* How far the place has shifted says how many have crossed it. Each such run nearby is put back on the other side, at
 * each place in turn, to see whether that gives the block of the save. */
tw_crossed_run tw_find_crossed_run(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block,
                                   uint32_t index) {
  int64_t shift = tw_optional_integer(anchoring->scratch->context, frame, "index", 0, UINT32_MAX, index) - index;
  int64_t length = llabs(shift), count = block->instructions.count;
  tw_crossed_run found = {0};
  if (!shift) return find_swap(anchoring, frame, block, index);
  for (int64_t near = 0; near < FARTHEST; near++) {
    int64_t first = shift > 0 ? index + 1 + near : index - near - length;
    if (first < 0 || first + length > count || !has_effect_among(block, (uint32_t)first, (uint32_t)length)) continue;
    for (int64_t far = 0; far < FARTHEST && (shift > 0 ? far <= index : index + far < count); far++) {
      rotation turn = shift > 0
                          ? (rotation){(uint32_t)(index - far), (uint32_t)first, (uint32_t)(first + length), false}
                          : (rotation){(uint32_t)first, (uint32_t)(first + length), (uint32_t)(index + 1 + far), false};
      if (shape_before(block, turn) != saved_hash(anchoring, frame, "shape")) continue;
      tw_crossed_run run = {(uint32_t)first, (uint32_t)length, .is_in_doubt = false};
      if (was_whole_block(anchoring, frame, block, turn)) return run;
      run.is_in_doubt = found.is_in_doubt || (found.count && found.first != run.first);
      found = run;
    }
  }
  return found;
}

uint32_t tw_index_after_effects(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block,
                                uint32_t index) {
  bool is_sure = index != TW_NONE || has_same_shape(anchoring, frame, block);
  int64_t end =
      index != TW_NONE ? index : tw_optional_integer(anchoring->scratch->context, frame, "index", 0, UINT32_MAX, 0);
  uint32_t after = 0;
  for (uint32_t each = 0; each < end && each < block->instructions.count; each++) {
    const tw_instruction *instruction = &block->instructions.items[each];
    if (!is_sure && (instruction->branches.count || instruction->traits.flags & TW_LEADS_ON)) break;
    if (tw_has_effect(instruction)) after = each + 1;
  }
  return after;
}
