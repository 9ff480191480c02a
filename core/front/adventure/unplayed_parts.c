#include "front/adventure/unplayed_parts.h"

#include "front/adventure/adventure_compiler.h"

static void want_effects(tw_adventure_compiler *compiler, bool of_plugins) {
  TW_EACH(const tw_name, name, compiler->program->registry->extensions[TW_COMMAND]) {
    const tw_extension *command = name->item;
    if (command->effects && (command->plugin != NULL) == of_plugins) tw_effects_of(compiler->program, command);
  }
}

static void compile_effects(void *compiler, const tw_node *node) {
  (void)node;
  tw_compile_used_effects(compiler);
}

void tw_check_unplayed_parts(tw_adventure_compiler *compiler) {
  tw_compile_claims(compiler);
  want_effects(compiler, false);
  tw_compile_used_effects(compiler);
  /* A plugin's effects may be meant for another game, so their faults are not this game's. */
  want_effects(compiler, true);
  tw_index_only(compiler, NULL, compile_effects, compiler);
  tw_for_each_room(compiler, tw_index_leftovers);
  tw_index_leftovers(compiler, compiler->root);
  tw_entry_mark(compiler->game, "is_whole", true);
}
