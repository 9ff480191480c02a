// Usage: node spec/import/tracery_outcomes.mjs < GRAMMARS.json
// For each grammar of an array, prints what npm's tracery-grammar can give: a list of [text, probability]. It is false
// for a grammar that can make the package throw, or that has too many ways to go.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const tracery = createRequire(new URL("../../build/tools/javascript/", import.meta.url))("tracery-grammar");
const MOST_RUNS = 2000;

// The random source follows `path`, a list of choices, and takes the first rule wherever the path has run out.
let path, position, ruleCount;
const selectRule = tracery.RuleSet.prototype.selectRule;
tracery.RuleSet.prototype.selectRule = function () {
  ruleCount = Math.max(this.defaultRules.length, 1);
  return selectRule.call(this);
};
tracery.setRng(() => {
  path[position] ??= { index: 0, count: ruleCount };
  return (path[position++].index + 0.5) / ruleCount;
});

function run(rules) {
  const grammar = tracery.createGrammar(rules);
  grammar.addModifiers(tracery.baseEngModifiers);
  position = 0;
  return grammar.flatten("#origin#");
}

function outcomes(rules) {
  const shares = new Map();
  path = [];
  for (let runs = 0; runs < MOST_RUNS; runs++) {
    let text;
    try {
      text = run(rules);
    } catch {
      return false;
    }
    shares.set(text, (shares.get(text) ?? 0) + path.reduce((share, choice) => share / choice.count, 1));
    while (path.length > 0 && ++path.at(-1).index === path.at(-1).count) path.pop();
    if (path.length === 0) return [...shares];
  }
  return false;
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(outcomes)));
