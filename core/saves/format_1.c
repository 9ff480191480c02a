#include "saves/format_1.h"

#include "machine/machine_save.h"
#include "saves/anchor.h"
#include "saves/patch.h"

typedef struct converter {
  tw_machine *machine;
  tw_restoring *restoring;
  tw_anchoring anchoring;
  tw_arena *arena;
} converter;

/* ---- Names ---- */

/* The one name in `names` that `others` lacks; empty if there is none, or several. */
static tw_text only_name_missing(tw_arena *scratch, tw_value names, tw_value others) {
  tw_names known = {0};
  for (uint32_t index = 0; index < others.length; index++)
    tw_names_intern(scratch, &known, tw_string_text(others.as.items[index]));
  tw_text missing = {0};
  for (uint32_t index = 0; index < names.length; index++) {
    if (tw_names_find(&known, tw_string_text(names.as.items[index])) != TW_NONE) continue;
    if (missing.length) return (tw_text){0};
    missing = tw_string_text(names.as.items[index]);
  }
  return missing;
}

/* One story gone and one new is taken to be a file that was renamed. */
static void follow_renamed_story(const tw_migrating *migrating, tw_value now, const tw_node *save) {
  tw_arena *scratch = migrating->scratch;
  const tw_node *saved = tw_child_of_type(scratch->context, save, "stories", TW_SEQUENCE);
  TW_EACH_CHILD(name, saved) tw_expect_text(scratch->context, name);
  tw_value then = tw_node_to_value(scratch, saved);
  tw_text old_name = only_name_missing(scratch, then, now), new_name = only_name_missing(scratch, now, then);
  if (saved && old_name.length && new_name.length) tw_rename_story(migrating, save, old_name, new_name);
}

/* Options of one room that read alike had one mark between them. */
static tw_value mark_namesakes(const converter *convert, tw_value seen) {
  TW_EACH(const tw_name, name, convert->machine->program->schema.cells[TW_SEEN]) {
    size_t end = tw_text_find(name->text, tw_text_of(TW_NAMESAKE_MARK));
    const tw_value *shared = end == TW_ABSENT ? NULL : tw_map_find(seen, tw_text_slice(name->text, 0, end));
    if (shared) seen = tw_replace_field(convert->arena, seen, name->text.bytes, *shared);
  }
  return seen;
}

static void note_gone_variables(const converter *convert, const tw_node *save) {
  TW_EACH_CHILD(variable, convert->restoring->lacks_plugins ? NULL : tw_child(save, "variables")) {
    bool is_engines = tw_text_starts(variable->key, tw_text_of(TW_YARN_KEY "/"));
    if (!is_engines && !tw_names_get(&convert->machine->program->schema.variables_by_key, variable->key))
      tw_note_dropped(convert->restoring, "variables", tw_name_of_variable(variable->key));
  }
}

/* ---- Frames ---- */

/* How far the frames of one fiber have been converted. */
typedef struct stack {
  const tw_script *script;
  const tw_node *nodes; /* the frames as saved */
  tw_value captured;
  tw_items frames;
  const tw_instruction *instruction; /* that the last frame stands on, or NULL */
  tw_value step;                     /* the same for a queue */
  uint32_t named;                    /* the depth of the last frame that names its list, or TW_NONE */
  uint32_t restart;                  /* where the last frame would begin again, so as to run no effect twice */
  bool has_owed;                     /* the last frame has gone back for effects that were moved before its place */
  tw_value plugin;                   /* the first that a frame needs */
} stack;

static const char *const anchor_keys[] = {"hash", "shape", "id", "fingerprint", "twin", "finished", NULL};

/* A rule with no id has a hash of its condition in its key, and a migration may have changed the names in that. */
static const tw_block *find_rule_again(const converter *convert, const tw_node *frame, tw_text key) {
  size_t end = tw_text_starts(key, tw_text_of("rule:")) ? tw_text_find(key, tw_text_of(" #")) : TW_ABSENT;
  if (!convert->anchoring.is_migrated || end == TW_ABSENT) return NULL;
  return tw_find_list(&convert->anchoring, frame, &convert->machine->program->blocks, tw_text_slice(key, 0, end + 2));
}

/* Whether a Yarn menu has one of the options that were on offer. Those are the names of its operands. */
static bool offers_one_of(const tw_instruction *menu, tw_value captured) {
  TW_EACH(const tw_operand, operand, menu->operands) {
    if (tw_map_find(captured, operand->name)) return true;
  }
  return false;
}

/* A Yarn menu whose first option has changed is found by the statement before it, and may then be another menu. It is
 * the same only if it has an option that was on offer, or a branch just like the one that was taken. */
static uint32_t check_menu(const converter *convert, const stack *made, const tw_node *frame, const tw_block *block,
                           uint32_t index) {
  const tw_instruction *menu = index < block->instructions.count ? &block->instructions.items[index] : NULL;
  const tw_option *first = menu && menu->operation == TW_OP_CHOICE ? menu->branches.items->option : NULL;
  if (!first || !first->is_always_listed || !tw_child(frame, "id") ||
      tw_text_equal(tw_child(frame, "id")->written, menu->id))
    return index;
  const tw_node *above = tw_node_next(made->nodes, frame);
  TW_EACH(const tw_branch, branch, menu->branches) {
    if (above && tw_value_identical(tw_get_value(above, "hash"), tw_hash_of_block(convert->arena, branch->block)))
      return index;
  }
  if (above) return TW_NONE;
  if (!made->captured.length || offers_one_of(menu, made->captured)) return index;
  TW_EACH(const tw_instruction, other, block->instructions) {
    if (other->operation == TW_OP_CHOICE && offers_one_of(other, made->captured))
      return (uint32_t)(other - block->instructions.items);
  }
  return TW_NONE;
}

/* Effects that have run and now lie ahead are passed over. For those that were due and now lie behind, the frame goes
 * back, and passes over what is between. It cannot from within an instruction that has effects of its own. */
static tw_value mind_crossing(const converter *convert, stack *made, const tw_node *node, const tw_block *block,
                              tw_value frame) {
  uint32_t index = (uint32_t)tw_number_in(frame, "index");
  tw_crossed_run run = tw_find_crossed_run(&convert->anchoring, node, block, index);
  bool is_owed = run.first < index, loops = made->script && made->script->loops && !made->frames.count;
  if (!run.count || loops) return frame;
  if (run.is_in_doubt ||
      (is_owed && tw_node_next(made->nodes, node) && tw_has_effect(&block->instructions.items[index]))) {
    tw_value named = made->named < made->frames.count ? made->frames.items[made->named] : frame;
    convert->restoring->lost_list =
        tw_text_in(named, "list").length ? tw_text_in(named, "list") : tw_text_of(TW_START_KEY);
    return frame;
  }
  tw_items done = {0};
  for (uint32_t each = is_owed ? run.first + run.count : run.first; each < (is_owed ? index : run.first + run.count);
       each++)
    if (is_owed || tw_has_effect(&block->instructions.items[each]))
      tw_items_add(convert->arena, &done, tw_integer(each));
  if (run.swapped) tw_items_add(convert->arena, &done, tw_integer(run.swapped));
  if ((made->has_owed = is_owed)) made->restart = run.first;
  return tw_replace_field(convert->arena, frame, "done", tw_items_value(done));
}

/* Adds the frame. False if its place is gone; then it has added it all the same, if its list is named and
 * exists. */
static bool convert_frame(const converter *convert, stack *made, const tw_node *node) {
  tw_arena *arena = convert->arena;
  tw_value frame = tw_without_fields(arena, tw_node_to_value(arena, node), anchor_keys);
  const tw_block *block = NULL;
  uint32_t index = TW_NONE;
  if (tw_child(node, "steps")) {
    made->step = tw_item_at(tw_list_in(frame, "steps"), (uint64_t)tw_number_in(frame, "index"));
    made->instruction = NULL;
    tw_items_add(arena, &made->frames, frame);
    return true;
  }
  if (tw_child(node, "branch")) {
    const tw_branch *branch = NULL;
    if (!made->instruction) tw_reject(arena->context, node, TW_SAVE_DAMAGED, "a branch of nothing");
    if ((index = tw_find_anchor_in_branch(&convert->anchoring, node, made->instruction, &branch)) == TW_NONE)
      return false;
    if ((index = check_menu(convert, made, node, branch->block, index)) == TW_NONE) return false;
    frame = tw_replace_field(arena, frame, "branch", tw_integer(branch - made->instruction->branches.items));
    block = branch->block;
  } else {
    tw_text key = tw_required_text(arena->context, node, "list");
    if (!(block = tw_block_of_frame(convert->machine, key, made->step))) block = find_rule_again(convert, node, key);
    made->named = block ? made->frames.count : TW_NONE;
    if (!block) return false;
    frame = tw_replace_field(arena, frame, "list", tw_string(tw_arena_copy(arena, block->key)));
    index = check_menu(convert, made, node, block, tw_find_anchor(&convert->anchoring, node, block));
  }
  made->restart = tw_index_after_effects(&convert->anchoring, node, block, index);
  frame = tw_replace_field(arena, frame, "index", tw_integer(index == TW_NONE ? 0 : index));
  if (index != TW_NONE) frame = mind_crossing(convert, made, node, block, frame);
  tw_items_add(arena, &made->frames, frame);
  made->instruction = index < block->instructions.count ? &block->instructions.items[index] : NULL;
  made->step = tw_null();
  return index != TW_NONE;
}

/* Leaves the fiber about to begin the instruction at `index` of the frame at `depth`. */
static tw_value begin_at(const converter *convert, tw_value fiber, stack *made, uint32_t depth, int64_t index) {
  tw_arena *arena = convert->arena;
  tw_value *frame = &made->frames.items[depth];
  *frame = tw_replace_field(arena, tw_replace_field(arena, *frame, "entered", tw_null()), "index", tw_integer(index));
  made->frames.count = depth + 1;
  return tw_without_wait(arena, fiber, made->script && !depth);
}

/* If its step is there, a script begins that again. Else it goes back by as many steps as it may have lost before that
 * one. */
static tw_value resume_script(const converter *convert, tw_value fiber, stack *made, const tw_node *lost,
                              bool has_step) {
  if (has_step) return begin_at(convert, fiber, made, 0, tw_number_in(made->frames.items[0], "index"));
  const tw_node *id = tw_child(lost, "id");
  tw_note_lost_step(convert->restoring, made->script, id ? id->written : (tw_text){0});
  if (tw_value_get(fiber, "off").type == TW_NULL && tw_value_get(fiber, "paused").type == TW_NULL)
    fiber = tw_replace_field(convert->arena, fiber, "onRoute", tw_boolean(true));
  int64_t count = made->script->block->instructions.count,
          removed = tw_count_saved_steps(&convert->anchoring, lost) - count;
  int64_t index = tw_optional_integer(convert->arena->context, lost, "index", 0, TW_LARGEST_COUNT, 0) -
                  (removed > 1 ? removed - 1 : 0);
  return begin_at(convert, fiber, made, 0, index < 0 ? 0 : index < count ? index : count);
}

/* The save has no earlier state, so the innermost list that is left goes on from after the effects that it has had. If
 * the named list is gone or a plugin's, it is over. */
static tw_value give_up(const converter *convert, tw_value fiber, stack *made, const tw_node *lost, uint32_t depth) {
  tw_arena *arena = convert->arena;
  if (made->script && made->frames.count && made->named == 0)
    return resume_script(convert, fiber, made, lost, depth > 0);
  if (made->named != TW_NONE && !made->plugin.length) {
    convert->restoring->lost_list = tw_text_in(made->frames.items[made->named], "list");
    return begin_at(convert, fiber, made, made->frames.count - 1, made->restart);
  }
  tw_pairs gone = {0};
  tw_put(arena, &gone, "gone", tw_child(lost, "list") ? tw_child(lost, "list")->value : tw_word(TW_START_KEY));
  tw_put(arena, &gone, "plugin", made->plugin);
  made->frames.count = depth;
  tw_items_add(arena, &made->frames, tw_pairs_value(gone));
  return fiber;
}

/* `*top` comes as the instruction whose branch the fiber is, and goes as the one that its own branches are of. */
static tw_value convert_fiber(const converter *convert, tw_value fiber, const tw_node *node,
                              const tw_instruction **top) {
  stack made = {tw_names_get(&convert->machine->program->scripts, tw_text_in(fiber, "script")), .instruction = *top,
                .named = TW_NONE};
  const tw_node *frames = tw_child(node, "frames");
  made.nodes = frames;
  made.captured = tw_value_get(fiber, "captured");
  *top = NULL;
  if (!tw_node_is(frames, TW_SEQUENCE) || (!made.script && tw_child(node, "script"))) return fiber;
  TW_EACH_CHILD(frame, frames) {
    if (!made.plugin.length) made.plugin = tw_optional_text(convert->arena->context, frame, "plugin");
    bool is_found = convert_frame(convert, &made, frame);
    if (made.has_owed) break;
    if (is_found) continue;
    fiber = give_up(convert, fiber, &made, frame, (uint32_t)(frame - frames->children));
    made.instruction = NULL;
    break;
  }
  if (made.has_owed) fiber = begin_at(convert, fiber, &made, made.frames.count - 1, made.restart);
  *top = made.has_owed ? NULL : made.instruction;
  return tw_replace_field(convert->arena, fiber, "frames", tw_items_value(made.frames));
}

static tw_value convert_fibers(const converter *convert, tw_value fibers, tw_position position) {
  const tw_node *nodes = tw_node_of_value(convert->arena, fibers, position);
  const tw_instruction **tops = TW_NEW_ARRAY(convert->arena, const tw_instruction *, fibers.length);
  tw_items converted = {0};
  for (uint32_t number = 0; number < fibers.length; number++) {
    int64_t parent = tw_number_in(fibers.as.items[number], "parent");
    bool is_branch = parent >= 0 && parent < number;
    if (is_branch) tops[number] = tops[parent];
    tw_items_add(convert->arena, &converted,
                 is_branch && !tops[number]
                     ? tw_null()
                     : convert_fiber(convert, fibers.as.items[number], &nodes->children[number], &tops[number]));
  }
  return tw_without_dropped_fibers(convert->arena, tw_items_value(converted));
}

tw_carried tw_carry_format_1(tw_machine *machine, tw_restoring *restoring, tw_items migrations, tw_value stories,
                             const tw_node *save) {
  tw_arena *arena = restoring->scratch;
  tw_migrating migrating = {arena, machine->program, migrations, .is_format_1 = true};
  converter convert = {machine, restoring, {arena, migrations.count > 0}, arena};
  /* A played list is compiled for whatever room the player is in, and it makes no odds which. */
  if (machine->program->schema.rooms.count) machine->world.room = 0;
  follow_renamed_story(&migrating, stories, save);
  tw_migrate_state(&migrating, save);
  note_gone_variables(&convert, save);
  tw_value state = tw_node_to_value(arena, save), fibers = tw_value_get(state, "fibers");
  state = tw_replace_field(arena, state, "seen", mark_namesakes(&convert, tw_value_get(state, "seen")));
  if (fibers.type != TW_SEQUENCE) return (tw_carried){state, tw_null()};
  tw_value absent = tw_take_absent_scripts(machine->program, restoring, &fibers);
  return (tw_carried){tw_replace_field(arena, state, "fibers", convert_fibers(&convert, fibers, save->position)),
                      absent.length ? tw_replace_field(arena, tw_null(), "fibers", absent) : tw_null()};
}
