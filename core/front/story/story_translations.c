/* A story's text as a translator writes it in a table: "{gold}", "{gold, plural, one {coin} other {coins}}", and a
 * backslash before a brace or a backslash that is itself. */
#include "base/buffer.h"
#include "base/language.h"
#include "front/story/story_compiler.h"
#include "machine/translations.h"

enum { DEEPEST_FORM = 8 };

static void spell(tw_buffer *out, const tw_names *names, const tw_segments *segments) {
  TW_EACH(const tw_segment, segment, *segments) {
    for (size_t at = 0; at < segment->text.length; at++) {
      if (strchr("{}\\", segment->text.bytes[at])) tw_buffer_add_byte(out, '\\');
      tw_buffer_add_byte(out, segment->text.bytes[at]);
    }
    if (segment->kind == TW_SEGMENT_TEXT) continue;
    tw_buffer_add(out, tw_arena_print(out->arena, "{%s%s", names->items[segment->placeholder].text.bytes,
                                      segment->forms.count ? ", plural," : ""));
    TW_EACH(const tw_form, form, segment->forms) {
      tw_buffer_add(out, tw_arena_print(out->arena, " %.*s {", TW_SHOW(form->name)));
      spell(out, names, &form->segments);
      tw_buffer_add_byte(out, '}');
    }
    tw_buffer_add_byte(out, '}');
  }
}

static tw_text spelt(tw_story *story, const tw_names *names, const tw_message *message) {
  tw_buffer out = tw_buffer_make(story->scratch);
  spell(&out, names, &message->segments);
  return tw_buffer_text(&out);
}

typedef struct reading {
  tw_story *story;
  const tw_names *names; /* tw_value_type */
  tw_text rest;
  const char *fault;
} reading;

static bool take(reading *read, char mark) {
  while (read->rest.length && tw_is_ascii_space(read->rest.bytes[0])) read->rest = tw_text_from(read->rest, 1);
  bool is_next = read->rest.length && read->rest.bytes[0] == mark;
  if (is_next) read->rest = tw_text_from(read->rest, 1);
  return is_next;
}

static tw_text take_word(reading *read) {
  take(read, '\0');
  tw_text word = {read->rest.bytes, 0};
  while (word.length < read->rest.length && !strchr(",{}", word.bytes[word.length])) word.length++;
  read->rest = tw_text_from(read->rest, word.length);
  while (word.length && tw_is_ascii_space(word.bytes[word.length - 1])) word.length--;
  return word;
}

static tw_segments read_segments(reading *read, int depth);

static void read_forms(reading *read, tw_segment *segment, int depth) {
  bool is_sound = tw_text_is(take_word(read), "plural") && take(read, ',') && depth < DEEPEST_FORM, has_other = false;
  segment->kind = TW_SEGMENT_PLURAL;
  for (tw_text name; is_sound && !read->fault && (name = take_word(read)).length;) {
    is_sound = tw_text_among(name, tw_plural_categories) >= 0 && take(read, '{');
    TW_APPEND(read->story->arena, segment->forms, tw_form, ((tw_form){name, read_segments(read, depth + 1)}));
    is_sound = is_sound && take(read, '}');
    has_other |= tw_text_is(name, "other");
  }
  if (!read->fault && !(is_sound && has_other))
    read->fault = "a plural is written {name, plural, one {...} other {...}}";
}

static tw_segment read_placeholder(reading *read, int depth) {
  tw_text name = take_word(read);
  tw_segment segment = {.kind = TW_SEGMENT_VALUE, .placeholder = tw_names_find(read->names, name)};
  if (segment.placeholder == TW_NONE) {
    tw_suggestion nearest = tw_nearest_name(name, read->names);
    read->fault =
        tw_arena_print(read->story->scratch, "its text has no placeholder \"%.*s\"%s", TW_SHOW(name), nearest.advice)
            .bytes;
    return segment;
  }
  segment.entity_type = ((const tw_value_type *)read->names->items[segment.placeholder].item)->entity_type;
  if (take(read, ',')) read_forms(read, &segment, depth);
  if (!read->fault && !take(read, '}')) read->fault = "a brace is not closed";
  return segment;
}

/* Up to a closing brace, or the end. */
static tw_segments read_segments(reading *read, int depth) {
  tw_arena *arena = read->story->arena;
  tw_segments segments = {0};
  while (!read->fault && read->rest.length && read->rest.bytes[0] != '}') {
    if (read->rest.bytes[0] == '{' && take(read, '{')) {
      TW_APPEND(arena, segments, tw_segment, read_placeholder(read, depth));
      continue;
    }
    size_t start = read->rest.length > 1 && read->rest.bytes[0] == '\\' && strchr("{}\\", read->rest.bytes[1]),
           end = start + 1;
    while (end < read->rest.length && !strchr("{}\\", read->rest.bytes[end])) end++;
    TW_PUSH(arena, segments)->text = tw_text_slice(read->rest, start, end);
    read->rest = tw_text_from(read->rest, end);
  }
  return segments;
}

/* The table's words replace those that the story has in that language. */
static void add_translation(tw_story *story, tw_wording *wording, const tw_names *names, tw_text language,
                            const tw_node *node) {
  reading read = {story, names, .rest = tw_string_text(node->value)};
  tw_message message = {language, .segments = read_segments(&read, 0)}, *place = NULL;
  if (!read.fault && read.rest.length) read.fault = "a brace closes nothing; write \\} for the brace itself";
  if (read.fault) {
    tw_warn(story->program, node->position, "this translation is left out: %s", read.fault);
    return;
  }
  TW_EACH(tw_message, written, wording->messages) {
    if (tw_same_locale(written->language, language)) place = written;
  }
  *(place ? place : TW_PUSH(story->arena, wording->messages)) = message;
}

void tw_translate_story_text(tw_story *story, const tw_node *node, tw_wording *wording, const tw_names *names) {
  tw_program *program = story->program;
  tw_text id = tw_arena_print(story->scratch, "%s%s", story->prefix.bytes, tw_id_of(story, node).bytes);
  if (program->lists_texts) {
    tw_listed_text listed = {id, spelt(story, names, wording->messages.items), node->position, .node = story->node};
    for (const tw_message *message = wording->messages.items + 1;
         message < wording->messages.items + wording->messages.count; message++)
      tw_pairs_add(story->scratch, &listed.written, message->language, tw_string(spelt(story, names, message)));
    tw_list_text(program, listed);
  }
  TW_EACH(const tw_translation, translation, program->translations) {
    const tw_node *translated = tw_claim_translation(translation, id);
    if (translated) add_translation(story, wording, names, translation->language, translated);
  }
}
