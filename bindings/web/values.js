// Plain values between JavaScript and the module's memory, where each is a tw_value of talewick.h.

export const VALUE_SIZE = 16;

const [NULL, BOOLEAN, INTEGER, NUMBER, STRING, SEQUENCE, MAP] = [0, 1, 2, 3, 4, 5, 6];
const DEEPEST_VALUE = 64;
// One object may be named many times, so a small value can be vast when laid out.
const LARGEST_VALUE = 64 << 20;
const SCRATCH_SIZE = 16 << 10;
const LONGEST_REMEMBERED = 16;
const REMEMBERED_TEXTS = 1024;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @typedef {{ memory: WebAssembly.Memory, allocate(size: number): number, release(block: number): void }} Allocator */

/**
 * In the order in which a Lua host's keys are read, so that both give the same bytes.
 * @param {[unknown, unknown]} left
 * @param {[unknown, unknown]} right
 */
function compareKeys([left], [right]) {
  if (typeof left !== typeof right) return typeof left === "number" ? -1 : 1;
  return /** @type {string} */ (left) < /** @type {string} */ (right) ? -1 : 1;
}

/** @param {unknown} value */
function entriesOf(value) {
  if (value instanceof Map) return [...value];
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind === "Object") return Object.entries(/** @type {object} */ (value));
  throw new TypeError(`a ${kind} is not plain data: use null, booleans, numbers, strings, arrays and objects`);
}

export class Memory {
  /** @param {Allocator} allocator */
  constructor(allocator) {
    this.allocator = allocator;
    this.top = allocator.allocate(SCRATCH_SIZE) >>> 0;
    this.end = this.top + SCRATCH_SIZE;
    /** What did not fit in the scratch space. @type {number[]} */
    this.blocks = [];
    this.laidOut = 0;
    /** Short texts by their hash. Keys come again and again, and a string that is known is a quicker key. */
    this.remembered = new Array(REMEMBERED_TEXTS).fill("");
    this.bytes = new Uint8Array(0);
    this.words = new Uint32Array(0);
    this.doubles = new Float64Array(0);
    this.refresh();
  }

  /** The views go empty when the memory grows, which any call of the module may cause. */
  refresh() {
    if (this.bytes.length) return;
    const { buffer } = this.allocator.memory;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }

  /**
   * Gives room that lasts until `restore`.
   * @param {number} size
   */
  take(size) {
    const address = this.top;
    if (size <= this.end - address) {
      this.top += (size + 7) & ~7;
      return address;
    }
    const block = size < 2 ** 32 ? this.allocator.allocate(size) >>> 0 : 0;
    if (!block) throw new RangeError("out of memory");
    this.blocks.push(block);
    this.refresh();
    return block;
  }

  /**
   * @param {number} top
   * @param {number} blockCount
   */
  restore(top, blockCount) {
    this.top = top;
    while (this.blocks.length > blockCount) this.allocator.release(/** @type {number} */ (this.blocks.pop()));
  }

  /**
   * Runs `work`, and then gives back the room that it took.
   * @template T
   * @param {() => T} work
   */
  within(work) {
    const [top, blockCount] = [this.top, this.blocks.length];
    try {
      this.refresh();
      return work();
    } finally {
      this.restore(top, blockCount);
    }
  }

  /**
   * Copies a text, with a NUL after it.
   * @param {string | Uint8Array} text
   */
  writeText(text) {
    const bytes = typeof text === "string" ? encoder.encode(text) : text;
    const address = this.take(bytes.length + 1);
    this.bytes.set(bytes, address);
    this.bytes[address + bytes.length] = 0;
    return { address, length: bytes.length };
  }

  /**
   * @param {number} at
   * @param {number} type
   * @param {number} length
   * @param {number} low
   */
  set(at, type, length, low, high = 0) {
    const { words } = this;
    words[at / 4] = type;
    words[at / 4 + 1] = length;
    words[at / 4 + 2] = low;
    words[at / 4 + 3] = high;
  }

  /**
   * @param {number} at
   * @param {number} number
   */
  writeNumber(at, number) {
    if (Number.isInteger(number) && Math.abs(number) <= 2 ** 53) {
      return this.set(at, INTEGER, 0, number, Math.floor(number / 2 ** 32));
    }
    this.set(at, NUMBER, 0, 0);
    this.doubles[at / 8 + 1] = number;
  }

  /**
   * @param {number} at
   * @param {unknown} value
   * @param {number} depth
   */
  writeCollection(at, value, depth) {
    if (depth === DEEPEST_VALUE) throw new TypeError("a value nests too deep, or holds itself");
    const isArray = Array.isArray(value);
    const entries = isArray ? [] : entriesOf(value).filter(([, field]) => field !== undefined && field !== null);
    const items = isArray ? value : entries.sort(compareKeys).flat();
    this.laidOut = (depth ? this.laidOut : 0) + items.length * VALUE_SIZE;
    if (this.laidOut > LARGEST_VALUE) throw new TypeError(`a value is larger than ${LARGEST_VALUE >> 20} MB`);
    const address = this.take(items.length * VALUE_SIZE);
    for (let index = 0; index < items.length; index++) {
      this.write(address + index * VALUE_SIZE, items[index], depth + 1);
    }
    this.set(at, isArray ? SEQUENCE : MAP, isArray ? items.length : entries.length, address);
  }

  /**
   * @param {number} at
   * @param {unknown} value
   * @returns {void}
   */
  write(at, value, depth = 0) {
    if (value === undefined || value === null) return this.set(at, NULL, 0, 0);
    if (typeof value === "number") return this.writeNumber(at, value);
    if (typeof value === "boolean") return this.set(at, BOOLEAN, 0, Number(value));
    if (typeof value === "bigint") {
      if (BigInt.asIntN(64, value) !== value) return this.writeNumber(at, Number(value));
      return this.set(at, INTEGER, 0, Number(value & 0xffffffffn), Number(value >> 32n));
    }
    if (typeof value !== "string" && !(value instanceof Uint8Array)) return this.writeCollection(at, value, depth);
    const { address, length } = this.writeText(value);
    this.set(at, STRING, length, address);
  }

  /**
   * @param {number} address
   * @param {number} length
   * @returns {string}
   */
  readText(address, length) {
    const { bytes } = this;
    if (length > LONGEST_REMEMBERED) return decoder.decode(bytes.subarray(address, address + length));
    let hash = 0;
    for (let index = 0; index < length; index++) hash = (hash * 31 + bytes[address + index]) & (REMEMBERED_TEXTS - 1);
    const known = this.remembered[hash];
    let same = 0;
    while (same < length && bytes[address + same] < 128 && known.charCodeAt(same) === bytes[address + same]) same++;
    if (same === length && known.length === length) return known;
    return (this.remembered[hash] = decoder.decode(bytes.subarray(address, address + length)));
  }

  /** @param {number} pointer to a text that ends with a NUL */
  readTerminated(pointer) {
    this.refresh();
    const address = pointer >>> 0;
    return this.readText(address, this.bytes.indexOf(0, address) - address);
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  readMap(address, length) {
    /** @type {Record<string, unknown>} */
    const map = {};
    for (let at = address; at < address + 2 * length * VALUE_SIZE; at += 2 * VALUE_SIZE) {
      const key = this.read(at);
      const value = this.read(at + VALUE_SIZE);
      // Content may name a field so, and assigning to it would change the object's prototype.
      if (key !== "__proto__") map[key] = value;
      else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
    }
    return map;
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  readSequence(address, length) {
    const items = [];
    for (let index = 0; index < length; index++) items.push(this.read(address + index * VALUE_SIZE));
    return items;
  }

  /**
   * An integer that a number cannot hold exactly comes as a bigint.
   * @param {number} at
   * @returns {any}
   */
  read(at) {
    const length = this.words[at / 4 + 1];
    const low = this.words[at / 4 + 2];
    switch (this.bytes[at]) {
      case STRING:
        return this.readText(low, length);
      case INTEGER: {
        const high = this.words[at / 4 + 3] | 0;
        const number = high * 2 ** 32 + low;
        return Number.isSafeInteger(number) ? number : (BigInt(high) << 32n) + BigInt(low);
      }
      case BOOLEAN:
        return this.bytes[at + 8] !== 0;
      case NUMBER:
        return this.doubles[at / 8 + 1];
      case SEQUENCE:
        return this.readSequence(low, length);
      case MAP:
        return this.readMap(low, length);
      default:
        return null;
    }
  }
}
