// The analysis board: a position is entered, or comes in the address, and is then looked at.

import { find, h, icon } from "../../../shared/dom.js";
import { onSite } from "../../../shared/edition.js";
import { asFailure, ask } from "../../../shared/widgets/ask.js";
import { button, refill } from "../../../shared/widgets/controls.js";
import { openLinkDialog } from "../../../shared/widgets/sharing.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";
import { draftOf, emptyDraft, textOf } from "./draft.js";
import { Editor } from "./editor.js";
import { Results } from "./results.js";

/** @import { Draft } from "./draft.js" */
/** @import { Analysis } from "./types.js" */

/** Playouts for the first answer, and for each surer one that follows it. */
const LOOKS = [32, 200, 1000];
/** A phone may have to fetch the expert first. */
const PATIENCE_MS = 60_000;

/** @type {Editor | Results | undefined} */
let screen;
/** Goes up with each question, so that an answer to an earlier one is dropped. */
let question = 0;
/** What is on show. */
let shown = { position: "", tried: /** @type {string[]} */ ([]) };

addEventListener("popstate", open);
open();

/** A draft is kept in the history, so that a reload or Back finds it as it was. */
function open() {
  const query = new URLSearchParams(location.search);
  const position = query.get("position");
  if (position) analyse(position, query.get("tried")?.split(";") ?? [], "open");
  else edit(history.state ?? emptyDraft());
}

function draw() {
  if (screen instanceof Editor) history.replaceState(screen.draft, "");
  refill(find("#board"), screen instanceof Results ? screen.build(tools(screen)) : screen?.build());
  document.querySelector(".entry-row[data-chosen]")?.scrollIntoView({ block: "nearest" });
}

/** @param {Draft} draft */
function edit(draft) {
  question += 1;
  screen = new Editor(draft, draw, () => {
    history.replaceState(draft, "");
    return analyse(textOf(draft), [], "new");
  });
  draw();
}

/**
 * Resolves at the first answer. Surer ones then take its place.
 * @param {string} position
 * @param {string[]} tried
 * @param {"open" | "new" | "move"} how
 */
async function analyse(position, tried, how) {
  const asked = ++question;
  /** @param {number} playouts @returns {Promise<Analysis>} */
  const look = (playouts) =>
    ask("/analyse", { body: { position, tried, playouts }, patience: PATIENCE_MS });
  const first = await look(LOOKS[0]).catch(asFailure);
  if (asked !== question) return;
  if (first instanceof Error) return complain({ ...first.answer, detail: first.message });

  shown = { position, tried };
  history[how === "new" ? "pushState" : "replaceState"](null, "", onSite(address()));
  const results = new Results(first, { changed: draw, tryMove, suppose }, how === "open");
  screen = results;
  draw();
  if (how === "new") scrollTo(0, 0);
  (async () => {
    for (const playouts of LOOKS.slice(1)) {
      const surer = await look(playouts).catch(asFailure);
      if (asked !== question || surer instanceof Error) return;
      results.analysis = surer;
      draw();
    }
  })();
}

/** @param {import("./types.js").Fault} fault */
function complain(fault) {
  if (!screen) edit(emptyDraft());
  if (screen instanceof Editor) screen.fault = fault;
  else toast(fault.detail ?? "", { error: true });
  draw();
}

/** @param {string | null} move */
function tryMove(move) {
  analyse(shown.position, move ? [...shown.tried, move] : shown.tried.slice(0, -1), "move");
}

/** @param {string} card */
function suppose(card) {
  if (!(screen instanceof Results)) return;
  const draft = { ...draftOf(screen.analysis.position), drawn: true };
  draft.seats[0].cards.push({ card });
  analyse(textOf(draft), [], "new");
}

function address() {
  const { position, tried } = shown;
  return `/analyse?${new URLSearchParams({ position, ...(tried.length && { tried: tried.join(";") }) })}`;
}

/** @param {Results} results */
function tools({ analysis: { position } }) {
  const link = () => openLinkDialog(t("Link to this position"), address());
  const play = { class: "button button-primary", disabled: position.phase === "offer" };
  const change = () => {
    history.pushState(null, "", onSite("/analyse"));
    edit(draftOf(position));
  };
  return h(
    "form",
    { class: "row tight", method: "post", action: "/analyse/play" },
    h("input", { type: "hidden", name: "position", value: shown.position }),
    h("button", play, icon("play"), t("Play it from here")),
    button([icon("pencil"), t("Change")], change, { "data-key": "change" }),
    button([icon("link"), t("Link")], link, { "data-key": "link" }),
  );
}
