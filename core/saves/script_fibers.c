/* Splitting, joining and editing saved fibers, among which a branch names its parent by number. */
#include "machine/machine_save.h"
#include "saves/carry.h"
#include "saves/patch.h"

/* Adds the fibers that `wanted` picks among those with no parent, each with its branches. */
static void add_fibers(tw_arena *arena, tw_items *out, tw_value fibers, const bool *wanted) {
  int64_t *numbers = TW_NEW_ARRAY(arena, int64_t, fibers.length);
  for (uint32_t index = 0; index < fibers.length; index++) {
    tw_value fiber = fibers.as.items[index];
    int64_t parent = tw_number_in(fiber, "parent");
    bool is_branch = parent >= 0 && parent < index;
    numbers[index] =
        fiber.type != TW_NULL && (is_branch ? numbers[parent] >= 0 : wanted[index]) ? (int64_t)out->count : -1;
    if (numbers[index] < 0) continue;
    tw_items_add(arena, out, is_branch ? tw_replace_field(arena, fiber, "parent", tw_integer(numbers[parent])) : fiber);
  }
}

static bool *all_of(tw_arena *arena, tw_value fibers) {
  return memset(tw_arena_take(arena, fibers.length), true, fibers.length);
}

tw_value tw_without_dropped_fibers(tw_arena *arena, tw_value fibers) {
  tw_items kept = {0};
  add_fibers(arena, &kept, fibers, all_of(arena, fibers));
  return tw_items_value(kept);
}

tw_value tw_take_absent_scripts(const tw_program *program, tw_restoring *restoring, tw_value *fibers) {
  tw_arena *arena = restoring->scratch;
  bool *stays = all_of(arena, *fibers), *goes = all_of(arena, *fibers);
  for (uint32_t index = 0; index < fibers->length; index++) {
    tw_value fiber = fibers->as.items[index],
             plugin = tw_value_get(tw_item_at(tw_list_in(fiber, "frames"), 0), "plugin");
    tw_text script = tw_text_in(fiber, "script");
    goes[index] = script.length && !tw_names_get(&program->scripts, script) && tw_is_absent_plugin(restoring, plugin);
    stays[index] = !goes[index];
  }
  tw_items taken = {0}, left = {0};
  add_fibers(arena, &taken, *fibers, goes);
  add_fibers(arena, &left, *fibers, stays);
  *fibers = tw_items_value(left);
  return tw_items_value(taken);
}

tw_value tw_join_fibers(tw_arena *arena, tw_value fibers, tw_value more) {
  tw_names scripts = {0};
  for (uint32_t index = 0; index < fibers.length; index++)
    tw_names_intern(arena, &scripts, tw_text_in(fibers.as.items[index], "script"));
  bool *is_new = all_of(arena, more);
  for (uint32_t index = 0; index < more.length; index++)
    is_new[index] = tw_names_find(&scripts, tw_text_in(more.as.items[index], "script")) == TW_NONE;
  /* Scripts come before what the player has begun, as they do in a new game. */
  bool *is_script = all_of(arena, fibers), *is_other = all_of(arena, fibers);
  for (uint32_t index = 0; index < fibers.length; index++) {
    is_script[index] = tw_value_get(fibers.as.items[index], "script").type != TW_NULL;
    is_other[index] = !is_script[index];
  }
  tw_items all = {0};
  add_fibers(arena, &all, fibers, is_script);
  add_fibers(arena, &all, more, is_new);
  add_fibers(arena, &all, fibers, is_other);
  return tw_items_value(all);
}

tw_value tw_without_wait(tw_arena *arena, tw_value fiber, bool is_between_steps) {
  static const char *const of_wait[] = {"time", "ticket", "sent", "seen", "elapsed", "captured", NULL};
  tw_value awaits = tw_word(tw_wait_names[is_between_steps ? TW_ASLEEP : TW_RUNNING]);
  return tw_replace_field(arena, tw_without_fields(arena, fiber, of_wait), "awaits", awaits);
}

void tw_note_lost_step(tw_restoring *restoring, const tw_script *script, tw_text id) {
  if (script->kind == TW_ANIMATION) return;
  tw_note_dropped(restoring, "script steps",
                  id.length ? id : tw_arena_print(restoring->scratch, "the step that %s was in", script->id.bytes));
}
