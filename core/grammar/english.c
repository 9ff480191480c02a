/* English: a or an, plurals, and the simple past. */
#include "grammar/grammar_rules.h"
#include "tables/spacing.h"

enum { LONGEST_BEGINNING = 16 };

static bool is_vowel(char byte) { return byte == 'a' || byte == 'e' || byte == 'i' || byte == 'o' || byte == 'u'; }
static bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

/* Eight, eleven and eighteen, alone or leading thousands. Four bare digits are read in pairs, like a year. */
static bool number_takes_an(tw_text text) {
  size_t digits = 0;
  while (digits < text.length && tw_is_digit(text.bytes[digits])) digits++;
  return text.bytes[0] == '8' || ((digits % 3 == 2 || digits == 4) && tw_has_beginning(text, "11 18"));
}

/* Whether capitals are read letter by letter: FBI is, but NATO and a shouted SWORD are not. */
static bool is_spelt_out(tw_text letters, tw_text lower) {
  if (letters.length == 1) return true;
  size_t capitals = 0, vowels = 0;
  for (; capitals < lower.length && is_capital(letters.bytes[capitals]); capitals++)
    vowels += is_vowel(lower.bytes[capitals]) || lower.bytes[capitals] == 'y';
  if (capitals < 2) return false;
  lower.length = capitals;
  if (!vowels || tw_is_listed(lower, "fyi hiv led mia mit sos sas suv faa lapd nypd sla "
                                     "eu ufo uk un us usa usb uv uae ucla ussr url uss uhf ui ux"))
    return true;
  if (is_vowel(lower.bytes[0]) || is_vowel(lower.bytes[1]) || lower.bytes[1] == 'y') return false;
  return !tw_has_beginning(lower, "fl fr fj ll mn rh sc sh sk sl sm sn sp sq st sw");
}

/* A u is long, as in "use", when one consonant and a vowel follow it; the prefixes un- and up- are short. */
static bool starts_with_long_u(tw_text word) {
  if (tw_has_beginning(word, "unanim unary ukr unidim unidir unimod unimol uninuc")) return true;
  if (tw_has_beginning(word, "unid unig unill unim unin unir uniss unitem unice")) {
    return tw_has_beginning(word, "unicel unicef");
  }
  if (tw_has_beginning(word, "uni")) return true;
  if (tw_has_beginning(word, "un up uber udon umami uh")) return false;
  return word.length > 2 && !is_vowel(word.bytes[1]) && word.bytes[1] != 'x' && is_vowel(word.bytes[2]);
}

static bool word_takes_an(tw_text word) {
  switch (word.bytes[0]) {
  case 'a':
  case 'i': return true;
  case 'e': return !tw_has_beginning(word, "eu ew") || tw_has_beginning(word, "euler");
  case 'h': return tw_has_beginning(word, "heir honest honor honour hour =hors") && !tw_has_beginning(word, "houri");
  case 'o': return !tw_has_beginning(word, "once one ouija") || tw_has_beginning(word, "oner onei");
  case 'u': return !starts_with_long_u(word);
  case 'x': return tw_is_listed(word, "xbox xmas");
  case 'y': return tw_has_beginning(word, "ytt ygg yv");
  default: return false;
  }
}

bool tw_takes_an(tw_text text) {
  while (text.length && !tw_is_letter(text.bytes[0]) && !tw_is_digit(text.bytes[0])) {
    if (tw_has_beginning(text, "à á â ä å æ è é ê ë í î ï ó ô ö ø œ ü À Á Â Ä Å Æ È É Ê Ë Í Î Ï Ó Ô Ö Ø Œ Ü"))
      return true;
    if (!tw_has_beginning(text, "\" ' ( [ * _ $ £ € “ ‘ «")) return false;
    text = tw_text_from(text, tw_utf8_offset(text, 1));
  }
  if (!text.length) return false;
  if (tw_is_digit(text.bytes[0])) return number_takes_an(text);
  char bytes[LONGEST_BEGINNING];
  size_t length = 0;
  for (; length < text.length && length < sizeof bytes; length++) {
    if (!tw_is_letter(text.bytes[length]) && (unsigned char)text.bytes[length] < 0xC3) break;
    if ((unsigned char)text.bytes[length] >= 0xE0) break;
    bytes[length] = tw_ascii_lower(text.bytes[length]);
  }
  tw_text lower = {bytes, length};
  if (!length) return false;
  if (is_spelt_out(tw_text_slice(text, 0, length), lower)) return strchr("aefhilmnorsx", bytes[0]) != NULL;
  return word_takes_an(lower);
}

static void choose_article(const tw_phrase *phrase, tw_phrase_word *word) {
  if (!tw_is_listed(word->lower, "a an")) return;
  bool is_label = word > phrase->words.items && tw_text_is(word->text, "A") &&
                  tw_is_listed(word[-1].lower, "vitamin plan type grade class exhibit option point letter section");
  if (!is_label) tw_respell(phrase, word, tw_text_of(tw_takes_an(word[1].text) ? "an" : "a"));
}

static tw_text elide(tw_arena *arena, const tw_grammar *grammar, tw_text text) {
  return tw_rewrite_pairs(arena, grammar, text, choose_article, NULL);
}

/* Whether collapsed text could hold a shield or an article of its own. */
static bool needs_elision(tw_text text) {
  for (size_t index = 0; index < text.length; index++) {
    char byte = text.bytes[index];
    if (byte == '^' || (byte == ' ' && index == 0)) return true;
    if (byte != ' ') continue;
    size_t last = index - 1 - (index > 1 && tw_ascii_lower(text.bytes[index - 1]) == 'n');
    if (tw_ascii_lower(text.bytes[last]) == 'a' && (last == 0 || !tw_is_letter(text.bytes[last - 1]))) return true;
  }
  return false;
}

tw_value tw_with_a_or_an(tw_arena *arena, tw_value noun) {
  tw_text text = tw_string_text(noun), nothing = tw_text_of("");
  if (!(noun.hints & TW_HINT_COLLAPSED) || needs_elision(text))
    return tw_with_hints(elide(arena, &tw_english, tw_splice(arena, tw_text_of("a "), text, nothing)));
  tw_value phrase = tw_string(tw_splice(arena, tw_text_of(tw_takes_an(text) ? "an " : "a "), text, nothing));
  phrase.hints = TW_HINT_COLLAPSED;
  return phrase;
}

static const char irregular_plurals[] =
    "child:children =die:dice foot:feet =mongoose:mongooses goose:geese mouse:mice =louse:lice woodlouse:woodlice "
    "=ox:oxen person:people tooth:teeth =quiz:quizzes =fez:fezzes =genus:genera =corpus:corpora "
    "=criterion:criteria =phenomenon:phenomena =automaton:automata =datum:data =bacterium:bacteria =stratum:strata "
    "=larva:larvae =alga:algae =vertebra:vertebrae =nebula:nebulae =codex:codices =vortex:vortices =vertex:vertices "
    "=matrix:matrices =appendix:appendices =axis:axes =passerby:passersby quarterstaff:quarterstaves";

static const tw_ending_rule plural_endings[] = {
    {"deer fish sheep =moose =swine =bison =salmon =trout =cod =elk folk =offspring =series =species aircraft "
     "spacecraft =cattle =undead =dead =samurai =people =dice =mice =lice =geese =teeth =feet =oxen children =men "
     "women =aurochs =chassis",
     "", ""},
    {"human =shaman =talisman =german =roman =norman =ottoman =caiman =cayman =doberman =brahman =dragoman =firman "
     "stomach monarch patriarch matriarch oligarch hierarch tetrarch =epoch =eunuch =loch =czech =tech =mech ptych",
     "", "s"},
    {"man", "an", "en"},
    {"dwarf elf half calf leaf loaf sheaf thief wolf scarf wharf hoof", "f", "ves"},
    {"=lowlife", "", "s"},
    {"knife life wife", "fe", "ves"},
    {"hero potato tomato =echo =veto torpedo volcano tornado mosquito =embargo =domino =buffalo =cargo =grotto", "",
     "es"},
    {"=cactus =fungus =nucleus =radius =stimulus =alumnus =magus =locus cubus homunculus sarcophagus", "us", "i"},
    {"sis", "is", "es"},
    {"ss as is os us =lens x z ch sh", "", "es"},
    {"=cyclops", "s", "es"},
    {"s", "", ""},
    {"quy", "y", "ies"},
    {"ay ey iy oy uy =y", "", "s"},
    {"y", "y", "ies"},
    {NULL, "", "s"},
};

static tw_text plural_of_word(tw_arena *arena, tw_text word) {
  return tw_swap_listed(arena, &word, irregular_plurals) ? word : tw_apply_endings(arena, word, plural_endings);
}

/* The noun of "mother-in-law" is its first part, and that of "half-elf" its last. */
static tw_text inflect_compound(tw_arena *arena, tw_text word, tw_inflection rule) {
  static const char *const links[] = {"-in-", "-of-", "-at-", "-by", "-on", "-errant", "-elect", "-martial"};
  size_t end = word.length;
  for (size_t index = 0; index < TW_COUNT(links) && tw_text_find(word, tw_text_of("-the-")) == TW_ABSENT; index++) {
    tw_text link = tw_text_of(links[index]);
    size_t found = tw_text_find(word, link);
    if (found == TW_ABSENT) continue;
    if (tw_has_ending(link, "-") || (found + link.length == word.length && !tw_has_beginning(word, "add- lay- slip-")))
      end = found;
  }
  size_t start = end;
  while (start && word.bytes[start - 1] != '-') start--;
  return tw_splice(arena, tw_text_slice(word, 0, start), rule(arena, tw_text_slice(word, start, end)),
                   tw_text_from(word, end));
}

static tw_text plural_of_compound(tw_arena *arena, tw_text word) {
  return inflect_compound(arena, word, plural_of_word);
}

/* The word that shows the number of a phrase, which is not empty. */
static tw_phrase_word *head_noun(const tw_phrase *phrase) {
  static const char links[] =
      "=of =in =on =at =with =without =from =for =to =under =against =by =the =that =who =which";
  uint32_t head = tw_head_length(phrase, links, 1) - 1;
  tw_phrase_word *words = phrase->words.items;
  /* An adjective or a participle may stand between the noun and its complement: "chest full of gold". */
  bool has_complement = head + 1 < phrase->words.count && tw_is_letter(words[head + 1].text.bytes[0]);
  if (head &&
      (tw_is_listed(words[head].lower, "errant martial") ||
       (has_complement && tw_is_listed(words[head].lower, "full made filled covered carved bound wrapped set"))))
    head--;
  return &words[head];
}

static tw_text plural(tw_arena *arena, tw_text text) {
  tw_phrase phrase = tw_split_phrase(arena, text);
  if (!phrase.words.count) return text;
  tw_phrase_word *word = head_noun(&phrase);
  if (tw_is_all_capitals(arena, word->text) && is_spelt_out(word->text, word->lower) &&
      tw_leading_letters(word->text).length == word->text.length)
    word->text = tw_swap_ending(arena, word->text, "", "s");
  else
    word->text = tw_inflect_word(arena, word->text, plural_of_compound);
  return tw_phrase_text(&phrase);
}

/* ---- The singular ---- */

static const char irregular_singulars[] =
    "children:child =dice:die feet:foot geese:goose mice:mouse =lice:louse woodlice:woodlouse =oxen:ox people:person "
    "teeth:tooth =quizzes:quiz =fezzes:fez =genera:genus =corpora:corpus =criteria:criterion =phenomena:phenomenon "
    "=automata:automaton =bacteria:bacterium =strata:stratum =larvae:larva =algae:alga =vertebrae:vertebra "
    "=nebulae:nebula =codices:codex =vortices:vortex =vertices:vertex =matrices:matrix =appendices:appendix "
    "staves:staff =cyclopes:cyclops =crises:crisis =oases:oasis theses:thesis =analyses:analysis =nemeses:nemesis";

static const tw_ending_rule singular_endings[] = {
    {"=series =species =aurochs =chassis =news =lens =gas =atlas =canvas =chaos =cyclops =iris =ibis =mantis sis ss "
     "=omen =amen abdomen specimen regimen =ramen =stamen acumen",
     "", ""},
    {"=menus =emus =gurus =gnus =tutus =haikus eaus", "s", ""},
    {"us", "", ""},
    {"men", "en", "an"},
    {"dwarves elves halves calves leaves loaves sheaves thieves wolves scarves wharves hooves", "ves", "f"},
    {"knives =lives wives", "ves", "fe"},
    {"=cacti =fungi =nuclei =radii =stimuli =alumni =magi =loci cubi homunculi sarcophagi =octopi", "i", "us"},
    {"=pies =ties =lies =dies magpies zombies cookies movies pixies brownies genies prairies selkies kelpies "
     "valkyries calories hippies rookies goalies smoothies hoodies =aches headaches niches caches moustaches mustaches "
     "avalanches quiches",
     "s", ""},
    {"ies", "ies", "y"},
    {"heroes potatoes tomatoes echoes vetoes torpedoes volcanoes tornadoes mosquitoes embargoes dominoes buffaloes "
     "cargoes grottoes mangoes =buses =gases =lenses =irises atlases canvases viruses walruses octopuses cactuses "
     "bonuses circuses lotuses sses ches shes zzes tzes =topazes",
     "es", ""},
    {"=axes pickaxes battleaxes handaxes greataxes", "s", ""},
    {"xes", "es", ""},
    {"=s", "", ""},
    {"s", "s", ""},
    {NULL, "", ""},
};

static tw_text singular_of_word(tw_arena *arena, tw_text word) {
  return tw_swap_listed(arena, &word, irregular_singulars) ? word : tw_apply_endings(arena, word, singular_endings);
}

static tw_text singular_of_compound(tw_arena *arena, tw_text word) {
  return inflect_compound(arena, word, singular_of_word);
}

tw_text tw_english_singular(tw_arena *arena, tw_text text) {
  tw_phrase phrase = tw_split_phrase(arena, text);
  if (!phrase.words.count) return text;
  tw_phrase_word *word = head_noun(&phrase);
  word->text = tw_inflect_word(arena, word->text, singular_of_compound);
  return tw_phrase_text(&phrase);
}

static const tw_articles articles[] = {
    {{"the", "the", "the"}, {"the", "the"}},
    {{"a", "a", "a"}, {"", ""}},
    {{"some", "some", "some"}, {"some", "some"}},
    {{"this", "this", "this"}, {"these", "these"}},
};

const tw_grammar tw_english = {
    .locale = "en", .plural = plural, .elide = elide, .articles = articles, .chooses_a_or_an = true};

/* ---- The simple past ---- */

static const char irregular[] =
    "=am:was =is:was =are:were =be:was =has:had =have:had =do:did =does:did =go:went =goes:went =can:could "
    "=arise:arose =awake:awoke =bear:bore =begin:began =bend:bent =bind:bound =bite:bit =bleed:bled =blow:blew "
    "=break:broke =breed:bred =bring:brought =build:built =buy:bought =catch:caught =choose:chose =cling:clung "
    "=come:came =creep:crept =deal:dealt =dig:dug =draw:drew =drink:drank =drive:drove =dwell:dwelt =eat:ate "
    "=fall:fell =feed:fed =feel:felt =fight:fought =find:found =flee:fled =fling:flung =fly:flew =forbid:forbade "
    "=forsake:forsook =freeze:froze =get:got =give:gave =grind:ground =grow:grew =hang:hung =hear:heard =hide:hid "
    "=hold:held =keep:kept =kneel:knelt =know:knew =lay:laid =lead:led =leave:left =lend:lent =light:lit =lose:lost "
    "=make:made =mean:meant =meet:met =pay:paid =ride:rode =ring:rang =rise:rose =run:ran =say:said =see:saw "
    "=seek:sought =sell:sold =send:sent =shake:shook =shine:shone =shoot:shot =shrink:shrank =sing:sang =sink:sank "
    "=sit:sat =slay:slew =sleep:slept =slide:slid =sling:slung =slink:slunk =smite:smote =speak:spoke =speed:sped "
    "=spend:spent =spin:spun =spit:spat =spring:sprang =stand:stood =steal:stole =stick:stuck =sting:stung "
    "=stink:stank =stride:strode =strike:struck =string:strung =strive:strove =swear:swore =sweep:swept =swim:swam "
    "=swing:swung =take:took =teach:taught =tear:tore =tell:told =think:thought =throw:threw =tread:trod =wake:woke "
    "=wear:wore =weave:wove =weep:wept =win:won =wind:wound =wring:wrung =write:wrote";

static const char unchanged[] = "beat bet bid broadcast burst cast cost cut hit hurt let put quit read rid set shed "
                                "shut slit split spread thrust";

/* Longer verbs whose last syllable is stressed, or treated so. */
static const char doubling[] = "admit commit omit permit submit emit transmit remit refer prefer defer confer infer "
                               "transfer deter occur recur incur concur compel expel repel propel dispel rebel excel "
                               "control patrol extol equip regret abhor kidnap program unwrap unplug unzip entrap "
                               "outwit embed acquit allot annul abet befit outstrip";

static bool make_irregular(tw_arena *arena, tw_text *verb) {
  return tw_is_listed(*verb, unchanged) || tw_swap_listed(arena, verb, irregular);
}

/* "overthrow" goes as "throw" does. */
static bool make_prefixed_irregular(tw_arena *arena, tw_text *verb) {
  static const char *const prefixes[] = {"be", "for", "fore", "mis", "out", "over", "re", "un", "under", "up", "with"};
  if (tw_is_listed(*verb, "behave relay belay ream")) return false;
  for (size_t index = 0; index < TW_COUNT(prefixes); index++) {
    tw_text prefix = tw_text_of(prefixes[index]);
    if (!tw_text_starts(*verb, prefix)) continue;
    tw_text root = tw_text_from(*verb, prefix.length);
    if (!make_irregular(arena, &root)) continue;
    *verb = tw_splice(arena, prefix, root, tw_text_of(""));
    return true;
  }
  return false;
}

/* One syllable, which ends in one vowel and one consonant. */
static bool is_short(tw_text verb) {
  size_t vowels = 0;
  bool last_but_one = false;
  for (size_t index = 0; index < verb.length; index++) {
    char byte = verb.bytes[index];
    bool is_vowel = strchr("aeiouy", byte) && !(byte == 'y' && index == 0) &&
                    !(byte == 'u' && index && verb.bytes[index - 1] == 'q');
    vowels += is_vowel;
    if (index + 2 == verb.length) last_but_one = is_vowel;
  }
  return vowels == 1 && last_but_one && tw_has_ending(verb, "b d f g k l m n p r s t v z");
}

tw_text tw_english_past(tw_arena *arena, tw_text verb) {
  static const tw_ending_rule endings[] = {
      {"e", "", "d"},    {"ay ey oy uy", "", "ed"},
      {"y", "y", "ied"}, {"=panic =mimic =picnic =frolic =traffic", "", "ked"},
      {NULL, "", "ed"},
  };
  if (make_irregular(arena, &verb) || make_prefixed_irregular(arena, &verb)) return verb;
  if (is_short(verb) || tw_is_listed(verb, doubling))
    return tw_splice(arena, verb, tw_text_from(verb, verb.length - 1), tw_text_of("ed"));
  return tw_apply_endings(arena, verb, endings);
}
