/* The arguments and results that a handler declares, and how values and words are held to them. */
#ifndef TW_MACHINE_PARAMETERS_H
#define TW_MACHINE_PARAMETERS_H

#include "base/extension.h"
#include "world/schema.h"

typedef struct tw_misfit {
  const char *cause, *fix; /* NULL if nothing is wrong */
} tw_misfit;

/* How `values` (null, or a map) fails to meet the declaration. `what` is "argument" or "result". */
tw_misfit tw_check_parameters(tw_arena *arena, const tw_schema *schema, const tw_parameters *declared, tw_value values,
                              const char *what);

/* Raises an error with the misfit's fix, if there is a misfit. `format` is a TW_FAULT. */
void tw_refuse_misfit(tw_context *context, const char *code, tw_position position, tw_misfit misfit, const char *format,
                      ...) TW_PRINTF(5, 6);

const tw_parameter *tw_parameter_named(const tw_parameters *declared, tw_text name);

/* The first that still has room: by the handler's `positional`, else the required ones before the optional. */
const tw_parameter *tw_next_parameter(const tw_extension *handler, tw_pairs given);

/* `schema` may be NULL unless the sort is an item or a room. */
bool tw_is_of_sort(const tw_schema *schema, tw_sort sort, tw_value value);

/* Whether some value of that type could be of that sort. */
bool tw_may_be_of_sort(tw_value_type type, tw_sort sort);
const char *tw_describe_sort(tw_sort sort);

/* A word that does not read as its sort stays text, for the check of arguments to refuse. */
tw_value tw_read_word(tw_text word, tw_sort sort);

/* The arguments that a sequence of words gives. NAME=VALUE gives one by name. A handler that declares none gets the
 * others as a list, or under "1", "2"... `*fault` is set if a word is left over. */
tw_value tw_bind_words(tw_arena *arena, const tw_extension *handler, tw_value words, const char **fault);

#endif
