/* The top level of a game definition: the order in which its parts are declared and compiled. */
#include "adventure/play/stage.h"
#include "base/language.h"
#include "front/adventure/adventure_compiler.h"
#include "front/adventure/unplayed_parts.h"
#include "saves/migrations.h"

typedef tw_adventure_compiler compiler;

/* ---- Invariants and goals. Only a proof reads them, so a fault in one never stops a game from playing. ---- */

static void compile_invariant(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_claim claim = {.condition = tw_try_condition(compile, node, "claim"),
                    .written = tw_node_to_value(compile->arena, node),
                    .position = node->position};
  *TW_PUSH(compile->arena, compile->adventure->invariants) = claim;
}

static void compile_chapter(void *user, const tw_node *checkpoint) {
  compiler *compile = user;
  const tw_node *goals = tw_validate_part(compile, tw_child(checkpoint, "goals"), &tw_condition_list_type);
  if (!tw_node_count(goals)) return;
  tw_expression *all = tw_new_expression(compile->arena, TW_ALL, goals->position);
  TW_EACH_CHILD(goal, goals)
    TW_APPEND(compile->arena, all->operands, const tw_expression *, tw_try_condition(compile, goal, "claim"));
  *TW_PUSH(compile->arena, compile->adventure->chapters) =
      (tw_claim){checkpoint->key, all, tw_node_to_value(compile->arena, goals), tw_key_position(checkpoint)};
}

static void compile_claims(compiler *compile) {

  tw_try_children(compile, tw_validate_part(compile, tw_child(compile->root, "invariants"), &tw_condition_list_type),
                  compile_invariant, compile);
  tw_try_children(compile, tw_child(compile->root, "checkpoints"), compile_chapter, compile);
}

/* ---- What is played ---- */

enum { USUAL_ACTOR_GAP = 44 };

static void declare_language(void *user, const tw_node *root) {
  compiler *compile = user;
  const tw_node *language = tw_child(root, "lang");
  if (!language) return;
  tw_check_locale(compile->context, language->written, language->position);
  compile->program->language = language->written;
}

static void declare_identity(compiler *compile, const tw_node *root) {
  tw_read_save_rules(compile->program, root);
  tw_entry_set(compile->game, "save_version", tw_integer(compile->program->saves.version));
  compile->demands_ids = tw_get_integer(root, "schemaVersion", 2) == 3;
  tw_try_node(compile, root, declare_language, compile);
}

static void declare_stage(compiler *compile, const tw_node *root) {
  tw_adventure *adventure = compile->adventure;
  tw_schema *schema = &compile->program->schema;
  const tw_node *gap = tw_child(root, "actorGap"), *voices = tw_child(tw_child(root, "audio"), "voices");
  adventure->actor_gap = tw_bounded(gap ? gap->value : tw_null(), USUAL_ACTOR_GAP);
  adventure->camera = tw_declare_cell(compile->arena, schema, TW_STAGE, tw_text_of("camera"));
  adventure->music = tw_declare_cell(compile->arena, schema, TW_STAGE, tw_text_of("music"));
  tw_names *clips = tw_node_is(voices, TW_MAP) ? TW_NEW(compile->arena, tw_names) : NULL;
  TW_EACH_CHILD(voice, clips ? voices : NULL) tw_names_intern(compile->arena, clips, voice->key);
  compile->program->clips = clips;
}

static void keep_for_the_host(compiler *compile) {
  tw_pairs layouts = {0};
  TW_EACH(const tw_name, name, compile->layouts) {
    const tw_node *layout = name->item;
    tw_pairs_add(compile->arena, &layouts, tw_arena_copy(compile->arena, name->text),
                 tw_node_to_value(compile->arena, layout));
    if (tw_names_get(&compile->program->schema.rooms, name->text)) continue;
    tw_suggestion nearest = tw_nearest_name(name->text, &compile->program->schema.rooms);
    tw_warn(compile->program, layout->position,
            TW_FAULT("layout-unused", "there is no room \"{room:%s}\" for this layout{meant:%s}",
                     "correct the name, or remove it from the layout"),
            name->text.bytes, nearest.name);
  }
  compile->adventure->layouts = tw_pairs_value(layouts);
  compile->adventure->definition = tw_node_to_value(compile->arena, compile->root);
}

static void declare_scripts(void *user, const tw_node *owner) {
  compiler *compile = user;
  tw_try_children(compile, tw_child(owner, "scripts"), tw_declare_script, compile);
}

/* The ids of a map that the host keeps, such as the game's sounds. Without the map, any id is taken on trust. */
static void note_listed(compiler *compile, const char *kind, const char *mark, const tw_node *map) {
  if (!tw_node_is(map, TW_MAP)) return;
  if (mark) tw_entry_mark(compile->game, mark, true);
  TW_EACH_CHILD(node, map) tw_note_key(compile, kind, node);
}

static void note_hosts_names(compiler *compile, const tw_node *root) {
  const tw_node *audio = tw_child(root, "audio"), *map = tw_child(root, "map");
  note_listed(compile, "sound", "lists_sounds", tw_child(audio, "sfx"));
  note_listed(compile, "music", "lists_music", tw_child(audio, "music"));
  note_listed(compile, "score", NULL, tw_child(audio, "scores"));
  note_listed(compile, "region", "lists_regions", tw_child(map, "regions"));
  tw_note_name(compile, "region", "names", tw_child(map, "start"));
  const tw_node *guess = tw_child(tw_child(tw_child(root, "ending"), "guess"), "flag");
  tw_entry_mark(tw_note_name(compile, "flag", "reads", guess), "is_possible", true);
  const tw_node *remix = tw_child(root, "remix") ? tw_child(root, "remix") : tw_child(root, "variant");
  if (!remix) return;
  tw_entry_mark(tw_note_named_use(compile, "flag", tw_text_of("remix."), "sets", remix), "is_prefix", true);
  tw_entry_mark(tw_note_named_use(compile, "flag", tw_text_of("remix."), "reads", remix), "is_prefix", true);
}

static void note_game(compiler *compile, const tw_node *root) {
  const tw_node *rules = tw_any_child(root, "rules"), *fallbacks = tw_any_child(rules, "fallbacks");

  compile->game = tw_note_id(compile, "game", root);
  tw_note_within(compile, compile->game);
  if (rules) tw_note_span(compile, compile->game, "fallbacks", tw_key_node(compile, fallbacks ? fallbacks : rules));
  tw_index_ignored(compile->context, root, compile->game);
  note_hosts_names(compile, root);
}

/* Without these, every name in the game would be a fault of its own. */
static bool has_faulty_cast(const tw_node *root) {
  return tw_is_faulty(tw_any_child(root, "characters")) || tw_is_faulty(tw_any_child(root, "items")) ||
         tw_is_faulty(tw_any_child(root, "verbs")) || tw_is_faulty(tw_any_child(root, "players"));
}

compiler *tw_declare_adventure(tw_program *program, tw_arena *scratch, const tw_adventure_files *files) {
  tw_context *context = scratch->context;

  compiler *compile = TW_NEW(scratch, compiler);
  *compile = (compiler){
      context, program, program->arena, scratch, TW_NEW(program->arena, tw_adventure), .layouts = files->layouts};
  program->autosaves = true;
  program->improvise = tw_compile_improvised;
  tw_index_tree(compile, files->definition, tw_text_of("game/"));
  const tw_node *root = compile->root = tw_validate_part(compile, files->definition, &tw_game_type);
  if (context->index) note_game(compile, root);
  const tw_node *rooms = tw_child(root, "rooms");
  if (!rooms || has_faulty_cast(root)) tw_unwind(context);
  declare_identity(compile, root);
  declare_stage(compile, root);
  tw_declare_cast(compile);
  tw_try_children(compile, rooms, tw_declare_room, compile);
  tw_try_children(compile, tw_child(root, "characters"), tw_declare_mover, compile);
  tw_for_each_room(compile, tw_declare_things);
  tw_for_each_room(compile, tw_read_layout);
  tw_for_each_room(compile, declare_scripts);
  tw_try_node(compile, root, declare_scripts, compile);
  const tw_node *map = tw_child(root, "map");
  tw_try_children(compile, tw_child(map, "places"), tw_declare_place, compile);
  keep_for_the_host(compile);
  return compile;
}

/* `lines` may be NULL, which gives an ellipsis. */
static const tw_block *fallback_block(compiler *compile, const char *key, const tw_node *lines,
                                      const tw_speaker *speaker) {
  tw_block *block = tw_program_block(compile->program, "fallback:%s", key);
  tw_text_setting setting = {.has_terms = true};
  if (lines) setting.path = TW_TEXT_PATH(compile, "rules/fallbacks.%s", lines->key.bytes);
  if (!lines) lines = tw_node_of_value(compile->scratch, tw_word("..."), compile->root->position);
  block->trace = block->key;
  tw_add_line_list(compile, block, lines, (tw_line_list){speaker, setting, TW_RANDOM_WORDING, block->key});
  return block;
}

static void compile_fallback(void *user, const tw_node *node) {
  compiler *compile = user;
  tw_note_key(compile, "fallback", node);
  static const char *const always_known[] = {"use2", "look", "talk", NULL};
  const tw_names *verbs = &compile->adventure->verbs;
  if (!tw_names_get(verbs, node->key) && tw_text_among(node->key, always_known) < 0) {
    tw_suggestion nearest = tw_nearest_name(node->key, verbs);
    if (nearest.name[0])
      tw_warn(compile->program, tw_key_position(node),
              TW_FAULT("field-ignored", "\"{id:%s}\" is ignored{meant:%s}", ""), node->key.bytes, nearest.name);
  }
  const tw_block *block = fallback_block(compile, node->key.bytes, node, &tw_controlled_player);
  tw_names_put(compile->arena, &compile->adventure->fallbacks, node->key, (void *)block);
}

static void compile_hint_voice(void *user, const tw_node *voice) {
  compiler *compile = user;
  if (voice) compile->hint_voice = tw_expect_speaker(compile, voice);
}

static void compile_hint_item(void *user, const tw_node *item) {
  compiler *compile = user;
  tw_entry_mark(compile->game, "has_hint_item", item);
  if (item) compile->adventure->hint_item = tw_resolve(compile, item, "item", "needs", &compile->program->schema.items);
}

/* With no hint left, the hint's voice says a `talk` fallback. Those lines are compiled again as the player's, so their
 * faults are not recorded here. */
static void compile_no_hint(compiler *compile, const tw_node *fallbacks) {
  const tw_node *lines = tw_child(fallbacks, "talk") ? tw_child(fallbacks, "talk") : tw_child(fallbacks, "look");
  tw_guard guard;
  TW_ATTEMPT(compile->context, &guard) compile->no_hint = fallback_block(compile, "/hint", lines, compile->hint_voice);
  if (!tw_recover(&guard)) tw_guard_dismiss(&guard);
}

static void compile_walks(compiler *compile) {
  static const tw_scene acting = {.is_action = true};
  tw_program *program = compile->program;
  tw_block *approach = tw_program_block(program, "approach"), *stroll = tw_program_block(program, "stroll");
  approach->scene = &acting;
  tw_add_performance(program, approach, compile->root->position, &tw_approaching, NULL);
  tw_add_performance(program, approach, compile->root->position, &tw_resolving, NULL);
  stroll->casual = true;
  tw_add_performance(program, stroll, compile->root->position, &tw_strolling, NULL);
  if (tw_registry_find(program->registry, TW_HOOK, tw_text_of("action")) ||
      tw_registry_find(program->registry, TW_LISTENER, tw_text_of("action"))) {
    tw_block *attempt = tw_program_block(program, "attempt");
    attempt->scene = &acting;
    tw_add_performance(program, attempt, compile->root->position, &tw_attempting, NULL);
    compile->adventure->attempt = attempt;
  }
  compile->adventure->approach = approach;
  compile->adventure->stroll = stroll;
}

static void compile_game_rules(void *user, const tw_node *root) {
  compiler *compile = user;
  tw_adventure *adventure = compile->adventure;
  const tw_node *rules = tw_child(root, "rules");
  tw_try_children(compile, tw_child(rules, "fallbacks"), compile_fallback, compile);
  const tw_block *look = tw_names_get(&adventure->fallbacks, tw_text_of("look"));
  adventure->last_resort = look ? look : fallback_block(compile, "/none", NULL, &tw_controlled_player);
  tw_try_children(compile, tw_child(rules, "on"), tw_compile_rule, compile);
  tw_try_children(compile, tw_child(rules, "kinds"), tw_compile_kind_rule, compile);
  tw_try_children(compile, tw_child(root, "events"), tw_compile_listener, compile);
}

const tw_adventure *tw_compile_adventure(compiler *compile) {
  tw_adventure *adventure = compile->adventure;
  const tw_node *root = compile->root, *rules = tw_child(root, "rules");
  compile->hint_voice = &tw_controlled_player;
  tw_try_node(compile, tw_child(root, "hintVoice"), compile_hint_voice, compile);
  tw_try_node(compile, tw_child(root, "hintItem"), compile_hint_item, compile);
  compile_no_hint(compile, tw_child(rules, "fallbacks"));
  /* Rooms come first: their listeners run before the game's. */
  tw_for_each_room(compile, tw_compile_room);
  tw_compile_cast(compile);
  tw_try_node(compile, root, compile_game_rules, compile);
  tw_try_children(compile, tw_child(root, "scripts"), tw_compile_script, compile);
  tw_try_node(compile, root, tw_compile_progress, compile);
  tw_try_node(compile, tw_any_child(root, "start"), tw_compile_start, compile);
  tw_try_children(compile, tw_child(root, "checkpoints"), tw_compile_checkpoint, compile);
  tw_try_children(compile, tw_child(root, "migrations"), tw_compile_migration, compile);
  if (compile->program->is_for_proof) compile_claims(compile);
  compile_walks(compile);
  tw_compile_used_effects(compile);
  tw_claim_translated_definition(compile, root);
  tw_claim_translated_data(compile, tw_text_of("globalTalk"), tw_child(root, "globalTalk"));

  return adventure;
}

/* ---- What only an inspection compiles ---- */

static void want_effects(compiler *compile, bool of_plugins) {
  TW_EACH(const tw_name, name, compile->program->registry->extensions[TW_COMMAND]) {
    const tw_extension *command = name->item;
    if (command->effects && (command->plugin != NULL) == of_plugins) tw_effects_of(compile->program, command);
  }
}

static void compile_effects(void *compile, const tw_node *node) {
  (void)node;
  tw_compile_used_effects(compile);
}

void tw_check_unplayed_parts(compiler *compile) {
  compile_claims(compile);
  want_effects(compile, false);
  tw_compile_used_effects(compile);
  /* A plugin's effects may be meant for another game, so their faults are not this game's. */
  want_effects(compile, true);
  tw_index_only(compile, NULL, compile_effects, compile);
  tw_for_each_room(compile, tw_index_leftovers);
  tw_index_leftovers(compile, compile->root);
  tw_entry_mark(compile->game, "is_whole", true);
}
