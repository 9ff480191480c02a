/* The functions of templates. They are the only built-ins that may draw. */
#include "tables/drawer.h"
#include <inttypes.h>

bool tw_can_be_passed(tw_text name) {
  static const char *const reserved[] = {"loop", "state", "previous", NULL};
  return tw_is_identifier(name) && name.bytes[0] != '_' && tw_text_among(name, reserved) < 0;
}

static tw_value checked_with(tw_arena *arena, tw_value with) {
  if (with.type == TW_UNDEFINED || (tw_is_collection(with) && with.length == 0)) return tw_map(NULL, 0);
  if (with.type != TW_MAP)
    tw_generation_failed(arena, TW_FAULT("type-wrong", "\"{key:%s}\" must be a map, not {found:%s}", "make it a map"),
                         "with", tw_type_name(with.type));
  for (uint32_t index = 0; index < with.length; index++) {
    tw_text name = tw_string_text(with.as.pairs[index].key);
    if (!tw_can_be_passed(name)) tw_generation_failed(arena, TW_CANNOT_BE_PASSED, TW_SHOW(name));
  }
  return with;
}

TW_BUILTIN(generate) {
  tw_arena *arena = &drawer->scratch;
  const tw_generator *generator = term->target.generator;
  if (!generator)
    generator =
        tw_require_generator(drawer->context, drawer->catalog, tw_require_text(arena, arguments[0], "generate"));
  tw_value with = checked_with(arena, arguments[2]);
  if (tw_is_absent(arguments[1])) return tw_generate(drawer, generator, with, NULL);
  int64_t count = tw_to_integer(arena, arguments[1]);
  return tw_generate_distinct(drawer, generator, with, count > 0 ? (uint64_t)count : 0);
}

static const tw_dice *dice_to_roll(tw_drawer *drawer, const tw_term *term, tw_value formula) {
  tw_spend_pick(drawer);
  if (term->target.dice) return term->target.dice;
  return tw_dice_parse(&drawer->scratch, tw_require_text(&drawer->scratch, formula, term->as.builtin->name));
}

TW_BUILTIN(roll) {
  return tw_integer(tw_dice_roll(dice_to_roll(drawer, term, arguments[0]), &drawer->scratch, tw_drawer_chance(drawer)));
}

TW_BUILTIN(roll_with_faces) {
  return tw_dice_roll_with_faces(dice_to_roll(drawer, term, arguments[0]), &drawer->scratch, tw_drawer_chance(drawer));
}

TW_BUILTIN(between) {
  int64_t low = tw_to_integer(&drawer->scratch, arguments[0]), high = tw_to_integer(&drawer->scratch, arguments[1]);
  if (low > high)
    tw_generation_failed(&drawer->scratch,
                         TW_FAULT("range-reversed",
                                  "between({low:%" PRId64 "}, {high:%" PRId64 "}) has its bounds the wrong way round",
                                  "put the lower bound first"),
                         low, high);
  tw_spend_pick(drawer);
  return tw_integer(tw_chance_between(tw_drawer_chance(drawer), low, high));
}

TW_BUILTIN(random_item) {
  tw_value values = arguments[0];
  if (!tw_is_collection(values) || !values.length)
    tw_generation_failed(&drawer->scratch,
                         TW_FAULT("type-wrong", "random needs a list that has an item, not {found:%s}",
                                  "give it a list such as ['a', 'b']; pick takes the name of a list"),
                         tw_is_collection(values) ? "an empty one" : tw_type_name(values.type));
  tw_spend_pick(drawer);
  return tw_value_at(values, (uint32_t)tw_chance_between(tw_drawer_chance(drawer), 0, values.length - 1));
}

TW_BUILTIN(depth) {
  (void)arguments;
  return tw_integer((int64_t)drawer->depth);
}

const tw_builtin tw_functions[] = {
    {"pick", tw_pick, 1, {"list", "count", "where", "not"}},
    {"generate", generate, 1, {"name", "count", "with"}},
    {"roll", roll, 1, {"expression"}},
    {"between", between, 2, {"min", "max"}},
    {"dice", roll_with_faces, 1, {"expression"}},
    {"reshuffle", tw_reshuffle_deck, 1, {"deck"}},
    {"remaining", tw_count_remaining, 1, {"deck"}},
    {"random", random_item, 1, {"values"}},
    {"weighted_index", tw_draw_weighted_index, 1, {"weights"}},
    {"depth", depth, 0, {0}},
    {"push", tw_push_on_stack, 2, {"name", "value"}},
    {"pop", tw_pop_from_stack, 1, {"name"}},
    {"stack", tw_read_stack, 1, {"name"}},
    {0},
};
