/* Commands that hold no other commands. */
#include "adventure/commands.h"

static const tw_node *expect_pair(const tw_command *command, const char *form) {
  if (!tw_node_is(command->value, TW_SEQUENCE) || tw_node_count(command->value) != 2)
    tw_reject(command->context, command->value, "\"%s\" takes %s", command->value->key.bytes, form);
  return command->value->children;
}

void tw_compile_say(tw_command *command) {
  tw_adventure_compiler *compiler = command->compiler;
  const tw_node *pair = expect_pair(command, "[who, text]");
  tw_line_setting setting = {.speaker = tw_expect_speaker(compiler, &pair[0])};
  tw_line *line = tw_add_line(compiler, command->block, &pair[1], setting);
  line->id = tw_claim_line_id(compiler, command->node);
  line->shout = tw_optional_boolean(command->context, command->node, "shout");
  line->voice = tw_optional_text(command->context, command->node, "voice");
  const tw_node *voices = tw_child(tw_child(compiler->root, "audio"), "voices");
  if (line->voice.type == TW_NULL && line->id.length && tw_child(voices, line->id.as.bytes)) line->voice = line->id;
  command->id = tw_string_text(line->id);
}

static tw_cell flag_named(tw_command *command, const tw_node *name) {
  return tw_flag_cell(command->compiler, tw_expect_text(command->context, name));
}

static void set_flag(tw_command *command, const tw_node *name, tw_value value) {
  tw_add_assignment(command->program, command->block, command->node->position, flag_named(command, name),
                    tw_constant(command->program->arena, value));
}

void tw_compile_set(tw_command *command) {
  bool is_bare = tw_node_is(command->value, TW_STRING);
  const tw_node *name = is_bare ? command->value : expect_pair(command, "a flag's name, or [flag, value]");
  set_flag(command, name, is_bare ? tw_boolean(true) : tw_expect_flag_value(command->compiler, name + 1));
}

void tw_compile_unset(tw_command *command) { set_flag(command, command->value, tw_null()); }

void tw_compile_increase(tw_command *command) {
  const tw_node *by = tw_child(command->node, "by");
  tw_expression *sum = tw_cell_expression(command->program->arena, TW_INCREASED, flag_named(command, command->value));
  sum->value = by ? tw_expect_numeric(command->context, by) : tw_integer(1);
  tw_add_assignment(command->program, command->block, command->node->position, sum->cell, sum);
}

void tw_compile_bag_change(tw_command *command) {
  tw_text key = command->value->key;
  tw_operation operation = tw_text_is(key, "gain")   ? TW_OP_GAIN
                           : tw_text_is(key, "lose") ? TW_OP_LOSE
                                                     : TW_OP_MARK_USED;
  tw_node items = tw_one_or_many(command->value);
  TW_EACH_CHILD(item, &items) {
    uint32_t index = tw_expect_item(command->compiler, item);
    tw_add_for(command, operation)->index = index;
  }
}

void tw_compile_goto(tw_command *command) {
  uint32_t room = tw_expect_room(command->compiler, command->value);
  tw_add_for(command, TW_OP_ENTER)->index = room;
  tw_add_for(command, TW_OP_ARRIVE);
}

void tw_compile_draw(tw_command *command) {
  tw_arena *arena = command->program->arena;
  tw_note_generator(command->program, tw_expect_text(command->context, command->value), command->value->position);
  tw_expression *drawn = tw_operation_on(arena, TW_DRAW, tw_constant(arena, command->value->value), NULL);
  drawn->value = tw_node_to_value(arena, tw_child_of_type(command->context, command->node, "state", TW_MAP));
  tw_text flag = tw_required_text(command->context, command->node, "into");
  tw_add_operand(command->program, tw_add_for(command, TW_OP_DRAW_INTO), flag, drawn);
}

/* A sound, a toast or a shake: the host is told, and the list goes on at once. */
void tw_compile_effect(tw_command *command) {
  tw_arena *arena = command->program->arena;
  const tw_node *value = command->value;
  tw_pairs arguments = {0};
  if (tw_text_is(value->key, "shake")) {
    tw_put(arena, &arguments, "ms", tw_expect_numeric(command->context, value));
  } else if (tw_text_is(value->key, "toast")) {
    tw_put(arena, &arguments, "text", tw_string(tw_expect_text(command->context, value)));
    tw_put(arena, &arguments, "id", tw_claim_line_id(command->compiler, command->node));
  } else {
    tw_put(arena, &arguments, "id", tw_string(tw_expect_text(command->context, value)));
    tw_put(arena, &arguments, "caption", tw_optional_text(command->context, command->node, "caption"));
  }
  tw_presentation *presentation = TW_NEW(arena, tw_presentation);
  *presentation = (tw_presentation){value->key, tw_pairs_value(arguments), false};
  tw_add_for(command, TW_OP_PRESENT)->as.presentation = presentation;
}

void tw_compile_end(tw_command *command) {
  if (!tw_expect(command->context, command->value, TW_BOOLEAN)->value.as.boolean)
    tw_reject(command->context, command->value, "\"end\" must be true");
  tw_add_for(command, TW_OP_FINISH);
}
