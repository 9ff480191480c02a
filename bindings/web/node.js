// The package in Node, where an engine reads the disk unless it is given files. index.d.ts describes it.
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { opener } from "./module.js";

export { characters, is_save, tables, TalewickError, VERSION } from "./module.js";

export const open = opener(() => readFile(new URL("./talewick.wasm", import.meta.url)), {
  read: (path) => readFileSync(path),
  list: (path) => readdirSync(path),
});
