#include "session.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const tw_value NOTHING = {0};

bool succeeded(const session *playing, tw_status status) {
  if (status == TW_OK) return true;
  for (const tw_error *error = tw_engine_error(playing->engine); error; error = error->next) {
    (void)fputs(error->file ? error->file : "replay", stderr);
    if (error->line) (void)fprintf(stderr, ":%" PRIu32 ":%" PRIu32, error->line, error->column);
    (void)fprintf(stderr, ": error: %s [%s]\n", error->message, error->code);
  }
  return false;
}

static bool write_bytes(void *file, const char *bytes, size_t length) {
  return fwrite(bytes, 1, length, file) == length;
}

bool print_event(tw_value event) {
  if (tw_value_write_json(event, (tw_sink){write_bytes, stdout}) && putchar('\n') != EOF && fflush(stdout) == 0)
    return true;
  perror("replay: error: the events could not be written");
  return false;
}

/* The engine's strings have a length, and no terminator. */
static bool field_is(tw_value event, const char *field, const char *text) {
  tw_value value = tw_value_get(event, field);
  return value.type == TW_STRING && value.length == strlen(text) && memcmp(value.as.bytes, text, value.length) == 0;
}

static bool needs_the_player(tw_value event) {
  if (field_is(event, "kind", "action")) return !field_is(event, "key", "minigame");
  if (!field_is(event, "kind", "choice")) return false;
  tw_value options = tw_value_get(event, "options");
  for (uint32_t index = 0; index < options.length; index++)
    if (tw_value_get(options.as.items[index], "enabled").as.boolean) return true;
  return false;
}

/* The event is only lent: it is gone after the next call on the game. */
static bool receive(session *playing, tw_value event) {
  if (field_is(event, "kind", "error")) {
    tw_value message = tw_value_get(event, "message");
    (void)fprintf(stderr, "replay: error: %.*s\n", (int)message.length, message.as.bytes);
    return false;
  }
  if (field_is(event, "kind", "withdrawn") && tw_value_get(event, "closes").as.integer == playing->question)
    playing->question = 0;
  tw_value ticket = tw_value_get(event, "ticket");
  if (ticket.type == TW_NULL) return true;
  if (!needs_the_player(event))
    return succeeded(playing, tw_game_answer(playing->game, ticket.as.integer, NOTHING, NOTHING));
  playing->question = ticket.as.integer;
  return true;
}

static bool take_events(session *playing) {
  tw_value event;
  while (succeeded(playing, tw_game_next(playing->game, &event))) {
    if (event.type == TW_NULL) return true;
    if (!print_event(event) || !receive(playing, event)) return false;
  }
  return false;
}

bool advance(session *playing) {
  while (take_events(playing)) {
    /* A host with a clock would call tw_game_tick on each frame instead. */
    tw_status status = tw_game_hurry(playing->game);
    if (status == TW_OK) continue;
    bool nothing_waits = strcmp(tw_engine_error(playing->engine)->code, "Refused") == 0;
    return nothing_waits || succeeded(playing, status);
  }
  return false;
}
