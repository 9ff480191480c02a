#include "front/story/story_compiler.h"

static const tw_value_type boolean = {.kind = TW_KIND_BOOLEAN};

static tw_instruction *add(tw_story *story, tw_block *block, tw_operation operation, const tw_node *node) {
  return tw_add_instruction(story->program, block, operation, node->position);
}

static void add_continuation(tw_story *story, tw_block *block, const tw_node *continuation) {
  static const char *const kinds[] = {"end", "node", NULL};
  const tw_node *kind = tw_required(story->context, continuation, "kind");
  bool goes_on = tw_expect_word(story->context, kind, "continuation kind", kinds);
  const tw_block *target = goes_on ? tw_node_block(story, tw_required(story->context, continuation, "nodeRef")) : NULL;
  tw_instruction *onward = add(story, block, goes_on ? TW_OP_JUMP : TW_OP_LEAVE, continuation);
  onward->as.target = target;
  /* A save that is about to go on still can when the author changes where to. */
  onward->id = tw_text_of("continuation");
}

void tw_compile_continuation(tw_story *story, tw_block *block, const tw_node *continuation) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) add_continuation(story, block, continuation);
  tw_recover(&guard);
}

static void continue_from(tw_story *story, tw_block *block, const tw_node *node, const char *key) {
  tw_compile_continuation(story, block, tw_required(story->context, node, key));
}

static void name_speaker(tw_story *story, tw_line *line, const tw_node *id) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) line->speaker = tw_story_speaker(story, id);
  tw_recover(&guard);
}

static void compile_dialogue(tw_story *story, tw_block *block, const tw_node *node) {
  tw_line *line = TW_NEW(story->arena, tw_line);
  const tw_node *speaker = tw_child(node, "speakerRef");
  if (speaker) name_speaker(story, line, speaker);
  line->id = tw_string(tw_id_of(story, node));
  tw_instruction *instruction = add(story, block, TW_OP_LINE, node);
  instruction->as.line = line;
  line->wording =
      tw_compile_story_text(story, instruction, tw_required(story->context, node, "text"), (tw_text){0}, TW_NONE);
  continue_from(story, block, node, "continuation");
}

static tw_instruction *add_transfer(tw_story *story, tw_block *block, tw_operation operation, const tw_node *node) {
  const tw_block *target = tw_target_block(story, tw_required(story->context, node, "target"));
  tw_instruction *instruction = add(story, block, operation, node);
  instruction->as.target = target;
  return instruction;
}

static void compile_jump(tw_story *story, tw_block *block, const tw_node *node) {
  add_transfer(story, block, TW_OP_JUMP, node);
}

static void compile_call(tw_story *story, tw_block *block, const tw_node *node) {
  add_transfer(story, block, TW_OP_CALL, node)->index = story->deepest_call;
  continue_from(story, block, node, "continuation");
}

static void compile_return(tw_story *story, tw_block *block, const tw_node *node) {
  add(story, block, TW_OP_RETURN, node);
}

static void compile_end(tw_story *story, tw_block *block, const tw_node *node) { add(story, block, TW_OP_LEAVE, node); }

/* Marks a `once` option when it is taken, and returns the condition that it has not been. */
static const tw_expression *spend_once(tw_story *story, const tw_block *node, tw_branch *branch, tw_position position) {
  tw_text key = tw_arena_print(story->scratch, "%s/%s", node->key.bytes, branch->name.bytes);
  tw_cell seen = tw_declare_cell(story->arena, &story->program->schema, TW_SEEN, key);
  tw_add_assignment(story->program, branch->block, position, seen, tw_constant(story->arena, tw_boolean(true)));
  return tw_operation_on(story->arena, TW_NOT, tw_cell_expression(story->arena, TW_READ, seen), NULL);
}

static void compile_option(tw_story *story, const tw_block *block, tw_instruction *choice, const tw_node *node) {
  tw_text id = tw_id_of(story, node);
  tw_option *option = TW_NEW(story->arena, tw_option);
  *option = (tw_option){.offered = choice->operands.count, .id = tw_string(id)};
  tw_branch *branch = tw_add_branch(story->program, choice, id);
  branch->option = option;
  const tw_expression *offered = tw_optional_boolean(story->context, node, "once")
                                     ? spend_once(story, block, branch, node->position)
                                     : tw_constant(story->arena, tw_boolean(true));
  const tw_node *condition = tw_child(node, "condition");
  tw_add_operand(story->program, choice, id,
                 tw_both(story->arena, offered, condition ? tw_compile_as(story, condition, boolean) : NULL));
  tw_text prefix = tw_arena_print(story->scratch, "%s/", id.bytes);
  option->wording =
      tw_compile_story_text(story, choice, tw_required(story->context, node, "text"), prefix, option->offered);
  continue_from(story, branch->block, node, "continuation");
}

static void try_option(tw_story *story, const tw_block *block, tw_instruction *choice, const tw_node *node) {
  tw_guard guard;
  TW_ATTEMPT(story->context, &guard) compile_option(story, block, choice, node);
  tw_recover(&guard);
}

static void compile_choice(tw_story *story, tw_block *block, const tw_node *node) {
  tw_instruction *choice = add(story, block, TW_OP_CHOICE, node);
  tw_names options = tw_index_collection(story, tw_required(story->context, node, "options"));
  TW_EACH(const tw_name, option, options) try_option(story, block, choice, option->item);
  if (tw_child(node, "fallback"))
    continue_from(story, tw_add_branch(story->program, choice, tw_text_of("nothing offered"))->block, node, "fallback");
}

static void compile_condition(tw_story *story, tw_block *block, const tw_node *node) {
  tw_instruction *instruction = add(story, block, TW_OP_IF, node);
  tw_branch *then = tw_add_branch(story->program, instruction, tw_text_of("then"));
  then->condition = tw_compile_as(story, tw_required(story->context, node, "condition"), boolean);
  continue_from(story, then->block, node, "then");
  continue_from(story, tw_add_branch(story->program, instruction, tw_text_of("else"))->block, node, "else");
}

static void compile_set(tw_story *story, tw_block *block, const tw_node *node) {
  tw_context *context = story->context;
  tw_instruction *instruction = add(story, block, TW_OP_ASSIGN, node);
  TW_EACH_CHILD(assignment, tw_expect(context, tw_required(context, node, "assignments"), TW_SEQUENCE)) {
    const tw_variable *variable = tw_expect_variable(story, tw_required(context, assignment, "variableRef"));
    const tw_expression *value = tw_compile_as(story, tw_required(context, assignment, "value"), variable->type);
    tw_add_operand(story->program, instruction, variable->name, value)->target = variable->cell;
  }
  continue_from(story, block, node, "continuation");
}

static void compile_node(void *user, const tw_node *node) {
  static const char *const kinds[] = {"dialogue", "jump",   "call",      "return", "end",
                                      "command",  "choice", "condition", "set",    NULL};
  static void (*const compilers[])(tw_story *, tw_block *, const tw_node *) = {
      compile_dialogue,       compile_jump,   compile_call,      compile_return, compile_end,
      tw_compile_game_action, compile_choice, compile_condition, compile_set};
  tw_story *story = user;
  story->node = tw_id_of(story, node);
  int kind = tw_expect_word(story->context, tw_required(story->context, node, "kind"), "node kind", kinds);
  compilers[kind](story, tw_program_block(story->program, "%s%s", story->prefix.bytes, tw_id_of(story, node).bytes),
                  node);
}

void tw_compile_story_nodes(tw_story *story) {
  uint32_t errors_before = story->context->error_count;
  TW_EACH(const tw_name, node, story->nodes) tw_check_node(story->context, node->item, compile_node, story);
  /* A misspelt field that is required has an error of its own. */
  if (story->context->error_count == errors_before) tw_warn_of_story_slips(story);
}
