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

const char *tw_status_without_findings(const tw_prover *prover) {
  return prover->sampled.count ? "sampled" : prover->are_bounds_proved ? "solved" : "bounded";
}

static const char *status_of(const tw_prover *prover) {
  const tw_findings *findings = &prover->findings;
  if (findings->errors.count) return "error";
  if (findings->broken.count) return "broken";
  if (prover->limits.count) return "truncated";
  if (findings->misses_an_aim || (tw_has_tried_everything(prover) && misses_a_chapter(prover))) return "unsolved";
  return findings->loses_an_aim ? "softlocks" : tw_status_without_findings(prover);
}

static double count_lost_states(const tw_prover *prover) {
  double count = 0;
  TW_EACH(const tw_name, name, prover->situations) {
    const tw_situation *situation = name->item;
    if (tw_is_counted(prover, situation)) count += tw_size_of_set(&prover->diagrams, situation->lost);
  }
  return count;
}

static tw_value list_entries(const tw_prover *prover) {
  tw_items names = {0};
  TW_EACH(const tw_proof_entry, entry, prover->request->entries)
    tw_items_add(prover->answer, &names,
                 tw_string(tw_arena_print(prover->answer, "%.*s%s%.*s", TW_SHOW(entry->name),
                                          entry->channel.length ? " on " : "", TW_SHOW(entry->channel))));
  return tw_items_value(names);
}

tw_value tw_report_proof(tw_prover *prover) {
  tw_arena *answer = prover->answer;
  const tw_findings *findings = &prover->findings;
  tw_pairs report = {0};
  tw_put(answer, &report, "status", tw_word(status_of(prover)));
  tw_put(answer, &report, "states", tw_simplest_number(prover->states));
  if (tw_widens(prover)) tw_put(answer, &report, "states_at_most", tw_boolean(true));
  tw_put(answer, &report, "exhaustive", tw_boolean(tw_has_tried_everything(prover) && !findings->errors.count));
  tw_put(answer, &report, "is_story", tw_boolean(!prover->adventure));
  tw_put(answer, &report, "entries", list_entries(prover));
  tw_put(answer, &report, "goals", tw_items_value(findings->goals));
  tw_put(answer, &report, "witness", findings->witness);
  tw_put(answer, &report, "witnesses", tw_items_value(findings->witnesses));
  tw_put(answer, &report, "farthest", findings->farthest);
  tw_put(answer, &report, "errors", tw_items_value(findings->errors));
  tw_put(answer, &report, "broken", tw_items_value(findings->broken));
  tw_put(answer, &report, "softlocks", tw_items_value(findings->softlocks));
  tw_put(answer, &report, "lost_states", tw_simplest_number(count_lost_states(prover)));
  if (findings->has_more_softlocks) tw_put(answer, &report, "more_softlocks", tw_boolean(true));
  tw_put(answer, &report, "chapters", tw_report_chapters(prover));
  tw_put(answer, &report, "unreached", tw_list_unreached(prover));
  tw_put(answer, &report, "no_effect", tw_list_idle_rules(prover));
  tw_put(answer, &report, "sampled", list_caveats(answer, &prover->sampled));
  tw_put(answer, &report, "bounds", tw_list_bounds(prover));
  tw_put(answer, &report, "limits", list_caveats(answer, &prover->limits));
  return tw_pairs_value(report);
}
