/* `next` and `answer` as plain C functions, which LuaJIT calls through its FFI without leaving compiled code. They
 * cannot touch the host's Lua, so they decline for an engine that has a handler of the host's. A reader is no
 * obstacle: a game reads its files when it opens, loads or changes its language, and never while it runs. */
#include "host/hosted_game.h"
#include <math.h>
#include <string.h>

/* From LINE on, the game is lending something until `end_loan` or `take_loan`. */
typedef enum outcome { DECLINED, DONE, LINE, CHOICE, OTHER } outcome;

static bool is_ready(const tw_hosted_game *hosted) {
  if (hosted->stamp != tw_game_functions || !hosted->game) return false;
  return !hosted->host->calls_back && !hosted->host->L && !hosted->host->lender;
}

static inline bool is_word(const tw_value *value, const char *word) {
  return value->length == strlen(word) && value->type == TW_STRING && memcmp(value->as.bytes, word, strlen(word)) == 0;
}

/* The fields of a map that are yet to be read. */
typedef struct fields {
  const tw_pair *next, *end;
} fields;

static fields fields_of(const tw_value *map) { return (fields){map->as.pairs, map->as.pairs + map->length}; }

/* The next field's value, if it has that key and type. Any other field, or order, is left over and makes an OTHER. */
static inline const tw_value *take(fields *rest, const char *key, tw_type type) {
  bool is_next = rest->next < rest->end && is_word(&rest->next->key, key) && rest->next->value.type == type;
  return is_next ? &rest->next++->value : NULL;
}

static inline tw_direct_text take_text(fields *rest, const char *key) {
  const tw_value *text = take(rest, key, TW_STRING);
  return text ? (tw_direct_text){text->as.bytes, text->length} : (tw_direct_text){NULL, 0};
}

static inline bool take_number(fields *rest, const char *key, double *number) {
  const tw_value *whole = take(rest, key, TW_INTEGER);
  if (whole) *number = (double)whole->as.integer;
  return whole != NULL;
}

static bool read_line(fields *rest, tw_direct_event *parts) {
  parts->text = take_text(rest, "text");
  parts->speaker = take_text(rest, "speaker");
  parts->name = take_text(rest, "name");
  parts->id = take_text(rest, "id");
  parts->node = take_text(rest, "node");
  if (!take_number(rest, "ms", &parts->ms)) return false;
  parts->prefix = take_text(rest, "prefix");
  parts->seen = take(rest, "seen", TW_BOOLEAN) != NULL;
  return true;
}

static bool read_option(fields rest, tw_direct_option *option) {
  option->text = take_text(&rest, "text");
  const tw_value *enabled = take(&rest, "enabled", TW_BOOLEAN);
  option->enabled = enabled && enabled->as.boolean;
  option->id = take_text(&rest, "id");
  return enabled && rest.next == rest.end;
}

static bool read_choice(fields *rest, tw_direct_event *parts) {
  const tw_value *options = take(rest, "options", TW_SEQUENCE);
  if (!options || options->length > TW_MOST_DIRECT_OPTIONS) return false;
  parts->option_count = options->length;
  for (uint32_t index = 0; index < options->length; index++)
    if (!read_option(fields_of(&options->as.items[index]), &parts->options[index])) return false;
  return true;
}

static outcome read_event(const tw_value *event, tw_direct_event *parts) {
  fields rest = fields_of(event);
  const tw_value *kind = take(&rest, "kind", TW_STRING);
  bool is_line = kind && is_word(kind, "line");
  bool is_read = is_line ? read_line(&rest, parts) : kind && is_word(kind, "choice") && read_choice(&rest, parts);
  if (!is_read || !take_number(&rest, "ticket", &parts->ticket) || rest.next != rest.end) return OTHER;
  return is_line ? LINE : CHOICE;
}

static int next_event(tw_hosted_game *hosted) {
  if (!is_ready(hosted)) return DECLINED;
  hosted->status = tw_game_next(hosted->game, &hosted->event);
  if (hosted->status == TW_OK && hosted->event.type == TW_NULL) return DONE;
  hosted->host->lender = hosted;
  return (int)(hosted->status == TW_OK ? read_event(&hosted->event, &hosted->parts) : OTHER);
}

static bool is_whole(double number) { return fabs(number) <= 0x1p53 && (double)(int64_t)number == number; }

static int answer(tw_hosted_game *hosted, double ticket, bool chooses, double option) {
  if (!is_ready(hosted) || !is_whole(ticket) || !is_whole(option)) return DECLINED;
  tw_value given = {.type = chooses ? TW_INTEGER : TW_NULL, .as.integer = (int64_t)option};
  hosted->status = tw_game_answer(hosted->game, (int64_t)ticket, given, (tw_value){0});
  if (hosted->status == TW_OK) return DONE;
  hosted->host->lender = hosted;
  return OTHER;
}

static const tw_direct_event *parts_of(const tw_hosted_game *hosted) { return &hosted->parts; }

static void end_loan(tw_hosted_game *hosted) { hosted->host->lender = NULL; }

/* Gives an OTHER as the ordinary method would have: the event, or nil and the error. */
static int take_loan(lua_State *L) {
  tw_hosted_game *hosted = luaL_checkudata(L, 1, TW_GAME_TYPE);
  end_loan(hosted);
  return tw_host_return(L, hosted->host, hosted->status, &hosted->event);
}

int tw_host_direct_calls(lua_State *L) {
  static const struct {
    int (*next)(tw_hosted_game *);
    int (*answer)(tw_hosted_game *, double, bool, double);
    const tw_direct_event *(*parts_of)(const tw_hosted_game *);
    void (*end_loan)(tw_hosted_game *);
  } functions = {next_event, answer, parts_of, end_loan};
  lua_pushlightuserdata(L, (void *)&functions);
  lua_pushcfunction(L, take_loan);
  return 2;
}
