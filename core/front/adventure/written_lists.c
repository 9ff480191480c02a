/* The lists that plugins spell out for `game:play`. They are compiled here only so that the outline has them, under the
 * keys that they get when they are played. */
#include "adventure/play/play.h"
#include "front/adventure/adventure_compiler.h"

/* False for a faulty list, which is left out, since it fails when it is played. */
static bool add_list(tw_program *additions, const tw_adventure *adventure, tw_value commands, tw_position position) {
  tw_arena *arena = additions->arena;
  tw_text key = tw_key_of_played(arena, commands);
  if (tw_find_block(additions, key)) return true;
  tw_adventure *own = memcpy(TW_NEW(arena, tw_adventure), adventure, sizeof *own);
  tw_adventure_compiler compile = tw_compiler_for_additions(additions, own, arena);
  tw_block *block = TW_NEW(arena, tw_block);
  *block = (tw_block){key, .traits = {.kind = TW_RULE_ELEMENT}, .position = position};
  block->group = tw_arena_print(arena, TW_IMPROVISED_KEY "%s", position.source->plugin).bytes;
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard) tw_compile_played(&compile, block, tw_node_of_value(arena, commands, position));
  if (!tw_recover(&guard)) {
    tw_guard_dismiss(&guard);
    return false;
  }
  tw_names_put(arena, &additions->blocks, key, block);
  return true;
}

/* A table may be a list of commands, or hold several, by name or in a row. */
void tw_add_written_lists(tw_program *additions, const tw_adventure *adventure, tw_value table, tw_position position) {
  bool may_be_list = table.type == TW_SEQUENCE && table.length && table.as.items->type != TW_SEQUENCE;
  if (may_be_list && add_list(additions, adventure, table, position)) return;
  for (uint32_t index = 0; tw_is_collection(table) && index < table.length; index++)
    tw_add_written_lists(additions, adventure, tw_value_at(table, index), position);
}
