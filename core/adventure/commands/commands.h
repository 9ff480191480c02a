/* The commands of an adventure's lists. */
#ifndef TW_ADVENTURE_COMMANDS_H
#define TW_ADVENTURE_COMMANDS_H

#include "front/adventure/adventure_compiler.h"

/* One command being compiled. It has been validated. */
typedef struct tw_command {
  tw_adventure_compiler *compiler;
  tw_context *context;
  tw_program *program;
  tw_block *block;
  const tw_node *node;   /* the whole command */
  const tw_node *value;  /* what is under its key */
  uint32_t member;       /* its place in its list */
  tw_text list_counters; /* the counters' path of that list */
  tw_text texts;         /* its own path in translations */
  tw_text id;            /* set by a command that has a stable one */
} tw_command;

/* What running a command can do. */
typedef enum tw_effect {
  TW_NO_CHANGE,
  TW_WAITS,
  TW_CHANGES_STATE, /* only that which it names */
  TW_CHANGES_REACH, /* where the player can go or what they can reach, or it runs something that may */
  TW_ENDS_GAME,
} tw_effect;

static inline bool tw_changes_state(tw_effect effect) { return effect != TW_NO_CHANGE && effect != TW_WAITS; }

typedef struct tw_command_form {
  const char *key, *value; /* `value` is how the reference spells it; NULL when that is its inner fields */

  tw_effect effect;
  void (*compile)(tw_command *command);
  const char *group, *summary;

} tw_command_form;

/* command_table.c. `command` is one of the cases of tw_keyed_command_type. */
const tw_command_form *tw_form_of(const tw_field_spec *command);

static inline tw_instruction *tw_add_for(tw_command *command, tw_operation operation) {
  return tw_add_instruction(command->program, command->block, operation, command->node->position);
}

/* dispatch.c. Adds a performance, with a copy of its data. */
tw_instruction *tw_perform(tw_command *command, const tw_behaviour *behaviour, const void *data, size_t size);
#define TW_PERFORM(command, behaviour, data) tw_perform(command, &(behaviour), &(data), sizeof(data))

/* Compiles a list inside the command. The suffixes extend its two paths. */
void tw_compile_nested(tw_command *command, tw_block *block, const tw_node *list, const char *counters,
                       const char *texts);

/* The positional key of a counter: the command's own, and `suffix`. */
tw_text tw_counter_at(const tw_command *command, const char *suffix);

/* The setting of a text of the command, at its path and `suffix`. */
tw_text_setting tw_text_at(const tw_command *command, const char *suffix);

/* speech_commands.c */
void tw_compile_say(tw_command *command);
void tw_compile_choice(tw_command *command);
void tw_compile_talk(tw_command *command);
void tw_compile_hint(tw_command *command);
void tw_compile_guide(tw_command *command);

/* state_commands.c */
void tw_compile_set(tw_command *command);
void tw_compile_unset(tw_command *command);
void tw_compile_increase(tw_command *command);
void tw_compile_bag_change(tw_command *command);
void tw_compile_transfer(tw_command *command);
void tw_compile_unlock(tw_command *command);
void tw_compile_draw(tw_command *command);

/* Notes the flags that the command's `into` sets. `handler` gives them their values, or is NULL. */
void tw_note_results(tw_command *command, const tw_extension *handler);

/* world_commands.c */
void tw_compile_goto(tw_command *command);
void tw_compile_map(tw_command *command);
void tw_compile_switch(tw_command *command);
void tw_compile_prop(tw_command *command);
void tw_compile_visibility(tw_command *command);
void tw_compile_move(tw_command *command);

/* flow_commands.c */
void tw_compile_if(tw_command *command);
void tw_compile_selection(tw_command *command);
void tw_compile_parallel(tw_command *command);
void tw_compile_wait(tw_command *command);
void tw_compile_wait_until(tw_command *command);
void tw_compile_wait_event(tw_command *command);
void tw_compile_emit(tw_command *command);
void tw_compile_script_order(tw_command *command);
void tw_compile_story(tw_command *command);
void tw_compile_custom(tw_command *command);

/* scene_commands.c */
void tw_compile_cutscene(tw_command *command);
void tw_compile_phone(tw_command *command);
void tw_compile_minigame(tw_command *command);
void tw_compile_ending(tw_command *command);
void tw_compile_end(tw_command *command);

/* effect_commands.c */
void tw_compile_sound(tw_command *command);
void tw_compile_toast(tw_command *command);
void tw_compile_shake(tw_command *command);
void tw_compile_music(tw_command *command);

/* figure_commands.c */
void tw_compile_walk(tw_command *command);
void tw_compile_place(tw_command *command);
void tw_compile_face(tw_command *command);
void tw_compile_pose(tw_command *command);
void tw_compile_anim(tw_command *command);
void tw_compile_play(tw_command *command);
void tw_compile_stop_animation(tw_command *command);

/* A point, or whatever has an id when the command runs. */
typedef struct tw_spot {
  tw_text id;
  tw_point point;
} tw_spot;

/* Neither for NULL. */
tw_spot tw_expect_spot(tw_command *command, const tw_node *node);

void tw_warn_of_absence(tw_machine *machine, const tw_fiber *fiber, tw_text id);

/* The figure, or NULL once the host has been warned that it is not about. */
const tw_thing *tw_figure_or_warning(tw_machine *machine, const tw_fiber *fiber, tw_text id);

/* motion_commands.c */
void tw_compile_launch(tw_command *command);
void tw_compile_spring(tw_command *command);
void tw_compile_path(tw_command *command);
void tw_compile_follow(tw_command *command);
void tw_compile_camera(tw_command *command);

#endif
