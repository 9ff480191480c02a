/* The texts that the player is shown, and their translations. */
#include "base/language.h"
#include "base/unicode.h"
#include "front/adventure/adventure_compiler.h"
#include "machine/backlog.h"

typedef tw_adventure_compiler compiler;

/* ---- One text, and what may stand in braces inside it. Braces that mean nothing are shown as written. ---- */

typedef struct placeholder {
  tw_text name;
  bool taken; /* by the message being compiled */
} placeholder;

typedef struct text_compiler {
  compiler *compile;
  tw_operands *operands;
  tw_text_setting setting;
  uint32_t guard, numbered;
  TW_VECTOR(placeholder) placeholders;
  const tw_node *node; /* the message being compiled */
  tw_segments segments;
  bool is_translation;
  size_t hidden_length; /* the characters of its switches, less those of their longest alternatives */
} text_compiler;

static void add_text(tw_arena *arena, tw_segments *segments, tw_text text) {
  if (text.length) TW_PUSH(arena, *segments)->text = text;
}

/* Translations share their placeholders, so that a line keeps what it drew when the language changes. */
static uint32_t find_placeholder(text_compiler *text, tw_text name, const tw_expression *expression) {
  compiler *compile = text->compile;
  for (uint32_t index = 0; index < text->placeholders.count; index++)
    if (!text->placeholders.items[index].taken && tw_text_equal(text->placeholders.items[index].name, name))
      return index;
  /* Saves hold these names, and {hero} has never been counted in them. */
  text->numbered += expression->kind != TW_PLAYER_NAME;
  tw_text saved_name =
      tw_arena_print(compile->arena, "%.*s%.*s#%u", TW_SHOW(text->setting.prefix), TW_SHOW(name), text->numbered);
  *TW_PUSH(compile->arena, *text->operands) = (tw_operand){saved_name, expression, .guard = text->guard};
  TW_PUSH(compile->scratch, text->placeholders)->name = name;
  return text->placeholders.count - 1;
}

static tw_segment *add_placeholder(text_compiler *text, tw_text name, const tw_expression *expression) {
  uint32_t index = find_placeholder(text, name, expression);
  text->placeholders.items[index].taken = expression->kind != TW_PLAYER_NAME;
  tw_segment *segment = TW_PUSH(text->compile->arena, text->segments);
  *segment = (tw_segment){.kind = TW_SEGMENT_VALUE, .placeholder = index};
  return segment;
}

static bool add_draw(text_compiler *text, tw_text inside) {
  tw_arena *arena = text->compile->arena;
  if (text->setting.is_still || !tw_text_starts(inside, tw_text_of("draw:")) ||
      memchr(inside.bytes, '{', inside.length))
    return false;
  tw_text generator = tw_text_from(inside, strlen("draw:"));
  tw_note_wording_generator(text->compile->program, generator, text->node->position);
  tw_note_named_use(text->compile, "generator", generator, "names", text->node);
  const tw_expression *drawn = tw_operation_on(arena, TW_DRAW_WORDING, tw_constant(arena, tw_string(generator)), NULL);
  add_placeholder(text, inside, tw_operation_on(arena, TW_RESULT_TEXT, drawn, NULL));
  return true;
}

/* -1 unless this stands for a name from the player's action. */
static int term_in(const text_compiler *text, tw_text inside) {
  static const char *const terms[] = {"item", "target", "name", "objet", "cible", "nom", NULL};
  return text->setting.has_terms ? tw_text_among(inside, terms) : -1;
}

static bool add_name(text_compiler *text, tw_text inside) {
  tw_arena *arena = text->compile->arena;
  bool is_hero = tw_text_is(inside, "hero") && !text->setting.names_someone;
  int term = term_in(text, inside);
  if (!is_hero && term < 0) return false;
  tw_expression *name = tw_new_expression(arena, is_hero ? TW_PLAYER_NAME : TW_TERM_NAME, text->node->position);
  if (!is_hero) name->index = (uint32_t)term % 3;
  add_placeholder(text, inside, name)->kind = TW_SEGMENT_NAME;
  return true;
}

static tw_text take_until(tw_text *rest, const char *mark) {
  size_t at = tw_text_find(*rest, tw_text_of(mark));
  tw_text taken = at == TW_ABSENT ? *rest : tw_text_slice(*rest, 0, at);
  *rest = at == TW_ABSENT ? (tw_text){NULL, 0} : tw_text_from(*rest, at + 1);
  return taken;
}

static bool is_flag_name(tw_text name) {
  for (size_t index = 0; index < name.length; index++)
    if (!tw_is_letter(name.bytes[index]) && !tw_is_digit(name.bytes[index]) && !strchr("_.-", name.bytes[index]))
      return false;
  return name.length > 0;
}

/* A translation may be out of date, so the flags that it reads are not taken for the content's. */
static const tw_expression *read_of_flag(text_compiler *text, tw_text flag, bool is_switch) {
  compiler *compile = text->compile;
  tw_index_entry *use = tw_note_named_use(compile, "flag", flag, "reads", text->node);
  tw_entry_mark(use, "is_switch", is_switch);
  tw_entry_mark(use, "is_possible", text->is_translation);
  tw_cell cell = text->is_translation
                     ? tw_declare_translated_flag(compile->program->lasting, &compile->program->schema, flag)
                     : tw_flag_cell(compile, flag);
  return tw_cell_expression(compile->arena, TW_READ, cell);
}

static tw_value show_flag(tw_machine *machine, const tw_expression *shown) {
  tw_value value = tw_evaluate_expression(machine, shown->operands.items[0]);
  const tw_names *numeric = &tw_adventure_of(machine)->numeric_flags;
  return value.type == TW_NULL && tw_names_find(numeric, tw_string_text(shown->value)) != TW_NONE ? tw_integer(0)
                                                                                                  : value;
}

/* {flag:gold} */
static bool add_flag(text_compiler *text, tw_text inside) {
  tw_text flag = inside;
  if (!tw_text_is(take_until(&flag, ":"), "flag") || !flag.length || memchr(flag.bytes, '{', flag.length)) return false;
  tw_expression *shown = tw_operation_on(text->compile->arena, TW_COMPUTED, read_of_flag(text, flag, false), NULL);
  shown->compute = show_flag;
  shown->nature = TW_HARMLESS;
  shown->value = tw_string(flag);
  add_placeholder(text, inside, shown);
  return true;
}

/* {count:coin}. A translation that names no item shows the braces, and `talewick strings` reports it. */
static bool add_count(text_compiler *text, tw_text inside) {
  compiler *compile = text->compile;
  tw_text id = inside;
  if (!tw_text_is(take_until(&id, ":"), "count") || !id.length || memchr(id.bytes, '{', id.length)) return false;
  if (text->is_translation && !tw_names_get(&compile->program->schema.items, id)) return false;
  const tw_node *name =
      tw_node_of_value(compile->scratch, tw_string(tw_arena_copy(compile->scratch, id)), text->node->position);
  tw_expression *count = tw_new_expression(compile->arena, TW_COUNT_HELD, text->node->position);
  count->index = tw_expect_item(compile, name, "names");
  add_placeholder(text, inside, count);
  return true;
}

static void add_pieces(text_compiler *text, tw_text whole);

/* {mood?calm=Hello|*=Hm} */
static bool add_switch(text_compiler *text, tw_text inside) {
  compiler *compile = text->compile;
  size_t length = tw_utf8_count(inside) + strlen("{}"), longest = 0;
  tw_text flag = take_until(&inside, "?");
  if (!inside.bytes || !is_flag_name(flag)) return false;
  tw_segment made = {.kind = TW_SEGMENT_SWITCH, .text = flag};
  tw_names values = {0};
  while (inside.bytes) {
    tw_text alternative = take_until(&inside, "|"), value = take_until(&alternative, "=");
    if (!alternative.bytes || !value.length || tw_names_intern(compile->scratch, &values, value) < made.forms.count)
      return false;
    tw_form *form = TW_PUSH(compile->arena, made.forms);
    form->name = value;
    if (tw_utf8_count(alternative) > longest) longest = tw_utf8_count(alternative);
    TW_PUSH(compile->arena, form->segments)->text = alternative;
  }
  text->hidden_length += length - longest;
  tw_segments outer = text->segments;
  TW_EACH(tw_form, form, made.forms) {
    text->segments = (tw_segments){0};
    add_pieces(text, form->segments.items[0].text);
    form->segments = text->segments;
  }
  text->segments = outer;
  tw_segment *segment = add_placeholder(text, flag, read_of_flag(text, flag, true));
  made.placeholder = segment->placeholder;
  *segment = made;
  return true;
}

/* The brace that closes the one at `opening`, or TW_ABSENT. Only names from the player's action, flags and counts may
 * stand between. */
static size_t find_closing(const text_compiler *text, tw_text whole, size_t opening) {
  for (size_t at = opening + 1, inner = TW_ABSENT; at < whole.length; at++) {
    if (whole.bytes[at] == '{' && inner != TW_ABSENT) break;
    if (whole.bytes[at] == '{') inner = at;
    if (whole.bytes[at] != '}') continue;
    if (inner == TW_ABSENT) return at;
    tw_text nested = tw_text_slice(whole, inner + 1, at);
    bool is_value = tw_text_starts(nested, tw_text_of("flag:")) || tw_text_starts(nested, tw_text_of("count:"));
    if (!is_value && term_in(text, nested) < 0) break;
    inner = TW_ABSENT;
  }
  return TW_ABSENT;
}

static void add_pieces(text_compiler *text, tw_text whole) {
  tw_arena *arena = text->compile->arena;
  const char *brace = memchr(whole.bytes, '{', whole.length);
  if (!brace) TW_RESERVE(arena, text->segments, 1);
  size_t plain = 0;
  for (size_t at = brace ? (size_t)(brace - whole.bytes) : whole.length; at < whole.length; at++) {
    size_t closing = whole.bytes[at] == '{' ? find_closing(text, whole, at) : TW_ABSENT;
    if (closing == TW_ABSENT) continue;
    add_text(arena, &text->segments, tw_text_slice(whole, plain, at));
    tw_text inside = tw_text_slice(whole, at + 1, closing);
    plain = at;
    if (add_draw(text, inside) || add_flag(text, inside) || add_count(text, inside) || add_name(text, inside) ||
        add_switch(text, inside))
      plain = (at = closing) + 1;
  }
  add_text(arena, &text->segments, tw_text_from(whole, plain));
}

static void add_message(text_compiler *text, tw_wording *wording, tw_text language, const tw_node *node) {
  TW_EACH(placeholder, each, text->placeholders) each->taken = false;
  text->node = node;
  text->segments = (tw_segments){0};
  add_pieces(text, tw_string_text(node->value));
  *TW_PUSH(text->compile->arena, wording->messages) = (tw_message){language, .segments = text->segments};
}

static bool is_french(tw_text locale) { return tw_text_is_any_case(tw_language_of(locale), "fr"); }

static const tw_node *node_of_text(compiler *compile, tw_text text, const tw_node *owner) {
  return tw_node_of_value(compile->scratch, tw_string(text), owner->position);
}

tw_index_entry *tw_note_text(compiler *compile, tw_text path, const tw_node *node) {
  if (!compile->indexer || !path.length) return NULL;
  /* One text may be shown in many places, so all lie directly within the game. */
  tw_compiler_position before = compile->at;
  compile->at.within = compile->game;
  tw_index_entry *entry =
      tw_find_definition(compile, "text", path) ? NULL : tw_note_definition(compile, "text", path, node);
  compile->at = before;
  return entry;
}

static void note_line(compiler *compile, tw_index_entry *entry, const tw_node *node, size_t hidden_length) {
  const tw_node *owner = tw_parent_node(compile, node);
  if (owner && tw_text_is(owner->key, "say")) owner = tw_parent_node(compile, owner);
  tw_entry_set(entry, "line_length", tw_integer((int64_t)(tw_utf8_count(node->written) - hidden_length)));
  tw_note_text_field(entry, "line_id", tw_child(owner, "id"));
}

const tw_wording *tw_compile_text(compiler *compile, tw_operands *operands, const tw_node *node,
                                  tw_text_setting setting) {
  /* The tables let a few texts be empty so long as nothing shows them. */
  if (!tw_expect_string(compile, node).length) tw_validate_part(compile, node, &tw_words_type);
  text_compiler text = {compile, operands, setting, .guard = setting.is_guarded ? operands->count - 1 : TW_NONE};
  tw_wording *wording = TW_NEW(compile->arena, tw_wording);
  TW_RESERVE(compile->arena, wording->messages, 1 + compile->program->translations.count);
  add_message(&text, wording, compile->program->language, node);
  text.is_translation = true;
  tw_index_entry *entry = tw_note_text(compile, setting.path, node);
  if (entry && !setting.is_still && !setting.is_caption) note_line(compile, entry, node, text.hidden_length);
  tw_listed_text listed = {setting.path, tw_string_text(node->value), node->position, .node = tw_text_of("")};
  listed.speaker = setting.speaker;
  if (tw_text_starts(setting.path, tw_text_of("room:"))) listed.node = compile->scope;
  if (setting.french) tw_put(compile->scratch, &listed.written, "fr", tw_word(setting.french));
  if (setting.path.length) tw_list_text(compile->program, listed);
  TW_EACH(const tw_translation, translation, compile->program->translations) {
    const tw_node *translated = tw_translation_for(compile->program, translation, setting.path, node, wording);
    if (!translated && setting.french && is_french(translation->language))
      translated = node_of_text(compile, tw_text_of(setting.french), node);
    if (translated) add_message(&text, wording, translation->language, translated);
  }
  return wording;
}

/* The field of `owner` that the label was read from. A label that is only an id is placed at its owner. */
static const tw_node *source_of(compiler *compile, const tw_label *label, const tw_node *owner) {
  TW_EACH_CHILD(field, owner) {
    if (tw_node_is(field, TW_STRING) && field->value.as.bytes == label->plain.bytes) return field;
  }
  return owner->written.bytes == label->plain.bytes
             ? owner
             : tw_node_of_value(compile->scratch, tw_string(label->plain), tw_key_position(owner));
}

void tw_complete_label(compiler *compile, tw_label *label, const tw_node *owner, tw_text_setting setting) {
  if (!label || !label->plain.length || label->wording) return;
  if (tw_names_texts(compile) || memchr(label->plain.bytes, '{', label->plain.length))
    label->wording = tw_compile_text(compile, &label->operands, source_of(compile, label, owner), setting);
}

tw_label *tw_compile_label(compiler *compile, const tw_node *node, tw_text_setting setting) {
  tw_label *label = node ? tw_plain_label(compile->arena, node->written) : NULL;
  tw_complete_label(compile, label, node, setting);
  return label;
}

tw_label *tw_name_in(compiler *compile, const tw_node *node, tw_text id) {
  const tw_node *name = tw_child(node, "name");
  return tw_plain_label(compile->arena, name ? tw_expect_string(compile, name) : id);
}

const tw_node *tw_supplied_text(compiler *compile, const char *english, const char *french) {
  return node_of_text(compile, tw_text_of(is_french(compile->program->language) ? french : english), compile->root);
}

tw_text tw_element_path(compiler *compile, tw_text path, const tw_node *element) {
  if (!tw_names_texts(compile)) return path;
  const tw_node *id = tw_child(element, "id");
  if (tw_node_is(id, TW_STRING)) return TW_PATH(compile, "%.*s.%s", TW_SHOW(path), id->written.bytes);
  return TW_PATH(compile, "%.*s[%u]", TW_SHOW(path), compile->at.member);
}

/* ---- Lines, and lists of them ---- */

tw_line *tw_add_line(compiler *compile, tw_block *block, const tw_node *text, const tw_speaker *speaker,
                     tw_text_setting setting) {
  uint32_t wording = tw_trait_of(tw_expect_string(compile, text));
  tw_instruction *instruction = tw_add_instruction(compile->program, block, TW_OP_LINE, text->position);
  instruction->traits.wording = wording;
  tw_line *line = TW_NEW(compile->arena, tw_line);
  line->speaker = speaker;
  line->clips = compile->program->clips;
  /* A list that is made up during play could hold any number of different lines. */
  if (!compile->program->base)
    line->seen_key = tw_seen_key(tw_hash_text(speaker ? tw_hash_text(TW_HASH_START, speaker->id) : 0, text->written));
  if (speaker) setting.speaker = speaker == &tw_controlled_player ? tw_text_of("hero") : speaker->id;
  line->wording = tw_compile_text(compile, &instruction->operands, text, setting);
  instruction->as.line = line;
  return line;
}

void tw_add_line_list(compiler *compile, tw_block *block, const tw_node *lines, tw_line_list list) {
  tw_node many = tw_one_or_many(lines);
  if (!lines) tw_unwind(compile->context);
  TW_RESERVE(compile->arena, block->instructions, 1);
  tw_instruction *select = tw_add_instruction(compile->program, block, TW_OP_SELECT, lines->position);
  select->as.selection = (tw_selection){
      list.rule, tw_declare_cell(compile->program->lasting, &compile->program->schema, TW_COUNTERS, list.counter)};
  select->traits.flags = TW_IMPLIED;
  TW_RESERVE(compile->arena, select->branches, many.value.length);
  uint32_t outer = compile->at.member;
  TW_EACH_SOUND(node, &many) {
    compile->at.member = tw_member_number(&many, node);
    const tw_node *text = tw_node_is(node, TW_MAP) ? tw_child(node, "text") : node;
    tw_value id = tw_claim_line_id(compile, node);
    tw_block *branch = tw_add_branch(compile->program, select, tw_string_text(id))->block;
    TW_RESERVE(compile->arena, branch->instructions, 1);
    tw_text_setting setting = list.setting;
    if (node != lines) setting.path = tw_element_path(compile, setting.path, node);
    tw_add_line(compile, branch, text, list.speaker, setting)->id = id;
    tw_instruction *line = branch->instructions.items;
    branch->traits = (tw_traits){tw_trait_of(tw_string_text(id)), .wording = line->traits.wording};
    tw_imply_last(branch);
    if (id.type == TW_NULL) line->fingerprint = tw_hash_text(line->fingerprint, text->written);
  }
  compile->at.member = outer;
}

tw_block *tw_compile_look(compiler *compile, tw_text key, const tw_node *lines, tw_text path) {
  tw_block *block = tw_declare_block(compile->program, key);
  block->trace = tw_arena_copy(compile->arena, TW_JOIN(compile, "look:", key.bytes + strlen("look.")));
  tw_add_line_list(compile, block, lines, (tw_line_list){&tw_controlled_player, {.path = path}, TW_CYCLE, key});
  return block;
}
