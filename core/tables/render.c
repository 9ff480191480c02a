/* Runs a template's statements, and prints. */
#include "tables/recall.h"

/* Bounds the C stack, whatever the "depth" limit: the heights of all the templates that are running. */
enum { MOST_NESTING = 2500 };

static inline void run(tw_drawer *drawer, const tw_term *term);

static void print_string(tw_drawer *drawer, tw_value string) {
  tw_text text = tw_string_text(string);
  if (TW_RARELY(string.hints & TW_HINT_SPACED)) {
    if (text.length) drawer->end_of_lines = drawer->out.length + text.length;
  } else if (!drawer->capturing) {
    if (!(string.hints & TW_HINT_COLLAPSED)) text = tw_collapse(&drawer->scratch, text);
    if (text.length && text.bytes[0] == ' ' && tw_is_after_space(drawer)) text = tw_text_from(text, 1);
  }
  tw_buffer_add(&drawer->out, text);
}

TW_NOINLINE void tw_print_value(tw_drawer *drawer, const tw_term *term, tw_value value) {
  drawer->term = term;
  if (value.type == TW_ENTRY) value = tw_as_entry(value)->text;
  print_string(drawer, value.type == TW_STRING ? value : tw_string(tw_to_text(&drawer->scratch, value)));
}

TW_NOINLINE static void set_several(tw_drawer *drawer, const tw_term *term) {
  tw_value *values = TW_NEW_ARRAY(&drawer->scratch, tw_value, term->count / 2);
  for (uint32_t index = 0; index < term->count; index += 2)
    values[index / 2] = tw_evaluate(drawer, term->parts[index + 1]);
  drawer->term = term;
  tw_spend_step(drawer);
  for (uint32_t index = 0; index < term->count; index += 2)
    drawer->scope.slots[term->parts[index]->slot] = values[index / 2];
}

TW_NOINLINE static void run_if(tw_drawer *drawer, const tw_term *term) {
  uint32_t index = 0;
  while (index + 1 < term->count && !tw_is_truthy(tw_evaluate(drawer, term->parts[index]))) index += 2;
  run(drawer, term->parts[index + 1 < term->count ? index + 1 : index]);
}

static tw_value all_variables(tw_drawer *drawer) {
  const tw_scope *scope = &drawer->scope;
  tw_hash variables = {0};
  for (uint32_t index = 0; index < scope->with.length; index++)
    *TW_PUSH(&drawer->scratch, variables.pairs) = scope->with.as.pairs[index];
  for (uint32_t slot = 0; slot < scope->generator->slots.count; slot++)
    if (scope->slots[slot].type != TW_UNDEFINED)
      tw_hash_set(&drawer->scratch, &variables, tw_string(scope->generator->slots.items[slot].text),
                  scope->slots[slot]);
  return tw_pairs_value(variables.pairs);
}

#define KEY(name) .key = {.type = TW_STRING, .length = sizeof(name) - 1, .as.bytes = (name)}

const tw_pair tw_loop_fields[TW_LOOP_FIELDS] = {
    {KEY("index0"), .value.type = TW_INTEGER},    {KEY("index"), .value.type = TW_INTEGER},
    {KEY("first"), .value.type = TW_BOOLEAN},     {KEY("last"), .value.type = TW_BOOLEAN},
    {KEY("length"), .value.type = TW_INTEGER},    {KEY("revindex"), .value.type = TW_INTEGER},
    {KEY("revindex0"), .value.type = TW_INTEGER}, {KEY("parent"), .value.type = TW_NULL},
};

static tw_pair *new_loop_fields(tw_drawer *drawer, int64_t length, tw_value parent) {
  tw_pair *fields =
      memcpy(tw_arena_take(&drawer->scratch, sizeof tw_loop_fields), tw_loop_fields, sizeof tw_loop_fields);
  fields[4].value.as.integer = length;
  fields[7].value = parent;
  return fields;
}

static tw_value loop_variable(tw_pair *fields, int64_t index, int64_t length) {
  fields[0].value.as.integer = index;
  fields[1].value.as.integer = index + 1;
  fields[2].value.as.boolean = index == 0;
  fields[3].value.as.boolean = index + 1 == length;
  fields[5].value.as.integer = length - index;
  fields[6].value.as.integer = length - index - 1;
  return tw_map(fields, TW_LOOP_FIELDS);
}

static tw_value key_at(tw_value collection, uint32_t index) {
  if (collection.type == TW_SEQUENCE) return tw_integer(index);
  int64_t integer;
  tw_value key = collection.as.pairs[index].key;
  return tw_key_is_integer(key, &integer) ? tw_integer(integer) : key;
}

static void run_turns(tw_drawer *drawer, const tw_term *term, tw_value collection, bool recalls) {
  const tw_loop *loop = term->as.loop;
  tw_value *slots = drawer->scope.slots;
  tw_value parent = loop->needs_parent ? all_variables(drawer) : tw_null();
  tw_pair *fields = NULL;
  uint32_t length = tw_is_collection(collection) ? collection.length : 0;
  for (uint32_t index = 0; index < length; index++) {
    drawer->term = term;
    tw_spend_step(drawer);
    /* Unless the loop's variable is used whole, nothing can keep it, and one serves every turn. */
    if (loop->loop_slot != TW_NONE && (!fields || loop->needs_parent)) fields = new_loop_fields(drawer, length, parent);
    if (fields) slots[loop->loop_slot] = loop_variable(fields, index, length);
    if (loop->key_slot != TW_NONE) slots[loop->key_slot] = key_at(collection, index);
    slots[loop->value_slot] = tw_value_at(collection, index);
    if (recalls)
      tw_recall_turn(drawer, term, fields);
    else
      run(drawer, term->parts[1]);
  }
  if (length == 0) run(drawer, term->parts[2]);
}

static inline tw_value *remember_slots(tw_drawer *drawer, tw_slots slots) {
  tw_value *before = tw_arena_take(&drawer->scratch, slots.count * sizeof *before);
  for (uint32_t index = 0; index < slots.count; index++) before[index] = drawer->scope.slots[slots.items[index]];
  return before;
}

static inline void restore_slots(tw_drawer *drawer, tw_slots slots, const tw_value *before) {
  for (uint32_t index = 0; index < slots.count; index++) drawer->scope.slots[slots.items[index]] = before[index];
}

/* What a loop assigns to an existing variable outlives it; its new variables and its own do not. */
TW_NOINLINE static void run_for(tw_drawer *drawer, const tw_term *term) {
  const tw_loop *loop = term->as.loop;
  tw_value collection = tw_evaluate(drawer, term->parts[0]);
  const tw_value *own_before = remember_slots(drawer, loop->own);
  const tw_value *assigned_before = remember_slots(drawer, loop->assigned);
  bool recalls = loop->recall && drawer->memos;
  for (uint32_t index = 0; index < loop->assigned.count; index++)
    recalls &= assigned_before[index].type == TW_UNDEFINED;
  run_turns(drawer, term, collection, recalls);
  for (uint32_t index = 0; index < loop->assigned.count; index++)
    if (assigned_before[index].type == TW_UNDEFINED) drawer->scope.slots[loop->assigned.items[index]] = tw_undefined();
  restore_slots(drawer, loop->own, own_before);
}

TW_INLINE void run_statement(tw_drawer *drawer, const tw_term *term) {
  switch (term->kind) {
  case TW_TERM_TEXT: print_string(drawer, term->value); break;
  case TW_TERM_SET: set_several(drawer, term); break;
  case TW_TERM_IF: run_if(drawer, term); break;
  case TW_TERM_FOR: run_for(drawer, term); break;
  default: tw_print_value(drawer, term, tw_evaluate(drawer, term)); break;
  }
}

TW_NOINLINE static void print_and_remember(tw_drawer *drawer, const tw_piece *piece) {
  tw_random before = drawer->random;
  tw_value value = tw_evaluate(drawer, piece->statement);
  tw_print_value(drawer, piece->statement, value);
  tw_remember_text(drawer, piece, before, value);
}

TW_NOINLINE void tw_run_piece(tw_drawer *drawer, const tw_piece *piece) {
  if (piece->memo != TW_NONE && drawer->memos)
    print_and_remember(drawer, piece);
  else
    run_statement(drawer, piece->statement);
}

TW_NOINLINE static void run_alone(tw_drawer *drawer, const tw_term *statement) { run_statement(drawer, statement); }

static inline void run(tw_drawer *drawer, const tw_term *term) {
  if (term->kind == TW_TERM_BODY)
    tw_run_pieces(drawer, term->as.pieces);
  else
    run_alone(drawer, term);
}

TW_NOINLINE static void run_with_own_variables(tw_drawer *drawer, const tw_template *template) {
  const tw_value *before = remember_slots(drawer, template->assigned);
  run(drawer, template->body);
  restore_slots(drawer, template->assigned, before);
}

void tw_print_template(tw_drawer *drawer, const tw_template *template) {
  if ((drawer->nesting += template->height) > MOST_NESTING)
    tw_raise(drawer->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("nesting-too-deep", "templates and generators nest more than {most:%d} terms deep",
                      "make the recursion end sooner"),
             MOST_NESTING);
  const tw_template *outer_template = drawer->template;
  const tw_term *outer_term = drawer->term;
  size_t outer_start = drawer->render_start;
  bool outer_capturing = drawer->capturing;
  tw_buffer *out = &drawer->out;
  drawer->template = template;
  drawer->term = NULL;
  drawer->render_start = out->length;
  drawer->capturing = template->keeps_lines;
  if (template->assigned.count)
    run_with_own_variables(drawer, template);
  else
    run(drawer, template->body);
  if (TW_RARELY(template->keeps_lines) && out->length > drawer->render_start) {
    drawer->has_lines = true;
    drawer->end_of_lines = out->length;
  }
  if (out->length > drawer->render_start && out->bytes[out->length - 1] == ' ' && out->length > drawer->end_of_lines)
    out->length--;
  drawer->template = outer_template;
  drawer->term = outer_term;
  drawer->render_start = outer_start;
  drawer->capturing = outer_capturing;
  drawer->nesting -= template->height;
}

/* Takes what was printed since `start` out of the output, as a string. If that is all of it, it stays where it is and
 * the buffer moves on. `end_of_lines` is the drawer's at `start`. */
TW_INLINE tw_value take_output(tw_drawer *drawer, size_t start, size_t end_of_lines, uint8_t hints) {
  tw_buffer *out = &drawer->out;
  tw_text text = tw_text_from(tw_buffer_text(out), start);
  out->length = start;
  if (start == 0 && text.length < out->capacity) {
    out->bytes[text.length] = '\0';
    out->bytes += text.length + 1;
    out->capacity -= text.length + 1;
  } else {
    text = tw_arena_copy(&drawer->scratch, text);
  }
  tw_value string = tw_string(text);
  string.hints = drawer->end_of_lines > start ? TW_HINT_SPACED : hints;
  drawer->end_of_lines = end_of_lines;
  return string;
}

TW_NOINLINE static tw_value print_and_take(tw_drawer *drawer, const tw_template *template) {
  size_t start = drawer->out.length, end_of_lines = drawer->end_of_lines;
  tw_print_template(drawer, template);
  bool is_short = drawer->out.length - start <= TW_LONGEST_TIDY_TEXT;
  return take_output(drawer, start, end_of_lines, is_short ? TW_HINT_COLLAPSED | TW_HINT_READY : TW_HINT_COLLAPSED);
}

TW_NOINLINE static tw_value render_sole_pick(tw_drawer *drawer, const tw_template *template) {
  if (drawer->nesting + template->height > MOST_NESTING) return print_and_take(drawer, template);
  tw_value known = tw_draw_sole_text(drawer, template->sole_pick);
  return known.length ? known : print_and_take(drawer, template);
}

tw_value tw_render(tw_drawer *drawer, const tw_template *template) {
  return template->sole_pick ? render_sole_pick(drawer, template) : print_and_take(drawer, template);
}

TW_NOINLINE tw_value tw_capture(tw_drawer *drawer, const tw_term *body) {
  size_t start = drawer->out.length, end_of_lines = drawer->end_of_lines;
  bool outer_capturing = drawer->capturing;
  drawer->capturing = true;
  run(drawer, body);
  drawer->capturing = outer_capturing;
  return take_output(drawer, start, end_of_lines, 0);
}
