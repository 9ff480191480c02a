#include "tables/drawer.h"

#include "base/unicode.h"
#include "document/document.h"
#include <inttypes.h>

void tw_drawer_open(tw_drawer *drawer, tw_context *context, const tw_limits *limits) {
  *drawer = (tw_drawer){.context = context, .limits = *limits};
  drawer->scratch = drawer->lasting = drawer->training = drawer->remembered = drawer->spelling = tw_arena_make(context);
  drawer->scratch.limit = (size_t)limits->megabytes << 20;
}

void tw_drawer_close(tw_drawer *drawer) {
  tw_arena_free(&drawer->scratch);
  tw_arena_free(&drawer->lasting);
  tw_arena_free(&drawer->training);
  tw_arena_free(&drawer->remembered);
  tw_arena_free(&drawer->spelling);
}

void tw_drawer_begin_draw(tw_drawer *drawer, const tw_catalog *catalog) {
  tw_arena_reset(&drawer->lasting);
  tw_arena_reset(&drawer->scratch);
  tw_arena_reset(&drawer->training);
  tw_arena_reset(&drawer->remembered);
  *drawer = (tw_drawer){.context = drawer->context,
                        .catalog = catalog,
                        .limits = drawer->limits,
                        .most_quick_picks = drawer->limits.picks,
                        .scratch = drawer->scratch,
                        .lasting = drawer->lasting,
                        .training = drawer->training,
                        .remembered = drawer->remembered,
                        .spelling = drawer->spelling};
}

void tw_drawer_keep_memos(tw_drawer *drawer) {
  drawer->memos = TW_NEW_ARRAY(&drawer->remembered, tw_memo, drawer->catalog->memo_count);
}

void tw_drawer_begin_result(tw_drawer *drawer, tw_random random) {
  tw_arena_reset(&drawer->scratch);
  drawer->random = random;
  drawer->picks = drawer->steps = drawer->plugin_calls = 0;
  drawer->end_of_lines = 0;
  drawer->has_lines = false;
  drawer->stacks = (tw_stacks){0};
  memset(&drawer->decks.changes, 0, sizeof drawer->decks.changes);
  drawer->context->turn += !drawer->is_in_game;
  drawer->out = (tw_buffer){&drawer->scratch, tw_arena_take(&drawer->scratch, TW_FIRST_OUTPUT), 0, TW_FIRST_OUTPUT};
}

void tw_drawer_follow(tw_drawer *drawer, tw_decision_walk *walk) {
  drawer->walk = walk;
  drawer->most_quick_picks = walk ? 0 : drawer->limits.picks;
}

void tw_drawer_recover(tw_drawer *drawer) {
  drawer->depth = drawer->nesting = drawer->render_start = 0;
  drawer->scope = (tw_scope){0};
  drawer->capturing = false;
  drawer->template = NULL;
  drawer->term = NULL;
}

tw_position tw_template_span(const tw_template *template, const tw_term *term, tw_span_search *search) {
  size_t from = term ? term->offset : 0, to = term ? from + term->length : 0;
  return tw_span_within(template->position, template->text, from, to, search);
}

void tw_blame_template(tw_context *context, tw_error *error, const tw_template *template, const tw_term *term) {
  tw_arena *memory = &context->error_memory;
  tw_position position = tw_template_span(template, term, &(tw_span_search){0});
  tw_pairs args = {(tw_pair *)error->args.as.pairs, error->args.length, error->args.length};
  tw_put(memory, &args, "template", tw_value_copy(memory, tw_word(template->id)));
  tw_put(memory, &args, "unplaced_message", tw_string(tw_utf8_mended(memory, tw_text_of(error->message))));
  /* A plugin's fault keeps its own place, and says where the template called it. */
  tw_text caller = {0};
  if (error->file) {
    tw_text path = tw_utf8_mended(memory, tw_arena_copy(memory, tw_text_of(position.source->path)));
    tw_put(memory, &args, "caller_file", tw_string(path));
    tw_put(memory, &args, "caller_line", tw_integer(position.line));
    caller = tw_arena_print(memory, ", %s:%u", position.source->path, position.line);
  }
  error->args = tw_pairs_value(args);
  error->message = tw_arena_print(memory, "%s (in %s%.*s)", error->message, template->id, TW_SHOW(caller)).bytes;
  tw_error_locate(context, error, position);
}

void tw_drawer_locate(const tw_drawer *drawer, const tw_guard *failed) {
  tw_context *context = drawer->context;
  tw_error *error = tw_guard_error(failed);
  if (context->out_of_memory || !error) return;
  if (drawer->template)
    tw_blame_template(context, error, drawer->template, drawer->term);
  else if (drawer->scope.generator)
    tw_error_locate(context, error, drawer->scope.generator->position);
}

void tw_over_limit(const tw_drawer *drawer, const char *name, uint64_t limit, const char *unit) {
  tw_raise(drawer->context, "LimitExceeded", TW_NOWHERE,
           TW_FAULT("limit-exceeded", "one result takes more than {most:%" PRIu64 "} %s (limit \"{limit:%s}\")",
                    "make the result smaller, or raise the limit \"{limit}\""),
           limit, unit, name);
}

/* Whether `credits` has this credit, or one with the same words. */
static bool *listing_of(tw_drawer *drawer, const tw_value *credit) {
  tw_arena_reset(&drawer->spelling);
  tw_buffer json = tw_buffer_make(&drawer->spelling);
  tw_buffer_add_json(&json, *credit);
  return tw_names_item(&drawer->lasting, &drawer->credits_seen, tw_buffer_text(&json), sizeof(bool));
}

void tw_note_new_credit(tw_drawer *drawer, const tw_value *credit) {
  drawer->latest_credit = credit;
  bool *is_listed = listing_of(drawer, credit);
  if (!*is_listed) *TW_PUSH(&drawer->lasting, drawer->credits) = credit;
  *is_listed = true;
}

void tw_forget_credits(tw_drawer *drawer, uint32_t kept) {
  while (drawer->credits.count > kept) {
    *listing_of(drawer, drawer->credits.items[--drawer->credits.count]) = false;
    drawer->latest_credit = NULL;
  }
}

static uint64_t below_in_stream(void *random, uint64_t bound) { return tw_random_below(random, bound); }

static uint64_t below_in_walk(void *drawer, uint64_t bound) { return tw_walk_among(drawer, bound, NULL); }

tw_chance tw_drawer_chance(tw_drawer *drawer) {
  if (TW_RARELY(drawer->walk != NULL)) return (tw_chance){below_in_walk, drawer};
  return (tw_chance){below_in_stream, &drawer->random};
}

tw_call tw_drawer_call(tw_drawer *drawer, const tw_extension *extension) {
  if (drawer->registry) extension = tw_registry_find(drawer->registry, extension->kind, extension->name);
  if (!extension) tw_unwind(drawer->context);
  drawer->plugin_calls++;
  return (tw_call){.extension = extension, .arena = &drawer->scratch, .chance = tw_drawer_chance(drawer)};
}

/* A binary search with no branch on `drawn`, since the processor could not predict one. */
uint32_t tw_place_of_weight(const uint64_t *running_weights, uint32_t count, uint64_t drawn) {
  uint32_t low = 0;
  for (uint32_t half; (half = count / 2); count -= half) low += running_weights[low + half - 1] <= drawn ? half : 0;
  return low;
}

TW_NOINLINE uint32_t tw_place_in_pool(const tw_pool *pool, uint64_t drawn) {
  if (!pool->guide) return tw_place_of_weight(pool->running_weights, pool->entries.count, drawn);
  const uint32_t *bounds = &pool->guide[drawn >> pool->guide_shift];
  return bounds[0] + tw_place_of_weight(pool->running_weights + bounds[0], bounds[1] - bounds[0] + 1, drawn);
}
