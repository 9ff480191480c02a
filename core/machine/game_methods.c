/* The `game` object that handlers get. Plugins and hosts share these methods. */
#include "document/shape.h"
#include "machine/chance.h"
#include "machine/events.h"
#include "machine/handler.h"

enum { MOST_METHOD_ARGUMENTS = 3, MOST_QUEUED = 10000 };

typedef struct method_call {
  tw_call *call;
  tw_machine *machine;
  tw_world *world;
  const char *name;
  tw_value arguments[MOST_METHOD_ARGUMENTS];
} method_call;

static _Noreturn void refuse_argument(const method_call *method, int index, const char *wanted) {
  tw_raise(method->machine->context, "PluginError", TW_NOWHERE, "argument %d of game:%s must be %s, not %s", index + 1,
           method->name, wanted, tw_describe_value(method->call->arena, method->arguments[index]));
}

static tw_text text_at(const method_call *method, int index) {
  if (method->arguments[index].type != TW_STRING) refuse_argument(method, index, "a string");
  return tw_string_text(method->arguments[index]);
}

/* An option from a table of them, which may be left out. */
static tw_value option_at(const method_call *method, int index, const char *name) {
  tw_value options = method->arguments[index];
  bool has_only_it = options.type == TW_MAP && options.length == 1 && tw_is_word(options.as.pairs[0].key, name);
  if (!has_only_it && options.type != TW_NULL && !(tw_is_collection(options) && options.length == 0))
    refuse_argument(method, index, tw_arena_print(method->call->arena, "{ %s = ... }", name).bytes);
  return tw_value_get(options, name);
}

static uint32_t item_of(const method_call *method) {
  return tw_require_item(method->machine->context, method->world->schema, text_at(method, 0), TW_NOWHERE)->index;
}

static const tw_variable *variable_of(const method_call *method) {
  return tw_require_variable(method->machine->context, method->world->schema, text_at(method, 0));
}

/* The refusal sticks to the call, so catching the error does not save the transaction. */
static _Noreturn void refuse_write(const method_call *method, tw_text what, tw_text declaration) {
  method->call->refusal = tw_arena_print(method->call->arena, "it writes %s without declaring it; add writes = { %s }",
                                         what.bytes, declaration.bytes)
                              .bytes;
  tw_raise(method->machine->context, "PluginError", TW_NOWHERE, "%s", method->call->refusal);
}

static uint32_t writable_item(const method_call *method) {
  if (!method->call->extension->writes.inventory)
    refuse_write(method, tw_text_of("the inventory"), tw_text_of("inventory = true"));
  return item_of(method);
}

static void require_declared(const method_call *method, tw_value patterns, const char *what, tw_text name) {
  for (uint32_t index = 0; index < patterns.length; index++) {
    tw_text pattern = tw_string_text(patterns.as.items[index]);
    bool is_prefix = tw_text_ends(pattern, tw_text_of("*"));
    if (is_prefix ? tw_text_starts(name, tw_text_slice(pattern, 0, pattern.length - 1)) : tw_text_equal(name, pattern))
      return;
  }
  tw_arena *arena = method->call->arena;
  refuse_write(method, tw_arena_print(arena, "the %s \"%.*s\"", what, TW_SHOW(name)),
               tw_arena_print(arena, "%ss = { \"%.*s\" }", what, TW_SHOW(name)));
}

static tw_value enqueue(const method_call *method, const char *how, tw_value what) {
  tw_items *queue = &method->call->transaction->queue;
  if (queue->count == MOST_QUEUED)
    tw_raise(method->machine->context, "LimitExceeded", TW_NOWHERE, "one call queues more than %d things", MOST_QUEUED);
  tw_pairs step = {0};
  tw_put(method->call->arena, &step, how, what);
  tw_items_add(method->call->arena, queue, tw_pairs_value(step));
  return tw_null();
}

static tw_value has(const method_call *method) { return tw_boolean(method->world->bag.held[item_of(method)]); }

static tw_value gain(const method_call *method) {
  tw_bag_gain(method->world, &method->world->bag, writable_item(method));
  return tw_null();
}

static tw_value lose(const method_call *method) {
  tw_bag_lose(method->world, &method->world->bag, writable_item(method));
  return tw_null();
}

static tw_value name(const method_call *method) {
  const tw_program *program = method->machine->program;
  tw_text id = text_at(method, 0), shown = id;
  const char *here = method->world->room == TW_NONE ? "" : program->schema.rooms.items[method->world->room].text.bytes;
  const char *kinds[] = {"item", tw_arena_print(method->call->arena, TW_TARGET_TYPE, here).bytes, "character", "room"};
  for (size_t index = 0; index < TW_COUNT(kinds) && shown.bytes == id.bytes; index++)
    shown = tw_shown_name(method->machine, method->call->arena, tw_text_of(kinds[index]), id);
  return tw_string(shown);
}

static tw_value get(const method_call *method) {
  return tw_world_get_named(method->world, TW_FLAGS, text_at(method, 0));
}

static tw_value set(const method_call *method) {
  require_declared(method, method->call->extension->writes.flags, "flag", text_at(method, 0));
  if (tw_is_collection(method->arguments[1])) refuse_argument(method, 1, "a boolean, a number, a string or nil");
  tw_world_set_named(method->world, TW_FLAGS, text_at(method, 0), method->arguments[1]);
  return tw_null();
}

static tw_value variable(const method_call *method) { return *tw_world_cell(method->world, variable_of(method)->cell); }

static tw_value set_variable(const method_call *method) {
  require_declared(method, method->call->extension->writes.variables, "variable", text_at(method, 0));
  tw_assign_variable(method->machine, variable_of(method), method->arguments[1]);
  return tw_null();
}

static tw_value draw(const method_call *method) {
  return tw_draw_for_logic(method->machine, text_at(method, 0), option_at(method, 1, "state"));
}

static tw_value roll(const method_call *method) {
  tw_arena *arena = method->call->arena;
  return tw_integer(tw_dice_roll(tw_dice_parse(arena, text_at(method, 0)), arena, method->call->chance));
}

static tw_value say(const method_call *method) {
  const tw_program *program = method->machine->program;
  bool has_speaker = method->arguments[1].type != TW_NULL;
  tw_line line = {.speaker = program->schema.players.count ? &tw_controlled_player : NULL};
  if (has_speaker && !(line.speaker && tw_is_word(method->arguments[0], "hero"))) {
    line.speaker = tw_names_get(&program->speakers, text_at(method, 0));
    if (!line.speaker)
      tw_reject_unknown(method->machine->context, TW_NOWHERE, "character", text_at(method, 0), &program->speakers);
  }
  return enqueue(method, "await",
                 tw_line_event(method->call->arena, method->machine, &line, text_at(method, has_speaker)));
}

static tw_value emit(const method_call *method) { return enqueue(method, "emit", tw_string(text_at(method, 0))); }

static tw_value present(const method_call *method) {
  tw_value wait = option_at(method, 2, "wait");
  return enqueue(method, wait.type == TW_NULL || tw_flag_is_true(wait) ? "await" : "post",
                 tw_present_event(method->call->arena, text_at(method, 0), method->arguments[1]));
}

static const struct {
  const char *name;
  tw_value (*run)(const method_call *method);
  uint32_t most_arguments;
} methods[] = {
    {"has", has, 1},         {"gain", gain, 1}, {"lose", lose, 1},         {"name", name, 1},
    {"get", get, 1},         {"set", set, 2},   {"variable", variable, 1}, {"set_variable", set_variable, 2},
    {"draw", draw, 2},       {"roll", roll, 1}, {"say", say, 2},           {"emit", emit, 1},
    {"present", present, 3},
};

tw_value tw_run_game_method(tw_call *call, tw_text method, tw_value arguments) {
  tw_machine *machine = call->transaction->machine;
  tw_suggestion nearest = tw_suggestion_for(method);
  for (size_t index = 0; index < TW_COUNT(methods); index++) {
    if (!tw_text_is(method, methods[index].name)) continue;
    if (arguments.length > methods[index].most_arguments)
      tw_raise(machine->context, "PluginError", TW_NOWHERE, "too many arguments for game:%s", methods[index].name);
    method_call made = {call, machine, &machine->world, methods[index].name, {{0}}};
    for (uint32_t at = 0; at < arguments.length; at++) made.arguments[at] = arguments.as.items[at];
    return methods[index].run(&made);
  }
  for (size_t index = 0; index < TW_COUNT(methods); index++)
    tw_suggestion_offer(&nearest, tw_text_of(methods[index].name));
  tw_raise(machine->context, "PluginError", TW_NOWHERE, "game has no method \"%.*s\"%s", TW_SHOW(method),
           nearest.advice);
}

static void find_storage(tw_call *call, void *job) {
  *(tw_store **)job = tw_world_store(&call->transaction->machine->world, tw_text_of(call->extension->plugin));
}

const char *tw_call_storage(tw_call *call, tw_store **storage) { return tw_call_attempt(call, find_storage, storage); }

static void write_slot(tw_call *call, void *job) {
  const tw_store_slot *write = job;
  tw_store_set(tw_journal_of(call->transaction->machine), write->table, write->key, write->value);
}

const char *tw_call_store(tw_call *call, tw_store *table, tw_value key, tw_value value) {
  tw_journal *journal = tw_journal_of(call->transaction->machine);
  tw_mark before = tw_journal_mark(journal);
  const char *fault = tw_call_attempt(call, write_slot, &(tw_store_slot){key, value, table});
  if (fault) tw_journal_rollback(journal, before);
  return fault;
}
