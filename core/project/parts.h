/* The layout of a project's or a plugin's folder: what each name at its top stands for, in any case. */
#ifndef TW_PROJECT_PARTS_H
#define TW_PROJECT_PARTS_H

#include "document/files.h"

typedef enum tw_part {
  TW_PART_GAME,
  TW_PART_COMMANDS,
  TW_PART_YARN_PROJECT,
  TW_PART_MANIFEST,
  TW_PART_CODE,
  TW_PART_CONTENT,
  TW_PART_STORIES,
  TW_PART_TABLES,
  TW_PART_LAYOUTS,
  TW_PART_LOCALES,
  TW_PART_PLUGINS,
  TW_PART_MIGRATIONS,
  TW_PART_PROVE,
  TW_NO_PART
} tw_part;

/* As tw_engine_part gives them; NULL for TW_NO_PART. */
extern const char *const tw_part_names[];

/* The first goes by the last name in a path, and the second by the first name in a path within the folder. */
tw_part tw_part_at(const char *path);
tw_part tw_part_holding(const char *within);

/* The one of the paths inside a folder that is this part, or NULL. */
const char *tw_find_part(const tw_paths *inside, tw_part part);

/* Whether the path ends in art, audio or fonts: a folder for the host, of which the engine reads nothing. */
bool tw_is_art_folder(const char *path);

/* Whether the path ends in .json, .yaml or .yml. */
bool tw_is_document(const char *path);

#endif
