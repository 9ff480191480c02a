/* The actions worth trying. One that no rule, topic or hand-over could answer only says something, and is left out,
 * unless a plugin observes actions. */
#include "adventure/play/play.h"
#include "prove/prover.h"

typedef struct action_list {
  tw_prover *prover;
  const tw_room *room;
  tw_moves *moves;
  tw_names seen;
} action_list;

static bool is_item(const action_list *list, tw_text id) {
  return tw_names_get(&list->prover->machine->world.schema->items, id) != NULL;
}

static bool may_be_at_hand(const action_list *list, tw_text id) {
  return is_item(list, id) || tw_find_thing(list->room, id);
}

static void add_action(action_list *list, tw_text verb, tw_text first, tw_text second) {
  tw_prover *prover = list->prover;
  if (!tw_names_get(&prover->adventure->verbs, verb) || !may_be_at_hand(list, first)) return;
  bool takes_two = tw_text_is(verb, "use") || tw_text_is(verb, "give");
  if (second.length && !(takes_two && is_item(list, first) && may_be_at_hand(list, second))) return;
  tw_text key = tw_arena_print(&prover->scratch, "%.*s\n%.*s\n%.*s", TW_SHOW(verb), TW_SHOW(first), TW_SHOW(second));
  uint32_t count = list->seen.count;
  if (tw_names_intern(&prover->scratch, &list->seen, key) == count)
    tw_list_move(prover, list->moves, (tw_move){TW_ACT, verb, first, .second = second});
}

static void add_actions_of_rule(action_list *list, const tw_rule *rule) {
  const tw_adventure *adventure = list->prover->adventure;
  TW_EACH(const uint32_t, verb_index, rule->verbs)
    TW_EACH(const uint32_t, first_index, rule->firsts) {
      tw_text verb = adventure->verbs.items[*verb_index].text, first = adventure->terms.items[*first_index].text;
      if (!rule->seconds.count) add_action(list, verb, first, (tw_text){0});
      TW_EACH(const uint32_t, second_index, rule->seconds) {
        tw_text second = adventure->terms.items[*second_index].text;
        add_action(list, verb, first, second);
        if (is_item(list, first)) add_action(list, verb, second, first);
      }
    }
}

static void add_actions_on_thing(action_list *list, const tw_thing *thing) {
  const tw_schema *schema = list->prover->machine->world.schema;
  if (thing->talk) add_action(list, tw_text_of("talk"), thing->id, (tw_text){0});
  if (!thing->character || thing->character->player == TW_NONE || schema->shares_bag || schema->players.count < 2)
    return;
  TW_EACH(const tw_name, item, schema->items) add_action(list, tw_text_of("give"), item->text, thing->id);
}

/* A hook or a listener may do anything with any action. */
static void add_every_action(action_list *list) {
  const tw_adventure *adventure = list->prover->adventure;
  TW_EACH(const tw_name, verb, adventure->verbs)
    TW_EACH(const tw_name, first, adventure->terms) {
      add_action(list, verb->text, first->text, (tw_text){0});
      if (!is_item(list, first->text)) continue;
      TW_EACH(const tw_name, second, adventure->terms) add_action(list, verb->text, first->text, second->text);
    }
}

void tw_add_actions(tw_prover *prover, tw_moves *moves) {
  const tw_adventure *adventure = prover->adventure;
  const tw_room *room = tw_current_room(prover->machine);
  action_list list = {prover, room, .moves = moves};
  TW_EACH(const tw_rule, rule, room->rules) add_actions_of_rule(&list, rule);
  TW_EACH(const tw_rule, rule, adventure->rules) add_actions_of_rule(&list, rule);
  for (int kind = 0; kind < TW_THING_KINDS; kind++)
    TW_EACH(const tw_name, thing, room->things[kind]) add_actions_on_thing(&list, thing->item);
  if (adventure->attempt) add_every_action(&list);
}

void tw_add_guided_actions(tw_prover *prover, tw_moves *moves) {
  const tw_guide *guide = tw_pending_guide(prover->machine);
  if (!guide) return;
  action_list list = {prover, tw_current_room(prover->machine), .moves = moves};
  add_action(&list, guide->verb->id, guide->target, (tw_text){0});
  TW_EACH(const tw_name, term, prover->adventure->terms) {
    add_action(&list, guide->verb->id, guide->target, term->text);
    add_action(&list, guide->verb->id, term->text, guide->target);
  }
}
