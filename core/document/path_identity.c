#include "document/path_identity.h"

#include "base/platform.h"

/* A path with no "." and no inner "..": it goes up so many folders, and then down through these names. */
typedef struct route {
  uint32_t ups;
  TW_VECTOR(tw_text) names;
} route;

static route route_of(tw_arena *arena, const char *path) {
  route found = {0};
  for (size_t length; *path; path += length + (path[length] != 0)) {
    for (length = 0; path[length] && !tw_is_path_separator(path[length]);) length++;
    tw_text name = {path, length};
    if (!tw_text_is(name, "..")) {
      if (length && !tw_text_is(name, ".")) *TW_PUSH(arena, found.names) = name;
    } else if (found.names.count) {
      found.names.count--;
    } else {
      found.ups++;
    }
  }
  return found;
}

static const char *folder_above(tw_arena *arena, uint32_t ups) {
  const char *folder = ups ? ".." : ".";
  while (ups-- > 1) folder = tw_arena_print(arena, "%s/..", folder).bytes;
  return folder;
}

static bool holds_same_names(const tw_reader *reader, tw_arena *arena, const char *folder, const tw_paths *other) {
  tw_paths inside;
  if (!tw_list_folder(reader, arena, folder, &inside) || inside.count != other->count) return false;
  for (uint32_t index = 0; index < inside.count; index++)
    if (!tw_text_equal(tw_path_name(inside.items[index]), tw_path_name(other->items[index]))) return false;
  return true;
}

/* Whether going up `ups` folders and into `name` only undoes the last step up. A reader cannot give the name of the
 * folder that was left, so that folder is known by the names in it. */
static bool leads_back(const tw_reader *reader, tw_arena *arena, uint32_t ups, tw_text name) {
  const char *parent = folder_above(arena, ups),
             *entered = tw_arena_print(arena, "%s/%.*s", parent, TW_SHOW(name)).bytes;
  tw_paths left, siblings;
  tw_list_folder(reader, arena, folder_above(arena, ups - 1), &left);
  if (!holds_same_names(reader, arena, entered, &left)) return false;
  tw_list_folder(reader, arena, parent, &siblings);
  TW_EACH(const char *, sibling, siblings) {
    if (strcmp(*sibling, entered) != 0 && holds_same_names(reader, arena, *sibling, &left))
      tw_raise(arena->context, "InvalidDefinition", tw_place_at(&(tw_source){.path = entered}, 0, 0),
               TW_FAULT("folder-ambiguous",
                        "this folder holds the same names as {other:%s}, so the project's own cannot be told from it; "
                        "open the project by its full path",
                        "open the project by its full path"),
               *sibling);
  }
  return true;
}

tw_text tw_path_identity(const tw_reader *reader, tw_arena *arena, const char *path) {
  route way = route_of(arena, path);
  uint32_t first = 0;
  while (way.ups && first + 1 < way.names.count && leads_back(reader, arena, way.ups, way.names.items[first]))
    way.ups--, first++;
  tw_text identity = tw_text_of(tw_is_path_separator(*path) ? "" : folder_above(arena, way.ups));
  for (; first < way.names.count; first++)
    identity = tw_arena_print(arena, "%s/%.*s", identity.bytes, TW_SHOW(way.names.items[first]));
  return identity;
}
