// novel.cjs FOLDER [CHOICES]: what bench/hosts/novel.lua does and prints, on inkjs. With no CHOICES, it compiles the
// novel to JSON instead, which is not timed. Times are on the clock, since V8 also works on other threads.
const { readFileSync, writeFileSync } = require("node:fs");

const [folder, choices] = process.argv.slice(2);
const { Compiler, Story } = require(choices ? "inkjs" : "inkjs/full");
const LOADS = 200, REPEATS = 5;

function timed(count, work) {
  const start = performance.now();
  for (let number = 0; number < count; number++) work();
  return (performance.now() - start) / 1000 / count;
}

function peakBytes() {
  return readFileSync("/proc/self/status", "utf8").match(/VmHWM:\s*(\d+)/)[1] * 1024;
}

function open() {
  const story = new Story(readFileSync(`${folder}/novel.json`, "utf8"));
  story.Continue();
  return story;
}

function measure() {
  const idle = peakBytes();
  let story, lines = 1;
  const opening = timed(1, () => (story = open()));
  const bytes = peakBytes();
  for (let chosen = 0; ; story.ChooseChoiceIndex(++chosen % 3)) {
    for (; story.canContinue; lines++) story.Continue();
    if (chosen === Number(choices)) break;
  }
  const saved = story.state.ToJson();
  const loading = timed(LOADS, () => story.state.LoadJson(saved));
  const saving = timed(LOADS, () => story.state.ToJson());
  console.log(lines, idle, bytes, opening, timed(REPEATS, open), loading, saving, saved.length);
}

if (choices) measure();
else writeFileSync(`${folder}/novel.json`, new Compiler(readFileSync(`${folder}/novel.ink`, "utf8")).Compile().ToJson());
