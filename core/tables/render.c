/* Runs a template's statements, and prints. */
#include "base/number.h"
#include "tables/drawer.h"

/* Bounds the C stack, whatever the "depth" limit: the heights of all the templates that are running. */
enum { MOST_NESTING = 2500 };

enum { LOOP_FIELDS = 8 };

const char *const tw_loop_fields[] = {"index0",   "index",     "first",  "last", "length",
                                      "revindex", "revindex0", "parent", NULL};

static inline void run(tw_drawer *drawer, const tw_term *term);

static inline bool is_after_space(const tw_drawer *drawer) {
  return drawer->out.length == drawer->render_start || drawer->out.bytes[drawer->out.length - 1] == ' ';
}

TW_APART static void print_string(tw_drawer *drawer, tw_value string) {
  tw_text text = tw_string_text(string);
  if (!drawer->capturing) {
    if (!(string.hints & TW_HINT_COLLAPSED)) text = tw_collapse(&drawer->scratch, text);
    if (text.length && text.bytes[0] == ' ' && is_after_space(drawer)) text = tw_text_from(text, 1);
  }
  tw_buffer_add(&drawer->out, text);
}

TW_APART static void print_other(tw_drawer *drawer, tw_value value) {
  if (value.type == TW_INTEGER)
    drawer->out.length += tw_spell_integer(value.as.integer, tw_buffer_reserve(&drawer->out, TW_LONGEST_INTEGER));
  else
    print_string(drawer, value.type == TW_STRING ? value : tw_string(tw_to_text(&drawer->scratch, value)));
}

TW_IN_PLACE void print_value(tw_drawer *drawer, const tw_term *term, tw_value value) {
  drawer->term = term;
  if (value.type == TW_ENTRY) value = tw_as_entry(value)->text;
  tw_buffer *out = &drawer->out;
  if (value.type == TW_STRING && value.hints & TW_HINT_COLLAPSED && (!value.length || value.as.bytes[0] != ' '))
    tw_buffer_add(out, tw_string_text(value));
  else
    print_other(drawer, value);
}

TW_IN_PLACE void set_one(tw_drawer *drawer, const tw_term *term) {
  tw_value value = tw_evaluate(drawer, term->parts[1]);
  drawer->term = term;
  tw_spend_step(drawer);
  drawer->scope.slots[term->parts[0]->slot] = value;
}

TW_APART static void set_several(tw_drawer *drawer, const tw_term *term) {
  tw_value *values = TW_NEW_ARRAY(&drawer->scratch, tw_value, term->count / 2);
  for (uint32_t index = 0; index < term->count; index += 2)
    values[index / 2] = tw_evaluate(drawer, term->parts[index + 1]);
  drawer->term = term;
  tw_spend_step(drawer);
  for (uint32_t index = 0; index < term->count; index += 2)
    drawer->scope.slots[term->parts[index]->slot] = values[index / 2];
}

TW_APART static void run_if(tw_drawer *drawer, const tw_term *term) {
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

static tw_pair *new_loop_fields(tw_drawer *drawer, int64_t length, tw_value parent) {
  tw_pair *fields = tw_arena_take(&drawer->scratch, LOOP_FIELDS * sizeof *fields);
  const tw_value values[] = {tw_integer(0),      tw_integer(0), tw_boolean(false), tw_boolean(false),
                             tw_integer(length), tw_integer(0), tw_integer(0),     parent};
  for (int index = 0; index < LOOP_FIELDS; index++)
    fields[index] = (tw_pair){tw_word(tw_loop_fields[index]), values[index]};
  return fields;
}

static tw_value loop_variable(tw_pair *fields, int64_t index, int64_t length) {
  fields[0].value.as.integer = index;
  fields[1].value.as.integer = index + 1;
  fields[2].value.as.boolean = index == 0;
  fields[3].value.as.boolean = index + 1 == length;
  fields[5].value.as.integer = length - index;
  fields[6].value.as.integer = length - index - 1;
  return tw_map(fields, LOOP_FIELDS);
}

static tw_value key_at(tw_value collection, uint32_t index) {
  if (collection.type == TW_SEQUENCE) return tw_integer(index);
  int64_t integer;
  tw_value key = collection.as.pairs[index].key;
  return tw_key_is_integer(key, &integer) ? tw_integer(integer) : key;
}

static void run_turns(tw_drawer *drawer, const tw_term *term, tw_value collection) {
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
    run(drawer, term->parts[1]);
  }
  if (length == 0) run(drawer, term->parts[2]);
}

static tw_value *remember_slots(tw_drawer *drawer, const uint32_t *slots, uint32_t count) {
  tw_value *before = tw_arena_take(&drawer->scratch, count * sizeof *before);
  for (uint32_t index = 0; index < count; index++)
    before[index] = slots[index] == TW_NONE ? tw_undefined() : drawer->scope.slots[slots[index]];
  return before;
}

static void restore_slots(tw_drawer *drawer, const uint32_t *slots, uint32_t count, const tw_value *before) {
  for (uint32_t index = 0; index < count; index++)
    if (slots[index] != TW_NONE) drawer->scope.slots[slots[index]] = before[index];
}

/* What a loop assigns to an existing variable outlives it; its new variables and its own do not. */
TW_APART static void run_for(tw_drawer *drawer, const tw_term *term) {
  const tw_loop *loop = term->as.loop;
  tw_value collection = tw_evaluate(drawer, term->parts[0]);
  const uint32_t own[] = {loop->key_slot, loop->value_slot, loop->loop_slot};
  const tw_value *own_before = remember_slots(drawer, own, TW_COUNT(own));
  const tw_value *assigned_before = remember_slots(drawer, loop->assigned.items, loop->assigned.count);
  run_turns(drawer, term, collection);
  for (uint32_t index = 0; index < loop->assigned.count; index++)
    if (assigned_before[index].type == TW_UNDEFINED) drawer->scope.slots[loop->assigned.items[index]] = tw_undefined();
  restore_slots(drawer, own, TW_COUNT(own), own_before);
}

TW_IN_PLACE void run_statement(tw_drawer *drawer, const tw_term *term) {
  switch (term->kind) {
  case TW_TERM_TEXT: print_string(drawer, term->value); break;
  case TW_TERM_SET:
    if (term->count == 2)
      set_one(drawer, term);
    else
      set_several(drawer, term);
    break;
  case TW_TERM_IF: run_if(drawer, term); break;
  case TW_TERM_FOR: run_for(drawer, term); break;
  case TW_TERM_GENERATE:
    drawer->term = term;
    if (term->target.generator->templates.count)
      tw_print_generator(drawer, term->target.generator);
    else
      print_value(drawer, term, tw_evaluate(drawer, term));
    break;
  default: print_value(drawer, term, tw_evaluate(drawer, term)); break;
  }
}

TW_APART static void print_and_remember(tw_drawer *drawer, const tw_piece *piece) {
  tw_random before = drawer->random;
  tw_value value = tw_evaluate(drawer, piece->statement);
  print_value(drawer, piece->statement, value);
  tw_remember_text(drawer, piece, before, value);
}

static void run_pieces(tw_drawer *drawer, const tw_piece *piece) {
  for (; (piece = tw_print_simple_pieces(drawer, piece))->statement; piece++) {
    if (piece->memo != TW_NONE && drawer->memos)
      print_and_remember(drawer, piece);
    else
      run_statement(drawer, piece->statement);
  }
}

TW_APART static void run_alone(tw_drawer *drawer, const tw_term *statement) { run_statement(drawer, statement); }

static inline void run(tw_drawer *drawer, const tw_term *term) {
  if (term->kind == TW_TERM_BODY)
    run_pieces(drawer, term->as.pieces);
  else
    run_alone(drawer, term);
}

TW_APART static void run_with_own_variables(tw_drawer *drawer, const tw_template *template) {
  const tw_value *before = remember_slots(drawer, template->assigned.items, template->assigned.count);
  run(drawer, template->body);
  restore_slots(drawer, template->assigned.items, template->assigned.count, before);
}

void tw_print_template(tw_drawer *drawer, const tw_template *template) {
  if ((drawer->nesting += template->height) > MOST_NESTING)
    tw_raise(drawer->context, "LimitExceeded", TW_NOWHERE, "templates and generators nest more than %d terms deep",
             MOST_NESTING);
  const tw_template *outer_template = drawer->template;
  const tw_term *outer_term = drawer->term;
  size_t outer_start = drawer->render_start;
  bool outer_capturing = drawer->capturing;
  tw_buffer *out = &drawer->out;
  drawer->template = template;
  drawer->term = NULL;
  drawer->render_start = out->length;
  drawer->capturing = false;
  if (template->assigned.count)
    run_with_own_variables(drawer, template);
  else
    run(drawer, template->body);
  if (out->length > drawer->render_start && out->bytes[out->length - 1] == ' ') out->length--;
  drawer->template = outer_template;
  drawer->term = outer_term;
  drawer->render_start = outer_start;
  drawer->capturing = outer_capturing;
  drawer->nesting -= template->height;
}

/* Takes what was printed since `start` out of the output, as a string. If that is all of it, it stays where it is and
 * the buffer moves on. */
static tw_value take_output(tw_drawer *drawer, size_t start, uint8_t hints) {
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
  string.hints = hints;
  return string;
}

tw_value tw_render(tw_drawer *drawer, const tw_template *template) {
  size_t start = drawer->out.length;
  tw_print_template(drawer, template);
  return take_output(drawer, start, TW_HINT_COLLAPSED);
}

TW_APART tw_value tw_capture(tw_drawer *drawer, const tw_term *body) {
  size_t start = drawer->out.length;
  bool outer_capturing = drawer->capturing;
  drawer->capturing = true;
  run(drawer, body);
  drawer->capturing = outer_capturing;
  return take_output(drawer, start, 0);
}
