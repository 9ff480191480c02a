// One instance of the WebAssembly module. Every method of the host API goes through `invoke`.
import { importsFor } from "./callbacks.js";
import { TalewickError } from "./errors.js";
import { Memory, VALUE_SIZE } from "./values.js";

// The layout of a tw_host_call.
const [RESULT, ENGINE, GAME, CALL_SIZE] = [48, 64, 68, 80];
const MISTAKES = ["host-argument-invalid", "host-option-invalid"];
const REENTRY = "a callback cannot call back into its engine";

/** @typedef {{ address: number, owner: string, name: string, parameterCount: number, onlyReads: boolean }} Method */
/** @typedef {(method: string, values: unknown[]) => any} CallGame runs a method of a handler's `game` */
/** @typedef {(onGame: CallGame, values: any[]) => [unknown, unknown?]} Handler gives its value and its results */
/** @typedef {{ write?(bytes: Uint8Array): unknown, progress?(count: number): unknown }} Listener */
/** @typedef {Listener & { handler?: Handler, json?: boolean }} Extras `json` gives [the result, the same as JSON] */
/** @typedef {{ family: Family, kind: "talewick" | "engine" | "game", address: number }} Handle */

/** What an engine and its games share. */
export class Family {
  /** @param {import("./types.js").Reader} reader */
  constructor(reader = { read: () => null, list: () => null }) {
    this.reader = reader;
    /** @type {Handler[]} */
    this.handlers = [];
    /** @type {Listener} */
    this.listener = {};
    /** @type {{ thrown: unknown } | undefined} */
    this.thrown = undefined;
    this.isBusy = false;
  }
}

const NO_EXTRAS = Object.freeze({});

export class Library {
  /** @param {WebAssembly.Module} module */
  static async instantiate(module) {
    const library = new Library();
    library.start(await WebAssembly.instantiate(module, importsFor(library)));
    return library;
  }

  /** That of the innermost call. */
  family = new Family();
  /** @type {Method[]} */
  methods = [];
  /** The same, by owner and name. @type {Record<string, Record<string, Method>>} */
  owners = {};
  /** @type {Record<string, (...numbers: number[]) => number>} */
  exports = {};
  memory = /** @type {Memory} */ (/** @type {unknown} */ (undefined));
  /** What broke off a call in the module, which is then in no state to go on. @type {unknown} */
  crash;

  /** @param {WebAssembly.Instance} instance */
  start(instance) {
    const exports = /** @type {any} */ (instance.exports);
    exports._initialize();
    this.exports = exports;
    const memory = (this.memory = new Memory(exports));
    for (let address; (address = exports.method_at(this.methods.length)); ) {
      const [owner, name] = [0, 1].map((field) => memory.readTerminated(memory.words[address / 4 + field]));
      const [parameterCount, flags] = memory.words.subarray(address / 4 + 2);
      const method = { address, owner, name, parameterCount, onlyReads: (flags & 0xff) !== 0 };
      this.methods.push(method);
      (this.owners[method.owner] ??= {})[method.name] = method;
    }
  }

  /**
   * @param {string} owner
   * @param {string} name
   */
  method(owner, name) {
    return this.owners[owner][name];
  }

  version() {
    return this.memory.readTerminated(this.exports.version());
  }

  /** @param {string} name */
  isGameMethod(name) {
    return this.memory.within(() => this.exports.is_game_method(this.memory.writeText(name).address) !== 0);
  }

  /** @param {string} path */
  shippedFile(path) {
    const text = this.memory.within(() => this.exports.shipped_file(this.memory.writeText(path).address));
    return text ? this.memory.readTerminated(text) : null;
  }

  /** @param {number} engine */
  failureOf(engine) {
    const { memory, exports } = this;
    const at = memory.take(VALUE_SIZE);
    const problems = [];
    for (let error = exports.error_of(engine); error; ) {
      error = exports.describe(error, at);
      problems.push(memory.read(at));
    }
    return new TalewickError(problems);
  }

  /**
   * @param {Family} family
   * @param {number} at
   */
  jsonOf(family, at) {
    const decoder = new TextDecoder();
    let json = "";
    family.listener = { write: (bytes) => (json += decoder.decode(bytes, { stream: true })) };
    this.exports.write_json(at);
    return json;
  }

  /**
   * @param {Method} method
   * @param {Handle} self
   * @param {number} call a tw_host_call that has its arguments
   * @param {Extras} extras
   */
  run(method, self, call, extras) {
    const { memory, family } = this;
    memory.words[(call + ENGINE) / 4] = self.kind === "engine" ? self.address : 0;
    memory.words[(call + GAME) / 4] = self.kind === "game" ? self.address : 0;
    let status;
    try {
      status = this.exports.invoke(method.address, call, extras.handler ? family.handlers.push(extras.handler) : 0);
    } catch (thrown) {
      this.crash ??= thrown;
    }
    this.refuseAfterCrash();
    memory.refresh();
    const engine = memory.words[(call + ENGINE) / 4];
    const makesEngine = self.kind === "talewick" && method.name === "new" && !status;
    try {
      if (family.thrown) throw family.thrown.thrown;
      if (status) throw this.failureOf(engine);
      if (makesEngine) return { family, kind: "engine", address: engine };
      if (self.kind === "engine" && method.name === "play") {
        return { family, kind: "game", address: memory.words[(call + GAME) / 4] };
      }
      const result = memory.read(call + RESULT);
      return extras.json ? [result, result && this.jsonOf(family, call + RESULT)] : result;
    } finally {
      if (self.kind === "talewick" && !makesEngine) this.exports.close_engine(engine);
    }
  }

  refuseAfterCrash() {
    if (!this.crash) return;
    throw new Error("Talewick's module was broken off in a call; open a new engine", { cause: this.crash });
  }

  /**
   * Gives the method's result, or the Handle that it makes.
   * @param {Method} method
   * @param {Handle} self
   * @param {unknown[]} values
   * @param {Extras} extras
   * @returns {any}
   */
  invoke(method, self, values, extras = NO_EXTRAS) {
    const { memory, family: outer } = this;
    const { family } = self;
    this.refuseAfterCrash();
    if (self.kind !== "talewick" && !self.address) throw new TypeError(`this ${self.kind} is closed`);
    const { isBusy, listener, thrown } = family;
    if (isBusy && !method.onlyReads) throw new TypeError(REENTRY);
    const top = memory.top;
    const blockCount = memory.blocks.length;
    this.family = family;
    family.isBusy = true;
    family.listener = extras;
    family.thrown = undefined;
    try {
      memory.refresh();
      const call = memory.take(CALL_SIZE);
      for (let index = 0; index < method.parameterCount; index++) {
        memory.write(call + index * VALUE_SIZE, values[index]);
      }
      return this.run(method, self, call, extras);
    } finally {
      this.family = outer;
      family.isBusy = isBusy;
      family.listener = listener;
      family.thrown = thrown;
      memory.restore(top, blockCount);
    }
  }

  /** @param {Handle} handle */
  close(handle) {
    if (handle.family.isBusy) throw new TypeError(REENTRY);
    if (!this.crash) this.exports[`close_${handle.kind}`](handle.address);
    handle.address = 0;
  }
}

/**
 * Whether the engine refused a call for the type of an argument, or for an option that it does not know.
 * @param {unknown} thrown
 * @returns {thrown is TalewickError}
 */
export function isMistake(thrown) {
  return thrown instanceof TalewickError && MISTAKES.includes(thrown.problems[0].reason ?? "");
}
