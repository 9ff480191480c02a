/* The text of a line or an option, in each of its languages, with places for values. */
#ifndef TW_MACHINE_WORDING_H
#define TW_MACHINE_WORDING_H

#include "base/buffer.h"
#include "machine/expression.h"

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
    TW_SEGMENT_SWITCH, /* the form named by the value, else "*", else the first. `text` is the flag. */
    TW_SEGMENT_NAME,   /* the name that the value refers to */
  } kind;
  uint32_t placeholder;
  tw_text text;
  tw_text entity_type; /* set when the value is a reference, which prints as its entity's name */
  TW_VECTOR(tw_form) forms;
} tw_segment;

/* What loading can tell of a message whose wording has `mark_up`, when its own words hold no markup. */
typedef struct tw_plainness {
  bool is_plain;
  uint32_t name, prefix; /* the bytes of the speaker's name that begins it, and of that with its colon and spaces */
  uint32_t extra_bytes;  /* how many more bytes than characters come after those */
  uint32_t room;         /* the most bytes that it comes to, if every value is an integer */
  bool is_literal;       /* it is plain, and one text with no value */
} tw_plainness;

typedef struct tw_message {
  tw_text language;
  tw_segments segments;
  tw_plainness plainness;
} tw_message;

/* Whether a speaker's name that begins a text is taken off it. */
typedef enum tw_naming { TW_KEEP_NAME, TW_SPLIT_NAME } tw_naming;

/* A message with its values in place, and what may end a speaker's name in it. */
typedef struct tw_worded {
  tw_text text, language;
  enum { TW_NO_COLON, TW_ASCII_COLON, TW_EITHER_COLON /* also the full-width one of Chinese and Japanese */ } name_end;
  const bool *colons; /* for each ":" of the text, in order: whether it may */
} tw_worded;

typedef struct tw_wording {
  TW_VECTOR(tw_message) messages; /* the first is the one to fall back on */
  /* NULL for plain text. Otherwise it gives the fields of the event, from the text once that is worded. */
  tw_value (*mark_up)(tw_arena *arena, const tw_worded *worded, tw_naming naming);
} tw_wording;

/* Adds a message that is one text, with no values. */
void tw_add_plain_message(tw_arena *arena, tw_wording *wording, tw_text language, tw_text text);

/* What a map by language holds for `language`, or for another region of it; else `fallback`. */
tw_value tw_in_language(tw_value by_language, tw_text language, tw_value fallback);

/* Adds a string, a number or a boolean as a text in that language shows it. */
void tw_add_shown_value(tw_buffer *out, tw_text language, tw_value value);

/* `values` holds one for each placeholder. */
tw_text tw_word_out(tw_machine *machine, tw_arena *arena, const tw_wording *wording, const tw_value *values);

/* Words a text that `mark_up` would do no more to than find its speaker. NULL if it may, and `*text` is then unset. */
const tw_plainness *tw_word_any_plainly(const tw_machine *machine, tw_arena *arena, const tw_wording *wording,
                                        const tw_value *values, tw_text *text);

/* Words a plain message. False unless each value is an integer, or a short string that can be no markup. */
bool tw_join_short_values(tw_arena *arena, const tw_message *message, const tw_value *values, tw_text *text);

TW_INLINE const tw_plainness *tw_word_plainly(const tw_machine *machine, tw_arena *arena, const tw_wording *wording,
                                              const tw_value *values, tw_text *text) {
  const tw_message *only = wording->messages.items;
  if (wording->messages.count == 1 && only->plainness.is_literal) {
    *text = only->segments.items->text;
    return &only->plainness;
  }
  if (wording->messages.count == 1 && only->plainness.is_plain && tw_join_short_values(arena, only, values, text))
    return &only->plainness;
  return tw_word_any_plainly(machine, arena, wording, values, text);
}

/* The same as the fields of an event: `text`, and whatever its markup adds. The source decides whether there is a
 * speaker. If there is one, a translation gives the source's name for them as `speaker`. */
tw_value tw_worded_fields(tw_machine *machine, tw_arena *arena, const tw_wording *wording, const tw_value *values,
                          tw_naming naming);

/* "ID~flag=value" with a part for each switch in the text, by flag: what its voice clip is first looked up as. */
tw_text tw_switched_clip(tw_machine *machine, tw_arena *arena, const tw_wording *wording, const tw_value *values,
                         tw_text id);

/* A name, a title or the like: worked out whenever it is shown, in the language of the moment. */
typedef struct tw_label {
  tw_text plain; /* as written; shown when it has no wording */
  const tw_wording *wording;
  tw_operands operands;
  const tw_expression *condition; /* NULL holds */
  const struct tw_label *otherwise;
} tw_label;

tw_label *tw_plain_label(tw_arena *arena, tw_text text);

/* Null for no label. */
tw_value tw_label_text(tw_machine *machine, tw_arena *arena, const tw_label *label);

tw_text tw_entity_reference(tw_arena *arena, tw_text entity_type, tw_text key);

/* An entity that has no name shows its key. */
tw_text tw_shown_name(tw_machine *machine, tw_arena *arena, tw_text entity_type, tw_text key);

#endif
