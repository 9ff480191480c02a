#include "machine/program.h"

#include "document/shape.h"
#include "machine/events.h"
#include <assert.h>

enum { MOST_WARNINGS = 200 };

const tw_speaker tw_controlled_player;

tw_program tw_additions_to(const tw_program *base, tw_arena *arena) {
  tw_program additions = *base;
  additions.base = base;
  additions.arena = additions.lasting = arena;
  additions.blocks = additions.effects = additions.generators = (tw_names){0};
  additions.warnings = (tw_items){0};
  additions.schema.base = &base->schema;
  memset(additions.schema.cells, 0, sizeof additions.schema.cells);
  return additions;
}

tw_block *tw_find_block(const tw_program *program, tw_text key) {
  tw_block *block = tw_names_get(&program->blocks, key);
  return block || !program->base ? block : tw_find_block(program->base, key);
}

tw_block *tw_declare_block(tw_program *program, tw_text key) {
  tw_block *block = tw_find_block(program, key);
  if (block) return block;
  block = TW_NEW(program->lasting, tw_block);
  tw_names_put(program->lasting, &program->blocks, key, block);
  block->key = program->blocks.items[program->blocks.count - 1].text;
  return block;
}

tw_block *tw_program_block(tw_program *program, const char *key_format, ...) {
  va_list arguments;
  va_start(arguments, key_format);
  tw_text key = tw_arena_print_list(program->arena, key_format, arguments);
  va_end(arguments);
  return tw_declare_block(program, key);
}

tw_block *tw_effects_of(tw_program *program, const tw_extension *command) {
  tw_block *block = tw_program_block(program, "effects:%s", command->name.bytes);
  if (program->base && tw_names_get(&program->base->effects, command->name)) return block;
  tw_effects *effects = tw_names_item(program->lasting, &program->effects, command->name, sizeof *effects);
  if (effects->stage == TW_EFFECTS_UNWANTED) *effects = (tw_effects){command, block, TW_EFFECTS_WANTED};
  return block;
}

void tw_add_handler(tw_program *program, tw_block *block, const tw_extension *handler) {
  tw_text owner = tw_text_of(handler->plugin ? handler->plugin : "");
  tw_invocation *invocation = TW_NEW(program->arena, tw_invocation);
  *invocation = (tw_invocation){handler->name, .extension = handler};
  tw_instruction *instruction = tw_add_instruction(program, block, TW_OP_HANDLER, handler->position);
  instruction->as.invocation = invocation;
  instruction->traits.kind = (uint16_t)tw_trait_of(owner);
  instruction->fingerprint = tw_hash_text(instruction->fingerprint, owner);
}

const tw_block *tw_require_entry(tw_context *context, const tw_program *program, tw_text name) {
  const tw_story_entry *entry = tw_names_get(&program->entries, name);
  if (!entry) tw_reject_unknown(context, TW_NOWHERE, "story entry", name, &program->entries);
  if (entry->namesake)
    tw_raise(
        context, "Refused", entry->position,
        TW_FAULT("entry-ambiguous", "two story entries are called \"{name:%.*s}\"", "rename or remove one of the two"),
        TW_SHOW(name));
  return entry->block;
}

const char *tw_operation_name(const tw_instruction *instruction) {
  /* Spelt out, since saves hold hashes of them and the order of the enumeration may change. */
  static const char *const names[] = {
      [TW_OP_LINE] = "line",         [TW_OP_CHOICE] = "choice",
      [TW_OP_HANDLER] = "handler",   [TW_OP_PRESENT] = "present",
      [TW_OP_ASSIGN] = "assign",     [TW_OP_DRAW_INTO] = "draw",
      [TW_OP_GAIN] = "gain",         [TW_OP_LOSE] = "lose",
      [TW_OP_MARK_USED] = "used",    [TW_OP_PERFORM] = "",
      [TW_OP_WAIT_FOR] = "wait for", [TW_OP_STEP] = "step",
      [TW_OP_FINISH] = "finish",     [TW_OP_IF] = "if",
      [TW_OP_SELECT] = "select",     [TW_OP_PARALLEL] = "parallel",
      [TW_OP_WAIT] = "wait",         [TW_OP_RUN] = "run",
      [TW_OP_ARRIVE] = "arrive",     [TW_OP_STORY] = "story",
      [TW_OP_JUMP] = "jump",         [TW_OP_CALL] = "call",
      [TW_OP_RETURN] = "return",     [TW_OP_LEAVE] = "leave",
  };
  _Static_assert(TW_COUNT(names) == TW_OPERATIONS, "TW_OPERATIONS must count every operation");
  const tw_behaviour *behaviour =
      instruction->operation == TW_OP_PERFORM ? instruction->as.performance.behaviour : NULL;
  return behaviour ? behaviour->name : names[instruction->operation];
}

uint16_t tw_kind_of_instruction(const tw_instruction *instruction) {
  enum { KINDS = 1024 - TW_FIRST_INSTRUCTION_KIND };
  const char *name = instruction->traits.flags & TW_WRAPS_LINE ? "line" : tw_operation_name(instruction);
  return TW_FIRST_INSTRUCTION_KIND + tw_join_traits(tw_trait_of(tw_text_of(name)), instruction->traits.kind) % KINDS;
}

tw_instruction *tw_add_instruction(tw_program *program, tw_block *block, tw_operation operation, tw_position position) {
  tw_instruction *instruction = TW_PUSH(program->arena, block->instructions);
  instruction->operation = operation;
  instruction->position = position;
  uint64_t *hash = &program->name_hashes[operation];
  if (!*hash) *hash = tw_hash_text(TW_HASH_START, tw_text_of(tw_operation_name(instruction)));
  instruction->fingerprint = *hash;
  return instruction;
}

tw_instruction *tw_add_performance(tw_program *program, tw_block *block, tw_position position,
                                   const tw_behaviour *behaviour, const void *data) {
  tw_instruction *instruction = tw_add_instruction(program, block, TW_OP_PERFORM, position);
  instruction->fingerprint = tw_hash_text(TW_HASH_START, tw_text_of(behaviour->name));
  instruction->as.performance = (tw_performance){behaviour, data};
  return instruction;
}

tw_operand *tw_add_operand(tw_program *program, tw_instruction *instruction, tw_text name,
                           const tw_expression *expression) {
  tw_operand *operand = TW_PUSH(program->arena, instruction->operands);
  *operand = (tw_operand){.name = name, .expression = expression, .guard = TW_NONE};
  return operand;
}

static tw_text name_by_number(tw_arena *arena, uint32_t number) {
  static const char first[][3] = {"#1", "#2", "#3", "#4", "#5", "#6", "#7", "#8", "#9"};
  return number <= TW_COUNT(first) ? (tw_text){first[number - 1], 2} : tw_arena_print(arena, "#%u", number);
}

tw_branch *tw_add_branch(tw_program *program, tw_instruction *instruction, tw_text name) {
  tw_branch *branch = TW_PUSH(program->arena, instruction->branches);
  branch->positional = name.length == 0;
  branch->name = branch->positional ? name_by_number(program->arena, instruction->branches.count) : name;
  branch->block = TW_NEW(program->arena, tw_block);
  return branch;
}

tw_instruction *tw_add_assignment(tw_program *program, tw_block *block, tw_position position, tw_cell cell,
                                  const tw_expression *value) {
  tw_instruction *instruction = tw_add_instruction(program, block, TW_OP_ASSIGN, position);
  tw_add_operand(program, instruction, (tw_text){0}, value)->target = cell;
  return instruction;
}

tw_speaker *tw_declare_speaker(tw_program *program, tw_text id, const tw_label *name) {
  tw_speaker *speaker = tw_names_get(&program->speakers, id);
  if (speaker) return speaker;
  assert(!program->base);
  speaker = TW_NEW(program->arena, tw_speaker);
  *speaker = (tw_speaker){.id = id, .name = name};
  tw_names_put(program->arena, &program->speakers, id, speaker);
  tw_declare_shown_name(program, tw_text_of("character"), id, name);
  return speaker;
}

tw_text tw_declare_shown_name(tw_program *program, tw_text entity_type, tw_text key, const tw_label *name) {
  assert(!program->base);
  tw_text reference = tw_entity_reference(program->arena, entity_type, key);
  if (!tw_names_get(&program->shown_names, reference))
    tw_names_put(program->arena, &program->shown_names, reference, (void *)name);
  return reference;
}

void tw_keep_warning(void *user, tw_value warning) {
  tw_program *program = user;
  if (program->warnings.count == MOST_WARNINGS) return;
  /* A list made up during play may be compiled any number of times. */
  TW_EACH(const tw_value, earlier, program->warnings) {
    if (tw_value_identical(*earlier, warning)) return;
  }
  tw_items_add(program->lasting, &program->warnings, tw_value_copy(program->lasting, warning));
}

void tw_warn(tw_program *program, tw_position position, const char *format, ...) {
  if (program->warnings.count == MOST_WARNINGS) return;
  va_list arguments;
  va_start(arguments, format);
  tw_error made = tw_make_diagnostic(program->arena, NULL, position, format, arguments);
  va_end(arguments);
  tw_keep_warning(program, tw_diagnostic_event(program->arena, "warning", &made));
}

void tw_note_generator(tw_program *program, tw_text name, tw_position position) {
  if (program->base || tw_names_get(&program->generators, name)) return;
  tw_generator_use *use = tw_names_item(program->lasting, &program->generators, name, sizeof *use);
  use->first = position;
}

void tw_note_wording_generator(tw_program *program, tw_text name, tw_position position) {
  tw_note_generator(program, name, position);
  tw_generator_use *use = program->base ? NULL : tw_names_get(&program->generators, name);
  if (use && !use->in_wording.source) use->in_wording = position;
}
