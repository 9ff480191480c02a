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

/* Part `index` of a tree, after its kind, offset and length. */
static inline tw_value tw_tree_part(tw_value tree, uint32_t index) {
  return index + 3 < tree.length ? tree.as.items[index + 3] : tw_null();
}

const tw_term *tw_compile_term(tw_template_compiler *compile, tw_value tree);
tw_term *tw_new_term(tw_template_compiler *compile, tw_term_kind kind, tw_value tree, uint32_t count);
const tw_term *tw_lenient_term(tw_template_compiler *compile, const tw_term *term);
void tw_complain_at_term(tw_template_compiler *compile, const tw_term *term, const char *format, ...) TW_PRINTF(3, 4);

/* Records that a template may call this extension, which may be NULL. */
void tw_link_extension(tw_catalog *catalog, const tw_extension *extension);

/* call_compiler.c */
const tw_term *tw_compile_function_call(tw_template_compiler *compile, tw_value tree);
const tw_term *tw_compile_filter_call(tw_template_compiler *compile, tw_value tree);
const tw_term *tw_compile_test_call(tw_template_compiler *compile, tw_value tree);

/* pieces.c */
const tw_piece *tw_cut_into_pieces(tw_template_compiler *compile, const tw_term *body);

#endif
