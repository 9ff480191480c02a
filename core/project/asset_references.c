#include "project/asset_references.h"

enum { MOST_FOLDERS_UP = 16 };

/* The nearest folder, from the finder's own upward, that holds a file or a folder of that name. NULL if none does. */
static const char *folder_holding(const tw_path_finder *finder, const char *name) {
  const char *folder = finder->folder;
  for (int level = 0; folder && level < MOST_FOLDERS_UP; level++, folder = tw_parent_folder(finder->arena, folder)) {
    tw_paths inside;
    if (tw_list_folder(finder->reader, finder->arena, folder, &inside) && tw_path_named(&inside, name)) return folder;
  }
  return NULL;
}

tw_path_finder tw_finder_for(const tw_path_finder *finder, tw_text *pattern) {
  tw_path_finder rooted = *finder;
  if (!tw_text_starts(*pattern, tw_text_of("res://"))) return rooted;
  *pattern = tw_text_from(*pattern, strlen("res://"));
  const char *root = folder_holding(finder, "project.godot");
  if (root) rooted.folder = root;
  return rooted;
}

/* Unity keeps NAME.meta beside each file and folder, with the line "guid: ..." in it. Only those of folders, or else of
 * tables, are read. */
static const char *find_guid_below(const tw_path_finder *finder, const char *folder, tw_text guid, bool is_folder) {
  static const char *const extensions[] = {"meta", NULL};
  tw_arena *arena = finder->arena;
  tw_text line = tw_arena_print(arena, "guid: %.*s", TW_SHOW(guid));
  tw_paths metas = {0}, inside;
  tw_find_files(finder->reader, arena, folder, extensions, &metas);
  TW_EACH(const char *, meta, metas) {
    const char *asset = tw_arena_copy(arena, (tw_text){*meta, strlen(*meta) - strlen(".meta")}).bytes;
    bool may_be =
        is_folder ? tw_list_folder(finder->reader, arena, asset, &inside) : tw_path_has_extension(asset, "csv");
    if (may_be && tw_text_find(tw_read_source(finder->reader, arena, *meta)->text, line) != TW_ABSENT) return asset;
  }
  return NULL;
}

static const char *find_guid(const tw_path_finder *finder, tw_text guid, bool is_folder) {
  const char *found = guid.length ? find_guid_below(finder, finder->folder, guid, is_folder) : NULL;
  const char *root = found || !guid.length ? NULL : folder_holding(finder, "assets");
  if (!root) return found;
  const char *assets = tw_find_path(&(tw_path_finder){finder->reader, finder->arena, root}, tw_text_of("Assets"));
  return assets ? find_guid_below(finder, assets, guid, is_folder) : NULL;
}

const char *tw_find_asset(const tw_path_finder *finder, tw_text reference, bool is_folder) {
  if (tw_text_starts(reference, tw_text_of("unity:")))
    return find_guid(finder, tw_text_from(reference, strlen("unity:")), is_folder);
  tw_path_finder rooted = tw_finder_for(finder, &reference);
  return tw_find_path(&rooted, reference);
}
