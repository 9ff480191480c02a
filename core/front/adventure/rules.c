/* What answers the player and events: rules, listeners, and menus of topics. */
#include "base/buffer.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/events.h"

typedef tw_adventure_compiler compiler;

/* ---- Rules, kind rules and listeners ---- */

static uint32_t expect_verb(compiler *compile, const tw_node *node) { return tw_expect_verb(compile, node)->index; }

static uint32_t expect_first(compiler *compile, const tw_node *node) { return tw_expect_term(compile, node, "first"); }

static uint32_t expect_second(compiler *compile, const tw_node *node) {
  return tw_expect_term(compile, node, "second");
}

static uint32_t expect_item_term(compiler *compile, const tw_node *node) {
  tw_resolve(compile, node, "item", "first", &compile->program->schema.items);
  return tw_names_find(&compile->adventure->terms, node->written);
}

typedef uint32_t (*name_finder)(compiler *compile, const tw_node *node);

/* A wrong name must not hide the faults in the rule's list. */
static void try_name(compiler *compile, tw_indexes *indexes, const tw_node *name, name_finder expect) {
  tw_guard guard;
  TW_ATTEMPT(compile->context, &guard) TW_APPEND(compile->arena, *indexes, uint32_t, expect(compile, name));
  tw_recover(&guard);
}

/* Notes a rule or a listener. */
static void note_reaction(compiler *compile, const char *kind, const tw_node *node) {
  if (!compile->indexer) return;
  const tw_node *commands = tw_child(node, "do");
  tw_note_within(compile, tw_note_id(compile, kind, node));
  tw_entry_mark(compile->at.within, "is_faulty", tw_is_reported(node) || tw_is_faulty(tw_any_child(node, "b")));
  if (tw_node_is(commands, TW_SEQUENCE) && !tw_node_count(commands))
    tw_note_span(compile, compile->at.within, "empty_list", commands);
}

tw_traits tw_traits_of_entry(const tw_node *node, tw_text wording) {
  return (tw_traits){tw_trait_of(tw_get_text(node, "id")), tw_trait_of(wording),
                     .condition = tw_trait_of_node(tw_child(node, "if"))};
}

/* `sentence` spells out what the rule answers. */
static void describe_rule(compiler *compile, tw_block *block, const tw_node *node, tw_text sentence,
                          const char *group) {
  block->position = node->position;
  block->traits = tw_traits_of_entry(node, sentence);
  block->traits.kind = TW_RULE_ELEMENT;
  block->group = tw_arena_print(compile->arena, TW_RULES_KEY "%s", group).bytes;
}

static tw_block *new_block(compiler *compile, tw_text key) {
  while (tw_names_get(&compile->program->blocks, key)) key = TW_PATH(compile, "%s+", key.bytes);
  return tw_declare_block(compile->program, key);
}

/* Also spells the names out in `sentence`, which stands in for a missing id. */
static tw_indexes compile_names(compiler *compile, const tw_node *node, name_finder expect, tw_buffer *sentence) {
  tw_indexes indexes = {0};
  tw_node many = tw_one_or_many(node);
  TW_RESERVE(compile->arena, indexes, many.value.length);
  TW_EACH_CHILD(name, &many) {
    tw_buffer_add_byte(sentence, indexes.count ? ',' : ' ');
    try_name(compile, &indexes, name, expect);
    tw_buffer_add(sentence, name->written);
  }
  return indexes;
}

/* The key of a rule with no id is made of what it answers, and when. */
static tw_block *block_of_rule(compiler *compile, const tw_node *node, tw_text sentence) {
  tw_text id = tw_claim_id(compile, node, "a rule");
  if (id.length) return tw_declare_block(compile->program, TW_JOIN(compile, "rule:", id.bytes));
  unsigned condition = (unsigned)(tw_hash_node(tw_child(node, "if")) & 0xFFFFFF);
  return new_block(compile, TW_PATH(compile, "rule:%s:%.*s #%x", compile->scope.bytes, TW_SHOW(sentence), condition));
}

static tw_text path_of_do(compiler *compile, tw_text path, const tw_node *node) {
  return TW_TEXT_PATH(compile, "%s.do", tw_element_path(compile, path, node).bytes);
}

void tw_compile_rule(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_buffer sentence = tw_buffer_make(compile->scratch);
  note_reaction(compile, "rule", node);
  tw_rule rule = {.verbs = compile_names(compile, tw_child(node, "verb"), expect_verb, &sentence)};
  rule.firsts = compile_names(compile, tw_child(node, "a"), expect_first, &sentence);
  rule.seconds = compile_names(compile, tw_child(node, "b"), expect_second, &sentence);
  rule.condition = tw_try_guard(compile, tw_child(node, "if"), "rule");
  tw_block *block = block_of_rule(compile, node, tw_buffer_text(&sentence));
  uint32_t index = compile->at.member;
  block->trace =
      tw_child(node, "id") ? block->key : tw_arena_print(compile->arena, "rule:%s/on%u", compile->scope.bytes, index);
  tw_text path = TW_TEXT_PATH(compile, "%son", compile->room ? compile->text_scope.bytes : "rules/");
  tw_compile_list(
      compile, block, tw_child(node, "do"),
      (tw_list_path){TW_PATH(compile, "%s:on%u", compile->scope.bytes, index), path_of_do(compile, path, node)});
  describe_rule(compile, block, node, tw_buffer_text(&sentence), compile->scope.bytes);
  rule.block = block;
  tw_rules *rules = compile->room ? &compile->room->rules : &compile->adventure->rules;
  *TW_PUSH(compile->arena, *rules) = rule;
}

void tw_compile_kind_rule(void *user, const tw_node *node) {
  compiler *compile = user;

  tw_buffer sentence = tw_buffer_make(compile->scratch);
  tw_note_within(compile, tw_note_id(compile, "kind_rule", node));
  tw_note_name(compile, "kind", "names", tw_child(node, "kind"));
  tw_kind_rule rule = {.verbs = compile_names(compile, tw_child(node, "verb"), expect_verb, &sentence)};
  const tw_node *target = tw_child(node, "target"), *kind = tw_child(node, "kind");

  rule.items = compile_names(compile, tw_child(node, "item"), expect_item_term, &sentence);
  rule.target = target ? tw_expect_term(compile, target, "target") : TW_NONE;
  rule.kind = tw_expect_string(compile, target ? target : kind);
  tw_value id = tw_claim_line_id(compile, node);
  tw_text key = id.length ? TW_PATH(compile, "kind:%s", id.as.bytes)
                          : TW_PATH(compile, "kind:%s%s", rule.kind.bytes, tw_buffer_terminate(&sentence));
  tw_block *block = new_block(compile, key);
  block->trace = block->key;
  tw_text path = TW_TEXT_PATH(compile, "%s.say", tw_element_path(compile, tw_text_of("rules/kinds"), node).bytes);
  tw_add_line(compile, block, tw_child(node, "say"), &tw_controlled_player, (tw_text_setting){path, .has_terms = true})
      ->id = id;
  tw_buffer_add(&sentence, rule.kind);
  describe_rule(compile, block, node, tw_buffer_text(&sentence), "/kinds");
  rule.block = block;
  *TW_PUSH(compile->arena, compile->adventure->kind_rules) = rule;
}

static const tw_expression *only_in_this_room(compiler *compile) {
  if (!compile->room) return NULL;
  tw_expression *test = tw_new_expression(compile->arena, TW_RUNS_IN_ROOM, TW_NOWHERE);
  test->index = compile->room->index;
  return test;
}

/* Each event has one block, with an `if` for each of its listeners, so each is tested when its turn comes. */
void tw_compile_listener(void *user, const tw_node *node) {
  compiler *compile = user;
  note_reaction(compile, "listener", node);
  tw_note_name(compile, "event", "hears", tw_child(node, "on"));
  tw_text event = tw_get_text(node, "on"), id = tw_claim_id(compile, node, "a listener");
  uint32_t index = compile->at.member;
  const tw_expression *condition =
      tw_both(compile->arena, only_in_this_room(compile), tw_try_guard(compile, tw_child(node, "if"), "listener"));
  tw_block *listeners = tw_program_block(compile->program, TW_EVENT_KEY, TW_SHOW(event));
  tw_instruction *test = tw_add_instruction(compile->program, listeners, TW_OP_IF, node->position);
  test->traits = tw_traits_of_entry(node, TW_PATH(compile, "%s %s", compile->scope.bytes, event.bytes));
  test->id = id;
  test->fingerprint =
      tw_hash_text(tw_hash_number(test->fingerprint, tw_hash_node(tw_child(node, "if"))), compile->scope);
  /* A plugin's must not be taken for the game's own. */
  if (node->position.source->plugin) test->fingerprint = tw_hash_text(test->fingerprint, id);
  tw_branch *branch = tw_add_branch(compile->program, test, tw_text_of("do"));
  if (tw_get_boolean(node, "once")) {
    tw_text key = id.length ? tw_arena_print(compile->scratch, "event.%s", id.bytes)
                            : tw_arena_print(compile->scratch, "event.%s.%u", compile->scope.bytes, index);
    condition = tw_both(compile->arena, condition, tw_not_seen(compile, key));
    tw_add_seen_mark(compile, branch->block, key, node);
  }
  branch->condition = condition;
  branch->block->trace = id.length ? tw_arena_print(compile->arena, "listener:%s", id.bytes)
                                   : tw_arena_print(compile->arena, "listener:%s.%u", compile->scope.bytes, index);
  tw_compile_list(
      compile, branch->block, tw_child(node, "do"),
      (tw_list_path){TW_PATH(compile, "%s:event%u", compile->scope.bytes, index),
                     path_of_do(compile, TW_TEXT_PATH(compile, "%sevents", compile->text_scope.bytes), node)});
}

/* ---- Options, and the menu of topics that talking to an actor opens ---- */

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
  setting.prefix = TW_JOIN(compile, name.bytes, "/");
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
  tw_text seen = id.length ? TW_JOIN(compile, "topic.", id.bytes) : known_as;
  tw_text path = tw_element_path(compile, TW_TEXT_PATH(compile, "room:%s/talk.%s", room, actor), node);
  tw_text_setting setting = {.path = TW_TEXT_PATH(compile, "%s.topic", path.bytes)};
  tw_option option = {.id = tw_get_value(node, "id"), .seen = tw_seen(compile, seen)};
  tw_branch *branch =
      tw_add_option(compile, menu->choice, tw_option_name(compile, menu->choice, id, text), tw_child(node, "topic"),
                    setting, tw_try_guard(compile, tw_child(node, "if"), "topic"), option);
  branch->repeats = true;
  tw_block *block = branch->block;
  block->trace = tw_arena_copy(compile->arena, TW_JOIN(compile, "topic:", known_as.bytes));
  TW_RESERVE(compile->arena, block->instructions, tw_node_count(tw_child(node, "do")) + 3);
  tw_add_line(compile, block, tw_child(node, "topic"), &tw_controlled_player, setting)->id = option.id;
  tw_imply_last(block);
  block->traits = tw_traits_of_entry(node, text);
  tw_compile_list(compile, block, tw_child(node, "do"),
                  (tw_list_path){TW_PATH(compile, "%s:talk.%s.%u", room, actor, index),
                                 TW_TEXT_PATH(compile, "%s.do", path.bytes)});
  tw_add_seen_mark(compile, block, seen, node);
  tw_add_performance(compile->program, block, node->position, &autosaving, NULL);
  tw_imply_last(block);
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

static void reject_actor(void *user, const tw_node *key) {
  compiler *compile = user;
  tw_reject_unknown(compile->context, key->position, "actor", key->written, &compile->room->things[TW_ACTOR]);
}

/* After a fault it gives a stand-in, so that the topics are compiled too. */
static tw_thing *try_actor(compiler *compile, const tw_node *key) {
  const tw_names *things = compile->room->things;
  tw_note_name(compile, "actor", "names", key);
  tw_thing *actor = tw_names_get(&things[TW_ACTOR], key->written);
  if (!actor) actor = tw_names_get(&things[TW_PLAYER], key->written);
  if (actor) return actor;
  tw_try_node(compile, key, reject_actor, compile);
  actor = TW_NEW(compile->arena, tw_thing);
  *actor = (tw_thing){.id = key->written};
  return actor;
}

void tw_compile_talk_menu(void *user, const tw_node *node) {
  static const tw_scene conversation = {.stops_routes = true};
  compiler *compile = user;
  tw_room *room = compile->room;
  tw_thing *actor = try_actor(compile, tw_key_node(compile, node));
  tw_block *block = tw_program_block(compile->program, "talk:%s.%s", room->id.bytes, actor->id.bytes);
  block->scene = &conversation;
  block->trace = block->key;
  actor->talk = block;
  menu_compiler menu = {compile, actor, tw_add_instruction(compile->program, block, TW_OP_CHOICE, node->position)};
  tw_imply_last(block);
  tw_pairs details = {0};
  tw_put(compile->arena, &details, "talk", tw_string(actor->id));
  menu.choice->as.details = tw_pairs_value(details);
  tw_try_children(compile, node, compile_topic, &menu);
  const tw_node *shared = tw_validate_part(compile, tw_child(compile->root, "globalTalk"), &tw_global_talk_type);
  if (tw_child(shared, "hug") && actor->character) compile_hug(&menu, tw_child(shared, "hug"));
  compile_farewell(&menu, shared);
}
