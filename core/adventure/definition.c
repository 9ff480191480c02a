/* The top level of a game definition. */
#include "adventure/adventure_compiler.h"
#include "base/language.h"

typedef tw_adventure_compiler compiler;

static const struct {
  const char *id, *label, *join;
} usual_verbs[] = {{"give", "Give", "to"},    {"open", "Open", NULL},    {"close", "Close", NULL},
                   {"take", "Pick up", NULL}, {"look", "Look at", NULL}, {"talk", "Talk to", NULL},
                   {"use", "Use", "with"},    {"push", "Push", NULL},    {"pull", "Pull", NULL}};

tw_text tw_name_in(compiler *compile, const tw_node *node, tw_text id) {
  tw_value name = tw_optional_text(compile->context, tw_expect(compile->context, node, TW_MAP), "name");
  return name.type == TW_STRING ? tw_string_text(name) : id;
}

static void add_verb(compiler *compile, tw_text id, tw_text label, tw_value join) {
  tw_names *verbs = &compile->adventure->verbs;
  tw_verb *verb = TW_NEW(compile->arena, tw_verb);
  *verb = (tw_verb){tw_names_intern(compile->arena, verbs, id), id, label, join};
  verbs->items[verb->index].item = verb;
}

static void declare_verb(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_text id = tw_required_text(compile->context, node, "id");
  tw_value label = tw_optional_text(compile->context, node, "label");
  add_verb(compile, id, label.length ? tw_string_text(label) : id, tw_optional_text(compile->context, node, "join"));
}

static void declare_verbs(compiler *compile, const tw_node *verbs) {
  tw_check_children(compile->context, verbs, declare_verb, compile);
  for (size_t index = 0; !tw_node_count(verbs) && index < TW_COUNT(usual_verbs); index++) {
    const char *join = usual_verbs[index].join;
    add_verb(compile, tw_text_of(usual_verbs[index].id), tw_text_of(usual_verbs[index].label),
             join ? tw_word(join) : tw_null());
  }
}

static void declare_item(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_item *item = tw_declare_item(compile->arena, &compile->program->schema, node->key, node->key);
  tw_names_intern(compile->arena, &compile->adventure->terms, node->key);
  item->name = tw_name_in(compile, node, node->key);
  item->icon = tw_optional_text(compile->context, node, "icon");
}

static void declare_character(void *user, const tw_node *node) {
  static const char *const unsupported[] = {"variants", "room", NULL};
  compiler *compile = user;
  tw_speaker *speaker = tw_declare_speaker(compile->program, node->key, tw_name_in(compile, node, node->key));
  speaker->offscreen = tw_optional_boolean(compile->context, node, "offscreen");
  tw_refuse_unsupported(compile->context, node, unsupported);
}

static void declare_identity(compiler *compile, const tw_node *root) {
  tw_context *context = compile->context;
  compile->adventure->id = tw_optional_text(context, root, "id");
  compile->adventure->save_version = tw_optional_integer(context, root, "saveVersion", 0, INT32_MAX, 1);
  compile->demands_ids = tw_optional_integer(context, root, "schemaVersion", 2, 3, 2) == 3;
  const tw_node *language = tw_child_of_type(context, root, "lang", TW_STRING);
  if (language) tw_check_locale(context, language->written, language->position);
  if (language) compile->program->language = language->written;
}

/* A game of pure logic need not list any characters, and then its hero is whoever it says. */
static void declare_hero(compiler *compile, const tw_node *root) {
  tw_program *program = compile->program;
  const tw_node *hero = tw_child_of_type(compile->context, root, "hero", TW_STRING);
  tw_text id = hero ? hero->written : tw_text_of("hero");
  if (hero && program->speakers.count) tw_expect_name(compile->context, hero, "character", &program->speakers);
  program->hero = tw_declare_speaker(program, id, id);
}

compiler *tw_declare_adventure(tw_program *program, tw_arena *scratch, const tw_node *root) {
  static const char *const unsupported[] = {"players", "map", "scripts", "objectives", "migrations", "reality", NULL};
  tw_context *context = scratch->context;
  compiler *compile = TW_NEW(scratch, compiler);
  *compile = (compiler){context, program, program->arena, scratch, TW_NEW(program->arena, tw_adventure), .root = root};
  program->autosaves = true;
  const tw_node *rooms = tw_expect(context, tw_required(context, root, "rooms"), TW_SEQUENCE);
  declare_identity(compile, root);
  tw_refuse_unsupported(context, root, unsupported);
  declare_verbs(compile, tw_child_of_type(context, root, "verbs", TW_SEQUENCE));
  tw_check_children(context, tw_child_of_type(context, root, "items", TW_MAP), declare_item, compile);
  tw_check_children(context, tw_child_of_type(context, root, "characters", TW_MAP), declare_character, compile);
  declare_hero(compile, root);
  tw_check_children(context, rooms, tw_declare_room, compile);
  return compile;
}

static void compile_item_look(void *user, const tw_node *node) {
  compiler *compile = user;
  const tw_node *lines = tw_child(node, "look");
  if (!lines) return;
  const tw_block *block =
      tw_compile_look(compile, tw_arena_print(compile->scratch, "look.item:%s", node->key.bytes), lines);
  tw_names_put(compile->arena, &compile->adventure->item_looks, node->key, (void *)block);
}

/* `lines` may be NULL, which gives an ellipsis. */
static const tw_block *fallback_block(compiler *compile, const char *key, const tw_node *lines,
                                      const tw_speaker *speaker) {
  tw_block *block = tw_program_block(compile->program, "fallback:%s", key);
  if (!lines) lines = tw_node_of_value(compile->scratch, tw_word("..."), compile->root->position);
  tw_selection random = {TW_RANDOM_WORDING,
                         tw_declare_cell(compile->arena, &compile->program->schema, TW_COUNTERS, block->key)};
  tw_add_line_list(compile, block, lines, (tw_line_setting){speaker, true}, random);
  return block;
}

static void compile_fallback(void *user, const tw_node *node) {
  compiler *compile = user;
  const tw_block *block = fallback_block(compile, node->key.bytes, node, compile->program->hero);
  tw_names_put(compile->arena, &compile->adventure->fallbacks, node->key, (void *)block);
}

static void compile_hint_item(void *user, const tw_node *root) {
  compiler *compile = user;
  const tw_node *item = tw_child(root, "hintItem"), *voice = tw_child(root, "hintVoice");
  if (voice) compile->hint_voice = tw_expect_speaker(compile, voice);
  if (item)
    compile->adventure->hint_item = tw_expect_name(compile->context, item, "item", &compile->program->schema.items);
}

/* With no hint left, the hint's voice says a `talk` fallback. Those lines are compiled again as the player's, so their
 * ids and faults are not recorded here. */
static void compile_no_hint(compiler *compile, const tw_node *fallbacks) {
  const tw_node *lines = tw_child(fallbacks, "talk") ? tw_child(fallbacks, "talk") : tw_child(fallbacks, "look");
  tw_guard guard;
  TW_ATTEMPT(compile->context, &guard) compile->no_hint = fallback_block(compile, "/hint", lines, compile->hint_voice);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
  compile->line_ids = (tw_names){0};
}

static void compile_start_state(compiler *compile, const tw_node *start) {
  static const char *const unsupported[] = {"unlocked", NULL};
  tw_adventure *adventure = compile->adventure;
  adventure->start_room = tw_expect_room(compile, tw_required(compile->context, start, "room"));
  TW_EACH_CHILD(item, tw_child_of_type(compile->context, start, "inventory", TW_SEQUENCE))
    TW_APPEND(compile->arena, adventure->start_items, uint32_t, tw_expect_item(compile, item));
  tw_pairs flags = {0};
  TW_EACH_CHILD(flag, tw_child_of_type(compile->context, start, "flags", TW_MAP))
    tw_pairs_add(compile->arena, &flags, flag->key, tw_expect_flag_value(compile, flag));
  adventure->start_flags = tw_pairs_value(flags);
  tw_refuse_unsupported(compile->context, start, unsupported);
}

static void compile_start(void *user, const tw_node *root) {
  compiler *compile = user;
  tw_program *program = compile->program;
  const tw_node *start = tw_required(compile->context, root, "start");
  compile_start_state(compile, start);
  tw_block *intro = tw_program_block(program, "intro"), *block = tw_program_block(program, TW_START_KEY);
  tw_add_instruction(program, block, TW_OP_ENTER, start->position)->index = compile->adventure->start_room;
  tw_add_instruction(program, block, TW_OP_RUN, start->position)->as.target = intro;
  tw_add_instruction(program, block, TW_OP_ARRIVE, start->position);
  tw_compile_commands(compile, intro, tw_child(start, "intro"), tw_text_of("game:intro"));
}

const tw_adventure *tw_compile_adventure(compiler *compile) {
  static const char *const unsupported[] = {"kinds", NULL};
  tw_context *context = compile->context;
  const tw_node *root = compile->root, *rules = tw_child_of_type(context, root, "rules", TW_MAP);
  const tw_node *fallbacks = tw_child_of_type(context, rules, "fallbacks", TW_MAP);
  tw_refuse_unsupported(context, rules, unsupported);
  compile->hint_voice = compile->program->hero;
  tw_check_node(context, root, compile_hint_item, compile);
  compile_no_hint(compile, fallbacks);
  /* Rooms come first: their listeners run before the game's. */
  tw_check_children(context, tw_child(root, "rooms"), tw_compile_room, compile);
  compile->room = NULL;
  compile->scope = tw_text_of("game");
  tw_check_children(context, tw_child(root, "items"), compile_item_look, compile);
  tw_check_children(context, fallbacks, compile_fallback, compile);
  const tw_block *look = tw_names_get(&compile->adventure->fallbacks, tw_text_of("look"));
  compile->adventure->last_resort = look ? look : fallback_block(compile, "/none", NULL, compile->program->hero);
  tw_compile_rules(compile, &compile->adventure->rules, tw_child(rules, "on"));
  tw_compile_listeners(compile, tw_child(root, "events"));
  tw_check_node(context, root, compile_start, compile);
  tw_compile_used_effects(compile);
  return compile->adventure;
}
