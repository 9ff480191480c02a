/* The files and folders of one project, as they were when it read them. It reads each only once, and a later snapshot
 * takes over those that have not changed, along with their parses. */
#ifndef TW_PROJECT_SNAPSHOT_H
#define TW_PROJECT_SNAPSHOT_H

#include "document/document.h"
#include "document/files.h"
#include "front/yarn/yarn.h"
#include "tables/catalog.h"

typedef struct tw_snapshot {
  tw_reader reader; /* reads through the snapshot. Unlike a host's, it may unwind. */
  const tw_reader *origin;
  tw_stamper stamp;                  /* NULL if the origin cannot tell that a file is unchanged */
  const struct tw_snapshot *earlier; /* NULL, or the one to take files from */
  tw_arena arena, scratch;
  tw_names files, folders; /* by path */
  bool has_gaps;           /* something could not be read, so it cannot tell whether that has changed */
} tw_snapshot;

/* Cannot fail. The snapshot must then stay where it is. */
void tw_snapshot_open(tw_snapshot *snapshot, tw_context *context, const tw_reader *origin, tw_stamper stamp);
void tw_snapshot_close(tw_snapshot *snapshot);

/* Whether all that the earlier snapshot read is still the same. What this reads to find out is not read again. */
bool tw_snapshot_is_unchanged(tw_snapshot *snapshot);

/* What these give lasts as long as the snapshot, except that a document's nodes may be put in `scratch`. */
const tw_source *tw_snapshot_source(tw_snapshot *snapshot, const char *path);
const tw_yarn_file *tw_snapshot_yarn(tw_snapshot *snapshot, const tw_source *source);
tw_value tw_snapshot_spreadsheet(tw_snapshot *snapshot, const tw_source *source, tw_parser parser);
const tw_node *tw_snapshot_document(tw_snapshot *snapshot, const tw_source *source, tw_arena *scratch);

#endif
