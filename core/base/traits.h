/* What a piece of content is like, in a few short hashes. Compilers give these to each instruction, block and variable,
 * and saves find their things again by them after an edit. Saves hold them, so how they are made can never change. */
#ifndef TW_BASE_TRAITS_H
#define TW_BASE_TRAITS_H

#include "base/text.h"

enum { TW_TRAIT_BITS = 24, TW_TRAIT_MASK = (1 << TW_TRAIT_BITS) - 1 };

typedef enum tw_trait_flag {
  TW_IMPLIED = 1,     /* the compiler made it as a part of what holds it, so it is known only through that */
  TW_LOCAL_ID = 2,    /* its id tells it only from its siblings */
  TW_NAMED = 4,       /* its wording is its name: whichever sibling has that wording is the same thing */
  TW_LEADS_ON = 8,    /* its wording names another node, which may be renamed */
  TW_HAS_EFFECT = 16, /* to run it twice, or not at all, would change the game */
  TW_WRAPS_LINE = 32, /* it is only the test around a line that has a condition */
} tw_trait_flag;

/* The `kind` of a block or a variable. */
typedef enum tw_element_kind {
  TW_LIST_ELEMENT, /* a list that goes by its key alone, such as what a room does on entry */
  TW_BRANCH_ELEMENT,
  TW_NODE_ELEMENT,
  TW_RULE_ELEMENT,
  TW_GROUP_ELEMENT, /* the rules of a room, or the nodes and variables of a graph story */
  TW_VARIABLE_ELEMENT,
  TW_FLAG_ELEMENT,
  TW_FIRST_INSTRUCTION_KIND = 32
} tw_element_kind;

/* Each hash is 0 for a trait that the thing lacks. */
typedef struct tw_traits {
  uint32_t id; /* the author's */
  uint32_t wording, condition;
  uint16_t kind; /* for an instruction, a hash of the command's name, where one operation serves several */
  uint16_t flags;
} tw_traits;

/* A trait from any hash. It is never 0. */
static inline uint32_t tw_trait_from(uint64_t hash) {
  uint32_t trait = (uint32_t)(hash >> (64 - TW_TRAIT_BITS));
  return trait ? trait : 1;
}

/* 0 for an empty text. */
uint32_t tw_trait_of(tw_text text);

/* One trait from two. */
uint32_t tw_join_traits(uint32_t first, uint32_t second);

/* The wording of a Yarn jump or detour to the node with this title. */
static inline uint32_t tw_trait_of_call(tw_text title) {
  return tw_join_traits(tw_trait_of(title), tw_trait_from(TW_HASH_START));
}

#endif
