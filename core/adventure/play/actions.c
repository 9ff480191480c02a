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

/* These two fill their last argument and return NULL, or say why they cannot. */
static const char *read_verb(tw_machine *machine, tw_text id, const tw_verb **verb) {
  const tw_names *verbs = &tw_adventure_of(machine)->verbs;
  *verb = tw_names_get(verbs, id);
  if (*verb) return NULL;
  tw_suggestion nearest = tw_nearest_name(id, verbs);
  return tw_arena_print(&machine->scratch, "unknown verb \"%.*s\"%s", TW_SHOW(id), nearest.advice).bytes;
}

static const char *read_noun(tw_machine *machine, tw_text id, tw_noun *term) {
  const tw_item *item = tw_names_get(&machine->world.schema->items, id);
  *term = (tw_noun){.id = id, .index = tw_names_find(&tw_adventure_of(machine)->terms, id)};
  if (item && tw_holds_item(&machine->world, item->index)) {
    term->item = item;
    term->reference = tw_entity_reference(&machine->scratch, tw_text_of("item"), id);
    return NULL;
  }
  term->target = tw_find_target(machine, id);
  if (term->target) term->reference = term->target->reference;
  if (term->target) return NULL;
  if (item) return tw_arena_print(&machine->scratch, "\"%.*s\" is not in the bag, nor here", TW_SHOW(id)).bytes;
  tw_names names = names_at_hand(machine);
  tw_suggestion nearest = tw_nearest_name(id, &names);
  return tw_arena_print(&machine->scratch, "there is no \"%.*s\" here%s", TW_SHOW(id), nearest.advice).bytes;
}

static tw_text name_of(tw_machine *machine, const tw_noun *term) {
  const tw_label *label = tw_names_get(&machine->program->shown_names, term->reference);
  return tw_string_text(tw_label_text(machine, &machine->scratch, label));
}

static const char *fault_in(tw_machine *machine, const tw_noun *term, const char *fault) {
  tw_text name = name_of(machine, term);
  return tw_arena_print(&machine->scratch, "\"%.*s\" %s", TW_SHOW(name), fault).bytes;
}

static const char *check_unlocked(tw_machine *machine, const tw_noun *term) {
  return term->item && tw_is_locked(machine, term->item) ? fault_in(machine, term, "has served its purpose") : NULL;
}

static bool takes_two(const tw_verb *verb) { return tw_text_is(verb->id, "give") || tw_text_is(verb->id, "use"); }

static const char *check_action(tw_machine *machine, const tw_action *action) {
  const char *fault = takes_two(action->verb) ? check_unlocked(machine, &action->first) : NULL;
  if (fault || !action->has_second) return fault;
  if (!takes_two(action->verb)) return "only \"use\" and \"give\" take two things";
  if (!action->first.item) return fault_in(machine, &action->first, "is not in the bag");
  if (action->second.item == action->first.item) return "that takes two different things";
  if (action->second.item && tw_text_is(action->verb->id, "give")) return "nothing can be given to an item in the bag";
  return check_unlocked(machine, &action->second);
}

const char *tw_read_action(tw_machine *machine, tw_text verb, tw_text first, tw_text second, tw_action *action) {
  *action = (tw_action){.has_second = second.length > 0};
  const char *fault = read_verb(machine, verb, &action->verb);
  if (!fault) fault = read_noun(machine, first, &action->first);
  if (!fault && action->has_second) fault = read_noun(machine, second, &action->second);
  return fault ? fault : check_action(machine, action);
}

static void add_if_valid(tw_machine *machine, tw_arena *arena, tw_items *actions, const tw_action *action) {
  if (check_action(machine, action)) return;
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

static void refuse_on(const tw_machine *machine, const char *fault) {
  if (fault) tw_raise(machine->context, "Refused", TW_NOWHERE, "%s", fault);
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
  tw_noun term, in_hand;
  refuse_on(machine, read_noun(machine, target, &term));
  if (item.length) refuse_on(machine, read_noun(machine, item, &in_hand));
  if (item.length && !in_hand.item) refuse_on(machine, fault_in(machine, &in_hand, "is not in the bag"));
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
  tw_action action = {0};
  refuse_on(machine, read_verb(machine, verb, &action.verb));
  if (first.length) refuse_on(machine, read_noun(machine, first, &action.first));
  if (second.length) refuse_on(machine, read_noun(machine, second, &action.second));
  tw_buffer sentence = tw_buffer_make(arena);
  add_word(&sentence, tw_string_text(tw_label_text(machine, arena, action.verb->label)));
  if (first.length) add_word(&sentence, name_of(machine, &action.first));
  if (second.length || (action.first.item && takes_two(action.verb)))
    add_word(&sentence, tw_string_text(tw_label_text(machine, arena, action.verb->join)));
  if (second.length) add_word(&sentence, name_of(machine, &action.second));
  return tw_string(tw_buffer_text(&sentence));
}
