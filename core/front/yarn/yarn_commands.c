/* <<name words...>>: a plugin's action or command if there is one of that name, and otherwise an event for the host. */
#include "base/number.h"
#include "front/yarn/compiler.h"
#include "machine/events.h"
#include "machine/handler.h"
#include <math.h>

typedef struct command {
  tw_expressions parts;
  bool has_effects; /* they were compiled in before it */
} command;

tw_items tw_split_command(tw_arena *arena, tw_text text) {
  tw_items words = {0};
  for (size_t at = 0; at < text.length; at++) {
    if (tw_is_ascii_space(text.bytes[at])) continue;
    tw_buffer word = tw_buffer_make(arena);
    for (bool quoted = false; at < text.length && (quoted || !tw_is_ascii_space(text.bytes[at])); at++) {
      bool escapes = quoted && text.bytes[at] == '\\' && at + 1 < text.length && strchr("\"\\", text.bytes[at + 1]);
      if (!escapes && text.bytes[at] == '"')
        quoted = !quoted;
      else
        tw_buffer_add_byte(&word, text.bytes[at += escapes]);
    }
    tw_buffer_terminate(&word);
    tw_items_add(arena, &words, tw_string(tw_buffer_text(&word)));
  }
  return words;
}

tw_items tw_leading_words(tw_arena *arena, const tw_yarn_statement *command) {
  const tw_yarn_part *first = command->parts;
  tw_items words = first->value ? (tw_items){0} : tw_split_command(arena, first->text);
  if (words.count && first->next && !tw_is_ascii_space(first->text.bytes[first->text.length - 1])) words.count--;
  return words;
}

/* The first of the words is the command's name. */
static tw_value bind_command(tw_arena *arena, const tw_extension *handler, tw_items words, const char **fault) {
  return tw_bind_words(arena, handler, tw_sequence(words.items + 1, words.count - 1), fault);
}

/* Any word may be an item here, so that a slip in an item's id is an error, and does not pass for another command. */
bool tw_words_fit(tw_arena *arena, const tw_extension *handler, tw_items words) {
  const char *fault = NULL;
  tw_value arguments = bind_command(arena, handler, words, &fault);
  tw_parameters loose = handler->arguments;
  loose.items = TW_NEW_ARRAY(arena, tw_parameter, loose.count);
  for (uint32_t index = 0; index < loose.count; index++) {
    loose.items[index] = handler->arguments.items[index];
    if (loose.items[index].sort == TW_SORT_ITEM || loose.items[index].sort == TW_SORT_ROOM)
      loose.items[index].sort = TW_SORT_STRING;
  }
  return !fault && !tw_check_parameters(arena, NULL, &loose, arguments, "argument").cause;
}

/* NULL if the command is the host's. A shipped plugin leaves it a command that the game declares, and one that could
 * not be the plugin's own. The words are held against it only if they are `whole`. */
static const tw_extension *find_handler(tw_arena *arena, const tw_program *program, tw_items words, bool is_whole) {
  if (!words.count || !words.items) return NULL;
  tw_text name = tw_string_text(words.items[0]);
  const tw_extension *handler = tw_find_handler(program->registry, name, TW_ACTION);
  if (!handler || !handler->shipped) return handler;
  if (tw_names_get(&program->host.commands, name) || (handler->effects && !program->schema.rooms.count)) return NULL;
  return !is_whole || tw_words_fit(arena, handler, words) ? handler : NULL;
}

static void check_arguments(tw_arena *arena, const tw_schema *schema, const tw_extension *handler, tw_value arguments,
                            const char *fault, tw_position position) {
  tw_misfit misfit = fault ? (tw_misfit){fault, "remove that word, or put the words of one argument in quotes"}
                           : tw_check_parameters(arena, schema, &handler->arguments, arguments, "argument");
  tw_refuse_misfit(arena->context, "TypeMismatch", position, misfit,
                   TW_FAULT("arguments-invalid", "<<{name:%s}>>: {cause:%s}", ""), handler->name.bytes, misfit.cause);
}

static tw_text result_key(tw_machine *machine, tw_text name) {
  return tw_arena_print(&machine->scratch, TW_YARN_RESULT_KEY, TW_SHOW(name));
}

/* The names of the results are kept too, a line each, so that the next action can clear them. */
static void remember(tw_machine *machine, const void *data, const tw_call *call) {
  (void)data;
  tw_value earlier = tw_get_local(machine, TW_VARIABLES, tw_text_of(TW_YARN_RESULTS_KEY));
  tw_text names = earlier.type == TW_STRING ? tw_string_text(earlier) : tw_text_of("");
  for (size_t end; (end = tw_text_find(names, tw_text_of("\n"))) != TW_ABSENT; names = tw_text_from(names, end + 1))
    tw_set_local(machine, TW_VARIABLES, result_key(machine, tw_text_slice(names, 0, end)), tw_null());
  tw_buffer kept = tw_buffer_make(&machine->scratch);
  for (uint32_t index = 0; call->results.type == TW_MAP && index < call->results.length; index++) {
    tw_pair result = call->results.as.pairs[index];
    if (tw_is_collection(result.value)) continue;
    tw_set_local(machine, TW_VARIABLES, result_key(machine, tw_string_text(result.key)), result.value);
    tw_buffer_add(&kept, tw_arena_print(&machine->scratch, "%.*s\n", TW_SHOW(tw_string_text(result.key))));
  }
  tw_set_local(machine, TW_VARIABLES, tw_text_of(TW_YARN_RESULTS_KEY),
               kept.length ? tw_string(tw_buffer_text(&kept)) : tw_null());
  tw_set_local(machine, TW_VARIABLES, tw_text_of(TW_YARN_OUTCOME_KEY), call->value);
}

static bool call_handler(tw_machine *machine, tw_fiber *fiber, const tw_extension *handler, tw_items words) {
  const char *fault = NULL;
  tw_value arguments = bind_command(&machine->scratch, handler, words, &fault);
  check_arguments(&machine->scratch, machine->world.schema, handler, arguments, fault, TW_NOWHERE);
  tw_invoke_handler(machine, fiber, handler, arguments, tw_null());
  return false;
}

static bool tell_host(tw_machine *machine, tw_fiber *fiber, tw_text text, tw_items words) {
  tw_arena *scratch = &machine->scratch;
  const char *name = words.count ? words.items[0].as.bytes : "";
  tw_pairs arguments = {0};
  tw_put(scratch, &arguments, "text", tw_string(text));
  tw_put(scratch, &arguments, "words",
         words.count ? tw_sequence(words.items + 1, words.count - 1) : tw_items_value(words));
  tw_value seconds = words.count == 2 && strcmp(name, "wait") == 0
                         ? tw_read_word(tw_string_text(words.items[1]), TW_SORT_NUMBER)
                         : tw_null();
  if (tw_is_numeric(seconds))
    tw_put(scratch, &arguments, "ms",
           tw_simplest_number(fmax(0, fmin(TW_LONGEST_TIME, round(tw_as_double(seconds) * 1000)))));
  if (!tw_is_numeric(seconds) && !tw_top_frame(fiber)->skipped) tw_note_host_action(machine, tw_text_of(name));
  return tw_present(machine, fiber, name, arguments);
}

/* A shipped command only shows something, and a host that names it is handling what it shows. */
static bool is_claimed_by_host(const tw_machine *machine, const tw_extension *handler) {
  return handler->shipped && handler->kind == TW_ACTION &&
         tw_names_find(machine->host_commands, handler->name) != TW_NONE;
}

static bool run_command(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const command *made = data;
  tw_buffer text = tw_buffer_make(&machine->scratch);
  TW_EACH(const tw_expression *const, part, made->parts)
    tw_buffer_add(&text, tw_string_text(tw_evaluate_expression(machine, *part)));
  tw_items words = tw_split_command(&machine->scratch, tw_buffer_text(&text));
  const tw_extension *handler = find_handler(&machine->scratch, machine->program, words, true);
  if (handler && is_claimed_by_host(machine, handler)) handler = NULL;
  if (handler && handler->effects && !made->has_effects)
    tw_raise(
        machine->context, "StoryError", TW_NOWHERE,
        TW_FAULT("command-computed", "\"{name:%s}\" has effects, so its name must be written out", "write <<{name}>>"),
        handler->name.bytes);
  if (handler && handler->run) return call_handler(machine, fiber, handler, words);
  return (handler && handler->plugin) || tell_host(machine, fiber, tw_buffer_text(&text), words);
}

/* An item that any command gives a count stacks from the start, whichever of them comes first in play. */
static void mention_items(tw_yarn *yarn, const tw_extension *handler, tw_value arguments,
                          const tw_yarn_statement *statement) {
  tw_text count = tw_text_of("Count");
  bool has_count = tw_parameter_named(&handler->arguments, count) &&
                   (statement->parts->next || tw_value_get(arguments, count.bytes).type != TW_NULL);
  TW_EACH(const tw_parameter, parameter, handler->arguments) {
    tw_value given = tw_value_get(arguments, parameter->name.bytes);
    tw_value items = given.type == TW_STRING ? tw_sequence(&given, 1) : given;
    for (uint32_t index = 0; parameter->sort == TW_SORT_ITEM && index < items.length; index++) {
      tw_item *item = tw_mention_item(yarn, tw_string_text(items.as.items[index]), statement->position);
      if (has_count && handler->shipped && !yarn->program->schema.rooms.count && !item->stack_limit)
        item->stack_limit = TW_UNLIMITED_STACK;
    }
  }
}

/* As much of the command as is written out is checked at load. */
static const tw_extension *check_written(tw_yarn *yarn, const tw_yarn_statement *statement) {
  tw_items words = tw_leading_words(yarn->scratch, statement);
  bool is_whole = !statement->parts->next;
  const tw_extension *handler = find_handler(yarn->scratch, yarn->program, words, is_whole);
  if (!handler && yarn->context->index) tw_check_host_command(yarn, statement);
  if (!handler) return NULL;
  const char *fault = NULL;
  tw_value arguments = bind_command(yarn->scratch, handler, words, &fault);
  mention_items(yarn, handler, arguments, statement);
  if (is_whole) check_arguments(yarn->scratch, &yarn->program->schema, handler, arguments, fault, statement->position);
  return handler;
}

static const tw_expressions *parts_of(const void *data) { return &((const command *)data)->parts; }

/* A command whose name is written out, and is no handler's, is only ever shown to the host. */
static const tw_behaviour *behaviour_of(tw_yarn *yarn, const tw_yarn_statement *statement) {
  static const tw_behaviour commanding = {"yarn command", run_command, .wait = TW_AWAITS_HOST, .conclude = remember};
  static const tw_behaviour telling = {"yarn command",     run_command,       .wait = TW_AWAITS_HOST,
                                       .only_shows = true, .shown = parts_of, .conclude = remember};
  if (!yarn->program->is_for_proof) return &commanding;
  tw_items words = tw_leading_words(yarn->scratch, statement);
  return words.count && !find_handler(yarn->scratch, yarn->program, words, !statement->parts->next) ? &telling
                                                                                                    : &commanding;
}

void tw_compile_yarn_command(tw_yarn *yarn, tw_block *block, const tw_yarn_statement *statement) {
  tw_position position = statement->position;
  const tw_extension *handler = check_written(yarn, statement);
  command *made = TW_NEW(yarn->arena, command);
  *made = (command){.has_effects = handler && handler->effects};
  TW_EACH_LINKED(tw_yarn_part, part, statement->parts) {
    const tw_expression *text =
        part->value ? tw_compile_printed(yarn, part->value) : tw_constant(yarn->arena, tw_string(part->text));
    *TW_PUSH(yarn->arena, made->parts) = text;
  }
  if (made->has_effects && !yarn->program->schema.rooms.count)
    tw_raise(yarn->context, "InvalidDefinition", position,
             TW_FAULT("game-missing", "<<{name:%s}>> has effects, which need a game definition to act on",
                      "add a game definition, or remove the command"),
             handler->name.bytes);
  if (made->has_effects) {
    const tw_block *effects = tw_effects_of(yarn->program, handler);
    tw_add_instruction(yarn->program, block, TW_OP_RUN, position)->as.target = effects;
    tw_last_instruction(block)->traits = tw_traits_of_command(statement);
  }
  tw_add_performance(yarn->program, block, position, behaviour_of(yarn, statement), made)->traits =
      tw_traits_of_command(statement);
}
