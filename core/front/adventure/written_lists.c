/* The lists that plugins spell out for `game:play`. They are compiled here only so that the outline has them, under the
 * keys that they get when they are played. */
#include "adventure/play/play.h"
#include "front/adventure/adventure_compiler.h"

typedef struct written_list {
  tw_program *additions;
  tw_adventure *adventure;
  tw_block *block;
  const tw_node *commands;
} written_list;

static void compile_written(const written_list *list) {
  tw_adventure_compiler compile = tw_compiler_for_additions(list->additions, list->adventure, list->additions->arena);
  tw_compile_played(&compile, list->block, list->commands);
}

/* A faulty list is left out, since it fails when it is played. */
static void add_list(tw_program *additions, tw_adventure *adventure, tw_value commands, tw_position position) {
  tw_arena *arena = additions->arena;
  tw_text key = tw_key_of_played(arena, commands);
  if (tw_find_block(additions, key)) return;
  written_list list = {additions, adventure, TW_NEW(arena, tw_block), tw_node_of_value(arena, commands, position)};
  *list.block = (tw_block){key, .traits = {.kind = TW_RULE_ELEMENT}, .position = position};
  list.block->group = tw_arena_print(arena, TW_IMPROVISED_KEY "%s", position.source->plugin).bytes;
  tw_guard guard;
  TW_ATTEMPT(arena->context, &guard) compile_written(&list);
  if (tw_recover(&guard))
    tw_names_put(arena, &additions->blocks, key, list.block);
  else
    tw_guard_dismiss(&guard);
}

/* A table may be a list of commands, or hold several, by name or in a row. */
void tw_add_written_lists(tw_program *additions, const tw_adventure *adventure, tw_value table, tw_position position) {
  if (table.type == TW_SEQUENCE && table.length && table.as.items->type != TW_SEQUENCE) {
    tw_adventure *own = memcpy(TW_NEW(additions->arena, tw_adventure), adventure, sizeof *own);
    add_list(additions, own, table, position);
    if (tw_find_block(additions, tw_key_of_played(additions->arena, table))) return;
  }
  for (uint32_t index = 0; tw_is_collection(table) && index < table.length; index++)
    tw_add_written_lists(additions, adventure, tw_value_at(table, index), position);
}
