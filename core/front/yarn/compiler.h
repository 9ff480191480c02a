/* What the parts of compiling and running Yarn share. */
#ifndef TW_FRONT_YARN_COMPILER_H
#define TW_FRONT_YARN_COMPILER_H

#include "front/yarn/checker.h"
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
} tw_yarn_program;

struct tw_yarn {
  tw_context *context;
  tw_program *program;
  tw_arena *arena, *scratch;
  tw_yarn_checker check;
  tw_text language;
  tw_yarn_program *kept;
  const tw_checked_node *node; /* the one being compiled */
  const tw_expression *always; /* the condition of what has none */
  tw_names speakers;           /* tw_speaker, by the name that lines give */
  tw_names cases;              /* the `cases` that variables of each enum share */
  tw_names functions;          /* the names of all that exist, once a suggestion has needed them */
};

/* The variables that hold what the latest action gave: its outcome, the names of its results, and each result. */
#define TW_YARN_OUTCOME_KEY "yarn:/outcome"
#define TW_YARN_RESULTS_KEY "yarn:/results"
#define TW_YARN_RESULT_KEY "yarn:/result/%.*s"

/* yarn_compiler.c. Declares the item in a project that has no game to list its items, or else requires it. */
tw_item *tw_mention_item(tw_yarn *yarn, tw_text id, tw_position position);

/* For compiling expressions in a project that has no Yarn. It knows the variables of the graph stories. */
tw_yarn *tw_empty_yarn(tw_program *program, tw_arena *scratch);

/* Reports the checker's `problems`, and unwinds if any is an error. */
void tw_report_yarn_problems(tw_yarn *yarn);

/* yarn_lines.c. Each adds the text's values to the instruction. */
const tw_line *tw_compile_yarn_line(tw_yarn *yarn, tw_instruction *instruction, const tw_yarn_statement *line);
const tw_option *tw_compile_yarn_option(tw_yarn *yarn, tw_instruction *choice, const tw_yarn_statement *arrow,
                                        const tw_expression *condition);

/* yarn_expressions.c */
const tw_expression *tw_compile_yarn_expression(tw_yarn *yarn, const tw_yarn_expression *syntax);

/* The same, but it gives the value as Yarn prints it; as a line takes it; as a variable or a plugin holds it. */
const tw_expression *tw_compile_printed(tw_yarn *yarn, const tw_yarn_expression *syntax);
const tw_expression *tw_compile_shown(tw_yarn *yarn, const tw_yarn_expression *syntax);
const tw_expression *tw_compile_stored(tw_yarn *yarn, const tw_yarn_expression *syntax);

/* What a host reads of a smart variable. */
tw_expression *tw_smart_value(tw_yarn *yarn, const tw_yarn_variable *variable);

typedef tw_value (*tw_computation)(tw_machine *machine, const tw_expression *expression);

/* With the position and the operands of `syntax`, which may be NULL. */
tw_expression *tw_computed(tw_yarn *yarn, const tw_yarn_expression *syntax, tw_computation compute, const void *data);
tw_value tw_operand_of(tw_machine *machine, const tw_expression *expression, uint32_t index);

/* Around what may lead back to itself. */
void tw_nest(tw_machine *machine, const tw_expression *expression);
static inline void tw_unnest(tw_machine *machine) { machine->nesting--; }

/* yarn_functions.c */
const tw_expression *tw_compile_yarn_call(tw_yarn *yarn, const tw_yarn_expression *syntax);

/* The names of all that exist. */
const tw_names *tw_yarn_function_names(tw_yarn *yarn);

/* A function of Yarn's own, or a bridge to the rest of the game. */
typedef struct tw_yarn_function {
  const char *name;
  const char *types; /* a letter for each parameter and then for the result: Number, String, Bool or Any */
  tw_computation compute;
} tw_yarn_function;

tw_text tw_text_operand(tw_machine *machine, const tw_expression *call, uint32_t index);
tw_value tw_as_yarn_number(tw_machine *machine, const tw_expression *call, tw_value value);

/* yarn_bridges.c. The table ends with a NULL name. The function looks up a first argument that is written out. */
extern const tw_yarn_function tw_yarn_bridges[];
void tw_link_bridge(tw_yarn *yarn, tw_expression *call);

/* yarn_missing_functions.c. For a function that nothing defines. */
const tw_expression *tw_compile_missing_call(tw_yarn *yarn, const tw_yarn_expression *syntax);

/* Tells a proof what to try for such a call: its result is held against `other` or, with NULL, is only shown or
 * dropped. It does nothing for any other expression. */
void tw_note_use_of_call(tw_yarn *yarn, const tw_expression *call, const tw_expression *other);

/* yarn_flow.c. A transfer's data is a tw_transfer, and a pick's its tw_candidates. */
typedef struct tw_transfer {
  const tw_yarn_program *program;
  const tw_yarn_node *node; /* NULL when it is computed or unknown */
  const tw_expression *name;
} tw_transfer;
extern const tw_behaviour tw_jumping, tw_detouring, tw_returning, tw_stopping, tw_picking;

/* yarn_traits.c. The first is for a line or an arrow, and the third for a set, a call, a jump or a detour. */
tw_traits tw_traits_of_spoken(const tw_yarn_statement *statement);
tw_traits tw_traits_of_command(const tw_yarn_statement *statement);
tw_traits tw_traits_of_statement(const tw_yarn_statement *statement, unsigned flags);
uint32_t tw_trait_of_conditions(const tw_yarn_condition *conditions);

/* yarn_commands.c */
void tw_compile_yarn_command(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *statement);

/* Whether the words, of which the first is the command's name, are of the number and the sorts that it takes. */
bool tw_words_fit(tw_arena *arena, const tw_extension *handler, tw_items words);

/* yarn_slips.c. For a command that goes to the host, in an inspection. */
void tw_check_host_command(tw_yarn *yarn, const tw_yarn_statement *statement);

#endif
