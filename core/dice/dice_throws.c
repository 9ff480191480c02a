/* The modifiers that throw more dice. The order of these throws is part of what a seed means, so it cannot change. */
#include "dice/dice_tree.h"

typedef struct throwing {
  tw_dice_site site;
  const tw_dice_faces *faces;
  tw_chance chance;
  uint32_t count; /* of the dice first thrown */
  tw_dice_values values;
} throwing;

static void throw_dice(throwing *dice, int64_t *values, uint32_t count) {
  for (uint32_t index = 0; index < count; index++) values[index] = tw_dice_throw(dice->faces, dice->chance);
}

static void add_value(throwing *dice, int64_t value) { *TW_PUSH(dice->site.arena, dice->values) = value; }

static void add_set(throwing *dice) {
  for (uint32_t index = 0; index < dice->count; index++) add_value(dice, tw_dice_throw(dice->faces, dice->chance));
}

static void require_another(const throwing *dice, const tw_dice_modifier *modifier, int64_t done, const char *what) {
  if (done >= TW_MOST_REPEATS)
    tw_dice_fail(tw_dice_site_at(dice->site, modifier->offset),
                 TW_FAULT("dice-repeats-too-many", "it took more than {most:%d} {repeats:%s}",
                          "let more results escape this modifier"),
                 TW_MOST_REPEATS, what);
}

/* How many dice a modifier looks at, and throws, at once. */
static uint32_t span_of(const throwing *dice, const tw_dice_modifier *modifier) {
  return modifier->test.scope == TW_SCOPE_DIE ? 1 : dice->count;
}

static bool triggers(const throwing *dice, tw_dice_test test, int64_t usual_face, const int64_t *values) {
  if (!test.check) return values[0] == usual_face;
  if (test.scope == TW_SCOPE_DIE) return tw_dice_passes(test.check, values[0]);
  return tw_dice_set_passes(&dice->site, test, values, dice->count);
}

static void reroll(throwing *dice, const tw_dice_modifier *modifier) {
  uint32_t span = span_of(dice, modifier);
  for (uint32_t first = 0; first < dice->count; first += span) {
    int64_t *values = dice->values.items + first;
    for (int64_t done = 0; triggers(dice, modifier->test, dice->faces->low, values); done++) {
      require_another(dice, modifier, done, "rerolls");
      throw_dice(dice, values, span);
      if (modifier->flags & TW_DICE_ONCE) break;
    }
  }
}

static bool repeats_earlier(const int64_t *values, uint32_t index) {
  for (uint32_t earlier = 0; earlier < index; earlier++) {
    if (values[earlier] == values[index]) return true;
  }
  return false;
}

static void make_unique(throwing *dice, const tw_dice_modifier *modifier) {
  for (uint32_t index = 1; index < dice->count; index++) {
    for (int64_t done = 0; repeats_earlier(dice->values.items, index); done++) {
      require_another(dice, modifier, done, "rerolls");
      throw_dice(dice, dice->values.items + index, 1);
      if (modifier->flags & TW_DICE_ONCE) break;
    }
  }
}

/* The test sees the faces as thrown, before penetration takes one off. */
static void explode_from(throwing *dice, const tw_dice_modifier *modifier, uint32_t first, uint32_t span) {
  int64_t latest[TW_MOST_DICE], penalty = modifier->flags & TW_DICE_PENETRATE ? 1 : 0;
  memcpy(latest, dice->values.items + first, span * sizeof *latest);
  for (int64_t done = 0; triggers(dice, modifier->test, dice->faces->high, latest); done++) {
    require_another(dice, modifier, done, "explosions");
    throw_dice(dice, latest, span);
    for (uint32_t index = 0; index < span; index++) {
      if (modifier->flags & TW_DICE_COMPOUND)
        dice->values.items[first + index] += latest[index] - penalty;
      else
        add_value(dice, latest[index] - penalty);
    }
    if (done + 1 == modifier->amount) break;
  }
}

static void explode(throwing *dice, const tw_dice_modifier *modifier) {
  uint32_t span = span_of(dice, modifier);
  for (uint32_t first = 0; first < dice->count; first += span) explode_from(dice, modifier, first, span);
}

static bool alike_from(const tw_dice_values *values, uint32_t first) {
  for (uint32_t index = first + 1; index < values->count; index++) {
    if (values->items[index] != values->items[first]) return false;
  }
  return true;
}

static void add_while_alike(throwing *dice, const tw_dice_modifier *modifier) {
  for (uint32_t newest = 0, done = 0; alike_from(&dice->values, newest); done++) {
    require_another(dice, modifier, done, "repetitions");
    newest = dice->values.count;
    add_set(dice);
  }
}

tw_dice_values tw_dice_throw_pool(tw_dice_site site, const tw_dice_pool *pool, uint32_t count,
                                  const tw_dice_faces *faces, tw_chance chance) {
  const tw_dice_modifier *const *modifiers = pool->modifiers;
  throwing dice = {site, faces, chance, count, {TW_NEW_ARRAY(site.arena, int64_t, count), count, count}};
  throw_dice(&dice, dice.values.items, count);
  if (modifiers[TW_STAGE_REROLL]) reroll(&dice, modifiers[TW_STAGE_REROLL]);
  if (modifiers[TW_STAGE_UNIQUE]) make_unique(&dice, modifiers[TW_STAGE_UNIQUE]);
  if (modifiers[TW_STAGE_EXPLODE]) explode(&dice, modifiers[TW_STAGE_EXPLODE]);
  if (modifiers[TW_STAGE_ALIKE]) add_while_alike(&dice, modifiers[TW_STAGE_ALIKE]);
  return dice.values;
}
