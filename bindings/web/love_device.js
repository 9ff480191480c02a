// Joins love.js to the engine. Its Lua can load no library, so it talks through a device, /dev/talewick.
// lua/talewick/love/web/device.lua is the other end, and describes the messages.
import { messageOf } from "./errors.js";
import { fetchBytes } from "./files.js";
import { Library } from "./library.js";
import { requestsFor } from "./love_requests.js";
import { asText, decode, encode } from "./love_wire.js";

const NEWLINE = 10;
// Where Lua 5.1 keeps the type of a function, whether it is written in C, and its place in the module's table.
const [TYPE, IS_C, ADDRESS] = [4, 6, 16];
const LUA_TFUNCTION = 6;

/**
 * love.js writes its save folder to the browser's storage only as the page closes, which is often too late.
 * @param {any} root of its files
 * @returns {import("./love_requests.js").Store}
 */
function storeOf(root) {
  let queue = Promise.resolve();
  let writes = 0;
  /** @type {string | undefined} */
  let fault;
  return {
    store() {
      const mount = root.contents.home.contents.web_user.contents.love.mounted;
      writes++;
      queue = queue.then(async () => {
        const error = await new Promise((resolve) => mount.type.syncfs(mount, false, resolve));
        fault = error ? messageOf(error) : undefined;
        writes--;
        if (error) console.error(`talewick: the browser did not keep the save folder: ${fault}`);
      });
    },
    stored() {
      const progress = { isBusy: writes > 0, fault };
      fault = undefined;
      return progress;
    },
  };
}

class Device {
  /** @type {Uint8Array} */
  outgoing = new Uint8Array(0);
  sent = 0;
  header = "";
  /** @type {Uint8Array | undefined} */
  incoming;
  received = 0;
  /** The addresses of Lua's `pcall`, and of a coroutine that has not begun. */
  pcall = 0;
  coroutine = 0;
  /** What the latest callback gave. @type {any[]} */
  returned = [];

  /**
   * @param {any} love Emscripten's `Module`
   * @param {WebAssembly.Table} table its functions
   * @param {Library} library
   */
  constructor(love, table, library) {
    this.love = love;
    this.table = table;
    const give = () => this.outgoing[this.sent++] ?? null;
    const node = love.FS_createDevice("/dev", "talewick", give, this.take.bind(this));
    this.requests = requestsFor(library, this.callLua.bind(this), storeOf(node.mount.root));
  }

  /** @param {unknown} value */
  send(value) {
    const bytes = encode(value);
    const header = new TextEncoder().encode(`${bytes.length}\n`);
    [this.outgoing, this.sent] = [new Uint8Array(header.length + bytes.length), 0];
    this.outgoing.set(header);
    this.outgoing.set(bytes, header.length);
  }

  /** @param {number} byte */
  take(byte) {
    const { incoming } = this;
    if (incoming) {
      incoming[this.received++] = byte;
      if (this.received < incoming.length) return;
      this.incoming = undefined;
      this.serve(decode(incoming));
    } else if (byte === NEWLINE) {
      [this.incoming, this.received, this.header] = [new Uint8Array(Number(this.header)), 0, ""];
    } else {
      this.header += String.fromCharCode(byte);
    }
  }

  /** @param {any[]} message */
  serve([pcall, coroutine, request, ...values]) {
    [this.pcall, this.coroutine] = [pcall, coroutine];
    const name = asText(request);
    if (name === "return") {
      this.returned = values;
      return;
    }
    try {
      this.send([true, this.requests[name](...values)]);
    } catch (thrown) {
      this.send([false, messageOf(thrown)]);
    }
  }

  /**
   * Lua is in the middle of a write, and the engine of a call, so neither can wait for the other. love.js exports no
   * way to call Lua. But `pcall` is a C function in its table, and given a new coroutine it runs that one's function.
   * @type {import("./love_requests.js").CallLua}
   */
  callLua(slot, ...values) {
    const { HEAPU8, HEAP32 } = this.love;
    if (HEAPU8[this.pcall + TYPE] !== LUA_TFUNCTION || !HEAPU8[this.pcall + IS_C]) {
      throw new Error("this love.js does not have the Lua 5.1 that Talewick knows");
    }
    this.send([slot, values.length, values]);
    this.returned = [];
    this.table.get(HEAP32[(this.pcall + ADDRESS) / 4])(this.coroutine);
    const [hasRun, results] = this.returned;
    if (!hasRun) throw new Error(results ? asText(results) : "not enough memory");
    return results;
  }
}

/**
 * Starts love.js's module in its place, since only that shows its table of functions.
 * @param {any} love Emscripten's `Module`
 * @param {any} imports
 */
export async function instantiateLove(love, imports) {
  const [ours, theirs] = await Promise.all([
    fetchBytes(new URL("./talewick.wasm", import.meta.url), "talewick.wasm"),
    fetchBytes("love.wasm", "love.wasm"),
  ]);
  new Device(love, imports.env.table, await Library.instantiate(await WebAssembly.compile(ours)));
  return WebAssembly.instantiate(theirs, imports);
}
