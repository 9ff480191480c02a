/* A game or a mod may replace or amend a shipped list or generator so that the shipped generators which use it no
 * longer work. That is a fault only if something draws one of those, and its place is then the user's definition. */
#ifndef TW_TABLES_SHIPPED_FIT_H
#define TW_TABLES_SHIPPED_FIT_H

#include "tables/template.h"

bool tw_is_shipped(tw_position position);

/* What one pass of checks has been through, so that it reports each list once. */
typedef struct tw_fit_check {
  tw_arena *scratch;
  tw_names generators, lists;
} tw_fit_check;

/* For a draw of `generator` at `use`. Complains of each list that lacks a tag which its shipped templates, or those
 * that they call, ask for. */
void tw_check_fit(tw_fit_check *check, const tw_generator *generator, tw_position use);

/* The same for each generator that the user's templates in this load call. */
void tw_check_fit_of_calls(tw_arena *scratch, const tw_catalog *catalog);

/* For a draw that failed in a shipped part of `generator`. If that uses a definition of the user's, the error takes
 * its place. `template` and `term` may be NULL. */
void tw_blame_misfit(tw_context *context, tw_error *error, const tw_generator *generator, const tw_template *template,
                     const tw_term *term);

#endif
