/* A .yarnproject: which files make the program, its language, and where its translations are. */
#include "base/language.h"
#include "base/unicode.h"
#include "document/shape.h"
#include "engine/project_files.h"

enum { LONGEST_GLOB = 1000 };

/* One "*" stays within a name, and two cross folders. `reached[n]` is whether the glob so far matches n bytes. */
static bool matches(tw_arena *scratch, const char *glob, const char *path) {
  size_t length = strlen(path);
  bool *reached = TW_NEW_ARRAY(scratch, bool, length + 1);
  reached[0] = true;
  for (; *glob; glob++) {
    bool crosses = glob[0] == '*' && glob[1] == '*', skips_folders = crosses && glob[2] == '/';
    bool before = false;
    for (size_t at = 0; *glob == '*' && at <= length; at++) {
      bool was = reached[at];
      if (at && (skips_folders ? before && path[at - 1] == '/' : reached[at - 1] && (crosses || path[at - 1] != '/')))
        reached[at] = true;
      before |= was;
    }
    for (size_t at = length + 1; *glob != '*' && at-- > 0;)
      reached[at] = at && reached[at - 1] &&
                    (*glob == '?' ? path[at - 1] != '/' : tw_ascii_lower(*glob) == tw_ascii_lower(path[at - 1]));
    glob += crosses + skips_folders;
  }
  return reached[length];
}

/* A path or a glob within the project's folder, without any leading "./". */
static const char *expect_inside(tw_context *context, const tw_node *node) {
  tw_text path = tw_expect_text(context, node);
  while (tw_text_starts(path, tw_text_of("./"))) path = tw_text_from(path, 2);
  if (tw_text_starts(path, tw_text_of("/")) || strstr(path.bytes, "../") || strchr(path.bytes, '\\') ||
      path.length > LONGEST_GLOB)
    tw_reject(context, node, "a path here must stay inside the project's folder, and use / between its parts");
  return path.bytes;
}

static bool is_listed(tw_project_files *files, const tw_node *globs, const char *path) {
  bool listed = false;
  TW_EACH_CHILD(glob, tw_expect(files->context, globs, TW_SEQUENCE))
    listed |= matches(files->scratch, expect_inside(files->context, glob), path);
  return listed;
}

void tw_read_yarn_project(tw_project_files *files, const char *path) {
  static const char *const extensions[] = {"yarn", NULL};
  tw_context *context = files->context;
  tw_project *project = files->project;
  const tw_source *source = tw_read_source(&project->engine->reader, &project->arena, path);
  const tw_node *root =
      tw_expect(context, tw_parse_json(source, (tw_document_memory){&project->arena, files->scratch}), TW_MAP);
  const tw_node *language = tw_child_of_type(context, root, "baseLanguage", TW_STRING),
                *wanted = tw_child(root, "sourceFiles");
  files->yarn.version = tw_optional_integer(context, root, "projectFileVersion", 2, INT32_MAX, files->yarn.version);
  if (language) tw_check_locale(context, files->yarn.language = language->written, language->position);
  const char *folder = tw_folder_of(files->scratch, path);
  tw_paths found = {0};
  tw_find_files(&project->engine->reader, files->scratch, folder, extensions, &found);
  TW_EACH(const char *, file, found) {
    const char *below = tw_compose(files->scratch, tw_text_of(tw_path_within(*file, folder))).bytes;
    if ((!wanted || is_listed(files, wanted, below)) && !is_listed(files, tw_child(root, "excludeFiles"), below))
      tw_add_yarn_file(files, *file);
  }
  if (!files->yarn.files.count) tw_reject(context, wanted ? wanted : root, "this project has no .yarn file");
  TW_EACH_CHILD(locale, tw_child_of_type(context, root, "localisation", TW_MAP)) {
    const tw_node *table = tw_child(locale, "strings");
    if (table)
      TW_APPEND(files->scratch, files->locales, tw_locale_file,
                ((tw_locale_file){
                    locale->key,
                    tw_path_as_stored(&project->engine->reader, files->scratch, folder, expect_inside(context, table)),
                    NULL}));
  }
}
