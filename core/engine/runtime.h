/* What the core needs from a scripting language, as function pointers: bindings/plugin supplies them from Lua. */
#ifndef TW_ENGINE_RUNTIME_H
#define TW_ENGINE_RUNTIME_H

#include "base/extension.h"

typedef struct tw_plugin_code {
  const char *plugin;
  const tw_source *source;             /* the file that is run */
  tw_names files;                      /* tw_source, by path within its folder; empty for a plugin of one file */
  const struct tw_plugin_texts *texts; /* NULL if it has no locales/ */
  tw_value settings;                   /* null, or the value of each */
  bool is_quiet;                       /* these files have loaded before, so what they print meanwhile has been told */
  bool is_audited;                     /* its handlers may not change upvalues or globals */
  bool is_copy; /* it runs again for another game or thread, so its written lists are known already */
} tw_plugin_code;

/* Each `*state` starts NULL and is made on first use. `parse` and `run_plugin` may unwind, but only from their own
 * frames, after the language's have returned. `code` lasts as long as the state. */
typedef struct tw_runtime {
  tw_value (*parse)(void **state, const char *grammar, tw_text input, tw_arena *arena);
  void (*close_parser)(void *state);
  void (*run_plugin)(void **state, tw_context *context, const tw_plugin_code *code, const tw_limits *limits);
  /* A handler, whose `user` is the state. It takes a plugin's name and some code, runs that among the plugin's globals,
   * and gives its results as text. */
  tw_handler evaluate;
  void (*close_plugins)(void *state);
  /* Never 0, and changes with anything that a handler could keep for a later call. It may unwind too. */
  uint64_t (*fingerprint)(void *state);
} tw_runtime;

/* It is defined outside the core, which is how the core is given its Lua. */
extern const tw_runtime tw_linked_runtime;

typedef struct tw_definition {
  const char *kind, *name;
  tw_value declaration;
  tw_position position;
  tw_handler run;
  void *user;
} tw_definition;

/* For a plugin that is running. It never unwinds: a fault is left among the context's errors. */
void tw_plugin_define(const tw_plugin_code *code, const tw_definition *definition);

/* The same for a table that its code spells out, and that may hold lists for `game:play`. It is copied. */
void tw_plugin_note_list(const tw_plugin_code *code, tw_value table, tw_position position);

/* Whether a plugin of that name has loaded, or is yet to. If it then fails, the plugins all run again without it. */
bool tw_plugin_is_present(const tw_plugin_code *code, tw_text name);

/* NULL unless the plugin depends on one of that name. Then it is "loaded", "waiting" or "absent". */
const char *tw_plugin_standing(const tw_plugin_code *code, tw_text name);

/* For the handler of a patch: one part of the content, as it stands. Only "tables" takes a language. It may unwind. */
tw_value tw_content_part(tw_call *call, tw_value name, tw_value language);

#endif
