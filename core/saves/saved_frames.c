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

tw_located_fiber *tw_locate_fibers(tw_arena *arena, const tw_outline *outline, tw_value fibers) {
  tw_located_fiber *located = TW_NEW_ARRAY(arena, tw_located_fiber, fibers.length);
  uint32_t channels = 0;
  for (uint32_t number = 0; number < fibers.length; number++) {
    int64_t parent = tw_number_in(fibers.as.items[number], "parent");
    tw_located_fiber root = {.is_in_script = tw_text_in(fibers.as.items[number], "script").length > 0};
    if (tw_text_in(fibers.as.items[number], "channel").length) root.channel = ++channels;
    const tw_located_fiber *owner = parent >= 0 && parent < number ? &located[parent] : &root;
    tw_spots above = owner->frames;
    uint32_t below = above.count ? tw_instruction_at(outline, above.items[above.count - 1]) : TW_NONE;
    located[number] = (tw_located_fiber){tw_locate_frames(arena, outline, fibers.as.items[number], below), below,
                                         owner->is_in_script, owner->channel};
  }
  return located;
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

uint32_t tw_node_with_key(const tw_outline *outline, tw_value key) {
  return key.type == TW_STRING ? tw_find_key(outline, TW_OWN_KEY, tw_string_text(key)) : TW_NONE;
}

static void include_nodes(tw_excerpt *excerpt, tw_value keys) {
  for (uint32_t index = 0; index < keys.length; index++)
    tw_include_element(excerpt, tw_node_with_key(excerpt->outline, keys.as.items[index]));
}

void tw_include_fibers(tw_arena *arena, tw_excerpt *excerpt, tw_value fibers) {
  if (fibers.type != TW_SEQUENCE) return;
  const tw_located_fiber *located = tw_locate_fibers(arena, excerpt->outline, fibers);
  for (uint32_t number = 0; number < fibers.length; number++) {
    tw_value fiber = fibers.as.items[number], frames = tw_list_in(fiber, "frames");
    include_nodes(excerpt, tw_list_in(fiber, "had"));
    include_nodes(excerpt, tw_list_in(fiber, "missed"));
    for (uint32_t depth = 0; depth < located[number].frames.count; depth++) {
      tw_spot at = located[number].frames.items[depth];
      tw_include_element(excerpt, tw_written_list_of(excerpt->outline, frames.as.items[depth]));
      if (at.list != TW_NONE && (at.index || tw_is_in_instruction(fiber, depth)))
        tw_include_place(excerpt, at.list, at.index);
      else
        tw_include_element(excerpt, at.list);
    }
  }
}

tw_spots tw_places_reached(tw_arena *arena, const tw_outline *outline, tw_value fibers) {
  const tw_located_fiber *located = tw_locate_fibers(arena, outline, fibers);
  tw_spots reached = {0};
  for (uint32_t number = 0; number < fibers.length; number++)
    for (uint32_t depth = 0; depth < located[number].frames.count; depth++) {
      tw_spot at = located[number].frames.items[depth];
      *TW_PUSH(arena, reached) = tw_spot_at(at.list, at.index + tw_is_in_instruction(fibers.as.items[number], depth));
    }
  return reached;
}
