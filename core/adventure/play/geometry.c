#include "adventure/play/stage.h"

#include "base/number.h"
#include <math.h>

/* How far a thing may be from its approach point before that is given up, and how far before a thing one stands. */
enum { REACH = 150, STEP_BACK = 12 };

tw_value tw_point_value(tw_arena *arena, tw_point point) {
  if (!point.known) return tw_null();
  tw_value *pair = TW_NEW_ARRAY(arena, tw_value, 2);
  pair[0] = tw_simplest_number(point.x);
  pair[1] = tw_simplest_number(point.y);
  return tw_sequence(pair, 2);
}

double tw_bounded(tw_value number, double fallback) {
  return tw_is_numeric(number) ? fmax(-TW_LONGEST_TIME, fmin(TW_LONGEST_TIME, tw_as_double(number))) : fallback;
}

tw_point tw_point_in(tw_value value) {
  if (value.type != TW_SEQUENCE || value.length != 2) return (tw_point){0};
  return (tw_point){tw_bounded(value.as.items[0], 0), tw_bounded(value.as.items[1], 0),
                    tw_is_numeric(value.as.items[0]) && tw_is_numeric(value.as.items[1])};
}

static const tw_placing *placing_of(tw_machine *machine, const tw_thing *thing) {
  const tw_prop_state *state = tw_state_of(machine, thing);
  return state ? &state->placing : thing->actor ? &thing->actor->placing : &thing->placing;
}

tw_point tw_resting_point(tw_machine *machine, const tw_thing *thing) {
  const tw_value *aspects = tw_world_cell(&machine->world, (tw_cell){TW_STAGE, thing->first_aspect});
  tw_point moved = tw_point_in(tw_sequence(&aspects[TW_X], 2));
  const tw_placing *placing = placing_of(machine, thing);
  if (moved.known) return moved;
  if (placing->home.known) return placing->home;
  return thing->kind == TW_PLAYER ? thing->room->default_entry : placing->centre;
}

tw_point tw_approach_point(tw_machine *machine, const tw_thing *thing) {
  const tw_placing *placing = placing_of(machine, thing);
  tw_point at = tw_position_of(machine, thing), approach = placing->approach;
  if (approach.known && (thing->kind == TW_HOTSPOT || !at.known || tw_distance(approach, at) <= REACH)) return approach;
  if (!at.known) {
    const tw_thing *hotspot = tw_names_get(&thing->room->things[TW_HOTSPOT], thing->id);
    return hotspot && hotspot != thing ? tw_approach_point(machine, hotspot) : at;
  }
  double gap = thing->room->adventure->actor_gap, middle = TW_SCREEN_WIDTH / 2.0;
  if (thing->character) return (tw_point){at.x > middle ? at.x - gap : at.x + gap, at.y, true};
  return (tw_point){at.x, fmin(thing->room->floor, (thing->kind == TW_PROP ? at.y : placing->bottom) + STEP_BACK),
                    true};
}

tw_point tw_spot_of(tw_machine *machine, const tw_thing *thing) {
  tw_point at = tw_position_of(machine, thing);
  bool is_spot = at.known && (thing->kind != TW_HOTSPOT || thing->placing.rect.length);
  return is_spot ? at : tw_approach_point(machine, thing);
}
