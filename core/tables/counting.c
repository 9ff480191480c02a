/* For loops and choices whose size or odds are known only during a draw. */
#include "tables/drawer.h"
#include <math.h>

enum { MOST_TIMES = 1000000 };

TW_BUILTIN(count_to) {
  int64_t count = tw_to_integer(&drawer->scratch, arguments[0]);
  if (count > MOST_TIMES)
    tw_generation_failed(&drawer->scratch,
                         TW_FAULT("count-invalid", "times counts to at most {most:%d}", "give it a smaller number"),
                         MOST_TIMES);
  tw_items numbers = {0};
  for (int64_t number = 1; number <= count; number++) tw_items_add(&drawer->scratch, &numbers, tw_integer(number));
  return tw_items_value(numbers);
}

static double weight_at(tw_arena *arena, tw_value weights, uint32_t index) {
  double weight = tw_as_double(tw_to_number(arena, tw_value_at(weights, index)));
  return weight > 0 ? weight : 0;
}

tw_value tw_draw_weighted_index(tw_drawer *drawer, const tw_term *term TW_MAYBE_UNUSED, const tw_value *arguments) {
  const double most_tickets = 0x1p40;
  tw_arena *arena = &drawer->scratch;
  tw_value weights = arguments[0];
  uint32_t count = tw_is_collection(weights) ? weights.length : 0;
  tw_charge_walk(arena, count);
  double total = 0;
  bool are_whole = true;
  for (uint32_t index = 0; index < count; index++) {
    double weight = weight_at(arena, weights, index);
    total += weight;
    are_whole = are_whole && weight == floor(weight);
  }
  if (total == 0 || !isfinite(total))
    tw_generation_failed(arena, TW_FAULT("weight-invalid", "weighted_index needs a list of finite weights, one above 0",
                                         "leave something to choose"));
  /* Each item holds a whole number of tickets, and one ticket is drawn. */
  int64_t *running = TW_NEW_ARRAY(arena, int64_t, count), tickets = 0;
  for (uint32_t index = 0; index < count; index++) {
    double weight = weight_at(arena, weights, index);
    tickets += (int64_t)(are_whole && total <= most_tickets ? weight : ceil(weight / total * most_tickets));
    running[index] = tickets;
  }
  tw_spend_pick(drawer);
  int64_t drawn = tw_chance_between(tw_drawer_chance(drawer), 1, tickets), chosen = 0;
  while (running[chosen] < drawn) chosen++;
  return tw_integer(chosen);
}

const tw_builtin tw_counting_filters[] = {
    {"times", count_to, 1, {""}},
    {0},
};
