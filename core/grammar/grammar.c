#include "grammar/grammar.h"

#include "base/language.h"
#include "grammar/grammar_rules.h"

static const tw_grammar *const grammars[] = {
    &tw_english, &tw_french, &tw_spanish, &tw_german, &tw_italian, &tw_portuguese, &tw_european_portuguese};

/* What a plugin's language starts from when it extends none. */
static const tw_grammar without_rules = {0};

const tw_grammar *tw_built_in_grammar(tw_text locale) {
  for (size_t index = 0; index < TW_COUNT(grammars); index++) {
    const tw_grammar *grammar = grammars[index];
    if (tw_same_locale(locale, tw_grammar_locale(grammar))) return grammar;
  }
  return NULL;
}

tw_text tw_normal_locale(tw_arena *arena, tw_text locale) {
  tw_text language = tw_language_of(locale);
  tw_buffer out = tw_buffer_make(arena);
  tw_buffer_add(&out, tw_lower(arena, language));
  tw_buffer_add(&out, tw_upper(arena, tw_text_from(locale, language.length)));
  for (size_t index = 0; index < out.length; index++)
    if (out.bytes[index] == '-') out.bytes[index] = '_';
  return tw_text_of(tw_buffer_terminate(&out));
}

static const tw_grammar *find_exactly(tw_arena *arena, const tw_registry *registry, tw_text locale) {
  const tw_extension *extension = registry ? tw_registry_find(registry, TW_GRAMMAR, locale) : NULL;
  if (!extension) return tw_built_in_grammar(locale);
  const tw_grammar *base = tw_built_in_grammar(extension->language.extends);
  tw_grammar *grammar = TW_NEW(arena, tw_grammar);
  *grammar = base ? *base : without_rules;
  grammar->locale = extension->name.bytes;
  grammar->extension = extension;
  return grammar;
}

const tw_grammar *tw_find_grammar(tw_arena *arena, const tw_registry *registry, tw_text locale) {
  locale = tw_normal_locale(arena, locale);
  const tw_grammar *grammar = find_exactly(arena, registry, locale);
  return grammar ? grammar : find_exactly(arena, registry, tw_language_of(locale));
}

tw_text tw_grammar_locale(const tw_grammar *grammar) { return tw_text_of(grammar->locale); }

const tw_extension *tw_grammar_extension(const tw_grammar *grammar) { return grammar->extension; }
