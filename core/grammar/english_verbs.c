/* The simple past of English verbs. */
#include "grammar/grammar_rules.h"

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
