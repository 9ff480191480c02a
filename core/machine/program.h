/* What adventures and stories compile to: blocks of instructions for one interpreter. Once it is loaded, nothing in it
 * is written to, so any number of games may share it. */
#ifndef TW_MACHINE_PROGRAM_H
#define TW_MACHINE_PROGRAM_H

#include "base/extension.h"
#include "base/traits.h"
#include "machine/expression.h"
#include "machine/wording.h"

typedef struct tw_block tw_block;
typedef struct tw_fiber tw_fiber;
typedef struct tw_translation tw_translation;

typedef enum tw_operation {
  /* These may wait for the host. */
  TW_OP_LINE,    /* line; operands fill its placeholders */
  TW_OP_CHOICE,  /* branches that have an option, and perhaps a last one without, for when none is offered */
  TW_OP_HANDLER, /* invocation; operands are an action's inputs, and branches its outcomes */
  TW_OP_PRESENT, /* presentation */
  TW_OP_PERFORM, /* performance */
  /* State. */
  TW_OP_ASSIGN,    /* operands, each with a target */
  TW_OP_DRAW_INTO, /* one operand, drawn into the flag of its name and, field by field, into those below it */
  TW_OP_GAIN,      /* index: an item; count */
  TW_OP_LOSE,
  TW_OP_MARK_USED,
  TW_OP_FINISH, /* ends the game; details join the `end` event */
  /* Flow. */
  TW_OP_IF,       /* the first branch whose condition holds */
  TW_OP_SELECT,   /* selection; branches */
  TW_OP_PARALLEL, /* branches */
  TW_OP_WAIT,     /* milliseconds */
  TW_OP_WAIT_FOR, /* until its one operand holds */
  TW_OP_STEP,     /* step: one step of a script, which is its one branch */
  TW_OP_RUN,      /* target, and back */
  TW_OP_ARRIVE,   /* runs the entrance of the current room */
  TW_OP_STORY,    /* target, as a conversation, and back */
  TW_OP_JUMP,     /* target; these four act within a conversation */
  TW_OP_CALL,     /* target; index: the deepest that calls may go */
  TW_OP_RETURN,
  TW_OP_LEAVE,
} tw_operation;

enum { TW_OPERATIONS = TW_OP_LEAVE + 1 };

static inline bool tw_has_wording(tw_operation operation) {
  return operation == TW_OP_LINE || operation == TW_OP_CHOICE;
}

static inline bool tw_changes_bag(tw_operation operation) {
  return operation == TW_OP_GAIN || operation == TW_OP_LOSE || operation == TW_OP_MARK_USED;
}

typedef struct tw_speaker {
  tw_text id;
  const tw_label *name;
  bool offscreen;
} tw_speaker;

/* Stands for whichever player is controlled when the line is said. */
extern const tw_speaker tw_controlled_player;

typedef struct tw_line {
  const tw_wording *wording;
  const tw_speaker *speaker; /* NULL for narration */
  tw_value id, node, voice, tags;
  tw_value recordings;   /* null, or its voice in other languages than the story's, by language */
  const tw_names *clips; /* where its id may find it a voice, or NULL */
  uint64_t seen_key;     /* from tw_seen_key; 0 for a line that is not remembered */
  bool shout;
} tw_line;

typedef struct tw_option {
  const tw_wording *wording;
  const tw_speaker *speaker; /* NULL unless its text begins with a name */
  uint32_t offered;          /* the operand that says so; its placeholders follow it */
  tw_value id, image, tags;
  bool is_always_listed;     /* even when it is not offered, as in Yarn; the host may then also take none */
  const tw_expression *seen; /* NULL unless it is a topic */
  tw_value enabled;          /* its part of the event when it is offered, if that never varies; else null */
} tw_option;

typedef struct tw_result {
  tw_text name;
  tw_value_type type;
  const tw_variable *variable; /* NULL when the story does not keep it */
} tw_result;

typedef struct tw_branch {
  tw_text name;    /* what a save of format 1 calls it */
  bool positional; /* the name is only its number, so an edit may shift it */
  bool repeats;    /* once it is over, its instruction runs again */
  tw_block *block; /* NULL for an outcome that the story does not continue */
  const tw_expression *condition;
  const tw_option *option;
  tw_text outcome;
  TW_VECTOR(tw_result) results;
} tw_branch;

typedef struct tw_invocation {
  tw_text key;
  const tw_extension *extension; /* NULL when the host answers */
  tw_value arguments;            /* an adventure's, which are constant; else null */
  tw_text into;                  /* the flag for the outcome of an action that an adventure calls */
  const tw_block *original;      /* NULL, or the built-in command that the extension stands in for */
} tw_invocation;

typedef struct tw_presentation {
  tw_text name;
  tw_value arguments;
} tw_presentation;

typedef enum tw_wait_kind {
  TW_RUNNING,
  TW_AWAITS_HOST,
  TW_FAILED,
  TW_AWAITS_TIME,
  TW_AWAITS_BRANCHES,
  TW_AWAITS_CONDITION,
  TW_AWAITS_PLAYER, /* an action */
  TW_BLOCKED,       /* a script between steps, which looks again when its time is up */
  TW_ASLEEP,        /* a script between steps, which goes on as soon as it may */
} tw_wait_kind;

/* An instruction that only its compiler understands. Each function gets the instruction's data. */
typedef struct tw_behaviour {
  const char *name; /* saves hold hashes of it, so it can never change */
  /* True when it is over. Otherwise it has left the fiber waiting, or has pushed a frame. */
  bool (*perform)(tw_machine *machine, tw_fiber *fiber, const void *data);
  tw_wait_kind wait; /* the one that it may leave the fiber in */
  bool repeats;      /* it runs again when its time is up */
  /* For a question to the host, which a skip does not silence. Without these it waits on tw_present. */
  tw_value (*question)(tw_arena *arena, tw_machine *machine, const void *data);
  void (*answer)(tw_machine *machine, tw_fiber *fiber, const void *data, tw_value answer);
  /* For a presentation that lasts a set time: the event to send again, once `elapsed` milliseconds have passed. */
  tw_value (*remainder)(tw_arena *arena, tw_value event, double elapsed);
  bool is_decision;
  bool only_shows; /* it cannot fail, takes no time, and changes nothing that a condition reads; it may take a branch */
  const tw_expressions *(*shown)(const void *data); /* NULL, or what it works out only to show it */
  /* For one that calls handlers: what it does once one has given its result. */
  void (*conclude)(tw_machine *machine, const void *data, const tw_call *call);
} tw_behaviour;

typedef struct tw_performance {
  const tw_behaviour *behaviour;
  const void *data;
} tw_performance;

/* Besides this, a step waits for its branch's condition. */
typedef struct tw_script_step {
  tw_text awaited_event;         /* if there is one, only that event moves the script on */
  uint32_t room;                 /* where it runs; TW_NONE for the current room */
  const tw_expression *in_place; /* that a route's character is in that room */
  bool needs_idle, changes_state;
} tw_script_step;

typedef struct tw_selection {
  enum tw_selection_rule { TW_ONCE, TW_NTH, TW_CYCLE, TW_RANDOM, TW_RANDOM_WORDING } rule;
  tw_cell counter;
} tw_selection;

typedef struct tw_instruction {
  tw_operation operation : 16;
  unsigned command : 16; /* the adventure's command that it was compiled from: its row in their table, from 1; or 0 */
  uint32_t index;
  tw_position position;
  tw_traits traits;
  /* What a save of format 1 knows it by: an id, and a hash of what it does. Only saves/anchor.c reads them. */
  tw_text id;
  uint64_t fingerprint;
  tw_operands operands;
  TW_VECTOR(tw_branch) branches;
  union {
    const tw_line *line;
    const tw_invocation *invocation;
    const tw_presentation *presentation;
    tw_performance performance;
    const tw_script_step *step;
    tw_value details; /* null, or a map */
    tw_selection selection;
    double milliseconds;
    int64_t count;
    const tw_block *target;
  } as;
} tw_instruction;

/* A list that keeps the game busy, even when a script runs it. */
typedef struct tw_scene {
  const char *name; /* of its `begin` and `finish` events; NULL if it has none */
  tw_value details; /* null, or a map that joins `begin` */
  bool skippable, stops_routes;
  bool is_action; /* the terms of its fiber end with it */
} tw_scene;

struct tw_block {
  tw_text key; /* its stable name; empty for a branch, which is found through its instruction */
  TW_VECTOR(tw_instruction) instructions;
  const tw_scene *scene;
  tw_traits traits;
  const char *group;      /* NULL, or the key that it shares with the other rules of its room or nodes of its file */
  const tw_block *sequel; /* NULL, or a named block that its last instruction calls, and that counts as a part of it */
  const tw_cell *count;   /* NULL, or the count of its visits or views */
  const void *owner;      /* what its compiler knows of it */
  tw_position position;   /* of the rule that it answers for, or of its option in Yarn; else nowhere */
  tw_text trace;          /* "source:id", for a host that asks what ran */
  bool casual;            /* started by the player, yet it does not make the game busy */
  bool is_transient;      /* it heads a block of the journal's, which is released when its frame is dropped */
};

/* A list that runs by itself in the background, as a fiber that never ends. */
typedef struct tw_script {
  enum tw_script_kind { TW_SCRIPT, TW_ROUTE, TW_ANIMATION } kind;
  tw_text id;
  const tw_block *block;          /* one TW_OP_STEP for each step */
  const tw_expression *condition; /* its `while` */
  uint32_t room;                  /* it runs only while the player is there; TW_NONE for anywhere */
  tw_text character;              /* who follows a route */
  bool loops, is_manual;
} tw_script;

typedef struct tw_objective {
  tw_text id;
  const tw_label *title;
  const tw_expression *condition;
  tw_cell completed;
  const struct tw_objective *parent;
  bool optional;
} tw_objective;

/* Where a conversation may begin. */
typedef struct tw_story_entry {
  const tw_block *block;
  tw_position position;
  const struct tw_story_entry *namesake;
} tw_story_entry;

/* A Yarn node or a graph story's entry, as a host sees it. */
typedef struct tw_listed_node {
  tw_text title;
  tw_value headers;               /* null, or a map */
  const tw_expression *condition; /* NULL unless it is a member of a group */
} tw_listed_node;

/* A command's effects, which are compiled only if something calls for them. */
typedef struct tw_effects {
  const tw_extension *command;
  tw_block *block;
  enum { TW_EFFECTS_UNWANTED, TW_EFFECTS_WANTED, TW_EFFECTS_COMPILED, TW_EFFECTS_SOUND } stage;
} tw_effects;

/* Which saves a game loads, and what it does to older ones. */
typedef struct tw_save_rules {
  tw_value id; /* null, or the game's */
  int64_t version;
  tw_value migrations;
} tw_save_rules;

/* What .ysls.json files say that the host provides. Each item is a tw_value in the form of a function's `signature`,
 * which may also have the number of parameters that are `optional`. */
typedef struct tw_host_definitions {
  tw_names commands, functions;
  bool exist;
} tw_host_definitions;

/* What one call of Yarn's drawn() reads. Each is a string, or null if it is computed. */
typedef struct tw_drawn_call {
  tw_value generator, path;
} tw_drawn_call;

typedef struct tw_program {
  /* Compiled code goes in `arena`, and what joins the program's tables goes in `lasting`. They are the same arena,
   * except in a game's additions. */
  tw_arena *arena, *lasting;
  tw_schema schema;
  const tw_registry *registry;
  tw_names blocks;                       /* by key */
  TW_VECTOR(const tw_block *) entrances; /* by room */
  tw_names entries;                      /* tw_story_entry, by name */
  TW_VECTOR(tw_listed_node) nodes;
  tw_names smart_variables;  /* the tw_expression of each */
  tw_position missing_start; /* of a story, if there is nothing to begin a game with */
  tw_host_definitions host;
  const tw_names *clips; /* NULL, or the voices of the game definition */
  tw_names speakers;
  tw_names shown_names;                       /* tw_label, by "entity type/key" */
  tw_names scripts;                           /* tw_script */
  TW_VECTOR(const tw_objective *) objectives; /* in the order that they are announced */
  tw_items warnings;                          /* events about the content, with which a new game begins */
  tw_names generators;                        /* a tw_generator_use for each that the content draws by name */
  tw_text language;                           /* that of the content */
  tw_names effects;                           /* tw_effects, by command */
  tw_names verbs;                             /* the tw_extension of each that plugins add */
  TW_VECTOR(const tw_extension *) hooks[TW_HOOKED_EVENTS];
  unsigned heard, observed; /* a bit for each tw_engine_event that has a listener; that has a listener or a hook */
  tw_save_rules saves;
  TW_VECTOR(tw_translation) translations;
  tw_names reworded_lines;             /* of Yarn: the name of the plugin that changed each, by id */
  tw_value data;                       /* null, or the entries of each kind that tw.data declares */
  const char *listed_plugin;           /* NULL, or the one whose texts it lists in place of the game's */
  tw_text listed_language;             /* that of the texts which it lists */
  bool is_changed_by_plugins;          /* so a translation may be of something that is gone */
  tw_names texts;                      /* a tw_value for each, by id, if it lists them */
  uint64_t name_hashes[TW_OPERATIONS]; /* how the fingerprints of each operation begin; 0 until it is first needed */
  bool autosaves, lists_texts;
  TW_VECTOR(tw_drawn_call) drawn_calls;
  bool remembers_draws; /* in TW_DRAWN */
  bool is_for_proof;    /* the compiler is also to compile the invariants and the goals of checkpoints */
  /* NULL, except in a game's additions: the copy of its program that the lists played in that game are compiled
   * against. The copy's cells, blocks, effects and warnings are only those that the base lacks. */
  const struct tw_program *base;
  /* What adventures add for handlers. The second is NULL in a project of stories alone. */
  const struct tw_game_method *room_methods;
  const tw_block *(*improvise)(tw_machine *machine, tw_value commands);
} tw_program;

/* The block that a new game runs. */
#define TW_START_KEY "start"

#define TW_START_MISSING                                                                                               \
  TW_FAULT("start-missing", "with no game definition, a story needs a \"start\"",                                      \
           "add a \"start\" to one story, or open the game idle")

/* The block that ends the game, for after a conversation that the host has started. */
#define TW_FINISH_KEY "finish"

/* Additions to `base` that are empty so far, and that grow in `arena`. */
tw_program tw_additions_to(const tw_program *base, tw_arena *arena);

/* The block with this key, or NULL. */
tw_block *tw_find_block(const tw_program *program, tw_text key);

/* The block with this key, made empty if it is new, so that it can be named before it is compiled. */
tw_block *tw_declare_block(tw_program *program, tw_text key);
tw_block *tw_program_block(tw_program *program, const char *key_format, ...) TW_PRINTF(2, 3);

/* The block of a command's effects, which the adventure compiles last. */
tw_block *tw_effects_of(tw_program *program, const tw_extension *command);

/* The block of the entry of that name. Raises if there is none, or two. */
const tw_block *tw_require_entry(tw_context *context, const tw_program *program, tw_text name);

/* How the key of a list that was made up during play begins. */
#define TW_IMPROVISED_KEY "play:"

/* How the key of a built-in command begins, when a plugin's override stands in its place. */
#define TW_ORIGINAL_KEY "original:"

/* In a played list, a command with this key is the built-in one, whatever overrides it. */
#define TW_BUILT_IN_MARK "$builtIn"

/* How the keys of Yarn's nodes and of its variables begin. */
#define TW_YARN_KEY "yarn:"
#define TW_YARN_VARIABLE_KEY "yarn:$"

/* How the keys of a graph story begin. Its name and a slash come next. */
#define TW_STORY_KEY "story:"

/* Comes between the key of a `once` option and its number, when an earlier option has the same key. */
#define TW_NAMESAKE_MARK "\t#"

/* How the key of a room's group of rules begins. */
#define TW_RULES_KEY "rules:"

/* The block that runs the listeners of an event, and its key. */
#define TW_EVENT_KEY "event:%.*s"

const char *tw_operation_name(const tw_instruction *instruction);

/* A hash of its operation and its command's name. A save never takes an instruction for one of another kind. */
uint16_t tw_kind_of_instruction(const tw_instruction *instruction);

/* Each pointer lasts until the next addition to the same block or instruction. */
tw_instruction *tw_add_instruction(tw_program *program, tw_block *block, tw_operation operation, tw_position position);
tw_operand *tw_add_operand(tw_program *program, tw_instruction *instruction, tw_text name,
                           const tw_expression *expression);

tw_instruction *tw_add_performance(tw_program *program, tw_block *block, tw_position position,
                                   const tw_behaviour *behaviour, const void *data);

/* Adds the call of a listener or a verb, which takes its arguments from the queued step that leads to the block. */
void tw_add_handler(tw_program *program, tw_block *block, const tw_extension *handler);

static inline tw_instruction *tw_last_instruction(const tw_block *block) {
  return &block->instructions.items[block->instructions.count - 1];
}

/* Says that the compiler, and not the author, put the last instruction in the block. */
static inline void tw_imply_last(tw_block *block) {
  tw_last_instruction(block)->traits = (tw_traits){.flags = TW_IMPLIED};
}

/* A branch with an empty block. With no `name`, it is known by its number. */
tw_branch *tw_add_branch(tw_program *program, tw_instruction *instruction, tw_text name);

/* Adds the instruction that sets one cell. */
tw_instruction *tw_add_assignment(tw_program *program, tw_block *block, tw_position position, tw_cell cell,
                                  const tw_expression *value);

/* The speaker with this id, declared now if it is new. */
tw_speaker *tw_declare_speaker(tw_program *program, tw_text id, const tw_label *name);

/* The entity type of the things in one room, from the room's id. */
#define TW_TARGET_TYPE "target:%s"

/* The first name given for an entity stays. Returns the reference "entity type/key", which finds it again. */
tw_text tw_declare_shown_name(tw_program *program, tw_text entity_type, tw_text key, const tw_label *name);

/* Notes something that is likely a mistake, but does not stop the content from playing. */
void tw_warn(tw_program *program, tw_position position, const char *format, ...) TW_PRINTF(3, 4);

/* The same for a warning's event. `user` is the program. */
void tw_keep_warning(void *user, tw_value warning);

/* Notes a generator's name, to be checked once the tables are loaded. */
void tw_note_generator(tw_program *program, tw_text name, tw_position position);

/* The same for one that a text draws from. */
void tw_note_wording_generator(tw_program *program, tw_text name, tw_position position);

/* Where a generator is first named, and where a text first draws from it, if one does. */
typedef struct tw_generator_use {
  tw_position first, in_wording;
} tw_generator_use;

#endif
