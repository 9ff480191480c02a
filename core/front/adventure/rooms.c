#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

enum { USUAL_FLOOR = 395, USUAL_ENTRY_HEIGHT = 360 };

void tw_declare_room(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_program *program = compile->program;
  tw_text id = tw_expect_string(compile, tw_child(node, "id"));
  if (tw_names_get(&program->schema.rooms, id)) tw_reject_duplicate(compile, "room", tw_child(node, "id"));
  tw_index_tree(compile, node, TW_PATH(compile, "%s/", id.bytes));
  tw_note_within(compile, tw_note_id(compile, "room", node));
  tw_note_text_field(compile->at.within, "label", tw_child(node, "name"));
  tw_note_name(compile, "music", "plays", tw_child(node, "music"));
  const tw_node *hero = tw_child(node, "hero"), *music = tw_child(node, "music");
  tw_room *room = TW_NEW(compile->arena, tw_room);
  *room = (tw_room){compile->adventure,
                    program->schema.rooms.count,
                    id,
                    tw_name_in(compile, node, id),
                    .decor = tw_node_to_value(compile->arena, tw_child(node, "decor")),
                    .music = tw_node_is(music, TW_STRING) ? music->value : tw_null(),
                    .hides_player = tw_node_is(hero, TW_BOOLEAN) && !hero->value.as.boolean,
                    .floor = USUAL_FLOOR,
                    .width = TW_SCREEN_WIDTH,
                    .default_entry = {TW_SCREEN_WIDTH / 2.0, USUAL_ENTRY_HEIGHT, true}};
  compile->adventure->has_music |= room->music.length > 0;
  tw_names_put(compile->arena, &program->schema.rooms, id, room);
  tw_names_put(compile->scratch, &compile->room_nodes, id, (void *)node);
  /* Declared in step with the rooms, so that a room's index is also that of its count of visits. */
  tw_declare_cell(compile->arena, &program->schema, TW_VISITS, id);
  TW_APPEND(compile->arena, program->entrances, const tw_block *, tw_program_block(program, "enter:%s", id.bytes));
  tw_declare_shown_name(program, tw_text_of("room"), id, room->name);
}

void tw_for_each_room(compiler *compile, tw_node_work work) {
  TW_EACH(const tw_name, name, compile->room_nodes) {
    compile->room = tw_names_get(&compile->program->schema.rooms, name->text);
    compile->scope = compile->room->id;
    compile->text_scope = TW_TEXT_PATH(compile, "room:%s/", compile->scope.bytes);
    tw_note_within(compile, tw_find_definition(compile, "room", name->text));
    tw_try_node(compile, name->item, work, compile);
    tw_note_within(compile, compile->game);
  }
  compile->room = NULL;
  compile->scope = tw_text_of("game");
  compile->text_scope = tw_text_of("");
}

static void compile_look(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_room *room = compile->room;
  tw_expect_term(compile, tw_key_node(compile, node), "describes");
  tw_block *look = tw_compile_look(compile, TW_PATH(compile, "look.%s.%s", room->id.bytes, node->key.bytes), node,
                                   TW_TEXT_PATH(compile, "%slook.%s", compile->text_scope.bytes, node->key.bytes));
  tw_names_put(compile->arena, &room->looks, node->key, look);
}

typedef struct hint_compiler {
  compiler *compile;
  tw_instruction *hints;
} hint_compiler;

static void compile_hint(void *user, const tw_node *node) {
  const hint_compiler *owner = user;
  compiler *compile = owner->compile;
  tw_instruction *hints = owner->hints;
  tw_note_within(compile, tw_note_id(compile, "hint", node));
  const tw_expression *until = tw_try_condition(compile, tw_child(node, "until"), "hint");
  const char *room = compile->scope.bytes;
  uint32_t index = hints->branches.count;
  tw_text path = tw_element_path(compile, TW_TEXT_PATH(compile, "%shints", compile->text_scope.bytes), node);
  tw_branch *branch = tw_add_branch(compile->program, hints, tw_string_text(tw_get_value(node, "id")));
  branch->condition = until ? tw_operation_on(compile->arena, TW_NOT, until, NULL) : NULL;
  branch->block->trace = tw_arena_print(compile->arena, "hint:%s/%u", room, index);
  tw_add_line_list(compile, branch->block, tw_child(node, "lines"),
                   (tw_line_list){compile->hint_voice,
                                  {.path = TW_TEXT_PATH(compile, "%s.lines", path.bytes)},
                                  TW_CYCLE,
                                  TW_PATH(compile, "hint.%s.%u", room, index)});
}

static void compile_hints(void *user, const tw_node *node) {
  compiler *compile = user;
  const tw_node *list = tw_child(node, "hints");
  tw_block *block = tw_program_block(compile->program, "hint:%s", compile->room->id.bytes);
  tw_instruction *hints = tw_add_instruction(compile->program, block, TW_OP_IF, node->position);
  tw_try_children(compile, list, compile_hint, &(hint_compiler){compile, hints});
  tw_block *none = tw_add_branch(compile->program, hints, tw_text_of("no hint"))->block;
  tw_add_instruction(compile->program, none, TW_OP_RUN, node->position)->as.target = compile->no_hint;
  compile->room->hint = block;
}

static void compile_entrance(void *user, const tw_node *commands) {
  compiler *compile = user;
  const char *id = compile->scope.bytes;
  tw_block *block = tw_program_block(compile->program, "enter:%s", id);
  if (!commands) return;
  block->trace = tw_arena_print(compile->arena, "rule:%s/enter", id);
  tw_note_within(compile, tw_note_key(compile, "arrival", commands));
  tw_compile_list(compile, block, commands,
                  (tw_list_path){TW_PATH(compile, "%s:enter", id), TW_TEXT_PATH(compile, "room:%s/onEnter", id)});
}

void tw_compile_room(void *user, const tw_node *node) {
  compiler *compile = user;

  tw_complete_label(compile, compile->room->name, node,
                    (tw_text_setting){TW_TEXT_PATH(compile, "%sname", compile->text_scope.bytes), .is_still = true});
  tw_try_node(compile, node, compile_hints, compile);
  tw_try_node(compile, node, tw_compile_things, compile);
  tw_try_children(compile, tw_child(node, "look"), compile_look, compile);
  tw_try_children(compile, tw_child(node, "on"), tw_compile_rule, compile);
  tw_try_children(compile, tw_child(node, "exits"), tw_compile_exit, compile);
  tw_try_children(compile, tw_child(node, "talk"), tw_compile_talk_menu, compile);
  tw_try_children(compile, tw_child(node, "events"), tw_compile_listener, compile);
  tw_try_node(compile, tw_child(node, "onEnter"), compile_entrance, compile);
  tw_try_children(compile, tw_child(node, "scripts"), tw_compile_script, compile);
}
