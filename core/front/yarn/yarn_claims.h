/* What a proof needs of Yarn: conditions that stand outside any node, and which nodes lead to which. */
#ifndef TW_FRONT_YARN_YARN_CLAIMS_H
#define TW_FRONT_YARN_YARN_CLAIMS_H

#include "front/yarn/yarn.h"

/* A text that is a string in a JSON or YAML file, or else the whole of its source, as an option is. */
typedef struct tw_lone_text {
  tw_text text;
  tw_position position;
  bool is_in_file;
} tw_lone_text;

typedef struct tw_claim_compiler {
  tw_program *program; /* linked, and shared with no other game */
  tw_arena *scratch;
  tw_yarn *yarn;      /* the project's; if it has none, NULL until the first claim makes an empty one */
  tw_sources sources; /* a flag or an item that one of these spells out is never taken for a slip */
} tw_claim_compiler;

/* yarn_claims.c. Compiles a Yarn expression that is a bool, names only what exists, and depends on nothing but the
 * game's state. Unwinds if it is anything else. */
const tw_expression *tw_compile_claim(tw_claim_compiler *compiler, const tw_lone_text *written);

typedef struct tw_yarn_links {
  tw_names targets;     /* by title: the tw_names of the nodes that it jumps or detours to */
  tw_position computed; /* of the first jump or detour whose target is computed, or nowhere */
} tw_yarn_links;

/* yarn_links.c. The result is in the scratch memory that the Yarn was compiled with. */
tw_yarn_links tw_links_of_yarn(const tw_yarn *yarn);

#endif
