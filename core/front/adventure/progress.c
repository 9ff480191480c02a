/* The map, objectives, and signals from outside the game. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

void tw_declare_place(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_note_within(compile, tw_note_key(compile, "place", node));
  tw_note_name(compile, "region", "names", tw_child(node, "region"));
  tw_place made = {node->key, tw_name_in(compile, node, node->key),
                   tw_try_room(compile, tw_child(node, "room"), "leads"), tw_get_value(node, "region"),
                   .unlocked = tw_declare_cell(compile->arena, &compile->program->schema, TW_UNLOCKED, node->key)};
  *(tw_place *)tw_names_item(compile->arena, &compile->adventure->places, node->key, sizeof made) = made;
}

static void compile_place(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_place *place = tw_names_get(&compile->adventure->places, node->key);
  if (!place) return;
  tw_complete_label(compile, place->name, node,
                    (tw_text_setting){TW_TEXT_PATH(compile, "map/places.%s.name", node->key.bytes), .is_still = true});
  tw_block *journey = tw_program_block(compile->program, "travel:%s", node->key.bytes);
  tw_add_journey(compile, journey, node->position, (tw_entrance){.room = place->room});
  place->journey = journey;
  place->news = tw_try_condition(compile, tw_child(node, "news"), "shown");
}

static void compile_objective(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_names *objectives = &compile->adventure->objectives;
  tw_objective *objective = tw_names_get(objectives, node->key);
  tw_text path = TW_TEXT_PATH(compile, "objectives/%s.title", node->key.bytes);
  tw_note_within(compile, tw_note_key(compile, "objective", node));
  objective->condition = tw_try_condition(compile, tw_child(node, "done"), "objective");
  objective->title = tw_compile_label(compile, tw_child(node, "title"), (tw_text_setting){path, .is_still = true});
  objective->optional = tw_get_boolean(node, "optional");
  const tw_node *name = tw_child(node, "parent");
  const tw_objective *parent = name ? tw_resolve(compile, name, "objective", "names", objectives) : NULL;
  for (const tw_objective *above = parent; above; above = above->parent)
    if (above == objective)
      tw_reject(compile->context, name,
                TW_FAULT("objective-cycle", "objective \"{name:%s}\" would be a part of itself",
                         "give it another \"parent\", or none"),
                node->key.bytes);
  objective->parent = parent;
}

static uint32_t depth_of(const tw_objective *objective) {
  uint32_t depth = 0;
  while ((objective = objective->parent)) depth++;
  return depth;
}

/* Those that complete together are announced deepest first. */
static void compile_objectives(compiler *compile, const tw_node *nodes) {
  tw_names *objectives = &compile->adventure->objectives;
  TW_EACH_CHILD(node, nodes) {
    tw_objective *objective = tw_names_item(compile->arena, objectives, node->key, sizeof *objective);
    objective->id = node->key;
    objective->completed = tw_declare_cell(compile->arena, &compile->program->schema, TW_OBJECTIVES, node->key);
  }
  tw_try_children(compile, nodes, compile_objective, compile);
  uint32_t deepest = 0, *depths = TW_NEW_ARRAY(compile->scratch, uint32_t, objectives->count);
  for (uint32_t index = 0; index < objectives->count; index++)
    if ((depths[index] = depth_of(objectives->items[index].item)) > deepest) deepest = depths[index];
  for (uint32_t depth = deepest + 1; depth-- > 0;)
    for (uint32_t index = 0; index < objectives->count; index++)
      if (depths[index] == depth)
        *TW_PUSH(compile->arena, compile->program->objectives) = objectives->items[index].item;
}

static void compile_signal(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_program *program = compile->program;
  tw_text id = tw_expect_string(compile, tw_child(node, "id")), seen = TW_PATH(compile, "reality.%s", id.bytes);
  tw_entry_mark(tw_note_name(compile, "event", "emits", tw_child(node, "id")), "is_possible", true);
  if (tw_names_get(&compile->adventure->signals, id)) tw_reject_duplicate(compile, "signal", tw_child(node, "id"));
  tw_block *block = tw_program_block(program, "signal:%s", id.bytes);
  tw_names_put(compile->arena, &compile->adventure->signals, id, block);
  tw_branch *branch =
      tw_add_branch(program, tw_add_instruction(program, block, TW_OP_IF, node->position), tw_text_of("do"));
  if (!tw_child(node, "once") || tw_get_boolean(node, "once")) {
    branch->condition = tw_not_seen(compile, seen);
    tw_add_seen_mark(compile, branch->block, seen, node);
  }
  const tw_block *listeners = tw_program_block(program, TW_EVENT_KEY, TW_SHOW(id));
  tw_add_instruction(program, branch->block, TW_OP_RUN, node->position)->as.target = listeners;
}

void tw_compile_progress(void *user, const tw_node *root) {
  compiler *compile = user;
  tw_try_children(compile, tw_child(tw_child(root, "map"), "places"), compile_place, compile);
  compile_objectives(compile, tw_child(root, "objectives"));
  tw_try_children(compile, tw_child(tw_child(root, "reality"), "signals"), compile_signal, compile);
}
