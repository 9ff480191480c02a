#include "adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

static void declare_hotspot(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_target *target = TW_NEW(compile->arena, tw_target);
  *target = (tw_target){.id = node->key, .name = tw_name_in(compile, node, node->key)};
  tw_names_put(compile->arena, &compile->room->targets, target->id, target);
  tw_names_intern(compile->arena, &compile->adventure->terms, target->id);
  tw_text entity_type = tw_arena_print(compile->scratch, TW_TARGET_TYPE, compile->room->id.bytes);
  tw_declare_shown_name(compile->program, entity_type, target->id, target->name);
}

void tw_declare_room(void *user, const tw_node *node) {
  static const char *const unsupported[] = {"props", "actors", "exits", "talk", "scripts", NULL};
  compiler *compile = user;
  tw_program *program = compile->program;
  tw_text id = tw_required_text(compile->context, node, "id");
  if (tw_names_get(&program->schema.rooms, id))
    tw_reject(compile->context, tw_child(node, "id"), "there is already a room \"%s\"", id.bytes);
  tw_room *room = compile->room = TW_NEW(compile->arena, tw_room);
  *room = (tw_room){.index = program->schema.rooms.count, .id = id, .name = tw_name_in(compile, node, id)};
  tw_names_put(compile->arena, &program->schema.rooms, id, room);
  /* Declared in step with the rooms, so that a room's index is also that of its count of visits. */
  tw_declare_cell(compile->arena, &program->schema, TW_VISITS, id);
  TW_APPEND(compile->arena, program->entrances, const tw_block *, tw_program_block(program, "enter:%s", id.bytes));
  tw_declare_shown_name(program, tw_text_of("room"), id, room->name);
  tw_check_children(compile->context, tw_child_of_type(compile->context, node, "hotspots", TW_MAP), declare_hotspot,
                    compile);
  tw_refuse_unsupported(compile->context, node, unsupported);
}

static void compile_visibility(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_target *target = tw_names_get(&compile->room->targets, node->key);
  if (target) target->visible = tw_compile_condition(compile, tw_child(node, "visible"));
}

const tw_block *tw_compile_look(compiler *compile, tw_text key, const tw_node *lines) {
  tw_block *block = tw_program_block(compile->program, "%s", key.bytes);
  tw_selection cycle = {TW_CYCLE, tw_declare_cell(compile->arena, &compile->program->schema, TW_COUNTERS, key)};
  tw_add_line_list(compile, block, lines, (tw_line_setting){.speaker = compile->program->hero}, cycle);
  return block;
}

static void compile_look(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_room *room = compile->room;
  if (!tw_names_get(&room->targets, node->key) && !tw_names_get(&compile->program->schema.items, node->key))
    tw_reject_unknown(compile->context, tw_key_position(node), "hotspot or item", node->key, &room->targets);
  tw_text key = tw_arena_print(compile->scratch, "look.%s.%s", room->id.bytes, node->key.bytes);
  tw_names_put(compile->arena, &room->looks, node->key, (void *)tw_compile_look(compile, key, node));
}

static void compile_hint(compiler *compile, tw_instruction *hints, const tw_node *node) {
  const tw_expression *until = tw_compile_condition(compile, tw_required(compile->context, node, "until"));
  tw_text key = tw_arena_print(compile->scratch, "hint.%s.%u", compile->room->id.bytes, hints->branches.count);
  tw_selection cycle = {TW_CYCLE, tw_declare_cell(compile->arena, &compile->program->schema, TW_COUNTERS, key)};
  tw_branch *branch =
      tw_add_branch(compile->program, hints, tw_string_text(tw_optional_text(compile->context, node, "id")));
  branch->condition = tw_operation_on(compile->arena, TW_NOT, until, NULL);
  tw_add_line_list(compile, branch->block, tw_required(compile->context, node, "lines"),
                   (tw_line_setting){.speaker = compile->hint_voice}, cycle);
}

static void compile_hints(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_block *block = tw_program_block(compile->program, "hint:%s", compile->room->id.bytes);
  tw_instruction *hints = tw_add_instruction(compile->program, block, TW_OP_IF, node->position);
  TW_EACH_CHILD(hint, tw_child_of_type(compile->context, node, "hints", TW_SEQUENCE))
    compile_hint(compile, hints, hint);
  tw_block *none = tw_add_branch(compile->program, hints, tw_text_of("no hint"))->block;
  tw_add_instruction(compile->program, none, TW_OP_RUN, node->position)->as.target = compile->no_hint;
  compile->room->hint = block;
}

void tw_compile_room(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_context *context = compile->context;
  const tw_node *id = tw_child(node, "id");
  tw_room *room = compile->room = id ? tw_names_get(&compile->program->schema.rooms, id->written) : NULL;
  /* Its fault was reported when it was declared. */
  if (!room || room->hint) return;
  compile->scope = room->id;
  tw_check_node(context, node, compile_hints, compile);
  tw_check_children(context, tw_child(node, "hotspots"), compile_visibility, compile);
  tw_check_children(context, tw_child_of_type(context, node, "look", TW_MAP), compile_look, compile);
  tw_compile_rules(compile, &room->rules, tw_child(node, "on"));
  tw_compile_listeners(compile, tw_child(node, "events"));
  tw_compile_commands(compile, tw_program_block(compile->program, "enter:%s", room->id.bytes),
                      tw_child(node, "onEnter"), tw_arena_print(compile->scratch, "%s:enter", room->id.bytes));
}
