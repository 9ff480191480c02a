/* Checks the player's action, and finds what answers it. */
#include "adventure/adventure.h"

typedef struct term {
  tw_text id, name;
  uint32_t index;      /* among the adventure's terms, or TW_NONE */
  const tw_item *item; /* set when it is in the bag */
} term;

typedef struct action {
  const tw_verb *verb;
  term first, second;
  bool has_second;
} action;

void tw_begin_adventure(const tw_adventure *adventure, tw_world *world) {
  world->room = adventure->start_room;
  TW_EACH(const uint32_t, item, adventure->start_items) tw_bag_gain(world, *item);
  for (uint32_t index = 0; index < adventure->start_flags.length; index++) {
    tw_pair flag = adventure->start_flags.as.pairs[index];
    tw_world_set_named(world, TW_FLAGS, tw_string_text(flag.key), flag.value);
  }
}

static const tw_room *current_room(const tw_machine *machine) {
  return tw_room_at(machine->world.schema, machine->world.room);
}

static bool lists(const tw_indexes *indexes, uint32_t wanted) {
  TW_EACH(const uint32_t, index, *indexes) {
    if (*index == wanted) return true;
  }
  return false;
}

static bool some_rule_names(const tw_rules *rules, tw_machine *machine, uint32_t named) {
  TW_EACH(const tw_rule, rule, *rules) {
    if ((lists(&rule->firsts, named) || lists(&rule->seconds, named)) && tw_holds(machine, rule->condition))
      return true;
  }
  return false;
}

bool tw_is_locked(const tw_adventure *adventure, tw_machine *machine, const tw_item *item) {
  if (!machine->world.bag.used[item->index]) return false;
  uint32_t named = tw_names_find(&adventure->terms, item->id);
  return !some_rule_names(&current_room(machine)->rules, machine, named) &&
         !some_rule_names(&adventure->rules, machine, named);
}

static _Noreturn void refuse_term(tw_machine *machine, tw_text id) {
  const tw_world *world = &machine->world;
  if (tw_names_get(&world->schema->items, id))
    tw_raise(machine->context, "Refused", TW_NOWHERE, "\"%.*s\" is not in the bag", TW_SHOW(id));
  tw_suggestion nearest = tw_suggestion_for(id);
  for (uint32_t index = 0; index < world->bag.count; index++)
    tw_suggestion_offer(&nearest, world->schema->items.items[world->bag.order[index]].text);
  TW_EACH(const tw_name, name, current_room(machine)->targets) {
    if (tw_holds(machine, ((const tw_target *)name->item)->visible)) tw_suggestion_offer(&nearest, name->text);
  }
  tw_raise(machine->context, "Refused", TW_NOWHERE, "there is no \"%.*s\" here%s", TW_SHOW(id), nearest.advice);
}

static term find_term(const tw_adventure *adventure, tw_machine *machine, tw_text id) {
  const tw_item *item = tw_names_get(&machine->world.schema->items, id);
  uint32_t index = tw_names_find(&adventure->terms, id);
  if (item && machine->world.bag.held[item->index]) return (term){id, item->name, index, item};
  const tw_target *target = tw_names_get(&current_room(machine)->targets, id);
  if (!target || !tw_holds(machine, target->visible)) refuse_term(machine, id);
  return (term){id, target->name, index, NULL};
}

static void refuse_if_locked(const tw_adventure *adventure, tw_machine *machine, const term *used) {
  if (used->item && tw_is_locked(adventure, machine, used->item))
    tw_raise(machine->context, "Refused", TW_NOWHERE, "\"%.*s\" has served its purpose", TW_SHOW(used->name));
}

static void check_action(const tw_adventure *adventure, tw_machine *machine, const action *act) {
  tw_context *context = machine->context;
  bool gives = tw_text_is(act->verb->id, "give"), handles = gives || tw_text_is(act->verb->id, "use");
  if (handles) refuse_if_locked(adventure, machine, &act->first);
  if (!act->has_second) return;
  if (!handles) tw_raise(context, "Refused", TW_NOWHERE, "only \"use\" and \"give\" take two things");
  if (!act->first.item)
    tw_raise(context, "Refused", TW_NOWHERE, "\"%.*s\" is not in the bag", TW_SHOW(act->first.name));
  if (act->second.item == act->first.item) tw_raise(context, "Refused", TW_NOWHERE, "that takes two different things");
  if (gives && act->second.item) tw_raise(context, "Refused", TW_NOWHERE, "nothing can be given to an item in the bag");
  refuse_if_locked(adventure, machine, &act->second);
}

static bool terms_match(const tw_rule *rule, const action *act) {
  if (!act->has_second) return !rule->seconds.count && lists(&rule->firsts, act->first.index);
  if (lists(&rule->firsts, act->first.index) && lists(&rule->seconds, act->second.index)) return true;
  return act->second.item && lists(&rule->firsts, act->second.index) && lists(&rule->seconds, act->first.index);
}

static const tw_block *first_rule(const tw_rules *rules, tw_machine *machine, const action *act) {
  TW_EACH(const tw_rule, rule, *rules) {
    if (lists(&rule->verbs, act->verb->index) && terms_match(rule, act) && tw_holds(machine, rule->condition))
      return rule->block;
  }
  return NULL;
}

static const tw_block *built_in_answer(const tw_adventure *adventure, const tw_room *room, const action *act) {
  if (act->has_second) return NULL;
  if (tw_text_is(act->verb->id, "talk"))
    return act->first.item && act->first.item == adventure->hint_item ? room->hint : NULL;
  if (!tw_text_is(act->verb->id, "look")) return NULL;
  const tw_block *look = tw_names_get(&room->looks, act->first.id);
  return look || !act->first.item ? look : tw_names_get(&adventure->item_looks, act->first.id);
}

static const tw_block *answer_to(const tw_adventure *adventure, tw_machine *machine, const action *act) {
  const tw_room *room = current_room(machine);
  const tw_block *block = first_rule(&room->rules, machine, act);
  if (!block) block = first_rule(&adventure->rules, machine, act);
  if (!block) block = built_in_answer(adventure, room, act);
  bool combines = act->has_second && tw_text_is(act->verb->id, "use");
  if (!block) block = tw_names_get(&adventure->fallbacks, combines ? tw_text_of("use2") : act->verb->id);
  return block ? block : adventure->last_resort;
}

static void refuse_unless_idle(const tw_machine *machine) {
  if (machine->world.done) tw_raise(machine->context, "Refused", TW_NOWHERE, "the game is over");
  if (machine->fibers)
    tw_raise(machine->context, "Refused", TW_NOWHERE,
             "the game is busy: what is running must finish, or be answered, first");
}

void tw_start_action(const tw_adventure *adventure, tw_machine *machine, tw_text verb, tw_text first, tw_text second) {
  refuse_unless_idle(machine);
  action act = {.verb = tw_names_get(&adventure->verbs, verb), .has_second = second.length > 0};
  if (!act.verb) {
    tw_suggestion nearest = tw_nearest_name(verb, &adventure->verbs);
    tw_raise(machine->context, "Refused", TW_NOWHERE, "unknown verb \"%.*s\"%s", TW_SHOW(verb), nearest.advice);
  }
  act.first = find_term(adventure, machine, first);
  if (act.has_second) act.second = find_term(adventure, machine, second);
  check_action(adventure, machine, &act);
  const tw_value names[] = {tw_string(act.first.name), tw_string(act.second.name),
                            tw_string(act.has_second ? act.second.name : act.first.name)};
  tw_machine_start(machine, answer_to(adventure, machine, &act), tw_sequence(names, TW_COUNT(names)));
}

void tw_start_hint(tw_machine *machine) {
  refuse_unless_idle(machine);
  tw_machine_start(machine, current_room(machine)->hint, tw_null());
}
