// Holds the client to Safari 15.6 and Firefox 115. Biome does the rest of the linting.

import css from "@eslint/css";
import compat from "eslint-plugin-compat";

const scripts = {
  files: ["src/**/*.js"],
  plugins: { compat },
  languageOptions: { ecmaVersion: 2022 },
  settings: {
    browsers: ["safari 15.6", "ios_saf 15.6", "firefox 115"],
    // No browser has it over plain HTTP, where the tests of a table with friends play.
    polyfills: ["navigator.wakeLock"],
  },
  rules: {
    "compat/compat": "error",
    // The plugin misses these, and cannot know what kind of object a method is called on.
    "no-restricted-properties": [
      "error",
      ...["any", "timeout"].map((property) => ({ object: "AbortSignal", property })),
      ...["checkVisibility", "requestSubmit", "showPicker", "showPopover"].map((property) => ({
        property,
      })),
    ],
    "no-restricted-syntax": [
      "error",
      { selector: "StaticBlock", message: "Safari runs static blocks only from 16.4." },
      {
        selector: "MemberExpression[property.name=/^aria[A-Z]/]",
        message: "Firefox reflects ARIA attributes only from 119: set the attribute.",
      },
    ],
  },
};

// Both browsers have all of Baseline 2021. Anything later goes inside @supports, or on these lists
// if both have it or a page loses only polish without it.
const baseline = {
  available: 2021,
  allowAtRules: ["page"],
  allowSelectors: ["backdrop", "focus-visible", "marker", "modal", "selection"],
  allowProperties: `accent-color appearance box-decoration-break color-scheme contain
    forced-color-adjust mask outline overscroll-behavior print-color-adjust rotate scale
    scroll-behavior scrollbar-color scrollbar-width text-size-adjust text-wrap translate
    user-select`.split(/\s+/),
  allowPropertyValues: {
    "break-after": ["avoid"],
    display: ["contents"],
    "overflow-wrap": ["anywhere"],
  },
  allowMediaConditions: ["forced-colors"],
  allowUnits: ["dvh", "svh"],
};

const styles = {
  files: ["src/**/*.css"],
  language: "css/css",
  plugins: { css },
  rules: { "css/use-baseline": ["error", baseline] },
};

// The pocket edition needs Safari 16.4, and its shell tells an older browser so.
const pocket = {
  files: ["src/rummy5000/web/pocket/service-worker.js"],
  settings: { polyfills: ["DecompressionStream"] },
};

export default [scripts, pocket, styles];
