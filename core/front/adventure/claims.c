/* Invariants and the goals of chapters. Only a proof reads them, so a fault in one never stops a game from playing. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

static void compile_invariant(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_claim claim = {.condition = tw_try_condition(compile, node, "claim"),
                    .written = tw_node_to_value(compile->arena, node),
                    .position = node->position};
  *TW_PUSH(compile->arena, compile->adventure->invariants) = claim;
}

static void compile_chapter(void *user, const tw_node *checkpoint) {
  compiler *compile = user;
  const tw_node *goals = tw_validate_part(compile, tw_child(checkpoint, "goals"), &tw_condition_list_type);
  if (!tw_node_count(goals)) return;
  tw_expression *all = tw_new_expression(compile->arena, TW_ALL, goals->position);
  TW_EACH_CHILD(goal, goals)
    TW_APPEND(compile->arena, all->operands, const tw_expression *, tw_try_condition(compile, goal, "claim"));
  *TW_PUSH(compile->arena, compile->adventure->chapters) =
      (tw_claim){checkpoint->key, all, tw_node_to_value(compile->arena, goals), tw_key_position(checkpoint)};
}

void tw_compile_claims(compiler *compile) {

  tw_try_children(compile, tw_validate_part(compile, tw_child(compile->root, "invariants"), &tw_condition_list_type),
                  compile_invariant, compile);
  tw_try_children(compile, tw_child(compile->root, "checkpoints"), compile_chapter, compile);
}
