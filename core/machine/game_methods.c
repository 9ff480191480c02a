/* The `game` object that handlers get. Plugins and hosts share these methods. */
#include "machine/game_methods.h"

#include "document/shape.h"
#include "machine/bag_changes.h"
#include "machine/chance.h"
#include "machine/events.h"
#include "machine/plugin_texts.h"
#include "machine/variables.h"
#include "world/world_save.h"

typedef tw_method_call method_call;

void tw_refuse_argument(const method_call *method, int index, const char *wanted) {
  tw_raise(method->machine->context, "PluginError", TW_NOWHERE,
           TW_FAULT("argument-wrong", "argument {number:%d} of game:{method:%s} must be {expected:%s}, not {found:%s}",
                    "make it {expected}"),
           index + 1, method->name, wanted, tw_describe_value(method->call->arena, method->arguments[index]));
}

tw_text tw_text_argument(const method_call *method, int index) {
  if (method->arguments[index].type != TW_STRING) tw_refuse_argument(method, index, "a string");
  return tw_string_text(method->arguments[index]);
}

/* An option from a table of them, which may be left out. */
static tw_value option_at(const method_call *method, int index, const char *name) {
  tw_value options = method->arguments[index];
  bool has_only_it = options.type == TW_MAP && options.length == 1 && tw_is_word(options.as.pairs[0].key, name);
  if (!has_only_it && options.type != TW_NULL && !(tw_is_collection(options) && options.length == 0))
    tw_refuse_argument(method, index, tw_arena_print(method->call->arena, "{ %s = ... }", name).bytes);
  return tw_value_get(options, name);
}

static uint32_t item_of(const method_call *method) {
  return tw_index_of_item(method->world, tw_text_argument(method, 0), TW_NOWHERE);
}

static int64_t count_of(const method_call *method) {
  tw_value count = method->arguments[1];
  if (count.type == TW_NULL) return TW_NO_COUNT;
  if (count.type != TW_INTEGER || count.as.integer < 0) tw_refuse_argument(method, 1, "a whole number, 0 or more");
  return count.as.integer;
}

/* The handler fails even if it catches the error. */
static _Noreturn void refuse_for_good(tw_call *call, const tw_error *error) {
  call->refusal = tw_arena_copy(call->arena, tw_text_of(error->message)).bytes;
  tw_unwind(call->arena->context);
}

void tw_refuse_write(const method_call *method, const char *what, const char *declaration) {
  refuse_for_good(method->call,
                  tw_complain(method->machine->context, "PluginError", TW_NOWHERE,
                              TW_FAULT("write-undeclared",
                                       "it writes {what:%s} without declaring it; add writes = { {declaration:%s} }",
                                       "add writes = { {declaration} }"),
                              what, declaration));
}

static void require_rights(tw_call *call, unsigned rights, const char *prefix, const char *what) {
  if (rights & ~call->transaction->rights)
    refuse_for_good(call, tw_complain(call->arena->context, "PluginError", TW_NOWHERE,
                                      TW_FAULT("game-read-only", "it may only read the game, so it cannot %s{what:%s}",
                                               "do this in a command, an action or a listener"),
                                      prefix, what));
}

static uint32_t item_to_change(const method_call *method) {
  if (!method->call->extension->writes.inventory) tw_refuse_write(method, "the inventory", "inventory = true");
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
  tw_refuse_write(method, tw_arena_print(arena, "the %s \"%.*s\"", what, TW_SHOW(name)).bytes,
                  tw_arena_print(arena, "%ss = { \"%.*s\" }", what, TW_SHOW(name)).bytes);
}

static tw_value enqueue_with(const method_call *method, tw_step_kind kind, tw_value what, tw_value data) {
  tw_call *call = method->call;

  tw_pairs step = {0};
  tw_put(call->arena, &step, tw_step_keys[kind], what);
  tw_put(call->arena, &step, "data", data);
  bool needs_plugin = !tw_step_only_shows(kind) && kind != TW_STEP_EMIT;
  if (needs_plugin && call->extension->plugin) tw_put(call->arena, &step, "plugin", tw_word(call->extension->plugin));
  tw_queue_step(call->transaction, tw_pairs_value(step));
  return tw_null();
}

tw_value tw_enqueue(const method_call *method, tw_step_kind kind, tw_value what) {
  return enqueue_with(method, kind, what, tw_null());
}

static tw_value has(const method_call *method) { return tw_boolean(tw_holds_item(method->world, item_of(method))); }

static tw_value is_used(const method_call *method) { return tw_boolean(tw_has_used(method->world, item_of(method))); }
static tw_value count(const method_call *method) {
  return tw_integer(tw_count_held(method->world, item_of(method), NULL));
}

static tw_value stack_limit(const method_call *method) {
  int64_t limit = tw_stack_limit(method->world, item_of(method));
  return limit ? tw_integer(limit < TW_LARGEST_COUNT ? limit : TW_LARGEST_COUNT) : tw_null();
}

static tw_value gain(const method_call *method) {
  uint32_t item = item_to_change(method);
  return tw_boolean(tw_gain(method->call->transaction, item, count_of(method)));
}

static tw_value lose(const method_call *method) {
  uint32_t item = item_to_change(method);
  return tw_boolean(tw_lose(method->call->transaction, item, count_of(method)));
}

static tw_value mark_used(const method_call *method) {
  tw_change_bag(method->world, method->world->player, TW_MARK_ITEM_USED, item_to_change(method));
  return tw_null();
}

static tw_value inventory(const method_call *method) {
  if (method->world->watcher) method->world->watcher->read_bag_order(method->world->watcher);
  return tw_bag_held(method->world, &method->world->bag, method->call->arena);
}

static tw_value language(const method_call *method) { return tw_string(method->machine->language); }

static tw_value name(const method_call *method) {
  const tw_program *program = method->machine->program;
  tw_text id = tw_text_argument(method, 0), shown = id;
  const char *here = method->world->room == TW_NONE ? "" : program->schema.rooms.items[method->world->room].text.bytes;
  const char *kinds[] = {"item", tw_arena_print(method->call->arena, TW_TARGET_TYPE, here).bytes, "character", "room"};
  for (size_t index = 0; index < TW_COUNT(kinds) && shown.bytes == id.bytes; index++)
    shown = tw_shown_name(method->machine, method->call->arena, tw_text_of(kinds[index]), id);
  return tw_string(shown);
}

static tw_value get(const method_call *method) {
  return tw_world_get_named(method->world, TW_FLAGS, tw_text_argument(method, 0));
}

static tw_value set(const method_call *method) {
  require_declared(method, method->call->extension->writes.flags, "flag", tw_text_argument(method, 0));
  if (tw_is_collection(method->arguments[1])) tw_refuse_argument(method, 1, "a boolean, a number, a string or nil");
  tw_world_set_named(method->world, TW_FLAGS, tw_text_argument(method, 0), method->arguments[1]);
  return tw_null();
}

static tw_value variable(const method_call *method) {
  return tw_read_variable(method->machine, tw_text_argument(method, 0));
}

static tw_value set_variable(const method_call *method) {
  require_declared(method, method->call->extension->writes.variables, "variable", tw_text_argument(method, 0));
  tw_write_variable(method->machine, tw_text_argument(method, 0), method->arguments[1]);
  return tw_null();
}

static tw_value draw(const method_call *method) {
  return tw_draw_for_logic(method->machine, tw_text_argument(method, 0), option_at(method, 1, "state"),
                           tw_used_whole());
}

static tw_value roll(const method_call *method) {
  tw_arena *arena = method->call->arena;
  return tw_integer(tw_dice_roll(tw_dice_parse(arena, tw_text_argument(method, 0)), arena, method->call->chance));
}

static tw_value dice(const method_call *method) {
  tw_arena *arena = method->call->arena;
  return tw_dice_roll_with_faces(tw_dice_parse(arena, tw_text_argument(method, 0)), arena, method->call->chance);
}

static tw_value reshuffle(const method_call *method) {
  tw_reshuffle(method->machine, tw_text_argument(method, 0));
  return tw_null();
}

static tw_value say(const method_call *method) {
  const tw_program *program = method->machine->program;
  bool has_speaker = method->arguments[1].type != TW_NULL;
  tw_line line = {.speaker = program->schema.players.count ? &tw_controlled_player : NULL};
  if (has_speaker && !(line.speaker && tw_is_word(method->arguments[0], "hero"))) {
    line.speaker = tw_names_get(&program->speakers, tw_text_argument(method, 0));
    if (!line.speaker)
      tw_reject_unknown(method->machine->context, TW_NOWHERE, "character", tw_text_argument(method, 0),
                        &program->speakers);
  }
  return tw_enqueue(method, TW_STEP_AWAIT,
                    tw_line_event(method->call->arena, method->machine, &line, tw_text_argument(method, has_speaker)));
}

static tw_value table_at(const method_call *method, int index) {
  tw_value table = method->arguments[index];
  if (table.type != TW_NULL && !tw_is_collection(table)) tw_refuse_argument(method, index, "a table");
  return table;
}

static tw_value text(const method_call *method) {
  const tw_program *program = method->machine->program;
  const char *plugin = method->call->extension->plugin;
  const tw_plugin_texts *texts = plugin ? tw_names_get(&program->registry->texts, tw_text_of(plugin)) : NULL;
  return tw_string(tw_word_plugin_text(method->call->arena,
                                       (tw_text_request){plugin, texts, tw_text_argument(method, 0),
                                                         method->machine->language, table_at(method, 1), program}));
}

static tw_value data(const method_call *method) {
  const tw_program *program = method->machine->program;
  const tw_names *kinds = &program->registry->extensions[TW_DATA];
  tw_text kind = tw_text_argument(method, 0);
  if (!tw_names_get(kinds, kind)) tw_reject_unknown(method->machine->context, TW_NOWHERE, "kind of data", kind, kinds);
  tw_value entries = tw_value_get(program->data, kind.bytes);
  if (method->arguments[1].type != TW_NULL)
    entries = tw_value_get(entries, tw_text_argument(method, 1).bytes);
  else if (entries.type == TW_NULL)
    entries = tw_map(NULL, 0);
  /* The copy is what the plugin pays for. */
  return tw_value_copy(method->call->arena, entries);
}

static tw_value emit(const method_call *method) {
  return enqueue_with(method, TW_STEP_EMIT, tw_string(tw_text_argument(method, 0)), table_at(method, 1));
}

static tw_value present(const method_call *method) {
  tw_value wait = option_at(method, 2, "wait");
  return tw_enqueue(method, wait.type == TW_NULL || tw_flag_is_true(wait) ? TW_STEP_AWAIT : TW_STEP_POST,
                    tw_present_event(method->call->arena, tw_text_argument(method, 0), method->arguments[1]));
}

static tw_value story(const method_call *method) {
  tw_require_entry(method->machine->context, method->machine->program, tw_text_argument(method, 0));
  return tw_enqueue(method, TW_STEP_STORY, method->arguments[0]);
}

static tw_value ask(const method_call *method) {
  tw_call *call = method->call;
  tw_value outcomes = method->arguments[2];
  if (call->transaction->is_hooking)
    tw_raise(method->machine->context, "PluginError", TW_NOWHERE,
             TW_FAULT("hook-asks", "a hook cannot wait for the player; ask from a listener", "ask from a listener"));
  if (!call->extension->resumes)
    tw_raise(
        method->machine->context, "PluginError", TW_NOWHERE,
        TW_FAULT("resume-missing", "game:ask needs a `resume` beside `run`, to take the answer", "add a `resume`"));
  if (call->transaction->question.type != TW_NULL)
    tw_raise(method->machine->context, "PluginError", TW_NOWHERE,
             TW_FAULT("asked-twice", "one call can ask only once; ask again from `resume`", "ask again from `resume`"));
  tw_pairs question = {0};
  tw_put(call->arena, &question, "name", tw_string(tw_text_argument(method, 0)));
  tw_put(call->arena, &question, "data", table_at(method, 1));
  bool are_names = outcomes.type == TW_SEQUENCE && outcomes.length;
  for (uint32_t index = 0; are_names && index < outcomes.length; index++)
    are_names = outcomes.as.items[index].type == TW_STRING;
  if (!are_names) tw_refuse_argument(method, 2, "a list of the names that may be answered");
  tw_put(call->arena, &question, "outcomes", outcomes);
  call->transaction->question = tw_pairs_value(question);
  call->transaction->asker = call->extension;
  return tw_null();
}

static const tw_game_method methods[] = {
    {"has", has, 1, 0},
    {"count", count, 1, 0},
    {"stack_limit", stack_limit, 1, 0},
    {"is_used", is_used, 1, 0},
    {"inventory", inventory, 0, 0},
    {"name", name, 1, 0},
    {"get", get, 1, 0},
    {"variable", variable, 1, 0},
    {"language", language, 0, 0},
    {"text", text, 2, 0},
    {"data", data, 2, 0},
    {"draw", draw, 2, TW_MAY_ROLL},
    {"roll", roll, 1, TW_MAY_ROLL},
    {"dice", dice, 1, TW_MAY_ROLL},
    {"reshuffle", reshuffle, 1, TW_MAY_ACT},
    {"gain", gain, 2, TW_MAY_ACT},
    {"lose", lose, 2, TW_MAY_ACT},
    {"mark_used", mark_used, 1, TW_MAY_ACT},
    {"set", set, 2, TW_MAY_ACT},
    {"set_variable", set_variable, 2, TW_MAY_ACT},
    {"say", say, 2, TW_MAY_ACT},
    {"emit", emit, 2, TW_MAY_ACT},
    {"present", present, 3, TW_MAY_ACT},
    {"story", story, 1, TW_MAY_ACT},
    {"ask", ask, 3, TW_MAY_ACT},
    {"call", tw_call_method, 3, TW_MAY_ACT},
    {0},
};

const tw_game_method *tw_find_game_method(const tw_game_method *room_methods, tw_text name) {
  const tw_game_method *const tables[] = {methods, room_methods};
  for (size_t index = 0; index < TW_COUNT(tables); index++)
    for (const tw_game_method *method = tables[index]; method->name; method++)
      if (tw_text_is(name, method->name)) return method;
  return NULL;
}

static _Noreturn void refuse_unknown_method(const tw_call *call, tw_text name) {
  const tw_machine *machine = call->transaction->machine;
  tw_value names = tw_game_method_names(call->arena, machine->program->room_methods);
  tw_suggestion nearest = tw_suggestion_for(name);
  for (uint32_t index = 0; index < names.length; index++)
    tw_suggestion_offer(&nearest, tw_string_text(names.as.items[index]));
  if (call->extension->plugin) tw_suggestion_offer(&nearest, tw_text_of("storage"));
  tw_raise(machine->context, "PluginError", TW_NOWHERE,
           TW_FAULT("method-unknown", "game has no method \"{name:%.*s}\"{meant:%s}",
                    "use a method that docs/plugins.md lists"),
           TW_SHOW(name), nearest.name);
}

tw_value tw_game_method_names(tw_arena *arena, const tw_game_method *room_methods) {
  const tw_game_method *const tables[] = {methods, room_methods};
  tw_items names = {0};
  for (size_t index = 0; index < TW_COUNT(tables); index++)
    for (const tw_game_method *method = tables[index]; method->name; method++)
      tw_items_add(arena, &names, tw_word(method->name));
  return tw_items_value(names);
}

tw_value tw_run_game_method(tw_call *call, tw_text method_name, tw_value arguments) {
  tw_machine *machine = call->transaction->machine;
  const tw_game_method *method = tw_find_game_method(machine->program->room_methods, method_name);
  if (!method) refuse_unknown_method(call, method_name);
  if (arguments.length > method->most_arguments)
    tw_raise(machine->context, "PluginError", TW_NOWHERE,
             TW_FAULT("arguments-too-many", "too many arguments for game:{name:%s}", "remove the extra ones"),
             method->name);
  require_rights(call, method->rights, "call game:", method->name);
  method_call made = {call, machine, &machine->world, method->name, {{0}}};
  for (uint32_t at = 0; at < arguments.length; at++) made.arguments[at] = arguments.as.items[at];
  return method->run(&made);
}

static void find_storage(tw_call *call, void *job) {
  *(tw_store **)job = tw_world_store(&call->transaction->machine->world, tw_text_of(call->extension->plugin));
}

const char *tw_call_storage(tw_call *call, tw_store **storage) { return tw_call_attempt(call, find_storage, storage); }

static void write_slot(tw_call *call, void *job) {
  const tw_store_slot *write = job;
  require_rights(call, TW_MAY_STORE, "", "write to its storage");
  tw_world *world = &call->transaction->machine->world;
  TW_SET(&world->journal, world->storage_writes, world->storage_writes + 1);
  tw_store_set(&world->journal, write->table, write->key, write->value);
}

const char *tw_call_store(tw_call *call, tw_store *table, tw_value key, tw_value value) {
  tw_journal *journal = tw_journal_of(call->transaction->machine);
  tw_mark before = tw_journal_mark(journal);
  const char *fault = tw_call_attempt(call, write_slot, &(tw_store_slot){key, value, table});
  if (fault) tw_journal_rollback(journal, before);
  return fault;
}
