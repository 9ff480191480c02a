/* Verbs, items, characters and players. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

static const struct {
  const char *id, *label, *join;
} usual_verbs[] = {{"give", "Give", "to"},    {"open", "Open", NULL},    {"close", "Close", NULL},
                   {"take", "Pick up", NULL}, {"look", "Look at", NULL}, {"talk", "Talk to", NULL},
                   {"use", "Use", "with"},    {"push", "Push", NULL},    {"pull", "Pull", NULL}};

tw_value tw_usual_verbs(tw_arena *arena) {
  tw_items verbs = {0};
  for (size_t index = 0; index < TW_COUNT(usual_verbs); index++) {
    tw_pairs fields = {0};
    tw_put(arena, &fields, "id", tw_word(usual_verbs[index].id));
    tw_put(arena, &fields, "label", tw_word(usual_verbs[index].label));
    if (usual_verbs[index].join) tw_put(arena, &fields, "join", tw_word(usual_verbs[index].join));
    tw_items_add(arena, &verbs, tw_pairs_value(fields));
  }
  return tw_items_value(verbs);
}

static void add_verb(compiler *compile, tw_text id, tw_text label, tw_value join) {
  tw_names *verbs = &compile->adventure->verbs;
  tw_verb *verb = TW_NEW(compile->arena, tw_verb);
  *verb = (tw_verb){tw_names_intern(compile->arena, verbs, id), id, tw_plain_label(compile->arena, label),
                    join.type == TW_NULL ? NULL : tw_plain_label(compile->arena, tw_string_text(join))};
  verbs->items[verb->index].item = verb;
}

static void declare_verb(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_text id = tw_expect_string(compile, tw_child(node, "id"));
  tw_note_id(compile, "verb", node);
  tw_names_put(compile->scratch, &compile->verb_nodes, id, (void *)node);
  tw_value label = tw_get_value(node, "label");
  add_verb(compile, id, label.length ? tw_string_text(label) : id, tw_get_value(node, "join"));
}

static void declare_verbs(compiler *compile, const tw_node *verbs) {
  tw_try_children(compile, verbs, declare_verb, compile);
  for (size_t index = 0; !tw_node_count(verbs) && index < TW_COUNT(usual_verbs); index++) {
    const char *join = usual_verbs[index].join;
    tw_entry_link(tw_index_definition(compile->context, "verb", tw_text_of(usual_verbs[index].id), TW_NOWHERE),
                  "within", compile->game);
    add_verb(compile, tw_text_of(usual_verbs[index].id), tw_text_of(usual_verbs[index].label),
             join ? tw_word(join) : tw_null());
  }
}

void tw_read_kinds(compiler *compile, tw_names *kinds, const tw_node *owner) {
  tw_node many = tw_one_or_many(tw_child(owner, "kind"));
  TW_EACH_SOUND(kind, &many) {
    tw_note_name(compile, "kind", "has", kind);
    tw_names_intern(compile->arena, kinds, kind->written);
  }
}

int64_t tw_stack_limit_in(const tw_node *item) {
  const tw_node *stack = tw_child(item, "stack");
  if (!stack || tw_node_is(stack, TW_BOOLEAN)) return tw_get_boolean(item, "stack") ? TW_UNLIMITED_STACK : 0;
  return tw_integer_of(stack);
}

static void declare_item(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_adventure *adventure = compile->adventure;
  tw_note_within(compile, tw_note_key(compile, "item", node));
  tw_entry_mark(compile->at.within, "has_look", tw_child(node, "look") || tw_is_faulty(tw_any_child(node, "look")));
  tw_item *item = tw_declare_item(compile->arena, &compile->program->schema, node->key);
  tw_names_intern(compile->arena, &adventure->terms, node->key);
  tw_declare_shown_name(compile->program, tw_text_of("item"), node->key, tw_name_in(compile, node, node->key));
  item->icon = tw_get_value(node, "icon");
  item->stack_limit = tw_stack_limit_in(node);
  tw_entry_mark(compile->at.within, "stacks", item->stack_limit > 0);
  tw_read_kinds(compile, tw_names_item(compile->arena, &adventure->item_kinds, node->key, sizeof(tw_names)), node);
}

static tw_character *add_character(compiler *compile, tw_text id, tw_label *name) {
  tw_character *character = tw_names_item(compile->arena, &compile->adventure->characters, id, sizeof *character);
  *character = (tw_character){tw_declare_speaker(compile->program, id, name), name, .player = TW_NONE,
                              .frames_per_second = TW_USUAL_FRAME_RATE};
  return character;
}

static void declare_character(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_note_within(compile, tw_note_key(compile, "character", node));
  tw_character *character = add_character(compile, node->key, tw_name_in(compile, node, node->key));
  ((tw_speaker *)character->speaker)->offscreen = tw_get_boolean(node, "offscreen");
  character->frames_per_second = tw_get_number(node, "fps", TW_USUAL_FRAME_RATE);
  tw_read_kinds(compile, &character->kinds, node);
}

static void require_character(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_resolve(compile, node, "character", "names", &compile->adventure->characters);
}

/* A game of pure logic need not list any characters, and then its players are whoever it says. */
static void add_player(compiler *compile, const tw_node *node) {
  tw_names *players = &compile->program->schema.players, *characters = &compile->adventure->characters;
  if (tw_is_faulty(node)) node = NULL;
  tw_text id = node ? node->written : tw_text_of("hero");
  if (node && tw_node_count(tw_child(compile->root, "characters")))
    tw_try_node(compile, node, require_character, compile);
  tw_character *character = tw_names_get(characters, id);
  if (!character) character = add_character(compile, id, tw_plain_label(compile->arena, id));
  character->player = tw_names_intern(compile->arena, players, id);
  players->items[character->player].item = (void *)character->speaker;
}

static void declare_players(compiler *compile) {
  tw_context *context = compile->context;
  const tw_node *players = tw_child(compile->root, "players");
  const tw_node *hero = tw_child(compile->root, "hero");
  const tw_node *ids = tw_node_count(players) && !tw_is_faulty(tw_any_child(players, "ids"))
                           ? tw_required(context, players, "ids")
                           : NULL;
  add_player(compile, hero || !tw_node_count(ids) ? hero : ids->children);
  tw_entry_set_text(compile->game, "hero", compile->program->schema.players.items[0].text);
  bool lists_hero = !ids;
  TW_EACH_SOUND(id, ids) {
    add_player(compile, id);
    lists_hero |= tw_names_find(&compile->program->schema.players, id->written) == 0;
  }
  if (!lists_hero)
    tw_complain(context, "InvalidDefinition", ids->position,
                TW_FAULT("hero-not-player", "the hero must be among the players", "add the hero to \"ids\""));
  compile->program->schema.shares_bag = tw_get_boolean(players, "sharedInventory");
}

void tw_declare_cast(compiler *compile) {
  declare_verbs(compile, tw_child(compile->root, "verbs"));
  tw_try_children(compile, tw_child(compile->root, "items"), declare_item, compile);
  tw_try_children(compile, tw_child(compile->root, "characters"), declare_character, compile);
  declare_players(compile);
}

void tw_declare_mover(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_schema *schema = &compile->program->schema;
  tw_character *character = tw_names_get(&compile->adventure->characters, node->key);
  const tw_node *home = tw_child(node, "room");
  if (!home || character->player != TW_NONE) return;
  tw_expression *where =
      tw_cell_expression(compile->arena, TW_READ, tw_declare_cell(compile->arena, schema, TW_WHERE, node->key));
  schema->cells[TW_WHERE].items[where->cell.index].item = &schema->rooms;
  character->where = where;
  tw_note_within(compile, tw_find_definition(compile, "character", node->key));
  where->value = tw_string(tw_expect_room(compile, home, "begins")->id);
}

static void compile_item(void *user, const tw_node *node) {
  compiler *compile = user;
  const char *id = node->key.bytes;
  tw_complete_label(compile, tw_names_get(&compile->program->shown_names, TW_PATH(compile, "item/%s", id)), node,
                    (tw_text_setting){TW_TEXT_PATH(compile, "item:%s/name", id), .is_still = true});
  const tw_node *lines = tw_child(node, "look");
  if (!lines) return;
  tw_block *look =
      tw_compile_look(compile, TW_PATH(compile, "look.item:%s", id), lines, TW_TEXT_PATH(compile, "item:%s/look", id));
  tw_names_put(compile->arena, &compile->adventure->item_looks, node->key, look);
}

/* The first variant that holds gives the name, or the character's own if it has none. */
static void compile_variants(compiler *compile, tw_character *character, const tw_node *variants) {
  tw_label own = *character->name, *link = character->name;
  TW_EACH_SOUND(node, variants) {
    tw_text path =
        TW_TEXT_PATH(compile, "char:%s/variants[%u].name", character->speaker->id.bytes, character->variants.count);
    const tw_label *name = tw_compile_label(compile, tw_child(node, "name"),
                                            (tw_text_setting){path, .is_still = true, .names_someone = true});
    const tw_expression *condition = tw_try_condition(compile, tw_child(node, "if"), "variant");
    tw_label *next = TW_NEW(compile->arena, tw_label);
    *next = own;
    *link = name ? *name : own;
    link->condition = condition;
    link->otherwise = next;
    link = next;
    *TW_PUSH(compile->arena, character->variants) = condition;
  }
}

static void compile_character(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_character *character = tw_names_get(&compile->adventure->characters, node->key);
  const char *id = node->key.bytes;
  tw_note_within(compile, tw_find_definition(compile, "character", node->key));
  tw_complete_label(
      compile, character->name, node,
      (tw_text_setting){TW_TEXT_PATH(compile, "char:%s/name", id), .is_still = true, .names_someone = true});
  compile_variants(compile, character, tw_child(node, "variants"));
  /* A character with no topics is never hugged, but its line is still a text of the game. */

  tw_claim_translated_data(compile, TW_TEXT_PATH(compile, "char:%s/hug", id), tw_child(node, "hug"));
  if (!tw_child(node, "refuse")) return;
  tw_block *refusal = tw_program_block(compile->program, "refuse:%s", id);
  refusal->trace = refusal->key;
  tw_add_line(compile, refusal, tw_child(node, "refuse"), character->speaker,
              (tw_text_setting){TW_TEXT_PATH(compile, "char:%s/refuse", id), .has_terms = true});
  character->refusal = refusal;
}

static void compile_players(void *user, const tw_node *root) {
  compiler *compile = user;
  tw_adventure *adventure = compile->adventure;
  TW_EACH(const tw_name, player, compile->program->schema.players) {
    tw_block *block = tw_program_block(compile->program, "switch:%s", player->text.bytes);
    tw_add_performance(compile->program, block, root->position, &tw_switching,
                       tw_names_get(&adventure->characters, player->text));
    tw_names_put(compile->arena, &adventure->switches, player->text, block);
  }
  const tw_node *line = tw_child(tw_child(root, "players"), "give");
  tw_text_setting setting = {tw_text_of("players/give"), line ? NULL : "Tiens, {target}.", .has_terms = true};
  tw_block *handover = tw_program_block(compile->program, "handover");
  handover->trace = tw_text_of("rule:players/give");
  tw_add_performance(compile->program, handover, root->position, &tw_handing_over, NULL);
  tw_add_line(compile, handover, line ? line : tw_supplied_text(compile, "Here you are, {target}.", setting.french),
              &tw_controlled_player, setting);
  adventure->handover = handover;
}

void tw_compile_cast(compiler *compile) {
  TW_EACH(const tw_name, name, compile->adventure->verbs) {
    const tw_verb *verb = name->item;
    const tw_node *node = tw_names_get(&compile->verb_nodes, verb->id);
    tw_complete_label(compile, verb->label, node ? node : compile->root,
                      (tw_text_setting){TW_TEXT_PATH(compile, "verb:%s/label", verb->id.bytes), .is_still = true});
    tw_complete_label(compile, verb->join, node ? node : compile->root,
                      (tw_text_setting){TW_TEXT_PATH(compile, "verb:%s/join", verb->id.bytes), .is_still = true});
  }
  tw_try_children(compile, tw_child(compile->root, "items"), compile_item, compile);
  tw_try_children(compile, tw_child(compile->root, "characters"), compile_character, compile);
  tw_try_node(compile, compile->root, compile_players, compile);
}
