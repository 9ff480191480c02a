#include "engine/project.h"

#include "base/unicode.h"
#include "document/shape.h"
#include "story/story.h"

typedef struct loading {
  tw_project *project;
  tw_context *context;
  tw_arena *scratch;
  tw_position whole; /* the project, for faults that are in no one file */
  tw_adventure_files game;
  TW_VECTOR(const tw_node *) story_roots;
} loading;

static const tw_node *read_document(loading *load, const char *path) {
  tw_project *project = load->project;
  if (tw_path_has_extension(path, "yarn"))
    tw_raise(load->context, "Unsupported", (tw_position){&(tw_source){.path = path}, 1, 1},
             "Yarn is not supported by Talewick " TW_VERSION);
  const tw_source *source = tw_read_source(&project->engine->reader, &project->arena, path);
  return tw_parse_document(source, (tw_document_memory){&project->arena, load->scratch});
}

static void read_single_file(loading *load, const char *path) {
  tw_load_plugins(load->project->engine, &load->project->plugins, NULL);
  const tw_node *root = read_document(load, path);
  if (tw_is_story(root))
    *TW_PUSH(load->scratch, load->story_roots) = root;
  else if (tw_child(root, "rooms") || tw_child(root, "start"))
    load->game.definition = root;
  else
    tw_reject(load->context, root, "this is neither a game, which has \"rooms\", nor a story, which has \"execution\"");
}

static const char *find_definition(const loading *load, const tw_paths *inside) {
  static const char *const names[] = {"game.json", "game.yaml", "game.yml"};
  const char *found = NULL;
  for (size_t index = 0; index < TW_COUNT(names); index++) {
    const char *path = tw_path_named(inside, names[index]);
    if (path && found)
      tw_raise(load->context, "InvalidDefinition", load->whole, "there are two game definitions: %s and %s", found,
               path);
    if (path) found = path;
  }
  return found;
}

static void read_by_name(loading *load, const char *folder, tw_names *documents) {
  static const char *const extensions[] = {"json", "yaml", "yml", NULL};
  tw_paths paths = {0};
  if (folder) tw_list_folder(&load->project->engine->reader, load->scratch, folder, &paths);
  TW_EACH(const char *, path, paths) {
    const char *const *extension = extensions;
    while (*extension && !tw_path_has_extension(*path, *extension)) extension++;
    if (!*extension) continue;
    const tw_node *root = read_document(load, *path);
    tw_text name = tw_compose(load->scratch, tw_path_stem(*path));
    const tw_node *first = tw_names_get(documents, name);
    if (first) tw_reject(load->context, root, "%s has the same name", first->position.source->path);
    tw_names_put(load->scratch, documents, name, (void *)root);
  }
}

static void read_adventure(loading *load, const tw_paths *inside, const char *definition) {
  load->game.definition = read_document(load, definition);
  read_by_name(load, tw_path_named(inside, "layout"), &load->game.layouts);
  read_by_name(load, tw_path_named(inside, "locales"), &load->game.locales);
}

static void read_folder(loading *load, const tw_paths *inside) {
  static const char *const story_extensions[] = {"json", "yaml", "yml", "yarn", NULL};
  tw_project *project = load->project;
  const char *definition = find_definition(load, inside), *stories = tw_path_named(inside, "stories");
  const char *commands = tw_path_named(inside, "commands.json"), *tables = tw_path_named(inside, "tables");
  tw_paths story_paths = {0};
  if (stories) tw_find_files(&project->engine->reader, load->scratch, stories, story_extensions, &story_paths);
  if (!definition && !story_paths.count)
    tw_raise(load->context, "InvalidDefinition", load->whole,
             "a project needs a game.json, a game.yaml, or a story in stories/");
  tw_load_plugins(project->engine, &project->plugins, tw_path_named(inside, "plugins"));
  if (commands) tw_declare_commands(&project->arena, &project->plugins.registry, read_document(load, commands));
  if (tables) project->tables_folder = tw_arena_copy(&project->arena, tw_text_of(tables)).bytes;
  if (definition) read_adventure(load, inside, definition);
  TW_EACH(const char *, path, story_paths)
    TW_APPEND(load->scratch, load->story_roots, const tw_node *, read_document(load, *path));
}

static tw_story *declare_story(loading *load, const tw_node *root) {
  tw_project *project = load->project;
  tw_value name = tw_value_import(&project->arena, tw_string(tw_path_stem(root->position.source->path)));
  TW_EACH(const tw_value, earlier, project->story_names) {
    if (tw_value_identical(*earlier, name))
      tw_reject(load->context, root, "two story files are called \"%s\", and saves tell stories apart by name",
                name.as.bytes);
  }
  tw_items_add(&project->arena, &project->story_names, name);
  return tw_declare_story(&project->program, load->scratch, root, tw_string_text(name));
}

static void link_content(loading *load) {
  tw_program *program = &load->project->program;
  uint32_t errors_before = load->context->error_count;
  tw_adventure_compiler *adventure =
      load->game.definition ? tw_declare_adventure(program, load->scratch, &load->game) : NULL;
  TW_VECTOR(tw_story *) stories = {0};
  TW_EACH(const tw_node *, root, load->story_roots)
    TW_APPEND(load->scratch, stories, tw_story *, declare_story(load, *root));
  if (!program->language.length) program->language = tw_text_of("en");
  TW_EACH(tw_story *, story, stories) tw_compile_story_nodes(*story);
  if (adventure) load->project->adventure = tw_compile_adventure(adventure);
  bool starts = adventure != NULL;
  TW_EACH(tw_story *, story, stories) starts = starts || tw_start_with_story(*story);
  TW_EACH(const tw_node *, root, load->story_roots) {
    if (!starts) tw_reject(load->context, *root, "with no game definition, a story needs a \"start\"");
  }
  tw_stop_on_errors(load->context, errors_before);
}

void tw_load_project(tw_engine *engine, tw_project *project, tw_arena *scratch, const char *path) {
  *project = (tw_project){.engine = engine, .arena = tw_arena_make(&engine->context)};
  project->program = (tw_program){.arena = &project->arena, .registry = &project->plugins.registry};
  loading load = {project, &engine->context, scratch, .whole = {&(tw_source){.path = path}, 0, 0}};
  tw_paths inside;
  if (tw_list_folder(&engine->reader, scratch, path, &inside))
    read_folder(&load, &inside);
  else
    read_single_file(&load, path);
  link_content(&load);
}

void tw_close_project(tw_project *project) {
  TW_EACH(const tw_name, catalog, project->catalogs) tw_catalog_free(catalog->item);
  if (project->engine) tw_close_plugins(project->engine, &project->plugins);
  tw_arena_free(&project->arena);
}
