/* Carries the frames of saved fibers to the places that theirs have become.
 *
 * A fiber's frames fall into segments. Each begins with a named list, and goes on through the branches within that.
 * Only the last frame of a segment needs finding: the rest are made anew from what now encloses it. */
#include "machine/machine_save.h"
#include "machine/queue.h"
#include "saves/carry.h"
#include "saves/effects.h"
#include "saves/patch.h"
#include "saves/rewiring.h"
#include "saves/saved_frames.h"

static const tw_spot nowhere = {.list = TW_NONE};

/* ---- Finding a place ---- */

typedef struct mover {
  const tw_carrier *carrier;
  tw_arena *arena;
  const tw_outline *old, *new;
  tw_value fiber, frames;
  const tw_script *script; /* that the fiber is, or is a branch of */
  tw_spots located;
  tw_text channel; /* that it is a part of; empty for none */
  uint32_t channel_number;
  uint32_t first, last;     /* the depths of the current segment */
  uint32_t new_below;       /* the instruction whose branch the fiber now is */
  tw_spots chain;           /* the new places of the segment, from the last outward */
  tw_spots earlier;         /* where play last waited before this node */
  tw_effect_states effects; /* around the chain, where play cannot go back instead */
  tw_items made;            /* the new frames */
} mover;

static const tw_element *old_at(const mover *move, uint32_t number) { return tw_element_at(move->old, number); }
static const tw_element *new_at(const mover *move, uint32_t number) { return tw_element_at(move->new, number); }
static uint32_t match_of(const mover *move, uint32_t old) { return tw_match_of(move->carrier->matching, old); }

/* Scripts and channels never take the game back: each goes on from somewhere that skips nothing. */
static bool runs_beside(const mover *move) { return move->script || move->channel.length; }

/* A damaged outline may have anything where a list should be. */
static bool is_list(const mover *move, uint32_t new) {
  const tw_element *element = new == TW_NONE ? NULL : new_at(move, new);
  return element && !tw_is_instruction(element) && element->traits.kind != TW_VARIABLE_ELEMENT && element->block;
}

static tw_spot place_of(const mover *move, uint32_t new, int offset) {
  return new == TW_NONE ? nowhere : tw_spot_at(new_at(move, new)->parent, new_at(move, new)->index + offset);
}

/* A line with a condition is an instruction within a test. Gives that test if `list` is its branch, else TW_NONE. */
static uint32_t wrapper_of(const mover *move, uint32_t list) {
  uint32_t parent = old_at(move, list)->parent;
  return parent != TW_NONE && tw_has_flag(old_at(move, parent), TW_WRAPS_LINE) ? parent : TW_NONE;
}

static tw_spot find_within(const mover *move, tw_spot at) {
  uint32_t wrapper = wrapper_of(move, at.list);
  uint32_t new = match_of(move, wrapper != TW_NONE ? wrapper : tw_instruction_at(move->old, at));
  if (new != TW_NONE && tw_has_flag(new_at(move, new), TW_WRAPS_LINE)) new = new_at(move, new)->end - 1;
  return place_of(move, new, 0);
}

/* What has been put in between the two instructions has yet to run, so the place is just after the first. */
static tw_spot find_between(const mover *move, tw_spot at) {
  uint32_t home = match_of(move, at.list), wrapper = wrapper_of(move, at.list);
  if (home == TW_NONE && wrapper != TW_NONE) return place_of(move, match_of(move, wrapper), at.index > 0);
  if (at.index == 0) return tw_spot_at(home, 0);
  tw_spot after = place_of(move, match_of(move, tw_instruction_at(move->old, tw_spot_at(at.list, at.index - 1))), 1);
  tw_spot before = place_of(move, match_of(move, tw_instruction_at(move->old, at)), 0);
  bool are_together = after.list == before.list;
  if (after.list != TW_NONE && (are_together ? after.index <= before.index : after.list == home)) return after;
  if (before.list != TW_NONE && before.list == home) return before;
  return home != TW_NONE && at.index >= old_at(move, at.list)->count ? tw_spot_at(home, new_at(move, home)->count)
                                                                     : nowhere;
}

/* Whether the line just before an instruction is gone or reworded. */
static bool has_new_question(const mover *move, tw_spot at) {
  uint32_t line = tw_instruction_at(move->old, tw_spot_at(at.list, at.index - 1)), new = match_of(move, line);
  if (line == TW_NONE ||
      old_at(move, line)->traits.kind != tw_kind_of_instruction(&(tw_instruction){.operation = TW_OP_LINE}))
    return false;
  return new == TW_NONE ||
         (!old_at(move, line)->traits.id && new_at(move, new)->traits.wording != old_at(move, line)->traits.wording);
}

/* A player answers a menu without seeing its question again. So one that has changed must keep an option, and unless
 * that has an id, its question too. */
static bool is_same_menu(const mover *move, tw_spot at, uint32_t new) {
  uint32_t old = tw_instruction_at(move->old, at);
  if (old == TW_NONE || !tw_is_menu(new_at(move, new))) return true;
  if (old_at(move, old)->body == new_at(move, new)->body && !tw_has_flag(old_at(move, old), TW_HOLDS_IDS)) return true;
  bool keeps_option = false;
  TW_EACH_CHILD_ELEMENT(option, move->old, old) {
    if (place_of(move, match_of(move, option), 0).list != new) continue;
    if (old_at(move, option)->traits.id) return true;
    keeps_option = true;
  }
  return keeps_option && (old_at(move, old)->body == new_at(move, new)->body || !has_new_question(move, at));
}

/* A call that names another node than it did is the same call only if the node that it has entered was renamed. */
static bool is_same_call(const mover *move, tw_spot at, uint32_t new) {
  uint32_t old = tw_instruction_at(move->old, at);
  if (old == TW_NONE || !tw_has_flag(old_at(move, old), TW_LEADS_ON) || move->last + 1 == move->located.count)
    return true;
  if (old_at(move, old)->traits.wording == new_at(move, new)->traits.wording) return true;
  /* A graph story calls an entry, which may be renamed by itself, and may have gone on to other nodes since. */
  if (new_at(move, new)->instruction->operation == TW_OP_CALL) return true;
  uint32_t callee = move->located.items[move->last + 1].list, now = match_of(move, callee);
  return now != TW_NONE && old_at(move, callee)->keys && new_at(move, now)->keys &&
         old_at(move, callee)->keys->hashes[TW_OWN_KEY] != new_at(move, now)->keys->hashes[TW_OWN_KEY];
}

/* ---- Whether play can go on from it ---- */

static bool was_in_list(const mover *move, uint32_t new) {
  for (uint32_t depth = move->first; depth <= move->last; depth++)
    if (match_of(move, move->located.items[depth].list) == new) return true;
  return false;
}

/* A line may have been moved into a list that the player never entered. That must be a plain one, which they need not
 * have chosen, and which has no effect to come that they were not due anyway. */
static bool may_enter(const mover *move, tw_spot at) {
  const tw_element *list = new_at(move, at.list);
  if (list->block->scene) return false;
  const tw_instruction *owner = list->parent == TW_NONE || !tw_is_instruction(new_at(move, list->parent))
                                    ? NULL
                                    : new_at(move, list->parent)->instruction;
  if (owner && owner->operation != TW_OP_IF && owner->operation != TW_OP_SELECT && owner->operation != TW_OP_PERFORM)
    return false;
  TW_EACH_CHILD_ELEMENT(each, move->new, at.list) {
    const tw_element *later = new_at(move, each);
    if (later->index > at.index && tw_has_flag(later, TW_REPEATS_EFFECT) && !move->carrier->matching->taken[each])
      return false;
  }
  return true;
}

/* Whether the outermost list of the chain can stand where the segment's first did. */
static bool fits_below(const mover *move, uint32_t list) {
  uint32_t old = move->located.items[move->first].list;
  if (tw_number_in(move->frames.as.items[move->first], "branch") >= 0)
    return list == match_of(move, old) && new_at(move, list)->parent == move->new_below;
  if (list == match_of(move, old)) return true;
  return old_at(move, old)->traits.kind == TW_NODE_ELEMENT && new_at(move, list)->traits.kind == TW_NODE_ELEMENT;
}

/* Fills `chain`. False if the segment cannot lead there. */
static bool make_chain(mover *move, tw_spot at) {
  move->chain.count = 0;
  for (; is_list(move, at.list); at = place_of(move, new_at(move, at.list)->parent, 0)) {
    *TW_PUSH(move->arena, move->chain) = at;
    if (!was_in_list(move, at.list) && !may_enter(move, at)) return false;
    uint32_t owner = new_at(move, at.list)->parent;
    bool is_outermost = owner == TW_NONE || !tw_is_instruction(new_at(move, owner)) ||
                        new_at(move, owner)->instruction->operation == TW_OP_PARALLEL;
    if (is_outermost) return fits_below(move, at.list);
  }
  return false;
}

static tw_stance stance_at(const mover *move, tw_spot at, bool is_within) {
  if (!is_within) return TW_BEFORE_INSTRUCTION;
  bool is_menu = tw_is_menu(new_at(move, tw_instruction_at(move->new, at)));
  return is_menu && move->last + 1 == move->frames.length ? TW_AT_OPEN_MENU : TW_IN_INSTRUCTION;
}

/* Works out which effects around the chain have happened. That is needed where play cannot go back, and where an
 * earlier patch has left some to be passed over. */
static void trace_effects(mover *move) {
  bool is_needed = runs_beside(move) || move->carrier->allows_crossing || move->carrier->restoring->is_last_resort;
  tw_spots place = {0};
  for (uint32_t depth = move->last + 1; depth-- > move->first;) {
    if (move->located.items[depth].list == TW_NONE) continue;
    *TW_PUSH(move->arena, place) = move->located.items[depth];
    is_needed |= move->located.items[depth].done.length > 0;
  }
  move->effects =
      is_needed ? tw_trace_effects(move->arena, move->carrier->matching, place, move->chain) : (tw_effect_states){0};
}

static bool has_effect_due_behind(const mover *move) {
  TW_EACH(const tw_spot, at, move->chain) {
    if (tw_first_due(&move->effects, at->list) < at->index) return true;
  }
  return false;
}

/* It looks at the frames of the segment before the depth `end`, once the chain is made. */
static bool can_go_on(const mover *move, uint32_t end, bool is_within) {
  if (runs_beside(move)) return !has_effect_due_behind(move);
  if (move->carrier->allows_crossing) return true;
  tw_passage passage = {move->carrier->matching,
                        move->chain,
                        stance_at(move, move->chain.items[0], is_within),
                        {move->located.items, move->first, move->first},
                        move->earlier};
  for (uint32_t depth = move->first; depth < end; depth++)
    if (tw_crosses_effect(&passage, move->located.items[depth], tw_is_in_instruction(move->fiber, depth))) return false;
  return !tw_meets_past_effect(&passage);
}

static bool can_go_on_from(mover *move, tw_spot at, bool is_within) {
  if (!make_chain(move, at)) return false;
  trace_effects(move);
  return can_go_on(move, move->last + 1, is_within);
}

/* In what the list at this depth has become: after what has run, but before any effect that has not. */
static bool can_resume_in(mover *move, uint32_t depth) {
  tw_spot at = move->located.items[depth];
  uint32_t home = match_of(move, at.list);
  if (home == TW_NONE || !make_chain(move, tw_spot_at(home, tw_index_to_resume(move->carrier->matching, at))))
    return false;
  trace_effects(move);
  int64_t due = tw_first_due(&move->effects, home);
  if (due < move->chain.items->index) move->chain.items->index = due;
  return can_go_on(move, depth, false);
}

/* ---- Making the new frames ---- */

/* `like` is the old frame that it takes its room and the like from. */
static tw_value make_frame(const mover *move, const tw_spot *at, tw_value like, bool is_entered) {
  tw_arena *arena = move->arena;
  const tw_element *list = new_at(move, at->list);
  bool is_first = at == move->chain.items + move->chain.count - 1;
  tw_pairs frame = {0};
  tw_value role =
      is_first ? tw_value_get(move->frames.as.items[move->first], "role") : tw_word(tw_role_names[TW_ROLE_CALL]);
  if (list->block->key.length) {
    tw_put(arena, &frame, "role", role);
    tw_put(arena, &frame, "list", tw_string(list->block->key));
  } else {
    tw_put(arena, &frame, "branch", tw_integer(list->index));
  }
  tw_put(arena, &frame, "index", tw_integer(at->index));
  bool is_begun = is_entered || at != move->chain.items;
  tw_put(arena, &frame, "done", tw_done_from(arena, &move->effects, *at, is_begun));
  tw_put(arena, &frame, "room", tw_value_get(like, "room"));
  tw_put(arena, &frame, "skipped", tw_value_get(like, "skipped"));
  if (is_entered) tw_put(arena, &frame, "entered", tw_boolean(true));
  return tw_pairs_value(frame);
}

static bool repeats(const mover *move, uint32_t list) {
  const tw_element *element = new_at(move, list);
  return !element->block->key.length &&
         new_at(move, element->parent)->instruction->branches.items[element->index].repeats;
}

/* `last` is the depth of the old frame that the chain's last place stands for. */
static void add_frames(mover *move, uint32_t last, bool is_entered) {
  for (uint32_t level = 0; level < move->chain.count; level++) {
    const tw_spot *at = &move->chain.items[move->chain.count - 1 - level];
    bool is_last = at == move->chain.items;
    tw_value like = move->frames.as.items[is_last || move->first + level > last ? last : move->first + level];
    tw_items_add(move->arena, &move->made,
                 make_frame(move, at, like, is_last ? is_entered : !repeats(move, at[-1].list)));
  }
}

/* Leaves the fiber about to begin the instruction that its last frame stands on. */
static void stop_waiting(mover *move) {
  move->fiber =
      tw_without_wait(move->arena, move->fiber, move->made.count == 1 && tw_value_get(move->fiber, "script").length);
}

static uint32_t root_of(const tw_outline *outline, uint32_t number) {
  while (tw_element_at(outline, number)->parent != TW_NONE) number = tw_element_at(outline, number)->parent;
  return number;
}

/* Which options are offered is worked out anew after an edit nearby, since it may have changed their conditions, or the
 * generated ids that the save knows them by. A wait of another length begins again. */
static void refresh_wait(mover *move, uint32_t old, uint32_t new) {
  const tw_instruction *instruction = new_at(move, new)->instruction;
  bool is_reworded = old != TW_NONE && old_at(move, old)->traits.wording != new_at(move, new)->traits.wording;
  if (is_reworded && tw_text_is(tw_text_in(move->fiber, "awaits"), tw_wait_names[TW_AWAITS_TIME])) stop_waiting(move);
  if (old == TW_NONE || instruction->operation != TW_OP_CHOICE) return;
  if (old_at(move, root_of(move->old, old))->body == new_at(move, root_of(move->new, new))->body) return;
  tw_pairs removals = {0};
  TW_EACH(const tw_branch, branch, instruction->branches) {
    if (branch->option)
      tw_pairs_add(move->arena, &removals, instruction->operands.items[branch->option->offered].name,
                   tw_sequence(NULL, 0));
  }
  tw_value captured = tw_patch(move->arena, tw_value_get(move->fiber, "captured"), tw_pairs_value(removals));
  move->fiber = tw_replace_field(move->arena, move->fiber, "captured", captured);
}

static bool carry_segment(mover *move) {
  tw_spot at = move->located.items[move->last];
  bool is_within = tw_is_in_instruction(move->fiber, move->last), is_top = move->last + 1 == move->frames.length;
  tw_spot found = is_within ? find_within(move, at) : find_between(move, at);
  uint32_t new = is_list(move, found.list) ? tw_instruction_at(move->new, found) : TW_NONE;
  if (is_within && (new == TW_NONE || !is_same_menu(move, at, new) || !is_same_call(move, at, new))) return false;
  if (!can_go_on_from(move, found, is_within)) return false;
  add_frames(move, move->last, tw_is_set(move->frames.as.items[move->last], "entered"));
  if (is_within && is_top) refresh_wait(move, tw_instruction_at(move->old, at), new);
  return true;
}

/* The key of the named list that the segment is in. */
static tw_value list_of_segment(const mover *move) {
  uint32_t depth = move->first;
  while (depth && !tw_text_in(move->frames.as.items[depth], "list").length) depth--;
  tw_text key = tw_text_in(move->frames.as.items[depth], "list");
  return key.length ? tw_string(key) : tw_word(TW_START_KEY);
}

static void mark_gone(mover *move) {
  tw_pairs gone = {0};
  tw_put(move->arena, &gone, "gone", list_of_segment(move));
  tw_items_add(move->arena, &move->made, tw_pairs_value(gone));
}

/* Takes up the innermost list of the segment that is left. With none, its frame is marked as gone. */
static void resume_segment(mover *move) {
  for (uint32_t depth = move->last + 1; depth-- > move->first;) {
    if (!can_resume_in(move, depth)) continue;
    add_frames(move, depth, false);
    stop_waiting(move);
    return;
  }
  mark_gone(move);
}

static void note_lost_step(const mover *move) {
  tw_text step = tw_text_in(move->frames.as.items[0], "step");
  bool is_there = match_of(move, tw_instruction_at(move->old, move->located.items[0])) != TW_NONE;
  if (!is_there) tw_note_lost_step(move->carrier->restoring, move->script, step);
}

/* Whether an absent plugin has queued more than things to show. */
static bool waits_for_absent_plugin(const mover *move, tw_value frame) {
  tw_value steps = tw_list_in(frame, "steps");
  if (!tw_is_absent_plugin(move->carrier->restoring, tw_value_get(frame, "plugin"))) return false;
  for (int64_t index = tw_number_in(frame, "index"); index >= 0 && index < steps.length; index++)
    if (!tw_step_only_shows(tw_kind_of_step(steps.as.items[index]))) return true;
  return false;
}

/* A played list would go on as it was saved, and so spend marks that its new version does not have. */
static bool is_rewritten(const mover *move, tw_value frame) {
  uint32_t old = tw_written_list_of(move->old, frame);
  return old != TW_NONE && tw_written_list_of(move->new, frame) == TW_NONE && match_of(move, old) != TW_NONE;
}

/* Whether the frame at `depth` is a list within the instruction of the one below, in the same fiber. */
static bool continues_segment(const mover *move, uint32_t depth) {
  uint32_t list = move->located.items[depth].list, owner = list == TW_NONE ? TW_NONE : old_at(move, list)->parent;
  return owner != TW_NONE && owner == tw_instruction_at(move->old, move->located.items[depth - 1]);
}

typedef enum outcome { CARRIED, RESUMED, LOST } outcome;

static outcome give_up_segment(mover *move) {
  tw_restoring *restoring = move->carrier->restoring;
  if (move->script)
    note_lost_step(move);
  else if (move->channel.length)
    tw_note_dropped(restoring, TW_LOST_CHANNELS, move->channel);
  else if (!restoring->lost_list.length)
    restoring->lost_list = tw_string_text(list_of_segment(move));
  if (!runs_beside(move) && !restoring->is_last_resort) return LOST;
  resume_segment(move);
  return RESUMED;
}

static outcome carry_frames(mover *move) {
  for (move->first = 0; move->first < move->frames.length; move->first = move->last + 1) {
    tw_value frame = move->frames.as.items[move->last = move->first];
    if (move->located.items[move->first].list == TW_NONE) {
      bool is_named = tw_text_in(frame, "list").length && !tw_value_get(frame, "hash").length;
      if (is_named || is_rewritten(move, frame) || waits_for_absent_plugin(move, frame)) return give_up_segment(move);
      tw_items_add(move->arena, &move->made, frame);
      continue;
    }
    while (move->last + 1 < move->frames.length && continues_segment(move, move->last + 1)) move->last++;
    if (!carry_segment(move)) return give_up_segment(move);
  }
  return CARRIED;
}

static tw_spots places_of_foreground(tw_arena *arena, const tw_outline *outline, tw_value fibers) {
  for (uint32_t number = 0; number < fibers.length; number++)
    if (tw_is_foreground_fiber(fibers.as.items[number])) return tw_locate_fibers(arena, outline, fibers)[number].frames;
  return (tw_spots){0};
}

static void add_node_key(const mover *move, tw_items *keys, uint32_t new) {
  if (new != TW_NONE && tw_is_graph_node(new_at(move, new)))
    tw_items_add(move->arena, keys, tw_string(new_at(move, new)->block->key));
}

/* Follows the nodes that the fiber lists in this field from earlier patches, and adds `more`. */
static void carry_moved_nodes(mover *move, const char *field, tw_element_numbers more) {
  tw_value before = tw_list_in(move->fiber, field);
  tw_items keys = {0};
  for (uint32_t index = 0; index < before.length; index++)
    add_node_key(move, &keys, match_of(move, tw_node_with_key(move->old, before.as.items[index])));
  TW_EACH(const uint32_t, node, more) add_node_key(move, &keys, *node);
  if (keys.count || before.length)
    move->fiber = tw_replace_field(move->arena, move->fiber, field, tw_items_value(keys));
}

static outcome end_channel(mover *move) {
  tw_note_dropped(move->carrier->restoring, TW_LOST_CHANNELS, move->channel);
  move->made.count = 0;
  mark_gone(move);
  return RESUMED;
}

/* For a fiber whose frames are all carried. Where it may not go back, it is told of the nodes that have moved. */
static outcome carry_through_graph(mover *move) {
  const tw_carrier *carrier = move->carrier;
  tw_rewiring found = {0};
  tw_spots frames = {0};
  if (carrier->state != TW_NONE && !move->script && move->new->flow) {
    tw_value fiber = tw_replace_field(move->arena, move->fiber, "frames", tw_items_value(move->made));
    frames = tw_locate_frames(move->arena, move->new, fiber, move->new_below);
    found =
        tw_find_rewiring(move->arena, carrier->matching, tw_bit_of_place(carrier->state, move->channel_number), frames);
  }
  move->first = move->last;
  bool is_in_doubt = found.is_astray || (found.is_crossed && !carrier->allows_crossing);
  if (move->channel.length && found.is_astray) return end_channel(move);
  if (is_in_doubt && !move->channel.length && !carrier->restoring->is_last_resort) return give_up_segment(move);
  carry_moved_nodes(move, "had", found.repeated);
  carry_moved_nodes(move, "missed", tw_unavoidable_nodes(move->arena, move->new, found.skipped, frames));
  return CARRIED;
}

/* What the branches of a fiber need to know of it. */
typedef struct parent {
  const tw_script *script;
  tw_text channel;
  bool has_gone_on; /* it no longer waits for them */
} parent;

tw_value tw_carry_fibers(const tw_carrier *carrier, tw_value fibers) {
  tw_arena *arena = carrier->restoring->scratch;
  const tw_outline *old = carrier->matching->old;
  const tw_located_fiber *located = tw_locate_fibers(arena, old, fibers);
  parent *parents = TW_NEW_ARRAY(arena, parent, fibers.length);
  tw_spots earlier = places_of_foreground(arena, old, carrier->earlier_fibers);
  tw_value *carried = TW_NEW_ARRAY(arena, tw_value, fibers.length);
  for (uint32_t number = 0; number < fibers.length; number++) {
    tw_value fiber = carried[number] = fibers.as.items[number];
    int64_t above = tw_number_in(fiber, "parent");
    parent own = above >= 0 && above < number
                     ? parents[above]
                     : (parent){tw_names_get(&carrier->program->scripts, tw_text_in(fiber, "script")),
                                tw_text_in(fiber, "channel"), false};
    mover move = {carrier,
                  arena,
                  old,
                  carrier->matching->new,
                  fiber,
                  tw_list_in(fiber, "frames"),
                  own.script,
                  located[number].frames,
                  own.channel,
                  located[number].channel,
                  .new_below = tw_match_of(carrier->matching, located[number].below),
                  .earlier = earlier};
    /* Restoring says that a script is gone. */
    bool is_gone = !own.script && tw_value_get(fiber, "script").type != TW_NULL;
    outcome result = own.has_gone_on || is_gone ? RESUMED : carry_frames(&move);
    if (result == CARRIED) result = carry_through_graph(&move);
    if (result == LOST) return tw_null();
    parents[number] = (parent){own.script, own.channel, result == RESUMED};
    if (own.has_gone_on) carried[number] = tw_null();
    if (move.made.count) carried[number] = tw_replace_field(arena, move.fiber, "frames", tw_items_value(move.made));
  }
  return tw_without_dropped_fibers(arena, tw_sequence(carried, fibers.length));
}
