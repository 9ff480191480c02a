/* The entries of a proof that is given none: the nodes that only a host can start, since nothing leads to them. */
#include "front/yarn/yarn_claims.h"
#include "project/project_files.h"

typedef struct graph {
  tw_arena *arena;
  const tw_program *program;
  tw_names targets; /* as tw_yarn_links has them */
  bool *is_reached; /* by a name's index among the program's entries */
  TW_VECTOR(uint32_t) pending;
} graph;

bool tw_is_opening_entry(const tw_content *content, tw_text name) {
  const tw_block *start = tw_find_block(&content->program, tw_text_of(TW_START_KEY));
  const tw_story_entry *entry = tw_names_get(&content->program.entries, name);
  if (content->adventure || !start || !start->instructions.count) return false;
  const tw_instruction *first = start->instructions.items;
  return first->operation == TW_OP_STORY && first->as.target == entry->block;
}

static void reach(graph *nodes, tw_text name) {
  uint32_t index = tw_names_find(&nodes->program->entries, name);
  if (index == TW_NONE || nodes->is_reached[index]) return;
  nodes->is_reached[index] = true;
  *TW_PUSH(nodes->arena, nodes->pending) = index;
}

/* Marks the node and all that it leads to. False if it was marked already, or is no node. */
static bool spread_from(graph *nodes, tw_text name) {
  reach(nodes, name);
  bool is_new = nodes->pending.count > 0;
  while (nodes->pending.count) {
    tw_text title = nodes->program->entries.items[nodes->pending.items[--nodes->pending.count]].text;
    const tw_names *targets = tw_names_get(&nodes->targets, title);
    if (targets)
      TW_EACH(const tw_name, target, *targets) reach(nodes, target->text);
  }
  return is_new;
}

/* Every quotation mark is tried as an opening one, so that an apostrophe in a comment hides nothing. */
static void spread_from_literals(graph *nodes, tw_text code) {
  for (size_t at = 0; at < code.length; at++) {
    if (code.bytes[at] != '"' && code.bytes[at] != '\'') continue;
    const char *start = code.bytes + at + 1, *end = memchr(start, code.bytes[at], code.length - at - 1);
    if (end) spread_from(nodes, (tw_text){start, (size_t)(end - start)});
  }
}

/* A plugin that never calls game:story only talks about the nodes that it names, as a listener does. */
static void spread_from_plugin(graph *nodes, const tw_plugin *plugin) {
  tw_sources code = tw_code_of_plugin(nodes->arena, plugin);
  bool tells_stories = false;
  TW_EACH(const tw_source *const, source, code)
    tells_stories |= tw_text_find((*source)->text, tw_text_of(":story")) != TW_ABSENT;
  if (tells_stories)
    TW_EACH(const tw_source *const, source, code) spread_from_literals(nodes, (*source)->text);
}

/* Begins the marks afresh, with what plays even if the host starts nothing. */
static void mark_what_plays_by_itself(graph *nodes, const tw_content *content) {
  nodes->is_reached = TW_NEW_ARRAY(nodes->arena, bool, nodes->program->entries.count);
  TW_EACH(const tw_name, name, nodes->program->entries) {
    if (tw_is_opening_entry(content, name->text)) spread_from(nodes, name->text);
  }
  TW_EACH(tw_plugin *const, plugin, content->plugins.loaded) spread_from_plugin(nodes, *plugin);
}

/* Says of each of the program's nodes whether the host must start it. The first pass takes each node that no earlier
 * one leads to, and so only the first of a cycle. The second goes backwards, and drops those that a later one leads to.
 */
static const bool *find_roots(graph *nodes, const tw_content *content) {
  const tw_listed_node *listed = nodes->program->nodes.items;
  uint32_t count = nodes->program->nodes.count;
  bool *is_root = TW_NEW_ARRAY(nodes->arena, bool, count);
  mark_what_plays_by_itself(nodes, content);
  for (uint32_t index = 0; index < count; index++) is_root[index] = spread_from(nodes, listed[index].title);
  mark_what_plays_by_itself(nodes, content);
  for (uint32_t index = count; index-- > 0;) is_root[index] = is_root[index] && spread_from(nodes, listed[index].title);
  return is_root;
}

void tw_find_default_entries(tw_project_files *files, tw_proof_plan *plan) {
  tw_content *content = &files->project->content;
  const tw_program *program = &content->program;
  tw_yarn_links links = tw_links_of_yarn(files->linked_yarn);
  const bool *is_root = find_roots(&(graph){files->scratch, program, .targets = links.targets}, content);
  plan->computed_jump = links.computed;
  TW_EACH(const tw_name, name, program->entries) {
    if (tw_is_opening_entry(content, name->text))
      *TW_PUSH(&content->arena, plan->entries) = (tw_proof_entry){name->text, tw_text_of(""), true};
  }
  for (uint32_t index = 0; index < program->nodes.count; index++) {
    const tw_name *name = &program->entries.items[tw_names_find(&program->entries, program->nodes.items[index].title)];
    /* No host can start an entry whose name another has too. */
    if (is_root[index] && !((const tw_story_entry *)name->item)->namesake)
      *TW_PUSH(&content->arena, plan->entries) = (tw_proof_entry){name->text, tw_text_of(""), false};
  }
}
