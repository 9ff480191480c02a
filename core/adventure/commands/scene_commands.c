/* Commands that take over the screen. */
#include "adventure/commands/commands.h"
#include "machine/events.h"

static tw_block *add_body(tw_command *command, tw_instruction *instruction, const char *key, const char *counters) {
  tw_block *block = tw_add_branch(command->program, instruction, tw_text_of(key))->block;
  tw_compile_nested(command, block, tw_child(command->node, key), counters,
                    TW_TEXT_PATH(command->compiler, ".%s", key).bytes);
  return block;
}

static void enter_body(tw_machine *machine, tw_fiber *fiber) {
  tw_enter_branch(machine, fiber, tw_frame_instruction(tw_top_frame(fiber))->branches.items);
}

static void acknowledge(tw_machine *machine, tw_fiber *fiber, const void *data, tw_value answer) {
  (void)data;
  if (answer.type != TW_NULL)
    tw_raise(machine->context, "Refused", TW_NOWHERE,
             TW_FAULT("answer-unwanted", "a presentation takes no answer but its ticket", ""));
  enter_body(machine, fiber);
}

void tw_compile_cutscene(tw_command *command) {
  static const tw_scene cutscene = {"cutscene", .skippable = true, .stops_routes = true};
  add_body(command, tw_add_for(command, TW_OP_IF), "cutscene", "c")->scene = &cutscene;
}

static tw_value ringing(tw_arena *arena, tw_machine *machine, const void *data) {
  const tw_scene *call = data;
  tw_value callers = tw_value_get(call->details, "who");
  tw_items names = {0};
  for (uint32_t index = 0; index < callers.length; index++)
    tw_items_add(
        arena, &names,
        tw_string(tw_shown_name(machine, arena, tw_text_of("character"), tw_string_text(callers.as.items[index]))));
  return tw_present_event(arena, tw_text_of("phone"),
                          tw_with_field(arena, call->details, "names", tw_items_value(names)));
}

static void require_caller(void *user, const tw_node *caller) {
  const tw_command *command = user;
  tw_resolve(command->compiler, caller, "character", "names", &command->program->speakers);
}

void tw_compile_phone(tw_command *command) {
  static const tw_behaviour calling = {"phone", tw_ask_host, TW_AWAITS_HOST, .question = ringing,
                                       .answer = acknowledge};
  tw_arena *arena = command->program->arena;
  tw_node many = tw_one_or_many(command->value);
  tw_items callers = {0};

  TW_EACH_CHILD(caller, &many) {
    tw_try_node(command->compiler, caller, require_caller, command);
    tw_items_add(arena, &callers, caller->value);
  }
  tw_scene *call = TW_NEW(arena, tw_scene);
  *call = (tw_scene){"phone", .details = tw_with_field(arena, tw_map(NULL, 0), "who", tw_items_value(callers))};
  add_body(command, tw_add_performance(command->program, command->block, command->node->position, &calling, call), "do",
           "ph")
      ->scene = call;
}

typedef struct minigame {
  tw_text id, path;
  tw_value parameters;
  tw_cell result;
} minigame;

static const char *const results[] = {"won", "passed", "skipped", "failed", "disabled", NULL};

static tw_value listed_results(tw_arena *arena) {
  tw_items outcomes = {0};
  for (const char *const *result = results; *result; result++) tw_items_add(arena, &outcomes, tw_word(*result));
  return tw_items_value(outcomes);
}

static tw_value minigame_event(tw_arena *arena, tw_machine *machine, const void *data) {
  const minigame *game = data;
  tw_pairs arguments = {0};
  tw_put(arena, &arguments, "id", tw_string(game->id));
  tw_put(arena, &arguments, "params", tw_translate_data(machine, arena, game->path, game->parameters));
  return tw_action_event(arena, tw_text_of("minigame"), tw_pairs_value(arguments), listed_results(arena));
}

static void take_result(tw_machine *machine, tw_fiber *fiber, const void *data, tw_value answer) {
  const minigame *game = data;
  if (answer.type != TW_NULL && (answer.type != TW_STRING || tw_text_among(tw_string_text(answer), results) < 0))
    tw_raise(
        machine->context, "Refused", TW_NOWHERE,
        TW_FAULT("answer-not-outcome",
                 "a minigame ends as won, passed, skipped, failed or disabled, or with no result; not as {answer:%s}",
                 ""),
        tw_describe_value(&machine->scratch, answer));
  if (answer.type != TW_NULL) tw_world_set(&machine->world, game->result, answer);
  enter_body(machine, fiber);
}

void tw_compile_minigame(tw_command *command) {
  static const tw_behaviour playing = {"minigame", tw_ask_host, TW_AWAITS_HOST, .question = minigame_event,
                                       .answer = take_result};
  tw_adventure_compiler *compiler = command->compiler;
  const tw_node *parameters = tw_child(command->node, "params");
  tw_text flag = TW_PATH(compiler, "minigame.%s", command->value->written.bytes);
  tw_entry_set(tw_note_named_use(compiler, "flag", flag, "sets", command->value), "outcomes",
               listed_results(compiler->scratch));
  tw_note_words(compiler, tw_note_name(compiler, "minigame", "calls", command->value), parameters);
  minigame game = {command->value->written, tw_arena_copy(compiler->arena, tw_text_at(command, ".params").path),
                   parameters ? tw_node_to_value(compiler->arena, parameters) : tw_map(NULL, 0),
                   tw_flag_cell(compiler, flag)};
  tw_claim_translated_data(compiler, game.path, parameters);
  /* Its parameters may be tuned, and a save made during it still finds it. */
  command->id = tw_arena_print(compiler->arena, "minigame:%s", game.id.bytes);
  add_body(command, TW_PERFORM(command, playing, game), "then", "m")->trace = command->id;
}

static tw_value ending_event(tw_arena *arena, tw_machine *machine, const void *data) {
  (void)data;
  const tw_adventure *adventure = tw_adventure_of(machine);
  tw_value ending =
      tw_translate_data(machine, arena, tw_text_of("ending"), tw_value_get(adventure->definition, "ending"));
  tw_value flag = tw_value_get(tw_value_get(ending, "guess"), "flag");
  tw_value guessed =
      flag.type == TW_STRING ? tw_world_get_named(&machine->world, TW_FLAGS, tw_string_text(flag)) : tw_null();
  return tw_present_event(arena, tw_text_of("ending"), tw_with_field(arena, ending, "guessed", guessed));
}

void tw_compile_ending(tw_command *command) {
  static const tw_behaviour revealing = {"ending", tw_ask_host, TW_AWAITS_HOST, .question = ending_event,
                                         .answer = acknowledge};
  if (tw_value_get(command->compiler->adventure->definition, "ending").type != TW_MAP)
    tw_reject(command->context, command->node,
              TW_FAULT("ending-missing", "the game has no \"ending\" to open; to end it plainly, use \"end\"",
                       "to end it plainly, use \"end\""));
  add_body(command, tw_perform(command, &revealing, NULL, 0), "after", "rv");
  tw_add_for(command, TW_OP_FINISH)->as.details =
      tw_with_field(command->program->arena, tw_map(NULL, 0), "ending", tw_boolean(true));
}

void tw_compile_end(tw_command *command) {
  static const char *const keys[] = {"credits", "title", "keepPlaying", NULL};
  tw_arena *arena = command->program->arena;
  tw_pairs details = {0};
  for (const char *const *key = keys; *key; key++)
    tw_put(arena, &details, *key, tw_node_to_value(arena, tw_child(command->node, *key)));
  tw_add_for(command, TW_OP_FINISH)->as.details = details.count ? tw_pairs_value(details) : tw_null();
}
