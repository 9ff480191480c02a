/* German: contraction and plurals, in the nominative. */
#include "grammar/grammar_rules.h"

static void contract_pair(const tw_phrase *phrase, tw_phrase_word *word) {
  tw_fuse_listed(phrase, word,
                 "=an+dem:am =bei+dem:beim =in+dem:im =von+dem:vom =zu+dem:zum =an+das:ans =in+das:ins =zu+der:zur");
}

static tw_text elide(tw_arena *arena, const tw_grammar *grammar, tw_text text) {
  return tw_rewrite_pairs(arena, grammar, text, contract_pair, NULL);
}

/* Mostly endings, because a compound goes as its last noun does. */
static const char irregular_plurals[] =
    "pinsel:pinsel kaufmann:kaufleute apfel:äpfel bär:bären baum:bäume bruder:brüder buch:bücher dorf:dörfer =ei:eier "
    "chenei:cheneier hühnerei:hühnereier elf:elfen fackel:fackeln feder:federn frau:frauen fuß:füße gans:gänse "
    "gott:götter hand:hände "
    "haus:häuser held:helden insel:inseln kind:kinder kraft:kräfte kugel:kugeln land:länder mann:männer mauer:mauern "
    "maus:mäuse mensch:menschen mutter:mütter nacht:nächte rohr:rohre ohr:ohren prinz:prinzen raum:räume regel:regeln "
    "schatz:schätze schwert:schwerter schwester:schwestern stadt:städte tochter:töchter tür:türen turm:türme "
    "uhr:uhren vater:väter vogel:vögel volk:völker wald:wälder welt:welten wolf:wölfe zeit:zeiten axt:äxte "
    "stab:stäbe trank:tränke mantel:mäntel hammer:hämmer geist:geister burg:burgen horn:hörner kopf:köpfe sohn:söhne "
    "zahn:zähne fluch:flüche spruch:sprüche fluss:flüsse schloss:schlösser =grab:gräber =hut:hüte herz:herzen "
    "=herr:herren fürst:fürsten =graf:grafen soldat:soldaten bandit:banditen dämon:dämonen kraut:kräuter "
    "blatt:blätter bild:bilder lied:lieder =ork:orks goblin:goblins tum:tümer";

static const tw_ending_rule plural_endings[] = {
    {"e", "", "n"},
    {"er el en lein", "", ""},
    {"ein rubin kamin paladin delfin =termin schrei =brei =skorpion =spion", "", "e"},
    {"in", "", "nen"},
    {"sprung schwung", "ung", "ünge"},
    {"ung heit keit schaft ion tät ik ei", "", "en"},
    {"nis us", "", "se"},
    {"aum", "aum", "äume"},
    {"um", "um", "en"},
    {"a i o u y", "", "s"},
    {NULL, "", "e"},
};

static tw_text plural_of_word(tw_arena *arena, tw_text word) {
  if (tw_swap_listed(arena, &word, "datum:daten votum:voten ultimatum:ultimaten")) return word;
  return tw_swap_listed(arena, &word, irregular_plurals) ? word : tw_apply_endings(arena, word, plural_endings);
}

static tw_text plural_of_adjective(tw_arena *arena, tw_text word) {
  tw_swap_listed(arena, &word, "er:e es:e");
  return word;
}

static tw_text plural(tw_arena *arena, tw_text text) {
  static const char links[] = "=von =vom =des =der =aus =mit =ohne =für =gegen =in =im =an =am =auf =zu =zum =zur";
  tw_phrase phrase = tw_split_phrase(arena, text);
  if (!phrase.words.count) return text;
  tw_phrase_word *head = &phrase.words.items[tw_head_length(&phrase, links, 1) - 1];
  head->text = tw_inflect_word(arena, head->text, plural_of_word);
  for (tw_phrase_word *word = phrase.words.items; word < head; word++)
    if (!tw_starts_with_capital(word->text)) word->text = tw_inflect_word(arena, word->text, plural_of_adjective);
  return tw_phrase_text(&phrase);
}

static const tw_articles articles[] = {
    {{"der", "die", "das"}, {"die", "die"}},
    {{"ein", "eine", "ein"}, {"", ""}},
    {{"", "", ""}, {"", ""}},
    {{"dieser", "diese", "dieses"}, {"diese", "diese"}},
};

const tw_grammar tw_german = {.locale = "de", .plural = plural, .elide = elide, .articles = articles};
