// The table's page: it hands each state to the screen, and mounts what this kind of table adds.

import { fill, find, h } from "../../shared/dom.js";
import { settleAfter } from "../../shared/settled.js";
import { primaryLink } from "../../shared/widgets/controls.js";
import { toast } from "../../shared/widgets/toast.js";
import { t } from "../../shared/words.js";
import { carrySpeedOver } from "./menu.js";
import { listen, state, tellSubscribers } from "./page.js";
import { showState } from "./screen.js";

/** @import { State, TableEvent } from "../../transport/types.js" */

/** @type {State | undefined} */
let shown;
let lastEvent = -1;
/** What happens while the features load, to be told to them. @type {TableEvent[] | null} */
let untold = [];

listen("state", ({ full, events: all }) => {
  /** @type {TableEvent[]} */
  const events = all.filter((/** @type {TableEvent} */ { n }) => n > lastEvent);
  lastEvent = events.at(-1)?.n ?? lastEvent;
  // A page opened on a fresh deal shows it being dealt.
  const live = shown ? !full || events.length < all.length : events.at(-1)?.kind === "deal";
  if (!shown) settleAfter(sitDown());
  showState(shown, events, live);
  shown = state;
  if (untold) untold.push(...events);
  else tellSubscribers(events);
});

listen("refused", ({ code, reason }) => {
  // A stale command needs no word, and a lesson explains a wrong move in its own caption.
  if (code !== "stale" && code !== "lesson") toast(reason, { error: code !== "too_late" });
});

listen("status", ({ status }) => {
  if (status === "missing") return stop(t("This table is no longer here."));
  if (status === "removed") return stop(t("The host has removed you from this table."));
  const lost = status === "lost" && h("p", {}, t("Reconnecting… Your game is saved."));
  fill(find(".line-status"), lost);
});

async function sitDown() {
  carrySpeedOver();
  const { table, you, settings } = state;
  const features = await Promise.all([
    featureOfKind(),
    // With friends, a device may come to be shared later, and the game to be slow.
    table.friends || you.seats.length > 1 ? import("./pass-and-play/index.js") : null,
    table.friends || settings.slow ? import("./slow/index.js") : null,
  ]).catch((error) => {
    stop(t("Part of this page did not load."), location.href, t("Load it again"));
    throw error;
  });
  for (const feature of features) feature?.mount();
  tellSubscribers(untold ?? []);
  untold = null;
}

/** A feature is fetched only by the tables that need it. */
function featureOfKind() {
  const { table, puzzle } = state;
  if (puzzle) return import("../puzzles/at-table.js");
  if (table.daily) return import("../daily/at-table.js");
  if (table.lesson) return import("./lesson/lesson.js");
  if (table.practice) return import("./practice.js");
  return table.friends ? import("./friends/index.js") : import("./fair-deal/fair-deal.js");
}

/** @param {string} reason */
function stop(reason, href = "/", wayOn = t("Home")) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const onward = primaryLink(wayOn, href);
  const notice = h("div", { class: "empty felt", role: "alert" }, h("h1", {}, reason));
  notice.append(onward);
  fill(find(".table-page"), notice);
  onward.focus();
}
