/* The functions of templates. */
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

TW_BUILTIN(roll) {
  tw_arena *arena = &drawer->scratch;
  tw_spend_pick(drawer);
  const tw_dice *dice = term->target.dice;
  if (!dice) dice = tw_dice_parse(arena, tw_require_text(arena, arguments[0], "roll"));
  return tw_integer(tw_dice_roll(dice, arena, tw_drawer_chance(drawer)));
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

const tw_builtin tw_functions[] = {
    {"pick", tw_pick, 1, {"list", "count", "where", "not"}},
    {"generate", generate, 1, {"name", "count", "with"}},
    {"roll", roll, 1, {"expression"}},
    {"between", between, 2, {"min", "max"}},
    {0},
};
