/* A story's part of the index; docs/index.md lists the entries. It is taken from the document as it was written, and
 * passes over whatever is malformed, so that a fault in one field hides nothing else from the lints. */
#include "base/buffer.h"
#include "base/language.h"
#include "front/story/story_compiler.h"

typedef struct indexer {
  tw_context *context;
  tw_arena *scratch;
  const tw_node *execution, *content;
  tw_text language;
  tw_index_entry *story;
  tw_names entries, variables, texts, characters, signatures, definitions; /* nodes of the document, by id */
  tw_names node_steps, entry_definitions;                                  /* tw_index_entry, by id */
  tw_items steps, calls;                                                   /* numbers */
  bool is_broken;
} indexer;

/* The step of the node that is being indexed, with what has been found of it so far. */
typedef struct open_step {
  tw_index_entry *entry;
  tw_items onward, branches;
} open_step;

static void add_number(const indexer *index, tw_items *numbers, const tw_index_entry *entry) {
  tw_items_add(index->scratch, numbers, tw_integer(entry->number));
}

static tw_text name_of(const tw_node *member) { return tw_text_or(member, "name", tw_id_of(member)); }

static tw_names by_id(const indexer *index, const tw_node *collection) {
  tw_names members = {0};
  TW_EACH_CHILD(member, collection) tw_names_put(index->scratch, &members, tw_id_of(member), (void *)member);
  return members;
}

static const tw_node *find_member(const tw_node *collection, tw_text id) {
  TW_EACH_CHILD(member, collection) {
    if (tw_text_equal(tw_id_of(member), id)) return member;
  }
  return NULL;
}

/* The member of `members` that `map[key]` names, or NULL. */
static void *named_by(const tw_names *members, const tw_node *map, const char *key) {
  return tw_node_is(tw_child(map, key), TW_STRING) ? tw_names_get(members, tw_get_text(map, key)) : NULL;
}

/* What `lint.ignore` knows a member's place by. */
static tw_text path_of(const indexer *index, const char *above, const tw_node *collection, const tw_node *member) {
  if (member->key.length) return tw_arena_print(index->scratch, "%s.%s", above, member->key.bytes);
  return tw_arena_print(index->scratch, "%s[%td]", above, member - collection->children);
}

static tw_position id_position(const tw_node *member) {
  const tw_node *id = member->key.length ? NULL : tw_child(member, "id");
  return id ? id->position : tw_key_position(member);
}

/* Texts and expressions in words, for a drawing. */

static tw_text name_named_by(const tw_names *members, const tw_node *map, const char *key) {
  const tw_node *member = named_by(members, map, key);
  return member ? name_of(member) : tw_get_text(map, key);
}

static void spell_segments(tw_buffer *out, const tw_node *segments, const tw_node *placeholders) {
  TW_EACH_CHILD(segment, segments) {
    tw_text kind = tw_get_text(segment, "kind"), id = tw_get_text(segment, "placeholderRef");
    if (tw_text_is(kind, "text")) tw_buffer_add(out, tw_get_text(segment, "text"));
    if (tw_text_is(kind, "plural")) spell_segments(out, tw_child(tw_child(segment, "forms"), "other"), placeholders);
    if (tw_text_is(kind, "placeholder"))
      tw_buffer_add(out,
                    tw_arena_print(out->arena, "{%s}", tw_text_or(find_member(placeholders, id), "name", id).bytes));
  }
}

static tw_text spelt_text(const indexer *index, const tw_node *use) {
  const tw_node *text = named_by(&index->texts, use, "textRef");
  tw_buffer out = tw_buffer_make(index->scratch);
  TW_EACH_CHILD(message, tw_child(text, "messages")) {
    if (!out.length && tw_same_locale(message->key, index->language))
      spell_segments(&out, tw_child(message, "segments"), tw_child(text, "placeholders"));
  }
  return tw_buffer_text(&out);
}

static void spell_expression(const indexer *index, tw_buffer *out, const tw_node *expression, int outer);

/* `outer` is the precedence of the operator around it, or 0. */
static void spell_operation(const indexer *index, tw_buffer *out, const tw_node *expression, int outer) {
  const tw_story_operator *operation = tw_find_story_operator(tw_get_text(expression, "operator"));
  const tw_node *operands = tw_child(expression, "operands");
  if (!operation) return;
  bool is_prefix = tw_node_count(operands) == 1;
  int precedence = (is_prefix ? tw_find_story_operator(tw_text_of("not")) : operation)->precedence;
  if (precedence <= outer) tw_buffer_add_byte(out, '(');
  TW_EACH_CHILD(operand, operands) {
    if (is_prefix || operand != operands->children)
      tw_buffer_add(out, tw_arena_print(out->arena, "%s%s ", is_prefix ? "" : " ", operation->word));
    spell_expression(index, out, operand, precedence);
  }
  if (precedence <= outer) tw_buffer_add_byte(out, ')');
}

static void spell_call(const indexer *index, tw_buffer *out, tw_text name, const tw_node *arguments) {
  tw_buffer_add(out, name);
  tw_buffer_add_byte(out, '(');
  TW_EACH_CHILD(argument, arguments) {
    if (argument != arguments->children) tw_buffer_add_word(out, ", ");
    spell_expression(index, out, argument, 0);
  }
  tw_buffer_add_byte(out, ')');
}

static void spell_expression(const indexer *index, tw_buffer *out, const tw_node *expression, int outer) {
  tw_text kind = tw_get_text(expression, "kind");
  const tw_node *value = tw_child(expression, "value"), *literal = tw_child(value, "value");
  if (tw_text_is(kind, "variable")) {
    tw_buffer_add(out, name_named_by(&index->variables, expression, "variableRef"));
  } else if (tw_text_is(kind, "function")) {
    spell_call(index, out, tw_get_text(expression, "name"), tw_child(expression, "arguments"));
  } else if (tw_text_is(kind, "operation")) {
    spell_operation(index, out, expression, outer);
  } else if (literal) {
    const char *quote = tw_is_word(tw_get_value(value, "type"), "string") ? "\"" : "";
    tw_buffer_add(out, tw_arena_print(out->arena, "%s%.*s%s", quote, TW_SHOW(literal->written), quote));
  }
}

static tw_text spelt_expression(const indexer *index, const tw_node *expression) {
  tw_buffer out = tw_buffer_make(index->scratch);
  spell_expression(index, &out, expression, 0);
  return tw_buffer_text(&out);
}

/* Uses. */

static tw_index_entry *add_use(const indexer *index, const char *kind, tw_text name, const char *role,
                               const tw_node *at) {
  tw_index_entry *use = tw_index_use(index->context, kind, name, role, at->position);
  tw_entry_link(use, "within", index->story);
  return use;
}

static bool is_plain_variable(const indexer *index, const tw_node *expression) {
  static const char *const plain[] = {"integer", "number", "boolean", NULL};
  const tw_node *type = tw_child(named_by(&index->variables, expression, "variableRef"), "valueType");
  return tw_text_among(tw_get_text(type, "kind"), plain) >= 0;
}

/* A call of a function or an action, with the names that its arguments spell out. Each of `arguments` is an expression,
 * or a default value. */
static tw_index_entry *add_call(indexer *index, const char *kind, tw_text name, const tw_node *at,
                                const tw_node *arguments) {
  tw_items words = {0};
  bool is_computed = false;
  TW_EACH_CHILD(argument, arguments) {
    const tw_node *value = tw_child(argument, "kind") ? tw_child(argument, "value") : argument;
    tw_text word = tw_get_text(value, "value"), entity_type = tw_get_text(value, "entityType");
    const tw_node *entities = tw_child(index->content, tw_arena_print(index->scratch, "%ss", entity_type.bytes).bytes);
    if (word.length)
      tw_items_add(index->scratch, &words, tw_string(tw_text_or(find_member(entities, word), "key", word)));
    is_computed |= !value && !is_plain_variable(index, argument);
  }
  tw_index_entry *use = add_use(index, kind, name, "calls", at);
  tw_entry_set(use, "words", tw_items_value(words));
  tw_entry_mark(use, "is_computed", is_computed);
  add_number(index, &index->calls, use);
  return use;
}

/* Notes each id that is named within `node`, and each function that is called. Gives whether any function is. */
static bool add_uses_within(indexer *index, const tw_node *node) {
  static const char *const keys[] = {"nodeRef", "entryRef", "variableRef", "textRef", "speakerRef", "commandRef", NULL};
  static const char *const kinds[] = {"node", "entry", "variable", "text", "entity", "action"};
  const tw_node *name = tw_child(node, "name");
  bool calls = tw_is_word(tw_get_value(node, "kind"), "function") && tw_node_is(name, TW_STRING);
  if (calls) add_call(index, "function", name->written, name, tw_child(node, "arguments"));
  TW_EACH_CHILD(child, node) {
    int found = tw_text_among(tw_text_is(node->key, "resultBindings") ? tw_text_of("variableRef") : child->key, keys);
    if (tw_is_collection(child->value))
      calls |= add_uses_within(index, child);
    else if (found >= 0 && tw_node_is(child, TW_STRING))
      add_use(index, kinds[found],
              tw_text_is(child->key, "entryRef") ? name_named_by(&index->entries, node, "entryRef") : child->written,
              "names", child);
  }
  return calls;
}

/* Steps. */

static tw_index_entry *add_step(indexer *index, tw_position position) {
  tw_index_entry *step = tw_index_step(index->context, position);
  tw_entry_link(step, "within", index->story);
  add_number(index, &index->steps, step);
  return step;
}

static tw_index_entry *add_ending(indexer *index, const tw_node *at) {
  tw_index_entry *step = add_step(index, at->position);
  tw_entry_mark(step, "ends", true);
  return step;
}

/* The step of the node that `map` names. If there is none, what it was meant to reach is not known, and an ending at
 * `blamed` stands for that. */
static tw_index_entry *step_named_by(indexer *index, const tw_node *map, const tw_node *blamed) {
  tw_index_entry *step = named_by(&index->node_steps, map, "nodeRef");
  index->is_broken |= !step;
  return step ? step : add_ending(index, blamed);
}

static void add_branch(indexer *index, open_step *step, const tw_node *continuation, tw_pairs fields) {
  if (!continuation) return;
  bool ends = tw_is_word(tw_get_value(continuation, "kind"), "end");
  add_number(index, &step->onward,
             ends ? add_ending(index, continuation) : step_named_by(index, continuation, continuation));
  tw_put(index->scratch, &fields, "field", tw_string(continuation->key));
  tw_items_add(index->scratch, &step->branches, tw_pairs_value(fields));
}

static void add_options(indexer *index, open_step *step, const tw_node *options) {
  TW_EACH_CHILD(option, options) {
    const tw_node *condition = tw_child(option, "condition");
    tw_pairs fields = {0};
    tw_put(index->scratch, &fields, "text", tw_string(spelt_text(index, tw_child(option, "text"))));
    if (condition) tw_put(index->scratch, &fields, "condition", tw_string(spelt_expression(index, condition)));
    if (tw_get_boolean(option, "once")) tw_put(index->scratch, &fields, "once", tw_boolean(true));
    add_branch(index, step, tw_child(option, "continuation"), fields);
  }
}

static tw_value place_of(const indexer *index, tw_pairs fields, tw_position position, tw_text path) {
  tw_put_span(index->scratch, &fields, position);
  tw_put(index->scratch, &fields, "path", tw_string(path));
  return tw_pairs_value(fields);
}

/* Whether there are outcomes, and the name of each can be told. */
static bool are_named(const tw_node *outcomes) {
  TW_EACH_CHILD(outcome, outcomes) {
    const tw_node *name = tw_child(outcome, "name");
    if (!tw_id_of(outcome).length || (name && !tw_node_is(name, TW_STRING))) return false;
  }
  return tw_node_count(outcomes) > 0;
}

static tw_value describe_outcomes(const indexer *index, tw_text id, const tw_node *declared, const tw_node *handled) {
  bool is_in_signature = tw_child(tw_names_get(&index->signatures, id), "outcomes");
  const tw_node *actions =
      is_in_signature ? tw_child(index->execution, "commands") : tw_child(index->content, "commandDefinitions");
  const char *above = is_in_signature ? "game/execution.commands" : "game/content.commandDefinitions";
  tw_items outcomes = {0};
  TW_EACH_CHILD(outcome, declared) {
    const tw_node *name = tw_child(outcome, "name"),
                  *action = tw_names_get(is_in_signature ? &index->signatures : &index->definitions, id);
    const char *list =
        tw_arena_print(index->scratch, "%s.outcomes", path_of(index, above, actions, action).bytes).bytes;
    tw_text path =
        tw_arena_print(index->scratch, "%s%s", path_of(index, list, declared, outcome).bytes, name ? ".name" : "");
    tw_pairs fields = {0};
    tw_put(index->scratch, &fields, "id", tw_string(tw_id_of(outcome)));
    tw_put(index->scratch, &fields, "name", tw_string(name_of(outcome)));
    tw_put(index->scratch, &fields, "is_handled", tw_boolean(find_member(handled, tw_id_of(outcome))));
    tw_items_add(index->scratch, &outcomes, place_of(index, fields, (name ? name : outcome)->position, path));
  }
  return tw_items_value(outcomes);
}

/* A list of what the node gives for each of `inputs`. With `takes_defaults`, an input's default value fills a gap. */
static tw_node arguments_for(const indexer *index, const tw_node *node, const tw_node *inputs, bool takes_defaults) {
  tw_node *arguments = TW_NEW_ARRAY(index->scratch, tw_node, tw_node_count(inputs));
  uint32_t count = 0;
  TW_EACH_CHILD(input, inputs) {
    const tw_node *argument = tw_child(tw_child(node, "arguments"), tw_id_of(input).bytes);
    if (!argument && takes_defaults) argument = tw_child(input, "defaultValue");
    if (argument) arguments[count++] = *argument;
  }
  return (tw_node){tw_sequence(NULL, count), .children = arguments};
}

static void add_action(indexer *index, open_step *step, const tw_node *node, tw_text path) {
  tw_text id = tw_get_text(node, "commandRef");
  const tw_node *key = tw_action_field(&index->signatures, &index->definitions, id, "key");
  const tw_node *inputs = tw_action_field(&index->signatures, &index->definitions, id, "inputs");
  const tw_node *declared = tw_action_field(&index->signatures, &index->definitions, id, "outcomes");
  const tw_node *handled = tw_child(node, "outcomes");
  TW_EACH_CHILD(handling, handled) {
    tw_pairs fields = {0};
    tw_put(index->scratch, &fields, "text",
           tw_string(tw_text_or(find_member(declared, tw_id_of(handling)), "name", tw_id_of(handling))));
    add_branch(index, step, tw_child(handling, "continuation"), fields);
  }
  if (!tw_node_is(key, TW_STRING) || !tw_child(node, "commandRef")) return;
  tw_node given = arguments_for(index, node, inputs, false), passed = arguments_for(index, node, inputs, true);
  tw_buffer text = tw_buffer_make(index->scratch);
  spell_call(index, &text, key->written, &given);
  tw_entry_set_text(step->entry, "text", tw_buffer_text(&text));
  tw_index_entry *call = add_call(index, "action", key->written, tw_child(node, "commandRef"), &passed);
  if (!handled || !are_named(declared)) return;
  tw_entry_set(call, "outcomes", describe_outcomes(index, id, declared, handled));
  tw_entry_set(call, "handling",
               place_of(index, (tw_pairs){0}, tw_key_position(handled),
                        tw_arena_print(index->scratch, "%s.outcomes", path.bytes)));
}

static void add_transfer(indexer *index, open_step *step, const tw_node *node, tw_text kind) {
  const tw_node *target = tw_child(node, "target");
  tw_index_entry *first = step_named_by(index, named_by(&index->entries, target, "entryRef"), node);
  tw_entry_link(step->entry, "entry", named_by(&index->entry_definitions, target, "entryRef"));
  if (tw_text_is(kind, "call"))
    tw_entry_link(step->entry, "callee", first);
  else
    add_number(index, &step->onward, first);
}

static void describe_node(const indexer *index, tw_index_entry *step, const tw_node *node, tw_text kind) {
  const tw_node *flow = tw_child(node, "flowRef");
  tw_entry_set_text(step, "kind", kind);
  if (flow && (tw_node_is(flow, TW_STRING) || tw_is_numeric(flow->value)))
    tw_entry_set_text(step, "flow", flow->written);
  if (tw_text_is(kind, "dialogue")) {
    tw_entry_set_text(step, "speaker", name_named_by(&index->characters, node, "speakerRef"));
    tw_entry_set_text(step, "text", spelt_text(index, tw_child(node, "text")));
  } else if (tw_text_is(kind, "condition")) {
    tw_entry_set_text(step, "text", spelt_expression(index, tw_child(node, "condition")));
  } else if (tw_text_is(kind, "set")) {
    tw_items assignments = {0};
    TW_EACH_CHILD(assignment, tw_child(node, "assignments")) {
      tw_text variable = name_named_by(&index->variables, assignment, "variableRef"),
              value = spelt_expression(index, tw_child(assignment, "value"));
      tw_items_add(index->scratch, &assignments,
                   tw_string(tw_arena_print(index->scratch, "%s = %.*s", variable.bytes, TW_SHOW(value))));
    }
    tw_entry_set(step, "assignments", tw_items_value(assignments));
  }
}

static void add_node(indexer *index, tw_index_entry *entry, const tw_node *node, tw_text path) {
  static const char *const waiting[] = {"dialogue", "choice", "command", NULL}, *const last[] = {"jump", "end",
                                                                                                 "return", NULL};
  static const char *const continuations[] = {"continuation", "then", "else", "fallback"};
  tw_text kind = tw_get_text(node, "kind");
  open_step step = {.entry = entry};
  describe_node(index, entry, node, kind);
  bool calls = add_uses_within(index, node);
  if (tw_text_is(kind, "call") || tw_text_is(kind, "jump")) add_transfer(index, &step, node, kind);
  if (tw_text_among(kind, last) < 0) {
    add_options(index, &step, tw_child(node, "options"));
    add_action(index, &step, node, path);
    for (size_t at = 0; at < TW_COUNT(continuations); at++)
      add_branch(index, &step, tw_child(node, continuations[at]), (tw_pairs){0});
  }
  tw_entry_set_text(entry, "path", path);
  tw_entry_set(entry, "onward", tw_items_value(step.onward));
  tw_entry_set(entry, "branches", tw_items_value(step.branches));
  tw_entry_mark(entry, "waits", tw_text_among(kind, waiting) >= 0);
  tw_entry_mark(entry, "returns", tw_text_is(kind, "return"));
  tw_entry_mark(entry, "changes", calls || tw_text_is(kind, "set"));
  tw_entry_mark(entry, "ends", !step.onward.count && !tw_text_is(kind, "return"));
}

/* Definitions. */

static tw_index_entry *define(const indexer *index, const char *kind, tw_text name, tw_position position) {
  tw_index_entry *definition = tw_index_definition(index->context, kind, name, position);
  tw_entry_link(definition, "within", index->story);
  return definition;
}

static tw_names define_members(const indexer *index, const char *kind, const tw_node *collection) {
  TW_EACH_CHILD(member, collection) define(index, kind, tw_id_of(member), id_position(member));
  return by_id(index, collection);
}

static void define_entries(indexer *index, const tw_node *entries) {
  tw_items numbers = {0};
  index->entries = by_id(index, entries);
  TW_EACH_CHILD(member, entries) {
    tw_index_entry *entry = define(index, "entry", name_of(member), id_position(member));
    tw_entry_set_text(entry, "path", path_of(index, "game/execution.entries", entries, member));
    tw_entry_link(entry, "step", step_named_by(index, member, member));
    tw_names_put(index->scratch, &index->entry_definitions, tw_id_of(member), entry);
    add_number(index, &numbers, entry);
    add_uses_within(index, member);
  }
  tw_entry_set(index->story, "entries", tw_items_value(numbers));
}

static void define_nodes(indexer *index, const tw_node *nodes) {
  tw_index_entries steps = {0};
  TW_EACH_CHILD(node, nodes) {
    tw_index_entry *step = *TW_PUSH(index->scratch, steps) = add_step(index, id_position(node));
    tw_entry_set(step, "name", tw_string(tw_id_of(node)));
    tw_entry_link(define(index, "node", tw_id_of(node), id_position(node)), "step", step);
    tw_names_put(index->scratch, &index->node_steps, tw_id_of(node), step);
  }
  define_entries(index, tw_child(index->execution, "entries"));
  TW_EACH_CHILD(node, nodes)
    add_node(index, steps.items[node - nodes->children], node, path_of(index, "game/execution.nodes", nodes, node));
}

tw_index_entry *tw_index_story(tw_arena *scratch, const tw_node *root, tw_text name) {
  indexer index = {scratch->context, scratch, tw_child(root, "execution"), tw_child(root, "content"),
                   .language = tw_text_or(root, "language", tw_text_of("en"))};
  index.story = tw_index_definition(index.context, "story", name, root->position);
  index.variables = define_members(&index, "variable", tw_child(index.execution, "variables"));
  index.signatures = define_members(&index, "action", tw_child(index.execution, "commands"));
  index.definitions = define_members(&index, "action", tw_child(index.content, "commandDefinitions"));
  index.texts = define_members(&index, "text", tw_child(index.content, "texts"));
  index.characters = define_members(&index, "entity", tw_child(index.content, "characters"));
  define_members(&index, "entity", tw_child(index.content, "items"));
  define_nodes(&index, tw_child(index.execution, "nodes"));
  tw_index_ignored(index.context, root, index.story);
  const tw_node *start = tw_child(root, "start");
  tw_index_entry *first = named_by(&index.entry_definitions, start, "entryRef");
  add_uses_within(&index, start);
  tw_entry_mark(index.story, "has_start", start);
  tw_entry_link(index.story, "start", first);
  tw_entry_mark(index.story, "is_broken", index.is_broken || (start && !first));
  tw_entry_set(index.story, "steps", tw_items_value(index.steps));
  tw_entry_set(index.story, "calls", tw_items_value(index.calls));
  return index.story;
}

static bool has_faulty_member(const tw_node *collection) {
  TW_EACH_CHILD(member, collection) {
    if (tw_is_faulty(member) || has_faulty_member(tw_child(member, "options")) ||
        has_faulty_member(tw_child(member, "outcomes")))
      return true;
  }
  return false;
}

void tw_index_faulty_nodes(tw_index_entry *story, const tw_node *root) {
  tw_entry_mark(story, "has_faulty_node", has_faulty_member(tw_child(tw_child(root, "execution"), "nodes")));
}
