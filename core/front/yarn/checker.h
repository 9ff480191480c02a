/* A Yarn program once its files are taken together: what it declares, the ids of its lines, and its types.
 * The syntax trees are shared between loads, so all that is learnt about them is kept here, in scratch memory. */
#ifndef TW_FRONT_YARN_CHECKER_H
#define TW_FRONT_YARN_CHECKER_H

#include "front/yarn/syntax.h"

/* A number, a string, a bool, an enum, or a type that is still unknown. */
typedef struct tw_yarn_type {
  tw_yarn_kind kind; /* for an enum, that of its raw values; TW_YARN_ANY while it is unknown */
  const tw_yarn_statement *enumeration;
  tw_names cases;                            /* a tw_value for each */
  struct tw_yarn_type *link;                 /* what an unknown type has been found to be */
  tw_text result_of;                         /* the function whose result an unknown type is */
  TW_VECTOR(struct tw_conversion *) waiting; /* for it to be known */
} tw_yarn_type;

typedef TW_VECTOR(tw_yarn_type *) tw_yarn_types;

typedef struct tw_yarn_variable {
  const tw_yarn_statement *declaration; /* NULL if its type is only inferred, or a graph story declares it */
  tw_position position;                 /* of that, or else of its first use in Yarn */
  tw_yarn_type *type;
  bool is_smart, is_shared;
  enum { TW_UNSEARCHED, TW_SEARCHING, TW_SEARCHED } cycle_search;
  tw_expression *definition; /* of a smart variable, once it is declared to the program */
} tw_yarn_variable;

typedef struct tw_checked_node {
  const tw_parsed_node *syntax;
  tw_text name;                 /* its title, or its own name within a group */
  tw_text *ids;                 /* those that were generated, by the number of their statement */
  struct tw_checked_node *next; /* the next member of its group */
  uint32_t listing;             /* its place among the program's nodes, once it is declared */
} tw_checked_node;

/* The id of a line or an arrow, or the key of the mark of a `once` clause. */
static inline tw_text tw_id_of(const tw_checked_node *node, const tw_yarn_statement *statement) {
  return tw_has_own_id(statement) ? statement->id : node->ids[statement->number];
}

typedef struct tw_yarn_problem {
  uint32_t file;
  bool is_warning;
  tw_error diagnostic;
} tw_yarn_problem;

typedef struct tw_yarn_checker {
  tw_arena *arena;
  const tw_program *program;
  const tw_yarn_sources *sources;
  TW_VECTOR(tw_checked_node) nodes; /* all that have no syntax error, empty ones too */
  tw_names titles;                  /* the first tw_checked_node with each that has statements; NULL for a broken one */
  tw_names members;                 /* the names of the members of groups */
  tw_names variables;               /* tw_yarn_variable; in order of name once the types are checked */
  TW_VECTOR(const tw_yarn_statement *) declarations; /* of variables, in the order written */
  tw_names lines;                                    /* the statement with each id */
  tw_names enums;                                    /* tw_yarn_type */
  tw_names enums_by_case;                            /* tw_yarn_types */
  tw_names types;                                    /* tw_yarn_type, by the address of a call, a case or a sum */
  tw_yarn_type primitives[TW_YARN_KINDS];
  tw_names file_numbers; /* by the address of the source */
  TW_VECTOR(tw_yarn_problem) problems;
  uint32_t error_count;
  bool has_syntax_errors, has_wrong_declarations;
  size_t comparisons; /* spent on suggestions */
} tw_yarn_checker;

/* ---- yarn_checker.c ---- */

/* Fills in a checker that has its first three fields. It leaves what is wrong in `problems`, in the order of the text.
 */
void tw_check_yarn(tw_yarn_checker *check);

void tw_yarn_error(tw_yarn_checker *check, const char *code, tw_position position, const char *format, ...)
    TW_PRINTF(4, 5);
#define tw_yarn_warning(check, ...) tw_yarn_error(check, NULL, __VA_ARGS__)

#define TW_UNKNOWN_NODE                                                                                                \
  TW_FAULT("node-unknown", "there is no node \"{id:%.*s}\"{meant:%s}", "write that node, or name another")

/* The nearest of the names, or "". */
const char *tw_yarn_suggestion(tw_yarn_checker *check, tw_text name, const tw_names *known);

/* Calls `visit` on each statement of the list, and on all that are within them, in the order written. */
typedef void (*tw_yarn_visitor)(void *user, const tw_yarn_statement *statement);
void tw_walk_statements(const tw_yarn_statement *first, tw_yarn_visitor visit, void *user);
void tw_walk_yarn(const tw_yarn_checker *check, tw_yarn_visitor visit, void *user);

/* What a save knows a statement by: its own id, or else a hash of how it is written. It is terminated. */
tw_text tw_statement_key(tw_arena *arena, const tw_yarn_statement *statement);

/* The text of a line as translators see it, with {0}, {1}... for its values. */
tw_text tw_translatable_text(tw_arena *arena, const tw_yarn_statement *line);

/* The node that a jump or a detour names, by its title or in a string. Empty if that is computed. */
tw_text tw_written_target(const tw_yarn_statement *transfer);
tw_position tw_name_position(const tw_yarn_statement *statement);

/* Where a game of Yarn alone begins: the project's own Start, or else the first node. NULL if every node is empty. */
const tw_checked_node *tw_yarn_start(const tw_yarn_checker *check);

/* ---- yarn_types.c ---- */

/* Infers over the whole program, whatever the order of its statements. */
void tw_check_yarn_types(tw_yarn_checker *check);

/* For a condition outside any node, once the program is checked. It must name only variables that the program has. */
void tw_check_lone_condition(tw_yarn_checker *check, const tw_yarn_expression *test);

/* These three are for a program that has no errors. An enum has the kind of its raw values. */
tw_yarn_kind tw_kind_of(const tw_yarn_checker *check, const tw_yarn_expression *expression);
tw_yarn_kind tw_kind_of_variable(const tw_yarn_variable *variable);

/* The value of a literal, a case or a negated number; and the first value of a variable that is not smart. */
tw_value tw_constant_value(const tw_yarn_checker *check, const tw_yarn_expression *constant);
tw_value tw_initial_value(const tw_yarn_checker *check, const tw_yarn_variable *variable);

static inline tw_yarn_kind tw_kind_of_literal(tw_value value) {
  return value.type == TW_BOOLEAN ? TW_YARN_BOOL : value.type == TW_STRING ? TW_YARN_STRING : TW_YARN_NUMBER;
}

/* ---- yarn_functions.c ---- */

/* What a call reaches. With neither a function nor a plugin, nothing defines it. */
typedef struct tw_yarn_callee {
  const struct tw_yarn_function *function;
  const tw_extension *plugin;
  tw_value signature; /* null, or {parameters?, optional?, repeats?, result?}, with the names of kinds */
} tw_yarn_callee;

tw_yarn_callee tw_callee_of(const tw_program *program, tw_arena *arena, const tw_yarn_expression *call);

/* ---- yarn_slips.c: what is valid Yarn, but is unlikely to be what its writer meant ---- */
void tw_warn_of_slips(tw_yarn_checker *check, const tw_yarn_statement *statement);

/* ---- yarn_commands.c ---- */

/* Splits at white space. Double quotes keep it, and inside them \" and \\ are escapes. */
tw_items tw_split_command(tw_arena *arena, tw_text text);

/* The whole words of a command that come before its first {expression}. */
tw_items tw_leading_words(tw_arena *arena, const tw_yarn_statement *command);

/* ---- yarn_index.c ---- */
void tw_index_yarn(const tw_yarn_checker *check);

static inline tw_text tw_address_key(const void *const *address) {
  return (tw_text){(const char *)address, sizeof *address};
}

#endif
