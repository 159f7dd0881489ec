// Checks the stylesheets against `browserslist` in ../package.json.

/** Features, by their ids in MDN's data, that a browser may ignore without harm. */
const harmless = [
  // Each engine has its own way to draw a control.
  "selectors.-moz-range-thumb",
  "selectors.-moz-range-track",
  "selectors.-webkit-inner-spin-button",
  "selectors.-webkit-slider-runnable-track",
  "selectors.-webkit-slider-thumb",
  // These turn off habits that the other browsers do not have.
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  // Safari, which lacks it, never forces colours.
  "properties.forced-color-adjust",
  // These only add polish or speed.
  "properties.content-visibility",
  "properties.overflow-clip-margin",
  "properties.resize",
  "properties.scrollbar-color",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "properties.word-break.auto-phrase",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: { "plugin/browser-compat": [true, { allow: { features: harmless, partialImplementation: true } }] },
};
