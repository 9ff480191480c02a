/* Commands that run other lists, or wait. */
#include "adventure/commands.h"
#include "machine/handler.h"

static void compile_nested(tw_command *command, tw_block *block, const tw_node *list, const char *suffix) {
  tw_text path = tw_arena_print(command->compiler->scratch, "%s%s", command->path.bytes, suffix);
  tw_compile_commands(command->compiler, block, list, path);
}

static const char *numbered(tw_command *command, const char *prefix, uint32_t number) {
  return tw_arena_print(command->compiler->scratch, "%s%u", prefix, number).bytes;
}

void tw_compile_if(tw_command *command) {
  const tw_expression *condition = tw_compile_condition(command->compiler, command->value);
  tw_instruction *instruction = tw_add_for(command, TW_OP_IF);
  tw_branch *then = tw_add_branch(command->program, instruction, tw_text_of("then"));
  then->condition = condition;
  compile_nested(command, then->block, tw_required(command->context, command->node, "then"), "t");
  const tw_node *otherwise = tw_child(command->node, "else");
  if (otherwise)
    compile_nested(command, tw_add_branch(command->program, instruction, tw_text_of("else"))->block, otherwise, "e");
}

static void add_numbered_branches(tw_command *command, tw_instruction *instruction, const char *path_prefix) {
  if (!tw_node_count(tw_expect(command->context, command->value, TW_SEQUENCE)))
    tw_reject(command->context, command->value, "\"%s\" needs at least one list", command->value->key.bytes);
  TW_EACH_CHILD(list, command->value) {
    const char *suffix = numbered(command, path_prefix, instruction->branches.count);
    compile_nested(command, tw_add_branch(command->program, instruction, (tw_text){0})->block, list, suffix);
  }
}

static tw_cell counter_of(tw_command *command) {
  tw_value old_key = tw_optional_text(command->context, command->node, "key");
  command->id = tw_claim_id(command->compiler, command->node, "a once, nth, cycle or random block");
  tw_text key = command->id.length ? command->id : old_key.length ? tw_string_text(old_key) : command->path;
  return tw_declare_cell(command->program->arena, &command->program->schema, TW_COUNTERS, key);
}

void tw_compile_selection(tw_command *command) {
  static const char *const rules[] = {
      [TW_ONCE] = "once", [TW_NTH] = "nth", [TW_CYCLE] = "cycle", [TW_RANDOM] = "random", NULL};
  tw_selection selection = {(enum tw_selection_rule)tw_text_among(command->value->key, rules), counter_of(command)};
  tw_instruction *instruction = tw_add_for(command, TW_OP_SELECT);
  instruction->as.selection = selection;
  if (selection.rule == TW_ONCE)
    compile_nested(command, tw_add_branch(command->program, instruction, tw_text_of("once"))->block, command->value,
                   "");
  else
    add_numbered_branches(command, instruction, ".");
}

void tw_compile_parallel(tw_command *command) {
  add_numbered_branches(command, tw_add_for(command, TW_OP_PARALLEL), ".p");
}

/* An option with no id goes by its text, told apart by a count from any other of that text. */
static tw_text option_name(tw_command *command, const tw_instruction *choice, tw_text text) {
  uint32_t namesakes = 0;
  tw_text stem = tw_arena_print(command->program->arena, "text:%.*s#", TW_SHOW(text));
  TW_EACH(const tw_branch, earlier, choice->branches) namesakes += tw_text_starts(earlier->name, stem);
  return tw_arena_print(command->program->arena, "%s%u", stem.bytes, namesakes + 1);
}

/* Empty for an option that may be taken again. */
static tw_text once_key(tw_command *command, const tw_node *node, tw_text id, tw_text text) {
  tw_arena *scratch = command->compiler->scratch;
  if (!tw_optional_boolean(command->context, node, "once")) return (tw_text){0};
  return id.length ? tw_arena_print(scratch, "choice.%s", id.bytes)
                   : tw_arena_print(scratch, "choice.%s.%s", command->compiler->scope.bytes, text.bytes);
}

static const tw_option *compile_offer(tw_command *command, tw_instruction *choice, const tw_node *node, tw_text name,
                                      tw_text once) {
  tw_adventure_compiler *compiler = command->compiler;
  tw_arena *arena = compiler->arena;
  const tw_expression *condition = tw_compile_condition(compiler, tw_child(node, "if"));
  condition =
      tw_both(arena, condition, once.length ? tw_not_seen(compiler, once) : tw_constant(arena, tw_boolean(true)));
  tw_option *option = TW_NEW(arena, tw_option);
  option->offered = choice->operands.count;
  option->id = tw_optional_text(command->context, node, "id");
  option->image = tw_optional_text(command->context, node, "img");
  tw_add_operand(command->program, choice, name, condition);
  tw_text prefix = tw_arena_print(compiler->scratch, "%s/", name.bytes);
  option->wording = tw_compile_text(compiler, choice, tw_child(node, "text"), prefix, option->offered, false);
  return option;
}

static void compile_option(tw_command *command, tw_instruction *choice, const tw_node *node) {
  tw_adventure_compiler *compiler = command->compiler;
  tw_text text = tw_required_text(command->context, node, "text"), id = tw_claim_id(compiler, node, "an option");
  tw_text name = id.length ? id : option_name(command, choice, text), once = once_key(command, node, id, text);
  const char *suffix = numbered(command, ".o", choice->branches.count);
  const tw_option *option = compile_offer(command, choice, node, name, once);
  tw_branch *branch = tw_add_branch(command->program, choice, name);
  branch->option = option;
  if (once.length) tw_add_seen_mark(compiler, branch->block, once, node->position);
  tw_add_line(compiler, branch->block, tw_child(node, "text"), (tw_line_setting){.speaker = command->program->hero})
      ->id = option->id;
  compile_nested(command, branch->block, tw_required(command->context, node, "do"), suffix);
}

void tw_compile_choice(tw_command *command) {
  if (!tw_node_count(tw_expect(command->context, command->value, TW_SEQUENCE)))
    tw_reject(command->context, command->value, "a choice needs at least one option");
  tw_instruction *choice = tw_add_for(command, TW_OP_CHOICE);
  TW_EACH_CHILD(node, command->value) compile_option(command, choice, node);
  /* A choice has no id of its own; that of its first option tells it from another in the same list. */
  command->id = choice->branches.items[0].name;
  tw_add_branch(command->program, choice, tw_text_of("nothing offered"));
}

void tw_compile_wait(tw_command *command) {
  double milliseconds = tw_as_double(tw_expect_numeric(command->context, command->value));
  if (milliseconds < 0 || milliseconds > TW_LONGEST_TIME)
    tw_reject(command->context, command->value, "\"wait\" takes 0 to 10^15 milliseconds");
  tw_add_for(command, TW_OP_WAIT)->as.milliseconds = milliseconds;
}

void tw_compile_emit(tw_command *command) {
  tw_text event = tw_expect_text(command->context, command->value);
  const tw_block *listeners = tw_program_block(command->program, TW_EVENT_KEY, TW_SHOW(event));
  tw_add_for(command, TW_OP_RUN)->as.target = listeners;
}

void tw_compile_story(tw_command *command) {
  const tw_story_entry *entry =
      tw_expect_name(command->context, command->value, "story entry", &command->program->entries);
  const tw_story_entry *other = entry->namesake;
  if (other)
    tw_reject(command->context, command->value, "two story entries are called \"%s\": at %s:%u and at %s:%u",
              command->value->written.bytes, other->position.source->path, other->position.line,
              entry->position.source->path, entry->position.line);
  tw_add_for(command, TW_OP_STORY)->as.target = entry->block;
}

static const tw_extension *find_custom(const tw_command *command) {
  tw_text name = tw_expect_text(command->context, command->value);
  const tw_extension *custom = tw_registry_find(command->program->registry, TW_COMMAND, name);
  if (custom) return custom;
  tw_suggestion nearest = tw_suggestion_for(name);
  tw_registry_offer(command->program->registry, TW_COMMAND, &nearest);
  tw_raise(command->context, "UnknownName", command->value->position, "unknown custom command \"%s\"%s", name.bytes,
           nearest.advice[0] ? nearest.advice : "; define it in a plugin, or declare it in commands.json");
}

static tw_block *effects_of(tw_adventure_compiler *compiler, const tw_extension *custom) {
  tw_names_put(compiler->scratch, &compiler->used_effects, custom->name, (void *)custom);
  return tw_program_block(compiler->program, "effects:%s", custom->name.bytes);
}

/* Effects may use further commands with effects, which join the end of the table. */
void tw_compile_used_effects(tw_adventure_compiler *compiler) {
  for (uint32_t index = 0; index < compiler->used_effects.count; index++) {
    const tw_extension *custom = compiler->used_effects.items[index].item;
    tw_block *block = effects_of(compiler, custom);
    tw_compile_commands(compiler, block, custom->effects, block->key);
  }
}

void tw_compile_custom(tw_command *command) {
  tw_arena *arena = command->program->arena;
  const tw_extension *custom = find_custom(command);
  const tw_node *given = tw_child(command->node, "args");
  tw_value arguments = given ? tw_node_to_value(arena, given) : tw_map(NULL, 0);
  const char *fault = tw_check_parameters(arena, &command->program->schema, &custom->arguments, arguments, "argument");
  if (fault)
    tw_reject(command->context, given ? given : command->node, "command \"%s\": %s", custom->name.bytes, fault);
  if (custom->effects) {
    const tw_block *effects = effects_of(command->compiler, custom);
    tw_add_for(command, TW_OP_RUN)->as.target = effects;
  }
  if (custom->run) {
    tw_invocation *invocation = TW_NEW(arena, tw_invocation);
    *invocation = (tw_invocation){custom->name, custom, arguments};
    tw_add_for(command, TW_OP_HANDLER)->as.invocation = invocation;
  } else if (!custom->plugin) {
    /* Declared but defined by nobody: showing it is left to the host. */
    tw_presentation *presentation = TW_NEW(arena, tw_presentation);
    *presentation = (tw_presentation){custom->name, arguments, true};
    tw_add_for(command, TW_OP_PRESENT)->as.presentation = presentation;
  }
}
