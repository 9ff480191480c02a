/** @typedef {import("./types.js").Problem} Problem */

/** @param {Problem} problem */
function describe({ file = "talewick", line, column = 1, message, code }) {
  return `${line ? `${file}:${line}:${column}` : file}: error: ${message} [${code}]`;
}

/** A fault in content, a plugin or a save, or a refused input. It has the fields of its first problem. */
export class TalewickError extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    // The stack, which is what an uncaught error shows, begins with every problem and its place.
    super(problems.map(describe).join("\n"));
    Object.assign(this, problems[0]);
    this.name = "TalewickError";
    this.problems = problems;
  }

  toString() {
    return this.problems.map(describe).join("\n");
  }
}

/** @param {unknown} thrown */
export function messageOf(thrown) {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
