/* What adventures and stories compile to: blocks of instructions for one interpreter. Frozen once loaded. */
#ifndef TW_MACHINE_PROGRAM_H
#define TW_MACHINE_PROGRAM_H

#include "base/extension.h"
#include "machine/expression.h"
#include "machine/wording.h"

typedef struct tw_block tw_block;

typedef enum tw_operation {
  /* These may wait for the host. */
  TW_OP_LINE,    /* line; operands fill its placeholders */
  TW_OP_CHOICE,  /* branches that have an option, and perhaps a last one without, for when none is offered */
  TW_OP_HANDLER, /* invocation; operands are an action's inputs, and branches its outcomes */
  TW_OP_PRESENT, /* presentation */
  /* State. */
  TW_OP_ASSIGN,    /* operands, each with a target */
  TW_OP_DRAW_INTO, /* one operand, drawn into the flag of its name and, field by field, into those below it */
  TW_OP_GAIN,      /* index: an item */
  TW_OP_LOSE,
  TW_OP_MARK_USED,
  TW_OP_ENTER,  /* index: a room */
  TW_OP_FINISH, /* ends the game */
  /* Flow. */
  TW_OP_IF,       /* the first branch whose condition holds */
  TW_OP_SELECT,   /* selection; branches */
  TW_OP_PARALLEL, /* branches */
  TW_OP_WAIT,     /* milliseconds */
  TW_OP_RUN,      /* target, and back */
  TW_OP_ARRIVE,   /* runs the entrance of the current room */
  TW_OP_STORY,    /* target, as a conversation, and back */
  TW_OP_JUMP,     /* target; these four act within a conversation */
  TW_OP_CALL,     /* target; index: the deepest that calls may go */
  TW_OP_RETURN,
  TW_OP_LEAVE,
} tw_operation;

/* A value that an instruction works out. Those of an open event are kept, and saved under their names. */
typedef struct tw_operand {
  tw_text name;
  const tw_expression *expression;
  uint32_t guard; /* an earlier operand that must be true for this one to run, or TW_NONE */
  tw_cell target;
} tw_operand;

typedef struct tw_speaker {
  tw_text id, name;
  bool offscreen;
} tw_speaker;

typedef struct tw_line {
  const tw_wording *wording;
  const tw_speaker *speaker; /* NULL for narration */
  tw_value id, voice;
  bool shout;
} tw_line;

typedef struct tw_option {
  const tw_wording *wording;
  uint32_t offered; /* the operand that says so; its placeholders follow it */
  tw_value id, image;
} tw_option;

typedef struct tw_result {
  tw_text name;
  tw_value_type type;
  const tw_variable *variable; /* NULL when the story does not keep it */
} tw_result;

typedef struct tw_branch {
  tw_text name;    /* what a save calls it */
  bool positional; /* the name is only its number, so an edit may shift it */
  tw_block *block; /* NULL for an outcome that the story does not continue */
  const tw_expression *condition;
  const tw_option *option;
  tw_text outcome;
  TW_VECTOR(tw_result) results;
} tw_branch;

typedef struct tw_invocation {
  tw_text key;
  const tw_extension *extension; /* NULL when the host answers */
  tw_value arguments;            /* a command's, which are constant */
} tw_invocation;

typedef struct tw_presentation {
  tw_text name;
  tw_value arguments;
  bool blocks;
} tw_presentation;

typedef struct tw_selection {
  enum tw_selection_rule { TW_ONCE, TW_NTH, TW_CYCLE, TW_RANDOM, TW_RANDOM_WORDING } rule;
  tw_cell counter;
} tw_selection;

typedef struct tw_instruction {
  tw_operation operation;
  tw_position position;
  /* How a save finds it again once its block is edited: by the author's id, else by a hash of what it does. The hash
   * leaves nested blocks out, and like the saves that hold it, can never change. */
  tw_text id;
  uint64_t fingerprint;
  TW_VECTOR(tw_operand) operands;
  TW_VECTOR(tw_branch) branches;
  union {
    const tw_line *line;
    const tw_invocation *invocation;
    const tw_presentation *presentation;
    tw_selection selection;
    double milliseconds;
    const tw_block *target;
  } as;
  uint32_t index;
} tw_instruction;

struct tw_block {
  tw_text key; /* its stable name; empty for a branch, which is found through its instruction */
  TW_VECTOR(tw_instruction) instructions;
};

/* Where a conversation may begin. */
typedef struct tw_story_entry {
  const tw_block *block;
  tw_position position;
  const struct tw_story_entry *namesake;
} tw_story_entry;

typedef struct tw_program {
  tw_arena *arena;
  tw_schema schema;
  const tw_registry *registry;
  tw_names blocks;                       /* by key */
  TW_VECTOR(const tw_block *) entrances; /* by room */
  tw_names entries;                      /* tw_story_entry, by name */
  tw_names speakers;
  const tw_speaker *hero; /* NULL without an adventure */
  tw_names shown_names;   /* tw_text, by "entity type/key" */
  tw_names generators;    /* a tw_position for each that the content draws by name */
  tw_text language;       /* that of the content */
  bool autosaves;
} tw_program;

/* The block that a new game runs. */
#define TW_START_KEY "start"

/* The block with this key, made empty if it is new, so that it can be named before it is compiled. */
tw_block *tw_program_block(tw_program *program, const char *key_format, ...) TW_PRINTF(2, 3);

/* The block that runs the listeners of an event, and its key. */
#define TW_EVENT_KEY "event:%.*s"

/* Each pointer lasts until the next addition to the same block or instruction. */
tw_instruction *tw_add_instruction(tw_program *program, tw_block *block, tw_operation operation, tw_position position);
tw_operand *tw_add_operand(tw_program *program, tw_instruction *instruction, tw_text name,
                           const tw_expression *expression);

/* A branch with an empty block. With no `name`, it is known by its number. */
tw_branch *tw_add_branch(tw_program *program, tw_instruction *instruction, tw_text name);

/* Adds the instruction that sets one cell. */
tw_instruction *tw_add_assignment(tw_program *program, tw_block *block, tw_position position, tw_cell cell,
                                  const tw_expression *value);

/* The speaker with this id, declared now if it is new. */
tw_speaker *tw_declare_speaker(tw_program *program, tw_text id, tw_text name);

/* The entity type of the things in one room, from the room's id. */
#define TW_TARGET_TYPE "target:%s"

/* The first name given for an entity stays. One that has none shows its key. */
void tw_declare_shown_name(tw_program *program, tw_text entity_type, tw_text key, tw_text name);
tw_text tw_shown_name(const tw_program *program, tw_arena *scratch, tw_text entity_type, tw_text key);

/* Notes a generator's name, to be checked once the tables are loaded. */
void tw_note_generator(tw_program *program, tw_text name, tw_position position);

#endif
