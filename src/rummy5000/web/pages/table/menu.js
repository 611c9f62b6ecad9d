// The table's menu: the way out, the rules, and how this device looks and sounds.

import { h, listItems, unspoken } from "../../shared/dom.js";
import { fourColour, largeCards, sound, theme } from "../../shared/settings.js";
import { fold, linkButton, menuItem, segments } from "../../shared/widgets/controls.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { languagePicker } from "../../shared/widgets/language-picker.js";
import { t, tc } from "../../shared/words.js";
import { live, send, sendQuietly, state } from "./page.js";
import { KEYS } from "./play/keys.js";
import { askBeforeDiscard, letterKeys, markCards, preferenceBox, speed } from "./preferences.js";
import { openRename } from "./rename.js";
import { openScoreSheet } from "./score/sheet.js";

/** @import { Child } from "../../shared/dom.js" */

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

/** A feature adds to these. @type {(() => Child)[]} */
export const menuItems = [ownItems];
/** And to these, which go below the settings. @type {(() => Child)[]} */
export const menuFolds = [];

/** The host's speed is the table's, as it sets the bots' pauses. A guest's moves only their cards. */
const chosenSpeed = () => (!state.you.host && speed.get()) || state.settings.speed;

export const pace = () => PACES[chosenSpeed()] ?? 1;

/** Someone who has chosen a speed gets it in their next game against bots too. */
export function carrySpeedOver() {
  const unchosen = !state.table.friends && state.settings.speed === "normal" && !state.end;
  if (unchosen && speed.get() && speed.get() !== "normal") {
    sendQuietly({ type: "configure", speed: speed.get() });
  }
}

export function openMenu() {
  const { earlier } = state.sheet;
  const rules = listItems(state.rules.words);
  const keys = KEYS.map(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]);
  const scorepad = { class: "small", href: earlier, target: "_blank" };
  const dialog = openDialog(
    t("Menu"),
    live(h("div", { class: "menu-links halves tight" }), () => menuItems.map((items) => items())),
    earlier && h("a", scorepad, t("Earlier rounds, on the scorepad")),
    rules.length > 0 && h("ul", { class: "small muted", "aria-label": t("House rules") }, rules),
    choice(t("Language"), languagePicker()),
    choice(t("Speed"), segments(t("Speed"), SPEEDS, chosenSpeed(), setSpeed)),
    choice(t("Colours"), segments(t("Colours"), THEMES, theme.get(), theme.set)),
    h(
      "div",
      {},
      preferenceBox(t("Sounds"), sound),
      preferenceBox(t("Four-colour deck"), fourColour),
      preferenceBox(t("Larger cards"), largeCards),
      preferenceBox(t("Mark and group the cards that I can play"), markCards),
      preferenceBox(t("Ask before I discard a wild or a playable card"), askBeforeDiscard),
      menuFolds.map((build) => build()),
      fold(
        t("Keyboard"),
        h("dl", { class: "menu-keys small" }, keys),
        preferenceBox(t("Letters and digits are shortcuts"), letterKeys),
      ),
    ),
  );
  dialog.classList.add("menu");
}

function ownItems() {
  const { table, you, rules } = state;
  // A lesson, a puzzle or a second try is not kept among the games to resume.
  const kept = !table.lesson && !table.practice;
  return [
    linkButton("home", kept ? t("Save and leave") : t("Home"), "/"),
    linkButton("book", t("Rules"), rules.link),
    kept && menuItem("chart", t("Score sheet"), openScoreSheet),
    kept && you.seats.length === 1 && menuItem("pencil", t("Change name"), () => openRename()),
  ];
}

/** @param {string} label @param {Child} control It has the same label for screen readers. */
const choice = (label, control) => h("div", { class: "menu-choice" }, unspoken(label), control);

/** @param {string} chosen */
function setSpeed(chosen) {
  speed.set(chosen);
  if (state.you.host) send({ type: "configure", speed: chosen });
}
