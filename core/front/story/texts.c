/* A story's texts: their messages and placeholders, and what translation tables make of them. */
#include "base/buffer.h"
#include "base/language.h"
#include "front/story/story_compiler.h"
#include "machine/translations.h"
#include <assert.h>

/* A story's text as a translator writes it in a table: "{gold}", "{gold, plural, one {coin} other {coins}}", and a
 * backslash before a brace or a backslash that is itself. */

enum { DEEPEST_FORM = 8 };

static void spell(tw_buffer *out, const tw_names *names, const tw_segments *segments) {
  TW_EACH(const tw_segment, segment, *segments) {
    for (size_t at = 0; at < segment->text.length; at++) {
      if (strchr("{}\\", segment->text.bytes[at])) tw_buffer_add_byte(out, '\\');
      tw_buffer_add_byte(out, segment->text.bytes[at]);
    }
    if (segment->kind == TW_SEGMENT_TEXT) continue;
    assert(segment->placeholder < names->count);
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
  tw_suggestion nearest; /* to a placeholder that is unknown */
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
    read->nearest = tw_nearest_name(name, read->names);
    read->fault = tw_arena_print(read->story->scratch, "its text has no placeholder \"%.*s\"", TW_SHOW(name)).bytes;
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
    tw_warn(story->program, node->position,
            TW_FAULT("translation-invalid", "this translation is left out: {problem:%s}{meant:%s}",
                     "type the translation again, with the values of its source"),
            read.fault, read.nearest.name);
    return;
  }
  TW_EACH(tw_message, written, wording->messages) {
    if (tw_same_locale(written->language, language)) place = written;
  }
  *(place ? place : TW_PUSH(story->arena, wording->messages)) = message;
}

/* `names` has each placeholder's tw_value_type, in order, under the name that translators see. */
static void translate_text(tw_story *story, const tw_node *node, tw_wording *wording, const tw_names *names) {
  tw_program *program = story->program;
  tw_text id = tw_arena_print(story->scratch, "%s%s", story->prefix.bytes, tw_id_of(node).bytes);
  if (program->lists_texts) {
    tw_listed_text listed = {id, spelt(story, names, wording->messages.items), node->position, .node = story->node};
    for (const tw_message *message = wording->messages.items + 1;
         message < wording->messages.items + wording->messages.count; message++)
      tw_pairs_add(story->scratch, &listed.written, message->language, tw_string(spelt(story, names, message)));
    tw_list_text(program, listed);
  }
  TW_EACH(const tw_translation, translation, program->translations) {
    const tw_node *translated = tw_claim_translation(translation, id);
    if (translated && !tw_is_outdated(program, translated, tw_reworder_of(node)))
      add_translation(story, wording, names, translation->language, translated);
  }
}

/* A text as the story's own file has it. */

typedef struct compiled_text {
  tw_wording wording;
  tw_names placeholders; /* tw_value_type, by id */
  bool complete;
} compiled_text;

static tw_segments compile_segments(tw_story *story, const compiled_text *text, const tw_node *nodes);

static void compile_forms(tw_story *story, const compiled_text *text, tw_segment *segment, const tw_node *forms) {
  TW_EACH_CHILD(form, forms) {
    if (tw_is_present(form))
      TW_APPEND(story->arena, segment->forms, tw_form, ((tw_form){form->key, compile_segments(story, text, form)}));
  }
}

static tw_segment compile_segment(tw_story *story, const compiled_text *text, const tw_node *node) {
  static const char *const kinds[] = {
      [TW_SEGMENT_TEXT] = "text", [TW_SEGMENT_VALUE] = "placeholder", [TW_SEGMENT_PLURAL] = "plural", NULL};
  tw_segment segment = {.kind = (enum tw_segment_kind)tw_text_among(tw_get_text(node, "kind"), kinds)};
  if (segment.kind == TW_SEGMENT_TEXT) {
    segment.text = tw_get_text(node, "text");
    return segment;
  }
  const tw_value_type *type = tw_follow(story, node, "placeholderRef", "placeholder", &text->placeholders);
  segment.placeholder = tw_names_find(&text->placeholders, tw_get_text(node, "placeholderRef"));
  segment.entity_type = type->entity_type;
  if (segment.kind == TW_SEGMENT_VALUE) return segment;
  tw_require_fit(story, node, *type, (tw_value_type){.kind = TW_KIND_NUMBER});
  compile_forms(story, text, &segment, tw_child(node, "forms"));
  return segment;
}

static tw_segments compile_segments(tw_story *story, const compiled_text *text, const tw_node *nodes) {
  tw_segments segments = {0};
  TW_EACH_CHILD(node, nodes) TW_APPEND(story->arena, segments, tw_segment, compile_segment(story, text, node));
  return segments;
}

static void compile_messages(tw_story *story, compiled_text *text, const tw_node *messages) {
  tw_wording *wording = &text->wording;
  bool has_own_language = false;
  TW_EACH_CHILD(node, messages) {
    tw_message message = {node->key, .segments = compile_segments(story, text, tw_child(node, "segments"))};
    tw_message *added = TW_PUSH(story->arena, wording->messages);
    bool is_own = tw_same_locale(node->key, story->language);
    *added = is_own ? wording->messages.items[0] : message;
    if (is_own) wording->messages.items[0] = message;
    has_own_language |= is_own;
  }
  if (!has_own_language)
    tw_raise(story->context, "InvalidDefinition", tw_key_position(messages),
             TW_FAULT("message-missing", "this text has no message in \"{language:%s}\", the story's language",
                      "add a message under \"{language}\", or change the story's \"language\""),
             story->language.bytes);
}

static const compiled_text *find_text(tw_story *story, const tw_node *use) {
  const tw_node *node = tw_follow(story, use, "textRef", "text", &story->texts);
  compiled_text *text = tw_names_get(&story->compiled_texts, tw_id_of(node));
  /* If it is incomplete, its fault has been reported. */
  if (text && !text->complete) tw_unwind(story->context);
  if (text) return text;
  text = TW_NEW(story->arena, compiled_text);
  tw_names_put(story->scratch, &story->compiled_texts, tw_id_of(node), text);
  tw_names declared = tw_members_of(story, tw_sound_part(story, node, &tw_story_text_type), "placeholders");
  tw_names shown = {0};
  TW_EACH(const tw_name, placeholder, declared) {
    tw_value_type *type = TW_NEW(story->scratch, tw_value_type);
    *type = tw_read_type(tw_child(placeholder->item, "valueType"));
    tw_names_put(story->scratch, &text->placeholders, placeholder->text, type);
    const tw_node *name = tw_child(placeholder->item, "name");
    bool has_fit_name = tw_node_is(name, TW_STRING) && tw_is_identifier(name->written) &&
                        !tw_names_get(&shown, name->written) && !tw_names_get(&declared, name->written);
    tw_names_put(story->scratch, &shown, has_fit_name ? name->written : placeholder->text, type);
  }
  compile_messages(story, text, tw_child(node, "messages"));
  translate_text(story, node, &text->wording, &shown);
  text->complete = true;
  return text;
}

static const tw_wording *compile_use(tw_story *story, tw_instruction *owner, const tw_node *use, tw_text prefix,
                                     uint32_t guard) {
  const compiled_text *text = find_text(story, use);
  const tw_node *bindings = tw_sound_child(story, use, "bindings");
  TW_EACH(const tw_name, placeholder, text->placeholders) {
    const tw_node *binding =
        tw_validate(&story->validator, tw_child(bindings, placeholder->text.bytes), &tw_story_expression_type);
    if (!binding)
      tw_reject(story->context, use,
                TW_FAULT("binding-missing", "placeholder \"{name:%s}\" has no binding",
                         "add \"{name}\" under \"bindings\", with an expression"),
                placeholder->text.bytes);
    const tw_expression *value = tw_compile_as(story, binding, *(const tw_value_type *)placeholder->item);
    tw_text name = tw_arena_print(story->arena, "%.*s%s", TW_SHOW(prefix), placeholder->text.bytes);
    tw_add_operand(story->program, owner, name, value)->guard = guard;
  }
  return &text->wording;
}

const tw_wording *tw_compile_story_text(tw_story *story, tw_instruction *owner, const tw_node *use, tw_text prefix,
                                        uint32_t guard) {
  const tw_wording *volatile wording = NULL;
  tw_guard attempt;
  TW_ATTEMPT(story->context, &attempt) wording = compile_use(story, owner, use, prefix, guard);
  return tw_recover(&attempt) ? wording : NULL;
}
