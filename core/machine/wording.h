/* The text of a line or an option, in each of its languages, with places for values. */
#ifndef TW_MACHINE_WORDING_H
#define TW_MACHINE_WORDING_H

#include "world/schema.h"

typedef struct tw_segments {
  struct tw_segment *items;
  uint32_t count, capacity;
} tw_segments;

typedef struct tw_form {
  tw_text name;
  tw_segments segments;
} tw_form;

typedef struct tw_segment {
  enum tw_segment_kind {
    TW_SEGMENT_TEXT,
    TW_SEGMENT_VALUE,
    TW_SEGMENT_PLURAL, /* the form named by the value's plural category, else "other" */
    TW_SEGMENT_SWITCH, /* the form named by the value, else "*", else the first */
  } kind;
  tw_text text;
  uint32_t placeholder;
  tw_text entity_type; /* set when the value is a reference, which prints as its entity's name */
  TW_VECTOR(tw_form) forms;
} tw_segment;

typedef struct tw_message {
  tw_text language;
  tw_segments segments;
} tw_message;

typedef struct tw_wording {
  TW_VECTOR(tw_message) messages; /* the first is the one to fall back on */
} tw_wording;

struct tw_program;

/* `values` holds one for each placeholder. */
tw_text tw_word_out(const struct tw_program *program, tw_arena *arena, const tw_wording *wording, tw_text language,
                    const tw_value *values);

#endif
