/* How far a proof may go, and what it says where it falls short. The budget is in steps, not in seconds, so that one
 * game gets one verdict on every machine. */
#include "prove/prover.h"

enum { EFFORT_BETWEEN_REPORTS = 500000, MOST_MEGABYTES = 2048, MANY_VALUES = 32 };

enum { USUAL_EFFORT = 400000000, EFFORT_OF_GLANCE = 150000, EFFORT_OF_SCOUT = 30000000, EFFORT_OF_STORY = 6000000 };

bool tw_has_next_stage(const tw_prover *prover) {
  bool may_widen = !prover->adventure && prover->request->options.max_states == 0;
  return prover->stage < TW_SEARCHING ||
         (may_widen && prover->stage < (prover->can_settle ? TW_SETTLING : TW_PERSISTING));
}

uint64_t tw_budget_of_stage(const tw_prover *prover) {
  static const uint64_t budgets[] = {
      [TW_GLANCING] = EFFORT_OF_GLANCE, [TW_SCOUTING] = EFFORT_OF_SCOUT,  [TW_SEARCHING] = EFFORT_OF_STORY,
      [TW_WIDENING] = USUAL_EFFORT / 4, [TW_SETTLING] = USUAL_EFFORT / 4, [TW_PERSISTING] = USUAL_EFFORT / 16};
  return tw_has_next_stage(prover) || tw_widens(prover) ? budgets[prover->stage] : tw_whole_budget(prover);
}

uint64_t tw_whole_budget(const tw_prover *prover) {
  return prover->request->options.max_states > 0 ? UINT64_MAX / 2 : USUAL_EFFORT;
}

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
  if (!prover->stale_at) blame_widest_slot(prover);
}

bool tw_within_budget(tw_prover *prover, uint64_t steps, void (*work)(tw_prover *prover)) {
  tw_diagrams *diagrams = &prover->diagrams;
  diagrams->most_effort = diagrams->effort + steps;
  diagrams->is_spent = prover->is_stopping = false;
  tw_guard guard;
  TW_ATTEMPT(prover->context, &guard) work(prover);
  if (tw_recover(&guard)) return true;
  if (!diagrams->is_spent && !prover->is_stopping) tw_unwind(prover->context);
  tw_guard_dismiss(&guard);
  note_shortfall(prover);
  return false;
}
