/* What all the projects and plugins of one engine are loaded with. */
#ifndef TW_PROJECT_ENVIRONMENT_H
#define TW_PROJECT_ENVIRONMENT_H

#include "document/archives.h"
#include "engine/runtime.h"
#include "tables/catalog.h"

typedef struct tw_environment {
  tw_context *context;
  tw_arena arena;
  tw_runtime runtime;
  void *parser_state;
  tw_archives archives; /* has the host's reader */
  tw_reader reader;     /* reads through those */
  tw_stamper stamp;     /* NULL if the reader has none */
  tw_limits limits;
  tw_text language; /* empty when the host named none */
  tw_paths plugin_paths, without;
  tw_value settings; /* null, or the host's: by plugin, and then by name */
  bool is_strict, audits;
  tw_registry host_registry;
  tw_names good_plugins;       /* by path: the files with which each last loaded */
  uint64_t revision;           /* counts changes to those two, after which the same files may compile differently */
  struct tw_project *projects; /* those that games are playing, newest first */
  const struct tw_plugin_set *running_plugins; /* those of the game that is in a call */
} tw_environment;

/* Runs lua/talewick/GRAMMAR/parser.lua. If that fails, it gives {"error", offset, message}. */
static inline tw_value tw_run_parser(void *environment, const char *grammar, tw_text text, tw_arena *arena) {
  tw_environment *owner = environment;
  return owner->runtime.parse(&owner->parser_state, grammar, text, arena);
}

#endif
