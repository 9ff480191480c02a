/* A host that makes its moves at random. Any may be refused, but only with a proper error. */
#include "fuzz.h"
#include <stdlib.h>

enum { MOVES = 40, MOST_EVENTS_AT_ONCE = 60, MOST_OPEN = 16 };

typedef struct question {
  int64_t ticket;
  uint32_t options;
  buffer word; /* the outcome to give, if it wants one */
} question;

typedef struct player {
  tw_game *game;
  uint64_t chance;
  question open[MOST_OPEN];
  size_t open_count;
  bool is_over;
} player;

static uint32_t below(player *host, uint32_t bound) {
  host->chance = host->chance * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(host->chance >> 33) % bound;
}

static tw_value one_of(player *host, tw_value items) {
  return items.type == TW_SEQUENCE && items.length ? items.as.items[below(host, items.length)] : (tw_value){0};
}

/* A copy, since what the engine lends ends at the next call. It holds NULL if there is no such text. */
static buffer copy_of(tw_value string) {
  buffer copy = {0};
  if (string.type == TW_STRING) append(&copy, (text){string.as.bytes, string.length});
  return copy;
}

static void note_event(player *host, tw_value event) {
  check_value(event);
  bool is_error = same_text(string_at(event, "kind"), text_of("error"));
  if (is_error || same_text(string_at(event, "kind"), text_of("warning"))) check_message(string_at(event, "message"));
  /* Reaching a game's limit on steps takes long, and once shows enough. */
  host->is_over |= is_error && same_text(string_at(event, "code"), text_of("LimitExceeded"));
  tw_value ticket = tw_value_get(event, "ticket");
  if (ticket.type == TW_NULL || host->open_count == MOST_OPEN) return;
  tw_value word = is_error ? string_value(text_of(below(host, 4) ? "cancel" : "retry"))
                           : one_of(host, tw_value_get(event, "outcomes"));
  host->open[host->open_count++] = (question){ticket.as.integer, tw_value_get(event, "options").length, copy_of(word)};
}

static void hear(player *host) {
  for (int count = 0; count < MOST_EVENTS_AT_ONCE && !host->is_over; count++) {
    tw_value event;
    host->is_over = !accepted(tw_game_next(host->game, &event));
    if (host->is_over || event.type == TW_NULL) return;
    note_event(host, event);
  }
}

static void answer(player *host) {
  size_t index = below(host, (uint32_t)host->open_count);
  question asked = host->open[index];
  tw_value given = {0};
  if (asked.word.bytes) given = string_value(text_in(asked.word));
  if (asked.options) given = (tw_value){.type = TW_INTEGER, .as.integer = below(host, asked.options) + 1};
  bool is_closed = accepted(tw_game_answer(host->game, asked.ticket, given, (tw_value){0}));
  /* Another option may be allowed. */
  if (!is_closed && asked.options && below(host, 4)) return;
  host->open[index] = host->open[--host->open_count];
  free(asked.word.bytes);
}

static void forget_questions(player *host) {
  while (host->open_count) free(host->open[--host->open_count].word.bytes);
}

static void act(player *host) {
  tw_value actions;
  if (!accepted(tw_game_actions(host->game, &actions))) return;
  tw_value action = one_of(host, actions);
  buffer verb = copy_of(tw_value_get(action, "verb")), first = copy_of(tw_value_get(action, "a")),
         second = copy_of(tw_value_get(action, "b"));
  if (verb.bytes) accepted(tw_game_act(host->game, verb.bytes, first.bytes, second.bytes));
  free(verb.bytes);
  free(first.bytes);
  free(second.bytes);
}

static void choose_from_view(player *host, const char *key, tw_status (*input)(tw_game *, const char *)) {
  tw_value view;
  if (!accepted(tw_game_view(host->game, &view))) return;
  check_value(view);
  buffer id = copy_of(tw_value_get(one_of(host, tw_value_get(view, key)), "id"));
  if (id.bytes) accepted(input(host->game, id.bytes));
  free(id.bytes);
}

static void send_signal(player *host) {
  tw_value content;
  if (!accepted(tw_game_content(host->game, &content))) return;
  check_value(content);
  tw_value signals = tw_value_get(tw_value_get(tw_value_get(content, "game"), "reality"), "signals");
  buffer id = copy_of(tw_value_get(one_of(host, signals), "id"));
  if (id.bytes) accepted(tw_game_signal(host->game, id.bytes));
  free(id.bytes);
}

static void move(player *host) {
  if (host->open_count && below(host, 8)) {
    answer(host);
    return;
  }
  switch (below(host, 24)) {
  case 0: choose_from_view(host, "places", tw_game_travel); break;
  case 1: choose_from_view(host, "players", tw_game_switch); break;
  case 2: accepted(tw_game_hint(host->game)); break;
  case 3: accepted(tw_game_skip(host->game)); break;
  case 4: accepted(tw_game_walk(host->game, below(host, 600), 350)); break;
  case 5: accepted(tw_game_set_language(host->game, below(host, 2) ? "fr" : "en")); break;
  case 6: send_signal(host); break;
  case 7:
    if (accepted(tw_game_undo(host->game))) forget_questions(host);
    break;
  case 8:
  case 9:
  case 10: accepted(tw_game_tick(host->game, below(host, 3000))); break;
  case 11:
  case 12:
  case 13: accepted(tw_game_hurry(host->game)); break;
  default: act(host);
  }
}

static buffer state_of(player *host) {
  tw_value state;
  must_succeed(tw_game_state(host->game, &state), "a game has no state");
  return json_of(state);
}

static void go_on_from_a_save(player *host, const char *path) {
  buffer before = state_of(host);
  tw_value saved;
  must_succeed(tw_game_save(host->game, &saved), "a game cannot be saved");
  buffer save = copy_of(saved);
  tw_game_close(host->game);
  forget_questions(host);
  tw_play_options options = {.save = save.bytes, .save_length = save.length, .save_name = "ours.json"};
  must_succeed(tw_game_open(shared_engine(), path, &options, &host->game), "a save of ours does not load");
  buffer after = state_of(host);
  /* Maps may come back in another order. */
  if (before.length != after.length) fault("a save changes the state", before.bytes);
  free(before.bytes);
  free(after.bytes);
  free(save.bytes);
}

void play(const char *path, tw_play_options options, uint64_t seed) {
  player host = {.chance = seed};
  if (!accepted_file(tw_game_open(shared_engine(), path, &options, &host.game))) return;
  /* Small content is soon over, so early saves are the likelier. */
  uint32_t save_at = below(&host, below(&host, below(&host, MOVES) + 1) + 1);
  for (uint32_t count = 0; count < MOVES && !host.is_over; count++) {
    if (count == save_at && below(&host, 3)) hear(&host);
    if (count == save_at) go_on_from_a_save(&host, path);
    hear(&host);
    if (!host.is_over) move(&host);
  }
  go_on_from_a_save(&host, path);
  tw_game_close(host.game);
}
