/* Talewick: random tables, adventure games and stories, extended by Lua plugins.
 *
 * The engine never prints, sleeps or exits, and keeps no global state. An engine and its games belong to one thread at
 * a time; separate engines share nothing.
 *
 * Each function's comment ends with who owns what. Arguments stay yours and need only outlive the call, unless it says
 * that it "keeps" one. What it "lends" is the engine's: do not free it, and copy what you need before the next call on
 * that engine or on any of its games.
 *
 * Option structures grow at their end, and zero always means the default: start them from `= {0}`. Text is UTF-8. */
#ifndef TALEWICK_H
#define TALEWICK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TW_VERSION "0.1.0"

#if defined _WIN32 && defined TW_BUILDING_LIBRARY
#define TW_API __declspec(dllexport)
#elif defined __GNUC__ && !defined _WIN32
#define TW_API __attribute__((visibility("default")))
#else
#define TW_API
#endif

/* ---- Values ---- */

typedef enum tw_type { TW_NULL, TW_BOOLEAN, TW_INTEGER, TW_NUMBER, TW_STRING, TW_SEQUENCE, TW_MAP } tw_type;

/* Plain data. A zeroed value is null. */
typedef struct tw_value {
  uint8_t type;    /* a tw_type */
  uint8_t hints;   /* the engine's own; 0 in values that you make */
  uint32_t length; /* bytes of a string, items of a sequence, pairs of a map */
  union {
    bool boolean;
    int64_t integer;
    double number;
    const char *bytes; /* not terminated: use `length` */
    const struct tw_value *items;
    const struct tw_pair *pairs; /* in order */
    const void *internal;
  } as;
} tw_value;

typedef struct tw_pair {
  tw_value key, value;
} tw_pair;

/* Receives bytes in pieces. Returning false stops the sender. */
typedef struct tw_sink {
  bool (*write)(void *user, const char *bytes, size_t length);
  void *user;
} tw_sink;

/* The value under `key`; null when there is none, or when `map` is no map. It is exported too.
 * Memory: the result is a part of `map`, and lasts as long. */
TW_API inline tw_value tw_value_get(tw_value map, const char *key) {
  size_t length = strlen(key);
  for (uint32_t index = 0; map.type == TW_MAP && index < map.length; index++) {
    const tw_value *held = &map.as.pairs[index].key;
    if (held->length == length && held->type == TW_STRING && (!length || memcmp(held->as.bytes, key, length) == 0))
      return map.as.pairs[index].value;
  }
  tw_value none;
  memset(&none, 0, sizeof none);
  return none;
}

/* Writes `value` as one line of JSON, the same bytes on every host. False if the sink refused.
 * Memory: allocates nothing; the sink's bytes last for one write. */
TW_API bool tw_value_write_json(tw_value value, tw_sink sink);

/* ---- Errors ---- */

/* A call that does not return TW_OK has changed nothing, and tw_engine_error says why. */
typedef enum tw_status { TW_OK, TW_ERROR, TW_NO_MEMORY } tw_status;

typedef struct tw_error {
  const char *code; /* stable, such as "UnknownGenerator" */
  const char *message;
  const char *file;              /* NULL when no file is to blame */
  uint32_t line, column;         /* from 1; 0 when unknown. Columns count characters. */
  const char *plugin;            /* NULL when no plugin is to blame */
  const struct tw_error *next;   /* loading reports all the problems it finds */
  const char *traceback;         /* the calls in a plugin's own code, innermost first and a line each; or NULL */
  const char *reason;            /* stable and finer than `code`, such as "key-unknown" */
  tw_value args;                 /* null, or a map of the names and numbers in the message */
  const char *fix;               /* what to do about it, or NULL */
  uint32_t end_line, end_column; /* just past the last character to blame; 0 when unknown */
} tw_error;

/* ---- The engine ---- */

typedef struct tw_engine tw_engine;

/* Allocates when `block` is NULL, frees when `new_size` is 0, resizes otherwise. NULL means out of memory. */
typedef struct tw_allocator {
  void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
  void *user;
} tw_allocator;

/* Where files come from. Paths use "/". Those that begin with TW_SHIPPED never reach the reader. */
typedef struct tw_reader {
  /* Sends the file to `sink` and returns NULL, or returns why it cannot (a text that lasts until the next call). */
  const char *(*read)(void *user, const char *path, tw_sink sink);
  /* Sends each name in the folder to `sink`, one write each, in any order. False when `path` is no folder. */
  bool (*list)(void *user, const char *path, tw_sink sink);
  void *user;
} tw_reader;

/* The reader that an engine has by default, for a host's own to build on. Its paths are UTF-8 on Windows too.
 * Memory: keeps and lends nothing. */
TW_API tw_reader tw_disk_reader(void);

/* Spares the engine from reading a file again to learn that it is unchanged. It gets the reader's `user`, and sends any
 * bytes that will differ once the file does, such as its size and time. It sends nothing if it cannot be sure of that,
 * as for a file so new that another edit could get the same time; the file is then read and compared. */
typedef void (*tw_stamper)(void *user, const char *path, tw_sink sink);

/* The root of the files built into the library: TW_SHIPPED "tables/en" holds the English tables. */
#define TW_SHIPPED "talewick:/"

/* The text of a built-in file, terminated, or NULL.
 * Memory: the text is static; never free it. */
TW_API const char *tw_shipped_file(const char *path);

/* Limits count work, never time, so they give the same verdict on every machine. docs/limits.md has the defaults. */
typedef struct tw_limits {
  uint64_t depth, picks, steps, bytes, megabytes, cells, attempts; /* for one result of a draw */
  uint64_t plugin_instructions, plugin_megabytes;                  /* for one call of a plugin */
  uint64_t plugin_kept_megabytes;                                  /* what one plugin holds between calls */
} tw_limits;

typedef struct tw_config {
  tw_allocator allocator;     /* default: malloc */
  tw_reader reader;           /* default: the file system */
  const char *language;       /* default: "en" for tables, and a game's own language for that game */
  const char *const *plugins; /* paths, ended by NULL: a .lua file, a plugin's folder or zip, or a folder of those */
  const char *const *without; /* names of shipped plugins to leave out, ended by NULL */
  tw_limits limits;
  bool strict;       /* a broken plugin is an error, where it would be left out */
  bool audit;        /* a handler that changes one of its plugin's upvalues or globals fails; for tests */
  tw_stamper stamp;  /* NULL, or goes with `reader`. The file system has its own. */
  tw_value settings; /* null, or a map by plugin of maps by setting. They win over a save's. */
} tw_config;

/* Opens an engine and loads its plugins; tw_engine_plugins tells of any that are broken. `config` may be NULL. On
 * failure `*engine` is good only for tw_engine_error and tw_engine_close, and may be NULL.
 * Memory: `*engine` is yours to close, even on failure. It keeps the allocator's and the reader's `user`. */
TW_API tw_status tw_engine_open(const tw_config *config, tw_engine **engine);

/* Gives up the engine. Accepts NULL. Not from inside a callback.
 * Memory: frees the engine and all that it lent, once its games are closed too. */
TW_API void tw_engine_close(tw_engine *engine);

/* Why the last call on the engine or one of its games failed; NULL if it did not.
 * Memory: lends the error and those chained to it. */
TW_API const tw_error *tw_engine_error(const tw_engine *engine);

/* Reads a JSON or YAML file of the host's own, such as a room's layout, the way that content is read.
 * Memory: lends `*document`. */
TW_API tw_status tw_engine_read(tw_engine *engine, const char *path, tw_value *document);

/* Reads any text file that way: as a string in NFC, with "\n" line ends, whether it was saved as UTF-8 or UTF-16.
 * Memory: lends `*text`. */
TW_API tw_status tw_engine_read_text(tw_engine *engine, const char *path, tw_value *text);

/* Gives the commands that an adventure can use: a sequence of {key, group, form, fields, shape, parts, changes_state,
 * summary}. `shape` is that of its value, and `parts` has {name, shape, optional, inner} for each field.
 * Memory: lends `*commands`. */
TW_API tw_status tw_engine_commands(tw_engine *engine, tw_value *commands);

/* Gives what a project has to translate: {language, texts, tables, warnings}. docs/translations.md has their fields.
 * Memory: lends `*strings`. */
TW_API tw_status tw_engine_strings(tw_engine *engine, const char *path, tw_value *strings);

/* The same for one plugin's texts and tables, as it loads in that project. With a NULL `path`, its content for an
 * adventure is left out, since that cannot be compiled alone.
 * Memory: lends `*strings`. */
TW_API tw_status tw_engine_plugin_strings(tw_engine *engine, const char *path, const char *plugin, tw_value *strings);

/* Gives the engine's plugins or, unless `path` is NULL, those of that project, in load order and the broken ones last:
 * a sequence of {name, version?, path, shipped, status, definitions, changes, problems}, and more that docs/hosts.md
 * has. Memory: lends `*plugins`. */
TW_API tw_status tw_engine_plugins(tw_engine *engine, const char *path, tw_value *plugins);

/* Loads a project, a file or folder of tables, or with neither, the engine's plugins, as far as each file allows, and
 * runs no handler. Faults in content do not fail the call: it gives them, with the documents as trees that know their
 * positions. docs/hosts.md has the fields. `path` and `tables` may be NULL.
 * Memory: lends `*inspection`. */
TW_API tw_status tw_engine_inspect(tw_engine *engine, const char *path, const char *tables, tw_value *inspection);

/* The same, but quicker: it leaves out the trees, and the texts of a project that has no translation or graph story.
 * Memory: lends `*index`. */
TW_API tw_status tw_engine_index(tw_engine *engine, const char *path, const char *tables, tw_value *index);

/* Gives what the project at `path` would do to saves that were made with the one at `old_path`. It fails if either does
 * not load. docs/hosts.md has the fields.
 * Memory: lends `*review`. */
TW_API tw_status tw_engine_compare(tw_engine *engine, const char *path, const char *old_path, tw_value *review);

/* Gives what a file or a folder of this name is at the top of a project or a plugin, such as "game" or "stories"; or
 * null. docs/hosts.md lists the parts.
 * Memory: `*part` is static. */
TW_API tw_status tw_engine_part(tw_engine *engine, const char *name, tw_value *part);

typedef struct tw_prove_options {
  double max_states; /* 0 for the usual budget, which is one of steps */
  /* NULL, or called now and then with the states reached so far. False calls the proof off, as an error. */
  bool (*progress)(void *user, double states);
  void *user;
  /* Each is NULL for what the project declares, or else a list that takes its place and ends with NULL. An error in one
   * has a `file` such as "goals[2]", which counts from 1. */
  const char *const *entries; /* where the host may start: "NODE", or "NODE on CHANNEL" */
  const char *const *goals;   /* Yarn expressions that must stay reachable */
  const char *const *never;   /* Yarn expressions that must never hold */
} tw_prove_options;

/* Plays a project every way that it can be played, and tells whether it can always be finished. What it finds does not
 * fail the call. docs/prove.md has the report's fields. `options` may be NULL.
 * Memory: lends `*report`. */
TW_API tw_status tw_engine_prove(tw_engine *engine, const char *path, const tw_prove_options *options,
                                 tw_value *report);

/* Gives what plugins have printed and no game has yet told of, oldest first: a sequence of `log` events.
 * Memory: lends `*entries`. */
TW_API tw_status tw_engine_log(tw_engine *engine, tw_value *entries);

/* Gives the names of the methods that tw_call_game takes.
 * Memory: lends `*methods`. */
TW_API tw_status tw_engine_methods(tw_engine *engine, tw_value *methods);

/* Whether `name` is one of those.
 * Memory: keeps and lends nothing. */
TW_API bool tw_is_game_method(const char *name);

/* ---- Random tables ---- */

/* Adds table files and folders (ended by NULL), all or nothing. They may name one another and whatever came before.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_engine_load(tw_engine *engine, const char *const *paths);

/* Gives a sequence of {name, kind, state, fields, file, line}, sorted by name. Each of `state` is {name, start, next?,
 * values?, min?, max?}.
 * Memory: lends `*generators`. */
TW_API tw_status tw_engine_list(tw_engine *engine, tw_value *generators);

typedef struct tw_draw_options {
  const char *seed; /* 1 to 256 characters; default: a fresh one */
  uint64_t count;   /* default: 1 */
  uint64_t start;   /* the first result of the seed's sequence to give, from 0 */
  bool unique;      /* leave out repeated results; without `resume`, `start` then counts distinct ones */
  tw_value state;   /* a map of scalars: the state before result 0... */
  bool resume;      /* ...or, with this set, the state before result `start` */
  /* With `resume`: null, or a map with the `decks`, the `unique_by` and the `dealt` of the earlier draw or, if it has
   * no `dealt`, its `results`. A unique draw leaves those out, and fails if too few others remain. The map that the
   * earlier call lent must be copied first. */
  tw_value earlier;
  const char *unique_by; /* NULL, or a field such as "merchant.name" that no two results share; it implies `unique` */
  bool reshuffle;        /* puts back all that the earlier draws have dealt */
} tw_draw_options;

/* Gives {generator, results, requested, short, state?, attributions?, seed, next_start, dealt?, unique_by?, decks?}.
 * `options` may be NULL. Memory: lends `*drawn`. */
TW_API tw_status tw_engine_draw(tw_engine *engine, const char *generator, const tw_draw_options *options,
                                tw_value *drawn);

typedef enum tw_format { TW_FORMAT_TEXT, TW_FORMAT_JSON, TW_FORMAT_JSONL, TW_FORMAT_CSV } tw_format;

typedef struct tw_output {
  tw_sink sink;
  tw_format format;
  char delimiter; /* between CSV cells; default: a comma */
} tw_output;

/* Draws like tw_engine_draw, but sends results to `output` as they come and keeps none. `drawn` has no `results`.
 * After a failure, the sink may have had the results before it.
 * Memory: lends `*drawn`; the sink's bytes last for one write. */
TW_API tw_status tw_engine_write(tw_engine *engine, const char *generator, const tw_draw_options *options,
                                 const tw_output *output, tw_value *drawn);

typedef struct tw_batch_options {
  uint32_t jobs; /* threads that draw, up to 1,024; 0 for one for each core */
  /* 0, or the size of a whole batch of which this draw is a slice. The slice then ends where that does, and as CSV it
   * has the columns of the whole, and a header only if it is the first. */
  uint64_t total;
  /* NULL, or called after each write with the results made so far. False calls the draw off, as an error. */
  bool (*progress)(void *user, double made);
  void *user;
} tw_batch_options;

/* tw_engine_write, on several threads, with the same bytes. Every callback stays on the caller's thread except the
 * allocator, which must bear being called from several at once. `batch` may be NULL.
 * Memory: lends `*drawn`; the sink's bytes last for one write. */
TW_API tw_status tw_engine_write_batch(tw_engine *engine, const char *generator, const tw_draw_options *options,
                                       const tw_output *output, const tw_batch_options *batch, tw_value *drawn);

/* ---- Games ---- */

typedef struct tw_game tw_game;

/* How Yarn picks from a line group or a node group. docs/yarn.md explains them. */
typedef enum tw_saliency {
  TW_SALIENCY_RANDOM,
  TW_SALIENCY_LEAST_SEEN,
  TW_SALIENCY_BEST,
  TW_SALIENCY_FIRST
} tw_saliency;

typedef struct tw_play_options {
  const char *seed;     /* default: a fresh one. A save brings its own. */
  const char *language; /* default: the save's, else the engine's, else the content's */
  const char *save;     /* what tw_game_save gave, to go on from there */
  size_t save_length;
  const char *save_name;  /* what errors call the save */
  const char *checkpoint; /* begins there rather than at the start; not with a save */
  bool reduced_motion;    /* throws, springs, paths, follows and pans jump to their end */
  bool trace;             /* a `ran` event names each rule, topic, listener and the like as it begins */
  bool idle;              /* a new game starts no node, and an adventure plays no intro */
  int32_t history; /* how many entries tw_game_history keeps, up to 10,000; default: 100. Below 0 it keeps none. */
  const char *const
      *commands; /* NULL, or Yarn commands that the host handles and no shipped plugin may, ended by NULL */
} tw_play_options;

/* Loads a project folder, a game definition or a story. Nothing runs before tw_game_next. `options` may be NULL.
 * If a game of the same path is open and no file has changed, the two share what was compiled, and nothing else.
 * Memory: `*game` is yours to close, and NULL on failure. It keeps the engine alive. */
TW_API tw_status tw_game_open(tw_engine *engine, const char *path, const tw_play_options *options, tw_game **game);

/* Ends the game. Accepts NULL. Not from inside a callback.
 * Memory: frees the game and all that it lent. */
TW_API void tw_game_close(tw_game *game);

typedef struct tw_load_options {
  const char *language;  /* default: the save's */
  const char *save_name; /* what errors call the save */
} tw_load_options;

/* Goes on from what tw_game_save gave, as tw_game_open would, but compiles nothing and runs no plugin's file again. The
 * next events withdraw those that were open. Undo starts afresh, and the host's settings stay. `options` may be NULL.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_load(tw_game *game, const char *save, size_t length, const tw_load_options *options);

/* Reads the files that have changed, runs the plugins again, and goes on from the same place. A plugin that no longer
 * loads keeps its last good version. Undo starts afresh.
 * Memory: `*game` stays the same handle. */
TW_API tw_status tw_game_reload(tw_game **game);

/* Runs until there is something to tell the host. `*event` is a map with `kind`, and with `ticket` if it awaits an
 * answer, or null when nothing can move without the host. docs/hosts.md lists the events.
 * Memory: lends `*event`. */
TW_API tw_status tw_game_next(tw_game *game, tw_value *event);

/* Closes a ticket, which is good for one answer: null for a line or a presentation, an option's number from 1 for a
 * choice (or 0, to take none of Yarn's), an outcome's name and a map of `results` for an action, "retry" or "cancel"
 * for an error.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_answer(tw_game *game, int64_t ticket, tw_value answer, tw_value results);

/* Runs a sequence of an adventure's commands, as if a rule had them. The game must be idle.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_play(tw_game *game, tw_value commands);

/* Plays a story from the entry, or the Yarn node, of that name. An adventure must be idle. A project of stories alone
 * drops the conversation that it was in, even one that has ended, and keeps its variables.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_start(tw_game *game, const char *entry);

/* The same on a channel, or with NULL in the main conversation. It runs beside whatever else is running, in place of
 * the one that the channel had. Its events carry `channel`, and the last is an `end`.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_start_on(tw_game *game, const char *entry, const char *channel);

/* Drops the conversation of a channel, or with NULL the main one, if there is one. Its open events are withdrawn.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_stop(tw_game *game, const char *channel);

/* Whether there is a conversation for tw_game_stop to drop.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_is_running(tw_game *game, const char *channel, bool *is_running);

/* Gives {title, headers, tags} for each Yarn node and story entry or, unless `title` is NULL, for those of that title.
 * Memory: lends `*nodes`. */
TW_API tw_status tw_game_nodes(tw_game *game, const char *title, tw_value *nodes);

/* Gives those of that title which could play now: the members of a group whose conditions hold.
 * Memory: lends `*nodes`. */
TW_API tw_status tw_game_available(tw_game *game, const char *title, tw_value *nodes);

/* Gives the latest lines and choices, oldest first. docs/conversations.md has their fields.
 * Memory: lends `*history`. */
TW_API tw_status tw_game_history(tw_game *game, tw_value *history);

/* Gives a story's variable, smart or not, by name.
 * Memory: lends `*value`. */
TW_API tw_status tw_game_variable(tw_game *game, const char *name, tw_value *value);

/* Sets a story's variable, by name.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_set_variable(tw_game *game, const char *name, tw_value value);

/* From now on, each change of the variable sends the event {kind: "variable", name, value}. This is not saved.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_watch(tw_game *game, const char *name);

/* Ends that.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_unwatch(tw_game *game, const char *name);

/* Gives a flag's value, which is null if it is unset.
 * Memory: lends `*value`. */
TW_API tw_status tw_game_get(tw_game *game, const char *flag, tw_value *value);

/* Sets a flag to a boolean, a number or a string. Null unsets it.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_set(tw_game *game, const char *flag, tw_value value);

/* A count that moves one item, and does not make it stack. */
enum { TW_NO_COUNT = -1 };

/* Puts an item in the bag, as far as its stack has room and no plugin's hook refuses it. In a project with no game
 * definition, one that is given a count stacks from then on.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_gain(tw_game *game, const char *item, int64_t count);

/* Takes that many out of the bag, or as many as there are.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_lose(tw_game *game, const char *item, int64_t count);

/* Gives how many of an item are in the bag.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_count(tw_game *game, const char *item, int64_t *count);

/* Whether there is at least one.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_has(tw_game *game, const char *item, bool *has);

/* Gives one result of a generator that the game has, by the game's own chance. `state` is null, or a map.
 * Memory: lends `*result`. */
TW_API tw_status tw_game_draw(tw_game *game, const char *generator, tw_value state, tw_value *result);

/* Puts back every card that the game has been dealt from a deck.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_reshuffle(tw_game *game, const char *deck);

/* A setting of the host's, like reduced motion: it is not saved.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_set_saliency(tw_game *game, tw_saliency saliency);

/* Answers the oldest open error by running the failed step again.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_retry(tw_game *game);

/* Answers the oldest open error by abandoning its conversation or action.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_cancel(tw_game *game);

/* Starts the player's action, by ids; `second` may be NULL. Refused, with the reason, if it is not valid now.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_act(tw_game *game, const char *verb, const char *first, const char *second);

/* Gives the verbs that plugins add: a sequence of {name, plugin?, help?, available, args}. Each of `args` is {name,
 * type, optional, many, completions?}, in the order that words fill them. Memory: lends `*verbs`. */
TW_API tw_status tw_game_verbs(tw_game *game, tw_value *verbs);

/* Starts one of those. `arguments` is null, a map by name, or a sequence of words as a player would type them.
 * tw_game_act takes such a verb too, with up to two words. Refused, with the reason, if it is not valid now.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_verb(tw_game *game, const char *name, tw_value arguments);

/* Runs Lua among a plugin's globals, as a handler that may write anything, and gives its results as text. `plugin` is
 * NULL for the one that loaded last. It is for authors' consoles.
 * Memory: lends `*text`. */
TW_API tw_status tw_game_evaluate(tw_game *game, const char *code, const char *plugin, tw_value *text);

/* Starts the hint of the current room.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_hint(tw_game *game);

/* Travels to an unlocked place, which also answers an open map. Refused while the game is busy.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_travel(tw_game *game, const char *place);

/* Takes control of another player. Refused while the game is busy.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_switch(tw_game *game, const char *player);

/* Brings in one of the game's outside signals. Refused while the game is busy.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_signal(tw_game *game, const char *signal);

/* Walks the player to a point, without making the game busy. It cancels an action that they are still walking to.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_walk(tw_game *game, double x, double y);

/* Plays the rest of the innermost cutscene at once. The state ends as it would have.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_skip(tw_game *game);

/* Runs a script's current step, or else its next, without waiting for time.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_step(tw_game *game, const char *script);

/* Makes the next decision of chance in the game's logic, a `random` branch or a die, come out as `outcome`, from 1.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_chance(tw_game *game, int64_t outcome);

/* The same for the next `count` decisions. Either function replaces whatever was forced before.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_chances(tw_game *game, const int64_t *outcomes, size_t count);

/* Lets time pass. The engine has no other clock.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_tick(tw_game *game, double milliseconds);

/* Ends the `wait` that the view reports, and gives background scripts no time. For hosts with no clock.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_hurry(tw_game *game);

/* Gives one script or route the time until its next wait or beat is over, and gives nothing else any. It is refused if
 * a tick would not move that script now. tw_game_undo takes it back, like a step.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_hurry_script(tw_game *game, const char *script);

/* Goes back to just before the latest action, hint, walk, journey, switch, signal, step, choice or outcome, or to the
 * latest mark if that is nearer.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_undo(tw_game *game);

/* Makes the present one more point for tw_game_undo.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_mark(tw_game *game);

/* Changes the language. Open lines and questions are sent again, under the same tickets.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_set_language(tw_game *game, const char *language);

/* Gives the whole state as a string of JSON. Valid at any moment, and changes nothing.
 * Memory: lends `*save`. */
TW_API tw_status tw_game_save(tw_game *game, tw_value *save);

/* Gives what a host draws: the room, its targets, props and actors, the bag and more. docs/hosts.md lists it.
 * Memory: lends `*view`. */
TW_API tw_status tw_game_view(tw_game *game, tw_value *view);

/* Gives the actions that would be accepted now: a sequence of {verb, a, b?}.
 * Memory: lends `*actions`. */
TW_API tw_status tw_game_actions(tw_game *game, tw_value *actions);

/* Gives the id of the verb for a tap on a target or an item of the bag. `item` is the one in hand, or NULL.
 * Memory: lends `*verb`. */
TW_API tw_status tw_game_default_verb(tw_game *game, const char *target, const char *item, tw_value *verb);

/* Gives the sentence line, such as "Use rope with". Either term may be NULL.
 * Memory: lends `*sentence`. */
TW_API tw_status tw_game_sentence(tw_game *game, const char *verb, const char *first, const char *second,
                                  tw_value *sentence);

/* Gives {x?, y?, angle, moving, room} for a thing, a character or "hero": `milliseconds` into its open motion, or as
 * far into it as ticks have brought it if that is below 0.
 * Memory: lends `*position`. */
TW_API tw_status tw_game_position(tw_game *game, const char *id, double milliseconds, tw_value *position);

/* Tests a condition, written as in a game definition. Null holds.
 * Memory: keeps and lends nothing. */
TW_API tw_status tw_game_holds(tw_game *game, tw_value condition, bool *holds);

/* Gives {game, layouts, languages}: the definition and the layouts as written, for the fields that are the host's. Its
 * title, interface texts, credits, map and ending are in the current language.
 * Memory: lends `*content`. */
TW_API tw_status tw_game_content(tw_game *game, tw_value *content);

/* Gives the `state` event: {kind, room?, inventory, used, flags, variables, done}, and more for a game that has more.
 * Memory: lends `*state`. */
TW_API tw_status tw_game_state(tw_game *game, tw_value *state);

/* ---- The host's own handlers ---- */

/* One run of a handler; valid until the handler returns. */
typedef struct tw_call tw_call;

/* A filter gets its text and then the template's arguments, a function its arguments, any other kind one map. One that
 * is declared with `resume: true` is called again with the answer to each "ask" as a second argument. A handler must
 * return normally. It changes the game only through `call`, but unless it is a filter or a grammar, it may also call
 * the functions above that only read a game. What those lend then lasts until it returns. */
typedef void (*tw_handler)(void *user, tw_call *call, const tw_value *arguments, size_t count);

/* Defines a "filter", "func", "command", "action", "condition", "grammar", "verb", listener ("on") or hook ("before")
 * for content loaded from now on, in place of any plugin's. `declaration` is null or the map that a plugin would give,
 * less `run`; docs/grammar.md has the form for a grammar. A hook returns false, or the event's whole data as it is to
 * be. A verb that declares `when: true` is also called with ("when"), and one that declares `completion: true` with
 * ("completion", an argument's name). Host handlers have no budget.
 * Memory: keeps `user` until the engine is freed. The handler's arguments last until it returns. */
TW_API tw_status tw_engine_define(tw_engine *engine, const char *kind, const char *name, tw_value declaration,
                                  tw_handler handler, void *user);

/* Sets what the handler gives back: its value, or an action's outcome and its map of results.
 * Memory: copies both. */
TW_API void tw_call_return(tw_call *call, tw_value value, tw_value results);

/* Makes the call fail, which undoes all that it wrote. `file` may be NULL.
 * Memory: copies both texts. */
TW_API void tw_call_fail(tw_call *call, const char *message, const char *file, uint32_t line);

/* Runs a method of the plugins' `game` object, such as "gain". Returns NULL, or why it was refused.
 * Memory: lends `*result` and the reason, until the handler returns. */
TW_API const char *tw_call_game(tw_call *call, const char *method, const tw_value *arguments, size_t count,
                                tw_value *result);

/* ---- For bindings to other languages ---- */

enum { TW_MOST_ARGUMENTS = 3 };

/* A function above, in a form that takes and gives plain values, under the name that docs/hosts.md gives it. */
typedef struct tw_method {
  const char *owner; /* "talewick", "engine" or "game" */
  const char *name;
  size_t parameter_count; /* at most TW_MOST_ARGUMENTS */
  bool only_reads;        /* so a handler may call it */
} tw_method;

/* The methods in turn, from 0; NULL after the last.
 * Memory: the method is static. */
TW_API const tw_method *tw_method_at(size_t index);

/* The host's functions, for the methods that call it back. */
typedef struct tw_callbacks {
  tw_reader reader; /* for "new" */
  tw_stamper stamp;
  tw_sink sink;                               /* for "write" */
  bool (*progress)(void *user, double count); /* for "write" and "prove" */
  tw_handler handler;                         /* for "define" */
  void *user;                                 /* for `progress` and `handler` */
} tw_callbacks;

typedef struct tw_host_call {
  tw_value arguments[TW_MOST_ARGUMENTS]; /* null where left out. Each string in them must be terminated. */
  tw_value result;                       /* true if the method gives nothing */
  /* The method's owner. A method of "talewick" sets `engine` to a new one, and "play" sets `game`. */
  tw_engine *engine;
  tw_game *game;
  const tw_callbacks *callbacks; /* may be NULL */
} tw_host_call;

/* Calls a method. A mistake in the host's own code fails with the reason "host-argument-invalid" or
 * "host-option-invalid". The engine of a method of "talewick" holds its result or its error, and only that of "new"
 * can be used further.
 * Memory: lends the result. A new engine or game is yours to close, and the engine even on failure. */
TW_API tw_status tw_invoke(const tw_method *method, tw_host_call *call);

#ifdef __cplusplus
}
#endif
#endif
