/* Finds which command a node is, and marks what it compiles to so that a save can find it again. */
#include "adventure/commands.h"

#include "base/number.h"

static const struct {
  const char *key;
  void (*compile)(tw_command *command);
} commands[] = {
    {"say", tw_compile_say},          {"set", tw_compile_set},           {"unset", tw_compile_unset},
    {"inc", tw_compile_increase},     {"gain", tw_compile_bag_change},   {"lose", tw_compile_bag_change},
    {"used", tw_compile_bag_change},  {"goto", tw_compile_goto},         {"emit", tw_compile_emit},
    {"custom", tw_compile_custom},    {"story", tw_compile_story},       {"draw", tw_compile_draw},
    {"once", tw_compile_selection},   {"nth", tw_compile_selection},     {"cycle", tw_compile_selection},
    {"random", tw_compile_selection}, {"parallel", tw_compile_parallel}, {"choice", tw_compile_choice},
    {"wait", tw_compile_wait},        {"sfx", tw_compile_effect},        {"toast", tw_compile_effect},
    {"shake", tw_compile_effect},     {"end", tw_compile_end},           {"if", tw_compile_if},
};

/* Commands of the format that the engine cannot run. They are refused by name, never skipped. */
static const char *const unsupported[] = {
    "walk",      "place",     "face",   "pose",        "anim",        "launch",     "spring",        "path",
    "follow",    "camera",    "play",   "stopAnim",    "prop",        "show",       "hide",          "unlock",
    "map",       "moveActor", "music",  "cutscene",    "startScript", "stopScript", "suspendScript", "resumeScript",
    "waitUntil", "waitEvent", "talk",   "minigame",    "phone",       "guide",      "switchPlayer",  "transfer",
    "hint",      "ending",    "reveal", "keepPlaying", NULL};

bool tw_refuse_unsupported(tw_context *context, const tw_node *node, const char *const *keys) {
  uint32_t errors_before = context->error_count;
  TW_EACH_CHILD(child, node) {
    bool is_empty = child->value.type == TW_NULL || (tw_is_collection(child->value) && !child->value.length);
    if (!is_empty && tw_text_among(child->key, keys) >= 0)
      tw_complain(context, "Unsupported", tw_key_position(child), "\"%s\" is not supported by Talewick " TW_VERSION,
                  child->key.bytes);
  }
  return context->error_count > errors_before;
}

tw_text tw_claim_id(tw_adventure_compiler *compiler, const tw_node *node, const char *what) {
  const tw_node *id = tw_child_of_type(compiler->context, node, "id", TW_STRING);
  if (!id && compiler->demands_ids) tw_reject(compiler->context, node, "in schema 3, %s needs an \"id\"", what);
  if (!id) return (tw_text){0};
  const tw_node *first = tw_names_get(&compiler->stable_ids, id->written);
  if (first)
    tw_reject(compiler->context, id, "id \"%s\" is already used on line %u", id->written.bytes, first->position.line);
  tw_names_put(compiler->scratch, &compiler->stable_ids, id->written, (void *)id);
  return id->written;
}

static uint64_t hash_without(const tw_node *node, const char *const *left_out) {
  if (!node) return 0;
  if (!tw_is_collection(node->value))
    return tw_hash_value(TW_HASH_START,
                         node->value.type == TW_NUMBER ? tw_simplest_number(node->value.as.number) : node->value);
  uint64_t hash = node->value.type;
  TW_EACH_CHILD(child, node) {
    uint64_t part = left_out && tw_text_among(child->key, left_out) >= 0 ? 0 : tw_hash_node(child);
    if (node->value.type == TW_SEQUENCE)
      hash = tw_hash_number(hash, part);
    else if (!left_out || !(tw_text_is(child->key, "id") || tw_text_is(child->key, "else")))
      hash += tw_hash_text(part, child->key);
  }
  return hash;
}

uint64_t tw_hash_node(const tw_node *node) { return hash_without(node, NULL); }

static void mark_instructions(const tw_command *command, uint32_t first) {
  static const char *const nested[] = {"then", "once", "nth", "cycle", "random", "parallel", "choice", NULL};
  uint64_t hash = hash_without(command->node, nested);
  for (uint32_t index = first; index < command->block->instructions.count; index++) {
    tw_instruction *instruction = &command->block->instructions.items[index];
    instruction->fingerprint = tw_hash_number(instruction->fingerprint, hash);
    instruction->id = command->id;
  }
}

static _Noreturn void reject_unknown_command(const tw_command *command) {
  const tw_node *node = command->node;
  if (!tw_node_is(node, TW_MAP) || !tw_node_count(node))
    tw_reject(command->context, node, "a command is a line of text, or a map such as {\"set\": \"flag\"}");
  const tw_node *key = node->children + (tw_node_count(node) > 1 && tw_text_is(node->children->key, "id"));
  tw_suggestion nearest = tw_nearest_word(key->key, unsupported);
  for (size_t index = 0; index < TW_COUNT(commands); index++)
    tw_suggestion_offer(&nearest, tw_text_of(commands[index].key));
  tw_raise(command->context, "UnknownName", tw_key_position(key), "unknown command \"%.*s\"%s", TW_SHOW(key->key),
           nearest.advice);
}

static void compile_keyed(tw_command *command) {
  if (tw_refuse_unsupported(command->context, command->node, unsupported)) return;
  for (size_t index = 0; index < TW_COUNT(commands); index++) {
    command->value = tw_child(command->node, commands[index].key);
    if (!command->value) continue;
    if (commands[index].compile != tw_compile_if && tw_child(command->node, "if"))
      tw_reject(command->context, command->node, "\"%s\" takes no \"if\"; put it inside {\"if\": ..., \"then\": [...]}",
                commands[index].key);
    commands[index].compile(command);
    return;
  }
  reject_unknown_command(command);
}

typedef struct list_compiler {
  tw_adventure_compiler *compiler;
  tw_block *block;
  const tw_node *list;
  tw_text path;
} list_compiler;

static void compile_command(void *user, const tw_node *node) {
  const list_compiler *list = user;
  tw_adventure_compiler *compiler = list->compiler;
  tw_command command = {compiler, compiler->context, compiler->program, list->block, .node = node};
  command.path = tw_arena_print(compiler->scratch, "%.*s.%td", TW_SHOW(list->path), node - list->list->children);
  uint32_t first = list->block->instructions.count;
  if (tw_node_is(node, TW_STRING))
    tw_add_line(compiler, list->block, node, (tw_line_setting){.speaker = compiler->program->hero});
  else
    compile_keyed(&command);
  mark_instructions(&command, first);
}

void tw_compile_commands(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, tw_text path) {
  tw_expect(compiler->context, list, TW_SEQUENCE);
  tw_check_children(compiler->context, list, compile_command, &(list_compiler){compiler, block, list, path});
}
