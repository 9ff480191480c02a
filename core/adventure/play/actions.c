/* Which actions are valid, and how they read. */
#include "adventure/play/play.h"
#include "base/buffer.h"

bool tw_lists(const tw_indexes *indexes, uint32_t wanted) {
  TW_EACH(const uint32_t, index, *indexes) {
    if (*index == wanted) return true;
  }
  return false;
}

static bool some_rule_names(const tw_rules *rules, tw_machine *machine, uint32_t named) {
  TW_EACH(const tw_rule, rule, *rules) {
    if ((tw_lists(&rule->firsts, named) || tw_lists(&rule->seconds, named)) && tw_holds(machine, rule->condition))
      return true;
  }
  return false;
}

bool tw_is_locked(tw_machine *machine, const tw_item *item) {
  if (!tw_has_used(&machine->world, item->index)) return false;
  const tw_room *room = tw_current_room(machine);
  uint32_t named = tw_names_find(&room->adventure->terms, item->id);
  return !some_rule_names(&room->rules, machine, named) && !some_rule_names(&room->adventure->rules, machine, named);
}

/* The ids of the bag, and then of the targets. */
static tw_names names_at_hand(tw_machine *machine) {
  const tw_world *world = &machine->world;
  tw_names names = {0};
  for (uint32_t index = 0; index < world->bag.count; index++)
    tw_names_intern(&machine->scratch, &names, world->schema->items.items[world->bag.order[index]].text);
  tw_things targets = tw_list_targets(machine, &machine->scratch);
  TW_EACH(const tw_thing *, target, targets) tw_names_intern(&machine->scratch, &names, (*target)->id);
  return names;
}

/* False if the id names nothing in the bag or in the room. */
static bool read_noun(tw_machine *machine, tw_text id, tw_noun *noun) {
  const tw_item *item = tw_names_get(&machine->world.schema->items, id);
  *noun = (tw_noun){.id = id, .index = tw_names_find(&tw_adventure_of(machine)->terms, id)};
  if (item && tw_holds_item(&machine->world, item->index)) {
    noun->item = item;
    noun->reference = tw_entity_reference(&machine->scratch, tw_text_of("item"), id);
    return true;
  }
  noun->target = tw_find_target(machine, id);
  if (noun->target) noun->reference = noun->target->reference;
  return noun->target != NULL;
}

static tw_text name_of(tw_machine *machine, const tw_noun *noun) {
  const tw_label *label = tw_names_get(&machine->program->shown_names, noun->reference);
  return tw_string_text(tw_label_text(machine, &machine->scratch, label));
}

static bool takes_two(const tw_verb *verb) { return tw_text_is(verb->id, "give") || tw_text_is(verb->id, "use"); }

typedef enum flaw { NO_FLAW, FIRST_LOCKED, SECOND_LOCKED, TAKES_ONE, FIRST_NOT_HELD, SAME_ITEM, GIVEN_TO_ITEM } flaw;

static flaw flaw_in(tw_machine *machine, const tw_action *action) {
  const tw_item *first = action->first.item, *second = action->second.item;
  if (!takes_two(action->verb)) return action->has_second ? TAKES_ONE : NO_FLAW;
  if (first && tw_is_locked(machine, first)) return FIRST_LOCKED;
  if (!action->has_second) return NO_FLAW;
  if (!first) return FIRST_NOT_HELD;
  if (second == first) return SAME_ITEM;
  if (second && tw_text_is(action->verb->id, "give")) return GIVEN_TO_ITEM;
  return second && tw_is_locked(machine, second) ? SECOND_LOCKED : NO_FLAW;
}

bool tw_read_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second, tw_action *action) {
  *action = (tw_action){tw_names_get(&tw_adventure_of(machine)->verbs, verb), .has_second = second.length > 0};
  if (!action->verb || !read_noun(machine, first, &action->first)) return false;
  if (action->has_second && !read_noun(machine, second, &action->second)) return false;
  return flaw_in(machine, action) == NO_FLAW;
}

static const tw_verb *require_verb(tw_machine *machine, tw_text id) {
  const tw_names *verbs = &tw_adventure_of(machine)->verbs;
  const tw_verb *verb = tw_names_get(verbs, id);
  if (verb) return verb;
  tw_suggestion nearest = tw_nearest_name(id, verbs);
  TW_REFUSE(machine, TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"{meant:%s}", ""), "verb", TW_SHOW(id),
            nearest.name);
}

static tw_noun require_noun(tw_machine *machine, tw_text id) {
  tw_noun noun;
  if (read_noun(machine, id, &noun)) return noun;
  if (tw_names_get(&machine->world.schema->items, id))
    TW_REFUSE(machine, TW_FAULT("item-not-at-hand", "\"{name:%.*s}\" is not in the bag, nor here", ""), TW_SHOW(id));
  tw_names names = names_at_hand(machine);
  tw_suggestion nearest = tw_nearest_name(id, &names);
  TW_REFUSE(machine, TW_FAULT("thing-absent", "there is no \"{name:%.*s}\" here{meant:%s}", ""), TW_SHOW(id),
            nearest.name);
}

static void refuse_flaw(tw_machine *machine, const tw_action *action, flaw found) {
  if (found == NO_FLAW) return;
  tw_text shown = name_of(machine, found == SECOND_LOCKED ? &action->second : &action->first);
  switch (found) {
  case FIRST_LOCKED:
  case SECOND_LOCKED:
    TW_REFUSE(machine, TW_FAULT("item-spent", "\"{shown:%.*s}\" has served its purpose", ""), TW_SHOW(shown));
  case FIRST_NOT_HELD:
    TW_REFUSE(machine, TW_FAULT("item-not-held", "\"{shown:%.*s}\" is not in the bag", ""), TW_SHOW(shown));
  case TAKES_ONE: TW_REFUSE(machine, TW_FAULT("verb-takes-one", "only \"use\" and \"give\" take two things", ""));
  case SAME_ITEM: TW_REFUSE(machine, TW_FAULT("things-same", "that takes two different things", ""));
  case GIVEN_TO_ITEM: TW_REFUSE(machine, TW_FAULT("gift-to-item", "nothing can be given to an item in the bag", ""));
  case NO_FLAW: break;
  }
}

tw_action tw_require_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second) {
  tw_action action = {require_verb(machine, verb), .has_second = second.length > 0};
  action.first = require_noun(machine, first);
  if (action.has_second) action.second = require_noun(machine, second);
  refuse_flaw(machine, &action, flaw_in(machine, &action));
  return action;
}

static void add_if_valid(tw_machine *machine, tw_arena *arena, tw_items *actions, const tw_action *action) {
  if (flaw_in(machine, action) != NO_FLAW) return;
  tw_pairs fields = {0};
  tw_put(arena, &fields, "verb", tw_string(action->verb->id));
  tw_put(arena, &fields, "a", tw_string(tw_arena_copy(arena, action->first.id)));
  if (action->has_second) tw_put(arena, &fields, "b", tw_string(tw_arena_copy(arena, action->second.id)));
  tw_items_add(arena, actions, tw_pairs_value(fields));
}

tw_value tw_list_actions(tw_machine *machine, tw_arena *arena) {
  tw_names names = names_at_hand(machine);
  TW_VECTOR(tw_noun) terms = {0};
  TW_EACH(const tw_name, name, names) read_noun(machine, name->text, TW_PUSH(&machine->scratch, terms));
  tw_items actions = {0};
  TW_EACH(const tw_name, verb, tw_adventure_of(machine)->verbs) {
    TW_EACH(const tw_noun, first, terms) {
      add_if_valid(machine, arena, &actions, &(tw_action){verb->item, .first = *first});
      if (!first->item || !takes_two(verb->item)) continue;
      TW_EACH(const tw_noun, second, terms)
        add_if_valid(machine, arena, &actions, &(tw_action){verb->item, *first, *second, true});
    }
  }
  return tw_items_value(actions);
}

static tw_value usual_verb(tw_machine *machine, const tw_noun *term, bool holds_item) {
  bool is_character = term->target && term->target->character;
  if (holds_item) return tw_word(is_character ? "give" : "use");
  if (term->item) return tw_word(tw_is_locked(machine, term->item) ? "look" : "use");
  if (term->target && term->target->default_verb.length) return term->target->default_verb;
  return tw_word(is_character ? "talk" : "look");
}

/* A game need not have the usual verbs, so the nearest one that it does have stands in. */
tw_value tw_default_verb(tw_machine *machine, tw_text target, tw_text item) {
  const tw_names *verbs = &tw_adventure_of(machine)->verbs;
  tw_noun term = require_noun(machine, target);
  if (item.length) {
    tw_action in_hand = {.first = require_noun(machine, item)};
    if (!in_hand.first.item) refuse_flaw(machine, &in_hand, FIRST_NOT_HELD);
  }
  tw_value choices[] = {usual_verb(machine, &term, item.length > 0), tw_word(item.length ? "use" : "look")};
  for (size_t index = 0; index < TW_COUNT(choices); index++)
    if (tw_names_get(verbs, tw_string_text(choices[index]))) return choices[index];
  return tw_string(verbs->items[0].text);
}

static void add_word(tw_buffer *sentence, tw_text word) {
  if (sentence->length && word.length) tw_buffer_add_byte(sentence, ' ');
  tw_buffer_add(sentence, word);
}

tw_value tw_sentence(tw_machine *machine, tw_arena *arena, tw_text verb, tw_text first, tw_text second) {
  tw_action action = {.verb = require_verb(machine, verb)};
  if (first.length) action.first = require_noun(machine, first);
  if (second.length) action.second = require_noun(machine, second);
  tw_buffer sentence = tw_buffer_make(arena);
  add_word(&sentence, tw_string_text(tw_label_text(machine, arena, action.verb->label)));
  if (first.length) add_word(&sentence, name_of(machine, &action.first));
  if (second.length || (action.first.item && takes_two(action.verb)))
    add_word(&sentence, tw_string_text(tw_label_text(machine, arena, action.verb->join)));
  if (second.length) add_word(&sentence, name_of(machine, &action.second));
  return tw_string(tw_buffer_text(&sentence));
}
