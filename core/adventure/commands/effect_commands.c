/* Sounds, notices and music: the host is told, and the list goes on at once. */
#include "adventure/commands/commands.h"
#include "machine/events.h"

typedef struct effect {
  const char *name;
  tw_value id, duration;
  const tw_label *text, *caption;
} effect;

/* A skipped caption is still worked out, so that the wording's stream ends where it would have. */
static bool tell(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const effect *made = data;
  tw_arena *scratch = &machine->scratch;
  tw_pairs arguments = {0};
  tw_put(scratch, &arguments, "text", tw_label_text(machine, scratch, made->text));
  tw_put(scratch, &arguments, "id", made->id);
  tw_put(scratch, &arguments, "caption", tw_label_text(machine, scratch, made->caption));
  tw_put(scratch, &arguments, "ms", made->duration);
  if (made->text || !tw_top_frame(fiber)->skipped) tw_notify(machine, fiber, made->name, arguments);
  return true;
}

static const tw_behaviour telling = {"present", .perform = tell, .only_shows = true};

void tw_add_sound(tw_adventure_compiler *compiler, tw_block *block, const tw_node *id, const tw_label *caption) {
  tw_note_name(compiler, "sound", "plays", id);
  effect *sound = TW_NEW(compiler->arena, effect);
  *sound = (effect){"sfx", tw_string(tw_expect_string(compiler, id)), .caption = caption};
  tw_add_performance(compiler->program, block, id->position, &telling, sound);
}

void tw_compile_sound(tw_command *command) {
  tw_text_setting setting = tw_text_at(command, ".caption");
  setting.is_caption = true;
  tw_add_sound(command->compiler, command->block, command->value,
               tw_compile_label(command->compiler, tw_child(command->node, "caption"), setting));
}

void tw_compile_toast(tw_command *command) {
  effect toast = {"toast", .id = tw_claim_line_id(command->compiler, command->node)};
  toast.text = tw_compile_label(command->compiler, command->value, tw_text_at(command, ".toast"));
  TW_PERFORM(command, telling, toast);
}

void tw_compile_shake(tw_command *command) {
  effect shake = {"shake", .duration = tw_node_to_value(command->program->arena, command->value)};
  TW_PERFORM(command, telling, shake);
}

static bool change_music(tw_machine *machine, tw_fiber *fiber, const void *data) {
  tw_change_music(machine, fiber, *(const tw_music_change *)data);
  return true;
}

static tw_music_change read_music_change(const tw_node *node) {
  if (tw_node_is(node, TW_STRING)) return (tw_music_change){TW_PLAY, node->value};
  tw_music_change change = {0};
  TW_EACH_CHILD(field, node) {
    if (field->value.type == TW_NULL) continue;
    change.action = (enum tw_music_action)tw_text_among(field->key, tw_music_action_names);
    if (tw_node_is(field, TW_STRING)) change.track = field->value;
  }
  return change;
}

void tw_compile_music(tw_command *command) {
  static const tw_behaviour changing = {"music", .perform = change_music, .only_shows = true};
  tw_music_change change = read_music_change(command->value);
  const tw_node *track = tw_node_count(command->value) ? command->value->children : command->value;
  tw_entry_mark(tw_note_name(command->compiler, "music", "plays", track), "may_be_sound",
                tw_text_is(track->key, "stinger"));
  command->compiler->adventure->has_music = true;
  TW_PERFORM(command, changing, change);
}
