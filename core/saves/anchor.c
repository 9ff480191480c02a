#include "saves/anchor.h"

#include "machine/machine_save.h"
#include <inttypes.h>
#include <stdlib.h>

/* As text, since JSON tools round integers this large. */
static tw_value spell_hash(tw_arena *arena, uint64_t hash) {
  return tw_string(tw_arena_print(arena, "%016" PRIx64, hash));
}

/* A hash of the block's operations alone, which renaming what they act on leaves as it is. */
static tw_value shape_of(tw_arena *arena, const tw_block *block) {
  uint64_t hash = TW_HASH_START;
  TW_EACH(const tw_instruction, instruction, block->instructions)
    hash = tw_hash_text(hash, tw_text_of(tw_operation_name(instruction)));
  return spell_hash(arena, hash);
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
  tw_value shape = tw_optional_text(anchoring->scratch->context, frame, "shape");
  uint64_t wanted = shape.length ? strtoull(shape.as.bytes, NULL, 16) : 0, hash = TW_HASH_START;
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
  bool is_same = anchoring->is_migrated &&
                 tw_value_identical(tw_optional_text(context, frame, "shape"), shape_of(anchoring->scratch, block));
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
