/* The texts of lines and options, in each of their languages. */
#include "base/language.h"
#include "base/number.h"
#include "front/yarn/compiler.h"
#include "machine/events.h"
#include "machine/translations.h"
#include "yarn/markup.h"

/* `text` must last as long as the program, as the syntax trees do. */
static void add_text(tw_yarn *yarn, tw_segments *segments, tw_text text) {
  if (text.length) TW_PUSH(yarn->arena, *segments)->text = text;
}

static void add_value(tw_yarn *yarn, tw_segments *segments, int64_t index) {
  *TW_PUSH(yarn->arena, *segments) = (tw_segment){.kind = TW_SEGMENT_VALUE, .placeholder = (uint32_t)index};
}

/* Markup around a value can be judged only when the line is shown. */
static void add_message(tw_yarn *yarn, tw_wording *wording, tw_message message, tw_position position) {
  const tw_message *source = wording->messages.count ? wording->messages.items : NULL;
  message.plainness = tw_judge_plainness(yarn->scratch, &message.segments, source);
  *TW_PUSH(yarn->arena, wording->messages) = message;
  const tw_segment *only = message.segments.count == 1 ? message.segments.items : NULL;
  if (!only || only->kind != TW_SEGMENT_TEXT || !memchr(only->text.bytes, '[', only->text.length)) return;
  /* A link of Yarn 1 has a warning of its own. */
  if (!source && tw_text_starts(only->text, tw_text_of("[[")) &&
      tw_text_find(only->text, tw_text_of("]]")) != TW_ABSENT)
    return;
  tw_worded worded = {only->text, message.language, .name_end = TW_NO_COLON};
  tw_arena before = *yarn->scratch;
  tw_value fault = tw_value_get(tw_mark_up(yarn->scratch, &worded, TW_KEEP_NAME), "markup_error");
  if (!fault.length) tw_arena_rewind(yarn->scratch, &before);
  if (fault.length)
    tw_warn(yarn->program, position,
            TW_FAULT("markup-invalid", "this line will be shown with its markup: {cause:%.*s}",
                     "close each [marker], and write \\[ for a plain bracket"),
            TW_SHOW(tw_string_text(fault)));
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
  tw_text text = tw_arena_copy(yarn->arena, tw_string_text(node->value));
  tw_message message = {.language = language};
  size_t plain = 0;
  for (size_t at = 0; at < text.length; at++) {
    int64_t index;
    size_t length = placeholder_in(tw_text_from(text, at), &index);
    if (!length) continue;
    bool is_escaped = at > plain && text.bytes[at - 1] == '\\';
    if (!is_escaped && index >= values) {
      tw_warn(yarn->program, node->position,
              TW_FAULT("translation-invalid", "this translation is left out: its line has no value {{number:%d}}",
                       "type the translation again, with the values of its source"),
              (int)index);
      return;
    }
    add_text(yarn, &message.segments, tw_text_slice(text, plain, at - is_escaped));
    if (!is_escaped) add_value(yarn, &message.segments, index);
    plain = is_escaped ? at : at + length;
  }
  add_text(yarn, &message.segments, tw_text_from(text, plain));
  add_message(yarn, wording, message, node->position);
}

/* A save keeps what was shown under a name like "$gold#1", so that a value stays with its expression when the line is
 * edited. Returns how many values there are. */
static uint32_t add_operands(tw_yarn *yarn, tw_instruction *owner, const tw_yarn_statement *line, tw_text id) {
  bool is_option = line->form == TW_STATEMENT_OPTION;
  uint32_t first = owner->operands.count;
  tw_names counts = {0};
  TW_EACH_LINKED(tw_yarn_part, part, line->parts) {
    if (!part->value) continue;
    uint32_t *count = tw_names_item(yarn->scratch, &counts, part->text, sizeof *count);
    tw_text name = tw_arena_print(yarn->arena, "%s%s%.*s#%u", is_option ? id.bytes : "", is_option ? "/" : "",
                                  TW_SHOW(part->text), ++*count);
    tw_add_operand(yarn->program, owner, name, tw_compile_shown(yarn, part->value));
  }
  return owner->operands.count - first;
}

static tw_message source_message(tw_yarn *yarn, const tw_yarn_statement *line) {
  tw_message message = {.language = yarn->language};
  uint32_t parts = 0, values = 0;
  TW_EACH_LINKED(tw_yarn_part, part, line->parts) parts++;
  TW_RESERVE(yarn->arena, message.segments, parts);
  TW_EACH_LINKED(tw_yarn_part, part, line->parts) {
    if (part->value)
      add_value(yarn, &message.segments, values++);
    else
      add_text(yarn, &message.segments, part->text);
  }
  return message;
}

/* A character of the game is found by id or by name. */
static tw_speaker *find_speaker(tw_yarn *yarn, tw_text name) {
  tw_speaker *speaker = tw_names_get(&yarn->program->speakers, name);
  TW_EACH(const tw_name, each, yarn->program->speakers) {
    if (!speaker && tw_text_equal(((const tw_speaker *)each->item)->name->plain, name)) speaker = each->item;
  }
  if (speaker) return speaker;
  speaker = TW_NEW(yarn->arena, tw_speaker);
  speaker->id = tw_arena_copy(yarn->arena, name);
  speaker->name = tw_plain_label(yarn->arena, speaker->id);
  return speaker;
}

/* Who speaks is taken from the source, so that it is the same in every language. */
static const tw_speaker *speaker_of(tw_yarn *yarn, const tw_yarn_part *first) {
  tw_text start = first && !first->value ? first->text : tw_text_of("");
  const char *colon = memchr(start.bytes, ':', start.length);
  size_t length = colon ? (size_t)(colon - start.bytes) : 0;
  if (!length || memchr(start.bytes, '[', length) || memchr(start.bytes, '\\', length)) return NULL;
  tw_text name = tw_name_before_colon(tw_text_slice(start, 0, length));
  uint32_t index = tw_names_intern(yarn->scratch, &yarn->speakers, name);
  if (!yarn->speakers.items[index].item) yarn->speakers.items[index].item = find_speaker(yarn, name);
  return yarn->speakers.items[index].item;
}

/* Its speaker is as the text names them, with {0} for a name that is worked out. */
static void list_text(tw_yarn *yarn, const tw_yarn_statement *line, tw_text id) {
  tw_text text = tw_translatable_text(yarn->scratch, line);
  bool *colons = memset(tw_arena_take(yarn->scratch, text.length + 1), true, text.length + 1);
  tw_worded worded = {text, yarn->language, TW_ASCII_COLON, colons};
  tw_value name = tw_value_get(tw_mark_up(yarn->scratch, &worded, TW_SPLIT_NAME), "name");
  const tw_speaker *speaker = name.length ? NULL : speaker_of(yarn, line->parts);
  tw_list_text(yarn->program, (tw_listed_text){id, text, line->position, yarn->node->syntax->title,
                                               .speaker = speaker ? speaker->id : tw_string_text(name)});
}

static const tw_wording *compile_wording(tw_yarn *yarn, tw_instruction *owner, const tw_yarn_statement *line,
                                         tw_text id) {
  tw_program *program = yarn->program;
  uint32_t values = add_operands(yarn, owner, line, id);
  tw_wording *wording = TW_NEW(yarn->arena, tw_wording);
  wording->mark_up = tw_mark_up;
  TW_RESERVE(yarn->arena, wording->messages, 1 + program->translations.count);
  add_message(yarn, wording, source_message(yarn, line), line->position);
  if (program->lists_texts && !line->is_shadow) list_text(yarn, line, id);
  TW_EACH(const tw_translation, translation, program->translations) {
    tw_text row_id = line->is_shadow ? line->id : id;
    const tw_node *translated = tw_claim_translation(translation, row_id);
    if (translated && !tw_is_outdated(program, translated, tw_names_get(&program->reworded_lines, row_id)))
      add_translation(yarn, wording, translation->language, translated, values);
  }
  return wording;
}

/* One that was generated is in scratch memory. */
static tw_text lasting_id(tw_yarn *yarn, const tw_yarn_statement *line) {
  return tw_has_own_id(line) ? line->id : tw_arena_copy(yarn->arena, tw_id_of(yarn->node, line));
}

static tw_value tags_of(tw_yarn *yarn, const tw_yarn_statement *line) {
  static const tw_value lastline = {TW_STRING, .length = sizeof "lastline" - 1, .as.bytes = "lastline"};
  tw_value written = line->tags ? *line->tags : tw_null();
  if (line->form != TW_STATEMENT_LINE || !line->next || line->next->form != TW_STATEMENT_OPTIONS) return written;
  if (!line->tags) return tw_sequence(&lastline, 1);
  tw_items tags = {0};
  for (uint32_t index = 0; index < written.length; index++) tw_items_add(yarn->arena, &tags, written.as.items[index]);
  tw_items_add(yarn->arena, &tags, lastline);
  return tw_items_value(tags);
}

tw_value tw_voice_in_tags(tw_value tags) {
  tw_text prefix = tw_text_of("voice:");
  for (uint32_t index = 0; index < tags.length; index++) {
    tw_text tag = tw_string_text(tags.as.items[index]);
    if (tag.length > prefix.length && tw_text_starts(tag, prefix)) return tw_string(tw_text_from(tag, prefix.length));
  }
  return tw_null();
}

/* A tag comes first, then the project's recordings, then the voices of a game definition. `id` begins with "line:". */
static void find_voice(tw_yarn *yarn, tw_line *line, tw_text id) {
  if ((line->voice = tw_voice_in_tags(line->tags)).length) return;
  tw_text bare = tw_text_from(id, strlen("line:"));
  tw_pairs translated = {0};
  TW_EACH(const tw_recordings, recordings, yarn->check.sources->recordings) {
    const char *path = tw_names_get(&recordings->paths, bare);
    if (!path) continue;
    tw_value voice = tw_string(tw_arena_copy(yarn->arena, tw_text_of(path)));
    if (tw_same_locale(recordings->language, yarn->language)) line->voice = voice;
    tw_pairs_add(yarn->arena, &translated, tw_arena_copy(yarn->arena, recordings->language), voice);
  }
  if (translated.count > (line->voice.length > 0)) line->recordings = tw_pairs_value(translated);
  const tw_names *clips = line->voice.length ? NULL : yarn->program->clips;
  if (clips && tw_names_find(clips, bare) != TW_NONE) line->voice = tw_string(bare);
  if (clips && tw_names_find(clips, id) != TW_NONE) line->voice = tw_string(id);
}

const tw_line *tw_compile_yarn_line(tw_yarn *yarn, tw_instruction *instruction, const tw_yarn_statement *line) {
  tw_line *made = TW_NEW(yarn->arena, tw_line);
  uint32_t values = 0;
  TW_EACH_LINKED(tw_yarn_part, part, line->parts) values += part->value != NULL;
  TW_RESERVE(yarn->arena, instruction->operands, values);
  made->id = tw_string(lasting_id(yarn, line));
  made->wording = compile_wording(yarn, instruction, line, tw_string_text(made->id));
  made->speaker = speaker_of(yarn, line->parts);
  made->tags = tags_of(yarn, line);
  made->node = tw_string(yarn->node->syntax->title);
  made->seen_key = tw_seen_key(tw_hash_text(TW_HASH_START, tw_string_text(made->id)));
  find_voice(yarn, made, line->is_shadow ? line->id : tw_string_text(made->id));
  return made;
}

const tw_option *tw_compile_yarn_option(tw_yarn *yarn, tw_instruction *choice, const tw_yarn_statement *arrow,
                                        const tw_expression *condition) {
  tw_text id = lasting_id(yarn, arrow);
  tw_option *option = TW_NEW(yarn->arena, tw_option);
  *option = (tw_option){
      .offered = choice->operands.count, .id = tw_string(id), .is_always_listed = true, .tags = tags_of(yarn, arrow)};
  tw_add_operand(yarn->program, choice, id, condition);
  option->wording = compile_wording(yarn, choice, arrow, id);
  option->speaker = speaker_of(yarn, arrow->parts);
  tw_describe_option_ahead(yarn->arena, option);
  return option;
}
