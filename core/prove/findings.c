/* What a search has found, each thing with the script that shows it. */
#include "adventure/play/play.h"
#include "base/number.h"
#include "prove/prover.h"
#include <stdlib.h>

enum { MOST_LISTED = 20, MOST_LOSSES_TRACED = 200 };

/* A place in the game, and perhaps an effect to take from there. */
typedef struct lead {
  tw_whereabouts place;
  const tw_effect *effect;
} lead;

static uint64_t order_of(const lead *lead) { return lead->place.situation->arrivals.items[lead->place.arrival].order; }

static void offer(tw_prover *prover, lead *best, tw_situation *situation, tw_set states, const tw_effect *effect) {
  if (!states) return;
  lead offered = {tw_first_reached(prover, situation, states), effect};
  if (!best->place.situation || order_of(&offered) < order_of(best)) *best = offered;
}

/* A finding that cannot be replayed from the start is not reported, and the proof is marked as incomplete. */
static bool follow(tw_prover *prover, lead lead, const char *what, tw_trail *trail) {
  if (!lead.place.situation) return false;
  *trail = tw_trail_to(prover, lead.place, lead.effect);
  if (!trail->is_sound)
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "%s was found, but could not be played again", what);
  return trail->is_sound;
}

static void find_witness(tw_prover *prover) {
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    if (situation->is_over) offer(prover, &best, situation, situation->reached, NULL);
  }
  tw_trail trail;
  if (follow(prover, best, "an ending", &trail)) prover->findings.witness = tw_pairs_value(trail.fields);
}

static void find_errors(tw_prover *prover) {
  static const char *const keys[] = {"message", "code", "reason", "args",     "fix",        "plugin",
                                     "file",    "line", "column", "end_line", "end_column", "traceback"};
  uint32_t count = prover->faults.count < MOST_LISTED ? prover->faults.count : MOST_LISTED;
  lead *leads = TW_NEW_ARRAY(&prover->arena, lead, count);
  TW_EACH(const tw_name, name, prover->effects) {
    const tw_effect *effect = name->item;
    if (effect->fault >= count) continue;
    tw_set states = tw_matching(&prover->diagrams, effect->source->reached, effect->when);
    offer(prover, &leads[effect->fault], effect->source, states, effect);
  }
  for (uint32_t index = 0; index < count; index++) {
    tw_trail trail;
    if (!follow(prover, leads[index], "an error", &trail)) continue;
    for (size_t key = 0; key < TW_COUNT(keys); key++)
      tw_put(prover->answer, &trail.fields, keys[key], tw_value_get(trail.fault, keys[key]));
    tw_items_add(prover->answer, &prover->findings.errors, tw_pairs_value(trail.fields));
  }
}

void tw_test_invariants(tw_prover *prover) {
  for (uint32_t claim = 0; claim < tw_count_invariants(prover); claim++)
    TW_EACH(const tw_name, name, prover->situations) {
      tw_situation *situation = name->item;
      tw_where_claim_holds(prover, situation, claim, situation->reached);
    }
}

static void find_broken_invariant(tw_prover *prover, uint32_t number) {
  const tw_claim *claim = &prover->adventure->invariants.items[number];
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    offer(prover, &best, situation,
          tw_matching(&prover->diagrams, situation->reached, situation->verdicts[number].holds), NULL);
  }
  tw_trail trail;
  if (!follow(prover, best, "a broken invariant", &trail)) return;
  tw_put(prover->answer, &trail.fields, "invariant", tw_integer(number + 1));
  tw_put(prover->answer, &trail.fields, "condition", tw_value_copy(prover->answer, claim->written));
  tw_put_position(prover->answer, &trail.fields, claim->position);
  tw_items_add(prover->answer, &prover->findings.broken, tw_pairs_value(trail.fields));
}

static int compare_leads(const void *one, const void *other) {
  const lead *left = one, *right = other;
  if (order_of(left) != order_of(right)) return order_of(left) < order_of(right) ? -1 : 1;
  return (left->effect->number > right->effect->number) - (left->effect->number < right->effect->number);
}

static tw_set lost_in(tw_prover *prover, const tw_situation *situation) {
  return tw_difference(&prover->diagrams, situation->reached, situation->hopeful);
}

static lead lead_to_loss(tw_prover *prover, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  lead found = {0};
  if (!effect->target || effect->target->hopeful == effect->target->reached) return found;
  tw_set able = tw_matching(diagrams, effect->source->hopeful, effect->when);
  offer(prover, &found, effect->source,
        tw_before_change(diagrams, able, effect->change, lost_in(prover, effect->target)), effect);
  return found;
}

/* Losses count as one when the same thing in the content ran, whichever verb or state led to it. */
static void add_softlock(tw_prover *prover, tw_trail trail, tw_names *causes) {
  tw_arena *answer = prover->answer;
  tw_position at = trail.position;
  tw_text cause =
      at.source ? tw_arena_print(&prover->arena, "%s:%u:%u", at.source->path, at.line, at.column) : trail.action;
  uint32_t count = causes->count;
  if (tw_names_intern(&prover->arena, causes, cause) < count) return;
  tw_put(answer, &trail.fields, "action", tw_string(trail.action));
  tw_put(answer, &trail.fields, "input", tw_string(trail.input));
  if (trail.room.length) tw_put(answer, &trail.fields, "room", tw_string(trail.room));
  tw_put_position(answer, &trail.fields, at);
  tw_items_add(answer, &prover->findings.softlocks, tw_pairs_value(trail.fields));
}

static void find_softlocks(tw_prover *prover) {
  TW_VECTOR(lead) leads = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    const tw_situation *situation = name->item;
    if (!situation->is_running)
      prover->findings.lost_states += tw_size_of_set(&prover->diagrams, lost_in(prover, situation));
  }
  for (uint32_t index = 0; index < prover->effects.count; index++) {
    lead found = lead_to_loss(prover, prover->effects.items[index].item);
    if (found.effect) *TW_PUSH(&prover->arena, leads) = found;
  }
  if (leads.count) qsort(leads.items, leads.count, sizeof(lead), compare_leads);
  tw_names causes = {0};
  uint32_t index = 0;
  for (; index < leads.count && index < MOST_LOSSES_TRACED && causes.count < MOST_LISTED; index++) {
    tw_trail trail;
    if (follow(prover, leads.items[index], "a softlock", &trail)) add_softlock(prover, trail, &causes);
  }
  prover->findings.has_more_softlocks = index < leads.count;
}

/* With no ending to show, the last state to be reached shows how far a player can get. */
static void find_farthest(tw_prover *prover) {
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    uint32_t count = situation->arrivals.count;
    if (!count || situation->is_running) continue;
    tw_set earlier = count > 1 ? situation->arrivals.items[count - 2].so_far : TW_NOTHING;
    lead latest = {0};
    offer(prover, &latest, situation, tw_difference(&prover->diagrams, situation->reached, earlier), NULL);
    if (latest.place.situation && (!best.place.situation || order_of(&latest) > order_of(&best))) best = latest;
  }
  tw_trail trail;
  if (follow(prover, best, "a dead end", &trail)) prover->findings.farthest = tw_pairs_value(trail.fields);
}

void tw_gather_findings(tw_prover *prover) {
  find_errors(prover);
  for (uint32_t number = 0; number < tw_count_invariants(prover); number++) find_broken_invariant(prover, number);
  find_witness(prover);
  if (!prover->knows_hopeful) return;
  if (tw_situation_at(prover, 0)->hopeful)
    find_softlocks(prover);
  else
    find_farthest(prover);
}

/* ---- Coverage ---- */

/* The content that no state reached. A part of something that is itself unreached is not listed again. */

typedef struct listing {
  tw_prover *prover;
  tw_items found;
} listing;

static bool was_entered(const tw_prover *prover, const tw_block *block) {
  return tw_address_has(&prover->entered, block);
}

static tw_position position_of(const tw_block *block) {
  return block->position.source || !block->instructions.count ? block->position : block->instructions.items->position;
}

static void add(listing *list, const char *kind, tw_text id, tw_position position) {
  tw_arena *answer = list->prover->answer;
  tw_pairs fields = {0};
  tw_put(answer, &fields, "kind", tw_word(kind));
  tw_put(answer, &fields, "id", tw_string(tw_arena_copy(answer, id)));
  tw_put_position(answer, &fields, position);
  tw_items_add(answer, &list->found, tw_pairs_value(fields));
}

static tw_text after_colon(tw_text key) { return tw_text_from(key, tw_text_find(key, tw_text_of(":")) + 1); }

static void list_branches(listing *list, const tw_block *block) {
  TW_EACH(const tw_instruction, instruction, block->instructions)
    TW_EACH(const tw_branch, branch, instruction->branches) {
      if (!branch->block) continue;
      tw_position position = position_of(branch->block).source ? position_of(branch->block) : instruction->position;
      tw_text trace = branch->block->trace;
      if (was_entered(list->prover, branch->block))
        list_branches(list, branch->block);
      else if (branch->option)
        add(list, branch->option->seen ? "topic" : "option", branch->name, position);
      else if (tw_text_starts(trace, tw_text_of("listener:")))
        add(list, "listener", after_colon(trace), instruction->position);
    }
}

static void list_block(listing *list, const tw_block *block) {
  bool is_node = tw_text_starts(block->key, tw_text_of("yarn:")) || tw_text_starts(block->key, tw_text_of("story:"));
  bool runs_unseen =
      tw_text_starts(block->key, tw_text_of("event:")) || tw_text_starts(block->key, tw_text_of("script:"));
  if (runs_unseen || was_entered(list->prover, block) || tw_text_is(block->key, TW_START_KEY))
    list_branches(list, block);
  else if (is_node)
    add(list, "node", after_colon(block->key), position_of(block));
  else if (tw_text_starts(block->key, tw_text_of("talk:")))
    add(list, "talk", after_colon(block->key), position_of(block));
}

static void list_rules(listing *list, const tw_rules *rules) {
  TW_EACH(const tw_rule, rule, *rules) {
    if (!was_entered(list->prover, rule->block))
      add(list, "rule", after_colon(rule->block->trace), position_of(rule->block));
  }
}

void tw_note_action(tw_prover *prover, const tw_move *move) {
  const tw_trial *trial = &prover->trial;
  if (trial->traced.count && tw_text_starts(trial->traced.items[0]->trace, tw_text_of("rule:")))
    tw_names_intern(&prover->arena, &prover->answered_actions, tw_spell_move(&prover->scratch, move));
}

static tw_text text_in(tw_value map, const char *key) {
  return tw_value_get(map, key).type == TW_STRING ? tw_string_text(tw_value_get(map, key)) : tw_text_of("");
}

/* A signal's `fallback` is the action by which a player does without it. */
static void list_fallbacks(listing *list, const tw_adventure *adventure) {
  tw_value signals = tw_value_get(tw_value_get(adventure->definition, "reality"), "signals");
  for (uint32_t index = 0; index < signals.length; index++) {
    tw_value fallback = tw_value_get(signals.as.items[index], "fallback");
    tw_move move = {TW_ACT, text_in(fallback, "verb"), text_in(fallback, "a"), .second = text_in(fallback, "b")};
    tw_text id = text_in(signals.as.items[index], "id"), action = tw_spell_move(&list->prover->scratch, &move);
    if (fallback.type == TW_MAP && tw_names_find(&list->prover->answered_actions, action) == TW_NONE)
      add(list, "fallback", id, position_of(tw_names_get(&adventure->signals, id)));
  }
}

tw_value tw_list_unreached(tw_prover *prover) {
  const tw_program *program = prover->machine->program;
  listing list = {.prover = prover};
  TW_EACH(const tw_name, name, program->schema.rooms) {
    const tw_room *room = name->item;
    if (prover->rooms_seen[room->index])
      list_rules(&list, &room->rules);
    else
      add(&list, "room", room->id, position_of(room->hint));
  }
  if (prover->adventure) list_rules(&list, &prover->adventure->rules);
  if (prover->adventure) list_fallbacks(&list, prover->adventure);
  TW_EACH(const tw_name, block, program->blocks) list_block(&list, block->item);
  const tw_program *additions = prover->machine->additions;
  if (additions)
    TW_EACH(const tw_name, block, additions->blocks) list_block(&list, block->item);
  return tw_items_value(list.found);
}

static bool tries_to_change(const tw_block *block) {
  TW_EACH(const tw_instruction, instruction, block->instructions) {
    tw_operation operation = instruction->operation;
    if (operation == TW_OP_ASSIGN || operation == TW_OP_DRAW_INTO || tw_changes_bag(operation)) return true;
    TW_EACH(const tw_branch, branch, instruction->branches) {
      if (branch->block && tries_to_change(branch->block)) return true;
    }
  }
  return false;
}

static void list_idle_rules(listing *list, const tw_rules *rules) {
  TW_EACH(const tw_rule, rule, *rules) {
    const tw_block *block = rule->block;
    if (was_entered(list->prover, block) && !tw_address_get(&list->prover->entered, block) && tries_to_change(block))
      add(list, "rule", after_colon(block->trace), position_of(block));
  }
}

tw_value tw_list_idle_rules(tw_prover *prover) {
  listing list = {.prover = prover};
  TW_EACH(const tw_name, room, prover->machine->program->schema.rooms)
    list_idle_rules(&list, &((const tw_room *)room->item)->rules);
  if (prover->adventure) list_idle_rules(&list, &prover->adventure->rules);
  return tw_items_value(list.found);
}

/* ---- How each chapter came out, and whether play can reach its checkpoint ---- */

/* How each chapter came out, and whether its checkpoint is a state that play can come to. */

static tw_set having(tw_prover *prover, tw_set states, const void *place, tw_value value) {
  const tw_slot *slot = tw_address_get(&prover->slots_by_place, place);
  if (!slot || slot->precision.ceiling == 0 || !states) return states;
  tw_pattern pattern = TW_NOTHING;
  for (uint32_t number = 0; number < slot->values.count; number++) {
    tw_bindings binding = {&(tw_binding){slot->index, number}, 1, 1};
    if (tw_slot_value_passes_for(slot, number, value))
      pattern = tw_either(&prover->diagrams, pattern, tw_pattern_of(&prover->diagrams, &binding));
  }
  return tw_matching(&prover->diagrams, states, pattern);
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
    if (tw_where_claim_holds(prover, situation, tw_count_invariants(prover) + chapter, states)) return true;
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
    tw_set states = situation->is_running ? TW_NOTHING : states_of_chapter(prover, situation, chapter);
    result->states += tw_size_of_set(diagrams, states);
    if (prover->knows_hopeful)
      result->lost_states += tw_size_of_set(diagrams, tw_difference(diagrams, states, situation->hopeful));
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
  if (!result->is_met) return "unsolved";
  return result->lost_states > 0 && tw_situation_at(prover, 0)->hopeful ? "softlocks" : "solved";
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
