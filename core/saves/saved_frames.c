#include "saves/saved_frames.h"

#include "saves/carry.h"

bool tw_is_set(tw_value map, const char *key) { return tw_flag_is_true(tw_value_get(map, key)); }

uint32_t tw_instruction_at(const tw_outline *outline, tw_spot at) {
  return tw_child_element(outline, at.list, at.index);
}

tw_spots tw_locate_frames(tw_arena *arena, const tw_outline *outline, tw_value fiber, uint32_t below) {
  tw_value frames = tw_list_in(fiber, "frames");
  tw_spots found = {0};
  TW_RESERVE(arena, found, frames.length);
  for (uint32_t depth = 0; depth < frames.length; depth++) {
    tw_value frame = frames.as.items[depth];
    tw_text key = tw_text_in(frame, "list");
    if (depth && !key.length) below = tw_instruction_at(outline, found.items[depth - 1]);
    uint32_t list = key.length ? tw_find_key(outline, TW_OWN_KEY, key)
                               : tw_child_element(outline, below, tw_number_in(frame, "branch"));
    *TW_PUSH(arena, found) = (tw_spot){tw_value_get(frame, "hash").length ? TW_NONE : list,
                                       tw_number_in(frame, "index"), tw_value_get(frame, "done")};
  }
  return found;
}

uint32_t tw_parent_instruction(tw_value fiber, const uint32_t *tops, uint32_t count) {
  int64_t parent = tw_number_in(fiber, "parent");
  return parent >= 0 && parent < count ? tops[parent] : TW_NONE;
}

uint32_t tw_top_instruction(const tw_outline *outline, tw_spots located) {
  return located.count ? tw_instruction_at(outline, located.items[located.count - 1]) : TW_NONE;
}

bool tw_is_in_instruction(tw_value fiber, uint32_t depth) {
  static const char *const between[] = {"nothing", "failure", "beat", "start", NULL};
  tw_value frames = tw_list_in(fiber, "frames");
  if (depth + 1 == frames.length) return tw_text_among(tw_text_in(fiber, "awaits"), between) < 0;
  return tw_is_set(frames.as.items[depth], "entered") || tw_number_in(frames.as.items[depth + 1], "branch") >= 0;
}

uint32_t tw_written_list_of(const tw_outline *outline, tw_value frame) {
  return tw_value_get(frame, "hash").length ? tw_find_key(outline, TW_OWN_KEY, tw_text_in(frame, "list")) : TW_NONE;
}

void tw_include_fibers(tw_arena *arena, tw_excerpt *excerpt, tw_value fibers) {
  uint32_t count = fibers.type == TW_SEQUENCE ? fibers.length : 0, *tops = TW_NEW_ARRAY(arena, uint32_t, count);
  for (uint32_t number = 0; number < count; number++) {
    tw_value fiber = fibers.as.items[number];
    tw_spots located = tw_locate_frames(arena, excerpt->outline, fiber, tw_parent_instruction(fiber, tops, number));
    for (uint32_t depth = 0; depth < located.count; depth++) {
      tw_spot at = located.items[depth];
      tw_include_element(excerpt, tw_written_list_of(excerpt->outline, tw_list_in(fiber, "frames").as.items[depth]));
      if (at.list != TW_NONE && (at.index || tw_is_in_instruction(fiber, depth)))
        tw_include_place(excerpt, at.list, at.index);
      else
        tw_include_element(excerpt, at.list);
    }
    tops[number] = tw_top_instruction(excerpt->outline, located);
  }
}

tw_spots tw_places_reached(tw_arena *arena, const tw_outline *outline, tw_value fibers) {
  uint32_t *tops = TW_NEW_ARRAY(arena, uint32_t, fibers.length);
  tw_spots reached = {0};
  for (uint32_t number = 0; number < fibers.length; number++) {
    tw_value fiber = fibers.as.items[number];
    tw_spots located = tw_locate_frames(arena, outline, fiber, tw_parent_instruction(fiber, tops, number));
    for (uint32_t depth = 0; depth < located.count; depth++)
      *TW_PUSH(arena, reached) =
          tw_spot_at(located.items[depth].list, located.items[depth].index + tw_is_in_instruction(fiber, depth));
    tops[number] = tw_top_instruction(outline, located);
  }
  return reached;
}
