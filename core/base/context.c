#include "base/context.h"

#include <stdlib.h>

/* A file that is wrong throughout should not cost more to report than to load. */
enum { MOST_ERRORS = 200 };

static const tw_error no_memory = {.code = "OutOfMemory", .reason = "memory-exhausted", .message = "out of memory"};

static void *resize_with_malloc(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user, (void)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

tw_allocator tw_allocator_or_default(tw_allocator allocator) {
  return allocator.resize ? allocator : (tw_allocator){resize_with_malloc, NULL};
}

void tw_context_open(tw_context *context, tw_allocator allocator) {
  *context =
      (tw_context){.allocator = allocator, .error_memory = tw_arena_make(context), .log.arena = tw_arena_make(context)};
}

void tw_context_close(tw_context *context) {
  tw_arena_free(&context->error_memory);
  tw_arena_free(&context->log.arena);
}

void tw_context_clear(tw_context *context) {
  if (context->first_error) tw_arena_reset(&context->error_memory);
  context->first_error = context->last_error = NULL;
  context->error_count = 0;
  context->out_of_memory = false;
}

const tw_error *tw_context_error(const tw_context *context) {
  return !context || context->out_of_memory ? &no_memory : context->first_error;
}

void *tw_allocate(tw_context *context, size_t size) {
  void *block = context->allocator.resize(context->allocator.user, NULL, 0, size);
  if (!block) tw_raise_no_memory(context);
  return block;
}

void tw_release(tw_context *context, void *block, size_t size) {
  if (block) context->allocator.resize(context->allocator.user, block, size, 0);
}

tw_guard *tw_guard_enter(tw_context *context, tw_guard *guard) {
  guard->context = context;
  guard->outer = context->guard;
  guard->last_error = context->last_error;
  guard->failed = false;
  context->guard = guard;
  return guard;
}

bool tw_succeeded(tw_guard *guard) {
  guard->context->guard = guard->outer;
  return !guard->failed;
}

bool tw_recover(tw_guard *guard) {
  if (tw_succeeded(guard)) return true;
  if (guard->context->out_of_memory || guard->context->error_count > MOST_ERRORS) tw_unwind(guard->context);
  return false;
}

void tw_propagate(tw_guard *guard) {
  if (!tw_succeeded(guard)) tw_unwind(guard->context);
}

tw_error *tw_guard_error(const tw_guard *guard) {
  return guard->last_error ? (tw_error *)guard->last_error->next : guard->context->first_error;
}

void tw_guard_dismiss(const tw_guard *guard) {
  tw_context *context = guard->context;
  if (context->out_of_memory) return;
  if (!guard->last_error) {
    tw_context_clear(context);
    return;
  }
  for (const tw_error *error = guard->last_error->next; error; error = error->next) context->error_count--;
  context->last_error = guard->last_error;
  context->last_error->next = NULL;
}

void tw_error_locate(tw_context *context, tw_error *error, tw_position position) {
  tw_locate_diagnostic(&context->error_memory, error, position);
}

static tw_error *new_error(tw_context *context, tw_error content) {
  static const tw_error too_many = {.code = "LimitExceeded",
                                    .reason = "errors-too-many",
                                    .message = "too many errors; the rest are not shown",
                                    .fix = "mend those above, and check again"};
  bool is_one_too_many = context->error_count >= MOST_ERRORS;
  tw_error *error = TW_NEW(&context->error_memory, tw_error);
  *error = is_one_too_many ? too_many : content;
  if (context->last_error) context->last_error->next = error;
  if (!context->first_error) context->first_error = error;
  context->last_error = error;
  context->error_count++;
  if (is_one_too_many) tw_unwind(context);
  return error;
}

void tw_report(tw_context *context, const tw_error *error) {
  new_error(context, tw_copy_diagnostic(&context->error_memory, error));
}

tw_error *tw_complain_list(tw_context *context, const char *code, tw_position position, const char *format,
                           va_list arguments) {
  return new_error(context, tw_make_diagnostic(&context->error_memory, code, position, format, arguments));
}

tw_error *tw_complain(tw_context *context, const char *code, tw_position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_error *error = tw_complain_list(context, code, position, format, arguments);
  va_end(arguments);
  return error;
}

void tw_raise(tw_context *context, const char *code, tw_position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_complain_list(context, code, position, format, arguments);
  va_end(arguments);
  tw_unwind(context);
}

void tw_raise_no_memory(tw_context *context) {
  context->out_of_memory = true;
  tw_unwind(context);
}

void tw_unwind(tw_context *context) {
  context->guard->failed = true;
  TW_LONGJMP(context->guard->landing, 1);
}

void tw_stop_on_errors(tw_context *context, uint32_t count) {
  if (context->error_count > count || context->out_of_memory) tw_unwind(context);
}

tw_position tw_position_at(const tw_source *source, size_t offset) {
  tw_position position = tw_place_at(source, 1, 1);
  for (size_t index = 0; index < offset && index < source->text.length; index++) {
    if (source->text.bytes[index] == '\n') {
      position.line++;
      position.column = 1;
    } else if ((source->text.bytes[index] & 0xC0) != 0x80) {
      position.column++;
    }
  }
  return tw_place_at(source, position.line, position.column);
}
