// What the package exports, for any place that can supply the WebAssembly module's bytes.
import { callModule, openEngine } from "./api.js";
import { fetchFiles, readerOf } from "./files.js";
import { Library } from "./library.js";

export { TalewickError } from "./errors.js";

export const VERSION = "@VERSION@";

/** @type {Promise<Library> | undefined} */
let loading;
/** @type {Library | undefined} */
let loaded;

/** @param {() => Promise<BufferSource>} bytes */
async function load(bytes) {
  if (loaded?.crash) loading = loaded = undefined;
  loading ??= bytes().then(WebAssembly.compile).then(Library.instantiate);
  try {
    return (loaded = await loading);
  } catch (thrown) {
    loading = undefined;
    throw thrown;
  }
}

/**
 * @param {Record<string, any>} options
 * @param {import("./types.js").Reader} usual
 */
async function chooseReader({ reader, files, fetch }, usual) {
  if (files !== undefined && (typeof files !== "object" || Array.isArray(files) || files instanceof Map)) {
    throw new TypeError('option "files" must be an object of paths and their contents');
  }
  if (!reader) return files || fetch ? readerOf([files ?? {}, await fetchFiles(fetch ?? [])]) : usual;
  if (files || fetch) throw new TypeError('option "reader" cannot go with "files" or "fetch"');
  if (typeof reader.read === "function" && typeof reader.list === "function") return reader;
  throw new TypeError("a reader needs the functions `read` and `list`");
}

/**
 * @param {() => Promise<BufferSource>} bytes of the module
 * @param {import("./types.js").Reader} usual the reader for an engine that is given no files
 */
export function opener(bytes, usual = readerOf([])) {
  return async function open(/** @type {Record<string, any>} */ options = {}) {
    if (typeof options !== "object") throw new TypeError("options must be an object");
    const [library, reader] = await Promise.all([load(bytes), chooseReader(options, usual)]);
    return openEngine(library, reader, { ...options, reader: undefined, files: undefined, fetch: undefined });
  };
}

/**
 * @param {string} name
 * @param {unknown[]} values
 */
function call(name, ...values) {
  if (!loaded) throw new Error("this needs Talewick's module, so `await open()` must come first");
  return callModule(loaded, name, values);
}

export const characters = (/** @type {string} */ text) => call("characters", text);
export const is_save = (/** @type {string | Uint8Array} */ bytes) => call("is_save", bytes).is_save;

export const tables = {
  get NAMES() {
    return call("tables").NAMES;
  },
  get LOCALES() {
    return call("tables").LOCALES;
  },
  directory: (/** @type {unknown} */ language) => call("tables_directory", language),
  file: (/** @type {unknown} */ name, /** @type {unknown} */ language) => call("tables_file", name, language),
  source: (/** @type {unknown} */ name, /** @type {unknown} */ language) => call("tables_source", name, language),
};
