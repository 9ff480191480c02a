/* Played lists: lists of commands that a plugin or a host makes up during play. A list is compiled when it is entered,
 * into a block of the journal's, so it lasts as long as it runs or `undo` can go back into it. Its key is a hash of
 * what it says, which also names its counters. The names that it brings, such as those of flags, go into the game's
 * additions to the program. */
#include "adventure/play/play.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/events.h"
#include <inttypes.h>

enum { MOST_MEGABYTES_IN_PROOF = 64 };

static tw_played_lists *played_lists(tw_machine *machine) {
  if (!machine->additions) {
    tw_played_lists *played = TW_NEW(&machine->world.arena, tw_played_lists);
    played->additions = tw_additions_to(machine->program, &machine->world.arena);
    played->adventure = *tw_adventure_of(machine);
    machine->additions = &played->additions;
  }
  return tw_played_lists_of(machine);
}

tw_adventure_compiler tw_compiler_for_additions(tw_program *additions, tw_adventure *adventure, tw_arena *scratch) {
  return (tw_adventure_compiler){.context = scratch->context,
                                 .program = additions,
                                 .arena = additions->arena,
                                 .scratch = scratch,
                                 .adventure = adventure,
                                 .scope = tw_text_of("game"),
                                 .text_scope = tw_text_of("")};
}

tw_adventure_compiler tw_compiler_for_play(tw_machine *machine, tw_arena *arena) {
  tw_played_lists *played = played_lists(machine);
  played->additions.arena = arena;
  return tw_compiler_for_additions(&played->additions, &played->adventure, &machine->scratch);
}

static void compile_list(tw_adventure_compiler *compile, tw_block *block, const tw_node *list) {
  uint32_t errors_before = compile->context->error_count;
  tw_compile_commands(compile, block, list, (tw_list_path){block->key, block->key});
  /* The effects of a custom command are compiled once, for all lists. */
  compile->arena = compile->program->arena = compile->program->lasting;
  tw_compile_used_effects(compile);
  tw_stop_on_errors(compile->context, errors_before);
}

/* Effects that did not compile must not be found half made by the next list that calls for them. */
static void settle_effects(tw_program *additions, bool failed) {
  TW_EACH(const tw_name, name, additions->effects) {
    tw_effects *effects = name->item;
    if (!effects || effects->stage == TW_EFFECTS_SOUND || effects->stage == TW_EFFECTS_UNWANTED) continue;
    if (failed) effects->block->instructions.count = 0;
    effects->stage = failed ? TW_EFFECTS_UNWANTED : TW_EFFECTS_SOUND;
  }
}

void tw_compile_played(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list) {
  tw_guard guard;
  TW_ATTEMPT(compiler->context, &guard) compile_list(compiler, block, list);
  settle_effects(compiler->program, guard.failed);
  tw_propagate(&guard);
}

/* The block is the first thing that is taken from `arena`. */
static tw_block *compile_into(tw_machine *machine, tw_arena *arena, tw_text key, tw_value list) {
  tw_adventure_compiler compile = tw_compiler_for_play(machine, arena);
  tw_block *block = TW_NEW(arena, tw_block);
  block->key = tw_arena_copy(arena, key);
  tw_compile_played(&compile, block, tw_node_of_value(&machine->scratch, tw_value_import(arena, list), TW_NOWHERE));
  tw_world_adopt_cells(&machine->world, &machine->additions->schema);
  return block;
}

tw_text tw_key_of_played(tw_arena *arena, tw_value list) {
  return tw_arena_print(arena, TW_IMPROVISED_KEY "%016" PRIx64,
                        tw_hash_node(tw_node_of_value(arena, list, TW_NOWHERE)));
}

/* A proof tells states apart by the addresses of their blocks, so it keeps one block for each different list. */
static const tw_block *compile_for_proof(tw_machine *machine, tw_value list) {
  tw_played_lists *played = played_lists(machine);
  tw_arena *lasting = played->additions.lasting;
  tw_text key = tw_key_of_played(&machine->scratch, list);
  tw_block *block = tw_find_block(&played->additions, key);
  if (block) return block;
  if (played->kept_bytes > (size_t)MOST_MEGABYTES_IN_PROOF << 20)
    tw_raise(machine->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("played-lists-too-large", "this proof has played more than {most:%d} MB of different lists",
                      "make it smaller; docs/limits.md has the limits"),
             MOST_MEGABYTES_IN_PROOF);
  size_t spent_before = lasting->spent;
  block = compile_into(machine, lasting, key, list);
  played->kept_bytes += lasting->spent - spent_before;
  tw_names_put(lasting, &played->additions.blocks, key, block);
  return block;
}

/* Raises if the list is faulty, and gives a size that is enough for its code. A list that is not remembered is compiled
 * in scratch memory to find out. */
static size_t measure(tw_machine *machine, tw_value list) {
  uint64_t hash = tw_hash_value(TW_HASH_START, list);
  struct tw_list_size *known = &played_lists(machine)->sizes[(hash >> 32) % TW_SIZES_REMEMBERED];
  if (known->bytes && known->hash == hash) return known->bytes;
  tw_text key = tw_key_of_played(&machine->scratch, list);
  size_t spent_before = machine->scratch.spent;
  compile_into(machine, &machine->scratch, key, list);
  *known = (struct tw_list_size){hash, machine->scratch.spent - spent_before};
  return known->bytes;
}

static const tw_block *compile_for_play(tw_machine *machine, tw_value list) {
  size_t size = measure(machine, list);
  void *memory = tw_journal_allocate(tw_journal_of(machine), size + TW_ARENA_SLACK);
  tw_arena arena = tw_arena_over(machine->context, memory, size);
  arena.limit = size - 1; /* should two lists have one hash, the larger fails rather than outgrow the block */
  tw_block *block = compile_into(machine, &arena, tw_key_of_played(&machine->scratch, list), list);
  block->is_transient = true;
  return block;
}

void tw_check_improvised(tw_machine *machine, tw_value list) {
  if (machine->is_proving)
    compile_for_proof(machine, list);
  else
    measure(machine, list);
}

const tw_block *tw_compile_improvised(tw_machine *machine, tw_value list) {
  if (machine->is_proving) return compile_for_proof(machine, list);
  const tw_block *block = compile_for_play(machine, list);
  tw_played_lists *played = played_lists(machine);
  for (; played->sent_warnings < played->additions.warnings.count; played->sent_warnings++)
    tw_post(machine, played->additions.warnings.items[played->sent_warnings]);
  return block;
}
