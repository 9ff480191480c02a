// Usage: node spec/ports/browser.mjs FOLDER LOADS
// Serves a folder, and opens its page in headless Chromium. Prints what the page logs up to "done", for each load.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";

const { chromium } = createRequire(new URL("../../build/tools/javascript/", import.meta.url))("playwright-core");
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
// Only so that a hang ends.
const TIMEOUT = 60_000;

const [folder, loads] = process.argv.slice(2);
const server = createServer(async ({ url }, response) => {
  const path = join(folder, decodeURIComponent(new URL(url, "http://localhost").pathname));
  const body = await readFile(path).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
try {
  const context = await browser.newContext();
  for (let load = 0; load < Number(loads); load++) {
    const page = await context.newPage();
    page.on("console", (message) => (message.type() === "log" ? console.log : console.error)(message.text()));
    page.on("pageerror", (error) => console.error(error.message));
    const done = page.waitForEvent("console", { predicate: (message) => message.text() === "done", timeout: TIMEOUT });
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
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
  await browser.close();
  server.close();
}
