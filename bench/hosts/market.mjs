// market.mjs STORY ROUNDS GAMES: what market.c does and prints, from JavaScript. The hashed game warms it up.
import { open } from "../../build/bench/package/node.js";

const [rounds, games] = process.argv.slice(3).map(Number);
const engine = await open();
let [hash, lines, bytes, seconds] = [0, 0, 0, 0];

function addToHash(text) {
  for (const byte of Buffer.from(text)) hash = (hash * 31 + byte) % 1000000007;
}

function count(text) {
  lines += 1;
  bytes += text.length;
}

function play(readLine) {
  const game = engine.play(process.argv[2]);
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; ) {
    const event = game.next();
    if (event.kind === "line") readLine(event.text);
    game.answer(event.ticket, event.kind === "line" ? undefined : 1 + (round++ % 2));
  }
  const taken = process.cpuUsage(start);
  game.close();
  return (taken.user + taken.system) / 1e6;
}

play(addToHash);
for (let game = 0; game < games; game++) seconds += play(count);
console.log(hash, lines / games, bytes / games, (seconds / games).toFixed(9));
