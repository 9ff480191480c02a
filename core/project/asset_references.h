/* Finds what a Yarn project names in the ways of Unity and Godot, as well as by a path. */
#ifndef TW_PROJECT_ASSET_REFERENCES_H
#define TW_PROJECT_ASSET_REFERENCES_H

#include "document/path_patterns.h"

/* `reference` is "unity:GUID", "res://PATH" or a path. NULL if there is no such file or folder. */
const char *tw_find_asset(const tw_path_finder *finder, tw_text reference, bool is_folder);

/* For a pattern that may begin with "res://": takes that off, and gives the finder that the rest is for. */
tw_path_finder tw_finder_for(const tw_path_finder *finder, tw_text *pattern);

#endif
