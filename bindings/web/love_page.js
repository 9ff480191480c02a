// The script that a love.js page loads, after it has made `Module` and before love.js itself.
{
  const love = /** @type {any} */ (globalThis).Module;
  if (!love) throw new Error("talewick: this script must come after the one that makes love.js's Module");
  const device = import(new URL("love_device.js", /** @type {HTMLScriptElement} */ (document.currentScript).src).href);

  /** @type {(imports: unknown, receive: (instance: unknown, module: unknown) => void) => object} */
  love.instantiateWasm = (imports, receive) => {
    device
      .then(({ instantiateLove }) => instantiateLove(love, imports))
      .then(({ instance, module }) => receive(instance, module), reportError);
    return {};
  };
}
