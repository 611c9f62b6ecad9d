// A scorepad's page, for its scorer or for someone who only follows it.

import "../../shared/taps.js";
import { find, h, icon } from "../../shared/dom.js";
import { POCKET } from "../../shared/edition.js";
import { button, iconButton, redrawer } from "../../shared/widgets/controls.js";
import { raceChart } from "../../shared/widgets/race-chart.js";
import { t } from "../../shared/words.js";
import { headline, leaders, upcards } from "./headline.js";
import { openMenu, playAgain } from "./menu.js";
import { correctRound, resumeRound, scoreRound } from "./round/round-dialog.js";
import { Connection } from "./saving/connection.js";
import { closeDialogsOnBack, guardLinks } from "./saving/leaving.js";
import { HERE } from "./saving/remembered.js";
import { lastRound } from "./saving/unsent.js";
import { share } from "./share.js";
import { sheet } from "./sheet.js";
import { undoButtons, undoHint } from "./undo.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Pad, Wild } from "./types.js" */

/** How much of a name fits beside the chart's lines. */
const CHART_LETTERS = 7;

const root = find("#pad");
const following = "following" in root.dataset;
const connection = new Connection(JSON.parse(root.dataset.pad ?? ""), draw);

const isScorer = () => !following && connection.status !== "gone";
/** @param {Pad} pad */
const isEditable = (pad) => isScorer() && !pad.moved;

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
    redraw([shown(pad), isEditable(pad)], () => build(pad));
    element.hidden = !element.hasChildNodes();
  };
}

/** @param {Pad} pad */
const scores = ({ names, start, rounds, rules, win }) => [names, start, rounds, rules, win];

const parts = [
  part(
    ".pad-headline",
    (pad) => [scores(pad), pad.dealer, pad.wild, pad.over, pad.moved],
    headline,
  ),
  part(".pad-leaders", scores, leaders),
  part(
    ".pad-upcards",
    ({ names, rules, dealer, wild, over, moved }) => [names, rules, dealer, wild, over, moved],
    (pad) => !pad.over && !pad.moved && upcards(pad, isEditable(pad) ? setWild : undefined),
  ),
  part(".pad-sheet", scores, (pad) =>
    sheet(pad, isEditable(pad) ? (round) => correctRound(connection, round) : undefined),
  ),
  part(".pad-queries", scores, (pad) => isEditable(pad) && queries(pad)),
  part(".pad-race", scores, race),
  part(".pad-small-print", (pad) => [pad.rules, connection.status], smallPrint),
  part(".pad-status", () => [connection.status, connection.unsent.length], status),
  part("#undo-hint", undoHint, (pad) => isScorer() && undoHint(pad)),
  part(
    ".pad-actions",
    ({ over, table, rounds, done, undone }) => [over, table, rounds.length, !done[0], !undone[0]],
    (pad) => isScorer() && actions(pad),
  ),
];

function draw() {
  const { pad } = connection;
  for (const drawPart of parts) drawPart(pad);
}

/** @param {Wild} wild */
function setWild(wild) {
  const { pad } = connection;
  connection.send({ type: "deal", after: lastRound(pad), dealer: pad.dealer, wild });
}

/** @param {Pad} pad */
function queries({ rounds }) {
  return rounds.map((round, index) => {
    if (!round.queries.length) return null;
    const number = index + 1;
    const check = button(t("Check"), () => correctRound(connection, round), {
      class: "button-small",
      "aria-label": t("Check round {number}", { number }),
    });
    const title = h("strong", {}, t("Round {number}:", { number }));
    const words = h("p", {}, title, " ", round.queries.join(" "));
    return h("li", { class: "notice notice-warning small" }, words, check);
  });
}

/** @param {Pad} pad */
function race({ names, rounds, rules, start, win }) {
  const played = rounds.slice(0, win?.after).map((round) => round.scores ?? []);
  const chart = raceChart({ names, rounds: played, target: rules.target, start: start ?? [] });
  const wide = names.some((name) => name.length > CHART_LETTERS);
  const title = h("h2", { class: "eyebrow" }, t("The race"));
  return rounds.length > 0 && h("div", { class: [wide && "pad-race-wide"] }, title, chart);
}

/** @param {Pad} pad */
function smallPrint({ rules, from_table }) {
  const exported = { href: `${HERE}/scores.csv`, download: "" };
  return [
    h("a", { href: rules.link }, h("bdi", {}, rules.title)),
    from_table && h("a", { href: from_table }, t("Earlier rounds, online")),
    following && connection.status !== "gone" && h("a", exported, t("Export CSV")),
    following &&
      connection.status === "live" &&
      h("span", {}, icon("eye"), " ", t("Following live")),
  ];
}

function status() {
  if (connection.status === "live") return null;
  if (connection.status === "gone") return t("This scorepad has been deleted.");
  if (following) return t("Not connected. The scores will catch up by themselves.");
  return connection.unsent.length
    ? t("Not connected. What you entered is kept on this device, and will be sent by itself.")
    : t("Not connected. You can go on scoring.");
}

/** @param {Pad} pad */
function actions(pad) {
  return [
    undoButtons(connection),
    mainAction(pad),
    !POCKET && iconButton("link", t("Share"), share, { class: "button-icon" }),
    iconButton("menu", t("More"), () => openMenu(connection), { class: "button-icon" }),
  ];
}

/** @param {Pad} pad */
function mainAction({ over, table, rounds }) {
  const primary = { class: "button-primary" };
  if (table) return h("a", { class: "button button-primary", href: table }, t("Go to the table"));
  if (over) return button(t("Play again"), () => playAgain(connection.pad), primary);
  const label = t("Score round {number}", { number: rounds.length + 1 });
  return button(label, () => scoreRound(connection), primary);
}

closeDialogsOnBack();
guardLinks(connection);
draw();
connection.start();
if (isEditable(connection.pad)) resumeRound(connection);
