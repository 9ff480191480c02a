// Usage: node tracery.js GRAMMAR.json COUNT
// Prints the seconds that COUNT results took, and then 2,000 more results, which also warm it up.
const tracery = require("tracery-grammar");

const grammar = tracery.createGrammar(JSON.parse(require("fs").readFileSync(process.argv[2], "utf8")));
grammar.addModifiers(tracery.baseEngModifiers);

const sample = Array.from({ length: 2000 }, () => grammar.flatten("#origin#"));
const start = performance.now();
for (let left = Number(process.argv[3]); left > 0; left--) grammar.flatten("#origin#");
console.log([(performance.now() - start) / 1000, ...sample].join("\n"));
