/* The methods of the `game` that handlers get. An adventure adds its own to those of game_methods.c. */
#ifndef TW_MACHINE_GAME_METHODS_H
#define TW_MACHINE_GAME_METHODS_H

#include "machine/handler.h"
#include "machine/queue.h"

enum { TW_MOST_METHOD_ARGUMENTS = 3 };

typedef struct tw_method_call {
  tw_call *call;
  tw_machine *machine;
  tw_world *world;
  const char *name;
  tw_value arguments[TW_MOST_METHOD_ARGUMENTS];
} tw_method_call;

/* A table of these ends with a NULL name. */
typedef struct tw_game_method {
  const char *name;
  tw_value (*run)(const tw_method_call *method);
  uint32_t most_arguments;
  unsigned rights;
} tw_game_method;

_Noreturn void tw_refuse_argument(const tw_method_call *method, int index, const char *wanted);
tw_text tw_text_argument(const tw_method_call *method, int index);

/* The refusal sticks to the call, so catching the error does not save the transaction. */
_Noreturn void tw_refuse_write(const tw_method_call *method, const char *what, const char *declaration);

/* Gives null, for the method to return. */
tw_value tw_enqueue(const tw_method_call *method, tw_step_kind kind, tw_value what);

/* calls.c: game:call. It gives {outcome, results?}, or null if there is no outcome yet or never will be. */
tw_value tw_call_method(const tw_method_call *method);

/* The name of every method. */
tw_value tw_game_method_names(tw_arena *arena, const tw_game_method *room_methods);

/* NULL if `game` has no method of that name. */
const tw_game_method *tw_find_game_method(const tw_game_method *room_methods, tw_text name);

#endif
