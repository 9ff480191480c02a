/* Italian: the forms of the article, its fusion with prepositions, feminines and plurals. */
#include "grammar/grammar_rules.h"

static const char vowels[] = "a à e è é i ì o ò ó u ù";

static void shape_article(const tw_phrase *phrase, tw_phrase_word *word) {
  tw_text next = tw_leading_letters(word[1].lower), spelling = word->lower;
  bool impure_s = next.length > 1 && next.bytes[0] == 's' && !tw_has_beginning(tw_text_from(next, 1), vowels);
  const char *forms = "";
  if (impure_s || tw_has_beginning(next, "z gn ps pn x y ia ie io iu"))
    forms = "=il:lo =un:uno =i:gli";
  else if (tw_has_beginning(next, vowels) || tw_has_beginning(next, "h"))
    forms = "=il:l' =lo:l' =la:l' =una:un' =i:gli";
  else if (tw_is_listed(next, "dei dèi"))
    forms = "=i:gli";
  if (tw_swap_listed(phrase->arena, &spelling, forms)) tw_respell(phrase, word, spelling);
}

static void fuse_preposition(const tw_phrase *phrase, tw_phrase_word *word) {
  tw_text stem = word->lower, ending = word[1].lower;
  if (!tw_swap_listed(phrase->arena, &stem, "=di:de =a:a =da:da =in:ne =su:su")) return;
  if (tw_swap_listed(phrase->arena, &ending, "=il:l =lo:llo =la:lla =i:i =gli:gli =le:lle =l':ll'")) {
    tw_fuse(phrase, word, tw_splice(phrase->arena, stem, ending, tw_text_of("")));
  } else if (tw_has_beginning(word[1].text, "l' l’")) {
    tw_respell(phrase, word, tw_swap_ending(phrase->arena, stem, "", "l"));
    word->gap.length = 0;
  }
}

static tw_text elide(tw_arena *arena, const tw_grammar *grammar, tw_text text) {
  return tw_rewrite_pairs(arena, grammar, text, shape_article, fuse_preposition);
}

static tw_text feminine_of_word(tw_arena *arena, tw_text word) {
  tw_swap_listed(arena, &word,
                 "=dottore:dottoressa =pastore:pastora =impostore:impostora =eroe:eroina =re:regina =dio:dea "
                 "tore:trice o:a");
  return word;
}

static const char irregular_plurals[] =
    "=ala:ali =antico:antichi =arma:armi =braccio:braccia =bue:buoi carico:carichi =centinaio:centinaia =clima:climi "
    "=dio:dei =dito:dita dramma:drammi =enigma:enigmi =fico:fichi =ginocchio:ginocchia =greco:greci =labbro:labbra "
    "=migliaio:migliaia =moglie:mogli =osso:ossa =paio:paia =papa:papi =pianeta:pianeti =poeta:poeti =porco:porci "
    "=problema:problemi =profeta:profeti gramma:grammi =re:re =sistema:sistemi =tema:temi =tempio:templi "
    "uomo:uomini =uovo:uova =zio:zii =fantasma:fantasmi =pirata:pirati =eremita:eremiti =poema:poemi "
    "=diadema:diademi =stemma:stemmi =duca:duchi =monarca:monarchi =monaco:monaci =valico:valichi "
    "=pendio:pendii =addio:addii =mormorio:mormorii =magia:magie =bugia:bugie =farmacia:farmacie logia:logie";

static const tw_ending_rule plural_endings[] = {
    {"ie", "", ""},
    {"ico", "o", "i"},
    {"=prologo =monologo", "o", "hi"},
    {"ologo", "o", "i"},
    {"co go", "o", "hi"},
    {"io", "o", ""},
    {"ca ga", "a", "he"},
    {"acia ecia icia ocia ucia agia egia igia ogia ugia", "a", "e"},
    {"cia gia", "ia", "e"},
    {"a", "a", "e"},
    {"e", "e", "i"},
    {"o", "o", "i"},
    {NULL, "", ""},
};

static tw_text plural_of_word(tw_arena *arena, tw_text word) {
  return tw_swap_listed(arena, &word, irregular_plurals) ? word : tw_apply_endings(arena, word, plural_endings);
}

static const tw_agreement agreement = {
    .links = "=di d' d’ =del =dello =della =dei =degli =delle dell' dell’ =a =al =allo =alla =ai =agli =alle all' all’ "
             "=da =dal =dallo =dalla =dai =dagli =dalle dall' dall’ =in =nel =nello =nella =nei =negli =nelle nell' "
             "nell’ =su =sul =sullo =sulla =sui =sugli =sulle sull' sull’ =con =per =tra =fra =senza =contro =che",
    .invariable = "e ed o ma molto poco troppo meno ben mal quasi non appena",
};

static tw_text feminine(tw_arena *arena, tw_text text) {
  return tw_inflect_phrase(arena, text, &agreement, feminine_of_word);
}

static tw_text plural(tw_arena *arena, tw_text text) {
  return tw_inflect_phrase(arena, text, &agreement, plural_of_word);
}

static const tw_articles articles[] = {
    {{"il", "la", "il"}, {"i", "le"}},
    {{"un", "una", "un"}, {"di i", "di le"}},
    {{"di il", "di la", "di il"}, {"di i", "di le"}},
    {{"questo", "questa", "questo"}, {"questi", "queste"}},
};

const tw_grammar tw_italian = {.locale = "it",
                               .plural = plural,
                               .feminine = feminine,
                               .elide = elide,
                               .articles = articles,
                               .elides_articles = true};
