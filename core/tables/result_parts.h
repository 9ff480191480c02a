/* The parts of a result, and which of them somebody reads.
 *
 * A part is named by a path: "" is the whole result, "kind" a field, and "stock.2.price" a field of the second item of
 * a list. A list also has the part "count", which is its length. */
#ifndef TW_TABLES_RESULT_PARTS_H
#define TW_TABLES_RESULT_PARTS_H

#include "base/buffer.h"
#include "base/context.h"
#include "base/value.h"

/* A result as a line or a flag holds it: its text, or that of its first field. */
tw_value tw_result_text(tw_value result);

/* The part at a path, or an UnknownName at `position`. What lies past the end of a list is null, as is every part of
 * that. */
tw_value tw_require_part(tw_arena *arena, tw_value result, tw_text path, tw_position position);

/* What is read of a part: its tw_result_text, and some part inside it. */
enum { TW_READS_TEXT = 1, TW_READS_INSIDE = 2 };

typedef struct tw_result_reader {
  /* Either, both or neither of the bits above. It is asked about a path only if it reads inside the part around it. */
  unsigned (*reads)(void *user, tw_text path);
  /* Adds the same bytes for any two scalars that the reader cannot tell apart at this path. */
  void (*add_key)(void *user, tw_buffer *key, tw_text path, tw_value scalar);
  void *user;
} tw_result_reader;

/* The reader's answers about one part, kept so that it is asked once. */
typedef struct tw_result_part {
  const tw_result_reader *reader;
  tw_arena *arena;
  tw_text path;
  unsigned reading;
  TW_VECTOR(struct tw_result_part *) inner; /* by place; NULL until it is asked for */
  struct tw_result_part *length;            /* of a list; the same */
} tw_result_part;

tw_result_part *tw_whole_result(tw_arena *arena, const tw_result_reader *reader);

/* A field at its place in a map; an item of a list, from 0; and the length of a list. */
tw_result_part *tw_field_part(tw_result_part *map, uint32_t place, tw_text name);
tw_result_part *tw_item_part(tw_result_part *list, uint32_t place);
tw_result_part *tw_length_part(tw_result_part *list);

/* Two results of one generator add the same bytes if and only if the reader cannot tell them apart. */
void tw_add_result_key(tw_buffer *key, tw_result_part *part, tw_value value);

#endif
