#include "front/adventure/unplayed_parts.h"

#include "front/adventure/adventure_compiler.h"

static void check_condition(void *compiler, const tw_node *node) { tw_compile_condition(compiler, node); }

static void check_conditions(void *user, const tw_node *list) {
  tw_adventure_compiler *compiler = user;
  tw_check_children(compiler->context, tw_expect(compiler->context, list, TW_SEQUENCE), check_condition, compiler);
}

void tw_check_unplayed_parts(tw_adventure_compiler *compiler) {
  tw_check_node(compiler->context, tw_child(compiler->root, "invariants"), check_conditions, compiler);
  TW_EACH_CHILD(checkpoint, tw_child(compiler->root, "checkpoints"))
    tw_check_node(compiler->context, tw_child(checkpoint, "goals"), check_conditions, compiler);
  TW_EACH(const tw_name, name, compiler->program->registry->extensions[TW_COMMAND]) {
    const tw_extension *command = name->item;
    /* A plugin's effects may be meant for another game. */
    if (command->effects && !command->plugin) tw_effects_of(compiler->program, command);
  }
  tw_compile_used_effects(compiler);
}
