#include "front/yarn/yarn_overrides.h"

#include "front/yarn/checker.h"

typedef TW_VECTOR(tw_parsed_node) node_list;
typedef TW_VECTOR(const tw_yarn_statement *) statements;

typedef struct editor {
  tw_program *program;
  tw_arena *scratch;
  tw_yarn_sources *sources;
  statements declarations; /* of the nodes that are gone */
} editor;

/* ---- What outlives a node ---- */

static bool declares(const tw_yarn_statement *statement) {
  return statement->form == TW_STATEMENT_DECLARE || statement->form == TW_STATEMENT_ENUM;
}

static tw_text declared_name(tw_arena *arena, const tw_yarn_statement *statement) {
  return statement->form == TW_STATEMENT_ENUM ? statement->name
                                              : tw_arena_print(arena, "$%.*s", TW_SHOW(statement->variable->name));
}

static void keep_declaration(void *user, const tw_yarn_statement *statement) {
  editor *edit = user;
  if (declares(statement)) *TW_PUSH(edit->scratch, edit->declarations) = statement;
}

typedef struct gathering {
  tw_arena *arena;
  tw_names found;
} gathering;

static void note_declared(void *user, const tw_yarn_statement *statement) {
  gathering *gather = user;
  if (declares(statement)) tw_names_intern(gather->arena, &gather->found, declared_name(gather->arena, statement));
}

/* Other nodes, and saves, count on the variables that a replaced node declared. Those that nothing declares any more
 * move to the first node, the latest first, where they run as nothing. */
static void restore_declarations(editor *edit) {
  gathering declared = {.arena = edit->scratch};
  tw_parsed_node *first = NULL;
  TW_EACH(const tw_yarn_file *const, file, edit->sources->files)
    TW_EACH(tw_parsed_node, node, (*file)->nodes) {
      if (!node->is_broken) tw_walk_statements(node->body, note_declared, &declared);
      if (!first && !node->is_broken && node->body) first = node;
    }
  for (uint32_t index = edit->declarations.count; first && index-- > 0;) {
    uint32_t known = declared.found.count;
    note_declared(&declared, edit->declarations.items[index]);
    if (declared.found.count == known) continue;
    tw_yarn_statement *moved = TW_NEW(edit->program->arena, tw_yarn_statement);
    *moved = *edit->declarations.items[index];
    moved->next = first->body;
    first->body = moved;
  }
}

static void note_line(void *user, const tw_yarn_statement *statement) {
  gathering *gather = user;
  if (tw_has_own_id(statement)) tw_names_put(gather->arena, &gather->found, statement->id, (void *)statement);
}

/* A line that keeps its id but not its words must not keep its translations. */
static void note_rewordings(editor *edit, const tw_parsed_node *old, const tw_parsed_node *fresh) {
  gathering before = {.arena = edit->scratch}, after = before;
  tw_walk_statements(old->body, note_line, &before);
  tw_walk_statements(fresh->body, note_line, &after);
  TW_EACH(const tw_name, line, after.found) {
    const tw_yarn_statement *was = tw_names_get(&before.found, line->text);
    if (was &&
        !tw_text_equal(tw_translatable_text(edit->scratch, was), tw_translatable_text(edit->scratch, line->item)))
      tw_names_put(edit->program->arena, &edit->program->reworded_lines, line->text,
                   (void *)fresh->position.source->plugin);
  }
}

/* `fresh` may be NULL. It takes over the start of the game from a node that had it. */
static void retire(editor *edit, const tw_parsed_node *old, tw_parsed_node *fresh) {
  if (old->is_broken) return;
  tw_walk_statements(old->body, keep_declaration, edit);
  if (!fresh || fresh->is_broken) return;
  note_rewordings(edit, old, fresh);
  fresh->replaces_games |= old->replaces_games || !old->position.source->plugin;
}

/* The files may be shared with other loads, so each is copied. */
static editor begin_editing(tw_program *program, tw_arena *scratch, tw_yarn_sources *sources) {
  TW_EACH(const tw_yarn_file *, file, sources->files) {
    tw_yarn_file *copy = TW_NEW(program->arena, tw_yarn_file);
    *copy = (tw_yarn_file){.source = (*file)->source, .errors = (*file)->errors};
    TW_EACH(const tw_parsed_node, node, (*file)->nodes) *TW_PUSH(program->arena, copy->nodes) = *node;
    *file = copy;
  }
  return (editor){program, scratch, sources, {0}};
}

static void set_nodes(const tw_yarn_file *file, node_list nodes) {
  tw_yarn_file *own = (tw_yarn_file *)file;
  own->nodes.items = nodes.items;
  own->nodes.count = own->nodes.capacity = nodes.count;
}

/* ---- Headers ---- */

static bool says(const tw_parsed_node *node, const char *header) {
  tw_value value = tw_value_get(tw_pairs_value(node->headers), header);
  return node->position.source->plugin && !node->is_broken && value.type == TW_STRING &&
         tw_text_is_any_case(tw_text_trim(tw_string_text(value)), "true");
}

static bool is_directive(const tw_parsed_node *node) { return says(node, "override") || says(node, "remove"); }

static bool is_target(const tw_parsed_node *node, const tw_parsed_node *directive) {
  return tw_text_equal(node->title, directive->title) &&
         (!directive->subtitle.length || tw_text_equal(node->subtitle, directive->subtitle));
}

/* A plugin may replace a node by a group, so its own replacements stay. False if there was nothing to replace. */
static bool apply(editor *edit, tw_parsed_node directive) {
  bool is_found = false, is_placed = says(&directive, "remove");
  TW_EACH(const tw_yarn_file *const, file, edit->sources->files) {
    bool has_target = false;
    TW_EACH(const tw_parsed_node, node, (*file)->nodes) has_target |= is_target(node, &directive);
    if (!has_target) continue;
    node_list nodes = {0};
    TW_EACH(const tw_parsed_node, node, (*file)->nodes) {
      bool is_hit = is_target(node, &directive);
      bool is_own = is_directive(node) && strcmp(node->position.source->plugin, directive.position.source->plugin) == 0;
      if (is_hit && !is_own) retire(edit, node, says(&directive, "remove") ? NULL : &directive);
      if (!is_hit || is_own) *TW_PUSH(edit->program->arena, nodes) = *node;
      if (is_hit && !is_placed) *TW_PUSH(edit->program->arena, nodes) = directive;
      is_placed |= is_hit;
      is_found |= is_hit;
    }
    set_nodes(*file, nodes);
  }
  return is_found;
}

static node_list take_directives(editor *edit) {
  node_list directives = {0};
  TW_EACH(const tw_yarn_file *const, file, edit->sources->files) {
    node_list others = {0};
    TW_EACH(const tw_parsed_node, node, (*file)->nodes)
      *TW_PUSH(edit->program->arena, *(is_directive(node) ? &directives : &others)) = *node;
    set_nodes(*file, others);
  }
  return directives;
}

static bool has_directives(const tw_yarn_sources *sources) {
  TW_EACH(const tw_yarn_file *const, file, sources->files)
    for (uint32_t index = 0; (*file)->source->plugin && index < (*file)->nodes.count; index++)
      if (is_directive(&(*file)->nodes.items[index])) return true;
  return false;
}

static _Noreturn void refuse_orphan(const editor *edit, const tw_parsed_node *directive, tw_text name) {
  tw_suggestion nearest = tw_suggestion_for(directive->title);
  TW_EACH(const tw_yarn_file *const, file, edit->sources->files)
    TW_EACH(const tw_parsed_node, node, (*file)->nodes) tw_suggestion_offer(&nearest, node->title);
  tw_raise(edit->scratch->context, "UnknownName", directive->position,
           TW_FAULT("name-unknown", "there is no node \"{name:%.*s}\" to {verb:%s}{meant:%s}",
                    "correct the title, or remove that header"),
           TW_SHOW(name), says(directive, "remove") ? "remove" : "override", nearest.name);
}

void tw_apply_yarn_overrides(tw_program *program, tw_arena *scratch, tw_yarn_sources *sources,
                             const tw_override_observer *observer) {
  if (!has_directives(sources)) return;
  editor edit = begin_editing(program, scratch, sources);
  node_list directives = take_directives(&edit);
  tw_names changed = {0};
  TW_EACH(const tw_parsed_node, directive, directives) {
    tw_text name = directive->subtitle.length
                       ? tw_arena_print(scratch, "%.*s.%.*s", TW_SHOW(directive->title), TW_SHOW(directive->subtitle))
                       : directive->title;
    bool is_found = apply(&edit, *directive), was_changed = tw_names_find(&changed, directive->title) != TW_NONE;
    if (!is_found && !was_changed && !observer->may_lack_target(observer->user, directive->position.source->plugin))
      refuse_orphan(&edit, directive, name);
    if (!is_found && !says(directive, "remove"))
      *TW_PUSH(program->arena, ((tw_yarn_file *)sources->files.items[sources->files.count - 1])->nodes) = *directive;
    tw_names_intern(scratch, &changed, directive->title);
    observer->note(observer->user, name, directive->position, says(directive, "remove"));
  }
  restore_declarations(&edit);
}

/* ---- Nodes as text ---- */

static tw_text name_of(tw_arena *arena, tw_names *counts, const tw_parsed_node *node) {
  uint32_t *count = tw_names_item(arena, counts, node->title, sizeof *count);
  ++*count;
  if (node->subtitle.length) return tw_arena_print(arena, "%.*s.%.*s", TW_SHOW(node->title), TW_SHOW(node->subtitle));
  return node->whens || *count > 1 ? tw_arena_print(arena, "%.*s.%u", TW_SHOW(node->title), *count) : node->title;
}

/* Where each node of a source ends: just past a line that is "===". */
typedef struct boundary {
  uint32_t line;
  size_t offset;
} boundary;

typedef TW_VECTOR(boundary) boundaries;

static boundaries find_boundaries(tw_arena *arena, tw_text text) {
  boundaries found = {0};
  *TW_PUSH(arena, found) = (boundary){0, 0};
  uint32_t line = 1;
  for (size_t start = 0, end; start < text.length; start = end, line++) {
    const char *stop = memchr(text.bytes + start, '\n', text.length - start);
    end = stop ? (size_t)(stop + 1 - text.bytes) : text.length;
    if (tw_text_starts(tw_text_trim(tw_text_slice(text, start, end)), tw_text_of("===")) || end == text.length)
      *TW_PUSH(arena, found) = (boundary){line, end};
  }
  return found;
}

static tw_text text_of(tw_arena *arena, tw_names *by_source, const tw_parsed_node *node) {
  const tw_source *source = node->position.source;
  boundaries *ends = tw_names_item(arena, by_source, tw_text_of(source->path), sizeof *ends);
  if (!ends->count) *ends = find_boundaries(arena, source->text);
  uint32_t low = 1, high = ends->count - 1;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (ends->items[middle].line < node->position.line)
      low = middle + 1;
    else
      high = middle;
  }
  return tw_arena_copy(arena, tw_text_slice(source->text, ends->items[low - 1].offset, ends->items[low].offset));
}

tw_value tw_texts_of_yarn_nodes(tw_arena *arena, const tw_yarn_sources *sources) {
  tw_names counts = {0}, by_source = {0};
  tw_pairs texts = {0};
  TW_EACH(const tw_yarn_file *const, file, sources->files)
    TW_EACH(const tw_parsed_node, node, (*file)->nodes) {
      if (node->is_broken) continue;
      tw_pairs_add(arena, &texts, tw_arena_copy(arena, name_of(arena, &counts, node)),
                   tw_string(text_of(arena, &by_source, node)));
    }
  return tw_pairs_value(texts);
}

void tw_replace_yarn_nodes(tw_program *program, tw_arena *scratch, tw_yarn_sources *sources,
                           const tw_names *replacements) {
  editor edit = begin_editing(program, scratch, sources);
  tw_names counts = {0};
  TW_EACH(const tw_yarn_file *const, file, sources->files) {
    node_list nodes = {0};
    TW_EACH(const tw_parsed_node, node, (*file)->nodes) {
      uint32_t index = node->is_broken ? TW_NONE : tw_names_find(replacements, name_of(scratch, &counts, node));
      tw_yarn_file *fresh = index == TW_NONE ? NULL : replacements->items[index].item;
      if (index == TW_NONE) *TW_PUSH(program->arena, nodes) = *node;
      if (index != TW_NONE) retire(&edit, node, fresh && fresh->nodes.count ? fresh->nodes.items : NULL);
      if (!fresh) continue;
      TW_EACH(const tw_parsed_node, moved, fresh->nodes) *TW_PUSH(program->arena, nodes) = *moved;
      fresh->nodes.count = 0;
    }
    set_nodes(*file, nodes);
  }
  /* Each joins the files even when its nodes have moved, since it holds their errors. */
  TW_EACH(const tw_name, replacement, *replacements) {
    if (replacement->item) *TW_PUSH(scratch, sources->files) = replacement->item;
  }
  restore_declarations(&edit);
}
