/* The public functions by which a host reads and writes variables, flags and the bag, and draws the game's tables. */
#include "engine/game.h"
#include "machine/bag_changes.h"
#include "machine/chance.h"
#include "machine/clock.h"
#include "machine/variables.h"
#include "machine/watches.h"

static tw_world *world_of(tw_game *game) { return &game->machine.world; }

/* What waits for a condition looks at the new state, as it does after a step. */
static void finish_write(tw_game *game) {
  tw_machine *machine = &game->machine;
  if (machine->program->objectives.count) tw_announce_objectives(machine);
  tw_end_met_waits(machine);
  if (machine->watches) tw_poll_watches(machine);
}

#define WRITE(game, work) TW_SERVE(game, (work, finish_write(game)))

tw_status tw_game_variable(tw_game *game, const char *name, tw_value *value) {
  TW_GIVE(game, value, tw_read_variable(&game->machine, tw_argument(game, name)));
}

tw_status tw_game_set_variable(tw_game *game, const char *name, tw_value value) {
  WRITE(game, tw_write_variable(&game->machine, tw_argument(game, name), tw_value_import(game->engine->answer, value)));
}

tw_status tw_game_watch(tw_game *game, const char *name) {
  TW_SERVE(game, tw_watch_variable(&game->machine, tw_argument(game, name)));
}

tw_status tw_game_unwatch(tw_game *game, const char *name) {
  TW_SERVE(game, tw_unwatch_variable(&game->machine, tw_argument(game, name)));
}

tw_status tw_game_get(tw_game *game, const char *flag, tw_value *value) {
  TW_GIVE(game, value, tw_world_get_named(world_of(game), TW_FLAGS, tw_argument(game, flag)));
}

static void set_flag(tw_game *game, const char *flag, tw_value value) {
  if (tw_is_collection(value))
    TW_REFUSE(&game->machine, TW_FAULT("flag-not-scalar", "a flag holds a boolean, a number or a string", ""));
  tw_world_set_named(world_of(game), TW_FLAGS, tw_argument(game, flag), tw_value_import(game->engine->answer, value));
}

tw_status tw_game_set(tw_game *game, const char *flag, tw_value value) { WRITE(game, set_flag(game, flag, value)); }

static uint32_t item_named(tw_game *game, const char *item) {
  return tw_index_of_item(world_of(game), tw_argument(game, item), TW_NOWHERE);
}

static int64_t checked_count(tw_game *game, int64_t count) {
  if (count < 0 && count != TW_NO_COUNT)
    TW_REFUSE(&game->machine, TW_FAULT("count-negative", "a count cannot be below 0", ""));
  return count;
}

/* What the hooks say, and the listeners, run beside whatever else is running. */
static void change_bag(tw_game *game, bool (*change)(tw_transaction *, uint32_t, int64_t), const char *item,
                       int64_t count) {
  tw_transaction transaction = tw_transaction_on(&game->machine);
  change(&transaction, item_named(game, item), checked_count(game, count));
  tw_commit(&transaction, NULL);
}

tw_status tw_game_gain(tw_game *game, const char *item, int64_t count) {
  WRITE(game, change_bag(game, tw_gain, item, count));
}

tw_status tw_game_lose(tw_game *game, const char *item, int64_t count) {
  WRITE(game, change_bag(game, tw_lose, item, count));
}

tw_status tw_game_count(tw_game *game, const char *item, int64_t *count) {
  TW_SERVE_READING(game, *count = tw_count_held(world_of(game), item_named(game, item), NULL));
}

tw_status tw_game_has(tw_game *game, const char *item, bool *has) {
  TW_SERVE_READING(game, *has = tw_holds_item(world_of(game), item_named(game, item)));
}

static const tw_plugin *plugin_to_enter(tw_game *game, const char *name) {
  const tw_plugin_set *set = &game->content->plugins;
  tw_names loaded = {0};
  TW_EACH(tw_plugin *const, plugin, set->loaded) {
    if ((*plugin)->edition->code.source)
      tw_names_put(game->engine->answer, &loaded, tw_text_of((*plugin)->name), *plugin);
  }
  const tw_plugin *found = name           ? tw_names_get(&loaded, tw_argument(game, name))
                           : loaded.count ? loaded.items[loaded.count - 1].item
                                          : NULL;
  if (found) return found;
  tw_suggestion nearest = tw_nearest_name(tw_argument(game, name), &loaded);
  TW_REFUSE(&game->machine, TW_FAULT("name-unknown", "there is no {kind:%s} \"{name:%s}\"{meant:%s}", ""),
            "plugin with code", name ? name : "", nearest.name);
}

static tw_value evaluate(tw_game *game, const char *code, const char *name) {
  tw_value anything = tw_word("*");
  const tw_plugin *plugin = plugin_to_enter(game, name);
  tw_extension typed = {TW_COMMAND,
                        tw_text_of("lua"),
                        plugin->name,
                        .run = game->engine->environment.runtime.evaluate,
                        .user = game->plugins->state,
                        .takes_game = true,
                        .writes = {true, true, tw_sequence(&anything, 1), tw_sequence(&anything, 1)}};
  tw_transaction transaction = tw_transaction_on(&game->machine);
  tw_begin_turn(&game->machine);
  tw_call call = tw_begin_inner_call(&transaction, &typed,
                                     (tw_value[]){tw_word(plugin->name), tw_string(tw_argument(game, code))}, 2);
  tw_end_inner_call(&transaction);
  if (transaction.question.type != TW_NULL)
    TW_REFUSE(&game->machine, TW_FAULT("resume-missing", "typed code cannot wait for the player", ""));
  tw_commit(&transaction, NULL);
  return tw_value_copy(game->engine->answer, call.value);
}

tw_status tw_game_evaluate(tw_game *game, const char *code, const char *plugin, tw_value *text) {
  TW_SERVE(game, (*text = evaluate(game, code, plugin), finish_write(game), tw_allow_undo(game)));
}

static tw_value draw(tw_game *game, const char *generator, tw_value state) {
  tw_arena *answer = game->engine->answer;
  tw_begin_turn(&game->machine);
  return tw_value_copy(answer, tw_draw_for_logic(&game->machine, tw_argument(game, generator),
                                                 tw_value_import(answer, state), tw_used_whole()));
}

tw_status tw_game_reshuffle(tw_game *game, const char *deck) {
  WRITE(game, tw_reshuffle(&game->machine, tw_argument(game, deck)));
}

tw_status tw_game_draw(tw_game *game, const char *generator, tw_value state, tw_value *result) {
  WRITE(game, *result = draw(game, generator, state));
}
