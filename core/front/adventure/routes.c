/* A route is a script whose steps walk one character about, from room to room. */
#include "adventure/play/stage.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/scripts.h"
#include <math.h>

typedef tw_adventure_compiler compiler;

typedef struct route_compiler {
  compiler *compile;
  const tw_script *script;
  const tw_character *character;

  const tw_thing *actor; /* in the room that the route has reached */
  tw_names ids;
} route_compiler;

static tw_branch *add_step(route_compiler *route, const tw_node *node, tw_text id, tw_script_step step) {
  step.room = route->actor->room->index;
  step.in_place = tw_is_in_room(route->compile, route->character, route->actor->room);
  return tw_add_step(route->compile, route->script, node->position, id, step);
}

static void add_leg(route_compiler *route, const tw_node *node, tw_text id, tw_leg leg) {
  tw_leg *kept = TW_NEW(route->compile->arena, tw_leg);
  *kept = leg;
  kept->figure = route->actor;
  tw_block *block = add_step(route, node, id, (tw_script_step){0})->block;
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
}

/* The pose lasts as long as the wait. */
static void compile_wait(route_compiler *route, const tw_node *node, tw_text id) {
  double milliseconds = tw_get_number(node, "wait", 0);
  posture taken = {route->actor, tw_get_value(node, "face"), tw_get_value(node, "pose")};
  tw_block *block = add_step(route, node, id, (tw_script_step){0})->block;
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
  tw_branch *branch = add_step(route, node, tw_arena_print(compile->arena, "%s/pass", id.bytes),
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
  tw_block *block = add_step(route, node, tw_arena_print(compile->arena, "%s/do", id.bytes), step)->block;
  block->scene = &busy;
  tw_compile_list(compile, block, tw_child(node, "do"),
                  (tw_list_path){TW_PATH(compile, "game:route.%s.%s", script, id.bytes),
                                 TW_TEXT_PATH(compile, "scripts.%s.steps[%u].do", script, route->ids.count - 1)});
}

static void compile_step(route_compiler *route, const tw_node *node) {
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

void tw_compile_route(compiler *compile, tw_script *script, const tw_node *node) {
  tw_context *context = compile->context;
  const tw_node *from = tw_child(node, "from"), *steps = tw_child(node, "steps");
  route_compiler route = {compile, script, tw_expect_mover(compile, tw_child(node, "who"), "follows"), .actor = NULL};
  const tw_thing *first = route.actor =
      tw_expect_actor_for(compile, from, tw_expect_room(compile, from, "begins"), route.character);
  script->character = route.character->speaker->id;
  refuse_rival(compile, script, node);

  TW_EACH_CHILD(step, steps) compile_step(&route, step);
  if (script->loops && route.actor != first)
    tw_reject(context, steps,
              TW_FAULT("route-not-closed", "this route loops, so it must end in \"{first:%s}\", not in \"{last:%s}\"",
                       "add the steps that lead back to \"{first}\""),
              first->room->id.bytes, route.actor->room->id.bytes);
}
