#include "machine/anchor.h"

#include <inttypes.h>

/* As text, since JSON tools round integers this large. */
static tw_value spell_hash(tw_arena *arena, uint64_t hash) {
  return tw_string(tw_arena_print(arena, "%016" PRIx64, hash));
}

static tw_value hash_of(tw_arena *arena, const tw_block *block) {
  uint64_t hash = TW_HASH_START;
  TW_EACH(const tw_instruction, instruction, block->instructions)
    hash = tw_hash_text(tw_hash_number(hash, instruction->fingerprint), instruction->id);
  return spell_hash(arena, hash);
}

static uint32_t only_with(tw_arena *arena, const tw_block *block, const char *mark, tw_value wanted) {
  bool by_id = strcmp(mark, "id") == 0;
  uint32_t found = TW_NONE;
  for (uint32_t index = 0; wanted.length && index < block->instructions.count; index++) {
    const tw_instruction *instruction = &block->instructions.items[index];
    if (!tw_value_identical(wanted, by_id ? tw_string(instruction->id) : spell_hash(arena, instruction->fingerprint)))
      continue;
    if (found != TW_NONE) return TW_NONE;
    found = index;
  }
  return found;
}

void tw_save_anchor(tw_arena *arena, tw_pairs *frame, const tw_block *block, uint32_t index) {
  tw_put(arena, frame, "index", tw_integer(index));
  tw_put(arena, frame, "hash", hash_of(arena, block));
  if (index == block->instructions.count) {
    tw_put(arena, frame, "finished", tw_boolean(true));
    return;
  }
  /* A mark that two instructions share could later lead to the wrong one, so it is left out. */
  tw_value id = tw_string(block->instructions.items[index].id);
  tw_value fingerprint = spell_hash(arena, block->instructions.items[index].fingerprint);
  if (only_with(arena, block, "id", id) == index) tw_put(arena, frame, "id", id);
  if (only_with(arena, block, "fingerprint", fingerprint) == index) tw_put(arena, frame, "fingerprint", fingerprint);
}

static uint32_t find_if_unedited(tw_arena *scratch, const tw_node *frame, const tw_block *block) {
  tw_context *context = scratch->context;
  if (!tw_value_identical(tw_string(tw_required_text(context, frame, "hash")), hash_of(scratch, block))) return TW_NONE;
  return (uint32_t)tw_expect_integer(context, tw_required(context, frame, "index"), 0, block->instructions.count);
}

static uint32_t find_by_marks(tw_arena *scratch, const tw_node *frame, const tw_block *block) {
  tw_context *context = scratch->context;
  if (tw_optional_boolean(context, frame, "finished")) return block->instructions.count;
  uint32_t index = only_with(scratch, block, "id", tw_optional_text(context, frame, "id"));
  if (index != TW_NONE) return index;
  return only_with(scratch, block, "fingerprint", tw_optional_text(context, frame, "fingerprint"));
}

uint32_t tw_find_anchor(tw_arena *scratch, const tw_node *frame, const tw_block *block) {
  uint32_t index = find_if_unedited(scratch, frame, block);
  return index != TW_NONE ? index : find_by_marks(scratch, frame, block);
}

typedef struct branch_search {
  tw_arena *scratch;
  const tw_node *frame;
  const tw_instruction *instruction;
  tw_text name;
} branch_search;

/* Looks in the branch that has the saved name or, if that was only a number, in each of the others. */
static uint32_t search_branches(const branch_search *search, bool others,
                                uint32_t (*find)(tw_arena *, const tw_node *, const tw_block *),
                                const tw_branch **found) {
  uint32_t index = TW_NONE;
  TW_EACH(const tw_branch, branch, search->instruction->branches) {
    bool named = tw_text_equal(branch->name, search->name);
    if (!branch->block || (others ? named || !branch->positional || search->name.bytes[0] != '#' : !named)) continue;
    uint32_t here = find(search->scratch, search->frame, branch->block);
    if (here == TW_NONE) continue;
    if (index != TW_NONE) return TW_NONE;
    index = here;
    *found = branch;
  }
  return index;
}

uint32_t tw_find_anchor_in_branch(tw_arena *scratch, const tw_node *frame, const tw_instruction *instruction,
                                  const tw_branch **branch) {
  branch_search search = {scratch, frame, instruction, tw_required_text(scratch->context, frame, "branch")};
  uint32_t index = TW_NONE;
  for (int round = 0; round < 4 && index == TW_NONE; round++)
    index = search_branches(&search, round % 2, round < 2 ? find_if_unedited : find_by_marks, branch);
  return index;
}
