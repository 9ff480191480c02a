/* How far a proof may go, and what it says where it falls short. The budget is in steps, not in seconds, so that one
 * game gets one verdict on every machine. */
#include "prove/prover.h"

enum { EFFORT_BETWEEN_REPORTS = 500000, MOST_MEGABYTES = 2048, MANY_VALUES = 32 };

#define USUAL_EFFORT UINT64_C(400000000)

void tw_add_caveat(tw_prover *prover, tw_names *caveats, tw_position position, const char *format, ...) {
  prover->caveats++;
  va_list arguments;
  va_start(arguments, format);
  tw_text reason = tw_arena_print_list(&prover->scratch, format, arguments);
  va_end(arguments);
  tw_text key = tw_arena_print(&prover->scratch, "%s:%u:%u: %s", position.source ? position.source->path : "",
                               position.line, position.column, reason.bytes);
  tw_caveat *caveat = tw_names_item(&prover->arena, caveats, key, sizeof *caveat);
  if (!caveat->reason.length) *caveat = (tw_caveat){tw_arena_copy(&prover->arena, reason), position};
}

void tw_stop_search(tw_prover *prover) {
  prover->is_stopping = true;
  tw_raise(prover->context, "LimitExceeded", TW_NOWHERE, TW_FAULT("search-stopped", "the search has stopped", ""));
}

void tw_report_progress(tw_prover *prover) {
  const tw_prove_options *options = &prover->request->options;
  if (prover->diagrams.effort < prover->reported_at + EFFORT_BETWEEN_REPORTS) return;
  prover->reported_at = prover->diagrams.effort;
  if (!prover->is_past_search && prover->arena.spent >> 20 > MOST_MEGABYTES) {
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "the search needs more than %d MB", MOST_MEGABYTES);
    tw_stop_search(prover);
  }
  if (options->progress && !options->progress(options->user, prover->states))
    tw_raise(prover->context, "Refused", TW_NOWHERE, TW_FAULT("proof-cancelled", "the proof was called off", ""));
}

/* What takes the most values is most often a number that grows without end. */
static void blame_widest_slot(tw_prover *prover) {
  const tw_slot *widest = NULL;
  TW_EACH(tw_slot *const, slot, prover->slots) {
    if ((*slot)->values.count > (widest ? widest->values.count : MANY_VALUES)) widest = *slot;
  }
  if (widest && !prover->is_past_search)
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "%s had taken %u values by then",
                  tw_describe_slot(prover, widest, &prover->scratch), widest->values.count);
}

TW_NOINLINE static void note_shortfall(tw_prover *prover) {
  const tw_diagrams *diagrams = &prover->diagrams;
  if (diagrams->is_spent)
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "the search needs more %s than it may have",
                  diagrams->effort > diagrams->most_effort ? "steps" : "memory");
  if (!prover->stale_at && !prover->wants_order) blame_widest_slot(prover);
}

bool tw_within_budget(tw_prover *prover, void (*work)(tw_prover *prover)) {
  tw_diagrams *diagrams = &prover->diagrams;
  diagrams->most_effort = prover->request->options.max_states > 0 ? UINT64_MAX : diagrams->effort + USUAL_EFFORT;
  diagrams->is_spent = prover->is_stopping = false;
  tw_guard guard;
  TW_ATTEMPT(prover->context, &guard) work(prover);
  if (tw_recover(&guard)) return true;
  if (!diagrams->is_spent && !prover->is_stopping) tw_unwind(prover->context);
  tw_guard_dismiss(&guard);
  note_shortfall(prover);
  return false;
}
