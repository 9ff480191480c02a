import { createRequire } from "node:module";

// ./dev installs the tools under build/.
const tool = createRequire(new URL("../../build/tools/javascript/", import.meta.url));
const globals = tool("globals");

export default [
  tool("@eslint/js").configs.recommended,
  { rules: { "max-len": ["error", 120], "max-lines-per-function": ["error", { max: 50, skipComments: true }] } },
  { files: ["bindings/web/*.js", "templates/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["spec/**", "bench/**", "scripts/**"], languageOptions: { globals: globals.node }, rules: { "max-len": ["error", 150] } },
];
