#include "document/path_patterns.h"

#include "base/extension.h"
#include "base/unicode.h"

static bool is_separator(char byte) { return byte == '/' || byte == '\\'; }

static bool has_drive(tw_text path) { return path.length > 1 && tw_is_letter(path.bytes[0]) && path.bytes[1] == ':'; }

bool tw_is_absolute_path(tw_text path) { return has_drive(path) || (path.length && is_separator(path.bytes[0])); }

const char *tw_parent_folder(tw_arena *arena, const char *folder) {
  tw_text name = tw_path_name(folder);
  if (!name.length || is_separator(name.bytes[0]) || (name.bytes == folder && has_drive(name))) return NULL;
  if (tw_text_is(name, "..")) return tw_arena_print(arena, "%s/..", folder).bytes;
  if (!tw_text_is(name, ".")) return tw_folder_of(arena, folder);
  return name.bytes == folder ? ".." : tw_parent_folder(arena, tw_folder_of(arena, folder));
}

static tw_text folded(tw_arena *arena, tw_text text) { return tw_lower(arena, tw_compose(arena, text)); }

/* Content is composed, but names on a disk may not be. The name that has the same case too comes first. */
static const char *child_named(const tw_path_finder *finder, const char *folder, tw_text name) {
  tw_arena *arena = finder->arena;
  const char *found = NULL;
  tw_paths inside;
  if (name.bytes[0] == '.') {
    /* No listing shows a hidden folder, such as .vscode, but a path may name one. */
    const char *hidden = tw_arena_print(arena, "%s/%.*s", folder, TW_SHOW(name)).bytes;
    if (tw_list_folder(finder->reader, arena, hidden, &inside)) return hidden;
  }
  tw_list_folder(finder->reader, arena, folder, &inside);
  TW_EACH(const char *, path, inside) {
    if (tw_utf8_first_invalid(tw_path_name(*path)) != TW_ABSENT) continue;
    if (tw_text_equal(tw_compose(arena, tw_path_name(*path)), name)) return *path;
    if (!found && tw_text_equal(folded(arena, tw_path_name(*path)), folded(arena, name))) found = *path;
  }
  return found;
}

static tw_text first_part(tw_text path) {
  size_t end = 0;
  while (end < path.length && !is_separator(path.bytes[end])) end++;
  return tw_text_slice(path, 0, end);
}

static bool has_wildcard(tw_text part) {
  return part.length && (memchr(part.bytes, '*', part.length) || memchr(part.bytes, '?', part.length));
}

/* Follows the parts of `*path` up to the first with a wildcard, and leaves the rest there. NULL if one is missing. */
static const char *follow(const tw_path_finder *finder, tw_text *path) {
  const char *at = finder->folder;
  if (path->length && is_separator(path->bytes[0])) at = "/";
  if (has_drive(*path)) {
    at = tw_arena_print(finder->arena, "%.2s/", path->bytes).bytes;
    *path = tw_text_from(*path, 2);
  }
  while (at && path->length && !has_wildcard(first_part(*path))) {
    tw_text part = first_part(*path);
    if (tw_text_is(part, ".."))
      at = tw_parent_folder(finder->arena, at);
    else if (part.length && !tw_text_is(part, "."))
      at = child_named(finder, at, part);
    *path = tw_text_from(*path, part.length + (part.length < path->length));
  }
  return at;
}

const char *tw_find_path(const tw_path_finder *finder, tw_text path) {
  const char *found = follow(finder, &path);
  return path.length ? NULL : found;
}

/* Moves `reached` past one element of a glob, and gives that element's length. `reached[n]` is whether the glob so far
 * matches the first n bytes of the path. */
static size_t match_element(const char *glob, tw_text path, bool *reached) {
  if (*glob != '*') {
    for (size_t at = path.length + 1; at-- > 0;)
      reached[at] = at && reached[at - 1] && (*glob == '?' ? path.bytes[at - 1] != '/' : *glob == path.bytes[at - 1]);
    return 1;
  }
  bool crosses = glob[1] == '*', skips_folders = crosses && glob[2] == '/', before = reached[0];
  for (size_t at = 1; at <= path.length; at++) {
    bool was = reached[at], ends_folder = path.bytes[at - 1] == '/';
    reached[at] |= skips_folders ? before && ends_folder : reached[at - 1] && (crosses || !ends_folder);
    before |= was;
  }
  return 1U + crosses + skips_folders;
}

/* Whether it matches the path, or one of the folders that lead to it. */
static bool matches(tw_arena *arena, const char *glob, tw_text path) {
  bool *reached = TW_NEW_ARRAY(arena, bool, path.length + 1);
  reached[0] = true;
  while (*glob) glob += match_element(glob, path, reached);
  for (size_t at = 0; at < path.length; at++)
    if (reached[at] && path.bytes[at] == '/') return true;
  return reached[path.length];
}

static const char *tidy_glob(tw_arena *arena, tw_text glob) {
  while (glob.length && is_separator(glob.bytes[glob.length - 1])) glob.length--;
  char *tidy = (char *)tw_arena_copy(arena, folded(arena, glob)).bytes;
  for (char *slash = tidy; (slash = strchr(slash, '\\'));) *slash = '/';
  return tidy;
}

typedef struct search {
  const tw_path_finder *finder;
  const char *const *extensions;
  tw_paths *found;
} search;

static bool matches_below(tw_arena *arena, const char *glob, const char *path, const char *folder) {
  return matches(arena, glob, folded(arena, tw_text_of(tw_printable_copy(arena, tw_path_within(path, folder)))));
}

/* Only two stars make it look through every folder. */
static void search_in(const search *wanted, const char *folder, const char *glob) {
  const tw_reader *reader = wanted->finder->reader;
  tw_arena *arena = wanted->finder->arena;
  const char *part = tw_arena_copy(arena, first_part(tw_text_of(glob))).bytes;
  tw_paths inside, below = {0};
  if (!tw_list_folder(reader, arena, folder, &inside)) {
    if (!*glob && tw_path_has_any_extension(folder, wanted->extensions)) *TW_PUSH(arena, *wanted->found) = folder;
  } else if (!*glob || strstr(part, "**")) {
    tw_find_files(reader, arena, folder, wanted->extensions, &below);
    TW_EACH(const char *, path, below) {
      if (!*glob || matches_below(arena, glob, *path, folder)) *TW_PUSH(arena, *wanted->found) = *path;
    }
  } else {
    const char *rest = glob + strlen(part);
    TW_EACH(const char *, path, inside) {
      if (matches_below(arena, part, *path, folder)) search_in(wanted, *path, rest + (*rest == '/'));
    }
  }
}

void tw_find_matches(const tw_path_finder *finder, tw_text pattern, const char *const *extensions, tw_paths *found) {
  const char *base = follow(finder, &pattern);
  if (base) search_in(&(search){finder, extensions, found}, base, tidy_glob(finder->arena, pattern));
}
