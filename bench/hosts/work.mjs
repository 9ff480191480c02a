// work.mjs COUNT JOB ARGUMENT...: does one job of bench/web.lua so many times, and prints the seconds for one.
import { open, tables } from "../../build/bench/package/node.js";

const [count, job, path, generator] = process.argv.slice(2);
const engine = await open();
const JOBS = {
  write: () => engine.write(generator, { seed: 1, count: 100000, format: "jsonl" }, { write() {} }),
  open: () => engine.play(path).close(),
  prove: () => engine.prove(path),
};

if (job === "write") engine.load(path === "shipped" ? tables.directory() : path);
// V8 compiles a function well only once it has run for a while.
JOBS[job]();
const start = performance.now();
for (let done = 0; done < count; done++) JOBS[job]();
console.log((performance.now() - start) / 1000 / count);
