/* What the parts of compiling a story share. The document has been held to format/story_format.c, so the compiler
 * checks only names, types and the rules that join several fields.
 *
 * A fault in a continuation, a text or a whole expression is complained of and leaves a stand-in, so that the rest of
 * its node is checked too. Such a program is never run. */
#ifndef TW_STORY_STORY_COMPILER_H
#define TW_STORY_STORY_COMPILER_H

#include "format/format.h"
#include "front/story/story.h"
#include "index/index.h"

struct tw_story {
  tw_context *context;
  tw_program *program;
  tw_arena *arena, *scratch;
  tw_validator validator;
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
tw_text tw_id_of(const tw_node *member);

/* The members of the collection `map[key]`, by id. Some may be faulty. It unwinds unless each has an id of its own. */
tw_names tw_members_of(tw_story *story, const tw_node *map, const char *key);

/* The text under `key`, unless that is absent or empty. */
tw_text tw_text_or(const tw_node *map, const char *key, tw_text fallback);

/* Like tw_child, for an optional field whose absence would cause other faults: it unwinds if the field is faulty. */
const tw_node *tw_sound_child(tw_story *story, const tw_node *map, const char *key);

/* Validates a part that the table of fields defers until it is used, and unwinds if anything in it is wrong. */
const tw_node *tw_sound_part(tw_story *story, const tw_node *node, const tw_type_spec *type);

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

typedef struct tw_story_operator {
  const char *word;
  tw_expression_kind kind;
  enum { TW_ON_BOOLEANS, TW_ON_EQUALS, TW_ON_ORDERED, TW_ON_NUMBERS } sort;
  uint32_t least, most; /* operands */
  int precedence;       /* a higher one binds more tightly when the operation is put into words */
} tw_story_operator;

/* NULL if there is none. */
const tw_story_operator *tw_find_story_operator(tw_text word);

/* NULL reads as any type. */
tw_value_type tw_read_type(const tw_node *node);

/* A `{type, value}`, or an expression, that must fit `wanted`. */
tw_value tw_read_value_as(tw_story *story, const tw_node *node, tw_value_type wanted);
const tw_expression *tw_compile_as(tw_story *story, const tw_node *node, tw_value_type wanted);
void tw_require_fit(tw_story *story, const tw_node *node, tw_value_type found, tw_value_type wanted);

/* texts.c. Compiles a `{textRef, bindings}`, and adds its placeholders to `owner`, each named with `prefix` and run
 * only if operand `guard` is true. */
const tw_wording *tw_compile_story_text(tw_story *story, tw_instruction *owner, const tw_node *use, tw_text prefix,
                                        uint32_t guard);

/* nodes.c. A field of the game action `id`, which either of a story's two tables of actions may hold. */
const tw_node *tw_action_field(const tw_names *signatures, const tw_names *definitions, tw_text id, const char *key);

/* story_index.c. `root` is the document as it was written, faults and all. Gives the story's definition. */
tw_index_entry *tw_index_story(tw_arena *scratch, const tw_node *root, tw_text name);

/* Notes, once `root` has been validated, whether a fault of shape leaves part of the flow unknown. */
void tw_index_faulty_nodes(tw_index_entry *story, const tw_node *root);

#endif
