/* The public functions by which a host starts and stops conversations, and learns which there are. */
#include "adventure/play/play.h"
#include "document/shape.h"
#include "engine/game.h"
#include "machine/hooks.h"
#include "machine/queue.h"
#include "machine/variables.h"
#include "saves/way_back.h"

/* How many frames lie below the fiber's outermost conversation; TW_NONE when it is in none. */
static uint32_t depth_of_conversation(const tw_fiber *fiber) {
  for (uint32_t depth = 0; depth < fiber->depth; depth++)
    if (fiber->frames[depth].role == TW_ROLE_STORY) return depth;
  return TW_NONE;
}

/* In a project of stories alone, the main fiber is in a conversation until its first frame is finished. */
static bool is_main_conversation(const tw_game *game, const tw_fiber *fiber) {
  if (tw_channel_of(fiber).length) return false;
  if (game->content->adventure) return tw_top_frame(fiber)->busy && depth_of_conversation(fiber) != TW_NONE;
  return tw_frame_instruction(fiber->frames) || depth_of_conversation(fiber) != TW_NONE;
}

/* NULL if there is none. */
static tw_fiber *conversation_on(const tw_game *game, tw_text channel) {
  if (channel.length) return tw_fiber_of_channel(&game->machine, channel);
  tw_fiber *fiber = game->machine.fibers;
  while (fiber && !is_main_conversation(game, fiber)) fiber = fiber->next;
  return fiber;
}

static tw_text name_of_channel(tw_game *game, const char *channel) {
  if (channel && !*channel) TW_REFUSE(&game->machine, TW_FAULT("channel-unnamed", "a channel needs a name", ""));
  return tw_argument(game, channel);
}

static void kill_conversation(tw_machine *machine, tw_fiber *fiber) {
  tw_transaction ending = tw_transaction_on(machine);
  uint32_t depth = depth_of_conversation(fiber);
  if (depth != TW_NONE) tw_note_story_end(&ending, &fiber->frames[depth]);
  tw_kill(machine, fiber);
  tw_commit(&ending, NULL);
}

/* What called the conversation goes on: a rule of an adventure, or a listener of the game's start. */
static void stop_conversation(tw_game *game, tw_fiber *fiber) {
  tw_machine *machine = &game->machine;
  bool has_listeners = fiber->depth > 1 && fiber->frames[1].role == TW_ROLE_QUEUE;
  if (fiber->channel.length || (!game->content->adventure && !has_listeners)) {
    kill_conversation(machine, fiber);
    return;
  }
  if (!game->content->adventure) TW_SET(tw_journal_of(machine), fiber->frames->index, tw_frame_length(fiber->frames));
  if (depth_of_conversation(fiber) != TW_NONE) tw_abandon(machine, fiber, depth_of_conversation(fiber));
}

/* What the hooks have made of a story that the host starts. */
typedef struct opening {
  const tw_block *node; /* NULL if they stopped it */
  tw_items queue;
} opening;

/* A story that is stopped is one with nothing in it, so the host hears of its end as usual. */
static void push_node(tw_machine *machine, tw_fiber *fiber, const opening *story) {
  if (story->node) {
    tw_push_frame(machine, fiber, (tw_frame){.block = story->node, .room = machine->world.room, .role = TW_ROLE_STORY});
    tw_note_node(machine, fiber);
  }
  if (!story->node || story->queue.count) tw_push_queue(machine, fiber, tw_items_value(story->queue));
}

static void start_on_channel(tw_machine *machine, const opening *story, tw_text channel) {
  if (tw_is_halted(machine)) TW_REFUSE(machine, TW_FAULT("game-over", "the game is over", ""));
  tw_fiber *earlier = tw_fiber_of_channel(machine, channel);
  if (earlier) kill_conversation(machine, earlier);
  tw_fiber *fiber = tw_spawn(machine, NULL);
  tw_journal_assign(tw_journal_of(machine), &fiber->channel, tw_string(channel));
  push_node(machine, fiber, story);
}

/* A game that was opened idle is busy all the same until its first step has entered the room. */
static bool is_opening_idle(const tw_machine *machine) {
  const tw_fiber *last = NULL;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (!tw_runs_beside(fiber)) last = fiber;
  const tw_frame *first = last ? last->frames : NULL;
  return first && first->block && first->done.length && !first->index && tw_text_is(first->block->key, TW_START_KEY);
}

static void claim_adventure(tw_machine *machine) {
  if (!machine->is_proving) tw_note_input(machine);
  if (!is_opening_idle(machine)) tw_claim_idle_game(machine);
}

static void start_in_story(tw_game *game, const opening *story) {
  tw_machine *machine = &game->machine;
  if (!machine->is_proving) tw_clear_points(machine);
  for (tw_fiber *earlier; (earlier = conversation_on(game, (tw_text){0}));) stop_conversation(game, earlier);
  TW_SET(tw_journal_of(machine), machine->world.done, false);
  tw_fiber *fiber = tw_spawn(machine, NULL);
  tw_interject(machine, fiber, tw_names_get(&machine->program->blocks, tw_text_of(TW_FINISH_KEY)));
  push_node(machine, fiber, story);
  tw_moment *at = machine->points.at;
  if (!machine->is_proving) TW_SET(tw_journal_of(machine), at[TW_AT_QUIET], at[TW_AT_NODE]);
}

void tw_start_conversation(tw_game *game, tw_text entry, tw_text channel) {
  tw_machine *machine = &game->machine;
  const tw_block *node = tw_require_entry(machine->context, machine->program, entry);
  if (!channel.length && game->content->adventure) claim_adventure(machine);
  tw_transaction transaction = tw_transaction_on(machine);
  opening story = {.node = tw_clear_story(&transaction, node)};
  story.queue = transaction.queue;
  if (channel.length)
    start_on_channel(machine, &story, channel);
  else if (game->content->adventure)
    push_node(machine, tw_spawn(machine, NULL), &story);
  else
    start_in_story(game, &story);
  tw_begin_turn(machine);
}

static void start(tw_game *game, const char *entry, const char *channel) {
  tw_text name = tw_argument(game, entry);
  tw_start_conversation(game, name, name_of_channel(game, channel));
  tw_allow_undo(game);
}

tw_status tw_game_start(tw_game *game, const char *entry) { return tw_game_start_on(game, entry, NULL); }

tw_status tw_game_start_on(tw_game *game, const char *entry, const char *channel) {
  TW_SERVE(game, start(game, entry, channel));
}

static void stop(tw_game *game, const char *channel) {
  tw_machine *machine = &game->machine;
  tw_text name = name_of_channel(game, channel);
  tw_fiber *fiber = conversation_on(game, name);
  if (!fiber && !channel && tw_has_foreground(machine) && game->content->adventure)
    TW_REFUSE(machine, TW_FAULT("game-busy", "what is running is no story, so it must finish, or be answered", ""));
  if (!fiber) return;
  do stop_conversation(game, fiber);
  while ((fiber = conversation_on(game, name)));
  tw_begin_turn(machine);
  tw_allow_undo(game);
}

tw_status tw_game_stop(tw_game *game, const char *channel) { TW_SERVE(game, stop(game, channel)); }

tw_status tw_game_is_running(tw_game *game, const char *channel, bool *is_running) {
  TW_SERVE_READING(game, *is_running = conversation_on(game, name_of_channel(game, channel)) != NULL);
}

static void set_saliency(tw_game *game, tw_saliency saliency) {
  if ((unsigned)saliency > TW_SALIENCY_FIRST)
    tw_raise(&game->engine->context, "Refused", TW_NOWHERE,
             TW_FAULT("saliency-unknown", "there is no such saliency strategy", ""));
  game->machine.saliency = saliency;
}

tw_status tw_game_set_saliency(tw_game *game, tw_saliency saliency) { TW_SERVE(game, set_saliency(game, saliency)); }

tw_status tw_game_history(tw_game *game, tw_value *history) {
  TW_GIVE(game, history, tw_read_backlog(&game->machine, &game->machine.scratch));
}

/* ---- Nodes ---- */

static tw_value words_of(tw_arena *arena, tw_text text) {
  tw_items words = {0};
  for (size_t start = 0, end = 0; start < text.length; start = ++end) {
    while (end < text.length && !tw_is_ascii_space(text.bytes[end])) end++;
    if (end > start) tw_items_add(arena, &words, tw_string(tw_text_slice(text, start, end)));
  }
  return tw_items_value(words);
}

static tw_value describe_node(tw_arena *arena, const tw_listed_node *node) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "title", tw_string(node->title));
  tw_put(arena, &fields, "headers", node->headers.length ? node->headers : tw_map(NULL, 0));
  tw_put(arena, &fields, "tags", words_of(arena, tw_string_text(tw_value_get(node->headers, "tags"))));
  return tw_pairs_value(fields);
}

/* With a NULL `title`, all of them. */
static tw_value list_nodes(tw_game *game, const char *title, bool are_available) {
  tw_machine *machine = &game->machine;
  tw_text wanted = tw_argument(game, title);
  const tw_names *entries = &machine->program->entries;
  if ((title || are_available) && !tw_names_get(entries, wanted))
    tw_reject_unknown(machine->context, TW_NOWHERE, "story entry", wanted, entries);
  tw_items nodes = {0};
  TW_EACH(const tw_listed_node, node, machine->program->nodes) {
    if (title && !tw_text_equal(node->title, wanted)) continue;
    if (are_available && node->condition && !tw_flag_is_true(tw_peek(machine, node->condition))) continue;
    tw_items_add(&machine->scratch, &nodes, describe_node(&machine->scratch, node));
  }
  return tw_items_value(nodes);
}

tw_status tw_game_nodes(tw_game *game, const char *title, tw_value *nodes) {
  TW_GIVE(game, nodes, list_nodes(game, title, false));
}

tw_status tw_game_available(tw_game *game, const char *title, tw_value *nodes) {
  TW_GIVE(game, nodes, list_nodes(game, title, true));
}
