/* Opening, loading and proving a game, and the public functions that every kind of game has. */
#include "engine/game.h"

#include "adventure/play/play.h"
#include "base/language.h"
#include "document/shape.h"
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/watches.h"
#include "prove/prove.h"
#include "saves/way_back.h"

static tw_journal *journal_of(tw_game *game) { return tw_journal_of(&game->machine); }

static void use_language(tw_game *game, tw_text language) {
  tw_check_locale(&game->engine->context, language, TW_NOWHERE);
  tw_check_project_tables(game->project, language);
  tw_arena *arena = &game->machine.world.arena;
  uint32_t index = tw_names_intern(arena, &game->languages, language);
  game->machine.language = game->languages.items[index].text;
}

tw_machine *tw_playing(tw_game *game) {
  if (!game->content->adventure)
    tw_raise(&game->engine->context, "Refused", TW_NOWHERE,
             TW_FAULT("adventure-needed", "this project is a story, with no room to act in", ""));
  return &game->machine;
}

tw_text tw_argument(tw_game *game, const char *text) { return tw_text_import(game->engine->answer, text ? text : ""); }

static const tw_opening *find_checkpoint(tw_game *game, tw_text name) {
  const tw_names *checkpoints = game->content->adventure ? &game->content->adventure->checkpoints : &(tw_names){0};
  const tw_opening *opening = tw_names_get(checkpoints, name);
  if (!opening) tw_reject_unknown(&game->engine->context, TW_NOWHERE, "checkpoint", name, checkpoints);
  return opening;
}

static void begin_story(tw_machine *machine, bool is_idle) {
  if (machine->program->missing_start.source && !is_idle)
    tw_raise(machine->context, "InvalidDefinition", machine->program->missing_start, TW_START_MISSING);
  tw_machine_start(machine, tw_names_get(&machine->program->blocks, tw_text_of(TW_START_KEY)), tw_null());
}

/* Runs the listeners of "plugin:init" for those that join the game, and says whether there were any. `members` is NULL
 * for a new game, which the host joins too. */
static bool welcome_plugins(tw_game *game, tw_transaction *transaction, const tw_names *members) {
  bool has_run = false;
  TW_EACH(tw_plugin *const, plugin, game->content->plugins.loaded) {
    if (!members || tw_names_find(members, tw_text_of((*plugin)->name)) == TW_NONE)
      has_run |= tw_run_listeners_now(transaction, TW_ON_PLUGIN_INIT, (*plugin)->name);
  }
  return (!members && tw_run_listeners_now(transaction, TW_ON_PLUGIN_INIT, NULL)) || has_run;
}

/* Going back to before a plugin joined would undo what it has set up, so the save's earlier points are dropped. */
static void announce_load(tw_game *game, const tw_names *members) {
  tw_machine *machine = &game->machine;
  tw_transaction transaction = tw_transaction_on(machine);
  tw_begin_turn(machine);
  if (welcome_plugins(game, &transaction, members)) tw_clear_points(machine);
  TW_EACH(tw_plugin *const, plugin, game->content->plugins.loaded)
    tw_run_listeners_now(&transaction, TW_ON_GAME_LOAD, (*plugin)->name);
  tw_run_listeners_now(&transaction, TW_ON_GAME_LOAD, NULL);
  tw_commit(&transaction, NULL);
}

/* An idle story stands at the end of its opening, so that the listeners of its start still have a fiber to run in. */
void tw_begin_game(tw_game *game, tw_text seed, const tw_play_options *options) {
  tw_machine *machine = &game->machine;
  const tw_adventure *adventure = game->content->adventure;
  tw_world_seed(&machine->world, seed);
  tw_journal_assign(journal_of(game), &machine->outbox, tw_items_value(machine->program->warnings));
  if (options->checkpoint)
    tw_begin_adventure(machine, find_checkpoint(game, tw_argument(game, options->checkpoint)));
  else if (adventure)
    tw_begin_adventure(machine, &adventure->start);
  else
    begin_story(machine, options->idle);
  tw_fiber *opening = machine->fibers;
  while (opening->next) opening = opening->next;
  if (options->idle && !adventure) opening->frames->index = tw_frame_length(opening->frames);
  if (options->idle && adventure && !options->checkpoint) tw_pass_over_intro(machine, opening);
  tw_transaction transaction = tw_transaction_on(machine);
  welcome_plugins(game, &transaction, NULL);
  tw_notify_listeners(&transaction, TW_ON_GAME_START, tw_null());
  tw_commit(&transaction, opening);
  if (game->content->adventure) machine->points.at[TW_AT_QUIET] = tw_moment_at(tw_journal_mark(journal_of(game)));
}

static void resume(tw_game *game, tw_value withdrawals) {
  tw_machine *machine = &game->machine;
  tw_post_resumption(machine, withdrawals,
                     game->content->adventure ? tw_setting_events(machine, &machine->scratch) : tw_null());
}

static void warn_of_broken_plugins(tw_game *game) {
  tw_arena *scratch = &game->machine.scratch;
  TW_EACH(tw_plugin *const, plugin, game->content->plugins.found) {
    TW_EACH(const tw_error, fault, (*plugin)->faults) {
      tw_error told = *fault;
      told.message = tw_arena_print(scratch, "%s; the game goes on %s \"%s\"", fault->message,
                                    (*plugin)->stage == TW_PLUGIN_LOADED ? "with the last good version of" : "without",
                                    (*plugin)->name)
                         .bytes;
      tw_post(&game->machine, tw_diagnostic_event(scratch, "warning", &told));
    }
  }
  tw_items warnings = tw_warnings_of_plugins(&game->content->plugins, scratch);
  TW_EACH(const tw_value, warning, warnings) tw_post(&game->machine, *warning);
}

/* Fills a machine in which nothing has run: from a save, or else as a new game. */
static void fill_machine(tw_game *game, const tw_play_options *options) {
  tw_engine *engine = game->engine;
  tw_machine *machine = &game->machine;
  engine->environment.running_plugins = game->plugins;
  machine->program = &game->content->program;
  machine->tables = (tw_table_source){tw_project_catalog, game->project, &engine->drawer};
  machine->reduces_motion = options->reduced_motion;
  machine->traces = options->trace;
  machine->host_commands = &game->host_commands;
  tw_set_backlog_capacity(machine, options->history);
  if (options->save && options->checkpoint)
    tw_raise(&engine->context, "Refused", TW_NOWHERE,
             TW_FAULT("save-with-checkpoint", "a game begins from a save or from a checkpoint, not both", ""));
  tw_world_furnish(&machine->world, &machine->program->schema);
  tw_text language = engine->environment.language.length ? engine->environment.language : machine->program->language;
  tw_text chosen = options->language ? tw_text_import(engine->answer, options->language) : (tw_text){0};
  if (options->save) {
    machine->language = language;
    tw_restored restored = tw_restore_save(game, engine->answer, options->save_name ? options->save_name : "save",
                                           (tw_text){options->save, options->save_length});
    use_language(game, options->language ? chosen : restored.language);
    if (!game->has_begun_again) announce_load(game, &restored.plugins);
  } else {
    use_language(game, options->language ? chosen : language);
    tw_begin_game(game, tw_settle_seed(engine, options->seed), options);
  }
  tw_release_earlier_project(game->project);
  warn_of_broken_plugins(game);
  if (options->save) resume(game, tw_null());
  /* Only events have been posted since the points were noted, and points hold none. */
  tw_mark now = machine->points.base = tw_journal_mark(journal_of(game));
  if (machine->points.at[TW_AT_QUIET] >= TW_FIRST_MARKED) machine->points.at[TW_AT_QUIET] = tw_moment_at(now);
  tw_journal_forget(journal_of(game), now);
}

/* `proof` is NULL unless the project is to be proved. */
static void open_project(tw_game *game, const char *path, const tw_prove_options *proof, tw_value saved_settings) {
  tw_engine *engine = game->engine;
  tw_make_project(&engine->environment, path, proof ? TW_TO_PROVE : TW_TO_PLAY, &game->project);
  game->project->proof_options = proof;
  game->project->saved_settings = tw_value_copy(&game->project->snapshot.arena, saved_settings);
  tw_finish_opening(engine->answer, &game->project);
  game->content = &game->project->content;
  game->plugins = tw_allocate(&engine->context, sizeof *game->plugins);
  *game->plugins = tw_plugin_set_make(&engine->environment, NULL);
  tw_take_plugins(&engine->environment, &game->project->content.plugins, game->plugins);
}

static void close_project(tw_game *game) {
  if (game->plugins) tw_close_plugins(&game->engine->environment, game->plugins);
  tw_release(&game->engine->context, game->plugins, sizeof *game->plugins);
  tw_release_project(game->project);
}

/* A game with no project yet. */
static tw_game *make_game(tw_engine *engine) {
  tw_game *game = tw_allocate(&engine->context, sizeof *game);
  *game = (tw_game){.engine = engine, .settings = tw_arena_make(&engine->context)};
  engine->holders++;
  tw_machine_open(&game->machine, &engine->context);
  return game;
}

/* `*made` is set first, and is to be closed even if this unwinds. */
static void open_game(tw_engine *engine, const char *path, const tw_play_options *options, tw_game **made) {
  static const tw_play_options defaults;
  tw_game *game = *made = make_game(engine);
  if (!options) options = &defaults;
  for (const char *const *name = options->commands; name && *name; name++)
    tw_names_intern(&game->settings, &game->host_commands, tw_argument(game, *name));
  open_project(game, path, NULL, tw_settings_in_save(engine->answer, options));
  fill_machine(game, options);
}

tw_status tw_game_open(tw_engine *engine, const char *path, const tw_play_options *options, tw_game **game) {
  tw_guard guard;
  *game = NULL;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  TW_ATTEMPT(&engine->context, &guard) open_game(engine, path, options, game);
  tw_status status = tw_engine_leave(engine, &guard);
  /* The documents that were loaded there can be large, and nothing points into them. */
  tw_arena_free(engine->answer);
  if (status == TW_OK) return status;
  tw_game_close(*game);
  *game = NULL;
  return status;
}

void tw_game_close(tw_game *game) {
  if (!game) return;
  tw_engine *engine = game->engine;
  tw_close_watches(game->machine.watches);
  tw_arena_free(&game->settings);
  tw_machine_close(&game->machine);
  close_project(game);
  tw_release(&engine->context, game, sizeof *game);
  tw_engine_close(engine);
}

/* What `replace` is to do. */
typedef struct replacement {
  const char *path; /* NULL to keep the project */
  bool is_reload;
  tw_play_options options;
} replacement;

static void refill(tw_game *game, const tw_game *old, replacement wanted, tw_value open) {
  tw_play_options options = wanted.options;
  if (wanted.path) open_project(game, wanted.path, NULL, tw_settings_in_save(game->engine->answer, &options));
  options.reduced_motion = old->machine.reduces_motion;
  options.trace = old->machine.traces;
  options.history = old->machine.backlog.capacity ? (int32_t)old->machine.backlog.capacity : -1;
  game->machine.saliency = old->machine.saliency;
  fill_machine(game, &options);
  /* A host that has yet to hear of an earlier load knows nothing of what that one opened. A reload that has kept its
   * place keeps what is open. */
  bool closes_all = !old->withdrawals.length && (!wanted.is_reload || game->has_lost_place);
  game->withdrawals = tw_value_copy(&game->machine.world.arena, closes_all ? open : old->withdrawals);
}

/* Puts a saved state in the place of the game's, all or nothing. With a `path`, the project is replaced too. The old
 * game is set aside meanwhile, and on failure goes back to the address that its journal knows. */
static void replace(tw_game *game, replacement wanted) {
  const char *path = wanted.path;
  tw_context *context = &game->engine->context;
  tw_value open = tw_withdrawals(&game->machine, game->engine->answer);
  tw_game old = *game;
  tw_watches *old_watches = old.machine.watches;
  *game =
      path ? (tw_game){.engine = old.engine} : (tw_game){old.engine, old.project, old.content, .plugins = old.plugins};
  game->settings = old.settings;
  game->host_commands = old.host_commands;
  tw_machine_open(&game->machine, context);
  tw_guard guard;
  TW_ATTEMPT(context, &guard) refill(game, &old, wanted, open);
  tw_game *unwanted = guard.failed ? game : &old;
  tw_machine_close(&unwanted->machine);
  if (path) close_project(unwanted);
  if (guard.failed) *game = old;
  tw_move_watches(old_watches, &game->machine);
  tw_propagate(&guard);
}

static void load(tw_game *game, const char *save, size_t length, const tw_load_options *given) {
  tw_play_options options = {.save = save ? save : "", .save_length = save ? length : 0};
  if (given) options.language = given->language;
  if (given) options.save_name = given->save_name;
  /* Plugins read their settings as they load, so a save that has others needs them to load again. */
  const tw_plugin_set *plugins = &game->content->plugins;
  tw_arena *scratch = game->engine->answer;
  bool keeps_project = !tw_has_settings(plugins) || tw_settings_agree(&game->engine->environment, plugins, scratch,
                                                                      tw_settings_in_save(scratch, &options));
  replace(game, (replacement){keeps_project ? NULL : game->project->whole.path, false, options});
}

tw_status tw_game_load(tw_game *game, const char *save, size_t length, const tw_load_options *options) {
  TW_SERVE(game, load(game, save, length, options));
}

static void reload(tw_game *game) {
  tw_value save = tw_write_save(game, game->engine->answer);
  tw_play_options options = {.save = save.as.bytes, .save_length = save.length, .save_name = "the running game"};
  replace(game, (replacement){game->project->whole.path, true, options});
  tw_arena_free(game->engine->answer);
}

tw_status tw_game_reload(tw_game **game) { TW_SERVE(*game, reload(*game)); }

static tw_value describe_state(void *game, tw_arena *arena) { return tw_state_event(game, arena); }

static void start_entry(void *user, const tw_proof_entry *entry) {
  tw_game *game = user;
  game->machine.running = NULL;
  tw_start_conversation(game, entry->name, entry->channel);
}

/* `*made` is set first, and is to be closed even if this unwinds. */
static tw_value prove(tw_engine *engine, const char *path, const tw_prove_options *options, tw_game **made) {
  static const tw_prove_options defaults;
  if (!options) options = &defaults;
  if (!(options->max_states >= 0))
    tw_raise(&engine->context, "Refused", TW_NOWHERE,
             TW_FAULT("max-states-invalid", "max_states cannot be below 0", ""));
  tw_game *game = *made = make_game(engine);
  open_project(game, path, options, tw_null());
  const tw_proof_plan *plan = &game->content->proof_plan;
  /* Graph stories with no start can be played only from their entries. */
  bool is_idle = game->content->program.missing_start.source && plan->entries.count;
  fill_machine(game, &(tw_play_options){.seed = "proof", .idle = is_idle});
  tw_proof_request request = {.machine = &game->machine,
                              .adventure = game->content->adventure,
                              .options = *options,
                              .describe = describe_state,
                              .game = game,
                              .entries = plan->entries,
                              .goals = plan->goals,
                              .never = plan->never,
                              .start = start_entry,
                              .computed_jump = plan->computed_jump};
  return tw_prove(&request, engine->answer);
}

tw_status tw_engine_prove(tw_engine *engine, const char *path, const tw_prove_options *options, tw_value *report) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  tw_game *volatile game = NULL;
  TW_ATTEMPT(&engine->context, &guard) *report = prove(engine, path, options, (tw_game **)&game);
  tw_status status = tw_engine_leave(engine, &guard);
  tw_game_close(game);
  return status;
}

TW_INLINE bool enter(tw_game *game) {
  if (!tw_engine_enter(game->engine)) return false;
  game->call_mark = tw_journal_mark(journal_of(game));
  game->machine.running = NULL;
  game->engine->environment.running_plugins = game->plugins;
  if (game->machine.scratch.spent) tw_arena_reset(&game->machine.scratch);
  return true;
}

bool tw_game_enter(tw_game *game) {
  if (!enter(game)) return false;
  game->engine->context.turn++;
  return true;
}

TW_INLINE tw_status leave(tw_game *game, tw_guard *guard) {
  tw_status status = tw_engine_leave(game->engine, guard);
  if (TW_RARELY(status != TW_OK)) tw_journal_rollback(journal_of(game), game->call_mark);
  if (tw_journal_mark(journal_of(game)) >= game->upkeep_mark || tw_history_is_large(game)) tw_keep_history(game);
  return status;
}

tw_status tw_game_leave(tw_game *game, tw_guard *guard) { return leave(game, guard); }

void tw_allow_undo(tw_game *game) {
  game->undo_marks[game->undo_count++] = game->call_mark;
  game->compacted = 0;
  game->upkeep_mark = 0;
}

TW_NOINLINE static tw_status go_on_after_failure(tw_game *game, tw_guard *failed, tw_value *event) {
  tw_guard guard;
  tw_succeeded(failed);
  TW_ATTEMPT(&game->engine->context, &guard) *event = tw_machine_recover(&game->machine, failed, game->engine->answer);
  return leave(game, &guard);
}

TW_NOINLINE static tw_status give_withdrawal(tw_game *game, tw_value *event) {
  tw_value all = game->withdrawals;
  TW_SERVE(game, (*event = all.as.items[0], game->withdrawals = tw_sequence(all.as.items + 1, all.length - 1)));
}

/* One guard serves both the call and the steps that it runs. */
tw_status tw_game_next(tw_game *game, tw_value *event) {
  if (TW_RARELY(game->withdrawals.length)) return give_withdrawal(game, event);
  tw_guard guard;
  if (!enter(game)) return TW_ERROR;
  TW_ATTEMPT(&game->engine->context, &guard) *event = tw_machine_next_unguarded(&game->machine, game->engine->answer);
  return TW_RARELY(game->machine.unguarded) ? go_on_after_failure(game, &guard, event) : leave(game, &guard);
}

static void answer_ticket(tw_game *game, int64_t ticket, tw_value answer, tw_value results) {
  tw_arena *arena = game->engine->answer;
  bool is_decision = tw_is_decision(&game->machine, ticket);
  tw_machine_answer(&game->machine, ticket, tw_value_import(arena, answer), tw_value_import(arena, results));
  if (is_decision) tw_allow_undo(game);
}

TW_NOINLINE static tw_status serve_answer(tw_game *game, int64_t ticket, tw_value answer, tw_value results) {
  TW_SERVE(game, answer_ticket(game, ticket, answer, results));
}

TW_NOINLINE static tw_status choose(tw_game *game, int64_t ticket, int64_t number) {
  game->call_mark = tw_journal_mark(journal_of(game));
  if (!tw_try_choosing(&game->machine, ticket, number))
    return serve_answer(game, ticket, tw_integer(number), tw_null());
  tw_allow_undo(game);
  tw_keep_history(game);
  return TW_OK;
}

/* Closing a line leaves the upkeep of history to the next call. */
TW_NOINLINE static tw_status close_line(tw_game *game, int64_t ticket) {
  return tw_try_closing_line(&game->machine, ticket) ? TW_OK : serve_answer(game, ticket, tw_null(), tw_null());
}

/* The usual answers need no guard. */
tw_status tw_game_answer(tw_game *game, int64_t ticket, tw_value answer, tw_value results) {
  const tw_engine *engine = game->engine;
  bool is_usual = results.type == TW_NULL && !engine->busy && !tw_context_error(&engine->context);
  if (is_usual && answer.type == TW_NULL) return close_line(game, ticket);
  if (is_usual && answer.type == TW_INTEGER) return choose(game, ticket, answer.as.integer);
  return serve_answer(game, ticket, answer, results);
}

static void settle_failure(tw_game *game, const char *how) {
  tw_machine_answer(&game->machine, tw_failure_ticket(&game->machine), tw_word(how), tw_null());
}

tw_status tw_game_retry(tw_game *game) { TW_SERVE(game, settle_failure(game, "retry")); }

tw_status tw_game_cancel(tw_game *game) { TW_SERVE(game, settle_failure(game, "cancel")); }

void tw_force_chance(tw_game *game, tw_value outcomes) {
  for (uint32_t index = 0; index < outcomes.length; index++)
    if (outcomes.as.items[index].as.integer < 1)
      tw_raise(&game->engine->context, "Refused", TW_NOWHERE,
               TW_FAULT("chance-invalid", "the outcomes of chance count from 1", ""));
  tw_force_decisions(&game->machine.world, outcomes);
}

static void force_chance(tw_game *game, const int64_t *outcomes, size_t count) {
  tw_items forced = {0};
  for (size_t index = 0; index < count; index++)
    tw_items_add(game->engine->answer, &forced, tw_integer(outcomes[index]));
  tw_force_chance(game, tw_items_value(forced));
}

tw_status tw_game_chance(tw_game *game, int64_t outcome) { return tw_game_chances(game, &outcome, 1); }

tw_status tw_game_chances(tw_game *game, const int64_t *outcomes, size_t count) {
  TW_SERVE(game, force_chance(game, outcomes, count));
}

tw_status tw_game_tick(tw_game *game, double milliseconds) {
  TW_SERVE(game, tw_machine_tick(&game->machine, milliseconds));
}

tw_status tw_game_hurry(tw_game *game) { TW_SERVE(game, tw_machine_hurry(&game->machine)); }

tw_status tw_game_mark(tw_game *game) { TW_SERVE(game, tw_allow_undo(game)); }

static void undo(tw_game *game) {
  if (!game->undo_count)
    tw_raise(&game->engine->context, "Refused", TW_NOWHERE,
             TW_FAULT("undo-unavailable", "there is nothing to undo", ""));
  tw_mark mark = game->undo_marks[game->undo_count - 1];
  tw_value withdrawals = tw_withdrawals(&game->machine, game->engine->answer);
  /* Going back cannot be undone in turn, so from here a lack of memory leaves the game at the mark. */
  game->call_mark = mark;
  game->undo_count--;
  game->upkeep_mark = 0;
  tw_machine_undo(&game->machine, mark);
  resume(game, withdrawals);
}

tw_status tw_game_undo(tw_game *game) { TW_SERVE(game, undo(game)); }

static void set_language(tw_game *game, const char *language) {
  tw_resend_wording(&game->machine);
  tw_settle_backlog(&game->machine);
  use_language(game, tw_text_import(game->engine->answer, language));
}

tw_status tw_game_set_language(tw_game *game, const char *language) { TW_SERVE(game, set_language(game, language)); }

tw_status tw_game_save(tw_game *game, tw_value *save) {
  TW_SERVE(game, *save = tw_write_save(game, game->engine->answer));
}
