#include "prove/draw_keys.h"

#include "base/number.h"

/* ---- What is read of one draw ---- */

typedef struct path_use {
  unsigned reading;
  tw_text flag;  /* the flag that holds its text, if that flag is read */
  bool is_exact; /* an expression gets its text, and may do anything with it */
} path_use;

typedef struct readings {
  const tw_draws *draws;
  tw_arena *arena;
  bool is_whole;
  tw_names paths; /* path_use */
} readings;

/* The path of the part around this one, which is not the whole result. */
static tw_text outer_path(tw_text path) {
  while (path.length && path.bytes[--path.length] != '.') continue;
  return path;
}

static tw_text last_name(tw_text path) {
  size_t outer = outer_path(path).length;
  return tw_text_from(path, outer ? outer + 1 : 0);
}

static path_use *use_at(readings *read, tw_text path) {
  return tw_names_item(read->arena, &read->paths, path, sizeof(path_use));
}

static path_use *read_text_at(readings *read, tw_text path) {
  for (tw_text outer = path; outer.length;) {
    outer = outer_path(outer);
    use_at(read, outer)->reading |= TW_READS_INSIDE;
  }
  path_use *use = use_at(read, path);
  use->reading |= TW_READS_TEXT;
  return use;
}

/* Whether `flag` is `into`, or one of the flags that hold the parts of a result drawn into it. */
static bool is_flag_of(tw_text flag, tw_text into) {
  if (!tw_text_starts(flag, into)) return false;
  return flag.length == into.length || (flag.length > into.length + 1 && flag.bytes[into.length] == '.');
}

/* Counts the flags of a draw that the game reads, and adds them to `read` unless that is NULL. A flag that is read has
 * a place in the world, so there is no need to ask about each part that a result might have. */
static uint32_t find_read_flags(const tw_draws *draws, tw_text into, readings *read) {
  const tw_world *world = &draws->machine->world;
  const tw_names *tables[] = {&world->schema->cells[TW_FLAGS], &world->undeclared[TW_FLAGS]};
  uint32_t count = 0;
  for (size_t index = 0; index < TW_COUNT(tables); index++)
    TW_EACH(const tw_name, name, *tables[index]) {
      tw_text flag = name->text;
      if (!is_flag_of(flag, into) || !tw_is_flag_read(draws->prover, flag)) continue;
      count++;
      if (read) read_text_at(read, tw_text_from(flag, into.length + (flag.length > into.length)))->flag = flag;
    }
  return count;
}

static void read_flags(tw_draws *draws, readings *read, tw_text into) {
  uint32_t count = find_read_flags(draws, into, read);
  if (tw_names_get(&draws->flags_read, into)) return;
  *(uint32_t *)tw_names_item(draws->arena, &draws->flags_read, into, sizeof count) = count;
}

bool tw_have_draws_missed_a_read(const tw_draws *draws) {
  TW_EACH(const tw_name, into, draws->flags_read) {
    if (find_read_flags(draws, into->text, NULL) != *(const uint32_t *)into->item) return true;
  }
  return false;
}

static bool read_ordinal(tw_text name, int64_t *ordinal) {
  tw_value number;
  if (!name.length || tw_read_number(name, &number) != name.length || number.type != TW_INTEGER) return false;
  *ordinal = number.as.integer;
  return true;
}

/* Yarn takes "stock.02" for "stock.2". */
static bool has_unusual_ordinal(tw_text path) {
  for (int64_t ordinal; path.length; path = outer_path(path)) {
    if (!read_ordinal(last_name(path), &ordinal)) continue;
    tw_digits usual = tw_format_integer(ordinal);
    if (!tw_text_equal(tw_digits_text(&usual), last_name(path))) return true;
  }
  return false;
}

/* A path that names a list also reads the text of each of its items. */
static void read_path(readings *read, tw_text path) {
  path_use *use = read_text_at(read, path);
  use->is_exact = true;
  if (path.length) use->reading |= TW_READS_INSIDE;
  if (has_unusual_ordinal(path)) read->is_whole = true;
}

static void read_what_drawn_can(readings *read, const tw_program *program, tw_text generator) {
  TW_EACH(const tw_drawn_call, call, program->drawn_calls) {
    if (call->generator.type == TW_STRING && !tw_text_equal(tw_string_text(call->generator), generator)) continue;
    if (call->path.type == TW_STRING)
      read_path(read, tw_string_text(call->path));
    else
      read->is_whole = true;
  }
}

/* ---- The same, as a tw_result_reader ---- */

static bool is_read_exactly(const readings *read, tw_text path) {
  const path_use *use = tw_names_get(&read->paths, path);
  if (read->is_whole || (use && use->is_exact)) return true;
  int64_t ordinal;
  tw_text outer = outer_path(path);
  const path_use *list = outer.length ? tw_names_get(&read->paths, outer) : NULL;
  return list && list->is_exact && read_ordinal(last_name(path), &ordinal);
}

static unsigned reads(void *user, tw_text path) {
  const readings *read = user;
  if (read->is_whole) return TW_READS_TEXT | TW_READS_INSIDE;
  const path_use *use = tw_names_get(&read->paths, path);
  return (use ? use->reading : 0) | (is_read_exactly(read, path) ? TW_READS_TEXT : 0);
}

static void add_key(void *user, tw_buffer *key, tw_text path, tw_value scalar) {
  const readings *read = user;
  if (is_read_exactly(read, path)) {
    tw_buffer_add_json(key, scalar);
    return;
  }
  const path_use *use = tw_names_get(&read->paths, path);
  tw_add_flag_key(read->draws->prover, key, use->flag, scalar);
}

/* ---- The cache ---- */

static tw_draw_keys enumerate(tw_draws *draws, const tw_batch *batch, const tw_draw_use *use) {
  readings read = {draws, draws->arena, .is_whole = use->kind == TW_USED_WHOLE};
  if (use->kind == TW_USED_AS_FLAGS) read_flags(draws, &read, use->name);
  if (use->kind == TW_USED_AT_PATH) read_path(&read, use->name);
  read_what_drawn_can(&read, draws->machine->program, batch->generator->name);
  const tw_limits *limits = &draws->machine->tables.drawer->limits;
  return tw_enumerate_draw(draws->arena, limits, batch, &(tw_result_reader){reads, add_key, &read});
}

static void add_ended(tw_buffer *buffer, tw_text text) {
  tw_buffer_add(buffer, text);
  tw_buffer_add_byte(buffer, '\0');
}

/* A state value that is not allowed is an error if it was given, but is only dropped if it was remembered. */
static tw_text spell_question(tw_buffer *question, const tw_batch *batch, const tw_draw_use *use) {
  const uintptr_t head[] = {(uintptr_t)batch->generator, use->kind};
  question->length = 0;
  tw_buffer_add(question, (tw_text){(const char *)head, sizeof head});
  add_ended(question, use->name);
  tw_buffer_add_json(question, batch->decks);
  for (uint32_t index = 0; index < batch->state.length; index++) {
    tw_pair pair = batch->state.as.pairs[index];
    tw_buffer_add_byte(question, pair.value.hints & TW_HINT_GIVEN ? 'G' : 'R');
    add_ended(question, tw_string_text(pair.key));
    add_ended(question, tw_string_text(pair.value));
  }
  return tw_buffer_text(question);
}

const tw_draw_keys *tw_keys_of_draw(tw_draws *draws, const tw_batch *batch, const tw_draw_use *use) {
  tw_text question = spell_question(&draws->question, batch, use);
  tw_draw_keys *keys = tw_names_item(draws->arena, &draws->known, question, sizeof *keys);
  if (keys->keys.count) return keys;
  *keys = enumerate(draws, batch, use);
  draws->work += keys->work;
  return keys;
}
