#include "project/changes.h"

#include "document/shape.h"

void tw_note_change(const tw_changer *changer, tw_text path, tw_position position, bool removes) {
  tw_source *source = TW_NEW(changer->lasting, tw_source);
  *source = (tw_source){tw_arena_copy_string(changer->lasting, position.source->path),
                        .plugin = tw_arena_copy_string(changer->lasting, position.source->plugin)};
  position.source = source;
  TW_APPEND(changer->lasting, *changer->changes, tw_content_change,
            ((tw_content_change){tw_arena_copy(changer->lasting, path), position, removes}));
}

tw_text tw_path_to(tw_arena *arena, tw_text path, tw_text key, uint32_t index) {
  if (!key.length) return tw_arena_print(arena, "%.*s[%u]", TW_SHOW(path), index);
  return tw_arena_print(arena, "%.*s%s%.*s", TW_SHOW(path), path.length ? "." : "", TW_SHOW(key));
}

/* ---- Grafting ---- */

typedef struct grafter {
  const tw_changer *changer;
  tw_arena *scratch;
  const tw_source *original, *rewriting; /* the plugin's file, and the same marked as rewording the game */
} grafter;

static tw_node graft(grafter *work, const tw_node *old, const tw_node *fresh, const tw_text *path);

/* A copy whose texts do not take the translations of those that stood in their place. */
static tw_node rewritten(grafter *work, const tw_node *fresh) {
  tw_node copy = *fresh;
  if (fresh->position.source != work->original) {
    tw_source *marked = TW_NEW(work->changer->lasting, tw_source);
    *marked = *(work->original = fresh->position.source);
    marked->rewords = true;
    work->rewriting = marked;
  }
  copy.position.source = work->rewriting;
  tw_node *children = TW_NEW_ARRAY(work->scratch, tw_node, tw_node_count(fresh));
  for (uint32_t index = 0; index < tw_node_count(fresh); index++)
    children[index] = rewritten(work, &fresh->children[index]);
  if (tw_node_count(fresh)) copy.children = children;
  return copy;
}

static tw_text name_of(const tw_node *node) {
  const tw_node *id = tw_child(node, "id");
  return node->key.length ? node->key : tw_node_is(id, TW_STRING) ? id->written : (tw_text){0};
}

static const tw_text *path_below(grafter *work, const tw_text *path, const tw_node *child, uint32_t index) {
  tw_text *below = path ? TW_NEW(work->scratch, tw_text) : NULL;
  if (below) *below = tw_path_to(work->scratch, *path, name_of(child), child->member ? child->member - 1 : index);
  return below;
}

static void note(grafter *work, const tw_text *path, const tw_node *fresh, bool removes) {
  if (path) tw_note_change(work->changer, *path, fresh->position, removes);
}

/* A member is known by its key or its id, and otherwise by all that it says. */
static tw_text identity_of(grafter *work, const tw_node *node) {
  return name_of(node).length ? name_of(node) : tw_arena_print(work->scratch, "\n%" PRIx64, tw_hash_node(node));
}

typedef struct namesakes {
  TW_VECTOR(uint32_t) indexes;
  uint32_t taken;
} namesakes;

/* For each child of `fresh`, the index of the child of `old` that it stands for, or TW_NONE. One that has neither a
 * name nor a twin stands for the nameless one that was in its place. `is_kept` is set for those of `old` that are
 * taken. */
static uint32_t *match_children(grafter *work, const tw_node *old, const tw_node *fresh, bool *is_kept) {
  tw_names by_identity = {0};
  for (uint32_t index = 0; index < tw_node_count(old); index++) {
    namesakes *same =
        tw_names_item(work->scratch, &by_identity, identity_of(work, &old->children[index]), sizeof *same);
    *TW_PUSH(work->scratch, same->indexes) = index;
  }
  uint32_t *twins = TW_NEW_ARRAY(work->scratch, uint32_t, tw_node_count(fresh));
  for (uint32_t index = 0; index < tw_node_count(fresh); index++) {
    namesakes *same = tw_names_get(&by_identity, identity_of(work, &fresh->children[index]));
    twins[index] = same && same->taken < same->indexes.count ? same->indexes.items[same->taken++] : TW_NONE;
    if (twins[index] != TW_NONE) is_kept[twins[index]] = true;
  }
  for (uint32_t index = 0; index < tw_node_count(fresh) && index < tw_node_count(old); index++) {
    bool are_nameless = !name_of(&fresh->children[index]).length && !name_of(&old->children[index]).length;
    if (twins[index] == TW_NONE && !is_kept[index] && are_nameless) is_kept[twins[index] = index] = true;
  }
  return twins;
}

static uint32_t number_of(const tw_node *list, uint32_t index) {
  return list->children[index].member ? list->children[index].member : index + 1;
}

static uint32_t highest_number(const tw_node *list) {
  uint32_t highest = 0;
  for (uint32_t index = 0; index < tw_node_count(list); index++)
    if (number_of(list, index) > highest) highest = number_of(list, index);
  return highest;
}

/* Puts the keys that the map had first, in their old order. */
static void restore_order(grafter *work, const tw_node *old, tw_node *children, const uint32_t *twins, uint32_t count) {
  tw_node *by_place = TW_NEW_ARRAY(work->scratch, tw_node, tw_node_count(old) + count);
  for (uint32_t index = 0; index < count; index++)
    by_place[twins[index] == TW_NONE ? tw_node_count(old) + index : twins[index]] = children[index];
  for (uint32_t place = 0; place < tw_node_count(old) + count; place++)
    if (by_place[place].position.source) *children++ = by_place[place];
}

static tw_node graft_collection(grafter *work, const tw_node *old, const tw_node *fresh, const tw_text *path) {
  uint32_t count = tw_node_count(fresh), highest = highest_number(old);
  bool *is_kept = TW_NEW_ARRAY(work->scratch, bool, tw_node_count(old)), has_lost_any = false;
  const uint32_t *twins = match_children(work, old, fresh, is_kept);
  tw_node *children = TW_NEW_ARRAY(work->scratch, tw_node, count);
  for (uint32_t index = 0; index < count; index++) {
    const tw_node *child = &fresh->children[index],
                  *twin = twins[index] == TW_NONE ? NULL : &old->children[twins[index]];
    const tw_text *below = path_below(work, path, twin ? twin : child, twin ? twins[index] : highest);
    children[index] = twin ? graft(work, twin, child, below) : rewritten(work, child);
    if (!twin) note(work, below, child, false);
    if (old->value.type == TW_SEQUENCE) children[index].member = twin ? number_of(old, twins[index]) : ++highest;
  }
  for (uint32_t index = 0; index < tw_node_count(old); index++) {
    if (is_kept[index] || old->children[index].value.type == TW_NULL) continue;
    note(work, path_below(work, path, &old->children[index], index), fresh, true);
    has_lost_any = true;
  }
  if (old->value.type == TW_MAP && work->changer->keeps_key_order) restore_order(work, old, children, twins, count);
  tw_node grafted = *old;
  grafted.children = children;
  grafted.value.length = count;
  /* A field that is missing is reported at its map. */
  if (has_lost_any && old->value.type == TW_MAP && old->position.line > 1) grafted.position = fresh->position;
  return grafted;
}

static tw_node graft(grafter *work, const tw_node *old, const tw_node *fresh, const tw_text *path) {
  bool is_emptied = tw_is_collection(old->value) && tw_is_collection(fresh->value) && !fresh->value.length;
  if (is_emptied ? !old->value.length : old->value.type != TW_NULL && tw_hash_node(old) == tw_hash_node(fresh))
    return *old;
  if (is_emptied || (tw_is_collection(old->value) && old->value.type == fresh->value.type))
    return graft_collection(work, old, fresh, path);
  note(work, path, fresh, false);
  tw_node replaced = rewritten(work, fresh);
  replaced.key = old->key;
  replaced.member = old->member;
  return replaced;
}

tw_node tw_graft(const tw_changer *changer, const tw_node *old, const tw_node *fresh, const tw_text *path) {
  return graft(&(grafter){changer, changer->scratch, NULL, NULL}, old, fresh, path);
}

/* ---- Who won ---- */

static const char *plugin_of(const tw_content_change *change) { return change->position.source->plugin; }

/* Whether `inner` is `outer`, or lies within it. */
static bool is_within(tw_text inner, tw_text outer) {
  return tw_text_starts(inner, outer) && (inner.length == outer.length || strchr(".[", inner.bytes[outer.length]));
}

static size_t end_of_part(tw_text path, size_t from) { return from + strcspn(path.bytes + from, ".["); }

/* The last change by another plugin to the same field, or to something that holds it. `latest` has the last change at
 * each path. */
static const tw_content_change *find_winner(const tw_names *latest, const tw_content_change *change) {
  const tw_content_change *winner = change;
  for (size_t end = 0; end < change->path.length;) {
    end = end_of_part(change->path, end + 1);
    const tw_content_change *other = tw_names_get(latest, tw_text_slice(change->path, 0, end));
    if (other && other > winner) winner = other;
  }
  return strcmp(plugin_of(winner), plugin_of(change)) != 0 ? winner : NULL;
}

/* The same for a later change to a part of what this one set. */
static const tw_content_change *find_partial_winner(const tw_changes *changes, const tw_content_change *change) {
  for (const tw_content_change *other = changes->items + changes->count - 1; other > change; other--)
    if (is_within(other->path, change->path) && strcmp(plugin_of(other), plugin_of(change)) != 0) return other;
  return NULL;
}

static tw_value describe_change(tw_arena *arena, const tw_content_change *change, const tw_content_change *winner) {
  tw_pairs fields = {0};
  tw_put(arena, &fields, "path", tw_string(change->path));
  tw_put(arena, &fields, "plugin", tw_word(plugin_of(change)));
  tw_put_span(arena, &fields, change->position);
  tw_put(arena, &fields, "removes", tw_boolean(change->removes));
  if (winner) tw_put(arena, &fields, "replaced_by", describe_change(arena, winner, NULL));
  return tw_pairs_value(fields);
}

tw_value tw_describe_changes(tw_arena *arena, const tw_changes *changes, const char *plugin) {
  tw_names latest = {0}, holders = {0};
  TW_EACH(tw_content_change, change, *changes) {
    tw_names_put(arena, &latest, change->path, change);
    for (size_t end = 0; (end = end_of_part(change->path, end + 1)) < change->path.length;)
      tw_names_intern(arena, &holders, tw_text_slice(change->path, 0, end));
  }
  tw_items described = {0};
  TW_EACH(const tw_content_change, change, *changes) {
    if (strcmp(plugin_of(change), plugin) != 0) continue;
    const tw_content_change *winner = find_winner(&latest, change);
    if (!winner && tw_names_find(&holders, change->path) != TW_NONE) winner = find_partial_winner(changes, change);
    tw_items_add(arena, &described, describe_change(arena, change, winner));
  }
  return tw_items_value(described);
}

static const tw_content_change *removal_of(const tw_changes *changes, tw_value name) {
  for (uint32_t index = changes->count; name.type == TW_STRING && index-- > 0;) {
    const tw_content_change *change = &changes->items[index];
    bool is_named = change->path.length > name.length && tw_text_ends(change->path, tw_string_text(name)) &&
                    change->path.bytes[change->path.length - name.length - 1] == '.';
    if (change->removes && is_named) return change;
  }
  return NULL;
}

void tw_blame_removals(tw_context *context, const tw_changes *changes, const tw_error *before) {
  tw_arena *memory = &context->error_memory;
  for (tw_error *error = (tw_error *)(before ? before->next : context->first_error); error;
       error = (tw_error *)error->next) {
    const tw_content_change *removal = error->file ? removal_of(changes, tw_value_get(error->args, "name")) : NULL;
    if (!removal) continue;
    error->message = tw_arena_print(memory, "this removes %s, which %s:%u still needs: %s", removal->path.bytes,
                                    error->file, error->line, error->message)
                         .bytes;
    error->fix = "remove or change what needs it too";
    error->file = error->plugin = NULL;
    error->line = 0;
    tw_locate_diagnostic(memory, error, removal->position);
  }
}
