/* Zip files, read as if they were folders: "mods/fishing.zip/init.lua" is a path like any other. This is a reader that
 * lies over another, so it works wherever files come from. */
#ifndef TW_DOCUMENT_ARCHIVES_H
#define TW_DOCUMENT_ARCHIVES_H

#include "base/context.h"

typedef struct tw_archives {
  tw_context *context;
  tw_reader origin;
  tw_stamper stamp;        /* the origin's, or NULL */
  struct tw_archive *open; /* NULL, or the latest that was read */
} tw_archives;

tw_reader tw_archive_reader(tw_archives *archives);

/* A tw_stamper for that reader, whose `user` is the tw_archives. A file in an archive has the archive's stamp. */
void tw_stamp_through_archives(void *user, const char *path, tw_sink sink);

/* Forgets what was read, since it may change on the disk. */
void tw_close_archives(tw_archives *archives);

#endif
