/* What plugins and hosts add to the engine, and one call of it. The core sees only function pointers. */
#ifndef TW_BASE_EXTENSION_H
#define TW_BASE_EXTENSION_H

#include "base/context.h"
#include "base/names.h"
#include "base/random.h"
#include "base/value.h"

typedef enum tw_extension_kind {
  TW_FILTER,
  TW_FUNCTION,
  TW_COMMAND,
  TW_ACTION,
  TW_GRAMMAR,
  TW_CONDITION,
  TW_VERB,
  TW_DATA,      /* a kind of data that plugins' content fills; `arguments` are the fields of an entry */
  TW_LISTENER,  /* an event may have many */
  TW_HOOK,      /* and many of these */
  TW_MIGRATION, /* named by a version, and found only through its plugin */
  TW_PATCH,     /* found in the same way */
  TW_EXTENSION_KINDS
} tw_extension_kind;

/* Whether a name of this kind has one definition in force, so that a second must say `override`. */
static inline bool tw_has_one_definition(tw_extension_kind kind) {
  return kind != TW_LISTENER && kind != TW_HOOK && kind != TW_MIGRATION && kind != TW_PATCH;
}

/* What the engine itself tells plugins of. */
typedef enum tw_engine_event {
  TW_ON_ACTION,
  TW_ON_GAIN,
  TW_ON_LOSE,
  TW_ON_LEAVE,
  TW_ON_ENTER,
  TW_ON_STORY_START,
  TW_ON_CHOICE,
  /* The rest have listeners only. */
  TW_ON_GAME_START,
  TW_ON_GAME_LOAD,
  TW_ON_PLUGIN_INIT,
  TW_ON_STORY_END,
  TW_ON_OBJECTIVE,
} tw_engine_event;

enum { TW_HOOKED_EVENTS = TW_ON_GAME_START };

/* What a declared argument or result may hold. */
typedef enum tw_sort {
  TW_SORT_BOOLEAN,
  TW_SORT_INTEGER,
  TW_SORT_NUMBER,
  TW_SORT_STRING,
  TW_SORT_ITEM,
  TW_SORT_ROOM,
  TW_SORT_ANY,
} tw_sort;

typedef struct tw_parameter {
  tw_text name;
  tw_sort sort;
  bool optional, many;
} tw_parameter;

typedef struct tw_parameters {
  tw_parameter *items;
  uint32_t count, capacity;
  bool declared; /* without a declaration, anything passes */
} tw_parameters;

typedef struct tw_writes {
  bool inventory, world;
  tw_value flags, variables; /* sequences of names, each of which may end in "*" */
} tw_writes;

typedef enum tw_language_rule {
  TW_RULE_PLURAL,
  TW_RULE_FEMININE,
  TW_RULE_ARTICLE,
  TW_RULE_ELIDE,
  TW_RULE_IS_SINGULAR,
  TW_LANGUAGE_RULES
} tw_language_rule;

/* A grammar has one handler for all its rules, which gets the rule's name and then its arguments. */
typedef struct tw_language_rules {
  bool has[TW_LANGUAGE_RULES];
  tw_text extends;   /* a built-in locale, or empty */
  tw_value blockers; /* a sequence of lower-case words that French does not elide before */
} tw_language_rules;

typedef struct tw_extension {
  tw_extension_kind kind;
  tw_text name;
  const char *plugin; /* NULL for the host's own, and for those of commands.json */
  bool shipped;
  tw_position position;
  tw_handler run; /* NULL for a command that is only its effects */
  void *user;
  bool takes_entry; /* a filter that wants the whole entry */
  bool takes_game;
  bool overrides, has_built_in_name; /* the second: that of one of an adventure's own commands */
  /* Of a verb. Its handler then also takes ("when") or ("completion", an argument's name), in place of arguments. */
  bool has_condition, has_completion;
  bool is_mods;                  /* its plugin was given to the engine, and is not the game's own */
  struct tw_extension *replaced; /* NULL, or the definition in its registry that it took the place of */
  bool resumes;                  /* `run` also takes the answers to its questions, as a second argument */
  bool steps_aside;              /* an action that leaves a story with another signature to the host */
  tw_value declaration;
  tw_parameters arguments, results;
  tw_value positional; /* null, or the names of its arguments in the order that Yarn gives them */
  tw_value signature;  /* of a function: a map that may have `parameters`, `repeats` and `result` */
  tw_writes writes;
  tw_value outcomes;             /* a sequence of names, or null */
  const struct tw_node *effects; /* a list of commands, or NULL */
  tw_language_rules language;
} tw_extension;

typedef struct tw_registry {
  tw_names extensions[TW_EXTENSION_KINDS];
  TW_VECTOR(const tw_extension *) listeners, hooks; /* all of them, in order */
  bool overrides_built_in;                          /* some definition may replace one of an adventure's commands */
  tw_names texts;                                   /* tw_plugin_texts, by plugin */
  const struct tw_registry *host;                   /* looked at first */
} tw_registry;

extern const char *const tw_language_rule_names[];

/* These are ended by NULL. */
extern const char *const tw_extension_kind_names[], *const tw_engine_event_names[], *const tw_sort_names[];

const tw_extension *tw_registry_find(const tw_registry *registry, tw_extension_kind kind, tw_text name);
void tw_registry_offer(const tw_registry *registry, tw_extension_kind kind, tw_suggestion *suggestion);

struct tw_call {
  const tw_extension *extension;
  tw_arena *arena; /* holds what the call gives back */
  tw_chance chance;
  /* The methods of `game`; NULL unless the extension takes it. */
  tw_value (*game_method)(tw_call *call, tw_text method, tw_value arguments);
  struct tw_transaction *transaction;
  tw_value value, results;
  const char *refusal;         /* set by a fault that the handler may not catch and ignore */
  bool is_calling;             /* another handler is running within it */
  const tw_error *inner_fault; /* NULL, or why such a one failed, which fails this one too */
  const char *failure, *traceback;
  tw_error cause; /* the latest fault that the engine gave the handler; only its message, reason and args are set */
  tw_source failure_source;
  uint32_t failure_line;
};

/* Runs the handler, and raises a PluginError at the handler's own line if it failed. */
void tw_call_run(tw_call *call, const tw_value *arguments, size_t count);

/* A copy that is valid UTF-8: a message may come from anywhere, and it goes into events and saves. */
const char *tw_printable_copy(tw_arena *arena, const char *message);

/* Adds a traceback to the failure of a call. */
void tw_call_trace(tw_call *call, const char *traceback);

/* Raises a PluginError that names the extension, for a fault in what it gave back. A `format` that is a TW_FAULT
 * gives the error its `cause_reason` and `cause_args`. */
_Noreturn void tw_call_blame(const tw_call *call, const char *format, ...) TW_PRINTF(2, 3);

/* Does `work` for a handler without unwinding through it. Returns NULL, or why the work failed. */
const char *tw_call_attempt(tw_call *call, void (*work)(tw_call *call, void *job), void *job);

#endif
