/* Commands that speak, or ask the player. */
#include "adventure/commands/commands.h"

static tw_line *add_players_line(tw_command *command, tw_block *block, const tw_node *text, tw_text_setting setting) {
  return tw_add_line(command->compiler, block, text, &tw_controlled_player, setting);
}

void tw_compile_say(tw_command *command) {
  tw_adventure_compiler *compiler = command->compiler;
  const tw_node *pair = command->value->children;
  tw_line *line = tw_add_line(compiler, command->block, &pair[1], tw_expect_speaker(compiler, &pair[0]),
                              tw_text_at(command, ".say"));
  line->id = tw_claim_line_id(compiler, command->node);
  line->shout = tw_get_boolean(command->node, "shout");
  line->voice = tw_get_value(command->node, "voice");
  command->id = tw_string_text(line->id);
  tw_last_instruction(command->block)->traits.id = tw_trait_of(command->id);
}

/* Empty for an option that may be taken again. Options of one room that read alike are numbered from the second on. */
static tw_text once_key(tw_command *command, const tw_node *node, tw_text id, tw_text text) {
  tw_adventure_compiler *compiler = command->compiler;
  if (!tw_get_boolean(node, "once")) return (tw_text){0};
  if (id.length) return TW_PATH(compiler, "choice.%s", id.bytes);
  tw_text key = TW_PATH(compiler, "choice.%s.%s", compiler->scope.bytes, text.bytes);
  /* A list made up during play is compiled each time that it runs. */
  if (command->program->base) return key;
  uint32_t *count = tw_names_item(compiler->scratch, &compiler->once_options, key, sizeof *count);
  return ++*count == 1 ? key : TW_PATH(compiler, "%s" TW_NAMESAKE_MARK "%u", key.bytes, *count);
}

typedef struct choice_compiler {
  tw_command *command;
  tw_instruction *choice;
} choice_compiler;

static void compile_option(void *user, const tw_node *node) {
  tw_command *command = ((choice_compiler *)user)->command;
  tw_instruction *choice = ((choice_compiler *)user)->choice;
  tw_adventure_compiler *compiler = command->compiler;
  tw_note_within(compiler, tw_note_id(compiler, "choice_option", node));
  tw_text text = tw_expect_string(compiler, tw_child(node, "text")), id = tw_claim_id(compiler, node, "an option");
  tw_text once = once_key(command, node, id, text);
  const char *counters = TW_PATH(compiler, ".o%u", choice->branches.count).bytes;
  const char *path = tw_element_path(compiler, tw_text_of(".choice"), node).bytes;
  tw_text_setting setting = tw_text_at(command, TW_TEXT_PATH(compiler, "%s.text", path).bytes);
  const tw_expression *condition = tw_try_guard(compiler, tw_child(node, "if"), "option");
  if (once.length) condition = tw_both(compiler->arena, condition, tw_not_seen(compiler, once));
  tw_option option = {.id = tw_get_value(node, "id"), .image = tw_get_value(node, "img")};
  tw_block *block = tw_add_option(compiler, choice, tw_option_name(compiler, choice, id, text), tw_child(node, "text"),
                                  setting, condition, option)
                        ->block;
  block->traits = tw_traits_of_entry(node, text);
  if (once.length) tw_add_seen_mark(compiler, block, once, node);
  add_players_line(command, block, tw_child(node, "text"), setting)->id = option.id;
  tw_imply_last(block);
  tw_compile_nested(command, block, tw_child(node, "do"), counters, TW_TEXT_PATH(compiler, "%s.do", path).bytes);
}

void tw_compile_choice(tw_command *command) {

  tw_instruction *choice = tw_add_for(command, TW_OP_CHOICE);
  tw_note_within(command->compiler, tw_note_key(command->compiler, "choice", command->value));
  tw_try_children(command->compiler, command->value, compile_option, &(choice_compiler){command, choice});
  if (choice->branches.count < tw_node_count(command->value)) tw_unwind(command->context);
  /* A choice has no id of its own; that of its first option tells it from another in the same list. */
  command->id = choice->branches.items[0].name;
  tw_add_branch(command->program, choice, tw_text_of("nothing offered"));
}

static bool open_menu(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_text *id = data;
  const tw_room *room = tw_list_room(machine);
  const tw_thing *actor = tw_find_thing(room, *id);
  if (!actor || !actor->talk)
    tw_raise(
        machine->context, "UnknownName", TW_NOWHERE,
        TW_FAULT("topics-missing", "room \"{room:%s}\" has no topics for \"{name:%s}\"", "add some under talk.{name}"),
        room->id.bytes, id->bytes);
  tw_enter(machine, fiber, actor->talk, TW_ROLE_LIST);
  return false;
}

void tw_compile_talk(tw_command *command) {
  static const tw_behaviour talking = {"talk", .perform = open_menu};
  tw_adventure_compiler *compiler = command->compiler;
  tw_things actors = tw_expect_things(compiler, command->value, TW_THING_KINDS, "names");
  bool has_topics = false;
  TW_EACH(const tw_thing *, actor, actors) {
    const tw_node *room = tw_names_get(&compiler->room_nodes, (*actor)->room->id);
    has_topics |= (*actor)->talk || tw_child(tw_child(room, "talk"), (*actor)->id.bytes);
  }
  if (!has_topics)
    tw_reject(command->context, command->value,
              TW_FAULT("topics-missing", "\"{name:%s}\" has no topics under \"talk\"", "add some under talk.{name}"),
              command->value->written.bytes);
  TW_PERFORM(command, talking, command->value->written);
}

static bool give_hint(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  tw_enter(machine, fiber, tw_list_room(machine)->hint, TW_ROLE_LIST);
  return false;
}

void tw_compile_hint(tw_command *command) {
  static const tw_behaviour hinting = {"hint", .perform = give_hint};
  tw_perform(command, &hinting, NULL, 0);
}

static bool begin_guide(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  if (tw_top_frame(fiber)->skipped) return true;
  tw_enter_branch(machine, fiber, tw_frame_instruction(tw_top_frame(fiber))->branches.items);
  return false;
}

/* The line, and then a scene that waits for the player, with a branch that says the line again. The player may be in
 * any room by then. */
void tw_compile_guide(tw_command *command) {
  static const tw_behaviour beginning = {"guide", .perform = begin_guide};
  tw_adventure_compiler *compiler = command->compiler;
  const tw_node *line = tw_child(command->value, "say"), *target = tw_child(command->value, "target");
  tw_guide *guide = TW_NEW(compiler->arena, tw_guide);
  *guide = (tw_guide){tw_expect_verb(compiler, tw_child(command->value, "verb")), target->written};
  tw_note_name(compiler, tw_names_get(&compiler->program->schema.items, guide->target) ? "item" : "thing", "target",
               target);
  if (!tw_names_get(&compiler->program->schema.items, guide->target))
    tw_expect_name(command->context, target, "target", &compiler->adventure->terms);
  tw_value id = tw_claim_line_id(compiler, command->node);
  add_players_line(command, command->block, line, tw_text_at(command, ".guide"))->id = id;
  tw_last_instruction(command->block)->traits.id = tw_trait_of(tw_string_text(id));
  tw_scene *scene = TW_NEW(compiler->arena, tw_scene);
  *scene = (tw_scene){"guide", .details = tw_describe_guide(compiler->arena, guide)};
  tw_instruction *begin = tw_perform(command, &beginning, NULL, 0);
  begin->id = tw_string_text(id);
  tw_block *waiting = tw_add_branch(command->program, begin, tw_text_of("guide"))->block;
  waiting->scene = scene;
  tw_branch *reminder =
      tw_add_branch(command->program, tw_add_performance(command->program, waiting, line->position, &tw_guiding, guide),
                    tw_text_of("reminder"));
  tw_imply_last(waiting);
  reminder->repeats = true;
  reminder->block->trace = tw_arena_print(compiler->arena, "guide:%s", guide->target.bytes);
  add_players_line(command, reminder->block, line, tw_text_at(command, ".guide"))->id = id;
  tw_imply_last(reminder->block);
  if (id.length)
    command->block->instructions.items[command->block->instructions.count - 2].id =
        tw_arena_print(compiler->arena, "%s/say", id.as.bytes);
}
