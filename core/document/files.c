#include "document/files.h"

#include "base/buffer.h"
#include "base/platform.h"
#include "base/unicode.h"
#include <stdlib.h>

enum { LARGEST_FILE = 256 << 20, DEEPEST_FOLDER = 32 };

/* Gathers what a reader sends. The reader may be the host's, so nothing here may unwind through it. The bytes grow in a
 * chunk of their own, which an arena takes over at the end, so a large file is held only once. */
typedef struct gatherer {
  tw_allocator allocator;
  tw_chunk *chunk;
  size_t length;
  bool separate; /* end each piece with a NUL */
  bool too_large, out_of_memory;
} gatherer;

static bool resize_chunk(gatherer *gathered, size_t size) {
  const size_t overhead = sizeof(tw_chunk) + TW_ARENA_SLACK;
  tw_chunk *chunk = gathered->chunk;
  chunk =
      gathered->allocator.resize(gathered->allocator.user, chunk, chunk ? chunk->size + overhead : 0, size + overhead);
  gathered->out_of_memory |= !chunk;
  if (!chunk) return false;
  chunk->size = size;
  gathered->chunk = chunk;
  return true;
}

static bool gather(void *user, const char *bytes, size_t length) {
  gatherer *gathered = user;
  gathered->too_large |= length > LARGEST_FILE || gathered->length + length > LARGEST_FILE;
  if (gathered->too_large) return false;
  size_t needed = gathered->length + length + 1;
  if ((!gathered->chunk || needed > gathered->chunk->size) && !resize_chunk(gathered, needed + gathered->length))
    return false;
  char *end = (char *)(gathered->chunk + 1) + gathered->length;
  if (length) memcpy(end, bytes, length);
  end[length] = '\0';
  gathered->length += length + gathered->separate;
  return true;
}

/* Gives the chunk to `arena`, behind the one that it is filling, which holds at least the gatherer. */
static tw_buffer keep_gathered(gatherer *gathered, tw_arena *arena) {
  tw_buffer kept = tw_buffer_make(arena);
  if (gathered->chunk) {
    resize_chunk(gathered, gathered->length + 1);
    gathered->chunk->older = arena->chunk->older;
    arena->chunk->older = gathered->chunk;
    kept = (tw_buffer){arena, (char *)(gathered->chunk + 1), gathered->length, gathered->length + 1};
  }
  if (gathered->out_of_memory) tw_raise_no_memory(arena->context);
  return kept;
}

static gatherer *new_gatherer(tw_arena *arena) {
  gatherer *gathered = TW_NEW(arena, gatherer);
  gathered->allocator = arena->context->allocator;
  return gathered;
}

static const char *below_shipped(const char *path) {
  return tw_is_shipped_path(tw_text_of(path)) ? path + strlen(TW_SHIPPED) : NULL;
}

const char *tw_shipped_file(const char *path) {
  const char *wanted = below_shipped(path);
  for (const tw_embedded_file *file = tw_embedded_files; wanted && file->path; file++)
    if (strcmp(file->path, wanted) == 0) return file->text;
  return NULL;
}

static const char *read_shipped(void *user, const char *path, tw_sink sink) {
  (void)user;
  const char *text = tw_shipped_file(path);
  if (text) sink.write(sink.user, text, strlen(text));
  return text ? NULL : "no such file ships with Talewick";
}

static bool list_shipped(void *user, const char *path, tw_sink sink) {
  (void)user;
  tw_text folder = tw_text_of(path + strlen(TW_SHIPPED)), latest = {0};
  for (const tw_embedded_file *file = tw_embedded_files; file->path; file++) {
    if (!tw_text_starts(tw_text_of(file->path), folder) || file->path[folder.length] != '/') continue;
    const char *rest = file->path + folder.length + 1;
    tw_text name = {rest, strcspn(rest, "/")};
    if (!tw_text_equal(name, latest)) sink.write(sink.user, name.bytes, name.length);
    latest = name;
  }
  return latest.length > 0;
}

static tw_reader reader_for(const tw_reader *reader, const char *path) {
  return below_shipped(path) ? (tw_reader){read_shipped, list_shipped, NULL} : *reader;
}

const tw_source *tw_read_source(const tw_reader *reader, tw_arena *arena, const char *path) {
  tw_context *context = arena->context;
  tw_reader chosen = reader_for(reader, path);
  gatherer *gathered = new_gatherer(arena);
  const char *cause = chosen.read(chosen.user, path, (tw_sink){gather, gathered});
  tw_buffer bytes = keep_gathered(gathered, arena);
  tw_position whole_file = tw_place_at(&(tw_source){.path = path}, 0, 0);
  if (gathered->too_large)
    tw_raise(context, "LimitExceeded", whole_file,
             TW_FAULT("file-too-large", "the file is larger than {megabytes:%d} MB", "split it into smaller files"),
             LARGEST_FILE >> 20);
  if (cause)
    tw_raise(context, "InvalidDefinition", whole_file,
             TW_FAULT("file-unreadable", "cannot read this file: {cause:%s}",
                      "check the path, and that the file can be read"),
             cause);
  tw_source *source = tw_decode_buffer(path, bytes);
  source->text = tw_compose(arena, source->text);
  return source;
}

static int compare_paths(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool refuse_piece(void *user, const char *bytes, size_t length) {
  (void)user, (void)bytes, (void)length;
  return false;
}

/* Office keeps a file that begins with ~$ beside one that it has open. Yarn's definitions may be all extension. */
static bool is_hidden(const char *name) {
  return (name[0] == '.' && strcmp(name, TW_DEFINITIONS_ENDING) != 0) || strncmp(name, "~$", 2) == 0;
}

bool tw_list_folder(const tw_reader *reader, tw_arena *arena, const char *path, tw_paths *inside) {
  tw_reader chosen = reader_for(reader, path);
  gatherer *gathered = new_gatherer(arena);
  gathered->separate = true;
  bool listed = chosen.list(chosen.user, path, (tw_sink){gather, gathered});
  tw_buffer names = keep_gathered(gathered, arena);
  *inside = (tw_paths){0};
  if (!listed) return false;
  /* Some readers, LÖVE's among them, list a file as an empty folder. */
  if (names.length == 0) return chosen.read(chosen.user, path, (tw_sink){refuse_piece, NULL}) != NULL;
  const char *separator = *path && tw_is_path_separator(path[strlen(path) - 1]) ? "" : "/";
  for (const char *name = names.bytes; name < names.bytes + names.length; name += strlen(name) + 1)
    if (name[0] && !is_hidden(name))
      TW_APPEND(arena, *inside, const char *, tw_arena_print(arena, "%s%s%s", path, separator, name).bytes);
  if (inside->count) qsort(inside->items, inside->count, sizeof *inside->items, compare_paths);
  return true;
}

typedef struct search {
  const tw_reader *reader;
  tw_arena *arena;
  const char *const *extensions;
  tw_paths *found;
} search;

bool tw_path_has_any_extension(const char *path, const char *const *extensions) {
  while (*extensions && !tw_path_has_extension(path, *extensions)) extensions++;
  return *extensions != NULL;
}

static void search_path(const search *wanted, const char *path, int depth) {
  tw_paths inside;
  if (!tw_list_folder(wanted->reader, wanted->arena, path, &inside)) {
    if (depth == 0 || !wanted->extensions || tw_path_has_any_extension(path, wanted->extensions))
      *TW_PUSH(wanted->arena, *wanted->found) = path;
    return;
  }
  if (depth == DEEPEST_FOLDER)
    tw_raise(wanted->arena->context, "LimitExceeded", tw_place_at(&(tw_source){.path = path}, 0, 0),
             TW_FAULT("folders-too-deep", "folders nest more than {most:%d} deep; is one a link to its parent?",
                      "remove the link, or flatten the folders"),
             DEEPEST_FOLDER);
  TW_EACH(const char *, child, inside) search_path(wanted, *child, depth + 1);
}

void tw_find_files(const tw_reader *reader, tw_arena *arena, const char *path, const char *const *extensions,
                   tw_paths *found) {
  search_path(&(search){reader, arena, extensions, found}, path, 0);
}

const char *tw_path_named(const tw_paths *paths, const char *name) {
  TW_EACH(const char *, path, *paths) {
    if (tw_text_is_any_case(tw_path_name(*path), name)) return *path;
  }
  return NULL;
}

bool tw_path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && tw_text_is_any_case(tw_text_of(dot + 1), extension);
}

tw_text tw_path_name(const char *path) {
  size_t end = strlen(path);
  while (end > 1 && tw_is_path_separator(path[end - 1])) end--;
  size_t begin = end;
  while (begin > 0 && !tw_is_path_separator(path[begin - 1])) begin--;
  return (tw_text){path + begin, end - begin};
}

tw_text tw_path_stem(const char *path) {
  tw_text name = tw_path_name(path);
  for (size_t end = name.length; end > 1; end--)
    if (name.bytes[end - 1] == '.') return tw_text_slice(name, 0, end - 1);
  return name;
}

tw_text tw_stem_as_text(tw_arena *arena, const tw_source *source) {
  tw_text stem = tw_path_stem(source->path);
  if (tw_utf8_first_invalid(stem) != TW_ABSENT)
    tw_raise(arena->context, "InvalidDefinition", tw_place_at(source, 0, 0),
             TW_FAULT("file-name-invalid", "this file's name is not UTF-8; rename it", "rename it"));
  return tw_compose(arena, tw_arena_copy(arena, stem));
}

const char *tw_folder_of(tw_arena *arena, const char *path) {
  size_t name = (size_t)(tw_path_name(path).bytes - path);
  return name ? tw_arena_copy(arena, (tw_text){path, name - (name > 1)}).bytes : ".";
}

const char *tw_path_within(const char *path, const char *folder) {
  path += strlen(folder);
  return path + tw_is_path_separator(*path);
}
