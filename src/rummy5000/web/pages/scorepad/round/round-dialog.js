// The sheet on which a round is entered or corrected. Every tap is kept through a reload.

import { rankPlural } from "../../../board/cards.js";
import { fill, fillOrHide, find, h } from "../../../shared/dom.js";
import { settingOf } from "../../../shared/settings.js";
import {
  button,
  dropDown,
  iconButton,
  oneAtATime,
  PRIMARY,
  segments,
} from "../../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";
import { connection } from "../saving/connection.js";
import { HERE } from "../saving/remembered.js";
import { placeAfter } from "../saving/unsent.js";
import { cardsForm } from "./cards-form.js";
import { draftOf, entryOf, newDraft, typeCardSums, usualKind } from "./draft.js";
import { totalsForm } from "./totals-form.js";

/** @import { Draft } from "./draft.js" */
/** @import { Entry, Pad, Wild } from "../types.js" */

/**
 * @typedef {object} Context What a form has to work with.
 * @property {Draft} draft
 * @property {() => void} keep To be called after each change to the draft.
 * @property {(words: string) => void} complain
 * @property {(wild: Wild) => void} setWild
 * @property {() => void} save
 *
 * @typedef {object} Form
 * @property {HTMLElement[]} parts What is entered, and the keys that enter it.
 * @property {() => void} shown
 * @property {() => Promise<boolean>} complete Tells the scorer if anything is missing.
 */

/** The draft on the screen. */
const opened = settingOf("scorepad.open", HERE, /** @type {Draft | null} */ (null));
/** The next round's draft, which outlives a look at the totals or a correction. */
const begun = settingOf("scorepad.begun", HERE, /** @type {Draft | null} */ (null));

export function scoreRound() {
  const { pad } = connection;
  const fresh = newDraft(pad);
  const earlier = begun.get();
  const draft = earlier && !isScored(earlier, pad) ? earlier : fresh;
  edit({ ...draft, follows: fresh.follows, dealer: pad.dealer, wild: pad.wild });
}

/**
 * Whether the round that a draft was begun for has been saved since, in another tab.
 * @type {(draft: Draft, pad: Pad) => boolean}
 */
const isScored = (draft, pad) => placeOf(draft, pad) < pad.rounds.length;

/** @type {(draft: Draft, pad: Pad) => number} */
function placeOf({ round, follows }, { rounds }) {
  if (round) return rounds.findIndex(({ id }) => id === round);
  const place = placeAfter(follows, rounds);
  return place < 0 ? rounds.length : place;
}

/** @param {string} id */
export function correctRound(id) {
  const round = connection.pad.rounds.find((each) => each.id === id);
  if (round) edit(draftOf(connection.pad, round));
}

export function resumeRound() {
  const draft = opened.get();
  if (draft && placeOf(draft, connection.pad) >= 0) edit(draft);
}

/** @param {Draft} draft */
function edit(draft) {
  if (document.querySelector(".round-dialog[open]")) return;
  const { names, rounds, crib } = connection.pad;
  const index = placeOf(draft, connection.pad);
  const number = index + 1;
  const facts = h("div", { class: "round-facts halves tight" });
  const content = h("div", { class: "round-content stack tight" });
  const trouble = h("p", { class: "notice notice-warning small", role: "alert", hidden: true });
  /** @type {Form} */
  let form;

  const save = oneAtATime(async () => {
    const entry = (await form.complete()) && (await vetted(entryOf(draft)));
    if (!entry || !dialog.open) return;
    const { round, follows = null } = draft;
    connection.send(round ? { type: "correct", round, entry } : { type: "add", entry, follows });
    if (!round) begun.set(undefined);
    close();
  });

  /** @type {Context} */
  const context = {
    draft,
    keep() {
      if (!dialog.open) return;
      opened.set(draft);
      if (!draft.round) begun.set(draft);
    },
    complain: (words) => fillOrHide(trouble, words),
    setWild(wild) {
      setDeal({ wild });
      drawFacts();
    },
    save,
  };

  /** @param {{ dealer?: number | null, wild?: Wild }} deal */
  function setDeal(deal) {
    const { round, dealer, wild } = Object.assign(draft, deal);
    if (!round && dealer !== null && !isScored(draft, connection.pad))
      connection.deal({ dealer, wild });
    context.keep();
    if (draft.kind === "cards") form.shown();
  }

  function drawFacts() {
    /** @type {[number | null, string][]} */
    const dealers = names.map((name, seat) => [seat, t("{name} dealt", { name })]);
    if (draft.dealer === null) dealers.unshift([null, t("Who dealt?")]);
    /** @type {[Wild, string][]} */
    const wilds = crib.upcards.map(({ rank }) => [
      rank,
      t("Wild: {ranks}", { ranks: rankPlural(rank) }),
    ]);
    wilds.unshift([null, t("Wild: not noted")]);
    const dealer = dropDown(dealers, draft.dealer, (dealer) => setDeal({ dealer }), t("Dealer"));
    const wild = dropDown(wilds, draft.wild, (wild) => setDeal({ wild }), t("Wild rank"));
    fill(facts, dealer, wild);
  }

  function drawForm() {
    context.complain(rounds[index]?.queries.join(" ") ?? "");
    dialog.dataset.kind = draft.kind;
    dialog.classList.remove("round-asking");
    form = draft.kind === "totals" ? totalsForm(context) : cardsForm(context);
    const [body, keys] = form.parts;
    fill(content, body, trouble, keys);
    form.shown();
  }

  /** @param {Entry["kind"]} kind */
  async function switchTo(kind) {
    if (kind === "totals") await typeCardSums(draft);
    // The scorer may have switched back meanwhile.
    if (!dialog.querySelector(`[value=${kind}]:checked`)) return;
    Object.assign(draft, { kind, seat: 0, place: "melded" });
    if (!draft.round) usualKind.set(kind);
    drawForm();
  }

  /** @param {string} round */
  function remove(round) {
    connection.send({ type: "remove", round });
    close();
    toast(t("Round {number} is removed. Undo brings it back.", { number }));
  }

  function close() {
    opened.set(undefined);
    dialog.close();
  }

  const { round } = draft;
  const danger = { class: "button-icon button-danger" };
  const actions = h(
    "div",
    { class: "round-actions line" },
    round && iconButton("trash", t("Remove this round"), () => remove(round), danger),
    button(round ? t("Save correction") : t("Save round"), save, PRIMARY),
  );
  const dialog = openDialog(t("Round {number}", { number }), facts, content, actions);
  dialog.classList.add("round-dialog");
  const kinds = { totals: t("Totals"), cards: t("Cards") };
  find("h2", dialog).after(segments(t("Enter the round as"), kinds, draft.kind, switchTo));
  dialog.addEventListener("close", () => opened.set(undefined));
  drawFacts();
  drawForm();
  context.keep();
}

/**
 * The entry, unless the engine queries it and the scorer would rather change it. With no
 * connection it goes unasked, and any query shows on the sheet later.
 * @param {Entry} entry
 */
async function vetted(entry) {
  const queries = (await connection.trial(entry))?.queries ?? [];
  if (!queries.length) return entry;
  const insisted = await confirmDialog({
    title: t("Is that right?"),
    text: queries.join(" "),
    yes: t("Let it stand"),
    no: t("Change it"),
    danger: true,
  });
  return insisted ? { ...entry, insisted } : null;
}
