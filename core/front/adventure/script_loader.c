/* Background scripts: a step for each of their commands. */
#include "front/adventure/adventure_compiler.h"
#include "machine/scripts.h"

typedef tw_adventure_compiler compiler;

tw_script *tw_new_script(compiler *compile, tw_text id, enum tw_script_kind kind) {
  tw_script *script = tw_names_item(compile->arena, &compile->program->scripts, id, sizeof *script);
  *script = (tw_script){kind, id, tw_program_block(compile->program, TW_SCRIPT_KEY, TW_SHOW(id)),
                        .room = compile->room && kind != TW_ROUTE ? compile->room->index : TW_NONE};
  return script;
}

tw_branch *tw_add_step(compiler *compile, const tw_script *script, tw_position position, tw_text id,
                       tw_script_step step) {
  tw_script_step *kept = TW_NEW(compile->arena, tw_script_step);
  *kept = step;
  tw_instruction *instruction = tw_add_instruction(compile->program, (tw_block *)script->block, TW_OP_STEP, position);
  instruction->as.step = kept;
  instruction->id = id;
  tw_branch *branch = tw_add_branch(compile->program, instruction, tw_text_of("do"));
  if (script->kind != TW_ANIMATION) branch->block->trace = script->block->key;
  return branch;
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
  tw_new_script(compile, id, is_route ? TW_ROUTE : TW_SCRIPT);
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
} step_compiler;

/* A step that waits is not compiled as a command, so of all its fields only that one is validated. */
static void compile_waiting_step(compiler *compile, tw_branch *branch, tw_script_step *step, const tw_node *node) {
  const tw_node *event = tw_child(node, "waitEvent"), *condition = tw_child(node, "waitUntil");
  tw_note_command(compile, node, event ? event : condition);
  tw_note_name(compile, "event", "hears", event);
  if (tw_child(node, "if")) tw_warn(compile->program, tw_key_position(tw_child(node, "if")), TW_FAULT("field-ignored", "\"{id:%s}\" is ignored in a step that waits", "remove it, or give the script a \"while\""), "if");
if (event)
    step->awaited_event = tw_expect_string(compile, event);
  else
    branch->condition = tw_try_condition(compile, tw_validate_part(compile, condition, &tw_condition_type), "branch");
}

static void compile_step(void *user, const tw_node *node) {
  const step_compiler *steps = user;
  compiler *compile = steps->compile;
  const tw_script *script = steps->script;
  uint32_t index = compile->at.member;
  tw_text id =
      index < tw_node_count(steps->ids) ? tw_claim_stable_id(compile, &steps->ids->children[index]) : (tw_text){0};
  tw_branch *branch = tw_add_step(compile, script, node->position, id, (tw_script_step){.room = TW_NONE});
  tw_instruction *instruction = &script->block->instructions.items[script->block->instructions.count - 1];
  tw_script_step *step = (tw_script_step *)instruction->as.step;
  instruction->fingerprint = tw_hash_number(instruction->fingerprint, tw_hash_command(node));
  uint32_t changes_before = compile->state_changes;
  if (tw_child(node, "waitEvent") || tw_child(node, "waitUntil"))
    compile_waiting_step(compile, branch, step, node);
  else
    tw_compile_command(
        compile, branch->block, tw_validate_part(compile, node, &tw_command_type),
        (tw_list_path){TW_PATH(compile, "%s:script.%s", compile->scope.bytes, script->id.bytes),
                       TW_TEXT_PATH(compile, "%sscripts.%s.do", compile->text_scope.bytes, script->id.bytes)});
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
  tw_entry_mark(compile->at.within, "has_steps", true);
  compile->at.list = ++compile->list_count;
  compile->at.depth++;
  tw_try_children(compile, list, compile_step, &(step_compiler){compile, script, ids});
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
    tw_compile_route(compile, script, tw_remains(tw_any_child(node, "route")));
}
