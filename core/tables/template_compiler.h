/* From the parser's tree to terms. lua/talewick/template/parser.lua describes the tree. */
#ifndef TW_TABLES_TEMPLATE_COMPILER_H
#define TW_TABLES_TEMPLATE_COMPILER_H

#include "tables/loader.h"
#include "tables/template.h"

/* `filters` is NULL, or a sequence of names that tw_check_filter_names has passed. */
const tw_template *tw_compile_template(tw_loader *loader, tw_generator *generator, const tw_node *node, const char *id,
                                       const tw_node *filters);

/* Complains of each name that is no filter, and returns whether there was none. */
bool tw_check_filter_names(tw_loader *loader, const tw_node *filters);

typedef struct tw_template_compiler {
  tw_loader *loader;
  tw_generator *generator;
  tw_template *template;
  uint32_t depth;
  uint32_t loop_mentions, loop_escapes; /* uses of `loop`, and those that might reach `loop.parent` */
  bool capturing;                       /* inside `apply` or a `set` block, where text keeps its spacing */
} tw_template_compiler;

/* pieces.c */
const tw_piece *tw_cut_into_pieces(tw_template_compiler *compile, const tw_term *body);

#endif
