// A scorepad's page, for its scorer or for someone who only follows it.

import { changed, find, h, icon } from "../../shared/dom.js";
import { POCKET } from "../../shared/edition.js";
import {
  button,
  iconButton,
  PRIMARY,
  primaryLink,
  redraw,
  refill,
} from "../../shared/widgets/controls.js";
import { raceChart } from "../../shared/widgets/race-chart.js";
import { t } from "../../shared/words.js";
import { runningTotals } from "./figures.js";
import { headline, leaders, upcards } from "./headline.js";
import { openMenu, playAgain } from "./menu.js";
import { correctRound, resumeRound, scoreRound } from "./round/round-dialog.js";
import { connection } from "./saving/connection.js";
import { closeDialogsOnBack, guardLinks } from "./saving/leaving.js";
import { HERE, outbox } from "./saving/remembered.js";
import { share } from "./share.js";
import { sheet } from "./sheet.js";
import { undoButtons, undoHint } from "./undo.js";

/** @import { Pad } from "./types.js" */

/** How much of a name fits beside the chart's lines. */
const CHART_LETTERS = 7;

const following = "following" in find("#pad").dataset;

const isScorer = () => !following && connection.status !== "gone";
const isEditable = () => isScorer() && !connection.pad.moved;

function draw() {
  const { pad } = connection;
  const editable = isEditable();
  const parts = {
    ".pad-headline": headline(pad),
    ".pad-leaders": leaders(pad),
    ".pad-upcards": !pad.over && !pad.moved && upcards(pad, editable),
    ".pad-queries": editable && queries(pad),
    ".pad-race": race(pad),
    ".pad-small-print": smallPrint(pad),
    ".pad-status": status(),
    "#undo-hint": isScorer() && undoHint(),
    ".pad-actions": isScorer() && actions(pad),
  };
  for (const [selector, content] of Object.entries(parts)) {
    redraw(find(selector), content);
    find(selector).hidden = !find(selector).hasChildNodes();
  }
  const { names, start, rounds, win } = pad;
  // A long game's sheet is costly to build.
  if (!changed(find(".pad-sheet"), names, start, rounds, win, editable)) return;
  refill(find(".pad-sheet"), sheet(pad, editable ? correctRound : undefined));
}

/** @param {Pad} pad */
function queries({ rounds }) {
  return rounds.map((round, index) => {
    if (!round.queries.length) return null;
    const number = index + 1;
    const check = button(t("Check"), () => correctRound(round.id), {
      class: "button-small",
      "aria-label": t("Check round {number}", { number }),
    });
    const title = h("strong", {}, t("Round {number}:", { number }));
    const words = h("p", {}, title, " ", round.queries.join(" "));
    return h("li", { class: "notice notice-warning small line spread" }, words, check);
  });
}

/** @param {Pad} pad */
function race(pad) {
  const { names, rounds, rules } = pad;
  const chart = raceChart(names, runningTotals(pad), rules.target);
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
  return outbox.get().length
    ? t("Not connected. What you entered is kept on this device, and will be sent by itself.")
    : t("Not connected. You can go on scoring.");
}

/** @param {Pad} pad */
function actions(pad) {
  return [
    undoButtons(),
    mainAction(pad),
    !POCKET && iconButton("link", t("Share"), share, { class: "button-icon" }),
    iconButton("menu", t("More"), openMenu, { class: "button-icon" }),
  ];
}

/** @param {Pad} pad */
function mainAction({ over, table, rounds }) {
  if (table) return primaryLink(t("Go to the table"), table);
  if (over) return button(t("Play again"), playAgain, PRIMARY);
  const label = t("Score round {number}", { number: rounds.length + 1 });
  return button(label, scoreRound, PRIMARY);
}

closeDialogsOnBack();
guardLinks();
draw();
connection.start(draw);
if (isEditable()) resumeRound();
