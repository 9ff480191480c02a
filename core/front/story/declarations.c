/* The names that a story declares: nodes, entries, variables and entities. */
#include "base/language.h"
#include "front/story/story_compiler.h"

enum { USUAL_CALL_DEPTH = 32, DEEPEST_CALL = 1000 };

bool tw_is_story(const tw_node *root) { return tw_child(root, "execution") != NULL; }

tw_text tw_id_of(tw_story *story, const tw_node *member) {
  return member->key.length ? member->key : tw_required_text(story->context, member, "id");
}

tw_names tw_index_collection(tw_story *story, const tw_node *collection) {
  tw_names members = {0};
  if (collection && !tw_is_collection(collection->value)) tw_expect(story->context, collection, TW_MAP);
  TW_EACH_CHILD(member, collection) {
    tw_text id = tw_id_of(story, tw_expect(story->context, member, TW_MAP));
    const tw_node *first = tw_names_get(&members, id);
    if (first)
      tw_reject(story->context, member, "id \"%s\" is already used on line %u", id.bytes, first->position.line);
    tw_names_put(story->scratch, &members, id, (void *)member);
  }
  return members;
}

void *tw_follow(tw_story *story, const tw_node *node, const char *key, const char *what, const tw_names *collection) {
  return tw_expect_name(story->context, tw_required(story->context, node, key), what, collection);
}

const tw_variable *tw_expect_variable(tw_story *story, const tw_node *id) {
  const tw_variable *variable = tw_expect_name(story->context, id, "variable", &story->variables);
  /* Its own fault has been reported. */
  if (!variable) tw_unwind(story->context);
  return variable;
}

tw_block *tw_node_block(tw_story *story, const tw_node *id) {
  tw_expect_name(story->context, id, "node", &story->nodes);
  return tw_program_block(story->program, "%s%s", story->prefix.bytes, id->written.bytes);
}

tw_block *tw_target_block(tw_story *story, const tw_node *target) {
  const tw_node *entry = tw_follow(story, target, "entryRef", "entry", &story->entries);
  return tw_node_block(story, tw_required(story->context, entry, "nodeRef"));
}

static tw_text text_or(tw_story *story, const tw_node *node, const char *key, tw_text fallback) {
  tw_value text = tw_optional_text(story->context, node, key);
  return text.length ? tw_string_text(text) : fallback;
}

static void declare_entity(tw_story *story, tw_text entity_type, tw_text key, tw_text name) {
  const tw_label *label = tw_plain_label(story->arena, name);
  if (tw_text_is(entity_type, "item")) tw_declare_item(story->arena, &story->program->schema, key);
  if (tw_text_is(entity_type, "character")) tw_declare_speaker(story->program, key, label);
  tw_declare_shown_name(story->program, entity_type, key, label);
}

/* Entities of type "item" are listed in content.items, and so on. */
static const tw_names *entities_of(tw_story *story, tw_text entity_type) {
  tw_names *keys = tw_names_get(&story->entities, entity_type);
  if (keys) return keys;
  keys = TW_NEW(story->scratch, tw_names);
  tw_names_put(story->scratch, &story->entities, entity_type, keys);
  const char *plural = tw_arena_print(story->scratch, "%.*ss", TW_SHOW(entity_type)).bytes;
  tw_names members = tw_index_collection(story, tw_child(story->content, plural));
  TW_EACH(const tw_name, member, members) {
    tw_text *key = TW_NEW(story->scratch, tw_text);
    *key = text_or(story, member->item, "key", tw_id_of(story, member->item));
    tw_names_put(story->scratch, keys, member->text, key);
    declare_entity(story, entity_type, *key, text_or(story, member->item, "name", *key));
  }
  return keys;
}

static bool is_declared_elsewhere(const tw_story *story, tw_text entity_type, tw_text key) {
  if (tw_text_is(entity_type, "item")) return tw_names_get(&story->program->schema.items, key) != NULL;
  return tw_text_is(entity_type, "character") && tw_names_get(&story->program->speakers, key);
}

/* A story that lists no entities of a type may name any, and each is then known by its id. */
tw_text tw_entity_key(tw_story *story, tw_text entity_type, const tw_node *id) {
  const tw_names *keys = entities_of(story, entity_type);
  tw_text name = tw_expect_text(story->context, id);
  const tw_text *key = tw_names_get(keys, name);
  if (key) return *key;
  if (keys->count && !is_declared_elsewhere(story, entity_type, name))
    tw_reject_unknown(story->context, id->position, tw_arena_copy(story->scratch, entity_type).bytes, name, keys);
  declare_entity(story, entity_type, name, name);
  return name;
}

/* Two stories may well use one id for different people. */
const tw_speaker *tw_story_speaker(tw_story *story, const tw_node *id) {
  const tw_speaker *shared = tw_names_get(&story->program->speakers, tw_entity_key(story, tw_text_of("character"), id));
  tw_text name = text_or(story, tw_names_get(&story->characters, id->written), "name", shared->name->plain);
  if (tw_text_equal(name, shared->name->plain)) return shared;
  tw_speaker *own = TW_NEW(story->arena, tw_speaker);
  *own = (tw_speaker){shared->id, tw_plain_label(story->arena, name), shared->offscreen};
  return own;
}

static tw_value initial_value(tw_story *story, const tw_node *node, tw_value_type type) {
  const tw_node *given = tw_child(node, "initialValue");
  if (given || type.kind == TW_KIND_REFERENCE)
    return tw_read_value_as(story, tw_required(story->context, node, "initialValue"), type);
  return type.kind == TW_KIND_BOOLEAN ? tw_boolean(false) : type.kind == TW_KIND_STRING ? tw_word("") : tw_integer(0);
}

/* Stories that declare the same name share one variable. */
static tw_variable *share_variable(tw_story *story, const tw_node *node, tw_variable declared, tw_text key) {
  tw_schema *schema = &story->program->schema;
  tw_variable *variable = tw_names_get(&schema->variables_by_name, declared.name);
  if (!variable) {
    variable = TW_NEW(story->arena, tw_variable);
    *variable = declared;
    variable->cell = tw_declare_cell(story->arena, schema, TW_VARIABLES, key);
    schema->cells[TW_VARIABLES].items[variable->cell.index].item = variable;
    tw_names_put(story->arena, &schema->variables_by_name, declared.name, variable);
  } else if (variable->position.source == node->position.source || variable->type.kind != declared.type.kind ||
             !tw_value_identical(variable->initial, declared.initial)) {
    tw_reject(
        story->context, node,
        "variable \"%s\" is already declared at %s:%u; two stories share one only if its type and initial value agree",
        declared.name.bytes, variable->position.source->path, variable->position.line);
  }
  tw_names_put(story->arena, &schema->variables_by_key, key, variable);
  return variable;
}

static void declare_variable(void *user, const tw_node *node) {
  tw_story *story = user;
  tw_text id = tw_id_of(story, node);
  tw_names_put(story->scratch, &story->variables, id, NULL);
  tw_variable declared = {.name = text_or(story, node, "name", id), .position = node->position};
  declared.type = tw_read_type(story, tw_required(story->context, node, "valueType"));
  declared.initial = initial_value(story, node, declared.type);
  tw_text key = tw_arena_print(story->scratch, "%s%s", story->prefix.bytes, id.bytes);
  tw_names_put(story->scratch, &story->variables, id, share_variable(story, node, declared, key));
}

static void declare_entry(void *user, const tw_node *node) {
  tw_story *story = user;
  tw_text name = text_or(story, node, "name", tw_id_of(story, node));
  tw_story_entry *entry = TW_NEW(story->arena, tw_story_entry);
  *entry = (tw_story_entry){.position = node->position, .namesake = tw_names_get(&story->program->entries, name)};
  tw_names_put(story->arena, &story->program->entries, name, entry);
  entry->block = tw_node_block(story, tw_required(story->context, node, "nodeRef"));
}

static void index_story(tw_story *story, const tw_node *execution) {
  story->nodes = tw_index_collection(story, tw_required(story->context, execution, "nodes"));
  story->entries = tw_index_collection(story, tw_child(execution, "entries"));
  story->signatures = tw_index_collection(story, tw_child(execution, "commands"));
  story->definitions = tw_index_collection(story, tw_child(story->content, "commandDefinitions"));
  story->texts = tw_index_collection(story, tw_child(story->content, "texts"));
  story->characters = tw_index_collection(story, tw_child(story->content, "characters"));
  tw_index_collection(story, tw_child(execution, "variables"));
  entities_of(story, tw_text_of("item"));
  entities_of(story, tw_text_of("character"));
}

tw_story *tw_declare_story(tw_program *program, tw_arena *scratch, const tw_node *root, tw_text name) {
  tw_context *context = scratch->context;
  const tw_node *execution = tw_required(context, root, "execution"), *language = tw_child(root, "language");
  tw_story *story = TW_NEW(scratch, tw_story);
  *story = (tw_story){context, program, program->arena,
                      scratch, root,    .content = tw_child_of_type(context, root, "content", TW_MAP)};
  story->prefix = tw_arena_print(scratch, TW_STORY_PREFIX, TW_SHOW(name));
  story->language = text_or(story, root, "language", tw_text_of("en"));
  if (language) tw_check_locale(context, story->language, language->position);
  if (!program->language.length) program->language = story->language;
  story->deepest_call =
      (uint32_t)tw_optional_integer(context, execution, "maxCallDepth", 0, DEEPEST_CALL, USUAL_CALL_DEPTH);
  index_story(story, execution);
  tw_check_children(context, tw_child(execution, "variables"), declare_variable, story);
  tw_check_children(context, tw_child(execution, "entries"), declare_entry, story);
  return story;
}

bool tw_start_with_story(tw_story *story) {
  const tw_node *start = tw_child(story->root, "start");
  if (!start) return false;
  const tw_block *first = tw_target_block(story, start);
  tw_block *block = tw_program_block(story->program, TW_START_KEY);
  tw_add_instruction(story->program, block, TW_OP_STORY, start->position)->as.target = first;
  tw_add_instruction(story->program, block, TW_OP_FINISH, start->position);
  story->program->language = story->language;
  return true;
}
