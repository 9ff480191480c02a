/* The names that a story declares: nodes, entries, variables and entities. */
#include "base/language.h"
#include "front/story/story_compiler.h"

enum { USUAL_CALL_DEPTH = 32 };

bool tw_is_story(const tw_node *root) { return tw_child(root, "execution") != NULL; }

tw_text tw_id_of(const tw_node *member) {
  return member->key.length ? member->key : tw_get_text(tw_remains(member), "id");
}

tw_text tw_text_or(const tw_node *map, const char *key, tw_text fallback) {
  tw_text text = tw_get_text(map, key);
  return text.length ? text : fallback;
}

const tw_node *tw_sound_child(tw_story *story, const tw_node *map, const char *key) {
  if (tw_is_faulty(tw_any_child(map, key))) tw_unwind(story->context);
  return tw_child(map, key);
}

const tw_node *tw_sound_part(tw_story *story, const tw_node *node, const tw_type_spec *type) {
  if (tw_validate(&story->validator, node, type) != node || tw_is_faulty(node)) tw_unwind(story->context);
  return node;
}

tw_names tw_members_of(tw_story *story, const tw_node *map, const char *key) {
  tw_names members = {0};
  TW_EACH_CHILD(member, tw_sound_child(story, map, key)) {
    tw_text id = tw_id_of(member);
    if (!id.length && tw_is_faulty(member)) tw_unwind(story->context);
    const tw_node *first = tw_names_get(&members, id), *written_id = tw_child(member, "id");
    if (first)
      tw_raise(story->context, "InvalidDefinition", (written_id ? written_id : member)->position,
               TW_FAULT("name-duplicate", "id \"{name:%s}\" is already used on line {first_line:%u}",
                        "rename or remove one of the two"),
               id.bytes, first->position.line);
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
  tw_sound_part(story, tw_child(story->content, plural), &tw_story_entities_type);
  tw_names members = tw_members_of(story, story->content, plural);
  story->program->schema.lists_items |= members.count && tw_text_is(entity_type, "item");
  TW_EACH(const tw_name, member, members) {
    tw_text *key = TW_NEW(story->scratch, tw_text);
    *key = tw_text_or(member->item, "key", tw_id_of(member->item));
    tw_names_put(story->scratch, keys, member->text, key);
    declare_entity(story, entity_type, *key, tw_text_or(member->item, "name", *key));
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
  tw_text name = tw_text_or(tw_names_get(&story->characters, id->written), "name", shared->name->plain);
  if (tw_text_equal(name, shared->name->plain)) return shared;
  tw_speaker *own = TW_NEW(story->arena, tw_speaker);
  *own = (tw_speaker){shared->id, tw_plain_label(story->arena, name), shared->offscreen};
  return own;
}

static tw_value initial_value(tw_story *story, const tw_node *node, tw_value_type type) {
  const tw_node *given = tw_sound_child(story, node, "initialValue");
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
    tw_reject(story->context, node,
              TW_FAULT("variable-conflict",
                       "variable \"{name:%s}\" is already declared at {first_file:%s}:{first_line:%u}; two stories "
                       "share one only if its type and initial value agree",
                       "rename one of the two, or give both the same type and initial value"),
              declared.name.bytes, variable->position.source->path, variable->position.line);
  }
  tw_names_put(story->arena, &schema->variables_by_key, key, variable);
  return variable;
}

static void declare_variable(void *user, const tw_node *node) {
  tw_story *story = user;
  tw_text id = tw_id_of(node);
  tw_variable declared = {.name = tw_text_or(node, "name", id), .position = node->position};
  declared.traits = (tw_traits){tw_trait_of(id), tw_trait_of(declared.name), .flags = TW_LOCAL_ID};
  declared.group = story->prefix.bytes;
  declared.type = tw_read_type(tw_child(node, "valueType"));
  declared.initial = initial_value(story, node, declared.type);
  tw_text key = tw_arena_print(story->scratch, "%s%s", story->prefix.bytes, id.bytes);
  tw_names_put(story->scratch, &story->variables, id, share_variable(story, node, declared, key));
}

static void declare_entry(void *user, const tw_node *node) {
  tw_story *story = user;
  tw_text name = tw_text_or(tw_remains(node), "name", tw_id_of(node));
  tw_story_entry *entry = TW_NEW(story->arena, tw_story_entry);
  *entry = (tw_story_entry){.position = node->position, .namesake = tw_names_get(&story->program->entries, name)};
  tw_names_put(story->arena, &story->program->entries, name, entry);
  *TW_PUSH(story->arena, story->program->nodes) = (tw_listed_node){.title = name};
  entry->block = tw_node_block(story, tw_required(story->context, node, "nodeRef"));
}

static void declare_names(tw_story *story, const tw_node *execution) {
  story->nodes = tw_members_of(story, execution, "nodes");
  story->entries = tw_members_of(story, execution, "entries");
  story->signatures = tw_members_of(story, execution, "commands");
  story->definitions = tw_members_of(story, story->content, "commandDefinitions");
  story->texts = tw_members_of(story, story->content, "texts");
  story->characters = tw_members_of(story, story->content, "characters");
  story->variables = tw_members_of(story, execution, "variables");
  TW_EACH(tw_name, variable, story->variables) variable->item = NULL;
  entities_of(story, tw_text_of("item"));
  entities_of(story, tw_text_of("character"));
  tw_check_children(story->context, tw_child(execution, "variables"), declare_variable, story);
  TW_EACH(const tw_name, entry, story->entries) tw_check_node(story->context, entry->item, declare_entry, story);
}

tw_story *tw_declare_story(tw_program *program, tw_arena *scratch, const tw_node *root, tw_text name) {
  tw_context *context = scratch->context;
  tw_index_entry *indexed = context->index ? tw_index_story(scratch, root, name) : NULL;
  tw_story *story = TW_NEW(scratch, tw_story);
  *story = (tw_story){context, program, program->arena, scratch,
                      .validator = {scratch, .warn = tw_keep_warning, .user = program}};
  story->root = tw_remains(tw_validate(&story->validator, root, &tw_story_type));
  if (indexed) tw_index_faulty_nodes(indexed, story->root);
  if (!story->root) tw_unwind(context);
  story->content = tw_sound_child(story, story->root, "content");
  story->prefix = tw_arena_print(program->arena, TW_STORY_PREFIX, TW_SHOW(name));
  story->language = tw_text_or(story->root, "language", tw_text_of("en"));
  const tw_node *language = tw_sound_child(story, story->root, "language");
  if (language) tw_check_locale(context, story->language, language->position);
  if (!program->language.length) program->language = story->language;
  const tw_node *execution = tw_required(context, story->root, "execution");
  story->deepest_call = (uint32_t)tw_get_integer(execution, "maxCallDepth", USUAL_CALL_DEPTH);
  declare_names(story, execution);
  return story;
}

bool tw_start_with_story(tw_story *story) {
  const tw_node *start = tw_child(story->root, "start");
  if (!start) return false;
  const tw_block *first = tw_target_block(story, tw_sound_part(story, start, &tw_story_target_type));
  tw_block *block = tw_program_block(story->program, TW_START_KEY);
  tw_add_instruction(story->program, block, TW_OP_STORY, start->position)->as.target = first;
  tw_imply_last(block);
  tw_add_instruction(story->program, block, TW_OP_FINISH, start->position);
  story->program->language = story->language;
  return true;
}
