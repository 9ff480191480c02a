/* Lists of commands that a plugin or a host makes up during play. Each is compiled once, and kept under a hash of what
 * it says, by which a save finds it again. This is the one way in which a loaded program grows. */
#include "adventure/load/adventure_compiler.h"
#include "adventure/play/play.h"
#include <inttypes.h>

enum { MOST_MEGABYTES = 64 };

static void compile_list(tw_adventure_compiler *compile, tw_block *block, tw_value list) {
  uint32_t errors_before = compile->context->error_count;
  const tw_node *nodes = tw_node_of_value(compile->scratch, tw_value_import(compile->arena, list), TW_NOWHERE);
  tw_compile_commands(compile, block, nodes, (tw_list_path){block->key, block->key});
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
  size_t spent_before = compile->arena->spent;
  settle_effects(compile->program, false);
  tw_guard guard;
  TW_ATTEMPT(compile->context, &guard) compile_list(compile, block, list);
  compile->adventure->improvised_bytes += compile->arena->spent - spent_before;
  settle_effects(compile->program, guard.failed);
  tw_propagate(&guard);
}

const tw_block *tw_compile_improvised(tw_machine *machine, tw_value list) {
  tw_arena *scratch = &machine->scratch;
  tw_program *program = (tw_program *)machine->program;
  tw_adventure *adventure = (tw_adventure *)tw_adventure_of(machine);
  tw_text key = tw_arena_print(scratch, "play:%016" PRIx64, tw_hash_node(tw_node_of_value(scratch, list, TW_NOWHERE)));
  tw_block *block = tw_names_get(&program->blocks, key);
  if (block) return block;
  if (adventure->improvised_bytes > (size_t)MOST_MEGABYTES << 20)
    tw_raise(machine->context, "LimitExceeded", TW_NOWHERE,
             "more than %d MB of different lists have been played since the game was loaded", MOST_MEGABYTES);
  tw_adventure_compiler compile = {machine->context,
                                   program,
                                   program->arena,
                                   scratch,
                                   adventure,
                                   .scope = tw_text_of("game"),
                                   .text_scope = tw_text_of("")};
  block = TW_NEW(program->arena, tw_block);
  block->key = tw_arena_copy(program->arena, key);
  attempt_list(&compile, block, list);
  tw_world_adopt_cells(&machine->world);
  tw_names_put(program->arena, &program->blocks, key, block);
  return block;
}
