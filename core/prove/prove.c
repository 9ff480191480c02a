/* A proof from start to report. */
#include "machine/hooks.h"
#include "prove/prover.h"
#include <stddef.h>

static void drop_fibers(tw_prover *prover, bool (*is_dropped)(const tw_prover *, const tw_fiber *)) {
  for (tw_fiber **link = &prover->machine->fibers; *link;) {
    if (is_dropped(prover, *link))
      TW_SET(tw_journal_of(prover->machine), *link, (*link)->next);
    else
      link = &(*link)->next;
  }
}

static bool is_left_to_host(const tw_prover *prover, const tw_fiber *fiber) {
  return tw_opens_idle(prover) && !fiber->script;
}

static bool only_shows(const tw_prover *prover, const tw_fiber *fiber) {
  return fiber->script && !tw_script_matters(prover, fiber->script);
}

void tw_enter_game(tw_prover *prover) {
  tw_journal_rollback(tw_journal_of(prover->machine), prover->whole_game);
  prover->machine->world.watcher = NULL;
  drop_fibers(prover, is_left_to_host);
}

/* A search leaves out objectives, and scripts that only show things, since no condition can read either. A
 * plugin may listen for objectives, and then they stay. */
void tw_enter_search(tw_prover *prover) {
  tw_machine *machine = prover->machine;
  tw_enter_game(prover);
  TW_SET(tw_journal_of(machine), machine->ignores_objectives, !tw_is_observed(machine, TW_ON_OBJECTIVE));
  drop_fibers(prover, only_shows);
  prover->opening = tw_journal_mark(tw_journal_of(machine));
}

static void forget_all_values(tw_prover *prover) {
  TW_EACH(tw_slot *const, slot, prover->slots) tw_forget_values(prover, *slot);
}

static void begin_search(tw_prover *prover) {
  prover->fresh_starts += prover->stale_at != 0;
  tw_close_diagrams(&prover->diagrams);
  tw_arena_free(&prover->arena);
  memset(&prover->diagrams, 0, sizeof *prover - offsetof(tw_prover, diagrams));
  prover->arena = tw_arena_make(prover->context);
  tw_open_diagrams(&prover->diagrams, prover->context);
  tw_enter_game(prover);
  forget_all_values(prover);
  tw_survey_program(prover);
  forget_all_values(prover);
  prover->stale_at = 0;
  tw_enter_search(prover);
  prover->draws = tw_draws_make(prover, prover->machine, &prover->arena);
  prover->rooms_seen = TW_NEW_ARRAY(&prover->arena, bool, prover->machine->world.schema->rooms.count);
  prover->chapters = TW_NEW_ARRAY(&prover->arena, tw_chapter_result, tw_count_chapters(prover) + 1);
}

static void add_claims(tw_prover *prover, const tw_claims *claims) {
  TW_EACH(const tw_claim, claim, *claims) *TW_PUSH(&prover->lasting, prover->claims) = *claim;
}

static void list_claims(tw_prover *prover) {
  static const tw_claims none;
  const tw_adventure *adventure = prover->adventure;
  const tw_claims *kinds[] = {&prover->request->never, &prover->request->goals,
                              adventure ? &adventure->chapters : &none};
  add_claims(prover, adventure ? &adventure->invariants : &none);
  for (int kind = 0; kind < TW_KINDS_OF_CLAIM; kind++) {
    prover->first_claim[kind] = prover->claims.count;
    add_claims(prover, kinds[kind]);
  }
}

static void test_claims(tw_prover *prover) {
  for (uint32_t claim = 0; claim < prover->first_claim[TW_CHAPTER_CLAIMS]; claim++)
    for (uint32_t index = 0; index < prover->situations.count; index++) {
      tw_situation *situation = tw_situation_at(prover, index);
      tw_where_claim_holds(prover, situation, claim, situation->reached);
    }
}

static void test_bounds(tw_prover *prover) {
  prover->are_bounds_proved = tw_reached_states_repeat(prover);
  prover->has_moved_bounds = !prover->are_bounds_proved && tw_move_bounds_out(prover);
}

/* False if it ran out of steps. */
static bool search_once(tw_prover *prover) {
  begin_search(prover);
  bool is_whole = tw_within_budget(prover, tw_budget_of_stage(prover), tw_reach_states);
  bool is_spent = prover->diagrams.is_spent;
  if (is_spent && tw_has_next_stage(prover)) return false;
  if (!prover->stale_at) tw_within_budget(prover, tw_whole_budget(prover), test_claims);
  if (tw_have_draws_missed_a_read(&prover->draws)) tw_go_stale(prover);
  if (is_whole && !prover->stale_at && prover->stage != TW_SCOUTING)
    tw_within_budget(prover, tw_whole_budget(prover), test_bounds);
  return true;
}

static void search(tw_prover *prover) {
  for (;;) {
    uint32_t completions = prover->completed_values;
    bool is_finished = search_once(prover);
    /* A scout need only go again to try the verbs' new arguments. */
    if (prover->stage == TW_SCOUTING && completions == prover->completed_values) prover->stale_at = 0;
    if (is_finished && (prover->stale_at || prover->has_moved_bounds)) continue;
    if (is_finished && prover->stage != TW_SCOUTING) break;
    if (prover->stage == TW_SCOUTING) tw_order_slots(prover);
    prover->stage++;
  }
  prover->is_past_search = true;
}

static void search_and_judge(tw_prover *prover) {
  search(prover);
  if (prover->request->computed_jump.source && prover->request->goals.count)
    tw_add_caveat(prover, &prover->sampled, prover->request->computed_jump,
                  "this target is computed, so the nodes that it leads to may have been taken for entries; "
                  "name the entries");
  tw_within_budget(prover, tw_widens(prover) ? tw_budget_of_stage(prover) : tw_whole_budget(prover),
                   tw_gather_findings);
}

static tw_value prove(tw_prover *prover) {
  prover->machine->is_proving = true;
  prover->whole_game = tw_journal_mark(tw_journal_of(prover->machine));
  TW_EACH(const tw_proof_entry, entry, prover->request->entries) prover->gaps.are_all_held |= entry->channel.length > 0;
  list_claims(prover);
  tw_list_assignments(prover);
  search_and_judge(prover);
  if (prover->stage == TW_WIDENING && !prover->limits.count && !tw_has_tried_everything(prover)) {
    prover->can_settle = true;
    prover->stage++;
    search_and_judge(prover);
  }
  tw_within_budget(prover, tw_whole_budget(prover), tw_judge_chapters);
  return tw_report_proof(prover);
}

tw_value tw_prove(const tw_proof_request *request, tw_arena *answer) {
  tw_context *context = request->machine->context;
  tw_prover *prover = TW_NEW(answer, tw_prover);
  *prover = (tw_prover){.context = context, request, request->machine, request->adventure, answer};
  tw_arena *arenas[] = {&prover->lasting, &prover->arena, &prover->scratch, &prover->events, &prover->survey.arena};
  for (size_t index = 0; index < TW_COUNT(arenas); index++) *arenas[index] = tw_arena_make(context);
  tw_value *report = TW_NEW(answer, tw_value);
  tw_guard guard;
  TW_ATTEMPT(context, &guard) *report = prove(prover);
  prover->machine->world.watcher = NULL;
  tw_close_diagrams(&prover->diagrams);
  for (size_t index = 0; index < TW_COUNT(arenas); index++) tw_arena_free(arenas[index]);
  tw_propagate(&guard);
  return *report;
}
