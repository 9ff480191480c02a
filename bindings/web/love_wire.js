// Values as bytes, to and from lua/talewick/love/web/wire.lua, which describes the form.

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const COLON = 58;

/** @param {string} text */
function byteLength(text) {
  return /[^\0-\x7f]/.test(text) ? encoder.encode(text).length : text.length;
}

/**
 * @param {any} value
 * @returns {string}
 */
function textOf(value) {
  if (value === undefined || value === null) return "z:";
  if (typeof value === "boolean") return value ? "t:" : "f:";
  if (typeof value === "string") return `s${byteLength(value)}:${value}`;
  if (typeof value !== "object") return `n${value}:`;
  if (Array.isArray(value)) return `l${value.length}:${value.map(textOf).join("")}`;
  const entries = Object.entries(value);
  return `m${entries.length}:${entries.map(([key, field]) => textOf(key) + textOf(field)).join("")}`;
}

/** @param {unknown} value */
export function encode(value) {
  return encoder.encode(textOf(value));
}

/**
 * A Lua string may hold any bytes, so it comes as a Uint8Array, unless it is a key.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  let at = 0;
  /** @returns {any} */
  function key() {
    const read = value();
    return read instanceof Uint8Array ? asText(read) : read;
  }
  /** @returns {any} */
  function value() {
    const colon = bytes.indexOf(COLON, at);
    const head = String.fromCharCode(...bytes.subarray(at, colon));
    const number = Number(head.slice(1).replace("inf", "Infinity"));
    at = colon + 1;
    if (head[0] === "s") return bytes.subarray(at, (at += number));
    if (head[0] === "l") return Array.from({ length: number }, value);
    if (head[0] === "m") return new Map(Array.from({ length: number }, () => [key(), value()]));
    return { n: number, t: true, f: false }[head[0]];
  }
  return value();
}

/** @param {Uint8Array} bytes */
export function asText(bytes) {
  return decoder.decode(bytes);
}
