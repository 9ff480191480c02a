#include "tables/state.h"

#include "base/number.h"
#include "base/unicode.h"
#include "tables/coercion.h"
#include "tables/spacing.h"
#include <inttypes.h>

enum { MOST_VALUES_SHOWN = 40 };

/* Two spellings of one allowed value have the same key. */
static tw_text key_of(tw_arena *arena, tw_text text) { return tw_lower(arena, tw_text_trim(text)); }

static void load_values(tw_loader *loader, tw_state_rule *rule, const tw_node *values) {
  TW_EACH_CHILD(node, values) {
    tw_text text = tw_table_name(node);
    tw_text key = key_of(&loader->scratch, text);
    if (tw_names_get(&rule->values, key))
      tw_reject(loader->context, node,
                TW_FAULT("value-duplicate", "\"{value:%.*s}\" is among the values twice; letter case does not count",
                         "remove one of the two"),
                TW_SHOW(text));
    tw_text *spelling = TW_NEW(loader->arena, tw_text);
    *spelling = tw_arena_copy(loader->arena, text);
    tw_names_put(loader->arena, &rule->values, key, spelling);
  }
}

const tw_state_rule *tw_load_state_rule(tw_loader *loader, const tw_node *declaration) {
  const tw_node *values = tw_child(declaration, "values");
  const tw_node *min = tw_child(declaration, "min"), *max = tw_child(declaration, "max");
  if ((!values && !min && !max) || tw_has_faulty_child(declaration) || tw_has_faulty_child(values)) return NULL;
  tw_state_rule *rule = TW_NEW(loader->arena, tw_state_rule);
  rule->min = min ? tw_integer_of(min) : INT64_MIN;
  rule->max = max ? tw_integer_of(max) : INT64_MAX;
  if (max && rule->max < rule->min) tw_reject(loader->context, max, TW_SMALL_FAULT(max, rule->min, rule->max));
  if (values) load_values(loader, rule, values);
  return rule;
}

static bool read_whole_number(tw_text text, int64_t *integer) {
  tw_value number;
  if (!text.length || tw_read_number(text, &number) != text.length) return false;
  if (number.type == TW_NUMBER) number = tw_simplest_number(number.as.number);
  if (number.type != TW_INTEGER) return false;
  *integer = number.as.integer;
  return true;
}

/* `text` as the rule spells it, or null if the rule does not allow it. */
static tw_value allowed_spelling(tw_arena *arena, const tw_state_rule *rule, tw_text text) {
  if (rule->values.count) {
    const tw_text *spelling = tw_names_get(&rule->values, key_of(arena, text));
    return spelling ? tw_with_hints(*spelling) : tw_null();
  }
  int64_t integer;
  if (!read_whole_number(tw_text_trim(text), &integer) || integer < rule->min || integer > rule->max) return tw_null();
  return tw_with_hints(tw_to_text(arena, tw_integer(integer)));
}

static tw_text describe_rule(tw_arena *arena, const tw_state_rule *rule) {
  if (!rule->values.count) {
    if (rule->max == INT64_MAX) return tw_arena_print(arena, "a whole number from %" PRId64, rule->min);
    if (rule->min == INT64_MIN) return tw_arena_print(arena, "a whole number up to %" PRId64, rule->max);
    return tw_arena_print(arena, "a whole number from %" PRId64 " to %" PRId64, rule->min, rule->max);
  }
  tw_buffer out = tw_buffer_make(arena);
  for (uint32_t index = 0; index < rule->values.count && index < MOST_VALUES_SHOWN; index++) {
    const tw_text *spelling = rule->values.items[index].item;
    tw_buffer_add(&out, tw_arena_print(arena, "%s\"%s\"", index ? ", " : "one of ", spelling->bytes));
  }
  if (rule->values.count > MOST_VALUES_SHOWN)
    tw_buffer_add(&out, tw_arena_print(arena, " and %u more", rule->values.count - MOST_VALUES_SHOWN));
  return tw_buffer_text(&out);
}

tw_value tw_require_allowed(tw_arena *arena, const tw_state_value *declared, tw_text text, const char *code,
                            tw_position position) {
  tw_value allowed = allowed_spelling(arena, declared->rule, text);
  if (allowed.type != TW_NULL) return allowed;
  tw_suggestion nearest = tw_suggestion_for(text);
  TW_EACH(const tw_name, value, declared->rule->values) tw_suggestion_offer(&nearest, *(const tw_text *)value->item);
  tw_text rule = describe_rule(arena, declared->rule);
  tw_raise(arena->context, code, position,
           TW_FAULT("state-not-allowed",
                    "state value \"{state:%.*s}\" must be {expected:%.*s}, not \"{found:%.*s}\"{meant:%s}",
                    "make it {expected}"),
           TW_SHOW(declared->name), TW_SHOW(rule), TW_SHOW(text), nearest.name);
}

const tw_state_value *tw_find_state_value(const tw_generator *generator, tw_text name) {
  TW_EACH(const tw_state_value, declared, generator->state) {
    if (tw_text_equal(declared->name, name)) return declared;
  }
  return NULL;
}

tw_value tw_read_draw_state(tw_arena *arena, tw_value state) {
  if (state.type != TW_NULL && !tw_passes_for_map(state))
    tw_raise(arena->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("type-wrong", "the state must be a map, not {found:%s}", "make it a map"),
             tw_type_name(state.type));
  if (state.length > TW_MOST_STATE_VALUES)
    tw_raise(arena->context, "InvalidDefinition", TW_NOWHERE,
             TW_FAULT("items-too-many", "a state has at most {most:%d} values", "remove some"), TW_MOST_STATE_VALUES);
  tw_hash texts = {0};
  for (uint32_t index = 0; index < state.length; index++) {
    tw_pair pair = state.as.pairs[index];
    bool scalar = pair.value.type != TW_NULL && !tw_is_collection(pair.value);
    tw_text text = scalar ? tw_to_text(arena, pair.value) : (tw_text){0};
    if (!scalar || tw_utf8_count(text) > TW_LONGEST_STATE_VALUE)
      tw_raise(
          arena->context, "InvalidDefinition", TW_NOWHERE,
          TW_FAULT("state-invalid",
                   "state value \"{state:%.*s}\" must be text of at most {most:%d} characters, a number or a boolean",
                   "shorten it, or make it one of those"),
          TW_SHOW(tw_string_text(pair.key)), TW_LONGEST_STATE_VALUE);
    tw_value given = tw_string(text);
    given.hints = TW_HINT_GIVEN;
    tw_hash_set(arena, &texts, pair.key, given);
  }
  return tw_pairs_value(texts.pairs);
}

static _Noreturn void refuse_name(tw_arena *arena, const tw_generator *generator, tw_text name) {
  tw_suggestion nearest = tw_nearest_name(name, &generator->previous_names);
  tw_buffer known = tw_buffer_make(arena);
  TW_EACH(const tw_state_value, declared, generator->state) {
    tw_suggestion_offer(&nearest, declared->name);
    tw_buffer_add(&known, tw_arena_print(arena, "%s\"%.*s\"", known.length ? ", " : "", TW_SHOW(declared->name)));
  }
  tw_raise(arena->context, "UnknownName", TW_NOWHERE,
           TW_FAULT("state-unknown",
                    "{generator:%.*s} has no state value \"{state:%.*s}\" (it has {known:%s}){meant:%s}",
                    "leave it out, or declare it under \"state\""),
           TW_SHOW(generator->name), TW_SHOW(name), known.length ? tw_buffer_terminate(&known) : "none", nearest.name);
}

/* Null for a remembered value that is to be dropped. */
static tw_value accept_value(tw_arena *arena, const tw_generator *generator, tw_pair pair) {
  tw_text name = tw_string_text(pair.key), text = tw_string_text(pair.value);
  bool is_given = pair.value.hints & TW_HINT_GIVEN;
  const tw_state_value *declared = tw_find_state_value(generator, name);
  bool is_read =
      declared || generator->reads_any_previous || tw_names_find(&generator->previous_names, name) != TW_NONE;
  if (!is_read && is_given) refuse_name(arena, generator, name);
  if (!is_read) return tw_null();
  if (!declared || !declared->rule) return tw_with_hints(text);
  if (is_given) return tw_require_allowed(arena, declared, text, "InvalidDefinition", TW_NOWHERE);
  return allowed_spelling(arena, declared->rule, text);
}

tw_value tw_starting_state(tw_arena *arena, const tw_generator *generator, tw_value state, tw_items *warnings) {
  tw_pairs accepted = {0};
  for (uint32_t index = 0; index < state.length; index++) {
    tw_pair pair = state.as.pairs[index];
    tw_value value = accept_value(arena, generator, pair);
    if (value.type != TW_NULL)
      tw_pairs_add(arena, &accepted, tw_string_text(pair.key), value);
    else if (warnings)
      tw_items_add(arena, warnings,
                   tw_warning(arena, TW_NOWHERE,
                              TW_FAULT("state-dropped",
                                       "{generator:%.*s} does not take the saved state value {state:%.*s} = "
                                       "\"{value:%.*s}\", which is dropped",
                                       ""),
                              TW_SHOW(generator->name), TW_SHOW(tw_string_text(pair.key)),
                              TW_SHOW(tw_string_text(pair.value))));
  }
  return tw_pairs_value(accepted);
}
