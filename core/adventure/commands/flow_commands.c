/* Commands that run other lists, or wait. */
#include "adventure/commands/commands.h"
#include "machine/handler.h"
#include "machine/scripts.h"

void tw_compile_if(tw_command *command) {
  const tw_expression *condition = tw_try_guard(command->compiler, command->value, "branch");
  tw_instruction *instruction = tw_add_for(command, TW_OP_IF);
  instruction->traits.condition = tw_trait_of_node(command->value);
  TW_RESERVE(command->program->arena, instruction->branches, 2);
  tw_branch *then = tw_add_branch(command->program, instruction, tw_text_of("then"));
  then->condition = condition;
  tw_compile_nested(command, then->block, tw_child(command->node, "then"), "t", ".then");
  command->compiler->at.guard_fails = true;
  const tw_node *otherwise = tw_child(command->node, "else");
  if (otherwise)
    tw_compile_nested(command, tw_add_branch(command->program, instruction, tw_text_of("else"))->block, otherwise, "e",
                      ".else");
}

static void add_numbered_branches(tw_command *command, tw_instruction *instruction, const char *path_prefix) {
  TW_EACH_CHILD(list, command->value) {
    uint32_t number = instruction->branches.count;
    tw_compile_nested(command, tw_add_branch(command->program, instruction, (tw_text){0})->block, list,
                      TW_PATH(command->compiler, "%s%u", path_prefix, number).bytes,
                      TW_TEXT_PATH(command->compiler, ".%s[%u]", command->value->key.bytes, number).bytes);
  }
}

static tw_cell counter_of(tw_command *command) {
  tw_value old_key = tw_get_value(command->node, "key");
  command->id = tw_claim_id(command->compiler, command->node, "a once, nth, cycle or random block");
  tw_text key = command->id.length ? command->id
                : old_key.length   ? tw_string_text(old_key)
                                   : tw_counter_at(command, "");
  return tw_declare_cell(command->program->lasting, &command->program->schema, TW_COUNTERS, key);
}

void tw_compile_selection(tw_command *command) {
  static const char *const rules[] = {
      [TW_ONCE] = "once", [TW_NTH] = "nth", [TW_CYCLE] = "cycle", [TW_RANDOM] = "random", NULL};
  tw_selection selection = {(enum tw_selection_rule)tw_text_among(command->value->key, rules), counter_of(command)};
  tw_instruction *instruction = tw_add_for(command, TW_OP_SELECT);
  instruction->as.selection = selection;
  instruction->traits.id = tw_trait_of(command->id.length ? command->id : tw_get_text(command->node, "key"));
  instruction->traits.condition = tw_trait_of(command->value->key);
  if (selection.rule == TW_ONCE)
    tw_compile_nested(command, tw_add_branch(command->program, instruction, tw_text_of("once"))->block, command->value,
                      "", ".once");
  else
    add_numbered_branches(command, instruction, ".");
}

void tw_compile_parallel(tw_command *command) {
  add_numbered_branches(command, tw_add_for(command, TW_OP_PARALLEL), ".p");
}

void tw_compile_wait(tw_command *command) {
  tw_add_for(command, TW_OP_WAIT)->as.milliseconds = tw_as_double(command->value->value);
}

/* As steps of a script, these two never come here. */
void tw_compile_wait_until(tw_command *command) {
  tw_entry_mark(command->compiler->at.step, "blocks_list", true);
  const tw_expression *condition = tw_try_condition(command->compiler, command->value, "branch");
  tw_add_operand(command->program, tw_add_for(command, TW_OP_WAIT_FOR), (tw_text){0}, condition);
}

void tw_compile_wait_event(tw_command *command) {
  tw_note_name(command->compiler, "event", "hears", command->value);
  tw_warn(command->program, command->node->position,
          TW_FAULT("wait-misplaced", "\"waitEvent\" waits only as a step of a script; here it does nothing",
                   "move it to the top level of a script's \"do\""));
}

typedef struct script_order {
  const tw_script *script;
  tw_script_order order;
} script_order;

static bool give_order(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)fiber;
  const script_order *given = data;
  tw_order_script(machine, given->script, given->order);
  return true;
}

void tw_compile_script_order(tw_command *command) {
  static const tw_behaviour ordering = {"script", .perform = give_order};
  static const char *const keys[] = {[TW_START] = "startScript",
                                     [TW_STOP] = "stopScript",
                                     [TW_SUSPEND] = "suspendScript",
                                     [TW_RESUME] = "resumeScript",
                                     NULL};
  static const char *const roles[] = {
      [TW_START] = "starts", [TW_STOP] = "stops", [TW_SUSPEND] = "stops", [TW_RESUME] = "resumes"};
  tw_script_order order = (tw_script_order)tw_text_among(command->value->key, keys);
  script_order given = {
      tw_resolve(command->compiler, command->value, "script", roles[order], &command->compiler->adventure->script_ids),
      order};
  TW_PERFORM(command, ordering, given);
}

void tw_compile_emit(tw_command *command) {
  tw_note_name(command->compiler, "event", "emits", command->value);
  tw_text event = command->value->written;
  const tw_block *listeners = tw_program_block(command->program, TW_EVENT_KEY, TW_SHOW(event));
  tw_add_for(command, TW_OP_RUN)->as.target = listeners;
}

void tw_compile_story(tw_command *command) {
  tw_note_name(command->compiler, "entry", "tells", command->value);
  const tw_story_entry *entry =
      tw_expect_name(command->context, command->value, "story entry", &command->program->entries);
  const tw_story_entry *other = entry->namesake;
  if (other)
    tw_reject(command->context, command->value,
              TW_FAULT("entry-ambiguous",
                       "two story entries are called \"{name:%s}\": at {first_file:%s}:{first_line:%u} and at "
                       "{second_file:%s}:{second_line:%u}",
                       "rename one of the two"),
              command->value->written.bytes, other->position.source->path, other->position.line,
              entry->position.source->path, entry->position.line);
  tw_add_for(command, TW_OP_STORY)->as.target = entry->block;
}

#define DEFINE_COMMAND "define it in a plugin, or declare it in commands.json, and open the folder that holds those"

static const tw_extension *find_custom(const tw_command *command) {
  tw_text name = command->value->written;
  const tw_extension *custom = tw_find_handler(command->program->registry, name, TW_COMMAND);
  if (custom) return custom;
  tw_suggestion nearest = tw_suggestion_for(name);
  tw_registry_offer(command->program->registry, TW_ACTION, &nearest);
  tw_registry_offer(command->program->registry, TW_COMMAND, &nearest);
  tw_raise(command->context, "UnknownName", command->value->position,
           TW_FAULT("handler-missing", "unknown custom command \"{name:%s}\"{meant:%s}%s", DEFINE_COMMAND), name.bytes,
           nearest.name, nearest.name[0] ? "" : "; " DEFINE_COMMAND);
}

typedef struct effects_compiler {
  tw_adventure_compiler *compiler;
  const tw_effects *effects;
} effects_compiler;

static void compile_effects(void *user, const tw_node *list) {
  tw_adventure_compiler *compiler = ((effects_compiler *)user)->compiler;
  const tw_effects *effects = ((effects_compiler *)user)->effects;
  tw_text name = effects->command->name;
  tw_index_tree(compiler, list, TW_PATH(compiler, "game/%s.effects", name.bytes));
  tw_index_entry *entry = tw_note_definition(compiler, "effects", name, list);
  tw_entry_mark(entry, "is_possible", effects->command->plugin != NULL);
  tw_note_within(compiler, entry);
  tw_compile_commands(compiler, effects->block, list,
                      (tw_list_path){effects->block->key, TW_PATH(compiler, "commands/%s.effects", name.bytes)});
  if (entry) tw_index_leftovers(compiler, list);
}

/* Effects may use further commands with effects, wherever those stand in the table. */
void tw_compile_used_effects(tw_adventure_compiler *compiler) {
  const tw_names *all = &compiler->program->effects;
  for (bool found_any = true; found_any;) {
    found_any = false;
    for (uint32_t index = 0; index < all->count; index++) {
      tw_effects *effects = all->items[index].item;
      if (effects->stage != TW_EFFECTS_WANTED) continue;
      effects->stage = TW_EFFECTS_COMPILED;
      found_any = true;
      tw_try_node(compiler, effects->command->effects, compile_effects, &(effects_compiler){compiler, effects});
    }
  }
}

void tw_compile_custom(tw_command *command) {
  tw_arena *arena = command->program->arena;
  const tw_node *given = tw_child(command->node, "args");
  tw_note_words(command->compiler, tw_note_name(command->compiler, "command", "calls", command->value), given);
  tw_note_results(command, tw_find_handler(command->program->registry, command->value->written, TW_COMMAND));
  const tw_extension *custom = find_custom(command);
  tw_value arguments = given ? tw_node_to_value(arena, given) : tw_map(NULL, 0);
  tw_misfit misfit = tw_check_parameters(arena, &command->program->schema, &custom->arguments, arguments, "argument");
  tw_refuse_misfit(command->context, "InvalidDefinition", (given ? given : command->node)->position, misfit,
                   TW_FAULT("arguments-invalid", "command \"{name:%s}\": {cause:%s}", ""), custom->name.bytes,
                   misfit.cause);
  if (custom->effects) {
    const tw_block *effects = tw_effects_of(command->program, custom);
    tw_add_for(command, TW_OP_RUN)->as.target = effects;
  }
  if (custom->run) {
    tw_invocation *invocation = TW_NEW(arena, tw_invocation);
    *invocation =
        (tw_invocation){custom->name, custom, arguments, tw_string_text(tw_get_value(command->node, "into")), NULL};
    tw_add_for(command, TW_OP_HANDLER)->as.invocation = invocation;
  } else if (!custom->plugin) {
    /* Declared but defined by nobody: showing it is left to the host. */
    tw_presentation *presentation = TW_NEW(arena, tw_presentation);
    *presentation = (tw_presentation){custom->name, arguments};
    tw_add_for(command, TW_OP_PRESENT)->as.presentation = presentation;
  }
}
