// A scorepad's page, for its scorer or for someone who only follows it.

import { find, h, icon } from "../../shared/dom.js";
import { button, iconButton, redrawer } from "../../shared/widgets/controls.js";
import { raceChart } from "../../shared/widgets/race-chart.js";
import { toast } from "../../shared/widgets/toast.js";
import { Connection } from "./connection.js";
import { openMenu, playAgain } from "./menu.js";
import { correctRound, resumeRound, scoreRound } from "./round/round-dialog.js";
import { share } from "./share.js";
import { sheet } from "./sheet.js";
import { headline, leaders, upcards } from "./standing.js";
import { lastRound } from "./unsent.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Offer, Pad } from "./types.js" */

/** @type {Record<string, string>} */
const EDITS = {
  add: "the last round",
  correct: "the correction",
  remove: "removing a round",
  rename: "the new names",
  rules: "the new rules",
  finish: "the early finish",
};

const root = find("#pad");
const scoring = !("following" in root.dataset);
const connection = new Connection(JSON.parse(root.dataset.pad ?? ""), draw);

/**
 * One part of the page, which is hidden while it has nothing to show.
 * @param {string} selector
 * @param {(pad: Pad) => unknown} shown All that it depends on.
 * @param {(pad: Pad) => Child} build
 */
function part(selector, shown, build) {
  const element = find(selector);
  const redraw = redrawer(element);
  return (/** @type {Pad} */ pad) => {
    redraw(shown(pad), () => build(pad));
    element.hidden = !element.hasChildNodes();
  };
}

/** @param {Pad} pad */
const scores = ({ names, start, rounds, rules, win }) => [names, start, rounds, rules, win];

const parts = [
  part(".pad-headline", (pad) => [scores(pad), pad.dealer, pad.wild, pad.over], headline),
  part(".pad-leaders", scores, leaders),
  part(
    ".pad-upcards",
    ({ names, rules, dealer, wild, over }) => [names, rules, dealer, wild, over],
    (pad) => !pad.over && upcards(pad, scoring ? setWild : undefined),
  ),
  part(".pad-sheet", scores, (pad) =>
    sheet(pad, scoring ? (round) => correctRound(connection, round) : undefined),
  ),
  part(".pad-queries", scores, queries),
  part(".pad-race", scores, race),
  part(
    ".pad-rules",
    (pad) => pad.rules,
    ({ rules }) => h("a", { href: rules.link }, rules.title),
  ),
  part(".pad-status", () => [connection.status, connection.unsent.length], status),
  part(
    ".pad-actions",
    ({ over, rounds, undo, redo }) => [over, rounds.length, undo, redo],
    (pad) => scoring && actions(pad),
  ),
];

function draw() {
  const { pad } = connection;
  for (const drawPart of parts) drawPart(pad);
}

/** @param {string | null} wild */
function setWild(wild) {
  const { pad } = connection;
  connection.send({ type: "deal", after: lastRound(pad), dealer: pad.dealer, wild });
}

/** @param {Pad} pad */
function queries({ rounds }) {
  return rounds.map((round, index) => {
    const check = button("Check", () => correctRound(connection, round), {
      class: "button-small",
      "aria-label": `Check round ${index + 1}`,
    });
    const words = h("p", {}, h("strong", {}, `Round ${index + 1}: `), round.queries.join(" "));
    return (
      scoring &&
      round.queries.length > 0 &&
      h("li", { class: "notice notice-warning small" }, words, check)
    );
  });
}

/** @param {Pad} pad */
function race({ names, rounds, rules, start }) {
  const played = rounds.map((round) => round.scores ?? []);
  const chart = raceChart({ names, rounds: played, target: rules.target, start: start ?? [] });
  return rounds.length > 0 && [h("h2", { class: "eyebrow" }, "The race"), chart];
}

function status() {
  if (connection.status === "live") return null;
  if (connection.status === "gone") return "This scorepad has been deleted.";
  if (!scoring) return "Not connected. The scores will catch up by themselves.";
  return connection.unsent.length
    ? "Not connected. What you entered is kept on this device, and will be sent by itself."
    : "Not connected. You can go on scoring.";
}

/** @param {Pad} pad */
function actions({ over, rounds, undo, redo }) {
  const main = over
    ? button("Play again", () => playAgain(connection.pad), { class: "button-primary" })
    : button(`Score round ${rounds.length + 1}`, () => scoreRound(connection), {
        class: "button-primary",
        "data-key": "score",
      });
  return [
    reversal("undo", "Undo", undo),
    redo && reversal("redo", "Redo", redo),
    main,
    iconButton("link", "Share", share, { class: "button-icon" }),
    iconButton("menu", "More", () => openMenu(connection), { class: "button-icon" }),
  ];
}

/**
 * @param {"undo" | "redo"} type
 * @param {string} label
 * @param {Offer | null} offer
 */
function reversal(type, label, offer) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (!offer || event.detail > 1) return; // a double tap takes back one round, not two
    connection.send({ type, change: offer.change });
    toast(`${type === "undo" ? "Undid" : "Put back"} ${EDITS[offer.type]}.`);
  }
  const named = { "aria-label": label, title: label, "data-key": type, "aria-disabled": !offer };
  const attributes = { class: `button button-icon pad-${type}`, type: "button", onclick };
  return h("button", { ...attributes, ...named }, icon("undo"));
}

/** Dialogs open and close under the thumb, so half a double tap could land on what was not there. */
function ignoreStrayTaps() {
  /** @type {Element | null} */
  let firstTapIn = null;
  /** @param {MouseEvent} event */
  function check(event) {
    const dialog = /** @type {Element} */ (event.target).closest("dialog");
    if (event.detail <= 1) firstTapIn = dialog;
    else if (dialog !== firstTapIn) event.stopPropagation();
  }
  addEventListener("click", check, { capture: true });
}

ignoreStrayTaps();
draw();
connection.start();
if (scoring) resumeRound(connection);
