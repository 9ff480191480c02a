// Prints what this Node's Intl says of every language that it knows, for cldr_spec.lua.
const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const pairs = letters.flatMap((first) => letters.map((second) => first + second));
const isCanonical = (code) => Intl.getCanonicalLocales(code)[0] === code;

// Intl has no list of its languages, so it is asked about each code, a few at a time since long lists are slow.
function languagesOf(service) {
  const supported = (code) => service.supportedLocalesOf(code, { localeMatcher: "lookup" });
  const triples = pairs.flatMap((pair) => supported(letters.map((third) => pair + third)));
  return [...pairs.filter((code) => supported(code).length), ...triples.filter((code) => code.length === 3)];
}

const numbers = process.argv.slice(2).map(Number);

// A row has the first letter of each number's category, and "-" for "other".
function row(locale, type) {
  const rules = new Intl.PluralRules(locale, { type, maximumFractionDigits: 20 });
  return numbers.map((number) => rules.select(number).replace("other", "-")[0]).join("");
}

const plurals = {};
for (const locale of [...languagesOf(Intl.PluralRules), "pt-PT", "pt-BR", "pt-AO", "fr-CA", "sr-Latn-RS", "zh-Hant"]) {
  plurals[locale] = { plural: row(locale, "cardinal"), ordinal: row(locale, "ordinal") };
}

const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const regions = ["419", ...pairs.map((pair) => pair.toUpperCase()).filter((region) => names.of(region))];
const widespread = ["ar", "de", "en", "es", "fr", "it", "kk", "ku", "ms", "nl", "pt", "qu", "sw"];
const regional = widespread.flatMap((language) => regions.map((region) => `${language}-${region}`));
const marks = {};
for (const locale of [...languagesOf(Intl.NumberFormat), ...regional.filter(isCanonical), "ff-Adlm", "kk-Arab"]) {
  const format = new Intl.NumberFormat(locale, { numberingSystem: "latn" });
  const hasOwnData = format.resolvedOptions().locale === locale;
  if (hasOwnData) marks[locale] = format.format(1.5)[1];
}

console.log(JSON.stringify({ cldr: parseInt(process.versions.cldr), plurals, marks }));
