/* Where something else can happen in the middle of a move. While a line, a presentation or a wait is open, which is a
 * *gap*, the engine takes other inputs.
 *
 * The player may act in any gap of a background script, so each is tried both passed and held. In a gap of the
 * foreground only a route, a script that is part way through a step, or a story's verb can move. What those touch is
 * *shared*. If the foreground touches nothing shared before a gap, or nothing after it, then they might as well have
 * moved before or after the whole action (Lipton's reduction). The other gaps are *turning points*, and are held too.
 */
#include "machine/scripts.h"
#include "prove/prover.h"

/* Whether what is running might be doing so in a gap of the foreground. */
static bool is_beside(const tw_prover *prover, const tw_slot *slot) {
  const tw_move *move = prover->trial.move;
  if (!move->script) return move->kind == TW_TYPE_VERB && !prover->adventure;
  const tw_fiber *fiber = tw_fiber_of_script(prover->machine, move->script);
  if (tw_top_frame(fiber)->busy) return false;
  if (move->script->kind == TW_ROUTE) return true;
  return slot->script != move->script && fiber->depth > 1 && fiber->frames->index == prover->trial.script_step;
}

static void share(tw_prover *prover, tw_slot *slot, bool is_write) {
  const tw_script *script = prover->trial.move->script;
  bool *marks[] = {is_write ? &slot->is_written_beside : &slot->is_read_beside,
                   script && script->kind == TW_ROUTE ? &prover->gaps.lets_routes_in : &prover->gaps.lets_others_in};
  if (!*marks[0] || !*marks[1]) tw_go_stale(prover);
  *marks[0] = *marks[1] = true;
}

void tw_note_access(tw_prover *prover, tw_slot *slot, bool is_write) {
  if (!prover->trial.move) return;
  if (is_beside(prover, slot)) share(prover, slot, is_write);
  if (slot->is_written_beside || (is_write && slot->is_read_beside)) tw_note_meeting(prover);
}

/* If the survey took the way to a turning point for mere wording, it has to look again. */
void tw_note_meeting(tw_prover *prover) {
  tw_trial *trial = &prover->trial;
  const void *site = trial->gap_since ? trial->gap_since : trial->branching_since;
  if (site && !tw_address_has(&prover->gaps.turning_points, site) && !prover->is_past_search) {
    tw_address_add(&prover->lasting, &prover->gaps.turning_points, site);
    if (!trial->gap_since || trial->is_gap_hidden) tw_go_stale(prover);
  }
  trial->has_met = true;
  trial->gap_since = trial->branching_since = NULL;
}

bool tw_is_busyness_shared(const tw_prover *prover) { return prover->adventure && prover->gaps.lets_others_in; }

static bool lets_anything_in(const tw_prover *prover) {
  return prover->gaps.lets_others_in ||
         (prover->gaps.lets_routes_in && !tw_survey_foreground(prover->machine).stops_routes);
}

void tw_note_branching(tw_prover *prover, const tw_instruction *instruction) {
  if (!tw_is_background(prover->machine->running) && lets_anything_in(prover) &&
      tw_address_has(&prover->survey.inert, instruction))
    prover->trial.branching_since = instruction;
}

/* What a handler has queued has no instruction of its own. */
static const void *site_of(const tw_prover *prover, const tw_fiber *fiber) {
  for (uint32_t depth = fiber->depth; depth-- > 0;)
    if (tw_frame_instruction(&fiber->frames[depth])) return tw_frame_instruction(&fiber->frames[depth]);
  return prover;
}

static bool is_within_inert(const tw_prover *prover, const tw_fiber *fiber) {
  return fiber->depth > 1 && tw_address_has(&prover->survey.inert, tw_frame_instruction(tw_top_frame(fiber) - 1));
}

static bool may_be_held(tw_prover *prover, const tw_fiber *fiber, const void *site) {
  tw_trial *trial = &prover->trial;
  if (trial->move->kind == TW_LET_TIME_PASS) return false;
  if (prover->gaps.are_all_held || tw_is_background(fiber)) return true;
  if (!trial->has_met || trial->gap_since || !lets_anything_in(prover)) return false;
  trial->gap_since = site;
  trial->is_gap_hidden = is_within_inert(prover, fiber);
  return tw_address_has(&prover->gaps.turning_points, site);
}

/* The whole game has gaps that a search leaves out, so those that were held are found by their sites. */
static bool was_held(tw_prover *prover, const void *site) {
  tw_trial *trial = &prover->trial;
  trial->completed++;
  TW_EACH(tw_gap, gap, trial->given.gaps) {
    if (gap->site != site) continue;
    gap->site = NULL;
    if (gap->is_held) tw_buffer_add(&trial->holds, tw_arena_print(&prover->scratch, " %u", trial->completed));
    return gap->is_held;
  }
  return false;
}

bool tw_holds_gap(tw_prover *prover, const tw_fiber *fiber) {
  tw_trial *trial = &prover->trial;
  const void *site = site_of(prover, fiber);
  bool is_held =
      trial->is_retelling ? was_held(prover, site) : may_be_held(prover, fiber, site) && tw_fork_over(prover, 2);
  if (!trial->is_retelling) *TW_PUSH(&prover->lasting, trial->way.gaps) = (tw_gap){site, is_held};
  trial->holds_wait |= is_held && fiber->wait == TW_AWAITS_TIME;
  return is_held;
}
