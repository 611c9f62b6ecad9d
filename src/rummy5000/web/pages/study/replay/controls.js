// A replay's buttons, slider and keys.

import { changed, fill, h, icon, setAttributes } from "../../../shared/dom.js";
import { iconButton } from "../../../shared/widgets/controls.js";
import { t, tc } from "../../../shared/words.js";
import { letterKeys } from "../../table/preferences.js";
import { address, game } from "../game.js";
import { openChances, openLink, openMoves } from "./dialogs.js";
import { projector } from "./projector.js";

const FRAMED = { class: "button-icon", title: null };

const back = iconButton("left", t("Previous move"), () => projector.step(-1), FRAMED);
const on = iconButton("right", t("Next move"), () => projector.step(1), FRAMED);
const play = iconButton("play", tc("a replay", "Play"), () => projector.togglePlay(), FRAMED);
const slider = h("input", { type: "range", min: 0, "aria-label": tc("in a replay", "Move") });
const flags = h("div", { class: "scrub-flags", "aria-hidden": true });
const faces = tool(t("Face up"), "eye", () => projector.toggleFaces());
const again = h("button", { class: "tool", "aria-label": t("Try it again") });
const form = h("form", { method: "post" }, again);
const review = h("a", barLink(t("Review")), icon("chart"));
const analyse = h("a", { class: "tool" }, icon("hint"), t("Analyse"));

/** @param {import("../../../board/board.js").Board} board */
export function mountControls({ slots }) {
  play.classList.add("button-primary");
  again.append(icon("undo"), t("Try it"));
  slots.actions.append(h("div", { class: "scrub" }, flags, slider), back, play, on);
  slots.tools.append(faces, tool(t("Moves"), "list", openMoves), form, analyse);
  slots.bar.append(
    h("a", { ...barLink(t("Close the replay")), href: game.back }, icon("close")),
    review,
    iconButton("trophy", t("Chance of winning"), openChances),
    iconButton("link", t("Link to this move"), openLink),
  );
  slider.addEventListener("input", () => projector.goTo(slider.valueAsNumber));
  addEventListener("keydown", onKey);
}

/** @param {string} told What the last move was. */
export function showControls(told) {
  const { film, round, move, last, seat, playing, faceUp, mistakes } = projector;
  setAttributes(back, { "aria-disabled": round === 1 && move === 0 });
  setAttributes(on, { "aria-disabled": round === game.rounds && move === last });
  if (changed(play, playing)) fill(play, icon(playing ? "pause" : "play"));
  setAttributes(play, { "aria-label": playing ? t("Pause") : tc("a replay", "Play") });
  const place = t("{move} of {last}.", { move, last });
  setAttributes(slider, { max: last, "aria-valuetext": `${place} ${told}` });
  slider.valueAsNumber = move;
  const marks = mistakes.map(({ at }) => h("i", { "--at": at / last }));
  fill(flags, marks);
  setAttributes(faces, { "aria-pressed": faceUp });
  const over = film?.frames[move].board.turn === null;
  setAttributes(again, { disabled: over, "data-off": over });
  setAttributes(form, { action: address("again", { round, move }) });
  setAttributes(review, { href: address("review", { seat }) });
  setAttributes(analyse, { href: address("analyse", { round, move }) });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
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

/** @param {string} name */
function barLink(name) {
  return { class: "button button-quiet button-icon", "aria-label": name, title: name };
}

/** @param {string} name @param {string} picture @param {() => void} onclick */
function tool(name, picture, onclick) {
  return h("button", { class: "tool", type: "button", onclick }, icon(picture), name);
}
