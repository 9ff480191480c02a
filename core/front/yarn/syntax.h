/* The syntax tree of a Yarn file. Its texts are mostly slices of the source, and so are not terminated. */
#ifndef TW_FRONT_YARN_SYNTAX_H
#define TW_FRONT_YARN_SYNTAX_H

#include "front/yarn/yarn.h"

/* Goes through a list that is linked by `next`. */
#define TW_EACH_LINKED(type, item, first) for (const type *item = (first); item; item = item->next)

typedef enum tw_yarn_kind { TW_YARN_ANY, TW_YARN_NUMBER, TW_YARN_STRING, TW_YARN_BOOL, TW_YARN_KINDS } tw_yarn_kind;

extern const char *const tw_yarn_kind_names[];

typedef enum tw_yarn_op {
  TW_YARN_LITERAL,
  TW_YARN_VARIABLE,
  TW_YARN_CASE,
  TW_YARN_CALL,
  TW_YARN_NEGATE,
  TW_YARN_NOT,
  TW_YARN_ADD,
  TW_YARN_SUBTRACT,
  TW_YARN_MULTIPLY,
  TW_YARN_DIVIDE,
  TW_YARN_REMAINDER,
  TW_YARN_BELOW,
  TW_YARN_AT_MOST,
  TW_YARN_ABOVE,
  TW_YARN_AT_LEAST,
  TW_YARN_EQUAL,
  TW_YARN_UNEQUAL,
  TW_YARN_AND,
  TW_YARN_OR,
  TW_YARN_XOR,
  TW_YARN_OPS
} tw_yarn_op;

typedef struct tw_yarn_operator {
  const char *spellings[4];      /* the usual one first, and NULL last */
  int precedence;                /* higher binds more tightly; 0 unless it is a binary operator */
  tw_yarn_kind operands, result; /* TW_YARN_ANY is one type, the same for both operands */
} tw_yarn_operator;

extern const tw_yarn_operator tw_yarn_operators[TW_YARN_OPS];

typedef struct tw_yarn_expression {
  tw_yarn_op op;
  uint8_t depth;
  bool is_bracketed;
  tw_position position;    /* of its name, its literal or its operator */
  tw_text name, enum_name; /* a variable's name has no "$" */
  tw_value value;          /* of a literal */
  const struct tw_yarn_expression *operands, *next;
} tw_yarn_expression;

/* A piece of a line or a command. For an {expression}, `text` is what is written between the braces. */
typedef struct tw_yarn_part {
  tw_text text;
  const tw_yarn_expression *value;
  const struct tw_yarn_part *next;
} tw_yarn_part;

/* What guards a line, an arrow or a clause; or a `when:` header, of which a node may have several. */
typedef struct tw_yarn_condition {
  tw_position position;
  tw_text source;
  bool is_once;
  const tw_yarn_expression *test; /* NULL holds */
  const struct tw_yarn_condition *next;
} tw_yarn_condition;

typedef enum tw_yarn_form {
  TW_STATEMENT_LINE,
  TW_STATEMENT_OPTION,
  TW_STATEMENT_ITEM,
  TW_STATEMENT_COMMAND,
  TW_STATEMENT_STOP,
  TW_STATEMENT_SET,
  TW_STATEMENT_DECLARE,
  TW_STATEMENT_CALL,
  TW_STATEMENT_JUMP,
  TW_STATEMENT_DETOUR,
  TW_STATEMENT_RETURN,
  TW_STATEMENT_ENUM, /* its body is its cases */
  TW_STATEMENT_CASE,
  /* Clauses. */
  TW_STATEMENT_IF,
  TW_STATEMENT_ELSEIF,
  TW_STATEMENT_ELSE,
  TW_STATEMENT_ONCE,
  /* The body of each of these is a list of arrows, or of clauses. It has the position and source of the first. */
  TW_STATEMENT_OPTIONS,
  TW_STATEMENT_ITEMS,
  TW_STATEMENT_IF_BLOCK,
  TW_STATEMENT_ONCE_BLOCK,
  /* A line with a syntax error, in a broken node. */
  TW_STATEMENT_UNPARSED,
  /* Tokens that only give blocks their shape. */
  TW_STATEMENT_ENDIF,
  TW_STATEMENT_ENDONCE,
  TW_STATEMENT_ENDENUM,
  TW_STATEMENT_INDENT,
  TW_STATEMENT_DEDENT,
  TW_STATEMENT_BLANK,
  TW_STATEMENT_END,
  TW_STATEMENT_FORMS
} tw_yarn_form;

/* Saves hold hashes of these names, so they can never change. */
extern const char *const tw_yarn_form_names[TW_STATEMENT_FORMS];

typedef struct tw_yarn_statement {
  tw_yarn_form form : 8;
  bool is_shadow, has_two_ids, has_text_after; /* of a line or a command */
  union {
    uint32_t number;      /* counts, within its node, the lines, arrows and `once` clauses that must be given an id */
    uint32_t name_column; /* of the others */
  };
  tw_position position;
  tw_text source; /* without its brackets, or its arrow, condition and tags */
  const tw_yarn_condition *condition;
  const struct tw_yarn_statement *body, *next;
  union {
    struct { /* for the forms that tw_has_text names */
      const tw_yarn_part *parts;
      const tw_value *tags; /* NULL, or a sequence of those that are not ids */
      tw_text id;           /* "line:...", from a #line: or #shadow: tag */
    };
    struct {
      const tw_yarn_expression *variable, *value;
      tw_text name; /* of a target, an enum, a case, or the type after "as" */
    };
  };
} tw_yarn_statement;

static inline bool tw_is_spoken(const tw_yarn_statement *statement) {
  tw_yarn_form form = statement->form;
  return form == TW_STATEMENT_LINE || form == TW_STATEMENT_OPTION || form == TW_STATEMENT_ITEM;
}

static inline bool tw_has_own_id(const tw_yarn_statement *statement) {
  return tw_is_spoken(statement) && statement->id.length && !statement->is_shadow;
}

static inline bool tw_has_text(const tw_yarn_statement *statement) {
  return tw_is_spoken(statement) || statement->form == TW_STATEMENT_COMMAND || statement->form == TW_STATEMENT_STOP;
}

typedef struct tw_parsed_node {
  tw_position position; /* of its title */
  tw_text title, subtitle;
  tw_pairs headers; /* as written; the values of one that is repeated are joined by line breaks */
  bool is_tracked;
  bool replaces_games; /* it is a plugin's, in the place of one of the game's own */
  /* It has a syntax error. It may lack a title, and its body is a flat list that serves only the index. */
  bool is_broken;
  uint32_t id_count, own_id_count; /* of the statements that must be given an id, and of those that have one */
  const tw_yarn_condition *whens;
  const tw_yarn_statement *body;
} tw_parsed_node;

struct tw_yarn_file {
  const tw_source *source;
  TW_VECTOR(tw_parsed_node) nodes;
  TW_VECTOR(tw_error) errors; /* the first of each broken node */
};

/* The clip that a #voice: tag names, or null. */
tw_value tw_voice_in_tags(tw_value tags);

#endif
