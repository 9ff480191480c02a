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
  TW_LISTENER,  /* an event may have many */
  TW_MIGRATION, /* named by a version, and found only through its plugin */
  TW_EXTENSION_KINDS
} tw_extension_kind;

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
  bool resumes;     /* `run` also takes the answers to its questions, as a second argument */
  bool steps_aside; /* an action that leaves a story with another signature to the host */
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
  TW_VECTOR(const tw_extension *) listeners; /* all of them, in order; `extensions` has the last for each event */
  const struct tw_registry *host;            /* looked at first */
} tw_registry;

extern const char *const tw_extension_kind_names[], *const tw_language_rule_names[];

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
  const char *refusal; /* set by a fault that the handler may not catch and ignore */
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
