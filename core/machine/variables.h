/* A story's variables by name, smart ones too, for hosts and handlers. */
#ifndef TW_MACHINE_VARIABLES_H
#define TW_MACHINE_VARIABLES_H

#include "machine/machine.h"

/* The value that an expression has now. Whatever it draws is given back, so that looking changes nothing. */
tw_value tw_peek(tw_machine *machine, const tw_expression *expression);

/* One of the two is set, unless there is no such variable. */
typedef struct tw_found_variable {
  tw_text name; /* as it is declared, with no "$" */
  const tw_variable *stored;
  const tw_expression *smart;
} tw_found_variable;

/* `name` may begin with Yarn's "$". The second raises an UnknownName if there is none. */
tw_found_variable tw_find_variable(const tw_program *program, tw_text name);
tw_found_variable tw_require_variable(const tw_machine *machine, tw_text name);

static inline tw_value tw_value_of_variable(tw_machine *machine, tw_found_variable variable) {
  return variable.stored ? *tw_world_cell(&machine->world, variable.stored->cell) : tw_peek(machine, variable.smart);
}

static inline tw_value tw_read_variable(tw_machine *machine, tw_text name) {
  return tw_value_of_variable(machine, tw_require_variable(machine, name));
}

void tw_write_variable(tw_machine *machine, tw_text name, tw_value value);

#endif
