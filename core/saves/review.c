/* Reviews a patch by matching the whole of the old outline with the new one, as a load matches a part of it. */
#include "saves/review.h"

#include "base/buffer.h"
#include "machine/events.h"
#include "saves/carry.h"
#include "saves/patch.h"
#include "saves/rewiring.h"

/* Past this many, things that are found again, or are in doubt, are only counted. */
enum { MOST_NOTES = 200 };

void tw_add_finding(tw_reviewer *review, const char *severity, tw_position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_error made = tw_make_diagnostic(
      review->arena, NULL, position.source ? position : tw_place_at(review->new->whole, 0, 0), format, arguments);
  va_end(arguments);
  tw_value finding =
      tw_replace_field(review->arena, tw_diagnostic_event(review->arena, "warning", &made), "kind", tw_null());
  tw_items_add(review->arena, &review->findings,
               tw_replace_field(review->arena, finding, "severity", tw_word(severity)));
}

static const char *advise(tw_reviewer *review, const char *key, tw_value part, tw_value all) {
  tw_buffer text = tw_buffer_make(review->arena);
  review->migration = tw_replace_field(review->arena, review->migration, key, all);
  tw_buffer_add(&text, tw_arena_print(review->arena, "%s: ", key));
  tw_value_write_json(part, tw_buffer_sink(&text));
  return tw_buffer_terminate(&text);
}

const char *tw_advise_rename(tw_reviewer *review, const char *kind, tw_text old_name, tw_text new_name) {
  tw_arena *arena = review->arena;
  const char *key = tw_arena_print(arena, "rename%s", kind).bytes, *old = tw_arena_copy(arena, old_name).bytes;
  tw_value name = tw_string(tw_arena_copy(arena, new_name));
  return advise(review, key, tw_replace_field(arena, tw_null(), old, name),
                tw_replace_field(arena, tw_value_get(review->migration, key), old, name));
}

const char *tw_advise_state(tw_reviewer *review, tw_text prop, tw_text old_name, tw_text new_name) {
  tw_arena *arena = review->arena;
  const char *key = tw_arena_copy(arena, prop).bytes, *old = tw_arena_copy(arena, old_name).bytes;
  tw_value all = tw_value_get(review->migration, "renamePropState");
  tw_value states = tw_replace_field(arena, tw_value_get(all, key), old, tw_string(tw_arena_copy(arena, new_name)));
  return advise(review, "renamePropState", tw_replace_field(arena, tw_null(), key, states),
                tw_replace_field(arena, all, key, states));
}

const char *tw_advise_drop(tw_reviewer *review, const char *kind, tw_text name) {
  const char *key = tw_arena_print(review->arena, "drop%s", kind).bytes;
  tw_value earlier = tw_value_get(review->migration, key), added = tw_string(tw_arena_copy(review->arena, name));
  tw_items all = {0};
  for (uint32_t index = 0; index < earlier.length; index++) tw_items_add(review->arena, &all, earlier.as.items[index]);
  tw_items_add(review->arena, &all, added);
  return advise(review, key, tw_sequence(&added, 1), tw_items_value(all));
}

tw_value tw_migrated_field(const tw_reviewer *review, const char *key, tw_value value) {
  const tw_node *state =
      tw_node_of_value(review->arena, tw_replace_field(review->arena, tw_null(), key, value), TW_NOWHERE);
  tw_migrate_state(&review->migrating, state);
  return tw_value_get(tw_node_to_value(review->arena, state), key);
}

/* ---- Things ---- */

static const tw_element *old_at(const tw_reviewer *review, uint32_t number) {
  return tw_element_at(review->matching.old, number);
}
static const tw_element *new_at(const tw_reviewer *review, uint32_t number) {
  return tw_element_at(review->new->outline, number);
}

/* What a finding calls it; NULL for one that no save would stand in or count, or that is only a part of another. */
static const char *noun_of(const tw_element *element) {
  if (tw_has_flag(element, TW_IMPLIED) || element->traits.kind == TW_VARIABLE_ELEMENT) return NULL;
  if (element->traits.kind == TW_NODE_ELEMENT) return "node";
  if (element->traits.kind == TW_RULE_ELEMENT)
    return tw_text_starts(element->keys->texts[TW_OWN_KEY], tw_text_of(TW_IMPROVISED_KEY)) ? "list" : "rule";
  if (element->traits.kind == TW_BRANCH_ELEMENT)
    return element->block->sequel    ? "storylet"
           : element->traits.wording ? "option"
           : tw_has_mark(element)    ? "block"
                                     : NULL;
  if (!tw_is_instruction(element)) return NULL;
  switch (tw_has_flag(element, TW_WRAPS_LINE) ? TW_OP_LINE : element->instruction->operation) {
  case TW_OP_LINE: return "line";
  case TW_OP_CHOICE: return "menu";
  case TW_OP_SELECT: return "block";
  case TW_OP_STEP: return "step";
  case TW_OP_WAIT: return "wait";
  case TW_OP_HANDLER:
  case TW_OP_PRESENT:
  case TW_OP_CALL:
  case TW_OP_STORY: return "command";
  case TW_OP_PERFORM:
    return element->instruction->as.performance.behaviour->wait ||
                   (tw_has_flag(element, TW_LEADS_ON) && tw_has_flag(element, TW_HAS_EFFECT))
               ? "command"
               : NULL;
  default: return NULL;
  }
}

/* NULL if it is as it was, or only what it holds has changed. */
static const char *change_of(const tw_reviewer *review, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(review, old), *is = new_at(review, new);
  bool is_node = was->traits.kind == TW_NODE_ELEMENT;
  if (is_node && was->keys->hashes[TW_OWN_KEY] != is->keys->hashes[TW_OWN_KEY]) return "renamed";
  if (tw_match_of(&review->matching, was->parent) != is->parent) return "moved";
  bool is_wait = tw_is_instruction(is) && is->instruction->operation == TW_OP_WAIT;
  if (was->traits.wording != is->traits.wording) return is_wait ? "retimed" : "reworded";
  if (was->traits.condition != is->traits.condition) return "given another condition";
  if (was->traits.id != is->traits.id) return is->traits.id ? "given an id" : "stripped of its id";
  return tw_has_mark(was) && !is_node && was->body != is->body ? "given another body" : NULL;
}

static void note_followed(tw_reviewer *review, uint32_t old, uint32_t new, const char *change) {
  tw_position was = tw_position_of_element(review->old->outline, old);
  tw_add_finding(review, "info", tw_position_of_element(review->new->outline, new),
                 TW_FAULT("save-follows",
                          "this {thing:%s} was {change:%s}, and saves follow it from {old_file:%s}:{old_line:%u}", ""),
                 noun_of(old_at(review, old)), change, was.source ? was.source->path : review->old->whole->path,
                 was.line);
}

static bool is_in_script(const tw_reviewer *review, uint32_t old) {
  while (old != TW_NONE &&
         !(tw_is_instruction(old_at(review, old)) && old_at(review, old)->instruction->operation == TW_OP_STEP))
    old = old_at(review, old)->parent;
  return old != TW_NONE;
}

#define FIX_OF_GONE "if it is meant to be still there, keep its id, or change only one thing about it in this version"

static void note_gone(tw_reviewer *review, uint32_t old) {
  tw_position position = tw_position_of_element(review->old->outline, old);
  if (is_in_script(review, old))
    tw_add_finding(
        review, "warning", position,
        TW_FAULT(
            "save-script-resumes",
            "this {thing:%s} is gone or in doubt, so a script that stands in it goes on from after what it has done",
            FIX_OF_GONE),
        noun_of(old_at(review, old)));
  else
    tw_add_finding(
        review, "warning", position,
        TW_FAULT("save-goes-back",
                 "this {thing:%s} is gone or in doubt, so a save that stands in it goes back to an earlier point",
                 FIX_OF_GONE),
        noun_of(old_at(review, old)));
}

static void note_crossed(tw_reviewer *review, uint32_t old) {
  tw_add_finding(
      review, "warning", tw_position_of_element(review->old->outline, old),
      TW_FAULT("save-goes-back",
               "this {thing:%s} is still there, but what comes before or after it has changed, so a save that "
               "stands in it goes back to an earlier point",
               "leave the effects around it where they were, unless this is meant"),
      noun_of(old_at(review, old)));
}

static tw_value review_things(tw_reviewer *review) {
  tw_position told = TW_NOWHERE;
  int64_t kept = 0, followed = 0, gone = 0, crossed = 0;
  for (uint32_t old = 0, told_until = 0; old < review->matching.old->elements.count; old++) {
    uint32_t new = review->matching.matches[old];
    if (tw_is_kept_aside(review, old)) continue;
    if (!noun_of(old_at(review, old))) continue;
    if (new != TW_NONE && !is_in_script(review, old) && tw_is_place_in_doubt(review, old)) {
      if (++crossed <= MOST_NOTES) note_crossed(review, old);
      gone++;
      continue;
    }
    const char *change = new == TW_NONE ? NULL : change_of(review, old, new);
    *(new == TW_NONE ? &gone : change ? &followed : &kept) += 1;
    if (change && followed <= MOST_NOTES) note_followed(review, old, new, change);
    if (new != TW_NONE || old < told_until) continue;
    /* One step of a route makes several. */
    tw_position position = tw_position_of_element(review->old->outline, old);
    if (position.source != told.source || position.line != told.line || position.column != told.column)
      note_gone(review, old);
    told = position;
    told_until = old_at(review, old)->end;
  }
  tw_pairs counts = {0};
  tw_put(review->arena, &counts, "kept", tw_integer(kept));
  tw_put(review->arena, &counts, "followed", tw_integer(followed));
  tw_put(review->arena, &counts, "gone", tw_integer(gone));
  return tw_pairs_value(counts);
}

/* ---- The whole patch ---- */

static void find_migrations(tw_reviewer *review) {
  review->migrating.migrations =
      tw_migrations_from(review->new->program, review->arena, review->old->program->saves.version, TW_NOWHERE);
}

static bool loads_old_saves(tw_reviewer *review) {
  const tw_program *old = review->old->program, *new = review->new->program;
  tw_guard guard;
  TW_ATTEMPT(review->arena->context, &guard) find_migrations(review);
  bool has_migrations = tw_recover(&guard),
       is_same_game = tw_is_same_game(new, old->saves.id, old->schema.rooms.count > 0);
  if (!has_migrations) tw_guard_dismiss(&guard);
  if (!is_same_game)
    tw_add_finding(
        review, "error", TW_NOWHERE,
        TW_FAULT("save-cut-off", "every save would be refused, since the game's id has changed", "give it its old id"));
  else if (!has_migrations)
    tw_add_finding(review, "error", TW_NOWHERE,
                   TW_FAULT("save-cut-off",
                            "every save would be refused, since no migrations lead from saveVersion {saved:%" PRId64
                            "} to {current:%" PRId64 "}",
                            "add a migration from each earlier version, even an empty one"),
                   old->saves.version, new->saves.version);
  return is_same_game && has_migrations;
}

/* Migrations write to the outline, and the project's own is shared. */
static tw_outline *copy_of(tw_arena *arena, const tw_outline *outline) {
  tw_outline *copy = memcpy(TW_NEW(arena, tw_outline), outline, sizeof *outline);
  size_t size = outline->elements.count * sizeof(tw_element);
  copy->elements.items = memcpy(tw_arena_take(arena, size), outline->elements.items, size);
  TW_EACH(tw_element, element, copy->elements) {
    if (element->keys) element->keys = memcpy(TW_NEW(arena, tw_keys), element->keys, sizeof(tw_keys));
  }
  return copy;
}

tw_value tw_review_patch(tw_arena *arena, const tw_release_of_game *old, const tw_release_of_game *new) {
  tw_reviewer review = {arena, old, new, {arena, new->program, .is_format_1 = false}, .findings = {0}};
  tw_pairs report = {0};
  if (loads_old_saves(&review)) {
    tw_outline *outline = copy_of(arena, old->outline);
    tw_migrate_outline(&review.migrating, outline);
    review.matching =
        (tw_matching){outline, new->outline, .taken = TW_NEW_ARRAY(arena, bool, new->outline->elements.count),
                      .is_migrated = review.migrating.migrations.count > 0};
    tw_match_outlines(arena, &review.matching);
    review.is_rewired = tw_find_rewired_nodes(arena, &review.matching);
    tw_review_names(&review);
    tw_review_marks(&review);
    tw_put(arena, &report, "things", review_things(&review));
  }
  tw_put(arena, &report, "findings", tw_items_value(review.findings));
  /* Where the version has been raised already, the advice belongs in the migration that does so. */
  int64_t from = new->program->saves.version - (review.migrating.migrations.count > 0);
  if (review.migration.length)
    tw_put(arena, &report, "migration", tw_replace_field(arena, review.migration, "from", tw_integer(from)));
  return tw_value_copy(arena, tw_pairs_value(report));
}
