// What has happened this round: the latest lines on the felt, and all of them a tap away.

import { h, icon, spoken } from "../../../shared/dom.js";
import { iconButton, redraw } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { board, live, state } from "../page.js";

/** @import { TableEvent } from "../../../transport/types.js" */

const LINES_IN_SIGHT = 5;

/** @type {TableEvent[]} */
let sinceDeal = [];
const latest = h("span", { class: "log-lines", "aria-hidden": true });
const lines = h("button", { class: "log line", type: "button", onclick: open }, icon("list"));
lines.append(spoken(t("Log")), latest);
board.slots.log.append(lines);
// It stands in for the lines when the melds need their room.
board.slots.bar.append(
  iconButton("list", t("Log"), open, { class: "button-quiet button-icon log-icon" }),
);

/** @param {TableEvent} event */
const isEarlier = ({ n }) => n <= state.you.since;

/** @param {TableEvent} event */
const look = (event, more = "") => ({
  class: [`seat-${event.seat}`, more],
  "data-earlier": isEarlier(event),
});

/** @param {TableEvent[]} events */
export function showLog(events) {
  const all = [...sinceDeal, ...events];
  const deal = all.findLastIndex(({ kind }) => kind === "deal");
  sinceDeal = all.slice(Math.max(deal, 0));
  lines.hidden = sinceDeal.length === 0;
  redraw(
    latest,
    sinceDeal.slice(-LINES_IN_SIGHT).map((event) => h("span", look(event, "clip"), event.text)),
  );
}

/** @param {string} label @param {TableEvent[]} events */
export function eventList(label, events) {
  const items = events.map((event) => h("li", look(event), event.text));
  return h("ol", { class: "plain-list events", tabindex: 0, "aria-label": label }, items);
}

/** @param {string} heading @param {TableEvent[]} events */
const part = (heading, events) =>
  events.length > 0 && [h("h3", { class: "eyebrow" }, heading), eventList(heading, events)];

function open() {
  const whole = live(h("div", { class: "stack tight" }), () => {
    const earlier = sinceDeal.filter(isEarlier);
    const heading = earlier.length > 0 ? t("Since your last turn") : t("Since the deal");
    return [part(heading, sinceDeal.slice(earlier.length)), part(t("Earlier"), earlier)];
  });
  openDialog(t("This round"), whole);
}
