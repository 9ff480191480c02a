/* The modifiers that need no chance: they adjust, select and count dice already thrown. */
#include "dice/dice_tree.h"

#include <stdlib.h>

static void clamp(tw_dice_values values, const tw_dice_modifier *minimum, const tw_dice_modifier *maximum) {
  TW_EACH(int64_t, value, values) {
    if (minimum && *value < minimum->amount) *value = minimum->amount;
    if (maximum && *value > maximum->amount) *value = maximum->amount;
  }
}

/* A test of the whole set chooses every die or none. */
static bool chooses_all(const tw_dice_site *site, tw_dice_test test, tw_dice_values values) {
  return test.scope != TW_SCOPE_DIE && tw_dice_set_passes(site, test, values.items, values.count);
}

static bool chooses_one(tw_dice_test test, int64_t value) {
  return test.scope == TW_SCOPE_DIE && tw_dice_passes(test.check, value);
}

static void remap(const tw_dice_site *site, const tw_dice_modifier *modifier, tw_dice_values values) {
  bool all = chooses_all(site, modifier->test, values);
  TW_EACH(int64_t, value, values) {
    if (all || chooses_one(modifier->test, *value)) *value = modifier->amount;
  }
}

static void filter(const tw_dice_site *site, tw_dice_test test, tw_dice_values *values) {
  if (chooses_all(site, test, *values)) return;
  uint32_t kept = 0;
  for (uint32_t index = 0; index < values->count; index++) {
    if (chooses_one(test, values->items[index])) values->items[kept++] = values->items[index];
  }
  values->count = kept;
}

static int compare(const void *left, const void *right) {
  int64_t first = *(const int64_t *)left, second = *(const int64_t *)right;
  return (first > second) - (first < second);
}

static void sort(tw_dice_values values) { qsort(values.items, values.count, sizeof *values.items, compare); }

static uint32_t at_most(int64_t amount, uint32_t count) { return amount < count ? (uint32_t)amount : count; }

static void drop(tw_dice_values *sorted, uint32_t lowest, uint32_t highest) {
  sorted->items += lowest;
  sorted->count -= lowest + highest;
}

static void select_dice(const tw_dice_pool *pool, tw_dice_values *values) {
  const tw_dice_modifier *keep = pool->modifiers[TW_STAGE_KEEP], *lowest = pool->modifiers[TW_STAGE_DROP_LOWEST],
                         *highest = pool->modifiers[TW_STAGE_DROP_HIGHEST];
  if (keep || lowest || highest) sort(*values);
  if (keep) {
    uint32_t surplus = values->count - at_most(keep->amount, values->count);
    uint32_t from_top = keep->flags & TW_DICE_LOWEST ? surplus : 0;
    drop(values, surplus - from_top, from_top);
  }
  if (lowest) drop(values, at_most(lowest->amount, values->count), 0);
  if (highest) drop(values, 0, at_most(highest->amount, values->count));
}

static int64_t count_passing(const tw_dice_site *site, tw_dice_test test, tw_dice_values values) {
  int64_t passing = chooses_all(site, test, values);
  TW_EACH(const int64_t, value, values) passing += chooses_one(test, *value);
  return passing;
}

static int64_t count_sets(tw_dice_values sorted, int64_t size) {
  int64_t sets = 0, run = 0;
  for (uint32_t index = 0; index < sorted.count; index++) {
    run = index > 0 && sorted.items[index] == sorted.items[index - 1] ? run + 1 : 1;
    sets += run == size;
  }
  return sets;
}

/* Removes the lowest die that is worth `missing`, or the lowest of all if none is. */
static int64_t take_for_group(tw_dice_values *sorted, int64_t missing) {
  uint32_t index = 0;
  if (sorted->items[sorted->count - 1] >= missing) {
    while (sorted->items[index] < missing) index++;
  }
  int64_t taken = sorted->items[index];
  memmove(sorted->items + 1, sorted->items, index * sizeof taken);
  drop(sorted, 1, 0);
  return taken;
}

/* The best grouping is bin covering, which is NP-hard, so this groups as a player would: from the highest die left. */
static int64_t count_groups(tw_dice_values sorted, int64_t target) {
  while (sorted.count && sorted.items[0] <= 0) drop(&sorted, 1, 0);
  int64_t groups = 0;
  while (sorted.count) {
    int64_t missing = target - sorted.items[--sorted.count];
    while (missing > 0 && sorted.count) missing -= take_for_group(&sorted, missing);
    groups += missing <= 0;
  }
  return groups;
}

static int64_t count_successes(const tw_dice_site *site, const tw_dice_modifier *modifier, tw_dice_values values) {
  if (modifier->test.check) return count_passing(site, modifier->test, values);
  sort(values);
  return modifier->flags & TW_DICE_SETS ? count_sets(values, modifier->amount) : count_groups(values, modifier->amount);
}

int64_t tw_dice_score(const tw_dice_site *site, const tw_dice_pool *pool, tw_dice_values values) {
  const tw_dice_modifier *const *modifiers = pool->modifiers;
  clamp(values, modifiers[TW_STAGE_MINIMUM], modifiers[TW_STAGE_MAXIMUM]);
  if (modifiers[TW_STAGE_REMAP]) remap(site, modifiers[TW_STAGE_REMAP], values);
  if (modifiers[TW_STAGE_FILTER]) filter(site, modifiers[TW_STAGE_FILTER]->test, &values);
  select_dice(pool, &values);
  if (!modifiers[TW_STAGE_COUNT]) return tw_dice_sum(site, values.items, values.count);
  /* Failures come first because counting groups uses the dice up. */
  int64_t failures = modifiers[TW_STAGE_FAILURES] ? count_passing(site, modifiers[TW_STAGE_FAILURES]->test, values) : 0;
  return count_successes(site, modifiers[TW_STAGE_COUNT], values) - failures;
}
