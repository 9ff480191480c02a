// Turns the host's definitions into a declaration, which is plain data, and one function for the engine to call.

/** @typedef {{ declaration: Record<string, unknown>, handler?: import("./library.js").Handler }} Definition */

export const HANDLER_KINDS = ["filter", "func", "command", "action", "condition", "verb", "on", "before"];

const GRAMMAR_SETTINGS = ["override", "extends", "blockers"];

/**
 * The `game` that a handler gets.
 * @param {import("./library.js").Library} library
 * @param {import("./library.js").CallGame} onGame
 */
function gameFor(library, onGame) {
  /** @type {ProxyHandler<{}>} */
  const methods = {
    get(_, name) {
      if (typeof name !== "string" || !library.isGameMethod(name)) return undefined;
      return (/** @type {unknown[]} */ ...values) => {
        /** @type {any} */
        const result = onGame(name, values);
        return name === "call" ? [result?.outcome, result?.results] : result;
      };
    },
  };
  return new Proxy(Object.freeze({}), methods);
}

/**
 * Answers one of the engine's two questions about a verb.
 * @param {any} definition
 * @param {any} game
 * @param {any[]} question
 */
function describeVerb({ when, completion }, game, [what, name]) {
  if (what === "when") return typeof when === "function" ? Boolean(when(game)) : game.holds(when);
  const offered = typeof completion === "function" ? completion : completion[name];
  return typeof offered === "function" ? offered(game, name) : offered;
}

/**
 * A hook may change the data in place, or return the fields that it changes. The engine takes the whole.
 * @param {unknown} verdict
 * @param {any} data
 */
function hookResult(verdict, data) {
  if (verdict === undefined || verdict === true) return data;
  return typeof verdict === "object" ? { ...data, ...verdict } : verdict;
}

/**
 * Where Lua's handler would give an outcome and its results as two values, JavaScript's gives them as an array.
 * @param {import("./library.js").Library} library
 * @param {string} kind
 * @param {any} definition
 * @returns {Definition}
 */
export function defineHandler(library, kind, definition) {
  const { run, resume, ...declaration } = typeof definition === "function" ? { run: definition } : Object(definition);
  if (typeof run !== "function") throw new TypeError(`${kind} takes a function, or an object with \`run\``);
  if (resume !== undefined && typeof resume !== "function") throw new TypeError("`resume` must be a function");
  const givesValue = kind === "filter" || kind === "func";
  return {
    declaration: {
      ...declaration,
      resume: resume && true,
      when: declaration.when && true,
      completion: declaration.completion && true,
    },
    handler(onGame, values) {
      if (kind === "before") return [hookResult(run(gameFor(library, onGame), values[0]), values[0])];
      if (kind === "verb" && typeof values[0] === "string") {
        return [describeVerb(declaration, gameFor(library, onGame), values)];
      }
      const chosen = resume && values.length > 1 ? resume : run;
      const given = !givesValue || declaration.game ? chosen(gameFor(library, onGame), ...values) : chosen(...values);
      return !givesValue && Array.isArray(given) ? [given[0], given[1]] : [given];
    },
  };
}

/**
 * @param {Record<string, any>} definition
 * @returns {Definition}
 */
export function defineGrammar(definition) {
  /** @type {Record<string, unknown>} */
  const declaration = {};
  for (const [key, value] of Object.entries(definition)) {
    if (!GRAMMAR_SETTINGS.includes(key) && typeof value !== "function") {
      throw new TypeError(`\`${key}\` must be a function, or one of override, extends and blockers`);
    }
    declaration[key] = typeof value === "function" ? true : value;
  }
  return { declaration, handler: (_, [rule, ...values]) => [definition[rule](...values)] };
}
