/* A .yarnproject: which files make the program, its language, and where its translations, recordings and definitions
 * are. */
#include "base/language.h"
#include "base/unicode.h"
#include "document/lenient_json.h"
#include "document/path_identity.h"
#include "document/shape.h"
#include "project/asset_references.h"
#include "project/project_files.h"

enum { LONGEST_PATTERN = 1000, MOST_PATTERNS = 1000 };

static const char *const yarn_files[] = {"yarn", NULL};

typedef struct yarn_project {
  tw_project_files *files;
  const tw_plugin *plugin; /* NULL for the game's own */
  tw_path_finder finder;
} yarn_project;

static tw_program *program_of(const yarn_project *project) { return &project->files->project->content.program; }

/* ---- Paths ---- */

static bool reaches_outside(tw_text path) {
  if (tw_is_absolute_path(path)) return true;
  return tw_text_find(path, tw_text_of("..")) != TW_ABSENT || tw_text_find(path, tw_text_of(":")) != TW_ABSENT;
}

static tw_text expect_path(const yarn_project *project, const tw_node *node) {
  tw_context *context = project->files->context;
  tw_text path = tw_expect(context, node, TW_STRING)->written;
  if (path.length > LONGEST_PATTERN)
    tw_reject(context, node, TW_FAULT("path-too-long", "a path here has at most {most:%d} bytes", "shorten it"),
              LONGEST_PATTERN);
  if (project->plugin && reaches_outside(path))
    tw_reject(context, node,
              TW_FAULT("path-outside", "a plugin's Yarn project must stay inside its own folder",
                       "name a path below this folder"));
  return path;
}

static void warn_of_missing(const yarn_project *project, const tw_node *node, const char *consequence) {
  tw_warn(program_of(project), node->position,
          TW_FAULT("path-missing", "nothing is found at \"{id:%s}\", so %s", "mend the path, or remove it"),
          node->written.bytes, consequence);
}

static tw_text identity_of(const yarn_project *project, const char *path) {
  return tw_path_identity(project->finder.reader, project->finder.arena, path);
}

static void add_once(const yarn_project *project, tw_names *paths, tw_text identity, const char *path) {
  if (!tw_names_get(paths, identity)) tw_names_put(project->finder.arena, paths, identity, (void *)path);
}

/* Gives paths by their identities. `patterns` is one, or a list. `consequence` is NULL unless one with no wildcard that
 * matches nothing is a slip. */
static tw_names find_all(const yarn_project *project, const tw_node *patterns, const char *const *extensions,
                         const char *consequence) {
  tw_arena *scratch = project->files->scratch;
  tw_node list = tw_one_or_many(patterns);
  tw_names all = {0};
  if (tw_node_count(&list) > MOST_PATTERNS)
    tw_reject(scratch->context, patterns,
              TW_FAULT("patterns-too-many", "a list here has at most {most:%d} paths", "use * and **"), MOST_PATTERNS);
  TW_EACH_CHILD(node, &list) {
    tw_text pattern = expect_path(project, node);
    tw_path_finder finder = tw_finder_for(&project->finder, &pattern);
    tw_paths found = {0};
    if (pattern.length) tw_find_matches(&finder, pattern, extensions, &found);
    if (!found.count && pattern.length && consequence && !strchr(pattern.bytes, '*'))
      warn_of_missing(project, node, consequence);
    TW_EACH(const char *, path, found) add_once(project, &all, identity_of(project, *path), *path);
  }
  return all;
}

/* A plugin's files were read with its code. NULL if it has no such file. */
static const tw_source *source_in_plugin(const yarn_project *project, const char *path) {
  TW_EACH(const tw_name, file, project->plugin->edition->code.files) {
    if (strcmp(((const tw_source *)file->item)->path, path) == 0) return file->item;
  }
  return NULL;
}

/* ---- Sources ---- */

static void add_parsed(const yarn_project *project, const tw_source *source) {
  tw_project_files *files = project->files;
  TW_APPEND(files->scratch, files->yarn.files, const tw_yarn_file *,
            tw_snapshot_yarn(&files->project->snapshot, source));
}

static void add_source(const yarn_project *project, const char *path) {
  if (!project->plugin)
    tw_add_yarn_file(project->files, path);
  else if (source_in_plugin(project, path))
    add_parsed(project, source_in_plugin(project, path));
}

/* A reader cannot tell whether an absolute path and a relative one lead to the same file. */
static void refuse_if_perhaps_excluded(const yarn_project *project, const tw_node *exclusions, const tw_names *excluded,
                                       const char *path) {
  TW_EACH(const tw_name, other, *excluded) {
    if (tw_is_absolute_path(tw_text_of(other->item)) != tw_is_absolute_path(tw_text_of(path)) &&
        tw_text_equal(tw_path_name(other->item), tw_path_name(path)))
      tw_reject(project->files->context, exclusions,
                TW_FAULT("exclusion-ambiguous",
                         "this leaves out {other:%s}, which may be {path:%s}; write every path from the project file",
                         "write every path from the project file, or open the project by its full path"),
                (const char *)other->item, path);
  }
}

/* Those below the project's folder come first, in the order of their paths. `root` may be NULL. */
static void add_sources(const yarn_project *project, const tw_node *root) {
  tw_project_files *files = project->files;
  const tw_node *wanted = tw_child_in_any_case(root, "sourcefiles");
  tw_names included = find_all(project, wanted, yarn_files, "it adds no Yarn");
  const tw_node *exclusions = tw_child_in_any_case(root, "excludefiles");
  tw_names excluded = find_all(project, exclusions, yarn_files, NULL), ordered = {0};
  tw_paths below = {0};
  tw_find_files(project->finder.reader, files->scratch, project->finder.folder, yarn_files, &below);
  TW_EACH(const char *, path, below) {
    tw_text identity = identity_of(project, *path);
    if (!wanted || tw_names_get(&included, identity)) add_once(project, &ordered, identity, *path);
  }
  TW_EACH(const tw_name, path, included) add_once(project, &ordered, path->text, path->item);
  uint32_t before = files->yarn.files.count + files->unread.count;
  TW_EACH(const tw_name, path, ordered) {
    if (tw_names_get(&excluded, path->text)) continue;
    refuse_if_perhaps_excluded(project, exclusions, &excluded, path->item);
    add_source(project, path->item);
  }
  if (root && files->yarn.files.count + files->unread.count == before)
    tw_reject(files->context, wanted ? wanted : root,
              TW_FAULT("yarn-missing", "this project has no .yarn file",
                       "add a .yarn file, or mend \"sourceFiles\" and \"excludeFiles\""));
}

/* ---- Languages ---- */

static void add_table(const yarn_project *project, tw_text language, const tw_node *node) {
  tw_project_files *files = project->files;
  tw_text reference = expect_path(project, node);
  const char *path = reference.length ? tw_find_asset(&project->finder, reference, false) : NULL;
  if (!path) {
    if (reference.length && !tw_same_locale(language, files->yarn.language))
      warn_of_missing(project, node, "that language has no table");
    return;
  }
  /* A plugin's locales folder is read in any case. */
  if (project->plugin && tw_part_holding(tw_path_within(path, project->plugin->path)) == TW_PART_LOCALES) return;
  *TW_PUSH(files->scratch, files->locales) =
      (tw_locale_file){language, path, project->plugin ? source_in_plugin(project, path) : NULL, NULL};
}

/* A recording is named after the id of its line. Windows allows no colon in a name, so "line:" may be left off. */
static tw_text line_of_recording(tw_arena *arena, const char *path) {
  tw_text stem = tw_compose(arena, tw_path_stem(path));
  return tw_text_from(stem, tw_text_starts(stem, tw_text_of("line:")) ? strlen("line:") : 0);
}

static void add_recordings(const yarn_project *project, tw_text language, const tw_node *node) {
  static const char *const extensions[] = {"ogg", "oga", "opus", "wav", "mp3", "flac", "m4a", "aif", "aiff", NULL};
  tw_arena *scratch = project->files->scratch;
  tw_text reference = expect_path(project, node);
  const char *folder = reference.length ? tw_find_asset(&project->finder, reference, true) : NULL;
  if (!folder && reference.length) warn_of_missing(project, node, "that language has no voices");
  tw_paths found = {0};
  if (folder) tw_find_files(project->finder.reader, scratch, folder, extensions, &found);
  tw_recordings recordings = {language, {0}};
  TW_EACH(const char *, path, found) {
    if (tw_utf8_first_invalid(tw_text_of(*path)) != TW_ABSENT) continue;
    tw_text line = line_of_recording(scratch, *path);
    if (!tw_names_get(&recordings.paths, line)) tw_names_put(scratch, &recordings.paths, line, (void *)*path);
  }
  if (found.count) *TW_PUSH(scratch, project->files->yarn.recordings) = recordings;
}

static void read_languages(const yarn_project *project, const tw_node *languages) {
  tw_context *context = project->files->context;
  TW_EACH_CHILD(locale, tw_expect(context, languages, TW_MAP)) {
    const tw_node *table = tw_child_in_any_case(locale, "strings"), *assets = tw_child_in_any_case(locale, "assets");
    if (locale->value.type != TW_NULL) tw_expect(context, locale, TW_MAP);
    if (table) add_table(project, locale->key, table);
    if (assets) add_recordings(project, locale->key, assets);
  }
}

/* ---- The whole file ---- */

/* Editors add keys of their own, so only one that is nearly a known key is taken for a slip. */
static void warn_of_misspelt_keys(const yarn_project *project, const tw_node *root) {
  static const char *const keys[] = {
      "projectFileVersion", "sourceFiles", "excludeFiles", "localisation", "baseLanguage", "definitions", NULL};
  TW_EACH_CHILD(child, root) {
    tw_suggestion nearest = tw_nearest_word(child->key, keys);
    if (nearest.name[0] && nearest.distance > 0)
      tw_warn(program_of(project), tw_key_position(child),
              TW_FAULT("key-ignored", "the key \"{id:%s}\" is not read{meant:%s}", ""), child->key.bytes, nearest.name);
  }
}

static void read_settings(const yarn_project *project, const tw_node *root) {
  tw_project_files *files = project->files;
  const tw_node *version = tw_child_in_any_case(root, "projectfileversion");
  const tw_node *language = tw_expect(files->context, tw_child_in_any_case(root, "baselanguage"), TW_STRING);
  if (version) files->yarn.version = tw_expect_integer(files->context, version, 2, INT32_MAX);
  if (language) tw_check_locale(files->context, files->yarn.language = language->written, language->position);
}

static void read_definitions(const yarn_project *project, const tw_node *patterns) {
  static const char *const extensions[] = {"json", NULL};
  if (!patterns) tw_read_definitions_in(project->files, project->finder.folder);
  tw_names paths = find_all(project, patterns, extensions, "it declares no commands or functions");
  TW_EACH(const tw_name, path, paths) tw_try_file(project->files, tw_read_definitions, path->item);
}

/* Before version 2.3 a project was Yarn text, which begins with a header or a tag, and held only declarations. */
static bool is_yarn_text(tw_text text) {
  text = tw_text_trim(text);
  while (tw_text_starts(text, tw_text_of("//")) && memchr(text.bytes, '\n', text.length))
    text = tw_text_trim(tw_text_from(text, tw_text_find(text, tw_text_of("\n"))));
  return text.length && (tw_is_letter(text.bytes[0]) || text.bytes[0] == '#') && memchr(text.bytes, ':', text.length);
}

static void read_project(tw_project_files *files, const tw_source *source, const tw_plugin *plugin) {
  yarn_project project = {
      files, plugin, {&files->project->snapshot.reader, files->scratch, tw_folder_of(files->scratch, source->path)}};
  if (is_yarn_text(source->text)) {
    add_sources(&project, NULL);
    add_parsed(&project, source);
    if (!plugin) read_definitions(&project, NULL);
    return;
  }
  tw_document_memory memory = {&files->project->content.arena, files->scratch};
  const tw_node *root = tw_expect(files->context, tw_parse_lenient_json(source, memory), TW_MAP);
  warn_of_misspelt_keys(&project, root);
  /* The version, the language and the host's commands are the game's to say. */
  if (!plugin) read_settings(&project, root);
  if (!plugin) read_definitions(&project, tw_child_in_any_case(root, "definitions"));
  add_sources(&project, root);
  read_languages(&project, tw_child_in_any_case(root, "localisation"));
}

void tw_read_yarn_project(tw_project_files *files, const void *path) {
  read_project(files, tw_snapshot_source(&files->project->snapshot, path), NULL);
}

void tw_read_yarn_project_of_plugin(tw_project_files *files, const void *plugin) {
  read_project(files, tw_yarn_project_of(plugin), plugin);
}
