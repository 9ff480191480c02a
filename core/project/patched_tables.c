/* What plugins' patches have made of a game's tables, kept until those are loaded. */
#include "base/language.h"
#include "document/shape.h"
#include "project/project.h"

const tw_node *tw_patched_tables(const tw_project *project, tw_text language) {
  const tw_node *nearest = NULL;
  TW_EACH(const tw_name, patched, project->content.patched_tables) {
    if (tw_same_locale(patched->text, language)) return patched->item;
    if (tw_same_locale(patched->text, tw_language_of(language))) nearest = patched->item;
  }
  return nearest;
}

/* Tables are loaded later than the rest, so the tree must last. */
static tw_node lasting_copy(tw_arena *arena, const tw_node *node, tw_names *sources) {
  const tw_source *source = node->position.source;
  tw_node copy = *node;
  tw_source *kept = tw_names_item(arena, sources, tw_text_of(source->path), sizeof *kept);
  if (!kept->path) *kept = (tw_source){tw_arena_copy_string(arena, source->path), .plugin = source->plugin};
  copy.position.source = kept;
  copy.key = tw_arena_copy(arena, node->key);
  copy.written = tw_arena_copy(arena, node->written);
  if (tw_node_is(node, TW_STRING)) copy.value = tw_string(copy.written);
  tw_node *children = TW_NEW_ARRAY(arena, tw_node, tw_node_count(node));
  for (uint32_t index = 0; index < tw_node_count(node); index++)
    children[index] = lasting_copy(arena, &node->children[index], sources);
  copy.children = children;
  return copy;
}

/* The definitions of one kind that this patch or an earlier one has changed. */
static tw_node changed_definitions(tw_arena *arena, const tw_node *old, const tw_node *patched,
                                   const tw_node *earlier) {
  TW_VECTOR(tw_node) changed = {0};
  tw_names sources = {0}, before = {0};
  TW_EACH_CHILD(definition, old) {
    tw_names_put(arena, &before, definition->key, (void *)definition);
    if (!tw_child(patched, definition->key.bytes))
      tw_raise(
          arena->context, "InvalidDefinition", TW_NOWHERE,
          TW_FAULT("patch-invalid", "a patch can change \"{name:%.*s}\", but cannot remove it", "leave it in place"),
          TW_SHOW(definition->key));
  }
  TW_EACH_CHILD(definition, tw_expect(arena->context, patched, TW_MAP)) {
    const tw_node *was = tw_names_get(&before, definition->key);
    if (!was || definition->children != was->children || tw_child(earlier, definition->key.bytes))
      TW_APPEND(arena, changed, tw_node, lasting_copy(arena, definition, &sources));
  }
  return (tw_node){tw_map(NULL, changed.count), .key = old->key, .children = changed.items};
}

void tw_keep_patched_tables(tw_project *project, tw_text language, const tw_node *old, const tw_node *patched) {
  static const char *const keys[] = {"lists", "generators", NULL};
  tw_arena *arena = &project->content.arena;
  tw_allow_keys(arena->context, patched, keys);
  tw_node *overlay = TW_NEW(arena, tw_node), *kinds = TW_NEW_ARRAY(arena, tw_node, 2);
  for (int index = 0; keys[index]; index++)
    kinds[index] = changed_definitions(arena, tw_child(old, keys[index]), tw_child(patched, keys[index]),
                                       tw_child(tw_patched_tables(project, language), keys[index]));
  *overlay = (tw_node){tw_map(NULL, 2), .children = kinds};
  tw_names_put(arena, &project->content.patched_tables, language, overlay);
}
