/* An exit is a hotspot and its rules: one that goes through, and perhaps one that says why not. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

void tw_add_journey(compiler *compile, tw_block *block, tw_position position, tw_entrance entrance) {
  tw_add_entry(compile, block, position, entrance);
  tw_add_instruction(compile->program, block, TW_OP_ARRIVE, position);
}

void tw_add_entry(compiler *compile, tw_block *block, tw_position position, tw_entrance entrance) {
  tw_entrance *kept = TW_NEW(compile->arena, tw_entrance);
  *kept = entrance;
  tw_add_performance(compile->program, block, position, &tw_entering, kept);
}

/* A definition that was dumped after loading has both its exits and the rules that they stand for. */
static bool is_expanded(compiler *compile, tw_text id) {
  TW_EACH_CHILD(rule, tw_child(tw_names_get(&compile->room_nodes, compile->scope), "on")) {
    const tw_node *exit = tw_child(tw_remains(rule), "exit");
    if (exit && tw_text_equal(exit->written, id)) return true;
  }
  return false;
}

void tw_declare_exit(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_index_entry *entry = tw_note_key(compile, "exit", node);
  const tw_node *one_way = tw_child(node, "oneWay");
  tw_entry_mark(entry, "is_one_way", one_way && tw_flag_is_true(one_way->value));
  tw_entry_mark(entry, "has_locked_line", tw_child(node, "locked"));
  tw_note_within(compile, entry);
  tw_thing *exit = tw_names_get(&compile->room->things[TW_HOTSPOT], node->key);
  if (exit && !is_expanded(compile, node->key))
    tw_raise(
        compile->context, "InvalidDefinition", tw_key_position(node),
        TW_FAULT("exit-is-hotspot", "\"{name:%s}\" is both an exit and a hotspot", "rename or remove one of the two"),
        node->key.bytes);
  if (!exit) exit = tw_declare_thing(compile, TW_HOTSPOT, node->key, tw_name_in(compile, node, node->key));
  tw_names_intern(compile->arena, &exit->kinds, tw_text_of("exit"));
  exit->leads_to = tw_expect_room(compile, tw_child(node, "to"), "leads");
}

static tw_indexes verbs_of_exit(compiler *compile, const tw_node *node) {
  static const char *const usual[] = {"use", "open", "walk", "go", "enter", "push", "pull", NULL};
  static const char *const unfit[] = {"look", "talk", "give", "take", NULL};
  const tw_names *known = &compile->adventure->verbs;
  tw_indexes verbs = {0};
  tw_node listed = tw_one_or_many(tw_child(node, "verbs"));
  TW_EACH_CHILD(verb, &listed) TW_APPEND(compile->arena, verbs, uint32_t, tw_expect_verb(compile, verb)->index);
  for (const char *const *id = usual; !listed.value.length && *id; id++)
    if (tw_names_get(known, tw_text_of(*id))) *TW_PUSH(compile->arena, verbs) = tw_names_find(known, tw_text_of(*id));
  for (uint32_t index = 0, found = verbs.count; !found && index < known->count; index++)
    if (tw_text_among(known->items[index].text, unfit) < 0) *TW_PUSH(compile->arena, verbs) = index;
  if (!verbs.count)
    tw_reject(compile->context, node,
              TW_FAULT("exit-without-verb", "none of the game's verbs suits an exit; list some in \"verbs\"",
                       "list some in \"verbs\""));
  return verbs;
}

static tw_block *add_rule(compiler *compile, const tw_node *node, tw_rule rule, const char *ending) {
  tw_block *block =
      tw_program_block(compile->program, "rule:exit.%s.%s.%s", compile->scope.bytes, node->key.bytes, ending);
  if (block->trace.length)
    tw_reject(compile->context, node,
              TW_FAULT("name-duplicate", "a rule already has the id \"{name:%s}\"", "rename or remove one of the two"),
              block->key.bytes + strlen("rule:"));
  block->trace = block->key;
  block->position = node->position;
  rule.block = block;
  *TW_PUSH(compile->arena, compile->room->rules) = rule;
  return block;
}

/* Someone on a route arrives at the exit's entry, else at the one named after the room that they left. */
static tw_point arrival_of(compiler *compile, const tw_room *room, tw_point entry) {
  const tw_point *named = tw_names_get(&room->entries, compile->scope);
  return entry.known ? entry : named ? *named : room->default_entry;
}

void tw_compile_exit(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_thing *exit = tw_names_get(&compile->room->things[TW_HOTSPOT], node->key);
  tw_note_within(compile, tw_find_definition(compile, "exit", node->key));
  const tw_expression *is_open = tw_try_condition(compile, tw_child(node, "if"), "exit");
  if (!exit || !exit->leads_to) return;
  tw_rule rule = {.verbs = verbs_of_exit(compile, node)};
  *TW_PUSH(compile->arena, rule.firsts) = tw_names_find(&compile->adventure->terms, exit->id);
  if (!exit->default_verb.length)
    exit->default_verb = tw_string(compile->adventure->verbs.items[rule.verbs.items[0]].text);
  tw_describe_thing(compile, exit, node, "exits");
  tw_entrance entrance = {exit->leads_to, tw_expect_entry(compile, exit->leads_to, tw_child(node, "entry"))};
  exit->arrival = arrival_of(compile, exit->leads_to, entrance.at);
  exit->is_open = rule.condition = is_open;
  if (is_expanded(compile, node->key)) return;
  tw_block *block = add_rule(compile, node, rule, "go");
  if (tw_child(node, "sfx")) tw_add_sound(compile, block, tw_child(node, "sfx"), NULL);
  tw_add_journey(compile, block, node->position, entrance);
  if (!tw_child(node, "locked")) return;
  rule.condition = NULL;
  tw_add_line(
      compile, add_rule(compile, node, rule, "locked"), tw_child(node, "locked"), &tw_controlled_player,
      (tw_text_setting){.path = TW_TEXT_PATH(compile, "%sexits.%s.locked", compile->text_scope.bytes, exit->id.bytes)});
}
