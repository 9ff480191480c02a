/* How the compiler goes over the nodes of a game: it validates them, goes on after their faults, and adds entries for
 * them to the index, each with its path and what it lies within. docs/index.md lists the entries. */
#include "front/adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

typedef struct node_facts {
  const tw_node *node;
  struct node_facts *parent;
  tw_text path;    /* empty until it is first asked for */
  bool is_indexed; /* some entry stands for it */
  bool has_failed; /* a fault ended its compilation early */
  bool is_swept;   /* tw_index_leftovers has been over it */
} node_facts;

struct tw_indexer {
  tw_names nodes;       /* node_facts, by the address of the node */
  tw_names definitions; /* tw_index_entry, by definition_key */
};

static tw_text address_key(const tw_node *const *node) { return (tw_text){(const char *)node, sizeof(void *)}; }

static node_facts *facts_of(compiler *compile, const tw_node *node) {
  node_facts *facts = tw_names_item(compile->scratch, &compile->indexer->nodes, address_key(&node), sizeof *facts);
  if (!facts->node) facts->node = node;
  return facts;
}

/* A node that a YAML alias repeats keeps its first parent. */
static void adopt_children(compiler *compile, node_facts *parent) {
  TW_EACH_CHILD(child, tw_remains(parent->node)) {
    node_facts *facts = facts_of(compile, child);
    if (facts->parent) continue;
    facts->parent = parent;
    adopt_children(compile, facts);
  }
}

void tw_index_tree(compiler *compile, const tw_node *root, tw_text path) {
  if (!compile->context->index) return;
  if (!compile->indexer) compile->indexer = TW_NEW(compile->scratch, struct tw_indexer);
  node_facts *facts = facts_of(compile, root);
  facts->path = path;
  adopt_children(compile, facts);
}

static void stand_for(compiler *compile, const tw_node *node, node_facts *facts) {
  tw_names_put(compile->scratch, &compile->indexer->nodes, address_key(&node), facts);
}

/* The validator copies whatever holds a fault. Each node of its copy stands for the one that was written. */
static void adopt_copy(compiler *compile, const tw_node *copy, const tw_node *original) {
  node_facts *facts = facts_of(compile, original);
  const tw_node *remains = tw_remains(copy);
  facts->has_failed |= tw_is_faulty(copy);
  stand_for(compile, copy, facts);
  if (remains) stand_for(compile, remains, facts);
  const tw_node *written = tw_remains(original);
  if (!remains || remains->children == written->children) return;
  TW_EACH_CHILD(child, remains) adopt_copy(compile, child, &written->children[child - remains->children]);
}

const tw_node *tw_validate_part(compiler *compile, const tw_node *node, const tw_type_spec *type) {
  compile->validator.scratch = compile->scratch;
  compile->validator.warn = compile->live ? NULL : tw_keep_warning;
  compile->validator.user = compile->program;
  const tw_node *checked = tw_validate(&compile->validator, node, type);
  if (compile->indexer && checked != node) adopt_copy(compile, checked, node);
  return tw_remains(checked) ? tw_remains(checked) : checked;
}

static tw_text path_of(compiler *compile, node_facts *facts) {
  if (facts->path.length || !facts->parent) return facts->path;
  const tw_node *parent = tw_remains(facts->parent->node);
  tw_text above = path_of(compile, facts->parent);
  if (tw_node_is(parent, TW_SEQUENCE))
    facts->path = TW_PATH(compile, "%.*s[%td]", TW_SHOW(above), facts->node - parent->children);
  else
    facts->path = TW_PATH(compile, "%.*s%s%.*s", TW_SHOW(above), tw_text_ends(above, tw_text_of("/")) ? "" : ".",
                          TW_SHOW(facts->node->key));
  return facts->path;
}

static tw_text shown_path(compiler *compile, const tw_node *node) {
  node_facts *facts = facts_of(compile, node);
  tw_text path = facts->parent || facts->path.length ? path_of(compile, facts) : (tw_text){0};
  return tw_text_ends(path, tw_text_of("/")) ? tw_text_slice(path, 0, path.length - 1) : path;
}

static tw_index_entry *place_entry(compiler *compile, tw_index_entry *entry, const tw_node *node) {
  facts_of(compile, node)->is_indexed = true;
  tw_entry_set_text(entry, "path", shown_path(compile, node));
  tw_entry_link(entry, "within", compile->at.within);
  return entry;
}

const tw_node *tw_key_node(compiler *compile, const tw_node *node) {
  if (!node) return NULL;
  tw_node *key = TW_NEW(compile->scratch, tw_node);
  *key = (tw_node){.value = tw_string(node->key), .written = node->key, .position = tw_key_position(node)};
  if (compile->indexer) stand_for(compile, key, facts_of(compile, node));
  return key;
}

const tw_node *tw_parent_node(compiler *compile, const tw_node *node) {
  const node_facts *parent = facts_of(compile, node)->parent;
  return parent ? parent->node : NULL;
}

/* ---- Definitions ---- */

static tw_text definition_key(compiler *compile, const char *kind, tw_text name) {
  return TW_PATH(compile, "%u %s %.*s", compile->at.within ? compile->at.within->number : 0, kind, TW_SHOW(name));
}

tw_index_entry *tw_note_definition(compiler *compile, const char *kind, tw_text name, const tw_node *node) {
  if (!compile->indexer) return NULL;
  tw_index_entry *entry = place_entry(compile, tw_index_definition(compile->context, kind, name, node->position), node);
  tw_names_put(compile->scratch, &compile->indexer->definitions, definition_key(compile, kind, name), entry);
  return entry;
}

tw_index_entry *tw_find_definition(compiler *compile, const char *kind, tw_text name) {
  return compile->indexer ? tw_names_get(&compile->indexer->definitions, definition_key(compile, kind, name)) : NULL;
}

tw_index_entry *tw_note_key(compiler *compile, const char *kind, const tw_node *node) {
  if (!compile->indexer) return NULL;
  tw_index_entry *entry = tw_note_definition(compile, kind, node->key, tw_key_node(compile, node));
  tw_note_text_field(entry, "label", tw_child(node, "name"));
  return entry;
}

tw_index_entry *tw_note_id(compiler *compile, const char *kind, const tw_node *node) {
  if (!compile->indexer) return NULL;
  const tw_node *id = tw_child(node, "id");
  bool has_id = tw_node_is(id, TW_STRING);
  tw_index_entry *entry = tw_note_definition(compile, kind, has_id ? id->written : (tw_text){0}, has_id ? id : node);
  tw_note_span(compile, entry, "whole", node);
  return entry;
}

void tw_note_within(compiler *compile, tw_index_entry *definition) {
  if (!definition) return;
  compile->at.within = definition;
  compile->at.depth = 0;
}

void tw_note_span(compiler *compile, tw_index_entry *entry, const char *key, const tw_node *node) {
  if (!entry || !node) return;
  tw_pairs span = {0};
  tw_put_span(compile->scratch, &span, node->position);
  tw_text path = shown_path(compile, node);
  if (path.length) tw_put(compile->scratch, &span, "path", tw_string(path));
  tw_entry_set(entry, key, tw_pairs_value(span));
}

void tw_note_text_field(tw_index_entry *entry, const char *key, const tw_node *node) {
  if (tw_node_is(node, TW_STRING)) tw_entry_set(entry, key, node->value);
}

/* ---- Uses and steps ---- */

tw_index_entry *tw_note_named_use(compiler *compile, const char *kind, tw_text name, const char *role,
                                  const tw_node *node) {
  if (!compile->indexer || !node) return NULL;
  tw_index_entry *use = place_entry(compile, tw_index_use(compile->context, kind, name, role, node->position), node);
  tw_entry_link(use, "step", compile->at.step);
  return use;
}

tw_index_entry *tw_note_name(compiler *compile, const char *kind, const char *role, const tw_node *node) {
  return tw_node_is(node, TW_STRING) ? tw_note_named_use(compile, kind, node->written, role, node) : NULL;
}

static void gather_words(tw_arena *arena, tw_items *words, const tw_node *node) {
  if (tw_node_is(node, TW_STRING)) tw_items_add(arena, words, node->value);
  TW_EACH_CHILD(child, node) {
    if (child->key.length) tw_items_add(arena, words, tw_string(child->key));
    gather_words(arena, words, child);
  }
}

void tw_note_words(compiler *compile, tw_index_entry *entry, const tw_node *node) {
  tw_items words = {0};
  if (entry) gather_words(compile->scratch, &words, node);
  tw_entry_set(entry, "words", tw_items_value(words));
}

tw_index_entry *tw_note_step(compiler *compile, const char *key, const char *form, const tw_node *node) {
  if (!compile->indexer) return NULL;
  tw_index_entry *step = place_entry(compile, tw_index_step(compile->context, node->position), node);
  tw_entry_set(step, key, tw_word(form));
  return compile->at.step = step;
}

void tw_note_guard(compiler *compile, tw_index_entry *step) {
  tw_entry_link(step, compile->at.guard_fails ? "unless" : "when", compile->at.guard);
}

/* ---- What the compiler did not read ---- */

bool tw_try_node(compiler *compile, const tw_node *node, tw_node_work work, void *user) {
  tw_compiler_position before = compile->at;
  bool succeeded = tw_check_node(compile->context, tw_remains(node) ? tw_remains(node) : node, work, user);
  compile->at = before;
  if (!succeeded && compile->indexer && node) facts_of(compile, node)->has_failed = true;
  return succeeded;
}

void tw_try_children(compiler *compile, const tw_node *parent, tw_node_work work, void *user) {
  uint32_t outer = compile->at.member;
  for (uint32_t member = 0; member < tw_node_count(parent); member++) {
    compile->at.member = tw_member_number(parent, &parent->children[member]);
    tw_try_node(compile, &parent->children[member], work, user);
  }
  compile->at.member = outer;
}

void tw_index_only(compiler *compile, const tw_node *node, tw_node_work work, void *user) {
  tw_program *program = compile->program;
  uint32_t warning_count = program->warnings.count;
  bool lists_texts = program->lists_texts;
  tw_names generators = program->generators;
  program->lists_texts = false;
  program->generators = (tw_names){0};
  tw_guard guard;
  TW_ATTEMPT(compile->context, &guard) tw_try_node(compile, node, work, user);
  tw_recover(&guard);
  tw_guard_dismiss(&guard);
  program->warnings.count = warning_count;
  program->lists_texts = lists_texts;
  program->generators = generators;
}

/* Hosts test conditions too, in fields that the engine does not read.  */
static void index_hosts_condition(void *compile, const tw_node *node) {
  tw_try_condition(compile, tw_validate_part(compile, node, &tw_condition_type), "shown");
}

static void index_doubtful_condition(void *compile, const tw_node *node) {
  tw_try_condition(compile, tw_validate_part(compile, node, &tw_condition_type), "unknown");
}

static void index_hosts_text(void *compile, const tw_node *node) {
  tw_compile_text(compile, &(tw_operands){0}, node, (tw_text_setting){.is_still = true});
}

static void index_leftovers(compiler *compile, const tw_node *node, bool has_failed) {
  static const char *const condition_keys[] = {"if", "visible", "when", NULL};
  node_facts *facts = facts_of(compile, node);
  if (facts->is_swept) return;
  node = facts->node;
  has_failed |= facts->has_failed;
  /* What a host keeps under "when" may be no condition at all. */
  bool is_doubtful = has_failed || tw_text_is(node->key, "when");
  if (!facts->is_indexed && node->value.type != TW_NULL && tw_text_among(node->key, condition_keys) >= 0)
    tw_index_only(compile, node, is_doubtful ? index_doubtful_condition : index_hosts_condition, compile);
  if (!facts->is_indexed && tw_node_is(node, TW_STRING) && strchr(node->written.bytes, '?'))
    tw_index_only(compile, node, index_hosts_text, compile);
  if (!facts->is_indexed && has_failed) {
    if (node->key.length) tw_note_name(compile, "unknown", "names", tw_key_node(compile, node));
    tw_note_name(compile, "unknown", "names", node);
  }
  facts->is_swept = true;
  TW_EACH_CHILD(child, tw_remains(node)) index_leftovers(compile, child, has_failed);
}

void tw_index_leftovers(void *compile, const tw_node *node) { index_leftovers(compile, node, false); }
