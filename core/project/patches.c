/* tw.patch: a plugin's Lua changes the content once all of it is merged. The patch gets each part as plain data, and
 * what it leaves is grafted back, so that only what it changed is the plugin's. */
#include "base/language.h"
#include "base/unicode.h"
#include "front/yarn/yarn_overrides.h"
#include "machine/translations.h"
#include "project/locale_files.h"

typedef struct patcher {
  tw_call call; /* first, so that the one leads to the other */
  tw_project_files *files;
  tw_names fetched; /* the tw_node of each part as the patch got it; for tables, "tables.LANG" */
} patcher;

typedef TW_VECTOR(tw_node) nodes;

static const tw_node *map_of(tw_project_files *files, nodes children) {
  tw_node *map = TW_NEW(files->scratch, tw_node);
  *map = (tw_node){tw_map(NULL, children.count), .position = tw_place_at(&files->project->whole, 0, 0),
                   .children = children.items};
  return map;
}

static void add_named(tw_project_files *files, nodes *children, tw_text key, const tw_node *node) {
  tw_node *child = TW_PUSH(files->scratch, *children);
  *child = *node;
  child->key = key;
}

/* ---- Each part as one tree, and the way back ---- */

static const tw_node *get_game(tw_project_files *files) {
  if (files->game.definition) return files->game.definition;
  if (tw_child(files->bag, "items")) return files->bag;
  nodes fields = {0};
  add_named(files, &fields, tw_text_of("items"), map_of(files, (nodes){0}));
  return map_of(files, fields);
}

static void set_game(tw_project_files *files, const tw_node *tree) {
  *(files->game.definition ? &files->game.definition : &files->bag) = tw_expect(files->context, tree, TW_MAP);
}

static const tw_node *get_data(tw_project_files *files) {
  nodes kinds = {0};
  TW_EACH(const tw_name, kind, files->project->content.plugins.registry.extensions[TW_DATA]) {
    const tw_node *entries = tw_child(files->data, kind->text.bytes);
    add_named(files, &kinds, kind->text, entries ? entries : map_of(files, (nodes){0}));
  }
  return map_of(files, kinds);
}

static void set_data(tw_project_files *files, const tw_node *tree) {
  TW_EACH_CHILD(entries, tw_expect(files->context, tree, TW_MAP)) {
    tw_expect_name(files->context, &(tw_node){tw_string(entries->key), entries->key, .position = entries->position},
                   "kind of data", &files->project->content.plugins.registry.extensions[TW_DATA]);
    tw_expect(files->context, entries, TW_MAP);
  }
  files->data = tree;
}

static const tw_node *get_layouts(tw_project_files *files) {
  nodes layouts = {0};
  TW_EACH(const tw_name, layout, files->game.layouts) add_named(files, &layouts, layout->text, layout->item);
  return map_of(files, layouts);
}

static void set_layouts(tw_project_files *files, const tw_node *tree) {
  files->game.layouts = (tw_names){0};
  TW_EACH_CHILD(layout, tw_expect(files->context, tree, TW_MAP))
    tw_names_put(files->scratch, &files->game.layouts, layout->key, (void *)layout);
}

/* A plugin's story goes by "PLUGIN:FILE", as it does in saves. */
static tw_text name_of_story(tw_project_files *files, const tw_node *root) {
  const tw_source *source = root->position.source;
  tw_text stem = tw_stem_as_text(files->scratch, source);
  return source->plugin ? tw_arena_print(files->scratch, "%s:%s", source->plugin, stem.bytes) : stem;
}

static const tw_node *get_stories(tw_project_files *files) {
  nodes stories = {0};
  TW_EACH(const tw_node *, root, files->stories) add_named(files, &stories, name_of_story(files, *root), *root);
  TW_EACH(const tw_node *, root, files->plugin_stories) add_named(files, &stories, name_of_story(files, *root), *root);
  return map_of(files, stories);
}

static void replace_story(tw_project_files *files, const tw_node **root, const tw_node *tree) {
  const tw_node *patched = tw_child(tree, name_of_story(files, *root).bytes);
  if (!tw_node_is(patched, TW_MAP)) return;
  tw_node *copy = TW_NEW(files->scratch, tw_node);
  *copy = (tw_node){patched->value, .position = (*root)->position, .children = patched->children};
  *root = copy;
}

static void set_stories(tw_project_files *files, const tw_node *tree) {
  const tw_node *old = get_stories(files);
  bool has_same_stories = tw_node_count(tree) == tw_node_count(old);
  TW_EACH_CHILD(story, old) has_same_stories &= tw_node_is(tw_child(tree, story->key.bytes), TW_MAP);
  if (!has_same_stories)
    tw_raise(files->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("patch-invalid", "a patch can change a graph story, but cannot add or remove one",
                      "put a new story in the plugin's stories/"));
  TW_EACH(const tw_node *, root, files->stories) replace_story(files, root, tree);
  TW_EACH(const tw_node *, root, files->plugin_stories) replace_story(files, root, tree);
}

static const tw_node *get_yarn(tw_project_files *files) {
  return tw_node_of_value(files->scratch, tw_texts_of_yarn_nodes(files->scratch, &files->yarn),
                          tw_place_at(&files->project->whole, 0, 0));
}

/* A node's text is parsed as a file of its own, whose name says which patch wrote it. */
static const tw_yarn_file *parse_node(tw_project_files *files, const tw_node *text) {
  tw_arena *arena = &files->project->content.arena;
  const tw_source *patch = text->position.source;
  tw_source *source = TW_NEW(arena, tw_source);
  *source = (tw_source){tw_arena_print(arena, "%s (content.yarn.%s)", patch->path, text->key.bytes).bytes,
                        tw_arena_copy(arena, tw_expect_text(files->context, text)), patch->plugin, false};
  return tw_parse_yarn(arena, source);
}

static void set_yarn(tw_project_files *files, const tw_node *tree) {
  tw_program *program = &files->project->content.program;
  tw_names replacements = {0};
  TW_EACH_CHILD(old, get_yarn(files)) {
    if (!tw_child(tree, old->key.bytes)) tw_names_put(files->scratch, &replacements, old->key, NULL);
  }
  TW_EACH_CHILD(text, tw_expect(files->context, tree, TW_MAP)) {
    if (text->position.source->plugin)
      tw_names_put(files->scratch, &replacements, text->key, (void *)parse_node(files, text));
  }
  tw_replace_yarn_nodes(program, files->scratch, &files->yarn, &replacements);
}

static const tw_node *get_translations(tw_project_files *files) {
  tw_names languages = {0};
  TW_EACH(const tw_locale_file, file, files->locales) {
    tw_names *rows =
        tw_names_item(files->scratch, &languages, tw_normal_locale(files->scratch, file->language), sizeof *rows);
    TW_EACH_CHILD(row, tw_read_locale(files, file)) {
      const tw_node *text = tw_child(row, "text") ? tw_child(row, "text") : row;
      bool is_text = tw_node_is(text, TW_STRING) && text->value.length && tw_is_text_id(row->key);
      if (is_text || tw_child(row, "remove"))
        tw_names_put(files->scratch, rows, row->key, is_text ? (void *)text : NULL);
    }
  }
  nodes tables = {0};
  TW_EACH(const tw_name, language, languages) {
    nodes rows = {0};
    TW_EACH(const tw_name, row, *(const tw_names *)language->item) {
      if (row->item) add_named(files, &rows, row->text, row->item);
    }
    add_named(files, &tables, language->text, map_of(files, rows));
  }
  return map_of(files, tables);
}

/* What has changed in one language becomes one more table, which comes after all the others. */
static void add_changed_rows(tw_project_files *files, const tw_node *old, const tw_node *table, tw_text language,
                             tw_position patch) {
  nodes rows = {0};
  tw_names kept = {0};
  TW_EACH_CHILD(row, tw_expect(files->context, table, TW_MAP)) {
    tw_names_intern(files->scratch, &kept, row->key);
    if (row->position.source->rewords && tw_expect_text(files->context, row).length)
      add_named(files, &rows, row->key, row);
  }
  tw_pair removal = {tw_word("remove"), tw_boolean(true)};
  TW_EACH_CHILD(row, old) {
    if (tw_names_find(&kept, row->key) == TW_NONE)
      add_named(files, &rows, tw_arena_copy(&files->project->content.arena, row->key),
                tw_node_of_value(files->scratch, tw_map(&removal, 1), patch));
  }
  tw_node *root = (tw_node *)map_of(files, rows);
  root->position = patch;
  if (rows.count)
    *TW_PUSH(files->scratch, files->locales) = (tw_locale_file){language, patch.source->path, patch.source, root};
}

static void set_translations(tw_project_files *files, const tw_node *old, const tw_node *tree, tw_position patch) {
  TW_EACH_CHILD(table, tw_expect(files->context, tree, TW_MAP))
    add_changed_rows(files, tw_child(old, table->key.bytes), table, table->key, patch);
  TW_EACH_CHILD(table, old) {
    if (!tw_child(tree, table->key.bytes)) add_changed_rows(files, table, NULL, table->key, patch);
  }
}

typedef struct part {
  const char *name, *path; /* the second begins the paths of its changes */
  const tw_node *(*get)(tw_project_files *files);
  void (*set)(tw_project_files *files, const tw_node *tree); /* NULL for the two that are set by their differences */
} part;

static const part parts[] = {{"game", "", get_game, set_game},
                             {"data", "data", get_data, set_data},
                             {"layouts", "layouts", get_layouts, set_layouts},
                             {"stories", "stories", get_stories, set_stories},
                             {"yarn", "yarn", get_yarn, set_yarn},
                             {"translations", "translations", get_translations, NULL},
                             {"tables", "tables", NULL, NULL}};

static const part *require_part(tw_context *context, tw_value name) {
  tw_text word = name.type == TW_STRING ? tw_string_text(name) : tw_text_of("");
  tw_suggestion nearest = tw_suggestion_for(word);
  for (size_t index = 0; index < TW_COUNT(parts); index++) {
    if (tw_text_is(word, parts[index].name)) return &parts[index];
    tw_suggestion_offer(&nearest, tw_text_of(parts[index].name));
  }
  tw_raise(context, "UnknownName", TW_NOWHERE,
           TW_FAULT("patch-invalid", "the content has no part \"{name:%.*s}\"{meant:%s}",
                    "name a part that docs/changing.md lists"),
           TW_SHOW(word), nearest.name);
}

/* ---- Running a patch ---- */

/* `language` is only for the tables. */
static const tw_node *fetch(patcher *patch, const part *wanted, tw_text language) {
  tw_project_files *files = patch->files;
  tw_text key =
      wanted->get ? tw_text_of(wanted->name) : tw_arena_print(files->scratch, "tables.%.*s", TW_SHOW(language));
  if (!wanted->get) tw_check_locale(files->context, language, TW_NOWHERE);
  const tw_node *tree = tw_names_get(&patch->fetched, key);
  if (!tree) tree = wanted->get ? wanted->get(files) : tw_table_definitions(files->project, files->scratch, language);
  tw_names_put(files->scratch, &patch->fetched, key, (void *)tree);
  return tree;
}

tw_value tw_content_part(tw_call *call, tw_value name, tw_value language) {
  if (call->extension->kind != TW_PATCH)
    tw_raise(call->arena->context, "PluginError", TW_NOWHERE,
             TW_FAULT("patch-invalid", "the content can be read only while its patch runs", ""));
  tw_text locale = language.type == TW_STRING ? tw_string_text(language) : tw_text_of("");
  return tw_node_to_value(call->arena, fetch((patcher *)call, require_part(call->arena->context, name), locale));
}

static const tw_node *graft(patcher *patch, const tw_node *old, tw_value value, tw_text path) {
  tw_project_files *files = patch->files;
  tw_changer changer = tw_changer_for(files);
  changer.keeps_key_order = true;
  tw_node *grafted = TW_NEW(files->scratch, tw_node);
  *grafted = tw_graft(&changer, old, tw_node_of_value(changer.lasting, value, patch->call.extension->position), &path);
  grafted->position = old->position;
  return grafted;
}

static void take_tables(patcher *patch, const part *tables, tw_value by_language) {
  tw_project_files *files = patch->files;
  if (!tw_passes_for_map(by_language))
    tw_raise(files->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("patch-invalid", "the tables go by language", ""));
  for (uint32_t index = 0; index < by_language.length; index++) {
    tw_text language = tw_string_text(by_language.as.pairs[index].key);
    const tw_node *old = fetch(patch, tables, language);
    tw_text path = tw_path_to(files->scratch, tw_text_of(tables->path), language, 0);
    tw_keep_patched_tables(files->project, language, old, graft(patch, old, by_language.as.pairs[index].value, path));
  }
}

static void take_part(patcher *patch, const part *changed, tw_value value) {
  if (!changed->get) {
    take_tables(patch, changed, value);
    return;
  }
  const tw_node *old = fetch(patch, changed, (tw_text){0}), *tree = graft(patch, old, value, tw_text_of(changed->path));
  if (changed->set)
    changed->set(patch->files, tree);
  else
    set_translations(patch->files, old, tree, patch->call.extension->position);
}

static uint64_t refuse_chance(void *context, uint64_t bound) {
  (void)bound;
  tw_raise(context, "PluginError", TW_NOWHERE,
           TW_FAULT("chance-forbidden", "chance cannot be used here: content is the same for every seed",
                    "roll in a listener of \"plugin:init\", and keep the result in storage"));
}

static void take_parts(patcher *patch) {
  tw_value content = tw_value_copy(&patch->files->project->content.arena, patch->call.value);
  for (uint32_t index = 0; index < content.length; index++) {
    tw_value name = content.type == TW_MAP ? content.as.pairs[index].key : tw_null();
    take_part(patch, require_part(patch->files->context, name), tw_value_at(content, index));
  }
}

static void apply_patch(tw_project_files *files, const void *subject) {
  const tw_extension *extension = subject;
  patcher patch = {{extension, files->scratch, .chance = {refuse_chance, files->context}}, .files = files};
  files->context->turn++;
  tw_call_run(&patch.call, NULL, 0);
  tw_guard guard;
  TW_ATTEMPT(files->context, &guard) take_parts(&patch);
  if (tw_recover(&guard)) return;
  tw_error_locate(files->context, tw_guard_error(&guard), extension->position);
  tw_unwind(files->context);
}

/* A plugin that is checked alone has no content to patch. */
void tw_apply_patches(tw_project_files *files) {
  TW_EACH(tw_plugin *const, plugin, files->project->content.plugins.loaded) {
    if (files->lacks_game || tw_is_hidden(files, *plugin)) continue;
    TW_EACH(tw_extension *const, definition, (*plugin)->edition->definitions) {
      if ((*definition)->kind == TW_PATCH) tw_try_part(files, apply_patch, *definition);
    }
  }
}

/* ---- The header `override` of a Yarn node ---- */

static void note_override(void *user, tw_text title, tw_position position, bool removes) {
  tw_changer changer = tw_changer_for(user);
  tw_note_change(&changer, tw_path_to(changer.scratch, tw_text_of("yarn"), title, 0), position, removes);
}

static bool may_lack_target(void *user, const char *name) {
  const tw_project_files *files = user;
  return files->lacks_game ||
         tw_lacks_optional_plugin(tw_names_get(&files->project->content.plugins.by_name, tw_text_of(name)));
}

void tw_override_yarn_nodes(tw_project_files *files, const void *unused) {
  (void)unused;
  tw_apply_yarn_overrides(&files->project->content.program, files->scratch, &files->yarn,
                          &(tw_override_observer){note_override, may_lack_target, files});
}
