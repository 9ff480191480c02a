/* Rolls a parsed formula, from left to right. The order of the throws is part of what a seed means, so it cannot
 * change. */
#include "dice/dice_tree.h"

#include "base/context.h"
#include "base/unicode.h"
#include <inttypes.h>
#include <stdlib.h>

/* ---- Arithmetic, in which overflow is an error ---- */

static _Noreturn void overflow(const tw_dice_site *site) {
  tw_dice_fail(*site,
               TW_FAULT("number-too-large", "the result does not fit in a 64-bit integer", "use smaller numbers"));
}

static int64_t add(const tw_dice_site *site, int64_t left, int64_t right) {
  int64_t sum;
  if (__builtin_add_overflow(left, right, &sum)) overflow(site);
  return sum;
}

static int64_t subtract(const tw_dice_site *site, int64_t left, int64_t right) {
  int64_t difference;
  if (__builtin_sub_overflow(left, right, &difference)) overflow(site);
  return difference;
}

static int64_t multiply(const tw_dice_site *site, int64_t left, int64_t right) {
  int64_t product;
  if (__builtin_mul_overflow(left, right, &product)) overflow(site);
  return product;
}

static uint64_t magnitude(int64_t value) { return value < 0 ? 0 - (uint64_t)value : (uint64_t)value; }

static int64_t divide(const tw_dice_site *site, tw_dice_kind operation, int64_t left, int64_t right) {
  if (right == 0)
    tw_dice_fail(*site, TW_FAULT("division-by-zero", "division by zero", "divide by something that cannot be 0"));
  /* C leaves both INT64_MIN / -1 and INT64_MIN % -1 undefined. */
  if (right == -1) return operation == TW_DICE_REMAINDER ? 0 : subtract(site, 0, left);
  int64_t quotient = left / right, remainder = left % right;
  if (remainder == 0) return operation == TW_DICE_REMAINDER ? 0 : quotient;
  bool negative = (left < 0) != (right < 0);
  switch (operation) {
  case TW_DICE_REMAINDER: return negative ? remainder + right : remainder;
  case TW_DICE_DIVIDE_DOWN: return quotient - negative;
  case TW_DICE_DIVIDE_UP: return quotient + !negative;
  default: return magnitude(remainder) * 2 < magnitude(right) ? quotient : quotient + (negative ? -1 : 1);
  }
}

static int64_t power(const tw_dice_site *site, int64_t base, int64_t exponent) {
  if (exponent < 0)
    tw_dice_fail(*site, TW_FAULT("exponent-negative", "an exponent cannot be negative", "divide instead"));
  int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2) result = multiply(site, result, base);
    if (exponent > 1) base = multiply(site, base, base);
  }
  return result;
}

static int64_t calculate(const tw_dice_site *site, tw_dice_kind operation, int64_t left, int64_t right) {
  switch (operation) {
  case TW_DICE_ADD: return add(site, left, right);
  case TW_DICE_SUBTRACT: return subtract(site, left, right);
  case TW_DICE_MULTIPLY: return multiply(site, left, right);
  case TW_DICE_POWER: return power(site, left, right);
  case TW_DICE_ABSOLUTE: return right < 0 ? subtract(site, 0, right) : right;
  case TW_DICE_LEAST: return left < right ? left : right;
  case TW_DICE_GREATEST: return left > right ? left : right;
  default: return divide(site, operation, left, right);
  }
}

static int64_t sum_of(const tw_dice_site *site, const int64_t *values, uint32_t count) {
  int64_t sum = 0;
  for (uint32_t index = 0; index < count; index++) sum = add(site, sum, values[index]);
  return sum;
}

/* ---- Tests ---- */

static bool passes(const tw_dice_check *check, int64_t value) {
  switch (check->kind) {
  case TW_CHECK_EITHER: return passes(check->left, value) != passes(check->right, value);
  case TW_CHECK_OR: return passes(check->left, value) || passes(check->right, value);
  case TW_CHECK_AND: return passes(check->left, value) && passes(check->right, value);
  default:
    if (check->modulus) value = (value % check->modulus + check->modulus) % check->modulus;
    return (value >= check->low && value <= check->high) == (check->kind == TW_CHECK_INSIDE);
  }
}

/* For a test whose scope is the whole set, and not each die. */
static bool set_passes(const tw_dice_site *site, tw_dice_test test, const int64_t *values, uint32_t count) {
  if (test.scope == TW_SCOPE_TOTAL) return passes(test.check, sum_of(site, values, count));
  uint32_t passed = 0;
  for (uint32_t index = 0; index < count; index++) passed += passes(test.check, values[index]);
  return passed > 0 && (test.scope == TW_SCOPE_ANY || passed == count);
}

/* ---- Dice that cannot be rolled. The parser makes these checks too, on whatever is not computed. ---- */

void tw_dice_fail(tw_dice_site site, const char *format, ...) {
  tw_context *context = site.arena->context;
  tw_arena *memory = &context->error_memory;
  va_list arguments;
  va_start(arguments, format);
  tw_error *error = tw_complain_list(context, "GenerationFailed", TW_NOWHERE, format, arguments);
  va_end(arguments);
  bool is_at_end = site.offset >= site.formula.length;
  size_t character = tw_utf8_count(is_at_end ? site.formula : tw_text_slice(site.formula, 0, site.offset)) + 1;
  tw_pairs args = {(tw_pair *)error->args.as.pairs, error->args.length, error->args.length};
  tw_put(memory, &args, "formula", tw_string(tw_arena_copy(memory, site.formula)));
  tw_put(memory, &args, "character", tw_integer((int64_t)character));
  error->args = tw_pairs_value(args);
  const char *place = is_at_end ? "the end" : tw_arena_print(memory, "character %zu", character).bytes;
  error->message =
      tw_arena_print(memory, "cannot roll \"%.*s\": at %s, %s", TW_SHOW(site.formula), place, error->message).bytes;
  tw_unwind(context);
}

void tw_dice_require_count(tw_dice_site site, int64_t count) {
  if (count < 1 || count > TW_MOST_DICE)
    tw_dice_fail(site,
                 TW_FAULT("dice-count-wrong", "the number of dice is from 1 to {most:%d}, not {found:%" PRId64 "}",
                          "roll from 1 to {most} dice"),
                 TW_MOST_DICE, count);
}

tw_dice_faces tw_dice_faces_between(tw_dice_site site, int64_t low, int64_t high) {
  if (high < low && low != 1)
    tw_dice_fail(
        site, TW_FAULT("range-reversed", "this range has its bounds the wrong way round", "put the lower bound first"));
  int64_t sides = high - (low - 1);
  if (sides < 1 || sides > TW_MOST_SIDES)
    tw_dice_fail(site,
                 TW_FAULT("dice-sides-wrong", "the number of sides is from 1 to {most:%d}, not {found:%" PRId64 "}",
                          "give the die from 1 to {most} sides"),
                 TW_MOST_SIDES, sides);
  return (tw_dice_faces){sides, low, high, NULL};
}

/* A die can show every value between its extremes, and a pool can reach every total between its own. So `all:` and
 * `any:` can fail if one face fails, because every die may show that face at once. */
static bool always_passes(tw_dice_test test, int64_t count, const tw_dice_faces *faces) {
  if (!test.check) return faces->low == faces->high;
  int64_t added = test.scope == TW_SCOPE_TOTAL ? count : 1;
  for (int64_t value = faces->low * added; value <= faces->high * added; value++) {
    if (!passes(test.check, value)) return false;
  }
  return true;
}

static _Noreturn void refuse(tw_dice_site site, const tw_dice_modifier *modifier, const char *reason) {
  tw_dice_fail(tw_dice_site_at(site, modifier->offset),
               TW_FAULT("dice-endless", "the roll would never end: {why:%s}",
                        "remove this modifier, or let some result escape it"),
               reason);
}

void tw_dice_refuse_endless(tw_dice_site site, const tw_dice_pool *pool, int64_t count, const tw_dice_faces *faces) {
  const tw_dice_modifier *reroll = pool->modifiers[TW_STAGE_REROLL], *unique = pool->modifiers[TW_STAGE_UNIQUE];
  const tw_dice_modifier *explode = pool->modifiers[TW_STAGE_EXPLODE], *alike = pool->modifiers[TW_STAGE_ALIKE];
  if (reroll && !(reroll->flags & TW_DICE_ONCE) && always_passes(reroll->test, count, faces))
    refuse(site, reroll, "every result is rerolled");
  if (unique && !(unique->flags & TW_DICE_ONCE) && count > faces->high - faces->low + 1)
    refuse(site, unique, "there are more dice than different faces");
  if (explode && !explode->amount && always_passes(explode->test, count, faces))
    refuse(site, explode, "every result explodes");
  if (alike && (count == 1 || faces->low == faces->high)) refuse(site, alike, "the dice are always alike");
}

/* ---- Modifiers that throw more dice ---- */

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
  if (test.scope == TW_SCOPE_DIE) return passes(test.check, values[0]);
  return set_passes(&dice->site, test, values, dice->count);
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

static tw_dice_values throw_pool(tw_dice_site site, const tw_dice_pool *pool, uint32_t count,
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

/* ---- Modifiers that adjust, select and count dice already thrown ---- */

static void clamp(tw_dice_values values, const tw_dice_modifier *minimum, const tw_dice_modifier *maximum) {
  TW_EACH(int64_t, value, values) {
    if (minimum && *value < minimum->amount) *value = minimum->amount;
    if (maximum && *value > maximum->amount) *value = maximum->amount;
  }
}

/* A test of the whole set chooses every die or none. */
static bool chooses_all(const tw_dice_site *site, tw_dice_test test, tw_dice_values values) {
  return test.scope != TW_SCOPE_DIE && set_passes(site, test, values.items, values.count);
}

static bool chooses_one(tw_dice_test test, int64_t value) {
  return test.scope == TW_SCOPE_DIE && passes(test.check, value);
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

/* `noted` may be NULL. */
static void note_values(tw_arena *arena, tw_items *noted, tw_dice_values values) {
  if (noted)
    TW_EACH(const int64_t, value, values) tw_items_add(arena, noted, tw_integer(*value));
}

/* The result of a pool whose dice show `values`, which it overwrites. `kept`, unless NULL, gets those that count. */
static int64_t score(const tw_dice_site *site, const tw_dice_pool *pool, tw_dice_values values, tw_items *kept) {
  const tw_dice_modifier *const *modifiers = pool->modifiers;
  clamp(values, modifiers[TW_STAGE_MINIMUM], modifiers[TW_STAGE_MAXIMUM]);
  if (modifiers[TW_STAGE_REMAP]) remap(site, modifiers[TW_STAGE_REMAP], values);
  if (modifiers[TW_STAGE_FILTER]) filter(site, modifiers[TW_STAGE_FILTER]->test, &values);
  select_dice(pool, &values);
  note_values(site->arena, kept, values);
  if (!modifiers[TW_STAGE_COUNT]) return sum_of(site, values.items, values.count);
  /* Failures come first because counting groups uses the dice up. */
  int64_t failures = modifiers[TW_STAGE_FAILURES] ? count_passing(site, modifiers[TW_STAGE_FAILURES]->test, values) : 0;
  return count_successes(site, modifiers[TW_STAGE_COUNT], values) - failures;
}

/* ---- Formulas ---- */

typedef struct rolling {
  const tw_dice *dice;
  tw_arena *scratch;
  tw_chance chance;
  tw_items *faces, *kept; /* NULL unless they are wanted */
} rolling;

static int64_t evaluate(const rolling *roll, const tw_dice_node *node);

static tw_dice_site site_of(const rolling *roll, const tw_dice_node *node) {
  return (tw_dice_site){roll->scratch, roll->dice->formula, node->offset};
}

/* For a part whose dice only decide what another part works on. */
static int64_t evaluate_aside(const rolling *roll, const tw_dice_node *node) {
  rolling aside = *roll;
  aside.kept = NULL;
  return evaluate(&aside, node);
}

static int64_t score_fixed(const rolling *roll, tw_dice_site site, const tw_dice_pool *pool) {
  uint32_t count = pool->fixed.count;
  tw_dice_values values = {TW_NEW_ARRAY(roll->scratch, int64_t, count), count, count};
  for (uint32_t index = 0; index < count; index++) values.items[index] = evaluate_aside(roll, pool->fixed.items[index]);
  return score(&site, pool, values, roll->kept);
}

/* The limits on dice and faces keep this far from overflow. */
static int64_t add_plain(int64_t count, const tw_dice_faces *faces, tw_chance chance) {
  int64_t total = 0;
  for (int64_t die = 0; die < count; die++) total += tw_dice_throw(faces, chance);
  return total;
}

static int64_t score_set(const rolling *roll, tw_dice_site site, const tw_dice_pool *pool, uint32_t count,
                         const tw_dice_faces *faces, tw_items *kept) {
  tw_dice_values values = throw_pool(site, pool, count, faces, roll->chance);
  note_values(roll->scratch, roll->faces, values);
  return score(&site, pool, values, roll->kept ? kept : NULL);
}

static int64_t score_modified(const rolling *roll, tw_dice_site site, const tw_dice_pool *pool, uint32_t count,
                              const tw_dice_faces *faces) {
  const tw_dice_modifier *advantage = pool->modifiers[TW_STAGE_ADVANTAGE];
  if (!advantage) return score_set(roll, site, pool, count, faces, roll->kept);
  tw_items kept[2] = {{0}};
  int64_t first = score_set(roll, site, pool, count, faces, &kept[0]);
  int64_t second = score_set(roll, site, pool, count, faces, &kept[1]);
  bool takes_second = advantage->flags & TW_DICE_LOWEST ? second < first : second > first;
  TW_EACH(const tw_value, value, kept[takes_second]) tw_items_add(roll->scratch, roll->kept, *value);
  return takes_second ? second : first;
}

static int64_t roll_pool(const rolling *roll, const tw_dice_node *node) {
  const tw_dice_pool *pool = node->pool;
  tw_dice_site site = site_of(roll, node);
  if (pool->fixed.count) return score_fixed(roll, site, pool);
  int64_t count = pool->count->number;
  tw_dice_faces faces = pool->faces;
  if (pool->count->kind != TW_DICE_NUMBER || pool->sides) {
    count = evaluate_aside(roll, pool->count);
    tw_dice_require_count(site, count);
    if (pool->sides) faces = tw_dice_faces_between(site, 1, evaluate_aside(roll, pool->sides));
    tw_dice_refuse_endless(site, pool, count, &faces);
  }
  if (!pool->modified && !roll->faces) return add_plain(count, &faces, roll->chance);
  return score_modified(roll, site, pool, (uint32_t)count, &faces);
}

static int64_t evaluate(const rolling *roll, const tw_dice_node *node) {
  if (node->kind == TW_DICE_NUMBER) return node->number;
  if (node->kind == TW_DICE_POOL) return roll_pool(roll, node);
  int64_t left = evaluate(roll, node->left);
  int64_t right = evaluate(roll, node->right);
  tw_dice_site site = site_of(roll, node);
  return calculate(&site, node->kind, left, right);
}

int64_t tw_dice_roll(const tw_dice *dice, tw_arena *scratch, tw_chance chance) {
  return evaluate(&(rolling){dice, scratch, .chance = chance}, dice->root);
}

tw_value tw_dice_roll_with_faces(const tw_dice *dice, tw_arena *scratch, tw_chance chance) {
  tw_items faces = {0}, kept = {0};
  tw_pairs roll = {0};
  tw_put(scratch, &roll, "total", tw_integer(evaluate(&(rolling){dice, scratch, chance, &faces, &kept}, dice->root)));
  tw_put(scratch, &roll, "faces", tw_items_value(faces));
  tw_put(scratch, &roll, "kept", tw_items_value(kept));
  return tw_pairs_value(roll);
}
