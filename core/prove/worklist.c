/* The situations that have work waiting, as a heap by priority; and the collection of garbage between two of them. */
#include "prove/prover.h"

enum { FEWEST_NODES_SWEPT = 200000 };

static void keep_situation(tw_prover *prover, const tw_situation *situation) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set sets[] = {situation->reached, situation->hopeful, situation->open,    situation->learnt,
                   situation->moved,   situation->goal,    situation->carried, situation->sampled,
                   situation->assured, situation->endless, situation->lost,    situation->leading};
  for (size_t index = 0; index < TW_COUNT(sets); index++) tw_keep_diagram(diagrams, sets[index]);
  for (uint32_t index = 0; index < situation->moves.count; index++)
    tw_keep_diagram(diagrams, situation->knowledge[index].known);
  for (uint32_t claim = 0; claim < prover->claims.count; claim++) {
    tw_keep_diagram(diagrams, situation->verdicts[claim].known);
    tw_keep_diagram(diagrams, situation->verdicts[claim].holds);
  }
  TW_EACH(tw_effect *const, effect, situation->effects) {
    tw_keep_diagram(diagrams, (*effect)->when);
    tw_keep_diagram(diagrams, (*effect)->update);
  }
  TW_EACH(tw_effect_group *const, group, situation->groups) tw_keep_diagram(diagrams, (*group)->when);
  TW_EACH(const tw_set, set, situation->by_chapter) tw_keep_diagram(diagrams, *set);
  TW_EACH(const tw_arrival, arrival, situation->arrivals) tw_keep_diagram(diagrams, arrival->so_far);
}

void tw_collect_garbage(tw_prover *prover) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_report_progress(prover);
  if (diagrams->live < prover->next_sweep || diagrams->live < FEWEST_NODES_SWEPT) return;
  TW_EACH(const tw_name, situation, prover->situations) keep_situation(prover, situation->item);
  TW_EACH(const tw_pattern, pattern, prover->kept) tw_keep_diagram(diagrams, *pattern);
  tw_keep_diagram(diagrams, prover->first_state);
  tw_sweep_diagrams(diagrams);
  prover->next_sweep = diagrams->live * 2;
}

void tw_queue_situation(tw_prover *prover, tw_situation *situation, uint64_t priority) {
  if (situation->is_queued && situation->priority <= priority) return;
  situation->is_queued = true;
  situation->priority = priority;
  TW_PUSH(&prover->arena, prover->worklist);
  tw_job *jobs = prover->worklist.items;
  uint32_t at = prover->worklist.count - 1;
  for (; at && jobs[(at - 1) / 2].priority > priority; at = (at - 1) / 2) jobs[at] = jobs[(at - 1) / 2];
  jobs[at] = (tw_job){priority, situation};
}

static tw_job take_first_job(tw_prover *prover) {
  tw_job *jobs = prover->worklist.items, first = jobs[0];
  uint32_t count = --prover->worklist.count, at = 0;
  for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
    child += child + 1 < count && jobs[child + 1].priority < jobs[child].priority;
    if (jobs[child].priority >= jobs[count].priority) break;
    jobs[at] = jobs[child];
  }
  jobs[at] = jobs[count];
  return first;
}

/* A situation that was queued again, more urgently, leaves its earlier job behind. */
tw_situation *tw_next_situation(tw_prover *prover) {
  while (prover->worklist.count) {
    tw_job job = take_first_job(prover);
    if (!job.situation->is_queued || job.situation->priority != job.priority) continue;
    job.situation->is_queued = false;
    tw_collect_garbage(prover);
    return job.situation;
  }
  return NULL;
}
