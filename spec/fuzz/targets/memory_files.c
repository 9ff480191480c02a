/* The only files that an engine under test can reach. */
#include "fuzz.h"
#include <stdio.h>
#include <string.h>

enum { MOST_FILES = 32, LONGEST_PATH = 96 };

static struct {
  char path[LONGEST_PATH];
  text content;
} files[MOST_FILES];
static size_t file_count;

void forget_files(void) { file_count = 0; }

void add_file(const char *path, text content) {
  if (file_count == MOST_FILES) return;
  (void)snprintf(files[file_count].path, LONGEST_PATH, "%s", path);
  files[file_count++].content = content;
}

/* The path in a line "-- PATH --" at the start of `rest`; empty if it is some other line. */
static text heading_at(text rest) {
  text line = {rest.bytes, find_text(rest, "\n")}, none = text_of("");
  if (line.length < 7 || memcmp(line.bytes, "-- ", 3) != 0 || memcmp(line.bytes + line.length - 3, " --", 3) != 0)
    return none;
  text path = {line.bytes + 3, line.length - 6};
  for (size_t index = 0; index < path.length; index++)
    if (path.bytes[index] <= ' ' || path.bytes[index] > '~') return none;
  bool has_empty_part =
      path.bytes[0] == '/' || find_text(path, "//") < path.length || line.bytes[line.length - 4] == '/';
  return has_empty_part || path.length > LONGEST_PATH / 2 ? none : path;
}

static void add_to_project(text name, const char *start, const char *end) {
  char path[LONGEST_PATH];
  (void)snprintf(path, sizeof path, "project/%.*s", (int)name.length, name.bytes);
  add_file(path, (text){start, (size_t)(end - start)});
}

void add_project(const char *first, text input) {
  text name = text_of(first), rest = input;
  const char *start = input.bytes;
  while (rest.length) {
    text heading = heading_at(rest), next = text_after(rest, find_text(rest, "\n") + 1);
    if (heading.length) {
      if (rest.bytes > input.bytes) add_to_project(name, start, rest.bytes);
      name = heading;
      start = next.bytes;
    }
    rest = next;
  }
  add_to_project(name, start, rest.bytes);
}

static const char *read_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  for (size_t index = 0; index < file_count; index++) {
    if (strcmp(files[index].path, path) != 0) continue;
    return sink.write(sink.user, files[index].content.bytes, files[index].content.length) ? NULL : "it is too large";
  }
  return "there is no such file";
}

/* The name in `folder` that leads to a file; empty if that file is elsewhere. */
static text child_towards(const char *folder, size_t file) {
  size_t length = strlen(folder);
  const char *path = files[file].path;
  if (strncmp(path, folder, length) != 0 || path[length] != '/') return text_of("");
  return (text){path + length + 1, strcspn(path + length + 1, "/")};
}

static bool list_folder(void *user, const char *path, tw_sink sink) {
  (void)user;
  bool is_folder = false;
  for (size_t index = 0; index < file_count; index++) {
    text child = child_towards(path, index);
    bool is_new = child.length > 0;
    for (size_t earlier = 0; is_new && earlier < index; earlier++)
      is_new = !same_text(child, child_towards(path, earlier));
    if (is_new) sink.write(sink.user, child.bytes, child.length);
    is_folder |= is_new;
  }
  return is_folder;
}

tw_reader memory_reader(void) { return (tw_reader){read_file, list_folder, NULL}; }
