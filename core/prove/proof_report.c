/* The report of a proof, as plain data. */
#include "base/number.h"
#include "prove/prover.h"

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
