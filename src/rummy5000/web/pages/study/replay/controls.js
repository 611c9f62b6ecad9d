// A replay's buttons, slider and keys.

import { fill, h, icon } from "../../../shared/dom.js";
import { onSite } from "../../../shared/edition.js";
import { iconButton } from "../../../shared/widgets/controls.js";
import { t, tc } from "../../../shared/words.js";
import { letterKeys } from "../../table/preferences.js";
import { address, game } from "../game.js";
import { openChances, openLink, openMoves } from "./dialogs.js";

/** @import { Board } from "../../../board/board.js" */
/** @import { Projector } from "./projector.js" */

const FRAMED = { class: "button-icon", title: null };

export class Controls {
  #projector;
  #back;
  #on;
  #play;
  #slider;
  #faces;
  #flags = h("div", { class: "scrub-flags", "aria-hidden": true });
  #again = h(
    "button",
    { class: "tool", "aria-label": t("Try it again") },
    icon("undo"),
    t("Try it"),
  );
  #form = h("form", { method: "post" }, this.#again);
  #review = h("a", barLink(t("Review")), icon("chart"));
  #analyse = h("a", { class: "tool" }, icon("hint"), t("Analyse"));

  /**
   * @param {Board} board
   * @param {Projector} projector
   */
  constructor({ slots }, projector) {
    this.#projector = projector;
    this.#back = iconButton("left", t("Previous move"), () => projector.step(-1), FRAMED);
    this.#on = iconButton("right", t("Next move"), () => projector.step(1), FRAMED);
    this.#play = iconButton("play", tc("a replay", "Play"), () => projector.togglePlay(), FRAMED);
    this.#play.classList.add("button-primary");
    this.#slider = h("input", {
      type: "range",
      min: 0,
      "aria-label": tc("in a replay", "Move"),
      oninput: () => projector.goTo(this.#slider.valueAsNumber),
    });
    this.#faces = tool(t("Face up"), "eye", () => projector.toggleFaces());

    const scrub = h("div", { class: "scrub" }, this.#flags, this.#slider);
    slots.actions.append(scrub, this.#back, this.#play, this.#on);
    slots.tools.append(
      this.#faces,
      tool(t("Moves"), "list", () => openMoves(projector)),
      this.#form,
      this.#analyse,
    );
    slots.bar.append(
      h("a", { ...barLink(t("Close the replay")), href: game.back }, icon("close")),
      this.#review,
      iconButton("trophy", t("Chance of winning"), openChances),
      iconButton("link", t("Link to this move"), () => openLink(projector)),
    );
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {string} told What the last move was. */
  show(told) {
    const { film, round, move, last, seat, playing, faceUp, mistakes } = this.#projector;
    this.#back.ariaDisabled = String(round === 1 && move === 0);
    this.#on.ariaDisabled = String(round === game.rounds && move === last);
    const word = playing ? t("Pause") : tc("a replay", "Play");
    if (this.#play.ariaLabel !== word) fill(this.#play, icon(playing ? "pause" : "play"));
    this.#play.ariaLabel = word;
    this.#slider.max = String(last);
    this.#slider.valueAsNumber = move;
    this.#slider.ariaValueText = `${t("{move} of {last}.", { move, last })} ${told}`;
    fill(
      this.#flags,
      mistakes.map(({ at }) => h("i", { "--at": at / last })),
    );
    this.#faces.ariaPressed = String(faceUp);
    this.#again.disabled = film?.frames[move].board.turn === null;
    this.#again.toggleAttribute("data-off", this.#again.disabled);
    this.#form.action = onSite(address("again", { round, move }));
    this.#review.href = onSite(address("review", { seat }));
    this.#analyse.href = onSite(address("analyse", { round, move }));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const projector = this.#projector;
    const ownKeys = event.target instanceof Element && event.target.closest("dialog, input");
    if (event.defaultPrevented || ownKeys || event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {Record<string, (() => void) | false>} */
    const keys = {
      ArrowLeft: () => projector.step(-1),
      ArrowRight: () => projector.step(1),
      Home: () => projector.goTo(0),
      End: () => projector.goTo(projector.last),
      PageUp: () => projector.open(projector.round - 1, 0),
      PageDown: () => projector.open(projector.round + 1, 0),
      " ": event.target === document.body && (() => projector.togglePlay()),
      f: letterKeys.get() && (() => projector.toggleFaces()),
    };
    const act = keys[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
}

/** @param {string} name */
function barLink(name) {
  return { class: "button button-quiet button-icon", "aria-label": name, title: name };
}

/** @param {string} name @param {string} picture @param {() => void} onclick */
function tool(name, picture, onclick) {
  return h("button", { class: "tool", type: "button", onclick }, icon(picture), name);
}
