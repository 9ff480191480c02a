/* Tells whether two paths lead to one file, with nothing but a reader to ask. */
#ifndef TW_DOCUMENT_PATH_IDENTITY_H
#define TW_DOCUMENT_PATH_IDENTITY_H

#include "document/files.h"

/* A text that is the same for every relative path to a file, even one that leaves the current folder and comes back
 * into it. Raises if that cannot be told. */
tw_text tw_path_identity(const tw_reader *reader, tw_arena *arena, const char *path);

#endif
