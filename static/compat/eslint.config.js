// Checks the built scripts, libraries included, against `browserslist` in ../package.json.
import compat from "eslint-plugin-compat";

export default [
  {
    ...compat.configs["flat/recommended"],
    settings: {
      lintAllEsApis: true,
      // In minified code, much that is no test of a feature stands in a condition.
      ignoreConditionalChecks: true,
      // Socket.IO has this transport, but the game never asks for it.
      polyfills: ["WebTransport"],
    },
  },
];
