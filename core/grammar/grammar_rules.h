/* What a language is made of, and the tools that the built-in ones share.
 *
 * A word list is one string of lower-case items with single spaces between. Where its items are matched as endings or
 * as beginnings, one that starts with "=" must be the whole word. */
#ifndef TW_GRAMMAR_GRAMMAR_RULES_H
#define TW_GRAMMAR_GRAMMAR_RULES_H

#include "base/unicode.h"
#include "grammar/grammar.h"

typedef enum tw_article_kind { TW_DEFINITE, TW_INDEFINITE, TW_PARTITIVE, TW_DEMONSTRATIVE } tw_article_kind;
typedef enum tw_gender { TW_MASCULINE, TW_FEMININE, TW_NEUTER } tw_gender;

typedef struct tw_articles {
  const char *singular[3], *plural[2]; /* by gender; "" for the bare noun */
} tw_articles;

typedef tw_text (*tw_inflection)(tw_arena *arena, tw_text text);

/* A NULL function leaves the text as it is. */
struct tw_grammar {
  const char *locale;
  tw_inflection plural, feminine;
  tw_text (*elide)(tw_arena *arena, const tw_grammar *grammar, tw_text text);
  const tw_articles *articles; /* by kind, or NULL */
  bool elides_articles;
  bool singular_below_two;
  bool chooses_a_or_an;
  const tw_extension *extension; /* a plugin's rules, which are asked first */
};

extern const tw_grammar tw_english, tw_french, tw_spanish, tw_german, tw_italian, tw_portuguese, tw_european_portuguese;

/* english.c. The whole phrase, as `elide` would give it. */
tw_value tw_with_a_or_an(tw_arena *arena, tw_value noun);

tw_text tw_english_past(tw_arena *arena, tw_text verb);
tw_text tw_english_singular(tw_arena *arena, tw_text text);

/* Whether English puts "an" before the text, and not "a". */
bool tw_takes_an(tw_text text);

/* ---- Words ---- */

/* For a word with one of `endings`. A table of these ends with NULL endings, which every word has. */
typedef struct tw_ending_rule {
  const char *endings, *remove, *add;
} tw_ending_rule;

bool tw_is_listed(tw_text word, const char *list);
bool tw_has_ending(tw_text word, const char *list);
bool tw_has_beginning(tw_text word, const char *list);

/* Applies the first "ending:replacement" of `list` that fits. False if none does. */
bool tw_swap_listed(tw_arena *arena, tw_text *word, const char *list);
tw_text tw_apply_endings(tw_arena *arena, tw_text word, const tw_ending_rule *rules);
tw_text tw_swap_ending(tw_arena *arena, tw_text word, const char *remove, const char *add);
tw_text tw_splice(tw_arena *arena, tw_text before, tw_text middle, tw_text after);

/* The letters and digits that a text starts with. */
tw_text tw_leading_letters(tw_text text);

/* For lower-case Spanish and Portuguese. */
size_t tw_count_vowel_groups(tw_text word);
bool tw_has_stress_mark(tw_text word);

/* Two characters or more, with capitals and no small letter. */
bool tw_is_all_capitals(tw_arena *arena, tw_text word);

/* Runs a rule for lower-case words on `word`, keeping its capitals and the punctuation around it. */
tw_text tw_inflect_word(tw_arena *arena, tw_text word, tw_inflection rule);

/* ---- Phrases ---- */

typedef struct tw_phrase_word {
  tw_text text, lower;
  tw_text gap; /* the white space after it */
} tw_phrase_word;

typedef struct tw_phrase {
  tw_arena *arena;
  const tw_grammar *grammar; /* while eliding */
  tw_text indent;
  TW_VECTOR(tw_phrase_word) words;
} tw_phrase;

tw_phrase tw_split_phrase(tw_arena *arena, tw_text text);
tw_text tw_phrase_text(const tw_phrase *phrase);

/* How many words come before the complement, which starts at one of `links` (from word `from` on) or at an aside. */
uint32_t tw_head_length(const tw_phrase *phrase, const char *links, uint32_t from);

/* How the words of a phrase agree, in a language whose adjectives follow their noun in number and gender. */
typedef struct tw_agreement {
  const char *links;      /* beginnings that open a complement */
  const char *invariable; /* adverbs and conjunctions */
  const char *prefixes;   /* parts that do not vary before a hyphen; NULL if none varies */
} tw_agreement;

tw_text tw_inflect_phrase(tw_arena *arena, tw_text text, const tw_agreement *agreement, tw_inflection rule);

/* One pass of `elide`: it sees each word, which is followed by `word[1]`, unless either begins with ^. */
typedef void (*tw_pair_rule)(const tw_phrase *phrase, tw_phrase_word *word);

/* Runs the passes that are not NULL, then removes each ^ that kept a word as it was. */
tw_text tw_rewrite_pairs(tw_arena *arena, const tw_grammar *grammar, tw_text text, tw_pair_rule first,
                         tw_pair_rule second);

/* Keeps the word's capitals. A spelling that ends in an apostrophe joins the next word. */
void tw_respell(const tw_phrase *phrase, tw_phrase_word *word, tw_text spelling);

/* Makes one word of this and the next. */
void tw_fuse(const tw_phrase *phrase, tw_phrase_word *word, tw_text spelling);

/* Fuses the pair if `list` has it, as "=first+second:fused". */
void tw_fuse_listed(const tw_phrase *phrase, tw_phrase_word *word, const char *list);

#endif
