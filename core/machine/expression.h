/* Adventure conditions and story expressions, as one tree. They never suspend. */
#ifndef TW_MACHINE_EXPRESSION_H
#define TW_MACHINE_EXPRESSION_H

#include "base/extension.h"
#include "dice/dice.h"
#include "world/watcher.h"

typedef struct tw_machine tw_machine;

typedef enum tw_expression_kind {
  TW_CONSTANT,      /* value */
  TW_READ,          /* cell: `value` when it is unset */
  TW_READ_FLAG,     /* cell, or an operand that names the flag: false when it is unset */
  TW_HAS,           /* index, or an operand that names the item */
  TW_HAS_SEVERAL,   /* index: an item; value: at least how many */
  TW_COUNT_HELD,    /* index: an item */
  TW_IN_ROOM,       /* index: where the player is */
  TW_RUNS_IN_ROOM,  /* index: the room that the running list began in */
  TW_IS_PLAYER,     /* index: who is controlled */
  TW_PLAYER_NAME,   /* a reference to the name of whoever that is */
  TW_TERM_NAME,     /* index: a reference to a name from the player's action */
  TW_INCREASED,     /* cell, value: their sum, a cell that is no number counting as 0 */
  TW_FLAG_AT_LEAST, /* an operand, value: false when the operand is no number */
  TW_NOT,           /* the rest take operands */
  TW_ALL,
  TW_ANY,
  TW_EQUAL,
  TW_UNEQUAL,
  TW_BELOW,
  TW_AT_MOST,
  TW_ABOVE,
  TW_AT_LEAST,
  TW_ADD,
  TW_SUBTRACT,
  TW_MULTIPLY,
  TW_DIVIDE,
  TW_DIVIDE_DOWN,
  TW_MODULO,
  TW_ROLL,         /* dice, or an operand that is the formula */
  TW_DRAW,         /* an operand that names the generator; value: state to draw with. For TW_RESULT_TEXT. */
  TW_DRAW_WORDING, /* the same, from the wording stream */
  TW_RESULT_TEXT,  /* the text of a drawn result */
  TW_PLUGIN_CALL,  /* function */
  TW_PLUGIN_TEST,  /* function: a condition; value: its arguments */
  TW_COMPUTED,     /* compute, which alone understands its data, its other fields and its operands */
} tw_expression_kind;

/* What the prover may assume of a computed expression. All but the first two call no plugin. Of those, only TW_WRAPS
 * can fail, on a huge number, and only TW_ROLLS leaves anything to chance. */
typedef enum tw_nature {
  TW_OPAQUE,
  TW_STANDS_FOR, /* the expression that is its data */
  TW_HARMLESS,
  TW_COMPARES,   /* two numbers, or two texts */
  TW_JOINS,      /* the truth of its operands */
  TW_ADDS,       /* two numbers */
  TW_SUBTRACTS,  /* its second number from its first */
  TW_CLAMPS,     /* the smaller of two numbers, or the larger */
  TW_WRAPS,      /* the remainder of a number by a constant, which is whole and above 0 */
  TW_KEEPS,      /* the value of its operand */
  TW_ROLLS,      /* a random number between constants */
  TW_READS_CELL, /* the count in its `cell` */
  TW_TESTS_CELL, /* whether that count is above 0 */
} tw_nature;

typedef struct tw_expression {
  tw_expression_kind kind : 16;
  tw_nature nature : 16;
  uint32_t index;
  tw_position position;
  tw_value value;
  tw_cell cell;
  union {
    const tw_dice *dice;
    const tw_extension *function;
  };
  tw_value (*compute)(tw_machine *machine, const struct tw_expression *expression);
  const void *data;
  TW_VECTOR(const struct tw_expression *) operands;
} tw_expression;

/* A value that an instruction or a label works out. Those of an open event are kept, and saved under their names. */
typedef struct tw_operand {
  tw_text name;
  const tw_expression *expression;
  uint32_t guard; /* an earlier operand that must be true for this one to run, or TW_NONE */
  tw_cell target;
} tw_operand;

typedef TW_VECTOR(tw_operand) tw_operands;
typedef TW_VECTOR(const tw_expression *) tw_expressions;

tw_expression *tw_new_expression(tw_arena *arena, tw_expression_kind kind, tw_position position);
tw_expression *tw_constant(tw_arena *arena, tw_value value);
tw_expression *tw_cell_expression(tw_arena *arena, tw_expression_kind kind, tw_cell cell);

/* `second` may be NULL. */
tw_expression *tw_operation_on(tw_arena *arena, tw_expression_kind kind, const tw_expression *first,
                               const tw_expression *second);

/* Both must hold. Either may be NULL, which always holds. */
const tw_expression *tw_both(tw_arena *arena, const tw_expression *first, const tw_expression *second);

/* What tw_evaluate_expression does not settle in place. */
tw_value tw_evaluate_further(tw_machine *machine, const tw_expression *expression);

/* Two strings as one, or a LimitExceeded at the expression. */
tw_value tw_join_strings(tw_machine *machine, const tw_expression *expression, tw_value left, tw_value right);

/* A NULL condition holds. */
bool tw_holds(tw_machine *machine, const tw_expression *condition);

#endif
