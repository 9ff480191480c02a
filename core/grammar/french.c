/* French: elision, contraction, feminines and plurals. */
#include "grammar/grammar_rules.h"

/* Beginnings, so that one stem covers a word's inflections and its family. */
static const char blockers[] =
    "hach hagard haie haill hain haï =hais =hait haire halage hâl =hale =haler halet halèt =hall =halls halle halli "
    "=halo =halos halte hamac hamburger hameau hampe hamster hanch hand hangar hannet hans hant happ haquen harang "
    "haras harc hard harem hareng hargn haricot haridelle harna haro harp hasard hase hât hauban haubert hauss haut "
    "hâve havre heaume =hèle héler henn héraut hère hériss hernie héron =héros herse hêtr heurt hibou hideu hiérarch "
    "hiss hobereau hobbit hoch hockey holland homard hongr honni hont hoquet horde horion =hors hotte "
    "houblon =houe =houes houill houl houpp hourd houri houspill houss houx hublot huch =hue huée huer huguenot =huit "
    "huitain huitièm hulott hulul =hume humer =hun =huns hune hupp hure hurl huron hussard hutte "
    "onz =oui ouistiti ouija uhlan ulul";

static bool is_blocked_by_plugin(const tw_phrase *phrase, tw_text text) {
  const tw_extension *extension = phrase->grammar->extension;
  for (uint32_t index = 0; extension && index < extension->language.blockers.length; index++) {
    tw_text blocker = tw_string_text(extension->language.blockers.as.items[index]);
    if (!tw_text_starts(text, blocker)) continue;
    tw_text ending = tw_leading_letters(tw_text_from(text, blocker.length));
    if (!ending.length || tw_is_listed(ending, "e s x es")) return true;
  }
  return false;
}

static bool has_vowel_sound(const tw_phrase *phrase, tw_text text) {
  tw_text word = tw_leading_letters(text);
  if (!tw_has_beginning(word, "a à â ä e é è ê ë i î ï o ô ö u ù û ü œ æ h =y =yeux yeuse yonne yp ys yt yv yg"))
    return false;
  return !tw_has_beginning(word, blockers) && !is_blocked_by_plugin(phrase, text);
}

static void elide_pair(const tw_phrase *phrase, tw_phrase_word *word) {
  static const char forms[] = "=le:l' =la:l' =de:d' =je:j' =me:m' =te:t' =se:s' =ne:n' =que:qu' =jusque:jusqu' "
                              "=lorsque:lorsqu' =puisque:puisqu' =quoique:quoiqu' =ce:cet =ma:mon =ta:ton =sa:son";
  tw_text spelling = word->lower, next = tw_leading_letters(word[1].lower);
  if (tw_text_is(spelling, "si") && tw_is_listed(next, "il ils")) {
    tw_respell(phrase, word, tw_text_of("s'"));
  } else if (tw_text_is(spelling, "ce") && tw_is_listed(next, "est était étaient à en avec auquel")) {
    /* The pronoun, which never becomes "cet". */
    if (tw_is_listed(next, "est était étaient")) tw_respell(phrase, word, tw_text_of("c'"));
  } else if (tw_swap_listed(phrase->arena, &spelling, forms) && has_vowel_sound(phrase, word[1].lower)) {
    tw_respell(phrase, word, spelling);
  }
}

static void contract_pair(const tw_phrase *phrase, tw_phrase_word *word) {
  tw_fuse_listed(phrase, word, "=de+le:du =de+les:des =à+le:au =à+les:aux 'à+le:'au 'à+les:'aux ’à+le:’au ’à+les:’aux");
}

static tw_text elide(tw_arena *arena, const tw_grammar *grammar, tw_text text) {
  return tw_rewrite_pairs(arena, grammar, text, elide_pair, contract_pair);
}

static const char irregular_feminines[] =
    "=blanc:blanche =franc:franche =sec:sèche =frais:fraîche =vieux:vieille =vieil:vieille =fou:folle =fol:folle "
    "=mou:molle long:longue =doux:douce =faux:fausse =roux:rousse =grec:grecque =public:publique =turc:turque "
    "=caduc:caduque =laïc:laïque =favori:favorite =coi:coite =malin:maligne =bénin:bénigne =bref:brève =tiers:tierce "
    "=andalou:andalouse =dissous:dissoute =absous:absoute =maître:maîtresse =traître:traîtresse =vengeur:vengeresse "
    "=pécheur:pécheresse =enchanteur:enchanteresse =serviteur:servante =empereur:impératrice =héros:héroïne "
    "=ambassadeur:ambassadrice =roi:reine =dieu:déesse =duc:duchesse =loup:louve =compagnon:compagne";

static const tw_ending_rule feminine_endings[] = {
    {"e =marron =chef =chic =kaki =snob =standard =debout =bien =mal", "", ""},
    {"eau", "au", "lle"},
    {"eux oux", "x", "se"},
    {"érieur =majeur =meilleur =mineur =prieur", "", "e"},
    {"=flatteur =batteur =acheteur =exploiteur =visiteur =profiteur =recruteur =dompteur", "r", "se"},
    {"ateur cteur iteur uteur =moteur =promoteur =inventeur =sculpteur =corrupteur =rédempteur", "eur", "rice"},
    {"eur", "r", "se"},
    {"f", "f", "ve"},
    {"er", "er", "ère"},
    {"=démon =mormon", "", "e"},
    {"el eil =nul =gentil", "", "le"},
    {"en on =paysan", "", "ne"},
    {"complet concret discret =secret inquiet =désuet =replet", "et", "ète"},
    {"et =sot =vieillot =pâlot", "", "te"},
    {"=bas =gras =las =épais =gros =métis", "", "se"},
    {"gu", "", "ë"},
    {NULL, "", "e"},
};

static const tw_ending_rule plural_endings[] = {
    {"s x z", "", ""},
    {"=bal =banal =bancal =cal =carnaval =chacal =fatal =festival =final =narval =natal =naval =récital =régal "
     "=bleu =émeu =landau =pneu =sarrau",
     "", "s"},
    {"al", "l", "ux"},
    {"=bail =corail =émail =soupirail =travail =vantail =vitrail", "il", "ux"},
    {"au eu œu =bijou =caillou =chou =genou =hibou =joujou =pou", "", "x"},
    {NULL, "", "s"},
};

static tw_text feminine_of_word(tw_arena *arena, tw_text word) {
  return tw_swap_listed(arena, &word, irregular_feminines) ? word : tw_apply_endings(arena, word, feminine_endings);
}

static tw_text plural_of_word(tw_arena *arena, tw_text word) {
  static const char irregular[] = "=œil:yeux =oeil:yeux =ciel:cieux =aïeul:aïeux =monsieur:messieurs =madame:mesdames "
                                  "=vieil:vieux =bel:beaux =nouvel:nouveaux =tout:tous =bonhomme:bonshommes "
                                  "=gentilhomme:gentilshommes";
  return tw_swap_listed(arena, &word, irregular) ? word : tw_apply_endings(arena, word, plural_endings);
}

static const tw_agreement agreement = {
    .links = "=de =du =des d' d’ =à =au =aux =en =sans =pour =par =sur =sous =avec =dans =contre =comme =qui =que "
             "qu' qu’ =chez =entre =vers",
    .invariable = "et ou mais ni très trop peu bien mal plus moins assez si non presque tout demi toujours déjà "
                  "encore légèrement fraîchement richement finement étrangement lourdement entièrement",
    .prefixes = "demi semi mi anti ex vice sous sur non contre avant arrière après sans porte garde tire casse coupe "
                "passe perce brise pare lance couvre chasse cure ouvre attrape croque néo haut nouveau tout",
};

/* "bleu clair" and its like never vary. */
static bool is_compound_colour(tw_arena *arena, tw_text text) {
  tw_phrase phrase = tw_split_phrase(arena, text);
  return phrase.words.count == 2 &&
         tw_is_listed(phrase.words.items[0].lower, "blanc bleu brun gris jaune noir rouge vert violet") &&
         tw_is_listed(phrase.words.items[1].lower, "clair foncé pâle sombre vif ciel nuit sang marine émeraude olive");
}

static tw_text feminine(tw_arena *arena, tw_text text) {
  return is_compound_colour(arena, text) ? text : tw_inflect_phrase(arena, text, &agreement, feminine_of_word);
}

static tw_text plural(tw_arena *arena, tw_text text) {
  return is_compound_colour(arena, text) ? text : tw_inflect_phrase(arena, text, &agreement, plural_of_word);
}

static const tw_articles articles[] = {
    {{"le", "la", "le"}, {"les", "les"}},
    {{"un", "une", "un"}, {"des", "des"}},
    {{"de le", "de la", "de le"}, {"des", "des"}},
    {{"ce", "cette", "ce"}, {"ces", "ces"}},
};

const tw_grammar tw_french = {.locale = "fr",
                              .plural = plural,
                              .feminine = feminine,
                              .elide = elide,
                              .articles = articles,
                              .elides_articles = true,
                              .singular_below_two = true};
