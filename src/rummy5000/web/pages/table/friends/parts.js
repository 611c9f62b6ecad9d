// Small pieces that the lobby, the notices and the menu share.

import { h } from "../../../shared/dom.js";
import { lastName } from "../../../shared/settings.js";
import { button } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";

/** @import { Child } from "../../../shared/dom.js" */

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
 * @param {import("../../../transport/types.js").TablePage} page
 * @param {import("../../../shared/dom.js").Attributes} [look]
 */
export function actAsHost(page, look) {
  return button(t("Act as host"), () => page.send({ type: "act_as_host" }), look);
}
