// The table's page: it joins the transport to the screen, and mounts the table's features.

import { Board } from "../../board/board.js";
import { fill, find, h } from "../../shared/dom.js";
import { settleAfter } from "../../shared/settled.js";
import { toast } from "../../shared/widgets/toast.js";
import { t } from "../../shared/words.js";
import { connect } from "../../transport/transport.js";
import { featuresFor } from "./features.js";
import { carrySpeedOver } from "./menu.js";
import { Screen } from "./screen.js";
import { playSound } from "./sounds.js";

/** @import { Status } from "../../transport/transport.js" */
/** @import { Message, State, TableEvent, TablePage } from "../../transport/types.js" */

const ENDINGS = {
  missing: t("This table is no longer here."),
  removed: t("The host has removed you from this table."),
};

const root = find(".table-page");
const id = root.dataset.table ?? "";
const line = find(".line-status");
const board = new Board(find(".board"));
const transport = connect(id, { onMessage: receive, onStatus: showStatus });

/** @type {State | null} */
let state = null;
/** @type {Screen | null} */
let screen = null;
let lastEvent = -1;
let clockOffset = 0;
/** @type {((state: State, events: TableEvent[]) => void)[]} */
const subscribers = [];
/** @type {[string, (message: Message) => void][]} */
const listeners = [];
/** What happens while the feature loads, to be told to it. @type {TableEvent[] | null} */
let untold = [];

/** @type {TablePage} */
const page = {
  id,
  state: () => state,
  subscribe: (subscriber) => subscribers.push(subscriber),
  listen: (type, listener) => listeners.push([type, listener]),
  async send(command, { quiet = false } = {}) {
    const answer = await settleAfter(transport.send(command));
    if (!quiet) receive(answer);
    return answer;
  },
  now: () => Date.now() + clockOffset,
  say: (text) => toast(text),
  sound: playSound,
  highlight: (hint) => screen?.highlight(hint),
  closeMenu: () => screen?.menu?.close(),
  slots: {
    lobby: find(".lobby-slot"),
    notices: find(".notices"),
    bar: board.slots.bar,
    captions: board.slots.captions,
    actions: board.slots.actions,
    seat: (seat) => board.seats.plate(seat).extras,
    cover: h("div", { class: "cover-slot" }),
    links: h("div", { class: "links-slot" }),
    menu: h("div", { class: "menu-slot" }),
    verdict: h("div"),
    score: h("div", { class: "score-slot" }),
    next: h("div", { class: "next-slot" }),
  },
};

/** @param {Message} message */
function receive(message) {
  if (message.type === "state") update(message);
  showRefusal(message);
  for (const [type, listener] of listeners) {
    if (type === message.type) listener(message);
  }
}

/** @param {Message} message */
function update({ full, now, state: changes, events: all }) {
  /** @type {TableEvent[]} */
  const events = all.filter((/** @type {TableEvent} */ { n }) => n > lastEvent);
  lastEvent = events.at(-1)?.n ?? lastEvent;
  clockOffset = now - Date.now();
  const current = /** @type {State} */ ({ ...state, ...changes });
  state = current;

  // A page opened on a fresh deal shows it being dealt.
  const live = screen ? !full || events.length < all.length : events.at(-1)?.kind === "deal";
  screen ??= sitDown(current);
  screen.show(current, events, live);
  if (untold) untold.push(...events);
  else for (const subscriber of subscribers) subscriber(current, events);
}

/** @param {State} first */
function sitDown(first) {
  carrySpeedOver(page, first);
  settleAfter(featuresFor(first)).then(
    (features) => {
      for (const feature of features) feature.mount(page);
      const events = untold ?? [];
      untold = null;
      for (const subscriber of subscribers) subscriber(state ?? first, events);
    },
    (error) => {
      stop(t("Part of this page did not load."), location.href, t("Load it again"));
      throw error;
    },
  );
  return new Screen(page, board, first);
}

/** @param {Message} message */
function showRefusal({ type, code, reason }) {
  // A stale command needs no word, and a lesson explains a wrong move in its own caption.
  if (type !== "refused" || code === "stale" || code === "lesson") return;
  toast(reason, { error: code !== "too_late" });
}

/** @param {Status} status */
function showStatus(status) {
  if (status === "missing" || status === "removed") return stop(ENDINGS[status], "/", t("Home"));
  fill(line, status === "lost" && h("p", {}, t("Reconnecting… Your game is saved.")));
}

/**
 * @param {string} reason
 * @param {string} href
 * @param {string} wayOn
 */
function stop(reason, href, wayOn) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const onward = h("a", { class: "button button-primary", href }, wayOn);
  fill(root, h("div", { class: "table-stopped felt", role: "alert" }, h("h1", {}, reason), onward));
  onward.focus();
}
