/* The moves that try plugins' verbs. An argument is tried with each value that the verb has been seen to offer for it
 * in any state. When a search comes upon a new one, it begins again with that one too. */
#include "machine/verbs.h"
#include "prove/prover.h"

enum { MOST_MOVES_OF_VERB = 2000 };

static tw_names *values_for(tw_prover *prover, const tw_extension *verb, const tw_parameter *parameter) {
  tw_text key = tw_arena_print(&prover->scratch, "%s\n%s", verb->name.bytes, parameter->name.bytes);
  return tw_names_item(&prover->lasting, &prover->completions, key, sizeof(tw_names));
}

/* False if it was known. */
static bool learn_value(tw_prover *prover, tw_names *values, tw_value value) {
  tw_text word = tw_text_of(tw_describe_value(&prover->scratch, value));
  if (tw_names_get(values, word)) return false;
  prover->completed_values++;
  *(tw_value *)tw_names_item(&prover->lasting, values, word, sizeof value) = tw_value_copy(&prover->lasting, value);
  return true;
}

void tw_learn_completions(tw_prover *prover, tw_text name) {
  const tw_extension *verb = tw_find_verb(prover->machine, name);
  if (!tw_is_verb_available(prover->machine, verb)) return;
  TW_EACH(const tw_parameter, parameter, verb->arguments) {
    tw_value offered = tw_completions_of(prover->machine, verb, parameter);
    bool is_new = offered.type != TW_NULL && learn_value(prover, values_for(prover, verb, parameter), tw_null());
    for (uint32_t index = 0; index < offered.length; index++)
      is_new |= learn_value(prover, values_for(prover, verb, parameter), offered.as.items[index]);
    if (is_new) tw_go_stale(prover);
  }
}

static void add_names(tw_prover *prover, tw_items *values, const tw_names *names) {
  TW_EACH(const tw_name, name, *names) tw_items_add(&prover->scratch, values, tw_string(name->text));
}

/* For an argument that the verb offers nothing for: every value of its type, or a sample if there is no end to them. */
static void add_values_of_sort(tw_prover *prover, const tw_extension *verb, const tw_parameter *parameter,
                               tw_items *values) {
  const tw_schema *schema = prover->machine->world.schema;
  tw_sort sort = parameter->sort;
  if (sort == TW_SORT_ITEM) add_names(prover, values, &schema->items);
  if (sort == TW_SORT_ROOM) add_names(prover, values, &schema->rooms);
  for (int number = 0; number < 2 && (sort == TW_SORT_BOOLEAN || sort == TW_SORT_INTEGER || sort == TW_SORT_NUMBER);
       number++)
    tw_items_add(&prover->scratch, values, sort == TW_SORT_BOOLEAN ? tw_boolean(number) : tw_integer(number + 1));
  if (sort == TW_SORT_STRING || sort == TW_SORT_ANY) {
    add_names(prover, values, prover->adventure ? &prover->adventure->terms : &schema->items);
    tw_items_add(&prover->scratch, values, tw_word("sample"));
  }
  if (sort != TW_SORT_BOOLEAN && sort != TW_SORT_ITEM && sort != TW_SORT_ROOM)
    tw_add_caveat(prover, &prover->sampled, verb->position,
                  "the verb \"%s\" has no completion for \"%s\", so only some values were tried", verb->name.bytes,
                  parameter->name.bytes);
}

/* Null among the learnt values says that the verb has a completion for the argument. Among those given, it leaves the
 * argument out. */
static tw_items values_to_try(tw_prover *prover, const tw_extension *verb, const tw_parameter *parameter) {
  const tw_names *learnt = values_for(prover, verb, parameter);
  tw_items values = {0};
  if (parameter->optional) tw_items_add(&prover->scratch, &values, tw_null());
  TW_EACH(const tw_name, name, *learnt) {
    if (((const tw_value *)name->item)->type != TW_NULL)
      tw_items_add(&prover->scratch, &values, *(tw_value *)name->item);
  }
  if (!learnt->count) add_values_of_sort(prover, verb, parameter, &values);
  if (parameter->many)
    tw_add_caveat(prover, &prover->sampled, verb->position, "the verb \"%s\" was tried with one \"%s\" at a time",
                  verb->name.bytes, parameter->name.bytes);
  return values;
}

static void add_moves_of_verb(tw_prover *prover, const tw_extension *verb, tw_moves *moves) {
  tw_parameters parameters = tw_parameters_in_order(&prover->scratch, verb);
  tw_items *values = TW_NEW_ARRAY(&prover->scratch, tw_items, parameters.count);
  double combinations = 1;
  if (verb->has_completion) *TW_PUSH(&prover->arena, *moves) = (tw_move){TW_COMPLETE, .word = verb->name};
  for (uint32_t index = 0; index < parameters.count; index++) {
    values[index] = values_to_try(prover, verb, &parameters.items[index]);
    if (!values[index].count) return;
    combinations *= values[index].count;
  }
  if (combinations > MOST_MOVES_OF_VERB)
    tw_add_caveat(prover, &prover->sampled, verb->position, "only %d ways to type the verb \"%s\" were tried",
                  MOST_MOVES_OF_VERB, verb->name.bytes);
  for (uint32_t number = 0; number < combinations && number < MOST_MOVES_OF_VERB; number++) {
    tw_pairs arguments = {0};
    for (uint32_t index = 0, rest = number; index < parameters.count; rest /= values[index++].count) {
      const tw_value *value = &values[index].items[rest % values[index].count];
      bool is_list = parameters.items[index].many && value->type != TW_NULL;
      tw_put(&prover->scratch, &arguments, parameters.items[index].name.bytes,
             is_list ? tw_sequence(value, 1) : *value);
    }
    tw_value given = tw_value_copy(&prover->arena, tw_pairs_value(arguments));
    *TW_PUSH(&prover->arena, *moves) = (tw_move){TW_TYPE_VERB, verb->name, .results = given, .verb = verb};
  }
}

void tw_add_verb_moves(tw_prover *prover, tw_moves *moves) {
  if (tw_has_verb_running(prover->machine)) return;
  TW_EACH(const tw_name, verb, prover->machine->program->verbs) {
    uint32_t first = moves->count;
    uint64_t caveats = prover->caveats;
    add_moves_of_verb(prover, verb->item, moves);
    if (prover->caveats != caveats) tw_mark_as_samples(moves, first);
  }
}

static tw_text spell_word(tw_arena *arena, tw_value value) {
  if (value.type == TW_SEQUENCE) value = value.as.items[0];
  bool is_plain = value.type == TW_STRING && value.length && strcspn(value.as.bytes, " \t\"=\\") >= value.length;
  return is_plain ? tw_string_text(value) : tw_text_of(tw_describe_value(arena, value));
}

/* The prompt has inputs of its own, so a verb that has the name of one needs "verb" before it. */
tw_text tw_spell_verb(tw_arena *arena, const tw_move *move) {
  static const char *const own_inputs[] = {
      "cancel",   "chance",     "help",    "hint",   "inventory", "language", "load",  "look", "lua",    "map",
      "minigame", "objectives", "outcome", "quit",   "reload",    "restart",  "retry", "save", "signal", "skip",
      "state",    "step",       "switch",  "travel", "undo",      "verb",     "wait",  "walk", NULL};
  tw_parameters parameters = tw_parameters_in_order(arena, move->verb);
  tw_text line =
      tw_arena_print(arena, "%s%s", tw_text_among(move->word, own_inputs) < 0 ? "" : "verb ", move->word.bytes);
  for (uint32_t index = 0; index < move->results.length; index++) {
    tw_pair argument = move->results.as.pairs[index];
    bool is_in_place = tw_is_word(argument.key, parameters.items[index].name.bytes);
    tw_text word = spell_word(arena, argument.value);
    line = tw_arena_print(arena, "%s %s%s%.*s", line.bytes, is_in_place ? "" : argument.key.as.bytes,
                          is_in_place ? "" : "=", TW_SHOW(word));
  }
  return line;
}
