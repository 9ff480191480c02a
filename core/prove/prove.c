/* A proof from start to report. */
#include "base/number.h"
#include "machine/hooks.h"
#include "prove/prover.h"
#include <stddef.h>

/* A search leaves out objectives, and scripts that only show things, since no condition can read either. A
 * plugin may listen for objectives, and then they stay. */
void tw_enter_search(tw_prover *prover) {
  tw_machine *machine = prover->machine;
  tw_journal *journal = tw_journal_of(machine);
  tw_journal_rollback(journal, prover->whole_game);
  machine->world.watcher = NULL;
  TW_SET(journal, machine->ignores_objectives, !tw_is_observed(machine, TW_ON_OBJECTIVE));
  for (tw_fiber **link = &machine->fibers; *link;) {
    if ((*link)->script && !tw_script_matters(prover, (*link)->script))
      TW_SET(journal, *link, (*link)->next);
    else
      link = &(*link)->next;
  }
  prover->opening = tw_journal_mark(journal);
}

static void begin_search(tw_prover *prover) {
  if (prover->wants_order) tw_order_slots(prover);
  prover->reorderings += prover->wants_order;
  prover->fresh_starts += prover->stale_at != 0;
  tw_close_diagrams(&prover->diagrams);
  tw_arena_free(&prover->arena);
  memset(&prover->diagrams, 0, sizeof *prover - offsetof(tw_prover, diagrams));
  prover->arena = tw_arena_make(prover->context);
  tw_open_diagrams(&prover->diagrams, prover->context);
  tw_enter_search(prover);
  TW_EACH(tw_slot *const, slot, prover->slots) tw_forget_values(prover, *slot);
  prover->rooms_seen = TW_NEW_ARRAY(&prover->arena, bool, prover->machine->world.schema->rooms.count);
  prover->chapters = TW_NEW_ARRAY(&prover->arena, tw_chapter_result, tw_count_chapters(prover) + 1);
}

static tw_value prove(tw_prover *prover) {
  prover->machine->is_proving = true;
  prover->whole_game = tw_journal_mark(tw_journal_of(prover->machine));
  tw_survey_program(prover);
  do {
    begin_search(prover);
    tw_within_budget(prover, tw_reach_states);
    if (!prover->stale_at && !prover->wants_order) tw_within_budget(prover, tw_test_invariants);
  } while (prover->stale_at || prover->wants_order);
  prover->is_past_search = true;
  tw_within_budget(prover, tw_find_hopeful_states);
  tw_within_budget(prover, tw_gather_findings);
  tw_within_budget(prover, tw_judge_chapters);
  return tw_report_proof(prover);
}

tw_value tw_prove(const tw_proof_request *request, tw_arena *answer) {
  tw_context *context = request->machine->context;
  tw_prover *prover = TW_NEW(answer, tw_prover);
  *prover = (tw_prover){.context = context, request, request->machine, request->adventure, answer};
  prover->lasting = prover->arena = prover->scratch = prover->events = tw_arena_make(context);
  tw_value *report = TW_NEW(answer, tw_value);
  tw_guard guard;
  TW_ATTEMPT(context, &guard) *report = prove(prover);
  prover->machine->world.watcher = NULL;
  tw_close_diagrams(&prover->diagrams);
  tw_arena *arenas[] = {&prover->lasting, &prover->arena, &prover->scratch, &prover->events};
  for (size_t index = 0; index < TW_COUNT(arenas); index++) tw_arena_free(arenas[index]);
  tw_propagate(&guard);
  return *report;
}

/* ---- The budget ---- */

/* How far a proof may go, and what it says where it falls short. The budget is in steps, not in seconds, so that one
 * game gets one verdict on every machine. */

enum { EFFORT_BETWEEN_REPORTS = 500000, MOST_MEGABYTES = 2048, MANY_VALUES = 32 };

#define USUAL_EFFORT UINT64_C(400000000)

void tw_add_caveat(tw_prover *prover, tw_names *caveats, tw_position position, const char *format, ...) {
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

/* ---- The report, as plain data ---- */

/* The report of a proof, as plain data. */

void tw_put_position(tw_arena *arena, tw_pairs *fields, tw_position position) {
  if (position.source)
    tw_put(arena, fields, "file", tw_string(tw_arena_copy(arena, tw_text_of(position.source->path))));
  if (position.line) tw_put(arena, fields, "line", tw_integer(position.line));
  if (position.column) tw_put(arena, fields, "column", tw_integer(position.column));
}

static tw_value list_caveats(tw_arena *answer, const tw_names *caveats) {
  tw_items listed = {0};
  TW_EACH(const tw_name, name, *caveats) {
    const tw_caveat *caveat = name->item;
    tw_pairs fields = {0};
    tw_put(answer, &fields, "reason", tw_string(tw_arena_copy(answer, caveat->reason)));
    tw_put_position(answer, &fields, caveat->position);
    tw_items_add(answer, &listed, tw_pairs_value(fields));
  }
  return tw_items_value(listed);
}

static bool misses_a_chapter(const tw_prover *prover) {
  for (uint32_t chapter = 0; chapter < tw_count_chapters(prover); chapter++)
    if (!prover->chapters[chapter].is_met) return true;
  return false;
}

static const char *status_of(const tw_prover *prover) {
  const tw_findings *findings = &prover->findings;
  if (findings->errors.count) return "error";
  if (findings->broken.count) return "broken";
  if (prover->limits.count) return "truncated";
  if (findings->witness.type == TW_NULL || misses_a_chapter(prover)) return "unsolved";
  return findings->softlocks.count ? "softlocks" : "solved";
}

tw_value tw_report_proof(tw_prover *prover) {
  tw_arena *answer = prover->answer;
  const tw_findings *findings = &prover->findings;
  tw_pairs report = {0};
  tw_put(answer, &report, "status", tw_word(status_of(prover)));
  tw_put(answer, &report, "states", tw_simplest_number(prover->states));
  tw_put(answer, &report, "exhaustive",
         tw_boolean(!prover->limits.count && !prover->sampled.count && !prover->faults.count));
  tw_put(answer, &report, "witness", findings->witness);
  tw_put(answer, &report, "farthest", findings->farthest);
  tw_put(answer, &report, "errors", tw_items_value(findings->errors));
  tw_put(answer, &report, "broken", tw_items_value(findings->broken));
  tw_put(answer, &report, "softlocks", tw_items_value(findings->softlocks));
  tw_put(answer, &report, "lost_states", tw_simplest_number(findings->lost_states));
  if (findings->has_more_softlocks) tw_put(answer, &report, "more_softlocks", tw_boolean(true));
  tw_put(answer, &report, "chapters", tw_report_chapters(prover));
  tw_put(answer, &report, "unreached", tw_list_unreached(prover));
  tw_put(answer, &report, "no_effect", tw_list_idle_rules(prover));
  tw_put(answer, &report, "sampled", list_caveats(answer, &prover->sampled));
  tw_put(answer, &report, "limits", list_caveats(answer, &prover->limits));
  return tw_pairs_value(report);
}
