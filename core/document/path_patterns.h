/* Paths and patterns as other tools' project files write them: with "/" or a backslash, with "." and "..", and in any
 * case. */
#ifndef TW_DOCUMENT_PATH_PATTERNS_H
#define TW_DOCUMENT_PATH_PATTERNS_H

#include "document/files.h"

typedef struct tw_path_finder {
  const tw_reader *reader;
  tw_arena *arena;
  const char *folder; /* where a relative path starts */
} tw_path_finder;

bool tw_is_absolute_path(tw_text path);

/* The folder above, with no ".." that can be done without, since some readers refuse those. NULL above the root. */
const char *tw_parent_folder(tw_arena *arena, const char *folder);

/* Where the file or the folder is stored, or NULL if there is none. */
const char *tw_find_path(const tw_path_finder *finder, tw_text path);

/* Adds the files with one of `extensions` that the pattern matches, and those below any folder that it matches. One "*"
 * stays within a name, and two cross folders. */
void tw_find_matches(const tw_path_finder *finder, tw_text pattern, const char *const *extensions, tw_paths *found);

#endif
