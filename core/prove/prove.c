/* A proof from start to report. */
#include "prove/prover.h"
#include <stddef.h>

/* No condition reads whether an objective has been announced, or where a script stands that only shows things. */
void tw_enter_search(tw_prover *prover) {
  tw_machine *machine = prover->machine;
  tw_journal *journal = tw_journal_of(machine);
  tw_journal_rollback(journal, prover->whole_game);
  machine->world.watcher = NULL;
  TW_SET(journal, machine->ignores_objectives, true);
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
