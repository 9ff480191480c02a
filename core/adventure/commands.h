/* The commands of an adventure's lists. */
#ifndef TW_ADVENTURE_COMMANDS_H
#define TW_ADVENTURE_COMMANDS_H

#include "adventure/adventure_compiler.h"

/* One command being compiled. */
typedef struct tw_command {
  tw_adventure_compiler *compiler;
  tw_context *context;
  tw_program *program;
  tw_block *block;
  const tw_node *node;  /* the whole command */
  const tw_node *value; /* what is under its key */
  tw_text path;         /* its positional key */
  tw_text id;           /* set by a command that has a stable one */
} tw_command;

static inline tw_instruction *tw_add_for(tw_command *command, tw_operation operation) {
  return tw_add_instruction(command->program, command->block, operation, command->node->position);
}

/* flow_commands.c */
void tw_compile_if(tw_command *command);
void tw_compile_selection(tw_command *command);
void tw_compile_parallel(tw_command *command);
void tw_compile_choice(tw_command *command);
void tw_compile_wait(tw_command *command);
void tw_compile_emit(tw_command *command);
void tw_compile_story(tw_command *command);
void tw_compile_custom(tw_command *command);

/* simple_commands.c */
void tw_compile_say(tw_command *command);
void tw_compile_set(tw_command *command);
void tw_compile_unset(tw_command *command);
void tw_compile_increase(tw_command *command);
void tw_compile_bag_change(tw_command *command);
void tw_compile_goto(tw_command *command);
void tw_compile_draw(tw_command *command);
void tw_compile_effect(tw_command *command);
void tw_compile_end(tw_command *command);

#endif
