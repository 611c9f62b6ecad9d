// The table's menu: the way out, the rules, and how this device looks and sounds.

import { h, icon } from "../../shared/dom.js";
import { fourColour, largeCards, sound, theme } from "../../shared/settings.js";
import { button } from "../../shared/widgets/controls.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { languagePicker } from "../../shared/widgets/language-picker.js";
import { t, tc } from "../../shared/words.js";
import { KEYS } from "./play/keys.js";
import { askBeforeDiscard, letterKeys, preferenceBox, segments, speed } from "./preferences.js";
import { openRename } from "./rename.js";
import { openScoreSheet } from "./score/sheet.js";

/** @import { State, TablePage } from "../../transport/types.js" */

/** @type {Record<string, number>} */
const PACES = { slow: 1.5, normal: 1, fast: 0.55 };
const SPEEDS = {
  slow: tc("speed", "Slow"),
  normal: tc("speed", "Normal"),
  fast: tc("speed", "Fast"),
};
const THEMES = {
  auto: tc("colours", "Auto"),
  light: tc("colours", "Light"),
  dark: tc("colours", "Dark"),
};

/**
 * The host's speed is the table's, as it sets the bots' pauses. A guest's moves only their cards.
 * @param {State} state
 */
const speedAt = ({ you, settings }) => (you.host ? settings.speed : speed.get() || settings.speed);

/** @param {State} state */
export const paceAt = (state) => PACES[speedAt(state)] ?? 1;

/**
 * Someone who has chosen a speed gets it in their next game against bots too.
 * @param {TablePage} page
 * @param {State} state
 */
export function carrySpeedOver(page, { table, settings, phase }) {
  const unchosen = !table.friends && settings.speed === "normal" && phase !== "over";
  if (unchosen && speed.get() && speed.get() !== "normal") {
    page.send({ type: "configure", speed: speed.get() }, { quiet: true });
  }
}

/**
 * @param {TablePage} page
 * @param {State} state
 */
export function openMenu(page, state) {
  /** @param {string} chosen */
  const setSpeed = (chosen) => {
    speed.set(chosen);
    if (state.you.host) page.send({ type: "configure", speed: chosen });
  };
  /** @param {string} picture @param {string} label @param {() => void} open */
  const item = (picture, label, open) =>
    button([icon(picture), label], () => {
      page.closeMenu();
      open();
    });
  const { words, link } = state.rules;
  const own = state.you.seats.length === 1 ? state.seats[state.you.seats[0]] : null;
  // A lesson, a puzzle or a second try is not kept among the games to resume.
  const kept = !state.table.lesson && !state.table.practice;
  const dialog = openDialog(
    t("Menu"),
    h(
      "div",
      { class: "menu-links" },
      h("a", { class: "button", href: "/" }, icon("home"), kept ? t("Save and leave") : t("Home")),
      h("a", { class: "button", href: link }, icon("book"), t("Rules")),
      kept && item("chart", t("Score sheet"), () => openScoreSheet(page.state() ?? state)),
      kept && own && item("pencil", t("Change name"), () => openRename(page, own)),
      page.slots.links,
    ),
    state.sheet.earlier &&
      h(
        "a",
        { class: "small", href: state.sheet.earlier, target: "_blank" },
        t("Earlier rounds, on the scorepad"),
      ),
    words.length > 0 &&
      h(
        "ul",
        { class: "menu-rules small muted", "aria-label": t("House rules") },
        words.map((rule) => h("li", {}, rule)),
      ),
    h(
      "div",
      { class: "menu-choice" },
      h("span", { "aria-hidden": true }, t("Language")),
      languagePicker(),
    ),
    segments(t("Speed"), SPEEDS, speedAt(state), setSpeed),
    segments(t("Colours"), THEMES, theme.get(), theme.set),
    h(
      "div",
      {},
      preferenceBox(t("Sounds"), sound),
      preferenceBox(t("Four-colour deck"), fourColour),
      preferenceBox(t("Larger cards"), largeCards),
      preferenceBox(t("Ask before I discard a wild or a playable card"), askBeforeDiscard),
    ),
    page.slots.menu,
    h(
      "details",
      { class: "fold" },
      h("summary", {}, t("Keyboard")),
      h(
        "dl",
        { class: "menu-keys small" },
        KEYS.map(([keys, meaning]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, meaning)]),
      ),
      preferenceBox(t("Letters are shortcuts"), letterKeys),
    ),
  );
  dialog.classList.add("menu");
  return dialog;
}
