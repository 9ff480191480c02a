/* How each chapter came out, and whether its checkpoint is a state that play can come to. */
#include "adventure/play/play.h"
#include "base/number.h"
#include "prove/prover.h"

static tw_set having(tw_prover *prover, tw_set states, const void *place, tw_value value) {
  tw_slot *slot = tw_address_get(&prover->slots_by_place, place);
  if (!slot || !slot->is_heeded || !states) return states;
  return tw_matching(&prover->diagrams, states, tw_pattern_of_value(prover, slot, value));
}

/* What the checkpoint gives `player` of an item, or NULL. */
static const tw_lot *listed_lot(const tw_schema *schema, const tw_opening *checkpoint, uint32_t player, uint32_t item) {
  for (uint32_t owner = 0; owner < schema->players.count; owner++) {
    if (owner != player && !schema->shares_bag) continue;
    TW_EACH(const tw_lot, lot, checkpoint->players[owner].items) {
      if (lot->item == item) return lot;
    }
  }
  return NULL;
}

static bool lists_as_used(const tw_schema *schema, const tw_opening *checkpoint, uint32_t player, uint32_t item) {
  for (uint32_t owner = 0; owner < schema->players.count; owner++)
    if ((owner == player || schema->shares_bag) && tw_lists(&checkpoint->players[owner].used, item)) return true;
  return false;
}

static tw_set with_players(tw_prover *prover, tw_set states, const tw_opening *checkpoint) {
  const tw_world *world = &prover->machine->world;
  const tw_schema *schema = world->schema;
  for (uint32_t player = 0; player < schema->players.count; player++) {
    if (player != checkpoint->player)
      states = having(prover, states, &world->parked[player].room, tw_integer(checkpoint->players[player].room));
    const tw_bag *bag = tw_bag_of(world, player);
    for (uint32_t item = 0; item < schema->items.count; item++) {
      const tw_holding *holding = &bag->holdings[item];
      const tw_lot *lot = listed_lot(schema, checkpoint, player, item);
      states = having(prover, states, &holding->held, tw_boolean(lot != NULL));
      if (!lot) continue;
      states = having(prover, states, &holding->used, tw_boolean(lists_as_used(schema, checkpoint, player, item)));
      if (lot->count != TW_NO_COUNT) states = having(prover, states, &holding->count, tw_integer(lot->count));
    }
  }
  return states;
}

/* A flag or a place that the checkpoint does not name must be unset. Of the rest, only what it names is compared. */
static tw_set with_cells(tw_prover *prover, tw_set states, const tw_opening *checkpoint) {
  const tw_world *world = &prover->machine->world;
  for (tw_space space = 0; space < TW_SPACES; space++)
    for (uint32_t index = 0; space != TW_STAGE && index < world->furnished[space]; index++) {
      tw_value value = tw_null();
      TW_EACH(const tw_setting, setting, checkpoint->settings) {
        if (setting->space == space && tw_text_equal(setting->name, world->schema->cells[space].items[index].text))
          value = setting->value;
      }
      if (value.type != TW_NULL || space == TW_FLAGS || space == TW_UNLOCKED)
        states = having(prover, states, &world->declared[space][index], value);
    }
  return states;
}

static bool checkpoint_is_reached(tw_prover *prover, uint32_t chapter) {
  const tw_opening *checkpoint =
      tw_names_get(&prover->adventure->checkpoints, prover->adventure->chapters.items[chapter].id);
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    if (situation->room != checkpoint->players[checkpoint->player].room || situation->player != checkpoint->player)
      continue;
    tw_enter_search(prover);
    tw_set states = with_cells(prover, with_players(prover, situation->reached, checkpoint), checkpoint);
    if (tw_where_claim_holds(prover, situation, prover->first_claim[TW_CHAPTER_CLAIMS] + chapter, states)) return true;
  }
  return false;
}

static tw_set states_of_chapter(tw_prover *prover, const tw_situation *situation, uint32_t chapter) {
  if (chapter == prover->chapter) return tw_union(&prover->diagrams, situation->open, situation->goal);
  return chapter < situation->by_chapter.count ? situation->by_chapter.items[chapter] : TW_NOTHING;
}

static void measure_chapter(tw_prover *prover, uint32_t chapter) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_chapter_result *result = &prover->chapters[chapter];
  TW_EACH(const tw_name, name, prover->situations) {
    const tw_situation *situation = name->item;
    tw_set states = tw_is_counted(prover, situation) ? states_of_chapter(prover, situation, chapter) : TW_NOTHING;
    result->states += tw_size_of_set(diagrams, states);
    result->lost_states += tw_size_of_set(diagrams, tw_intersection(diagrams, states, situation->lost));
    if (chapter == tw_count_chapters(prover)) result->is_met |= situation->is_over && states;
  }
}

void tw_judge_chapters(tw_prover *prover) {
  for (uint32_t chapter = 0; tw_count_chapters(prover) && chapter <= tw_count_chapters(prover); chapter++) {
    measure_chapter(prover, chapter);
    if (chapter < tw_count_chapters(prover) && prover->chapters[chapter].is_met && !prover->limits.count)
      prover->chapters[chapter].is_mismatched = !checkpoint_is_reached(prover, chapter);
  }
}

static const char *status_of_chapter(const tw_prover *prover, uint32_t chapter) {
  const tw_chapter_result *result = &prover->chapters[chapter];
  if (prover->limits.count) return "truncated";
  if (!result->is_met && (prover->findings.misses_an_aim || tw_has_tried_everything(prover))) return "unsolved";
  return result->lost_states > 0 && prover->findings.loses_an_aim ? "softlocks" : tw_status_without_findings(prover);
}

tw_value tw_report_chapters(const tw_prover *prover) {
  tw_arena *answer = prover->answer;
  tw_items chapters = {0};
  for (uint32_t chapter = 0; tw_count_chapters(prover) && chapter <= tw_count_chapters(prover); chapter++) {
    const tw_claim *claim = chapter < tw_count_chapters(prover) ? &prover->adventure->chapters.items[chapter] : NULL;
    const tw_chapter_result *result = &prover->chapters[chapter];
    tw_pairs fields = {0};
    if (claim) tw_put(answer, &fields, "checkpoint", tw_string(tw_arena_copy(answer, claim->id)));
    tw_put(answer, &fields, "status", tw_word(status_of_chapter(prover, chapter)));
    tw_put(answer, &fields, "reached", tw_boolean(result->is_met));
    tw_put(answer, &fields, "states", tw_simplest_number(result->states));
    tw_put(answer, &fields, "lost_states", tw_simplest_number(result->lost_states));
    if (result->is_mismatched) tw_put(answer, &fields, "checkpoint_mismatch", tw_boolean(true));
    if (claim) tw_put_position(answer, &fields, claim->position);
    tw_items_add(answer, &chapters, tw_pairs_value(fields));
  }
  return tw_items_value(chapters);
}
