/* Lays a body out for the printing loop, and settles at load what that loop would otherwise ask of every statement. */
#include "tables/spacing.h"
#include "tables/template_compiler.h"

/* The entries of a longer list come up too seldom for a memo to repay its memory. */
enum { LONGEST_REMEMBERED_LIST = 4096 };

static bool has_constant_arguments(const tw_term *call) {
  for (uint32_t index = 1; index < call->count; index++)
    if (call->parts[index] && call->parts[index]->kind != TW_TERM_CONSTANT) return false;
  return true;
}

/* Of the built-ins, only functions do. */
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
