/* The inputs worth trying. An action that no rule, topic or hand-over could answer only says something, and is left
 * out, unless a plugin observes actions. */
#include "adventure/play/play.h"
#include "base/number.h"
#include "machine/clock.h"
#include "machine/queue.h"
#include "machine/scripts.h"
#include "machine/verbs.h"
#include "prove/prover.h"
#include <math.h>

static void add_move(tw_prover *prover, tw_moves *moves, tw_move move) { *TW_PUSH(&prover->arena, *moves) = move; }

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
    add_move(prover, list->moves, (tw_move){TW_ACT, verb, first, .second = second});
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
  if (!thing->character || thing->character->player == TW_NONE || schema->shares_bag) return;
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

static void add_named(tw_prover *prover, tw_moves *moves, enum tw_move_kind kind, const tw_names *names) {
  TW_EACH(const tw_name, name, *names) add_move(prover, moves, (tw_move){kind, .word = name->text});
}

static tw_moves list_idle_moves(tw_prover *prover, const tw_room *room) {
  const tw_adventure *adventure = prover->adventure;
  tw_moves moves = {0};
  action_list list = {prover, room, .moves = &moves};
  TW_EACH(const tw_rule, rule, room->rules) add_actions_of_rule(&list, rule);
  TW_EACH(const tw_rule, rule, adventure->rules) add_actions_of_rule(&list, rule);
  for (int kind = 0; kind < TW_THING_KINDS; kind++)
    TW_EACH(const tw_name, thing, room->things[kind]) add_actions_on_thing(&list, thing->item);
  if (adventure->attempt) add_every_action(&list);
  tw_add_verb_moves(prover, &moves);
  add_named(prover, &moves, TW_TRAVEL, &adventure->places);
  if (adventure->switches.count > 1) add_named(prover, &moves, TW_SWITCH, &adventure->switches);
  add_named(prover, &moves, TW_SIGNAL, &adventure->signals);
  TW_EACH(tw_slot *const, slot, prover->scripts) {
    const tw_script *script = (*slot)->script;
    if (script->room == TW_NONE || script->room == room->index)
      add_move(prover, &moves, (tw_move){TW_STEP, .word = script->id});
  }
  add_move(prover, &moves, (tw_move){.kind = TW_ASK_HINT});
  return moves;
}

static tw_moves idle_moves(tw_prover *prover) {
  const tw_room *room = tw_current_room(prover->machine);
  tw_moves *moves = tw_names_item(&prover->arena, &prover->room_moves, room->id, sizeof *moves);
  if (!moves->count) *moves = list_idle_moves(prover, room);
  return *moves;
}

static void add_guided_actions(tw_prover *prover, const tw_guide *guide, tw_moves *moves) {
  action_list list = {prover, tw_current_room(prover->machine), .moves = moves};
  add_action(&list, guide->verb->id, guide->target, (tw_text){0});
  TW_EACH(const tw_name, term, prover->adventure->terms) {
    add_action(&list, guide->verb->id, guide->target, term->text);
    add_action(&list, guide->verb->id, term->text, guide->target);
  }
}

static bool awaits_choice(const tw_fiber *fiber) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  return instruction && instruction->operation == TW_OP_CHOICE;
}

const tw_fiber *tw_open_question(const tw_machine *machine, bool is_choice) {
  const tw_fiber *oldest = NULL;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_awaits_reply(fiber) && awaits_choice(fiber) == is_choice && (!oldest || fiber->ticket < oldest->ticket))
      oldest = fiber;
  return oldest;
}

static void add_options(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves) {
  const tw_value *captured = fiber->captured.as.items;
  uint32_t number = 0;
  TW_EACH(const tw_branch, branch, tw_frame_instruction(tw_top_frame(fiber))->branches) {
    number += tw_is_listed(branch, captured);
    if (branch->option && tw_flag_is_true(captured[branch->option->offered]))
      add_move(prover, moves, (tw_move){TW_CHOOSE, .option = number});
  }
}

/* A list that keeps the game busy until a condition holds can only be waited for. */
static void add_waiting(tw_prover *prover, tw_moves *moves) {
  for (const tw_fiber *fiber = prover->machine->fibers; fiber; fiber = fiber->next) {
    if (fiber->wait != TW_AWAITS_CONDITION || !tw_top_frame(fiber)->busy) continue;
    if (prover->scripts.count)
      tw_add_caveat(prover, &prover->sampled, tw_frame_instruction(tw_top_frame(fiber))->position,
                    "while this list waits, time passes an hour at a time, and scripts move in one order only");
    add_move(prover, moves, (tw_move){.kind = TW_LET_TIME_PASS});
    return;
  }
}

tw_moves tw_list_moves(tw_prover *prover) {
  const tw_machine *machine = prover->machine;
  tw_moves moves = {0};
  const tw_fiber *choice = tw_open_question(machine, true), *action = tw_open_question(machine, false);
  if (choice) add_options(prover, choice, &moves);
  if (action && tw_behaviour_of(action) == &tw_asking_the_way) {
    add_named(prover, &moves, TW_TRAVEL, &prover->adventure->places);
    add_move(prover, &moves, (tw_move){.kind = TW_CLOSE_MAP});
  } else if (action) {
    tw_add_answers(prover, action, &moves);
  }
  if (!prover->adventure && (choice || action)) tw_add_verb_moves(prover, &moves);
  if (choice || action || !prover->adventure) return moves;
  if (!tw_is_busy(machine)) return idle_moves(prover);
  const tw_guide *guide = tw_pending_guide(machine);
  if (guide) add_guided_actions(prover, guide, &moves);
  add_waiting(prover, &moves);
  return moves;
}

static void let_time_pass(tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->script) tw_watch_script(machine, fiber->script);
  tw_machine_tick(machine, TW_LONGEST_BACKGROUND_TIME);
}

static void answer(tw_machine *machine, const tw_move *move) {
  const tw_fiber *fiber = tw_open_question(machine, move->kind == TW_CHOOSE);
  tw_value given = move->kind == TW_CHOOSE   ? tw_integer(move->option)
                   : move->kind == TW_ANSWER ? tw_string(move->word)
                                             : tw_word("cancel");
  tw_machine_answer(machine, fiber ? fiber->ticket : 0, given, move->results);
}

static bool type_verb(tw_machine *machine, const tw_move *move) {
  if (!tw_is_verb_available(machine, move->verb)) return false;
  if (machine->world.room != TW_NONE) tw_claim_idle_game(machine);
  tw_start_verb(machine, move->word, move->results);
  return true;
}

bool tw_begin_move(tw_prover *prover, const tw_move *move) {
  tw_machine *machine = prover->machine;
  switch (move->kind) {
  case TW_GO_ON: break;
  case TW_ACT: return tw_try_action(machine, move->word, move->first, move->second);
  case TW_ASK_HINT: tw_start_hint(machine); break;
  case TW_TRAVEL:
    if (!tw_is_unlocked(machine, tw_names_get(&tw_adventure_of(machine)->places, move->word))) return false;
    tw_start_journey(machine, move->word);
    break;
  case TW_SWITCH: tw_start_switch(machine, move->word); break;
  case TW_SIGNAL: tw_start_signal(machine, move->word); break;
  case TW_STEP: return !tw_try_forcing_step(machine, tw_names_get(&machine->program->scripts, move->word));
  case TW_LET_TIME_PASS: let_time_pass(machine); break;
  case TW_TYPE_VERB: return type_verb(machine, move);
  case TW_COMPLETE: tw_learn_completions(prover, move->word); return false;
  default: answer(machine, move); break;
  }
  return true;
}

static tw_text spell_answer(tw_arena *arena, const tw_move *move) {
  tw_text line = tw_arena_print(arena, "outcome %.*s", TW_SHOW(move->word));
  for (uint32_t index = 0; index < move->results.length; index++) {
    tw_pair result = move->results.as.pairs[index];
    line = tw_arena_print(arena, "%s %.*s=%s", line.bytes, TW_SHOW(tw_string_text(result.key)),
                          tw_describe_value(arena, result.value));
  }
  return line;
}

tw_text tw_spell_move(tw_arena *arena, const tw_move *move) {
  static const char *const words[] = {
      [TW_GO_ON] = "restart",  [TW_ASK_HINT] = "hint", [TW_TRAVEL] = "travel ",  [TW_SWITCH] = "switch ",
      [TW_SIGNAL] = "signal ", [TW_STEP] = "step ",    [TW_CLOSE_MAP] = "cancel"};
  const char *join = !move->second.length ? "" : tw_text_is(move->word, "give") ? " to " : " with ";
  switch (move->kind) {
  case TW_ACT:
    return tw_arena_print(arena, "%.*s %.*s%s%.*s", TW_SHOW(move->word), TW_SHOW(move->first), join,
                          TW_SHOW(move->second));
  case TW_LET_TIME_PASS: return tw_arena_print(arena, "wait %d", TW_LONGEST_BACKGROUND_TIME);
  case TW_CHOOSE: return tw_arena_print(arena, "%u", move->option);
  case TW_ANSWER: return spell_answer(arena, move);
  case TW_TYPE_VERB: return tw_spell_verb(arena, move);
  case TW_COMPLETE: return move->word;
  default: return tw_arena_print(arena, "%s%.*s", words[move->kind], TW_SHOW(move->word));
  }
}

/* ---- Answers ---- */

/* What a host may answer to a story's action, or to a plugin's question. Every outcome is tried; results that have no
 * bounds are sampled. */

enum { MOST_ANSWERS = 256, LARGE_SAMPLE = 1000, MOST_ROWS = 32 };

static void add_sample(tw_prover *prover, tw_items *samples, const tw_result *result, tw_value value) {
  if (!tw_type_accepts(prover->machine->world.schema, result->type, value)) return;
  /* A script could not spell these. */
  if (value.type == TW_STRING && strchr(tw_describe_value(&prover->scratch, value), '\\')) return;
  TW_EACH(const tw_value, known, *samples) {
    if (tw_value_identical(*known, value)) return;
  }
  tw_items_add(&prover->scratch, samples, value);
}

/* Either side of each constant that the story compares the result with. */
static void add_borders(tw_prover *prover, tw_items *samples, const tw_result *result, const tw_slot *slot) {
  TW_EACH(const tw_value, constant, slot->compared) {
    add_sample(prover, samples, result, *constant);
    for (int by = -1; tw_is_numeric(*constant) && by <= 1; by++)
      add_sample(prover, samples, result, tw_simplest_number(floor(tw_as_double(*constant)) + by));
  }
}

static tw_items samples_for(tw_prover *prover, const tw_instruction *action, const tw_result *result) {
  const tw_world *world = &prover->machine->world;
  tw_items samples = {0};
  bool is_item = result->type.kind == TW_KIND_REFERENCE && tw_text_is(result->type.entity_type, "item");
  tw_value usual[] = {tw_boolean(false), tw_boolean(true),         tw_integer(0),
                      tw_integer(1),     tw_integer(LARGE_SAMPLE), tw_word("sample")};
  for (size_t index = 0; index < TW_COUNT(usual); index++) add_sample(prover, &samples, result, usual[index]);
  for (uint32_t item = 0; is_item && item < world->schema->items.count; item++)
    add_sample(prover, &samples, result, tw_string(world->schema->items.items[item].text));
  if (!result->variable) samples.count = samples.count > 0;
  if (!result->variable || is_item || result->type.kind == TW_KIND_BOOLEAN) return samples;
  add_borders(prover, &samples, result,
              tw_slot_for(prover, TW_PLACE_CELL, tw_place_of_cell(world, result->variable->cell)));
  tw_add_caveat(prover, &prover->sampled, action->position,
                "the result \"%s\" of \"%s\" has no bounds; %u values were tried", result->name.bytes,
                action->as.invocation->key.bytes, samples.count);
  return samples;
}

static void add_answer(tw_prover *prover, tw_moves *moves, tw_text outcome, tw_pairs results) {
  *TW_PUSH(&prover->arena, *moves) = (tw_move){TW_ANSWER, tw_arena_copy(&prover->arena, outcome),
                                               .results = tw_value_copy(&prover->arena, tw_pairs_value(results))};
}

static void add_outcome(tw_prover *prover, const tw_instruction *action, const tw_branch *branch, tw_moves *moves) {
  tw_items *samples = TW_NEW_ARRAY(&prover->scratch, tw_items, branch->results.count);
  double combinations = 1;
  for (uint32_t index = 0; index < branch->results.count; index++) {
    samples[index] = samples_for(prover, action, &branch->results.items[index]);
    combinations *= samples[index].count;
  }
  bool are_all_tried = combinations <= MOST_ANSWERS;
  if (!are_all_tried)
    tw_add_caveat(prover, &prover->sampled, action->position,
                  "only %d combinations of the results of \"%s\" were tried", MOST_ANSWERS,
                  action->as.invocation->key.bytes);
  for (uint32_t number = 0; number < fmin(combinations, MOST_ANSWERS); number++) {
    tw_pairs results = {0};
    uint64_t rest = number;
    for (uint32_t index = 0; index < branch->results.count && samples[index].count; index++) {
      if (!are_all_tried) rest = tw_scramble(rest + TW_RANDOM_STRIDE);
      tw_pairs_add(&prover->scratch, &results, branch->results.items[index].name,
                   samples[index].items[rest % samples[index].count]);
      rest /= samples[index].count;
    }
    add_answer(prover, moves, branch->outcome, results);
  }
}

static uint32_t longest_list(tw_value data) {
  uint32_t longest = data.type == TW_SEQUENCE ? data.length : 0;
  for (uint32_t index = 0; tw_is_collection(data) && index < data.length; index++) {
    uint32_t inner = longest_list(tw_value_at(data, index));
    if (inner > longest) longest = inner;
  }
  return longest;
}

/* A question declares no results, but its `answers` may name one that picks a row of its data. */
static void add_replies(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves) {
  tw_value question = tw_value_get(tw_queued_step(tw_top_frame(fiber)), "ask");
  tw_value outcomes = tw_value_get(question, "outcomes"), data = tw_value_get(question, "data");
  const tw_instruction *asker = tw_frame_instruction(tw_top_frame(fiber) - 1);
  tw_add_caveat(prover, &prover->sampled, asker ? asker->position : TW_NOWHERE,
                "every outcome of the question \"%.*s\" was tried, but not every result that a host could send with it",
                TW_SHOW(tw_string_text(tw_value_get(question, "name"))));
  for (uint32_t index = 0; index < outcomes.length; index++) {
    tw_text outcome = tw_string_text(outcomes.as.items[index]);
    const tw_value *answer = tw_map_find(tw_value_get(data, "answers"), outcome);
    tw_value result = answer ? tw_value_get(*answer, "result") : tw_null();
    add_answer(prover, moves, outcome, (tw_pairs){0});
    for (uint32_t row = 1; result.type == TW_STRING && row <= longest_list(data) && row <= MOST_ROWS; row++) {
      tw_pair picked = {result, tw_integer(row)};
      add_answer(prover, moves, outcome, (tw_pairs){&picked, 1, 1});
    }
  }
}

void tw_add_answers(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves) {
  const tw_instruction *action = tw_frame_instruction(tw_top_frame(fiber));
  if (!action) add_replies(prover, fiber, moves);
  for (uint32_t index = 0; action && index < action->branches.count; index++)
    add_outcome(prover, action, &action->branches.items[index], moves);
}
