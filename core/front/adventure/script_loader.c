/* What runs in the background, step by step: scripts, routes and the animations of props. */
#include "adventure/play/stage.h"
#include "base/number.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/events.h"
#include "machine/scripts.h"
#include <math.h>

typedef tw_adventure_compiler compiler;

/* Adds a step to a script, and gives the branch that it runs. */
static tw_branch *add_step(compiler *compile, const tw_script *script, tw_position position, tw_text id,
                           tw_script_step step) {
  tw_script_step *kept = TW_NEW(compile->arena, tw_script_step);
  *kept = step;
  tw_instruction *instruction = tw_add_instruction(compile->program, (tw_block *)script->block, TW_OP_STEP, position);
  instruction->as.step = kept;
  instruction->traits = (tw_traits){tw_trait_of(id), .flags = TW_LOCAL_ID | (step.changes_state ? TW_HAS_EFFECT : 0)};
  instruction->id = id;
  tw_branch *branch = tw_add_branch(compile->program, instruction, tw_text_of("do"));
  if (script->kind != TW_ANIMATION) branch->block->trace = script->block->key;
  return branch;
}

/* ---- Routes. A route is a script whose steps walk one character about, from room to room. ---- */

typedef struct route_compiler {
  compiler *compile;
  const tw_script *script;
  const tw_character *character;

  const tw_thing *actor; /* in the room that the route has reached */
  tw_names ids;
} route_compiler;

static tw_branch *add_route_step(route_compiler *route, const tw_node *node, tw_text id, tw_script_step step) {
  step.room = route->actor->room->index;
  step.in_place = tw_is_in_room(route->compile, route->character, route->actor->room);
  return add_step(route->compile, route->script, node->position, id, step);
}

static void add_leg(route_compiler *route, const tw_node *node, tw_text id, tw_leg leg) {
  tw_leg *kept = TW_NEW(route->compile->arena, tw_leg);
  *kept = leg;
  kept->figure = route->actor;
  tw_block *block = add_route_step(route, node, id, (tw_script_step){0})->block;
  tw_add_performance(route->compile->program, block, node->position, &tw_setting_off, kept);
  tw_add_performance(route->compile->program, block, node->position, &tw_striding, kept);
}

static void compile_walk(route_compiler *route, const tw_node *node, tw_text id) {

  const tw_room *room = route->actor->room;
  const tw_node *where = tw_child(node, "walk");
  tw_leg leg = {0};
  if (!tw_node_is(where, TW_STRING))
    leg.point = tw_point_of(where);
  else if (room->has_layout)
    leg.point = *(const tw_point *)tw_resolve(route->compile, where, "point", "names", &room->points);
  add_leg(route, node, id, leg);
}

typedef struct posture {
  const tw_thing *figure;
  tw_value facing, pose;
} posture;

static bool take_posture(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const posture *taken = data;
  if (taken->facing.length) tw_face(machine, fiber, taken->figure, taken->facing);
  if (!tw_value_identical(taken->pose, tw_aspect_of(machine, taken->figure, TW_POSE)))
    tw_pose(machine, fiber, taken->figure, taken->pose);
  return true;
}

static void add_posture(route_compiler *route, tw_block *block, const tw_node *node, posture taken, const char *id) {
  static const tw_behaviour posing = {"posture", .perform = take_posture};
  posture *kept = TW_NEW(route->compile->arena, posture);
  *kept = taken;
  tw_add_performance(route->compile->program, block, node->position, &posing, kept)->id = tw_text_of(id);
  tw_last_instruction(block)->traits.wording = tw_trait_of(tw_text_of(id));
}

/* The pose lasts as long as the wait. */
static void compile_wait(route_compiler *route, const tw_node *node, tw_text id) {
  double milliseconds = tw_get_number(node, "wait", 0);
  posture taken = {route->actor, tw_get_value(node, "face"), tw_get_value(node, "pose")};
  tw_block *block = add_route_step(route, node, id, (tw_script_step){0})->block;
  add_posture(route, block, node, taken, "take");
  tw_add_instruction(route->compile->program, block, TW_OP_WAIT, node->position)->as.milliseconds =
      ceil(milliseconds / TW_ROUTE_BEAT) * TW_ROUTE_BEAT;
  if (taken.pose.length) add_posture(route, block, node, (posture){.figure = route->actor}, "leave");
}

static void compile_passage(route_compiler *route, const tw_node *node, tw_text id) {
  compiler *compile = route->compile;
  const tw_node *name = tw_child(node, "exit");
  const tw_thing *exit = tw_resolve(compile, name, "exit", "passes", &route->actor->room->things[TW_HOTSPOT]);
  if (!exit->leads_to)
    tw_reject(compile->context, name,
              TW_FAULT("exit-needed", "\"{name:%s}\" is a hotspot, not an exit", "name one of the room's \"exits\""),
              exit->id.bytes);
  const tw_thing *arriving = tw_expect_actor_for(compile, name, exit->leads_to, route->character);
  add_leg(route, node, id, (tw_leg){.exit = exit});
  tw_branch *branch = add_route_step(route, node, tw_arena_print(compile->arena, "%s/pass", id.bytes),
                                     (tw_script_step){.changes_state = true});
  branch->condition = exit->is_open;
  tw_add_move(compile, branch->block, node->position, arriving, exit->arrival);
  route->actor = arriving;
}

static void compile_deed(route_compiler *route, const tw_node *node, tw_text id) {
  static const tw_scene busy;
  compiler *compile = route->compile;
  const char *script = route->script->id.bytes;
  tw_script_step step = {.needs_idle = true, .changes_state = true};
  tw_block *block = add_route_step(route, node, tw_arena_print(compile->arena, "%s/do", id.bytes), step)->block;
  block->scene = &busy;
  tw_compile_list(compile, block, tw_child(node, "do"),
                  (tw_list_path){TW_PATH(compile, "game:route.%s.%s", script, id.bytes),
                                 TW_TEXT_PATH(compile, "scripts.%s.route.steps[%u].do", script, route->ids.count - 1)});
}

static void compile_route_step(route_compiler *route, const tw_node *node) {
  compiler *compile = route->compile;
  /* The steps after a faulty one are in no known room. */
  if (tw_is_faulty(node)) tw_unwind(compile->context);
  tw_text id = tw_get_text(node, "id");
  if (tw_names_find(&route->ids, id) != TW_NONE)
    tw_reject(
        compile->context, tw_child(node, "id"),
        TW_FAULT("name-duplicate", "this route already has a step \"{name:%s}\"", "rename or remove one of the two"),
        id.bytes);
  tw_names_intern(compile->scratch, &route->ids, id);
  if (tw_child(node, "walk"))
    compile_walk(route, node, id);
  else if (tw_child(node, "wait"))
    compile_wait(route, node, id);
  else
    compile_passage(route, node, id);
  if (tw_child(node, "do")) compile_deed(route, node, id);
}

static void refuse_rival(compiler *compile, const tw_script *script, const tw_node *node) {
  TW_EACH(const tw_name, name, compile->program->scripts) {
    const tw_script *other = name->item;
    if (other != script && !other->is_manual && !script->is_manual &&
        tw_text_equal(other->character, script->character))
      tw_reject(compile->context, node,
                TW_FAULT("route-rival",
                         "\"{character:%s}\" already follows the route \"{other:%s}\"; make one of the two \"manual\"",
                         "make one of the two \"manual\""),
                script->character.bytes, other->id.bytes);
  }
}

static void compile_route(compiler *compile, tw_script *script, const tw_node *node) {
  tw_context *context = compile->context;
  const tw_node *from = tw_child(node, "from"), *steps = tw_child(node, "steps");
  route_compiler route = {compile, script, tw_expect_mover(compile, tw_child(node, "who"), "follows"), .actor = NULL};
  const tw_thing *first = route.actor =
      tw_expect_actor_for(compile, from, tw_expect_room(compile, from, "begins"), route.character);
  script->character = route.character->speaker->id;
  refuse_rival(compile, script, node);

  TW_EACH_CHILD(step, steps) compile_route_step(&route, step);
  if (script->loops && route.actor != first)
    tw_reject(context, steps,
              TW_FAULT("route-not-closed", "this route loops, so it must end in \"{first:%s}\", not in \"{last:%s}\"",
                       "add the steps that lead back to \"{first}\""),
              first->room->id.bytes, route.actor->room->id.bytes);
}

/* ---- Scripts, which have a step for each of their commands ---- */

static tw_script *new_script(compiler *compile, tw_text id, enum tw_script_kind kind) {
  tw_script *script = tw_names_item(compile->arena, &compile->program->scripts, id, sizeof *script);
  *script = (tw_script){kind, id, tw_program_block(compile->program, TW_SCRIPT_KEY, TW_SHOW(id)),
                        .room = compile->room && kind != TW_ROUTE ? compile->room->index : TW_NONE};
  return script;
}

static bool release(tw_machine *machine, tw_fiber *fiber, const void *event) {
  (void)fiber;
  tw_release_scripts(machine, tw_text_of(event));
  return true;
}

/* This comes before any listener is compiled, so that an event moves scripts on first. */
static void await_event(compiler *compile, const tw_node *name) {
  static const tw_behaviour releasing = {"release", .perform = release};
  tw_block *listeners = tw_program_block(compile->program, TW_EVENT_KEY, TW_SHOW(name->written));
  if (!listeners->instructions.count)
    tw_add_performance(compile->program, listeners, name->position, &releasing, name->written.bytes);
}

void tw_declare_script(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_text id = tw_expect_string(compile, tw_child(node, "id"));
  const tw_node *route = tw_any_child(node, "route");
  bool is_route = tw_node_is(route, TW_MAP) || tw_is_faulty(route);
  if (tw_names_get(&compile->program->scripts, id)) tw_reject_duplicate(compile, "script", tw_child(node, "id"));
  tw_entry_mark(tw_note_id(compile, "script", node), "is_route", is_route);
  new_script(compile, id, is_route ? TW_ROUTE : TW_SCRIPT);
  tw_names_put(compile->scratch, &compile->script_nodes, id, (void *)node);
  tw_names_put(compile->arena, &compile->adventure->script_ids, id, tw_names_get(&compile->program->scripts, id));
  TW_EACH_CHILD(command, tw_child(node, "do")) {
    if (tw_node_is(tw_child(command, "waitEvent"), TW_STRING)) await_event(compile, tw_child(command, "waitEvent"));
  }
}

typedef struct step_compiler {
  compiler *compile;
  const tw_script *script;
  const tw_node *ids;
  uint32_t count; /* of the steps so far */
} step_compiler;

/* A step that waits is not compiled as a command, so of all its fields only that one is validated. */
static void compile_waiting_step(compiler *compile, tw_branch *branch, tw_script_step *step, const tw_node *node) {
  const tw_node *event = tw_child(node, "waitEvent"), *condition = tw_child(node, "waitUntil");
  tw_note_command(compile, node, event ? event : condition);
  tw_note_name(compile, "event", "hears", event);
  if (tw_child(node, "if"))
    tw_warn(compile->program, tw_key_position(tw_child(node, "if")),
            TW_FAULT("field-ignored", "\"{id:%s}\" is ignored in a step that waits",
                     "remove it, or give the script a \"while\""),
            "if");
  if (event)
    step->awaited_event = tw_expect_string(compile, event);
  else
    branch->condition = tw_try_condition(compile, tw_validate_part(compile, condition, &tw_condition_type), "branch");
}

static void compile_step(void *user, const tw_node *node) {
  step_compiler *steps = user;
  compiler *compile = steps->compile;
  const tw_script *script = steps->script;
  uint32_t index = steps->count++;
  tw_text id =
      index < tw_node_count(steps->ids) ? tw_claim_stable_id(compile, &steps->ids->children[index]) : (tw_text){0};
  tw_branch *branch = add_step(compile, script, node->position, id, (tw_script_step){.room = TW_NONE});
  tw_instruction *instruction = &script->block->instructions.items[script->block->instructions.count - 1];
  tw_script_step *step = (tw_script_step *)instruction->as.step;
  instruction->fingerprint = tw_hash_number(instruction->fingerprint, tw_hash_command(node));
  uint32_t changes_before = compile->state_changes;
  bool waits = tw_child(node, "waitEvent") || tw_child(node, "waitUntil");
  if (waits) instruction->traits.condition = tw_trait_of_node(node);
  /* To wait for it twice, or not at all, would change the game too. */
  if (waits) instruction->traits.flags |= TW_HAS_EFFECT;
  if (waits)
    compile_waiting_step(compile, branch, step, node);
  else
    tw_compile_command(
        compile, branch->block, tw_validate_part(compile, node, &tw_command_type),
        (tw_list_path){TW_PATH(compile, "%s:script.%s", compile->scope.bytes, script->id.bytes),
                       TW_TEXT_PATH(compile, "%sscripts.%s.do", compile->text_scope.bytes, script->id.bytes)});
  if (branch->block->instructions.count)
    instruction->traits.kind = tw_kind_of_instruction(branch->block->instructions.items);
  step->changes_state = compile->state_changes > changes_before;
}

static void compile_steps(compiler *compile, const tw_script *script, const tw_node *node) {
  tw_context *context = compile->context;
  const tw_node *list = tw_child(node, "do");
  const tw_node *ids = tw_child(node, "stepIds");
  if (!list) return;
  if (!ids && compile->demands_ids && !tw_is_faulty(tw_any_child(node, "stepIds")))
    tw_complain(context, "InvalidDefinition", node->position,
                TW_FAULT("step-ids-missing", "in schema 3, a script needs \"stepIds\"",
                         "give \"stepIds\" one unique id for each command of \"do\""));
  if (ids && tw_node_count(ids) != tw_node_count(list))
    tw_complain(context, "InvalidDefinition", ids->position,
                TW_FAULT("step-ids-miscounted", "there are {ids:%u} \"stepIds\" for {commands:%u} commands",
                         "give \"stepIds\" one unique id for each command of \"do\""),
                tw_node_count(ids), tw_node_count(list));
  uint32_t errors_before = context->error_count;
  compile->at.list = ++compile->list_count;
  compile->at.depth++;
  tw_try_children(compile, list, compile_step, &(step_compiler){compile, script, ids, 0});
  tw_entry_mark(compile->at.within, "has_sound_steps", context->error_count == errors_before);
}

void tw_compile_script(void *user, const tw_node *node) {
  compiler *compile = user;
  const tw_node *id = tw_child(node, "id");
  /* Its fault was reported when it was declared. */
  if (!id || tw_names_get(&compile->script_nodes, id->written) != node) return;
  tw_script *script = tw_names_get(&compile->program->scripts, id->written);
  tw_note_within(compile, tw_find_definition(compile, "script", id->written));
  script->loops = tw_get_boolean(node, "loop");
  script->is_manual = tw_get_boolean(node, "manual");
  tw_entry_mark(compile->at.within, "loops", script->loops);
  tw_entry_mark(compile->at.within, "is_manual", script->is_manual);
  script->condition = tw_try_guard(compile, tw_child(node, "while"), "script");
  if (script->kind == TW_SCRIPT)
    compile_steps(compile, script, node);
  else if (compile->room)
    tw_reject(compile->context, node,
              TW_FAULT("route-in-room", "a route belongs among the game's scripts, not a room's",
                       "move it to the game's \"scripts\""));
  else
    compile_route(compile, script, tw_remains(tw_any_child(node, "route")));
}

/* ---- Animations. One that plays once is a list, and one that loops is a script that the host never sees. ---- */

enum { MOST_FRAMES = 100000 };

typedef struct frame {
  const tw_thing *prop;
  const tw_animation *animation;
  uint32_t index; /* TW_NONE after the last */
} frame;

/* An animation that was stopped or replaced shows no more frames, though their commands still run. */
static bool show_frame(tw_machine *machine, tw_fiber *fiber, const void *data) {
  const frame *shown = data;
  const tw_animation *animation = shown->animation;
  if (!tw_text_equal(tw_string_text(tw_aspect_of(machine, shown->prop, TW_POSE)), animation->name)) return true;
  if (shown->index == TW_NONE) {
    tw_stop_animation(machine, fiber, shown->prop);
    return true;
  }
  tw_value image = animation->frames.as.items[shown->index];
  tw_set_aspect(machine, shown->prop, TW_IMAGE, image);
  if (animation->loop || tw_top_frame(fiber)->skipped) return true;
  tw_pairs arguments = tw_about(machine, "prop", shown->prop);
  tw_put(&machine->scratch, &arguments, "frame", tw_integer(shown->index));
  tw_put(&machine->scratch, &arguments, "img", image);
  tw_notify(machine, fiber, "frame", arguments);
  return true;
}

uint32_t tw_expect_frame(tw_context *context, const tw_node *node) {
  tw_value number;
  size_t read = tw_read_number(node->key, &number);
  if (!read || read < node->key.length || number.type != TW_INTEGER || number.as.integer < 0 ||
      number.as.integer > MOST_FRAMES)
    tw_raise(context, "InvalidDefinition", tw_key_position(node),
             TW_FAULT("frame-invalid", "\"{frame:%s}\" is not a frame's number, which counts from 0",
                      "write a whole number"),
             node->key.bytes);
  return (uint32_t)number.as.integer;
}

void tw_declare_animation(compiler *compile, tw_thing *prop, const tw_node *node) {
  tw_note_key(compile, "animation", node);
  const tw_node *frames = tw_child(node, "frames");
  tw_animation made = {node->key, tw_node_to_value(compile->arena, frames),
                       .frames_per_second = tw_get_number(node, "fps", TW_USUAL_FRAME_RATE)};
  tw_text key = tw_arena_print(compile->arena, "anim:%s.%s.%s", compile->scope.bytes, prop->id.bytes, node->key.bytes);
  if (tw_get_boolean(node, "loop")) {
    tw_script *loop = new_script(compile, key, TW_ANIMATION);
    loop->loops = loop->is_manual = true;
    made.loop = loop;
  } else {
    made.block = tw_program_block(compile->program, "%s", key.bytes);
  }
  *(tw_animation *)tw_names_item(compile->arena, &prop->animations, node->key, sizeof made) = made;
}

static void add_frame(compiler *compile, tw_block *block, tw_position position, frame shown) {
  static const tw_behaviour showing = {"frame", .perform = show_frame};
  frame *kept = TW_NEW(compile->arena, frame);
  *kept = shown;
  tw_instruction *instruction = tw_add_performance(compile->program, block, position, &showing, kept);
  instruction->fingerprint = tw_hash_number(instruction->fingerprint, shown.index);
  instruction->traits.wording = tw_join_traits(shown.index, 0);
}

static void check_frame_commands(compiler *compile, const tw_animation *animation, const tw_node *list) {
  if (tw_expect_frame(compile->context, list) >= animation->frames.length)
    tw_raise(compile->context, "InvalidDefinition", tw_key_position(list),
             TW_FAULT("frame-out-of-range", "the frames of \"{animation:%s}\" are 0 to {last:%u}",
                      "write a frame from 0 to {last}"),
             animation->name.bytes, animation->frames.length - 1);
  TW_EACH_SOUND(command, list) {
    if (animation->loop && !tw_child(command, "sfx") && !tw_child(command, "shake"))
      tw_reject(compile->context, command,
                TW_FAULT("frame-command-forbidden",
                         "the frames of an animation that loops can run only \"sfx\" and \"shake\"",
                         "move this command, or remove \"loop\""));
  }
}

void tw_compile_animation(compiler *compile, const tw_thing *prop, const tw_node *node) {
  const tw_animation *animation = tw_names_get(&prop->animations, node->key);
  if (!animation) return;
  tw_compiler_position outside = compile->at;
  tw_note_within(compile, tw_find_definition(compile, "animation", node->key));
  const char *room = compile->scope.bytes, *id = prop->id.bytes, *name = node->key.bytes;
  const tw_node *lists = tw_child(node, "at");
  TW_EACH_CHILD(list, lists) check_frame_commands(compile, animation, list);
  tw_block *block = (tw_block *)animation->block;
  if (animation->loop)
    block = add_step(compile, animation->loop, node->position, tw_text_of("frames"), (tw_script_step){.room = TW_NONE})
                ->block;
  for (uint32_t index = 0; index < animation->frames.length; index++) {
    add_frame(compile, block, node->position, (frame){prop, animation, index});
    TW_EACH_CHILD(list, lists) {
      if (tw_expect_frame(compile->context, list) != index) continue;
      tw_compile_list(compile, block, list,
                      (tw_list_path){TW_PATH(compile, "%s:prop.%s.%s.%u", room, id, name, index),
                                     TW_TEXT_PATH(compile, "room:%s/props.%s.anims.%s.at[%u]", room, id, name, index)});
    }
    tw_instruction *pause = tw_add_instruction(compile->program, block, TW_OP_WAIT, node->position);
    pause->as.milliseconds = 1000 / animation->frames_per_second;
    pause->fingerprint = tw_hash_number(pause->fingerprint, index);
  }
  if (!animation->loop) add_frame(compile, block, node->position, (frame){prop, animation, TW_NONE});
  compile->at = outside;
}
