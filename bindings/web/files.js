// Readers of files that are in memory, and the fetching of such files.
import { messageOf, TalewickError } from "./errors.js";

/** @typedef {import("./types.js").Files} Files */

/** @param {string} path */
function plain(path) {
  return path.split("/").filter((part) => part !== "" && part !== ".").join("/");
}

/**
 * It reads the objects afresh each time, so `reload` sees what the host has put in them since.
 * @param {Files[]} layers an earlier one hides a later one's file of the same path
 * @returns {import("./types.js").Reader}
 */
export function readerOf(layers) {
  return {
    read(path) {
      const wanted = plain(path);
      for (const files of layers) {
        const name = Object.hasOwn(files, wanted) ? wanted : Object.keys(files).find((key) => plain(key) === wanted);
        const bytes = name === undefined ? undefined : files[name];
        if (bytes !== undefined) return bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
      }
      throw new Error("it is in neither `files` nor `fetch`");
    },
    list(path) {
      // The engine asks this of every file.
      if (layers.some((files) => Object.hasOwn(files, plain(path)))) return null;
      const folder = plain(path) && `${plain(path)}/`;
      const below = layers.flatMap(Object.keys).map(plain).filter((name) => name.startsWith(folder));
      return below.length ? [...new Set(below.map((name) => name.slice(folder.length).split("/")[0]))] : null;
    },
  };
}

/**
 * @param {string | URL} address
 * @param {string} file what an error calls it
 */
export async function fetchBytes(address, file) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (thrown) {
    const cause = messageOf(thrown);
    const message = `cannot fetch this file from ${address}: ${cause}`;
    throw new TalewickError([{ code: "InvalidDefinition", reason: "file-unreadable", message, file, args: { cause } }]);
  }
}

/**
 * @param {string[] | Record<string, string | URL>} wanted paths below the page, or the address of each path
 * @returns {Promise<Files>}
 */
export async function fetchFiles(wanted) {
  if (typeof wanted !== "object") throw new TypeError('option "fetch" must be a list of paths, or their addresses');
  const addresses = Array.isArray(wanted)
    ? wanted.map((path) => /** @type {const} */ ([path, path.split("/").map(encodeURIComponent).join("/")]))
    : Object.entries(wanted);
  return Object.fromEntries(await Promise.all(addresses.map(async ([path, at]) => [path, await fetchBytes(at, path)])));
}
