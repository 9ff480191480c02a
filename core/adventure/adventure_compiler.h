/* What the parts of compiling a game definition share. */
#ifndef TW_ADVENTURE_ADVENTURE_COMPILER_H
#define TW_ADVENTURE_ADVENTURE_COMPILER_H

#include "adventure/adventure.h"
#include "document/shape.h"

struct tw_adventure_compiler {
  tw_context *context;
  tw_program *program;
  tw_arena *arena, *scratch;
  tw_adventure *adventure;
  const tw_node *root;
  bool demands_ids; /* schema 3 */
  tw_names stable_ids, line_ids;
  tw_names used_effects; /* the custom commands whose effects are called for */
  const tw_speaker *hint_voice;
  const tw_block *no_hint;
  tw_room *room; /* being compiled, or NULL */
  tw_text scope; /* its id, or "game" */
};

/* commands.c. `path` is the format's positional key of the list, which names the counters of blocks with no id. */
void tw_compile_commands(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, tw_text path);

/* flow_commands.c */
void tw_compile_used_effects(tw_adventure_compiler *compiler);

/* A hash of what a node says, whatever the order of its keys. */
uint64_t tw_hash_node(const tw_node *node);

/* The `id` of a rule, listener, option or block, once it is known to be unique; empty if it may have none. */
tw_text tw_claim_id(tw_adventure_compiler *compiler, const tw_node *node, const char *what);

/* Complains of whatever `node` has under one of `keys` (ended by NULL), and returns whether it had anything. */
bool tw_refuse_unsupported(tw_context *context, const tw_node *node, const char *const *keys);

/* conditions.c. NULL gives NULL, which always holds. */
const tw_expression *tw_compile_condition(tw_adventure_compiler *compiler, const tw_node *node);
tw_cell tw_flag_cell(tw_adventure_compiler *compiler, tw_text name);
tw_value tw_expect_flag_value(tw_adventure_compiler *compiler, const tw_node *node);
uint32_t tw_expect_item(tw_adventure_compiler *compiler, const tw_node *node);
uint32_t tw_expect_room(tw_adventure_compiler *compiler, const tw_node *node);

/* The condition that something has not been seen yet, and the instruction that marks it so. */
const tw_expression *tw_not_seen(tw_adventure_compiler *compiler, tw_text key);
void tw_add_seen_mark(tw_adventure_compiler *compiler, tw_block *block, tw_text key, tw_position position);

/* lines.c */
typedef struct tw_line_setting {
  const tw_speaker *speaker;
  bool has_terms; /* {item}, {target} and {name} are placeholders */
} tw_line_setting;

/* Adds the text's placeholders to `owner`, each named with `prefix` and run only if operand `guard` is true. */
const tw_wording *tw_compile_text(tw_adventure_compiler *compiler, tw_instruction *owner, const tw_node *node,
                                  tw_text prefix, uint32_t guard, bool has_terms);
tw_line *tw_add_line(tw_adventure_compiler *compiler, tw_block *block, const tw_node *text, tw_line_setting setting);
tw_value tw_claim_line_id(tw_adventure_compiler *compiler, const tw_node *node);

/* Says one of `lines` (a line, or a list of them), which `selection` picks. */
void tw_add_line_list(tw_adventure_compiler *compiler, tw_block *block, const tw_node *lines, tw_line_setting setting,
                      tw_selection selection);

const tw_speaker *tw_expect_speaker(tw_adventure_compiler *compiler, const tw_node *node);

/* rules.c: what a room and the game as a whole both have. */
void tw_compile_rules(tw_adventure_compiler *compiler, tw_rules *rules, const tw_node *nodes);
void tw_compile_listeners(tw_adventure_compiler *compiler, const tw_node *nodes);

/* rooms.c. For these two, `user` is the compiler. */
void tw_declare_room(void *user, const tw_node *node);
void tw_compile_room(void *user, const tw_node *node);

/* A block that says the next of `lines` each time; `key` names it and its counter. */
const tw_block *tw_compile_look(tw_adventure_compiler *compiler, tw_text key, const tw_node *lines);

/* definition.c: the `name` in a map, else `id`. */
tw_text tw_name_in(tw_adventure_compiler *compiler, const tw_node *node, tw_text id);

#endif
