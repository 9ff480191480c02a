/* What plugins bring to a project: stories, translations, layouts, data, and content for its definition. Additions
 * come after the game's own, so that its rules win and the positions of its lists stay as they are. */
#include "format/format.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/parameters.h"
#include "machine/translations.h"
#include "project/content_merge.h"
#include "project/locale_files.h"

/* A file to merge, which is read once and merged in each pass. */
typedef struct contribution {
  const tw_plugin *plugin;
  const tw_node *root;
  tw_text room; /* of a layout; else empty */
  tw_merge_pass pass;
} contribution;

typedef TW_VECTOR(contribution) contributions;

typedef struct reading {
  const tw_plugin *plugin;
  const tw_name *file;
  contributions *found;
} reading;

static const tw_node *parse(tw_project_files *files, const tw_source *source) {
  return tw_snapshot_document(&files->project->snapshot, source, files->scratch);
}

static const tw_names *kinds_of_data(const tw_project_files *files) {
  return &files->project->content.plugins.registry.extensions[TW_DATA];
}

static bool has_game(const tw_project_files *files) { return tw_node_is(files->game.definition, TW_MAP); }

/* ---- Reading ---- */

static bool is_content_key(tw_text key) { return tw_has_field(tw_content_type.fields, key); }

static void check_key(tw_project_files *files, const tw_plugin *plugin, const tw_node *field) {
  tw_program *program = &files->project->content.program;
  if (tw_names_get(kinds_of_data(files), field->key) || field->value.type == TW_NULL) return;
  bool is_for_bag =
      tw_text_is(field->key, "items") || tw_text_is(field->key, "$schema") || tw_text_is(field->key, "override");
  if (is_content_key(field->key)) {
    if (!has_game(files) && !files->lacks_game && !is_for_bag)
      tw_warn(program, tw_key_position(field),
              TW_FAULT("field-ignored", "\"{id:%s}\" is ignored, since this project has no game definition",
                       "use this plugin with an adventure"),
              field->key.bytes);
    return;
  }
  tw_suggestion nearest = tw_nearest_name(field->key, kinds_of_data(files));
  for (const tw_field_spec *known = tw_content_type.fields; known->key.length; known++)
    tw_suggestion_offer(&nearest, known->key);
  if (nearest.name[0] || !tw_lacks_optional_plugin(plugin))
    tw_complain(files->context, "InvalidDefinition", tw_key_position(field), TW_KEY_FAULT(field->key, nearest.name));
  else
    tw_warn(program, tw_key_position(field),
            TW_FAULT("change-skipped", "\"{id:%s}\" is ignored, since no plugin that is loaded takes such data",
                     "install the optional plugin that does"),
            field->key.bytes);
}

/* An inspection goes on with whatever is sound, so that one fault causes no others. */
static const tw_node *read_content(tw_project_files *files, const tw_plugin *plugin, const tw_source *source) {
  uint32_t errors_before = files->context->error_count;
  const tw_node *root =
      tw_remains(tw_validate(&(tw_validator){.scratch = files->scratch}, parse(files, source), &tw_content_type));
  TW_EACH_SOUND(field, root) check_key(files, plugin, field);
  if (!root || files->project->purpose != TW_TO_INSPECT) tw_stop_on_errors(files->context, errors_before);
  return root;
}

static void read_file(tw_project_files *files, const void *subject) {
  const reading *read = subject;
  tw_part part = tw_part_holding(read->file->text.bytes);
  const tw_source *source = read->file->item;
  bool is_story = part == TW_PART_STORIES, is_data = tw_is_document(source->path);
  contribution made = {.plugin = read->plugin};
  if (tw_is_definitions_file(source->path)) return;
  if (is_story && tw_path_has_extension(source->path, "yarn"))
    TW_APPEND(files->scratch, files->yarn.files, const tw_yarn_file *,
              tw_snapshot_yarn(&files->project->snapshot, source));
  else if (is_story && is_data)
    TW_APPEND(files->scratch, files->plugin_stories, const tw_node *, parse(files, source));
  else if (part == TW_PART_LOCALES && tw_is_locale_file(source->path))
    *TW_PUSH(files->scratch, files->locales) = (tw_locale_file){tw_path_stem(source->path), source->path, source, NULL};
  else if (is_data && part == TW_PART_CONTENT)
    made.root = read_content(files, read->plugin, source);
  else if (is_data && part == TW_PART_LAYOUTS)
    made = (contribution){read->plugin, tw_expect(files->context, parse(files, source), TW_MAP),
                          .room = tw_stem_as_text(files->scratch, source)};
  if (made.root) *TW_PUSH(files->scratch, *read->found) = made;
}

/* A .yarnproject says which of the Yarn files beside and below it play. */
static bool is_left_to_project(tw_project_files *files, const tw_source *source, const tw_source *yarn_project) {
  tw_text folder = tw_arena_print(files->scratch, "%s/", tw_folder_of(files->scratch, yarn_project->path));
  return tw_path_has_extension(source->path, "yarn") && tw_text_starts(tw_text_of(source->path), folder);
}

static void read_plugin(tw_project_files *files, const tw_plugin *plugin, contributions *found) {
  const tw_source *yarn_project = tw_yarn_project_of(plugin);
  if (yarn_project && !tw_try_part(files, tw_read_yarn_project_of_plugin, plugin))
    *TW_PUSH(files->scratch, files->unread) = yarn_project->path;
  TW_EACH(const tw_name, file, plugin->edition->code.files) {
    if (yarn_project && is_left_to_project(files, file->item, yarn_project)) continue;
    if (!tw_try_part(files, read_file, &(reading){plugin, file, found}))
      *TW_PUSH(files->scratch, files->unread) = ((const tw_source *)file->item)->path;
  }
}

/* ---- Merging ---- */

tw_changer tw_changer_for(tw_project_files *files) {
  tw_content *content = &files->project->content;
  return (tw_changer){&content->plugins.changes, &content->arena, files->scratch, false};
}

typedef enum portion { OF_GAME, OF_BAG, OF_DATA } portion;

/* The fields of a plugin's content that go to one tree. */
static tw_node portion_of(tw_project_files *files, const tw_node *root, portion wanted) {
  TW_VECTOR(tw_node) fields = {0};
  TW_EACH_SOUND(field, root) {
    bool belongs = wanted == OF_DATA  ? tw_names_get(kinds_of_data(files), field->key) != NULL
                   : wanted == OF_BAG ? tw_text_is(field->key, "items")
                                      : is_content_key(field->key);
    if (belongs || tw_text_is(field->key, "override")) *TW_PUSH(files->scratch, fields) = *field;
  }
  return (tw_node){tw_map(NULL, fields.count), .position = root->position, .children = fields.items};
}

/* Takes a copy of a tree that may be NULL, to be changed. */
static tw_node *own_copy(tw_project_files *files, const tw_node *tree, const tw_node *added) {
  tw_node *copy = TW_NEW(files->scratch, tw_node);
  *copy = tree ? *tree : (tw_node){tw_map(NULL, 0), .position = added->position};
  return copy;
}

static void merge_into(tw_project_files *files, const tw_merger *merger, tw_tree_kind kind, const tw_node **tree,
                       tw_node added, const char *path) {
  tw_node *own = own_copy(files, *tree, &added);
  *tree = own;
  tw_merge(merger, kind, own, &added, tw_text_of(path));
}

static void merge_layout(tw_project_files *files, const tw_merger *merger, const contribution *made) {
  const tw_node *layout = tw_expect(files->context, tw_names_get(&files->game.layouts, made->room), TW_MAP);
  merge_into(files, merger, TW_LAYOUT_TREE, &layout, *made->root,
             tw_arena_print(files->scratch, "layouts.%s", made->room.bytes).bytes);
  tw_names_put(files->scratch, &files->game.layouts, made->room, (void *)layout);
}

static void merge(tw_project_files *files, const void *subject) {
  const contribution *made = subject;
  uint32_t errors_before = files->context->error_count;
  tw_merger merger = {tw_changer_for(files), &files->project->content.program, made->pass,
                      tw_lacks_optional_plugin(made->plugin) ? TW_WARN_OF_ORPHANS : TW_REFUSE_ORPHANS};
  if (made->room.length && has_game(files)) merge_layout(files, &merger, made);
  if (!made->room.length) {
    merge_into(files, &merger, TW_DATA_TREE, &files->data, portion_of(files, made->root, OF_DATA), "data");
    /* With no game definition, any id is an item already. */
    if (!has_game(files)) merger.orphans = TW_ADD_ORPHANS;
    merge_into(files, &merger, has_game(files) ? TW_GAME_TREE : TW_ITEMS_ALONE,
               has_game(files) ? &files->game.definition : &files->bag,
               portion_of(files, made->root, has_game(files) ? OF_GAME : OF_BAG), "");
  }
  tw_stop_on_errors(files->context, errors_before);
}

static void prune(tw_project_files *files, const tw_node **tree) {
  tw_node *own = *tree ? own_copy(files, *tree, NULL) : NULL;
  if (own) tw_prune(files->scratch, own);
  *tree = own;
}

static void prune_all(tw_project_files *files) {
  bool has_removals = false;
  TW_EACH(const tw_content_change, change, files->project->content.plugins.changes) has_removals |= change->removes;
  if (!has_removals) return;
  prune(files, &files->game.definition);
  prune(files, &files->bag);
  prune(files, &files->data);
  TW_EACH(tw_name, layout, files->game.layouts) prune(files, (const tw_node **)&layout->item);
}

static uint32_t count_mentions(const tw_node *node, tw_text word) {
  uint32_t count = tw_node_is(node, TW_STRING) && tw_text_equal(node->written, word);
  TW_EACH_CHILD(child, node) count += count_mentions(child, word);
  return count;
}

/* A new room that has no name, and that nothing leads to, was meant to be one of the game's. */
static void refuse_misspelt_rooms(tw_project_files *files, const void *unused) {
  (void)unused;
  const tw_node *rooms = tw_child(files->game.definition, "rooms");
  TW_EACH_CHILD(room, rooms) {
    const tw_node *id = tw_child(room, "id");
    if (!id || !id->position.source->plugin || tw_child(room, "name")) continue;
    if (count_mentions(files->game.definition, id->written) > 1) continue;
    tw_suggestion nearest = tw_suggestion_for(id->written);
    TW_EACH_CHILD(other, rooms) {
      if (other != room && tw_child(other, "id")) tw_suggestion_offer(&nearest, tw_child(other, "id")->written);
    }
    tw_raise(files->context, "UnknownName", id->position,
             TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%s}\"{meant:%s}",
                      "name one of the game's rooms, or give a new one a \"name\""),
             "room", id->written.bytes, nearest.name);
  }
}

bool tw_is_hidden(const tw_project_files *files, const tw_plugin *plugin) {
  return plugin->origin == TW_FROM_TALEWICK ||
         (files->hidden && tw_names_find(files->hidden, tw_text_of(plugin->name)) != TW_NONE);
}

void tw_add_plugin_content(tw_project_files *files) {
  contributions found = {0};
  files->has_own_yarn = files->yarn.files.count > 0;
  TW_EACH(tw_plugin *const, plugin, files->project->content.plugins.loaded) {
    if (!tw_is_hidden(files, *plugin)) read_plugin(files, *plugin, &found);
  }
  for (tw_merge_pass pass = TW_ADDING; pass <= TW_CHANGING; pass++)
    TW_EACH(contribution, made, found) {
      made->pass = pass;
      if (made->root && tw_try_part(files, merge, made)) continue;
      if (made->root) *TW_PUSH(files->scratch, files->unread) = made->root->position.source->path;
      made->root = NULL;
    }
  prune_all(files);
  if (found.count) tw_try_part(files, refuse_misspelt_rooms, NULL);
  tw_try_part(files, tw_override_yarn_nodes, NULL);
  tw_apply_patches(files);
  files->project->content.program.is_changed_by_plugins = files->project->content.plugins.changes.count > 0;
}

/* ---- Declaring what has no game definition to hold it ---- */

static const tw_label *name_of_item(tw_program *program, const tw_node *item) {
  const tw_node *name = tw_child(item, "name");
  tw_label *label = tw_plain_label(program->arena, name ? name->written : item->key);
  tw_text id = tw_arena_print(program->arena, "item:%s/name", item->key.bytes);
  tw_wording *wording = TW_NEW(program->arena, tw_wording);
  tw_add_plain_message(program->arena, wording, program->language, label->plain);
  tw_list_text(program, (tw_listed_text){id, label->plain, (name ? name : item)->position, .node = tw_text_of("")});
  TW_EACH(const tw_translation, translation, program->translations) {
    const tw_node *row = tw_claim_translation(translation, id);
    if (row) tw_add_plain_message(program->arena, wording, translation->language, tw_string_text(row->value));
  }
  if (label->plain.length) label->wording = wording;
  return label;
}

static const tw_node *sound_item(tw_project_files *files, const tw_node *item) {
  return tw_remains(tw_validate(&(tw_validator){.scratch = files->scratch}, item, &tw_item_type));
}

void tw_declare_plugin_items(tw_project_files *files) {
  tw_program *program = &files->project->content.program;
  TW_EACH_CHILD(node, tw_child(files->bag, "items")) {
    const tw_node *sound = sound_item(files, node);
    tw_item *item = tw_declare_item(program->arena, &program->schema, node->key);
    item->stack_limit = tw_stack_limit_in(sound);
    item->icon = tw_get_value(sound, "icon");
    tw_declare_shown_name(program, tw_text_of("item"), node->key, tw_plain_label(program->arena, node->key));
  }
}

void tw_name_plugin_items(tw_project_files *files) {
  tw_program *program = &files->project->content.program;
  TW_EACH_CHILD(node, tw_child(files->bag, "items")) {
    if (tw_child(node, "name") && !tw_node_is(tw_child(node, "name"), TW_STRING)) continue;
    tw_names_put(program->arena, &program->shown_names,
                 tw_entity_reference(files->scratch, tw_text_of("item"), node->key),
                 (void *)name_of_item(program, node));
  }
}

typedef struct data_checker {
  tw_project_files *files;
  const tw_extension *kind;
} data_checker;

static void check_entry(void *user, const tw_node *entry) {
  const data_checker *check = user;
  tw_arena *scratch = check->files->scratch;
  tw_misfit misfit = tw_check_parameters(scratch, &check->files->project->content.program.schema,
                                         &check->kind->arguments, tw_node_to_value(scratch, entry), "field");
  /* The fault is that of whoever wrote to the entry last. */
  tw_position position = tw_key_position(entry);
  TW_EACH_CHILD(field, entry) {
    if (field->position.source->rewords) position = field->position;
  }
  tw_refuse_misfit(scratch->context, "InvalidDefinition", position, misfit,
                   TW_FAULT("data-invalid", "\"{id:%s}\" in \"{kind:%s}\": {cause:%s}", ""), entry->key.bytes,
                   check->kind->name.bytes, misfit.cause);
}

void tw_compile_plugin_data(tw_project_files *files) {
  tw_program *program = &files->project->content.program;
  TW_EACH_CHILD(entries, files->lacks_game ? NULL : files->data) {
    data_checker check = {files, tw_names_get(kinds_of_data(files), entries->key)};
    if (check.kind) tw_check_children(files->context, entries, check_entry, &check);
  }
  program->data = tw_value_copy(program->arena, tw_node_to_value(files->scratch, files->data));
}
