#include "inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 4, A_WHILE = 5000 };

static const char SPACES[] = " \t\r\n";

static bool refuse(const char *cause) {
  (void)fprintf(stderr, "replay: error: %s\n", cause);
  return false;
}

static bool is(const char *word, const char *expected) { return strcmp(word, expected) == 0; }

static bool is_number(const char *word) { return word[strspn(word, "0123456789")] == '\0'; }

static bool answer(session *playing, tw_value value) {
  int64_t ticket = playing->question;
  if (!ticket) return refuse("no choice or action is open");
  if (!succeeded(playing, tw_game_answer(playing->game, ticket, value, (tw_value){0}))) return false;
  playing->question = 0;
  return true;
}

static bool take_one_word(session *playing, const char *word) {
  if (is_number(word)) return answer(playing, (tw_value){.type = TW_INTEGER, .as.integer = strtoll(word, NULL, 10)});
  if (is(word, "wait")) return succeeded(playing, tw_game_tick(playing->game, A_WHILE));
  if (is(word, "hint")) return succeeded(playing, tw_game_hint(playing->game));
  if (!is(word, "state")) return refuse("an input of one word is a number, wait, hint or state");
  tw_value state;
  return succeeded(playing, tw_game_state(playing->game, &state)) && print_event(state);
}

static bool take_two_words(session *playing, const char *word, const char *term) {
  if (is(word, "outcome"))
    return answer(playing, (tw_value){.type = TW_STRING, .length = (uint32_t)strlen(term), .as.bytes = term});
  if (is(word, "travel")) return succeeded(playing, tw_game_travel(playing->game, term));
  if (is(word, "switch")) return succeeded(playing, tw_game_switch(playing->game, term));
  if (!is(word, "wait")) return succeeded(playing, tw_game_act(playing->game, word, term, NULL));
  if (!is_number(term)) return refuse("wait takes a whole number of milliseconds");
  return succeeded(playing, tw_game_tick(playing->game, strtod(term, NULL)));
}

bool take_input(session *playing, char *line) {
  const char *words[MOST_WORDS + 1];
  size_t count = 0;
  for (char *word = strtok(line, SPACES); word && count <= MOST_WORDS; word = strtok(NULL, SPACES))
    words[count++] = word;
  if (count == 0 || words[0][0] == '#') return true;
  if (count == 1) return take_one_word(playing, words[0]);
  if (count == 2) return take_two_words(playing, words[0], words[1]);
  if (count == MOST_WORDS && (is(words[2], "with") || is(words[2], "to")))
    return succeeded(playing, tw_game_act(playing->game, words[0], words[1], words[3]));
  return refuse("an action is VERB A, VERB A with B, or VERB A to B, by ids");
}
