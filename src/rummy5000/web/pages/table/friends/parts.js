// Small pieces that the lobby, the notices and the menu share.

import { h } from "../../../shared/dom.js";
import { lastName } from "../../../shared/settings.js";
import { button } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { State, TableEvent, TablePage } from "../../../transport/types.js" */

/**
 * One kind of notice. It returns what draws it for each new state.
 * @callback Part
 * @param {TablePage} page
 * @param {(shown: unknown, build: () => Child) => void} draw
 * @param {HTMLElement} element
 * @returns {(state: State, events: TableEvent[]) => void}
 */

export const PRIMARY = { class: "button-small button-primary" };
export const PLAIN = { class: "button-small" };

/** A name that was being typed as the game began is there when its owner asks for a seat. */
let typed = "";

export function nameInput() {
  const input = h("input", {
    name: "name",
    value: typed || lastName.get(),
    autocomplete: "given-name",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
    required: true,
    oninput: () => {
      typed = input.value;
    },
  });
  return input;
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
 * @param {TablePage} page
 * @param {import("../../../shared/dom.js").Attributes} [look]
 */
export function actAsHost(page, look) {
  return button(t("Act as host"), () => page.send({ type: "act_as_host" }), look);
}

/** @param {State} state One in which you may act as host. */
export function whyNoHost({ seats, settings }) {
  if (settings.slow) return t("The host has not answered.");
  const away = seats.some((seat) => seat.host && seat.away);
  return away ? t("The host is away.") : t("The host is taking a break.");
}
