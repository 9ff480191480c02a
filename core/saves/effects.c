/* Effects are paired by what they do and not by where they stand, so that of several identical ones, as many are done
 * as were before. */
#include "saves/effects.h"

#include "machine/machine.h"

/* ---- The effects on each side of a place ---- */

typedef struct effect {
  uint32_t number, signature;
  bool is_behind, is_paired;
} effect;

typedef TW_VECTOR(effect) effect_list;

/* Whether it is an effect itself, and has that flag not only for what it holds. */
static bool is_effect(const tw_outline *outline, uint32_t number) {
  TW_EACH_CHILD_ELEMENT(child, outline, number) {
    if (tw_has_flag(tw_element_at(outline, child), TW_HAS_EFFECT)) return false;
  }
  return tw_is_instruction(tw_element_at(outline, number)) &&
         tw_has_flag(tw_element_at(outline, number), TW_HAS_EFFECT);
}

typedef struct gatherer {
  tw_arena *arena;
  const tw_outline *outline;
  tw_spots place;
  effect_list found;
} gatherer;

static void gather_whole(gatherer *gather, uint32_t list, bool is_behind, tw_value done);

static void gather_instruction(gatherer *gather, uint32_t number, bool is_behind, tw_value done) {
  const tw_element *element = tw_element_at(gather->outline, number);
  is_behind |= tw_is_done(done, element->index);
  if (is_effect(gather->outline, number))
    *TW_PUSH(gather->arena, gather->found) = (effect){number, tw_signature(element), is_behind, false};
  TW_EACH_CHILD_ELEMENT(branch, gather->outline, number)
  gather_whole(gather, branch, is_behind,
               tw_done_within(done, element->index, tw_element_at(gather->outline, branch)->index));
}

static void gather_whole(gatherer *gather, uint32_t list, bool is_behind, tw_value done) {
  TW_EACH_CHILD_ELEMENT(child, gather->outline, list) gather_instruction(gather, child, is_behind, done);
}

/* Of an instruction that holds the place, the branches that were not taken are on neither side. */
static void gather_around(gatherer *gather, uint32_t level) {
  tw_spot at = gather->place.items[level];
  TW_EACH_CHILD_ELEMENT(child, gather->outline, at.list) {
    int64_t index = tw_element_at(gather->outline, child)->index;
    if (level && index == at.index)
      gather_around(gather, level - 1);
    else
      gather_instruction(gather, child, index < at.index, at.done);
  }
}

static effect_list effects_around(tw_arena *arena, const tw_outline *outline, tw_spots place) {
  gatherer gather = {arena, outline, place, .found = {0}};
  gather_around(&gather, place.count - 1);
  return gather.found;
}

/* ---- Pairing ---- */

typedef struct tracer {
  const tw_matching *matching;
  effect_list olds, news;
  tw_effect_states result;
} tracer;

static void settle(tracer *trace, effect *old, effect *new) {
  old->is_paired = new->is_paired = true;
  trace->result.states[new->number - trace->result.root] = old->is_behind ? TW_DONE_EFFECT : TW_DUE_EFFECT;
}

/* Outside scripts, a save has a block without what it holds. */
static void pair_whole_blocks(tracer *trace) {
  TW_EACH(effect, old, trace->olds) {
    uint32_t block = trace->matching->matches[old->number];
    if (block == TW_NONE ||
        tw_element_at(trace->matching->new, block)->body != tw_element_at(trace->matching->old, old->number)->body)
      continue;
    TW_EACH(effect, new, trace->news) {
      if (tw_is_within(trace->matching->new, new->number, block)) settle(trace, old, new);
    }
  }
}

static bool acts_alike(const tracer *trace, const effect *old, const effect *new) {
  const tw_element *was = tw_element_at(trace->matching->old, old->number),
                   *is = tw_element_at(trace->matching->new, new->number);
  return was->traits.kind == is->traits.kind && was->targets == is->targets;
}

/* One that is done takes the first that fits, and one that is due the last. */
static void pair_effects(tracer *trace, bool allows_edit, bool allows_crossing) {
  TW_EACH(effect, old, trace->olds) {
    for (uint32_t tried = 0; !old->is_paired && tried < trace->news.count; tried++) {
      effect *new = &trace->news.items[old->is_behind ? tried : trace->news.count - 1 - tried];
      if (!new->is_paired && (allows_crossing || new->is_behind == old->is_behind) &&
          (allows_edit ? acts_alike(trace, old, new) : new->signature == old->signature))
        settle(trace, old, new);
    }
  }
}

tw_effect_states tw_trace_effects(tw_arena *arena, const tw_matching *matching, tw_spots old_place,
                                  tw_spots new_place) {
  uint32_t root = new_place.items[new_place.count - 1].list;
  tracer trace = {matching,
                  effects_around(arena, matching->old, old_place),
                  effects_around(arena, matching->new, new_place),
                  {matching->new, root, tw_arena_zeroed(arena, tw_element_at(matching->new, root)->end - root)}};
  pair_whole_blocks(&trace);
  for (int pass = 0; pass < 4; pass++) pair_effects(&trace, pass >= 2, pass % 2);
  return trace.result;
}

/* ---- What a frame needs ---- */

/* Whether an element is or holds an effect in that state. */
static bool holds(const tw_effect_states *effects, uint32_t number, tw_effect_state state) {
  for (uint32_t each = number; each < tw_element_at(effects->outline, number)->end; each++)
    if (effects->states[each - effects->root] == state && is_effect(effects->outline, each)) return true;
  return false;
}

int64_t tw_first_due(const tw_effect_states *effects, uint32_t list) {
  TW_EACH_CHILD_ELEMENT(child, effects->outline, list) {
    if (holds(effects, child, TW_DUE_EFFECT)) return tw_element_at(effects->outline, child)->index;
  }
  return tw_element_at(effects->outline, list)->count;
}

/* A route takes its character through an exit as often as it comes to one. */
static bool is_passage(const tw_instruction *instruction) {
  return instruction->operation == TW_OP_STEP && instruction->as.step->in_place && !instruction->as.step->needs_idle;
}

static void add_done(tw_arena *arena, const tw_effect_states *effects, uint32_t number, tw_items *done) {
  const tw_element *element = tw_element_at(effects->outline, number);
  if (!holds(effects, number, TW_DONE_EFFECT) || is_passage(element->instruction)) return;
  if (!holds(effects, number, TW_DUE_EFFECT) && !holds(effects, number, TW_NEW_EFFECT)) {
    tw_items_add(arena, done, tw_integer(element->index));
    return;
  }
  TW_EACH_CHILD_ELEMENT(branch, effects->outline, number) {
    tw_value within[] = {tw_integer(element->index), tw_integer(tw_element_at(effects->outline, branch)->index),
                         tw_done_from(arena, effects, tw_spot_at(branch, 0), false)};
    if (within[2].length) tw_items_add(arena, done, tw_value_copy(arena, tw_sequence(within, TW_COUNT(within))));
  }
}

tw_value tw_done_from(tw_arena *arena, const tw_effect_states *effects, tw_spot at, bool is_entered) {
  tw_items done = {0};
  if (!effects->states) return tw_null();
  TW_EACH_CHILD_ELEMENT(child, effects->outline, at.list) {
    if (tw_element_at(effects->outline, child)->index >= at.index + is_entered) add_done(arena, effects, child, &done);
  }
  return done.count ? tw_items_value(done) : tw_null();
}
