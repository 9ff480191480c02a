/* Spoken text, and what may stand in braces inside it. Braces that mean nothing are shown as written. */
#include "adventure/adventure_compiler.h"

typedef tw_adventure_compiler compiler;

typedef struct text_compiler {
  compiler *compile;
  tw_instruction *owner;
  const tw_node *node;
  tw_text prefix;
  uint32_t guard, first_operand;
  bool has_terms;
  tw_segments segments;
} text_compiler;

static void add_text(tw_arena *arena, tw_segments *segments, tw_text text) {
  if (text.length) TW_PUSH(arena, *segments)->text = text;
}

static tw_segment *add_placeholder(text_compiler *text, tw_text name, const tw_expression *expression) {
  compiler *compile = text->compile;
  uint32_t index = text->owner->operands.count - text->first_operand;
  tw_text saved_name = tw_arena_print(compile->arena, "%.*s%.*s#%u", TW_SHOW(text->prefix), TW_SHOW(name), index + 1);
  tw_add_operand(compile->program, text->owner, saved_name, expression)->guard = text->guard;
  tw_segment *segment = TW_PUSH(compile->arena, text->segments);
  *segment = (tw_segment){.kind = TW_SEGMENT_VALUE, .placeholder = index};
  return segment;
}

static bool add_draw(text_compiler *text, tw_text inside) {
  tw_arena *arena = text->compile->arena;
  if (!tw_text_starts(inside, tw_text_of("draw:"))) return false;
  tw_text generator = tw_text_from(inside, strlen("draw:"));
  tw_note_generator(text->compile->program, generator, text->node->position);
  const tw_expression *drawn = tw_operation_on(arena, TW_DRAW_WORDING, tw_constant(arena, tw_string(generator)), NULL);
  add_placeholder(text, inside, tw_operation_on(arena, TW_RESULT_TEXT, drawn, NULL));
  return true;
}

static bool add_name(text_compiler *text, tw_text inside) {
  static const char *const terms[] = {"item", "target", "name", "objet", "cible", "nom", NULL};
  tw_arena *arena = text->compile->arena;
  if (tw_text_is(inside, "hero")) {
    add_text(arena, &text->segments, text->compile->program->hero->name);
    return true;
  }
  int term = text->has_terms ? tw_text_among(inside, terms) : -1;
  if (term < 0) return false;
  tw_expression *name = tw_new_expression(arena, TW_TERM_NAME, text->node->position);
  name->index = (uint32_t)term % 3;
  add_placeholder(text, inside, name);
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

/* {mood?calm=Hello|*=Hm} */
static bool add_switch(text_compiler *text, tw_text inside) {
  compiler *compile = text->compile;
  tw_text flag = take_until(&inside, "?");
  if (!inside.bytes || !is_flag_name(flag)) return false;
  tw_segment made = {.kind = TW_SEGMENT_SWITCH};
  tw_names values = {0};
  while (inside.bytes) {
    tw_text alternative = take_until(&inside, "|"), value = take_until(&alternative, "=");
    if (!alternative.bytes || !value.length || tw_names_intern(compile->scratch, &values, value) < made.forms.count)
      return false;
    tw_form *form = TW_PUSH(compile->arena, made.forms);
    form->name = value;
    add_text(compile->arena, &form->segments, alternative);
  }
  tw_segment *segment =
      add_placeholder(text, flag, tw_cell_expression(compile->arena, TW_READ, tw_flag_cell(compile, flag)));
  made.placeholder = segment->placeholder;
  *segment = made;
  return true;
}

static void add_pieces(text_compiler *text, tw_text whole) {
  tw_arena *arena = text->compile->arena;
  size_t plain = 0, opening = TW_ABSENT;
  for (size_t at = 0; at < whole.length; at++) {
    if (whole.bytes[at] == '{') opening = at;
    if (whole.bytes[at] != '}' || opening == TW_ABSENT) continue;
    add_text(arena, &text->segments, tw_text_slice(whole, plain, opening));
    tw_text inside = tw_text_slice(whole, opening + 1, at);
    plain = add_draw(text, inside) || add_name(text, inside) || add_switch(text, inside) ? at + 1 : opening;
    opening = TW_ABSENT;
  }
  add_text(arena, &text->segments, tw_text_from(whole, plain));
}

const tw_wording *tw_compile_text(compiler *compile, tw_instruction *owner, const tw_node *node, tw_text prefix,
                                  uint32_t guard, bool has_terms) {
  tw_text whole = tw_expect_text(compile->context, node);
  if (!whole.length) tw_reject(compile->context, node, "this text is empty");
  text_compiler text = {compile, owner, node, prefix, guard, owner->operands.count, has_terms, {0}};
  add_pieces(&text, whole);
  tw_wording *wording = TW_NEW(compile->arena, tw_wording);
  *TW_PUSH(compile->arena, wording->messages) = (tw_message){compile->program->language, text.segments};
  return wording;
}

tw_line *tw_add_line(compiler *compile, tw_block *block, const tw_node *text, tw_line_setting setting) {
  tw_instruction *instruction = tw_add_instruction(compile->program, block, TW_OP_LINE, text->position);
  tw_line *line = TW_NEW(compile->arena, tw_line);
  line->speaker = setting.speaker;
  line->wording = tw_compile_text(compile, instruction, text, (tw_text){0}, TW_NONE, setting.has_terms);
  instruction->as.line = line;
  return line;
}

tw_value tw_claim_line_id(compiler *compile, const tw_node *node) {
  const tw_node *id = tw_child_of_type(compile->context, node, "id", TW_STRING);
  if (!id) return tw_null();
  const tw_node *first = tw_names_get(&compile->line_ids, id->written);
  if (first)
    tw_reject(compile->context, id, "line id \"%s\" is already used on line %u", id->written.bytes,
              first->position.line);
  tw_names_put(compile->scratch, &compile->line_ids, id->written, (void *)id);
  return id->value;
}

void tw_add_line_list(compiler *compile, tw_block *block, const tw_node *lines, tw_line_setting setting,
                      tw_selection selection) {
  tw_node many = tw_one_or_many(lines);
  if (!many.value.length) tw_reject(compile->context, lines, "this list of lines is empty");
  tw_instruction *select = tw_add_instruction(compile->program, block, TW_OP_SELECT, lines->position);
  select->as.selection = selection;
  TW_EACH_CHILD(node, &many) {
    const tw_node *text = tw_node_is(node, TW_MAP) ? tw_required(compile->context, node, "text") : node;
    tw_value id = tw_claim_line_id(compile, node);
    tw_block *branch = tw_add_branch(compile->program, select, tw_string_text(id))->block;
    tw_add_line(compile, branch, text, setting)->id = id;
    /* With no id, only its text tells this line from its neighbours. */
    tw_instruction *line = branch->instructions.items;
    if (id.type == TW_NULL) line->fingerprint = tw_hash_text(line->fingerprint, text->written);
  }
}

const tw_speaker *tw_expect_speaker(compiler *compile, const tw_node *node) {
  if (tw_is_word(node->value, "hero")) return compile->program->hero;
  return tw_expect_name(compile->context, node, "character", &compile->program->speakers);
}
