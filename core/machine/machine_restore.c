/* A save may be old, edited or damaged, so nothing in it is trusted until it is checked against the program. */
#include "machine/anchor.h"
#include "machine/machine_save.h"
#include <math.h>

typedef struct restorer {
  tw_machine *machine;
  tw_context *context;
  tw_restoring *restoring;
  tw_arena *scratch;
  TW_VECTOR(tw_fiber *) fibers;
  tw_text list_key; /* the nearest named list, for messages */
} restorer;

static _Noreturn void reject_damaged(const restorer *restore, const tw_node *node, const char *what) {
  tw_reject(restore->context, node, "the save is damaged: %s", what);
}

static _Noreturn void reject_lost_place(const restorer *restore, const tw_node *frame) {
  const tw_node *id = tw_child(frame, "id");
  const char *which = id ? tw_arena_print(restore->scratch, " (\"%.*s\")", TW_SHOW(id->written)).bytes : "";
  tw_reject(restore->context, frame, "the save stands inside \"%.*s\", which was edited, and its place there%s is gone",
            TW_SHOW(restore->list_key), which);
}

/* The fields that hosts count on in each kind of event which a save holds ready-made. */
static tw_value restore_event(const restorer *restore, const tw_node *event, const char *const *kinds) {
  static const struct {
    const char *kind, *key;
    tw_type type;
  } fields[] = {{"line", "text", TW_STRING},  {"line", "ms", TW_INTEGER},        {"present", "name", TW_STRING},
                {"room", "room", TW_STRING},  {"room", "name", TW_STRING},       {"error", "message", TW_STRING},
                {"error", "code", TW_STRING}, {"warning", "message", TW_STRING}, {"withdrawn", "closes", TW_INTEGER}};
  const char *kind =
      kinds[tw_expect_word(restore->context, tw_required(restore->context, event, "kind"), "event", kinds)];
  for (size_t index = 0; index < TW_COUNT(fields); index++)
    if (strcmp(fields[index].kind, kind) == 0)
      tw_expect(restore->context, tw_required(restore->context, event, fields[index].key), fields[index].type);
  if (tw_child(event, "ticket")) reject_damaged(restore, event, "a queued event has a ticket");
  return tw_node_to_value(restore->scratch, event);
}

static tw_value restore_steps(const restorer *restore, const tw_node *steps) {
  static const char *const kinds[] = {"line", "present", NULL}, *const ways[] = {"await", "post", "emit", NULL};
  TW_EACH_CHILD(step, tw_expect(restore->context, steps, TW_SEQUENCE)) {
    tw_allow_keys(restore->context, step, ways);
    if (tw_node_count(step) != 1) reject_damaged(restore, step, "a queued step must do one thing");
    if (tw_text_is(step->children->key, "emit"))
      tw_expect_text(restore->context, step->children);
    else
      restore_event(restore, step->children, kinds);
  }
  return tw_node_to_value(restore->scratch, steps);
}

static void place_in_named_list(restorer *restore, tw_frame *frame, const tw_node *node) {
  restore->list_key = tw_renamed(restore->restoring, tw_required_text(restore->context, node, "list"));
  frame->block = tw_names_get(&restore->machine->program->blocks, restore->list_key);
  if (!frame->block)
    tw_reject(restore->context, node, "the save stands inside \"%.*s\", which the content does not have",
              TW_SHOW(restore->list_key));
  frame->index = tw_find_anchor(restore->scratch, node, frame->block);
}

static void place_in_branch(restorer *restore, tw_frame *frame, const tw_node *node, const tw_fiber *fiber) {
  const tw_fiber *owner = fiber->depth ? fiber : fiber->parent;
  const tw_instruction *instruction = owner ? tw_frame_instruction(tw_top_frame(owner)) : NULL;
  if (!instruction || frame->role != TW_ROLE_LIST) reject_damaged(restore, node, "a branch of nothing");
  frame->index = tw_find_anchor_in_branch(restore->scratch, node, instruction, &frame->branch);
  if (frame->branch) frame->block = frame->branch->block;
}

static void restore_frame(restorer *restore, tw_fiber *fiber, const tw_node *node) {
  tw_context *context = restore->context;
  tw_frame frame = {.role =
                        (tw_role)tw_expect_word(context, tw_required(context, node, "role"), "role", tw_role_names)};
  frame.room = tw_restore_room(&restore->machine->world, tw_child(node, "room"));
  frame.entered = tw_optional_boolean(context, node, "entered");
  if (frame.role == TW_ROLE_QUEUE) {
    frame.steps = restore_steps(restore, tw_required(context, node, "steps"));
    frame.index = (uint32_t)tw_expect_integer(context, tw_required(context, node, "index"), 0, frame.steps.length);
  } else if (tw_child(node, "branch")) {
    place_in_branch(restore, &frame, node, fiber);
  } else {
    place_in_named_list(restore, &frame, node);
  }
  if (frame.index == TW_NONE) reject_lost_place(restore, node);
  if (frame.entered && frame.index == tw_frame_length(&frame)) reject_damaged(restore, node, "a finished list is busy");
  tw_push_frame(restore->machine, fiber, frame);
}

static bool can_wait_for(const tw_frame *frame, tw_wait_kind wait) {
  if (wait == TW_RUNNING || wait == TW_FAILED) return true;
  if (frame->index == tw_frame_length(frame)) return false;
  const tw_instruction *instruction = tw_frame_instruction(frame);
  if (!instruction)
    return wait == TW_AWAITS_HOST && tw_map_find(frame->steps.as.items[frame->index], tw_text_of("await"));
  if (wait == TW_AWAITS_HOST) return instruction->operation <= TW_OP_PRESENT;
  return instruction->operation == (wait == TW_AWAITS_TIME ? TW_OP_WAIT : TW_OP_PARALLEL);
}

static tw_value restore_operands(const restorer *restore, const tw_instruction *instruction, const tw_node *captured) {
  if (!instruction) return tw_null();
  tw_names saved = {0};
  TW_EACH_CHILD(node, tw_expect(restore->context, captured, TW_MAP)) {
    if (tw_is_collection(node->value)) reject_damaged(restore, node, "a captured value is a list or a map");
    tw_names_put(restore->scratch, &saved, node->key, (void *)node);
  }
  tw_items values = {0};
  TW_EACH(const tw_operand, operand, instruction->operands) {
    const tw_node *node = tw_names_get(&saved, operand->name);
    tw_items_add(restore->scratch, &values, node ? tw_node_to_value(restore->scratch, node) : tw_undefined());
  }
  return tw_items_value(values);
}

static void restore_ticket(const restorer *restore, tw_fiber *fiber, const tw_node *node) {
  static const char *const failures[] = {"error", NULL};
  tw_context *context = restore->context;
  fiber->ticket = tw_expect_integer(context, tw_required(context, node, "ticket"), 1, restore->machine->tickets);
  fiber->delivery = tw_optional_boolean(context, node, "sent") ? TW_TO_RESEND : TW_UNSENT;
  tw_value captured =
      fiber->wait == TW_FAILED
          ? restore_event(restore, tw_required(context, node, "captured"), failures)
          : restore_operands(restore, tw_frame_instruction(tw_top_frame(fiber)), tw_child(node, "captured"));
  tw_journal_assign(tw_journal_of(restore->machine), &fiber->captured, captured);
}

static tw_fiber *restore_parent(const restorer *restore, const tw_node *index) {
  if (!index) return NULL;
  if (!restore->fibers.count) reject_damaged(restore, index, "the first fiber has a parent");
  tw_fiber *parent =
      restore->fibers.items[tw_expect_integer(restore->context, index, 0, (int64_t)restore->fibers.count - 1)];
  if (parent->wait != TW_AWAITS_BRANCHES) reject_damaged(restore, index, "a branch whose parent does not wait for it");
  return parent;
}

static void restore_fiber(restorer *restore, const tw_node *node) {
  tw_context *context = restore->context;
  tw_fiber *fiber = tw_spawn(restore->machine, restore_parent(restore, tw_child(node, "parent")));
  *TW_PUSH(restore->scratch, restore->fibers) = fiber;
  const tw_node *frames = tw_expect(context, tw_required(context, node, "frames"), TW_SEQUENCE);
  TW_EACH_CHILD(frame, frames) restore_frame(restore, fiber, frame);
  if (!fiber->depth) reject_damaged(restore, frames, "a fiber has no frames");
  fiber->wait = (tw_wait_kind)tw_expect_word(context, tw_required(context, node, "awaits"), "wait", tw_wait_names);
  if (!can_wait_for(tw_top_frame(fiber), fiber->wait)) reject_lost_place(restore, &frames->children[fiber->depth - 1]);
  const tw_node *time = tw_child(node, "time"), *terms = tw_child_of_type(context, node, "terms", TW_SEQUENCE);
  if (time) fiber->time = fmax(-TW_LONGEST_TIME, fmin(TW_LONGEST_TIME, tw_as_double(tw_expect_numeric(context, time))));
  TW_EACH_CHILD(term, terms) tw_expect_text(context, term);
  tw_journal_assign(tw_journal_of(restore->machine), &fiber->terms, tw_node_to_value(restore->scratch, terms));
  if (tw_has_ticket(fiber)) restore_ticket(restore, fiber, node);
}

static void check_branches_exist(const restorer *restore, const tw_node *fibers) {
  TW_EACH(tw_fiber *, parent, restore->fibers) {
    const tw_fiber *branch = *parent;
    while (branch && branch->parent != *parent) branch = branch->next;
    if (!branch && (*parent)->wait == TW_AWAITS_BRANCHES)
      reject_damaged(restore, fibers, "a fiber waits for no branch");
  }
}

void tw_machine_restore(tw_machine *machine, tw_restoring *restoring, const tw_node *save) {
  static const char *const posted[] = {"present", "room", "autosave", "end", "withdrawn", "warning", NULL};
  tw_context *context = machine->context;
  restorer restore = {.machine = machine, .context = context, .restoring = restoring, .scratch = restoring->scratch};
  machine->tickets = tw_expect_integer(context, tw_required(context, save, "tickets"), 0, TW_LARGEST_COUNT);
  const tw_node *fibers = tw_expect(context, tw_required(context, save, "fibers"), TW_SEQUENCE);
  TW_EACH_CHILD(node, fibers) restore_fiber(&restore, node);
  check_branches_exist(&restore, fibers);
  tw_items outbox = {0};
  TW_EACH_CHILD(event, tw_expect(context, tw_required(context, save, "outbox"), TW_SEQUENCE))
    tw_items_add(restore.scratch, &outbox, restore_event(&restore, event, posted));
  tw_journal_assign(tw_journal_of(machine), &machine->outbox, tw_items_value(outbox));
}
