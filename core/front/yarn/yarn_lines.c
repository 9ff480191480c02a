/* The texts of lines and options, in each of their languages. */
#include "base/number.h"
#include "front/yarn/yarn_compiler.h"
#include "machine/translations.h"
#include "yarn/markup.h"

static void add_text(tw_yarn *yarn, tw_segments *segments, tw_text text) {
  if (text.length) TW_PUSH(yarn->arena, *segments)->text = tw_arena_copy(yarn->arena, text);
}

static void add_value(tw_yarn *yarn, tw_segments *segments, int64_t index) {
  *TW_PUSH(yarn->arena, *segments) = (tw_segment){.kind = TW_SEGMENT_VALUE, .placeholder = (uint32_t)index};
}

/* Markup around a value can be judged only when the line is shown. */
static void add_message(tw_yarn *yarn, tw_wording *wording, tw_message message, tw_position position) {
  message.plainness = tw_judge_plainness(yarn->scratch, &message.segments, wording->messages.items);
  *TW_PUSH(yarn->arena, wording->messages) = message;
  const tw_segment *only = message.segments.count == 1 ? message.segments.items : NULL;
  if (!only || only->kind != TW_SEGMENT_TEXT || !memchr(only->text.bytes, '[', only->text.length)) return;
  tw_worded worded = {only->text, message.language, .name_end = TW_NO_COLON};
  tw_value fault = tw_value_get(tw_mark_up(yarn->scratch, &worded, TW_KEEP_NAME), "markup_error");
  if (fault.length)
    tw_warn(yarn->program, position, "this line will be shown with its markup: %.*s", TW_SHOW(tw_string_text(fault)));
}

/* The length of the "{0}" at the start of `text`, or 0. */
static size_t placeholder_in(tw_text text, int64_t *index) {
  size_t end = 1;
  *index = 0;
  for (; end < text.length && end < 8 && tw_is_digit(text.bytes[end]); end++)
    *index = *index * 10 + (text.bytes[end] - '0');
  return text.length && text.bytes[0] == '{' && end > 1 && end < text.length && text.bytes[end] == '}' ? end + 1 : 0;
}

static void add_translation(tw_yarn *yarn, tw_wording *wording, tw_text language, const tw_node *node,
                            uint32_t values) {
  tw_text text = tw_string_text(node->value);
  tw_message message = {.language = language};
  size_t plain = 0;
  for (size_t at = 0; at < text.length; at++) {
    int64_t index;
    size_t length = placeholder_in(tw_text_from(text, at), &index);
    if (!length) continue;
    bool is_escaped = at > plain && text.bytes[at - 1] == '\\';
    if (!is_escaped && index >= values) {
      tw_warn(yarn->program, node->position, "this translation is left out: its line has no value {%d}", (int)index);
      return;
    }
    add_text(yarn, &message.segments, tw_text_slice(text, plain, at - is_escaped));
    if (!is_escaped) add_value(yarn, &message.segments, index);
    plain = is_escaped ? at : at + length;
  }
  add_text(yarn, &message.segments, tw_text_from(text, plain));
  add_message(yarn, wording, message, node->position);
}

const tw_wording *tw_compile_yarn_text(tw_yarn *yarn, tw_instruction *owner, tw_value line, tw_text prefix) {
  tw_value parts = tw_value_get(line, "parts"), values = tw_value_get(line, "values");
  tw_position position = tw_place_of(yarn, line);
  tw_value names = tw_value_get(line, "value_keys");
  for (uint32_t index = 0; index < values.length; index++) {
    const tw_expression *value = tw_compile_shown(yarn, values.as.items[index]);
    tw_add_operand(
        yarn->program, owner,
        tw_arena_print(yarn->arena, "%.*s%.*s", TW_SHOW(prefix), TW_SHOW(tw_string_text(tw_item_at(names, index)))),
        value);
  }
  tw_message source = {.language = yarn->language};
  TW_EACH_ITEM(part, parts) {
    if (part->type == TW_STRING)
      add_text(yarn, &source.segments, tw_string_text(*part));
    else
      add_value(yarn, &source.segments, part->as.integer);
  }
  tw_wording *wording = TW_NEW(yarn->arena, tw_wording);
  wording->mark_up = tw_mark_up;
  add_message(yarn, wording, source, position);
  bool is_shadow = tw_is_set(line, "shadows");
  tw_text id = tw_text_in(line, is_shadow ? "shadows" : "id");
  if (!is_shadow)
    tw_list_text(yarn->program, (tw_listed_text){id, tw_text_in(line, "text"), position, .node = yarn->title});
  TW_EACH(const tw_translation, translation, yarn->program->translations) {
    const tw_node *translated = tw_claim_translation(translation, id);
    if (translated) add_translation(yarn, wording, translation->language, translated, values.length);
  }
  return wording;
}

/* Who speaks is taken from the source, so that it is the same in every language. A character of the game is found by
 * id or by name. */
static const tw_speaker *speaker_of(tw_yarn *yarn, const tw_wording *wording) {
  const tw_segments *segments = &wording->messages.items[0].segments;
  tw_text start = segments->count ? segments->items[0].text : tw_text_of("");
  size_t length = 0;
  while (length < start.length && !strchr(":[\\", start.bytes[length])) length++;
  if (!length || length == start.length || start.bytes[length] != ':') return NULL;
  tw_text name = tw_name_before_colon(tw_text_slice(start, 0, length));
  const tw_speaker *known = tw_names_get(&yarn->program->speakers, name);
  TW_EACH(const tw_name, each, yarn->program->speakers) {
    if (!known && tw_text_equal(((const tw_speaker *)each->item)->name->plain, name)) known = each->item;
  }
  if (known) return known;
  tw_speaker *speaker = TW_NEW(yarn->arena, tw_speaker);
  *speaker = (tw_speaker){name, .name = tw_plain_label(yarn->arena, name)};
  return speaker;
}

void tw_compile_yarn_line(tw_yarn *yarn, tw_block *block, tw_value form) {
  tw_instruction *instruction = tw_add_instruction(yarn->program, block, TW_OP_LINE, tw_place_of(yarn, form));
  tw_line *line = TW_NEW(yarn->arena, tw_line);
  line->wording = tw_compile_yarn_text(yarn, instruction, form, tw_text_of(""));
  line->speaker = speaker_of(yarn, line->wording);
  line->id = tw_value_copy(yarn->arena, tw_value_get(form, "id"));
  line->tags = tw_value_copy(yarn->arena, tw_value_get(form, "tags"));
  instruction->as.line = line;
}
