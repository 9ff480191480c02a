// The package in a browser. index.d.ts describes it.
import { fetchBytes } from "./files.js";
import { opener } from "./module.js";

export { characters, is_save, tables, TalewickError, VERSION } from "./module.js";

export const open = opener(() => fetchBytes(new URL("./talewick.wasm", import.meta.url), "talewick.wasm"));
