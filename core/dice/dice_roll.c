/* Rolls a parsed formula, from left to right. */
#include "dice/dice_tree.h"

typedef struct rolling {
  const tw_dice *dice;
  tw_arena *scratch;
  tw_chance chance;
} rolling;

static int64_t evaluate(const rolling *roll, const tw_dice_node *node);

static tw_dice_site site_of(const rolling *roll, const tw_dice_node *node) {
  return (tw_dice_site){roll->scratch, roll->dice->formula, node->offset};
}

static int64_t score_fixed(const rolling *roll, tw_dice_site site, const tw_dice_pool *pool) {
  uint32_t count = pool->fixed.count;
  tw_dice_values values = {TW_NEW_ARRAY(roll->scratch, int64_t, count), count, count};
  for (uint32_t index = 0; index < count; index++) values.items[index] = evaluate(roll, pool->fixed.items[index]);
  return tw_dice_score(&site, pool, values);
}

/* The limits on dice and faces keep this far from overflow. */
static int64_t add_plain(int64_t count, const tw_dice_faces *faces, tw_chance chance) {
  int64_t total = 0;
  for (int64_t die = 0; die < count; die++) total += tw_dice_throw(faces, chance);
  return total;
}

static int64_t score_modified(const rolling *roll, tw_dice_site site, const tw_dice_pool *pool, uint32_t count,
                              const tw_dice_faces *faces) {
  int64_t first = tw_dice_score(&site, pool, tw_dice_throw_pool(site, pool, count, faces, roll->chance));
  const tw_dice_modifier *advantage = pool->modifiers[TW_STAGE_ADVANTAGE];
  if (!advantage) return first;
  int64_t second = tw_dice_score(&site, pool, tw_dice_throw_pool(site, pool, count, faces, roll->chance));
  return tw_dice_calculate(&site, advantage->flags & TW_DICE_LOWEST ? TW_DICE_LEAST : TW_DICE_GREATEST, first, second);
}

static int64_t roll_pool(const rolling *roll, const tw_dice_node *node) {
  const tw_dice_pool *pool = node->pool;
  tw_dice_site site = site_of(roll, node);
  if (pool->fixed.count) return score_fixed(roll, site, pool);
  int64_t count = pool->count->number;
  tw_dice_faces faces = pool->faces;
  if (pool->count->kind != TW_DICE_NUMBER || pool->sides) {
    count = evaluate(roll, pool->count);
    tw_dice_require_count(site, count);
    if (pool->sides) faces = tw_dice_faces_between(site, 1, evaluate(roll, pool->sides));
    tw_dice_refuse_endless(site, pool, count, &faces);
  }
  if (!pool->modified) return add_plain(count, &faces, roll->chance);
  return score_modified(roll, site, pool, (uint32_t)count, &faces);
}

static int64_t evaluate(const rolling *roll, const tw_dice_node *node) {
  if (node->kind == TW_DICE_NUMBER) return node->number;
  if (node->kind == TW_DICE_POOL) return roll_pool(roll, node);
  int64_t left = evaluate(roll, node->left);
  int64_t right = evaluate(roll, node->right);
  tw_dice_site site = site_of(roll, node);
  return tw_dice_calculate(&site, node->kind, left, right);
}

int64_t tw_dice_roll(const tw_dice *dice, tw_arena *scratch, tw_chance chance) {
  return evaluate(&(rolling){dice, scratch, chance}, dice->root);
}
