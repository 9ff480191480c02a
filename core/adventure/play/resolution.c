/* What answers an action, and the walk that comes before it. */
#include "adventure/play/stage.h"
#include "machine/bag_changes.h"

static bool terms_match(const tw_rule *rule, const tw_action *action) {
  uint32_t first = action->first.index, second = action->second.index;
  if (!action->has_second) return !rule->seconds.count && tw_lists(&rule->firsts, first);
  if (tw_lists(&rule->firsts, first) && tw_lists(&rule->seconds, second)) return true;
  return action->second.item && tw_lists(&rule->firsts, second) && tw_lists(&rule->seconds, first);
}

static const tw_block *first_rule(const tw_rules *rules, tw_machine *machine, const tw_action *action) {
  TW_EACH(const tw_rule, rule, *rules) {
    if (tw_lists(&rule->verbs, action->verb->index) && terms_match(rule, action) && tw_holds(machine, rule->condition))
      return rule->block;
  }
  return NULL;
}

static const tw_block *look_or_talk(const tw_room *room, const tw_action *action) {
  const tw_noun *term = &action->first;
  if (action->has_second) return NULL;
  if (tw_text_is(action->verb->id, "talk"))
    return term->target ? term->target->talk : term->item == room->adventure->hint_item ? room->hint : NULL;
  if (!tw_text_is(action->verb->id, "look")) return NULL;
  const tw_block *look = tw_names_get(&room->looks, term->id);
  return look || !term->item ? look : tw_names_get(&room->adventure->item_looks, term->id);
}

/* Those of the first thing of that id in the room that has any, else those of the item. */
static const tw_names *kinds_of(const tw_room *room, tw_text id) {
  for (int kind = 0; kind < TW_THING_KINDS; kind++) {
    const tw_thing *thing = tw_names_get(&room->things[kind], id);
    if (thing && thing->kinds.count) return &thing->kinds;
  }
  return tw_names_get(&room->adventure->item_kinds, id);
}

static const tw_block *kind_rule(const tw_room *room, const tw_action *action) {
  const tw_noun *last = tw_last_noun(action);
  const tw_names *kinds = kinds_of(room, last->id);
  const tw_block *by_kind = NULL;
  TW_EACH(const tw_kind_rule, rule, room->adventure->kind_rules) {
    if (!tw_lists(&rule->verbs, action->verb->index)) continue;
    if (rule->items.count && !(action->has_second && tw_lists(&rule->items, action->first.index))) continue;
    if (rule->target != TW_NONE && rule->target == last->index) return rule->block;
    if (!by_kind && rule->target == TW_NONE && kinds && tw_names_find(kinds, rule->kind) != TW_NONE)
      by_kind = rule->block;
  }
  return by_kind;
}

static const tw_character *character_in(const tw_action *action) {
  const tw_thing *target = tw_last_noun(action)->target;
  return target ? target->character : NULL;
}

static const tw_block *gift(const tw_machine *machine, const tw_action *action) {
  const tw_world *world = &machine->world;
  const tw_character *taker = character_in(action);
  if (!taker || !action->has_second || !tw_text_is(action->verb->id, "give")) return NULL;
  bool has_own_bag = taker->player != TW_NONE && tw_bag_of(world, taker->player) != &world->bag;
  return has_own_bag ? tw_adventure_of(machine)->handover : taker->refusal;
}

const tw_block *tw_answer_to(tw_machine *machine, const tw_action *action) {
  const tw_room *room = tw_current_room(machine);
  const tw_adventure *adventure = room->adventure;
  const tw_block *block = first_rule(&room->rules, machine, action);
  if (!block) block = first_rule(&adventure->rules, machine, action);
  if (!block) block = look_or_talk(room, action);
  if (!block) block = kind_rule(room, action);
  if (!block) block = gift(machine, action);
  bool combines = action->has_second && tw_text_is(action->verb->id, "use");
  if (!block) block = tw_names_get(&adventure->fallbacks, combines ? tw_text_of("use2") : action->verb->id);
  return block ? block : adventure->last_resort;
}

tw_value tw_terms_of(tw_arena *arena, const tw_action *action) {
  const tw_character *character = character_in(action);
  tw_value *terms = TW_NEW_ARRAY(arena, tw_value, TW_TERMS);
  terms[TW_FIRST_NAME] = tw_string(action->first.reference);
  terms[TW_SECOND_NAME] = tw_string(action->second.reference);
  terms[TW_LAST_NAME] = tw_string(tw_last_noun(action)->reference);
  terms[TW_TERM_VERB] = tw_string(action->verb->id);
  terms[TW_TERM_FIRST] = tw_string(action->first.id);
  terms[TW_TERM_SECOND] = tw_string(action->second.id);
  terms[TW_TERM_CHARACTER] = character ? tw_string(character->speaker->id) : tw_word("");
  return tw_sequence(terms, TW_TERMS);
}

bool tw_recall_action(tw_machine *machine, const tw_fiber *fiber, tw_action *action) {
  return tw_read_action(machine, tw_term_of(fiber, TW_TERM_VERB), tw_term_of(fiber, TW_TERM_FIRST),
                        tw_term_of(fiber, TW_TERM_SECOND), action);
}

static bool approach(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  tw_action action;
  const tw_thing *player = tw_controlled_figure(machine);
  const tw_thing *target = tw_recall_action(machine, fiber, &action) ? tw_last_noun(&action)->target : NULL;
  if (!target || !target->room->has_layout) return true;
  tw_point to = tw_approach_point(machine, target);
  if (!to.known || tw_distance(tw_position_of(machine, player), to) == 0) return true;
  tw_walk walk = tw_prepare_walk(machine, player, to, TW_AT_GOAL);
  walk.target = target;
  /* The player may stand at a closed link already. */
  return (walk.path.barrier && tw_length_of_walk(&walk.path) == 0) || tw_begin_walk(machine, fiber, &walk);
}

static void turn(tw_machine *machine, const tw_fiber *fiber, const tw_thing *figure, const tw_thing *other) {
  tw_value facing = tw_facing_towards(machine, figure, tw_position_of(machine, other));
  if (!tw_value_identical(facing, tw_facing_of(machine, figure))) tw_face(machine, fiber, figure, facing);
}

static bool resolve(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  tw_action action;
  if (!tw_recall_action(machine, fiber, &action)) return true;
  const tw_thing *player = tw_controlled_figure(machine), *target = tw_last_noun(&action)->target;
  if (target && target->room->has_layout) {
    turn(machine, fiber, player, target);
    if (target->character) turn(machine, fiber, target, player);
  }
  tw_enter(machine, fiber, tw_answer_to(machine, &action), TW_ROLE_LIST);
  return false;
}

static bool hand_over(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  const tw_schema *schema = machine->world.schema;
  uint32_t item = tw_names_find(&schema->items, tw_term_of(fiber, TW_TERM_FIRST));
  uint32_t player = tw_names_find(&schema->players, tw_term_of(fiber, TW_TERM_CHARACTER));
  if (item == TW_NONE || player == TW_NONE) return true;
  tw_transaction transaction = tw_transaction_on(machine);
  /* The line that follows is said only if the item has changed hands. */
  if (!tw_hand_over(&transaction, (tw_lot){player, item, TW_NO_COUNT})) tw_advance(machine, fiber);
  tw_advance(machine, fiber);
  tw_commit(&transaction, fiber);
  return false;
}

static bool stroll(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  tw_walk walk = tw_prepare_walk(machine, tw_controlled_figure(machine), tw_point_in(fiber->terms), TW_ON_GROUND);
  return tw_begin_walk(machine, fiber, &walk);
}

const tw_behaviour tw_approaching = {"approach", approach, .wait = TW_AWAITS_HOST, .remainder = tw_rest_of_motion};
const tw_behaviour tw_resolving = {"resolve", .perform = resolve};
const tw_behaviour tw_handing_over = {"hand over", .perform = hand_over};
const tw_behaviour tw_strolling = {"stroll", stroll, .wait = TW_AWAITS_HOST, .remainder = tw_rest_of_motion};
