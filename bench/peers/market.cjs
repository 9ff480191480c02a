// market.cjs STORY ROUNDS GAMES: what bench/hosts/market.c does and prints, on inkjs. The hashed game warms it up.
const { readFileSync } = require("node:fs");
const { Compiler, Story } = require("inkjs/full");

const [rounds, games] = process.argv.slice(3).map(Number);
const compiled = new Compiler(readFileSync(process.argv[2], "utf8")).Compile().ToJson();
let hash = 0, lines = 0, bytes = 0, seconds = 0;

// Ink ends each line with a newline, which is no part of its text.
function addToHash(line) {
  for (const byte of Buffer.from(line.slice(0, -1))) hash = (hash * 31 + byte) % 1000000007;
}

function count(line) {
  lines += 1;
  bytes += line.length - 1;
}

// A round ends with its choice, as it does in the other hosts.
function play(readLine) {
  const story = new Story(compiled);
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    while (story.canContinue) readLine(story.Continue());
    story.ChooseChoiceIndex(round % 2);
  }
  const taken = process.cpuUsage(start);
  return (taken.user + taken.system) / 1e6;
}

play(addToHash);
for (let game = 0; game < games; game++) seconds += play(count);
console.log(hash, lines / games, bytes / games, (seconds / games).toFixed(9));
