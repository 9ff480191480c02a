/* Finds which command a node is, checks it against its form, and marks what it compiles to so that a save can find it
 * again. */
#include "adventure/commands/commands.h"
#include "base/number.h"

/* Fingerprints are saved, so what these leave out can only grow with keys that no released command had. */
static bool is_nested(const tw_node *field) {
  static const char *const keys[] = {"then",   "once",     "nth", "cycle", "random", "parallel",
                                     "choice", "cutscene", "do",  "after", NULL};
  return tw_text_among(field->key, keys) >= 0 || (tw_text_is(field->key, "at") && tw_node_is(field, TW_MAP));
}

static uint64_t hash_of(const tw_node *node, bool is_command) {
  if (!node) return 0;
  if (!tw_is_collection(node->value))
    return tw_hash_value(TW_HASH_START,
                         node->value.type == TW_NUMBER ? tw_simplest_number(node->value.as.number) : node->value);
  uint64_t hash = node->value.type;
  TW_EACH_CHILD(child, node) {
    uint64_t part = is_command && is_nested(child) ? 0 : tw_hash_node(child);
    if (node->value.type == TW_SEQUENCE)
      hash = tw_hash_number(hash, part);
    else if (!is_command || !(tw_text_is(child->key, "id") || tw_text_is(child->key, "else")))
      hash += tw_hash_text(part, child->key);
  }
  return hash;
}

uint64_t tw_hash_node(const tw_node *node) { return hash_of(node, false); }
uint64_t tw_hash_command(const tw_node *node) { return hash_of(node, true); }

static void mark_instructions(const tw_command *command, uint32_t first) {
  uint64_t hash = tw_hash_command(command->node);
  for (uint32_t index = first; index < command->block->instructions.count; index++) {
    tw_instruction *instruction = &command->block->instructions.items[index];
    instruction->fingerprint = tw_hash_number(instruction->fingerprint, hash);
    if (command->id.length) instruction->id = command->id;
  }
}

static void check_shape(tw_context *context, const tw_node *node, tw_shape shape, const char *spelling) {
  static const tw_type types[] = {[TW_A_TEXT] = TW_STRING,
                                  [TW_A_BOOLEAN] = TW_BOOLEAN,
                                  [TW_ONLY_TRUE] = TW_BOOLEAN,
                                  [TW_A_LIST] = TW_SEQUENCE,
                                  [TW_A_MAP] = TW_MAP};
  if (shape < TW_COUNT(types) && types[shape]) tw_expect(context, node, types[shape]);
  if (shape == TW_ONLY_TRUE && !node->value.as.boolean)
    tw_reject(context, node, "\"%s\" must be true", node->key.bytes);
  if (shape == TW_A_NUMBER) tw_expect_numeric(context, node);
  if (shape == TW_A_PAIR) tw_expect_pair(context, node, spelling);
  if (shape == TW_A_POINT || (shape == TW_A_SPOT && !tw_node_is(node, TW_STRING))) tw_expect_point(context, node);
  if (shape != TW_A_TIME && shape != TW_A_DURATION) return;
  double time = tw_as_double(tw_expect_numeric(context, node));
  if (time < 0 || time > TW_LONGEST_TIME || (time == 0 && shape == TW_A_DURATION))
    tw_reject(context, node, "\"%s\" takes %s to 10^15 milliseconds", node->key.bytes,
              shape == TW_A_TIME ? "0" : "more than 0, up");
}

static const tw_command_form *form_named(tw_text key) {
  const tw_command_form *form = tw_command_forms;
  while (form->key && !tw_text_is(key, form->key)) form++;
  return form->key ? form : NULL;
}

/* Other fields may be a host's or an editor's, so only those that look like a slip are warned of. */
static void check_stray_field(const tw_command *command, const tw_command_form *form, const tw_node *node, bool inner) {
  tw_suggestion nearest = tw_suggestion_for(node->key);
  for (const tw_field *field = form->fields; field->key; field++) {
    if ((field->key[0] == '.') != inner) continue;
    if (tw_text_equal(tw_field_name(field), node->key)) return;
    tw_suggestion_offer(&nearest, tw_field_name(field));
  }
  if (node == command->value || node->value.type == TW_NULL || tw_text_is(node->key, "id")) return;
  if (!inner && tw_text_is(node->key, "if"))
    tw_reject(command->context, command->node, "\"%s\" takes no \"if\"; put it inside {\"if\": ..., \"then\": [...]}",
              form->key);
  if (!inner && form_named(node->key))
    tw_warn(command->program, tw_key_position(node), "\"%s\" is ignored beside \"%s\"; make it a command of its own",
            node->key.bytes, form->key);
  else if (nearest.advice[0])
    tw_warn(command->program, tw_key_position(node), "\"%s\" has no field \"%s\"%s", form->key, node->key.bytes,
            nearest.advice);
}

static void check_form(const tw_command *command, const tw_command_form *form) {
  tw_context *context = command->context;
  TW_EACH_CHILD(node, command->node) check_stray_field(command, form, node, false);
  check_shape(context, command->value, form->shape, form->value);
  for (const tw_field *field = form->fields; field->key; field++) {
    const tw_node *owner = field->key[0] == '.' ? command->value : command->node;
    const char *key = tw_arena_copy(command->compiler->scratch, tw_field_name(field)).bytes;
    const tw_node *node = strchr(field->key, '?') ? tw_child(owner, key) : tw_required(context, owner, key);
    if (node) check_shape(context, node, field->shape, NULL);
  }
  if (!form->value)
    TW_EACH_CHILD(node, command->value) check_stray_field(command, form, node, true);
}

static _Noreturn void reject_unknown_command(const tw_command *command) {
  const tw_node *node = command->node;
  if (!tw_node_is(node, TW_MAP) || !tw_node_count(node))
    tw_reject(command->context, node, "a command is a line of text, or a map such as {\"set\": \"flag\"}");
  const tw_node *key = node->children + (tw_node_count(node) > 1 && tw_text_is(node->children->key, "id"));
  if (form_named(key->key)) tw_reject(command->context, key, "\"%s\" has no value", key->key.bytes);
  tw_suggestion nearest = tw_suggestion_for(key->key);
  for (const tw_command_form *form = tw_command_forms; form->key; form++)
    tw_suggestion_offer(&nearest, tw_text_of(form->key));
  tw_raise(command->context, "UnknownName", tw_key_position(key), "unknown command \"%.*s\"%s%s", TW_SHOW(key->key),
           nearest.advice,
           memchr(key->key.bytes, ' ', key->key.length) ? "; in YAML, put a line that holds \": \" in quotes" : "");
}

void tw_note_command(tw_adventure_compiler *compiler, const tw_node *node, const tw_node *value) {
  static const char *const effects[] = {[TW_NO_CHANGE] = "",
                                        [TW_WAITS] = "waits",
                                        [TW_CHANGES_STATE] = "state",
                                        [TW_CHANGES_REACH] = "reach",
                                        [TW_ENDS_GAME] = "ends"};
  tw_index_entry *step = tw_note_step(compiler, "command", value->key.bytes, node);
  if (!step) return;
  tw_entry_set_text(step, "effect", tw_text_of(effects[form_named(value->key)->effect]));
  tw_entry_set(step, "list", tw_integer(compiler->at.list));
  tw_entry_set(step, "depth", tw_integer(compiler->at.depth));
  tw_note_guard(compiler, step);
}

static void compile_keyed(tw_command *command) {
  for (const tw_command_form *form = tw_command_forms; form->key; form++) {
    command->value = tw_child(command->node, form->key);
    if (!command->value) continue;
    tw_note_command(command->compiler, command->node, command->value);
    check_form(command, form);
    command->compiler->state_changes += tw_changes_state(form->effect);
    form->compile(command);
    return;
  }
  reject_unknown_command(command);
}

void tw_compile_command(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, const tw_node *node,
                        tw_list_path path) {
  ptrdiff_t index = node - list->children;
  bool goes_by_id = tw_child(node, "say") || tw_child(node, "toast") || tw_child(node, "guide");
  tw_command command = {compiler, compiler->context, compiler->program, block, .node = node};
  command.path.counters = TW_PATH(compiler, "%.*s.%td", TW_SHOW(path.counters), index);
  command.path.texts = goes_by_id ? tw_element_path(compiler, path.texts, list, node)
                                  : TW_PATH(compiler, "%.*s[%td]", TW_SHOW(path.texts), index);
  uint32_t first = block->instructions.count;
  if (tw_node_is(node, TW_STRING))
    tw_add_line(compiler, block, node, &tw_controlled_player, tw_text_at(&command, ""));
  else
    compile_keyed(&command);
  mark_instructions(&command, first);
}

typedef struct list_compiler {
  tw_adventure_compiler *compiler;
  tw_block *block;
  const tw_node *list;
  tw_list_path path;
} list_compiler;

static void compile_in_list(void *user, const tw_node *node) {
  const list_compiler *list = user;
  tw_compile_command(list->compiler, list->block, list->list, node, list->path);
}

void tw_compile_commands(tw_adventure_compiler *compiler, tw_block *block, const tw_node *list, tw_list_path path) {
  tw_expect(compiler->context, list, TW_SEQUENCE);
  tw_index_scope outside = compiler->at;
  compiler->at.step = NULL;
  compiler->at.list = ++compiler->list_count;
  compiler->at.depth++;
  tw_try_children(compiler, list, compile_in_list, &(list_compiler){compiler, block, list, path});
  compiler->at = outside;
}

void tw_compile_nested(tw_command *command, tw_block *block, const tw_node *list, const char *counters,
                       const char *texts) {
  tw_adventure_compiler *compiler = command->compiler;
  tw_compile_commands(compiler, block, list,
                      (tw_list_path){TW_PATH(compiler, "%s%s", command->path.counters.bytes, counters),
                                     tw_text_at(command, texts).path});
}

tw_text_setting tw_text_at(const tw_command *command, const char *suffix) {
  return (tw_text_setting){.path = TW_PATH(command->compiler, "%s%s", command->path.texts.bytes, suffix)};
}

tw_instruction *tw_perform(tw_command *command, const tw_behaviour *behaviour, const void *data, size_t size) {
  void *kept = size ? memcpy(tw_arena_take(command->program->arena, size), data, size) : NULL;
  return tw_add_performance(command->program, command->block, command->node->position, behaviour, kept);
}
