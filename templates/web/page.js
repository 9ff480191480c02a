// Starts game.love in love.js, on a canvas that fills the page.
{
  // love.js takes more as it needs it, up to 2 GB.
  const FIRST_MEMORY = 64 * 1024 * 1024;
  const SCROLLING_KEYS = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "PageUp", "PageDown"];
  const canvas = document.getElementById("canvas");
  const status = document.getElementById("status");
  let hasStarted = false;

  const showFault = (cause) => {
    const isFile = location.protocol === "file:";
    const text = isFile ? "This page must be opened from a web server." : `The game cannot run: ${cause}`;
    document.getElementById("message").textContent = text;
    status.hidden = false;
  };

  const game = fetch("game.love").then(async (response) => {
    if (!response.ok) throw new Error(`game.love gave status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  });

  const addGame = async (love) => {
    love.addRunDependency("game.love");
    love.FS_createDataFile("/", "game.love", await game, true, false, true);
    love.removeRunDependency("game.love");
  };

  // A window that is not resizable keeps its own size, so it is scaled whole and keeps its shape.
  const keepShape = () => {
    canvas.style.width = canvas.style.height = "";
    const ratio = canvas.width / canvas.height;
    const isStretched = Math.abs((ratio * canvas.clientHeight) / canvas.clientWidth - 1) > 0.02;
    if (!isStretched) return;
    canvas.style.width = `min(100vw, ${100 * ratio}vh)`;
    canvas.style.height = `min(100vh, ${100 / ratio}vw)`;
  };

  // LÖVE sets the canvas's size when it opens its window, and again at each change.
  new MutationObserver(() => {
    if (!hasStarted) status.hidden = true;
    hasStarted = true;
    keepShape();
  }).observe(canvas, { attributeFilter: ["width", "height"] });

  // Where the browser denies the page its storage, love.js reports that and would then wait for ever.
  const printErr = (fault) => {
    console.error(fault);
    if (!hasStarted && typeof fault === "object") globalThis.Module.removeRunDependency("IDBFS_sync");
  };

  globalThis.Module = {
    arguments: ["./game.love"],
    INITIAL_MEMORY: FIRST_MEMORY,
    canvas,
    printErr,
    preRun: [addGame],
    onAbort: showFault,
  };

  addEventListener("error", (event) => hasStarted || showFault(event.message));
  addEventListener("unhandledrejection", (event) => hasStarted || showFault(event.reason));
  addEventListener("resize", () => hasStarted && requestAnimationFrame(keepShape));
  addEventListener("keydown", (event) => SCROLLING_KEYS.includes(event.key) && event.preventDefault());
  // In a frame, as on itch.io, keys come only once the frame has the focus.
  addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => showFault("the browser took its graphics away. Reload the page."));
  addEventListener("DOMContentLoaded", () => globalThis.Love(globalThis.Module));
}
