// Serves what lua/talewick/love/web/native.lua asks of the engine.
import { TalewickError } from "./errors.js";
import { Family } from "./library.js";
import { asText } from "./love_wire.js";

/** @typedef {import("./library.js").Handle} Handle */
/** @typedef {(slot: string | number, ...values: unknown[]) => any[]} CallLua runs a function that Lua has kept */

/**
 * `store` starts to write the save folder. `stored` tells whether that is still under way, and once, why it failed.
 * @typedef {{ store(): void, stored(): { isBusy: boolean, fault?: string } }} Store
 */

/**
 * @param {CallLua} callLua
 * @returns {import("./types.js").Reader}
 */
function readerThrough(callLua) {
  return {
    read(path) {
      const [bytes, reason] = callLua("read", path);
      if (!bytes && reason) throw new Error(asText(reason));
      return bytes;
    },
    list: (path) => callLua("list", path)[0],
    stamp: (path) => callLua("stamp", path)[0]?.join(),
  };
}

/**
 * @param {import("./library.js").Library} library
 * @param {CallLua} callLua
 * @param {Store} storage
 * @returns {Record<string, (...values: any[]) => unknown>}
 */
export function requestsFor(library, callLua, storage) {
  /** @type {Map<number, Handle>} */
  const handles = new Map();
  /** Those of the handlers that are running, the innermost last. @type {import("./library.js").CallGame[]} */
  const games = [];
  let lastId = 0;

  /** @type {(slot: number) => import("./library.js").Handler} */
  const handlerIn = (slot) => (onGame, values) => {
    games.push(onGame);
    try {
      const [value, results] = callLua(slot, ...values);
      return [value, results];
    } finally {
      games.pop();
    }
  };

  /** @type {(number: number, id: number, values: unknown[], slot?: number, json?: boolean) => unknown} */
  function invoke(number, id, values, slot, json) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const self = handles.get(id) ?? { family: new Family(readerThrough(callLua)), kind: "talewick", address: 0 };
    const method = library.methods[number - 1];
    const result = library.invoke(method, self, values, {
      json,
      handler: slot ? handlerIn(slot) : undefined,
      write: (bytes) => Boolean(callLua("write", decoder.decode(bytes, { stream: true }))[0]),
      progress: (count) => Boolean(callLua("write", count)[0]),
    });
    if (!(result?.family instanceof Family)) return result;
    handles.set(++lastId, result);
    return lastId;
  }

  return {
    describe: () => ({ version: library.version(), methods: library.methods }),
    shipped_file: (path) => library.shippedFile(asText(path)),
    is_game_method: (name) => library.isGameMethod(asText(name)),
    call_game: (method, values) => games[games.length - 1](asText(method), values),
    ...storage,
    close(id) {
      library.close(/** @type {Handle} */ (handles.get(id)));
      handles.delete(id);
    },
    invoke(number, id, values, slot, json) {
      try {
        return { result: invoke(number, id, values, slot, json) };
      } catch (thrown) {
        if (thrown instanceof TalewickError) return { problems: thrown.problems };
        throw thrown;
      }
    },
  };
}
