/* Moving between nodes, and saliency. A node is a frame of the conversation: its first, or a call for a detour. */
#include "document/shape.h"
#include "front/yarn/compiler.h"
#include "machine/chance.h"

/* A visit counts when its node is left. Gives back `depth`, from which the frames are about to go. */
static uint32_t leave_from(tw_machine *machine, const tw_fiber *fiber, uint32_t depth) {
  /* Only a save that was tampered with can put a node outside a conversation. */
  if (depth == TW_NONE)
    tw_raise(machine->context, "StoryError", TW_NOWHERE,
             TW_FAULT("conversation-missing", "no conversation is running", ""));
  for (uint32_t index = depth; index < fiber->depth; index++) {
    const tw_yarn_node *node = fiber->frames[index].block ? fiber->frames[index].block->owner : NULL;
    if (node && node->is_tracked) tw_count_up(&machine->world, node->visits);
  }
  return depth;
}

static const tw_block *destination(tw_machine *machine, const tw_transfer *transfer) {
  if (transfer->node) return transfer->node->block;
  tw_text name = tw_string_text(tw_evaluate_expression(machine, transfer->name));
  const tw_yarn_node *node = tw_names_get(&transfer->program->nodes, name);
  if (!node) tw_reject_unknown(machine->context, TW_NOWHERE, "node", name, &transfer->program->nodes);
  return node->block;
}

static bool jump(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_block *block = destination(machine, data);
  tw_jump(machine, fiber, leave_from(machine, fiber, tw_depth_below_story(fiber)), block);
  return false;
}

static bool detour(tw_machine *machine, tw_fiber *fiber, const void *data) {
  tw_enter(machine, fiber, destination(machine, data), TW_ROLE_CALL);
  return false;
}

static bool go_back(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  tw_unwind_frames(machine, fiber, leave_from(machine, fiber, tw_depth_below_node(fiber)));
  return false;
}

static bool stop(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)data;
  tw_unwind_frames(machine, fiber, leave_from(machine, fiber, tw_depth_below_story(fiber)));
  return false;
}

/* A proof tells counts of views apart only up to here, since one member may be seen without end while another waits. */
static const tw_precision few_views = {4, .period = 1};

static int64_t views_beyond(const tw_world *world, const tw_candidate *one, const tw_candidate *other) {
  int64_t views = tw_count_in(world, one->views, &few_views), others = tw_count_in(world, other->views, &few_views);
  if (world->watcher && (double)(views < others ? views : others) >= few_views.ceiling)
    world->watcher->simplify(world->watcher,
                             "members of this group that were seen 4 times or more were taken as equals");
  return views - others;
}

/* Above 0 if `one` is the more salient, and 0 if the strategy cannot tell them apart. */
static int64_t compare(const tw_machine *machine, const tw_candidate *one, const tw_candidate *other) {
  if (machine->saliency == TW_SALIENCY_FIRST) return 0;
  int64_t fewer_views = machine->saliency == TW_SALIENCY_BEST ? 0 : views_beyond(&machine->world, other, one);
  return fewer_views ? fewer_views : one->complexity - other->complexity;
}

/* Only differences between counts are looked at, so a proof clears counts that are level. */
static void count_view(tw_world *world, const tw_candidates *candidates, const tw_candidate *picked) {
  tw_count_up(world, picked->views);
  if (!world->watcher) return;
  TW_EACH(const tw_candidate, candidate, *candidates) {
    if (candidate != picked && views_beyond(world, candidate, picked)) return;
  }
  TW_EACH(const tw_candidate, candidate, *candidates) tw_world_set(world, candidate->views, tw_null());
}

static bool pick(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const tw_candidates *candidates = data;
  TW_VECTOR(const tw_candidate *) best = {0};
  TW_EACH(const tw_candidate, candidate, *candidates) {
    if (!tw_holds(machine, candidate->condition)) continue;
    int64_t lead = best.count ? compare(machine, candidate, best.items[0]) : 0;
    if (lead > 0) best.count = 0;
    if (lead >= 0) *TW_PUSH(&machine->scratch, best) = candidate;
  }
  if (!best.count) return true;
  tw_chance chance = tw_logic_chance(machine);
  const tw_candidate *picked =
      best.items[machine->saliency == TW_SALIENCY_RANDOM && best.count > 1 ? chance.below(chance.user, best.count) : 0];
  if (machine->saliency == TW_SALIENCY_RANDOM || machine->saliency == TW_SALIENCY_LEAST_SEEN)
    count_view(&machine->world, candidates, picked);
  tw_enter_branch(machine, fiber,
                  &tw_frame_instruction(tw_top_frame(fiber))->branches.items[picked - candidates->items]);
  return false;
}

const tw_behaviour tw_jumping = {"yarn jump", .perform = jump}, tw_detouring = {"yarn detour", .perform = detour},
                   tw_returning = {"yarn return", .perform = go_back}, tw_stopping = {"yarn stop", .perform = stop},
                   tw_picking = {"yarn pick", .perform = pick, .only_shows = true};
