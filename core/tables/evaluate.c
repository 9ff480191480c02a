/* Gives the value of a template's expressions. */
#include "tables/drawer.h"

static _Noreturn void fail_on_variable(tw_drawer *drawer, const tw_term *term) {
  const tw_names *names = &drawer->scope.generator->slots;
  tw_text name = names->items[term->slot].text;
  tw_suggestion nearest = tw_suggestion_for(name);
  for (uint32_t slot = 0; slot < names->count; slot++)
    if (drawer->scope.slots[slot].type != TW_UNDEFINED) tw_suggestion_offer(&nearest, names->items[slot].text);
  drawer->term = term;
  tw_generation_failed(&drawer->scratch,
                       TW_FAULT("variable-undefined", "variable \"{name:%s}\" is not defined{meant:%s}",
                                "set \"{name}\" first, or give it a |default"),
                       name.bytes, nearest.name);
}

static tw_value evaluate_constant(tw_drawer *drawer, const tw_term *term) {
  (void)drawer;
  return term->value;
}

/* tw_evaluate has found that it has no value. */
static tw_value evaluate_variable(tw_drawer *drawer, const tw_term *term) { fail_on_variable(drawer, term); }

TW_NOINLINE static _Noreturn void fail_on_key(tw_arena *arena, tw_value subject, tw_value key) {
  tw_text name = tw_to_text(arena, key);
  tw_value fields = subject.type == TW_ENTRY ? tw_as_entry(subject)->fields : subject;
  tw_suggestion nearest = tw_suggestion_for(name);
  for (uint32_t index = 0; fields.type == TW_MAP && index < fields.length; index++)
    tw_suggestion_offer(&nearest, tw_string_text(fields.as.pairs[index].key));
  if (subject.type == TW_ENTRY)
    tw_generation_failed(arena,
                         TW_FAULT("field-unknown", "entry \"{entry:%.*s}\" has no field \"{field:%.*s}\"{meant:%s}",
                                  "give every entry that field, or use |default"),
                         TW_SHOW(tw_to_text(arena, subject)), TW_SHOW(name), nearest.name);
  if (subject.type == TW_STRING)
    tw_generation_failed(arena,
                         TW_FAULT("field-of-text",
                                  "text has no field \"{field:%.*s}\"; a var, a field or a filter keeps only an "
                                  "entry's text, but {%% set %%} keeps the entry",
                                  "keep the entry in a variable with the set tag"),
                         TW_SHOW(name));
  if (subject.type == TW_SEQUENCE)
    tw_generation_failed(arena,
                         TW_FAULT("item-absent", "a list of {length:%u} has no item \"{item:%.*s}\"",
                                  "count its items from 0, or use |default"),
                         subject.length, TW_SHOW(name));
  tw_generation_failed(arena,
                       TW_FAULT("field-unknown", "{found:%s} has no key \"{field:%.*s}\"{meant:%s}",
                                "name a key that it has, or use |default"),
                       tw_type_name(subject.type), TW_SHOW(name), nearest.name);
}

static tw_value look_up(tw_drawer *drawer, const tw_term *term, tw_value subject, tw_value *key) {
  *key = tw_evaluate(drawer, term->parts[1]);
  drawer->term = term;
  return tw_look_up(&drawer->scratch, subject, *key, term->dotted);
}

TW_NOINLINE static tw_value require_part(tw_drawer *drawer, const tw_term *term, tw_value subject) {
  tw_value key, found = look_up(drawer, term, subject, &key);
  if (found.type == TW_UNDEFINED) fail_on_key(&drawer->scratch, subject, key);
  return found;
}

TW_NOINLINE static tw_value search_fields(tw_drawer *drawer, const tw_term *term, tw_value subject) {
  tw_value fields = subject.type == TW_ENTRY ? tw_as_entry(subject)->fields : subject;
  bool is_plain = term->names_field && subject.length < TW_LONG_WALK;
  const tw_value *field = is_plain ? tw_map_find(fields, tw_string_text(term->parts[1]->value)) : NULL;
  return field ? *field : require_part(drawer, term, subject);
}

TW_NOINLINE static tw_value evaluate_access(tw_drawer *drawer, const tw_term *term) {
  return search_fields(drawer, term, tw_evaluate(drawer, term->parts[0]));
}

/* A field of a variable, which is most often in its likely place. Its name has at most eight bytes. */
static tw_value evaluate_field(tw_drawer *drawer, const tw_term *term) {
  const tw_value *fields = &drawer->scope.slots[term->slot], *name = &term->value;
  if (fields->type == TW_ENTRY) fields = &tw_as_entry(*fields)->fields;
  if (fields->type != TW_MAP || term->likely_place >= fields->length || fields->length >= TW_LONG_WALK)
    return evaluate_access(drawer, term);
  const tw_pair *likely = &fields->as.pairs[term->likely_place];
  if (likely->key.length != name->length || tw_short_bytes(tw_string_text(likely->key)) != term->as.short_name)
    return evaluate_access(drawer, term);
  return likely->value;
}

TW_NOINLINE static tw_value evaluate_leniently(tw_drawer *drawer, const tw_term *term) {
  if (term->kind == TW_TERM_VARIABLE) return drawer->scope.slots[term->slot];
  if (term->kind != TW_TERM_ACCESS) return tw_evaluate(drawer, term);
  tw_value subject = evaluate_leniently(drawer, term->parts[0]), key;
  return subject.type == TW_UNDEFINED ? subject : look_up(drawer, term, subject, &key);
}

static tw_value evaluate_lenient(tw_drawer *drawer, const tw_term *term) {
  return evaluate_leniently(drawer, term->parts[0]);
}

static tw_value evaluate_spread(tw_drawer *drawer, const tw_term *term) {
  tw_value collection = tw_evaluate(drawer, term->parts[0]);
  drawer->term = term;
  if (!tw_is_collection(collection))
    tw_generation_failed(&drawer->scratch,
                         TW_FAULT("type-wrong", "\"...\" needs a list or a map, not {found:%s}", "remove \"...\""),
                         tw_type_name(collection.type));
  return collection;
}

static tw_value evaluate_sequence(tw_drawer *drawer, const tw_term *term) {
  tw_items items = {0};
  for (uint32_t index = 0; index < term->count; index++) {
    tw_value value = tw_evaluate(drawer, term->parts[index]);
    if (term->parts[index]->kind != TW_TERM_SPREAD)
      tw_items_add(&drawer->scratch, &items, value);
    else
      for (uint32_t at = 0; at < value.length; at++) tw_items_add(&drawer->scratch, &items, tw_value_at(value, at));
  }
  return tw_items_value(items);
}

static tw_value evaluate_hash(tw_drawer *drawer, const tw_term *term) {
  tw_hash hash = {0};
  for (uint32_t index = 0; index < term->count; index += 2) {
    const tw_term *key_term = term->parts[index];
    tw_value key = key_term ? tw_evaluate(drawer, key_term) : tw_null();
    tw_value value = tw_evaluate(drawer, term->parts[index + 1]);
    drawer->term = term;
    if (key_term) tw_hash_set(&drawer->scratch, &hash, key, value);
    for (uint32_t at = 0; !key_term && at < value.length; at++)
      tw_hash_set(&drawer->scratch, &hash, value.type == TW_MAP ? value.as.pairs[at].key : tw_integer(at),
                  tw_value_at(value, at));
  }
  return tw_pairs_value(hash.pairs);
}

static tw_value evaluate_or_blank(tw_drawer *drawer, const tw_term *term) {
  return term ? tw_evaluate(drawer, term) : tw_word("");
}

static tw_value evaluate_branching(tw_drawer *drawer, const tw_term *term) {
  tw_value first = tw_evaluate(drawer, term->parts[0]);
  const tw_term *second = term->parts[1];
  switch (term->kind) {
  case TW_TERM_COALESCE: return tw_is_absent(first) ? tw_evaluate(drawer, second) : first;
  case TW_TERM_DEFAULT: return tw_is_empty(first) ? evaluate_or_blank(drawer, second) : first;
  case TW_TERM_AND: return tw_boolean(tw_is_truthy(first) && tw_is_truthy(tw_evaluate(drawer, second)));
  default: return tw_boolean(tw_is_truthy(first) || tw_is_truthy(tw_evaluate(drawer, second)));
  }
}

static tw_value evaluate_conditional(tw_drawer *drawer, const tw_term *term) {
  tw_value condition = tw_evaluate(drawer, term->parts[0]);
  bool holds = condition.type == TW_BOOLEAN ? condition.as.boolean : tw_is_truthy(condition);
  const tw_term *result = term->parts[holds ? 1 : 2];
  return result ? tw_evaluate(drawer, result) : holds ? condition : tw_word("");
}

static bool is_spaced_text(tw_value value) { return value.type == TW_STRING && value.hints & TW_HINT_SPACED; }

static bool has_spaced_text(tw_value value) {
  for (uint32_t index = 0; value.type == TW_SEQUENCE && index < value.length; index++)
    if (is_spaced_text(value.as.items[index])) return true;
  return is_spaced_text(value);
}

/* Text that a call builds from text which keeps its spacing keeps its own. */
static tw_value with_spacing(tw_value result, bool is_spaced) {
  if (is_spaced && result.type == TW_STRING) result.hints = TW_HINT_SPACED;
  return result;
}

/* Nearly every builtin reads the whole of a text. Those that search a collection charge for it themselves. */
TW_INLINE tw_value run_builtin(tw_drawer *drawer, const tw_term *term, const tw_value *arguments, uint32_t count) {
  drawer->term = term;
  for (uint32_t index = 0; index < count; index++)
    if (TW_RARELY(arguments[index].length >= TW_LONG_WALK) && arguments[index].type == TW_STRING)
      tw_charge_walk(&drawer->scratch, arguments[index].length);
  if (!TW_RARELY(drawer->has_lines)) return term->as.builtin->run(drawer, term, arguments);
  bool is_spaced = false;
  for (uint32_t index = 0; index < count; index++) is_spaced |= has_spaced_text(arguments[index]);
  return with_spacing(term->as.builtin->run(drawer, term, arguments), is_spaced);
}

static tw_value call_builtin(tw_drawer *drawer, const tw_term *term) {
  tw_value arguments[TW_MOST_PARAMETERS];
  for (uint32_t index = 0; index < term->count; index++)
    arguments[index] = term->parts[index] ? tw_evaluate(drawer, term->parts[index]) : tw_undefined();
  return run_builtin(drawer, term, arguments, term->count);
}

TW_NOINLINE tw_value tw_operate(tw_drawer *drawer, const tw_term *term, tw_value left, tw_value right) {
  return run_builtin(drawer, term, (tw_value[]){left, right}, 2);
}

static tw_value call_operator(tw_drawer *drawer, const tw_term *term) {
  tw_value left = tw_evaluate(drawer, term->parts[0]);
  return run_builtin(drawer, term, (tw_value[]){left, tw_evaluate(drawer, term->parts[1])}, 2);
}

static tw_value evaluate_pick(tw_drawer *drawer, const tw_term *term) {
  drawer->term = term;
  return tw_entry_value(tw_pick_plainly(drawer, term->target.list));
}

static tw_value describe_entry(tw_drawer *drawer, tw_value subject, tw_value text) {
  tw_arena *arena = &drawer->scratch;
  bool is_entry = subject.type == TW_ENTRY;
  tw_pairs about = {0};
  tw_put(arena, &about, "text", text);
  tw_put(arena, &about, "fields", is_entry ? tw_as_entry(subject)->fields : tw_map(NULL, 0));
  tw_put(arena, &about, "tags", is_entry ? tw_as_entry(subject)->tags : tw_map(NULL, 0));
  tw_put(arena, &about, "gender", tw_attribute(subject, "gender"));
  tw_put(arena, &about, "number", tw_attribute(subject, "number"));
  tw_put(arena, &about, "locale", tw_string(tw_grammar_locale(drawer->scope.generator->grammar)));
  return tw_pairs_value(about);
}

static tw_value filter_subject(tw_drawer *drawer, const tw_extension *filter, tw_value subject) {
  tw_value text = tw_string(tw_require_text(&drawer->scratch, subject, filter->name.bytes));
  return filter->takes_entry ? describe_entry(drawer, subject, text) : text;
}

static tw_value call_plugin(tw_drawer *drawer, const tw_term *term) {
  const tw_extension *extension = term->as.extension;
  tw_value *arguments = TW_NEW_ARRAY(&drawer->scratch, tw_value, term->count);
  bool is_spaced = false;
  for (uint32_t index = 0; index < term->count; index++) {
    tw_value value = tw_evaluate(drawer, term->parts[index]);
    is_spaced |= drawer->has_lines && has_spaced_text(value);
    drawer->term = term;
    arguments[index] = index == 0 && extension->kind == TW_FILTER ? filter_subject(drawer, extension, value)
                                                                  : tw_to_plain(&drawer->scratch, value);
  }
  drawer->term = term;
  tw_spend_step(drawer);
  tw_call call = tw_drawer_call(drawer, extension);
  tw_call_run(&call, arguments, term->count);
  if (extension->kind == TW_FILTER && call.value.type == TW_NULL)
    tw_call_blame(&call, TW_FAULT("result-missing", "it returned nothing", ""));
  return with_spacing(call.value, is_spaced);
}

static tw_value evaluate_generate(tw_drawer *drawer, const tw_term *term) {
  drawer->term = term;
  return tw_generate(drawer, term->target.generator, tw_map(NULL, 0), NULL);
}

static tw_value evaluate_capture(tw_drawer *drawer, const tw_term *term) { return tw_capture(drawer, term->parts[0]); }

tw_evaluator tw_evaluator_for(const tw_term *term) {
  switch (term->kind) {
  case TW_TERM_VARIABLE: return evaluate_variable;
  case TW_TERM_SIFTED_PICK: return tw_pick_through_sieve;
  case TW_TERM_PICK: return evaluate_pick;
  case TW_TERM_GENERATE: return evaluate_generate;
  case TW_TERM_BUILTIN: return call_builtin;
  case TW_TERM_OPERATOR:
    return tw_evaluator_of_operator(term->as.builtin) ? tw_evaluator_of_operator(term->as.builtin) : call_operator;
  case TW_TERM_PLUGIN: return call_plugin;
  case TW_TERM_ACCESS: return term->value.length ? evaluate_field : evaluate_access;
  case TW_TERM_LENIENT: return evaluate_lenient;
  case TW_TERM_SEQUENCE: return evaluate_sequence;
  case TW_TERM_HASH: return evaluate_hash;
  case TW_TERM_SPREAD: return evaluate_spread;
  case TW_TERM_CAPTURE: return evaluate_capture;
  case TW_TERM_CONDITIONAL: return evaluate_conditional;
  case TW_TERM_COALESCE:
  case TW_TERM_DEFAULT:
  case TW_TERM_AND:
  case TW_TERM_OR: return evaluate_branching;
  default: return evaluate_constant;
  }
}
