/* Story graphs, compiled to one block for each node. Only this folder knows how a story file is laid out. */
#ifndef TW_STORY_STORY_H
#define TW_STORY_STORY_H

#include "document/document.h"
#include "machine/program.h"

typedef struct tw_story tw_story;

/* The start of every key that a story puts in a save, from the story's name. Ids need then be unique only in a file. */
#define TW_STORY_PREFIX TW_STORY_KEY "%.*s/"

/* The functions that expressions have without a plugin, ended by NULL. */
extern const char *const tw_story_functions[];

bool tw_is_story(const tw_node *root);

/* Loading is in two parts, so that every story's names are known before anything is compiled. Faults are complained of;
 * only those that leave nothing to go on with unwind. */
tw_story *tw_declare_story(tw_program *program, tw_arena *scratch, const tw_node *root, tw_text name);
void tw_compile_story_nodes(tw_story *story);

/* Makes a new game play this story and end. False if it has no `start`. */
bool tw_start_with_story(tw_story *story);

#endif
