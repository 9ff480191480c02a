/* What the parts of compiling and running Yarn share. */
#ifndef TW_YARN_YARN_COMPILER_H
#define TW_YARN_YARN_COMPILER_H

#include "front/yarn/yarn.h"
#include "machine/machine.h"

/* One of the things that saliency picks from. */
typedef struct tw_candidate {
  const tw_expression *condition;
  int64_t complexity;
  tw_cell views;
} tw_candidate;

typedef TW_VECTOR(tw_candidate) tw_candidates;

typedef struct tw_yarn_node {
  tw_block *block;
  bool is_tracked;
  tw_cell visits;
  const tw_candidates *members; /* NULL unless it is a group */
} tw_yarn_node;

/* What is still needed during play. */
typedef struct tw_yarn_program {
  tw_names nodes; /* tw_yarn_node */
  tw_cell outcome, result_names;
} tw_yarn_program;

struct tw_yarn {
  tw_context *context;
  tw_program *program;
  tw_arena *arena, *scratch;
  const tw_yarn_sources *sources;
  tw_value parsed;
  tw_text language;
  tw_yarn_program *kept;
  tw_names smart_variables; /* tw_expression */
  tw_text title;            /* of the node being compiled */
  uint32_t suggestions;     /* how many were asked for */
};

#define TW_YARN_KEY "yarn:%.*s"
#define TW_YARN_RESULT_KEY "yarn:/result/%.*s"

/* The parser's output is trusted, so these do not check it. */
static inline tw_text tw_text_in(tw_value form, const char *key) { return tw_string_text(tw_value_get(form, key)); }
static inline bool tw_is_set(tw_value form, const char *key) { return tw_flag_is_true(tw_value_get(form, key)); }

#define TW_EACH_ITEM(item, sequence)                                                                                   \
  for (const tw_value *item = (sequence).as.items, *item##_end = item ? item + (sequence).length : NULL;               \
       item < item##_end; item++)

/* yarn_loader.c */
tw_position tw_place_of(const tw_yarn *yarn, tw_value form);

/* Declares the item in a project that has no game to list its items, or else requires it. */
void tw_mention_item(tw_yarn *yarn, tw_text id, tw_position position);

/* yarn_statements.c */
void tw_compile_statements(tw_yarn *yarn, tw_block *block, tw_value statements);

/* yarn_lines.c. Adds the line's values to `owner`, each named with `prefix`. */
const tw_wording *tw_compile_yarn_text(tw_yarn *yarn, tw_instruction *owner, tw_value line, tw_text prefix);
void tw_compile_yarn_line(tw_yarn *yarn, tw_block *block, tw_value form);

/* yarn_expressions.c */
const tw_expression *tw_compile_yarn_expression(tw_yarn *yarn, tw_value form);

/* The same, but it gives the value as Yarn prints it; as a line takes it; as a variable or a plugin holds it. */
const tw_expression *tw_compile_printed(tw_yarn *yarn, tw_value form);
const tw_expression *tw_compile_shown(tw_yarn *yarn, tw_value form);
const tw_expression *tw_compile_stored(tw_yarn *yarn, tw_value form);

typedef tw_value (*tw_computation)(tw_machine *machine, const tw_expression *expression);

/* With the operands of `form`. */
tw_expression *tw_computed(tw_yarn *yarn, tw_value form, tw_computation compute, const void *data);
tw_value tw_operand_of(tw_machine *machine, const tw_expression *expression, uint32_t index);

/* Around what may lead back to itself. */
void tw_nest(tw_machine *machine, const tw_expression *expression);
static inline void tw_unnest(tw_machine *machine) { machine->nesting--; }

/* yarn_functions.c */
const tw_expression *tw_compile_yarn_call(tw_yarn *yarn, tw_value form);
tw_value tw_yarn_signatures(const tw_program *program, tw_arena *scratch);

/* yarn_math.c: the functions on numbers alone, ended by a NULL name. */
typedef struct tw_yarn_function {
  const char *name;
  const char *types; /* a letter for each parameter and then for the result: Number, String, Bool or Any */
  tw_computation compute;
} tw_yarn_function;
extern const tw_yarn_function tw_yarn_math[];

/* yarn_flow.c. A transfer's data is a tw_transfer, and a pick's its tw_candidates. */
typedef struct tw_transfer {
  const tw_yarn_program *program;
  const tw_yarn_node *node; /* NULL when it is computed or unknown */
  const tw_expression *name;
} tw_transfer;
extern const tw_behaviour tw_jumping, tw_detouring, tw_returning, tw_stopping, tw_picking;

/* yarn_commands.c */
void tw_compile_yarn_command(tw_yarn *yarn, tw_block *block, tw_value form);

#endif
