/* Finds which command a node is, and marks what it compiles to so that a save can find it again. */
#include "adventure/commands/commands.h"
#include "base/random.h"
#include "machine/handler.h"

/* Saves hold hashes of commands, so what these leave out can only grow with keys that no released command had. */
static bool is_nested(const tw_node *field) {
  static const char *const keys[] = {"then",   "once",     "nth", "cycle", "random", "parallel",
                                     "choice", "cutscene", "do",  "after", NULL};
  for (const char *const *key = keys; field->key.length && *key; key++)
    if (**key == field->key.bytes[0] && tw_text_is(field->key, *key)) return true;
  return tw_node_is(field, TW_MAP) && tw_text_is(field->key, "at");
}

uint64_t tw_hash_command(const tw_node *node) {
  if (!tw_node_is(node, TW_MAP)) return tw_hash_node(node);
  uint64_t hash = TW_MAP;
  TW_EACH_CHILD(child, node) {
    if (!tw_text_is(child->key, "id") && !tw_text_is(child->key, "else"))
      hash += tw_hash_text(is_nested(child) ? 0 : tw_hash_node(child), child->key);
  }
  return hash;
}

/* A line has its traits from its text, and an `if` or a counted block from where it is compiled. */
static void give_traits(const tw_command *command, tw_instruction *instruction, const tw_command_form *form,
                        uint64_t hash) {
  tw_operation operation = instruction->operation;
  if (!form || operation == TW_OP_LINE || operation == TW_OP_IF || operation == TW_OP_SELECT) return;
  tw_traits *traits = &instruction->traits;
  if (traits->kind) return;
  /* Custom commands and minigames of different names are no rewordings of each other. */
  bool is_named = tw_text_among(command->value->key, (const char *const[]){"custom", "minigame", NULL}) >= 0;
  traits->kind = (uint16_t)(is_named ? tw_trait_of_node(command->value) : tw_trait_of(command->value->key));
  if (operation != TW_OP_CHOICE && operation != TW_OP_PARALLEL) traits->wording = tw_trait_from(tw_scramble(hash));
  if (tw_changes_state(form->effect)) traits->flags |= TW_HAS_EFFECT;
}

static void mark_instructions(const tw_command *command, uint32_t first, unsigned row) {
  uint64_t hash = tw_hash_command(command->node);
  const tw_command_form *form = row ? tw_form_of(&tw_keyed_command_type.cases[row - 1]) : NULL;
  for (uint32_t index = first; index < command->block->instructions.count; index++) {
    tw_instruction *instruction = &command->block->instructions.items[index];
    give_traits(command, instruction, form, hash);
    instruction->fingerprint = tw_hash_number(instruction->fingerprint, hash);
    instruction->command = row;
    if (command->id.length) instruction->id = command->id;
  }
}

void tw_note_command(tw_adventure_compiler *compiler, const tw_node *node, const tw_node *value) {
  static const char *const effects[] = {[TW_NO_CHANGE] = "",
                                        [TW_WAITS] = "waits",
                                        [TW_CHANGES_STATE] = "state",
                                        [TW_CHANGES_REACH] = "reach",
                                        [TW_ENDS_GAME] = "ends"};
  tw_index_entry *step = tw_note_step(compiler, "command", value->key.bytes, node);
  if (!step) return;
  const tw_node alone = {.value = tw_map(NULL, 1), .children = value};
  tw_entry_set_text(step, "effect",
                    tw_text_of(effects[tw_form_of(tw_case_of(&tw_keyed_command_type, &alone))->effect]));
  tw_entry_set(step, "list", tw_integer(compiler->at.list));
  tw_entry_set(step, "depth", tw_integer(compiler->at.depth));
  tw_note_guard(compiler, step);
}

/* Returns its row in the table of commands, from 1. */
static unsigned compile_keyed(tw_command *command) {
  const tw_field_spec *chosen = tw_case_of(&tw_keyed_command_type, command->node);
  const tw_command_form *form = tw_form_of(chosen);
  command->value = tw_child(command->node, form->key);
  tw_note_command(command->compiler, command->node, command->value);
  command->compiler->state_changes += tw_changes_state(form->effect);
  form->compile(command);
  return (unsigned)(chosen - tw_keyed_command_type.cases) + 1;
}

static tw_text path_of_texts(tw_adventure_compiler *compiler, tw_text list_path, const tw_node *node) {
  if (!tw_names_texts(compiler)) return list_path;
  bool goes_by_id = tw_child(node, "say") || tw_child(node, "toast") || tw_child(node, "guide");
  return tw_element_path(compiler, list_path, goes_by_id ? node : NULL);
}

static void compile_built_in(tw_adventure_compiler *compiler, tw_block *block, const tw_node *node, tw_list_path path) {
  tw_command command = {compiler,
                        compiler->context,
                        compiler->program,
                        block,
                        .node = node,
                        .member = compiler->at.member,
                        .list_counters = path.counters,
                        .texts = path_of_texts(compiler, path.texts, node)};
  uint32_t first = block->instructions.count;
  unsigned row = 0;
  if (tw_node_is(node, TW_STRING))
    tw_add_line(compiler, block, node, &tw_controlled_player, (tw_text_setting){.path = command.texts});
  else
    row = compile_keyed(&command);
  mark_instructions(&command, first, row);
}

/* ---- Plugins' overrides of these commands ---- */

/* NULL if no plugin stands in for the command. A bare line is a `say`. */
static const tw_extension *override_of(const tw_program *program, const tw_node *node) {
  const tw_registry *registry = program->registry;
  if (!registry->overrides_built_in && !registry->host->overrides_built_in) return NULL;
  if (program->base && tw_child(node, TW_BUILT_IN_MARK)) return NULL;
  tw_text key = tw_node_is(node, TW_STRING) ? tw_text_of("say") : tw_case_of(&tw_keyed_command_type, node)->key;
  const tw_extension *handler = tw_find_handler(registry, key, TW_COMMAND);
  return handler && tw_replaces_built_in(registry, handler) ? handler : NULL;
}

static tw_value as_arguments(tw_arena *arena, const tw_node *node) {
  if (!tw_node_is(node, TW_STRING)) return tw_node_to_value(arena, node);
  tw_value line[] = {tw_word("hero"), node->value};
  tw_pair command = {tw_word("say"), tw_sequence(line, TW_COUNT(line))};
  return tw_value_copy(arena, tw_map(&command, 1));
}

/* The built-in command is compiled too, into a block of its own, for the override to call. A played list has no
 * translations or stable counts to keep, so there it is compiled only if it is called. */
static void compile_overridden(tw_adventure_compiler *compiler, tw_block *block, const tw_node *node, tw_list_path path,
                               const tw_extension *override) {
  tw_program *program = compiler->program;
  uint64_t hash = tw_hash_node(node);
  tw_block *original = NULL;
  if (!program->base) {
    tw_text key =
        TW_PATH(compiler, TW_ORIGINAL_KEY "%.*s.%u#%" PRIx64, TW_SHOW(path.counters), compiler->at.member, hash);
    while (tw_find_block(program, key)) key = TW_PATH(compiler, "%s+", key.bytes);
    compile_built_in(compiler, original = tw_declare_block(program, key), node, path);
  }
  compiler->state_changes++;
  if (override->effects) {
    const tw_block *effects = tw_effects_of(program, override);
    tw_add_instruction(program, block, TW_OP_RUN, node->position)->as.target = effects;
  }
  if (!override->run) return;
  tw_invocation *invocation = TW_NEW(program->arena, tw_invocation);
  *invocation = (tw_invocation){override->name, override, as_arguments(program->arena, node), .original = original};
  tw_instruction *instruction = tw_add_instruction(program, block, TW_OP_HANDLER, node->position);
  instruction->as.invocation = invocation;
  instruction->fingerprint = tw_hash_number(instruction->fingerprint, hash);
  instruction->traits =
      (tw_traits){.wording = tw_trait_from(tw_scramble(hash)), .kind = (uint16_t)tw_trait_of(override->name)};
}

void tw_compile_command(tw_adventure_compiler *compiler, tw_block *block, const tw_node *node, tw_list_path path) {
  if (tw_is_reported(node)) tw_unwind(compiler->context);
  const tw_extension *override = override_of(compiler->program, node);
  if (override)
    compile_overridden(compiler, block, node, path, override);
  else
    compile_built_in(compiler, block, node, path);
}

/* ---- Lists ---- */

typedef struct list_compiler {
  tw_adventure_compiler *compiler;
  tw_block *block;
  tw_list_path path;
} list_compiler;

static void compile_in_list(void *user, const tw_node *node) {
  const list_compiler *list = user;
  tw_compile_command(list->compiler, list->block, node, list->path);
}

void tw_compile_list(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, tw_list_path path) {
  TW_RESERVE(compiler->program->arena, block->instructions, tw_node_count(list));
  tw_compiler_position outside = compiler->at;
  compiler->at.step = NULL;
  compiler->at.list = ++compiler->list_count;
  compiler->at.depth++;
  tw_try_children(compiler, list, compile_in_list, &(list_compiler){compiler, block, path});
  compiler->at = outside;
}

void tw_compile_commands(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, tw_list_path path) {
  tw_compile_list(compiler, block, tw_validate_part(compiler, list, &tw_command_list_type), path);
}

tw_text tw_counter_at(const tw_command *command, const char *suffix) {
  return TW_PATH(command->compiler, "%.*s.%u%s", TW_SHOW(command->list_counters), command->member, suffix);
}

void tw_compile_nested(tw_command *command, tw_block *block, const tw_node *list, const char *counters,
                       const char *texts) {
  tw_compile_list(command->compiler, block, list,
                  (tw_list_path){tw_counter_at(command, counters), tw_text_at(command, texts).path});
}

tw_text_setting tw_text_at(const tw_command *command, const char *suffix) {
  return (tw_text_setting){.path = TW_TEXT_PATH(command->compiler, "%s%s", command->texts.bytes, suffix)};
}

tw_instruction *tw_perform(tw_command *command, const tw_behaviour *behaviour, const void *data, size_t size) {
  void *kept = size ? memcpy(tw_arena_take(command->program->arena, size), data, size) : NULL;
  return tw_add_performance(command->program, command->block, command->node->position, behaviour, kept);
}
