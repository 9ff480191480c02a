/* Spanish: el before a stressed a, contraction, feminines, and plurals with their written accents. */
#include "grammar/grammar_rules.h"

static const tw_agreement agreement = {
    .links = "=de =del =a =al =en =con =sin =para =por =sobre =contra =entre =como =que",
    .invariable = "y e o u ni pero muy más menos poco bien mal casi tan no demasiado bastante medio recién",
};

static void soften_article(const tw_phrase *phrase, tw_phrase_word *word) {
  static const char nouns[] = "acta ágata ágora agua águila ala alba alga álgebra alma alza ama anca ancla áncora "
                              "ánfora ánima ansia ara arca área aria arma arpa asa ascua asma aspa asta aula aura ave "
                              "aya haba habla hacha hada hambre hampa haya";
  tw_text next = tw_leading_letters(word[1].lower), spelling = word->lower;
  /* "alta" is a noun in "el alta", but an adjective in "la alta torre". */
  bool ends_noun = word + 2 == phrase->words.items + phrase->words.count || next.length < word[1].lower.length ||
                   tw_has_beginning(word[2].lower, agreement.links);
  if (tw_swap_listed(phrase->arena, &spelling, "=la:el =una:un") &&
      (tw_is_listed(next, nouns) || (tw_text_is(next, "alta") && ends_noun)))
    tw_respell(phrase, word, spelling);
}

static void contract_pair(const tw_phrase *phrase, tw_phrase_word *word) {
  bool starts_name = tw_starts_with_capital(word[1].text) && !tw_starts_with_capital(word->text);
  if (!starts_name) tw_fuse_listed(phrase, word, "=de+el:del =a+el:al");
}

static tw_text elide(tw_arena *arena, const tw_grammar *grammar, tw_text text) {
  return tw_rewrite_pairs(arena, grammar, text, soften_article, contract_pair);
}

static tw_text feminine_of_word(tw_arena *arena, tw_text word) {
  if (tw_has_ending(word, "=afín cortés =mayor =mejor =menor =peor erior =marrón icolor")) return word;
  tw_swap_listed(arena, &word,
                 "=actor:actriz =emperador:emperatriz =rey:reina =héroe:heroína =español:española =andaluz:andaluza "
                 "=buen:buena o:a or:ora és:esa án:ana én:ena ín:ina ón:ona");
  return word;
}

/* A new syllable leaves the stress where it was, which then needs an accent: "joven", "jóvenes". */
static tw_text accent_last_but_one(tw_arena *arena, tw_text word) {
  size_t end = word.length;
  while (end && !strchr("aeiou", word.bytes[end - 1])) end--;
  while (end && strchr("aeiou", word.bytes[end - 1])) end--;
  while (end && !strchr("aeiou", word.bytes[end - 1])) end--;
  if (end > 1 && strchr("iu", word.bytes[end - 1]) && strchr("aeo", word.bytes[end - 2])) end--;
  tw_text start = tw_text_slice(word, 0, end);
  tw_swap_listed(arena, &start, "a:á e:é i:í o:ó u:ú");
  return tw_splice(arena, start, tw_text_from(word, end), tw_text_of(""));
}

static tw_text plural_of_word(tw_arena *arena, tw_text word) {
  static const char listed[] =
      "=carácter:caracteres =espécimen:especímenes =régimen:regímenes =caos:caos =gran:grandes =buen:buenos "
      "=robot:robots =gólem:gólems =tótem:tótems a:as e:es i:is o:os u:us á:ás é:és ó:ós z:ces "
      "aís:aíses aíl:aíles aúl:aúles aúd:aúdes aín:aínes eín:eínes "
      "án:anes én:enes ín:ines ón:ones ún:unes ás:ases és:eses ís:ises ós:oses ús:uses";
  if (tw_swap_listed(arena, &word, listed)) return word;
  bool is_long = tw_count_vowel_groups(word) > 1;
  if (is_long && tw_has_ending(word, "s x")) return word;
  if (is_long && tw_has_ending(word, "n") && !tw_has_stress_mark(word)) word = accent_last_but_one(arena, word);
  return tw_swap_ending(arena, word, "", "es");
}

static tw_text feminine(tw_arena *arena, tw_text text) {
  return tw_inflect_phrase(arena, text, &agreement, feminine_of_word);
}

static tw_text plural(tw_arena *arena, tw_text text) {
  return tw_inflect_phrase(arena, text, &agreement, plural_of_word);
}

static const tw_articles articles[] = {
    {{"el", "la", "lo"}, {"los", "las"}},
    {{"un", "una", "un"}, {"unos", "unas"}},
    {{"", "", ""}, {"", ""}},
    {{"este", "esta", "este"}, {"estos", "estas"}},
};

const tw_grammar tw_spanish = {.locale = "es",
                               .plural = plural,
                               .feminine = feminine,
                               .elide = elide,
                               .articles = articles,
                               .elides_articles = true};
