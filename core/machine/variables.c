#include "machine/variables.h"

#include "document/shape.h"

/* A function may read a smart variable that calls it. Each such round counts as this many nested expressions. */
enum { NESTING_OF_PEEK = 20 };

/* The value must be copied, since it may lie in a cell that the rollback changes. */
static void evaluate(tw_machine *machine, const tw_expression *expression, tw_value *value) {
  *value = tw_value_copy(&machine->scratch, tw_evaluate_expression(machine, expression));
}

tw_value tw_peek(tw_machine *machine, const tw_expression *expression) {
  tw_value *value = TW_NEW(&machine->scratch, tw_value);
  tw_mark before = tw_journal_mark(tw_journal_of(machine));
  uint32_t nesting = machine->nesting;
  uint64_t steps = machine->steps;
  machine->nesting = machine->peeks++ ? nesting + NESTING_OF_PEEK : 0;
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) evaluate(machine, expression, value);
  tw_journal_rollback(tw_journal_of(machine), before);
  machine->nesting = nesting;
  if (!--machine->peeks) machine->steps = steps;
  tw_propagate(&guard);
  return *value;
}

static tw_found_variable find_exactly(const tw_program *program, tw_text name) {
  const tw_variable *stored = tw_names_get(&program->schema.variables_by_name, name);
  return (tw_found_variable){name, stored, stored ? NULL : tw_names_get(&program->smart_variables, name)};
}

tw_found_variable tw_find_variable(const tw_program *program, tw_text name) {
  tw_found_variable found = find_exactly(program, name);
  return found.stored || found.smart ? found : find_exactly(program, tw_without_dollar(name));
}

tw_found_variable tw_require_variable(const tw_machine *machine, tw_text name) {
  const tw_program *program = machine->program;
  tw_found_variable found = tw_find_variable(program, name);
  if (found.stored || found.smart) return found;
  bool is_like_smart = tw_nearest_name(found.name, &program->smart_variables).name[0];
  tw_reject_unknown(machine->context, TW_NOWHERE, "variable", name,
                    is_like_smart ? &program->smart_variables : &program->schema.variables_by_name);
}

void tw_write_variable(tw_machine *machine, tw_text name, tw_value value) {
  tw_found_variable found = tw_require_variable(machine, name);
  if (found.smart)
    TW_REFUSE(machine,
              TW_FAULT("smart-variable-set", "${name:%.*s} is a smart variable, so it cannot be set",
                       "set what it is worked out from"),
              TW_SHOW(found.name));
  tw_assign_variable(machine, found.stored, value);
}
