/* The language that a generator is written in. */
#ifndef TW_GRAMMAR_GRAMMAR_H
#define TW_GRAMMAR_GRAMMAR_H

#include "base/extension.h"

typedef struct tw_grammar tw_grammar;

/* By exact name, else by language alone: fr_CA finds fr. NULL when there is none. It lasts as long as `arena`. */
const tw_grammar *tw_find_grammar(tw_arena *arena, const tw_registry *registry, tw_text locale);

/* By exact name only, and whatever plugins define. NULL when there is none. */
const tw_grammar *tw_built_in_grammar(tw_text locale);

/* "pt_PT" for "pt-pt", terminated. */
tw_text tw_normal_locale(tw_arena *arena, tw_text locale);

tw_text tw_grammar_locale(const tw_grammar *grammar);

/* The rules that a plugin or the host adds to it, or NULL. */
const tw_extension *tw_grammar_extension(const tw_grammar *grammar);

#endif
