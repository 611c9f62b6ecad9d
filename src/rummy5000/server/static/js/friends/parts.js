// Small pieces that the lobby, the notices and the menu share.

import { h } from "../lib/dom.js";
import { lastName } from "../lib/settings.js";

/** @import { Child } from "../lib/dom.js" */

export function nameInput() {
  return h("input", {
    name: "name",
    value: lastName.get(),
    autocomplete: "given-name",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
    required: true,
  });
}

/**
 * Something that floats over the table, with its buttons.
 * @param {Child} words
 * @param {...Child} actions
 */
export function notice(words, ...actions) {
  return h(
    "div",
    { class: "friends-notice paper" },
    h("div", { class: "friends-notice-words" }, words),
    h("div", { class: "friends-notice-actions" }, actions),
  );
}

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
