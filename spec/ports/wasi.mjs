// Usage: node --no-warnings spec/ports/wasi.mjs ARGUMENT...
// Runs the command line as WebAssembly, in the current folder. It has the same engine as the npm package.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { WASI } from "node:wasi";

// With fast calls, the WASI of Node 20 crashes if garbage is collected during one.
setFlagsFromString("--no-turbo-fast-api-calls");

const args = ["talewick", ...process.argv.slice(2)];
const wasi = new WASI({ version: "preview1", args, preopens: { "/": process.cwd() }, returnOnExit: true });
const { instance } = await WebAssembly.instantiate(readFileSync(new URL("../../build/web/talewick.wasm", import.meta.url)), wasi.getImportObject());
process.exitCode = wasi.start(instance);
