// Usage: node host.mjs methods|walkthrough|waves
import { readFileSync } from "node:fs";
import { open } from "talewick";

function methodNames(object) {
  const names = [];
  for (let type = Object.getPrototypeOf(object); type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    names.push(...Object.getOwnPropertyNames(type).filter((name) => name !== "constructor"));
  }
  return names.sort().join(" ");
}

// Lines, presentations, minigames and waits complete by themselves. It gives the question that is left open.
function advance(game) {
  for (let question; ; ) {
    const json = game.next("json");
    if (!json && game.view().wait === undefined) return question;
    const event = json ? JSON.parse(json) : { hurried: game.hurry() };
    if (json) console.log(json);
    if (event.kind === "choice" || (event.kind === "action" && event.key !== "minigame")) question = event;
    else if (event.ticket) game.answer(event.ticket);
  }
}

function walkthrough(game) {
  let question = advance(game);
  for (const input of readFileSync("lighthouse/walkthrough.txt", "utf8").match(/^[^#\n].*/gm)) {
    const [word, first, , second] = input.split(" ");
    if (question && Number(word)) game.answer(question.ticket, Number(word));
    else if (word === "wait") game.tick(Number(first ?? 5000));
    else if (word === "travel" || word === "switch") game[word](first);
    else if (word === "state") console.log(game.state("json"));
    else game.act(word, first, second);
    question = advance(game);
  }
}

const engine = await open({ plugins: process.argv[2] === "waves" ? ["content/plugins"] : [] });
if (process.argv[2] === "methods") console.log(`${methodNames(engine)}\n${methodNames(engine.play("well"))}`);
if (process.argv[2] === "walkthrough") walkthrough(engine.play("lighthouse", { seed: 7 }));
if (process.argv[2] === "waves") {
  engine.load("content/numbers.yaml");
  engine.write("waves", { seed: 7, count: 2000, jobs: 2 }, process.stdout);
}
