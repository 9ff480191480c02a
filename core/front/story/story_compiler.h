/* What the parts of compiling a story share. */
/* A fault in a continuation, a text or a whole expression is complained of and leaves a stand-in, so that the rest of
 * its node is checked too. Such a program is never run. */
#ifndef TW_STORY_STORY_COMPILER_H
#define TW_STORY_STORY_COMPILER_H

#include "document/shape.h"
#include "front/story/story.h"

struct tw_story {
  tw_context *context;
  tw_program *program;
  tw_arena *arena, *scratch;
  const tw_node *root, *content;
  tw_text prefix, language;
  tw_text node; /* the id of the one being compiled */
  uint32_t deepest_call;
  /* Nodes of the document, by id. */
  tw_names nodes, entries, texts, characters, signatures, definitions;
  tw_names variables;      /* tw_variable, by id; NULL for one that is malformed */
  tw_names compiled_texts; /* by id */
  tw_names entities;       /* by entity type: a tw_names of keys (tw_text), by id */
};

/* declarations.c */

/* A collection is a map by id, or a sequence of maps that carry their id. */
tw_text tw_id_of(tw_story *story, const tw_node *member);
tw_names tw_index_collection(tw_story *story, const tw_node *collection);

/* The member of `collection` that `node[key]` names. */
void *tw_follow(tw_story *story, const tw_node *node, const char *key, const char *what, const tw_names *collection);
const tw_variable *tw_expect_variable(tw_story *story, const tw_node *id);

/* The block of the node that `id` names, and of the node where a `{flowRef, entryRef}` leads. */
tw_block *tw_node_block(tw_story *story, const tw_node *id);
tw_block *tw_target_block(tw_story *story, const tw_node *target);

/* The key of the entity that `id` names. */
tw_text tw_entity_key(tw_story *story, tw_text entity_type, const tw_node *id);

/* The character that `id` names, under this story's name for them if it gives one. */
const tw_speaker *tw_story_speaker(tw_story *story, const tw_node *id);

/* values.c */

typedef struct tw_typed {
  const tw_expression *expression;
  tw_value_type type;
} tw_typed;

/* NULL reads as any type. */
tw_value_type tw_read_type(tw_story *story, const tw_node *node);

/* A `{type, value}`, or an expression, that must fit `wanted`. */
tw_value tw_read_value_as(tw_story *story, const tw_node *node, tw_value_type wanted);
const tw_expression *tw_compile_as(tw_story *story, const tw_node *node, tw_value_type wanted);
void tw_require_fit(tw_story *story, const tw_node *node, tw_value_type found, tw_value_type wanted);

/* texts.c. Compiles a `{textRef, bindings}`, and adds its placeholders to `owner`, each named with `prefix` and run
 * only if operand `guard` is true. */
const tw_wording *tw_compile_story_text(tw_story *story, tw_instruction *owner, const tw_node *use, tw_text prefix,
                                        uint32_t guard);

/* story_translations.c. Adds the tables' translations of a text. `names` has each placeholder's tw_value_type, in
 * order, under the name that translators see. */
void tw_translate_story_text(tw_story *story, const tw_node *node, tw_wording *wording, const tw_names *names);

/* story_slips.c. Warns of fields that look meant for the engine, but that it does not read. */
void tw_warn_of_story_slips(tw_story *story);

/* nodes.c */
void tw_compile_continuation(tw_story *story, tw_block *block, const tw_node *continuation);

/* game_actions.c */
void tw_compile_game_action(tw_story *story, tw_block *block, const tw_node *node);

#endif
