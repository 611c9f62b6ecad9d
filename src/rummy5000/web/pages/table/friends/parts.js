// Small pieces that the lobby, the notices and the menu share.

import { h } from "../../../shared/dom.js";
import { button, iconButton, menuItem, redraw, SMALL } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { board, live, send, slots, state, subscribe } from "../page.js";

/** @import { Attributes, Child } from "../../../shared/dom.js" */

export const SMALL_PRIMARY = { class: "button-small button-primary" };

/**
 * A place for one kind of notice. It is drawn after each state, and after each press on it.
 * @param {() => Child} build
 * @param {boolean} lasting It can stay for many turns, so it lies on the felt while that shows.
 */
export function mountNotice(build, lasting = false) {
  const element = h("div", { class: "friends-notices close stack", "aria-live": "polite" });
  function draw() {
    const onFelt = lasting && state.phase !== "lobby" && state.phase !== "result";
    const slot = onFelt ? board.slots.captions : slots.notices;
    if (element.parentElement !== slot) slot.append(element);
    redraw(element, build());
  }
  subscribe(draw);
  element.addEventListener("click", draw);
  return { element, draw };
}

/** Something that floats over the table. @type {(words: Child, ...actions: Child[]) => HTMLElement} */
export const notice = (words, ...actions) =>
  h(
    "div",
    { class: "friends-notice panel row paper" },
    h("div", { class: "friends-notice-words small" }, words),
    h("div", { class: "friends-notice-actions line" }, actions),
  );

/**
 * A menu item that opens a dialog which keeps up with the table.
 * @type {(picture: string, title: string, build: () => Child) => HTMLElement}
 */
export const liveItem = (picture, title, build) =>
  menuItem(picture, title, () => openDialog(title, live(h("div", { class: "stack" }), build)));

/** @param {() => void} hide */
export const hideButton = (hide) => iconButton("close", t("Hide this"), hide);

/** @param {Attributes} [look] */
export const actAsHost = (look) =>
  button(t("Act as host"), () => send({ type: "act_as_host" }), look);

/** In a state in which you may act as host. */
export function whyNoHost() {
  if (state.settings.slow) return t("The host has not answered.");
  const away = state.seats.some((seat) => seat.host && seat.away);
  return away ? t("The host is away.") : t("The host is taking a break.");
}

/** Hands a seat to a bot, or takes it back. @param {number} seat */
export function standInButton(seat) {
  const on = !state.seats[seat].stand_in;
  const own = on ? t("Take a break") : t("I’m back");
  const anothers = on ? t("Bot stands in") : t("Wait for them");
  // Its key keeps the focus on it when its label changes.
  const look = { ...SMALL, "data-key": `stand-in ${seat}`, "data-once": true };
  const label = state.you.seats.includes(seat) ? own : anothers;
  return button(label, () => send({ type: "stand_in", seat, on }), look);
}
