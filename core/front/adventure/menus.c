/* Options, and the menu of topics that talking to an actor opens. */
#include "front/adventure/adventure_compiler.h"
#include "machine/events.h"

typedef tw_adventure_compiler compiler;

tw_text tw_option_name(compiler *compile, const tw_instruction *choice, tw_text id, tw_text text) {
  if (id.length) return id;
  uint32_t namesakes = 0;
  tw_text stem = TW_PATH(compile, "text:%.*s#", TW_SHOW(text));
  TW_EACH(const tw_branch, earlier, choice->branches) namesakes += tw_text_starts(earlier->name, stem);
  return tw_arena_print(compile->arena, "%s%u", stem.bytes, namesakes + 1);
}

tw_branch *tw_add_option(compiler *compile, tw_instruction *choice, tw_text name, const tw_node *text,
                         tw_text_setting setting, const tw_expression *condition, tw_option option) {
  tw_option *kept = TW_NEW(compile->arena, tw_option);
  *kept = option;
  kept->offered = choice->operands.count;
  tw_add_operand(compile->program, choice, name,
                 tw_both(compile->arena, condition, tw_constant(compile->arena, tw_boolean(true))));
  setting.prefix = TW_PATH(compile, "%s/", name.bytes);
  setting.is_guarded = true;
  kept->wording = tw_compile_text(compile, &choice->operands, text, setting);
  tw_branch *branch = tw_add_branch(compile->program, choice, name);
  branch->option = kept;
  return branch;
}

static bool autosave(tw_machine *machine, tw_fiber *fiber, const void *data) {
  (void)fiber, (void)data;
  tw_post(machine, tw_plain_event(&machine->scratch, "autosave"));
  return true;
}

typedef struct menu_compiler {
  compiler *compile;

  const tw_thing *actor;
  tw_instruction *choice;
} menu_compiler;

static void compile_topic(void *user, const tw_node *node) {
  static const tw_behaviour autosaving = {"autosave", .perform = autosave};
  const menu_compiler *menu = user;
  compiler *compile = menu->compile;
  const char *room = compile->scope.bytes, *actor = menu->actor->id.bytes;
  uint32_t index = compile->at.member;
  tw_note_within(compile, tw_note_id(compile, "topic", node));
  tw_entry_set_text(compile->at.within, "actor", menu->actor->id);
  tw_note_text_field(compile->at.within, "label", tw_child(node, "topic"));
  tw_text text = tw_expect_string(compile, tw_child(node, "topic")), id = tw_claim_id(compile, node, "a topic");
  tw_text known_as = id.length ? id : TW_PATH(compile, "%s.%s.%u", room, actor, index);
  tw_text seen = id.length ? TW_PATH(compile, "topic.%s", id.bytes) : known_as;
  tw_text path = tw_element_path(compile, TW_TEXT_PATH(compile, "room:%s/talk.%s", room, actor), node);
  tw_text_setting setting = {.path = TW_TEXT_PATH(compile, "%s.topic", path.bytes)};
  tw_option option = {.id = tw_get_value(node, "id"), .seen = tw_seen(compile, seen)};
  tw_branch *branch =
      tw_add_option(compile, menu->choice, tw_option_name(compile, menu->choice, id, text), tw_child(node, "topic"),
                    setting, tw_try_guard(compile, tw_child(node, "if"), "topic"), option);
  branch->repeats = true;
  tw_block *block = branch->block;
  block->trace = tw_arena_print(compile->arena, "topic:%s", known_as.bytes);
  tw_add_line(compile, block, tw_child(node, "topic"), &tw_controlled_player, setting)->id = option.id;
  tw_compile_list(compile, block, tw_child(node, "do"),
                  (tw_list_path){TW_PATH(compile, "%s:talk.%s.%u", room, actor, index),
                                 TW_TEXT_PATH(compile, "%s.do", path.bytes)});
  tw_add_seen_mark(compile, block, seen, node);
  tw_add_performance(compile->program, block, node->position, &autosaving, NULL);
}

static void compile_hug(const menu_compiler *menu, const tw_node *request) {
  compiler *compile = menu->compile;
  const tw_speaker *speaker = menu->actor->character->speaker;
  const tw_node *reply = tw_child(tw_child(tw_child(compile->root, "characters"), speaker->id.bytes), "hug");
  tw_text_setting setting = {.path = tw_text_of("globalTalk/hug")};
  tw_branch *branch = tw_add_option(compile, menu->choice, tw_text_of("/hug"), request, setting, NULL, (tw_option){0});
  branch->repeats = true;
  tw_add_line(compile, branch->block, request, &tw_controlled_player, setting);
  branch->block->instructions.items[0].id = tw_text_of("request");
  tw_add_line(compile, branch->block, reply ? reply : tw_supplied_text(compile, "\u2665", "\u2665"), speaker,
              (tw_text_setting){.path = TW_TEXT_PATH(compile, "char:%s/hug", speaker->id.bytes)});
  branch->block->instructions.items[1].id = tw_text_of("reply");
}

static void compile_farewell(const menu_compiler *menu, const tw_node *shared) {
  compiler *compile = menu->compile;
  const tw_node *option = tw_child(shared, "bye"), *line = tw_child(shared, "byeLine");
  tw_text_setting setting = {tw_text_of("globalTalk/bye"), .french = option ? NULL : "Au revoir."};
  if (!option) option = tw_supplied_text(compile, "Goodbye.", setting.french);
  tw_block *block =
      tw_add_option(compile, menu->choice, tw_text_of("/bye"), option, setting, NULL, (tw_option){0})->block;
  if (line)
    tw_add_line(compile, block, line, &tw_controlled_player,
                (tw_text_setting){.path = tw_text_of("globalTalk/byeLine")});
}

void tw_compile_talk_menu(void *user, const tw_node *node) {
  static const tw_scene conversation = {.stops_routes = true};
  compiler *compile = user;
  tw_room *room = compile->room;
  tw_thing *actor = tw_names_get(&room->things[TW_ACTOR], node->key);
  if (!actor) actor = tw_names_get(&room->things[TW_PLAYER], node->key);
  if (compile->indexer) tw_note_name(compile, "actor", "names", tw_key_node(compile, node));
  if (!actor) tw_reject_unknown(compile->context, tw_key_position(node), "actor", node->key, &room->things[TW_ACTOR]);
  tw_block *block = tw_program_block(compile->program, "talk:%s.%s", room->id.bytes, actor->id.bytes);
  block->scene = &conversation;
  block->trace = block->key;
  actor->talk = block;
  menu_compiler menu = {compile, actor, tw_add_instruction(compile->program, block, TW_OP_CHOICE, node->position)};
  tw_pairs details = {0};
  tw_put(compile->arena, &details, "talk", tw_string(actor->id));
  menu.choice->as.details = tw_pairs_value(details);
  tw_try_children(compile, node, compile_topic, &menu);
  const tw_node *shared = tw_validate_part(compile, tw_child(compile->root, "globalTalk"), &tw_global_talk_type);
  if (tw_child(shared, "hug")) compile_hug(&menu, tw_child(shared, "hug"));
  compile_farewell(&menu, shared);
}
