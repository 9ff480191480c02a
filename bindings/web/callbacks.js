// The engine calling the host. No exception may unwind through the module, so each is turned into a failure here.
import { messageOf } from "./errors.js";
import { VALUE_SIZE } from "./values.js";

/** @typedef {import("./library.js").Library} Library */

const WASI_SUCCESS = 0;
const WASI_BAD_DESCRIPTOR = 8;

/**
 * @param {Library} library
 * @param {number} sink
 * @param {string | Uint8Array} text
 */
function send({ memory, exports }, sink, text) {
  memory.within(() => {
    const { address, length } = memory.writeText(text);
    exports.send(sink, address, length);
  });
}

/**
 * @param {Library} library
 * @param {number} path
 * @param {number} sink
 * @returns {number} 0, or the address of the reason, which lasts as long as the host's call
 */
function read(library, path, sink) {
  try {
    const bytes = library.family.reader.read(library.memory.readTerminated(path));
    if (bytes === undefined || bytes === null) throw new Error("the reader has no such file");
    if (typeof bytes !== "string" && !(bytes instanceof Uint8Array)) {
      throw new TypeError("a reader must give a string or a Uint8Array, and cannot be async");
    }
    send(library, sink, bytes);
    return 0;
  } catch (thrown) {
    library.memory.refresh();
    return library.memory.writeText(messageOf(thrown)).address;
  }
}

/**
 * A folder that cannot be listed is tried as a file, and that reports the fault.
 * @param {Library} library
 * @param {"list" | "stamp"} question
 * @param {number} path
 * @param {number} sink
 */
function ask(library, question, path, sink) {
  try {
    const answer = library.family.reader[question]?.(library.memory.readTerminated(path));
    if (answer === undefined || answer === null) return false;
    for (const piece of typeof answer === "string" ? [answer] : answer) send(library, sink, piece);
    return true;
  } catch {
    return false;
  }
}

/**
 * What it throws is thrown again once the engine has given up.
 * @param {Library} library
 * @param {(listener: import("./library.js").Listener) => unknown} work
 */
function tell({ family }, work) {
  try {
    return work(family.listener) !== false;
  } catch (thrown) {
    family.thrown ??= { thrown };
    return false;
  }
}

/**
 * @param {Library} library
 * @param {number} call
 * @param {string} method
 * @param {unknown[]} values
 */
function callGame({ memory, exports }, call, method, values) {
  return memory.within(() => {
    const at = memory.take(2 * VALUE_SIZE);
    memory.write(at, values);
    const refusal = exports.call_game(call, memory.writeText(method).address, at, at + VALUE_SIZE);
    if (refusal) throw new Error(memory.readTerminated(refusal));
    memory.refresh();
    return memory.read(at + VALUE_SIZE);
  });
}

/**
 * @param {Library} library
 * @param {number} number the handler's, from 1
 * @param {number} call
 * @param {unknown[]} values
 */
function handle(library, number, call, values) {
  const { memory, exports } = library;
  let isUsable = true;
  /** @type {import("./library.js").CallGame} */
  function onGame(method, given) {
    if (!isUsable) throw new Error("this game object belongs to another call; do not keep it");
    isUsable = false;
    try {
      return callGame(library, call, method, given);
    } finally {
      isUsable = true;
    }
  }
  try {
    const [value, results] = library.family.handlers[number - 1](onGame, values);
    memory.within(() => {
      const at = memory.take(2 * VALUE_SIZE);
      memory.write(at, value);
      memory.write(at + VALUE_SIZE, results);
      exports.call_return(call, at);
    });
  } catch (thrown) {
    memory.within(() => exports.call_fail(call, memory.writeText(messageOf(thrown)).address));
  }
  isUsable = false;
}

/**
 * The module has no files and no environment, and needs no more of WASI than chance.
 * @param {Library} library
 * @returns {WebAssembly.ModuleImports}
 */
function wasiImports(library) {
  /** @type {(address: number, length: number) => number} */
  function fillByChance(address, length) {
    library.memory.refresh();
    library.memory.bytes.set(crypto.getRandomValues(new Uint8Array(length)), address >>> 0);
    return WASI_SUCCESS;
  }
  /** @type {(count: number, size: number) => number} */
  function measureEnvironment(count, size) {
    library.memory.refresh();
    library.memory.words[count / 4] = library.memory.words[size / 4] = 0;
    return WASI_SUCCESS;
  }
  /** @type {Record<string | symbol, Function>} */
  const known = { random_get: fillByChance, environ_sizes_get: measureEnvironment };
  return new Proxy({}, { get: (_, name) => known[name] ?? (() => WASI_BAD_DESCRIPTOR) });
}

/**
 * @param {Library} library
 * @returns {WebAssembly.Imports}
 */
export function importsFor(library) {
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    read: (path, sink) => read(library, path, sink),
    list: (path, sink) => ask(library, "list", path, sink),
    stamp: (path, sink) => ask(library, "stamp", path, sink),
    progress: (_, count) => tell(library, (listener) => listener.progress?.(Math.floor(count))),
    write(_, pointer, length) {
      library.memory.refresh();
      const bytes = library.memory.bytes.subarray(pointer >>> 0).slice(0, length);
      return tell(library, (listener) => listener.write?.(bytes));
    },
    handle(number, call, address, count) {
      library.memory.refresh();
      handle(library, number, call, library.memory.readSequence(address >>> 0, count));
    },
  };
  return { host, wasi_snapshot_preview1: wasiImports(library) };
}
