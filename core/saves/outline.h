/* An outline is content as a tree of traits, with none of its text: blocks hold instructions, and instructions hold the
 * blocks of their branches. A program has a whole one. A save carries the part that it refers to, and after a patch
 * that part is matched with the new program's. */
#ifndef TW_SAVES_OUTLINE_H
#define TW_SAVES_OUTLINE_H

#include "machine/program.h"

/* A save holds the nearest TW_NEAR_EFFECTS on each side of a place, and only a sum of the rest. */
enum { TW_WITNESSES = 3, TW_KEY_BITS = 42, TW_NEAR_EFFECTS = 24 };

/* What an outline adds to the flags of its traits. Saves hold these numbers. */
enum {
  TW_UNIQUE_SIGNATURE = 1 << 6, /* nothing else in the program is the same in all but its id and place */
  TW_UNIQUE_ID = 1 << 7,        /* its id is one that nothing else in the program has */
  TW_LONE_SIGNATURE = 1 << 8,   /* these two compare it only with its siblings */
  TW_LONE_WORDING = 1 << 9,
  TW_OF_PLUGIN = 1 << 10,
  TW_REPEATS_EFFECT = 1 << 11, /* it has an effect that no mark or choice keeps from happening twice */
  TW_HOLDS_IDS = 1 << 12,      /* one of its descendants has an id */
  TW_ELEMENT_FLAGS = (1 << 13) - 1,
  TW_RENAMED = 1 << 13 /* by a migration, just now; this one is not saved */
};

/* The ways to tell which side of a place a graph story's node is on. Each sees moves that the others miss. */
typedef enum tw_view {
  /* In a loop, a node is past if it is earlier in the same round, due if it is later, and both on another branch. */
  TW_BY_ROUND,
  TW_BY_CALLS, /* a node is also on the sides of the calls that run it */
  TW_BY_LOOP,  /* and all of the place's loop is on both sides. A place that is in no loop has no such view. */
  TW_VIEWS
} tw_view;

/* The names by which a save refers to an element. */
typedef enum tw_key_role {
  TW_OWN_KEY,   /* of a named block, a variable or a flag */
  TW_MARK_KEY,  /* of its cell among the marks of what was seen */
  TW_COUNT_KEY, /* of its cell among the counters */
  TW_KEY_ROLES
} tw_key_role;

typedef struct tw_keys {
  uint64_t hashes[TW_KEY_ROLES]; /* 0 for one that it lacks */
  tw_text texts[TW_KEY_ROLES];   /* a save's outline has only some of the own keys */
} tw_keys;

/* Elements are numbered in the order written, so the descendants of each come just after it. */
typedef struct tw_element {
  uint32_t parent;       /* TW_NONE for a root */
  uint32_t end;          /* the number just past its last descendant */
  uint32_t index, count; /* its place among its siblings, and how many children it has; a save may have left some out */
  tw_traits traits;
  uint32_t body, size; /* a hash of all its descendants but their ids, and how many they are; 0 for none */
  /* A sample of the tokens of its descendants that occur nowhere else in the program, ended by 0. Whatever holds these
   * after a patch holds what this held. */
  uint32_t witnesses[TW_WITNESSES];
  uint32_t targets; /* a bit for each variable, item or command that its effects act on; several may share one */
  uint32_t owner;   /* a hash of the name of the plugin that it is from, or 0 */
  union {
    /* For an instruction of a long list: the sum of the signatures of all the effects before it there, and after it. */
    struct {
      uint32_t upstream, downstream;
    };
    /* For a graph story's node in a save's outline: a bit for each of the save's states, as in tw_sides. */
    struct {
      uint16_t past[TW_VIEWS], due[TW_VIEWS];
    };
    uint32_t rank; /* for such a node in a program's outline, as in tw_flow */
  };
  tw_keys *keys; /* NULL if it has none */
  union {        /* only in a program's outline */
    const tw_block *block;
    const tw_instruction *instruction;
    const tw_variable *variable;
  };
} tw_element;

typedef TW_VECTOR(uint32_t) tw_element_numbers;

/* From a hash to the one element that has it. */
typedef struct tw_lookup {
  struct tw_lookup_slot *slots;
  uint32_t mask;
} tw_lookup;

typedef struct tw_outline {
  TW_VECTOR(tw_element) elements;
  tw_lookup by_key;
  tw_lookup by_token;         /* only in a program's outline */
  const struct tw_flow *flow; /* only in that of a program with a graph story */
} tw_outline;

#define TW_EACH_CHILD_ELEMENT(child, outline, parent)                                                                  \
  for (uint32_t child = (parent) + 1; child < (outline)->elements.items[parent].end;                                   \
       child = (outline)->elements.items[child].end)

static inline tw_element *tw_element_at(const tw_outline *outline, uint32_t number) {
  return &outline->elements.items[number];
}

static inline bool tw_has_flag(const tw_element *element, unsigned flag) { return (element->traits.flags & flag) != 0; }

static inline bool tw_has_key(const tw_element *element, tw_key_role role) {
  return element->keys && element->keys->hashes[role];
}

static inline bool tw_is_instruction(const tw_element *element) {
  return element->traits.kind >= TW_FIRST_INSTRUCTION_KIND;
}

/* Only for an element of a program's outline. */
static inline bool tw_is_menu(const tw_element *element) {
  return tw_is_instruction(element) && element->instruction->operation == TW_OP_CHOICE;
}

static inline bool tw_is_graph_node(const tw_element *element) {
  return element->traits.kind == TW_NODE_ELEMENT && tw_has_flag(element, TW_NAMED);
}

static inline bool tw_is_within(const tw_outline *outline, uint32_t number, uint32_t ancestor) {
  return number > ancestor && number < tw_element_at(outline, ancestor)->end;
}

static inline tw_space tw_space_of_key(tw_key_role role) { return role == TW_MARK_KEY ? TW_SEEN : TW_COUNTERS; }

/* ---- outline.c ---- */

/* Of a program, and of these additions to it. */
tw_outline tw_outline_of(tw_arena *arena, const tw_program *additions);

/* A hash of all that the program's outline would hold. It takes far less time than making that. */
uint64_t tw_digest_of(const tw_program *program);

/* Whether it, or anything that it holds, changes the game. */
bool tw_has_effect(const tw_instruction *instruction);

/* A token stands for an element's id; for its wording, or else its condition; or for its signature, which is all its
 * traits but its id, with its body. The first two are 0 for an element that has none. */
uint32_t tw_id_token(const tw_element *element);
uint32_t tw_wording_token(const tw_element *element);
uint32_t tw_signature(const tw_element *element);

/* The body that a list of a program's outline would have, if what one of its `once` lines or blocks guards stood there
 * plainly. */
uint32_t tw_body_unwrapped(const tw_outline *outline, uint32_t list, uint32_t once);

/* Each gives an element, or TW_NONE. A token that several have finds none. */
uint32_t tw_find_token(const tw_outline *outline, uint32_t token);
uint32_t tw_find_key_hash(const tw_outline *outline, tw_key_role role, uint64_t hash);
uint32_t tw_find_key(const tw_outline *outline, tw_key_role role, tw_text key);
uint32_t tw_child_element(const tw_outline *outline, uint32_t parent, int64_t index);

uint64_t tw_hash_key(tw_text key);

/* Fills `by_key`, once the elements are there. */
void tw_index_keys(tw_arena *arena, tw_outline *outline);

uint32_t tw_element_of_variable(const tw_outline *outline, const tw_schema *schema, const tw_variable *variable);

/* A flag's own key, which no block or variable has. */
tw_text tw_key_of_flag(tw_arena *arena, tw_text name);

tw_position tw_position_of_element(const tw_outline *outline, uint32_t number);

/* ---- excerpt.c: the part of an outline that a save carries ---- */

typedef struct tw_excerpt {
  const tw_outline *outline;
  uint64_t *included, *detailed; /* a bit for each element; the detailed are those that the save refers to */
  const struct tw_sides *sides;  /* NULL, or those of the nodes of graph stories */
} tw_excerpt;

tw_excerpt tw_new_excerpt(tw_arena *arena, const tw_outline *outline);

/* Each adds an element with as much of its surroundings as it takes to find it again. The second is for a place in a
 * list: before the instruction at `index`, or in it. */
void tw_include_element(tw_excerpt *excerpt, uint32_t number);
void tw_include_place(tw_excerpt *excerpt, uint32_t list, int64_t index);

/* Adds an element that is found again by its name, without its keys or its neighbours. */
void tw_include_name(tw_excerpt *excerpt, uint32_t number);

/* Adds a block that takes its entries in turn, with all of those. */
void tw_include_entries(tw_excerpt *excerpt, uint32_t block);

/* As one string of a save, and back. Reading raises if it is damaged. */
tw_value tw_write_excerpt(tw_arena *arena, const tw_excerpt *excerpt);
tw_outline tw_read_excerpt(tw_arena *arena, tw_text text);

/* ---- matching.c ---- */

typedef struct tw_matching {
  const tw_outline *old, *new;
  uint32_t *matches; /* for each old element, the new one that it has become, or TW_NONE */
  bool *taken;       /* for each new element; several matchings with one program may share it */
  bool is_migrated;  /* names have changed throughout, and with them the wording and conditions of commands */
  bool is_strict;    /* the old elements were gone at an earlier patch, so only a plugin's may have come back edited */
} tw_matching;

/* Fills `matches`. What is in doubt is left unmatched. */
void tw_match_outlines(tw_arena *arena, tw_matching *matching);

static inline uint32_t tw_match_of(const tw_matching *matching, uint32_t old) {
  return old == TW_NONE ? TW_NONE : matching->matches[old];
}

/* ---- heirs.c ---- */

/* Which of its keys says that it has been spent, or TW_KEY_ROLES if it is no `once`. */
tw_key_role tw_role_of_once(const tw_element *element);

/* For an old element whose mark has no place in what that has become: the new element that now guards the same, or
 * TW_NONE. */
uint32_t tw_heir_of_once(const tw_matching *matching, uint32_t old);

#endif
