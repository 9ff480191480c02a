#include "machine/program.h"

tw_block *tw_program_block(tw_program *program, const char *key_format, ...) {
  va_list arguments;
  va_start(arguments, key_format);
  tw_text key = tw_arena_print_list(program->arena, key_format, arguments);
  va_end(arguments);
  tw_block *block = tw_names_get(&program->blocks, key);
  if (block) return block;
  block = TW_NEW(program->arena, tw_block);
  block->key = key;
  tw_names_put(program->arena, &program->blocks, key, block);
  return block;
}

tw_instruction *tw_add_instruction(tw_program *program, tw_block *block, tw_operation operation, tw_position position) {
  /* Spelt out, since fingerprints are saved and the order of the enumeration may change. */
  static const char *const names[] = {
      [TW_OP_LINE] = "line",       [TW_OP_CHOICE] = "choice",     [TW_OP_HANDLER] = "handler",
      [TW_OP_PRESENT] = "present", [TW_OP_ASSIGN] = "assign",     [TW_OP_DRAW_INTO] = "draw",
      [TW_OP_GAIN] = "gain",       [TW_OP_LOSE] = "lose",         [TW_OP_MARK_USED] = "used",
      [TW_OP_ENTER] = "enter",     [TW_OP_FINISH] = "finish",     [TW_OP_IF] = "if",
      [TW_OP_SELECT] = "select",   [TW_OP_PARALLEL] = "parallel", [TW_OP_WAIT] = "wait",
      [TW_OP_RUN] = "run",         [TW_OP_ARRIVE] = "arrive",     [TW_OP_STORY] = "story",
      [TW_OP_JUMP] = "jump",       [TW_OP_CALL] = "call",         [TW_OP_RETURN] = "return",
      [TW_OP_LEAVE] = "leave",
  };
  tw_instruction *instruction = TW_PUSH(program->arena, block->instructions);
  instruction->operation = operation;
  instruction->position = position;
  instruction->fingerprint = tw_hash_text(TW_HASH_START, tw_text_of(names[operation]));
  return instruction;
}

tw_operand *tw_add_operand(tw_program *program, tw_instruction *instruction, tw_text name,
                           const tw_expression *expression) {
  tw_operand *operand = TW_PUSH(program->arena, instruction->operands);
  *operand = (tw_operand){.name = name, .expression = expression, .guard = TW_NONE};
  return operand;
}

tw_branch *tw_add_branch(tw_program *program, tw_instruction *instruction, tw_text name) {
  tw_branch *branch = TW_PUSH(program->arena, instruction->branches);
  branch->positional = name.length == 0;
  branch->name = branch->positional ? tw_arena_print(program->arena, "#%u", instruction->branches.count) : name;
  branch->block = TW_NEW(program->arena, tw_block);
  return branch;
}

tw_instruction *tw_add_assignment(tw_program *program, tw_block *block, tw_position position, tw_cell cell,
                                  const tw_expression *value) {
  tw_instruction *instruction = tw_add_instruction(program, block, TW_OP_ASSIGN, position);
  tw_add_operand(program, instruction, (tw_text){0}, value)->target = cell;
  return instruction;
}

tw_speaker *tw_declare_speaker(tw_program *program, tw_text id, tw_text name) {
  tw_speaker *speaker = tw_names_get(&program->speakers, id);
  if (speaker) return speaker;
  speaker = TW_NEW(program->arena, tw_speaker);
  *speaker = (tw_speaker){.id = id, .name = name};
  tw_names_put(program->arena, &program->speakers, id, speaker);
  tw_declare_shown_name(program, tw_text_of("character"), id, name);
  return speaker;
}

static tw_text entity_key(tw_arena *arena, tw_text entity_type, tw_text key) {
  return tw_arena_print(arena, "%.*s/%.*s", TW_SHOW(entity_type), TW_SHOW(key));
}

void tw_declare_shown_name(tw_program *program, tw_text entity_type, tw_text key, tw_text name) {
  tw_text entity = entity_key(program->arena, entity_type, key);
  if (tw_names_get(&program->shown_names, entity)) return;
  tw_text *kept = TW_NEW(program->arena, tw_text);
  *kept = name;
  tw_names_put(program->arena, &program->shown_names, entity, kept);
}

tw_text tw_shown_name(const tw_program *program, tw_arena *scratch, tw_text entity_type, tw_text key) {
  const tw_item *item = tw_text_is(entity_type, "item") ? tw_names_get(&program->schema.items, key) : NULL;
  if (item) return item->name;
  const tw_text *name = tw_names_get(&program->shown_names, entity_key(scratch, entity_type, key));
  return name ? *name : key;
}

void tw_note_generator(tw_program *program, tw_text name, tw_position position) {
  if (tw_names_get(&program->generators, name)) return;
  tw_position *kept = TW_NEW(program->arena, tw_position);
  *kept = position;
  tw_names_put(program->arena, &program->generators, name, kept);
}
