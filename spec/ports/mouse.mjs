// Usage: node spec/ports/mouse.mjs FOLDER IDENTITY MAIN [--no-storage]
// Opens a packed game in Chromium, with the file MAIN as main.lua in its save folder, and does what that prints:
// "click X Y", "resize WIDTH HEIGHT", "picture PATH" or "done". Anything else is printed.
import { readFileSync } from "node:fs";
import { openSite, TIMEOUT } from "./site.mjs";

const [folder, identity, main, option] = process.argv.slice(2);

// This runs in the page, before any of its scripts.
function prepare({ identity, source, hasNoStorage }) {
  const deny = () => {
    throw new DOMException("storage is denied", "SecurityError");
  };
  if (hasNoStorage) globalThis.IDBFactory.prototype.open = deny;
  const addMain = (love) => {
    love.FS_createPath("/home/web_user/love", identity, true, true);
    love.FS_createDataFile(`/home/web_user/love/${identity}`, "main.lua", new TextEncoder().encode(source), true, true);
  };
  globalThis.addEventListener("DOMContentLoaded", () => globalThis.Module.preRun.push(addMain));
}

const { browser, address, close } = await openSite(folder);
try {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  await page.addInitScript(prepare, { identity, source: readFileSync(main, "utf8"), hasNoStorage: option === "--no-storage" });
  let queue = Promise.resolve();
  const done = new Promise((resolve, reject) => {
    const silence = setTimeout(() => reject(new Error("the game has gone quiet")), TIMEOUT).unref();
    const orders = {
      click: (x, y) => page.mouse.click(Number(x), Number(y)),
      resize: (width, height) => page.setViewportSize({ width: Number(width), height: Number(height) }),
      picture: (path) => page.screenshot({ path }),
      done: resolve,
    };
    page.on("pageerror", reject);
    page.on("console", (message) => {
      const [word, ...rest] = message.text().split(" ");
      silence.refresh();
      if (Object.hasOwn(orders, word)) queue = queue.then(() => orders[word](...rest)).catch(reject);
      else (message.type() === "log" ? console.log : console.error)(message.text());
    });
  });
  await Promise.all([page.goto(address), done]);
} finally {
  await close();
}
