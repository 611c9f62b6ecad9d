// The sheet on which a round is entered or corrected. Every tap is kept through a reload.

import { rankPlural } from "../../../board/cards.js";
import { fill, find, h } from "../../../shared/dom.js";
import { button, dropDown, iconButton } from "../../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";
import { remembered } from "../saving/remembered.js";
import { lastRound } from "../saving/unsent.js";
import { cardsForm } from "./cards-form.js";
import { draftOf, entryOf, newDraft, typeCardSums, usualKind } from "./draft.js";
import { totalsForm } from "./totals-form.js";

/** @import { Connection } from "../saving/connection.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Entry, Pad, Round, Wild } from "../types.js" */
/** @import { Trial } from "../view.js" */

/**
 * @typedef {object} Context What a form has to work with.
 * @property {Draft} draft
 * @property {() => Pad} pad
 * @property {() => void} keep To be called after each change to the draft.
 * @property {(words: string) => void} complain
 * @property {(entry: Entry) => Promise<Trial | null>} trial
 * @property {(wild: Wild) => void} setWild
 * @property {() => void} save
 *
 * @typedef {object} Form
 * @property {HTMLElement[]} parts What is entered, and the keys that enter it.
 * @property {() => void} shown
 * @property {() => Promise<boolean>} complete Tells the scorer if anything is missing.
 */

/** The draft on the screen. */
const opened = /** @type {ReturnType<typeof remembered<Draft>>} */ (remembered("open"));
/** The next round's draft, which outlives a look at the totals or a correction. */
const begun = /** @type {ReturnType<typeof remembered<Draft>>} */ (remembered("begun"));

/** @param {Connection} connection */
export function scoreRound(connection) {
  const { pad } = connection;
  const fresh = newDraft(pad);
  const earlier = begun.get();
  const draft = earlier && !isScored(earlier, pad) ? earlier : fresh;
  edit(connection, { ...draft, follows: fresh.follows, dealer: pad.dealer, wild: pad.wild });
}

/**
 * Whether the round that a draft was begun for has been saved since, in another tab.
 * @type {(draft: Draft, pad: Pad) => boolean}
 */
const isScored = (draft, pad) => placeOf(draft, pad) < pad.rounds.length;

/** @type {(draft: Draft, pad: Pad) => number} */
function placeOf({ round, follows }, { rounds }) {
  const ids = rounds.map(({ id }) => id);
  if (round) return ids.indexOf(round);
  const place = ["", ...ids].indexOf(follows ?? "?");
  return place < 0 ? rounds.length : place;
}

/**
 * @param {Connection} connection
 * @param {Round} round
 */
export function correctRound(connection, round) {
  edit(connection, draftOf(connection.pad, round));
}

/** @param {Connection} connection */
export function resumeRound(connection) {
  const draft = opened.get();
  if (draft && placeOf(draft, connection.pad) >= 0) edit(connection, draft);
}

/**
 * @param {Connection} connection
 * @param {Draft} draft
 */
function edit(connection, draft) {
  if (document.querySelector(".round-dialog[open]")) return;
  const { names, rounds, crib } = connection.pad;
  const index = placeOf(draft, connection.pad);
  const number = index + 1;
  const facts = h("div", { class: "round-facts" });
  const content = h("div", { class: "round-content" });
  const trouble = h("p", { class: "notice notice-warning small", role: "alert", hidden: true });
  /** @type {Form} */
  let form;
  let saving = false;

  /** @type {Context} */
  const context = {
    draft,
    pad: () => connection.pad,
    keep() {
      if (!dialog.open) return;
      opened.set(draft);
      if (!draft.round) begun.set(draft);
    },
    complain(words) {
      trouble.textContent = words;
      trouble.hidden = !words;
    },
    trial: (entry) => connection.trial(entry),
    setWild(wild) {
      setDeal({ wild });
      drawFacts();
    },
    save,
  };

  /** @param {{ dealer?: number | null, wild?: Wild }} deal */
  function setDeal(deal) {
    const { round, dealer, wild } = Object.assign(draft, deal);
    if (!round && dealer !== null && !isScored(draft, connection.pad)) {
      connection.send({ type: "deal", after: lastRound(connection.pad), dealer, wild });
    }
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
    const dealer = dropDown(dealers, draft.dealer, (dealer) => setDeal({ dealer }));
    const wild = dropDown(wilds, draft.wild, (wild) => setDeal({ wild }));
    dealer.setAttribute("aria-label", t("Dealer"));
    wild.setAttribute("aria-label", t("Wild rank"));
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

  /** @type {(kind: Entry["kind"], words: string) => HTMLElement} */
  function kindChoice(kind, words) {
    const onchange = async () => {
      if (kind === "totals") await typeCardSums(draft, context.trial);
      if (!input.checked) return;
      Object.assign(draft, { kind, seat: 0, place: "melded" });
      if (!draft.round) usualKind.set(kind);
      drawForm();
    };
    const input = h("input", {
      type: "radio",
      name: "kind",
      checked: kind === draft.kind,
      onchange,
    });
    return h("label", {}, input, h("span", {}, words));
  }

  async function save() {
    if (saving) return;
    saving = true;
    const entry = (await form.complete()) && (await vetted(connection, entryOf(draft)));
    saving = false;
    if (!entry || !dialog.open) return;
    const { round, follows = null } = draft;
    connection.send(round ? { type: "correct", round, entry } : { type: "add", entry, follows });
    if (!round) begun.set(undefined);
    close();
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
  const dialog = openDialog(
    t("Round {number}", { number }),
    facts,
    content,
    h(
      "div",
      { class: "round-actions" },
      round &&
        iconButton("trash", t("Remove this round"), () => remove(round), {
          class: "button-icon button-danger",
        }),
      button(round ? t("Save correction") : t("Save round"), save, { class: "button-primary" }),
    ),
  );
  dialog.classList.add("round-dialog");
  find("h2", dialog).after(
    h(
      "div",
      { class: "segmented", role: "radiogroup", "aria-label": t("Enter the round as") },
      kindChoice("totals", t("Totals")),
      kindChoice("cards", t("Cards")),
    ),
  );
  dialog.addEventListener("close", () => opened.set(undefined));
  drawFacts();
  drawForm();
  context.keep();
}

/**
 * The entry, unless the engine queries it and the scorer would rather change it. With no
 * connection it goes unasked, and any query shows on the sheet later.
 * @param {Connection} connection
 * @param {Entry} entry
 */
async function vetted(connection, entry) {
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
