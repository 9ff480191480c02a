/* What one thread of work shares: its allocator, its errors so far, and where an error unwinds to.
 *
 * Errors unwind with longjmp to the nearest TW_ATTEMPT. They must never cross Lua or a host's frames, so every way
 * back into the core from those starts an attempt of its own. */
#ifndef TW_BASE_CONTEXT_H
#define TW_BASE_CONTEXT_H

#include "base/arena.h"
#include "base/log.h"
#include "diagnostics/diagnostic.h"
#include <setjmp.h>

/* On macOS the plain ones make a system call, to keep the mask of signals. */
#ifdef __APPLE__
#define TW_SETJMP _setjmp
#define TW_LONGJMP _longjmp
#else
#define TW_SETJMP setjmp
#define TW_LONGJMP longjmp
#endif

typedef struct tw_guard {
  jmp_buf landing;
  tw_context *context;
  struct tw_guard *outer;
  tw_error *last_error; /* the newest error from before the attempt */
  volatile bool failed;
} tw_guard;

struct tw_context {
  tw_allocator allocator;
  tw_guard *guard;
  tw_arena error_memory;
  tw_error *first_error, *last_error;
  uint32_t error_count;
  /* Counts stretches of work that a host waits for: all that follows one input to a game, or one result of a draw. Each
   * plugin has a budget for a turn, besides that for a call. */
  uint64_t turn;
  bool out_of_memory;
  tw_call *call;           /* the innermost run of a handler, or NULL */
  const tw_error *refusal; /* NULL, or why that handler's latest reading of a game failed */
  tw_print_log log;
  struct tw_index *index; /* NULL unless an inspection is making one */
};

void tw_context_open(tw_context *context, tw_allocator allocator);
void tw_context_close(tw_context *context);
void tw_context_clear(tw_context *context);
const tw_error *tw_context_error(const tw_context *context);

/* `allocator`, or malloc if it is unset. */
tw_allocator tw_allocator_or_default(tw_allocator allocator);
void *tw_allocate(tw_context *context, size_t size);
void tw_release(tw_context *context, void *block, size_t size);

/*   tw_guard guard;
 *   TW_ATTEMPT(context, &guard) work();
 *   if (!tw_succeeded(&guard)) ...
 *
 * Every attempt ends in tw_succeeded, tw_recover or tw_propagate. */
#define TW_ATTEMPT(context, guard) if (TW_SETJMP(tw_guard_enter(context, guard)->landing) == 0)

tw_guard *tw_guard_enter(tw_context *context, tw_guard *guard);
bool tw_succeeded(tw_guard *guard);

/* Like tw_succeeded, for work that goes on after a fault in content: only a lack of memory keeps unwinding. */
bool tw_recover(tw_guard *guard);

/* Ends an attempt that was made only to clean up, and goes on unwinding if it failed. */
void tw_propagate(tw_guard *guard);

/* The first error raised during a finished attempt, and the way to forget them all once dealt with. */
tw_error *tw_guard_error(const tw_guard *guard);
void tw_guard_dismiss(const tw_guard *guard);

/* Records an error and goes on, so that one load reports every problem. Each `format` is a TW_FAULT. */
tw_error *tw_complain(tw_context *context, const char *code, tw_position position, const char *format, ...)
    TW_PRINTF(4, 5);
tw_error *tw_complain_list(tw_context *context, const char *code, tw_position position, const char *format,
                           va_list arguments) TW_PRINTF(4, 0);

/* The same for an error that was made beforehand. */
void tw_report(tw_context *context, const tw_error *error);

_Noreturn void tw_raise(tw_context *context, const char *code, tw_position position, const char *format, ...)
    TW_PRINTF(4, 5);
_Noreturn void tw_raise_no_memory(tw_context *context);
_Noreturn void tw_unwind(tw_context *context);

/* Unwinds if anything was complained of since there were `count` errors. */
void tw_stop_on_errors(tw_context *context, uint32_t count);

/* Gives a place to an error that was raised without one. */
void tw_error_locate(tw_context *context, tw_error *error, tw_position position);

/* The place of the byte at `offset`. It scans the text, so it is for errors only. */
tw_position tw_position_at(const tw_source *source, size_t offset);

#endif
