/* The fast path for the body of a template. At load, the body is cut into pieces, each a literal text and the statement
 * after it. Most text is then made by one loop over them. */
#include "base/number.h"
#include "tables/drawer.h"
#include "tables/spacing.h"
#include "tables/template_compiler.h"

/* ---- At load ---- */

/* The entries of a longer list come up too seldom for a memo to repay its memory. */
enum { LONGEST_REMEMBERED_LIST = 4096 };

static bool has_constant_arguments(const tw_term *call) {
  for (uint32_t index = 1; index < call->count; index++)
    if (call->parts[index] && call->parts[index]->kind != TW_TERM_CONSTANT) return false;
  return true;
}

/* Functions are the only built-ins that may draw. */
bool tw_may_draw(const tw_term *term) {
  if (term->kind != TW_TERM_BUILTIN) return term->kind >= TW_TERM_PLUGIN && term->kind <= TW_TERM_GENERATE;
  return term->as.builtin && term->as.builtin == tw_find_builtin(tw_functions, tw_text_of(term->as.builtin->name));
}

static bool depends_on_subject_alone(const tw_term *term) {
  if (term->kind != TW_TERM_ACCESS && term->kind != TW_TERM_BUILTIN && term->kind != TW_TERM_OPERATOR) return false;
  return !tw_may_draw(term) && term->count && term->parts[0] && has_constant_arguments(term);
}

static void find_pool(tw_template_compiler *compile, tw_piece *piece) {
  const tw_term *pick = piece->statement;
  while (depends_on_subject_alone(pick)) pick = pick->parts[0];
  const tw_list *list = pick->kind == TW_TERM_PICK ? pick->target.list : NULL;
  if (!list || !list->tidy_texts) return;
  if (pick != piece->statement) {
    const tw_grammar *grammar = compile->generator->grammar;
    if (!grammar || tw_grammar_extension(grammar) || list->all.entries.count > LONGEST_REMEMBERED_LIST) return;
    piece->memo = compile->loader->catalog->memo_count++;
  } else {
    piece->texts = list->tidy_texts;
  }
  piece->kind = TW_PIECE_PICK;
  piece->pool = list->all;
}

static enum tw_piece_kind kind_of(const tw_term *statement) {
  if (statement->kind == TW_TERM_VARIABLE) return TW_PIECE_VARIABLE;
  if (statement->kind == TW_TERM_GENERATE) return TW_PIECE_GENERATOR;
  if (statement->kind == TW_TERM_SET && statement->count == 2) return TW_PIECE_SET;
  return statement->kind >= TW_TERM_CONSTANT ? TW_PIECE_EXPRESSION : TW_PIECE_OTHER;
}

const tw_piece *tw_cut_into_pieces(tw_template_compiler *compile, const tw_term *body) {
  tw_piece *pieces = TW_NEW_ARRAY(compile->loader->arena, tw_piece, body->count + 1), *piece = pieces;
  tw_text nothing = tw_arena_copy(compile->loader->arena, (tw_text){0});
  for (uint32_t index = 0; index <= body->count; index++)
    pieces[index] = (tw_piece){TW_PIECE_LAST, nothing, .room = TW_LONGEST_TIDY_TEXT + TW_ARENA_SLACK, .memo = TW_NONE};
  for (uint32_t index = 0; index < body->count; index++) {
    const tw_term *statement = body->parts[index];
    if (statement->kind == TW_TERM_TEXT && !piece->lead.length) {
      bool follows_word = piece > pieces && piece[-1].texts;
      piece->lead = tw_string_text(statement->value);
      piece->room += piece->lead.length;
      piece->may_repeat_space = !compile->capturing && !follows_word && piece->lead.bytes[0] == ' ';
      continue;
    }
    piece->statement = statement;
    piece->kind = kind_of(statement);
    find_pool(compile, piece++);
  }
  return pieces;
}

/* ---- While drawing ---- */

/* The end of the output is kept in `cursor`, and stored only for calls outside this file. */
TW_INLINE void store_end(tw_drawer *drawer, const char *cursor) {
  drawer->out.length = (size_t)(cursor - drawer->out.bytes);
}

TW_INLINE char *stored_end(const tw_drawer *drawer) { return drawer->out.bytes + drawer->out.length; }

TW_INLINE char *with_room(tw_drawer *drawer, char *cursor, size_t room) {
  if (!TW_RARELY(room > (size_t)(drawer->out.bytes + drawer->out.capacity - cursor))) return cursor;
  store_end(drawer, cursor);
  return tw_buffer_reserve(&drawer->out, room);
}

TW_INLINE char *put_lead(const tw_drawer *drawer, char *cursor, const tw_piece *piece) {
  if (piece->may_repeat_space && (cursor == drawer->out.bytes + drawer->render_start || cursor[-1] == ' '))
    return tw_put_blocks(cursor, tw_text_from(piece->lead, 1));
  return tw_put_blocks(cursor, piece->lead);
}

TW_INLINE char *put_statement(tw_drawer *drawer, char *cursor, const tw_piece *piece) {
  store_end(drawer, cursor);
  tw_run_piece(drawer, piece);
  return stored_end(drawer);
}

/* Draws the text of a pick, if that is known. Otherwise it gives an empty text, and has drawn nothing. */
TW_INLINE tw_text draw_known_text(tw_drawer *drawer, const tw_piece *piece) {
  const tw_text *texts = piece->texts ? piece->texts : drawer->memos ? drawer->memos[piece->memo].texts : NULL;
  if (TW_RARELY(!texts || drawer->picks >= drawer->most_quick_picks)) return (tw_text){0};
  tw_random random = drawer->random;
  tw_text text = texts[tw_draw_place(&random, &piece->pool)];
  if (TW_RARELY(!text.length)) return text;
  drawer->random = random;
  drawer->picks++;
  return text;
}

TW_INLINE char *put_value(tw_drawer *drawer, char *cursor, const tw_term *term, tw_value value) {
  if (value.type == TW_ENTRY) value = tw_as_entry(value)->text;
  if (value.hints & TW_HINT_READY) return tw_put_blocks(cursor, tw_string_text(value));
  if (value.type == TW_INTEGER) return cursor + tw_spell_integer(value.as.integer, cursor);
  store_end(drawer, cursor);
  tw_print_value(drawer, term, value);
  return stored_end(drawer);
}

TW_INLINE char *put_expression(tw_drawer *drawer, char *cursor, const tw_term *term) {
  store_end(drawer, cursor);
  tw_value value = term->evaluate(drawer, term);
  return put_value(drawer, with_room(drawer, stored_end(drawer), TW_LONGEST_TIDY_TEXT + TW_ARENA_SLACK), term, value);
}

TW_INLINE char *set_one(tw_drawer *drawer, const char *cursor, const tw_term *term) {
  store_end(drawer, cursor);
  tw_value value = tw_evaluate(drawer, term->parts[1]);
  drawer->term = term;
  tw_spend_step(drawer);
  drawer->scope.slots[term->parts[0]->slot] = value;
  return stored_end(drawer);
}

TW_INLINE char *put_other(tw_drawer *drawer, char *cursor, const tw_piece *piece) {
  const tw_term *term = piece->statement;
  if (piece->kind == TW_PIECE_GENERATOR && term->target.generator->templates.count) {
    store_end(drawer, cursor);
    drawer->term = term;
    tw_print_generator(drawer, term->target.generator);
    return stored_end(drawer);
  }
  if (piece->kind == TW_PIECE_VARIABLE && drawer->scope.slots[term->slot].type != TW_UNDEFINED)
    return put_value(drawer, cursor, term, drawer->scope.slots[term->slot]);
  if (piece->kind == TW_PIECE_EXPRESSION) return put_expression(drawer, cursor, term);
  return piece->kind == TW_PIECE_SET ? set_one(drawer, cursor, term) : put_statement(drawer, cursor, piece);
}

void tw_run_pieces(tw_drawer *drawer, const tw_piece *piece) {
  char *cursor = stored_end(drawer), *limit = drawer->out.bytes + drawer->out.capacity;
  for (;; piece++) {
    if (TW_RARELY(piece->room > (size_t)(limit - cursor))) {
      cursor = with_room(drawer, cursor, piece->room);
      limit = drawer->out.bytes + drawer->out.capacity;
    }
    cursor = put_lead(drawer, cursor, piece);
    tw_text text = piece->kind == TW_PIECE_PICK ? draw_known_text(drawer, piece) : (tw_text){0};
    if (text.length) {
      cursor = tw_put_blocks(cursor, text);
      continue;
    }
    if (piece->kind == TW_PIECE_LAST) break;
    cursor = put_other(drawer, cursor, piece);
    limit = drawer->out.bytes + drawer->out.capacity;
  }
  store_end(drawer, cursor);
}

tw_value tw_draw_sole_text(tw_drawer *drawer, const tw_piece *piece) {
  tw_value string = tw_string(draw_known_text(drawer, piece));
  string.hints = TW_HINT_COLLAPSED | TW_HINT_READY | TW_HINT_LASTING;
  return string;
}

void tw_remember_text(tw_drawer *drawer, const tw_piece *piece, tw_random random, tw_value value) {
  if (drawer->walk || value.type != TW_STRING || value.length > TW_LONGEST_TIDY_TEXT ||
      !tw_is_tidy(tw_with_hints(tw_string_text(value))))
    return;
  tw_memo *memo = &drawer->memos[piece->memo];
  if (!memo->texts) memo->texts = TW_NEW_ARRAY(&drawer->remembered, tw_text, piece->pool.entries.count);
  memo->texts[tw_draw_place(&random, &piece->pool)] = tw_arena_copy(&drawer->remembered, tw_string_text(value));
}
