/* What plugins bring to a project: stories, translations, and additions to its definition. They only add, and always
 * after the game's own, so that its rules win and the positions of its lists stay as they are. */
#include "format/format.h"
#include "project/project_files.h"

static const tw_node *parse(tw_project_files *files, const tw_source *source) {
  return tw_snapshot_document(&files->project->snapshot, source, files->scratch);
}

/* A copy whose children can be changed, with room for `more` of them. */
static tw_node *widen(tw_arena *scratch, tw_node *node, uint32_t more) {
  uint32_t count = tw_node_count(node);
  tw_node *children = TW_NEW_ARRAY(scratch, tw_node, count + more);
  if (count) memcpy(children, node->children, count * sizeof *children);
  node->children = children;
  return children;
}

static tw_node *child_with_key(const tw_node *map, tw_text key) {
  TW_EACH_CHILD(child, map) {
    if (tw_text_equal(child->key, key)) return (tw_node *)child;
  }
  return NULL;
}

static tw_names index_of(tw_arena *scratch, const tw_node *map) {
  tw_names by_key = {0};
  TW_EACH_CHILD(child, tw_node_is(map, TW_MAP) ? map : NULL) tw_names_put(scratch, &by_key, child->key, (void *)child);
  return by_key;
}

static _Noreturn void refuse_clash(tw_context *context, const tw_node *added, const tw_node *own) {
  tw_raise(context, "InvalidDefinition", tw_key_position(added),
           TW_FAULT("name-duplicate", "\"{name:%s}\" is already defined at {first_file:%s}:{first_line:%u}",
                    "rename or remove one of the two"),
           added->key.bytes, own->position.source->path, own->position.line);
}

/* `depth` is how many levels of maps may be joined before a key that both have is a clash. Lists are always joined. */
static void join(tw_project_files *files, tw_node *own, const tw_node *added, int depth) {
  tw_expect(files->context, added, own->value.type);
  tw_node *children = widen(files->scratch, own, tw_node_count(added));
  tw_names by_key = index_of(files->scratch, own);
  TW_EACH_CHILD(child, added) {
    tw_node *same = tw_names_get(&by_key, child->key);
    if (same && (depth == 0 || !tw_is_collection(same->value))) refuse_clash(files->context, child, same);
    if (same)
      join(files, same, child, depth - 1);
    else
      children[own->value.length++] = *child;
  }
}

/* Adds one field of `added` to `own`, whose children can be changed and have room for it. */
static void add_field(tw_project_files *files, tw_node *own, const tw_node *field) {
  bool holds_lists = tw_text_is(field->key, "talk") || tw_text_is(field->key, "rules");
  tw_node *same = child_with_key(own, field->key);
  if (same && same->value.type != TW_NULL)
    join(files, same, field, holds_lists);
  else
    *(same ? same : (tw_node *)&own->children[own->value.length++]) = *field;
}

/* A prop may share its id with a hotspot, but would then hide the game's. */
static void refuse_namesakes(tw_project_files *files, const tw_node *room, const tw_node *added) {
  static const char *const kinds[] = {"hotspots", "props", "actors", "exits"};
  for (size_t pair = 0; pair < TW_COUNT(kinds) * TW_COUNT(kinds); pair++) {
    const tw_node *things = tw_child(added, kinds[pair / TW_COUNT(kinds)]);
    tw_names own = index_of(files->scratch, things ? tw_child(room, kinds[pair % TW_COUNT(kinds)]) : NULL);
    TW_EACH_CHILD(thing, things) {
      const tw_node *same = tw_names_get(&own, thing->key);
      if (same) refuse_clash(files->context, thing, same);
    }
  }
}

static void add_to_room(tw_project_files *files, const tw_names *rooms, const tw_node *added) {
  tw_node *room = tw_expect_name(files->context, tw_child(added, "id"), "room", rooms);
  refuse_namesakes(files, room, added);
  widen(files->scratch, room, tw_node_count(added));
  TW_EACH_CHILD(field, added) {
    if (!tw_text_is(field->key, "id") && field->value.type != TW_NULL) add_field(files, room, field);
  }
}

static bool try_room(tw_project_files *files, const tw_names *rooms, const tw_node *added) {
  tw_guard guard;
  TW_ATTEMPT(files->context, &guard) add_to_room(files, rooms, added);
  return tw_recover(&guard);
}

static void add_to_game(tw_project_files *files, const tw_node *added) {
  tw_node *game = TW_NEW(files->scratch, tw_node);
  *game = *files->game.definition;
  files->game.definition = game;
  widen(files->scratch, game, tw_node_count(added));
  tw_node *rooms = (tw_node *)tw_child_of_type(files->context, game, "rooms", TW_SEQUENCE);
  if (rooms) widen(files->scratch, rooms, 0);
  TW_EACH_CHILD(field, added) {
    if (!tw_text_is(field->key, "rooms") && !tw_text_is(field->key, "$schema") && field->value.type != TW_NULL)
      add_field(files, game, field);
  }
  tw_names by_id = {0};
  TW_EACH_CHILD(room, rooms) {
    if (tw_child(room, "id")) tw_names_put(files->scratch, &by_id, tw_child(room, "id")->written, (void *)room);
  }
  bool is_whole = true;
  TW_EACH_SOUND(room, tw_child(added, "rooms"))
  is_whole &= try_room(files, &by_id, room);
  if (!is_whole) tw_unwind(files->context);
}

/* A project of stories alone has a bag, and nothing else to add to. */
static void declare_items(tw_project_files *files, const tw_node *items) {
  tw_program *program = &files->project->content.program;
  TW_EACH_CHILD(item, items) {
    tw_text name = tw_get_text(item, "name");
    tw_declare_item(program->arena, &program->schema, item->key);
    tw_declare_shown_name(program, tw_text_of("item"), item->key,
                          tw_plain_label(program->arena, name.length ? name : item->key));
  }
}

/* An inspection goes on with whatever is sound, so that one fault causes no others. */
static void add_content(tw_project_files *files, const tw_node *root) {
  uint32_t errors_before = files->context->error_count;
  const tw_node *added = tw_remains(tw_validate(&(tw_validator){.scratch = files->scratch}, root, &tw_content_type));
  if (!added || files->project->purpose != TW_TO_INSPECT) tw_stop_on_errors(files->context, errors_before);
  if (tw_node_is(files->game.definition, TW_MAP))
    add_to_game(files, added);
  else
    declare_items(files, tw_child(added, "items"));
}

static void add_file(tw_project_files *files, const void *file) {
  tw_part part = tw_part_holding(((const tw_name *)file)->text.bytes);
  const tw_source *source = ((const tw_name *)file)->item;
  bool is_story = part == TW_PART_STORIES, is_data = tw_is_document(source->path);
  if (tw_is_definitions_file(source->path)) return;
  if (is_story && tw_path_has_extension(source->path, "yarn"))
    TW_APPEND(files->scratch, files->yarn.files, const tw_yarn_file *,
              tw_snapshot_yarn(&files->project->snapshot, source));
  else if (is_story && is_data)
    TW_APPEND(files->scratch, files->plugin_stories, const tw_node *, parse(files, source));
  else if (part == TW_PART_LOCALES && (is_data || tw_path_has_extension(source->path, "csv")))
    *TW_PUSH(files->scratch, files->locales) = (tw_locale_file){tw_path_stem(source->path), source->path, source};
  else if (is_data && part == TW_PART_CONTENT)
    add_content(files, parse(files, source));
}

/* A .yarnproject says which of the Yarn files beside and below it play. */
static bool is_left_to_project(tw_project_files *files, const tw_source *source, const tw_source *yarn_project) {
  tw_text folder = tw_arena_print(files->scratch, "%s/", tw_folder_of(files->scratch, yarn_project->path));
  return tw_path_has_extension(source->path, "yarn") && tw_text_starts(tw_text_of(source->path), folder);
}

void tw_add_plugin_content(tw_project_files *files) {
  files->has_own_yarn = files->yarn.files.count > 0;
  TW_EACH(tw_plugin *const, plugin, files->project->content.plugins.loaded) {
    if (files->hidden && tw_names_find(files->hidden, tw_text_of((*plugin)->name)) != TW_NONE) continue;
    const tw_source *yarn_project = tw_yarn_project_of(*plugin);
    if (yarn_project && !tw_try_part(files, tw_read_yarn_project_of_plugin, *plugin))
      *TW_PUSH(files->scratch, files->unread) = yarn_project->path;
    TW_EACH(const tw_name, file, (*plugin)->edition->code.files) {
      if (yarn_project && is_left_to_project(files, file->item, yarn_project)) continue;
      if (!tw_try_part(files, add_file, file))
        *TW_PUSH(files->scratch, files->unread) = ((const tw_source *)file->item)->path;
    }
  }
}
