/* Dice that cannot be rolled. The parser refuses what it can see, and a roll what was computed. */
#include "dice/dice_tree.h"

#include "base/context.h"
#include "base/unicode.h"

#include <inttypes.h>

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

/* Every value between a die's extremes can come up, and so can every total. One failing face is enough to end an
 * `all:` or an `any:`, since every die can show it at once. */
static bool always_passes(tw_dice_test test, int64_t count, const tw_dice_faces *faces) {
  if (!test.check) return faces->low == faces->high;
  int64_t added = test.scope == TW_SCOPE_TOTAL ? count : 1;
  for (int64_t value = faces->low * added; value <= faces->high * added; value++) {
    if (!tw_dice_passes(test.check, value)) return false;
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
