#include "machine/verbs.h"

#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/plugin_texts.h"
#include "machine/queue.h"

#define VERB_KEY "verb:%.*s"

void tw_link_verbs(tw_program *program) {
  for (const tw_registry *registry = program->registry; registry; registry = registry->host)
    TW_EACH(const tw_name, name, registry->extensions[TW_VERB]) {
      if (tw_registry_find(program->registry, TW_VERB, name->text) != name->item) continue;
      tw_add_handler(program, tw_program_block(program, VERB_KEY, TW_SHOW(name->text)), name->item);
      tw_names_put(program->arena, &program->verbs, name->text, name->item);
    }
}

const tw_extension *tw_find_verb(const tw_machine *machine, tw_text name) {
  return tw_names_get(&machine->program->verbs, name);
}

bool tw_is_verb_available(tw_machine *machine, const tw_extension *verb) {
  if (!verb->has_condition) return true;
  tw_value holds = tw_call_query(machine, verb, (tw_value[]){tw_word("when")}, 1).value;
  return holds.type != TW_NULL && !tw_value_identical(holds, tw_boolean(false));
}

tw_value tw_completions_of(tw_machine *machine, const tw_extension *verb, const tw_parameter *parameter) {
  if (!verb->has_completion) return tw_null();
  tw_call call = tw_call_query(machine, verb, (tw_value[]){tw_word("completion"), tw_string(parameter->name)}, 2);
  if (call.value.type == TW_NULL) return call.value;
  tw_parameter list = {parameter->name, parameter->sort, .many = true};
  tw_value given = tw_data_with(machine, parameter->name.bytes, call.value);
  const char *fault = tw_check_parameters(call.arena, machine->world.schema, &(tw_parameters){&list, 1, 1, true}, given,
                                          "the completion of")
                          .cause;
  if (fault) tw_call_blame(&call, "%s", fault);
  return call.value;
}

tw_parameters tw_parameters_in_order(tw_arena *arena, const tw_extension *verb) {
  tw_parameters ordered = {.declared = true};
  tw_pairs given = {0};
  for (const tw_parameter *next; (next = tw_next_parameter(verb, given));) {
    *TW_PUSH(arena, ordered) = *next;
    if (next->many) break;
    tw_pairs_add(arena, &given, next->name, tw_boolean(true));
  }
  return ordered;
}

/* ---- Running one ---- */

bool tw_has_verb_running(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_kind_of_step(tw_queued_step(fiber->frames)) == TW_STEP_VERB) return true;
  return false;
}

static const tw_extension *require_verb(tw_machine *machine, tw_text name) {
  const tw_extension *verb = tw_find_verb(machine, name);
  if (verb) return verb;
  tw_suggestion nearest = tw_nearest_name(name, &machine->program->verbs);
  TW_REFUSE(machine, TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"{meant:%s}", ""), "verb", TW_SHOW(name),
            nearest.name);
}

static tw_value require_arguments(tw_machine *machine, const tw_extension *verb, tw_value given) {
  tw_arena *scratch = &machine->scratch;
  tw_items words = {0};
  for (uint32_t index = 0; given.type == TW_SEQUENCE && index < given.length; index++) {
    tw_value word = given.as.items[index];
    tw_items_add(scratch, &words, word.type == TW_STRING ? word : tw_word(tw_describe_value(scratch, word)));
  }
  const char *fault = NULL;
  tw_value arguments = given.type == TW_MAP ? given : tw_bind_words(scratch, verb, tw_items_value(words), &fault);
  if (!fault)
    fault = tw_check_parameters(scratch, machine->world.schema, &verb->arguments, arguments, "argument").cause;
  if (fault) TW_REFUSE(machine, TW_FAULT("arguments-invalid", "{name:%s}: {cause:%s}", ""), verb->name.bytes, fault);
  return arguments;
}

void tw_start_verb(tw_machine *machine, tw_text name, tw_value arguments) {
  const tw_extension *verb = require_verb(machine, name);
  tw_begin_turn(machine);
  if (!tw_is_verb_available(machine, verb))
    TW_REFUSE(machine, TW_FAULT("verb-unavailable", "\"{name:%s}\" cannot be done now", ""), verb->name.bytes);
  tw_transaction transaction = tw_transaction_on(machine);
  tw_pairs step = {0};
  tw_put(&machine->scratch, &step, tw_step_keys[TW_STEP_VERB], tw_string(verb->name));
  tw_put(&machine->scratch, &step, "data", require_arguments(machine, verb, arguments));
  if (verb->plugin) tw_put(&machine->scratch, &step, "plugin", tw_word(verb->plugin));
  tw_queue_step(&transaction, tw_pairs_value(step));
  tw_commit(&transaction, NULL);
}

/* To hooks a verb is an action, whose `a` and `b` are its first two arguments. */
typedef struct attempt {
  const tw_extension *verb;
  tw_parameters parameters;
  tw_value arguments;
} attempt;

static const char *const terms[] = {"a", "b"};

static tw_value data_of(tw_machine *machine, const attempt *tried) {
  tw_value data = tw_data_with(machine, "verb", tw_string(tried->verb->name));
  for (uint32_t index = 0; index < TW_COUNT(terms) && index < tried->parameters.count; index++)
    data = tw_with_field(&machine->scratch, data, terms[index],
                         tw_value_get(tried->arguments, tried->parameters.items[index].name.bytes));
  return data;
}

static const char *read_change(tw_machine *machine, tw_value data, void *job) {
  attempt *tried = job;
  if (!tw_is_word(tw_value_get(data, "verb"), tried->verb->name.bytes)) return "a plugin's verb cannot become another";
  tw_pairs arguments = {0};
  for (uint32_t index = 0; index < tried->parameters.count; index++) {
    const char *name = tried->parameters.items[index].name.bytes;
    tw_put(&machine->scratch, &arguments, name,
           index < TW_COUNT(terms) ? tw_value_get(data, terms[index]) : tw_value_get(tried->arguments, name));
  }
  for (uint32_t index = tried->parameters.count; index < TW_COUNT(terms); index++)
    if (tw_value_get(data, terms[index]).type != TW_NULL) return "the verb has no argument for it";
  tried->arguments = tw_pairs_value(arguments);
  return tw_check_parameters(&machine->scratch, machine->world.schema, &tried->verb->arguments, tried->arguments,
                             "argument")
      .cause;
}

void tw_run_verb(tw_machine *machine, tw_fiber *fiber, tw_value step) {
  tw_arena *scratch = &machine->scratch;
  step = tw_value_copy(scratch, step);
  attempt tried = {.verb = require_verb(machine, tw_string_text(tw_value_get(step, tw_step_keys[TW_STEP_VERB])))};
  tried.parameters = tw_parameters_in_order(scratch, tried.verb);
  tried.arguments = require_arguments(machine, tried.verb, tw_value_get(step, "data"));
  tw_transaction transaction = tw_transaction_on(machine);
  tw_value data = data_of(machine, &tried);
  if (tw_run_hooks(&transaction, TW_ON_ACTION, &data, read_change, &tried)) {
    step = tw_with_fields(scratch, tw_data_with(machine, "data", tried.arguments), step);
    tw_journal_assign(tw_journal_of(machine), &tw_top_frame(fiber)->steps, tw_sequence(&step, 1));
    tw_notify_listeners(&transaction, TW_ON_ACTION, data);
    tw_text key = tw_arena_print(scratch, VERB_KEY, TW_SHOW(tried.verb->name));
    tw_enter(machine, fiber, tw_names_get(&machine->program->blocks, key), TW_ROLE_LIST);
  } else {
    tw_advance(machine, fiber);
  }
  tw_commit(&transaction, fiber);
}

/* ---- Listing them ---- */

typedef struct listing {
  tw_machine *machine;
  const tw_extension *verb;
  bool is_available;
  tw_items arguments;
} listing;

static tw_value usual_completions(tw_machine *machine, tw_sort sort) {
  const tw_world *world = &machine->world;
  tw_items values = {0};
  if (sort == TW_SORT_ITEM) return tw_bag_held(world, &world->bag, &machine->scratch);
  for (uint32_t room = 0; sort == TW_SORT_ROOM && room < world->schema->rooms.count; room++)
    tw_items_add(&machine->scratch, &values, tw_string(world->schema->rooms.items[room].text));
  for (int truth = 0; sort == TW_SORT_BOOLEAN && truth < 2; truth++)
    tw_items_add(&machine->scratch, &values, tw_boolean(truth));
  return values.count ? tw_items_value(values) : tw_null();
}

static tw_items describe_arguments(tw_machine *machine, const tw_extension *verb, bool has_completions) {
  tw_arena *scratch = &machine->scratch;
  tw_parameters parameters = tw_parameters_in_order(scratch, verb);
  tw_items arguments = {0};
  TW_EACH(const tw_parameter, parameter, parameters) {
    tw_pairs fields = {0};
    tw_put(scratch, &fields, "name", tw_string(parameter->name));
    tw_put(scratch, &fields, "type", tw_word(tw_sort_names[parameter->sort]));
    tw_put(scratch, &fields, "optional", tw_boolean(parameter->optional));
    tw_put(scratch, &fields, "many", tw_boolean(parameter->many));
    tw_value offered = has_completions ? tw_completions_of(machine, verb, parameter) : tw_null();
    if (has_completions && offered.type == TW_NULL) offered = usual_completions(machine, parameter->sort);
    tw_put(scratch, &fields, "completions", offered);
    tw_items_add(scratch, &arguments, tw_pairs_value(fields));
  }
  return arguments;
}

static void ask_verb(void *job) {
  listing *listed = job;
  if (!tw_is_verb_available(listed->machine, listed->verb)) return;
  listed->arguments = describe_arguments(listed->machine, listed->verb, true);
  listed->is_available = true;
}

/* `help` is the id of one of the plugin's texts, or else the text itself. */
static tw_value help_of(tw_machine *machine, const tw_extension *verb) {
  tw_value help = tw_value_get(verb->declaration, "help");
  tw_value text = help.length ? tw_find_plugin_text(machine, verb->plugin, tw_string_text(help)) : tw_null();
  return text.type == TW_NULL ? help : text;
}

tw_value tw_list_verbs(tw_machine *machine, bool is_busy) {
  tw_arena *scratch = &machine->scratch;
  tw_items verbs = {0};
  TW_EACH(const tw_name, name, machine->program->verbs) {
    listing listed = {machine, name->item, .arguments = describe_arguments(machine, name->item, false)};
    if (!is_busy) tw_try_query(machine, listed.verb, ask_verb, &listed);
    tw_pairs fields = {0};
    tw_put(scratch, &fields, "name", tw_string(name->text));
    if (listed.verb->plugin) tw_put(scratch, &fields, "plugin", tw_word(listed.verb->plugin));
    tw_put(scratch, &fields, "help", help_of(machine, listed.verb));
    tw_put(scratch, &fields, "available", tw_boolean(listed.is_available));
    tw_put(scratch, &fields, "args", tw_items_value(listed.arguments));
    tw_items_add(scratch, &verbs, tw_pairs_value(fields));
  }
  return tw_items_value(verbs);
}
