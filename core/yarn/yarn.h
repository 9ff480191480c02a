/* Yarn, compiled to one block for each node. lua/talewick/yarn parses and checks it, and lowering.lua there describes
 * the forms that arrive here. */
#ifndef TW_YARN_YARN_H
#define TW_YARN_YARN_H

#include "machine/program.h"

typedef struct tw_yarn tw_yarn;

typedef struct tw_yarn_sources {
  TW_VECTOR(const tw_source *) files;
  tw_text language; /* empty when no project file names one */
  int64_t version;
} tw_yarn_sources;

/* What the parser needs to be told, once the graph stories' variables are declared. */
tw_value tw_yarn_request(const tw_program *program, tw_arena *scratch, const tw_yarn_sources *sources);

/* Declares the nodes and variables of what the parser gave back. Unwinds if that has errors. */
tw_yarn *tw_declare_yarn(tw_program *program, tw_arena *scratch, const tw_yarn_sources *sources, tw_value parsed);
void tw_compile_yarn(tw_yarn *yarn);

/* Makes a new game play the node Start, or else the first, and end. */
void tw_start_with_yarn(tw_yarn *yarn);

#endif
