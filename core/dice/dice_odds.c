/* Works out the exact odds of a formula without repeating the rules of dice: the roller is run on every way that the
 * dice can fall. To keep that short, independent parts are run alone, and their odds are then combined. */
#include "dice/dice_odds.h"

#include "dice/dice_tree.h"
#include <assert.h>
#include <stdlib.h>

enum { MOST_STEPS = 2000000, MOST_THROWS = 2 * TW_MOST_DICE };

/* In lowest terms. */
typedef struct fraction {
  int64_t numerator, denominator;
} fraction;

typedef struct outcome {
  int64_t total;
  fraction chance;
} outcome;

/* The outcomes are sorted by total. If it is open, they are those below `open_from`, and whatever chance they leave
 * belongs to the totals from there up. */
typedef struct distribution {
  TW_VECTOR(outcome) outcomes;
  bool is_open;
  int64_t open_from;
} distribution;

typedef struct analysis {
  tw_arena *arena;
  tw_text formula;
  int64_t explosions; /* how many explosions of one die are followed */
  uint32_t steps;
} analysis;

static _Noreturn void refuse(const analysis *work, size_t offset, const char *why) {
  tw_dice_fail((tw_dice_site){work->arena, work->formula, offset},
               TW_FAULT("dice-odds-unknown", "the exact odds cannot be worked out: {why:%s}", "use simpler dice"), why);
}

static _Noreturn void refuse_size(const analysis *work) { refuse(work, 0, "these dice can fall in too many ways"); }

/* ---- Fractions ---- */

static int64_t common_divisor(int64_t left, int64_t right) {
  return right ? common_divisor(right, left % right) : left;
}

static int64_t product(const analysis *work, int64_t left, int64_t right) {
  int64_t result;
  if (__builtin_mul_overflow(left, right, &result)) refuse_size(work);
  return result;
}

static int64_t common_multiple(const analysis *work, int64_t left, int64_t right) {
  return product(work, left / common_divisor(left, right), right);
}

static fraction reduced(int64_t numerator, int64_t denominator) {
  int64_t divisor = common_divisor(numerator, denominator);
  assert(divisor > 0);
  return (fraction){numerator / divisor, denominator / divisor};
}

static int64_t ways_in(fraction chance, int64_t all) { return chance.numerator * (all / chance.denominator); }

/* Chances add up to 1 at most, so no numerator can overflow where its denominator does not. */
static fraction either(const analysis *work, fraction left, fraction right) {
  int64_t all = common_multiple(work, left.denominator, right.denominator);
  return reduced(ways_in(left, all) + ways_in(right, all), all);
}

static fraction both(const analysis *work, fraction left, fraction right) {
  int64_t all = product(work, left.denominator, right.denominator);
  return reduced(left.numerator * right.numerator, all);
}

/* ---- Distributions ---- */

static void add_outcome(analysis *work, distribution *odds, int64_t total, fraction chance) {
  if (++work->steps > MOST_STEPS) refuse_size(work);
  *TW_PUSH(work->arena, odds->outcomes) = (outcome){total, chance};
}

static void open_at(distribution *odds, int64_t total) {
  if (!odds->is_open || total < odds->open_from) odds->open_from = total;
  odds->is_open = true;
}

static bool is_listed(const distribution *odds, int64_t total) { return !odds->is_open || total < odds->open_from; }

static int compare_totals(const void *left, const void *right) {
  int64_t first = ((const outcome *)left)->total, second = ((const outcome *)right)->total;
  return (first > second) - (first < second);
}

/* Sorts the outcomes, joins those with the same total, and drops those in the open end. */
static distribution settled(const analysis *work, distribution odds) {
  outcome *items = odds.outcomes.items;
  if (!items) return odds;
  qsort(items, odds.outcomes.count, sizeof *items, compare_totals);
  uint32_t kept = 0;
  for (uint32_t index = 0; index < odds.outcomes.count && is_listed(&odds, items[index].total); index++) {
    if (kept && items[kept - 1].total == items[index].total)
      items[kept - 1].chance = either(work, items[kept - 1].chance, items[index].chance);
    else
      items[kept++] = items[index];
  }
  odds.outcomes.count = kept;
  return odds;
}

static int64_t least_of(const distribution *odds) {
  return odds->outcomes.count ? odds->outcomes.items[0].total : odds->open_from;
}

static int64_t roll_node(const analysis *work, const tw_dice_node *node, tw_chance chance) {
  tw_arena before = *work->arena;
  int64_t total = tw_dice_roll(&(tw_dice){work->formula, node}, work->arena, chance);
  tw_arena_rewind(work->arena, &before);
  return total;
}

/* ---- Arithmetic on independent parts ---- */

static int64_t apply(const analysis *work, tw_dice_kind kind, size_t offset, int64_t left, int64_t right) {
  tw_dice_node first = {.kind = TW_DICE_NUMBER, .number = left}, second = {.kind = TW_DICE_NUMBER, .number = right};
  tw_dice_node operation = {.kind = kind, .offset = offset, .left = &first, .right = &second};
  return roll_node(work, &operation, (tw_chance){0});
}

/* Whether a higher value of an open operand never lowers the result. Only then has the result an open end too. */
static bool keeps_order(tw_dice_kind kind, const distribution *left, const distribution *right) {
  switch (kind) {
  case TW_DICE_ADD:
  case TW_DICE_GREATEST:
  case TW_DICE_LEAST: return true;
  case TW_DICE_MULTIPLY: return least_of(left) >= 0 && least_of(right) >= 0;
  case TW_DICE_SUBTRACT: return !right->is_open;
  case TW_DICE_DIVIDE_DOWN:
  case TW_DICE_DIVIDE_UP:
  case TW_DICE_DIVIDE_NEAREST: return !right->is_open && least_of(right) > 0;
  default: return false;
  }
}

/* A distribution with no outcomes yet, which is open from the least result that an open end can take part in. */
static distribution open_end_of(const analysis *work, tw_dice_kind kind, size_t offset, const distribution *left,
                                const distribution *right) {
  distribution result = {0};
  if (!left->is_open && !right->is_open) return result;
  if (!keeps_order(kind, left, right)) refuse(work, offset, "this operation is done on dice that explode without end");
  if (left->is_open && right->is_open) open_at(&result, apply(work, kind, offset, left->open_from, right->open_from));
  TW_EACH(const outcome, other, right->outcomes) {
    if (left->is_open) open_at(&result, apply(work, kind, offset, left->open_from, other->total));
  }
  TW_EACH(const outcome, other, left->outcomes) {
    if (right->is_open) open_at(&result, apply(work, kind, offset, other->total, right->open_from));
  }
  return result;
}

static distribution combine(analysis *work, tw_dice_kind kind, size_t offset, distribution left, distribution right) {
  if ((uint64_t)left.outcomes.count * right.outcomes.count > MOST_STEPS) refuse_size(work);
  distribution result = open_end_of(work, kind, offset, &left, &right);
  TW_EACH(const outcome, first, left.outcomes) {
    TW_EACH(const outcome, second, right.outcomes) {
      int64_t total = apply(work, kind, offset, first->total, second->total);
      if (is_listed(&result, total)) add_outcome(work, &result, total, both(work, first->chance, second->chance));
    }
  }
  return settled(work, result);
}

/* ---- Every way that dice can fall ---- */

/* A source of chance that gives each sequence of throws in turn, as an odometer counts. */
typedef struct odometer {
  const analysis *work;
  bool ignores_order; /* only sequences that never go down are given, and each stands for all its orders */
  uint32_t thrown, planned;
  int64_t sequences; /* the product of the sides of the dice thrown so far */
  uint64_t faces[MOST_THROWS], sides[MOST_THROWS];
} odometer;

static uint64_t next_face(void *user, uint64_t sides) {
  odometer *throws = user;
  uint32_t index = throws->thrown++;
  if (index == MOST_THROWS) refuse_size(throws->work);
  throws->sequences = product(throws->work, throws->sequences, (int64_t)sides);
  if (index >= throws->planned) throws->faces[index] = throws->ignores_order && index ? throws->faces[index - 1] : 0;
  throws->sides[index] = sides;
  return throws->faces[index];
}

/* Plans the next sequence, or gives false after the last. */
static bool advance(odometer *throws) {
  uint32_t length = throws->thrown;
  while (length && ++throws->faces[length - 1] == throws->sides[length - 1]) length--;
  throws->planned = length;
  return length > 0;
}

/* In how many orders the sorted faces can be thrown: a multinomial coefficient. */
static int64_t count_orders(const odometer *throws) {
  int64_t orders = 1, run = 0;
  for (uint32_t index = 0; index < throws->thrown; index++) {
    run = index && throws->faces[index] == throws->faces[index - 1] ? run + 1 : 1;
    orders = product(throws->work, orders, index + 1) / run;
  }
  return orders;
}

static int64_t roll_planned(odometer *throws, const tw_dice_node *node) {
  throws->thrown = 0;
  throws->sequences = 1;
  return roll_node(throws->work, node, (tw_chance){next_face, throws});
}

static tw_dice_node node_of(const tw_dice_pool *pool, size_t offset) {
  return (tw_dice_node){.kind = TW_DICE_POOL, .offset = offset, .pool = pool};
}

static bool has_computed_part(const tw_dice_pool *pool) {
  return pool->fixed.count || pool->sides || pool->count->kind != TW_DICE_NUMBER;
}

static bool has_any(const tw_dice_pool *pool, tw_dice_stage first, tw_dice_stage last) {
  for (tw_dice_stage stage = first; stage <= last; stage++) {
    if (pool->modifiers[stage]) return true;
  }
  return false;
}

/* The modifier that can go on throwing dice without end, if there is one. */
static const tw_dice_modifier *endless_modifier(const tw_dice_pool *pool) {
  for (tw_dice_stage stage = TW_STAGE_REROLL; stage <= TW_STAGE_ALIKE; stage++) {
    const tw_dice_modifier *modifier = pool->modifiers[stage];
    if (modifier && !(modifier->flags & TW_DICE_ONCE) && !modifier->amount) return modifier;
  }
  return NULL;
}

static distribution enumerate(analysis *work, const tw_dice_pool *pool, size_t offset) {
  const tw_dice_modifier *endless = endless_modifier(pool);
  if (endless) refuse(work, endless->offset, "there is no end to the dice that this modifier may throw");
  tw_dice_node node = node_of(pool, offset);
  bool is_one_throw = !has_computed_part(pool) && !has_any(pool, TW_STAGE_REROLL, TW_STAGE_ALIKE);
  odometer throws = {.work = work, .ignores_order = is_one_throw};
  distribution odds = {0};
  do {
    int64_t total = roll_planned(&throws, &node);
    add_outcome(work, &odds, total, reduced(is_one_throw ? count_orders(&throws) : 1, throws.sequences));
  } while (advance(&throws));
  return settled(work, odds);
}

/* ---- Pools ---- */

static const tw_dice_node ONE_DIE = {.kind = TW_DICE_NUMBER, .number = 1};

/* Whether the pool's result is the sum of what each die would give alone. */
static bool is_sum_of_dice(const tw_dice_pool *pool) {
  const tw_dice_modifier *const *modifiers = pool->modifiers;
  if (modifiers[TW_STAGE_UNIQUE] || modifiers[TW_STAGE_ALIKE] || has_any(pool, TW_STAGE_KEEP, TW_STAGE_DROP_HIGHEST))
    return false;
  for (tw_dice_stage stage = 0; stage < TW_STAGE_TOTAL; stage++) {
    const tw_dice_modifier *modifier = modifiers[stage];
    if (modifier && (modifier->test.scope != TW_SCOPE_DIE || modifier->flags & (TW_DICE_SETS | TW_DICE_GROUPS)))
      return false;
  }
  return true;
}

/* A die that is rerolled until it passes is a die with only the faces that pass, if nothing throws it again later. */
static void replace_reroll(const analysis *work, tw_dice_pool *pool, size_t offset) {
  const tw_dice_modifier *reroll = pool->modifiers[TW_STAGE_REROLL];
  if (!reroll || reroll->flags & TW_DICE_ONCE || reroll->test.scope != TW_SCOPE_DIE) return;
  if (has_any(pool, TW_STAGE_UNIQUE, TW_STAGE_ALIKE)) return;
  tw_dice_modifier once = *reroll;
  once.flags |= TW_DICE_ONCE;
  tw_dice_pool die = {.count = &ONE_DIE, .faces = pool->faces, .modifiers[TW_STAGE_REROLL] = &once, .modified = true};
  tw_dice_node node = node_of(&die, offset);
  int64_t *kept = TW_NEW_ARRAY(work->arena, int64_t, die.faces.sides), count = 0;
  for (int64_t face = 0; face < die.faces.sides; face++) {
    odometer throws = {.work = work, .planned = 1, .faces = {(uint64_t)face}};
    int64_t value = roll_planned(&throws, &node);
    if (throws.thrown == 1) kept[count++] = value;
  }
  pool->faces = (tw_dice_faces){count, kept[0], kept[count - 1], kept};
  pool->modifiers[TW_STAGE_REROLL] = NULL;
}

/* Whether one die explodes without end, and each explosion can only raise its result. */
static bool explodes_upwards(const tw_dice_pool *die) {
  const tw_dice_modifier *explode = die->modifiers[TW_STAGE_EXPLODE];
  if (!explode || explode->amount || die->faces.low < 1 || die->modifiers[TW_STAGE_REROLL]) return false;
  if (has_any(die, TW_STAGE_MINIMUM, TW_STAGE_FILTER) || die->modifiers[TW_STAGE_FAILURES]) return false;
  return !(die->modifiers[TW_STAGE_COUNT] && explode->flags & TW_DICE_COMPOUND);
}

/* Caps the explosions. A roll that reaches the cap might have gone on, so its total is only a lower bound. */
static distribution enumerate_exploding(analysis *work, tw_dice_pool die, size_t offset) {
  tw_dice_modifier capped = *die.modifiers[TW_STAGE_EXPLODE];
  capped.amount = work->explosions;
  die.modifiers[TW_STAGE_EXPLODE] = &capped;
  tw_dice_node node = node_of(&die, offset);
  odometer throws = {.work = work};
  distribution odds = {0};
  do {
    int64_t total = roll_planned(&throws, &node);
    if (throws.thrown > capped.amount) open_at(&odds, total);
    add_outcome(work, &odds, total, (fraction){1, throws.sequences});
  } while (advance(&throws));
  return settled(work, odds);
}

static distribution odds_of_pool(analysis *work, tw_dice_pool pool, size_t offset) {
  if (has_computed_part(&pool)) return enumerate(work, &pool, offset);
  const tw_dice_modifier *advantage = pool.modifiers[TW_STAGE_ADVANTAGE];
  if (advantage) {
    pool.modifiers[TW_STAGE_ADVANTAGE] = NULL;
    distribution once = odds_of_pool(work, pool, offset);
    return combine(work, advantage->flags & TW_DICE_LOWEST ? TW_DICE_LEAST : TW_DICE_GREATEST, offset, once, once);
  }
  replace_reroll(work, &pool, offset);
  if (!is_sum_of_dice(&pool)) return enumerate(work, &pool, offset);
  int64_t count = pool.count->number;
  pool.count = &ONE_DIE;
  distribution die = explodes_upwards(&pool) ? enumerate_exploding(work, pool, offset) : enumerate(work, &pool, offset);
  distribution sum = die;
  for (int64_t added = 1; added < count; added++) sum = combine(work, TW_DICE_ADD, offset, sum, die);
  return sum;
}

/* ---- Formulas ---- */

static distribution odds_of(analysis *work, const tw_dice_node *node) {
  if (node->kind == TW_DICE_POOL) return odds_of_pool(work, *node->pool, node->offset);
  if (node->kind == TW_DICE_NUMBER) {
    distribution certain = {0};
    add_outcome(work, &certain, node->number, (fraction){1, 1});
    return certain;
  }
  distribution left = odds_of(work, node->left);
  return combine(work, node->kind, node->offset, left, odds_of(work, node->right));
}

static tw_dice_odds in_whole_ways(const analysis *work, const distribution *odds) {
  int64_t all = 1;
  TW_EACH(const outcome, each, odds->outcomes) all = common_multiple(work, all, each->chance.denominator);
  size_t room = (size_t)odds->outcomes.count + 1;
  tw_dice_odds result = {0, TW_NEW_ARRAY(work->arena, int64_t, room), TW_NEW_ARRAY(work->arena, int64_t, room),
                         odds->is_open};
  int64_t rest = all;
  TW_EACH(const outcome, each, odds->outcomes) {
    result.totals[result.count] = each->total;
    result.ways[result.count] = ways_in(each->chance, all);
    rest -= result.ways[result.count++];
  }
  if (odds->is_open) {
    result.totals[result.count] = odds->open_from;
    result.ways[result.count++] = rest;
  }
  return result;
}

tw_dice_odds tw_dice_find_odds(const tw_dice *dice, tw_arena *arena, int64_t ceiling) {
  analysis work = {.arena = arena, .formula = dice->formula};
  for (work.explosions = 1; work.explosions < TW_MOST_REPEATS; work.explosions++) {
    distribution odds = odds_of(&work, dice->root);
    if (!odds.is_open || odds.open_from > ceiling) return in_whole_ways(&work, &odds);
  }
  refuse_size(&work);
}
