// The public shape of an engine and a game. Methods come from the library's table; only those that take a function, or
// give a handle, are written here.
import { defineGrammar, defineHandler, HANDLER_KINDS } from "./handlers.js";
import { Family, isMistake } from "./library.js";

/** @typedef {import("./library.js").Library} Library */
/** @typedef {import("./library.js").Handle} Handle */
/** @typedef {import("./library.js").Method} Method */
/** @typedef {Record<string, any>} Options */

const LARGEST_HANDFUL = 4096;
const AS_JSON = { json: true };

/** @type {FinalizationRegistry<{ library: Library, kind: Handle["kind"], address: number }>} */
const forgotten = new FinalizationRegistry(({ library, kind, address }) =>
  library.close({ family: new Family(), kind, address }),
);

/**
 * @param {Library} library
 * @param {Method} method
 * @param {Handle} handle
 * @param {unknown[]} values
 * @param {import("./library.js").Extras} [extras]
 */
function invoke(library, method, handle, values, extras) {
  try {
    return library.invoke(method, handle, values, extras);
  } catch (thrown) {
    if (!isMistake(thrown)) throw thrown;
    throw new TypeError(`${method.name}: ${thrown.message.replace(/a table$/, "an object or an array")}`);
  }
}

/**
 * Takes out the option that is not plain data.
 * @param {Options | undefined} options
 * @returns {[Options, ((count: number) => unknown) | undefined]}
 */
function withoutProgress(options) {
  if (options?.progress === undefined) return [options ?? {}, undefined];
  const { progress, ...others } = options;
  if (typeof progress !== "function") throw new TypeError('option "progress" must be a function');
  return [others, progress];
}

/** @param {Options} options */
const isUnique = (options) => Boolean(options.unique) || options.unique_by != null;

/**
 * Only a unique draw needs the results of the one that it resumes.
 * @param {Options | undefined} options
 */
function withLessToResume(options) {
  const needsAll = !options?.resume?.results || (isUnique(options) && !options.resume.dealt);
  return needsAll ? options : { ...options, resume: { ...options.resume, results: undefined } };
}

class Handled {
  #library;
  #handle;

  /**
   * @param {Library} library
   * @param {Handle} handle
   */
  constructor(library, handle) {
    this.#library = library;
    this.#handle = handle;
    forgotten.register(this, { library, kind: handle.kind, address: handle.address }, this);
  }

  /**
   * @param {Handled} self
   * @param {string} name
   * @param {unknown[]} values
   * @param {import("./library.js").Extras} [extras]
   */
  static call(self, name, values, extras) {
    return invoke(self.#library, self.#library.method(self.#handle.kind, name), self.#handle, values, extras);
  }

  /** @param {Handled} self */
  static libraryOf(self) {
    return self.#library;
  }

  /**
   * Gives the class a method as the table has it. Every instance of the module has its table at the same address.
   * @param {Method} method
   */
  static adopt(method) {
    /**
     * @this {Handled}
     * @param {unknown[]} values
     */
    function value(...values) {
      return invoke(this.#library, method, this.#handle, values);
    }
    Object.defineProperty(this.prototype, method.name, { value, writable: true, configurable: true });
  }

  close() {
    this.#library.close(this.#handle);
    forgotten.unregister(this);
  }
}

const { call } = Handled;

/**
 * @param {Game} game
 * @param {string} name
 * @param {unknown} format
 */
function asJson(game, name, format) {
  if (format !== "json") throw new TypeError(`${name}: the only format is "json"`);
  return call(game, name, [], AS_JSON)[1];
}

class Game extends Handled {
  /** @param {"json"} [format] */
  next(format) {
    return format === undefined ? call(this, "next", []) : asJson(this, "next", format);
  }

  /** @param {"json"} [format] */
  state(format) {
    return format === undefined ? call(this, "state", []) : asJson(this, "state", format);
  }
}

class Engine extends Handled {
  /** The faults of the plugins that were left out. @type {import("./types.js").Problem[]} */
  problems = [];

  /** @param {(string | string[])[]} paths */
  load(...paths) {
    if (!paths.flat().length) throw new TypeError("load needs at least one path");
    return call(this, "load", [paths.flat()]);
  }

  /**
   * @param {string} generator
   * @param {Options} [options]
   */
  draw(generator, options) {
    return call(this, "draw", [generator, withLessToResume(options)]);
  }

  /**
   * @param {string} generator
   * @param {Options | undefined} options
   * @param {{ write(bytes: Uint8Array): unknown }} file
   */
  write(generator, options, file) {
    if (typeof file?.write !== "function") throw new TypeError("write: argument 3 must have a `write` method");
    const [plan, progress] = withoutProgress(options);
    // A Node stream gives false when its buffer is full, and has still taken the bytes.
    const write = (/** @type {Uint8Array} */ bytes) => void file.write(bytes);
    return call(this, "write", [generator, withLessToResume(plan)], { progress, write });
  }

  /**
   * Results are drawn a handful at a time, and the handfuls grow, so that neither a short loop nor a long one is slow.
   * @param {string} generator
   * @param {Options} options
   * @returns {Generator<unknown>}
   */
  *each(generator, options = {}) {
    const unique = isUnique(options);
    if (unique && !options.count) throw new TypeError("a unique draw needs a count");
    let [left, handful, growth, plan] = [options.count ?? Infinity, unique ? Infinity : 1, 4, options];
    do {
      const count = Math.min(left, handful);
      let drawn;
      try {
        drawn = this.draw(generator, { ...plan, count });
      } catch (thrown) {
        if (!(count > 1) || unique) throw thrown;
        // After a failure they come one by one, up to the result that fails.
        [handful, growth] = [1, 1];
        continue;
      }
      yield* drawn.results;
      [left, handful, plan] = [left - count, Math.min(handful * growth, LARGEST_HANDFUL), { resume: drawn }];
    } while (left > 0);
  }

  /**
   * @param {string} path
   * @param {Options} [options]
   */
  prove(path, options) {
    const [settings, progress] = withoutProgress(options);
    return call(this, "prove", [path, settings], { progress });
  }

  /**
   * @param {string} path
   * @param {Options} [options]
   */
  play(path, options) {
    const settings = options?.save === undefined ? options : { ...options, save: undefined };
    return new Game(Handled.libraryOf(this), call(this, "play", [path, settings, options?.save]));
  }

  /**
   * @param {string} locale
   * @param {Options} definition
   */
  grammar(locale, definition) {
    const { declaration, handler } = defineGrammar(definition);
    return call(this, "define", ["grammar", locale, declaration], { handler });
  }
}

for (const kind of HANDLER_KINDS) {
  /**
   * @this {Engine}
   * @param {string} name
   * @param {Options | Function} definition
   */
  const value = function (name, definition) {
    const { declaration, handler } = defineHandler(Handled.libraryOf(this), kind, definition);
    return call(this, "define", [kind, name, declaration], { handler });
  };
  Object.defineProperty(Engine.prototype, kind, { value, writable: true, configurable: true });
}

/**
 * Calls a method of the module itself.
 * @param {Library} library
 * @param {string} name
 * @param {unknown[]} values
 */
export function callModule(library, name, values, family = new Family()) {
  return invoke(library, library.method("talewick", name), { family, kind: "talewick", address: 0 }, values);
}

/**
 * @param {Library} library
 * @param {import("./types.js").Reader} reader
 * @param {Options} options
 */
export function openEngine(library, reader, options) {
  for (const method of library.methods) {
    const type = { engine: Engine, game: Game }[method.owner];
    if (type && method.name !== "define" && !(method.name in type.prototype)) type.adopt(method);
  }
  const engine = new Engine(library, callModule(library, "new", [options], new Family(reader)));
  const plugins = /** @type {import("./types.js").Plugin[]} */ (options.plugins ? call(engine, "plugins", []) : []);
  engine.problems = plugins.flatMap((plugin) => plugin.problems);
  return engine;
}
