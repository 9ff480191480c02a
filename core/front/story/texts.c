#include "base/language.h"
#include "front/story/story_compiler.h"

typedef struct compiled_text {
  tw_wording wording;
  tw_names placeholders; /* tw_value_type, by id */
  bool complete;
} compiled_text;

static tw_segments compile_segments(tw_story *story, const compiled_text *text, const tw_node *nodes);

static void compile_forms(tw_story *story, const compiled_text *text, tw_segment *segment, const tw_node *forms) {
  tw_allow_keys(story->context, forms, tw_plural_categories);
  tw_required(story->context, forms, "other");
  TW_EACH_CHILD(form, forms)
    TW_APPEND(story->arena, segment->forms, tw_form, ((tw_form){form->key, compile_segments(story, text, form)}));
}

static tw_segment compile_segment(tw_story *story, const compiled_text *text, const tw_node *node) {
  static const char *const kinds[] = {
      [TW_SEGMENT_TEXT] = "text", [TW_SEGMENT_VALUE] = "placeholder", [TW_SEGMENT_PLURAL] = "plural", NULL};
  tw_context *context = story->context;
  tw_segment segment = {
      .kind = (enum tw_segment_kind)tw_expect_word(context, tw_required(context, node, "kind"), "segment kind", kinds)};
  if (segment.kind == TW_SEGMENT_TEXT) {
    segment.text = tw_required_text(context, node, "text");
    return segment;
  }
  const tw_value_type *type = tw_follow(story, node, "placeholderRef", "placeholder", &text->placeholders);
  segment.placeholder = tw_names_find(&text->placeholders, tw_required_text(context, node, "placeholderRef"));
  segment.entity_type = type->entity_type;
  if (segment.kind == TW_SEGMENT_VALUE) return segment;
  tw_require_fit(story, node, *type, (tw_value_type){.kind = TW_KIND_NUMBER});
  compile_forms(story, text, &segment, tw_required(context, node, "forms"));
  return segment;
}

static tw_segments compile_segments(tw_story *story, const compiled_text *text, const tw_node *nodes) {
  tw_segments segments = {0};
  TW_EACH_CHILD(node, tw_expect(story->context, nodes, TW_SEQUENCE))
    TW_APPEND(story->arena, segments, tw_segment, compile_segment(story, text, node));
  return segments;
}

static void compile_messages(tw_story *story, compiled_text *text, const tw_node *messages) {
  tw_wording *wording = &text->wording;
  bool has_own_language = false;
  TW_EACH_CHILD(node, tw_expect(story->context, messages, TW_MAP)) {
    tw_message message = {node->key,
                          .segments = compile_segments(story, text, tw_required(story->context, node, "segments"))};
    tw_message *added = TW_PUSH(story->arena, wording->messages);
    bool is_own = tw_same_locale(node->key, story->language);
    *added = is_own ? wording->messages.items[0] : message;
    if (is_own) wording->messages.items[0] = message;
    has_own_language |= is_own;
  }
  if (!has_own_language)
    tw_reject(story->context, messages, "this text has no message in \"%s\", the story's language",
              story->language.bytes);
}

static const compiled_text *find_text(tw_story *story, const tw_node *use) {
  const tw_node *node = tw_follow(story, use, "textRef", "text", &story->texts);
  compiled_text *text = tw_names_get(&story->compiled_texts, tw_id_of(story, node));
  /* If it is incomplete, its fault has been reported. */
  if (text && !text->complete) tw_unwind(story->context);
  if (text) return text;
  text = TW_NEW(story->arena, compiled_text);
  tw_names_put(story->scratch, &story->compiled_texts, tw_id_of(story, node), text);
  tw_names declared = tw_index_collection(story, tw_child(node, "placeholders"));
  tw_names shown = {0};
  TW_EACH(const tw_name, placeholder, declared) {
    tw_value_type *type = TW_NEW(story->scratch, tw_value_type);
    *type = tw_read_type(story, tw_child(placeholder->item, "valueType"));
    tw_names_put(story->scratch, &text->placeholders, placeholder->text, type);
    const tw_node *name = tw_child(placeholder->item, "name");
    bool has_fit_name = tw_node_is(name, TW_STRING) && tw_is_identifier(name->written) &&
                        !tw_names_get(&shown, name->written) && !tw_names_get(&declared, name->written);
    tw_names_put(story->scratch, &shown, has_fit_name ? name->written : placeholder->text, type);
  }
  compile_messages(story, text, tw_required(story->context, node, "messages"));
  tw_translate_story_text(story, node, &text->wording, &shown);
  text->complete = true;
  return text;
}

static const tw_wording *compile_use(tw_story *story, tw_instruction *owner, const tw_node *use, tw_text prefix,
                                     uint32_t guard) {
  const compiled_text *text = find_text(story, use);
  const tw_node *bindings = tw_child_of_type(story->context, use, "bindings", TW_MAP);
  TW_EACH(const tw_name, placeholder, text->placeholders) {
    const tw_node *binding = tw_child(bindings, placeholder->text.bytes);
    if (!binding) tw_reject(story->context, use, "placeholder \"%s\" has no binding", placeholder->text.bytes);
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
