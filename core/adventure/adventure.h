/* A game definition, compiled: its command lists are blocks of the program, and what is left here decides which of
 * them answers the player. */
#ifndef TW_ADVENTURE_ADVENTURE_H
#define TW_ADVENTURE_ADVENTURE_H

#include "document/document.h"
#include "machine/machine.h"

typedef TW_VECTOR(uint32_t) tw_indexes;

typedef struct tw_verb {
  uint32_t index;
  tw_text id, label;
  tw_value join;
} tw_verb;

typedef struct tw_rule {
  tw_indexes verbs, firsts, seconds; /* the last two index the adventure's terms */
  const tw_expression *condition;
  const tw_block *block;
} tw_rule;

typedef TW_VECTOR(tw_rule) tw_rules;

typedef struct tw_target {
  tw_text id, name;
  const tw_expression *visible;
} tw_target;

typedef struct tw_room {
  uint32_t index;
  tw_text id, name;
  tw_names targets;
  tw_rules rules;
  tw_names looks; /* blocks, by what is looked at */
  const tw_block *hint;
} tw_room;

typedef struct tw_adventure {
  tw_value id; /* null when the definition gives none */
  int64_t save_version;
  tw_names verbs;
  tw_names terms; /* every item and target */
  tw_rules rules;
  tw_names item_looks, fallbacks; /* blocks */
  const tw_block *last_resort;
  const tw_item *hint_item;
  /* A new game. */
  uint32_t start_room;
  tw_indexes start_items;
  tw_value start_flags;
} tw_adventure;

/* The program's rooms each carry a tw_room. */
static inline const tw_room *tw_room_at(const tw_schema *schema, uint32_t index) {
  return schema->rooms.items[index].item;
}

/* Loading is in two parts, so that stories can be declared between them. Faults are complained of; only those that
 * leave nothing to go on with unwind. */
typedef struct tw_adventure_compiler tw_adventure_compiler;
tw_adventure_compiler *tw_declare_adventure(tw_program *program, tw_arena *scratch, const tw_node *root);
const tw_adventure *tw_compile_adventure(tw_adventure_compiler *compiler);

/* Sets the room, the bag and the flags of a new game. */
void tw_begin_adventure(const tw_adventure *adventure, tw_world *world);

/* Each starts what answers the player, or raises a Refused. `second` is empty for an action with one term. */
void tw_start_action(const tw_adventure *adventure, tw_machine *machine, tw_text verb, tw_text first, tw_text second);
void tw_start_hint(tw_machine *machine);

/* A used item is locked unless a rule that could run here names it. */
bool tw_is_locked(const tw_adventure *adventure, tw_machine *machine, const tw_item *item);

#endif
