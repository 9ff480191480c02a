#include "machine/wording.h"

#include "base/buffer.h"
#include "base/language.h"
#include "base/number.h"
#include "machine/events.h"

typedef struct speaking {
  tw_machine *machine;
  tw_text language;
  const tw_value *values;
  tw_buffer out;
} speaking;

TW_NOINLINE static const tw_message *nearest_message(const tw_wording *wording, tw_text language) {
  const tw_message *source = wording->messages.items, *fallback = source, *nearest = NULL;
  /* A plugin's table may be in the content's own language, and then it takes the place of the source. */
  for (const tw_message *message = source + 1; message < source + wording->messages.count; message++) {
    if (tw_same_locale(message->language, language)) return message;
    if (tw_same_locale(message->language, source->language)) fallback = message;
    if (!nearest && tw_same_locale(tw_language_of(message->language), tw_language_of(language))) nearest = message;
  }
  return nearest && !tw_same_locale(tw_language_of(source->language), tw_language_of(language)) ? nearest : fallback;
}

void tw_add_plain_message(tw_arena *arena, tw_wording *wording, tw_text language, tw_text text) {
  tw_message *message = TW_PUSH(arena, wording->messages);
  message->language = language;
  TW_PUSH(arena, message->segments)->text = text;
}

tw_value tw_in_language(tw_value by_language, tw_text language, tw_value fallback) {
  for (uint32_t index = by_language.length; index-- > 0;) {
    const tw_pair *pair = &by_language.as.pairs[index];
    if (tw_same_locale(tw_string_text(pair->key), language)) return pair->value;
    if (tw_same_locale(tw_language_of(tw_string_text(pair->key)), tw_language_of(language))) fallback = pair->value;
  }
  return fallback;
}

static const tw_message *message_in(const tw_wording *wording, tw_text language) {
  return wording->messages.count == 1 ? wording->messages.items : nearest_message(wording, language);
}

static tw_text name_under(tw_machine *machine, tw_arena *arena, tw_text reference, tw_text fallback) {
  const tw_label *label = tw_names_get(&machine->program->shown_names, reference);
  return label ? tw_string_text(tw_label_text(machine, arena, label)) : fallback;
}

static void add_number(tw_buffer *out, tw_text language, tw_value number) {
  tw_digits digits =
      number.type == TW_INTEGER ? tw_format_integer(number.as.integer) : tw_format_rounded(number.as.number);
  char *point = memchr(digits.bytes, '.', digits.length);
  if (point) *point = tw_find_language(language)->decimal_mark;
  tw_buffer_add(out, tw_digits_text(&digits));
}

void tw_add_shown_value(tw_buffer *out, tw_text language, tw_value value) {
  if (tw_is_numeric(value)) add_number(out, language, value);
  if (value.type == TW_BOOLEAN)
    tw_buffer_add_word(out, value.as.boolean ? tw_find_language(language)->yes : tw_find_language(language)->no);
  if (value.type == TW_STRING) tw_buffer_add(out, tw_string_text(value));
}

static void add_value(speaking *speak, const tw_segment *segment, tw_value value) {
  if (value.type != TW_STRING) {
    tw_add_shown_value(&speak->out, speak->language, value);
    return;
  }
  tw_text text = tw_string_text(value);
  if (segment->entity_type.length) text = tw_shown_name(speak->machine, speak->out.arena, segment->entity_type, text);
  if (segment->kind == TW_SEGMENT_NAME) text = name_under(speak->machine, speak->out.arena, text, text);
  tw_buffer_add(&speak->out, text);
}

static tw_text form_name(speaking *speak, const tw_segment *segment, tw_value value) {
  if (segment->kind == TW_SEGMENT_PLURAL)
    return tw_text_of(tw_is_numeric(value) ? tw_plural_category(speak->language, tw_as_double(value)) : "other");
  if (value.type == TW_NULL) return tw_text_of("*");
  return value.type == TW_STRING ? tw_string_text(value) : tw_text_of(tw_describe_value(speak->out.arena, value));
}

static const tw_form *choose_form(const tw_segment *segment, tw_text name) {
  const tw_form *fallback = segment->forms.items;
  TW_EACH(const tw_form, form, segment->forms) {
    if (tw_text_equal(form->name, name)) return form;
    if (tw_text_is(form->name, segment->kind == TW_SEGMENT_PLURAL ? "other" : "*")) fallback = form;
  }
  return fallback;
}

static void add_segments(speaking *speak, const tw_segments *segments) {
  TW_EACH(const tw_segment, segment, *segments) {
    if (segment->kind == TW_SEGMENT_TEXT) {
      tw_buffer_add(&speak->out, segment->text);
      continue;
    }
    tw_value value = speak->values[segment->placeholder];
    if (segment->kind == TW_SEGMENT_VALUE || segment->kind == TW_SEGMENT_NAME)
      add_value(speak, segment, value);
    else
      add_segments(speak, &choose_form(segment, form_name(speak, segment, value))->segments);
  }
}

tw_text tw_word_out(tw_machine *machine, tw_arena *arena, const tw_wording *wording, const tw_value *values) {
  const tw_message *message = message_in(wording, machine->language);
  const tw_segments *segments = &message->segments;
  if (segments->count == 1 && segments->items[0].kind == TW_SEGMENT_TEXT) return segments->items[0].text;
  speaking speak = {machine, message->language, values, tw_buffer_make(arena)};
  add_segments(&speak, segments);
  return tw_buffer_text(&speak.out);
}

/* False at the first byte that could be markup, end a speaker's name, or join the letter before it. */
static bool copy_plain_value(char *out, tw_text value) {
  for (size_t at = 0; at < value.length; at++) {
    char byte = out[at] = value.bytes[at];
    if (byte & 0x80 || byte == ':' || byte == '[' || byte == '\\') return false;
  }
  return true;
}

/* Unless it `measures` the strings first, it gives up at one that is longer than an integer can be. */
TW_INLINE bool join_plainly(tw_arena *arena, const tw_message *message, const tw_value *values, tw_text *text,
                            bool measures) {
  const tw_segment *segment = message->segments.items, *end = segment + message->segments.count;
  size_t room = TW_ARENA_SLACK + (size_t)message->plainness.room;
  for (const tw_segment *measured = segment; measures && measured < end; measured++)
    if (measured->kind != TW_SEGMENT_TEXT) room += values[measured->placeholder].length;
  char *start = tw_arena_take(arena, room), *cursor = start;
  for (; segment < end; segment++) {
    if (segment->kind == TW_SEGMENT_TEXT) {
      cursor = tw_put_blocks(cursor, segment->text);
      continue;
    }
    const tw_value *value = &values[segment->placeholder];
    if (value->type == TW_INTEGER)
      cursor += tw_spell_integer(value->as.integer, cursor);
    else if (value->type == TW_STRING && (measures || value->length <= TW_LONGEST_INTEGER) &&
             copy_plain_value(cursor, tw_string_text(*value)))
      cursor += value->length;
    else
      return false;
  }
  *text = (tw_text){start, (size_t)(cursor - start)};
  return true;
}

bool tw_join_short_values(tw_arena *arena, const tw_message *message, const tw_value *values, tw_text *text) {
  return join_plainly(arena, message, values, text, false);
}

TW_NOINLINE const tw_plainness *tw_word_any_plainly(const tw_machine *machine, tw_arena *arena,
                                                    const tw_wording *wording, const tw_value *values, tw_text *text) {
  const tw_message *message = message_in(wording, machine->language);
  if (!message->plainness.is_plain) return NULL;
  if (!message->plainness.is_literal)
    return join_plainly(arena, message, values, text, true) ? &message->plainness : NULL;
  *text = message->segments.items->text;
  return &message->plainness;
}

/* Only a value that begins a message can bring a speaker with it, and not when the message takes it for a name. */
static bool may_bring_speaker(const tw_segments *segments, const tw_segment *value) {
  return value == segments->items && (segments->count == 1 || !tw_text_starts(value[1].text, tw_text_of(":")));
}

/* A message with markup has only texts and values. The colon in a value such as "9:15" is never a speaker's. */
static tw_worded word_for_markup(tw_machine *machine, tw_arena *arena, const tw_message *message,
                                 const tw_value *values) {
  speaking speak = {machine, message->language, values, tw_buffer_make(arena)};
  TW_VECTOR(bool) colons = {0};
  TW_EACH(tw_segment, segment, message->segments) {
    size_t start = speak.out.length;
    add_segments(&speak, &(tw_segments){segment, .count = 1});
    for (size_t at = start; at < speak.out.length; at++) {
      if (speak.out.bytes[at] != ':') continue;
      bool ends_word = at + 1 == speak.out.length || speak.out.bytes[at + 1] == ' ';
      *TW_PUSH(arena, colons) =
          segment->kind == TW_SEGMENT_TEXT || (ends_word && may_bring_speaker(&message->segments, segment));
    }
  }
  return (tw_worded){tw_buffer_text(&speak.out), message->language, TW_ASCII_COLON, colons.items};
}

tw_value tw_worded_fields(tw_machine *machine, tw_arena *arena, const tw_wording *wording, const tw_value *values,
                          tw_naming naming) {
  if (!wording->mark_up)
    return tw_with_field(arena, tw_map(NULL, 0), "text", tw_string(tw_word_out(machine, arena, wording, values)));
  const tw_message *message = message_in(wording, machine->language);
  tw_worded source = word_for_markup(machine, arena, wording->messages.items, values);
  if (message == wording->messages.items) return wording->mark_up(arena, &source, naming);
  tw_value speaker = tw_value_get(wording->mark_up(arena, &source, TW_SPLIT_NAME), "name");
  tw_worded translation = word_for_markup(machine, arena, message, values);
  translation.name_end = speaker.length ? TW_EITHER_COLON : TW_NO_COLON;
  tw_value fields = wording->mark_up(arena, &translation, naming);
  return speaker.length ? tw_with_field(arena, fields, "speaker", speaker) : fields;
}

tw_text tw_switched_clip(tw_machine *machine, tw_arena *arena, const tw_wording *wording, const tw_value *values,
                         tw_text id) {
  speaking speak = {machine, machine->language, values, tw_buffer_make(arena)};
  tw_pairs flags = {0};
  TW_EACH(const tw_segment, segment, message_in(wording, machine->language)->segments) {
    if (segment->kind == TW_SEGMENT_SWITCH && !tw_map_find(tw_pairs_value(flags), segment->text))
      tw_pairs_add(arena, &flags, segment->text, tw_string(form_name(&speak, segment, values[segment->placeholder])));
  }
  tw_pairs_sort(&flags);
  TW_EACH(const tw_pair, flag, flags) {
    id = tw_arena_print(arena, "%.*s~%.*s=%.*s", TW_SHOW(id), TW_SHOW(tw_string_text(flag->key)),
                        TW_SHOW(tw_string_text(flag->value)));
  }
  return id;
}

tw_label *tw_plain_label(tw_arena *arena, tw_text text) {
  tw_label *label = TW_NEW(arena, tw_label);
  label->plain = text;
  return label;
}

tw_value tw_label_text(tw_machine *machine, tw_arena *arena, const tw_label *label) {
  while (label && !tw_holds(machine, label->condition)) label = label->otherwise;
  if (!label) return tw_null();
  if (!label->wording) return tw_string(label->plain);
  tw_value *values = TW_NEW_ARRAY(arena, tw_value, label->operands.count);
  for (uint32_t index = 0; index < label->operands.count; index++)
    values[index] = tw_evaluate_expression(machine, label->operands.items[index].expression);
  return tw_string(tw_word_out(machine, arena, label->wording, values));
}

tw_text tw_entity_reference(tw_arena *arena, tw_text entity_type, tw_text key) {
  return tw_arena_print(arena, "%.*s/%.*s", TW_SHOW(entity_type), TW_SHOW(key));
}

tw_text tw_shown_name(tw_machine *machine, tw_arena *arena, tw_text entity_type, tw_text key) {
  return name_under(machine, arena, tw_entity_reference(arena, entity_type, key), key);
}
