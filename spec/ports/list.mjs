// Usage: node spec/ports/list.mjs FOLDER COMMAND...
// Runs one list of commands with the command line that COMMAND starts. FOLDER then holds, in results/, what each gave
// and the files that they wrote. Those must be the same bytes on every system.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const NUMBERS = "--from contenu/numbers.yaml --plugins contenu/plugins --seed 7";
const WALKTHROUGH = "play phare-été --script phare-été/walkthrough.txt --seed marée";

// A name, the status, the arguments, and perhaps the input.
const COMMANDS = [
  ["threads", 0, "draw table.shop --count 3000 --jobs 4 --seed 7 --format csv"],
  ["french", 0, "draw table.encounter --lang fr --count 3000 --jobs 3 --seed 日本 --format jsonl"],
  ["odds", 0, "odds 4d6kh3 --seed 7"],
  ["walkthrough", 0, `${WALKTHROUGH} --format jsonl`],
  ["walkthrough-fr", 0, `${WALKTHROUGH} --lang fr`],
  ["yarn", 0, "play ferry --script - --seed 7 --format jsonl", "3\r\n2\r\nstate\r\n"],
  ["check", 0, "check phare-été"],
  ["check-slips", 1, "check contenu/slips.yarn"],
  ["prove", 0, "prove well --format json"],
  ["prove-yarn", 0, "prove ferry --format json"],
  ["graph", 0, "graph phare-été"],
  ["strings", 0, "strings export ferry --lang de"],
  ["waves", 0, `draw waves ${NUMBERS} --count 2000 --jobs 2`],
  ["edges", 0, `draw edges ${NUMBERS}`],
  ["overflow", 1, `draw recurse ${NUMBERS}`],
  ["overflow-in-c", 1, `draw nest ${NUMBERS}`],
  ["missing", 1, "play nulle-part/écrit.yarn"],
  ["new", 0, "new plugin feu --output results/feu"],
  ["save", 0, "play phare-été --script - --seed 7", "talk radio\nsave results/été.json\nopen tin\nwait 700\nsave results/été.json\n"],
  ["load", 0, "play phare-été --script - --load results/été.json --format jsonl", "take rail\nstate\n"],
];

const [cwd, program, ...before] = process.argv.slice(2);
const checkout = fileURLToPath(new URL("../..", import.meta.url));
const copies = { "examples/lighthouse": "phare-été", "examples/ferry": "ferry", "examples/well": "well", "spec/ports/content": "contenu" };
for (const [from, to] of Object.entries(copies)) cpSync(join(checkout, from), join(cwd, to), { recursive: true });
mkdirSync(join(cwd, "results"));

for (const [name, status, words, input = ""] of COMMANDS) {
  const ran = spawnSync(program, [...before, ...words.split(" ")], { cwd, input, maxBuffer: 1 << 26 });
  if (ran.error) throw ran.error;
  writeFileSync(join(cwd, "results", `${name}.out`), ran.stdout);
  writeFileSync(join(cwd, "results", `${name}.err`), ran.stderr);
  if (ran.status === status) continue;
  console.error(`${name} gave the status ${ran.status}, and not ${status}: ${ran.stderr}`);
  process.exitCode = 1;
}
