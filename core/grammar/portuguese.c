/* Portuguese, of Brazil and of Portugal, which differ here only in whether 0 is singular. */
#include "grammar/grammar_rules.h"

static void contract_pair(const tw_phrase *phrase, tw_phrase_word *word) {
  static const char distant[] = "aquele aquela aqueles aquelas aquilo";
  static const char near[] = "este esta estes estas isto esse essa esses essas isso";
  tw_text stem = word->lower, next = tw_leading_letters(word[1].lower);
  tw_text ending = word[1].lower;
  if (tw_text_is(stem, "a")) {
    if (tw_is_listed(next, distant))
      tw_fuse(phrase, word, tw_splice(phrase->arena, tw_text_of("à"), tw_text_from(ending, 1), tw_text_of("")));
    else
      tw_fuse_listed(phrase, word, "=a+o:ao =a+a:à =a+os:aos =a+as:às");
    return;
  }
  bool points = !tw_text_is(stem, "por") && (tw_is_listed(next, distant) || tw_is_listed(next, near));
  if (tw_swap_listed(phrase->arena, &stem, "=de:d =em:n =por:pel") && (points || tw_is_listed(ending, "o a os as")))
    tw_fuse(phrase, word, tw_splice(phrase->arena, stem, ending, tw_text_of("")));
}

static tw_text elide(tw_arena *arena, const tw_grammar *grammar, tw_text text) {
  return tw_rewrite_pairs(arena, grammar, text, contract_pair, NULL);
}

static tw_text feminine_of_word(tw_arena *arena, tw_text word) {
  if (tw_has_ending(word, "cortês =hindu =maior =melhor =menor =pior erior icolor =incolor")) return word;
  tw_swap_listed(arena, &word,
                 "=bonachão:bonachona =chorão:chorona =comilão:comilona =valentão:valentona =judeu:judia =ladrão:ladra "
                 "=leão:leoa =bom:boa =mau:má =réu:ré =ator:atriz =imperador:imperatriz =rei:rainha =herói:heroína "
                 "=espanhol:espanhola ão:ã ês:esa eu:eia o:a u:ua or:ora");
  return word;
}

static const tw_ending_rule plural_endings[] = {
    {"=alemão =cão =capitão =catalão =charlatão =escrivão =pão =sacristão =tabelião", "o", "es"},
    {"=bênção =chão =cidadão =cristão =grão =irmão =mão =órfão =órgão =pagão =artesão =são =vão =sótão", "", "s"},
    {"ão", "ão", "ões"},
    {"m", "m", "ns"},
    {"r z", "", "es"},
    {"al ul", "l", "is"},
    {"x", "", ""},
    {NULL, "", "s"},
};

static tw_text plural_of_word(tw_arena *arena, tw_text word) {
  static const char listed[] = "=caráter:caracteres =carácter:caracteres =cônsul:cônsules =júnior:juniores =mal:males "
                               "=sênior:seniores =sénior:seniores =raiz:raízes =juiz:juízes =gol:gols aís:aíses "
                               "ás:ases és:eses ês:eses ís:ises ós:oses ôs:oses ús:uses =cais:cais =caos:caos";
  if (tw_swap_listed(arena, &word, listed)) return word;
  if (tw_swap_listed(arena, &word, tw_has_stress_mark(word) ? "el:eis ol:ois il:eis" : "el:éis ol:óis il:is"))
    return word;
  if (tw_has_ending(word, "s")) return tw_swap_ending(arena, word, "", tw_count_vowel_groups(word) > 1 ? "" : "es");
  return tw_apply_endings(arena, word, plural_endings);
}

static const tw_agreement agreement = {
    .links = "=de =do =da =dos =das d' d’ =a =ao =à =aos =às =em =no =na =nos =nas =com =sem =para =por =pelo =pela "
             "=sobre =contra =entre =que",
    .invariable = "e ou mas nem muito pouco mais menos bem mal quase tão não meio",
    .prefixes = "guarda porta quebra beija arranca saca para vice ex semi anti recém bem mal grão grã",
};

static tw_text feminine(tw_arena *arena, tw_text text) {
  return tw_inflect_phrase(arena, text, &agreement, feminine_of_word);
}

static tw_text plural(tw_arena *arena, tw_text text) {
  return tw_inflect_phrase(arena, text, &agreement, plural_of_word);
}

static const tw_articles articles[] = {
    {{"o", "a", "o"}, {"os", "as"}},
    {{"um", "uma", "um"}, {"uns", "umas"}},
    {{"", "", ""}, {"", ""}},
    {{"este", "esta", "este"}, {"estes", "estas"}},
};

const tw_grammar tw_portuguese = {.locale = "pt",
                                  .plural = plural,
                                  .feminine = feminine,
                                  .elide = elide,
                                  .articles = articles,
                                  .singular_below_two = true};

const tw_grammar tw_european_portuguese = {
    .locale = "pt_PT", .plural = plural, .feminine = feminine, .elide = elide, .articles = articles};
