#include "tables/grammar.h"

#include "base/language.h"
#include "tables/grammar/grammar_rules.h"

static const tw_grammar *const grammars[] = {&tw_english, &tw_french};

const tw_grammar *tw_find_grammar(tw_arena *arena, const tw_registry *registry, tw_text locale) {
  (void)arena, (void)registry;
  for (size_t index = 0; index < TW_COUNT(grammars); index++)
    if (tw_text_is_any_case(tw_language_of(locale), grammars[index]->locale)) return grammars[index];
  return NULL;
}

const tw_grammar *tw_grammar_or_english(tw_arena *arena, const tw_registry *registry, tw_text locale) {
  const tw_grammar *grammar = tw_find_grammar(arena, registry, locale);
  return grammar ? grammar : &tw_english;
}

tw_text tw_grammar_locale(const tw_grammar *grammar) { return tw_text_of(grammar->locale); }
