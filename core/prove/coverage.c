/* The content that no state reached. A part of something that is itself unreached is not listed again. */
#include "adventure/play/play.h"
#include "prove/prover.h"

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
    tw_names_intern(&prover->arena, &prover->answered_actions, tw_spell_move(prover, &prover->scratch, move));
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
    tw_text id = text_in(signals.as.items[index], "id"),
            action = tw_spell_move(list->prover, &list->prover->scratch, &move);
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

static bool tries_to_change(const tw_prover *prover, const tw_block *block) {
  TW_EACH(const tw_instruction, instruction, block->instructions) {
    if (tw_address_has(&prover->survey.inert, instruction)) continue;
    tw_operation operation = instruction->operation;
    if (operation == TW_OP_ASSIGN || operation == TW_OP_DRAW_INTO || tw_changes_bag(operation)) return true;
    TW_EACH(const tw_branch, branch, instruction->branches) {
      if (branch->block && tries_to_change(prover, branch->block)) return true;
    }
  }
  return false;
}

static void list_idle_rules(listing *list, const tw_rules *rules) {
  TW_EACH(const tw_rule, rule, *rules) {
    const tw_block *block = rule->block;
    if (was_entered(list->prover, block) && !tw_address_get(&list->prover->entered, block) &&
        tries_to_change(list->prover, block))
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
