/* A compiled template: a tree of terms in which variables are slots, and literal names are resolved. */
#ifndef TW_TABLES_TEMPLATE_H
#define TW_TABLES_TEMPLATE_H

#include "document/document.h"
#include "tables/catalog.h"

typedef struct tw_drawer tw_drawer;
typedef struct tw_term tw_term;

typedef enum tw_term_kind {
  /* Statements. Any other term in a body is printed. */
  TW_TERM_TEXT, /* value */
  TW_TERM_BODY, /* parts; pieces */
  TW_TERM_SET,  /* parts: a variable and its value, for each assignment */
  TW_TERM_IF,   /* parts: a condition and its body, for each branch; then the `else` body */
  TW_TERM_FOR,  /* parts: the collection, the body, the `else` body; loop */
  /* Expressions. */
  TW_TERM_CONSTANT,    /* value */
  TW_TERM_VARIABLE,    /* slot */
  TW_TERM_SEQUENCE,    /* parts */
  TW_TERM_HASH,        /* parts: a key and its value, for each pair */
  TW_TERM_SPREAD,      /* parts: a collection, to lay out in the sequence or hash around it */
  TW_TERM_ACCESS,      /* parts: a collection or entry, and a key; dotted. For `variable.short`: slot, value too */
  TW_TERM_LENIENT,     /* parts: a variable or access, which gives "undefined" where it would fail */
  TW_TERM_CONDITIONAL, /* parts: a condition, and the two results; with no first result, the condition's own value */
  TW_TERM_COALESCE,    /* these four have two parts, of which the second may not run */
  TW_TERM_DEFAULT,
  TW_TERM_AND,
  TW_TERM_OR,
  TW_TERM_BUILTIN,     /* parts: one for each parameter, NULL when left out; builtin, target */
  TW_TERM_OPERATOR,    /* parts: two; builtin */
  TW_TERM_PLUGIN,      /* parts: the arguments; extension */
  TW_TERM_PICK,        /* one plain pick from a literal list, the commonest term by far; target */
  TW_TERM_SIFTED_PICK, /* parts: those of pick(), whose list is literal; sieve, target */
  TW_TERM_GENERATE,    /* one result of a literal generator, with nothing passed; target */
  TW_TERM_CAPTURE,     /* parts: a body, whose output is the value */
} tw_term_kind;

enum { TW_MOST_PARAMETERS = 5 };

/* An operator, test, filter or function. A filter's subject is its first parameter. Arguments left out are undefined.
 */
typedef struct tw_builtin {
  const char *name;
  tw_value (*run)(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);
  uint32_t required;
  const char *parameters[TW_MOST_PARAMETERS + 1];
} tw_builtin;

/* Opens the definition of a builtin's `run`, which has `drawer`, `term` and `arguments`. */
#define TW_BUILTIN(name)                                                                                               \
  static tw_value name(tw_drawer *drawer TW_MAYBE_UNUSED, const tw_term *term TW_MAYBE_UNUSED,                         \
                       const tw_value *arguments)

/* Each ends with a NULL name. */
extern const tw_builtin tw_unary_operators[], tw_binary_operators[], tw_tests[], tw_functions[];
extern const tw_builtin tw_text_filters[], tw_value_filters[], tw_grammar_filters[];
extern const tw_builtin tw_prose_filters[], tw_counting_filters[];

const tw_builtin *tw_find_builtin_filter(tw_text name);
const tw_builtin *tw_find_builtin(const tw_builtin *table, tw_text name);

typedef TW_VECTOR(uint32_t) tw_slots;

typedef struct tw_recall tw_recall;

typedef struct tw_loop {
  uint32_t key_slot, value_slot, loop_slot; /* TW_NONE when unused */
  tw_slots own;                             /* those of the three that are used */
  tw_slots assigned;                        /* by `set`, anywhere in the loop */
  bool needs_parent;
  const tw_recall *recall; /* or NULL */
} tw_loop;

/* A `where` such as {sea: state.sea}, in which only some variables vary. Their values decide which entries pass. */
typedef struct tw_sieve {
  uint32_t memo;
  TW_VECTOR(const tw_term *) inputs;
  uint32_t sole_slot; /* of the only input, if that is a variable; else TW_NONE */
} tw_sieve;

/* A body is run as a row of pieces, each a literal text and the statement after it. */
typedef struct tw_piece {
  enum tw_piece_kind {
    TW_PIECE_LAST,
    TW_PIECE_PICK,
    TW_PIECE_VARIABLE,
    TW_PIECE_EXPRESSION,
    TW_PIECE_SET,
    TW_PIECE_GENERATOR,
    TW_PIECE_OTHER
  } kind;
  tw_text lead;
  bool may_repeat_space;    /* the lead begins with a space, and what comes before may end with one */
  size_t room;              /* in the output, for the lead and any known text */
  const tw_term *statement; /* NULL in the last piece */
  /* If the statement prints a pick from a tidy list, it has either the list's texts, or a memo: it is then built-in
   * filters of the pick, so its text depends on the entry alone. */
  tw_pool pool;
  const tw_text *texts;
  uint32_t memo;
} tw_piece;

typedef tw_value (*tw_evaluator)(tw_drawer *drawer, const tw_term *term);

/* evaluate.c. The quickest function that can evaluate this term, which must be complete. */
tw_evaluator tw_evaluator_for(const tw_term *term);

/* builtins.c. NULL unless the operator has one of its own. */
tw_evaluator tw_evaluator_of_operator(const tw_builtin *builtin);

struct tw_term {
  tw_evaluator evaluate;
  tw_term_kind kind;
  uint32_t offset, length; /* of the token that it is known by, in the template's text */
  uint32_t count;
  uint32_t slot;
  bool dotted;
  uint8_t likely_place; /* of the field that it names */
  bool names_field;     /* an access by a constant text that is none of an entry's own keys */
  const tw_term **parts;
  tw_value value;
  union {
    const tw_builtin *builtin;
    const tw_extension *extension;
    const tw_loop *loop;
    const tw_sieve *sieve;
    const tw_piece *pieces;
    uint64_t short_name; /* tw_short_bytes of `value` */
  } as;
  union {
    const tw_list *list;
    const tw_generator *generator;
    const tw_dice *dice;
  } target; /* what a literal first argument names, else NULL */
};

/* Whether the term itself, whatever its parts are, may use chance, a generator or a plugin. */
bool tw_may_draw(const tw_term *term);

struct tw_template {
  const char *id;
  tw_text text;
  tw_position position;
  const tw_term *body;
  const tw_piece *sole_pick; /* a TW_PIECE_PICK that is the whole body, or NULL */
  tw_slots assigned;
  uint32_t height;  /* of the tree */
  bool keeps_lines; /* as its generator does */
};

/* Where a term of the template was typed; for NULL, where its text begins. It scans the file up to there. */
tw_position tw_template_span(const tw_template *template, const tw_term *term, tw_span_search *search);

/* Says in an error which template it arose in, and gives it the place of `term` unless it has a place already. */
void tw_blame_template(tw_context *context, tw_error *error, const tw_template *template, const tw_term *term);

/* The fields of a loop's variable, in order. */
enum { TW_LOOP_FIELDS = 8 };
extern const tw_pair tw_loop_fields[TW_LOOP_FIELDS];

/* Whether `with` may pass a variable of this name, and the fault for one that it may not. */
bool tw_can_be_passed(tw_text name);
#define TW_CANNOT_BE_PASSED                                                                                            \
  TW_FAULT("name-invalid",                                                                                             \
           "\"with\" cannot pass \"{name:%.*s}\": a name begins with a letter, holds only letters, digits and _, and " \
           "is not loop, state or previous",                                                                           \
           "rename it")

#endif
