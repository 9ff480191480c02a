import assert from "node:assert/strict";
import { test } from "node:test";
import { characters, is_save, open, tables, TalewickError } from "talewick";

const node = (body) => `title: Start\n---\n${body}\n===\n`;
const generator = (template) => `generators: { g: { templates: ${JSON.stringify(template)} } }`;

function linesOf(game) {
  const texts = [];
  for (let event; (event = game.next()); ) {
    texts.push(event.kind === "error" ? event.args.cause : event.text);
    if (event.kind === "line") game.answer(event.ticket);
  }
  return texts.filter(Boolean);
}

async function drawing(template, prepare = () => {}) {
  const engine = await open({ files: { "t.yaml": generator(template) } });
  prepare(engine);
  engine.load("t.yaml");
  return engine;
}

test("a fault in content has its place, and every problem", async () => {
  const engine = await open({ files: { "./jeu/é.yarn": node("<<jump A>>\n<<if>>"), "jeu/ü.yarn": "title: B\n---\n<<set>>\n===\n" } });
  assert.throws(
    () => engine.play("jeu"),
    (error) => error instanceof TalewickError && error.line === 4 && error.problems.length > 1 && `${error}`.startsWith("jeu/é.yarn:4:"),
  );
  assert.throws(() => engine.read("lost.json"), { reason: "file-unreadable", file: "lost.json" });
});

test("a mistake of the host's is a TypeError", async () => {
  await assert.rejects(open({ plugin: [] }), { name: "TypeError", message: /unknown option "plugin"/ });
  await assert.rejects(open({ files: {}, reader: {} }), TypeError);
  const engine = await drawing("a");
  const circle = {};
  circle.state = circle;
  for (const options of [{ sed: 1 }, { count: 1.5 }, { seed: () => 1 }, circle, 7]) assert.throws(() => engine.draw("g", options), TypeError);
  assert.throws(() => engine.draw("g", { count: 0 }), { reason: "number-too-small" });
  engine.close();
  assert.throws(() => engine.list(), { name: "TypeError", message: "this engine is closed" });
});

test("a file may be bytes in UTF-16, and a change to `files` is reloaded", async () => {
  const files = { "a.yarn": new Uint8Array(Buffer.from(`\ufeff${node("Été 🇫🇷")}`, "utf16le")).buffer };
  const game = (await open({ files })).play("a.yarn");
  assert.equal(game.next().text, "Été 🇫🇷");
  files["a.yarn"] = node("Hiver");
  game.reload();
  assert.deepEqual(linesOf(game), ["Hiver"]);
});

test("values keep their types, and no key reaches a prototype", async () => {
  const text = '{"__proto__": {"a": 1}, "map": {}, "list": [null], "low": -4294967297, "real": 0.1, "t": "\\ufeffa"}';
  const engine = await open({ files: { "a.json": text, "b.yaml": "a: 9007199254740993" } });
  assert.deepEqual(engine.read("a.json"), JSON.parse(text));
  assert.equal(engine.read("b.yaml").a, 9007199254740993n);
});

test("any plain value goes to a handler and back", async () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const text = () => Array.from({ length: below(20) }, () => ["a", "b", "é", "日", "😀"][below(5)]).join("");
  const many = (make) => Array.from({ length: 1 + below(4) }, make);
  const makers = [text, () => below(2) === 0, () => (below(2e9) - 1e9) * below(1e6) + 0, () => below(1e6) + 0.25];
  makers.push((depth) => many(() => value(depth + 1)));
  makers.push((depth) => Object.fromEntries(many(() => [`k${text()}`, value(depth + 1)])));
  const value = (depth) => makers[below(depth < 3 ? 6 : 4)](depth);
  let sent;
  const engine = await drawing("{{ take(give()) }}", (engine) => {
    engine.func("give", () => (sent = value(0)));
    engine.func("take", (taken) => assert.deepEqual(taken, sent) ?? "same");
  });
  assert.deepEqual(new Set(engine.draw("g", { count: 2000 }).results), new Set(["same"]));
});

test("handlers read and write the game, and one that throws changes nothing", async () => {
  const story = node("<<declare $gold = 1>>\n<<earn 4>>\nYou have {$gold}.\n<<fumble>>");
  const engine = await open({ files: { "a.yarn": story } });
  const writes = { variables: ["gold"] };
  let kept;
  engine.command("earn", {
    args: { sum: "integer" },
    positional: ["sum"],
    writes,
    run: (game, { sum }) => void (kept = game).set_variable("gold", game.variable("gold") + sum),
  });
  engine.command("fumble", { writes, run: (game) => [game.set_variable("gold", 0), engine.list()] });
  const game = engine.play("a.yarn");
  assert.deepEqual(linesOf(game), ["You have 5.", "a callback cannot call back into its engine"]);
  assert.equal(game.state().variables.gold, 5);
  assert.throws(() => kept.variable("gold"), /do not keep it/);
});

test("a host has hooks and verbs, gives settings, and hears what a mod prints", async () => {
  const files = {
    "a.yarn": node("Hi."),
    "mods/m/plugin.json": JSON.stringify({ name: "m", settings: { size: { type: "integer", default: 1 } } }),
    "mods/m/init.lua": 'print(require("talewick").settings.size)',
  };
  const engine = await open({ files, plugins: ["mods"], settings: { m: { size: 4 } } });
  assert.equal(engine.log()[0].text, "4");
  engine.before("item:gain", (_, { item, count }) => (item === "rock" ? false : { count: count * 2 }));
  engine.verb("dig", {
    args: { what: "string" },
    writes: { inventory: true },
    completion: { what: ["gem"] },
    run: (game, { what }) => game.say(game.call("give_item", { Item: what, Count: 2 })[0]),
  });
  const game = engine.play("a.yarn", { idle: true });
  assert.deepEqual(game.verbs()[0].args[0].completions, ["gem"]);
  const said = ["gem", "rock"].flatMap((what) => (game.verb("dig", { what }), linesOf(game)));
  assert.deepEqual([said, game.count("gem")], [["Received", "Declined"], 4]);
});

test("an async handler is refused, and not ignored", async () => {
  const engine = await drawing("{{ 'a'|late }}", (engine) => engine.filter("late", async () => "b"));
  assert.throws(() => engine.draw("g"), /a Promise is not plain data/);
});

test("one engine runs inside another's handler, while the memory grows", async () => {
  const inner = await drawing("x".repeat(1000));
  const both = (text) => text + inner.draw("g", { count: 50000 }).results.length;
  const engine = await drawing("{{ 'é'|both }}", (engine) => engine.filter("both", both));
  assert.deepEqual(engine.draw("g").results, ["é50000"]);
});

test("a grammar of the host's is used", async () => {
  const engine = await open({ lang: "eo", files: { "t.yaml": generator("{{ 'hundo'|plural }}") } });
  engine.grammar("eo", { plural: (text) => `${text}j` });
  engine.load("t.yaml");
  assert.deepEqual(engine.draw("g").results, ["hundoj"]);
});

test("each, resume and write give the results of one draw", async () => {
  const engine = await drawing("{{ roll('1d1000') }}");
  const { results } = engine.draw("g", { seed: "a", count: 100 });
  assert.deepEqual([...engine.each("g", { seed: "a", count: 100 })], results);
  assert.deepEqual(engine.draw("g", { resume: engine.draw("g", { seed: "a", count: 60 }), count: 40 }).results, results.slice(60));
  const pieces = [];
  engine.write("g", { seed: "a", count: 100 }, { write: (bytes) => pieces.push(bytes) });
  assert.equal(Buffer.concat(pieces).toString(), `${results.join("\n")}\n`);
  assert.throws(() => engine.write("g", {}, { write: () => assert.fail("the disk is full") }), /the disk is full/);
  assert.throws(() => engine.write("g", { progress: () => false }, { write() {} }), { reason: "draw-cancelled" });
  assert.notEqual(engine.draw("g").seed, engine.draw("g").seed);
});

test("Lua plugins are in the sandbox, and a broken one is named", async () => {
  const plugin = 'local tw = require "talewick" tw.func("spin", function() while not io do end end)';
  const engine = await open({ files: { "t.yaml": generator("{{ spin() }}"), "m/a.lua": plugin, "m/b.lua": "+" }, plugins: ["m"] });
  assert.deepEqual(engine.problems.map(({ file }) => file), ["m/b.lua"]);
  engine.load("t.yaml");
  assert.throws(() => engine.draw("g"), (error) => error.args.cause_reason === "budget-instructions");
});

test("a game is saved, loaded and proved", async () => {
  const engine = await open();
  const game = engine.play("well", { seed: 7 });
  linesOf(game);
  const save = game.save();
  game.act("use", "rope", "hook");
  const lines = linesOf(game);
  game.load(save);
  for (const loaded of [game, engine.play("well", { save })]) {
    linesOf(loaded);
    loaded.act("use", "rope", "hook");
    assert.deepEqual(linesOf(loaded), lines);
  }
  assert.deepEqual([is_save(save), is_save("{}")], [true, false]);
  assert.equal(engine.prove("well").status, "solved");
});

test("the module has the shipped tables, and splits characters", async () => {
  const engine = await open({ files: {} });
  engine.load(tables.directory("fr"));
  assert.ok(tables.NAMES.every((name) => engine.list().some((listed) => listed.name === `table.${name}`)));
  assert.throws(() => tables.source("shop", "xx"), { reason: "tables-not-shipped" });
  assert.deepEqual(characters("e\u0301🇫🇷"), ["e\u0301", "🇫🇷"]);
});

test("a host drives conversations, and its handler reads the game", async () => {
  const story = `${node("<<declare $gold = 0>>\n<<set $gold += 2>>\n{report()}")}title: Bark\ntags: loud\n---\nHalt.\n===\n`;
  const engine = await open({ files: { "a.yarn": story } });
  engine.func("report", () => `${game.variable("gold")} ${game.count("arrow")} ${game.get("mood")}`);
  const game = engine.play("a.yarn", { idle: true });
  assert.equal(game.next(), null);
  game.watch("gold");
  game.gain("arrow", 3);
  game.set("mood", "grim");
  game.start("Bark", { channel: "guard" });
  const bark = game.next();
  assert.deepEqual([bark.channel, bark.node, game.is_running("guard"), game.nodes("Bark")[0].tags], ["guard", "Bark", true, ["loud"]]);
  game.stop("guard");
  assert.deepEqual(game.next(), { kind: "withdrawn", closes: bark.ticket, channel: "guard" });
  game.start("Start");
  assert.deepEqual(game.next(), { kind: "variable", name: "gold", value: 2 });
  assert.deepEqual(linesOf(game), ["2 3 grim"]);
  assert.deepEqual(game.history().map((entry) => entry.text), ["Halt.", "2 3 grim"]);
  assert.throws(() => game.variable("glod"), { reason: "name-unknown" });
});
