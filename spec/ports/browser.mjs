// Usage: node spec/ports/browser.mjs FOLDER LOADS
// Serves a folder, and opens its page in headless Chromium. Prints what the page logs up to "done", for each load.
import { openSite, TIMEOUT } from "./site.mjs";

const [folder, loads] = process.argv.slice(2);
const { browser, address, close } = await openSite(folder);
try {
  const context = await browser.newContext();
  for (let load = 0; load < Number(loads); load++) {
    const page = await context.newPage();
    page.on("console", (message) => (message.type() === "log" ? console.log : console.error)(message.text()));
    page.on("pageerror", (error) => console.error(error.message));
    const done = page.waitForEvent("console", { predicate: (message) => message.text() === "done", timeout: TIMEOUT });
    await page.goto(address);
    await done;
    // A store waits for those that were begun before it. The page is then closed with no time to save as it goes.
    await page.evaluate(async () => {
      for (const { name } of await globalThis.indexedDB.databases()) {
        const { target } = await new Promise((resolve) => (globalThis.indexedDB.open(name).onsuccess = resolve));
        for (let turn = 0; turn < 10; turn++) {
          await new Promise((resolve) => (target.result.transaction(target.result.objectStoreNames, "readwrite").oncomplete = resolve));
        }
      }
    });
    await page.close({ runBeforeUnload: false });
  }
} finally {
  await close();
}
