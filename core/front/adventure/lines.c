/* Lines, and lists of them. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

tw_line *tw_add_line(compiler *compile, tw_block *block, const tw_node *text, const tw_speaker *speaker,
                     tw_text_setting setting) {
  tw_expect_string(compile, text);
  tw_instruction *instruction = tw_add_instruction(compile->program, block, TW_OP_LINE, text->position);
  tw_line *line = TW_NEW(compile->arena, tw_line);
  line->speaker = speaker;
  line->clips = compile->adventure->clips;
  line->wording = tw_compile_text(compile, &instruction->operands, text, setting);
  instruction->as.line = line;
  return line;
}

void tw_add_line_list(compiler *compile, tw_block *block, const tw_node *lines, tw_line_list list) {
  tw_node many = tw_one_or_many(lines);
  if (!lines) tw_unwind(compile->context);
  tw_instruction *select = tw_add_instruction(compile->program, block, TW_OP_SELECT, lines->position);
  select->as.selection = (tw_selection){
      list.rule, tw_declare_cell(compile->program->lasting, &compile->program->schema, TW_COUNTERS, list.counter)};
  uint32_t outer = compile->at.member;
  TW_EACH_SOUND(node, &many) {
    compile->at.member = (uint32_t)(node - many.children);
    const tw_node *text = tw_node_is(node, TW_MAP) ? tw_child(node, "text") : node;
    tw_value id = tw_claim_line_id(compile, node);
    tw_block *branch = tw_add_branch(compile->program, select, tw_string_text(id))->block;
    tw_text_setting setting = list.setting;
    if (node != lines) setting.path = tw_element_path(compile, setting.path, node);
    tw_add_line(compile, branch, text, list.speaker, setting)->id = id;
    /* With no id, only its text tells this line from its neighbours. */
    tw_instruction *line = branch->instructions.items;
    if (id.type == TW_NULL) line->fingerprint = tw_hash_text(line->fingerprint, text->written);
  }
  compile->at.member = outer;
}

tw_block *tw_compile_look(compiler *compile, tw_text key, const tw_node *lines, tw_text path) {
  tw_block *block = tw_program_block(compile->program, "%s", key.bytes);
  block->trace = tw_arena_print(compile->arena, "look:%s", key.bytes + strlen("look."));
  tw_add_line_list(compile, block, lines, (tw_line_list){&tw_controlled_player, {.path = path}, TW_CYCLE, key});
  return block;
}
