/* Yarn, compiled to one block for each node. Each file is parsed alone, and then they are checked and compiled
 * together. */
#ifndef TW_FRONT_YARN_YARN_H
#define TW_FRONT_YARN_YARN_H

#include "machine/program.h"

typedef struct tw_yarn tw_yarn;

/* One file, parsed. It depends on nothing but its source, is never changed, and holds its own syntax errors, so it can
 * serve one load after another. */
typedef struct tw_yarn_file tw_yarn_file;

/* The result is in `arena`. It and `source` must last as long as any program that is compiled from them. */
const tw_yarn_file *tw_parse_yarn(tw_arena *arena, const tw_source *source);
const tw_source *tw_yarn_source(const tw_yarn_file *file);

/* The recordings that a project has for one language. */
typedef struct tw_recordings {
  tw_text language;
  tw_names paths; /* a const char * for each, by the id of its line without "line:" */
} tw_recordings;

typedef struct tw_yarn_sources {
  TW_VECTOR(const tw_yarn_file *) files;
  tw_text language; /* empty when no project file names one */
  int64_t version;
  TW_VECTOR(tw_recordings) recordings;
} tw_yarn_sources;

/* Checks the files as one program, and declares its nodes and variables. Unwinds if it has errors. The graph stories'
 * variables must be declared first. */
tw_yarn *tw_declare_yarn(tw_program *program, tw_arena *scratch, const tw_yarn_sources *sources);
void tw_compile_yarn(tw_yarn *yarn);

/* Makes a new game play the node Start, or else the first, and end. */
void tw_start_with_yarn(tw_yarn *yarn);

#endif
