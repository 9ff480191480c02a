/* Holds a document to a table of fields. format.h has the contract. */
#include "base/number.h"
#include "document/positioned_tree.h"
#include "format/format.h"
#include "index/index.h"
#include <math.h>

#define EACH_FIELD(field, fields) for (const tw_field_spec *field = (fields); field && field->key.length; field++)

enum {
  /* Aliases can repeat one fault a million times. Past this many, errors are no longer sifted, so that the limit on
   * errors stops the load, and warnings are no longer looked for. */
  MOST_REPEATS = 2000,
  /* In a larger map, a field is suggested without a search for whether the map already has it. */
  MOST_KEYS_SEARCHED = 100,
};

/* Whether this validator has already had this message at this place, as it may through an alias. */
static bool is_repeat(tw_validator *validator, const tw_error *diagnostic) {
  uint32_t count = validator->said.count;
  tw_text key = tw_arena_print(validator->scratch, "%s:%u:%u:%s", diagnostic->file ? diagnostic->file : "",
                               diagnostic->line, diagnostic->column, diagnostic->message);
  if (tw_names_intern(validator->scratch, &validator->said, key) == count) return false;
  validator->repeats++;
  return true;
}

/* An error that was dismissed must be said again, or a faulty node would pass without one. */
static bool still_stands(const tw_context *context, const tw_error *made) {
  for (const tw_error *error = context->first_error; error; error = error->next)
    if (error->line == made->line && error->column == made->column && strcmp(error->message, made->message) == 0)
      return true;
  return false;
}

/* ---- What the index is told, so that `talewick check` can judge it for the stock player ---- */

static bool is_indexing(const tw_validator *validator) { return validator->scratch->context->index != NULL; }

static void index_node(tw_validator *validator, const tw_node *node, const char *role) {
  if (!role || !is_indexing(validator)) return;
  tw_text name = node->value.type == TW_STRING ? tw_string_text(node->value) : (tw_text){0};
  tw_index_entry *use = tw_index_use(validator->scratch->context, "art", name, role, node->position);
  tw_entry_set_text(use, "key", node->key);
  if (tw_is_collection(node->value)) tw_entry_set(use, "tree", tw_positioned_tree(validator->scratch, node));
}

static void index_fault(tw_validator *validator, tw_position position, const tw_error *fault) {
  tw_index_entry *use = tw_index_use(validator->scratch->context, "art", tw_text_of(fault->message), "fault", position);
  if (fault->fix) tw_entry_set_text(use, "fix", tw_text_of(fault->fix));
}

/* ---- Complaints ---- */

/* NULL if nothing was added. */
static tw_error *complain_list(tw_validator *validator, const char *code, tw_position position, const char *format,
                               va_list arguments) {
  if (validator->is_lenient && !validator->is_for_player) return NULL;
  tw_context *context = validator->scratch->context;
  tw_error made = tw_make_diagnostic(validator->scratch, code, position, format, arguments);
  if (validator->is_for_player) {
    index_fault(validator, position, &made);
    return NULL;
  }
  if (is_repeat(validator, &made) && validator->repeats < MOST_REPEATS && still_stands(context, &made)) return NULL;
  return tw_complain_list(context, code, position, format, arguments);
}

/* Not checked as printf, since a table's own fault may leave its argument unused. */
static void complain(tw_validator *validator, tw_position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  complain_list(validator, "InvalidDefinition", position, format, arguments);
  va_end(arguments);
}

TW_PRINTF(3, 4)
static tw_error *complain_of_name(tw_validator *validator, tw_position position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_error *error = complain_list(validator, "UnknownName", position, format, arguments);
  va_end(arguments);
  return error;
}

TW_PRINTF(3, 4) static void warn(tw_validator *validator, const tw_node *stray, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_error made = tw_make_diagnostic(validator->scratch, NULL, tw_key_position(stray), format, arguments);
  va_end(arguments);
  if (validator->is_for_player)
    index_fault(validator, tw_key_position(stray), &made);
  else if (validator->warn && !is_repeat(validator, &made))
    validator->warn(validator->user, tw_diagnostic_event(validator->scratch, "warning", &made));
}

static tw_node *copy_of(tw_validator *validator, const tw_node *node) {
  tw_node *copy = TW_NEW(validator->scratch, tw_node);
  *copy = *node;
  return copy;
}

/* The faulty node that stands for `node`. */
static tw_node *spoil(tw_validator *validator, const tw_node *node) {
  tw_node *faulty = copy_of(validator, node);
  faulty->value = (tw_value){.type = TW_NULL, .hints = TW_NODE_REPORTED};
  faulty->written = tw_text_of("");
  faulty->children = NULL;
  return faulty;
}

/* The same, with `map` for its remains. */
static const tw_node *spoil_map(tw_validator *validator, const tw_node *map) {
  tw_node *faulty = spoil(validator, map), *remains = copy_of(validator, map);
  remains->value = (tw_value){.type = TW_MAP, .hints = TW_NODE_REPORTED, .length = map->value.length};
  faulty->children = remains;
  return faulty;
}

#define REFUSE(validator, node, ...) (complain(validator, (node)->position, __VA_ARGS__), spoil(validator, node))

static const tw_node *refuse_with(tw_validator *validator, const tw_node *node, const char *fault) {
  return REFUSE(validator, node, fault, tw_arena_copy(validator->scratch, node->key).bytes);
}

static const tw_node *refuse_type(tw_validator *validator, const tw_node *node, tw_type wanted) {
  return REFUSE(validator, node, TW_TYPE_FAULT(node, wanted));
}

/* Scalars. */

static const tw_node *check_text(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  if (node->value.type != TW_STRING) return refuse_type(validator, node, TW_STRING);
  if (node->value.length < type->least) return refuse_with(validator, node, type->fault);
  tw_text text = tw_string_text(node->value);
  if (!type->words || tw_text_among(text, type->words) >= 0) return node;
  tw_suggestion nearest = tw_nearest_word(text, type->words);
  return REFUSE(validator, node, TW_WORD_FAULT(type->noun, text, nearest.name));
}

static const tw_node *check_boolean(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  if (node->value.type != TW_BOOLEAN) return refuse_type(validator, node, TW_BOOLEAN);
  if (type->kind == TW_TYPE_BOOLEAN || node->value.as.boolean) return node;
  const char *usual = TW_FAULT("true-needed", "\"{key:%s}\" must be true", "make it true, or remove it");
  return refuse_with(validator, node, type->fault ? type->fault : usual);
}

static const tw_node *refuse_range(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  if (type->fault) return refuse_with(validator, node, type->fault);
  bool is_small = tw_as_double(node->value) < type->least;
  if (type->kind == TW_TYPE_INTEGER && is_small)
    return REFUSE(validator, node, TW_SMALL_FAULT(node, (int64_t)type->least, tw_integer_of(node)));
  if (type->kind == TW_TYPE_INTEGER)
    return REFUSE(validator, node, TW_LARGE_FAULT(node, (int64_t)type->most, tw_integer_of(node)));
  tw_digits bound = tw_format_rounded(is_small ? type->least : type->most);
  return REFUSE(
      validator, node,
      is_small ? TW_FAULT("number-too-small", TW_SUBJECT " must be at least {least:%.*s}", "make it at least {least}")
               : TW_FAULT("number-too-large", TW_SUBJECT " must be at most {most:%.*s}", "make it at most {most}"),
      TW_SUBJECT_OF(node), TW_SHOW(tw_digits_text(&bound)));
}

static const tw_node *check_number(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  tw_value value = node->value.type == TW_NUMBER ? tw_simplest_number(node->value.as.number) : node->value;
  if (type->kind == TW_TYPE_INTEGER && value.type != TW_INTEGER) return refuse_type(validator, node, TW_INTEGER);
  if (!tw_is_numeric(value)) return refuse_type(validator, node, TW_NUMBER);
  double number = tw_as_double(value);
  if (!isfinite(number)) return REFUSE(validator, node, TW_FINITE_FAULT(node));
  if (number < type->least || number > type->most || (type->excludes_least && number == type->least))
    return refuse_range(validator, node, type);
  return node;
}

static const tw_node *check_scalar(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  const char *what = type->noun ? type->noun : "this";
  if (tw_is_collection(node->value))
    return REFUSE(
        validator, node,
        TW_FAULT("type-wrong", "{what:%s} must be text or a number, not {found:%s}", "make it text or a number"), what,
        tw_type_name(node->value.type));
  if (node->value.type != TW_NULL) return node;
  if (type->fault) return refuse_with(validator, node, type->fault);
  return REFUSE(validator, node,
                TW_FAULT("value-missing", "{what:%s} cannot be null or left empty; put it in quotes if it is text",
                         "put it in quotes if it is text"),
                what);
}

/* Lists and tuples. */

/* A collection that is being checked. It is copied when one of its children first changes. */
typedef struct draft {
  const tw_node *node;
  tw_node *children;
} draft;

static void put_child(tw_validator *validator, draft *parent, uint32_t index, const tw_node *child) {
  if (child == &parent->node->children[index]) return;
  if (!parent->children) {
    tw_node *copy = copy_of(validator, parent->node);
    size_t size = copy->value.length * sizeof(tw_node);
    parent->children = memcpy(tw_arena_take(validator->scratch, size), copy->children, size);
    copy->children = parent->children;
    parent->node = copy;
  }
  parent->children[index] = *child;
}

static void complain_of_missing(tw_validator *validator, const tw_node *map, tw_text key, const tw_node *misspelt) {
  if (misspelt)
    complain(validator, tw_key_position(misspelt), TW_MISSPELT_FAULT(key.bytes, misspelt));
  else
    complain(validator, map->position, TW_MISSING_FAULT(key.bytes));
}

static const tw_node *check_id(tw_validator *validator, const tw_node *member, const char *fault) {
  if (!tw_passes_for_map(member->value)) return member;
  const tw_node *id = tw_any_child(member, "id");
  if (tw_node_is(id, TW_STRING)) return member;
  if (id && id->value.type != TW_NULL)
    refuse_type(validator, id, TW_STRING);
  else if (!tw_is_faulty(id) && fault[0])
    complain(validator, member->position, fault);
  else if (!tw_is_faulty(id))
    complain_of_missing(validator, member, tw_text_of("id"), tw_misspelt_child(member, "id"));
  return spoil_map(validator, member);
}

static const tw_node *check_list(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  if (node->value.type != TW_SEQUENCE) return refuse_type(validator, node, TW_SEQUENCE);
  const char *usual = TW_FAULT("list-too-short", "\"{key:%s}\" is empty", "fill it in, or remove it");
  if (node->value.length < type->least) return refuse_with(validator, node, type->fault ? type->fault : usual);
  draft list = {.node = node};
  for (uint32_t index = 0; index < node->value.length; index++) {
    const tw_node *member = tw_validate(validator, &list.node->children[index], type->item);
    put_child(validator, &list, index, type->id_fault ? check_id(validator, member, type->id_fault) : member);
  }
  return list.node;
}

static const tw_node *refuse_tuple(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  if (type->fault) return refuse_with(validator, node, type->fault);
  const char *parts = type->fields->key.bytes;
  EACH_FIELD(part, type->fields + 1) parts = tw_arena_print(validator->scratch, "%s, %s", parts, part->key.bytes).bytes;
  return REFUSE(validator, node, TW_FAULT("tuple-wrong", "\"{key:%.*s}\" takes [{parts:%s}]", "write [{parts}]"),
                TW_SHOW(node->key), parts);
}

static const tw_node *check_tuple(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  uint32_t count = 0;
  while (type->fields[count].type) count++;
  if (node->value.type != TW_SEQUENCE || node->value.length != count) return refuse_tuple(validator, node, type);
  bool is_whole = true;
  for (uint32_t index = 0; index < count; index++)
    is_whole &= !tw_is_faulty(tw_validate(validator, &node->children[index], type->fields[index].type));
  return is_whole ? node : spoil(validator, node);
}

/* Maps. */

/* A map that is being checked. Its fields are those of its case, the case's own key, and those of its type. */
typedef struct map_check {
  tw_validator *validator;
  draft map;
  const tw_type_spec *type, *with; /* `with` is never NULL */
  const tw_field_spec *chosen;
  bool is_closed, has_unknown_key;
} map_check;

static const tw_field_spec *find_in(const tw_field_spec *fields, tw_text key) {
  EACH_FIELD(field, fields) {
    if (field->key.length == key.length && field->key.bytes[0] == key.bytes[0] && tw_text_equal(field->key, key))
      return field;
  }
  return NULL;
}

static const tw_field_spec *find_field(const map_check *check, tw_text key) {
  if (check->chosen && !check->type->tag && tw_text_equal(check->chosen->key, key)) return check->chosen;
  const tw_field_spec *field = find_in(check->with->fields, key);
  return field ? field : find_in(check->type->fields, key);
}

/* The field if it has a value, even a faulty one. */
static const tw_node *given(const tw_node *map, tw_text key) {
  TW_EACH_CHILD(child, map) {
    if (tw_text_equal(child->key, key)) return child->value.type != TW_NULL || tw_is_faulty(child) ? child : NULL;
  }
  return NULL;
}

const tw_field_spec *tw_case_of(const tw_type_spec *type, const tw_node *map) {
  if (type->tag) {
    const tw_node *tag = tw_child(map, type->tag);
    return tw_node_is(tag, TW_STRING) ? find_in(type->cases, tw_string_text(tag->value)) : NULL;
  }
  const tw_field_spec *first = NULL;
  TW_EACH_CHILD(child, tw_node_is(map, TW_MAP) ? map : NULL) {
    const tw_field_spec *found = find_in(type->cases, child->key);
    if (!found || (child->value.type == TW_NULL && !tw_is_faulty(child))) continue;
    if (type->goes_by_written_order) return found;
    if (!first || found < first) first = found;
  }
  return first;
}

static tw_suggestion nearest_case(const tw_type_spec *type, tw_text word) {
  tw_suggestion nearest = tw_suggestion_for(word);
  EACH_FIELD(each, type->cases) tw_suggestion_offer(&nearest, each->key);
  return nearest;
}

static void complain_of_tag(tw_validator *validator, const tw_node *map, const tw_type_spec *type) {
  const tw_node *tag = given(map, tw_text_of(type->tag));
  if (!tag) {
    complain_of_missing(validator, map, tw_text_of(type->tag), tw_misspelt_child(map, type->tag));
  } else if (tag->value.type != TW_STRING) {
    refuse_type(validator, tag, TW_STRING);
  } else {
    tw_suggestion nearest = nearest_case(type, tw_string_text(tag->value));
    complain(validator, tag->position, TW_WORD_FAULT(type->noun, nearest.word, nearest.name));
  }
}

/* The first key is blamed, unless that is a field which every case has. */
static void complain_of_case(tw_validator *validator, const tw_node *map, const tw_type_spec *type) {
  const tw_node *blamed = map->children + (map->value.length > 1 && find_in(type->fields, map->children->key));
  if (find_in(type->cases, blamed->key)) {
    complain(validator, blamed->position, TW_FAULT("value-missing", "\"{key:%.*s}\" has no value", "give it one"),
             TW_SHOW(blamed->key));
    return;
  }
  tw_suggestion nearest = nearest_case(type, blamed->key);
  bool is_prose = tw_text_find(blamed->key, tw_text_of(" ")) != TW_ABSENT;
  const char *quote = "in YAML, put a line that holds \": \" in quotes";
  tw_error *error =
      complain_of_name(validator, tw_key_position(blamed),
                       TW_FAULT("name-unknown", "unknown {kind:%s} \"{name:%.*s}\"{meant:%s}%s%s", ""), type->noun,
                       TW_SHOW(blamed->key), nearest.name, is_prose ? "; " : "", is_prose ? quote : "");
  if (error && !error->fix) error->fix = is_prose ? quote : type->unknown_fix;
}

static bool is_mistaken_for(const tw_field_spec *field, tw_text key) {
  for (const char *word = field->mistaken_as; word && *word; word += strcspn(word, " ") + 1)
    if (tw_text_equal((tw_text){word, strcspn(word, " ")}, key)) return true;
  return false;
}

/* A member of a map has its key for an id. */
static bool lacks(const tw_node *map, const tw_field_spec *field) {
  if (map->key.length && !field->type && tw_text_is(field->key, "id")) return false;
  return map->value.length > MOST_KEYS_SEARCHED || !given(map, field->key);
}

/* In an open map, only a field that it lacks can have been meant. */
static void offer_fields(const map_check *check, tw_suggestion *nearest, const tw_field_spec *fields, bool is_closed) {
  size_t length = nearest->word.length;
  EACH_FIELD(field, fields) {
    bool is_synonym = is_mistaken_for(field, nearest->word);
    size_t fewest_edits = field->key.length > length ? field->key.length - length : length - field->key.length;
    if (!is_synonym && fewest_edits >= nearest->distance) continue;
    if (field->type && field->type->kind == TW_TYPE_REFUSED) continue;
    if (!is_closed && !lacks(check->map.node, field)) continue;
    if (is_synonym) {
      memcpy(nearest->name, field->key.bytes, field->key.length + 1);
      nearest->distance = 0;
    } else {
      tw_suggestion_offer(nearest, field->key);
    }
  }
}

static tw_suggestion nearest_field(const map_check *check, tw_text key, bool is_closed) {
  tw_suggestion nearest = tw_suggestion_for(key);
  offer_fields(check, &nearest, check->with->fields, is_closed);
  offer_fields(check, &nearest, check->type->fields, is_closed);
  if (!check->chosen) offer_fields(check, &nearest, check->type->cases, is_closed);
  return nearest;
}

static void warn_of_second_case(const map_check *check, const tw_node *stray) {
  const char *first = check->chosen->key.bytes;
  if (check->type->goes_by_written_order)
    warn(check->validator, stray,
         TW_FAULT("field-ignored", "only \"{beside:%s}\" is tested here; to test \"{key:%.*s}\" too, use \"all\"",
                  "to test \"{key}\" too, put both in \"all\""),
         first, TW_SHOW(stray->key));
  else
    warn(check->validator, stray,
         TW_FAULT("field-ignored", "\"{id:%.*s}\" is ignored beside \"{beside:%s}\"; make it a {kind:%s} of its own",
                  "make it a {kind} of its own"),
         TW_SHOW(stray->key), first, check->type->noun);
}

/* Another key may be a host's or an editor's, so only one that looks like a slip is warned of. */
static void warn_if_slip(const map_check *check, const tw_node *stray) {
  const tw_type_spec *type = check->type;
  bool has_key_case = check->chosen && !type->tag && type->noun;
  if (has_key_case && find_in(type->cases, stray->key)) {
    warn_of_second_case(check, stray);
    return;
  }
  tw_suggestion nearest = nearest_field(check, stray->key, false);
  const tw_field_spec *meant = find_field(check, tw_text_of(nearest.name));
  /* The error for the missing field names the slip. */
  if (meant && meant->is_required && (!check->validator->is_lenient || check->validator->is_for_player)) return;
  bool was_for_player = check->validator->is_for_player;
  check->validator->is_for_player |= meant && meant->is_yielding;
  if (nearest.name[0] && has_key_case)
    warn(check->validator, stray, TW_FAULT("field-ignored", "\"{beside:%s}\" has no field \"{id:%.*s}\"{meant:%s}", ""),
         check->chosen->key.bytes, TW_SHOW(stray->key), nearest.name);
  else if (nearest.name[0])
    warn(check->validator, stray, TW_FAULT("field-ignored", "\"{id:%.*s}\" is ignored{meant:%s}", ""),
         TW_SHOW(stray->key), nearest.name);
  else if (check->chosen && type->misplaced && tw_text_among(stray->key, type->misplaced) >= 0)
    warn(check->validator, stray,
         TW_FAULT("field-ignored", "\"{id:%.*s}\" is ignored where the kind is \"{kind:%s}\"", "remove it, or move it"),
         TW_SHOW(stray->key), check->chosen->key.bytes);
  check->validator->is_for_player = was_for_player;
}

static bool is_closed(const map_check *check) {
  if (!check->chosen || !check->chosen->is_closed_if_bare) return check->type->openness == TW_CLOSED;
  EACH_FIELD(field, check->with->fields) {
    if (given(check->map.node, field->key)) return false;
  }
  return true;
}

/* A child that is none of the map's fields. */
static const tw_node *check_other(map_check *check, const tw_node *child) {
  const tw_type_spec *type = check->type;
  if (type->tag && tw_text_is(child->key, type->tag)) return child;
  if (type->note_prefix && tw_text_starts(child->key, tw_text_of(type->note_prefix))) return child;
  if (type->item)
    return type->skips_null && child->value.type == TW_NULL ? child : tw_validate(check->validator, child, type->item);
  if (!check->is_closed || tw_is_faulty(child)) {
    bool is_sought =
        (check->validator->warn || is_indexing(check->validator)) && check->validator->repeats < MOST_REPEATS;
    if (is_sought && child->value.type != TW_NULL) warn_if_slip(check, child);
    return child;
  }
  tw_suggestion nearest = nearest_field(check, child->key, true);
  complain(check->validator, tw_key_position(child), TW_KEY_FAULT(child->key, nearest.name));
  check->has_unknown_key = true;
  return spoil(check->validator, child);
}

static const tw_node *check_field(const map_check *check, const tw_node *child, const tw_field_spec *field) {
  tw_validator *validator = check->validator;
  if (!field->type) return child;
  if (child->value.type == TW_NULL) {
    /* YAML takes a colour that has no quotes for a comment. */
    if (field->type == &tw_colour_type || field->type->item == &tw_colour_type) index_node(validator, child, "blank");
    return child;
  }
  if (field->type->kind == TW_TYPE_REFUSED) {
    complain(validator, tw_key_position(child), field->type->fault, check->chosen ? check->chosen->key.bytes : "");
    return spoil(validator, child);
  }
  for (const char *const *other = field->excludes; other && *other; other++) {
    const tw_node *rival = given(check->map.node, tw_text_of(*other));
    if (!rival) continue;
    complain(validator, rival->position, check->type->fault);
    return spoil(validator, child);
  }
  return tw_validate(validator, child, field->type);
}

/* The key that was meant for a field which the map lacks, or NULL. */
static const tw_node *find_slip(const map_check *check, const char *key) {
  TW_EACH_CHILD(child, check->map.node) {
    if (find_field(check, child->key)) continue;
    tw_suggestion nearest = nearest_field(check, child->key, false);
    if (strcmp(nearest.name, key) == 0) return child;
  }
  return NULL;
}

static bool has_required(const map_check *check, const tw_field_spec *fields) {
  const tw_node *map = check->map.node;
  bool has_all = true;
  EACH_FIELD(field, fields) {
    if (!field->is_required) continue;
    const tw_node *child = given(map, field->key);
    has_all &= child && tw_is_present(child);
    if (child || check->has_unknown_key) continue;
    if (check->type->lone_key_fault && map->value.length == 1 && !find_field(check, map->children->key))
      complain(check->validator, map->position, check->type->lone_key_fault);
    else
      complain_of_missing(check->validator, map, field->key, find_slip(check, field->key.bytes));
  }
  return has_all;
}

static bool meets_needs(const map_check *check, const tw_type_spec *type) {
  if (!type->needs || !type->needs[0]) return true;
  const tw_node *map = check->map.node;
  uint32_t count = 0, sound = 0;
  for (const char *const *key = type->needs; *key; key++) {
    const tw_node *child = given(map, tw_text_of(*key));
    if (!child || (child->value.type == TW_BOOLEAN && !child->value.as.boolean)) continue;
    count++;
    sound += tw_is_present(child);
  }
  if (count == 1 || (count > 1 && !type->needs_only_one)) return sound > 0;
  if (!count && check->has_unknown_key) return false;
  if (type->fault)
    refuse_with(check->validator, map, type->fault);
  else
    complain_of_missing(check->validator, map, tw_text_of(type->needs[0]), find_slip(check, type->needs[0]));
  return false;
}

static const tw_node *check_map(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  static const tw_type_spec no_fields = {.kind = TW_TYPE_MAP};
  bool goes_by_key = type->cases && !type->tag && !type->needs;
  if (goes_by_key && (!tw_node_is(node, TW_MAP) || (!node->value.length && !type->otherwise)))
    return refuse_with(validator, node, type->fault);
  if (!tw_passes_for_map(node->value)) return refuse_type(validator, node, TW_MAP);
  const tw_field_spec *chosen = type->cases ? tw_case_of(type, node) : NULL;
  if (!chosen && (type->tag || (goes_by_key && !type->otherwise))) {
    if (type->tag)
      complain_of_tag(validator, node, type);
    else
      complain_of_case(validator, node, type);
    return spoil_map(validator, node);
  }
  const tw_type_spec *with = chosen ? chosen->with : type->otherwise;
  map_check check = {validator, {.node = node}, type, with ? with : &no_fields, .chosen = chosen};
  check.is_closed = is_closed(&check);
  bool is_whole = true;
  for (uint32_t index = 0; index < node->value.length; index++) {
    const tw_node *child = &check.map.node->children[index];
    const tw_field_spec *field = find_field(&check, child->key);
    child = field ? check_field(&check, child, field) : check_other(&check, child);
    if (field && field == chosen) is_whole = tw_is_present(child);
    put_child(validator, &check.map, index, child);
  }
  is_whole &= has_required(&check, type->fields);
  is_whole &= has_required(&check, check.with->fields);
  is_whole &= meets_needs(&check, type) && meets_needs(&check, check.with);
  return is_whole ? check.map.node : spoil_map(validator, check.map.node);
}

/* Types that are made of others. */

static bool suits(const tw_type_spec *type, tw_value value) {
  switch (type->kind) {
  case TW_TYPE_TEXT: return value.type == TW_STRING;
  case TW_TYPE_BOOLEAN:
  case TW_TYPE_TRUE: return value.type == TW_BOOLEAN;
  case TW_TYPE_INTEGER: return value.type == TW_INTEGER;
  case TW_TYPE_NUMBER: return tw_is_numeric(value);
  case TW_TYPE_SCALAR: return !tw_is_collection(value);
  case TW_TYPE_LIST:
  case TW_TYPE_TUPLE: return value.type == TW_SEQUENCE;
  case TW_TYPE_MAP: return value.type == TW_MAP;
  default: return false;
  }
}

static const tw_node *check_either(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  for (const tw_type_spec *const *choice = type->choices; *choice; choice++)
    if (suits(*choice, node->value)) return tw_validate(validator, node, *choice);
  if (type->fault) return REFUSE(validator, node, type->fault, tw_type_name(node->value.type));
  return tw_validate(validator, node, type->choices[0]);
}

/* What loading does not demand is walked only for its slips, and for the index. */
static const tw_node *check_lenient(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  bool is_unread = !type->demanded || (type->demanded->item && type->demanded->item->kind == TW_TYPE_ANY);
  bool may_have_slips = validator->warn && !type->is_for_player && tw_is_collection(node->value);
  if (is_unread && (may_have_slips || is_indexing(validator))) {
    bool was_lenient = validator->is_lenient, was_for_player = validator->is_for_player;
    validator->is_lenient = true;
    validator->is_for_player |= type->is_for_player;
    tw_validate(validator, node, type->item);
    validator->is_lenient = was_lenient;
    validator->is_for_player = was_for_player;
  }
  return type->demanded ? tw_validate(validator, node, type->demanded) : node;
}

static const tw_node *check_node(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  switch (type->kind) {
  case TW_TYPE_ANY:
  case TW_TYPE_REFUSED: break;
  case TW_TYPE_TEXT: return check_text(validator, node, type);
  case TW_TYPE_BOOLEAN:
  case TW_TYPE_TRUE: return check_boolean(validator, node, type);
  case TW_TYPE_INTEGER:
  case TW_TYPE_NUMBER: return check_number(validator, node, type);
  case TW_TYPE_SCALAR: return check_scalar(validator, node, type);
  case TW_TYPE_LIST: return check_list(validator, node, type);
  case TW_TYPE_TUPLE: return check_tuple(validator, node, type);
  case TW_TYPE_MAP: return check_map(validator, node, type);
  case TW_TYPE_EITHER: return check_either(validator, node, type);
  case TW_TYPE_LENIENT: return check_lenient(validator, node, type);
  }
  return node;
}

const tw_node *tw_validate(tw_validator *validator, const tw_node *node, const tw_type_spec *type) {
  if (!node || !type || tw_is_reported(node)) return node;
  index_node(validator, node, type->role);
  const tw_node *checked = check_node(validator, node, type);
  if (!type->keeps_place || !tw_is_faulty(checked)) return checked;
  tw_node *kept = copy_of(validator, checked);
  kept->value.hints |= TW_NODE_KEEPS_PLACE;
  return kept;
}
