// Small pieces that the lobby, the notices and the menu share.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { lastName } from "../lib/settings.js";

/** @import { Child } from "../lib/dom.js" */

/** What the server calls a host who has given no name. */
export const UNNAMED = "Host";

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

/**
 * @param {import("../table/types.js").TablePage} page
 * @param {import("../lib/dom.js").Attributes} [look]
 */
export function actAsHost(page, look) {
  return button("Act as host", () => page.send({ type: "act_as_host" }), look);
}
