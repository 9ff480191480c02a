/* Lists of commands that a plugin or a host makes up during play. A list is compiled when it is entered, into a block
 * of the journal's, so it lasts as long as it runs or `undo` can go back into it. Its key is a hash of what it says,
 * which also names its counters. Only the names that it brings, such as those of flags, join the program for good. */
#include "adventure/play/play.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/events.h"
#include <inttypes.h>

enum { MOST_MEGABYTES_IN_PROOF = 64 };

static void use_arena(tw_adventure_compiler *compile, tw_arena *arena) {
  compile->arena = compile->program->arena = arena;
}

static void compile_list(tw_adventure_compiler *compile, tw_block *block, tw_value list) {
  uint32_t errors_before = compile->context->error_count;
  const tw_node *nodes = tw_node_of_value(compile->scratch, tw_value_import(compile->arena, list), TW_NOWHERE);
  tw_compile_commands(compile, block, nodes, (tw_list_path){block->key, block->key});
  /* The effects of a custom command are compiled once, for all lists. */
  use_arena(compile, compile->program->lasting);
  tw_compile_used_effects(compile);
  tw_stop_on_errors(compile->context, errors_before);
}

/* Effects that did not compile must not be found half made by the next list that calls for them. */
static void settle_effects(tw_program *program, bool failed) {
  TW_EACH(const tw_name, name, program->effects) {
    tw_effects *effects = name->item;
    if (effects->stage == TW_EFFECTS_SOUND || effects->stage == TW_EFFECTS_UNWANTED) continue;
    if (failed) effects->block->instructions.count = 0;
    effects->stage = failed ? TW_EFFECTS_UNWANTED : TW_EFFECTS_SOUND;
  }
}

static void attempt_list(tw_adventure_compiler *compile, tw_block *block, tw_value list) {
  tw_program *program = compile->program;
  uint32_t warnings_before = program->warnings.count;
  settle_effects(program, false);
  tw_guard guard;
  TW_ATTEMPT(compile->context, &guard) compile_list(compile, block, list);
  use_arena(compile, program->lasting);
  compile->adventure->unsent_warnings += program->warnings.count - warnings_before;
  settle_effects(program, guard.failed);
  tw_propagate(&guard);
}

/* The block is the first thing that is taken from `arena`. */
static tw_block *compile_into(tw_machine *machine, tw_arena *arena, tw_text key, tw_value list) {
  tw_adventure_compiler compile = {machine->context,
                                   (tw_program *)machine->program,
                                   arena,
                                   &machine->scratch,
                                   (tw_adventure *)tw_adventure_of(machine),
                                   .scope = tw_text_of("game"),
                                   .text_scope = tw_text_of("")};
  tw_block *block = TW_NEW(arena, tw_block);
  block->key = tw_arena_copy(arena, key);
  use_arena(&compile, arena);
  attempt_list(&compile, block, list);
  tw_world_adopt_cells(&machine->world);
  return block;
}

static tw_text key_of(tw_arena *arena, tw_value list) {
  return tw_arena_print(arena, TW_IMPROVISED_KEY "%016" PRIx64,
                        tw_hash_node(tw_node_of_value(arena, list, TW_NOWHERE)));
}

/* A proof tells states apart by the addresses of their blocks, so it keeps one block for each different list. */
static const tw_block *compile_for_proof(tw_machine *machine, tw_text key, tw_value list) {
  tw_program *program = (tw_program *)machine->program;
  tw_adventure *adventure = (tw_adventure *)tw_adventure_of(machine);
  tw_block *block = tw_names_get(&program->blocks, key);
  if (block) return block;
  if (adventure->improvised_bytes > (size_t)MOST_MEGABYTES_IN_PROOF << 20)
    tw_raise(machine->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("played-lists-too-large", "this proof has played more than {most:%d} MB of different lists",
                      "make it smaller; docs/limits.md has the limits"),
             MOST_MEGABYTES_IN_PROOF);
  size_t spent_before = program->lasting->spent;
  block = compile_into(machine, program->lasting, key, list);
  adventure->improvised_bytes += program->lasting->spent - spent_before;
  tw_names_put(program->lasting, &program->blocks, key, block);
  return block;
}

/* A trial in scratch memory tells how large a block is enough. */
static const tw_block *compile_for_play(tw_machine *machine, tw_text key, tw_value list) {
  size_t spent_before = machine->scratch.spent;
  compile_into(machine, &machine->scratch, key, list);
  size_t size = machine->scratch.spent - spent_before;
  void *memory = tw_journal_allocate(tw_journal_of(machine), size + TW_ARENA_SLACK);
  tw_arena arena = tw_arena_over(machine->context, memory, size);
  tw_block *block = compile_into(machine, &arena, key, list);
  block->is_transient = true;
  return block;
}

static void send_warnings(tw_machine *machine) {
  tw_items warnings = machine->program->warnings;
  for (uint32_t *unsent = &((tw_adventure *)tw_adventure_of(machine))->unsent_warnings; *unsent; --*unsent)
    tw_post(machine, warnings.items[warnings.count - *unsent]);
}

void tw_check_improvised(tw_machine *machine, tw_value list) {
  tw_text key = key_of(&machine->scratch, list);
  if (machine->program->is_for_proof)
    compile_for_proof(machine, key, list);
  else
    compile_into(machine, &machine->scratch, key, list);
}

const tw_block *tw_compile_improvised(tw_machine *machine, tw_value list) {
  tw_text key = key_of(&machine->scratch, list);
  if (machine->program->is_for_proof) return compile_for_proof(machine, key, list);
  const tw_block *block = compile_for_play(machine, key, list);
  send_warnings(machine);
  return block;
}
